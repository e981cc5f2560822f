/* A move goes its whole way, however many surfaces it meets. Its hits are the first eight. */
#include "ground_turned.h"

#include <math.h>

enum { HILL_POINTS = 401 };

static void a_ball_goes_on_through_eleven_bounces(turned *scene)
{
    const cld_id left = turned_solid(scene, cld_box(-20, -99, 10, 999));
    const cld_id right = turned_solid(scene, cld_box(10, -99, 10, 999));
    const cld_id ball = turned_add(scene, (cld_def){.shape = cld_circle(0, 0, 5)});
    scene->options.response = CLD_BOUNCE;
    const cld_motion motion = turned_move(scene, ball, 112, 56);
    const cld_vec after = cld_velocity_after(&motion, turned_out(scene, cld_xy(112, 56)));
    CHECK_TURNED(scene, ball, -2, 56);
    CHECK_VEC(turned_in(scene, after), -112, 56, 1e-3);
    CHECK_EQUAL(motion.hit_count, CLD_MAX_HITS);
    for (int i = 0; i < motion.hit_count; i++) {
        CHECK(motion.hits[i].id == (i % 2 ? left : right));
        CHECK_NEAR(motion.hits[i].t, (5 + 10 * i) / 112.0, ROUNDING);
    }
}

/* Open from 16 to 48, both ways. */
static cld_tilemap room(void)
{
    static const int cells[4][4] = {{1, 1, 1, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}, {1, 1, 1, 1}};
    return (cld_tilemap){
        .cells = cells, .columns = 4, .rows = 4, .tile_width = 16, .tile_height = 16};
}

/* Where a side of 8 ends in the room, by unfolding its bounces. Turns speed round if they do. */
static double folded(double start, float *speed)
{
    const double way = start - 16 + *speed;
    const double phase = way - 48 * floor(way / 48);
    if (phase > 24)
        *speed = -*speed;
    return 16 + (phase > 24 ? 48 - phase : phase);
}

static void a_rect_that_bounces_round_a_room_ends_where_a_mirror_would_show_it(void)
{
    const cld_tilemap map = room();
    const cld_move_options bouncing = {.response = CLD_BOUNCE};
    for (int round = 0; round < test_rounds(200); round++) {
        cld_rect rect = {0, 0, 8, 8};
        cld_vec velocity;
        rect.x = random_float(17, 39);
        rect.y = random_float(17, 39);
        velocity.x = random_float(-600, 600);
        velocity.y = random_float(-600, 600);
        const cld_motion motion = cld_tile_move(&map, rect, velocity, &bouncing);
        const cld_vec after = cld_velocity_after(&motion, velocity);
        const double x = folded(rect.x, &velocity.x);
        const double y = folded(rect.y, &velocity.y);
        CHECK_VEC(motion.position, x, y, 1e-3);
        CHECK_VEC(after, velocity.x, velocity.y, 1e-3);
    }
}

static void a_move_of_a_million_bounces_ends_early_and_clear(void)
{
    const cld_tilemap map = room();
    const cld_motion motion = cld_tile_move(&map, (cld_rect){20, 21, 8, 8}, cld_xy(1.6e7f, 1e7f),
                                            &(cld_move_options){.response = CLD_BOUNCE});
    CHECK(motion.status == CLD_OK && !motion.stuck);
    CHECK(!cld_overlap(cld_box(motion.position.x, motion.position.y, 8, 8), cld_tiles(&map)));
    CHECK(fabsf(motion.position.x - 28) <= 12 && fabsf(motion.position.y - 28) <= 12);
}

/* It gets steeper all the way, to 37 degrees at x = 400, so that a walker meets every edge. */
static cld_region *add_fine_hill(turned *scene)
{
    cld_vec points[HILL_POINTS + 2] = {{400, 20}, {0, 20}};
    for (int x = 0; x < HILL_POINTS; x++)
        points[2 + x] = cld_xy((float)x, -(float)(x * x) / 1066);
    const cld_path outline = {points, COUNT(points), false};
    cld_region *hill = cld_region_create(&outline, 1, NULL);
    turned_solid(scene, cld_region_shape(hill));
    return hill;
}

static void one_move_goes_over_a_finely_drawn_hill_as_many_do(turned *scene)
{
    cld_region *hill = add_fine_hill(scene);
    const cld_id fast = turned_walker(scene, 20, -5);
    const cld_id slow = turned_walker(scene, 20, -5);
    turned_move(scene, fast, 0, 9);
    turned_move(scene, slow, 0, 9);
    CHECK_EQUAL(turned_walk(scene, slow, 4, 90), 90);
    CHECK_EQUAL(turned_walk(scene, fast, 360, 1), 1);
    CHECK_EQUAL(scene->motion.hit_count, CLD_MAX_HITS);
    CHECK_TURNED(scene, fast, 380, turned_position(scene, slow).y);
    cld_world_clear(scene->world);
    cld_region_destroy(hill);
}

static void a_wall_that_is_met_after_the_eighth_hit_takes_the_velocity(turned *scene)
{
    cld_region *hill = add_fine_hill(scene);
    const cld_id walker = turned_walker(scene, 20, -5);
    turned_solid(scene, cld_box(100, -99, 9, 99));
    turned_move(scene, walker, 0, 9);
    const cld_motion motion = turned_move(scene, walker, 120, 1);
    CHECK(motion.on_wall && motion.on_floor);
    CHECK_NEAR(turned_position(scene, walker).x, 94, 1e-3);
    CHECK_VEC(cld_velocity_after(&motion, turned_out(scene, cld_xy(120, 1))), 0, 0, 1e-3);
    cld_world_clear(scene->world);
    cld_region_destroy(hill);
}

static void one_move_crosses_any_number_of_lips(turned *scene)
{
    for (int i = 0; i < 100; i++)
        turned_solid(scene, cld_box(16 * (float)i, -0.5f * (float)i, 16, 60));
    const cld_id walker = turned_walker(scene, 8, 0);
    CHECK_EQUAL(turned_walk(scene, walker, 99 * 16, 1), 1);
    CHECK_TURNED(scene, walker, 1592, -49.5);
}

void whole_moves_tests(void)
{
    RUN_TURNED(a_ball_goes_on_through_eleven_bounces);
    RUN(a_rect_that_bounces_round_a_room_ends_where_a_mirror_would_show_it);
    RUN(a_move_of_a_million_bounces_ends_early_and_clear);
    RUN_TURNED_WITH_EVERY_BODY(one_move_goes_over_a_finely_drawn_hill_as_many_do);
    RUN_TURNED_WITH_EVERY_BODY(a_wall_that_is_met_after_the_eighth_hit_takes_the_velocity);
    RUN_TURNED_WITH_EVERY_BODY(one_move_crosses_any_number_of_lips);
}
