/* What a game writes for itself: the double loop, and a sort and sweep along x. Both only count
 * pairs, with no events, and answer a ray by trying every circle. */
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

struct baseline {
    int count;
    struct body *bodies;
    cld_shape *shapes;     /* placed; only of the bodies that have no inline test */
    struct bounds *bounds; /* by body */
    struct key *keys;      /* kept from frame to frame, as nearly sorted input sorts faster */
    struct bounds *sorted; /* by key */
};

typedef bool pair_test(const struct baseline *baseline, int first, int second);

static void *create(const struct scene *scene)
{
    struct baseline *baseline = allocate(1, sizeof *baseline);
    const int count = scene->body_count;
    baseline->count = count;
    baseline->bodies = allocate(count, sizeof *baseline->bodies);
    baseline->shapes = allocate(count, sizeof *baseline->shapes);
    baseline->bounds = allocate(count, sizeof *baseline->bounds);
    baseline->keys = allocate(count, sizeof *baseline->keys);
    baseline->sorted = allocate(count, sizeof *baseline->sorted);
    memcpy(baseline->bodies, scene->bodies, (size_t)count * sizeof *baseline->bodies);
    for (int i = 0; i < count; i++)
        baseline->keys[i].body = i;
    return baseline;
}

static void destroy(void *context)
{
    struct baseline *baseline = context;
    free(baseline->bodies);
    free(baseline->shapes);
    free(baseline->bounds);
    free(baseline->keys);
    free(baseline->sorted);
    free(baseline);
}

static bool has_inline_test(const struct body *body)
{
    return body->form != CAPSULE && body->form != HEXAGON;
}

static void find_bounds(struct baseline *baseline)
{
    for (int i = 0; i < baseline->count; i++) {
        const struct body *body = &baseline->bodies[i];
        cld_rect box = body_box(body);
        float border = body->radius;
        if (!has_inline_test(body)) {
            baseline->shapes[i] = body_placed_shape(body);
            box = cld_bounds(baseline->shapes[i]);
            border = 0;
        }
        baseline->bounds[i] =
            (struct bounds){box.x - border,         box.x + box.w + border, box.y - border,
                            box.y + box.h + border, body->layers,           body->meets};
    }
}

/* No scene mixes bodies that have an inline test with bodies that have none. */
static bool bodies_overlap(const struct baseline *baseline, int first, int second)
{
    const struct body *a = &baseline->bodies[first];
    const struct body *b = &baseline->bodies[second];
    if (!has_inline_test(a))
        return cld_overlap(baseline->shapes[first], baseline->shapes[second]);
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

static int count_by_double_loop(struct baseline *baseline)
{
    int pairs = 0;
    for (int i = 0; i < baseline->count; i++) {
        const struct bounds a = baseline->bounds[i];
        for (int j = i + 1; j < baseline->count; j++) {
            const struct bounds *b = &baseline->bounds[j];
            if (rows_meet(&a, b) && a.left <= b->right && b->left <= a.right && layers_meet(&a, b))
                pairs += bodies_overlap(baseline, i, j);
        }
    }
    return pairs;
}

static int compare_keys(const void *first, const void *second)
{
    const struct key *a = first;
    const struct key *b = second;
    return (a->left > b->left) - (a->left < b->left);
}

static inline int sort_and_sweep(struct baseline *baseline, pair_test *test)
{
    struct key *keys = baseline->keys;
    struct bounds *sorted = baseline->sorted;
    const int count = baseline->count;
    int pairs = 0;
    for (int i = 0; i < count; i++)
        keys[i].left = baseline->bounds[keys[i].body].left;
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    for (int i = 0; i < count; i++)
        sorted[i] = baseline->bounds[keys[i].body];
    for (int i = 0; i < count; i++) {
        const struct bounds a = sorted[i];
        for (int j = i + 1; j < count && sorted[j].left <= a.right; j++) {
            if (rows_meet(&a, &sorted[j]) && layers_meet(&a, &sorted[j]))
                pairs += test(baseline, keys[i].body, keys[j].body);
        }
    }
    return pairs;
}

static int count_by_sweep(struct baseline *baseline)
{
    return sort_and_sweep(baseline, bodies_overlap);
}

static float cast(const struct baseline *baseline, cld_vec from, cld_vec to)
{
    const double dx = (double)to.x - from.x;
    const double dy = (double)to.y - from.y;
    const double length_squared = dx * dx + dy * dy;
    double nearest = NO_HIT;
    for (int i = 0; i < baseline->count; i++) {
        const struct body *circle = &baseline->bodies[i];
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

static void play(struct baseline *baseline, const struct scene *scene, struct answers *answers,
                 int (*count_pairs)(struct baseline *baseline))
{
    for (int i = 0; i < scene->command_count; i++) {
        const struct command *command = &scene->script[i];
        if (command->action == MOVE || command->action == ADD) {
            baseline->bodies[command->body].position = command->value;
        } else if (command->action == TURN) {
            baseline->bodies[command->body].angle = command->value.x;
        } else if (command->action == CAST) {
            answer_ray(answers, cast(baseline, command[-1].value, command->value));
        } else if (command->action == STEP) {
            find_bounds(baseline);
            answer_frame(answers, count_pairs(baseline));
        }
    }
}

static void play_double_loop(void *state, const struct scene *scene, struct answers *answers)
{
    play(state, scene, answers, count_by_double_loop);
}

static void play_sweep(void *state, const struct scene *scene, struct answers *answers)
{
    play(state, scene, answers, count_by_sweep);
}

const struct player loop_player = {"the double loop", 1, create, play_double_loop, destroy};
const struct player sweep_player = {"the sweep", 1, create, play_sweep, destroy};

/* One to two spacings of floats, at the body's largest coordinate. */
static float rounding_error(const struct bounds *bounds)
{
    const float x = fmaxf(fabsf(bounds->left), fabsf(bounds->right));
    const float y = fmaxf(fabsf(bounds->top), fabsf(bounds->bottom));
    return FLT_EPSILON * fmaxf(x, y);
}

static bool bodies_graze(const struct baseline *baseline, int first, int second)
{
    if (baseline->bodies[first].fixed && baseline->bodies[second].fixed)
        return false;
    const cld_shape a = body_placed_shape(&baseline->bodies[first]);
    const cld_shape b = body_placed_shape(&baseline->bodies[second]);
    const float error =
        rounding_error(&baseline->bounds[first]) + rounding_error(&baseline->bounds[second]);
    cld_contact contact;
    if (cld_collide(a, b, &contact))
        return contact.depth <= error;
    return cld_distance(a, b, NULL, NULL) <= error;
}

int count_grazing_pairs(const struct scene *scene)
{
    struct baseline *baseline = create(scene);
    find_bounds(baseline);
    for (int i = 0; i < baseline->count; i++) {
        struct bounds *bounds = &baseline->bounds[i];
        const float error = rounding_error(bounds);
        bounds->left -= error;
        bounds->right += error;
        bounds->top -= error;
        bounds->bottom += error;
    }
    const int pairs = sort_and_sweep(baseline, bodies_graze);
    destroy(baseline);
    return pairs;
}
