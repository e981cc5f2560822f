/* cld_overlap: the one predicate, and its rules for touching, points and segments. */
#include "shape_checks.h"

#include <math.h>

static const cld_vec square_points[] = {{0, 0}, {16, 0}, {16, 16}, {0, 16}};

static bool check_overlap_against_oracle(const trial *pair)
{
    const verdict wanted = figure_verdict(&pair->figure_a, &pair->figure_b, pair->margin);
    const int votes = overlap_votes(pair->a.shape, pair->b.shape);
    if (wanted == TOO_CLOSE_TO_CALL)
        CHECK(votes == 0 || votes == 4);
    else
        CHECK_EQUAL(votes, wanted == OVERLAPPING ? 4 : 0);
    return wanted == OVERLAPPING;
}

static void every_pair_of_kinds_overlaps_as_the_oracle_says_in_either_order(void)
{
    run_trials(100, ANY_PAIR, check_overlap_against_oracle);
}

/* Halving the way from an overlap to a clear place ends where rounding alone decides. */
static bool check_one_answer_on_the_brink(const trial *pair)
{
    const cld_vec away = random_offset(&shape_sites[SITE_NEAR], 100);
    float inside = 0;
    float outside = 1;
    if (!cld_overlap(pair->a.shape, pair->b.shape))
        return false;
    for (int step = 0; step < 28; step++) {
        const float middle = (inside + outside) / 2;
        const cld_shape moved = cld_translate(pair->a.shape, cld_scaled(away, middle));
        const bool overlaps = cld_overlap(moved, pair->b.shape);
        CHECK(cld_overlap(pair->b.shape, moved) == overlaps);
        if (step >= 24)
            CHECK_EQUAL(overlap_votes(moved, pair->b.shape), overlaps ? 4 : 0);
        *(overlaps ? &inside : &outside) = middle;
    }
    return true;
}

static void overlap_and_collide_agree_in_either_order_on_the_brink_of_touching(void)
{
    run_trials(15, ANY_PAIR, check_one_answer_on_the_brink);
}

/* A whole number of units, or a float so near zero that adding a unit to it in doubles loses it. */
static float whole_or_tiny(float unit)
{
    if (random_chance(0.5))
        return unit * (float)random_int(-4, 4);
    return ldexpf((float)random_int(-1, 1), random_int(-126, -50));
}

static cld_shape shape_by_the_origin(cld_poly *poly, float unit)
{
    cld_vec points[3];
    for (int i = 0; i < COUNT(points); i++) {
        points[i].x = whole_or_tiny(unit);
        points[i].y = whole_or_tiny(unit);
    }
    const cld_vec at = points[0];
    const float size = unit * (float)random_int(0, 3);
    switch (random_int(CLD_POINT, CLD_POLYGON)) {
    case CLD_BOX:
        return cld_rotate(cld_box(at.x, at.y, size, unit), (float)random_int(0, 7) * 0.785398163f);
    case CLD_CIRCLE:
        return cld_circle(at.x, at.y, size);
    case CLD_CAPSULE:
        return cld_capsule(at.x, at.y, points[1].x, points[1].y, size);
    case CLD_POLYGON:
        points[1] = cld_xy(13 * unit, points[1].y);
        points[2] = cld_xy(points[2].x, 13 * unit);
        cld_poly_init(poly, points, COUNT(points));
        return cld_polygon(poly);
    default:
        return cld_point(at.x, at.y);
    }
}

static void overlap_and_collide_agree_where_a_gap_near_zero_is_lost_in_doubles(void)
{
    CHECK_APART(cld_point(-1e-37f, 0), cld_capsule(25.5f, 0, 20, 0, 20));
    CHECK_APART(cld_point(0, -1e-37f), cld_circle(0, 2, 2));
    CHECK_OVERLAP(cld_point(0, 1e-37f), cld_circle(0, 2, 2));
    for (int round = 0; round < test_rounds(100000); round++) {
        cld_poly polys[2];
        const float unit = round % 2 ? 1 : 7.3f;
        const cld_shape a = shape_by_the_origin(&polys[0], unit);
        const cld_shape b = shape_by_the_origin(&polys[1], unit);
        if (!CHECK_EQUAL(overlap_votes(a, b) % 4, 0))
            return;
    }
}

static void touching_boxes_and_circles_do_not_overlap(void)
{
    CHECK_APART(cld_box(0, 0, 16, 16), cld_box(16, 0, 16, 16));
    CHECK_APART(cld_box(0, 0, 16, 16), cld_box(16, 16, 16, 16));
    CHECK_APART(cld_circle(0, 0, 8), cld_circle(16, 0, 8));
    CHECK_APART(cld_circle(0, 0, 2), cld_circle(3, 4, 3));
    CHECK_APART(cld_circle(-3, -4, 5), cld_box(0, 0, 16, 16));
    CHECK_APART(cld_point(16, 8), cld_box(0, 0, 16, 16));
    CHECK_OVERLAP(cld_point(16, 8), cld_box(16, 0, 16, 16));
}

/* One shape of each kind that has an area, each reaching from x = 0 to 16 at y = 8. */
enum { SOLID_KINDS = 6 };
static const cld_shape *solid_shapes(void)
{
    static cld_shape shapes[SOLID_KINDS];
    static cld_poly poly;
    static picture cell;
    draw_picture(&cell, "#");
    shapes[0] = cld_box(0, 0, 16, 16);
    shapes[1] = cld_circle(8, 8, 8);
    shapes[2] = cld_capsule(4, 8, 12, 8, 4);
    shapes[3] = POLYGON_OF(&poly, square_points);
    shapes[4] = cell.shapes[0];
    shapes[5] = cell.shapes[1];
    return shapes;
}

static void every_pair_of_kinds_is_apart_when_touching_and_overlaps_just_past_that(void)
{
    const cld_shape *shapes = solid_shapes();
    for (int i = 0; i < SOLID_KINDS; i++)
        for (int j = 0; j < SOLID_KINDS; j++) {
            CHECK_APART(shapes[i], cld_translate(shapes[j], cld_xy(16, 0)));
            CHECK_OVERLAP(shapes[i], cld_translate(shapes[j], cld_xy(16 - 0x1p-19f, 0)));
        }
}

static void a_shape_wholly_inside_another_overlaps_it(void)
{
    static const cld_vec speck_points[] = {{7, 7}, {9, 7}, {8, 9}};
    const cld_shape *shapes = solid_shapes();
    cld_poly poly;
    picture cell;
    draw_picture(&cell, "#");
    cell.map.tile_width = cell.map.tile_height = 1;
    cell.map.x = cell.map.y = 8;
    const cld_shape specks[] = {cld_point(8, 8),
                                cld_box(7, 7, 2, 2),
                                cld_circle(8, 8, 1),
                                cld_capsule(7, 7, 9, 9, 0),
                                cld_capsule(7, 7, 9, 9, 1),
                                POLYGON_OF(&poly, speck_points),
                                cld_pixels(&cell.mask, 8, 8, 1),
                                cld_tiles(&cell.map)};
    for (int i = 0; i < SOLID_KINDS; i++)
        for (int j = 0; j < COUNT(specks); j++)
            CHECK_OVERLAP(shapes[i], specks[j]);
}

static void a_box_ends_at_the_float_sum_of_its_corner_and_size(void)
{
    for (int round = 0; round < test_rounds(500); round++) {
        random_seed((uint64_t)round);
        const float start = random_float(-1, 1) * (round % 2 ? 50000.0f : 10.0f);
        const float size = random_float(0.1f, 30);
        const float edge = start + size;
        const float before = nextafterf(edge, -INFINITY);
        CHECK_APART(cld_box(start, 0, size, 1), cld_box(edge, 0, 1, 1));
        CHECK_OVERLAP(cld_box(start, 0, size, 1), cld_box(before, 0, 1, 1));
        CHECK_APART(cld_box(0, start, 1, size), cld_point(0, edge));
        CHECK_OVERLAP(cld_box(0, start, 1, size), cld_point(0, before));
    }
}

static void a_point_is_in_a_square_on_its_left_and_top_edges_only(void)
{
    const cld_shape *shapes = solid_shapes();
    const cld_shape squares[] = {shapes[0], shapes[3], shapes[4], shapes[5]};
    for (int i = 0; i < COUNT(squares); i++)
        for (int y = 0; y <= 16; y += 8)
            for (int x = 0; x <= 16; x += 8)
                CHECK_EQUAL(overlap_votes(cld_point((float)x, (float)y), squares[i]),
                            x < 16 && y < 16 ? 4 : 0);
}

static void a_point_on_a_round_outline_is_in_it_at_the_upper_left(void)
{
    CHECK_OVERLAP(cld_point(-3, -4), cld_circle(0, 0, 5));
    CHECK_OVERLAP(cld_point(-5, 0), cld_circle(0, 0, 5));
    CHECK_APART(cld_point(3, 4), cld_circle(0, 0, 5));
    CHECK_APART(cld_point(5, 0), cld_circle(0, 0, 5));
    CHECK_OVERLAP(cld_point(5, -2), cld_capsule(0, 0, 10, 0, 2));
    CHECK_APART(cld_point(5, 2), cld_capsule(0, 0, 10, 0, 2));
}

static void a_point_is_in_exactly_one_of_the_triangles_that_meet_at_it(void)
{
    static const cld_vec rim[] = {{4, 0},  {4, 4},   {0, 4},  {-4, 4},
                                  {-4, 0}, {-4, -4}, {0, -4}, {4, -4}};
    for (int y = -2; y <= 2; y++)
        for (int x = -2; x <= 2; x++) {
            int holders = 0;
            for (int i = 0; i < COUNT(rim); i++) {
                const cld_vec corners[] = {{0, 0}, rim[i], rim[(i + 1) % COUNT(rim)]};
                cld_poly poly;
                holders += cld_overlap(cld_point((float)x, (float)y), POLYGON_OF(&poly, corners));
            }
            CHECK_EQUAL(holders, 1);
        }
}

static void two_points_overlap_when_equal(void)
{
    CHECK_OVERLAP(cld_point(0.1f, -7), cld_point(0.1f, -7));
    CHECK_OVERLAP(cld_point(0.0f, 0.0f), cld_point(-0.0f, -0.0f));
    CHECK_APART(cld_point(0.1f, -7), cld_point(nextafterf(0.1f, 1), -7));
    CHECK_APART(cld_point(0.1f, -7), cld_point(0.1f, nextafterf(-7, 0)));
}

static void a_box_or_circle_of_size_zero_meets_nothing(void)
{
    const cld_shape *shapes = solid_shapes();
    const cld_shape empties[] = {cld_box(8, 8, 0, 0), cld_box(8, 4, 0, 8), cld_box(4, 8, 8, 0),
                                 cld_circle(8, 8, 0), cld_rotate(cld_box(8, 4, 0, 8), 0.1f)};
    for (int i = 0; i < COUNT(empties); i++) {
        CHECK(empties[i].kind != CLD_INVALID);
        CHECK_APART(empties[i], empties[i]);
        CHECK_APART(empties[i], cld_point(8, 8));
        CHECK_APART(empties[i], cld_capsule(0, 0, 16, 16, 0));
        CHECK(!cld_ray(cld_xy(0, 0), cld_xy(16, 16), empties[i], NULL));
        for (int j = 0; j < SOLID_KINDS; j++) {
            CHECK_APART(empties[i], shapes[j]);
            CHECK(!cld_sweep(empties[i], cld_xy(1, 1), shapes[j], NULL));
            CHECK(!cld_sweep(shapes[j % 4], cld_xy(1, 1), empties[i], NULL));
        }
    }
}

static void a_segment_overlaps_what_it_passes_through_and_not_what_it_grazes(void)
{
    const cld_shape *shapes = solid_shapes();
    for (int i = 0; i < SOLID_KINDS; i++) {
        CHECK_OVERLAP(cld_capsule(-5, 8, 20, 8, 0), shapes[i]);
        CHECK_APART(cld_capsule(-5, 8, 0, 8, 0), shapes[i]);
        CHECK_APART(cld_capsule(0, -5, 0, 20, 0), shapes[i]);
        CHECK_APART(cld_capsule(16, -5, 16, 20, 0), shapes[i]);
        CHECK_APART(cld_capsule(-4, 4, 4, -4, 0), shapes[i]);
    }
}

static void segments_overlap_only_where_they_cross(void)
{
    const cld_shape level = cld_capsule(0, 0, 10, 0, 0);
    CHECK_OVERLAP(level, cld_capsule(5, -1, 6, 1, 0));
    CHECK_APART(level, cld_capsule(5, 0, 5, 5, 0));
    CHECK_APART(level, cld_capsule(10, 0, 15, 5, 0));
    CHECK_APART(level, cld_capsule(5, 0, 15, 0, 0));
    CHECK_APART(level, level);
    CHECK_APART(level, cld_point(5, 0));
}

static void no_skin_or_slop_shows_at_any_scale(void)
{
    static const cld_vec wedge[] = {{0, 0}, {3, 4}, {-2, 4}};
    for (int exponent = -40; exponent <= 20; exponent += 4) {
        const float unit = ldexpf(1, exponent);
        const float nearly = 5 * unit * (1 - 0x1p-20f);
        cld_vec points[COUNT(wedge)];
        cld_poly poly;
        for (int i = 0; i < COUNT(wedge); i++)
            points[i] = cld_xy(wedge[i].x * unit, wedge[i].y * unit);
        const cld_shape polygon = POLYGON_OF(&poly, points);
        CHECK_APART(polygon, cld_circle(4 * unit, -3 * unit, 5 * unit));
        CHECK_OVERLAP(polygon, cld_circle(4 * unit, -3 * unit, 25 * unit * unit / nearly));
        CHECK_APART(cld_box(0, 0, 5 * unit, unit), cld_box(5 * unit, 0, unit, unit));
        CHECK_OVERLAP(cld_box(0, 0, 5 * unit, unit), cld_box(nearly, 0, unit, unit));
    }
}

static void a_capsule_of_no_length_is_a_circle_or_a_point(void)
{
    CHECK_PUSH(cld_capsule(3, 4, 3, 4, 2), cld_circle(0, 0, 4), 0.6, 0.8, 1);
    CHECK_OVERLAP(cld_capsule(3, 4, 3, 4, 0), cld_point(3, 4));
    CHECK_OVERLAP(cld_capsule(0, 0, 0, 0, 0), cld_box(0, 0, 1, 1));
    CHECK_APART(cld_capsule(1, 0, 1, 0, 0), cld_box(0, 0, 1, 1));
}

void overlap_tests(void)
{
    RUN(every_pair_of_kinds_overlaps_as_the_oracle_says_in_either_order);
    RUN(overlap_and_collide_agree_in_either_order_on_the_brink_of_touching);
    RUN(overlap_and_collide_agree_where_a_gap_near_zero_is_lost_in_doubles);
    RUN(touching_boxes_and_circles_do_not_overlap);
    RUN(every_pair_of_kinds_is_apart_when_touching_and_overlaps_just_past_that);
    RUN(a_shape_wholly_inside_another_overlaps_it);
    RUN(a_box_ends_at_the_float_sum_of_its_corner_and_size);
    RUN(a_point_is_in_a_square_on_its_left_and_top_edges_only);
    RUN(a_point_on_a_round_outline_is_in_it_at_the_upper_left);
    RUN(a_point_is_in_exactly_one_of_the_triangles_that_meet_at_it);
    RUN(two_points_overlap_when_equal);
    RUN(a_box_or_circle_of_size_zero_meets_nothing);
    RUN(a_segment_overlaps_what_it_passes_through_and_not_what_it_grazes);
    RUN(segments_overlap_only_where_they_cross);
    RUN(no_skin_or_slop_shows_at_any_scale);
    RUN(a_capsule_of_no_length_is_a_circle_or_a_point);
}
