/* What a large world should not pay for: colliders that rest, and more than the bytes of a copy. */
#include "player.h"
#include "rows.h"

#include <stdlib.h>
#include <string.h>

enum { WARM_UP_FRAMES = 20, UNWRITTEN = 0xA5 };

struct stage {
    struct recipe recipe;
    struct entrant *entrant;
    cld_world *world, *copy;
    uint8_t *bytes; /* twice as many as a copy writes */
    size_t size;
};

static struct stage *create_stage(void (*populate)(struct scene *scene, int count), int count)
{
    struct stage *stage = allocate(1, sizeof *stage);
    stage->recipe = (struct recipe){.count = count, .populate = populate, .script = write_moves};
    stage->entrant = entrant_create(&our_player, &stage->recipe);
    entrant_play(stage->entrant, WARM_UP_FRAMES, NULL);
    stage->world = ((struct our_state *)stage->entrant->state)->world;
    return stage;
}

static void destroy(void *state)
{
    struct stage *stage = state;
    entrant_destroy(stage->entrant);
    cld_world_destroy(stage->copy);
    free(stage->bytes);
    free(stage);
}

static void *create_resting(int count)
{
    return create_stage(populate_tiles, count);
}

static void step(void *state)
{
    cld_step(((struct stage *)state)->world, FRAME_SECONDS);
}

static void check_resting(const char *name, void *ours, void *rival)
{
    const struct our_state *state = ((const struct stage *)ours)->entrant->state;
    (void)rival;
    if (state->events[CLD_ENTER] + state->events[CLD_STAY] + state->events[CLD_LEAVE] > 0)
        disagree(name, "boxes that only touch had events");
}

/* A world holds spare room that a copy need not touch, and memcpy should not be charged for it.
 * So blocks are handed out filled with a pattern, and the words that lost it are counted. */
static void *resize_marking(void *context, void *block, size_t old_size, size_t new_size)
{
    size_t *written = context;
    if (new_size > 0) {
        uint8_t *resized = realloc(block, new_size);
        if (resized && new_size > old_size)
            memset(resized + old_size, UNWRITTEN, new_size - old_size);
        return resized;
    }
    static const uint8_t pattern[4] = {UNWRITTEN, UNWRITTEN, UNWRITTEN, UNWRITTEN};
    for (size_t at = 0; at + sizeof pattern <= old_size; at += sizeof pattern) {
        if (memcmp((const uint8_t *)block + at, pattern, sizeof pattern) != 0)
            *written += sizeof pattern;
    }
    free(block);
    return NULL;
}

static size_t bytes_in_a_copy(const cld_world *from)
{
    size_t written = 0;
    const cld_config config = {.allocator = {resize_marking, &written}};
    cld_world *to = cld_world_create(&config);
    require(cld_world_copy(to, from) == CLD_OK, "copy a world");
    written = 0;
    cld_world_destroy(to);
    return written;
}

static void *create_swarm(int count)
{
    struct stage *stage = create_stage(populate_swarm, count);
    stage->copy = create_world();
    stage->size = bytes_in_a_copy(stage->world);
    stage->bytes = allocate(2, stage->size);
    /* Untouched pages would all be one page of zeros. */
    memset(stage->bytes, UNWRITTEN, 2 * stage->size);
    return stage;
}

static void copy_world(void *state)
{
    const struct stage *stage = state;
    require(cld_world_copy(stage->copy, stage->world) == CLD_OK, "copy a world");
}

static void copy_bytes(void *state)
{
    const struct stage *stage = state;
    memcpy(stage->bytes + stage->size, stage->bytes, stage->size);
}

static void check_copy(const char *name, void *ours, void *rival)
{
    const struct stage *stage = ours;
    const cld_id *ids = ((const struct our_state *)stage->entrant->state)->ids;
    (void)rival;
    for (int i = 0; i < stage->recipe.count; i++) {
        if (cld_overlapping(stage->copy, ids[i], NULL, 0) !=
            cld_overlapping(stage->world, ids[i], NULL, 0))
            disagree(name, "collider %d has other pairs in the copy", i);
    }
}

static const struct fixture resting = {create_resting, destroy, check_resting, 1};
static const struct fixture swarm = {create_swarm, destroy, check_copy, 1};

const struct row large_world_rows[] = {
    {"idle step", &resting, {step, 100000}, "100 resting", {step, 100}},
    {"world copy", &swarm, {copy_world, 10000}, "memcpy", {copy_bytes, 10000}},
    {0},
};
