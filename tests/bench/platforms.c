/* cld_move_platform with one rider, under tall stacks, and in a field of lifts. */
#include "rows.h"

#include <stdlib.h>

enum {
    CRATE = 16,
    STROKE = 8,
    FIELD_SIDE = 20,
    MOST_LIFTS = FIELD_SIDE * FIELD_SIDE,
    SPACING = 80
};
static const float tolerance = 0.01f;
static const cld_vec far_away = {-1500, 0}; /* from the first lift */

struct lifts {
    cld_world *world;
    cld_id platforms[MOST_LIFTS], *riders; /* each platform's riders, from the bottom up */
    cld_id far_rider;
    int count, storeys, frame, crushed;
};

static cld_vec place_on_lift(cld_vec platform, int storey)
{
    return (cld_vec){platform.x + CRATE, platform.y - (float)(storey + 1) * CRATE};
}

/* Each rider makes one move, which settles what it stands on. */
static void add_lift(struct lifts *lifts, int index)
{
    const div_t cell = div(index, FIELD_SIDE);
    const cld_def platform = {.shape = cld_box(0, 0, 3 * CRATE, 8),
                              .position = {(float)cell.rem * SPACING, (float)cell.quot * SPACING},
                              .solid = true};
    lifts->platforms[index] = cld_add(lifts->world, &platform);
    for (int storey = 0; storey < lifts->storeys; storey++) {
        const cld_def def = {.shape = cld_box(0, 0, CRATE, CRATE),
                             .position = place_on_lift(platform.position, storey),
                             .solid = lifts->storeys > 1,
                             .rider = true};
        const cld_id rider = cld_add(lifts->world, &def);
        cld_move(lifts->world, rider, cld_xy(0, 1), NULL);
        lifts->riders[index * lifts->storeys + storey] = rider;
    }
}

static struct lifts *create_lifts(int count, int storeys)
{
    struct lifts *lifts = allocate(1, sizeof *lifts);
    lifts->world = create_world();
    lifts->riders = allocate(count * storeys, sizeof *lifts->riders);
    lifts->count = count;
    lifts->storeys = storeys;
    for (int i = 0; i < count; i++)
        add_lift(lifts, i);
    cld_step(lifts->world, FRAME_SECONDS);
    return lifts;
}

static void *create_stack(int storeys)
{
    return create_lifts(1, storeys);
}

static void *create_field(int twin)
{
    struct lifts *lifts = create_lifts(MOST_LIFTS, 1);
    const cld_def def = {.shape = cld_box(0, 0, CRATE, CRATE), .position = far_away, .rider = true};
    lifts->far_rider = cld_add(lifts->world, &def);
    if (twin == HARD)
        cld_set_carrier(lifts->world, lifts->far_rider, lifts->platforms[0]);
    return lifts;
}

static void destroy(void *state)
{
    struct lifts *lifts = state;
    destroy_world(lifts->world);
    free(lifts->riders);
    free(lifts);
}

/* Up a slant, and down again. */
static cld_vec next_delta(struct lifts *lifts)
{
    const cld_vec delta = lifts->frame < STROKE ? (cld_vec){1, -1} : (cld_vec){-1, 1};
    lifts->frame = (lifts->frame + 1) % (2 * STROKE);
    return delta;
}

static void move_lifts(void *state)
{
    struct lifts *lifts = state;
    const cld_vec delta = next_delta(lifts);
    for (int i = 0; i < lifts->count; i++)
        lifts->crushed +=
            cld_move_platform(lifts->world, lifts->platforms[i], delta, NULL, NULL, 0);
}

static void play_frame(void *state)
{
    move_lifts(state);
    cld_step(((struct lifts *)state)->world, FRAME_SECONDS);
}

/* A game that knows its rider adds the platform's move to it, and looks for no obstacle. */
static void shift_both(void *state)
{
    struct lifts *lifts = state;
    const cld_vec delta = next_delta(lifts);
    cld_shift(lifts->world, lifts->platforms[0], delta);
    cld_shift(lifts->world, lifts->riders[0], delta);
}

static bool carries_all(const struct lifts *lifts)
{
    for (int i = 0; i < lifts->count * lifts->storeys; i++) {
        const cld_vec platform = cld_position(lifts->world, lifts->platforms[i / lifts->storeys]);
        const cld_vec rider = cld_position(lifts->world, lifts->riders[i]);
        if (!is_near(rider, place_on_lift(platform, i % lifts->storeys), tolerance))
            return false;
    }
    return lifts->crushed == 0;
}

static void check_round_trip(const char *name, void (*move)(void *), struct lifts *lifts)
{
    for (int frame = 0; frame < 2 * STROKE; frame++) {
        move(lifts);
        if (!carries_all(lifts)) {
            disagree(name, "a rider is crushed or out of its place");
            return;
        }
    }
}

static void check_lift(const char *name, void *ours, void *rival)
{
    check_round_trip(name, move_lifts, ours);
    check_round_trip(name, shift_both, rival);
}

static void check_stacks(const char *name, void *ours, void *rival)
{
    check_round_trip(name, move_lifts, ours);
    check_round_trip(name, move_lifts, rival);
}

static void check_fields(const char *name, void *hard, void *easy)
{
    const struct lifts *gripping = hard;
    const cld_vec held_at =
        cld_plus(cld_position(gripping->world, gripping->platforms[0]), far_away);
    if (!is_near(cld_position(gripping->world, gripping->far_rider), held_at, tolerance))
        disagree(name, "the far rider was not carried");
    check_round_trip(name, play_frame, hard);
    check_round_trip(name, play_frame, easy);
}

static const struct fixture lift = {create_stack, destroy, check_lift, 1};
static const struct fixture stack = {create_stack, destroy, check_stacks, 1};
static const struct fixture field = {create_field, destroy, check_fields, 1};

const struct row platform_rows[] = {
    {"lift with one rider", &lift, {move_lifts, 1}, "two cld_shift", {shift_both, 1}},
    {"stack of 1000", &stack, {move_lifts, 1000}, "100 crates", {move_lifts, 100}},
    {"far grip", &field, {play_frame, HARD}, "no grip", {play_frame, EASY}},
    {0},
};
