/* A swarm's frame whose events are polled, against one whose events are heard. */
#include "rows.h"
#include "scene.h"

#include <stdlib.h>
#include <string.h>

enum delivery { POLLED, HEARD };
enum { CIRCLES = 10000, FRAMES = 32, CHUNK = 256 };

struct swarm {
    cld_world *world;
    cld_id ids[CIRCLES];
    cld_vec starts[CIRCLES], velocities[CIRCLES];
    int events[PHASES];
};

static void *create(int delivery)
{
    struct swarm *swarm = allocate(1, sizeof *swarm);
    struct random random = {{58, 59, 60}};
    swarm->world = cld_world_create(&(cld_config){.polled = delivery == POLLED ? ALL_PHASES : 0});
    require(swarm->world != NULL, "create a world");
    if (delivery == HEARD)
        cld_on_layers(swarm->world, 0, 0, ALL_PHASES, count_event, swarm->events);
    for (int i = 0; i < CIRCLES; i++) {
        swarm->starts[i] = random_point(&random, square(swarm_side(CIRCLES)));
        swarm->velocities[i] = random_vector(&random, 0, 2);
        swarm->ids[i] = cld_add(
            swarm->world, &(cld_def){.shape = cld_circle(0, 0, 8), .position = swarm->starts[i]});
    }
    return swarm;
}

static void destroy(void *state)
{
    struct swarm *swarm = state;
    destroy_world(swarm->world);
    free(swarm);
}

/* Forth and back, so that each run is like the last. */
static void play_frame(struct swarm *swarm, int frame)
{
    const float time = (float)(frame < FRAMES / 2 ? frame : FRAMES - frame);
    for (int i = 0; i < CIRCLES; i++) {
        const cld_vec at = {swarm->starts[i].x + time * swarm->velocities[i].x,
                            swarm->starts[i].y + time * swarm->velocities[i].y};
        cld_set_position(swarm->world, swarm->ids[i], at);
    }
    cld_step(swarm->world, FRAME_SECONDS);
}

static void poll_events(struct swarm *swarm)
{
    cld_event events[CHUNK];
    for (int count = CHUNK; count == CHUNK;) {
        count = cld_poll(swarm->world, events, CHUNK);
        for (int i = 0; i < count; i++)
            swarm->events[events[i].phase]++;
    }
}

static void play_polled(void *state)
{
    for (int frame = 0; frame < FRAMES; frame++) {
        play_frame(state, frame);
        poll_events(state);
    }
}

static void play_heard(void *state)
{
    for (int frame = 0; frame < FRAMES; frame++)
        play_frame(state, frame);
}

static void check(const char *name, void *polled_state, void *heard_state)
{
    const struct swarm *polled = polled_state;
    const struct swarm *heard = heard_state;
    if (memcmp(polled->events, heard->events, sizeof polled->events) != 0)
        disagree(name, "the counts of the events polled are not those heard");
}

static const struct fixture swarms = {create, destroy, check, FRAMES};

const struct row polling_rows[] = {
    {"polling", &swarms, {play_polled, POLLED}, "a listener", {play_heard, HEARD}},
    {0},
};
