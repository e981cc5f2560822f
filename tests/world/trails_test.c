/* Trails that bend with a move or a ride, and swings. */
#include "transcript.h"
#include "colliders.h"

#include <math.h>

static cld_id add_target(cld_world *world, float x, float y)
{
    return add_collider(world, (cld_def){.shape = cld_circle(x, y, 1), .layers = 1, .meets = ~1u});
}

static int count_met(cld_world *world, cld_id id)
{
    return cld_overlapping(world, id, NULL, 0);
}

static cld_id bounce_a_ball(cld_world *world)
{
    const cld_id ball = add_collider(world, (cld_def){.shape = cld_circle(0, 0, 1), .fast = true});
    add_block(world, -100, 50, 400, 8);
    cld_move(world, ball, cld_xy(98, 98), &(cld_move_options){.response = CLD_BOUNCE});
    return ball;
}

static void a_trail_bends_at_a_bounce_and_is_copied_with_the_world(cld_world *world)
{
    const cld_id before = add_target(world, 25, 25);
    const cld_id after = add_target(world, 73, 25);
    add_target(world, 50, 0);
    const cld_id ball = bounce_a_ball(world);
    cld_world *const worlds[] = {world, cld_world_create(NULL)};
    cld_world_copy(worlds[1], world);
    for (int i = 0; i < COUNT(worlds); i++) {
        cld_step(worlds[i], 0);
        CHECK(count_met(worlds[i], before) == 1 && count_met(worlds[i], after) == 1);
        CHECK_EQUAL(count_met(worlds[i], ball), 2);
        cld_step(worlds[i], 0);
        CHECK_EQUAL(count_met(worlds[i], ball), 0);
    }
    cld_world_destroy(worlds[1]);
}

static void a_teleport_drops_the_bends(cld_world *world)
{
    add_target(world, 25, 25);
    const cld_id ball = bounce_a_ball(world);
    cld_teleport(world, ball, cld_xy(0, 0));
    cld_step(world, 0);
    CHECK_EQUAL(count_met(world, ball), 0);
}

static void a_trail_does_not_meet_the_solid_that_it_went_round(cld_world *world)
{
    const cld_id body = add_collider(
        world, (cld_def){.shape = cld_box(-4, -11, 8, 11), .position = {6, 3}, .fast = true});
    add_block(world, 10, 0, 100, 100);
    CHECK_VEC(
        cld_move(world, body, cld_xy(12, 0), &(cld_move_options){.nudge = 4, .top_down = true})
            .position,
        18, 0, 0);
    cld_step(world, 0);
    CHECK_EQUAL(count_met(world, body), 0);
}

static void a_trail_follows_each_ride_and_no_trial(cld_world *world)
{
    const cld_id lift =
        add_collider(world, (cld_def){.shape = cld_box(-8, 2, 16, 4), .solid = true});
    const cld_id body =
        add_collider(world, (cld_def){.shape = cld_box(-2, -2, 4, 4), .rider = true, .fast = true});
    const cld_id on_the_way = add_target(world, 50, 0);
    add_target(world, 50, -50);
    add_target(world, 0, -50);
    cld_try_move(world, body, cld_xy(0, -100), NULL);
    move_platform_by(world, lift, 100, 0);
    move_platform_by(world, lift, 0, -100);
    cld_step(world, 0);
    CHECK_EQUAL(count_met(world, on_the_way), 1);
    CHECK_EQUAL(count_met(world, body), 1);
}

/* Enemies all round it: a hundred on the half that it turns through, and as many out of reach. */
static void check_half_turn(cld_world *world, bool as_part, float way)
{
    cld_def blade = {.shape = cld_capsule(10, 0, 60, 0, 1), .swings = true};
    int enters = 0;
    blade.parent = as_part ? add_collider(world, (cld_def){.shape = cld_point(0, 0)}) : 0;
    const cld_id sword = add_collider(world, blade);
    for (int i = 0; i < 100; i++) {
        const float angle = way * (0.2f + 0.027f * (float)i);
        const float reach = random_float(20, 61.5f);
        cld_on(world, add_target(world, reach * cosf(angle), reach * sinf(angle)), CLD_ENTER,
               count_event, &enters);
        cld_on(world, add_target(world, reach * cosf(angle), -reach * sinf(angle)), CLD_ENTER,
               note_event, NULL);
        cld_on(world, add_target(world, 63 * cosf(angle), 63 * sinf(angle)), CLD_ENTER, note_event,
               NULL);
    }
    clear_transcript();
    for (int frame = 0; frame <= 4; frame++) {
        /* The last angle is given a whole turn away, to be reached the short way round. */
        cld_set_angle(world, as_part ? blade.parent : sword,
                      way * 0.785398f * (float)(frame < 4 ? frame : -4));
        cld_step(world, 0);
    }
    CHECK_EQUAL(enters, 100);
    CHECK_HEARD("");
    cld_world_clear(world);
}

static void a_swing_meets_all_that_it_turned_through_and_no_more(cld_world *world)
{
    for (int way = 0; way < 4; way++)
        check_half_turn(world, way & 1, way & 2 ? 1 : -1);
}

void trails_tests(void)
{
    RUN_IN_WORLD(a_trail_bends_at_a_bounce_and_is_copied_with_the_world);
    RUN_IN_WORLD(a_teleport_drops_the_bends);
    RUN_IN_WORLD(a_trail_does_not_meet_the_solid_that_it_went_round);
    RUN_IN_WORLD(a_trail_follows_each_ride_and_no_trial);
    RUN_IN_WORLD(a_swing_meets_all_that_it_turned_through_and_no_more);
}
