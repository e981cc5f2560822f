/* cld_tile.picture: a tile of another size than the grid flips within its own picture. */
#include "shape_checks.h"

#include <math.h>

enum { D = 1, V = 2, H = 4, FLIPS = 8 }; /* Tiled's flags, from bit 29 */
enum { COLUMN = 2, ROW = 3, SIDE = 6, MOST_EDGES = 64 };

/* One tile on a grid of 16. It points into itself, so do not copy it. */
typedef struct lone_tile {
    uint32_t cells[SIDE][SIDE];
    cld_shape shape;
    cld_tile tiles[2];
    cld_tilemap map;
} lone_tile;

static cld_shape lay_tile(lone_tile *level, cld_shape shape, cld_rect frame, int flips)
{
    *level = (lone_tile){.shape = shape};
    level->cells[ROW][COLUMN] = (uint32_t)flips << 29 | 1;
    level->tiles[1] =
        (cld_tile){CLD_TILE_SHAPES, .shapes = &level->shape, .shape_count = 1, .picture = frame};
    level->map = (cld_tilemap){level->cells,
                               SIDE,
                               SIDE,
                               16,
                               16,
                               .cell_type = CLD_CELL_TILED,
                               .tiles = level->tiles,
                               .tile_count = 2,
                               .overhang = 64};
    return cld_tiles(&level->map);
}

static cld_rect drawn_bounds(cld_shape shape)
{
    cld_edge edges[MOST_EDGES];
    const int count = cld_edges(shape, (cld_rect){-999, -999, 1998, 1998}, edges, MOST_EDGES);
    cld_vec low = {INFINITY, INFINITY};
    cld_vec high = {-INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        low = cld_xy(fminf(low.x, edges[i].from.x), fminf(low.y, edges[i].from.y));
        high = cld_xy(fmaxf(high.x, edges[i].from.x), fmaxf(high.y, edges[i].from.y));
    }
    return (cld_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

static void check_corners(cld_rect frame, const cld_vec corners[FLIPS])
{
    lone_tile level;
    for (int flips = 0; flips < FLIPS; flips++)
        CHECK_RECT(drawn_bounds(lay_tile(&level, cld_box(2, 20, 6, 12), frame, flips)),
                   corners[flips].x, corners[flips].y, flips & D ? 12 : 6, flips & D ? 6 : 12);
}

static void a_square_tile_larger_than_the_grid_lands_where_tiled_draws_it(void)
{
    static const cld_vec
        corners[FLIPS] = {{34, 52},           [H] = {56, 52},        [V] = {34, 32},
                          [H | V] = {56, 32}, [D] = {52, 34},        [H | D] = {32, 34},
                          [V | D] = {52, 56}, [H | V | D] = {32, 56}};
    check_corners((cld_rect){0, -16, 32, 32}, corners);
}

static void a_tall_tile_lies_down_on_its_bottom_left_corner(void)
{
    static const cld_vec
        corners[FLIPS] = {{34, 52},           [H] = {40, 52},        [V] = {34, 32},
                          [H | V] = {40, 32}, [D] = {52, 50},        [H | D] = {32, 50},
                          [V | D] = {52, 56}, [H | V | D] = {32, 56}};
    check_corners((cld_rect){0, -16, 16, 32}, corners);
}

/* Tiled's renderer gets there another way than the header's swap of axes: it mirrors the picture
 * about its middle, gives it a quarter turn for the diagonal flag, and then shifts it by half of
 * the difference of its sides. */
static cld_shape as_tiled_draws(cld_shape shape, cld_rect frame, int flips)
{
    const float quarter_turn = 1.57079633f;
    const bool across = flips & D ? flips & V : flips & H;
    const bool upright = flips & D ? flips & H : !(flips & V);
    const float shift = flips & D ? (frame.h - frame.w) / 2 : 0;
    shape = cld_translate(shape, cld_xy(-frame.w / 2, -frame.h / 2));
    if (across == upright)
        shape = cld_mirror(shape);
    shape = cld_rotate(shape, (float)((upright ? 0 : 2) + (flips & D)) * quarter_turn);
    return cld_translate(shape, cld_xy(16 * COLUMN + frame.x + frame.w / 2 + shift,
                                       16 * ROW + frame.y + frame.h / 2 + shift));
}

static cld_rect random_frame(void)
{
    cld_rect frame;
    frame.w = (float)random_int(4, 40);
    frame.h = (float)random_int(4, 40);
    frame.x = (float)random_int(-4, 4);
    frame.y = 16 - frame.h + (float)random_int(-4, 4);
    return frame;
}

static void check_rays_agree(cld_shape map, cld_shape wanted)
{
    const cld_rect bounds = cld_bounds(wanted);
    const cld_vec middle = {bounds.x + bounds.w / 2, bounds.y + bounds.h / 2};
    for (int ray = 0; ray < 12; ray++) {
        const float angle = random_float(0, 7);
        const cld_vec from = {middle.x + 40 * cosf(angle), middle.y + 40 * sinf(angle)};
        const cld_vec to = cld_plus(middle, random_offset(&shape_sites[SITE_NEAR], 3));
        cld_hit hit = {0};
        cld_hit oracle = {0};
        CHECK(cld_ray(from, to, map, &hit) == cld_ray(from, to, wanted, &oracle));
        CHECK_VEC(hit.point, oracle.point.x, oracle.point.y, ROUNDING);
        CHECK(hit.t == 0 || (hit.column == COLUMN && hit.row == ROW));
    }
}

static void every_kind_of_shape_in_any_picture_lands_where_tiled_draws_it(void)
{
    static shape_sample sample;
    const shape_site site = {8, 8, 4, 8, true};
    lone_tile level;
    for (int seed = 1; seed <= test_rounds(400) && !test_failed(); seed++) {
        random_seed((uint64_t)seed);
        const cld_rect frame = random_frame();
        const cld_shape shape =
            random_shape(&sample, (cld_kind)random_int(CLD_BOX, CLD_POLYGON), &site);
        check_rays_agree(lay_tile(&level, shape, frame, seed % FLIPS),
                         as_tiled_draws(shape, frame, seed % FLIPS));
    }
}

static void a_tiles_poly_is_placed_as_its_shapes_are(void)
{
    static const cld_vec hook[] = {{2, 2}, {30, 4}, {8, 8}, {4, 20}};
    const cld_rect frame = {-3, -8, 32, 24};
    lone_tile level;
    cld_poly poly;
    for (int flips = 0; flips < FLIPS; flips++) {
        lay_tile(&level, POLYGON_OF(&poly, hook), frame, flips);
        level.tiles[1] = (cld_tile){CLD_TILE_POLYGON, .poly = &poly, .picture = frame};
        check_rays_agree(cld_tiles(&level.map), as_tiled_draws(level.shape, frame, flips));
    }
}

static void a_side_of_zero_is_the_cells(void)
{
    const cld_shape box = cld_box(2, 1, 6, 12);
    lone_tile level;
    CHECK_RECT(drawn_bounds(lay_tile(&level, box, (cld_rect){0}, H | V)), 40, 51, 6, 12);
    CHECK_RECT(drawn_bounds(lay_tile(&level, box, (cld_rect){3, 5, 0, 0}, H | V)), 43, 56, 6, 12);
    CHECK_RECT(drawn_bounds(lay_tile(&level, box, (cld_rect){0, 0, 32, 0}, H | V)), 56, 51, 6, 12);
}

static void full_tiles_and_slopes_keep_to_their_cell(void)
{
    const cld_rect frame = {0, -16, 32, 32};
    lone_tile level;
    lay_tile(&level, cld_box(0, 0, 4, 4), frame, 0);
    level.tiles[1] = (cld_tile){CLD_TILE_FULL, .picture = frame};
    CHECK_RECT(drawn_bounds(cld_tiles(&level.map)), 32, 48, 16, 16);
    level.tiles[1] = (cld_tile){CLD_TILE_SLOPE, 0, 1, .picture = frame};
    CHECK_RECT(drawn_bounds(cld_tiles(&level.map)), 32, 48, 16, 16);
}

static void what_lies_past_the_overhang_is_cut_off(void)
{
    lone_tile level;
    lay_tile(&level, cld_box(2, 4, 28, 12), (cld_rect){0, -16, 32, 32}, H);
    level.map.overhang = 4;
    CHECK_RECT(drawn_bounds(cld_tiles(&level.map)), 34, 44, 18, 4);
}

static void a_mover_lands_on_a_picture_outside_its_cell(void)
{
    lone_tile level;
    lay_tile(&level, cld_box(2, 20, 6, 12), (cld_rect){0, -16, 32, 32}, H | V);
    const cld_motion motion =
        cld_tile_move(&level.map, (cld_rect){57, 0, 4, 4}, cld_xy(0, 90), NULL);
    CHECK_VEC(motion.position, 57, 28, 0);
    CHECK(motion.on_floor && motion.floor.column == COLUMN && motion.floor.row == ROW);
}

static void a_bad_picture_is_refused_by_its_tiles_number(void)
{
    const cld_rect frames[] = {{NAN, 0, 8, 8}, {0, 0, -1, 8}, {0, 0, 8, INFINITY}, {0, 1e8f, 8, 8}};
    lone_tile level;
    for (int i = 0; i < COUNT(frames); i++) {
        CHECK(lay_tile(&level, cld_box(0, 0, 4, 4), frames[i], 0).kind == CLD_INVALID);
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_tiles", "tile 1: its picture");
        CHECK(cld_tile_resolve(&level.map, (cld_rect){32, 48, 4, 4}, 8).status != CLD_OK);
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_tile_resolve", "tile 1: its picture");
    }
}

void pictures_tests(void)
{
    RUN(a_square_tile_larger_than_the_grid_lands_where_tiled_draws_it);
    RUN(a_tall_tile_lies_down_on_its_bottom_left_corner);
    RUN(every_kind_of_shape_in_any_picture_lands_where_tiled_draws_it);
    RUN(a_tiles_poly_is_placed_as_its_shapes_are);
    RUN(a_side_of_zero_is_the_cells);
    RUN(full_tiles_and_slopes_keep_to_their_cell);
    RUN(what_lies_past_the_overhang_is_cut_off);
    RUN(a_mover_lands_on_a_picture_outside_its_cell);
    RUN(a_bad_picture_is_refused_by_its_tiles_number);
}
