/* Runs a scene that is written out with y down in every direction of up, and mirrored. */
#ifndef GROUND_TURNED_H
#define GROUND_TURNED_H

#include "colliders.h"

/* Every call takes and gives the scene's own coordinates, but for what a cld_motion holds. */
typedef struct turned {
    cld_world *world;
    cld_move_options options; /* for the next move; only up is set at first */
    float angle;
    cld_vec right;
    bool mirrored;
    cld_shape body; /* a walker's, 12 wide, about the middle of its sole */
    cld_poly outline;
    cld_motion motion;  /* of the last move */
    cld_id crushed[16]; /* by the last platform */
} turned;

/* The walker is the box (-6,-24,12,24), or else also a circle, a capsule and a pointed polygon. */
#define RUN_TURNED(test) run_turned(#test, false, test)
#define RUN_TURNED_WITH_EVERY_BODY(test) run_turned(#test, true, test)
void run_turned(const char *name, bool every_body, void (*test)(turned *));

cld_vec turned_out(const turned *scene, cld_vec own);   /* into the world */
cld_vec turned_in(const turned *scene, cld_vec placed); /* and back */
cld_vec turned_position(const turned *scene, cld_id id);
/* Slanted answers hold to the rounding of some hundred moves. */
#define CHECK_TURNED(scene, id, x, y) CHECK_VEC(turned_position((scene), (id)), x, y, 0.005)

cld_id turned_add(turned *scene, cld_def def);
cld_id turned_solid(turned *scene, cld_shape shape);
cld_id turned_one_way(turned *scene, cld_shape shape);
cld_id turned_walker(turned *scene, float x, float y); /* a rider that is not solid */
cld_id turned_crate(turned *scene, float x, float y);  /* the solid rider (-8,-16,16,16) */
/* Lets it fall the last bit, as a place that is only written down may be rounded into a floor. */
cld_id turned_set_down(turned *scene, cld_id id);
void turned_make_solid(turned *scene, cld_id id);
bool turned_fits(turned *scene, cld_id id);

/* Checks that the move is accepted and ends clear. */
cld_motion turned_move(turned *scene, cld_id id, float x, float y);
/* Frames of a walk from rest, under a gravity of 0.4. Returns in how many it kept its pace and its
 * floor, and met no wall. */
int turned_walk(turned *scene, cld_id id, float speed, int frames);
/* Returns how many riders it crushed. */
int turned_platform(turned *scene, cld_id id, float x, float y, float radians);

#endif
