/* Reserved room, failed allocations, and how much a world takes. */
#include "checked_heap.h"
#include "transcript.h"
#include "world_model.h"

#include <math.h>
#include <stdlib.h>

/* ---- The model's random game, under different allocators ---- */

typedef struct outcome {
    uint64_t hash;
    cld_config room; /* the least that holds the game */
} outcome;

/* heap, if given, is set to deny the first request that comes after the world is made. */
static outcome play_game(int round, cld_config config, checked_heap *heap)
{
    static const model_scene scenes[] = {{{0, 0, 15, 8, true}, 24, 0.1},
                                         {{0, 0, 30, 24, false}, 50, 0.1},
                                         {{0, 0, 200, 24, false}, 250, 0.02}};
    random_seed((uint64_t)round);
    config.polled = ALL_PHASES;
    world_model *model = model_open(&scenes[round % COUNT(scenes)], config);
    model->separates = true;
    if (heap)
        heap->fail_at = heap->requests + 1;
    model_play(model, 100 * round, 12);
    model_clear(model);
    model_play(model, 100 * round + 12, 4);
    model_close(model);
    const model_tally *tally = &model->tally;
    CHECK(tally->enters > 0);
    return (outcome){model->hash,
                     {.colliders = tally->peak_colliders,
                      .pairs = tally->peak_pairs,
                      .listeners = tally->peak_colliders + 1}};
}

static void nothing_allocates_in_the_least_room_that_holds_a_game(void)
{
    for (int round = 0; round < test_rounds(9) && !test_failed(); round++) {
        checked_heap heap = {0};
        outcome roomy = play_game(round, (cld_config){0}, NULL);
        roomy.room.allocator = checked_allocator(&heap);
        CHECK(play_game(round, roomy.room, &heap).hash == roomy.hash);
        CHECK(heap.requests < heap.fail_at);
        CHECK_EQUAL(heap.bytes, 0);
    }
}

typedef struct arena {
    uint64_t words[1 << 15];
    size_t used;
} arena;

/* The simplest allocator that a game might write: it can neither grow nor free a block. */
static void *take_from_arena(void *context, void *block, size_t old_size, size_t new_size)
{
    arena *buffer = context;
    const size_t words = (new_size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    (void)old_size;
    if (block || words > COUNT(buffer->words) - buffer->used)
        return NULL;
    buffer->used += words;
    return &buffer->words[buffer->used - words];
}

static void a_world_lives_in_a_static_buffer(void)
{
    static arena buffer;
    outcome on_heap = play_game(2, (cld_config){0}, NULL);
    on_heap.room.allocator = (cld_allocator){take_from_arena, &buffer};
    CHECK(play_game(2, on_heap.room, NULL).hash == on_heap.hash);
    CHECK(buffer.used > 0);
}

static void failing_each_allocation_in_turn_changes_no_result_and_leaks_nothing(void)
{
    for (int round = 0; round < test_rounds(2) && !test_failed(); round++) {
        checked_heap clean = {0};
        const outcome wanted =
            play_game(round, (cld_config){.allocator = checked_allocator(&clean)}, NULL);
        CHECK(clean.requests > 5);
        for (int request = 1; request <= clean.requests && !test_failed(); request++) {
            checked_heap heap = {.fail_at = request};
            const cld_config config = {.allocator = checked_allocator(&heap)};
            CHECK(play_game(round, config, NULL).hash == wanted.hash);
            CHECK_EQUAL(heap.bytes, 0);
        }
    }
}

static void a_creation_that_fails_part_way_through_its_room_leaks_nothing(void)
{
    cld_world *world = NULL;
    int request = 0;
    while (!world && !test_failed()) {
        checked_heap heap = {.fail_at = ++request};
        world = cld_world_create(&(cld_config){
            .allocator = checked_allocator(&heap), .colliders = 100, .pairs = 100, .listeners = 9});
        if (world)
            close_transcribed_world(world);
        else
            CHECK_REFUSED(CLD_NO_MEMORY, "cld_world_create", "memory");
        CHECK_EQUAL(heap.bytes, 0);
    }
    CHECK(request > 2);
}

/* ---- Piles and swarms ---- */

enum { PILE = 60, PILE_PAIRS = PILE * (PILE - 1) / 2 };

static void add_pile(cld_world *world, cld_id *ids, bool fast)
{
    for (int i = 0; i < PILE; i++)
        ids[i] = add_named(world, 'A', (cld_def){.shape = cld_box(0, 0, 9, 9), .fast = fast});
}

static void a_step_with_no_memory_delivers_nothing_and_can_be_repeated(void)
{
    checked_heap heap = {0};
    cld_id ids[PILE];
    int enters = 0;
    cld_world *world = cld_world_create(&(cld_config){.allocator = checked_allocator(&heap)});
    const cld_id leaving = transcribe(world, add_named_box(world, 'L', 100, 0, 9, 9));
    add_named_box(world, 'M', 100, 0, 9, 9);
    step_unheard(world);
    CHECK_OK(cld_on_layers(world, 0, 0, CLD_ENTER, count_event, &enters));
    place_at(world, leaving, 200, 0);
    add_pile(world, ids, false);
    heap.exhausted = true;
    CHECK(cld_step(world, 0) == CLD_NO_MEMORY);
    CHECK_REFUSED(CLD_NO_MEMORY, "cld_step", "memory");
    CHECK(cld_last_refusal(world) == CLD_NO_MEMORY);
    CHECK_HEARD("");
    CHECK_EQUAL(cld_overlapping(world, leaving, NULL, 0), 1);
    heap.exhausted = false;
    step_world(world);
    CHECK_HEARD("leave:LM");
    CHECK_EQUAL(enters, PILE_PAIRS);
    close_transcribed_world(world);
}

/* Beside pairs that have long rested, a bullet has been moved through a row of posts. */
static cld_world *open_shot(checked_heap *heap, int posts)
{
    const cld_def bullet = {.shape = cld_circle(-5, 5, 1), .fast = true};
    cld_world *world = cld_world_create(&(cld_config){.allocator = checked_allocator(heap)});
    for (int i = 0; i < posts; i++)
        add_named_box(world, 'P', (float)i, 0, 1, 9);
    for (int i = 0; i < 2 * PILE; i++)
        add_named_box(world, 'R', 20.0f * (float)(i % PILE), 100, 9, 9);
    step_until_at_rest(world);
    place_at(world, add_named(world, 'B', bullet), 1000, 0);
    return world;
}

static void a_step_that_fails_at_any_allocation_keeps_its_trails_and_resting_pairs(void)
{
    for (int posts = 20; posts < 300; posts += 50) {
        int failures = 0;
        for (bool failed = true; failed && !test_failed(); failures += failed) {
            checked_heap heap = {0};
            int events = 0;
            cld_world *world = open_shot(&heap, posts);
            CHECK_OK(cld_on_layers(world, 0, 0, CLD_ENTER | CLD_STAY, count_event, &events));
            heap.fail_at = heap.requests + 1 + failures;
            failed = cld_step(world, 0) != CLD_OK;
            if (failed && CHECK_REFUSED(CLD_NO_MEMORY, "cld_step", "memory"))
                step_world(world);
            CHECK_EQUAL(events, posts + PILE);
            close_transcribed_world(world);
        }
        CHECK(failures > 0);
    }
}

static void setters_queries_removal_and_clear_need_no_memory(void)
{
    checked_heap heap = {0};
    cld_id ids[PILE];
    int leaves = 0;
    cld_world *world = cld_world_create(&(cld_config){.allocator = checked_allocator(&heap)});
    add_pile(world, ids, false);
    CHECK_OK(cld_on_layers(world, 0, 0, CLD_LEAVE, count_event, &leaves));
    step_world(world);
    heap.exhausted = true;
    for (int i = 0; i < PILE; i++) {
        place_at(world, ids[i], 100, 0);
        CHECK_EQUAL(cld_world_overlap(world, cld_point(1, 1), NULL, NULL, 0), PILE - 1 - i);
        CHECK_EQUAL(cld_overlapping(world, ids[i], NULL, 0), PILE - 1 - i);
        CHECK_OK(cld_remove(world, ids[i]));
    }
    CHECK_EQUAL(leaves, PILE_PAIRS);
    CHECK_OK(cld_world_clear(world));
    close_transcribed_world(world);
}

static cld_world *open_with_only(checked_heap *heap, cld_config room)
{
    room.allocator = checked_allocator(heap);
    cld_world *world = cld_world_create(&room);
    heap->exhausted = true;
    return world;
}

/* Two piles take turns, so that every pair leaves as a whole roomful of others enters. */
static void all_the_reserved_pairs_may_change_in_one_step(void)
{
    for (int fast = 0; fast < 2; fast++) {
        checked_heap heap = {0};
        cld_id ids[2][PILE];
        int enters = 0;
        cld_world *world = open_with_only(
            &heap, (cld_config){.colliders = 2 * PILE, .pairs = PILE_PAIRS, .listeners = 1});
        add_pile(world, ids[0], fast);
        add_pile(world, ids[1], fast);
        CHECK_OK(cld_on_layers(world, 0, 0, CLD_ENTER, count_event, &enters));
        for (int turn = 0; turn < 4; turn++) {
            for (int i = 0; i < 2 * PILE; i++)
                CHECK_OK(cld_set_enabled(world, ids[i / PILE][i % PILE], i / PILE == turn % 2));
            step_world(world);
        }
        CHECK_EQUAL(enters, 4 * PILE_PAIRS);
        close_transcribed_world(world);
    }
}

static void bounds_that_overlap_where_shapes_do_not_take_no_room_for_pairs(void)
{
    checked_heap heap = {0};
    cld_world *world = open_with_only(&heap, (cld_config){.colliders = 200});
    for (int i = 0; i < 200; i++)
        add_named(
            world, 'A',
            (cld_def){.shape = cld_capsule(0, 0, 1000, 1000, 1), .position = {4.0f * (float)i, 0}});
    step_world(world);
    close_transcribed_world(world);
}

static void renew_listener(cld_world *world, const cld_event *event, void *calls)
{
    count_event(world, event, calls);
    CHECK_OK(cld_off(world, event->self, renew_listener, calls));
    CHECK_OK(cld_on(world, event->self, CLD_ENTER, renew_listener, calls));
}

static void the_room_of_removed_colliders_and_listeners_is_used_again(void)
{
    checked_heap heap = {0};
    int calls = 0;
    cld_world *world =
        open_with_only(&heap, (cld_config){.colliders = 2, .pairs = 1, .listeners = 2});
    add_named_box(world, 'A', 0, 0, 9, 9);
    for (int turn = 0; turn < 1000 && !test_failed(); turn++) {
        const cld_id id = add_named_box(world, 'B', 0, 0, 9, 9);
        CHECK_OK(cld_on_layers(world, 0, 0, CLD_STAY, count_event, &calls));
        CHECK_OK(cld_off_layers(world, count_event, &calls));
        CHECK_OK(cld_on(world, id, CLD_ENTER, renew_listener, &calls));
        if (turn >= 900)
            step_world(world);
        CHECK_OK(cld_remove(world, id));
    }
    CHECK_EQUAL(calls, 100);
    close_transcribed_world(world);
}

/* Circles that go round small orbits, spread so that there is a pair for every two of them. */
typedef struct swarm {
    cld_world *world;
    checked_heap heap;
    int count, events;
    cld_id ids[10000];
    cld_vec homes[10000];
} swarm;

enum { ORBIT_FRAMES = 8 };

static swarm *open_swarm(int count)
{
    static swarm flock;
    const float side = sqrtf(256 * 3.1416f * (float)count);
    flock = (swarm){.count = count};
    flock.world = cld_world_create(&(cld_config){.allocator = checked_allocator(&flock.heap)});
    CHECK_OK(cld_on_layers(flock.world, 0, 0, ALL_PHASES, count_event, &flock.events));
    for (int i = 0; i < count; i++) {
        flock.homes[i] = random_place(&(shape_site){.spread = side / 2});
        flock.ids[i] = add_named(flock.world, 'A', (cld_def){.shape = cld_circle(0, 0, 8)});
    }
    return &flock;
}

static void fly_one_orbit(swarm *flock, int replaced_each_frame)
{
    for (int frame = 0; frame < ORBIT_FRAMES; frame++) {
        for (int i = 0; i < flock->count; i++) {
            const float angle = 6.2832f * (float)((frame + i) % ORBIT_FRAMES) / ORBIT_FRAMES;
            if (i < replaced_each_frame) {
                CHECK_OK(cld_remove(flock->world, flock->ids[i]));
                flock->ids[i] =
                    add_named(flock->world, 'B', (cld_def){.shape = cld_circle(0, 0, 8)});
            }
            place_at(flock->world, flock->ids[i], flock->homes[i].x + 3 * cosf(angle),
                     flock->homes[i].y + 3 * sinf(angle));
        }
        step_world(flock->world);
    }
}

static void a_warmed_up_frame_allocates_nothing(void)
{
    swarm *flock = open_swarm(1000);
    fly_one_orbit(flock, 50);
    fly_one_orbit(flock, 50);
    const int requests = flock->heap.requests;
    for (int orbit = 0; orbit < 12; orbit++)
        fly_one_orbit(flock, 50);
    CHECK_EQUAL(flock->heap.requests, requests);
    close_transcribed_world(flock->world);
}

/* Arrays grow by half, so up to a third of each is room to spare. */
static void a_swarm_takes_at_most_half_again_of_500_bytes_a_collider(void)
{
    static const int counts[] = {100, 1000, 1025, 4097, 10000};
    for (int i = 0; i < COUNT(counts); i++) {
        swarm *flock = open_swarm(counts[i]);
        fly_one_orbit(flock, 0);
        CHECK(flock->events > ORBIT_FRAMES * counts[i] / 3);
        CHECK_NEAR((double)flock->heap.peak / counts[i], 0, 1.5 * 500);
        close_transcribed_world(flock->world);
    }
}

/* It never frees, so the total is all that was ever asked for. */
static void *count_arena_bytes(void *total, void *block, size_t old_size, size_t new_size)
{
    (void)old_size;
    *(size_t *)total += new_size;
    if (new_size)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

static size_t arena_bytes_for_adds(int count, int reserved)
{
    size_t total = 0;
    cld_world *world = cld_world_create(
        &(cld_config){.allocator = {count_arena_bytes, &total}, .colliders = reserved});
    for (int i = 0; i < count; i++)
        add_collider(world, (cld_def){.shape = cld_circle((float)i, 0, 1)});
    cld_world_destroy(world);
    return total;
}

static void growing_takes_at_most_five_times_the_bytes_of_reserved_room(void)
{
    CHECK(arena_bytes_for_adds(10000, 0) <= 5 * arena_bytes_for_adds(10000, 10000));
}

void memory_tests(void)
{
    RUN(nothing_allocates_in_the_least_room_that_holds_a_game);
    RUN(a_world_lives_in_a_static_buffer);
    RUN(failing_each_allocation_in_turn_changes_no_result_and_leaks_nothing);
    RUN(a_creation_that_fails_part_way_through_its_room_leaks_nothing);
    RUN(a_step_with_no_memory_delivers_nothing_and_can_be_repeated);
    RUN(a_step_that_fails_at_any_allocation_keeps_its_trails_and_resting_pairs);
    RUN(setters_queries_removal_and_clear_need_no_memory);
    RUN(all_the_reserved_pairs_may_change_in_one_step);
    RUN(bounds_that_overlap_where_shapes_do_not_take_no_room_for_pairs);
    RUN(the_room_of_removed_colliders_and_listeners_is_used_again);
    RUN(a_warmed_up_frame_allocates_nothing);
    RUN(a_swarm_takes_at_most_half_again_of_500_bytes_a_collider);
    RUN(growing_takes_at_most_five_times_the_bytes_of_reserved_room);
}
