/* cld_move_platform with one rider, and with tall stacks. The variant is the count of riders. */
#include "rows.h"

#include <math.h>
#include <stdlib.h>

enum { CRATE = 16, STROKE = 8 };
static const float tolerance = 0.01f;

struct lift {
    cld_world *world;
    cld_id platform, *riders;
    int rider_count, frame, crushed;
};

static cld_vec place_on_lift(cld_vec platform, int storey)
{
    return (cld_vec){platform.x + CRATE, platform.y - (float)(storey + 1) * CRATE};
}

/* Each rider makes one move, which settles what it stands on. */
static void *create(int rider_count)
{
    struct lift *lift = allocate(1, sizeof *lift);
    lift->world = create_world();
    lift->riders = allocate(rider_count, sizeof *lift->riders);
    lift->rider_count = rider_count;
    lift->platform =
        cld_add(lift->world, &(cld_def){.shape = cld_box(0, 0, 3 * CRATE, 8), .solid = true});
    for (int i = 0; i < rider_count; i++) {
        const cld_def def = {.shape = cld_box(0, 0, CRATE, CRATE),
                             .position = place_on_lift(cld_xy(0, 0), i),
                             .solid = rider_count > 1,
                             .rider = true};
        lift->riders[i] = cld_add(lift->world, &def);
        cld_move(lift->world, lift->riders[i], cld_xy(0, 1), NULL);
    }
    cld_step(lift->world, FRAME_SECONDS);
    return lift;
}

static void destroy(void *state)
{
    struct lift *lift = state;
    destroy_world(lift->world);
    free(lift->riders);
    free(lift);
}

/* Up a slant, and down again. */
static void move_lift(void *state)
{
    struct lift *lift = state;
    const cld_vec delta = lift->frame < STROKE ? (cld_vec){1, -1} : (cld_vec){-1, 1};
    lift->frame = (lift->frame + 1) % (2 * STROKE);
    lift->crushed += cld_move_platform(lift->world, lift->platform, delta, NULL, NULL, 0);
}

static bool carries_all(const struct lift *lift)
{
    const cld_vec platform = cld_position(lift->world, lift->platform);
    for (int i = 0; i < lift->rider_count; i++) {
        const cld_vec off =
            cld_minus(cld_position(lift->world, lift->riders[i]), place_on_lift(platform, i));
        if (!(hypotf(off.x, off.y) <= tolerance))
            return false;
    }
    return lift->crushed == 0;
}

static void check_round_trip(const char *name, struct lift *lift)
{
    for (int frame = 0; frame < 2 * STROKE; frame++) {
        move_lift(lift);
        if (!carries_all(lift)) {
            disagree(name, "one of %d riders is crushed or out of its place", lift->rider_count);
            return;
        }
    }
}

static void check(const char *name, void *ours, void *rival)
{
    check_round_trip(name, ours);
    if (rival)
        check_round_trip(name, rival);
}

static const struct fixture lifts = {create, destroy, check, 1};

const struct row platform_rows[] = {
    {"lift with one rider", &lifts, {move_lift, 1}, NULL, {NULL, 0}, 1},
    {0},
};

/* 1.0.0 carries no stacks, so the baseline does not run these. */
const struct row stack_rows[] = {
    {"stack of 1000", &lifts, {move_lift, 1000}, "100 crates", {move_lift, 100}, 1.0 / 15},
    {0},
};
