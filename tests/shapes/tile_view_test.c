/* Reading the game's own array as a tile map: cell types, strides, tables, forms and flips. */
#include "shape_checks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FLIP_X 0x80000000u
#define FLIP_Y 0x40000000u
#define FLIP_DIAGONAL 0x20000000u
#define HEXAGON_TURN 0x10000000u

static cld_tilemap row_of(const void *cells, int columns, cld_cell_type type)
{
    return (cld_tilemap){cells, columns, 1, 16, 16, .cell_type = type};
}

/* The id of the solid tile at a cell's centre, or -1. */
static int tile_at(const cld_tilemap *map, int column, int row)
{
    const cld_vec centre = {map->x + ((float)column + 0.5f) * map->tile_width,
                            map->y + ((float)row + 0.5f) * map->tile_height};
    cld_hit hit = {.tile = -1};
    CHECK(cld_ray(centre, centre, cld_tiles(map), &hit) ==
          cld_overlap(cld_point(centre.x, centre.y), cld_tiles(map)));
    return hit.tile;
}

typedef struct cell_format {
    cld_cell_type type;
    int size, lowest, highest;
} cell_format;

static const cell_format formats[] = {
    {CLD_CELL_INT, sizeof(int), -1000000, 1000000}, {CLD_CELL_U8, 1, 0, UINT8_MAX},
    {CLD_CELL_I8, 1, INT8_MIN, INT8_MAX},           {CLD_CELL_U16, 2, 0, UINT16_MAX},
    {CLD_CELL_I16, 2, INT16_MIN, INT16_MAX},        {CLD_CELL_TILED, 4, 0, 0x0FFFFFFF}};

static void store_cell(uint8_t *place, const cell_format *format, int id)
{
    const uint32_t flags = format->type == CLD_CELL_TILED ? (uint32_t)random_int(0, 15) << 28 : 0;
    const uint32_t word = (uint32_t)id | flags;
    const uint16_t half = (uint16_t)id;
    if (format->size == 1)
        *place = (uint8_t)id;
    else if (format->size == 2)
        memcpy(place, &half, sizeof half);
    else
        memcpy(place, &word, sizeof word);
}

/* Odd strides leave cells unaligned, as in a packed struct. The array has its exact size. */
static void check_random_view(const cell_format *format)
{
    enum { COLUMNS = 5, ROWS = 3 };
    const int cell_stride = random_chance(0.5) ? 0 : format->size + random_int(0, 5);
    const int step = cell_stride ? cell_stride : format->size;
    const int row_stride = random_chance(0.5) ? 0 : COLUMNS * step + random_int(0, 9);
    const int row_step = row_stride ? row_stride : COLUMNS * step;
    const int size = (ROWS - 1) * row_step + (COLUMNS - 1) * step + format->size;
    uint8_t *bytes = malloc((size_t)size);
    const cld_tilemap map = {bytes,  COLUMNS, ROWS,         3,           7.5f,
                             -4.25f, 100,     format->type, cell_stride, .row_stride = row_stride};
    int ids[ROWS][COLUMNS];
    scribble(bytes, (size_t)size);
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            const int offset = row * row_step + column * step;
            ids[row][column] = random_chance(0.3) ? 0 : random_int(format->lowest, format->highest);
            store_cell(&bytes[offset], format, ids[row][column]);
        }
    for (int row = -1; row <= ROWS; row++)
        for (int column = -1; column <= COLUMNS; column++) {
            const bool within = row >= 0 && row < ROWS && column >= 0 && column < COLUMNS;
            CHECK_EQUAL(tile_at(&map, column, row),
                        within && ids[row][column] > 0 ? ids[row][column] : -1);
        }
    free(bytes);
}

static void an_id_above_zero_is_a_full_tile_in_every_cell_type_and_at_any_strides(void)
{
    for (int round = 0; round < test_rounds(300) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        check_random_view(&formats[round % COUNT(formats)]);
    }
}

static void strides_can_view_an_array_that_is_stored_by_columns(void)
{
    static const int cells[3][2] = {{1, 2}, {3, 4}, {5, 6}};
    const cld_tilemap map = {
        cells, 3, 2, 16, 16, .cell_stride = sizeof cells[0], .row_stride = sizeof cells[0][0]};
    for (int row = 0; row < 2; row++)
        for (int column = 0; column < 3; column++)
            CHECK_EQUAL(tile_at(&map, column, row), cells[column][row]);
}

static void a_table_decides_for_its_ids_and_all_others_are_empty(void)
{
    static const int cells[] = {0, 1, 2, 3, -1, INT32_MAX, INT32_MIN};
    static const cld_tile tiles[] = {
        {.form = CLD_TILE_FULL}, {.form = CLD_TILE_EMPTY}, {.form = CLD_TILE_FULL}};
    static const int wanted[COUNT(cells)] = {0, -1, 2, -1, -1, -1, -1};
    cld_tilemap map = row_of(cells, COUNT(cells), CLD_CELL_INT);
    map.tiles = tiles;
    map.tile_count = COUNT(tiles);
    for (int column = 0; column < COUNT(cells); column++)
        CHECK_EQUAL(tile_at(&map, column, 0), wanted[column]);
}

static void a_view_with_tags_has_only_the_tiles_that_share_one(void)
{
    static const int cells[] = {0, 1, 2, 3};
    cld_tile tiles[COUNT(cells)];
    cld_tilemap map = row_of(cells, COUNT(cells), CLD_CELL_INT);
    map.tiles = tiles;
    map.tile_count = COUNT(tiles);
    for (int id = 0; id < COUNT(tiles); id++)
        tiles[id] = (cld_tile){.form = CLD_TILE_FULL, .tags = (uint32_t)id << 30};
    for (int tags = 0; tags < 4; tags++) {
        map.tags = (uint32_t)tags << 30;
        for (int id = 0; id < COUNT(cells); id++)
            CHECK_EQUAL(tile_at(&map, id, 0), tags == 0 || (tags & id) ? id : -1);
    }
}

static void a_tile_that_tags_leave_out_does_not_hide_its_neighbours_face(void)
{
    static const int cells[] = {0, 1};
    static const cld_tile tiles[] = {{CLD_TILE_FULL, .tags = 1}, {CLD_TILE_FULL, .tags = 2}};
    const cld_tilemap map = {cells, 2, 1, 16, 16, .tiles = tiles, .tile_count = 2, .tags = 2};
    CHECK_RAY(cld_xy(0, 8), cld_xy(32, 8), cld_tiles(&map), 0.5, -1, 0);
    CHECK_PUSH(cld_circle(15, 8, 2), cld_tiles(&map), -1, 0, 1);
}

/* A map of one 16 by 16 cell. It lasts until the next call. */
static cld_shape lone_tile(cld_tile tile, uint32_t flags)
{
    static uint32_t cell;
    static cld_tile tiles[46];
    static cld_tilemap map;
    cell = flags | 45;
    tiles[45] = tile;
    map = row_of(&cell, 1, CLD_CELL_TILED);
    map.tiles = tiles;
    map.tile_count = COUNT(tiles);
    return cld_tiles(&map);
}

static void a_slope_is_filled_from_the_bottom_up_to_its_line(void)
{
    const cld_shape slope = lone_tile((cld_tile){CLD_TILE_SLOPE, 0.25f, .right = 1}, 0);
    CHECK_RAY(cld_xy(8, 0), cld_xy(8, 12), slope, 0.5, -0.6f, -0.8f);
    CHECK_RAY(cld_xy(8, 24), cld_xy(8, 8), slope, 0.5, 0, 1);
    CHECK_RAY(cld_xy(-8, 14), cld_xy(8, 14), slope, 0.5, -1, 0);
    CHECK_RAY(cld_xy(24, 1), cld_xy(8, 1), slope, 0.5, 1, 0);
    CHECK_APART(cld_box(0, 0, 8, 6), slope);
    CHECK_PUSH(cld_circle(8, 6, 1), slope, -0.6, -0.8, 1);
}

static void a_slope_of_no_height_is_empty(void)
{
    const cld_shape slope = lone_tile((cld_tile){.form = CLD_TILE_SLOPE}, 0);
    CHECK_APART(cld_box(-8, -8, 32, 32), slope);
    CHECK(!cld_ray(cld_xy(8, -8), cld_xy(8, 32), slope, NULL));
}

static void a_polygon_tile_may_be_concave(void)
{
    static const cld_vec cup[] = {{0, 0},  {4, 0},  {4, 12},  {12, 12},
                                  {12, 0}, {16, 0}, {16, 16}, {0, 16}};
    cld_poly poly;
    CHECK(cld_poly_init(&poly, cup, COUNT(cup)) == CLD_OK);
    const cld_shape tile = lone_tile((cld_tile){CLD_TILE_POLYGON, .poly = &poly}, 0);
    CHECK_APART(cld_box(4, 0, 8, 12), tile);
    CHECK_SWEEP(cld_box(4, -8, 8, 8), cld_xy(0, 24), tile, 0.5, 0, -1);
    CHECK_RAY(cld_xy(8, 4), cld_xy(16, 4), tile, 0.5, -1, 0);
}

static void a_one_way_tile_is_an_ordinary_shape_to_overlaps_and_rays(void)
{
    const cld_shape ledge = lone_tile((cld_tile){CLD_TILE_FULL, .one_way = true}, 0);
    CHECK_PUSH(cld_box(4, 14, 8, 8), ledge, 0, 1, 2);
    CHECK_RAY(cld_xy(8, 24), cld_xy(8, 8), ledge, 0.5, 0, 1);
    CHECK_SWEEP(cld_circle(-6, 8, 2), cld_xy(8, 0), ledge, 0.5, -1, 0);
}

static void flips_are_diagonal_first_then_horizontal_then_vertical(void)
{
    /* Where a point near the thick end of the wedge goes. Each of the 8 flips has its own. */
    static const struct {
        uint32_t flags;
        cld_vec inside;
    } flips[] = {{0, {15, 10}},
                 {FLIP_X, {1, 10}},
                 {FLIP_Y, {15, 6}},
                 {FLIP_X | FLIP_Y, {1, 6}},
                 {FLIP_DIAGONAL, {10, 15}},
                 {FLIP_DIAGONAL | FLIP_X, {6, 15}},
                 {FLIP_DIAGONAL | FLIP_Y, {10, 1}},
                 {FLIP_DIAGONAL | FLIP_X | FLIP_Y, {6, 1}}};
    const cld_tile wedge = {CLD_TILE_SLOPE, 0, .right = 0.5f};
    for (int i = 0; i < 2 * COUNT(flips); i++) {
        const cld_vec inside = flips[i / 2].inside;
        const cld_shape tile = lone_tile(wedge, flips[i / 2].flags | (i % 2 ? HEXAGON_TURN : 0));
        CHECK_OVERLAP(cld_point(inside.x, inside.y), tile);
        CHECK_APART(cld_point(16 - inside.x, 16 - inside.y), tile);
        CHECK_APART(flips[i / 2].flags & FLIP_DIAGONAL ? cld_point(16 - inside.x, inside.y)
                                                       : cld_point(inside.x, 16 - inside.y),
                    tile);
    }
}

static void a_flipped_slope_has_the_outline_that_tiled_shows(void)
{
    const cld_shape tile = lone_tile((cld_tile){CLD_TILE_SLOPE, 0, .right = 0.5f}, 0xA0000000u);
    CHECK_OVERLAP(cld_point(2, 8), tile);
    CHECK_APART(cld_point(14, 14), tile);
    CHECK_RAY(cld_xy(8, 8), cld_xy(0, 8), tile, 0.5, 2 / sqrtf(5), -1 / sqrtf(5));
}

static void a_point_is_in_exactly_one_cell_on_either_side_of_every_grid_line(void)
{
    enum { CELLS = 200 };
    static uint8_t cells[CELLS];
    for (int round = 0; round < test_rounds(20) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        const float size = round < 2 ? 0.1f : random_float(0.05f, 20);
        const float origin = random_float(-1, 1) * (round % 2 ? 50000.0f : 10.0f);
        const cld_tilemap row = {cells, CELLS, 1, size, 1, origin, .cell_type = CLD_CELL_U8};
        const cld_tilemap column = {cells, 1, CELLS, 1, size, 0, origin, .cell_type = CLD_CELL_U8};
        for (int i = 0; i < CELLS; i++)
            cells[i] = (uint8_t)((i + round / 2) % 2);
        for (int i = 1; i < CELLS; i++) {
            const float line = (float)(origin + (double)i * size);
            const float before = nextafterf(line, -INFINITY);
            CHECK(cld_overlap(cld_point(line, 0), cld_tiles(&row)) == cells[i]);
            CHECK(cld_overlap(cld_point(before, 0), cld_tiles(&row)) == cells[i - 1]);
            CHECK(cld_overlap(cld_point(0, line), cld_tiles(&column)) == cells[i]);
            CHECK(cld_overlap(cld_point(0, before), cld_tiles(&column)) == cells[i - 1]);
        }
    }
}

void tile_view_tests(void)
{
    RUN(an_id_above_zero_is_a_full_tile_in_every_cell_type_and_at_any_strides);
    RUN(strides_can_view_an_array_that_is_stored_by_columns);
    RUN(a_table_decides_for_its_ids_and_all_others_are_empty);
    RUN(a_view_with_tags_has_only_the_tiles_that_share_one);
    RUN(a_tile_that_tags_leave_out_does_not_hide_its_neighbours_face);
    RUN(a_slope_is_filled_from_the_bottom_up_to_its_line);
    RUN(a_slope_of_no_height_is_empty);
    RUN(a_polygon_tile_may_be_concave);
    RUN(a_one_way_tile_is_an_ordinary_shape_to_overlaps_and_rays);
    RUN(flips_are_diagonal_first_then_horizontal_then_vertical);
    RUN(a_flipped_slope_has_the_outline_that_tiled_shows);
    RUN(a_point_is_in_exactly_one_cell_on_either_side_of_every_grid_line);
}
