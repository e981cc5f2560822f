/* cld_world_save and cld_world_load: what comes back, and how it plays on. */
#include "checked_heap.h"
#include "inside.h"
#include "saved_bytes.h"
#include "transcript.h"

enum { CALLS = 200 };

static saved_world saved, saved_again;
static sandbox original, reloaded;

static void save_plainly(saved_world *to, const cld_world *world)
{
    to->size = cld_world_save(world, NULL, 0, to->bytes, sizeof to->bytes);
    CHECK(to->size > 0 && to->size <= sizeof to->bytes);
}

static void load_plainly(cld_world *world, const saved_world *from)
{
    CHECK_OK(cld_world_load(world, NULL, 0, from->bytes, from->size));
}

static cld_world *loaded_copy(const cld_world *world, int polled)
{
    cld_world *copy = cld_world_create(&(cld_config){.polled = polled});
    save_plainly(&saved, world);
    load_plainly(copy, &saved);
    return copy;
}

static void check_sound(const cld_world *world)
{
    const char *broken = inside_broken_invariant(world);
    test_check(!broken, broken, __FILE__, __LINE__);
}

/* Into the same world, as a rollback does, or into a new one with some room of its own. */
static void reload(sandbox *game, int polled)
{
    CHECK(save_sandbox(&saved_again, game));
    if (random_chance(0.5)) {
        const int room = random_chance(0.5) ? 0 : random_int(1, 600);
        cld_world_destroy(game->world);
        game->world =
            sandbox_world(game, (cld_config){.colliders = room, .pairs = room, .polled = polled});
    }
    CHECK_OK(load_sandbox(game, &saved_again));
    check_sound(game->world);
}

static void check_twins_match(void)
{
    CHECK(original.hash == reloaded.hash);
    CHECK(save_sandbox(&saved, &original) && save_sandbox(&saved_again, &reloaded));
    CHECK(same_bytes(&saved, &saved_again));
}

/* Returns the flags that were saved. */
static uint32_t play_twins(int seed)
{
    random_seed((uint64_t)seed);
    const cld_config config = {.polled = random_int(0, EVERY_PHASE)};
    const int actors = random_int(6, SANDBOX_ACTORS);
    const double chance = random_chance(0.5) ? 0.5 : 0.05;
    uint32_t flags = 0;
    sandbox_open(&original, (uint64_t)seed, actors, config);
    sandbox_open(&reloaded, (uint64_t)seed, actors, config);
    for (int call = 0; call < CALLS && !test_failed(); call++) {
        if (random_chance(chance)) {
            reload(&reloaded, config.polled);
            flags |= layout_of(&saved_again).flags;
            check_twins_match();
        }
        sandbox_play(&original);
        sandbox_play(&reloaded);
    }
    check_twins_match();
    sandbox_close(&original);
    sandbox_close(&reloaded);
    return flags;
}

static void a_world_that_is_loaded_between_any_two_calls_gives_the_same_answers_and_bytes(void)
{
    uint32_t flags = 0;
    for (int seed = 1; seed <= test_rounds(120) && !test_failed(); seed++)
        flags |= play_twins(seed);
    CHECK_EQUAL(flags, EVERY_FLAG);
    test_forget_refusals();
}

enum { SWARM = 600 };

/* At first all move, so that pairs are found by hashing, and later few do, so that trees rest. */
static void stir_swarm(cld_world *world, const cld_id *ids, int seed, int frame)
{
    const shape_site site = {0};
    random_seed((uint64_t)seed * 100 + (uint64_t)frame);
    for (int i = 0; i < SWARM; i += frame < 8 ? 1 : 25)
        CHECK_OK(cld_shift(world, ids[i], random_offset(&site, random_chance(0.02) ? 90 : 2)));
    if (frame < 4)
        CHECK_OK(cld_separate(world, 0, 0.5f));
    step_world(world);
}

static void a_swarm_goes_on_alike_however_its_pairs_are_searched_for(void)
{
    const shape_site site = {0, 0, 200, 8, false};
    cld_id ids[SWARM];
    for (int seed = 1; seed <= test_rounds(3) && !test_failed(); seed++) {
        cld_world *world = cld_world_create(&(cld_config){.polled = CLD_ENTER | CLD_LEAVE});
        random_seed((uint64_t)seed);
        for (int i = 0; i < SWARM; i++) {
            const cld_shape shape = i % 4 ? cld_circle(0, 0, 4) : cld_box(0, 0, 8, 6);
            ids[i] =
                add_collider(world, (cld_def){shape, random_place(&site), .fast = i % 50 == 0});
        }
        for (int frame = 0; frame < 40; frame++) {
            cld_world *copy = loaded_copy(world, CLD_ENTER | CLD_LEAVE);
            stir_swarm(world, ids, seed, frame);
            stir_swarm(copy, ids, seed, frame);
            save_plainly(&saved, world);
            save_plainly(&saved_again, copy);
            CHECK(same_bytes(&saved, &saved_again));
            cld_world_destroy(copy);
        }
        cld_world_destroy(world);
    }
}

static void play_for(sandbox *game, int seed, int calls, cld_config config)
{
    random_seed((uint64_t)seed);
    sandbox_open(game, (uint64_t)seed, SANDBOX_ACTORS, config);
    for (int call = 0; call < calls; call++)
        sandbox_play(game);
    test_forget_refusals();
}

static void the_bytes_are_laid_out_as_the_header_describes(void)
{
    for (int seed = 1; seed <= test_rounds(10); seed++) {
        play_for(&original, seed, 60, (cld_config){.polled = EVERY_PHASE});
        CHECK(save_sandbox(&saved, &original));
        const saved_layout layout = layout_of(&saved);
        CHECK(memcmp(saved.bytes, "CLDW\1\0\0\0", 8) == 0);
        CHECK_EQUAL(layout.collider_count, cld_all(original.world, NULL, 0));
        CHECK_EQUAL(word_at(&saved, AT_EVENT_COUNT), cld_poll(original.world, NULL, 0));
        CHECK_EQUAL(4 * (layout.checksum + 2), saved.size);
        saved_again = saved;
        mend_checksum(&saved_again);
        CHECK(same_bytes(&saved, &saved_again));
        sandbox_close(&original);
    }
}

static void queries_copies_listeners_and_users_leave_the_bytes_alone(void)
{
    play_for(&original, 1, 80, (cld_config){.polled = EVERY_PHASE});
    CHECK(save_sandbox(&saved, &original));
    cld_world *copy = cld_world_create(&(cld_config){.colliders = 999, .polled = EVERY_PHASE});
    for (int i = 0; i < 20; i++)
        look_about(&original);
    CHECK_OK(cld_world_freeze(original.world));
    CHECK_OK(cld_set_user(original.world, original.actors[0], copy));
    CHECK_OK(cld_on(original.world, original.actors[0], CLD_STAY, note_event, NULL));
    CHECK_OK(cld_world_copy(copy, original.world));
    cld_world_destroy(original.world);
    original.world = copy;
    CHECK(save_sandbox(&saved_again, &original) && same_bytes(&saved, &saved_again));
    sandbox_close(&original);
    test_forget_refusals();
}

static void saving_gives_the_size_and_writes_only_if_that_fits(cld_world *world)
{
    add_block(world, 0, 0, 8, 8);
    const size_t size = cld_world_save(world, NULL, 0, NULL, 0);
    scribble(saved.bytes, size + 8);
    CHECK_EQUAL(cld_world_save(world, NULL, 0, NULL, size), size);
    CHECK_EQUAL(cld_world_save(world, NULL, 0, saved.bytes, size - 1), size);
    CHECK(is_scribbled(saved.bytes, size + 8));
    CHECK_EQUAL(cld_world_save(world, NULL, 0, saved.bytes + 1, size), size);
    CHECK(is_scribbled(saved.bytes, 1) && is_scribbled(saved.bytes + 1 + size, 7));
    CHECK_OK(cld_world_load(world, NULL, 0, saved.bytes + 1, size));
}

static void the_size_grows_in_step_with_the_colliders(cld_world *world)
{
    const size_t empty = cld_world_save(world, NULL, 0, NULL, 0);
    add_block(world, 0, 0, 8, 8);
    const size_t each = cld_world_save(world, NULL, 0, NULL, 0) - empty;
    for (int i = 1; i < 1000; i++)
        add_block(world, (float)(8 * i), 0, 8, 8);
    CHECK_EQUAL(cld_world_save(world, NULL, 0, NULL, 0), empty + 1000 * each);
}

static void an_empty_world_loads_and_empties_another(cld_world *world)
{
    save_plainly(&saved, world);
    const cld_id first = add_block(world, 0, 0, 8, 8);
    load_plainly(world, &saved);
    CHECK_EQUAL(cld_all(world, NULL, 0), 0);
    CHECK(!cld_world_ray(world, cld_xy(-4, 4), cld_xy(4, 4), NULL, NULL));
    step_world(world);
    CHECK(add_block(world, 0, 0, 8, 8) == first);
}

static void loading_releases_the_old_and_keeps_only_the_listeners_on_layers(void)
{
    cld_world *world = open_transcribed_world();
    const cld_id a = transcribe(world, add_named_box(world, 'A', 0, 0, 10, 10));
    const cld_id b = add_named_box(world, 'B', 5, 5, 10, 10);
    int stays = 0;
    CHECK_OK(cld_on_layers(world, 0, 0, CLD_STAY, count_event, &stays));
    step_unheard(world);
    save_plainly(&saved, world);
    load_plainly(world, &saved);
    CHECK_HEARD("release:A release:B");
    CHECK(cld_user(world, a) == NULL && cld_user(world, b) == NULL);
    step_world(world);
    CHECK_HEARD("");
    CHECK_EQUAL(stays, 1);
    CHECK_OK(cld_set_user(world, a, user_named('A')));
    CHECK_OK(cld_set_user(world, b, user_named('B')));
    transcribe(world, a);
    CHECK_OK(cld_remove(world, b));
    CHECK_HEARD("leave:AB then release:B");
    close_transcribed_world(world);
}

static void removed_ids_stay_dead_and_new_ones_come_in_the_same_order(cld_world *world)
{
    cld_id ids[6];
    for (int i = 0; i < COUNT(ids); i++)
        ids[i] = add_block(world, 0, 0, 8, 8);
    CHECK_OK(cld_remove(world, ids[4]));
    CHECK_OK(cld_remove(world, ids[0]));
    CHECK_OK(cld_remove(world, ids[2]));
    cld_world *copy = loaded_copy(world, 0);
    for (int i = 0; i < COUNT(ids); i++) {
        CHECK(add_block(copy, 0, 0, 8, 8) == add_block(world, 0, 0, 8, 8));
        CHECK(cld_alive(copy, ids[i]) == (i % 2 == 1));
    }
    cld_world_destroy(copy);
}

/* No test could remove a collider 2^32 times, so its generation is set in the bytes. */
static void a_slot_that_has_used_up_its_generations_stays_unused(cld_world *world)
{
    cld_id last = 0;
    add_block(world, 0, 0, 8, 8);
    save_plainly(&saved, world);
    set_word(&saved, AT_GEOMETRY + OF_GENERATION, UINT32_MAX);
    mend_checksum(&saved);
    load_plainly(world, &saved);
    CHECK_EQUAL(cld_all(world, &last, 1), 1);
    CHECK_OK(cld_remove(world, last));
    cld_world *copy = loaded_copy(world, 0);
    check_sound(copy);
    const cld_id next = add_block(copy, 0, 0, 8, 8);
    CHECK(next == add_block(world, 0, 0, 8, 8) && (uint32_t)next != (uint32_t)last);
    cld_world_destroy(copy);
}

static void a_world_keeps_the_waiting_events_of_the_phases_that_it_polls(void)
{
    cld_world *world = cld_world_create(&(cld_config){.polled = EVERY_PHASE});
    const cld_id stays = add_block(world, 0, 0, 8, 8);
    add_block(world, 4, 0, 8, 8);
    step_world(world);
    step_world(world);
    CHECK_OK(cld_remove(world, stays));
    for (int polled = 0; polled <= EVERY_PHASE; polled++) {
        cld_world *copy = loaded_copy(world, polled);
        cld_event event;
        int heard = 0;
        while (cld_poll(copy, &event, 1)) {
            CHECK(event.self == stays && (int)event.phase > heard);
            heard |= (int)event.phase;
        }
        CHECK_EQUAL(heard, polled & (CLD_STAY | CLD_LEAVE));
        load_plainly(copy, &saved);
        step_world(copy);
        CHECK_EQUAL(cld_poll(copy, NULL, 0), polled & CLD_LEAVE ? 1 : 0);
        cld_world_destroy(copy);
    }
    cld_world_destroy(world);
}

static void geometry_goes_by_its_place_in_the_list_and_not_by_its_pose_there(cld_world *world)
{
    cld_poly small;
    cld_poly large;
    CHECK_OK(cld_poly_ellipse(&small, (cld_rect){-2, -2, 4, 4}));
    CHECK_OK(cld_poly_ellipse(&large, (cld_rect){-8, -8, 16, 16}));
    const cld_id id = add_solid(world, cld_translate(cld_polygon(&small), cld_xy(100, 0)));
    const cld_shape given[] = {cld_polygon(&large), cld_polygon(&small), cld_polygon(&small)};
    const cld_shape posed = cld_mirror(cld_rotate(cld_scale(cld_polygon(&large), 3), 1));
    const cld_shape swapped[] = {cld_polygon(&small), posed, cld_polygon(&small)};
    saved.size = cld_world_save(world, given, 3, saved.bytes, sizeof saved.bytes);
    CHECK_OK(cld_world_load(world, swapped, 3, saved.bytes, saved.size));
    CHECK_RECT(cld_bounds(cld_placed_shape(world, id)), 92, -8, 16, 16);
}

static void each_of_many_colliders_gets_its_own_geometry_back(cld_world *world)
{
    enum { POLYS = 300 };
    static cld_poly polys[POLYS];
    static cld_shape geometry[POLYS];
    int order[POLYS];
    cld_id ids[POLYS];
    random_order(order, POLYS);
    for (int i = 0; i < POLYS; i++) {
        CHECK_OK(cld_poly_ellipse(&polys[i], (cld_rect){0, 0, (float)(2 * i + 2), 8}));
        geometry[order[i]] = cld_polygon(&polys[i]);
        ids[i] = add_solid(world, geometry[order[i]]);
    }
    saved.size = cld_world_save(world, geometry, POLYS, saved.bytes, sizeof saved.bytes);
    CHECK_OK(cld_world_load(world, geometry, POLYS, saved.bytes, saved.size));
    for (int i = 0; i < POLYS; i++)
        CHECK_EQUAL(cld_bounds(cld_placed_shape(world, ids[i])).w, 2 * i + 2);
}

/* The greatest factor that cld_scale takes, or the least. */
static float furthest_scale(cld_shape shape, float refused)
{
    float taken = 1;
    for (int halving = 0; halving < 80; halving++) {
        const float middle = (taken + refused) / 2;
        if (cld_scale(shape, middle).kind == CLD_INVALID)
            refused = middle;
        else
            taken = middle;
    }
    test_forget_refusals();
    return taken;
}

static void shapes_at_the_limits_of_scale_load_however_they_are_turned(cld_world *world)
{
    cld_poly poly;
    for (int width = 3; width < 20 && !test_failed(); width++) {
        CHECK_OK(cld_world_clear(world));
        CHECK_OK(cld_poly_ellipse(&poly, (cld_rect){0, 0, (float)width, 3}));
        const cld_shape round = cld_polygon(&poly);
        const float factors[] = {furthest_scale(round, 0), furthest_scale(round, 0x1p25f)};
        for (int i = 0; i < 40; i++)
            add_solid(world, cld_rotate(cld_scale(round, factors[i % 2]), (float)i));
        saved.size = cld_world_save(world, &round, 1, saved.bytes, sizeof saved.bytes);
        CHECK_OK(cld_world_load(world, &round, 1, saved.bytes, saved.size));
    }
}

static void a_solid_that_was_ignored_in_an_earlier_step_is_met_as_in_a_loaded_world(void)
{
    const cld_config config = {.polled = CLD_ENTER};
    cld_world *world = cld_world_create(&config);
    const cld_id floor = add_block(world, -50, 0, 100, 8);
    const cld_id stranger = add_block(world, 200, 0, 8, 8);
    const cld_def shot = {.shape = cld_box(0, 0, 4, 4), .position = {0, -50}, .fast = true};
    const cld_id id = add_collider(world, shot);
    cld_move(world, id, cld_xy(1, 0), &(cld_move_options){.ignore = &floor, .ignore_count = 1});
    step_world(world);
    cld_world *worlds[] = {world, loaded_copy(world, CLD_ENTER)};
    for (int i = 0; i < COUNT(worlds); i++) {
        const cld_move_options options = {.ignore = &stranger, .ignore_count = 1};
        cld_move(worlds[i], id, cld_xy(0, 80), &options);
        /* Its trail is swept with the shape that it has at the step, which reaches the floor. */
        cld_move(worlds[i], id, cld_xy(0, -40), &options);
        CHECK_OK(cld_set_shape(worlds[i], id, cld_box(0, 0, 4, 6)));
        step_world(worlds[i]);
    }
    CHECK_EQUAL(cld_poll(worlds[0], NULL, 0), cld_poll(worlds[1], NULL, 0));
    cld_world_destroy(worlds[0]);
    cld_world_destroy(worlds[1]);
}

/* The wall is removed and added again, so that the world lists it after the ledge and a loaded
 * world before. */
static void a_walker_in_a_wall_and_sunk_in_a_one_way_moves_as_in_a_loaded_world(cld_world *world)
{
    const cld_id wall = add_block(world, 6, -20, 8, 19);
    const cld_id ledge = add_collider(world, (cld_def){cld_box(-50, 0, 100, 8), .one_way = true});
    const cld_id walker = add_rider(world, 0, -8, 8, 8);
    CHECK_OK(cld_remove(world, wall));
    CHECK(cld_move(world, walker, cld_xy(0, 1), NULL).on_floor);
    add_block(world, 6, -20, 8, 19);
    place_at(world, ledge, 0, -2);
    cld_world *copy = loaded_copy(world, 0);
    const cld_vec end = cld_move(world, walker, cld_xy(0, 1), NULL).position;
    CHECK_VEC(cld_move(copy, walker, cld_xy(0, 1), NULL).position, end.x, end.y, 0);
    cld_world_destroy(copy);
}

static void saving_needs_no_memory_and_loading_none_within_the_room_reserved(void)
{
    for (int seed = 1; seed <= test_rounds(10); seed++) {
        checked_heap heap = {0};
        cld_config config = {.allocator = checked_allocator(&heap), .polled = EVERY_PHASE};
        play_for(&original, seed, 60, config);
        const int requests = heap.requests;
        CHECK(save_sandbox(&saved, &original));
        CHECK_OK(load_sandbox(&original, &saved));
        CHECK_EQUAL(heap.requests, requests);
        config.colliders = (int)word_at(&saved, AT_SLOT_COUNT);
        config.pairs = (int)(word_at(&saved, AT_PAIR_COUNT) + word_at(&saved, AT_EVENT_COUNT) / 3);
        cld_world_destroy(original.world);
        original.world = cld_world_create(&config);
        heap.exhausted = true;
        CHECK_OK(load_sandbox(&original, &saved));
        while (cld_all(original.world, original.actors, 1))
            CHECK_OK(cld_remove(original.world, original.actors[0]));
        sandbox_close(&original);
        CHECK_EQUAL(heap.bytes, 0);
    }
}

void save_tests(void)
{
    RUN(a_world_that_is_loaded_between_any_two_calls_gives_the_same_answers_and_bytes);
    RUN(a_swarm_goes_on_alike_however_its_pairs_are_searched_for);
    RUN(the_bytes_are_laid_out_as_the_header_describes);
    RUN(queries_copies_listeners_and_users_leave_the_bytes_alone);
    RUN_IN_WORLD(saving_gives_the_size_and_writes_only_if_that_fits);
    RUN_IN_WORLD(the_size_grows_in_step_with_the_colliders);
    RUN_IN_WORLD(an_empty_world_loads_and_empties_another);
    RUN(loading_releases_the_old_and_keeps_only_the_listeners_on_layers);
    RUN_IN_WORLD(removed_ids_stay_dead_and_new_ones_come_in_the_same_order);
    RUN_IN_WORLD(a_slot_that_has_used_up_its_generations_stays_unused);
    RUN(a_world_keeps_the_waiting_events_of_the_phases_that_it_polls);
    RUN_IN_WORLD(geometry_goes_by_its_place_in_the_list_and_not_by_its_pose_there);
    RUN_IN_WORLD(each_of_many_colliders_gets_its_own_geometry_back);
    RUN_IN_WORLD(shapes_at_the_limits_of_scale_load_however_they_are_turned);
    RUN(a_solid_that_was_ignored_in_an_earlier_step_is_met_as_in_a_loaded_world);
    RUN_IN_WORLD(a_walker_in_a_wall_and_sunk_in_a_one_way_moves_as_in_a_loaded_world);
    RUN(saving_needs_no_memory_and_loading_none_within_the_room_reserved);
}
