/* The recipes for things that move do what their page says. */
#include "tests/support/test.h"
#include "recipes.h"

#include <math.h>

static const float DT = 1.0f / 64;

/* Its floor is at y = 0, and its wall at x = 100. */
static cld_world *create_room(void)
{
    cld_world *world = cld_world_create(NULL);
    cld_add(world, &(cld_def){.shape = cld_box(-200, 0, 400, 16), .solid = true});
    cld_add(world, &(cld_def){.shape = cld_box(100, -200, 16, 200), .solid = true});
    return world;
}

static cld_id add_ball(cld_world *world, float x, float y)
{
    return cld_add(world,
                   &(cld_def){.shape = cld_circle(0, 0, 4), .position = {x, y}, .rider = true});
}

static cld_id add_paddle(cld_world *world)
{
    return cld_add(world, &(cld_def){.shape = cld_box(-20, -50, 40, 8), .solid = true});
}

static void crates_fall_and_are_pushed_in_a_row_as_far_as_the_wall(void)
{
    cld_world *world = create_room();
    const cld_id crates[] = {add_crate(world, cld_xy(40, -10)), add_crate(world, cld_xy(60, 0))};
    const cld_id player = cld_add(world, &(cld_def){.shape = cld_box(-6, -14, 12, 14)});
    cld_vec velocities[2] = {{0, 0}, {0, 0}};
    cld_motion walk = {0};
    for (int frame = 0; frame < 100; frame++) {
        for (int i = 0; i < COUNT(crates); i++)
            drop_crate(world, crates[i], &velocities[i], 900, DT);
        walk = walk_and_push(world, player, cld_xy(1, 1));
    }
    CHECK(walk.on_wall);
    CHECK_EQUAL(walk.position.x, 62);
    CHECK_EQUAL(cld_position(world, crates[0]).x, 76);
    CHECK_EQUAL(cld_position(world, crates[0]).y, 0);
    CHECK_EQUAL(cld_position(world, crates[1]).x, 92);
    cld_world_destroy(world);
}

static void a_paddle_shoves_a_ball_beside_it_and_drags_none_on_top(void)
{
    cld_world *world = create_room();
    const cld_id paddle = add_paddle(world);
    const cld_id beside = add_ball(world, 30, -46);
    const cld_id on_top = add_ball(world, 0, -54);
    CHECK(move_paddle(world, paddle, 16));
    CHECK_NEAR(cld_position(world, beside).x, 40, 1e-4);
    CHECK_EQUAL(cld_position(world, on_top).x, 0);
    CHECK(!move_paddle(world, paddle, 60));
    cld_world_destroy(world);
}

static void a_paddle_steers_the_ball_and_a_wall_reflects_it(void)
{
    cld_world *world = create_room();
    const cld_id paddle = add_paddle(world);
    const cld_vec steered = move_ball(world, add_ball(world, 10, -60), paddle, cld_xy(0, 10), 1);
    CHECK_NEAR(steered.x, 5, 1e-3);
    CHECK_NEAR(steered.y, -8.660, 1e-3);
    const cld_vec reflected = move_ball(world, add_ball(world, 90, -60), paddle, cld_xy(10, 3), 1);
    CHECK(reflected.x == -10 && reflected.y == 3);
    cld_world_destroy(world);
}

static void a_bounce_keeps_its_share_of_the_speed_and_dies_down(void)
{
    cld_world *world = create_room();
    const cld_id ball = add_ball(world, 0, -5);
    cld_vec velocity = bounce(world, ball, cld_xy(8, 400), 0.5f, 50, DT);
    CHECK(velocity.x == 8 && velocity.y == -200);
    for (int frame = 0; frame < 200; frame++) {
        velocity.y += 900 * DT;
        velocity = bounce(world, ball, velocity, 0.5f, 50, DT);
    }
    CHECK(velocity.x == 8 && velocity.y == 0);
    CHECK_NEAR(cld_position(world, ball).y, -4, 1e-4);
    cld_world_destroy(world);
}

static float least_distance(const cld_world *world, const cld_id *ids, int count)
{
    float least = INFINITY;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++) {
            const cld_vec gap = cld_minus(cld_position(world, ids[i]), cld_position(world, ids[j]));
            least = fminf(least, hypotf(gap.x, gap.y));
        }
    return least;
}

static void a_crowd_from_one_spot_gathers_apart_and_out_of_the_walls(void)
{
    cld_world *world = create_room();
    const cld_vec target = {90, -10};
    cld_id chasers[20];
    for (int i = 0; i < COUNT(chasers); i++)
        chasers[i] = add_chaser(world, cld_xy(30, -50));
    CHECK(nearest_chaser(world, target, 20) == 0);
    for (int frame = 0; frame < 400; frame++)
        chase(world, chasers, COUNT(chasers), target, 0.25f);
    CHECK(least_distance(world, chasers, COUNT(chasers)) > 4); /* no centre is in another body */
    for (int i = 0; i < COUNT(chasers); i++) {
        const cld_vec at = cld_position(world, chasers[i]);
        CHECK(at.x > 50 && at.x <= 96 && at.y <= -4);
    }
    const cld_id straggler = add_chaser(world, cld_xy(0, -10));
    CHECK(nearest_chaser(world, cld_xy(10, -10), 200) == straggler);
    cld_world_destroy(world);
}

static void a_crate_rests_on_a_solid_walkers_head_and_goes_along(void)
{
    cld_world *world = create_room();
    const cld_id crate = add_crate(world, cld_xy(0, -30));
    const cld_id player =
        cld_add(world, &(cld_def){.shape = cld_box(-6, -14, 12, 14), .solid = true});
    cld_vec velocity = {0, 0};
    for (int frame = 0; frame < 60; frame++) {
        drop_crate(world, crate, &velocity, 900, DT);
        walk_and_push(world, player, cld_xy(frame < 30 ? 0 : 1, 1));
    }
    CHECK_EQUAL(cld_position(world, crate).x, 30);
    CHECK_EQUAL(cld_position(world, crate).y, -14);
    cld_world_destroy(world);
}

static void run_bodies(rigid_body *bodies, int count, int seconds)
{
    for (int step = 0; step < 240 * seconds; step++)
        step_bodies(bodies, count, 900, 1.0f / 240);
}

/* A box of 16 is level to a fifth of a pixel at its ends, and moves less than that in a second. */
static void check_flat_and_still(const rigid_body *body)
{
    CHECK_NEAR(sinf(2 * body->angle) / 2, 0, 0.025);
    CHECK_NEAR(hypotf(body->velocity.x, body->velocity.y), 0, 0.2);
    CHECK_NEAR(body->spin, 0, 0.025);
}

static void a_box_that_is_thrown_at_any_angle_comes_to_rest_on_a_face(void)
{
    for (int round = 0; round < 20; round++) {
        rigid_body bodies[] = {rigid_box(cld_xy(0, 20), 1000, 40, 0),
                               rigid_box(cld_xy(0, -40), 16, 16, 1)};
        bodies[1].angle = random_float(-3, 3);
        bodies[1].velocity.x = random_float(-100, 100);
        run_bodies(bodies, COUNT(bodies), 4);
        check_flat_and_still(&bodies[1]);
        CHECK_NEAR(bodies[1].position.y, -8, 0.2);
    }
}

static void a_crooked_stack_of_four_boxes_stays_up(void)
{
    for (int round = 0; round < 5; round++) {
        rigid_body bodies[5] = {rigid_box(cld_xy(0, 20), 1000, 40, 0)};
        for (int i = 1; i < COUNT(bodies); i++)
            bodies[i] = rigid_box(cld_xy(random_float(-2, 2), 9 - 18 * (float)i), 16, 16, 1);
        run_bodies(bodies, COUNT(bodies), 10);
        for (int i = 1; i < COUNT(bodies); i++) {
            check_flat_and_still(&bodies[i]);
            CHECK_NEAR(bodies[i].position.x, 0, 3);
            CHECK_NEAR(bodies[i].position.y, 8 - 16 * i, 0.2 * i);
        }
    }
}

void moving_recipes_tests(void)
{
    RUN(crates_fall_and_are_pushed_in_a_row_as_far_as_the_wall);
    RUN(a_paddle_shoves_a_ball_beside_it_and_drags_none_on_top);
    RUN(a_paddle_steers_the_ball_and_a_wall_reflects_it);
    RUN(a_bounce_keeps_its_share_of_the_speed_and_dies_down);
    RUN(a_crowd_from_one_spot_gathers_apart_and_out_of_the_walls);
    RUN(a_crate_rests_on_a_solid_walkers_head_and_goes_along);
    RUN(a_box_that_is_thrown_at_any_angle_comes_to_rest_on_a_face);
    RUN(a_crooked_stack_of_four_boxes_stays_up);
}
