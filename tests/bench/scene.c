/* Builds scenes and moves their bodies. None of this is timed. */
#include "scene.h"

#include <math.h>
#include <stdlib.h>

struct scene *scene_create(const struct recipe *recipe)
{
    struct scene *scene = allocate(1, sizeof *scene);
    scene->random = (struct random){{1, 2, 3}};
    scene->bodies = allocate(recipe->count + SPARE_BODIES, sizeof *scene->bodies);
    recipe->populate(scene, recipe->count);
    return scene;
}

void scene_destroy(struct scene *scene)
{
    free(scene->bodies);
    free(scene->rays);
    free(scene->script);
    free(scene);
}

void scene_write_frame(struct scene *scene, const struct recipe *recipe)
{
    recipe->script(scene);
    write_command(scene, STEP, 0, (cld_vec){0, 0});
    scene->frame++;
}

cld_vec hexagon_corner(int index)
{
    const float angle = (float)index * PI / 3;
    return (cld_vec){HEXAGON_RADIUS * cosf(angle), HEXAGON_RADIUS * sinf(angle)};
}

static const cld_poly *hexagon(void)
{
    static cld_poly poly;
    if (poly.count == 0) {
        cld_vec corners[6];
        for (int i = 0; i < COUNT(corners); i++)
            corners[i] = hexagon_corner(i);
        require(cld_poly_init(&poly, corners, COUNT(corners)) == CLD_OK, "make a hexagon");
    }
    return &poly;
}

cld_shape body_shape(const struct body *body)
{
    const cld_vec half = body->half;
    switch (body->form) {
    case POINT:
        return cld_point(0, 0);
    case CIRCLE:
        return cld_circle(0, 0, body->radius);
    case BOX:
        return cld_box(-half.x, -half.y, 2 * half.x, 2 * half.y);
    case CAPSULE:
        return cld_capsule(-half.x, -half.y, half.x, half.y, body->radius);
    default:
        return cld_polygon(hexagon());
    }
}

cld_shape body_placed_shape(const struct body *body)
{
    const cld_shape shape = body_shape(body);
    return cld_translate(body->angle == 0 ? shape : cld_rotate(shape, body->angle), body->position);
}

cld_rect square(float side)
{
    return (cld_rect){0, 0, side, side};
}

float swarm_side(int count)
{
    return sqrtf(256 * PI * (float)count);
}

cld_vec random_place(struct scene *scene, cld_rect pen)
{
    return random_point(&scene->random, pen);
}

struct body *add_mover(struct scene *scene, cld_rect pen)
{
    struct body *body = &scene->bodies[scene->body_count++];
    *body = (struct body){.form = CIRCLE, .radius = 8, .pen = pen, .layers = 1, .meets = ~0u};
    body->position = random_place(scene, pen);
    body->velocity = random_vector(&scene->random, 0, 2);
    if (pen.w == 0)
        body->velocity.x = 0;
    if (pen.h == 0)
        body->velocity.y = 0;
    return body;
}

void make_box(struct body *body, float width, float height)
{
    body->form = BOX;
    body->radius = 0;
    body->half = (cld_vec){width / 2, height / 2};
}

void make_fixed(struct body *body, cld_vec position)
{
    body->fixed = true;
    body->position = position;
    body->velocity = (cld_vec){0, 0};
}

void write_command(struct scene *scene, enum action action, int body, cld_vec value)
{
    if (scene->command_count == scene->command_capacity) {
        scene->command_capacity = 2 * scene->command_capacity + 1024;
        scene->script = reallocate(scene->script, scene->command_capacity, sizeof *scene->script);
    }
    scene->script[scene->command_count++] = (struct command){action, body, value};
}

/* Advances along one axis, and says whether it had to turn back. */
static bool advance(float *position, float *velocity, float start, float length)
{
    const float next = *position + *velocity;
    const bool bounces = next < start || next > start + length;
    if (bounces)
        *velocity = -*velocity;
    *position += *velocity;
    return bounces;
}

void write_move(struct scene *scene, int index)
{
    struct body *body = &scene->bodies[index];
    if (body->velocity.x == 0 && body->velocity.y == 0)
        return;
    const bool bounced_x = advance(&body->position.x, &body->velocity.x, body->pen.x, body->pen.w);
    const bool bounced_y = advance(&body->position.y, &body->velocity.y, body->pen.y, body->pen.h);
    if (bounced_x || bounced_y)
        write_command(scene, STEER, index, body->velocity);
    write_command(scene, MOVE, index, body->position);
    if (body->spin != 0) {
        body->angle = remainderf(body->angle + body->spin, 2 * PI);
        write_command(scene, TURN, index, (cld_vec){body->angle, 0});
    }
}

void write_moves(struct scene *scene)
{
    for (int i = 0; i < scene->body_count; i++)
        write_move(scene, i);
}

void write_respawns(struct scene *scene, int first, int count)
{
    for (int i = 0; i < scene->body_count; i++) {
        if (i >= first && i < first + count)
            write_command(scene, REMOVE, i, scene->bodies[i].position);
        else
            write_move(scene, i);
    }
    for (int i = first; i < first + count; i++) {
        scene->bodies[i].position = random_place(scene, scene->bodies[i].pen);
        write_command(scene, ADD, i, scene->bodies[i].position);
    }
}
