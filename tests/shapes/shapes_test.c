/* Making shapes, transforming them, and their bounds. */
#include "shape_checks.h"

#include <math.h>

#define QUARTER_TURN 1.57079633f

/* Where a point shape is. */
static cld_vec place_of(cld_shape point)
{
    const cld_rect bounds = cld_bounds(point);
    return cld_xy(bounds.x, bounds.y);
}

static void a_shape_is_a_small_value_that_knows_its_kind(void)
{
    shape_sample sample;
    CHECK(sizeof(cld_shape) <= 48);
    for (int kind = CLD_POINT; kind <= CLD_TILES; kind++) {
        const cld_shape shape = random_shape(&sample, (cld_kind)kind, &shape_sites[SITE_LATTICE]);
        CHECK_EQUAL(shape.kind, kind);
        CHECK_EQUAL(cld_translate(shape, cld_xy(1, 2)).kind, kind);
    }
}

static void bounds_are_exact_where_nothing_rounds(void)
{
    static const cld_vec points[] = {{1, 2}, {9, -3}, {4, 2}, {5, 7}};
    cld_poly poly;
    picture grid;
    draw_picture(&grid, "... .#.");
    CHECK_RECT(cld_bounds(cld_point(0.1f, -2)), 0.1f, -2, 0, 0);
    CHECK_RECT(cld_bounds(cld_box(1, 2, 3, 4)), 1, 2, 3, 4);
    CHECK_RECT(cld_bounds(cld_circle(1, 2, 3)), -2, -1, 6, 6);
    CHECK_RECT(cld_bounds(cld_capsule(5, 0, 1, 2, 1)), 0, -1, 6, 4);
    CHECK_RECT(cld_bounds(POLYGON_OF(&poly, points)), 1, -3, 8, 10);
    CHECK_RECT(cld_bounds(grid.shapes[0]), 0, 0, 48, 32);
    CHECK_RECT(cld_bounds(grid.shapes[1]), 0, 0, 48, 32);
    CHECK_RECT(cld_bounds(cld_mirror(grid.shapes[1])), -48, 0, 48, 32);
}

static bool check_bounds(const trial *pair)
{
    const cld_rect bounds = cld_bounds(pair->a.shape);
    /* Only the library knows how a posed shape's corners were rounded. */
    const bool exact =
        pair->a.kind != CLD_BOX && pair->a.kind != CLD_POLYGON && !pair->a.from_editor;
    const double least = exact ? 0 : -pair->margin;
    exact_point low;
    exact_point high;
    figure_bounds(&pair->figure_a, &low, &high);
    const double spare[] = {low.x - bounds.x, low.y - bounds.y, bounds.x + bounds.w - high.x,
                            bounds.y + bounds.h - high.y};
    for (int side = 0; side < COUNT(spare); side++) {
        CHECK(spare[side] >= least);
        CHECK(spare[side] <= pair->tolerance || pair->a.kind >= CLD_PIXELS);
    }
    return true;
}

static void bounds_hold_the_whole_shape_and_little_more(void)
{
    run_trials(10, ANY_PAIR, check_bounds);
}

static bool check_nothing_lies_outside_bounds(const trial *pair)
{
    const cld_rect bounds = cld_bounds(pair->a.shape);
    const float right = bounds.x + bounds.w;
    const float bottom = bounds.y + bounds.h;
    if (pair->a.kind == CLD_POINT)
        return false;
    CHECK_APART(pair->a.shape, cld_box(right, bounds.y - 8, 8, 64));
    CHECK_APART(pair->a.shape, cld_box(bounds.x - 8, bottom, 64, 8));
    CHECK_APART(pair->a.shape, cld_capsule(bounds.x, bounds.y - 8, bounds.x, bottom + 8, 0));
    CHECK_APART(pair->a.shape, cld_capsule(bounds.x - 8, bounds.y, right + 8, bounds.y, 0));
    return true;
}

static void a_shape_overlaps_nothing_that_only_touches_its_bounds(void)
{
    run_trials(10, ANY_PAIR, check_nothing_lies_outside_bounds);
}

static bool check_translation(const trial *pair)
{
    static figure moved;
    const cld_vec by = random_offset(pair->site, pair->site->spread);
    figure_moved(&moved, &pair->figure_a, by, 1);
    const verdict wanted = figure_verdict(&moved, &pair->figure_b, pair->margin);
    if (wanted != TOO_CLOSE_TO_CALL)
        CHECK(cld_overlap(cld_translate(pair->a.shape, by), pair->b.shape) ==
              (wanted == OVERLAPPING));
    return wanted == OVERLAPPING;
}

static void translating_moves_every_kind(void)
{
    run_trials(15, ANY_PAIR, check_translation);
}

static bool check_mirroring(const trial *pair)
{
    const double gap = figure_gap(&pair->figure_a, &pair->figure_b);
    if (pair->a.kind == CLD_TILES || pair->b.kind == CLD_TILES || fabs(gap) <= pair->margin)
        return false;
    CHECK(cld_overlap(cld_mirror(pair->a.shape), cld_mirror(pair->b.shape)) == (gap < 0));
    CHECK(cld_overlap(cld_mirror(cld_mirror(pair->a.shape)), pair->b.shape) == (gap < 0));
    return gap < 0;
}

static void mirroring_both_shapes_or_one_twice_keeps_their_overlap(void)
{
    run_trials(15, ANY_PAIR, check_mirroring);
}

static bool check_rotation(const trial *pair)
{
    const float angle = random_float(-7, 7);
    const float distance = cld_distance(cld_rotate(pair->a.shape, angle),
                                        cld_rotate(pair->b.shape, angle), NULL, NULL);
    /* A turn can bring the two coordinates of a place together in one, with twice the ulp. */
    CHECK_NEAR(distance, fmax(figure_gap(&pair->figure_a, &pair->figure_b), 0),
               2 * pair->tolerance);
    return distance > 0;
}

static void rotating_both_shapes_keeps_their_distance(void)
{
    run_trials(30, CONVEX_PAIR, check_rotation);
}

static void mirroring_negates_x(void)
{
    CHECK_VEC(place_of(cld_mirror(cld_point(3, 4))), -3, 4, 0);
    CHECK_RECT(cld_bounds(cld_mirror(cld_box(1, 2, 3, 4))), -4, 2, 3, 4);
    CHECK_RECT(cld_bounds(cld_mirror(cld_circle(5, 2, 1))), -6, 1, 2, 2);
    CHECK_OVERLAP(cld_mirror(cld_capsule(0, 0, 8, 8, 1)), cld_point(-7, 7));
}

static void rotation_is_about_the_origin_from_x_toward_y(void)
{
    const cld_shape plank = cld_rotate(cld_box(10, 0, 20, 2), QUARTER_TURN / 2);
    CHECK_VEC(place_of(cld_rotate(cld_point(10, 0), QUARTER_TURN)), 0, 10, ROUNDING);
    CHECK_EQUAL(plank.kind, CLD_BOX);
    CHECK_OVERLAP(plank, cld_point(14, 15));
    CHECK_APART(plank, cld_point(15, 14));
    CHECK_PUSH(cld_circle(14, 14, 1), plank, sqrt(0.5), -sqrt(0.5), 1);
}

static void a_rotation_by_zero_changes_nothing(void)
{
    const cld_shape box = cld_box(0.1f, 0.2f, 0.3f, 0.7f);
    const cld_rect bounds = cld_bounds(box);
    CHECK_RECT(cld_bounds(cld_rotate(box, 0)), bounds.x, bounds.y, bounds.w, bounds.h);
    CHECK_APART(cld_rotate(box, 0), cld_point(0.1f + 0.3f, 0.5f));
}

static void sine_and_cosine_are_as_good_as_a_float_at_any_angle(void)
{
    static const float ranges[] = {0.001f, 7, 1000, 16777216};
    for (int round = 0; round < test_rounds(20000) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        const float angle = random_float(-1, 1) * ranges[round % COUNT(ranges)];
        CHECK_VEC(place_of(cld_rotate(cld_point(1, 0), angle)), cos((double)angle),
                  sin((double)angle), ulp_at(0.5));
    }
}

static void the_tip_of_a_long_arm_is_where_it_should_be(void)
{
    static const cld_vec arm[] = {{0, -1}, {10000, 0}, {0, 1}};
    cld_poly poly;
    const cld_shape shape = POLYGON_OF(&poly, arm);
    for (int step = -40; step <= 40; step++) {
        const float angle = (float)step * QUARTER_TURN / 8;
        const double x = cos((double)angle);
        const double y = sin((double)angle);
        cld_vec tip = {0, 0};
        cld_distance(cld_rotate(shape, angle), cld_point((float)(10010 * x), (float)(10010 * y)),
                     &tip, NULL);
        CHECK_VEC(tip, 10000 * x, 10000 * y, 2 * ulp_at(10000));
    }
}

static void a_thousand_small_turns_do_not_change_a_shapes_size(void)
{
    cld_shape box = cld_box(-100, -100, 200, 200);
    for (int step = 0; step < 1000; step++)
        box = cld_rotate(box, QUARTER_TURN / 250);
    CHECK_NEAR(cld_distance(box, cld_point(150, 0), NULL, NULL), 50, 0.01);
}

static void transforms_apply_in_the_order_of_the_calls(void)
{
    static const cld_vec flag[] = {{0, 0}, {8, 0}, {0, 2}};
    cld_poly poly;
    const cld_shape shapes[] = {POLYGON_OF(&poly, flag), cld_box(0, 0, 8, 1),
                                cld_capsule(1, 0.5f, 7, 0.5f, 0.5f)};
    for (int round = 0; round < test_rounds(300); round++) {
        cld_shape shape = shapes[round % COUNT(shapes)];
        cld_shape mark = cld_point(5, 0.5f);
        cld_shape beside = cld_point(5, -0.5f);
        random_seed((uint64_t)round);
        for (int step = 0; step < 4; step++) {
            const cld_vec by = random_offset(&shape_sites[SITE_NEAR], 20);
            const float angle = random_chance(0.7) ? random_float(-7, 7) : 0;
            const bool mirrored = random_chance(0.5);
            cld_shape *const all[] = {&shape, &mark, &beside};
            for (int i = 0; i < COUNT(all); i++)
                *all[i] =
                    cld_translate(cld_rotate(mirrored ? cld_mirror(*all[i]) : *all[i], angle), by);
        }
        CHECK_OVERLAP(mark, shape);
        CHECK_NEAR(cld_distance(beside, shape, NULL, NULL), 0.5, ROUNDING);
    }
}

static void quarter_turns_are_exact(void)
{
    static const cld_rect turned[] = {{1, 2, 3, 4}, {-6, 1, 4, 3}, {-4, -6, 3, 4}, {2, -4, 4, 3}};
    for (int quarters = -4; quarters <= 4; quarters++) {
        const cld_rect wanted = turned[(quarters + 4) % 4];
        const cld_shape box = cld_rotate(cld_box(1, 2, 3, 4), (float)(quarters * acos(0)));
        CHECK_RECT(cld_bounds(box), wanted.x, wanted.y, wanted.w, wanted.h);
        CHECK_OVERLAP(box, cld_point(wanted.x, wanted.y));
        CHECK_APART(box, cld_point(wanted.x + wanted.w, wanted.y));
    }
}

void shapes_tests(void)
{
    RUN(a_shape_is_a_small_value_that_knows_its_kind);
    RUN(bounds_are_exact_where_nothing_rounds);
    RUN(bounds_hold_the_whole_shape_and_little_more);
    RUN(a_shape_overlaps_nothing_that_only_touches_its_bounds);
    RUN(translating_moves_every_kind);
    RUN(mirroring_both_shapes_or_one_twice_keeps_their_overlap);
    RUN(rotating_both_shapes_keeps_their_distance);
    RUN(mirroring_negates_x);
    RUN(rotation_is_about_the_origin_from_x_toward_y);
    RUN(a_rotation_by_zero_changes_nothing);
    RUN(sine_and_cosine_are_as_good_as_a_float_at_any_angle);
    RUN(the_tip_of_a_long_arm_is_where_it_should_be);
    RUN(a_thousand_small_turns_do_not_change_a_shapes_size);
    RUN(transforms_apply_in_the_order_of_the_calls);
    RUN(quarter_turns_are_exact);
}
