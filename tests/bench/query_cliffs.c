/* Queries of a world, beside the same work done without one. */
#include "inline_tests.h"
#include "rows.h"
#include "terrain.h"

#include <math.h>
#include <stdlib.h>

enum { RAYS = 16, CIRCLES = 5000, RADIUS = 8 };

struct buried_rays {
    struct land *land;
    cld_world *world;
    cld_vec from[RAYS], to[RAYS];
    int hits;
};

static void *create_rays(int variant)
{
    struct buried_rays *rays = allocate(1, sizeof *rays);
    struct random random = {{34, 35, 36}};
    const cld_rect underground = {100, LAND_HEIGHT / 2.0f + 10, LAND_WIDTH - 200, 100};
    (void)variant;
    rays->land = land_create(0);
    rays->world = create_world();
    cld_add(rays->world, &(cld_def){.shape = land_shape(rays->land)});
    for (int i = 0; i < RAYS; i++) {
        rays->from[i] = random_point(&random, underground);
        rays->to[i] = cld_plus(rays->from[i], random_vector(&random, 200, 200));
    }
    return rays;
}

static void destroy_rays(void *state)
{
    struct buried_rays *rays = state;
    destroy_world(rays->world);
    free(rays->land);
    free(rays);
}

static void cast_in_world(void *state)
{
    struct buried_rays *rays = state;
    rays->hits = 0;
    for (int i = 0; i < RAYS; i++)
        rays->hits += cld_world_ray(rays->world, rays->from[i], rays->to[i], NULL, NULL);
}

static void cast_at_mask(void *state)
{
    struct buried_rays *rays = state;
    const cld_shape mask = land_shape(rays->land);
    rays->hits = 0;
    for (int i = 0; i < RAYS; i++)
        rays->hits += cld_ray(rays->from[i], rays->to[i], mask, NULL);
}

static void check_rays(const char *name, void *ours, void *rival)
{
    if (((const struct buried_rays *)ours)->hits != RAYS ||
        ((const struct buried_rays *)rival)->hits != RAYS)
        disagree(name, "a ray from inside did not hit");
}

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

static const struct fixture inside = {create_rays, destroy_rays, check_rays, RAYS};
static const struct fixture wide = {create_blast, destroy_blast, check_blast, 1};

const struct row query_cliff_rows[] = {
    {"buried ray", &inside, {cast_in_world, 0}, "cld_ray", {cast_at_mask, 0}, 0.3},
    {"wide query", &wide, {find_in_world, 0}, "plain loop", {find_by_loop, 0}, 0.25},
    {0},
};
