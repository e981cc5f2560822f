/* Tells enter, stay and leave from this frame's set of pairs and the last one's. */
#include "grid.h"

#include <stdlib.h>

static const uint64_t stayed = (uint64_t)1 << 63;

/* Open addressing, at most a quarter full. No pair has the key 0, which marks a free slot. */
struct set {
    uint64_t *keys;
    uint32_t *used; /* the slots that hold keys */
    int count, bits;
};

struct pair_sets {
    struct set now, before;
    int most_pairs;
};

static int bits_for(int count)
{
    int bits = 4;
    while (1 << bits < 4 * count)
        bits++;
    return bits;
}

static struct set create_set(int most_pairs)
{
    return (struct set){allocate(1 << bits_for(most_pairs), sizeof(uint64_t)),
                        allocate(most_pairs, sizeof(uint32_t)), 0, bits_for(0)};
}

struct pair_sets *pair_sets_create(int most_pairs)
{
    struct pair_sets *sets = allocate(1, sizeof *sets);
    *sets = (struct pair_sets){create_set(most_pairs), create_set(most_pairs), most_pairs};
    return sets;
}

void pair_sets_destroy(struct pair_sets *sets)
{
    free(sets->now.keys);
    free(sets->now.used);
    free(sets->before.keys);
    free(sets->before.used);
    free(sets);
}

static inline uint64_t key_of(struct pair pair)
{
    const int low = pair.first < pair.second ? pair.first : pair.second;
    const int high = pair.first < pair.second ? pair.second : pair.first;
    return (uint64_t)high << 32 | (uint64_t)low;
}

/* The slot that holds the key, or the free one where it belongs. */
static inline uint32_t find_slot(const struct set *set, uint64_t key)
{
    uint32_t slot = (uint32_t)(key * 0x9E3779B97F4A7C15u >> (64 - set->bits));
    while (set->keys[slot] != key && set->keys[slot] != 0)
        slot = (slot + 1) & ((1u << set->bits) - 1);
    return slot;
}

/* Empties the set as it goes. */
static void report_leaves(const struct set *set, pair_listener *listener, void *context)
{
    for (int i = 0; i < set->count; i++) {
        const uint64_t key = set->keys[set->used[i]];
        set->keys[set->used[i]] = 0;
        if (!(key & stayed))
            listener(CLD_LEAVE, (struct pair){(int)(key >> 32), (int)(uint32_t)key}, context);
    }
}

void pair_sets_report(struct pair_sets *sets, const struct pair *pairs, int count,
                      pair_listener *listener, void *context)
{
    const struct set now = {sets->now.keys, sets->now.used, count, bits_for(count)};
    const struct set before = sets->before;
    require(count <= sets->most_pairs, "find room for the grid's pairs");
    for (int i = 0; i < count; i++) {
        const uint64_t key = key_of(pairs[i]);
        uint64_t *old = &before.keys[find_slot(&before, key)];
        const bool stays = *old != 0;
        now.used[i] = find_slot(&now, key);
        now.keys[now.used[i]] = key;
        *old |= stays ? stayed : 0;
        listener(stays ? CLD_STAY : CLD_ENTER, pairs[i], context);
    }
    report_leaves(&before, listener, context);
    sets->now = before;
    sets->before = now;
}
