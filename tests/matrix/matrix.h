/* The matrix: every body, on every ground, however it moves, under every set of options.
 *
 * A promise is a function of one scene, and matrix_check() runs it in every cell. To add a value to
 * an axis, add a row to its table: bodies and options are in scene.c, grounds in grounds.c. To add
 * an axis, give it a name here and a row in cells.c.
 *
 * Promises speak in level coordinates, in which x is sideways and y is down whatever the cell's
 * up, and the middle of the ground's top starts at (0,0). */
#ifndef MATRIX_H
#define MATRIX_H

#include "test.h"

enum { AXIS_BODY, AXIS_MIRRORED, AXIS_GROUND, AXIS_ONE_WAY, AXIS_MOTION, AXIS_OPTIONS, AXES };
enum { BODY_BOX, BODY_CIRCLE, BODY_CAPSULE, BODY_POLYGON, BODIES };
enum {
    GROUND_TILES,
    GROUND_BOXES,
    GROUND_POLYGONS,
    GROUND_CIRCLES,
    GROUND_CAPSULES,
    GROUND_REGION,
    GROUND_MASK,
    GROUNDS
};
enum { MOTION_FIXED, MOTION_PLATFORM, MOTION_TURNING, MOTIONS };
/* The seed chooses the relief, as it does sizes, scales, speeds and places. */
typedef enum matrix_relief { RELIEF_LEVEL, RELIEF_SLOPE, RELIEF_HILLS } matrix_relief;

enum {
    MATRIX_SPANS = 12,
    MATRIX_TILE = 16,
    MATRIX_MAP_SIDE = 20,
    MATRIX_MASK_WIDTH = 96,
    MATRIX_MASK_HEIGHT = 6
};

/* A strip of ground whose top is walkable all along, with the geometry that its shapes borrow. */
typedef struct matrix_ground {
    matrix_relief relief;
    cld_vec top[MATRIX_SPANS + 1]; /* from left to right; round pieces only come close to it */
    float roughness;               /* the pieces miss the top, and each other, by up to this */
    bool straight;                 /* the top is one straight line */
    float scale;                   /* of its colliders, whose shapes are that much smaller */
    int piece_count;
    cld_shape pieces[MATRIX_SPANS + 1];
    cld_id ids[MATRIX_SPANS + 1];
    int piece_under[MATRIX_SPANS]; /* for each span of the top */
    cld_poly polys[MATRIX_SPANS];
    cld_region *region;
    cld_mask mask;
    uint64_t words[CLD_MASK_WORDS(MATRIX_MASK_WIDTH, MATRIX_MASK_HEIGHT)];
    cld_tilemap map;
    cld_tile tiles[MATRIX_SPANS + 2];
    uint32_t cells[MATRIX_MAP_SIDE][MATRIX_MAP_SIDE];
} matrix_ground;

typedef struct matrix_scene {
    int cell[AXES];
    bool failed;
    cld_world *world;
    cld_move_options options;
    cld_vec origin;    /* of level coordinates, in the world */
    cld_vec right;     /* their x axis */
    float angle;       /* of that axis */
    int quarter_turns; /* the same, or -1 if it is no whole number of them */
    double rounding;   /* how far one call may be from the exact answer */
    matrix_ground ground;
    cld_vec ground_velocity; /* a frame, in level coordinates */
    float ground_spin;
    cld_id body; /* a rider, whose position is near the middle of its sole */
    cld_poly body_poly;
    float body_height, body_scale;
    cld_vec velocity; /* in level coordinates */
    cld_vec moved;    /* by the body's last move, likewise */
} matrix_scene;

/* cells.c */

/* As CHECK, but names the cell, and reports only the first failure of a scene. */
#define EXPECT(scene, condition) matrix_expect((scene), (condition), #condition, __FILE__, __LINE__)
#define EXPECT_NEAR(scene, actual, expected, tolerance)                                            \
    matrix_expect_near((scene), (actual), (expected), (tolerance), #actual, __FILE__, __LINE__)
bool matrix_expect(matrix_scene *scene, bool passed, const char *text, const char *file, int line);
bool matrix_expect_near(matrix_scene *scene, double actual, double expected, double tolerance,
                        const char *text, const char *file, int line);

/* Sets of cells that a promise leaves out, as it says nothing about them. */
enum { EVERY_CELL = 0, NOT_TOP_DOWN = 1, NOT_SOLID = 2, NOT_ONE_WAY = 4, NOT_FIXED = 8 };
void matrix_check(void (*promise)(matrix_scene *scene), int left_out);
/* The same, with every corner of the ground off by a random share of the body's default lip. */
void matrix_check_rough(void (*promise)(matrix_scene *scene), int left_out);

/* grounds.c */

const char *matrix_ground_name(int ground);
void matrix_add_ground(matrix_scene *scene, bool rough);

/* scene.c */

/* A collider's scale: often 1, else one that floats hold exactly, or any. */
float matrix_random_scale(void);
/* The shape that comes out as this one in a collider of that scale. */
cld_shape matrix_unscaled(cld_shape shape, float scale);
const char *matrix_body_name(int body);
const char *matrix_options_name(int options); /* NULL past the last */
/* False, with nothing to close, for a cell that cannot be built: tile maps do not turn. */
bool matrix_open(matrix_scene *scene, const int cell[AXES], bool rough);
void matrix_close(matrix_scene *scene);

/* Directions, between level coordinates and the world's. */
cld_vec matrix_to_world(const matrix_scene *scene, cld_vec direction);
cld_vec matrix_to_level(const matrix_scene *scene, cld_vec direction);
cld_vec matrix_position(const matrix_scene *scene);
void matrix_place(matrix_scene *scene, cld_vec position);
/* The body's position relative to the ground, as that lay at the start. */
cld_vec matrix_place_on_ground(const matrix_scene *scene);

/* The first touch of the body with the ground, by cld_sweep, with its normal in level terms. */
bool matrix_sweep(const matrix_scene *scene, cld_vec delta, cld_hit *hit);
bool matrix_is_clear(const matrix_scene *scene);
/* Puts the body where it first touches the ground on its way from a position. */
bool matrix_place_touching(matrix_scene *scene, cld_vec from, cld_vec delta, cld_hit *hit);

/* These check what holds for every move: none is refused, stuck or crushed, and on solid ground
 * each ends clear. */
cld_motion matrix_move(matrix_scene *scene, cld_vec delta);
void matrix_move_ground(matrix_scene *scene);
/* Sets the sideways speed, adds gravity, moves, and keeps what cld_velocity_after leaves. */
cld_motion matrix_walk(matrix_scene *scene, float speed);
/* Drops the body on the ground at x, in one move. */
cld_motion matrix_land(matrix_scene *scene, float x);

#endif
