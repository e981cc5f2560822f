#include "ground_turned.h"

#include <math.h>
#include <stdio.h>

enum { QUARTER_TURNS = 4, DIRECTIONS = 6, BODIES = 4 };

static void (*running)(turned *);
static int body_count;

static cld_shape body_numbered(int number, cld_poly *outline)
{
    static const cld_vec points[] = {{0, 0}, {-6, -8}, {-6, -20}, {0, -24}, {6, -20}, {6, -8}};
    const cld_shape bodies[BODIES] = {cld_box(-6, -24, 12, 24), cld_circle(0, -6, 6),
                                      cld_capsule(0, -18, 0, -6, 6), POLYGON_OF(outline, points)};
    return bodies[number];
}

static void run_once(int direction, bool mirrored, int body)
{
    static const float angles[DIRECTIONS] = {0, 1.57079637f, 3.14159274f, 4.71238899f, 0.6f, -2};
    turned scene = {.world = cld_world_create(NULL), .mirrored = mirrored};
    scene.angle = angles[direction];
    scene.right = cld_xy(cosf(scene.angle), sinf(scene.angle));
    if (direction < QUARTER_TURNS)
        scene.right = cld_xy(roundf(scene.right.x), roundf(scene.right.y));
    if (direction > 0)
        scene.options.up = turned_out(&scene, cld_xy(0, -1));
    scene.body = body_numbered(body, &scene.outline);
    running(&scene);
    cld_world_destroy(scene.world);
    if (test_failed())
        printf("  with body %d, turned by %g%s\n", body, scene.angle, mirrored ? ", mirrored" : "");
}

static void run_every_way(void)
{
    for (int body = 0; body < body_count; body++)
        for (int way = 0; way < 2 * DIRECTIONS && !test_failed(); way++)
            run_once(way / 2, way % 2, body);
}

void run_turned(const char *name, bool every_body, void (*test)(turned *))
{
    running = test;
    body_count = every_body ? BODIES : 1;
    test_run(name, run_every_way);
}

cld_vec turned_out(const turned *scene, cld_vec own)
{
    const double x = scene->mirrored ? -own.x : own.x;
    const double y = own.y;
    return cld_xy((float)(x * scene->right.x - y * scene->right.y),
                  (float)(x * scene->right.y + y * scene->right.x));
}

cld_vec turned_in(const turned *scene, cld_vec placed)
{
    const double x = (double)placed.x * scene->right.x + (double)placed.y * scene->right.y;
    const double y = (double)placed.y * scene->right.x - (double)placed.x * scene->right.y;
    return cld_xy((float)(scene->mirrored ? -x : x), (float)y);
}

cld_vec turned_position(const turned *scene, cld_id id)
{
    return turned_in(scene, cld_position(scene->world, id));
}

cld_id turned_add(turned *scene, cld_def def)
{
    def.position = turned_out(scene, def.position);
    def.angle = scene->angle + (scene->mirrored ? -def.angle : def.angle);
    def.mirrored = def.mirrored != scene->mirrored;
    return add_collider(scene->world, def);
}

cld_id turned_solid(turned *scene, cld_shape shape)
{
    return turned_add(scene, (cld_def){.shape = shape, .solid = true});
}

cld_id turned_one_way(turned *scene, cld_shape shape)
{
    return turned_add(scene, (cld_def){.shape = shape, .one_way = true});
}

cld_id turned_walker(turned *scene, float x, float y)
{
    return turned_add(scene, (cld_def){.shape = scene->body, .position = {x, y}, .rider = true});
}

cld_id turned_crate(turned *scene, float x, float y)
{
    const cld_def crate = {
        .shape = cld_box(-8, -16, 16, 16), .position = {x, y}, .solid = true, .rider = true};
    return turned_add(scene, crate);
}

cld_id turned_set_down(turned *scene, cld_id id)
{
    cld_shift(scene->world, id, turned_out(scene, cld_xy(0, -0.5f)));
    CHECK(turned_move(scene, id, 0, 1).on_floor);
    return id;
}

void turned_make_solid(turned *scene, cld_id id)
{
    cld_def def = cld_get(scene->world, id);
    def.solid = true;
    CHECK_OK(cld_set(scene->world, id, &def));
}

bool turned_fits(turned *scene, cld_id id)
{
    return cld_fits(scene->world, id, cld_get(scene->world, id).shape);
}

cld_motion turned_move(turned *scene, cld_id id, float x, float y)
{
    scene->motion = cld_move(scene->world, id, turned_out(scene, cld_xy(x, y)), &scene->options);
    CHECK(scene->motion.status == CLD_OK && !scene->motion.stuck && turned_fits(scene, id));
    return scene->motion;
}

int turned_walk(turned *scene, cld_id id, float speed, int frames)
{
    cld_vec velocity = {0, 0};
    int smooth = 0;
    for (int frame = 0; frame < frames; frame++) {
        const float from = turned_position(scene, id).x;
        velocity = cld_xy(speed, velocity.y + 0.4f);
        const cld_motion motion = turned_move(scene, id, velocity.x, velocity.y);
        velocity = turned_in(scene, cld_velocity_after(&motion, turned_out(scene, velocity)));
        const float pace = turned_position(scene, id).x - from;
        smooth += motion.on_floor && !motion.on_wall && fabsf(pace - speed) < 1e-3f;
    }
    return smooth;
}

int turned_platform(turned *scene, cld_id id, float x, float y, float radians)
{
    const cld_vec delta = turned_out(scene, cld_xy(x, y));
    if (radians == 0)
        return cld_move_platform(scene->world, id, delta, &scene->options, scene->crushed,
                                 COUNT(scene->crushed));
    return cld_turn_platform(scene->world, id, delta, scene->mirrored ? -radians : radians,
                             &scene->options, scene->crushed, COUNT(scene->crushed));
}
