/* The recipes for Tiled and LDtk put things where those editors draw them. */
#include "tests/support/test.h"
#include "recipes.h"

static bool covers(cld_shape shape, float x, float y)
{
    return cld_overlap(shape, cld_point(x, y));
}

static void a_flipped_tile_of_a_tiled_layer_keeps_its_id(void)
{
    const uint32_t data[] = {0, 0, 0, 0x80000007u};
    const cld_tilemap map = tiled_layer(data, 2, 2, 8, cld_xy(0, 0));
    cld_cell cell = {0};
    CHECK_EQUAL(cld_tile_query(&map, cld_box(0, 0, 16, 16), &cell, 1), 1);
    CHECK(cell.column == 1 && cell.row == 1 && cell.tile == 7);
}

static void a_walker_crosses_from_chunk_to_chunk(void)
{
    const uint32_t data[] = {0, 0, 1, 1};
    const cld_vec offset = {3, 5};
    const cld_tilemap chunks[] = {tiled_chunk(data, -2, -2, 2, 2, 16, offset),
                                  tiled_chunk(data, 0, -2, 2, 2, 16, offset)};
    cld_world *world = cld_world_create(NULL);
    for (int i = 0; i < COUNT(chunks); i++)
        cld_add(world, &(cld_def){.shape = cld_tiles(&chunks[i]), .solid = true});
    const cld_id walker =
        cld_add(world, &(cld_def){.shape = cld_box(-6, -14, 12, 14), .position = {-20, -11}});
    for (int frame = 0; frame < 40; frame++)
        CHECK(cld_move(world, walker, cld_xy(1, 1), NULL).on_floor);
    CHECK_EQUAL(cld_position(world, walker).x, 20);
    CHECK_EQUAL(cld_position(world, walker).y, -11);
    cld_world_destroy(world);
}

static void a_tiled_object_turns_clockwise_about_its_x_and_y(void)
{
    const cld_rect bounds = cld_bounds(tiled_place(tiled_rect(8, 2), cld_xy(10, 4), 90));
    CHECK(bounds.x == 8 && bounds.y == 4 && bounds.w == 2 && bounds.h == 8);
}

static void a_tiled_ellipse_fills_its_width_and_height(void)
{
    cld_poly poly;
    const cld_shape round = tiled_ellipse(&poly, 8, 8);
    CHECK(round.kind == CLD_CIRCLE && covers(round, 7.9f, 4) && !covers(round, 1, 1));
    const cld_shape oval = tiled_ellipse(&poly, 16, 8);
    CHECK(covers(oval, 15.5f, 4) && covers(oval, 8, 0.5f) && !covers(oval, 1, 1));
}

static void a_tiles_shapes_are_placed_flipped_and_cut_to_the_cell(void)
{
    const cld_vec points[] = {{0, 0}, {8.25f, 0}, {8.25f, -8}};
    cld_poly poly;
    const cld_shape shapes[] = {tiled_place(tiled_polygon(&poly, points, 3), cld_xy(8, 16), 0),
                                tiled_place(tiled_rect(4, 4), cld_xy(1, 2), 0)};
    cld_tile table[4] = {0};
    set_tile_shapes(table, 1, 2, shapes, COUNT(shapes));
    const uint32_t data[] = {3, 0, 0x80000003u};
    cld_tilemap map = tiled_layer(data, 3, 1, 16, cld_xy(0, 0));
    map.tiles = table;
    map.tile_count = COUNT(table);
    const cld_shape tiles = cld_tiles(&map);
    CHECK(covers(tiles, 15, 15) && covers(tiles, 4, 5) && !covers(tiles, 1, 15));
    CHECK(covers(tiles, 33, 15) && covers(tiles, 44, 5) && !covers(tiles, 47, 15));
    CHECK(!covers(tiles, 16.125f, 15));
    map.overhang = 1;
    CHECK(covers(cld_tiles(&map), 16.125f, 15));
}

static void a_tiled_polygon_is_filled_and_a_polyline_is_not(void)
{
    const cld_vec points[] = {{0, 0}, {40, 0}, {40, 20}};
    for (int polyline = 0; polyline < 2; polyline++) {
        cld_world *world = cld_world_create(NULL);
        cld_region *region = NULL;
        const cld_id id =
            add_tiled_outline(world, &region, points, 3, polyline, cld_xy(100, 50), 90);
        CHECK(covers(cld_placed_shape(world, id), 95, 80) == !polyline);
        cld_hit hit = {0};
        CHECK(cld_world_ray(world, cld_xy(120, 80), cld_xy(60, 80), NULL, &hit));
        CHECK_NEAR(hit.point.x, 100, 1e-4);
        cld_world_destroy(world);
        cld_region_destroy(region);
    }
}

static void an_ldtk_layer_lies_at_its_levels_place_plus_its_offset(void)
{
    const int values[] = {0, 0, 0, 1};
    const cld_tilemap map = ldtk_layer(values, 2, 2, 16, cld_xy(256, -64), cld_xy(8, -4));
    const cld_shape tiles = cld_tiles(&map);
    CHECK(covers(tiles, 280, -52) && !covers(tiles, 279, -52) && !covers(tiles, 280, -53));
}

void level_recipes_tests(void)
{
    RUN(a_flipped_tile_of_a_tiled_layer_keeps_its_id);
    RUN(a_walker_crosses_from_chunk_to_chunk);
    RUN(a_tiled_object_turns_clockwise_about_its_x_and_y);
    RUN(a_tiled_ellipse_fills_its_width_and_height);
    RUN(a_tiles_shapes_are_placed_flipped_and_cut_to_the_cell);
    RUN(a_tiled_polygon_is_filled_and_a_polyline_is_not);
    RUN(an_ldtk_layer_lies_at_its_levels_place_plus_its_offset);
}
