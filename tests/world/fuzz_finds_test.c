/* Inputs that `make fuzz` found, each cut down to the calls that matter. */
#include "test.h"

#include <math.h>

static void a_point_inside_a_corner_at_the_origin_ends_clear_or_stuck(void)
{
    const cld_vec notched[] = {{0, 0}, {8, 0}, {8, 16}, {16, 16}, {16, 0}, {24, 0}, {12, 32}};
    cld_poly poly;
    cld_poly_init(&poly, notched, COUNT(notched));
    const cld_shape wall = cld_translate(cld_polygon(&poly), cld_xy(-16, -16));
    cld_world *world = cld_world_create(NULL);
    const cld_id point = cld_add(world, &(cld_def){.shape = cld_point(0, 0)});
    cld_add(world, &(cld_def){.shape = wall, .solid = true});
    CHECK(cld_overlap(cld_placed_shape(world, point), wall));
    const cld_motion motion = cld_move(world, point, cld_xy(0, 0), NULL);
    CHECK(motion.stuck || !cld_overlap(cld_placed_shape(world, point), wall));
    cld_world_destroy(world);
}

static void a_point_in_a_square_corner_at_the_origin_can_leave_it(void)
{
    const cld_shape walls[] = {cld_box(-20, -20, 20, 40), cld_box(-20, -20, 40, 20)};
    cld_world *world = cld_world_create(NULL);
    const cld_id point = cld_add(world, &(cld_def){.shape = cld_point(0, 0)});
    for (int i = 0; i < COUNT(walls); i++) {
        CHECK(!cld_overlap(cld_point(0, 0), walls[i]));
        cld_add(world, &(cld_def){.shape = walls[i], .solid = true});
    }
    const cld_motion motion = cld_move(world, point, cld_xy(4, 4), NULL);
    CHECK(!motion.stuck);
    CHECK_NEAR(motion.position.x, 4, 16 * ulp_at(4));
    CHECK_NEAR(motion.position.y, 4, 16 * ulp_at(4));
    cld_world_destroy(world);
}

static void a_point_that_overlaps_a_box_next_to_its_corner_is_at_no_distance(void)
{
    const cld_shape point = cld_point(-1e-38f, -4);
    const cld_shape box = cld_box(-4, -4, 4, 7.3f);
    CHECK(cld_overlap(point, box));
    CHECK_EQUAL(cld_distance(point, box, NULL, NULL), 0);
    CHECK_EQUAL(cld_distance(box, point, NULL, NULL), 0);
}

/* Its height is lost in rounding at y = 4, and counts at y = 0. */
static void a_box_that_gains_its_area_on_the_way_ends_clear(void)
{
    const cld_shape wall = cld_box(-8, -2, 16, 4);
    cld_world *world = cld_world_create(NULL);
    const cld_id sliver = cld_add(world, &(cld_def){.shape = cld_box(0, 4, 4, 1e-36f)});
    cld_add(world, &(cld_def){.shape = wall, .solid = true});
    CHECK(!cld_move(world, sliver, cld_xy(0, -4), NULL).stuck);
    CHECK(!cld_overlap(cld_placed_shape(world, sliver), wall));
    cld_world_destroy(world);
}

/* The mask's left end rounds by more than an ulp of the box, which is near zero. */
static void a_box_is_pushed_along_a_mask_whose_far_lines_round_more(void)
{
    uint64_t words[CLD_MASK_WORDS(6, 16)];
    cld_mask mask;
    cld_mask_init(&mask, words, 6, 16, NULL, 0, 0, 0);
    for (int i = 0; i < 6 * 16; i++)
        cld_mask_set(&mask, i % 6, i / 6, i % 6 >= 2);
    const cld_shape wall = cld_pixels(&mask, -54.3372574f, -100, 11.1686277f);
    const cld_shape box = cld_box(-7.9f, -15.8f, 7.9f, 7.9f);
    cld_contact contact;
    CHECK(cld_collide(box, wall, &contact));
    CHECK(contact.normal.x == 1 && contact.normal.y == 0);
    CHECK_NEAR(contact.depth, 6 * 11.1686277 - 54.3372574 + 7.9, 4 * ulp_at(20));
}

/* Its line passes 11 / sqrt(178) from the centre, and its normal is (-13, -3) / sqrt(178). */
static void a_hair_thin_capsule_takes_the_shortest_way_out_of_a_solid(void)
{
    const double length = sqrt(178);
    const double push = (1 - 11 / length) / length;
    cld_world *world = cld_world_create(NULL);
    const cld_id hair = cld_add(world, &(cld_def){.shape = cld_capsule(-9, 1, -6, -12, 1e-30f)});
    cld_add(world, &(cld_def){.shape = cld_circle(-7, -4, 1), .solid = true});
    const cld_motion motion = cld_move(world, hair, cld_xy(0, 0), NULL);
    CHECK_NEAR(motion.position.x, -13 * push, 2 * ulp_at(12));
    CHECK_NEAR(motion.position.y, -3 * push, 2 * ulp_at(12));
    cld_world_destroy(world);
}

/* The first deck takes the crate to where it stands mostly on the second. */
static void a_tried_push_leaves_a_crate_its_carrier(void)
{
    cld_world *world = cld_world_create(NULL);
    const cld_id first = cld_add(world, &(cld_def){.shape = cld_box(-30, 0, 40, 4), .solid = true});
    const cld_id second = cld_add(world, &(cld_def){.shape = cld_box(10, 0, 40, 4), .solid = true});
    const cld_id crate =
        cld_add(world, &(cld_def){.shape = cld_box(0, -16, 16, 16), .solid = true, .rider = true});
    const cld_id walker = cld_add(world, &(cld_def){.shape = cld_box(-10, -12, 8, 8)});
    cld_move_platform(world, first, cld_xy(8, 0), NULL, NULL, 0);
    const cld_motion tried =
        cld_try_move(world, walker, cld_xy(14, 0), &(cld_move_options){.pushes = ~0u});
    CHECK_EQUAL(tried.position.x, 14);
    cld_move_platform(world, second, cld_xy(8, 0), NULL, NULL, 0);
    CHECK_EQUAL(cld_position(world, crate).x, 8);
    cld_world_destroy(world);
}

void fuzz_finds_tests(void)
{
    RUN(a_point_inside_a_corner_at_the_origin_ends_clear_or_stuck);
    RUN(a_point_in_a_square_corner_at_the_origin_can_leave_it);
    RUN(a_point_that_overlaps_a_box_next_to_its_corner_is_at_no_distance);
    RUN(a_box_that_gains_its_area_on_the_way_ends_clear);
    RUN(a_box_is_pushed_along_a_mask_whose_far_lines_round_more);
    RUN(a_hair_thin_capsule_takes_the_shortest_way_out_of_a_solid);
    RUN(a_tried_push_leaves_a_crate_its_carrier);
}
