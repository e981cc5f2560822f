/* Heaps of riders: twins that must tell the same story, and an oracle for those that are crushed.
 */
#include "checked_heap.h"
#include "heap.h"

#include <math.h>
#include <string.h>

enum { HEAPS = 200 };

static heap_design design;

/* Twins */

static bool is_same_vec(cld_vec a, cld_vec b)
{
    return a.x == b.x && a.y == b.y;
}

static bool are_alike(const heap_scene *scene, const heap_scene *twin)
{
    for (int actor = 0; actor < design.count; actor++)
        if (scene->crushed[actor] != twin->crushed[actor] ||
            !is_same_vec(cld_position(scene->world, scene->ids[actor]),
                         cld_position(twin->world, twin->ids[actor])))
            return false;
    return true;
}

static bool is_same_motion(cld_motion a, cld_motion b)
{
    return is_same_vec(a.position, b.position) && is_same_vec(a.carried, b.carried) &&
           a.on_floor == b.on_floor && a.stuck == b.stuck;
}

static bool have_same_pairs(const heap_scene *scene, const heap_scene *twin)
{
    for (int actor = 0; actor < design.count; actor++)
        if (cld_overlapping(scene->world, scene->ids[actor], NULL, 0) !=
            cld_overlapping(twin->world, twin->ids[actor], NULL, 0))
            return false;
    return true;
}

/* One call of a frame, on both. The fixed solids' turns make no call. */
static bool call_alike(heap_scene *scene, heap_scene *twin, int actor)
{
    if (actor < design.platform_count) {
        const int crushed = heap_move_platform(scene, actor);
        return CHECK(heap_move_platform(twin, actor) == crushed) && CHECK(are_alike(scene, twin));
    }
    if (actor < design.first_rider)
        return true;
    const cld_motion motion = heap_move_rider(scene, actor);
    return CHECK(is_same_motion(motion, heap_move_rider(twin, actor))) &&
           CHECK(are_alike(scene, twin));
}

static bool play_alike(heap_scene *scene, heap_scene *twin, void (*meddle)(heap_scene *))
{
    for (int actor = 0; actor < design.count; actor++) {
        if (meddle)
            meddle(twin);
        if (!call_alike(scene, twin, actor))
            return false;
    }
    cld_step(scene->world, 1);
    cld_step(twin->world, 1);
    return CHECK(have_same_pairs(scene, twin));
}

/* meddle, if not NULL, gets the twin before each call. */
static void check_twins(int heaps, bool shuffled, void (*meddle)(heap_scene *))
{
    for (int seed = 1; seed <= test_rounds(heaps); seed++) {
        heap_scene scene;
        heap_scene twin;
        int order[HEAP_MOST_ACTORS];
        heap_draw(&design, seed);
        random_order(order, design.count);
        heap_open(&scene, &design, NULL, NULL);
        heap_open(&twin, &design, shuffled ? order : NULL, NULL);
        for (int frame = 0; frame < HEAP_FRAMES && play_alike(&scene, &twin, meddle); frame++)
            continue;
        cld_world_destroy(scene.world);
        cld_world_destroy(twin.world);
    }
}

static void the_order_of_adding_never_changes_a_heap_even_in_a_crush(void)
{
    check_twins(HEAPS, true, NULL);
}

static cld_motion try_random_push(const heap_scene *scene)
{
    const cld_move_options pushing = {.pushes = CLD_DEFAULT_LAYER};
    const int rider = random_int(design.first_rider, design.count - 1);
    cld_vec delta;
    delta.x = random_float(-12, 12);
    delta.y = random_float(-6, 3);
    return cld_try_move(scene->world, scene->ids[rider], delta, &pushing);
}

static void try_a_push(heap_scene *scene)
{
    CHECK(try_random_push(scene).status == CLD_OK);
}

static void a_tried_push_before_every_call_leaves_no_trace(void)
{
    check_twins(HEAPS / 2, false, try_a_push);
}

static void go_on_in_a_copy(heap_scene *scene)
{
    cld_world *copy = cld_world_create(NULL);
    CHECK_OK(cld_world_copy(copy, scene->world));
    cld_world_destroy(scene->world);
    scene->world = copy;
}

static void a_heap_goes_on_the_same_in_a_copy_made_before_any_call(void)
{
    check_twins(HEAPS / 4, false, go_on_in_a_copy);
}

static void go_on_after_a_save(heap_scene *scene)
{
    static uint64_t bytes[1 << 12];
    const cld_shape hexagon = cld_polygon(&design.hexagon);
    const size_t size = cld_world_save(scene->world, &hexagon, 1, bytes, sizeof bytes);
    cld_world_destroy(scene->world);
    scene->world = cld_world_create(NULL);
    if (CHECK(size <= sizeof bytes))
        CHECK_OK(cld_world_load(scene->world, &hexagon, 1, bytes, size));
}

static void a_heap_goes_on_the_same_from_a_save_made_before_any_call(void)
{
    check_twins(HEAPS / 8, false, go_on_after_a_save);
}

static void play_frame(heap_scene *scene)
{
    for (int platform = 0; platform < design.platform_count; platform++)
        heap_move_platform(scene, platform);
    for (int rider = design.first_rider; rider < design.count; rider++)
        heap_move_rider(scene, rider);
}

static void a_tried_push_gives_the_answer_of_the_real_one_and_neither_allocates(void)
{
    const cld_move_options pushing = {.pushes = CLD_DEFAULT_LAYER};
    for (int seed = 1; seed <= test_rounds(HEAPS / 4); seed++) {
        checked_heap memory = {0};
        heap_scene scene;
        heap_draw(&design, seed);
        heap_open(&scene, &design, NULL, &(cld_config){.allocator = checked_allocator(&memory)});
        const int requests = memory.requests;
        for (int frame = 0; frame < HEAP_FRAMES; frame++) {
            const cld_id id = scene.ids[random_int(design.first_rider, design.count - 1)];
            const cld_vec delta = {random_float(-6, 6), frame % 2 ? -3.0f : 1.0f};
            play_frame(&scene);
            const cld_motion tried = cld_try_move(scene.world, id, delta, &pushing);
            CHECK(is_same_motion(tried, cld_move(scene.world, id, delta, &pushing)));
        }
        CHECK_EQUAL(memory.requests, requests);
        cld_world_destroy(scene.world);
    }
}

/* All of a world in one block, to show that a call writes none of it. */
typedef struct arena {
    size_t used;
    uint64_t words[1 << 15];
} arena;

static void *resize_in_arena(void *context, void *block, size_t old_size, size_t new_size)
{
    arena *memory = context;
    const size_t words = (new_size + 7) / 8;
    if (new_size == 0 || memory->used + words > (size_t)COUNT(memory->words))
        return NULL;
    void *fresh = &memory->words[memory->used];
    memory->used += words;
    return block ? memcpy(fresh, block, old_size < new_size ? old_size : new_size) : fresh;
}

static void a_tried_push_writes_nothing_in_a_frozen_world(void)
{
    static arena memory;
    static arena before;
    for (int seed = 1; seed <= test_rounds(HEAPS / 4); seed++) {
        heap_scene scene;
        memory.used = 0;
        heap_draw(&design, seed);
        heap_open(&scene, &design, NULL, &(cld_config){.allocator = {resize_in_arena, &memory}});
        play_frame(&scene);
        CHECK_OK(cld_world_freeze(scene.world));
        before = memory;
        for (int trial = 0; trial < 10; trial++)
            try_a_push(&scene);
        CHECK(memcmp(&before, &memory, sizeof memory) == 0);
        cld_world_destroy(scene.world);
    }
}

/* A rider on a wide block, and a platform that stays above the block and comes at it. */
static void draw_rider_on_block(int seed)
{
    const cld_def *head = &design.defs[0];
    do {
        heap_draw(&design, seed);
        seed += 1000003;
    } while (design.kind != HEAP_PRESS);
    const cld_def rider = design.defs[design.count - 1];
    const cld_rect reach = cld_bounds(cld_rotate(head->shape, head->angle));
    const cld_rect body = cld_bounds(rider.shape);
    design.spin = 0;
    design.defs[0].position = cld_xy(-40, -reach.y - reach.h - body.h - 16);
    design.velocities[0] = cld_xy(random_float(1, 3), random_float(0, body.h - 1) / HEAP_FRAMES);
    design.defs[2] = (cld_def){.shape = cld_box(-200, -16, 400, 16), .solid = true};
    design.defs[3] = rider;
    design.defs[3].position = cld_xy(0, -16 - body.y - body.h);
    design.paces[3] = 0;
    design.first_rider = 3;
    design.count = 4;
}

static void a_rider_fares_on_a_crate_as_on_a_fixed_block(void)
{
    for (int seed = 1; seed <= test_rounds(HEAPS); seed++) {
        heap_scene scenes[2];
        bool alike = true;
        draw_rider_on_block(seed);
        heap_open(&scenes[0], &design, NULL, NULL);
        design.defs[2].rider = true;
        heap_open(&scenes[1], &design, NULL, NULL);
        for (int frame = 0; frame < HEAP_FRAMES && alike && !scenes[0].crushed[3]; frame++) {
            play_frame(&scenes[0]);
            play_frame(&scenes[1]);
            const cld_vec apart = cld_minus(cld_position(scenes[0].world, scenes[0].ids[3]),
                                            cld_position(scenes[1].world, scenes[1].ids[3]));
            alike = CHECK(scenes[0].crushed[3] == scenes[1].crushed[3]) &&
                    (scenes[0].crushed[3] || CHECK_NEAR(hypotf(apart.x, apart.y), 0, 0.01));
        }
        cld_world_destroy(scenes[0].world);
        cld_world_destroy(scenes[1].world);
    }
}

/* Crushes */

static bool all_fit(const heap_scene *scene)
{
    for (int rider = design.first_rider; rider < design.count; rider++)
        if (!heap_rider_fits(scene, rider))
            return false;
    return true;
}

static cld_shape shape_of(const heap_scene *scene, int actor)
{
    return cld_placed_shape(scene->world, scene->ids[actor]);
}

static bool is_pressed(const heap_scene *scene, int rider, int platform)
{
    for (int other = 0; other < design.count; other++)
        if (other != rider && (other == platform || scene->crushed[other]) &&
            cld_distance(shape_of(scene, rider), shape_of(scene, other), NULL, NULL) < 0.01)
            return true;
    return false;
}

static bool is_in_another_solid(const heap_scene *scene, int rider, int platform)
{
    cld_contact contact;
    for (int other = 0; other < design.count; other++)
        if (other != rider && other != platform && design.defs[other].solid &&
            cld_collide(shape_of(scene, rider), shape_of(scene, other), &contact) &&
            contact.depth > 16 * ulp_at(300))
            return true;
    return false;
}

/* A wedge of 10 degrees moves a rider nearly six times as far as the platform goes. */
static bool judge_rider(const heap_scene *scene, int rider, int platform, cld_vec start)
{
    const cld_vec delta = design.velocities[platform];
    const cld_vec moved = cld_minus(cld_position(scene->world, scene->ids[rider]), start);
    const float way = hypotf(delta.x, delta.y) + 24 * fabsf(design.spin);
    if (!scene->crushed[rider])
        return CHECK(heap_rider_fits(scene, rider));
    return CHECK(is_pressed(scene, rider, platform)) &&
           CHECK(!is_in_another_solid(scene, rider, platform)) &&
           CHECK(hypotf(moved.x, moved.y) <= 6 * way + 1.25f);
}

/* Returns how many the platform crushed, or -1 after a fault. */
static int judge_move(heap_scene *scene, int platform, cld_world *spare)
{
    CHECK_OK(cld_world_copy(spare, scene->world));
    const int crushed = heap_move_platform(scene, platform);
    if (crushed > 0 && !CHECK(!heap_has_way_out(scene, platform)))
        return -1;
    for (int rider = design.first_rider; rider < design.count; rider++)
        if (!judge_rider(scene, rider, platform, cld_position(spare, scene->ids[rider])))
            return -1;
    return crushed;
}

/* Plays until the first crush, or until a crate has fallen on a walker, which does not block it. */
static bool ends_in_a_crush(heap_scene *scene, cld_world *spare)
{
    for (int frame = 0; frame < 2 * HEAP_FRAMES; frame++) {
        for (int platform = 0; platform < design.platform_count; platform++) {
            if (!all_fit(scene))
                return false;
            const int crushed = judge_move(scene, platform, spare);
            if (crushed != 0)
                return crushed > 0;
        }
        for (int rider = design.first_rider; rider < design.count; rider++)
            heap_move_rider(scene, rider);
    }
    return false;
}

/* True if it ends in a crush. */
static bool judge_heap(int seed, cld_world *spare)
{
    heap_scene scene;
    heap_draw(&design, seed);
    heap_open(&scene, &design, NULL, NULL);
    const bool crushed = ends_in_a_crush(&scene, spare);
    cld_world_destroy(scene.world);
    return crushed;
}

static void the_crushed_had_no_way_out_and_stay_put_and_the_rest_end_clear(void)
{
    cld_world *spare = cld_world_create(NULL);
    int crushes = 0;
    for (int seed = 1; seed <= test_rounds(2 * HEAPS); seed++)
        crushes += judge_heap(seed, spare);
    CHECK(crushes > test_rounds(2 * HEAPS) / 10);
    cld_world_destroy(spare);
}

/* What these heaps show comes about once in 10,000. */
static void judge_rare_heaps(const int *seeds, int count)
{
    cld_world *spare = cld_world_create(NULL);
    for (int i = 0; i < count; i++)
        judge_heap(seeds[i], spare);
    cld_world_destroy(spare);
}

static void a_rider_that_is_clipped_by_the_tip_of_a_tilted_platform_slips_off_it(void)
{
    static const int seeds[] = {27771, 30383, 57180, 57478, 71234, 11860, 41438, 37980};
    judge_rare_heaps(seeds, COUNT(seeds));
}

static void a_rider_that_another_sends_back_into_the_platform_is_shoved_out_again(void)
{
    static const int seeds[] = {7236, 42632, 55385, 62899, 64213};
    judge_rare_heaps(seeds, COUNT(seeds));
}

static void a_load_and_its_carrier_end_clear_when_only_one_of_them_could_go(void)
{
    static const int seeds[] = {7815, 33582, 34101, 38511, 59023, 64709, 66527, 76868};
    judge_rare_heaps(seeds, COUNT(seeds));
}

static void a_rider_is_not_crushed_for_having_been_jostled_often(void)
{
    static const int seeds[] = {44272, 138704, 159859, 175136};
    judge_rare_heaps(seeds, COUNT(seeds));
}

void heap_twins_tests(void)
{
    RUN(the_order_of_adding_never_changes_a_heap_even_in_a_crush);
    RUN(a_tried_push_before_every_call_leaves_no_trace);
    RUN(a_heap_goes_on_the_same_in_a_copy_made_before_any_call);
    RUN(a_heap_goes_on_the_same_from_a_save_made_before_any_call);
    RUN(a_tried_push_gives_the_answer_of_the_real_one_and_neither_allocates);
    RUN(a_tried_push_writes_nothing_in_a_frozen_world);
    RUN(a_rider_fares_on_a_crate_as_on_a_fixed_block);
    RUN(the_crushed_had_no_way_out_and_stay_put_and_the_rest_end_clear);
    RUN(a_rider_that_is_clipped_by_the_tip_of_a_tilted_platform_slips_off_it);
    RUN(a_rider_that_another_sends_back_into_the_platform_is_shoved_out_again);
    RUN(a_load_and_its_carrier_end_clear_when_only_one_of_them_could_go);
    RUN(a_rider_is_not_crushed_for_having_been_jostled_often);
}
