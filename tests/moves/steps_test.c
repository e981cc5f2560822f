/* step_height and nudge: they climb every real step, and do nothing where there is none. */
#include "body_on_tiles.h"
#include "ground_scripts.h"

static cld_vec walk(cld_world *world, cld_id id, float speed, int frames, float step_height)
{
    const cld_move_options options = {.step_height = step_height};
    cld_vec velocity = {0, 0};
    for (int i = 0; i < frames; i++) {
        velocity = cld_xy(speed, velocity.y + 0.4f);
        const cld_motion motion = cld_move(world, id, velocity, &options);
        velocity = cld_velocity_after(&motion, velocity);
    }
    return cld_position(world, id);
}

static cld_vec press_into_slope(cld_world *world, cld_id id, const cld_move_options *options)
{
    cld_vec velocity = {0, 0};
    cld_set_position(world, id, cld_xy(40, 20));
    for (int i = 0; i < 30; i++) {
        const float height = cld_position(world, id).y;
        velocity = cld_xy(-2, velocity.y + 0.25f);
        const cld_motion motion = cld_move(world, id, velocity, options);
        velocity = cld_velocity_after(&motion, velocity);
        CHECK(motion.position.y > height);
    }
    return cld_position(world, id);
}

static void a_capsule_comes_down_a_steep_diagonal_as_if_it_had_no_nudge(void)
{
    enum { SIDE = 12 };
    static const cld_tile tiles[] = {{.form = CLD_TILE_EMPTY}, {.form = CLD_TILE_SLOPE, .left = 1}};
    int cells[SIDE][SIDE] = {{0}};
    for (int i = 0; i < SIDE; i++)
        cells[i][i] = 1;
    const cld_tilemap map = {.cells = cells,
                             .columns = SIDE,
                             .rows = SIDE,
                             .tile_width = 16,
                             .tile_height = 24,
                             .tiles = tiles,
                             .tile_count = COUNT(tiles)};
    cld_world *world = cld_world_create(NULL);
    add_solid(world, cld_tiles(&map));
    const cld_id body = cld_add(world, &(cld_def){.shape = cld_capsule(0, -5, 0, 5, 5)});
    const cld_vec plain = press_into_slope(world, body, NULL);
    CHECK_VEC(press_into_slope(world, body, &(cld_move_options){.nudge = 4}), plain.x, plain.y,
              ROUNDING);
    cld_world_destroy(world);
}

static exact_point hold(build *run, exact_point start, exact_point delta, int moves)
{
    build_put(run, start.x, start.y);
    for (int i = 0; i < moves; i++)
        build_move(run, delta.x, delta.y);
    return run->sole;
}

static void check_options_change_nothing(build *run, exact_point start, exact_point delta)
{
    const int moves = 40;
    run->options.nudge = 0;
    run->options.step_height = 0;
    const exact_point plain = hold(run, start, delta, moves);
    for (int options = 1; options <= 3; options++) {
        run->options.nudge = options & 1 ? 4 : 0;
        run->options.step_height = options & 2 ? 6 : 0;
        hold(run, start, delta, moves);
        CHECK_SOLE(run, plain.x, plain.y, moves);
    }
}

static void press_into_the_seams(build *run)
{
    check_options_change_nothing(run, (exact_point){48, 120}, (exact_point){-2, -2});
    run->options.top_down = true;
    check_options_change_nothing(run, (exact_point){88, 64}, (exact_point){-2, 0});
}

static void neither_option_acts_on_the_seams_of_a_slope(void)
{
    static const ground_column slope[] = {{168, 144}, {144, 120}, {120, 96},
                                          {96, 72},   {72, 48},   {48, 24}};
    static ground design;
    ground_of_columns(&design, 16, 24, slope, COUNT(slope));
    check_every_build(&design, 10, 20, press_into_the_seams);
}

static void graze_the_seams(build *run)
{
    const ground_face *face = &run->site.faces[0];
    run->options.top_down = true;
    for (int way = -1; way <= 1; way += 2) {
        const double x = 48 - 24 * way;
        const double ground_height = face->from.y + x * face->along.y / face->along.x;
        check_options_change_nothing(run, (exact_point){x, ground_height + 4},
                                     (exact_point){way, -0.75});
    }
}

static void nudge_does_nothing_along_a_level_or_gentle_face(void)
{
    static ground design;
    for (int rise = 0; rise <= 8; rise += 4) {
        ground_column columns[6];
        for (int i = 0; i < COUNT(columns); i++)
            columns[i] = (ground_column){16 + i * rise, 16 + (i + 1) * rise};
        ground_of_columns(&design, 16, 16, columns, COUNT(columns));
        check_every_build(&design, 8, 16, graze_the_seams);
    }
}

static void a_box_walks_up_a_leaning_riser(void)
{
    static const cld_vec points[] = {{20, 0}, {21, -4}, {100, -4}, {100, 0}};
    cld_poly poly;
    cld_world *world = cld_world_create(NULL);
    add_solid(world, cld_box(-100, 0, 300, 16));
    add_solid(world, POLYGON_OF(&poly, points));
    const cld_id box = cld_add(world, &(cld_def){.shape = cld_box(-6, -24, 12, 24)});
    CHECK_VEC(walk(world, box, 0.5f, 100, 6), 50, -4, ROUNDING);
    cld_world_destroy(world);
}

static void a_circle_walks_up_treads_narrower_than_itself(void)
{
    cld_world *world = cld_world_create(NULL);
    add_solid(world, cld_box(-100, 0, 300, 16));
    add_solid(world, cld_box(20, -4, 100, 4));
    add_solid(world, cld_box(24, -8, 100, 4));
    const cld_id circle = cld_add(world, &(cld_def){.shape = cld_circle(0, -8, 8)});
    CHECK_VEC(walk(world, circle, 2, 25, 4), 50, -8, ROUNDING);
    cld_world_destroy(world);
}

enum { STAIRS_START = 24, STAIRS_BASE = 4 };

/* In columns 2 wide. A riser that leans takes one column. */
static const ground *stairs(int count, int rise, int tread_columns, bool leaning)
{
    static ground design;
    ground_column columns[36];
    int height = STAIRS_BASE;
    for (int i = 0; i < COUNT(columns); i++) {
        const int along = i - STAIRS_START / 2;
        const int period = tread_columns + leaning;
        const int foot = height;
        if (along >= 0 && along < count * period && along % period == 0)
            height += rise;
        columns[i] = (ground_column){leaning ? foot : height, height};
    }
    ground_of_columns(&design, 2, 4, columns, COUNT(columns));
    design.step = rise;
    return &design;
}

static int height_at_the_end(const build *run)
{
    const ground *design = run->built.design;
    return design->layers[GROUND_FLOOR][design->columns - 1].right;
}

static void walk_up_at_every_speed(build *run)
{
    static const double speeds[] = {0.25, 1, 3, 16};
    run->options.step_height = (float)run->built.design->step;
    for (int i = 0; i < COUNT(speeds); i++) {
        const int frames = (int)(48 / speeds[i]);
        build_put(run, 10, STAIRS_BASE);
        build_walk(run, speeds[i], frames);
        CHECK_SOLE(run, 58, height_at_the_end(run), frames);
    }
}

static void every_body_walks_up_a_step_at_any_speed(void)
{
    check_every_build(stairs(1, 4, 1, false), 12, 24, walk_up_at_every_speed);
}

static void every_body_walks_up_leaning_risers_at_any_speed(void)
{
    check_every_build(stairs(2, 6, 4, true), 12, 24, walk_up_at_every_speed);
}

static void every_body_walks_up_narrow_treads_at_any_speed(void)
{
    check_every_build(stairs(4, 4, 2, false), 16, 24, walk_up_at_every_speed);
}

static void every_body_walks_up_a_hill_of_pixels_at_any_speed(void)
{
    check_every_build(stairs(10, 2, 1, false), 12, 24, walk_up_at_every_speed);
}

static void start_against_the_step(build *run)
{
    build_put(run, 10, STAIRS_BASE);
    build_walk(run, 1, 20);
    build_walk(run, 0, 4);
    const double start = run->sole.x;
    CHECK(start < STAIRS_START);
    run->options.step_height = (float)run->built.design->step;
    build_walk(run, 0.25, 64);
    CHECK_SOLE(run, start + 16, height_at_the_end(run), 64);
}

static void every_body_climbs_a_step_from_rest_against_it(void)
{
    check_every_build(stairs(1, 6, 1, false), 12, 24, start_against_the_step);
    check_every_build(stairs(1, 6, 1, true), 12, 24, start_against_the_step);
}

static void check_still_while_walking(build *run, double speed)
{
    build_walk(run, speed, 4);
    const cld_vec place = run->built.position;
    for (int i = 0; i < 8; i++) {
        build_walk(run, speed, 1);
        CHECK_VEC(run->motion.position, place.x, place.y, 0);
        CHECK(run->motion.on_floor);
    }
}

static void pause_all_the_way_up(build *run)
{
    run->options.step_height = 4;
    run->options.nudge = 4;
    build_put(run, 14, STAIRS_BASE);
    for (int i = 0; i < 8; i++) {
        build_walk(run, 1.5, 1);
        build_walk(run, 0, 4);
        check_still_while_walking(run, 0);
    }
}

static void a_body_that_stops_part_way_up_a_step_rests_still(void)
{
    check_every_build(stairs(2, 4, 2, false), 12, 24, pause_all_the_way_up);
}

static void press_against_the_step(build *run)
{
    run->options.step_height = 6;
    run->options.nudge = 4;
    for (int speed = 1; speed <= 8; speed *= 8) {
        build_put(run, 10, STAIRS_BASE);
        build_walk(run, speed, 16);
        check_still_while_walking(run, speed);
        CHECK(run->motion.on_wall);
        CHECK_NEAR(run->sole.y, STAIRS_BASE, run->site.touch);
    }
}

static void a_step_that_is_too_high_stops_every_body_without_jitter(void)
{
    check_every_build(stairs(1, 8, 1, false), 12, 24, press_against_the_step);
    check_every_build(stairs(1, 8, 1, true), 12, 24, press_against_the_step);
    check_every_build(stairs(1, 24, 1, true), 12, 24, press_against_the_step);
}

static void clip_the_corner(build *run)
{
    run->options.top_down = true;
    run->options.nudge = 4;
    build_put(run, 10, height_at_the_end(run) - 3);
    for (int i = 0; i < 20; i++)
        build_move(run, 2, 0);
    CHECK_SOLE(run, 50, height_at_the_end(run), 20);
}

static void nudge_slips_every_body_past_a_real_corner(void)
{
    check_every_build(stairs(1, 16, 1, false), 12, 24, clip_the_corner);
}

static void walk_up_by_nudges(build *run)
{
    run->options.nudge = 4;
    build_put(run, 14, STAIRS_BASE);
    build_walk(run, 0.25, 80);
    CHECK(run->sole.x > 32);
    CHECK_NEAR(run->sole.y, height_at_the_end(run), run->site.touch);
}

static void a_slow_walker_stays_on_a_ledge_that_nudge_lifted_it_onto(void)
{
    check_every_build(stairs(1, 2, 1, false), 12, 24, walk_up_by_nudges);
    check_every_build(stairs(1, 3, 1, true), 12, 24, walk_up_by_nudges);
}

static void a_box_steps_onto_a_sill_under_a_lintel(void)
{
    cld_world *world = cld_world_create(NULL);
    add_solid(world, cld_box(-100, 0, 300, 16));
    add_solid(world, cld_box(20, -2, 100, 2));
    add_solid(world, cld_box(20, -60, 100, 33));
    const cld_id box = cld_add(world, &(cld_def){.shape = cld_box(-6, -24, 12, 24)});
    CHECK_VEC(walk(world, box, 2, 25, 6), 50, -2, 0);
    cld_world_destroy(world);
}

/* An octagon's slanted side lies flat on the slope, with the crest part of the way along it. */
static void stand_just_past_the_crest(build *run)
{
    if (run->site.body.kind != WALKER_OCTAGON)
        return;
    run->options.max_slope = 0.5f;
    run->options.step_height = 4;
    for (int tenths = 5; tenths < 40; tenths += 4) {
        build_put(run, 36 + tenths / 10.0, 49);
        build_move(run, 0, -1 - tenths / 10.0);
        const exact_point landing = run->sole;
        const bool stands = run->motion.on_floor;
        build_move(run, 0, -4);
        if (stands)
            CHECK_SOLE(run, landing.x, landing.y, 1);
    }
}

static void a_body_that_stands_on_a_ledge_is_not_slid_off_by_the_slope_below(void)
{
    static const ground_column crest[] = {{48, 48}, {48, 48}, {48, 32}, {32, 16}};
    static ground design;
    ground_of_columns(&design, 16, 16, crest, COUNT(crest));
    check_every_build(&design, 16, 32, stand_just_past_the_crest);
}

void steps_tests(void)
{
    RUN(a_capsule_comes_down_a_steep_diagonal_as_if_it_had_no_nudge);
    RUN(neither_option_acts_on_the_seams_of_a_slope);
    RUN(nudge_does_nothing_along_a_level_or_gentle_face);
    RUN(a_box_walks_up_a_leaning_riser);
    RUN(a_circle_walks_up_treads_narrower_than_itself);
    RUN(every_body_walks_up_a_step_at_any_speed);
    RUN(every_body_walks_up_leaning_risers_at_any_speed);
    RUN(every_body_walks_up_narrow_treads_at_any_speed);
    RUN(every_body_walks_up_a_hill_of_pixels_at_any_speed);
    RUN(every_body_climbs_a_step_from_rest_against_it);
    RUN(a_body_that_stops_part_way_up_a_step_rests_still);
    RUN(a_step_that_is_too_high_stops_every_body_without_jitter);
    RUN(nudge_slips_every_body_past_a_real_corner);
    RUN(a_slow_walker_stays_on_a_ledge_that_nudge_lifted_it_onto);
    RUN(a_box_steps_onto_a_sill_under_a_lintel);
    RUN(a_body_that_stands_on_a_ledge_is_not_slid_off_by_the_slope_below);
}
