/* Spans and rects. */
#include "shape_checks.h"

#include <math.h>
#include <string.h>

static cld_rect random_rect(const shape_site *site)
{
    const cld_vec corner = random_place(site);
    const cld_vec size = random_offset(site, site->size);
    return (cld_rect){corner.x, corner.y, fabsf(size.x), fabsf(size.y)};
}

static bool edges_overlap(cld_rect a, cld_rect b)
{
    return fmaxf(a.x, b.x) < fminf(a.x + a.w, b.x + b.w) &&
           fmaxf(a.y, b.y) < fminf(a.y + a.h, b.y + b.h);
}

static void for_random_rects(void (*check)(cld_rect a, cld_rect b))
{
    const int rounds = test_rounds(6000);
    int overlaps = 0;
    for (int round = 0; round < rounds && !test_failed(); round++) {
        random_seed((uint64_t)round);
        const cld_rect a = random_rect(&shape_sites[round % SITE_COUNT]);
        const cld_rect b = random_rect(&shape_sites[round % SITE_COUNT]);
        check(a, b);
        overlaps += edges_overlap(a, b);
    }
    CHECK(overlaps > rounds / 4 && overlaps < rounds * 3 / 4);
}

static void each_status_has_a_text_of_its_own(void)
{
    for (int status = CLD_OK; status <= CLD_NO_MEMORY + 1; status++) {
        const char *text = cld_status_text((cld_status)status);
        CHECK(text[0] != '\0');
        for (int other = CLD_OK; other < status; other++)
            CHECK(strcmp(text, cld_status_text((cld_status)other)) != 0);
    }
}

static void intersecting_spans_clamps_the_second_into_the_first(void)
{
    static const cld_span cases[][2] = {
        {{2, 5}, {2, 5}},     {{-5, 5}, {0, 5}},  {{5, 15}, {5, 10}},   {{-5, 15}, {0, 10}},
        {{10, 15}, {10, 10}}, {{-9, -5}, {0, 0}}, {{12, 15}, {10, 10}}, {{3, 3}, {3, 3}}};
    for (int i = 0; i < COUNT(cases); i++) {
        const cld_span common = cld_span_intersect((cld_span){0, 10}, cases[i][0]);
        CHECK_EQUAL(common.min, cases[i][1].min);
        CHECK_EQUAL(common.max, cases[i][1].max);
    }
}

static void check_overlap(cld_rect a, cld_rect b)
{
    CHECK(cld_rect_overlap(a, b) == edges_overlap(a, b));
    CHECK_EQUAL(overlap_votes(cld_rect_shape(a), cld_rect_shape(b)), edges_overlap(a, b) ? 4 : 0);
}

static void rects_overlap_by_their_float_edges_just_as_boxes_do(void)
{
    for_random_rects(check_overlap);
}

static void check_common_side(float start, float size, float from, float to)
{
    CHECK_EQUAL(start, from);
    CHECK(start + size <= to);
    CHECK_NEAR(start + size, to, 2 * ulp_at(fmaxf(fabsf(from), fabsf(to))));
}

static void check_intersection(cld_rect a, cld_rect b)
{
    const cld_rect common = cld_rect_intersect(a, b);
    CHECK(common.w >= 0 && common.h >= 0);
    CHECK((common.w > 0 && common.h > 0) == edges_overlap(a, b));
    if (!edges_overlap(a, b))
        return;
    check_common_side(common.x, common.w, fmaxf(a.x, b.x), fminf(a.x + a.w, b.x + b.w));
    check_common_side(common.y, common.h, fmaxf(a.y, b.y), fminf(a.y + a.h, b.y + b.h));
}

static void the_intersection_of_rects_is_the_part_that_lies_in_both(void)
{
    for_random_rects(check_intersection);
}

static void check_resolve(cld_rect a, cld_rect b)
{
    const cld_rect moved = cld_rect_resolve(a, b);
    const double across = fmin((double)(a.x + a.w) - b.x, (double)(b.x + b.w) - a.x);
    const double down = fmin((double)(a.y + a.h) - b.y, (double)(b.y + b.h) - a.y);
    if (!edges_overlap(a, b)) {
        CHECK_RECT(moved, a.x, a.y, a.w, a.h);
        return;
    }
    CHECK(!edges_overlap(moved, b));
    CHECK(moved.w == a.w && moved.h == a.h);
    CHECK(moved.x == a.x || moved.y == a.y);
    CHECK_NEAR(hypot((double)moved.x - a.x, (double)moved.y - a.y), fmin(across, down),
               2 * ulp_at(fabsf(b.x) + b.w + a.w + b.h + a.h));
}

static void resolving_moves_a_rect_the_shortest_way_to_a_clear_place(void)
{
    for_random_rects(check_resolve);
}

static void a_nested_rect_is_resolved_all_the_way_out(void)
{
    CHECK_RECT(cld_rect_resolve((cld_rect){4, 4, 2, 2}, (cld_rect){0, 0, 16, 16}), -2, 4, 2, 2);
}

static void ties_in_resolving_go_to_x_and_then_to_the_negative_direction(void)
{
    const cld_rect block = {0, 0, 16, 16};
    CHECK_RECT(cld_rect_resolve(block, block), -16, 0, 16, 16);
    CHECK_RECT(cld_rect_resolve((cld_rect){12, -12, 16, 16}, block), 16, -12, 16, 16);
    CHECK_RECT(cld_rect_resolve((cld_rect){-10, 6, 36, 4}, block), -10, -4, 36, 4);
}

static void a_resolved_rect_ends_flush_though_its_size_rounds(void)
{
    const cld_rect moved =
        cld_rect_resolve((cld_rect){0, -0.5f, 5, 0.7f}, (cld_rect){-9, 0.1f, 30, 9});
    CHECK(moved.y + moved.h <= 0.1f);
    CHECK_NEAR(moved.y + moved.h, 0.1f, ulp_at(0.7));
}

static void vectors_add_subtract_and_scale(void)
{
    CHECK_VEC(cld_plus(cld_xy(1, 2), cld_xy(10, -20)), 11, -18, 0);
    CHECK_VEC(cld_minus(cld_xy(1, 2), cld_xy(10, -20)), -9, 22, 0);
    CHECK_VEC(cld_scaled(cld_xy(1, -2), 2.5f), 2.5, -5, 0);
}

void maths_tests(void)
{
    RUN(each_status_has_a_text_of_its_own);
    RUN(intersecting_spans_clamps_the_second_into_the_first);
    RUN(rects_overlap_by_their_float_edges_just_as_boxes_do);
    RUN(the_intersection_of_rects_is_the_part_that_lies_in_both);
    RUN(resolving_moves_a_rect_the_shortest_way_to_a_clear_place);
    RUN(a_nested_rect_is_resolved_all_the_way_out);
    RUN(ties_in_resolving_go_to_x_and_then_to_the_negative_direction);
    RUN(a_resolved_rect_ends_flush_though_its_size_rounds);
    RUN(vectors_add_subtract_and_scale);
}
