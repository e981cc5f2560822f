/* Small steps in floors, walls and ceilings are no obstacle, and all that is more still blocks. */
#include "ground_scripts.h"
#include "ground_turned.h"

/* Scenes that are written out */

static void a_walker_crosses_a_lip_in_the_floor_both_ways(turned *scene)
{
    turned_solid(scene, cld_box(-50, 100, 100, 9));
    turned_solid(scene, cld_box(50, 99.999f, 100, 9));
    const cld_id body = turned_walker(scene, 0, 100);
    CHECK_EQUAL(turned_walk(scene, body, 1, 100), 100);
    CHECK_VEC(turned_position(scene, body), 100, 99.999, 5e-4);
    CHECK_EQUAL(turned_walk(scene, body, -1, 100), 100);
    CHECK_TURNED(scene, body, 0, 100);
}

static void a_body_slides_past_a_lip_in_a_wall(turned *scene)
{
    turned_solid(scene, cld_box(20, -99, 9, 149));
    turned_solid(scene, cld_box(19.999f, 50, 9, 100));
    for (int top_down = 0; top_down < 2; top_down++) {
        const cld_id body = turned_walker(scene, 14, 0);
        scene->options.top_down = top_down;
        for (int frame = 0; frame < 100; frame++)
            CHECK(!turned_move(scene, body, 1, 1).on_floor);
        CHECK_VEC(turned_position(scene, body), 14, 100, 0.05);
    }
}

static void a_fall_and_a_jump_keep_their_speed_past_a_lip_in_a_wall(turned *scene)
{
    turned_solid(scene, cld_box(20, -99, 9, 149));
    turned_solid(scene, cld_box(19.5f, 50, 9, 100));
    turned_solid(scene, cld_box(19.5f, -199, 9, 100));
    for (int way = -1; way <= 1; way += 2) {
        const cld_vec velocity = {0, 100 * (float)way};
        const cld_id body = turned_walker(scene, 14, 0);
        const cld_motion motion = turned_move(scene, body, velocity.x, velocity.y);
        const cld_vec after = cld_velocity_after(&motion, turned_out(scene, velocity));
        CHECK(!motion.on_floor && !motion.on_ceiling);
        CHECK_TURNED(scene, body, 13.5, velocity.y);
        CHECK_VEC(turned_in(scene, after), 0, velocity.y, ROUNDING);
    }
}

static void a_rider_walks_off_a_lift_whose_steps_do_not_sum_exactly(turned *scene)
{
    const cld_id lift = turned_add(
        scene, (cld_def){.shape = cld_box(-30, 0, 60, 8), .position = {0, 300}, .solid = true});
    const cld_id body = turned_walker(scene, 0, 300);
    turned_solid(scene, cld_box(30, 200, 100, 9));
    turned_walk(scene, body, 0, 1);
    for (int frame = 0; frame < 180; frame++)
        CHECK_EQUAL(turned_platform(scene, lift, 0, -100.0f / 180, 0), 0);
    CHECK_EQUAL(turned_walk(scene, body, 1, 60), 60);
    CHECK_TURNED(scene, body, 60, 200);
}

static void a_crooked_sole_crosses_the_gaps_between_planks(turned *scene)
{
    static const cld_vec corners[] = {{-16, -32}, {16, -32}, {16, 0}, {-16, -0.1f}};
    scene->body = POLYGON_OF(&scene->outline, corners);
    for (int one_way = 0; one_way < 2; one_way++) {
        for (int i = 0; i < 4; i++) {
            const cld_shape plank = cld_box(68 * (float)i, 100, 64, 4);
            turned_add(scene, (cld_def){.shape = plank, .solid = true, .one_way = one_way});
        }
        const cld_id body = turned_walker(scene, 20, 100);
        CHECK_EQUAL(turned_walk(scene, body, 2, 110), 110);
        CHECK_TURNED(scene, body, 240, 100);
        cld_world_clear(scene->world);
    }
}

static void a_ram_shoves_a_rider_over_a_lip(turned *scene)
{
    const cld_id ram = turned_solid(scene, cld_box(-16, 60, 10, 38));
    turned_solid(scene, cld_box(-50, 100, 100, 9));
    turned_solid(scene, cld_box(50, 99.5f, 100, 9));
    const cld_id body = turned_walker(scene, 0, 100);
    for (int frame = 0; frame < 50; frame++) {
        turned_walk(scene, body, 0, 1);
        CHECK_EQUAL(turned_platform(scene, ram, 2, 0, 0), 0);
    }
    CHECK_TURNED(scene, body, 100, 99.5);
}

static void a_lift_takes_its_rider_past_a_lip_in_the_shaft(turned *scene)
{
    const cld_id lift = turned_solid(scene, cld_box(-30, 100, 35, 8));
    turned_solid(scene, cld_box(6, 40, 9, 99));
    turned_solid(scene, cld_box(5.5f, -99, 9, 139));
    const cld_id body = turned_walker(scene, 0, 100);
    for (int frame = 0; frame < 50; frame++) {
        turned_walk(scene, body, 0, 1);
        CHECK_EQUAL(turned_platform(scene, lift, 0, -2, 0), 0);
    }
    CHECK_TURNED(scene, body, -0.5, 0);
}

/* Whether a walker from (0,100) gets onto a step at x = 20. */
static bool climbs(turned *scene, float height, float lip)
{
    cld_world_clear(scene->world);
    turned_solid(scene, cld_box(-50, 100, 70, 9));
    turned_solid(scene, cld_box(20, 100 - height, 100, 20));
    const cld_id body = turned_walker(scene, 0, 100);
    scene->options.lip = lip;
    const bool smooth = turned_walk(scene, body, 1, 40) == 40;
    CHECK_TURNED(scene, body, smooth ? 40 : 14, smooth ? 100 - height : 100);
    return smooth;
}

static void the_default_lip_is_a_sixteenth_of_the_body(turned *scene)
{
    CHECK(climbs(scene, 1.5f, 0));
    CHECK(!climbs(scene, 1.51f, 0));
}

static void a_lip_that_is_given_counts_in_place_of_the_default(turned *scene)
{
    CHECK(climbs(scene, 4, 4));
    CHECK(!climbs(scene, 4.01f, 4));
    CHECK(climbs(scene, 0.25f, 0.25f));
    CHECK(!climbs(scene, 0.26f, 0.25f));
    CHECK(!climbs(scene, 0.01f, -1));
}

static void in_a_wall_the_default_lip_goes_by_the_width(turned *scene)
{
    turned_solid(scene, cld_box(20, -99, 9, 149));
    turned_solid(scene, cld_box(19.25f, 50, 9, 50));
    turned_solid(scene, cld_box(18.49f, 100, 9, 50));
    const cld_id body = turned_walker(scene, 14, 0);
    for (int frame = 0; frame < 120; frame++)
        turned_move(scene, body, 1, 1);
    CHECK_TURNED(scene, body, 13.25, 100);
    CHECK(scene->motion.on_floor);
}

static void a_walker_falls_off_a_step_that_is_more_than_a_lip(turned *scene)
{
    turned_solid(scene, cld_box(-50, 100, 70, 9));
    turned_solid(scene, cld_box(20, 102, 100, 9));
    const cld_id body = turned_walker(scene, 0.5f, 100);
    CHECK_EQUAL(turned_walk(scene, body, 1, 26), 25);
    CHECK_TURNED(scene, body, 26.5, 100);
}

/* Between what is only a seam and what is surely a step. */
static void a_lip_of_any_few_ulps_is_crossed(turned *scene)
{
    for (int i = 2; i < 2 * 24; i++) {
        const int ulps = i / 2;
        const float top = 100 - (float)(ulps * ulp_at(100));
        cld_def floor = {.shape = cld_box(-20, 100, 40, 4), .solid = true, .one_way = i % 2};
        turned_add(scene, floor);
        floor.shape = cld_box(20, top, 40, 4);
        turned_add(scene, floor);
        const cld_id body = turned_walker(scene, 10, 100);
        CHECK_EQUAL(turned_walk(scene, body, 2.5f, 8), 8);
        CHECK_EQUAL(turned_walk(scene, body, -2.5f, 8), 8);
        cld_world_clear(scene->world);
    }
}

static void a_stop_and_a_bounce_meet_a_lip(turned *scene)
{
    turned_solid(scene, cld_box(-50, 100, 70, 9));
    turned_solid(scene, cld_box(20, 99, 100, 9));
    const cld_id stopped = turned_walker(scene, 0, 99.5f);
    const cld_id bounced = turned_walker(scene, 0, 99.5f);
    scene->options.response = CLD_STOP;
    turned_move(scene, stopped, 20, 0);
    CHECK_TURNED(scene, stopped, 14, 99.5);
    scene->options.response = CLD_BOUNCE;
    turned_move(scene, bounced, 20, 0);
    CHECK_TURNED(scene, bounced, 8, 99.5);
}

static void a_corner_that_stands_alone_blocks_a_body_that_clips_it(turned *scene)
{
    static const struct {
        cld_vec from, delta, to;
    } clips[] = {{{-20, 0.1f}, {30, 0}, {-6, 0.1f}},
                 {{-20, 63.9f}, {30, 0}, {-6, 63.9f}},
                 {{-5.9f, -20}, {0, 30}, {-5.9f, 0}},
                 {{-5.9f, 80}, {0, -30}, {-5.9f, 64}}};
    turned_solid(scene, cld_box(0, 0, 40, 40));
    for (int i = 0; i < 2 * COUNT(clips); i++) {
        const cld_id body = turned_walker(scene, clips[i / 2].from.x, clips[i / 2].from.y);
        scene->options.top_down = i % 2;
        CHECK(turned_move(scene, body, clips[i / 2].delta.x, clips[i / 2].delta.y).hit_count > 0);
        CHECK_TURNED(scene, body, clips[i / 2].to.x, clips[i / 2].to.y);
    }
}

static void a_lip_with_no_room_above_it_blocks(turned *scene)
{
    turned_solid(scene, cld_box(-50, 100, 70, 9));
    turned_solid(scene, cld_box(20, 99, 100, 9));
    turned_solid(scene, cld_box(-50, 66.5f, 170, 9));
    const cld_id body = turned_walker(scene, 0, 100);
    turned_walk(scene, body, 1, 40);
    CHECK_TURNED(scene, body, 14, 100);
    CHECK(scene->motion.on_wall && scene->motion.on_floor);
}

/* The jump's peak is 18 up, and it presses against the ledge all the way. */
static void a_jump_that_falls_short_stays_short(turned *scene)
{
    for (int one_way = 0; one_way < 2; one_way++) {
        const cld_shape ledge = cld_box(6, -18.1f, 100, one_way ? 4 : 18.1f);
        turned_solid(scene, cld_box(-50, 0, 200, 9));
        turned_add(scene, (cld_def){.shape = ledge, .solid = true, .one_way = one_way});
        const cld_id body = turned_walker(scene, 0, 0);
        turned_walk(scene, body, 0, 1);
        for (int frame = 0; frame < 22; frame++)
            turned_move(scene, body, 1, 0.4f * (float)(frame - 9));
        CHECK_TURNED(scene, body, one_way ? 22 : 0, 0);
        cld_world_clear(scene->world);
    }
}

static void a_giant_crosses_a_quarter_of_a_tile_and_no_more(void)
{
    static const float heights[] = {0.25f, 0.3f, 1};
    int cells[2][48] = {{0}};
    for (int column = 0; column < 48; column++) {
        cells[0][column] = column >= 24 ? 2 : 0;
        cells[1][column] = 1;
    }
    for (int i = 0; i < COUNT(heights); i++) {
        const cld_tile tiles[] = {
            {.form = CLD_TILE_EMPTY},
            {.form = CLD_TILE_FULL},
            {.form = CLD_TILE_SLOPE, .left = heights[i], .right = heights[i]}};
        const cld_tilemap map = {.cells = cells,
                                 .columns = 48,
                                 .rows = 2,
                                 .tile_width = 16,
                                 .tile_height = 16,
                                 .tiles = tiles,
                                 .tile_count = COUNT(tiles)};
        const cld_rect giant = {120, -496, 256, 512};
        const cld_vec end = i == 0 ? cld_xy(140, -500) : cld_xy(128, -496);
        cld_world *world = cld_world_create(NULL);
        add_solid(world, cld_tiles(&map));
        const cld_id body = add_rider(world, giant.x, giant.y, giant.w, giant.h);
        CHECK_VEC(cld_tile_move(&map, giant, cld_xy(20, 1), NULL).position, end.x, end.y, 0);
        CHECK_VEC(cld_move(world, body, cld_xy(20, 1), NULL).position, end.x, end.y, 0);
        cld_world_destroy(world);
    }
}

static void a_body_of_four_pixels_crosses_one_pixel_and_not_two(turned *scene)
{
    uint64_t words[CLD_MASK_WORDS(30, 4)];
    cld_mask mask;
    CHECK_OK(cld_mask_init(&mask, words, 30, 4, NULL, 0, 0, 0));
    CHECK_OK(cld_mask_fill(&mask, cld_box(0, 3, 30, 1), true));
    CHECK_OK(cld_mask_fill(&mask, cld_box(10, 2, 20, 1), true));
    CHECK_OK(cld_mask_fill(&mask, cld_box(20, 0, 10, 2), true));
    turned_solid(scene, cld_pixels(&mask, 0, 0, 6));
    const cld_id body = turned_walker(scene, 20, 18);
    CHECK_EQUAL(turned_walk(scene, body, 1, 90), 90);
    turned_walk(scene, body, 1, 20);
    CHECK_TURNED(scene, body, 114, 12);
}

static void a_bad_lip_is_refused(cld_world *world)
{
    static const float bad[] = {NAN, INFINITY, -INFINITY, 1e30f};
    static const int cells[] = {1};
    const cld_tilemap map = {
        .cells = cells, .columns = 1, .rows = 1, .tile_width = 16, .tile_height = 16};
    const cld_id block = add_block(world, 0, 50, 9, 9);
    const cld_id body = add_rider(world, 0, 0, 4, 4);
    const cld_vec delta = {1, 0};
    for (int i = 0; i < COUNT(bad); i++) {
        const cld_move_options options = {.lip = bad[i]};
        CHECK(cld_tile_move(&map, (cld_rect){0, -9, 4, 4}, delta, &options).status != CLD_OK);
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_tile_move", "");
        CHECK(cld_move(world, body, delta, &options).status != CLD_OK);
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_move", "");
        CHECK(cld_try_move(world, body, delta, &options).status != CLD_OK);
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_try_move", "");
        cld_move_platform(world, block, delta, &options, NULL, 0);
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_move_platform", "");
        cld_turn_platform(world, block, delta, 1, &options, NULL, 0);
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_turn_platform", "");
    }
    CHECK_PLACE(world, body, 0, 0);
    CHECK_PLACE(world, block, 0, 50);
}

/* Designs, with y up, for every body on ground that is built in every way. A body is 16 by 32, so
 * its default lip in a floor is 2, or 1 for the circle. */

static ground design;

static void check_columns(const ground_column *columns, int count, int tile, void (*check)(build *))
{
    ground_of_columns(&design, tile, tile, columns, count);
    check_every_build(&design, 16, 32, check);
}

static void check_solid_and_one_way(void (*check)(build *))
{
    for (int one_way = 0; one_way < 2; one_way++) {
        design.one_way = one_way;
        check_every_build(&design, 16, 32, check);
    }
}

static const ground_column uneven[] = {{16, 16}, {16, 16}, {17, 17}, {16, 16},
                                       {15, 15}, {16, 16}, {17, 17}, {17, 17}};

static void stroll_there_and_back(build *run)
{
    static const double speeds[] = {1, 3.5};
    const double length = design.columns * design.tile_width - 24;
    for (int i = 0; i < COUNT(speeds); i++) {
        build_land(run, 12);
        build_stroll(run, speeds[i], (int)(length / speeds[i]));
        build_stroll(run, -speeds[i], (int)(length / speeds[i]));
    }
}

static void every_body_keeps_its_pace_and_its_floor_over_lips(void)
{
    ground_of_columns(&design, 16, 16, uneven, COUNT(uneven));
    check_solid_and_one_way(stroll_there_and_back);
}

/* Presses against the ground, and goes along it. A round or pointed body may lose a little of its
 * way to a lip that it meets on a slant. */
static void slide_along(build *run)
{
    build_put(run, 12, 16);
    for (int frame = 0; frame < 50 && !test_failed(); frame++) {
        const double from = run->sole.x;
        build_move(run, 2, -1);
        CHECK(!run->motion.on_floor);
        CHECK_NEAR(run->sole.x - from, 2,
                   run->site.body.kind <= WALKER_BOX ? build_tolerance(run, 1) : 1);
    }
}

static void slide_along_as_wall_and_ceiling(build *run)
{
    static const cld_move_options settings[] = {
        {.top_down = true}, {.up = {1, 0}}, {.up = {-1, 0}}, {.up = {0, -1}}};
    for (int i = 0; i < COUNT(settings); i++) {
        run->options = settings[i];
        slide_along(run);
    }
}

static void every_body_slides_past_lips_in_walls_and_ceilings(void)
{
    check_columns(uneven, COUNT(uneven), 16, slide_along_as_wall_and_ceiling);
}

static void stroll_up(build *run)
{
    build_land(run, 12);
    build_stroll(run, 1.5, 90);
}

static void stroll_with_snap(build *run)
{
    run->options.snap = 9;
    stroll_there_and_back(run);
}

static void every_body_walks_slopes_whose_ends_miss_by_a_pixel(void)
{
    static const ground_column typed[] = {{24, 24}, {25, 36}, {35, 47}, {48, 71},
                                          {72, 72}, {71, 95}, {96, 96}};
    ground_of_columns(&design, 24, 24, typed, COUNT(typed));
    check_solid_and_one_way(stroll_up);
    check_solid_and_one_way(stroll_with_snap);
}

/* A map whose tiles are single pixels keeps its default lip to a quarter of one. */
static void give_maps_a_lip(build *run, float lip)
{
    run->options.lip = run->way == WAY_ONE_MAP || run->way == WAY_CHUNKS ? lip : 0;
}

static void stroll_over_pixels(build *run)
{
    give_maps_a_lip(run, 1);
    stroll_with_snap(run);
}

static void every_body_walks_a_hill_of_pixels(void)
{
    ground_column pixels[80];
    for (int x = 0; x < COUNT(pixels); x++)
        pixels[x].left = pixels[x].right = 9 + (int)floor(7 * sin(x / 10.0));
    ground_of_columns(&design, 1, 1, pixels, COUNT(pixels));
    check_solid_and_one_way(stroll_over_pixels);
}

/* Level at a height of 2 up to x = 24, and then risers of 2 with treads of 1. */
static void press_against_the_cliff(build *run)
{
    static const double speeds[] = {0.25, 1, 6};
    run->options.lip = 2;
    for (int i = 0; i < COUNT(speeds); i++) {
        build_put(run, 10, 2);
        build_walk(run, speeds[i], 60);
        CHECK(run->sole.y <= 4 + build_tolerance(run, 1));
    }
}

static void no_body_climbs_a_cliff_of_small_risers(void)
{
    ground_column risers[48];
    for (int x = 0; x < COUNT(risers); x++)
        risers[x].left = risers[x].right = x < 24 ? 2 : 2 * (x - 22);
    ground_of_columns(&design, 1, 2, risers, COUNT(risers));
    check_every_build(&design, 16, 32, press_against_the_cliff);
}

static void walk_as_with_no_lip(build *run)
{
    static const double speeds[] = {0.5, 3};
    for (int i = 0; i < COUNT(speeds); i++) {
        exact_point path[2][30];
        for (int lips = 0; lips < 2; lips++) {
            run->options.lip = lips ? 0 : -1;
            build_land(run, 20);
            for (int frame = 0; frame < COUNT(path[0]); frame++) {
                build_move(run, speeds[i], -0.4);
                path[lips][frame] = run->sole;
            }
        }
        for (int frame = 0; frame < COUNT(path[0]); frame++)
            CHECK_NEAR(point_length(point_minus(path[0][frame], path[1][frame])), 0,
                       build_tolerance(run, frame));
    }
}

static void steps_and_slopes_that_block_are_walked_as_with_no_lip(void)
{
    static const ground_column designs[][8] = {
        {{16, 16}, {16, 16}, {25, 25}, {25, 25}, {25, 25}, {25, 25}, {25, 25}, {25, 25}},
        {{16, 16}, {16, 16}, {16, 48}, {48, 48}, {48, 48}, {48, 48}, {48, 48}, {48, 48}}};
    for (int i = 0; i < COUNT(designs); i++)
        check_columns(designs[i], COUNT(designs[i]), 16, walk_as_with_no_lip);
}

/* A round or pointed foot stays on the corner for as long as that is within its lip. */
static void run_over_the_crest(build *run)
{
    build_land(run, 20);
    for (int frame = 0; frame < 12; frame++) {
        const double from = run->sole.y;
        build_move(run, 3, -0.4);
        if (run->site.body.kind <= WALKER_BOX || run->sole.y < 46)
            CHECK(from - run->sole.y <= 0.4 + build_tolerance(run, 1));
    }
    CHECK(!run->motion.on_floor);
}

static void a_lip_is_no_snap_at_a_crest(void)
{
    static const ground_column crest[] = {{48, 48}, {48, 48}, {48, 32}, {32, 16}, {16, 16}};
    check_columns(crest, COUNT(crest), 16, run_over_the_crest);
}

/* The ledge's corner is at (48,48), and a ramp rises from it. */
static void dash_onto_the_ledge(build *run)
{
    run->options.nudge = 4;
    for (int clip = 1; clip <= 3; clip++) {
        build_put(run, 36, 48 - clip);
        for (int frame = 0; frame < 5; frame++)
            build_move(run, 4, 0);
        CHECK_NEAR(run->sole.x, 56, build_tolerance(run, 5));
    }
}

static void a_nudge_lifts_every_body_onto_a_rising_ledge(void)
{
    for (int rise = 4; rise <= 16; rise *= 2) {
        const ground_column ledge[] = {
            {16, 16}, {16, 16}, {16, 16}, {48, 48 + rise}, {48 + rise, 48 + 2 * rise}};
        check_columns(ledge, COUNT(ledge), 16, dash_onto_the_ledge);
    }
}

/* The shaft is from x = 32 to 48, and its bottom is too steep to stand on. */
static void press_sideways_in_the_shaft(build *run)
{
    /* Only whole numbers make a gap of exactly its width. */
    if (run->site.body.kind > WALKER_BOX || run->built.frame.unit != 1 ||
        !frame_is_square(&run->built.frame))
        return;
    for (int press = -2; press <= 2; press++) {
        build_put(run, 40, 48);
        build_move(run, press, -1);
        CHECK_SOLE(run, 40, 48, 1);
        CHECK(run->motion.wedged && !run->motion.on_floor);
    }
}

static void a_box_in_a_steep_shaft_of_its_own_width_stays_wedged(void)
{
    static const ground_column shaft[] = {{96, 96}, {96, 96}, {16, 48}, {96, 96}, {96, 96}};
    check_columns(shaft, COUNT(shaft), 16, press_sideways_in_the_shaft);
}

void lips_tests(void)
{
    RUN_TURNED_WITH_EVERY_BODY(a_walker_crosses_a_lip_in_the_floor_both_ways);
    RUN_TURNED_WITH_EVERY_BODY(a_body_slides_past_a_lip_in_a_wall);
    RUN_TURNED(a_fall_and_a_jump_keep_their_speed_past_a_lip_in_a_wall);
    RUN_TURNED_WITH_EVERY_BODY(a_rider_walks_off_a_lift_whose_steps_do_not_sum_exactly);
    RUN_TURNED(a_crooked_sole_crosses_the_gaps_between_planks);
    RUN_TURNED_WITH_EVERY_BODY(a_ram_shoves_a_rider_over_a_lip);
    RUN_TURNED_WITH_EVERY_BODY(a_lift_takes_its_rider_past_a_lip_in_the_shaft);
    RUN_TURNED(the_default_lip_is_a_sixteenth_of_the_body);
    RUN_TURNED(a_lip_that_is_given_counts_in_place_of_the_default);
    RUN_TURNED(in_a_wall_the_default_lip_goes_by_the_width);
    RUN_TURNED(a_walker_falls_off_a_step_that_is_more_than_a_lip);
    RUN_TURNED_WITH_EVERY_BODY(a_lip_of_any_few_ulps_is_crossed);
    RUN_TURNED(a_stop_and_a_bounce_meet_a_lip);
    RUN_TURNED(a_corner_that_stands_alone_blocks_a_body_that_clips_it);
    RUN_TURNED(a_lip_with_no_room_above_it_blocks);
    RUN_TURNED(a_jump_that_falls_short_stays_short);
    RUN(a_giant_crosses_a_quarter_of_a_tile_and_no_more);
    RUN_TURNED(a_body_of_four_pixels_crosses_one_pixel_and_not_two);
    RUN_IN_WORLD(a_bad_lip_is_refused);
    RUN(every_body_keeps_its_pace_and_its_floor_over_lips);
    RUN(every_body_slides_past_lips_in_walls_and_ceilings);
    RUN(every_body_walks_slopes_whose_ends_miss_by_a_pixel);
    RUN(every_body_walks_a_hill_of_pixels);
    RUN(no_body_climbs_a_cliff_of_small_risers);
    RUN(steps_and_slopes_that_block_are_walked_as_with_no_lip);
    RUN(a_lip_is_no_snap_at_a_crest);
    RUN(a_nudge_lifts_every_body_onto_a_rising_ledge);
    RUN(a_box_in_a_steep_shaft_of_its_own_width_stays_wedged);
}
