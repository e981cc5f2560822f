/* cld_overlap and cld_collide, against the same written inline or against Chipmunk's. */
#include "inline_tests.h"
#include "player.h"
#include "rows.h"

#include <math.h>
#include <stdlib.h>

enum { PAIRS = 4096, SHAPES = 2 * PAIRS };
static const float tolerance = 1e-3f;

/* Shapes 2i and 2i + 1 are a pair, held in each contestant's own form. */
struct cases {
    int count; /* of shapes; a variable, as in a game, so that the loops are not unrolled whole */
    struct body bodies[SHAPES];
    cld_shape shapes[SHAPES];
    struct circle circles[SHAPES];
    cld_rect boxes[SHAPES];
    void *peer_shapes;
    bool overlaps[PAIRS];
    float depths[PAIRS];
    cld_vec normals[PAIRS]; /* Chipmunk's are not read */
};

/* A variant is a pairing, with FOR_CHIPMUNK added on its side. */
enum pairing { CIRCLES, BOXES, CIRCLE_AND_BOX, CAPSULES, HEXAGONS, FOR_CHIPMUNK };
static const enum form pairings[][2] = {
    {CIRCLE, CIRCLE}, {BOX, BOX}, {CIRCLE, BOX}, {CAPSULE, CAPSULE}, {HEXAGON, HEXAGON}};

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

static void draw_pair(struct cases *cases, int first, struct random *random, const enum form *forms)
{
    for (int i = first; i <= first + 1; i++) {
        cases->bodies[i] = random_body(random, forms[i - first]);
        cases->shapes[i] = body_placed_shape(&cases->bodies[i]);
        cases->circles[i] = body_circle(&cases->bodies[i]);
        cases->boxes[i] = body_box(&cases->bodies[i]);
    }
}

/* Half of the pairs overlap, in no pattern. */
static void *create_cases(int variant)
{
    if (variant >= FOR_CHIPMUNK && !chipmunk)
        return NULL;
    struct cases *cases = allocate(1, sizeof *cases);
    struct random random = {{4, 5, 6}};
    cases->count = SHAPES;
    for (int i = 0; i < SHAPES; i += 2) {
        const bool overlapping = random_below(&random, 2);
        do
            draw_pair(cases, i, &random, pairings[variant % FOR_CHIPMUNK]);
        while (cld_overlap(cases->shapes[i], cases->shapes[i + 1]) != overlapping);
    }
    if (variant >= FOR_CHIPMUNK)
        cases->peer_shapes = chipmunk->create_shapes(cases->bodies, SHAPES);
    return cases;
}

static void destroy_cases(void *context)
{
    struct cases *cases = context;
    if (cases->peer_shapes)
        chipmunk->destroy_shapes(cases->peer_shapes);
    free(cases);
}

static void overlap_ours(void *context)
{
    struct cases *cases = context;
    for (int i = 0; i < cases->count; i += 2)
        cases->overlaps[i / 2] = cld_overlap(cases->shapes[i], cases->shapes[i + 1]);
}

static void overlap_circles(void *context)
{
    struct cases *cases = context;
    for (int i = 0; i < cases->count; i += 2)
        cases->overlaps[i / 2] = circles_overlap(cases->circles[i], cases->circles[i + 1]);
}

static void overlap_boxes(void *context)
{
    struct cases *cases = context;
    for (int i = 0; i < cases->count; i += 2)
        cases->overlaps[i / 2] = boxes_overlap(cases->boxes[i], cases->boxes[i + 1]);
}

static void overlap_circle_and_box(void *context)
{
    struct cases *cases = context;
    for (int i = 0; i < cases->count; i += 2)
        cases->overlaps[i / 2] = circle_overlaps_box(cases->circles[i], cases->boxes[i + 1]);
}

static void collide_ours(void *context)
{
    struct cases *cases = context;
    for (int i = 0; i < cases->count; i += 2) {
        cld_contact contact = {.depth = 0};
        cld_collide(cases->shapes[i], cases->shapes[i + 1], &contact);
        cases->depths[i / 2] = contact.depth;
        cases->normals[i / 2] = contact.normal;
    }
}

static void collide_by_clamp(void *context)
{
    struct cases *cases = context;
    for (int i = 0; i < cases->count; i += 2) {
        const cld_contact contact = contact_by_clamp(cases->circles[i], cases->boxes[i + 1]);
        cases->depths[i / 2] = contact.depth;
        cases->normals[i / 2] = contact.normal;
    }
}

static void collide_peer(void *context)
{
    struct cases *cases = context;
    chipmunk->collide_shapes(cases->peer_shapes, cases->depths);
}

static void check_cases(const char *name, void *our_state, void *rival_state)
{
    const struct cases *ours = our_state;
    const struct cases *rival = rival_state;
    for (int i = 0; i < PAIRS; i++) {
        if (ours->overlaps[i] != rival->overlaps[i])
            disagree(name, "pair %d overlaps for only one of the two", i);
        if (!(fabsf(ours->depths[i] - rival->depths[i]) <= tolerance))
            disagree(name, "pair %d is %.9g deep; for the rival, %.9g", i, ours->depths[i],
                     rival->depths[i]);
        if (!rival->peer_shapes && !is_near(ours->normals[i], rival->normals[i], tolerance))
            disagree(name, "pair %d has another normal for the rival", i);
    }
}

static const struct fixture pairs = {create_cases, destroy_cases, check_cases, PAIRS};

const struct row shape_rows[] = {
    {"overlap circles", &pairs, {overlap_ours, CIRCLES}, "inline test", {overlap_circles, CIRCLES}},
    {"overlap boxes", &pairs, {overlap_ours, BOXES}, "inline test", {overlap_boxes, BOXES}},
    {"overlap circle and box",
     &pairs,
     {overlap_ours, CIRCLE_AND_BOX},
     "inline test",
     {overlap_circle_and_box, CIRCLE_AND_BOX}},
    {"contact circles",
     &pairs,
     {collide_ours, CIRCLES},
     "Chipmunk",
     {collide_peer, FOR_CHIPMUNK + CIRCLES}},
    {"contact boxes",
     &pairs,
     {collide_ours, BOXES},
     "Chipmunk",
     {collide_peer, FOR_CHIPMUNK + BOXES}},
    {"contact circle and box",
     &pairs,
     {collide_ours, CIRCLE_AND_BOX},
     "clamp",
     {collide_by_clamp, CIRCLE_AND_BOX}},
    {"contact capsules",
     &pairs,
     {collide_ours, CAPSULES},
     "Chipmunk",
     {collide_peer, FOR_CHIPMUNK + CAPSULES}},
    {"contact hexagons",
     &pairs,
     {collide_ours, HEXAGONS},
     "Chipmunk",
     {collide_peer, FOR_CHIPMUNK + HEXAGONS}},
    {0},
};
