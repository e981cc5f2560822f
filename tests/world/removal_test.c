/* Removal in and out of callbacks, release, clear and destroy. */
#include "transcript.h"

typedef struct row {
    cld_world *world;
    cld_id a, b, c;
} row;

/* B overlaps A and C, which are apart. */
static row open_row(void)
{
    row scene = {.world = open_transcribed_world()};
    scene.a = transcribe(scene.world, add_named_box(scene.world, 'A', 0, 0, 10, 10));
    scene.b = transcribe(scene.world, add_named_box(scene.world, 'B', 8, 0, 10, 10));
    scene.c = transcribe(scene.world, add_named_box(scene.world, 'C', 16, 0, 10, 10));
    return scene;
}

static void removal_sends_each_leave_to_both_sides_and_releases_before_it_returns(void)
{
    const row scene = open_row();
    step_unheard(scene.world);
    CHECK_OK(cld_remove(scene.world, scene.b));
    CHECK_HEARD("leave:AB leave:BA leave:BC leave:CB then release:B");
    CHECK(!cld_alive(scene.world, scene.b));
    step_world(scene.world);
    CHECK_HEARD("");
    close_transcribed_world(scene.world);
}

static void a_leave_is_not_lost_when_a_new_collider_follows_a_removal(void)
{
    cld_world *world = open_transcribed_world();
    cld_event last = {0};
    const cld_id a = transcribe(world, add_named_box(world, 'A', 0, 0, 10, 10));
    const cld_id b = add_named_box(world, 'B', 5, 5, 10, 10);
    CHECK_OK(cld_on(world, a, ALL_PHASES, keep_event, &last));
    step_world(world);
    CHECK_OK(cld_remove(world, b));
    add_named_box(world, 'C', 1000, 1000, 10, 10);
    step_world(world);
    step_world(world);
    CHECK_HEARD("enter:AB then leave:AB then release:B");
    CHECK(last.other == b && last.other_user == user_named('B'));
    CHECK_EQUAL(last.dt, 0);
    close_transcribed_world(world);
}

static void a_new_collider_in_a_removed_one_s_place_enters_afresh(void)
{
    const row scene = open_row();
    step_unheard(scene.world);
    CHECK_OK(cld_remove(scene.world, scene.a));
    add_named_box(scene.world, 'N', 0, 0, 10, 10);
    clear_transcript();
    step_world(scene.world);
    CHECK_HEARD("enter:BN then stay:BC stay:CB");
    close_transcribed_world(scene.world);
}

static void a_pair_that_never_entered_has_no_leave(void)
{
    const row scene = open_row();
    CHECK_OK(cld_remove(scene.world, scene.b));
    step_world(scene.world);
    CHECK_HEARD("release:B");
    close_transcribed_world(scene.world);
}

static void a_collider_moved_or_disabled_and_then_removed_still_leaves(void)
{
    const row scene = open_row();
    step_unheard(scene.world);
    place_at(scene.world, scene.a, 500, 500);
    CHECK_OK(cld_set_enabled(scene.world, scene.c, false));
    CHECK_OK(cld_remove(scene.world, scene.a));
    CHECK_OK(cld_remove(scene.world, scene.c));
    step_world(scene.world);
    CHECK_HEARD("leave:AB leave:BA then release:A then leave:BC leave:CB then release:C");
    close_transcribed_world(scene.world);
}

static void removals_that_chain_through_listeners_leave_each_pair_once(void)
{
    row scene = open_row();
    step_unheard(scene.world);
    CHECK_OK(cld_on(scene.world, scene.a, CLD_STAY, remove_self, NULL));
    CHECK_OK(cld_on(scene.world, scene.a, CLD_LEAVE, remove_target, &scene.c));
    step_world(scene.world);
    step_world(scene.world);
    CHECK_HEARD("stay:AB stay:BA then leave:AB leave:BA then "
                "release:A leave:BC leave:CB release:C");
    CHECK(cld_alive(scene.world, scene.b));
    close_transcribed_world(scene.world);
}

static void a_chain_of_any_length_ends_before_the_first_removal_returns(void)
{
    enum { LINKS = 20000 };
    static cld_id links[LINKS];
    cld_world *world = cld_world_create(NULL);
    int leaves = 0;
    for (int i = 0; i < LINKS; i++) {
        links[i] = add_named_box(world, 'L', 8.0f * (float)i, 0, 10, 10);
        CHECK_OK(cld_on(world, links[i], CLD_LEAVE, remove_self, NULL));
    }
    CHECK_OK(cld_on_layers(world, 0, 0, CLD_LEAVE, count_event, &leaves));
    step_world(world);
    CHECK_OK(cld_remove(world, links[LINKS / 2]));
    CHECK_EQUAL(leaves, LINKS - 1);
    CHECK_EQUAL(cld_all(world, NULL, 0), 0);
    close_transcribed_world(world);
}

static void everyone_hears_the_event_in_hand_before_a_removal_s_leave(void)
{
    for (int remover = 0; remover < 2; remover++) {
        cld_world *world = open_transcribed_world();
        cld_id ids[2];
        ids[0] = add_named_box(world, 'A', 0, 0, 10, 10);
        ids[1] = add_named(world, 'B', (cld_def){.shape = cld_point(5, 5), .layers = 1});
        CHECK_OK(cld_on(world, ids[remover], CLD_ENTER, remove_target, &ids[1]));
        transcribe(world, ids[0]);
        transcribe(world, ids[1]);
        CHECK_OK(cld_on_layers(world, 1, 0, ALL_PHASES, note_event, NULL));
        step_world(world);
        CHECK_HEARD("enter:AB enter:BA enter:BA then leave:AB leave:BA leave:BA then release:B");
        close_transcribed_world(world);
    }
}

static void a_removal_s_leaves_come_before_any_other_event(void)
{
    row scene = open_row();
    step_unheard(scene.world);
    const cld_id bomb = transcribe(scene.world, add_named_box(scene.world, 'X', 100, 0, 10, 10));
    add_named_box(scene.world, 'Y', 105, 0, 10, 10);
    CHECK_OK(cld_on(scene.world, bomb, CLD_ENTER, remove_target, &scene.c));
    step_world(scene.world);
    CHECK_HEARD("enter:XY then leave:BC leave:CB then release:C then stay:AB stay:BA");
    close_transcribed_world(scene.world);
}

static void a_bullet_that_removes_itself_hits_one_enemy(void)
{
    cld_world *world = open_transcribed_world();
    const cld_id bullet = add_named_box(world, 'B', 0, 0, 100, 10);
    for (int i = 0; i < 5; i++)
        transcribe(world, add_named_box(world, 'E', 20.0f * (float)i, 0, 10, 10));
    CHECK_OK(cld_on(world, bullet, CLD_ENTER, remove_self, NULL));
    step_world(world);
    step_world(world);
    CHECK_HEARD("enter:EB then leave:EB then release:B");
    close_transcribed_world(world);
}

static void removing_a_collider_as_its_pairs_leave_repeats_no_leave(void)
{
    const row scene = open_row();
    step_unheard(scene.world);
    CHECK_OK(cld_on(scene.world, scene.b, CLD_LEAVE, remove_self, NULL));
    place_at(scene.world, scene.b, 500, 0);
    step_world(scene.world);
    CHECK_HEARD("leave:AB leave:BA leave:BC leave:CB then release:B");
    close_transcribed_world(scene.world);
}

static void both_sides_may_remove_themselves_in_one_event(void)
{
    const row scene = open_row();
    place_at(scene.world, scene.c, 500, 0);
    CHECK_OK(cld_on(scene.world, scene.a, CLD_ENTER, remove_self, NULL));
    CHECK_OK(cld_on(scene.world, scene.b, CLD_ENTER, remove_self, NULL));
    step_world(scene.world);
    CHECK_HEARD("enter:AB enter:BA then leave:AB leave:BA then release:A release:B");
    close_transcribed_world(scene.world);
}

static void inspect_removed_b(cld_world *world, const cld_event *event, void *calls)
{
    CHECK(!cld_alive(world, event->self));
    CHECK_EQUAL(cld_position(world, event->self).x, 8);
    CHECK_EQUAL(cld_get(world, event->self).position.x, 8);
    CHECK_EQUAL(cld_bounds(cld_placed_shape(world, event->self)).x, 8);
    CHECK(cld_user(world, event->self) == user_named('B'));
    CHECK_EQUAL(cld_world_overlap(world, cld_point(13, 5), NULL, NULL, 0), 0);
    CHECK_EQUAL(cld_all(world, NULL, 0), 2);
    count_event(world, event, calls);
}

static void getters_answer_for_a_removed_collider_until_its_last_leave_but_queries_do_not(void)
{
    const row scene = open_row();
    int calls = 0;
    CHECK_OK(cld_on(scene.world, scene.b, CLD_LEAVE, inspect_removed_b, &calls));
    step_world(scene.world);
    CHECK_OK(cld_remove(scene.world, scene.b));
    CHECK_EQUAL(calls, 2);
    close_transcribed_world(scene.world);
}

static void clear_releases_all_calls_no_listener_and_keeps_those_on_layers(void)
{
    const row scene = open_row();
    CHECK_OK(cld_on_layers(scene.world, 1, 0, ALL_PHASES, note_event, NULL));
    step_unheard(scene.world);
    CHECK_OK(cld_world_clear(scene.world));
    CHECK_HEARD("release:A release:B release:C");
    CHECK_EQUAL(cld_all(scene.world, NULL, 0), 0);
    CHECK_EQUAL(cld_world_overlap(scene.world, cld_box(0, 0, 30, 10), NULL, NULL, 0), 0);
    add_named_box(scene.world, 'D', 0, 0, 10, 10);
    add_named(scene.world, 'E', (cld_def){.shape = cld_point(5, 5), .layers = 1});
    step_world(scene.world);
    CHECK_HEARD("enter:ED");
    CHECK(!cld_alive(scene.world, scene.a) && !cld_alive(scene.world, scene.b));
    close_transcribed_world(scene.world);
}

static void destroy_releases_all_and_calls_no_listener(void)
{
    const row scene = open_row();
    CHECK_OK(cld_on_layers(scene.world, 0, 0, ALL_PHASES, note_event, NULL));
    CHECK_OK(cld_set_enabled(scene.world, scene.c, false));
    step_unheard(scene.world);
    CHECK_OK(cld_world_destroy(scene.world));
    CHECK_HEARD("release:A release:B release:C");
}

/* The context of a release that acts on its world when the owner goes. */
typedef struct estate {
    cld_world *world;
    cld_id owner, pet;
} estate;

static void open_estate(estate *scene, void (*release)(cld_id, void *, void *))
{
    scene->world = cld_world_create(&(cld_config){.release = release, .context = scene});
    scene->owner = add_named_box(scene->world, 'O', 0, 0, 10, 10);
    scene->pet = transcribe(scene->world, add_named_box(scene->world, 'P', 50, 0, 10, 10));
    add_named_box(scene->world, 'Q', 55, 0, 10, 10);
    step_unheard(scene->world);
}

static void remove_pet(cld_id id, void *user, void *context)
{
    estate *scene = context;
    if (id == scene->owner)
        remove_target(scene->world, NULL, &scene->pet);
    note_release(id, user, NULL);
}

static void a_removal_inside_release_waits_for_it_to_return(void)
{
    estate scene;
    open_estate(&scene, remove_pet);
    CHECK_OK(cld_remove(scene.world, scene.owner));
    CHECK_HEARD("release:O then leave:PQ then release:P");
    close_transcribed_world(scene.world);
}

static void a_removal_inside_the_release_of_a_clear_releases_once_and_calls_no_listener(void)
{
    estate scene;
    open_estate(&scene, remove_pet);
    CHECK_OK(cld_world_clear(scene.world));
    CHECK_HEARD("release:O release:P release:Q");
    CHECK_OK(cld_world_destroy(scene.world));
    CHECK_HEARD("");
}

static void add_heirs_once(cld_id id, void *user, void *context)
{
    const estate *scene = context;
    (void)user;
    for (int i = 0; id == scene->owner && i < 100; i++)
        CHECK(add_named_box(scene->world, 'H', 20.0f * (float)i, 100, 10, 10) != id);
}

static void release_may_add_colliders(void)
{
    estate scene;
    open_estate(&scene, add_heirs_once);
    CHECK_OK(cld_remove(scene.world, scene.owner));
    CHECK_EQUAL(cld_world_overlap(scene.world, cld_box(0, 100, 2000, 10), NULL, NULL, 0), 100);
    close_transcribed_world(scene.world);
}

void removal_tests(void)
{
    RUN(removal_sends_each_leave_to_both_sides_and_releases_before_it_returns);
    RUN(a_leave_is_not_lost_when_a_new_collider_follows_a_removal);
    RUN(a_new_collider_in_a_removed_one_s_place_enters_afresh);
    RUN(a_pair_that_never_entered_has_no_leave);
    RUN(a_collider_moved_or_disabled_and_then_removed_still_leaves);
    RUN(removals_that_chain_through_listeners_leave_each_pair_once);
    RUN(a_chain_of_any_length_ends_before_the_first_removal_returns);
    RUN(everyone_hears_the_event_in_hand_before_a_removal_s_leave);
    RUN(a_removal_s_leaves_come_before_any_other_event);
    RUN(a_bullet_that_removes_itself_hits_one_enemy);
    RUN(removing_a_collider_as_its_pairs_leave_repeats_no_leave);
    RUN(both_sides_may_remove_themselves_in_one_event);
    RUN(getters_answer_for_a_removed_collider_until_its_last_leave_but_queries_do_not);
    RUN(clear_releases_all_calls_no_listener_and_keeps_those_on_layers);
    RUN(destroy_releases_all_and_calls_no_listener);
    RUN(a_removal_inside_release_waits_for_it_to_return);
    RUN(a_removal_inside_the_release_of_a_clear_releases_once_and_calls_no_listener);
    RUN(release_may_add_colliders);
}
