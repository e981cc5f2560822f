/* The smallest whole program: a ball rolls through a goal, and the goal hears of it.
 * Build it with: cc -I.. smallest.c -lm */
#define COLLIDE_IMPLEMENTATION /* in one file of the program only */
#include "collide.h"

#include <stdio.h>

/* Each overlap is one ENTER, then a STAY in every step that it lasts, then one LEAVE. */
static void on_goal(cld_world *world, const cld_event *event, void *context)
{
    (void)context;
    printf("%s at x = %g\n", event->phase == CLD_ENTER ? "enter" : "leave",
           cld_position(world, event->other).x);
}

int main(void)
{
    cld_world *world = cld_world_create(NULL);

    /* Every field that is left at zero takes its default. */
    const cld_id goal = cld_add(world, &(cld_def){.shape = cld_box(40, -10, 20, 20)});
    const cld_id ball = cld_add(world, &(cld_def){.shape = cld_circle(0, 0, 5)});
    cld_on(world, goal, CLD_ENTER | CLD_LEAVE, on_goal, NULL);

    /* The game moves things. A step finds what overlaps now, and calls the listeners. */
    for (int x = 0; x <= 100; x += 10) {
        cld_set_position(world, ball, cld_xy((float)x, 0));
        cld_step(world, 1.0f / 60);
    }

    cld_world_destroy(world);
    return 0;
}
