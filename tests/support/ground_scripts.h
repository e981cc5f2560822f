/* Runs one scripted check on a design in every direction, built in every way, for every body. */
#ifndef GROUND_SCRIPTS_H
#define GROUND_SCRIPTS_H

#include "ground_oracle.h"

/* All but the motion is in the design's coordinates. */
typedef struct build {
    level built;
    int way;
    survey site;
    cld_move_options options; /* for the next move; zeroed at first */
    cld_motion motion;        /* of the last */
    exact_point sole;
} build;

/* Each body is of this size. Prints the first build on which the check fails. `make test` gives
 * each body on each way of building a third of the directions, and `make soak` all of them. */
void check_every_build(const ground *design, double width, double height, void (*check)(build *));

void build_put(build *run, double x, double y);
/* At x, on the line of the face with this index, counted from the left. */
void build_put_on(build *run, double x, int face);
/* Checks that the move ends clear. */
void build_move(build *run, double x, double y);
/* Frames of a platformer's walk, under a gravity of 0.4. */
void build_walk(build *run, double speed, int frames);
/* The same, and checks in each frame that it keeps its pace and its floor, and meets no wall. */
void build_stroll(build *run, double speed, int frames);
/* Lets it fall from high over x. */
void build_land(build *run, double x);

/* To the rounding that this many moves can add up. */
#define CHECK_SOLE(run, wanted_x, wanted_y, moves)                                                 \
    (CHECK_NEAR((run)->sole.x, wanted_x, build_tolerance(run, moves)),                             \
     CHECK_NEAR((run)->sole.y, wanted_y, build_tolerance(run, moves)))
double build_tolerance(const build *run, int moves);

#endif
