/* Overlap tests as a game with no library writes them. */
#ifndef INLINE_TESTS_H
#define INLINE_TESTS_H

#include "scene.h"

struct circle {
    float x, y, radius;
};

static inline struct circle body_circle(const struct body *body)
{
    return (struct circle){body->position.x, body->position.y, body->radius};
}

static inline cld_rect body_box(const struct body *body)
{
    return (cld_rect){body->position.x - body->half.x, body->position.y - body->half.y,
                      2 * body->half.x, 2 * body->half.y};
}

static inline bool circles_overlap(struct circle a, struct circle b)
{
    const float dx = a.x - b.x;
    const float dy = a.y - b.y;
    const float reach = a.radius + b.radius;
    return dx * dx + dy * dy < reach * reach;
}

static inline bool boxes_overlap(cld_rect a, cld_rect b)
{
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

static inline float clamp(float value, float low, float high)
{
    const float raised = value > low ? value : low;
    return raised < high ? raised : high;
}

static inline bool circle_overlaps_box(struct circle circle, cld_rect box)
{
    const struct circle nearest = {clamp(circle.x, box.x, box.x + box.w),
                                   clamp(circle.y, box.y, box.y + box.h), 0};
    return circles_overlap(circle, nearest);
}

#endif
