/* Times a player on a scene, in batches of consecutive frames. */
#include "player.h"

#include <math.h>
#include <stdlib.h>

enum { SCRIPT_COMMANDS = 1 << 19 };
static const double batch_seconds = 0.03;
static const double long_batch_seconds = 0.5; /* steady enough that half as many will do */

/* The script is written beforehand, off the clock, in pieces that bound its memory. */
double entrant_play(struct entrant *entrant, int frames)
{
    struct scene *scene = entrant->scene;
    const int end = scene->frame + frames;
    double seconds = 0;
    while (scene->frame < end) {
        scene->command_count = 0;
        while (scene->frame < end && scene->command_count < SCRIPT_COMMANDS)
            scene_write_frame(scene, entrant->recipe);
        const double start = thread_seconds();
        entrant->player->play(entrant->state, scene, &entrant->answers);
        seconds += thread_seconds() - start;
    }
    return seconds / frames;
}

struct entrant *entrant_create(const struct player *player, const struct recipe *recipe)
{
    struct entrant *entrant = allocate(1, sizeof *entrant);
    entrant->player = player;
    entrant->recipe = recipe;
    entrant->scene = scene_create(recipe);
    entrant->state = player->create(entrant->scene);
    entrant_play(entrant, player->batch_frames);
    return entrant;
}

void entrant_destroy(struct entrant *entrant)
{
    if (!entrant)
        return;
    entrant->player->destroy(entrant->state);
    scene_destroy(entrant->scene);
    free(entrant);
}

void entrant_take_turn(struct entrant *entrant)
{
    if (!entrant || entrant->retired)
        return;
    const int stretch = entrant->player->batch_frames;
    double seconds = 0;
    int frames = 0;
    for (; seconds < batch_seconds; frames += stretch)
        seconds += entrant_play(entrant, stretch) * stretch;
    timings_add(&entrant->timings, seconds / frames);
    if (seconds > long_batch_seconds && 2 * entrant->timings.count > options.turns)
        entrant->retired = true;
}

double entrant_seconds(const struct entrant *entrant)
{
    return entrant ? timings_median(&entrant->timings) : NAN;
}
