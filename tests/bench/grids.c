/* The grids as contestants. Each knows its scene: the bounds, the sizes and what rests. */
#include "grid.h"
#include "player.h"

#include <math.h>
#include <stdlib.h>

enum { PAIRS_A_MOVER = 8, TARGET_CELL = 16 };
/* Keeps a resting box out of the cells that it only touches. No scene's enters one by so little. */
static const float resting_margin = -0.25f;

struct state {
    int (*find_pairs)(struct state *state);
    const struct body *bodies;
    int body_count;
    cld_vec *positions;
    int *names; /* a body that is added again gets a new one, so that its old pairs leave */
    bool renamed;
    struct circle_grid *circles;
    struct box_grid *moving, *resting;
    struct item *sizes, *items; /* of the moving grid's bodies: about the origin, and placed */
    int item_count;
    struct pair *pairs;
    struct pair_sets *sets;
    int events[PHASES];
};

static struct state *create_state(const struct scene *scene, int (*find_pairs)(struct state *))
{
    struct state *state = allocate(1, sizeof *state);
    int movers = 0;
    state->find_pairs = find_pairs;
    state->bodies = scene->bodies;
    state->body_count = scene->body_count;
    state->positions = allocate(scene->body_count, sizeof *state->positions);
    state->names = allocate(scene->body_count, sizeof *state->names);
    for (int i = 0; i < scene->body_count; i++) {
        state->positions[i] = scene->bodies[i].position;
        state->names[i] = i;
        movers += !scene->bodies[i].fixed;
    }
    state->pairs = allocate(PAIRS_A_MOVER * movers + 1, sizeof *state->pairs);
    state->sets = pair_sets_create(PAIRS_A_MOVER * movers);
    return state;
}

static void destroy(void *context)
{
    struct state *state = context;
    if (state->circles)
        circle_grid_destroy(state->circles);
    if (state->moving)
        box_grid_destroy(state->moving);
    if (state->resting)
        box_grid_destroy(state->resting);
    pair_sets_destroy(state->sets);
    free(state->positions);
    free(state->names);
    free(state->sizes);
    free(state->items);
    free(state->pairs);
    free(state);
}

static int find_circle_pairs(struct state *state)
{
    return circle_grid_find(state->circles, state->positions, state->pairs);
}

static void *create_for_circles(const struct scene *scene)
{
    struct state *state = create_state(scene, find_circle_pairs);
    const struct body *first = &scene->bodies[0];
    state->circles = circle_grid_create(first->pen.w, first->radius, scene->body_count);
    return state;
}

static bool is_resting(const struct body *body)
{
    return body->fixed;
}

static bool is_moving(const struct body *body)
{
    return !body->fixed;
}

static bool is_target(const struct body *body)
{
    return body->layers == TARGET_LAYER;
}

static void choose_items(struct state *state, bool (*is_chosen)(const struct body *body))
{
    state->sizes = reallocate(state->sizes, state->body_count, sizeof *state->sizes);
    state->items = reallocate(state->items, state->body_count, sizeof *state->items);
    state->item_count = 0;
    for (int i = 0; i < state->body_count; i++) {
        const struct body *body = &state->bodies[i];
        const float x = body->half.x + body->radius;
        const float y = body->half.y + body->radius;
        if (is_chosen(body))
            state->sizes[state->item_count++] = (struct item){-x, -y, x, y, body->radius, i};
    }
}

static void fill(struct state *state, struct box_grid *grid, float margin)
{
    for (int i = 0; i < state->item_count; i++) {
        const struct item size = state->sizes[i];
        const cld_vec at = state->positions[size.body];
        state->items[i] = (struct item){at.x + size.left,   at.y + size.top, at.x + size.right,
                                        at.y + size.bottom, size.radius,     size.body};
    }
    box_grid_fill(grid, state->items, state->item_count, margin);
}

static int find_box_pairs(struct state *state)
{
    fill(state, state->moving, 0);
    const int count = box_grid_find(state->moving, state->pairs);
    return count + box_grid_find_items(state->resting, state->items, state->item_count,
                                       state->pairs + count);
}

/* What rests is sorted once. Its cells are as high as its boxes, and the movers' hold about two. */
static void *create_for_boxes(const struct scene *scene)
{
    struct state *state = create_state(scene, find_box_pairs);
    const float side = scene->bodies[0].pen.w;
    choose_items(state, is_resting);
    state->resting = box_grid_create(side, 2 * state->sizes[0].bottom);
    fill(state, state->resting, resting_margin);
    choose_items(state, is_moving);
    state->moving = box_grid_create(side, 1.4f * side / sqrtf((float)state->item_count));
    return state;
}

/* The bullets come first among the bodies, and are all of one size. */
static int find_bullet_pairs(struct state *state)
{
    const float radius = state->bodies[0].radius;
    fill(state, state->moving, radius);
    return box_grid_find_circles(state->moving, state->positions,
                                 state->body_count - state->item_count, radius, state->pairs);
}

static void *create_for_targets(const struct scene *scene)
{
    struct state *state = create_state(scene, find_bullet_pairs);
    choose_items(state, is_target);
    state->moving = box_grid_create(scene->bodies[0].pen.w, TARGET_CELL);
    return state;
}

static void count_pair_event(cld_phase phase, struct pair pair, void *counts)
{
    (void)pair;
    ((int *)counts)[phase]++;
}

static void step(struct state *state)
{
    const int count = state->find_pairs(state);
    for (int i = 0; state->renamed && i < count; i++) {
        const struct pair pair = state->pairs[i];
        state->pairs[i] = (struct pair){state->names[pair.first], state->names[pair.second]};
    }
    pair_sets_report(state->sets, state->pairs, count, count_pair_event, state->events);
}

static void play(void *context, struct commands commands, struct answers *answers)
{
    struct state *state = context;
    for (const struct command *command = commands.first; command < commands.end; command++) {
        if (command->action == MOVE || command->action == ADD) {
            state->positions[command->body] = command->value;
        } else if (command->action == REMOVE) {
            state->names[command->body] += state->body_count;
            state->renamed = true;
        } else if (command->action == STEP) {
            step(state);
            answer_events(answers, state->events);
        }
    }
}

const struct player circle_grid_player = {"the grid", true, create_for_circles, play, destroy};
const struct player box_grid_player = {"the grid", true, create_for_boxes, play, destroy};
const struct player target_grid_player = {"the grid", true, create_for_targets, play, destroy};
