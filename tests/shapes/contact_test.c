/* cld_collide: the normal, the depth and the point. */
#include "shape_checks.h"

#include <math.h>

static bool check_push_parts_them(const trial *pair)
{
    static figure moved;
    cld_contact contact;
    if (!cld_collide(pair->a.shape, pair->b.shape, &contact))
        return false;
    CHECK(is_unit(contact.normal));
    CHECK(contact.depth >= 0 && contact.depth < 4 * pair->site->size);
    figure_moved(&moved, &pair->figure_a, contact.normal, contact.depth);
    const double gap = figure_gap(&moved, &pair->figure_b);
    CHECK_NEAR(pair->a.convex && pair->b.convex ? gap : fmin(gap, 0), 0, pair->tolerance);
    CHECK(!cld_overlap(pushed(pair->a.shape, contact), pair->b.shape));
    return true;
}

static void the_push_leaves_every_pair_of_kinds_clear(void)
{
    run_trials(80, ANY_PAIR, check_push_parts_them);
}

static bool check_point_lies_in_both(const trial *pair)
{
    cld_contact contact;
    if (!cld_collide(pair->a.shape, pair->b.shape, &contact))
        return false;
    CHECK(isfinite(contact.point.x) && isfinite(contact.point.y));
    const double outside_a = figure_gap_to_point(&pair->figure_a, contact.point.x, contact.point.y);
    const double outside_b = figure_gap_to_point(&pair->figure_b, contact.point.x, contact.point.y);
    CHECK_NEAR(fmax(outside_a, 0), 0, pair->tolerance);
    CHECK_NEAR(fmax(outside_b, 0), 0, pair->tolerance);
    return true;
}

static void the_contact_point_lies_in_both_shapes(void)
{
    run_trials(60, ANY_PAIR, check_point_lies_in_both);
}

static bool check_depth_is_shortest(const trial *pair)
{
    cld_contact contact;
    if (!cld_collide(pair->a.shape, pair->b.shape, &contact))
        return false;
    CHECK_NEAR(contact.depth, -figure_gap(&pair->figure_a, &pair->figure_b), pair->tolerance);
    return true;
}

static void between_convex_shapes_the_push_is_the_shortest(void)
{
    run_trials(200, CONVEX_PAIR, check_depth_is_shortest);
}

static bool check_push_is_short(const trial *pair)
{
    const cld_rect a = cld_bounds(pair->a.shape);
    const cld_rect b = cld_bounds(pair->b.shape);
    const double across = fmin((double)a.x + a.w - b.x, (double)b.x + b.w - a.x);
    const double down = fmin((double)a.y + a.h - b.y, (double)b.y + b.h - a.y);
    cld_contact contact;
    if (!cld_collide(pair->a.shape, pair->b.shape, &contact))
        return false;
    CHECK(contact.depth <= fmin(across, down) + pair->tolerance);
    return true;
}

static void no_push_is_longer_than_the_one_that_parts_the_bounds(void)
{
    run_trials(20, ANY_PAIR, check_push_is_short);
}

static void a_nested_box_is_pushed_all_the_way_out(void)
{
    CHECK_PUSH(cld_box(4, 4, 2, 2), cld_box(0, 0, 16, 16), -1, 0, 6);
    CHECK_PUSH(cld_box(7, 12, 2, 2), cld_box(0, 0, 16, 16), 0, 1, 4);
    CHECK_PUSH(cld_box(0, 0, 16, 16), cld_box(7, 12, 2, 2), 0, -1, 4);
}

static void a_circle_on_a_segment_has_a_normal_even_with_its_centre_on_it(void)
{
    const cld_shape segment = cld_capsule(0, 0, 10, 0, 0);
    CHECK_PUSH(cld_circle(-2.4f, -3.2f, 5), segment, -0.6, -0.8, 1);
    CHECK_PUSH(cld_circle(5, 0, 5), segment, 0, -1, 5);
}

static void a_box_and_a_polygon_away_from_the_origin_get_the_shortest_push(void)
{
    static const cld_vec points[] = {{334, 320}, {344, 332}, {364, 332}, {364, 320}};
    cld_poly poly;
    CHECK_PUSH(cld_box(320, 320, 32, 32), POLYGON_OF(&poly, points), 0, 1, 12);
}

static void exact_ties_go_to_x_and_then_to_the_negative_direction(void)
{
    static const cld_vec points[] = {{0, 0}, {16, 0}, {16, 16}, {0, 16}};
    cld_poly poly;
    picture cell;
    draw_picture(&cell, "#");
    const cld_shape squares[] = {cld_box(0, 0, 16, 16), POLYGON_OF(&poly, points), cell.shapes[0],
                                 cell.shapes[1]};
    for (int i = 0; i < COUNT(squares); i++) {
        CHECK_PUSH(cld_point(8, 8), squares[i], -1, 0, 8);
        CHECK_PUSH(cld_circle(8, 8, 2), squares[i], -1, 0, 10);
        CHECK_PUSH(squares[i], cld_circle(8, 8, 2), -1, 0, 10);
        CHECK_PUSH(cld_box(12, -12, 16, 16), squares[i], 1, 0, 4);
        CHECK_PUSH(cld_box(-10, 6, 36, 4), squares[i], 0, -1, 10);
        for (int j = 0; j < COUNT(squares); j++)
            CHECK_PUSH(squares[i], squares[j], -1, 0, 16);
    }
}

static void shapes_with_one_centre_still_get_a_unit_normal(void)
{
    CHECK_PUSH(cld_circle(3, 4, 2), cld_circle(3, 4, 5), -1, 0, 7);
    CHECK_PUSH(cld_point(3, 4), cld_circle(3, 4, 5), -1, 0, 5);
    CHECK_PUSH(cld_point(3, 4), cld_point(3, 4), -1, 0, 0);
    CHECK_PUSH(cld_capsule(0, 0, 0, 9, 1), cld_capsule(0, 0, 0, 9, 2), -1, 0, 3);
    CHECK_PUSH(cld_capsule(0, 0, 9, 0, 1), cld_capsule(0, 0, 9, 0, 2), 0, -1, 3);
    cld_contact contact = {0};
    CHECK(cld_collide(cld_circle(1e-30f, 1e-30f, 1), cld_circle(0, 0, 1), &contact));
    CHECK(is_unit(contact.normal));
}

static void crossed_capsules_are_pushed_off_the_nearest_end(void)
{
    CHECK_PUSH(cld_capsule(8, -5, 8, 5, 1), cld_capsule(0, 0, 10, 0, 2), 1, 0, 5);
    CHECK_PUSH(cld_capsule(5, -1, 5, 9, 0), cld_capsule(0, 0, 10, 0, 0), 0, 1, 1);
}

static void a_contact_is_untouched_when_the_shapes_are_apart(void)
{
    cld_contact contact;
    picture ring;
    draw_picture(&ring, "### #.# ###");
    scribble(&contact, sizeof contact);
    CHECK(!cld_collide(cld_box(0, 0, 1, 1), cld_box(1, 0, 1, 1), &contact));
    CHECK(!cld_collide(cld_circle(0, 0, 1), cld_capsule(2, -1, 2, 1, 1), &contact));
    CHECK(!cld_collide(cld_circle(24, 24, 8), ring.shapes[0], &contact));
    CHECK(!cld_collide(ring.shapes[1], cld_box(16, 16, 16, 16), &contact));
    CHECK(is_scribbled(&contact, sizeof contact));
}

static void a_point_at_the_origin_is_pushed_off_a_slanted_edge_through_it(void)
{
    static const cld_vec points[] = {{1, -1}, {-1, 1}, {1, 2}, {3, 0}};
    static const float places[] = {0, 1e-30f, 1e-20f, 1e-12f};
    cld_poly poly;
    const cld_shape obstacles[] = {POLYGON_OF(&poly, points), cld_circle(3, 4, 5)};
    for (int i = 0; i < COUNT(obstacles); i++)
        for (int j = 0; j < COUNT(places); j++) {
            const cld_shape point = cld_point(places[j], places[j]);
            cld_contact contact = {0};
            CHECK(cld_collide(point, obstacles[i], &contact));
            CHECK_APART(pushed(point, contact), obstacles[i]);
        }
}

void contact_tests(void)
{
    RUN(the_push_leaves_every_pair_of_kinds_clear);
    RUN(the_contact_point_lies_in_both_shapes);
    RUN(between_convex_shapes_the_push_is_the_shortest);
    RUN(no_push_is_longer_than_the_one_that_parts_the_bounds);
    RUN(a_nested_box_is_pushed_all_the_way_out);
    RUN(a_circle_on_a_segment_has_a_normal_even_with_its_centre_on_it);
    RUN(a_box_and_a_polygon_away_from_the_origin_get_the_shortest_push);
    RUN(exact_ties_go_to_x_and_then_to_the_negative_direction);
    RUN(shapes_with_one_centre_still_get_a_unit_normal);
    RUN(crossed_capsules_are_pushed_off_the_nearest_end);
    RUN(a_contact_is_untouched_when_the_shapes_are_apart);
    RUN(a_point_at_the_origin_is_pushed_off_a_slanted_edge_through_it);
}
