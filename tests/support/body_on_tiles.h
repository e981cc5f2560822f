/* For the mover's tests: a drawn tile map, a world that holds it, and a body to move there. */
#ifndef BODY_ON_TILES_H
#define BODY_ON_TILES_H

#include "colliders.h"

/* Every body fills the rect that it is given, with its position at the top left, so that all kinds
 * stop at the same place against a straight face. */
typedef enum body_kind {
    BODY_RECT, /* moved by cld_tile_move; the rest are colliders, moved by cld_move */
    BODY_BOX,
    BODY_CIRCLE,  /* as wide as the rect, at its bottom */
    BODY_CAPSULE, /* upright in a tall rect, else slanted */
    BODY_POLYGON, /* the rect with its corners cut */
    BODY_KINDS
} body_kind;

/* Sets of kinds. */
enum {
    RECT_BODY = 1 << BODY_RECT,
    BOX_BODY = 1 << BODY_BOX,
    CIRCLE_BODY = 1 << BODY_CIRCLE,
    BOX_BODIES = RECT_BODY | BOX_BODY,
    ALL_BODIES = (1 << BODY_KINDS) - 1,
    WORLD_BODIES = ALL_BODIES & ~RECT_BODY
};

/* Tile ids, each with the character that draws it. */
enum {
    TILE_AIR,        /* . */
    TILE_WALL,       /* # */
    TILE_RISE,       /* u  up to the right, 1:1 */
    TILE_FALL,       /* d  down to the right, 1:1 */
    TILE_LOW_RISE,   /* 1  from nothing to half */
    TILE_HIGH_RISE,  /* 2  from half to full */
    TILE_HIGH_FALL,  /* 3  from full to half */
    TILE_LOW_FALL,   /* 4  from half to nothing */
    TILE_HALF,       /* h  flat, half a tile high */
    TILE_KERB,       /* _  flat, a quarter of a tile high */
    TILE_NOTCH,      /* v  a concave polygon: full, but for a V from the top to the middle */
    TILE_LEDGE,      /* -  full and one-way */
    TILE_LEDGE_RISE, /* s  as u, and one-way */
    TILE_KINDS
};
enum { TAG_SOLID = 1, TAG_LEDGE = 2 };

#define FLIP_X 0x80000000u
#define FLIP_Y 0x40000000u
#define FLIP_DIAGONAL 0x20000000u

enum { DRAWN_COLUMNS = 48, DRAWN_ROWS = 16 };

/* It points into itself, so do not copy it. */
typedef struct body_on_tiles {
    uint32_t cells[DRAWN_ROWS][DRAWN_COLUMNS];
    cld_tile tiles[TILE_KINDS];
    cld_poly notch;
    cld_tilemap map;
    cld_world *world;
    cld_id ground; /* the map's collider */

    body_kind kind;
    cld_id body;
    cld_poly outline;
    cld_vec position, size;

    cld_move_options options; /* for the next move */
    cld_vec from, delta;      /* of the last, as is the motion */
    cld_motion motion;
} body_on_tiles;

/* Runs a test once for each kind in a set, each time with a new world and an empty map. */
#define RUN_WITH(kinds, test) run_with_bodies(#test, (kinds), test)
void run_with_bodies(const char *name, int kinds, void (*test)(body_on_tiles *));

/* Rows end at a space. Tiles are 16 wide, and the first is at the origin. */
void draw_tiles(body_on_tiles *run, const char *rows);
#define ROOM "#### #..# #..# ####" /* open from 16 to 48, both ways */
/* Gives the map another origin and tile size. */
void lay_tiles(body_on_tiles *run, cld_rect first_tile);
/* Near the origin or far from it, with whole or fractional sizes from 8 to 24. */
cld_rect random_first_tile(bool square);
/* As random_shape, with no one-way tiles. */
cld_shape random_solid(shape_sample *sample, cld_kind kind, const shape_site *site);

cld_shape body_shape(body_kind kind, cld_vec size, cld_poly *outline);
void put_body(body_on_tiles *run, float x, float y, float w, float h);
cld_shape placed_body(const body_on_tiles *run); /* where it is now */
bool body_is_clear(const body_on_tiles *run);    /* of all solids but one-way ones */

/* Checks that the move is accepted, and that the collider is where the motion says. */
void move_body(body_on_tiles *run, float x, float y);
/* Where the last move ended: exactly for a box, and to rounding for the other kinds. */
#define CHECK_AT(run, x, y) CHECK_VEC((run)->position, x, y, (run)->kind <= BODY_BOX ? 0 : ROUNDING)
#define CHECK_ABOUT(run, x, y) CHECK_VEC((run)->position, x, y, ROUNDING)

/* Exactly these flags of a motion are set. */
enum { IN_AIR = 0, ON_FLOOR = 1, ON_WALL = 2, ON_CEILING = 4, STUCK = 8 };
#define CHECK_FLAGS(motion, flags) CHECK_EQUAL(flags_of(&(motion)), flags)
int flags_of(const cld_motion *motion);

#define CHECK_VELOCITY(run, x, y, wanted_x, wanted_y)                                              \
    CHECK_VEC(cld_velocity_after(&(run)->motion, cld_xy(x, y)), wanted_x, wanted_y, ROUNDING)

/* For a failed test. */
void print_move(cld_vec from, cld_vec delta, const cld_move_options *options,
                const cld_motion *motion);

#endif
