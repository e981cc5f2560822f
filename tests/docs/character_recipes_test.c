/* The recipes for characters do what their page says. */
#include "tests/support/test.h"
#include "recipes.h"

#include <math.h>

static cld_id add_solid(cld_world *world, cld_shape shape)
{
    return cld_add(world, &(cld_def){.shape = shape, .solid = true});
}

/* 12 by 14, with its position at its feet. */
static cld_id add_player(cld_world *world, float x, float y)
{
    return cld_add(world,
                   &(cld_def){.shape = cld_box(-6, -14, 12, 14), .position = {x, y}, .fast = true});
}

static void count_event(cld_world *world, const cld_event *event, void *count)
{
    (void)world;
    (void)event;
    ++*(int *)count;
}

static void count_stomp(cld_world *world, const cld_event *event, void *count)
{
    *(int *)count += is_stomp(world, event);
}

static void a_bumped_solid_gives_a_hit_and_no_event(void)
{
    cld_world *world = cld_world_create(NULL);
    const cld_id block = add_solid(world, cld_box(-8, -40, 16, 16));
    add_solid(world, cld_box(-50, 0, 100, 16));
    const cld_id player = add_player(world, 0, 0);
    int events = 0;
    cld_on(world, player, CLD_ENTER, count_event, &events);

    cld_vec velocity = {0, -300};
    CHECK(move_player(world, player, &velocity, 0.1f) == block);
    CHECK_EQUAL(velocity.y, 0);
    cld_step(world, 0.1f);
    CHECK_EQUAL(events, 0);

    velocity.y = 300;
    CHECK(move_player(world, player, &velocity, 0.1f) == 0);
    cld_world_destroy(world);
}

static int stomps_on_the_way(cld_vec from, cld_vec to)
{
    cld_world *world = cld_world_create(NULL);
    cld_add(world, &(cld_def){.shape = cld_box(0, 0, 16, 16)});
    const cld_id player = add_player(world, from.x, from.y);
    int stomps = 0;
    int events = 0;
    cld_on(world, player, CLD_ENTER, count_stomp, &stomps);
    cld_on(world, player, CLD_ENTER, count_event, &events);
    cld_step(world, 1);
    cld_set_position(world, player, to);
    cld_step(world, 1);
    CHECK_EQUAL(events, 1);
    cld_world_destroy(world);
    return stomps;
}

static void a_fall_is_a_stomp_however_deep_and_a_walk_is_not(void)
{
    CHECK_EQUAL(stomps_on_the_way(cld_xy(8, -2), cld_xy(8, 2)), 1);
    CHECK_EQUAL(stomps_on_the_way(cld_xy(-4, -2), cld_xy(-4, 14)), 1);
    CHECK_EQUAL(stomps_on_the_way(cld_xy(-8, 16), cld_xy(-4, 16)), 0);
}

static void the_wall_check_finds_only_the_side_with_a_wall(void)
{
    cld_world *world = cld_world_create(NULL);
    add_solid(world, cld_box(-50, 0, 100, 16));
    add_solid(world, cld_box(6, -32, 16, 32));
    const cld_id player = add_player(world, 0, 0);
    CHECK(wall_beside(world, player, 1));
    CHECK(!wall_beside(world, player, -1));
    CHECK_EQUAL(cld_position(world, player).x, 0);
    cld_world_destroy(world);
}

static void a_crouching_player_stands_up_only_outside_the_tunnel(void)
{
    cld_world *world = cld_world_create(NULL);
    add_solid(world, cld_box(-50, 0, 100, 16));
    add_solid(world, cld_box(10, -24, 30, 16));
    const cld_id player = add_player(world, 0, 0);
    CHECK(set_height(world, player, 8));
    CHECK_EQUAL(cld_move(world, player, cld_xy(20, 0), NULL).position.x, 20);
    CHECK(!set_height(world, player, 14));
    cld_move(world, player, cld_xy(-20, 0), NULL);
    CHECK(set_height(world, player, 14));
    CHECK_EQUAL(cld_bounds(cld_placed_shape(world, player)).h, 14);
    cld_world_destroy(world);
}

static void each_tag_sees_only_its_own_tiles_of_an_ldtk_layer(void)
{
    const int values[] = {1, 2, 3};
    const cld_tilemap map = ldtk_layer(values, 3, 1, 16, cld_xy(160, 32), cld_xy(0, 0));
    for (int tag = 0; tag < 3; tag++)
        for (int column = 0; column < 3; column++) {
            const cld_shape body = cld_circle(168 + 16 * (float)column, 40, 4);
            CHECK(is_in(map, 1u << tag, body) == (tag == column));
        }
}

static void with_y_up_a_player_jumps_through_a_ledge_and_lands_on_it(void)
{
    cld_world *world = cld_world_create(NULL);
    cld_add(world, &(cld_def){.shape = cld_box(-50, 20, 100, 4), .one_way = true});
    const cld_id player = cld_add(world, &(cld_def){.shape = cld_box(0, 0, 12, 14)});
    CHECK_EQUAL(move_y_up(world, player, cld_xy(0, 40)).position.y, 40);
    const cld_motion fall = move_y_up(world, player, cld_xy(0, -40));
    CHECK(fall.on_floor);
    CHECK_EQUAL(fall.position.y, 24);
    cld_world_destroy(world);
}

static void with_y_up_a_player_walks_up_a_hanging_slope(void)
{
    const int cells[2][4] = {{1, 1, 1, 1}, {0, 2, 1, 1}};
    const cld_tilemap map = {.cells = cells,
                             .columns = 4,
                             .rows = 2,
                             .tile_width = 16,
                             .tile_height = 16,
                             .tiles = y_up_tiles,
                             .tile_count = COUNT(y_up_tiles)};
    cld_world *world = cld_world_create(NULL);
    add_solid(world, cld_tiles(&map));
    const cld_id player =
        cld_add(world, &(cld_def){.shape = cld_box(0, 0, 12, 14), .position = {0, 16}});
    for (int frame = 1; frame <= 40; frame++) {
        const cld_motion motion = move_y_up(world, player, cld_xy(1, -1));
        CHECK(motion.on_floor);
        if (frame == 12)
            CHECK_NEAR(motion.position.y, 24, 1e-4);
    }
    CHECK_NEAR(cld_position(world, player).x, 40, 1e-4);
    CHECK_NEAR(cld_position(world, player).y, 32, 1e-4);
    cld_world_destroy(world);
}

/* A player jumps in the tenth frame of a ride. Gives where it first lands, from the platform. */
static cld_vec landing_on_platform(cld_vec step, int *frames_in_the_air)
{
    cld_world *world = cld_world_create(NULL);
    const cld_id deck = add_solid(world, cld_box(-10, 0, 20, 8));
    jumper player = {
        .id = cld_add(world, &(cld_def){.shape = cld_box(-6, -14, 12, 14), .rider = true})};
    *frames_in_the_air = 0;
    for (int frame = 0; frame < 200 && !(player.on_floor && *frames_in_the_air); frame++) {
        if (frame > 0)
            cld_move_platform(world, deck, step, NULL, NULL, 0);
        run_and_jump(world, &player, 0, frame == 10 ? 256 : 0, 1024, 1.0f / 64);
        cld_step(world, 1.0f / 64);
        *frames_in_the_air += !player.on_floor;
    }
    CHECK(player.on_floor);
    CHECK_EQUAL(player.drift, 0);
    const cld_vec place = cld_minus(cld_position(world, player.id), cld_position(world, deck));
    cld_world_destroy(world);
    return place;
}

static void a_jump_from_a_train_or_a_rising_lift_is_as_from_still_ground(void)
{
    int still_frames = 0;
    landing_on_platform(cld_xy(0, 0), &still_frames);
    CHECK(still_frames > 20);
    const cld_vec steps[] = {{3, 0}, {-3, 0}, {0, -2}, {2, -1}};
    for (int i = 0; i < COUNT(steps); i++) {
        int frames = 0;
        const cld_vec place = landing_on_platform(steps[i], &frames);
        /* In the frame of the landing it may be picked up, and carried as well. */
        CHECK(fabsf(place.x) <= fabsf(steps[i].x));
        CHECK_EQUAL(place.y, 0);
        CHECK_NEAR(frames, still_frames, 1);
    }
}

static void a_sinking_lift_takes_nothing_from_a_jump(void)
{
    cld_world *world = cld_world_create(NULL);
    const cld_id lift = add_solid(world, cld_box(-10, 0, 20, 8));
    jumper player = {
        .id = cld_add(world, &(cld_def){.shape = cld_box(-6, -14, 12, 14), .rider = true})};
    run_and_jump(world, &player, 0, 0, 1, 1);
    cld_move_platform(world, lift, cld_xy(0, 3), NULL, NULL, 0);
    run_and_jump(world, &player, 0, 8, 1, 1);
    CHECK_EQUAL(player.fall, -7);
    cld_world_destroy(world);
}

static void a_turn_is_made_just_where_the_turned_body_is_clear(void)
{
    const cld_shape wall = cld_box(12, -50, 10, 100);
    int turns = 0;
    for (int round = 0; round < 400; round++) {
        cld_world *world = cld_world_create(NULL);
        add_solid(world, wall);
        cld_def def = {.shape = cld_box(-2, -3, 16, 5), .mirrored = round % 2};
        def.angle = random_float(-3, 3);
        def.scale = random_float(0.8f, 1.5f);
        const float radians = random_float(-1, 1);
        const cld_id tank = cld_add(world, &def);
        cld_def turned = def;
        turned.angle += radians;
        const bool clear = !cld_overlap(cld_placed_shape(world, cld_add(world, &turned)), wall);
        CHECK(turn_if_it_fits(world, tank, radians) == clear);
        CHECK_EQUAL(cld_get(world, tank).angle, clear ? turned.angle : def.angle);
        turns += clear;
        cld_world_destroy(world);
    }
    CHECK(turns > 100 && turns < 380);
}

static void a_tank_turns_off_a_wall_but_not_in_a_tight_corridor(void)
{
    cld_world *world = cld_world_create(NULL);
    const cld_shape wall = cld_box(-100, 5, 200, 10);
    add_solid(world, wall);
    const cld_id tank = cld_add(world, &(cld_def){.shape = cld_box(-10, -5, 20, 10)});
    const cld_id other_wall = add_solid(world, cld_box(-100, -15, 200, 10));
    CHECK(!turn_and_give_way(world, tank, 0.05f, 1));
    CHECK(cld_get(world, tank).angle == 0 && cld_position(world, tank).y == 0);

    cld_remove(world, other_wall);
    CHECK(!turn_if_it_fits(world, tank, 0.05f));
    for (int frame = 0; frame < 40; frame++) {
        CHECK(turn_and_give_way(world, tank, 0.05f, 1));
        CHECK(!cld_overlap(cld_placed_shape(world, tank), wall));
    }
    CHECK_NEAR(cld_get(world, tank).angle, 2, 1e-5);
    cld_world_destroy(world);
}

void character_recipes_tests(void)
{
    RUN(a_bumped_solid_gives_a_hit_and_no_event);
    RUN(a_fall_is_a_stomp_however_deep_and_a_walk_is_not);
    RUN(the_wall_check_finds_only_the_side_with_a_wall);
    RUN(a_crouching_player_stands_up_only_outside_the_tunnel);
    RUN(each_tag_sees_only_its_own_tiles_of_an_ldtk_layer);
    RUN(with_y_up_a_player_jumps_through_a_ledge_and_lands_on_it);
    RUN(with_y_up_a_player_walks_up_a_hanging_slope);
    RUN(a_jump_from_a_train_or_a_rising_lift_is_as_from_still_ground);
    RUN(a_sinking_lift_takes_nothing_from_a_jump);
    RUN(a_turn_is_made_just_where_the_turned_body_is_clear);
    RUN(a_tank_turns_off_a_wall_but_not_in_a_tight_corridor);
}
