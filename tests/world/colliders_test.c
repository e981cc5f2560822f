/* Ids, getters and setters. */
#include "shape_match.h"
#include "transcript.h"

#include <stdlib.h>
#include <string.h>

static int compare_ids(const void *a, const void *b)
{
    const cld_id first = *(const cld_id *)a;
    const cld_id second = *(const cld_id *)b;
    return (first > second) - (first < second);
}

static void an_id_is_never_given_out_again_after_removal_or_clear(void)
{
    static cld_id ids[5000];
    cld_world *world = cld_world_create(NULL);
    for (int i = 0; i < COUNT(ids); i++) {
        ids[i] = add_named_box(world, 'A', 0, 0, 1, 1);
        if (random_chance(0.9))
            CHECK_OK(cld_remove(world, ids[i]));
        if (random_chance(0.01))
            CHECK_OK(cld_world_clear(world));
    }
    qsort(ids, COUNT(ids), sizeof ids[0], compare_ids);
    for (int i = 1; i < COUNT(ids); i++)
        CHECK(ids[i - 1] != ids[i]);
    close_transcribed_world(world);
}

static void only_an_id_that_was_given_out_and_not_removed_is_alive(void)
{
    cld_world *world = open_transcribed_world();
    const cld_id removed = add_named_box(world, 'A', 0, 0, 1, 1);
    CHECK(cld_alive(world, removed));
    CHECK_OK(cld_remove(world, removed));
    CHECK(!cld_alive(world, removed));
    for (int bit = 0; bit < 64; bit++)
        CHECK(!cld_alive(world, removed + ((cld_id)1 << bit)));
    const cld_id heir = add_named_box(world, 'B', 0, 0, 1, 1);
    CHECK(cld_alive(world, heir) && !cld_alive(world, removed));
    for (int bit = 0; bit < 64; bit++)
        CHECK(!cld_alive(world, heir ^ ((cld_id)1 << bit)));
    CHECK(!cld_alive(world, 0) && !cld_alive(world, UINT64_MAX));
    close_transcribed_world(world);
}

static void all_lists_the_living_with_parts_and_the_disabled_up_to_its_capacity(void)
{
    cld_world *world = open_transcribed_world();
    cld_id wanted[3];
    cld_id ids[5] = {0};
    CHECK_EQUAL(cld_all(world, ids, COUNT(ids)), 0);
    wanted[0] = add_named_box(world, 'A', 0, 0, 1, 1);
    const cld_id removed = add_named_box(world, 'B', 0, 0, 1, 1);
    wanted[1] = add_named(world, 'C', (cld_def){.shape = cld_point(0, 0), .parent = wanted[0]});
    wanted[2] = add_named(world, 'D', (cld_def){.shape = cld_point(0, 0), .disabled = true});
    CHECK_OK(cld_remove(world, removed));
    CHECK_EQUAL(cld_all(world, NULL, 0), 3);
    CHECK_EQUAL(cld_all(world, ids, 0), 0);
    CHECK_EQUAL(cld_all(world, ids, 2), 2);
    CHECK(ids[2] == 0);
    CHECK_EQUAL(cld_all(world, ids, COUNT(ids)), 3);
    qsort(ids, 3, sizeof ids[0], compare_ids);
    qsort(wanted, 3, sizeof wanted[0], compare_ids);
    CHECK(memcmp(ids, wanted, sizeof wanted) == 0);
    close_transcribed_world(world);
}

static void a_def_with_only_a_shape_is_enabled_on_the_default_layer_and_meets_all(void)
{
    cld_world *world = cld_world_create(&(cld_config){0});
    const cld_id id = cld_add(world, &(cld_def){.shape = cld_box(1, 2, 3, 4)});
    const cld_filter filter = {.layers = CLD_DEFAULT_LAYER};
    cld_id found = 0;
    CHECK_EQUAL(cld_world_overlap(world, cld_point(2, 3), &filter, &found, 1), 1);
    CHECK(found == id && cld_user(world, id) == NULL);
    const cld_def def = cld_get(world, id);
    CHECK(def.layers == CLD_DEFAULT_LAYER && def.meets == UINT32_MAX &&
          def.blocked_by == UINT32_MAX);
    CHECK(!def.solid && !def.fast && !def.disabled && def.parent == 0);
    close_transcribed_world(world);
}

static void one_way_implies_solid(void)
{
    cld_world *world = open_transcribed_world();
    const cld_id id = add_named(world, 'A', (cld_def){.shape = cld_point(0, 0), .one_way = true});
    CHECK(cld_get(world, id).solid);
    close_transcribed_world(world);
}

static uint32_t random_layer_set(void)
{
    return ((uint32_t)random_bits() | 1) & ~CLD_NO_LAYER;
}

static cld_def random_def(shape_sample *sample)
{
    const shape_site *site = &shape_sites[SITE_NEAR];
    const cld_kind kind = random_kind();
    cld_def def = {.shape = random_shape(sample, kind, site)};
    def.position = random_offset(site, 1000);
    def.angle = kind < CLD_PIXELS && random_chance(0.5) ? random_float(-7, 7) : 0;
    def.mirrored = kind != CLD_TILES && random_chance(0.5);
    def.layers = random_layer_set();
    def.meets = random_layer_set();
    def.blocked_by = random_layer_set();
    def.solid = random_chance(0.5);
    def.one_way = def.solid && random_chance(0.5);
    def.rider = sample->convex && random_chance(0.5);
    def.fast = sample->convex && random_chance(0.5);
    def.disabled = random_chance(0.5);
    def.user = user_named((char)random_int('A', 'Z'));
    return def;
}

static void check_getters(const cld_world *world, cld_id id, const cld_def *def)
{
    const cld_def got = cld_get(world, id);
    const cld_vec position = cld_position(world, id);
    CHECK(defs_match(&got, def));
    CHECK(position.x == def->position.x && position.y == def->position.y);
    CHECK(cld_user(world, id) == def->user);
    CHECK(shapes_match(cld_placed_shape(world, id), posed_by(def->shape, def), 0));
}

static void getters_answer_with_what_was_added_or_set(void)
{
    cld_world *world = cld_world_create(NULL);
    for (int round = 0; round < test_rounds(500) && !test_failed(); round++) {
        shape_sample samples[2];
        random_seed((uint64_t)round);
        const cld_def added = random_def(&samples[0]);
        const cld_def changed = random_def(&samples[1]);
        const cld_id id = cld_add(world, &added);
        check_getters(world, id, &added);
        CHECK_OK(cld_set(world, id, &changed));
        check_getters(world, id, &changed);
        CHECK_OK(cld_remove(world, id));
    }
    close_transcribed_world(world);
}

/* Makes one change, to the collider and to def alike. */
static cld_status call_random_setter(cld_world *world, cld_id id, cld_def *def)
{
    const shape_site *site = &shape_sites[SITE_FAR];
    switch (random_int(0, 7)) {
    case 0:
        def->position = random_place(site);
        return cld_set_position(world, id, def->position);
    case 1:
        def->position = random_offset(site, 100);
        return cld_teleport(world, id, def->position);
    case 2:
        def->angle = random_chance(0.5) ? 0 : random_float(-7, 7);
        return cld_set_angle(world, id, def->angle);
    case 3:
        def->mirrored = random_chance(0.5);
        return cld_set_mirrored(world, id, def->mirrored);
    case 4:
        def->shape = random_chance(0.5) ? cld_box(0.1f, 2, 3.3f, 4) : cld_capsule(1, 2, 9, 4, 1);
        return cld_set_shape(world, id, def->shape);
    case 5:
        def->disabled = random_chance(0.5);
        return cld_set_enabled(world, id, !def->disabled);
    case 6:
        def->position = cld_xy(def->position.x + 0.1f, def->position.y - 7);
        return cld_shift(world, id, cld_xy(0.1f, -7));
    default:
        def->user = random_chance(0.5) ? NULL : user_named('U');
        return cld_set_user(world, id, def->user);
    }
}

static void each_setter_changes_its_own_field_and_no_error_builds_up(void)
{
    cld_world *world = cld_world_create(NULL);
    cld_def def = {.shape = cld_circle(3, 1, 2), .layers = 1, .meets = 2, .blocked_by = 4};
    const cld_id id = cld_add(world, &def);
    for (int round = 0; round < test_rounds(3000) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        CHECK_OK(call_random_setter(world, id, &def));
        check_getters(world, id, &def);
    }
    close_transcribed_world(world);
}

static void a_shape_is_mirrored_then_rotated_then_translated(void)
{
    cld_world *world = open_transcribed_world();
    const cld_def def = {.shape = cld_circle(10, 0, 1),
                         .position = {100, 200},
                         .angle = QUARTER_TURN,
                         .mirrored = true};
    const cld_id id = add_named(world, 'A', def);
    CHECK(shapes_match(cld_placed_shape(world, id), cld_circle(100, 190, 1), 1e-4));
    close_transcribed_world(world);
}

static void setting_a_shape_again_takes_in_what_was_edited_in_its_geometry(void)
{
    static const cld_vec small[] = {{0, 0}, {10, 0}, {0, 10}};
    static const cld_vec large[] = {{0, 0}, {100, 0}, {0, 100}};
    cld_world *world = open_transcribed_world();
    cld_poly poly;
    CHECK_OK(cld_poly_init(&poly, small, COUNT(small)));
    const cld_id id =
        transcribe(world, add_named(world, 'A', (cld_def){.shape = cld_polygon(&poly)}));
    add_named_box(world, 'B', 30, 30, 5, 5);
    step_until_at_rest(world);
    CHECK_OK(cld_poly_init(&poly, large, COUNT(large)));
    CHECK_OK(cld_set_shape(world, id, cld_polygon(&poly)));
    step_world(world);
    CHECK_HEARD("enter:AB");
    close_transcribed_world(world);
}

static void setting_what_was_got_changes_nothing(void)
{
    cld_world *world = open_transcribed_world();
    const cld_id a = transcribe(world, add_named_box(world, 'A', 0, 0, 10, 10));
    add_named_box(world, 'B', 5, 5, 10, 10);
    step_unheard(world);
    const cld_def before = cld_get(world, a);
    CHECK_OK(cld_set(world, a, &before));
    check_getters(world, a, &before);
    step_world(world);
    CHECK_HEARD("stay:AB");
    close_transcribed_world(world);
}

static void events_and_release_give_the_latest_user_pointer(void)
{
    cld_world *world = open_transcribed_world();
    const cld_id a = transcribe(world, add_named_box(world, 'A', 0, 0, 10, 10));
    add_named_box(world, 'B', 5, 5, 10, 10);
    step_world(world);
    CHECK_OK(cld_set_user(world, a, user_named('N')));
    step_world(world);
    CHECK_OK(cld_remove(world, a));
    CHECK_HEARD("enter:AB then stay:NB then leave:NB then release:N");
    close_transcribed_world(world);
}

static void keep_released_id(cld_id id, void *user, void *kept_id)
{
    CHECK(user == NULL);
    *(cld_id *)kept_id = id;
}

static void release_gets_the_id_and_the_config_s_context_even_with_no_user_pointer(void)
{
    cld_id released = 0;
    cld_world *world =
        cld_world_create(&(cld_config){.release = keep_released_id, .context = &released});
    const cld_id removed = cld_add(world, &(cld_def){.shape = cld_point(0, 0)});
    const cld_id destroyed = cld_add(world, &(cld_def){.shape = cld_point(0, 0)});
    CHECK_OK(cld_remove(world, removed));
    CHECK(released == removed);
    close_transcribed_world(world);
    CHECK(released == destroyed);
}

void colliders_tests(void)
{
    RUN(an_id_is_never_given_out_again_after_removal_or_clear);
    RUN(only_an_id_that_was_given_out_and_not_removed_is_alive);
    RUN(all_lists_the_living_with_parts_and_the_disabled_up_to_its_capacity);
    RUN(a_def_with_only_a_shape_is_enabled_on_the_default_layer_and_meets_all);
    RUN(one_way_implies_solid);
    RUN(getters_answer_with_what_was_added_or_set);
    RUN(each_setter_changes_its_own_field_and_no_error_builds_up);
    RUN(a_shape_is_mirrored_then_rotated_then_translated);
    RUN(setting_a_shape_again_takes_in_what_was_edited_in_its_geometry);
    RUN(setting_what_was_got_changes_nothing);
    RUN(events_and_release_give_the_latest_user_pointer);
    RUN(release_gets_the_id_and_the_config_s_context_even_with_no_user_pointer);
}
