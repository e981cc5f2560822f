/* Regions: what their paths fill, and how they meet other shapes. The trials of the other suites
 * set small ones against every kind. */
#include "shape_checks.h"
#include "shape_match.h"

#include <math.h>
#include <stdio.h>

#define CLOSED(points)                                                                             \
    {                                                                                              \
        (points), COUNT(points), false                                                             \
    }
#define OPEN(points)                                                                               \
    {                                                                                              \
        (points), COUNT(points), true                                                              \
    }
#define REGION_OF(paths) cld_region_create((paths), COUNT(paths), NULL)

static const cld_rect everywhere = {-1e5f, -1e5f, 2e5f, 2e5f};
static const cld_vec outer[] = {{0, 0}, {48, 0}, {48, 48}, {0, 48}};
static const cld_vec hole[] = {{8, 8}, {40, 8}, {40, 40}, {8, 40}};
static const cld_vec island[] = {{24, 16}, {16, 24}, {24, 32}, {32, 24}};
static const cld_path moat[] = {CLOSED(outer), CLOSED(hole), CLOSED(island)};

static void add_length(cld_vec from, cld_vec to, void *length)
{
    *(double *)length += hypot((double)to.x - from.x, (double)to.y - from.y);
}

static double outline_length(cld_shape shape)
{
    double length = 0;
    cld_outline(shape, everywhere, add_length, &length);
    return length;
}

static void scribble_paths(sketch *drawn, const shape_site *site, int most_points, bool lines)
{
    const int count = random_int(1, SKETCH_PATHS);
    drawn->count = 0;
    while (drawn->count < count) {
        const bool open = lines && random_chance(0.2);
        sketch_scribble(drawn, site, site->size, random_int(3, most_points), open);
    }
}

/* Rounding makes edges that would lie on each other, or meet in one point, only nearly do so. */
static void scale_and_move(sketch *drawn, float scale, cld_vec by)
{
    for (int path = 0; path < drawn->count; path++)
        for (int i = 0; i < drawn->paths[path].count; i++)
            drawn->points[path][i] = cld_plus(cld_scaled(drawn->points[path][i], scale), by);
}

/* Hands check a scribble of floats, or one on a lattice at one of several scales and places. */
static void check_scribbles(int rounds, int most_points, bool lines,
                            void (*check)(const sketch *, cld_shape))
{
    static const cld_rect lattices[] = {
        {0, 0, 1, 1}, {0, 0, 0.1f, 0}, {3000, -5000, 1, 1}, {70, 30, 0.7f, 0}};
    static sketch drawn;
    for (int round = 0; round < test_rounds(rounds) && !test_failed(); round++) {
        const shape_site site = {.size = (float)(2 + round % 7), .lattice = round % 5 < 4};
        const cld_rect lattice = lattices[round % 5 % COUNT(lattices)];
        random_seed((uint64_t)round);
        scribble_paths(&drawn, &site, most_points, lines);
        scale_and_move(&drawn, lattice.w, cld_xy(lattice.x, lattice.y));
        cld_region *region = cld_region_create(drawn.paths, drawn.count, NULL);
        if (CHECK(region != NULL))
            check(&drawn, cld_region_shape(region));
        cld_region_destroy(region);
    }
    if (test_failed())
        print_sketch(&drawn);
}

static cld_vec random_point_in(cld_rect bounds)
{
    const float x = random_float(bounds.x, bounds.x + bounds.w);
    return cld_xy(x, random_float(bounds.y, bounds.y + bounds.h));
}

static void check_points(const sketch *drawn, cld_shape shape)
{
    for (int i = 0; i < 60; i++) {
        const cld_vec point = random_point_in(cld_bounds(shape));
        const exact_point exact = {point.x, point.y};
        const bool inside = cld_overlap(cld_point(point.x, point.y), shape);
        if (inside != paths_enclose(drawn->paths, drawn->count, exact))
            CHECK_NEAR(distance_to_paths(drawn->paths, drawn->count, exact), 0, EXACTLY);
    }
}

static void scribbles_fill_what_an_even_odd_count_says(void)
{
    check_scribbles(1000, 12, true, check_points);
    check_scribbles(20, 100, true, check_points);
}

/* The hair points right and down, and on that very diagonal leans to the right. */
static bool holds_with_hair(const sketch *drawn, double x, double y)
{
    return paths_enclose(drawn->paths, drawn->count, (exact_point){x + 1.001e-5, y + 1e-5});
}

static bool is_whole(const sketch *drawn)
{
    for (int path = 0; path < drawn->count; path++)
        for (int i = 0; i < drawn->paths[path].count; i++) {
            const cld_vec point = drawn->points[path][i];
            if (point.x != floorf(point.x) || point.y != floorf(point.y))
                return false;
        }
    return true;
}

static void check_lattice_points(const sketch *drawn, cld_shape shape)
{
    const cld_rect bounds = cld_bounds(shape);
    for (int i = 0; i < 60 && is_whole(drawn); i++) {
        const float x = bounds.x + (float)random_int(0, 2 * (int)bounds.w) / 2;
        const float y = bounds.y + (float)random_int(0, 2 * (int)bounds.h) / 2;
        if (!CHECK(cld_overlap(cld_point(x, y), shape) == holds_with_hair(drawn, x, y)))
            printf("  at (%g, %g)\n", x, y);
    }
}

static void points_on_the_edges_and_corners_of_a_scribble_go_by_the_hair(void)
{
    check_scribbles(1000, 8, true, check_lattice_points);
}

/* The share of an edge that an odd number of edges lie on, divided among those. */
static double bare_share(const sketch *drawn, exact_point from, exact_point to)
{
    const int steps = (int)fmax(fabs(to.x - from.x), fabs(to.y - from.y));
    double share = 0;
    for (int step = 0; step < steps; step++) {
        const double t = (step + 0.4142135) / steps;
        const exact_point point = {from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t};
        int edges = 0;
        for (const cld_path *path = drawn->paths; path < drawn->paths + drawn->count; path++)
            for (int i = 0; i < path->count; i++) {
                const cld_vec ends[] = {path->points[i], path->points[(i + 1) % path->count]};
                edges += distance_to_paths(&(cld_path)OPEN(ends), 1, point) < EXACTLY;
            }
        share += edges % 2 ? 1.0 / edges / steps : 0;
    }
    return share;
}

static void check_outline_length(const sketch *drawn, cld_shape shape)
{
    const cld_rect bounds = cld_bounds(shape);
    double length = 0;
    if (!is_whole(drawn))
        return;
    for (const cld_path *path = drawn->paths; path < drawn->paths + drawn->count; path++)
        for (int i = 0; i < path->count; i++) {
            const cld_vec next = path->points[(i + 1) % path->count];
            const exact_point from = {path->points[i].x, path->points[i].y};
            const exact_point to = {next.x, next.y};
            length += hypot(to.x - from.x, to.y - from.y) * bare_share(drawn, from, to);
        }
    const double tolerance = ROUNDING + 64 * ulp_at(bounds.y);
    CHECK_NEAR(outline_length(shape), length, tolerance);
    CHECK_NEAR(outline_length(cld_rotate(cld_mirror(shape), 1)), length, tolerance);
}

static void an_outline_has_every_bare_edge_and_no_cut_or_shared_edge(void)
{
    check_scribbles(500, 6, false, check_outline_length);
}

static void a_mask_is_filled_where_the_centres_of_its_pixels_are_enclosed(void)
{
    enum { SIDE = 70 };
    static sketch drawn;
    static uint64_t words[CLD_MASK_WORDS(SIDE, SIDE)];
    for (int round = 0; round < test_rounds(20) && !test_failed(); round++) {
        const shape_site site = {.size = 8, .lattice = round % 2 == 0};
        cld_mask mask;
        random_seed((uint64_t)round);
        scribble_paths(&drawn, &site, 8, true);
        scale_and_move(&drawn, 5, cld_xy(35, 35));
        cld_region *region = cld_region_create(drawn.paths, drawn.count, NULL);
        CHECK(cld_mask_init(&mask, words, SIDE, SIDE, NULL, 0, 0, 0) == CLD_OK);
        CHECK(cld_mask_fill(&mask, cld_region_shape(region), true) == CLD_OK);
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                if (cld_mask_get(&mask, x, y) != holds_with_hair(&drawn, x + 0.5, y + 0.5))
                    CHECK(!site.lattice &&
                          distance_to_paths(drawn.paths, drawn.count,
                                            (exact_point){x + 0.5, y + 0.5}) < 2e-5);
        cld_region_destroy(region);
    }
}

static void a_hole_is_empty_and_an_island_in_it_is_solid(void)
{
    cld_region *region = REGION_OF(moat);
    const cld_shape shape = cld_region_shape(region);
    CHECK_EQUAL(shape.kind, CLD_REGION);
    CHECK_RECT(cld_bounds(shape), 0, 0, 48, 48);
    CHECK_APART(cld_box(8, 8, 32, 8), shape);
    CHECK_OVERLAP(cld_circle(24, 24, 1), shape);
    CHECK_PUSH(cld_box(20, 6, 4, 4), shape, 0, 1, 2);
    CHECK_RAY(cld_xy(12, 12), cld_xy(4, 12), shape, 0.5, 1, 0);
    CHECK_RAY(cld_xy(16, 16), cld_xy(24, 24), shape, 0.5, -sqrtf(0.5f), -sqrtf(0.5f));
    CHECK_NEAR(outline_length(shape), 4 * (48 + 32 + 8 * sqrt(2)), ROUNDING);
    cld_region_destroy(region);
}

static void a_region_turns_mirrors_and_moves(void)
{
    static const cld_vec wedge[] = {{0, 0}, {16, 0}, {0, 8}};
    cld_region *region = cld_region_create(&(cld_path)CLOSED(wedge), 1, NULL);
    const cld_shape shape = cld_region_shape(region);
    CHECK_RECT(cld_bounds(cld_rotate(shape, QUARTER_TURN)), -8, 0, 8, 16);
    CHECK_RECT(cld_bounds(cld_translate(cld_mirror(shape), cld_xy(1, 2))), -15, 2, 16, 8);
    CHECK_RAY(cld_xy(4, 12), cld_xy(-4, 12), cld_rotate(shape, QUARTER_TURN), 0.5, 1, 0);
    CHECK_RAY(cld_xy(-8, 8), cld_xy(-8, 0), cld_mirror(shape), 0.5, -1 / sqrtf(5), 2 / sqrtf(5));
    CHECK_OVERLAP(cld_mirror(cld_rotate(shape, QUARTER_TURN)), cld_point(1, 12));
    cld_region_destroy(region);
}

static void a_ray_does_not_slip_through_where_an_outline_touches_itself(void)
{
    static const cld_vec points[] = {{0, 0},   {8, 0},  {8, 8}, {16, 8},
                                     {16, 16}, {8, 16}, {8, 8}, {0, 8}};
    cld_region *region = cld_region_create(&(cld_path)CLOSED(points), 1, NULL);
    const cld_shape shape = cld_region_shape(region);
    cld_hit hit = {0};
    CHECK_OVERLAP(cld_point(4, 4), shape);
    CHECK_OVERLAP(cld_point(12, 12), shape);
    CHECK_APART(cld_box(8, 0, 8, 8), shape);
    CHECK(cld_ray(cld_xy(16, 0), cld_xy(0, 16), shape, &hit));
    CHECK(is_just_short_of(hit.t, 0.5));
    cld_region_destroy(region);
}

/* The upright edge is crossed at a height of 19/7, so the two corners that meet there are rounded.
 */
static void a_ray_along_an_edge_stops_where_another_crosses_it(void)
{
    static const cld_vec across[] = {{-4, 2}, {-4, 0}, {3, 3}};
    static const cld_vec upright[] = {{1, 4}, {0, 3}, {3, -4}, {1, 2}};
    static const cld_path paths[] = {CLOSED(across), CLOSED(upright)};
    cld_region *region = REGION_OF(paths);
    cld_hit hit = {0};
    CHECK(cld_ray(cld_xy(1, 9), cld_xy(1, 1), cld_region_shape(region), &hit));
    CHECK_VEC(hit.point, 1, 19.0 / 7, ROUNDING);
    cld_region_destroy(region);
}

/* Two fields with one slanted border. Their other corners cut it at heights that no double holds.
 */
static void check_shared_border(cld_vec at)
{
    const cld_vec shape_points[2][5] = {{{0, 0}, {21, 7}, {21, -9}, {10, -11}, {0, -9}},
                                        {{0, 0}, {21, 7}, {21, 16}, {5, 19}, {0, 16}}};
    cld_vec points[2][5];
    for (int i = 0; i < 10; i++)
        points[i / 5][i % 5] = cld_plus(shape_points[i / 5][i % 5], at);
    const cld_path paths[] = {CLOSED(points[0]), CLOSED(points[1])};
    cld_region *region = REGION_OF(paths);
    const cld_shape shape = cld_region_shape(region);
    for (int step = 1; step < 7; step++) {
        const cld_vec on = cld_plus(at, cld_xy(3 * (float)step, (float)step));
        CHECK_OVERLAP(cld_point(on.x, on.y), shape);
        CHECK_OVERLAP(cld_capsule(on.x, on.y, on.x + 1.5f, on.y + 0.5f, 0), shape);
    }
    CHECK_RAY(cld_plus(at, cld_xy(-3, -1)), cld_plus(at, cld_xy(3, 1)), shape, 0.5, -1, 0);
    CHECK_NEAR(outline_length(shape), 50 + hypot(11, 2) + hypot(10, 2) + hypot(16, 3) + hypot(5, 3),
               ROUNDING);
    cld_region_destroy(region);
}

static void a_border_that_two_outlines_share_is_no_crack(void)
{
    check_shared_border(cld_xy(0, 0));
    check_shared_border(cld_xy(300, 200));
    check_shared_border(cld_xy(-50000, 50000));
}

static void an_open_path_is_a_line_that_fills_nothing(void)
{
    cld_region *region = cld_region_create(&(cld_path)OPEN(outer), 1, NULL);
    const cld_shape shape = cld_region_shape(region);
    CHECK_APART(cld_box(-8, 0, 56, 48), shape);
    CHECK_PUSH(cld_circle(24, 1, 4), shape, 0, 1, 3);
    CHECK_PUSH(cld_circle(24, -1, 4), shape, 0, -1, 3);
    CHECK_RAY(cld_xy(-48, 24), cld_xy(144, 24), shape, 0.5, -1, 0);
    CHECK_RAY(cld_xy(56, 24), cld_xy(40, 24), shape, 0.5, 1, 0);
    CHECK_NEAR(outline_length(shape), 3 * 48, 0);
    cld_region_destroy(region);
}

static void a_ray_does_not_slip_through_a_joint_of_an_open_path(void)
{
    static const cld_vec points[] = {{0, 0}, {8, 2}, {8, 2}, {16, 2}, {24, 2}, {32, 0}};
    cld_region *region = cld_region_create(&(cld_path)OPEN(points), 1, NULL);
    for (int x = 8; x <= 24; x += 8)
        for (int lean = -4; lean <= 4; lean += 2) {
            cld_hit hit = {0};
            CHECK(cld_ray(cld_xy((float)(x - lean), -2), cld_xy((float)(x + lean), 6),
                          cld_region_shape(region), &hit));
            CHECK(is_just_short_of(hit.t, 0.5) && hit.normal.y < -0.9f);
        }
    cld_region_destroy(region);
}

static void an_open_path_along_a_seam_of_another_union_overlaps_it(void)
{
    static const cld_vec seam[] = {{2, 16}, {6, 16}};
    static const cld_vec upper[] = {{0, 0}, {8, 0}, {8, 16}, {0, 16}};
    static const cld_vec lower[] = {{0, 16}, {8, 16}, {8, 32}, {0, 32}};
    static const cld_path halves[] = {CLOSED(upper), CLOSED(lower)};
    cld_region *line = cld_region_create(&(cld_path)OPEN(seam), 1, NULL);
    cld_region *block = REGION_OF(halves);
    picture grid;
    draw_picture(&grid, "# #");
    CHECK_OVERLAP(cld_region_shape(line), grid.shapes[0]);
    CHECK_OVERLAP(cld_region_shape(line), grid.shapes[1]);
    CHECK_OVERLAP(cld_region_shape(line), cld_region_shape(block));
    cld_region_destroy(block);
    cld_region_destroy(line);
}

static void what_touches_an_edge_that_ends_at_a_crossing_does_not_overlap(void)
{
    static const cld_vec first[] = {{1, -3}, {-4, 0}, {2, 2}};
    static const cld_vec second[] = {{-4, 1}, {1, -3}, {3, 0}};
    static const cld_path paths[] = {CLOSED(first), CLOSED(second)};
    cld_region *region = REGION_OF(paths);
    CHECK_APART(cld_capsule(-3, 1, -1, 1, 0), cld_region_shape(region));
    cld_region_destroy(region);
}

static void paths_with_no_area_make_a_region_that_meets_nothing(void)
{
    static const cld_vec spot[] = {{4, 4}, {4, 4}, {4, 4}};
    static const cld_vec stroke[] = {{0, 0}, {6, 2}, {3, 1}, {21, 7}};
    static const cld_path paths[] = {CLOSED(spot), CLOSED(stroke), CLOSED(island), CLOSED(island)};
    cld_region *region = REGION_OF(paths);
    CHECK_APART(cld_box(-9, -9, 99, 99), cld_region_shape(region));
    CHECK(!cld_ray(cld_xy(4, -9), cld_xy(4, 99), cld_region_shape(region), NULL));
    CHECK_NEAR(outline_length(cld_region_shape(region)), 0, 0);
    cld_region_destroy(region);
}

void regions_tests(void)
{
    RUN(scribbles_fill_what_an_even_odd_count_says);
    RUN(points_on_the_edges_and_corners_of_a_scribble_go_by_the_hair);
    RUN(an_outline_has_every_bare_edge_and_no_cut_or_shared_edge);
    RUN(a_mask_is_filled_where_the_centres_of_its_pixels_are_enclosed);
    RUN(a_hole_is_empty_and_an_island_in_it_is_solid);
    RUN(a_region_turns_mirrors_and_moves);
    RUN(a_ray_does_not_slip_through_where_an_outline_touches_itself);
    RUN(a_ray_along_an_edge_stops_where_another_crosses_it);
    RUN(a_border_that_two_outlines_share_is_no_crack);
    RUN(an_open_path_is_a_line_that_fills_nothing);
    RUN(a_ray_does_not_slip_through_a_joint_of_an_open_path);
    RUN(an_open_path_along_a_seam_of_another_union_overlaps_it);
    RUN(what_touches_an_edge_that_ends_at_a_crossing_does_not_overlap);
    RUN(paths_with_no_area_make_a_region_that_meets_nothing);
}
