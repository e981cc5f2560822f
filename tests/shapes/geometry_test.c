/* The geometry that shapes borrow: polygons and masks. Tile maps are in tile_view_test.c. */
#include "shape_checks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct outline {
    exact_point points[CLD_MAX_POINTS];
    int count;
} outline;

static void scatter(outline *result, int count, const shape_site *site)
{
    result->count = count;
    for (int i = 0; i < count; i++) {
        const cld_vec place = random_place(site);
        result->points[i] = (exact_point){place.x, place.y};
    }
}

static double distance_between(exact_point a, exact_point b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static void reverse(exact_point *first, exact_point *last)
{
    for (; first < last; first++, last--) {
        const exact_point kept = *first;
        *first = *last;
        *last = kept;
    }
}

/* Two edges that cross are longer than the two that join their ends the other way. */
static bool shorten(outline *tour)
{
    exact_point *points = tour->points;
    bool shortened = false;
    for (int i = 0; i < tour->count; i++)
        for (int j = i + 2; j < tour->count; j++) {
            const exact_point after = points[(j + 1) % tour->count];
            if (distance_between(points[i], points[j]) + distance_between(points[i + 1], after) +
                    EXACTLY >=
                distance_between(points[i], points[i + 1]) + distance_between(points[j], after))
                continue;
            reverse(&points[i + 1], &points[j]);
            shortened = true;
        }
    return shortened;
}

static cld_status init_from(cld_poly *poly, const outline *source)
{
    cld_vec points[CLD_MAX_POINTS];
    for (int i = 0; i < source->count; i++)
        points[i] = cld_xy((float)source->points[i].x, (float)source->points[i].y);
    return cld_poly_init(poly, points, source->count);
}

static int check_polygon_covers(const cld_poly *poly, const outline *source, const shape_site *site)
{
    static figure area;
    int inside = 0;
    figure_of_outline(&area, source->points, source->count);
    for (int probe = 0; probe < 40; probe++) {
        const cld_vec place = random_place(site);
        const bool held = figure_holds_lattice_point(&area, (exact_point){place.x, place.y});
        if (site->lattice || fabs(figure_gap_to_point(&area, place.x, place.y)) > ROUNDING)
            CHECK(cld_overlap(cld_point(place.x, place.y), cld_polygon(poly)) == held);
        inside += held;
    }
    return inside;
}

static void any_simple_outline_makes_a_polygon_that_covers_just_its_inside(void)
{
    const int rounds = test_rounds(300);
    int inside = 0;
    for (int round = 0; round < rounds && !test_failed(); round++) {
        shape_site site = shape_sites[round % SITE_COUNT];
        outline source;
        cld_poly poly;
        random_seed((uint64_t)round);
        site.spread = 12;
        scatter(&source, random_int(3, CLD_MAX_POINTS), &site);
        while (shorten(&source))
            continue;
        if (!outline_is_simple(source.points, source.count))
            continue;
        if (CHECK(init_from(&poly, &source) == CLD_OK) && CHECK_EQUAL(poly.count, source.count))
            inside += check_polygon_covers(&poly, &source, &site);
    }
    CHECK(inside > 5 * rounds);
}

static bool every_corner_turns(const outline *source)
{
    for (int i = 0; i < source->count; i++)
        if (turn_of(source->points[i], source->points[(i + 1) % source->count],
                    source->points[(i + 2) % source->count]) == 0)
            return false;
    return true;
}

static void an_outline_is_taken_just_when_it_neither_crosses_nor_touches_itself(void)
{
    const int rounds = test_rounds(6000);
    int taken = 0;
    int refused = 0;
    for (int round = 0; round < rounds && !test_failed(); round++) {
        outline source;
        cld_poly poly;
        random_seed((uint64_t)round);
        scatter(&source, random_int(4, 7), &shape_sites[round % SITE_COUNT]);
        if (!every_corner_turns(&source))
            continue;
        const bool simple = outline_is_simple(source.points, source.count);
        CHECK((init_from(&poly, &source) == CLD_OK) == simple);
        if (!simple)
            CHECK_REFUSED(CLD_BAD_SHAPE, "cld_poly_init", "crosses itself");
        *(simple ? &taken : &refused) += 1;
    }
    CHECK(taken > rounds / 10 && refused > rounds / 10);
}

static void repeated_and_collinear_points_are_dropped(void)
{
    static const cld_vec points[] = {{4, 0}, {8, 0}, {8, 0}, {8, 3}, {8, 5},
                                     {8, 8}, {0, 8}, {0, 0}, {2, 0}, {4, 0}};
    cld_poly poly;
    CHECK_RECT(cld_bounds(POLYGON_OF(&poly, points)), 0, 0, 8, 8);
    CHECK_EQUAL(poly.count, 4);
    CHECK_EQUAL(cld_distance(cld_polygon(&poly), cld_point(4, -3), NULL, NULL), 3);
}

static void a_polygon_keeps_its_own_copy_of_the_points(void)
{
    cld_vec points[] = {{0, 0}, {8, 0}, {8, 8}, {4, 2}, {0, 8}};
    cld_poly poly;
    cld_poly copy;
    CHECK(cld_poly_init(&poly, points, COUNT(points)) == CLD_OK);
    copy = poly;
    scribble(points, sizeof points);
    scribble(&poly, sizeof poly);
    CHECK_OVERLAP(cld_point(7, 5), cld_polygon(&copy));
    CHECK_APART(cld_point(4, 5), cld_polygon(&copy));
}

static void a_convex_outline_of_the_most_points_is_one_convex_shape(void)
{
    cld_vec points[CLD_MAX_POINTS];
    cld_poly poly;
    for (int i = 0; i < CLD_MAX_POINTS; i++)
        points[i] = cld_xy((float)(i - 16), (float)((i - 16) * (i - 16)));
    const cld_shape bowl = POLYGON_OF(&poly, points);
    CHECK_EQUAL(poly.count, CLD_MAX_POINTS);
    CHECK_EQUAL(cld_distance(bowl, cld_point(0, -3), NULL, NULL), 3);
    CHECK_SWEEP(bowl, cld_xy(0, -8), cld_box(-50, -9, 100, 5), 0.5, 0, 1);
}

/* The arrays have their exact sizes, so that a sanitizer sees any access past them. */
static void check_mask_of_random_image(int width, int height)
{
    const int pixel_stride = random_int(0, 4);
    const int step = pixel_stride ? pixel_stride : 1;
    const int row_stride = random_chance(0.5) ? 0 : width * step + random_int(0, 5);
    const int row_step = row_stride ? row_stride : width * step;
    const int threshold = random_chance(0.3) ? 0 : random_int(1, 255);
    const int size = (height - 1) * row_step + (width - 1) * step + 1;
    uint8_t *alpha = calloc((size_t)size, 1);
    uint64_t *words = malloc(CLD_MASK_WORDS(width, height) * sizeof *words);
    cld_mask mask;
    scribble(words, CLD_MASK_WORDS(width, height) * sizeof *words);
    for (int i = 0; i < size; i++)
        alpha[i] = (uint8_t)random_int(0, 255);
    CHECK(cld_mask_init(&mask, words, width, height, alpha, pixel_stride, row_stride, threshold) ==
          CLD_OK);
    CHECK(mask.words == words && mask.width == width && mask.height == height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            CHECK(cld_mask_get(&mask, x, y) ==
                  (alpha[y * row_step + x * step] >= (threshold ? threshold : 128)));
    free(alpha);
    free(words);
}

static void a_pixel_is_set_where_its_byte_reaches_the_threshold_at_any_strides(void)
{
    for (int round = 0; round < test_rounds(260) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        check_mask_of_random_image(1 + round % 130, random_int(1, 4));
    }
}

static void a_mask_with_no_image_is_clear(void)
{
    uint64_t words[CLD_MASK_WORDS(70, 3)];
    cld_mask mask;
    scribble(words, sizeof words);
    CHECK(cld_mask_init(&mask, words, 70, 3, NULL, 0, 0, 0) == CLD_OK);
    CHECK_APART(cld_pixels(&mask, 0, 0, 1), cld_box(-200, -200, 400, 400));
    CHECK_APART(cld_pixels(&mask, 0, 0, 1), cld_pixels(&mask, 1, 0, 1));
}

static int count_pixels(const cld_mask *mask)
{
    int count = 0;
    for (int y = -2; y < mask->height + 2; y++)
        for (int x = -70; x < mask->width + 70; x++)
            count += cld_mask_get(mask, x, y);
    return count;
}

static void setting_a_pixel_changes_that_pixel_alone(void)
{
    uint64_t words[CLD_MASK_WORDS(130, 2)];
    cld_mask mask;
    CHECK(cld_mask_init(&mask, words, 130, 2, NULL, 0, 0, 0) == CLD_OK);
    for (int i = 0; i < 2 * 130; i++) {
        cld_mask_set(&mask, i % 130, i / 130, true);
        CHECK(cld_mask_get(&mask, i % 130, i / 130));
        CHECK_EQUAL(count_pixels(&mask), i + 1);
    }
    cld_mask_set(&mask, 64, 1, false);
    CHECK(!cld_mask_get(&mask, 64, 1));
    CHECK_EQUAL(count_pixels(&mask), 2 * 130 - 1);
}

static void outside_a_mask_nothing_is_set_or_can_be(void)
{
    static const int places[][2] = {{-1, 0}, {3, 0},         {64, 0},        {0, -1},
                                    {0, 2},  {INT32_MAX, 0}, {0, INT32_MIN}, {128, 0}};
    uint64_t words[CLD_MASK_WORDS(3, 2)];
    uint64_t before[COUNT(words)];
    cld_mask mask;
    CHECK(cld_mask_init(&mask, words, 3, 2, NULL, 0, 0, 0) == CLD_OK);
    memcpy(before, words, sizeof words);
    for (int i = 0; i < COUNT(places); i++) {
        cld_mask_set(&mask, places[i][0], places[i][1], true);
        CHECK(!cld_mask_get(&mask, places[i][0], places[i][1]));
    }
    CHECK(memcmp(before, words, sizeof words) == 0);
}

static void edits_to_pixels_and_cells_count_at_once(void)
{
    picture grid;
    draw_picture(&grid, "#.. ...");
    cld_mask_set(&grid.mask, 0, 0, false);
    cld_mask_set(&grid.mask, 2, 1, true);
    grid.cells[0][0] = 0;
    grid.cells[1][2] = 1;
    for (int i = 0; i < COUNT(grid.shapes); i++) {
        CHECK_APART(cld_circle(8, 8, 4), grid.shapes[i]);
        CHECK_OVERLAP(cld_circle(40, 24, 4), grid.shapes[i]);
    }
}

static void a_polygons_points_run_clockwise_whichever_way_they_were_given(void)
{
    static const cld_vec windings[2][3] = {{{0, 0}, {4, 0}, {0, 4}}, {{0, 0}, {0, 4}, {4, 0}}};
    for (int i = 0; i < COUNT(windings); i++) {
        cld_poly poly;
        POLYGON_OF(&poly, windings[i]);
        const cld_vec first = cld_minus(poly.points[1], poly.points[0]);
        const cld_vec second = cld_minus(poly.points[2], poly.points[0]);
        CHECK_EQUAL(first.x * second.y - first.y * second.x, 16);
    }
}

void geometry_tests(void)
{
    RUN(any_simple_outline_makes_a_polygon_that_covers_just_its_inside);
    RUN(an_outline_is_taken_just_when_it_neither_crosses_nor_touches_itself);
    RUN(repeated_and_collinear_points_are_dropped);
    RUN(a_polygon_keeps_its_own_copy_of_the_points);
    RUN(a_convex_outline_of_the_most_points_is_one_convex_shape);
    RUN(a_pixel_is_set_where_its_byte_reaches_the_threshold_at_any_strides);
    RUN(a_mask_with_no_image_is_clear);
    RUN(setting_a_pixel_changes_that_pixel_alone);
    RUN(outside_a_mask_nothing_is_set_or_can_be);
    RUN(edits_to_pixels_and_cells_count_at_once);
    RUN(a_polygons_points_run_clockwise_whichever_way_they_were_given);
}
