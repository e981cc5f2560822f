/* Seeded heaps of crates on platforms that shake and turn, under an open sky. */
#include "checked_heap.h"
#include "colliders.h"

enum { RIDERS = 10, FRAMES = 30 };

typedef struct heap {
    cld_world *world;
    cld_id deck, riders[RIDERS];
} heap;

static float random_length(float low, float high, bool whole)
{
    return whole ? (float)random_int((int)low, (int)high) : random_float(low, high);
}

/* Each is dropped on those before it, and they are added in another order. */
static heap drop_heap(cld_world *world, bool whole, bool round)
{
    heap pile = {.world = world};
    int order[RIDERS];
    const bool one_way = random_chance(0.3);
    pile.deck = add_collider(
        world, (cld_def){.shape = cld_box(-400, 0, 400, 8), .solid = true, .one_way = one_way});
    add_collider(world, (cld_def){.shape = cld_box(0, 0, 400, 8),
                                  .parent = pile.deck,
                                  .solid = true,
                                  .one_way = one_way});
    for (int i = 0; i < RIDERS; i++)
        pile.riders[i] = add_collider(world, (cld_def){.shape = cld_point(0, 0), .disabled = true});
    random_order(order, RIDERS);
    for (int i = 0; i < RIDERS; i++) {
        cld_def def = {.position = {random_length(-30, 30, whole), -400}, .rider = true};
        const float width = random_length(6, 24, whole);
        def.solid = i < RIDERS - 2;
        def.shape = cld_box(0, 0, width, random_length(6, 24, whole));
        if (round && !def.solid)
            def.shape = cld_circle(0, 0, width / 2);
        def.fast = random_chance(0.2);
        cld_set(world, pile.riders[order[i]], &def);
        const cld_motion drop = cld_move(world, pile.riders[order[i]], cld_xy(0, 500), NULL);
        CHECK(drop.on_floor || drop.wedged);
    }
    return pile;
}

static void check_all_clear(const heap *pile)
{
    for (int i = 0; i < RIDERS; i++) {
        const cld_id id = pile->riders[i];
        const cld_vec deck = cld_position(pile->world, pile->deck);
        const cld_shape under = cld_translate(
            cld_rotate(cld_box(-400, 0.01f, 800, 1000), cld_get(pile->world, pile->deck).angle),
            deck);
        CHECK(cld_fits(pile->world, id, cld_get(pile->world, id).shape));
        CHECK(!cld_overlap(cld_placed_shape(pile->world, id), under));
    }
}

static void shake(cld_world *world, bool whole)
{
    const heap pile = drop_heap(world, whole, true);
    cld_vec starts[RIDERS];
    for (int i = 0; i < RIDERS; i++)
        starts[i] = cld_position(world, pile.riders[i]);
    for (int frame = 0; frame < FRAMES && !test_failed(); frame++) {
        const float speed = frame % 8 ? 3 : 60;
        const float x = random_length(-speed, speed, whole);
        CHECK_EQUAL(move_platform_by(world, pile.deck, x, random_length(-speed, speed, whole)), 0);
        const cld_vec deck = cld_position(world, pile.deck);
        check_all_clear(&pile);
        for (int i = 0; i < RIDERS; i++)
            CHECK_VEC(cld_position(world, pile.riders[i]), starts[i].x + deck.x,
                      starts[i].y + deck.y, 0.01);
    }
}

/* Walkers do not block a crate, so a game must keep it from falling into one. */
static void let_fall(cld_world *world, cld_id crate)
{
    const cld_motion fall = cld_try_move(world, crate, cld_xy(0, 2), NULL);
    const cld_shape fallen = cld_translate(cld_get(world, crate).shape, fall.position);
    CHECK(!fall.stuck);
    if (cld_world_overlap(world, fallen, &(cld_filter){.skip = crate}, NULL, 0) == 0)
        cld_move(world, crate, cld_xy(0, 2), NULL);
}

/* With tilt, the deck rocks too. The riders fall, and those that are not solid walk and push. */
static void play(const heap *pile, float tilt, bool whole)
{
    const cld_move_options walk = {.pushes = CLD_DEFAULT_LAYER};
    for (int frame = 0; frame < FRAMES && !test_failed(); frame++) {
        const float turn = random_float(-tilt, tilt) - cld_get(pile->world, pile->deck).angle / 4;
        cld_vec delta;
        delta.x = random_length(-3, 3, whole);
        delta.y = random_length(-3, 3, whole);
        CHECK_EQUAL(cld_turn_platform(pile->world, pile->deck, delta, turn, NULL, NULL, 0), 0);
        check_all_clear(pile);
        for (int i = 0; i < RIDERS; i++) {
            if (cld_get(pile->world, pile->riders[i]).solid)
                let_fall(pile->world, pile->riders[i]);
            else
                CHECK(!cld_move(pile->world, pile->riders[i],
                                cld_xy(random_length(-4, 4, whole), 2), &walk)
                           .stuck);
        }
        check_all_clear(pile);
    }
}

static void walk_about(cld_world *world, bool whole)
{
    const heap pile = drop_heap(world, whole, true);
    play(&pile, 0, whole);
}

static void rock(cld_world *world, bool whole)
{
    const heap pile = drop_heap(world, whole, true);
    play(&pile, 0.05f, whole);
}

static void for_each_seed(cld_world *world, void (*run)(cld_world *, bool))
{
    for (int seed = 1; seed <= test_rounds(200) && !test_failed(); seed++) {
        random_seed((uint64_t)seed);
        run(world, seed % 2);
        cld_world_clear(world);
    }
}

static void a_shaken_heap_keeps_its_form(cld_world *world)
{
    for_each_seed(world, shake);
}

static void walkers_in_a_shaken_heap_sink_nobody(cld_world *world)
{
    for_each_seed(world, walk_about);
}

static void a_rocking_deck_sinks_nobody(cld_world *world)
{
    for_each_seed(world, rock);
}

static void check_same_places(const heap *pile, const heap *copy)
{
    for (int i = 0; i < RIDERS; i++) {
        const cld_vec place = cld_position(pile->world, pile->riders[i]);
        CHECK_PLACE(copy->world, pile->riders[i], place.x, place.y);
    }
}

static void a_copied_heap_plays_the_same_and_no_move_allocates(cld_world *world)
{
    checked_heap memory = {0};
    const heap pile = drop_heap(world, true, false);
    heap copy = pile;
    copy.world = cld_world_create(&(cld_config){.allocator = checked_allocator(&memory)});
    move_platform_by(world, pile.deck, 0.3f, 0.1f);
    cld_world_copy(copy.world, world);
    const int requests = memory.requests;
    random_seed(2);
    play(&pile, 0.02f, false);
    random_seed(2);
    play(&copy, 0.02f, false);
    check_same_places(&pile, &copy);
    CHECK_EQUAL(memory.requests, requests);
    cld_world_destroy(copy.world);
}

static void fall_and_push(const heap *pile, cld_id walker, bool tries)
{
    const cld_move_options pushing = {.pushes = ~0u};
    for (int i = 0; i < RIDERS; i++)
        cld_move(pile->world, pile->riders[i], cld_xy(0, 6), NULL);
    if (tries)
        cld_try_move(pile->world, walker, cld_xy(random_float(-16, 16), 0), &pushing);
    cld_move(pile->world, walker, cld_xy(2, 3), &pushing);
    move_platform_by(pile->world, pile->deck, 0.25f, 0);
    cld_step(pile->world, 1);
}

static void check_that_tries_leave_no_trace(const heap *pile)
{
    const cld_id walker = add_collider(pile->world, (cld_def){.shape = cld_box(-90, -14, 12, 14)});
    heap copy = *pile;
    copy.world = cld_world_create(NULL);
    cld_world_copy(copy.world, pile->world);
    for (int frame = 0; frame < 2 * FRAMES; frame++) {
        fall_and_push(pile, walker, true);
        fall_and_push(&copy, walker, false);
    }
    check_same_places(pile, &copy);
    cld_world_destroy(copy.world);
}

static void try_pushes(cld_world *world, bool whole)
{
    const heap pile = drop_heap(world, whole, true);
    check_that_tries_leave_no_trace(&pile);
}

static void tried_pushes_leave_no_trace_in_a_heap(cld_world *world)
{
    for_each_seed(world, try_pushes);
}

void heaps_tests(void)
{
    RUN_IN_WORLD(a_shaken_heap_keeps_its_form);
    RUN_IN_WORLD(walkers_in_a_shaken_heap_sink_nobody);
    RUN_IN_WORLD(a_rocking_deck_sinks_nobody);
    RUN_IN_WORLD(a_copied_heap_plays_the_same_and_no_move_allocates);
    RUN_IN_WORLD(tried_pushes_leave_no_trace_in_a_heap);
}
