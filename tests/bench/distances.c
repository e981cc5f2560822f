/* cld_distance of two polygons, against trying each corner with each edge. */
#include "inline_tests.h"
#include "polygons.h"
#include "rows.h"

#include <stdlib.h>

enum { PAIRS = 4096 };
static const float tolerance = 1e-3f;

struct gap {
    float distance;
    cld_vec ends[2]; /* the nearest point of each */
};

struct pairs {
    cld_poly outlines[OUTLINES];
    struct polygon polygons[PAIRS][2];
    cld_shape shapes[PAIRS][2];
    struct gap gaps[PAIRS];
};

/* None overlap, since the plain code cannot tell. */
static void *create(int variant)
{
    struct pairs *pairs = allocate(1, sizeof *pairs);
    struct random random = {{64, 65, 66}};
    (void)variant;
    draw_outlines(pairs->outlines, &random);
    for (int i = 0; i < PAIRS; i++) {
        do {
            for (int side = 0; side < 2; side++) {
                const cld_vec centre = random_point(&random, (cld_rect){100, 100, 60, 60});
                pairs->shapes[i][side] =
                    place_polygon(&pairs->polygons[i][side], pairs->outlines, centre, &random);
            }
        } while (cld_overlap(pairs->shapes[i][0], pairs->shapes[i][1]));
    }
    return pairs;
}

static void measure_ours(void *state)
{
    struct pairs *pairs = state;
    for (int i = 0; i < PAIRS; i++) {
        struct gap *gap = &pairs->gaps[i];
        gap->distance =
            cld_distance(pairs->shapes[i][0], pairs->shapes[i][1], &gap->ends[0], &gap->ends[1]);
    }
}

struct corners {
    int count;
    cld_vec points[MOST_CORNERS + 1]; /* the first is repeated at the end */
};

static inline void place_corners(struct corners *corners, const struct polygon *polygon)
{
    corners->count = polygon->outline->count;
    for (int i = 0; i <= corners->count; i++) {
        const cld_vec point = polygon->outline->points[i < corners->count ? i : 0];
        corners->points[i] = along(polygon->centre, turned(point, polygon->heading), 1);
    }
}

/* Tries one side's edges with the other's corners. The gap's distance is squared meanwhile. */
static inline void narrow_gap(struct gap *gap, const struct corners *both, int side)
{
    const struct corners *own = &both[side];
    const struct corners *other = &both[1 - side];
    for (int i = 0; i < own->count; i++) {
        const cld_vec start = own->points[i];
        const cld_vec edge = difference(own->points[i + 1], start);
        const float per_squared_length = 1 / dot(edge, edge);
        for (int k = 0; k < other->count; k++) {
            const cld_vec corner = other->points[k];
            const float t = dot(difference(corner, start), edge) * per_squared_length;
            const cld_vec nearest = along(start, edge, clamp(t, 0, 1));
            const cld_vec apart = difference(corner, nearest);
            if (dot(apart, apart) < gap->distance) {
                gap->distance = dot(apart, apart);
                gap->ends[side] = nearest;
                gap->ends[1 - side] = corner;
            }
        }
    }
}

static void measure_plainly(void *state)
{
    struct pairs *pairs = state;
    for (int i = 0; i < PAIRS; i++) {
        struct corners both[2];
        struct gap gap = {.distance = INFINITY};
        place_corners(&both[0], &pairs->polygons[i][0]);
        place_corners(&both[1], &pairs->polygons[i][1]);
        narrow_gap(&gap, both, 0);
        narrow_gap(&gap, both, 1);
        gap.distance = sqrtf(gap.distance);
        pairs->gaps[i] = gap;
    }
}

/* Parallel edges have many nearest points, so only the distance between them is compared. */
static void check(const char *name, void *our_state, void *rival_state)
{
    for (int i = 0; i < PAIRS; i++) {
        const struct gap ours = ((const struct pairs *)our_state)->gaps[i];
        const float plain = ((const struct pairs *)rival_state)->gaps[i].distance;
        const cld_vec apart = difference(ours.ends[0], ours.ends[1]);
        if (!(fabsf(ours.distance - plain) <= tolerance &&
              fabsf(hypotf(apart.x, apart.y) - plain) <= tolerance))
            disagree(name, "pair %d is %.9g apart; for the rival, %.9g", i, ours.distance, plain);
    }
}

static const struct fixture parted = {create, free, check, PAIRS};

const struct row distance_rows[] = {
    {"polygon distance", &parted, {measure_ours, 0}, "corners by edges", {measure_plainly, 0}},
    {0},
};
