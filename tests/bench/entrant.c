/* Plays a scene with one player, and times each frame. */
#include "player.h"

#include <stdlib.h>

enum { SCRIPT_COMMANDS = 1 << 19 };

struct entrant *entrant_create(const struct player *player, const struct recipe *recipe)
{
    struct entrant *entrant = allocate(1, sizeof *entrant);
    entrant->player = player;
    entrant->recipe = recipe;
    entrant->scene = scene_create(recipe);
    entrant->state = player->create(entrant->scene);
    return entrant;
}

void entrant_destroy(struct entrant *entrant)
{
    entrant->player->destroy(entrant->state);
    scene_destroy(entrant->scene);
    free(entrant);
}

/* The script is written beforehand, in pieces that bound its memory. Gives how many frames it
 * wrote: frame i is the commands from starts[i] to starts[i + 1]. */
static int write_piece(const struct entrant *entrant, int most, int *starts)
{
    struct scene *scene = entrant->scene;
    int count = 0;
    scene->command_count = 0;
    starts[0] = 0;
    while (count < most && count < MOST_FRAMES && scene->command_count < SCRIPT_COMMANDS) {
        scene_write_frame(scene, entrant->recipe);
        starts[++count] = scene->command_count;
    }
    return count;
}

static double time_frame(struct entrant *entrant, int first, int end)
{
    const struct command *script = entrant->scene->script;
    const struct commands commands = {script + first, script + end};
    const double start = thread_seconds();
    entrant->player->play(entrant->state, commands, &entrant->answers);
    return seconds_since(start);
}

double entrant_play(struct entrant *entrant, int frames, double *seconds)
{
    double total = 0;
    for (int played = 0; played < frames;) {
        int starts[MOST_FRAMES + 1];
        const int count = write_piece(entrant, frames - played, starts);
        for (int i = 0; i < count; i++, played++) {
            const double taken = time_frame(entrant, starts[i], starts[i + 1]);
            total += taken;
            if (seconds)
                seconds[played] = taken;
        }
    }
    return total / frames;
}
