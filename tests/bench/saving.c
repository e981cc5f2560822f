/* Saving and loading the swarm, each beside one of its frames. */
#include "player.h"
#include "rows.h"

#include <stdlib.h>
#include <string.h>

enum { WARM_UP_FRAMES = 20, WRITTEN_FRAMES = 16 };

struct stage {
    struct recipe recipe;
    struct entrant *entrant;
    cld_world *world, *loaded;
    uint8_t *bytes;
    size_t size;
    int starts[WRITTEN_FRAMES + 1]; /* of each frame's commands */
    int frames_played;
};

/* The script is written beforehand, so that a frame is charged only for the library's work. */
static void write_frames(struct stage *stage)
{
    struct scene *scene = stage->entrant->scene;
    scene->command_count = 0;
    for (int frame = 0; frame < WRITTEN_FRAMES; frame++) {
        scene_write_frame(scene, &stage->recipe);
        stage->starts[frame + 1] = scene->command_count;
    }
}

/* To and fro, so that nothing jumps at the script's end. */
static void play_frame(void *state)
{
    struct stage *stage = state;
    const int last = WRITTEN_FRAMES - 1;
    const int frame = last - abs(last - stage->frames_played++ % (2 * last));
    const struct command *script = stage->entrant->scene->script;
    const struct commands commands = {script + stage->starts[frame],
                                      script + stage->starts[frame + 1]};
    our_player.play(stage->entrant->state, commands, &stage->entrant->answers);
}

static void save(void *state)
{
    const struct stage *stage = state;
    require(cld_world_save(stage->world, NULL, 0, stage->bytes, stage->size) == stage->size,
            "save a world");
}

static void load(void *state)
{
    const struct stage *stage = state;
    require(cld_world_load(stage->loaded, NULL, 0, stage->bytes, stage->size) == CLD_OK,
            "load a world");
}

/* A load leaves the index to be built when it is first used. */
static void load_and_step(void *state)
{
    load(state);
    cld_step(((struct stage *)state)->loaded, FRAME_SECONDS);
}

static void *create(int count)
{
    struct stage *stage = allocate(1, sizeof *stage);
    stage->recipe =
        (struct recipe){.count = count, .populate = populate_swarm, .script = write_moves};
    stage->entrant = entrant_create(&our_player, &stage->recipe);
    entrant_play(stage->entrant, WARM_UP_FRAMES, NULL);
    write_frames(stage);
    stage->world = ((struct our_state *)stage->entrant->state)->world;
    stage->loaded = create_world();
    stage->size = cld_world_save(stage->world, NULL, 0, NULL, 0);
    stage->bytes = allocate(1, stage->size);
    save(stage);
    return stage;
}

static void destroy(void *state)
{
    struct stage *stage = state;
    entrant_destroy(stage->entrant);
    destroy_world(stage->loaded);
    free(stage->bytes);
    free(stage);
}

static void check(const char *name, void *ours, void *rival)
{
    struct stage *stage = ours;
    uint8_t *again = allocate(1, stage->size);
    (void)rival;
    load(stage);
    if (cld_world_save(stage->loaded, NULL, 0, again, stage->size) != stage->size ||
        memcmp(again, stage->bytes, stage->size) != 0)
        disagree(name, "the loaded world saves other bytes");
    free(again);
}

static const struct fixture swarm = {create, destroy, check, 1};

const struct row saving_rows[] = {
    {"world save", &swarm, {save, 10000}, "a frame", {play_frame, 10000}},
    {"world load", &swarm, {load, 10000}, "a frame", {play_frame, 10000}},
    {"world load and step", &swarm, {load_and_step, 10000}, "a frame", {play_frame, 10000}},
    {0},
};
