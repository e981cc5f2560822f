/* collide.h as a contestant that keeps its positions in an array, and sets them in one call. */
#include "player.h"

#include <stdlib.h>

struct batch {
    struct our_state *ours;
    cld_vec *positions;
    int first, count; /* of the movers, which every scene lists together */
};

static void *create(const struct scene *scene)
{
    struct batch *batch = allocate(1, sizeof *batch);
    batch->ours = our_player.create(scene);
    batch->positions = allocate(scene->body_count, sizeof *batch->positions);
    while (scene->bodies[batch->first].fixed)
        batch->first++;
    for (int i = 0; i < scene->body_count; i++) {
        batch->positions[i] = scene->bodies[i].position;
        batch->count += !scene->bodies[i].fixed;
    }
    return batch;
}

static void set_positions(const struct batch *batch)
{
    const cld_vec *first = &batch->positions[batch->first];
    cld_set_positions(batch->ours->world, &batch->ours->ids[batch->first], &first->x, &first->y,
                      (int)sizeof *first, batch->count);
}

static void play(void *state, struct commands commands, struct answers *answers)
{
    struct batch *batch = state;
    for (const struct command *command = commands.first; command < commands.end; command++) {
        if (command->action == MOVE || command->action == ADD)
            batch->positions[command->body] = command->value;
        if (command->action == STEP)
            set_positions(batch);
        if (command->action != MOVE)
            our_player.play(batch->ours, (struct commands){command, command + 1}, answers);
    }
}

static void destroy(void *state)
{
    struct batch *batch = state;
    our_player.destroy(batch->ours);
    free(batch->positions);
    free(batch);
}

const struct player batch_player = {"cld_set_positions", true, create, play, destroy};
