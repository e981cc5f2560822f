/* A seeded heap of crates and walkers, with platforms that carry, shove and at last crush it. */
#ifndef HEAP_H
#define HEAP_H

#include "test.h"

typedef enum heap_kind {
    HEAP_LIFT,   /* rises to a roof */
    HEAP_SEESAW, /* turns, under the open sky */
    HEAP_RAM,    /* shoves it along the ground to a wall */
    HEAP_PRESS,  /* comes down on it, and may turn */
    HEAP_DECKS,  /* two of them, side by side, each going its own way */
    HEAP_KINDS
} heap_kind;

enum { HEAP_MOST_PLATFORMS = 2, HEAP_MOST_RIDERS = 7, HEAP_MOST_ACTORS = 12, HEAP_FRAMES = 24 };

/* The actors are the platforms, then the fixed solids, then the riders. All are convex. */
typedef struct heap_design {
    heap_kind kind;
    int platform_count, first_rider, count;
    cld_def defs[HEAP_MOST_ACTORS];
    float paces[HEAP_MOST_ACTORS]; /* at which riders walk and push; 0 for a crate */
    cld_vec velocities[HEAP_MOST_PLATFORMS];
    float spin;
    cld_poly hexagon;
} heap_design;

typedef struct heap_scene {
    const heap_design *design;
    cld_world *world;
    cld_id ids[HEAP_MOST_ACTORS];
    bool crushed[HEAP_MOST_ACTORS]; /* by the last platform to move */
} heap_scene;

/* heap.c */

void heap_draw(heap_design *design, int seed);
/* order, if not NULL, is that in which the actors are added. */
void heap_open(heap_scene *scene, const heap_design *design, const int *order,
               const cld_config *config);
/* Returns how many it crushed. */
int heap_move_platform(heap_scene *scene, int platform);
cld_motion heap_move_rider(heap_scene *scene, int rider);
bool heap_rider_fits(const heap_scene *scene, int rider);

/* crush_oracle.c */

/* After a platform's move: was there surely a way for all riders to end clear? It knows nothing of
 * the library's solver, and uses only cld_collide. */
bool heap_has_way_out(const heap_scene *scene, int platform);

#endif
