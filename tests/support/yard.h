/* A world for platforms, crates and the riders on them. A rect's position is its top left. */
#ifndef YARD_H
#define YARD_H

#include "shape_checks.h"

/* Runs a test in a new and empty world. */
#define RUN_IN_YARD(test) yard_run(#test, test)
void yard_run(const char *name, void (*test)(cld_world *));

cld_id yard_add(cld_world *world, cld_def def);
cld_id yard_solid(cld_world *world, float x, float y, float w, float h);
cld_id yard_rider(cld_world *world, float x, float y, float w, float h);
cld_id yard_crate(cld_world *world, float x, float y, float w, float h); /* a solid rider */

/* Each returns how many riders it crushed. */
int yard_haul(cld_world *world, cld_id platform, float x, float y);
int yard_turn(cld_world *world, cld_id platform, float radians);

void yard_shuffle(int *order, int count); /* fills it with the numbers below count */

#define CHECK_PLACE(world, id, x, y) CHECK_VEC(cld_position((world), (id)), x, y, 0)

#endif
