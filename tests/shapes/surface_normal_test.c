/* cld_surface_normal: the way that a surface faces, on average, near a point. */
#include "shape_checks.h"

#include <math.h>

static double hill_height(double x)
{
    return 64 + 30 * sin(x / 40) + 6 * sin(x / 13);
}

static double degrees_off_the_hill(cld_vec normal, double x)
{
    const double slope = 30 * cos(x / 40) / 40 + 6 * cos(x / 13) / 13;
    return fabs(atan2((double)normal.x, (double)-normal.y) - atan(slope)) * 180 / acos(-1);
}

static void a_hill_of_pixels_faces_within_three_degrees_of_its_curve(void)
{
    enum { WIDTH = 512, HEIGHT = 128, SHOTS = 400 };
    static uint64_t words[CLD_MASK_WORDS(WIDTH, HEIGHT)];
    cld_mask mask;
    double smooth_error = 0;
    double pixel_error = 0;
    CHECK(cld_mask_init(&mask, words, WIDTH, HEIGHT, NULL, 0, 0, 0) == CLD_OK);
    for (int x = 0; x < WIDTH; x++)
        for (int y = 0; y < HEIGHT; y++)
            cld_mask_set(&mask, x, y, y + 0.5 > hill_height(x + 0.5));
    const cld_shape hill = cld_pixels(&mask, 0, 0, 1);
    for (int shot = 0; shot < SHOTS; shot++) {
        const float x = random_float(50, WIDTH - 50);
        cld_hit hit = {0};
        CHECK(cld_ray(cld_xy(x, 0), cld_xy(x + random_float(-40, 40), HEIGHT), hill, &hit));
        smooth_error += degrees_off_the_hill(cld_surface_normal(hill, hit.point, 5), hit.point.x);
        pixel_error += degrees_off_the_hill(hit.normal, hit.point.x);
    }
    CHECK_NEAR(smooth_error / SHOTS, 0, 3);
    CHECK(pixel_error / SHOTS > 20);
}

/* A block from (0,0) to (48,32), in every form that it can take. */
static void check_blocks(void (*check)(cld_shape))
{
    static const cld_vec corners[] = {{0, 0}, {20, 0}, {48, 0}, {48, 32}, {0, 32}};
    cld_region *region = cld_region_create(&(cld_path){corners, COUNT(corners), false}, 1, NULL);
    cld_poly poly;
    picture block;
    draw_picture(&block, "### ###");
    check(cld_box(0, 0, 48, 32));
    check(POLYGON_OF(&poly, corners));
    check(block.shapes[0]);
    check(block.shapes[1]);
    check(cld_translate(cld_mirror(block.shapes[1]), cld_xy(48, 0)));
    check(cld_region_shape(region));
    check(cld_translate(cld_mirror(cld_region_shape(region)), cld_xy(48, 0)));
    cld_region_destroy(region);
}

static void check_faces_and_corners(cld_shape block)
{
    for (int depth = -3; depth <= 3; depth++) {
        CHECK_VEC(cld_surface_normal(block, cld_xy(17, (float)depth), 5), 0, -1, ROUNDING);
        CHECK_VEC(cld_surface_normal(block, cld_xy((float)(48 - depth), 15), 5), 1, 0, ROUNDING);
    }
    CHECK_VEC(cld_surface_normal(block, cld_xy(0, 32), 5), -sqrt(0.5), sqrt(0.5), ROUNDING);
}

static void a_face_gives_its_own_normal_from_either_side_and_a_corner_the_mean(void)
{
    check_blocks(check_faces_and_corners);
}

static void check_far_from_faces(cld_shape block)
{
    CHECK_VEC(cld_surface_normal(block, cld_xy(17, 15), 5), 0, 0, 0);
    CHECK_VEC(cld_surface_normal(block, cld_xy(20, -5.5f), 5), 0, 0, 0);
    CHECK_VEC(cld_surface_normal(block, cld_xy(-4, -4), 5), 0, 0, 0);
}

static void it_is_zero_where_no_surface_is_near_whatever_seams_are(void)
{
    check_blocks(check_far_from_faces);
}

static void it_turns_with_a_mask(void)
{
    picture block;
    draw_picture(&block, "### ###");
    for (int step = -7; step <= 7; step++) {
        const float angle = (float)step;
        const cld_vec point = {17 * cosf(angle), 17 * sinf(angle)};
        CHECK_VEC(cld_surface_normal(cld_rotate(block.shapes[1], angle), point, 5), sinf(angle),
                  -cosf(angle), ROUNDING);
    }
}

static void a_round_shape_faces_away_from_its_core_and_a_line_toward_the_point(void)
{
    CHECK_VEC(cld_surface_normal(cld_circle(0, 0, 10), cld_xy(6, -8), 2), 0.6, -0.8, ROUNDING);
    CHECK_VEC(cld_surface_normal(cld_circle(0, 0, 10), cld_xy(3, -4), 2), 0, 0, 0);
    CHECK_VEC(cld_surface_normal(cld_capsule(0, 0, 20, 0, 3), cld_xy(9, 4), 2), 0, 1, ROUNDING);
    CHECK_VEC(cld_surface_normal(cld_capsule(0, 0, 20, 0, 0), cld_xy(9, 1), 2), 0, 1, ROUNDING);
    CHECK_VEC(cld_surface_normal(cld_capsule(0, 0, 20, 0, 0), cld_xy(9, -1), 2), 0, -1, ROUNDING);
}

static void bad_input_is_refused(void)
{
    const cld_shape box = cld_box(0, 0, 8, 8);
    CHECK_VEC(cld_surface_normal((cld_shape){.kind = CLD_INVALID}, cld_xy(4, 0), 1), 0, 0, 0);
    CHECK_REFUSED(CLD_BAD_SHAPE, "cld_surface_normal", "invalid");
    CHECK_VEC(cld_surface_normal(box, cld_xy(NAN, 0), 1), 0, 0, 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_surface_normal", "NaN");
    CHECK_VEC(cld_surface_normal(box, cld_xy(4, 0), -1), 0, 0, 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_surface_normal", "negative");
}

static void the_far_side_of_a_thin_floor_does_not_count(void)
{
    static const cld_vec corners[] = {{0, 0}, {100, 0}, {100, 2}, {0, 2}};
    static uint64_t words[CLD_MASK_WORDS(100, 2)];
    cld_region *region = cld_region_create(&(cld_path){corners, COUNT(corners), false}, 1, NULL);
    cld_mask mask;
    cld_mask_init(&mask, words, 100, 2, NULL, 0, 0, 0);
    cld_mask_fill(&mask, cld_box(0, 0, 100, 2), true);
    const cld_shape floors[] = {cld_box(0, 0, 100, 2), cld_region_shape(region),
                                cld_pixels(&mask, 0, 0, 1)};
    for (int i = 0; i < COUNT(floors) * 7; i++) {
        const float angle = (float)(i % 7);
        const cld_shape floor = cld_rotate(floors[i / 7], angle);
        const cld_vec along = {cosf(angle), sinf(angle)};
        const cld_vec normal = cld_surface_normal(floor, cld_scaled(along, 96), 8);
        CHECK(normal.x * along.y - normal.y * along.x > 0.98f);
        CHECK_VEC(cld_surface_normal(floor, cld_scaled(along, 50), 8), along.y, -along.x, ROUNDING);
    }
    cld_region_destroy(region);
}

static void edges_that_a_tiles_other_shapes_bury_do_not_count(void)
{
    static const int cells[] = {1, 1, 1};
    const cld_shape boxes[] = {cld_box(0, 0, 11, 16), cld_box(3, 0, 13, 16)};
    const cld_tile tiles[] = {{.form = CLD_TILE_EMPTY},
                              {.form = CLD_TILE_SHAPES, .shapes = boxes, .shape_count = 2}};
    const cld_tilemap map = {.cells = cells,
                             .columns = 3,
                             .rows = 1,
                             .tile_width = 16,
                             .tile_height = 16,
                             .tiles = tiles,
                             .tile_count = 2};
    for (int x = 8; x <= 40; x++)
        CHECK_VEC(cld_surface_normal(cld_tiles(&map), cld_xy((float)x, 0), 5), 0, -1, ROUNDING);
}

void surface_normal_tests(void)
{
    RUN(a_hill_of_pixels_faces_within_three_degrees_of_its_curve);
    RUN(a_face_gives_its_own_normal_from_either_side_and_a_corner_the_mean);
    RUN(it_is_zero_where_no_surface_is_near_whatever_seams_are);
    RUN(it_turns_with_a_mask);
    RUN(a_round_shape_faces_away_from_its_core_and_a_line_toward_the_point);
    RUN(bad_input_is_refused);
    RUN(the_far_side_of_a_thin_floor_does_not_count);
    RUN(edges_that_a_tiles_other_shapes_bury_do_not_count);
}
