/* Short calls that fill and drive a world. An add, a placing or a step must be accepted. */
#ifndef COLLIDERS_H
#define COLLIDERS_H

#include "shape_checks.h"

/* Runs a test in a new and empty world. */
#define RUN_IN_WORLD(test) run_in_world(#test, test)
void run_in_world(const char *name, void (*test)(cld_world *));

cld_id add_collider(cld_world *world, cld_def def);
cld_id add_solid(cld_world *world, cld_shape shape);
/* Boxes, each with its position at its top left: a solid, a rider, and one that is both. */
cld_id add_block(cld_world *world, float x, float y, float w, float h);
cld_id add_rider(cld_world *world, float x, float y, float w, float h);
cld_id add_crate(cld_world *world, float x, float y, float w, float h);

void place_at(cld_world *world, cld_id id, float x, float y);
#define CHECK_PLACE(world, id, x, y) CHECK_VEC(cld_position((world), (id)), x, y, 0)

#define STEP_DT 0.25f
void step_world(cld_world *world);

/* Each returns how many riders it crushed. */
int move_platform_by(cld_world *world, cld_id platform, float x, float y);
int turn_platform_by(cld_world *world, cld_id platform, float radians);

/* Listeners, each with what it takes as context. */
enum { ALL_PHASES = CLD_ENTER | CLD_STAY | CLD_LEAVE };
void remove_self(cld_world *world, const cld_event *event, void *unused);
void remove_target(cld_world *world, const cld_event *event, void *id);
void keep_event(cld_world *world, const cld_event *event, void *kept_event);
void keep_contact(cld_world *world, const cld_event *event, void *kept_contact);
void count_event(cld_world *world, const cld_event *event, void *int_counter);

#endif
