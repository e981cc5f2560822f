/* Fuzz target: cld_world_load, past its checksum. Random bytes would seldom get far, so an input
 * plays a sandbox, saves it, and then edits the saved words. A refusal must change nothing. A world
 * that is accepted must be sound, play on, and save bytes that load. */
#include "geometry.h"
#include "tests/support/inside.h"
#include "tests/world/saved_bytes.h"

#include <stdlib.h>

/* A spare slot is 8 bytes, and a world takes some 500 for each slot and half as many to grow in. */
enum { MOST_MEMORY_A_BYTE = 128, LEAST_SAVED_WORDS = 6, MOST_EDITS = 6 };

static sandbox game;
static saved_world sound, edited, again;

static void *resize(void *held, void *block, size_t old_size, size_t new_size)
{
    *(size_t *)held += new_size - old_size;
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

static void check_invariants(void)
{
    const char *broken = inside_broken_invariant(game.world);
    promise(!broken, broken, __FILE__, __LINE__);
}

static size_t take_between(input *in, size_t first, size_t end)
{
    return end > first ? first + take_bits(in) % (end - first) : first;
}

/* Each part of the layout is picked about as often, however few its words. */
static size_t take_place(input *in, const saved_layout *layout)
{
    const int count = layout->collider_count;
    const saved_collider *collider = &layout->colliders[take_int(in, 0, count ? count - 1 : 0)];
    switch (take_int(in, 0, 7)) {
    case 0:
        return collider->first + OF_FLAGS;
    case 1:
        return take_between(in, collider->first, collider->first + OF_KIND);
    case 2:
        return take_between(in, collider->first + OF_KIND, collider->ride);
    case 3:
    case 4:
        return take_between(in, collider->ride, collider->end);
    case 5:
        return take_between(in, layout->spare, layout->events);
    case 6:
        return take_between(in, layout->events, layout->checksum);
    default:
        return take_between(in, 0, take_bool(in) ? AT_GEOMETRY : layout->checksum);
    }
}

static uint32_t take_word(input *in, uint32_t old)
{
    switch (take_int(in, 0, 7)) {
    case 0:
    case 1:
        return old ^ 1u << take_int(in, 0, 31);
    case 2:
        return (uint32_t)take_int(in, -1, 16);
    case 3:
        return take_bits(in);
    case 4:
        return bits_of(take_float(in) * (float)(1 << take_int(in, 0, 24)));
    default:
        return bits_of(take_float(in));
    }
}

/* So that a flag or a kind that has been changed can get the words that it calls for. */
static void add_or_drop_words(input *in, size_t place)
{
    const size_t length = 4 * (size_t)take_int(in, 1, 8);
    unsigned char *at = edited.bytes + 4 * place;
    const size_t rest = edited.size - 4 * place;
    if (take_bool(in)) {
        memmove(at + length, at, rest);
        memset(at, 0, length);
        edited.size += length;
    } else if (length < rest && (edited.size - length) / 4 >= LEAST_SAVED_WORDS) {
        memmove(at, at + length, rest - length);
        edited.size -= length;
    }
}

static void edit_bytes(input *in)
{
    const saved_layout layout = layout_of(&sound);
    edited.size = sound.size;
    memcpy(edited.bytes, sound.bytes, sound.size);
    for (int edits = take_int(in, 1, MOST_EDITS); edits > 0; edits--) {
        const size_t place = take_place(in, &layout) % (edited.size / 4);
        if (take_rarely(in))
            add_or_drop_words(in, place);
        else
            set_word(&edited, place, take_word(in, word_at(&edited, place)));
    }
    mend_checksum(&edited);
}

/* From a block of just their size, so that a sanitizer sees any read past it. */
static cld_status load_edited(void)
{
    void *block = malloc(edited.size);
    if (!block)
        abort();
    memcpy(block, edited.bytes, edited.size);
    const cld_status status =
        cld_world_load(game.world, game.geometry, PROP_COUNT, block, edited.size);
    free(block);
    return status;
}

static void check_it_saves_and_loads(void)
{
    PROMISE(save_sandbox(&edited, &game) && load_sandbox(&game, &edited) == CLD_OK);
    PROMISE(save_sandbox(&again, &game) && same_bytes(&edited, &again));
    check_invariants();
}

static void play_with_each_collider(input *in)
{
    cld_id ids[SANDBOX_ACTORS];
    const int count = cld_all(game.world, ids, SANDBOX_ACTORS);
    for (int i = 0; i < count; i++) {
        const cld_vec delta = roll_way(&game, 8);
        const cld_move_options options = {.pushes = take_bool(in) ? ~0u : 0};
        cld_move_platform(game.world, ids[i], delta, NULL, NULL, 0);
        const cld_motion motion = cld_try_move(game.world, ids[i], delta, &options);
        check_motion(&motion, cld_position(game.world, ids[i]), delta);
    }
}

static void play_on(input *in)
{
    cld_id id;
    if (take_bool(in))
        check_it_saves_and_loads();
    poll_sandbox(&game);
    if (take_bool(in))
        play_with_each_collider(in);
    for (int calls = take_int(in, 0, 15); calls > 0; calls--) {
        sandbox_play(&game);
        check_invariants();
    }
    PROMISE(cld_step(game.world, 1) == CLD_OK);
    check_it_saves_and_loads();
    while (cld_all(game.world, &id, 1))
        PROMISE(cld_remove(game.world, id) == CLD_OK);
    check_invariants();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    input in = {data, data + size};
    size_t held = 0;
    const cld_config config = {.allocator = {resize, &held},
                               .polled = take_int(&in, 0, EVERY_PHASE)};
    const uint32_t seed = take_bits(&in);
    sandbox_open(&game, seed, take_int(&in, 2, 16), config);
    for (int calls = take_int(&in, 0, 31); calls > 0; calls--)
        sandbox_play(&game);
    PROMISE(save_sandbox(&sound, &game));
    edit_bytes(&in);
    const size_t held_before = held;
    const cld_status status = load_edited();
    PROMISE(held <= held_before + MOST_MEMORY_A_BYTE * edited.size);
    check_invariants();
    if (status == CLD_OK)
        play_on(&in);
    else
        PROMISE(save_sandbox(&again, &game) && same_bytes(&sound, &again));
    sandbox_close(&game);
    PROMISE(held == 0);
    return 0;
}
