/* cld_world_copy: save, play on, restore and replay. */
#include "checked_heap.h"
#include "transcript.h"
#include "world_model.h"

static void a_copy_has_the_ids_pairs_and_listeners_and_calls_nothing_back(void)
{
    cld_world *from = open_transcribed_world();
    cld_world *to = open_transcribed_world();
    const cld_id a = transcribe(from, add_named_box(from, 'A', 0, 0, 10, 10));
    add_named(from, 'B', (cld_def){.shape = cld_point(5, 5), .layers = 1});
    CHECK_OK(cld_on_layers(from, 1, 0, ALL_PHASES, note_event, NULL));
    for (int i = 0; i < 3; i++)
        transcribe(to, add_named_box(to, 'X', 0, 0, 10, 10));
    CHECK_OK(cld_on_layers(to, 0, 0, ALL_PHASES, note_event, NULL));
    step_world(to);
    step_unheard(from);
    CHECK_OK(cld_world_copy(to, from));
    CHECK_HEARD("");
    close_transcribed_world(from);
    CHECK(cld_user(to, a) == user_named('A'));
    CHECK_EQUAL(cld_all(to, NULL, 0), 2);
    step_world(to);
    CHECK_HEARD("stay:AB then stay:BA");
    close_transcribed_world(to);
}

static void restoring_revives_the_removed_and_rolls_ids_back(void)
{
    cld_world *world = open_transcribed_world();
    cld_world *saved = open_transcribed_world();
    const cld_id a = add_named_box(world, 'A', 0, 0, 10, 10);
    CHECK_OK(cld_world_copy(saved, world));
    CHECK_OK(cld_remove(world, a));
    const cld_id later = add_named_box(world, 'B', 0, 0, 10, 10);
    CHECK(cld_alive(saved, a));
    CHECK_OK(cld_world_copy(world, saved));
    CHECK(cld_alive(world, a) && !cld_alive(world, later));
    CHECK_OK(cld_remove(world, a));
    CHECK(add_named_box(world, 'B', 0, 0, 10, 10) == later);
    close_transcribed_world(saved);
    close_transcribed_world(world);
}

static void a_copy_keeps_its_own_allocator_and_release(void)
{
    checked_heap heap = {0};
    cld_world *from = open_transcribed_world();
    cld_world *to = cld_world_create(&(cld_config){.allocator = checked_allocator(&heap)});
    const size_t empty = heap.bytes;
    add_named_box(from, 'A', 0, 0, 10, 10);
    CHECK_OK(cld_world_copy(to, from));
    CHECK(heap.bytes > empty);
    CHECK_OK(cld_world_destroy(to));
    CHECK_EQUAL(heap.bytes, 0);
    CHECK_HEARD("");
    close_transcribed_world(from);
}

static void copying_a_world_to_itself_changes_nothing(void)
{
    cld_world *world = open_transcribed_world();
    transcribe(world, add_named_box(world, 'A', 0, 0, 10, 10));
    add_named_box(world, 'B', 5, 5, 10, 10);
    step_unheard(world);
    CHECK_OK(cld_world_copy(world, world));
    step_world(world);
    CHECK_HEARD("stay:AB");
    close_transcribed_world(world);
}

static void a_copy_of_an_empty_world_is_empty(void)
{
    cld_world *empty = open_transcribed_world();
    cld_world *world = open_transcribed_world();
    transcribe(world, add_named_box(world, 'A', 0, 0, 10, 10));
    add_named_box(world, 'B', 5, 5, 10, 10);
    step_unheard(world);
    CHECK_OK(cld_world_copy(world, empty));
    step_world(world);
    CHECK_EQUAL(cld_world_overlap(world, cld_point(7, 7), NULL, NULL, 0), 0);
    CHECK_OK(cld_world_destroy(world));
    CHECK_HEARD("");
    close_transcribed_world(empty);
}

/* ---- Replays of the model's random game ---- */

static world_model saved_model;

static world_model *open_game(int round, cld_config config)
{
    static const model_scene scenes[] = {{{0, 0, 40, 24, false}, 40, 0.05},
                                         {{0, 0, 25, 8, true}, 60, 0.05},
                                         {{0, 0, 200, 24, false}, 300, 0.01}};
    random_seed((uint64_t)round);
    config.polled = ALL_PHASES;
    world_model *model = model_open(&scenes[round % COUNT(scenes)], config);
    model->separates = true;
    return model;
}

/* Calls after the last step leave trails and an untidy index for the copy to carry. */
static void play_to_mid_frame(world_model *model, int first_frame, int frames)
{
    model_play(model, first_frame, frames);
    for (int call = 0; call < 20; call++)
        model_call_anything(model);
}

static void a_restored_world_replays_to_the_same_bits(void)
{
    cld_world *saved = cld_world_create(&(cld_config){.polled = ALL_PHASES});
    for (int round = 0; round < test_rounds(6) && !test_failed(); round++) {
        world_model *model = open_game(round, (cld_config){0});
        for (int frame = 100 * round; frame < 100 * round + 16; frame += 8) {
            play_to_mid_frame(model, frame, 4);
            CHECK_OK(cld_world_copy(saved, model->world));
            saved_model = *model;
            model_play(model, frame + 4, 4);
            const uint64_t hash = model->hash;
            CHECK(hash != saved_model.hash);
            CHECK_OK(cld_world_copy(model->world, saved));
            *model = saved_model;
            model_play(model, frame + 4, 4);
            CHECK(model->hash == hash);
        }
        model_close(model);
    }
    close_transcribed_world(saved);
}

/* Empties a world with no release, as its colliders live on in another. */
static void discard(cld_world *world)
{
    cld_world *empty = cld_world_create(NULL);
    CHECK_OK(cld_world_copy(world, empty));
    close_transcribed_world(empty);
    close_transcribed_world(world);
}

static uint64_t play_moving_house(int round, bool moving)
{
    world_model *model = open_game(round, (cld_config){0});
    for (int frame = 0; frame < 12; frame += 2) {
        play_to_mid_frame(model, 100 * round + frame, 2);
        if (!moving)
            continue;
        const int room = frame % 4 * 500;
        cld_world *next = model_spare_world(model, (cld_config){.colliders = room, .pairs = room});
        CHECK_OK(cld_world_copy(next, model->world));
        discard(model->world);
        model->world = next;
    }
    model_close(model);
    return model->hash;
}

static void a_game_passed_from_copy_to_copy_ends_with_the_same_bits(void)
{
    for (int round = 0; round < test_rounds(3) && !test_failed(); round++)
        CHECK(play_moving_house(round, true) == play_moving_house(round, false));
}

static void copying_allocates_nothing_once_the_target_has_room(void)
{
    checked_heap heaps[2] = {{0}};
    world_model *model = open_game(2, (cld_config){.allocator = checked_allocator(&heaps[0])});
    cld_world *saved = cld_world_create(&(cld_config){.allocator = checked_allocator(&heaps[1])});
    play_to_mid_frame(model, 0, 10);
    CHECK_OK(cld_world_copy(saved, model->world));
    const int requests = heaps[0].requests + heaps[1].requests;
    CHECK_OK(cld_world_copy(model->world, saved));
    CHECK_OK(cld_world_copy(saved, model->world));
    CHECK_EQUAL(heaps[0].requests + heaps[1].requests, requests);
    close_transcribed_world(saved);
    model_close(model);
}

static void a_copy_that_runs_out_of_memory_leaves_the_target_as_it_was(void)
{
    world_model *model = open_game(2, (cld_config){0});
    play_to_mid_frame(model, 0, 10);
    int failures = 0;
    for (bool copied = false; !copied && !test_failed();) {
        checked_heap heap = {0};
        cld_world *to = cld_world_create(&(cld_config){.allocator = checked_allocator(&heap)});
        transcribe(to, add_named_box(to, 'A', 0, 0, 10, 10));
        add_named_box(to, 'B', 5, 5, 10, 10);
        step_unheard(to);
        heap.fail_at = heap.requests + 1 + failures;
        copied = cld_world_copy(to, model->world) == CLD_OK;
        if (!copied) {
            failures++;
            CHECK_REFUSED(CLD_NO_MEMORY, "cld_world_copy", "memory");
            step_world(to);
            CHECK_HEARD("stay:AB");
            CHECK_EQUAL(cld_world_overlap(to, cld_point(7, 7), NULL, NULL, 0), 2);
        }
        close_transcribed_world(to);
        CHECK_EQUAL(heap.bytes, 0);
    }
    CHECK(failures > 0);
    model_close(model);
}

static void count_phase(cld_world *world, const cld_event *event, void *counts)
{
    (void)world;
    ((int *)counts)[event->phase]++;
}

/* That step holds the old pairs and the new at once, so it needs the most room. */
static void a_copy_of_a_copy_can_swap_all_its_pairs_in_one_step(void)
{
    enum { PAIRS = 1000, NEW_PAIRS = 760 };
    static cld_id movers[PAIRS];
    int counts[CLD_LEAVE + 1] = {0};
    cld_world *worlds[] = {cld_world_create(NULL), cld_world_create(NULL), cld_world_create(NULL)};
    for (int i = 0; i < PAIRS; i++) {
        const cld_def def = {.shape = cld_box(10 * (float)i, 0, 1, 1)};
        cld_add(worlds[0], &def);
        movers[i] = cld_add(worlds[0], &def);
    }
    CHECK_OK(cld_step(worlds[0], 0));
    CHECK_OK(cld_world_copy(worlds[1], worlds[0]));
    CHECK_OK(cld_world_copy(worlds[2], worlds[1]));
    CHECK_OK(cld_on_layers(worlds[2], 0, 0, CLD_ENTER | CLD_LEAVE, count_phase, counts));
    for (int i = 0; i < PAIRS; i++)
        CHECK_OK(cld_shift(worlds[2], movers[i], cld_xy(10, i < NEW_PAIRS ? 0 : 5)));
    CHECK_OK(cld_step(worlds[2], 0));
    CHECK_EQUAL(counts[CLD_LEAVE], PAIRS);
    CHECK_EQUAL(counts[CLD_ENTER], NEW_PAIRS);
    for (int i = 0; i < COUNT(worlds); i++)
        cld_world_destroy(worlds[i]);
}

void rollback_tests(void)
{
    RUN(a_copy_of_a_copy_can_swap_all_its_pairs_in_one_step);
    RUN(a_copy_has_the_ids_pairs_and_listeners_and_calls_nothing_back);
    RUN(restoring_revives_the_removed_and_rolls_ids_back);
    RUN(a_copy_keeps_its_own_allocator_and_release);
    RUN(copying_a_world_to_itself_changes_nothing);
    RUN(a_copy_of_an_empty_world_is_empty);
    RUN(a_restored_world_replays_to_the_same_bits);
    RUN(a_game_passed_from_copy_to_copy_ends_with_the_same_bits);
    RUN(copying_allocates_nothing_once_the_target_has_room);
    RUN(a_copy_that_runs_out_of_memory_leaves_the_target_as_it_was);
}
