/* What tests can learn only from the library's private names. The code is in the other inside_*.h
 * files, which are included after the implementation and reach no user's build. */
#ifndef INSIDE_H
#define INSIDE_H

#include "collide.h"

/* The text of the first invariant that the world breaks, or NULL. It holds in callbacks too. */
const char *inside_broken_invariant(const cld_world *world);

/* The t of cld_sweep before it is rounded back, which is what orders enters; -1 for a miss. */
float inside_time_of_impact(cld_shape moving, cld_vec delta, cld_shape obstacle);

/* One question put to a direct path and to the general one. The first may decline to answer. */
typedef struct two_answers {
    bool answered;
    bool direct, general;
} two_answers;

/* In each array the direct path's result comes first. */
two_answers inside_ray(cld_vec from, cld_vec to, cld_shape obstacle, cld_hit hits[2]);
two_answers inside_overlap(cld_shape shape, cld_shape grid);
two_answers inside_contact(cld_shape shape, cld_shape grid,
                           cld_contact *contact);            /* the direct one */
float inside_general_depth(cld_shape shape, cld_shape grid); /* of two that overlap */
/* These give whether the direct path answered. */
bool inside_move(cld_shape map, cld_rect rect, cld_vec delta, const cld_move_options *options,
                 cld_motion motions[2]);
bool inside_stride(cld_shape map, cld_rect rect, cld_vec delta, const cld_move_options *options,
                   cld_motion motions[2]);
bool inside_stride_on_boxes(cld_world *world, cld_id walker, cld_vec delta,
                            const cld_move_options *options, cld_motion motions[2]);
/* The walk of a box, which is about start, along a map's or a region's line, and the general move.
 * False if the first declines. */
bool inside_line_walk(cld_shape ground, cld_shape box, cld_vec start, cld_vec delta,
                      const cld_move_options *options, cld_motion motions[2]);

typedef struct nearest_places {
    double on_a[2], away[2]; /* x and y; away leads to on_a from b */
} nearest_places;

/* At a capsule or a convex polygon, before any rounding back. */
two_answers inside_convex_ray(cld_vec from, cld_vec to, cld_shape obstacle, cld_hit hits[2]);
/* These two give whether the direct path answered. The first rounds one hit back in both ways. */
bool inside_rounded_ray(cld_vec from, cld_vec to, cld_shape obstacle, cld_hit hits[2]);
bool inside_nearest(cld_shape a, cld_shape b, nearest_places places[2]);
bool inside_general_contact(cld_shape a, cld_shape b, cld_contact *contact);

#endif
