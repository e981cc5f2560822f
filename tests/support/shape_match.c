#include "shape_match.h"

#include <math.h>

cld_shape posed_by(cld_shape shape, const cld_def *pose)
{
    if (pose->mirrored)
        shape = cld_mirror(shape);
    if (pose->angle != 0)
        shape = cld_rotate(shape, pose->angle);
    return cld_translate(shape, pose->position);
}

bool shapes_match(cld_shape a, cld_shape b, double tolerance)
{
    const cld_rect first = cld_bounds(a);
    const cld_rect second = cld_bounds(b);
    return fabsf(first.x - second.x) <= tolerance && fabsf(first.y - second.y) <= tolerance &&
           fabsf(first.w - second.w) <= tolerance && fabsf(first.h - second.h) <= tolerance;
}

bool defs_match(const cld_def *a, const cld_def *b)
{
    const bool pose = a->position.x == b->position.x && a->position.y == b->position.y &&
                      a->angle == b->angle && a->mirrored == b->mirrored && a->parent == b->parent;
    const bool layers =
        a->layers == b->layers && a->meets == b->meets && a->blocked_by == b->blocked_by;
    const bool flags = a->solid == b->solid && a->one_way == b->one_way && a->rider == b->rider &&
                       a->fast == b->fast && a->disabled == b->disabled;
    const bool shape = a->shape.kind == b->shape.kind && shapes_match(a->shape, b->shape, 0);
    return pose && layers && flags && shape && a->user == b->user;
}
