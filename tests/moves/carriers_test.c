/* What can be a platform, and which platform carries a rider. */
#include "colliders.h"

#include <math.h>

enum { CUPS = 4 };

/* Each is 48 by 32, with a hollow of 16 by 16 in the middle of its top. */
static cld_id add_cup(cld_world *world, int kind)
{
    static const cld_vec outline[] = {{0, 0},  {16, 0}, {16, 16}, {32, 16},
                                      {32, 0}, {48, 0}, {48, 32}, {0, 32}};
    static const int cells[] = {1, 0, 1, 1, 1, 1};
    static const cld_tilemap map = {
        .cells = cells, .columns = 3, .rows = 2, .tile_width = 16, .tile_height = 16};
    static uint64_t words[CLD_MASK_WORDS(3, 2)];
    static cld_mask mask = {0};
    static cld_poly poly;
    cld_mask_init(&mask, words, 3, 2, NULL, 0, 0, 0);
    for (int i = 0; i < COUNT(cells); i++)
        cld_mask_set(&mask, i % 3, i / 3, cells[i] != 0);
    cld_poly_init(&poly, outline, COUNT(outline));
    const cld_shape shapes[CUPS] = {cld_polygon(&poly), cld_tiles(&map),
                                    cld_pixels(&mask, 0, 0, 16), cld_point(0, 0)};
    const bool of_parts = kind == CUPS - 1;
    const cld_id cup = add_collider(world, (cld_def){.shape = shapes[kind], .solid = !of_parts});
    for (int i = 0; of_parts && i < COUNT(cells); i++) {
        const cld_shape cell = cld_rect_shape(cld_tile_rect(&map, i % 3, i / 3));
        add_collider(world, (cld_def){.shape = cell, .parent = cup, .solid = cells[i] != 0});
    }
    return cup;
}

static void any_solid_carries_by_all_its_pieces_at_any_speed(cld_world *world)
{
    static const cld_vec moves[] = {{2, -1}, {0, -900}, {0, 700}, {-3000, 20}, {0.5f, 0.25f}};
    for (int kind = 0; kind < CUPS; kind++) {
        const cld_id cup = add_cup(world, kind);
        const cld_id inside = add_rider(world, 20, 8, 8, 8);
        const cld_id on_rim = add_crate(world, 36, -8, 8, 8);
        for (int i = 0; i < COUNT(moves); i++) {
            CHECK_EQUAL(move_platform_by(world, cup, moves[i].x, moves[i].y), 0);
            const cld_vec at = cld_position(world, cup);
            CHECK_PLACE(world, inside, at.x + 20, at.y + 8);
            CHECK_PLACE(world, on_rim, at.x + 36, at.y - 8);
        }
        cld_world_clear(world);
    }
}

static void any_solid_shoves_by_the_piece_that_meets_the_rider(cld_world *world)
{
    for (int kind = 0; kind < CUPS; kind++) {
        const cld_id cup = add_cup(world, kind);
        const cld_id inside = add_rider(world, 20, 2, 8, 8);
        const cld_id ahead = add_rider(world, 200, 10, 8, 12);
        const cld_id above = add_rider(world, 200, -9, 8, 8);
        CHECK_EQUAL(move_platform_by(world, cup, 1000, 0), 0);
        CHECK_PLACE(world, inside, 1016, 2);
        CHECK_PLACE(world, ahead, 1048, 10);
        CHECK_PLACE(world, above, 200, -9);
        cld_world_clear(world);
    }
}

static void a_solid_part_carries_as_its_root_does(cld_world *world)
{
    const cld_id root = add_block(world, 0, 0, 60, 8);
    add_collider(world, (cld_def){.shape = cld_box(60, 0, 60, 8), .parent = root, .solid = true});
    const cld_id rider = add_rider(world, 100, -24, 12, 24);
    CHECK_EQUAL(move_platform_by(world, root, 2, -1), 0);
    CHECK_PLACE(world, rider, 102, -25);
}

static void a_rider_astride_two_platforms_is_carried_once_in_either_order(cld_world *world)
{
    static const cld_vec moves[] = {{2, 0}, {-2, 0}, {2, -1}, {2, 1}, {0, -3}, {0, 3}, {40, 0}};
    for (int way = 0; way < 6 * COUNT(moves); way++) {
        const cld_vec delta = moves[way / 6];
        const float x = (float)(-9 + 3 * (way % 3));
        const cld_id lifts[] = {add_block(world, -32, 0, 32, 8), add_block(world, 0, 0, 32, 8)};
        const cld_id rider = add_rider(world, x, -24, 12, 24);
        for (int frame = 1; frame <= 4; frame++) {
            cld_move(world, rider, cld_xy(0, 0.5f), NULL);
            CHECK_EQUAL(move_platform_by(world, lifts[way % 2], delta.x, delta.y), 0);
            CHECK_EQUAL(move_platform_by(world, lifts[1 - way % 2], delta.x, delta.y), 0);
            CHECK_PLACE(world, rider, x + (float)frame * delta.x, -24 + (float)frame * delta.y);
        }
        cld_world_clear(world);
    }
}

static void the_floor_that_a_rider_stands_on_most_carries_it(cld_world *world)
{
    for (int on_ground = 1; on_ground < 12; on_ground += 2) {
        add_block(world, -32, 0, 32, 8);
        const cld_id lift = add_block(world, 0, 0, 32, 8);
        const cld_id rider = add_rider(world, (float)-on_ground, -24, 12, 24);
        move_platform_by(world, lift, 2, 0);
        CHECK_PLACE(world, rider, (on_ground < 6 ? 2 : 0) - on_ground, -24);
        cld_world_clear(world);
    }
}

static void a_platform_that_is_not_the_carrier_still_lifts(cld_world *world)
{
    add_block(world, -32, 0, 32, 8);
    const cld_id lift = add_block(world, 0, 0, 32, 8);
    const cld_id rider = add_rider(world, -11, -24, 12, 24);
    CHECK_EQUAL(move_platform_by(world, lift, 0, -5), 0);
    CHECK_PLACE(world, rider, -11, -29);
}

static void a_grip_lasts_until_the_riders_next_move(cld_world *world)
{
    const cld_id wall = add_block(world, 0, 0, 8, 64);
    const cld_id rider = add_rider(world, 8, 20, 8, 8);
    CHECK(cld_set_carrier(world, rider, wall) == CLD_OK);
    move_platform_by(world, wall, -3, -5);
    cld_try_move(world, rider, cld_xy(0, 1), NULL);
    move_platform_by(world, wall, -100, 200);
    CHECK_PLACE(world, rider, -95, 215);
    cld_move(world, rider, cld_xy(0, 0), NULL);
    move_platform_by(world, wall, -3, -5);
    CHECK_PLACE(world, rider, -95, 215);
}

static void a_rider_that_grips_another_or_nothing_is_not_carried_by_its_floor(cld_world *world)
{
    const cld_id wall = add_block(world, 0, -64, 8, 60);
    const cld_id lift = add_block(world, 0, 0, 64, 8);
    const cld_id rider = add_rider(world, 8, -8, 8, 8);
    for (int grips = 0; grips <= 1; grips++) {
        CHECK(cld_set_carrier(world, rider, grips ? wall : 0) == CLD_OK);
        move_platform_by(world, lift, 2, 0);
        CHECK_PLACE(world, rider, 8, -8);
    }
}

static void a_grip_does_not_pass_to_what_replaces_a_removed_platform(cld_world *world)
{
    cld_id wall = add_block(world, 0, 0, 8, 64);
    const cld_id rider = add_rider(world, 8, 20, 8, 8);
    cld_set_carrier(world, rider, wall);
    for (int i = 0; i < 600 && !test_failed(); i++) {
        cld_remove(world, wall);
        wall = add_block(world, 0, 0, 8, 64);
        move_platform_by(world, wall, -3, -5);
        CHECK_PLACE(world, rider, 8, 20);
    }
}

static void a_grip_needs_a_rider_and_another_solid(cld_world *world)
{
    const cld_id wall = add_block(world, 0, 0, 8, 64);
    const cld_id crate = add_crate(world, 8, 20, 8, 8);
    const cld_id ghost = add_rider(world, 40, 20, 8, 8);
    CHECK(cld_set_carrier(world, wall, crate) == CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_set_carrier", "rider");
    CHECK(cld_set_carrier(world, crate, crate) == CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_set_carrier", "itself");
    CHECK(cld_set_carrier(world, crate, ghost) == CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_set_carrier", "solid");
    cld_remove(world, wall);
    CHECK(cld_set_carrier(world, crate, wall) == CLD_BAD_ID);
    CHECK_REFUSED(CLD_BAD_ID, "cld_set_carrier", "id");
}

static void a_walker_crosses_the_seam_of_two_lifts_that_move_alike(cld_world *world)
{
    static const cld_vec ways[] = {{2, 3}, {2, -3}, {-2, 3}, {-2, -3}};
    for (int round = 0; round < 4 * COUNT(ways); round++) {
        const cld_vec way = ways[round / 4];
        const float pace = round % 2 ? 1 : -1;
        const int first = round / 2 % 2;
        const cld_id lifts[2] = {add_block(world, 0, 0, 50, 10), add_block(world, 50, 0, 50, 10)};
        const cld_id walker = add_rider(world, 45.25f - 20 * pace, -10, 10, 10);
        for (int frame = 0; frame < 40 && !test_failed(); frame++) {
            CHECK(cld_move(world, walker, cld_xy(pace, 0.5f), NULL).on_floor);
            CHECK_EQUAL(move_platform_by(world, lifts[first], way.x, way.y), 0);
            CHECK_EQUAL(move_platform_by(world, lifts[!first], way.x, way.y), 0);
        }
        CHECK_VEC(cld_position(world, walker), 45.25 + 20 * pace + 40 * way.x, -10 + 40 * way.y,
                  1e-3);
        cld_world_clear(world);
    }
}

static void a_resting_rider_follows_a_wall_that_moves_after_its_deck(cld_world *world)
{
    const cld_id deck = add_block(world, 0, 0, 32, 8);
    const cld_id wall = add_block(world, 32, -32, 8, 40);
    const cld_id rider = add_rider(world, 24, -8, 8, 8);
    for (int frame = 1; frame <= 3; frame++) {
        cld_step(world, 0);
        move_platform_by(world, deck, 2, 0);
        move_platform_by(world, wall, 2, 0);
        CHECK_PLACE(world, rider, 24 + 2 * frame, -8);
    }
}

static void a_shove_in_an_earlier_step_takes_nothing_from_a_carry(cld_world *world)
{
    const cld_id deck = add_block(world, -100, 0, 200, 10);
    const cld_id rider = add_rider(world, 0, -10, 10, 10);
    move_platform_by(world, add_block(world, -10, -30, 10, 29), 5, 0);
    cld_step(world, 0);
    move_platform_by(world, deck, 3, 0);
    CHECK_PLACE(world, rider, 8, -10);
}

static void a_rider_whose_carrier_has_gone_finds_its_other_floor(cld_world *world)
{
    for (int way = 0; way < 3; way++) {
        const cld_id most = add_block(world, 0, 0, 50, 10);
        const cld_id other = add_block(world, 50, 0, 50, 10);
        const cld_id rider = add_rider(world, 43, -10, 10, 10);
        move_platform_by(world, most, 0, 0);
        step_world(world);
        cld_def gone = cld_get(world, most);
        gone.disabled = way == 0;
        gone.solid = way != 1;
        gone.position.y = way == 2 ? 500 : 0;
        CHECK_OK(cld_set(world, most, &gone));
        move_platform_by(world, other, 10, 0);
        CHECK_PLACE(world, rider, 53, -10);
        cld_world_clear(world);
    }
}

static void a_plank_on_many_posts_goes_with_the_widest_in_any_order(cld_world *world)
{
    enum { POSTS = 40 };
    for (int widest = 0; widest < POSTS; widest++) {
        cld_id posts[POSTS];
        for (int i = 0; i < POSTS; i++)
            posts[i] = add_block(world, 10 * (float)i, 0, i == widest ? 6 : 2, 8);
        const cld_id plank = add_rider(world, 0, -4, 10 * POSTS, 4);
        move_platform_by(world, posts[widest], 1, 0);
        CHECK_PLACE(world, plank, 1, -4);
        cld_world_clear(world);
    }
}

/* Where a box ends after a seesaw, which is a one-way or has one for a part, has swept it up. */
static cld_vec place_after_one_way_seesaw(cld_world *world, bool by_part, float x, float radians)
{
    cld_def plank = {.shape = cld_box(-50, 0, 100, 2), .one_way = true};
    plank.parent = by_part ? add_collider(world, (cld_def){.shape = cld_point(0, 0)}) : 0;
    const cld_id added = add_collider(world, plank);
    const cld_id rider = add_rider(world, x, -12, 12, 12);
    for (int frame = 0; frame < 10; frame++)
        turn_platform_by(world, by_part ? plank.parent : added, radians);
    const cld_vec place = cld_position(world, rider);
    cld_world_clear(world);
    return place;
}

static void a_one_way_part_turns_under_a_rider_as_its_root_would(cld_world *world)
{
    for (int round = 0; round < test_rounds(20); round++) {
        const float x = random_float(-45, 33);
        const float radians = random_float(-0.05f, 0.05f);
        const cld_vec by_root = place_after_one_way_seesaw(world, false, x, radians);
        CHECK_VEC(place_after_one_way_seesaw(world, true, x, radians), by_root.x, by_root.y, 1e-3);
    }
}

static void a_grip_holds_when_a_turn_has_pushed_it_off_the_rim(cld_world *world)
{
    const cld_id wheel =
        add_collider(world, (cld_def){.shape = cld_circle(0, 0, 50), .solid = true});
    const cld_id rider = add_collider(
        world, (cld_def){.shape = cld_box(-5, -5, 10, 10), .position = {55, 0}, .rider = true});
    cld_set_carrier(world, rider, wheel);
    for (int frame = 0; frame < 50; frame++)
        CHECK_EQUAL(turn_platform_by(world, wheel, 3.14159265f / 50), 0);
    CHECK_VEC(cld_position(world, rider), -57, 0, 0.25);
}

static void a_fast_rider_never_enters_the_seesaw_that_it_stands_on(cld_world *world)
{
    for (int swings = 0; swings < 2; swings++) {
        const cld_id plank = add_collider(
            world, (cld_def){.shape = cld_box(-100, -4, 200, 8), .solid = true, .swings = swings});
        const cld_id rider = add_collider(world, (cld_def){.shape = cld_box(-5, -5, 10, 10),
                                                           .position = {60, -9},
                                                           .rider = true,
                                                           .fast = !swings});
        for (int frame = 0; frame < 200 && !test_failed(); frame++) {
            turn_platform_by(world, plank,
                             0.3f * sinf(0.05f * (float)frame) - cld_get(world, plank).angle);
            cld_move(world, rider, cld_xy(0, 1), NULL);
            cld_step(world, 0);
            CHECK_EQUAL(cld_overlapping(world, rider, NULL, 0), 0);
        }
        cld_world_clear(world);
    }
}

typedef struct straddle {
    cld_id first, second, crate;
} straddle;

/* The crate's carrier is the first deck, which has taken it to stand mostly on the second. */
static straddle straddle_two_decks(cld_world *world)
{
    straddle scene;
    scene.first = add_block(world, -90, 0, 100, 4);
    scene.second = add_block(world, 10, 0, 40, 4);
    scene.crate = add_crate(world, 0, -16, 16, 16);
    move_platform_by(world, scene.first, 8, 0);
    return scene;
}

static void try_a_push(cld_world *world, float from, float distance)
{
    const cld_id walker = add_collider(world, (cld_def){.shape = cld_box(from, -11, 4, 8)});
    const cld_move_options pushing = {.pushes = ~0u};
    CHECK_EQUAL(cld_try_move(world, walker, cld_xy(distance, 0), &pushing).position.x, distance);
}

static void a_tried_push_brings_back_no_carrier_that_a_crate_has_left(cld_world *world)
{
    const straddle scene = straddle_two_decks(world);
    cld_move(world, scene.crate, cld_xy(0, 1), NULL);
    try_a_push(world, 0, 8);
    move_platform_by(world, scene.second, 8, 0);
    CHECK_PLACE(world, scene.crate, 16, -16);
}

static void a_lifted_crate_goes_with_its_new_floor_after_a_tried_push(cld_world *world)
{
    const straddle scene = straddle_two_decks(world);
    move_platform_by(world, scene.second, 0, -2);
    try_a_push(world, 0, 8);
    move_platform_by(world, scene.second, 8, 0);
    CHECK_PLACE(world, scene.crate, 16, -18);
}

static void a_crate_that_a_tried_push_lifts_keeps_its_carrier(cld_world *world)
{
    const cld_vec ramp[] = {{-30, -12}, {0, 0}, {-30, 0}};
    cld_poly poly;
    const straddle scene = straddle_two_decks(world);
    add_collider(world, (cld_def){.shape = POLYGON_OF(&poly, ramp), .solid = true, .rider = true});
    try_a_push(world, -36, 20);
    move_platform_by(world, scene.second, 8, 0);
    CHECK_PLACE(world, scene.crate, 8, -16);
}

/* The bridge lies mostly on the walker, which then steps out from under it. */
static void a_tried_push_gives_no_carrier_to_a_crate_that_it_leaves_alone(cld_world *world)
{
    const cld_id deck = add_block(world, -100, 0, 200, 4);
    const cld_id walker = add_crate(world, 0, -16, 16, 16);
    add_crate(world, 30, -16, 16, 16);
    const cld_id bridge = add_crate(world, 14.5f, -32, 16, 16);
    cld_try_move(world, walker, cld_xy(15, 0), &(cld_move_options){.pushes = ~0u});
    cld_move(world, walker, cld_xy(-2, 0), NULL);
    move_platform_by(world, deck, 1, 0);
    CHECK_PLACE(world, bridge, 15.5f, -32);
}

void carriers_tests(void)
{
    RUN_IN_WORLD(any_solid_carries_by_all_its_pieces_at_any_speed);
    RUN_IN_WORLD(any_solid_shoves_by_the_piece_that_meets_the_rider);
    RUN_IN_WORLD(a_solid_part_carries_as_its_root_does);
    RUN_IN_WORLD(a_rider_astride_two_platforms_is_carried_once_in_either_order);
    RUN_IN_WORLD(the_floor_that_a_rider_stands_on_most_carries_it);
    RUN_IN_WORLD(a_platform_that_is_not_the_carrier_still_lifts);
    RUN_IN_WORLD(a_grip_lasts_until_the_riders_next_move);
    RUN_IN_WORLD(a_rider_that_grips_another_or_nothing_is_not_carried_by_its_floor);
    RUN_IN_WORLD(a_grip_does_not_pass_to_what_replaces_a_removed_platform);
    RUN_IN_WORLD(a_grip_needs_a_rider_and_another_solid);
    RUN_IN_WORLD(a_walker_crosses_the_seam_of_two_lifts_that_move_alike);
    RUN_IN_WORLD(a_resting_rider_follows_a_wall_that_moves_after_its_deck);
    RUN_IN_WORLD(a_shove_in_an_earlier_step_takes_nothing_from_a_carry);
    RUN_IN_WORLD(a_rider_whose_carrier_has_gone_finds_its_other_floor);
    RUN_IN_WORLD(a_plank_on_many_posts_goes_with_the_widest_in_any_order);
    RUN_IN_WORLD(a_one_way_part_turns_under_a_rider_as_its_root_would);
    RUN_IN_WORLD(a_grip_holds_when_a_turn_has_pushed_it_off_the_rim);
    RUN_IN_WORLD(a_fast_rider_never_enters_the_seesaw_that_it_stands_on);
    RUN_IN_WORLD(a_tried_push_brings_back_no_carrier_that_a_crate_has_left);
    RUN_IN_WORLD(a_lifted_crate_goes_with_its_new_floor_after_a_tried_push);
    RUN_IN_WORLD(a_crate_that_a_tried_push_lifts_keeps_its_carrier);
    RUN_IN_WORLD(a_tried_push_gives_no_carrier_to_a_crate_that_it_leaves_alone);
}
