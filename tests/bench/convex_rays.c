/* cld_ray at one convex shape, against the usual ray test for that kind. */
#include "polygons.h"
#include "rows.h"

#include <stdlib.h>

enum { CASES = 32768, NO_HIT = 2 };
enum obstacle { AT_BOX, AT_POLYGON, AT_CAPSULE };
static const float t_tolerance = 1e-4f;
static const float normal_tolerance = 0.01f;

struct answer {
    float t;
    cld_vec normal;
};
static const struct answer miss = {.t = NO_HIT};

struct capsule {
    cld_vec first, second;
    float radius;
};

struct rays {
    cld_poly outlines[OUTLINES];
    cld_vec from[CASES], to[CASES];
    cld_shape shapes[CASES];
    cld_rect boxes[CASES];
    struct polygon polygons[CASES];
    struct capsule capsules[CASES];
    struct answer answers[CASES];
};

static cld_shape place_box(cld_rect *box, cld_vec centre, struct random *random)
{
    const cld_vec half = random_point(random, (cld_rect){4, 4, 8, 8});
    *box = (cld_rect){centre.x - half.x, centre.y - half.y, 2 * half.x, 2 * half.y};
    return cld_rect_shape(*box);
}

static cld_shape place_capsule(struct capsule *capsule, cld_vec centre, struct random *random)
{
    const cld_vec half = random_vector(random, 4, 12);
    const cld_vec first = cld_minus(centre, half);
    const cld_vec second = cld_plus(centre, half);
    *capsule = (struct capsule){first, second, random_between(random, 2, 6)};
    return cld_capsule(first.x, first.y, second.x, second.y, capsule->radius);
}

/* Each starts outside its shape and is aimed near it. Half of them hit, in no pattern. */
static void aim(struct rays *rays, int index, cld_vec centre, struct random *random)
{
    const bool hits = random_below(random, 2);
    do {
        const cld_vec away = random_vector(random, 20, 40);
        rays->from[index] = cld_plus(centre, away);
        rays->to[index] = cld_plus(cld_minus(centre, away), random_vector(random, 0, 60));
    } while (cld_ray(rays->from[index], rays->to[index], rays->shapes[index], NULL) != hits);
}

static void *create(int obstacle)
{
    struct rays *rays = allocate(1, sizeof *rays);
    struct random random = {{19, 20, 21}};
    draw_outlines(rays->outlines, &random);
    for (int i = 0; i < CASES; i++) {
        const cld_vec centre = random_point(&random, (cld_rect){100, 100, 40, 40});
        if (obstacle == AT_BOX)
            rays->shapes[i] = place_box(&rays->boxes[i], centre, &random);
        else if (obstacle == AT_POLYGON)
            rays->shapes[i] = place_polygon(&rays->polygons[i], rays->outlines, centre, &random);
        else
            rays->shapes[i] = place_capsule(&rays->capsules[i], centre, &random);
        aim(rays, i, centre, &random);
    }
    return rays;
}

static void cast_ours(void *state)
{
    struct rays *rays = state;
    for (int i = 0; i < CASES; i++) {
        cld_hit hit;
        const bool hits = cld_ray(rays->from[i], rays->to[i], rays->shapes[i], &hit);
        rays->answers[i] = hits ? (struct answer){hit.t, hit.normal} : miss;
    }
}

static inline cld_span slab(float from, float way, float start, float size)
{
    const float first = (start - from) / way;
    const float second = (start + size - from) / way;
    return (cld_span){first < second ? first : second, first > second ? first : second};
}

static inline struct answer hit_box(cld_vec from, cld_vec way, cld_rect box)
{
    const cld_span x = slab(from.x, way.x, box.x, box.w);
    const cld_span y = slab(from.y, way.y, box.y, box.h);
    const float enters = x.min > y.min ? x.min : y.min;
    const float leaves = x.max < y.max ? x.max : y.max;
    if (enters >= leaves || enters < 0 || enters >= 1)
        return miss;
    if (x.min > y.min)
        return (struct answer){enters, {copysignf(1, -way.x), 0}};
    return (struct answer){enters, {0, copysignf(1, -way.y)}};
}

static void cast_by_slabs(void *state)
{
    struct rays *rays = state;
    for (int i = 0; i < CASES; i++)
        rays->answers[i] =
            hit_box(rays->from[i], difference(rays->to[i], rays->from[i]), rays->boxes[i]);
}

/* Cyrus-Beck clipping, in the outline's own frame. */
static inline struct answer hit_outline(cld_vec from, cld_vec way, const cld_poly *outline)
{
    cld_span inside = {0, 1};
    cld_vec entered = {0, 0};
    cld_vec previous = outline->points[outline->count - 1];
    for (int i = 0; i < outline->count; i++) {
        const cld_vec edge = difference(outline->points[i], previous);
        const float approach = cross(edge, way);
        const float t = cross(edge, difference(previous, from)) / approach;
        if (approach > 0 && t > inside.min) {
            inside.min = t;
            entered = edge;
        } else if (approach <= 0 && t < inside.max) {
            inside.max = t;
        }
        if (inside.min >= inside.max)
            return miss;
        previous = outline->points[i];
    }
    const float length = sqrtf(dot(entered, entered));
    return (struct answer){inside.min, {entered.y / length, -entered.x / length}};
}

static void cast_by_clipping(void *state)
{
    struct rays *rays = state;
    for (int i = 0; i < CASES; i++) {
        const struct polygon *polygon = &rays->polygons[i];
        const cld_vec from =
            turned_back(difference(rays->from[i], polygon->centre), polygon->heading);
        const cld_vec way = turned_back(difference(rays->to[i], rays->from[i]), polygon->heading);
        const struct answer local = hit_outline(from, way, polygon->outline);
        rays->answers[i] = (struct answer){local.t, turned(local.normal, polygon->heading)};
    }
}

/* The disc is at the origin. */
static inline struct answer hit_disc(cld_vec from, cld_vec way, float radius)
{
    const float squared = dot(way, way);
    const float aside = cross(from, way);
    const float room = radius * radius * squared - aside * aside;
    if (room <= 0)
        return miss;
    const float t = (-dot(from, way) - sqrtf(room)) / squared;
    if (t < 0 || t >= 1)
        return miss;
    const cld_vec point = along(from, way, t);
    return (struct answer){t, {point.x / radius, point.y / radius}};
}

/* The capsule runs along x from the origin. Where the ray enters the strip between its two sides
 * tells whether it meets a side or which end's disc to try. */
static inline struct answer hit_level_capsule(cld_vec from, cld_vec way, float length, float radius)
{
    float x = from.x;
    if (fabsf(from.y) > radius) {
        const float side = copysignf(1, from.y);
        const float t = (side * radius - from.y) / way.y;
        if (!(t >= 0 && t < 1))
            return miss;
        x += way.x * t;
        if (x >= 0 && x <= length)
            return (struct answer){t, {0, side}};
    }
    return hit_disc((cld_vec){x < 0 ? from.x : from.x - length, from.y}, way, radius);
}

static void cast_at_sides_and_disc(void *state)
{
    struct rays *rays = state;
    for (int i = 0; i < CASES; i++) {
        const struct capsule *capsule = &rays->capsules[i];
        const cld_vec axis = difference(capsule->second, capsule->first);
        const float length = sqrtf(dot(axis, axis));
        const cld_vec heading = {axis.x / length, axis.y / length};
        const cld_vec from = turned_back(difference(rays->from[i], capsule->first), heading);
        const cld_vec way = turned_back(difference(rays->to[i], rays->from[i]), heading);
        const struct answer local = hit_level_capsule(from, way, length, capsule->radius);
        rays->answers[i] = (struct answer){local.t, turned(local.normal, heading)};
    }
}

static void check(const char *name, void *our_state, void *rival_state)
{
    for (int i = 0; i < CASES; i++) {
        const struct answer ours = ((const struct rays *)our_state)->answers[i];
        const struct answer plain = ((const struct rays *)rival_state)->answers[i];
        if (!(fabsf(ours.t - plain.t) <= t_tolerance) ||
            !is_near(ours.normal, plain.normal, normal_tolerance))
            disagree(name, "ray %d, at %.9g and %.9g, hits different faces", i, ours.t, plain.t);
    }
}

static const struct fixture aimed = {create, free, check, CASES};

const struct row convex_ray_rows[] = {
    {"box ray", &aimed, {cast_ours, AT_BOX}, "slabs", {cast_by_slabs, AT_BOX}},
    {"polygon ray",
     &aimed,
     {cast_ours, AT_POLYGON},
     "clip by each edge",
     {cast_by_clipping, AT_POLYGON}},
    {"capsule ray",
     &aimed,
     {cast_ours, AT_CAPSULE},
     "sides and a disc",
     {cast_at_sides_and_disc, AT_CAPSULE}},
    {0},
};
