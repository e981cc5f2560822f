/* A walker with pushes, on real ground and with a load on its head. */
#include "ground_turned.h"

#include <math.h>

/* A solid walker with pushes, at (0,0) on level ground. */
static cld_id add_porter(turned *scene)
{
    turned_solid(scene, cld_box(-99, 0, 198, 9));
    const cld_id porter = turned_set_down(scene, turned_walker(scene, 0, 0));
    turned_make_solid(scene, porter);
    scene->options.pushes = CLD_DEFAULT_LAYER;
    return porter;
}

static void a_walker_carries_and_lifts_the_crate_on_its_head(turned *scene)
{
    const cld_id porter = add_porter(scene);
    const cld_id crate = turned_set_down(scene, turned_crate(scene, 0, -24));
    turned_move(scene, porter, 3, 0.4f);
    CHECK_TURNED(scene, crate, 3, -24);
    CHECK(!turned_move(scene, porter, 0, -5).on_ceiling);
    CHECK_TURNED(scene, porter, 3, -5);
    CHECK_TURNED(scene, crate, 3, -29);
    turned_move(scene, porter, -1, 9);
    CHECK_TURNED(scene, porter, 2, 0);
    CHECK_TURNED(scene, crate, 2, -24);
    CHECK(turned_fits(scene, crate));
}

static void a_walker_carries_every_rider_on_its_head_solid_or_not(turned *scene)
{
    const cld_id porter = add_porter(scene);
    const cld_id on_head = turned_set_down(scene, turned_walker(scene, -9, -24));
    const cld_id crate = turned_set_down(scene, turned_crate(scene, 8, -24));
    const cld_id on_crate = turned_set_down(scene, turned_walker(scene, 12, -40));
    turned_move(scene, porter, 3, 0.4f);
    turned_move(scene, porter, 1, -5);
    CHECK_TURNED(scene, on_head, -5, -29);
    CHECK_TURNED(scene, crate, 12, -29);
    CHECK_TURNED(scene, on_crate, 16, -45);
}

static void a_load_is_lifted_as_far_as_it_can_go(turned *scene)
{
    for (int solid = 0; solid < 2; solid++) {
        const cld_id porter = add_porter(scene);
        const cld_id load = turned_set_down(scene, turned_walker(scene, 0, -24));
        if (solid)
            turned_make_solid(scene, load);
        turned_solid(scene, cld_box(-50, -60, 100, 9));
        CHECK(turned_move(scene, porter, 0, -5).on_ceiling);
        CHECK_TURNED(scene, porter, 0, -3);
        CHECK_TURNED(scene, load, 0, -27);
        CHECK(turned_fits(scene, load));
        cld_world_clear(scene->world);
    }
}

static void a_beam_scrapes_a_load_off_and_lets_the_walker_by(turned *scene)
{
    const cld_id porter = add_porter(scene);
    const cld_id crate = turned_set_down(scene, turned_crate(scene, 0, -24));
    turned_solid(scene, cld_box(10, -50, 9, 20));
    CHECK_EQUAL(turned_walk(scene, porter, 2, 4), 4);
    CHECK_TURNED(scene, crate, 2, -24);
}

static void a_walker_without_pushes_carries_nobody(turned *scene)
{
    const cld_id porter = add_porter(scene);
    const cld_id crate = turned_set_down(scene, turned_crate(scene, 0, -24));
    scene->options.pushes = 0;
    turned_move(scene, porter, 3, 0.4f);
    CHECK(turned_move(scene, porter, 0, -5).on_ceiling);
    CHECK_TURNED(scene, porter, 3, 0);
    CHECK_TURNED(scene, crate, 0, -24);
}

static bool is_on_floor(const turned *scene, cld_id id)
{
    const cld_move_options still = {.up = scene->options.up};
    return cld_try_move(scene->world, id, cld_xy(0, 0), &still).on_floor;
}

/* In each frame the crate moves too, as a game would let it fall. */
static void push_along(turned *scene, cld_id pusher, cld_id crate, float speed, int frames)
{
    const float start = turned_position(scene, pusher).x;
    scene->options.pushes = CLD_DEFAULT_LAYER;
    turned_move(scene, crate, 0, 400);
    turned_move(scene, pusher, 0, 400);
    for (int frame = 0; frame < frames && !test_failed(); frame++) {
        CHECK(turned_move(scene, pusher, speed, 0.4f).on_floor);
        CHECK(turned_fits(scene, crate) && is_on_floor(scene, crate));
        turned_move(scene, crate, 0, 0.4f);
    }
    const float end = turned_position(scene, pusher).x;
    CHECK_NEAR(end, start + speed * (float)frames, 0.02);
    CHECK_NEAR(turned_position(scene, crate).x, end + copysignf(14, speed), 0.005);
}

static void add_ramp(turned *scene, cld_poly *poly)
{
    static const cld_vec corners[] = {{0, 0}, {400, 300}, {0, 300}};
    turned_solid(scene, POLYGON_OF(poly, corners));
}

static void a_walker_pushes_a_crate_downhill_and_does_not_step_over_it(turned *scene)
{
    cld_poly ramp;
    add_ramp(scene, &ramp);
    scene->options.step_height = 6;
    scene->options.snap = 4;
    const cld_id pusher = turned_walker(scene, 20, 0);
    push_along(scene, pusher, turned_crate(scene, 50, 0), 2, 100);
}

static void a_crate_that_is_pushed_downhill_keeps_to_the_ground(turned *scene)
{
    cld_poly ramp;
    add_ramp(scene, &ramp);
    scene->options.snap = 8;
    const cld_id pusher = turned_walker(scene, 20, 0);
    push_along(scene, pusher, turned_crate(scene, 50, 0), 4, 50);
}

static void a_walker_pushes_a_crate_uphill(turned *scene)
{
    cld_poly ramp;
    add_ramp(scene, &ramp);
    const cld_id pusher = turned_walker(scene, 300, 0);
    push_along(scene, pusher, turned_crate(scene, 270, 0), -2, 100);
}

static void a_walker_pushes_a_crate_over_lips(turned *scene)
{
    for (int one_way = 0; one_way < 2; one_way++) {
        for (int i = 0; i < 6; i++) {
            const cld_shape slab = cld_box(40 * (float)i, i % 2 ? 99.4f : 100, 40, 9);
            turned_add(scene, (cld_def){.shape = slab, .solid = true, .one_way = one_way});
        }
        const cld_id pusher = turned_walker(scene, 8, 0);
        push_along(scene, pusher, turned_crate(scene, 28, 0), 2, 90);
        cld_world_clear(scene->world);
    }
}

static void a_crate_that_is_lower_than_step_height_is_pushed_while_it_can_go(turned *scene)
{
    const cld_id porter = add_porter(scene);
    const cld_id crate =
        turned_add(scene, (cld_def){.shape = cld_box(10, -4, 16, 4), .solid = true, .rider = true});
    scene->options.step_height = 6;
    CHECK_EQUAL(turned_walk(scene, porter, 2, 10), 10);
    CHECK_TURNED(scene, porter, 20, 0);
    CHECK_TURNED(scene, crate, 16, 0);
}

void pushing_tests(void)
{
    RUN_TURNED(a_walker_carries_and_lifts_the_crate_on_its_head);
    RUN_TURNED(a_walker_carries_every_rider_on_its_head_solid_or_not);
    RUN_TURNED(a_load_is_lifted_as_far_as_it_can_go);
    RUN_TURNED(a_beam_scrapes_a_load_off_and_lets_the_walker_by);
    RUN_TURNED(a_walker_without_pushes_carries_nobody);
    RUN_TURNED(a_walker_pushes_a_crate_downhill_and_does_not_step_over_it);
    RUN_TURNED(a_crate_that_is_pushed_downhill_keeps_to_the_ground);
    RUN_TURNED(a_walker_pushes_a_crate_uphill);
    RUN_TURNED_WITH_EVERY_BODY(a_walker_pushes_a_crate_over_lips);
    RUN_TURNED(a_crate_that_is_lower_than_step_height_is_pushed_while_it_can_go);
}
