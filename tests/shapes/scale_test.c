/* cld_scale: a scaled shape answers as one that was built at that size. */
#include "shape_checks.h"
#include "shape_match.h"

#include <math.h>
#include <string.h>

enum { MOST_EDGES = 512 };

static const cld_rect everywhere = {-0x1p23f, -0x1p23f, 0x1p24f, 0x1p24f};

static bool can_scale(const trial *pair)
{
    return pair->a.kind != CLD_TILES && pair->b.kind != CLD_TILES;
}

static bool is_scaled_vec(cld_vec scaled, cld_vec plain, float factor)
{
    return scaled.x == plain.x * factor && scaled.y == plain.y * factor;
}

static bool is_scaled_hit(const cld_hit *scaled, const cld_hit *plain, float factor)
{
    return scaled->t == plain->t && is_scaled_vec(scaled->point, plain->point, factor) &&
           is_scaled_vec(scaled->normal, plain->normal, 1) && scaled->inside == plain->inside &&
           scaled->column == plain->column && scaled->row == plain->row;
}

/* A power of two rounds nothing, so a tolerance that was in the wrong unit would show. */
static float random_power_of_two(void)
{
    return ldexpf(1, random_int(-16, 7));
}

static bool check_contacts_scale_exactly(const trial *pair)
{
    const float factor = random_power_of_two();
    cld_contact plain = {0};
    cld_contact scaled = {0};
    if (!can_scale(pair))
        return false;
    const cld_shape a = cld_scale(pair->a.shape, factor);
    const cld_shape b = cld_scale(pair->b.shape, factor);
    const bool overlap = cld_collide(pair->a.shape, pair->b.shape, &plain);
    CHECK(cld_overlap(a, b) == overlap && cld_collide(a, b, &scaled) == overlap);
    CHECK(is_scaled_vec(scaled.normal, plain.normal, 1) && scaled.depth == plain.depth * factor);
    CHECK(is_scaled_vec(scaled.point, plain.point, factor));
    if (pair->a.convex && pair->b.convex)
        CHECK_EQUAL(cld_distance(a, b, NULL, NULL),
                    cld_distance(pair->a.shape, pair->b.shape, NULL, NULL) * factor);
    return overlap;
}

static void a_power_of_two_scales_overlaps_contacts_and_distances_exactly(void)
{
    run_trials(8, ANY_PAIR, check_contacts_scale_exactly);
}

static bool check_sweeps_scale_exactly(const trial *pair)
{
    const float factor = random_power_of_two();
    cld_hit plain = {0};
    cld_hit scaled = {0};
    if (!can_scale(pair))
        return false;
    const bool found = cld_sweep(pair->a.shape, pair->delta, pair->b.shape, &plain);
    CHECK(cld_sweep(cld_scale(pair->a.shape, factor), cld_scaled(pair->delta, factor),
                    cld_scale(pair->b.shape, factor), &scaled) == found);
    CHECK(is_scaled_hit(&scaled, &plain, factor));
    return found;
}

static void a_power_of_two_scales_sweeps_and_rays_exactly(void)
{
    run_trials(12, CONVEX_AND_ANY, check_sweeps_scale_exactly);
    run_trials(40, POINT_AND_ANY, check_sweeps_scale_exactly);
}

static bool check_outlines_scale_exactly(const trial *pair)
{
    static cld_edge plain[MOST_EDGES];
    static cld_edge scaled[MOST_EDGES];
    const float factor = random_power_of_two();
    const cld_vec near_by = random_place(pair->site);
    if (pair->a.kind == CLD_TILES)
        return false;
    const cld_shape shape = cld_scale(pair->a.shape, factor);
    const int count = cld_edges(pair->a.shape, everywhere, plain, MOST_EDGES);
    CHECK_EQUAL(cld_edges(shape, everywhere, scaled, MOST_EDGES), count);
    for (int i = 0; i < count; i++)
        CHECK(is_scaled_vec(scaled[i].from, plain[i].from, factor) &&
              is_scaled_vec(scaled[i].to, plain[i].to, factor));
    return CHECK(is_scaled_vec(cld_surface_normal(shape, cld_scaled(near_by, factor), 6 * factor),
                               cld_surface_normal(pair->a.shape, near_by, 6), 1));
}

static void a_power_of_two_scales_outlines_and_leaves_surface_normals(void)
{
    run_trials(3, ANY_PAIR, check_outlines_scale_exactly);
}

static float random_factor(void)
{
    return exp2f(random_float(-10, 7));
}

/* Each scaled coordinate and size rounds once more. */
static double tolerance_of(const trial *pair)
{
    return 2 * pair->tolerance;
}

static double gap_to_scaled_point(const figure *shape, cld_vec point, float factor)
{
    return figure_gap_to_point(shape, (double)point.x / factor, (double)point.y / factor);
}

static bool check_scaled_contact(const trial *pair)
{
    const float factor = random_factor();
    const double tolerance = tolerance_of(pair);
    const verdict wanted = figure_verdict(&pair->figure_a, &pair->figure_b, tolerance);
    cld_contact contact;
    if (!can_scale(pair) || wanted == TOO_CLOSE_TO_CALL)
        return false;
    const cld_shape a = cld_scale(pair->a.shape, factor);
    const cld_shape b = cld_scale(pair->b.shape, factor);
    CHECK_EQUAL(overlap_votes(a, b), wanted == OVERLAPPING ? 4 : 0);
    if (!cld_collide(a, b, &contact))
        return true;
    CHECK(!cld_overlap(pushed(a, contact), b));
    CHECK(gap_to_scaled_point(&pair->figure_a, contact.point, factor) <= tolerance);
    CHECK(gap_to_scaled_point(&pair->figure_b, contact.point, factor) <= tolerance);
    if (pair->a.convex && pair->b.convex)
        CHECK_NEAR(contact.depth / factor, -figure_gap(&pair->figure_a, &pair->figure_b),
                   tolerance);
    return true;
}

static void at_any_scale_overlaps_and_contacts_are_those_of_the_scaled_figures(void)
{
    run_trials(8, ANY_PAIR, check_scaled_contact);
}

static bool check_scaled_sweep(const trial *pair)
{
    static figure covered;
    const float factor = random_factor();
    cld_hit hit = {.t = 1};
    if (!can_scale(pair))
        return false;
    const bool found = cld_sweep(cld_scale(pair->a.shape, factor), cld_scaled(pair->delta, factor),
                                 cld_scale(pair->b.shape, factor), &hit);
    if (found && hit.inside)
        return false;
    figure_swept(&covered, &pair->figure_a, pair->delta, 0, hit.t);
    CHECK(figure_gap(&covered, &pair->figure_b) >= -tolerance_of(pair));
    if (found) {
        CHECK(figure_gap(&covered, &pair->figure_b) <= tolerance_of(pair));
        CHECK(gap_to_scaled_point(&pair->figure_b, hit.point, factor) <= tolerance_of(pair));
    }
    return found;
}

static void at_any_scale_a_sweep_ends_where_the_scaled_figures_first_touch(void)
{
    run_trials(10, CONVEX_AND_ANY, check_scaled_sweep);
}

static bool check_scaling_commutes(const trial *pair)
{
    const float factor = random_factor();
    const float angle = random_float(-7, 7);
    const cld_shape shape = pair->a.shape;
    if (shape.kind == CLD_TILES)
        return false;
    const cld_shape first = cld_rotate(cld_mirror(cld_scale(shape, factor)), angle);
    const cld_shape last = cld_scale(cld_rotate(cld_mirror(shape), angle), factor);
    return CHECK(first.kind == shape.kind &&
                 shapes_match(first, last, 2 * tolerance_of(pair) * factor));
}

static void scaling_before_a_mirror_and_a_turn_is_scaling_after_them(void)
{
    run_trials(2, ANY_PAIR, check_scaling_commutes);
}

static bool check_one_keeps_the_bits(const trial *pair)
{
    const cld_shape same = cld_scale(pair->a.shape, 1);
    unsigned char bytes[2][sizeof same];
    memcpy(bytes[0], &same, sizeof same);
    memcpy(bytes[1], &pair->a.shape, sizeof same);
    return CHECK(memcmp(bytes[0], bytes[1], sizeof same) == 0);
}

static void a_scale_of_one_keeps_every_bit_even_of_a_tile_map(void)
{
    run_trials(1, ANY_PAIR, check_one_keeps_the_bits);
}

static void a_scaled_shape_fills_the_pixels_of_one_built_at_that_size(void)
{
    static const cld_vec small[] = {{1, 1}, {9, 2}, {4, 4}, {2, 9}};
    static const cld_vec large[] = {{3, 3}, {27, 6}, {12, 12}, {6, 27}};
    uint64_t words[2][CLD_MASK_WORDS(32, 32)];
    cld_mask masks[2];
    cld_poly polys[2];
    const cld_shape shapes[] = {cld_scale(POLYGON_OF(&polys[0], small), 3),
                                POLYGON_OF(&polys[1], large)};
    for (int i = 0; i < 2; i++) {
        CHECK_OK(cld_mask_init(&masks[i], words[i], 32, 32, NULL, 0, 0, 0));
        CHECK_OK(cld_mask_fill(&masks[i], shapes[i], true));
    }
    CHECK(cld_mask_get(&masks[0], 20, 6) && memcmp(words[0], words[1], sizeof words[0]) == 0);
}

static void a_tile_takes_scaled_shapes_and_flips_them(void)
{
    static const cld_vec wedge[] = {{0, 4}, {2, 1}, {2, 4}};
    static const uint32_t cells[] = {1, 0x80000001u};
    cld_poly poly;
    const cld_shape shapes[] = {cld_scale(POLYGON_OF(&poly, wedge), 4),
                                cld_scale(cld_circle(24, 8, 4), 0.5f)};
    const cld_tile tiles[] = {{0}, {CLD_TILE_SHAPES, .shapes = shapes, .shape_count = 2}};
    const cld_tilemap map = {cells,          2, 1, 16, 16, 0, 0, CLD_CELL_TILED, 0, 0, tiles,
                             .tile_count = 2};
    const cld_shape level = cld_tiles(&map);
    CHECK_RAY(cld_xy(4, 0), cld_xy(4, 16), level, 10.0 / 16, -0.83205f, -0.5547f);
    CHECK_RAY(cld_xy(28, 0), cld_xy(28, 16), level, 10.0 / 16, 0.83205f, -0.5547f);
    CHECK_RAY(cld_xy(12, 0), cld_xy(12, 16), level, 2.0 / 16, 0, -1);
    CHECK_RAY(cld_xy(20, 16), cld_xy(20, 0), level, 10.0 / 16, 0, 1);
}

#define CHECK_SCALE_REFUSED(shape, factor, status, cause)                                          \
    (CHECK(cld_scale((shape), (factor)).kind == CLD_INVALID),                                      \
     CHECK_REFUSED((status), "cld_scale", (cause)))

static void a_bad_factor_an_invalid_shape_and_a_tile_map_are_refused(void)
{
    const float factors[] = {0, -0.0f, -1, NAN, INFINITY, 0x1p25f};
    const cld_shape invalid = {0};
    picture block;
    draw_picture(&block, "#");
    for (int i = 0; i < COUNT(factors); i++)
        CHECK_SCALE_REFUSED(cld_point(0, 0), factors[i], CLD_BAD_ARGUMENT, "scale");
    CHECK_SCALE_REFUSED(invalid, 2, CLD_BAD_SHAPE, "invalid");
    CHECK_SCALE_REFUSED(block.shapes[0], 2, CLD_BAD_SHAPE, "tile maps do not scale");
}

/* Each reaches 16 from the origin in one way or another. */
static void a_shape_scales_up_to_the_limit_of_coordinates_and_no_further(void)
{
    static const cld_vec corners[] = {{0, 0}, {16, 0}, {0, 16}};
    cld_region *region = cld_region_create(&(cld_path){corners, 3, false}, 1, NULL);
    cld_poly poly;
    picture block;
    draw_picture(&block, "#");
    const cld_shape shapes[] = {
        cld_point(0, 16),     cld_box(0, 0, 16, 1),        cld_box(0, 0, 1, 16),
        cld_circle(0, 0, 16), cld_capsule(0, 0, 16, 0, 1), POLYGON_OF(&poly, corners),
        block.shapes[1],      cld_region_shape(region)};
    for (int i = 0; i < COUNT(shapes); i++) {
        const cld_shape largest = cld_scale(shapes[i], 0x1p20f);
        CHECK(cld_overlap(largest, largest));
        CHECK_SCALE_REFUSED(shapes[i], 0x1.1p20f, CLD_BAD_ARGUMENT, "2^24");
        CHECK_SCALE_REFUSED(largest, 2, CLD_BAD_ARGUMENT, "2^24");
    }
    cld_region_destroy(region);
}

static void borrowed_geometry_does_not_shrink_to_nothing(void)
{
    static const cld_vec corners[] = {{0, 0}, {16, 0}, {0, 16}};
    cld_poly poly;
    picture block;
    draw_picture(&block, "#");
    const cld_shape least = cld_scale(POLYGON_OF(&poly, corners), 0x1p-24f);
    CHECK_OVERLAP(least, cld_point(0x1p-22f, 0x1p-22f));
    CHECK_APART(least, cld_point(0x1p-20f, 0x1p-22f));
    CHECK_SCALE_REFUSED(least, 0.5f, CLD_BAD_ARGUMENT, "2^-24");
    CHECK_SCALE_REFUSED(cld_scale(block.shapes[1], 1e-30f), 1e-30f, CLD_BAD_ARGUMENT, "size");
}

void scale_tests(void)
{
    RUN(a_power_of_two_scales_overlaps_contacts_and_distances_exactly);
    RUN(a_power_of_two_scales_sweeps_and_rays_exactly);
    RUN(a_power_of_two_scales_outlines_and_leaves_surface_normals);
    RUN(at_any_scale_overlaps_and_contacts_are_those_of_the_scaled_figures);
    RUN(at_any_scale_a_sweep_ends_where_the_scaled_figures_first_touch);
    RUN(scaling_before_a_mirror_and_a_turn_is_scaling_after_them);
    RUN(a_scale_of_one_keeps_every_bit_even_of_a_tile_map);
    RUN(a_scaled_shape_fills_the_pixels_of_one_built_at_that_size);
    RUN(a_tile_takes_scaled_shapes_and_flips_them);
    RUN(a_bad_factor_an_invalid_shape_and_a_tile_map_are_refused);
    RUN(a_shape_scales_up_to_the_limit_of_coordinates_and_no_further);
    RUN(borrowed_geometry_does_not_shrink_to_nothing);
}
