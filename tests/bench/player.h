/* The contestants, and the running of one of them through a scene. */
#ifndef PLAYER_H
#define PLAYER_H

#include "scene.h"

enum { CHECKED_FRAMES = 200, CHECKED_RAYS = 32768, NO_HIT = 2 };

/* What a contestant found, kept for the first frames and rays. */
struct answers {
    int pairs[CHECKED_FRAMES];
    float rays[CHECKED_RAYS]; /* how far along the nearest hit is, from 0 to 1, or NO_HIT */
    int frame_count, ray_count;
};

static inline void answer_frame(struct answers *answers, int pairs)
{
    if (answers->frame_count < CHECKED_FRAMES)
        answers->pairs[answers->frame_count++] = pairs;
}

static inline void answer_ray(struct answers *answers, float t)
{
    if (answers->ray_count < CHECKED_RAYS)
        answers->rays[answers->ray_count++] = t;
}

struct player {
    const char *name;
    int batch_frames; /* a batch is a multiple of this, to take in the work of only some frames */
    void *(*create)(const struct scene *scene);
    void (*play)(void *state, const struct scene *scene, struct answers *answers);
    void (*destroy)(void *state);
};

/* ---- ours.c ---- */

extern const struct player our_player;

struct our_state {
    cld_world *world;
    cld_id *ids;
    cld_shape *shapes;
    int events[CLD_LEAVE + 1]; /* by phase */
    size_t bytes;              /* that the world holds */
    long allocations;
};

/* ---- baselines.c ---- */

extern const struct player loop_player;
extern const struct player sweep_player;

/* The pairs so near to just touching that rounding decides whether they overlap. */
int count_grazing_pairs(const struct scene *scene);

/* ---- chipmunk.c, or no_chipmunk.c in a build without it ---- */

struct peer {
    struct player tree, hash;
    /* Contacts of bodies 2i and 2i + 1: depths[i] is 0 where they are apart. */
    void *(*create_shapes)(const struct body *bodies, int count);
    void (*collide_shapes)(const void *shapes, float *depths);
    void (*destroy_shapes)(void *shapes);
};
extern const struct peer *const chipmunk;

/* ---- entrant.c ---- */

/* A player with its own copy of a scene, so that a slow one can play fewer frames. */
struct entrant {
    const struct player *player;
    const struct recipe *recipe;
    struct scene *scene;
    void *state;
    bool retired; /* takes no more turns */
    struct timings timings;
    struct answers answers;
};

/* Creates it and warms it up. */
struct entrant *entrant_create(const struct player *player, const struct recipe *recipe);
double entrant_play(struct entrant *entrant, int frames); /* their mean time */
/* These take NULL as an entrant that is absent. */
void entrant_destroy(struct entrant *entrant);
void entrant_take_turn(struct entrant *entrant);
double entrant_seconds(const struct entrant *entrant); /* a frame; NAN if absent */

/* ---- frames.c ---- */

/* Times are in seconds a frame, and NAN for a contestant that did not play. */
struct result {
    double ours, loop, sweep, chipmunk;
    const char *chipmunk_index; /* the faster one */
    double pairs;               /* a frame */
    double bytes;               /* a collider */
};

struct result run_scene(const struct recipe *recipe);

/* ---- agreement.c ---- */

void check_agreement(const struct entrant *ours, const struct entrant *rival);
void print_agreement(void);

#endif
