/* Rays through a world at rest: scenes whose frames hold nothing but rays. */
#include "inline_tests.h"
#include "player.h"
#include "rows.h"

enum { CIRCLES = 10000, FRAMES = 8 };

static bool is_clear(const struct scene *scene, cld_vec point)
{
    for (int i = 0; i < scene->body_count; i++) {
        if (circles_overlap((struct circle){point.x, point.y, 0}, body_circle(&scene->bodies[i])))
            return false;
    }
    return true;
}

/* The circles meet nothing, so that a step has no work. The rays start clear of them, since a
 * start inside would end ours at once and not Chipmunk's. */
static void populate(struct scene *scene, int count, float side, float length)
{
    for (int i = 0; i < count; i++) {
        struct body *circle = add_mover(scene, square(side));
        make_fixed(circle, circle->position);
        circle->meets = CLD_NO_LAYER;
    }
    scene->rays = allocate(RAYS_A_FRAME, sizeof *scene->rays);
    for (int i = 0; i < RAYS_A_FRAME; i++) {
        const cld_vec along = random_vector(&scene->random, length, length);
        cld_vec from = random_place(scene, square(side));
        while (!is_clear(scene, from))
            from = random_place(scene, square(side));
        scene->rays[i] = (struct ray){from, {from.x + along.x, from.y + along.y}};
    }
}

static void populate_short(struct scene *scene, int count)
{
    populate(scene, count, swarm_side(count), 100);
}

static void populate_long(struct scene *scene, int count)
{
    populate(scene, count, swarm_side(count), 1000);
}

static void populate_sparse(struct scene *scene, int count)
{
    populate(scene, count, 200000, 100000);
}

static void script_rays(struct scene *scene)
{
    for (int i = 0; i < RAYS_A_FRAME; i++) {
        write_command(scene, AIM, 0, scene->rays[i].from);
        write_command(scene, CAST, 0, scene->rays[i].to);
    }
}

void run_world_rays(void)
{
    static const struct recipe recipes[] = {
        {"calls", "ray of 100", CIRCLES, populate_short, script_rays, NULL, FRAMES},
        {"calls", "ray of 1000", CIRCLES, populate_long, script_rays, NULL, FRAMES},
        {"calls", "long sparse ray", CIRCLES, populate_sparse, script_rays, NULL, FRAMES},
    };
    for (int i = 0; i < COUNT(recipes); i++) {
        if (!wanted(recipes[i].group, recipes[i].name))
            continue;
        const struct result result = run_scene(&recipes[i]);
        print_call(recipes[i].name, "Chipmunk",
                   (struct row_times){result.ours.mean / RAYS_A_FRAME,
                                      result.baseline.mean / RAYS_A_FRAME,
                                      result.chipmunk / RAYS_A_FRAME});
    }
}
