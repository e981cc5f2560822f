/* A query that finds half of a world, against a loop over it all. */
#include "inline_tests.h"
#include "rows.h"

#include <math.h>
#include <stdlib.h>

enum { CIRCLES = 5000, RADIUS = 8 };

struct blast {
    cld_world *world;
    struct circle reach; /* covers half of the swarm's square */
    struct circle circles[CIRCLES];
    cld_id ids[CIRCLES], found[CIRCLES];
    int found_count;
};

static void *create_blast(int variant)
{
    struct blast *blast = allocate(1, sizeof *blast);
    struct random random = {{37, 38, 39}};
    const float side = swarm_side(CIRCLES);
    (void)variant;
    blast->world = create_world();
    blast->reach = (struct circle){side / 2, side / 2, side / sqrtf(2 * PI) - RADIUS};
    for (int i = 0; i < CIRCLES; i++) {
        const cld_vec at = random_point(&random, square(side));
        blast->circles[i] = (struct circle){at.x, at.y, RADIUS};
        blast->ids[i] =
            cld_add(blast->world, &(cld_def){.shape = cld_circle(0, 0, RADIUS), .position = at});
    }
    cld_step(blast->world, FRAME_SECONDS);
    return blast;
}

static void destroy_blast(void *state)
{
    struct blast *blast = state;
    destroy_world(blast->world);
    free(blast);
}

static void find_in_world(void *state)
{
    struct blast *blast = state;
    const cld_shape reach = cld_circle(blast->reach.x, blast->reach.y, blast->reach.radius);
    blast->found_count = cld_world_overlap(blast->world, reach, NULL, blast->found, CIRCLES);
}

/* Every id is written, and a miss is then written over. */
static void find_by_loop(void *state)
{
    struct blast *blast = state;
    int count = 0;
    for (int i = 0; i < CIRCLES; i++) {
        blast->found[count] = blast->ids[i];
        count += circles_overlap(blast->reach, blast->circles[i]);
    }
    blast->found_count = count;
}

static void check_blast(const char *name, void *our_state, void *rival_state)
{
    const struct blast *ours = our_state;
    const struct blast *plain = rival_state;
    bool same = ours->found_count == plain->found_count;
    for (int i = 0; same && i < ours->found_count; i++)
        same = ours->found[i] == plain->found[i];
    if (!same)
        disagree(name, "its %d ids are not the loop's %d", ours->found_count, plain->found_count);
}

static const struct fixture wide = {create_blast, destroy_blast, check_blast, 1};

const struct row wide_query_rows[] = {
    {"wide query", &wide, {find_in_world, 0}, "plain loop", {find_by_loop, 0}},
    {0},
};
