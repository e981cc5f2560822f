/* A blade that swings just short of a ring of targets, beside one that is only fast. */
#include "rows.h"

#include <math.h>
#include <stdlib.h>

enum { TARGETS = 40, TARGET_RADIUS = 3, BLADE = 60, FRAMES = 8 };
static const float gap = 0.1f;
static const float sweep = 2; /* radians a frame */

struct ring {
    cld_world *world;
    cld_id blade;
    float angle;
    int events[PHASES];
};

static cld_shape blade_of(float length)
{
    return cld_box(0, -1, length, 2);
}

static void *create(int twin)
{
    struct ring *ring = allocate(1, sizeof *ring);
    const float distance = hypotf(BLADE, 1) + gap + TARGET_RADIUS;
    ring->world = create_world();
    ring->blade = cld_add(
        ring->world, &(cld_def){.shape = blade_of(BLADE), .fast = true, .swings = twin == HARD});
    for (int i = 0; i < TARGETS; i++) {
        const float angle = 2 * PI * (float)i / TARGETS;
        cld_add(ring->world,
                &(cld_def){.shape = cld_circle(0, 0, TARGET_RADIUS),
                           .position = {distance * cosf(angle), distance * sinf(angle)}});
    }
    cld_on(ring->world, ring->blade, CLD_ENTER, count_event, ring->events);
    return ring;
}

static void destroy(void *state)
{
    struct ring *ring = state;
    destroy_world(ring->world);
    free(ring);
}

static void swing(void *state)
{
    struct ring *ring = state;
    for (int frame = 0; frame < FRAMES; frame++) {
        ring->angle = fmodf(ring->angle + sweep, 2 * PI);
        cld_set_angle(ring->world, ring->blade, ring->angle);
        cld_step(ring->world, FRAME_SECONDS);
    }
}

/* That it misses narrowly is shown by a slightly longer blade, which must meet the whole ring. */
static void check(const char *name, void *hard, void *easy)
{
    struct ring *ring = hard;
    if (ring->events[CLD_ENTER] + ((const struct ring *)easy)->events[CLD_ENTER] > 0)
        disagree(name, "a blade met a target beyond its reach");
    cld_set_shape(ring->world, ring->blade, blade_of(BLADE + 2 * gap));
    swing(ring);
    if (ring->events[CLD_ENTER] < TARGETS)
        disagree(name, "a longer blade met only %d targets", ring->events[CLD_ENTER]);
    cld_set_shape(ring->world, ring->blade, blade_of(BLADE));
}

static const struct fixture rings = {create, destroy, check, FRAMES};

const struct row swing_rows[] = {
    {"near swing", &rings, {swing, HARD}, "only fast", {swing, EASY}},
    {0},
};
