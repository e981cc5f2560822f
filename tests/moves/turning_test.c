/* cld_turn_platform: seesaws, wheels and turnstiles. */
#include "colliders.h"

#include <math.h>

/* Where a collider's position is on a platform that turns about the origin. */
static cld_vec place_on(const cld_world *world, cld_id platform, cld_id rider)
{
    const double angle = cld_get(world, platform).angle;
    const cld_vec at = cld_position(world, rider);
    return cld_xy((float)(at.x * cos(angle) + at.y * sin(angle)),
                  (float)(at.y * cos(angle) - at.x * sin(angle)));
}

static void swing_under(cld_world *world, cld_shape body, bool one_way, bool falls)
{
    const cld_id plank = add_collider(
        world, (cld_def){.shape = cld_box(-100, 0, 200, 8), .solid = true, .one_way = one_way});
    const cld_id rider =
        add_collider(world, (cld_def){.shape = body, .position = {60, 0}, .rider = true});
    for (int swing = 0; swing < 1000 && !test_failed(); swing++) {
        for (int frame = 0; frame < 8; frame++) {
            CHECK_EQUAL(turn_platform_by(world, plank, frame < 2 || frame >= 6 ? 0.15f : -0.15f),
                        0);
            CHECK((falls ? cld_move : cld_try_move)(world, rider, cld_xy(0, 0.4f), NULL).on_floor);
        }
        CHECK_VEC(place_on(world, plank, rider), 60, 0, 0.5);
    }
    cld_world_clear(world);
}

static void a_rider_keeps_its_place_on_a_seesaw_over_thousands_of_swings(cld_world *world)
{
    const cld_shape bodies[] = {cld_box(-6, -24, 12, 24), cld_circle(0, -8, 8),
                                cld_capsule(0, -18, 0, -6, 6)};
    for (int way = 0; way < 4 * COUNT(bodies); way++) {
        random_seed((uint64_t)way);
        swing_under(world, bodies[way / 4], way & 1, way & 2);
    }
}

/* A deck with a wall at each end, as one polygon or as parts. */
static cld_id add_hull(cld_world *world, cld_poly *poly, bool of_parts)
{
    static const cld_vec outline[] = {{-74, -50}, {-70, -50}, {-70, 0}, {70, 0},
                                      {70, -50},  {74, -50},  {74, 8},  {-74, 8}};
    if (!of_parts)
        return add_solid(world, POLYGON_OF(poly, outline));
    const cld_id deck = add_solid(world, cld_box(-74, 0, 148, 8));
    add_collider(world, (cld_def){.shape = cld_box(70, -50, 4, 50), .solid = true, .parent = deck});
    add_collider(world,
                 (cld_def){.shape = cld_box(-74, -50, 4, 50), .solid = true, .parent = deck});
    return deck;
}

/* The rider stays upright, so the wall leans into the place that the deck carries it to. */
static void press_on_a_rolling_wall(cld_world *world, cld_id hull, cld_shape body)
{
    const float side = random_chance(0.5) ? 1.0f : -1.0f;
    const float turn = random_float(-0.03f, 0.03f);
    const cld_id rider =
        add_collider(world, (cld_def){.shape = body, .position = {60 * side, 0}, .rider = true});
    for (int frame = 0; frame < 40 && !test_failed(); frame++) {
        const cld_vec start = cld_move(world, rider, cld_xy(2 * side, 1), NULL).position;
        CHECK_EQUAL(turn_platform_by(world, hull, frame < 10 || frame >= 30 ? -turn : turn), 0);
        CHECK_VEC(cld_position(world, rider), start.x, start.y, 100 * fabsf(turn) + 0.001f);
        CHECK(cld_fits(world, rider, body));
    }
}

static void a_rider_against_the_wall_of_a_rolling_deck_stays_on_the_deck(cld_world *world)
{
    static const cld_vec hexagon[] = {{-4, -14}, {4, -14}, {8, -7}, {4, 0}, {-4, 0}, {-8, -7}};
    cld_poly polys[2];
    const cld_shape bodies[] = {cld_box(-6, -10, 13, 10), cld_circle(0, -8, 8),
                                cld_capsule(0, -18, 0, -6, 6), POLYGON_OF(&polys[0], hexagon)};
    for (int round = 0; round < test_rounds(80) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        const cld_id hull = add_hull(world, &polys[1], round & 1);
        press_on_a_rolling_wall(world, hull, bodies[round / 2 % COUNT(bodies)]);
        cld_world_clear(world);
    }
}

static void a_gripping_rider_goes_round_with_a_wheel_and_stays_upright(cld_world *world)
{
    const cld_id wheel =
        add_collider(world, (cld_def){.shape = cld_circle(0, 0, 50), .solid = true});
    const cld_id rider = add_collider(
        world, (cld_def){.shape = cld_circle(0, 0, 5), .position = {0, -55}, .rider = true});
    cld_set_carrier(world, rider, wheel);
    for (int frame = 0; frame < 200 && !test_failed(); frame++) {
        CHECK_EQUAL(turn_platform_by(world, wheel, 0.125f), 0);
        CHECK_VEC(place_on(world, wheel, rider), 0, -55, 0.05);
    }
    CHECK_EQUAL(cld_get(world, rider).angle, 0);
}

static void a_fast_turnstile_shoves_what_it_passes_and_nothing_else(cld_world *world)
{
    const cld_move_options options = {.top_down = true};
    for (int way = -1; way <= 1; way += 2) {
        const float side = (float)way;
        const cld_id bar =
            add_collider(world, (cld_def){.shape = cld_box(0, -1, 100, 2), .solid = true});
        cld_def def = {.shape = cld_circle(0, 0, 3), .position = {30, 30 * side}, .rider = true};
        const cld_id passed = add_collider(world, def);
        def.position.y = -30 * side;
        const cld_id behind = add_collider(world, def);
        CHECK_EQUAL(cld_turn_platform(world, bar, cld_xy(0, 0), 2 * side, &options, NULL, 0), 0);
        CHECK_EQUAL(cld_get(world, bar).angle, 2 * side);
        CHECK_NEAR(place_on(world, bar, passed).y, 4 * side, 0.1);
        CHECK(!cld_overlap(cld_placed_shape(world, bar), cld_placed_shape(world, passed)));
        CHECK_PLACE(world, behind, 30, -30 * side);
        cld_world_clear(world);
    }
}

static void a_closing_lid_crushes_the_rider_under_it(cld_world *world)
{
    const cld_id lid = add_collider(
        world, (cld_def){.shape = cld_box(0, -4, 100, 4), .angle = -0.4f, .solid = true});
    const cld_id rider = add_rider(world, 60, -10, 10, 10);
    cld_id crushed[2] = {0};
    add_block(world, 0, 0, 200, 8);
    add_block(world, 70, -6, 8, 6);
    CHECK_EQUAL(turn_platform_by(world, lid, 0.2f), 0);
    CHECK_EQUAL(cld_turn_platform(world, lid, cld_xy(0, 0), 0.15f, NULL, crushed, 2), 1);
    CHECK(crushed[0] == rider);
}

static void a_bad_turn_is_refused_and_moves_nothing(cld_world *world)
{
    const float turns[] = {NAN, INFINITY, -1e30f};
    const cld_id lift = add_block(world, 0, 0, 32, 8);
    const cld_id rider = add_rider(world, 8, -8, 8, 8);
    for (int i = 0; i < COUNT(turns); i++) {
        CHECK_EQUAL(cld_turn_platform(world, lift, cld_xy(1, 1), turns[i], NULL, NULL, 0), 0);
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_turn_platform", "NaN");
    }
    CHECK_EQUAL(turn_platform_by(world, rider, 1), 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_turn_platform", "solid");
    CHECK_PLACE(world, lift, 0, 0);
    CHECK_PLACE(world, rider, 8, -8);
}

void turning_tests(void)
{
    RUN_IN_WORLD(a_rider_keeps_its_place_on_a_seesaw_over_thousands_of_swings);
    RUN_IN_WORLD(a_rider_against_the_wall_of_a_rolling_deck_stays_on_the_deck);
    RUN_IN_WORLD(a_gripping_rider_goes_round_with_a_wheel_and_stays_upright);
    RUN_IN_WORLD(a_fast_turnstile_shoves_what_it_passes_and_nothing_else);
    RUN_IN_WORLD(a_closing_lid_crushes_the_rider_under_it);
    RUN_IN_WORLD(a_bad_turn_is_refused_and_moves_nothing);
}
