/* A one-way is a real floor to whoever stands on it, and nothing to anyone else. */
#include "ground_scripts.h"
#include "ground_turned.h"

/* A walker at x = 0 that has come to rest on a one-way whose top is y = 100. */
static cld_id stand_on_plank(turned *scene, cld_id *plank)
{
    *plank = turned_one_way(scene, cld_box(-50, 100, 100, 4));
    const cld_id body = turned_walker(scene, 0, 99.9f);
    CHECK_EQUAL(turned_walk(scene, body, 0, 1), 1);
    return body;
}

static void check_falls(turned *scene, cld_id body)
{
    CHECK_EQUAL(turned_walk(scene, body, 0, 15), 0);
    CHECK(turned_position(scene, body).y > 140);
}

static void a_walker_crosses_a_lip_between_one_ways(turned *scene)
{
    turned_one_way(scene, cld_box(-50, 100, 100, 4));
    turned_one_way(scene, cld_box(50, 99.99f, 100, 4));
    const cld_id body = turned_walker(scene, 0, 100);
    CHECK_EQUAL(turned_walk(scene, body, 1, 100), 100);
    CHECK_TURNED(scene, body, 100, 99.99);
}

static void a_walker_crosses_lips_between_solids_and_one_ways(turned *scene)
{
    turned_solid(scene, cld_box(-50, 100, 70, 4));
    turned_one_way(scene, cld_box(20, 99.5f, 30, 4));
    turned_solid(scene, cld_box(50, 99, 30, 4));
    turned_one_way(scene, cld_box(80, 99.7f, 60, 4));
    const cld_id body = turned_walker(scene, 0, 100);
    CHECK_EQUAL(turned_walk(scene, body, 2, 50), 50);
    CHECK_TURNED(scene, body, 100, 99.7);
    CHECK_EQUAL(turned_walk(scene, body, -2, 50), 50);
    CHECK_TURNED(scene, body, 0, 100);
}

static void a_one_way_that_is_more_than_a_lip_higher_is_walked_through(turned *scene)
{
    turned_one_way(scene, cld_box(-50, 100, 70, 4));
    turned_one_way(scene, cld_box(20, 98.4f, 100, 4));
    const cld_id body = turned_walker(scene, 0, 100);
    turned_walk(scene, body, 1, 27);
    check_falls(scene, body);
}

static void a_ram_shoves_a_rider_over_a_lip_between_one_ways(turned *scene)
{
    cld_id plank;
    const cld_id body = stand_on_plank(scene, &plank);
    const cld_id ram = turned_solid(scene, cld_box(-16, 60, 10, 38));
    turned_one_way(scene, cld_box(50, 99.5f, 100, 4));
    for (int frame = 0; frame < 50; frame++) {
        CHECK_EQUAL(turned_platform(scene, ram, 2, 0, 0), 0);
        CHECK_EQUAL(turned_walk(scene, body, 0, 1), 1);
    }
    CHECK_TURNED(scene, body, 100, 99.5);
}

static void a_body_that_turns_round_on_a_one_way_slope_stays_on_top(turned *scene)
{
    static const cld_vec ramp[] = {{0, 100}, {200, 0}, {200, 100}};
    cld_poly poly;
    turned_one_way(scene, POLYGON_OF(&poly, ramp));
    scene->body = cld_translate(scene->body, cld_xy(-1, 0));
    const cld_id body = turned_walker(scene, 100, 0);
    for (int turn = 0; turn < 4; turn++) {
        CHECK(turned_move(scene, body, 0, 100).on_floor);
        const cld_vec place = turned_position(scene, body);
        CHECK(place.y <= 100.51 - place.x / 2);
        cld_set_mirrored(scene->world, body, !cld_get(scene->world, body).mirrored);
    }
}

static void a_body_that_grows_is_lifted_out_of_its_one_way(turned *scene)
{
    turned_one_way(scene, cld_box(-50, 100, 100, 4));
    scene->body = cld_box(-6, -12, 12, 24);
    const cld_id body = turned_walker(scene, 0, 88);
    turned_walk(scene, body, 0, 1);
    cld_set_shape(scene->world, body, cld_box(-6, -13, 12, 26));
    CHECK_EQUAL(turned_walk(scene, body, 0, 3), 3);
    CHECK_TURNED(scene, body, 0, 87);
}

static void a_body_that_grows_by_more_than_its_lip_is_lifted_too(turned *scene)
{
    cld_id plank;
    const cld_id body = stand_on_plank(scene, &plank);
    cld_def def = cld_get(scene->world, body);
    def.shape = cld_box(-6, -28, 12, 32);
    cld_set(scene->world, body, &def);
    CHECK_EQUAL(turned_walk(scene, body, 0, 3), 3);
    CHECK_TURNED(scene, body, 0, 96);
}

static void a_one_way_that_is_redrawn_higher_lifts_its_walker(turned *scene)
{
    cld_id plank;
    const cld_id body = stand_on_plank(scene, &plank);
    cld_set_shape(scene->world, plank, cld_box(-50, 99.5f, 100, 4));
    CHECK_EQUAL(turned_walk(scene, body, 0, 3), 3);
    CHECK_TURNED(scene, body, 0, 99.5);
}

static void a_rider_that_grows_between_rides_stays_on_its_one_way(turned *scene)
{
    cld_id plank;
    const cld_id body = stand_on_plank(scene, &plank);
    turned_platform(scene, plank, 2, -1, 0);
    cld_set_shape(scene->world, body, cld_translate(scene->body, cld_xy(0, 1)));
    turned_platform(scene, plank, 2, -1, 0);
    CHECK_EQUAL(turned_walk(scene, body, 0, 1), 1);
    CHECK_TURNED(scene, body, 4, 97);
}

static void a_try_and_a_copy_remember_that_it_stood(turned *scene)
{
    cld_id plank;
    const cld_id body = stand_on_plank(scene, &plank);
    const cld_vec fall = turned_out(scene, cld_xy(0, 1));
    cld_world *copy = cld_world_create(NULL);
    CHECK(!cld_try_move(scene->world, body, cld_scaled(fall, -9), &scene->options).on_floor);
    cld_set_shape(scene->world, plank, cld_box(-50, 99.5f, 100, 4));
    CHECK(cld_try_move(scene->world, body, fall, &scene->options).on_floor);
    CHECK_OK(cld_world_copy(copy, scene->world));
    CHECK_VEC(turned_in(scene, cld_move(copy, body, fall, &scene->options).position), 0, 99.5,
              ROUNDING);
    cld_world_destroy(copy);
}

static void was_on_floor_lifts_a_rounded_position_out_of_a_one_way(turned *scene)
{
    turned_one_way(scene, cld_box(-50, 99.6f, 100, 4));
    const cld_id body = turned_walker(scene, 0, 100);
    scene->options.was_on_floor = true;
    CHECK_EQUAL(turned_walk(scene, body, 0, 1), 1);
    CHECK_TURNED(scene, body, 0, 99.6);
}

static void a_body_that_is_put_inside_by_hand_falls(turned *scene)
{
    enum { SET_POSITION, SET_POSITIONS, SET, SHIFT, TELEPORT, WAYS };
    const cld_vec inside = turned_out(scene, cld_xy(0, 100.5f));
    for (int way = 0; way < WAYS; way++) {
        cld_id plank;
        const cld_id body = stand_on_plank(scene, &plank);
        cld_def def = cld_get(scene->world, body);
        def.position = inside;
        if (way == SET_POSITION)
            cld_set_position(scene->world, body, inside);
        else if (way == SET_POSITIONS)
            cld_set_positions(scene->world, &body, &inside.x, &inside.y, 0, 1);
        else if (way == SET)
            cld_set(scene->world, body, &def);
        else if (way == SHIFT)
            cld_shift(scene->world, body, turned_out(scene, cld_xy(0, 0.5f)));
        else
            cld_teleport(scene->world, body, inside);
        check_falls(scene, body);
        cld_world_clear(scene->world);
    }
}

static void one_frame_of_drop_through_drops_it(turned *scene)
{
    cld_id plank;
    const cld_id body = stand_on_plank(scene, &plank);
    scene->options.drop_through = scene->options.was_on_floor = true;
    CHECK(!turned_move(scene, body, 0, 0.05f).on_floor);
    scene->options.drop_through = scene->options.was_on_floor = false;
    check_falls(scene, body);
}

static void a_body_that_is_still_rising_is_not_on_the_floor(turned *scene)
{
    turned_one_way(scene, cld_box(-50, 100, 100, 4));
    const cld_id body = turned_walker(scene, 0, 105);
    CHECK(!turned_move(scene, body, 0, -5).on_floor);
    CHECK(turned_move(scene, body, 0, 0.4f).on_floor);
    CHECK_TURNED(scene, body, 0, 100);
}

/* The plank runs into the hill, so the walker's sole comes up through its top a little at a time.
 */
static void a_walker_on_a_hill_is_not_lifted_by_a_plank_that_it_wades_through(turned *scene)
{
    static const cld_vec hill[] = {{0, 0}, {200, 50}, {0, 50}};
    cld_poly poly;
    turned_solid(scene, POLYGON_OF(&poly, hill));
    turned_one_way(scene, cld_box(40, 20, 120, 4));
    const cld_id body = turned_walker(scene, 190, 0);
    turned_move(scene, body, 0, 100);
    const cld_vec start = turned_position(scene, body);
    for (int frame = 0; frame < 170; frame++) {
        CHECK_EQUAL(turned_walk(scene, body, -1, 1), 1);
        const cld_vec place = turned_position(scene, body);
        CHECK_NEAR(place.y - start.y, (place.x - start.x) / 4, 0.005);
    }
}

/* Designs, with y up, for every body on ground that is built in every way. */

static void check_one_way_slopes(void (*check)(build *))
{
    static const ground_column slopes[] = {{16, 16}, {16, 16}, {16, 24}, {24, 32},
                                           {32, 48}, {48, 48}, {48, 48}};
    static ground design;
    ground_of_columns(&design, 16, 16, slopes, COUNT(slopes));
    design.one_way = true;
    check_every_build(&design, 12, 24, check);
}

/* It starts on the slope: at the foot, a level floor would hold it and let it pass into that. */
static void walk_on_whole_numbers(build *run)
{
    build_land(run, 40);
    run->options.was_on_floor = true;
    for (int frame = 0; frame < 50; frame++) {
        build_put(run, round(run->sole.x), round(run->sole.y - 0.01));
        build_move(run, 1.3, -1);
        CHECK(run->motion.on_floor && survey_depth(&run->site, run->sole) <= run->site.touch);
    }
}

static void every_body_walks_one_way_slopes_with_its_position_rounded(void)
{
    check_one_way_slopes(walk_on_whole_numbers);
}

static void rise_to_the_top(build *run)
{
    build_put(run, 16, 11);
    build_move(run, 0, 5);
    CHECK(!run->motion.on_floor);
    build_move(run, 0, -0.4);
    CHECK(run->motion.on_floor);
}

static void no_body_is_on_a_floor_that_it_is_rising_through(void)
{
    check_one_way_slopes(rise_to_the_top);
}

void one_ways_tests(void)
{
    RUN_TURNED_WITH_EVERY_BODY(a_walker_crosses_a_lip_between_one_ways);
    RUN_TURNED_WITH_EVERY_BODY(a_walker_crosses_lips_between_solids_and_one_ways);
    RUN_TURNED(a_one_way_that_is_more_than_a_lip_higher_is_walked_through);
    RUN_TURNED_WITH_EVERY_BODY(a_ram_shoves_a_rider_over_a_lip_between_one_ways);
    RUN_TURNED_WITH_EVERY_BODY(a_body_that_turns_round_on_a_one_way_slope_stays_on_top);
    RUN_TURNED(a_body_that_grows_is_lifted_out_of_its_one_way);
    RUN_TURNED(a_body_that_grows_by_more_than_its_lip_is_lifted_too);
    RUN_TURNED_WITH_EVERY_BODY(a_one_way_that_is_redrawn_higher_lifts_its_walker);
    RUN_TURNED_WITH_EVERY_BODY(a_rider_that_grows_between_rides_stays_on_its_one_way);
    RUN_TURNED(a_try_and_a_copy_remember_that_it_stood);
    RUN_TURNED_WITH_EVERY_BODY(was_on_floor_lifts_a_rounded_position_out_of_a_one_way);
    RUN_TURNED_WITH_EVERY_BODY(a_body_that_is_put_inside_by_hand_falls);
    RUN_TURNED_WITH_EVERY_BODY(one_frame_of_drop_through_drops_it);
    RUN_TURNED_WITH_EVERY_BODY(a_body_that_is_still_rising_is_not_on_the_floor);
    RUN_TURNED_WITH_EVERY_BODY(a_walker_on_a_hill_is_not_lifted_by_a_plank_that_it_wades_through);
    RUN(every_body_walks_one_way_slopes_with_its_position_rounded);
    RUN(no_body_is_on_a_floor_that_it_is_rising_through);
}
