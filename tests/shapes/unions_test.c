/* Tile maps, masks and concave polygons are single shapes, with no faces between their pieces. */
#include "shape_checks.h"

#include <math.h>

/* The picture "#..# #..# ####" as a tile map, a mask and a polygon. */
enum { CUPS = 3 };
static const cld_shape *cups(void)
{
    static const cld_vec points[] = {{0, 0},  {16, 0}, {16, 32}, {48, 32},
                                     {48, 0}, {64, 0}, {64, 48}, {0, 48}};
    static cld_shape shapes[CUPS];
    static picture cup;
    static cld_poly poly;
    draw_picture(&cup, "#..# #..# ####");
    shapes[0] = cup.shapes[0];
    shapes[1] = cup.shapes[1];
    shapes[2] = POLYGON_OF(&poly, points);
    return shapes;
}

static void what_fills_a_hollow_exactly_does_not_overlap(void)
{
    const cld_shape *cup = cups();
    for (int i = 0; i < CUPS; i++) {
        CHECK_APART(cld_box(16, 0, 32, 32), cup[i]);
        CHECK_APART(cld_circle(32, 16, 16), cup[i]);
        CHECK_APART(cld_capsule(16, 32, 48, 32, 0), cup[i]);
        CHECK_SWEEP(cld_box(16, -32, 32, 32), cld_xy(0, 64), cup[i], 0.5, 0, -1);
    }
}

static void points_and_segments_on_seams_are_inside(void)
{
    const cld_shape *cup = cups();
    for (int i = 0; i < CUPS; i++) {
        CHECK_OVERLAP(cld_point(32, 40), cup[i]);
        CHECK_OVERLAP(cld_point(8, 32), cup[i]);
        CHECK_OVERLAP(cld_point(8, 40), cup[i]);
        CHECK_OVERLAP(cld_capsule(32, 34, 32, 46, 0), cup[i]);
        CHECK_OVERLAP(cld_capsule(0, 32, 16, 32, 0), cup[i]);
        CHECK_OVERLAP(cld_capsule(16, 0, 16, 33, 0), cup[i]);
        CHECK_OVERLAP(cld_capsule(0, 48, 16, 32, 0), cup[i]);
        CHECK_OVERLAP(cld_capsule(48, 32, 64, 48, 0), cup[i]);
    }
}

static void what_lies_on_a_seam_is_pushed_out_through_a_real_face(void)
{
    const cld_shape *cup = cups();
    for (int i = 0; i < CUPS; i++) {
        CHECK_PUSH(cld_point(32, 45), cup[i], 0, 1, 3);
        CHECK_PUSH(cld_capsule(32, 30, 32, 35, 0), cup[i], 0, -1, 3);
        CHECK_PUSH(cld_box(31, 20, 10, 16), cup[i], 0, -1, 4);
        CHECK_PUSH(cld_circle(32.5f, 31, 3), cup[i], 0, -1, 2);
        CHECK_PUSH(cup[i], cld_box(31, 20, 10, 16), 0, 1, 4);
    }
}

static void a_ray_along_a_seam_hits_the_outer_face(void)
{
    const cld_shape *cup = cups();
    for (int i = 0; i < CUPS; i++) {
        CHECK_RAY(cld_xy(32, 0), cld_xy(32, 64), cup[i], 0.5, 0, -1);
        CHECK_RAY(cld_xy(-8, 16), cld_xy(8, 16), cup[i], 0.5, -1, 0);
        CHECK_RAY(cld_xy(32, 32), cld_xy(64, 32), cup[i], 0.5, -1, 0);
        CHECK_RAY(cld_xy(16, 16), cld_xy(16, 48), cup[i], 0.5, 0, -1);
        CHECK_SWEEP(cld_capsule(32, 0, 32, 16, 0), cld_xy(0, 32), cup[i], 0.5, 0, -1);
    }
}

static void a_ray_that_starts_on_a_seam_is_inside(void)
{
    static const cld_vec starts[] = {{32, 40}, {8, 32}, {8, 40}, {56, 40}, {16, 40}};
    const cld_shape *cup = cups();
    for (int i = 0; i < CUPS; i++)
        for (int j = 0; j < COUNT(starts); j++) {
            cld_hit hit = {0};
            CHECK(cld_ray(starts[j], cld_xy(32, 100), cup[i], &hit) && hit.inside);
        }
}

static void nothing_that_slides_along_a_face_catches_on_a_seam(void)
{
    const cld_shape movers[] = {cld_point(4, 48), cld_box(0, 48, 8, 8), cld_circle(4, 51, 3),
                                cld_capsule(0, 50, 6, 50, 2), cld_capsule(0, 48, 6, 48, 0)};
    const cld_shape *cup = cups();
    for (int i = 0; i < CUPS; i++)
        for (int j = 0; j < COUNT(movers); j++)
            CHECK(!cld_sweep(movers[j], cld_xy(100, 0), cup[i], NULL));
}

static void landing_exactly_on_a_seam_gives_the_normal_of_the_face(void)
{
    const cld_shape *cup = cups();
    for (int i = 0; i < CUPS; i++)
        for (int way = -1; way <= 1; way += 2) {
            const cld_vec delta = {8.0f * (float)way, 8};
            const float x = 32 - delta.x / 2;
            CHECK_RAY(cld_xy(x, 28), cld_xy(x + delta.x, 36), cup[i], 0.5, 0, -1);
            CHECK_SWEEP(cld_box(x - 4, 24, 4, 4), delta, cup[i], 0.5, 0, -1);
            CHECK_SWEEP(cld_box(x, 24, 4, 4), delta, cup[i], 0.5, 0, -1);
            CHECK_SWEEP(cld_circle(x, 26, 2), delta, cup[i], 0.5, 0, -1);
        }
}

static void a_ray_does_not_slip_between_cells_that_meet_at_a_corner(void)
{
    static const cld_vec ends[] = {{8, 8}, {24, 24}, {4, 12}, {28, 20}, {16, 8}, {16, 24}};
    picture grid;
    draw_picture(&grid, ".# #.");
    for (int i = 0; i < COUNT(grid.shapes); i++)
        for (int j = 0; j < COUNT(ends); j++) {
            const cld_vec from = ends[j];
            const cld_vec to = ends[j ^ 1];
            cld_hit hit = {0};
            CHECK(cld_ray(from, to, grid.shapes[i], &hit) && !hit.inside);
            CHECK(is_just_short_of(hit.t, 0.5));
            CHECK_VEC(hit.point, 16, 16, ulp_at(16));
            CHECK(cld_ray(hit.point, to, grid.shapes[i], &(cld_hit){0}));
            CHECK(hit.normal.x * (to.x - from.x) + hit.normal.y * (to.y - from.y) < 0);
            CHECK_EQUAL(hit.column + hit.row, 1);
        }
}

static void a_ray_passes_corners_that_are_all_on_one_side_or_do_not_meet(void)
{
    picture grid;
    draw_picture(&grid, ".#.. ..#. .... ..#.");
    for (int i = 0; i < COUNT(grid.shapes); i++) {
        CHECK(!cld_ray(cld_xy(0, 0), cld_xy(64, 64), grid.shapes[i], NULL));
        CHECK_APART(cld_capsule(0, 0, 64, 64, 0), grid.shapes[i]);
    }
}

static void a_push_out_of_a_corner_clears_both_walls(void)
{
    const cld_shape box = cld_box(14, 23, 10, 10);
    const cld_shape *cup = cups();
    for (int i = 0; i < CUPS; i++) {
        cld_contact contact = {0};
        CHECK(cld_collide(box, cup[i], &contact));
        CHECK_APART(pushed(box, contact), cup[i]);
    }
}

static void a_shape_buried_deep_is_pushed_to_the_nearest_open_side(void)
{
    picture block;
    draw_picture(&block, "####### ####### ####### ####### ####### #######");
    for (int i = 0; i < COUNT(block.shapes); i++) {
        CHECK_PUSH(cld_box(50, 52, 4, 4), block.shapes[i], 0, 1, 44);
        CHECK_PUSH(cld_circle(34, 47, 1), block.shapes[i], -1, 0, 35);
        CHECK_PUSH(cld_point(80, 48), block.shapes[i], 1, 0, 32);
    }
}

static void slopes_in_a_row_are_one_surface(void)
{
    static const int cells[2][3] = {{0, 0, 1}, {1, 2, 3}};
    static const cld_tile tiles[] = {{.form = CLD_TILE_EMPTY},
                                     {CLD_TILE_SLOPE, 0, .right = 0.5f},
                                     {CLD_TILE_SLOPE, 0.5f, .right = 1},
                                     {.form = CLD_TILE_FULL}};
    const cld_tilemap map = {cells, 3, 2, 16, 16, .tiles = tiles, .tile_count = COUNT(tiles)};
    const cld_shape hill = cld_tiles(&map);
    const float up = -2 / sqrtf(5);
    CHECK(!cld_ray(cld_xy(0, 32), cld_xy(48, 8), hill, NULL));
    CHECK(!cld_sweep(cld_box(-4, 28, 4, 4), cld_xy(48, -24), hill, NULL));
    for (int seam = 16; seam <= 32; seam += 16) {
        const cld_vec at = {(float)seam, 32 - (float)seam / 2};
        CHECK_RAY(cld_xy(at.x, at.y - 4), cld_xy(at.x, at.y + 4), hill, 0.5, up / 2, up);
        CHECK_RAY(cld_xy(at.x - 4, at.y), cld_xy(at.x + 4, at.y), hill, 0.5, up / 2, up);
        CHECK_SWEEP(cld_box(at.x - 8, at.y - 4, 4, 4), cld_xy(8, 0), hill, 0.5, up / 2, up);
        CHECK_PUSH(cld_circle(at.x, at.y, 1), hill, up / 2, up, 1);
    }
}

static bool check_ray_on_lattice(const trial *pair)
{
    const exact_point from = pair->a.points[0];
    const exact_point to = {from.x + pair->delta.x, from.y + pair->delta.y};
    cld_hit hit = {0};
    if (!pair->site->lattice || pair->b.kind < CLD_POLYGON || pair->b.loose ||
        (from.x == to.x && from.y == to.y))
        return false;
    const double enters = figure_encloses_line(&pair->figure_b, from, to, 1e-4);
    const double pinched = figure_encloses_line(&pair->figure_b, from, to, -1e-4);
    const bool found = cld_sweep(pair->a.shape, pair->delta, pair->b.shape, &hit);
    if (enters >= 0)
        CHECK(found && hit.t <= enters + 1e-4);
    if (found)
        CHECK(pinched >= 0 && hit.t >= pinched - 1e-4);
    if (pinched > 1e-4 && pinched < 1 - 1e-4)
        CHECK(found && hit.t <= pinched + 1e-4);
    return true;
}

static void a_ray_on_the_lattice_stops_where_it_first_has_the_shape_on_both_sides(void)
{
    run_trials(1000, POINT_AND_ANY, check_ray_on_lattice);
}

static bool check_normal_is_exposed(const trial *pair)
{
    cld_hit hit;
    const bool squares = pair->b.kind >= CLD_PIXELS && !pair->b.map.tiles && !pair->b.from_editor;
    if (!squares || !cld_sweep(pair->a.shape, pair->delta, pair->b.shape, &hit) || hit.inside)
        return squares;
    const int across = (hit.normal.x == 1) - (hit.normal.x == -1);
    const int down = (hit.normal.y == 1) - (hit.normal.y == -1);
    if (hit.normal.x != 0 && hit.normal.y != 0)
        return true;
    for (int i = 0; i < pair->figure_b.count; i++)
        CHECK(pair->figure_b.parts[i].column !=
                  hit.column + (pair->b.mirrored ? -across : across) ||
              pair->figure_b.parts[i].row != hit.row + down);
    return true;
}

static void no_sweep_hits_a_face_that_has_a_cell_in_front_of_it(void)
{
    run_trials(150, CONVEX_AND_ANY, check_normal_is_exposed);
}

static void a_ray_along_a_wall_names_the_cell_whose_face_it_hits(void)
{
    picture ledge;
    draw_picture(&ledge, "### .#.");
    for (int i = 0; i < COUNT(ledge.shapes); i++) {
        CHECK_EQUAL(CHECK_RAY(cld_xy(16, 32), cld_xy(16, 0), ledge.shapes[i], 0.5, 0, 1).column, 0);
        CHECK_EQUAL(CHECK_RAY(cld_xy(32, 32), cld_xy(32, 0), ledge.shapes[i], 0.5, 0, 1).column, 2);
    }
}

/* Gives a picture cells of a random size at a random place. Returns the corner of cell (1, 1). */
static cld_vec place_at_random(picture *grid, const shape_site *site)
{
    const cld_vec origin = random_place(site);
    const float size = random_float(0.5f, 20);
    grid->map.x = origin.x;
    grid->map.y = origin.y;
    grid->map.tile_width = grid->map.tile_height = size;
    grid->shapes[0] = cld_tiles(&grid->map);
    grid->shapes[1] = cld_pixels(&grid->mask, origin.x, origin.y, size);
    return cld_xy(origin.x + size, origin.y + size);
}

static void seams_and_corners_hold_in_grids_of_any_size_and_place(void)
{
    picture block;
    picture pinch;
    draw_picture(&block, "## ##");
    draw_picture(&pinch, ".# #.");
    for (int round = 0; round < test_rounds(600) && !test_failed(); round++) {
        const shape_site *site = &shape_sites[round % SITE_COUNT];
        const int kind = round % COUNT(block.shapes);
        cld_hit hit = {0};
        random_seed((uint64_t)round);
        const cld_vec seam = place_at_random(&block, site);
        CHECK_OVERLAP(cld_capsule(seam.x, seam.y - 30, seam.x, seam.y, 0), block.shapes[kind]);
        CHECK(cld_ray(cld_xy(seam.x - 30, seam.y), seam, block.shapes[kind], &hit));
        CHECK_VEC(hit.normal, -1, 0, 0);
        CHECK_VEC(hit.point, block.map.x, seam.y, 2 * ulp_at(fabsf(seam.x) + 30));
        const cld_vec corner = place_at_random(&pinch, site);
        const cld_vec reach = {0.25f, random_chance(0.5) ? 0.25f : random_float(0.1f, 0.4f)};
        CHECK(cld_ray(cld_minus(corner, reach), cld_plus(corner, reach), pinch.shapes[kind], NULL));
    }
}

static bool lies_well_inside(const shape_sample *polygon, const figure *area, exact_point point,
                             double margin)
{
    for (int i = 0; i < polygon->count; i++)
        if (distance_to_edge(point, polygon->points[i], polygon->points[(i + 1) % polygon->count]) <
            margin)
            return false;
    return figure_gap_to_point(area, point.x, point.y) < EXACTLY;
}

/* Lines through two corners include every cut that the polygon can have been split along. */
static bool check_lines_through_corners(const trial *pair)
{
    const shape_sample *polygon = &pair->b;
    if (polygon->kind != CLD_POLYGON || polygon->convex)
        return polygon->kind == CLD_POLYGON;
    for (int i = 0; i < polygon->count; i++)
        for (int j = 0; j < polygon->count; j++) {
            const exact_point start = polygon->points[i];
            const exact_point end = polygon->points[j];
            const cld_vec from = {(float)start.x, (float)start.y};
            const cld_vec to = {(float)end.x, (float)end.y};
            const exact_point middle = {(start.x + end.x) / 2, (start.y + end.y) / 2};
            if (!lies_well_inside(polygon, &pair->figure_b, middle, 4 * pair->tolerance))
                continue;
            CHECK_OVERLAP(cld_capsule(from.x, from.y, to.x, to.y, 0), polygon->shape);
            CHECK_OVERLAP(cld_point((float)middle.x, (float)middle.y), polygon->shape);
            CHECK(cld_ray(from, to, polygon->shape, NULL));
        }
    return true;
}

static void the_cuts_inside_a_concave_polygon_are_solid_in_any_pose(void)
{
    run_trials(60, POINT_AND_ANY, check_lines_through_corners);
}

static void a_side_that_meets_two_corners_at_once_reports_a_point_on_the_cell_named(void)
{
    static const cld_vec points[] = {{16, 64}, {32, 48}, {64, 48}, {64, 80}};
    cld_poly poly;
    picture steps;
    draw_picture(&steps, "## #.");
    for (int i = 0; i < COUNT(steps.shapes); i++) {
        const cld_hit hit = CHECK_SWEEP(POLYGON_OF(&poly, points), cld_xy(0, -64), steps.shapes[i],
                                        0.5, sqrtf(0.5f), sqrtf(0.5f));
        CHECK_VEC(hit.point, 16 * (hit.column + 1), 16 * (hit.row + 1), ROUNDING);
    }
}

static void a_segment_that_ends_in_a_corner_names_the_cell_whose_face_it_hits(void)
{
    picture step;
    draw_picture(&step, ".# ##");
    for (int i = 0; i < COUNT(step.shapes); i++) {
        const cld_hit hit =
            CHECK_SWEEP(cld_capsule(16, 8, -24, -8, 0), cld_xy(0, 16), step.shapes[i], 0.5, 0, -1);
        CHECK(hit.column == 0 && hit.row == 1);
    }
}

static void a_ray_from_a_corner_names_the_cell_whose_face_it_hits(void)
{
    picture step;
    draw_picture(&step, ".# ##");
    for (int i = 0; i < COUNT(step.shapes); i++)
        CHECK_EQUAL(CHECK_RAY(cld_xy(16, 16), cld_xy(4, 20), step.shapes[i], 0, 0, -1).column, 0);
}

/* Beside the origin floats are so fine that even doubles round their distance to a corner. */
static void a_cut_through_the_origin_has_no_crack_at_any_scale(void)
{
    static const cld_vec points[] = {{2, 2}, {1, 1}, {1, -1}, {-1, -1}, {1, 2}};
    static const cld_vec ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, -1}, {-1, 1}};
    cld_poly poly;
    const cld_shape polygon = POLYGON_OF(&poly, points);
    CHECK_PUSH(cld_point(0, 0), polygon, -3 / sqrt(13), 2 / sqrt(13), 1 / sqrt(13));
    for (int exponent = -60; exponent < -45; exponent++)
        for (int i = 0; i < COUNT(ways); i++) {
            const cld_vec place = cld_scaled(ways[i], ldexpf(1.25f, exponent));
            CHECK(cld_overlap(cld_point(place.x, place.y), polygon));
            CHECK(cld_overlap(cld_capsule(place.x, place.y, 0.5f, 0.5f, 0), polygon));
            CHECK(cld_ray(place, cld_xy(0.5f, 0.5f), polygon, NULL));
        }
}

static void a_point_at_the_origin_leaves_a_slope_by_the_shortest_way(void)
{
    static const int cell = 0;
    static const cld_tile slope = {CLD_TILE_SLOPE, 0.25f, .right = 1};
    for (int step = 1; step <= 10; step++) {
        const float below = 0.3f * (float)step;
        const cld_tilemap map = {&cell,          1, 1, 16, 16, -8, -6 - below, .tiles = &slope,
                                 .tile_count = 1};
        CHECK_PUSH(cld_point(0, 0), cld_tiles(&map), -0.6, -0.8, 0.8 * below);
    }
}

void unions_tests(void)
{
    RUN(what_fills_a_hollow_exactly_does_not_overlap);
    RUN(points_and_segments_on_seams_are_inside);
    RUN(what_lies_on_a_seam_is_pushed_out_through_a_real_face);
    RUN(a_ray_along_a_seam_hits_the_outer_face);
    RUN(a_ray_that_starts_on_a_seam_is_inside);
    RUN(nothing_that_slides_along_a_face_catches_on_a_seam);
    RUN(landing_exactly_on_a_seam_gives_the_normal_of_the_face);
    RUN(a_ray_does_not_slip_between_cells_that_meet_at_a_corner);
    RUN(a_ray_passes_corners_that_are_all_on_one_side_or_do_not_meet);
    RUN(a_push_out_of_a_corner_clears_both_walls);
    RUN(a_shape_buried_deep_is_pushed_to_the_nearest_open_side);
    RUN(slopes_in_a_row_are_one_surface);
    RUN(a_ray_on_the_lattice_stops_where_it_first_has_the_shape_on_both_sides);
    RUN(no_sweep_hits_a_face_that_has_a_cell_in_front_of_it);
    RUN(a_ray_along_a_wall_names_the_cell_whose_face_it_hits);
    RUN(seams_and_corners_hold_in_grids_of_any_size_and_place);
    RUN(the_cuts_inside_a_concave_polygon_are_solid_in_any_pose);
    RUN(a_side_that_meets_two_corners_at_once_reports_a_point_on_the_cell_named);
    RUN(a_segment_that_ends_in_a_corner_names_the_cell_whose_face_it_hits);
    RUN(a_ray_from_a_corner_names_the_cell_whose_face_it_hits);
    RUN(a_cut_through_the_origin_has_no_crack_at_any_scale);
    RUN(a_point_at_the_origin_leaves_a_slope_by_the_shortest_way);
}
