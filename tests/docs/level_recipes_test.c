/* The recipes for Tiled and LDtk put things where those editors draw them. */
#include "tests/support/test.h"
#include "recipes.h"

#include <string.h>

static bool covers(cld_shape shape, float x, float y)
{
    return cld_overlap(shape, cld_point(x, y));
}

static cld_tilemap layer_of(const uint32_t *data, int width, int height)
{
    cld_tilemap map = {0};
    CHECK(!tiled_layer(&map, data, width, height, cld_xy(16, 16), cld_xy(0, 0)));
    return map;
}

static bool says(const char *error, const char *words)
{
    return error && strstr(error, words);
}

/* Tiled 1.8.2 wrote these two from one layer, whose middle row has flipped tiles. */
static const char tmx_data[] = "\n1,0,0,2,\n2147483649,1073741826,536870913,3758096386,\n0,0,1,0\n";
static const char csv_export[] =
    "0,-1,-1,1\n-2147483648,1073741825,536870912,-536870911\n-1,-1,0,-1\n";

static void a_csv_export_gives_the_same_cells_as_the_map_that_it_came_from(void)
{
    uint32_t from_map[12];
    uint32_t exported[12];
    int columns = 0;
    int rows = 0;
    CHECK(!read_numbers(tmx_data, from_map, 12, &columns, &rows) && columns == 4 && rows == 3);
    CHECK(!read_numbers(csv_export, exported, 12, &columns, &rows) && columns == 4 && rows == 3);
    tiled_csv_to_global(exported, 12, 1);
    CHECK(memcmp(exported, from_map, sizeof exported) == 0);
    const cld_tilemap map = layer_of(exported, 4, 3);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            CHECK(covers(cld_tiles(&map), 16 * (float)column, 16 * (float)row) ==
                  ("#..#"
                   "####"
                   "..#."[4 * row + column] == '#'));
}

static void the_recipe_for_global_ids_refuses_a_minus_one_by_name(void)
{
    for (int place = 0; place < 6; place++) {
        uint32_t data[6] = {0};
        data[place] = (uint32_t)-1;
        cld_tilemap map = {0};
        CHECK(says(tiled_layer(&map, data, 3, 2, cld_xy(16, 16), cld_xy(0, 0)), "is -1"));
        CHECK(
            says(tiled_chunk(&map, data, 0, 0, 3, 2, cld_xy(16, 16), cld_xy(0, 0)), "CSV export"));
        CHECK(map.cells == NULL);
    }
}

static void text_that_is_no_grid_of_numbers_is_refused_with_the_cause(void)
{
    const char *const cases[][2] = {{" \r\n", "no cells"},         {"1,2\n3\n", "rows differ"},
                                    {"1\n2,3", "rows differ"},     {"1,wall\n", "not a tile"},
                                    {"1.5", "not a tile"},         {"4294967296", "not a tile"},
                                    {"-2147483649", "not a tile"}, {"1,2,3,4,5", "too many"}};
    uint32_t cells[4];
    int columns = 0;
    int rows = 0;
    for (int i = 0; i < COUNT(cases); i++)
        CHECK(says(read_numbers(cases[i][0], cells, 4, &columns, &rows), cases[i][1]));
    CHECK(!read_numbers("1, 2,\r\n3, 4,\r\n\r\n", cells, 4, &columns, &rows));
    CHECK(columns == 2 && rows == 2 && cells[3] == 4);
}

static void a_flipped_tile_of_a_tiled_layer_keeps_its_id(void)
{
    const uint32_t data[] = {0, 0, 0, 0x80000007u};
    const cld_tilemap map = layer_of(data, 2, 2);
    cld_cell cell = {0};
    CHECK_EQUAL(cld_tile_query(&map, cld_box(0, 0, 32, 32), &cell, 1), 1);
    CHECK(cell.column == 1 && cell.row == 1 && cell.tile == 7);
}

static void a_walker_crosses_from_chunk_to_chunk(void)
{
    const uint32_t data[] = {0, 0, 1, 1};
    const cld_vec offset = {3, 5};
    cld_tilemap chunks[2];
    CHECK(!tiled_chunk(&chunks[0], data, -2, -4, 2, 2, cld_xy(16, 8), offset));
    CHECK(!tiled_chunk(&chunks[1], data, 0, -4, 2, 2, cld_xy(16, 8), offset));
    cld_world *world = cld_world_create(NULL);
    for (int i = 0; i < COUNT(chunks); i++)
        cld_add(world, &(cld_def){.shape = cld_tiles(&chunks[i]), .solid = true});
    const cld_id walker =
        cld_add(world, &(cld_def){.shape = cld_box(-6, -14, 12, 14), .position = {-20, -19}});
    for (int frame = 0; frame < 40; frame++)
        CHECK(cld_move(world, walker, cld_xy(1, 1), NULL).on_floor);
    CHECK_EQUAL(cld_position(world, walker).x, 20);
    CHECK_EQUAL(cld_position(world, walker).y, -19);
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
    cld_tilemap map = layer_of(data, 3, 1);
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

static void a_tiled_capsule_lies_along_its_longer_side(void)
{
    CHECK(covers(tiled_capsule(20, 8), 19.9f, 4) && covers(tiled_capsule(20, 8), 4, 0.1f));
    CHECK(covers(tiled_capsule(8, 20), 4, 19.9f) && !covers(tiled_capsule(8, 20), 7.5f, 19.5f));
}

/* Is shape that rect, and no more? It tries the middle of each pixel around. */
static bool is_just(cld_shape shape, cld_rect rect)
{
    for (int y = -16; y < 112; y++) {
        for (int x = -16; x < 112; x++) {
            const cld_vec at = {(float)x + 0.5f, (float)y + 0.5f};
            if (covers(shape, at.x, at.y) != covers(cld_rect_shape(rect), at.x, at.y))
                return false;
        }
    }
    return true;
}

/* The tile is in cell (2, 3). flips are the top three bits of its global id. */
static bool large_tile_is_at(cld_rect drawn, cld_vec size, cld_vec offset, uint32_t flips,
                             cld_rect place)
{
    uint32_t data[5][5] = {{0}};
    data[3][2] = flips << 29 | 1;
    const cld_shape shape = cld_rect_shape(drawn);
    cld_tile table[2] = {0};
    cld_tilemap map = layer_of(data[0], 5, 5);
    map.tiles = table;
    map.tile_count = COUNT(table);
    set_tile_picture(&map, &table[1], size, offset);
    set_tile_shapes(table, 1, 0, &shape, 1);
    return is_just(cld_tiles(&map), place);
}

static void a_large_tile_flips_within_its_picture(void)
{
    /* None, D, V, VD, H, HD, HV and HVD. */
    const cld_vec square[8] = {{34, 52}, {52, 34}, {34, 32}, {52, 56},
                               {56, 52}, {32, 34}, {56, 32}, {32, 56}};
    const cld_vec tall[8] = {{34, 52}, {52, 50}, {34, 32}, {52, 56},
                             {40, 52}, {32, 50}, {40, 32}, {32, 56}};
    const cld_rect drawn = {2, 20, 6, 12};
    for (uint32_t flips = 0; flips < 8; flips++) {
        const float w = flips & 1 ? 12 : 6;
        const float h = flips & 1 ? 6 : 12;
        CHECK(large_tile_is_at(drawn, cld_xy(32, 32), cld_xy(0, 0), flips,
                               (cld_rect){square[flips].x, square[flips].y, w, h}));
        CHECK(large_tile_is_at(drawn, cld_xy(16, 32), cld_xy(0, 0), flips,
                               (cld_rect){tall[flips].x, tall[flips].y, w, h}));
    }
}

static void nothing_of_a_tiles_picture_is_cut_off_at_any_size_offset_or_flip(void)
{
    for (uint32_t round = 0; round < 48; round++) {
        const float w = (float)random_int(4, 40);
        const float h = (float)random_int(4, 40);
        const float x = (float)random_int(-20, 20);
        const float y = (float)random_int(-20, 20);
        const cld_vec turned = round & 1 ? cld_xy(h, w) : cld_xy(w, h);
        const cld_rect place = {32 + x, 64 + y - turned.y, turned.x, turned.y};
        CHECK(
            large_tile_is_at((cld_rect){0, 0, w, h}, cld_xy(w, h), cld_xy(x, y), round % 8, place));
    }
}

static void the_shapes_of_a_tile_that_is_drawn_at_the_grids_size_scale_to_fit(void)
{
    const cld_vec points[] = {{0, 0}, {12, 0}, {12, 8}, {0, 8}};
    cld_poly poly;
    const cld_shape drawn = tiled_place(tiled_polygon(&poly, points, 4), cld_xy(4, 20), 0);
    const cld_shape shape = cld_scale(drawn, 0.5f);
    cld_tile table[2] = {0};
    set_tile_shapes(table, 1, 0, &shape, 1);
    const uint32_t data[] = {0x80000001u};
    cld_tilemap map = layer_of(data, 1, 1);
    map.tiles = table;
    map.tile_count = COUNT(table);
    CHECK(is_just(cld_tiles(&map), (cld_rect){8, 10, 6, 4}));
}

static bool object_is_at(cld_shape shape, float rotation, cld_rect place)
{
    cld_world *world = cld_world_create(NULL);
    const cld_id id = add_tiled_object(world, shape, cld_xy(40, 50), rotation);
    const bool is_there = is_just(cld_placed_shape(world, id), place);
    cld_world_destroy(world);
    return is_there;
}

static void a_rect_in_an_object_layer_turns_about_its_top_left_corner(void)
{
    CHECK(object_is_at(tiled_rect(20, 4), 90, (cld_rect){36, 50, 4, 20}));
    CHECK(object_is_at(tiled_rect(20, 4), -90, (cld_rect){40, 30, 4, 20}));
}

static void a_tile_object_is_flipped_scaled_and_turned_about_its_anchor(void)
{
    const cld_shape drawn = cld_box(2, 20, 6, 10);
    const cld_vec size = {16, 32};
    const cld_vec none = {0, 0};
    const cld_vec bottom_left = {0, 1};
    CHECK(object_is_at(tiled_tile_object(drawn, 1, size, none, 1, bottom_left), 0,
                       (cld_rect){42, 38, 6, 10}));
    CHECK(object_is_at(tiled_tile_object(drawn, 0x80000001u, size, none, 2, bottom_left), 0,
                       (cld_rect){56, 26, 12, 20}));
    CHECK(object_is_at(tiled_tile_object(drawn, 0x40000001u, size, none, 1, bottom_left), 90,
                       (cld_rect){60, 52, 10, 6}));
    CHECK(object_is_at(
        tiled_tile_object(drawn, 0xc0000001u, size, cld_xy(3, 1), 2, cld_xy(0.5f, 0.5f)), 0,
        (cld_rect){46, 24, 12, 20}));
}

void level_recipes_tests(void)
{
    RUN(a_csv_export_gives_the_same_cells_as_the_map_that_it_came_from);
    RUN(the_recipe_for_global_ids_refuses_a_minus_one_by_name);
    RUN(text_that_is_no_grid_of_numbers_is_refused_with_the_cause);
    RUN(a_flipped_tile_of_a_tiled_layer_keeps_its_id);
    RUN(a_walker_crosses_from_chunk_to_chunk);
    RUN(a_tiled_object_turns_clockwise_about_its_x_and_y);
    RUN(a_tiled_ellipse_fills_its_width_and_height);
    RUN(a_tiles_shapes_are_placed_flipped_and_cut_to_the_cell);
    RUN(a_tiled_polygon_is_filled_and_a_polyline_is_not);
    RUN(an_ldtk_layer_lies_at_its_levels_place_plus_its_offset);
    RUN(a_tiled_capsule_lies_along_its_longer_side);
    RUN(a_large_tile_flips_within_its_picture);
    RUN(nothing_of_a_tiles_picture_is_cut_off_at_any_size_offset_or_flip);
    RUN(the_shapes_of_a_tile_that_is_drawn_at_the_grids_size_scale_to_fit);
    RUN(a_rect_in_an_object_layer_turns_about_its_top_left_corner);
    RUN(a_tile_object_is_flipped_scaled_and_turned_about_its_anchor);
}
