/* What a call gives follows the tiles that it meets and the outline that it draws, and not the
 * size of the table or the count of cells. */
#include "test.h"

#include <math.h>

enum { TABLE = 50000, BAD_ID = 43210, SIDE = 150, PERIMETER = 4 * SIDE + 4 * 30 };

static void check_motion_names_it(cld_motion motion, cld_rect rect, const char *function)
{
    CHECK_REFUSED(CLD_BAD_ARGUMENT, function, "tile 43210:");
    CHECK(motion.status == CLD_BAD_ARGUMENT && motion.hit_count == 0);
    CHECK(motion.position.x == rect.x && motion.position.y == rect.y);
}

static void check_refused_only_when_met(cld_tile bad)
{
    static cld_tile tiles[TABLE];
    static const int cells[] = {0, 1, 0, 0, 0, 0, 0, 0, BAD_ID};
    const cld_rect far = {2, 2, 8, 8};
    const cld_rect near = {116, 2, 8, 8};
    const cld_rect within = {130, 6, 8, 8};
    cld_tilemap map = {.cells = cells, .columns = COUNT(cells), .rows = 1, .tiles = tiles};
    map.tile_width = map.tile_height = 16;
    map.tile_count = TABLE;
    tiles[1].form = CLD_TILE_FULL;
    tiles[BAD_ID] = bad;
    CHECK_EQUAL(cld_tile_move(&map, far, cld_xy(10, 0), NULL).position.x, 8);
    CHECK_EQUAL(cld_tile_resolve(&map, (cld_rect){10, 4, 8, 8}, 4).position.x, 8);
    CHECK_EQUAL(cld_tile_query(&map, cld_box(0, 0, 100, 16), NULL, 0), 1);
    CHECK_EQUAL(test_forget_refusals(), 0);
    check_motion_names_it(cld_tile_move(&map, near, cld_xy(10, 0), NULL), near, "cld_tile_move");
    check_motion_names_it(cld_tile_resolve(&map, within, 20), within, "cld_tile_resolve");
    CHECK_EQUAL(cld_tile_query(&map, cld_box(0, 0, 140, 16), NULL, 0), 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_tile_query", "tile 43210:");
    CHECK_EQUAL(cld_tiles(&map).kind, CLD_INVALID);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_tiles", "tile 43210:");
}

static void a_bad_tile_in_a_large_table_is_refused_by_its_id_only_when_a_call_meets_it(void)
{
    check_refused_only_when_met((cld_tile){.form = (cld_tile_form)99});
    check_refused_only_when_met((cld_tile){.form = CLD_TILE_SLOPE, .left = 2});
    check_refused_only_when_met((cld_tile){.form = CLD_TILE_HANGING_SLOPE, .right = NAN});
    check_refused_only_when_met((cld_tile){.form = CLD_TILE_POLYGON});
    check_refused_only_when_met((cld_tile){.form = CLD_TILE_SHAPES, .shape_count = 1});
}

typedef struct line_sum {
    int count;
    double length;
} line_sum;

static void add_line(cld_vec from, cld_vec to, void *context)
{
    line_sum *sum = context;
    sum->count++;
    sum->length += hypotf(to.x - from.x, to.y - from.y);
}

static void check_lines(cld_shape shape, int count, double length)
{
    line_sum sum = {0};
    cld_outline(shape, (cld_rect){-999, -999, 1998, 1998}, add_line, &sum);
    CHECK_EQUAL(sum.count, count);
    CHECK_EQUAL(sum.length, length);
}

/* An L with a square hole, wider than two words of a mask: ten sides. */
static bool is_filled(int x, int y)
{
    const bool notch = x >= 100 && y < 70;
    const bool hole = x >= 50 && x < 80 && y >= 50 && y < 80;
    return !notch && !hole;
}

static const uint8_t *filled_cells(void)
{
    static uint8_t cells[SIDE * SIDE];
    for (int i = 0; i < COUNT(cells); i++)
        cells[i] = is_filled(i % SIDE, i / SIDE);
    return cells;
}

static void each_straight_side_of_a_mask_is_one_line(void)
{
    static uint64_t words[CLD_MASK_WORDS(SIDE, SIDE)];
    cld_mask mask;
    CHECK_EQUAL(cld_mask_init(&mask, words, SIDE, SIDE, filled_cells(), 0, 0, 1), CLD_OK);
    check_lines(cld_pixels(&mask, 0, 0, 1), 10, PERIMETER);
    check_lines(cld_mirror(cld_pixels(&mask, 5, 5, 1)), 10, PERIMETER);
}

void large_grids_tests(void)
{
    RUN(a_bad_tile_in_a_large_table_is_refused_by_its_id_only_when_a_call_meets_it);
    RUN(each_straight_side_of_a_mask_is_one_line);
}
