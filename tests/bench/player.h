/* The contestants, and the running of one of them through a scene. */
#ifndef PLAYER_H
#define PLAYER_H

#include "scene.h"

enum { CHECKED_FRAMES = 100, CHECKED_RAYS = 32768, MOST_FRAMES = 80, NO_HIT = 2 };

struct tally {
    int pairs, enters, leaves;
};

/* What a contestant found, kept for the first frames and rays. */
struct answers {
    struct tally frames[CHECKED_FRAMES];
    float rays[CHECKED_RAYS]; /* how far along the nearest hit is, from 0 to 1, or NO_HIT */
    int frame_count, ray_count;
};

static inline void answer_frame(struct answers *answers, struct tally tally)
{
    if (answers->frame_count < CHECKED_FRAMES)
        answers->frames[answers->frame_count++] = tally;
}

/* Takes the counts of a frame's events, by phase, and zeroes them. */
static inline void answer_events(struct answers *answers, int *events)
{
    answer_frame(answers, (struct tally){events[CLD_ENTER] + events[CLD_STAY], events[CLD_ENTER],
                                         events[CLD_LEAVE]});
    events[CLD_ENTER] = 0;
    events[CLD_STAY] = 0;
    events[CLD_LEAVE] = 0;
}

static inline void answer_ray(struct answers *answers, float t)
{
    if (answers->ray_count < CHECKED_RAYS)
        answers->rays[answers->ray_count++] = t;
}

/* Part of a script. A frame's commands end with its STEP. */
struct commands {
    const struct command *first, *end;
};

struct player {
    const char *name;
    bool has_events; /* else it only counts pairs */
    void *(*create)(const struct scene *scene);
    void (*play)(void *state, struct commands commands, struct answers *answers);
    void (*destroy)(void *state);
};

/* ---- ours.c ---- */

extern const struct player our_player;

struct our_state {
    cld_world *world;
    const struct body *bodies;
    cld_id *ids;
    cld_shape *shapes;
    int events[PHASES];
    size_t bytes; /* that the world holds */
    long allocations;
};

/* ---- whole_game.c ---- */

/* It has a level and actors of its own, and takes nothing from the scene. */
extern const struct player whole_game_player;

/* ---- grids.c ---- */

extern const struct player circle_grid_player;
extern const struct player box_grid_player;
extern const struct player target_grid_player;

/* ---- sweep.c ---- */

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

/* A player with its own copy of a scene. */
struct entrant {
    const struct player *player;
    const struct recipe *recipe;
    struct scene *scene;
    void *state;
    struct answers answers;
};

struct entrant *entrant_create(const struct player *player, const struct recipe *recipe);
/* Gives the frames' mean time. seconds, unless it is NULL, gets the time of each. */
double entrant_play(struct entrant *entrant, int frames, double *seconds);
void entrant_destroy(struct entrant *entrant);

/* ---- contest.c ---- */

/* In seconds, and NAN for a contestant that did not play. */
struct frame_times {
    double mean, median, worst;
};

struct result {
    struct frame_times ours, baseline, grid;
    double chipmunk; /* the mean, with the faster of its indexes */
    double pairs;    /* a frame */
    double bytes;    /* a collider */
};

struct result run_scene(const struct recipe *recipe);
struct result run_whole_game(const struct recipe *recipe);

/* ---- agreement.c ---- */

void check_agreement(const struct recipe *recipe, const struct answers *ours,
                     const struct player *rival, const struct answers *theirs);

#endif
