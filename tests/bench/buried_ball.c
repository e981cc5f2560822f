/* cld_move of a large ball that is buried in a mask, beside one that rests on it. */
#include "rows.h"
#include "terrain.h"

#include <stdlib.h>

enum { RADIUS = 32, DEPTH = 200 };

struct ball {
    struct land *land;
    cld_world *world;
    cld_id id;
    cld_vec start;
    cld_motion motion;
};

static void *create(int twin)
{
    struct ball *ball = allocate(1, sizeof *ball);
    const float depth = twin == HARD ? (float)DEPTH : (float)-RADIUS;
    ball->land = land_create(0);
    ball->world = create_world();
    ball->start = (cld_vec){LAND_WIDTH / 2.0f + 0.3f, LAND_HEIGHT / 2.0f + depth};
    cld_add(ball->world, &(cld_def){.shape = land_shape(ball->land), .solid = true});
    ball->id = cld_add(ball->world,
                       &(cld_def){.shape = cld_circle(0, 0, RADIUS), .position = ball->start});
    cld_step(ball->world, FRAME_SECONDS);
    return ball;
}

static void destroy(void *state)
{
    struct ball *ball = state;
    destroy_world(ball->world);
    free(ball->land);
    free(ball);
}

static void fall(void *state)
{
    struct ball *ball = state;
    ball->motion = cld_move(ball->world, ball->id, cld_xy(0, 0.4f), NULL);
}

static void check(const char *name, void *hard, void *easy)
{
    const struct ball *buried = hard;
    const struct ball *resting = easy;
    if (!buried->motion.stuck || !is_near(buried->motion.position, buried->start, 0))
        disagree(name, "the buried ball is not stuck where it was");
    if (!resting->motion.on_floor || !is_near(resting->motion.position, resting->start, 1e-3f))
        disagree(name, "the resting ball is not on the floor where it was");
}

static const struct fixture balls = {create, destroy, check, 1};

const struct row buried_ball_rows[] = {
    {"buried ball", &balls, {fall, HARD}, "resting on it", {fall, EASY}},
    {0},
};
