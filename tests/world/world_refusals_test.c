/* Bad input to a world: each refusal has its status and message, and changes nothing. */
#include "checked_heap.h"
#include "shape_match.h"
#include "transcript.h"

#include <math.h>

/* The call returns status, reports it with cause, and leaves it for cld_last_refusal. */
#define CHECK_RETURNS(status, cause, function, world, ...)                                         \
    (CHECK(function(world, __VA_ARGS__) == (status)), check_noted(world, status, #function, cause))

static const float bad_numbers[] = {NAN, INFINITY, -INFINITY, 2e7f, -2e7f};
static const cld_vec origin = {0, 0};

/* A, with a part P, has entered B. */
typedef struct fixture {
    cld_world *world;
    cld_id a, part, b;
    cld_def defs[2]; /* of A and P */
} fixture;

static fixture open_fixture(void)
{
    fixture scene = {.world = open_transcribed_world()};
    scene.a = transcribe(scene.world, add_named_box(scene.world, 'A', 1, 2, 10, 10));
    scene.b = add_named_box(scene.world, 'B', 5, 5, 10, 10);
    scene.part =
        add_named(scene.world, 'P', (cld_def){.shape = cld_point(-9, 0), .parent = scene.a});
    scene.defs[0] = cld_get(scene.world, scene.a);
    scene.defs[1] = cld_get(scene.world, scene.part);
    step_unheard(scene.world);
    return scene;
}

static void close_unchanged(const fixture *scene)
{
    const cld_def a = cld_get(scene->world, scene->a);
    const cld_def part = cld_get(scene->world, scene->part);
    CHECK(defs_match(&a, &scene->defs[0]) && defs_match(&part, &scene->defs[1]));
    CHECK(shapes_match(cld_placed_shape(scene->world, scene->a), cld_box(1, 2, 10, 10), 0));
    CHECK_EQUAL(cld_all(scene->world, NULL, 0), 3);
    step_world(scene->world);
    CHECK_HEARD("stay:AB");
    CHECK(cld_last_refusal(scene->world) == CLD_OK);
    close_transcribed_world(scene->world);
}

static void check_noted(cld_world *world, cld_status status, const char *function,
                        const char *cause)
{
    CHECK_REFUSED(status, function, cause);
    CHECK(!world || cld_last_refusal(world) == status);
}

static void check_setters_refuse(cld_world *world, cld_id id, cld_status status, const char *cause)
{
    const cld_def def = {.shape = cld_point(0, 0)};
    CHECK_RETURNS(status, cause, cld_remove, world, id);
    CHECK_RETURNS(status, cause, cld_set, world, id, &def);
    CHECK_RETURNS(status, cause, cld_set_position, world, id, origin);
    CHECK_RETURNS(status, cause, cld_shift, world, id, origin);
    CHECK_RETURNS(status, cause, cld_teleport, world, id, origin);
    CHECK_RETURNS(status, cause, cld_set_angle, world, id, 1);
    CHECK_RETURNS(status, cause, cld_set_mirrored, world, id, true);
    CHECK_RETURNS(status, cause, cld_set_shape, world, id, def.shape);
    CHECK_RETURNS(status, cause, cld_set_enabled, world, id, false);
    CHECK_RETURNS(status, cause, cld_set_user, world, id, NULL);
    CHECK_RETURNS(status, cause, cld_on, world, id, ALL_PHASES, note_event, NULL);
}

static void check_id_is_refused(cld_world *world, cld_id id, cld_status status, const char *cause)
{
    check_setters_refuse(world, id, status, cause);
    CHECK_RETURNS(status, cause, cld_off, world, id, note_event, NULL);
    CHECK_EQUAL(cld_overlapping(world, id, NULL, 0), 0);
    check_noted(world, status, "cld_overlapping", cause);
    CHECK(cld_get(world, id).shape.kind == CLD_INVALID);
    CHECK_REFUSED(status, "cld_get", cause);
    CHECK_EQUAL(cld_position(world, id).x, 0);
    CHECK_REFUSED(status, "cld_position", cause);
    CHECK(cld_user(world, id) == NULL);
    CHECK_REFUSED(status, "cld_user", cause);
    CHECK(cld_placed_shape(world, id).kind == CLD_INVALID);
    CHECK_REFUSED(status, "cld_placed_shape", cause);
}

static void an_id_that_was_never_given_out_is_refused(void)
{
    const fixture scene = open_fixture();
    const cld_id ids[] = {0, 1, UINT64_MAX, scene.part + 1, scene.a + ((cld_id)1 << 32)};
    for (int i = 0; i < COUNT(ids); i++)
        check_id_is_refused(scene.world, ids[i], CLD_BAD_ID, "never given out");
    close_unchanged(&scene);
}

static void a_removed_id_is_refused_before_and_after_another_takes_its_room(void)
{
    const fixture scene = open_fixture();
    CHECK_OK(cld_remove(scene.world, scene.b));
    check_id_is_refused(scene.world, scene.b, CLD_BAD_ID, "removed");
    add_named_box(scene.world, 'B', 5, 5, 10, 10);
    step_unheard(scene.world);
    check_id_is_refused(scene.world, scene.b, CLD_BAD_ID, "removed");
    close_unchanged(&scene);
}

static void check_add_refuses(cld_world *world, const cld_def *def, cld_status status,
                              const char *cause)
{
    CHECK(cld_add(world, def) == 0);
    check_noted(world, status, "cld_add", cause);
}

static void try_to_change_removed_self(cld_world *world, const cld_event *event, void *calls)
{
    const cld_def part = {.shape = cld_point(0, 0), .parent = event->self};
    check_setters_refuse(world, event->self, CLD_BAD_ID, "removed");
    check_add_refuses(world, &part, CLD_BAD_ID, "parent");
    count_event(world, event, calls);
}

static void a_removed_collider_cannot_be_changed_during_its_last_leave(void)
{
    const fixture scene = open_fixture();
    int calls = 0;
    CHECK_OK(cld_on(scene.world, scene.b, CLD_LEAVE, try_to_change_removed_self, &calls));
    CHECK_OK(cld_remove(scene.world, scene.b));
    CHECK_HEARD("leave:AB then release:B");
    CHECK_EQUAL(calls, 1);
    close_transcribed_world(scene.world);
}

static void check_sweeps_refuse(cld_world *world, cld_shape shape, cld_vec delta, cld_status status,
                                const char *cause)
{
    cld_hit hit = {.t = -1};
    CHECK(!cld_world_sweep(world, shape, delta, NULL, &hit));
    check_noted(world, status, "cld_world_sweep", cause);
    CHECK_EQUAL(cld_world_sweep_all(world, shape, delta, NULL, &hit, 1), 0);
    check_noted(world, status, "cld_world_sweep_all", cause);
    CHECK_EQUAL(hit.t, -1);
}

static void a_null_world_is_refused_by_all_but_destroy(void)
{
    const fixture scene = open_fixture();
    const cld_status bad = CLD_BAD_ARGUMENT;
    check_id_is_refused(NULL, scene.a, bad, "NULL");
    check_add_refuses(NULL, &scene.defs[0], bad, "NULL");
    check_sweeps_refuse(NULL, cld_point(0, 0), origin, bad, "NULL");
    CHECK_RETURNS(bad, "NULL", cld_step, NULL, 0);
    CHECK_RETURNS(bad, "NULL", cld_on_layers, NULL, 0, 0, ALL_PHASES, note_event, NULL);
    CHECK_RETURNS(bad, "NULL", cld_off_layers, NULL, note_event, NULL);
    CHECK_RETURNS(bad, "NULL", cld_world_copy, NULL, scene.world);
    CHECK_RETURNS(bad, "NULL", cld_world_copy, scene.world, NULL);
    CHECK(cld_world_clear(NULL) == bad && CHECK_REFUSED(bad, "cld_world_clear", "NULL"));
    CHECK(cld_last_refusal(NULL) == bad && CHECK_REFUSED(bad, "cld_last_refusal", "NULL"));
    CHECK(!cld_alive(NULL, scene.a) && CHECK_REFUSED(bad, "cld_alive", "NULL"));
    CHECK(!cld_all(NULL, NULL, 0) && CHECK_REFUSED(bad, "cld_all", "NULL"));
    CHECK(!cld_world_ray(NULL, origin, origin, NULL, NULL));
    CHECK_REFUSED(bad, "cld_world_ray", "NULL");
    CHECK(!cld_world_overlap(NULL, cld_point(0, 0), NULL, NULL, 0));
    CHECK_REFUSED(bad, "cld_world_overlap", "NULL");
    CHECK(!cld_event_contact(NULL, &(cld_event){0}, NULL));
    CHECK_REFUSED(bad, "cld_event_contact", "NULL");
    CHECK_OK(cld_world_destroy(NULL));
    close_unchanged(&scene);
}

static void check_def_is_refused(const fixture *scene, const cld_def *def, cld_status status,
                                 const char *cause)
{
    check_add_refuses(scene->world, def, status, cause);
    CHECK_RETURNS(status, cause, cld_set, scene->world, scene->a, def);
    CHECK_RETURNS(status, cause, cld_set, scene->world, scene->part, def);
}

static void a_null_def_or_one_on_the_reserved_layer_is_refused(void)
{
    const fixture scene = open_fixture();
    cld_def def = {.shape = cld_point(0, 0), .layers = CLD_NO_LAYER};
    check_def_is_refused(&scene, NULL, CLD_BAD_ARGUMENT, "def is NULL");
    check_def_is_refused(&scene, &def, CLD_BAD_ARGUMENT, "CLD_NO_LAYER");
    def.layers = ~0u;
    check_def_is_refused(&scene, &def, CLD_BAD_ARGUMENT, "CLD_NO_LAYER");
    close_unchanged(&scene);
}

static void check_position_is_refused(cld_world *world, cld_id id, cld_vec position)
{
    CHECK_RETURNS(CLD_BAD_ARGUMENT, "coordinate", cld_set_position, world, id, position);
    CHECK_RETURNS(CLD_BAD_ARGUMENT, "coordinate", cld_teleport, world, id, position);
    CHECK_RETURNS(CLD_BAD_ARGUMENT, "coordinate", cld_shift, world, id, position);
}

static void a_position_or_angle_that_is_not_a_number_in_range_is_refused(void)
{
    const fixture scene = open_fixture();
    for (int i = 0; i < 2 * COUNT(bad_numbers); i++) {
        const float bad = bad_numbers[i / 2];
        const cld_def moved = {.shape = cld_point(0, 0),
                               .position = {i % 2 ? bad : 0, i % 2 ? 0 : bad}};
        const cld_def turned = {.shape = cld_point(0, 0), .angle = bad};
        check_position_is_refused(scene.world, scene.a, moved.position);
        check_position_is_refused(scene.world, scene.b, moved.position);
        check_def_is_refused(&scene, &moved, CLD_BAD_ARGUMENT, "coordinate");
        check_def_is_refused(&scene, &turned, CLD_BAD_ARGUMENT, "angle");
        CHECK_RETURNS(CLD_BAD_ARGUMENT, "angle", cld_set_angle, scene.world, scene.a, bad);
    }
    close_unchanged(&scene);
}

static void a_pose_that_would_put_a_shape_or_a_part_out_of_range_is_refused(void)
{
    const fixture scene = open_fixture();
    const cld_def def = {.shape = cld_point(1e7f, 0), .position = {1e7f, 0}};
    const cld_id lone = add_named(scene.world, 'L', (cld_def){.shape = def.shape});
    check_def_is_refused(&scene, &def, CLD_BAD_ARGUMENT, "limit");
    check_position_is_refused(scene.world, lone, def.position);
    check_position_is_refused(scene.world, scene.a, cld_xy(-16777215, 0));
    CHECK_EQUAL(cld_position(scene.world, lone).x, 0);
    CHECK_OK(cld_remove(scene.world, lone));
    clear_transcript();
    close_unchanged(&scene);
}

static void an_invalid_shape_is_refused(void)
{
    const fixture scene = open_fixture();
    const cld_def defs[] = {{.shape = {.kind = CLD_INVALID}}, {.shape = {.kind = (cld_kind)99}}};
    for (int i = 0; i < COUNT(defs); i++) {
        check_def_is_refused(&scene, &defs[i], CLD_BAD_SHAPE, "invalid");
        CHECK_RETURNS(CLD_BAD_SHAPE, "invalid", cld_set_shape, scene.world, scene.a, defs[i].shape);
        check_sweeps_refuse(scene.world, defs[i].shape, origin, CLD_BAD_SHAPE, "invalid");
        CHECK_EQUAL(cld_world_overlap(scene.world, defs[i].shape, NULL, NULL, 0), 0);
        check_noted(scene.world, CLD_BAD_SHAPE, "cld_world_overlap", "invalid");
    }
    close_unchanged(&scene);
}

static void a_shape_that_is_not_convex_cannot_be_fast_or_swept(void)
{
    static const cld_vec dart[] = {{0, 0}, {10, 5}, {0, 10}, {3, 5}};
    const fixture scene = open_fixture();
    shape_sample samples[2];
    cld_poly poly;
    CHECK_OK(cld_poly_init(&poly, dart, COUNT(dart)));
    const cld_shape mask = random_shape(&samples[0], CLD_PIXELS, &shape_sites[SITE_NEAR]);
    const cld_shape map = random_shape(&samples[1], CLD_TILES, &shape_sites[SITE_NEAR]);
    const cld_shape shapes[] = {cld_polygon(&poly), mask, map};
    const cld_id fast =
        add_named(scene.world, 'F', (cld_def){.shape = cld_point(0, 0), .fast = true});
    for (int i = 0; i < COUNT(shapes); i++) {
        const cld_def def = {.shape = shapes[i], .fast = true};
        check_def_is_refused(&scene, &def, CLD_BAD_SHAPE, "not convex");
        CHECK_RETURNS(CLD_BAD_SHAPE, "not convex", cld_set_shape, scene.world, fast, shapes[i]);
        check_sweeps_refuse(scene.world, shapes[i], origin, CLD_BAD_SHAPE, "not convex");
    }
    CHECK(cld_placed_shape(scene.world, fast).kind == CLD_POINT);
    CHECK_OK(cld_remove(scene.world, fast));
    clear_transcript();
    close_unchanged(&scene);
}

/* pose is turned or mirrored, in a way that shape does not allow. */
static void check_cannot_be_posed(cld_shape shape, cld_def pose, const char *cause)
{
    cld_world *world = open_transcribed_world();
    const cld_id posed = add_named(world, 'A', pose);
    const cld_id parent = add_named_box(world, 'B', 0, 0, 1, 1);
    const cld_id part = add_named(world, 'C', (cld_def){.shape = shape, .parent = parent});
    const cld_id ids[] = {parent, part, add_named(world, 'D', (cld_def){.shape = shape})};
    for (int i = 0; i < COUNT(ids); i++) {
        if (pose.mirrored)
            CHECK_RETURNS(CLD_BAD_SHAPE, cause, cld_set_mirrored, world, ids[i], true);
        else
            CHECK_RETURNS(CLD_BAD_SHAPE, cause, cld_set_angle, world, ids[i], pose.angle);
        CHECK(!cld_get(world, ids[i]).mirrored && cld_get(world, ids[i]).angle == 0);
    }
    CHECK_RETURNS(CLD_BAD_SHAPE, cause, cld_set, world, parent, &pose);
    CHECK_RETURNS(CLD_BAD_SHAPE, cause, cld_set_shape, world, posed, shape);
    check_add_refuses(world, &(cld_def){.shape = shape, .parent = posed}, CLD_BAD_SHAPE, cause);
    pose.shape = shape;
    check_add_refuses(world, &pose, CLD_BAD_SHAPE, cause);
    CHECK(shapes_match(cld_placed_shape(world, part), shape, 0));
    close_transcribed_world(world);
}

static void tile_maps_do_not_turn_or_mirror_even_as_parts(void)
{
    const cld_def turned = {.shape = cld_point(0, 0), .angle = 1};
    const cld_def mirrored = {.shape = cld_point(0, 0), .mirrored = true};
    shape_sample sample;
    random_shape(&sample, CLD_TILES, &shape_sites[SITE_NEAR]);
    check_cannot_be_posed(sample.shape, turned, "do not rotate");
    check_cannot_be_posed(sample.shape, mirrored, "do not mirror");
}

static void a_parent_must_be_alive_and_no_part(void)
{
    const fixture scene = open_fixture();
    cld_def def = {.shape = cld_point(0, 0), .parent = scene.part};
    check_add_refuses(scene.world, &def, CLD_BAD_ARGUMENT, "itself a part");
    def.parent = UINT64_MAX;
    check_add_refuses(scene.world, &def, CLD_BAD_ID, "parent");
    close_unchanged(&scene);
}

static void a_null_listener_or_a_bad_set_of_phases_is_refused(void)
{
    static const int phases[] = {0, -1, 8, ALL_PHASES | 16};
    const fixture scene = open_fixture();
    const cld_status bad = CLD_BAD_ARGUMENT;
    cld_world *world = scene.world;
    CHECK_RETURNS(bad, "listener is NULL", cld_on, world, scene.a, CLD_STAY, NULL, NULL);
    CHECK_RETURNS(bad, "listener is NULL", cld_off, world, scene.a, NULL, NULL);
    CHECK_RETURNS(bad, "listener is NULL", cld_on_layers, world, 0, 0, CLD_STAY, NULL, NULL);
    CHECK_RETURNS(bad, "listener is NULL", cld_off_layers, world, NULL, NULL);
    for (int i = 0; i < COUNT(phases); i++) {
        CHECK_RETURNS(bad, "phases", cld_on, world, scene.a, phases[i], note_event, NULL);
        CHECK_RETURNS(bad, "phases", cld_on_layers, world, 0, 0, phases[i], note_event, NULL);
    }
    close_unchanged(&scene);
}

static void a_listener_with_no_memory_is_refused(void)
{
    checked_heap heap = {0};
    cld_world *world = cld_world_create(&(cld_config){.allocator = checked_allocator(&heap)});
    const cld_id id = add_named_box(world, 'A', 0, 0, 1, 1);
    heap.exhausted = true;
    CHECK_RETURNS(CLD_NO_MEMORY, "memory", cld_on, world, id, CLD_STAY, note_event, NULL);
    CHECK_RETURNS(CLD_NO_MEMORY, "memory", cld_on_layers, world, 0, 0, CLD_STAY, note_event, NULL);
    close_transcribed_world(world);
}

static void a_dt_that_is_negative_or_not_finite_is_refused(void)
{
    static const float steps[] = {NAN, INFINITY, -INFINITY, -0.001f};
    const fixture scene = open_fixture();
    for (int i = 0; i < COUNT(steps); i++)
        CHECK_RETURNS(CLD_BAD_ARGUMENT, "dt", cld_step, scene.world, steps[i]);
    close_unchanged(&scene);
}

static void a_path_that_is_not_made_of_numbers_in_range_is_refused(void)
{
    const fixture scene = open_fixture();
    const cld_vec inside = {7, 7};
    for (int i = 0; i < COUNT(bad_numbers); i++) {
        const cld_vec ends[] = {{bad_numbers[i], 7}, inside, {7, bad_numbers[i]}};
        for (int from = 0; from < 2; from++) {
            CHECK(!cld_world_ray(scene.world, ends[from], ends[from + 1], NULL, NULL));
            check_noted(scene.world, CLD_BAD_ARGUMENT, "cld_world_ray", "coordinate");
            check_sweeps_refuse(scene.world, cld_point(7, 7), ends[from ? 2 : 0], CLD_BAD_ARGUMENT,
                                "coordinate");
        }
    }
    close_unchanged(&scene);
}

static void a_negative_capacity_is_refused(void)
{
    const fixture scene = open_fixture();
    const cld_shape point = cld_point(7, 7);
    cld_id id = 0;
    cld_hit hit = {0};
    CHECK_EQUAL(cld_all(scene.world, &id, -1), 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_all", "capacity");
    CHECK_EQUAL(cld_overlapping(scene.world, scene.a, &id, -1), 0);
    check_noted(scene.world, CLD_BAD_ARGUMENT, "cld_overlapping", "capacity");
    CHECK_EQUAL(cld_world_overlap(scene.world, point, NULL, &id, -1), 0);
    check_noted(scene.world, CLD_BAD_ARGUMENT, "cld_world_overlap", "capacity");
    CHECK_EQUAL(cld_world_sweep_all(scene.world, point, origin, NULL, &hit, -1), 0);
    check_noted(scene.world, CLD_BAD_ARGUMENT, "cld_world_sweep_all", "capacity");
    CHECK(id == 0 && hit.id == 0);
    close_unchanged(&scene);
}

static void negative_room_is_refused(void)
{
    const cld_config configs[] = {{.colliders = -1}, {.pairs = -1}, {.listeners = -1}};
    for (int i = 0; i < COUNT(configs); i++) {
        CHECK(cld_world_create(&configs[i]) == NULL);
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_world_create", "negative");
    }
}

static void a_contact_is_refused_for_an_event_that_is_not_being_heard(void)
{
    const fixture scene = open_fixture();
    cld_event kept = {0};
    CHECK_OK(cld_on(scene.world, scene.a, CLD_STAY, keep_event, &kept));
    step_unheard(scene.world);
    CHECK(!cld_event_contact(scene.world, &kept, NULL));
    check_noted(scene.world, CLD_BAD_ARGUMENT, "cld_event_contact", "hearing");
    CHECK(!cld_event_contact(scene.world, &(cld_event){0}, NULL));
    check_noted(scene.world, CLD_BAD_ARGUMENT, "cld_event_contact", "hearing");
    CHECK(!cld_event_contact(scene.world, NULL, NULL));
    check_noted(scene.world, CLD_BAD_ARGUMENT, "cld_event_contact", "NULL");
    close_unchanged(&scene);
}

static void check_busy(cld_world *world)
{
    cld_world *other = cld_world_create(NULL);
    CHECK_RETURNS(CLD_BUSY, "callback", cld_step, world, 0);
    CHECK_RETURNS(CLD_BUSY, "callback", cld_world_copy, world, other);
    CHECK_RETURNS(CLD_BUSY, "callback", cld_world_copy, other, world);
    CHECK(cld_world_clear(world) == CLD_BUSY);
    check_noted(world, CLD_BUSY, "cld_world_clear", "callback");
    CHECK(cld_world_destroy(world) == CLD_BUSY);
    check_noted(world, CLD_BUSY, "cld_world_destroy", "callback");
    CHECK_OK(cld_world_destroy(other));
}

static void check_busy_in_listener(cld_world *world, const cld_event *event, void *calls)
{
    check_busy(world);
    count_event(world, event, calls);
}

static void step_clear_copy_and_destroy_are_busy_inside_a_listener(void)
{
    const fixture scene = open_fixture();
    int calls = 0;
    CHECK_OK(cld_on(scene.world, scene.a, CLD_STAY, check_busy_in_listener, &calls));
    close_unchanged(&scene);
    CHECK_EQUAL(calls, 1);
}

static void check_busy_in_release(cld_id id, void *user, void *context)
{
    cld_world *world = *(cld_world **)context;
    check_busy(world);
    if (user != user_named('R'))
        check_add_refuses(world, &(cld_def){.shape = cld_point(0, 0)}, CLD_BUSY,
                          "clear or destroy");
    note_release(id, user, NULL);
}

static void they_are_busy_inside_release_and_so_is_add_during_clear_and_destroy(void)
{
    cld_world *world = NULL;
    world = cld_world_create(&(cld_config){.release = check_busy_in_release, .context = &world});
    CHECK_OK(cld_remove(world, add_named_box(world, 'R', 0, 0, 1, 1)));
    add_named_box(world, 'C', 0, 0, 1, 1);
    CHECK_OK(cld_world_clear(world));
    add_named_box(world, 'D', 0, 0, 1, 1);
    CHECK_OK(cld_world_destroy(world));
    CHECK_HEARD("release:R then release:C then release:D");
}

static void the_last_refusal_outlasts_good_calls_and_getters_and_is_reset_by_reading(void)
{
    const fixture scene = open_fixture();
    cld_step(scene.world, -1);
    cld_remove(scene.world, 0);
    cld_all(scene.world, &(cld_id){0}, -1);
    CHECK_EQUAL(test_forget_refusals(), 3);
    step_unheard(scene.world);
    CHECK(cld_last_refusal(scene.world) == CLD_BAD_ID);
    close_unchanged(&scene);
}

void world_refusals_tests(void)
{
    RUN(an_id_that_was_never_given_out_is_refused);
    RUN(a_removed_id_is_refused_before_and_after_another_takes_its_room);
    RUN(a_removed_collider_cannot_be_changed_during_its_last_leave);
    RUN(a_null_world_is_refused_by_all_but_destroy);
    RUN(a_null_def_or_one_on_the_reserved_layer_is_refused);
    RUN(a_position_or_angle_that_is_not_a_number_in_range_is_refused);
    RUN(a_pose_that_would_put_a_shape_or_a_part_out_of_range_is_refused);
    RUN(an_invalid_shape_is_refused);
    RUN(a_shape_that_is_not_convex_cannot_be_fast_or_swept);
    RUN(tile_maps_do_not_turn_or_mirror_even_as_parts);
    RUN(a_parent_must_be_alive_and_no_part);
    RUN(a_null_listener_or_a_bad_set_of_phases_is_refused);
    RUN(a_listener_with_no_memory_is_refused);
    RUN(a_dt_that_is_negative_or_not_finite_is_refused);
    RUN(a_path_that_is_not_made_of_numbers_in_range_is_refused);
    RUN(a_negative_capacity_is_refused);
    RUN(negative_room_is_refused);
    RUN(a_contact_is_refused_for_an_event_that_is_not_being_heard);
    RUN(step_clear_copy_and_destroy_are_busy_inside_a_listener);
    RUN(they_are_busy_inside_release_and_so_is_add_during_clear_and_destroy);
    RUN(the_last_refusal_outlasts_good_calls_and_getters_and_is_reset_by_reading);
}
