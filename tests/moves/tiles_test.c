/* Looking at a tile map: ranges, the rects of cells, and queries. */
#include "body_on_tiles.h"

#include <math.h>

#define CHECK_RANGE(actual, ...) CHECK(same_range((actual), (cld_range){__VA_ARGS__}))

static bool same_range(cld_range a, cld_range b)
{
    return a.x1 == b.x1 && a.y1 == b.y1 && a.x2 == b.x2 && a.y2 == b.y2;
}

/* The rule for where a grid's lines lie. */
static float line_at(float origin, int index, float size)
{
    return (float)(origin + (double)index * size);
}

static bool is_cell(cld_cell cell, int column, int row, int tile)
{
    return cell.column == column && cell.row == row && cell.tile == tile;
}

static void a_range_holds_the_cells_overlapped_and_not_those_touched(body_on_tiles *run)
{
    draw_tiles(run, ".... .... ....");
    CHECK_RANGE(cld_tile_range(&run->map, (cld_rect){16, 16, 16, 16}), 1, 1, 2, 2);
    CHECK_RANGE(cld_tile_range(&run->map, (cld_rect){15.5f, 16, 17, 16.5f}), 0, 1, 3, 3);
    CHECK_RANGE(cld_tile_range(&run->map, (cld_rect){-1e7f, -1e7f, 1.6e7f, 1.6e7f}), 0, 0, 4, 3);
}

static void a_range_with_no_cells_is_all_zeros(body_on_tiles *run)
{
    const cld_rect outside[] = {{-15, 0, 14, 4}, {0, -15, 4, 15}, {64, 0, 4, 4},
                                {20, 48, 4, 4},  {20, 20, 0, 4},  {20, 20, 4, 0}};
    draw_tiles(run, ".... .... ....");
    for (int i = 0; i < COUNT(outside); i++)
        CHECK_RANGE(cld_tile_range(&run->map, outside[i]), 0, 0, 0, 0);
}

static void a_range_ends_on_a_fractional_grid_line(body_on_tiles *run)
{
    draw_tiles(run, "........................................");
    lay_tiles(run, (cld_rect){0, 0, 0.1f, 0.1f});
    for (int line = 1; line < run->map.columns; line++) {
        const float width = (float)(line * (double)0.1f);
        CHECK_RANGE(cld_tile_range(&run->map, (cld_rect){0, 0, width, 0.1f}), 0, 0, line, 1);
    }
}

/* On a grid line, one float to either side of it, or anywhere. */
static float random_edge(float origin, float size, int count)
{
    const float line = line_at(origin, random_int(-2, count + 2), size);
    if (random_chance(0.3))
        return line + random_float(0, size);
    return nextafterf(line, line + (float)random_int(-1, 1));
}

/* Widens first..last to take in each of count cells that span overlaps. */
static void search_cells(float origin, float size, int count, cld_span span, int *first, int *last)
{
    for (int i = 0; i < count && span.min < span.max; i++) {
        if (span.max <= line_at(origin, i, size) || span.min >= line_at(origin, i + 1, size))
            continue;
        *first = *last ? *first : i;
        *last = i + 1;
    }
}

static cld_range search_range(const cld_tilemap *map, cld_rect rect)
{
    const cld_span across = {rect.x, rect.x + rect.w};
    const cld_span down = {rect.y, rect.y + rect.h};
    cld_range range = {0};
    search_cells(map->x, map->tile_width, map->columns, across, &range.x1, &range.x2);
    search_cells(map->y, map->tile_height, map->rows, down, &range.y1, &range.y2);
    return range.x2 && range.y2 ? range : (cld_range){0};
}

static void ranges_agree_with_a_loop_over_the_cells(body_on_tiles *run)
{
    const cld_tilemap *map = &run->map;
    const int rounds = test_rounds(4000);
    int filled = 0;
    run->map.columns = DRAWN_COLUMNS;
    run->map.rows = DRAWN_ROWS;
    for (int round = 0; round < rounds && !test_failed(); round++) {
        random_seed((uint64_t)round);
        lay_tiles(run, random_first_tile(false));
        cld_rect rect;
        rect.x = random_edge(map->x, map->tile_width, map->columns);
        rect.y = random_edge(map->y, map->tile_height, map->rows);
        rect.w = fabsf(random_edge(map->x, map->tile_width, map->columns) - rect.x);
        rect.h = fabsf(random_edge(map->y, map->tile_height, map->rows) - rect.y);
        const cld_range wanted = search_range(map, rect);
        CHECK(same_range(cld_tile_range(map, rect), wanted));
        filled += wanted.x2 > 0;
    }
    CHECK(filled > rounds / 2);
}

static void a_cells_rect_follows_the_origin_and_the_tile_size(body_on_tiles *run)
{
    draw_tiles(run, "... ...");
    lay_tiles(run, (cld_rect){-100, 50, 8, 24});
    CHECK_RECT(cld_tile_rect(&run->map, 0, 0), -100, 50, 8, 24);
    CHECK_RECT(cld_tile_rect(&run->map, 2, 1), -84, 74, 8, 24);
    CHECK_RECT(cld_tile_rect(&run->map, -1, 5), -108, 170, 8, 24);
}

static void a_cells_rect_overlaps_that_cell_alone(body_on_tiles *run)
{
    const cld_tilemap *map = &run->map;
    run->map.columns = DRAWN_COLUMNS;
    run->map.rows = DRAWN_ROWS;
    for (int round = 0; round < test_rounds(4000) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        lay_tiles(run, random_first_tile(false));
        const int column = random_int(0, map->columns - 1);
        const int row = random_int(0, map->rows - 1);
        const cld_rect rect = cld_tile_rect(map, column, row);
        const float right = line_at(map->x, column + 1, map->tile_width);
        CHECK_EQUAL(rect.x, line_at(map->x, column, map->tile_width));
        CHECK_EQUAL(rect.y, line_at(map->y, row, map->tile_height));
        CHECK_NEAR(rect.x + rect.w, right, ulp_at(rect.w));
        CHECK_RANGE(cld_tile_range(map, rect), column, row, column + 1, row + 1);
    }
}

static void a_query_lists_filled_tiles_row_by_row(body_on_tiles *run)
{
    cld_cell cells[8];
    draw_tiles(run, ".#- u.# ###");
    run->cells[1][2] |= FLIP_X | FLIP_DIAGONAL;
    CHECK_EQUAL(cld_tile_query(&run->map, cld_box(0, 0, 48, 32), cells, COUNT(cells)), 4);
    CHECK(is_cell(cells[0], 1, 0, TILE_WALL));
    CHECK(is_cell(cells[1], 2, 0, TILE_LEDGE));
    CHECK(is_cell(cells[2], 0, 1, TILE_RISE));
    CHECK(is_cell(cells[3], 2, 1, TILE_WALL));
}

static void a_query_stops_at_its_capacity_and_counts_all_with_no_array(body_on_tiles *run)
{
    const cld_shape all = cld_box(0, 0, 48, 32);
    cld_cell cells[3];
    draw_tiles(run, "#v# ###");
    scribble(cells, sizeof cells);
    CHECK_EQUAL(cld_tile_query(&run->map, all, cells, 0), 0);
    CHECK(is_scribbled(cells, sizeof cells));
    CHECK_EQUAL(cld_tile_query(&run->map, all, cells, 2), 2);
    CHECK(is_cell(cells[1], 1, 0, TILE_NOTCH));
    CHECK(is_scribbled(&cells[2], sizeof cells[2]));
    CHECK_EQUAL(cld_tile_query(&run->map, all, NULL, 0), 6);
}

static void a_point_is_in_exactly_one_tile(body_on_tiles *run)
{
    cld_cell cells[4];
    draw_tiles(run, "## ##");
    CHECK_EQUAL(cld_tile_query(&run->map, cld_point(16, 16), cells, COUNT(cells)), 1);
    CHECK(is_cell(cells[0], 1, 1, TILE_WALL));
    CHECK_EQUAL(cld_tile_query(&run->map, cld_point(0, 0), NULL, 0), 1);
    CHECK_EQUAL(cld_tile_query(&run->map, cld_point(32, 8), NULL, 0), 0);
}

static void a_query_sees_only_tiles_with_one_of_the_maps_tags(body_on_tiles *run)
{
    const cld_shape all = cld_box(0, 0, 48, 16);
    cld_cell cells[3];
    draw_tiles(run, "#-u");
    run->map.tags = TAG_LEDGE;
    CHECK_EQUAL(cld_tile_query(&run->map, all, cells, COUNT(cells)), 1);
    CHECK(is_cell(cells[0], 1, 0, TILE_LEDGE));
    run->map.tags = TAG_LEDGE | TAG_SOLID;
    CHECK_EQUAL(cld_tile_query(&run->map, all, NULL, 0), 3);
}

static void a_query_sees_a_flipped_tile_as_tiled_draws_it(void)
{
    const uint32_t cell = 0xA000002D;
    const cld_tile tiles[46] = {[45] = {.form = CLD_TILE_SLOPE, .right = 0.5f}};
    const cld_tilemap map = {.cells = &cell,
                             .columns = 1,
                             .rows = 1,
                             .tile_width = 16,
                             .tile_height = 16,
                             .cell_type = CLD_CELL_TILED,
                             .tiles = tiles,
                             .tile_count = COUNT(tiles)};
    cld_cell found = {0};
    CHECK_EQUAL(cld_tile_query(&map, cld_point(2, 8), &found, 1), 1);
    CHECK(is_cell(found, 0, 0, 45));
    CHECK_EQUAL(cld_tile_query(&map, cld_point(14, 14), NULL, 0), 0);
}

/* The middle one of three cells in a row is the only one that is filled. */
static void check_middle_cell(const void *cells, cld_cell_type type, int stride, int tile)
{
    const cld_tilemap map = {.cells = cells,
                             .columns = 3,
                             .rows = 1,
                             .tile_width = 16,
                             .tile_height = 16,
                             .cell_type = type,
                             .cell_stride = stride};
    cld_cell found[3];
    CHECK_EQUAL(cld_tile_query(&map, cld_box(0, 0, 48, 16), found, COUNT(found)), 1);
    CHECK(is_cell(found[0], 1, 0, tile));
    CHECK_VEC(cld_tile_move(&map, (cld_rect){0, 0, 8, 8}, cld_xy(40, 0), NULL).position, 8, 0, 0);
    CHECK_VEC(cld_tile_resolve(&map, (cld_rect){30, 4, 8, 8}, 8).position, 32, 4, 0);
}

static void every_cell_type_serves_queries_moves_and_resolves(void)
{
    const struct {
        uint16_t light, id;
    } squares[] = {{9, 0}, {9, 7}, {9, 0}};
    check_middle_cell((const int[]){0, 70000, -1}, CLD_CELL_INT, 0, 70000);
    check_middle_cell((const uint8_t[]){0, 200, 0}, CLD_CELL_U8, 0, 200);
    check_middle_cell((const int8_t[]){0, 100, -56}, CLD_CELL_I8, 0, 100);
    check_middle_cell((const uint16_t[]){0, 40000, 0}, CLD_CELL_U16, 0, 40000);
    check_middle_cell((const int16_t[]){0, 300, -300}, CLD_CELL_I16, 0, 300);
    check_middle_cell((const uint32_t[]){0, 0xF0000005, 0xF0000000}, CLD_CELL_TILED, 0, 5);
    check_middle_cell(&squares[0].id, CLD_CELL_U16, sizeof squares[0], 7);
}

/* A copy of the map with all cells but one emptied says whether that one is overlapped. */
static bool overlaps_cell(cld_shape shape, const shape_sample *tiles, int index)
{
    uint32_t cells[COUNT(tiles->cells)] = {0};
    cld_tilemap alone = tiles->map;
    cells[index] = tiles->cells[index];
    alone.cells = cells;
    return cld_overlap(shape, cld_tiles(&alone));
}

static int check_query(cld_shape shape, const shape_sample *tiles)
{
    const cld_tilemap *map = &tiles->map;
    cld_cell found[COUNT(tiles->cells)];
    const int count = cld_tile_query(map, shape, found, COUNT(found));
    int next = 0;
    CHECK_EQUAL(count > 0, cld_overlap(shape, tiles->shape));
    CHECK_EQUAL(cld_tile_query(map, shape, NULL, 0), count);
    for (int i = 0; i < map->columns * map->rows; i++) {
        const int tile = (int)(tiles->cells[i] & 0x0FFFFFFF);
        const bool listed =
            next < count && is_cell(found[next], i % map->columns, i / map->columns, tile);
        CHECK_EQUAL(listed, overlaps_cell(shape, tiles, i));
        next += listed;
    }
    CHECK_EQUAL(next, count);
    return count;
}

static void queries_agree_with_an_overlap_test_of_each_tile(void)
{
    const int rounds = test_rounds(3000);
    int filled = 0;
    for (int round = 0; round < rounds && !test_failed(); round++) {
        const shape_site *site = &shape_sites[round % SITE_COUNT];
        shape_sample asked;
        shape_sample tiles;
        random_seed((uint64_t)round);
        random_shape(&tiles, CLD_TILES, site);
        random_shape(&asked, random_kind(), site);
        /* A segment along a seam is in the map, and in neither tile alone. */
        if (asked.kind == CLD_CAPSULE && asked.radius == 0 && site->lattice)
            continue;
        filled += check_query(asked.shape, &tiles) > 0;
        if (test_failed()) {
            print_sample("asked", &asked);
            print_sample("tiles", &tiles);
        }
    }
    CHECK(filled > rounds / 4);
}

void tiles_tests(void)
{
    RUN_WITH(RECT_BODY, a_range_holds_the_cells_overlapped_and_not_those_touched);
    RUN_WITH(RECT_BODY, a_range_with_no_cells_is_all_zeros);
    RUN_WITH(RECT_BODY, a_range_ends_on_a_fractional_grid_line);
    RUN_WITH(RECT_BODY, ranges_agree_with_a_loop_over_the_cells);
    RUN_WITH(RECT_BODY, a_cells_rect_follows_the_origin_and_the_tile_size);
    RUN_WITH(RECT_BODY, a_cells_rect_overlaps_that_cell_alone);
    RUN_WITH(RECT_BODY, a_query_lists_filled_tiles_row_by_row);
    RUN_WITH(RECT_BODY, a_query_stops_at_its_capacity_and_counts_all_with_no_array);
    RUN_WITH(RECT_BODY, a_point_is_in_exactly_one_tile);
    RUN_WITH(RECT_BODY, a_query_sees_only_tiles_with_one_of_the_maps_tags);
    RUN(a_query_sees_a_flipped_tile_as_tiled_draws_it);
    RUN(every_cell_type_serves_queries_moves_and_resolves);
    RUN(queries_agree_with_an_overlap_test_of_each_tile);
}
