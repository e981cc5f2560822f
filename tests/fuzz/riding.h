/* The calls on platforms, grips, pushes and touches, for colliders that the caller picks. */
#ifndef RIDING_H
#define RIDING_H

#include "fuzz.h"

/* Either id may be dead or made up. */
void call_about_riding(input *in, cld_world *world, cld_id id, cld_id other);

#endif
