/* What counts as a floor, which floor is named, and sides that the ground buries. */
#include "colliders.h"

static const cld_vec hexagon_points[] = {{0, 9}, {-8, 4}, {-8, -4}, {0, -9}, {8, -4}, {8, 4}};

static void every_body_stands_on_round_ground_and_is_carried_by_it(cld_world *world)
{
    cld_poly hexagon;
    const cld_shape bodies[] = {cld_circle(0, 0, 9), cld_capsule(0, -6, 0, 4, 5),
                                cld_box(-6, -9, 12, 18), POLYGON_OF(&hexagon, hexagon_points)};
    const cld_shape hills[] = {cld_circle(0, 100, 100), cld_capsule(0, 100, 0, 200, 100)};
    for (int i = 0; i < COUNT(bodies) * COUNT(hills); i++)
        for (int x = -50; x <= 50; x += 10) {
            const cld_id hill = add_solid(world, hills[i % 2]);
            const cld_id body = add_collider(
                world,
                (cld_def){.shape = bodies[i / 2], .position = {(float)x, -50}, .rider = true});
            const cld_motion landing = cld_move(world, body, cld_xy(0, 100), NULL);
            CHECK(landing.on_floor && landing.floor.id == hill);
            move_platform_by(world, hill, 3, 1);
            CHECK_VEC(cld_position(world, body), x + 3, landing.position.y + 1, ROUNDING);
            cld_world_clear(world);
        }
}

static cld_tilemap row_of(const int *cells, int columns, float y)
{
    static const cld_tile tiles[] = {{.form = CLD_TILE_EMPTY},
                                     {.form = CLD_TILE_FULL},
                                     {.form = CLD_TILE_SLOPE, .left = 1},
                                     {.form = CLD_TILE_FULL, .one_way = true}};
    return (cld_tilemap){.cells = cells,
                         .columns = columns,
                         .rows = 1,
                         .tile_width = 16,
                         .tile_height = 16,
                         .y = y,
                         .tiles = tiles,
                         .tile_count = COUNT(tiles)};
}

static void a_graze_of_a_one_ways_underside_or_side_lifts_nobody(void)
{
    static const int cells[] = {0, 0, 0, 0, 0, 0, 3, 3};
    const cld_tilemap map = row_of(cells, COUNT(cells), 96);
    CHECK_VEC(cld_tile_move(&map, (cld_rect){100, 111.99997f, 10, 14}, cld_xy(0, 2), NULL).position,
              100, 114, ROUNDING);
    CHECK_VEC(cld_tile_move(&map, (cld_rect){86.00002f, 90, 10, 14}, cld_xy(0, 2), NULL).position,
              86, 92, ROUNDING);
    const cld_motion sunk =
        cld_tile_move(&map, (cld_rect){100, 82.00002f, 10, 14}, cld_xy(0, 2), NULL);
    CHECK(sunk.on_floor);
    CHECK_VEC(sunk.position, 100, 82, ROUNDING);
}

static void the_floor_is_the_tile_with_the_longest_contact(void)
{
    static const int cells[] = {1, 1, 2};
    const cld_tilemap map = row_of(cells, COUNT(cells), 16);
    const cld_motion motion = cld_tile_move(&map, (cld_rect){22, -10, 11, 14}, cld_xy(0, 40), NULL);
    CHECK(motion.on_floor && motion.hit_count == 1);
    CHECK_EQUAL(motion.floor.column, 1);
    CHECK_EQUAL(motion.hits[0].column, 1);
}

static void the_floor_is_the_collider_with_the_most_contact_in_all_its_pieces(cld_world *world)
{
    static const int cells[] = {1, 1};
    const cld_tilemap map = row_of(cells, COUNT(cells), 16);
    const cld_id block = add_block(world, 32, 16, 40, 4);
    const cld_id tiles = add_solid(world, cld_tiles(&map));
    const cld_id body = add_rider(world, 4, 0, 48, 8);
    CHECK(cld_move(world, body, cld_xy(0, 20), NULL).floor.id == tiles);
    CHECK(cld_move(world, body, cld_xy(10, 1), NULL).floor.id == block);
}

static void a_side_that_a_coarser_neighbour_buries_is_no_wall(cld_world *world)
{
    static const cld_vec ramp[] = {{2.4f, 4}, {2.56f, 3.84f}, {2.56f, 8.32f}, {2.4f, 8.32f}};
    static const cld_vec hill[] = {{2.56f, 3.84f}, {2.72f, 3.76f}, {2.88f, 3.76f},
                                   {3.04f, 3.84f}, {3.36f, 3.68f}, {3.52f, 3.84f},
                                   {3.68f, 3.92f}, {3.68f, 8.32f}, {2.56f, 8.32f}};
    static const cld_vec foot[] = {{0, 0.07f},  {-0.06f, 0.04f}, {-0.06f, -0.04f},
                                   {0, -0.07f}, {0.06f, -0.04f}, {0.06f, 0.04f}};
    cld_poly polys[3];
    add_solid(world, POLYGON_OF(&polys[0], ramp));
    add_solid(world, POLYGON_OF(&polys[1], hill));
    const cld_id body = add_collider(world, (cld_def){.shape = POLYGON_OF(&polys[2], foot),
                                                      .position = {2.49999833f, 3.80000138f}});
    const cld_motion motion = cld_move(world, body, cld_xy(0.02f, 0.0025f), NULL);
    CHECK_NEAR(motion.position.x, 2.52, 1e-5);
    CHECK(!motion.on_wall);
}

static void a_ball_that_falls_from_any_few_ulps_up_is_on_the_floor(cld_world *world)
{
    for (int round = 0; round < test_rounds(500) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        add_collider(world, (cld_def){.shape = cld_box(-100, 0, 200, 8),
                                      .position = {585, random_float(-985, -984)},
                                      .angle = random_float(-0.01f, 0.01f),
                                      .solid = true});
        const cld_id ball = add_collider(
            world, (cld_def){.shape = cld_circle(0, random_float(-8, -6), random_float(6, 8)),
                             .position = {585, -999}});
        const cld_vec rest = cld_move(world, ball, cld_xy(0, 30), NULL).position;
        for (int ulps = 0; ulps < 10; ulps++) {
            cld_set_position(world, ball, cld_xy(rest.x, rest.y - (float)(ulps * ulp_at(rest.y))));
            CHECK(cld_move(world, ball, cld_xy(0, 0.4f), NULL).on_floor);
        }
        cld_world_clear(world);
    }
}

void floors_tests(void)
{
    RUN_IN_WORLD(every_body_stands_on_round_ground_and_is_carried_by_it);
    RUN(a_graze_of_a_one_ways_underside_or_side_lifts_nobody);
    RUN(the_floor_is_the_tile_with_the_longest_contact);
    RUN_IN_WORLD(the_floor_is_the_collider_with_the_most_contact_in_all_its_pieces);
    RUN_IN_WORLD(a_side_that_a_coarser_neighbour_buries_is_no_wall);
    RUN_IN_WORLD(a_ball_that_falls_from_any_few_ulps_up_is_on_the_floor);
}
