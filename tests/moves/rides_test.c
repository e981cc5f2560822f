/* What a platform tells its riders, whom it leaves alone, and that none of it wears out. */
#include "ground_turned.h"

#include <math.h>

#define WHOLE_TURN 6.283185307179586

#define CHECK_CARRIED(scene, motion, x, y)                                                         \
    CHECK_VEC(turned_in((scene), (motion).carried), x, y, ROUNDING)

static void carried_is_how_far_platforms_took_it_since_its_last_move(turned *scene)
{
    const cld_id lift = turned_solid(scene, cld_box(-30, 0, 60, 8));
    const cld_id rider = turned_walker(scene, 0, 0);
    CHECK_CARRIED(scene, turned_move(scene, rider, 0, 1), 0, 0);
    turned_platform(scene, lift, 2, -1, 0);
    step_world(scene->world);
    turned_platform(scene, lift, 3, -2, 0);
    CHECK_CARRIED(scene, cld_try_move(scene->world, rider, cld_xy(0, 0), &scene->options), 5, -3);
    CHECK_CARRIED(scene, turned_move(scene, rider, 1, -6), 5, -3);
    turned_platform(scene, lift, 3, 0, 0);
    CHECK_CARRIED(scene, turned_move(scene, rider, 1, -6), 0, 0);
}

static void carried_reaches_the_top_of_a_stack_and_outlasts_a_copy(turned *scene)
{
    const cld_id lift = turned_solid(scene, cld_box(-30, 0, 60, 8));
    cld_world *copy = cld_world_create(NULL);
    turned_crate(scene, 0, 0);
    const cld_id rider = turned_walker(scene, 0, -16);
    turned_platform(scene, lift, 2, 1, 0);
    CHECK_OK(cld_world_copy(copy, scene->world));
    CHECK_CARRIED(scene, cld_move(copy, rider, cld_xy(0, 0), &scene->options), 2, 1);
    CHECK_CARRIED(scene, turned_move(scene, rider, 0, 1), 2, 1);
    cld_world_destroy(copy);
}

static void carried_leaves_out_what_a_wall_held_back(turned *scene)
{
    const cld_id lift = turned_solid(scene, cld_box(-30, 0, 60, 8));
    const cld_id rider = turned_walker(scene, 0, 0);
    turned_solid(scene, cld_box(7, -40, 9, 39));
    turned_platform(scene, lift, 5, 0, 0);
    CHECK_CARRIED(scene, turned_move(scene, rider, 0, 1), 1, 0);
}

static void carried_follows_a_turn(turned *scene)
{
    const cld_id seesaw = turned_solid(scene, cld_box(-60, 0, 120, 8));
    const cld_id rider = turned_walker(scene, 40, 0);
    turned_platform(scene, seesaw, 0, 0, -0.1f);
    const cld_vec place = turned_position(scene, rider);
    CHECK(place.y < -3);
    CHECK_CARRIED(scene, turned_move(scene, rider, 0, 1), place.x - 40, place.y);
}

static void a_platform_passes_the_riders_that_it_ignores(turned *scene)
{
    const cld_id ram = turned_solid(scene, cld_box(-30, -20, 10, 19));
    const cld_id ignored[] = {turned_walker(scene, 0, 0), turned_crate(scene, 20, 0),
                              turned_crate(scene, 99, 0)};
    const cld_id other = turned_walker(scene, 50, 0);
    CHECK_OK(cld_remove(scene->world, ignored[2]));
    scene->options.ignore = ignored;
    scene->options.ignore_count = COUNT(ignored);
    for (int frame = 0; frame < 10; frame++)
        CHECK_EQUAL(turned_platform(scene, ram, 7, 0, 0), 0);
    CHECK_TURNED(scene, ignored[0], 0, 0);
    CHECK_TURNED(scene, ignored[1], 20, 0);
    CHECK_TURNED(scene, other, 56, 0);
}

static void a_turning_platform_passes_the_riders_that_it_ignores(turned *scene)
{
    const cld_id lid = turned_solid(scene, cld_box(0, -4, 80, 4));
    const cld_id rider = turned_walker(scene, 40, 40);
    turned_solid(scene, cld_box(0, 40, 99, 9));
    scene->options.ignore = &rider;
    scene->options.ignore_count = 1;
    CHECK_EQUAL(turned_platform(scene, lid, 0, 0, 1.5f), 0);
    CHECK_TURNED(scene, rider, 40, 40);
}

static double angle_of(const cld_world *world, cld_id id)
{
    return cld_get(world, id).angle;
}

static void an_old_wheel_turns_as_truly_as_a_new_one(cld_world *world)
{
    const cld_id wheel = add_solid(world, cld_box(-20, -2, 40, 4));
    for (int turn = 0; turn < 200000; turn++)
        turn_platform_by(world, wheel, 0.75f);
    const double before = angle_of(world, wheel);
    for (int turn = 0; turn < 50; turn++)
        turn_platform_by(world, wheel, 0.01f);
    CHECK_NEAR(remainder(angle_of(world, wheel) - before, WHOLE_TURN), 0.5, 50 * ulp_at(6));
}

static void an_angle_drops_whole_turns_only_once_it_is_past_one(cld_world *world)
{
    for (int way = -1; way <= 1; way += 2) {
        const cld_id wheel = add_solid(world, cld_box(-20, -2, 40, 4));
        for (int turn = 1; turn <= 8; turn++) {
            turn_platform_by(world, wheel, 0.75f * (float)way);
            CHECK_EQUAL(angle_of(world, wheel), 0.75 * turn * way);
        }
        turn_platform_by(world, wheel, 0.75f * (float)way);
        CHECK_NEAR(angle_of(world, wheel), (6.75 - WHOLE_TURN) * way, ulp_at(6));
    }
}

static void a_rider_goes_round_smoothly_where_the_angle_drops_a_turn(cld_world *world)
{
    const cld_id wheel = add_solid(world, cld_circle(0, 0, 40));
    const cld_id rider = add_collider(
        world, (cld_def){.shape = cld_circle(0, 0, 4), .position = {44, 0}, .rider = true});
    CHECK_OK(cld_set_carrier(world, rider, wheel));
    for (int turn = 1; turn <= 60; turn++) {
        CHECK_EQUAL(turn_platform_by(world, wheel, 0.25f), 0);
        CHECK_VEC(cld_position(world, rider), 44 * cos(turn / 4.0), 44 * sin(turn / 4.0), 0.005);
    }
}

static void a_grip_from_afar_carries_that_rider_and_no_other(cld_world *world)
{
    const cld_id lift = add_block(world, 0, 0, 40, 8);
    const cld_id gripping = add_rider(world, 1500, 0, 8, 8);
    const cld_id beside = add_rider(world, 1510, 0, 8, 8);
    CHECK_OK(cld_set_carrier(world, gripping, lift));
    for (int frame = 0; frame < 3; frame++)
        move_platform_by(world, lift, 0, -2);
    CHECK_PLACE(world, gripping, 1500, -6);
    CHECK_PLACE(world, beside, 1510, 0);
}

void rides_tests(void)
{
    RUN_TURNED_WITH_EVERY_BODY(carried_is_how_far_platforms_took_it_since_its_last_move);
    RUN_TURNED(carried_reaches_the_top_of_a_stack_and_outlasts_a_copy);
    RUN_TURNED(carried_leaves_out_what_a_wall_held_back);
    RUN_TURNED_WITH_EVERY_BODY(carried_follows_a_turn);
    RUN_TURNED(a_platform_passes_the_riders_that_it_ignores);
    RUN_TURNED(a_turning_platform_passes_the_riders_that_it_ignores);
    RUN_IN_WORLD(an_old_wheel_turns_as_truly_as_a_new_one);
    RUN_IN_WORLD(an_angle_drops_whole_turns_only_once_it_is_past_one);
    RUN_IN_WORLD(a_rider_goes_round_smoothly_where_the_angle_drops_a_turn);
    RUN_IN_WORLD(a_grip_from_afar_carries_that_rider_and_no_other);
}
