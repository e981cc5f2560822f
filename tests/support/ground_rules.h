/* The mover's promises, as rules that judge its moves by a survey of the ground. A rule demands
 * nothing where rounding, or a choice that the manual leaves open, could excuse the move. */
#ifndef GROUND_RULES_H
#define GROUND_RULES_H

#include "ground_oracle.h"

/* One move, in the design's coordinates. */
typedef struct stride {
    exact_point from, delta, to;
    bool was_on_floor;
    bool clear; /* at its end, by the library's overlap test */
    cld_motion motion;
} stride;

/* The moves so far for which one input has been held. A rule judges the last. */
typedef struct spell {
    const survey *site;
    const ground *design;
    const ground_frame *frame;
    cld_move_options options; /* with the design's lengths */
    const stride *strides;
    int count;
    double roughness; /* the ground as built may be this far from the survey's; 0 if it is exact */
} spell;

typedef struct ground_rule {
    const char *fault;
    bool (*is_broken)(const spell *moves, const stride *last);
    bool for_rough_ground; /* and not for exact ground */
} ground_rule;

enum { GROUND_RULES = 21 };
extern const ground_rule ground_rules[GROUND_RULES];

/* The first rule that the last move breaks, or -1. */
int broken_rule(const spell *moves);

#endif
