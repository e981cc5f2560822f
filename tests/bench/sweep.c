/* The plain answers that the others are checked against: a sort and sweep along x for pairs, and
 * every circle tried for a ray. It is not timed. */
#include "inline_tests.h"
#include "player.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct bounds {
    float left, right, top, bottom;
    uint32_t layers, meets;
};

struct key {
    float left;
    int body;
};

struct sweep {
    int count;
    struct body *bodies;
    cld_shape *shapes;     /* placed; only of the bodies that have no inline test */
    struct bounds *bounds; /* by body */
    struct key *keys;      /* kept from frame to frame, as nearly sorted input sorts faster */
    struct bounds *sorted; /* by key */
};

typedef bool pair_test(const struct sweep *sweep, int first, int second);

static void *create(const struct scene *scene)
{
    struct sweep *sweep = allocate(1, sizeof *sweep);
    const int count = scene->body_count;
    sweep->count = count;
    sweep->bodies = allocate(count, sizeof *sweep->bodies);
    sweep->shapes = allocate(count, sizeof *sweep->shapes);
    sweep->bounds = allocate(count, sizeof *sweep->bounds);
    sweep->keys = allocate(count, sizeof *sweep->keys);
    sweep->sorted = allocate(count, sizeof *sweep->sorted);
    memcpy(sweep->bodies, scene->bodies, (size_t)count * sizeof *sweep->bodies);
    for (int i = 0; i < count; i++)
        sweep->keys[i].body = i;
    return sweep;
}

static void destroy(void *context)
{
    struct sweep *sweep = context;
    free(sweep->bodies);
    free(sweep->shapes);
    free(sweep->bounds);
    free(sweep->keys);
    free(sweep->sorted);
    free(sweep);
}

static bool has_inline_test(const struct body *body)
{
    return body->form != CAPSULE && body->form != HEXAGON;
}

static void find_bounds(struct sweep *sweep)
{
    for (int i = 0; i < sweep->count; i++) {
        const struct body *body = &sweep->bodies[i];
        cld_rect box = body_box(body);
        float border = body->radius;
        if (!has_inline_test(body)) {
            sweep->shapes[i] = body_placed_shape(body);
            box = cld_bounds(sweep->shapes[i]);
            border = 0;
        }
        sweep->bounds[i] =
            (struct bounds){box.x - border,         box.x + box.w + border, box.y - border,
                            box.y + box.h + border, body->layers,           body->meets};
    }
}

/* No scene mixes bodies that have an inline test with bodies that have none. */
static bool bodies_overlap(const struct sweep *sweep, int first, int second)
{
    const struct body *a = &sweep->bodies[first];
    const struct body *b = &sweep->bodies[second];
    if (!has_inline_test(a))
        return cld_overlap(sweep->shapes[first], sweep->shapes[second]);
    if (a->form == BOX && b->form == BOX)
        return boxes_overlap(body_box(a), body_box(b));
    if (a->form == BOX)
        return circle_overlaps_box(body_circle(b), body_box(a));
    if (b->form == BOX)
        return circle_overlaps_box(body_circle(a), body_box(b));
    return circles_overlap(body_circle(a), body_circle(b));
}

/* Each comparison alone is a coin toss, so they are joined without branches. */
static inline bool rows_meet(const struct bounds *a, const struct bounds *b)
{
    return (a->top <= b->bottom) & (b->top <= a->bottom);
}

static inline bool layers_meet(const struct bounds *a, const struct bounds *b)
{
    return (a->layers & b->meets) && (b->layers & a->meets);
}

static int compare_keys(const void *first, const void *second)
{
    const struct key *a = first;
    const struct key *b = second;
    return (a->left > b->left) - (a->left < b->left);
}

static inline int sort_and_sweep(struct sweep *sweep, pair_test *test)
{
    struct key *keys = sweep->keys;
    struct bounds *sorted = sweep->sorted;
    const int count = sweep->count;
    int pairs = 0;
    for (int i = 0; i < count; i++)
        keys[i].left = sweep->bounds[keys[i].body].left;
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    for (int i = 0; i < count; i++)
        sorted[i] = sweep->bounds[keys[i].body];
    for (int i = 0; i < count; i++) {
        const struct bounds a = sorted[i];
        for (int j = i + 1; j < count && sorted[j].left <= a.right; j++) {
            if (rows_meet(&a, &sorted[j]) && layers_meet(&a, &sorted[j]))
                pairs += test(sweep, keys[i].body, keys[j].body);
        }
    }
    return pairs;
}

static float cast(const struct sweep *sweep, cld_vec from, cld_vec to)
{
    const double dx = (double)to.x - from.x;
    const double dy = (double)to.y - from.y;
    const double length_squared = dx * dx + dy * dy;
    double nearest = NO_HIT;
    for (int i = 0; i < sweep->count; i++) {
        const struct body *circle = &sweep->bodies[i];
        const double x = (double)circle->position.x - from.x;
        const double y = (double)circle->position.y - from.y;
        const double across = x * dy - y * dx;
        const double room = length_squared * circle->radius * circle->radius - across * across;
        if (room <= 0)
            continue;
        const double enters = (x * dx + y * dy - sqrt(room)) / length_squared;
        const double leaves = (x * dx + y * dy + sqrt(room)) / length_squared;
        if (enters < 1 && leaves > 0)
            nearest = fmin(nearest, fmax(enters, 0));
    }
    return (float)nearest;
}

static void play(void *context, struct commands commands, struct answers *answers)
{
    struct sweep *sweep = context;
    for (const struct command *command = commands.first; command < commands.end; command++) {
        if (command->action == MOVE || command->action == ADD) {
            sweep->bodies[command->body].position = command->value;
        } else if (command->action == TURN) {
            sweep->bodies[command->body].angle = command->value.x;
        } else if (command->action == CAST) {
            answer_ray(answers, cast(sweep, command[-1].value, command->value));
        } else if (command->action == STEP) {
            find_bounds(sweep);
            answer_frame(answers, (struct tally){.pairs = sort_and_sweep(sweep, bodies_overlap)});
        }
    }
}

const struct player sweep_player = {"the sweep", false, create, play, destroy};

/* One to two spacings of floats, at the body's largest coordinate. */
static float rounding_error(const struct bounds *bounds)
{
    const float x = fmaxf(fabsf(bounds->left), fabsf(bounds->right));
    const float y = fmaxf(fabsf(bounds->top), fabsf(bounds->bottom));
    return FLT_EPSILON * fmaxf(x, y);
}

static bool bodies_graze(const struct sweep *sweep, int first, int second)
{
    if (sweep->bodies[first].fixed && sweep->bodies[second].fixed)
        return false;
    const cld_shape a = body_placed_shape(&sweep->bodies[first]);
    const cld_shape b = body_placed_shape(&sweep->bodies[second]);
    const float error =
        rounding_error(&sweep->bounds[first]) + rounding_error(&sweep->bounds[second]);
    cld_contact contact;
    if (cld_collide(a, b, &contact))
        return contact.depth <= error;
    return cld_distance(a, b, NULL, NULL) <= error;
}

int count_grazing_pairs(const struct scene *scene)
{
    struct sweep *sweep = create(scene);
    find_bounds(sweep);
    for (int i = 0; i < sweep->count; i++) {
        struct bounds *bounds = &sweep->bounds[i];
        const float error = rounding_error(bounds);
        bounds->left -= error;
        bounds->right += error;
        bounds->top -= error;
        bounds->bottom += error;
    }
    const int pairs = sort_and_sweep(sweep, bodies_graze);
    destroy(sweep);
    return pairs;
}
