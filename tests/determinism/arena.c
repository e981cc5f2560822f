#include "arena.h"

enum { ARENA_WORDS = 1 << 19 };

typedef struct arena {
    uint64_t words[ARENA_WORDS];
    size_t used;
} arena;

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

cld_allocator arena_allocator(void)
{
    static arena memory;
    return (cld_allocator){arena_resize, &memory};
}
