/* A saved world's bytes, read and edited as the layout in the header describes them. */
#ifndef SAVED_BYTES_H
#define SAVED_BYTES_H

#include "sandbox.h"

enum { MOST_SAVED_WORDS = 1 << 15 };

typedef struct saved_world {
    size_t size;
    unsigned char bytes[4 * MOST_SAVED_WORDS];
} saved_world;

/* The places of the first words. */
enum {
    AT_MAGIC,
    AT_VERSION,
    AT_SIZE,
    AT_GEOMETRY_COUNT = 4,
    AT_SLOT_COUNT,
    AT_OBJECT_COUNT,
    AT_PAIR_COUNT,
    AT_TOUCH_COUNT,
    AT_EVENT_COUNT,
    AT_AGED_COUNT,
    AT_MOST_BENT,
    AT_GEOMETRY
};

/* The places of a collider's words, from its first. */
enum {
    OF_SLOT,
    OF_GENERATION,
    OF_FLAGS,
    OF_LAYERS,
    OF_POSITION = 6,
    OF_ANGLE = 8,
    OF_SCALE,
    OF_FACING,
    OF_UP = 12,
    OF_KIND = 14,
    OF_ANCHOR,
    OF_SHAPE = 17
};

enum {
    FLAG_FAST = 1 << 4,
    FLAG_DISABLED = 1 << 6,
    FLAG_RIDES = 1 << 8,
    FLAG_GRIPS = 1 << 10,
    FLAG_CHANGED = 1 << 14,
    FLAG_TRAIL = 1 << 15,
    FLAG_BENT = 1 << 19,
    EVERY_FLAG = (1 << 22) - 1
};

static inline uint32_t word_at(const saved_world *saved, size_t place)
{
    uint32_t word = 0;
    for (size_t i = 0; i < 4; i++)
        word |= (uint32_t)saved->bytes[4 * place + i] << 8 * i;
    return word;
}

static inline void set_word(saved_world *saved, size_t place, uint32_t word)
{
    for (size_t i = 0; i < 4; i++)
        saved->bytes[4 * place + i] = (unsigned char)(word >> 8 * i);
}

static inline uint32_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Gives edited bytes the size and checksum that they would have been saved with. */
static inline void mend_checksum(saved_world *saved)
{
    const size_t end = saved->size / 4 - 2;
    uint64_t sum = 0;
    set_word(saved, AT_SIZE, (uint32_t)saved->size);
    set_word(saved, AT_SIZE + 1, 0);
    for (size_t place = 0; place < end; place += 2) {
        const uint64_t high = place + 1 < end ? word_at(saved, place + 1) : 0;
        sum = (sum + (high << 32 | word_at(saved, place))) * 0x9E3779B97F4A7C15u;
        sum ^= sum >> 32;
    }
    set_word(saved, end, (uint32_t)sum);
    set_word(saved, end + 1, (uint32_t)(sum >> 32));
}

/* The places of a collider's first word, of the three stretches that it may have, and past them. */
typedef struct saved_collider {
    size_t first, ride, change, bends, end;
} saved_collider;

typedef struct saved_layout {
    int collider_count;
    saved_collider colliders[2 * SANDBOX_ACTORS];
    uint32_t flags; /* all that any collider has */
    size_t spare, pairs, touches, events, checksum;
} saved_layout;

static inline size_t lay_out_collider(saved_layout *layout, const saved_world *saved, size_t first)
{
    static const size_t shape_words[] = {
        [CLD_BOX] = 4,    [CLD_CIRCLE] = 1, [CLD_CAPSULE] = 3, [CLD_POLYGON] = 3,
        [CLD_PIXELS] = 3, [CLD_TILES] = 1,  [CLD_REGION] = 3};
    const uint32_t flags = word_at(saved, first + OF_FLAGS);
    saved_collider *collider = &layout->colliders[layout->collider_count++];
    collider->first = first;
    collider->ride = first + OF_SHAPE + shape_words[word_at(saved, first + OF_KIND) % 256];
    collider->change = collider->ride + (flags & FLAG_RIDES ? 7 : 0);
    collider->bends = collider->end = collider->change + (flags & FLAG_CHANGED ? 3 : 0);
    if (flags & FLAG_BENT)
        collider->end += 2 + 2 * (size_t)word_at(saved, collider->bends + 1);
    layout->flags |= flags;
    return collider->end;
}

/* Of bytes as cld_world_save wrote them. */
static inline saved_layout layout_of(const saved_world *saved)
{
    saved_layout layout = {0};
    size_t place = AT_GEOMETRY + word_at(saved, AT_GEOMETRY_COUNT);
    for (uint32_t object = 0; object < word_at(saved, AT_OBJECT_COUNT); object++) {
        place = lay_out_collider(&layout, saved, place);
        for (uint32_t parts = word_at(saved, place++); parts > 0; parts--)
            place = lay_out_collider(&layout, saved, place);
    }
    layout.spare = place;
    layout.pairs = place + 2 * (word_at(saved, AT_SLOT_COUNT) - (size_t)layout.collider_count);
    place = layout.touches = layout.pairs + 2 * (size_t)word_at(saved, AT_PAIR_COUNT);
    for (uint32_t touch = 0; touch < word_at(saved, AT_TOUCH_COUNT); touch++)
        place += word_at(saved, place + 2) ? 7 : 8;
    layout.events = place;
    layout.checksum = place + 8 * (size_t)word_at(saved, AT_EVENT_COUNT);
    return layout;
}

/* False if it was refused, or is too large. */
static inline bool save_sandbox(saved_world *saved, const sandbox *game)
{
    saved->size =
        cld_world_save(game->world, game->geometry, PROP_COUNT, saved->bytes, sizeof saved->bytes);
    return saved->size > 0 && saved->size <= sizeof saved->bytes;
}

static inline cld_status load_sandbox(sandbox *game, const saved_world *saved)
{
    return cld_world_load(game->world, game->geometry, PROP_COUNT, saved->bytes, saved->size);
}

static inline bool same_bytes(const saved_world *a, const saved_world *b)
{
    return a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
}

#endif
