/* The calls of the target `calls` that act on many colliders at once. */
#ifndef CROWDS_H
#define CROWDS_H

#include "fuzz.h"

enum { MOST_COLLIDERS = 24 };

/* What the target knows of its world. */
typedef struct crowd {
    cld_world *world;
    const cld_id *ids; /* all that were given out */
    const bool *released;
    int count;
    int polled;
} crowd;

void call_on_a_crowd(input *in, const crowd *known);

#endif
