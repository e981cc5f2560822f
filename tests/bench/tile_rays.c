/* cld_ray in a map against a DDA. */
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
    cld_shape map;
    struct answer answers[CASES];
};

static void *create_in_map(int variant)
{
    struct rays *rays = allocate(1, sizeof *rays);
    struct random random = {{16, 17, 18}};
    (void)variant;
    rays->level = level_scattered();
    rays->map = cld_tiles(&rays->level->map);
    for (int i = 0; i < CASES; i++) {
        const cld_rect clear = level_clear_box(rays->level, &random);
        rays->from[i] = random_point(&random, clear);
        rays->to[i] = cld_plus(rays->from[i], random_vector(&random, RAY_LENGTH, RAY_LENGTH));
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
        if (cld_ray(rays->from[i], rays->to[i], rays->map, &hit))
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

static const struct fixture in_map = {create_in_map, destroy, check_in_map, CASES};

const struct row tile_ray_rows[] = {
    {"map ray", &in_map, {cast_ours, 0}, "DDA", {cast_by_dda, 0}},
    {0},
};
