/* Crushed means that there is no room. Seeded heaps are judged in ../matrix/heap_twins_test.c. */
#include "ground_turned.h"

#include <math.h>

static cld_id add_platform(turned *scene, cld_shape shape, float x, float y, float angle)
{
    return turned_add(scene,
                      (cld_def){.shape = shape, .position = {x, y}, .angle = angle, .solid = true});
}

static void a_ball_that_rolls_past_a_rider_on_a_crate_crushes_none(turned *scene)
{
    turned_solid(scene, cld_box(-99, 16, 300, 9));
    const cld_id crate = turned_set_down(scene, turned_crate(scene, 0, 16));
    const cld_id rider = turned_add(
        scene, (cld_def){.shape = cld_box(-5, -14, 10, 14), .solid = true, .rider = true});
    turned_set_down(scene, rider);
    const cld_id ball = add_platform(scene, cld_circle(0, 0, 16), -50, -24, 0);
    for (int frame = 0; frame < 100; frame++) {
        CHECK_EQUAL(turned_platform(scene, ball, 1, 0, 0), 0);
        CHECK(turned_fits(scene, crate) && turned_fits(scene, rider));
        turned_move(scene, crate, 0, 0.4f);
        turned_move(scene, rider, 0, 0.4f);
    }
}

/* A long lid at an angle comes down by 2 on a walker. Returns whether that is crushed. */
static bool is_crushed_by_lid(turned *scene, float degrees, bool on_crate)
{
    const cld_def base = {.shape = cld_box(-99, 0, 198, 16), .solid = true, .rider = on_crate};
    const float angle = -degrees * 0.017453293f;
    cld_hit touch = {0};
    bool crushed = false;
    cld_world_clear(scene->world);
    turned_solid(scene, cld_box(-200, 16, 400, 9));
    turned_add(scene, base);
    const cld_id rider = turned_walker(scene, 0, 0);
    const cld_id lid = add_platform(scene, cld_box(-9, -4, 49, 4), 0, -80, angle);
    const cld_vec fall = turned_out(scene, cld_xy(0, 99));
    CHECK(cld_sweep(cld_placed_shape(scene->world, lid), fall,
                    cld_placed_shape(scene->world, rider), &touch));
    cld_shift(scene->world, lid, cld_scaled(fall, touch.t));
    for (int frame = 0; frame < 4 && !crushed; frame++) {
        crushed = turned_platform(scene, lid, 0, 0.5f, 0) > 0;
        CHECK(crushed || turned_fits(scene, rider));
    }
    const float slide = crushed ? 0 : 2 / tanf(-angle);
    CHECK_VEC(turned_position(scene, rider), slide, 0, crushed ? 1 : 0.05);
    return crushed;
}

static void a_rider_slides_out_of_a_wedge_of_ten_degrees_or_more(turned *scene)
{
    static const float wedges[] = {10.1f, 12, 20, 40};
    for (int on_crate = 0; on_crate < 2; on_crate++) {
        for (int i = 0; i < COUNT(wedges); i++)
            CHECK(!is_crushed_by_lid(scene, wedges[i], on_crate));
        CHECK(is_crushed_by_lid(scene, 0, on_crate));
        CHECK(is_crushed_by_lid(scene, 5, on_crate));
    }
}

static void a_crate_that_a_turning_paddle_pinches_is_not_flung(turned *scene)
{
    turned_solid(scene, cld_box(0, 200, 300, 9));
    turned_solid(scene, cld_box(122.26506f, 184, 16, 16));
    const cld_id crate = turned_crate(scene, 114.26506f, 190.971939f);
    const cld_id paddle =
        add_platform(scene, cld_box(-16, -6, 32, 12), 99.7555313f, 183.189056f, 1.50698741f);
    const int crushed = turned_platform(scene, paddle, 0, -1.15568042f, 0.0146309566f);
    CHECK(crushed == 1 || turned_fits(scene, crate));
    CHECK_VEC(turned_position(scene, crate), 114.26506, 190.971939, 2);
}

/* A walker rides a lift up past a ledge that overhangs it by clip. Returns whether it gets by. */
static bool rides_past_ledge(turned *scene, float clip, float speed)
{
    cld_world_clear(scene->world);
    const cld_id lift = turned_solid(scene, cld_box(-30, 100, 32, 8));
    turned_solid(scene, cld_box(6 - clip, 40.1f, 50, 9));
    const cld_id rider = turned_walker(scene, 0, 100);
    for (int frame = 0; frame < (int)(80 / speed); frame++) {
        turned_walk(scene, rider, 0, 1);
        if (turned_platform(scene, lift, 0, -speed, 0) > 0)
            return false;
        CHECK(turned_fits(scene, rider));
    }
    /* A round head is slid aside, and leaves the corner along its tangent. */
    const float most = scene->body.kind == CLD_BOX ? 0.005f : speed / 4;
    CHECK(turned_position(scene, rider).x <= 0.005f - clip);
    CHECK(turned_position(scene, rider).x >= -clip - most);
    CHECK_NEAR(turned_position(scene, rider).y, 20, 0.005);
    return true;
}

static void a_rider_that_grazes_a_ledge_slips_past(turned *scene)
{
    CHECK(rides_past_ledge(scene, 0.1f, 1));
    CHECK(rides_past_ledge(scene, 0.1f, 40));
    CHECK(rides_past_ledge(scene, 0.74f, 0.25f));
}

static void a_rider_slips_by_the_platforms_lip_or_nudge_and_no_more(turned *scene)
{
    CHECK(!rides_past_ledge(scene, 0.8f, 1));
    scene->options.lip = -1;
    CHECK(!rides_past_ledge(scene, 0.1f, 1));
    scene->options.lip = 2;
    CHECK(rides_past_ledge(scene, 1.9f, 1));
    CHECK(!rides_past_ledge(scene, 2.1f, 1));
    scene->options.nudge = 3;
    CHECK(rides_past_ledge(scene, 2.9f, 1));
    CHECK(!rides_past_ledge(scene, 3.1f, 1));
}

static void a_stack_slips_past_a_ledge_that_its_top_grazes(turned *scene)
{
    const cld_id lift = turned_solid(scene, cld_box(-30, 100, 32, 8));
    turned_solid(scene, cld_box(7.9f, 40, 50, 9));
    const cld_id lower = turned_crate(scene, -4, 100);
    const cld_id upper = turned_crate(scene, 0, 84);
    for (int frame = 0; frame < 80; frame++)
        CHECK_EQUAL(turned_platform(scene, lift, 0, -1, 0), 0);
    CHECK_TURNED(scene, lower, -4, 20);
    CHECK_TURNED(scene, upper, -0.1, 4);
}

static void a_rider_that_a_press_only_grazes_slips_out(turned *scene)
{
    turned_solid(scene, cld_box(-99, 0, 198, 9));
    const cld_id press = turned_solid(scene, cld_box(5.9f, -50, 40, 20));
    const cld_id rider = turned_walker(scene, 0, 0);
    for (int frame = 0; frame < 20; frame++)
        CHECK_EQUAL(turned_platform(scene, press, 0, 1, 0), 0);
    CHECK_TURNED(scene, rider, -0.1, 0);
}

static void a_rider_with_no_room_to_slip_is_crushed(turned *scene)
{
    const cld_id lift = turned_solid(scene, cld_box(-6, 100, 8, 8));
    turned_solid(scene, cld_box(5.9f, 60, 50, 9));
    turned_solid(scene, cld_box(-15, 0, 9, 120));
    const cld_id rider = turned_walker(scene, 0, 100);
    CHECK_EQUAL(turned_platform(scene, lift, 0, -9, 0), 1);
    CHECK_TURNED(scene, rider, 0, 93);
}

void crushes_tests(void)
{
    RUN_TURNED(a_ball_that_rolls_past_a_rider_on_a_crate_crushes_none);
    RUN_TURNED(a_rider_slides_out_of_a_wedge_of_ten_degrees_or_more);
    RUN_TURNED(a_crate_that_a_turning_paddle_pinches_is_not_flung);
    RUN_TURNED_WITH_EVERY_BODY(a_rider_that_grazes_a_ledge_slips_past);
    RUN_TURNED(a_rider_slips_by_the_platforms_lip_or_nudge_and_no_more);
    RUN_TURNED(a_stack_slips_past_a_ledge_that_its_top_grazes);
    RUN_TURNED(a_rider_that_a_press_only_grazes_slips_out);
    RUN_TURNED(a_rider_with_no_room_to_slip_is_crushed);
}
