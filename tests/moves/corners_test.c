/* Where a body's corner meets the ground's: seams are not there, ledges are, and rest is still. */
#include "body_on_tiles.h"
#include "ground_scripts.h"

#include <math.h>

static const cld_move_options top_down = {.top_down = true};

static cld_tilemap map_of(const int *cells, int columns, int rows, float tile_height,
                          const cld_tile *tiles)
{
    return (cld_tilemap){.cells = cells,
                         .columns = columns,
                         .rows = rows,
                         .tile_width = 16,
                         .tile_height = tile_height,
                         .tiles = tiles,
                         .tile_count = 3};
}

static cld_motion move_rect(const cld_tilemap *map, cld_rect *rect, cld_vec delta,
                            const cld_move_options *options)
{
    const cld_motion motion = cld_tile_move(map, *rect, delta, options);
    rect->x = motion.position.x;
    rect->y = motion.position.y;
    return motion;
}

static void check_on_columns(int tile_height, const ground_column *columns, int count,
                             void (*check)(build *))
{
    static ground design;
    ground_of_columns(&design, 16, tile_height, columns, count);
    check_every_build(&design, 12, 14, check);
}

static void a_top_down_rect_slides_up_from_the_foot_of_a_ramp(void)
{
    static const int cells[] = {0, 2, 0, 1, 1, 1};
    static const cld_tile tiles[] = {
        {.form = CLD_TILE_EMPTY}, {.form = CLD_TILE_FULL}, {.form = CLD_TILE_SLOPE, .right = 0.5f}};
    const cld_tilemap map = map_of(cells, 3, 2, 16, tiles);
    cld_rect rect = {0, 4, 12, 12};
    for (int i = 0; i < 15; i++) {
        const cld_motion motion = move_rect(&map, &rect, cld_xy(1, 0), &top_down);
        for (int hit = 0; hit < motion.hit_count; hit++)
            CHECK_VEC(motion.hits[hit].normal, -1 / sqrt(5), -2 / sqrt(5), ROUNDING);
    }
    CHECK_VEC(cld_xy(rect.x, rect.y), 12.8, -0.4, ROUNDING);
}

/* The whole way, less what of it lies behind the face. */
static void check_slide_onto(build *run, int face, exact_point delta, int moves)
{
    const ground_face *met = &run->site.faces[face];
    const exact_point unblocked = point_along(run->sole, delta, moves);
    const double depth = -survey_height_over(&run->site, unblocked, met);
    const exact_point wanted = point_along(unblocked, met->normal, depth);
    CHECK(depth > 1);
    for (int i = 0; i < moves; i++) {
        build_move(run, delta.x, delta.y);
        CHECK(!run->motion.on_floor);
    }
    CHECK_SOLE(run, wanted.x, wanted.y, moves);
}

static void slide_up_the_ramp(build *run)
{
    run->options = top_down;
    for (int speed = 1; speed <= 16; speed *= 4) {
        build_put(run, 18, 16);
        check_slide_onto(run, 1, (exact_point){speed, 0}, 48 / speed);
    }
}

static void every_top_down_body_slides_up_from_the_foot_of_a_ramp(void)
{
    static const ground_column gentle[] = {{16, 16}, {16, 16}, {16, 24},
                                           {24, 32}, {32, 40}, {40, 48}};
    static const ground_column steep[] = {{16, 16}, {16, 16}, {16, 32}, {32, 48}, {48, 64}};
    check_on_columns(16, gentle, COUNT(gentle), slide_up_the_ramp);
    check_on_columns(16, steep, COUNT(steep), slide_up_the_ramp);
}

static const cld_tile falling_tiles[] = {
    {.form = CLD_TILE_EMPTY}, {.form = CLD_TILE_FULL}, {.form = CLD_TILE_SLOPE, .left = 1}};

static void a_rect_slides_past_the_seams_of_a_steep_slope(void)
{
    static const int cells[] = {2, 0, 0, 1, 2, 0, 1, 1, 2};
    const cld_tilemap map = map_of(cells, 3, 3, 32, falling_tiles);
    cld_rect rect = {16, 0, 12, 14};
    for (int i = 0; i < 200; i++)
        CHECK(!move_rect(&map, &rect, cld_xy(0, 1), NULL).on_floor);
    CHECK_NEAR(rect.x, 48, 0.5);
    CHECK(rect.y > 96);
}

static void slide_down_from_each_seam(build *run)
{
    for (int side = -1; side <= 1; side++) {
        build_put(run, 16 + 6 * side, 170);
        check_slide_onto(run, 0, (exact_point){0, -1}, 110);
    }
}

static void every_body_slides_past_the_seams_of_a_steep_slope(void)
{
    static const ground_column slope[] = {{160, 128}, {128, 96}, {96, 64}, {64, 32}};
    check_on_columns(32, slope, COUNT(slope), slide_down_from_each_seam);
    check_on_columns(16, slope, COUNT(slope), slide_down_from_each_seam);
}

static void a_box_slides_past_a_bend_in_a_steep_polygon(void)
{
    static const cld_vec points[] = {{0, 0}, {10, 40}, {40, 100}, {0, 100}};
    cld_poly poly;
    cld_world *world = cld_world_create(NULL);
    cld_add(world, &(cld_def){.shape = POLYGON_OF(&poly, points), .solid = true});
    const cld_id box =
        cld_add(world, &(cld_def){.shape = cld_box(0, 0, 12, 14), .position = {3.3f, -20}});
    for (int i = 0; i < 300; i++)
        CHECK(!cld_move(world, box, cld_xy(0, 1), NULL).on_floor);
    CHECK_NEAR(cld_position(world, box).x, 40, 0.5);
    CHECK(cld_position(world, box).y > 100);
    cld_world_destroy(world);
}

static void slide_to_the_floor(build *run)
{
    build_put(run, 9.25, 170);
    for (int i = 0; i < 120; i++) {
        build_move(run, 0, -2);
        CHECK(!run->motion.on_floor || run->sole.y < 32 + run->site.touch);
    }
    CHECK(run->motion.on_floor);
}

static void every_body_slides_past_a_bend_in_a_steep_slope(void)
{
    static const ground_column hollow[] = {{160, 96}, {96, 64}, {64, 32}, {32, 32}, {32, 32}};
    static const ground_column bulge[] = {{160, 128}, {128, 96}, {96, 32}, {32, 32}, {32, 32}};
    check_on_columns(32, hollow, COUNT(hollow), slide_to_the_floor);
    check_on_columns(32, bulge, COUNT(bulge), slide_to_the_floor);
}

static void a_rect_slides_from_a_wall_onto_a_steep_slope(void)
{
    static const int cells[] = {1, 0, 1, 2, 1, 0};
    const cld_tilemap map = map_of(cells, 2, 3, 32, falling_tiles);
    cld_rect rect = {16, 10, 12, 14};
    for (int i = 0; i < 30; i++)
        CHECK(!move_rect(&map, &rect, cld_xy(0, 1), NULL).on_floor);
    CHECK_VEC(cld_xy(rect.x, rect.y), 24.8, 35.6, ROUNDING);
}

static void slide_down_from_the_wall(build *run)
{
    build_put(run, 22, 104);
    check_slide_onto(run, 2, (exact_point){0, -1}, 50);
}

static void every_body_slides_from_a_wall_onto_a_steep_slope(void)
{
    static const ground_column columns[] = {{160, 160}, {96, 64}, {64, 32}, {32, 32}};
    check_on_columns(32, columns, COUNT(columns), slide_down_from_the_wall);
}

static void an_octagon_walks_over_a_crest_of_segments(void)
{
    static const cld_vec points[] = {{0.03f, 0.07f},   {-0.03f, 0.07f},  {-0.06f, 0.04f},
                                     {-0.06f, -0.04f}, {-0.03f, -0.07f}, {0.03f, -0.07f},
                                     {0.06f, -0.04f},  {0.06f, 0.04f}};
    cld_poly poly;
    cld_world *world = cld_world_create(NULL);
    cld_add(world, &(cld_def){.shape = cld_capsule(0.8f, 3.2f, 2.4f, 3.2f, 0), .solid = true});
    cld_add(world, &(cld_def){.shape = cld_capsule(2.4f, 3.2f, 4, 4.8f, 0), .solid = true});
    const cld_id body = cld_add(world, &(cld_def){.shape = POLYGON_OF(&poly, points),
                                                  .position = {2.46000051f, 3.16000032f}});
    for (int i = 0; i < 50; i++)
        CHECK(!cld_move(world, body, cld_xy(-0.01f, 0.0025f), NULL).on_wall);
    CHECK_VEC(cld_position(world, body), 1.96, 3.13, ROUNDING);
    cld_world_destroy(world);
}

static void walk_over_the_crest(build *run)
{
    for (int speed = 1; speed <= 8; speed *= 2) {
        build_put_on(run, 14, 0);
        for (int i = 0; i < 48 / speed; i++) {
            build_move(run, speed, -0.25);
            CHECK(!run->motion.on_wall);
        }
        CHECK_SOLE(run, 62, 64, 48 / speed);
    }
}

static void every_body_walks_over_a_crest(void)
{
    static const ground_column crest[] = {{16, 32}, {32, 48}, {48, 64}, {64, 64}, {64, 64}};
    check_on_columns(16, crest, COUNT(crest), walk_over_the_crest);
}

/* Only exact floats make an exact meeting. */
static void land_on_the_corner(build *run)
{
    const ground_frame *frame = &run->built.frame;
    if (run->site.body.kind > WALKER_BOX || frame->unit != 1 || !frame_is_square(frame))
        return;
    build_put(run, 22, 52);
    build_move(run, 8, -8);
    CHECK_SOLE(run, 30, 48, 1);
    CHECK(run->motion.on_floor && !run->motion.on_wall);
}

static void a_box_that_meets_a_ledge_corner_to_corner_lands_on_it(void)
{
    static const ground_column ledge[] = {{16, 16}, {16, 16}, {48, 48}, {48, 48}};
    check_on_columns(16, ledge, COUNT(ledge), land_on_the_corner);
}

static void check_still(build *run, exact_point delta, int moves)
{
    const cld_vec place = run->built.position;
    for (int i = 0; i < moves; i++) {
        build_move(run, delta.x, delta.y);
        CHECK_VEC(run->motion.position, place.x, place.y, 0);
    }
}

static void fall_into_the_notch(build *run)
{
    build_put(run, 20, 100);
    for (int i = 0; i < 20; i++) {
        build_move(run, 0, -2);
        CHECK(!run->motion.wedged);
    }
    for (int i = 0; i < 20; i++)
        build_move(run, 0, -2);
    check_still(run, (exact_point){0, -2}, 4);
    CHECK(run->motion.wedged && !run->motion.on_floor);
    CHECK_NEAR(run->sole.x, 32, run->site.touch);
    CHECK(point_length(level_velocity_after(&run->built, &run->motion, (exact_point){0, -2})) == 0);
    build_move(run, 0, 2);
    CHECK(!run->motion.wedged);
}

static void a_body_is_wedged_only_while_a_steep_notch_holds_it(void)
{
    static const ground_column notch[] = {{96, 64}, {64, 32}, {32, 64}, {64, 96}};
    check_on_columns(32, notch, COUNT(notch), fall_into_the_notch);
}

static void fall_beside_the_wall(build *run)
{
    build_put(run, 56, 100);
    for (int i = 0; i < 20; i++) {
        build_move(run, 0.5, -4);
        CHECK(!run->motion.on_floor);
    }
    CHECK(run->motion.wedged);
}

/* A box as wide as a column comes to rest with its corner on a seam of the slope. */
static void a_seam_is_no_floor_for_a_body_wedged_against_a_wall(void)
{
    static const ground_column columns[] = {{160, 128}, {128, 96}, {96, 64}, {64, 32}, {160, 160}};
    static ground design;
    ground_of_columns(&design, 16, 32, columns, COUNT(columns));
    check_every_build(&design, 16, 16, fall_beside_the_wall);
}

static void stand_in_the_valley(build *run)
{
    for (int x = 16; x <= 48; x += 8) {
        build_put(run, x, 48);
        build_move(run, 0, -40);
        check_still(run, (exact_point){0, -0.3}, 8);
        CHECK(run->motion.on_floor);
        CHECK(x == 32 || !run->motion.wedged);
    }
}

static void every_body_rests_still_on_slopes_and_seams(void)
{
    static const ground_column valley[] = {{32, 24}, {24, 16}, {16, 24}, {24, 32}};
    check_on_columns(16, valley, COUNT(valley), stand_in_the_valley);
}

static void rest_under(const ground *design, const ground_frame *frame, int way, walker_kind kind)
{
    static build run;
    const walker body = walker_of(kind, 12, 14);
    survey_ground(&run.site, design, &body, ground_ulp(design, frame));
    level_open(&run.built, way, design, frame);
    build_put(&run, random_float(16, 100), design->rows * design->tile_height + 1);
    build_move(&run, 0, -run.sole.y);
    build_move(&run, 0, -0.3);
    CHECK(run.motion.on_floor);
    check_still(&run, (exact_point){0, -0.3}, 12);
    level_close(&run.built);
}

static void rest_is_still_under_any_up(void)
{
    static ground design;
    for (int round = 0; round < test_rounds(1000) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        const double angle = random_float(0, 7);
        const walker_kind kind = (walker_kind)random_int(WALKER_BOX, WALKER_KINDS - 1);
        const int way = random_int(0, GROUND_WAYS - 1);
        ground_frame frame = {.side = {cos(angle), sin(angle)}, .up = {sin(angle), -cos(angle)}};
        frame.unit = random_float(0.1f, 1);
        frame.origin.x = random_float(-500, 500);
        random_ground(&design, GROUND_ROLLING);
        if (way_suits(way, &design, &frame, kind))
            rest_under(&design, &frame, way, kind);
    }
}

/* Rounding decides whether its side corner catches on the peak at all. */
static void land_on_the_peak(build *run)
{
    for (int ulps = -4; ulps <= 4; ulps++) {
        build_put(run, 24 + ulps * ground_ulp(run->built.design, &run->built.frame), 84);
        build_move(run, 0, -12);
        build_move(run, 0, -0.5);
        if (run->motion.on_floor)
            check_still(run, (exact_point){0, -0.5}, 8);
    }
}

static void a_body_that_stands_on_a_peak_is_not_slid_off_by_its_steep_side(void)
{
    static const ground_column peak[] = {{16, 48}, {48, 80}, {80, 64}, {64, 48}};
    static ground design;
    ground_of_columns(&design, 16, 16, peak, COUNT(peak));
    check_every_build(&design, 16, 32, land_on_the_peak);
}

/* Each plank is placed by its far end, where floats are some 30 times coarser than at the seam. */
static void a_box_crosses_the_seam_of_long_planks_beside_the_origin(void)
{
    for (int degrees = 1; degrees <= 40; degrees++) {
        const float angle = (float)degrees * 0.017453293f;
        const cld_vec far_end = cld_xy(500 * cosf(angle), 500 * sinf(angle));
        cld_world *world = cld_world_create(NULL);
        for (int side = -1; side <= 1; side += 2)
            cld_add(world, &(cld_def){.shape = cld_box(side < 0 ? 0 : -500, 0, 500, 8),
                                      .position = cld_scaled(far_end, (float)side),
                                      .angle = angle,
                                      .solid = true});
        const cld_id box =
            cld_add(world, &(cld_def){.shape = cld_box(0, -8, 8, 8), .position = {8, 0}});
        cld_move(world, box, cld_xy(0, 8), NULL);
        for (int i = 0; i < 32; i++)
            CHECK(!cld_move(world, box, cld_xy(i < 16 ? -1 : 1, 1), NULL).on_wall);
        CHECK_NEAR(cld_position(world, box).x, 8, ROUNDING);
        cld_world_destroy(world);
    }
}

void corners_tests(void)
{
    RUN(a_top_down_rect_slides_up_from_the_foot_of_a_ramp);
    RUN(every_top_down_body_slides_up_from_the_foot_of_a_ramp);
    RUN(a_rect_slides_past_the_seams_of_a_steep_slope);
    RUN(every_body_slides_past_the_seams_of_a_steep_slope);
    RUN(a_box_slides_past_a_bend_in_a_steep_polygon);
    RUN(every_body_slides_past_a_bend_in_a_steep_slope);
    RUN(a_rect_slides_from_a_wall_onto_a_steep_slope);
    RUN(every_body_slides_from_a_wall_onto_a_steep_slope);
    RUN(an_octagon_walks_over_a_crest_of_segments);
    RUN(every_body_walks_over_a_crest);
    RUN(a_box_that_meets_a_ledge_corner_to_corner_lands_on_it);
    RUN(a_body_is_wedged_only_while_a_steep_notch_holds_it);
    RUN(a_seam_is_no_floor_for_a_body_wedged_against_a_wall);
    RUN(every_body_rests_still_on_slopes_and_seams);
    RUN(rest_is_still_under_any_up);
    RUN(a_body_that_stands_on_a_peak_is_not_slid_off_by_its_steep_side);
    RUN(a_box_crosses_the_seam_of_long_planks_beside_the_origin);
}
