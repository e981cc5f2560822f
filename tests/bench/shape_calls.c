/* cld_overlap against the same test written inline, and cld_collide against Chipmunk's. */
#include "inline_tests.h"
#include "player.h"

#include <math.h>
#include <stdlib.h>

enum { PAIRS = 4096, SHAPES = 2 * PAIRS };
static const float depth_tolerance = 1e-3f;

/* Shapes 2i and 2i + 1 are a pair, held in each contestant's own form. */
struct cases {
    int count; /* of shapes; a variable, as in a game, so that the loops are not unrolled whole */
    struct body bodies[SHAPES];
    cld_shape shapes[SHAPES];
    struct circle circles[SHAPES];
    cld_rect boxes[SHAPES];
    void *peer_shapes;
    bool our_overlaps[PAIRS], inline_overlaps[PAIRS];
    float our_depths[PAIRS], peer_depths[PAIRS];
};

struct row {
    const char *name;
    enum form first, second;
    void (*inline_test)(void *cases); /* NULL for a row of contacts */
    double target;
};

static struct body random_body(struct random *random, enum form form)
{
    struct body body = {.form = form};
    body.position.x = random_between(random, 100, 140);
    body.position.y = random_between(random, 100, 140);
    if (form == CIRCLE) {
        body.radius = random_between(random, 4, 12);
    } else if (form == BOX) {
        body.half.x = random_between(random, 4, 12);
        body.half.y = random_between(random, 4, 12);
    } else if (form == CAPSULE) {
        body.radius = random_between(random, 2, 6);
        body.half = random_vector(random, 4, 12);
    } else {
        body.angle = random_between(random, -PI, PI);
    }
    return body;
}

static void draw_pair(struct cases *cases, int first, struct random *random, const struct row *row)
{
    for (int i = first; i <= first + 1; i++) {
        cases->bodies[i] = random_body(random, i == first ? row->first : row->second);
        cases->shapes[i] = body_placed_shape(&cases->bodies[i]);
        cases->circles[i] = body_circle(&cases->bodies[i]);
        cases->boxes[i] = body_box(&cases->bodies[i]);
    }
}

/* Half of the pairs overlap, in no pattern. */
static struct cases *create_cases(const struct row *row)
{
    struct cases *cases = allocate(1, sizeof *cases);
    struct random random = {{4, 5, 6}};
    cases->count = SHAPES;
    for (int i = 0; i < SHAPES; i += 2) {
        const bool overlapping = random_below(&random, 2);
        do
            draw_pair(cases, i, &random, row);
        while (cld_overlap(cases->shapes[i], cases->shapes[i + 1]) != overlapping);
    }
    return cases;
}

static void overlap_ours(void *context)
{
    struct cases *cases = context;
    for (int i = 0; i < cases->count; i += 2)
        cases->our_overlaps[i / 2] = cld_overlap(cases->shapes[i], cases->shapes[i + 1]);
}

static void overlap_circles(void *context)
{
    struct cases *cases = context;
    for (int i = 0; i < cases->count; i += 2)
        cases->inline_overlaps[i / 2] = circles_overlap(cases->circles[i], cases->circles[i + 1]);
}

static void overlap_boxes(void *context)
{
    struct cases *cases = context;
    for (int i = 0; i < cases->count; i += 2)
        cases->inline_overlaps[i / 2] = boxes_overlap(cases->boxes[i], cases->boxes[i + 1]);
}

static void overlap_circle_and_box(void *context)
{
    struct cases *cases = context;
    for (int i = 0; i < cases->count; i += 2)
        cases->inline_overlaps[i / 2] = circle_overlaps_box(cases->circles[i], cases->boxes[i + 1]);
}

static void collide_ours(void *context)
{
    struct cases *cases = context;
    for (int i = 0; i < cases->count; i += 2) {
        cld_contact contact;
        const bool hit = cld_collide(cases->shapes[i], cases->shapes[i + 1], &contact);
        cases->our_depths[i / 2] = hit ? contact.depth : 0;
    }
}

static void collide_peer(void *context)
{
    struct cases *cases = context;
    chipmunk->collide_shapes(cases->peer_shapes, cases->peer_depths);
}

static void race_overlaps(const struct row *row, struct cases *cases)
{
    struct job ours = {overlap_ours, cases, 0};
    struct job rival = {row->inline_test, cases, 0};
    race(&ours, &rival);
    print_call(row->name, ours.seconds / PAIRS, "inline test", rival.seconds / PAIRS, row->target);
    for (int i = 0; i < PAIRS && !options.alone; i++) {
        if (cases->our_overlaps[i] != cases->inline_overlaps[i])
            disagree(row->name, "pair %d overlaps for only one of the two", i);
    }
}

static void race_contacts(const struct row *row, struct cases *cases)
{
    const bool with_peer = chipmunk && !options.alone;
    struct job ours = {collide_ours, cases, 0};
    struct job rival = {with_peer ? collide_peer : NULL, cases, 0};
    if (with_peer)
        cases->peer_shapes = chipmunk->create_shapes(cases->bodies, SHAPES);
    race(&ours, &rival);
    print_call(row->name, ours.seconds / PAIRS, "Chipmunk", rival.seconds / PAIRS, row->target);
    if (!with_peer)
        return;
    for (int i = 0; i < PAIRS; i++) {
        if (!(fabsf(cases->our_depths[i] - cases->peer_depths[i]) <= depth_tolerance))
            disagree(row->name, "pair %d is %.9g deep for collide.h and %.9g for Chipmunk", i,
                     cases->our_depths[i], cases->peer_depths[i]);
    }
    chipmunk->destroy_shapes(cases->peer_shapes);
}

void run_shape_calls(void)
{
    static const struct row rows[] = {
        {"overlap circles", CIRCLE, CIRCLE, overlap_circles, 0.5},
        {"overlap boxes", BOX, BOX, overlap_boxes, 0.5},
        {"overlap circle and box", CIRCLE, BOX, overlap_circle_and_box, 0.5},
        {"contact circles", CIRCLE, CIRCLE, NULL, 2},
        {"contact boxes", BOX, BOX, NULL, 2},
        {"contact circle and box", CIRCLE, BOX, NULL, 2},
        {"contact capsules", CAPSULE, CAPSULE, NULL, 4},
        {"contact hexagons", HEXAGON, HEXAGON, NULL, 4},
    };
    for (int i = 0; i < COUNT(rows); i++) {
        if (!wanted("calls", rows[i].name))
            continue;
        struct cases *cases = create_cases(&rows[i]);
        if (rows[i].inline_test)
            race_overlaps(&rows[i], cases);
        else
            race_contacts(&rows[i], cases);
        free(cases);
    }
}
