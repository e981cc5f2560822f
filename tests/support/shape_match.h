/* Comparing the shapes and definitions that a world hands back, whose fields are private. */
#ifndef SHAPE_MATCH_H
#define SHAPE_MATCH_H

#include "random_shapes.h"

#define QUARTER_TURN 1.57079633f

cld_shape posed_by(cld_shape shape, const cld_def *pose);      /* mirrored, rotated, translated */
bool shapes_match(cld_shape a, cld_shape b, double tolerance); /* judged by their bounds */
bool defs_match(const cld_def *a, const cld_def *b);

#endif
