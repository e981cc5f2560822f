/* Fast colliders: what they meet along their trail between two steps. */
#include "random_shapes.h"
#include "transcript.h"

typedef struct range {
    cld_world *world;
    cld_id bullet, wall;
} range;

static cld_id add_bullet(cld_world *world, char letter, float x, float y)
{
    const cld_def def = {.shape = cld_circle(0, 0, 1), .position = {x, y}, .fast = true};
    return add_named(world, letter, def);
}

/* A bullet at the origin, and a thin wall across its way at x = 100. */
static range open_range(void)
{
    range scene = {.world = open_transcribed_world()};
    scene.wall = add_named_box(scene.world, 'W', 100, -10, 1, 20);
    scene.bullet = transcribe(scene.world, add_bullet(scene.world, 'B', 0, 0));
    step_world(scene.world);
    return scene;
}

static void fly_to(const range *scene, float x, float y)
{
    place_at(scene->world, scene->bullet, x, y);
    step_world(scene->world);
}

static void set_fast(cld_world *world, cld_id id, bool fast)
{
    cld_def def = cld_get(world, id);
    def.fast = fast;
    CHECK_OK(cld_set(world, id, &def));
}

static void what_is_passed_through_enters_in_this_step_and_leaves_in_the_next(void)
{
    const range scene = open_range();
    transcribe(scene.world, scene.wall);
    fly_to(&scene, 200, 0);
    CHECK_HEARD("enter:BW enter:WB");
    CHECK_EQUAL(cld_overlapping(scene.world, scene.wall, NULL, 0), 1);
    step_world(scene.world);
    CHECK_HEARD("leave:BW leave:WB");
    step_world(scene.world);
    CHECK_HEARD("");
    close_transcribed_world(scene.world);
}

static void only_a_fast_collider_has_a_trail(void)
{
    const range scene = open_range();
    set_fast(scene.world, scene.bullet, false);
    fly_to(&scene, 200, 0);
    fly_to(&scene, 300, 0);
    CHECK_HEARD("");
    set_fast(scene.world, scene.bullet, true);
    fly_to(&scene, 400, 0);
    CHECK_HEARD("");
    fly_to(&scene, 0, 0);
    CHECK_HEARD("enter:BW");
    close_transcribed_world(scene.world);
}

static void enters_come_in_the_order_of_impact(void)
{
    const range scene = open_range();
    add_named_box(scene.world, '4', 195, -10, 10, 20);
    add_named_box(scene.world, '1', 20, -10, 1, 20);
    add_named_box(scene.world, '3', 150, -10, 1, 20);
    add_named_box(scene.world, '2', 50, -10, 120, 20);
    step_world(scene.world);
    fly_to(&scene, 200, 0);
    CHECK_HEARD("enter:B1 then enter:B2 then enter:BW then enter:B3 then enter:B4");
    CHECK_OK(cld_teleport(scene.world, scene.bullet, cld_xy(300, 0)));
    step_unheard(scene.world);
    fly_to(&scene, 0, 0);
    CHECK_HEARD("enter:B4 then enter:B2 then enter:B3 then enter:BW then enter:B1");
    close_transcribed_world(scene.world);
}

static void a_bullet_that_removes_itself_hits_only_the_nearest(void)
{
    const range scene = open_range();
    add_named_box(scene.world, 'N', 50, -10, 1, 20);
    add_named_box(scene.world, 'F', 195, -10, 10, 20);
    CHECK_OK(cld_on(scene.world, scene.bullet, CLD_ENTER, remove_self, NULL));
    fly_to(&scene, 200, 0);
    CHECK_HEARD("enter:BN then leave:BN then release:B");
    close_transcribed_world(scene.world);
}

static void the_contact_is_that_of_the_first_touch(void)
{
    static const float ends[] = {200, 101.5f};
    for (int i = 0; i < COUNT(ends); i++) {
        const range scene = open_range();
        cld_contact bullet = {0};
        cld_contact wall = {0};
        CHECK_OK(cld_on(scene.world, scene.bullet, CLD_ENTER, keep_contact, &bullet));
        CHECK_OK(cld_on(scene.world, scene.wall, CLD_ENTER, keep_contact, &wall));
        fly_to(&scene, ends[i], 4);
        CHECK(bullet.normal.x == -1 && bullet.normal.y == 0 && wall.normal.x == 1);
        CHECK_NEAR(bullet.point.x, 100, 1e-4);
        CHECK_NEAR(bullet.point.y, 4 * 99 / ends[i], 1e-4);
        CHECK(wall.point.x == bullet.point.x && wall.point.y == bullet.point.y);
        close_transcribed_world(scene.world);
    }
}

static void the_first_touch_on_a_moving_thing_is_where_the_two_met(void)
{
    const range scene = open_range();
    cld_contact contact = {0};
    CHECK_OK(cld_on(scene.world, scene.bullet, CLD_ENTER, keep_contact, &contact));
    place_at(scene.world, scene.wall, 22, -10);
    fly_to(&scene, 120, 0);
    CHECK_NEAR(contact.point.x, 61, 1e-4);
    close_transcribed_world(scene.world);
}

static void a_bullet_fired_from_inside_a_thing_enters_it_with_the_contact_at_its_start(void)
{
    const range scene = open_range();
    cld_contact contact = {0};
    CHECK_OK(cld_on(scene.world, scene.bullet, CLD_ENTER, keep_contact, &contact));
    CHECK_OK(cld_teleport(scene.world, scene.bullet, cld_xy(101.5f, 0)));
    fly_to(&scene, 200, 0);
    CHECK_HEARD("enter:BW");
    CHECK_NEAR(contact.depth, 0.5, 1e-4);
    CHECK_EQUAL(contact.normal.x, 1);
    close_transcribed_world(scene.world);
}

static void the_trail_is_one_straight_line_from_the_last_step(void)
{
    const range scene = open_range();
    place_at(scene.world, scene.bullet, 200, 0);
    fly_to(&scene, 0, 100);
    CHECK_HEARD("");
    place_at(scene.world, scene.bullet, 500, 500);
    fly_to(&scene, 200, -100);
    CHECK_HEARD("enter:BW");
    close_transcribed_world(scene.world);
}

static void a_trail_that_only_grazes_or_reaches_a_thing_does_not_enter_it(void)
{
    const range scene = open_range();
    fly_to(&scene, 99, 0);
    fly_to(&scene, 99, -11);
    fly_to(&scene, 200, -11);
    CHECK_HEARD("");
    close_transcribed_world(scene.world);
}

/* Rounding often leaves the trail a hair longer than the gap. */
static void a_move_that_ends_against_a_solid_does_not_enter_it(void)
{
    for (int round = 0; round < test_rounds(300) && !test_failed(); round++) {
        const range scene = open_range();
        random_seed((uint64_t)round);
        const cld_def wall = {.shape = cld_box(50.1f, -50, 1, 100), .solid = true};
        const float size = random_float(0.1f, 3);
        CHECK_OK(cld_set_shape(scene.world, scene.bullet, cld_box(-size / 3, 0, size, size)));
        const cld_move_options stop = {.response = CLD_STOP};
        add_named(scene.world, 'S', wall);
        const cld_vec delta = {80, random_float(-20, 20)};
        CHECK_EQUAL(cld_move(scene.world, scene.bullet, delta, &stop).hit_count, 1);
        step_world(scene.world);
        CHECK_HEARD("");
        close_transcribed_world(scene.world);
    }
}

static void the_trail_is_relative_to_the_other_s_motion(void)
{
    const range scene = open_range();
    place_at(scene.world, scene.wall, 300, -10);
    fly_to(&scene, 200, 0);
    CHECK_HEARD("");
    place_at(scene.world, scene.wall, 100, -10);
    step_world(scene.world);
    CHECK_HEARD("enter:BW");
    close_transcribed_world(scene.world);
}

static void a_slow_thing_that_crosses_a_long_resting_fast_one_enters_it(void)
{
    const range scene = open_range();
    step_until_at_rest(scene.world);
    place_at(scene.world, scene.wall, -100, -10);
    step_world(scene.world);
    CHECK_HEARD("enter:BW");
    close_transcribed_world(scene.world);
}

static void two_bullets_meet_only_if_they_cross_at_the_same_moment(void)
{
    const range scene = open_range();
    const cld_id timely = add_bullet(scene.world, 'T', 40, -40);
    const cld_id late = add_bullet(scene.world, 'L', 20, -70);
    step_world(scene.world);
    place_at(scene.world, timely, 40, 40);
    place_at(scene.world, late, 20, 10);
    fly_to(&scene, 80, 0);
    CHECK_HEARD("enter:BT");
    close_transcribed_world(scene.world);
}

static void a_trail_does_not_prolong_a_pair(void)
{
    const range scene = open_range();
    fly_to(&scene, 100, 0);
    fly_to(&scene, 200, 0);
    CHECK_HEARD("enter:BW then leave:BW");
    fly_to(&scene, 0, 0);
    fly_to(&scene, 200, 0);
    CHECK_HEARD("enter:BW then leave:BW");
    close_transcribed_world(scene.world);
}

static void a_teleport_leaves_no_trail_but_a_move_after_it_does(void)
{
    const range scene = open_range();
    CHECK_OK(cld_teleport(scene.world, scene.bullet, cld_xy(200, 0)));
    step_world(scene.world);
    CHECK_HEARD("");
    add_named_box(scene.world, 'N', 50, 90, 1, 20);
    CHECK_OK(cld_teleport(scene.world, scene.bullet, cld_xy(0, 100)));
    fly_to(&scene, 80, 100);
    CHECK_HEARD("enter:BN");
    close_transcribed_world(scene.world);
}

static void a_thing_teleported_across_a_bullet_does_not_meet_it(void)
{
    const range scene = open_range();
    CHECK_OK(cld_teleport(scene.world, scene.wall, cld_xy(-100, -10)));
    fly_to(&scene, 10, 0);
    CHECK_HEARD("");
    close_transcribed_world(scene.world);
}

static void set_and_shift_leave_a_trail(void)
{
    const range scene = open_range();
    cld_def def = cld_get(scene.world, scene.bullet);
    def.position.x = 200;
    CHECK_OK(cld_set(scene.world, scene.bullet, &def));
    step_world(scene.world);
    CHECK_HEARD("enter:BW");
    step_unheard(scene.world);
    CHECK_OK(cld_shift(scene.world, scene.bullet, cld_xy(-200, 0)));
    step_world(scene.world);
    CHECK_HEARD("enter:BW");
    close_transcribed_world(scene.world);
}

static void a_pooled_bullet_has_no_trail_from_where_it_was_disabled(void)
{
    const range scene = open_range();
    CHECK_OK(cld_set_enabled(scene.world, scene.bullet, false));
    step_world(scene.world);
    CHECK_OK(cld_set_enabled(scene.world, scene.bullet, true));
    fly_to(&scene, 200, 0);
    CHECK_HEARD("");
    fly_to(&scene, 0, 0);
    CHECK_HEARD("enter:BW");
    close_transcribed_world(scene.world);
}

static void a_bullet_recycled_within_a_frame_has_no_trail(void)
{
    const range scene = open_range();
    CHECK_OK(cld_set_enabled(scene.world, scene.bullet, false));
    place_at(scene.world, scene.bullet, 200, 0);
    CHECK_OK(cld_set_enabled(scene.world, scene.bullet, true));
    step_world(scene.world);
    CHECK_HEARD("");
    fly_to(&scene, 0, 0);
    add_named_box(scene.world, 'N', 500, 500, 1, 1);
    step_world(scene.world);
    CHECK_HEARD("enter:BW then leave:BW");
    close_transcribed_world(scene.world);
}

static void a_new_bullet_has_a_trail_from_where_it_was_added(void)
{
    const range scene = open_range();
    CHECK_OK(cld_remove(scene.world, scene.bullet));
    const cld_id bullet = transcribe(scene.world, add_bullet(scene.world, 'N', 200, 0));
    add_named_box(scene.world, 'X', 250, -10, 1, 20);
    place_at(scene.world, bullet, 300, 0);
    step_world(scene.world);
    CHECK_HEARD("release:B then enter:NX");
    close_transcribed_world(scene.world);
}

static void a_trail_obeys_layers_and_skips_the_disabled_and_its_own_object(void)
{
    const range scene = open_range();
    const cld_shape post = cld_box(50, -10, 1, 20);
    add_named(scene.world, 'x', (cld_def){.shape = post, .meets = 1});
    add_named(scene.world, 'y', (cld_def){.shape = post, .disabled = true});
    const cld_id part =
        add_named(scene.world, 'z', (cld_def){.shape = post, .parent = scene.bullet});
    step_world(scene.world);
    place_at(scene.world, part, -200, 0);
    fly_to(&scene, 200, 0);
    CHECK_HEARD("enter:BW");
    close_transcribed_world(scene.world);
}

static void a_fast_part_leaves_a_trail_as_its_parent_moves_but_not_as_it_teleports(void)
{
    const range scene = open_range();
    const cld_id parent = add_named_box(scene.world, 'P', 0, 500, 1, 1);
    const cld_def tip = {.shape = cld_circle(0, -495, 1), .parent = parent, .fast = true};
    transcribe(scene.world, add_named(scene.world, 'T', tip));
    step_world(scene.world);
    CHECK_OK(cld_teleport(scene.world, parent, cld_xy(200, 500)));
    step_world(scene.world);
    CHECK_HEARD("");
    place_at(scene.world, parent, 0, 500);
    step_world(scene.world);
    CHECK_HEARD("enter:TW");
    close_transcribed_world(scene.world);
}

static void ricochet(cld_world *world, const cld_event *event, void *unused)
{
    (void)unused;
    place_at(world, event->self, 200, 200);
}

static void a_move_inside_a_listener_leaves_a_trail_for_the_next_step(void)
{
    const range scene = open_range();
    add_named_box(scene.world, 'F', 190, 100, 20, 1);
    CHECK_OK(cld_on(scene.world, scene.bullet, CLD_ENTER, ricochet, NULL));
    fly_to(&scene, 200, 0);
    CHECK_HEARD("enter:BW");
    step_world(scene.world);
    CHECK_HEARD("leave:BW then enter:BF");
    close_transcribed_world(scene.world);
}

static void queries_see_a_bullet_where_it_is_and_not_its_trail(void)
{
    const range scene = open_range();
    place_at(scene.world, scene.bullet, 80, 0);
    CHECK_EQUAL(cld_world_overlap(scene.world, cld_box(-5, -5, 60, 10), NULL, NULL, 0), 0);
    CHECK_EQUAL(cld_world_overlap(scene.world, cld_point(80, 0), NULL, NULL, 0), 1);
    close_transcribed_world(scene.world);
}

/* ---- Against small steps ---- */

enum { SMALL_STEPS = 64 };

static bool small_steps_meet(const cld_shape *shapes, const cld_vec *moves)
{
    for (int step = 0; step <= SMALL_STEPS; step++) {
        const float t = (float)step / SMALL_STEPS;
        if (cld_overlap(cld_translate(shapes[0], cld_xy(moves[0].x * t, moves[0].y * t)),
                        cld_translate(shapes[1], cld_xy(moves[1].x * t, moves[1].y * t))))
            return true;
    }
    return false;
}

/* shapes[0] is the fast one. They start apart. */
static bool world_meets(const cld_shape *shapes, const cld_vec *moves)
{
    cld_world *world = cld_world_create(NULL);
    const int first = random_int(0, 1);
    cld_id ids[2];
    ids[first] = cld_add(world, &(cld_def){.shape = shapes[first], .fast = first == 0});
    ids[!first] = cld_add(world, &(cld_def){.shape = shapes[!first], .fast = first == 1});
    step_world(world);
    place_at(world, ids[0], moves[0].x, moves[0].y);
    place_at(world, ids[1], moves[1].x, moves[1].y);
    step_world(world);
    const bool met = cld_overlapping(world, ids[0], NULL, 0) > 0;
    close_transcribed_world(world);
    return met;
}

static void any_convex_shape_meets_any_kind_that_small_steps_of_both_would_meet(void)
{
    int passed_through = 0;
    for (int round = 0; round < test_rounds(2000) && !test_failed(); round++) {
        const shape_site *site = &shape_sites[SITE_NEAR];
        shape_sample samples[2];
        cld_shape shapes[2];
        cld_vec moves[2];
        random_seed((uint64_t)round);
        shapes[0] = random_convex_shape(&samples[0], site);
        shapes[1] = random_shape(&samples[1], random_kind(), site);
        moves[0] = random_offset(site, 4 * site->size);
        moves[1] = random_offset(site, site->size);
        if (cld_overlap(shapes[0], shapes[1]))
            continue;
        const cld_vec relative = {moves[0].x - moves[1].x, moves[0].y - moves[1].y};
        const bool met = world_meets(shapes, moves);
        CHECK(met || !small_steps_meet(shapes, moves));
        CHECK(!met || cld_sweep(shapes[0], relative, shapes[1], NULL));
        passed_through += met && !cld_overlap(cld_translate(shapes[0], relative), shapes[1]);
    }
    CHECK(passed_through > 100);
}

void fast_tests(void)
{
    RUN(what_is_passed_through_enters_in_this_step_and_leaves_in_the_next);
    RUN(only_a_fast_collider_has_a_trail);
    RUN(enters_come_in_the_order_of_impact);
    RUN(a_bullet_that_removes_itself_hits_only_the_nearest);
    RUN(the_contact_is_that_of_the_first_touch);
    RUN(the_first_touch_on_a_moving_thing_is_where_the_two_met);
    RUN(a_bullet_fired_from_inside_a_thing_enters_it_with_the_contact_at_its_start);
    RUN(the_trail_is_one_straight_line_from_the_last_step);
    RUN(a_trail_that_only_grazes_or_reaches_a_thing_does_not_enter_it);
    RUN(a_move_that_ends_against_a_solid_does_not_enter_it);
    RUN(the_trail_is_relative_to_the_other_s_motion);
    RUN(a_slow_thing_that_crosses_a_long_resting_fast_one_enters_it);
    RUN(two_bullets_meet_only_if_they_cross_at_the_same_moment);
    RUN(a_trail_does_not_prolong_a_pair);
    RUN(a_teleport_leaves_no_trail_but_a_move_after_it_does);
    RUN(a_thing_teleported_across_a_bullet_does_not_meet_it);
    RUN(set_and_shift_leave_a_trail);
    RUN(a_pooled_bullet_has_no_trail_from_where_it_was_disabled);
    RUN(a_bullet_recycled_within_a_frame_has_no_trail);
    RUN(a_new_bullet_has_a_trail_from_where_it_was_added);
    RUN(a_trail_obeys_layers_and_skips_the_disabled_and_its_own_object);
    RUN(a_fast_part_leaves_a_trail_as_its_parent_moves_but_not_as_it_teleports);
    RUN(a_move_inside_a_listener_leaves_a_trail_for_the_next_step);
    RUN(queries_see_a_bullet_where_it_is_and_not_its_trail);
    RUN(any_convex_shape_meets_any_kind_that_small_steps_of_both_would_meet);
}
