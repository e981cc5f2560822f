/* Scenes, described with no library in mind, and the scripts that contestants play from them. */
#ifndef SCENE_H
#define SCENE_H

#include "bench.h"

enum form { POINT, CIRCLE, BOX, CAPSULE, HEXAGON };

/* A shape centred on its position. */
struct body {
    enum form form;
    float radius; /* of a circle or capsule */
    cld_vec half; /* half a box's size, or one end of a capsule */
    cld_vec position, velocity;
    float angle, spin;
    cld_rect pen; /* its centre bounces about in this */
    uint32_t layers, meets;
    bool fixed; /* never moves, and overlaps no other such body: static, to Chipmunk */
};

enum action {
    MOVE,   /* to value */
    TURN,   /* to the angle value.x */
    STEER,  /* value is its new velocity, for a contestant that takes hints */
    REMOVE, /* an ADD of the same body follows before the next STEP */
    ADD,    /* at value */
    AIM,    /* the next ray starts at value */
    CAST,   /* a ray to value */
    STEP
};

struct command {
    enum action action;
    int body;
    cld_vec value;
};

struct ray {
    cld_vec from, to;
};

enum { BULLET_LAYER = 1, TARGET_LAYER = 2 };
enum { HEXAGON_RADIUS = 10, RAYS_A_FRAME = 2048 };

struct scene {
    struct body *bodies;
    int body_count;
    struct ray *rays;
    struct random random;
    int frame;
    struct command *script; /* the frames written since command_count was last zeroed */
    int command_count, command_capacity;
};

struct recipe {
    const char *group, *name;
    int count;                                        /* given to populate */
    void (*populate)(struct scene *scene, int count); /* adds at most count + SPARE_BODIES */
    void (*script)(struct scene *scene);              /* writes one frame, but for its STEP */
    const struct player *grid;                        /* the one written for this scene, or NULL */
    int frames;                                       /* that are timed; 0 is MOST_FRAMES */
};
enum { SPARE_BODIES = 1000 };

/* Every scene from one recipe is the same, frame for frame. */
struct scene *scene_create(const struct recipe *recipe);
void scene_destroy(struct scene *scene);
void scene_write_frame(struct scene *scene, const struct recipe *recipe);

cld_vec hexagon_corner(int index);
cld_shape body_shape(const struct body *body); /* about the origin */
cld_shape body_placed_shape(const struct body *body);

/* ---- For recipes ---- */

cld_rect square(float side);
float swarm_side(int count); /* of the square in which each circle overlaps one other, on average */
cld_vec random_place(struct scene *scene, cld_rect pen);
/* A circle of radius 8, somewhere in pen, at 0 to 2 units a frame, that meets everything. */
struct body *add_mover(struct scene *scene, cld_rect pen);
void make_box(struct body *body, float width, float height);
void make_fixed(struct body *body, cld_vec position);
void write_command(struct scene *scene, enum action action, int body, cld_vec value);
void write_move(struct scene *scene, int index);
void write_moves(struct scene *scene);
/* Removes count bodies from first on, adds them elsewhere, and moves the rest. */
void write_respawns(struct scene *scene, int first, int count);
void populate_swarm(struct scene *scene, int count);
void populate_tiles(struct scene *scene, int count);

/* Each list ends with a recipe that has no name. */
extern const struct recipe game_scenes[];
extern const struct recipe awkward_scenes[];

#endif
