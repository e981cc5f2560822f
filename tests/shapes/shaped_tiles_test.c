/* Tiles as Tiled's collision editor makes them: several shapes, flipped, and sticking out. The
 * trials of the other suites set random ones against every kind. */
#include "shape_checks.h"
#include "shape_match.h"

#include <math.h>

#define FLIP_X 0x80000000u
#define FLIP_Y 0x40000000u
#define FLIP_DIAGONAL 0x20000000u

/* A map of 3 by 3 cells of 16, with one tile in the middle. It points into itself. */
typedef struct lone_tile {
    uint32_t cells[3][3];
    cld_tile tiles[2];
    cld_tilemap map;
} lone_tile;

static cld_shape lay_tile(lone_tile *lone, cld_tile tile, uint32_t flips, float overhang)
{
    *lone = (lone_tile){.cells[1][1] = flips | 1, .tiles[1] = tile};
    lone->map = (cld_tilemap){lone->cells,
                              3,
                              3,
                              16,
                              16,
                              .cell_type = CLD_CELL_TILED,
                              .tiles = lone->tiles,
                              .tile_count = 2,
                              .overhang = overhang};
    return cld_tiles(&lone->map);
}

static cld_tile tile_of(const cld_shape *shapes, int count)
{
    return (cld_tile){CLD_TILE_SHAPES, .shapes = shapes, .shape_count = count};
}

static void take_in_line(cld_vec from, cld_vec to, void *context)
{
    cld_vec *corners = context;
    corners[0].x = fminf(corners[0].x, fminf(from.x, to.x));
    corners[0].y = fminf(corners[0].y, fminf(from.y, to.y));
    corners[1].x = fmaxf(corners[1].x, fmaxf(from.x, to.x));
    corners[1].y = fmaxf(corners[1].y, fmaxf(from.y, to.y));
}

static cld_rect drawn_bounds(cld_shape shape)
{
    cld_vec corners[] = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    cld_outline(shape, (cld_rect){-500, -500, 1000, 1000}, take_in_line, corners);
    const cld_vec size = cld_minus(corners[1], corners[0]);
    return (cld_rect){corners[0].x, corners[0].y, size.x, size.y};
}

/* Where a point of the middle cell is in the tile as it was drawn. */
static cld_vec unflipped(cld_vec point, uint32_t flips)
{
    const float x = flips & FLIP_X ? 32 - point.x : point.x - 16;
    const float y = flips & FLIP_Y ? 32 - point.y : point.y - 16;
    return flips & FLIP_DIAGONAL ? cld_xy(y, x) : cld_xy(x, y);
}

/* A round shape that is cut becomes a polygon of 32 sides, which lies this far within it. */
static float chord_depth(float radius)
{
    return radius * (1 - cosf(QUARTER_TURN / 15));
}

static void check_tile_of_one_shape(cld_shape drawn, uint32_t flips, float overhang, float doubt)
{
    const cld_shape room = cld_box(-overhang, -overhang, 16 + 2 * overhang, 16 + 2 * overhang);
    lone_tile lone;
    const cld_shape map = lay_tile(&lone, tile_of(&drawn, 1), flips, overhang);
    for (int i = 0; i < 200; i++) {
        const cld_vec place = cld_plus(cld_xy(24, 24), random_offset(shape_sites, 14));
        const cld_vec own = unflipped(place, flips);
        const cld_shape point = cld_point(own.x, own.y);
        cld_contact contact = {0};
        const bool inside = cld_collide(point, drawn, &contact) && cld_overlap(point, room);
        if (!inside || contact.depth > doubt)
            CHECK(cld_overlap(cld_point(place.x, place.y), map) == inside);
    }
}

static void every_kind_of_shape_flips_with_its_tile_and_is_cut_at_the_overhang(void)
{
    static const cld_vec dart[] = {{-3, 1}, {19, 5}, {2, 18}, {6, 7}};
    cld_poly polys[2];
    CHECK(cld_poly_ellipse(&polys[0], (cld_rect){-2, 1, 21, 9}) == CLD_OK);
    const struct {
        cld_shape shape;
        float radius;
    } cases[] = {{cld_box(-3, 2, 9, 17), 0},
                 {cld_translate(cld_rotate(cld_box(0, 0, 18, 5), 0.6f), cld_xy(3, -2)), 0},
                 {cld_circle(5, 9, 4), 0},
                 {cld_circle(13, 4, 7), 7},
                 {cld_capsule(4, 4, 11, 7, 3), 0},
                 {cld_capsule(2, 15, 17, 6, 4), 4},
                 {cld_polygon(&polys[0]), 0},
                 {cld_rotate(cld_polygon(&polys[0]), 0.5f), 0},
                 {POLYGON_OF(&polys[1], dart), 0},
                 {cld_translate(cld_mirror(cld_polygon(&polys[1])), cld_xy(15, 0)), 0}};
    for (int i = 0; i < COUNT(cases); i++)
        for (uint32_t flips = 0; flips < 8; flips++)
            for (int overhang = 0; overhang <= 4; overhang += 2)
                check_tile_of_one_shape(cases[i].shape, flips << 29, (float)overhang,
                                        chord_depth(cases[i].radius));
}

static void a_polygon_drawn_by_hand_loads_and_is_cut_to_its_cell(void)
{
    static const cld_vec points[] = {
        {-0.0625f, 16.0625f}, {15.9375f, 16.0625f}, {15.9375f, 12.06f}};
    cld_poly poly;
    lone_tile lone;
    POLYGON_OF(&poly, points);
    const cld_tile tile = {CLD_TILE_POLYGON, .poly = &poly};
    CHECK_RAY(cld_xy(28, 36), cld_xy(28, 28), lay_tile(&lone, tile, 0, 0), 0.5, 0, 1);
    CHECK_APART(cld_box(0, 32, 48, 8), cld_tiles(&lone.map));
    CHECK_PUSH(cld_box(0, 32, 48, 8), lay_tile(&lone, tile, 0, 0.5f), 0, 1, 0.0625);
}

static void an_oblong_tile_flips_diagonally_unscaled_on_its_bottom_left_corner(void)
{
    static const cld_vec points[] = {{0, 0}, {24, 0}, {0, 8}};
    cld_poly poly;
    lone_tile lone;
    POLYGON_OF(&poly, points);
    lay_tile(&lone, (cld_tile){CLD_TILE_POLYGON, .poly = &poly}, FLIP_DIAGONAL, 16);
    lone.map.tile_width = 32;
    CHECK_RECT(drawn_bounds(cld_tiles(&lone.map)), 32, 0, 8, 24);
    lone.cells[1][1] |= FLIP_X | FLIP_Y;
    CHECK_RECT(drawn_bounds(cld_tiles(&lone.map)), 40, 8, 8, 24);
    lone.map.overhang = 0;
    CHECK_RECT(drawn_bounds(cld_tiles(&lone.map)), 40, 16, 8, 16);
}

static void a_shape_that_is_wholly_cut_off_leaves_an_empty_tile(void)
{
    const cld_shape shapes[] = {cld_box(16, 0, 4, 4), cld_circle(-4, 8, 4), cld_box(4, 4, 0, 0),
                                cld_capsule(0, 20, 16, 17, 0)};
    lone_tile lone;
    CHECK_APART(lay_tile(&lone, tile_of(shapes, COUNT(shapes)), 0, 0), cld_box(0, 0, 48, 48));
    CHECK_APART(lay_tile(&lone, tile_of(NULL, 0), 0, 0), cld_box(0, 0, 48, 48));
}

static void a_segment_in_a_tile_is_cut_to_its_cell(void)
{
    const cld_shape segment = cld_capsule(-8, 0, 24, 16, 0);
    lone_tile lone;
    const cld_shape map = lay_tile(&lone, tile_of(&segment, 1), 0, 0);
    CHECK_RECT(drawn_bounds(map), 16, 20, 16, 8);
    CHECK_RAY(cld_xy(24, 16), cld_xy(24, 32), map, 0.5, 1 / sqrtf(5), -2 / sqrtf(5));
    CHECK_RAY(cld_xy(24, 32), cld_xy(24, 16), map, 0.5, -1 / sqrtf(5), 2 / sqrtf(5));
    CHECK_APART(cld_box(0, 0, 16, 48), map);
}

static void every_call_meets_what_overhangs_from_a_cell_that_it_does_not_reach(void)
{
    const cld_shape post = cld_box(4, -6, 8, 22);
    const cld_rect body = {0, 4, 8, 8};
    cld_cell cells[4];
    lone_tile lone;
    const cld_shape map = lay_tile(&lone, tile_of(&post, 1), 0, 6);
    const cld_hit hit = CHECK_RAY(cld_xy(1, 12), cld_xy(39, 12), map, 0.5, -1, 0);
    CHECK(hit.column == 1 && hit.row == 1 && hit.tile == 1);
    CHECK_PUSH(cld_box(22, 8, 4, 4), map, 0, -1, 2);
    CHECK_PUSH(cld_circle(24, 9, 2), map, 0, -1, 1);
    CHECK_VEC(cld_tile_move(&lone.map, body, cld_xy(30, 0), NULL).position, 12, 4, 0);
    CHECK_VEC(cld_tile_resolve(&lone.map, (cld_rect){20, 4, 8, 8}, 8).position, 20, 2, 0);
    CHECK_EQUAL(cld_tile_query(&lone.map, cld_box(22, 8, 4, 4), cells, COUNT(cells)), 1);
    CHECK_RECT(cld_bounds(map), -6, -6, 60, 60);
}

static void a_world_finds_what_overhangs_the_edge_of_a_map(void)
{
    const cld_shape post = cld_box(4, -6, 8, 22);
    lone_tile lone;
    lay_tile(&lone, tile_of(&post, 1), 0, 6);
    lone.cells[0][0] = 1;
    cld_world *world = cld_world_create(NULL);
    cld_add(world, &(cld_def){.shape = cld_tiles(&lone.map), .solid = true});
    const cld_id body = cld_add(world, &(cld_def){.shape = cld_box(-9, -8, 4, 4)});
    CHECK_EQUAL(cld_world_overlap(world, cld_point(8, -3), NULL, NULL, 0), 1);
    CHECK_VEC(cld_move(world, body, cld_xy(30, 0), NULL).position, 9, 0, 0);
    CHECK(cld_shift(world, body, cld_xy(1, 0)) == CLD_OK && cld_step(world, 0) == CLD_OK);
    CHECK_EQUAL(cld_overlapping(world, body, NULL, 0), 1);
    lone.cells[0][0] = 0;
    CHECK(cld_step(world, 0) == CLD_OK);
    CHECK_EQUAL(cld_overlapping(world, body, NULL, 0), 0);
    cld_world_destroy(world);
}

/* Far out, cells are rounded to other sizes, and the faces of shapes lie between floats. */
static cld_shape lay_far_tile(lone_tile *lone, const cld_shape *shape, float overhang)
{
    lay_tile(lone, tile_of(shape, 1), 0, overhang);
    lone->map.y = random_float(40000, 50000);
    lone->map.tile_height = random_float(3, 7);
    return cld_tiles(&lone->map);
}

static void no_overhang_is_stretched_past_the_bounds_of_its_map(void)
{
    const cld_shape post = cld_box(4, -20, 8, 24);
    lone_tile lone;
    for (int round = 0; round < test_rounds(100); round++) {
        const cld_shape map = lay_far_tile(&lone, &post, 2);
        const float top = cld_bounds(map).y;
        lone.cells[0][1] = 1;
        CHECK_APART(cld_capsule(0, top, 48, top, 0), map);
    }
}

static void a_point_moved_by_its_sweep_is_not_inside_a_shape_of_a_tile(void)
{
    const cld_shape slab = cld_box(0, 1.1f, 16, 1.5f);
    lone_tile lone;
    for (int round = 0; round < test_rounds(100); round++) {
        const cld_shape map = lay_far_tile(&lone, &slab, 0);
        const cld_shape point = cld_point(24, lone.map.y);
        cld_hit hit = {0};
        CHECK(cld_sweep(point, cld_xy(0, 16), map, &hit));
        const cld_shape moved = cld_translate(point, cld_xy(0, 16 * hit.t));
        CHECK(cld_sweep(moved, cld_xy(0, 16), map, &hit) && !hit.inside);
    }
}

static void a_tile_is_listed_once_however_many_of_its_shapes_are_met(void)
{
    const cld_shape shapes[] = {cld_box(0, 0, 4, 4), cld_circle(8, 8, 2), cld_box(12, 12, 4, 4)};
    lone_tile lone;
    lay_tile(&lone, tile_of(shapes, COUNT(shapes)), 0, 0);
    CHECK_EQUAL(cld_tile_query(&lone.map, cld_box(0, 0, 48, 48), NULL, 0), 1);
    CHECK_EQUAL(cld_tile_query(&lone.map, cld_box(28, 16, 4, 4), NULL, 0), 0);
}

static void a_walker_crosses_tiles_whose_shapes_stick_out_and_overlap(void)
{
    static const int cells[8] = {1, 1, 1, 1, 1, 1, 1, 1};
    const cld_shape shapes[] = {cld_box(-0.3f, 4, 9, 12.2f), cld_box(7.5f, 4, 8.9f, 12)};
    const cld_tile tiles[] = {{.form = CLD_TILE_EMPTY}, tile_of(shapes, COUNT(shapes))};
    for (int overhang = 0; overhang <= 1; overhang++) {
        const cld_tilemap map = {
            cells, 8, 1, 16, 16, .tiles = tiles, .tile_count = 2, .overhang = (float)overhang};
        cld_rect body = {0, -20, 12, 24};
        for (int frame = 1; frame <= 200; frame++) {
            const cld_motion motion = cld_tile_move(&map, body, cld_xy(0.5f, 0.4f), NULL);
            CHECK(motion.on_floor && !motion.on_wall);
            CHECK_VEC(motion.position, 0.5 * frame, -20, 0);
            body.x = motion.position.x;
        }
    }
}

static void a_hanging_slope_is_a_standing_one_upside_down(void)
{
    const cld_tile hanging = {CLD_TILE_HANGING_SLOPE, 0.25f, .right = 1};
    const cld_tile standing = {CLD_TILE_SLOPE, 0.25f, .right = 1};
    lone_tile lones[2];
    CHECK_RAY(cld_xy(24, 36), cld_xy(24, 16), lay_tile(lones, hanging, 0, 0), 0.5, -0.6f, 0.8f);
    for (uint32_t flips = 0; flips < 8; flips++) {
        const uint32_t over = flips & 1 ? FLIP_X : FLIP_Y;
        const cld_shape first = lay_tile(&lones[0], hanging, flips << 29, 0);
        const cld_shape second = lay_tile(&lones[1], standing, flips << 29 ^ over, 0);
        for (int y = 15; y <= 33; y++)
            for (int x = 15; x <= 33; x++) {
                const cld_shape point = cld_point((float)x, (float)y);
                CHECK(cld_overlap(point, first) == cld_overlap(point, second));
            }
    }
}

static void a_hanging_slope_is_a_floor_with_y_up(void)
{
    const cld_move_options y_up = {.up = {0, 1}};
    lone_tile lone;
    lay_tile(&lone, (cld_tile){CLD_TILE_HANGING_SLOPE, 0, .right = 0.5f}, 0, 0);
    const cld_motion motion =
        cld_tile_move(&lone.map, (cld_rect){12, 16, 4, 4}, cld_xy(8, -1), &y_up);
    CHECK(motion.on_floor);
    CHECK_VEC(motion.position, 20, 20, ROUNDING);
}

static void a_bad_tile_of_shapes_is_refused_by_its_id(void)
{
    static const int cell = 0;
    static cld_tile tiles[207];
    const cld_tilemap map = {&cell, 1, 1, 16, 16, .tiles = tiles, .tile_count = COUNT(tiles)};
    picture grid;
    draw_picture(&grid, "#");
    const cld_shape shapes[] = {cld_box(0, 0, 4, 4),
                                {.kind = CLD_INVALID},
                                cld_point(1, 1),
                                grid.shapes[0],
                                grid.shapes[1]};
    const cld_tile bad[] = {tile_of(NULL, 1),       tile_of(shapes, -1),    tile_of(shapes, 2),
                            tile_of(shapes + 2, 1), tile_of(shapes + 3, 1), tile_of(shapes + 4, 1)};
    for (int i = 0; i < COUNT(bad); i++) {
        tiles[206] = bad[i];
        CHECK_EQUAL(cld_tiles(&map).kind, CLD_INVALID);
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_tiles", "tile 206:");
    }
}

static void a_move_that_meets_a_bad_tile_names_its_id(void)
{
    lone_tile lone;
    lay_tile(&lone, tile_of(NULL, 0), FLIP_X, 0);
    lone.tiles[1].shape_count = 1;
    CHECK_EQUAL(cld_tile_move(&lone.map, (cld_rect){0, 20, 4, 4}, cld_xy(40, 0), NULL).status,
                CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_tile_move", "tile 1:");
}

static void a_bad_overhang_is_refused(void)
{
    static const float overhangs[] = {-1, NAN, INFINITY, 0x1p25f};
    lone_tile lone;
    for (int i = 0; i < COUNT(overhangs); i++) {
        CHECK_EQUAL(lay_tile(&lone, tile_of(NULL, 0), 0, overhangs[i]).kind, CLD_INVALID);
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_tiles", "overhang");
    }
}

static void an_ellipse_is_convex_and_fills_its_bounds(void)
{
    cld_poly poly;
    CHECK(cld_poly_ellipse(&poly, (cld_rect){-3, 5, 40, 10}) == CLD_OK);
    CHECK_EQUAL(poly.count, CLD_MAX_POINTS);
    CHECK_RECT(cld_bounds(cld_polygon(&poly)), -3, 5, 40, 10);
    CHECK_EQUAL(cld_distance(cld_polygon(&poly), cld_point(17, 0), NULL, NULL), 5);
    for (int i = 0; i < poly.count; i++)
        CHECK_NEAR(hypotf((poly.points[i].x - 17) / 20, (poly.points[i].y - 10) / 5), 1, 1e-6);
}

static void an_ellipse_with_bad_bounds_is_refused(void)
{
    cld_poly poly;
    scribble(&poly, sizeof poly);
    CHECK_EQUAL(cld_poly_ellipse(NULL, (cld_rect){0, 0, 4, 4}), CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_poly_ellipse", "NULL");
    CHECK_EQUAL(cld_poly_ellipse(&poly, (cld_rect){NAN, 0, 4, 4}), CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_poly_ellipse", "NaN");
    CHECK_EQUAL(cld_poly_ellipse(&poly, (cld_rect){0, 0, 4, 0}), CLD_BAD_SHAPE);
    CHECK_REFUSED(CLD_BAD_SHAPE, "cld_poly_ellipse", "area");
    CHECK(is_scribbled(&poly, sizeof poly));
}

void shaped_tiles_tests(void)
{
    RUN(every_kind_of_shape_flips_with_its_tile_and_is_cut_at_the_overhang);
    RUN(a_polygon_drawn_by_hand_loads_and_is_cut_to_its_cell);
    RUN(an_oblong_tile_flips_diagonally_unscaled_on_its_bottom_left_corner);
    RUN(a_shape_that_is_wholly_cut_off_leaves_an_empty_tile);
    RUN(a_segment_in_a_tile_is_cut_to_its_cell);
    RUN(every_call_meets_what_overhangs_from_a_cell_that_it_does_not_reach);
    RUN(a_world_finds_what_overhangs_the_edge_of_a_map);
    RUN(no_overhang_is_stretched_past_the_bounds_of_its_map);
    RUN(a_point_moved_by_its_sweep_is_not_inside_a_shape_of_a_tile);
    RUN(a_tile_is_listed_once_however_many_of_its_shapes_are_met);
    RUN(a_walker_crosses_tiles_whose_shapes_stick_out_and_overlap);
    RUN(a_hanging_slope_is_a_standing_one_upside_down);
    RUN(a_hanging_slope_is_a_floor_with_y_up);
    RUN(a_bad_tile_of_shapes_is_refused_by_its_id);
    RUN(a_move_that_meets_a_bad_tile_names_its_id);
    RUN(a_bad_overhang_is_refused);
    RUN(an_ellipse_is_convex_and_fills_its_bounds);
    RUN(an_ellipse_with_bad_bounds_is_refused);
}
