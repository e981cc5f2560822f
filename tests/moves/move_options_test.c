/* The mover's options, one-way surfaces, and the velocity that each leaves. */
#include "body_on_tiles.h"

#include <math.h>

#define DEGREES(angle) ((float)((angle)*3.141592653589793 / 180))

static void null_options_are_a_platformers_slide(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    put_body(run, 20, 38, 8, 8);
    run->motion = run->kind == BODY_RECT
                      ? cld_tile_move(&run->map, (cld_rect){20, 38, 8, 8}, cld_xy(6, 6), NULL)
                      : cld_move(run->world, run->body, cld_xy(6, 6), NULL);
    CHECK_VEC(run->motion.position, 26, 40, 0);
    CHECK_FLAGS(run->motion, ON_FLOOR);
}

static void stop_ends_the_move_at_the_first_hit(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    put_body(run, 20, 30, 8, 8);
    run->options.response = CLD_STOP;
    move_body(run, 2, 6);
    CHECK_VELOCITY(run, 2, 6, 2, 6);
    move_body(run, 8, 8);
    CHECK_AT(run, 26, 40);
    CHECK_FLAGS(run->motion, ON_FLOOR);
    CHECK_EQUAL(run->motion.hit_count, 1);
    CHECK_VELOCITY(run, 8, 8, 0, 0);
}

static void bounce_reflects_the_rest_of_the_move_at_each_hit(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    put_body(run, 20, 36, 8, 8);
    run->options.response = CLD_BOUNCE;
    move_body(run, 10, 10);
    CHECK_AT(run, 30, 34);
    CHECK_FLAGS(run->motion, IN_AIR);
    CHECK_VELOCITY(run, 10, 10, 10, -10);
    move_body(run, 16, -20);
    CHECK_ABOUT(run, 34, 18);
    CHECK_FLAGS(run->motion, ON_WALL | ON_CEILING);
    CHECK_VELOCITY(run, 16, -20, -16, 20);
}

static void bouncing_exactly_into_a_corner_comes_straight_back(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    put_body(run, 36, 36, 8, 8);
    run->options.response = CLD_BOUNCE;
    move_body(run, 10, 10);
    CHECK_ABOUT(run, 34, 34);
    CHECK_VELOCITY(run, 10, 10, -10, -10);
}

static void bouncing_off_a_slope_turns_a_fall_sideways(body_on_tiles *run)
{
    draw_tiles(run, "u");
    lay_tiles(run, (cld_rect){0, 0, 64, 64});
    put_body(run, 28, 0, 8, 8);
    run->options.response = CLD_BOUNCE;
    move_body(run, 0, 32);
    const double fallen = 32 * run->motion.hits[0].t;
    CHECK(fallen >= 20 && fallen < 24);
    CHECK_ABOUT(run, 28 - (32 - fallen), fallen);
    CHECK_VELOCITY(run, 0, 32, -32, 0);
}

static void a_move_goes_on_when_its_hits_fill_the_list(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    put_body(run, 20, 20, 8, 8);
    run->options.response = CLD_BOUNCE;
    /* It has 24 of room, so this is 21 times there and back, and 16 more. */
    move_body(run, 1024, 0);
    CHECK_EQUAL(run->motion.hit_count, CLD_MAX_HITS);
    CHECK_ABOUT(run, 36, 20);
    CHECK_VELOCITY(run, 5, 0, 5, 0);
}

static void top_down_makes_every_face_a_wall(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    put_body(run, 20, 36, 8, 8);
    run->options.top_down = true;
    move_body(run, 5, 10);
    CHECK_AT(run, 25, 40);
    CHECK_FLAGS(run->motion, ON_WALL);
    CHECK_VELOCITY(run, 5, 10, 5, 0);
    move_body(run, 0, -40);
    CHECK_FLAGS(run->motion, ON_WALL);
}

static void top_down_slides_along_a_gentle_slope(body_on_tiles *run)
{
    draw_tiles(run, "1");
    lay_tiles(run, (cld_rect){0, 0, 64, 64});
    put_body(run, 40, 20, 8, 8);
    move_body(run, 0, 40);
    const cld_vec landed = run->position;
    run->options.top_down = true;
    move_body(run, 0, 10);
    CHECK_ABOUT(run, landed.x - 4, landed.y + 2);
    CHECK_VELOCITY(run, 0, 10, -4, 2);
}

static void up_decides_what_is_floor_wall_and_ceiling(body_on_tiles *run)
{
    static const cld_vec ups[] = {{0, 1}, {1, 0}, {-1, 0}, {0, -7}};
    draw_tiles(run, ROOM);
    for (int i = 0; i < COUNT(ups); i++) {
        const cld_vec up = ups[i];
        run->options.up = up;
        put_body(run, 28, 28, 8, 8);
        move_body(run, 20 * up.y, 20 * up.x);
        CHECK_FLAGS(run->motion, ON_WALL);
        move_body(run, 20 * up.x, 20 * up.y);
        CHECK_FLAGS(run->motion, ON_CEILING);
        move_body(run, -40 * up.x, -40 * up.y);
        CHECK_FLAGS(run->motion, ON_FLOOR);
        CHECK_VELOCITY(run, up.y - up.x, up.x - up.y, up.y, up.x);
    }
}

static void a_slanted_up_holds_a_body_still_on_a_level_face(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    put_body(run, 30, 32, 8, 8);
    run->options.up = cld_xy(1, -2);
    move_body(run, -10, 20);
    CHECK_ABOUT(run, 26, 40);
    CHECK_FLAGS(run->motion, ON_FLOOR);
    CHECK_VELOCITY(run, -10, 20, 0, 0);
}

/* What a body is on after it falls on a slope of this angle. */
static int flags_on_slope(body_on_tiles *run, double degrees)
{
    draw_tiles(run, "u");
    lay_tiles(run, (cld_rect){0, 0, 100, 100 * tanf(DEGREES(degrees))});
    put_body(run, 60, -8, 8, 8);
    for (int frame = 0; frame < 200 && flags_of(&run->motion) == IN_AIR; frame++)
        move_body(run, 0, 2);
    const int flags = flags_of(&run->motion);
    run->motion = (cld_motion){0};
    return flags;
}

static void max_slope_parts_floors_from_walls(body_on_tiles *run)
{
    CHECK_EQUAL(flags_on_slope(run, 49.9), ON_FLOOR);
    CHECK_EQUAL(flags_on_slope(run, 50.1), ON_WALL);
    run->options.max_slope = DEGREES(70);
    CHECK_EQUAL(flags_on_slope(run, 69.9), ON_FLOOR);
    CHECK_EQUAL(flags_on_slope(run, 70.1), ON_WALL);
    run->options.max_slope = DEGREES(45);
    CHECK_EQUAL(flags_on_slope(run, 45), ON_FLOOR);
    CHECK_EQUAL(flags_on_slope(run, 45.1), ON_WALL);
}

static void snap_keeps_a_walk_on_a_falling_slope_and_lets_a_jump_go(body_on_tiles *run)
{
    draw_tiles(run, "d... #d.. ##d.");
    put_body(run, 20, 12, 8, 8);
    move_body(run, 4, 0.5f);
    CHECK_FLAGS(run->motion, IN_AIR);
    run->options.snap = 4;
    put_body(run, 20, 12, 8, 8);
    move_body(run, 4, 0.5f);
    CHECK_ABOUT(run, 24, 16);
    CHECK_FLAGS(run->motion, ON_FLOOR);
    CHECK_VELOCITY(run, 4, 0.5f, 4, 0);
    put_body(run, 20, 12, 8, 8);
    move_body(run, 4, -3);
    CHECK_AT(run, 24, 9);
    CHECK_FLAGS(run->motion, IN_AIR);
}

static void snap_follows_a_drop_no_deeper_than_itself(body_on_tiles *run)
{
    draw_tiles(run, "_. ##");
    run->options.snap = 4;
    put_body(run, 4, 4, 8, 8);
    move_body(run, 16, 0);
    CHECK_AT(run, 20, 8);
    CHECK_FLAGS(run->motion, ON_FLOOR);
    run->options.snap = 3.9f;
    put_body(run, 4, 4, 8, 8);
    move_body(run, 16, 0);
    CHECK_AT(run, 20, 4);
    CHECK_FLAGS(run->motion, IN_AIR);
}

static void snap_does_not_pull_down_a_body_that_began_in_the_air(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    run->options.snap = 8;
    put_body(run, 20, 37, 8, 8);
    move_body(run, 2, 1);
    CHECK_AT(run, 22, 38);
}

static void step_height_climbs_a_ledge_no_higher_than_itself(body_on_tiles *run)
{
    draw_tiles(run, ".hh ###");
    run->options.step_height = 8;
    put_body(run, 4, 8, 8, 8);
    move_body(run, 16, 1);
    CHECK_AT(run, 20, 0);
    CHECK_FLAGS(run->motion, ON_FLOOR);
    CHECK_VELOCITY(run, 16, 1, 16, 0);
    run->options.step_height = 7.9f;
    put_body(run, 4, 8, 8, 8);
    move_body(run, 16, 1);
    CHECK_AT(run, 8, 8);
    CHECK_FLAGS(run->motion, ON_FLOOR | ON_WALL);
}

static void step_height_climbs_stairs_at_a_slow_walk(body_on_tiles *run)
{
    draw_tiles(run, "....__ ._h### ######");
    run->options.step_height = 8;
    put_body(run, 0, 20, 10, 12);
    for (int frame = 0; frame < 160; frame++) {
        move_body(run, 0.5f, 0.25f);
        CHECK_FLAGS(run->motion, ON_FLOOR);
    }
    CHECK_ABOUT(run, 80, 0);
}

static void step_height_needs_a_floor_and_headroom(body_on_tiles *run)
{
    run->options.step_height = 9;
    draw_tiles(run, ".hh");
    put_body(run, 4, 7, 8, 8);
    move_body(run, 16, 0);
    CHECK_AT(run, 8, 7);
    draw_tiles(run, "### .hh ###");
    put_body(run, 0, 20, 12, 12);
    move_body(run, 16, 0);
    CHECK_AT(run, 4, 20);
    put_body(run, 0, 24, 8, 8);
    move_body(run, 20, 0);
    CHECK_AT(run, 20, 16);
}

static void step_height_does_not_climb_a_steep_slope(body_on_tiles *run)
{
    draw_tiles(run, "..u ###");
    lay_tiles(run, (cld_rect){0, 0, 16, 32});
    put_body(run, 10, 24, 8, 8);
    run->options.step_height = 6;
    for (int frame = 0; frame < 30; frame++)
        move_body(run, 2, 0.5f);
    CHECK_NEAR(run->position.y, 24, ROUNDING);
}

static void nudge_slips_a_jump_past_a_corner_that_it_clips(body_on_tiles *run)
{
    draw_tiles(run, "#.# ...");
    run->options.nudge = 3;
    for (int side = -1; side <= 1; side += 2) {
        put_body(run, (float)(20 + 7 * side), 20, 8, 8);
        move_body(run, 0, -10);
        CHECK_AT(run, 20 + 4 * side, 10);
        CHECK_FLAGS(run->motion, IN_AIR);
        CHECK_VELOCITY(run, 0, -10, 0, -10);
    }
    put_body(run, 12.5f, 20, 8, 8);
    move_body(run, 0, -10);
    CHECK_AT(run, 12.5, 16);
    CHECK_FLAGS(run->motion, ON_CEILING);
}

static void nudge_clears_a_corner_for_a_round_head_too(body_on_tiles *run)
{
    draw_tiles(run, "#. ..");
    run->options.nudge = 3;
    put_body(run, 13.5f, 20, 8, 8);
    move_body(run, 0, -12);
    CHECK_ABOUT(run, 16, 8);
    CHECK_VELOCITY(run, 0, -12, 0, -12);
}

static void nudge_never_slips_off_a_floor(body_on_tiles *run)
{
    draw_tiles(run, ".. #.");
    run->options.nudge = 3;
    put_body(run, 15, 4, 8, 8);
    move_body(run, 0, 10);
    CHECK_AT(run, 15, 8);
    CHECK_FLAGS(run->motion, ON_FLOOR);
}

static void nudge_guides_a_top_down_body_into_a_doorway(body_on_tiles *run)
{
    draw_tiles(run, ".# .. .#");
    run->options = (cld_move_options){.top_down = true, .nudge = 3};
    put_body(run, -2, 18, 16, 16);
    move_body(run, 10, 0);
    CHECK_AT(run, 8, 16);
    put_body(run, -3, 18, 17, 17);
    move_body(run, 10, 0);
    CHECK_AT(run, -1, 18);
    CHECK_FLAGS(run->motion, ON_WALL);
}

static void a_one_way_tile_holds_only_a_body_that_starts_above_it(body_on_tiles *run)
{
    draw_tiles(run, ". . -");
    put_body(run, 0, 20, 16, 16);
    move_body(run, 0, 2);
    CHECK_AT(run, 0, 22);
    CHECK_FLAGS(run->motion, IN_AIR);
    CHECK_EQUAL(run->motion.hit_count, 0);
    put_body(run, 0, 15, 16, 16);
    for (int frame = 0; frame < 3; frame++) {
        move_body(run, 0, 2);
        CHECK_AT(run, 0, 16);
        CHECK_FLAGS(run->motion, ON_FLOOR);
    }
}

static void a_one_way_tile_has_no_sides_and_no_bottom(body_on_tiles *run)
{
    static const cld_vec ways[] = {{1, 0}, {-1, 0}, {0, -1}, {1, 0.125f}};
    draw_tiles(run, "-");
    for (int i = 0; i < COUNT(ways); i++) {
        put_body(run, 4 - 16 * ways[i].x, 4 - 16 * ways[i].y, 8, 8);
        move_body(run, 32 * ways[i].x, 32 * ways[i].y);
        CHECK_AT(run, 4 + 16 * ways[i].x, 4 + 16 * ways[i].y);
        CHECK_EQUAL(run->motion.hit_count, 0);
    }
}

static void a_body_inside_one_one_way_tile_lands_on_a_lower_one(body_on_tiles *run)
{
    draw_tiles(run, "- . -");
    put_body(run, 4, 4, 8, 8);
    move_body(run, 0, 100);
    CHECK_AT(run, 4, 24);
}

static void stacked_one_way_tiles_have_one_top(body_on_tiles *run)
{
    draw_tiles(run, "- - - #");
    put_body(run, 4, 2, 8, 8);
    move_body(run, 0, 100);
    CHECK_AT(run, 4, 40);
}

static void a_solid_tile_under_a_one_way_tile_keeps_its_face(body_on_tiles *run)
{
    draw_tiles(run, "-# #.");
    put_body(run, 2, 2, 8, 8);
    move_body(run, 20, 20);
    CHECK_AT(run, 8, 8);
    CHECK_FLAGS(run->motion, ON_FLOOR | ON_WALL);
}

static void a_one_way_tile_faces_up(body_on_tiles *run)
{
    draw_tiles(run, "-");
    run->options.up = cld_xy(0, 1);
    put_body(run, 4, -20, 8, 8);
    move_body(run, 0, 50);
    CHECK_AT(run, 4, 30);
    move_body(run, 0, -50);
    CHECK_AT(run, 4, 16);
    CHECK_FLAGS(run->motion, ON_FLOOR);
}

static void one_way_stairs_are_climbed_from_the_foot_and_passed_from_behind(body_on_tiles *run)
{
    draw_tiles(run, "..s- .s.. ####");
    put_body(run, 0, 24, 8, 8);
    for (int frame = 0; frame < 40; frame++) {
        move_body(run, 1.3f, 0.5f);
        CHECK_FLAGS(run->motion, ON_FLOOR);
    }
    CHECK_ABOUT(run, 52, -8);
    put_body(run, 52, 24, 8, 8);
    move_body(run, -52, 0.5f);
    CHECK_AT(run, 0, 24);
}

static void drop_through_passes_one_way_tiles_and_no_others(body_on_tiles *run)
{
    draw_tiles(run, "- - #");
    run->options = (cld_move_options){.drop_through = true, .snap = 4};
    put_body(run, 4, -8, 8, 8);
    move_body(run, 0, 0.5f);
    CHECK_AT(run, 4, -7.5);
    CHECK_FLAGS(run->motion, IN_AIR);
    move_body(run, 0, 100);
    CHECK_AT(run, 4, 24);
}

void move_options_tests(void)
{
    RUN_WITH(BOX_BODIES, null_options_are_a_platformers_slide);
    RUN_WITH(ALL_BODIES, stop_ends_the_move_at_the_first_hit);
    RUN_WITH(ALL_BODIES, bounce_reflects_the_rest_of_the_move_at_each_hit);
    RUN_WITH(ALL_BODIES, bouncing_exactly_into_a_corner_comes_straight_back);
    RUN_WITH(ALL_BODIES, bouncing_off_a_slope_turns_a_fall_sideways);
    RUN_WITH(ALL_BODIES, a_move_goes_on_when_its_hits_fill_the_list);
    RUN_WITH(ALL_BODIES, top_down_makes_every_face_a_wall);
    RUN_WITH(ALL_BODIES, top_down_slides_along_a_gentle_slope);
    RUN_WITH(ALL_BODIES, up_decides_what_is_floor_wall_and_ceiling);
    RUN_WITH(ALL_BODIES, a_slanted_up_holds_a_body_still_on_a_level_face);
    RUN_WITH(ALL_BODIES, max_slope_parts_floors_from_walls);
    RUN_WITH(BOX_BODIES, snap_keeps_a_walk_on_a_falling_slope_and_lets_a_jump_go);
    RUN_WITH(ALL_BODIES, snap_follows_a_drop_no_deeper_than_itself);
    RUN_WITH(ALL_BODIES, snap_does_not_pull_down_a_body_that_began_in_the_air);
    RUN_WITH(ALL_BODIES, step_height_climbs_a_ledge_no_higher_than_itself);
    RUN_WITH(ALL_BODIES, step_height_climbs_stairs_at_a_slow_walk);
    RUN_WITH(BOX_BODIES, step_height_needs_a_floor_and_headroom);
    RUN_WITH(ALL_BODIES, step_height_does_not_climb_a_steep_slope);
    RUN_WITH(BOX_BODIES, nudge_slips_a_jump_past_a_corner_that_it_clips);
    RUN_WITH(WORLD_BODIES, nudge_clears_a_corner_for_a_round_head_too);
    RUN_WITH(BOX_BODIES, nudge_never_slips_off_a_floor);
    RUN_WITH(BOX_BODIES, nudge_guides_a_top_down_body_into_a_doorway);
    RUN_WITH(ALL_BODIES, a_one_way_tile_holds_only_a_body_that_starts_above_it);
    RUN_WITH(ALL_BODIES, a_one_way_tile_has_no_sides_and_no_bottom);
    RUN_WITH(ALL_BODIES, a_body_inside_one_one_way_tile_lands_on_a_lower_one);
    RUN_WITH(ALL_BODIES, stacked_one_way_tiles_have_one_top);
    RUN_WITH(ALL_BODIES, a_solid_tile_under_a_one_way_tile_keeps_its_face);
    RUN_WITH(ALL_BODIES, a_one_way_tile_faces_up);
    RUN_WITH(ALL_BODIES, one_way_stairs_are_climbed_from_the_foot_and_passed_from_behind);
    RUN_WITH(ALL_BODIES, drop_through_passes_one_way_tiles_and_no_others);
}
