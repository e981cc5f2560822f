/* Bad input to spans, rects, geometry and shapes: it is named, and it changes nothing. */
#include "shape_checks.h"

#include <math.h>

#define LIMIT 16777216.0f

static const cld_shape invalid = {0};
static const cld_vec triangle[] = {{0, 0}, {8, 0}, {0, 8}};
static const cld_vec arrow[] = {{0, 0}, {8, 4}, {0, 8}, {3, 4}};

/* Puts each bad number in each place among good ones. sizes has a bit for each place that may
 * not be negative. */
static void try_bad_numbers(const char *function, void (*call)(const float *numbers), int count,
                            unsigned sizes)
{
    static const float bad[] = {NAN, -NAN, INFINITY, -INFINITY, LIMIT + 2, -LIMIT - 2, -1e-30f};
    static const char *const causes[] = {"NaN",   "NaN",   "infinite", "infinite",
                                         "limit", "limit", "negative"};
    for (int place = 0; place < count; place++)
        for (int i = 0; i < COUNT(bad) - !(sizes >> place & 1); i++) {
            float numbers[] = {1, 2, 3, 4, 2, 3, 4, 5};
            numbers[place] = bad[i];
            call(numbers);
            CHECK_REFUSED(CLD_BAD_ARGUMENT, function, causes[i]);
        }
}

static cld_rect rect_at(const float *numbers)
{
    return (cld_rect){numbers[0], numbers[1], numbers[2], numbers[3]};
}

static void intersect_spans(const float *numbers)
{
    const cld_span span =
        cld_span_intersect((cld_span){numbers[0], numbers[1]}, (cld_span){numbers[2], numbers[3]});
    CHECK(span.min == 0 && span.max == 0);
}

static void intersect_rects(const float *numbers)
{
    CHECK_RECT(cld_rect_intersect(rect_at(numbers), rect_at(numbers + 4)), 0, 0, 0, 0);
}

static void overlap_rects(const float *numbers)
{
    CHECK(!cld_rect_overlap(rect_at(numbers), rect_at(numbers + 4)));
}

static bool same_number(float a, float b)
{
    return a == b || (isnan(a) && isnan(b));
}

static void resolve_rects(const float *numbers)
{
    const cld_rect rect = cld_rect_resolve(rect_at(numbers), rect_at(numbers + 4));
    CHECK(same_number(rect.x, numbers[0]) && same_number(rect.y, numbers[1]));
}

static void bad_spans_and_rects_are_refused(void)
{
    try_bad_numbers("cld_span_intersect", intersect_spans, 4, 0);
    try_bad_numbers("cld_rect_intersect", intersect_rects, 8, 0xCC);
    try_bad_numbers("cld_rect_overlap", overlap_rects, 8, 0xCC);
    try_bad_numbers("cld_rect_resolve", resolve_rects, 8, 0xCC);
    intersect_spans((const float[]){2, 1, 1, 4});
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_span_intersect", "min is above");
    intersect_spans((const float[]){1, 4, 3, 2});
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_span_intersect", "min is above");
}

static void refuse_outline(const cld_vec *points, int count, cld_status status)
{
    cld_poly poly;
    scribble(&poly, sizeof poly);
    CHECK_EQUAL(cld_poly_init(&poly, points, count), status);
    CHECK(is_scribbled(&poly, sizeof poly));
}

static void init_poly(const float *numbers)
{
    const cld_vec points[] = {
        {numbers[0], numbers[1]}, {numbers[2], numbers[3]}, {numbers[4], numbers[5]}};
    refuse_outline(points, COUNT(points), CLD_BAD_ARGUMENT);
}

static void bad_points_or_counts_make_no_polygon(void)
{
    static const cld_vec many[CLD_MAX_POINTS + 1] = {{0, 0}, {8, 0}, {0, 8}};
    static const int counts[] = {-1, 0, 2, CLD_MAX_POINTS + 1};
    try_bad_numbers("cld_poly_init", init_poly, 6, 0);
    for (int i = 0; i < COUNT(counts); i++) {
        refuse_outline(many, counts[i], CLD_BAD_ARGUMENT);
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_poly_init", "count");
    }
    refuse_outline(NULL, 3, CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_poly_init", "NULL");
    CHECK_EQUAL(cld_poly_init(NULL, triangle, 3), CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_poly_init", "NULL");
}

static void an_outline_that_crosses_itself_or_has_no_area_is_refused_and_told_which(void)
{
    static const struct {
        const char *cause;
        int count;
        cld_vec points[6];
    } outlines[] = {{"no area", 3, {{1, 1}, {1, 1}, {1, 1}}},
                    {"no area", 4, {{0, 0}, {1, 2}, {3, 6}, {2, 4}}},
                    {"no area", 4, {{0, 0}, {8, 0}, {8, 8}, {8, 0}}},
                    {"no area", 4, {{-2, 0}, {2e-16f, 0}, {1, -2}, {-1e-16f, -1e-16f}}},
                    {"crosses itself", 4, {{0, 0}, {8, 8}, {8, 0}, {0, 8}}},
                    {"crosses itself", 5, {{0, -9}, {5, 8}, {-9, -3}, {9, -3}, {-5, 8}}},
                    {"crosses itself", 5, {{0, 0}, {8, 0}, {8, 8}, {4, 0}, {0, 8}}},
                    {"crosses itself", 6, {{0, 0}, {8, 0}, {0, 8}, {0, 0}, {8, 0}, {0, 8}}}};
    for (int i = 0; i < COUNT(outlines); i++) {
        refuse_outline(outlines[i].points, outlines[i].count, CLD_BAD_SHAPE);
        CHECK_REFUSED(CLD_BAD_SHAPE, "cld_poly_init", outlines[i].cause);
    }
}

static void a_bad_image_makes_no_mask(void)
{
    static const struct {
        const char *cause;
        int width, height, pixel_stride, row_stride, threshold;
    } images[] = {{"negative", -1, 1, 0, 0, 0},  {"negative", 1, -1, 0, 0, 0},
                  {"limit", 32769, 1, 0, 0, 0},  {"limit", 1, 32769, 0, 0, 0},
                  {"stride", 1, 1, -1, 0, 0},    {"stride", 1, 1, 0, -1, 0},
                  {"threshold", 1, 1, 0, 0, -1}, {"threshold", 1, 1, 0, 0, 256}};
    const uint8_t alpha = 255;
    uint64_t words[CLD_MASK_WORDS(1, 1)];
    cld_mask mask;
    scribble(words, sizeof words);
    scribble(&mask, sizeof mask);
    for (int i = 0; i < COUNT(images); i++) {
        CHECK(cld_mask_init(&mask, words, images[i].width, images[i].height, &alpha,
                            images[i].pixel_stride, images[i].row_stride,
                            images[i].threshold) == CLD_BAD_ARGUMENT);
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_mask_init", images[i].cause);
    }
    CHECK(cld_mask_init(NULL, words, 1, 1, &alpha, 0, 0, 0) == CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_mask_init", "NULL");
    CHECK(cld_mask_init(&mask, NULL, 1, 1, &alpha, 0, 0, 0) == CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_mask_init", "NULL");
    CHECK(is_scribbled(words, sizeof words) && is_scribbled(&mask, sizeof mask));
}

static void check_no_shape(cld_shape shape, cld_status status, const char *function,
                           const char *cause)
{
    CHECK_EQUAL(shape.kind, CLD_INVALID);
    CHECK_REFUSED(status, function, cause);
}

static void check_mask_is_refused(cld_mask *mask, const char *cause)
{
    CHECK(!cld_mask_get(mask, 0, 0));
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_mask_get", cause);
    cld_mask_set(mask, 0, 0, true);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_mask_set", cause);
    CHECK_EQUAL(cld_mask_fill(mask, cld_box(0, 0, 9, 9), true), CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_mask_fill", cause);
    check_no_shape(cld_pixels(mask, 0, 0, 1), CLD_BAD_ARGUMENT, "cld_pixels", cause);
}

static void every_call_on_a_mask_refuses_a_bad_one(void)
{
    uint64_t words[2];
    scribble(words, sizeof words);
    check_mask_is_refused(NULL, "NULL");
    check_mask_is_refused(&(cld_mask){NULL, 1, 1}, "NULL");
    check_mask_is_refused(&(cld_mask){words, -1, 1}, "negative");
    check_mask_is_refused(&(cld_mask){words, 1, 32769}, "limit");
    CHECK(is_scribbled(words, sizeof words));
}

static void make_point(const float *numbers)
{
    CHECK(cld_point(numbers[0], numbers[1]).kind == CLD_INVALID);
}

static void make_box(const float *numbers)
{
    CHECK(cld_box(numbers[0], numbers[1], numbers[2], numbers[3]).kind == CLD_INVALID);
}

static void make_rect_shape(const float *numbers)
{
    CHECK(cld_rect_shape(rect_at(numbers)).kind == CLD_INVALID);
}

static void make_circle(const float *numbers)
{
    CHECK(cld_circle(numbers[0], numbers[1], numbers[2]).kind == CLD_INVALID);
}

static void make_capsule(const float *numbers)
{
    CHECK(cld_capsule(numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]).kind ==
          CLD_INVALID);
}

static void make_pixels(const float *numbers)
{
    picture grid;
    draw_picture(&grid, "## ##");
    CHECK(cld_pixels(&grid.mask, numbers[0], numbers[1], numbers[2]).kind == CLD_INVALID);
}

static void make_tiles(const float *numbers)
{
    static const int cells[4];
    const cld_tilemap map = {cells, 2, 2, numbers[2], numbers[3], numbers[0], .y = numbers[1]};
    CHECK(cld_tiles(&map).kind == CLD_INVALID);
}

static void constructors_refuse_bad_numbers_in_every_place(void)
{
    try_bad_numbers("cld_point", make_point, 2, 0);
    try_bad_numbers("cld_box", make_box, 4, 0xC);
    try_bad_numbers("cld_rect_shape", make_rect_shape, 4, 0xC);
    try_bad_numbers("cld_circle", make_circle, 3, 0x4);
    try_bad_numbers("cld_capsule", make_capsule, 5, 0x10);
    try_bad_numbers("cld_pixels", make_pixels, 3, 0x4);
    try_bad_numbers("cld_tiles", make_tiles, 4, 0xC);
}

static void the_limits_themselves_are_allowed(void)
{
    static uint64_t words[CLD_MASK_WORDS(32768, 1)];
    cld_mask mask;
    CHECK_OVERLAP(cld_box(-LIMIT, -LIMIT, LIMIT, LIMIT), cld_circle(0, 0, LIMIT));
    CHECK_OVERLAP(cld_capsule(-LIMIT, -LIMIT, LIMIT, LIMIT, LIMIT), cld_point(LIMIT, LIMIT));
    CHECK_RAY(cld_xy(-LIMIT, 1), cld_xy(LIMIT, 1), cld_box(0, -0.0f, 2, 2), 0.5, -1, 0);
    CHECK(cld_mask_init(&mask, words, 32768, 1, NULL, 0, 0, 0) == CLD_OK);
    cld_mask_set(&mask, 32767, 0, true);
    CHECK_OVERLAP(cld_pixels(&mask, 0, 0, 512), cld_point(LIMIT - 1, 0));
}

static void cells_of_no_size_and_grids_past_the_limit_are_refused(void)
{
    static const struct {
        const char *cause;
        float size;
    } sizes[] = {{"size is 0", 0}, {"grid is past the limit", LIMIT}};
    for (int i = 0; i < COUNT(sizes); i++) {
        make_pixels((const float[]){0, 0, sizes[i].size});
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_pixels", sizes[i].cause);
        make_tiles((const float[]){0, 0, sizes[i].size, 1});
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_tiles", sizes[i].cause);
        make_tiles((const float[]){0, 0, 1, sizes[i].size});
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_tiles", sizes[i].cause);
    }
}

static void a_polygon_must_have_been_initialised(void)
{
    const cld_poly zeroed = {0};
    check_no_shape(cld_polygon(NULL), CLD_BAD_ARGUMENT, "cld_polygon", "NULL");
    check_no_shape(cld_polygon(&zeroed), CLD_BAD_ARGUMENT, "cld_polygon", "cld_poly_init");
}

static void a_bad_tile_map_is_refused(void)
{
    static const int cells[1];
    static const cld_tile tile = {.form = CLD_TILE_FULL};
    static const struct {
        const char *cause;
        cld_tilemap map;
    } maps[] = {{"NULL", {NULL, 1, 1, 8, .tile_height = 8}},
                {"negative", {cells, -1, 1, 8, .tile_height = 8}},
                {"negative", {cells, 1, -1, 8, .tile_height = 8}},
                {"limit", {cells, 32769, 1, 8, .tile_height = 8}},
                {"limit", {cells, 1, 32769, 8, .tile_height = 8}},
                {"cell_type", {cells, 1, 1, 8, 8, .cell_type = (cld_cell_type)6}},
                {"stride is negative", {cells, 1, 1, 8, 8, .cell_stride = -4}},
                {"stride is negative", {cells, 1, 1, 8, 8, .row_stride = -4}},
                {"cell_stride", {cells, 1, 1, 8, 8, .cell_stride = 1}},
                {"tile_count", {cells, 1, 1, 8, 8, .tiles = &tile}},
                {"tile_count", {cells, 1, 1, 8, 8, .tiles = &tile, .tile_count = -1}},
                {"tile_count", {cells, 1, 1, 8, 8, .tile_count = 1}},
                {"tags", {cells, 1, 1, 8, 8, .tags = 1}}};
    check_no_shape(cld_tiles(NULL), CLD_BAD_ARGUMENT, "cld_tiles", "NULL");
    for (int i = 0; i < COUNT(maps); i++)
        check_no_shape(cld_tiles(&maps[i].map), CLD_BAD_ARGUMENT, "cld_tiles", maps[i].cause);
}

/* No cell uses the bad tile, since one could be edited to at any time. */
static void check_tile_is_refused(cld_tile tile, const char *cause)
{
    static const int cells[1];
    const cld_tile tiles[] = {{.form = CLD_TILE_FULL}, tile};
    const cld_tilemap map = {cells, 1, 1, 8, 8, .tiles = tiles, .tile_count = COUNT(tiles)};
    check_no_shape(cld_tiles(&map), CLD_BAD_ARGUMENT, "cld_tiles", cause);
}

static void a_bad_tile_in_the_table_is_refused(void)
{
    static const float heights[] = {-0.1f, 1.1f, NAN, INFINITY};
    const cld_poly poly = {0};
    check_tile_is_refused((cld_tile){.form = (cld_tile_form)(CLD_TILE_SHAPES + 1)}, "form");
    check_tile_is_refused((cld_tile){.form = CLD_TILE_POLYGON}, "NULL");
    check_tile_is_refused((cld_tile){CLD_TILE_POLYGON, .poly = &poly}, "cld_poly_init");
    for (int i = 0; i < COUNT(heights); i++) {
        check_tile_is_refused((cld_tile){CLD_TILE_SLOPE, .left = heights[i]}, "slope");
        check_tile_is_refused((cld_tile){CLD_TILE_SLOPE, .right = heights[i]}, "slope");
        check_tile_is_refused((cld_tile){CLD_TILE_HANGING_SLOPE, .left = heights[i]}, "slope");
    }
}

static void translate(const float *numbers)
{
    CHECK(cld_translate(cld_point(0, 0), cld_xy(numbers[0], numbers[1])).kind == CLD_INVALID);
}

static void rotate(const float *numbers)
{
    CHECK(cld_rotate(cld_box(0, 0, 1, 1), numbers[0]).kind == CLD_INVALID);
}

static void transforms_refuse_bad_numbers_and_results_past_the_limit(void)
{
    try_bad_numbers("cld_translate", translate, 2, 0);
    try_bad_numbers("cld_rotate", rotate, 1, 0);
    check_no_shape(cld_translate(cld_capsule(0, 0, LIMIT, 0, 1), cld_xy(2, 0)), CLD_BAD_ARGUMENT,
                   "cld_translate", "limit");
    check_no_shape(cld_rotate(cld_point(LIMIT, LIMIT), 0.7f), CLD_BAD_ARGUMENT, "cld_rotate",
                   "limit");
    check_no_shape(cld_mirror(cld_box(LIMIT, 0, 8, 8)), CLD_BAD_ARGUMENT, "cld_mirror", "limit");
}

static void tile_maps_do_not_rotate_or_mirror(void)
{
    picture grid;
    draw_picture(&grid, "#.");
    check_no_shape(cld_rotate(grid.shapes[0], 1), CLD_BAD_SHAPE, "cld_rotate", "do not rotate");
    CHECK_OVERLAP(cld_rotate(grid.shapes[0], 0), cld_point(8, 8));
    check_no_shape(cld_mirror(grid.shapes[0]), CLD_BAD_SHAPE, "cld_mirror", "do not mirror");
}

static void check_no_distance(cld_shape a, cld_shape b, const char *cause)
{
    cld_vec nearest[2];
    scribble(nearest, sizeof nearest);
    CHECK_EQUAL(cld_distance(a, b, &nearest[0], &nearest[1]), -1);
    CHECK_REFUSED(CLD_BAD_SHAPE, "cld_distance", cause);
    CHECK(is_scribbled(nearest, sizeof nearest));
}

static void check_no_sweep(cld_shape moving, cld_shape obstacle, const char *cause)
{
    cld_hit hit;
    scribble(&hit, sizeof hit);
    CHECK(!cld_sweep(moving, cld_xy(1, 1), obstacle, &hit));
    CHECK_REFUSED(CLD_BAD_SHAPE, "cld_sweep", cause);
    CHECK(is_scribbled(&hit, sizeof hit));
}

static void check_pair_is_invalid(cld_shape a, cld_shape b)
{
    cld_contact contact;
    scribble(&contact, sizeof contact);
    CHECK(!cld_overlap(a, b));
    CHECK_REFUSED(CLD_BAD_SHAPE, "cld_overlap", "invalid");
    CHECK(!cld_collide(a, b, &contact));
    CHECK_REFUSED(CLD_BAD_SHAPE, "cld_collide", "invalid");
    CHECK(is_scribbled(&contact, sizeof contact));
    check_no_distance(a, b, "invalid");
    check_no_sweep(a, b, "invalid");
}

static void count_line(cld_vec from, cld_vec to, void *context)
{
    (void)from;
    (void)to;
    ++*(int *)context;
}

static void every_call_refuses_an_invalid_shape(void)
{
    const cld_shape shapes[] = {invalid, {.kind = (cld_kind)(CLD_REGION + 1)}};
    for (int i = 0; i < COUNT(shapes); i++) {
        cld_hit hit;
        int lines = 0;
        scribble(&hit, sizeof hit);
        check_no_shape(cld_translate(shapes[i], cld_xy(1, 1)), CLD_BAD_SHAPE, "cld_translate",
                       "invalid");
        check_no_shape(cld_rotate(shapes[i], 1), CLD_BAD_SHAPE, "cld_rotate", "invalid");
        check_no_shape(cld_mirror(shapes[i]), CLD_BAD_SHAPE, "cld_mirror", "invalid");
        CHECK_RECT(cld_bounds(shapes[i]), 0, 0, 0, 0);
        CHECK_REFUSED(CLD_BAD_SHAPE, "cld_bounds", "invalid");
        check_pair_is_invalid(shapes[i], cld_box(-9, -9, 18, 18));
        check_pair_is_invalid(cld_box(-9, -9, 18, 18), shapes[i]);
        CHECK(!cld_ray(cld_xy(-1, 0), cld_xy(1, 0), shapes[i], &hit));
        CHECK_REFUSED(CLD_BAD_SHAPE, "cld_ray", "invalid");
        cld_outline(shapes[i], (cld_rect){-9, -9, 18, 18}, count_line, &lines);
        CHECK_REFUSED(CLD_BAD_SHAPE, "cld_outline", "invalid");
        CHECK(lines == 0 && is_scribbled(&hit, sizeof hit));
    }
}

static void unions_have_no_distance_and_cannot_be_swept(void)
{
    const cld_shape box = cld_box(0, 0, 9, 9);
    cld_poly poly;
    picture grid;
    draw_picture(&grid, "#");
    const cld_shape unions[] = {POLYGON_OF(&poly, arrow), grid.shapes[0], grid.shapes[1]};
    for (int i = 0; i < COUNT(unions); i++) {
        check_no_distance(unions[i], box, "not convex");
        check_no_distance(box, unions[i], "not convex");
        check_no_sweep(unions[i], box, "not convex");
    }
}

static void sweep(const float *numbers)
{
    cld_hit hit;
    scribble(&hit, sizeof hit);
    CHECK(!cld_sweep(cld_point(1, 1), cld_xy(numbers[0], numbers[1]), cld_circle(0, 0, 9), &hit));
    CHECK(is_scribbled(&hit, sizeof hit));
}

static void cast_ray(const float *numbers)
{
    cld_hit hit;
    scribble(&hit, sizeof hit);
    CHECK(!cld_ray(cld_xy(numbers[0], numbers[1]), cld_xy(numbers[2], numbers[3]),
                   cld_circle(0, 0, 9), &hit));
    CHECK(is_scribbled(&hit, sizeof hit));
}

static void sweeps_and_rays_refuse_a_bad_path(void)
{
    try_bad_numbers("cld_sweep", sweep, 2, 0);
    try_bad_numbers("cld_ray", cast_ray, 4, 0);
}

static void outline_in_view(const float *numbers)
{
    int lines = 0;
    cld_outline(cld_circle(2, 3, 1), rect_at(numbers), count_line, &lines);
    CHECK_EQUAL(lines, 0);
}

static void an_outline_needs_a_good_view_and_a_function(void)
{
    try_bad_numbers("cld_outline", outline_in_view, 4, 0xC);
    cld_outline(cld_circle(2, 3, 1), (cld_rect){0, 0, 9, 9}, NULL, NULL);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_outline", "NULL");
}

static void a_mask_is_not_filled_with_an_invalid_shape_or_with_itself(void)
{
    picture grid;
    draw_picture(&grid, "#.");
    CHECK_EQUAL(cld_mask_fill(&grid.mask, invalid, false), CLD_BAD_SHAPE);
    CHECK_REFUSED(CLD_BAD_SHAPE, "cld_mask_fill", "invalid");
    CHECK_EQUAL(cld_mask_fill(&grid.mask, grid.shapes[1], true), CLD_BAD_SHAPE);
    CHECK_REFUSED(CLD_BAD_SHAPE, "cld_mask_fill", "itself");
    CHECK(cld_mask_get(&grid.mask, 0, 0) && !cld_mask_get(&grid.mask, 1, 0));
}

void shape_refusals_tests(void)
{
    RUN(bad_spans_and_rects_are_refused);
    RUN(bad_points_or_counts_make_no_polygon);
    RUN(an_outline_that_crosses_itself_or_has_no_area_is_refused_and_told_which);
    RUN(a_bad_image_makes_no_mask);
    RUN(every_call_on_a_mask_refuses_a_bad_one);
    RUN(constructors_refuse_bad_numbers_in_every_place);
    RUN(the_limits_themselves_are_allowed);
    RUN(cells_of_no_size_and_grids_past_the_limit_are_refused);
    RUN(a_polygon_must_have_been_initialised);
    RUN(a_bad_tile_map_is_refused);
    RUN(a_bad_tile_in_the_table_is_refused);
    RUN(transforms_refuse_bad_numbers_and_results_past_the_limit);
    RUN(tile_maps_do_not_rotate_or_mirror);
    RUN(every_call_refuses_an_invalid_shape);
    RUN(unions_have_no_distance_and_cannot_be_swept);
    RUN(sweeps_and_rays_refuse_a_bad_path);
    RUN(an_outline_needs_a_good_view_and_a_function);
    RUN(a_mask_is_not_filled_with_an_invalid_shape_or_with_itself);
}
