/* The recipes for characters and engines do what examples/recipes.md says. Their code is taken from
 * that page. */
#include "tests/support/test.h"
#include "recipes.h"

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

static void polling_takes_each_coin_once_though_two_heroes_meet_it(void)
{
    enum { HERO = 1, COIN = 2, COINS = 100 };
    cld_world *world = create_polled_world();
    const cld_def hero = {.shape = cld_box(0, 0, 10 * COINS, 10), .layers = HERO};
    cld_add(world, &hero);
    for (int i = 0; i < COINS + 5; i++)
        cld_add(world, &(cld_def){.shape = cld_circle(10 * (float)i + 5, 5, 2), .layers = COIN});
    cld_add(world, &hero);
    cld_step(world, 1);
    CHECK_EQUAL(collect_coins(world), COINS);
    CHECK_EQUAL(cld_all(world, NULL, 0), 2 + 5);
    cld_step(world, 1);
    CHECK_EQUAL(collect_coins(world), 0);
    cld_world_destroy(world);
}

static void swapping_listeners_repeats_no_enter_and_leaves_no_old_listener(void)
{
    cld_world *world = cld_world_create(NULL);
    int score = 0;
    after_load(world, &score);
    add_player(world, 0, 0);
    add_player(world, 10, 0);
    cld_step(world, 1);
    before_unload(world, &score);
    after_load(world, &score);
    cld_step(world, 1);
    CHECK_EQUAL(score, 1);
    add_player(world, 20, 0);
    cld_step(world, 1);
    CHECK_EQUAL(score, 2);
    cld_world_destroy(world);
}

static void the_fixed_world_holds_its_room_and_refuses_more(void)
{
    cld_world *world = create_fixed_world();
    if (!CHECK(world != NULL))
        return;
    int events = 0;
    cld_on_layers(world, 0, 0, CLD_ENTER, count_event, &events);
    for (int i = 0; i < 256; i++)
        add_solid(world, cld_box(10 * (float)i, 0, 12, 12));
    CHECK(cld_step(world, 1) == CLD_OK);
    CHECK_EQUAL(events, 255);

    int extra = 0;
    while (extra < 10000 && add_solid(world, cld_point(0, 100)))
        extra++;
    CHECK_REFUSED(CLD_NO_MEMORY, "cld_add", "memory");
    CHECK_EQUAL(cld_all(world, NULL, 0), 256 + extra);
    cld_world_destroy(world);
}

static void a_restored_frame_replays_its_events(void)
{
    cld_world *saved[8];
    for (int i = 0; i < COUNT(saved); i++)
        saved[i] = cld_world_create(NULL);
    cld_world *world = cld_world_create(NULL);
    cld_add(world, &(cld_def){.shape = cld_box(100, -10, 4, 4)});
    const cld_id player = add_player(world, 0, 0);
    int events = 0;
    cld_on(world, player, CLD_ENTER, count_event, &events);

    for (int frame = 0; frame < 12; frame++) {
        CHECK(save_frame(saved, frame, world));
        cld_move(world, player, cld_xy(10, 0), NULL);
        cld_step(world, 1);
    }
    CHECK(restore_frame(saved, 9, world));
    CHECK_EQUAL(cld_position(world, player).x, 90);
    cld_move(world, player, cld_xy(10, 0), NULL);
    cld_step(world, 1);
    CHECK_EQUAL(events, 2);

    cld_world_destroy(world);
    for (int i = 0; i < COUNT(saved); i++)
        cld_world_destroy(saved[i]);
}

void recipes_tests(void)
{
    RUN(a_bumped_solid_gives_a_hit_and_no_event);
    RUN(a_fall_is_a_stomp_however_deep_and_a_walk_is_not);
    RUN(the_wall_check_finds_only_the_side_with_a_wall);
    RUN(a_crouching_player_stands_up_only_outside_the_tunnel);
    RUN(each_tag_sees_only_its_own_tiles_of_an_ldtk_layer);
    RUN(with_y_up_a_player_jumps_through_a_ledge_and_lands_on_it);
    RUN(with_y_up_a_player_walks_up_a_hanging_slope);
    RUN(polling_takes_each_coin_once_though_two_heroes_meet_it);
    RUN(swapping_listeners_repeats_no_enter_and_leaves_no_old_listener);
    RUN(the_fixed_world_holds_its_room_and_refuses_more);
    RUN(a_restored_frame_replays_its_events);
}
