/* The game for a target with no C library: its memory is a static buffer. */
#include "game.h"

enum { ARENA_WORDS = 1 << 19 };

typedef struct arena {
    uint64_t words[ARENA_WORDS];
    size_t used;
} arena;

uint64_t bare_hash(void);

static void *arena_resize(void *context, void *block, size_t old_size, size_t new_size)
{
    arena *memory = context;
    const size_t words = (new_size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    unsigned char *fresh = (unsigned char *)(memory->words + memory->used);
    if (new_size == 0 || words > ARENA_WORDS - memory->used)
        return NULL;
    memory->used += words;
    for (size_t i = 0; i < old_size && i < new_size; i++)
        fresh[i] = ((const unsigned char *)block)[i];
    return fresh;
}

uint64_t bare_hash(void)
{
    static arena memory;
    const cld_allocator allocator = {arena_resize, &memory};
    return game_play(&allocator).hash;
}
