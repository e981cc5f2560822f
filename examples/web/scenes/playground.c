/* Two shapes and a question: prints the answer, and draws it. */
#include "../page.h"
#include "../pen.h"
#include "snippets.h"

static const cld_rect VIEW = {-200, -140, 400, 280};

/* In the order of the page's list of kinds. */
static cld_shape (*const MAKERS[])(void) = {make_point,   make_box,     make_circle,  make_capsule,
                                            make_segment, make_polygon, make_concave, make_region,
                                            make_mask,    make_tiles};

static cld_shape shapes[2];
/* What is drawn: a shape whose pose is refused stays in sight, as it was made. */
static cld_shape shown[2];

/* Like the listed program, it leaves out the calls that would change nothing. */
EXPORT void playground_place(int which, int kind, float x, float y, float angle, float scale)
{
    const cld_shape made = MAKERS[kind]();
    cld_shape shape = made;
    if (scale != 1)
        shape = cld_scale(shape, scale);
    if (angle != 0)
        shape = cld_rotate(shape, angle);
    shapes[which] = cld_translate(shape, cld_xy(x, y));
    shown[which] = shape.kind == CLD_INVALID ? cld_translate(made, cld_xy(x, y)) : shapes[which];
}

EXPORT bool playground_is_near(int which, float x, float y, float reach)
{
    return cld_overlap(cld_circle(x, y, reach), shown[which]);
}

static void draw_shapes(void)
{
    pen_begin(VIEW, 20);
    pen_shape(shown[1], AMBER, 0.2f);
    pen_shape(shown[0], BLUE, 0.2f);
}

EXPORT void playground_overlap(void)
{
    ask_overlap(shapes[0], shapes[1]);
    draw_shapes();
    if (cld_overlap(shapes[0], shapes[1])) {
        pen_shape(shapes[0], RED, 0.25f);
        pen_shape(shapes[1], RED, 0.25f);
    }
}

static void draw_moved(cld_vec by)
{
    pen_shape(cld_translate(shapes[0], by), GREEN, 0.06f);
}

EXPORT void playground_contact(void)
{
    ask_contact(shapes[0], shapes[1]);
    draw_shapes();
    cld_contact contact;
    if (cld_collide(shapes[0], shapes[1], &contact)) {
        draw_moved(cld_scaled(contact.normal, contact.depth));
        pen_normal(contact.point, contact.normal, RED);
    }
}

EXPORT void playground_manifold(void)
{
    ask_manifold(shapes[0], shapes[1]);
    draw_shapes();
    cld_contact contacts[2];
    const int count = cld_manifold(shapes[0], shapes[1], contacts);
    for (int i = 0; i < count; i++)
        pen_normal(contacts[i].point, contacts[i].normal, RED);
}

EXPORT void playground_distance(void)
{
    ask_distance(shapes[0], shapes[1]);
    draw_shapes();
    cld_vec on_a, on_b;
    if (cld_distance(shapes[0], shapes[1], &on_a, &on_b) > 0) {
        pen_shape(cld_capsule(on_a.x, on_a.y, on_b.x, on_b.y, 0), GREEN, 0);
        page_dot(on_a.x, on_a.y, RED);
        page_dot(on_b.x, on_b.y, RED);
    }
}

EXPORT void playground_ray(float from_x, float from_y, float to_x, float to_y)
{
    const cld_vec from = {from_x, from_y};
    const cld_vec to = {to_x, to_y};
    ask_ray("a", shapes[0], from, to);
    ask_ray("b", shapes[1], from, to);
    draw_shapes();
    pen_arrow(from, to, WHITE);
    for (int i = 0; i < 2; i++) {
        cld_hit hit;
        if (cld_ray(from, to, shapes[i], &hit))
            pen_normal(hit.point, hit.normal, RED);
    }
}

/* The arrow is drawn from (x, y). */
EXPORT void playground_sweep(float x, float y, float delta_x, float delta_y)
{
    const cld_vec delta = {delta_x, delta_y};
    ask_sweep(shapes[0], delta, shapes[1]);
    draw_shapes();
    pen_arrow(cld_xy(x, y), cld_xy(x + delta.x, y + delta.y), WHITE);
    cld_hit hit;
    if (cld_sweep(shapes[0], delta, shapes[1], &hit)) {
        draw_moved(cld_scaled(delta, hit.t));
        pen_normal(hit.point, hit.normal, RED);
    } else {
        pen_shape(cld_translate(shapes[0], delta), GREY, 0);
    }
}
