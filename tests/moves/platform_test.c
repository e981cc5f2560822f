/* cld_move_platform: carrying, shoving and crushing riders. */
#include "body_on_tiles.h"

#include <math.h>

/* Returns how many riders it crushed. */
static int move_platform(body_on_tiles *run, cld_id platform, float x, float y)
{
    const cld_vec from = cld_position(run->world, platform);
    const int crushed =
        cld_move_platform(run->world, platform, cld_xy(x, y), &run->options, NULL, 0);
    CHECK_VEC(cld_position(run->world, platform), from.x + x, from.y + y, 0);
    run->position = cld_position(run->world, run->body);
    return crushed;
}

static cld_id add_one_way(body_on_tiles *run, cld_shape shape)
{
    return add_collider(run->world, (cld_def){.shape = shape, .one_way = true});
}

static void a_platform_carries_its_rider_every_way(body_on_tiles *run)
{
    static const cld_vec moves[] = {{5, 0}, {0, -50}, {0, 70}, {-300, 20}, {9, -3}, {0, 0}};
    for (int one_way = 0; one_way <= 1; one_way++) {
        const cld_shape deck = cld_box(0, 0, 32, 4);
        const cld_id lift = one_way ? add_one_way(run, deck) : add_solid(run->world, deck);
        put_body(run, 10, -8, 8, 8);
        for (int i = 0; i < COUNT(moves); i++) {
            const cld_vec from = run->position;
            CHECK_EQUAL(move_platform(run, lift, moves[i].x, moves[i].y), 0);
            CHECK_AT(run, from.x + moves[i].x, from.y + moves[i].y);
        }
        cld_remove(run->world, lift);
    }
}

static void a_platform_carries_only_enabled_riders_that_stand_on_it(body_on_tiles *run)
{
    const cld_id lift = add_solid(run->world, cld_box(0, 0, 64, 4));
    const cld_shape box = cld_box(0, -8, 8, 8);
    const cld_id left_behind[] = {
        add_collider(run->world, (cld_def){.shape = box}),
        add_collider(run->world, (cld_def){.shape = box, .rider = true, .disabled = true}),
        add_collider(run->world, (cld_def){.shape = box, .rider = true, .blocked_by = 2}),
        add_collider(run->world, (cld_def){.shape = cld_box(0, -9, 8, 8), .rider = true}),
        add_collider(run->world, (cld_def){.shape = cld_box(0, 4, 8, 8), .rider = true}),
        add_collider(run->world, (cld_def){.shape = cld_box(-8, 0, 8, 8), .rider = true})};
    put_body(run, 30, -8, 8, 8);
    move_platform(run, lift, 5, 0);
    CHECK_AT(run, 35, -8);
    for (int i = 0; i < COUNT(left_behind); i++)
        CHECK_VEC(cld_position(run->world, left_behind[i]), 0, 0, 0);
}

static void a_platform_goes_through_other_solids(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    put_body(run, 20, 40, 8, 8);
    CHECK_EQUAL(move_platform(run, add_solid(run->world, cld_box(20, 20, 8, 4)), 100, 0), 0);
    CHECK_AT(run, 20, 40);
}

static void a_wall_scrapes_a_rider_along_its_platform(body_on_tiles *run)
{
    const cld_id lift = add_solid(run->world, cld_box(0, 0, 64, 4));
    add_solid(run->world, cld_box(50, -40, 4, 39));
    put_body(run, 40, -8, 8, 8);
    CHECK_EQUAL(move_platform(run, lift, 10, 0), 0);
    CHECK_AT(run, 42, -8);
}

static void a_sinking_platform_leaves_its_rider_on_the_ground(body_on_tiles *run)
{
    draw_tiles(run, ".. ##");
    const cld_id lift = add_solid(run->world, cld_box(0, 10, 32, 4));
    put_body(run, 10, 2, 8, 8);
    CHECK_EQUAL(move_platform(run, lift, 0, 20), 0);
    CHECK_AT(run, 10, 8);
}

static void a_platform_shoves_a_rider_in_its_path_at_any_speed(body_on_tiles *run)
{
    const cld_id ram = add_solid(run->world, cld_box(0, 0, 4, 64));
    put_body(run, 20, 10, 8, 8);
    move_platform(run, ram, 10, 0);
    CHECK_AT(run, 20, 10);
    move_platform(run, ram, 10, 0);
    CHECK_AT(run, 24, 10);
    CHECK_EQUAL(move_platform(run, ram, 100, 0), 0);
    CHECK_AT(run, 124, 10);
    move_platform(run, ram, -50, 0);
    CHECK_AT(run, 124, 10);
}

static void a_shoved_rider_keeps_falling_past_the_platforms_side(body_on_tiles *run)
{
    const cld_id ram = add_solid(run->world, cld_box(0, 0, 32, 64));
    put_body(run, 32, 10, 8, 8);
    move_platform(run, ram, 2, 0);
    move_body(run, 0, 3);
    CHECK_AT(run, 34, 13);
    CHECK_FLAGS(run->motion, IN_AIR);
}

static void a_platforms_side_does_not_drag_a_rider_along(body_on_tiles *run)
{
    const cld_id ram = add_solid(run->world, cld_box(0, 0, 32, 64));
    put_body(run, 32, 30, 8, 8);
    move_platform(run, ram, 0, -5);
    CHECK_AT(run, 32, 30);
    move_platform(run, ram, 2, -5);
    CHECK_AT(run, 34, 30);
}

static void a_rising_platform_picks_up_a_rider_above_it(body_on_tiles *run)
{
    const cld_id lift = add_solid(run->world, cld_box(0, 0, 32, 4));
    put_body(run, 10, -11, 8, 8);
    move_platform(run, lift, 0, -40);
    CHECK_AT(run, 10, -48);
}

static void a_rider_is_shoved_up_a_slope_and_not_crushed(body_on_tiles *run)
{
    draw_tiles(run, "..12 ####");
    const cld_id ram = add_solid(run->world, cld_box(0, -40, 4, 56));
    put_body(run, 10, 8, 8, 8);
    for (int frame = 0; frame < 20; frame++) {
        CHECK_EQUAL(move_platform(run, ram, 2, 0), 0);
        CHECK(body_is_clear(run));
    }
    CHECK_NEAR(run->position.x, 44, ROUNDING);
    CHECK(run->position.y < 1);
}

/* The ram's underside is too flat to squeeze the rider along the ledge, but a shove still slides it
 * a little way. */
static void a_rider_that_is_shoved_off_a_ledge_is_not_crushed(body_on_tiles *run)
{
    static const cld_vec points[] = {{-40, -24}, {40, -24}, {40, -12}, {-40, -20}};
    cld_poly outline;
    int fallen = 0;
    CHECK_EQUAL(cld_poly_init(&outline, points, COUNT(points)), CLD_OK);
    draw_tiles(run, "####");
    for (int eighths = 1; eighths <= 128; eighths++) {
        const cld_id ram = add_solid(run->world, cld_polygon(&outline));
        put_body(run, (float)eighths / 8 - 8, -8, 8, 8);
        const bool crushed = move_platform(run, ram, 0, 32) > 0;
        CHECK_EQUAL(crushed, run->position.x > -8);
        fallen += !crushed;
        cld_remove(run->world, ram);
    }
    CHECK(fallen > 0 && fallen < 128);
}

static void a_crushed_rider_is_listed_and_never_enters_the_other_solid(body_on_tiles *run)
{
    static const cld_vec ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    draw_tiles(run, ROOM);
    for (int i = 0; i < COUNT(ways); i++) {
        const cld_vec way = ways[i];
        const cld_id ram = add_solid(run->world, cld_box(28 - 8 * way.x, 28 - 8 * way.y, 8, 8));
        const cld_vec push = {3 * way.x, 3 * way.y};
        cld_id crushed[2] = {0};
        put_body(run, 28, 28, 8, 8);
        CHECK_EQUAL(move_platform(run, ram, 12 * way.x, 12 * way.y), 0);
        CHECK_EQUAL(cld_move_platform(run->world, ram, push, NULL, crushed, COUNT(crushed)), 1);
        CHECK(crushed[0] == run->body);
        CHECK_VEC(cld_position(run->world, run->body), 28 + 12 * way.x, 28 + 12 * way.y, ROUNDING);
        cld_remove(run->world, ram);
        CHECK(body_is_clear(run));
    }
}

static void a_fast_platform_that_passes_right_over_a_rider_crushes_it(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    put_body(run, 30, 30, 8, 8);
    CHECK_EQUAL(move_platform(run, add_solid(run->world, cld_box(20, 20, 2, 28)), 500, 0), 1);
    CHECK_AT(run, 40, 30);
}

static void all_riders_move_however_short_the_list_of_crushed(body_on_tiles *run)
{
    enum { RIDERS = 100 };
    const cld_id ram = add_solid(run->world, cld_box(0, 0, 4, 10 * RIDERS));
    cld_id riders[RIDERS];
    cld_id crushed[3] = {0};
    add_solid(run->world, cld_box(20, 0, 4, 10 * RIDERS));
    put_body(run, -50, 0, 8, 8);
    for (int i = 0; i < RIDERS; i++)
        riders[i] = add_rider(run->world, 6, (float)(10 * i), 8, 8);
    CHECK_EQUAL(cld_move_platform(run->world, ram, cld_xy(10, 0), NULL, crushed, 2), 2);
    CHECK(crushed[0] != crushed[1] && crushed[1] != 0 && crushed[2] == 0);
    for (int i = 0; i < RIDERS; i++)
        CHECK_VEC(cld_position(run->world, riders[i]), 12, 10 * i, 0);
    CHECK_EQUAL(move_platform(run, ram, 1, 0), RIDERS);
}

static void solid_riders_side_by_side_are_carried_together(body_on_tiles *run)
{
    const cld_id lift = add_solid(run->world, cld_box(0, 0, 64, 4));
    cld_id crates[3];
    put_body(run, 50, -8, 8, 8);
    for (int i = 0; i < COUNT(crates); i++) {
        const cld_shape crate = cld_box((float)(8 * i), -8, 8, 8);
        crates[i] =
            add_collider(run->world, (cld_def){.shape = crate, .solid = true, .rider = true});
    }
    CHECK_EQUAL(move_platform(run, lift, 5, 0), 0);
    CHECK_EQUAL(move_platform(run, lift, -7, 0), 0);
    for (int i = 0; i < COUNT(crates); i++)
        CHECK_VEC(cld_position(run->world, crates[i]), -2, 0, 0);
}

static void a_one_way_platform_never_shoves(body_on_tiles *run)
{
    const cld_id lift = add_one_way(run, cld_box(0, 0, 16, 4));
    put_body(run, 20, -2, 8, 8);
    CHECK_EQUAL(move_platform(run, lift, 14, 0), 0);
    CHECK_EQUAL(move_platform(run, lift, 0, -20), 0);
    CHECK_EQUAL(move_platform(run, lift, 0, 40), 0);
    CHECK_AT(run, 20, -2);
}

static void a_one_way_platform_picks_up_a_rider_whose_feet_it_reaches(body_on_tiles *run)
{
    const cld_id lift = add_one_way(run, cld_box(0, 0, 16, 4));
    put_body(run, 4, -11, 8, 8);
    move_platform(run, lift, 0, -40);
    CHECK_AT(run, 4, -48);
}

static void a_disabled_platform_moves_alone(body_on_tiles *run)
{
    const cld_id lift = add_solid(run->world, cld_box(0, 0, 16, 4));
    put_body(run, 4, -8, 8, 8);
    cld_set_enabled(run->world, lift, false);
    CHECK_EQUAL(move_platform(run, lift, 3, -3), 0);
    CHECK_AT(run, 4, -8);
}

static void a_one_way_platform_leaves_its_rider_under_a_ceiling_uncrushed(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    const cld_id lift = add_one_way(run, cld_box(20, 28, 16, 4));
    put_body(run, 24, 20, 8, 8);
    CHECK_EQUAL(move_platform(run, lift, 0, -6), 0);
    CHECK_AT(run, 24, 16);
}

static void up_decides_which_side_of_a_platform_carries(body_on_tiles *run)
{
    const cld_id lift = add_solid(run->world, cld_box(0, 0, 32, 4));
    const cld_id above = add_rider(run->world, 10, -8, 8, 8);
    put_body(run, 10, 4, 8, 8);
    run->options.up = cld_xy(0, 1);
    move_platform(run, lift, 5, 0);
    CHECK_AT(run, 15, 4);
    run->options.top_down = true;
    move_platform(run, lift, 5, 0);
    CHECK_AT(run, 15, 4);
    CHECK_VEC(cld_position(run->world, above), 10, -8, 0);
}

static cld_id add_random_deck(body_on_tiles *run, cld_vec centre)
{
    cld_def def = {.shape = cld_box(-30.3f, 0, 60.6f, 5.1f), .position = centre, .solid = true};
    def.one_way = random_chance(0.5);
    def.angle = random_chance(0.5) ? 0 : random_float(-0.6f, 0.6f);
    return add_collider(run->world, def);
}

/* Each new position is rounded, which must not add up to a drift. */
static void ride_in_circles(body_on_tiles *run, int frames)
{
    const cld_rect site = random_first_tile(true);
    const cld_id lift = add_random_deck(run, cld_xy(site.x + 40, site.y));
    const double turn = random_float(0.01f, 0.2f);
    const double ulp = ulp_at(fmaxf(fabsf(site.x), fabsf(site.y)) + 80);
    put_body(run, site.x + 35, site.y - 40, site.w / 2, site.h);
    move_body(run, 0, 60);
    const cld_vec start = cld_position(run->world, lift);
    const cld_vec seat = {run->position.x - start.x, run->position.y - start.y};
    for (int frame = 1; frame <= frames && !test_failed(); frame++) {
        const cld_vec from = cld_position(run->world, lift);
        const float x = site.x + (float)(40 * cos(turn * frame)) - from.x;
        const float y = site.y + (float)(40 * sin(turn * frame)) - from.y;
        CHECK_EQUAL(move_platform(run, lift, x, y), 0);
        CHECK(body_is_clear(run));
        move_body(run, 0, 0.5f);
        CHECK(run->motion.on_floor && run->motion.floor.id == lift);
        CHECK_VEC(run->position, from.x + x + seat.x, from.y + y + seat.y, 4 * ulp);
    }
    cld_remove(run->world, lift);
}

static void a_rider_keeps_its_place_on_a_circling_platform(body_on_tiles *run)
{
    for (int round = 0; round < test_rounds(4) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        ride_in_circles(run, 3000);
    }
}

static bool is_beside_the_map(const body_on_tiles *run)
{
    const cld_shape around = cld_box(run->position.x - 0.25f, run->position.y - 0.25f,
                                     run->size.x + 0.5f, run->size.y + 0.5f);
    return cld_overlap(around, cld_tiles(&run->map));
}

/* Returns whether it crushed the rider. */
static bool ram_at_random(body_on_tiles *run, const shape_site *site)
{
    shape_sample sample;
    do
        random_convex_shape(&sample, site);
    while (sample.kind == CLD_POINT || cld_overlap(sample.shape, placed_body(run)));
    const cld_id ram = add_solid(run->world, sample.shape);
    const cld_vec delta = random_offset(site, 30);
    const cld_vec start = run->position;
    const bool in_path =
        cld_sweep(sample.shape, delta, cld_circle(start.x + 4, start.y + 4, 1), NULL);
    const bool crushed = move_platform(run, ram, delta.x, delta.y) > 0;
    CHECK(crushed ? is_beside_the_map(run) : body_is_clear(run));
    CHECK(!in_path || crushed || run->position.x != start.x || run->position.y != start.y);
    cld_remove(run->world, ram);
    CHECK(body_is_clear(run));
    CHECK_VEC(run->position, site->x, site->y, 32);
    if (test_failed()) {
        print_sample("ram", &sample);
        print_move(start, delta, &run->options, &(cld_motion){.position = run->position});
    }
    return crushed;
}

static void a_rammed_rider_ends_clear_or_is_listed_as_crushed(body_on_tiles *run)
{
    const int rounds = test_rounds(1000);
    int crushed = 0;
    int shoved = 0;
    draw_tiles(run, "###### #....# #....# #....# #u..d# ######");
    for (int round = 0; round < rounds && !test_failed(); round++) {
        shape_site site = shape_sites[round % SITE_COUNT];
        random_seed((uint64_t)round);
        site.spread = 16;
        site.size = 24;
        lay_tiles(run, (cld_rect){site.x - 48, site.y - 48, 16, 16});
        const cld_vec start = random_place(&site);
        put_body(run, start.x, start.y - 8, 8, 8);
        const bool was_crushed = ram_at_random(run, &site);
        crushed += was_crushed;
        shoved += !was_crushed && run->position.x != start.x;
    }
    CHECK(crushed > rounds / 200 && shoved > rounds / 20);
}

static void rounding_from_a_far_ride_does_not_follow_a_rider_home(void)
{
    cld_world *world = cld_world_create(NULL);
    const cld_def far_deck = {
        .shape = cld_box(0, 0, 4096, 512), .position = {1048000, 0}, .solid = true};
    const cld_def passenger = {
        .shape = cld_box(0, -32, 32, 32), .position = {1050000, 0}, .rider = true};
    const cld_id far_platform = cld_add(world, &far_deck);
    const cld_id home = cld_add(world, &(cld_def){.shape = cld_box(0, 0, 64, 8), .solid = true});
    const cld_id rider = cld_add(world, &passenger);
    cld_move_platform(world, far_platform, cld_xy(1.0625f, 0), NULL, NULL, 0);
    cld_set_position(world, rider, cld_xy(10, 0));
    cld_move_platform(world, home, cld_xy(1, 0), NULL, NULL, 0);
    CHECK_VEC(cld_position(world, rider), 11, 0, 0);
    cld_world_destroy(world);
}

void platform_tests(void)
{
    RUN(rounding_from_a_far_ride_does_not_follow_a_rider_home);
    RUN_WITH(WORLD_BODIES, a_platform_carries_its_rider_every_way);
    RUN_WITH(WORLD_BODIES, a_platform_carries_only_enabled_riders_that_stand_on_it);
    RUN_WITH(BOX_BODY, a_platform_goes_through_other_solids);
    RUN_WITH(WORLD_BODIES, a_wall_scrapes_a_rider_along_its_platform);
    RUN_WITH(WORLD_BODIES, a_sinking_platform_leaves_its_rider_on_the_ground);
    RUN_WITH(WORLD_BODIES, a_platform_shoves_a_rider_in_its_path_at_any_speed);
    RUN_WITH(WORLD_BODIES, a_shoved_rider_keeps_falling_past_the_platforms_side);
    RUN_WITH(WORLD_BODIES, a_platforms_side_does_not_drag_a_rider_along);
    RUN_WITH(WORLD_BODIES, a_rising_platform_picks_up_a_rider_above_it);
    RUN_WITH(WORLD_BODIES, a_rider_is_shoved_up_a_slope_and_not_crushed);
    RUN_WITH(BOX_BODY, a_rider_that_is_shoved_off_a_ledge_is_not_crushed);
    RUN_WITH(WORLD_BODIES, a_crushed_rider_is_listed_and_never_enters_the_other_solid);
    RUN_WITH(WORLD_BODIES, a_fast_platform_that_passes_right_over_a_rider_crushes_it);
    RUN_WITH(BOX_BODY, all_riders_move_however_short_the_list_of_crushed);
    RUN_WITH(BOX_BODY, solid_riders_side_by_side_are_carried_together);
    RUN_WITH(WORLD_BODIES, a_one_way_platform_never_shoves);
    RUN_WITH(WORLD_BODIES, a_one_way_platform_picks_up_a_rider_whose_feet_it_reaches);
    RUN_WITH(BOX_BODY, a_disabled_platform_moves_alone);
    RUN_WITH(WORLD_BODIES, a_one_way_platform_leaves_its_rider_under_a_ceiling_uncrushed);
    RUN_WITH(WORLD_BODIES, up_decides_which_side_of_a_platform_carries);
    RUN_WITH(WORLD_BODIES, a_rider_keeps_its_place_on_a_circling_platform);
    RUN_WITH(WORLD_BODIES, a_rammed_rider_ends_clear_or_is_listed_as_crushed);
}
