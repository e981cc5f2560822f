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

static void a_copy_holds_the_trails_that_outlast_removals(cld_world *world)
{
    cld_id balls[40];
    for (int i = 0; i < COUNT(balls); i++)
        balls[i] = bounce_a_ball(world);
    for (int i = 0; i < COUNT(balls) - 1; i++)
        cld_remove(world, balls[i]);
    const cld_id target = add_target(world, 25, 25);
    cld_world *copy = cld_world_create(NULL);
    CHECK_OK(cld_world_copy(copy, world));
    step_world(copy);
    CHECK_EQUAL(count_met(copy, target), 1);
    cld_world_destroy(copy);
}

static void no_number_of_other_bends_straightens_a_trail(cld_world *world)
{
    const cld_move_options bounce = {.response = CLD_BOUNCE};
    add_block(world, -1010, -1000, 10, 900);
    add_block(world, -990, -1000, 10, 900);
    const cld_id busy =
        add_collider(world, (cld_def){.shape = cld_circle(-995, -900, 1), .fast = true});
    for (int move = 0; move < 50; move++)
        cld_move(world, busy, cld_xy(move % 2 ? 50 : -50, 5), &bounce);
    const cld_id on_the_way = add_target(world, 25, 25);
    const cld_id on_the_chord = add_target(world, 50, 0);
    bounce_a_ball(world);
    step_world(world);
    CHECK(count_met(world, on_the_way) == 1 && count_met(world, on_the_chord) == 0);
}

static void a_rider_enters_the_moving_platform_that_it_passes_through(cld_world *world)
{
    for (int variant = 0; variant < 4; variant++) {
        const bool ignored = variant & 1;
        cld_world *fresh = cld_world_create(NULL);
        if (variant & 2)
            add_target(fresh, 900, 900);
        const cld_id deck = add_collider(
            fresh, (cld_def){.shape = cld_box(-70, 0, 140, 3), .solid = true, .one_way = !ignored});
        add_solid(fresh, cld_box(-40, -300, 12, 280));
        const cld_id rider = add_collider(
            fresh, (cld_def){.shape = cld_box(0, 60, 6, 9), .fast = true, .rider = true});
        step_world(fresh);
        move_platform_by(fresh, deck, -2, 0);
        cld_move(fresh, rider, cld_xy(-35, -170),
                 &(cld_move_options){.ignore = &deck, .ignore_count = ignored});
        CHECK_OK(cld_world_copy(world, fresh));
        step_world(world);
        CHECK_EQUAL(count_met(world, deck), 1);
        cld_world_destroy(fresh);
    }
}

static void a_pooled_shot_leaves_a_trail_from_where_it_was_put(cld_world *world)
{
    const cld_id shot = add_collider(world, (cld_def){.shape = cld_circle(0, 0, 1),
                                                      .position = {-90, 0},
                                                      .fast = true,
                                                      .disabled = true});
    const cld_id behind = add_target(world, -40, 0);
    const cld_id ahead = add_target(world, 13, 0);
    step_world(world);
    cld_set_enabled(world, shot, true);
    place_at(world, shot, 0, 0);
    cld_shift(world, shot, cld_xy(40, 0));
    step_world(world);
    CHECK(count_met(world, behind) == 0 && count_met(world, ahead) == 1);
}

static void a_pooled_blade_meets_what_it_swings_through(cld_world *world)
{
    const cld_id blade = add_collider(
        world, (cld_def){.shape = cld_capsule(0, 0, 30, 0, 1), .swings = true, .disabled = true});
    const cld_id target = add_target(world, 15, 15);
    step_world(world);
    cld_set_enabled(world, blade, true);
    cld_set_angle(world, blade, 1.5f);
    step_world(world);
    CHECK_EQUAL(count_met(world, target), 1);
}

void trails_tests(void)
{
    RUN_IN_WORLD(a_trail_bends_at_a_bounce_and_is_copied_with_the_world);
    RUN_IN_WORLD(a_teleport_drops_the_bends);
    RUN_IN_WORLD(a_trail_does_not_meet_the_solid_that_it_went_round);
    RUN_IN_WORLD(a_trail_follows_each_ride_and_no_trial);
    RUN_IN_WORLD(a_swing_meets_all_that_it_turned_through_and_no_more);
    RUN_IN_WORLD(a_copy_holds_the_trails_that_outlast_removals);
    RUN_IN_WORLD(no_number_of_other_bends_straightens_a_trail);
    RUN_IN_WORLD(a_rider_enters_the_moving_platform_that_it_passes_through);
    RUN_IN_WORLD(a_pooled_shot_leaves_a_trail_from_where_it_was_put);
    RUN_IN_WORLD(a_pooled_blade_meets_what_it_swings_through);
}
