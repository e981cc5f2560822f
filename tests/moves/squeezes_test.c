/* Riders that are squeezed among crates, or wedged in a V. */
#include "colliders.h"

static void a_rider_passes_a_shove_on_to_a_loose_crate(cld_world *world)
{
    add_block(world, -100, 0, 200, 10);
    const cld_id ram = add_block(world, -20, -30, 10, 29);
    const cld_id rider = add_rider(world, -10, -10, 10, 10);
    const cld_id crate = add_crate(world, 2, -10, 10, 10);
    CHECK_EQUAL(move_platform_by(world, ram, 5, 0), 0);
    CHECK_PLACE(world, rider, -5, -10);
    CHECK_PLACE(world, crate, 5, -10);
    add_block(world, 17, -30, 10, 30);
    CHECK_EQUAL(move_platform_by(world, ram, 5, 0), 2);
    CHECK_PLACE(world, rider, -3, -10);
    CHECK_PLACE(world, crate, 7, -10);
}

static void a_bystander_in_a_pushed_row_is_part_of_it(cld_world *world)
{
    const cld_move_options push = {.pushes = CLD_DEFAULT_LAYER};
    add_block(world, -100, 0, 200, 10);
    add_block(world, 36, -30, 10, 30);
    const cld_id walker = add_rider(world, -10, -10, 10, 10);
    const cld_id first = add_crate(world, 0, -10, 10, 10);
    const cld_id bystander = add_rider(world, 10, -10, 10, 10);
    const cld_id second = add_crate(world, 20, -10, 10, 10);
    for (int stride = 0; stride < 2; stride++) {
        const float way = stride ? 6 : 4;
        cld_move(world, walker, cld_xy(4, 1), &push);
        CHECK_PLACE(world, walker, way - 10, -10);
        CHECK_PLACE(world, first, way, -10);
        CHECK_PLACE(world, bystander, way + 10, -10);
        CHECK_PLACE(world, second, way + 20, -10);
    }
}

static void a_rider_that_is_wedged_in_a_steep_v_is_carried(cld_world *world)
{
    const cld_id hull =
        add_collider(world, (cld_def){.shape = cld_capsule(0, 0, -10, -40, 0), .solid = true});
    add_collider(world,
                 (cld_def){.shape = cld_capsule(0, 0, 10, -40, 0), .parent = hull, .solid = true});
    const cld_id ball = add_collider(
        world, (cld_def){.shape = cld_circle(0, 0, 5), .position = {0, -60}, .rider = true});
    const cld_motion drop = cld_move(world, ball, cld_xy(0, 100), NULL);
    CHECK(drop.wedged && !drop.on_floor);
    CHECK_EQUAL(move_platform_by(world, hull, 30, 20), 0);
    CHECK_VEC(cld_position(world, ball), drop.position.x + 30, drop.position.y + 20, 1e-4);
}

static void a_crate_that_is_lowered_onto_another_rests_on_it(cld_world *world)
{
    const cld_id lift = add_block(world, 0, -11, 10, 5);
    const cld_id plank = add_crate(world, 0, -16, 25, 5);
    const cld_id load = add_crate(world, 2, -26, 10, 10);
    const cld_id trestle = add_crate(world, 15, -10, 10, 10);
    add_block(world, 12, 0, 50, 10);
    CHECK_EQUAL(move_platform_by(world, lift, 0, 4), 0);
    CHECK_PLACE(world, trestle, 15, -10);
    CHECK_PLACE(world, plank, 0, -15);
    CHECK_PLACE(world, load, 2, -25);
}

static cld_id add_v(cld_world *world, float height)
{
    static cld_poly sides[2];
    cld_poly_init(&sides[0], (const cld_vec[]){{-20, -height}, {0, 0}, {-20, 0}}, 3);
    cld_poly_init(&sides[1], (const cld_vec[]){{20, -height}, {0, 0}, {20, 0}}, 3);
    const cld_id hull =
        add_collider(world, (cld_def){.shape = cld_polygon(&sides[0]), .solid = true});
    add_collider(world, (cld_def){.shape = cld_polygon(&sides[1]), .parent = hull, .solid = true});
    return hull;
}

static void a_box_that_rides_in_a_v_stays_clear_of_its_sides(cld_world *world)
{
    const cld_id hull = add_v(world, 60);
    const cld_id box = add_rider(world, -5, -55, 10, 10);
    const cld_vec start = cld_move(world, box, cld_xy(0, 100), NULL).position;
    for (int frame = 0; frame < 200 && !test_failed(); frame++) {
        CHECK_EQUAL(move_platform_by(world, hull, 1.3f, 0.7f), 0);
        CHECK_EQUAL(cld_world_overlap(world, cld_placed_shape(world, box),
                                      &(cld_filter){.skip = box}, NULL, 0),
                    0);
        const cld_vec end = cld_move(world, box, cld_xy(0, 0.4f), NULL).position;
        CHECK_VEC(cld_minus(end, cld_position(world, hull)), start.x, start.y, 0.01);
    }
}

static void a_box_that_rounding_has_put_in_a_v_is_not_stuck(cld_world *world)
{
    for (int round = 0; round < test_rounds(4000) && !test_failed(); round++) {
        const cld_id hull = add_v(world, (float)random_int(20, 220));
        const cld_id box =
            add_collider(world, (cld_def){.shape = cld_box(-5, -5, 10, 10), .position = {0, -250}});
        const cld_vec seat = cld_move(world, box, cld_xy(0, 400), NULL).position;
        cld_vec shift;
        shift.x = random_float(32, 64);
        shift.y = random_float(0, 8);
        cld_set_position(world, hull, shift);
        cld_set_position(world, box, cld_plus(seat, shift));
        CHECK(!cld_move(world, box, cld_xy(0, 0.4f), NULL).stuck);
        cld_world_clear(world);
    }
}

static void a_rider_is_crushed_on_a_crate_and_not_into_it(cld_world *world)
{
    add_block(world, -100, 0, 200, 10);
    const cld_id crate = add_crate(world, 0, -16, 16, 16);
    const cld_id rider = add_rider(world, 3, -28, 10, 12);
    CHECK_EQUAL(move_platform_by(world, add_block(world, -50, -48, 100, 20), 0, 4), 2);
    CHECK_PLACE(world, rider, 3, -28);
    CHECK_PLACE(world, crate, 0, -16);
}

static void a_whole_squeezed_stack_is_crushed_in_any_order_of_adding(cld_world *world)
{
    static const cld_rect stack[] = {{-3, -9, 15, 9}, {0, -16, 16, 7}, {-1, -21, 9, 5}};
    for (int round = 0; round < 20; round++) {
        int order[COUNT(stack)];
        random_order(order, COUNT(stack));
        for (int i = 0; i < COUNT(stack); i++) {
            const cld_rect at = stack[order[i]];
            (order[i] < 2 ? add_crate : add_rider)(world, at.x, at.y, at.w, at.h);
        }
        add_block(world, -50, -53, 100, 20);
        const cld_id lift = add_block(world, -50, 0, 100, 20);
        CHECK_EQUAL(move_platform_by(world, lift, 0, -11), 0);
        CHECK_EQUAL(move_platform_by(world, lift, 0, -11), 3);
        cld_world_clear(world);
    }
}

static void a_move_through_the_open_still_tells_which_way_is_up(cld_world *world)
{
    const cld_move_options y_up = {.up = {0, 1}};
    const cld_id rider = add_rider(world, 0, 5, 10, 10);
    const cld_id ledge =
        add_collider(world, (cld_def){.shape = cld_box(-50, -4, 100, 4), .one_way = true});
    cld_move(world, rider, cld_xy(0, -1), &y_up);
    cld_move_platform(world, ledge, cld_xy(0, 6), &y_up, NULL, 0);
    CHECK_EQUAL(cld_touching(world, rider, NULL, 0), 1);
}

static void seen_from_above_a_shove_is_passed_on_every_way(cld_world *world)
{
    static const cld_vec ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const cld_move_options top_down = {.top_down = true};
    for (int i = 0; i < COUNT(ways); i++) {
        const cld_vec way = ways[i];
        const cld_id ram = add_block(world, 0, 0, 10, 10);
        const cld_id rider = add_rider(world, 10 * way.x, 10 * way.y, 10, 10);
        const cld_id crate = add_crate(world, 20 * way.x, 20 * way.y, 10, 10);
        CHECK_EQUAL(cld_move_platform(world, ram, cld_scaled(way, 4), &top_down, NULL, 0), 0);
        CHECK_PLACE(world, rider, 14 * way.x, 14 * way.y);
        CHECK_PLACE(world, crate, 24 * way.x, 24 * way.y);
        cld_world_clear(world);
    }
}

static void a_platform_that_grazes_a_rider_shoves_it_only_until_it_has_passed(cld_world *world)
{
    const cld_id platform = add_block(world, 0, 0, 40, 10);
    const cld_id rider = add_rider(world, 40, -9, 10, 10);
    add_block(world, 55, -100, 10, 100);
    CHECK_EQUAL(move_platform_by(world, platform, 8, 8), 0);
    CHECK_VEC(cld_position(world, rider), 41, -9, 1e-3);
}

static void a_crate_is_pushed_no_further_than_the_walker_can_go(cld_world *world)
{
    add_block(world, -100, 0, 300, 10);
    add_block(world, 12, -40, 100, 30);
    const cld_id walker = add_rider(world, 0, -24, 10, 24);
    const cld_id crate = add_crate(world, 10, -8, 16, 8);
    cld_move(world, walker, cld_xy(50, 1), &(cld_move_options){.pushes = CLD_DEFAULT_LAYER});
    CHECK_PLACE(world, walker, 2, -24);
    CHECK_PLACE(world, crate, 12, -8);
}

static void with_y_up_a_crowd_pushes_nobody_through_a_one_way_floor(cld_world *world)
{
    add_collider(world, (cld_def){.shape = cld_box(-100, -4, 200, 4), .one_way = true});
    const cld_id lower =
        add_collider(world, (cld_def){.shape = cld_circle(0, 0, 5), .position = {0, 5}});
    add_collider(world, (cld_def){.shape = cld_circle(0, 0, 5), .position = {1, 9}});
    cld_move(world, lower, cld_xy(0, -1), &(cld_move_options){.up = {0, 1}});
    CHECK_EQUAL(cld_separate(world, 0, 1), CLD_OK);
    CHECK_EQUAL(cld_position(world, lower).y, 5);
}

static void add_solid_part(cld_world *world, cld_id parent, cld_shape shape)
{
    add_collider(world, (cld_def){.shape = shape, .solid = true, .parent = parent});
}

static void a_rider_does_not_slip_from_one_tooth_of_a_press_to_under_another(cld_world *world)
{
    add_solid(world, cld_box(-50, 0, 100, 8));
    const cld_id rider = add_rider(world, 0, -16, 16, 16);
    const cld_id press = add_solid(world, cld_box(-9.75f, -27, 10, 10));
    add_solid_part(world, press, cld_box(8, -27.5f, 10, 10));
    CHECK_EQUAL(move_platform_by(world, press, 0, 3), 1);
    CHECK_PLACE(world, rider, 0, -16);
}

/* The blade ends beyond where the slope leaves the rider, so it shoves that through its own place.
 */
static void a_fast_platform_ducks_a_rider_and_then_takes_it_and_its_load_along(cld_world *world)
{
    static const cld_vec slope[] = {{-10, 0}, {0, 0}, {-10, 1}};
    cld_poly poly;
    const cld_id rider = add_collider(world, (cld_def){.shape = cld_box(0, 0, 8, 16),
                                                       .position = {5, 0.5f},
                                                       .solid = true,
                                                       .rider = true});
    const cld_id load = add_rider(world, 5, 20, 8, 8);
    const cld_id platform = add_solid(world, POLYGON_OF(&poly, slope));
    add_solid_part(world, platform, cld_box(-32, 0, 2, 12));
    cld_set_carrier(world, load, rider);
    CHECK_EQUAL(move_platform_by(world, platform, 70, 0), 0);
    CHECK_NEAR(cld_position(world, rider).x, 40, 1e-4);
    CHECK_NEAR(cld_position(world, load).x, 40, 1e-4);
}

void squeezes_tests(void)
{
    RUN_IN_WORLD(seen_from_above_a_shove_is_passed_on_every_way);
    RUN_IN_WORLD(a_box_that_rides_in_a_v_stays_clear_of_its_sides);
    RUN_IN_WORLD(a_box_that_rounding_has_put_in_a_v_is_not_stuck);
    RUN_IN_WORLD(a_rider_is_crushed_on_a_crate_and_not_into_it);
    RUN_IN_WORLD(a_whole_squeezed_stack_is_crushed_in_any_order_of_adding);
    RUN_IN_WORLD(a_move_through_the_open_still_tells_which_way_is_up);
    RUN_IN_WORLD(a_rider_passes_a_shove_on_to_a_loose_crate);
    RUN_IN_WORLD(a_bystander_in_a_pushed_row_is_part_of_it);
    RUN_IN_WORLD(a_rider_that_is_wedged_in_a_steep_v_is_carried);
    RUN_IN_WORLD(a_crate_that_is_lowered_onto_another_rests_on_it);
    RUN_IN_WORLD(a_platform_that_grazes_a_rider_shoves_it_only_until_it_has_passed);
    RUN_IN_WORLD(a_rider_does_not_slip_from_one_tooth_of_a_press_to_under_another);
    RUN_IN_WORLD(a_fast_platform_ducks_a_rider_and_then_takes_it_and_its_load_along);
    RUN_IN_WORLD(a_crate_is_pushed_no_further_than_the_walker_can_go);
    RUN_IN_WORLD(with_y_up_a_crowd_pushes_nobody_through_a_one_way_floor);
}
