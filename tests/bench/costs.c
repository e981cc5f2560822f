/* Does cost follow the work? collide.h against itself at other sizes, and against memcpy. */
#include "player.h"
#include "rows.h"
#include "terrain.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 400, FIRST_REMOVALS = 10, LATER_REMOVALS = 1000, UNWRITTEN = 0xA5 };

enum { WARM_UP_FRAMES = 20, TIMED_FRAMES = 20 };

static const struct recipe swarm_10k = {
    .name = "swarm 10k", .count = 10000, .populate = populate_swarm, .script = write_moves};
static const struct recipe swarm_100k = {
    .name = "swarm 100k", .count = 100000, .populate = populate_swarm, .script = write_moves};
static const struct recipe swarm_1m = {
    .name = "swarm 1M", .count = 1000000, .populate = populate_swarm, .script = write_moves};

void print_cost(const char *name, double value, const char *unit, double most)
{
    static const struct table table = {"Costs", {"Measure", "Measured", "Target"}, 46};
    row_begin(&table, name);
    row_at_most(value, most, unit);
    row_end();
}

static void print_swarm_cost(const struct entrant *swarm, const char *measure, double value,
                             const char *unit, double most)
{
    char name[128];
    snprintf(name, sizeof name, "%s: %s", swarm->recipe->name, measure);
    print_cost(name, value, unit, most);
}

static struct entrant *warm_entrant(const struct recipe *recipe)
{
    struct entrant *entrant = entrant_create(&our_player, recipe);
    entrant_play(entrant, WARM_UP_FRAMES, NULL);
    return entrant;
}

/* Takes the time a collider of a swarm a tenth as large, or NAN, and gives this one's. */
static double measure_swarm(const struct recipe *recipe, int turns, double smaller_seconds)
{
    struct entrant *swarm = warm_entrant(recipe);
    const struct our_state *state = swarm->state;
    const long warm_up_allocations = state->allocations;
    double samples[MOST_TURNS];
    for (int turn = 0; turn < turns; turn++)
        samples[turn] = entrant_play(swarm, TIMED_FRAMES, NULL);
    const double seconds = median(samples, turns) / recipe->count;
    print_swarm_cost(swarm, "time a collider", seconds * 1e9, " ns", NAN);
    if (!isnan(smaller_seconds))
        print_swarm_cost(swarm, "that, over a tenth as many", seconds / smaller_seconds, "x", 2);
    print_swarm_cost(swarm, "bytes a collider", (double)state->bytes / recipe->count, "",
                     MOST_BYTES);
    print_swarm_cost(swarm, "allocations once warm",
                     (double)(state->allocations - warm_up_allocations), "", 0);
    entrant_destroy(swarm);
    return seconds;
}

/* One turn of the largest takes seconds, which evens out noise as several would. */
static void measure_growth(void)
{
    const double small = measure_swarm(&swarm_10k, options.turns, NAN);
    const double medium = measure_swarm(&swarm_100k, options.turns, small);
    measure_swarm(&swarm_1m, 1, medium);
}

static void step_world(void *context)
{
    const struct our_state *state = context;
    cld_step(state->world, FRAME_SECONDS);
}

static void measure_resting(void)
{
    static const struct recipe many = {
        .count = 100000, .populate = populate_tiles, .script = write_moves};
    static const struct recipe few = {
        .count = 100, .populate = populate_tiles, .script = write_moves};
    struct entrant *large = warm_entrant(&many);
    struct entrant *small = warm_entrant(&few);
    struct job steps[] = {{step_world, large->state, 0}, {step_world, small->state, 0}};
    race(steps, COUNT(steps));
    print_cost("100k resting: a step", steps[0].seconds * 1e9, " ns", NAN);
    print_cost("100k resting: that, over 100 resting", steps[0].seconds / steps[1].seconds, "x", 2);
    entrant_destroy(large);
    entrant_destroy(small);
}

/* Plays one command for each of the bodies listed, and gives its mean time. */
static double time_commands(struct entrant *swarm, enum action action, const int *bodies, int count)
{
    struct scene *scene = swarm->scene;
    scene->command_count = 0;
    for (int i = 0; i < count; i++)
        write_command(scene, action, bodies[i], scene->bodies[bodies[i]].position);
    const struct commands commands = {scene->script, scene->script + count};
    const double start = thread_seconds();
    our_player.play(swarm->state, commands, &swarm->answers);
    return seconds_since(start) / count;
}

/* The first few after a step are timed apart, as they pay for any work that was put off. */
static void measure_removal(const struct recipe *recipe)
{
    struct entrant *swarm = warm_entrant(recipe);
    double first[MOST_TURNS];
    double later[MOST_TURNS];
    for (int turn = 0; turn < options.turns; turn++) {
        int *order = random_order(&swarm->scene->random, recipe->count);
        entrant_play(swarm, 1, NULL);
        first[turn] = time_commands(swarm, REMOVE, order, FIRST_REMOVALS);
        later[turn] = time_commands(swarm, REMOVE, order + FIRST_REMOVALS, LATER_REMOVALS);
        time_commands(swarm, ADD, order, FIRST_REMOVALS + LATER_REMOVALS);
        free(order);
    }
    print_swarm_cost(swarm, "a removal, of the first 10", median(first, options.turns) * 1e9, " ns",
                     NAN);
    print_swarm_cost(swarm, "a removal, of the next 1000", median(later, options.turns) * 1e9,
                     " ns", NAN);
    entrant_destroy(swarm);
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

struct copy {
    void *to;
    const void *from;
    size_t size;
};

static void copy_world(void *context)
{
    const struct copy *copy = context;
    require(cld_world_copy(copy->to, copy->from) == CLD_OK, "copy a world");
}

static void copy_bytes(void *context)
{
    const struct copy *copy = context;
    memcpy(copy->to, copy->from, copy->size);
}

static void measure_copy(void)
{
    struct entrant *swarm = warm_entrant(&swarm_10k);
    const struct our_state *state = swarm->state;
    const size_t size = bytes_in_a_copy(state->world);
    uint8_t *buffer = allocate(2, size);
    memset(buffer, UNWRITTEN, 2 * size); /* untouched pages would all be one page of zeros */
    struct copy worlds = {cld_world_create(NULL), state->world, size};
    struct copy bytes = {buffer + size, buffer, size};
    struct job copies[] = {{copy_world, &worlds, 0}, {copy_bytes, &bytes, 0}};
    race(copies, COUNT(copies));
    print_swarm_cost(swarm, "cld_world_copy", copies[0].seconds * 1e6, " us", NAN);
    print_swarm_cost(swarm, "that, over memcpy of as many bytes",
                     copies[0].seconds / copies[1].seconds, "x", 1.5);
    cld_world_destroy(worlds.to);
    free(buffer);
    entrant_destroy(swarm);
}

struct drawing {
    cld_shape shape;
    int lines;
};

static void count_line(cld_vec from, cld_vec to, void *context)
{
    (void)from;
    (void)to;
    ((struct drawing *)context)->lines++;
}

static void draw_outline(void *context)
{
    struct drawing *drawing = context;
    drawing->lines = 0;
    cld_outline(drawing->shape, (cld_rect){-1, -1, LAND_WIDTH + 2, LAND_HEIGHT + 2}, count_line,
                drawing);
}

static void measure_outline(void)
{
    struct land *land = land_create(0);
    struct drawing drawing = {land_shape(land), 0};
    struct job job = {draw_outline, &drawing, 0};
    race(&job, 1);
    print_cost("outline of a half-full mask: time", job.seconds * 1e3, " ms", 5);
    print_cost("outline of a half-full mask: lines", drawing.lines, "", 4);
    free(land);
}

void run_costs(void)
{
    if (wanted("costs cliffs", "outline"))
        measure_outline();
    if (wanted("costs", "growth"))
        measure_growth();
    if (wanted("costs", "idle"))
        measure_resting();
    if (wanted("costs", "removals")) {
        measure_removal(&swarm_10k);
        measure_removal(&swarm_100k);
    }
    if (wanted("costs", "copy"))
        measure_copy();
    if (wanted("costs regions", "memory"))
        measure_region_memory();
    if (wanted("costs crowds", "crowding"))
        measure_chase_overlap();
}
