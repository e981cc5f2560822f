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

static void count_event(cld_world *world, const cld_event *event, void *context)
{
    struct our_state *state = context;
    (void)world;
    state->events[event->phase]++;
}

static void add(struct our_state *state, const struct scene *scene, int index, cld_vec position)
{
    const struct body *body = &scene->bodies[index];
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
    state->ids = allocate(scene->body_count, sizeof *state->ids);
    state->shapes = allocate(scene->body_count, sizeof *state->shapes);
    cld_on_layers(state->world, 0, 0, CLD_ENTER | CLD_STAY | CLD_LEAVE, count_event, state);
    for (int i = 0; i < scene->body_count; i++) {
        state->shapes[i] = body_shape(&scene->bodies[i]);
        add(state, scene, i, scene->bodies[i].position);
    }
    return state;
}

static float cast(cld_world *world, cld_vec from, cld_vec to)
{
    cld_hit hit;
    return cld_world_ray(world, from, to, NULL, &hit) ? hit.t : NO_HIT;
}

static int step(struct our_state *state)
{
    state->events[CLD_ENTER] = 0;
    state->events[CLD_STAY] = 0;
    state->events[CLD_LEAVE] = 0;
    cld_step(state->world, 1.0f / 60);
    return state->events[CLD_ENTER] + state->events[CLD_STAY];
}

static void play(void *context, const struct scene *scene, struct answers *answers)
{
    struct our_state *state = context;
    const struct command *end = scene->script + scene->command_count;
    for (const struct command *command = scene->script; command < end; command++) {
        if (command->action == MOVE)
            cld_set_position(state->world, state->ids[command->body], command->value);
        else if (command->action == TURN)
            cld_set_angle(state->world, state->ids[command->body], command->value.x);
        else if (command->action == REMOVE)
            cld_remove(state->world, state->ids[command->body]);
        else if (command->action == ADD)
            add(state, scene, command->body, command->value);
        else if (command->action == CAST)
            answer_ray(answers, cast(state->world, command[-1].value, command->value));
        else if (command->action == STEP)
            answer_frame(answers, step(state));
    }
}

static void destroy(void *context)
{
    struct our_state *state = context;
    require(cld_last_refusal(state->world) == CLD_OK, "play a scene without a refusal");
    cld_world_destroy(state->world);
    free(state->ids);
    free(state->shapes);
    free(state);
}

const struct player our_player = {"collide.h", 60, create, play, destroy};
