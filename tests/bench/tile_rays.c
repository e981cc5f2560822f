/* cld_ray in a map against a DDA, and at a box against the baseline. */
#include "rows.h"
#include "terrain.h"

#include <math.h>
#include <stdlib.h>

enum { CASES = 32768, RAY_LENGTH = 200, NO_HIT = 2 };
static const float tolerance = 1e-4f; /* of the ray's length */

struct answer {
    float t;
    cld_vec normal;
};

struct rays {
    struct level *level;
    cld_vec from[CASES], to[CASES];
    cld_shape obstacles[CASES];
    struct answer answers[CASES];
};

static void *create_in_map(int variant)
{
    struct rays *rays = allocate(1, sizeof *rays);
    struct random random = {{16, 17, 18}};
    (void)variant;
    rays->level = level_scattered();
    for (int i = 0; i < CASES; i++) {
        const cld_rect clear = level_clear_box(rays->level, &random);
        rays->from[i] = random_point(&random, clear);
        rays->to[i] = cld_plus(rays->from[i], random_vector(&random, RAY_LENGTH, RAY_LENGTH));
        rays->obstacles[i] = cld_tiles(&rays->level->map);
    }
    return rays;
}

/* Each starts outside its box and is aimed near it, so that about half of them hit. */
static void *create_at_boxes(int variant)
{
    struct rays *rays = allocate(1, sizeof *rays);
    struct random random = {{19, 20, 21}};
    (void)variant;
    for (int i = 0; i < CASES; i++) {
        const cld_vec centre = random_point(&random, (cld_rect){100, 100, 40, 40});
        const cld_vec half = random_point(&random, (cld_rect){4, 4, 8, 8});
        const cld_vec away = random_vector(&random, 20, 40);
        rays->obstacles[i] = cld_box(centre.x - half.x, centre.y - half.y, 2 * half.x, 2 * half.y);
        rays->from[i] = cld_plus(centre, away);
        rays->to[i] = cld_plus(cld_minus(centre, away), random_vector(&random, 0, 60));
    }
    return rays;
}

static void destroy(void *state)
{
    struct rays *rays = state;
    free(rays->level);
    free(rays);
}

static void cast_ours(void *state)
{
    struct rays *rays = state;
    for (int i = 0; i < CASES; i++) {
        cld_hit hit;
        if (cld_ray(rays->from[i], rays->to[i], rays->obstacles[i], &hit))
            rays->answers[i] = (struct answer){hit.t, hit.normal};
        else
            rays->answers[i].t = NO_HIT;
    }
}

/* A ray's progress through the cells along one axis. */
struct axis {
    int cell, step;
    float next, stride; /* in t: the next grid line, and from one to another */
};

static inline struct axis start_axis(float from, float to)
{
    const int cell = (int)(from / TILE);
    const bool forward = to >= from;
    const float per_unit = 1 / (to - from);
    return (struct axis){cell, forward ? 1 : -1, ((float)(cell + forward) * TILE - from) * per_unit,
                         TILE * fabsf(per_unit)};
}

/* The map's border is solid, so no ray leaves it. */
static inline struct answer walk_cells(const struct level *level, cld_vec from, cld_vec to)
{
    struct axis x = start_axis(from.x, to.x);
    struct axis y = start_axis(from.y, to.y);
    for (;;) {
        struct answer answer;
        if (x.next < y.next) {
            answer = (struct answer){x.next, {(float)-x.step, 0}};
            x.cell += x.step;
            x.next += x.stride;
        } else {
            answer = (struct answer){y.next, {0, (float)-y.step}};
            y.cell += y.step;
            y.next += y.stride;
        }
        if (answer.t >= 1)
            return (struct answer){.t = NO_HIT};
        if (level->cells[y.cell][x.cell])
            return answer;
    }
}

static void cast_by_dda(void *state)
{
    struct rays *rays = state;
    for (int i = 0; i < CASES; i++)
        rays->answers[i] = walk_cells(rays->level, rays->from[i], rays->to[i]);
}

static void check_in_map(const char *name, void *our_state, void *rival_state)
{
    for (int i = 0; i < CASES; i++) {
        const struct answer ours = ((const struct rays *)our_state)->answers[i];
        const struct answer plain = ((const struct rays *)rival_state)->answers[i];
        if (!(fabsf(ours.t - plain.t) <= tolerance) || ours.normal.x != plain.normal.x ||
            ours.normal.y != plain.normal.y)
            disagree(name, "ray %d, at %.9g and %.9g, hits different faces", i, ours.t, plain.t);
    }
}

static cld_span slab(float from, float to, float start, float size)
{
    const float first = (start - from) / (to - from);
    const float second = (start + size - from) / (to - from);
    return (cld_span){fminf(first, second), fmaxf(first, second)};
}

static void check_at_boxes(const char *name, void *our_state, void *rival_state)
{
    const struct rays *rays = our_state;
    (void)rival_state;
    for (int i = 0; i < CASES; i++) {
        const cld_rect box = cld_bounds(rays->obstacles[i]);
        const cld_span x = slab(rays->from[i].x, rays->to[i].x, box.x, box.w);
        const cld_span y = slab(rays->from[i].y, rays->to[i].y, box.y, box.h);
        const float enters = fmaxf(x.min, y.min);
        const bool hits = enters >= 0 && enters < fminf(1, fminf(x.max, y.max));
        if (!(fabsf(rays->answers[i].t - (hits ? enters : NO_HIT)) <= tolerance))
            disagree(name, "ray %d hits at %.9g, unlike its slabs", i, rays->answers[i].t);
    }
}

static const struct fixture in_map = {create_in_map, destroy, check_in_map, CASES};
static const struct fixture at_boxes = {create_at_boxes, destroy, check_at_boxes, CASES};

const struct row tile_ray_rows[] = {
    {"map ray", &in_map, {cast_ours, 0}, "DDA", {cast_by_dda, 0}, 0.5},
    {"box ray", &at_boxes, {cast_ours, 0}, NULL, {NULL, 0}, 3},
    {0},
};
