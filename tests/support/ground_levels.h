/* One design, built in each of the ways that a game might build it, and a body to move there. */
#ifndef GROUND_LEVELS_H
#define GROUND_LEVELS_H

#include "ground_design.h"

typedef enum walker_kind {
    WALKER_RECT, /* moved by cld_tile_move, so on one map only */
    WALKER_BOX,
    WALKER_CIRCLE,
    WALKER_CAPSULE,
    WALKER_HEXAGON, /* stands on a point */
    WALKER_OCTAGON,
    WALKER_KINDS
} walker_kind;
extern const char *const walker_names[WALKER_KINDS];

/* A convex outline, anticlockwise about the middle of its sole, and grown by radius. */
typedef struct walker {
    walker_kind kind;
    exact_point points[8];
    int count;
    double radius;
    bool leans; /* it is upright in the world, whatever the frame's up */
} walker;

/* A circle is as high as it is wide. */
walker walker_of(walker_kind kind, double width, double height);
walker walker_leaning(const walker *upright, const ground_frame *frame);

enum { LEVEL_TILES = 128, LEVEL_POLYS = 2 * GROUND_COLUMNS, LEVEL_PIXELS = 256 };

typedef struct tile_source {
    int layer;
    ground_column heights;
} tile_source;

/* It points into itself, so do not copy it. */
typedef struct level {
    const ground *design;
    ground_frame frame;
    cld_world *world;

    uint32_t cells[GROUND_COLUMNS * GROUND_ROWS];
    cld_tile tiles[LEVEL_TILES];
    tile_source tile_sources[LEVEL_TILES];
    cld_tilemap map;
    cld_tilemap chunks[GROUND_COLUMNS];
    cld_poly polys[LEVEL_POLYS];
    int poly_count;
    cld_region *region;
    cld_mask mask;
    uint64_t words[CLD_MASK_WORDS(LEVEL_PIXELS, LEVEL_PIXELS)];

    walker_kind body_kind;
    cld_id body;
    cld_poly body_outline;
    cld_rect rect;    /* about the sole */
    cld_vec position; /* as in cld_motion */
} level;

typedef struct ground_way {
    const char *name;
    bool (*suits)(const ground *design, const ground_frame *frame);
    void (*build)(level *built);
} ground_way;

enum { WAY_ONE_MAP, WAY_CHUNKS, GROUND_WAYS = 12 };
extern const ground_way ground_ways[GROUND_WAYS];

bool way_suits(int way, const ground *design, const ground_frame *frame, walker_kind kind);
void level_open(level *built, int way, const ground *design, const ground_frame *frame);
/* The same for what roughen_ground made. The calls below keep the smooth design's units. */
void level_open_rough(level *built, int way, const ground *rough, const ground_frame *frame);
void level_close(level *built);

/* These four take and give the design's coordinates. */
void level_put(level *built, const walker *body, exact_point sole);
cld_motion level_move(level *built, exact_point delta, const cld_move_options *options);
exact_point level_sole(const level *built);
exact_point level_velocity_after(const level *built, const cld_motion *motion,
                                 exact_point velocity);

bool level_is_clear(const level *built); /* of solids, by the library's overlap test */
/* Options whose lengths and up are the design's, as the world needs them. */
cld_move_options level_options(const level *built, cld_move_options options);

#endif
