/* cld_world_nearest in a swarm, against a loop. The variant is how far off the queries are. */
#include "rows.h"
#include "scene.h"

#include <math.h>
#include <stdlib.h>

enum { CIRCLES = 5000, RADIUS = 8, CASES = 256, FAR_AWAY = 20000, REACH = 2 * FAR_AWAY };
static const float tolerance = 0.01f; /* a few float spacings, that far away */

struct search {
    cld_world *world;
    cld_vec centres[CIRCLES], from[CASES];
    cld_id ids[CIRCLES], found[CASES];
    float distances[CASES];
};

static void *create(int distance)
{
    struct search *search = allocate(1, sizeof *search);
    struct random random = {{55, 56, 57}};
    const cld_rect pen = square(swarm_side(CIRCLES));
    search->world = create_world();
    for (int i = 0; i < CIRCLES; i++) {
        const cld_def def = {.shape = cld_circle(0, 0, RADIUS),
                             .position = random_point(&random, pen)};
        search->centres[i] = def.position;
        search->ids[i] = cld_add(search->world, &def);
    }
    for (int i = 0; i < CASES; i++) {
        const cld_vec among = random_point(&random, pen);
        search->from[i] = cld_plus(among, random_vector(&random, (float)distance, (float)distance));
    }
    cld_step(search->world, FRAME_SECONDS);
    return search;
}

static void destroy(void *state)
{
    struct search *search = state;
    destroy_world(search->world);
    free(search);
}

static void find_in_world(void *state)
{
    struct search *search = state;
    for (int i = 0; i < CASES; i++) {
        cld_hit hit = {.t = 1};
        cld_world_nearest(search->world, search->from[i], REACH, NULL, &hit, 1);
        search->found[i] = hit.id;
        search->distances[i] = hit.t * REACH;
    }
}

static void find_by_loop(void *state)
{
    struct search *search = state;
    for (int i = 0; i < CASES; i++) {
        float least = INFINITY;
        int nearest = 0;
        for (int circle = 0; circle < CIRCLES; circle++) {
            const float x = search->centres[circle].x - search->from[i].x;
            const float y = search->centres[circle].y - search->from[i].y;
            if (x * x + y * y < least) {
                least = x * x + y * y;
                nearest = circle;
            }
        }
        search->found[i] = search->ids[nearest];
        search->distances[i] = fmaxf(0, sqrtf(least) - RADIUS);
    }
}

/* A point may lie in several circles, so the distances are compared and the ids are not. */
static void check(const char *name, void *our_state, void *rival_state)
{
    const struct search *ours = our_state;
    const struct search *plain = rival_state;
    for (int i = 0; i < CASES; i++) {
        if (!(fabsf(ours->distances[i] - plain->distances[i]) <= tolerance))
            disagree(name, "query %d finds one at %.9g, and the loop at %.9g", i,
                     ours->distances[i], plain->distances[i]);
    }
}

static const struct fixture swarm = {create, destroy, check, CASES};

const struct row nearest_rows[] = {
    {"nearest from among", &swarm, {find_in_world, 0}, "plain loop", {find_by_loop, 0}},
    {"nearest from afar",
     &swarm,
     {find_in_world, FAR_AWAY},
     "plain loop",
     {find_by_loop, FAR_AWAY}},
    {0},
};
