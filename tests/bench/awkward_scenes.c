/* Scenes chosen to hurt an index of refitted bounding-box trees that sets resting colliders
 * aside. README.md defines in words those that run by default. */
#include "scene.h"

#include <math.h>

/* What happens now and then does so every PERIOD frames, which divides the frames that are timed.
 */
enum { PERIOD = 10, FRAMES = 40 };

static void populate_still(struct scene *scene, int count)
{
    populate_swarm(scene, count);
    for (int i = 0; i < count; i++)
        scene->bodies[i].velocity = (cld_vec){0, 0};
}

static void write_teleport(struct scene *scene, int index)
{
    struct body *body = &scene->bodies[index];
    body->position = random_place(scene, body->pen);
    write_command(scene, MOVE, index, body->position);
}

static void script_all_teleport(struct scene *scene)
{
    for (int i = 0; i < scene->body_count; i++)
        write_teleport(scene, i);
}

static void script_few_teleport(struct scene *scene)
{
    for (int i = 0; i < scene->body_count; i++) {
        if (random_below(&scene->random, 100) == 0)
            write_teleport(scene, i);
        else
            write_move(scene, i);
    }
}

static void script_take_turns(struct scene *scene)
{
    for (int i = scene->frame % PERIOD; i < scene->body_count; i += PERIOD)
        write_move(scene, i);
}

static void script_stop_and_go(struct scene *scene)
{
    if (scene->frame % PERIOD == 0)
        write_moves(scene);
}

static void script_few_move(struct scene *scene)
{
    for (int i = 0; i < scene->body_count / 100; i++)
        write_move(scene, i);
}

static void script_mass_removal(struct scene *scene)
{
    const int half = scene->body_count / 2;
    write_respawns(scene, scene->frame % 2 * half, half);
}

static void populate_fast(struct scene *scene, int count)
{
    populate_swarm(scene, count);
    for (int i = 0; i < count; i++)
        scene->bodies[i].velocity = random_vector(&scene->random, 10, 30);
}

static void populate_bars(struct scene *scene, int count)
{
    for (int i = 0; i < count; i++) {
        struct body *bar = add_mover(scene, square(25000));
        make_box(bar, i % 2 ? 1000 : 2, i % 2 ? 2 : 1000);
    }
}

static void populate_diagonals(struct scene *scene, int count)
{
    for (int i = 0; i < count; i++) {
        struct body *capsule = add_mover(scene, square(8000));
        capsule->form = CAPSULE;
        capsule->radius = 2;
        capsule->half = (cld_vec){70, i % 2 ? 70 : -70};
    }
}

static void populate_spinners(struct scene *scene, int count)
{
    populate_swarm(scene, count);
    for (int i = 0; i < count; i++) {
        scene->bodies[i].form = HEXAGON;
        scene->bodies[i].spin = random_between(&scene->random, -0.1f, 0.1f);
    }
}

static void populate_islands(struct scene *scene, int count)
{
    const int inhabitants = 5;
    for (int island = 0; island < count / inhabitants; island++) {
        const cld_vec corner = random_place(scene, square(1e6f));
        for (int i = 0; i < inhabitants; i++)
            add_mover(scene, (cld_rect){corner.x, corner.y, 48, 48});
    }
}

/* Each doubling of the radius is a quarter as common, so every size covers the same area. A
 * few of the largest are added, as chance would leave them out. */
static void populate_sizes(struct scene *scene, int count)
{
    const cld_rect pen = square(4000);
    for (int i = 0; i < count; i++)
        add_mover(scene, pen)->radius = 0.5f / sqrtf(random_between(&scene->random, 1e-6f, 1));
    for (int doublings = 0; doublings < 6; doublings++)
        add_mover(scene, pen)->radius = ldexpf(64, doublings);
}

/* All layers but CLD_NO_LAYER, which no collider may be on. */
static void populate_layers(struct scene *scene, int count)
{
    for (int i = 0; i < count; i++) {
        struct body *body = add_mover(scene, square(swarm_side(count) / 4));
        const uint32_t layer = 1u << (i % 31);
        body->layers = layer == CLD_NO_LAYER ? CLD_DEFAULT_LAYER : layer;
        body->meets = body->layers;
    }
}

static void populate_row(struct scene *scene, int count)
{
    for (int i = 0; i < count; i++)
        add_mover(scene, (cld_rect){0, 0, 32 * (float)count, 0});
}

static void populate_points(struct scene *scene, int count)
{
    for (int i = 0; i < count; i++) {
        struct body *body = add_mover(scene, square(swarm_side(count) / 3));
        if (i % 10 != 0) {
            body->form = POINT;
            body->radius = 0;
        }
    }
}

/* The "extra" ones run only when they are named. */
const struct recipe awkward_scenes[] = {
    {"awkward", "islands", 5000, populate_islands, write_moves, NULL, FRAMES},
    {"awkward", "row", 5000, populate_row, write_moves, NULL, FRAMES},
    {"awkward", "spinners", 5000, populate_spinners, write_moves, NULL, FRAMES},
    {"awkward", "diagonals", 5000, populate_diagonals, write_moves, NULL, FRAMES},
    {"awkward", "take turns", 5000, populate_swarm, script_take_turns, NULL, FRAMES},
    {"awkward", "mass removal", 5000, populate_swarm, script_mass_removal, NULL, FRAMES},
    {"extra", "all teleport", 5000, populate_still, script_all_teleport, NULL, FRAMES},
    {"extra", "few teleport", 5000, populate_swarm, script_few_teleport, NULL, FRAMES},
    {"extra", "fast", 5000, populate_fast, write_moves, NULL, FRAMES},
    {"extra", "bars", 5000, populate_bars, write_moves, NULL, FRAMES},
    {"extra", "sizes", 5000, populate_sizes, write_moves, NULL, FRAMES},
    {"extra", "layers", 5000, populate_layers, write_moves, NULL, FRAMES},
    {"extra", "stop and go", 5000, populate_swarm, script_stop_and_go, NULL, FRAMES},
    {"extra", "sleepers", 5000, populate_swarm, script_few_move, NULL, FRAMES},
    {"extra", "points", 5000, populate_points, write_moves, NULL, FRAMES},
    {0},
};
