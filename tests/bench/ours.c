/* collide.h as a contestant: a default world, with an allocator that keeps accounts. */
#include "player.h"

#include <stdlib.h>

static void *resize_counting(void *context, void *block, size_t old_size, size_t new_size)
{
    struct our_state *state = context;
    state->bytes += new_size - old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    state->allocations++;
    return realloc(block, new_size);
}

static void add(struct our_state *state, int index, cld_vec position)
{
    const struct body *body = &state->bodies[index];
    const cld_def def = {.shape = state->shapes[index],
                         .position = position,
                         .layers = body->layers,
                         .meets = body->meets};
    state->ids[index] = cld_add(state->world, &def);
}

static void *create(const struct scene *scene)
{
    struct our_state *state = allocate(1, sizeof *state);
    const cld_config config = {.allocator = {resize_counting, state}};
    state->world = cld_world_create(&config);
    require(state->world != NULL, "create a world");
    state->bodies = scene->bodies;
    state->ids = allocate(scene->body_count, sizeof *state->ids);
    state->shapes = allocate(scene->body_count, sizeof *state->shapes);
    cld_on_layers(state->world, 0, 0, ALL_PHASES, count_event, state->events);
    for (int i = 0; i < scene->body_count; i++) {
        state->shapes[i] = body_shape(&scene->bodies[i]);
        add(state, i, scene->bodies[i].position);
    }
    return state;
}

static float cast(cld_world *world, cld_vec from, cld_vec to)
{
    cld_hit hit;
    return cld_world_ray(world, from, to, NULL, &hit) ? hit.t : NO_HIT;
}

static void step(struct our_state *state, struct answers *answers)
{
    cld_step(state->world, FRAME_SECONDS);
    answer_events(answers, state->events);
}

static void play(void *context, struct commands commands, struct answers *answers)
{
    struct our_state *state = context;
    for (const struct command *command = commands.first; command < commands.end; command++) {
        if (command->action == MOVE)
            cld_set_position(state->world, state->ids[command->body], command->value);
        else if (command->action == TURN)
            cld_set_angle(state->world, state->ids[command->body], command->value.x);
        else if (command->action == REMOVE)
            cld_remove(state->world, state->ids[command->body]);
        else if (command->action == ADD)
            add(state, command->body, command->value);
        else if (command->action == CAST)
            answer_ray(answers, cast(state->world, command[-1].value, command->value));
        else if (command->action == STEP)
            step(state, answers);
    }
}

static void destroy(void *context)
{
    struct our_state *state = context;
    destroy_world(state->world);
    free(state->ids);
    free(state->shapes);
    free(state);
}

const struct player our_player = {"collide.h", true, create, play, destroy};
