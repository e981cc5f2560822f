/* Overlap tests and contacts as a game with no library writes them. */
#ifndef INLINE_TESTS_H
#define INLINE_TESTS_H

#include "scene.h"

#include <math.h>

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

/* For a circle whose centre is in the box. */
static inline cld_contact contact_by_nearest_side(struct circle circle, cld_rect box)
{
    const float x = circle.x - (box.x + box.w / 2);
    const float y = circle.y - (box.y + box.h / 2);
    const float depth_x = circle.radius + box.w / 2 - fabsf(x);
    const float depth_y = circle.radius + box.h / 2 - fabsf(y);
    if (depth_x <= depth_y)
        return (cld_contact){{copysignf(1, x), 0}, depth_x, {circle.x, circle.y}};
    return (cld_contact){{0, copysignf(1, y)}, depth_y, {circle.x, circle.y}};
}

/* All zeros if they are apart. */
static inline cld_contact contact_by_clamp(struct circle circle, cld_rect box)
{
    const cld_vec nearest = {clamp(circle.x, box.x, box.x + box.w),
                             clamp(circle.y, box.y, box.y + box.h)};
    const cld_vec away = {circle.x - nearest.x, circle.y - nearest.y};
    const float squared = away.x * away.x + away.y * away.y;
    if (squared >= circle.radius * circle.radius)
        return (cld_contact){.depth = 0};
    if (squared == 0)
        return contact_by_nearest_side(circle, box);
    const float distance = sqrtf(squared);
    return (cld_contact){{away.x / distance, away.y / distance}, circle.radius - distance, nearest};
}

#endif
