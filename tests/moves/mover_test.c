/* The rules of movement, for every kind of body, through cld_tile_move and cld_move alike. */
#include "body_on_tiles.h"

#include <math.h>

static void check_face(const cld_hit *hit, int column, int row, double x, double y)
{
    CHECK_EQUAL(hit->column, column);
    CHECK_EQUAL(hit->row, row);
    CHECK_VEC(hit->normal, x, y, ROUNDING);
}

static void a_free_move_adds_its_delta(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    put_body(run, 20.1f, 30.7f, 8, 8);
    move_body(run, 3.3f, -0.9f);
    CHECK_VEC(run->position, 20.1f + 3.3f, 30.7f - 0.9f, 0);
    CHECK_FLAGS(run->motion, IN_AIR);
    CHECK_EQUAL(run->motion.hit_count, 0);
    CHECK_VELOCITY(run, 3, -5, 3, -5);
}

static void each_face_stops_a_move_and_sets_its_own_flag(body_on_tiles *run)
{
    static const struct {
        cld_vec way;
        int flag, column, row;
    } sides[] = {{{0, 1}, ON_FLOOR, 1, 3},
                 {{0, -1}, ON_CEILING, 1, 0},
                 {{1, 0}, ON_WALL, 3, 1},
                 {{-1, 0}, ON_WALL, 0, 1}};
    draw_tiles(run, ROOM);
    for (int i = 0; i < COUNT(sides); i++) {
        const cld_vec way = sides[i].way;
        const float room = way.x + way.y > 0 ? 20 : 4;
        put_body(run, 20, 20, 8, 8);
        move_body(run, 40 * way.x, 40 * way.y);
        CHECK_AT(run, 20 + room * way.x, 20 + room * way.y);
        CHECK_FLAGS(run->motion, sides[i].flag);
        CHECK_EQUAL(run->motion.hit_count, 1);
        CHECK_NEAR(run->motion.hits[0].t, room / 40, 1e-6);
        check_face(&run->motion.hits[0], sides[i].column, sides[i].row, -way.x, -way.y);
    }
}

static void hits_are_listed_in_order_with_their_tiles(body_on_tiles *run)
{
    const cld_hit *hits = run->motion.hits;
    draw_tiles(run, ROOM);
    put_body(run, 18, 38, 8, 8);
    move_body(run, 40, 20);
    CHECK_AT(run, 40, 40);
    CHECK_FLAGS(run->motion, ON_FLOOR | ON_WALL);
    CHECK_EQUAL(run->motion.hit_count, 2);
    check_face(&hits[0], 1, 3, 0, -1);
    check_face(&hits[1], 3, 2, -1, 0);
    check_face(&run->motion.floor, 2, 3, 0, -1);
    CHECK_NEAR(hits[0].point.y, 48, ROUNDING);
    CHECK_NEAR(hits[1].point.x, 48, ROUNDING);
    CHECK_NEAR(hits[1].t, 22.0 / 40, 1e-6);
    CHECK(hits[0].tile == TILE_WALL && !hits[0].inside);
    CHECK(hits[0].id == (run->kind == BODY_RECT ? 0 : run->ground));
    CHECK_VELOCITY(run, 40, 20, 0, 0);
}

static void a_slide_keeps_the_part_along_the_face(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    put_body(run, 38, 34, 8, 8);
    move_body(run, 6, -15);
    CHECK_AT(run, 40, 19);
    CHECK_VELOCITY(run, 6, -15, 0, -15);
    move_body(run, -20, -9);
    CHECK_AT(run, 20, 16);
    CHECK_VELOCITY(run, -20, -9, -20, 0);
}

static void a_floor_counts_without_a_hit_and_a_wall_does_not(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    put_body(run, 16, 40, 8, 8);
    move_body(run, 0, 0);
    CHECK_FLAGS(run->motion, ON_FLOOR);
    move_body(run, 24, 0);
    CHECK_AT(run, 40, 40);
    CHECK_FLAGS(run->motion, ON_FLOOR);
    CHECK_EQUAL(run->motion.hit_count, 0);
    CHECK_VELOCITY(run, 3, 5, 3, 0);
    CHECK_VELOCITY(run, 3, -5, 3, -5);
}

static void a_floor_counts_within_four_ulps(body_on_tiles *run)
{
    const float ulp = (float)ulp_at(48);
    draw_tiles(run, ROOM);
    put_body(run, 20, 40 - 4 * ulp, 8, 8);
    move_body(run, 0, 0);
    CHECK_FLAGS(run->motion, ON_FLOOR);
    put_body(run, 20, 40 - 16 * ulp, 8, 8);
    move_body(run, 0, 0);
    CHECK_FLAGS(run->motion, IN_AIR);
}

static void sliding_off_a_floor_ends_in_the_air(body_on_tiles *run)
{
    draw_tiles(run, ".. #.");
    put_body(run, 4, 8, 8, 8);
    move_body(run, 20, 0);
    CHECK_AT(run, 24, 8);
    CHECK_FLAGS(run->motion, IN_AIR);
}

static void seams_between_tiles_do_not_snag(body_on_tiles *run)
{
    draw_tiles(run, "..# ###");
    put_body(run, 0, 0, 16, 16);
    move_body(run, 0.5f, 1);
    CHECK_AT(run, 0.5, 0);
    CHECK_FLAGS(run->motion, ON_FLOOR);
    draw_tiles(run, ".# .# .#");
    put_body(run, 0, 0, 16, 16);
    move_body(run, 1, 20);
    CHECK_AT(run, 0, 20);
    CHECK_FLAGS(run->motion, ON_WALL);
}

static void no_speed_tunnels(body_on_tiles *run)
{
    const float speeds[] = {60, 60000, 1e7f};
    draw_tiles(run, ". . #");
    for (int i = 0; i < COUNT(speeds); i++) {
        put_body(run, 0, 0, 8, 8);
        move_body(run, 0, speeds[i]);
        CHECK_AT(run, 0, 24);
    }
}

static void a_move_from_far_outside_meets_the_map(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    put_body(run, -100000, 20, 8, 8);
    move_body(run, 200000, 0);
    CHECK_VEC(run->position, -8, 20, run->kind <= BODY_BOX ? 0 : 4 * ulp_at(100000));
}

static void a_diagonal_move_misses_what_is_only_in_its_bounding_box(body_on_tiles *run)
{
    draw_tiles(run, "..## ...# #... ##..");
    put_body(run, 4, 4, 8, 8);
    move_body(run, 48, 48);
    CHECK_AT(run, 52, 52);
    CHECK_EQUAL(run->motion.hit_count, 0);
}

static void tiles_that_meet_at_a_corner_let_nothing_between(body_on_tiles *run)
{
    draw_tiles(run, ".# #.");
    put_body(run, 7, 7, 1, 1);
    move_body(run, 16, 16);
    CHECK_AT(run, 15, 15);
}

static void a_box_rests_flush_on_a_fractional_floor(body_on_tiles *run)
{
    draw_tiles(run, "#");
    for (int round = 0; round < test_rounds(500) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        const float face = round ? random_first_tile(true).y : 0.1f;
        const float height = round ? random_float(4, 30) : 0.7f;
        float flush = face - height;
        while (flush + height > face)
            flush = nextafterf(flush, -INFINITY);
        lay_tiles(run, (cld_rect){0, face, 16, 16});
        put_body(run, 4, flush - 3, 8, height);
        for (int frame = 0; frame < 4; frame++) {
            move_body(run, 0, random_float(4, 9));
            CHECK_AT(run, 4, flush);
            CHECK_FLAGS(run->motion, ON_FLOOR);
        }
    }
}

static void pressing_into_a_wedge_gives_one_position_and_no_speed(body_on_tiles *run)
{
    cld_vec velocity = {0, 0};
    cld_vec settled = {0, 0};
    draw_tiles(run, "du ##");
    lay_tiles(run, (cld_rect){0.3f, 0.1f, 16, 48});
    put_body(run, 9, -10, 8, 8);
    for (int frame = 0; frame < 200; frame++) {
        velocity.y += 0.5f;
        move_body(run, velocity.x, velocity.y);
        velocity = cld_velocity_after(&run->motion, velocity);
        if (frame <= 50) {
            settled = run->position;
            continue;
        }
        CHECK_VEC(run->position, settled.x, settled.y, 0);
        CHECK_VEC(velocity, 0, 0, ROUNDING);
    }
    CHECK(settled.y > 20 && body_is_clear(run));
}

static void a_move_that_starts_a_little_inside_is_pushed_out_first(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    put_body(run, 20, 43.5f, 8, 8);
    move_body(run, 5, 0);
    CHECK_AT(run, 25, 40);
    CHECK_FLAGS(run->motion, ON_FLOOR);
    put_body(run, 14, 42, 8, 8);
    move_body(run, 0, -5);
    CHECK_AT(run, 16, 35);
}

static void a_push_of_over_half_the_shorter_side_is_stuck(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    put_body(run, 20, 32, 8, 20);
    move_body(run, 5, 0);
    CHECK_AT(run, 25, 28);
    put_body(run, 20, 32.5f, 8, 20);
    move_body(run, 5, -20);
    CHECK_AT(run, 20, 32.5);
    CHECK_FLAGS(run->motion, STUCK);
}

static void a_body_between_walls_too_close_for_it_is_stuck(body_on_tiles *run)
{
    draw_tiles(run, "#.# #.# #.# #.#");
    put_body(run, 15.5f, 24, 17, 17);
    move_body(run, 0, 3);
    CHECK_AT(run, 15.5, 24);
    CHECK_FLAGS(run->motion, STUCK);
}

static void a_body_passes_down_a_shaft_of_exactly_its_width(body_on_tiles *run)
{
    draw_tiles(run, "... #.# #.# ###");
    put_body(run, 16, -4, 16, 16);
    move_body(run, 0, 100);
    CHECK_AT(run, 16, 32);
    CHECK_FLAGS(run->motion, ON_FLOOR);
}

static void a_box_sliding_down_a_wall_enters_a_gap_of_its_height(body_on_tiles *run)
{
    draw_tiles(run, ".## .## ... ###");
    put_body(run, 0, 3, 16, 16);
    for (int frame = 0; frame < 10; frame++)
        move_body(run, 2, 7);
    CHECK(run->position.x > 8);
    CHECK_EQUAL(run->position.y, 32);
}

static void a_box_enters_a_fractional_gap_wherever_it_fits(body_on_tiles *run)
{
    const int rounds = test_rounds(500);
    int entered = 0;
    draw_tiles(run, "..# ... ###");
    for (int round = 0; round < rounds && !test_failed(); round++) {
        random_seed((uint64_t)round);
        lay_tiles(run, random_first_tile(true));
        const float size = run->map.tile_height;
        const cld_rect gap = cld_tile_rect(&run->map, 2, 1);
        const bool fits = gap.y + size <= cld_tile_rect(&run->map, 2, 2).y;
        put_body(run, run->map.x, run->map.y, size, size);
        move_body(run, 0, 2 * size);
        move_body(run, 1.5f * size, 1);
        CHECK_EQUAL(run->position.x + size > gap.x, fits);
        CHECK(body_is_clear(run));
        entered += fits;
    }
    CHECK(entered > rounds / 2 && entered < rounds);
}

static void a_box_that_meets_a_corner_exactly_lands_on_it(body_on_tiles *run)
{
    draw_tiles(run, "... .#.");
    for (int side = -1; side <= 1; side += 2) {
        put_body(run, (float)(20 - 16 * side), 4, 8, 8);
        move_body(run, (float)(8 * side), 8);
        CHECK_AT(run, 20 - 8 * side, 8);
        CHECK_FLAGS(run->motion, ON_FLOOR);
    }
}

static void of_tiles_hit_at_once_the_longest_contact_is_reported(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    for (int column = 1; column <= 2; column++) {
        put_body(run, column == 1 ? 27 : 29, 20, 8, 8);
        move_body(run, 0, -10);
        check_face(&run->motion.hits[0], column, 0, 0, 1);
        move_body(run, 0, 40);
        check_face(&run->motion.hits[0], column, 3, 0, -1);
        check_face(&run->motion.floor, column, 3, 0, -1);
    }
}

static void falling_on_a_walkable_slope_does_not_slide(body_on_tiles *run)
{
    draw_tiles(run, "..12 12##");
    lay_tiles(run, (cld_rect){0, 68, 16, 16});
    put_body(run, 32, 70, 8, 8);
    move_body(run, 0, 6);
    CHECK_ABOUT(run, 32, 72);
    CHECK_FLAGS(run->motion, ON_FLOOR);
    CHECK_VEC(run->motion.floor.normal, -0.4472, -0.8944, ROUNDING);
    CHECK_VELOCITY(run, 0, 6, 0, 0);
    CHECK_VELOCITY(run, 2, 6, 2, 0);
}

static void climbing_a_walkable_slope_keeps_the_sideways_distance(body_on_tiles *run)
{
    draw_tiles(run, "...u ..u# .u## ####");
    put_body(run, 24, 0, 8, 8);
    move_body(run, 0, 50);
    const float y = run->position.y;
    move_body(run, 10, 3);
    CHECK_ABOUT(run, 34, y - 10);
    CHECK_FLAGS(run->motion, ON_FLOOR);
    CHECK_VELOCITY(run, 10, 3, 10, 0);
}

static void a_steep_slope_cannot_be_climbed(body_on_tiles *run)
{
    draw_tiles(run, "..u ###");
    lay_tiles(run, (cld_rect){0, 0, 16, 32});
    put_body(run, 10, 24, 8, 8);
    for (int frame = 0; frame < 20; frame++)
        move_body(run, 5, frame % 2 ? 0 : 0.5f);
    CHECK(run->position.x >= 24 && run->position.x < 28);
    CHECK_NEAR(run->position.y, 24, ROUNDING);
    CHECK_FLAGS(run->motion, ON_FLOOR | ON_WALL);
}

static void a_steep_slope_is_slid_down(body_on_tiles *run)
{
    draw_tiles(run, "u");
    lay_tiles(run, (cld_rect){0, 0, 64, 128});
    put_body(run, 40, 0, 8, 8);
    move_body(run, 0, 30);
    const cld_vec landed = run->position;
    move_body(run, 0, 10);
    CHECK_ABOUT(run, landed.x - 4, landed.y + 8);
    CHECK_FLAGS(run->motion, ON_WALL);
    CHECK_VELOCITY(run, 0, 10, -4, 8);
}

static void a_flipped_slope_is_a_slanted_ceiling(body_on_tiles *run)
{
    draw_tiles(run, "1");
    lay_tiles(run, (cld_rect){0, 0, 64, 64});
    run->cells[0][0] |= FLIP_Y;
    put_body(run, 30, 40, 8, 8);
    move_body(run, 0, -25);
    CHECK_FLAGS(run->motion, ON_CEILING);
    check_face(&run->motion.hits[0], 0, 0, -1 / sqrt(5), 2 / sqrt(5));
    CHECK_EQUAL(run->motion.hits[0].tile, TILE_LOW_RISE);
    CHECK(body_is_clear(run));
}

static void a_diagonally_flipped_tile_is_a_wall(body_on_tiles *run)
{
    draw_tiles(run, "h");
    run->cells[0][0] |= FLIP_DIAGONAL;
    put_body(run, -20, 4, 8, 8);
    move_body(run, 40, 0);
    CHECK_AT(run, 0, 4);
    run->cells[0][0] |= FLIP_X;
    put_body(run, 30, 4, 8, 8);
    move_body(run, -40, 0);
    CHECK_AT(run, 8, 4);
    CHECK_FLAGS(run->motion, ON_WALL);
}

static void a_box_settles_into_a_concave_tile(body_on_tiles *run)
{
    draw_tiles(run, "v");
    put_body(run, 6, -20, 4, 4);
    move_body(run, 0, 40);
    CHECK_ABOUT(run, 6, 2);
    CHECK_FLAGS(run->motion, ON_FLOOR);
    CHECK_EQUAL(run->motion.floor.tile, TILE_NOTCH);
}

static void a_move_sees_an_edited_cell_at_once(body_on_tiles *run)
{
    draw_tiles(run, ". # #");
    put_body(run, 4, 8, 8, 8);
    move_body(run, 0, 30);
    CHECK_AT(run, 4, 8);
    run->cells[1][0] = TILE_AIR;
    move_body(run, 0, 30);
    CHECK_AT(run, 4, 24);
}

static void only_tiles_with_one_of_the_maps_tags_block(body_on_tiles *run)
{
    run->map.tags = TAG_SOLID;
    draw_tiles(run, ". - #");
    put_body(run, 4, 0, 8, 8);
    move_body(run, 0, 30);
    CHECK_AT(run, 4, 24);
}

void mover_tests(void)
{
    RUN_WITH(ALL_BODIES, a_free_move_adds_its_delta);
    RUN_WITH(ALL_BODIES, each_face_stops_a_move_and_sets_its_own_flag);
    RUN_WITH(ALL_BODIES, hits_are_listed_in_order_with_their_tiles);
    RUN_WITH(ALL_BODIES, a_slide_keeps_the_part_along_the_face);
    RUN_WITH(ALL_BODIES, a_floor_counts_without_a_hit_and_a_wall_does_not);
    RUN_WITH(ALL_BODIES, a_floor_counts_within_four_ulps);
    RUN_WITH(ALL_BODIES, sliding_off_a_floor_ends_in_the_air);
    RUN_WITH(ALL_BODIES, seams_between_tiles_do_not_snag);
    RUN_WITH(ALL_BODIES, no_speed_tunnels);
    RUN_WITH(ALL_BODIES, a_move_from_far_outside_meets_the_map);
    RUN_WITH(ALL_BODIES, a_diagonal_move_misses_what_is_only_in_its_bounding_box);
    RUN_WITH(ALL_BODIES, tiles_that_meet_at_a_corner_let_nothing_between);
    RUN_WITH(BOX_BODIES, a_box_rests_flush_on_a_fractional_floor);
    RUN_WITH(ALL_BODIES, pressing_into_a_wedge_gives_one_position_and_no_speed);
    RUN_WITH(ALL_BODIES, a_move_that_starts_a_little_inside_is_pushed_out_first);
    RUN_WITH(ALL_BODIES, a_push_of_over_half_the_shorter_side_is_stuck);
    RUN_WITH(ALL_BODIES, a_body_between_walls_too_close_for_it_is_stuck);
    RUN_WITH(ALL_BODIES, a_body_passes_down_a_shaft_of_exactly_its_width);
    RUN_WITH(BOX_BODIES, a_box_sliding_down_a_wall_enters_a_gap_of_its_height);
    RUN_WITH(BOX_BODIES, a_box_enters_a_fractional_gap_wherever_it_fits);
    RUN_WITH(BOX_BODIES, a_box_that_meets_a_corner_exactly_lands_on_it);
    RUN_WITH(BOX_BODIES, of_tiles_hit_at_once_the_longest_contact_is_reported);
    RUN_WITH(BOX_BODIES, falling_on_a_walkable_slope_does_not_slide);
    RUN_WITH(ALL_BODIES, climbing_a_walkable_slope_keeps_the_sideways_distance);
    RUN_WITH(ALL_BODIES, a_steep_slope_cannot_be_climbed);
    RUN_WITH(ALL_BODIES, a_steep_slope_is_slid_down);
    RUN_WITH(ALL_BODIES, a_flipped_slope_is_a_slanted_ceiling);
    RUN_WITH(ALL_BODIES, a_diagonally_flipped_tile_is_a_wall);
    RUN_WITH(BOX_BODIES, a_box_settles_into_a_concave_tile);
    RUN_WITH(ALL_BODIES, a_move_sees_an_edited_cell_at_once);
    RUN_WITH(ALL_BODIES, only_tiles_with_one_of_the_maps_tags_block);
}
