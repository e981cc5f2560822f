/* What cld_world_save and cld_world_load refuse: each names its cause and changes nothing. */
#include "checked_heap.h"
#include "inside.h"
#include "saved_bytes.h"
#include "transcript.h"

#include <math.h>
#include <stdlib.h>

/* The colliders of the sound world, in the order in which they are saved. */
enum { MAP, DECK, RAIL, CRATE_ON_DECK, SHOT, ROCK, PIXELS, TILTED, COLLIDERS, SPARE_SLOT = 8 };

static sandbox props;
static saved_world sound, edited, before, after;
static saved_layout layout;
static cld_world *target;
static int releases;

static void build_sound_world(cld_world *world)
{
    const cld_shape *geometry = props.geometry;
    const cld_move_options bounce = {.response = CLD_BOUNCE};
    add_solid(world, geometry[MAP_PROP]);
    const cld_id deck = add_block(world, 32, 80, 64, 8);
    add_collider(world, (cld_def){.shape = cld_capsule(0, 0, 0, -9, 1), .parent = deck});
    const cld_id crate = add_crate(world, 48, 72, 8, 8);
    const cld_id shot =
        add_collider(world, (cld_def){cld_circle(0, 0, 1), {100, 40}, .fast = true});
    add_collider(world, (cld_def){.shape = geometry[CONVEX_PROP], .position = {130, 44}});
    add_collider(world, (cld_def){.shape = geometry[MASK_PROP], .position = {130, 36}});
    add_collider(world, (cld_def){.shape = cld_rotate(cld_box(40, 0, 8, 8), 1)});
    const cld_id spare = add_block(world, 0, 0, 1, 1);
    CHECK_OK(cld_remove(world, spare));
    place_at(world, shot, 160, 40);
    step_world(world);
    cld_move(world, shot, cld_xy(40, 8), &bounce);
    CHECK_OK(cld_set_carrier(world, crate, deck));
}

static void count_release(cld_id id, void *user, void *unused)
{
    (void)id;
    (void)user;
    (void)unused;
    releases++;
}

/* The world that is loaded into is in the middle of a game of its own. */
static void open_worlds(cld_allocator allocator)
{
    sandbox_open(&props, 1, 1, (cld_config){.polled = EVERY_PHASE});
    cld_world_destroy(props.world);
    props.world = cld_world_create(&(cld_config){.polled = EVERY_PHASE});
    build_sound_world(props.world);
    CHECK(save_sandbox(&sound, &props));
    layout = layout_of(&sound);
    CHECK(layout.collider_count == COLLIDERS && word_at(&sound, AT_TOUCH_COUNT) > 1);
    target = cld_world_create(
        &(cld_config){.allocator = allocator, .release = count_release, .polled = EVERY_PHASE});
    add_block(target, 0, 0, 8, 8);
    add_block(target, 4, 0, 8, 8);
    step_world(target);
    before.size = cld_world_save(target, NULL, 0, before.bytes, sizeof before.bytes);
    releases = 0;
}

static void close_worlds(void)
{
    cld_world_destroy(target);
    sandbox_close(&props);
}

static void check_unchanged(void)
{
    after.size = cld_world_save(target, NULL, 0, after.bytes, sizeof after.bytes);
    CHECK(same_bytes(&before, &after) && releases == 0);
    CHECK(inside_broken_invariant(target) == NULL);
}

static void check_load_refused(cld_status given, cld_status wanted, const char *cause, int line)
{
    test_check(given == wanted && cld_last_refusal(target) == wanted, cause, __FILE__, line);
    test_check_refused(wanted, "cld_world_load", cause, __FILE__, line);
    check_unchanged();
}

#define CHECK_LOAD_REFUSED(call, status, cause) check_load_refused(call, status, cause, __LINE__)

/* From a block of just that size, so that a sanitizer sees any read past it. */
static cld_status load_bytes(const saved_world *saved, size_t size)
{
    void *block = malloc(size + !size);
    cld_status status = CLD_NO_MEMORY;
    if (block)
        status = cld_world_load(target, props.geometry, PROP_COUNT,
                                memcpy(block, saved->bytes, size), size);
    free(block);
    return status;
}

static cld_status load_with_word(size_t place, uint32_t word)
{
    edited = sound;
    set_word(&edited, place, word);
    mend_checksum(&edited);
    return load_bytes(&edited, edited.size);
}

#define CHECK_WORD_REFUSED(place, word, cause)                                                     \
    CHECK_LOAD_REFUSED(load_with_word((place), (word)), CLD_BAD_ARGUMENT, cause)
#define CHECK_SHAPE_REFUSED(place, word, cause)                                                    \
    CHECK_LOAD_REFUSED(load_with_word((place), (word)), CLD_BAD_SHAPE, cause)

static size_t field(int collider, size_t offset)
{
    return layout.colliders[collider].first + offset;
}

static uint32_t flags_with(int collider, uint32_t added)
{
    return word_at(&sound, field(collider, OF_FLAGS)) | added;
}

static void saving_refuses_bad_arguments_and_geometry_that_is_not_listed(void)
{
    const cld_shape not_borrowed[] = {props.geometry[MAP_PROP], cld_box(0, 0, 1, 1)};
    scribble(edited.bytes, sound.size);
    CHECK_EQUAL(cld_world_save(NULL, NULL, 0, edited.bytes, sound.size), 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_world_save", "world is NULL");
    CHECK_EQUAL(cld_world_save(target, NULL, 1, edited.bytes, sound.size), 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_world_save", "geometry is NULL");
    CHECK_EQUAL(cld_world_save(target, props.geometry, -1, edited.bytes, sound.size), 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_world_save", "geometry_count is negative");
    CHECK_EQUAL(cld_world_save(target, not_borrowed, 2, edited.bytes, sound.size), 0);
    CHECK_REFUSED(CLD_BAD_SHAPE, "cld_world_save", "geometry 1 is no polygon");
    CHECK_EQUAL(cld_world_save(props.world, not_borrowed, 1, edited.bytes, sound.size), 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_world_save", "collider 5 of cld_all");
    CHECK(is_scribbled(edited.bytes, sound.size));
}

static void loading_refuses_bad_arguments_and_geometry_of_another_kind_or_count(void)
{
    cld_shape geometry[PROP_COUNT];
    memcpy(geometry, props.geometry, sizeof geometry);
    CHECK(cld_world_load(NULL, geometry, PROP_COUNT, sound.bytes, sound.size) == CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_world_load", "world is NULL");
    CHECK_LOAD_REFUSED(cld_world_load(target, geometry, PROP_COUNT, NULL, sound.size),
                       CLD_BAD_ARGUMENT, "bytes is NULL");
    CHECK_LOAD_REFUSED(cld_world_load(target, NULL, PROP_COUNT, sound.bytes, sound.size),
                       CLD_BAD_ARGUMENT, "geometry is NULL");
    CHECK_LOAD_REFUSED(cld_world_load(target, geometry, 4, sound.bytes, sound.size),
                       CLD_BAD_ARGUMENT, "geometry_count is 4, but the world was saved with 5");
    geometry[REGION_PROP] = geometry[MASK_PROP];
    CHECK_LOAD_REFUSED(cld_world_load(target, geometry, PROP_COUNT, sound.bytes, sound.size),
                       CLD_BAD_SHAPE, "geometry 2 is of another kind");
    geometry[REGION_PROP].kind = CLD_INVALID;
    CHECK_LOAD_REFUSED(cld_world_load(target, geometry, PROP_COUNT, sound.bytes, sound.size),
                       CLD_BAD_SHAPE, "geometry 2 is no polygon");
}

static void save_and_load(cld_world *world, const cld_event *event, void *calls)
{
    (void)event;
    CHECK_EQUAL(cld_world_save(world, NULL, 0, NULL, 0), 0);
    CHECK_REFUSED(CLD_BUSY, "cld_world_save", "callback");
    CHECK(cld_world_load(world, NULL, 0, before.bytes, before.size) == CLD_BUSY);
    CHECK_REFUSED(CLD_BUSY, "cld_world_load", "callback");
    ++*(int *)calls;
}

static void neither_is_allowed_in_a_callback(void)
{
    int calls = 0;
    CHECK_OK(cld_on_layers(target, 0, 0, CLD_STAY, save_and_load, &calls));
    step_world(target);
    CHECK_EQUAL(calls, 1);
}

static void bytes_that_are_cut_short_anywhere_or_go_on_are_refused(void)
{
    for (size_t size = 0; size < sound.size && !test_failed(); size++)
        CHECK_LOAD_REFUSED(load_bytes(&sound, size), CLD_BAD_ARGUMENT, "cut short");
    for (size_t more = 1; more <= 8; more++)
        CHECK_LOAD_REFUSED(load_bytes(&sound, sound.size + more), CLD_BAD_ARGUMENT, "go on past");
    CHECK_OK(load_bytes(&sound, sound.size));
}

static void bytes_that_are_cut_short_are_refused_with_a_right_checksum_too(void)
{
    for (size_t size = 24; size < sound.size && !test_failed(); size += 4) {
        edited = sound;
        edited.size = size;
        mend_checksum(&edited);
        CHECK_LOAD_REFUSED(load_bytes(&edited, size), CLD_BAD_ARGUMENT, "the bytes");
    }
}

static void every_flipped_bit_is_refused(void)
{
    edited = sound;
    for (size_t bit = 0; bit < 8 * sound.size && !test_failed(); bit++) {
        const char *cause = bit < 32 ? "not a saved world" : bit < 128 ? "the bytes" : "checksum";
        edited.bytes[bit / 8] ^= 1 << bit % 8;
        CHECK_LOAD_REFUSED(load_bytes(&edited, edited.size), CLD_BAD_ARGUMENT, cause);
        edited.bytes[bit / 8] ^= 1 << bit % 8;
    }
}

static void use_and_reload(void)
{
    cld_id ids[COLLIDERS];
    const int count = cld_all(target, ids, COLLIDERS);
    CHECK(inside_broken_invariant(target) == NULL);
    cld_move_platform(target, ids[DECK], cld_xy(1, -1), NULL, NULL, 0);
    step_world(target);
    for (int i = 0; i < count; i++)
        cld_remove(target, ids[i]);
    CHECK(inside_broken_invariant(target) == NULL);
    CHECK_OK(cld_world_load(target, NULL, 0, before.bytes, before.size));
    releases = 0;
}

static void with_a_right_checksum_a_flipped_bit_is_refused_or_gives_a_sound_world(void)
{
    int accepted = 0;
    for (size_t bit = 0; bit < 32 * layout.checksum && !test_failed(); bit++) {
        if (load_with_word(bit / 32, word_at(&sound, bit / 32) ^ 1u << bit % 32) == CLD_OK) {
            use_and_reload();
            accepted++;
        }
        check_unchanged();
    }
    CHECK(accepted > 1000 && test_forget_refusals() > 1000);
}

static void a_later_version_is_named(void)
{
    CHECK_WORD_REFUSED(AT_VERSION, 2, "later version");
    CHECK_WORD_REFUSED(AT_VERSION, 0, "not a saved world");
}

static void counts_that_the_bytes_cannot_hold_are_refused_before_any_memory_is_taken(void)
{
    checked_heap heap = {0};
    open_worlds(checked_allocator(&heap));
    const int requests = heap.requests;
    for (size_t place = AT_GEOMETRY_COUNT; place < AT_GEOMETRY; place++) {
        CHECK_WORD_REFUSED(place, 100000, "counts");
        CHECK_WORD_REFUSED(place, UINT32_MAX, "counts");
    }
    CHECK_EQUAL(heap.requests, requests);
    CHECK_WORD_REFUSED(AT_MOST_BENT, 0, "counts");
    CHECK_WORD_REFUSED(AT_AGED_COUNT, word_at(&sound, AT_EVENT_COUNT) + 1, "counts");
    close_worlds();
}

static void ids_and_flags_that_cannot_be_are_named(void)
{
    CHECK_WORD_REFUSED(field(DECK, OF_SLOT), MAP, "an id");
    CHECK_WORD_REFUSED(field(DECK, OF_SLOT), SPARE_SLOT + 1, "an id");
    CHECK_WORD_REFUSED(field(DECK, OF_GENERATION), 0, "an id");
    CHECK_WORD_REFUSED(layout.spare, DECK, "an id");
    CHECK_WORD_REFUSED(field(DECK, OF_FLAGS), flags_with(DECK, EVERY_FLAG + 1), "a collider");
    CHECK_WORD_REFUSED(field(DECK, OF_FLAGS), flags_with(DECK, FLAG_GRIPS), "a collider");
    CHECK_WORD_REFUSED(field(DECK, OF_FLAGS), flags_with(DECK, FLAG_TRAIL), "a collider");
    CHECK_WORD_REFUSED(field(RAIL, OF_FLAGS), flags_with(RAIL, FLAG_RIDES), "a collider");
    CHECK_WORD_REFUSED(field(DECK, OF_UP), bits_of(NAN), "a collider");
}

static void a_definition_that_cld_add_would_refuse_is_refused(void)
{
    CHECK_WORD_REFUSED(field(DECK, OF_LAYERS), CLD_NO_LAYER, "CLD_NO_LAYER");
    CHECK_WORD_REFUSED(field(DECK, OF_POSITION), bits_of(NAN), "NaN");
    CHECK_WORD_REFUSED(field(DECK, OF_ANGLE), bits_of(INFINITY), "angle");
    CHECK_WORD_REFUSED(field(DECK, OF_FACING), bits_of(NAN), "NaN");
    CHECK_WORD_REFUSED(field(DECK, OF_SCALE), bits_of(-1), "scale");
    CHECK_SHAPE_REFUSED(field(MAP, OF_SCALE), bits_of(2), "do not scale");
    CHECK_SHAPE_REFUSED(field(MAP, OF_ANGLE), bits_of(2), "do not rotate");
    CHECK_SHAPE_REFUSED(field(PIXELS, OF_FLAGS), flags_with(PIXELS, FLAG_FAST), "not convex");
}

static void shapes_that_no_call_makes_are_named(void)
{
    CHECK_SHAPE_REFUSED(field(DECK, OF_KIND), CLD_INVALID, "a shape");
    CHECK_SHAPE_REFUSED(field(DECK, OF_KIND), CLD_REGION + 1, "a shape");
    CHECK_SHAPE_REFUSED(field(DECK, OF_KIND), CLD_BOX + 512, "a shape");
    CHECK_SHAPE_REFUSED(field(MAP, OF_KIND), CLD_TILES + 1024, "a shape");
    CHECK_SHAPE_REFUSED(field(DECK, OF_ANCHOR), bits_of(INFINITY), "a shape");
    CHECK_SHAPE_REFUSED(field(DECK, OF_SHAPE), bits_of(-1), "a shape");
    CHECK_SHAPE_REFUSED(field(TILTED, OF_SHAPE + 2), bits_of(100), "a shape");
    CHECK_SHAPE_REFUSED(field(SHOT, OF_SHAPE), bits_of(NAN), "a shape");
    CHECK_SHAPE_REFUSED(field(RAIL, OF_SHAPE + 2), bits_of(1e9f), "a shape");
    CHECK_SHAPE_REFUSED(field(ROCK, OF_SHAPE), PROP_COUNT, "a shape");
    CHECK_SHAPE_REFUSED(field(ROCK, OF_SHAPE), MASK_PROP, "a shape");
    CHECK_SHAPE_REFUSED(field(ROCK, OF_SHAPE + 1), 0, "a shape");
    CHECK_SHAPE_REFUSED(field(PIXELS, OF_SHAPE + 1), 0, "a shape");
    CHECK_SHAPE_REFUSED(field(PIXELS, OF_SHAPE + 2), bits_of(1), "a shape");
}

static void rides_and_trails_that_cannot_be_are_named(void)
{
    const size_t ride = layout.colliders[CRATE_ON_DECK].ride;
    const saved_collider *shot = &layout.colliders[SHOT];
    CHECK_WORD_REFUSED(ride, CRATE_ON_DECK, "a ride");
    CHECK_WORD_REFUSED(ride, RAIL, "a ride");
    CHECK_WORD_REFUSED(ride, SPARE_SLOT, "a ride");
    CHECK_WORD_REFUSED(ride, SPARE_SLOT + 1, "a ride");
    for (size_t place = ride + 1; place < layout.colliders[CRATE_ON_DECK].change; place++)
        CHECK_WORD_REFUSED(place, bits_of(NAN), "a ride");
    for (size_t place = shot->change; place < shot->end; place++)
        if (place != shot->bends)
            CHECK_WORD_REFUSED(place, bits_of(1e20f), "a trail");
    CHECK_WORD_REFUSED(field(SHOT, OF_FLAGS), flags_with(SHOT, FLAG_DISABLED), "a trail");
}

static void pairs_and_events_that_cannot_be_are_named(void)
{
    CHECK_WORD_REFUSED(layout.pairs, word_at(&sound, layout.pairs + 1), "a pair");
    CHECK_WORD_REFUSED(layout.touches - 2, 0, "a pair");
    CHECK_WORD_REFUSED(layout.touches - 1, SPARE_SLOT, "a pair");
    CHECK_WORD_REFUSED(layout.touches - 1, SPARE_SLOT + 1, "a pair");
    CHECK_WORD_REFUSED(layout.touches + 1, SPARE_SLOT, "a pair");
    CHECK_WORD_REFUSED(layout.touches + 3, bits_of(NAN), "a pair");
    CHECK_WORD_REFUSED(layout.events, CLD_ENTER | CLD_STAY, "an event");
    CHECK_WORD_REFUSED(layout.events + 7, bits_of(-1), "an event");
}

/* False once the load no longer makes that many requests. */
static bool load_fails_at(int request)
{
    checked_heap heap = {0};
    open_worlds(checked_allocator(&heap));
    sandbox_close(&props);
    sandbox_open(&props, 3, SANDBOX_ACTORS, (cld_config){.polled = EVERY_PHASE});
    for (int call = 0; call < 40; call++)
        fly_actor(&props);
    step_world(props.world);
    CHECK(save_sandbox(&sound, &props) && word_at(&sound, AT_TOUCH_COUNT) > 8);
    test_forget_refusals();
    heap.fail_at = heap.requests + request;
    const cld_status status = load_bytes(&sound, sound.size);
    if (status != CLD_OK) {
        CHECK_LOAD_REFUSED(status, CLD_NO_MEMORY, "memory");
        step_world(target);
        CHECK_OK(load_bytes(&sound, sound.size));
    }
    after.size = cld_world_save(target, props.geometry, PROP_COUNT, after.bytes, sound.size);
    CHECK(same_bytes(&after, &sound));
    close_worlds();
    CHECK_EQUAL(heap.bytes, 0);
    return status != CLD_OK;
}

static void whichever_allocation_fails_nothing_changes_and_the_load_can_be_repeated(void)
{
    int request = 1;
    while (load_fails_at(request) && !test_failed())
        request++;
    CHECK(request > 12);
}

static void (*running)(void);

static void run_with_worlds(void)
{
    open_worlds((cld_allocator){0});
    running();
    close_worlds();
}

#define RUN_WITH_WORLDS(test) (running = (test), test_run(#test, run_with_worlds))

void save_refusals_tests(void)
{
    RUN_WITH_WORLDS(saving_refuses_bad_arguments_and_geometry_that_is_not_listed);
    RUN_WITH_WORLDS(loading_refuses_bad_arguments_and_geometry_of_another_kind_or_count);
    RUN_WITH_WORLDS(neither_is_allowed_in_a_callback);
    RUN_WITH_WORLDS(bytes_that_are_cut_short_anywhere_or_go_on_are_refused);
    RUN_WITH_WORLDS(bytes_that_are_cut_short_are_refused_with_a_right_checksum_too);
    RUN_WITH_WORLDS(every_flipped_bit_is_refused);
    RUN_WITH_WORLDS(with_a_right_checksum_a_flipped_bit_is_refused_or_gives_a_sound_world);
    RUN_WITH_WORLDS(a_later_version_is_named);
    RUN(counts_that_the_bytes_cannot_hold_are_refused_before_any_memory_is_taken);
    RUN_WITH_WORLDS(ids_and_flags_that_cannot_be_are_named);
    RUN_WITH_WORLDS(a_definition_that_cld_add_would_refuse_is_refused);
    RUN_WITH_WORLDS(shapes_that_no_call_makes_are_named);
    RUN_WITH_WORLDS(rides_and_trails_that_cannot_be_are_named);
    RUN_WITH_WORLDS(pairs_and_events_that_cannot_be_are_named);
    RUN(whichever_allocation_fails_nothing_changes_and_the_load_can_be_repeated);
}
