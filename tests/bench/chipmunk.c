/* Chipmunk as a contestant, set up to find pairs and to do as little else as it can. */
#define _XOPEN_SOURCE 600
#include "player.h"

#include <chipmunk/chipmunk.h>
#include <chipmunk/chipmunk_structs.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { FRAMES_A_SECOND = 60, HASH_CELLS_A_SHAPE = 4 };

struct state {
    cpSpace *space; /* NULL for loose shapes */
    cpBody **bodies;
    cpShape **shapes;
    int count;
    int pairs;
};

static cpVect vector(cld_vec value)
{
    return cpv(value.x, value.y);
}

static cpShape *create_hexagon(cpBody *owner, cpVect centre)
{
    cpVect corners[6];
    for (int i = 0; i < COUNT(corners); i++)
        corners[i] = vector(hexagon_corner(i));
    return cpPolyShapeNew(owner, COUNT(corners), corners, cpTransformTranslate(centre), 0);
}

static cpShape *create_shape(const struct body *body, cpBody *owner, cpVect centre)
{
    const cpVect half = vector(body->half);
    switch (body->form) {
    case BOX:
        return cpBoxShapeNew2(owner, cpBBNewForExtents(centre, half.x, half.y), 0);
    case CAPSULE:
        return cpSegmentShapeNew(owner, cpvsub(centre, half), cpvadd(centre, half), body->radius);
    case HEXAGON:
        return create_hexagon(owner, centre);
    default:
        return cpCircleShapeNew(owner, body->radius, centre);
    }
}

static void keep_position(cpBody *body, cpFloat dt)
{
    (void)body;
    (void)dt;
}

static void keep_velocity(cpBody *body, cpVect gravity, cpFloat damping, cpFloat dt)
{
    (void)body;
    (void)gravity;
    (void)damping;
    (void)dt;
}

/* The tree stretches each leaf's box along its body's velocity. */
static void hint_velocity(cpBody *body, cld_vec velocity)
{
    cpBodySetVelocity(body, cpvmult(vector(velocity), FRAMES_A_SECOND));
}

static void create_mover(struct state *state, int index, const struct body *body)
{
    cpBody *owner = cpBodyNewKinematic();
    cpBodySetPositionUpdateFunc(owner, keep_position);
    cpBodySetVelocityUpdateFunc(owner, keep_velocity);
    cpBodySetPosition(owner, vector(body->position));
    cpBodySetAngle(owner, body->angle);
    hint_velocity(owner, body->velocity);
    state->bodies[index] = owner;
    state->shapes[index] = create_shape(body, owner, cpvzero);
}

static struct state *create_state(int count)
{
    struct state *state = allocate(1, sizeof *state);
    state->count = count;
    state->bodies = allocate(count, sizeof(cpBody *));
    state->shapes = allocate(count, sizeof(cpShape *));
    return state;
}

static void destroy(void *context)
{
    struct state *state = context;
    cpSpaceFree(state->space);
    for (int i = 0; i < state->count; i++) {
        cpShapeFree(state->shapes[i]);
        cpBodyFree(state->bodies[i]);
    }
    free(state->bodies);
    free(state->shapes);
    free(state);
}

/* Returning false keeps the pair from the solver. */
static cpBool count_pair(cpArbiter *arbiter, cpSpace *space, cpDataPointer context)
{
    struct state *state = context;
    (void)arbiter;
    (void)space;
    state->pairs++;
    return cpFalse;
}

/* A build with assertions says so on stdout, which would break a table. It goes to stderr. */
static cpSpace *create_empty_space(void)
{
    const int tables = dup(STDOUT_FILENO);
    require(tables >= 0, "set stdout aside");
    fflush(stdout);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    cpSpace *space = cpSpaceNew();
    fflush(stdout);
    dup2(tables, STDOUT_FILENO);
    close(tables);
    return space;
}

static struct state *create_space(const struct scene *scene)
{
    struct state *state = create_state(scene->body_count);
    state->space = create_empty_space();
    cpSpaceSetIterations(state->space, 1);
    cpSpaceSetCollisionPersistence(state->space, 1);
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(state->space);
    handler->preSolveFunc = count_pair;
    handler->userData = state;
    return state;
}

/* Scenes list their fixed bodies in random order, which keeps the static tree balanced. */
static struct state *add_bodies(struct state *state, const struct scene *scene)
{
    cpBody *ground = cpSpaceGetStaticBody(state->space);
    for (int i = 0; i < scene->body_count; i++) {
        const struct body *body = &scene->bodies[i];
        if (body->fixed) {
            state->shapes[i] = create_shape(body, ground, vector(body->position));
        } else {
            create_mover(state, i, body);
            cpSpaceAddBody(state->space, state->bodies[i]);
        }
        cpShapeSetFilter(state->shapes[i],
                         cpShapeFilterNew(CP_NO_GROUP, body->layers, body->meets));
        cpSpaceAddShape(state->space, state->shapes[i]);
    }
    return state;
}

static void *create_with_tree(const struct scene *scene)
{
    return add_bodies(create_space(scene), scene);
}

/* Each of the two tables is sized for its own shapes: every step clears the moving one. */
static void *create_with_hash(const struct scene *scene)
{
    struct state *state = create_space(scene);
    double cell = 0;
    int fixed = 0;
    for (int i = 0; i < scene->body_count; i++) {
        const cld_rect bounds = cld_bounds(body_shape(&scene->bodies[i]));
        cell += (double)(bounds.w + bounds.h) / scene->body_count;
        fixed += scene->bodies[i].fixed;
    }
    cpSpaceUseSpatialHash(state->space, cell, HASH_CELLS_A_SHAPE * scene->body_count);
    cpSpaceHashResize((cpSpaceHash *)state->space->dynamicShapes, cell,
                      HASH_CELLS_A_SHAPE * (scene->body_count - fixed));
    return add_bodies(state, scene);
}

/* A query sees a moved body only once it has been put back in the index. */
static float cast(const struct state *state, const struct command *command)
{
    cpSegmentQueryInfo hit;
    if (state->bodies[command->body])
        cpSpaceReindexShapesForBody(state->space, state->bodies[command->body]);
    if (!cpSpaceSegmentQueryFirst(state->space, vector(command[-1].value), vector(command->value),
                                  0, CP_SHAPE_FILTER_ALL, &hit))
        return NO_HIT;
    return (float)hit.alpha;
}

static int step(struct state *state)
{
    state->pairs = 0;
    cpSpaceStep(state->space, 1.0 / FRAMES_A_SECOND);
    return state->pairs;
}

/* Removal costs Chipmunk a search of all bodies, so it pools them: to add one is to move it. */
static void play(void *context, struct commands commands, struct answers *answers)
{
    struct state *state = context;
    for (const struct command *command = commands.first; command < commands.end; command++) {
        cpBody *body = state->bodies[command->body];
        switch (command->action) {
        case MOVE:
        case ADD:
            cpBodySetPosition(body, vector(command->value));
            break;
        case TURN:
            cpBodySetAngle(body, command->value.x);
            break;
        case STEER:
            hint_velocity(body, command->value);
            break;
        case CAST:
            answer_ray(answers, cast(state, command));
            break;
        case STEP:
            answer_frame(answers, (struct tally){.pairs = step(state)});
            break;
        default:
            break;
        }
    }
}

static void *create_shapes(const struct body *bodies, int count)
{
    struct state *state = create_state(count);
    for (int i = 0; i < count; i++) {
        create_mover(state, i, &bodies[i]);
        cpShapeUpdate(state->shapes[i],
                      cpTransformRigid(vector(bodies[i].position), bodies[i].angle));
    }
    return state;
}

static void collide_shapes(const void *shapes, float *depths)
{
    const struct state *state = shapes;
    for (int i = 0; i < state->count; i += 2) {
        const cpContactPointSet contacts = cpShapesCollide(state->shapes[i], state->shapes[i + 1]);
        cpFloat depth = 0;
        for (int point = 0; point < contacts.count; point++)
            depth = cpfmax(depth, -contacts.points[point].distance);
        depths[i / 2] = (float)depth;
    }
}

static const struct peer peer = {
    {"Chipmunk's tree", false, create_with_tree, play, destroy},
    {"Chipmunk's hash", false, create_with_hash, play, destroy},
    create_shapes,
    collide_shapes,
    destroy,
};
const struct peer *const chipmunk = &peer;
