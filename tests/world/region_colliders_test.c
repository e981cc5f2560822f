/* Regions and turned masks as colliders: in events, as one-ways and as platforms. */
#include "shape_checks.h"
#include "shape_match.h"

#include <math.h>

/* A bowl whose floor, at y = 0, has corners in line, so that it is cut into several pieces. */
static const cld_vec bowl[] = {{-60, -40}, {-40, 0},  {-10, 0}, {10, 0},
                               {40, 0},    {60, -40}, {60, 10}, {-60, 10}};

typedef struct scene {
    cld_world *world;
    cld_region *region;
    cld_id ground, body;
} scene;

/* If open, the bowl is its inner side alone. The body is a 12 by 24 box about its sole. */
static scene open_scene(cld_def ground, bool open, cld_vec sole)
{
    scene made = {.world = cld_world_create(&(cld_config){.polled = CLD_ENTER | CLD_LEAVE})};
    const cld_def body = {.shape = cld_box(-6, -24, 12, 24), .position = sole, .rider = true};
    made.region = cld_region_create(&(cld_path){bowl, COUNT(bowl) - 2 * open, open}, 1, NULL);
    ground.shape = cld_region_shape(made.region);
    made.ground = cld_add(made.world, &ground);
    made.body = cld_add(made.world, &body);
    return made;
}

static void close_scene(const scene *made)
{
    cld_world_destroy(made->world);
    cld_region_destroy(made->region);
}

/* The phase of the step's one event, or 0 if it has none. */
static int next_phase(cld_world *world)
{
    cld_event events[2];
    CHECK(cld_step(world, 1) == CLD_OK);
    const int count = cld_poll(world, events, COUNT(events));
    CHECK(count <= 1);
    return count ? (int)events[0].phase : 0;
}

static void a_region_is_entered_once_and_not_in_its_hollow(void)
{
    const scene made = open_scene((cld_def){.solid = false}, false, cld_xy(-30, 0));
    CHECK_EQUAL(next_phase(made.world), 0);
    for (int x = -30; x <= 30; x += 5) {
        cld_set_position(made.world, made.body, cld_xy((float)x, 1));
        CHECK_EQUAL(next_phase(made.world), x == -30 ? CLD_ENTER : 0);
    }
    cld_set_position(made.world, made.body, cld_xy(0, -5));
    CHECK_EQUAL(next_phase(made.world), CLD_LEAVE);
    CHECK(cld_set_angle(made.world, made.ground, 2 * QUARTER_TURN) == CLD_OK);
    CHECK_EQUAL(next_phase(made.world), CLD_ENTER);
    close_scene(&made);
}

static void a_fast_collider_meets_the_region_that_it_passed_through(void)
{
    for (int open = 0; open <= 1; open++) {
        const scene made = open_scene((cld_def){.solid = false}, open, cld_xy(500, 0));
        const cld_id shot =
            cld_add(made.world, &(cld_def){.shape = cld_point(10, -50), .fast = true});
        cld_event event = {0};
        cld_contact contact = {0};
        cld_shift(made.world, shot, cld_xy(0, 100));
        CHECK(cld_step(made.world, 1) == CLD_OK && cld_poll(made.world, &event, 1) == 1);
        CHECK(cld_event_contact(made.world, &event, &contact));
        CHECK_VEC(contact.point, 10, 0, ROUNDING);
        CHECK_EQUAL(next_phase(made.world), CLD_LEAVE);
        close_scene(&made);
    }
}

static void a_one_way_region_is_jumped_through_walked_on_and_dropped_from(void)
{
    const cld_move_options drop = {.drop_through = true};
    for (int open = 0; open <= 1; open++) {
        const scene made = open_scene((cld_def){.one_way = true}, open, cld_xy(-30, 50));
        CHECK_VEC(cld_move(made.world, made.body, cld_xy(0, -60), NULL).position, -30, -10, 0);
        CHECK_VEC(cld_move(made.world, made.body, cld_xy(0, 60), NULL).position, -30, 0, 0);
        for (int x = -29; x <= 30; x++) {
            const cld_motion motion = cld_move(made.world, made.body, cld_xy(1, 0.4f), NULL);
            CHECK(motion.on_floor && motion.floor.id == made.ground);
            CHECK_VEC(motion.position, x, 0, 0);
        }
        CHECK_VEC(cld_move(made.world, made.body, cld_xy(0, 2), &drop).position, 30, 2, 0);
        CHECK_VEC(cld_move(made.world, made.body, cld_xy(0, 48), NULL).position, 30, 50, 0);
        close_scene(&made);
    }
}

static void a_region_carries_its_rider_as_a_platform(void)
{
    static const cld_vec deltas[] = {{2, 0}, {0, -3}, {-1.5f, 2}, {40, -40}, {0, 30}};
    for (int open = 0; open <= 1; open++) {
        const scene made = open_scene((cld_def){.solid = true}, open, cld_xy(4, 0));
        for (int i = 0; i < COUNT(deltas); i++) {
            cld_id crushed;
            CHECK_EQUAL(cld_move_platform(made.world, made.ground, deltas[i], NULL, &crushed, 1),
                        0);
            const cld_vec place = cld_position(made.world, made.ground);
            CHECK_VEC(cld_position(made.world, made.body), place.x + 4, place.y, ROUNDING);
        }
        close_scene(&made);
    }
}

/* The body stands on y = 0 with its sole at x = 20, and the ground rocks about the origin. */
static void check_rider_stays_on_seesaw(cld_world *world, cld_id ground, cld_id body)
{
    for (int frame = 0; frame < 60; frame++) {
        cld_id crushed;
        const float turn = frame < 15 || frame >= 45 ? 0.01f : -0.01f;
        CHECK_EQUAL(cld_turn_platform(world, ground, cld_xy(0, 0), turn, NULL, &crushed, 1), 0);
        CHECK(!cld_overlap(cld_placed_shape(world, body), cld_placed_shape(world, ground)));
        CHECK(cld_move(world, body, cld_xy(0, 0.01f), NULL).on_floor);
    }
    CHECK_VEC(cld_position(world, body), 20, 0, 0.25);
}

static void a_rider_keeps_its_place_on_a_region_or_a_mask_that_rocks(void)
{
    picture plank;
    draw_picture(&plank, "###### ######");
    for (int form = 0; form < 3; form++) {
        const scene made = open_scene((cld_def){.solid = true}, form == 1, cld_xy(20, 0));
        if (form == 2)
            cld_set_shape(made.world, made.ground, cld_translate(plank.shapes[1], cld_xy(-48, 0)));
        check_rider_stays_on_seesaw(made.world, made.ground, made.body);
        close_scene(&made);
    }
}

static void world_queries_meet_a_posed_region(void)
{
    const cld_def posed = {.position = {100, 0}, .angle = QUARTER_TURN, .mirrored = true};
    const scene made = open_scene(posed, false, cld_xy(500, 0));
    cld_hit hit = {0};
    CHECK(cld_world_ray(made.world, cld_xy(150, 10), cld_xy(50, 10), NULL, &hit));
    CHECK(hit.id == made.ground && hit.t == 0.5f);
    CHECK_VEC(hit.normal, 1, 0, 0);
    CHECK_EQUAL(cld_world_overlap(made.world, cld_circle(120, 0, 20), NULL, NULL, 0), 0);
    CHECK_EQUAL(cld_world_nearest(made.world, cld_xy(110, 3), 20, NULL, &hit, 1), 1);
    CHECK_VEC(hit.point, 100, 3, ROUNDING);
    close_scene(&made);
}

void region_colliders_tests(void)
{
    RUN(a_region_is_entered_once_and_not_in_its_hollow);
    RUN(a_fast_collider_meets_the_region_that_it_passed_through);
    RUN(a_one_way_region_is_jumped_through_walked_on_and_dropped_from);
    RUN(a_region_carries_its_rider_as_a_platform);
    RUN(a_rider_keeps_its_place_on_a_region_or_a_mask_that_rocks);
    RUN(world_queries_meet_a_posed_region);
}
