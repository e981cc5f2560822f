/* Objects: a collider and the parts that follow it. */
#include "shape_match.h"
#include "transcript.h"

typedef struct knight {
    cld_world *world;
    cld_id body, sword, feet;
} knight;

static cld_id add_part(cld_world *world, char letter, cld_id parent, cld_shape shape, cld_vec at)
{
    return add_named(world, letter, (cld_def){.shape = shape, .position = at, .parent = parent});
}

/* The body is (95,90,10,20), the sword (104,99,20,2) and the feet (96,108,8,4). */
static knight open_knight(void)
{
    knight scene = {.world = open_transcribed_world()};
    const cld_def body = {.shape = cld_box(-5, -10, 10, 20), .position = {100, 100}};
    scene.body = add_named(scene.world, 'K', body);
    scene.sword = add_part(scene.world, 'S', scene.body, cld_box(0, -1, 20, 2), cld_xy(4, 0));
    scene.feet = add_part(scene.world, 'F', scene.body, cld_box(-4, 8, 8, 4), cld_xy(0, 0));
    return scene;
}

/* A zone around the whole knight, which has entered it. */
static knight open_watched_knight(void)
{
    const knight scene = open_knight();
    transcribe(scene.world, add_named_box(scene.world, 'Z', 0, 0, 200, 200));
    step_world(scene.world);
    CHECK_HEARD("enter:ZK enter:ZS enter:ZF");
    return scene;
}

static bool sword_is_at(const knight *scene, float x, float y, float w, float h)
{
    const cld_shape placed = cld_placed_shape(scene->world, scene->sword);
    return shapes_match(placed, cld_box(x, y, w, h), 1e-4);
}

static void a_part_moves_turns_and_mirrors_with_its_parent(void)
{
    const knight scene = open_knight();
    CHECK(sword_is_at(&scene, 104, 99, 20, 2));
    place_at(scene.world, scene.body, 50, 60);
    CHECK(sword_is_at(&scene, 54, 59, 20, 2));
    CHECK_OK(cld_set_mirrored(scene.world, scene.body, true));
    CHECK(sword_is_at(&scene, 26, 59, 20, 2));
    CHECK_OK(cld_set_angle(scene.world, scene.body, QUARTER_TURN));
    CHECK(sword_is_at(&scene, 49, 36, 2, 20));
    CHECK_OK(cld_teleport(scene.world, scene.body, cld_xy(0, 0)));
    CHECK(sword_is_at(&scene, -1, -24, 2, 20));
    close_transcribed_world(scene.world);
}

static void a_part_s_own_pose_is_relative_to_its_parent(void)
{
    const knight scene = open_knight();
    place_at(scene.world, scene.sword, 10, -5);
    CHECK(sword_is_at(&scene, 110, 94, 20, 2));
    const cld_def def = cld_get(scene.world, scene.sword);
    CHECK(def.parent == scene.body && def.position.x == 10 && def.position.y == -5);
    CHECK_EQUAL(cld_position(scene.world, scene.sword).x, 10);
    CHECK_EQUAL(cld_position(scene.world, scene.body).x, 100);
    close_transcribed_world(scene.world);
}

static void choose_pose(cld_def *def)
{
    def->position = random_offset(&shape_sites[SITE_NEAR], 100);
    def->angle = random_chance(0.7) ? random_float(-7, 7) : 0;
    def->mirrored = random_chance(0.5);
}

static void a_part_is_placed_by_its_own_pose_and_then_by_its_parent_s(void)
{
    cld_world *world = cld_world_create(NULL);
    for (int round = 0; round < test_rounds(1000) && !test_failed(); round++) {
        shape_sample sample;
        cld_def parent = {.shape = cld_point(0, 0)};
        random_seed((uint64_t)round);
        cld_def part = {.shape = random_convex_shape(&sample, &shape_sites[SITE_NEAR])};
        choose_pose(&parent);
        choose_pose(&part);
        part.parent = cld_add(world, &parent);
        const cld_id id = cld_add(world, &part);
        for (int change = 0; change < 3; change++) {
            const cld_shape wanted = posed_by(posed_by(part.shape, &part), &parent);
            CHECK(shapes_match(cld_placed_shape(world, id), wanted, 8 * ulp_at(256)));
            cld_def *changed = change ? &part : &parent;
            choose_pose(changed);
            CHECK_OK(cld_set(world, change ? id : part.parent, changed));
        }
        CHECK_OK(cld_remove(world, part.parent));
    }
    close_transcribed_world(world);
}

static void a_mask_mirrors_with_its_parent(void)
{
    static const uint8_t alpha[4] = {255, 0, 0, 0};
    uint64_t words[CLD_MASK_WORDS(4, 1)];
    cld_mask mask;
    const knight scene = open_knight();
    CHECK_OK(cld_mask_init(&mask, words, 4, 1, alpha, 0, 0, 0));
    const cld_id id =
        add_part(scene.world, 'M', scene.body, cld_pixels(&mask, 0, 0, 1), cld_xy(10, 50));
    CHECK_OK(cld_set_mirrored(scene.world, scene.body, true));
    CHECK(cld_overlap(cld_placed_shape(scene.world, id), cld_point(89.5f, 150.5f)));
    CHECK(!cld_overlap(cld_placed_shape(scene.world, id), cld_point(86.5f, 150.5f)));
    close_transcribed_world(scene.world);
}

static void colliders_of_one_object_never_pair_but_those_of_two_do(void)
{
    const knight scene = open_knight();
    const cld_id other = add_named_box(scene.world, 'O', 500, 500, 1, 1);
    add_part(scene.world, 'P', other, cld_point(0, 0), cld_xy(-380, -400));
    add_part(scene.world, 'G', scene.body, cld_box(-4, 8, 8, 4), cld_xy(0, 0));
    transcribe(scene.world, scene.body);
    transcribe(scene.world, scene.sword);
    transcribe(scene.world, scene.feet);
    step_world(scene.world);
    CHECK_HEARD("enter:SP");
    close_transcribed_world(scene.world);
}

static void a_parent_s_listeners_do_not_hear_its_parts(void)
{
    const knight scene = open_knight();
    transcribe(scene.world, scene.body);
    add_named_box(scene.world, 'E', 120, 95, 10, 10);
    step_world(scene.world);
    CHECK_EQUAL(cld_overlapping(scene.world, scene.sword, NULL, 0), 1);
    CHECK_EQUAL(cld_overlapping(scene.world, scene.body, NULL, 0), 0);
    CHECK_HEARD("");
    close_transcribed_world(scene.world);
}

static void parts_are_disabled_with_their_parent_and_keep_their_own_switch(void)
{
    const knight scene = open_watched_knight();
    CHECK_OK(cld_set_enabled(scene.world, scene.sword, false));
    step_world(scene.world);
    CHECK_HEARD("leave:ZS then stay:ZK stay:ZF");
    CHECK_OK(cld_set_enabled(scene.world, scene.body, false));
    add_part(scene.world, 'N', scene.body, cld_point(0, 0), cld_xy(0, 0));
    step_world(scene.world);
    CHECK_HEARD("leave:ZK leave:ZF");
    CHECK(!cld_get(scene.world, scene.feet).disabled);
    CHECK_OK(cld_set_enabled(scene.world, scene.body, true));
    step_world(scene.world);
    CHECK_HEARD("enter:ZK enter:ZF enter:ZN");
    close_transcribed_world(scene.world);
}

static void parts_are_removed_with_their_parent_and_released_before_it(void)
{
    const knight scene = open_watched_knight();
    CHECK_OK(cld_remove(scene.world, scene.body));
    CHECK_HEARD("leave:ZK leave:ZS leave:ZF release:S release:F then release:K");
    CHECK(!cld_alive(scene.world, scene.sword) && !cld_alive(scene.world, scene.feet));
    close_transcribed_world(scene.world);
}

static void a_part_can_be_removed_alone(void)
{
    const knight scene = open_watched_knight();
    CHECK_OK(cld_remove(scene.world, scene.sword));
    CHECK_HEARD("leave:ZS then release:S");
    add_named_box(scene.world, 'N', 104, 99, 20, 2);
    place_at(scene.world, scene.body, 1000, 0);
    step_world(scene.world);
    CHECK_HEARD("leave:ZK leave:ZF then enter:ZN");
    CHECK_OK(cld_remove(scene.world, scene.body));
    CHECK_HEARD("release:F then release:K");
    close_transcribed_world(scene.world);
}

static void a_part_whose_leave_removes_its_parent_is_still_released_first(void)
{
    knight scene = open_watched_knight();
    CHECK_OK(cld_on(scene.world, scene.sword, CLD_LEAVE, remove_target, &scene.body));
    CHECK_OK(cld_remove(scene.world, scene.sword));
    CHECK_HEARD("leave:ZS then leave:ZK leave:ZF release:S release:F then release:K");
    close_transcribed_world(scene.world);
}

static void clear_and_destroy_release_parts_first(void)
{
    knight scene = open_knight();
    CHECK_OK(cld_world_clear(scene.world));
    CHECK_HEARD("release:S release:F then release:K");
    close_transcribed_world(scene.world);
    scene = open_knight();
    CHECK_OK(cld_world_destroy(scene.world));
    CHECK_HEARD("release:S release:F then release:K");
}

static void a_part_with_no_user_pointer_answers_its_parent_s_but_releases_its_own(void)
{
    const knight scene = open_watched_knight();
    CHECK(cld_user(scene.world, scene.sword) == user_named('S'));
    CHECK_OK(cld_set_user(scene.world, scene.sword, NULL));
    CHECK_OK(cld_set_user(scene.world, scene.body, user_named('N')));
    CHECK(cld_user(scene.world, scene.sword) == user_named('N'));
    CHECK(cld_get(scene.world, scene.sword).user == NULL);
    CHECK_OK(cld_remove(scene.world, scene.body));
    CHECK_HEARD("leave:ZN leave:ZN leave:ZF release:? release:F then release:N");
    close_transcribed_world(scene.world);
}

static void set_leaves_the_parent_as_it_is(void)
{
    const knight scene = open_knight();
    CHECK_OK(cld_set(scene.world, scene.sword, &(cld_def){.shape = cld_box(1, 2, 3, 4)}));
    CHECK(cld_get(scene.world, scene.sword).parent == scene.body);
    CHECK(sword_is_at(&scene, 101, 102, 3, 4));
    close_transcribed_world(scene.world);
}

void objects_tests(void)
{
    RUN(a_part_moves_turns_and_mirrors_with_its_parent);
    RUN(a_part_s_own_pose_is_relative_to_its_parent);
    RUN(a_part_is_placed_by_its_own_pose_and_then_by_its_parent_s);
    RUN(a_mask_mirrors_with_its_parent);
    RUN(colliders_of_one_object_never_pair_but_those_of_two_do);
    RUN(a_parent_s_listeners_do_not_hear_its_parts);
    RUN(parts_are_disabled_with_their_parent_and_keep_their_own_switch);
    RUN(parts_are_removed_with_their_parent_and_released_before_it);
    RUN(a_part_can_be_removed_alone);
    RUN(a_part_whose_leave_removes_its_parent_is_still_released_first);
    RUN(clear_and_destroy_release_parts_first);
    RUN(a_part_with_no_user_pointer_answers_its_parent_s_but_releases_its_own);
    RUN(set_leaves_the_parent_as_it_is);
}
