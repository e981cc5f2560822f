/* Leaves the riders where they ended, moves the platform again in small steps, and after each
 * pushes every overlapping pair apart, over and over. In a wedge of angle a, a pass leaves cos(a)^2
 * of the overlap, so these passes and this tolerance free a rider from a wedge of about 16 degrees,
 * and from none that is narrower. */
#include "heap.h"

#include <math.h>

enum { PASSES = 70 };
#define LEFT_OVER 0.004f /* of the deepest overlap that the step made */
/* Less than any rider's lip, since a corner that is clipped by this much is slipped past; and too
 * little for a ball to roll in one step from a narrow wedge into a wide one. */
#define STEP 0.05f
#define PLATFORM_RADIUS 91
#define CLEAR 5e-5f /* to the rounding of a place */

typedef struct relaxation {
    const heap_design *design;
    cld_shape shapes[HEAP_MOST_ACTORS];
} relaxation;

static float push_apart(relaxation *heap, int rider, int other)
{
    const cld_def *defs = heap->design->defs;
    const float share = defs[other].rider ? 0.5f : 1;
    cld_contact contact;
    if ((!defs[rider].solid && !defs[other].solid) ||
        !cld_collide(heap->shapes[rider], heap->shapes[other], &contact))
        return 0;
    const cld_vec push = cld_scaled(contact.normal, contact.depth);
    heap->shapes[rider] = cld_translate(heap->shapes[rider], cld_scaled(push, share));
    heap->shapes[other] = cld_translate(heap->shapes[other], cld_scaled(push, share - 1));
    return contact.depth;
}

/* Returns the deepest overlap that it met. */
static float make_pass(relaxation *heap)
{
    float deepest = 0;
    for (int rider = heap->design->first_rider; rider < heap->design->count; rider++)
        for (int other = 0; other < rider; other++)
            deepest = fmaxf(deepest, push_apart(heap, rider, other));
    return deepest;
}

static bool relaxes(relaxation *heap)
{
    const float first = make_pass(heap);
    float deepest = first;
    for (int pass = 0; pass < PASSES && deepest > CLEAR; pass++)
        deepest = make_pass(heap);
    return deepest <= fmaxf(first * LEFT_OVER, CLEAR);
}

bool heap_has_way_out(const heap_scene *scene, int platform)
{
    const heap_design *design = scene->design;
    const cld_def end = cld_get(scene->world, scene->ids[platform]);
    const cld_vec delta = design->velocities[platform];
    const float way = hypotf(delta.x, delta.y) + fabsf(design->spin) * PLATFORM_RADIUS;
    const int steps = (int)(way / STEP) + 1;
    relaxation heap = {.design = design};
    for (int actor = 0; actor < design->count; actor++)
        heap.shapes[actor] = cld_placed_shape(scene->world, scene->ids[actor]);
    for (int step = 1; step <= steps; step++) {
        const float share = (float)(step - steps) / (float)steps;
        const cld_shape turned = cld_rotate(end.shape, end.angle + design->spin * share);
        heap.shapes[platform] =
            cld_translate(turned, cld_plus(end.position, cld_scaled(delta, share)));
        if (!relaxes(&heap))
            return false;
    }
    return true;
}
