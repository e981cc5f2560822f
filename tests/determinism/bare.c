/* The game's entry for a target with no C library. */
#include "arena.h"
#include "game.h"

uint64_t bare_hash(void);

uint64_t bare_hash(void)
{
    const cld_allocator allocator = arena_allocator();
    return game_play(&allocator).hash;
}
