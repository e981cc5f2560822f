/* collide.h 1.2.0 - 2D collision for games, in one C header
   SPDX-License-Identifier: MIT OR Unlicense

Shapes, tile maps, a character mover, and a world that tells objects when they start, keep and
stop overlapping. It is not a physics engine: there is no mass, force or joint.

Define COLLIDE_IMPLEMENTATION before you include it in one C or C++ file, and link with -lm. Units
are yours, and y points down. A field that you leave at zero means the default.

TEST TWO SHAPES

  A shape is a plain value. Any kind can be tested against any other. Shapes that only touch do
  not overlap. A contact tells how to push the first shape out of the second.

```c
#define COLLIDE_IMPLEMENTATION
#include "collide.h"
#include <stdio.h>

int main(void)
{
    cld_shape ball = cld_circle(10, 17, 4);
    cld_shape ground = cld_box(0, 20, 100, 10);
    cld_contact contact;
    if (cld_collide(ball, ground, &contact))
        ball = cld_translate(ball, cld_scaled(contact.normal, contact.depth));
    printf("overlap: %d\n", cld_overlap(ball, ground));
    return 0;
}
```

MOVE A PLAYER THROUGH TILES

  Point a cld_tilemap at your own array. Each frame, add gravity to the velocity, move by it, and
  keep what cld_velocity_after leaves. The move slides along walls and never passes through one.

```c
#define COLLIDE_IMPLEMENTATION
#include "collide.h"
#include <stdio.h>

int main(void)
{
    static const int cells[3][4] = {{0, 0, 0, 1}, {0, 0, 0, 1}, {1, 1, 1, 1}};
    cld_tilemap map = {.cells = cells, .columns = 4, .rows = 3,
                       .tile_width = 16, .tile_height = 16};
    cld_rect player = {0, 0, 12, 14};
    cld_vec velocity = {0, 0};
    for (int frame = 0; frame < 60; frame++) {
        velocity = cld_xy(2, velocity.y + 0.4f);
        cld_motion motion = cld_tile_move(&map, player, velocity, NULL);
        player.x = motion.position.x;
        player.y = motion.position.y;
        velocity = cld_velocity_after(&motion, velocity);
        if (motion.on_floor && frame == 20)
            velocity.y = -4; // jump
    }
    printf("at %g, %g\n", player.x, player.y);
    return 0;
}
```

  For slopes and one-way tiles, give the map a table of cld_tile. In cld_move_options, top_down is
  for games with no gravity, snap keeps a walker on the ground downhill, and step_height walks it up
  stairs. Ground that is slightly off, such as pixels or tiles drawn by hand, needs no option.

GET ENTER, STAY AND LEAVE

  Add your objects to a world, listen, and call cld_step once a frame after all has moved. Only
  colliders marked solid block cld_move. Resting against one is a hit of that move, not an event.

```c
#define COLLIDE_IMPLEMENTATION
#include "collide.h"
#include <stdio.h>

static void collect(cld_world *world, const cld_event *event, void *context)
{
    printf("got %s\n", (const char *)context);
    cld_remove(world, event->self);
}

int main(void)
{
    cld_world *world = cld_world_create(NULL);
    cld_id player = cld_add(world, &(cld_def){.shape = cld_box(0, 0, 12, 14)});
    cld_id coin = cld_add(world, &(cld_def){.shape = cld_circle(60, 8, 4)});
    cld_on(world, coin, CLD_ENTER, collect, "a coin");
    for (int frame = 0; frame < 60; frame++) {
        cld_move(world, player, cld_xy(2, 0), NULL);
        cld_step(world, 1.0f / 60);
    }
    cld_world_destroy(world);
    return 0;
}
```

WHICH PART TO USE

  Two things, now                   cld_overlap, cld_collide, cld_distance; cld_rect_overlap
  A shot, or a line of sight        cld_ray, cld_sweep; cld_world_ray, cld_world_sweep
  A level of tiles                  cld_tilemap, cld_tile_move; or cld_tiles as a solid collider
  A level drawn as outlines         cld_region_create, cld_region_shape
  Sprites and ground to dig         cld_mask_init, cld_pixels, cld_mask_fill, cld_surface_normal
  Many things that meet             a world: cld_add, cld_set_position, cld_step, cld_on or cld_poll
  Your own search for pairs         cld_pairs, which turns them into enter, stay and leave
  Bullets and swords                the fast and swings fields of cld_def
  Lifts, seesaws and crates         cld_move_platform, cld_turn_platform; the rider field; pushes
  A crowd; a spawn inside a wall    cld_separate, cld_world_nearest; cld_resolve
  Saved games and rollback          cld_world_save, cld_world_load; cld_world_copy
  Queries on threads                cld_world_freeze
  Shadows; your own rigid bodies    cld_edges; cld_manifold

  Each declaration below has its own contract, and THE RULES follow them, with a table for
  UPGRADING at their end. Search for "[SECTION]" to step through the file.

OPTIONS

  Define these beside COLLIDE_IMPLEMENTATION. None changes a struct or a result.
    COLLIDE_STATIC        every function is static to that file
    CLD_API               what stands before each function; define it wherever you include
    COLLIDE_REPORT(status, message)
                          hears each refusal; the message lasts for that call. By default it
                          prints to stderr, unless NDEBUG or COLLIDE_NO_LIBC is defined
    COLLIDE_NO_WORLD      leaves out section 7, the world; all else remains
    COLLIDE_NO_SIMD       plain C in place of SSE2 or NEON
    COLLIDE_NO_LIBC       no C library: give worlds, pair tables and regions an allocator. The
                          compiler may still call memcpy, memmove and memset
    COLLIDE_SQRT(x)       a correctly rounded square root of a double, in place of sqrt() or of
                          the slow one that COLLIDE_NO_LIBC brings
*/
#ifndef COLLIDE_H_INCLUDED
#define COLLIDE_H_INCLUDED

#define COLLIDE_VERSION_MAJOR 1
#define COLLIDE_VERSION_MINOR 2
#define COLLIDE_VERSION_PATCH 0

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef CLD_API
#if defined(COLLIDE_STATIC) && defined(__GNUC__)
#define CLD_API static __attribute__((unused))
#elif defined(COLLIDE_STATIC)
#define CLD_API static inline
#else
#define CLD_API extern
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* [SECTION] 1. Basics ========================================================================== */

typedef struct cld_vec {
    float x, y;
} cld_vec;

/* A cld_vec, in C and C++ alike. */
CLD_API cld_vec cld_xy(float x, float y);
/* Plain float arithmetic, rounded alike by every compiler. Like cld_xy, they check nothing. */
CLD_API cld_vec cld_plus(cld_vec a, cld_vec b);
CLD_API cld_vec cld_minus(cld_vec a, cld_vec b);
CLD_API cld_vec cld_scaled(cld_vec v, float by);

/* A collider. 0 is none. An id is not given out again after removal. */
typedef uint64_t cld_id;

typedef enum cld_status {
    CLD_OK,
    CLD_BAD_ARGUMENT, /* NULL, NaN, infinite, a negative size, past a limit */
    CLD_BAD_SHAPE,    /* invalid, or of a kind that this call does not take */
    CLD_BAD_ID,       /* removed, or never given out */
    CLD_BUSY,         /* not allowed inside a callback */
    CLD_NO_MEMORY
} cld_status;

/* A few words for a status; never NULL. */
CLD_API const char *cld_status_text(cld_status status);

/* realloc with sizes: a NULL block allocates, a new_size of 0 frees, and NULL means no memory.
 * Blocks need 8-byte alignment. Zeroed, or a NULL pointer to one: the C library's. */
typedef struct cld_allocator {
    void *(*resize)(void *context, void *block, size_t old_size, size_t new_size);
    void *context;
} cld_allocator;

/* [SECTION] 2. Spans and rects ================================================================= */

typedef struct cld_span {
    float min, max;
} cld_span;

/* Laid out as SDL_FRect and raylib's Rectangle. */
typedef struct cld_rect {
    float x, y, w, h;
} cld_rect;

/* b clamped into a; min == max if they are apart. */
CLD_API cld_span cld_span_intersect(cld_span a, cld_span b);
/* The part of a that is in b; w or h is 0 if they are apart. */
CLD_API cld_rect cld_rect_intersect(cld_rect a, cld_rect b);
/* Do they share any area? */
CLD_API bool cld_rect_overlap(cld_rect a, cld_rect b);
/* a, at the nearest place clear of b. Ties go to x before y, then to the negative direction. */
CLD_API cld_rect cld_rect_resolve(cld_rect a, cld_rect b);

/* [SECTION] 3. Geometry that shapes borrow ===================================================== */

#define CLD_MAX_POINTS 32
typedef struct cld_poly {
    int count;                      /* read only */
    cld_vec points[CLD_MAX_POINTS]; /* read only: the outline, clockwise on the screen */
    /* Private. */
    int piece_count;
    uint32_t pieces[CLD_MAX_POINTS - 2];
    cld_vec low, high;
} cld_poly;

/* Takes any simple outline of 3 to CLD_MAX_POINTS points, in either winding, convex or not, and
 * drops repeated and collinear points. One that crosses or touches itself, or has no area, is
 * CLD_BAD_SHAPE. */
CLD_API cld_status cld_poly_init(cld_poly *poly, const cld_vec *points, int count);
/* The ellipse that fills bounds, as CLD_MAX_POINTS points. */
CLD_API cld_status cld_poly_ellipse(cld_poly *poly, cld_rect bounds);

typedef struct cld_path {
    const cld_vec *points;
    int count; /* at least 3, or 2 if it is open */
    bool open; /* a line of segments, which fills nothing */
} cld_path;
typedef struct cld_region cld_region;

/* Outlines of any length, in either winding. What lies inside an odd number of the closed ones is
 * filled, so they may have holes and islands, repeat points, touch and cross. Copies the points.
 * NULL if refused: past 2^20 points in all, or 2^20 crossings. */
CLD_API cld_region *cld_region_create(const cld_path *paths, int count,
                                      const cld_allocator *allocator);
/* NULL is allowed. */
CLD_API void cld_region_destroy(cld_region *region);

/* One bit a pixel, in your array of CLD_MASK_WORDS(width, height) words. Pixel (x, y) is bit x % 64
 * of words[CLD_MASK_WORDS(width, y) + x / 64]. */
#ifdef __cplusplus
#define CLD_MASK_WORDS(width, height) (((size_t(width) + 63) / 64 + 1) * size_t(height))
#else
#define CLD_MASK_WORDS(width, height) ((((size_t)(width) + 63) / 64 + 1) * (size_t)(height))
#endif
typedef struct cld_mask {
    uint64_t *words;
    int width, height;
} cld_mask;

/* A pixel is set where its byte is >= threshold (0 is 128). Strides are in bytes, 0 is packed:
 * for RGBA pass pixels + 3 and a pixel_stride of 4. NULL alpha gives a clear mask. */
CLD_API cld_status cld_mask_init(cld_mask *mask, uint64_t *words, int width, int height,
                                 const uint8_t *alpha, int pixel_stride, int row_stride,
                                 int threshold);
/* False outside the mask. */
CLD_API bool cld_mask_get(const cld_mask *mask, int x, int y);
/* Does nothing outside the mask. */
CLD_API void cld_mask_set(cld_mask *mask, int x, int y, bool on);

typedef enum cld_tile_form {
    CLD_TILE_EMPTY,
    CLD_TILE_FULL,
    CLD_TILE_SLOPE,         /* filled from the tile's bottom up to the line from left to right */
    CLD_TILE_POLYGON,       /* poly, in world units from the tile's top left corner */
    CLD_TILE_HANGING_SLOPE, /* filled from the side of least y: a ceiling, or a floor with y up */
    CLD_TILE_SHAPES         /* shapes, placed as poly is */
} cld_tile_form;

/* What one tile id means. Under Tiled's diagonal flip, the poly or shapes of an oblong tile turn
 * as Tiled draws them: unscaled, on the picture's bottom left corner. Slopes always fit
 * their cell. */
typedef struct cld_tile {
    cld_tile_form form;
    float left, right; /* a slope's heights at its sides, 0 to 1 of the tile's */
    const cld_poly *poly;
    bool one_way;   /* solid from one side only: see MOVEMENT */
    uint32_t tags;  /* your own bits: wall, ladder, water */
    cld_vec facing; /* that side, of any length. It flips with the tile. Zero is the mover's up */
    const struct cld_shape *shapes; /* boxes, circles, capsules and polygons, turned or not */
    int shape_count;
    /* Where the tile is drawn, from its cell's top left corner; a w or h of zero is the cell's.
     * poly and shapes count from its top left, and flips turn them within it, as Tiled does. The
     * map's overhang must cover what lies outside the cell. */
    cld_rect picture;
} cld_tile;

typedef enum cld_cell_type {
    CLD_CELL_INT, /* the default, for int map[rows][columns] */
    CLD_CELL_U8,
    CLD_CELL_I8,
    CLD_CELL_U16,
    CLD_CELL_I16,
    CLD_CELL_TILED /* uint32_t as Tiled saves it: four flag bits, and flips turn the shape */
} cld_cell_type;

/* A view of your own array. Outside it all is empty. With no table, an id above 0 is a full
 * tile; with one, an id outside the table is empty. A call that takes a map is refused if it
 * meets a bad tile; cld_tiles checks the whole table, once. */
typedef struct cld_tilemap {
    const void *cells;
    int columns, rows;
    float tile_width, tile_height;
    float x, y; /* the top left corner of cell (0,0) */
    cld_cell_type cell_type;
    int cell_stride, row_stride; /* in bytes; 0 is packed. For ids inside structs, sub-maps */
    const cld_tile *tiles;       /* indexed by id */
    int tile_count;
    uint32_t tags; /* only tiles with one of these; 0 is all. Needs a table */
    /* How far a tile's poly or shapes may stick out of its cell. The rest is cut off; a round shape
     * is cut as a polygon. Each call looks this much further, so keep it small. */
    float overhang;
} cld_tilemap;

/* [SECTION] 4. Shapes ========================================================================== */

typedef enum cld_kind {
    CLD_INVALID, /* what bad input gives, and a zeroed shape: every call refuses it */
    CLD_POINT,
    CLD_BOX,
    CLD_CIRCLE,
    CLD_CAPSULE,
    CLD_POLYGON,
    CLD_PIXELS,
    CLD_TILES,
    CLD_REGION
} cld_kind;

/* A plain value: make it with the calls below, and copy it freely. Masks and tile maps are
 * "grids". Grids, regions and concave polygons are "unions"; all others are "convex". */
typedef struct cld_shape {
    cld_kind kind;
    /* Private. */
    uint32_t flags;
    float x, y;
    union {
        struct {
            float w, h, cosine, sine;
        } box;
        struct {
            float radius, x2, y2;
        } capsule;
        struct {
            const cld_poly *poly;
            float cosine, sine;
        } polygon;
        struct {
            const cld_region *region;
            float cosine, sine;
        } region;
        struct {
            const cld_mask *mask;
            float size, half_tangent;
        } pixels;
        struct {
            const cld_tilemap *map;
        } tiles;
    } as;
} cld_shape;

/* Each checks its input once, and gives a shape of kind CLD_INVALID if it is bad. A box's and a
 * mask's x and y are their top left corner. A capsule of radius 0 is a segment. */
CLD_API cld_shape cld_point(float x, float y);
CLD_API cld_shape cld_box(float x, float y, float w, float h);
CLD_API cld_shape cld_rect_shape(cld_rect rect); /* a box */
CLD_API cld_shape cld_circle(float x, float y, float radius);
CLD_API cld_shape cld_capsule(float x1, float y1, float x2, float y2, float radius);
CLD_API cld_shape cld_polygon(const cld_poly *poly);
CLD_API cld_shape cld_pixels(const cld_mask *mask, float x, float y, float pixel_size);
CLD_API cld_shape cld_tiles(const cld_tilemap *map);
CLD_API cld_shape cld_region_shape(const cld_region *region);

/* The shape, moved. */
CLD_API cld_shape cld_translate(cld_shape shape, cld_vec by);
/* Turns about (0,0), +x toward +y. The floats nearest to one to four quarter turns give exact
 * ones. A mask becomes its turned pixels. Tile maps do not turn. */
CLD_API cld_shape cld_rotate(cld_shape shape, float radians);
/* Scales about (0,0), by more than 0. It copies no geometry. Tile maps do not scale. */
CLD_API cld_shape cld_scale(cld_shape shape, float factor);
/* x becomes -x. A mask's grid lines then count from its new left edge. Tile maps do not mirror. */
CLD_API cld_shape cld_mirror(cld_shape shape);
/* Rounded outward. A grid's takes in its empty cells and its overhang. A turned mask's or region's
 * is that of its turned bounds. */
CLD_API cld_rect cld_bounds(cld_shape shape);

typedef struct cld_contact {
    cld_vec normal; /* unit; moving a by normal * depth parts the two */
    float depth;    /* rounded up, so that the push works */
    cld_vec point;  /* lies in both shapes, to within 2 ulps */
} cld_contact;

typedef struct cld_hit {
    float t;               /* 0 to 1 of the way */
    cld_vec point;         /* on the obstacle */
    cld_vec normal;        /* unit, out of the obstacle */
    bool inside;           /* began overlapping: t is 0, and point and normal are the contact's */
    cld_id id;             /* the obstacle, in a world */
    int column, row, tile; /* its cell and tile id (no flag bits), or its pixel; else -1 */
} cld_hit;

/* Every kind meets every kind, here and in cld_collide. */
CLD_API bool cld_overlap(cld_shape a, cld_shape b);
/* cld_overlap, with a contact. Between convex shapes that is the shortest push; exact ties go to
 * x before y, then to the negative direction. With a union it is a short push that clears the
 * whole shape, found by a search that takes longer the deeper they are. */
CLD_API bool cld_collide(cld_shape a, cld_shape b, cld_contact *contact);
/* cld_collide of convex shapes, for a game's own rigid bodies. Returns how many contacts: two where
 * faces lie against each other, at the ends of the stretch that overlaps, each with its own depth.
 * All have cld_collide's normal. The first is at the deeper end, and has cld_collide's depth. A
 * corner, a round end, or a face that has one end lifted clear gives only that one. */
CLD_API int cld_manifold(cld_shape a, cld_shape b, cld_contact contacts[2]);
/* The gap between convex shapes, and their nearest points. 0 where they touch or overlap, -1 if
 * refused. An empty box or circle counts as the segment or point that it marks. */
CLD_API float cld_distance(cld_shape a, cld_shape b, cld_vec *on_a, cld_vec *on_b);
/* The first moment at which a convex shape, moving by delta, would begin to overlap the
 * obstacle. Sliding along it, leaving it, or just reaching it at the end is no hit. In a grid it
 * costs the cells along its path; a start inside also costs a cld_collide. */
CLD_API bool cld_sweep(cld_shape moving, cld_vec delta, cld_shape obstacle, cld_hit *hit);
/* The sweep of a point. */
CLD_API bool cld_ray(cld_vec from, cld_vec to, cld_shape obstacle, cld_hit *hit);
/* The way that a shape's surface faces near a point, averaged over radius: the slope of a hill of
 * pixels, not of one pixel. Unit, or zero if no surface is that near. Only what can be seen from
 * that side counts: no underside, and no buried edge. */
CLD_API cld_vec cld_surface_normal(cld_shape shape, cld_vec point, float radius);

/* Sets or clears the pixels whose centres lie in shape, which is given in the mask's pixels and
 * may not be made from this mask. */
CLD_API cld_status cld_mask_fill(cld_mask *mask, cld_shape shape, bool on);

/* The edges of shape, cut to view, with none that the shape itself buries. The filled side is on
 * the right of each as seen on the screen, mirrored or not. A circle is 32 lines, a segment is one,
 * and a point is one of no length. */
typedef void cld_line_fn(cld_vec from, cld_vec to, void *context);
CLD_API void cld_outline(cld_shape shape, cld_rect view, cld_line_fn *line, void *context);

typedef struct cld_edge {
    cld_vec from, to;
} cld_edge;
/* cld_outline into an array: for shadows, and for languages with no callbacks. */
CLD_API int cld_edges(cld_shape shape, cld_rect view, cld_edge *edges, int capacity);

/* [SECTION] 5. Tiles and movement, with no world =============================================== */

typedef struct cld_range {
    int x1, y1, x2, y2; /* x2 and y2 are one past the last */
} cld_range;

typedef struct cld_cell {
    int column, row, tile;
} cld_cell;

/* The cells that rect overlaps, clipped to the map; all zeros where there are none.
 * Touching a cell's edge does not count. Constant time. */
CLD_API cld_range cld_tile_range(const cld_tilemap *map, cld_rect rect);
/* A cell's rect, inside the map or beyond it. Its far edges never pass the next grid lines. */
CLD_API cld_rect cld_tile_rect(const cld_tilemap *map, int column, int row);
/* The non-empty tiles that shape overlaps, row by row. */
CLD_API int cld_tile_query(const cld_tilemap *map, cld_shape shape, cld_cell *cells, int capacity);

/* At a hit: go on along the surface, end there, or go on reflected. */
typedef enum cld_response { CLD_SLIDE, CLD_STOP, CLD_BOUNCE } cld_response;

/* NULL or zeroed: a platformer's slide. snap, step_height, nudge and lip act in slides only. With a
 * step_height, a round or pointed foot also stands on any ledge's corner that is within that
 * height of its sole. */
typedef struct cld_move_options {
    cld_response response;
    bool top_down;      /* no gravity: every surface is a wall to slide along */
    cld_vec up;         /* of any length; zero is (0,-1) */
    float max_slope;    /* radians, to a quarter turn; steeper is wall. 0 is 50 degrees */
    float snap;         /* from a floor, and not moving up: keep to one that falls this far */
    float step_height;  /* from a floor, and not moving up: walk up a ledge this high */
    float nudge;        /* slip past a corner that is clipped by this much: round a ceiling's, or up
                         * onto a ledge in a dash, but never off a floor */
    bool drop_through;  /* pass one-way surfaces */
    bool was_on_floor;  /* its last move ended on_floor: for rounded positions, or with no world */
    bool flat_ceilings; /* a slanted ceiling stops a rise, and shifts nothing sideways */
    bool even_pace;     /* on a walkable slope, keep the distance along it, not the sideways one */
    /* These are for moves in a world. */
    uint32_t pushes; /* it pushes solid riders on these layers, in rows, as far as they can go */
    const cld_id *ignore; /* these colliders, with their parts, do not block it; they may be gone */
    int ignore_count;
    /* In a slide, a step this small is no obstacle: see MOVEMENT. 0 is a sixteenth of the body's
     * extent across the faces that it lies between. That default is at most a quarter of a tile,
     * and takes in one pixel of a mask for a body of four or more. Negative is none. */
    float lip;
} cld_move_options;

#define CLD_MAX_HITS 8
typedef struct cld_motion {
    cld_vec position;         /* the rect's new x and y, or the collider's position */
    bool on_floor;            /* ends within 4 ulps of one, whether it hit it or not */
    bool on_ceiling, on_wall; /* was blocked by one in this move */
    bool stuck;               /* inside a solid with no way out; did not move */
    cld_hit floor; /* if on_floor: the collider, and then the tile, that it stands on most */
    /* The first things that blocked it, in order; t is the share of delta used by then. A slide
     * lists a surface once. The move goes on when this is full. */
    int hit_count;
    cld_hit hits[CLD_MAX_HITS];
    /* If refused, position is the start (zero for a bad id) and nothing is hit. */
    cld_status status;
    bool wedged;     /* held between faces, as in a V that is too steep to stand on */
    cld_vec carried; /* how far platforms took it since its last cld_move: add it to a jump */
    /* Private. */
    cld_vec up;
    cld_response response;
    bool jammed;                            /* it ended at the mouth of a gap that no floats fit */
    uint16_t floor_hits, flat_ceiling_hits; /* a bit for each hit, and then each late normal */
    int late_count;                         /* of the hits that found the list full */
    cld_vec late_normals[2];                /* of a slide's last two */
    cld_vec late_bounce[2];                 /* what a bounce's did to the x axis and the y axis */
} cld_motion;

/* The velocity to carry into the next frame: without what the move's hits took away, or
 * reflected for CLD_BOUNCE, or zero after a CLD_STOP hit or when stuck. When sliding, on_floor
 * takes the downward part, hit or not, and leaves the sideways part. */
CLD_API cld_vec cld_velocity_after(const cld_motion *motion, cld_vec velocity);

/* The nearest place within reach at which rect overlaps no tile, one-way tiles aside; else
 * stuck. Its hits are the surfaces that pushed it out. It costs the cells within the distance
 * that it goes; after some tens of millions of them it tries only eight straight ways out. */
CLD_API cld_motion cld_tile_resolve(const cld_tilemap *map, cld_rect rect, float reach);
/* Moves rect by delta among the map's tiles, as MOVEMENT describes. */
CLD_API cld_motion cld_tile_move(const cld_tilemap *map, cld_rect rect, cld_vec delta,
                                 const cld_move_options *options);

/* [SECTION] 6. The pair table, for a game that finds its own pairs ============================= */

typedef enum cld_phase { CLD_ENTER = 1, CLD_STAY = 2, CLD_LEAVE = 4 } cld_phase;
typedef struct cld_pairs cld_pairs;
/* Hears a pair, with a < b. Inside it, calls that change the table are CLD_BUSY. */
typedef void cld_pair_fn(cld_phase phase, uint32_t a, uint32_t b, void *context);

/* NULL if there is no memory. */
CLD_API cld_pairs *cld_pairs_create(const cld_allocator *allocator);
/* Reports nothing. NULL is allowed. */
CLD_API void cld_pairs_destroy(cld_pairs *pairs);
/* a and b, which differ, overlap in this frame; either order, any number of times. */
CLD_API cld_status cld_pairs_add(cld_pairs *pairs, uint32_t a, uint32_t b);
/* Ends the frame: leaves, then enters, then stays, each ascending by (a, b). report may be NULL.
 * Needs no memory. */
CLD_API cld_status cld_pairs_flush(cld_pairs *pairs, cld_pair_fn *report, void *context);
/* Has the pair entered and not left? */
CLD_API bool cld_pairs_has(const cld_pairs *pairs, uint32_t a, uint32_t b);
/* Reports the leave of each of key's pairs and forgets them, with this frame's adds of it, so
 * that key can be used again. report may be NULL. Costs one pass over the table. */
CLD_API cld_status cld_pairs_remove(cld_pairs *pairs, uint32_t key, cld_pair_fn *report,
                                    void *context);

#ifndef COLLIDE_NO_WORLD

/* [SECTION] 7. The world ======================================================================= */

typedef struct cld_world cld_world;

typedef struct cld_config {
    cld_allocator allocator;
    /* Room taken at creation; within it nothing allocates. A collider that is removed inside a
     * callback takes up room until it is released. */
    int colliders, pairs, listeners;
    /* The world has finished with a collider, removed, cleared or destroyed: free user here.
     * Gets each collider's own pointer, parts first. During clear and destroy, cld_add is busy. */
    void (*release)(cld_id id, void *user, void *context);
    void *context;
    int polled; /* the cld_phase bits of the events to keep for cld_poll */
} cld_config;

/* A NULL config is a zeroed one. NULL on failure. */
CLD_API cld_world *cld_world_create(const cld_config *config);
/* Releases every collider and calls no listener. NULL is allowed. */
CLD_API cld_status cld_world_destroy(cld_world *world);
/* Releases every collider, drops the events that wait for cld_poll, and calls no listener. Keeps
 * its memory and the listeners on layers. */
CLD_API cld_status cld_world_clear(cld_world *world);
/* For rollback: to becomes from, with its ids, pairs and listeners, and the waiting events of the
 * phases that to polls. It keeps its own config. Borrowed geometry is shared. Calls nothing back
 * and can revive what was released, so a game that rolls back keeps its user data elsewhere.
 * Allocates only if to lacks the room. */
CLD_API cld_status cld_world_copy(cld_world *to, const cld_world *from);
/* The world as bytes, for a saved game, a late joiner or a rollback library's buffer. geometry has
 * one shape for each poly, mask, region and tile map that colliders borrow. The bytes name those by
 * their places in it, and hold no pointer, user pointer, listener, cell or pixel. Returns the size,
 * and writes only if bytes has room for that; 0 if refused. It needs no memory, but only one thread
 * may be saving a world. Worlds in the same state give the same bytes, on every CPU, and every
 * later version opens them. */
CLD_API size_t cld_world_save(const cld_world *world, const cld_shape *geometry, int geometry_count,
                              void *bytes, size_t capacity);
/* As cld_world_clear, and then the world is the saved one: the same ids and pairs, the waiting
 * events of the phases that it polls, and from then on the same results, bit for bit. Set its user
 * pointers and colliders' listeners again. The bytes may come from anywhere: ones that are cut
 * short, damaged or from a later version are refused, as is geometry of another kind or count.
 * Allocates only if the world lacks the room. */
CLD_API cld_status cld_world_load(cld_world *world, const cld_shape *geometry, int geometry_count,
                                  const void *bytes, size_t size);
/* Why a call that changes or searches the world was last refused, or CLD_OK. Reading resets it. */
CLD_API cld_status cld_last_refusal(cld_world *world);

#define CLD_DEFAULT_LAYER 0x80000000u
/* As meets or blocked_by: nothing. No collider may be on it, so layers of ~0u are refused. */
#define CLD_NO_LAYER 0x40000000u

typedef struct cld_def {
    cld_shape shape; /* about position: scaled, mirrored, rotated, and then translated */
    cld_vec position;
    float angle; /* radians, as for cld_rotate */
    bool mirrored;
    cld_id parent;       /* makes it a part of that object: see OBJECTS */
    uint32_t layers;     /* the layers it is on; 0 is CLD_DEFAULT_LAYER */
    uint32_t meets;      /* events need each side on a layer that the other meets; 0 is all */
    uint32_t blocked_by; /* the layers whose solids block its moves; 0 is all */
    bool solid;          /* blocks moves. They end touching it, which gives hits, not events */
    bool one_way;        /* solid from one side only; implies solid */
    bool rider;          /* platforms carry and shove it, if it is convex and no part */
    bool fast;           /* also meets what it passed through since the last step; convex only */
    bool disabled;       /* out of events, queries and moves */
    void *user;
    cld_vec facing; /* a one-way's solid side; it turns and mirrors too. Zero is the mover's up */
    bool swings;    /* as fast, and also meets what it turned through, the short way round */
    float scale;    /* as for cld_scale; 0 is 1. Parts and their places scale with their parent */
} cld_def;

/* The new collider, or 0 if refused. */
CLD_API cld_id cld_add(cld_world *world, const cld_def *def);
/* Removes it and its parts, as EVENTS describes. Costs its own pairs, but for the first
 * removal after a step, which passes over all pairs at a fraction of a step's cost. */
CLD_API cld_status cld_remove(cld_world *world, cld_id id);
/* Has it been added and not removed? Any id may be asked about. */
CLD_API bool cld_alive(const cld_world *world, cld_id id);
/* Every live collider, parts and disabled ones too. */
CLD_API int cld_all(const cld_world *world, cld_id *ids, int capacity);

/* Its definition as it is now, with the defaults filled in; zeroed if refused. */
CLD_API cld_def cld_get(const cld_world *world, cld_id id);
/* Sets every field but parent, which is ignored. */
CLD_API cld_status cld_set(cld_world *world, cld_id id, const cld_def *def);
/* Each sets one field of the definition. Nothing blocks them: that is cld_move. */
CLD_API cld_status cld_set_position(cld_world *world, cld_id id, cld_vec position);
CLD_API cld_status cld_set_angle(cld_world *world, cld_id id, float radians);
CLD_API cld_status cld_set_scale(cld_world *world, cld_id id, float scale);
CLD_API cld_status cld_set_mirrored(cld_world *world, cld_id id, bool mirrored);
CLD_API cld_status cld_set_shape(cld_world *world, cld_id id, cld_shape shape);
CLD_API cld_status cld_set_enabled(cld_world *world, cld_id id, bool enabled);
CLD_API cld_status cld_set_user(cld_world *world, cld_id id, void *user);
/* cld_set_position for each. stride is in bytes, and 0 is packed floats: x and y may be two arrays,
 * or two fields of an array of structs. One bad id or number refuses them all. */
CLD_API cld_status cld_set_positions(cld_world *world, const cld_id *ids, const float *x,
                                     const float *y, int stride, int count);
/* cld_set_position to its position plus by. */
CLD_API cld_status cld_shift(cld_world *world, cld_id id, cld_vec by);
/* cld_set_position that leaves no trail, for its parts either. */
CLD_API cld_status cld_teleport(cld_world *world, cld_id id, cld_vec position);
/* As it was set: a part's is relative to its parent. */
CLD_API cld_vec cld_position(const cld_world *world, cld_id id);
/* A part with none answers its parent's. */
CLD_API void *cld_user(const cld_world *world, cld_id id);
/* Its shape in world coordinates. */
CLD_API cld_shape cld_placed_shape(const cld_world *world, cld_id id);

typedef struct cld_event {
    cld_phase phase;
    cld_id self, other;
    void *self_user, *other_user; /* as cld_user */
    uint32_t self_layers, other_layers;
    float dt; /* as given to cld_step; 0 outside a step */
} cld_event;
/* event lasts for the call. */
typedef void cld_listener(cld_world *world, const cld_event *event, void *context);

/* Any number of listeners, called in the order added. phases is a set of cld_phase bits. One
 * added inside a listener starts with the next event. */
CLD_API cld_status cld_on(cld_world *world, cld_id id, int phases, cld_listener *listener,
                          void *context);
/* Takes off, at once, all that were added with this listener and context, if any. */
CLD_API cld_status cld_off(cld_world *world, cld_id id, cld_listener *listener, void *context);
/* Hears once, after their own listeners, each pair with self on one of self_layers and other
 * on one of other_layers; 0 is all. Where both orders match, the choice of self is a fixed one. */
CLD_API cld_status cld_on_layers(cld_world *world, uint32_t self_layers, uint32_t other_layers,
                                 int phases, cld_listener *listener, void *context);
/* cld_off for listeners on layers. */
CLD_API cld_status cld_off_layers(cld_world *world, cld_listener *listener, void *context);
/* In a listener: the contact with self as a, or a fast collider's first touch, whose depth is 0
 * unless its trail began inside. Computed when first asked for; all who hear the event then get the
 * same point and depth, and the two sides opposite normals. False for a leave, or if the two have
 * been moved apart by then. It also answers for the events of cld_poll, until the next step. */
CLD_API bool cld_event_contact(cld_world *world, const cld_event *event, cld_contact *contact);

/* Finds the pairs and delivers the events. dt, finite and not negative, is only passed on.
 * Colliders that rest and overlap nothing cost nothing, but for fast ones, and grids, whose cells
 * may change. */
CLD_API cld_status cld_step(cld_world *world, float dt);
/* Takes the oldest events that were kept, of the phases in the config's polled: each pair once, as
 * a listener on all layers hears them, with the leaves of removals. A step drops those that were
 * already waiting when the step before it ended. User pointers are as they are now, and NULL for a
 * collider that has been released. With a NULL array it counts them and takes none. */
CLD_API int cld_poll(cld_world *world, cld_event *events, int capacity);
/* The colliders that id has entered and not left, in the order of cld_all. */
CLD_API int cld_overlapping(cld_world *world, cld_id id, cld_id *others, int capacity);

/* NULL or zeroed: all. */
typedef struct cld_filter {
    uint32_t layers;      /* only colliders on one of these */
    cld_id skip;          /* not this collider, nor any other of its object; it may be gone */
    bool solid_only;      /* only solids, and no one-way collider or tile */
    const cld_id *ignore; /* as skip, for several: what a piercing shot has hit already */
    int ignore_count;
} cld_filter;

/* These five see the world as it is now: no step is needed after a change. */

/* The colliders that shape overlaps, in the order of cld_all. */
CLD_API int cld_world_overlap(cld_world *world, cld_shape shape, const cld_filter *filter,
                              cld_id *found, int capacity);
/* The nearest hit of cld_ray. Ties go by the order of cld_all. */
CLD_API bool cld_world_ray(cld_world *world, cld_vec from, cld_vec to, const cld_filter *filter,
                           cld_hit *hit);
/* The nearest hit of cld_sweep. */
CLD_API bool cld_world_sweep(cld_world *world, cld_shape shape, cld_vec delta,
                             const cld_filter *filter, cld_hit *hit);
/* One hit a collider, nearest first. */
CLD_API int cld_world_sweep_all(cld_world *world, cld_shape shape, cld_vec delta,
                                const cld_filter *filter, cld_hit *hits, int capacity);

/* The colliders within reach of a point, nearest first, of every kind of shape. A hit's point is
 * the collider's nearest, and t * reach is its distance. Ties go by the order of cld_all. */
CLD_API int cld_world_nearest(cld_world *world, cld_vec from, float reach, const cld_filter *filter,
                              cld_hit *hits, int capacity);
/* From now until the next call that changes it, any number of threads may query the world, and call
 * its getters, cld_overlapping, cld_fits, cld_touching and cld_try_move. */
CLD_API cld_status cld_world_freeze(cld_world *world);

/* Moves a convex collider among the solids that block it, as MOVEMENT describes. It sweeps that
 * shape alone, and refuses a part. Nothing blocks a disabled collider. */
CLD_API cld_motion cld_move(cld_world *world, cld_id id, cld_vec delta,
                            const cld_move_options *options);
/* The same answer, with nothing changed: is there a wall beside me? In a frozen world, one with
 * pushes that comes near more than 64 riders is refused as CLD_NO_MEMORY. */
CLD_API cld_motion cld_try_move(cld_world *world, cld_id id, cld_vec delta,
                                const cld_move_options *options);
/* cld_tile_resolve for a convex collider: moves it to the nearest place within reach that is clear
 * of what blocks it, one-ways aside; else it is stuck and stays. For a spawn, a teleport or a door
 * that closes. It leaves a trail as cld_shift does. Its floor is judged by the up of its last
 * cld_move. A disabled collider is judged as if enabled. */
CLD_API cld_motion cld_resolve(cld_world *world, cld_id id, float reach);
/* Given this shape, as by cld_set_shape, would it be clear of what blocks it: is there room to
 * stand up? One-way surfaces and overlaps of up to 4 ulps do not count. A disabled collider is
 * judged as if enabled. */
CLD_API bool cld_fits(cld_world *world, cld_id id, cld_shape shape);
/* The solids, of those that block it, that a convex collider touches now: one hit for each collider
 * and each tile, so that a foot half on spikes is told. They come in the order of cld_all, then row
 * by row. Meeting only corner to corner does not count. A one-way counts from its solid side; with
 * no facing, that is the up of the collider's last cld_move. */
CLD_API int cld_touching(cld_world *world, cld_id id, cld_hit *hits, int capacity);

/* Penetration resolution for a crowd. Of the convex colliders on layers (0 is all) that are no
 * parts and not solid, each two that overlap are pushed apart by strength (0 to 1) of their depth,
 * half each, whatever they meet. The pushes are found first and then made together, and slide along
 * the solids that block each collider. Colliders on one spot come apart, and a row that is squeezed
 * along a wall buckles. A crowd that stays packed is calmest at a strength of 0.5 or less. Calls no
 * listener, and needs no step. */
CLD_API cld_status cld_separate(cld_world *world, uint32_t layers, float strength);

/* Moves a solid of any shape, or an object with solid parts, the whole way. It carries the riders
 * that stand on it and shoves those in its path, as PLATFORMS describes. Lists those that it
 * crushes; it moves with a NULL list too. It passes the riders in the options' ignore, though its
 * crates still move those. Their up, max_slope, top_down, lip, step_height and nudge should be the
 * riders' own; the rest is unused. */
CLD_API int cld_move_platform(cld_world *world, cld_id id, cld_vec delta,
                              const cld_move_options *options, cld_id *crushed, int capacity);
/* cld_move_platform, with a turn about the platform's position. Riders follow the place that they
 * stand on, and stay upright. Near riders it costs a cld_move_platform for each 1/32 radian. Once
 * its angle is past a whole turn either way, it drops its whole turns, so a wheel never
 * wears out. */
CLD_API int cld_turn_platform(cld_world *world, cld_id id, cld_vec delta, float radians,
                              const cld_move_options *options, cld_id *crushed, int capacity);
/* Until the rider's next cld_move, this platform carries it and no other does: a grip on its side.
 * With 0, none does. */
CLD_API cld_status cld_set_carrier(cld_world *world, cld_id rider, cld_id platform);

#endif /* COLLIDE_NO_WORLD */

#ifdef __cplusplus
}
#endif

#endif /* COLLIDE_H_INCLUDED */

/* [SECTION] THE RULES ========================================================================== */
/*
SHAPES AND SPACE

  Nothing is tuned to your unit: there is no skin, slop or cell size. Where rounding matters, it is
  counted in ulps: the spacing of floats at the largest coordinate involved, about 0.0001 at 1,000.

  Touching is not overlapping. Shapes are filled, so one that is inside another overlaps it. Every
  call and event shares one overlap test. A box or circle of size zero is empty. A segment overlaps
  what it passes through, and a segment that it crosses.

  A box's far edges are the floats x + w and y + h, and grid line i is the one float
  (float)(origin + (double)i * size), so cells have no cracks. A point on an outline counts as lying
  just to the right and down, so it is always in exactly one tile.

  Masks, tile maps, regions and concave polygons are unions of pieces. The faces between pieces do
  not exist: nothing hits one, and no ray slips between tiles or colliders that touch.

  Rays and sweeps hit only what they would enter. A shape that is moved by cld_scaled(delta, hit.t)
  is clear of what it hit. A ray that is cast on from a hit's point, or from t of the way, starts on
  the side that it came from, so a reflected laser stays in its room.

MOVEMENT

  A move sweeps the whole shape, at any speed, and ends clear. One that starts inside a solid is
  first pushed out, by up to half of its shorter side; any deeper, it is stuck and stays. A box ends
  flush against a level or upright face, and a body at rest stays on the same floats.

  Slopes. A floor is ground within max_slope. A body keeps its sideways distance on one, and gravity
  does not slide it. It cannot climb anything steeper, and slides down that. It meets only the faces
  that the ground has, however many tiles or colliders make them up. A box walks over a hole of its
  own width, and enters a gap of its own size when it heads straight in.

  Lips. Real ground is slightly off, so a small step between two faces that face much the same way
  is no obstacle: up or down in a floor, and in a wall or a ceiling. The body keeps its pace and its
  floor. To a walker, a floor's corner within the lip of its sole is a lip too, and a bend of under
  15 degrees does not throw it while gravity would hold it down. These still block: a higher step, a
  corner that stands alone, and small steps that add up to a slope too steep to walk.

  Steps and corners. step_height walks a body up higher ledges, and nudge slips it past a corner
  that it clips. Neither takes a seam in a slope for a ledge.

  One-ways. A one-way is solid from the side that it faces, which is the mover's up unless you give
  it a facing. A body passes through it from any other side, and is not on_floor while it rises
  through. To a body that stands on it, it is a real floor, with lips: one that has turned round or
  grown, or whose floor was redrawn higher, is lifted back on top if it has no other floor. A world
  remembers who stands, until you set, shift or teleport them; with no world, pass was_on_floor. One
  frame of drop_through drops a body. For overlaps, events and rays, a one-way is an ordinary shape.

  A move costs the cells along its path, and ends after 4,096 changes of direction. Ending clear
  always holds; the rest needs bodies and tiles of at least 256 ulps.

OBJECTS

  A collider with a parent is a part of that object: a hurt box, a sword, feet. Its pose is relative
  to the parent. It moves, turns, mirrors, scales, is disabled and is removed with it, and has its
  own layers and listeners. Colliders of one object never pair with or block each other. Parts have
  no parts.

EVENTS

  cld_step finds all overlapping pairs, then delivers leaves, then enters, then stays. Both sides
  hear each event, each as self. Two tile maps never pair.

  Every pair is ENTER, STAY once a step, LEAVE, always balanced. Moving, reshaping, refiltering and
  disabling only change what the next step finds. A listener that is added mid-pair, or one on
  layers that a collider joins or leaves mid-pair, hears only its part.

  A fast collider also meets what lies on its trail: the way from where it was at the last step,
  relative to the other's motion. It has its present shape all along it, and its angle too unless it
  swings. The trail is straight, but for the 16 sharpest bends of its moves and rides. What it
  passed through gets ENTER in this step, in the order of impact, and LEAVE in the next. Every
  change of place leaves a trail but cld_teleport, and setting the position of a collider in the
  step that enables it, so pooled bullets work.

  cld_remove makes cld_alive false at once, and delivers the LEAVE of each entered pair. Inside a
  listener, those come next after the event in hand; outside one, before it returns. Pairs that have
  not entered are dropped, so a bullet that removes itself hits one enemy. Getters answer for it
  until its last LEAVE, and then release is called: free a user pointer there or after the step,
  never in a listener.

  Callbacks never nest. They may make every call but step, clear, copy, save, load and destroy. What
  they add or move counts for queries at once, and for events from the next step. They must return:
  no exception or longjmp may cross the library.

PLATFORMS

  A platform carries the riders that stand on it, and shoves those in its path. Solid riders do the
  same to the riders on and beside them, to any depth, and any rider passes a shove on to a crate.
  A walker with pushes moves the crates before it and the riders on its head. The order in which
  you add riders, or move platforms that go alike, does not matter.

  A rider has one carrier: what it stood on most after its own last move, or what it was wedged in.
  Other platforms can still lift, lower or shove it. One that is carried into something stays
  behind, and catches up if that moves on before the next step.

  A rider slides out of a wedge of 10 degrees or more, and slips past a corner that it clips by its
  lip or the nudge. With no way out, it is crushed, as are the riders that it is pressed against.
  They stay about where they were, and overlap only the platform. One-way platforms crush none.

DETERMINISM

  With one version of this header, the same calls give the same results, bit for bit and in the same
  order, on every compiler and CPU. The bits may differ with x87 arithmetic, fast maths, flushed
  denormals, clang's -ffp-contract=fast, or a rounding mode other than the default. The answers
  still hold: a build in which they would not stops with an error that names the flags to use.

  To go back in time, use cld_world_copy, or cld_world_save and cld_world_load. A world that is
  built again from cld_get is no copy: its ids and the order of its events differ.

MEMORY AND ERRORS

  Shapes borrow. A cld_poly, cld_mask, cld_tilemap or cld_region, and its arrays, must outlive the
  shapes and colliders made from it. Edits to cells and mask bits count at once; after any other
  edit, make the shape again and set it.

  There is no global state. Only worlds, pair tables and regions allocate, and only in creating,
  adding, listening, stepping, separating, copying and loading. A world or pair table belongs to one
  thread at a time, for queries too, unless the world is frozen. Any thread may read a region.

  With the default allocator, all three survive a reload of the DLL that holds this code. Your own
  allocator and release callback must not move. Take listeners off before a reload and put them on
  after it, or use cld_poll.

  A call that fills an array returns how many it wrote. With a NULL array it returns how many there
  are. An out pointer may be NULL, and is untouched when the call returns false.

  Bad input is refused, in release builds too: the call changes nothing and returns its status,
  false, 0 or an invalid shape, and COLLIDE_REPORT gets a message that names the function and the
  cause. Nothing aborts. Running out of memory changes nothing either: a step that fails has
  delivered no event and can be repeated.

  Limits, each refused beyond: coordinates, sizes, scales and angles to +-2^24, maps and masks to
  32,768 a side, 2^22 colliders, 2^24 listeners, 2^24 pairs in a step.

UPGRADING

  Programs written for 1.0 and 1.1 compile unchanged, if their structs are zeroed or initialised by
  field name. Later versions keep to that; limits may rise, refusals may become answers, and private
  fields may change. These are the changes of behaviour that a program may notice.

  From  What a program may notice                            The step to take
  ----  ---------------------------------------------------  ---------------------------------------
  any   Results differ in their last bits.                   Replay a recording with the version
                                                             that made it. Give all peers one.
  any   Slides pass lips, and keep their floor over them.    Set lip = -1 to be blocked as before.
        A platform's riders slip past them.                  A step_height for rough ground can go.
  any   A body that stood on a one-way and has sunk into it  To drop it, use drop_through, or set
        is lifted out. Rising through one is not on_floor.   its position and clear was_on_floor.
  any   A move goes on after its eighth hit.                 Use CLD_STOP in a loop to see each hit.
  any   floor names what the body stands on most. Round      For each thing underfoot, use
        ground is a floor to any body.                       cld_touching.
  any   A ray's t and point stop a hair short of the face.   Compare them with a tolerance. A skin
                                                             before casting on is no longer needed.
  any   cld_outline and cld_surface_normal leave out buried  To draw each tile, use cld_tile_query
        edges. Outlines run clockwise, in long lines.        and cld_tile_rect.
  any   Riders that have a way out are not crushed, and the  Do not count on the list's order.
        list of the crushed is in another order.
  any   A pooled collider that is enabled and then shifted,  Put it in place with cld_set_position
        moved or turned in one step leaves a trail.          or cld_teleport.
  any   A fast collider gets ENTER with the one-ways and     Leave those layers out of its meets.
        ignored solids that it passes through.
  any   A collider takes about 140 bytes more, and arrays    Give a fixed block that much more, and
        grow by half.                                        reserve room in cld_config.
  any   clang stops with an #error for the x87, and for      Compile the implementation with the
        fast maths off x86, which gave wrong answers.        flags that the error names.
  1.1   A walker with pushes takes along the riders on its   Put those riders in its ignore, or move
        head. Its crates keep to the ground.                 it without pushes.
  1.1   A platform passes the riders in its options' ignore, Give it options of its own, without
        and uses their nudge.                                those fields.
  1.1   cld_turn_platform drops whole turns from an angle    Count turns yourself. Wrapping the
        that is past one.                                    angle by hand can go.
  1.0   Platforms carry stacks, shove rows and act by solid  Remove code that moves loads by hand.
        parts too. A rider has one carrier.                  cld_set_carrier picks another.
  1.0   step_height and nudge ignore seams. World rays and   None.
        sweeps do not slip between colliders that touch.
  1.0   A trail follows the bends of moves and rides.        For a straight one, try the move and
                                                             set the position.
  1.0   A bad tile is refused only when a call meets it.     Call cld_tiles once to check a table.
  1.0   A polygon that sticks out of its tile is cut, not    Set the map's overhang to keep it.
        refused. Flipped diagonally, it turns unscaled.
*/

#if defined(COLLIDE_IMPLEMENTATION) && !defined(COLLIDE_IMPLEMENTATION_INCLUDED)
#define COLLIDE_IMPLEMENTATION_INCLUDED

/* Each section has one job and calls only those above it. In their order:
 *
 * For all: support, maths.
 *
 * For shapes: geometry, regions, shapes, convex, sweeps, pieces, cell windows, obstacles, seams,
 * overlap, depenetration, shallow contacts, contacts, manifolds, casts, rounding hits, outlines,
 * surface normals, painting.
 *
 * For moves: body sweeps, steps, lips, floors, settling, moves, detours, mover, strides, short
 * moves, ground lines, line walks, tiles.
 *
 * For worlds: pairs, quads, index, forms, pair search, spatial hash, probes, world, colliders,
 * world queries, nearest, solids, routes; plans, plan obstacles, carriers, rider goals, solving
 * plans, committing plans, platforms, pushing, world moves; crowds, events, trails, grid edits,
 * step; saved format, saving, loading.
 *
 * Input is floats and the geometry is worked in doubles, where the differences and products of
 * nearby floats are exact. So touching is told from overlapping with no tolerance, and answers
 * hold far from the origin. */

/* [SECTION] support: options, reports, memory, sorting ========================================= */

#ifndef COLLIDE_NO_LIBC
#include <math.h>
#include <stdlib.h>
#include <string.h>
#if !defined(COLLIDE_REPORT) && !defined(NDEBUG)
#include <stdio.h>
#define COLLIDE_REPORT(status, message)                                                            \
    fprintf(stderr, "collide.h: %s (%s)\n", message, cld_status_text(status))
#endif
#endif

/* ARM64EC poses as x64, so ARM is asked about first. */
#if defined(COLLIDE_NO_SIMD) || defined(__TINYC__)
#elif (defined(__aarch64__) && defined(__ARM_NEON)) || defined(_M_ARM64) || defined(_M_ARM64EC)
#define CLD__NEON
#include <arm_neon.h>
#elif (defined(__SSE2__) && __STDC_HOSTED__) || defined(_M_X64) ||                                 \
    (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define CLD__SSE2
#include <emmintrin.h>
#endif
#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#endif

/* The C library's is the same instruction, with a test and a call beside it to set errno. */
#if !defined(COLLIDE_SQRT) && defined(CLD__SSE2) && !defined(COLLIDE_NO_LIBC)
#define COLLIDE_SQRT(x) _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set1_pd(x)))
#elif !defined(COLLIDE_SQRT) && !defined(COLLIDE_NO_LIBC)
#define COLLIDE_SQRT(x) sqrt(x)
#endif

/* These builds would give wrong answers, as clang cannot be told to round each operation there. */
#if defined(__clang__) && defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2
#error "collide.h: with clang on 32-bit x86, compile the implementation with -msse2 -mfpmath=sse"
#elif defined(__clang__) && defined(__FAST_MATH__) && !defined(__x86_64__) && !defined(__i386__)
#error                                                                                             \
    "collide.h: with clang's fast maths, compile the implementation with -fno-fast-math -ffp-contract=off"
#endif

/* Ahead of the pragmas, as gcc inlines nothing across those. It has nothing to round. */
CLD_API cld_vec cld_xy(float x, float y)
{
    const cld_vec result = {x, y};
    return result;
}

/* Exact answers need each operation rounded as it is written, whatever your flags: none reordered,
 * fused, or kept in the x87's extra bits. gcc's vectoriser fuses even with contraction off. The end
 * of the implementation undoes these. */
#if defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunknown-pragmas"
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma clang diagnostic ignored "-Wold-style-cast"
#if defined(__x86_64__) || defined(__i386__)
#pragma float_control(precise, on, push)
#elif __clang_major__ >= 13 /* where float_control is ignored */
#pragma clang fp reassociate(off)
#if __clang_major__ >= 18
#pragma clang fp reciprocal(off)
#endif
#endif
/* -ffast-math fuses in spite of FP_CONTRACT, but not an operation that may trap. */
#if defined(__FAST_MATH__) && __clang_major__ >= 13 && defined(__FMA__)
#pragma clang fp exceptions(maytrap)
#endif
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC diagnostic push
#ifdef __cplusplus
#pragma GCC diagnostic ignored "-Wold-style-cast"
#endif
#pragma push_macro("__FAST_MATH__") /* which gcc 9 to 11 would not bring back */
#pragma GCC push_options
#pragma GCC optimize("no-fast-math", "fp-contract=off")
#pragma GCC optimize("no-tree-loop-vectorize", "no-tree-slp-vectorize")
#if __FLT_EVAL_METHOD__ == 2
#pragma GCC optimize("float-store")
#endif
#elif defined(_MSC_VER)
#pragma float_control(precise, on, push)
#pragma fp_contract(off)
#endif

#if (defined(__GNUC__) || defined(__clang__)) && !defined(__TINYC__)
#define CLD__GNU_BUILTINS
#define CLD__PREFETCH(address) __builtin_prefetch(address)
#define CLD__STORE_ATOMIC(address, value) __atomic_store_n(address, value, __ATOMIC_RELAXED)
#else
#define CLD__PREFETCH(address) ((void)(address))
#define CLD__STORE_ATOMIC(address, value) (*(volatile cld_status *)(address) = (value))
#endif

/* CLD__INLINE is for inner loops, where the benchmark shows that it pays. CLD__NO_INLINE keeps a
 * rare path's stack frame, or its use of registers, out of a common one. */
#if defined(CLD__GNU_BUILTINS)
#define CLD__NO_INLINE __attribute__((noinline))
#elif defined(_MSC_VER)
#define CLD__NO_INLINE __declspec(noinline)
#else
#define CLD__NO_INLINE
#endif
#if defined(CLD__GNU_BUILTINS) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define CLD__INLINE inline __attribute__((always_inline))
#elif defined(_MSC_VER) && !defined(__clang__)
#define CLD__INLINE __forceinline
#else
#define CLD__INLINE inline
#endif

#define CLD__MAX_COORDINATE 16777216.0f
#define CLD__MAX_SIDE 32768
#define CLD__MAX_COLLIDERS (1u << 22)
#define CLD__MAX_LISTENERS (1u << 24)
#define CLD__MAX_PAIRS (1u << 24)
#define CLD__NONE 0xFFFFFFFFu

CLD_API const char *cld_status_text(cld_status status)
{
    static const char *const texts[] = {"ok",     "bad argument", "bad shape",
                                        "bad id", "busy",         "out of memory"};
    return (unsigned)status <= (unsigned)CLD_NO_MEMORY ? texts[status] : "unknown status";
}

/* Why a call is refused. Each check returns one of these, or NULL. */
typedef struct cld__error {
    cld_status status;
    const char *message;
} cld__error;

static const cld__error cld__no_memory = {CLD_NO_MEMORY, "the allocator gave no more memory"};

/* Every refusal comes here. */
static CLD__NO_INLINE cld_status cld__refuse(const char *function, const cld__error *error)
{
#ifdef COLLIDE_REPORT
    const char *const parts[] = {function, ": ", error->message};
    char message[128];
    size_t length = 0;
    for (int part = 0; part < 3; part++)
        for (const char *text = parts[part]; *text && length + 1 < sizeof message; text++)
            message[length++] = *text;
    message[length] = '\0';
    COLLIDE_REPORT(error->status, message);
#endif
    (void)function;
    return error->status;
}

/* Refuses if there is an error; else CLD_OK, which is 0. */
static inline cld_status cld__refused(const char *function, const cld__error *error)
{
    return error ? cld__refuse(function, error) : CLD_OK;
}

/* Room for an error whose message names a tile, a path or a point by its number. */
typedef struct cld__numbered_error {
    cld__error error;
    char text[112];
} cld__numbered_error;

/* Returns the end of what it wrote: at most ten digits. */
static char *cld__write_number(char *text, int number)
{
    int power = 1;
    while (number / power >= 10)
        power *= 10;
    for (; power; power /= 10)
        *text++ = (char)('0' + number / power % 10);
    return text;
}

/* Copies an error, with a number in place of each #. */
static const cld__error *cld__fill_in(cld__numbered_error *room, const cld__error *pattern,
                                      int first, int second)
{
    const char *last_start = room->text + sizeof room->text - 11;
    char *end = room->text;
    int number = first;
    for (const char *letter = pattern->message; *letter && end < last_start; letter++) {
        if (*letter == '#') {
            end = cld__write_number(end, number);
            number = second;
        } else {
            *end++ = *letter;
        }
    }
    *end = '\0';
    room->error.status = pattern->status;
    room->error.message = room->text;
    return &room->error;
}

static const cld__error cld__negative_capacity = {CLD_BAD_ARGUMENT, "capacity is negative"};
static const cld__error cld__bad_ignore_list = {CLD_BAD_ARGUMENT,
                                                "ignore_count is negative, or ignore is NULL"};
#ifdef COLLIDE_NO_LIBC
static const cld__error cld__no_allocator = {CLD_BAD_ARGUMENT,
                                             "COLLIDE_NO_LIBC needs an allocator"};
#endif

static inline const cld__error *cld__check_capacity(const void *array, int capacity)
{
    return array && capacity < 0 ? &cld__negative_capacity : NULL;
}

static inline const cld__error *cld__check_ignored(const cld_id *ignore, int count)
{
    return count < 0 || (count > 0 && !ignore) ? &cld__bad_ignore_list : NULL;
}

static inline void cld__copy(void *to, const void *from, size_t bytes)
{
#ifdef COLLIDE_NO_LIBC
    for (size_t i = 0; i < bytes; i++)
        ((unsigned char *)to)[i] = ((const unsigned char *)from)[i];
#else
    if (bytes)
        memcpy(to, from, bytes);
#endif
}

static inline void cld__zero(void *block, size_t bytes)
{
#ifdef COLLIDE_NO_LIBC
    for (size_t i = 0; i < bytes; i++)
        ((unsigned char *)block)[i] = 0;
#else
    memset(block, 0, bytes);
#endif
}

/* bits is not 0, here and below. */
static inline int cld__highest_bit(uint64_t bits)
{
#if defined(CLD__GNU_BUILTINS)
    return 63 - __builtin_clzll(bits);
#else
    int position = 0;
    for (int width = 32; width; width /= 2)
        if (bits >> position >> width)
            position += width;
    return position;
#endif
}

static int cld__lowest_bit(uint64_t bits)
{
#if defined(CLD__GNU_BUILTINS)
    return __builtin_ctzll(bits);
#elif defined(_MSC_VER) && defined(_WIN64)
    unsigned long position;
    _BitScanForward64(&position, bits);
    return (int)position;
#else
    return cld__highest_bit(bits & (0 - bits));
#endif
}

/* The default is kept as NULL: a pointer to a function here would dangle once a DLL is reloaded. */
static void *cld__resize(cld_allocator allocator, void *block, size_t old_size, size_t new_size)
{
    if (allocator.resize)
        return allocator.resize(allocator.context, block, old_size, new_size);
#ifndef COLLIDE_NO_LIBC
    if (new_size)
        return realloc(block, new_size);
    free(block);
#endif
    return NULL;
}

static inline cld_allocator cld__allocator_or_default(const cld_allocator *given)
{
    const cld_allocator standard = {NULL, NULL};
    return given ? *given : standard;
}

/* The zeroed first block of a new thing; or NULL and a refusal. */
static void *cld__create(cld_allocator allocator, size_t bytes, const char *function)
{
#ifdef COLLIDE_NO_LIBC
    if (cld__refused(function, allocator.resize ? NULL : &cld__no_allocator))
        return NULL;
#endif
    void *block = cld__resize(allocator, NULL, 0, bytes);
    if (block)
        cld__zero(block, bytes);
    else
        cld__refuse(function, &cld__no_memory);
    return block;
}

static void cld__free(cld_allocator allocator, void *block, size_t bytes)
{
    if (block)
        cld__resize(allocator, block, bytes, 0);
}

/* items is the address of a pointer of any type. Growing by half keeps the total that an arena
 * hands out in step with the final size. */
static bool cld__reserve(cld_allocator allocator, void *items, size_t *bytes, size_t needed)
{
    if (needed <= *bytes)
        return true;
    const size_t roomy = *bytes + *bytes / 2;
    const size_t size = needed > roomy ? needed : roomy;
    void *block;
    cld__copy(&block, items, sizeof block);
    block = cld__resize(allocator, block, *bytes, size);
    if (!block)
        return false;
    cld__copy(items, &block, sizeof block);
    *bytes = size;
    return true;
}

/* A growing array. Its owner keeps the count. */
#define CLD__ARRAY(type)                                                                           \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t bytes;                                                                              \
    }
#define CLD__BYTES(array, count) ((size_t)(count) * sizeof *(array).items)
#define CLD__RESERVE(allocator, array, count)                                                      \
    cld__reserve(allocator, &(array).items, &(array).bytes, CLD__BYTES(array, count))
#define CLD__COPY(to, from, count) cld__copy((to).items, (from).items, CLD__BYTES(from, count))
#define CLD__FREE(allocator, array) cld__free(allocator, (array).items, (array).bytes)

/* Two 32-bit halves, so that sorting by the high one carries the low one along. */
#define CLD__HIGH_HALF 0xFFFFFFFF00000000u
#define CLD__BOTH_HALVES 0xFFFFFFFFFFFFFFFFu

static inline uint64_t cld__key(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

static inline uint32_t cld__high(uint64_t key)
{
    return (uint32_t)(key >> 32);
}

static inline uint32_t cld__low(uint64_t key)
{
    return (uint32_t)key;
}

static void cld__insertion_sort(uint64_t *keys, uint32_t count, uint64_t bits)
{
    for (uint32_t i = 1; i < count; i++) {
        const uint64_t key = keys[i];
        uint32_t place = i;
        for (; place > 0 && (keys[place - 1] & bits) > (key & bits); place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

#define CLD__WIDEST_DIGIT 10
static void cld__sort_by_digit(const uint64_t *from, uint64_t *to, uint32_t count, int shift,
                               int width)
{
    const uint32_t values = 1u << width;
    uint32_t starts[1 << CLD__WIDEST_DIGIT];
    cld__zero(starts, values * sizeof *starts);
    for (uint32_t i = 0; i < count; i++)
        starts[(from[i] >> shift) & (values - 1)]++;
    uint32_t total = 0;
    for (uint32_t value = 0; value < values; value++) {
        const uint32_t size = starts[value];
        starts[value] = total;
        total += size;
    }
    for (uint32_t i = 0; i < count; i++)
        to[starts[(from[i] >> shift) & (values - 1)]++] = from[i];
}

static inline int cld__bit_length(uint32_t value)
{
    return value ? cld__highest_bit(value) + 1 : 0;
}

/* A stable sort by the high half or by both. Each half is cut into as few equal digits as its
 * differing bits need. */
static void cld__sort(uint64_t *keys, uint64_t *scratch, uint32_t count, uint64_t bits)
{
    if (count <= 32) {
        cld__insertion_sort(keys, count, bits);
        return;
    }
    uint64_t varying = 0;
    for (uint32_t i = 1; i < count; i++)
        varying |= keys[i] ^ keys[0];
    uint64_t *from = keys;
    const int widest = count < 256 ? 7 : CLD__WIDEST_DIGIT;
    for (int half = 0; half < 64; half += 32) {
        int left = cld__bit_length(cld__low((varying & bits) >> half));
        for (int shift = half; left > 0;) {
            const int width = left / ((left + widest - 1) / widest);
            uint64_t *to = from == keys ? scratch : keys;
            cld__sort_by_digit(from, to, count, shift, width);
            from = to;
            shift += width;
            left -= width;
        }
    }
    if (from != keys)
        cld__copy(keys, from, count * sizeof *keys);
}

/* Up to 64 bytes. */
static inline void cld__swap(void *a, void *b, size_t bytes)
{
    unsigned char first[64];
    cld__copy(first, a, bytes);
    cld__copy(a, b, bytes);
    cld__copy(b, first, bytes);
}

/* [SECTION] maths: floats, vectors, sine and cosine, spans, rects ============================== */

static const cld__error cld__bad_coordinate = {
    CLD_BAD_ARGUMENT, "a coordinate is NaN, infinite or past the limit of 2^24"};
static const cld__error cld__bad_size = {CLD_BAD_ARGUMENT,
                                         "a size is NaN, infinite or past the limit of 2^24"};
static const cld__error cld__negative_size = {CLD_BAD_ARGUMENT, "a size is negative"};
static const cld__error cld__bad_angle = {CLD_BAD_ARGUMENT,
                                          "the angle is NaN, infinite or past the limit of 2^24"};
static const cld__error cld__reversed_span = {CLD_BAD_ARGUMENT, "a span's min is above its max"};

#define CLD__HUGE 1e30
#define CLD__QUARTER_TURN 1.5707963267948966

/* The tolerances that several sections share. None has a unit: each is a share of some length. */
/* What a few operations on doubles can round away. */
#define CLD__DOUBLE_ROUNDING 1e-14
/* What placing a piece can round its corners by: a turn, a flip and a cut, in doubles. */
#define CLD__PIECE_ROUNDING (100 * CLD__DOUBLE_ROUNDING)
/* Far more than doubles round by, and far less than floats can tell apart. */
#define CLD__NEAR_TIE 1e-9
/* An ulp is at most this share of its float. */
#define CLD__FLOAT_ULP 1.2e-7
/* What a few operations on floats can round away: directions this close are one. */
#define CLD__FLOAT_ROUNDING 1e-6
/* Rounding the corners of a face can tilt it by this many radians. */
#define CLD__FACE_TILT 1e-3
/* Stands in for a length of zero: floats can still divide by it. */
#define CLD__TINY 1e-30

static inline uint32_t cld__float_bits(float value)
{
    uint32_t bits;
    cld__copy(&bits, &value, sizeof bits);
    return bits;
}

static inline float cld__bits_float(uint32_t bits)
{
    float value;
    cld__copy(&value, &bits, sizeof value);
    return value;
}

/* These go by the bits, because -ffast-math assumes that no comparison meets a NaN. */
static inline bool cld__finite(float value)
{
    const volatile uint32_t bits = cld__float_bits(value); /* or clang sees through it */
    return (bits & 0x7FFFFFFFu) < 0x7F800000u;
}

static CLD__INLINE bool cld__in_range(float value)
{
    return (cld__float_bits(value) & 0x7FFFFFFFu) <= cld__float_bits(CLD__MAX_COORDINATE);
}

static inline const cld__error *cld__check_xy(float x, float y)
{
    if (cld__in_range(x) && cld__in_range(y))
        return NULL;
    return &cld__bad_coordinate;
}

static inline const cld__error *cld__check_vec(cld_vec v)
{
    return cld__check_xy(v.x, v.y);
}

static inline const cld__error *cld__check_size(float size)
{
    if (!cld__in_range(size))
        return &cld__bad_size;
    return size < 0 ? &cld__negative_size : NULL;
}

static const cld__error *cld__check_angle(float radians)
{
    return cld__in_range(radians) ? NULL : &cld__bad_angle;
}

/* The first of two errors. Both checks have run, so neither may depend on the other. */
static inline const cld__error *cld__either(const cld__error *first, const cld__error *second)
{
    return first ? first : second;
}

static inline const cld__error *cld__first_of(const cld__error *first, const cld__error *second,
                                              const cld__error *third)
{
    return cld__either(first, cld__either(second, third));
}

static const cld__error *cld__check_rect(cld_rect rect)
{
    return cld__first_of(cld__check_xy(rect.x, rect.y), cld__check_size(rect.w),
                         cld__check_size(rect.h));
}

static inline double cld__min(double a, double b)
{
    return a < b ? a : b;
}

static inline double cld__max(double a, double b)
{
    return a > b ? a : b;
}

static inline int cld__min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline float cld__min_float(float a, float b)
{
    return a < b ? a : b;
}

static inline float cld__max_float(float a, float b)
{
    return a > b ? a : b;
}

/* Never -0. */
static inline double cld__abs(double value)
{
#ifdef CLD__GNU_BUILTINS
    return __builtin_fabs(value);
#else
    return value > 0 ? value : 0 - value;
#endif
}

static inline float cld__abs_float(float value)
{
    return (float)cld__abs((double)value);
}

static inline double cld__clamp(double value, double low, double high)
{
    return cld__min(cld__max(value, low), high);
}

#ifndef COLLIDE_SQRT
#define COLLIDE_SQRT(x) cld__integer_sqrt(x)
/* A bit at a time, rounded as the hardware rounds. */
static double cld__integer_sqrt(double value)
{
    const uint64_t hidden_bit = (uint64_t)1 << 52;
    uint64_t bits;
    if (!(value > 0))
        return 0;
    cld__copy(&bits, &value, sizeof bits);
    int exponent = (int)(bits >> 52);
    uint64_t rest = exponent ? (bits & (hidden_bit - 1)) | hidden_bit : bits << 1;
    for (; rest < hidden_bit; exponent--)
        rest <<= 1;
    rest <<= exponent % 2 ? 1 : 2;
    uint64_t root = 0;
    for (uint64_t bit = hidden_bit << 1; bit; bit >>= 1) {
        if (2 * root + bit <= rest) {
            rest -= 2 * root + bit;
            root += bit;
        }
        rest <<= 1;
    }
    bits = ((root + 1) >> 1) + ((uint64_t)((exponent + 1023) / 2 - 1) << 52);
    cld__copy(&value, &bits, sizeof value);
    return value;
}
#endif

/* The one use of the user's macro, so that two never meet in an expression. */
static inline double cld__sqrt(double x)
{
    return COLLIDE_SQRT(x);
}

/* Never so small that its multiples vanish in sums and squares. */
static inline double cld__ulp(double magnitude)
{
    const uint32_t exponent = cld__float_bits((float)magnitude) & 0x7F800000u;
    return cld__max((double)cld__bits_float(exponent), CLD__TINY) / 8388608;
}

/* From zero it skips the denormals, which many games have the CPU flush. */
static float cld__next_float(float value)
{
    if (value == 0)
        return cld__bits_float(0x00800000u);
    return cld__bits_float(value > 0 ? cld__float_bits(value) + 1 : cld__float_bits(value) - 1);
}

static float cld__previous_float(float value)
{
    return -cld__next_float(-value);
}

static inline float cld__round_up(double value)
{
    const float nearest = (float)value;
    return (double)nearest < value ? cld__next_float(nearest) : nearest;
}

static inline float cld__round_down(double value)
{
    return 0 - cld__round_up(-value);
}

/* Where a box ends. The variable makes an x87 round it. */
static inline float cld__far_edge(float start, float size)
{
    const float end = start + size;
    return end;
}

/* face - size can round so that the far edge lands past the face. It is exact where it is small
 * beside the face, so one step back is enough. */
static inline float cld__flush_before(float face, float size)
{
    const float start = face - size;
    return cld__far_edge(start, size) > face ? cld__previous_float(start) : start;
}

static inline float cld__flush_after(float face, float size)
{
    return 0 - cld__flush_before(-face, -size);
}

typedef struct cld__vec {
    double x, y;
} cld__vec;

CLD_API cld_vec cld_plus(cld_vec a, cld_vec b)
{
    return cld_xy(a.x + b.x, a.y + b.y);
}

CLD_API cld_vec cld_minus(cld_vec a, cld_vec b)
{
    return cld_xy(a.x - b.x, a.y - b.y);
}

CLD_API cld_vec cld_scaled(cld_vec v, float by)
{
    return cld_xy(v.x * by, v.y * by);
}

static inline cld__vec cld__xy(double x, double y)
{
    const cld__vec result = {x, y};
    return result;
}

static inline cld__vec cld__wide(float x, float y)
{
    return cld__xy((double)x, (double)y);
}

static inline cld__vec cld__widen(cld_vec v)
{
    return cld__wide(v.x, v.y);
}

/* Adding 0 turns -0 into 0, which prints and hashes as people expect. */
static inline cld_vec cld__narrow(cld__vec v)
{
    const cld_vec result = {(float)v.x + 0.0f, (float)v.y + 0.0f};
    return result;
}

static inline cld__vec cld__add(cld__vec a, cld__vec b)
{
    return cld__xy(a.x + b.x, a.y + b.y);
}

static inline cld__vec cld__subtract(cld__vec a, cld__vec b)
{
    return cld__xy(a.x - b.x, a.y - b.y);
}

static inline cld__vec cld__way(cld_vec from, cld_vec to)
{
    return cld__subtract(cld__widen(to), cld__widen(from));
}

static inline cld__vec cld__times(cld__vec v, double factor)
{
    return cld__xy(v.x * factor, v.y * factor);
}

static inline cld__vec cld__negate(cld__vec v)
{
    return cld__xy(-v.x, -v.y);
}

static inline cld__vec cld__along(cld__vec from, cld__vec direction, double amount)
{
    return cld__add(from, cld__times(direction, amount));
}

static inline double cld__dot(cld__vec a, cld__vec b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double cld__cross(cld__vec a, cld__vec b)
{
    return a.x * b.y - a.y * b.x;
}

/* Outward, for an edge of a clockwise outline. */
static inline cld__vec cld__perpendicular(cld__vec v)
{
    return cld__xy(v.y, -v.x);
}

static inline double cld__squared(cld__vec v)
{
    return cld__dot(v, v);
}

static inline double cld__length(cld__vec v)
{
    return cld__sqrt(cld__squared(v));
}

/* No less than the length, and with no root. */
static inline double cld__taxicab(cld__vec v)
{
    return cld__abs(v.x) + cld__abs(v.y);
}

/* The larger coordinate, which sets the ulp. */
static inline double cld__extent(cld__vec v)
{
    return cld__max(cld__abs(v.x), cld__abs(v.y));
}

static inline bool cld__same(cld__vec a, cld__vec b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool cld__is_zero(cld__vec v)
{
    return v.x == 0 && v.y == 0;
}

/* Dividing keeps the axes exact. No direction gives the first choice among ties. */
static cld__vec cld__unit(cld__vec v)
{
    const double length = cld__length(v);
    return length > 0 ? cld__xy(v.x / length, v.y / length) : cld__xy(-1, 0);
}

/* v without its part along a unit axis. */
static inline cld__vec cld__without(cld__vec v, cld__vec axis)
{
    return cld__along(v, axis, -cld__dot(v, axis));
}

/* Of two pushes of one length: x before y, then the negative direction. */
static bool cld__wins_tie(cld__vec a, cld__vec b)
{
    if (cld__abs(a.x) != cld__abs(b.x))
        return cld__abs(a.x) > cld__abs(b.x);
    return a.x != b.x ? a.x < b.x : a.y < b.y;
}

/* turn is (cosine, sine). */
static inline cld__vec cld__turned(cld__vec v, cld__vec turn)
{
    return cld__xy(turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y);
}

/* (cosine, sine) by Taylor series, because C libraries differ in their last bits. A quarter turn
 * is taken off in two parts, the first short enough to multiply exactly. */
static cld__vec cld__turn(float radians)
{
    const double angle = (double)radians;
    const int quarters = (int)(angle * (1 / CLD__QUARTER_TURN) + (angle < 0 ? -0.5 : 0.5));
    double rest =
        (angle - quarters * 1.57079632580280303955078125) - quarters * 9.920935796805404e-10;
    if (quarters >= -4 && quarters <= 4 && radians == (float)(quarters * CLD__QUARTER_TURN))
        rest = 0;
    static const cld__vec ratios[6] = {{1.0 / 132, 1.0 / 156}, {1.0 / 90, 1.0 / 110},
                                       {1.0 / 56, 1.0 / 72},   {1.0 / 30, 1.0 / 42},
                                       {1.0 / 12, 1.0 / 20},   {1.0 / 2, 1.0 / 6}};
    static const cld__vec quarter_turns[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    cld__vec turn = cld__xy(1, 1);
    for (int term = 0; term < 6; term++) {
        turn.x = 1 - turn.x * (rest * rest * ratios[term].x);
        turn.y = 1 - turn.y * (rest * rest * ratios[term].y);
    }
    return cld__turned(cld__xy(turn.x, turn.y * rest), quarter_turns[(unsigned)quarters & 3]);
}

typedef struct cld__interval {
    double low, high;
} cld__interval;

typedef struct cld__box {
    cld__vec low, high;
} cld__box;

static inline cld__box cld__box_of(cld__vec low, cld__vec high)
{
    const cld__box box = {low, high};
    return box;
}

static inline cld__box cld__rect_box(float x, float y, float w, float h)
{
    return cld__box_of(cld__wide(x, y),
                       cld__xy((double)cld__far_edge(x, w), (double)cld__far_edge(y, h)));
}

static inline cld__box cld__box_with(cld__box box, cld__vec point)
{
    return cld__box_of(cld__xy(cld__min(box.low.x, point.x), cld__min(box.low.y, point.y)),
                       cld__xy(cld__max(box.high.x, point.x), cld__max(box.high.y, point.y)));
}

static inline cld__box cld__box_moved(cld__box box, cld__vec by)
{
    return cld__box_of(cld__add(box.low, by), cld__add(box.high, by));
}

static inline cld__box cld__box_grown(cld__box box, double margin)
{
    const cld__vec corner = cld__xy(margin, margin);
    return cld__box_of(cld__subtract(box.low, corner), cld__add(box.high, corner));
}

static inline cld__box cld__box_around(cld__vec point, double reach)
{
    return cld__box_grown(cld__box_of(point, point), reach);
}

/* All that a box covers while it moves by delta. */
static cld__box cld__box_swept(cld__box box, cld__vec delta)
{
    const cld__box reach = cld__box_with(cld__box_of(delta, delta), cld__xy(0, 0));
    return cld__box_of(cld__add(box.low, reach.low), cld__add(box.high, reach.high));
}

static inline cld__box cld__box_common(cld__box a, cld__box b)
{
    return cld__box_of(cld__xy(cld__max(a.low.x, b.low.x), cld__max(a.low.y, b.low.y)),
                       cld__xy(cld__min(a.high.x, b.high.x), cld__min(a.high.y, b.high.y)));
}

static inline cld__vec cld__box_size(cld__box box)
{
    return cld__subtract(box.high, box.low);
}

static inline cld__vec cld__centre_of(cld__box box)
{
    return cld__times(cld__add(box.low, box.high), 0.5);
}

/* Negative if the box is inside out. */
static inline double cld__shorter_side(cld__box box)
{
    return cld__min(box.high.x - box.low.x, box.high.y - box.low.y);
}

static inline double cld__magnitude(cld__box box)
{
    return cld__max(cld__max(box.high.x, box.high.y), -cld__min(box.low.x, box.low.y));
}

static inline bool cld__boxes_overlap(cld__box a, cld__box b)
{
    return cld__shorter_side(cld__box_common(a, b)) > 0;
}

static inline bool cld__boxes_touch(cld__box a, cld__box b)
{
    return cld__shorter_side(cld__box_common(a, b)) >= 0;
}

/* In the order that ties go. The last is the usual bias. */
static const cld__vec cld__compass[8] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                         {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};

/* The shortest push that takes a out of b; negative if they are apart. */
static inline double cld__box_depth(cld__box a, cld__box b, cld__vec *normal)
{
    const cld__vec back = cld__subtract(a.high, b.low);
    const cld__vec ahead = cld__subtract(b.high, a.low);
    const double across = cld__min(back.x, ahead.x);
    const double upright = cld__min(back.y, ahead.y);
    const int sides[2] = {ahead.x < back.x, 2 + (ahead.y < back.y)};
    *normal = cld__compass[sides[upright < across]];
    return cld__min(across, upright);
}

/* Narrows times to when a range that moves at speed touches a fixed one. */
static void cld__clip_times(cld__interval *times, double gap_ahead, double gap_behind, double speed)
{
    if (speed != 0) {
        times->low = cld__max(times->low, (speed > 0 ? gap_ahead : -gap_behind) / speed);
        times->high = cld__min(times->high, (speed > 0 ? -gap_behind : gap_ahead) / speed);
    } else if (gap_ahead > 0 || gap_behind > 0) {
        times->high = -1;
    }
}

/* The part of 0..1 in which a moving box touches a fixed one; low > high if there is none. */
static cld__interval cld__touch_times(cld__box moving, cld__vec delta, cld__box fixed)
{
    cld__interval times = {0, 1};
    cld__clip_times(&times, fixed.low.x - moving.high.x, moving.low.x - fixed.high.x, delta.x);
    cld__clip_times(&times, fixed.low.y - moving.high.y, moving.low.y - fixed.high.y, delta.y);
    return times;
}

/* The rect within box, which is made of floats. */
static cld_rect cld__inner_rect(cld__box box)
{
    const cld_vec low = cld__narrow(box.low);
    const cld_vec high = cld__narrow(box.high);
    const cld_rect rect = {low.x, low.y, cld__flush_before(high.x, low.x),
                           cld__flush_before(high.y, low.y)};
    return rect;
}

static const cld__error *cld__check_span(cld_span span)
{
    const cld__error *error = cld__check_xy(span.min, span.max);
    return !error && span.min > span.max ? &cld__reversed_span : error;
}

CLD_API cld_span cld_span_intersect(cld_span a, cld_span b)
{
    cld_span span = {0, 0};
    if (cld__refused(__func__, cld__either(cld__check_span(a), cld__check_span(b))))
        return span;
    span.min = (float)cld__clamp((double)b.min, (double)a.min, (double)a.max);
    span.max = (float)cld__clamp((double)b.max, (double)a.min, (double)a.max);
    return span;
}

static bool cld__rects_refused(cld_rect a, cld_rect b, const char *function)
{
    return cld__refused(function, cld__either(cld__check_rect(a), cld__check_rect(b)));
}

static cld__box cld__box_of_rect(cld_rect rect)
{
    return cld__rect_box(rect.x, rect.y, rect.w, rect.h);
}

static inline cld__vec cld__clamp_into(cld__vec point, cld__box box)
{
    return cld__xy(cld__clamp(point.x, box.low.x, box.high.x),
                   cld__clamp(point.y, box.low.y, box.high.y));
}

CLD_API cld_rect cld_rect_intersect(cld_rect a, cld_rect b)
{
    const cld_rect none = {0, 0, 0, 0};
    if (cld__rects_refused(a, b, __func__))
        return none;
    const cld__box outer = cld__box_of_rect(a);
    const cld__box inner = cld__box_of_rect(b);
    return cld__inner_rect(
        cld__box_of(cld__clamp_into(inner.low, outer), cld__clamp_into(inner.high, outer)));
}

CLD_API bool cld_rect_overlap(cld_rect a, cld_rect b)
{
    return !cld__rects_refused(a, b, __func__) &&
           cld__boxes_overlap(cld__box_of_rect(a), cld__box_of_rect(b));
}

CLD_API cld_rect cld_rect_resolve(cld_rect a, cld_rect b)
{
    cld__vec normal;
    if (cld__rects_refused(a, b, __func__) ||
        !cld__boxes_overlap(cld__box_of_rect(a), cld__box_of_rect(b)))
        return a;
    cld__box_depth(cld__box_of_rect(a), cld__box_of_rect(b), &normal);
    if (normal.x != 0)
        a.x = normal.x < 0 ? cld__flush_before(b.x, a.w) : b.x + b.w;
    else
        a.y = normal.y < 0 ? cld__flush_before(b.y, a.h) : b.y + b.h;
    return a;
}

/* [SECTION] geometry: polygons, masks, reading tile maps ======================================= */

static const cld__error cld__null_points = {CLD_BAD_ARGUMENT, "poly or points is NULL"};
static const cld__error cld__bad_point_count = {CLD_BAD_ARGUMENT,
                                                "count is not 3 to CLD_MAX_POINTS"};
static const cld__error cld__flat_outline = {CLD_BAD_SHAPE, "the outline has no area"};
static const cld__error cld__crossed_outline = {CLD_BAD_SHAPE, "the outline crosses itself"};
static const cld__error cld__flat_part = {CLD_BAD_SHAPE, "a part of the outline has no area"};
static const cld__error cld__null_poly = {CLD_BAD_ARGUMENT, "poly is NULL"};
static const cld__error cld__unmade_poly = {CLD_BAD_ARGUMENT, "poly was not made by cld_poly_init"};
static const cld__error cld__bad_side = {CLD_BAD_ARGUMENT,
                                         "a side is negative or past the limit of 32768"};
static const cld__error cld__null_mask = {CLD_BAD_ARGUMENT, "mask or its words is NULL"};
static const cld__error cld__negative_stride = {CLD_BAD_ARGUMENT, "a stride is negative"};
static const cld__error cld__bad_threshold = {CLD_BAD_ARGUMENT, "threshold is not 0 to 255"};
static const cld__error cld__zero_cell_size = {CLD_BAD_ARGUMENT, "the tile or pixel size is 0"};
static const cld__error cld__grid_too_large = {CLD_BAD_ARGUMENT,
                                               "the grid is past the limit of 2^24"};
static const cld__error cld__null_map = {CLD_BAD_ARGUMENT, "map or its cells is NULL"};
static const cld__error cld__bad_cell_type = {CLD_BAD_ARGUMENT, "cell_type is unknown"};
static const cld__error cld__short_cell_stride = {CLD_BAD_ARGUMENT,
                                                  "cell_stride is less than a cell"};
static const cld__error cld__half_a_table = {
    CLD_BAD_ARGUMENT, "a tile table needs both tiles and a positive tile_count"};
static const cld__error cld__bad_overhang = {
    CLD_BAD_ARGUMENT, "overhang is negative, NaN, infinite or past the limit of 2^24"};
static const cld__error cld__tags_without_table = {CLD_BAD_ARGUMENT, "tags need a tile table"};
static const cld__error cld__bad_tile_shape_list = {
    CLD_BAD_ARGUMENT, "tile #: shape_count is negative, or shapes is NULL"};
static const cld__error cld__bad_tile_shape = {
    CLD_BAD_ARGUMENT, "tile #: a shape is invalid, or no box, circle, capsule or polygon"};
static const cld__error cld__bad_tile_facing = {
    CLD_BAD_ARGUMENT, "tile #: its facing is NaN, infinite or past the limit of 2^24"};
static const cld__error cld__bad_tile_slope = {CLD_BAD_ARGUMENT,
                                               "tile #: a slope's height is not 0 to 1"};
static const cld__error cld__bad_tile_poly = {
    CLD_BAD_ARGUMENT, "tile #: its poly is NULL or was not made by cld_poly_init"};
static const cld__error cld__bad_tile_picture = {
    CLD_BAD_ARGUMENT,
    "tile #: its picture is NaN, infinite, of negative size or past the limit of 2^24"};
static const cld__error cld__bad_tile_form = {CLD_BAD_ARGUMENT, "tile #: its form is unknown"};

/* Positive where the path a, b, c bends as a clockwise outline does. */
static double cld__bend(cld_vec a, cld_vec b, cld_vec c)
{
    return cld__cross(cld__way(a, b), cld__way(b, c));
}

static cld__box cld__points_box(const cld_vec *points, int count)
{
    cld__box box = cld__box_of(cld__widen(points[0]), cld__widen(points[0]));
    for (int i = 1; i < count; i++)
        box = cld__box_with(box, cld__widen(points[i]));
    return box;
}

/* An edge far below an ulp of the outline would lose its direction when the polygon moves, so
 * its ends count as repeated. */
static void cld__drop_needless_points(cld_poly *poly)
{
    const double least = cld__ulp(cld__magnitude(cld__points_box(poly->points, poly->count))) / 4;
    for (int i = 0; i < poly->count && poly->count >= 3; i++) {
        const cld_vec before = poly->points[(i + poly->count - 1) % poly->count];
        const cld_vec after = poly->points[(i + 1) % poly->count];
        const cld__vec edge = cld__way(poly->points[i], after);
        const bool repeats_next = cld__squared(edge) <= least * least;
        if (!repeats_next && cld__bend(before, poly->points[i], after) != 0)
            continue;
        poly->count--;
        for (int later = i; later < poly->count; later++)
            poly->points[later] = poly->points[later + 1];
        i = -1;
    }
}

static bool cld__straddles(const cld_vec *edge, const cld_vec *other)
{
    const double first = cld__bend(edge[0], edge[1], other[0]);
    const double second = cld__bend(edge[0], edge[1], other[1]);
    return cld__min(first, second) <= 0 && cld__max(first, second) >= 0;
}

static bool cld__crosses_itself(const cld_poly *poly)
{
    for (int i = 0; i < poly->count; i++) {
        for (int j = i + 2; j < poly->count - (i == 0); j++) {
            const cld_vec a[2] = {poly->points[i], poly->points[i + 1]};
            const cld_vec b[2] = {poly->points[j], poly->points[(j + 1) % poly->count]};
            if (cld__boxes_touch(cld__points_box(a, 2), cld__points_box(b, 2)) &&
                cld__straddles(a, b) && cld__straddles(b, a))
                return true;
        }
    }
    return false;
}

static void cld__wind_clockwise(cld_poly *poly)
{
    double area = 0;
    for (int i = 2; i < poly->count; i++)
        area += cld__bend(poly->points[0], poly->points[i - 1], poly->points[i]);
    for (int i = 0, j = poly->count - 1; area < 0 && i < j; i++, j--)
        cld__swap(&poly->points[i], &poly->points[j], sizeof *poly->points);
}

/* A piece of a polygon is a set of its points, a bit each: they keep the outline's order. */
static int cld__next_in_piece(uint32_t piece, int point)
{
    const uint32_t later = piece & ~((2u << point) - 1);
    return cld__lowest_bit(later ? later : piece);
}

static bool cld__piece_is_convex(const cld_poly *poly, uint32_t piece)
{
    for (uint32_t rest = piece; rest; rest &= rest - 1) {
        const int a = cld__lowest_bit(rest);
        const int b = cld__next_in_piece(piece, a);
        const int c = cld__next_in_piece(piece, b);
        if (cld__bend(poly->points[a], poly->points[b], poly->points[c]) <= 0)
            return false;
    }
    return true;
}

/* Cuts off a triangle of three neighbours that holds no other point. 0 if there is none. */
static uint32_t cld__cut_ear(const cld_poly *poly, uint32_t *outline)
{
    const cld_vec *points = poly->points;
    for (uint32_t rest = *outline; rest; rest &= rest - 1) {
        const int a = cld__lowest_bit(rest);
        const int b = cld__next_in_piece(*outline, a);
        const int c = cld__next_in_piece(*outline, b);
        const uint32_t ear = 1u << a | 1u << b | 1u << c;
        bool clear = cld__bend(points[a], points[b], points[c]) > 0;
        for (uint32_t others = *outline & ~ear; others && clear; others &= others - 1) {
            const cld_vec other = points[cld__lowest_bit(others)];
            clear = cld__bend(points[a], points[b], other) < 0 ||
                    cld__bend(points[b], points[c], other) < 0 ||
                    cld__bend(points[c], points[a], other) < 0;
        }
        if (clear) {
            *outline &= ~(1u << b);
            return ear;
        }
    }
    return 0;
}

/* Joins neighbours, which share two points, wherever the result is convex. */
static void cld__join_pieces(cld_poly *poly)
{
    for (int i = 0; i < poly->piece_count; i++) {
        for (int j = i + 1; j < poly->piece_count; j++) {
            const uint32_t shared = poly->pieces[i] & poly->pieces[j];
            const uint32_t joined = poly->pieces[i] | poly->pieces[j];
            if (!(shared & (shared - 1)) || !cld__piece_is_convex(poly, joined))
                continue;
            poly->pieces[i] = joined;
            poly->pieces[j] = poly->pieces[--poly->piece_count];
            j = i;
        }
    }
}

/* Ear clipping, and then neighbours are merged, as in Hertel and Mehlhorn's method. */
static bool cld__split_into_pieces(cld_poly *poly)
{
    uint32_t outline = 0xFFFFFFFFu >> (CLD_MAX_POINTS - poly->count);
    while (!cld__piece_is_convex(poly, outline)) {
        const uint32_t ear = cld__cut_ear(poly, &outline);
        if (!ear || poly->piece_count == poly->count - 3)
            return false;
        poly->pieces[poly->piece_count++] = ear;
    }
    poly->pieces[poly->piece_count++] = outline;
    cld__join_pieces(poly);
    return true;
}

static const cld__error *cld__check_points(const cld_poly *poly, const cld_vec *points, int count)
{
    if (!poly || !points)
        return &cld__null_points;
    if (count < 3 || count > CLD_MAX_POINTS)
        return &cld__bad_point_count;
    const cld__error *error = NULL;
    for (int i = 0; i < count && !error; i++)
        error = cld__check_vec(points[i]);
    return error;
}

static cld_status cld__make_poly(cld_poly *poly, const cld_vec *points, int count,
                                 const char *function)
{
    cld_poly made;
    if (cld__refused(function, cld__check_points(poly, points, count)))
        return CLD_BAD_ARGUMENT;
    cld__zero(&made, sizeof made);
    cld__copy(made.points, points, (size_t)count * sizeof *points);
    made.count = count;
    cld__drop_needless_points(&made);
    if (made.count < 3)
        return cld__refuse(function, &cld__flat_outline);
    if (cld__crosses_itself(&made))
        return cld__refuse(function, &cld__crossed_outline);
    cld__wind_clockwise(&made);
    if (!cld__split_into_pieces(&made))
        return cld__refuse(function, &cld__flat_part);
    const cld__box box = cld__points_box(made.points, made.count);
    made.low = cld__narrow(box.low);
    made.high = cld__narrow(box.high);
    *poly = made;
    return CLD_OK;
}

CLD_API cld_status cld_poly_init(cld_poly *poly, const cld_vec *points, int count)
{
    return cld__make_poly(poly, points, count, __func__);
}

/* The direction that is a number of 32nds round a circle. The quarters are alike to the bit. */
static cld__vec cld__spoke(int number)
{
    cld__vec spoke = cld__turn((float)((number & 7) * (CLD__QUARTER_TURN / 8)));
    for (int quarter = number >> 3 & 3; quarter > 0; quarter--)
        spoke = cld__xy(-spoke.y, spoke.x);
    return spoke;
}

CLD_API cld_status cld_poly_ellipse(cld_poly *poly, cld_rect bounds)
{
    cld_vec points[CLD_MAX_POINTS];
    if (cld__refused(__func__, cld__check_rect(bounds)))
        return CLD_BAD_ARGUMENT;
    const cld__box box = cld__box_of_rect(bounds);
    const cld__vec half = cld__times(cld__box_size(box), 0.5);
    for (int i = 0; i < CLD_MAX_POINTS; i++) {
        const cld__vec spoke = cld__spoke(i);
        points[i] =
            cld__narrow(cld__add(box.low, cld__xy(half.x * (1 + spoke.x), half.y * (1 + spoke.y))));
    }
    return cld__make_poly(poly, points, CLD_MAX_POINTS, __func__);
}

static const cld__error *cld__check_poly(const cld_poly *poly)
{
    if (!poly)
        return &cld__null_poly;
    const bool made = poly->count >= 3 && poly->count <= CLD_MAX_POINTS && poly->piece_count >= 1 &&
                      poly->piece_count <= poly->count - 2;
    return made ? NULL : &cld__unmade_poly;
}

static inline const cld__error *cld__check_sides(int columns, int rows)
{
    if ((unsigned)columns <= CLD__MAX_SIDE && (unsigned)rows <= CLD__MAX_SIDE)
        return NULL;
    return &cld__bad_side;
}

static const cld__error *cld__check_mask(const cld_mask *mask)
{
    if (!mask || !mask->words)
        return &cld__null_mask;
    return cld__check_sides(mask->width, mask->height);
}

static inline uint64_t *cld__mask_row(const cld_mask *mask, int y)
{
    return mask->words + CLD_MASK_WORDS(mask->width, y);
}

/* count is 1 to 64. */
static inline uint64_t cld__low_bits(int count)
{
    return ~(uint64_t)0 >> (64 - count);
}

/* 64 pixels from x, which is inside the row. Each row has a spare word for this. */
static inline uint64_t cld__row_bits(const uint64_t *row, int x)
{
    const uint64_t *word = row + (x >> 6);
    return word[0] >> (x & 63) | (word[1] << 1) << (63 - (x & 63));
}

/* The first pixel from x that is as wanted, or end. */
static int cld__find_pixel(const uint64_t *row, int x, int end, bool on)
{
    for (; x < end; x += 64) {
        const uint64_t bits = on ? cld__row_bits(row, x) : ~cld__row_bits(row, x);
        if (bits)
            return cld__min_int(x + cld__lowest_bit(bits), end);
    }
    return end;
}

static void cld__fill_pixels(uint64_t *row, int x, int end, bool on)
{
    for (; x < end; x = (x | 63) + 1) {
        const uint64_t bits = cld__low_bits(cld__min_int(end - x, 64)) << (x & 63);
        row[x >> 6] = on ? row[x >> 6] | bits : row[x >> 6] & ~bits;
    }
}

CLD_API cld_status cld_mask_init(cld_mask *mask, uint64_t *words, int width, int height,
                                 const uint8_t *alpha, int pixel_stride, int row_stride,
                                 int threshold)
{
    const cld_mask made = {words, width, height};
    if (cld__refused(__func__, cld__check_mask(mask ? &made : NULL)))
        return CLD_BAD_ARGUMENT;
    if (pixel_stride < 0 || row_stride < 0)
        return cld__refuse(__func__, &cld__negative_stride);
    if (threshold < 0 || threshold > 255)
        return cld__refuse(__func__, &cld__bad_threshold);
    const size_t across = pixel_stride ? (size_t)pixel_stride : 1;
    const size_t down = row_stride ? (size_t)row_stride : across * (size_t)width;
    const int least = threshold ? threshold : 128;
    *mask = made;
    cld__zero(words, CLD_MASK_WORDS(width, height) * sizeof *words);
    for (int y = 0; alpha && y < height; y++) {
        uint64_t *row = cld__mask_row(mask, y);
        for (int x = 0; x < width; x++)
            row[x >> 6] |= (uint64_t)(alpha[(size_t)y * down + (size_t)x * across] >= least)
                           << (x & 63);
    }
    return CLD_OK;
}

static bool cld__has_pixel(const cld_mask *mask, int x, int y, const char *function)
{
    return !cld__refused(function, cld__check_mask(mask)) && x >= 0 && y >= 0 && x < mask->width &&
           y < mask->height;
}

CLD_API bool cld_mask_get(const cld_mask *mask, int x, int y)
{
    return cld__has_pixel(mask, x, y, __func__) && (cld__mask_row(mask, y)[x >> 6] >> (x & 63) & 1);
}

CLD_API void cld_mask_set(cld_mask *mask, int x, int y, bool on)
{
    if (cld__has_pixel(mask, x, y, __func__))
        cld__fill_pixels(cld__mask_row(mask, y), x, x + 1, on);
}

/* Tiled's flags. It flips diagonally first. */
#define CLD__FLIP_X 0x80000000u
#define CLD__FLIP_Y 0x40000000u
#define CLD__FLIP_DIAGONAL 0x20000000u
#define CLD__TILED_ID 0x0FFFFFFFu

static inline size_t cld__cell_size(cld_cell_type type)
{
    static const uint8_t sizes[] = {sizeof(int), 1, 1, 2, 2, 4};
    return sizes[type];
}

static inline const cld__error *cld__check_cell_size(float size, int count)
{
    const cld__error *error = cld__check_size(size);
    if (error)
        return error;
    if (size == 0)
        return &cld__zero_cell_size;
    return size * (float)count > CLD__MAX_COORDINATE ? &cld__grid_too_large : NULL;
}

/* All of a map but the contents of its table. */
static const cld__error *cld__check_grid(const cld_tilemap *map)
{
    if (!map || !map->cells)
        return &cld__null_map;
    if ((unsigned)map->cell_type > (unsigned)CLD_CELL_TILED)
        return &cld__bad_cell_type;
    if (map->cell_stride < 0 || map->row_stride < 0)
        return &cld__negative_stride;
    if (map->cell_stride && (size_t)map->cell_stride < cld__cell_size(map->cell_type))
        return &cld__short_cell_stride;
    if (map->tiles ? map->tile_count <= 0 : map->tile_count != 0)
        return &cld__half_a_table;
    if (cld__check_size(map->overhang))
        return &cld__bad_overhang;
    if (map->tags && !map->tiles)
        return &cld__tags_without_table;
    return cld__first_of(
        cld__either(cld__check_sides(map->columns, map->rows), cld__check_xy(map->x, map->y)),
        cld__check_cell_size(map->tile_width, map->columns),
        cld__check_cell_size(map->tile_height, map->rows));
}

static const cld__error *cld__check_tile_shapes(const cld_tile *tile)
{
    if (tile->shape_count < 0 || (tile->shape_count > 0 && !tile->shapes))
        return &cld__bad_tile_shape_list;
    for (int i = 0; i < tile->shape_count; i++) {
        const cld_kind kind = tile->shapes[i].kind;
        if (kind != CLD_BOX && kind != CLD_CIRCLE && kind != CLD_CAPSULE && kind != CLD_POLYGON)
            return &cld__bad_tile_shape;
    }
    return NULL;
}

static const cld__error *cld__check_tile(const cld_tile *tile)
{
    if (cld__check_vec(tile->facing))
        return &cld__bad_tile_facing;
    if (cld__check_rect(tile->picture))
        return &cld__bad_tile_picture;
    if (tile->form == CLD_TILE_SLOPE || tile->form == CLD_TILE_HANGING_SLOPE) {
        const bool sizes = !cld__check_size(tile->left) && !cld__check_size(tile->right);
        return sizes && tile->left <= 1 && tile->right <= 1 ? NULL : &cld__bad_tile_slope;
    }
    if (tile->form == CLD_TILE_POLYGON)
        return cld__check_poly(tile->poly) ? &cld__bad_tile_poly : NULL;
    if (tile->form == CLD_TILE_SHAPES)
        return cld__check_tile_shapes(tile);
    return (unsigned)tile->form <= (unsigned)CLD_TILE_FULL ? NULL : &cld__bad_tile_form;
}

/* The error of a tile that has one; NULL for an id of -1. */
static inline const cld__error *cld__tile_error(cld__numbered_error *room, const cld_tilemap *map,
                                                int id)
{
    return id < 0 ? NULL : cld__fill_in(room, cld__check_tile(&map->tiles[id]), id, 0);
}

static inline size_t cld__cell_stride(const cld_tilemap *map)
{
    return map->cell_stride ? (size_t)map->cell_stride : cld__cell_size(map->cell_type);
}

static inline size_t cld__row_stride(const cld_tilemap *map)
{
    return map->row_stride ? (size_t)map->row_stride : cld__cell_stride(map) * (size_t)map->columns;
}

static inline const unsigned char *cld__cell_address(const cld_tilemap *map, int column, int row)
{
    return (const unsigned char *)map->cells + (size_t)row * cld__row_stride(map) +
           (size_t)column * cld__cell_stride(map);
}

/* Copies, since a cell inside a packed struct may not be aligned. */
static CLD__INLINE int cld__read_cell(cld_cell_type type, const unsigned char *address,
                                      uint32_t *flips)
{
    int id;
    uint16_t half;
    *flips = 0;
    switch (type) {
    case CLD_CELL_U8:
        return *address;
    case CLD_CELL_I8:
        return (*address ^ 0x80) - 0x80;
    case CLD_CELL_U16:
    case CLD_CELL_I16:
        cld__copy(&half, address, sizeof half);
        return type == CLD_CELL_U16 ? half : (half ^ 0x8000) - 0x8000;
    case CLD_CELL_TILED:
        cld__copy(flips, address, sizeof *flips);
        return (int)(*flips & CLD__TILED_ID);
    default:
        cld__copy(&id, address, sizeof id);
        return id;
    }
}

/* NULL where the id is empty in this view. */
static inline const cld_tile *cld__tile_of(const cld_tilemap *map, int id)
{
    static const cld_tile full = {CLD_TILE_FULL, 0,    0, NULL,        false, 0,
                                  {0, 0},        NULL, 0, {0, 0, 0, 0}};
    if (!map->tiles)
        return id > 0 ? &full : NULL;
    if (id < 0 || id >= map->tile_count || map->tiles[id].form == CLD_TILE_EMPTY)
        return NULL;
    return !map->tags || (map->tags & map->tiles[id].tags) ? &map->tiles[id] : NULL;
}

/* The same for a cell, which may be outside the map. */
static const cld_tile *cld__tile_at(const cld_tilemap *map, int column, int row)
{
    uint32_t flips;
    if ((unsigned)column >= (unsigned)map->columns || (unsigned)row >= (unsigned)map->rows)
        return NULL;
    return cld__tile_of(
        map, cld__read_cell(map->cell_type, cld__cell_address(map, column, row), &flips));
}

/* One direction of a grid. */
typedef struct cld__axis {
    double origin, size;
    int count;
} cld__axis;

static inline cld__axis cld__axis_of(float origin, float size, int count)
{
    const cld__axis axis = {(double)origin, (double)size, count};
    return axis;
}

static inline double cld__grid_line(cld__axis axis, double line)
{
    return (double)(float)(axis.origin + line * axis.size);
}

/* The cells first..end-1 include all that touch low..high, however their lines were rounded. */
static inline void cld__cells_near(cld__axis axis, double low, double high, int *first, int *end)
{
    const double margin =
        (cld__max(-low, high) + axis.size) * CLD__FLOAT_ULP + CLD__TINY * CLD__DOUBLE_ROUNDING;
    const double scale = 1 / axis.size;
    *first = (int)cld__clamp((low - margin - axis.origin) * scale, 0, axis.count);
    *end = (int)cld__clamp((high + margin - axis.origin) * scale + 1, 0, axis.count);
}

/* The first of the lines first..end-1 that lies past value, or end. */
static int cld__line_past(cld__axis axis, int first, int end, double value)
{
    while (first < end) {
        const int middle = (first + end) / 2;
        if (cld__grid_line(axis, middle) > value)
            end = middle;
        else
            first = middle + 1;
    }
    return first;
}

/* [SECTION] regions: outlines cut into trapezoids, in a tree of boxes ========================== */

static const cld__error cld__too_many_crossings = {CLD_BAD_ARGUMENT,
                                                   "the paths cross too often: the limit is 2^20"};
static const cld__error cld__no_paths = {CLD_BAD_ARGUMENT,
                                         "paths is NULL, or count is less than 1"};
static const cld__error cld__short_path = {CLD_BAD_ARGUMENT,
                                           "path #: points is NULL, or there are too few"};
static const cld__error cld__too_many_points = {
    CLD_BAD_ARGUMENT, "path #, point #: too many points: the limit is 2^20"};
static const cld__error cld__bad_path_point = {
    CLD_BAD_ARGUMENT, "path #, point #: a coordinate is NaN, infinite or past the limit of 2^24"};

/* A line sweeps over the outlines from left to right, as in Bentley and Ottmann's method, with the
 * edges that it crosses in order from the top. Every second gap between them is filled. Whenever
 * a filled gap's edges change, it gives a trapezoid with upright sides.
 *
 * Edges come and go two at a time, side by side, and otherwise only change places, so rounding can
 * never upset which gaps are filled. Upright edges count as leaning a little, foot to
 * the right. */
#define CLD__MOST_PATH_POINTS (1 << 20)
#define CLD__MOST_CROSSINGS (1 << 20)

/* A segment of an open path is one whose bottom is its top. */
typedef struct cld__trapezoid {
    double x[2], top[2], bottom[2];
} cld__trapezoid;

/* A leaf has count pieces from first. Any other has two children: the next node, and first. */
typedef struct cld__region_node {
    cld_vec low, high;
    uint32_t first;
    uint16_t count, axis;
} cld__region_node;

struct cld_region {
    cld_allocator allocator;
    cld__box bounds;
    uint32_t piece_count, node_count;
    CLD__ARRAY(cld__trapezoid) pieces;
    CLD__ARRAY(cld__region_node) nodes;
};

/* A point of a closed path. The edge that leaves it has its number. */
typedef struct cld__vertex {
    cld_vec point;
    uint32_t previous, next;
    uint32_t holder; /* of that edge, while the line crosses it */
} cld__vertex;

/* A place in the order of the edges: a node of a list, and of a treap for finding it. */
typedef struct cld__holder {
    uint32_t edge; /* CLD__NONE once it is gone */
    uint32_t above, below;
    uint32_t parent, children[2];
    bool filled;  /* the gap below it, */
    double since; /* which has had its two edges from this x */
} cld__holder;

typedef struct cld__crossing_event {
    double x;
    uint32_t holder; /* of the upper edge */
} cld__crossing_event;

typedef struct cld__sweep_line {
    cld_region *region;
    const cld__error *error;
    double x;
    uint32_t root, vertex_count, holder_count, event_count, swap_count;
    CLD__ARRAY(cld__vertex) vertices;
    CLD__ARRAY(cld__holder) holders;
    CLD__ARRAY(cld__crossing_event) events; /* a heap */
    CLD__ARRAY(uint64_t) order;
} cld__sweep_line;

typedef struct cld__segment {
    cld_vec from, to;
} cld__segment;

static inline bool cld__comes_before(cld_vec a, cld_vec b)
{
    return a.x != b.x ? a.x < b.x : a.y < b.y;
}

/* From the end that the line meets first. */
static cld__segment cld__swept_edge(const cld__sweep_line *line, uint32_t edge)
{
    const cld_vec start = line->vertices.items[edge].point;
    const cld_vec end = line->vertices.items[line->vertices.items[edge].next].point;
    const bool forward = cld__comes_before(start, end);
    const cld__segment segment = {forward ? start : end, forward ? end : start};
    return segment;
}

/* Positive if the point is below the edge. */
static double cld__side_of(cld__segment edge, cld_vec point)
{
    return cld__cross(cld__way(edge.from, edge.to), cld__way(edge.from, point));
}

/* A height that had to be rounded goes a little inward, so that what touches does not overlap.
 * A point exactly on a slanted edge, at the x of some corner, may therefore count as outside. */
static double cld__height_at(cld__segment edge, double x, double inward)
{
    const cld__vec from = cld__widen(edge.from);
    const cld__vec to = cld__widen(edge.to);
    if (x <= from.x || x >= to.x || from.y == to.y)
        return x >= to.x ? to.y : from.y;
    const double y = from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
    return (double)(float)y == y
               ? y
               : y + inward * (cld__abs(from.y) + cld__abs(to.y)) * (CLD__DOUBLE_ROUNDING / 16);
}

static void cld__add_trapezoid(cld__sweep_line *line, const cld__trapezoid *piece)
{
    cld_region *region = line->region;
    if (CLD__RESERVE(region->allocator, region->pieces, region->piece_count + 1))
        region->pieces.items[region->piece_count++] = *piece;
    else
        line->error = &cld__no_memory;
}

/* Ends the gap below a holder, if there is one, at the line. */
static void cld__close_gap(cld__sweep_line *line, uint32_t number)
{
    if (number == CLD__NONE)
        return;
    cld__holder *holder = &line->holders.items[number];
    cld__trapezoid piece = {{holder->since, line->x}, {0, 0}, {0, 0}};
    holder->since = line->x;
    if (!holder->filled || piece.x[0] >= piece.x[1])
        return;
    const cld__segment top = cld__swept_edge(line, holder->edge);
    const cld__segment bottom = cld__swept_edge(line, line->holders.items[holder->below].edge);
    for (int side = 0; side < 2; side++) {
        piece.top[side] = cld__height_at(top, piece.x[side], 1);
        piece.bottom[side] = cld__height_at(bottom, piece.x[side], -1);
    }
    /* At a tip the two have passed each other, so it ends where they meet. */
    for (int side = 0; side < 2; side++) {
        const double past = piece.top[side] - piece.bottom[side];
        const double other = piece.bottom[!side] - piece.top[!side];
        const double share = past > 0 && other > 0 ? past / (past + other) : 0;
        piece.x[side] += (piece.x[!side] - piece.x[side]) * share;
        piece.top[side] += (piece.top[!side] - piece.top[side]) * share;
        piece.bottom[side] = past > 0 ? piece.top[side] : piece.bottom[side];
    }
    if ((piece.bottom[0] > piece.top[0] || piece.bottom[1] > piece.top[1]) &&
        (cld__side_of(top, bottom.from) != 0 || cld__side_of(top, bottom.to) != 0))
        cld__add_trapezoid(line, &piece);
}

/* Where a holder's edge and the one below must change places: they must if they are the wrong way
 * round where the first of them ends. HUGE if they need not. */
static double cld__crossing_x(const cld__sweep_line *line, uint32_t number)
{
    const cld__holder *holder = &line->holders.items[number];
    if (holder->edge == CLD__NONE || holder->below == CLD__NONE)
        return CLD__HUGE;
    const cld__segment upper = cld__swept_edge(line, holder->edge);
    const cld__segment lower = cld__swept_edge(line, line->holders.items[holder->below].edge);
    const bool upper_ends = cld__comes_before(upper.to, lower.to);
    const cld__segment shorter = upper_ends ? upper : lower;
    const double start = cld__side_of(upper_ends ? lower : upper, shorter.from);
    const double end = cld__side_of(upper_ends ? lower : upper, shorter.to);
    if (upper_ends ? end <= 0 : end >= 0)
        return CLD__HUGE;
    const double share = start * end < 0 ? start / (start - end) : 0;
    const double x =
        (double)shorter.from.x + ((double)shorter.to.x - (double)shorter.from.x) * share;
    /* A crossing within rounding of a float, or of the line, would leave a sliver with no shape. */
    const double rounding = 10 * CLD__PIECE_ROUNDING *
                            (cld__abs((double)shorter.from.x) + cld__abs((double)shorter.to.x));
    const double snapped = cld__abs((double)(float)x - x) <= rounding ? (double)(float)x : x;
    const bool upright = upper.from.x == upper.to.x || lower.from.x == lower.to.x;
    return upright || snapped <= line->x + rounding ? line->x : snapped;
}

static void cld__watch_for_crossing(cld__sweep_line *line, uint32_t number)
{
    const cld__crossing_event event = {
        number != CLD__NONE ? cld__crossing_x(line, number) : CLD__HUGE, number};
    if (event.x >= CLD__HUGE)
        return;
    if (!CLD__RESERVE(line->region->allocator, line->events, line->event_count + 1)) {
        line->error = &cld__no_memory;
        return;
    }
    cld__crossing_event *events = line->events.items;
    uint32_t hole = line->event_count++;
    for (; hole > 0 && events[(hole - 1) / 2].x > event.x; hole = (hole - 1) / 2)
        events[hole] = events[(hole - 1) / 2];
    events[hole] = event;
}

static cld__crossing_event cld__take_crossing(cld__sweep_line *line)
{
    cld__crossing_event *events = line->events.items;
    const cld__crossing_event first = events[0];
    const cld__crossing_event last = events[--line->event_count];
    uint32_t hole = 0;
    for (uint32_t child; (child = 2 * hole + 1) < line->event_count; hole = child) {
        child += child + 1 < line->event_count && events[child + 1].x < events[child].x;
        if (events[child].x >= last.x)
            break;
        events[hole] = events[child];
    }
    events[hole] = last;
    return first;
}

/* Gives a holder another edge, from the line on. */
static void cld__hold_edge(cld__sweep_line *line, uint32_t number, uint32_t edge)
{
    cld__close_gap(line, line->holders.items[number].above);
    cld__close_gap(line, number);
    line->holders.items[number].edge = edge;
    line->vertices.items[edge].holder = number;
}

static void cld__swap_edges(cld__sweep_line *line, uint32_t number)
{
    const cld__holder upper = line->holders.items[number];
    cld__close_gap(line, upper.below);
    cld__hold_edge(line, number, line->holders.items[upper.below].edge);
    cld__hold_edge(line, upper.below, upper.edge);
    cld__watch_for_crossing(line, upper.above);
    cld__watch_for_crossing(line, upper.below);
    if (++line->swap_count > CLD__MOST_CROSSINGS)
        line->error = &cld__too_many_crossings;
}

static inline uint32_t cld__priority(uint32_t number)
{
    const uint32_t mixed = number * 0x9E3779B1u;
    return (mixed ^ mixed >> 15) * 0x85EBCA6Bu;
}

static uint32_t *cld__link_to(cld__sweep_line *line, uint32_t number)
{
    if (line->holders.items[number].parent == CLD__NONE)
        return &line->root;
    uint32_t *children = line->holders.items[line->holders.items[number].parent].children;
    return &children[children[1] == number];
}

/* Puts a node of the treap in its parent's place. */
static void cld__rotate_up(cld__sweep_line *line, uint32_t number)
{
    cld__holder *holders = line->holders.items;
    const uint32_t parent = holders[number].parent;
    const int side = holders[parent].children[1] == number;
    const uint32_t inner = holders[number].children[!side];
    *cld__link_to(line, parent) = number;
    holders[number].parent = holders[parent].parent;
    holders[number].children[!side] = parent;
    holders[parent].parent = number;
    holders[parent].children[side] = inner;
    if (inner != CLD__NONE)
        holders[inner].parent = parent;
}

/* A new holder between two that are neighbours. Of those, one has room for it in the treap. */
static uint32_t cld__insert_holder(cld__sweep_line *line, uint32_t above, uint32_t below,
                                   uint32_t edge)
{
    cld__holder *holders = line->holders.items;
    const uint32_t number = line->holder_count++;
    const bool under = above != CLD__NONE && holders[above].children[1] == CLD__NONE;
    const cld__holder holder = {edge,
                                above,
                                below,
                                under ? above : below,
                                {CLD__NONE, CLD__NONE},
                                above == CLD__NONE || !holders[above].filled,
                                line->x};
    holders[number] = holder;
    line->vertices.items[edge].holder = number;
    if (holder.parent == CLD__NONE)
        line->root = number;
    else
        holders[holder.parent].children[under] = number;
    if (above != CLD__NONE)
        holders[above].below = number;
    if (below != CLD__NONE)
        holders[below].above = number;
    while (holders[number].parent != CLD__NONE &&
           cld__priority(number) > cld__priority(holders[number].parent))
        cld__rotate_up(line, number);
    return number;
}

static void cld__remove_holder(cld__sweep_line *line, uint32_t number)
{
    cld__holder *holders = line->holders.items;
    const uint32_t *children = holders[number].children;
    while (children[0] != children[1])
        cld__rotate_up(line, children[children[0] == CLD__NONE ||
                                      (children[1] != CLD__NONE &&
                                       cld__priority(children[1]) > cld__priority(children[0]))]);
    *cld__link_to(line, number) = CLD__NONE;
    if (holders[number].above != CLD__NONE)
        holders[holders[number].above].below = holders[number].below;
    if (holders[number].below != CLD__NONE)
        holders[holders[number].below].above = holders[number].above;
    holders[number].edge = CLD__NONE;
}

static void cld__start_edges(cld__sweep_line *line, uint32_t first, uint32_t second)
{
    const cld__segment own = cld__swept_edge(line, first);
    const bool first_is_upper = cld__side_of(own, cld__swept_edge(line, second).to) >= 0;
    uint32_t around[2] = {CLD__NONE, CLD__NONE};
    for (uint32_t number = line->root; number != CLD__NONE;) {
        const cld__segment edge = cld__swept_edge(line, line->holders.items[number].edge);
        const double side = cld__side_of(edge, own.from);
        const bool below = side != 0 ? side > 0 : cld__side_of(edge, own.to) > 0;
        around[!below] = number;
        number = line->holders.items[number].children[below];
    }
    cld__close_gap(line, around[0]);
    const uint32_t upper =
        cld__insert_holder(line, around[0], around[1], first_is_upper ? first : second);
    cld__watch_for_crossing(
        line, cld__insert_holder(line, upper, around[1], first_is_upper ? second : first));
    cld__watch_for_crossing(line, around[0]);
}

/* Other edges that pass through the same point may lie between the two. */
static void cld__end_edges(cld__sweep_line *line, uint32_t first, uint32_t second)
{
    const cld__holder *holders = line->holders.items;
    uint32_t ends[2] = {line->vertices.items[first].holder, line->vertices.items[second].holder};
    uint32_t walkers[2] = {ends[0], ends[1]};
    while (walkers[0] != ends[1] && walkers[1] != ends[0])
        for (int i = 0; i < 2; i++)
            walkers[i] = walkers[i] != CLD__NONE ? holders[walkers[i]].below : CLD__NONE;
    const uint32_t lower = ends[walkers[0] == ends[1]];
    uint32_t upper = lower == ends[0] ? ends[1] : ends[0];
    for (; holders[upper].below != lower; upper = holders[upper].below)
        cld__swap_edges(line, upper);
    const uint32_t above = holders[upper].above;
    cld__close_gap(line, above);
    cld__close_gap(line, upper);
    cld__close_gap(line, lower);
    cld__remove_holder(line, upper);
    cld__remove_holder(line, lower);
    cld__watch_for_crossing(line, above);
}

static void cld__pass_vertex(cld__sweep_line *line, uint32_t number)
{
    const cld__vertex *vertices = line->vertices.items;
    const cld__vertex vertex = vertices[number];
    const bool previous_ends = cld__comes_before(vertices[vertex.previous].point, vertex.point);
    const bool next_ends = cld__comes_before(vertices[vertex.next].point, vertex.point);
    while (line->event_count && line->events.items[0].x <= (double)vertex.point.x && !line->error) {
        const cld__crossing_event event = cld__take_crossing(line);
        line->x = event.x;
        if (cld__crossing_x(line, event.holder) <= event.x)
            cld__swap_edges(line, event.holder);
    }
    line->x = (double)vertex.point.x;
    if (previous_ends == next_ends) {
        if (next_ends)
            cld__end_edges(line, vertex.previous, number);
        else
            cld__start_edges(line, vertex.previous, number);
        return;
    }
    const uint32_t holder = vertices[previous_ends ? vertex.previous : number].holder;
    cld__hold_edge(line, holder, previous_ends ? number : vertex.previous);
    cld__watch_for_crossing(line, line->holders.items[holder].above);
    cld__watch_for_crossing(line, holder);
}

/* An open path's segments are pieces as they stand. A closed one's points join the vertices,
 * without those that repeat. */
static void cld__read_path(cld__sweep_line *line, const cld_path *path)
{
    cld__vertex *vertices = line->vertices.items;
    const uint32_t first = line->vertex_count;
    uint32_t count = first;
    for (int i = 0; i < path->count && !line->error; i++) {
        const cld__vec point = cld__widen(path->points[i]);
        const cld__vec other = cld__widen(path->points[i ? i - 1 : path->count - 1]);
        const cld__trapezoid segment = {{other.x, point.x}, {other.y, point.y}, {other.y, point.y}};
        const cld__vertex vertex = {cld__narrow(point), count - 1, count + 1, CLD__NONE};
        line->region->bounds = cld__box_with(line->region->bounds, point);
        if (cld__same(point, other))
            continue;
        if (!path->open)
            vertices[count++] = vertex;
        else if (i > 0)
            cld__add_trapezoid(line, &segment);
    }
    if (count == first)
        return;
    vertices[first].previous = count - 1;
    vertices[count - 1].next = first;
    line->vertex_count = count;
}

/* Bits that sort as the float does. */
static inline uint32_t cld__sortable(float value)
{
    const uint32_t bits = cld__float_bits(value);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}

static void cld__sweep_vertices(cld__sweep_line *line)
{
    const cld__vertex *vertices = line->vertices.items;
    const uint32_t count = line->vertex_count;
    uint64_t *order = line->order.items;
    for (uint32_t i = 0; i < count; i++)
        order[i] = cld__key(cld__sortable(vertices[i].point.y), i);
    cld__sort(order, order + count, count, CLD__HIGH_HALF);
    for (uint32_t i = 0; i < count; i++)
        order[i] =
            cld__key(cld__sortable(vertices[cld__low(order[i])].point.x), cld__low(order[i]));
    cld__sort(order, order + count, count, CLD__HIGH_HALF);
    for (uint32_t i = 0; i < count && !line->error; i++)
        cld__pass_vertex(line, cld__low(order[i]));
}

static cld__box cld__trapezoid_box(const cld__trapezoid *piece)
{
    return cld__box_of(
        cld__xy(cld__min(piece->x[0], piece->x[1]), cld__min(piece->top[0], piece->top[1])),
        cld__xy(cld__max(piece->x[0], piece->x[1]), cld__max(piece->bottom[0], piece->bottom[1])));
}

/* A node is split half way across its pieces' centres, or by count if that has gone on long. */
#define CLD__REGION_LEAF 3
#define CLD__REGION_DEPTH 64
static bool cld__build_region_tree(cld_region *region, uint32_t first, uint32_t count, int depth)
{
    cld__trapezoid *pieces = region->pieces.items + first;
    cld__box box = cld__trapezoid_box(pieces);
    cld__box centres = cld__box_of(cld__centre_of(box), cld__centre_of(box));
    for (uint32_t i = 1; i < count; i++) {
        const cld__box own = cld__trapezoid_box(&pieces[i]);
        box = cld__box_with(cld__box_with(box, own.low), own.high);
        centres = cld__box_with(centres, cld__centre_of(own));
    }
    /* Pieces that are tall beside the spread of their centres would not be parted that way. */
    const cld__vec spread = cld__box_size(centres);
    const bool by_y =
        spread.y * spread.y * cld__box_size(box).x > spread.x * spread.x * cld__box_size(box).y;
    const cld__region_node node = {{cld__round_down(box.low.x), cld__round_down(box.low.y)},
                                   {cld__round_up(box.high.x), cld__round_up(box.high.y)},
                                   first,
                                   (uint16_t)(count <= CLD__REGION_LEAF ? count : 0),
                                   by_y};
    const uint32_t number = region->node_count++;
    if (!CLD__RESERVE(region->allocator, region->nodes, region->node_count))
        return false;
    region->nodes.items[number] = node;
    if (node.count)
        return true;
    uint32_t half = 0;
    for (uint32_t i = 0; i < count; i++) {
        const cld__vec offset =
            cld__subtract(cld__centre_of(cld__trapezoid_box(&pieces[i])), cld__centre_of(centres));
        const cld__trapezoid piece = pieces[i];
        if ((by_y ? offset.y : offset.x) < 0) {
            pieces[i] = pieces[half];
            pieces[half++] = piece;
        }
    }
    half = half && half < count && depth < CLD__REGION_DEPTH - 24 ? half : count / 2;
    const bool built = cld__build_region_tree(region, first, half, depth + 1);
    region->nodes.items[number].first = region->node_count;
    return built && cld__build_region_tree(region, first + half, count - half, depth + 1);
}

static const cld__error *cld__check_paths(const cld_path *paths, int count,
                                          cld__numbered_error *room, uint32_t *total)
{
    if (!paths || count < 1)
        return &cld__no_paths;
    for (int i = 0; i < count; i++) {
        if (!paths[i].points || paths[i].count < (paths[i].open ? 2 : 3))
            return cld__fill_in(room, &cld__short_path, i, 0);
        if ((uint32_t)paths[i].count > CLD__MOST_PATH_POINTS - *total)
            return cld__fill_in(room, &cld__too_many_points, i,
                                CLD__MOST_PATH_POINTS - (int)*total);
        *total += (uint32_t)paths[i].count;
        for (int point = 0; point < paths[i].count; point++)
            if (cld__check_vec(paths[i].points[point]))
                return cld__fill_in(room, &cld__bad_path_point, i, point);
    }
    return NULL;
}

static const cld__error *cld__cut_region(cld_region *region, const cld_path *paths, int count,
                                         uint32_t total)
{
    const cld_allocator allocator = region->allocator;
    cld__sweep_line line;
    cld__zero(&line, sizeof line);
    line.region = region;
    line.root = CLD__NONE;
    line.x = -CLD__HUGE;
    region->bounds = cld__points_box(paths->points, 1);
    if (!CLD__RESERVE(allocator, line.vertices, total) ||
        !CLD__RESERVE(allocator, line.holders, total) ||
        !CLD__RESERVE(allocator, line.order, 2 * total))
        line.error = &cld__no_memory;
    for (int i = 0; i < count && !line.error; i++)
        cld__read_path(&line, &paths[i]);
    if (!line.error)
        cld__sweep_vertices(&line);
    CLD__FREE(allocator, line.order);
    CLD__FREE(allocator, line.events);
    CLD__FREE(allocator, line.holders);
    CLD__FREE(allocator, line.vertices);
    if (!line.error && region->piece_count &&
        !(CLD__RESERVE(allocator, region->nodes, region->piece_count) &&
          cld__build_region_tree(region, 0, region->piece_count, 0)))
        return &cld__no_memory;
    return line.error;
}

CLD_API void cld_region_destroy(cld_region *region)
{
    if (!region)
        return;
    CLD__FREE(region->allocator, region->nodes);
    CLD__FREE(region->allocator, region->pieces);
    cld__free(region->allocator, region, sizeof *region);
}

CLD_API cld_region *cld_region_create(const cld_path *paths, int count,
                                      const cld_allocator *allocator)
{
    cld__numbered_error room;
    uint32_t total = 0;
    if (cld__refused(__func__, cld__check_paths(paths, count, &room, &total)))
        return NULL;
    const cld_allocator chosen = cld__allocator_or_default(allocator);
    cld_region *region = (cld_region *)cld__create(chosen, sizeof *region, __func__);
    if (!region)
        return NULL;
    region->allocator = chosen;
    if (!cld__refused(__func__, cld__cut_region(region, paths, count, total)))
        return region;
    cld_region_destroy(region);
    return NULL;
}

/* [SECTION] shapes: constructors, which validate once, and transforms ========================== */

static const cld__error cld__shape_is_invalid = {CLD_BAD_SHAPE, "a shape is invalid"};
static const cld__error cld__not_convex = {CLD_BAD_SHAPE, "the shape is not convex"};
static const cld__error cld__null_region = {CLD_BAD_ARGUMENT, "region is NULL"};
static const cld__error cld__rotated_map = {CLD_BAD_SHAPE, "tile maps do not rotate"};
static const cld__error cld__scaled_map = {CLD_BAD_SHAPE, "tile maps do not scale"};
static const cld__error cld__bad_scale = {
    CLD_BAD_ARGUMENT, "the scale is NaN, not above 0, or past the limit of 2^24"};
static const cld__error cld__scaled_too_far = {
    CLD_BAD_ARGUMENT, "the scaled shape is past the limit of 2^24, or of 2^-24 of its geometry"};
static const cld__error cld__mirrored_map = {CLD_BAD_SHAPE, "tile maps do not mirror"};

/* A shape's flags. A turned box or mask keeps its first corner in x and y. */
#define CLD__MIRRORED 1u
#define CLD__TURNED 2u
#define CLD__NO_ONE_WAYS 4u /* a view of a tile map without its one-way tiles */

static inline cld_shape cld__blank_shape(cld_kind kind, float x, float y)
{
    const cld_shape shape = {kind, 0, x, y, {{0, 0, 0, 0}}};
    return shape;
}

static CLD__NO_INLINE cld_shape cld__invalid_shape(const char *function, const cld__error *error)
{
    cld__refuse(function, error);
    return cld__blank_shape(CLD_INVALID, 0, 0);
}

static inline cld_shape cld__unless_bad(cld_shape shape, const char *function,
                                        const cld__error *error)
{
    return error ? cld__invalid_shape(function, error) : shape;
}

/* What each kind is. A polygon is convex if it has one piece. */
#define CLD__CONVEX 1u
#define CLD__GRID 2u
#define CLD__TURNS 4u /* and mirrors */

static inline unsigned cld__traits(const cld_shape *shape)
{
    switch (shape->kind) {
    case CLD_POINT:
    case CLD_BOX:
    case CLD_CIRCLE:
    case CLD_CAPSULE:
        return CLD__CONVEX | CLD__TURNS;
    case CLD_POLYGON:
    case CLD_REGION:
        return CLD__TURNS;
    case CLD_PIXELS:
        return CLD__GRID | CLD__TURNS;
    case CLD_TILES:
        return CLD__GRID;
    default:
        return 0;
    }
}

static inline const cld__error *cld__check_shape(const cld_shape *shape)
{
    return cld__traits(shape) ? NULL : &cld__shape_is_invalid;
}

static inline bool cld__is_grid(const cld_shape *shape)
{
    return (cld__traits(shape) & CLD__GRID) != 0;
}

static inline bool cld__is_convex(const cld_shape *shape)
{
    return (cld__traits(shape) & CLD__CONVEX) ||
           (shape->kind == CLD_POLYGON && shape->as.polygon.poly->piece_count == 1);
}

static inline bool cld__is_aligned_box(const cld_shape *shape)
{
    return shape->kind == CLD_BOX && !shape->flags;
}

/* A circle that is not empty. */
static inline bool cld__is_disc(const cld_shape *shape)
{
    return shape->kind == CLD_CIRCLE && shape->as.capsule.radius > 0;
}

static const cld__error *cld__check_convex(const cld_shape *shape)
{
    const cld__error *error = cld__check_shape(shape);
    return !error && !cld__is_convex(shape) ? &cld__not_convex : error;
}

static inline const cld__error *cld__check_place(const cld_shape *shape)
{
    const cld__error *error = cld__check_xy(shape->x, shape->y);
    if (!error && shape->kind == CLD_CAPSULE)
        return cld__check_xy(shape->as.capsule.x2, shape->as.capsule.y2);
    return error;
}

static inline cld_shape cld__box_shape(cld_rect rect)
{
    const cld_shape shape = {CLD_BOX, 0, rect.x, rect.y, {{rect.w, rect.h, 1, 0}}};
    return shape;
}

static cld_shape cld__capsule_shape(cld_vec start, cld_vec end, float radius)
{
    cld_shape shape = cld__blank_shape(CLD_CAPSULE, start.x, start.y);
    shape.as.capsule.radius = radius;
    shape.as.capsule.x2 = end.x;
    shape.as.capsule.y2 = end.y;
    return shape;
}

static cld_shape cld__polygon_shape(const cld_poly *poly)
{
    cld_shape shape = cld__blank_shape(CLD_POLYGON, 0, 0);
    shape.as.polygon.poly = poly;
    shape.as.polygon.cosine = 1;
    return shape;
}

static inline cld_shape cld__map_shape(const cld_tilemap *map)
{
    cld_shape shape = cld__blank_shape(CLD_TILES, map->x, map->y);
    shape.as.tiles.map = map;
    return shape;
}

CLD_API cld_shape cld_point(float x, float y)
{
    return cld__unless_bad(cld__blank_shape(CLD_POINT, x, y), __func__, cld__check_xy(x, y));
}

CLD_API cld_shape cld_box(float x, float y, float w, float h)
{
    const cld_rect rect = {x, y, w, h};
    return cld__unless_bad(cld__box_shape(rect), __func__, cld__check_rect(rect));
}

CLD_API cld_shape cld_rect_shape(cld_rect rect)
{
    return cld__unless_bad(cld__box_shape(rect), __func__, cld__check_rect(rect));
}

CLD_API cld_shape cld_circle(float x, float y, float radius)
{
    cld_shape shape = cld__blank_shape(CLD_CIRCLE, x, y);
    shape.as.capsule.radius = radius;
    return cld__unless_bad(shape, __func__,
                           cld__either(cld__check_xy(x, y), cld__check_size(radius)));
}

CLD_API cld_shape cld_capsule(float x1, float y1, float x2, float y2, float radius)
{
    const cld_shape shape = cld__capsule_shape(cld_xy(x1, y1), cld_xy(x2, y2), radius);
    return cld__unless_bad(shape, __func__,
                           cld__either(cld__check_place(&shape), cld__check_size(radius)));
}

CLD_API cld_shape cld_polygon(const cld_poly *poly)
{
    return cld__unless_bad(cld__polygon_shape(poly), __func__, cld__check_poly(poly));
}

CLD_API cld_shape cld_pixels(const cld_mask *mask, float x, float y, float pixel_size)
{
    cld_shape shape = cld__blank_shape(CLD_PIXELS, x, y);
    shape.as.pixels.mask = mask;
    shape.as.pixels.size = pixel_size;
    const cld__error *error = cld__either(cld__check_mask(mask), cld__check_xy(x, y));
    if (!error)
        error = cld__either(cld__check_cell_size(pixel_size, mask->width),
                            cld__check_cell_size(pixel_size, mask->height));
    return cld__unless_bad(shape, __func__, error);
}

CLD_API cld_shape cld_tiles(const cld_tilemap *map)
{
    cld__numbered_error room;
    const cld__error *error = cld__check_grid(map);
    for (int id = 0; !error && id < map->tile_count; id++)
        if (cld__check_tile(&map->tiles[id]))
            error = cld__tile_error(&room, map, id);
    return error ? cld__invalid_shape(__func__, error) : cld__map_shape(map);
}

CLD_API cld_shape cld_region_shape(const cld_region *region)
{
    cld_shape shape = cld__blank_shape(CLD_REGION, 0, 0);
    shape.as.region.region = region;
    shape.as.region.cosine = 1;
    return cld__unless_bad(shape, __func__, region ? NULL : &cld__null_region);
}

static inline cld__vec cld__anchor(const cld_shape *shape)
{
    return cld__wide(shape->x, shape->y);
}

static inline cld__vec cld__far_end(const cld_shape *capsule)
{
    return cld__wide(capsule->as.capsule.x2, capsule->as.capsule.y2);
}

static inline cld__box cld__aligned_box(const cld_shape *box)
{
    return cld__rect_box(box->x, box->y, box->as.box.w, box->as.box.h);
}

/* Clockwise from the anchor. */
static void cld__turned_corners(const cld_shape *box, cld__vec *corners)
{
    const cld__vec turn = cld__wide(box->as.box.cosine, box->as.box.sine);
    const cld__vec across = cld__turned(cld__xy((double)box->as.box.w, 0), turn);
    const cld__vec down = cld__turned(cld__xy(0, (double)box->as.box.h), turn);
    corners[0] = cld__anchor(box);
    corners[1] = cld__add(corners[0], across);
    corners[2] = cld__add(corners[1], down);
    corners[3] = cld__add(corners[0], down);
}

/* Where the own x and y axes of a polygon, a region or a turned mask point, and where its origin
 * is. */
typedef struct cld__frame {
    cld__vec x, y, origin;
} cld__frame;

static inline bool cld__is_turned_mask(const cld_shape *shape)
{
    return shape->kind == CLD_PIXELS && (shape->flags & CLD__TURNED);
}

/* A mask has room for one float, so it keeps the tangent of half its angle: that gives the cosine
 * and sine with no root, and quarter turns exactly. */
static cld__vec cld__mask_turn(const cld_shape *mask)
{
    const double tangent = (double)mask->as.pixels.half_tangent;
    const double scale = 1 / (1 + tangent * tangent);
    return cld__abs(tangent) > CLD__HUGE / 2
               ? cld__xy(-1, 0)
               : cld__xy((1 - tangent * tangent) * scale, 2 * tangent * scale);
}

/* A mask's pixels are mirrored within its frame. */
static cld__frame cld__frame_of(const cld_shape *shape)
{
    const cld__vec turn = shape->kind == CLD_PIXELS ? cld__mask_turn(shape)
                          : shape->kind == CLD_REGION
                              ? cld__wide(shape->as.region.cosine, shape->as.region.sine)
                              : cld__wide(shape->as.polygon.cosine, shape->as.polygon.sine);
    const bool mirrored = (shape->flags & CLD__MIRRORED) && shape->kind != CLD_PIXELS;
    const cld__frame frame = {
        mirrored ? cld__negate(turn) : turn, {-turn.y, turn.x}, cld__anchor(shape)};
    return frame;
}

static inline cld__vec cld__from_frame(const cld__frame *frame, cld__vec point)
{
    return cld__add(frame->origin, cld__along(cld__times(frame->x, point.x), frame->y, point.y));
}

/* The frame that takes points back. Its axes are of one length, but not of unit length. */
static cld__frame cld__inverse_frame(const cld__frame *frame)
{
    const double scale = 1 / cld__squared(frame->x);
    cld__frame inverse = {
        {frame->x.x * scale, frame->y.x * scale}, {frame->x.y * scale, frame->y.y * scale}, {0, 0}};
    inverse.origin = cld__negate(cld__from_frame(&inverse, frame->origin));
    return inverse;
}

/* The bounds of a box's corners. */
static cld__box cld__box_from_frame(const cld__frame *frame, cld__box box)
{
    const cld__vec first = cld__from_frame(frame, box.low);
    cld__box bounds = cld__box_with(cld__box_of(first, first), cld__from_frame(frame, box.high));
    bounds = cld__box_with(bounds, cld__from_frame(frame, cld__xy(box.low.x, box.high.y)));
    return cld__box_with(bounds, cld__from_frame(frame, cld__xy(box.high.x, box.low.y)));
}

/* The same in a shape's own frame, with room for the rounding of the way there and back. */
static cld__box cld__box_in_frame(const cld__frame *inverse, cld__box box)
{
    const cld__box inside = cld__box_from_frame(inverse, box);
    const double magnitude =
        cld__max(cld__magnitude(cld__box_with(box, inverse->origin)), cld__magnitude(inside));
    return cld__box_grown(inside, magnitude * CLD__PIECE_ROUNDING);
}

/* A turned mask's lines are in its own frame. */
static inline cld__axis cld__columns(const cld_shape *grid)
{
    if (grid->kind == CLD_TILES)
        return cld__axis_of(grid->x, grid->as.tiles.map->tile_width, grid->as.tiles.map->columns);
    return cld__axis_of(grid->flags & CLD__TURNED ? 0 : grid->x, grid->as.pixels.size,
                        grid->as.pixels.mask->width);
}

static inline cld__axis cld__rows(const cld_shape *grid)
{
    if (grid->kind == CLD_TILES)
        return cld__axis_of(grid->y, grid->as.tiles.map->tile_height, grid->as.tiles.map->rows);
    return cld__axis_of(grid->flags & CLD__TURNED ? 0 : grid->y, grid->as.pixels.size,
                        grid->as.pixels.mask->height);
}

static cld__box cld__grid_box(const cld_shape *grid)
{
    const cld__axis columns = cld__columns(grid);
    const cld__axis rows = cld__rows(grid);
    return cld__box_of(
        cld__xy(columns.origin, rows.origin),
        cld__xy(cld__grid_line(columns, columns.count), cld__grid_line(rows, rows.count)));
}

static cld__box cld__any_shape_box(const cld_shape *shape)
{
    cld__box box = cld__box_of(cld__anchor(shape), cld__anchor(shape));
    if (shape->kind == CLD_BOX) {
        cld__vec corners[4];
        cld__turned_corners(shape, corners);
        return cld__box_with(cld__box_with(cld__box_with(box, corners[1]), corners[2]), corners[3]);
    }
    if (shape->kind == CLD_POLYGON) {
        const cld_poly *poly = shape->as.polygon.poly;
        const cld__frame frame = cld__frame_of(shape);
        box.low = box.high = cld__from_frame(&frame, cld__widen(poly->points[0]));
        for (int i = 1; i < poly->count; i++)
            box = cld__box_with(box, cld__from_frame(&frame, cld__widen(poly->points[i])));
        return box;
    }
    if (shape->kind == CLD_REGION || cld__is_turned_mask(shape)) {
        const cld__frame frame = cld__frame_of(shape);
        return cld__box_from_frame(&frame, shape->kind == CLD_REGION
                                               ? shape->as.region.region->bounds
                                               : cld__grid_box(shape));
    }
    if (cld__is_grid(shape))
        return cld__box_grown(cld__grid_box(shape),
                              shape->kind == CLD_TILES ? (double)shape->as.tiles.map->overhang : 0);
    return cld__box_grown(cld__box_with(box, cld__far_end(shape)),
                          (double)shape->as.capsule.radius);
}

static cld__box cld__shape_box(const cld_shape *shape)
{
    if (shape->kind == CLD_POINT || shape->kind == CLD_CIRCLE)
        return cld__box_around(cld__anchor(shape), (double)shape->as.capsule.radius);
    return cld__is_aligned_box(shape) ? cld__aligned_box(shape) : cld__any_shape_box(shape);
}

static void cld__translate(cld_shape *shape, cld_vec by)
{
    shape->x += by.x;
    shape->y += by.y;
    if (shape->kind == CLD_CAPSULE) {
        shape->as.capsule.x2 += by.x;
        shape->as.capsule.y2 += by.y;
    }
}

static void cld__turn_floats(float *x, float *y, cld__vec turn)
{
    const cld_vec turned = cld__narrow(cld__turned(cld__xy((double)*x, (double)*y), turn));
    *x = turned.x;
    *y = turned.y;
}

/* A box that a turn leaves square to the axes gets exact edges again. */
static void cld__turn_box(cld_shape *box, cld__vec turn)
{
    cld__turn_floats(&box->as.box.cosine, &box->as.box.sine, turn);
    box->flags = CLD__TURNED;
    if (box->as.box.cosine != 0 && box->as.box.sine != 0)
        return;
    const cld_vec corner = cld__narrow(cld__shape_box(box).low);
    const bool upright = box->as.box.sine == 0;
    const cld_rect rect = {corner.x, corner.y, upright ? box->as.box.w : box->as.box.h,
                           upright ? box->as.box.h : box->as.box.w};
    *box = cld__box_shape(rect);
}

static void cld__turn_mask(cld_shape *mask, cld__vec turn)
{
    const cld__vec whole = cld__turned(cld__mask_turn(mask), turn);
    const double tangent = whole.x >= 0   ? whole.y / (1 + whole.x)
                           : whole.y != 0 ? (1 - whole.x) / whole.y
                                          : CLD__HUGE;
    mask->as.pixels.half_tangent = (float)cld__clamp(tangent, -CLD__HUGE, CLD__HUGE) + 0.0f;
    mask->flags =
        (mask->flags & ~CLD__TURNED) | (mask->as.pixels.half_tangent != 0 ? CLD__TURNED : 0);
}

static void cld__rotate(cld_shape *shape, cld__vec turn)
{
    cld__turn_floats(&shape->x, &shape->y, turn);
    if (shape->kind == CLD_BOX)
        cld__turn_box(shape, turn);
    else if (shape->kind == CLD_CAPSULE)
        cld__turn_floats(&shape->as.capsule.x2, &shape->as.capsule.y2, turn);
    else if (shape->kind == CLD_POLYGON)
        cld__turn_floats(&shape->as.polygon.cosine, &shape->as.polygon.sine, turn);
    else if (shape->kind == CLD_REGION)
        cld__turn_floats(&shape->as.region.cosine, &shape->as.region.sine, turn);
    else if (shape->kind == CLD_PIXELS)
        cld__turn_mask(shape, turn);
}

/* Boxes and masks take their top right corner as the new anchor, and so stay clockwise. */
static void cld__mirror(cld_shape *shape)
{
    if (shape->kind == CLD_BOX) {
        cld__vec corners[4];
        cld__turned_corners(shape, corners);
        shape->x = (float)corners[1].x;
        shape->y = (float)corners[1].y;
        shape->as.box.sine = 0 - shape->as.box.sine;
    } else if (shape->kind == CLD_CAPSULE) {
        shape->as.capsule.x2 = 0 - shape->as.capsule.x2;
    } else if (shape->kind == CLD_POLYGON) {
        shape->as.polygon.sine = 0 - shape->as.polygon.sine;
        shape->flags ^= CLD__MIRRORED;
    } else if (shape->kind == CLD_REGION) {
        shape->as.region.sine = 0 - shape->as.region.sine;
        shape->flags ^= CLD__MIRRORED;
    } else if (shape->kind == CLD_PIXELS) {
        const cld__frame frame = cld__frame_of(shape);
        const cld__vec corner = cld__xy(cld__grid_box(shape).high.x, (double)shape->y);
        const cld_vec anchor = cld__narrow(
            shape->flags & CLD__TURNED ? cld__from_frame(&frame, cld__xy(corner.x, 0)) : corner);
        shape->x = anchor.x;
        shape->y = anchor.y;
        shape->as.pixels.half_tangent = 0 - shape->as.pixels.half_tangent;
        shape->flags ^= CLD__MIRRORED;
    }
    shape->x = 0 - shape->x;
}

/* A polygon or a region keeps its scale in the length of its cosine and sine. */
static void cld__scale(cld_shape *shape, float factor)
{
    shape->x *= factor;
    shape->y *= factor;
    if (shape->kind == CLD_BOX) {
        shape->as.box.w *= factor;
        shape->as.box.h *= factor;
    } else if (shape->kind == CLD_CIRCLE || shape->kind == CLD_CAPSULE) {
        shape->as.capsule.radius *= factor;
        shape->as.capsule.x2 *= factor;
        shape->as.capsule.y2 *= factor;
    } else if (shape->kind == CLD_POLYGON) {
        shape->as.polygon.cosine *= factor;
        shape->as.polygon.sine *= factor;
    } else if (shape->kind == CLD_REGION) {
        shape->as.region.cosine *= factor;
        shape->as.region.sine *= factor;
    } else if (shape->kind == CLD_PIXELS) {
        shape->as.pixels.size *= factor;
    }
}

/* Turning rounds a scale a little, so the limits have a margin, as a share of themselves. */
static const cld__error *cld__check_stretch(float cosine, float sine, cld__box geometry,
                                            double margin)
{
    const double most = (double)CLD__MAX_COORDINATE * (1 + margin);
    if (!cld__finite(cosine) || !cld__finite(sine))
        return &cld__scaled_too_far;
    const double scale = cld__length(cld__wide(cosine, sine));
    return scale * most >= 1 && scale <= most && scale * cld__magnitude(geometry) <= most
               ? NULL
               : &cld__scaled_too_far;
}

/* Are its sizes still those that a shape could be made with? */
static const cld__error *cld__check_scaled(const cld_shape *shape, double margin)
{
    switch (shape->kind) {
    case CLD_BOX:
        return cld__either(cld__check_size(shape->as.box.w), cld__check_size(shape->as.box.h));
    case CLD_CIRCLE:
    case CLD_CAPSULE:
        return cld__check_size(shape->as.capsule.radius);
    case CLD_POLYGON:
        return cld__check_stretch(shape->as.polygon.cosine, shape->as.polygon.sine,
                                  cld__box_of(cld__widen(shape->as.polygon.poly->low),
                                              cld__widen(shape->as.polygon.poly->high)),
                                  margin);
    case CLD_REGION:
        return cld__check_stretch(shape->as.region.cosine, shape->as.region.sine,
                                  shape->as.region.region->bounds, margin);
    case CLD_PIXELS:
        return cld__either(
            cld__check_cell_size(shape->as.pixels.size, shape->as.pixels.mask->width),
            cld__check_cell_size(shape->as.pixels.size, shape->as.pixels.mask->height));
    default:
        return NULL;
    }
}

/* Scales a valid shape, unless that is an error. */
static const cld__error *cld__try_to_scale(cld_shape *shape, float factor)
{
    if (cld__check_size(factor) || factor == 0)
        return &cld__bad_scale;
    if (factor == 1)
        return NULL;
    if (shape->kind == CLD_TILES)
        return &cld__scaled_map;
    cld__scale(shape, factor);
    return cld__either(cld__check_scaled(shape, CLD__FACE_TILT), cld__check_place(shape));
}

/* Can this shape be given this angle and mirroring? */
static const cld__error *cld__check_orientation(const cld_shape *shape, float radians,
                                                bool mirrored)
{
    if (!cld__traits(shape) || (cld__traits(shape) & CLD__TURNS))
        return cld__check_shape(shape);
    if (radians != 0)
        return &cld__rotated_map;
    return mirrored ? &cld__mirrored_map : NULL;
}

static void cld__orient(cld_shape *shape, float radians, bool mirrored)
{
    if (mirrored)
        cld__mirror(shape);
    if (radians != 0)
        cld__rotate(shape, cld__turn(radians));
}

static cld_shape cld__oriented(cld_shape shape, float radians, bool mirrored, const char *function)
{
    const cld__error *error =
        cld__either(cld__check_angle(radians), cld__check_orientation(&shape, radians, mirrored));
    if (error)
        return cld__invalid_shape(function, error);
    cld__orient(&shape, radians, mirrored);
    return cld__unless_bad(shape, function, cld__check_place(&shape));
}

CLD_API cld_shape cld_translate(cld_shape shape, cld_vec by)
{
    cld__translate(&shape, by);
    return cld__unless_bad(
        shape, __func__,
        cld__first_of(cld__check_shape(&shape), cld__check_vec(by), cld__check_place(&shape)));
}

CLD_API cld_shape cld_rotate(cld_shape shape, float radians)
{
    return cld__oriented(shape, radians, false, __func__);
}

CLD_API cld_shape cld_scale(cld_shape shape, float factor)
{
    const cld__error *error = cld__check_shape(&shape);
    if (!error)
        error = cld__try_to_scale(&shape, factor);
    return cld__unless_bad(shape, __func__, error);
}

CLD_API cld_shape cld_mirror(cld_shape shape)
{
    return cld__oriented(shape, 0, true, __func__);
}

CLD_API cld_rect cld_bounds(cld_shape shape)
{
    cld_rect rect = {0, 0, 0, 0};
    if (cld__refused(__func__, cld__check_shape(&shape)))
        return rect;
    const cld__box box = cld__shape_box(&shape);
    const bool exact = cld__is_aligned_box(&shape);
    rect.x = cld__round_down(box.low.x);
    rect.y = cld__round_down(box.low.y);
    rect.w =
        exact ? shape.as.box.w : cld__round_up((double)cld__round_up(box.high.x) - (double)rect.x);
    rect.h =
        exact ? shape.as.box.h : cld__round_up((double)cld__round_up(box.high.y) - (double)rect.y);
    return rect;
}

/* [SECTION] convex: overlap, depth and distance of points plus a radius ======================== */

/* Every convex shape and every piece of a union. The points, its core, run clockwise; only a core
 * of one or two points has a radius. */
typedef struct cld__convex {
    int count;
    bool aligned; /* a box, from points[0] to points[2] */
    double radius;
    cld__vec points[CLD_MAX_POINTS + 4]; /* cutting to a box can add four */
} cld__convex;

/* A point that is exactly on an outline counts as lying just this way from it: its bias. */
#define CLD__BIAS cld__xy(1, 1)

static inline void cld__start_convex(cld__convex *convex, double radius)
{
    convex->count = 0;
    convex->aligned = false;
    convex->radius = radius;
}

static inline void cld__add_point(cld__convex *convex, cld__vec point)
{
    convex->points[convex->count++] = point;
}

/* An edge that is as short as its rounding has no direction to speak of. */
static void cld__drop_short_edges(cld__convex *convex, double magnitude)
{
    const double least = CLD__PIECE_ROUNDING * magnitude;
    int kept = 1;
    for (int i = 1; i < convex->count; i++)
        if (cld__squared(cld__subtract(convex->points[i], convex->points[kept - 1])) >
                least * least &&
            cld__squared(cld__subtract(convex->points[i], convex->points[0])) > least * least)
            convex->points[kept++] = convex->points[i];
    convex->count = kept;
}

static inline void cld__set_point(cld__convex *convex, cld__vec point, double radius)
{
    cld__start_convex(convex, radius);
    cld__add_point(convex, point);
}

static inline void cld__set_segment(cld__convex *convex, cld__vec start, cld__vec end,
                                    double radius)
{
    cld__set_point(convex, start, radius);
    if (!cld__same(start, end))
        cld__add_point(convex, end);
}

static inline void cld__set_box(cld__convex *convex, cld__box box)
{
    convex->count = 4;
    convex->aligned = true;
    convex->radius = 0;
    convex->points[0] = box.low;
    convex->points[1] = cld__xy(box.high.x, box.low.y);
    convex->points[2] = box.high;
    convex->points[3] = cld__xy(box.low.x, box.high.y);
}

static void cld__set_corners(cld__convex *convex, const cld__vec *corners)
{
    cld__start_convex(convex, 0);
    for (int i = 0; i < 4; i++)
        cld__add_point(convex, corners[i]);
    cld__drop_short_edges(convex, 0);
}

static void cld__reverse(cld__convex *convex)
{
    for (int i = 0, j = convex->count - 1; i < j; i++, j--)
        cld__swap(&convex->points[i], &convex->points[j], sizeof *convex->points);
}

static void cld__set_polygon_piece(cld__convex *convex, const cld_shape *polygon, int piece)
{
    const cld_poly *poly = polygon->as.polygon.poly;
    const cld__frame frame = cld__frame_of(polygon);
    cld__start_convex(convex, 0);
    for (uint32_t rest = poly->pieces[piece]; rest; rest &= rest - 1)
        cld__add_point(convex,
                       cld__from_frame(&frame, cld__widen(poly->points[cld__lowest_bit(rest)])));
    /* Only a speck far from the origin can lose an edge. */
    if (cld__squared(frame.origin) * (CLD__FLOAT_ROUNDING * CLD__FLOAT_ROUNDING) >
        cld__squared(frame.x) * (double)(poly->high.x - poly->low.x) *
            (double)(poly->high.y - poly->low.y))
        cld__drop_short_edges(convex, 0);
    if (polygon->flags & CLD__MIRRORED)
        cld__reverse(convex);
}

/* Returns false if the shape is empty; it is then loaded as the point or segment that it is. */
static bool cld__load(cld__convex *convex, const cld_shape *shape)
{
    if (shape->kind == CLD_POLYGON) {
        cld__set_polygon_piece(convex, shape, 0);
        return true;
    }
    if (shape->kind == CLD_CAPSULE) {
        cld__set_segment(convex, cld__anchor(shape), cld__far_end(shape),
                         (double)shape->as.capsule.radius);
        return true;
    }
    if (shape->kind != CLD_BOX) {
        cld__set_point(convex, cld__anchor(shape), (double)shape->as.capsule.radius);
        return shape->kind == CLD_POINT || convex->radius > 0;
    }
    if (shape->flags & CLD__TURNED) {
        cld__vec corners[4];
        cld__turned_corners(shape, corners);
        cld__set_corners(convex, corners);
        return convex->count > 2;
    }
    const cld__box box = cld__aligned_box(shape);
    if (cld__shorter_side(box) > 0) {
        cld__set_box(convex, box);
        return true;
    }
    cld__set_segment(convex, box.low, box.high, 0);
    return false;
}

static void cld__move_convex(cld__convex *to, const cld__convex *from, cld__vec by)
{
    to->count = from->count;
    to->aligned = from->aligned;
    to->radius = from->radius;
    for (int i = 0; i < from->count; i++)
        to->points[i] = cld__add(from->points[i], by);
}

static inline cld__box cld__corners_box(const cld__convex *aligned)
{
    return cld__box_of(aligned->points[0], aligned->points[2]);
}

static cld__box cld__convex_box(const cld__convex *convex)
{
    if (convex->aligned)
        return cld__corners_box(convex);
    cld__box box = cld__box_of(convex->points[0], convex->points[0]);
    for (int i = 1; i < convex->count; i++)
        box = cld__box_with(box, convex->points[i]);
    return cld__box_grown(box, convex->radius);
}

static inline bool cld__is_point(const cld__convex *convex)
{
    return convex->count == 1 && convex->radius == 0;
}

/* A point or a segment. */
static inline bool cld__is_thin(const cld__convex *convex)
{
    return convex->count <= 2 && convex->radius == 0;
}

/* A segment has two, one for each side. */
static inline int cld__edge_count(const cld__convex *convex)
{
    return convex->count > 1 ? convex->count : 0;
}

static inline cld__vec cld__next_point(const cld__convex *convex, int index)
{
    return convex->points[index + 1 < convex->count ? index + 1 : 0];
}

static inline cld__vec cld__edge(const cld__convex *convex, int index)
{
    return cld__subtract(cld__next_point(convex, index), convex->points[index]);
}

/* The core's shadow on an axis, measured from origin. */
static inline cld__interval cld__shadow(const cld__convex *convex, cld__vec origin, cld__vec axis)
{
    cld__interval shadow;
    shadow.low = shadow.high = cld__dot(cld__subtract(convex->points[0], origin), axis);
    for (int i = 1; i < convex->count; i++) {
        const double place = cld__dot(cld__subtract(convex->points[i], origin), axis);
        shadow.low = cld__min(shadow.low, place);
        shadow.high = cld__max(shadow.high, place);
    }
    return shadow;
}

/* How far a must go along a unit direction to be wholly past b. */
static double cld__way_past(const cld__convex *a, const cld__convex *b, cld__vec direction)
{
    return cld__shadow(b, b->points[0], direction).high -
           cld__shadow(a, b->points[0], direction).low + (a->radius + b->radius);
}

/* The separating axes of two cores: b's edges, then a's. normal points from b to a and has its
 * edge's length, and gap, which is negative where they overlap, is scaled by that. */
typedef struct cld__plane {
    cld__vec normal;
    double gap;
} cld__plane;

static inline int cld__plane_count(const cld__convex *a, const cld__convex *b)
{
    return cld__edge_count(a) + cld__edge_count(b);
}

static inline cld__plane cld__edge_plane(const cld__convex *edges, int edge,
                                         const cld__convex *points)
{
    cld__plane plane;
    plane.normal = cld__perpendicular(cld__edge(edges, edge));
    plane.gap = cld__shadow(points, edges->points[edge], plane.normal).low;
    return plane;
}

static CLD__INLINE cld__plane cld__plane_of(const cld__convex *a, const cld__convex *b, int index)
{
    if (index < cld__edge_count(b))
        return cld__edge_plane(b, index, a);
    cld__plane plane = cld__edge_plane(a, index - cld__edge_count(b), b);
    plane.normal = cld__negate(plane.normal);
    return plane;
}

static cld__plane cld__unit_plane(cld__plane plane)
{
    plane.gap /= cld__length(plane.normal);
    plane.normal = cld__unit(plane.normal);
    return plane;
}

static inline bool cld__has_parting_edge(const cld__convex *edges, const cld__convex *points)
{
    for (int i = 0; i < cld__edge_count(edges); i++)
        if (cld__edge_plane(edges, i, points).gap >= 0)
            return true;
    return false;
}

static bool cld__cores_overlap(const cld__convex *a, const cld__convex *b)
{
    return a->count + b->count > 2 && !cld__has_parting_edge(b, a) && !cld__has_parting_edge(a, b);
}

/* The way to point from the nearest place on an edge. Beside the edge it is built from the edge's
 * normal, so that it keeps its direction however short it is. */
static inline cld__vec cld__away_from_edge(cld__vec point, cld__vec start, cld__vec end)
{
    const cld__vec edge = cld__subtract(end, start);
    const cld__vec offset = cld__subtract(point, start);
    const double along = cld__dot(offset, edge);
    if (along <= 0)
        return offset;
    if (along >= cld__squared(edge))
        return cld__subtract(point, end);
    if (edge.x == 0 || edge.y == 0)
        return edge.x == 0 ? cld__xy(offset.x, 0) : cld__xy(0, offset.y);
    const cld__vec scaled = cld__times(cld__perpendicular(edge), cld__cross(offset, edge));
    return cld__xy(scaled.x / cld__squared(edge), scaled.y / cld__squared(edge));
}

/* The nearest places on the outlines of two cores. */
typedef struct cld__nearest {
    double squared;
    cld__vec on_a;
    cld__vec away; /* to on_a from b */
} cld__nearest;

static CLD__INLINE void cld__find_nearer(cld__nearest *nearest, const cld__convex *points,
                                         const cld__convex *edges, bool points_are_a)
{
    const int edge_count = edges->count > 2 ? edges->count : 1;
    for (int edge = 0; edge < edge_count; edge++) {
        for (int i = 0; i < points->count; i++) {
            const cld__vec point = points->points[i];
            const cld__vec away =
                cld__away_from_edge(point, edges->points[edge], cld__next_point(edges, edge));
            if (cld__squared(away) >= nearest->squared)
                continue;
            nearest->squared = cld__squared(away);
            nearest->on_a = points_are_a ? point : cld__subtract(point, away);
            nearest->away = points_are_a ? away : cld__negate(away);
        }
    }
}

static cld__nearest cld__find_nearest(const cld__convex *a, const cld__convex *b)
{
    cld__nearest nearest = {CLD__HUGE, {0, 0}, {0, 0}};
    if (b->count > 1 || a->count == 1)
        cld__find_nearer(&nearest, a, b, true);
    if (a->count > 1)
        cld__find_nearer(&nearest, b, a, false);
    return nearest;
}

/* Where the bias runs along an outline, it leans to one side: for the usual bias, the right. */
static inline bool cld__bias_enters(cld__vec bias, cld__vec outward)
{
    const double out = cld__dot(outward, bias);
    return out != 0 ? out < 0 : cld__dot(outward, cld__perpendicular(bias)) < 0;
}

static bool cld__holds_point(const cld__convex *convex, cld__vec point, cld__vec bias)
{
    if (convex->radius > 0) {
        const cld__vec away =
            cld__away_from_edge(point, convex->points[0], convex->points[convex->count - 1]);
        const double past = cld__squared(away) - convex->radius * convex->radius;
        return past != 0 ? past < 0 : cld__bias_enters(bias, away);
    }
    for (int i = 0; i < cld__edge_count(convex); i++) {
        const cld__vec outward = cld__perpendicular(cld__edge(convex, i));
        /* Neighbours measure from the same end of the edge between them, so they round alike. */
        const cld__vec end = outward.x > 0 ? convex->points[i] : cld__next_point(convex, i);
        const double out = cld__dot(outward, cld__subtract(point, end));
        if (out != 0 ? out > 0 : !cld__bias_enters(bias, outward))
            return false;
    }
    return convex->count > 1 ? convex->count > 2 : cld__same(point, convex->points[0]);
}

static inline bool cld__discs_overlap(cld__vec a, cld__vec b, double radii)
{
    return cld__squared(cld__subtract(a, b)) < radii * radii;
}

static inline bool cld__disc_overlaps_box(cld__vec centre, double radius, cld__box box)
{
    return cld__discs_overlap(centre, cld__clamp_into(centre, box), radius);
}

/* Whether the other lies well clear of a capsule's line. That spares most searches. */
static bool cld__is_off_line(const cld__convex *capsule, const cld__convex *other, double radii)
{
    if (capsule->count != 2)
        return false;
    const cld__vec normal = cld__perpendicular(cld__edge(capsule, 0));
    const cld__interval shadow = cld__shadow(other, capsule->points[0], normal);
    const double gap = cld__max(shadow.low, -shadow.high);
    return gap * cld__abs(gap) > radii * radii * cld__squared(normal) * (1 + CLD__FLOAT_ROUNDING);
}

/* The one overlap test. Neither is empty. */
static bool cld__convexes_overlap(const cld__convex *a, const cld__convex *b, cld__vec bias)
{
    const double radii = a->radius + b->radius;
    if (a->aligned && b->aligned)
        return cld__boxes_overlap(cld__corners_box(a), cld__corners_box(b));
    if (cld__is_point(a))
        return cld__holds_point(b, a->points[0], bias);
    if (cld__is_point(b))
        return cld__holds_point(a, b->points[0], bias);
    if (radii == 0)
        return cld__cores_overlap(a, b);
    if (a->count == 1 && b->count == 1)
        return cld__discs_overlap(a->points[0], b->points[0], radii);
    if (a->count == 1 && b->aligned)
        return cld__disc_overlaps_box(a->points[0], radii, cld__corners_box(b));
    if (b->count == 1 && a->aligned)
        return cld__disc_overlaps_box(b->points[0], radii, cld__corners_box(a));
    if (cld__is_off_line(a, b, radii) || cld__is_off_line(b, a, radii))
        return false;
    return cld__cores_overlap(a, b) || cld__find_nearest(a, b).squared < radii * radii;
}

/* The gap in true units, squared but signed, which spares a square root. */
static inline double cld__plane_score(cld__plane plane)
{
    return plane.gap * cld__abs(plane.gap) / cld__squared(plane.normal);
}

static inline cld__box cld__segment_box(const cld__convex *convex)
{
    return cld__box_with(cld__box_of(convex->points[0], convex->points[0]),
                         cld__next_point(convex, 0));
}

/* By separating axes: the plane of the shortest push between two cores, or with stop_if_apart the
 * first that parts them. Points and segments have too few edges to offer every tie, so they try the
 * axes too. */
static cld__plane cld__shallowest_plane(const cld__convex *a, const cld__convex *b,
                                        bool stop_if_apart)
{
    /* The best so far, then the one in hand. Indexing, as no branch predictor can guess
     * which wins. */
    cld__plane planes[2] = {{{-1, 0}, -CLD__HUGE}, {{0, 0}, 0}};
    if (a->count <= 2 && b->count <= 2)
        planes[0].gap =
            -cld__box_depth(cld__segment_box(a), cld__segment_box(b), &planes[0].normal);
    double best_score = cld__plane_score(planes[0]);
    for (int i = 0; i < cld__plane_count(a, b); i++) {
        const cld__plane plane = cld__plane_of(a, b, i);
        if (stop_if_apart && plane.gap >= 0)
            return plane;
        const double score = cld__plane_score(plane);
        int loses = score < best_score;
        if (score - best_score == 0)
            loses = !cld__wins_tie(cld__unit(plane.normal), cld__unit(planes[0].normal));
        planes[loses] = plane;
        best_score = cld__max(best_score, score);
    }
    return planes[0];
}

/* The middle of the part of an edge that lies in a core of two or more points. */
static bool cld__edge_within(cld__vec start, cld__vec edge, const cld__convex *core,
                             cld__vec *point)
{
    cld__interval part = {0, 1};
    for (int i = 0; i < core->count; i++) {
        const cld__vec outward = cld__perpendicular(cld__edge(core, i));
        const double out = cld__dot(outward, cld__subtract(start, core->points[i]));
        const double speed = cld__dot(outward, edge);
        if (speed == 0 && out > 0)
            return false;
        /* Indexing, as no branch predictor can guess these signs. */
        const double crossings[3] = {0, speed != 0 ? -out / speed : 0, 1};
        part.low = cld__max(part.low, crossings[speed < 0]);
        part.high = cld__min(part.high, crossings[2 - (speed > 0)]);
    }
    *point = cld__along(start, edge, (part.low + part.high) / 2);
    return part.low <= part.high || core->count == 2;
}

/* A point in two cores that overlap: on an edge of one, trying first the edges at its point that
 * is deepest in the other. If no edge will do, one core holds the other. */
static cld__vec cld__point_in_cores(const cld__convex *a, const cld__convex *b, cld__vec normal)
{
    const cld__convex *fewer = a->count <= b->count ? a : b;
    const cld__convex *more = fewer == a ? b : a;
    const cld__vec inward = fewer == a ? cld__negate(normal) : normal;
    int deepest = 0;
    cld__vec point;
    double most = 0;
    for (int i = 1; i < fewer->count; i++) {
        const double depth = cld__dot(cld__subtract(fewer->points[i], fewer->points[0]), inward);
        deepest = depth > most ? i : deepest;
        most = cld__max(most, depth);
    }
    const int before = deepest ? deepest - 1 : fewer->count - 1;
    if (cld__abs(cld__dot(cld__edge(fewer, before), inward)) <
        cld__abs(cld__dot(cld__edge(fewer, deepest), inward)))
        deepest = before;
    for (int i = 0; i < fewer->count; i++) {
        const int edge = deepest + i < fewer->count ? deepest + i : deepest + i - fewer->count;
        if (cld__edge_within(fewer->points[edge], cld__edge(fewer, edge), more, &point))
            return point;
    }
    if (cld__holds_point(fewer, more->points[0], CLD__BIAS))
        return more->points[0];
    return cld__find_nearest(a, b).on_a;
}

typedef struct cld__meeting {
    bool overlap;
    double depth; /* of the shortest push that takes a out of b; negative if they are apart */
    cld__vec normal;
    cld__vec point; /* in both, if they overlap or touch */
} cld__meeting;

/* Closer than this, rounding may have put a point on the wrong side of an edge. */
static inline bool cld__has_direction(cld__nearest nearest, double radii)
{
    return nearest.squared > radii * radii * (CLD__NEAR_TIE * CLD__NEAR_TIE / 100);
}

static CLD__INLINE cld__meeting cld__meet_by_radii(cld__nearest nearest, double a_radius,
                                                   double b_radius)
{
    const double gap = cld__sqrt(nearest.squared);
    const double middle = (cld__max(gap - b_radius, 0) + cld__min(a_radius, gap)) / 2;
    cld__meeting meeting;
    meeting.overlap = nearest.squared < (a_radius + b_radius) * (a_radius + b_radius);
    meeting.depth = (a_radius + b_radius) - gap;
    meeting.normal = cld__xy(nearest.away.x / gap, nearest.away.y / gap);
    meeting.point = cld__along(nearest.on_a, meeting.normal, -middle);
    return meeting;
}

/* A circle and an aligned box, in either order, meet by a clamp. */
static CLD__INLINE cld__meeting cld__meet_disc_and_box(cld__vec centre, double radius, cld__box box,
                                                       bool disc_is_a)
{
    const cld__vec away = cld__subtract(centre, cld__clamp_into(centre, box));
    const cld__nearest nearest = {cld__squared(away),
                                  disc_is_a ? centre : cld__subtract(centre, away),
                                  disc_is_a ? away : cld__negate(away)};
    if (cld__has_direction(nearest, radius))
        return cld__meet_by_radii(nearest, disc_is_a ? radius : 0, disc_is_a ? 0 : radius);
    const cld__box dot = cld__box_of(centre, centre);
    cld__meeting meeting = {true, 0, {0, 0}, centre};
    meeting.depth =
        radius + cld__box_depth(disc_is_a ? dot : box, disc_is_a ? box : dot, &meeting.normal);
    return meeting;
}

/* How much of a meeting to work out. For CLD__OVERLAP that is all of it, but only if they do. */
typedef enum cld__detail { CLD__DEPTH, CLD__POINT, CLD__OVERLAP } cld__detail;

/* overlap is as cld__convexes_overlap finds it, but for a point's bias. */
static cld__meeting cld__meet(const cld__convex *a, const cld__convex *b, cld__detail detail)
{
    const double radii = a->radius + b->radius;
    cld__meeting meeting = {false, 0, {0, 0}, {0, 0}};
    if (a->aligned && b->aligned) {
        const cld__box common = cld__box_common(cld__corners_box(a), cld__corners_box(b));
        meeting.overlap = cld__shorter_side(common) > 0;
        meeting.depth = cld__box_depth(cld__corners_box(a), cld__corners_box(b), &meeting.normal);
        meeting.point = cld__centre_of(common);
        return meeting;
    }
    if (radii > 0 && (a->aligned ? b->count == 1 : b->aligned && a->count == 1))
        return cld__meet_disc_and_box((a->aligned ? b : a)->points[0], radii,
                                      cld__corners_box(a->aligned ? a : b), b->aligned);
    if (radii > 0 && !cld__cores_overlap(a, b)) {
        const cld__nearest nearest = cld__find_nearest(a, b);
        if (detail == CLD__OVERLAP && nearest.squared >= radii * radii)
            return meeting;
        if (cld__has_direction(nearest, radii))
            return cld__meet_by_radii(nearest, a->radius, b->radius);
    }
    const cld__plane plane = cld__shallowest_plane(a, b, detail == CLD__OVERLAP && radii == 0);
    meeting.overlap = radii > 0 || plane.gap < 0;
    if (detail == CLD__OVERLAP && !meeting.overlap)
        return meeting;
    meeting.depth = radii - plane.gap / cld__length(plane.normal);
    meeting.normal = cld__unit(plane.normal);
    if (detail != CLD__DEPTH)
        meeting.point = plane.gap < 0 ? cld__point_in_cores(a, b, meeting.normal)
                                      : cld__find_nearest(a, b).on_a;
    return meeting;
}

static inline cld__meeting cld__closest_meeting(const cld__convex *a, const cld__convex *b)
{
    return cld__meet(a, b, CLD__POINT);
}

static double cld__depth(const cld__convex *a, const cld__convex *b, cld__vec *normal)
{
    const cld__meeting meeting = cld__meet(a, b, CLD__DEPTH);
    *normal = meeting.normal;
    return meeting.depth;
}

/* [SECTION] sweeps: when one convex shape, moving, first meets another ========================= */

/* The mover's sweeps forgive rounding: they sweep a body that is thinner by slack, then go back
 * to where the true body touches the face that the thin one entered. A body that rests on a floor
 * therefore never meets the side of the next floor. The public sweeps have no slack. */
typedef struct cld__path {
    cld__vec delta;
    double slack;
} cld__path;

/* A body that has sunk by its slack, at a seam that is rounded by as much again, is at a corner. */
#define CLD__CORNER_SLACKS 3

/* Where corner meets corner, two faces touch, and only what goes into both is blocked. */
typedef struct cld__impact {
    double entry; /* when the thin body enters */
    double time;  /* when the true body touches */
    cld__vec normal;
    cld__vec second;   /* the corner's other face; else normal again, or zero on a seam */
    double second_gap; /* at time; negative if the body is past it */
    double sunk;       /* how far the true body is past the first face at time */
    bool corner;       /* of the obstacle, so a neighbour may cover the face */
} cld__impact;

static inline cld__path cld__exact_path(cld__vec delta)
{
    const cld__path path = {delta, 0};
    return path;
}

static inline void cld__set_face(cld__impact *impact, cld__vec normal, bool corner)
{
    impact->normal = impact->second = normal;
    impact->second_gap = -CLD__HUGE;
    impact->sunk = 0;
    impact->corner = corner;
}

/* The mover chooses between the two by itself. */
static inline void cld__add_face(cld__impact *impact, const cld__path *path, cld__vec normal,
                                 double gap)
{
    impact->corner = true;
    if (path->slack == 0 && cld__wins_tie(normal, impact->normal))
        impact->normal = normal;
    if (gap > impact->second_gap) {
        impact->second = normal;
        impact->second_gap = gap;
    }
}

/* One axis of a sweep of boxes. Standing still, they overlap either always or never. */
typedef struct cld__slab {
    double gap, speed, entry, exit;
} cld__slab;

static cld__slab cld__slab_of(double ahead, double behind, double delta, double slack)
{
    cld__slab slab;
    slab.gap = delta < 0 ? behind : ahead;
    slab.speed = cld__abs(delta);
    if (delta == 0) {
        slab.entry = -CLD__HUGE;
        slab.exit = cld__max(ahead, behind) + slack < 0 ? CLD__HUGE : -CLD__HUGE;
    } else {
        slab.entry = (slab.gap + slack) / slab.speed;
        slab.exit = -((delta < 0 ? ahead : behind) + slack) / slab.speed;
    }
    return slab;
}

static CLD__INLINE bool cld__sweep_boxes(cld__box a, const cld__path *path, cld__box b,
                                         cld__impact *impact)
{
    const cld__vec delta = path->delta;
    const cld__vec ahead = cld__subtract(b.low, a.high);
    const cld__vec behind = cld__subtract(a.low, b.high);
    const cld__slab x = cld__slab_of(ahead.x, behind.x, delta.x, path->slack);
    const cld__slab y = cld__slab_of(ahead.y, behind.y, delta.y, path->slack);
    const double entry = cld__max(x.entry, y.entry);
    if (cld__max(entry, 0) >= cld__min(cld__min(x.exit, y.exit), 1))
        return false;
    const bool by_x = x.entry >= y.entry;
    const cld__vec across = by_x ? cld__xy(0, 1) : cld__xy(1, 0);
    impact->entry = entry;
    impact->time = cld__max(by_x ? x.gap / x.speed : y.gap / y.speed, 0);
    cld__set_face(
        impact, by_x ? cld__xy(delta.x < 0 ? 1 : -1, 0) : cld__xy(0, delta.y < 0 ? 1 : -1), false);
    const double moved = (by_x ? delta.y : delta.x) * impact->time;
    const double before = (by_x ? ahead.y : ahead.x) - moved;
    const double past = (by_x ? behind.y : behind.x) + moved;
    if (x.entry == y.entry || cld__max(before, past) >= -2 * CLD__CORNER_SLACKS * path->slack)
        cld__add_face(impact, path, before >= past ? cld__negate(across) : across,
                      cld__max(before, past));
    return true;
}

static void cld__find_corner(const cld__convex *a, const cld__path *path, const cld__convex *b,
                             cld__impact *impact)
{
    const cld__vec first = impact->normal;
    const bool exact = path->slack == 0;
    const double reach = exact ? cld__length(path->delta) * impact->time * CLD__DOUBLE_ROUNDING
                               : CLD__CORNER_SLACKS * path->slack;
    for (int i = 0; i < cld__plane_count(a, b); i++) {
        const cld__plane plane = cld__plane_of(a, b, i);
        const double speed = -cld__dot(plane.normal, path->delta);
        const double gap = plane.gap - speed * impact->time;
        if ((exact && speed <= 0) ||
            (gap < 0 && gap * gap > reach * reach * cld__squared(plane.normal)))
            continue;
        const double length = cld__length(plane.normal);
        if (cld__abs(cld__cross(plane.normal, first)) >
            (exact ? CLD__NEAR_TIE : CLD__FACE_TILT) * length)
            cld__add_face(impact, path, cld__unit(plane.normal), gap / length);
    }
}

/* Do the cores overlap by more than slack, seen along the path? This alone tells a hit from a
 * graze, and pieces that share a point agree on it, so that nothing leaks between them. */
static bool cld__in_line(const cld__convex *a, const cld__path *path, const cld__convex *b)
{
    const cld__vec across = cld__perpendicular(path->delta);
    const cld__interval own = cld__shadow(a, a->points[0], across);
    const cld__interval other = cld__shadow(b, a->points[0], across);
    const double least = path->slack > 0 ? path->slack * cld__length(across) : 0;
    return own.high - other.low > least && other.high - own.low > least;
}

/* A separating-axis sweep: the cores overlap from the last entry of a plane to the first exit. */
static bool cld__sweep_cores(const cld__convex *a, const cld__path *path, const cld__convex *b,
                             cld__impact *impact)
{
    cld__interval within = {-CLD__HUGE, CLD__HUGE};
    cld__plane entered = {{0, 0}, 0};
    if (!cld__in_line(a, path, b))
        return false;
    for (int i = 0; i < cld__plane_count(a, b); i++) {
        const cld__plane plane = cld__plane_of(a, b, i);
        const double speed = -cld__dot(plane.normal, path->delta);
        const double gap =
            plane.gap + (path->slack != 0 ? path->slack * cld__length(plane.normal) : 0);
        if (speed <= 0 && gap >= 0)
            return false;
        if (speed < 0)
            within.high = cld__min(within.high, gap / speed);
        if (speed > 0 && gap / speed > within.low) {
            within.low = gap / speed;
            entered = plane;
        }
    }
    if (cld__is_zero(entered.normal) || within.low >= 1 ||
        (path->slack > 0 && within.low >= within.high))
        return false;
    impact->entry = within.low;
    impact->time = cld__max(entered.gap / -cld__dot(entered.normal, path->delta), 0);
    cld__set_face(impact, cld__unit(entered.normal), false);
    cld__find_corner(a, path, b, impact);
    return true;
}

/* Lowers impact to when a point comes within radius of the flat side of an edge. side is 1 for
 * the moving shape's points, and -1 for the obstacle's, which move the other way. */
static void cld__sweep_points_at_edges(const cld__convex *points, cld__vec delta,
                                       const cld__convex *edges, double radius, double side,
                                       cld__impact *impact)
{
    const cld__vec motion = cld__times(delta, side);
    for (int i = 0; i < cld__edge_count(edges); i++) {
        const cld__vec edge = cld__edge(edges, i);
        const cld__vec outward = cld__perpendicular(edge);
        const double speed = -cld__dot(outward, motion);
        for (int j = 0; speed > 0 && j < points->count; j++) {
            const cld__vec offset = cld__subtract(points->points[j], edges->points[i]);
            const double height = cld__dot(outward, offset);
            const double entry = cld__max((height - radius * cld__length(edge)) / speed, 0);
            const double along = cld__dot(cld__along(offset, motion, entry), edge);
            if (height < 0 || entry >= impact->entry || along < 0 || along > cld__squared(edge))
                continue;
            impact->entry = entry;
            cld__set_face(impact, cld__times(cld__unit(outward), side), false);
        }
    }
}

/* Lowers impact to when a point, at offset from a centre, comes within radius of it. */
static CLD__INLINE void cld__sweep_point_at_disc(cld__vec offset, cld__vec delta, double radius,
                                                 cld__impact *impact)
{
    const double approach = -cld__dot(offset, delta);
    const double miss = cld__cross(offset, delta);
    const double spare = cld__squared(cld__times(delta, radius)) - miss * miss;
    if (approach <= 0 || spare <= 0)
        return;
    const double root = cld__sqrt(spare);
    const double entry = cld__max((approach - root) / cld__squared(delta), 0);
    if (entry >= impact->entry)
        return;
    const cld__vec touch = cld__along(cld__times(cld__perpendicular(delta), miss), delta, -root);
    impact->entry = entry;
    cld__set_face(impact, cld__unit(entry > 0 ? touch : offset), true);
}

/* A ray at the Minkowski difference, whose outline is flat beside each edge and round at each pair
 * of points. */
static bool cld__sweep_round(const cld__convex *a, const cld__path *path, const cld__convex *b,
                             cld__impact *impact)
{
    const double radius = a->radius + b->radius - path->slack;
    impact->entry = 1;
    cld__set_face(impact, cld__xy(0, 0), false);
    if (a->count > 1 || b->count > 1) {
        cld__sweep_points_at_edges(a, path->delta, b, radius, 1, impact);
        cld__sweep_points_at_edges(b, path->delta, a, radius, -1, impact);
    }
    for (int i = 0; i < a->count; i++)
        for (int j = 0; j < b->count; j++)
            cld__sweep_point_at_disc(cld__subtract(a->points[i], b->points[j]), path->delta, radius,
                                     impact);
    const double speed = -cld__dot(impact->normal, path->delta);
    if (speed <= 0)
        return false;
    impact->time = cld__max(impact->entry - path->slack / speed, 0);
    return true;
}

/* a starts clear of b, or within slack of that, and the path has a length. */
static inline bool cld__sweep_convex(const cld__convex *a, const cld__path *path,
                                     const cld__convex *b, cld__impact *impact)
{
    if (a->aligned && b->aligned)
        return cld__sweep_boxes(cld__corners_box(a), path, cld__corners_box(b), impact);
    if (a->radius + b->radius > path->slack)
        return cld__sweep_round(a, path, b, impact);
    return cld__sweep_cores(a, path, b, impact);
}

/* How far a, which overlaps b, must go along a unit direction to leave it. That is a sweep back
 * from beyond, by a power of two so that whole numbers stay exact. */
static double cld__way_out(const cld__convex *a, const cld__convex *b, cld__vec direction)
{
    const double past = cld__way_past(a, b, direction);
    const double beyond = cld__ulp(past) * (1 << 25); /* two to four times past */
    const cld__path back = cld__exact_path(cld__times(direction, -beyond));
    cld__convex moved;
    cld__impact impact;
    cld__move_convex(&moved, a, cld__negate(back.delta));
    return cld__sweep_convex(&moved, &back, b, &impact) ? beyond - beyond * impact.time : 0;
}

/* Where two shapes touch. */
typedef struct cld__touch {
    cld__vec point; /* the middle, on the obstacle */
    double length;
    bool on_face; /* of the obstacle, not on its corner */
} cld__touch;

/* The extent, along a tangent, of the point or face of a core that lies furthest outward, to within
 * slack. */
static cld__interval cld__front(const cld__convex *convex, cld__vec outward, cld__vec tangent,
                                double slack, double *height)
{
    if (convex->aligned && outward.x * outward.y == 0) {
        const double ends[2] = {cld__dot(convex->points[0], tangent),
                                cld__dot(convex->points[2], tangent)};
        const cld__interval face = {cld__min(ends[0], ends[1]), cld__max(ends[0], ends[1])};
        *height =
            cld__max(cld__dot(convex->points[0], outward), cld__dot(convex->points[2], outward));
        return face;
    }
    const cld__interval shadow = cld__shadow(convex, cld__xy(0, 0), outward);
    const double tolerance = slack + (shadow.high - shadow.low) * CLD__NEAR_TIE +
                             cld__magnitude(cld__convex_box(convex)) * CLD__DOUBLE_ROUNDING;
    cld__interval front = {CLD__HUGE, -CLD__HUGE};
    for (int i = 0; i < convex->count; i++) {
        if (cld__dot(convex->points[i], outward) < shadow.high - tolerance)
            continue;
        front.low = cld__min(front.low, cld__dot(convex->points[i], tangent));
        front.high = cld__max(front.high, cld__dot(convex->points[i], tangent));
    }
    *height = shadow.high + convex->radius;
    return front;
}

static cld__touch cld__touch_of(const cld__convex *a, cld__vec moved, const cld__convex *b,
                                cld__vec normal, double slack)
{
    const cld__vec tangent = cld__perpendicular(normal);
    double height;
    const cld__interval own = cld__front(a, cld__negate(normal), tangent, slack, &height);
    const cld__interval other = cld__front(b, normal, tangent, slack, &height);
    const double low = cld__max(own.low + cld__dot(moved, tangent), other.low);
    const double high = cld__min(own.high + cld__dot(moved, tangent), other.high);
    cld__touch touch;
    touch.point = cld__along(cld__times(normal, height), tangent,
                             cld__clamp((low + high) / 2, other.low, other.high));
    touch.length = high - low;
    touch.on_face = other.high > other.low;
    return touch;
}

/* [SECTION] pieces: any shape as convex pieces, in a box or along a path ======================= */

/* Where a piece comes from. */
typedef struct cld__source {
    const cld_shape *shape;
    cld_id id;
    cld_cell cell; /* -1 where it does not apply; a run's first pixel */
    int part;      /* counts the pieces of one tile */
    bool one_way;
    bool gives_way; /* it is a crate that the mover will push, and so does not step onto */
    cld_vec facing; /* of a one-way; zero is the mover's up */
} cld__source;

/* A tile or a part of one, a run of set pixels, a part of a polygon, or a whole convex shape. */
typedef struct cld__piece {
    cld__source source;
    cld__convex convex;
} cld__piece;

/* Visits at least the pieces that touch box as it moves by delta, some perhaps twice if it does
 * move. A visitor's own state follows this in a larger struct. */
typedef struct cld__walk {
    cld__box box;
    cld__vec delta;
    double limit; /* a visitor lowers this when the rest of the path no longer matters */
    double inset; /* a piece whose bounds overlap the path's by less may be left out */
    bool (*visit)(struct cld__walk *walk, const cld__piece *piece); /* true stops the walk */
    bool skip_buried;   /* leave out full tiles that have full tiles on all four sides */
    bool skip_one_ways; /* leave out one-way tiles */
    int64_t *budget;    /* of cells, or NULL; the walk stops when it is spent */
    int *bad_tile;      /* or NULL; it gets the id of a bad tile that was met, and left out */
    cld_id id;          /* for the pieces of the shape in hand */
    bool one_way, gives_way;
    cld_vec facing;
} cld__walk;

typedef bool cld__visitor(cld__walk *walk, const cld__piece *piece);

static cld__walk cld__walk_of(cld__box box, cld__vec delta, cld__visitor *visit)
{
    const cld__walk walk = {box,  delta, 1, 0,     visit, false, false,
                            NULL, NULL,  0, false, false, {0, 0}};
    return walk;
}

static cld__walk cld__walk_in(cld__box box, cld__visitor *visit)
{
    return cld__walk_of(box, cld__xy(0, 0), visit);
}

/* A long capsule or segment is a path, which can be far smaller than its bounds. */
static cld__walk cld__walk_over(const cld__convex *convex, cld__visitor *visit)
{
    if (convex->count != 2)
        return cld__walk_in(cld__convex_box(convex), visit);
    const cld__box end = cld__box_around(convex->points[0], convex->radius);
    return cld__walk_of(end, cld__edge(convex, 0), visit);
}

static inline bool cld__spend(int64_t *budget, int cost)
{
    return budget && (*budget -= cost) < 0;
}

static inline void cld__start_piece(cld__piece *piece, const cld_shape *shape,
                                    const cld__walk *walk)
{
    piece->source.shape = shape;
    piece->source.id = walk->id;
    piece->source.part = 0;
    piece->source.cell.column = piece->source.cell.row = piece->source.cell.tile = -1;
    piece->source.one_way = walk->one_way;
    piece->source.gives_way = walk->gives_way;
    piece->source.facing = walk->facing;
}

/* Maps 0..extent onto low..high, with both ends exact so that neighbouring tiles meet. */
static inline double cld__across_cell(double place, double extent, double low, double high)
{
    return place == extent ? high : low + place * (high - low) / extent;
}

/* A tile in its cell, whose size counts as extent. Its shapes are given in its picture. */
typedef struct cld__tile_place {
    cld__vec extent;
    cld__box cell;
    uint32_t flips;
    double overhang;
    cld__vec picture_corner, picture_size;
} cld__tile_place;

static void cld__flip_convex(cld__convex *convex, cld__vec extent, uint32_t flips)
{
    const bool diagonal = (flips & CLD__FLIP_DIAGONAL) != 0;
    const bool flip_x = (flips & CLD__FLIP_X) != 0;
    const bool flip_y = (flips & CLD__FLIP_Y) != 0;
    const cld__vec size = diagonal ? cld__xy(extent.y, extent.x) : extent;
    for (int i = 0; i < convex->count; i++) {
        const cld__vec point =
            diagonal ? cld__xy(convex->points[i].y, convex->points[i].x) : convex->points[i];
        convex->points[i] = cld__xy(flip_x ? size.x - point.x : point.x,
                                    (flip_y ? size.y - point.y : point.y) + (extent.y - size.y));
    }
    if (diagonal != (flip_x != flip_y))
        cld__reverse(convex);
}

/* A circle or a capsule as a polygon inside it. */
static void cld__flatten_round(cld__convex *convex)
{
    const cld__vec ends[2] = {convex->points[convex->count - 1], convex->points[0]};
    const cld__vec side =
        cld__times(cld__unit(cld__perpendicular(cld__edge(convex, 0))), convex->radius);
    const bool capsule = convex->count > 1;
    cld__start_convex(convex, 0);
    for (int i = 0; i < CLD_MAX_POINTS; i++) {
        const int half = i / (CLD_MAX_POINTS / 2);
        const cld__vec spoke =
            capsule ? cld__turn((float)((i - half) *
                                        (2 * CLD__QUARTER_TURN / (CLD_MAX_POINTS / 2.0 - 1))))
                    : cld__spoke(i);
        cld__add_point(convex, cld__add(ends[half], cld__turned(side, spoke)));
    }
}

/* Keeps the part that is no further along an axis than limit: Sutherland and Hodgman's method. */
static void cld__cut_convex(cld__convex *convex, cld__vec axis, double limit)
{
    const cld__convex whole = *convex;
    cld__start_convex(convex, 0);
    for (int i = 0; i < whole.count && convex->count < CLD_MAX_POINTS + 3; i++) {
        const cld__vec ends[2] = {whole.points[i], cld__next_point(&whole, i)};
        const double past[2] = {cld__dot(ends[0], axis) - limit, cld__dot(ends[1], axis) - limit};
        const int inner = past[1] < past[0];
        if (past[0] <= 0)
            cld__add_point(convex, ends[0]);
        if (past[0] * past[1] >= 0)
            continue;
        const cld__vec cut = cld__along(ends[inner], cld__subtract(ends[!inner], ends[inner]),
                                        past[inner] / (past[inner] - past[!inner]));
        cld__add_point(convex, cld__along(cld__without(cut, axis), axis, limit));
    }
}

static void cld__cut_to_box(cld__convex *convex, cld__box box)
{
    cld__cut_convex(convex, cld__xy(1, 0), box.high.x);
    cld__cut_convex(convex, cld__xy(0, 1), box.high.y);
    cld__cut_convex(convex, cld__xy(-1, 0), -box.low.x);
    cld__cut_convex(convex, cld__xy(0, -1), -box.low.y);
}

/* Takes a convex to its place in a cell, and cuts off what sticks out. False if nothing is left. */
static bool cld__fit_to_cell(cld__convex *convex, const cld__tile_place *place)
{
    const cld__box room =
        cld__box_grown(cld__box_of(cld__xy(0, 0), place->extent), place->overhang);
    const int fewest = convex->radius > 0 ? 1 : cld__min_int(convex->count, 3);
    const bool aligned = convex->aligned;
    convex->aligned = false;
    if (place->flips & (CLD__FLIP_X | CLD__FLIP_Y | CLD__FLIP_DIAGONAL))
        cld__flip_convex(convex, place->picture_size, place->flips);
    if (!cld__is_zero(place->picture_corner))
        cld__move_convex(convex, convex, place->picture_corner);
    const cld__box box = place->overhang < CLD__HUGE ? cld__convex_box(convex) : room;
    const bool cut = cld__min(cld__shorter_side(cld__box_of(room.low, box.low)),
                              cld__shorter_side(cld__box_of(box.high, room.high))) < 0;
    if (cut && convex->radius > 0)
        cld__flatten_round(convex);
    if (cut)
        cld__cut_to_box(convex, room);
    if (!convex->count)
        return false;
    for (int i = 0; i < convex->count; i++)
        convex->points[i] = cld__xy(cld__across_cell(convex->points[i].x, place->extent.x,
                                                     place->cell.low.x, place->cell.high.x),
                                    cld__across_cell(convex->points[i].y, place->extent.y,
                                                     place->cell.low.y, place->cell.high.y));
    /* A cell's rounded size must not stretch the overhang past the map's bounds. */
    for (int i = 0; i < convex->count; i++)
        convex->points[i] =
            cld__clamp_into(convex->points[i], cld__box_grown(place->cell, place->overhang));
    cld__drop_short_edges(convex, cut ? cld__magnitude(place->cell) : 0);
    if (convex->count < (cut && fewest == 1 ? 3 : fewest))
        return false;
    if (aligned)
        cld__set_box(convex, cld__convex_box(convex));
    return true;
}

static bool cld__walk_tile_shape(cld__walk *walk, cld__piece *piece, const cld_shape *shape,
                                 const cld__tile_place *place)
{
    const int count = shape->kind == CLD_POLYGON ? shape->as.polygon.poly->piece_count : 1;
    for (int i = 0; i < count; i++) {
        piece->source.part++;
        if (i > 0)
            cld__set_polygon_piece(&piece->convex, shape, i);
        if ((i > 0 || cld__load(&piece->convex, shape)) &&
            cld__fit_to_cell(&piece->convex, place) && walk->visit(walk, piece))
            return true;
    }
    return false;
}

static bool cld__walk_shaped_tile(cld__walk *walk, cld__piece *piece, const cld_tile *tile,
                                  uint32_t flips, cld__box cell)
{
    const cld_tilemap *map = piece->source.shape->as.tiles.map;
    if (tile->form == CLD_TILE_SLOPE || tile->form == CLD_TILE_HANGING_SLOPE) {
        const cld__vec corners[4] = {
            {0, 1 - (double)tile->left}, {1, 1 - (double)tile->right}, {1, 1}, {0, 1}};
        const cld__tile_place place = {{1, 1}, cell, flips, CLD__HUGE, {0, 0}, {1, 1}};
        cld__set_corners(&piece->convex, corners);
        if (tile->form == CLD_TILE_HANGING_SLOPE)
            cld__flip_convex(&piece->convex, place.extent, CLD__FLIP_Y);
        return piece->convex.count > 2 && cld__fit_to_cell(&piece->convex, &place) &&
               walk->visit(walk, piece);
    }
    const cld_rect picture = tile->picture;
    const cld__tile_place place = {cld__wide(map->tile_width, map->tile_height),
                                   cell,
                                   flips,
                                   (double)map->overhang,
                                   cld__wide(picture.x, picture.y),
                                   cld__wide(picture.w > 0 ? picture.w : map->tile_width,
                                             picture.h > 0 ? picture.h : map->tile_height)};
    if (tile->form == CLD_TILE_POLYGON) {
        const cld_shape polygon = cld__polygon_shape(tile->poly);
        return cld__walk_tile_shape(walk, piece, &polygon, &place);
    }
    for (int i = 0; i < tile->shape_count; i++)
        if (cld__walk_tile_shape(walk, piece, &tile->shapes[i], &place))
            return true;
    return false;
}

static bool cld__is_wall(const cld_tilemap *map, int column, int row)
{
    const cld_tile *tile = cld__tile_at(map, column, row);
    return tile && tile->form == CLD_TILE_FULL && !tile->one_way;
}

static bool cld__is_buried(const cld_tilemap *map, int column, int row)
{
    return cld__is_wall(map, column - 1, row) && cld__is_wall(map, column + 1, row) &&
           cld__is_wall(map, column, row - 1) && cld__is_wall(map, column, row + 1);
}

static cld__box cld__cells_box(const cld_shape *grid, int column, int end_column, int row)
{
    const cld__axis columns = cld__columns(grid);
    const cld__axis rows = cld__rows(grid);
    return cld__box_of(cld__xy(cld__grid_line(columns, column), cld__grid_line(rows, row)),
                       cld__xy(cld__grid_line(columns, end_column), cld__grid_line(rows, row + 1)));
}

static cld_vec cld__flipped_facing(cld_vec facing, uint32_t flips)
{
    const cld_vec turned = flips & CLD__FLIP_DIAGONAL ? cld_xy(facing.y, facing.x) : facing;
    return cld_xy(flips & CLD__FLIP_X ? -turned.x : turned.x,
                  flips & CLD__FLIP_Y ? -turned.y : turned.y);
}

static CLD__INLINE bool cld__walk_tile(cld__walk *walk, cld__piece *piece, const cld_tile *tile,
                                       uint32_t flips)
{
    const cld_shape *shape = piece->source.shape;
    const int column = piece->source.cell.column;
    const bool full = tile->form == CLD_TILE_FULL;
    if (tile->one_way && (walk->skip_one_ways || (shape->flags & CLD__NO_ONE_WAYS)))
        return false;
    if (walk->skip_buried && full &&
        cld__is_buried(shape->as.tiles.map, column, piece->source.cell.row))
        return false;
    const cld__box cell = cld__cells_box(shape, column, column + 1, piece->source.cell.row);
    if (cld__shorter_side(cell) <= 0)
        return false;
    piece->source.part = 0;
    piece->source.one_way = walk->one_way || tile->one_way;
    piece->source.facing = tile->one_way && !cld__is_zero(cld__widen(tile->facing))
                               ? cld__flipped_facing(tile->facing, flips)
                               : walk->facing;
    if ((!full || tile->one_way) && cld__check_tile(tile)) {
        if (walk->bad_tile)
            *walk->bad_tile = piece->source.cell.tile;
        return false;
    }
    if (!full)
        return cld__walk_shaped_tile(walk, piece, tile, flips, cell);
    cld__set_box(&piece->convex, cell);
    return walk->visit(walk, piece);
}

static CLD__INLINE bool cld__walk_tile_row(cld__walk *walk, cld__piece *piece, int first, int end)
{
    const cld_tilemap *map = piece->source.shape->as.tiles.map;
    const unsigned char *start = cld__cell_address(map, 0, piece->source.cell.row);
    const size_t stride = cld__cell_stride(map);
    if (cld__spend(walk->budget, end - first))
        return true;
    for (int column = first; column < end; column++) {
        uint32_t flips;
        const int id = cld__read_cell(map->cell_type, start + (size_t)column * stride, &flips);
        const cld_tile *tile = cld__tile_of(map, id);
        if (!tile)
            continue;
        piece->source.cell.column = column;
        piece->source.cell.tile = id;
        if (cld__walk_tile(walk, piece, tile, flips))
            return true;
    }
    return false;
}

/* Takes a piece from its shape's own frame into the world. */
static void cld__place_piece(cld__convex *convex, const cld__frame *frame)
{
    convex->aligned = false;
    for (int i = 0; i < convex->count; i++)
        convex->points[i] = cld__from_frame(frame, convex->points[i]);
    cld__drop_short_edges(convex, cld__abs(convex->points[0].x) + cld__abs(convex->points[0].y) +
                                      cld__abs(frame->origin.x) + cld__abs(frame->origin.y));
    if (cld__cross(frame->x, frame->y) < 0)
        cld__reverse(convex);
}

/* False if nothing is left of it. */
static bool cld__turn_run(cld__convex *run, const cld_shape *mask)
{
    const cld__frame frame = cld__frame_of(mask);
    cld__place_piece(run, &frame);
    return run->count > 2;
}

static int cld__run_start(const uint64_t *row, int x)
{
    while (x > 0 && (row[(x - 1) >> 6] >> ((x - 1) & 63) & 1))
        x -= (x & 63) == 0 && row[(x - 1) >> 6] == UINT64_MAX ? 64 : 1;
    return x;
}

/* Runs are cut off at first and end. The faces that makes are inside the mask, out of reach. Turned
 * runs stay whole, or their sides would round differently from call to call. */
static bool cld__walk_pixel_row(cld__walk *walk, cld__piece *piece, int first, int end)
{
    const cld_shape *shape = piece->source.shape;
    const int width = shape->as.pixels.mask->width;
    const uint64_t *row = cld__mask_row(shape->as.pixels.mask, piece->source.cell.row);
    const bool mirrored = (shape->flags & CLD__MIRRORED) != 0;
    const int last = mirrored ? width - first : end;
    if (cld__spend(walk->budget, 1 + (end - first) / 64))
        return true;
    for (int x = cld__find_pixel(row, mirrored ? width - end : first, last, true); x < last;) {
        const int stop = cld__find_pixel(row, x, shape->flags & CLD__TURNED ? width : last, false);
        x = shape->flags & CLD__TURNED ? cld__run_start(row, x) : x;
        const cld__box run =
            mirrored ? cld__cells_box(shape, width - stop, width - x, piece->source.cell.row)
                     : cld__cells_box(shape, x, stop, piece->source.cell.row);
        piece->source.cell.column = x;
        cld__set_box(&piece->convex, run);
        if (cld__shorter_side(run) > 0 &&
            (!(shape->flags & CLD__TURNED) || cld__turn_run(&piece->convex, shape)) &&
            walk->visit(walk, piece))
            return true;
        x = cld__find_pixel(row, stop, last, true);
    }
    return false;
}

static cld__box cld__box_in_mask(const cld_shape *turned, cld__box box)
{
    const cld__frame frame = cld__frame_of(turned);
    const cld__frame inverse = cld__inverse_frame(&frame);
    return cld__box_in_frame(&inverse, box);
}

static inline cld_range cld__range_near(const cld_shape *grid, cld__box box)
{
    cld_range range;
    if (grid->kind == CLD_TILES)
        box = cld__box_grown(box, (double)grid->as.tiles.map->overhang);
    else if (grid->flags & CLD__TURNED)
        box = cld__box_in_mask(grid, box);
    cld__cells_near(cld__columns(grid), box.low.x, box.high.x, &range.x1, &range.x2);
    cld__cells_near(cld__rows(grid), box.low.y, box.high.y, &range.y1, &range.y2);
    return range;
}

/* Pixels are counted as in the mask, however it is placed. */
static cld_range cld__pixels_near(const cld_shape *pixels, cld__box box)
{
    const cld_range range = cld__range_near(pixels, box);
    const int width = pixels->as.pixels.mask->width;
    const cld_range mirrored = {width - range.x2, range.y1, width - range.x1, range.y2};
    return pixels->flags & CLD__MIRRORED ? mirrored : range;
}

static cld__vec cld__pixel_corner(const cld_shape *pixels, int x, int y)
{
    const int column = pixels->flags & CLD__MIRRORED ? pixels->as.pixels.mask->width - x : x;
    const cld__vec corner =
        cld__xy(cld__grid_line(cld__columns(pixels), column), cld__grid_line(cld__rows(pixels), y));
    const cld__frame frame = cld__frame_of(pixels);
    return pixels->flags & CLD__TURNED ? cld__from_frame(&frame, corner) : corner;
}

static bool cld__walk_cells(const cld_shape *grid, cld__walk *walk, cld__box box)
{
    const cld_range range = cld__range_near(grid, box);
    cld__piece piece;
    cld__start_piece(&piece, grid, walk);
    for (int row = range.y1; row < range.y2 && range.x1 < range.x2; row++) {
        piece.source.cell.row = row;
        if (grid->kind == CLD_TILES ? cld__walk_tile_row(walk, &piece, range.x1, range.x2)
                                    : cld__walk_pixel_row(walk, &piece, range.x1, range.x2))
            return true;
    }
    return false;
}

/* A long path is walked in stretches of a few cells, or of the box's own size, in order. */
static bool cld__walk_grid(const cld_shape *grid, cld__walk *walk)
{
    const cld__vec size = cld__box_size(walk->box);
    const cld__vec longest = cld__xy(cld__max(size.x, 3 * cld__columns(grid).size),
                                     cld__max(size.y, 3 * cld__rows(grid).size));
    const cld__vec delta = walk->delta;
    if (cld__abs(delta.x) <= longest.x && cld__abs(delta.y) <= longest.y)
        return cld__walk_cells(grid, walk, cld__box_swept(walk->box, delta));
    const double rounding = cld__magnitude(cld__box_swept(walk->box, delta)) * CLD__DOUBLE_ROUNDING;
    const cld__box box = cld__box_grown(walk->box, rounding);
    const cld__interval times = cld__touch_times(box, delta, cld__shape_box(grid));
    if (times.low > times.high)
        return false;
    const double pace = cld__max(cld__abs(delta.x) / longest.x, cld__abs(delta.y) / longest.y);
    const int stretches = 1 + (int)cld__min(pace * (times.high - times.low), CLD__MAX_SIDE);
    const double share = (times.high - times.low) / stretches;
    for (int i = 0; i < stretches && times.low + i * share <= walk->limit; i++) {
        const cld__box start = cld__box_moved(box, cld__times(delta, times.low + i * share));
        if (cld__walk_cells(grid, walk, cld__box_swept(start, cld__times(delta, share))))
            return true;
    }
    return false;
}

/* A walk's path in a region's own frame. */
typedef struct cld__region_path {
    cld__box box, reach;
    cld__vec delta;
} cld__region_path;

static inline bool cld__path_meets(const cld__region_path *path, cld__box box)
{
    if (!cld__boxes_touch(path->reach, box))
        return false;
    const cld__vec sizes = cld__add(cld__box_size(box), cld__box_size(path->box));
    return 2 * cld__abs(cld__cross(cld__subtract(cld__centre_of(box), cld__centre_of(path->box)),
                                   path->delta)) <=
           (sizes.x * cld__abs(path->delta.y) + sizes.y * cld__abs(path->delta.x)) *
               (1 + CLD__NEAR_TIE);
}

/* False if it has no area left, and had some. */
static bool cld__load_trapezoid(cld__convex *convex, const cld__trapezoid *piece,
                                const cld__frame *frame)
{
    const bool segment = piece->top[0] == piece->bottom[0] && piece->top[1] == piece->bottom[1];
    cld__set_point(convex, cld__xy(piece->x[0], piece->top[0]), 0);
    convex->points[1] = cld__xy(piece->x[1], piece->top[1]);
    convex->points[2] = cld__xy(piece->x[1], piece->bottom[1]);
    convex->points[3] = cld__xy(piece->x[0], piece->bottom[0]);
    convex->count = segment ? 2 : 4;
    cld__place_piece(convex, frame);
    if (convex->count == 4 && piece->top[0] == piece->top[1] &&
        piece->bottom[0] == piece->bottom[1] && frame->x.x * frame->x.y == 0)
        cld__set_box(convex, cld__convex_box(convex));
    return convex->count > (segment ? 1 : 2);
}

static bool cld__walk_region(const cld_shape *shape, cld__walk *walk, cld__piece *piece)
{
    const cld_region *region = shape->as.region.region;
    const cld__frame frame = cld__frame_of(shape);
    cld__frame inverse = cld__inverse_frame(&frame);
    cld__region_path path;
    uint32_t stack[CLD__REGION_DEPTH + 2];
    stack[0] = 0;
    path.box = cld__box_in_frame(
        &inverse, cld__box_grown(walk->box, (cld__abs(walk->delta.x) + cld__abs(walk->delta.y)) *
                                                CLD__DOUBLE_ROUNDING));
    inverse.origin = cld__xy(0, 0);
    path.delta = cld__from_frame(&inverse, walk->delta);
    path.reach = cld__box_swept(path.box, path.delta);
    for (int height = region->piece_count > 0; height > 0;) {
        const uint32_t number = stack[--height];
        const cld__region_node *node = &region->nodes.items[number];
        if (!cld__path_meets(&path, cld__box_of(cld__widen(node->low), cld__widen(node->high))))
            continue;
        if (!node->count) {
            const bool backward = (node->axis ? path.delta.y : path.delta.x) < 0;
            stack[height + backward] = node->first;
            stack[height + !backward] = number + 1;
            height += 2;
        }
        for (const cld__trapezoid *own = &region->pieces.items[node->count ? node->first : 0],
                                  *end = own + node->count;
             own < end; own++)
            if (cld__path_meets(&path, cld__trapezoid_box(own)) &&
                cld__load_trapezoid(&piece->convex, own, &frame) && walk->visit(walk, piece))
                return true;
        if (node->count && walk->limit < 1)
            path.reach =
                cld__box_swept(path.box, cld__times(path.delta, walk->limit + CLD__FLOAT_ROUNDING));
    }
    return false;
}

/* True if the walk was stopped. */
static CLD__NO_INLINE bool cld__walk_shape(const cld_shape *shape, cld__walk *walk)
{
    cld__piece piece;
    if (cld__is_grid(shape))
        return cld__is_zero(walk->delta) ? cld__walk_cells(shape, walk, walk->box)
                                         : cld__walk_grid(shape, walk);
    cld__start_piece(&piece, shape, walk);
    if (shape->kind == CLD_REGION)
        return cld__walk_region(shape, walk, &piece);
    if (cld__is_convex(shape))
        return cld__load(&piece.convex, shape) && walk->visit(walk, &piece);
    const cld__box reach = cld__box_swept(walk->box, walk->delta);
    const cld__box padded = cld__box_grown(reach, cld__magnitude(reach) * CLD__DOUBLE_ROUNDING);
    for (int i = 0; i < shape->as.polygon.poly->piece_count; i++) {
        cld__set_polygon_piece(&piece.convex, shape, i);
        if (cld__boxes_touch(padded, cld__convex_box(&piece.convex)) && walk->visit(walk, &piece))
            return true;
    }
    return false;
}

/* The cell of a piece at a point on it. Only a run has more than one. */
static cld_cell cld__cell_at(const cld__piece *piece, cld__vec point)
{
    cld_cell cell = piece->source.cell;
    if (piece->source.shape->kind != CLD_PIXELS)
        return cell;
    const cld__axis columns = cld__columns(piece->source.shape);
    cld__box run = cld__corners_box(&piece->convex);
    if (piece->source.shape->flags & CLD__TURNED) {
        run =
            cld__box_of(cld__box_in_mask(piece->source.shape, cld__box_of(run.low, run.low)).low,
                        cld__box_in_mask(piece->source.shape, cld__box_of(run.high, run.high)).low);
        run = cld__box_grown(run, -columns.size / 2);
        point = cld__box_in_mask(piece->source.shape, cld__box_of(point, point)).low;
    }
    const double last = (double)cld__previous_float((float)run.high.x);
    cell.column =
        cld__line_past(columns, 1, columns.count, cld__clamp(point.x, run.low.x, last)) - 1;
    if (piece->source.shape->flags & CLD__MIRRORED)
        cell.column = columns.count - 1 - cell.column;
    return cell;
}

/* [SECTION] cell windows: the cells around a small shape, as bits ============================== */

/* Most calls put a small box or circle among full tiles or pixels. Their direct paths read those
 * cells once, a word to a row, and leave all else to the walks. */
#define CLD__WINDOW_SIDE 48

/* What a direct path says. */
typedef enum cld__outcome { CLD__NO, CLD__YES, CLD__UNSURE } cld__outcome;

/* Its pieces stay in their cells, and those are as they lie in memory. */
static inline bool cld__is_plain_grid(const cld_shape *grid)
{
    return grid->kind == CLD_TILES ? grid->as.tiles.map->overhang == 0 : !grid->flags;
}

static inline bool cld__is_plain_map(const cld_shape *shape)
{
    return shape->kind == CLD_TILES && cld__is_plain_grid(shape);
}

static inline bool cld__suits_window(const cld_shape *shape, const cld_shape *grid)
{
    return cld__is_grid(grid) && (shape->kind == CLD_CIRCLE || cld__is_aligned_box(shape));
}

/* cld__tile_of, for a shape that may be a view without its one-way tiles. */
static inline const cld_tile *cld__seen_tile(const cld_shape *grid, int id)
{
    const cld_tile *tile = cld__tile_of(grid->as.tiles.map, id);
    return tile && tile->one_way && (grid->flags & CLD__NO_ONE_WAYS) ? NULL : tile;
}

/* One direction of a window. Its cells count from 0. */
typedef struct cld__lines {
    double origin, size, scale;
    int first, count;
} cld__lines;

typedef struct cld__cell_window {
    cld__lines x, y;
    uint64_t rows[CLD__WINDOW_SIDE];
} cld__cell_window;

static inline double cld__line_at(const cld__lines *lines, int line)
{
    return (double)(float)(lines->origin + (lines->first + line) * lines->size);
}

/* The cell that a place is in, or the one before if it is on their line and an end. Cells are far
 * larger than their lines' rounding. */
static inline int cld__cell_of(const cld__lines *lines, double place, bool end)
{
    const int line = (int)((place - lines->origin) * lines->scale + (2 * CLD__MAX_SIDE + 0.5)) -
                     2 * CLD__MAX_SIDE - lines->first;
    const double at = cld__line_at(lines, line);
    return line - (end ? place <= at : place < at);
}

/* False if places of this magnitude are too many cells from the origin. */
static inline bool cld__start_lines(cld__lines *lines, cld__axis axis, double magnitude)
{
    lines->origin = axis.origin;
    lines->size = axis.size;
    lines->scale = 1 / axis.size;
    lines->first = 0;
    return cld__max(magnitude, cld__abs(axis.origin)) < (CLD__MAX_SIDE - 1) * axis.size;
}

static inline bool cld__set_lines(cld__lines *lines, cld__axis axis, double low, double high,
                                  int margin)
{
    if (!cld__start_lines(lines, axis, cld__max(-low, high)))
        return false;
    const int first = cld__cell_of(lines, low, false) - margin;
    lines->count = cld__cell_of(lines, high, true) + 1 + margin - first;
    lines->first = first;
    return lines->count <= CLD__WINDOW_SIDE;
}

/* False if a tile is not full. */
static CLD__INLINE bool cld__read_tiles(cld__cell_window *window, const cld_shape *grid,
                                        cld_range range, cld_cell_type type, bool has_table)
{
    const cld_tilemap *map = grid->as.tiles.map;
    const size_t stride = cld__cell_stride(map);
    bool plain = true;
    for (int row = range.y1; row < range.y2; row++) {
        const unsigned char *cell = cld__cell_address(map, range.x1, row);
        uint64_t bits = 0;
        for (int i = 0; i < range.x2 - range.x1; i++, cell += stride) {
            uint32_t flips;
            const int id = cld__read_cell(type, cell, &flips);
            const cld_tile *tile = has_table ? cld__seen_tile(grid, id) : NULL;
            bits |= (uint64_t)(has_table ? tile != NULL : id > 0) << i;
            plain &= !tile || tile->form == CLD_TILE_FULL;
        }
        window->rows[row - window->y.first] = bits << (range.x1 - window->x.first);
    }
    return plain;
}

/* The cells that a box overlaps, and a margin of them. False if those do not make a window. */
static bool cld__read_window(cld__cell_window *window, const cld_shape *grid, cld__box box,
                             int margin)
{
    const cld__axis columns = cld__columns(grid);
    const cld__axis rows = cld__rows(grid);
    if (!cld__is_plain_grid(grid) ||
        !cld__set_lines(&window->x, columns, box.low.x, box.high.x, margin) ||
        !cld__set_lines(&window->y, rows, box.low.y, box.high.y, margin))
        return false;
    const cld_range range = {-cld__min_int(-window->x.first, 0), -cld__min_int(-window->y.first, 0),
                             cld__min_int(window->x.first + window->x.count, columns.count),
                             cld__min_int(window->y.first + window->y.count, rows.count)};
    if (range.x1 >= range.x2 || range.y2 - range.y1 < window->y.count)
        cld__zero(window->rows, sizeof window->rows);
    if (range.x1 >= range.x2)
        return true;
    if (grid->kind == CLD_TILES) {
        const cld_tilemap *map = grid->as.tiles.map;
        if (map->tiles)
            return cld__read_tiles(window, grid, range, map->cell_type, true);
        return map->cell_type == CLD_CELL_U8
                   ? cld__read_tiles(window, grid, range, CLD_CELL_U8, false)
                   : cld__read_tiles(window, grid, range, map->cell_type, false);
    }
    const cld_mask mask = *grid->as.pixels.mask;
    const uint64_t wanted = cld__low_bits(range.x2 - range.x1);
    const int top = window->y.first;
    const int shift = range.x1 - window->x.first;
    for (int row = range.y1; row < range.y2; row++)
        window->rows[row - top] = (cld__row_bits(cld__mask_row(&mask, row), range.x1) & wanted)
                                  << shift;
    return true;
}

static inline uint64_t cld__bits_between(int first, int last)
{
    return ((uint64_t)2 << last) - ((uint64_t)1 << first);
}

static inline uint64_t cld__merge_rows(const cld__cell_window *window, int first, int last)
{
    uint64_t bits = 0;
    for (; first <= last; first++)
        bits |= window->rows[first];
    return bits;
}

/* Does a box overlap a full cell, or leave the window? */
static bool cld__window_blocks(const cld__cell_window *window, cld__box box)
{
    const cld_range range = {
        cld__cell_of(&window->x, box.low.x, false), cld__cell_of(&window->y, box.low.y, false),
        cld__cell_of(&window->x, box.high.x, true), cld__cell_of(&window->y, box.high.y, true)};
    return range.x1 < 0 || range.y1 < 0 || range.x2 >= window->x.count ||
           range.y2 >= window->y.count ||
           (cld__merge_rows(window, range.y1, range.y2) & cld__bits_between(range.x1, range.x2));
}

/* The way to a place from the nearest full cell that is nearer than reach; else a longer one. */
static cld__vec cld__away_from_cells(const cld__cell_window *window, cld__vec place, double reach)
{
    const int column = cld__cell_of(&window->x, place.x, false);
    const int middle = cld__cell_of(&window->y, place.y, false);
    cld__vec away = cld__xy(2 * reach, 0);
    double best = reach * reach;
    for (int way = 1; way >= -1; way -= 2) {
        for (int row = middle - (way < 0); (unsigned)row < (unsigned)window->y.count; row += way) {
            const uint64_t bits = window->rows[row];
            if (!bits)
                continue;
            const double y =
                row == middle ? 0 : place.y - cld__line_at(&window->y, row + (way < 0));
            if (y * y >= best)
                break;
            /* The bits at the far ends stand in for none. */
            const int after = cld__lowest_bit(bits >> column | (uint64_t)1 << 63);
            const int before = 63 - cld__highest_bit(bits << (63 - column) | 1);
            const double right = cld__min(place.x - cld__line_at(&window->x, column + after), 0);
            const double left =
                cld__max(place.x - cld__line_at(&window->x, column + 1 - before), 0);
            const double x = left < -right ? left : right;
            if (x * x + y * y < best) {
                best = x * x + y * y;
                away = cld__xy(x, y);
            }
        }
    }
    return away;
}

/* [SECTION] obstacles: what a body moves in or is pushed out of ================================ */

/* One shape, or the solids of a world. */
typedef struct cld__obstacles {
    const cld_shape *shape;
    bool (*search)(const struct cld__obstacles *obstacles,
                   cld__walk *walk); /* if there is no shape */
    bool ordered;  /* its pieces come in a fixed order, and not in that of a world's index */
    int *bad_tile; /* for the walks of a map whose table has not been checked; else NULL */
} cld__obstacles;

static inline cld__obstacles cld__obstacles_of(const cld_shape *shape)
{
    const cld__obstacles obstacles = {shape, NULL, true, NULL};
    return obstacles;
}

static inline bool cld__walk_obstacles(const cld__obstacles *obstacles, cld__walk *walk)
{
    walk->bad_tile = obstacles->bad_tile;
    return obstacles->shape ? cld__walk_shape(obstacles->shape, walk)
                            : obstacles->search(obstacles, walk);
}

/* A short move walks the same few pieces many times. This list keeps them, if all are small, and
 * passes on to all the obstacles any walk that goes further. */
#define CLD__MOST_NEARBY 16
#define CLD__SMALL_PIECE 4 /* points */
typedef struct cld__near_piece {
    cld__box box;
    cld__source source;
    int count; /* of its points; 0 if it is its box */
    double radius;
    cld__vec points[CLD__SMALL_PIECE];
} cld__near_piece;

typedef struct cld__nearby {
    cld__obstacles obstacles;
    const cld__obstacles *whole;
    cld__box reach;
    int count;
    cld__near_piece pieces[CLD__MOST_NEARBY];
} cld__nearby;

static bool cld__search_nearby(const cld__obstacles *obstacles, cld__walk *walk)
{
    const cld__nearby *nearby = (const cld__nearby *)(const void *)obstacles;
    const cld__box box = cld__box_swept(walk->box, walk->delta);
    const cld__box margins = cld__box_of(cld__subtract(nearby->reach.low, box.low),
                                         cld__subtract(nearby->reach.high, box.high));
    if (cld__max(cld__max(margins.low.x, margins.low.y),
                 -cld__min(margins.high.x, margins.high.y)) > 0)
        return cld__walk_obstacles(nearby->whole, walk);
    for (const cld__near_piece *kept = nearby->pieces; kept < nearby->pieces + nearby->count;
         kept++) {
        if (cld__shorter_side(cld__box_of(kept->box.low, box.high)) < walk->inset ||
            cld__shorter_side(cld__box_of(box.low, kept->box.high)) < walk->inset)
            continue;
        cld__piece piece;
        piece.source = kept->source;
        if (kept->count) {
            cld__start_convex(&piece.convex, kept->radius);
            cld__copy(piece.convex.points, kept->points, sizeof kept->points);
            piece.convex.count = kept->count;
        } else {
            cld__set_box(&piece.convex, kept->box);
        }
        if (walk->visit(walk, &piece))
            return true;
    }
    return false;
}

typedef struct cld__nearby_search {
    cld__walk walk;
    cld__nearby *nearby;
} cld__nearby_search;

static bool cld__visit_nearby(cld__walk *walk, const cld__piece *piece)
{
    cld__nearby *nearby = ((cld__nearby_search *)walk)->nearby;
    const cld__convex *convex = &piece->convex;
    if (convex->count > CLD__SMALL_PIECE || nearby->count == CLD__MOST_NEARBY)
        return true;
    cld__near_piece *kept = &nearby->pieces[nearby->count++];
    kept->box = cld__convex_box(convex);
    kept->source = piece->source;
    kept->count = convex->aligned ? 0 : convex->count;
    if (kept->count) {
        kept->radius = convex->radius;
        cld__copy(kept->points, convex->points, sizeof kept->points);
    }
    return false;
}

/* False if there are too many pieces within reach, or large ones. */
static bool cld__gather_nearby(cld__nearby *nearby, const cld__obstacles *whole, cld__box reach)
{
    cld__nearby_search search = {cld__walk_in(reach, cld__visit_nearby), nearby};
    const cld__obstacles obstacles = {NULL, cld__search_nearby, false, NULL};
    nearby->obstacles = obstacles;
    nearby->whole = whole;
    nearby->reach = reach;
    nearby->count = 0;
    return !cld__walk_obstacles(whole, &search.walk);
}

/* [SECTION] seams: where a line runs between the pieces of a union ============================= */

/* A line has no area, so it can touch pieces on both of its sides and overlap none. Such a place
 * is a seam: it is inside the union. Places on the line are from + delta * t. */
typedef struct cld__line {
    cld__vec from, delta;
} cld__line;

/* 1 or -1 for the side of the line that a piece touches it from, and where; otherwise 0. */
static int cld__graze(const cld__convex *convex, cld__line line, cld__interval *span)
{
    const cld__vec across = cld__perpendicular(line.delta);
    const cld__interval core = cld__shadow(convex, line.from, across);
    const double radius = convex->radius > 0 ? convex->radius * cld__length(across) : 0;
    /* Corners that were cut or turned are rounded, and a short line magnifies that. Beside the
     * origin, floats are fine enough for their differences to round even here. */
    const double far_out = cld__magnitude(cld__box_with(cld__convex_box(convex), line.from)) *
                           (cld__abs(across.x) + cld__abs(across.y));
    const double rounding = (core.high - core.low + radius + 100 * far_out) * CLD__DOUBLE_ROUNDING;
    const bool outward = cld__abs(core.low - radius) <= rounding;
    span->low = CLD__HUGE;
    span->high = -CLD__HUGE;
    if (outward == (cld__abs(core.high + radius) <= rounding))
        return 0;
    for (int i = 0; i < convex->count; i++) {
        const cld__vec offset = cld__subtract(convex->points[i], line.from);
        if (cld__abs(cld__dot(offset, across)) > radius + rounding)
            continue;
        const double place = cld__dot(offset, line.delta) / cld__squared(line.delta);
        span->low = cld__min(span->low, place);
        span->high = cld__max(span->high, place);
    }
    return outward ? 1 : -1;
}

typedef struct cld__cover_search {
    cld__walk walk;
    cld__line line;
    int side;
    bool corners_count;
    cld__interval within, first;
} cld__cover_search;

static bool cld__visit_cover(cld__walk *walk, const cld__piece *piece)
{
    cld__cover_search *search = (cld__cover_search *)walk;
    cld__interval span;
    if (cld__graze(&piece->convex, search->line, &span) != search->side)
        return false;
    span.low = cld__max(span.low, search->within.low);
    span.high = cld__min(span.high, search->within.high);
    const bool corner =
        search->corners_count && span.low <= span.high + CLD__NEAR_TIE && span.low > 0;
    if ((span.low < span.high || corner) && span.low < search->first.low) {
        search->first = span;
        walk->limit = (span.low - search->within.low) /
                      cld__max(search->within.high - search->within.low, CLD__TINY);
    }
    return false;
}

/* The first part of a span of the line that the obstacles touch from one side. */
static bool cld__first_cover(const cld__obstacles *obstacles, cld__line line, int side,
                             bool corners_count, cld__interval *span)
{
    const cld__vec start = cld__along(line.from, line.delta, span->low);
    const double rounding =
        (cld__length(line.from) + cld__length(line.delta)) * CLD__DOUBLE_ROUNDING;
    cld__cover_search search;
    search.walk = cld__walk_of(cld__box_around(start, rounding),
                               cld__times(line.delta, span->high - span->low), cld__visit_cover);
    search.line = line;
    search.side = side;
    search.corners_count = corners_count;
    search.within = *span;
    search.first.low = search.first.high = CLD__HUGE;
    cld__walk_obstacles(obstacles, &search.walk);
    *span = search.first;
    return search.first.low < CLD__HUGE;
}

/* Where 0..1 of a line first runs along a seam between this piece and another of the obstacles, or
 * through a corner at which they meet. Above 1 if it never does. */
static double cld__first_seam(const cld__convex *piece, const cld__obstacles *obstacles,
                              cld__line line, bool corners_count)
{
    cld__interval span;
    const int side = cld__graze(piece, line, &span);
    if (!side || span.low >= 1 || span.high <= 0)
        return CLD__HUGE;
    span.low = cld__max(span.low, 0);
    span.high = cld__min(span.high, 1);
    cld__first_cover(obstacles, line, -side, corners_count, &span);
    return span.low;
}

/* [SECTION] overlap: any shape against any shape =============================================== */

typedef struct cld__overlap_search {
    cld__walk walk;
    const cld__convex *convex;
    cld__vec bias;
} cld__overlap_search;

static bool cld__piece_overlaps(const cld__piece *piece, const cld__convex *convex, cld__vec bias)
{
    if (cld__convexes_overlap(convex, &piece->convex, bias))
        return true;
    if (convex->count != 2 || convex->radius > 0 || cld__is_convex(piece->source.shape))
        return false;
    const cld__line line = {convex->points[0], cld__edge(convex, 0)};
    const cld__obstacles whole = cld__obstacles_of(piece->source.shape);
    return cld__first_seam(&piece->convex, &whole, line, false) < 1;
}

static bool cld__visit_overlap(cld__walk *walk, const cld__piece *piece)
{
    const cld__overlap_search *search = (const cld__overlap_search *)walk;
    return cld__piece_overlaps(piece, search->convex, search->bias);
}

static bool cld__convex_overlaps_any(const cld__convex *convex, const cld__obstacles *obstacles,
                                     cld__vec bias)
{
    cld__overlap_search search;
    search.walk = cld__walk_over(convex, cld__visit_overlap);
    search.convex = convex;
    search.bias = bias;
    return cld__walk_obstacles(obstacles, &search.walk);
}

/* The pieces of a region or a turned mask have rounded corners, so a point's bias must be a real
 * step: longer than that rounding, and far shorter than an ulp. */
static cld__vec cld__bias_step(const cld_shape *shape, cld__vec bias)
{
    if (shape->kind != CLD_REGION && !cld__is_turned_mask(shape))
        return cld__xy(0, 0);
    return cld__times(cld__xy(bias.x * 257, bias.y * 256),
                      cld__magnitude(cld__shape_box(shape)) * CLD__DOUBLE_ROUNDING);
}

static CLD__NO_INLINE bool cld__convex_overlaps_shape(const cld__convex *convex,
                                                      const cld_shape *shape, cld__vec bias)
{
    const cld__obstacles obstacles = cld__obstacles_of(shape);
    cld__convex stepped;
    if (cld__is_point(convex)) {
        cld__move_convex(&stepped, convex, cld__bias_step(shape, bias));
        convex = &stepped;
    }
    return cld__convex_overlaps_any(convex, &obstacles, bias);
}

typedef struct cld__union_search {
    cld__walk walk;
    const cld_shape *other;
} cld__union_search;

static bool cld__visit_union(cld__walk *walk, const cld__piece *piece)
{
    return cld__convex_overlaps_shape(&piece->convex, ((const cld__union_search *)walk)->other,
                                      CLD__BIAS);
}

/* A segment can lie on a seam of the other, and overlap none of its pieces. */
static bool cld__visit_union_line(cld__walk *walk, const cld__piece *piece)
{
    return cld__is_thin(&piece->convex) && cld__visit_union(walk, piece);
}

static CLD__NO_INLINE bool cld__unions_overlap(const cld_shape *a, const cld_shape *b,
                                               cld__box within)
{
    cld__union_search search;
    search.walk = cld__walk_in(within, cld__visit_union);
    search.other = b;
    if (cld__walk_shape(a, &search.walk))
        return true;
    search.walk.visit = cld__visit_union_line;
    search.other = a;
    return (b->kind == CLD_REGION || (b->kind == CLD_TILES && b->as.tiles.map->tiles)) &&
           cld__walk_shape(b, &search.walk);
}

static uint64_t cld__reverse_bits(uint64_t bits)
{
    uint64_t halves = 0x00000000FFFFFFFFu;
    for (int width = 32; width; width /= 2) {
        bits = (bits >> width & halves) | (bits & halves) << width;
        halves ^= halves << (width / 2);
    }
    return bits;
}

/* Up to 64 columns of a mask as it is placed, to be read row after row. */
typedef struct cld__strip {
    const uint64_t *words;
    size_t stride;
    int x, count;
    bool mirrored;
} cld__strip;

static inline cld__strip cld__strip_at(const cld_shape *pixels, int column, int count, int row)
{
    const cld_mask *mask = pixels->as.pixels.mask;
    const bool mirrored = (pixels->flags & CLD__MIRRORED) != 0;
    const int x = mirrored ? mask->width - column - count : column;
    const cld__strip strip = {cld__mask_row(mask, row) + x / 64, CLD_MASK_WORDS(mask->width, 1),
                              x & 63, count, mirrored};
    return strip;
}

/* The bits beyond its count are anything. */
static uint64_t cld__strip_bits(cld__strip strip, int row)
{
    const uint64_t bits = cld__row_bits(strip.words + (size_t)row * strip.stride, strip.x);
    return strip.mirrored ? cld__reverse_bits(bits) >> (64 - strip.count) : bits;
}

/* The first row, from row, in which two strips share a pixel, or end. */
static CLD__INLINE int cld__shared_row(cld__strip a, cld__strip b, int row, int end)
{
    const uint64_t wanted = cld__low_bits(a.count);
    if (a.mirrored || b.mirrored) {
        while (row < end && !(cld__strip_bits(a, row) & cld__strip_bits(b, row) & wanted))
            row++;
        return row;
    }
    /* Unless mirrored, a's strip is one of its own words. */
    const uint64_t *a_word = a.words + (size_t)row * a.stride;
    const uint64_t *b_word = b.words + (size_t)row * b.stride;
    const uint64_t low_part = wanted << b.x;
    const uint64_t high_part = (wanted >> 1) >> (63 - b.x);
    if (!high_part) {
        /* One word of b holds the strip, as always in a mask of up to 64 columns. */
        for (; row < end && !(*a_word << b.x & *b_word & low_part); row++) {
            a_word += a.stride;
            b_word += b.stride;
        }
        return row;
    }
    for (; row < end; row++, a_word += a.stride, b_word += b.stride) {
        const uint64_t turned = *a_word << b.x | *a_word >> (-b.x & 63);
        if (turned & ((b_word[0] & low_part) | (b_word[1] & high_part)))
            break;
    }
    return row;
}

/* Along one axis, a's pixel i can overlap only b's pixels i + first to i + first + extra. */
typedef struct cld__alignment {
    int first, extra;
    double least; /* that any of those overlap it by, before rounding */
} cld__alignment;

static inline cld__alignment cld__align(double a, double b, double size)
{
    const double offset = cld__clamp((a - b) / size, -2 * CLD__MAX_SIDE, 2 * CLD__MAX_SIDE);
    const int below = (int)(offset + 4 * CLD__MAX_SIDE) - 4 * CLD__MAX_SIDE;
    const bool whole = a - below * size == b && b + below * size == a;
    const bool in_doubt = !whole && offset - below < CLD__NEAR_TIE;
    const cld__alignment alignment = {below - in_doubt, whole ? 0 : 1 + in_doubt,
                                      whole ? size
                                            : size * cld__min(offset - below, below + 1 - offset)};
    return alignment;
}

/* The rounding of grid lines can part two pixels that overlap by next to nothing. */
static bool cld__confirm_pixels(const cld_shape *a, const cld_shape *b, int column, int row,
                                uint64_t candidates)
{
    for (; candidates; candidates &= candidates - 1) {
        const int x = column + cld__lowest_bit(candidates);
        cld__convex pixel;
        cld__set_box(&pixel, cld__cells_box(a, x, x + 1, row));
        if (cld__convex_overlaps_shape(&pixel, b, CLD__BIAS))
            return true;
    }
    return false;
}

/* Compares up to 64 columns of a with the pixels of b that are shift away. */
static CLD__INLINE bool cld__strips_overlap(const cld_shape *a, const cld_shape *b, int column,
                                            int shift_x, int shift_y, bool certain)
{
    const cld_mask *a_mask = a->as.pixels.mask;
    const cld_mask *b_mask = b->as.pixels.mask;
    const int columns =
        cld__min_int(cld__min_int(a_mask->width, b_mask->width - shift_x) - column, 64);
    const int top = -cld__min_int(shift_y, 0);
    const int rows = cld__min_int(a_mask->height, b_mask->height - shift_y) - top;
    if (columns <= 0 || rows <= 0)
        return false;
    const cld__strip own = cld__strip_at(a, column, columns, top);
    const cld__strip other = cld__strip_at(b, column + shift_x, columns, top + shift_y);
    for (int row = 0; (row = cld__shared_row(own, other, row, rows)) < rows; row++)
        if (certain || cld__confirm_pixels(a, b, column, top + row,
                                           cld__strip_bits(own, row) & cld__strip_bits(other, row) &
                                               cld__low_bits(columns)))
            return true;
    return false;
}

/* Masks with one pixel size, a word at a time. a does not start left of b. */
static CLD__NO_INLINE bool cld__masks_overlap(const cld_shape *a, const cld_shape *b)
{
    const double size = (double)a->as.pixels.size;
    const cld__alignment x = cld__align((double)a->x, (double)b->x, size);
    const cld__alignment y = cld__align((double)a->y, (double)b->y, size);
    const double extent = cld__max(cld__abs((double)a->x), cld__abs((double)a->y)) +
                          (a->as.pixels.mask->width + a->as.pixels.mask->height) * size;
    const bool certain = cld__min(x.least, y.least) > 4 * cld__ulp(extent);
    const int end = cld__min_int(a->as.pixels.mask->width, b->as.pixels.mask->width - x.first);
    for (int column = 0; column < end; column += 64)
        for (int across = x.first < 0; across <= x.extra; across++)
            for (int down = 0; down <= y.extra; down++)
                if (cld__strips_overlap(a, b, column, x.first + across, y.first + down, certain))
                    return true;
    return false;
}

static bool cld__any_pixels(const cld_mask *mask, cld_range range)
{
    for (int x = range.x1; x < range.x2; x += 64) {
        const uint64_t wanted = cld__low_bits(cld__min_int(range.x2 - x, 64));
        for (int y = range.y1; y < range.y2; y++)
            if (cld__row_bits(cld__mask_row(mask, y), x) & wanted)
                return true;
    }
    return false;
}

/* Two masks at an angle. A block of a's pixels is halved while both have something in it. */
typedef struct cld__mask_pair {
    const cld_shape *a, *b;
    cld__frame frame; /* from a's pixels to b's */
    double rounding;
} cld__mask_pair;

static bool cld__block_overlaps(const cld__mask_pair *pair, cld_range block)
{
    const cld_mask *other = pair->b->as.pixels.mask;
    const cld__frame *frame = &pair->frame;
    const cld__vec half = cld__xy((block.x2 - block.x1) * 0.5, (block.y2 - block.y1) * 0.5);
    const cld__vec centre = cld__from_frame(frame, cld__xy(block.x1 + half.x, block.y1 + half.y));
    const cld__vec reach =
        cld__xy(cld__abs(frame->x.x) * half.x + cld__abs(frame->y.x) * half.y + pair->rounding,
                cld__abs(frame->x.y) * half.x + cld__abs(frame->y.y) * half.y + pair->rounding);
    const cld_range under = {(int)cld__clamp(centre.x - reach.x, 0, other->width),
                             (int)cld__clamp(centre.y - reach.y, 0, other->height),
                             (int)cld__clamp(centre.x + reach.x + 1, 0, other->width),
                             (int)cld__clamp(centre.y + reach.y + 1, 0, other->height)};
    if (!cld__any_pixels(other, under) || !cld__any_pixels(pair->a->as.pixels.mask, block))
        return false;
    if (half.x + half.y > 1) {
        cld_range first = block;
        if (half.x > half.y)
            first.x2 = block.x1 = (block.x1 + block.x2) / 2;
        else
            first.y2 = block.y1 = (block.y1 + block.y2) / 2;
        return cld__block_overlaps(pair, first) || cld__block_overlaps(pair, block);
    }
    const int column =
        pair->a->flags & CLD__MIRRORED ? pair->a->as.pixels.mask->width - block.x2 : block.x1;
    cld__convex pixel;
    cld__set_box(&pixel, cld__cells_box(pair->a, column, column + 1, block.y1));
    return cld__shorter_side(cld__corners_box(&pixel)) > 0 && cld__turn_run(&pixel, pair->a) &&
           cld__convex_overlaps_shape(&pixel, pair->b, CLD__BIAS);
}

/* From a mask's own pixels to the world. */
static cld__frame cld__pixel_frame(const cld_shape *mask)
{
    cld__frame frame = cld__frame_of(mask);
    const bool mirrored = (mask->flags & CLD__MIRRORED) != 0;
    frame.x =
        cld__times(frame.x, (double)(mirrored ? -mask->as.pixels.size : mask->as.pixels.size));
    frame.y = cld__times(frame.y, (double)mask->as.pixels.size);
    frame.origin = cld__along(frame.origin, frame.x, mirrored ? -mask->as.pixels.mask->width : 0);
    return frame;
}

/* a is turned. */
static CLD__NO_INLINE bool cld__turned_masks_overlap(const cld_shape *a, const cld_shape *b,
                                                     cld__box common)
{
    const cld__frame own = cld__pixel_frame(a);
    const cld__frame other = cld__pixel_frame(b);
    cld__frame inverse = cld__inverse_frame(&other);
    const double magnitude =
        cld__magnitude(cld__box_with(cld__box_with(common, own.origin), other.origin));
    cld__mask_pair pair = {a, b, own, 4 * magnitude * CLD__FLOAT_ULP / (double)b->as.pixels.size};
    pair.frame.origin = cld__from_frame(&inverse, own.origin);
    inverse.origin = cld__xy(0, 0);
    pair.frame.x = cld__from_frame(&inverse, own.x);
    pair.frame.y = cld__from_frame(&inverse, own.y);
    return cld__block_overlaps(&pair, cld__pixels_near(a, common));
}

static CLD__NO_INLINE bool cld__convex_shapes_overlap(const cld_shape *a, const cld_shape *b)
{
    cld__convex first;
    cld__convex second;
    /* Near zero, a gap between floats can be lost in doubles. The bounds still show it, and
     * contacts and worlds go by them. */
    return cld__load(&first, a) && cld__load(&second, b) &&
           cld__convexes_overlap(&first, &second, CLD__BIAS) &&
           cld__boxes_touch(cld__convex_box(&first), cld__convex_box(&second));
}

/* A box or circle against the few cells around it. */
static cld__outcome cld__overlap_in_window(const cld_shape *shape, const cld_shape *grid)
{
    const cld__box box = cld__shape_box(shape);
    cld__cell_window window;
    if (cld__shorter_side(box) <= 0 || !cld__read_window(&window, grid, box, 0))
        return CLD__UNSURE;
    if (!cld__merge_rows(&window, 0, window.y.count - 1))
        return CLD__NO;
    if (shape->kind == CLD_BOX)
        return CLD__YES;
    const double radius = (double)shape->as.capsule.radius;
    const cld__vec away = cld__away_from_cells(&window, cld__anchor(shape), radius);
    return cld__squared(away) < radius * radius ? CLD__YES : CLD__NO;
}

/* At least one of them is a union. */
static CLD__NO_INLINE bool cld__general_overlap(const cld_shape *a, const cld_shape *b)
{
    cld__convex convex;
    if (cld__is_convex(a))
        return cld__load(&convex, a) && cld__convex_overlaps_shape(&convex, b, CLD__BIAS);
    if (cld__is_convex(b))
        return cld__load(&convex, b) && cld__convex_overlaps_shape(&convex, a, CLD__BIAS);
    const cld__box common = cld__box_common(cld__shape_box(a), cld__shape_box(b));
    if (cld__shorter_side(common) < 0)
        return false;
    if (a->kind == CLD_PIXELS && b->kind == CLD_PIXELS && ((a->flags | b->flags) & CLD__TURNED)) {
        const bool a_first = cld__is_turned_mask(a) && (!cld__is_turned_mask(b) || a->x <= b->x);
        return cld__turned_masks_overlap(a_first ? a : b, a_first ? b : a, common);
    }
    /* One order for both, as runs of pixels are cut to what is asked about. */
    return a->kind <= b->kind ? cld__unions_overlap(a, b, common)
                              : cld__unions_overlap(b, a, common);
}

static CLD__NO_INLINE bool cld__any_overlap(const cld_shape *a, const cld_shape *b)
{
    if (cld__is_convex(a) && cld__is_convex(b))
        return cld__convex_shapes_overlap(a, b);
    if (a->kind == CLD_PIXELS && b->kind == CLD_PIXELS && !((a->flags | b->flags) & CLD__TURNED) &&
        a->as.pixels.size == b->as.pixels.size)
        return cld__masks_overlap(a->x < b->x ? b : a, a->x < b->x ? a : b);
    const cld_shape *grid = cld__is_grid(a) ? a : b;
    const cld_shape *other = grid == a ? b : a;
    const cld__outcome outcome =
        cld__suits_window(other, grid) ? cld__overlap_in_window(other, grid) : CLD__UNSURE;
    return outcome == CLD__UNSURE ? cld__general_overlap(a, b) : outcome == CLD__YES;
}

/* Choosing among floats is exact, so these two need not widen them first. */
static CLD__INLINE bool cld__circle_overlaps_box(const cld_shape *circle, const cld_shape *box)
{
    const cld_vec end = cld_xy(box->x + box->as.box.w, box->y + box->as.box.h);
    const cld_vec nearest = cld_xy(cld__min_float(cld__max_float(circle->x, box->x), end.x),
                                   cld__min_float(cld__max_float(circle->y, box->y), end.y));
    return end.x > box->x && end.y > box->y &&
           cld__discs_overlap(cld__anchor(circle), cld__widen(nearest),
                              (double)circle->as.capsule.radius);
}

static CLD__INLINE bool cld__box_overlaps_box(const cld_shape *a, const cld_shape *b)
{
    const bool across =
        cld__max_float(a->x, b->x) < cld__min_float(a->x + a->as.box.w, b->x + b->as.box.w);
    const bool down =
        cld__max_float(a->y, b->y) < cld__min_float(a->y + a->as.box.h, b->y + b->as.box.h);
    return across & down;
}

static CLD__INLINE bool cld__circles_overlap(const cld_shape *a, const cld_shape *b)
{
    const float first = a->as.capsule.radius;
    const float second = b->as.capsule.radius;
    return cld__min_float(first, second) > 0 &&
           cld__discs_overlap(cld__anchor(a), cld__anchor(b), (double)first + (double)second);
}

/* Circles and boxes go straight to the tests that cld__convexes_overlap would choose. False for
 * any other shapes. */
static CLD__INLINE bool cld__simple_overlap(const cld_shape *a, const cld_shape *b, bool *overlap)
{
    if (a->kind == CLD_CIRCLE && b->kind == CLD_CIRCLE) {
        *overlap = cld__circles_overlap(a, b);
    } else if (cld__is_aligned_box(a) && cld__is_aligned_box(b)) {
        *overlap = cld__box_overlaps_box(a, b);
    } else if (a->kind == CLD_CIRCLE && cld__is_aligned_box(b)) {
        *overlap = cld__circle_overlaps_box(a, b);
    } else if (b->kind == CLD_CIRCLE && cld__is_aligned_box(a)) {
        *overlap = cld__circle_overlaps_box(b, a);
    } else {
        return false;
    }
    return true;
}

static bool cld__shapes_overlap(const cld_shape *a, const cld_shape *b)
{
    bool overlap;
    return cld__simple_overlap(a, b, &overlap) ? overlap : cld__any_overlap(a, b);
}

/* Overlap for rays and sweeps: a point is inside only if it is so with a bias in any direction.
 * convex is the moving shape, loaded. */
static bool cld__overlaps_strictly(const cld__convex *convex, const cld_shape *shape)
{
    const int count =
        cld__is_point(convex) || shape->kind == CLD_POINT || shape->kind == CLD_CAPSULE ? 8 : 1;
    for (int i = 0; i < count; i++)
        if (!cld__convex_overlaps_shape(convex, shape, cld__compass[7 - i]))
            return false;
    return true;
}

/* [SECTION] depenetration: the shortest push out of a union ==================================== */

/* The nearest clear place lies where a piece of the body touches a piece of the obstacles. For each
 * such pair, the pushes that make them touch on one face form a line. The search goes to that
 * line's nearest point and marches both ways along it, past whatever else is in the way. It looks
 * near the body first, then twice as far, and so on, and needs no memory. A round corner stands
 * in by its nearest tangent, which is clear of it. */
typedef struct cld__depenetration {
    const cld_shape *shape;    /* the body, */
    const cld__convex *convex; /* or this, if it is not NULL */
    const cld__obstacles *obstacles;
    bool one_ways_count;
    bool thorough; /* it tries tangents all the way round a round corner */
    double slack;  /* what rounding may add to a depth */
    /* Makes floats of a push and tries them with the true overlap test. */
    bool (*accept)(struct cld__depenetration *depenetration, cld__vec push, cld__vec normal);
    int64_t budget;
    double reach_squared; /* of the best push so far, once found */
    cld__vec push;
    bool found;
} cld__depenetration;

/* Budgets count cells, and a pair of pieces costs as much as this many. */
#define CLD__PAIR_COST 16
#define CLD__LONG_SEARCH ((int64_t)1 << 26)
#define CLD__SHORT_SEARCH ((int64_t)1 << 16)

/* A walk over the pairs of a body's piece and an obstacle's that are within margin of
 * each other. */
typedef struct cld__pairing {
    cld__walk walk;
    cld__depenetration *depenetration;
    cld__vec offset; /* of the body */
    double margin;
    bool (*visit)(struct cld__pairing *pairing, const cld__convex *own, const cld__piece *other);
    cld__vec direction; /* the rest is for the visitors */
    double most;        /* the greatest so far: of depths, or of ways out along direction */
    cld__vec point, normal;
    cld_cell cell;
} cld__pairing;

typedef struct cld__partner_search {
    cld__walk walk;
    cld__pairing *pairing;
    cld__convex own;
} cld__partner_search;

static bool cld__visit_partner(cld__walk *walk, const cld__piece *piece)
{
    cld__partner_search *search = (cld__partner_search *)walk;
    cld__pairing *pairing = search->pairing;
    if (piece->source.one_way && !pairing->depenetration->one_ways_count)
        return false;
    return cld__spend(walk->budget, CLD__PAIR_COST) || pairing->visit(pairing, &search->own, piece);
}

static bool cld__find_partners(cld__pairing *pairing, const cld__convex *own)
{
    cld__partner_search search;
    cld__move_convex(&search.own, own, pairing->offset);
    search.walk = cld__walk_over(&search.own, cld__visit_partner);
    search.walk.box = cld__box_grown(search.walk.box, pairing->margin);
    search.walk.skip_buried = pairing->walk.skip_buried;
    search.walk.budget = pairing->walk.budget;
    search.pairing = pairing;
    return cld__walk_obstacles(pairing->depenetration->obstacles, &search.walk);
}

static bool cld__visit_own_piece(cld__walk *walk, const cld__piece *piece)
{
    return cld__spend(walk->budget, CLD__PAIR_COST) ||
           cld__find_partners((cld__pairing *)walk, &piece->convex);
}

static cld__pairing
cld__pairing_of(cld__depenetration *depenetration, cld__vec offset, double margin,
                bool (*visit)(cld__pairing *, const cld__convex *, const cld__piece *))
{
    cld__pairing pairing;
    cld__zero(&pairing, sizeof pairing);
    pairing.walk.limit = 1;
    pairing.walk.visit = cld__visit_own_piece;
    pairing.walk.budget = &depenetration->budget;
    pairing.depenetration = depenetration;
    pairing.offset = offset;
    pairing.margin = margin;
    pairing.visit = visit;
    return pairing;
}

/* True if the walk was stopped. */
static bool cld__walk_pairs(cld__pairing *pairing)
{
    const cld__depenetration *depenetration = pairing->depenetration;
    if (depenetration->convex)
        return cld__find_partners(pairing, depenetration->convex);
    pairing->walk.box = cld__shape_box(depenetration->shape);
    if (depenetration->obstacles->shape) {
        const cld__box obstacle = cld__shape_box(depenetration->obstacles->shape);
        pairing->walk.box =
            cld__box_grown(cld__box_moved(obstacle, cld__negate(pairing->offset)), pairing->margin);
    }
    return cld__walk_shape(depenetration->shape, &pairing->walk);
}

/* Any overlapping pair will do, so once it has one it may run out of budget. */
static bool cld__visit_deepest(cld__pairing *pairing, const cld__convex *own,
                               const cld__piece *other)
{
    cld__vec normal;
    const double depth = cld__depth(own, &other->convex, &normal);
    if (depth > pairing->most ||
        (depth == pairing->most && cld__wins_tie(normal, pairing->normal))) {
        pairing->normal = normal;
        pairing->most = depth;
        pairing->point = cld__closest_meeting(own, &other->convex).point;
        pairing->cell = cld__cell_at(other, pairing->point);
    }
    return pairing->most > 0 && cld__spend(&pairing->depenetration->budget, CLD__PAIR_COST);
}

/* Its most, normal, point and cell are those of the pair of pieces that overlap most. */
static cld__pairing cld__deepest_pair(cld__depenetration *depenetration)
{
    cld__pairing pairing = cld__pairing_of(depenetration, cld__xy(0, 0), 0, cld__visit_deepest);
    pairing.walk.budget = NULL;
    pairing.most = -CLD__HUGE;
    depenetration->budget = CLD__SHORT_SEARCH;
    cld__walk_pairs(&pairing);
    return pairing;
}

/* A glance first: most pairs that a march is shown are nowhere near each other. */
static bool cld__deeper_than(const cld__convex *a, const cld__convex *b, double slack)
{
    cld__vec normal;
    return cld__box_depth(cld__convex_box(a), cld__convex_box(b), &normal) > slack &&
           ((a->aligned && b->aligned) ||
            (cld__convexes_overlap(a, b, CLD__BIAS) && cld__depth(a, b, &normal) > slack));
}

static bool cld__visit_blocker(cld__pairing *pairing, const cld__convex *own,
                               const cld__piece *other)
{
    const double slack = pairing->depenetration->slack;
    if (!cld__deeper_than(own, &other->convex, slack))
        return false;
    pairing->most = cld__max(
        pairing->most, cld__max(cld__way_out(own, &other->convex, pairing->direction), slack));
    /* The first blocker will do, unless a world's index chose which that is. */
    return pairing->depenetration->obstacles->ordered;
}

/* How far along direction the pushed body must go at least; 0 if it is clear. */
static double cld__blocked_distance(cld__depenetration *depenetration, cld__vec push,
                                    cld__vec direction)
{
    cld__pairing pairing = cld__pairing_of(depenetration, push, 0, cld__visit_blocker);
    pairing.direction = direction;
    cld__walk_pairs(&pairing);
    cld__spend(&depenetration->budget, CLD__PAIR_COST);
    return pairing.most;
}

static bool cld__would_improve(const cld__depenetration *depenetration, cld__vec push)
{
    const double squared = cld__squared(push);
    if (squared != depenetration->reach_squared)
        return squared < depenetration->reach_squared;
    return !depenetration->found || cld__wins_tie(push, depenetration->push);
}

static bool cld__try_push(cld__depenetration *depenetration, cld__vec push, cld__vec normal)
{
    if (cld__spend(&depenetration->budget, 4 * CLD__PAIR_COST) ||
        !depenetration->accept(depenetration, push, normal))
        return false;
    depenetration->found = true;
    depenetration->push = push;
    depenetration->reach_squared = cld__squared(push);
    return true;
}

/* Where no floats fit this far along, the place is a seam or a gap that is too tight. */
#define CLD__LONGEST_HOP_SLACKS 256

/* Marches over the pushes foot + direction * (span.low to span.high), to the first clear one. */
static void cld__march(cld__depenetration *depenetration, cld__vec foot, cld__vec normal,
                       cld__vec direction, cld__interval span)
{
    double place = cld__max(span.low, 0);
    double hop = depenetration->slack;
    while (place <= span.high + depenetration->slack && depenetration->budget >= 0) {
        const cld__vec push = cld__along(foot, direction, place);
        if (!cld__would_improve(depenetration, push))
            return;
        const double blocked = cld__blocked_distance(depenetration, push, direction);
        if (blocked == 0 && (cld__try_push(depenetration, push, normal) ||
                             hop >= CLD__LONGEST_HOP_SLACKS * depenetration->slack))
            return;
        /* Floats may fit a little further out of a wedge, and short hops overshoot that less. A
         * seam or a tight gap goes on and on, but the face at its end has a march of its own. */
        hop = blocked > 0 ? depenetration->slack
                          : hop * (depenetration->budget > CLD__SHORT_SEARCH ? 2 : 8);
        place += blocked > 0 ? blocked : hop;
    }
}

static void cld__try_face(cld__depenetration *depenetration, const cld__convex *own,
                          const cld__convex *other, cld__vec normal)
{
    const double distance = cld__way_past(own, other, normal);
    /* A shape that is just clear of a face may be in it once it is rounded. Near ties are left to
     * cld__would_improve, which rounds alike in any order. */
    if (distance < -depenetration->slack ||
        distance * distance > depenetration->reach_squared * (1 + CLD__NEAR_TIE))
        return;
    const cld__vec tangent = cld__perpendicular(normal);
    double height;
    const cld__interval own_front = cld__front(own, cld__negate(normal), tangent, 0, &height);
    const cld__interval other_front = cld__front(other, normal, tangent, 0, &height);
    const double ahead = other_front.high - own_front.low + (own->radius + other->radius);
    const double behind = own_front.high - other_front.low + (own->radius + other->radius);
    const cld__interval forward = {-behind, ahead};
    const cld__interval backward = {-ahead, behind};
    cld__march(depenetration, cld__times(normal, distance), normal, tangent, forward);
    cld__march(depenetration, cld__times(normal, distance), normal, cld__negate(tangent), backward);
}

static bool cld__visit_faces(cld__pairing *pairing, const cld__convex *own, const cld__piece *piece)
{
    const cld__convex *other = &piece->convex;
    const cld__depenetration *depenetration = pairing->depenetration;
    /* What the best push so far rules out depends on the order, which in a world is the index's. */
    const double reach = depenetration->obstacles->ordered ? cld__sqrt(depenetration->reach_squared)
                                                           : pairing->margin;
    cld__vec normal;
    if (!cld__boxes_touch(cld__box_grown(cld__convex_box(own), reach), cld__convex_box(other)))
        return false;
    if (own->radius + other->radius > 0 && cld__depth(own, other, &normal) > 0)
        cld__try_face(pairing->depenetration, own, other, normal);
    for (int i = 0;
         depenetration->thorough && own->radius + other->radius > 0 && i < CLD_MAX_POINTS; i++)
        cld__try_face(pairing->depenetration, own, other, cld__spoke(i));
    const int count = own->aligned && other->aligned ? 4 : cld__plane_count(own, other);
    for (int i = 0; i < count; i++)
        cld__try_face(pairing->depenetration, own, other,
                      cld__unit(cld__plane_of(own, other, i).normal));
    return false;
}

/* No push is shorter than depth, the deepest pair's. */
static void cld__search_nearest(cld__depenetration *depenetration, double depth, double reach)
{
    double window = cld__max(depth, 4 * depenetration->slack);
    do {
        window = cld__min(window * 2, reach);
        cld__pairing pairing =
            cld__pairing_of(depenetration, cld__xy(0, 0), window, cld__visit_faces);
        pairing.walk.skip_buried = true;
        depenetration->reach_squared = window * window;
        cld__walk_pairs(&pairing);
    } while (!depenetration->found && depenetration->budget >= 0 && window < reach);
}

/* Gallops until it is clear, then goes over the last leap again step by step. */
static void cld__try_direction(cld__depenetration *depenetration, cld__vec direction)
{
    const double furthest = cld__sqrt(depenetration->reach_squared) * (1 - CLD__NEAR_TIE);
    bool galloping = true;
    double place = 0;
    double before_leap = 0;
    while (depenetration->budget >= 0 &&
           cld__would_improve(depenetration, cld__times(direction, place))) {
        const cld__vec push = cld__times(direction, place);
        const double blocked = cld__blocked_distance(depenetration, push, direction);
        if (blocked == 0 && place > before_leap) {
            galloping = false;
            place = before_leap;
            continue;
        }
        if (blocked == 0 && cld__try_push(depenetration, push, direction))
            return;
        before_leap = place + (blocked > 0 ? blocked : place / 4 + 4 * depenetration->slack);
        place = galloping ? cld__max(before_leap, cld__min(place * 1.5, furthest)) : before_leap;
    }
}

static void cld__search_straight(cld__depenetration *depenetration, double reach)
{
    depenetration->reach_squared = reach * reach;
    for (int way = 0; way < 8; way++) {
        depenetration->budget = CLD__LONG_SEARCH / 8;
        cld__try_direction(depenetration, cld__unit(cld__compass[way]));
    }
}

/* No push is shorter than the deepest pair's own, so if that is clear, nothing need be searched. */
static bool cld__try_deepest_push(cld__depenetration *depenetration, const cld__pairing *deepest,
                                  double reach)
{
    const cld__vec push = cld__times(deepest->normal, deepest->most);
    depenetration->budget = CLD__SHORT_SEARCH;
    return deepest->most > depenetration->slack && deepest->most <= reach &&
           cld__blocked_distance(depenetration, push, deepest->normal) == 0 &&
           depenetration->budget >= 0 && cld__try_push(depenetration, push, deepest->normal);
}

/* budget is for the nearest place; if that runs out, a straight way will do. */
static bool cld__depenetrate(cld__depenetration *depenetration, const cld__pairing *deepest,
                             double reach, int64_t budget)
{
    depenetration->found = false;
    if (cld__try_deepest_push(depenetration, deepest, reach))
        return true;
    depenetration->budget = budget;
    if (budget > 0)
        cld__search_nearest(depenetration, deepest->most, reach);
    if (!depenetration->found && depenetration->budget <= 0)
        cld__search_straight(depenetration, reach);
    return depenetration->found;
}

/* [SECTION] shallow contacts: a box or circle that is a little way into a grid ================= */

/* A box's shortest push is flush with a line on each axis, or none on it. For each push up or down,
 * in order, it slides both ways through the rows that it then spans. */
typedef struct cld__box_push {
    const cld__cell_window *window;
    cld__box box;
    double slack;     /* more than a line and a far edge are rounded by, so each slide gets on */
    uint64_t columns; /* that it spans */
    double best;      /* squared */
    cld__vec push;
} cld__box_push;

static inline int cld__cell_near(const cld__lines *lines, double place)
{
    return (int)((place - lines->origin) * lines->scale + 2 * CLD__MAX_SIDE) - 2 * CLD__MAX_SIDE -
           lines->first;
}

static void cld__slide_out(cld__box_push *search, uint64_t bits, double y)
{
    const cld__lines *lines = &search->window->x;
    for (int right = 0; right < 2; right++) {
        cld__vec push = cld__xy(0, y);
        uint64_t in = bits & search->columns;
        while (in && cld__squared(push) <= search->best) {
            push.x = right ? cld__line_at(lines, cld__highest_bit(in) + 1) - search->box.low.x
                           : cld__line_at(lines, cld__lowest_bit(in)) - search->box.high.x;
            const int first = cld__cell_near(lines, search->box.low.x + push.x + search->slack);
            const int last = cld__cell_near(lines, search->box.high.x + push.x - search->slack);
            if (first < 0 || last >= lines->count)
                break;
            in = bits & cld__bits_between(first, last);
        }
        if (!in && (cld__squared(push) != search->best ? cld__squared(push) < search->best
                                                       : cld__wins_tie(push, search->push))) {
            search->best = cld__squared(push);
            search->push = push;
        }
        if (push.x == 0)
            return;
    }
}

static void cld__find_box_push(cld__box_push *search, int margin)
{
    const cld__cell_window *window = search->window;
    const int last = window->y.count - 1;
    for (int step = 0; step < margin + 1; step++) {
        const double pushes[2] = {cld__line_at(&window->y, last - margin - step) -
                                      search->box.high.y,
                                  cld__line_at(&window->y, margin + 1 + step) - search->box.low.y};
        if (cld__min(pushes[0] * pushes[0], pushes[1] * pushes[1]) > search->best)
            break;
        for (int down = 0; down < 2; down++) {
            const double y = pushes[down];
            const int top = cld__cell_near(&window->y, search->box.low.y + y + search->slack);
            const int bottom = cld__cell_near(&window->y, search->box.high.y + y - search->slack);
            /* Only leaving a row that has something in it can help. */
            if (y * y <= search->best && top >= down && bottom <= last - !down &&
                window->rows[down ? top - 1 : bottom + 1])
                cld__slide_out(search, cld__merge_rows(window, top, bottom), y);
        }
    }
    cld__slide_out(search, cld__merge_rows(window, margin, last - margin), 0);
}

/* The middle of what the box shares with the tile, or run of pixels, that it is deepest in. */
static cld__vec cld__deepest_in_window(const cld__box_push *search, int margin, bool runs)
{
    const cld__cell_window *window = search->window;
    cld__box deepest = search->box;
    double most = 0;
    for (int row = margin; row < window->y.count - margin; row++) {
        for (uint64_t bits = window->rows[row] & search->columns; bits;) {
            const int first = cld__lowest_bit(bits);
            const int end = first + (runs ? cld__lowest_bit(~(bits >> first)) : 1);
            const cld__box piece = cld__box_of(
                cld__xy(cld__line_at(&window->x, first), cld__line_at(&window->y, row)),
                cld__xy(cld__line_at(&window->x, end), cld__line_at(&window->y, row + 1)));
            const double depth =
                cld__min(cld__shorter_side(cld__box_of(piece.low, search->box.high)),
                         cld__shorter_side(cld__box_of(search->box.low, piece.high)));
            if (depth > most) {
                most = depth;
                deepest = piece;
            }
            bits &= ~cld__bits_between(first, end - 1);
        }
    }
    deepest = cld__box_common(deepest, search->box);
    return cld__centre_of(deepest);
}

static CLD__NO_INLINE cld__outcome cld__box_in_grid(const cld_shape *box, const cld_shape *grid,
                                                    cld_contact *contact)
{
    const int margin = grid->kind == CLD_TILES ? 1 : 6;
    cld__cell_window window;
    cld__box_push search = {&window, cld__aligned_box(box), 0, 0, 0, {0, 0}};
    if (cld__shorter_side(search.box) <= 0 || !cld__read_window(&window, grid, search.box, margin))
        return CLD__UNSURE;
    search.columns = cld__bits_between(margin, window.x.count - 1 - margin);
    if (!(cld__merge_rows(&window, margin, window.y.count - 1 - margin) & search.columns))
        return CLD__NO;
    const double reach = margin * cld__min(window.x.size, window.y.size);
    const double cell = cld__max(window.x.size, window.y.size);
    const double ulp = cld__ulp(cld__magnitude(search.box) + cell);
    search.slack = 1.25 * cld__ulp(cld__magnitude(search.box) + (margin + 1) * cell);
    search.best = reach * reach;
    if (cld__shorter_side(search.box) < 4 * search.slack)
        return CLD__UNSURE;
    cld__find_box_push(&search, margin);
    const double depth = cld__sqrt(search.best);
    const cld_vec normal = cld__narrow(cld__xy(search.push.x / depth, search.push.y / depth));
    for (int attempt = 0; attempt < 4 && !cld__is_zero(search.push); attempt++) {
        const float rounded = cld__round_up(depth + attempt * (ulp / 2));
        const cld_vec to = cld_plus(cld_xy(box->x, box->y), cld_scaled(normal, rounded));
        if (cld__window_blocks(&window, cld__rect_box(to.x, to.y, box->as.box.w, box->as.box.h)))
            continue;
        contact->normal = normal;
        contact->depth = rounded;
        contact->point =
            cld__narrow(cld__deepest_in_window(&search, margin, grid->kind == CLD_PIXELS));
        return CLD__YES;
    }
    return CLD__UNSURE;
}

/* What a circle must keep its radius from: a corner, or a face with this normal. */
typedef struct cld__limit {
    cld__vec point, normal;
} cld__limit;

/* The place at radius from two limits, on the side of start. HUGE if there is none. */
static cld__vec cld__between_limits(cld__limit a, cld__limit b, double radius, cld__vec start)
{
    const cld__limit line = cld__is_zero(a.normal) ? b : a;
    const cld__limit other = cld__is_zero(a.normal) ? a : b;
    const bool corners = cld__is_zero(line.normal);
    const cld__vec normal = corners ? cld__unit(cld__subtract(a.point, b.point)) : line.normal;
    const cld__vec along = cld__perpendicular(normal);
    const cld__vec offset = cld__subtract(line.point, other.point);
    const double height =
        corners ? cld__dot(offset, normal) / 2 : cld__dot(offset, normal) + radius;
    const cld__vec foot = cld__along(other.point, normal, height);
    if (!cld__is_zero(other.normal))
        return cld__dot(normal, other.normal) == 0 ? cld__along(foot, other.normal, radius)
                                                   : cld__xy(CLD__HUGE, 0);
    if (height * height > radius * radius)
        return cld__xy(CLD__HUGE, 0);
    const double half = cld__sqrt(radius * radius - height * height);
    return cld__along(foot, along, cld__dot(cld__subtract(start, foot), along) > 0 ? half : -half);
}

static inline bool cld__keeps_limit(cld__vec place, cld__limit limit, double radius)
{
    const cld__vec away = cld__subtract(place, limit.point);
    return cld__is_zero(limit.normal) ? cld__squared(away) >= radius * radius
                                      : cld__dot(away, limit.normal) >= radius;
}

/* The shortest push that keeps all the limits. It rests on the last, which the one before broke. */
static cld__vec cld__push_within(const cld__limit *limits, int count, double radius, double slack,
                                 cld__vec start)
{
    const cld__limit last = limits[count - 1];
    const cld__vec away = cld__subtract(start, last.point);
    const double wide = count > 1 ? radius + slack : radius;
    cld__vec best = cld__xy(CLD__HUGE, 0);
    for (int other = count - 1; other >= 0; other--) {
        const cld__vec normal =
            cld__is_zero(last.normal) && other == count - 1 ? cld__unit(away) : last.normal;
        const cld__vec place = other == count - 1
                                   ? cld__along(start, normal, wide - cld__dot(away, normal))
                                   : cld__between_limits(last, limits[other], wide, start);
        bool better = cld__squared(cld__subtract(place, start)) < cld__squared(best);
        for (int i = 0; i < count - 1; i++)
            better &= cld__keeps_limit(place, limits[i], radius);
        best = better ? cld__subtract(place, start) : best;
        if (better && other == count - 1)
            break;
    }
    return best;
}

/* A face is taken as endless. That is sound if it goes on as far as any shorter push could lead. */
static bool cld__faces_go_on(const cld__cell_window *window, const cld__limit *limits, int count,
                             cld__vec start, double radius, double depth)
{
    for (int i = 0; i < count; i++) {
        const cld__vec normal = limits[i].normal;
        if (cld__is_zero(normal))
            continue;
        /* A push to the face's end must also clear it there, which leaves this much to go along. */
        const double sunk =
            cld__clamp(radius - cld__dot(cld__subtract(start, limits[i].point), normal), 0, depth);
        const double along = cld__sqrt(depth * depth - sunk * sunk);
        const cld__vec behind = cld__xy(limits[i].point.x - normal.x * window->x.size / 2,
                                        limits[i].point.y - normal.y * window->y.size / 2);
        const cld__box span = normal.x != 0 ? cld__box_of(cld__xy(behind.x, start.y - along),
                                                          cld__xy(behind.x, start.y + along))
                                            : cld__box_of(cld__xy(start.x - along, behind.y),
                                                          cld__xy(start.x + along, behind.y));
        const uint64_t wanted = cld__bits_between(cld__cell_of(&window->x, span.low.x, false),
                                                  cld__cell_of(&window->x, span.high.x, true));
        const int last = cld__cell_of(&window->y, span.high.y, true);
        for (int row = cld__cell_of(&window->y, span.low.y, false); row <= last; row++)
            if (wanted & ~window->rows[row])
                return false;
    }
    return true;
}

/* It is pushed from the nearest cell, then from that and the one that it is in next, and so on. */
#define CLD__MOST_LIMITS 8
static CLD__NO_INLINE cld__outcome cld__circle_in_grid(const cld_shape *circle,
                                                       const cld_shape *grid, cld_contact *contact)
{
    const double radius = (double)circle->as.capsule.radius;
    const cld__vec start = cld__anchor(circle);
    const cld__box box = cld__box_around(start, 2 * radius);
    const double slack = cld__ulp(cld__magnitude(box));
    cld__limit limits[CLD__MOST_LIMITS];
    cld_contact found = {{0, 0}, 0, {0, 0}};
    cld__cell_window window;
    if (radius < 16 * slack || !cld__read_window(&window, grid, box, 0))
        return CLD__UNSURE;
    for (int count = 0; count < CLD__MOST_LIMITS; count++) {
        const cld__vec at = cld__widen(
            cld_plus(cld_xy(circle->x, circle->y), cld_scaled(found.normal, found.depth)));
        const cld__vec away = cld__away_from_cells(&window, at, radius);
        if (cld__squared(away) >= radius * radius) {
            if (count > 1 &&
                !cld__faces_go_on(&window, limits, count, start, radius, (double)found.depth))
                break;
            *contact = count ? found : *contact;
            return count ? CLD__YES : CLD__NO;
        }
        if (cld__squared(away) < slack * slack)
            break;
        limits[count].point = cld__subtract(at, away);
        limits[count].normal = away.x * away.y == 0 ? cld__unit(away) : cld__xy(0, 0);
        found.point = cld__narrow(limits[0].point);
        const cld__vec push = cld__push_within(limits, count + 1, radius, slack, start);
        const double depth = cld__length(push);
        if (depth > radius - 2 * slack || depth == 0)
            break;
        found.normal = cld__narrow(cld__xy(push.x / depth, push.y / depth));
        found.depth = cld__round_up(depth + (push.x * push.y != 0 ? 0.75 * slack : 0));
    }
    return CLD__UNSURE;
}

/* [SECTION] contacts: overlap, push and distance of any shapes ================================= */

static inline double cld__ulp_of_pair(cld__box a, cld__box b)
{
    return cld__ulp(cld__max(cld__magnitude(a), cld__magnitude(b)));
}

/* Rounds a push up until it works as a caller would apply it, in floats. */
static bool cld__round_push(const cld_shape *a, const cld_shape *b, cld__vec normal, double depth,
                            double ulp, int attempts, cld_contact *contact)
{
    contact->normal = cld__narrow(normal);
    double extra = 0;
    for (int attempt = 0; attempt < attempts; attempt++) {
        cld_shape pushed = *a;
        contact->depth = cld__round_up(depth + extra);
        cld__translate(&pushed, cld_scaled(contact->normal, contact->depth));
        if (contact->depth > 0 && !cld__shapes_overlap(&pushed, b))
            return true;
        extra += attempt < 4 ? ulp / 2 : extra;
    }
    return false;
}

typedef struct cld__contact_search {
    cld__depenetration depenetration;
    cld_contact contact;
} cld__contact_search;

static bool cld__accept_contact(cld__depenetration *depenetration, cld__vec push, cld__vec normal)
{
    cld_contact *best = &((cld__contact_search *)depenetration)->contact;
    cld_contact contact = *best;
    const double depth = cld__length(push);
    const double ulp = cld__max(depenetration->slack, cld__ulp(depth));
    if (!cld__round_push(depenetration->shape, depenetration->obstacles->shape,
                         depth > 0 ? cld__unit(push) : normal, depth, ulp, 6, &contact))
        return false;
    *best = contact;
    return true;
}

/* Of a grid or region, only the pieces around the common part of the bounds set the scale of
 * rounding. */
static cld__box cld__part_in_play(const cld_shape *shape, cld__box bounds, cld__box common)
{
    if (shape->kind == CLD_REGION)
        return cld__box_with(common, cld__anchor(shape));
    if (!cld__is_grid(shape))
        return bounds;
    return cld__box_grown(common, cld__max(cld__columns(shape).size, cld__rows(shape).size));
}

/* The shortest push along one axis that puts a's grid lines on b's, beside a place. */
static double cld__push_to_align(cld__axis a, cld__axis b, double place)
{
    const double step = cld__min(a.size, b.size);
    const double gap = cld__grid_line(b, (int)((place - b.origin) / b.size)) -
                       cld__grid_line(a, (int)((place - a.origin) / a.size));
    const double steps = cld__clamp(gap / step, -CLD__MAX_SIDE, CLD__MAX_SIDE);
    return gap - step * (int)(steps + (steps < 0 ? -0.5 : 0.5));
}

/* Two grids have too many pairs of faces to try. But on each axis their shortest push is none, or
 * one that lines their cells up, so this tries those, ring by ring. */
#define CLD__MOST_RINGS 24
static void cld__search_lattice(cld__depenetration *depenetration, cld__vec place)
{
    const cld_shape *a = depenetration->shape;
    const cld_shape *b = depenetration->obstacles->shape;
    const cld__vec step = cld__xy(cld__min(cld__columns(a).size, cld__columns(b).size),
                                  cld__min(cld__rows(a).size, cld__rows(b).size));
    const cld__vec first =
        (a->flags | b->flags) & CLD__TURNED
            ? cld__xy(0, 0)
            : cld__xy(cld__push_to_align(cld__columns(a), cld__columns(b), place.x),
                      cld__push_to_align(cld__rows(a), cld__rows(b), place.y));
    depenetration->budget = CLD__LONG_SEARCH;
    for (int ring = 0; ring <= CLD__MOST_RINGS; ring++) {
        if (ring > 0 &&
            !cld__would_improve(depenetration, cld__xy((ring - 0.5) * cld__min(step.x, step.y), 0)))
            return;
        for (int y = -ring; y <= ring; y++) {
            for (int x = -ring; x <= ring; x += y == ring || y == -ring ? 1 : 2 * ring) {
                const cld__vec push = cld__add(first, cld__xy(x * step.x, y * step.y));
                if (!cld__is_zero(push) && cld__would_improve(depenetration, push))
                    cld__try_push(depenetration, push, push);
            }
        }
    }
}

/* contact or cell may be NULL. */
static CLD__NO_INLINE void cld__union_contact(const cld_shape *a, const cld_shape *b,
                                              cld_contact *contact, cld_cell *cell)
{
    const cld__obstacles obstacles = cld__obstacles_of(b);
    const cld__box a_box = cld__shape_box(a);
    const cld__box b_box = cld__shape_box(b);
    const cld__box common = cld__box_common(a_box, b_box);
    cld__contact_search search;
    cld__zero(&search, sizeof search);
    search.depenetration.shape = a;
    search.depenetration.obstacles = &obstacles;
    search.depenetration.one_ways_count = true;
    search.depenetration.slack =
        cld__ulp_of_pair(cld__part_in_play(a, a_box, common), cld__part_in_play(b, b_box, common));
    search.depenetration.accept = cld__accept_contact;
    const cld__pairing deepest = cld__deepest_pair(&search.depenetration);
    search.contact.point = cld__narrow(deepest.point);
    if (cell)
        *cell = deepest.cell;
    if (!contact)
        return;
    /* Parting the bounds always works. */
    cld__vec normal;
    const double longest = cld__box_depth(a_box, b_box, &normal);
    const bool grids = cld__is_grid(a) && cld__is_grid(b);
    cld__depenetrate(&search.depenetration, &deepest, longest, grids ? 0 : CLD__SHORT_SEARCH);
    if (grids)
        cld__search_lattice(&search.depenetration, deepest.point);
    if (!search.depenetration.found)
        cld__round_push(a, b, normal, longest, cld__ulp_of_pair(a_box, b_box), 32, &search.contact);
    *contact = search.contact;
}

/* Where the push is slanted and short beside the coordinates, what rounding can take from it is
 * known without trying it. That does not hold for a box's far edges, which round twice, or for a
 * speck at the origin, whose ulps are lost beside the other's size. */
static CLD__INLINE bool cld__pad_push(cld__meeting meeting, double magnitude, double other_size,
                                      cld_contact *contact)
{
    const cld__vec normal = meeting.normal;
    const double rounding =
        (cld__abs(normal.x) + cld__abs(normal.y)) * 0.501 * cld__ulp(magnitude + meeting.depth);
    if (normal.x * normal.y == 0 ||
        cld__max(meeting.depth * 6, other_size * CLD__FLOAT_ROUNDING) >= magnitude)
        return false;
    contact->normal = cld__narrow(normal);
    contact->depth = (float)(cld__max(meeting.depth, 0) * (1 + 1.6 * CLD__FLOAT_ULP) + rounding);
    contact->point = cld__narrow(meeting.point);
    return true;
}

static bool cld__convexes_collide(const cld_shape *a, const cld_shape *b, cld_contact *contact)
{
    cld__convex first;
    cld__convex second;
    if (!cld__load(&first, a) || !cld__load(&second, b))
        return false;
    const cld__box first_box = cld__convex_box(&first);
    const cld__box second_box = cld__convex_box(&second);
    if (!cld__boxes_touch(first_box, second_box))
        return false;
    const bool by_bias = cld__is_point(&first) || cld__is_point(&second);
    const cld__meeting meeting = cld__meet(&first, &second, by_bias ? CLD__POINT : CLD__OVERLAP);
    if (by_bias ? !cld__convexes_overlap(&first, &second, CLD__BIAS) : !meeting.overlap)
        return false;
    const double magnitude = cld__magnitude(cld__box_with(first_box, cld__anchor(a)));
    const double other = cld__magnitude(second_box);
    if (!first.aligned && cld__pad_push(meeting, magnitude, other, contact))
        return true;
    const double ulp = cld__ulp(cld__max(magnitude, other));
    cld__round_push(a, b, meeting.normal, cld__max(meeting.depth, 0), ulp, 32, contact);
    contact->point = cld__narrow(meeting.point);
    return true;
}

/* At least one is a union. cell, if not NULL, gets that of b's piece that a is deepest in. */
static CLD__NO_INLINE bool cld__collide_with_union(const cld_shape *a, const cld_shape *b,
                                                   cld_contact *contact, cld_cell *cell)
{
    cld__outcome outcome = CLD__UNSURE;
    if (cld__suits_window(a, b))
        outcome = a->kind == CLD_BOX ? cld__box_in_grid(a, b, contact)
                                     : cld__circle_in_grid(a, b, contact);
    if (outcome == CLD__NO || (outcome == CLD__UNSURE && !cld__any_overlap(a, b)))
        return false;
    if (outcome == CLD__UNSURE || cell)
        cld__union_contact(a, b, outcome == CLD__UNSURE ? contact : NULL, cell);
    return true;
}

/* Pushing a union out of a convex shape is the opposite of pushing that out of the union. Only the
 * rounding differs, and in a tight gap that may call for a search of its own. */
static bool cld__collide_reversed(const cld_shape *a, const cld_shape *b, cld_contact *contact)
{
    cld_contact opposite;
    if (!cld__collide_with_union(b, a, &opposite, NULL))
        return false;
    const double ulp = cld__ulp(cld__magnitude(cld__box_with(cld__shape_box(b), cld__anchor(a))));
    contact->point = opposite.point;
    const cld__vec way = cld__widen(opposite.normal);
    /* If both ways are as short, the tie has gone to the one that a should take. */
    if (cld__wins_tie(way, cld__negate(way)) &&
        cld__round_push(a, b, way, (double)opposite.depth, ulp, 1, contact))
        return true;
    if (!cld__round_push(a, b, cld__negate(way), (double)opposite.depth, ulp, 4, contact))
        cld__union_contact(a, b, contact, NULL);
    return true;
}

static bool cld__any_collide(const cld_shape *a, const cld_shape *b, cld_contact *contact,
                             cld_cell *cell)
{
    if (!cld__is_convex(b))
        return cld__collide_with_union(a, b, contact, cell);
    return cld__is_convex(a) ? cld__convexes_collide(a, b, contact)
                             : cld__collide_reversed(a, b, contact);
}

/* What cld__any_collide would give for circles that overlap, without loading them. */
static CLD__INLINE bool cld__circles_contact(const cld_shape *a, const cld_shape *b,
                                             cld_contact *contact)
{
    const double a_radius = (double)a->as.capsule.radius;
    const double b_radius = (double)b->as.capsule.radius;
    const cld__vec centre = cld__anchor(a);
    const cld__vec away = cld__subtract(centre, cld__anchor(b));
    const cld__nearest nearest = {cld__squared(away), centre, away};
    return cld__has_direction(nearest, a_radius + b_radius) &&
           cld__pad_push(cld__meet_by_radii(nearest, a_radius, b_radius),
                         cld__max(cld__abs(centre.x), cld__abs(centre.y)) + a_radius, b_radius,
                         contact);
}

/* The same for aligned boxes that overlap. */
static void cld__boxes_contact(const cld_shape *a, const cld_shape *b, cld_contact *contact)
{
    const cld__box first = cld__aligned_box(a);
    const cld__box second = cld__aligned_box(b);
    const cld__box common = cld__box_common(first, second);
    cld__vec normal;
    const double depth = cld__box_depth(first, second, &normal);
    contact->point = cld__narrow(cld__centre_of(common));
    cld__round_push(a, b, normal, depth,
                    cld__ulp(cld__max(cld__magnitude(first), cld__magnitude(second))), 32, contact);
}

/* What cld__any_collide would give for a circle and an aligned box that overlap, in either order,
 * without loading them. */
static CLD__INLINE void cld__circle_box_contact(const cld_shape *a, const cld_shape *b,
                                                cld_contact *contact)
{
    const bool disc_is_a = a->kind == CLD_CIRCLE;
    const cld_shape *circle = disc_is_a ? a : b;
    const cld__box box = cld__aligned_box(disc_is_a ? b : a);
    const cld__vec centre = cld__anchor(circle);
    const double radius = (double)circle->as.capsule.radius;
    const cld__meeting meeting = cld__meet_disc_and_box(centre, radius, box, disc_is_a);
    const double magnitude = cld__max(cld__abs(centre.x), cld__abs(centre.y)) + radius;
    if (disc_is_a && cld__pad_push(meeting, magnitude, cld__magnitude(box), contact))
        return;
    const double ulp = cld__ulp(cld__max(magnitude, cld__magnitude(box)));
    cld__round_push(a, b, meeting.normal, cld__max(meeting.depth, 0), ulp, 32, contact);
    contact->point = cld__narrow(meeting.point);
}

static CLD__INLINE bool cld__collide(const cld_shape *a, const cld_shape *b, cld_contact *contact)
{
    bool overlap;
    if (!cld__simple_overlap(a, b, &overlap))
        return cld__any_collide(a, b, contact, NULL);
    if (!overlap)
        return false;
    if (a->kind != b->kind)
        cld__circle_box_contact(a, b, contact);
    else if (a->kind == CLD_BOX)
        cld__boxes_contact(a, b, contact);
    else if (!cld__circles_contact(a, b, contact))
        return cld__any_collide(a, b, contact, NULL);
    return true;
}

static inline bool cld__shapes_refused(const cld_shape *a, const cld_shape *b, const char *function)
{
    return cld__refused(function, cld__either(cld__check_shape(a), cld__check_shape(b)));
}

CLD_API bool cld_overlap(cld_shape a, cld_shape b)
{
    bool overlap;
    if (cld__simple_overlap(&a, &b, &overlap))
        return overlap;
    return !cld__shapes_refused(&a, &b, __func__) && cld__any_overlap(&a, &b);
}

CLD_API bool cld_collide(cld_shape a, cld_shape b, cld_contact *contact)
{
    if (cld__shapes_refused(&a, &b, __func__))
        return false;
    return contact ? cld__collide(&a, &b, contact) : cld__any_overlap(&a, &b);
}

/* The edge that parts two polygons most. */
typedef struct cld__parting {
    double widest, second; /* the scores of the two widest gaps */
    int plane;             /* counted as for cld__plane_of */
} cld__parting;

static CLD__INLINE void cld__find_parting(cld__parting *parting, const cld__convex *edges,
                                          const cld__convex *points, int first_plane)
{
    for (int i = 0; i < edges->count; i++) {
        const double score = cld__plane_score(cld__edge_plane(edges, i, points));
        parting->plane = score > parting->widest ? first_plane + i : parting->plane;
        parting->second = cld__max(parting->second, cld__min(score, parting->widest));
        parting->widest = cld__max(parting->widest, score);
    }
}

/* The point of a core that lies least far along an axis. */
static cld__vec cld__lowest_point(const cld__convex *convex, cld__vec origin, cld__vec axis)
{
    double least = CLD__HUGE;
    int lowest = 0;
    for (int i = 0; i < convex->count; i++) {
        const double place = cld__dot(cld__subtract(convex->points[i], origin), axis);
        lowest = place < least ? i : lowest;
        least = cld__min(least, place);
    }
    return convex->points[lowest];
}

/* cld__find_nearest for polygons that are apart, by separating axes: the nearest places are on the
 * edge that parts them most, and at the other's corner that is least far out from it. False if they
 * touch or overlap, or if two edges tie, as parallel ones do. */
static bool cld__nearest_of_polygons(const cld__convex *a, const cld__convex *b,
                                     cld__nearest *nearest)
{
    cld__parting parting = {0, 0, 0};
    if (a->count < 3 || b->count < 3)
        return false;
    cld__find_parting(&parting, b, a, 0);
    cld__find_parting(&parting, a, b, b->count);
    const bool points_are_a = parting.plane < b->count;
    const cld__convex *edges = points_are_a ? b : a;
    const int edge = points_are_a ? parting.plane : parting.plane - b->count;
    const cld__vec start = edges->points[edge];
    const cld__vec end = cld__next_point(edges, edge);
    const cld__vec point = cld__lowest_point(points_are_a ? a : b, start,
                                             cld__perpendicular(cld__subtract(end, start)));
    const double doubt =
        (cld__taxicab(start) + cld__taxicab(end) + cld__taxicab(point)) * CLD__NEAR_TIE;
    if (cld__sqrt(parting.widest) - cld__sqrt(parting.second) <= doubt)
        return false;
    const cld__vec away = cld__away_from_edge(point, start, end);
    nearest->squared = cld__squared(away);
    nearest->on_a = points_are_a ? point : cld__subtract(point, away);
    nearest->away = points_are_a ? away : cld__negate(away);
    return true;
}

CLD_API float cld_distance(cld_shape a, cld_shape b, cld_vec *on_a, cld_vec *on_b)
{
    cld__convex first;
    cld__convex second;
    cld__nearest nearest;
    if (cld__refused(__func__, cld__either(cld__check_convex(&a), cld__check_convex(&b))))
        return -1;
    cld__load(&first, &a);
    cld__load(&second, &b);
    const bool apart = cld__nearest_of_polygons(&first, &second, &nearest);
    if (!apart)
        nearest = cld__find_nearest(&first, &second);
    const cld__vec normal = cld__unit(nearest.away);
    double gap = cld__length(nearest.away) - (first.radius + second.radius);
    cld__vec point = cld__along(nearest.on_a, normal, -first.radius);
    if (!apart && (gap <= 0 || cld__cores_overlap(&first, &second) ||
                   cld__convexes_overlap(&first, &second, CLD__BIAS))) {
        gap = 0;
        point = cld__closest_meeting(&first, &second).point;
    }
    if (on_a)
        *on_a = cld__narrow(point);
    if (on_b)
        *on_b = cld__narrow(cld__along(point, normal, -gap));
    return (float)gap;
}

/* [SECTION] manifolds: two contacts where faces lie against each other ========================= */

/* Contacts that are no further apart than this would round to one place. */
#define CLD__DISTINCT_ULPS 4

/* The edge whose normal is nearest to a direction. */
static int cld__facing_edge(const cld__convex *convex, cld__vec direction)
{
    double best_score = -CLD__HUGE;
    int best = 0;
    for (int i = 0; i < convex->count; i++) {
        const cld__vec outward = cld__perpendicular(cld__edge(convex, i));
        const double facing = cld__dot(outward, direction);
        const double score = facing * cld__abs(facing) / cld__squared(outward);
        if (score > best_score) {
            best_score = score;
            best = i;
        }
    }
    return best;
}

/* The face that a shape turns to a unit direction, clockwise. A capsule becomes the parallelogram
 * between that side of it and the other. */
static cld__line cld__expose_face(cld__convex *convex, cld__vec direction)
{
    const int edge = cld__facing_edge(convex, direction);
    const cld__vec start = convex->points[edge];
    const cld__vec end = cld__next_point(convex, edge);
    const cld__vec out = cld__times(direction, convex->radius);
    const cld__line face = {cld__add(start, out), cld__subtract(end, start)};
    if (convex->radius > 0) {
        const cld__vec corners[4] = {face.from, cld__add(end, out), cld__subtract(end, out),
                                     cld__subtract(start, out)};
        cld__set_corners(convex, corners);
    }
    return face;
}

/* The part of a face that lies over a span of a tangent, running the tangent's way. */
static cld__line cld__face_over(cld__line face, cld__vec tangent, cld__interval span)
{
    const double pace = cld__dot(face.delta, tangent);
    const double start = (span.low - cld__dot(face.from, tangent)) / pace;
    const cld__line part = {cld__along(face.from, face.delta, start),
                            cld__times(face.delta, (span.high - span.low) / pace)};
    return part;
}

/* The part of 0..1 of a face that lies in a core, by Cyrus and Beck's clipping; inside out if there
 * is none. */
static cld__interval cld__face_within(cld__line face, const cld__convex *core)
{
    const cld__interval none = {CLD__HUGE, -CLD__HUGE};
    cld__interval part = {0, 1};
    for (int i = 0; i < core->count; i++) {
        const cld__vec outward = cld__perpendicular(cld__edge(core, i));
        const double out = cld__dot(outward, cld__subtract(face.from, core->points[i]));
        cld__clip_times(&part, out, -CLD__HUGE, -cld__dot(outward, face.delta));
    }
    return part.low <= part.high ? part : none;
}

/* A face of each shape, cut to the span that both cover. The same share of each is at the same
 * place along that span. */
typedef struct cld__face_pair {
    cld__line a, b;
    cld__vec normal;
    double width;
} cld__face_pair;

/* False if the faces have no span in common. */
static bool cld__pair_faces(cld__face_pair *faces, cld__convex *a, cld__convex *b, cld__vec normal)
{
    const cld__vec tangent = cld__perpendicular(normal);
    const cld__line own = cld__expose_face(a, cld__negate(normal));
    const cld__line other = cld__expose_face(b, normal);
    /* Both are clockwise, so own runs along the tangent and other against it. */
    const cld__interval span = {
        cld__max(cld__dot(own.from, tangent), cld__dot(cld__add(other.from, other.delta), tangent)),
        cld__min(cld__dot(cld__add(own.from, own.delta), tangent), cld__dot(other.from, tangent))};
    if (span.low >= span.high || cld__dot(own.delta, tangent) <= 0 ||
        cld__dot(other.delta, tangent) >= 0)
        return false;
    faces->a = cld__face_over(own, tangent, span);
    faces->b = cld__face_over(other, tangent, span);
    faces->normal = normal;
    faces->width = span.high - span.low;
    return true;
}

static double cld__depth_at(const cld__face_pair *faces, double share)
{
    return cld__dot(cld__subtract(cld__along(faces->b.from, faces->b.delta, share),
                                  cld__along(faces->a.from, faces->a.delta, share)),
                    faces->normal);
}

/* A place that is in both shapes, at some share of a pair of faces. */
typedef struct cld__stretch_end {
    double share;
    cld__vec point;
} cld__stretch_end;

static inline cld__stretch_end cld__end_on(cld__line face, double share)
{
    const cld__stretch_end end = {share, cld__along(face.from, face.delta, share)};
    return end;
}

/* The ends of the stretch in which the faces overlap, the deeper first. A thin or pointed shape may
 * not hold all of the other's face, so each face is clipped by the other shape, and each end is on
 * the face that reaches further. False if neither is in the other shape. */
static bool cld__find_stretch(const cld__face_pair *faces, const cld__convex *a,
                              const cld__convex *b, cld__stretch_end *ends)
{
    const cld__interval own = cld__face_within(faces->a, b);
    const cld__interval other = cld__face_within(faces->b, a);
    const int low = cld__depth_at(faces, 1) > cld__depth_at(faces, 0);
    ends[low] =
        own.low <= other.low ? cld__end_on(faces->a, own.low) : cld__end_on(faces->b, other.low);
    ends[1 - low] = own.high >= other.high ? cld__end_on(faces->a, own.high)
                                           : cld__end_on(faces->b, other.high);
    return own.low <= own.high || other.low <= other.high;
}

/* Takes the contact of two convex shapes to the deeper end of their stretch, where a push turns a
 * body the right way. The other end is a second contact if the faces have sunk past each other all
 * along their common span. Returns how many there then are. */
static int cld__spread_contact(const cld_shape *a, const cld_shape *b, cld_contact *contacts)
{
    cld__convex first;
    cld__convex second;
    cld__face_pair faces;
    cld__stretch_end ends[2];
    cld__load(&first, a);
    cld__load(&second, b);
    const double ulp = cld__ulp_of_pair(cld__convex_box(&first), cld__convex_box(&second));
    if (first.count < 2 || second.count < 2 ||
        !cld__pair_faces(&faces, &first, &second, cld__widen(contacts[0].normal)) ||
        !cld__find_stretch(&faces, &first, &second, ends))
        return 1;
    contacts[0].point = cld__narrow(ends[0].point);
    const double least = cld__min(cld__depth_at(&faces, 0), cld__depth_at(&faces, 1));
    if (least <= 0 ||
        cld__abs(ends[1].share - ends[0].share) * faces.width <= CLD__DISTINCT_ULPS * ulp)
        return 1;
    const float depth = cld__round_up(cld__max(cld__depth_at(&faces, ends[1].share), least));
    contacts[1].normal = contacts[0].normal;
    contacts[1].depth = cld__min_float(depth, contacts[0].depth);
    contacts[1].point = cld__narrow(ends[1].point);
    return 2;
}

CLD_API int cld_manifold(cld_shape a, cld_shape b, cld_contact contacts[2])
{
    cld_contact unwanted[2];
    cld_contact *found = contacts ? contacts : unwanted;
    if (cld__refused(__func__, cld__either(cld__check_convex(&a), cld__check_convex(&b))) ||
        !cld_collide(a, b, found))
        return 0;
    return cld__spread_contact(&a, &b, found);
}

/* [SECTION] casts: sweeps and rays at any shape ================================================ */

/* A sweep of a convex body that keeps the first of the pieces that it hits. */
typedef struct cld__cast {
    cld__walk walk;
    cld__path path;
    const cld__obstacles *seams; /* or NULL: a ray hits the places where its pieces meet */
    cld__vec up; /* or zero: of faces that are hit together, the one most like it wins */
    bool found;
    double rank; /* the least wins: when the body entered the piece */
    double tie;  /* ranks this close are one moment */
    cld__impact impact;
    cld__convex body;
    cld__piece piece;
} cld__cast;

/* The body is set already. */
static void cld__start_cast(cld__cast *cast, cld__path path, cld__visitor *visit)
{
    cast->walk = cld__walk_of(cld__convex_box(&cast->body), path.delta, visit);
    cast->path = path;
    cast->seams = NULL;
    cast->up = cld__xy(0, 0);
    cast->found = false;
    cast->rank = CLD__HUGE;
    cast->tie = path.slack > 0 ? CLD__PIECE_ROUNDING : 0;
}

static cld__touch cld__cast_touch(const cld__cast *cast, const cld__piece *piece,
                                  const cld__impact *impact)
{
    return cld__touch_of(&cast->body, cld__times(cast->path.delta, impact->time), &piece->convex,
                         impact->normal, 0);
}

/* Of hits at one moment: a face before a corner, then the flattest, then the longest. The rest
 * only makes the choice independent of the order of the walk. */
static bool cld__wins_simultaneous_hit(const cld__cast *cast, const cld__piece *piece,
                                       const cld__impact *impact)
{
    const cld__impact *best = &cast->impact;
    const double gain = cld__dot(cld__subtract(impact->normal, best->normal), cast->up);
    if (impact->corner != best->corner)
        return best->corner;
    if (gain != 0)
        return gain > 0;
    const double length = cld__cast_touch(cast, piece, impact).length;
    const double best_length = cld__cast_touch(cast, &cast->piece, best).length;
    if (length != best_length)
        return length > best_length;
    if (!cld__same(impact->normal, best->normal))
        return cld__wins_tie(impact->normal, best->normal);
    return cld__low(piece->source.id) < cld__low(cast->piece.source.id);
}

static void cld__offer_hit(cld__cast *cast, const cld__piece *piece, const cld__impact *impact,
                           double rank)
{
    if (rank > cast->rank + cast->tie ||
        (rank >= cast->rank - cast->tie && !cld__wins_simultaneous_hit(cast, piece, impact)))
        return;
    cast->found = true;
    cast->rank = rank;
    cast->impact = *impact;
    cast->walk.limit = cld__clamp(rank, 0, cast->walk.limit);
    cast->piece.source = piece->source;
    cld__move_convex(&cast->piece.convex, &piece->convex, cld__xy(0, 0));
}

static bool cld__hits_piece(const cld__cast *cast, const cld__convex *piece, cld__impact *impact)
{
    /* Seams come first: by rounding, a ray that runs along one may enter a piece further on. */
    const cld__line line = {cast->body.points[0], cast->path.delta};
    impact->entry = impact->time = cast->seams && cld__is_point(&cast->body)
                                       ? cld__first_seam(piece, cast->seams, line, true)
                                       : 1;
    if (impact->time >= 1)
        return cld__sweep_convex(&cast->body, &cast->path, piece, impact);
    cld__set_face(impact, cld__unit(cld__negate(line.delta)), true);
    impact->second = cld__xy(0, 0);
    return true;
}

static bool cld__visit_exact_cast(cld__walk *walk, const cld__piece *piece)
{
    cld__cast *cast = (cld__cast *)walk;
    cld__impact impact;
    if (cld__hits_piece(cast, &piece->convex, &impact))
        cld__offer_hit(cast, piece, &impact, impact.time);
    return false;
}

static inline cld_hit cld__hit_of(double t, cld_vec point, cld_vec normal, cld_id id, cld_cell cell)
{
    cld_hit hit;
    cld__zero(&hit, sizeof hit);
    hit.t = (float)t + 0.0f;
    hit.point = point;
    hit.normal = normal;
    hit.id = id;
    hit.column = cell.column;
    hit.row = cell.row;
    hit.tile = cell.tile;
    return hit;
}

/* On the line between two pixels of a run, the one whose face is bare was hit. */
static cld_cell cld__cell_hit(const cld__piece *piece, cld__vec point, cld__vec normal)
{
    const cld_shape *shape = piece->source.shape;
    if (shape->kind != CLD_PIXELS)
        return piece->source.cell;
    const cld_cell cell = cld__cell_at(piece, point);
    if (normal.x == 0 && !(shape->flags & CLD__TURNED) &&
        cld_mask_get(shape->as.pixels.mask, cell.column, cell.row + (int)normal.y))
        return cld__cell_at(piece, cld__xy((double)cld__previous_float((float)point.x), 0));
    return cell;
}

static cld_hit cld__hit_on(const cld__piece *piece, double t, cld__vec point, cld__vec normal)
{
    return cld__hit_of(t, cld__narrow(point), cld__narrow(normal), piece->source.id,
                       cld__cell_hit(piece, point, normal));
}

static cld_hit cld__cast_hit(const cld__cast *cast, double t)
{
    /* On a seam the normal is no face's, so only the path tells where the touch is. */
    const cld__vec point =
        cast->impact.corner && cld__is_point(&cast->body)
            ? cld__along(cast->body.points[0], cast->path.delta, cast->impact.time)
            : cld__cast_touch(cast, &cast->piece, &cast->impact).point;
    return cld__hit_on(&cast->piece, t, point, cast->impact.normal);
}

/* The hits, earlier first, of two short sweeps just to either side of a cast's path, that start
 * some ulps back from its impact. Returns how many there are. */
static int cld__cast_beside(const cld__cast *cast, const cld__obstacles *obstacles, double ulp,
                            double back, cld_hit *hits)
{
    const cld__vec ahead = cld__times(cld__unit(cast->path.delta), ulp);
    const cld__vec start =
        cld__along(cld__times(cast->path.delta, cast->impact.time), ahead, -back);
    double first = CLD__HUGE;
    int count = 0;
    for (int side = -1; side <= 1; side += 2) {
        cld__cast beside;
        cld__move_convex(&beside.body, &cast->body,
                         cld__along(start, cld__perpendicular(ahead), side / 1024.0));
        if (cld__convex_overlaps_any(&beside.body, obstacles, CLD__BIAS))
            continue;
        cld__start_cast(&beside, cld__exact_path(cld__times(ahead, 2)), cld__visit_exact_cast);
        beside.seams = obstacles;
        cld__walk_obstacles(obstacles, &beside.walk);
        if (!beside.found)
            continue;
        const int place = beside.impact.time < first ? 0 : 1;
        if (count++ > place)
            hits[1] = hits[0];
        hits[place] = cld__cast_hit(&beside, cast->impact.time);
        first = beside.impact.time;
    }
    return count;
}

/* At a corner of a piece, the face that was hit may be one that a neighbour covers. A sweep beside
 * the corner meets one that is bare, though in an inner corner it has no room to back up. Among
 * colliders, a hit stands unless another of them is met in its place. */
static CLD__NO_INLINE void cld__find_true_face(const cld__cast *cast,
                                               const cld__obstacles *obstacles, cld_hit *hit)
{
    const cld__box place = cld__box_moved(cld__convex_box(&cast->body),
                                          cld__times(cast->path.delta, cast->impact.time));
    const double ulp = cld__ulp_of_pair(place, cld__convex_box(&cast->piece.convex));
    const cld_vec exact = hit->point;
    cld_hit beside[2];
    int count = cld__cast_beside(cast, obstacles, ulp, 1, beside);
    count = count ? count : cld__cast_beside(cast, obstacles, ulp, 0, beside);
    bool covered = obstacles->shape != NULL;
    for (int i = 0; i < count && !obstacles->shape; i++) {
        if (cld__same(cld__widen(beside[i].normal), cld__widen(hit->normal)) &&
            beside[i].id == hit->id)
            return;
        covered = covered || beside[i].id != hit->id;
    }
    if (!count || !covered)
        return;
    beside[0].id = obstacles->shape ? hit->id : beside[0].id;
    *hit = beside[0];
    /* A slanted side can meet two corners at once, so the point may be quite another. */
    if (cld__length(cld__widen(cld_minus(hit->point, exact))) <= 2 * ulp)
        hit->point = exact;
}

/* A segment that moves along its own line meets things as its leading end does. */
static void cld__reduce_to_ray(cld__convex *body, cld__vec delta)
{
    if (body->count != 2 || body->radius > 0 || cld__cross(cld__edge(body, 0), delta) != 0)
        return;
    cld__set_point(body, body->points[cld__dot(cld__edge(body, 0), delta) > 0], 0);
}

/* What a walk would find, with one piece to choose from. */
static void cld__cast_at_convex(cld__cast *cast, const cld_shape *obstacle)
{
    cld__start_piece(&cast->piece, obstacle, &cast->walk);
    cast->found = cld__load(&cast->piece.convex, obstacle) &&
                  cld__hits_piece(cast, &cast->piece.convex, &cast->impact);
}

/* How much of a hit is wanted: its t and inside, its face too, or a start inside's contact too. */
typedef enum cld__want { CLD__TIME, CLD__FACE, CLD__CONTACT } cld__want;

/* A sweep of a convex shape, to be tried on one obstacle after another. */
typedef struct cld__sweep {
    const cld_shape *moving;
    cld__vec delta;
    double limit;                    /* a later hit may be missed */
    const cld__obstacles *obstacles; /* all the obstacles, if there are several */
    cld_id id;                       /* of the one in hand */
    cld__want want;
    bool nearest; /* a hit may be of a neighbour, if that covers the face */
    double slack; /* an obstacle that is entered by no more is not hit */
    double time;  /* of the last hit, before any rounding */
    bool general; /* some hit so far took the general path, so it may be at a corner */
} cld__sweep;

static inline cld__sweep cld__sweep_of(const cld_shape *moving, cld__vec delta, cld__want want)
{
    const cld__sweep sweep = {moving, delta, 1, NULL, 0, want, false, 0, 0, false};
    return sweep;
}

static CLD__NO_INLINE cld_hit cld__inside_hit(const cld__sweep *sweep, const cld_shape *obstacle)
{
    cld_cell cell = {-1, -1, -1};
    cld_contact contact = {{-1, 0}, 0, {sweep->moving->x, sweep->moving->y}};
    if (sweep->want == CLD__CONTACT)
        cld__any_collide(sweep->moving, obstacle, &contact, &cell);
    cld_hit hit = cld__hit_of(0, contact.point, contact.normal, sweep->id, cell);
    hit.inside = true;
    return hit;
}

static bool cld__visit_deep(cld__walk *walk, const cld__piece *piece)
{
    const cld__cast *cast = (const cld__cast *)walk;
    return cld__deeper_than(&cast->body, &piece->convex, cast->path.slack);
}

static CLD__NO_INLINE bool cld__any_sweep(cld__sweep *sweep, const cld_shape *obstacle,
                                          cld_hit *hit)
{
    const cld__obstacles alone = cld__obstacles_of(obstacle);
    cld__cast cast;
    if (!cld__load(&cast.body, sweep->moving))
        return false;
    const cld__path path = {sweep->delta, sweep->slack};
    const cld__path still = {{0, 0}, sweep->slack};
    if (sweep->slack > 0)
        cld__start_cast(&cast, still, cld__visit_deep);
    if (cld__boxes_touch(cld__convex_box(&cast.body), cld__shape_box(obstacle)) &&
        (sweep->slack > 0 ? cld__walk_shape(obstacle, &cast.walk)
                          : cld__overlaps_strictly(&cast.body, obstacle))) {
        *hit = cld__inside_hit(sweep, obstacle);
        return true;
    }
    if (cld__is_zero(sweep->delta))
        return false;
    cld__reduce_to_ray(&cast.body, sweep->delta);
    cld__start_cast(&cast, path, cld__visit_exact_cast);
    cast.walk.limit = sweep->limit;
    cast.walk.id = sweep->id;
    cast.seams = sweep->obstacles || cld__is_convex(obstacle) ? sweep->obstacles : &alone;
    if (cld__is_convex(obstacle))
        cld__cast_at_convex(&cast, obstacle);
    else
        cld__walk_shape(obstacle, &cast.walk);
    if (!cast.found || cast.impact.time > sweep->limit)
        return false;
    sweep->time = cast.impact.time;
    *hit = cld__cast_hit(&cast, cast.impact.time);
    if (sweep->want == CLD__TIME || sweep->slack > 0 || !cast.impact.corner || cast.body.radius > 0)
        return true;
    if (!cld__is_convex(obstacle) || cld__is_zero(cast.impact.second))
        cld__find_true_face(&cast, &alone, hit);
    if (sweep->nearest && cast.piece.convex.radius == 0)
        cld__find_true_face(&cast, sweep->obstacles, hit);
    return true;
}

/* The hit of a ray on a box's face, well clear of its corners, in the arithmetic of the planes.
 * axis is 0 for x and 1 for y. All goes by indexing, as no branch predictor can guess the face. */
static CLD__INLINE cld__outcome cld__hit_face(cld__sweep *ray, cld__box box, int axis,
                                              cld_cell cell, cld_hit *hit)
{
    static const cld_vec normals[2][2] = {{{1, 0}, {-1, 0}}, {{0, 1}, {0, -1}}};
    const double faces[2][2] = {{box.high.x, box.low.x}, {box.high.y, box.low.y}};
    const double start[2] = {(double)ray->moving->x, (double)ray->moving->y};
    const double delta[2] = {ray->delta.x, ray->delta.y};
    const int forward = delta[axis] > 0;
    const double face = faces[axis][forward];
    const double side = faces[1 - axis][0] - faces[1 - axis][1];
    const double t = cld__abs(face - start[axis]) * side / (side * cld__abs(delta[axis]));
    if (t > ray->limit)
        return CLD__NO;
    double point[2] = {start[0] + delta[0] * t, start[1] + delta[1] * t};
    point[axis] = face;
    ray->time = t;
    *hit = cld__hit_of(t, cld__narrow(cld__xy(point[0], point[1])), normals[axis][forward], ray->id,
                       cell);
    return CLD__YES;
}

/* By slabs. Anything near a tie is left to the general path. */
static cld__outcome cld__ray_at_box(cld__sweep *ray, cld__box box, cld_hit *hit)
{
    const cld_cell no_cell = {-1, -1, -1};
    const cld__vec start = cld__anchor(ray->moving);
    const cld__vec pace = cld__xy(1 / (ray->delta.x != 0 ? ray->delta.x : CLD__TINY * CLD__TINY),
                                  1 / (ray->delta.y != 0 ? ray->delta.y : CLD__TINY * CLD__TINY));
    const cld__box gaps = cld__box_moved(box, cld__negate(start));
    const cld__vec lows = cld__xy(gaps.low.x * pace.x, gaps.low.y * pace.y);
    const cld__box times =
        cld__box_with(cld__box_of(lows, lows), cld__xy(gaps.high.x * pace.x, gaps.high.y * pace.y));
    const double entry = cld__max(times.low.x, times.low.y);
    const double exit = cld__min(cld__min(times.high.x, times.high.y), 1);
    if (gaps.low.x * gaps.high.x * (gaps.low.y * gaps.high.y) == 0 || cld__shorter_side(box) <= 0)
        return CLD__UNSURE;
    if (cld__max(entry, 0) > exit + CLD__NEAR_TIE)
        return CLD__NO;
    if (cld__min(cld__min(entry, exit - entry), cld__abs(times.low.x - times.low.y)) <=
        CLD__NEAR_TIE)
        return CLD__UNSURE;
    return cld__hit_face(ray, box, times.low.x < times.low.y, no_cell, hit);
}

/* One axis of a walk from cell to cell. */
typedef struct cld__crossings {
    int cell, step;
    double next, pace; /* when it crosses the next line, and the time from line to line */
    double doubt;      /* in those times, as lines are rounded */
} cld__crossings;

/* False if the start is outside the map, or in doubt. */
static inline bool cld__start_crossings(cld__crossings *axis, cld__axis lines, double start,
                                        double delta)
{
    const double place = (start - lines.origin) / lines.size;
    const double doubt = (cld__abs(start) + cld__abs(delta) + lines.size) * CLD__FLOAT_ULP;
    if (!(place > 0 && place < lines.count))
        return false;
    const double speed = cld__abs(delta);
    const double per_unit = speed > 0 ? 1 / speed : 0;
    axis->cell = (int)place;
    const double behind = (place - axis->cell) * lines.size;
    const double ways[2] = {behind, lines.size - behind};
    axis->step = 2 * (delta > 0) - 1;
    axis->next = speed > 0 ? ways[delta > 0] * per_unit : CLD__HUGE;
    axis->pace = lines.size * per_unit;
    axis->doubt = doubt * per_unit;
    return cld__min(ways[0], ways[1]) > doubt;
}

/* A DDA, which leaves ties and tiles that are not full to the general path. */
static cld__outcome cld__ray_in_map(cld__sweep *ray, const cld_shape *grid, cld_hit *hit)
{
    const cld_tilemap *map = grid->as.tiles.map;
    cld__crossings x;
    cld__crossings y;
    uint32_t flips;
    if (!cld__is_plain_grid(grid) ||
        !cld__start_crossings(&x, cld__columns(grid), (double)ray->moving->x, ray->delta.x) ||
        !cld__start_crossings(&y, cld__rows(grid), (double)ray->moving->y, ray->delta.y))
        return CLD__UNSURE;
    const unsigned char *address = cld__cell_address(map, x.cell, y.cell);
    const ptrdiff_t across = x.step * (ptrdiff_t)cld__cell_stride(map);
    const ptrdiff_t down = y.step * (ptrdiff_t)cld__row_stride(map);
    const double doubt = x.doubt + y.doubt;
    int by_y = 0; /* 0 or 1, to multiply by: no branch predictor can guess it */
    for (double time = -1;;) {
        const int id = cld__read_cell(map->cell_type, address, &flips);
        const cld_tile *tile = cld__seen_tile(grid, id);
        const cld_cell cell = {x.cell, y.cell, id};
        if (tile && (tile->form != CLD_TILE_FULL || time < 0 || time > 1 - doubt))
            return CLD__UNSURE;
        if (tile)
            return cld__hit_face(ray, cld__cells_box(grid, x.cell, x.cell + 1, y.cell), by_y, cell,
                                 hit);
        time = cld__min(x.next, y.next);
        if (time > ray->limit + doubt)
            return CLD__NO;
        if (cld__abs(x.next - y.next) <= doubt)
            return CLD__UNSURE;
        by_y = y.next < x.next;
        x.next += (1 - by_y) * x.pace;
        y.next += by_y * y.pace;
        x.cell += (1 - by_y) * x.step;
        y.cell += by_y * y.step;
        if ((unsigned)x.cell >= (unsigned)map->columns || (unsigned)y.cell >= (unsigned)map->rows)
            return CLD__NO;
        address += across + by_y * (down - across);
    }
}

/* The hit of a ray on a slanted face, well clear of its ends, in the arithmetic of cld__touch_of.
 * radius is how far the face stands out from the edge. */
static CLD__INLINE cld__outcome cld__hit_edge(cld__sweep *ray, double t, const cld__vec *ends,
                                              double radius, cld_hit *hit)
{
    const cld_cell no_cell = {-1, -1, -1};
    if (t >= 1 || t > ray->limit)
        return CLD__NO;
    const cld__vec normal = cld__unit(cld__perpendicular(cld__subtract(ends[1], ends[0])));
    const cld__vec tangent = cld__perpendicular(normal);
    const double height = cld__max(cld__dot(ends[0], normal), cld__dot(ends[1], normal)) + radius;
    const double along =
        cld__dot(cld__anchor(ray->moving), tangent) + cld__dot(cld__times(ray->delta, t), tangent);
    ray->time = t;
    *hit = cld__hit_of(t, cld__narrow(cld__along(cld__times(normal, height), tangent, along)),
                       cld__narrow(normal), ray->id, no_cell);
    return CLD__YES;
}

/* No coordinate of a polygon's corners is larger. */
static inline double cld__polygon_reach(const cld_poly *poly, const cld__frame *frame)
{
    const double size = cld__taxicab(cld__widen(poly->low)) + cld__taxicab(cld__widen(poly->high));
    return size * cld__taxicab(frame->x) + cld__taxicab(frame->origin);
}

/* A ray whose line enters a polygon by the edge after a corner. Only that edge is placed. */
static CLD__INLINE cld__outcome cld__ray_at_edge(cld__sweep *ray, const cld_poly *poly,
                                                 const cld__frame *frame, int corner, double doubt,
                                                 cld_hit *hit)
{
    const int next = corner + 1 < poly->count ? corner + 1 : 0;
    const bool mirrored = cld__cross(frame->x, frame->y) < 0;
    const cld__vec ends[2] = {
        cld__from_frame(frame, cld__widen(poly->points[mirrored ? next : corner])),
        cld__from_frame(frame, cld__widen(poly->points[mirrored ? corner : next]))};
    const cld__vec outward = cld__perpendicular(cld__subtract(ends[1], ends[0]));
    const double gap = cld__dot(cld__subtract(cld__anchor(ray->moving), ends[0]), outward);
    if (gap <= doubt * cld__taxicab(outward))
        return CLD__UNSURE;
    return cld__hit_edge(ray, gap / -cld__dot(outward, ray->delta), ends, 0, hit);
}

/* The side of the ray that each corner lies on tells a miss, or else names the edge that it enters
 * by. A ray that passes near a corner, or that starts past that edge, is left to the
 * general path. */
static cld__outcome cld__ray_at_polygon(cld__sweep *ray, const cld_shape *polygon, cld_hit *hit)
{
    const cld_poly *poly = polygon->as.polygon.poly;
    const cld__frame frame = cld__frame_of(polygon);
    const cld__vec start = cld__anchor(ray->moving);
    const cld__vec across =
        cld__xy(cld__cross(ray->delta, frame.x), cld__cross(ray->delta, frame.y));
    const double offset = cld__cross(ray->delta, cld__subtract(frame.origin, start));
    const double doubt = (cld__polygon_reach(poly, &frame) + cld__taxicab(start)) * CLD__NEAR_TIE;
    double closest = CLD__HUGE;
    uint32_t on_right = 0; /* a bit for each corner */
    for (int i = poly->count - 1; i >= 0; i--) {
        const double side = offset + cld__dot(across, cld__widen(poly->points[i]));
        closest = cld__min(closest, cld__abs(side));
        on_right = 2 * on_right + (side > 0);
    }
    if (closest <= doubt * cld__taxicab(ray->delta))
        return CLD__UNSURE;
    const uint32_t next_on_right = on_right >> 1 | (on_right & 1) << (poly->count - 1);
    const uint32_t crossed = on_right ^ next_on_right;
    if (!crossed)
        return CLD__NO;
    const uint32_t entered = crossed & (polygon->flags & CLD__MIRRORED ? next_on_right : on_right);
    return cld__ray_at_edge(ray, poly, &frame, cld__lowest_bit(entered), doubt, hit);
}

/* The ray starts outside the disc. */
static CLD__INLINE cld__outcome cld__hit_disc(cld__sweep *ray, cld__vec centre, double radius,
                                              cld_hit *hit)
{
    const cld_cell no_cell = {-1, -1, -1};
    const cld__vec start = cld__anchor(ray->moving);
    cld__impact impact;
    impact.entry = 1;
    impact.normal = cld__xy(0, 0);
    cld__sweep_point_at_disc(cld__subtract(start, centre), ray->delta, radius, &impact);
    if (cld__dot(impact.normal, ray->delta) >= 0 || impact.entry > ray->limit)
        return CLD__NO;
    ray->time = impact.entry;
    *hit = cld__hit_of(impact.entry, cld__narrow(cld__along(start, ray->delta, impact.entry)),
                       cld__narrow(impact.normal), ray->id, no_cell);
    return CLD__YES;
}

static CLD__INLINE cld__outcome cld__ray_at_circle(cld__sweep *ray, const cld_shape *circle,
                                                   cld_hit *hit)
{
    const double radius = (double)circle->as.capsule.radius;
    const cld__vec offset = cld__subtract(cld__anchor(ray->moving), cld__anchor(circle));
    const double miss = cld__cross(offset, ray->delta);
    const double spare = cld__squared(cld__times(ray->delta, radius)) - miss * miss;
    if (spare < 0)
        return CLD__NO;
    if (spare == 0)
        return CLD__UNSURE;
    if (cld__squared(offset) < radius * radius) {
        *hit = cld__inside_hit(ray, circle);
        return CLD__YES;
    }
    return cld__hit_disc(ray, cld__anchor(circle), radius, hit);
}

/* A capsule's end curves away from its side by the square of the distance. At this share of its
 * size that is still far more than doubles round by. */
#define CLD__NEAR_JOIN 1e-4

/* Where a ray enters the strip between a capsule's sides tells whether it meets a side, or which
 * end's disc it may meet. ends are the core's, clockwise for the side that the ray starts on. */
static CLD__INLINE cld__outcome cld__ray_at_side(cld__sweep *ray, const cld__vec *ends,
                                                 double radius, double doubt, cld_hit *hit)
{
    const cld__vec start = cld__anchor(ray->moving);
    const cld__vec edge = cld__subtract(ends[1], ends[0]);
    const cld__vec offset = cld__subtract(start, ends[0]);
    const double length = cld__length(edge);
    const double gap = cld__dot(cld__perpendicular(edge), offset) - radius * length;
    const double speed = -cld__dot(cld__perpendicular(edge), ray->delta);
    if (cld__min(cld__abs(gap), cld__abs(gap - speed)) <= doubt * length)
        return CLD__UNSURE;
    if (gap > cld__max(speed, 0))
        return CLD__NO;
    const double t = gap > 0 ? gap / speed : 0;
    const double along = cld__dot(cld__along(offset, ray->delta, t), edge);
    const double within = cld__min(along, cld__squared(edge) - along);
    const double near_join = CLD__NEAR_JOIN * (radius + length) * length;
    if (gap > 0 && within > near_join)
        return cld__hit_edge(ray, t, ends, radius, hit);
    const cld__vec centre = ends[along > 0];
    if (within >= -near_join || cld__discs_overlap(start, centre, radius + doubt))
        return CLD__UNSURE;
    return cld__hit_disc(ray, centre, radius, hit);
}

/* A segment is left to the general path. So is a ray that grazes, that starts on or in the capsule,
 * or that meets it where a side joins an end. */
static cld__outcome cld__ray_at_capsule(cld__sweep *ray, const cld_shape *capsule, cld_hit *hit)
{
    const cld__vec start = cld__anchor(ray->moving);
    const cld__vec core[2] = {cld__anchor(capsule), cld__far_end(capsule)};
    const double radius = (double)capsule->as.capsule.radius;
    const double doubt =
        (cld__taxicab(start) + cld__taxicab(core[0]) + cld__taxicab(core[1]) + radius) *
        CLD__NEAR_TIE;
    const double sides[2] = {cld__cross(cld__subtract(start, core[0]), ray->delta),
                             cld__cross(cld__subtract(start, core[1]), ray->delta)};
    const double miss = cld__max(cld__min(sides[0], sides[1]), -cld__max(sides[0], sides[1]));
    const double spare = radius * radius * cld__squared(ray->delta) - miss * cld__abs(miss);
    if (radius <= doubt || cld__abs(spare) <= doubt * radius * cld__squared(ray->delta))
        return CLD__UNSURE;
    if (spare < 0)
        return CLD__NO;
    const int back = cld__cross(cld__subtract(start, core[0]), cld__subtract(core[1], core[0])) < 0;
    const cld__vec ends[2] = {core[back], core[1 - back]};
    return cld__ray_at_side(ray, ends, radius, doubt, hit);
}

static bool cld__sweep_shape(cld__sweep *sweep, const cld_shape *obstacle, cld_hit *hit)
{
    cld__outcome outcome = CLD__UNSURE;
    if (sweep->moving->kind != CLD_POINT)
        return cld__any_sweep(sweep, obstacle, hit);
    if (obstacle->kind == CLD_CIRCLE)
        outcome = cld__ray_at_circle(sweep, obstacle, hit);
    else if (cld__is_aligned_box(obstacle))
        outcome = cld__ray_at_box(sweep, cld__aligned_box(obstacle), hit);
    else if (obstacle->kind == CLD_TILES)
        outcome = cld__ray_in_map(sweep, obstacle, hit);
    else if (obstacle->kind == CLD_CAPSULE)
        outcome = cld__ray_at_capsule(sweep, obstacle, hit);
    else if (obstacle->kind == CLD_POLYGON && cld__is_convex(obstacle))
        outcome = cld__ray_at_polygon(sweep, obstacle, hit);
    if (outcome != CLD__UNSURE)
        return outcome == CLD__YES;
    const bool found = cld__any_sweep(sweep, obstacle, hit);
    sweep->general |= found;
    return found;
}

/* [SECTION] rounding hits: to floats that a caller can go on from ============================== */

/* Each attempt takes t further back: by half an ulp of the place at first, then by doubling. */
static double cld__further_back(const cld__sweep *sweep, double back, int attempt, double ulp)
{
    const double least = cld__max(ulp / 2 / cld__length(sweep->delta), cld__ulp(sweep->time));
    return back + (attempt < 4 ? least : back);
}

/* Lowers a hit's t until the shape is clear when a caller moves it that far, in floats. */
static CLD__NO_INLINE void cld__back_off_shape(const cld__sweep *sweep, const cld_shape *obstacle,
                                               cld_hit *hit)
{
    const cld_vec delta = cld__narrow(sweep->delta);
    const double first = (double)hit->t;
    double back = 0;
    for (int attempt = 0; hit->t > 0; attempt++) {
        cld_shape moved = *sweep->moving;
        cld__convex body;
        cld__translate(&moved, cld_scaled(delta, hit->t));
        if (!cld__shapes_overlap(&moved, obstacle) &&
            !(sweep->nearest && cld__load(&body, &moved) &&
              cld__convex_overlaps_any(&body, sweep->obstacles, CLD__BIAS)))
            return;
        back = cld__further_back(sweep, back, attempt,
                                 cld__ulp(cld__magnitude(cld__shape_box(&moved))));
        hit->t = (float)cld__max(first - back, 0);
    }
}

/* A game casts on from where a ray ended, so that place must be on the ray's own side of all that
 * is there. Being outside is not enough: a segment has no inside, and a corner has a
 * second wall. */
typedef struct cld__ray_end {
    const cld__sweep *ray;
    const cld_shape *obstacle;
    const cld_hit *hit;
    const cld__obstacles *around; /* all that is near the hit; NULL if that is only the obstacle */
    cld__vec touch;               /* unrounded */
    double ulp;
} cld__ray_end;

#define CLD__RUN_UP_ULPS 64         /* more than a caller's arithmetic puts an end off the ray by */
#define CLD__HAIR_ULPS (1.0 / 1024) /* finer than floats, and coarser than doubles round by */

typedef struct cld__crossing_search {
    cld__walk walk;
    const cld__obstacles *obstacles;
    cld__convex start, end;
    cld__vec hair; /* along the way from start to end */
} cld__crossing_search;

/* Is a point in some piece whichever way it is biased? */
static bool cld__is_enclosed(const cld__convex *point, const cld__obstacles *obstacles)
{
    for (int i = 0; i < 8; i++)
        if (!cld__convex_overlaps_any(point, obstacles, cld__compass[i]))
            return false;
    return true;
}

/* An end may lie on the outline of what has an inside. It may not lie on a segment, nor on a corner
 * at which two pieces meet: a ray from there could go on through. */
static bool cld__visit_crossing(cld__walk *walk, const cld__piece *piece)
{
    const cld__crossing_search *search = (const cld__crossing_search *)walk;
    const cld__convex *convex = &piece->convex;
    const cld__vec start = search->start.points[0];
    const cld__vec way = cld__subtract(search->end.points[0], start);
    const cld__line shorter = {start, cld__subtract(way, search->hair)};
    const cld__line longer = {start, cld__add(way, search->hair)};
    const cld__path path = cld__exact_path(cld__is_thin(convex) ? longer.delta : shorter.delta);
    const bool inside = convex->radius > 0 ? cld__find_nearest(&search->end, convex).squared <
                                                 convex->radius * convex->radius
                                           : cld__cores_overlap(&search->end, convex);
    cld__impact impact;
    if (inside || cld__sweep_convex(&search->start, &path, convex, &impact))
        return true;
    /* A place on a seam, or a rounding inside an edge, may be less than a hair below
     * the surface. */
    if (cld__holds_point(convex, search->end.points[0], CLD__BIAS) &&
        cld__is_enclosed(&search->end, search->obstacles))
        return true;
    if (cld__first_seam(convex, search->obstacles, longer, true) >= 1)
        return false;
    return cld__first_seam(convex, search->obstacles, shorter, true) < 1 ||
           cld__first_seam(convex, search->obstacles, longer, false) >= 1;
}

/* Casts a short ray at the place, from a little way back along the true one. */
static CLD__NO_INLINE bool cld__can_be_reached(const cld__ray_end *end, cld__vec place)
{
    const cld__obstacles alone = cld__obstacles_of(end->obstacle);
    const cld__vec delta = end->ray->delta;
    const double back =
        CLD__RUN_UP_ULPS * end->ulp + 2 * cld__length(cld__subtract(place, end->touch));
    const cld__vec on_ray = cld__along(cld__anchor(end->ray->moving), delta,
                                       cld__max(end->ray->time - back / cld__length(delta), 0));
    /* A ray that runs along a face may be in it by rounding, so the start leans toward
     * the place. */
    const cld__vec aside = cld__without(cld__subtract(place, on_ray), cld__unit(delta));
    const cld__vec start = cld__along(on_ray, aside, CLD__HAIR_ULPS);
    const cld__vec way = cld__subtract(place, start);
    cld__crossing_search search;
    search.obstacles = end->around ? end->around : &alone;
    search.hair = cld__times(cld__unit(way), CLD__HAIR_ULPS * end->ulp);
    search.walk = cld__walk_of(cld__box_around(start, end->ulp), way, cld__visit_crossing);
    cld__set_point(&search.start, start, 0);
    cld__set_point(&search.end, place, 0);
    return cld__is_zero(way) || !cld__walk_obstacles(search.obstacles, &search.walk);
}

#define CLD__STEP_OUT_ULPS 0.75 /* more than rounding can take back, on a slant too */

/* Is a place across from the level or upright face of a cell that was hit? */
static CLD__INLINE bool cld__is_across_from_cell(const cld_shape *grid, const cld_hit *hit,
                                                 cld_vec place)
{
    /* Indexing, as no branch predictor can guess the axis that the face runs along. */
    const int axis = hit->normal.x != 0;
    const float origins[2] = {grid->x, grid->y};
    const float sizes[2] = {grid->as.tiles.map->tile_width, grid->as.tiles.map->tile_height};
    const int cells[2] = {hit->column, hit->row};
    const double places[2] = {(double)place.x, (double)place.y};
    const cld__axis lines = cld__axis_of(origins[axis], sizes[axis], 0);
    return places[axis] > cld__grid_line(lines, cells[axis]) &&
           places[axis] < cld__grid_line(lines, cells[axis] + 1);
}

/* Is the hit on a full tile, with nothing in the cell before it? A slope there would have a face of
 * its own nearby. */
static bool cld__is_bare_tile_face(const cld_shape *grid, const cld_hit *hit)
{
    const cld_tilemap *map = grid->as.tiles.map;
    const cld_tile *before =
        cld__tile_at(map, hit->column + (int)hit->normal.x, hit->row + (int)hit->normal.y);
    return cld__tile_of(map, hit->tile)->form == CLD_TILE_FULL &&
           (!before || (before->one_way && (grid->flags & CLD__NO_ONE_WAYS)));
}

/* Beside a corner, a hit's point may be off the box's face, and then it marks no side. */
static bool cld__is_on_box_face(cld__box box, const cld_hit *hit)
{
    const cld__vec corner = hit->normal.x + hit->normal.y > 0 ? box.high : box.low;
    return cld__dot(cld__subtract(cld__widen(hit->point), corner), cld__widen(hit->normal)) == 0;
}

/* Was a level or upright face of a box or a full tile hit, and is the place across from it? */
static bool cld__is_beside_box_face(const cld__ray_end *end, cld_vec place)
{
    const cld_hit *hit = end->hit;
    const cld_shape *obstacle = end->obstacle;
    if (hit->normal.x * hit->normal.y != 0)
        return false;
    if (cld__is_aligned_box(obstacle))
        return cld__is_on_box_face(cld__aligned_box(obstacle), hit);
    return cld__is_plain_map(obstacle) && cld__is_across_from_cell(obstacle, hit, place) &&
           cld__is_on_box_face(cld__cells_box(obstacle, hit->column, hit->column + 1, hit->row),
                               hit) &&
           cld__is_bare_tile_face(obstacle, hit);
}

/* A convex obstacle lies wholly behind the tangent at the touch, which settles most places. */
static bool cld__is_on_near_side(const cld__ray_end *end, cld_vec floats)
{
    const cld__vec place = cld__widen(floats);
    const cld__vec normal = cld__widen(end->hit->normal);
    if (!end->around && cld__is_beside_box_face(end, floats))
        return cld__dot(cld__way(end->hit->point, floats), normal) >= 0;
    if (cld__is_convex(end->obstacle)) {
        const cld__vec offset = cld__subtract(place, end->touch);
        const double height = cld__dot(offset, normal);
        const double doubt = (cld__abs(offset.x) + cld__abs(offset.y)) * CLD__FLOAT_ROUNDING +
                             CLD__HAIR_ULPS * end->ulp;
        if (height < -doubt || (height > doubt && !end->around))
            return height > 0;
    }
    return cld__can_be_reached(end, place);
}

/* Along a ray that grazes, t goes far back. The point stays near the touch: it goes out along the
 * normal, or in an inner corner, whichever way is free. False if none is. */
static bool cld__round_point_out(const cld__ray_end *end, double ulp, cld_vec *point)
{
    cld_vec place = *point;
    for (int way = -1; !cld__is_on_near_side(end, place); way++) {
        if (way == 8)
            return false;
        place = cld__narrow(
            way < 0 ? cld__along(end->touch, cld__widen(end->hit->normal), CLD__STEP_OUT_ULPS * ulp)
                    : cld__along(end->touch, cld__compass[way], end->ulp));
    }
    *point = place;
    return true;
}

/* Rounds a ray's t back, and its point out, until a ray can go on from either. */
static void cld__back_off_ray(const cld__sweep *ray, const cld_shape *obstacle,
                              const cld__obstacles *around, cld_hit *hit)
{
    const cld_vec start = cld_xy(ray->moving->x, ray->moving->y);
    const cld_vec delta = cld__narrow(ray->delta);
    const cld__vec touch = cld__along(cld__widen(start), ray->delta, ray->time);
    const double own_ulp = cld__ulp(cld__max(cld__abs(touch.x), cld__abs(touch.y)));
    const double start_ulp =
        cld__ulp((double)cld__max_float(cld__abs_float(start.x), cld__abs_float(start.y)));
    const cld__ray_end end = {ray, obstacle, hit, around, touch, cld__max(own_ulp, start_ulp)};
    const double first = (double)hit->t;
    double back = 0;
    for (int attempt = 0;
         hit->t > 0 && !cld__is_on_near_side(&end, cld_plus(start, cld_scaled(delta, hit->t)));
         attempt++) {
        back = cld__further_back(ray, back, attempt, own_ulp);
        hit->t = (float)cld__max(first - back, 0);
    }
    if (!cld__round_point_out(&end, own_ulp, &hit->point))
        hit->point = cld_plus(start, cld_scaled(delta, hit->t));
}

/* Where a caller who goes t of the way ends, in floats. */
static inline cld_vec cld__place_at(const cld__sweep *ray, float t)
{
    return cld_plus(cld_xy(ray->moving->x, ray->moving->y), cld_scaled(cld__narrow(ray->delta), t));
}

/* What cld__hit_face gives has an exact point, and its t need only keep before that face. */
static CLD__INLINE bool cld__back_off_face(const cld__sweep *ray, const cld_shape *obstacle,
                                           cld_hit *hit)
{
    const cld__vec normal = cld__widen(hit->normal);
    float t = hit->t;
    cld_vec place = cld__place_at(ray, t);
    double back = 0;
    for (int attempt = 0; t > 0 && cld__dot(cld__way(hit->point, place), normal) < 0; attempt++) {
        const cld__vec touch = cld__along(cld__anchor(ray->moving), ray->delta, ray->time);
        back = cld__further_back(ray, back, attempt, cld__ulp(cld__extent(touch)));
        t = (float)cld__max((double)hit->t - back, 0);
        place = cld__place_at(ray, t);
    }
    if (obstacle->kind == CLD_TILES && !cld__is_across_from_cell(obstacle, hit, place))
        return false;
    hit->t = t;
    return true;
}

/* The tangent at a ray's touch. A convex obstacle lies wholly behind it. */
typedef struct cld__tangent {
    cld__vec touch, normal;
    double hair;
} cld__tangent;

/* The least and the most that a place can be in front of it, given the rounding of its normal. */
static inline cld__interval cld__height_over(const cld__tangent *tangent, cld_vec place)
{
    const cld__vec offset = cld__subtract(cld__widen(place), tangent->touch);
    const double height = cld__dot(offset, tangent->normal);
    const double doubt = cld__taxicab(offset) * CLD__FLOAT_ROUNDING + tangent->hair;
    const cld__interval heights = {height - doubt, height + doubt};
    return heights;
}

static CLD__INLINE bool cld__back_off_tangent(const cld__sweep *ray, cld_hit *hit)
{
    const cld__vec start = cld__anchor(ray->moving);
    const cld__vec touch = cld__along(start, ray->delta, ray->time);
    const double ulp = cld__ulp(cld__extent(touch));
    const cld__tangent tangent = {touch, cld__widen(hit->normal),
                                  CLD__HAIR_ULPS * cld__max(ulp, cld__ulp(cld__extent(start)))};
    /* Indexing, as half of all points round to the far side, in no pattern. */
    const cld_vec points[2] = {
        hit->point, cld__narrow(cld__along(touch, tangent.normal, CLD__STEP_OUT_ULPS * ulp))};
    const cld_vec point = points[cld__height_over(&tangent, hit->point).high < 0];
    float t = hit->t;
    cld__interval height = cld__height_over(&tangent, cld__place_at(ray, t));
    double back = 0;
    for (int attempt = 0; t > 0 && height.high < 0; attempt++) {
        back = cld__further_back(ray, back, attempt, ulp);
        t = (float)cld__max((double)hit->t - back, 0);
        height = cld__height_over(&tangent, cld__place_at(ray, t));
    }
    if (cld__min(height.low, cld__height_over(&tangent, point).low) <= 0)
        return false;
    hit->t = t;
    hit->point = point;
    return true;
}

/* cld__back_off_ray where nothing else is near and one line tells the sides apart. False, with the
 * hit unchanged, if it takes a cast to tell. */
static CLD__INLINE bool cld__back_off_directly(const cld__sweep *ray, const cld_shape *obstacle,
                                               cld_hit *hit)
{
    if (cld__is_aligned_box(obstacle) || obstacle->kind == CLD_TILES)
        return !ray->general && cld__back_off_face(ray, obstacle, hit);
    return cld__is_convex(obstacle) && cld__back_off_tangent(ray, hit);
}

/* Near the origin floats are finer than the doubles that place an obstacle's outline. A hit that
 * is no further on than those round by is at the start, which is known to be outside. */
static CLD__NO_INLINE bool cld__round_to_start(const cld__sweep *ray, const cld_shape *obstacle,
                                               cld_hit *hit)
{
    const double rounding = cld__magnitude(cld__shape_box(obstacle)) * CLD__DOUBLE_ROUNDING;
    if (ray->time * cld__length(ray->delta) > rounding)
        return false;
    hit->t = 0;
    hit->point = cld_xy(ray->moving->x, ray->moving->y);
    return true;
}

/* around is as in cld__ray_end. */
static void cld__round_hit(const cld__sweep *sweep, const cld_shape *obstacle,
                           const cld__obstacles *around, cld_hit *hit)
{
    if (hit->inside)
        return;
    if (sweep->moving->kind != CLD_POINT) {
        cld__back_off_shape(sweep, obstacle, hit);
        return;
    }
    if (sweep->time < CLD__NEAR_TIE && cld__round_to_start(sweep, obstacle, hit))
        return;
    if (around || !cld__back_off_directly(sweep, obstacle, hit))
        cld__back_off_ray(sweep, obstacle, around, hit);
}

static inline bool cld__sweep_at(const cld_shape *moving, cld__vec delta, const cld_shape *obstacle,
                                 cld_hit *hit)
{
    cld__sweep sweep = cld__sweep_of(moving, delta, hit ? CLD__CONTACT : CLD__TIME);
    cld_hit unwanted;
    if (!cld__sweep_shape(&sweep, obstacle, hit ? hit : &unwanted))
        return false;
    if (hit)
        cld__round_hit(&sweep, obstacle, NULL, hit);
    return true;
}

CLD_API bool cld_sweep(cld_shape moving, cld_vec delta, cld_shape obstacle, cld_hit *hit)
{
    return !cld__refused(__func__, cld__check_vec(delta)) &&
           !cld__refused(__func__,
                         cld__either(cld__check_convex(&moving), cld__check_shape(&obstacle))) &&
           cld__sweep_at(&moving, cld__widen(delta), &obstacle, hit);
}

static inline const cld__error *cld__check_ray(cld_vec from, cld_vec to)
{
    return cld__either(cld__check_vec(from), cld__check_vec(to));
}

CLD_API bool cld_ray(cld_vec from, cld_vec to, cld_shape obstacle, cld_hit *hit)
{
    const cld_shape point = cld__blank_shape(CLD_POINT, from.x, from.y);
    return !cld__refused(__func__, cld__check_ray(from, to)) &&
           !cld__refused(__func__, cld__check_shape(&obstacle)) &&
           cld__sweep_at(&point, cld__way(from, to), &obstacle, hit);
}

/* [SECTION] outlines: the edges of a shape that no other part of it covers ===================== */

static const cld__error cld__null_line = {CLD_BAD_ARGUMENT, "line is NULL"};

/* Edges come clockwise, so the filled side is on their right. A segment comes once. A listener's
 * own state follows this in a larger struct. */
typedef struct cld__tracer {
    cld__walk walk;
    cld__frame frame; /* from what is walked to the world */
    void (*listen)(struct cld__tracer *tracer, cld__vec from, cld__vec to, bool two_sided);
} cld__tracer;

static void cld__give_line(cld__tracer *tracer, cld__vec from, cld__vec to, bool two_sided)
{
    const bool mirrored = cld__cross(tracer->frame.x, tracer->frame.y) < 0;
    tracer->listen(tracer, cld__from_frame(&tracer->frame, mirrored ? to : from),
                   cld__from_frame(&tracer->frame, mirrored ? from : to), two_sided);
}

static void cld__give_edge(cld__tracer *tracer, cld__vec from, cld__vec to)
{
    cld__give_line(tracer, from, to, false);
}

/* A circle or a capsule as an outline of a half circle about each end. */
static void cld__trace_round(cld__convex *outline, const cld__convex *round)
{
    const cld__vec side =
        cld__times(cld__unit(cld__perpendicular(cld__edge(round, 0))), round->radius);
    cld__start_convex(outline, 0);
    for (int half = 0; half < 2; half++) {
        const cld__vec centre = round->points[half ? 0 : round->count - 1];
        for (int i = 0; i < CLD_MAX_POINTS / 2 + round->count - 1; i++)
            cld__add_point(
                outline,
                cld__add(centre, cld__turned(side, cld__spoke(half * CLD_MAX_POINTS / 2 + i))));
    }
}

/* Finds the first part of one piece's edge, from a place on, that another piece buries. */
typedef struct cld__burial_search {
    cld__walk walk;
    const cld__source *owner;
    cld__line edge;
    double from;
    cld__interval first;
} cld__burial_search;

/* Only the shapes of tiles can overlap, and so have edges in common. */
static bool cld__comes_earlier(const cld__source *a, const cld__source *b)
{
    if (a->cell.row != b->cell.row)
        return a->cell.row < b->cell.row;
    return a->cell.column != b->cell.column ? a->cell.column < b->cell.column : a->part < b->part;
}

/* The part of an edge that has a convex outline on its outer side, by clipping it to each face. An
 * edge that lies along a face which looks the same way is buried only if it yields. */
static cld__interval cld__buried_part(cld__line edge, const cld__convex *outline, bool yields)
{
    const cld__interval none = {1, 0};
    const double rounding = 10 * CLD__PIECE_ROUNDING *
                            cld__magnitude(cld__box_with(cld__convex_box(outline), edge.from));
    cld__interval part = {0, 1};
    for (int i = 0; i < outline->count; i++) {
        const cld__vec face = cld__edge(outline, i);
        const cld__vec outward = cld__unit(cld__perpendicular(face));
        const double start = cld__dot(cld__subtract(edge.from, outline->points[i]), outward);
        const double end = start + cld__dot(edge.delta, outward);
        if (cld__max(cld__abs(start), cld__abs(end)) <= rounding) {
            if (cld__dot(face, edge.delta) > 0 && !yields)
                return none;
        } else if (cld__min(start, end) >= -rounding) {
            return none;
        } else if (start > rounding) {
            part.low = cld__max(part.low, start / (start - end));
        } else if (end > rounding) {
            part.high = cld__min(part.high, start / (start - end));
        }
    }
    return part;
}

static bool cld__visit_burial(cld__walk *walk, const cld__piece *piece)
{
    cld__burial_search *search = (cld__burial_search *)walk;
    const cld__convex *outline = &piece->convex;
    cld__convex traced;
    if (cld__is_thin(outline))
        return false;
    if (outline->radius > 0) {
        cld__trace_round(&traced, outline);
        outline = &traced;
    }
    const cld__interval part =
        cld__buried_part(search->edge, outline, cld__comes_earlier(&piece->source, search->owner));
    if (part.high > cld__max(part.low, search->from) + CLD__NEAR_TIE &&
        part.low < search->first.low)
        search->first = part;
    return search->first.low <= search->from;
}

static void cld__trace_bare_parts(cld__tracer *tracer, const cld__source *owner, cld__vec from,
                                  cld__vec to, bool two_sided)
{
    const cld__line edge = {from, cld__subtract(to, from)};
    const double rounding = (cld__length(from) + cld__length(to)) * 10 * CLD__PIECE_ROUNDING;
    cld__burial_search search;
    search.owner = owner;
    search.edge = edge;
    for (search.from = 0; search.from < 1; search.from = search.first.high) {
        const cld__vec start = cld__along(from, edge.delta, search.from);
        search.first.low = search.first.high = 1;
        search.walk = cld__walk_of(cld__box_around(start, rounding), cld__subtract(to, start),
                                   cld__visit_burial);
        if (!cld__is_convex(owner->shape))
            cld__walk_shape(owner->shape, &search.walk);
        if (search.first.low > search.from + CLD__NEAR_TIE)
            cld__give_line(tracer, start,
                           search.first.low < 1 ? cld__along(from, edge.delta, search.first.low)
                                                : to,
                           two_sided);
    }
}

static bool cld__visit_traced(cld__walk *walk, const cld__piece *piece)
{
    const cld__convex *outline = &piece->convex;
    const bool thin = cld__is_thin(outline);
    cld__convex traced;
    if (outline->radius > 0) {
        cld__trace_round(&traced, outline);
        outline = &traced;
    }
    for (int i = 0; i < (thin ? 1 : outline->count); i++)
        cld__trace_bare_parts((cld__tracer *)walk, &piece->source, outline->points[i],
                              cld__next_point(outline, i), thin);
    return false;
}

/* Up to 64 pixels of a row of a mask, from x; none outside it. */
static uint64_t cld__pixels_at(const cld_mask *mask, int x, int y)
{
    if ((unsigned)y >= (unsigned)mask->height || x >= mask->width)
        return 0;
    const uint64_t bits = x < 0 ? cld__row_bits(cld__mask_row(mask, y), 0) << 1
                                : cld__row_bits(cld__mask_row(mask, y), x);
    return bits & cld__low_bits(cld__min_int(mask->width - x, 64));
}

/* The pixels, of 64 from x, that are set and whose neighbour to one side is not. */
static uint64_t cld__bare_sides(const cld_mask *mask, int x, int y, int side_x, int side_y)
{
    return cld__pixels_at(mask, x, y) & ~cld__pixels_at(mask, x + side_x, y + side_y);
}

/* Gives the bare side of a line of pixels, from one to the last that is like it in range. */
static void cld__trace_side(cld__tracer *tracer, const cld_shape *shape, cld_range range, int x,
                            int y, int side_x, int side_y)
{
    cld_range run = {x, y, x + 1, y + 1};
    while (side_y && run.x2 < range.x2 &&
           (cld__bare_sides(shape->as.pixels.mask, run.x2, y, 0, side_y) & 1))
        run.x2++;
    while (side_x && run.y2 < range.y2 &&
           (cld__bare_sides(shape->as.pixels.mask, x, run.y2, side_x, 0) & 1))
        run.y2++;
    const cld__vec first =
        cld__pixel_corner(shape, side_x > 0 ? run.x2 : run.x1, side_y > 0 ? run.y2 : run.y1);
    const cld__vec last =
        cld__pixel_corner(shape, side_x < 0 ? run.x1 : run.x2, side_y < 0 ? run.y1 : run.y2);
    const bool clockwise = (side_y < 0 || side_x > 0) != ((shape->flags & CLD__MIRRORED) != 0);
    cld__give_edge(tracer, clockwise ? first : last, clockwise ? last : first);
}

/* A word at a time, and a straight edge as one line. */
static void cld__trace_mask(cld__tracer *tracer, const cld_shape *shape)
{
    const cld_mask *mask = shape->as.pixels.mask;
    const cld_range range = cld__pixels_near(shape, tracer->walk.box);
    for (int y = range.y1; y < range.y2; y++) {
        for (int x = range.x1; x < range.x2; x += 64) {
            for (int side = 0; side < 4 && cld__pixels_at(mask, x, y); side++) {
                const int side_x = side < 2 ? 2 * side - 1 : 0;
                const int side_y = side < 2 ? 0 : 2 * side - 5;
                uint64_t starts = cld__bare_sides(mask, x, y, side_x, side_y) &
                                  cld__low_bits(cld__min_int(range.x2 - x, 64));
                if (side_y)
                    starts &=
                        ~(starts << 1 |
                          (x > range.x1 ? cld__bare_sides(mask, x - 1, y, 0, side_y) & 1 : 0));
                else if (starts && y > range.y1)
                    starts &= ~cld__bare_sides(mask, x, y - 1, side_x, 0);
                for (; starts; starts &= starts - 1)
                    cld__trace_side(tracer, shape, range, x + cld__lowest_bit(starts), y, side_x,
                                    side_y);
            }
        }
    }
}

/* Gives the listener at least the bare edges that touch a box. */
static void cld__trace_outline(cld__tracer *tracer, const cld_shape *shape, cld__box box)
{
    const cld__frame unmoved = {{1, 0}, {0, 1}, {0, 0}};
    tracer->walk = cld__walk_in(box, cld__visit_traced);
    tracer->walk.skip_buried = true;
    tracer->frame = unmoved;
    if (shape->kind == CLD_PIXELS) {
        cld__trace_mask(tracer, shape);
    } else if (shape->kind == CLD_REGION) {
        /* In its own frame, the cuts between its pieces meet exactly. */
        const cld_shape unplaced = cld_region_shape(shape->as.region.region);
        tracer->frame = cld__frame_of(shape);
        const cld__frame inverse = cld__inverse_frame(&tracer->frame);
        tracer->walk.box = cld__box_in_frame(&inverse, box);
        cld__walk_shape(&unplaced, &tracer->walk);
    } else {
        cld__walk_shape(shape, &tracer->walk);
    }
}

typedef struct cld__pen {
    cld__tracer tracer;
    cld__box view;
    cld_line_fn *line;
    void *context;
} cld__pen;

static void cld__draw(cld__tracer *tracer, cld__vec from, cld__vec to, bool two_sided)
{
    const cld__pen *pen = (const cld__pen *)tracer;
    const cld__vec delta = cld__subtract(to, from);
    const cld__interval part = cld__touch_times(cld__box_of(from, from), delta, pen->view);
    (void)two_sided;
    if (part.low >= part.high)
        return;
    const cld__vec start = cld__clamp_into(cld__along(from, delta, part.low), pen->view);
    const cld__vec end = cld__clamp_into(cld__along(to, delta, part.high - 1), pen->view);
    pen->line(cld__narrow(start), cld__narrow(end), pen->context);
}

static void cld__draw_outline(const cld_shape *shape, cld_rect view, cld_line_fn *line,
                              void *context)
{
    cld__pen pen;
    pen.tracer.listen = cld__draw;
    pen.view = cld__box_of_rect(view);
    pen.line = line;
    pen.context = context;
    cld__trace_outline(&pen.tracer, shape, pen.view);
}

CLD_API void cld_outline(cld_shape shape, cld_rect view, cld_line_fn *line, void *context)
{
    if (!cld__refused(__func__, line ? cld__check_rect(view) : &cld__null_line) &&
        !cld__refused(__func__, cld__check_shape(&shape)))
        cld__draw_outline(&shape, view, line, context);
}

typedef struct cld__edge_list {
    cld_edge *edges;
    int count, capacity;
} cld__edge_list;

static void cld__list_edge(cld_vec from, cld_vec to, void *context)
{
    cld__edge_list *list = (cld__edge_list *)context;
    const cld_edge edge = {from, to};
    if (list->count == list->capacity)
        return;
    if (list->edges)
        list->edges[list->count] = edge;
    list->count++;
}

CLD_API int cld_edges(cld_shape shape, cld_rect view, cld_edge *edges, int capacity)
{
    cld__edge_list list = {edges, 0, edges ? capacity : INT32_MAX};
    if (cld__refused(__func__, cld__first_of(cld__check_shape(&shape), cld__check_rect(view),
                                             cld__check_capacity(edges, capacity))))
        return 0;
    cld__draw_outline(&shape, view, cld__list_edge, &list);
    return list.count;
}

/* [SECTION] surface normals: the mean of an outline's, near a point ============================ */

/* Each edge that can be seen adds its normal, weighted along it by radius^2 - distance^2. From the
 * surface itself every bump hides the next, so the eye is some way out from the nearest edge. */
typedef struct cld__normal_search {
    cld__tracer tracer;
    const cld_shape *shape;
    cld__vec point;
    double radius;
    double bump; /* a side of a small cell is seen if the place this far in front of it is */
    double gap;  /* to the nearest edge, squared */
    cld__vec foot, outward; /* of that edge */
    cld__vec eye, sum;
    double weight;
} cld__normal_search;

/* A segment shows the side that the point is on; on it, the upper one. */
static cld__vec cld__side_shown(cld__vec from, cld__vec to, cld__vec point)
{
    const cld__vec normal = cld__unit(cld__perpendicular(cld__subtract(to, from)));
    const double height = cld__dot(cld__subtract(point, from), normal);
    const bool shown = height != 0 ? height > 0 : normal.y != 0 ? normal.y < 0 : normal.x < 0;
    return shown ? normal : cld__negate(normal);
}

static void cld__find_nearest_edge(cld__tracer *tracer, cld__vec from, cld__vec to, bool two_sided)
{
    cld__normal_search *search = (cld__normal_search *)tracer;
    const cld__vec away = cld__away_from_edge(search->point, from, to);
    const cld__vec normal = two_sided ? cld__side_shown(from, to, search->point)
                                      : cld__unit(cld__perpendicular(cld__subtract(to, from)));
    const double gain = search->gap - cld__squared(away);
    /* Two edges are as near at the corner that they share. */
    if (cld__abs(gain) <= search->radius * search->radius * CLD__DOUBLE_ROUNDING &&
        cld__squared(cld__subtract(cld__subtract(search->point, away), search->foot)) <=
            search->radius * search->radius * CLD__NEAR_TIE) {
        search->outward = cld__add(search->outward, normal);
    } else if (gain > 0) {
        search->gap = cld__squared(away);
        search->foot = cld__subtract(search->point, away);
        search->outward = normal;
    }
}

/* The share of a way that is free, for a point that starts just off the surface. */
static double cld__free_share(const cld_shape *shape, cld__vec from, cld__vec way)
{
    cld__cast cast;
    cld__set_point(&cast.body, from, 0);
    cld__start_cast(&cast, cld__exact_path(way), cld__visit_exact_cast);
    cld__walk_shape(shape, &cast.walk);
    return cast.found ? cast.impact.time : 1;
}

/* Outlines are drawn just inside round shapes, so sight lines start this share of the way out. */
#define CLD__SIGHT_MARGIN (1.0 / 64)

static bool cld__can_be_seen(const cld__normal_search *search, cld__vec place, cld__vec normal)
{
    const cld__vec way = cld__subtract(cld__along(place, normal, search->bump), search->eye);
    if (search->bump > 0)
        return cld__free_share(search->shape, search->eye, way) == 1;
    return cld__dot(way, normal) <= 0 &&
           (cld__is_convex(search->shape) ||
            cld__free_share(search->shape, search->eye, cld__times(way, 1 - CLD__SIGHT_MARGIN)) ==
                1);
}

/* The integral of the weight over a span of an edge, measured from the point's foot on it. */
static double cld__span_weight(double squared_half_chord, double low, double high)
{
    return (high - low) * (squared_half_chord - (high * high + high * low + low * low) / 3);
}

/* An edge may be hidden in part, so it is looked at in stretches of up to half the radius. */
static void cld__add_seen_edge(cld__tracer *tracer, cld__vec from, cld__vec to, bool two_sided)
{
    cld__normal_search *search = (cld__normal_search *)tracer;
    const cld__vec along = cld__unit(cld__subtract(to, from));
    const cld__vec normal =
        two_sided ? cld__side_shown(from, to, search->eye) : cld__perpendicular(along);
    const double height = cld__dot(cld__subtract(search->point, from), normal);
    const double squared = cld__max(search->radius * search->radius - height * height, 0);
    const double low =
        cld__max(cld__dot(cld__subtract(from, search->point), along), -cld__sqrt(squared));
    const double high =
        cld__min(cld__dot(cld__subtract(to, search->point), along), cld__sqrt(squared));
    const int stretches = high > low ? 1 + (int)(2 * (high - low) / search->radius) : 0;
    const cld__vec foot = cld__along(search->point, normal, -height);
    for (int i = 0; i < stretches; i++) {
        const double start = low + (high - low) * i / stretches;
        const double end = low + (high - low) * (i + 1) / stretches;
        if (!cld__can_be_seen(search, cld__along(foot, along, (start + end) / 2), normal))
            continue;
        search->sum = cld__along(search->sum, normal, cld__span_weight(squared, start, end));
        search->weight += cld__span_weight(squared, start, end);
    }
}

/* Sums the edges as seen from one direction. The eye stops half way to anything in its way. */
static cld__vec cld__normal_seen_from(cld__normal_search *search, cld__vec direction)
{
    const cld__vec way = cld__times(direction, 2 * search->radius);
    const cld__vec start = cld__along(search->foot, way, CLD__SIGHT_MARGIN);
    search->eye = cld__along(start, way, cld__free_share(search->shape, start, way) / 2);
    search->sum = cld__xy(0, 0);
    search->weight = 0;
    search->tracer.listen = cld__add_seen_edge;
    cld__trace_outline(&search->tracer, search->shape,
                       cld__box_around(search->point, search->radius));
    return cld__length(search->sum) > search->weight * CLD__NEAR_TIE ? cld__unit(search->sum)
                                                                     : cld__xy(0, 0);
}

/* A point, a circle and a capsule face straight away from their cores. */
static cld__vec cld__round_normal(const cld__convex *round, cld__vec point, double radius)
{
    const cld__vec away =
        cld__away_from_edge(point, round->points[0], round->points[round->count - 1]);
    const bool within_reach = cld__abs(cld__length(away) - round->radius) < radius;
    return within_reach && !cld__is_zero(away) ? cld__unit(away) : cld__xy(0, 0);
}

static double cld__bump_size(const cld_shape *shape, double radius)
{
    if (!cld__is_grid(shape))
        return 0;
    const double cell = cld__min(cld__columns(shape).size, cld__rows(shape).size);
    return cell <= radius / 2 ? cell / 2 : 0;
}

static cld__vec cld__surface_normal(const cld_shape *shape, cld__vec point, double radius)
{
    cld__convex convex;
    cld__normal_search search;
    if (cld__is_convex(shape) && cld__load(&convex, shape) &&
        (convex.radius > 0 || convex.count == 1))
        return cld__round_normal(&convex, point, radius);
    search.tracer.listen = cld__find_nearest_edge;
    search.shape = shape;
    search.point = search.foot = point;
    search.radius = radius;
    search.bump = cld__bump_size(shape, radius);
    search.gap = CLD__HUGE;
    search.outward = cld__xy(0, 0);
    cld__trace_outline(&search.tracer, shape, cld__box_around(point, radius));
    if (search.gap >= radius * radius || cld__is_zero(search.outward))
        return cld__xy(0, 0);
    /* One pixel's face may be 90 degrees off its hill's, so a second look follows the first. */
    const cld__vec nearest = cld__unit(search.outward);
    const cld__vec first = cld__normal_seen_from(&search, nearest);
    return cld__is_zero(first) || cld__same(first, nearest) ? first
                                                            : cld__normal_seen_from(&search, first);
}

CLD_API cld_vec cld_surface_normal(cld_shape shape, cld_vec point, float radius)
{
    if (cld__refused(__func__, cld__first_of(cld__check_shape(&shape), cld__check_vec(point),
                                             cld__check_size(radius))))
        return cld_xy(0, 0);
    return cld__narrow(cld__surface_normal(&shape, cld__widen(point), (double)radius));
}

/* [SECTION] painting: shapes into masks ======================================================== */

static const cld__error cld__mask_fills_itself = {CLD_BAD_SHAPE,
                                                  "the shape is made from the mask itself"};

typedef struct cld__filling {
    cld__walk walk;
    cld_mask *mask;
    bool on;
    cld__vec centre; /* of pixel (0, 0) */
} cld__filling;

/* Bounds on where a convex piece crosses a height: its edges, cut to within its radius of that. */
static cld__interval cld__crossing(const cld__convex *convex, double y)
{
    const double reach = convex->radius + 0.25;
    const cld__box band =
        cld__box_of(cld__xy(-CLD__HUGE, y - reach), cld__xy(CLD__HUGE, y + reach));
    cld__interval crossing = {CLD__HUGE, -CLD__HUGE};
    for (int i = 0; i < convex->count; i++) {
        const cld__vec start = convex->points[i];
        const cld__vec edge = cld__edge(convex, i);
        const cld__interval part = cld__touch_times(cld__box_of(start, start), edge, band);
        if (part.low > part.high)
            continue;
        const cld__vec first = cld__along(start, edge, part.low);
        const cld__box box =
            cld__box_with(cld__box_of(first, first), cld__along(start, edge, part.high));
        const double rise = cld__max(cld__max(box.low.y - y, y - box.high.y), 0);
        const double width = cld__sqrt(cld__max(reach * reach - rise * rise, 0));
        crossing.low = cld__min(crossing.low, box.low.x - width);
        crossing.high = cld__max(crossing.high, box.high.x + width);
    }
    return crossing;
}

static bool cld__visit_filling(cld__walk *walk, const cld__piece *piece)
{
    const cld__filling *filling = (const cld__filling *)walk;
    const cld_mask *mask = filling->mask;
    const cld__convex *convex = &piece->convex;
    const cld__box box = cld__convex_box(convex);
    const int end_row = (int)cld__clamp(box.high.y + 1, 0, mask->height);
    for (int y = (int)cld__clamp(box.low.y, 0, mask->height); y < end_row; y++) {
        const cld__interval crossing = cld__crossing(convex, y + 0.5);
        int x = (int)cld__clamp(crossing.low, 0, mask->width);
        int end = (int)cld__clamp(crossing.high + 1, 0, mask->width);
        const cld__vec first = cld__xy(filling->centre.x, filling->centre.y + y);
        while (x < end && !cld__holds_point(convex, cld__xy(first.x + x, first.y), CLD__BIAS))
            x++;
        while (x < end &&
               !cld__holds_point(convex, cld__xy(first.x + (end - 1), first.y), CLD__BIAS))
            end--;
        cld__fill_pixels(cld__mask_row(mask, y), x, end, filling->on);
    }
    return false;
}

CLD_API cld_status cld_mask_fill(cld_mask *mask, cld_shape shape, bool on)
{
    const cld__error *error = cld__either(cld__check_mask(mask), cld__check_shape(&shape));
    if (!error && shape.kind == CLD_PIXELS && shape.as.pixels.mask->words == mask->words)
        error = &cld__mask_fills_itself;
    if (error)
        return cld__refuse(__func__, error);
    const cld__box whole = cld__box_of(cld__xy(0, 0), cld__xy(mask->width, mask->height));
    cld__filling filling = {cld__walk_in(whole, cld__visit_filling), mask, on,
                            cld__add(cld__xy(0.5, 0.5), cld__bias_step(&shape, CLD__BIAS))};
    cld__walk_shape(&shape, &filling.walk);
    return CLD_OK;
}

/* [SECTION] body sweeps: single sweeps of a mover's body through obstacles ===================== */

static const cld__error cld__bad_lip = {CLD_BAD_ARGUMENT,
                                        "lip is NaN, infinite or past the limit of 2^24"};
static const cld__error cld__bad_response = {CLD_BAD_ARGUMENT, "response is unknown"};
static const cld__error cld__bad_max_slope = {CLD_BAD_ARGUMENT,
                                              "max_slope is not 0 to a quarter turn, in radians"};

struct cld__body_sweep;
typedef bool cld__hit_test(const struct cld__body_sweep *sweep, const cld__piece *piece,
                           const cld__impact *impact);

/* A move slides an unrounded body in doubles, one sweep from each hit to the next, with sweeps that
 * have slack. It rounds once, at the end, and settles on floats that the true overlap test finds
 * clear. */
typedef struct cld__mover {
    const cld__obstacles *obstacles;
    cld_move_options options;
    cld__vec up;
    double floor_cosine;
    cld_shape body; /* about its position, as is the outline */
    cld__box bounds;
    double thickness;
    double ulp; /* only grows during a move, so that no dip outgrows the slack */
    double slack_ulps;
    double slack;               /* how far it may enter a surface with no hit */
    double tilt;                /* that rounding can give to a face as long as the body is thick */
    bool padded;                /* it is a point or segment: see cld__pad_body */
    bool thorough;              /* as a cld__depenetration's */
    bool grounded;              /* it is known to be walking on a floor */
    bool rising;                /* through the air */
    cld__vec heading;           /* the move's delta */
    cld__hit_test *side_blocks; /* or NULL: the hits on a one-way's sides that count */
    cld__convex outline;
} cld__mover;

/* Rounding a place to floats, and a box's far edge after that, can each cost an ulp. A surface that
 * is entered by no more than this gives no hit: the move just ends clear of it. */
#define CLD__SLACK_ULPS 2
/* Next to none, yet more than doubles round by. */
#define CLD__STRICT_SLACK_ULPS (1.0 / 65536)
/* Settling can leave a body this far above the floor that it landed on. */
#define CLD__FLOOR_ULPS 4

/* A body that is this deep in a piece has only been rounded into it: once by its slack, and once as
 * floats placed it. */
#define CLD__DIP_SLACKS 2
/* A one-way holds a body that is this deep in its top: a step that is as low counts as a seam. */
#define CLD__ONE_WAY_SLACKS (CLD__CORNER_SLACKS + 1)
/* Settling mends an overlap of up to this. Anything deeper was not rounding. */
#define CLD__SETTLE_SLACKS CLD__ONE_WAY_SLACKS
/* The least room in which floats are sure to have a clear place. A point moves as if this thick. */
#define CLD__LEAST_ROOM_ULPS 16
/* A slope of exactly max_slope is a floor, however its corners were rounded. */
#define CLD__SLOPE_ALLOWANCE 1e-4
/* The most that rounding tilts a face: 2 ulps in 256, the least size that the rules hold for. */
#define CLD__MOST_TILT (2.0 / 256)
/* A floor lifts a walk by up to the inverse of this, so none is quite a wall. */
#define CLD__LEAST_FLOOR_COSINE 0.01
#define CLD__DEFAULT_FLOOR_COSINE 0.6427876096865394 /* of 50 degrees */

static const cld_move_options cld__default_options = {
    CLD_SLIDE, false, {0, 0}, 0, 0, 0, 0, false, false, false, false, 0, NULL, 0, 0};

static const cld__error *cld__check_move(cld_vec delta, const cld_move_options *options)
{
    const cld__error *error = cld__check_vec(delta);
    if (error || !options)
        return error;
    if (cld__check_ignored(options->ignore, options->ignore_count))
        return cld__check_ignored(options->ignore, options->ignore_count);
    if ((unsigned)options->response > (unsigned)CLD_BOUNCE)
        return &cld__bad_response;
    if (cld__check_size(options->max_slope) || options->max_slope > (float)CLD__QUARTER_TURN)
        return &cld__bad_max_slope;
    if (!cld__in_range(options->lip))
        return &cld__bad_lip;
    return cld__first_of(cld__either(cld__check_vec(options->up), cld__check_size(options->snap)),
                         cld__check_size(options->step_height), cld__check_size(options->nudge));
}

static void cld__start_motion(cld_motion *motion, cld_vec position, cld_status status)
{
    /* In pieces: gcc clears a large block with an instruction that is slow to start. */
    cld__zero(motion, offsetof(cld_motion, hits));
    for (int i = 0; i < CLD_MAX_HITS; i++)
        cld__zero(&motion->hits[i], sizeof *motion->hits);
    cld__zero((char *)motion + offsetof(cld_motion, status),
              sizeof *motion - offsetof(cld_motion, status));
    motion->position = position;
    motion->status = status;
    motion->floor.column = motion->floor.row = motion->floor.tile = -1;
}

static void cld__set_options(cld__mover *mover, const cld_move_options *options)
{
    mover->options = *options;
    const cld__vec up = cld__widen(mover->options.up);
    const float slope = mover->options.max_slope;
    mover->up = cld__is_zero(up) ? cld__xy(0, -1) : cld__unit(up);
    const double allowance =
        cld__clamp(mover->slack / mover->thickness / 2, CLD__SLOPE_ALLOWANCE, CLD__MOST_TILT / 2);
    const double cosine = slope > 0 ? cld__turn(slope).x : CLD__DEFAULT_FLOOR_COSINE;
    mover->floor_cosine = cld__max(cosine - allowance, CLD__LEAST_FLOOR_COSINE);
}

/* Of a body with these bounds about its position. */
static inline double cld__magnitude_at(cld__box bounds, cld__vec at)
{
    return cld__max(cld__magnitude(cld__box_with(cld__box_moved(bounds, at), at)),
                    cld__magnitude(bounds));
}

static double cld__ulp_at(cld__box bounds, cld__vec at)
{
    return cld__ulp(cld__magnitude_at(bounds, at));
}

/* The one place where the tolerance is set. */
static void cld__raise_ulp(cld__mover *mover, double ulp)
{
    mover->ulp = cld__max(mover->ulp, ulp);
    mover->slack = cld__min(mover->ulp * mover->slack_ulps, mover->thickness / 4);
    mover->tilt =
        cld__clamp(CLD__SLACK_ULPS * mover->ulp / mover->thickness, CLD__FACE_TILT, CLD__MOST_TILT);
}

static double cld__thickness(const cld__convex *convex)
{
    double thickness = convex->radius > 0 ? 2 * convex->radius : CLD__HUGE;
    for (int i = 0; convex->count > 2 && i < convex->count; i++) {
        const cld__vec outward = cld__unit(cld__perpendicular(cld__edge(convex, i)));
        thickness = cld__min(thickness, -cld__shadow(convex, convex->points[i], outward).low);
    }
    return thickness;
}

/* A point or segment, or a sliver that rounds to one, has nothing to spare for slack. It moves as a
 * capsule of a few ulps. */
static void cld__pad_body(cld__mover *mover, cld__vec start, cld__vec delta)
{
    const double ulp = cld__max(cld__ulp_at(mover->bounds, start),
                                cld__ulp_at(mover->bounds, cld__add(start, delta)));
    const cld_vec first = cld__narrow(mover->outline.points[0]);
    const cld_vec last = cld__narrow(cld__next_point(&mover->outline, 0));
    mover->body = cld__capsule_shape(first, last, (float)(CLD__LEAST_ROOM_ULPS * ulp / 2));
    mover->padded = true;
    cld__load(&mover->outline, &mover->body);
    mover->bounds = cld__convex_box(&mover->outline);
}

/* False only if the body is empty wherever it goes: a sliver may gain an area on the way. */
static bool cld__load_outline(cld__mover *mover, cld__vec start, cld__vec delta)
{
    const cld_shape *body = &mover->body;
    if (!cld__load(&mover->outline, body) &&
        !(body->kind == CLD_BOX && body->as.box.w > 0 && body->as.box.h > 0))
        return false;
    mover->bounds = cld__convex_box(&mover->outline);
    if (cld__is_thin(&mover->outline))
        cld__pad_body(mover, start, delta);
    mover->thickness = cld__max(cld__thickness(&mover->outline), CLD__TINY * CLD__TINY);
    return true;
}

/* False if the body is empty. */
static bool cld__start_mover(cld__mover *mover, const cld__obstacles *obstacles,
                             const cld_shape *body, cld_vec start, cld__vec delta,
                             const cld_move_options *options)
{
    mover->obstacles = obstacles;
    mover->body = *body;
    mover->padded = mover->thorough = mover->grounded = mover->rising = false;
    mover->heading = delta;
    mover->side_blocks = NULL;
    if (cld__is_aligned_box(body)) {
        const cld__vec size = cld__wide(body->as.box.w, body->as.box.h);
        mover->bounds = cld__box_of(cld__anchor(body), cld__add(cld__anchor(body), size));
        mover->thickness = cld__min(size.x, size.y);
        cld__set_box(&mover->outline, mover->bounds);
        if (mover->thickness <= 0)
            return false;
    } else if (!cld__load_outline(mover, cld__widen(start), delta)) {
        return false;
    }
    mover->slack_ulps = CLD__SLACK_ULPS;
    /* Doubles round too, on a path that is vastly longer than its start is far out. */
    mover->ulp = (cld__abs(delta.x) + cld__abs(delta.y)) * 10 * CLD__DOUBLE_ROUNDING;
    cld__raise_ulp(mover, cld__ulp_at(mover->bounds, cld__widen(start)));
    cld__set_options(mover, options);
    return true;
}

/* A long slanted solid was rounded at its far end, which may be much further out than the body. */
#define CLD__MOST_SLACKS 64
static double cld__slack_for(const cld__mover *mover, const cld__piece *piece)
{
    if (piece->convex.aligned)
        return mover->slack;
    const double own =
        cld__ulp(cld__magnitude(cld__convex_box(&piece->convex))) * mover->slack_ulps;
    return cld__clamp(own, mover->slack,
                      cld__min(mover->slack * CLD__MOST_SLACKS, mover->thickness / 4));
}

/* One sweep of the body. */
typedef struct cld__body_sweep {
    cld__cast cast;
    const cld__mover *mover;
    cld__hit_test *side_blocks; /* as the mover's */
    cld__hit_test *counts;      /* if not NULL, the hits that count */
    void *context;              /* for counts */
} cld__body_sweep;

/* A one-way piece has no sides: only faces within max_slope of its facing count, and the nearest
 * one to that however steep. */
static bool cld__is_top(const cld__mover *mover, const cld__piece *piece, cld__vec normal)
{
    const cld__convex *convex = &piece->convex;
    const cld__vec facing = cld__widen(piece->source.facing);
    const cld__vec top = cld__is_zero(facing) ? mover->up : cld__unit(facing);
    const double flatness = cld__dot(normal, top);
    double flattest = convex->count > 1 ? 0 : 1;
    for (int i = 0; i < cld__edge_count(convex) && flatness < mover->floor_cosine; i++)
        flattest =
            cld__max(flattest, cld__dot(cld__unit(cld__perpendicular(cld__edge(convex, i))), top));
    return flatness > CLD__FACE_TILT &&
           flatness >= cld__min(mover->floor_cosine, flattest - CLD__NEAR_TIE);
}

typedef struct cld__inner_face_search {
    cld__walk walk;
    double slack;
    cld__convex body, point;
} cld__inner_face_search;

static bool cld__visit_inner_face(cld__walk *walk, const cld__piece *piece)
{
    const cld__inner_face_search *search = (const cld__inner_face_search *)walk;
    cld__vec normal;
    return piece->source.one_way &&
           cld__depth(&search->body, &piece->convex, &normal) >
               CLD__ONE_WAY_SLACKS * search->slack &&
           cld__depth(&search->point, &piece->convex, &normal) >= -search->slack;
}

/* A body that is passing through a one-way piece can reach a face that the next one shares. So
 * stacked one-ways are one block with one top. */
static bool cld__is_inner_face(const cld__body_sweep *sweep, const cld__piece *piece,
                               const cld__impact *impact, double slack)
{
    cld__inner_face_search search;
    search.slack = slack;
    cld__move_convex(&search.body, &sweep->cast.body,
                     cld__times(sweep->cast.path.delta, impact->time));
    cld__set_point(&search.point, cld__cast_touch(&sweep->cast, piece, impact).point, 0);
    search.walk =
        cld__walk_in(cld__box_grown(cld__convex_box(&search.point), slack), cld__visit_inner_face);
    return cld__walk_obstacles(sweep->mover->obstacles, &search.walk);
}

static bool cld__starts_outside(const cld__body_sweep *sweep, const cld__piece *piece,
                                const cld__impact *impact, double slack)
{
    return cld__way_past(&sweep->cast.body, &piece->convex, impact->normal) <=
           CLD__ONE_WAY_SLACKS * slack;
}

/* The body must start outside the face that it hits, to within rounding. A shallow overlap with any
 * other face, such as the underside, is no contact with this one. */
static bool cld__one_way_blocks(const cld__body_sweep *sweep, const cld__piece *piece,
                                const cld__impact *impact, double slack)
{
    const bool top = cld__is_top(sweep->mover, piece, impact->normal);
    if (sweep->mover->options.drop_through || (!top && !sweep->side_blocks))
        return false;
    /* One that is a few slacks deep would be hit over and over by a face that it goes along. */
    const cld__vec way = sweep->cast.path.delta;
    if (cld__dot(way, impact->normal) >= -CLD__FLOAT_ROUNDING * cld__taxicab(way) ||
        !cld__starts_outside(sweep, piece, impact, slack))
        return false;
    const bool may_be_buried = !cld__is_convex(piece->source.shape) || !top ||
                               !cld__cast_touch(&sweep->cast, piece, impact).on_face;
    if (may_be_buried && cld__is_inner_face(sweep, piece, impact, slack))
        return false;
    return top || sweep->side_blocks(sweep, piece, impact);
}

/* Each piece that a body touches blocks a cone of directions, which is a half plane unless corner
 * meets corner. Only a face whose way lies in no other cone is one to slide along. */
typedef struct cld__corner_search {
    cld__walk walk;
    const cld__mover *mover;
    cld__vec ways[2]; /* along each face, from the corner */
    unsigned blocked; /* a bit for each way that any piece blocks */
    unsigned covered; /* the same, of the pieces at the corner itself */
    cld__convex corner;
    cld__convex body;
} cld__corner_search;

/* A bit for each way that goes into a face. */
static unsigned cld__ways_into(const cld__corner_search *search, cld__vec normal)
{
    return (cld__dot(search->ways[0], normal) < -search->mover->tilt ? 1u : 0u) |
           (cld__dot(search->ways[1], normal) < -search->mover->tilt ? 2u : 0u);
}

static bool cld__visit_corner(cld__walk *walk, const cld__piece *piece)
{
    cld__corner_search *search = (cld__corner_search *)walk;
    const cld__convex *other = &piece->convex;
    const double reach = CLD__CORNER_SLACKS * cld__slack_for(search->mover, piece);
    const int count = other->radius > 0 ? 1 : cld__plane_count(&search->body, other);
    unsigned blocked = 3;
    bool blocks = false;
    if (piece->source.one_way && search->mover->options.drop_through)
        return false;
    for (int i = 0; i < count; i++) {
        cld__plane plane;
        if (other->radius > 0)
            plane.gap = -cld__depth(&search->body, other, &plane.normal);
        else
            plane = cld__unit_plane(cld__plane_of(&search->body, other, i));
        if (plane.gap > reach)
            return false;
        if (plane.gap < -reach)
            continue;
        blocked &= cld__ways_into(search, plane.normal);
        blocks =
            blocks || !piece->source.one_way || cld__is_top(search->mover, piece, plane.normal);
    }
    cld__vec normal;
    if (!blocks || !blocked)
        return false;
    search->blocked |= blocked;
    search->covered |= cld__depth(&search->corner, other, &normal) >= -2 * reach ? blocked : 0;
    return search->covered == 3;
}

/* Bit 0 is set if the first way is not free for the moved body, and bit 1 if the second is not.
 * In a wedge neither is free, and then only pieces at the corner itself count. */
static unsigned cld__covered_ways(const cld__body_sweep *sweep, const cld__piece *piece,
                                  cld__vec normal, cld__vec moved, const cld__vec ways[2])
{
    const double reach = CLD__CORNER_SLACKS * cld__slack_for(sweep->mover, piece);
    cld__corner_search search;
    cld__move_convex(&search.body, &sweep->cast.body, moved);
    search.walk =
        cld__walk_in(cld__box_grown(cld__convex_box(&search.body), reach), cld__visit_corner);
    search.mover = sweep->mover;
    search.ways[0] = ways[0];
    search.ways[1] = ways[1];
    search.blocked = search.covered = 0;
    cld__set_point(&search.corner,
                   cld__touch_of(&sweep->cast.body, moved, &piece->convex, normal, 0).point, 0);
    cld__walk_obstacles(sweep->mover->obstacles, &search.walk);
    return search.blocked == 3 ? search.covered : search.blocked;
}

/* The ways along an impact's two faces, from just where they meet. If they are nearly one face,
 * that may be a good many slacks along. */
static unsigned cld__covered_faces(const cld__body_sweep *sweep, const cld__piece *piece,
                                   const cld__impact *impact)
{
    const cld__vec normal = impact->normal;
    const double bend = cld__cross(normal, impact->second);
    const double side = bend > 0 ? 1 : -1;
    const cld__vec ways[2] = {cld__times(cld__perpendicular(normal), side),
                              cld__times(cld__perpendicular(impact->second), -side)};
    const cld__vec moved = cld__times(sweep->cast.path.delta, impact->time);
    const double sunk =
        cld__way_past(&sweep->cast.body, &piece->convex, normal) - cld__dot(moved, normal);
    const double along = (impact->second_gap + sunk * cld__dot(normal, impact->second)) / bend;
    const cld__vec on_face = cld__along(moved, normal, sunk);
    return cld__covered_ways(sweep, piece, normal,
                             cld__along(on_face, cld__perpendicular(normal), along), ways);
}

/* A cut between the pieces of a polygon or region can run straight through one of its inner
 * corners. */
static bool cld__is_cut(const cld__body_sweep *sweep, const cld__piece *piece,
                        const cld__impact *impact)
{
    const cld_shape *shape = piece->source.shape;
    const cld__vec along = cld__perpendicular(impact->normal);
    const cld__vec ways[2] = {along, cld__negate(along)};
    return !cld__is_grid(shape) && !cld__is_convex(shape) && sweep->cast.body.radius == 0 &&
           cld__covered_ways(sweep, piece, impact->normal,
                             cld__times(sweep->cast.path.delta, impact->time), ways) == 3;
}

/* At a bare corner that is met exactly, it takes the face that is most like a floor, but does not
 * stop dead at a wall of no length. */
static bool cld__prefers_second(const cld__body_sweep *sweep, const cld__impact *impact,
                                double slack)
{
    const cld__vec delta = sweep->cast.path.delta;
    const double flatness = cld__dot(impact->second, sweep->cast.up);
    const double gain = flatness - cld__dot(impact->normal, sweep->cast.up);
    const double speed = -cld__dot(impact->second, delta);
    const double bend = cld__cross(impact->normal, impact->second);
    const double onto = cld__cross(impact->second, delta) * (bend > 0 ? 1 : -1);
    if (speed <= 0 || cld__abs(impact->second_gap) > slack * cld__abs(bend) ||
        (onto < speed * CLD__FACE_TILT && flatness < sweep->mover->floor_cosine))
        return false;
    return gain != 0 ? gain > 0 : cld__wins_tie(impact->second, impact->normal);
}

/* Makes the face that the ground leaves free the first of the two. False if both are covered. */
static bool cld__choose_face(const cld__body_sweep *sweep, const cld__piece *piece,
                             cld__impact *impact, double slack)
{
    const double speed = -cld__dot(impact->second, sweep->cast.path.delta);
    const unsigned covered = cld__covered_faces(sweep, piece, impact);
    /* A body that has dipped into a sliver seems to have come in by a face that is far behind. */
    const bool behind = impact->entry * cld__dot(impact->normal, sweep->cast.path.delta) >
                            CLD__MOST_SLACKS * slack &&
                        impact->entry < 0;
    if (behind && speed <= 0) /* and it is leaving by the near one */
        return false;
    if (covered == 1 || behind || (covered != 2 && cld__prefers_second(sweep, impact, slack))) {
        cld__swap(&impact->normal, &impact->second, sizeof impact->normal);
        impact->sunk = cld__max(-impact->second_gap, 0);
        impact->time += speed > 0 ? cld__max(impact->second_gap, 0) / speed : 0;
        if (covered == 1 && speed > 0) /* a buried side is entered at no moment of its own */
            impact->entry = cld__max(
                impact->entry, impact->time + (sweep->cast.path.slack - impact->sunk) / speed);
    }
    /* What buries a one-way's corner may be only the side of another, which would not block. */
    return covered != 3 || piece->source.one_way;
}

static bool cld__visit_body_sweep(cld__walk *walk, const cld__piece *piece)
{
    cld__body_sweep *sweep = (cld__body_sweep *)walk;
    const cld__path path = {sweep->cast.path.delta, cld__slack_for(sweep->mover, piece)};
    cld__impact impact;
    if (!cld__sweep_convex(&sweep->cast.body, &path, &piece->convex, &impact))
        return false;
    /* Pieces are ranked as if all had the mover's slack, so that those at one height tie. */
    double spare = path.slack - sweep->cast.path.slack;
    /* A corner that is rounded a hair proud of a seam would tilt the ground for a round body. */
    if (impact.corner && sweep->cast.body.radius > 0 && piece->convex.radius == 0)
        spare -= sweep->cast.path.slack / 2;
    if (spare != 0)
        impact.entry -= spare / -cld__dot(impact.normal, path.delta);
    if (impact.entry > sweep->cast.rank + sweep->cast.tie)
        return false;
    /* The pieces that bury a corner block all that it would. */
    if (impact.second_gap > -CLD__HUGE ? !cld__choose_face(sweep, piece, &impact, path.slack)
                                       : cld__is_cut(sweep, piece, &impact))
        return false;
    if ((!piece->source.one_way || cld__one_way_blocks(sweep, piece, &impact, path.slack)) &&
        (!sweep->counts || sweep->counts(sweep, piece, &impact)))
        cld__offer_hit(&sweep->cast, piece, &impact, impact.entry);
    return false;
}

/* The sweep's body, mover and counts are set already. */
static bool cld__run_body_sweep(cld__body_sweep *sweep, cld__vec delta)
{
    const cld__mover *mover = sweep->mover;
    const cld__path path = {delta, mover->slack};
    cld__start_cast(&sweep->cast, path, cld__visit_body_sweep);
    sweep->cast.walk.inset = mover->slack / 2;
    sweep->cast.up = mover->options.top_down ? cld__xy(0, 0) : mover->up;
    if (cld__max(cld__abs(delta.x), cld__abs(delta.y)) > mover->slack / 2)
        cld__walk_obstacles(mover->obstacles, &sweep->cast.walk);
    return sweep->cast.found;
}

static void cld__start_body_sweep(cld__body_sweep *sweep, const cld__mover *mover, cld__vec from)
{
    sweep->mover = mover;
    sweep->side_blocks = mover->side_blocks;
    sweep->counts = NULL;
    cld__move_convex(&sweep->cast.body, &mover->outline, from);
}

static bool cld__sweep_body(cld__body_sweep *sweep, const cld__mover *mover, cld__vec from,
                            cld__vec delta)
{
    cld__start_body_sweep(sweep, mover, from);
    return cld__run_body_sweep(sweep, delta);
}

/* How much of delta the body can go. */
static cld__vec cld__free_way(cld__body_sweep *sweep, const cld__mover *mover, cld__vec from,
                              cld__vec delta)
{
    return cld__sweep_body(sweep, mover, from, delta) ? cld__times(delta, sweep->cast.impact.time)
                                                      : delta;
}

static inline bool cld__can_be_flush(const cld__mover *mover, cld__vec normal)
{
    return mover->outline.aligned && (normal.x == 0 || normal.y == 0);
}

/* Where a piece's face of this axis-aligned normal lies, times the normal's sign. */
static inline double cld__face_of(const cld__convex *piece, cld__vec normal)
{
    if (piece->aligned)
        return cld__dot(piece->points[normal.x + normal.y > 0 ? 2 : 0], normal);
    return cld__shadow(piece, cld__xy(0, 0), normal).high + piece->radius;
}

/* The box's position, on one axis, that puts it flush with such a face. */
static double cld__flush_position(double face, double normal, float offset, float size)
{
    const float edge = cld__round_up(face);
    return (double)(normal > 0 ? cld__flush_after(edge, offset)
                               : cld__flush_before(cld__flush_before(0 - edge, size), offset));
}

static cld__vec cld__flush(const cld_shape *box, cld__vec at, cld__vec normal, double face)
{
    if (normal.x != 0)
        return cld__xy(cld__flush_position(face, normal.x, box->x, box->as.box.w), at.y);
    return cld__xy(at.x, cld__flush_position(face, normal.y, box->y, box->as.box.h));
}

/* A body that starts in a piece's side seems to have come in by a face that is far behind it. That
 * happens in a gap that is too narrow by rounding, and beside the wall of a platform that turns. */
static bool cld__is_far_behind_face(const cld__body_sweep *sweep)
{
    const cld__cast *cast = &sweep->cast;
    return cast->impact.entry < 0 &&
           cld__way_past(&cast->body, &cast->piece.convex, cast->impact.normal) >
               CLD__MOST_SLACKS *
                   cld__max(cld__slack_for(sweep->mover, &cast->piece), sweep->mover->ulp);
}

/* The place where the sweep ended, put right on the face that it hit. */
static cld__vec cld__on_face(const cld__body_sweep *sweep, cld__vec at)
{
    const cld__vec normal = sweep->cast.impact.normal;
    if (!cld__can_be_flush(sweep->mover, normal))
        return cld__along(at, normal, sweep->cast.impact.sunk);
    if (cld__is_far_behind_face(sweep))
        return at;
    return cld__flush(&sweep->mover->body, at, normal,
                      cld__face_of(&sweep->cast.piece.convex, normal));
}

/* [SECTION] steps: measuring the steep ground that a body has met ============================== */

/* A step is a riser, which is steep ground, from a tread up to a ledge. All three are found in the
 * ground itself, from piece to piece, so a seam in a tall slope is none of them. A step in a wall
 * or a ceiling is measured by the same code, with a copy of the mover whose up is out of that. */
typedef struct cld__step {
    cld__vec at;            /* the body's position */
    cld__vec point, normal; /* where it meets the riser */
    cld__vec forward;       /* into the riser, along the tread */
    cld__vec ledge;
    double climb;  /* from the point to the ledge */
    double height; /* of the ledge over the sole */
    bool on_ledge; /* the point is its corner */
    bool is_lip;   /* so a round riser ends where it can be walked on, not at its top */
    bool one_way;
} cld__step;

typedef struct cld__ledge_search {
    cld__walk walk;
    const cld__mover *mover;
    bool one_ways_count;
    cld__vec facing, from, top;
    cld__vec crown; /* the normal of a round piece at its ledge */
} cld__ledge_search;

/* The top of the steep face of a piece that a point lies on; else the point. */
static cld__vec cld__top_of_face(const cld__ledge_search *search, const cld__convex *piece,
                                 int edge, double reach)
{
    const cld__vec up = search->mover->up;
    const cld__vec start = piece->points[edge];
    const cld__vec end = cld__next_point(piece, edge);
    const cld__vec away = cld__away_from_edge(search->from, start, end);
    const cld__vec outward = cld__unit(cld__perpendicular(cld__subtract(end, start)));
    const bool steep = cld__abs(cld__dot(outward, up)) < search->mover->floor_cosine;
    if (cld__length(away) > piece->radius + reach)
        return search->from;
    if (steep && cld__dot(outward, search->facing) > 0 &&
        cld__dot(away, outward) >= piece->radius - reach)
        return cld__along(cld__dot(cld__subtract(end, start), up) > 0 ? end : start, up,
                          piece->radius);
    const bool round_and_steep =
        piece->radius > 0 && cld__dot(away, up) < search->mover->floor_cosine * cld__length(away);
    return round_and_steep
               ? cld__along(cld__subtract(search->from, away), search->crown, piece->radius)
               : search->from;
}

static bool cld__visit_ledge(cld__walk *walk, const cld__piece *piece)
{
    cld__ledge_search *search = (cld__ledge_search *)walk;
    const double reach = CLD__CORNER_SLACKS * cld__slack_for(search->mover, piece);
    if (piece->source.one_way && !search->one_ways_count)
        return false;
    for (int i = 0; i < piece->convex.count; i++) {
        const cld__vec top = cld__top_of_face(search, &piece->convex, i, reach);
        const double gain = cld__dot(cld__subtract(top, search->top), search->mover->up);
        if (gain != 0 ? gain > 0 : cld__dot(cld__subtract(top, search->top), search->facing) < 0)
            search->top = top;
    }
    return false;
}

/* Is height at most most, give or take rounding? */
static inline bool cld__is_at_most(const cld__mover *mover, double height, double most)
{
    return height <= most + CLD__DIP_SLACKS * mover->slack;
}

static inline double cld__sine_for(double cosine)
{
    return cld__sqrt(1 - cosine * cosine);
}

/* Of ground that rises forward, at the angle of this cosine. */
static cld__vec cld__slope_normal(cld__vec up, cld__vec forward, double cosine)
{
    return cld__along(cld__times(up, cosine), forward, -cld__sine_for(cosine));
}

/* Follows the riser up from the step's point, and gives up once it is above highest. */
static cld__vec cld__find_ledge(const cld__mover *mover, const cld__step *step, double highest)
{
    cld__ledge_search search;
    double climb = 0;
    double gain;
    search.mover = mover;
    search.one_ways_count = step->one_way;
    search.facing = cld__negate(step->forward);
    search.crown =
        step->is_lip ? cld__slope_normal(mover->up, step->forward, mover->floor_cosine) : mover->up;
    search.top = step->point;
    do {
        search.from = search.top;
        search.walk = cld__walk_in(
            cld__box_around(search.from, 2 * CLD__CORNER_SLACKS * mover->slack), cld__visit_ledge);
        cld__walk_obstacles(mover->obstacles, &search.walk);
        gain = cld__dot(cld__subtract(search.top, search.from), mover->up);
        climb += gain;
    } while (gain > mover->slack && cld__is_at_most(mover, climb, highest));
    return search.top;
}

/* How far the body must rise, along up, to have a point under its foot's tangent of this normal. */
static double cld__rise_over(const cld__mover *mover, cld__vec at, cld__vec point, cld__vec normal)
{
    const double depth =
        mover->outline.radius - cld__shadow(&mover->outline, cld__subtract(point, at), normal).low;
    return depth / cld__dot(normal, mover->up);
}

/* The contact alone, as if it were the ledge. mover is the sweep's, or a copy with another up. */
static cld__step cld__step_contact(const cld__mover *mover, const cld__body_sweep *sweep,
                                   const cld__piece *piece, const cld__impact *impact)
{
    const cld__touch touch = cld__cast_touch(&sweep->cast, piece, impact);
    const cld__vec start = cld__subtract(sweep->cast.body.points[0], mover->outline.points[0]);
    cld__step step;
    step.at = cld__along(start, sweep->cast.path.delta, impact->time);
    step.point = step.ledge = touch.point;
    step.normal = impact->normal;
    step.forward = cld__negate(cld__unit(cld__without(impact->normal, mover->up)));
    step.climb = 0;
    step.height = cld__rise_over(mover, step.at, step.point, mover->up);
    step.on_ledge = !touch.on_face && piece->convex.radius == 0;
    step.is_lip = false;
    step.one_way = piece->source.one_way;
    return step;
}

static void cld__climb_to_ledge(const cld__mover *mover, cld__step *step, double highest)
{
    step->ledge = cld__find_ledge(mover, step, highest);
    step->climb = cld__dot(cld__subtract(step->ledge, step->point), mover->up);
    step->height += step->climb;
    step->on_ledge = step->on_ledge && step->climb <= mover->slack;
}

static cld__step cld__step_at(const cld__mover *mover, const cld__body_sweep *sweep,
                              const cld__piece *piece, const cld__impact *impact, double highest)
{
    cld__step step = cld__step_contact(mover, sweep, piece, impact);
    cld__climb_to_ledge(mover, &step, highest);
    return step;
}

/* A probe is a disc that feels the ground. It is too large to slip into a seam. */
static inline double cld__probe_radius(const cld__mover *mover)
{
    return 2 * CLD__CORNER_SLACKS * mover->slack;
}

/* A probe starts clear of the riser, where a sloping tread may be this much lower. */
static inline double cld__probe_error(const cld__mover *mover)
{
    return 6 * cld__probe_radius(mover) / mover->floor_cosine;
}

static bool cld__any_hit(const cld__body_sweep *sweep, const cld__piece *piece,
                         const cld__impact *impact)
{
    (void)sweep;
    (void)piece;
    (void)impact;
    return true;
}

static bool cld__is_not_pushed(const cld__body_sweep *sweep, const cld__piece *piece,
                               const cld__impact *impact)
{
    (void)sweep;
    (void)impact;
    return !piece->source.gives_way;
}

static bool cld__sweep_probe(cld__body_sweep *sweep, const cld__mover *mover, cld__vec from,
                             cld__vec delta, cld__hit_test *side_blocks)
{
    sweep->mover = mover;
    sweep->side_blocks = side_blocks;
    sweep->counts = cld__is_not_pushed;
    cld__set_point(&sweep->cast.body, from, cld__probe_radius(mover));
    return cld__run_body_sweep(sweep, delta);
}

/* The floor before a step. */
typedef struct cld__tread {
    cld__vec foot; /* of the riser */
    double riser;  /* the height of the ledge over the tread's line */
} cld__tread;

/* The faces that a search along the ground follows. */
#define CLD__MOST_FACES 8

/* Rolls a probe down from a gap's width before the step's point. True if it finds a floor that is
 * no more than most below the ledge. */
static bool cld__find_tread(const cld__mover *mover, const cld__step *step, double gap, double most,
                            cld__tread *tread)
{
    const cld__vec up = mover->up;
    const double radius = cld__probe_radius(mover);
    /* Across the gap, a tread may slope this far up or down. */
    const double slope = gap * cld__sine_for(mover->floor_cosine) / mover->floor_cosine;
    const double depth = most + cld__probe_error(mover) + slope;
    /* The contact may be at the riser's very foot, so the probe starts a little up it. */
    const cld__vec clear = cld__add(cld__subtract(step->normal, step->forward), up);
    const cld__vec back = cld__along(cld__times(up, slope), step->forward, -gap);
    cld__vec at = cld__add(cld__along(step->point, clear, 2 * radius), back);
    cld__vec way = cld__negate(up);
    cld__body_sweep sweep;
    for (int faces = 0; faces < CLD__MOST_FACES && cld__dot(way, up) < 0; faces++) {
        const double left = depth + radius + cld__dot(cld__subtract(at, step->ledge), up);
        const cld__vec delta = cld__times(way, left / -cld__dot(way, up));
        if (left <= 0 ||
            !cld__sweep_probe(&sweep, mover, at, delta, step->one_way ? cld__any_hit : NULL))
            return false;
        const cld__vec normal = sweep.cast.impact.normal;
        if (cld__dot(normal, up) >= mover->floor_cosine) {
            const cld__vec touch =
                cld__cast_touch(&sweep.cast, &sweep.cast.piece, &sweep.cast.impact).point;
            tread->riser =
                cld__dot(cld__subtract(step->ledge, touch), normal) / cld__dot(normal, up);
            tread->foot = gap > 0 ? cld__along(step->ledge, up, -tread->riser) : touch;
            return cld__is_at_most(mover, cld__dot(cld__subtract(step->ledge, tread->foot), up),
                                   most + cld__probe_error(mover));
        }
        at = cld__along(at, delta, sweep.cast.impact.time);
        way = cld__without(cld__negate(up), normal);
    }
    return false;
}

/* Is it no higher than most from its own tread? A wide foot may be far from that. */
static bool cld__is_low_riser(const cld__mover *mover, const cld__step *step, double most)
{
    cld__tread tread;
    return cld__is_at_most(mover, step->climb, most) &&
           cld__find_tread(mover, step, 0, most, &tread);
}

/* [SECTION] lips: steps that are too small to be obstacles ===================================== */

/* The default lip is this share of the body, */
#define CLD__LIP_SHARE (1.0 / 16)
/* and this share of a tile at most. A pixel is a lip if it is at most this share of the body. */
#define CLD__LIP_CELL_SHARE (1.0 / 4)
/* A wide foot reaches up to this many lips past a face that is a little tilted. */
#define CLD__LIP_REACH 2
/* Of 30 degrees: a side wall that leans more is a slope, whose small ledges can be stood on. */
#define CLD__WALL_COSINE 0.8660254037844386
/* Of 15 degrees: any slide gets along a rough slope that is this gentle. */
#define CLD__GENTLE_COSINE 0.9659258262890683
/* Ground counts as a cliff if it stays too steep for this many risers' heights. */
#define CLD__CLIFF_RISERS 16

static inline bool cld__has_lips(const cld__mover *mover)
{
    return mover->options.response == CLD_SLIDE && mover->options.lip >= 0;
}

/* Of any piece, across any faces. */
static inline double cld__highest_lip(const cld__mover *mover)
{
    const cld__vec size = cld__box_size(mover->bounds);
    return mover->options.lip > 0 ? (double)mover->options.lip
                                  : (size.x + size.y) * CLD__LIP_CELL_SHARE;
}

/* The highest lip of a piece, between faces whose normal is across. */
static double cld__lip_for(const cld__mover *mover, const cld__piece *piece, cld__vec across)
{
    const cld_shape *shape = piece->source.shape;
    if (mover->options.lip > 0)
        return (double)mover->options.lip;
    const cld__interval shadow = cld__shadow(&mover->outline, cld__xy(0, 0), across);
    const double extent = shadow.high - shadow.low + 2 * mover->outline.radius;
    const double lip = extent * CLD__LIP_SHARE;
    if (shape->kind == CLD_TILES) {
        const cld_tilemap *map = shape->as.tiles.map;
        const cld__vec tile =
            cld__xy(across.x * (double)map->tile_width, across.y * (double)map->tile_height);
        return cld__min(lip, cld__length(tile) * CLD__LIP_CELL_SHARE);
    }
    if (shape->kind != CLD_PIXELS ||
        !cld__is_at_most(mover, (double)shape->as.pixels.size, extent * CLD__LIP_CELL_SHARE))
        return lip;
    /* A step between the faces of turned pixels is longer along across than they are. */
    const cld__vec axis = cld__mask_turn(shape);
    const double square =
        cld__max(cld__abs(cld__dot(across, axis)), cld__abs(cld__cross(across, axis)));
    return cld__max(lip, (double)shape->as.pixels.size / square);
}

/* Draws the steepest slope, of this cosine, from the riser's foot. Behind a lip the ground soon
 * sinks under that line, so a probe from over the ledge can reach it. In a cliff of small risers it
 * stays buried. The probe tries the line at first, twice first and so on times the
 * riser's height. */
static bool cld__is_cliff(const cld__mover *mover, const cld__step *step, cld__vec foot, double lip,
                          double cosine, int first)
{
    const cld__vec up = mover->up;
    const double clearance = 4 * cld__probe_radius(mover);
    const double riser = cld__max(cld__dot(cld__subtract(step->ledge, foot), up), 4 * clearance);
    const cld__vec slope = cld__along(up, step->forward, cosine / cld__sine_for(cosine));
    const cld__vec eye = cld__along(step->ledge, up, cld__clamp(lip - riser, 0, riser) + clearance);
    cld__body_sweep sweep;
    for (int risers = first; risers <= CLD__CLIFF_RISERS; risers *= 2) {
        /* The last is a riser higher, for a lip at the foot of the steepest floor itself. */
        const double spare = clearance + (risers == CLD__CLIFF_RISERS ? riser : 0);
        const cld__vec mark = cld__along(cld__along(foot, slope, risers * riser), up, spare);
        if (!cld__sweep_probe(&sweep, mover, eye, cld__subtract(mark, eye),
                              step->one_way ? cld__any_hit : NULL))
            return false;
    }
    return true;
}

/* Could the body get over the step's ledge by rising no more than lip? */
static bool cld__clears_ledge(const cld__mover *mover, const cld__step *step, double lip)
{
    const bool flat = cld__dot(step->normal, mover->up) > mover->floor_cosine;
    const cld__vec normal =
        flat ? step->normal : cld__slope_normal(mover->up, step->forward, mover->floor_cosine);
    return cld__is_at_most(mover, step->climb, lip) &&
           cld__is_at_most(mover, cld__rise_over(mover, step->at, step->ledge, normal), lip);
}

/* Measures a contact that may be a lip. The first test spares most walls the search. */
static bool cld__has_low_ledge(const cld__mover *mover, cld__step *step, double lip)
{
    if (!cld__clears_ledge(mover, step, lip))
        return false;
    step->is_lip = true;
    cld__climb_to_ledge(mover, step, lip);
    return cld__clears_ledge(mover, step, lip);
}

/* The two faces of a lip may have a crack between them. */
static bool cld__find_lip_tread(const cld__mover *mover, const cld__step *step, double lip,
                                cld__tread *tread)
{
    return cld__find_tread(mover, step, 0, lip, tread) ||
           cld__find_tread(mover, step, 2 * lip, lip, tread);
}

/* A round body also meets a mere bend at a slant, but there the ground has no riser as high as a
 * probe. A corner that stands proud of both the tread and the sole is a tooth, however low. */
static bool cld__has_riser(const cld__mover *mover, const cld__step *step, const cld__tread *tread)
{
    return cld__dot(step->normal, mover->up) < mover->floor_cosine ||
           tread->riser > 2 * cld__probe_radius(mover) ||
           (step->on_ledge && cld__min(tread->riser, step->height) > mover->slack);
}

static bool cld__is_flat_enough(const cld__body_sweep *sweep, const cld__piece *piece,
                                const cld__impact *impact)
{
    (void)piece;
    return cld__dot(impact->normal, sweep->mover->up) >= sweep->mover->floor_cosine;
}

static bool cld__is_walking(const cld__mover *mover, cld__vec at)
{
    const double reach = (CLD__FLOOR_ULPS * mover->ulp + mover->slack) / mover->floor_cosine;
    cld__body_sweep sweep;
    if (mover->grounded || mover->rising)
        return mover->grounded;
    cld__start_body_sweep(&sweep, mover, at);
    sweep.side_blocks = NULL;
    sweep.counts = cld__is_flat_enough;
    return cld__run_body_sweep(&sweep, cld__times(mover->up, -reach));
}

/* The height of the lip in a floor that a hit is on, or a negative number if it is on none. For a
 * walker, a corner near its sole is one with no tread before it. */
static double cld__floor_lip(const cld__body_sweep *sweep, const cld__piece *piece,
                             const cld__impact *impact, cld__step *step)
{
    const cld__mover *mover = sweep->mover;
    const double flatness = cld__dot(impact->normal, mover->up);
    cld__tread tread;
    if (!cld__has_lips(mover) || mover->options.top_down || cld__abs(flatness) >= 1 - CLD__NEAR_TIE)
        return -1;
    const double lip = cld__lip_for(mover, piece, mover->up);
    *step = cld__step_contact(mover, sweep, piece, impact);
    if (!cld__has_low_ledge(mover, step, lip))
        return -1;
    if (!cld__find_lip_tread(mover, step, lip, &tread)) {
        const bool on_slope = flatness > CLD__FACE_TILT && !step->on_ledge &&
                              piece->convex.radius == 0 &&
                              cld__cast_touch(&sweep->cast, piece, impact).on_face;
        if (!cld__is_at_most(mover, step->height, lip) ||
            (on_slope && cld__dot(mover->heading, step->forward) <= 0) ||
            !cld__is_walking(mover, step->at))
            return -1;
        tread.foot = cld__along(step->ledge, mover->up, -step->height);
        tread.riser = step->height;
    }
    if (!cld__has_riser(mover, step, &tread) ||
        cld__is_cliff(mover, step, tread.foot, lip, mover->floor_cosine, 1))
        return -1;
    return cld__max(tread.riser, 0);
}

static CLD__NO_INLINE bool cld__is_floor_lip(const cld__body_sweep *sweep, const cld__piece *piece,
                                             const cld__impact *impact)
{
    cld__step step;
    return cld__floor_lip(sweep, piece, impact, &step) >= 0;
}

/* A copy of the mover that takes the faces within a cosine of across for floors. */
static void cld__turn_mover(cld__mover *turned, const cld__mover *mover, cld__vec across,
                            double cosine)
{
    *turned = *mover;
    turned->up = across;
    turned->floor_cosine = cosine;
    turned->side_blocks = NULL;
}

/* The cosine of the steepest rough slope that a body slides up, in a ceiling or with no gravity. It
 * must go well along it, or the lips of a diagonal would send it back and forth. */
static double cld__steepest_wall(const cld__mover *mover, cld__vec across)
{
    const double pressure = 2 * cld__max(-cld__dot(mover->heading, across), 0);
    const double speed = cld__length(cld__xy(pressure, cld__cross(mover->heading, across)));
    const double cosine = cld__min(pressure / cld__max(speed, CLD__TINY), CLD__GENTLE_COSINE);
    return cld__max(cosine, mover->floor_cosine);
}

/* A lip in a wall or a ceiling, and the mover for which that is a floor. */
typedef struct cld__wall_lip {
    cld__mover mover;
    cld__step step;
} cld__wall_lip;

/* Is the face behind a wall's step a floor, where a cliff flattens out? */
static bool cld__is_floor_behind(const cld__mover *mover, const cld__wall_lip *lip)
{
    const double radius = cld__probe_radius(mover);
    const cld__vec over =
        cld__along(cld__times(lip->mover.up, 4 * radius), lip->step.forward, 4 * radius);
    cld__body_sweep sweep;
    return cld__sweep_probe(&sweep, mover, cld__add(lip->step.ledge, over),
                            cld__times(lip->mover.up, -8 * radius), NULL) &&
           cld__dot(sweep.cast.impact.normal, mover->up) >= mover->floor_cosine;
}

/* The cosine of the angle within which the faces of a wall count as facing the same way. */
static double cld__wall_cosine(const cld__body_sweep *sweep, const cld__piece *piece,
                               const cld__impact *impact, cld__vec across, bool side)
{
    /* A riser, or a round shoulder, that is nearly in line with the wall must not pass for it. */
    const bool in_line =
        cld__dot(impact->normal, across) >= CLD__WALL_COSINE &&
        (piece->convex.radius > 0 ||
         (sweep->cast.body.radius == 0 && cld__cast_touch(&sweep->cast, piece, impact).on_face));
    /* No floor may pass for the face of a side wall. */
    return cld__max(in_line ? CLD__GENTLE_COSINE : CLD__WALL_COSINE,
                    side ? cld__sine_for(sweep->mover->floor_cosine) : 0);
}

static CLD__NO_INLINE bool cld__is_lip_across(const cld__body_sweep *sweep, const cld__piece *piece,
                                              const cld__impact *impact, cld__vec across,
                                              cld__wall_lip *found)
{
    const cld__mover *mover = sweep->mover;
    const double lip = cld__lip_for(mover, piece, across);
    const double flatness = cld__dot(across, sweep->cast.up);
    cld__tread tread;
    if (flatness >= mover->floor_cosine ||
        (piece->source.one_way && !cld__is_top(mover, piece, across)) ||
        cld__abs(cld__cross(across, impact->normal)) <= mover->tilt)
        return false;
    const bool side = !mover->options.top_down && flatness > -mover->floor_cosine;
    const double cosine = cld__wall_cosine(sweep, piece, impact, across, side);
    /* A slanted foot could stand on any tooth that is more than a seam. */
    const bool perch = cld__dot(impact->normal, sweep->cast.up) >= mover->floor_cosine;
    cld__turn_mover(&found->mover, mover, across, cosine);
    found->step = cld__step_contact(&found->mover, sweep, piece, impact);
    return found->step.height <= CLD__LIP_REACH * lip &&
           cld__has_low_ledge(&found->mover, &found->step, lip) &&
           cld__find_lip_tread(&found->mover, &found->step, lip, &tread) &&
           (cld__has_riser(&found->mover, &found->step, &tread) ||
            (perch && tread.riser > CLD__CORNER_SLACKS * mover->slack)) &&
           !(perch && cld__is_floor_behind(mover, found)) &&
           !cld__is_cliff(&found->mover, &found->step, tread.foot, lip,
                          side ? cosine : cld__steepest_wall(mover, across), side ? 2 : 1);
}

/* Looks for the lowest lip across the faces that end near a contact. */
typedef struct cld__wall_search {
    cld__walk walk;
    const cld__body_sweep *sweep;
    const cld__piece *piece;
    const cld__impact *impact;
    cld__wall_lip *lip;
    bool near_corner; /* so some face was tried */
    bool found;
} cld__wall_search;

static CLD__NO_INLINE void cld__try_wall(cld__wall_search *search, cld__vec across)
{
    cld__wall_lip lip;
    search->near_corner = true;
    if (!cld__is_lip_across(search->sweep, search->piece, search->impact, across, &lip))
        return;
    const double gain = search->found ? search->lip->step.height - lip.step.height : 1;
    if (gain != 0 ? gain > 0 : cld__wins_tie(across, search->lip->mover.up))
        *search->lip = lip;
    search->found = true;
}

/* Is a piece's edge only a cut through its polygon? */
static bool cld__is_cut_edge(const cld__mover *mover, const cld__piece *piece, int edge)
{
    const cld_shape *shape = piece->source.shape;
    const cld__convex *convex = &piece->convex;
    if (shape->kind != CLD_POLYGON || cld__is_convex(shape))
        return false;
    const cld__vec along = cld__edge(convex, edge);
    const cld_vec outside =
        cld__narrow(cld__along(cld__along(convex->points[edge], along, 0.5),
                               cld__unit(cld__perpendicular(along)), cld__probe_radius(mover)));
    const cld_shape point = cld__blank_shape(CLD_POINT, outside.x, outside.y);
    return cld__shapes_overlap(&point, shape);
}

/* Tries the faces of an outline that the body only just reaches past. A segment may be
 * the riser. */
static void cld__try_walls(cld__wall_search *search, const cld__piece *piece)
{
    const cld__convex *convex = &piece->convex;
    const cld__body_sweep *sweep = search->sweep;
    const cld__vec moved = cld__times(sweep->cast.path.delta, search->impact->time);
    const double radii = sweep->mover->outline.radius + convex->radius;
    for (int i = 0; i < cld__edge_count(convex); i++) {
        const cld__plane face = cld__unit_plane(cld__edge_plane(convex, i, &sweep->cast.body));
        const double depth = radii - face.gap - cld__dot(face.normal, moved);
        const bool is_riser =
            cld__abs(cld__cross(face.normal, search->impact->normal)) <= CLD__NEAR_TIE;
        /* A round body that is clear of a lip is nearly clear of the faces on both sides of it. */
        const double most =
            sweep->mover->outline.radius > 0
                ? CLD__LIP_REACH * cld__lip_for(sweep->mover, search->piece, face.normal)
                : cld__highest_lip(sweep->mover);
        if (!is_riser && depth <= most && !cld__is_cut_edge(sweep->mover, piece, i))
            cld__try_wall(search, face.normal);
        if (cld__is_thin(convex))
            cld__try_wall(search, cld__unit(cld__edge(convex, i)));
    }
}

static bool cld__visit_wall(cld__walk *walk, const cld__piece *piece)
{
    cld__wall_search *search = (cld__wall_search *)walk;
    if (cld__boxes_touch(cld__convex_box(&piece->convex), walk->box))
        cld__try_walls(search, piece);
    return false;
}

/* The wall is a face of the piece that was hit. If that is a segment, was cut from a larger
 * outline, or is a box whose corner pokes out of a slope, it may be a neighbour's. A one-way is a
 * wall only where there is no gravity. */
static bool cld__find_wall_lip(const cld__body_sweep *sweep, const cld__piece *piece,
                               const cld__impact *impact, cld__wall_lip *lip)
{
    const cld__mover *mover = sweep->mover;
    const cld_shape *shape = piece->source.shape;
    if (!cld__has_lips(mover) || (piece->source.one_way && !mover->options.top_down))
        return false;
    cld__wall_search search;
    search.sweep = sweep;
    search.piece = piece;
    search.impact = impact;
    search.lip = lip;
    search.near_corner = search.found = false;
    if (!cld__is_thin(&piece->convex) && (shape->kind != CLD_POLYGON || cld__is_convex(shape))) {
        cld__try_walls(&search, piece);
        const bool pokes = search.near_corner && piece->convex.aligned && shape->kind != CLD_PIXELS;
        if (search.found || !(pokes || shape->kind == CLD_REGION))
            return search.found;
    }
    const cld__touch touch = cld__cast_touch(&sweep->cast, piece, impact);
    const cld__vec point = touch.point;
    if (touch.length > cld__highest_lip(mover))
        return false;
    search.walk =
        cld__walk_in(cld__box_around(point, cld__highest_lip(mover) / 4), cld__visit_wall);
    cld__walk_obstacles(mover->obstacles, &search.walk);
    return search.found;
}

/* A one-way has no sides, but for its lips. */
static bool cld__is_one_way_lip(const cld__body_sweep *sweep, const cld__piece *piece,
                                const cld__impact *impact)
{
    const cld__vec facing = cld__widen(piece->source.facing);
    cld__wall_lip lip;
    if (sweep->mover->options.top_down)
        return cld__find_wall_lip(sweep, piece, impact, &lip);
    return cld__dot(facing, sweep->mover->up) >= cld__length(facing) * sweep->mover->floor_cosine &&
           cld__is_floor_lip(sweep, piece, impact);
}

/* [SECTION] floors: what a body can stand on =================================================== */

/* Does a cliff go on within a lip of a step's ledge? A mask's steep slopes are stairs. */
static bool cld__is_tooth(const cld__mover *mover, const cld__piece *piece, const cld__step *step)
{
    const cld__vec over = cld__along(step->ledge, mover->up, 2 * cld__probe_radius(mover));
    const cld__vec way = cld__times(step->forward, cld__lip_for(mover, piece, step->forward));
    cld__body_sweep sweep;
    return cld__has_lips(mover) && piece->source.shape->kind != CLD_PIXELS &&
           cld__sweep_probe(&sweep, mover, over, way, NULL) &&
           cld__dot(sweep.cast.impact.normal, mover->up) < mover->floor_cosine;
}

/* A floor is a face within max_slope, or a foothold: any part of a lip, or of a step that is within
 * step_height. Without those, a body that is part of the way up would slide back between frames. */
static CLD__NO_INLINE bool cld__is_foothold(const cld__body_sweep *sweep, const cld__piece *piece,
                                            const cld__impact *impact)
{
    const cld__mover *mover = sweep->mover;
    const double most = (double)mover->options.step_height;
    if (most > 0) {
        const cld__step step = cld__step_at(mover, sweep, piece, impact, most);
        const bool low = (step.on_ledge && cld__is_at_most(mover, step.height, most)) ||
                         cld__is_low_riser(mover, &step, most);
        if (low && !cld__is_tooth(mover, piece, &step))
            return true;
    }
    return cld__is_floor_lip(sweep, piece, impact);
}

static inline bool cld__is_floor(const cld__body_sweep *sweep, const cld__piece *piece,
                                 const cld__impact *impact)
{
    const double flatness = cld__dot(impact->normal, sweep->cast.up);
    return flatness >= sweep->mover->floor_cosine ||
           (flatness > CLD__FACE_TILT && cld__is_foothold(sweep, piece, impact));
}

/* A walker keeps its footing anywhere, but nobody lands on a lip in a wall. */
static CLD__NO_INLINE bool cld__is_too_narrow(const cld__body_sweep *sweep, const cld__piece *piece,
                                              const cld__impact *impact)
{
    cld__wall_lip lip;
    return !sweep->mover->grounded && cld__find_wall_lip(sweep, piece, impact, &lip);
}

static inline bool cld__hit_floor(const cld__body_sweep *sweep)
{
    return sweep->cast.found && cld__is_floor(sweep, &sweep->cast.piece, &sweep->cast.impact);
}

static bool cld__rests_on(const cld__body_sweep *sweep, const cld__piece *piece,
                          const cld__impact *impact)
{
    const cld__vec drop = cld__times(sweep->cast.path.delta, impact->time);
    const double radius = sweep->mover->outline.radius;
    /* A round foot curves away from a corner that it would only graze. */
    const double gap = -cld__dot(impact->normal, drop) -
                       (piece->source.one_way ? impact->sunk : 0) +
                       (radius > 0 && impact->corner ? cld__squared(drop) / (2 * radius) : 0);
    const double most = cld__max(CLD__FLOOR_ULPS * sweep->mover->ulp,
                                 CLD__DIP_SLACKS * cld__slack_for(sweep->mover, piece));
    const double flatness = cld__dot(impact->normal, sweep->cast.up);
    if (gap > most * (1 + CLD__NEAR_TIE) || !cld__is_floor(sweep, piece, impact))
        return false;
    if (piece->source.one_way && sweep->mover->rising &&
        cld__dot(sweep->mover->heading, impact->normal) > most)
        return false;
    if (cld__is_too_narrow(sweep, piece, impact))
        return false;
    if (sweep->mover->outline.aligned || flatness >= 1 || flatness < sweep->mover->floor_cosine ||
        piece->convex.radius > 0)
        return true;
    /* A slanted foot on steep ground can be just as near to a seam in it. Round ground has none. */
    return cld__cast_touch(&sweep->cast, piece, impact).on_face ||
           cld__step_at(sweep->mover, sweep, piece, impact, most).climb <= most ||
           cld__is_floor_lip(sweep, piece, impact);
}

/* A sweep must go this much further than a floor to register it. */
static inline double cld__overshoot(const cld__mover *mover)
{
    return (CLD__FLOOR_ULPS * mover->ulp + 2 * CLD__MOST_SLACKS * mover->slack) /
           mover->floor_cosine;
}

static bool cld__find_floor(cld__body_sweep *sweep, const cld__mover *mover, cld__vec at)
{
    cld__start_body_sweep(sweep, mover, at);
    sweep->counts = cld__rests_on;
    return !mover->options.top_down &&
           cld__run_body_sweep(sweep, cld__times(mover->up, -cld__overshoot(mover)));
}

/* Adds up the contact of a foot with each collider, and with each tile of that. A walk gives the
 * pieces of one collider together, and those of one tile, so running totals are enough. */
typedef struct cld__support {
    cld_hit hit;    /* on the tile or piece with the longest contact, */
    double longest; /* which is this long */
    double total;
} cld__support;

typedef struct cld__floor_tally {
    cld__support best, current;
    cld_cell tile;  /* the last that was met, */
    double on_tile; /* and the contact with it so far */
} cld__floor_tally;

static void cld__close_tally(cld__floor_tally *tally)
{
    const double gain = tally->current.total - tally->best.total;
    const bool tie = cld__abs(gain) <= tally->best.total * CLD__NEAR_TIE;
    if (tie ? cld__low(tally->current.hit.id) < cld__low(tally->best.hit.id) : gain > 0)
        tally->best = tally->current;
    tally->current.total = tally->current.longest = 0;
}

/* Counts no hit, so that the sweep goes on to every floor. */
static bool cld__tally_floor(const cld__body_sweep *sweep, const cld__piece *piece,
                             const cld__impact *impact)
{
    cld__floor_tally *tally = (cld__floor_tally *)sweep->context;
    const cld__source *source = &piece->source;
    if (!cld__rests_on(sweep, piece, impact))
        return false;
    if (tally->current.total > 0 && source->id != tally->current.hit.id)
        cld__close_tally(tally);
    const double slack = cld__slack_for(sweep->mover, piece);
    const cld__touch touch =
        cld__touch_of(&sweep->cast.body, cld__times(sweep->cast.path.delta, impact->time),
                      &piece->convex, impact->normal, slack);
    /* Contacts at one point go by which is met first, and then a face counts for more than a
     * corner. */
    const double rank = 2 - impact->entry - (impact->corner ? CLD__FLOAT_ROUNDING : 0);
    const double length = touch.length > CLD__MOST_SLACKS * slack
                              ? touch.length
                              : cld__min(rank, 3) * sweep->mover->slack;
    const bool same_tile = tally->current.total > 0 && source->shape->kind == CLD_TILES &&
                           source->cell.column == tally->tile.column &&
                           source->cell.row == tally->tile.row;
    tally->tile = source->cell;
    tally->on_tile = same_tile ? tally->on_tile + length : length;
    tally->current.total += length;
    if (tally->on_tile > tally->current.longest) {
        tally->current.longest = tally->on_tile;
        tally->current.hit = cld__hit_on(piece, 0, touch.point, impact->normal);
    }
    return false;
}

/* The floor that the body stands on most: the collider, and then the tile. False if it has none. */
static bool cld__name_floor(const cld__mover *mover, cld__vec at, cld_hit *floor)
{
    cld__floor_tally tally;
    cld__body_sweep sweep;
    if (mover->options.top_down)
        return false;
    tally.best.total = tally.current.total = tally.current.longest = 0;
    cld__start_body_sweep(&sweep, mover, at);
    sweep.counts = cld__tally_floor;
    sweep.context = &tally;
    cld__run_body_sweep(&sweep, cld__times(mover->up, -cld__overshoot(mover)));
    if (tally.current.total == 0)
        return false;
    cld__close_tally(&tally);
    *floor = tally.best.hit;
    return true;
}

/* Lowers at onto a floor within distance, if that is the first thing below. */
static bool cld__drop_to_floor(cld__body_sweep *sweep, const cld__mover *mover, cld__vec *at,
                               double distance)
{
    const cld__vec down = cld__times(mover->up, -(distance + cld__overshoot(mover)));
    const cld__vec way = cld__free_way(sweep, mover, *at, down);
    if (!cld__hit_floor(sweep) || cld__is_far_behind_face(sweep) ||
        -cld__dot(way, mover->up) > distance + CLD__FLOOR_ULPS * mover->ulp)
        return false;
    *at = cld__on_face(sweep, cld__add(*at, way));
    return true;
}

/* [SECTION] settling: from an unrounded place to floats that are clear ========================= */

/* The deepest overlap of the body as floats place it. */
typedef struct cld__penetration {
    cld__walk walk;
    const cld__mover *mover;
    bool one_way_dips_count;
    bool found;
    bool near_one_way;
    double ulp, depth, face, slack;
    cld__vec normal;
    cld__convex body;
} cld__penetration;

/* Next to the origin, a point's or segment's padding is lost in the rounding of a larger piece. */
static bool cld__penetrates(const cld__penetration *penetration, const cld__piece *piece)
{
    if (cld__convexes_overlap(&penetration->body, &piece->convex, CLD__BIAS))
        return true;
    if (!penetration->mover->padded)
        return false;
    cld__convex core = penetration->body;
    core.radius = 0;
    return cld__piece_overlaps(piece, &core, CLD__BIAS);
}

static bool cld__visit_penetration(cld__walk *walk, const cld__piece *piece)
{
    cld__penetration *penetration = (cld__penetration *)walk;
    cld__vec normal;
    penetration->near_one_way |= piece->source.one_way;
    if ((piece->source.one_way && !penetration->one_way_dips_count) ||
        !cld__penetrates(penetration, piece))
        return false;
    const double depth = cld__depth(&penetration->body, &piece->convex, &normal);
    const double slack =
        cld__max(cld__slack_for(penetration->mover, piece), CLD__SLACK_ULPS * penetration->ulp);
    if (piece->source.one_way &&
        (depth > CLD__ONE_WAY_SLACKS * slack || !cld__is_top(penetration->mover, piece, normal)))
        return false;
    if (penetration->found &&
        (depth != penetration->depth ? depth < penetration->depth
                                     : !cld__wins_tie(normal, penetration->normal)))
        return false;
    penetration->found = true;
    penetration->depth = depth;
    penetration->normal = normal;
    penetration->slack = slack;
    penetration->face = cld__face_of(&piece->convex, normal);
    /* So deep an overlap is not rounding, so the walk stops, though another may be deeper. */
    return depth > 4 * CLD__MOST_SLACKS * penetration->ulp;
}

static bool cld__find_penetration(cld__penetration *penetration, const cld__mover *mover,
                                  cld_vec position, bool one_way_dips_count)
{
    cld_shape placed = mover->body;
    cld__translate(&placed, position);
    penetration->near_one_way = false;
    if (!cld__load(&penetration->body, &placed))
        return false;
    penetration->walk = cld__walk_over(&penetration->body, cld__visit_penetration);
    penetration->mover = mover;
    penetration->ulp = cld__max(mover->ulp, cld__ulp_at(mover->bounds, cld__widen(position)));
    penetration->one_way_dips_count = one_way_dips_count && !mover->options.drop_through;
    penetration->found = false;
    cld__walk_obstacles(mover->obstacles, &penetration->walk);
    return penetration->found;
}

static float cld__shift_float(float value, double depth, double normal, double ulp)
{
    const double distance = cld__max(depth / cld__abs(normal), ulp / 2);
    return normal > 0 ? cld__round_up((double)value + distance)
                      : cld__round_down((double)value - distance);
}

/* Moves along one axis only: up from a floor, so that a walk keeps its sideways distance. */
static cld_vec cld__shift_out(const cld__penetration *penetration, cld_vec position)
{
    const cld__mover *mover = penetration->mover;
    const cld__vec normal = penetration->normal;
    const bool floor = cld__dot(normal, mover->up) >= cld__max(mover->floor_cosine, 0.1);
    const cld__vec guide = floor && (mover->up.x == 0 || mover->up.y == 0) ? mover->up : normal;
    /* A box that is flush with a point may still hold it. */
    if (cld__can_be_flush(mover, normal) && penetration->depth > 0)
        return cld__narrow(
            cld__flush(&mover->body, cld__widen(position), normal, penetration->face));
    /* Not the move's ulp: after a long fall, that would lift it too far to be on the floor. */
    const double ulp = cld__ulp_at(mover->bounds, cld__widen(position));
    if (cld__abs(guide.x) > cld__abs(guide.y))
        position.x = cld__shift_float(position.x, penetration->depth, normal.x, ulp);
    else
        position.y = cld__shift_float(position.y, penetration->depth, normal.y, ulp);
    return position;
}

/* The first half of these mend dips in one-ways too. */
#define CLD__SETTLE_ATTEMPTS 8

/* Finds clear floats near at. Dips in one-ways are mended too if there is room, or they would
 * add up over the frames. */
static bool cld__settle(const cld__mover *mover, cld__vec at, cld_vec *position)
{
    cld_vec place = cld__narrow(at);
    cld__penetration penetration;
    for (int attempt = 0; attempt < CLD__SETTLE_ATTEMPTS; attempt++) {
        if (!cld__find_penetration(&penetration, mover, place,
                                   attempt < CLD__SETTLE_ATTEMPTS / 2)) {
            *position = place;
            return true;
        }
        if (penetration.depth > CLD__SETTLE_SLACKS * penetration.slack)
            return false;
        place = cld__shift_out(&penetration, place);
    }
    return false;
}

/* A hair-thin body's slack is lost even in doubles, where a march would stand still. */
#define CLD__LEAST_MARCH_ULPS (1.0 / 1024)

typedef struct cld__exit_search {
    cld__depenetration depenetration;
    const cld__mover *mover;
    cld_vec start, position;
} cld__exit_search;

static bool cld__accept_position(cld__depenetration *depenetration, cld__vec push, cld__vec normal)
{
    cld__exit_search *search = (cld__exit_search *)depenetration;
    (void)normal;
    return cld__settle(search->mover, cld__add(cld__widen(search->start), push), &search->position);
}

/* Adds up how much of a box one solid fills. Its pieces come together, and do not overlap. */
typedef struct cld__fill_search {
    cld__walk walk;
    cld__box box;
    cld_id id;
    double area, enough;
} cld__fill_search;

static bool cld__visit_fill(cld__walk *walk, const cld__piece *piece)
{
    cld__fill_search *search = (cld__fill_search *)walk;
    const cld_shape *shape = piece->source.shape;
    cld__convex part;
    if (piece->source.one_way || piece->convex.radius > 0 ||
        (shape->kind == CLD_TILES && (piece->source.part > 1 || !cld__is_plain_grid(shape))))
        return false;
    if (piece->source.id != search->id)
        search->area = 0;
    search->id = piece->source.id;
    cld__move_convex(&part, &piece->convex, cld__xy(0, 0));
    cld__cut_to_box(&part, search->box);
    for (int i = 2; i < part.count; i++)
        search->area += cld__cross(cld__subtract(part.points[i - 1], part.points[0]),
                                   cld__subtract(part.points[i], part.points[0])) /
                        2;
    return search->area >= search->enough;
}

/* The body holds a disc about its centre. Wherever it went within reach, that disc would still be
 * in a square about where the centre is now. So if a solid fills the square, there is no
 * way out. */
static bool cld__is_entombed(const cld__mover *mover, const cld__convex *body, double reach)
{
    const cld__box bounds = cld__convex_box(body);
    cld__convex centre;
    cld__vec normal;
    cld__set_point(&centre, cld__centre_of(bounds), 0);
    const double radius = cld__depth(&centre, body, &normal);
    const double margin = radius / 32;
    const double half = cld__max(reach - radius, 0) + margin;
    if (margin <= CLD__MOST_SLACKS * mover->slack || half > cld__length(cld__box_size(bounds)))
        return false;
    cld__fill_search search;
    search.box = cld__box_around(centre.points[0], half);
    search.walk = cld__walk_in(search.box, cld__visit_fill);
    search.id = 0;
    search.area = 0;
    search.enough = 4 * half * half - margin * margin / 4;
    return cld__walk_obstacles(mover->obstacles, &search.walk);
}

static bool cld__search_nearest_position(cld__exit_search *search, double reach)
{
    const cld__mover *mover = search->mover;
    cld__depenetration *depenetration = &search->depenetration;
    cld__convex body;
    cld__move_convex(&body, &mover->outline, cld__widen(search->start));
    depenetration->convex = &body;
    depenetration->obstacles = mover->obstacles;
    depenetration->slack = cld__max(mover->slack, CLD__LEAST_MARCH_ULPS * mover->ulp);
    depenetration->thorough = mover->thorough;
    depenetration->accept = cld__accept_position;
    const cld__pairing deepest = cld__deepest_pair(depenetration);
    return deepest.most <= reach + CLD__MOST_SLACKS * mover->slack &&
           !cld__is_entombed(mover, &body, reach) &&
           cld__depenetrate(depenetration, &deepest, reach, CLD__LONG_SEARCH);
}

static CLD__NO_INLINE bool cld__search_way_out(cld__mover *mover, cld_vec *position, double reach)
{
    cld__exit_search search;
    cld__zero(&search, sizeof search);
    search.mover = mover;
    search.start = *position;
    if (!cld__settle(mover, cld__widen(*position), &search.position) &&
        !cld__search_nearest_position(&search, reach))
        return false;
    *position = search.position;
    cld__raise_ulp(mover, cld__ulp_at(mover->bounds, cld__widen(*position)));
    return true;
}

/* cld__settle, with a search where the floats that it tries are all blocked. */
static bool cld__settle_near(cld__mover *mover, cld__vec at, cld_vec *position)
{
    cld_vec place = cld__narrow(at);
    if (!cld__settle(mover, at, &place) &&
        !cld__search_way_out(mover, &place, CLD__LEAST_ROOM_ULPS * mover->ulp))
        return false;
    *position = place;
    return true;
}

/* Takes position to the nearest clear place within reach; false if there is none. */
static inline bool cld__push_out(cld__mover *mover, cld_vec *position, double reach)
{
    cld__penetration penetration;
    return !cld__find_penetration(&penetration, mover, *position, false) ||
           cld__search_way_out(mover, position, reach);
}

/* [SECTION] moves: sliding, and the state of a move that is under way ========================== */

/* What is left of a motion that meets a surface. up is zero where there is no gravity. */
static cld__vec cld__slide(cld__vec motion, cld__vec normal, cld__vec up, bool floor)
{
    const double into = cld__dot(motion, normal);
    const double flatness = cld__dot(normal, up);
    if (into >= 0)
        return motion;
    if (floor)
        return cld__along(motion, up, -into / flatness);
    /* Pressing sideways into a steep slope gains no height. */
    const cld__vec sideways = cld__without(motion, up);
    const double pressure = cld__dot(sideways, normal);
    if (flatness <= 0 || pressure >= 0)
        return cld__without(motion, normal);
    if (cld__dot(motion, up) > 0)
        return cld__along(motion, sideways, -into / pressure);
    return cld__without(cld__subtract(motion, sideways), normal);
}

/* What rounding leaves of a straight fall would add up to a creep, so that goes too. */
static cld__vec cld__without_fall(cld__vec motion, cld__vec up)
{
    const double fall = -cld__dot(motion, up);
    if (fall <= 0)
        return motion;
    const bool straight = cld__abs(cld__cross(motion, up)) <= fall * CLD__FLOAT_ROUNDING;
    return straight && up.x * up.y != 0 ? cld__xy(0, 0) : cld__along(motion, up, fall);
}

static cld__vec cld__reflect(cld__vec motion, cld__vec normal)
{
    return cld__along(motion, normal, -2 * cld__min(cld__dot(motion, normal), 0));
}

/* Goes into a surface by more than rounding. */
static inline bool cld__enters(cld__vec motion, cld__vec normal)
{
    return cld__dot(motion, normal) <
           -CLD__FLOAT_ROUNDING * (cld__abs(motion.x) + cld__abs(motion.y));
}

/* The places where a move began and changed direction. */
#define CLD__MOST_BENDS 16
typedef struct cld__route {
    int count;
    cld__vec places[CLD__MOST_BENDS];
} cld__route;

/* Of the places between the first and the last, the one whose loss cuts off the least. */
static int cld__slightest_bend(const cld__vec *places, int count)
{
    double least = CLD__HUGE;
    int slightest = 1;
    for (int i = 1; i + 1 < count; i++) {
        const cld__vec in = cld__subtract(places[i], places[i - 1]);
        const cld__vec out = cld__subtract(places[i + 1], places[i]);
        const double cut = cld__abs(cld__cross(in, out)) - cld__min(cld__dot(in, out), 0);
        if (cut < least) {
            least = cut;
            slightest = i;
        }
    }
    return slightest;
}

static void cld__add_bend(cld__route *route, cld__vec place)
{
    if (cld__same(place, route->places[route->count - 1]))
        return;
    if (route->count == CLD__MOST_BENDS) {
        for (int i = cld__slightest_bend(route->places, route->count) + 1; i < route->count; i++)
            route->places[i - 1] = route->places[i];
        route->count--;
    }
    route->places[route->count++] = place;
}

/* The place that lies a distance back along a route from its end. */
static cld__vec cld__back_along(const cld__route *route, cld__vec end, double distance)
{
    for (int i = route->count - 1; i >= 0; i--) {
        const cld__vec way = cld__subtract(route->places[i], end);
        const double length = cld__length(way);
        if (distance < length)
            return cld__along(end, way, distance / length);
        distance -= length;
        end = route->places[i];
    }
    return end;
}

/* A body that has met this many surfaces without making way is wedged. */
#define CLD__MOST_TOUCHES 4

/* A move under way. Places are absolute, so that an axis that no hit touches stays exact. */
typedef struct cld__move_state {
    cld__mover *mover;
    cld_motion *motion;
    cld__vec start, delta;
    cld__vec at;
    cld__vec goal;         /* at, plus what remains of delta */
    cld__vec target;       /* where the slide in hand leads */
    double share;          /* of the way to target that the next sweep goes */
    double used;           /* of delta */
    double nudge;          /* that it has left */
    double spare_fall;     /* that curved floors took from delta, and may need back */
    cld__vec floor_normal; /* of the last that it landed on; zero if that was a corner */
    cld__vec past_lip;     /* the way that it last went over a wall's lip, or zero */
    double drop;           /* that it was allowed at its end, to keep to the floor */
    bool landed;           /* it has hit a floor */
    bool halted;           /* a hit ended it */
    bool coarsened;        /* see cld__coarsen */
    bool dropped;          /* at its end, onto this floor */
    cld_hit floor;
    int idle_count; /* of the hits since it last made way */
    cld__route route;
    int touch_count;                     /* of the surfaces hit since it last made way */
    bool slanted;                        /* one of those is slanted: a square corner is no wedge */
    cld__vec touched[CLD__MOST_TOUCHES]; /* their normals; zero for a corner, whose other face may
                                            let it by */
} cld__move_state;

static inline cld__vec cld__remaining(const cld__move_state *move)
{
    return cld__subtract(move->goal, move->at);
}

static void cld__arrive(cld__move_state *move, cld__vec place)
{
    cld__mover *mover = move->mover;
    const cld__vec way = cld__subtract(place, move->at);
    if (cld__squared(way) > mover->slack * mover->slack) {
        cld__add_bend(&move->route, move->at);
        move->touch_count = move->idle_count = 0;
        cld__raise_ulp(mover, cld__ulp_at(mover->bounds, place));
    }
    move->at = place;
}

static inline void cld__advance(cld__move_state *move, double share)
{
    move->goal = cld__along(move->goal, cld__subtract(move->target, move->goal), share);
    move->used += (1 - move->used) * share;
    cld__arrive(move, cld__along(move->at, cld__subtract(move->target, move->at), share));
}

/* at + way, with the goal's own coordinates where way agrees with it. */
static inline cld__vec cld__aim(const cld__move_state *move, cld__vec way)
{
    const cld__vec rest = cld__remaining(move);
    return cld__xy(way.x == rest.x ? move->goal.x : move->at.x + way.x,
                   way.y == rest.y ? move->goal.y : move->at.y + way.y);
}

static inline void cld__head_for_goal(cld__move_state *move)
{
    move->target = move->goal;
    move->share = 1;
}

static bool cld__is_grounded(const cld__move_state *move)
{
    cld__body_sweep sweep;
    return !cld__enters(cld__negate(move->delta), move->mover->up) &&
           (move->landed || move->mover->grounded ||
            cld__find_floor(&sweep, move->mover, move->start));
}

static void cld__land(cld__move_state *move)
{
    move->landed = true;
    move->mover->grounded = !cld__enters(cld__negate(move->delta), move->mover->up);
    move->mover->rising = false;
}

static inline bool cld__is_ceiling(const cld__mover *mover, cld__vec normal)
{
    return !mover->options.top_down && cld__dot(normal, mover->up) <= -mover->floor_cosine;
}

/* Normals this alike, a quarter of a degree apart, are of one surface. */
#define CLD__SAME_SURFACE_COSINE (1 - 1e-5)
#define CLD__LATE_NORMALS 2

static bool cld__is_listed(const cld_motion *motion, const cld_hit *hit)
{
    for (int i = 0; i < motion->hit_count; i++)
        if (motion->hits[i].id == hit->id &&
            cld__dot(cld__widen(motion->hits[i].normal), cld__widen(hit->normal)) >
                CLD__SAME_SURFACE_COSINE)
            return true;
    return false;
}

static inline uint16_t cld__with_bit(uint16_t bits, int number, bool set)
{
    return (uint16_t)((bits & ~(1u << number)) | (unsigned)set << number);
}

/* Keeps what cld_velocity_after needs of a hit that the list has no room for. Returns its bit. */
static int cld__note_late_hit(cld_motion *motion, cld_vec normal)
{
    const cld__vec mirror = cld__unit(cld__widen(normal));
    const int place = motion->late_count % CLD__LATE_NORMALS;
    for (int axis = 0; axis < 2; axis++) {
        const cld__vec image =
            motion->late_count ? cld__widen(motion->late_bounce[axis]) : cld__xy(1 - axis, axis);
        motion->late_bounce[axis] =
            cld__narrow(cld__along(image, mirror, -2 * cld__dot(image, mirror)));
    }
    motion->late_normals[place] = normal;
    motion->late_count++;
    return CLD_MAX_HITS + place;
}

/* A slide lists a surface once. */
static void cld__list_hit(cld_motion *motion, const cld__mover *mover, const cld_hit *hit,
                          bool floor)
{
    const bool ceiling = cld__is_ceiling(mover, cld__widen(hit->normal));
    int bit = motion->hit_count;
    motion->on_ceiling |= ceiling;
    motion->on_wall |= !floor && !ceiling;
    if (mover->options.response == CLD_SLIDE && cld__is_listed(motion, hit))
        return;
    if (motion->hit_count < CLD_MAX_HITS)
        motion->hits[motion->hit_count++] = *hit;
    else
        bit = cld__note_late_hit(motion, hit->normal);
    motion->floor_hits = cld__with_bit(motion->floor_hits, bit, floor);
    motion->flat_ceiling_hits =
        cld__with_bit(motion->flat_ceiling_hits, bit, ceiling && mover->options.flat_ceilings);
}

/* [SECTION] detours: lip, step_height, nudge and snap ========================================== */

/* Each of these options lets a body leave its path at a step: out to the height of the ledge, on
 * past its corner, and back onto the ground. They differ in which way is out, and in how far they
 * allow. A snap is the last leg alone. */
typedef struct cld__detour {
    cld__vec out, past, back; /* where each of the three legs ends */
    double stride;            /* how far forward would take it past the corner */
    bool one_way;             /* the step is a one-way, so the last leg may land on its side */
    cld__body_sweep sweep;    /* of the last leg that was tried */
} cld__detour;

/* cld__free_way, with the hits on one-ways' sides that count. */
static cld__vec cld__detour_leg(cld__detour *detour, const cld__mover *mover, cld__vec from,
                                cld__vec way, cld__hit_test *side_blocks)
{
    cld__start_body_sweep(&detour->sweep, mover, from);
    detour->sweep.side_blocks = side_blocks;
    return cld__run_body_sweep(&detour->sweep, way)
               ? cld__times(way, detour->sweep.cast.impact.time)
               : way;
}

/* A way that gains a height, along a face if that leans over the body. */
static cld__vec cld__rise_along(cld__vec up, cld__vec normal, double height)
{
    const double lean = cld__dot(up, normal);
    const cld__vec way = lean < 0 && lean > -CLD__WALL_COSINE ? cld__without(up, normal) : up;
    return cld__times(way, height / cld__dot(way, up));
}

/* The first leg. It goes along the riser, or in a pit of the body's width, along the other side. */
static cld__vec cld__rise_by(cld__detour *detour, const cld__mover *mover, cld__vec from,
                             cld__vec riser, double height)
{
    cld__vec way =
        cld__detour_leg(detour, mover, from, cld__rise_along(mover->up, riser, height), NULL);
    const cld__vec other = detour->sweep.cast.found ? detour->sweep.cast.impact.normal : mover->up;
    if (cld__abs(cld__dot(other, mover->up)) < cld__sine_for(CLD__GENTLE_COSINE))
        way = cld__detour_leg(detour, mover, from, cld__rise_along(mover->up, other, height), NULL);
    return cld__add(from, way);
}

/* The first two legs, as far as there is room, and forward by no more than most. Going a little
 * past the corner tells a ledge from a seam, and needs room for a ramp that begins there. */
static void cld__plan_detour(cld__detour *detour, const cld__mover *mover, cld__vec from,
                             const cld__step *step, double most)
{
    const double margin = cld__min(CLD__MOST_SLACKS * mover->slack, mover->thickness / 16);
    const double ramp = margin * cld__sine_for(mover->floor_cosine) / mover->floor_cosine;
    double sole;
    detour->one_way = step->one_way;
    const double toe =
        cld__front(&mover->outline, cld__negate(mover->up), step->forward, 0, &sole).high;
    detour->out = cld__rise_by(detour, mover, from, step->normal, step->height + ramp);
    detour->stride =
        cld__max(cld__dot(cld__subtract(step->ledge, detour->out), step->forward) - toe, 0) +
        margin;
    const cld__vec stride = cld__times(step->forward, cld__min(detour->stride, most));
    detour->past = cld__add(detour->out, cld__free_way(&detour->sweep, mover, detour->out, stride));
}

/* The last leg. False if the second made no way, or this one finds nothing to rest on. */
static bool cld__close_detour(cld__detour *detour, const cld__mover *mover, cld__vec from)
{
    const double height = cld__dot(cld__subtract(detour->out, from), mover->up);
    if (cld__length(cld__subtract(detour->past, detour->out)) <= mover->slack)
        return false;
    const cld__vec down = cld__times(mover->up, -height - cld__overshoot(mover));
    const cld__vec way =
        cld__detour_leg(detour, mover, detour->past, down,
                        detour->one_way && !mover->side_blocks ? cld__any_hit : mover->side_blocks);
    if (!detour->sweep.cast.found)
        return false;
    detour->back = cld__on_face(&detour->sweep, cld__add(detour->past, way));
    return true;
}

static void cld__take_detour(cld__move_state *move, const cld__detour *detour)
{
    cld__arrive(move, detour->out);
    cld__arrive(move, detour->past);
    cld__arrive(move, detour->back);
}

/* A body that reaches a step with only rounding left of its way has not been blocked. */
static bool cld__ends_at_step(cld__move_state *move, const cld__step *step)
{
    const cld__vec rest = cld__remaining(move);
    if (cld__dot(rest, step->forward) > cld__probe_radius(move->mover))
        return false;
    move->goal = cld__aim(move, cld__without(rest, step->forward));
    cld__head_for_goal(move);
    return true;
}

/* A nudge may leave a foot part of the way up a corner or a low riser, if the whole way would end
 * on a floor. A tooth of a rough cliff is none. */
static CLD__NO_INLINE bool cld__leads_to_floor(const cld__move_state *move, const cld__step *step,
                                               const cld__body_sweep *landing)
{
    const cld__mover *mover = move->mover;
    cld__detour whole;
    const cld__cast *cast = &whole.sweep.cast;
    if (!cld__hit_floor(landing) &&
        cld__cast_touch(&landing->cast, &landing->cast.piece, &landing->cast.impact).on_face &&
        !cld__is_low_riser(mover, step, (double)mover->options.nudge))
        return false;
    cld__plan_detour(&whole, mover, move->at, step, CLD__HUGE);
    return cld__close_detour(&whole, mover, move->at) && cld__hit_floor(&whole.sweep) &&
           !cld__is_too_narrow(&whole.sweep, &cast->piece, &cast->impact);
}

/* Over a step in the floor. */
static bool cld__step_over(cld__move_state *move, const cld__step *step, bool nudged)
{
    const cld__mover *mover = move->mover;
    const cld__vec rest = cld__remaining(move);
    cld__detour detour;
    if (cld__ends_at_step(move, step))
        return true;
    cld__plan_detour(&detour, mover, move->at, step, cld__dot(rest, step->forward));
    if (!cld__close_detour(&detour, mover, move->at))
        return false;
    const double gain = cld__dot(cld__subtract(detour.back, move->at), mover->up);
    if (gain <= 0 ||
        !(nudged ? cld__leads_to_floor(move, step, &detour.sweep) : cld__hit_floor(&detour.sweep)))
        return false;
    const double rise = cld__dot(rest, mover->up);
    cld__take_detour(move, &detour);
    if (rise < 0 && !move->landed) {
        const cld_hit hit = cld__cast_hit(&detour.sweep.cast, move->used);
        cld__list_hit(move->motion, mover, &hit, true);
    }
    const cld__vec sideways = cld__without(cld__remaining(move), mover->up);
    move->goal =
        cld__aim(move, cld__along(sideways, mover->up, cld__max(nudged ? rise : rise - gain, 0)));
    move->nudge -= nudged ? gain : 0;
    cld__head_for_goal(move);
    if (rise <= 0)
        cld__land(move);
    return true;
}

static CLD__NO_INLINE bool cld__step_up(cld__move_state *move, const cld__body_sweep *hit)
{
    const cld__mover *mover = move->mover;
    const cld__cast *cast = &hit->cast;
    const double most = (double)mover->options.step_height;
    cld__step step;
    if (mover->options.top_down ||
        !cld__enters(cld__remaining(move), cld__unit(cld__without(cast->impact.normal, mover->up))))
        return false;
    if (cld__floor_lip(hit, &cast->piece, &cast->impact, &step) >= 0 &&
        cld__step_over(move, &step, false))
        return true;
    if ((most == 0 && move->nudge <= 0) || cast->piece.source.gives_way)
        return false;
    step = cld__step_at(mover, hit, &cast->piece, &cast->impact, cld__max(most, move->nudge));
    if (most > 0 && cld__is_grounded(move) &&
        (cld__is_at_most(mover, step.height, most) || cld__is_low_riser(mover, &step, most)))
        return cld__step_over(move, &step, false);
    return move->nudge > 0 && cld__is_at_most(mover, step.height, move->nudge) &&
           cld__step_over(move, &step, true);
}

/* Does a detour end against what would bring the body back: under gravity any wall, and else
 * what it slides back along? It would go to and fro for as long as it pressed. */
static CLD__NO_INLINE bool cld__is_turned_back(const cld__move_state *move,
                                               const cld__detour *detour, cld__vec forward)
{
    cld__body_sweep sweep;
    cld__wall_lip next;
    const cld__cast *cast = &sweep.cast;
    if (!cld__sweep_body(&sweep, move->mover, detour->out, cld__times(forward, detour->stride)))
        return false;
    const bool back =
        move->mover->options.top_down
            ? cld__enters(cld__without(cld__remaining(move), cast->impact.normal), forward)
            : !cld__hit_floor(&sweep);
    return back && !cld__find_wall_lip(&sweep, &cast->piece, &cast->impact, &next);
}

/* Over a lip in a wall or a ceiling, at the pace that sliding along that would give. */
static CLD__NO_INLINE bool cld__pass_wall_lip(cld__move_state *move, const cld__body_sweep *hit)
{
    const cld__vec rest = cld__remaining(move);
    cld__wall_lip lip;
    cld__detour detour;
    if (!cld__find_wall_lip(hit, &hit->cast.piece, &hit->cast.impact, &lip))
        return false;
    const double most =
        cld__dot(cld__slide(rest, lip.mover.up, hit->cast.up, false), lip.step.forward);
    /* Pressing squarely on a rough wall is no slide along it. */
    if (most <= cld__length(rest) * CLD__MOST_TILT)
        return false;
    cld__plan_detour(&detour, &lip.mover, move->at, &lip.step, most);
    if (detour.sweep.cast.found && cld__is_turned_back(move, &detour, lip.step.forward))
        return false;
    if (!cld__close_detour(&detour, &lip.mover, move->at))
        return cld__ends_at_step(move, &lip.step);
    if (cld__enters(rest, lip.mover.up)) {
        cld_hit wall = cld__cast_hit(&detour.sweep.cast, move->used);
        wall.normal = cld__narrow(lip.mover.up);
        cld__list_hit(move->motion, move->mover, &wall, false);
    }
    const double share = cld__length(cld__subtract(detour.past, detour.out)) / most;
    cld__take_detour(move, &detour);
    move->past_lip = lip.step.forward;
    move->used += (1 - move->used) * share;
    move->goal = cld__along(move->at, rest, 1 - share);
    cld__head_for_goal(move);
    return true;
}

/* A way past a corner. */
typedef struct cld__slip {
    double shift; /* to one side; HUGE if it is too far */
    cld__vec way; /* that makes that shift, along any face that leans over it */
    double ahead; /* then forward, to be beside the corner */
} cld__slip;

/* Against the way that it mostly goes, a corner's other face would only nudge it back. But a jump
 * goes on: round a ceiling, and never down. Going up is a step. None goes back over a lip. */
static bool cld__may_slip(const cld__move_state *move, cld__vec up, cld__vec direction,
                          cld__vec forward)
{
    const cld__vec rest = cld__remaining(move);
    const double least = CLD__CORNER_SLACKS * move->mover->slack;
    if (cld__dot(direction, up) > 0.5 || cld__dot(direction, move->past_lip) < -0.5)
        return false;
    if (cld__dot(rest, up) > least)
        return cld__dot(direction, up) >= -0.5;
    return cld__dot(rest, cld__add(forward, direction)) > least;
}

/* The first two legs of a detour, which must both be clear. */
static cld__slip cld__find_slip(const cld__move_state *move, const cld__body_sweep *hit,
                                cld__vec direction, cld__vec forward)
{
    cld__slip slip = {CLD__HUGE, {0, 0}, 0};
    cld__mover aside;
    cld__detour detour;
    if (!cld__may_slip(move, hit->cast.up, direction, forward))
        return slip;
    cld__turn_mover(&aside, move->mover, direction, 1 - CLD__NEAR_TIE);
    cld__step step = cld__step_contact(&aside, hit, &hit->cast.piece, &hit->cast.impact);
    step.forward = forward;
    cld__climb_to_ledge(&aside, &step, move->nudge);
    if (step.height <= 0 || step.height > move->nudge + aside.slack)
        return slip;
    cld__plan_detour(&detour, &aside, move->at, &step, CLD__HUGE);
    const cld__vec rise = cld__subtract(detour.out, move->at);
    const double height = cld__dot(rise, direction);
    if (!detour.sweep.cast.found && height > 0 && cld__is_at_most(&aside, step.height, height)) {
        slip.shift = step.height;
        slip.way = cld__times(cld__times(rise, 1 / height), step.height);
        slip.ahead = detour.stride;
    }
    return slip;
}

/* Slips along a level or upright face; at any other, across the way that it mostly goes. */
static CLD__NO_INLINE bool cld__nudge(cld__move_state *move, const cld__body_sweep *hit)
{
    const cld__vec up = move->mover->up;
    const cld__vec side = cld__perpendicular(up);
    const cld__vec normal = hit->cast.impact.normal;
    const bool square = cld__abs(cld__dot(normal, up) * cld__dot(normal, side)) < CLD__NEAR_TIE;
    const cld__vec heading = square ? cld__negate(normal) : cld__remaining(move);
    const bool upright = cld__abs(cld__dot(heading, up)) >= cld__abs(cld__dot(heading, side));
    const cld__vec axis = upright ? up : side;
    const cld__vec forward = cld__dot(heading, axis) > 0 ? axis : cld__negate(axis);
    const cld__vec across = upright ? side : up;
    if (cld__dot(forward, hit->cast.up) < -0.5 || cld__dot(normal, forward) > -move->mover->tilt)
        return false;
    const cld__slip one = cld__find_slip(move, hit, across, forward);
    const cld__slip other = cld__find_slip(move, hit, cld__negate(across), forward);
    const cld__slip slip = one.shift <= other.shift ? one : other;
    if (slip.shift >= CLD__HUGE)
        return false;
    const cld__vec shift = slip.way;
    const cld__vec rest = cld__remaining(move);
    move->nudge -= slip.shift;
    move->goal = cld__add(move->goal, shift);
    cld__arrive(move, cld__add(move->at, shift));
    cld__head_for_goal(move);
    /* Heading straight for the goal would take it back into the corner. */
    if (cld__dot(rest, shift) < 0 && cld__dot(rest, forward) > 0) {
        move->target = cld__aim(move, cld__times(forward, cld__dot(rest, forward)));
        move->share = cld__min(slip.ahead / cld__dot(rest, forward), 1);
    }
    return true;
}

/* True if a slide has gone round what it hit. */
static bool cld__go_round(cld__move_state *move, const cld__body_sweep *hit)
{
    const bool flat = cld__dot(hit->cast.impact.normal, hit->cast.up) >= move->mover->floor_cosine;
    if (flat)
        return !move->mover->grounded && cld__pass_wall_lip(move, hit);
    return cld__step_up(move, hit) || cld__pass_wall_lip(move, hit);
}

/* The height of the lip that a body has come down to get to a floor, or a negative number. It
 * walks back along the floor to meet it, unless it is still on its corner. */
static double cld__lip_behind(const cld__move_state *move, cld__body_sweep *floor, cld__vec at)
{
    const cld__mover *mover = move->mover;
    cld__vec back = cld__without(cld__subtract(move->start, at), mover->up);
    cld__step step;
    back = cld__along(back, cld__unit(back), cld__probe_radius(mover));
    for (int faces = 0; faces < CLD__MOST_FACES; faces++) {
        const cld__cast *cast = &floor->cast;
        const double flatness = cld__dot(cast->impact.normal, mover->up);
        const cld__touch touch = cld__cast_touch(cast, &cast->piece, &cast->impact);
        const double most = cld__lip_for(mover, &cast->piece, mover->up);
        /* A round piece has no riser: the lip is its shoulder, from its top down to the sole. */
        const double shoulder = cast->piece.convex.radius * (1 - flatness);
        if (shoulder > 0 && !touch.on_face && shoulder <= most)
            return cld__min(shoulder + cld__rise_over(mover, at, touch.point, mover->up), most);
        const bool flat = flatness >= mover->floor_cosine;
        const double lip =
            flat && touch.on_face ? -1 : cld__floor_lip(floor, &cast->piece, &cast->impact, &step);
        if (lip >= 0 || !flat)
            return lip;
        const cld__vec way =
            cld__free_way(floor, mover, at, cld__slide(back, cast->impact.normal, mover->up, true));
        if (!cast->found)
            break;
        at = cld__add(at, way);
        back = cld__times(back, 1 - cast->impact.time);
    }
    return -1;
}

static void cld__drop_onto(cld__move_state *move, const cld__body_sweep *floor, cld__vec place)
{
    cld__arrive(move, place);
    move->dropped = true;
    move->floor = cld__cast_hit(&floor->cast, 0);
}

/* Lowers a body onto a floor that is further down than it was allowed only because of a lip. A
 * tooth, or a bend as slight as rough ground has, only gives back the fall that the floor took. */
static CLD__NO_INLINE bool cld__step_down(cld__move_state *move, double lip)
{
    const cld__mover *mover = move->mover;
    const double fall = -cld__dot(move->delta, mover->up);
    const double unspent =
        cld__max(fall - cld__max(cld__dot(cld__subtract(move->start, move->at), mover->up), 0), 0);
    cld__vec place = move->at;
    cld__body_sweep floor;
    if (!cld__drop_to_floor(&floor, mover, &place, move->drop + unspent + lip))
        return false;
    const bool slight =
        cld__is_zero(move->floor_normal) ||
        cld__dot(move->floor_normal, floor.cast.impact.normal) >= CLD__GENTLE_COSINE;
    /* The least lips cannot be told from seams. */
    const double excess =
        cld__dot(cld__subtract(move->at, place), mover->up) - move->drop - cld__probe_error(mover);
    if (excess > (slight ? unspent : 0)) {
        cld__body_sweep back = floor;
        const double passed = cld__lip_behind(move, &back, place);
        if (passed < 0 || excess > unspent + passed)
            return false;
    }
    cld__drop_onto(move, &floor, place);
    return true;
}

/* Raises at out of a one-way and onto it, by no more than most. */
static bool cld__lift_onto_one_way(cld__body_sweep *floor, const cld__mover *mover, cld__vec *at,
                                   double most)
{
    const cld__vec rise = cld__free_way(floor, mover, *at, cld__times(mover->up, most));
    cld__vec place = cld__add(*at, rise);
    if (!cld__drop_to_floor(floor, mover, &place, cld__length(rise)) ||
        !floor->cast.piece.source.one_way)
        return false;
    *at = place;
    return true;
}

/* Gives back the height that slopes and steps added, and snaps, if that finds a floor. */
static void cld__keep_to_floor(cld__move_state *move)
{
    const cld__mover *mover = move->mover;
    const double rise = cld__dot(cld__subtract(move->at, move->start), mover->up);
    double drop = move->spare_fall;
    cld__body_sweep sweep;
    if (mover->options.response != CLD_SLIDE || mover->options.top_down ||
        cld__is_zero(move->delta))
        return;
    if (move->landed)
        drop += cld__max(rise - cld__max(cld__dot(move->delta, mover->up), 0), 0);
    if (mover->options.snap > 0 && cld__is_grounded(move))
        drop += (double)mover->options.snap;
    cld__vec place = move->at;
    move->drop = drop;
    if (drop > mover->slack && cld__drop_to_floor(&sweep, mover, &place, drop))
        cld__drop_onto(move, &sweep, place);
}

/* For a walker that has lost its floor: finds one that is only a lip higher or lower. */
static CLD__NO_INLINE bool cld__regain_floor(cld__move_state *move)
{
    cld__mover *mover = move->mover;
    const double most = cld__highest_lip(mover);
    /* Rounding may be what took it off. */
    move->at = cld__widen(move->motion->position);
    move->dropped = false;
    const double sunk = cld__max(cld__dot(cld__subtract(move->start, move->at), mover->up), 0);
    cld__vec place = move->at;
    cld__body_sweep floor;
    mover->grounded = true;
    if (cld__step_down(move, most))
        return true;
    if (!cld__lift_onto_one_way(&floor, mover, &place, 2 * most))
        return false;
    const double lip = cld__lip_for(mover, &floor.cast.piece, mover->up);
    if (!cld__is_at_most(mover, cld__dot(cld__subtract(place, move->at), mover->up),
                         lip + cld__min(sunk, lip)))
        return false;
    cld__drop_onto(move, &floor, place);
    return true;
}

/* [SECTION] mover: the one move-and-slide, made of sweeps ====================================== */

static const cld__error cld__bad_motion = {CLD_BAD_ARGUMENT, "motion is NULL or not a move's"};

/* The bound on the work of one move. */
#define CLD__MOST_SWEEPS 4096
/* A move that hits this often without making way is going nowhere. */
#define CLD__MOST_IDLE_HITS 8

/* Uphill, a sweep ends at the top of its piece, or the slope would throw the body into the air. */
static double cld__share_to_climb(const cld__body_sweep *sweep, cld__vec slid)
{
    const cld__cast *cast = &sweep->cast;
    const cld__vec up = sweep->mover->up;
    const double height = cld__way_past(&cast->body, &cast->piece.convex, up) -
                          cld__dot(cast->path.delta, up) * cast->impact.time;
    return cld__clamp(height / cld__dot(slid, up), 0, 1);
}

/* A way along a floor, cut down to the length of its sideways part if the pace is even. */
static cld__vec cld__paced(const cld__mover *mover, cld__vec way, cld__vec normal)
{
    const double flatness = cld__dot(normal, mover->up);
    return mover->options.even_pace && flatness >= mover->floor_cosine ? cld__times(way, flatness)
                                                                       : way;
}

/* A slide leaves a curve along its tangent, and so needs the fall that the floor took. */
static void cld__land_from_fall(cld__move_state *move, const cld__body_sweep *floor, double taken)
{
    const cld__vec up = move->mover->up;
    const double fall = cld__clamp(taken, 0, cld__max(-cld__dot(cld__remaining(move), up), 0));
    cld__land(move);
    const bool on_face =
        cld__cast_touch(&floor->cast, &floor->cast.piece, &floor->cast.impact).on_face;
    move->floor_normal = on_face ? floor->cast.impact.normal : cld__xy(0, 0);
    if (floor->cast.impact.corner &&
        move->mover->outline.radius + floor->cast.piece.convex.radius > 0)
        move->spare_fall = cld__max(move->spare_fall, fall);
}

/* Would a slide take the body back into a surface that it has just met? Notes whether that is a
 * wedge: a floor and a wall that does not overhang it are none, whichever was met first. */
static bool cld__is_cornered(cld__move_state *move, cld__vec slid, cld__vec normal, bool floor)
{
    const cld__vec up = move->mover->up;
    bool cornered = move->touch_count == CLD__MOST_TOUCHES;
    bool wedged = cornered;
    for (int i = 0; i < move->touch_count; i++) {
        const cld__vec other = move->touched[i];
        if (!cld__enters(slid, other) ||
            (floor && cld__dot(normal, other) > CLD__SAME_SURFACE_COSINE))
            continue;
        cornered = true;
        wedged |= !floor || cld__dot(other, up) < -CLD__FACE_TILT;
    }
    move->slanted =
        (move->touch_count && move->slanted) || normal.x * normal.y != 0 || up.x * up.y != 0;
    move->motion->wedged = wedged && move->slanted;
    return cornered;
}

/* Each slide comes from what remains of the original delta. False if it is going nowhere. */
static bool cld__slide_along(cld__move_state *move, const cld__body_sweep *sweep, bool floor)
{
    const cld__vec up = sweep->cast.up;
    const cld__vec normal = sweep->cast.impact.normal;
    const bool flat_ceiling =
        move->mover->options.flat_ceilings && cld__is_ceiling(move->mover, normal);
    if (flat_ceiling)
        move->goal = cld__aim(move, cld__without_fall(cld__remaining(move), cld__negate(up)));
    const cld__vec rest = cld__remaining(move);
    const cld__vec along = cld__slide(rest, normal, up, floor || flat_ceiling);
    const cld__vec slid =
        floor && cld__dot(rest, normal) < 0 ? cld__paced(move->mover, along, normal) : along;
    const cld__vec onward = floor ? cld__without_fall(rest, up) : slid;
    /* Less than this comes of rounding delta, or is lost in rounding the position. */
    const double least = cld__max(floor ? move->mover->ulp / 4 : move->mover->slack,
                                  (cld__abs(rest.x) + cld__abs(rest.y)) * CLD__FLOAT_ULP);
    const bool cornered = cld__is_cornered(move, slid, normal, floor);
    if (floor)
        cld__land_from_fall(move, sweep, cld__dot(cld__subtract(slid, rest), up));
    move->halted = cornered || cld__min(cld__squared(slid), cld__squared(onward)) <= least * least;
    if (move->halted)
        return false;
    move->touched[move->touch_count++] =
        cld__same(normal, sweep->cast.impact.second) ? normal : cld__xy(0, 0);
    move->target = cld__aim(move, slid);
    move->share = 1;
    if (floor) {
        move->goal = cld__aim(move, onward);
        if (cld__enters(cld__negate(slid), up) && cld__dot(rest, normal) < 0)
            move->share = cld__share_to_climb(sweep, slid);
    }
    return true;
}

/* Steep ground does not slide a body off a floor that it also rests on, as on a ledge's corner. */
static bool cld__counts_as_landing(const cld__move_state *move, cld__body_sweep *sweep)
{
    const cld__vec up = sweep->cast.up;
    cld__body_sweep floor;
    if (cld__hit_floor(sweep))
        return true;
    if (move->mover->options.response != CLD_SLIDE ||
        cld__dot(sweep->cast.impact.normal, up) <= CLD__FACE_TILT ||
        !cld__enters(cld__remaining(move), up) || !cld__find_floor(&floor, move->mover, move->at) ||
        !cld__enters(cld__subtract(move->target, move->at), floor.cast.impact.normal))
        return false;
    *sweep = floor;
    return true;
}

/* False if the move is over. */
static bool cld__respond(cld__move_state *move, cld__body_sweep *sweep)
{
    cld__mover *mover = move->mover;
    const cld_response response = mover->options.response;
    if (response == CLD_SLIDE && cld__go_round(move, sweep))
        return true;
    const bool floor = cld__counts_as_landing(move, sweep);
    const cld__vec normal = sweep->cast.impact.normal;
    if (!floor && sweep->cast.piece.source.one_way && !mover->options.top_down &&
        !cld__is_top(mover, &sweep->cast.piece, normal)) {
        mover->side_blocks = NULL; /* with no room to step onto its lip, it passes through */
        return true;
    }
    if (response == CLD_SLIDE && !floor && move->nudge > 0 && !sweep->cast.piece.source.gives_way &&
        cld__nudge(move, sweep))
        return true;
    const cld_hit hit = cld__cast_hit(&sweep->cast, move->used);
    cld__list_hit(move->motion, mover, &hit, floor);
    move->halted = response == CLD_STOP;
    if (move->halted)
        return false;
    if (response == CLD_SLIDE)
        return cld__slide_along(move, sweep, floor);
    move->goal = cld__aim(move, cld__reflect(cld__remaining(move), normal));
    cld__head_for_goal(move);
    return true;
}

typedef struct cld__slack_search {
    cld__walk walk;
    const cld__mover *mover;
    cld__convex body;
    double slack;
} cld__slack_search;

static bool cld__visit_slack(cld__walk *walk, const cld__piece *piece)
{
    cld__slack_search *search = (cld__slack_search *)walk;
    const double slack = cld__slack_for(search->mover, piece);
    cld__vec normal;
    if (slack > search->slack && cld__depth(&search->body, &piece->convex, &normal) > -slack)
        search->slack = slack;
    return false;
}

/* A body may sink into a coarsely rounded piece by that one's slack, and so meet the buried side of
 * a finer neighbour. The rest of the move then takes the coarser slack. True if it does. */
static bool cld__coarsen(cld__move_state *move, const cld__body_sweep *hit)
{
    cld__mover *mover = move->mover;
    const double own = cld__slack_for(mover, &hit->cast.piece);
    cld__slack_search search;
    if (move->coarsened || cld__dot(hit->cast.impact.normal, hit->cast.up) >= mover->floor_cosine)
        return false;
    cld__move_convex(&search.body, &hit->cast.body,
                     cld__times(hit->cast.path.delta, hit->cast.impact.time));
    search.walk =
        cld__walk_in(cld__box_grown(cld__convex_box(&search.body), own), cld__visit_slack);
    search.mover = mover;
    search.slack = own;
    cld__walk_obstacles(mover->obstacles, &search.walk);
    const double contact = cld__cast_touch(&hit->cast, &hit->cast.piece, &hit->cast.impact).length;
    move->coarsened = search.slack > own && contact <= CLD__CORNER_SLACKS * search.slack;
    if (move->coarsened)
        cld__raise_ulp(mover, search.slack / mover->slack_ulps);
    return move->coarsened;
}

static void cld__travel(cld__move_state *move)
{
    cld__body_sweep sweep;
    for (int count = 0; count < CLD__MOST_SWEEPS && move->idle_count < CLD__MOST_IDLE_HITS;
         count++) {
        const cld__vec way = cld__times(cld__subtract(move->target, move->at), move->share);
        if (cld__sweep_body(&sweep, move->mover, move->at, way)) {
            if (cld__coarsen(move, &sweep))
                continue;
            cld__advance(move, move->share * sweep.cast.impact.time);
            /* The goal goes along, so that what remains keeps its direction. */
            const cld__vec placed = cld__on_face(&sweep, move->at);
            move->goal = cld__add(move->goal, cld__subtract(placed, move->at));
            move->at = placed;
            move->idle_count++;
            if (!cld__respond(move, &sweep))
                return;
        } else if (move->share < 1) {
            cld__advance(move, move->share);
            cld__head_for_goal(move);
        } else {
            cld__arrive(move, move->target);
            return;
        }
    }
}

static bool cld__settle_back(const cld__move_state *move, double distance)
{
    return cld__settle(move->mover, cld__back_along(&move->route, move->at, distance),
                       &move->motion->position);
}

/* In a narrow wedge or gap no float is clear, so it backs off along the way that it came. Returns
 * how far, or HUGE if that is more than most. */
static double cld__come_to_rest(const cld__move_state *move, double most)
{
    const double ulp = move->mover->ulp;
    double blocked = 0;
    double clear = ulp;
    if (cld__settle(move->mover, move->at, &move->motion->position))
        return 0;
    while (!cld__settle_back(move, clear)) {
        blocked = clear;
        clear *= 2;
        if (clear > most)
            return CLD__HUGE;
    }
    while (clear - blocked > cld__max(CLD__FLOOR_ULPS * ulp, clear * CLD__NEAR_TIE)) {
        const double middle = (blocked + clear) / 2;
        if (cld__settle_back(move, middle))
            clear = middle;
        else
            blocked = middle;
    }
    return clear;
}

/* Rounding alone would make a body that presses into a rest hop between nearby floats. So a
 * move that is stopped within 12 ulps of its start, or wedged within 48, may stay there. */
static bool cld__was_at_rest(const cld__move_state *move)
{
    const cld_motion *motion = move->motion;
    const cld__vec moved = cld__subtract(cld__widen(motion->position), move->start);
    const double most = (CLD__FLOOR_ULPS - 1) * move->mover->ulp;
    /* A narrow wedge magnifies rounding along its length. */
    const double furthest = (motion->wedged ? 16 : 4) * most;
    bool square = true;
    if (!move->halted || cld__squared(moved) > furthest * furthest)
        return false;
    for (int i = 0; i < motion->hit_count; i++)
        square = square && cld__can_be_flush(move->mover, cld__widen(motion->hits[i].normal));
    for (int i = 0; i < motion->hit_count; i++) {
        const cld__vec normal = cld__widen(motion->hits[i].normal);
        const double out = cld__dot(moved, normal);
        if (cld__abs(out) > most || (out < 0 && square && cld__can_be_flush(move->mover, normal)))
            return false;
    }
    return true;
}

/* A snap would add the drop to the pace, so an even one sets off down the slope. */
static void cld__head_downhill(cld__move_state *move)
{
    const cld__mover *mover = move->mover;
    const cld__vec sideways = cld__without(move->delta, mover->up);
    cld__body_sweep sweep;
    if (mover->options.response != CLD_SLIDE || cld__enters(cld__negate(move->delta), mover->up) ||
        !cld__find_floor(&sweep, mover, move->at))
        return;
    const cld__vec normal = sweep.cast.impact.normal;
    const double drop = cld__dot(sideways, normal) / cld__dot(normal, mover->up);
    const cld__vec way = cld__paced(mover, cld__along(sideways, mover->up, -drop), normal);
    if (drop <= 0 ||
        cld__dot(way, mover->up) < cld__dot(move->delta, mover->up) - (double)mover->options.snap)
        return;
    cld__land_from_fall(move, &sweep, cld__dot(cld__subtract(way, move->delta), mover->up));
    move->spare_fall =
        cld__max(move->spare_fall, CLD__FLOOR_ULPS * mover->ulp); /* or rounding adds up */
    move->goal = cld__aim(move, sideways);
    move->target = cld__aim(move, way);
}

static void cld__run_move(cld__move_state *move, cld__mover *mover, cld__vec delta,
                          cld_motion *motion)
{
    move->mover = mover;
    move->motion = motion;
    move->route.count = 1;
    move->start = move->at = move->route.places[0] = cld__widen(motion->position);
    move->delta = delta;
    move->goal = cld__add(move->start, delta);
    move->used = 0;
    move->nudge = (double)mover->options.nudge;
    move->landed = move->halted = move->coarsened = false;
    move->spare_fall = move->drop = 0;
    move->floor_normal = mover->up;
    move->past_lip = cld__xy(0, 0);
    move->dropped = false;
    move->touch_count = move->idle_count = 0;
    cld__head_for_goal(move);
    if (mover->options.even_pace)
        cld__head_downhill(move);
    cld__travel(move);
    cld__keep_to_floor(move);
}

/* Slack can let a body into a gap that no floats fit. This moves it again with next to none, as
 * floats placed it at the start. Where even then only doubles fit, it stops at the gap's mouth. */
static CLD__NO_INLINE void cld__move_strictly(cld__move_state *move, cld__mover *strict)
{
    cld_motion *motion = move->motion;
    cld_shape placed = strict->body;
    cld__start_motion(motion, motion->position, CLD_OK);
    cld__translate(&placed, motion->position);
    if (!cld__load(&strict->outline, &placed))
        return;
    cld__move_convex(&strict->outline, &strict->outline, cld__negate(cld__widen(motion->position)));
    strict->slack_ulps = CLD__STRICT_SLACK_ULPS;
    cld__raise_ulp(strict, 0);
    cld__run_move(move, strict, move->delta, motion);
    if (cld__come_to_rest(move, 4 * (double)CLD__MAX_COORDINATE) > CLD__MOST_SLACKS * strict->ulp)
        motion->jammed = true;
}

static inline void cld__finish_motion(const cld__mover *mover, cld_motion *motion)
{
    motion->up = cld__narrow(mover->options.top_down ? cld__xy(0, 0) : mover->up);
    motion->response = mover->options.response;
    motion->on_floor = cld__name_floor(mover, cld__widen(motion->position), &motion->floor);
}

/* All that a move can touch or stand on, if it meets only boxes and does not step, slip or bounce.
 * The margin is for cld__overshoot. */
static inline cld__box cld__usual_reach(cld__box body, cld_vec start, cld__vec delta, double snap)
{
    const cld__box path = cld__box_swept(cld__box_moved(body, cld__widen(start)), delta);
    const double ulp = (cld__magnitude(path) + cld__magnitude(body)) * CLD__FLOAT_ULP + CLD__TINY;
    return cld__box_grown(path, snap + 12 * CLD__MOST_SLACKS * ulp);
}

/* A walker that is found sunk in a one-way is lifted as out of a solid, unless it has a floor, or
 * one that is near enough to be put down on. */
static CLD__NO_INLINE void cld__stay_on_one_way(const cld__mover *mover, cld_vec *position,
                                                double reach)
{
    cld__vec lowered = cld__widen(*position);
    cld__vec lifted = lowered;
    cld__body_sweep sweep;
    if (cld__find_floor(&sweep, mover, lowered) ||
        !cld__lift_onto_one_way(&sweep, mover, &lifted, reach))
        return;
    const bool has_floor =
        cld__drop_to_floor(&sweep, mover, &lowered, mover->thickness * CLD__LIP_SHARE);
    cld__settle(mover, has_floor ? lowered : lifted, position);
}

/* Takes the body out of what it starts in. False if it is stuck. */
static bool cld__start_clear(cld__mover *mover, cld_vec *position, bool stood)
{
    /* Padding needs more than its radius to come out of a corner. */
    const double reach = cld__max(cld__shorter_side(mover->bounds) * (mover->padded ? 2 : 0.5),
                                  CLD__LEAST_ROOM_ULPS * mover->ulp);
    cld__penetration penetration;
    const bool inside = cld__find_penetration(&penetration, mover, *position, false);
    if (inside && !cld__search_way_out(mover, position, reach))
        return false;
    if (stood && (inside || penetration.near_one_way) && !mover->options.top_down)
        cld__stay_on_one_way(mover, position, reach);
    return true;
}

/* Notes whether it sets off walking, rising or falling. riding is on a floor that is left out of
 * the obstacles, and holds even on the way up. */
static void cld__set_gait(cld__mover *mover, bool stood, bool riding)
{
    mover->rising = !riding && cld__enters(cld__negate(mover->heading), mover->up);
    mover->grounded = riding || (stood && !mover->rising);
    mover->side_blocks = cld__has_lips(mover) ? cld__is_one_way_lip : NULL;
}

/* Ends a move where it began, unless it has landed and would hover there for good. */
static void cld__stay_at_start(const cld__move_state *move)
{
    cld_motion *motion = move->motion;
    const cld_vec end = motion->position;
    motion->position = cld__narrow(move->start);
    cld__finish_motion(move->mover, motion);
    if (!motion->on_floor && move->landed &&
        cld__name_floor(move->mover, cld__widen(end), &motion->floor)) {
        motion->position = end;
        motion->on_floor = true;
    }
}

/* Rounds the move's end to floats that are clear. */
static void cld__end_move(cld__move_state *move)
{
    cld__mover *mover = move->mover;
    if (cld__come_to_rest(move, CLD__MOST_SLACKS * mover->ulp) >= CLD__HUGE) {
        cld__mover strict = *mover;
        cld__move_strictly(move, &strict);
        move->mover = mover;
    }
    if (cld__was_at_rest(move))
        cld__stay_at_start(move);
    else
        cld__finish_motion(mover, move->motion);
}

static bool cld__has_lost_floor(const cld__move_state *move)
{
    const cld__mover *mover = move->mover;
    return !move->motion->on_floor && !move->motion->jammed && cld__has_lips(mover) &&
           !mover->options.top_down &&
           cld__cross(cld__subtract(move->at, move->start), mover->up) != 0 &&
           cld__is_grounded(move);
}

/* Ends a move again, on the floor that it has regained. If that is in a dip which no floats fit,
 * it stays over it. */
static void cld__end_on_floor(cld__move_state *move)
{
    cld_motion *motion = move->motion;
    if (cld__settle_near(move->mover, move->at, &motion->position))
        cld__finish_motion(move->mover, motion);
    else
        move->at = cld__widen(motion->position);
}

/* A ledge's corner may hold a body against the slide that a steep face begins, or against a long
 * drop, and yet not against the short one that finds floors. It stands on it all the same. */
static void cld__stand_on_corner(const cld__move_state *move)
{
    cld_motion *motion = move->motion;
    const cld__vec end = cld__widen(motion->position);
    const cld_hit *last = &motion->hits[motion->hit_count ? motion->hit_count - 1 : 0];
    const bool dropped = move->dropped && cld__length(cld__subtract(end, move->at)) <=
                                              CLD__SETTLE_SLACKS * move->mover->slack;
    const bool held = move->halted && motion->hit_count > 1 && move->mover->outline.aligned &&
                      cld__dot(cld__widen(last->normal), cld__widen(motion->up)) == 1 &&
                      cld__same(end, move->start);
    if (motion->response != CLD_SLIDE || motion->jammed || !(dropped || held))
        return;
    motion->on_floor = true;
    motion->floor = dropped ? move->floor : *last;
    motion->floor.t = 0;
}

/* What is known of a body's floor before a move. */
typedef enum cld__footing {
    CLD__NO_FOOTING,
    CLD__STOOD, /* its last move ended on one */
    CLD__RIDING /* it is on one that the obstacles leave out */
} cld__footing;

/* One move of a convex body, which is about its start. */
typedef struct cld__move_request {
    const cld_shape *body;
    cld_vec start;
    cld__vec delta;
    const cld_move_options *options;
    cld__footing footing;
    cld__route *route; /* if not NULL, gets the way that it took */
} cld__move_request;

/* False if the body is empty. */
static bool cld__move_body(cld_motion *motion, const cld__obstacles *obstacles,
                           const cld__move_request *request)
{
    const bool stood = request->footing == CLD__STOOD || request->options->was_on_floor;
    cld__mover mover;
    cld__move_state move;
    if (!cld__start_mover(&mover, obstacles, request->body, request->start, request->delta,
                          request->options))
        return false;
    motion->stuck = !cld__start_clear(&mover, &motion->position, stood);
    if (motion->stuck)
        return true;
    cld__set_gait(&mover, stood, request->footing == CLD__RIDING);
    cld__run_move(&move, &mover, request->delta, motion);
    cld__end_move(&move);
    if (cld__has_lost_floor(&move) && cld__regain_floor(&move))
        cld__end_on_floor(&move);
    if (!motion->on_floor)
        cld__stand_on_corner(&move);
    if (request->route)
        *request->route = move.route;
    return true;
}

/* Takes a body to the nearest clear place within reach. Moving back in meets the surfaces that
 * pushed it out, and those are its hits. */
static void cld__resolve(cld_motion *motion, const cld__obstacles *obstacles, const cld_shape *body,
                         cld_vec start, float reach, cld_vec up)
{
    cld_move_options options = cld__default_options;
    cld__mover mover;
    cld__move_state move;
    options.up = up;
    options.lip = -1;
    cld__start_motion(motion, start, CLD_OK);
    if (!cld__start_mover(&mover, obstacles, body, start, cld__xy(0, 0), &options))
        return;
    mover.thorough = true;
    motion->stuck = !cld__push_out(&mover, &motion->position, (double)reach);
    if (motion->stuck)
        return;
    cld__run_move(&move, &mover, cld__way(motion->position, start), motion);
    cld__finish_motion(&mover, motion);
}

static inline void cld__start_move(cld_motion *motion, cld_vec start, cld__route *route)
{
    cld__start_motion(motion, start, CLD_OK);
    if (route) {
        route->count = 1;
        route->places[0] = cld__widen(start);
    }
}

/* The number of a motion's normal that is at a place in the order of impact: the hits' come first,
 * and then the late ones, which are kept in a ring. */
static int cld__normal_number(const cld_motion *motion, int place)
{
    if (place < CLD_MAX_HITS || motion->late_count <= CLD__LATE_NORMALS)
        return place;
    return CLD_MAX_HITS + (motion->late_count + place - CLD_MAX_HITS) % CLD__LATE_NORMALS;
}

static cld__vec cld__normal_of(const cld_motion *motion, int number)
{
    return cld__widen(number < CLD_MAX_HITS ? motion->hits[number].normal
                                            : motion->late_normals[number - CLD_MAX_HITS]);
}

static cld__vec cld__slid_velocity(const cld_motion *motion, cld__vec velocity)
{
    const cld__vec up = cld__widen(motion->up);
    const int count = motion->hit_count + cld__min_int(motion->late_count, CLD__LATE_NORMALS);
    if (motion->on_floor)
        velocity = cld__without_fall(velocity, up);
    for (int i = 0; i < count; i++) {
        const int number = cld__normal_number(motion, i);
        if (motion->flat_ceiling_hits >> number & 1)
            velocity = cld__without_fall(velocity, cld__negate(up));
        else if (motion->floor_hits >> number & 1)
            velocity = cld__without_fall(velocity, up);
        else
            velocity = cld__slide(velocity, cld__normal_of(motion, number), up, false);
    }
    for (int i = 0; motion->wedged && i < count; i++)
        if (cld__enters(velocity, cld__normal_of(motion, i)))
            return cld__xy(0, 0);
    return motion->on_floor ? cld__without_fall(velocity, up) : velocity;
}

static cld__vec cld__bounced_velocity(const cld_motion *motion, cld__vec velocity)
{
    for (int i = 0; i < motion->hit_count; i++)
        velocity = cld__reflect(velocity, cld__widen(motion->hits[i].normal));
    if (!motion->late_count)
        return velocity;
    /* Reflections keep the speed, which the floats of their product may not. */
    const cld__vec x = cld__unit(cld__widen(motion->late_bounce[0]));
    const cld__vec y = cld__unit(cld__widen(motion->late_bounce[1]));
    return cld__along(cld__times(x, velocity.x), y, velocity.y);
}

CLD_API cld_vec cld_velocity_after(const cld_motion *motion, cld_vec velocity)
{
    const bool whole = motion && (unsigned)motion->hit_count <= CLD_MAX_HITS &&
                       (unsigned)motion->late_count <= CLD__MOST_SWEEPS;
    const cld__error *error = whole ? cld__check_vec(velocity) : &cld__bad_motion;
    if (cld__refused(__func__, error))
        return cld_xy(0, 0);
    const bool stopped =
        motion->response == CLD_STOP || (motion->response == CLD_SLIDE && motion->jammed);
    if (motion->stuck || (stopped && motion->hit_count))
        return cld_xy(0, 0);
    if (motion->response == CLD_SLIDE)
        return cld__narrow(cld__slid_velocity(motion, cld__widen(velocity)));
    return cld__narrow(cld__bounced_velocity(motion, cld__widen(velocity)));
}

/* [SECTION] strides: the commonest moves on level ground ======================================= */

/* A fast path for a flat walk, called a stride: a box that stands on full tiles, or on boxes,
 * presses on them and goes sideways, with nothing in its way or up to a wall of tiles. */
typedef struct cld__stride {
    cld__lines columns; /* from the first that it passes */
    cld__lines rows;
    cld__box bounds;   /* of the body, about its position */
    double slack, gap; /* the mover's, and to the ground */
    double limit;      /* the magnitude at which the ulp changes */
    cld_range range;   /* of the cells that it passes, so y2 is the ground's row */
    double face;       /* of the ground */
    uint32_t full;     /* a bit for each of the ground's tiles */
    int tiles[32];
} cld__stride;

static bool cld__cells_are_empty(const cld_tilemap *map, const cld_range *range)
{
    const size_t stride = cld__cell_stride(map);
    uint32_t flips;
    for (int row = range->y1; row < range->y2; row++) {
        const unsigned char *cell = cld__cell_address(map, range->x1, row);
        for (int column = range->x1; column < range->x2; column++, cell += stride)
            if (cld__tile_of(map, cld__read_cell(map->cell_type, cell, &flips)))
                return false;
    }
    return true;
}

/* Finds the cells that a rect passes as its x goes to end. False unless they are inside the map,
 * whose cells must be large beside the rounding at limit. */
static CLD__INLINE bool cld__locate_stride(cld__stride *stride, const cld_shape *grid,
                                           cld_rect rect, float end, double limit)
{
    const cld_tilemap *map = grid->as.tiles.map;
    cld_range *range = &stride->range;
    if (!cld__start_lines(&stride->columns, cld__axis_of(grid->x, map->tile_width, 0), limit) ||
        !cld__start_lines(&stride->rows, cld__axis_of(grid->y, map->tile_height, 0), limit))
        return false;
    const float right = cld__far_edge(cld__max_float(rect.x, end), rect.w);
    range->x1 = cld__cell_of(&stride->columns, (double)cld__min_float(rect.x, end), false);
    range->y1 = cld__cell_of(&stride->rows, (double)rect.y, false);
    range->x2 = cld__cell_of(&stride->columns, (double)right, true) + 1;
    range->y2 = cld__cell_of(&stride->rows, (double)cld__far_edge(rect.y, rect.h), true) + 1;
    stride->face = cld__line_at(&stride->rows, range->y2);
    stride->columns.first = range->x1;
    return (range->x1 | range->y1) >= 0 && range->x2 <= map->columns && range->y2 < map->rows &&
           range->x2 - range->x1 <= 32;
}

/* False if the ground has a tile that is not simply full. */
static CLD__INLINE bool cld__read_ground(cld__stride *stride, const cld_tilemap *map)
{
    const unsigned char *cell = cld__cell_address(map, stride->range.x1, stride->range.y2);
    uint32_t flips;
    stride->full = 0;
    for (int i = 0; i < stride->range.x2 - stride->range.x1; i++, cell += cld__cell_stride(map)) {
        stride->tiles[i] = cld__read_cell(map->cell_type, cell, &flips);
        const cld_tile *tile = cld__tile_of(map, stride->tiles[i]);
        if (tile && (tile->form != CLD_TILE_FULL || tile->one_way))
            return false;
        stride->full |= (uint32_t)(tile != NULL) << i;
    }
    return true;
}

/* Fills in a zeroed hit with the tile that a foot has the longest contact with. False if that is
 * least or less. */
static bool cld__stand_on_ground(cld_hit *hit, const cld__stride *stride, double left, double right,
                                 double least)
{
    double longest = least;
    for (uint32_t full = stride->full; full; full &= full - 1) {
        const int column = cld__lowest_bit(full);
        const double low = cld__max(left, cld__line_at(&stride->columns, column));
        const double high = cld__min(right, cld__line_at(&stride->columns, column + 1));
        if (high - low <= longest)
            continue;
        longest = high - low;
        hit->point.x = (float)((low + high) / 2) + 0.0f;
        hit->column = stride->range.x1 + column;
        hit->tile = stride->tiles[column];
    }
    hit->point.y = (float)stride->face + 0.0f;
    hit->normal.y = -1;
    hit->row = stride->range.y2;
    return longest > least;
}

static inline bool cld__slides_with_y_down(const cld_move_options *options)
{
    return options->response == CLD_SLIDE && !options->top_down && options->up.x == 0 &&
           options->up.y <= 0;
}

/* Sets the bounds and the slack. False unless the box presses down, and is so far from any tie that
 * the mover would do the plain thing. */
static CLD__INLINE bool cld__measure_stride(cld__stride *stride, const cld_shape *body,
                                            cld_vec start, cld_vec delta)
{
    const cld__vec size = cld__wide(body->as.box.w, body->as.box.h);
    stride->bounds = cld__box_of(cld__anchor(body), cld__add(cld__anchor(body), size));
    const double magnitude = cld__magnitude_at(stride->bounds, cld__widen(start));
    const double speed = cld__abs((double)delta.x);
    const double fall = (double)delta.y;
    const double slack = CLD__SLACK_ULPS * cld__ulp(magnitude);
    stride->slack = slack;
    stride->limit = slack * (16777216.0 / CLD__SLACK_ULPS);
    return fall >= 2 * slack && (speed == 0 || speed >= 16 * slack) &&
           cld__min(size.x, size.y) >= 128 * slack &&
           magnitude + speed + fall + slack < stride->limit;
}

/* Sets the gap. Is the box as near to the ground's face as floats can put it? */
static CLD__INLINE bool cld__is_flush_on_ground(cld__stride *stride, const cld_shape *body,
                                                cld_vec start)
{
    const float top = cld__flush_before((float)stride->face, body->as.box.h);
    stride->gap = stride->face - (stride->bounds.high.y + (double)start.y);
    return stride->gap < stride->slack && cld__flush_before(top, body->y) == start.y;
}

/* body is about start, and goes by delta until its x is end. False unless it presses on full
 * tiles, with nothing in its way so far. */
static CLD__INLINE bool cld__start_stride(cld__stride *stride, const cld_shape *grid,
                                          const cld_shape *body, cld_vec start, cld_vec delta,
                                          float end)
{
    const cld_rect rect = {body->x + start.x, body->y + start.y, body->as.box.w, body->as.box.h};
    return cld__measure_stride(stride, body, start, delta) &&
           cld__locate_stride(stride, grid, rect, body->x + end, stride->limit) &&
           cld__is_flush_on_ground(stride, body, start) &&
           cld__cells_are_empty(grid->as.tiles.map, &stride->range) &&
           cld__read_ground(stride, grid->as.tiles.map);
}

/* Lists the ground's hit, made at x, and names the floor at the motion's position. */
static CLD__INLINE bool cld__finish_stride(cld_motion *motion, const cld__stride *stride, double x,
                                           cld_vec delta)
{
    const cld__box bounds = stride->bounds;
    const double least = 2 * CLD__CORNER_SLACKS * stride->slack;
    const double blur = stride->slack * cld__abs((double)delta.x) / (double)delta.y;
    const double end = (double)motion->position.x;
    cld_hit *hit = &motion->hits[motion->hit_count];
    motion->floor_hits = (uint16_t)(1u << motion->hit_count++);
    motion->on_floor = true;
    motion->up.y = -1;
    return cld__stand_on_ground(hit, stride, bounds.low.x + x, bounds.high.x + x, least + blur) &&
           cld__stand_on_ground(&motion->floor, stride, bounds.low.x + end, bounds.high.x + end,
                                least);
}

/* False for any move but a stride. Its hits have no ids. */
static bool cld__stride_on_tiles(cld_motion *motion, const cld_shape *grid, const cld_shape *body,
                                 cld_vec start, cld_vec delta)
{
    const float end = start.x + delta.x;
    cld__stride stride;
    if (!cld__start_stride(&stride, grid, body, start, delta, end))
        return false;
    const double time = stride.gap > 0 ? stride.gap / (double)delta.y : 0;
    const double moved = (((double)start.x + (double)delta.x) - (double)start.x) * time;
    cld__start_motion(motion, cld_xy(end + 0.0f, start.y + 0.0f), CLD_OK);
    motion->hits[0].t = (float)time;
    return cld__finish_stride(motion, &stride, (double)start.x + moved, delta);
}

/* Fills in the cell and the height of a hit on a column, for the tile that the body has the longest
 * contact with. False unless the column has full tiles there, and no others. */
static bool cld__lean_on_wall(cld_hit *hit, const cld__stride *stride, const cld_tilemap *map,
                              int column, double y)
{
    double longest = 2 * CLD__CORNER_SLACKS * stride->slack;
    uint32_t flips;
    hit->row = -1;
    for (int row = stride->range.y1; row < stride->range.y2; row++) {
        const int id = cld__read_cell(map->cell_type, cld__cell_address(map, column, row), &flips);
        const cld_tile *tile = cld__tile_of(map, id);
        const double low = cld__max(stride->bounds.low.y + y, cld__line_at(&stride->rows, row));
        const double high =
            cld__min(stride->bounds.high.y + y, cld__line_at(&stride->rows, row + 1));
        if (tile && (tile->form != CLD_TILE_FULL || tile->one_way))
            return false;
        if (!tile || high - low <= longest)
            continue;
        longest = high - low;
        hit->point.y = (float)((low + high) / 2) + 0.0f;
        hit->column = column;
        hit->row = row;
        hit->tile = id;
    }
    return hit->row >= 0;
}

/* A stride that a wall in the next column ends. A whole tile is no default lip. */
static CLD__NO_INLINE bool cld__stride_into_wall(cld_motion *motion, const cld_shape *grid,
                                                 const cld_shape *body, cld_vec start,
                                                 cld_vec delta)
{
    const cld_tilemap *map = grid->as.tiles.map;
    const double speed = cld__abs((double)delta.x);
    const double normal = delta.x > 0 ? -1 : 1;
    cld__stride stride;
    if (speed == 0 || !cld__start_stride(&stride, grid, body, start, delta, start.x) ||
        stride.gap != 0)
        return false;
    const int column = delta.x > 0 ? stride.range.x2 : stride.range.x1 - 1;
    const double face = cld__line_at(&stride.columns, delta.x > 0 ? column - stride.range.x1 : 0);
    const double gap =
        ((delta.x > 0 ? stride.bounds.high.x : stride.bounds.low.x) + (double)start.x - face) *
        normal;
    /* The mover's slack lets it into each of the two a little later than it touches. */
    const double lead = stride.slack / (double)delta.y - (gap + stride.slack) / speed;
    if (column < 0 || column >= map->columns || gap + 2 * stride.slack >= speed ||
        cld__abs(lead) <= CLD__NEAR_TIE ||
        (gap != 0 && (lead > 0 || gap < 2 * CLD__LEAST_ROOM_ULPS * stride.slack)))
        return false;
    const float end = (float)cld__flush_position(face * normal, normal, body->x, body->as.box.w);
    cld__start_motion(motion, cld_xy(end + 0.0f, start.y + 0.0f), CLD_OK);
    cld_hit *wall = &motion->hits[lead > 0 ? 0 : 1];
    wall->t = (float)(gap / speed) + 0.0f;
    wall->point.x = (float)face + 0.0f;
    wall->normal.x = (float)normal;
    motion->on_wall = true;
    motion->hit_count = lead > 0;
    const bool sure = cld__lean_on_wall(wall, &stride, map, column, (double)start.y) &&
                      cld__finish_stride(motion, &stride, (double)start.x, delta);
    motion->hit_count = 2;
    return sure;
}

/* Only these let a body pass a whole tile. */
static inline bool cld__may_pass_walls(const cld_move_options *options)
{
    return options->lip > 0 || options->step_height > 0 || options->nudge > 0;
}

static CLD__INLINE bool cld__stride_on_map(cld_motion *motion, const cld_shape *grid,
                                           const cld__move_request *request)
{
    const cld_vec delta = cld__narrow(request->delta);
    return cld__stride_on_tiles(motion, grid, request->body, request->start, delta) ||
           (!cld__may_pass_walls(request->options) &&
            cld__stride_into_wall(motion, grid, request->body, request->start, delta));
}

/* Sets the ground's face. False unless all that is near is solid boxes, each of them either level
 * with that, or well clear of the path. */
static bool cld__find_level_boxes(cld__stride *stride, const cld__nearby *nearby, cld__box path)
{
    const cld__box clear = cld__box_grown(path, CLD__LEAST_ROOM_ULPS * stride->slack);
    stride->face = CLD__HUGE;
    for (const cld__near_piece *piece = nearby->pieces; piece < nearby->pieces + nearby->count;
         piece++) {
        if (!cld__boxes_touch(piece->box, clear))
            continue;
        if (piece->count || piece->source.one_way || piece->source.shape->kind != CLD_BOX ||
            (stride->face < CLD__HUGE && piece->box.low.y != stride->face))
            return false;
        stride->face = piece->box.low.y;
    }
    return stride->face < CLD__HUGE;
}

/* Fills in a hit with the box that the foot at x has the longest contact with. False unless that is
 * longer than any other by least. */
static bool cld__stand_on_boxes(cld_hit *hit, const cld__stride *stride, const cld__nearby *nearby,
                                double x, double least)
{
    double longest = 0;
    double second = 0;
    for (const cld__near_piece *piece = nearby->pieces; piece < nearby->pieces + nearby->count;
         piece++) {
        const double low = cld__max(stride->bounds.low.x + x, piece->box.low.x);
        const double high = cld__min(stride->bounds.high.x + x, piece->box.high.x);
        if (piece->box.low.y != stride->face)
            continue;
        second = cld__max(second, cld__min(longest, high - low));
        if (high - low <= longest)
            continue;
        longest = high - low;
        *hit = cld__hit_of(0, cld__narrow(cld__xy((low + high) / 2, stride->face)), cld_xy(0, -1),
                           piece->source.id, piece->source.cell);
    }
    return longest - second > least;
}

/* A stride on colliders that are boxes. False for any other move, and for a body that has no
 * footing yet, as a lip in a wall gives it none. */
static bool cld__stride_on_boxes(cld_motion *motion, const cld__nearby *nearby,
                                 const cld__move_request *request)
{
    const cld_vec start = request->start;
    const cld_vec delta = cld__narrow(request->delta);
    const cld__vec sideways = cld__xy(request->delta.x, 0);
    cld__stride stride;
    if (!cld__is_aligned_box(request->body) || !cld__slides_with_y_down(request->options) ||
        request->route || request->footing == CLD__NO_FOOTING ||
        !cld__measure_stride(&stride, request->body, start, delta) ||
        !cld__find_level_boxes(
            &stride, nearby,
            cld__box_swept(cld__box_moved(stride.bounds, cld__widen(start)), sideways)) ||
        !cld__is_flush_on_ground(&stride, request->body, start))
        return false;
    const double time = stride.gap > 0 ? stride.gap / request->delta.y : 0;
    const double end = (double)start.x + sideways.x;
    const double least = 2 * CLD__MOST_SLACKS * stride.slack;
    const double blur = stride.slack * cld__abs(sideways.x) / request->delta.y;
    const double x = (double)start.x + (end - (double)start.x) * time;
    const cld_vec position = cld__narrow(cld__xy(end, (double)start.y));
    cld_hit hit;
    cld_hit floor;
    if (!cld__stand_on_boxes(&hit, &stride, nearby, x, least + 2 * blur) ||
        !cld__stand_on_boxes(&floor, &stride, nearby, (double)position.x, least))
        return false;
    hit.t = (float)time;
    motion->position = position;
    motion->hits[motion->hit_count++] = hit;
    motion->floor_hits = 1;
    motion->floor = floor;
    motion->on_floor = true;
    motion->up.y = -1;
    return true;
}

/* [SECTION] short moves: reading the nearby obstacles once ===================================== */

/* Any move. A short one may meet nothing, or be a stride. */
static void cld__move(cld_motion *motion, const cld__obstacles *obstacles,
                      const cld__move_request *request)
{
    const cld__box bounds = cld__shape_box(request->body);
    const cld__vec delta = request->delta;
    const double snap = (double)request->options->snap;
    cld__nearby nearby;
    const bool few_near =
        cld__abs(delta.x) + cld__abs(delta.y) + snap <= 4 * cld__shorter_side(bounds) &&
        cld__gather_nearby(&nearby, obstacles,
                           cld__usual_reach(bounds, request->start, delta, snap));
    cld__start_move(motion, request->start, request->route);
    if (few_near && nearby.count > 0 && cld__stride_on_boxes(motion, &nearby, request))
        return;
    if ((few_near && nearby.count == 0) ||
        !cld__move_body(motion, few_near ? &nearby.obstacles : obstacles, request))
        motion->position = cld__narrow(cld__add(cld__widen(request->start), delta));
}

/* [SECTION] ground lines: reading the slopes near a walker as one unbroken line ================ */

/* Most of a platformer's moves are those of a box on slopes, with nothing else near. If the tops of
 * the ground there join into one walkable line, the height of the box is a function of its x, and
 * the move needs no sweeps. Anything else, and any near tie, is left to the general mover. */
#define CLD__MOST_RAMPS 8
/* Just under the tangent of the default max_slope. */
#define CLD__STEEPEST_RAMP 1.19

/* The top of one piece, from left to right. */
typedef struct cld__ramp {
    cld__vec from, to;
    cld_cell cell;
} cld__ramp;

typedef struct cld__ground_line {
    int count;
    double magnitude; /* of its pieces, which sets how coarsely they were rounded */
    cld__ramp ramps[CLD__MOST_RAMPS];
} cld__ground_line;

/* The top of a tile, as its piece has it. False unless it is full, or a slope that is no ceiling.
 * A plain one-way is as good a floor as a solid, to a body that is on it. */
static CLD__INLINE bool cld__tile_ramp(cld__ramp *ramp, const cld_tile *tile, uint32_t flips,
                                       cld__box cell, bool one_ways_block)
{
    ramp->from = cell.low;
    ramp->to = cld__xy(cell.high.x, cell.low.y);
    if (tile->one_way && (!one_ways_block || !cld__is_zero(cld__widen(tile->facing))))
        return false;
    if (tile->form == CLD_TILE_FULL)
        return !tile->one_way || !cld__check_tile(tile);
    if (tile->form != CLD_TILE_SLOPE || (flips & (CLD__FLIP_Y | CLD__FLIP_DIAGONAL)) ||
        cld__check_tile(tile))
        return false;
    const double left = (double)(flips & CLD__FLIP_X ? tile->right : tile->left);
    const double right = (double)(flips & CLD__FLIP_X ? tile->left : tile->right);
    ramp->from.y = cld__across_cell(1 - left, 1, cell.low.y, cell.high.y);
    ramp->to.y = cld__across_cell(1 - right, 1, cell.low.y, cell.high.y);
    return ramp->from.y < cell.high.y || ramp->to.y < cell.high.y;
}

/* The first tile of each column, from above. */
static CLD__INLINE bool cld__read_tile_line(cld__ground_line *line, const cld_shape *grid,
                                            cld__box reach, bool one_ways_block)
{
    const cld_tilemap *map = grid->as.tiles.map;
    const cld__axis columns = cld__columns(grid);
    const cld__axis rows = cld__rows(grid);
    const size_t down = cld__row_stride(map);
    cld_range range;
    cld__cells_near(columns, reach.low.x, reach.high.x, &range.x1, &range.x2);
    cld__cells_near(rows, reach.low.y, reach.high.y, &range.y1, &range.y2);
    line->count = range.x2 - range.x1;
    line->magnitude = cld__magnitude(reach) + columns.size + rows.size;
    if (line->count > CLD__MOST_RAMPS || map->overhang != 0 || range.y1 >= range.y2)
        return false;
    for (int i = 0; i < line->count; i++) {
        cld__ramp *ramp = &line->ramps[i];
        const int column = range.x1 + i;
        const unsigned char *address = cld__cell_address(map, column, range.y1);
        uint32_t flips;
        int row = range.y1;
        int id = cld__read_cell(map->cell_type, address, &flips);
        while (!cld__tile_of(map, id) && ++row < range.y2)
            id = cld__read_cell(map->cell_type, address += down, &flips);
        const cld__box cell = cld__box_of(
            cld__xy(cld__grid_line(columns, column), cld__grid_line(rows, row)),
            cld__xy(cld__grid_line(columns, column + 1), cld__grid_line(rows, row + 1)));
        if (row == range.y2 ||
            !cld__tile_ramp(ramp, cld__tile_of(map, id), flips, cell, one_ways_block))
            return false;
        ramp->cell.column = column;
        ramp->cell.row = row;
        ramp->cell.tile = id;
    }
    return true;
}

/* Keeps the ramps in the order of x. False if there is no room. */
static CLD__INLINE bool cld__add_trapezoid_ramp(cld__ground_line *line, const cld__trapezoid *piece,
                                                cld__vec origin)
{
    const cld__ramp ramp = {cld__add(origin, cld__xy(piece->x[0], piece->top[0])),
                            cld__add(origin, cld__xy(piece->x[1], piece->top[1])),
                            {-1, -1, -1}};
    int place = line->count;
    if (line->count++ == CLD__MOST_RAMPS)
        return false;
    for (; place > 0 && line->ramps[place - 1].from.x > ramp.from.x; place--)
        line->ramps[place] = line->ramps[place - 1];
    line->ramps[place] = ramp;
    line->magnitude = cld__max(line->magnitude,
                               cld__magnitude(cld__box_moved(cld__trapezoid_box(piece), origin)));
    return piece->top[0] != piece->bottom[0] || piece->top[1] != piece->bottom[1];
}

/* Every trapezoid within reach: one that lies over another breaks the line. */
static bool cld__read_region_line(cld__ground_line *line, const cld_shape *shape, cld__box reach)
{
    const cld_region *region = shape->as.region.region;
    const cld__vec origin = cld__anchor(shape);
    const cld__box local = cld__box_moved(reach, cld__negate(origin));
    const cld_vec low = cld__narrow(local.low);
    const cld_vec high = cld__narrow(local.high);
    uint32_t stack[CLD__REGION_DEPTH + 2];
    if (shape->flags || shape->as.region.cosine != 1 || shape->as.region.sine != 0)
        return false;
    line->count = 0;
    line->magnitude = 0;
    stack[0] = 0;
    for (int height = region->piece_count > 0; height > 0;) {
        const uint32_t number = stack[--height];
        const cld__region_node *node = &region->nodes.items[number];
        /* With no branches, which no predictor could guess. */
        const int touches = (node->low.x <= high.x) & (node->high.x >= low.x) &
                            (node->low.y <= high.y) & (node->high.y >= low.y);
        stack[height] = node->first;
        stack[height + 1] = number + 1;
        height += 2 * (touches & (node->count == 0));
        for (int i = 0; i < touches * node->count; i++) {
            const cld__trapezoid *piece = &region->pieces.items[node->first + (uint32_t)i];
            if (cld__boxes_touch(cld__trapezoid_box(piece), local) &&
                !cld__add_trapezoid_ramp(line, piece, origin))
                return false;
        }
    }
    return true;
}

static inline bool cld__may_have_line(const cld_shape *ground)
{
    return ground->kind == CLD_REGION || (ground->kind == CLD_TILES && ground->as.tiles.map->tiles);
}

/* The tangent of a slope that is surely a floor, by the first terms of its series. */
static inline double cld__steepest_ramp(const cld_move_options *options)
{
    const double angle = (double)options->max_slope;
    const double square = angle * angle;
    return angle == 0
               ? CLD__STEEPEST_RAMP
               : cld__min(angle * (1 + square / 3 + square * square * 2 / 15), CLD__STEEPEST_RAMP);
}

/* [SECTION] line walks: a box's move along a ground line ======================================= */

/* While the box's left side is within low..high, a ramp holds its sole at y + slope * (x - low).
 * These are the faces of the Minkowski difference of the two. */
typedef struct cld__stance {
    double low, high, y, slope;
    const cld__ramp *ramp;
} cld__stance;

typedef struct cld__line_walk {
    int count;
    cld__stance stances[2 * CLD__MOST_RAMPS];
    double width;
    double doubt; /* lengths this short are ties, which the mover's slack would settle */
    double least; /* and this short, nothing */
    cld_id id;
    cld__vec sole; /* its left end */
} cld__line_walk;

/* A ramp that rises holds the right corner, one that falls the left, and a flat or a peak the
 * sole. False unless the line is unbroken, walkable and spans the reach. */
static CLD__INLINE bool cld__find_stances(cld__line_walk *walk, const cld__ground_line *line,
                                          cld__box reach, double steepest)
{
    const cld__ramp *ramps = line->ramps;
    bool rose = false;
    walk->count = 0;
    if (line->count <= 0 || ramps[0].from.x > reach.low.x ||
        ramps[line->count - 1].to.x < reach.high.x)
        return false;
    for (const cld__ramp *ramp = ramps; ramp < ramps + line->count; ramp++) {
        const cld__vec run = cld__subtract(ramp->to, ramp->from);
        if (cld__abs(run.y) >= steepest * run.x ||
            (ramp > ramps && !cld__same(ramp->from, ramp[-1].to)) ||
            (run.y != 0 && cld__abs(run.y) <= walk->doubt))
            return false;
        if (rose && run.y > 0) {
            const cld__stance peak = {ramp->from.x - walk->width, ramp->from.x, ramp->from.y, 0,
                                      ramp - 1};
            walk->stances[walk->count++] = peak;
        }
        const cld__stance stance = {ramp->from.x - (run.y <= 0 ? walk->width : 0),
                                    ramp->to.x - (run.y < 0 ? walk->width : 0), ramp->from.y,
                                    run.y / run.x, ramp};
        walk->stances[walk->count++] = stance;
        rose = run.y < 0;
    }
    return true;
}

static inline double cld__stance_height(const cld__stance *stance, double x)
{
    return stance->y + stance->slope * (x - stance->low);
}

/* How far x is from the nearer end of a stance; negative outside it. */
static inline double cld__stance_room(const cld__stance *stance, double x)
{
    return cld__min(x - stance->low, stance->high - x);
}

/* Of the sole on a flat. On a peak it is 0. */
static inline double cld__contact_length(const cld__line_walk *walk, const cld__stance *stance,
                                         double x)
{
    return cld__min(cld__stance_room(stance, x),
                    cld__min(stance->high - stance->low - walk->width, walk->width));
}

/* Of two flats at one height, the one that the box stands on more. NULL for a tie. */
static const cld__stance *cld__longer_stance(const cld__line_walk *walk, const cld__stance *a,
                                             const cld__stance *b, double x)
{
    const double gain = cld__contact_length(walk, a, x) - cld__contact_length(walk, b, x);

    if (cld__abs(gain) <= walk->doubt ||
        cld__min(cld__stance_room(a, x), cld__stance_room(b, x)) <= walk->doubt)
        return NULL;
    return gain > 0 ? a : b;
}

/* The stance that holds the box at x. NULL if that is in doubt. */
static CLD__INLINE const cld__stance *cld__stance_at(const cld__line_walk *walk, double x)
{
    const cld__stance *best = NULL;
    double highest = CLD__HUGE;
    double second = CLD__HUGE;
    for (const cld__stance *stance = walk->stances; stance < walk->stances + walk->count;
         stance++) {
        if (cld__stance_room(stance, x) < -walk->doubt)
            continue;
        const double y = cld__stance_height(stance, x);
        if (best && y == highest && stance->slope == 0 && best->slope == 0) {
            best = cld__longer_stance(walk, best, stance, x);
            if (!best)
                return NULL;
            continue;
        }
        second = cld__min(second, cld__max(y, highest));
        best = y < highest ? stance : best;
        highest = cld__min(highest, y);
    }
    return best && second - highest > walk->doubt && cld__stance_room(best, x) > walk->doubt ? best
                                                                                             : NULL;
}

/* Fills in a zeroed hit, but for its t. */
static CLD__INLINE void cld__hit_stance(cld_hit *hit, const cld__line_walk *walk,
                                        const cld__stance *stance, double x)
{
    const cld__ramp *ramp = stance->ramp;
    const double right = x + walk->width;
    cld__vec point = cld__xy(stance->slope < 0 ? right : x, cld__stance_height(stance, x));
    cld__vec normal = cld__xy(0, -1);
    if (stance->slope != 0)
        normal = cld__unit(cld__perpendicular(cld__subtract(ramp->to, ramp->from)));
    else if (ramp->from.y != ramp->to.y)
        point.x = ramp->to.x;
    else
        point.x = (cld__max(x, ramp->from.x) + cld__min(right, ramp->to.x)) / 2;
    hit->point = cld__narrow(point);
    hit->normal = cld__narrow(normal);
    hit->id = walk->id;
    hit->column = ramp->cell.column;
    hit->row = ramp->cell.row;
    hit->tile = ramp->cell.tile;
}

static CLD__INLINE void cld__list_stance(cld_motion *motion, const cld__line_walk *walk,
                                         const cld__stance *stance, double t)
{
    cld_hit *hit = &motion->hits[motion->hit_count];
    cld__hit_stance(hit, walk, stance, walk->sole.x);
    hit->t = (float)t + 0.0f;
    if (cld__is_listed(motion, hit))
        cld__zero(hit, sizeof *hit);
    else
        motion->floor_hits = cld__with_bit(motion->floor_hits, motion->hit_count++, true);
}

/* Takes the sole along a way, up to the first stance that it enters, which is NULL if there is
 * none. False if that is in doubt. */
static CLD__INLINE bool cld__advance_sole(cld__line_walk *walk, cld__vec way,
                                          const cld__stance **first)
{
    const double ahead = way.x > 0 ? 2 * walk->doubt : -2 * walk->doubt;
    double earliest = 1;
    *first = NULL;
    for (const cld__stance *stance = walk->stances; stance < walk->stances + walk->count;
         stance++) {
        const double gap = cld__stance_height(stance, walk->sole.x) - walk->sole.y;
        const double speed = way.y - stance->slope * way.x;
        if ((speed - gap <= walk->least) | (gap < -walk->doubt))
            continue;
        const double time = speed > 0 ? cld__max(gap, 0) / speed : 0;
        const double x = walk->sole.x + way.x * time;
        const double room = cld__stance_room(stance, x + ahead);
        if (room < -walk->doubt || time > earliest + CLD__NEAR_TIE)
            continue;
        /* At a slant so slight, the mover's slack would take it well past the place of the hit. */
        if (room < walk->doubt || speed - gap < walk->doubt ||
            speed * cld__max(room, stance->high - stance->low) < 4 * walk->doubt * cld__abs(way.x))
            return false;
        const bool together = *first && time >= earliest - CLD__NEAR_TIE;
        if (together && (stance->slope != 0 || (*first)->slope != 0))
            return false;
        *first = together ? cld__longer_stance(walk, *first, stance, x) : stance;
        if (!*first)
            return false;
        earliest = time;
    }
    walk->sole = cld__along(walk->sole, way, earliest);
    return true;
}

/* The way along a stance to end, or if it rises that way, only as far as it goes. */
static inline cld__vec cld__way_on_stance(const cld__stance *stance, double x, double end)
{
    const bool climbs = stance->slope * (end - x) < 0;
    const double run = (climbs ? cld__clamp(end, stance->low, stance->high) : end) - x;
    return cld__xy(run, stance->slope * run);
}

/* The slide of cld__travel. The box follows the first floor, which takes its fall. From then on it
 * goes level, or up a stance that rises. False if anything is in doubt. */
static CLD__INLINE bool cld__slide_on_line(cld_motion *motion, cld__line_walk *walk,
                                           const cld__stance *stance, cld__vec delta)
{
    const double start = walk->sole.x;
    const double end = start + delta.x;
    const double into = delta.y - stance->slope * delta.x;
    const double gap = cld__max(cld__stance_height(stance, start) - walk->sole.y, 0);
    /* The mover's slack would take it this far past a hit, and so to any other within that. */
    double blur = into > 0 ? walk->doubt * cld__abs(delta.x) / into : 0;
    cld__vec way = delta;
    if (cld__abs(into) <= walk->doubt || cld__stance_room(stance, start) < blur)
        return false;
    if (into > 0) {
        walk->sole = cld__along(walk->sole, delta, gap / into);
        cld__list_stance(motion, walk, stance, gap / into);
        way = cld__way_on_stance(stance, walk->sole.x, end);
    }
    for (int leg = 1; leg < CLD_MAX_HITS && way.x != 0; leg++) {
        const double from = walk->sole.x;
        const bool falling = motion->hit_count == 0;
        if (!cld__advance_sole(walk, way, &stance) ||
            (stance && cld__abs(walk->sole.x - from) < blur))
            return false;
        blur = stance ? walk->doubt * cld__abs(way.x) / (way.y - stance->slope * way.x) : 0;
        way = cld__xy(cld__abs(end - walk->sole.x) > walk->least ? end - walk->sole.x : 0, 0);
        if (!stance)
            continue;
        if (stance->slope == 0 && cld__stance_room(stance, walk->sole.x) < walk->doubt)
            return false;
        cld__list_stance(motion, walk, stance, (walk->sole.x - start) / delta.x);
        if (falling || stance->slope * delta.x < 0)
            way = cld__way_on_stance(stance, walk->sole.x, end);
    }
    return way.x == 0;
}

/* How far the box, as floats place it, is in a ramp, by the arithmetic of the overlap test. */
static CLD__INLINE double cld__depth_in_stance(const cld__stance *stance, const cld_shape *body,
                                               cld_vec position)
{
    const cld__box box =
        cld__rect_box(body->x + position.x, body->y + position.y, body->as.box.w, body->as.box.h);
    const cld__vec run = cld__subtract(stance->ramp->to, stance->ramp->from);
    const cld__vec corner = cld__xy(stance->slope < 0 ? box.high.x : box.low.x, box.high.y);
    if (stance->slope == 0)
        return box.high.y - stance->y;
    return -cld__dot(cld__subtract(corner, stance->ramp->from), cld__perpendicular(run)) / run.x;
}

/* Rounds the box's place on a stance to floats that are clear, as cld__settle does. */
static CLD__INLINE bool cld__settle_on_stance(cld_vec *place, const cld__stance *stance,
                                              const cld_shape *body, double x, double ulp)
{
    const double sole = cld__stance_height(stance, x + (double)body->x);
    *place = cld__narrow(cld__xy(x, sole - ((double)body->y + (double)body->as.box.h)));
    if (stance->slope == 0)
        place->y = (float)cld__flush_position(-sole, -1, body->y, body->as.box.h) + 0.0f;
    for (int attempt = 0; attempt < 4; attempt++) {
        const double depth = cld__depth_in_stance(stance, body, *place);
        if (depth <= 0)
            return true;
        place->y = cld__shift_float(place->y, depth, -1, ulp);
    }
    return false;
}

/* Reads the ground that a box can meet, whose bounds in the world these are. */
static CLD__INLINE bool cld__start_line_walk(cld__line_walk *walk, cld__ground_line *line,
                                             const cld_shape *ground, cld__box box,
                                             const cld__move_request *request, double ulp)
{
    const cld_move_options *options = request->options;
    const double margin = 16 * CLD__MOST_SLACKS * ulp;
    const double climb = CLD__STEEPEST_RAMP * cld__abs(request->delta.x) + margin;
    walk->width = box.high.x - box.low.x;
    walk->sole = cld__xy(box.low.x, box.high.y);
    const cld__box reach = {{box.low.x + cld__min(request->delta.x, 0) - margin, box.low.y - climb},
                            {box.high.x + cld__max(request->delta.x, 0) + margin,
                             box.high.y + CLD__STEEPEST_RAMP * walk->width + climb}};
    if (ground->kind == CLD_TILES
            ? !cld__read_tile_line(line, ground, reach, !options->drop_through)
            : !cld__read_region_line(line, ground, reach))
        return false;
    walk->least = ulp / 4;
    walk->doubt =
        4 * CLD__SLACK_ULPS * cld__clamp(cld__ulp(line->magnitude), ulp, CLD__MOST_SLACKS * ulp);
    return cld__find_stances(walk, line, reach, cld__steepest_ramp(options));
}

/* The request's body is an aligned box, and it slides with y down. If this is false, the motion
 * must be started again. */
static CLD__NO_INLINE bool cld__walk_on_line(cld_motion *motion, const cld_shape *ground, cld_id id,
                                             const cld__move_request *request)
{
    const cld_shape *body = request->body;
    const cld__vec delta = request->delta;
    const cld__vec start = cld__widen(request->start);
    const cld__box bounds = cld__box_of(
        cld__anchor(body), cld__add(cld__anchor(body), cld__wide(body->as.box.w, body->as.box.h)));
    const cld__box box = cld__box_moved(bounds, start);
    const double ulp = cld__ulp_at(bounds, start);
    cld__ground_line line;
    cld__line_walk walk;
    walk.id = id;
    if (request->options->even_pace || delta.y < 0 ||
        cld__shorter_side(bounds) < 16 * CLD__MOST_SLACKS * ulp ||
        !cld__start_line_walk(&walk, &line, ground, box, request, ulp) ||
        (delta.x != 0 && cld__abs(delta.x) < 4 * walk.doubt))
        return false;
    const cld__stance *stance = cld__stance_at(&walk, box.low.x);
    const double depth = stance ? cld__depth_in_stance(stance, body, request->start) : 1;
    if (depth > 0 || depth < -CLD__SLACK_ULPS * ulp)
        return false;
    cld__start_motion(motion, request->start, CLD_OK);
    const double end = box.low.x + delta.x;
    if (!cld__slide_on_line(motion, &walk, stance, delta) ||
        (stance = cld__stance_at(&walk, end)) == NULL)
        return false;
    /* cld__name_floor counts so short a contact as a point, like that of a slope's top. */
    if (stance->slope == 0 && cld__stance_room(stance, end) < CLD__MOST_SLACKS * walk.doubt / 2)
        return false;
    /* As cld__keep_to_floor. A box that ends in the air may have passed a bend that counts as a
     * lip. */
    const double drop = cld__stance_height(stance, end) - walk.sole.y;
    const double allowed = (motion->hit_count ? cld__max(box.high.y - walk.sole.y, 0) : 0) +
                           (double)request->options->snap;
    if (drop > cld__max(allowed - walk.doubt, ulp / 16))
        return false;
    if ((delta.x != 0 || stance->slope == 0) &&
        !cld__settle_on_stance(&motion->position, stance, body, start.x + delta.x, ulp))
        return false;
    motion->on_floor = true;
    motion->up.y = -1;
    cld__hit_stance(&motion->floor, &walk, stance, bounds.low.x + (double)motion->position.x);
    return true;
}

/* A stride needs the sole on a grid line. Asking that first spares a slope the rest of
 * the attempt. */
static inline bool cld__may_stride(const cld_shape *ground, float sole)
{
    if (ground->kind != CLD_TILES || ground->as.tiles.map->overhang != 0)
        return false;
    const float rows = (sole - ground->y) / ground->as.tiles.map->tile_height;
    return rows > 0 && rows < CLD__MAX_SIDE &&
           cld__abs_float(rows - (float)(int)(rows + 0.5f)) < 1.0f / 64;
}

/* The move of an aligned box that only one map or region can block. False unless it is a stride, or
 * a walk along a line. */
static CLD__INLINE bool cld__walk_directly(cld_motion *motion, const cld_shape *ground, cld_id id,
                                           const cld__move_request *request)
{
    const cld_shape *body = request->body;
    if (!cld__slides_with_y_down(request->options))
        return false;
    if (cld__may_stride(ground, body->y + request->start.y + body->as.box.h) &&
        cld__stride_on_map(motion, ground, request)) {
        for (int i = 0; i < motion->hit_count; i++)
            motion->hits[i].id = id;
        motion->floor.id = id;
        return true;
    }
    return cld__may_have_line(ground) && cld__walk_on_line(motion, ground, id, request);
}

/* [SECTION] tiles: range, query, resolve and move, with a tile map as the obstacles ============ */

/* Narrows the cells near low..high to those that it overlaps. */
static void cld__cells_overlapped(cld__axis axis, double low, double high, int *first, int *end)
{
    cld__cells_near(axis, low, high, first, end);
    *first = cld__line_past(axis, *first + 1, *end + 1, low) - 1;
    *end = cld__line_past(axis, *first, *end, (double)cld__previous_float((float)high));
}

CLD_API cld_range cld_tile_range(const cld_tilemap *map, cld_rect rect)
{
    const cld_range none = {0, 0, 0, 0};
    cld_range range;
    if (cld__refused(__func__, cld__either(cld__check_grid(map), cld__check_rect(rect))))
        return none;
    const cld_shape grid = cld__map_shape(map);
    const cld__box box = cld__box_of_rect(rect);
    cld__cells_overlapped(cld__columns(&grid), box.low.x, box.high.x, &range.x1, &range.x2);
    cld__cells_overlapped(cld__rows(&grid), box.low.y, box.high.y, &range.y1, &range.y2);
    return range.x1 < range.x2 && range.y1 < range.y2 && cld__shorter_side(box) > 0 ? range : none;
}

CLD_API cld_rect cld_tile_rect(const cld_tilemap *map, int column, int row)
{
    const cld_rect none = {0, 0, 0, 0};
    if (cld__refused(__func__, cld__check_grid(map)))
        return none;
    const cld_shape grid = cld__map_shape(map);
    const cld__axis columns = cld__columns(&grid);
    const cld__axis rows = cld__rows(&grid);
    const cld_rect rect = cld__inner_rect(cld__box_of(
        cld__xy(cld__grid_line(columns, column), cld__grid_line(rows, row)),
        cld__xy(cld__grid_line(columns, column + 1.0), cld__grid_line(rows, row + 1.0))));
    return cld__refused(__func__, cld__check_rect(rect)) ? none : rect;
}

typedef struct cld__tile_search {
    cld__walk walk;
    const cld_shape *shape;
    cld__convex convex; /* the shape, if it is convex */
    cld_cell *cells;
    int count, capacity;
    cld_cell last;
} cld__tile_search;

static bool cld__visit_tile_query(cld__walk *walk, const cld__piece *piece)
{
    cld__tile_search *search = (cld__tile_search *)walk;
    if (piece->source.cell.column == search->last.column &&
        piece->source.cell.row == search->last.row)
        return false;
    if (cld__is_convex(search->shape)
            ? !cld__piece_overlaps(piece, &search->convex, CLD__BIAS)
            : !cld__convex_overlaps_shape(&piece->convex, search->shape, CLD__BIAS))
        return false;
    search->last = piece->source.cell;
    if (search->cells)
        search->cells[search->count] = piece->source.cell;
    search->count++;
    return search->cells && search->count == search->capacity;
}

static bool cld__visit_nothing(cld__walk *walk, const cld__piece *piece)
{
    (void)walk;
    (void)piece;
    return false;
}

CLD_API int cld_tile_query(const cld_tilemap *map, cld_shape shape, cld_cell *cells, int capacity)
{
    cld__numbered_error room;
    int bad_tile = -1;
    cld__tile_search search;
    if (cld__refused(__func__,
                     cld__first_of(cld__check_grid(map), cld__check_capacity(cells, capacity),
                                   cld__check_shape(&shape))))
        return 0;
    if ((cells && !capacity) || (cld__is_convex(&shape) && !cld__load(&search.convex, &shape)))
        return 0;
    const cld_shape grid = cld__map_shape(map);
    search.walk = cld__walk_in(cld__shape_box(&shape), cld__visit_nothing);
    search.walk.bad_tile = &bad_tile;
    /* A refusal must leave cells as they were. */
    if (map->tiles)
        cld__walk_shape(&grid, &search.walk);
    if (cld__refused(__func__, cld__tile_error(&room, map, bad_tile)))
        return 0;
    search.walk.visit = cld__visit_tile_query;
    search.shape = &shape;
    search.cells = cells;
    search.count = 0;
    search.capacity = capacity;
    search.last.column = search.last.row = search.last.tile = -1;
    cld__walk_shape(&grid, &search.walk);
    return search.count;
}

static inline cld_shape cld__body_of(cld_rect rect)
{
    const cld_rect about_corner = {0, 0, rect.w, rect.h};
    return cld__box_shape(about_corner);
}

/* Turns a motion into a refusal, if there is an error. */
static inline bool cld__motion_refused(cld_motion *motion, cld_rect rect, const char *function,
                                       const cld__error *error)
{
    if (error)
        cld__start_motion(motion, cld_xy(rect.x, rect.y), cld__refuse(function, error));
    return error != NULL;
}

/* A map as what a body moves in. Its table is not checked, so the walks note a bad tile. */
typedef struct cld__tile_obstacles {
    cld_shape grid;
    cld__obstacles obstacles;
    int bad_tile;
} cld__tile_obstacles;

static inline void cld__start_tile_obstacles(cld__tile_obstacles *tiles, const cld_tilemap *map)
{
    tiles->grid = cld__map_shape(map);
    tiles->obstacles = cld__obstacles_of(&tiles->grid);
    tiles->obstacles.bad_tile = &tiles->bad_tile;
    tiles->bad_tile = -1;
}

static inline void cld__finish_tile_motion(cld_motion *motion, cld_rect rect,
                                           const cld__tile_obstacles *tiles, const char *function)
{
    cld__numbered_error room;
    cld__motion_refused(
        motion, rect, function,
        cld__either(cld__tile_error(&room, tiles->grid.as.tiles.map, tiles->bad_tile),
                    cld__check_vec(motion->position)));
}

CLD_API cld_motion cld_tile_resolve(const cld_tilemap *map, cld_rect rect, float reach)
{
    const cld__error *error =
        cld__first_of(cld__check_grid(map), cld__check_rect(rect), cld__check_size(reach));
    cld_motion motion;
    if (cld__motion_refused(&motion, rect, __func__, error))
        return motion;
    cld__tile_obstacles tiles;
    cld__start_tile_obstacles(&tiles, map);
    const cld_shape body = cld__body_of(rect);
    cld__resolve(&motion, &tiles.obstacles, &body, cld_xy(rect.x, rect.y), reach, cld_xy(0, 0));
    cld__finish_tile_motion(&motion, rect, &tiles, __func__);
    return motion;
}

CLD_API cld_motion cld_tile_move(const cld_tilemap *map, cld_rect rect, cld_vec delta,
                                 const cld_move_options *options)
{
    const cld__error *error = cld__either(cld__check_rect(rect), cld__check_move(delta, options));
    cld_motion motion;
    if (cld__motion_refused(&motion, rect, __func__, cld__either(cld__check_grid(map), error)))
        return motion;
    cld__tile_obstacles tiles;
    cld__start_tile_obstacles(&tiles, map);
    const cld_shape body = cld__body_of(rect);
    options = options ? options : &cld__default_options;
    const cld__move_request request = {
        &body,   {rect.x, rect.y}, {(double)delta.x, (double)delta.y},
        options, CLD__NO_FOOTING,  NULL};
    if (!cld__walk_directly(&motion, &tiles.grid, 0, &request))
        cld__move(&motion, &tiles.obstacles, &request);
    cld__finish_tile_motion(&motion, rect, &tiles, __func__);
    return motion;
}

/* [SECTION] pairs: sorted keys and their merge, for cld_pairs and the world alike ============== */

static const cld__error cld__null_pairs = {CLD_BAD_ARGUMENT, "pairs is NULL"};
static const cld__error cld__in_callback = {CLD_BUSY, "called inside a callback"};
static const cld__error cld__pair_of_one = {CLD_BAD_ARGUMENT, "a and b are the same"};
static const cld__error cld__too_many_pairs = {CLD_BAD_ARGUMENT,
                                               "too many pairs: the limit is 2^24"};

/* A pair's state is the phase that it has yet to report, or one of these. */
#define CLD__GONE 0
#define CLD__ENTERED 8

/* keys holds last frame's pairs and those that left then, so it needs twice the room. */
typedef struct cld__table {
    CLD__ARRAY(uint64_t) keys;
    CLD__ARRAY(uint8_t) states;
    CLD__ARRAY(uint64_t) spare_keys; /* where a sort or a merge writes */
    CLD__ARRAY(uint8_t) spare_states;
    CLD__ARRAY(uint64_t) found;  /* in this frame */
    CLD__ARRAY(uint32_t) counts; /* two for each number, if there is room to sort by counting */
    uint32_t count, live_count, found_count;
    uint32_t room;
} cld__table;

static inline uint64_t cld__pair_key(uint32_t a, uint32_t b)
{
    return cld__key(a < b ? a : b, a < b ? b : a);
}

static bool cld__table_reserve(cld__table *table, cld_allocator allocator, uint32_t room)
{
    if (room <= table->room)
        return true;
    const uint32_t twice = 2 * room;
    if (!CLD__RESERVE(allocator, table->found, room) ||
        !CLD__RESERVE(allocator, table->keys, twice) ||
        !CLD__RESERVE(allocator, table->states, twice) ||
        !CLD__RESERVE(allocator, table->spare_keys, twice) ||
        !CLD__RESERVE(allocator, table->spare_states, twice))
        return false;
    table->room = room;
    return true;
}

/* With some to spare, so that a count that wanders does not allocate later. */
static bool cld__table_make_room(cld__table *table, cld_allocator allocator, uint32_t pairs)
{
    const uint32_t roomy = pairs + pairs / 2 + 8;
    return pairs <= table->room ||
           cld__table_reserve(table, allocator, roomy < CLD__MAX_PAIRS ? roomy : CLD__MAX_PAIRS);
}

static void cld__table_free(const cld__table *table, cld_allocator allocator)
{
    CLD__FREE(allocator, table->keys);
    CLD__FREE(allocator, table->states);
    CLD__FREE(allocator, table->spare_keys);
    CLD__FREE(allocator, table->spare_states);
    CLD__FREE(allocator, table->found);
    CLD__FREE(allocator, table->counts);
}

static uint32_t cld__keys_below(const uint64_t *keys, uint32_t count, uint64_t key)
{
    uint32_t first = 0;
    for (uint32_t end = count; first < end;) {
        const uint32_t middle = first + (end - first) / 2;
        if (keys[middle] < key)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

static uint32_t cld__find_key(const uint64_t *keys, uint32_t count, uint64_t key)
{
    const uint32_t place = cld__keys_below(keys, count, key);
    return place < count && keys[place] == key ? place : CLD__NONE;
}

static inline bool cld__has_entered(uint8_t state)
{
    return state > CLD_ENTER;
}

static bool cld__table_has(const cld__table *table, uint64_t key)
{
    const uint32_t pair = cld__find_key(table->keys.items, table->count, key);
    return pair != CLD__NONE && cld__has_entered(table->states.items[pair]);
}

/* Where the numbers are as few as the pairs, one counting sort by each is enough. It takes half the
 * passes. */
static void cld__sort_by_counting(cld__table *table, uint32_t limit)
{
    const uint32_t count = table->found_count;
    uint64_t *keys = table->found.items;
    uint64_t *spare = table->spare_keys.items;
    uint32_t *lows = table->counts.items;
    uint32_t *highs = lows + limit;
    uint32_t low_total = 0;
    uint32_t high_total = 0;
    cld__zero(lows, 2 * sizeof *lows * limit);
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t key = keys[i];
        lows[cld__low(key)]++;
        highs[cld__high(key)]++;
    }
    for (uint32_t number = 0; number < limit; number++) {
        lows[number] = low_total += lows[number];
        highs[number] = high_total += highs[number];
    }
    for (uint32_t i = count; i-- > 0;)
        spare[--lows[cld__low(keys[i])]] = keys[i];
    for (uint32_t i = count; i-- > 0;)
        keys[--highs[cld__high(spare[i])]] = spare[i];
}

/* The numbers in the pairs are below limit. */
static void cld__sort_found(cld__table *table, uint32_t limit)
{
    if (limit / 4 < table->found_count && limit <= table->counts.bytes / (2 * sizeof(uint32_t)))
        cld__sort_by_counting(table, limit);
    else
        cld__sort(table->found.items, table->spare_keys.items, table->found_count,
                  CLD__BOTH_HALVES);
}

/* Merges the sorted found pairs with the live ones, into the spare arrays. Returns their count. */
static uint32_t cld__table_merge(cld__table *table)
{
    const uint64_t *keys = table->keys.items;
    const uint64_t *found = table->found.items;
    const uint8_t *states = table->states.items;
    uint64_t *merged = table->spare_keys.items;
    uint8_t *merged_states = table->spare_states.items;
    const uint32_t old_count = table->count;
    const uint32_t found_count = table->found_count;
    uint32_t count = 0;
    uint32_t next = 0;
    for (uint32_t old = 0; old < old_count; old++) {
        if (states[old] == CLD__GONE)
            continue;
        for (; next < found_count && found[next] < keys[old]; next++) {
            merged[count] = found[next];
            merged_states[count++] = CLD_ENTER;
        }
        const bool stays = next < found_count && found[next] == keys[old];
        merged[count] = keys[old];
        merged_states[count++] = stays ? CLD_STAY : CLD_LEAVE;
        next += stays;
    }
    for (; next < found_count; next++) {
        merged[count] = found[next];
        merged_states[count++] = CLD_ENTER;
    }
    return count;
}

static void cld__table_commit(cld__table *table, uint32_t count, uint32_t live_count)
{
    cld__swap(&table->keys, &table->spare_keys, sizeof table->keys);
    cld__swap(&table->states, &table->spare_states, sizeof table->states);
    table->count = count;
    table->live_count = live_count;
    table->found_count = 0;
}

/* The first is lowest on any CPU. Compilers make one load of this. */
static uint64_t cld__eight_bytes(const uint8_t *bytes)
{
    return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
           (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 |
           (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

/* The next pair from first that has phase to report, or the count. States are single bits, so it
 * looks at eight at once. */
static uint32_t cld__next_in_phase(const cld__table *table, uint32_t first, cld_phase phase)
{
    const uint8_t *states = table->states.items;
    uint32_t pair = first;
    for (; pair + 8 <= table->count; pair += 8) {
        const uint64_t matches =
            cld__eight_bytes(states + pair) & 0x0101010101010101u * (uint32_t)phase;
        if (matches)
            return pair + (uint32_t)cld__lowest_bit(matches) / 8;
    }
    while (pair < table->count && states[pair] != phase)
        pair++;
    return pair;
}

static inline uint8_t cld__state_after(cld_phase phase)
{
    return phase == CLD_LEAVE ? CLD__GONE : CLD__ENTERED;
}

struct cld_pairs {
    cld_allocator allocator;
    cld__table table;
    uint32_t sorted_count; /* of the found pairs: these have no repeats */
    bool busy;
};

static const cld__error *cld__check_pairs(const cld_pairs *pairs)
{
    if (!pairs)
        return &cld__null_pairs;
    return pairs->busy ? &cld__in_callback : NULL;
}

CLD_API cld_pairs *cld_pairs_create(const cld_allocator *allocator)
{
    const cld_allocator chosen = cld__allocator_or_default(allocator);
    cld_pairs *pairs = (cld_pairs *)cld__create(chosen, sizeof *pairs, __func__);
    if (pairs)
        pairs->allocator = chosen;
    return pairs;
}

CLD_API void cld_pairs_destroy(cld_pairs *pairs)
{
    if (!pairs || cld__refused(__func__, cld__check_pairs(pairs)))
        return;
    cld__table_free(&pairs->table, pairs->allocator);
    cld__free(pairs->allocator, pairs, sizeof *pairs);
}

static void cld__drop_repeats(cld_pairs *pairs)
{
    cld__table *table = &pairs->table;
    uint64_t *found = table->found.items;
    if (pairs->sorted_count == table->found_count)
        return;
    cld__sort_found(table, CLD__NONE);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < table->found_count; i++)
        if (found[i] != found[kept - 1])
            found[kept++] = found[i];
    table->found_count = pairs->sorted_count = kept;
}

static bool cld__is_repeat(const cld_pairs *pairs, uint64_t key)
{
    return cld__find_key(pairs->table.found.items, pairs->sorted_count, key) != CLD__NONE;
}

CLD_API cld_status cld_pairs_add(cld_pairs *pairs, uint32_t a, uint32_t b)
{
    const cld_status status = cld__refused(__func__, cld__check_pairs(pairs));
    if (status != CLD_OK)
        return status;
    if (a == b)
        return cld__refuse(__func__, &cld__pair_of_one);
    cld__table *table = &pairs->table;
    const uint64_t key = cld__pair_key(a, b);
    const bool full = table->found_count == table->room;
    if (full)
        cld__drop_repeats(pairs);
    if ((full || table->room == CLD__MAX_PAIRS) && cld__is_repeat(pairs, key))
        return CLD_OK;
    if (table->found_count == CLD__MAX_PAIRS)
        return cld__refuse(__func__, &cld__too_many_pairs);
    /* It grows unless dropping repeats freed a good part, or every add would sort again. */
    if (full && table->found_count >= table->room - table->room / 4 &&
        !cld__table_make_room(table, pairs->allocator, table->room + 1))
        return cld__refuse(__func__, &cld__no_memory);
    table->found.items[table->found_count++] = key;
    return CLD_OK;
}

static void cld__report_phase(cld_pairs *pairs, cld_phase phase, cld_pair_fn *report, void *context)
{
    cld__table *table = &pairs->table;
    pairs->busy = true;
    for (uint32_t pair = 0; (pair = cld__next_in_phase(table, pair, phase)) < table->count;
         pair++) {
        table->states.items[pair] = cld__state_after(phase);
        if (report)
            report(phase, cld__high(table->keys.items[pair]), cld__low(table->keys.items[pair]),
                   context);
    }
    pairs->busy = false;
}

CLD_API cld_status cld_pairs_flush(cld_pairs *pairs, cld_pair_fn *report, void *context)
{
    const cld_status status = cld__refused(__func__, cld__check_pairs(pairs));
    if (status != CLD_OK)
        return status;
    cld__drop_repeats(pairs);
    cld__table_commit(&pairs->table, cld__table_merge(&pairs->table), pairs->sorted_count);
    pairs->sorted_count = 0;
    cld__report_phase(pairs, CLD_LEAVE, report, context);
    cld__report_phase(pairs, CLD_ENTER, report, context);
    cld__report_phase(pairs, CLD_STAY, report, context);
    return CLD_OK;
}

CLD_API bool cld_pairs_has(const cld_pairs *pairs, uint32_t a, uint32_t b)
{
    if (!pairs) {
        cld__refused(__func__, cld__check_pairs(pairs));
        return false;
    }
    return cld__table_has(&pairs->table, cld__pair_key(a, b));
}

static inline bool cld__key_holds(uint64_t key, uint32_t half)
{
    return cld__high(key) == half || cld__low(key) == half;
}

CLD_API cld_status cld_pairs_remove(cld_pairs *pairs, uint32_t key, cld_pair_fn *report,
                                    void *context)
{
    const cld_status status = cld__refused(__func__, cld__check_pairs(pairs));
    if (status != CLD_OK)
        return status;
    cld__table *table = &pairs->table;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < table->found_count; i++)
        if (!cld__key_holds(table->found.items[i], key))
            table->found.items[kept++] = table->found.items[i];
    table->found_count = kept;
    pairs->sorted_count = 0;
    for (uint32_t i = 0; i < table->count; i++)
        if (table->states.items[i] != CLD__GONE && cld__key_holds(table->keys.items[i], key))
            table->states.items[i] = CLD_LEAVE;
    cld__report_phase(pairs, CLD_LEAVE, report, context);
    return CLD_OK;
}

#ifndef COLLIDE_NO_WORLD

/* [SECTION] quads: four lanes at once, by SSE2, NEON or plain C ================================ */

#if defined(CLD__SSE2)
typedef __m128 cld__quad;
#define cld__quad_load _mm_loadu_ps
#define cld__quad_store _mm_storeu_ps
#define cld__quad_of _mm_set1_ps
#define cld__quad_min _mm_min_ps
#define cld__quad_max _mm_max_ps
#define cld__quad_add _mm_add_ps
#define cld__quad_subtract _mm_sub_ps
#define cld__quad_multiply _mm_mul_ps
static inline uint32_t cld__quad_at_most(cld__quad a, cld__quad b)
{
    return (uint32_t)_mm_movemask_ps(_mm_cmple_ps(a, b));
}
#define cld__quad_zip_low _mm_unpacklo_ps
#define cld__quad_zip_high _mm_unpackhi_ps
static inline void cld__quad_store_whole(int32_t *to, cld__quad quad)
{
    _mm_storeu_si128((__m128i *)(void *)to, _mm_cvttps_epi32(quad));
}
#elif defined(CLD__NEON)
typedef float32x4_t cld__quad;
#define cld__quad_load vld1q_f32
#define cld__quad_store vst1q_f32
#define cld__quad_of vdupq_n_f32
#define cld__quad_min vminq_f32
#define cld__quad_max vmaxq_f32
#define cld__quad_add vaddq_f32
#define cld__quad_subtract vsubq_f32
#define cld__quad_multiply vmulq_f32
static inline uint32_t cld__quad_at_most(cld__quad a, cld__quad b)
{
    static const uint32_t bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcleq_f32(a, b), vld1q_u32(bits)));
}
#define cld__quad_zip_low vzip1q_f32
#define cld__quad_zip_high vzip2q_f32
#define cld__quad_store_whole(to, quad) vst1q_s32(to, vcvtq_s32_f32(quad))
#else
typedef struct cld__quad {
    float lane[4];
} cld__quad;

static inline cld__quad cld__quad_load(const float *from)
{
    const cld__quad quad = {{from[0], from[1], from[2], from[3]}};
    return quad;
}

static inline void cld__quad_store(float *to, cld__quad quad)
{
    cld__copy(to, quad.lane, sizeof quad.lane);
}

static inline void cld__quad_store_whole(int32_t *to, cld__quad quad)
{
    for (int i = 0; i < 4; i++)
        to[i] = (int32_t)quad.lane[i];
}

static inline cld__quad cld__quad_of(float value)
{
    const cld__quad quad = {{value, value, value, value}};
    return quad;
}

#define CLD__QUAD_OPERATION(name, result)                                                          \
    static inline cld__quad name(cld__quad a, cld__quad b)                                         \
    {                                                                                              \
        for (int i = 0; i < 4; i++)                                                                \
            a.lane[i] = (result);                                                                  \
        return a;                                                                                  \
    }
CLD__QUAD_OPERATION(cld__quad_min, cld__min_float(a.lane[i], b.lane[i]))
CLD__QUAD_OPERATION(cld__quad_max, cld__max_float(a.lane[i], b.lane[i]))
CLD__QUAD_OPERATION(cld__quad_add, a.lane[i] + b.lane[i])
CLD__QUAD_OPERATION(cld__quad_subtract, a.lane[i] - b.lane[i])
CLD__QUAD_OPERATION(cld__quad_multiply, a.lane[i] * b.lane[i])

static inline uint32_t cld__quad_at_most(cld__quad a, cld__quad b)
{
    uint32_t bits = 0;
    for (int i = 0; i < 4; i++)
        bits |= (uint32_t)(a.lane[i] <= b.lane[i]) << i;
    return bits;
}

static inline cld__quad cld__quad_zip_low(cld__quad a, cld__quad b)
{
    const cld__quad quad = {{a.lane[0], b.lane[0], a.lane[1], b.lane[1]}};
    return quad;
}

static inline cld__quad cld__quad_zip_high(cld__quad a, cld__quad b)
{
    const cld__quad quad = {{a.lane[2], b.lane[2], a.lane[3], b.lane[3]}};
    return quad;
}
#endif

/* [SECTION] index: the broad phase's trees, which know boxes and layers only =================== */

/* The index knows each item by a proxy: its box and its layers. It keeps a stack of trees of those,
 * eight to a node, each packed in the order of a Hilbert curve. They lie end to end in one array,
 * with no pointers, and need no cell size.
 *
 *   resting trees | moving trees | loose items
 *
 * A moving item is rewritten in place and its tree is refitted, until that has worn the tree so
 * far that rebuilding pays. New items are loose until the next step, or until queries find too
 * many. Items that have stopped go to resting trees, which a step never compares with each other,
 * and come out loose when they move again. A rebuild always takes the top of the stack, along
 * with any tree below that is not much larger, so its cost is shared out over the changes.
 *
 * While most items move and nothing is queried, a step does better without trees. They are then
 * dropped, and all items are unfiled until the next rebuild. */

#define CLD__LANES 8u
#define CLD__FAR 1e18f    /* beyond everything, yet its square is a float */
#define CLD__NEAR 1e-20f  /* a size that is as good as none, yet can divide any other */
#define CLD__MAX_TREES 26 /* each kind shrinks up the stack by CLD__MERGE_RATIO */
#define CLD__MERGE_RATIO 4
#define CLD__MOST_LOOSE 32           /* that a query will scan */
#define CLD__STEPS_AWAKE 4           /* after a move; at least 2, for the leave after a trail */
#define CLD__UNFILED (CLD__NONE - 1) /* as a lane */
#define CLD__STEPS_IN_USE 32         /* that trees are kept after a query */
#define CLD__MOST_WEAR 2 /* in extra leaves searched, per leaf: about the price of a rebuild */

typedef struct cld__bounds {
    float low_x, low_y, high_x, high_y;
} cld__bounds;

static inline bool cld__bounds_touch(const cld__bounds *a, const cld__bounds *b)
{
    return (a->low_x <= b->high_x) & (b->low_x <= a->high_x) & (a->low_y <= b->high_y) &
           (b->low_y <= a->high_y);
}

/* An item, or all that is below a node. */
typedef struct cld__entry {
    cld__bounds box;
    uint32_t layers, meets;
    uint32_t item; /* or the node below */
} cld__entry;

/* Entries are known by their lane: node * CLD__LANES + place. An empty lane has no layers. */
typedef struct cld__node {
    float low_x[CLD__LANES], low_y[CLD__LANES], high_x[CLD__LANES], high_y[CLD__LANES];
    uint32_t layers[CLD__LANES], meets[CLD__LANES], item[CLD__LANES];
    uint32_t parent_lane;
    float built_size;
} cld__node;

/* Its leaves come first and its root last. */
typedef struct cld__tree {
    uint32_t first, end, leaves;
    int height;
    uint32_t count, live_count;
    float wear;
} cld__tree;

/* Whether an item's box is all there is to know of it. */
typedef enum cld__form { CLD__OTHER_FORM, CLD__BOX_FORM, CLD__CIRCLE_FORM } cld__form;

/* A move only writes here: leaves fetch their boxes in bulk, which is far kinder to the cache. */
typedef struct cld__proxy {
    cld__bounds box;
    uint32_t layers, meets; /* it has no layers while it is not in the index */
    uint32_t lane;
    uint16_t awake_until; /* when steps wrap, an item only seems awake for a moment */
    uint8_t form;         /* a cld__form */
    bool restless : 1;
    bool stale : 1; /* newer than its lane, and listed unless it is unfiled */
} cld__proxy;

/* What a copy of the index takes over as it is. */
typedef struct cld__forest {
    cld__tree trees[CLD__MAX_TREES];
    int tree_count, resting_count;
    uint32_t moving_first, loose_first; /* nodes */
    uint32_t loose_count, stale_count;
    uint32_t item_count; /* items are numbered below this */
    uint32_t step;
    uint32_t idleness;      /* steps that items have spent still in moving trees */
    uint32_t refresh_count; /* of items, by queries since the last step or rebuild */
    uint32_t move_count;    /* since the last step */
    uint32_t steps_kept;    /* that must pass before the trees are dropped */
    bool dropped;
} cld__forest;

typedef struct cld__index {
    cld__forest forest;
    CLD__ARRAY(cld__node) nodes;
    CLD__ARRAY(cld__proxy) proxies;
    CLD__ARRAY(uint32_t) stale;
    CLD__ARRAY(uint64_t) order; /* where items are sorted */
    uint8_t curve[4][64];
} cld__index;

/* Packed trees need a node for each seven items, and then these: a part-filled one on each level of
 * the two trees of a rebuild, and some for loose items. */
static inline uint32_t cld__spare_nodes(uint32_t item_count)
{
    return item_count <= 512 ? 2 * 3 + 3 : 2 * 8 + 3;
}

/* What packed trees do not need is for holes, so that only a new item can ever need memory. */
static inline uint32_t cld__node_limit(uint32_t item_count)
{
    return item_count / 6 + cld__spare_nodes(item_count) + 1;
}

#define CLD__FEWEST_HASHED 128 /* items for which a spatial hash pays */

/* Six words an item, three cells an item or 16 in all, and what four lanes read past the ends. */
static inline bool cld__reserve_for_hash(cld__index *index, cld_allocator allocator, uint32_t items)
{
    return CLD__RESERVE(allocator, index->order, 9 * items / 2 + 28);
}

static bool cld__index_reserve(cld__index *index, cld_allocator allocator, uint32_t items)
{
    return CLD__RESERVE(allocator, index->nodes, cld__node_limit(items)) &&
           CLD__RESERVE(allocator, index->stale, items) &&
           CLD__RESERVE(allocator, index->proxies, items) &&
           (items < CLD__FEWEST_HASHED ? CLD__RESERVE(allocator, index->order, 2 * (size_t)items)
                                       : cld__reserve_for_hash(index, allocator, items));
}

static void cld__index_free(const cld__index *index, cld_allocator allocator)
{
    CLD__FREE(allocator, index->nodes);
    CLD__FREE(allocator, index->stale);
    CLD__FREE(allocator, index->proxies);
    CLD__FREE(allocator, index->order);
}

static inline uint32_t cld__nodes_for(uint32_t lanes)
{
    return (lanes + CLD__LANES - 1) / CLD__LANES;
}

static inline uint32_t cld__nodes_in_use(const cld__forest *forest)
{
    return forest->loose_first + cld__nodes_for(forest->loose_count);
}

static void cld__index_copy(cld__index *to, const cld__index *from)
{
    to->forest = from->forest;
    CLD__COPY(to->nodes, from->nodes, cld__nodes_in_use(&from->forest));
    CLD__COPY(to->proxies, from->proxies, from->forest.item_count);
    CLD__COPY(to->stale, from->stale, from->forest.stale_count);
}

/* Tabulates three levels of the curve: from how it is turned and 3 + 3 bits of a place, to 6 bits
 * of the distance along it and how it is turned next. */
static void cld__index_init(cld__index *index)
{
    for (uint32_t entry = 0; entry < 4 * 64; entry++) {
        uint32_t swapped = entry >> 6 & 1;
        uint32_t flipped = entry >> 7;
        uint32_t distance = 0;
        for (int bit = 2; bit >= 0; bit--) {
            const uint32_t x = (entry >> (bit + (swapped ? 0 : 3)) & 1) ^ flipped;
            const uint32_t y = (entry >> (bit + (swapped ? 3 : 0)) & 1) ^ flipped;
            distance = distance << 2 | ((3 * x) ^ y);
            flipped ^= x & ~y;
            swapped ^= y ^ 1;
        }
        index->curve[entry >> 6][entry & 63] = (uint8_t)(distance << 2 | flipped << 1 | swapped);
    }
}

static inline void cld__put_box(cld__node *node, uint32_t place, const cld__bounds *box)
{
    node->low_x[place] = box->low_x;
    node->low_y[place] = box->low_y;
    node->high_x[place] = box->high_x;
    node->high_y[place] = box->high_y;
}

static inline void cld__put(cld__node *nodes, uint32_t lane, const cld__entry *entry)
{
    cld__node *node = &nodes[lane / CLD__LANES];
    const uint32_t place = lane % CLD__LANES;
    cld__put_box(node, place, &entry->box);
    node->layers[place] = entry->layers;
    node->meets[place] = entry->meets;
    node->item[place] = entry->item;
}

static inline cld__entry cld__get(const cld__node *node, uint32_t place)
{
    const cld__entry entry = {
        {node->low_x[place], node->low_y[place], node->high_x[place], node->high_y[place]},
        node->layers[place],
        node->meets[place],
        node->item[place]};
    return entry;
}

static inline cld__entry cld__entry_of(const cld__index *index, uint32_t item)
{
    const cld__proxy *proxy = &index->proxies.items[item];
    const cld__entry entry = {proxy->box, proxy->layers, proxy->meets, item};
    return entry;
}

/* Puts an item in a lane. */
static inline void cld__assign_lane(cld__index *index, uint32_t item, uint32_t lane)
{
    const cld__entry entry = cld__entry_of(index, item);
    cld__put(index->nodes.items, lane, &entry);
    index->proxies.items[item].lane = lane;
}

static const cld__bounds cld__no_bounds = {CLD__FAR, CLD__FAR, -CLD__FAR, -CLD__FAR};

static inline void cld__empty_lane(cld__node *nodes, uint32_t lane)
{
    const cld__entry empty = {cld__no_bounds, 0, 0, 0};
    cld__put(nodes, lane, &empty);
}

/* Empties the rest of the node that lane is in, unless lane is its first. */
static void cld__empty_from(cld__node *nodes, uint32_t lane)
{
    for (; lane % CLD__LANES; lane++)
        cld__empty_lane(nodes, lane);
}

/* Narrows eight xs and eight ys to two of each: x, y, x, y. */
static inline cld__quad cld__least(const float *xs, const float *ys)
{
    const cld__quad x = cld__quad_min(cld__quad_load(xs), cld__quad_load(xs + 4));
    const cld__quad y = cld__quad_min(cld__quad_load(ys), cld__quad_load(ys + 4));
    return cld__quad_min(cld__quad_zip_low(x, y), cld__quad_zip_high(x, y));
}

static inline cld__quad cld__greatest(const float *xs, const float *ys)
{
    const cld__quad x = cld__quad_max(cld__quad_load(xs), cld__quad_load(xs + 4));
    const cld__quad y = cld__quad_max(cld__quad_load(ys), cld__quad_load(ys + 4));
    return cld__quad_max(cld__quad_zip_low(x, y), cld__quad_zip_high(x, y));
}

static inline uint32_t cld__any_of(const uint32_t *lanes)
{
    return lanes[0] | lanes[1] | lanes[2] | lanes[3] | lanes[4] | lanes[5] | lanes[6] | lanes[7];
}

static CLD__INLINE cld__entry cld__summary(const cld__node *nodes, uint32_t number)
{
    const cld__node *node = &nodes[number];
    float lows[4];
    float highs[4];
    cld__quad_store(lows, cld__least(node->low_x, node->low_y));
    cld__quad_store(highs, cld__greatest(node->high_x, node->high_y));
    const cld__entry summary = {{cld__min_float(lows[0], lows[2]), cld__min_float(lows[1], lows[3]),
                                 cld__max_float(highs[0], highs[2]),
                                 cld__max_float(highs[1], highs[3])},
                                cld__any_of(node->layers),
                                cld__any_of(node->meets),
                                number};
    return summary;
}

/* Never 0, so that it can divide. */
static inline float cld__entry_size(const cld__entry *entry)
{
    const float size =
        (entry->box.high_x - entry->box.low_x) + (entry->box.high_y - entry->box.low_y);
    return cld__max_float(size, CLD__NEAR);
}

/* Fits each node's parent to it. Returns the wear: a node that has grown k times as wide meets
 * some k * k times as many others. */
static float cld__refit(cld__node *nodes, const cld__tree *tree, bool as_built)
{
    const float most = (float)tree->leaves;
    float wear = 0;
    for (uint32_t number = tree->first; number < tree->end; number++) {
        cld__node *node = &nodes[number];
        const cld__entry summary = cld__summary(nodes, number);
        if (as_built)
            node->built_size = cld__entry_size(&summary);
        const float growth = cld__entry_size(&summary) / node->built_size;
        wear += cld__min_float(growth * growth, most) - 1;
        if (node->parent_lane != CLD__NONE)
            cld__put(nodes, node->parent_lane, &summary);
    }
    return cld__max_float(wear, 0);
}

static inline cld__quad cld__quad_of_box(const cld__bounds *box)
{
    return cld__quad_load((const float *)(const void *)box);
}

/* Where the edges of some boxes lie side by side. */
typedef struct cld__box_lanes {
    float *low_x, *low_y, *high_x, *high_y;
} cld__box_lanes;

/* Two rounds of zips turn four boxes into four lanes of each edge. */
static CLD__INLINE void cld__put_four(cld__box_lanes to, size_t first, cld__quad a, cld__quad b,
                                      cld__quad c, cld__quad d)
{
    const cld__quad even_lows = cld__quad_zip_low(a, c);
    const cld__quad odd_lows = cld__quad_zip_low(b, d);
    const cld__quad even_highs = cld__quad_zip_high(a, c);
    const cld__quad odd_highs = cld__quad_zip_high(b, d);
    cld__quad_store(to.low_x + first, cld__quad_zip_low(even_lows, odd_lows));
    cld__quad_store(to.low_y + first, cld__quad_zip_high(even_lows, odd_lows));
    cld__quad_store(to.high_x + first, cld__quad_zip_low(even_highs, odd_highs));
    cld__quad_store(to.high_y + first, cld__quad_zip_high(even_highs, odd_highs));
}

static inline cld__quad cld__fetch_box(const cld__proxy *proxies, const cld__node *leaf,
                                       uint32_t place)
{
    return cld__quad_of_box(leaf->layers[place] ? &proxies[leaf->item[place]].box
                                                : &cld__no_bounds);
}

/* Brings a tree up to date with its items, and returns its wear. */
static float cld__fetch_and_refit(cld__index *index, const cld__tree *tree)
{
    const cld__proxy *proxies = index->proxies.items;
    for (uint32_t i = 0; i < tree->leaves; i++) {
        cld__node *leaf = &index->nodes.items[tree->first + i];
        const cld__box_lanes edges = {leaf->low_x, leaf->low_y, leaf->high_x, leaf->high_y};
        for (uint32_t first = 0; first < CLD__LANES; first += 4)
            cld__put_four(edges, first, cld__fetch_box(proxies, leaf, first),
                          cld__fetch_box(proxies, leaf, first + 1),
                          cld__fetch_box(proxies, leaf, first + 2),
                          cld__fetch_box(proxies, leaf, first + 3));
    }
    return cld__refit(index->nodes.items, tree, false);
}

static uint32_t cld__curve_distance(const cld__index *index, uint32_t x, uint32_t y, int bits)
{
    uint32_t distance = 0;
    uint32_t cell = 0;
    for (int shift = bits - 3; shift >= 0; shift -= 3) {
        cell = index->curve[cell & 3][(x >> shift & 7) << 3 | (y >> shift & 7)];
        distance = distance << 6 | cell >> 2;
    }
    return distance;
}

/* The centre of the item that a key ends in. */
static inline cld__vec cld__item_place(const cld__index *index, uint64_t key)
{
    const cld__bounds *box = &index->proxies.items[cld__low(key)].box;
    return cld__times(cld__wide(box->low_x + box->high_x, box->low_y + box->high_y), 0.5);
}

/* Sorts items along the curve. A crowd in one of its cells is sorted again on a curve of
 * its own, so far-off clusters lose nothing. */
static void cld__sort_along_curve(const cld__index *index, uint64_t *order, uint64_t *scratch,
                                  uint32_t count)
{
    if (count < 2)
        return;
    const cld__vec first = cld__item_place(index, order[0]);
    cld__box box = cld__box_of(first, first);
    for (uint32_t i = 1; i < count; i++)
        box = cld__box_with(box, cld__item_place(index, order[i]));
    const double extent = cld__max(cld__box_size(box).x, cld__box_size(box).y);
    if (extent < (double)CLD__NEAR)
        return;
    const int bits = count <= 16384 ? 9 : 12;
    const double scale = ((1 << bits) - 0.5) / extent;
    for (uint32_t i = 0; i < count; i++) {
        const cld__vec place = cld__subtract(cld__item_place(index, order[i]), box.low);
        const uint32_t distance = cld__curve_distance(index, (uint32_t)(place.x * scale),
                                                      (uint32_t)(place.y * scale), bits);
        order[i] = cld__key(bits == 9 ? distance : distance >> 4, cld__low(order[i]));
    }
    cld__sort(order, scratch, count, CLD__HIGH_HALF);
    for (uint32_t start = 0; start + CLD__LANES < count; start++) {
        uint32_t end = start + CLD__LANES;
        if (cld__high(order[end]) != cld__high(order[start]))
            continue;
        while (end < count && cld__high(order[end]) == cld__high(order[start]))
            end++;
        cld__sort_along_curve(index, order + start, scratch, end - start);
        start = end - 1;
    }
}

/* If a typical item does not meet its own kind, as with bullets, all of that kind go first: no
 * search then looks inside the nodes that hold only them. Returns how many they are. */
static uint32_t cld__group_by_layers(const cld__index *index, uint64_t *items, uint32_t count)
{
    const cld__proxy *proxies = index->proxies.items;
    const cld__proxy *typical = &proxies[cld__low(items[count / 2])];
    uint32_t grouped = 0;
    for (uint32_t i = 0; i < count && !(typical->layers & typical->meets); i++) {
        const uint64_t item = items[i];
        if (proxies[cld__low(item)].layers != typical->layers)
            continue;
        items[i] = items[grouped];
        items[grouped++] = item;
    }
    return grouped;
}

/* Builds a tree on top of the stack. */
static void cld__build_tree(cld__index *index, uint64_t *items, uint32_t count)
{
    cld__forest *forest = &index->forest;
    cld__node *nodes = index->nodes.items;
    cld__tree tree = {forest->loose_first, 0, cld__nodes_for(count), 0, count, count, 0};
    uint64_t *scratch = index->order.items + forest->item_count;
    const uint32_t grouped = cld__group_by_layers(index, items, count);
    cld__sort_along_curve(index, items, scratch, grouped);
    cld__sort_along_curve(index, items + grouped, scratch, count - grouped);
    for (uint32_t i = 0; i < count; i++)
        cld__assign_lane(index, cld__low(items[i]), tree.first * CLD__LANES + i);
    cld__empty_from(nodes, tree.first * CLD__LANES + count);
    tree.end = tree.first + tree.leaves;
    for (uint32_t width = tree.leaves; width > 1; width = cld__nodes_for(width)) {
        for (uint32_t i = 0; i < width; i++)
            nodes[tree.end - width + i].parent_lane = tree.end * CLD__LANES + i;
        cld__empty_from(nodes, tree.end * CLD__LANES + width);
        tree.end += cld__nodes_for(width);
        tree.height++;
    }
    nodes[tree.end - 1].parent_lane = CLD__NONE;
    cld__refit(nodes, &tree, true);
    forest->trees[forest->tree_count++] = tree;
    forest->loose_first = tree.end;
}

/* Items that rest fill the first half of the scratch from its front, the others from its back. */
typedef struct cld__partition {
    bool may_rest;
    uint32_t resting, moving;
} cld__partition;

static inline bool cld__is_asleep(const cld__index *index, uint32_t item)
{
    const cld__proxy *proxy = &index->proxies.items[item];
    return !proxy->restless &&
           (uint16_t)(proxy->awake_until - index->forest.step - 1) >= CLD__STEPS_AWAKE;
}

static inline void cld__partition_item(cld__index *index, uint32_t item, cld__partition *partition)
{
    if (partition->may_rest && cld__is_asleep(index, item))
        index->order.items[partition->resting++] = item;
    else
        index->order.items[index->forest.item_count - ++partition->moving] = item;
}

static void cld__gather(cld__index *index, uint32_t first, uint32_t leaves,
                        cld__partition *partition)
{
    for (uint32_t lane = first * CLD__LANES; lane < (first + leaves) * CLD__LANES; lane++) {
        const cld__node *leaf = &index->nodes.items[lane / CLD__LANES];
        if (leaf->layers[lane % CLD__LANES])
            cld__partition_item(index, leaf->item[lane % CLD__LANES], partition);
    }
}

static void cld__gather_unfiled(cld__index *index, cld__partition *partition)
{
    for (uint32_t item = 0; item < index->forest.item_count; item++) {
        index->proxies.items[item].stale = false;
        if (index->proxies.items[item].lane != CLD__NONE)
            cld__partition_item(index, item, partition);
    }
    index->forest.dropped = false;
}

static void cld__gather_top_tree(cld__index *index, cld__partition *partition)
{
    const cld__tree *tree = &index->forest.trees[--index->forest.tree_count];
    cld__gather(index, tree->first, tree->leaves, partition);
    index->forest.loose_first = tree->first;
}

/* How many trees a rebuild can keep: it takes in moving trees that are not much larger, and any
 * that stand in the way of its result and some room to grow. */
static int cld__trees_to_keep(const cld__forest *forest, int at_most)
{
    uint32_t count = forest->loose_count;
    int keep = forest->tree_count;
    for (; keep > 0; keep--) {
        const cld__tree *tree = &forest->trees[keep - 1];
        const bool fits =
            tree->end + count / 7 + count / 64 + cld__spare_nodes(forest->item_count) <=
            cld__node_limit(forest->item_count);
        const bool merges = keep > forest->resting_count && tree->count <= CLD__MERGE_RATIO * count;
        if (keep <= at_most && fits && !merges)
            break;
        count += tree->live_count;
    }
    return keep;
}

/* Makes new trees of the loose items and of all trees above the first at_most. */
static void cld__rebuild(cld__index *index, int at_most)
{
    cld__forest *forest = &index->forest;
    const int keep = cld__trees_to_keep(forest, at_most);
    cld__partition partition = {keep <= forest->resting_count, 0, 0};
    cld__gather(index, forest->loose_first, cld__nodes_for(forest->loose_count), &partition);
    if (forest->dropped)
        cld__gather_unfiled(index, &partition);
    forest->loose_count = 0;
    while (forest->tree_count > keep ||
           (forest->tree_count > 0 &&
            forest->trees[forest->tree_count - 1].count <= CLD__MERGE_RATIO * partition.resting))
        cld__gather_top_tree(index, &partition);
    if (partition.resting)
        cld__build_tree(index, index->order.items, partition.resting);
    if (partition.may_rest) {
        forest->resting_count = forest->tree_count;
        forest->moving_first = forest->loose_first;
        forest->idleness = 0;
        forest->refresh_count = 0;
    }
    if (partition.moving)
        cld__build_tree(index, index->order.items + forest->item_count - partition.moving,
                        partition.moving);
}

static void cld__add_loose(cld__index *index, uint32_t item)
{
    cld__forest *forest = &index->forest;
    if (forest->dropped) {
        index->proxies.items[item].lane = CLD__UNFILED;
        index->proxies.items[item].stale = true;
        return;
    }
    if (cld__nodes_in_use(forest) + 1 >= cld__node_limit(forest->item_count))
        cld__rebuild(index, forest->tree_count);
    const uint32_t lane = forest->loose_first * CLD__LANES + forest->loose_count++;
    if (lane % CLD__LANES == 0) {
        cld__empty_from(index->nodes.items, lane + 1);
        index->nodes.items[lane / CLD__LANES].parent_lane = CLD__NONE;
    }
    cld__assign_lane(index, item, lane);
}

static void cld__index_remove(cld__index *index, uint32_t item)
{
    cld__forest *forest = &index->forest;
    const uint32_t lane = index->proxies.items[item].lane;
    index->proxies.items[item].lane = CLD__NONE;
    index->proxies.items[item].layers = 0;
    if (lane >= CLD__UNFILED)
        return;
    cld__empty_lane(index->nodes.items, lane);
    for (int i = 0; i < forest->tree_count; i++) {
        if (lane / CLD__LANES < forest->trees[i].end) {
            forest->trees[i].live_count--;
            return;
        }
    }
}

static inline bool cld__is_resting(const cld__index *index, uint32_t item)
{
    return index->proxies.items[item].lane < index->forest.moving_first * CLD__LANES;
}

/* Room for it is reserved. */
static void cld__index_new_item(cld__index *index)
{
    const cld__proxy proxy = {cld__no_bounds, 0, 0, CLD__NONE, 0, CLD__OTHER_FORM, false, false};
    index->proxies.items[index->forest.item_count++] = proxy;
}

static CLD__NO_INLINE void cld__loosen(cld__index *index, uint32_t item)
{
    const uint32_t layers = index->proxies.items[item].layers;
    cld__index_remove(index, item);
    index->proxies.items[item].layers = layers;
    cld__add_loose(index, item);
}

/* The item is in the index. */
static CLD__INLINE void cld__index_move(cld__index *index, uint32_t item, cld__bounds box)
{
    cld__proxy *proxy = &index->proxies.items[item];
    proxy->awake_until = (uint16_t)(index->forest.step + CLD__STEPS_AWAKE);
    proxy->box = box;
    index->forest.move_count++;
    if (proxy->stale)
        return;
    proxy->stale = true;
    index->stale.items[index->forest.stale_count++] = item;
    if (cld__is_resting(index, item))
        cld__loosen(index, item);
}

/* Adds an item or changes it. A restless one is compared in every step, whether it moves or not.
 * One that is added may rest after one step, as most of a level never moves. */
static void cld__index_set(cld__index *index, const cld__entry *entry, bool restless)
{
    cld__proxy *proxy = &index->proxies.items[entry->item];
    const bool same_layers = proxy->layers == entry->layers && proxy->meets == entry->meets;
    proxy->layers = entry->layers;
    proxy->meets = entry->meets;
    proxy->restless = restless;
    if (proxy->lane == CLD__NONE) {
        proxy->box = entry->box;
        proxy->awake_until = (uint16_t)(index->forest.step + 1);
        cld__add_loose(index, entry->item);
        return;
    }
    cld__index_move(index, entry->item, entry->box);
    if (!same_layers && !index->forest.dropped)
        cld__assign_lane(index, entry->item, proxy->lane);
}

static void cld__forget_stale(cld__index *index)
{
    for (uint32_t i = 0; i < index->forest.stale_count; i++)
        index->proxies.items[index->stale.items[i]].stale = false;
    index->forest.stale_count = 0;
}

static bool cld__lane_holds(const cld__node *nodes, uint32_t lane, const cld__entry *inner)
{
    const cld__entry outer = cld__get(&nodes[lane / CLD__LANES], lane % CLD__LANES);
    return (outer.box.low_x <= inner->box.low_x) & (outer.box.low_y <= inner->box.low_y) &
           (outer.box.high_x >= inner->box.high_x) & (outer.box.high_y >= inner->box.high_y) &
           !((inner->layers & ~outer.layers) | (inner->meets & ~outer.meets));
}

/* Brings an item's lane up to date, and its parents as far up as it sticks out. An item that has
 * gone far from its leaf would slow every query, so it goes loose. */
static void cld__refresh_item(cld__index *index, uint32_t item)
{
    cld__node *nodes = index->nodes.items;
    cld__proxy *proxy = &index->proxies.items[item];
    cld__entry entry = cld__entry_of(index, item);
    proxy->stale = false;
    if (proxy->lane == CLD__NONE)
        return;
    const uint32_t leaf = proxy->lane / CLD__LANES;
    cld__put_box(&nodes[leaf], proxy->lane % CLD__LANES, &entry.box);
    for (uint32_t number = leaf; nodes[number].parent_lane != CLD__NONE;) {
        const uint32_t lane = nodes[number].parent_lane;
        if (cld__lane_holds(nodes, lane, &entry))
            return;
        entry = cld__summary(nodes, number);
        if (number == leaf && cld__entry_size(&entry) > 4 * nodes[leaf].built_size) {
            cld__loosen(index, item);
            return;
        }
        cld__put(nodes, lane, &entry);
        number = lane / CLD__LANES;
    }
}

static uint32_t cld__awake_count(const cld__forest *forest)
{
    uint32_t awake = forest->loose_count;
    for (int i = forest->resting_count; i < forest->tree_count; i++)
        awake += forest->trees[i].live_count;
    return awake;
}

/* Puts all in trees that fit. */
static void cld__index_tidy(cld__index *index)
{
    cld__forest *forest = &index->forest;
    int keep = cld__trees_to_keep(forest, forest->tree_count);
    for (int i = keep - 1; i >= 0; i--) {
        cld__tree *tree = &forest->trees[i];
        tree->wear += i >= forest->resting_count ? cld__fetch_and_refit(index, tree) : 0;
        if (tree->wear > (float)(CLD__MOST_WEAR * tree->leaves) ||
            tree->live_count < (tree->count + 1) / 2)
            keep = i;
    }
    if (forest->idleness > 2 * cld__awake_count(forest) && keep > forest->resting_count)
        keep = forest->resting_count;
    cld__forget_stale(index);
    if (keep < forest->tree_count || forest->loose_count || forest->dropped)
        cld__rebuild(index, keep);
}

static void cld__drop_trees(cld__index *index)
{
    cld__forest *forest = &index->forest;
    for (uint32_t item = 0; item < forest->item_count; item++) {
        cld__proxy *proxy = &index->proxies.items[item];
        proxy->lane = proxy->lane == CLD__NONE ? CLD__NONE : CLD__UNFILED;
        proxy->stale = true;
    }
    forest->tree_count = forest->resting_count = 0;
    forest->moving_first = forest->loose_first = forest->loose_count = forest->stale_count = 0;
    forest->dropped = true;
}

static inline void cld__keep_trees(cld__forest *forest, uint32_t steps)
{
    forest->steps_kept = steps > forest->steps_kept ? steps : forest->steps_kept;
}

static CLD__NO_INLINE void cld__catch_up(cld__index *index)
{
    cld__forest *forest = &index->forest;
    forest->refresh_count += forest->stale_count;
    cld__keep_trees(forest, CLD__STEPS_IN_USE);
    if (forest->dropped || (forest->stale_count > CLD__MOST_LOOSE &&
                            forest->stale_count > cld__awake_count(forest) / 4))
        cld__index_tidy(index);
    while (forest->stale_count)
        cld__refresh_item(index, index->stale.items[--forest->stale_count]);
    /* Single items wear a tree too. */
    if (forest->refresh_count / 128 > forest->loose_first - forest->moving_first)
        cld__rebuild(index, forest->resting_count);
    else if (forest->loose_count > CLD__MOST_LOOSE)
        cld__rebuild(index, forest->tree_count);
}

/* Readies the index for a query, at the cost of what changed since the last. If nothing did, it
 * writes nothing. */
static inline void cld__index_refresh(cld__index *index)
{
    const cld__forest *forest = &index->forest;
    if (forest->stale_count || forest->loose_count > CLD__MOST_LOOSE || forest->dropped)
        cld__catch_up(index);
}

/* Lists the items that are not in resting trees. Dropped trees leave none resting or loose. */
static uint32_t cld__list_awake(const cld__index *index, uint32_t *items)
{
    const cld__forest *forest = &index->forest;
    uint32_t count = 0;
    for (uint32_t item = 0; forest->dropped && item < forest->item_count; item++) {
        items[count] = item;
        count += index->proxies.items[item].lane != CLD__NONE;
    }
    for (int i = forest->resting_count; i <= forest->tree_count; i++) {
        const bool loose = i == forest->tree_count;
        const cld__node *leaves =
            index->nodes.items + (loose ? forest->loose_first : forest->trees[i].first);
        for (uint32_t lane = 0; lane < (loose ? forest->loose_count : forest->trees[i].count);
             lane++)
            if (leaves[lane / CLD__LANES].layers[lane % CLD__LANES])
                items[count++] = leaves[lane / CLD__LANES].item[lane % CLD__LANES];
    }
    return count;
}

/* [SECTION] forms: overlaps that two proxies can tell, with no look at the shapes ============== */

/* A circle or a box is a core with a radius, and its proxy shows both to within rounding. They
 * cannot tell a near tie, or any other shape. */

/* How far a difference of squares may be out, for a shape in this box and another within reach. */
static CLD__INLINE float cld__form_doubt(float reach, const cld__bounds *box)
{
    const float rounding = (cld__abs_float(box->high_x) + cld__abs_float(box->high_y) + reach) *
                           (float)(4 * CLD__FLOAT_ROUNDING);
    return (reach + rounding) * rounding + CLD__NEAR;
}

/* inside is the reach squared, less a distance squared. Both may be doubled. */
static CLD__INLINE bool cld__is_sure(float inside, float reach, const cld__bounds *box,
                                     bool *overlap)
{
    *overlap = inside > 0;
    return cld__abs_float(inside) > cld__form_doubt(reach, box);
}

static CLD__NO_INLINE cld__outcome cld__box_proxy_tells(const cld__proxy *first,
                                                        const cld__proxy *second)
{
    const cld__bounds *a = &first->box;
    const cld__bounds *b = &second->box;
    if (first->form == second->form) {
        const bool across =
            cld__max_float(a->low_x, b->low_x) < cld__min_float(a->high_x, b->high_x);
        const bool down = cld__max_float(a->low_y, b->low_y) < cld__min_float(a->high_y, b->high_y);
        return (across & down) != 0 ? CLD__YES : CLD__NO;
    }
    const cld__bounds *box = first->form == CLD__BOX_FORM ? a : b;
    const cld__bounds *circle = first->form == CLD__BOX_FORM ? b : a;
    const float radius = (circle->high_x - circle->low_x) / 2;
    const float x =
        cld__max_float(cld__max_float(a->low_x - b->high_x, b->low_x - a->high_x), -radius) +
        radius;
    const float y =
        cld__max_float(cld__max_float(a->low_y - b->high_y, b->low_y - a->high_y), -radius) +
        radius;
    bool overlap;
    if (!(box->low_x < box->high_x && box->low_y < box->high_y) ||
        !cld__is_sure(radius * radius - (x * x + y * y), radius, circle, &overlap))
        return CLD__UNSURE;
    return overlap ? CLD__YES : CLD__NO;
}

static CLD__INLINE bool cld__proxies_tell(const cld__proxy *first, const cld__proxy *second,
                                          bool *overlap)
{
    const cld__bounds *a = &first->box;
    const cld__bounds *b = &second->box;
    if (first->form & second->form & CLD__CIRCLE_FORM) {
        const float right = a->high_x - b->low_x; /* the radii, plus the centres' distance */
        const float left = b->high_x - a->low_x;
        const float down = (a->high_y - b->low_y) - (b->high_y - a->low_y);
        return cld__is_sure(4 * right * left - down * down, right + left, a, overlap);
    }
    const cld__outcome outcome =
        first->form && second->form ? cld__box_proxy_tells(first, second) : CLD__UNSURE;
    *overlap = outcome == CLD__YES;
    return outcome != CLD__UNSURE;
}

static inline cld__form cld__form_of(const cld_shape *shape)
{
    return cld__is_disc(shape)          ? CLD__CIRCLE_FORM
           : cld__is_aligned_box(shape) ? CLD__BOX_FORM
                                        : CLD__OTHER_FORM;
}

/* [SECTION] pair search: the pairs of proxies, by trees ======================================== */

/* Finds the pairs of items that touch and meet each other's layers, unless both rest, and hands
 * them over in batches. */
#define CLD__BATCH 128
typedef struct cld__join {
    const cld__node *nodes;
    bool (*take)(struct cld__join *join); /* false stops the search */
    bool stopped;
    bool sure; /* the batch in hand is of pairs that are known to meet and to overlap */
    uint32_t count;
    uint64_t pairs[4 * (CLD__BATCH + 8) + 1]; /* the spatial hash needs the most */
} cld__join;

/* A bit for each of four boxes, whose edges these are. */
static CLD__INLINE uint32_t cld__edges_touching(const float *low_x, const float *low_y,
                                                const float *high_x, const float *high_y,
                                                const cld__bounds *box)
{
    const cld__quad left = cld__quad_max(cld__quad_load(low_x), cld__quad_of(box->low_x));
    const cld__quad top = cld__quad_max(cld__quad_load(low_y), cld__quad_of(box->low_y));
    const cld__quad right = cld__quad_min(cld__quad_load(high_x), cld__quad_of(box->high_x));
    const cld__quad bottom = cld__quad_min(cld__quad_load(high_y), cld__quad_of(box->high_y));
    return cld__quad_at_most(left, right) & cld__quad_at_most(top, bottom);
}

static CLD__INLINE uint32_t cld__four_touching(const cld__node *node, uint32_t first,
                                               const cld__entry *entry)
{
    return cld__edges_touching(node->low_x + first, node->low_y + first, node->high_x + first,
                               node->high_y + first, &entry->box);
}

/* A bit for each lane. */
static CLD__INLINE uint32_t cld__touching(const cld__node *node, const cld__entry *entry)
{
    return cld__four_touching(node, 0, entry) | cld__four_touching(node, 4, entry) << 4;
}

static inline bool cld__lane_meets(const cld__node *node, uint32_t place, const cld__entry *entry)
{
    return ((node->layers[place] & entry->meets) != 0) &
           ((node->meets[place] & entry->layers) != 0);
}

static void cld__hand_over(cld__join *join)
{
    join->stopped = join->stopped || !join->take(join);
    join->count = 0;
}

static inline void cld__set_pair_count(cld__join *join, uint32_t count)
{
    join->count = count;
    if (count >= CLD__BATCH)
        cld__hand_over(join);
}

static CLD__INLINE void cld__join_items(cld__join *join, const cld__entry *entry,
                                        const cld__node *leaf, uint32_t lanes)
{
    uint32_t count = join->count;
    for (; lanes; lanes &= lanes - 1) {
        const uint32_t place = (uint32_t)cld__lowest_bit(lanes);
        join->pairs[count] = cld__key(entry->item, leaf->item[place]);
        count += cld__lane_meets(leaf, place, entry);
    }
    cld__set_pair_count(join, count);
}

/* pairs has a byte for each lane of a, and in that a bit for each lane of b. Testing all before
 * looking at any keeps branches few. */
static CLD__INLINE void cld__join_leaves(cld__join *join, const cld__node *a, const cld__node *b,
                                         uint64_t pairs)
{
    uint32_t count = join->count;
    for (; pairs; pairs &= pairs - 1) {
        const uint32_t bit = (uint32_t)cld__lowest_bit(pairs);
        const cld__entry entry = cld__get(a, bit / CLD__LANES);
        join->pairs[count] = cld__key(entry.item, b->item[bit % CLD__LANES]);
        count += cld__lane_meets(b, bit % CLD__LANES, &entry);
    }
    cld__set_pair_count(join, count);
}

static CLD__INLINE uint64_t cld__lane_pairs(const cld__node *a, uint32_t place, const cld__node *b)
{
    const cld__entry entry = cld__get(a, place);
    return (uint64_t)cld__touching(b, &entry) << place * CLD__LANES;
}

/* An item goes down through some lanes of a node above the leaves. */
static void cld__descend(cld__join *join, const cld__entry *entry, const cld__node *node,
                         int height, uint32_t lanes)
{
    for (; lanes; lanes &= lanes - 1) {
        const uint32_t place = (uint32_t)cld__lowest_bit(lanes);
        const cld__node *below = &join->nodes[node->item[place]];
        if (!cld__lane_meets(node, place, entry))
            continue;
        if (height == 1)
            cld__join_items(join, entry, below, cld__touching(below, entry));
        else
            cld__descend(join, entry, below, height - 1, cld__touching(below, entry));
    }
}

static void cld__join_branches(cld__join *join, const cld__entry *entry, int entry_height,
                               const cld__node *node, int height, uint32_t lanes);

/* Joins an entry, from a node at entry_height, with some lanes of a node at height. */
static CLD__INLINE void cld__join_lanes(cld__join *join, const cld__entry *entry, int entry_height,
                                        const cld__node *node, int height, uint32_t lanes)
{
    if (entry_height == 0 && height == 0)
        cld__join_items(join, entry, node, lanes);
    else if (lanes && entry_height == 0)
        cld__descend(join, entry, node, height, lanes);
    else if (lanes)
        cld__join_branches(join, entry, entry_height, node, height, lanes);
}

static inline void cld__join_nodes(cld__join *join, const cld__node *a, int a_height,
                                   uint32_t a_lanes, const cld__node *b, int b_height)
{
    if (a_height == 0 && b_height == 0) {
        uint64_t pairs = 0;
        for (; a_lanes; a_lanes &= a_lanes - 1)
            pairs |= cld__lane_pairs(a, (uint32_t)cld__lowest_bit(a_lanes), b);
        cld__join_leaves(join, a, b, pairs);
    }
    for (; a_lanes; a_lanes &= a_lanes - 1) {
        const cld__entry entry = cld__get(a, (uint32_t)cld__lowest_bit(a_lanes));
        cld__join_lanes(join, &entry, a_height, b, b_height, cld__touching(b, &entry));
    }
}

/* entry is a node's. Both sides go down together, until one is an item. */
static void cld__join_branches(cld__join *join, const cld__entry *entry, int entry_height,
                               const cld__node *node, int height, uint32_t lanes)
{
    for (; lanes && !join->stopped; lanes &= lanes - 1) {
        const uint32_t place = (uint32_t)cld__lowest_bit(lanes);
        if (!cld__lane_meets(node, place, entry))
            continue;
        const cld__entry other = cld__get(node, place);
        const cld__node *own = &join->nodes[entry->item];
        if (height == 0)
            cld__join_lanes(join, &other, 0, own, entry_height - 1, cld__touching(own, &other));
        else
            cld__join_nodes(join, own, entry_height - 1, cld__touching(own, &other),
                            &join->nodes[other.item], height - 1);
    }
}

static void cld__join_within(cld__join *join, const cld__node *node, int height)
{
    if (height == 0) {
        const uint64_t each_pair_once = 0x0080C0E0F0F8FCFEu;
        uint64_t pairs = 0;
        for (uint32_t place = 0; place < 3; place++)
            pairs |= cld__lane_pairs(node, place, node);
        for (uint32_t place = 3; place + 1 < CLD__LANES; place++) {
            const cld__entry entry = cld__get(node, place);
            pairs |= (uint64_t)cld__four_touching(node, 4, &entry) << (place * CLD__LANES + 4);
        }
        cld__join_leaves(join, node, node, pairs & each_pair_once);
        return;
    }
    for (uint32_t place = 0; place < CLD__LANES && !join->stopped; place++) {
        const cld__entry entry = cld__get(node, place);
        if (entry.layers & entry.meets)
            cld__join_within(join, &join->nodes[entry.item], height - 1);
        cld__join_lanes(join, &entry, height, node, height,
                        cld__touching(node, &entry) & ((1u << place) - 1));
    }
}

/* Hands the join all pairs that touch, but not those that both rest. */
static void cld__join_trees(cld__index *index, cld__join *join)
{
    cld__forest *forest = &index->forest;
    const cld__tree *trees = forest->trees;
    const uint32_t awake = cld__awake_count(forest);
    const uint32_t moves = forest->refresh_count + forest->stale_count;
    forest->idleness += awake > moves ? awake - moves : 0;
    cld__index_tidy(index);
    forest->refresh_count = 0;
    join->nodes = index->nodes.items;
    join->count = 0;
    for (int i = index->forest.resting_count; i < index->forest.tree_count; i++) {
        const cld__node *root = &join->nodes[trees[i].end - 1];
        cld__join_within(join, root, trees[i].height);
        for (int j = 0; j < i; j++)
            cld__join_nodes(join, root, trees[i].height, 0xFF, &join->nodes[trees[j].end - 1],
                            trees[j].height);
    }
    cld__hand_over(join);
}

/* [SECTION] spatial hash: the pairs of proxies, where most of them move ======================== */

/* Items are counting-sorted into the cells of their low corners. Rows of cells wrap round one
 * table, so it needs no bounds, and cells side by side are one run of items, tested four at a time.
 * A round sizes its cells to a sample. Items that do not fit are outsiders: they look through the
 * rows that they cover, and make the next round. Where that takes more effort than trees would,
 * it gives up. */

#define CLD__SAMPLES 31
#define CLD__LONGEST_RUN 28
#define CLD__MOST_EFFORT 20  /* in tests of four, for an item */
#define CLD__MOST_CELLS 1e9f /* from the origin; all beyond share the last */

typedef struct cld__hash {
    cld__join *join;
    const cld__proxy *proxies;
    uint32_t wanted;         /* the layers of a crowd, whose items meet whatever theirs are; or 0 */
    uint32_t *items, *homes; /* the edges take their room, once they are sorted */
    uint32_t *sorted, *cells; /* the items, and their homes */
    uint32_t *starts;         /* of each cell's items */
    cld__box_lanes edges;
    int64_t effort; /* that is left; once negative, it stays so */
    uint32_t count; /* the rest is of one round */
    uint32_t cell_count, row_length;
    float scale; /* from lengths to cells */
    const cld__proxy
        *circle;          /* it holds only circles on the layers of this one, which meet; or NULL */
    uint32_t lone_layers; /* it holds only items on these, which do not meet each other; or 0 */
} cld__hash;

static inline bool cld__is_like_circle(const cld__proxy *proxy, const cld__proxy *circle)
{
    return (proxy->form == CLD__CIRCLE_FORM) & (proxy->layers == circle->layers) &
           ((proxy->meets & circle->layers) != 0);
}

static inline bool cld__is_stranger(const cld__hash *hash, const cld__proxy *proxy)
{
    if (hash->circle)
        return !cld__is_like_circle(proxy, hash->circle);
    return hash->lone_layers &&
           (proxy->layers != hash->lone_layers || (proxy->meets & hash->lone_layers));
}

static inline const cld__proxy *cld__sample(const cld__hash *hash, uint32_t number)
{
    return &hash->proxies[hash->items[(2 * number + 1) * hash->count / (2 * CLD__SAMPLES)]];
}

/* Far from the origin, so many pairs of circles are near ties that testing them twice costs more
 * than the sure ones save. */
#define CLD__MOST_TIES (1.0f / 32)
static inline bool cld__has_few_ties(const cld__bounds *box)
{
    const float width = box->high_x - box->low_x;
    return cld__form_doubt(4 * width, box) <= 4 * width * width * CLD__MOST_TIES;
}

/* One of them, if nearly all the items are circles that meet each other; else NULL. */
static const cld__proxy *cld__typical_circle(const cld__hash *hash)
{
    const cld__proxy *typical = cld__sample(hash, CLD__SAMPLES / 2);
    uint32_t alike = 0;
    for (uint32_t i = 0; i < CLD__SAMPLES && !hash->wanted; i++)
        alike += cld__is_like_circle(cld__sample(hash, i), typical) &&
                 cld__has_few_ties(&cld__sample(hash, i)->box);
    return alike >= CLD__SAMPLES - 1 && cld__is_like_circle(typical, typical) ? typical : NULL;
}

/* Its longer side, with what rounding may have taken from that. */
static inline float cld__bounds_size(const cld__bounds *box)
{
    const float rounding =
        (cld__abs_float(box->low_x) + cld__abs_float(box->low_y)) * (float)CLD__FLOAT_ROUNDING;
    return cld__max_float(box->high_x - box->low_x, box->high_y - box->low_y) + rounding;
}

/* Cells fit the samples up to three times the median, and are not far smaller than most others. */
static void cld__plan_round(cld__hash *hash)
{
    const cld__proxy *typical = &hash->proxies[hash->items[hash->count / 2]];
    uint64_t sizes[CLD__SAMPLES];
    uint32_t count = 0;
    hash->lone_layers = hash->wanted || (typical->layers & typical->meets) ? 0 : typical->layers;
    hash->circle = cld__typical_circle(hash);
    hash->lone_layers = hash->circle ? 0 : hash->lone_layers;
    for (uint32_t i = 0; i < CLD__SAMPLES; i++) {
        const cld__proxy *proxy = cld__sample(hash, i);
        sizes[count] = cld__float_bits(cld__bounds_size(&proxy->box));
        count += !cld__is_stranger(hash, proxy);
    }
    cld__sort(sizes, NULL, count, CLD__BOTH_HALVES);
    const float most = 3 * cld__bits_float(cld__low(sizes[count / 2]));
    const float least = cld__bits_float(cld__low(sizes[count - 1 - count / 16])) / 8;
    while (cld__bits_float(cld__low(sizes[count - 1])) > most)
        count--;
    hash->scale =
        0.99f / (cld__max_float(cld__bits_float(cld__low(sizes[count - 1])), least) + CLD__NEAR);
    const int bits = cld__bit_length(3 * hash->count | 16) - 1;
    hash->cell_count = 1u << bits;
    hash->row_length = (uint32_t)cld__sqrt((double)hash->cell_count) | 1;
}

/* The column and row of a box's low corner, then those of its high one. Rounding, though it is
 * towards zero, keeps the order of edges, and nothing else counts. */
static CLD__INLINE void cld__cells_of(const cld__hash *hash, cld__quad box, int32_t *cells)
{
    const cld__quad scaled = cld__quad_multiply(box, cld__quad_of(hash->scale));
    cld__quad_store_whole(cells,
                          cld__quad_min(cld__quad_max(scaled, cld__quad_of(-CLD__MOST_CELLS)),
                                        cld__quad_of(CLD__MOST_CELLS)));
}

static inline uint32_t cld__cell_number(const cld__hash *hash, int32_t column, int32_t row)
{
    return ((uint32_t)row * hash->row_length + (uint32_t)column) & (hash->cell_count - 1);
}

/* Outsiders go in a cell after the last. */
static CLD__NO_INLINE void cld__sort_into_cells(const cld__hash *shared)
{
    const cld__hash hash = *shared; /* which no store can alias */
    uint32_t total = 0;
    cld__zero(hash.starts, (hash.cell_count + 1) * sizeof *hash.starts);
    for (uint32_t i = 0; i < hash.count; i++) {
        const cld__proxy *proxy = &hash.proxies[hash.items[i]];
        int32_t cells[4];
        cld__cells_of(&hash, cld__quad_of_box(&proxy->box), cells);
        const bool fits =
            ((cells[2] - cells[0]) | (cells[3] - cells[1])) <= 1 && !cld__is_stranger(&hash, proxy);
        const uint32_t home = fits ? cld__cell_number(&hash, cells[0], cells[1]) : hash.cell_count;
        hash.homes[i] = home;
        hash.starts[home]++;
    }
    for (uint32_t *four = hash.starts; four < hash.starts + hash.cell_count; four += 4) {
        four[0] = total += four[0];
        four[1] = total += four[1];
        four[2] = total += four[2];
        four[3] = total += four[3];
    }
    hash.starts[hash.cell_count] = hash.count;
    for (size_t i = hash.count; i-- > 0;) {
        const uint32_t home = hash.homes[i];
        const uint32_t place = --hash.starts[home];
        hash.sorted[place] = hash.items[i];
        hash.cells[place] = home;
    }
    cld__zero(hash.sorted + hash.count, 8 * sizeof *hash.sorted);
    for (size_t i = 0; i < hash.count + 4; i += 4)
        cld__put_four(hash.edges, i, cld__quad_of_box(&hash.proxies[hash.sorted[i]].box),
                      cld__quad_of_box(&hash.proxies[hash.sorted[i + 1]].box),
                      cld__quad_of_box(&hash.proxies[hash.sorted[i + 2]].box),
                      cld__quad_of_box(&hash.proxies[hash.sorted[i + 3]].box));
}

/* Until now, a pair was an item's place, the first of four others', and a bit for each of those.
 * One with bits left goes to the back of the list, which takes no branch. */
static CLD__NO_INLINE void cld__hand_over_tests(cld__hash *hash)
{
    uint64_t *pairs = hash->join->pairs;
    const uint32_t *sorted = hash->sorted;
    size_t count = hash->join->count;
    for (size_t i = 0; i < count; i++) {
        const uint64_t test = pairs[i];
        pairs[count] = test & (test - 1);
        count += (test & (test - 1) & 15) != 0;
        pairs[i] = cld__key(sorted[cld__high(test)],
                            sorted[(cld__low(test) >> 4) + (uint32_t)cld__lowest_bit(test)]);
    }
    hash->join->count = (uint32_t)count;
    cld__hand_over(hash->join);
    hash->effort = hash->join->stopped || hash->effort < 0 ? -1 : hash->effort + 2 * (int64_t)count;
}

static CLD__INLINE cld__bounds cld__sorted_box(const cld__box_lanes *edges, size_t place)
{
    const cld__bounds box = {edges->low_x[place], edges->low_y[place], edges->high_x[place],
                             edges->high_y[place]};
    return box;
}

/* Tests the item whose place is the high half of own against a run of others, shorter than 32.
 * Returns the next test. */
static CLD__INLINE uint64_t *cld__test_run(const cld__box_lanes *edges, uint64_t *test,
                                           uint64_t own, const cld__bounds *box, size_t first,
                                           uint32_t length)
{
    uint32_t left = (1u << length) - 1;
    do {
        const uint32_t lanes =
            left & cld__edges_touching(edges->low_x + first, edges->low_y + first,
                                       edges->high_x + first, edges->high_y + first, box);
        *test = own | first << 4 | lanes;
        test += lanes != 0;
        first += 4;
        left >>= 4;
    } while (left);
    return test;
}

/* The same for a row of cells, of any length, which may wrap. It starts no earlier than first. */
static CLD__NO_INLINE void cld__test_cells(cld__hash *hash, uint32_t place, uint32_t first,
                                           uint32_t cell, uint32_t length)
{
    const cld__bounds box = cld__sorted_box(&hash->edges, place);
    cld__join *join = hash->join;
    for (cell &= hash->cell_count - 1; length; cell = first = 0) {
        const uint32_t last = cell + length < hash->cell_count ? cell + length : hash->cell_count;
        const uint32_t end = hash->starts[last];
        first = first > hash->starts[cell] ? first : hash->starts[cell];
        hash->effort -= 1 + (end - first) / 4;
        do {
            const uint32_t run = end - first < CLD__LONGEST_RUN ? end - first : CLD__LONGEST_RUN;
            if (join->count >= CLD__BATCH)
                cld__hand_over_tests(hash);
            join->count = (uint32_t)(cld__test_run(&hash->edges, join->pairs + join->count,
                                                   cld__key(place, 0), &box, first, run) -
                                     join->pairs);
            first += run;
        } while (first < end);
        length -= last - cell;
    }
}

/* Each meets the rest of its cell, the next cell, and the three below. This takes those from a
 * place on, until the join is full or it comes to runs that are long or wrap. Returns the next
 * place. */
static CLD__NO_INLINE uint32_t cld__test_neighbours(const cld__hash *shared, size_t place)
{
    const cld__hash hash = *shared;
    uint64_t *test = hash.join->pairs + hash.join->count;
    const size_t end = hash.starts[hash.cell_count - hash.row_length - 1];
    for (uint64_t own = cld__key((uint32_t)place, 0);
         place < end && test < hash.join->pairs + CLD__BATCH; place++, own += cld__key(1, 0)) {
        const cld__bounds box = cld__sorted_box(&hash.edges, place);
        const uint32_t *beside = hash.starts + hash.cells[place];
        const uint32_t *below = beside + hash.row_length;
        const uint32_t along = beside[2] - (uint32_t)place - 1;
        const uint32_t under = below[2] - below[-1];
        if (along + under > CLD__LONGEST_RUN)
            break;
        test = cld__test_run(&hash.edges, test, own, &box, place + 1, along);
        test = cld__test_run(&hash.edges, test, own, &box, below[-1], under);
    }
    hash.join->count = (uint32_t)(test - hash.join->pairs);
    return (uint32_t)place;
}

/* One circle, in all four lanes. */
typedef struct cld__circle_lanes {
    cld__quad low_x, high_x, twice_y;
    cld__quad doubt, minus_doubt;
} cld__circle_lanes;

/* reach is at least the sum of any two radii, doubled. */
static CLD__INLINE cld__circle_lanes cld__circle_lanes_of(cld__bounds box, float reach)
{
    const float doubt = cld__form_doubt(reach, &box);
    const cld__circle_lanes lanes = {cld__quad_of(box.low_x), cld__quad_of(box.high_x),
                                     cld__quad_of(box.low_y + box.high_y), cld__quad_of(doubt),
                                     cld__quad_of(-doubt)};
    return lanes;
}

/* cld__test_run for circles, by the arithmetic of cld__proxies_tell. unsure gets the near ties. */
static CLD__INLINE uint64_t *cld__test_circle_run(const cld__box_lanes *edges, uint64_t *test,
                                                  uint64_t own, const cld__circle_lanes *circle,
                                                  size_t first, uint32_t length, uint32_t *unsure)
{
    uint32_t left = (1u << length) - 1;
    do {
        const cld__quad ahead =
            cld__quad_subtract(circle->high_x, cld__quad_load(edges->low_x + first));
        const cld__quad behind =
            cld__quad_subtract(cld__quad_load(edges->high_x + first), circle->low_x);
        const cld__quad twice_y = cld__quad_add(cld__quad_load(edges->low_y + first),
                                                cld__quad_load(edges->high_y + first));
        const cld__quad down = cld__quad_subtract(twice_y, circle->twice_y);
        const cld__quad across =
            cld__quad_multiply(cld__quad_multiply(ahead, behind), cld__quad_of(4));
        const cld__quad inside = cld__quad_subtract(across, cld__quad_multiply(down, down));
        const uint32_t lanes = left & cld__quad_at_most(circle->minus_doubt, inside);
        *unsure |= lanes & cld__quad_at_most(inside, circle->doubt);
        *test = own | first << 4 | lanes;
        test += lanes != 0;
        first += 4;
        left >>= 4;
    } while (left);
    return test;
}

/* cld__test_neighbours for circles. Its pairs are sure, so it also stops at a near tie. */
static CLD__NO_INLINE uint32_t cld__test_circles(const cld__hash *shared, size_t place)
{
    const cld__hash hash = *shared;
    const size_t end = hash.starts[hash.cell_count - hash.row_length - 1];
    const float reach = 4 / hash.scale; /* none is wider than two cells */
    uint64_t *test = hash.join->pairs;
    for (; place < end && test < hash.join->pairs + CLD__BATCH; place++) {
        const uint32_t *beside = hash.starts + hash.cells[place];
        const uint32_t *below = beside + hash.row_length;
        const uint32_t along = beside[2] - (uint32_t)place - 1;
        const uint32_t under = below[2] - below[-1];
        if (along + under > CLD__LONGEST_RUN)
            break;
        const cld__circle_lanes circle =
            cld__circle_lanes_of(cld__sorted_box(&hash.edges, place), reach);
        const uint64_t own = cld__key((uint32_t)place, 0);
        uint32_t unsure = 0;
        uint64_t *next =
            cld__test_circle_run(&hash.edges, test, own, &circle, place + 1, along, &unsure);
        next = cld__test_circle_run(&hash.edges, next, own, &circle, below[-1], under, &unsure);
        if (unsure)
            break;
        test = next;
    }
    hash.join->count = (uint32_t)(test - hash.join->pairs);
    return (uint32_t)place;
}

/* Hands over what is waiting, and then the sure pairs from a place on. Returns the next place. */
static uint32_t cld__join_circles(cld__hash *hash, uint32_t place)
{
    bool full = true;
    if (hash->join->count)
        cld__hand_over_tests(hash);
    hash->join->sure = true;
    while (full && hash->effort >= 0) {
        place = cld__test_circles(hash, place);
        full = hash->join->count >= CLD__BATCH;
        cld__hand_over_tests(hash);
    }
    hash->join->sure = false;
    return place;
}

static void cld__join_neighbours(cld__hash *hash)
{
    for (uint32_t place = 0; hash->effort >= 0; place++) {
        place = hash->circle ? cld__join_circles(hash, place) : cld__test_neighbours(hash, place);
        if (place == hash->starts[hash->cell_count])
            return;
        cld__test_cells(hash, place, place + 1, hash->cells[place], 2);
        cld__test_cells(hash, place, 0, hash->cells[place] + hash->row_length - 1, 3);
    }
}

static void cld__join_outsider(cld__hash *hash, uint32_t place)
{
    int32_t cells[4];
    cld__cells_of(hash, cld__quad_of_box(&hash->proxies[hash->sorted[place]].box), cells);
    const uint32_t cell = cld__cell_number(hash, cells[0] - 1, cells[1] - 1);
    uint32_t columns = (uint32_t)(cells[2] - cells[0]) + 2;
    uint32_t rows = (uint32_t)(cells[3] - cells[1]) + 2;
    /* No cell may be met twice. */
    const uint64_t span = (uint64_t)(rows - 1) * hash->row_length + columns;
    if (span >= hash->cell_count || columns >= hash->row_length) {
        columns = span < hash->cell_count ? (uint32_t)span : hash->cell_count;
        rows = 1;
    }
    for (uint32_t row = 0; row < rows; row++)
        cld__test_cells(hash, place, 0, cell + row * hash->row_length, columns);
}

static void cld__run_round(cld__hash *hash)
{
    cld__plan_round(hash);
    cld__sort_into_cells(hash);
    const uint32_t inside = hash->starts[hash->cell_count];
    if (!hash->lone_layers)
        cld__join_neighbours(hash);
    for (uint32_t place = inside; place < hash->count && hash->effort >= 0; place++)
        if (!hash->lone_layers || (hash->proxies[hash->sorted[place]].meets & hash->lone_layers))
            cld__join_outsider(hash, place);
    cld__hand_over_tests(hash);
    hash->count -= inside;
    hash->effort -= 2 * (int64_t)hash->count;
    cld__copy(hash->items, hash->sorted + inside, hash->count * sizeof *hash->items);
}

/* Hands the join the pairs that touch, and at least those of them that meet. False if it gives up,
 * which may be after some. With wanted layers, it is all the pairs on those, and never gives up. */
static bool cld__join_by_hash(cld__index *index, cld__join *join, uint32_t wanted)
{
    const uint32_t item_count = index->forest.item_count;
    const size_t room = item_count + 7;
    cld__hash hash;
    hash.join = join;
    hash.proxies = index->proxies.items;
    hash.wanted = wanted;
    hash.items = (uint32_t *)(void *)index->order.items;
    hash.homes = hash.items + room;
    hash.sorted = hash.items + 4 * room;
    hash.cells = hash.sorted + room + 1;
    hash.starts = hash.cells + item_count;
    hash.edges.low_x = (float *)(void *)index->order.items;
    hash.edges.low_y = hash.edges.low_x + room;
    hash.edges.high_x = hash.edges.low_y + room;
    hash.edges.high_y = hash.edges.high_x + room;
    const uint32_t layers = wanted ? wanted : CLD__NONE;
    uint32_t count = 0;
    join->count = 0;
    for (uint32_t item = 0; item < item_count; item++) {
        hash.items[count] = item;
        count += (hash.proxies[item].layers & layers) != 0;
    }
    hash.count = count;
    hash.effort = wanted ? INT64_MAX / 2 : CLD__MOST_EFFORT * (int64_t)count;
    while (hash.count > 1 && hash.effort >= 0)
        cld__run_round(&hash);
    return hash.effort >= 0;
}

#define CLD__STEPS_AFTER_A_LULL 3 /* or moving now and then would cost a rebuild each time */
#define CLD__STEPS_AFTER_GIVING_UP 1024

/* Hands the join at least the pairs that touch, meet, and do not both rest. False if the join must
 * forget them and ask again. */
static bool cld__index_join(cld__index *index, cld__join *join)
{
    cld__forest *forest = &index->forest;
    if (forest->move_count < forest->item_count / 3 || forest->item_count < CLD__FEWEST_HASHED)
        cld__keep_trees(forest, CLD__STEPS_AFTER_A_LULL);
    forest->move_count = 0;
    join->stopped = join->sure = false;
    if (forest->steps_kept) {
        forest->steps_kept--;
        cld__join_trees(index, join);
        return true;
    }
    if (!forest->dropped)
        cld__drop_trees(index);
    if (cld__join_by_hash(index, join, 0) || join->stopped)
        return true;
    cld__keep_trees(forest, CLD__STEPS_AFTER_GIVING_UP);
    return false;
}

/* [SECTION] probes: the proxies along a path =================================================== */

/* A moving box along one axis, four times over. */
typedef struct cld__heading {
    float front[4], back[4];
    float pace[4];                /* 1 / delta */
    size_t near_edges, far_edges; /* their offsets in a node */
} cld__heading;

/* Visits at least the items on some layers that a moving box touches, nearer ones mostly first. */
typedef struct cld__probe {
    uint32_t layers, required;                              /* one of those, and all of these */
    bool (*visit)(struct cld__probe *probe, uint32_t item); /* true stops it */
    float limit; /* a visitor lowers this when the rest of the path no longer matters */
    const cld__node *nodes;
    const char *records; /* what a visitor reads of each item, to be fetched ahead */
    size_t record_size;
    cld__heading x, y;
} cld__probe;

static inline cld__quad cld__times_to(const cld__node *node, size_t offset, const float *from,
                                      const float *pace)
{
    const cld__quad edge =
        cld__quad_load((const float *)(const void *)((const char *)node + offset));
    return cld__quad_multiply(cld__quad_subtract(edge, cld__quad_load(from)), cld__quad_load(pace));
}

static CLD__INLINE uint32_t cld__four_reached(const cld__probe *probe, const cld__node *node,
                                              size_t first, float *entries)
{
    const cld__heading *x = &probe->x;
    const cld__heading *y = &probe->y;
    const size_t skip = first * sizeof(float);
    const cld__quad entry =
        cld__quad_max(cld__times_to(node, x->near_edges + skip, x->front, x->pace),
                      cld__times_to(node, y->near_edges + skip, y->front, y->pace));
    const cld__quad exit =
        cld__quad_min(cld__times_to(node, x->far_edges + skip, x->back, x->pace),
                      cld__times_to(node, y->far_edges + skip, y->back, y->pace));
    cld__quad_store(entries + first, entry);
    return cld__quad_at_most(cld__quad_max(entry, cld__quad_of(0)),
                             cld__quad_min(exit, cld__quad_of(probe->limit)));
}

static inline int cld__first_reached(const float *entries, uint32_t lanes)
{
    int first = cld__lowest_bit(lanes);
    while (lanes &= lanes - 1) {
        const int other = cld__lowest_bit(lanes);
        first = entries[other] < entries[first] ? other : first;
    }
    return first;
}

static inline bool cld__probe_wants(const cld__probe *probe, uint32_t layers)
{
    return (layers & probe->layers) && !(probe->required & ~layers);
}

/* In a large world each visit misses the cache, so the reads for a leaf all begin at once. */
static CLD__INLINE void cld__prefetch_records(const cld__probe *probe, const cld__node *leaf,
                                              uint32_t lanes)
{
    for (; lanes; lanes &= lanes - 1) {
        const char *record =
            probe->records + leaf->item[cld__lowest_bit(lanes)] * probe->record_size;
        CLD__PREFETCH(record);
        CLD__PREFETCH(record + sizeof(cld_shape));
    }
}

static bool cld__probe_node(cld__probe *probe, const cld__node *node, int height)
{
    float entries[CLD__LANES];
    uint32_t lanes = cld__four_reached(probe, node, 0, entries) |
                     cld__four_reached(probe, node, 4, entries) << 4;
    if (height == 0)
        cld__prefetch_records(probe, node, lanes);
    while (lanes) {
        const int place = cld__first_reached(entries, lanes);
        if (entries[place] > probe->limit)
            return false;
        lanes &= ~(1u << place);
        if (!cld__probe_wants(probe, node->layers[place]))
            continue;
        if (height ? cld__probe_node(probe, &probe->nodes[node->item[place]], height - 1)
                   : probe->visit(probe, node->item[place]))
            return true;
    }
    return false;
}

/* Standing still is a move too short to matter. */
static CLD__INLINE void cld__set_heading(cld__heading *heading, double low, double high,
                                         double delta, size_t low_edges, size_t high_edges)
{
    const float pace = cld__abs(delta) * (double)CLD__FAR > 1 ? (float)(1 / delta) : CLD__FAR;
    const float ends[2] = {(float)low, (float)high};
    const size_t edges[2] = {low_edges, high_edges};
    const int forward = pace > 0;
    cld__quad_store(heading->front, cld__quad_of(ends[forward]));
    cld__quad_store(heading->back, cld__quad_of(ends[!forward]));
    cld__quad_store(heading->pace, cld__quad_of(pace));
    heading->near_edges = edges[!forward];
    heading->far_edges = edges[forward];
}

static inline void cld__start_probe(cld__index *index, cld__probe *probe)
{
    cld__index_refresh(index);
    probe->nodes = index->nodes.items;
}

/* The roots of the trees, then the loose nodes, counted from 0. NULL after the last. */
static inline const cld__node *cld__root_at(const cld__index *index, int number, int *height)
{
    const cld__forest *forest = &index->forest;
    const bool loose = number >= forest->tree_count;
    const uint32_t node = loose ? forest->loose_first + (uint32_t)(number - forest->tree_count)
                                : forest->trees[number].end - 1;
    *height = loose ? 0 : forest->trees[number].height;
    return node < cld__nodes_in_use(forest) ? &index->nodes.items[node] : NULL;
}

/* The box is padded for what the floats here round away. True if a visitor stopped it. */
static bool cld__index_probe(cld__index *index, cld__probe *probe, cld__box box, cld__vec delta)
{
    const cld__node *root;
    int height;
    const cld__box padded =
        cld__box_grown(box, cld__magnitude(cld__box_swept(box, delta)) * CLD__FLOAT_ROUNDING +
                                10 / (double)CLD__FAR);
    cld__start_probe(index, probe);
    probe->limit = 1;
    cld__set_heading(&probe->x, padded.low.x, padded.high.x, delta.x, offsetof(cld__node, low_x),
                     offsetof(cld__node, high_x));
    cld__set_heading(&probe->y, padded.low.y, padded.high.y, delta.y, offsetof(cld__node, low_y),
                     offsetof(cld__node, high_y));
    for (int i = 0; (root = cld__root_at(index, i, &height)) != NULL; i++)
        if (cld__probe_node(probe, root, height))
            return true;
    return false;
}

static bool cld__search_box(cld__probe *probe, const cld__node *node, int height,
                            const cld__entry *box)
{
    for (uint32_t lanes = cld__touching(node, box); lanes; lanes &= lanes - 1) {
        const int place = cld__lowest_bit(lanes);
        if (cld__probe_wants(probe, node->layers[place]) &&
            (height ? cld__search_box(probe, &probe->nodes[node->item[place]], height - 1, box)
                    : probe->visit(probe, node->item[place])))
            return true;
    }
    return false;
}

/* The same for a box that stands still, which needs no times and no order. */
static bool cld__index_search_box(cld__index *index, cld__probe *probe, cld__bounds box)
{
    const cld__entry entry = {box, 0, 0, 0};
    int height;
    cld__start_probe(index, probe);
    const cld__node *root;
    for (int i = 0; (root = cld__root_at(index, i, &height)) != NULL; i++)
        if (cld__search_box(probe, root, height, &entry))
            return true;
    return false;
}

/* Visits at least the items on some layers whose boxes are within reach of a point, nearer ones
 * mostly first. The probe's limit is that reach, which the visitor may lower. */
static void cld__search_near(cld__probe *probe, const cld__node *node, int height, cld_vec from)
{
    const cld__quad x = cld__quad_of(from.x);
    const cld__quad y = cld__quad_of(from.y);
    float squares[CLD__LANES];
    uint32_t lanes = 0;
    for (uint32_t first = 0; first < CLD__LANES; first += 4) {
        const cld__quad across = cld__quad_subtract(
            x, cld__quad_min(cld__quad_max(x, cld__quad_load(node->low_x + first)),
                             cld__quad_load(node->high_x + first)));
        const cld__quad down = cld__quad_subtract(
            y, cld__quad_min(cld__quad_max(y, cld__quad_load(node->low_y + first)),
                             cld__quad_load(node->high_y + first)));
        const cld__quad sum =
            cld__quad_add(cld__quad_multiply(across, across), cld__quad_multiply(down, down));
        cld__quad_store(squares + first, sum);
        lanes |= cld__quad_at_most(sum, cld__quad_of(probe->limit * probe->limit)) << first;
    }
    while (lanes) {
        const int place = cld__first_reached(squares, lanes);
        if (squares[place] > probe->limit * probe->limit)
            return;
        lanes &= ~(1u << place);
        if (!cld__probe_wants(probe, node->layers[place]))
            continue;
        if (height)
            cld__search_near(probe, &probe->nodes[node->item[place]], height - 1, from);
        else
            probe->visit(probe, node->item[place]);
    }
}

static void cld__index_search_near(cld__index *index, cld__probe *probe, cld_vec from)
{
    const cld__node *root;
    int height;
    cld__start_probe(index, probe);
    for (int i = 0; (root = cld__root_at(index, i, &height)) != NULL; i++)
        cld__search_near(probe, root, height, from);
}

/* [SECTION] world: its storage, ids and refusals; create and copy ============================== */

static const cld__error cld__null_world = {CLD_BAD_ARGUMENT, "world is NULL"};
static const cld__error cld__bad_id = {CLD_BAD_ID, "the id was removed, or never given out"};
static const cld__error cld__bad_room = {CLD_BAD_ARGUMENT,
                                         "the room asked for is negative or past a limit"};
static const cld__error cld__bad_polled = {CLD_BAD_ARGUMENT,
                                           "polled is not a set of cld_phase bits"};

/* An id is a slot's generation and its number. */
typedef enum cld__life { CLD__FREE_SLOT, CLD__ALIVE, CLD__DYING } cld__life;

/* In the index, the layer that no collider is on marks the solid ones. */
#define CLD__SOLID_LAYER CLD_NO_LAYER

typedef struct cld__pose {
    cld_vec position;
    float angle, scale;
    bool mirrored;
} cld__pose;

/* All that an event, or the check of a new position, reads of a collider. Kept apart, thousands of
 * these stay in the cache. */
typedef struct cld__identity {
    cld_id id; /* in a free slot, the next one that it will give out */
    void *user;
    uint32_t user_slot; /* whose user stands in for a NULL one: its object's */
    uint32_t first_listener;
    uint32_t layers;
    bool plain; /* alive, enabled, alone, and placed by a central anchor only */
} cld__identity;

/* How a step learns that a grid's cells were edited. */
typedef struct cld__watch {
    uint32_t sum[2];         /* of its cells, if it is summed */
    uint32_t next, previous; /* of the grids that are enabled */
    uint32_t still_count;    /* of the colliders that its last retest met, and that had not moved */
    bool summed;
} cld__watch;

/* How a rider stands to the platforms. */
typedef struct cld__ride {
    cld_vec lag;      /* what rounding took from its last carry */
    cld_vec owed;     /* how far other platforms have left it from its carry, in this step */
    cld_vec carried;  /* since its last cld_move */
    uint32_t carrier; /* a slot or CLD__NONE, if it knows_carrier or grips */
    uint32_t carrier_generation;
    uint32_t next_grip, previous_grip; /* of the riders that grip its carrier */
} cld__ride;

/* A collider's shape as it was given. Its kind is that of the placed one. */
typedef struct cld__own_shape {
    float x, y;
    unsigned char as[16];
} cld__own_shape;

/* In the order of use, to touch few cache lines: the narrow phase reads up to the flags, and a
 * plain move up to start_angle. */
typedef struct cld__collider {
    cld_shape placed;
    uint32_t object; /* its parent's slot, or its own */
    /* Setting a position changes the first seven flags, so they share a byte. */
    bool has_trail : 1, has_route : 1; /* in changed_step; a route is a move's or a ride's */
    bool just_enabled : 1;             /* in changed_step */
    bool was_ignored : 1;              /* in changed_step, by a fast object's move */
    bool owes : 1;                     /* in changed_step: its ride has a debt */
    bool stood : 1; /* its last move ended on a floor, and it has not been put elsewhere since */
    bool knows_carrier : 1, grips : 1;
    uint8_t life : 2;
    bool fast : 1; /* or swings */
    bool set_fast : 1, swings : 1, disabled : 1, rider : 1, solid : 1, one_way : 1;
    bool listed_solid : 1, listed_grid : 1;
    bool own_mirrored : 1, own_turned : 1; /* its own shape's flags */
    bool behind : 1;     /* what it is owed is for a carry that was blocked, and not for a shove */
    bool wedged : 1;     /* its carrier holds it by a face that is no floor */
    bool lifted_off : 1; /* another platform has lifted or lowered it since its carrier moved */

    cld__pose pose;
    cld_vec anchor; /* its shape's x and y, once mirrored and turned */
    uint32_t changed_step;
    cld_vec trail_start; /* these two hold in changed_step only */
    float start_angle;
    uint32_t bends; /* its place in the world's, or CLD__NONE */
    uint32_t meets, blocked_by;
    uint32_t first_part, next_part, previous_part;
    uint32_t first_grip; /* of the riders that grip it, or CLD__NONE */
    cld_vec facing;
    cld_vec last_up; /* of its last cld_move; zero for the default */
    union {
        cld__watch watch;    /* of a grid */
        cld__ride ride;      /* of any other, as no grid rides */
        uint32_t next_dying; /* once it is removed */
        uint32_t next_free;  /* once it is released */
    } role;
    cld__own_shape shape;
} cld__collider;

/* The places that an object's moves and rides have taken it through since the last step. The last
 * is where the last of those ended. */
#define CLD__TRAIL_BENDS 16
typedef struct cld__bends {
    uint32_t owner;
    uint32_t
        floor; /* the object that last held it up, unless it has dropped through; or CLD__NONE */
    uint16_t count;
    bool unblocked; /* it also went some way that no solid could block */
    bool ignored;   /* a move passed the solids in its ignore list */
    cld_vec places[CLD__TRAIL_BENDS];
} cld__bends;

typedef struct cld__subscriber {
    cld_listener *listener;
    void *context;
    uint64_t added_in; /* the number of the last event then */
    uint32_t self_layers, other_layers;
    uint32_t next;
    uint32_t last; /* of the list, in its first */
    int phases;
} cld__subscriber;

/* Where the anchors of a fast collider and of a union were, when a trail began inside that. */
typedef struct cld__inside_start {
    cld_vec fast, obstacle;
} cld__inside_start;

/* A pair that a fast collider's trail found. The contact of a start inside a union is dear, and may
 * never be asked for, so it is deferred. */
typedef struct cld__trail_hit {
    uint32_t lower; /* the slots */
    uint32_t higher : 31;
    uint32_t deferred : 1;
    float time;
    union {
        cld_contact contact;     /* for the lower slot */
        cld__inside_start start; /* if it is deferred */
    } as;
} cld__trail_hit;

static inline uint64_t cld__key_of_hit(const cld__trail_hit *hit)
{
    return cld__key(hit->lower, hit->higher);
}

static inline void cld__set_hit_pair(cld__trail_hit *hit, uint64_t key)
{
    hit->lower = cld__high(key);
    hit->higher = cld__low(key) & 0x7FFFFFFFu;
}

typedef enum cld__contact_state { CLD__UNKNOWN, CLD__APART, CLD__IN_CONTACT } cld__contact_state;

/* The event in hand. */
typedef struct cld__delivery {
    uint64_t key; /* 0 if there is none */
    cld__contact_state contact_state;
    const cld__trail_hit *trail_hit; /* or NULL */
    cld_contact contact;             /* for the lower slot */
    uint32_t next_listener;
} cld__delivery;

/* While there are no more solids than this, moves look at each and leave the index alone. */
#define CLD__FEW_SOLIDS 12

/* What a copy of the world takes over as it is. */
typedef struct cld__world_state {
    uint32_t slot_count, first_free;
    uint32_t step;
    uint32_t fast_count, first_grid;
    uint32_t bent_count; /* of the objects that have bends */
    uint32_t most_bent;  /* that there is room for until the next step */

    uint32_t solid_count,
        listed_solid_count; /* of those that are enabled, and of those in solids */
    uint32_t solids[CLD__FEW_SOLIDS];
    uint32_t listener_count, first_free_listener, first_layer_listener;
    uint64_t event_count;
} cld__world_state;

/* The events that wait for cld_poll are those from first to end. */
typedef struct cld__event_queue {
    uint32_t first, end;
    uint32_t aged; /* the end, when the last step ended */
    bool users_changed;
} cld__event_queue;

/* The pushes on one of a crowd, in fixed point so that their order does not count. */
typedef struct cld__pressure {
    int64_t x, y;
    int64_t total, line_x, line_y; /* their lengths, and those at twice their angles */
} cld__pressure;

/* What a rider of a plan is about to do. */
typedef enum cld__task { CLD__REST, CLD__RIDE, CLD__GIVE_WAY, CLD__WALK } cld__task;

/* A rider in the plan of one call. Links are places in that plan, or CLD__NONE. */
typedef struct cld__rider {
    uint32_t slot;
    uint32_t carrier;      /* a slot, or CLD__NONE */
    cld_vec place;         /* where it has got to */
    cld_vec goal;          /* where its task will take it, if others give way; else its place */
    cld_vec way, normal;   /* of its task; the second is out of what shoves it */
    uint32_t pusher;       /* the slot of what it must end clear of, or CLD__NONE */
    cld_vec followed;      /* how much of its carrier's move it has been sent after */
    uint32_t above, below; /* in the list of those that have tasks */
    uint32_t next_firm, next_reached;
    uint32_t result;    /* scratch, and not about this rider: riders[i].result links to the i-th
                         * rider that the last cld__list_riders found */
    uint8_t task;       /* a cld__task */
    uint8_t task_count; /* in this stretch */
    uint8_t round;      /* of this task */
    bool carrier_is_set : 1;          /* its carrier has been looked for, in this stretch */
    bool wedged : 1, lifted_off : 1;  /* as a collider's */
    bool on_carrier : 1, on_root : 1; /* it stood on them at the start */
    bool flush : 1;                   /* with no gap at all to its carrier */
    bool reached : 1;                 /* by the platform, or as part of the walker's load */
    bool seated : 1;          /* its task is from the platform, and its goal is clear of that */
    bool clear_of_root : 1;   /* so that the platform blocks it like any solid */
    bool queued : 1;          /* in the task list */
    bool loads_sent : 1;      /* its loads have been sent after its present goal */
    bool listed : 1;          /* by the search that is under way */
    bool forced : 1;          /* by the platform, so it slides out of wedges */
    bool waiting : 1;         /* for others to give way */
    bool goal_is_blocked : 1; /* its goal allows for the riders that will not give way */
    bool fell_short : 1;      /* its goal is short of its way, along normal */
    bool firm : 1;            /* it could not give way, and so is a solid to the others */
    bool unchecked : 1;       /* it has moved, perhaps into the platform, since its own turn */
    bool crushed : 1;
} cld__rider;

struct cld_world {
    cld_config config;
    cld__world_state state;
    CLD__ARRAY(cld__collider) colliders;
    CLD__ARRAY(cld__identity) identities;
    CLD__ARRAY(cld__subscriber) listeners;
    CLD__ARRAY(cld__bends) bends;
    CLD__ARRAY(uint32_t) trails; /* in a step, the slots whose trails it follows */
    CLD__ARRAY(cld__trail_hit) trail_hits;
    CLD__ARRAY(uint64_t) trail_order; /* two for each trail hit */
    CLD__ARRAY(uint32_t) first_pairs; /* for each slot, its first pair as the higher one */
    CLD__ARRAY(uint32_t) links;       /* for each pair, the next one of its higher slot */
    CLD__ARRAY(cld_event) events;
    CLD__ARRAY(unsigned char) workspace; /* for one call: a pressure or a rider for each slot */
    CLD__ARRAY(uint32_t) plan_links;     /* each slot's place in a plan, if that rider is it */
    cld__event_queue queue;
    uint32_t trail_hit_count; /* of the last step, if it polls enters */
    cld__table table;
    cld__index index;
    cld__delivery delivery;
    uint32_t first_dying, last_dying;
    float dt;
    bool busy, closing, linked;
    bool frozen; /* so that threads may be sharing the workspace */
    cld_status last_refusal;
};

/* cld__refused, which the world remembers. Threads that share a frozen one may all be refused. */
static inline cld_status cld__refused_by(cld_world *world, const char *function,
                                         const cld__error *error)
{
    const cld_status status = cld__refused(function, error);
    if (error && world)
        CLD__STORE_ATOMIC(&world->last_refusal, status);
    return status;
}

static inline const cld__error *cld__check_world(const cld_world *world)
{
    return world ? NULL : &cld__null_world;
}

static const cld__error *cld__check_idle(const cld_world *world)
{
    if (!world)
        return cld__check_world(world);
    return world->busy ? &cld__in_callback : NULL;
}

static inline uint32_t cld__slot_count(const cld_world *world)
{
    return world->state.slot_count;
}

static inline cld__collider *cld__at(const cld_world *world, uint32_t slot)
{
    return &world->colliders.items[slot];
}

static inline cld__identity *cld__identity_at(const cld_world *world, uint32_t slot)
{
    return &world->identities.items[slot];
}

static inline cld_id cld__id_of(const cld_world *world, uint32_t slot)
{
    return cld__identity_at(world, slot)->id;
}

static inline cld_shape cld__shape_of(const cld__collider *collider)
{
    cld_shape shape = cld__blank_shape(collider->placed.kind, collider->shape.x, collider->shape.y);
    shape.flags =
        (collider->own_mirrored ? CLD__MIRRORED : 0) | (collider->own_turned ? CLD__TURNED : 0);
    cld__copy(&shape.as, collider->shape.as, sizeof shape.as);
    return shape;
}

/* Rounding to the nearest keeps the order of edges, and the index counts touching. */
static inline cld__bounds cld__bounds_of(cld__box box)
{
    const cld__bounds bounds = {(float)box.low.x, (float)box.low.y, (float)box.high.x,
                                (float)box.high.y};
    return bounds;
}

static inline bool cld__has_few_solids(const cld_world *world)
{
    return world->state.listed_solid_count == world->state.solid_count;
}

static CLD__INLINE bool cld__probe_few_solids(const cld_world *world, cld__probe *probe,
                                              cld__bounds reach)
{
    for (uint32_t i = 0; i < world->state.solid_count; i++) {
        const cld__proxy *proxy = &world->index.proxies.items[world->state.solids[i]];
        if (cld__bounds_touch(&proxy->box, &reach) && (proxy->layers & probe->layers) &&
            probe->visit(probe, world->state.solids[i]))
            return true;
    }
    return false;
}

/* While the solids are few, a probe for them looks at each and leaves the index alone. */
static bool cld__probe_world(cld_world *world, cld__probe *probe, cld__box box, cld__vec delta)
{
    if (probe->required && cld__has_few_solids(world)) {
        const cld__box path = cld__is_zero(delta) ? box : cld__box_swept(box, delta);
        return cld__probe_few_solids(
            world, probe,
            cld__bounds_of(cld__box_grown(path, cld__magnitude(path) * CLD__FLOAT_ROUNDING)));
    }
    if (cld__is_zero(delta))
        return cld__index_search_box(&world->index, probe, cld__bounds_of(box));
    probe->records = (const char *)world->colliders.items;
    probe->record_size = sizeof(cld__collider);
    return cld__index_probe(&world->index, probe, box, delta);
}

static cld__life cld__life_of(const cld_world *world, cld_id id)
{
    if (cld__low(id) >= cld__slot_count(world) || cld__id_of(world, cld__low(id)) != id)
        return CLD__FREE_SLOT;
    return (cld__life)cld__at(world, cld__low(id))->life;
}

/* Getters also answer for the dying. */
static inline const cld__error *cld__check_id(const cld_world *world, cld_id id, bool may_be_dying)
{
    if (!world)
        return cld__check_world(world);
    const cld__life life = cld__life_of(world, id);
    const bool good = life == CLD__ALIVE || (may_be_dying && life == CLD__DYING);
    return good ? NULL : &cld__bad_id;
}

static cld_status cld__require_alive(cld_world *world, cld_id id, const char *function)
{
    return cld__refused_by(world, function, cld__check_id(world, id, false));
}

static const cld__collider *cld__to_read(const cld_world *world, cld_id id, const char *function)
{
    return !cld__refused(function, cld__check_id(world, id, true)) ? cld__at(world, cld__low(id))
                                                                   : NULL;
}

#define CLD__WORKSPACE                                                                             \
    (sizeof(cld__rider) > sizeof(cld__pressure) ? sizeof(cld__rider) : sizeof(cld__pressure))
#define CLD__MOST_COUNTED 32768 /* slots whose counts stay in the cache, for sorting pairs */

/* A stale link does no harm, so they are only set once. */
static bool cld__reserve_plan_links(cld_world *world, uint32_t count)
{
    const size_t had = world->plan_links.bytes;
    if (!CLD__RESERVE(world->config.allocator, world->plan_links, count))
        return false;
    if (world->plan_links.bytes > had)
        cld__zero((char *)world->plan_links.items + had, world->plan_links.bytes - had);
    return true;
}

static bool cld__reserve_colliders(cld_world *world, uint32_t count)
{
    return CLD__RESERVE(world->config.allocator, world->colliders, count) &&
           CLD__RESERVE(world->config.allocator, world->identities, count) &&
           CLD__RESERVE(world->config.allocator, world->trails, count) &&
           CLD__RESERVE(world->config.allocator, world->workspace, count * CLD__WORKSPACE) &&
           cld__reserve_plan_links(world, count) &&
           CLD__RESERVE(world->config.allocator, world->first_pairs, count) &&
           CLD__RESERVE(world->config.allocator, world->table.counts,
                        2 * cld__min_int((int)count, CLD__MOST_COUNTED)) &&
           cld__index_reserve(&world->index, world->config.allocator, count);
}

static bool cld__reserve_for_crowd(cld_world *world, uint32_t count)
{
    return cld__reserve_for_hash(&world->index, world->config.allocator, count);
}

/* Each fast collider's object has room for bends of its own. The spare ones are for colliders that
 * cld_set makes fast, as that may not allocate. */
#define CLD__SPARE_BENDS 4
static inline uint32_t cld__bent_limit(uint32_t fast_count, uint32_t slot_count)
{
    return (uint32_t)cld__min_int((int)fast_count + CLD__SPARE_BENDS, (int)slot_count);
}

static bool cld__reserve_bends(cld_world *world, uint32_t count)
{
    return CLD__RESERVE(world->config.allocator, world->bends, count);
}

/* The table has room for the pairs of two steps, and each needs a link. */
static bool cld__reserve_links(cld_world *world)
{
    return CLD__RESERVE(world->config.allocator, world->links, 2 * (size_t)world->table.room);
}

static bool cld__make_room_for_pairs(cld_world *world, uint32_t count)
{
    return cld__table_make_room(&world->table, world->config.allocator, count) &&
           cld__reserve_links(world);
}

static bool cld__reserve_trail_hits(cld_world *world, uint32_t count)
{
    return CLD__RESERVE(world->config.allocator, world->trail_hits, count) &&
           CLD__RESERVE(world->config.allocator, world->trail_order, 2 * (size_t)count);
}

static bool cld__reserve_events(cld_world *world, size_t count)
{
    return !world->config.polled || CLD__RESERVE(world->config.allocator, world->events, count);
}

static void cld__free_world(cld_world *world)
{
    const cld_allocator allocator = world->config.allocator;
    CLD__FREE(allocator, world->colliders);
    CLD__FREE(allocator, world->identities);
    CLD__FREE(allocator, world->listeners);
    CLD__FREE(allocator, world->bends);
    CLD__FREE(allocator, world->trails);
    CLD__FREE(allocator, world->trail_hits);
    CLD__FREE(allocator, world->trail_order);
    CLD__FREE(allocator, world->first_pairs);
    CLD__FREE(allocator, world->links);
    CLD__FREE(allocator, world->events);
    CLD__FREE(allocator, world->workspace);
    CLD__FREE(allocator, world->plan_links);
    cld__table_free(&world->table, allocator);
    cld__index_free(&world->index, allocator);
    cld__free(allocator, world, sizeof *world);
}

CLD_API cld_world *cld_world_create(const cld_config *config)
{
    cld_config chosen;
    cld__zero(&chosen, sizeof chosen);
    if (config)
        chosen = *config;
    if ((uint32_t)chosen.colliders > CLD__MAX_COLLIDERS ||
        (uint32_t)chosen.pairs > CLD__MAX_PAIRS ||
        (uint32_t)chosen.listeners > CLD__MAX_LISTENERS) {
        cld__refuse(__func__, &cld__bad_room);
        return NULL;
    }
    if (cld__refused(__func__,
                     chosen.polled & ~(CLD_ENTER | CLD_STAY | CLD_LEAVE) ? &cld__bad_polled : NULL))
        return NULL;
    cld_world *world = (cld_world *)cld__create(chosen.allocator, sizeof *world, __func__);
    if (!world)
        return NULL;
    world->config = chosen;
    world->state.first_grid = world->state.first_free = world->first_dying = CLD__NONE;
    world->state.first_free_listener = world->state.first_layer_listener = CLD__NONE;
    cld__index_init(&world->index);
    if (cld__reserve_colliders(world, (uint32_t)chosen.colliders) &&
        cld__table_reserve(&world->table, chosen.allocator, (uint32_t)chosen.pairs) &&
        cld__reserve_bends(
            world, cld__bent_limit((uint32_t)chosen.colliders, (uint32_t)chosen.colliders)) &&
        cld__reserve_events(world, 4 * (size_t)chosen.pairs) &&
        (!chosen.colliders || cld__reserve_for_crowd(world, (uint32_t)chosen.colliders)) &&
        cld__reserve_links(world) && cld__reserve_trail_hits(world, (uint32_t)chosen.pairs) &&
        CLD__RESERVE(chosen.allocator, world->listeners, chosen.listeners))
        return world;
    cld__free_world(world);
    cld__refuse(__func__, &cld__no_memory);
    return NULL;
}

/* Room for them is reserved. */
static void cld__copy_events(cld_world *to, const cld_world *from)
{
    const cld__event_queue queue = {0, 0, 0, true};
    to->queue = queue;
    for (uint32_t i = from->queue.first; i < from->queue.end; i++) {
        if ((int)from->events.items[i].phase & to->config.polled)
            to->events.items[to->queue.end++] = from->events.items[i];
        to->queue.aged = i < from->queue.aged ? to->queue.end : to->queue.aged;
    }
    to->trail_hit_count = to->config.polled ? from->trail_hit_count : 0;
    CLD__COPY(to->trail_hits, from->trail_hits, to->trail_hit_count);
    CLD__COPY(to->trail_order, from->trail_order, to->trail_hit_count);
}

CLD_API cld_status cld_world_copy(cld_world *to, const cld_world *from)
{
    const cld_status status =
        cld__refused_by(to, __func__, cld__either(cld__check_idle(to), cld__check_idle(from)));
    if (status != CLD_OK || to == from)
        return status;
    const cld__table *table = &from->table;
    const uint32_t half = (table->count + 1) / 2;
    if (!cld__reserve_colliders(to, cld__slot_count(from)) ||
        !cld__reserve_bends(to, from->state.most_bent) ||
        !cld__reserve_events(to,
                             (size_t)(from->queue.end - from->queue.first) + table->live_count) ||
        !cld__reserve_trail_hits(to, to->config.polled ? from->trail_hit_count : 0) ||
        !cld__make_room_for_pairs(to, half > table->live_count ? half : table->live_count) ||
        !CLD__RESERVE(to->config.allocator, to->listeners, from->state.listener_count))
        return cld__refused_by(to, __func__, &cld__no_memory);
    CLD__COPY(to->colliders, from->colliders, cld__slot_count(from));
    CLD__COPY(to->identities, from->identities, cld__slot_count(from));
    CLD__COPY(to->listeners, from->listeners, from->state.listener_count);
    CLD__COPY(to->bends, from->bends, from->state.bent_count);
    CLD__COPY(to->first_pairs, from->first_pairs, cld__slot_count(from));
    CLD__COPY(to->table.keys, table->keys, table->count);
    CLD__COPY(to->table.states, table->states, table->count);
    cld__index_copy(&to->index, &from->index);
    to->table.count = table->count;
    to->table.live_count = table->live_count;
    to->state = from->state;
    to->linked = to->frozen = false;
    cld__copy_events(to, from);
    return CLD_OK;
}

CLD_API cld_status cld_last_refusal(cld_world *world)
{
    if (!world)
        return cld__refuse(__func__, cld__check_world(world));
    const cld_status status = world->last_refusal;
    world->last_refusal = CLD_OK;
    return status;
}

/* NULL unless it is a part. */
static inline const cld__pose *cld__parent_pose(const cld_world *world, uint32_t slot)
{
    const uint32_t object = cld__at(world, slot)->object;
    return object != slot ? &cld__at(world, object)->pose : NULL;
}

/* [SECTION] colliders: placing, adding, getting and setting; objects =========================== */

static const cld__error cld__null_def = {CLD_BAD_ARGUMENT, "def is NULL"};
static const cld__error cld__on_no_layer = {CLD_BAD_ARGUMENT, "layers holds CLD_NO_LAYER"};
static const cld__error cld__fast_not_convex = {CLD_BAD_SHAPE,
                                                "a fast collider's shape is not convex"};
static const cld__error cld__world_closing = {CLD_BUSY,
                                              "called inside a callback of clear or destroy"};
static const cld__error cld__too_many_colliders = {CLD_BAD_ARGUMENT,
                                                   "too many colliders: the limit is 2^22"};
static const cld__error cld__bad_parent_id = {CLD_BAD_ID,
                                              "the parent's id was removed, or never given out"};
static const cld__error cld__parent_is_part = {CLD_BAD_ARGUMENT, "the parent is itself a part"};
static const cld__error cld__bad_batch_size = {CLD_BAD_ARGUMENT, "count or stride is negative"};
static const cld__error cld__null_batch = {CLD_BAD_ARGUMENT, "ids, x or y is NULL"};

/* All of a pose but its position. */
static inline void cld__apply_attitude(cld_shape *shape, const cld__pose *pose)
{
    if (pose->scale != 1)
        cld__scale(shape, pose->scale);
    cld__orient(shape, pose->angle, pose->mirrored);
}

static void cld__apply_pose(cld_shape *shape, const cld__pose *pose)
{
    cld__apply_attitude(shape, pose);
    cld__translate(shape, pose->position);
}

/* A shape in the world, and where its anchor was before it was moved there. */
typedef struct cld__placing {
    cld_shape placed;
    cld_vec anchor;
} cld__placing;

static void cld__work_out_place(cld__placing *placing, const cld_shape *shape,
                                const cld__pose *pose, const cld__pose *parent)
{
    placing->placed = *shape;
    cld__apply_attitude(&placing->placed, pose);
    placing->anchor = cld_xy(placing->placed.x, placing->placed.y);
    cld__translate(&placing->placed, pose->position);
    if (parent)
        cld__apply_pose(&placing->placed, parent);
}

/* Its position in the world. */
static cld_vec cld__origin(const cld_world *world, uint32_t slot)
{
    const cld__pose *parent = cld__parent_pose(world, slot);
    const cld_vec position = cld__at(world, slot)->pose.position;
    if (!parent)
        return position;
    cld_shape origin = cld__blank_shape(CLD_POINT, position.x, position.y);
    cld__apply_pose(&origin, parent);
    return cld_xy(origin.x, origin.y);
}

static inline bool cld__is_active(const cld_world *world, const cld__collider *collider)
{
    return !collider->disabled && !cld__at(world, collider->object)->disabled;
}

static CLD__NO_INLINE const cld__error *cld__check_scales(cld_shape shape, const cld__pose *pose,
                                                          const cld__pose *parent)
{
    const cld__error *error = cld__try_to_scale(&shape, pose->scale);
    if (error || !parent || parent->scale == 1)
        return error;
    return cld__either(cld__try_to_scale(&shape, parent->scale),
                       cld__check_vec(cld_scaled(pose->position, parent->scale)));
}

/* This and the checks built on it work out the placing, if there is no error. */
static const cld__error *cld__check_placing(cld__placing *placing, const cld_shape *shape,
                                            const cld__pose *pose, const cld__pose *parent)
{
    const cld__error *error =
        cld__first_of(cld__check_vec(pose->position), cld__check_angle(pose->angle),
                      cld__check_orientation(shape, pose->angle, pose->mirrored));
    if (!error && parent)
        error = cld__check_orientation(shape, parent->angle, parent->mirrored);
    if (!error &&
        (cld__float_bits(pose->scale) != cld__float_bits(1) || (parent && parent->scale != 1)))
        error = cld__check_scales(*shape, pose, parent);
    if (error)
        return error;
    cld__work_out_place(placing, shape, pose, parent);
    return cld__check_place(&placing->placed);
}

static inline cld__pose cld__pose_of(const cld_def *def)
{
    const bool unset = cld__float_bits(def->scale) << 1 == 0;
    const cld__pose pose = {def->position, def->angle, unset ? 1 : def->scale, def->mirrored};
    return pose;
}

static const cld__error *cld__check_def(cld__placing *placing, const cld_def *def,
                                        const cld__pose *parent)
{
    if (!def)
        return &cld__null_def;
    if (def->layers & CLD_NO_LAYER)
        return &cld__on_no_layer;
    const cld__pose pose = cld__pose_of(def);
    const cld__error *error = cld__either(cld__check_placing(placing, &def->shape, &pose, parent),
                                          cld__check_vec(def->facing));
    if (!error && (def->fast || def->swings) && !cld__is_convex(&def->shape))
        return &cld__fast_not_convex;
    return error;
}

/* Would the collider's parts be in order, if it had this pose? */
static const cld__error *cld__check_parts(const cld_world *world, uint32_t slot,
                                          const cld__pose *pose)
{
    const cld__error *error = NULL;
    for (uint32_t part = cld__at(world, slot)->first_part; part != CLD__NONE && !error;
         part = cld__at(world, part)->next_part) {
        const cld_shape shape = cld__shape_of(cld__at(world, part));
        cld__placing of_part;
        error = cld__check_placing(&of_part, &shape, &cld__at(world, part)->pose, pose);
    }
    return error;
}

static const cld__error *cld__check_pose(cld__placing *placing, const cld_world *world,
                                         uint32_t slot, cld_vec position, float angle)
{
    const cld__pose pose = {position, angle, cld__at(world, slot)->pose.scale,
                            cld__at(world, slot)->pose.mirrored};
    const cld_shape shape = cld__shape_of(cld__at(world, slot));
    const cld__error *error =
        cld__check_placing(placing, &shape, &pose, cld__parent_pose(world, slot));
    return error ? error : cld__check_parts(world, slot, &pose);
}

/* A fast one is compared in every step, as is a grid that is not summed. */
static CLD__NO_INLINE void cld__update_index(cld_world *world, uint32_t slot)
{
    const cld__collider *collider = cld__at(world, slot);
    const uint32_t layers = cld__identity_at(world, slot)->layers;
    const cld__entry entry = {cld__bounds_of(cld__shape_box(&collider->placed)),
                              layers | (collider->solid ? CLD__SOLID_LAYER : 0),
                              collider->meets & ~CLD__SOLID_LAYER, slot};
    world->index.proxies.items[slot].form =
        (uint8_t)(collider->object == slot && !collider->fast ? cld__form_of(&collider->placed)
                                                              : CLD__OTHER_FORM);
    cld__index_set(&world->index, &entry,
                   collider->fast || (collider->listed_grid && !collider->role.watch.summed));
}

/* A rider leaves its carrier's list of grips. */
static void cld__let_go(cld_world *world, uint32_t slot)
{
    cld__collider *rider = cld__at(world, slot);
    const cld__ride *ride = &rider->role.ride;
    const bool listed = rider->grips && ride->carrier != CLD__NONE;
    rider->grips = false;
    if (!listed)
        return;
    if (ride->next_grip != CLD__NONE)
        cld__at(world, ride->next_grip)->role.ride.previous_grip = ride->previous_grip;
    if (ride->previous_grip != CLD__NONE)
        cld__at(world, ride->previous_grip)->role.ride.next_grip = ride->next_grip;
    else
        cld__at(world, ride->carrier)->first_grip = ride->next_grip;
}

/* A rider takes hold of the carrier that it has been given. */
static void cld__grip(cld_world *world, uint32_t slot)
{
    cld__ride *ride = &cld__at(world, slot)->role.ride;
    cld__at(world, slot)->grips = true;
    if (ride->carrier == CLD__NONE)
        return;
    ride->previous_grip = CLD__NONE;
    ride->next_grip = cld__at(world, ride->carrier)->first_grip;
    if (ride->next_grip != CLD__NONE)
        cld__at(world, ride->next_grip)->role.ride.previous_grip = slot;
    cld__at(world, ride->carrier)->first_grip = slot;
}

/* Those that grip a collider that is going are left holding nothing. */
static void cld__drop_grips(cld_world *world, uint32_t slot)
{
    cld__let_go(world, slot);
    for (uint32_t rider = cld__at(world, slot)->first_grip; rider != CLD__NONE;
         rider = cld__at(world, rider)->role.ride.next_grip)
        cld__at(world, rider)->role.ride.carrier = CLD__NONE;
    cld__at(world, slot)->first_grip = CLD__NONE;
}

/* A collider that is put away, or somewhere else, keeps nothing of its past moves and rides. */
static void cld__forget_rides(cld__collider *collider)
{
    collider->stood = false;
    if (!collider->listed_grid)
        collider->role.ride.lag = collider->role.ride.carried = cld_xy(0, 0);
}

static void cld__list_grid(cld_world *world, uint32_t slot, bool listed)
{
    cld__collider *collider = cld__at(world, slot);
    const cld__watch watch = collider->role.watch;
    uint32_t *first = &world->state.first_grid;
    collider->listed_grid = listed;
    cld__let_go(world, slot);
    collider->owes = false;
    cld__zero(&collider->role, sizeof collider->role);
    if (listed) {
        collider->role.watch.previous = CLD__NONE;
        collider->role.watch.next = *first;
        if (*first != CLD__NONE)
            cld__at(world, *first)->role.watch.previous = slot;
        *first = slot;
        return;
    }
    if (watch.next != CLD__NONE)
        cld__at(world, watch.next)->role.watch.previous = watch.previous;
    if (watch.previous != CLD__NONE)
        cld__at(world, watch.previous)->role.watch.next = watch.next;
    else
        *first = watch.next;
}

/* The list is whole only if it has never overflowed, or a step has made it again. */
static void cld__list_solid(cld_world *world, uint32_t slot, bool listed)
{
    cld__world_state *state = &world->state;
    cld__at(world, slot)->listed_solid = listed;
    state->solid_count = listed ? state->solid_count + 1 : state->solid_count - 1;
    if (listed && state->listed_solid_count < CLD__FEW_SOLIDS)
        state->solids[state->listed_solid_count++] = slot;
    for (uint32_t i = 0; !listed && i < state->listed_solid_count; i++)
        if (state->solids[i] == slot)
            state->solids[i] = state->solids[--state->listed_solid_count];
}

/* Puts a collider in the index and the lists that it belongs in, or in none. */
static void cld__file_collider(cld_world *world, uint32_t slot, bool active)
{
    const cld__collider *collider = cld__at(world, slot);
    world->frozen = false;
    if (collider->listed_grid != (active && cld__is_grid(&collider->placed)))
        cld__list_grid(world, slot, !collider->listed_grid);
    if (collider->listed_solid != (active && collider->solid))
        cld__list_solid(world, slot, !collider->listed_solid);
    if (active)
        cld__update_index(world, slot);
    else
        cld__index_remove(&world->index, slot);
}

static inline bool cld__same_bits(cld_vec a, cld_vec b)
{
    return cld__float_bits(a.x) == cld__float_bits(b.x) &&
           cld__float_bits(a.y) == cld__float_bits(b.y);
}

/* Within half of the limit, so that the sum of two such is within it. */
static inline bool cld__is_central(cld_vec v)
{
    const uint32_t half = cld__float_bits(CLD__MAX_COORDINATE / 2) << 1;
    return cld__float_bits(v.x) << 1 <= half && cld__float_bits(v.y) << 1 <= half;
}

static inline bool cld__was_just_enabled(const cld_world *world, const cld__collider *collider)
{
    return collider->changed_step == world->state.step && collider->just_enabled;
}

/* The last of the world's bends fill the gap. */
static void cld__drop_bends(cld_world *world, uint32_t slot)
{
    const uint32_t number = cld__at(world, slot)->bends;
    if (number == CLD__NONE)
        return;
    world->bends.items[number] = world->bends.items[--world->state.bent_count];
    cld__at(world, world->bends.items[number].owner)->bends = number;
    cld__at(world, slot)->bends = CLD__NONE;
}

static void cld__place(cld_world *world, uint32_t slot, const cld__placing *placing)
{
    cld__collider *collider = cld__at(world, slot);
    collider->placed = placing->placed;
    collider->anchor = placing->anchor;
    cld__identity_at(world, slot)->plain =
        collider->object == slot && collider->first_part == CLD__NONE && !collider->disabled &&
        !cld__was_just_enabled(world, collider) && placing->placed.kind != CLD_CAPSULE &&
        cld__is_central(placing->anchor);
    if (!cld__is_active(world, collider)) {
        collider->has_trail = false;
        cld__forget_rides(collider);
        cld__drop_bends(world, slot);
    }
    cld__file_collider(world, slot, cld__is_active(world, collider));
}

static void cld__place_part(cld_world *world, uint32_t slot)
{
    const cld_shape shape = cld__shape_of(cld__at(world, slot));
    cld__placing placing;
    cld__work_out_place(&placing, &shape, &cld__at(world, slot)->pose,
                        cld__parent_pose(world, slot));
    cld__place(world, slot, &placing);
}

/* The first change after a step notes how things stood at that step. */
static inline void cld__note_state(const cld_world *world, cld__collider *collider, cld_vec origin,
                                   bool active)
{
    if (collider->changed_step == world->state.step)
        return;
    collider->changed_step = world->state.step;
    collider->trail_start = origin;
    collider->start_angle = collider->pose.angle;
    collider->has_trail = active;
    collider->owes = collider->has_route = collider->just_enabled = collider->was_ignored = false;
}

static void cld__note_change(cld_world *world, uint32_t slot)
{
    cld__collider *collider = cld__at(world, slot);
    cld__note_state(world, collider, cld__origin(world, slot), cld__is_active(world, collider));
}

static void cld__drop_trail(cld_world *world, uint32_t slot)
{
    cld__collider *collider = cld__at(world, slot);
    cld__note_change(world, slot);
    collider->trail_start = cld__origin(world, slot);
    collider->start_angle = collider->pose.angle;
    cld__drop_bends(world, slot);
}

static inline void cld__each_part(cld_world *world, uint32_t slot,
                                  void (*act)(cld_world *, uint32_t))
{
    for (uint32_t part = cld__at(world, slot)->first_part; part != CLD__NONE;
         part = cld__at(world, part)->next_part)
        act(world, part);
}

static void cld__drop_trails(cld_world *world, uint32_t slot)
{
    cld__drop_trail(world, slot);
    cld__each_part(world, slot, cld__drop_trail);
}

/* A collider that has come out of a pool starts a trail where it is, as a new one does. */
static void cld__start_trail_if_enabled(cld_world *world, uint32_t slot)
{
    cld__collider *collider = cld__at(world, slot);
    if (collider->has_trail || !cld__is_active(world, collider))
        return;
    cld__drop_trail(world, slot);
    collider->has_trail = collider->just_enabled = true;
    cld__identity_at(world, slot)->plain = false;
}

/* After a position was set. In the step that enabled the collider, that is putting it in place. */
static void cld__finish_setting(cld_world *world, uint32_t slot)
{
    if (cld__was_just_enabled(world, cld__at(world, slot)))
        cld__drop_trails(world, slot);
}

static inline uint32_t cld__all_if_none(uint32_t layers)
{
    return layers ? layers : 0xFFFFFFFFu;
}

static void cld__store_def(cld_world *world, uint32_t slot, const cld_def *def)
{
    cld__collider *collider = cld__at(world, slot);
    cld__identity *identity = cld__identity_at(world, slot);
    identity->layers = def->layers ? def->layers : CLD_DEFAULT_LAYER;
    world->queue.users_changed |= identity->user != def->user;
    identity->user = def->user;
    world->state.fast_count += (uint32_t)(def->fast || def->swings) - (uint32_t)collider->fast;
    collider->shape.x = def->shape.x;
    collider->shape.y = def->shape.y;
    cld__copy(collider->shape.as, &def->shape.as, sizeof def->shape.as);
    collider->own_mirrored = (def->shape.flags & CLD__MIRRORED) != 0;
    collider->own_turned = (def->shape.flags & CLD__TURNED) != 0;
    collider->knows_carrier = collider->owes = false;
    collider->stood = collider->stood && cld__same_bits(def->position, collider->pose.position);
    collider->pose = cld__pose_of(def);
    collider->facing = def->facing;
    collider->meets = cld__all_if_none(def->meets);
    collider->blocked_by = cld__all_if_none(def->blocked_by);
    collider->solid = def->solid || def->one_way;
    collider->one_way = def->one_way;
    collider->rider = def->rider;
    collider->fast = def->fast || def->swings;
    collider->set_fast = def->fast;
    collider->swings = def->swings;
    collider->disabled = def->disabled;
}

static cld_def cld__def_of(const cld_world *world, uint32_t slot)
{
    const cld__collider *collider = cld__at(world, slot);
    cld_def def;
    cld__zero(&def, sizeof def);
    def.shape = cld__shape_of(collider);
    def.position = collider->pose.position;
    def.angle = collider->pose.angle;
    def.scale = collider->pose.scale;
    def.mirrored = collider->pose.mirrored;
    def.parent = collider->object != slot ? cld__id_of(world, collider->object) : 0;
    def.layers = cld__identity_at(world, slot)->layers;
    def.meets = collider->meets;
    def.blocked_by = collider->blocked_by;
    def.solid = collider->solid;
    def.one_way = collider->one_way;
    def.rider = collider->rider;
    def.fast = collider->set_fast;
    def.swings = collider->swings;
    def.facing = collider->facing;
    def.disabled = collider->disabled;
    def.user = cld__identity_at(world, slot)->user;
    return def;
}

static cld_status cld__change(cld_world *world, uint32_t slot, const cld_def *def,
                              const char *function)
{
    cld__placing placing;
    const cld__error *error = cld__check_def(&placing, def, cld__parent_pose(world, slot));
    if (!error) {
        const cld__pose pose = cld__pose_of(def);
        error = cld__check_parts(world, slot, &pose);
    }
    if (error)
        return cld__refused_by(world, function, error);
    cld__note_change(world, slot);
    cld__each_part(world, slot, cld__note_change);
    const bool moved = !cld__same_bits(def->position, cld__at(world, slot)->pose.position);
    cld__store_def(world, slot, def);
    cld__place(world, slot, &placing);
    cld__each_part(world, slot, cld__place_part);
    cld__start_trail_if_enabled(world, slot);
    cld__each_part(world, slot, cld__start_trail_if_enabled);
    if (moved)
        cld__finish_setting(world, slot);
    return CLD_OK;
}

/* Setting what is set already wakes nothing. */
static CLD__NO_INLINE cld_status cld__set_pose(cld_world *world, uint32_t slot, cld_vec position,
                                               float angle, const char *function)
{
    cld__collider *collider = cld__at(world, slot);
    cld__placing placing;
    if (cld__same_bits(position, collider->pose.position) &&
        cld__float_bits(angle) == cld__float_bits(collider->pose.angle))
        return CLD_OK;
    const cld__error *error = cld__check_pose(&placing, world, slot, position, angle);
    if (error)
        return cld__refused_by(world, function, error);
    cld__note_change(world, slot);
    cld__each_part(world, slot, cld__note_change);
    collider->knows_carrier = collider->owes = false;
    collider->stood = collider->stood && cld__same_bits(position, collider->pose.position);
    collider->pose.position = position;
    collider->pose.angle = angle;
    cld__place(world, slot, &placing);
    cld__each_part(world, slot, cld__place_part);
    return CLD_OK;
}

static const cld__error *cld__check_new(cld__placing *placing, const cld_world *world,
                                        const cld_def *def)
{
    if (!world)
        return cld__check_world(world);
    if (world->closing)
        return &cld__world_closing;
    if (world->state.first_free == CLD__NONE && cld__slot_count(world) == CLD__MAX_COLLIDERS)
        return &cld__too_many_colliders;
    if (!def || !def->parent)
        return cld__check_def(placing, def, NULL);
    if (cld__life_of(world, def->parent) != CLD__ALIVE)
        return &cld__bad_parent_id;
    if (cld__parent_pose(world, cld__low(def->parent)))
        return &cld__parent_is_part;
    return cld__check_def(placing, def, &cld__at(world, cld__low(def->parent))->pose);
}

/* Makes an id's slot a blank collider. */
static void cld__start_slot(cld_world *world, cld_id id)
{
    const uint32_t slot = cld__low(id);
    const cld__identity identity = {id, NULL, slot, CLD__NONE, 0, false};
    cld__collider *collider = cld__at(world, slot);
    *cld__identity_at(world, slot) = identity;
    cld__zero(collider, sizeof *collider);
    collider->life = CLD__ALIVE;
    collider->object = slot;
    collider->first_part = collider->first_grip = collider->bends = CLD__NONE;
    collider->next_part = collider->previous_part = CLD__NONE;
    collider->changed_step = world->state.step - 1;
}

/* A blank slot, or CLD__NONE if there is no memory. */
static uint32_t cld__take_slot(cld_world *world)
{
    uint32_t slot = world->state.first_free;
    cld_id id = cld__key(1, cld__slot_count(world));
    if (slot != CLD__NONE) {
        id = cld__id_of(world, slot);
        world->state.first_free = cld__at(world, slot)->role.next_free;
    } else {
        slot = cld__slot_count(world);
        if (!cld__reserve_colliders(world, slot + 1))
            return CLD__NONE;
        cld__index_new_item(&world->index);
        world->first_pairs.items[world->state.slot_count++] = CLD__NONE;
    }
    cld__start_slot(world, id);
    return slot;
}

/* A slot that has used up its generations is never used again. */
static void cld__free_slot(cld_world *world, uint32_t slot)
{
    cld__collider *collider = cld__at(world, slot);
    world->state.fast_count -= collider->fast;
    world->queue.users_changed = true;
    collider->life = CLD__FREE_SLOT;
    cld__identity_at(world, slot)->id += cld__key(1, 0);
    if (cld__high(cld__id_of(world, slot)) == 0)
        return;
    collider->role.next_free = world->state.first_free;
    world->state.first_free = slot;
}

static void cld__attach(cld_world *world, uint32_t slot, uint32_t parent)
{
    const uint32_t next = cld__at(world, parent)->first_part;
    cld__at(world, slot)->object = parent;
    cld__identity_at(world, slot)->user_slot = parent;
    cld__at(world, slot)->next_part = next;
    if (next != CLD__NONE)
        cld__at(world, next)->previous_part = slot;
    cld__at(world, parent)->first_part = slot;
    cld__identity_at(world, parent)->plain = false;
}

static void cld__detach(cld_world *world, uint32_t slot)
{
    const cld__collider *part = cld__at(world, slot);
    if (part->next_part != CLD__NONE)
        cld__at(world, part->next_part)->previous_part = part->previous_part;
    if (part->previous_part != CLD__NONE)
        cld__at(world, part->previous_part)->next_part = part->next_part;
    else
        cld__at(world, part->object)->first_part = part->next_part;
}

CLD_API cld_id cld_add(cld_world *world, const cld_def *def)
{
    cld__placing placing;
    cld__zero(&placing, sizeof placing);
    if (cld__refused_by(world, __func__, cld__check_new(&placing, world, def)) != CLD_OK)
        return 0;
    const uint32_t most_bent =
        cld__bent_limit(world->state.fast_count + (def->fast || def->swings),
                        cld__slot_count(world) + (world->state.first_free == CLD__NONE));
    const uint32_t slot = cld__reserve_bends(world, most_bent) ? cld__take_slot(world) : CLD__NONE;
    if (slot == CLD__NONE) {
        cld__refused_by(world, __func__, &cld__no_memory);
        return 0;
    }
    if (most_bent > world->state.most_bent)
        world->state.most_bent = most_bent;
    if (def->parent)
        cld__attach(world, slot, cld__low(def->parent));
    cld__store_def(world, slot, def);
    cld__note_change(world, slot);
    cld__place(world, slot, &placing);
    return cld__id_of(world, slot);
}

CLD_API bool cld_alive(const cld_world *world, cld_id id)
{
    return !cld__refused(__func__, cld__check_world(world)) &&
           cld__life_of(world, id) == CLD__ALIVE;
}

static const cld__error *cld__check_list(const cld_world *world, const void *array, int capacity)
{
    return cld__either(cld__check_world(world), cld__check_capacity(array, capacity));
}

/* Adds to a caller's array, or only counts if there is none. */
static inline void cld__list_id(cld_id *ids, int *count, int capacity, cld_id id)
{
    if (!ids)
        ++*count;
    else if (*count < capacity)
        ids[(*count)++] = id;
}

CLD_API int cld_all(const cld_world *world, cld_id *ids, int capacity)
{
    int count = 0;
    if (cld__refused(__func__, cld__check_list(world, ids, capacity)))
        return 0;
    for (uint32_t slot = 0; slot < cld__slot_count(world); slot++)
        if (cld__at(world, slot)->life == CLD__ALIVE)
            cld__list_id(ids, &count, capacity, cld__id_of(world, slot));
    return count;
}

CLD_API cld_def cld_get(const cld_world *world, cld_id id)
{
    cld_def none;
    cld__zero(&none, sizeof none);
    return cld__to_read(world, id, __func__) ? cld__def_of(world, cld__low(id)) : none;
}

CLD_API cld_status cld_set(cld_world *world, cld_id id, const cld_def *def)
{
    const cld_status status = cld__require_alive(world, id, __func__);
    return status != CLD_OK ? status : cld__change(world, cld__low(id), def, __func__);
}

/* Sets the field of a definition that lies at offset. Setting what is set already wakes nothing. */
static cld_status cld__set_field(cld_world *world, cld_id id, size_t offset, const void *value,
                                 size_t size, const char *function)
{
    const cld_status status = cld__require_alive(world, id, function);
    if (status != CLD_OK)
        return status;
    cld_def def = cld__def_of(world, cld__low(id));
    unsigned char *field = (unsigned char *)&def + offset;
    bool same = offset != offsetof(cld_def, shape); /* what a shape borrows may have been edited */
    for (size_t i = 0; i < size && same; i++)
        same = field[i] == ((const unsigned char *)value)[i];
    cld__copy(field, value, size);
    return same ? CLD_OK : cld__change(world, cld__low(id), &def, function);
}

static CLD__INLINE bool cld__can_set_plainly(const cld_world *world, cld_id id, cld_vec position)
{
    const uint32_t slot = cld__low(id);
    return slot < cld__slot_count(world) && cld__id_of(world, slot) == id &&
           cld__identity_at(world, slot)->plain && cld__is_central(position);
}

/* Most of a frame's calls are this one, so a plain collider has only its position changed. */
static CLD__NO_INLINE cld_status cld__set_plain_position(cld_world *world, uint32_t slot,
                                                         float new_x, float new_y)
{
    const cld_vec position = {new_x, new_y};
    cld__collider *collider = cld__at(world, slot);
    if (cld__same_bits(position, collider->pose.position))
        return CLD_OK;
    const float x = collider->anchor.x + position.x;
    const float y = collider->anchor.y + position.y;
    cld__note_state(world, collider, collider->pose.position, true);
    collider->knows_carrier = collider->owes = collider->stood = false;
    world->frozen = false;
    collider->pose.position = position;
    collider->placed.x = x;
    collider->placed.y = y;
    if (collider->placed.kind == CLD_CIRCLE) {
        const float radius = collider->placed.as.capsule.radius;
        const cld__bounds bounds = {x - radius, y - radius, x + radius, y + radius};
        cld__index_move(&world->index, slot, bounds);
    } else if (cld__is_aligned_box(&collider->placed)) {
        const cld__bounds bounds = {x, y, x + collider->placed.as.box.w,
                                    y + collider->placed.as.box.h};
        cld__index_move(&world->index, slot, bounds);
    } else {
        cld__update_index(world, slot);
    }
    return CLD_OK;
}

static cld_status cld__reposition(cld_world *world, uint32_t slot, cld_vec position,
                                  const char *function)
{
    if (!cld__identity_at(world, slot)->plain || !cld__is_central(position))
        return cld__set_pose(world, slot, position, cld__at(world, slot)->pose.angle, function);
    return cld__set_plain_position(world, slot, position.x, position.y);
}

/* cld__reposition by a move of the library's own, which leaves it standing where it stood. */
static inline void cld__move_to(cld_world *world, uint32_t slot, cld_vec position,
                                const char *function)
{
    const bool stood = cld__at(world, slot)->stood;
    cld__reposition(world, slot, position, function);
    cld__at(world, slot)->stood = stood;
}

static CLD__NO_INLINE cld_status cld__set_any_position(cld_world *world, cld_id id, float x,
                                                       float y)
{
    static const char function[] = "cld_set_position";
    cld_status status = cld__require_alive(world, id, function);
    if (status == CLD_OK)
        status = cld__reposition(world, cld__low(id), cld_xy(x, y), function);
    if (status == CLD_OK)
        cld__finish_setting(world, cld__low(id));
    return status;
}

CLD_API cld_status cld_set_position(cld_world *world, cld_id id, cld_vec position)
{
    if (!world || !cld__can_set_plainly(world, id, position))
        return cld__set_any_position(world, id, position.x, position.y);
    return cld__set_plain_position(world, cld__low(id), position.x, position.y);
}

/* Positions in a caller's arrays. */
typedef struct cld__batch {
    const cld_id *ids;
    const char *x, *y;
    size_t stride;
    int count;
} cld__batch;

static inline cld_vec cld__batch_position(const cld__batch *batch, int index)
{
    cld_vec position;
    cld__copy(&position.x, batch->x + (size_t)index * batch->stride, sizeof position.x);
    cld__copy(&position.y, batch->y + (size_t)index * batch->stride, sizeof position.y);
    return position;
}

static const cld__error *cld__check_destination(const cld_world *world, uint32_t slot,
                                                cld_vec position, float angle)
{
    cld__placing placing;
    return angle == cld__at(world, slot)->pose.angle && cld__identity_at(world, slot)->plain &&
                   cld__is_central(position)
               ? NULL
               : cld__check_pose(&placing, world, slot, position, angle);
}

/* Near the limit, a part and its parent may each be in order alone, and not together. */
static const cld__error *cld__check_batch_parts(const cld_world *world, const cld__batch *batch)
{
    const cld__error *error = NULL;
    for (int i = 0; i < batch->count && !error; i++) {
        const cld__collider *part = cld__at(world, cld__low(batch->ids[i]));
        const cld_shape shape = cld__shape_of(part);
        cld__pose pose = part->pose;
        pose.position = cld__batch_position(batch, i);
        for (int j = 0; part->object != cld__low(batch->ids[i]) && j < batch->count && !error;
             j++) {
            cld__pose parent = cld__at(world, part->object)->pose;
            cld__placing placing;
            parent.position = cld__batch_position(batch, j);
            if (cld__low(batch->ids[j]) == part->object)
                error = cld__check_placing(&placing, &shape, &pose, &parent);
        }
    }
    return error;
}

static const cld__error *cld__check_batch(const cld_world *world, const cld__batch *batch)
{
    bool far_out = false;
    for (int i = 0; i < batch->count; i++) {
        const cld_vec position = cld__batch_position(batch, i);
        if (cld__can_set_plainly(world, batch->ids[i], position))
            continue;
        const cld__error *error = cld__check_id(world, batch->ids[i], false);
        if (error)
            return error;
        const cld__collider *collider = cld__at(world, cld__low(batch->ids[i]));
        error =
            cld__check_destination(world, cld__low(batch->ids[i]), position, collider->pose.angle);
        if (error)
            return error;
        const cld_shape shape = cld__shape_of(collider);
        const cld__box box = cld__box_with(cld__shape_box(&shape), cld__widen(position));
        const double scale = cld__max((double)collider->pose.scale, 1) *
                             cld__max((double)cld__at(world, collider->object)->pose.scale, 1);
        far_out = far_out || cld__magnitude(box) * scale > (double)CLD__MAX_COORDINATE / 8;
    }
    return far_out ? cld__check_batch_parts(world, batch) : NULL;
}

CLD_API cld_status cld_set_positions(cld_world *world, const cld_id *ids, const float *x,
                                     const float *y, int stride, int count)
{
    const cld__batch batch = {ids, (const char *)x, (const char *)y,
                              stride ? (size_t)stride : sizeof *x, count};
    const cld__error *error = cld__check_world(world);
    if (!error && (count < 0 || stride < 0))
        error = &cld__bad_batch_size;
    if (!error && count > 0 && (!ids || !x || !y))
        error = &cld__null_batch;
    error = error ? error : cld__check_batch(world, &batch);
    for (int i = 0; i < count && !error; i++)
        cld_set_position(world, ids[i], cld__batch_position(&batch, i));
    return cld__refused_by(world, __func__, error);
}

CLD_API cld_status cld_shift(cld_world *world, cld_id id, cld_vec by)
{
    const cld__error *error = cld__either(cld__check_id(world, id, false), cld__check_vec(by));
    if (error)
        return cld__refused_by(world, __func__, error);
    return cld__reposition(world, cld__low(id),
                           cld_plus(cld__at(world, cld__low(id))->pose.position, by), __func__);
}

CLD_API cld_status cld_teleport(cld_world *world, cld_id id, cld_vec position)
{
    cld_status status = cld__require_alive(world, id, __func__);
    status = status != CLD_OK ? status : cld__reposition(world, cld__low(id), position, __func__);
    if (status != CLD_OK)
        return status;
    cld__forget_rides(cld__at(world, cld__low(id)));
    cld__drop_trails(world, cld__low(id));
    return CLD_OK;
}

CLD_API cld_status cld_set_angle(cld_world *world, cld_id id, float radians)
{
    const cld_status status = cld__require_alive(world, id, __func__);
    return status != CLD_OK
               ? status
               : cld__set_pose(world, cld__low(id), cld__at(world, cld__low(id))->pose.position,
                               radians, __func__);
}

CLD_API cld_status cld_set_scale(cld_world *world, cld_id id, float scale)
{
    return cld__set_field(world, id, offsetof(cld_def, scale), &scale, sizeof scale, __func__);
}

CLD_API cld_status cld_set_mirrored(cld_world *world, cld_id id, bool mirrored)
{
    return cld__set_field(world, id, offsetof(cld_def, mirrored), &mirrored, sizeof mirrored,
                          __func__);
}

CLD_API cld_status cld_set_shape(cld_world *world, cld_id id, cld_shape shape)
{
    return cld__set_field(world, id, offsetof(cld_def, shape), &shape, sizeof shape, __func__);
}

CLD_API cld_status cld_set_enabled(cld_world *world, cld_id id, bool enabled)
{
    const bool disabled = !enabled;
    return cld__set_field(world, id, offsetof(cld_def, disabled), &disabled, sizeof disabled,
                          __func__);
}

CLD_API cld_status cld_set_user(cld_world *world, cld_id id, void *user)
{
    const cld_status status = cld__require_alive(world, id, __func__);
    if (status != CLD_OK)
        return status;
    cld__identity_at(world, cld__low(id))->user = user;
    world->queue.users_changed = true;
    return status;
}

CLD_API cld_vec cld_position(const cld_world *world, cld_id id)
{
    const cld__collider *collider = cld__to_read(world, id, __func__);
    return collider ? collider->pose.position : cld_xy(0, 0);
}

static inline void *cld__user_of(const cld_world *world, const cld__identity *identity)
{
    return identity->user ? identity->user : cld__identity_at(world, identity->user_slot)->user;
}

CLD_API void *cld_user(const cld_world *world, cld_id id)
{
    return cld__to_read(world, id, __func__)
               ? cld__user_of(world, cld__identity_at(world, cld__low(id)))
               : NULL;
}

CLD_API cld_shape cld_placed_shape(const cld_world *world, cld_id id)
{
    const cld__collider *collider = cld__to_read(world, id, __func__);
    return collider ? collider->placed : cld__blank_shape(CLD_INVALID, 0, 0);
}

/* [SECTION] world queries: overlaps, rays and sweeps through the index ========================= */

/* The colliders of a world that pass a filter, as obstacles. */
typedef struct cld__view {
    cld__obstacles obstacles;
    cld_world *world;
    uint32_t layers;
    bool solid_only, with_one_ways;
    uint32_t skipped_objects[2];
    const cld_id *ignore;
    int ignore_count;
    bool ignores_objects; /* a part in ignore stands for its whole object */
    bool without_riders;
    uint32_t kept_object; /* but for this one */
} cld__view;

static inline bool cld__is_rider(const cld_world *world, uint32_t slot)
{
    const cld__collider *collider = cld__at(world, slot);
    return collider->rider && collider->object == slot && cld__is_convex(&collider->placed);
}

static bool cld__is_ignored(const cld__view *view, uint32_t slot)
{
    const cld_world *world = view->world;
    const uint32_t object = cld__at(world, slot)->object;
    for (int i = 0; i < view->ignore_count; i++) {
        const uint32_t ignored = cld__low(view->ignore[i]);
        if (cld__life_of(world, view->ignore[i]) != CLD__FREE_SLOT &&
            (ignored == slot ||
             (view->ignores_objects ? cld__at(world, ignored)->object : ignored) == object))
            return true;
    }
    return false;
}

/* The collider's shape as the view sees it, or NULL if that leaves it out. */
static inline const cld_shape *cld__seen_shape(const cld__view *view, uint32_t slot)
{
    const cld__collider *collider = cld__at(view->world, slot);
    if (collider->object == view->skipped_objects[0] ||
        collider->object == view->skipped_objects[1] || (view->solid_only && !collider->solid) ||
        (collider->one_way && !view->with_one_ways) ||
        (view->without_riders && collider->object != view->kept_object &&
         cld__is_rider(view->world, collider->object)) ||
        (view->ignore_count && cld__is_ignored(view, slot)))
        return NULL;
    return &collider->placed;
}

/* Leaves out a map's one-way tiles too, in a copy, where the view does. */
static CLD__INLINE const cld_shape *cld__seen_tiles(const cld__view *view, uint32_t slot,
                                                    cld_shape *copy)
{
    const cld_shape *shape = cld__seen_shape(view, slot);
    if (!shape || view->with_one_ways || shape->kind != CLD_TILES)
        return shape;
    *copy = *shape;
    copy->flags |= CLD__NO_ONE_WAYS;
    return copy;
}

/* The way that a one-way collider faces in the world. */
static cld_vec cld__placed_facing(const cld_world *world, uint32_t slot)
{
    const cld__collider *collider = cld__at(world, slot);
    const cld__pose *parent = cld__parent_pose(world, slot);
    cld_shape facing = cld__blank_shape(CLD_POINT, collider->facing.x, collider->facing.y);
    if (cld__is_zero(cld__anchor(&facing)))
        return collider->facing;
    cld__orient(&facing, collider->pose.angle, collider->pose.mirrored);
    if (parent)
        cld__orient(&facing, parent->angle, parent->mirrored);
    return cld_xy(facing.x, facing.y);
}

/* The pieces that the walk meets from now on are this collider's. */
static inline void cld__name_pieces(const cld_world *world, uint32_t slot, cld__walk *walk)
{
    const cld__collider *collider = cld__at(world, slot);
    walk->id = cld__id_of(world, slot);
    walk->one_way = collider->one_way;
    walk->facing = collider->one_way ? cld__placed_facing(world, slot) : cld_xy(0, 0);
}

static inline bool cld__walk_collider(const cld_world *world, uint32_t slot, cld__walk *walk)
{
    cld__name_pieces(world, slot, walk);
    return cld__walk_shape(&cld__at(world, slot)->placed, walk);
}

typedef struct cld__view_search {
    cld__probe probe;
    const cld__view *view;
    cld__walk *walk;
} cld__view_search;

static bool cld__visit_seen(cld__probe *probe, uint32_t slot)
{
    const cld__view_search *search = (const cld__view_search *)probe;
    search->walk->skip_one_ways = !search->view->with_one_ways;
    const bool stopped = cld__seen_shape(search->view, slot) &&
                         cld__walk_collider(search->view->world, slot, search->walk);
    probe->limit = (float)search->walk->limit;
    return stopped;
}

static bool cld__search_view(const cld__obstacles *obstacles, cld__walk *walk)
{
    const cld__view *view = (const cld__view *)obstacles;
    cld__view_search search;
    search.view = view;
    search.walk = walk;
    search.probe.layers = view->layers;
    search.probe.required = view->solid_only ? CLD__SOLID_LAYER : 0;
    search.probe.visit = cld__visit_seen;
    return cld__probe_world(view->world, &search.probe, walk->box, walk->delta);
}

static inline cld__view cld__view_of(cld_world *world, uint32_t layers, uint32_t skipped_object)
{
    cld__view view;
    cld__zero(&view, sizeof view);
    view.obstacles.search = cld__search_view;
    view.world = world;
    view.layers = layers & ~CLD__SOLID_LAYER;
    view.solid_only = view.with_one_ways = true;
    view.skipped_objects[0] = skipped_object;
    view.skipped_objects[1] = view.kept_object = CLD__NONE;
    return view;
}

static cld__view cld__filtered_view(cld_world *world, const cld_filter *filter)
{
    cld__view view = cld__view_of(world, cld__all_if_none(filter ? filter->layers : 0), CLD__NONE);
    view.solid_only = filter && filter->solid_only;
    if (!filter)
        return view;
    if (cld__life_of(world, filter->skip) != CLD__FREE_SLOT)
        view.skipped_objects[0] = cld__at(world, cld__low(filter->skip))->object;
    view.with_one_ways = !view.solid_only;
    view.ignore = filter->ignore;
    view.ignore_count = filter->ignore_count;
    view.ignores_objects = true;
    return view;
}

static inline const cld__error *cld__check_query(const cld_world *world, const cld_filter *filter)
{
    return cld__either(cld__check_world(world),
                       filter ? cld__check_ignored(filter->ignore, filter->ignore_count) : NULL);
}

/* Ids go by their slots, and hits by their t, or by their slots and then row by row. */
typedef enum cld__answer_kind { CLD__IDS, CLD__HITS_BY_TIME, CLD__HITS_BY_CELL } cld__answer_kind;

/* The first of a query's answers, kept in the caller's array so that a query writes nothing else.
 * Until it is sorted, a full list is a heap with the last answer on top. */
typedef struct cld__answers {
    void *items;
    cld__answer_kind kind;
    int count, capacity;
} cld__answers;

typedef union cld__answer {
    cld_id id;
    cld_hit hit;
} cld__answer;

static inline void *cld__answer_at(const cld__answers *answers, int index)
{
    const size_t size = answers->kind == CLD__IDS ? sizeof(cld_id) : sizeof(cld_hit);
    return (char *)answers->items + (size_t)index * size;
}

/* Times are never negative, so their bits sort as they do. */
static inline uint64_t cld__answer_key(const cld__answers *answers, const void *answer)
{
    if (answers->kind == CLD__IDS)
        return cld__low(*(const cld_id *)answer);
    const cld_hit *hit = (const cld_hit *)answer;
    if (answers->kind == CLD__HITS_BY_CELL)
        return cld__key(cld__low(hit->id),
                        (uint32_t)(hit->row + 1) << 16 | (uint32_t)(hit->column + 1));
    return cld__key(cld__float_bits(hit->t), cld__low(hit->id));
}

static inline void cld__copy_answer(const cld__answers *answers, void *to, const void *from)
{
    if (answers->kind == CLD__IDS)
        *(cld_id *)to = *(const cld_id *)from;
    else
        *(cld_hit *)to = *(const cld_hit *)from;
}

/* Puts an answer in the heap of the first count, in place of the one at hole. */
static void cld__sift_down(const cld__answers *answers, int hole, int count, const void *answer)
{
    const uint64_t key = cld__answer_key(answers, answer);
    cld__answer kept;
    cld__copy_answer(answers, &kept, answer);
    for (int child; (child = 2 * hole + 1) < count; hole = child) {
        child += child + 1 < count && cld__answer_key(answers, cld__answer_at(answers, child + 1)) >
                                          cld__answer_key(answers, cld__answer_at(answers, child));
        if (cld__answer_key(answers, cld__answer_at(answers, child)) <= key)
            break;
        cld__copy_answer(answers, cld__answer_at(answers, hole), cld__answer_at(answers, child));
    }
    cld__copy_answer(answers, cld__answer_at(answers, hole), &kept);
}

static void cld__make_heap(const cld__answers *answers)
{
    for (int i = answers->count / 2; i-- > 0;)
        cld__sift_down(answers, i, answers->count, cld__answer_at(answers, i));
}

static inline bool cld__answers_full(const cld__answers *answers)
{
    return answers->items && answers->count == answers->capacity;
}

static void cld__offer_answer(cld__answers *answers, const void *answer)
{
    if (!cld__answers_full(answers)) {
        if (answers->items)
            cld__copy_answer(answers, cld__answer_at(answers, answers->count), answer);
        answers->count++;
        if (cld__answers_full(answers))
            cld__make_heap(answers);
    } else if (answers->count &&
               cld__answer_key(answers, answer) < cld__answer_key(answers, answers->items)) {
        cld__sift_down(answers, 0, answers->count, answer);
    }
}

static int cld__sort_answers(const cld__answers *answers)
{
    if (answers->items)
        cld__make_heap(answers);
    for (int last = answers->count - 1; answers->items && last > 0; last--) {
        cld__answer moved;
        cld__copy_answer(answers, &moved, cld__answer_at(answers, last));
        cld__copy_answer(answers, cld__answer_at(answers, last), answers->items);
        cld__sift_down(answers, 0, last, &moved);
    }
    return answers->count;
}

#define CLD__KEPT_VISITS 32

typedef struct cld__query {
    cld__probe probe;
    cld__view view;
    cld__sweep sweep;
    cld__answers answers;
    cld__proxy proxy; /* of the shape, with a form if the filter needs no look at colliders */
    uint32_t visits_left;
    uint64_t nearest_key;
    cld_hit nearest;
    double nearest_time; /* unrounded */
    uint32_t visit_count;
    uint32_t visited[CLD__KEPT_VISITS]; /* the first slots that a cast was tried on */
} cld__query;

static void cld__start_query(cld__query *query, cld_world *world, const cld_shape *shape,
                             cld__vec delta, const cld_filter *filter)
{
    query->view = cld__filtered_view(world, filter);
    query->probe.layers = query->view.layers;
    query->probe.required = query->view.solid_only ? CLD__SOLID_LAYER : 0;
    query->sweep = cld__sweep_of(shape, delta, CLD__TIME);
    query->sweep.obstacles = &query->view.obstacles;
    query->visit_count = 0;
    query->nearest_key = CLD__BOTH_HALVES;
}

static inline bool cld__run_query(cld__query *query, bool (*visit)(cld__probe *, uint32_t))
{
    query->probe.visit = visit;
    return cld__probe_world(query->view.world, &query->probe, cld__shape_box(query->sweep.moving),
                            query->sweep.delta);
}

static bool cld__query_overlaps(const cld__query *query, uint32_t slot)
{
    cld_shape copy;
    bool overlap;
    if (cld__proxies_tell(&query->proxy, &query->view.world->index.proxies.items[slot], &overlap))
        return overlap & (slot != query->view.skipped_objects[0]);
    const cld_shape *shape = cld__seen_tiles(&query->view, slot, &copy);
    return shape && cld__shapes_overlap(query->sweep.moving, shape);
}

static bool cld__visit_world_overlap(cld__probe *probe, uint32_t slot)
{
    cld__query *query = (cld__query *)(void *)probe;
    const cld_id id = cld__id_of(query->view.world, slot);
    if (cld__query_overlaps(query, slot))
        cld__offer_answer(&query->answers, &id);
    return query->visits_left-- == 0;
}

/* A bit for each. With the high edges negated, all four edges are compared the same way. */
static uint64_t cld__touching_proxies(const cld__proxy *proxies, int count, const cld__bounds *box)
{
    static const float signs[4] = {1, 1, -1, -1};
    const float edges[4] = {box->high_x, box->high_y, -box->low_x, -box->low_y};
    const cld__quad limits = cld__quad_load(edges);
    uint64_t touching = 0;
    while (count-- > 0) {
        const cld__quad own =
            cld__quad_multiply(cld__quad_of_box(&proxies[count].box), cld__quad_load(signs));
        touching = 2 * touching + (cld__quad_at_most(own, limits) == 15);
    }
    return touching;
}

/* For a good share of the world, going through the slots in order is faster, and needs no sort. */
static int cld__scan_for_overlaps(const cld__query *query, cld_id *found, int capacity)
{
    const cld_world *world = query->view.world;
    const uint32_t slot_count = cld__slot_count(world);
    int count = 0;
    for (uint32_t first = 0; first < slot_count && (!found || count < capacity); first += 64) {
        const cld__proxy *proxies = world->index.proxies.items + first;
        uint64_t touching = cld__touching_proxies(
            proxies, cld__min_int((int)(slot_count - first), 64), &query->proxy.box);
        for (; touching && (!found || count < capacity); touching &= touching - 1) {
            const int place = cld__lowest_bit(touching);
            const uint32_t slot = first + (uint32_t)place;
            if (!(proxies[place].layers & query->view.layers))
                continue;
            const bool overlaps = cld__query_overlaps(query, slot);
            if (found && overlaps)
                found[count] = cld__id_of(world, slot);
            count += overlaps;
        }
    }
    return count;
}

CLD_API int cld_world_overlap(cld_world *world, cld_shape shape, const cld_filter *filter,
                              cld_id *found, int capacity)
{
    const cld__answers answers = {found, CLD__IDS, 0, capacity};
    cld__query query;
    if (cld__refused_by(world, __func__,
                        cld__first_of(cld__check_query(world, filter),
                                      cld__check_capacity(found, capacity),
                                      cld__check_shape(&shape))))
        return 0;
    cld__start_query(&query, world, &shape, cld__xy(0, 0), filter);
    query.answers = answers;
    query.proxy.box = cld__bounds_of(cld__shape_box(&shape));
    query.proxy.form =
        (uint8_t)(query.view.solid_only || query.view.ignore_count ? CLD__OTHER_FORM
                                                                   : cld__form_of(&shape));
    query.visits_left = 32 + cld__slot_count(world) / 32;
    return cld__run_query(&query, cld__visit_world_overlap)
               ? cld__scan_for_overlaps(&query, found, capacity)
               : cld__sort_answers(&query.answers);
}

static bool cld__sweep_collider(cld__query *query, uint32_t slot, cld_hit *hit)
{
    cld_shape copy;
    const cld_shape *shape = cld__seen_tiles(&query->view, slot, &copy);
    query->sweep.id = cld__id_of(query->view.world, slot);
    return shape && cld__sweep_shape(&query->sweep, shape, hit);
}

/* Is a collider other than the one that a ray hit within rounding of that hit? The search has
 * visited all such. Only a ray's rounding needs to know. */
static bool cld__has_neighbour_at(const cld__query *query, const cld_hit *hit)
{
    const cld_world *world = query->view.world;
    const double magnitude = cld__max(cld__extent(cld__widen(hit->point)),
                                      cld__extent(cld__anchor(query->sweep.moving)));
    cld_shape place = cld__blank_shape(CLD_CIRCLE, hit->point.x, hit->point.y);
    place.as.capsule.radius = (float)(magnitude * CLD__FLOAT_ROUNDING + CLD__TINY);
    if (query->sweep.moving->kind != CLD_POINT || query->visit_count > CLD__KEPT_VISITS)
        return true;
    for (uint32_t i = 0; i < query->visit_count; i++)
        if (query->visited[i] != cld__low(hit->id) &&
            cld__shapes_overlap(&place, &cld__at(world, query->visited[i])->placed))
            return true;
    return false;
}

static void cld__round_collider_hit(const cld__query *query, cld_hit *hit)
{
    cld_shape copy;
    const bool crowded = query->sweep.nearest && cld__has_neighbour_at(query, hit);
    cld__round_hit(&query->sweep, cld__seen_tiles(&query->view, cld__low(hit->id), &copy),
                   crowded ? &query->view.obstacles : NULL, hit);
}

static bool cld__visit_nearest(cld__probe *probe, uint32_t slot)
{
    cld__query *query = (cld__query *)(void *)probe;
    cld_hit hit;
    if (query->visit_count < CLD__KEPT_VISITS)
        query->visited[query->visit_count] = slot;
    query->visit_count++;
    if (!cld__sweep_collider(query, slot, &hit))
        return false;
    const uint64_t key = cld__key(cld__float_bits(hit.t), slot);
    if (key > query->nearest_key)
        return false;
    query->nearest = hit;
    query->nearest_time = query->sweep.time;
    query->nearest_key = key;
    query->sweep.limit = (double)hit.t + CLD__FLOAT_ROUNDING;
    probe->limit = hit.t;
    return query->sweep.want == CLD__TIME;
}

static bool cld__nearest_hit(cld_world *world, const cld_shape *shape, cld__vec delta,
                             const cld_filter *filter, cld_hit *hit)
{
    cld__query query;
    cld__start_query(&query, world, shape, delta, filter);
    query.sweep.nearest = hit != NULL;
    query.sweep.want = hit ? CLD__CONTACT : CLD__TIME;
    cld__run_query(&query, cld__visit_nearest);
    const bool found = query.nearest_key != CLD__BOTH_HALVES;
    if (found && hit) {
        *hit = query.nearest;
        query.sweep.time = query.nearest_time;
        cld__round_collider_hit(&query, hit);
    }
    return found;
}

CLD_API bool cld_world_ray(cld_world *world, cld_vec from, cld_vec to, const cld_filter *filter,
                           cld_hit *hit)
{
    const cld__error *error = cld__check_ray(from, to);
    const cld_shape point = cld__blank_shape(CLD_POINT, from.x, from.y);
    return !cld__refused_by(world, __func__, cld__either(cld__check_query(world, filter), error)) &&
           cld__nearest_hit(world, &point, cld__way(from, to), filter, hit);
}

static const cld__error *cld__check_sweep(const cld_shape *shape, cld_vec delta)
{
    return cld__either(cld__check_vec(delta), cld__check_convex(shape));
}

CLD_API bool cld_world_sweep(cld_world *world, cld_shape shape, cld_vec delta,
                             const cld_filter *filter, cld_hit *hit)
{
    const cld__error *error =
        cld__either(cld__check_query(world, filter), cld__check_sweep(&shape, delta));
    return !cld__refused_by(world, __func__, error) &&
           cld__nearest_hit(world, &shape, cld__widen(delta), filter, hit);
}

static bool cld__visit_all_hits(cld__probe *probe, uint32_t slot)
{
    cld__query *query = (cld__query *)(void *)probe;
    cld_hit hit;
    if (!cld__sweep_collider(query, slot, &hit))
        return false;
    cld__round_collider_hit(query, &hit);
    cld__offer_answer(&query->answers, &hit);
    return false;
}

CLD_API int cld_world_sweep_all(cld_world *world, cld_shape shape, cld_vec delta,
                                const cld_filter *filter, cld_hit *hits, int capacity)
{
    const cld__error *error =
        cld__first_of(cld__check_query(world, filter), cld__check_capacity(hits, capacity),
                      cld__check_sweep(&shape, delta));
    cld__query query;
    if (cld__refused_by(world, __func__, error))
        return 0;
    const cld__answers answers = {hits, CLD__HITS_BY_TIME, 0, capacity};
    cld__start_query(&query, world, &shape, cld__widen(delta), filter);
    query.answers = answers;
    cld__run_query(&query, cld__visit_all_hits);
    const int count = cld__sort_answers(&query.answers);
    /* Only those that are kept are worked out in full. */
    query.sweep.want = CLD__CONTACT;
    for (int i = 0; hits && i < count; i++)
        if (cld__sweep_collider(&query, cld__low(hits[i].id), &hits[i]))
            cld__round_collider_hit(&query, &hits[i]);
    return count;
}

/* [SECTION] nearest: the colliders around a point ============================================== */

typedef struct cld__gap_search {
    cld__walk walk;
    cld__convex point;
    double gap;
    cld__vec normal;
    cld_cell cell;
} cld__gap_search;

static bool cld__visit_gap(cld__walk *walk, const cld__piece *piece)
{
    cld__gap_search *search = (cld__gap_search *)walk;
    const cld__vec from = search->point.points[0];
    const cld__nearest nearest = cld__find_nearest(&search->point, &piece->convex);
    const double gap = cld__cores_overlap(&search->point, &piece->convex)
                           ? 0
                           : cld__max(cld__sqrt(nearest.squared) - piece->convex.radius, 0);
    if (gap >= search->gap)
        return false;
    search->gap = gap;
    search->normal = cld__unit(nearest.away);
    if (nearest.squared == 0)
        cld__depth(&search->point, &piece->convex, &search->normal);
    search->cell = cld__cell_at(piece, cld__along(from, search->normal, -gap));
    return gap == 0;
}

/* A union is searched near the point first, then twice as far, and so on. */
static void cld__find_gap(cld__gap_search *search, const cld_shape *shape, double reach)
{
    const cld__vec from = search->point.points[0];
    const cld__box bounds = cld__shape_box(shape);
    const double outside = cld__is_convex(shape)
                               ? reach
                               : cld__length(cld__subtract(from, cld__clamp_into(from, bounds)));
    const double whole = cld__length(cld__box_size(bounds));
    double further = cld__max(cld__min(reach, whole) / 256, CLD__TINY);
    search->gap = CLD__HUGE;
    for (double window = -1; search->gap > window && window < cld__min(reach, outside + whole);
         further *= 2) {
        window = cld__min(cld__min(outside + further, search->gap), reach);
        search->walk = cld__walk_in(cld__box_around(from, window), cld__visit_gap);
        cld__walk_shape(shape, &search->walk);
    }
}

/* The query's sweep holds the point, and in its limit the reach. */
static void cld__limit_reach(cld__query *query, double reach)
{
    const cld__vec from = cld__anchor(query->sweep.moving);
    query->probe.limit =
        (float)(reach + (cld__abs(from.x) + cld__abs(from.y) + reach) * CLD__FLOAT_ROUNDING +
                (double)CLD__NEAR);
}

static bool cld__visit_near(cld__probe *probe, uint32_t slot)
{
    cld__query *query = (cld__query *)(void *)probe;
    const cld__vec from = cld__anchor(query->sweep.moving);
    const double reach = query->sweep.limit;
    cld__gap_search search;
    cld_shape copy;
    const cld_shape *shape = cld__seen_tiles(&query->view, slot, &copy);
    if (!shape)
        return false;
    cld__set_point(&search.point, from, 0);
    cld__find_gap(&search, shape, (double)probe->limit);
    if (search.gap > reach)
        return false;
    const cld_hit hit =
        cld__hit_of(reach > 0 ? search.gap / reach : 0,
                    cld__narrow(cld__along(from, search.normal, -search.gap)),
                    cld__narrow(search.normal), cld__id_of(query->view.world, slot), search.cell);
    cld__offer_answer(&query->answers, &hit);
    if (cld__answers_full(&query->answers))
        cld__limit_reach(query, (double)((const cld_hit *)query->answers.items)->t * reach);
    return false;
}

CLD_API int cld_world_nearest(cld_world *world, cld_vec from, float reach, const cld_filter *filter,
                              cld_hit *hits, int capacity)
{
    const cld__answers answers = {hits, CLD__HITS_BY_TIME, 0, capacity};
    const cld_shape point = cld__blank_shape(CLD_POINT, from.x, from.y);
    cld__query query;
    if (cld__refused_by(world, __func__,
                        cld__first_of(cld__either(cld__check_query(world, filter),
                                                  cld__check_capacity(hits, capacity)),
                                      cld__check_vec(from), cld__check_size(reach))) ||
        cld__answers_full(&answers))
        return 0;
    cld__start_query(&query, world, &point, cld__xy(0, 0), filter);
    query.answers = answers;
    query.sweep.limit = (double)reach;
    query.probe.visit = cld__visit_near;
    cld__limit_reach(&query, (double)reach);
    cld__index_search_near(&world->index, &query.probe, from);
    const int count = cld__sort_answers(&query.answers);
    /* A sweep that goes nowhere tells whether the point is inside, and gives the contact. */
    query.sweep.want = CLD__CONTACT;
    for (int i = 0; hits && i < count && hits[i].t == 0; i++)
        cld__sweep_collider(&query, cld__low(hits[i].id), &hits[i]);
    return count;
}

/* [SECTION] solids: what blocks a collider, what it fits in, and what it touches =============== */

static cld__view cld__solids_for(cld_world *world, uint32_t slot)
{
    return cld__view_of(world, cld__at(world, slot)->blocked_by, cld__at(world, slot)->object);
}

/* Its shape about its position. */
static cld_shape cld__body_at(const cld_world *world, uint32_t slot)
{
    const cld__collider *collider = cld__at(world, slot);
    cld_shape body = cld__shape_of(collider);
    cld__apply_attitude(&body, &collider->pose);
    return body;
}

static inline cld__footing cld__footing_of(const cld__collider *collider)
{
    return collider->stood ? CLD__STOOD : CLD__NO_FOOTING;
}

/* Walks the pieces of a shape, and for each the pieces of the solids near it. */
typedef struct cld__fit_search {
    cld__walk walk;
    const cld__obstacles *solids;
    const cld__convex *own;
    double allowed; /* of overlap */
} cld__fit_search;

/* A thin shape on a seam is in a solid, yet at no depth in any piece. */
static bool cld__visit_misfit(cld__walk *walk, const cld__piece *piece)
{
    const cld__fit_search *search = (const cld__fit_search *)walk;
    cld__vec normal;
    if (cld__is_thin(search->own) && !cld__is_convex(piece->source.shape))
        return cld__piece_overlaps(piece, search->own, CLD__BIAS);
    return cld__depth(search->own, &piece->convex, &normal) > search->allowed;
}

static bool cld__visit_piece_to_fit(cld__walk *walk, const cld__piece *piece)
{
    cld__fit_search search = *(const cld__fit_search *)walk;
    search.walk = cld__walk_over(&piece->convex, cld__visit_misfit);
    search.own = &piece->convex;
    return cld__walk_obstacles(search.solids, &search.walk);
}

static bool cld__fits(cld_world *world, uint32_t slot, const cld_shape *placed)
{
    const cld__box box = cld__shape_box(placed);
    cld__view solids = cld__solids_for(world, slot);
    cld__fit_search search = {cld__walk_in(box, cld__visit_piece_to_fit), &solids.obstacles, NULL,
                              CLD__FLOOR_ULPS * cld__ulp(cld__magnitude(box))};
    solids.with_one_ways = false;
    return !cld__walk_shape(placed, &search.walk);
}

CLD_API bool cld_fits(cld_world *world, cld_id id, cld_shape shape)
{
    if (cld__require_alive(world, id, __func__) != CLD_OK)
        return false;
    const cld__pose *pose = &cld__at(world, cld__low(id))->pose;
    const cld__pose *parent = cld__parent_pose(world, cld__low(id));
    cld__placing placing;
    if (cld__refused_by(world, __func__, cld__check_placing(&placing, &shape, pose, parent)) !=
        CLD_OK)
        return false;
    return cld__fits(world, cld__low(id), &placing.placed);
}

typedef struct cld__touch_search {
    cld__walk walk;
    cld__mover mover;
    cld__answers answers;
    cld_hit last; /* the pieces of one tile, or of one collider, come together */
} cld__touch_search;

/* A face that the body lies against stops a short sweep into it, where a bare corner does not. */
static bool cld__leans_on(const cld__mover *mover, const cld__piece *piece, cld_hit *hit)
{
    const cld__convex *body = &mover->outline;
    const double reach = CLD__DIP_SLACKS * cld__slack_for(mover, piece);
    const bool round = body->radius + piece->convex.radius > 0;
    const cld__meeting meeting = cld__closest_meeting(body, &piece->convex);
    cld__body_sweep sweep;
    if (meeting.depth > reach && !piece->source.one_way) {
        *hit = cld__hit_of(0, cld__narrow(meeting.point), cld__narrow(meeting.normal),
                           piece->source.id, piece->source.cell);
        hit->inside = true;
        return true;
    }
    for (int i = 0;
         meeting.depth >= -reach && i < (round ? 1 : cld__plane_count(body, &piece->convex)); i++) {
        cld__plane plane = {meeting.normal, 0};
        if (!round)
            plane = cld__unit_plane(cld__plane_of(body, &piece->convex, i));
        const cld__path path = {cld__times(plane.normal, -2 * reach), mover->slack};
        cld__start_body_sweep(&sweep, mover, cld__xy(0, 0));
        cld__start_cast(&sweep.cast, path, cld__visit_body_sweep);
        if (plane.gap >= -reach)
            cld__visit_body_sweep(&sweep.cast.walk, piece);
        if (sweep.cast.found) {
            *hit = cld__cast_hit(&sweep.cast, 0);
            return true;
        }
    }
    return false;
}

static bool cld__visit_touched(cld__walk *walk, const cld__piece *piece)
{
    cld__touch_search *search = (cld__touch_search *)walk;
    const cld_cell cell = piece->source.cell;
    const bool told = piece->source.id == search->last.id &&
                      (piece->source.shape->kind != CLD_TILES ||
                       (cell.column == search->last.column && cell.row == search->last.row));
    if (!told && cld__leans_on(&search->mover, piece, &search->last))
        cld__offer_answer(&search->answers, &search->last);
    return false;
}

CLD_API int cld_touching(cld_world *world, cld_id id, cld_hit *hits, int capacity)
{
    const cld__answers answers = {hits, CLD__HITS_BY_CELL, 0, capacity};
    const cld__error *error =
        cld__either(cld__check_list(world, hits, capacity), cld__check_id(world, id, false));
    if (cld__refused_by(world, __func__,
                        error ? error : cld__check_convex(&cld__at(world, cld__low(id))->placed)))
        return 0;
    const cld__collider *collider = cld__at(world, cld__low(id));
    const cld__view solids = cld__solids_for(world, cld__low(id));

    cld_move_options options = cld__default_options;
    cld__touch_search search;
    options.up = cld__at(world, collider->object)->last_up;
    if (!cld__is_active(world, collider) ||
        !cld__start_mover(&search.mover, &solids.obstacles, &collider->placed, cld_xy(0, 0),
                          cld__xy(0, 0), &options))
        return 0;
    search.walk =
        cld__walk_in(cld__box_grown(search.mover.bounds, 2 * CLD__MOST_SLACKS * search.mover.slack),
                     cld__visit_touched);
    search.answers = answers;
    search.last.id = 0;
    cld__walk_obstacles(&solids.obstacles, &search.walk);
    return cld__sort_answers(&search.answers);
}

/* [SECTION] routes: noting the way that a fast object took ===================================== */

static inline bool cld__is_fast_object(const cld_world *world, uint32_t slot)
{
    bool fast = cld__at(world, slot)->fast;
    for (uint32_t part = cld__at(world, slot)->first_part; part != CLD__NONE && !fast;
         part = cld__at(world, part)->next_part)
        fast = cld__at(world, part)->fast;
    return fast;
}

/* Its bends, or NULL if there is no room for them: see CLD__SPARE_BENDS. */
static cld__bends *cld__take_bends(cld_world *world, uint32_t slot)
{
    cld__collider *collider = cld__at(world, slot);
    if (collider->bends == CLD__NONE) {
        if (world->state.bent_count == world->state.most_bent)
            return NULL;
        collider->bends = world->state.bent_count++;
        cld__zero(&world->bends.items[collider->bends], sizeof(cld__bends));
        world->bends.items[collider->bends].owner = slot;
        world->bends.items[collider->bends].floor = CLD__NONE;
    }
    return &world->bends.items[collider->bends];
}

/* A full trail forgets the bend that cuts off the least. */
static void cld__add_trail_bend(cld__bends *bends, cld_vec start, cld_vec place)
{
    cld__vec places[CLD__TRAIL_BENDS + 2];
    if (cld__same_bits(place, bends->count ? bends->places[bends->count - 1] : start))
        return;
    if (bends->count == CLD__TRAIL_BENDS) {
        places[0] = cld__widen(start);
        for (int i = 0; i < CLD__TRAIL_BENDS; i++)
            places[i + 1] = cld__widen(bends->places[i]);
        places[CLD__TRAIL_BENDS + 1] = cld__widen(place);
        for (int i = cld__slightest_bend(places, CLD__TRAIL_BENDS + 2); i < CLD__TRAIL_BENDS; i++)
            bends->places[i - 1] = bends->places[i];
        bends->count--;
    }
    bends->places[bends->count++] = place;
}

/* Before the object is put at the route's end. */
static void cld__note_route(cld_world *world, uint32_t slot, const cld__route *route, cld_vec end)
{
    cld__collider *collider = cld__at(world, slot);
    if (collider->disabled || (route->count == 1 && cld__same(route->places[0], cld__widen(end))))
        return;
    cld__note_change(world, slot);
    collider->has_route = true;
    cld__bends *bends = cld__take_bends(world, slot);
    if (!bends)
        return;
    const cld_vec last = bends->count ? bends->places[bends->count - 1] : collider->trail_start;
    bends->unblocked |= !cld__same(cld__widen(last), cld__widen(collider->pose.position));
    for (int i = 0; i < route->count; i++)
        cld__add_trail_bend(bends, collider->trail_start, cld__narrow(route->places[i]));
    cld__add_trail_bend(bends, collider->trail_start, end);
}

/* After cld__note_route, notes which one-way held a move, and which solids it could pass. */
static void cld__note_passage(cld_world *world, uint32_t slot, const cld_motion *motion,
                              const cld_move_options *options)
{
    if (cld__at(world, slot)->bends == CLD__NONE)
        return;
    cld__bends *bends = &world->bends.items[cld__at(world, slot)->bends];
    if (options->drop_through)
        bends->floor = CLD__NONE;
    for (int i = 0; i < motion->hit_count; i++)
        if (motion->floor_hits >> i & 1)
            bends->floor = cld__at(world, cld__low(motion->hits[i].id))->object;
    for (int i = 0; i < options->ignore_count; i++) {
        if (cld__life_of(world, options->ignore[i]) != CLD__ALIVE)
            continue;
        cld__note_change(world, cld__low(options->ignore[i]));
        cld__at(world, cld__low(options->ignore[i]))->was_ignored = true;
        bends->ignored = true;
    }
}

/* [SECTION] plans: the riders that one call may move, and where they have got to =============== */

/* A platform, or a walker that pushes, is the root of a plan. Riders are gathered into it as they
 * are met, and move there while the world stands still. A platform is moved first, but only the
 * commit moves riders, so a trial is a plan that is never committed. Wherever order could matter,
 * riders go by their boxes and not by their slots. */
typedef struct cld__plan {
    cld_world *world;
    cld_move_options options; /* of the riders' moves */
    uint32_t root;
    uint32_t layers;    /* of the solid riders that give way */
    cld__view ignoring; /* holds the root's list */
    /* Of a root that is a walker; else NULL. */
    const cld__move_request *walk;
    cld_motion *motion;
    cld__rider *riders;
    uint32_t count, capacity;
    bool shared;          /* the world is frozen, so the riders are on the caller's stack */
    bool full;            /* a shared plan had no room for a rider */
    bool gridlocked;      /* in this shove, a rider was blocked by one that was itself waiting */
    bool last_chance;     /* no room now is a crush, so loads are not carried into a jam */
    cld__box shifts;      /* holds every rider's way from its start to its place */
    uint32_t top, bottom; /* of the task list; the top is worked on next */
    uint32_t first_firm;
} cld__plan;

static void cld__start_plan(cld__plan *plan, cld_world *world, uint32_t root,
                            const cld_move_options *options)
{
    cld__zero(plan, sizeof *plan);
    plan->world = world;
    plan->options.up = options->up;
    plan->options.max_slope = options->max_slope;
    plan->options.top_down = options->top_down;
    plan->options.lip = options->lip;
    plan->root = root;
    plan->layers = CLD__NONE;
    plan->ignoring.world = world;
    plan->ignoring.ignore = options->ignore;
    plan->ignoring.ignore_count = options->ignore_count;
    plan->riders = (cld__rider *)(void *)world->workspace.items;
    plan->capacity = cld__slot_count(world);
    plan->top = plan->bottom = plan->first_firm = CLD__NONE;
}

/* NULL for CLD__NONE. */
static inline cld__rider *cld__linked(const cld__plan *plan, uint32_t link)
{
    return link != CLD__NONE ? &plan->riders[link] : NULL;
}

static inline uint32_t cld__link_for(const cld__plan *plan, const cld__rider *rider)
{
    return (uint32_t)(rider - plan->riders);
}

/* NULL unless the collider is in the plan. */
static cld__rider *cld__planned(const cld__plan *plan, uint32_t slot)
{
    for (uint32_t i = 0; plan->shared && i < plan->count; i++)
        if (plan->riders[i].slot == slot)
            return &plan->riders[i];
    const uint32_t link = plan->world->plan_links.items[slot];
    return link < plan->count && plan->riders[link].slot == slot ? &plan->riders[link] : NULL;
}

static void cld__reset_rider(cld__plan *plan, cld__rider *rider, uint32_t slot)
{
    cld__zero(rider, sizeof *rider);
    rider->slot = slot;
    rider->carrier = rider->pusher = CLD__NONE;
    rider->place = rider->goal = cld__at(plan->world, slot)->pose.position;
    if (!plan->shared)
        plan->world->plan_links.items[slot] = cld__link_for(plan, rider);
}

/* NULL if the plan is full. */
static cld__rider *cld__add_to_plan(cld__plan *plan, uint32_t slot)
{
    cld__rider *rider = cld__planned(plan, slot);
    plan->full |= !rider && plan->count == plan->capacity;
    if (rider || plan->full)
        return rider;
    rider = &plan->riders[plan->count++];
    cld__reset_rider(plan, rider, slot);
    return rider;
}

static inline cld_vec cld__start_of(const cld__plan *plan, const cld__rider *rider)
{
    return cld__at(plan->world, rider->slot)->pose.position;
}

static inline bool cld__is_walker(const cld__plan *plan, const cld__rider *rider)
{
    return rider->slot == plan->root;
}

/* The platform is no member of its plan, even if it is a rider of others. A walker is. */
static inline bool cld__can_be_planned(const cld__plan *plan, uint32_t object)
{
    return object == plan->root ? plan->walk != NULL : cld__is_rider(plan->world, object);
}

/* An object's own slot, then its parts. */
static inline uint32_t cld__next_member(const cld_world *world, uint32_t slot)
{
    const cld__collider *collider = cld__at(world, slot);
    return collider->object == slot ? collider->first_part : collider->next_part;
}

/* The bounds of an object's solids, and their layers; none if it has none. */
static uint32_t cld__solid_extent(const cld_world *world, uint32_t object, cld__box *box)
{
    uint32_t layers = 0;
    *box = cld__box_of(cld__xy(CLD__HUGE, CLD__HUGE), cld__xy(-CLD__HUGE, -CLD__HUGE));
    for (uint32_t slot = object; slot != CLD__NONE; slot = cld__next_member(world, slot)) {
        const cld__bounds *own = &world->index.proxies.items[slot].box;
        if (!cld__at(world, slot)->listed_solid)
            continue;
        *box = cld__box_with(cld__box_with(*box, cld__wide(own->low_x, own->low_y)),
                             cld__wide(own->high_x, own->high_y));
        layers |= cld__identity_at(world, slot)->layers;
    }
    return layers;
}

static inline cld__box cld__proxy_box(const cld_world *world, uint32_t slot)
{
    const cld__bounds *box = &world->index.proxies.items[slot].box;
    return cld__box_of(cld__wide(box->low_x, box->low_y), cld__wide(box->high_x, box->high_y));
}

/* Takes in a rider that rests on a solid which was rounded more coarsely than itself. */
#define CLD__TOUCH_ULPS (16 * CLD__FLOOR_ULPS)

/* With room for all that counts as touching it. */
static inline cld__box cld__with_touch_margin(cld__box box)
{
    return cld__box_grown(box, CLD__TOUCH_ULPS * cld__ulp(cld__magnitude(box)));
}

/* The bounds of a rider and its solid parts, at its start. */
static cld__box cld__rider_extent(const cld_world *world, uint32_t slot)
{
    const cld__box own = cld__proxy_box(world, slot);
    cld__box extent;
    cld__solid_extent(world, slot, &extent);
    return cld__with_touch_margin(cld__box_with(cld__box_with(extent, own.low), own.high));
}

static bool cld__object_blocks(const cld_world *world, uint32_t object, uint32_t rider)
{
    for (uint32_t slot = object; slot != CLD__NONE; slot = cld__next_member(world, slot))
        if (cld__at(world, slot)->listed_solid &&
            (cld__identity_at(world, slot)->layers & cld__at(world, rider)->blocked_by))
            return true;
    return false;
}

static bool cld__has_one_way(const cld_world *world, uint32_t object)
{
    for (uint32_t slot = object; slot != CLD__NONE; slot = cld__next_member(world, slot))
        if (cld__at(world, slot)->one_way)
            return true;
    return false;
}

static inline cld__rider *cld__found_rider(const cld__plan *plan, uint32_t place)
{
    return &plan->riders[plan->riders[place].result];
}

static bool cld__goes_before(const cld__plan *plan, const cld__rider *a, const cld__rider *b)
{
    const cld__bounds *first = &plan->world->index.proxies.items[a->slot].box;
    const cld__bounds *second = &plan->world->index.proxies.items[b->slot].box;
    if (first->low_x != second->low_x)
        return first->low_x < second->low_x;
    if (first->high_y != second->high_y)
        return first->high_y > second->high_y;
    if (first->high_x != second->high_x)
        return first->high_x < second->high_x;
    return first->low_y != second->low_y ? first->low_y > second->low_y : a->slot < b->slot;
}

static void cld__sift_riders(const cld__plan *plan, uint32_t hole, uint32_t count)
{
    const cld__rider *moved = cld__found_rider(plan, hole);
    for (uint32_t child; (child = 2 * hole + 1) < count; hole = child) {
        if (child + 1 < count && cld__goes_before(plan, cld__found_rider(plan, child),
                                                  cld__found_rider(plan, child + 1)))
            child++;
        if (!cld__goes_before(plan, moved, cld__found_rider(plan, child)))
            break;
        plan->riders[hole].result = plan->riders[child].result;
    }
    plan->riders[hole].result = cld__link_for(plan, moved);
}

/* A heapsort of a search's results. */
static void cld__sort_riders(const cld__plan *plan, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        cld__found_rider(plan, i)->listed = false;
    for (uint32_t i = count / 2; i-- > 0;)
        cld__sift_riders(plan, i, count);
    while (count-- > 1) {
        cld__swap(&plan->riders[0].result, &plan->riders[count].result,
                  sizeof plan->riders->result);
        cld__sift_riders(plan, 0, count);
    }
}

/* Looks for the riders in a box, at their starts or at their places in the plan. */
typedef struct cld__rider_search {
    cld__probe probe;
    cld__plan *plan;
    uint32_t own;
    bool at_start;
    cld__box box;
    uint32_t count; /* of those that it has listed */
} cld__rider_search;

static bool cld__matches_search(const cld__rider_search *search, uint32_t slot)
{
    const cld__plan *plan = search->plan;
    const cld__collider *collider = cld__at(plan->world, slot);
    const uint32_t object = collider->object;
    if (object == search->own || (object != slot && !collider->solid) ||
        !cld__can_be_planned(plan, object))
        return false;
    const cld__rider *rider = search->at_start ? NULL : cld__planned(plan, object);
    const cld__vec shift =
        rider ? cld__way(cld__start_of(plan, rider), rider->place) : cld__xy(0, 0);
    return cld__boxes_touch(cld__box_moved(cld__proxy_box(plan->world, slot), shift), search->box);
}

static void cld__list_rider(cld__rider_search *search, uint32_t slot)
{
    cld__rider *rider = cld__add_to_plan(search->plan, slot);
    if (!rider || rider->listed)
        return;
    rider->listed = true;
    search->plan->riders[search->count++].result = cld__link_for(search->plan, rider);
}

static bool cld__visit_rider(cld__probe *probe, uint32_t slot)
{
    cld__rider_search *search = (cld__rider_search *)(void *)probe;
    if (cld__matches_search(search, slot))
        cld__list_rider(search, cld__at(search->plan->world, slot)->object);
    return false;
}

/* The index has the riders at their starts, so the box takes in all that they may have
 * come from. */
static bool cld__search_riders(cld__rider_search *search)
{
    const cld__box shifts = search->plan->shifts;
    const cld__box starts = cld__box_of(cld__subtract(search->box.low, shifts.high),
                                        cld__subtract(search->box.high, shifts.low));
    search->probe.layers = ~CLD__SOLID_LAYER;
    search->probe.required = 0;
    search->count = 0;
    return cld__probe_world(search->plan->world, &search->probe,
                            search->at_start ? search->box : starts, cld__xy(0, 0));
}

/* Finds the riders that touch a box, for cld__found_rider, and returns how many. With grips,
 * they are taken at their starts, and those that grip own join them from wherever they are. */
static uint32_t cld__list_riders(cld__plan *plan, uint32_t own, cld__box box, bool with_grips)
{
    const cld_world *world = plan->world;
    cld__rider_search search;
    search.probe.visit = cld__visit_rider;
    search.plan = plan;
    search.own = own;
    search.at_start = with_grips;
    search.box = box;
    cld__search_riders(&search);
    for (uint32_t slot = with_grips ? cld__at(world, own)->first_grip : CLD__NONE;
         slot != CLD__NONE; slot = cld__at(world, slot)->role.ride.next_grip)
        if (cld__can_be_planned(plan, slot) && !cld__at(world, slot)->disabled)
            cld__list_rider(&search, slot);
    cld__sort_riders(plan, search.count);
    return search.count;
}

/* [SECTION] plan obstacles: solids and riders, as one rider of a plan meets them =============== */

/* Walks a collider as it would be placed if its object were at a position. */
typedef struct cld__moved_walk {
    cld__walk walk;
    cld__walk *inner;
    const cld_shape *shape; /* as it is, which outlives the walk */
} cld__moved_walk;

static bool cld__visit_moved(cld__walk *walk, const cld__piece *piece)
{
    const cld__moved_walk *moved = (const cld__moved_walk *)walk;
    cld__piece lasting;
    lasting.source = piece->source;
    lasting.source.shape = moved->shape;
    cld__move_convex(&lasting.convex, &piece->convex, cld__xy(0, 0));
    return moved->inner->visit(moved->inner, &lasting);
}

static bool cld__walk_moved(const cld_world *world, uint32_t slot, cld_vec position,
                            cld__walk *walk)
{
    const cld__collider *collider = cld__at(world, slot);
    cld__pose pose = cld__at(world, collider->object)->pose;
    if (cld__same_bits(position, pose.position))
        return cld__walk_collider(world, slot, walk);
    const cld_shape shape = cld__shape_of(collider);
    const bool part = collider->object != slot;
    cld__moved_walk moved = {*walk, walk, &collider->placed};
    cld__placing placing;
    pose.position = position;
    cld__work_out_place(&placing, &shape, part ? &collider->pose : &pose, part ? &pose : NULL);
    cld__name_pieces(world, slot, &moved.walk);
    moved.walk.visit = cld__visit_moved;
    return cld__walk_shape(&placing.placed, &moved.walk);
}

/* The solids of one object that block a rider, with that object at a position. */
typedef struct cld__object_solids {
    cld__obstacles obstacles;
    cld_world *world;
    uint32_t object, layers;
    cld_vec position;
} cld__object_solids;

static bool cld__search_object(const cld__obstacles *obstacles, cld__walk *walk)
{
    const cld__object_solids *solids = (const cld__object_solids *)obstacles;
    const cld_world *world = solids->world;
    const cld__vec back = cld__way(solids->position, cld__at(world, solids->object)->pose.position);
    const cld__box path = cld__box_swept(walk->box, walk->delta);
    const cld__box reach = cld__box_moved(cld__with_touch_margin(path), back);
    for (uint32_t slot = solids->object; slot != CLD__NONE; slot = cld__next_member(world, slot))
        if (cld__at(world, slot)->listed_solid &&
            (cld__identity_at(world, slot)->layers & solids->layers) &&
            cld__boxes_touch(cld__proxy_box(world, slot),
                             cld__is_zero(back) ? reach : cld__with_touch_margin(reach)) &&
            cld__walk_moved(world, slot, solids->position, walk))
            return true;
    return false;
}

static cld__object_solids cld__solids_of_object(cld_world *world, uint32_t object, cld_vec position,
                                                uint32_t rider)
{
    const cld__object_solids solids = {{NULL, cld__search_object, true, NULL},
                                       world,
                                       object,
                                       cld__at(world, rider)->blocked_by,
                                       position};
    return solids;
}

/* A rider as a mover among the solids of one other object. */
typedef struct cld__pair_test {
    cld__object_solids solids;
    cld__mover mover;
} cld__pair_test;

/* False if the rider is empty. */
static bool cld__start_pair_test(cld__pair_test *test, const cld__plan *plan,
                                 const cld__rider *rider, uint32_t object, cld_vec position)
{
    cld_world *world = plan->world;
    const cld_shape body = cld__body_at(world, rider->slot);
    cld__box extent;
    test->solids = cld__solids_of_object(world, object, position, rider->slot);
    if (!cld__start_mover(&test->mover, &test->solids.obstacles, &body, rider->place, cld__xy(0, 0),
                          &plan->options))
        return false;
    test->mover.grounded = true;
    /* A wide platform's edges are rounded as coarsely as its far end. */
    if (cld__solid_extent(world, object, &extent))
        cld__raise_ulp(
            &test->mover,
            cld__ulp_at(extent, cld__way(cld__at(world, object)->pose.position, position)));
    return true;
}

/* Where the plan has an object going. The platform is there already. */
static cld_vec cld__goal_of(const cld__plan *plan, uint32_t object)
{
    const cld__rider *rider = cld__planned(plan, object);
    return rider ? rider->goal : cld__at(plan->world, object)->pose.position;
}

/* Two that began in each other, by more than rounding, let each other be. */
static bool cld__are_entangled(const cld_world *world, uint32_t a, uint32_t b)
{
    cld__convex first;
    cld__convex second;
    cld__vec normal;
    if (!cld__load(&first, &cld__at(world, a)->placed) ||
        !cld__load(&second, &cld__at(world, b)->placed))
        return false;
    const double ulp = cld__ulp(cld__magnitude(cld__convex_box(&first)));
    return cld__convexes_overlap(&first, &second, CLD__BIAS) &&
           cld__depth(&first, &second, &normal) > CLD__LEAST_ROOM_ULPS * ulp;
}

/* Whether a rider gives way to another's task. One that is not solid only passes on a shove. */
static bool cld__may_be_moved_by(const cld__plan *plan, const cld__rider *other,
                                 const cld__rider *rider)
{
    const cld_world *world = plan->world;
    cld__box extent;
    const uint32_t layers = cld__solid_extent(world, other->slot, &extent);
    const bool movable = !layers || (layers & plan->layers) || (plan->walk && other->reached);
    return movable && !other->waiting && !cld__is_walker(plan, other) &&
           (rider->task == CLD__GIVE_WAY || rider->task == CLD__WALK ||
            cld__object_blocks(world, rider->slot, other->slot));
}

static bool cld__gives_way_to(const cld__plan *plan, const cld__rider *other,
                              const cld__rider *rider)
{
    return !other->firm && cld__may_be_moved_by(plan, other, rider);
}

/* Which of the other riders are solids to a move. */
typedef enum cld__blockers {
    CLD__NO_RIDERS,
    CLD__FIRM_RIDERS,
    CLD__ALL_BUT_LOAD,
    CLD__ALL_RIDERS
} cld__blockers;

/* All that one rider's move can meet. */
typedef struct cld__plan_view {
    cld__obstacles obstacles;
    cld__view fixed;
    cld__plan *plan;
    const cld__rider *rider;
    cld__blockers blockers;
    uint32_t pusher; /* a slot or CLD__NONE: this one is a solid too, at its goal */
} cld__plan_view;

/* A load and its carrier go the same way, so neither is blocked by the other's waiting for it. The
 * one that waits looks at both again afterwards. */
static inline bool cld__waits_in_stack(const cld__rider *other, const cld__rider *rider)
{
    return other->waiting && ((rider->task == CLD__RIDE && rider->carrier == other->slot) ||
                              (other->task == CLD__RIDE && other->carrier == rider->slot));
}

static bool cld__is_blocker(const cld__plan_view *view, const cld__rider *other)
{
    const cld__plan *plan = view->plan;
    const cld__rider *rider = view->rider;
    if (other->slot == view->pusher || cld__waits_in_stack(other, rider))
        return false;
    if (rider->task == CLD__WALK && view->blockers == CLD__FIRM_RIDERS)
        return !cld__gives_way_to(plan, other, rider);
    if (rider->task == CLD__WALK)
        return !other->reached || other->firm || view->blockers == CLD__ALL_RIDERS;
    const bool will_move =
        other->task != CLD__REST ? !other->waiting : cld__gives_way_to(plan, other, rider);
    if (view->blockers == CLD__FIRM_RIDERS && will_move)
        return false;
    return !cld__are_entangled(plan->world, rider->slot, other->slot);
}

typedef struct cld__blocker_search {
    cld__rider_search riders;
    const cld__plan_view *view;
    cld__walk *walk;
} cld__blocker_search;

/* A rider that is not solid still stops a crate that cannot shove it. */
static bool cld__visit_blocking_rider(cld__probe *probe, uint32_t slot)
{
    const cld__blocker_search *search = (const cld__blocker_search *)(void *)probe;
    const cld__plan_view *view = search->view;
    const cld_world *world = view->plan->world;
    const cld__collider *collider = cld__at(world, slot);
    const cld__collider *own = cld__at(world, view->rider->slot);
    const cld__rider *other = cld__matches_search(&search->riders, slot)
                                  ? cld__add_to_plan(view->plan, collider->object)
                                  : NULL;
    if (!other || (view->fixed.ignore_count && cld__is_ignored(&view->fixed, slot)))
        return false;
    const bool blocks =
        collider->solid && (cld__identity_at(world, slot)->layers & own->blocked_by);
    const bool is_blocked =
        slot == other->slot && own->solid && !own->one_way &&
        (cld__identity_at(world, view->rider->slot)->layers & collider->blocked_by) &&
        (view->rider->task != CLD__WALK || other->reached);
    if (!(blocks || is_blocked) || !cld__is_blocker(view, other))
        return false;
    search->walk->gives_way =
        view->rider->task == CLD__WALK && cld__gives_way_to(view->plan, other, view->rider);
    const bool stopped = cld__walk_moved(world, slot, other->place, search->walk);
    search->walk->gives_way = false;
    return stopped;
}

static bool cld__search_plan(const cld__obstacles *obstacles, cld__walk *walk)
{
    const cld__plan_view *view = (const cld__plan_view *)obstacles;
    cld__blocker_search search;
    if (cld__walk_obstacles(&view->fixed.obstacles, walk))
        return true;
    if (view->pusher != CLD__NONE) {
        const cld__object_solids pusher =
            cld__solids_of_object(view->plan->world, view->pusher,
                                  cld__goal_of(view->plan, view->pusher), view->rider->slot);
        if (cld__walk_obstacles(&pusher.obstacles, walk))
            return true;
    }
    if (view->blockers == CLD__NO_RIDERS)
        return false;
    search.riders.probe.visit = cld__visit_blocking_rider;
    search.riders.plan = view->plan;
    search.riders.own = view->rider->slot;
    search.riders.at_start = false;
    search.riders.box = cld__with_touch_margin(cld__box_swept(walk->box, walk->delta));
    search.view = view;
    search.walk = walk;
    return cld__search_riders(&search.riders);
}

static void cld__start_plan_view(cld__plan_view *view, cld__plan *plan, const cld__rider *rider,
                                 cld__blockers blockers)
{
    const cld__obstacles obstacles = {NULL, cld__search_plan, false, NULL};
    const bool passes_root = plan->walk || (rider->reached && !rider->clear_of_root) ||
                             cld__is_ignored(&plan->ignoring, rider->slot);
    view->obstacles = obstacles;
    view->fixed = cld__solids_for(plan->world, rider->slot);
    view->fixed.without_riders = true;
    view->fixed.kept_object = plan->root;
    view->fixed.skipped_objects[1] = passes_root ? plan->root : CLD__NONE;
    if (cld__is_walker(plan, rider)) {
        view->fixed.ignore = plan->ignoring.ignore;
        view->fixed.ignore_count = plan->ignoring.ignore_count;
    }
    view->plan = plan;
    view->rider = rider;
    view->blockers = blockers;
    view->pusher = CLD__NONE;
}

/* [SECTION] carriers: which object a rider goes along with ===================================== */

static uint32_t cld__carrier_of(const cld_world *world, uint32_t slot)
{
    const cld__collider *rider = cld__at(world, slot);
    const uint32_t carrier =
        rider->knows_carrier || rider->grips ? rider->role.ride.carrier : CLD__NONE;
    return carrier != CLD__NONE &&
                   rider->role.ride.carrier_generation == cld__high(cld__id_of(world, carrier))
               ? carrier
               : CLD__NONE;
}

static void cld__name_carrier(cld_world *world, uint32_t slot, uint32_t carrier)
{
    cld__collider *rider = cld__at(world, slot);
    rider->role.ride.carrier = carrier;
    rider->role.ride.carrier_generation =
        carrier != CLD__NONE ? cld__high(cld__id_of(world, carrier)) : 0;
    rider->knows_carrier = true;
    rider->lifted_off = rider->wedged = false;
}

/* A body that stands on more objects than this is weighed on only so many. */
#define CLD__MOST_FLOORS 16
typedef struct cld__floor_shares {
    const cld_world *world;
    int count;
    uint32_t objects[CLD__MOST_FLOORS];
    double shares[CLD__MOST_FLOORS];
} cld__floor_shares;

/* Ties go to the object that is further left, or else higher. */
static bool cld__wins_carrier_tie(const cld_world *world, uint32_t object, uint32_t other)
{
    cld__box first;
    cld__box second;
    cld__solid_extent(world, object, &first);
    cld__solid_extent(world, other, &second);
    if (first.low.x != second.low.x)
        return first.low.x < second.low.x;
    return first.low.y != second.low.y ? first.low.y < second.low.y : object < other;
}

/* The place of the least share if sign is -1, or of the greatest if it is 1. */
static int cld__extreme_share(const cld__floor_shares *floors, double sign, double tie)
{
    int best = 0;
    for (int i = 1; i < floors->count; i++) {
        const double gain = floors->shares[i] - floors->shares[best];
        const bool greater =
            cld__abs(gain) <= tie
                ? cld__wins_carrier_tie(floors->world, floors->objects[i], floors->objects[best])
                : gain > 0;
        if (greater == (sign > 0))
            best = i;
    }
    return best;
}

/* Adds up how much of the foot is on each object. A round foot is most on the flattest. */
static bool cld__weigh_floor(const cld__body_sweep *sweep, const cld__piece *piece,
                             const cld__impact *impact)
{
    cld__floor_shares *floors = (cld__floor_shares *)sweep->context;
    const uint32_t object = cld__at(floors->world, cld__low(piece->source.id))->object;
    int place = 0;
    while (place < floors->count && floors->objects[place] != object)
        place++;
    if (!cld__rests_on(sweep, piece, impact))
        return false;
    if (place == floors->count) {
        /* With no room left, it takes the place of the least. */
        place = place < CLD__MOST_FLOORS ? floors->count++ : cld__extreme_share(floors, -1, 0);
        floors->shares[place] = 0;
    }
    const double length = cld__cast_touch(&sweep->cast, piece, impact).length;
    floors->objects[place] = object;
    floors->shares[place] +=
        cld__max(length, cld__dot(impact->normal, sweep->cast.up) * sweep->mover->slack);
    return false;
}

/* The object that a body stands on most, or CLD__NONE. */
static uint32_t cld__find_carrier(const cld_world *world, const cld__mover *mover, cld_vec at)
{
    cld__floor_shares floors;
    cld__body_sweep sweep;
    floors.world = world;
    floors.count = 0;
    cld__start_body_sweep(&sweep, mover, cld__widen(at));
    sweep.counts = cld__weigh_floor;
    sweep.context = &floors;
    cld__run_body_sweep(&sweep, cld__times(mover->up, -cld__overshoot(mover)));
    return floors.count
               ? floors.objects[cld__extreme_share(&floors, 1, mover->slack * CLD__NEAR_TIE)]
               : CLD__NONE;
}

/* What holds a body that has no floor but is wedged, as in a steep V; or CLD__NONE. */
static uint32_t cld__find_wedge(const cld_world *world, const cld__mover *mover, cld_vec at)
{
    const cld__move_request drop = {
        &mover->body,    at,  cld__times(mover->up, -cld__overshoot(mover)), &mover->options,
        CLD__NO_FOOTING, NULL};
    cld_motion motion;
    cld__move(&motion, mover->obstacles, &drop);
    return motion.wedged ? cld__at(world, cld__low(motion.hits[0].id))->object : CLD__NONE;
}

/* A rider's own move only forgets its carrier. That is found here, among the solids as they were
 * before the call: a rider that the platform did not reach then is not on it. */
static void cld__look_for_carrier(const cld__plan *plan, cld__rider *rider, double ulp)
{
    const cld_shape body = cld__body_at(plan->world, rider->slot);
    cld__view solids = cld__solids_for(plan->world, rider->slot);
    const cld_vec start = cld__start_of(plan, rider);
    cld__mover mover;
    if (!cld__start_mover(&mover, &solids.obstacles, &body, start, cld__xy(0, 0), &plan->options))
        return;
    solids.skipped_objects[1] = plan->walk || rider->reached ? CLD__NONE : plan->root;
    cld__raise_ulp(&mover, ulp);
    cld__set_gait(&mover, cld__at(plan->world, rider->slot)->stood, false);
    rider->carrier = cld__find_carrier(plan->world, &mover, start);
    rider->wedged = rider->carrier == CLD__NONE;
    if (rider->wedged)
        rider->carrier = cld__find_wedge(plan->world, &mover, start);
    rider->lifted_off = false;
}

/* Whether a carrier is solid no more, or was put elsewhere. One that has moved as a platform in
 * this step keeps its claim, or a rider astride two would be carried by both. */
static bool cld__has_gone(const cld_world *world, uint32_t carrier, uint32_t rider)
{
    const cld__collider *collider = cld__at(world, carrier);
    cld__box extent;
    if (!cld__solid_extent(world, carrier, &extent))
        return true;
    return !(collider->changed_step == world->state.step && collider->has_route) &&
           !cld__boxes_touch(cld__with_touch_margin(extent), cld__rider_extent(world, rider));
}

/* Finds the rider's carrier, once a stretch: the one that it remembers, unless that is in doubt. */
static void cld__recall_carrier(const cld__plan *plan, cld__rider *rider, double ulp)
{
    const cld__collider *collider = cld__at(plan->world, rider->slot);
    if (rider->carrier_is_set)
        return;
    rider->carrier_is_set = true;
    rider->carrier = cld__carrier_of(plan->world, rider->slot);
    rider->wedged = collider->wedged;
    rider->lifted_off = collider->lifted_off;
    const bool doubtful =
        rider->carrier == CLD__NONE ||
        (rider->carrier != plan->root &&
         (rider->lifted_off || cld__has_gone(plan->world, rider->carrier, rider->slot)));
    if (doubtful && !collider->grips && !plan->options.top_down)
        cld__look_for_carrier(plan, rider, ulp);
}

/* Whether a rider, its carrier recalled, starts on the test's object. If so, floor has the
 * contact. */
static bool cld__stands_on(const cld__plan *plan, cld__rider *rider, cld__pair_test *test,
                           cld__body_sweep *floor)
{
    cld__mover *mover = &test->mover;
    const cld__vec start = cld__widen(cld__start_of(plan, rider));
    const bool own = rider->carrier == test->solids.object;
    cld__set_gait(mover, false, cld__at(plan->world, rider->slot)->stood);
    if (cld__find_floor(floor, mover, start)) {
        rider->flush = own ? floor->cast.impact.time == 0 : rider->flush;
        return true;
    }
    return own && rider->wedged &&
           cld__sweep_body(floor, mover, start, cld__times(mover->up, -cld__overshoot(mover)));
}

/* Whether a rider goes along with another, as they stood at the start. */
static bool cld__is_load_of(const cld__plan *plan, cld__rider *load, const cld__rider *rider)
{
    const cld__collider *collider = cld__at(plan->world, load->slot);
    const uint32_t known =
        load->carrier_is_set ? load->carrier : cld__carrier_of(plan->world, load->slot);
    cld__pair_test test;
    cld__body_sweep floor;
    if (cld__is_walker(plan, load) ||
        (cld__is_walker(plan, rider) && cld__is_ignored(&plan->ignoring, load->slot)))
        return false;
    if (known != rider->slot &&
        (load->carrier_is_set || (known != CLD__NONE && !collider->lifted_off)))
        return false;
    cld__recall_carrier(plan, load, 0);
    if (load->carrier != rider->slot || load->on_carrier || collider->grips)
        return load->carrier == rider->slot;
    load->on_carrier =
        !plan->options.top_down &&
        cld__start_pair_test(&test, plan, load, rider->slot, cld__start_of(plan, rider)) &&
        cld__stands_on(plan, load, &test, &floor);
    return load->on_carrier;
}

/* More lag than an ulp was left by a carry that was blocked, or somewhere further out. */
static cld__vec cld__lag_of(const cld_world *world, uint32_t slot, double ulp)
{
    const cld__vec lag = cld__widen(cld__at(world, slot)->role.ride.lag);
    return cld__length(lag) <= ulp ? lag : cld__xy(0, 0);
}

/* [SECTION] rider goals: where one task takes one rider, if the others give way ================ */

/* The least share of a push that must get a rider off the face: the squared sine of just under 10
 * degrees. It jams in a narrower wedge, and is not shot out of it. */
#define CLD__LEAST_YIELD 0.0295
#define CLD__MOST_PUSHES 10

static inline cld__vec cld__up_of(const cld__plan *plan)
{
    const cld__vec up = cld__widen(plan->options.up);
    return cld__is_zero(up) ? cld__xy(0, -1) : cld__unit(up);
}

static double cld__ulp_of(const cld__plan *plan, const cld__rider *rider)
{
    const cld__vec shift = cld__way(cld__start_of(plan, rider), rider->goal);
    return cld__ulp(cld__magnitude(cld__box_with(
        cld__box_moved(cld__proxy_box(plan->world, rider->slot), shift), cld__widen(rider->goal))));
}

static cld_vec cld__move_rider(const cld__plan_view *view, cld_vec from, cld__vec way,
                               const cld_move_options *options)
{
    const cld__rider *rider = view->rider;
    const cld_shape body = cld__body_at(view->plan->world, rider->slot);
    const bool riding =
        rider->on_root || rider->on_carrier || cld__at(view->plan->world, rider->slot)->stood;
    const bool rises =
        rider->task == CLD__GIVE_WAY && cld__enters(cld__negate(way), cld__up_of(view->plan));
    const cld__move_request request = {
        &body, from, way, options, riding && !rises ? CLD__RIDING : CLD__NO_FOOTING, NULL};
    cld_motion motion;
    cld__move(&motion, &view->obstacles, &request);
    return motion.position;
}

/* How far a rider may slip to pass a corner that it clips, as it goes along a normal. */
static double cld__slip_reach(const cld__plan *plan, const cld__rider *rider, cld__vec normal)
{
    cld__convex body;
    cld__load(&body, &cld__at(plan->world, rider->slot)->placed);
    const cld__interval shadow = cld__shadow(&body, body.points[0], cld__perpendicular(normal));
    const double width = shadow.high - shadow.low + 2 * body.radius;
    const double lip = plan->options.lip != 0 ? (double)plan->options.lip : width * CLD__LIP_SHARE;
    return cld__max(lip, (double)plan->options.nudge);
}

/* How much of its shove a rider has not made at a place. A ride has no normal, so it never falls
 * short. */
static double cld__shortfall(const cld__rider *rider, cld_vec at)
{
    return cld__dot(cld__subtract(cld__widen(rider->way), cld__way(rider->place, at)),
                    cld__widen(rider->normal));
}

/* Pushes a rider straight off the face, with no grip on floors. */
static cld_vec cld__press(const cld__plan_view *view, cld_vec at, double push, bool slips)
{
    const cld__vec normal = cld__widen(view->rider->normal);
    cld_move_options options = view->plan->options;
    options.top_down = true;
    options.nudge = slips ? (float)cld__slip_reach(view->plan, view->rider, normal) : 0;
    return cld__move_rider(view, at, cld__times(normal, push), &options);
}

/* A rider that slides along another solid is pushed again, harder, as long as that helps. A short
 * probe then tells whether it is still held, or has slid off a ledge. */
static cld_vec cld__squeeze_out(const cld__plan_view *view, cld_vec at, double slack, bool slips)
{
    const cld__rider *rider = view->rider;
    double shortfall = cld__shortfall(rider, at);
    double push = shortfall;
    bool probing = false;
    for (int round = 0; round < CLD__MOST_PUSHES && shortfall > 2 * slack; round++) {
        const double before = shortfall;
        cld_vec next = cld__press(view, at, push, slips);
        const double gain = before - cld__shortfall(rider, next);
        if (gain > before + 2 * slack) { /* it had come free, and needed no hard push */
            push *= before / gain;
            next = cld__press(view, at, push, slips);
        }
        at = next;
        shortfall = cld__shortfall(rider, at);
        const double yield = (before - shortfall) / push;
        if (probing && yield < 0.5)
            break;
        probing = yield < CLD__LEAST_YIELD;
        push = probing ? cld__min(shortfall, CLD__MOST_SLACKS * slack) : shortfall / yield;
    }
    return at;
}

/* A rider and its pusher were rounded separately, so the goal may be just inside the pusher, or
 * up to lowering above it. Puts it on the pusher. False if it is inside with no room to mend it. */
static bool cld__seat(cld__plan_view *view, cld__rider *rider, cld__pair_test *test,
                      double lowering)
{
    cld__mover *mover = &test->mover;
    cld__vec at = cld__widen(rider->goal);
    cld__penetration penetration;
    cld__body_sweep sweep;
    const bool inside = cld__find_penetration(&penetration, mover, rider->goal, true);
    if (inside && penetration.depth > CLD__SETTLE_SLACKS * penetration.slack)
        return false;
    if (!inside && (lowering == 0 || !cld__drop_to_floor(&sweep, mover, &at, lowering) ||
                    cld__same_bits(cld__narrow(at), rider->goal)))
        return true;
    view->pusher = rider->pusher;
    mover->obstacles = &view->obstacles;
    /* In a V, the room is further out. */
    return cld__settle(mover, at, &rider->goal) ||
           cld__push_out(mover, &rider->goal, 2 * CLD__MOST_SLACKS * mover->ulp);
}

/* A walker's crates keep to the ground, on the steepest floor too. */
static cld_move_options cld__task_options(const cld__plan *plan, const cld__rider *rider)
{
    cld_move_options options = plan->options;
    options.nudge = 0;
    if (!plan->walk || rider->task != CLD__GIVE_WAY)
        return options;
    const double cosine =
        cld__max(options.max_slope > 0 ? cld__turn(options.max_slope).x : CLD__DEFAULT_FLOOR_COSINE,
                 1.0 / 4);
    const double sideways = cld__abs(cld__cross(cld__widen(rider->way), cld__up_of(plan)));
    options.snap = plan->walk->options->snap + (float)(sideways * cld__sine_for(cosine) / cosine);
    return options;
}

/* How far to look for its floor below a rider that was carried. One that was held back may be over
 * another part of a slope: this allows for a gradient of 2. One that was flush with a box, and
 * went just as far, is flush still. */
static double cld__lowering(const cld__plan *plan, const cld__rider *rider, double ulp)
{
    const cld__collider *carrier = cld__at(plan->world, rider->pusher);
    const cld__vec off = cld__subtract(cld__way(cld__start_of(plan, rider), rider->goal),
                                       cld__widen(rider->followed));
    const cld__vec lost =
        cld__subtract(cld__way(rider->place, rider->goal), cld__widen(rider->way));
    const bool level = rider->flush && rider->pusher == rider->carrier && cld__is_zero(off) &&
                       cld__is_aligned_box(&carrier->placed) && carrier->first_part == CLD__NONE;
    if (rider->task != CLD__RIDE || !(rider->on_root || rider->on_carrier) || level)
        return 0;
    return 2 * CLD__FLOOR_ULPS * ulp + 2 * cld__abs(cld__cross(lost, cld__up_of(plan)));
}

/* Has a rider got out of its pusher's way by going round it? */
static bool cld__has_passed(const cld__rider *rider, const cld__mover *pusher, cld_vec at)
{
    cld__penetration penetration;
    return cld__abs(cld__cross(cld__way(rider->goal, at), cld__widen(rider->normal))) >
               pusher->slack &&
           cld__find_penetration(&penetration, pusher, rider->goal, false) &&
           !cld__find_penetration(&penetration, pusher, at, false);
}

/* A rider that is held only by the end of a face slips off that, to one side, though a slanted face
 * may take it on from there. The slip must free it for its own length, or it would only be the room
 * in a narrow wedge. */
static bool cld__slip_out(const cld__plan_view *view, cld__rider *rider, const cld__mover *pusher,
                          double side)
{
    const cld__vec normal = cld__widen(rider->normal);
    const double reach = cld__slip_reach(view->plan, rider, normal);
    const double slack = pusher->slack;
    const cld_vec way = rider->way;
    cld_move_options options = view->plan->options;
    options.top_down = true;
    options.nudge = 0;
    const cld_vec aside = cld__move_rider(
        view, rider->goal, cld__times(cld__perpendicular(normal), side * reach), &options);
    const cld_vec out = cld__squeeze_out(view, aside, slack, false);
    bool freed = cld__has_passed(rider, pusher, out);
    if (!freed && cld__shortfall(rider, out) <= 2 * slack) {
        rider->way = cld__narrow(cld__along(cld__widen(way), normal, reach));
        freed = cld__shortfall(rider, cld__squeeze_out(view, out, slack, false)) <= 2 * slack;
        rider->way = way;
    }
    if (!freed)
        return false;
    /* It goes back by what it did not need. */
    cld__plan_view with_pusher = *view;
    with_pusher.pusher = rider->pusher;
    options.response = CLD_STOP;
    rider->goal = cld__move_rider(&with_pusher, out, cld__way(aside, rider->goal), &options);
    return true;
}

/* Takes a rider that the platform's shove has left short on out of its wedge, if it can. */
static void cld__force_out(const cld__plan_view *view, cld__rider *rider, const cld__mover *pusher)
{
    const cld_vec out = cld__squeeze_out(view, rider->goal, pusher->slack, true);
    rider->fell_short =
        cld__shortfall(rider, out) > 2 * pusher->slack && !cld__has_passed(rider, pusher, out);
    if (rider->fell_short && view->plan->options.lip >= 0 &&
        (cld__slip_out(view, rider, pusher, 1) || cld__slip_out(view, rider, pusher, -1))) {
        rider->fell_short = false;
        return;
    }
    /* A wedge that has not let it out may not send it over twice as far as it was shoved. */
    const bool flung = rider->fell_short && cld__squared(cld__way(rider->place, out)) >
                                                4 * cld__squared(cld__widen(rider->way));
    rider->goal =
        flung ? cld__press(view, rider->goal, cld__shortfall(rider, rider->goal), false) : out;
}

/* Notes whether a rider with no pusher has fallen short. One that is slipping past a corner of the
 * platform is first squeezed on along whatever stopped it. */
static void cld__finish_unpushed_goal(const cld__plan_view *view, cld__rider *rider)
{
    const double slack = CLD__SLACK_ULPS * cld__ulp_of(view->plan, rider);
    rider->fell_short = cld__shortfall(rider, rider->goal) > 2 * slack;
    if (!rider->fell_short || !rider->forced)
        return;
    const cld_vec out = cld__squeeze_out(view, rider->goal, slack, false);
    rider->fell_short = cld__shortfall(rider, out) > 2 * slack;
    rider->goal = rider->fell_short ? rider->goal : out;
}

/* Works out where a rider's task takes it, among the fixed solids and the blockers: a slide, then
 * a squeeze out of any wedge, and then a seat on its pusher. One that cannot be squeezed out
 * stays where the plain shove leaves it. */
static void cld__find_goal(cld__plan *plan, cld__rider *rider, cld__blockers blockers)
{
    const cld_move_options options = cld__task_options(plan, rider);
    cld__plan_view view;
    cld__pair_test test;
    cld__start_plan_view(&view, plan, rider, blockers);
    rider->loads_sent = rider->fell_short = rider->seated = false;
    if (rider->task == CLD__WALK) {
        cld__move(plan->motion, &view.obstacles, plan->walk);
        rider->goal = plan->motion->position;
        return;
    }
    rider->goal = cld__move_rider(&view, rider->place, cld__widen(rider->way), &options);
    if (rider->pusher == CLD__NONE || !cld__start_pair_test(&test, plan, rider, rider->pusher,
                                                            cld__goal_of(plan, rider->pusher))) {
        cld__finish_unpushed_goal(&view, rider);
        return;
    }
    cld__raise_ulp(&test.mover, cld__ulp_of(plan, rider));
    const double slack = test.mover.slack;
    rider->fell_short = cld__shortfall(rider, rider->goal) > 2 * slack;
    if (rider->fell_short && rider->forced)
        cld__force_out(&view, rider, &test.mover);
    if (rider->fell_short)
        return;
    const bool seated = cld__seat(&view, rider, &test, cld__lowering(plan, rider, test.mover.ulp));
    rider->seated = seated && rider->pusher == plan->root && !plan->walk;
    rider->fell_short =
        !seated && rider->task == CLD__GIVE_WAY && cld__length(cld__widen(rider->way)) <= 4 * slack;
}

/* [SECTION] solving plans: riders make way for each other, depth first ========================= */

/* A rider with a task works out its goal as if the others were not there. Those in its way go
 * first: each is given a task, and goes on top of the list. One that falls short is firm, and the
 * rider works out its goal again with that for a solid. So riders never enter each other, and each
 * slides along a firm crate as it would along a fixed block. The list stands in for recursion. */

/* Rounding can make riders shove each other back and forth, so tasks and rounds are capped. */
#define CLD__MOST_TASKS 64
#define CLD__MOST_ROUNDS 8
/* Shoves that are 20 degrees apart cannot both go into a wedge that jams. */
#define CLD__ASIDE_COSINE 0.94

static void cld__unqueue(cld__plan *plan, cld__rider *rider)
{
    if (!rider->queued)
        return;
    if (rider->above != CLD__NONE)
        plan->riders[rider->above].below = rider->below;
    else
        plan->top = rider->below;
    if (rider->below != CLD__NONE)
        plan->riders[rider->below].above = rider->above;
    else
        plan->bottom = rider->above;
    rider->queued = false;
}

static void cld__queue_between(cld__plan *plan, cld__rider *rider, uint32_t above, uint32_t below)
{
    rider->above = above;
    rider->below = below;
    if (above != CLD__NONE)
        plan->riders[above].below = cld__link_for(plan, rider);
    else
        plan->top = cld__link_for(plan, rider);
    if (below != CLD__NONE)
        plan->riders[below].above = cld__link_for(plan, rider);
    else
        plan->bottom = cld__link_for(plan, rider);
    rider->queued = true;
}

static void cld__queue_first(cld__plan *plan, cld__rider *rider)
{
    cld__unqueue(plan, rider);
    cld__queue_between(plan, rider, CLD__NONE, plan->top);
}

static void cld__make_firm(cld__plan *plan, cld__rider *rider)
{
    if (rider->firm)
        return;
    rider->firm = true;
    rider->next_firm = plan->first_firm;
    plan->first_firm = cld__link_for(plan, rider);
}

/* Firmness lasts for one shove of the platform's: the next may come from another side. */
static void cld__end_firmness(cld__plan *plan)
{
    for (cld__rider *rider; (rider = cld__linked(plan, plan->first_firm)) != NULL;
         plan->first_firm = rider->next_firm)
        rider->firm = false;
}

static void cld__give_task(cld__plan *plan, cld__rider *rider, cld__task task, cld__vec way,
                           uint32_t pusher)
{
    if (rider->task_count == CLD__MOST_TASKS) {
        cld__make_firm(plan, rider);
        return;
    }
    rider->task = (uint8_t)task;
    rider->task_count++;
    rider->round = 0;
    rider->goal_is_blocked = false;
    rider->way = cld__narrow(way);
    rider->pusher = pusher;
    cld__find_goal(plan, rider, CLD__NO_RIDERS);
    if (!rider->queued)
        cld__queue_between(plan, rider, plan->bottom, CLD__NONE);
}

static void cld__send_riding(cld__plan *plan, cld__rider *rider, cld__vec way, uint32_t carrier)
{
    rider->normal = cld_xy(0, 0);
    rider->forced = false;
    cld__give_task(plan, rider, CLD__RIDE, way, carrier);
}

/* How one thing goes into a rider. */
typedef struct cld__shove {
    cld__vec normal; /* out of the thing */
    double depth;
    bool floor; /* so it lifts the rider, where any other face pushes it straight off */
    bool one_way;
} cld__shove;

static void cld__send_away(cld__plan *plan, cld__rider *rider, const cld__shove *shove,
                           uint32_t pusher, bool forced)
{
    const cld__vec up = cld__up_of(plan);
    rider->normal = cld__narrow(shove->normal);
    rider->forced = forced && !shove->one_way;
    cld__recall_carrier(plan, rider, 0);
    rider->lifted_off |= shove->floor && rider->carrier != pusher;
    cld__give_task(plan, rider, CLD__GIVE_WAY,
                   shove->floor ? cld__times(up, shove->depth / cld__dot(shove->normal, up))
                                : cld__times(shove->normal, shove->depth),
                   pusher);
    if (rider->queued)
        cld__queue_first(plan, rider);
}

/* The part of a change that a lead in the same direction has not made already. */
static inline double cld__beyond_lead(double change, double lead)
{
    return change > 0 ? change - cld__clamp(lead, 0, change) : change - cld__clamp(lead, change, 0);
}

/* Sends a load after its carrier, less what shoves and blocks have done for it. */
static void cld__follow(cld__plan *plan, cld__rider *load, const cld__rider *carrier)
{
    const cld__vec up = cld__up_of(plan);
    const cld__vec side = cld__perpendicular(up);
    const double ulp = cld__ulp_of(plan, load);
    const cld__vec shift = cld__way(cld__start_of(plan, carrier), carrier->goal);
    const cld_vec wanted = cld__narrow(
        cld__is_zero(shift) ? shift : cld__add(shift, cld__lag_of(plan->world, load->slot, ulp)));
    const cld__vec change = cld__way(load->followed, wanted);
    /* A carrier that slides out from under its load would never be free if that went along. */
    const bool slides_out =
        plan->last_chance || (carrier->task == CLD__GIVE_WAY &&
                              (carrier->pusher == load->slot || (load->firm && !load->waiting)));
    const cld__vec lead =
        cld__subtract(cld__way(cld__start_of(plan, load), load->goal), cld__widen(load->followed));
    const cld__vec way =
        cld__along(cld__times(up, cld__beyond_lead(cld__dot(change, up), cld__dot(lead, up))), side,
                   slides_out ? 0 : cld__beyond_lead(cld__dot(change, side), cld__dot(lead, side)));
    if (slides_out)
        load->followed =
            cld__narrow(cld__along(cld__widen(load->followed), side, cld__dot(change, side)));
    if (load->waiting)
        return;
    load->followed = wanted;
    const cld__vec blocked = cld__widen(load->normal);
    const cld__vec open =
        load->firm && cld__dot(way, blocked) > 0 ? cld__without(way, blocked) : way;
    if (cld__is_zero(open))
        return;
    cld__send_riding(plan, load, cld__add(cld__way(load->place, load->goal), open), carrier->slot);
    load->forced = carrier->forced;
}

static void cld__send_loads_of(cld__plan *plan, cld__rider *rider)
{
    const cld_world *world = plan->world;
    cld__box extent;
    rider->loads_sent = true;
    if (!cld__solid_extent(world, rider->slot, &extent) ||
        (plan->options.top_down && cld__at(world, rider->slot)->first_grip == CLD__NONE))
        return;
    const uint32_t count =
        cld__list_riders(plan, rider->slot, cld__with_touch_margin(extent), true);
    for (uint32_t i = 0; i < count; i++)
        if (cld__is_load_of(plan, cld__found_rider(plan, i), rider))
            cld__follow(plan, cld__found_rider(plan, i), rider);
}

/* Whole stacks get their tasks before any of it moves, or neighbours would jostle. New tasks join
 * the list's bottom, so this goes on through those below last. */
static void cld__send_loads_after(cld__plan *plan, uint32_t last)
{
    for (cld__rider *rider =
             cld__linked(plan, last != CLD__NONE ? plan->riders[last].below : plan->top);
         rider; rider = cld__linked(plan, rider->below))
        cld__send_loads_of(plan, rider);
}

/* How the test's object goes into a rider that, seen from it, goes from one place to another. If
 * not by more than rounding, false. Else sweep has the hit, if it found one. */
static bool cld__find_shove(cld__shove *shove, cld__body_sweep *sweep, const cld__mover *mover,
                            cld__vec from, cld_vec to)
{
    const cld__vec way = cld__subtract(cld__widen(to), from);
    cld__penetration penetration;
    shove->floor = shove->one_way = sweep->cast.found = false;
    if (cld__abs(way.x) + cld__abs(way.y) < mover->slack)
        return false;
    if (cld__find_penetration(&penetration, mover, cld__narrow(from), false) &&
        penetration.depth > CLD__DIP_SLACKS * penetration.slack) {
        /* It was inside already, and goes no deeper. */
        shove->normal = penetration.normal;
        shove->depth = -cld__dot(way, shove->normal);
        return shove->depth > CLD__DIP_SLACKS * mover->slack;
    }
    if (!cld__sweep_body(sweep, mover, from, way))
        return false;
    const cld__source *source = &sweep->cast.piece.source;
    shove->normal = sweep->cast.impact.normal;
    shove->depth = -cld__dot(way, shove->normal) * (1 - sweep->cast.impact.time);
    shove->floor = cld__dot(shove->normal, sweep->cast.up) >= mover->floor_cosine;
    shove->one_way = source->one_way;
    const bool lip = source->one_way && !cld__is_top(mover, &sweep->cast.piece, shove->normal);
    return shove->floor || lip || !source->one_way || !cld__is_zero(cld__widen(source->facing));
}

typedef enum cld__clash { CLD__NO_CLASH, CLD__SLIGHT_CLASH, CLD__DEEP_CLASH } cld__clash;

/* The shove that would undo an overlap, which is slight if only rounding has left it. */
static cld__clash cld__find_overlap_shove(cld__shove *shove, const cld__mover *mover, cld_vec at)
{
    cld__penetration penetration;
    if (!cld__find_penetration(&penetration, mover, at, true))
        return CLD__NO_CLASH;
    const bool slight = penetration.depth <= CLD__SETTLE_SLACKS * penetration.slack;
    shove->normal = penetration.normal;
    shove->depth = penetration.depth;
    shove->floor = slight && !mover->options.top_down &&
                   cld__dot(shove->normal, mover->up) >= mover->floor_cosine;
    shove->one_way = false;
    return slight ? CLD__SLIGHT_CLASH : CLD__DEEP_CLASH;
}

/* How the test's object goes into a rider of a pair. A rider goes ahead as if those that wait in
 * its stack had moved. If they then have not, the two overlap, and all of that must be undone. */
static cld__clash cld__measure_clash(cld__shove *shove, const cld__pair_test *test, uint32_t rider,
                                     cld__vec from, cld_vec to)
{
    cld__body_sweep sweep;
    cld__shove overlap;
    const bool deep = cld__find_shove(shove, &sweep, &test->mover, from, to);
    if (deep && sweep.cast.found)
        return CLD__DEEP_CLASH;
    const cld__clash clash = cld__find_overlap_shove(&overlap, &test->mover, to);
    if (clash == CLD__NO_CLASH || (deep && clash == CLD__SLIGHT_CLASH) ||
        (clash == CLD__DEEP_CLASH &&
         cld__are_entangled(test->solids.world, rider, test->solids.object)))
        return deep ? CLD__DEEP_CLASH : CLD__NO_CLASH;
    *shove = overlap;
    return clash;
}

/* How a rider's way to its goal runs into another, which it would shove so. A load that has been
 * carried already is judged from where the two began. */
static cld__clash cld__find_clash(const cld__plan *plan, const cld__rider *rider,
                                  const cld__rider *other, cld__shove *shove)
{
    const cld_world *world = plan->world;
    const bool pushes = cld__object_blocks(world, rider->slot, other->slot) &&
                        !(cld__at(world, rider->slot)->one_way &&
                          cld__object_blocks(world, other->slot, rider->slot) &&
                          cld__dot(cld__way(rider->place, rider->goal), cld__up_of(plan)) <= 0);
    const bool carried =
        other->on_carrier && other->carrier == rider->slot && other->task == CLD__REST;
    cld__pair_test test;
    if (!pushes && !cld__object_blocks(world, other->slot, rider->slot))
        return CLD__NO_CLASH;
    if (pushes ? !cld__start_pair_test(&test, plan, other, rider->slot, rider->goal)
               : !cld__start_pair_test(&test, plan, rider, other->slot, other->place))
        return CLD__NO_CLASH;
    const cld__vec seat = carried ? cld__way(cld__start_of(plan, rider), cld__start_of(plan, other))
                                  : cld__way(rider->place, other->place);
    const cld__vec from =
        pushes ? cld__add(cld__widen(rider->goal), seat) : cld__widen(rider->place);
    const cld_vec to = pushes ? other->place : rider->goal;
    cld__raise_ulp(&test.mover, cld__ulp_of(plan, rider));
    const cld__clash clash =
        cld__measure_clash(shove, &test, pushes ? other->slot : rider->slot, from, to);
    if (clash == CLD__NO_CLASH)
        return clash;
    if (clash == CLD__SLIGHT_CLASH) /* or rounding would leave it where it is */
        shove->depth = cld__max(shove->depth, cld__ulp_of(plan, other));
    if (!pushes) {
        /* A crate has no seat on a rider that is not solid, to make up for its slack. */
        shove->depth = cld__max(shove->depth, 3 * CLD__SLACK_ULPS * cld__ulp_of(plan, other));
        shove->normal = cld__negate(shove->normal);
        shove->floor = shove->one_way = false;
    }
    return clash;
}

/* What a rider has found in its way. */
typedef struct cld__traffic {
    bool moving;  /* some have tasks to do first */
    bool firm;    /* some will not give way */
    bool snug;    /* some overlap its goal by rounding, or may */
    double share; /* of its way that its parts have room for */
} cld__traffic;

/* A rider that is only carried settles beside its neighbours, and does not shove them by an ulp. */
static void cld__meet_rider(cld__plan *plan, cld__rider *rider, cld__rider *other,
                            cld__traffic *traffic)
{
    cld__shove shove;
    if (cld__waits_in_stack(other, rider) || (rider->task == CLD__WALK && !other->reached) ||
        (other->slot == rider->pusher && other->waiting))
        return;
    const cld__clash clash = cld__find_clash(plan, rider, other, &shove);
    if (clash == CLD__NO_CLASH)
        return;
    /* One that is firm against a shove from one side may yet give way to another. */
    const bool aside = rider->forced && clash == CLD__DEEP_CLASH &&
                       cld__dot(shove.normal, cld__widen(other->normal)) < CLD__ASIDE_COSINE;
    if (other->task != CLD__REST && !other->waiting) {
        cld__queue_first(plan, other);
        traffic->moving = true;
    } else if ((!other->firm || aside) && cld__may_be_moved_by(plan, other, rider) &&
               (clash == CLD__DEEP_CLASH || shove.floor || rider->task != CLD__RIDE)) {
        /* A carrier that has risen into its load goes back, and the platform then shoves it. */
        if (rider->task == CLD__RIDE && rider->carrier == other->slot)
            other->clear_of_root = false;
        cld__send_away(plan, other, &shove, rider->slot, rider->forced);
        traffic->moving = true;
    } else if (!(shove.one_way && other->firm)) {
        const double into = cld__dot(cld__way(rider->place, rider->goal), shove.normal);
        if (clash == CLD__DEEP_CLASH && rider->goal_is_blocked && into > 0 &&
            cld__at(plan->world, rider->slot)->first_part != CLD__NONE)
            traffic->share = cld__clamp(1 - shove.depth / into, 0, traffic->share);
        traffic->firm |= clash == CLD__DEEP_CLASH && !rider->goal_is_blocked;
        traffic->snug = true;
        plan->gridlocked |= other->waiting;
    }
}

/* The last word on a goal: it is clear of every rider, or the move is made again among them all.
 * False if it is in one even so. */
static bool cld__make_goal_clear(cld__plan *plan, cld__rider *rider)
{
    const cld_shape body = cld__body_at(plan->world, rider->slot);
    const cld_vec goal = rider->goal;
    cld__plan_view view;
    cld__mover mover;
    cld__penetration penetration;
    cld__start_plan_view(&view, plan, rider, CLD__ALL_RIDERS);
    if (!cld__start_mover(&mover, &view.obstacles, &body, goal, cld__xy(0, 0), &plan->options))
        return true;
    cld__raise_ulp(&mover, cld__ulp_at(mover.bounds, cld__widen(rider->place)));
    const bool settled =
        rider->task != CLD__WALK && cld__settle(&mover, cld__widen(goal), &rider->goal);
    if (!settled)
        cld__find_goal(plan, rider, CLD__ALL_RIDERS);
    if (!cld__same_bits(goal, rider->goal)) {
        rider->loads_sent = rider->seated = false;
        rider->fell_short |= cld__dot(cld__way(rider->goal, goal), cld__widen(rider->normal)) > 0;
    }
    return settled || !cld__find_penetration(&penetration, &mover, rider->goal, false);
}

/* A move sweeps a rider's own shape alone, so this is how a part that is blocked holds it back. */
static void cld__cut_short(cld__plan *plan, cld__rider *rider, double share)
{
    const cld__vec way = cld__times(cld__way(rider->place, rider->goal), share);
    cld__plan_view view;
    cld__start_plan_view(&view, plan, rider, CLD__ALL_RIDERS);
    if (rider->task == CLD__WALK) {
        cld__move_request request = *plan->walk;
        request.delta = cld__times(request.delta, share);
        cld__move(plan->motion, &view.obstacles, &request);
        rider->goal = plan->motion->position;
    } else {
        rider->goal = cld__move_rider(&view, rider->place, way, &plan->options);
    }
    rider->fell_short = true;
    rider->loads_sent = rider->seated = false;
}

static void cld__finish_task(cld__plan *plan, cld__rider *rider)
{
    if (rider->task == CLD__GIVE_WAY && rider->fell_short)
        cld__make_firm(plan, rider);
    rider->clear_of_root |= rider->seated;
    rider->unchecked |= !rider->clear_of_root && !cld__same_bits(rider->place, rider->goal);
    rider->place = rider->goal;
    rider->task = CLD__REST;
    rider->waiting = false;
    plan->shifts = cld__box_with(plan->shifts, cld__way(cld__start_of(plan, rider), rider->place));
}

static cld__box cld__extent_at_place(const cld__plan *plan, const cld__rider *rider)
{
    return cld__box_moved(cld__rider_extent(plan->world, rider->slot),
                          cld__way(cld__start_of(plan, rider), rider->place));
}

/* A load goes ahead as if its carrier would follow, and a carrier as if its load would. Where the
 * other then could not, the two are in each other, so the rider shoves that one out. It spares the
 * one that has just shoved it, or they would go back and forth. */
static void cld__undo_overlaps(cld__plan *plan, cld__rider *rider, uint32_t spared)
{
    const uint32_t count =
        cld__list_riders(plan, rider->slot, cld__extent_at_place(plan, rider), false);
    cld__shove shove;
    for (uint32_t i = count; i-- > 0;) {
        cld__rider *other = cld__found_rider(plan, i);
        if (other->task == CLD__REST && other->slot != spared && !cld__is_walker(plan, other) &&
            cld__find_clash(plan, rider, other, &shove) == CLD__DEEP_CLASH)
            cld__send_away(plan, other, &shove, rider->slot, true);
    }
}

/* Takes a rider to its goal, once nobody else has to move first. */
static void cld__go_to_goal(cld__plan *plan, cld__rider *rider, const cld__traffic *traffic)
{
    const uint32_t shover = rider->task == CLD__GIVE_WAY ? rider->pusher : CLD__NONE;
    bool clear = true;
    if (traffic->share < 1)
        cld__cut_short(plan, rider, traffic->share);
    else if (traffic->snug)
        clear = cld__make_goal_clear(plan, rider);
    cld__finish_task(plan, rider);
    if (!clear)
        cld__undo_overlaps(plan, rider, shover);
}

/* One round of the task on top of the list. Once others have given way, it has another. */
static void cld__work_on(cld__plan *plan, cld__rider *rider)
{
    const cld__box path =
        cld__box_swept(cld__extent_at_place(plan, rider), cld__way(rider->place, rider->goal));
    const bool last = rider->round++ == CLD__MOST_ROUNDS;
    const uint32_t count =
        last || (!rider->waiting && cld__same_bits(rider->place, rider->goal))
            ? 0
            : cld__list_riders(plan, rider->slot, cld__with_touch_margin(path), false);
    cld__traffic traffic = {false, false, last, 1};
    rider->waiting = true;
    for (uint32_t i = count; i-- > 0;)
        cld__meet_rider(plan, rider, cld__found_rider(plan, i), &traffic);
    if (traffic.moving) {
        rider->goal_is_blocked = false;
    } else if (traffic.firm) {
        rider->goal_is_blocked = true;
        cld__find_goal(plan, rider,
                       rider->task == CLD__WALK ? CLD__ALL_BUT_LOAD : CLD__FIRM_RIDERS);
    } else {
        cld__go_to_goal(plan, rider, &traffic);
    }
}

static void cld__solve(cld__plan *plan)
{
    for (cld__rider *rider; (rider = cld__linked(plan, plan->top)) != NULL;) {
        if (!rider->loads_sent) {
            const uint32_t last = plan->bottom;
            cld__send_loads_of(plan, rider);
            cld__send_loads_after(plan, last);
        } else if (rider->task != CLD__REST) {
            cld__work_on(plan, rider);
        } else {
            cld__unqueue(plan, rider);
        }
    }
}

/* [SECTION] committing plans: the one change to the world ====================================== */

/* A plan keeps no routes, so a fast rider's is found again: the slide that led to its place. */
static void cld__note_ride(cld__plan *plan, cld__rider *rider)
{
    cld_world *world = plan->world;
    const cld_shape body = cld__body_at(world, rider->slot);
    const cld_vec start = cld__start_of(plan, rider);
    const cld__vec way = cld__is_zero(cld__widen(rider->followed)) ? cld__way(start, rider->place)
                                                                   : cld__widen(rider->followed);
    cld__route route;
    const cld__move_request request = {&body, start, way, &plan->options, CLD__RIDING, &route};
    cld__view solids = cld__solids_for(world, rider->slot);
    cld_motion motion;
    solids.without_riders = true;
    solids.skipped_objects[1] = plan->root;
    cld__move(&motion, &solids.obstacles, &request);
    if (cld__length(cld__way(motion.position, rider->place)) >
        CLD__MOST_SLACKS * cld__ulp_of(plan, rider))
        route.count = 1;
    cld__note_route(world, rider->slot, &route, rider->place);
    if (cld__at(world, rider->slot)->bends != CLD__NONE)
        world->bends.items[cld__at(world, rider->slot)->bends].floor = rider->carrier;
}

static void cld__commit_rider(cld__plan *plan, cld__rider *rider, const char *function)
{
    cld__collider *collider = cld__at(plan->world, rider->slot);
    cld__ride *ride = &collider->role.ride;
    const cld__vec shift = cld__way(cld__start_of(plan, rider), rider->place);
    const cld__vec lag = cld__subtract(cld__widen(rider->followed), shift);
    const bool followed = !cld__is_zero(cld__widen(rider->followed));
    const bool knew_carrier = collider->knows_carrier;
    const bool owes = collider->owes && collider->changed_step == plan->world->state.step;
    if (followed)
        ride->lag = cld__narrow(collider->grips ? lag : cld__without(lag, cld__up_of(plan)));
    if (!cld__is_zero(shift)) {
        if (cld__is_fast_object(plan->world, rider->slot))
            cld__note_ride(plan, rider);
        if (followed || !plan->walk)
            ride->carried = cld__narrow(cld__add(cld__widen(ride->carried), shift));
        cld__move_to(plan->world, rider->slot, rider->place, function);
        collider->has_route = true;
        collider->knows_carrier = knew_carrier;
        collider->owes = owes;
    }
    if (!rider->carrier_is_set || collider->grips)
        return;
    cld__name_carrier(plan->world, rider->slot, rider->carrier);
    collider->wedged = rider->wedged;
    collider->lifted_off = rider->lifted_off;
}

static void cld__commit(cld__plan *plan, const char *function)
{
    for (uint32_t i = 0; i < plan->count; i++)
        if (!cld__is_walker(plan, &plan->riders[i]))
            cld__commit_rider(plan, &plan->riders[i], function);
}

/* [SECTION] platforms: a plan for each stretch of a platform's move ============================ */

static const cld__error cld__moved_part = {CLD_BAD_ARGUMENT,
                                           "the collider is a part: move its parent"};
static const cld__error cld__platform_not_solid = {CLD_BAD_ARGUMENT, "the platform is not solid"};
static const cld__error cld__not_a_rider = {CLD_BAD_ARGUMENT, "the collider is not a convex rider"};
static const cld__error cld__carries_itself = {CLD_BAD_ARGUMENT, "a rider cannot carry itself"};

/* A part of a platform's move, with so small a turn that its riders' ways are straight. Nothing
 * blocks a platform, so it goes first. Its riders are carried, and then each is swept against it
 * from where it would be had it come along, and shoved off what that hits. */
typedef struct cld__stretch {
    cld__plan *plan;
    cld__vec pivot, delta, turn;
    double ulp;     /* of the platform where it was */
    uint32_t first; /* of the riders that it may reach */
} cld__stretch;

/* How far the platform takes a place that is fixed to it. */
static cld__vec cld__shift_at(const cld__stretch *stretch, cld__vec place)
{
    const cld__vec arm = cld__subtract(place, stretch->pivot);
    return cld__add(stretch->delta, cld__subtract(cld__turned(arm, stretch->turn), arm));
}

/* A rider as a mover among the platform's solids. */
typedef struct cld__passenger {
    cld__rider *rider;
    cld__collider *collider;
    cld__pair_test test;
    cld__vec start, centre;
    double tilt; /* how far the turn can tilt the platform across the rider's width */
} cld__passenger;

/* False if the rider is empty. */
static bool cld__start_passenger(cld__passenger *passenger, const cld__stretch *stretch,
                                 cld__rider *rider)
{
    const cld__plan *plan = stretch->plan;
    cld__mover *mover = &passenger->test.mover;
    if (!cld__start_pair_test(&passenger->test, plan, rider, plan->root,
                              cld__at(plan->world, plan->root)->pose.position))
        return false;
    passenger->rider = rider;
    passenger->collider = cld__at(plan->world, rider->slot);
    passenger->start = cld__widen(passenger->collider->pose.position);
    passenger->centre = cld__add(passenger->start, cld__centre_of(mover->bounds));
    passenger->tilt = cld__length(cld__box_size(mover->bounds)) * cld__abs(stretch->turn.y);
    cld__raise_ulp(mover, cld__max(stretch->ulp, cld__ulp_at(mover->bounds, passenger->start)));
    return true;
}

static inline bool cld__is_carried(const cld__plan *plan, const cld__rider *rider)
{
    return rider->carrier == plan->root &&
           (rider->on_root || cld__at(plan->world, rider->slot)->grips);
}

/* The middle of a rider is over one point of the face that it stands on, and stays over that
 * however the face turns. On a corner, it follows the corner. */
static cld__vec cld__foothold(const cld__body_sweep *floor, cld__vec centre)
{
    const cld__vec normal = floor->cast.impact.normal;
    const cld__touch touch = cld__cast_touch(&floor->cast, &floor->cast.piece, &floor->cast.impact);
    const double height =
        cld__dot(cld__subtract(centre, touch.point), normal) / cld__dot(floor->cast.up, normal);
    const bool walkable = cld__dot(floor->cast.up, normal) >= floor->mover->floor_cosine;
    return touch.on_face && walkable ? cld__along(centre, floor->cast.up, -height) : touch.point;
}

/* Platforms move one at a time, so a neighbour may hold a rider back from its carry, or shove it
 * ahead of that. What it is owed then is settled when the other of the two moves, in that step. */
static cld__vec cld__owed_to(const cld_world *world, const cld__collider *rider)
{
    const bool due = rider->changed_step == world->state.step && rider->owes;
    return due ? cld__widen(rider->role.ride.owed) : cld__xy(0, 0);
}

/* The part of a carry that a shove has made already. Unless the rider is behind, owed is the
 * reverse of that shove. */
static cld__vec cld__head_start(const cld__stretch *stretch, const cld__collider *rider)
{
    const cld__plan *plan = stretch->plan;
    const cld__vec owed = cld__owed_to(plan->world, rider);
    const cld__vec ahead =
        cld__negate(plan->options.top_down ? owed : cld__without(owed, cld__up_of(plan)));
    const double share = cld__dot(ahead, stretch->delta);
    return cld__times(ahead,
                      rider->behind || share <= 0 ? 0 : cld__min(share / cld__squared(ahead), 1));
}

/* A rider that has grown since its last move has sunk into a one-way, and is still on it. */
static bool cld__has_sunk_in(const cld__passenger *passenger, cld__body_sweep *floor,
                             cld__vec *lift)
{
    const cld__mover *mover = &passenger->test.mover;
    cld__vec at = passenger->start;
    cld__body_sweep other;
    if (!passenger->collider->stood || mover->options.top_down ||
        !cld__lift_onto_one_way(floor, mover, &at, cld__shorter_side(mover->bounds) / 2))
        return false;
    cld__view solids = cld__solids_for(passenger->test.solids.world, passenger->rider->slot);
    cld__mover among_all = *mover;
    among_all.obstacles = &solids.obstacles;
    if (cld__find_floor(&other, &among_all, passenger->start) || !cld__find_floor(floor, mover, at))
        return false;
    *lift = cld__subtract(at, passenger->start);
    return true;
}

/* Before the platform moves: is the rider on it, and if it is carried, how far should it go? */
static void cld__plan_carry(const cld__stretch *stretch, cld__passenger *passenger)
{
    cld__plan *plan = stretch->plan;
    cld__rider *rider = passenger->rider;
    const double ulp = passenger->test.mover.ulp;
    cld__body_sweep floor;
    cld__vec lift = cld__xy(0, 0);
    cld__recall_carrier(plan, rider, ulp);
    rider->on_root = cld__stands_on(plan, rider, &passenger->test, &floor);
    if (!rider->on_root && rider->carrier == CLD__NONE && !passenger->collider->grips &&
        cld__has_sunk_in(passenger, &floor, &lift)) {
        rider->on_root = true;
        rider->wedged = false;
        rider->carrier = plan->root;
    }
    if (!cld__is_carried(plan, rider))
        return;
    const cld__vec lag = cld__lag_of(plan->world, rider->slot, ulp);
    const cld__vec centre = cld__add(passenger->centre, lag);
    const cld__vec place =
        passenger->collider->grips || passenger->tilt == 0 ? centre : cld__foothold(&floor, centre);
    const cld__vec way = cld__add(cld__shift_at(stretch, place), cld__add(lag, lift));
    rider->followed =
        cld__narrow(cld__subtract(way, cld__head_start(stretch, passenger->collider)));
    rider->flush = rider->flush && passenger->tilt == 0 &&
                   cld__same(cld__widen(rider->followed), stretch->delta);
}

static bool cld__can_reach(const cld__plan *plan, const cld__rider *rider)
{
    const cld_world *world = plan->world;
    const bool grips =
        cld__at(world, rider->slot)->grips && cld__carrier_of(world, rider->slot) == plan->root;
    return (grips || cld__object_blocks(world, plan->root, rider->slot)) &&
           !cld__is_ignored(&plan->ignoring, rider->slot);
}

/* At least the distance from the pivot to the box's furthest corner: 1.5 is over the root of 2. */
static double cld__radius_about(cld__box box, cld__vec pivot)
{
    return 1.5 * cld__magnitude(cld__box_moved(box, cld__negate(pivot)));
}

/* Gathers the riders that the platform may reach, before it moves. */
static void cld__gather_riders(cld__stretch *stretch)
{
    cld__plan *plan = stretch->plan;
    cld__passenger passenger;
    cld__box extent;
    stretch->first = CLD__NONE;
    if (!cld__solid_extent(plan->world, plan->root, &extent))
        return;
    const double arc = cld__radius_about(extent, stretch->pivot) * cld__abs(stretch->turn.y);
    const cld__box reach = cld__box_grown(cld__box_swept(extent, stretch->delta), arc);
    stretch->ulp = cld__ulp(cld__magnitude(extent));
    for (uint32_t i = cld__list_riders(plan, plan->root, cld__with_touch_margin(reach), true);
         i-- > 0;) {
        cld__rider *rider = cld__found_rider(plan, i);
        if (!cld__can_reach(plan, rider) || !cld__start_passenger(&passenger, stretch, rider))
            continue;
        rider->reached = true;
        rider->next_reached = stretch->first;
        stretch->first = cld__link_for(plan, rider);
        cld__plan_carry(stretch, &passenger);
    }
}

/* cld__drop_to_floor, for a floor that may also be a lip further down. */
static bool cld__put_down(const cld__mover *mover, cld__vec *at, double distance)
{
    const bool lips = cld__has_lips(mover);
    cld__vec place = *at;
    cld__body_sweep floor;
    if (!cld__drop_to_floor(&floor, mover, &place, distance + (lips ? cld__highest_lip(mover) : 0)))
        return false;
    const double drop = cld__dot(cld__subtract(*at, place), mover->up);
    if (lips && drop > distance + cld__lip_for(mover, &floor.cast.piece, mover->up))
        return false;
    *at = place;
    return true;
}

/* A rider stays upright, so on a floor that has turned it is put down anew. */
static void cld__carry(const cld__stretch *stretch, cld__rider *rider)
{
    cld__vec way = cld__widen(rider->followed);
    cld__passenger passenger;
    if (stretch->turn.y != 0 && !cld__at(stretch->plan->world, rider->slot)->grips &&
        cld__start_passenger(&passenger, stretch, rider)) {
        cld__mover *mover = &passenger.test.mover;
        cld__set_gait(mover, false, passenger.collider->stood);
        cld__vec above = cld__along(cld__add(passenger.start, way), mover->up, passenger.tilt);
        if (cld__put_down(mover, &above, 2 * passenger.tilt))
            way = cld__subtract(above, passenger.start);
    }
    rider->lifted_off = false;
    cld__send_riding(stretch->plan, rider, way, stretch->plan->root);
}

/* A floor that rises to meet a rider takes it along for the rest of the way. For the rider's own
 * carrier, which another platform has only just lifted it from, that is all of it. */
static void cld__pick_up(const cld__stretch *stretch, const cld__passenger *passenger,
                         cld__vec shift)
{
    const cld__mover *mover = &passenger->test.mover;
    cld__rider *rider = passenger->rider;
    const bool own = rider->carrier == stretch->plan->root;
    const cld__vec back =
        cld__along(cld__negate(shift), mover->up, own ? -cld__overshoot(mover) : 0);
    cld__body_sweep sweep;
    rider->carrier = CLD__NONE;
    if (!cld__sweep_body(&sweep, mover, cld__add(passenger->start, shift), back) ||
        !cld__hit_floor(&sweep))
        return;
    rider->carrier = stretch->plan->root;
    rider->lifted_off = rider->wedged = false;
    cld__send_riding(stretch->plan, rider,
                     own ? cld__without(shift, mover->up)
                         : cld__times(shift, 1 - sweep.cast.impact.time),
                     CLD__NONE);
}

/* One that the platform does not carry may still catch up, be lowered, or be picked up. */
static void cld__take_along(const cld__stretch *stretch, cld__rider *rider)
{
    cld__plan *plan = stretch->plan;
    const cld__collider *collider = cld__at(plan->world, rider->slot);
    const cld__vec owed = cld__owed_to(plan->world, collider);
    const cld__vec up = cld__up_of(plan);
    cld__passenger passenger;
    if (collider->behind && !cld__is_zero(owed)) {
        cld__send_riding(plan, rider, owed, CLD__NONE);
        return;
    }
    if (collider->grips || plan->options.top_down ||
        !cld__start_passenger(&passenger, stretch, rider))
        return;
    const cld__vec shift = cld__shift_at(stretch, passenger.centre);
    if (rider->on_root && cld__dot(shift, up) < 0) {
        cld__send_riding(plan, rider, cld__times(up, cld__dot(shift, up)), plan->root);
        rider->lifted_off = !cld__same_bits(rider->goal, rider->place);
    } else if (!rider->on_root && (rider->carrier == CLD__NONE || rider->carrier == plan->root)) {
        cld__pick_up(stretch, &passenger, shift);
    }
}

/* How much of what is left of a sweep passes before the body slides off the piece that it hit. If
 * that is not all of it, from goes from the sweep's start to there. */
static double cld__share_on_face(const cld__body_sweep *hit, cld__vec *from)
{
    const cld__cast *cast = &hit->cast;
    const cld__vec gone = cld__times(cast->path.delta, cast->impact.time);
    const cld__vec slide = cld__without(cld__subtract(cast->path.delta, gone), cast->impact.normal);
    const cld__vec along = cld__unit(slide);
    const double length = cld__way_past(&cast->body, &cast->piece.convex, along) -
                          cld__dot(gone, along) + 2 * hit->mover->slack;
    cld__body_sweep sweep;
    if (length >= cld__length(slide) ||
        cld__sweep_body(&sweep, hit->mover, cld__add(*from, gone), cld__times(along, length)))
        return 1;
    *from = cld__along(cld__add(*from, gone), along, length);
    return length / cld__length(slide);
}

/* True if the rider gave way. If not, it is firm, with those that held it. */
static bool cld__shove_rider(cld__plan *plan, cld__rider *rider, const cld__shove *shove,
                             uint32_t pusher)
{
    cld__end_firmness(plan);
    plan->gridlocked = false;
    rider->clear_of_root = false;
    cld__send_away(plan, rider, shove, pusher, true);
    cld__solve(plan);
    return !rider->firm;
}

/* How far a cast's body must go along the face that it hit, from its start, to be off that face.
 * What is round has no such end, so it must be wholly past. */
static double cld__way_off_face(const cld__cast *cast, cld__vec along)
{
    const cld__convex *piece = &cast->piece.convex;
    const cld__vec normal = cast->impact.normal;
    double height;
    if (cast->body.radius + piece->radius > 0)
        return cld__way_past(&cast->body, piece, along);
    return cld__front(piece, normal, along, 0, &height).high -
           cld__front(&cast->body, cld__negate(normal), along, 0, &height).low;
}

/* A rider that cannot give way to a corner that only clips it slips past that, though a slanted
 * face may take it on from there. from goes along. */
static bool cld__slip_past(cld__plan *plan, cld__rider *rider, const cld__body_sweep *hit,
                           cld__vec *from)
{
    const cld__cast *cast = &hit->cast;
    const cld__vec along = cld__perpendicular(cast->impact.normal);
    const double gone = cld__dot(cast->path.delta, along);
    const double ahead = cld__way_off_face(cast, along) - gone * cast->impact.time;
    const double behind = cld__way_off_face(cast, cld__negate(along)) + gone * cast->impact.time;
    const cld__vec side = ahead <= behind ? along : cld__negate(along);
    const double clip = cld__min(ahead, behind);
    const cld__shove aside = {
        side, clip + cld__max(-cld__dot(cast->path.delta, side), 0) * (1 - cast->impact.time),
        false, false};
    const cld__vec start = cld__along(*from, side, aside.depth);
    cld__body_sweep sweep;
    if (!cld__is_at_most(hit->mover, clip, cld__slip_reach(plan, rider, cast->impact.normal)))
        return false;
    if (cld__sweep_body(&sweep, hit->mover, start, cast->path.delta) &&
        cld__dot(sweep.cast.impact.normal, side) < cld__sqrt(CLD__LEAST_YIELD))
        return false;
    *from = start;
    return cld__shove_rider(plan, rider, &aside, CLD__NONE);
}

/* Where a rider would be had it come along. It has not turned, so a corner may be a little in. */
static cld__vec cld__place_if_carried(const cld__stretch *stretch, cld__passenger *passenger)
{
    cld__mover *mover = &passenger->test.mover;
    const cld__vec place = cld__add(passenger->start, cld__shift_at(stretch, passenger->centre));
    if (passenger->tilt == 0)
        return place;
    const bool one_way = cld__has_one_way(stretch->plan->world, stretch->plan->root);
    cld_vec clear = cld__narrow(one_way ? cld__along(place, mover->up, passenger->tilt) : place);
    cld__push_out(mover, &clear, passenger->tilt + 2 * mover->slack);
    return cld__widen(clear);
}

/* A lip of the platform slides under a rider that stands. True if the shove is now that lift. A
 * round or pointed foot may end only part of the way up. */
static bool cld__lift_over_lip(cld__shove *shove, const cld__body_sweep *hit, cld_vec place)
{
    const cld__mover *mover = hit->mover;
    cld__step step;
    cld__body_sweep drop;
    if (cld__floor_lip(hit, &hit->cast.piece, &hit->cast.impact, &step) < 0 || step.height <= 0)
        return false;
    /* The floor behind the lip may go on rising. */
    const double height = step.height + cld__length(hit->cast.path.delta) / mover->floor_cosine;
    const cld__vec rise = cld__times(mover->up, height);
    const cld__vec spare =
        cld__free_way(&drop, mover, cld__add(cld__widen(place), rise), cld__negate(rise));
    shove->normal = mover->up;
    shove->depth = cld__min(height - cld__length(spare), step.height);
    shove->floor = true;
    return true;
}

/* Others may have taken a rider out of the way of a face before that reached it. */
static bool cld__was_moved_aside(const cld__passenger *passenger, cld__vec from, cld__vec normal)
{
    const cld__mover *mover = &passenger->test.mover;
    const cld__vec place = cld__widen(passenger->rider->place);
    const cld__vec aside = cld__along(place, normal, cld__dot(cld__subtract(from, place), normal));
    cld__penetration penetration;
    cld__body_sweep sweep;
    return cld__abs(cld__cross(cld__subtract(place, passenger->start), normal)) > mover->slack &&
           !cld__find_penetration(&penetration, mover, passenger->rider->place, false) &&
           !cld__find_penetration(&penetration, mover, cld__narrow(aside), false) &&
           !cld__sweep_body(&sweep, mover, aside, cld__subtract(place, aside));
}

/* Riders that jam only each other have room: they go on as one block, the way that the platform
 * goes. False if a fixed solid holds any of them. */
static bool cld__shift_jam(const cld__stretch *stretch, const cld__passenger *passenger,
                           const cld__shove *shove)
{
    cld__plan *plan = stretch->plan;
    const cld__vec ahead = cld__unit(cld__shift_at(stretch, passenger->centre));
    const double share = cld__dot(ahead, shove->normal);
    const uint32_t first = plan->first_firm;
    cld__plan_view view;
    if (share * share < CLD__LEAST_YIELD || share < 0 || first == CLD__NONE ||
        plan->riders[first].next_firm == CLD__NONE)
        return false;
    const cld__vec way = cld__times(ahead, shove->depth / share);
    for (cld__rider *rider = cld__linked(plan, first); rider;
         rider = cld__linked(plan, rider->next_firm)) {
        cld__start_plan_view(&view, plan, rider, CLD__NO_RIDERS);
        const cld__vec gone =
            cld__way(rider->place, cld__move_rider(&view, rider->place, way, &plan->options));
        if (cld__dot(cld__subtract(way, gone), ahead) >
            2 * CLD__SLACK_ULPS * cld__ulp_of(plan, rider))
            return false;
    }
    cld__end_firmness(plan);
    for (cld__rider *rider = cld__linked(plan, first); rider;
         rider = cld__linked(plan, rider->next_firm)) {
        rider->task_count = 0;
        cld__send_riding(plan, rider, way, CLD__NONE);
        rider->loads_sent = true; /* its loads are in the block, or are shoved by it */
    }
    cld__solve(plan);
    return true;
}

/* A shove that failed in a gridlock is tried again, as the others have moved by then. */
#define CLD__GRIDLOCK_RETRIES 2

/* Shoves a rider off each face of the platform that reaches it. False if it is crushed. */
static bool cld__shove_off_faces(const cld__stretch *stretch, cld__passenger *passenger)
{
    cld__plan *plan = stretch->plan;
    cld__rider *rider = passenger->rider;
    cld__mover *mover = &passenger->test.mover;
    int retries = CLD__GRIDLOCK_RETRIES;
    cld__vec from = cld__place_if_carried(stretch, passenger);
    cld__body_sweep sweep;
    cld__shove shove;
    cld__set_gait(mover, false, passenger->collider->stood);
    for (int round = 0;
         round < CLD__MOST_ROUNDS && cld__find_shove(&shove, &sweep, mover, from, rider->place);
         round++) {
        cld__vec past = from;
        if (sweep.cast.found && !shove.floor && cld__lift_over_lip(&shove, &sweep, rider->place))
            past = cld__along(from, shove.normal, shove.depth);
        else if (sweep.cast.found && !shove.floor && passenger->tilt == 0 &&
                 round < CLD__MOST_ROUNDS / 2)
            shove.depth *= cld__share_on_face(&sweep, &past);
        if (cld__shove_rider(plan, rider, &shove, plan->root)) {
            from = past;
            continue;
        }
        /* Sliding along what stopped it may have taken it past the platform. */
        if (shove.one_way || !cld__find_shove(&shove, &sweep, mover, from, rider->place) ||
            shove.depth <= CLD__DIP_SLACKS * mover->slack ||
            cld__was_moved_aside(passenger, from, shove.normal))
            return true;
        if (cld__shift_jam(stretch, passenger, &shove) || (plan->gridlocked && retries-- > 0))
            continue;
        if (!sweep.cast.found || !cld__slip_past(plan, rider, &sweep, &from))
            return false;
    }
    return true;
}

/* A carried rider that has been seated where it was sent has not been hit. On a floor that has
 * turned, a sweep along the chord between the two places might cut a peak. */
static bool cld__is_seated(const cld__stretch *stretch, const cld__rider *rider)
{
    const cld__plan *plan = stretch->plan;
    const cld__vec off =
        cld__subtract(cld__way(cld__start_of(plan, rider), rider->place), cld__widen(rider->way));
    const double most = CLD__SLACK_ULPS * cld__max(stretch->ulp, cld__ulp_of(plan, rider));
    return rider->seated && rider->task_count == 1 && cld__is_carried(plan, rider) &&
           cld__squared(off) <= most * most;
}

/* What the faces' shoves leave in a wedge of the platform's own is pushed out of that. */
static bool cld__shove_out_of_wedge(const cld__stretch *stretch, cld__passenger *passenger)
{
    cld__rider *rider = passenger->rider;
    const double moved = cld__length(cld__shift_at(stretch, passenger->centre)) + passenger->tilt;
    cld__mover *mover = &passenger->test.mover;
    cld_vec clear = rider->place;
    if (!cld__push_out(mover, &clear, moved + CLD__MOST_SLACKS * mover->slack))
        return true;
    const cld__vec way = cld__way(rider->place, clear);
    const cld__shove shove = {cld__unit(way), cld__length(way), false, false};
    return shove.depth == 0 ||
           cld__shove_rider(stretch->plan, rider, &shove, stretch->plan->root) ||
           shove.depth <= CLD__MOST_SLACKS * mover->slack;
}

static void cld__load_at_place(cld__convex *convex, const cld__plan *plan, const cld__rider *rider)
{
    cld_shape shape = cld__body_at(plan->world, rider->slot);
    cld__translate(&shape, rider->place);
    cld__load(convex, &shape);
}

/* Riders with parts go by their bounds, which touch already. */
static bool cld__riders_touch(const cld__plan *plan, const cld__rider *a, const cld__rider *b)
{
    cld__convex first;
    cld__convex second;
    cld__vec normal;
    if (cld__at(plan->world, a->slot)->first_part != CLD__NONE ||
        cld__at(plan->world, b->slot)->first_part != CLD__NONE)
        return true;
    cld__load_at_place(&first, plan, a);
    cld__load_at_place(&second, plan, b);
    return cld__depth(&first, &second, &normal) >= -CLD__MOST_SLACKS * cld__ulp_of(plan, a);
}

/* With a rider are crushed the firm ones that it is pressed against, and so on. The list of tasks,
 * which is empty now, holds those that have yet to pass it on. */
static void cld__crush(cld__plan *plan, cld__rider *first)
{
    first->firm = false;
    cld__queue_first(plan, first);
    for (cld__rider *rider; (rider = cld__linked(plan, plan->top)) != NULL;) {
        const cld__box extent = cld__extent_at_place(plan, rider);
        const uint32_t count =
            cld__list_riders(plan, rider->slot, cld__with_touch_margin(extent), false);
        cld__unqueue(plan, rider);
        rider->crushed = true;
        for (uint32_t i = 0; i < count; i++) {
            cld__rider *other = cld__found_rider(plan, i);
            if (!other->firm || !cld__riders_touch(plan, rider, other))
                continue;
            other->firm = false;
            cld__queue_first(plan, other);
        }
    }
}

/* Shoves a rider out of the platform, and on its last chance crushes it if there is no room. A
 * squeeze of a few ulps is rounding: it crushes none, and that overlap stays. */
static bool cld__shove_or_crush(const cld__stretch *stretch, cld__rider *rider)
{
    cld__plan *plan = stretch->plan;
    cld__passenger passenger;
    cld__penetration penetration;
    cld__shove shove;
    if (cld__is_seated(stretch, rider) || !cld__start_passenger(&passenger, stretch, rider))
        return true;
    const cld__mover *mover = &passenger.test.mover;
    rider->clear_of_root = false;
    const bool was_inside =
        cld__find_penetration(&penetration, mover,
                              cld__narrow(cld__place_if_carried(stretch, &passenger)), false) &&
        penetration.depth > CLD__MOST_SLACKS * penetration.slack;
    bool has_room = cld__shove_off_faces(stretch, &passenger);
    if (has_room && cld__find_overlap_shove(&shove, mover, rider->place) == CLD__SLIGHT_CLASH)
        cld__shove_rider(plan, rider, &shove, plan->root);
    else if (has_room && !was_inside)
        has_room = cld__shove_out_of_wedge(stretch, &passenger);
    rider->clear_of_root = !cld__find_penetration(&penetration, mover, rider->place, false);
    const bool left_inside = !was_inside && !rider->clear_of_root &&
                             penetration.depth > CLD__MOST_SLACKS * penetration.slack;
    has_room = has_room && !left_inside;
    rider->unchecked = false;
    if (!has_room && plan->last_chance)
        cld__crush(plan, rider);
    cld__end_firmness(plan);
    return has_room;
}

static bool cld__clear_all(const cld__stretch *stretch)
{
    bool has_room = true;
    for (cld__rider *rider = cld__linked(stretch->plan, stretch->first); rider;
         rider = cld__linked(stretch->plan, rider->next_reached))
        has_room &= cld__shove_or_crush(stretch, rider);
    return has_room;
}

/* So that none is crushed only because it has used up its tasks. A count of 2 still tells that a
 * rider has done more than its carry. */
static void cld__renew_tasks(cld__plan *plan)
{
    for (uint32_t i = 0; i < plan->count; i++)
        plan->riders[i].task_count = (uint8_t)cld__min_int(plan->riders[i].task_count, 2);
}

/* Others may send a rider back into the platform after its turn. True if any needed another. */
static bool cld__clear_those_sent_back(const cld__stretch *stretch)
{
    bool any = false;
    for (cld__rider *rider = cld__linked(stretch->plan, stretch->first); rider;
         rider = cld__linked(stretch->plan, rider->next_reached)) {
        if (!rider->unchecked || rider->crushed)
            continue;
        cld__shove_or_crush(stretch, rider);
        any = true;
    }
    return any;
}

/* The shove of one rider may free another that had no room, so each has a second chance. */
static void cld__clear_platform(const cld__stretch *stretch)
{
    cld__plan *plan = stretch->plan;
    const bool has_room = cld__clear_all(stretch);
    plan->last_chance = true;
    if (!has_room) {
        cld__renew_tasks(plan);
        cld__clear_all(stretch);
    }
    for (int round = 0; round < CLD__MOST_ROUNDS; round++)
        if (!cld__clear_those_sent_back(stretch))
            break;
    plan->last_chance = false;
    cld__end_firmness(plan);
}

/* Notes what a rider is owed, before the plan is committed. */
static void cld__note_owed(const cld__stretch *stretch, const cld__rider *rider)
{
    const cld__plan *plan = stretch->plan;
    cld__collider *collider = cld__at(plan->world, rider->slot);
    const bool carried = cld__is_carried(plan, rider);
    const cld__vec before = cld__owed_to(plan->world, collider);
    const cld__vec due = carried ? cld__widen(rider->followed) : before;
    const cld__vec owed = cld__subtract(due, cld__way(collider->pose.position, rider->place));
    const double least = 2 * CLD__SLACK_ULPS * cld__max(stretch->ulp, cld__ulp_of(plan, rider));
    const bool counts = stretch->turn.y == 0 && cld__length(owed) > least;
    collider->behind = counts && (carried || collider->behind) && cld__dot(owed, due) > 0;
    const bool owes =
        collider->behind || (counts && !carried && cld__is_zero(cld__widen(rider->followed)));
    if (owes) /* dates the debt, also of one that could not move at all */
        cld__note_change(plan->world, rider->slot);
    collider->owes = owes;
    collider->role.ride.owed = cld__narrow(owed);
}

/* Only the crushed stay in the plan, to be listed when the call ends. */
static void cld__keep_crushed(cld__plan *plan)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < plan->count; i++) {
        if (!plan->riders[i].crushed)
            continue;
        cld__reset_rider(plan, &plan->riders[kept], plan->riders[i].slot);
        plan->riders[kept++].crushed = true;
    }
    plan->count = kept;
    plan->shifts = cld__box_around(cld__xy(0, 0), 0);
}

static void cld__move_one_stretch(cld__plan *plan, cld_vec position, float angle,
                                  const char *function)
{
    cld_world *world = plan->world;
    const cld__pose pose = cld__at(world, plan->root)->pose;
    cld__stretch stretch = {
        plan, cld__widen(pose.position), cld__way(pose.position, position), {1, 0}, 0, CLD__NONE};
    cld__rider *rider;
    if (angle != pose.angle)
        stretch.turn = cld__turned(cld__turn(angle), cld__turn(-pose.angle));
    cld__gather_riders(&stretch);
    /* The first is the quick way for a plain collider; the second then does only the turn. */
    cld__reposition(world, plan->root, position, function);
    cld__set_pose(world, plan->root, position, angle, function);
    cld__at(world, plan->root)->has_route |=
        cld__at(world, plan->root)->changed_step == world->state.step;
    for (rider = cld__linked(plan, stretch.first); rider;
         rider = cld__linked(plan, rider->next_reached)) {
        if (cld__is_carried(plan, rider))
            cld__carry(&stretch, rider);
        else
            cld__take_along(&stretch, rider);
    }
    cld__send_loads_after(plan, CLD__NONE);
    cld__solve(plan);
    cld__clear_platform(&stretch);
    for (rider = cld__linked(plan, stretch.first); rider;
         rider = cld__linked(plan, rider->next_reached))
        cld__note_owed(&stretch, rider);
    cld__commit(plan, function);
    cld__keep_crushed(plan);
}

static const cld__error *cld__check_root(const cld_world *world, cld_id id)
{
    const cld__error *error = cld__check_id(world, id, false);
    return !error && cld__parent_pose(world, cld__low(id)) ? &cld__moved_part : error;
}

static const cld__error *cld__check_platform(const cld_world *world, cld_id id)
{
    const cld__error *error = cld__check_root(world, id);
    for (uint32_t slot = cld__low(id); !error && slot != CLD__NONE;
         slot = cld__next_member(world, slot))
        if (cld__at(world, slot)->solid)
            return NULL;
    return error ? error : &cld__platform_not_solid;
}

#define CLD__STRETCHES_A_RADIAN 32
#define CLD__RIDERS_A_STRETCH 16
#define CLD__MOST_STRETCHES 2048

/* One will do for a turn with no rider in its reach. */
static double cld__stretches_for_turn(cld__plan *plan, cld__box extent, cld_vec delta,
                                      float radians)
{
    const cld__vec pivot = cld__widen(cld__at(plan->world, plan->root)->pose.position);
    const double extra = cld__abs((double)radians) * CLD__STRETCHES_A_RADIAN;
    const double reach = cld__radius_about(extent, pivot);
    const cld__box box = cld__box_swept(cld__box_around(pivot, reach), cld__widen(delta));
    return extra >= 1 && cld__list_riders(plan, plan->root, box, true) ? extra : 0;
}

/* Each rider that a fast platform sweeps up shoves all those ahead of it, so a stretch
 * takes few. */
static double cld__stretches_for_sweep(cld__plan *plan, cld__box extent, cld_vec delta)
{
    const double length = cld__length(cld__widen(delta));
    double least = CLD__HUGE;
    if (length <= cld__shorter_side(extent))
        return 0;
    const uint32_t count =
        cld__list_riders(plan, plan->root, cld__box_swept(extent, cld__widen(delta)), true);
    for (uint32_t i = 0; i < count; i++)
        least = cld__min(
            least, cld__shorter_side(cld__proxy_box(plan->world, cld__found_rider(plan, i)->slot)));
    return cld__min(length / cld__max(least, CLD__TINY), count) / CLD__RIDERS_A_STRETCH;
}

static int cld__count_stretches(cld__plan *plan, cld_vec delta, float radians)
{
    cld__box extent;
    if (!cld__solid_extent(plan->world, plan->root, &extent))
        return 1;
    const double for_turn =
        radians != 0 ? cld__stretches_for_turn(plan, extent, delta, radians) : 0;
    return 1 + (int)cld__min(cld__max(for_turn, cld__stretches_for_sweep(plan, extent, delta)),
                             CLD__MOST_STRETCHES);
}

/* An angle that is past a whole turn drops its whole turns, or its floats would grow coarse. */
static float cld__angle_after(float angle, float radians)
{
    const double turn = 4 * CLD__QUARTER_TURN;
    const double sum = (double)angle + (double)radians;
    if (radians == 0 || cld__abs_float((float)sum) <= (float)turn)
        return (float)sum;
    return (float)(sum - turn * (int)(sum / turn));
}

static int cld__list_crushed(const cld__plan *plan, cld_id *crushed, int capacity)
{
    int count = 0;
    for (uint32_t i = 0; i < plan->count; i++)
        plan->riders[i].result = i;
    cld__sort_riders(plan, plan->count);
    for (uint32_t i = 0; i < plan->count; i++)
        cld__list_id(crushed, &count, capacity,
                     cld__id_of(plan->world, cld__found_rider(plan, i)->slot));
    return count;
}

static int cld__move_platform(cld_world *world, cld_id id, cld_vec delta, float radians,
                              const cld_move_options *options, cld_id *crushed, int capacity,
                              const char *function)
{
    const cld__error *error = cld__first_of(
        cld__either(cld__check_list(world, crushed, capacity), cld__check_platform(world, id)),
        cld__check_move(delta, options), cld__check_angle(radians));
    if (cld__refused_by(world, function, error))
        return 0;
    const cld__pose start = cld__at(world, cld__low(id))->pose;
    error = cld__check_destination(world, cld__low(id), cld_plus(start.position, delta),
                                   cld__angle_after(start.angle, radians));
    if (cld__refused_by(world, function, error))
        return 0;
    cld__plan plan;
    options = options ? options : &cld__default_options;
    cld__start_plan(&plan, world, cld__low(id), options);
    plan.options.step_height = options->step_height;
    plan.options.nudge = options->nudge;
    const int stretches = cld__count_stretches(&plan, delta, radians);
    for (int i = 1; i <= stretches; i++) {
        const float share = (float)i / (float)stretches;
        cld__move_one_stretch(&plan, cld_plus(start.position, cld_scaled(delta, share)),
                              cld__angle_after(start.angle, radians * share), function);
    }
    return cld__list_crushed(&plan, crushed, capacity);
}

CLD_API int cld_move_platform(cld_world *world, cld_id id, cld_vec delta,
                              const cld_move_options *options, cld_id *crushed, int capacity)
{
    return cld__move_platform(world, id, delta, 0, options, crushed, capacity, __func__);
}

CLD_API int cld_turn_platform(cld_world *world, cld_id id, cld_vec delta, float radians,
                              const cld_move_options *options, cld_id *crushed, int capacity)
{
    return cld__move_platform(world, id, delta, radians, options, crushed, capacity, __func__);
}

CLD_API cld_status cld_set_carrier(cld_world *world, cld_id rider, cld_id platform)
{
    const cld__error *error = cld__either(cld__check_root(world, rider),
                                          platform ? cld__check_id(world, platform, false) : NULL);
    if (!error && !cld__is_rider(world, cld__low(rider)))
        error = &cld__not_a_rider;
    const uint32_t carrier =
        !error && platform ? cld__at(world, cld__low(platform))->object : CLD__NONE;
    if (carrier != CLD__NONE)
        error = carrier == cld__low(rider) ? &cld__carries_itself
                                           : cld__check_platform(world, cld__id_of(world, carrier));
    if (error)
        return cld__refused_by(world, __func__, error);
    cld__let_go(world, cld__low(rider));
    cld__name_carrier(world, cld__low(rider), carrier);
    cld__grip(world, cld__low(rider));
    return CLD_OK;
}

/* [SECTION] pushing: a plan for a walker, the crates in its way and the load on its head ======= */

#define CLD__SHARED_RIDERS 64
static const cld__error cld__too_many_to_try = {
    CLD_NO_MEMORY, "a push that is tried in a frozen world came near more than 64 riders"};

/* Whether a rider starts on a solid walker, though another floor may be what carries it. */
static bool cld__is_on_head(const cld__plan *plan, cld__rider *rider, const cld__rider *walker)
{
    cld__pair_test test;
    cld__body_sweep floor;
    return !plan->options.top_down && !cld__is_ignored(&plan->ignoring, rider->slot) &&
           cld__start_pair_test(&test, plan, rider, walker->slot, walker->place) &&
           cld__stands_on(plan, rider, &test, &floor);
}

/* The walker reaches those on its head, and those on them. They do not block it unless firm. */
static void cld__gather_load(cld__plan *plan, cld__rider *walker)
{
    cld__rider *last = walker;
    cld__box extent;
    walker->next_reached = CLD__NONE;
    for (const cld__rider *rider = walker; rider; rider = cld__linked(plan, rider->next_reached)) {
        const uint32_t count =
            cld__solid_extent(plan->world, rider->slot, &extent)
                ? cld__list_riders(plan, rider->slot, cld__with_touch_margin(extent), true)
                : 0;
        for (uint32_t i = 0; i < count; i++) {
            cld__rider *load = cld__found_rider(plan, i);
            if (load->reached || !(cld__is_load_of(plan, load, rider) ||
                                   (rider == walker && cld__is_on_head(plan, load, walker))))
                continue;
            load->reached = true;
            load->next_reached = CLD__NONE;
            last->next_reached = cld__link_for(plan, load);
            last = load;
        }
    }
}

/* A walker pushes a crate no further than it could go itself. */
static cld__vec cld__reach_without_crates(cld__plan *plan, cld__rider *walker)
{
    const cld__move_request *walk = plan->walk;
    cld__move_request request = *walk;
    cld__plan_view view;
    cld_motion alone;
    request.route = NULL;
    cld__start_plan_view(&view, plan, walker, CLD__FIRM_RIDERS);
    cld__move(&alone, &view.obstacles, &request);
    return alone.on_wall || walk->options->even_pace ? cld__way(walk->start, alone.position)
                                                     : walk->delta;
}

/* Sends a crate on by what is left of the walker's reach: sideways, or where there is no gravity,
 * straight off the face that it meets. False if it is none to push. */
static bool cld__push_crate(cld__plan *plan, const cld__rider *walker, cld_id id, cld__vec normal,
                            cld__vec rest)
{
    cld__rider *crate = cld__planned(plan, cld__at(plan->world, cld__low(id))->object);
    const cld__vec way = plan->options.top_down ? cld__times(normal, cld__dot(rest, normal))
                                                : cld__without(rest, cld__up_of(plan));
    const cld__shove shove = {cld__unit(way), cld__length(way), false, false};
    if (!crate || crate->reached || !cld__gives_way_to(plan, crate, walker) ||
        !cld__enters(way, normal))
        return false;
    cld__send_away(plan, crate, &shove, CLD__NONE, false);
    return true;
}

/* Sends on the first crate that the walker hit, by what was left of its reach then. A hit's t tells
 * too little of that where the ground has changed its pace, so it is at least what is left now. */
static bool cld__push_crate_hit(cld__plan *plan, const cld__rider *walker, cld__vec reach)
{
    const cld_motion *motion = plan->motion;
    const cld__vec left_now = cld__subtract(reach, cld__way(walker->place, walker->goal));
    for (int i = 0; i < motion->hit_count; i++) {
        const cld_hit *hit = &motion->hits[i];
        const cld__vec normal = cld__widen(hit->normal);
        const cld__vec left_then = cld__along(reach, plan->walk->delta, -(double)hit->t);
        const cld__vec more =
            cld__without(cld__subtract(left_now, left_then), cld__widen(motion->up));
        if (!(motion->floor_hits >> i & 1) &&
            cld__push_crate(plan, walker, hit->id, normal,
                            cld__dot(more, normal) < 0 ? left_now : left_then))
            return true;
    }
    return false;
}

static bool cld__is_no_floor(const cld__body_sweep *sweep, const cld__piece *piece,
                             const cld__impact *impact)
{
    return sweep->mover->options.top_down || !cld__is_flat_enough(sweep, piece, impact);
}

/* Sends on the other crates that the walker has ended against. Its hits name only one of several
 * abreast, and none that stands on a lip which it had no room to step onto. */
static bool cld__push_crates_ahead(cld__plan *plan, const cld__rider *walker, cld__vec reach)
{
    const cld__vec gone = cld__way(walker->place, walker->goal);
    const cld__vec left = cld__subtract(reach, gone);
    const cld__vec rest = plan->options.top_down ? left : cld__without(left, cld__up_of(plan));
    const cld__box end = cld__box_moved(cld__proxy_box(plan->world, walker->slot), gone);
    bool pushed = false;
    for (uint32_t i = cld__list_riders(plan, walker->slot,
                                       cld__with_touch_margin(cld__box_swept(end, rest)), false);
         i-- > 0;) {
        const cld__rider *crate = cld__found_rider(plan, i);
        cld__pair_test test;
        cld__body_sweep sweep;
        if (crate->task != CLD__REST || cld__is_ignored(&plan->ignoring, crate->slot) ||
            !cld__start_pair_test(&test, plan, walker, crate->slot, crate->place))
            continue;
        cld__raise_ulp(&test.mover, cld__ulp_of(plan, walker));
        cld__start_body_sweep(&sweep, &test.mover, cld__widen(walker->goal));
        sweep.counts = cld__is_no_floor;
        if (cld__run_body_sweep(&sweep, rest))
            pushed |=
                cld__push_crate(plan, walker, sweep.cast.piece.source.id, sweep.cast.impact.normal,
                                cld__times(rest, 1 - sweep.cast.impact.time));
    }
    return pushed;
}

/* False if no crate in the walker's way is left to push. */
static bool cld__push_crates(cld__plan *plan, cld__rider *walker)
{
    if (plan->count == 1 || !(plan->motion->on_wall || plan->motion->on_ceiling))
        return false;
    const cld__vec reach = cld__reach_without_crates(plan, walker);
    const bool hit = cld__push_crate_hit(plan, walker, reach);
    const bool ahead = cld__push_crates_ahead(plan, walker, reach);
    cld__solve(plan);
    return hit || ahead;
}

/* After each push the walker starts its move again, so it hits only what is still in its way. Its
 * load then goes along, and any of that which cannot makes it start once more. */
static void cld__plan_walk(cld__plan *plan)
{
    cld__rider *walker = cld__add_to_plan(plan, plan->root);
    cld__gather_load(plan, walker);
    walker->task = CLD__WALK;
    walker->waiting = true;
    cld__find_goal(plan, walker, CLD__ALL_BUT_LOAD);
    for (int round = 0; round < CLD__MOST_ROUNDS && cld__push_crates(plan, walker); round++)
        cld__find_goal(plan, walker, CLD__ALL_BUT_LOAD);
    if (walker->next_reached == CLD__NONE)
        return;
    cld__queue_first(plan, walker);
    cld__solve(plan);
}

/* Threads may share a frozen world, so there the plan has room of its own. */
static CLD__NO_INLINE void cld__plan_shared_walk(cld__plan *plan)
{
    cld__rider riders[CLD__SHARED_RIDERS + 1];
    plan->riders = riders;
    plan->capacity = CLD__SHARED_RIDERS + 1;
    plan->shared = true;
    cld__plan_walk(plan);
    plan->riders = NULL;
}

/* Moves the crates, unless it is a trial or is refused. The walker is left to the caller. */
static CLD__NO_INLINE const cld__error *cld__walk_and_push(cld_motion *motion, cld_world *world,
                                                           uint32_t slot, cld_vec delta,
                                                           const cld_move_options *options,
                                                           cld__route *route, bool trial,
                                                           const char *function)
{
    const cld__collider *collider = cld__at(world, slot);
    const cld_shape body = cld__body_at(world, slot);
    const cld__move_request walk = {&body,   collider->pose.position,   cld__widen(delta),
                                    options, cld__footing_of(collider), route};
    cld__plan plan;
    cld__start_plan(&plan, world, slot, options);
    plan.layers = options->pushes;
    plan.walk = &walk;
    plan.motion = motion;
    if (trial && world->frozen)
        cld__plan_shared_walk(&plan);
    else
        cld__plan_walk(&plan);
    const cld__error *error =
        plan.full ? &cld__too_many_to_try
                  : cld__check_destination(world, slot, motion->position, collider->pose.angle);
    if (!trial && !error)
        cld__commit(&plan, function);
    return error;
}

/* [SECTION] world moves: a collider among the solids =========================================== */

typedef struct cld__lone_search {
    cld__probe probe;
    const cld_world *world;
    cld__bounds reach;
    uint32_t own, solid;
} cld__lone_search;

/* Stops at a second solid, or at one that no direct path takes. */
static bool cld__visit_lone_solid(cld__probe *probe, uint32_t slot)
{
    cld__lone_search *search = (cld__lone_search *)(void *)probe;
    const cld__collider *collider = cld__at(search->world, slot);
    const bool second = search->solid != CLD__NONE;
    if (slot == search->own ||
        !cld__bounds_touch(&search->world->index.proxies.items[slot].box, &search->reach))
        return false;
    search->solid = slot;
    return second || collider->one_way ||
           (collider->placed.kind != CLD_TILES && collider->placed.kind != CLD_REGION);
}

/* The one map or region that may be in the way of a collider, or CLD__NONE. False if there is any
 * other solid. */
static CLD__INLINE bool cld__find_lone_solid(cld_world *world, uint32_t slot, cld__bounds reach,
                                             uint32_t *solid)
{
    cld__lone_search search;
    search.probe.layers = cld__at(world, slot)->blocked_by & ~CLD__SOLID_LAYER;
    search.probe.required = CLD__SOLID_LAYER;
    search.probe.visit = cld__visit_lone_solid;
    search.world = world;
    search.reach = reach;
    search.own = slot;
    search.solid = CLD__NONE;
    const bool crowded = cld__has_few_solids(world)
                             ? cld__probe_few_solids(world, &search.probe, reach)
                             : cld__index_search_box(&world->index, &search.probe, reach);
    *solid = search.solid;
    return !crowded;
}

static CLD__INLINE bool cld__walk_in_world(cld_motion *motion, const cld_world *world,
                                           const cld__collider *collider, uint32_t ground,
                                           cld_vec delta, const cld_move_options *options)
{
    if (options->ignore_count)
        return false;
    cld_shape body = collider->placed;
    body.x = collider->anchor.x;
    body.y = collider->anchor.y;
    const cld__move_request request = {&body,   collider->pose.position,   cld__widen(delta),
                                       options, cld__footing_of(collider), NULL};
    return cld__walk_directly(motion, &cld__at(world, ground)->placed, cld__id_of(world, ground),
                              &request);
}

/* cld__usual_reach and a little more, from a collider's bounds in the world. */
static CLD__INLINE cld__bounds cld__reach_from(cld__bounds box, cld_vec start, cld_vec delta,
                                               float snap)
{
    const cld__bounds path = {
        box.low_x + cld__min_float(delta.x, 0), box.low_y + cld__min_float(delta.y, 0),
        box.high_x + cld__max_float(delta.x, 0), box.high_y + cld__max_float(delta.y, 0)};
    const float magnitude = cld__max_float(cld__max_float(-path.low_x, path.high_x),
                                           cld__max_float(-path.low_y, path.high_y));
    const float offset = cld__max_float(cld__max_float(box.high_x - start.x, start.x - box.low_x),
                                        cld__max_float(box.high_y - start.y, start.y - box.low_y));
    const float margin =
        snap + CLD__NEAR + (magnitude + offset) * (float)(13 * CLD__MOST_SLACKS * CLD__FLOAT_ULP);
    const cld__bounds reach = {path.low_x - margin, path.low_y - margin, path.high_x + margin,
                               path.high_y + margin};
    return reach;
}

static bool cld__map_is_empty_in(const cld_shape *map, cld__bounds reach)
{
    cld_range range;
    cld__cells_near(cld__columns(map), (double)reach.low_x, (double)reach.high_x, &range.x1,
                    &range.x2);
    cld__cells_near(cld__rows(map), (double)reach.low_y, (double)reach.high_y, &range.y1,
                    &range.y2);
    return range.x1 >= range.x2 || cld__cells_are_empty(map->as.tiles.map, &range);
}

/* A lone collider's short move through the open, or its walk on a map or a region. False for any
 * other. A walk's last bits are not the general mover's, so only the world's state may decide which
 * of them a move takes, and not its past: a loaded world must decide alike. */
static CLD__INLINE bool cld__move_directly(cld_motion *motion, cld_world *world, uint32_t slot,
                                           cld_vec delta, const cld_move_options *options)
{
    const cld__collider *collider = cld__at(world, slot);
    const cld__bounds box = world->index.proxies.items[slot].box;
    const cld_vec start = collider->pose.position;
    const bool may_walk = cld__is_aligned_box(&collider->placed) && !options->top_down;
    const float climb = may_walk ? (float)CLD__STEEPEST_RAMP * cld__abs_float(delta.x) : 0;
    const cld__bounds reach = cld__reach_from(box, start, delta, options->snap + climb);
    uint32_t solid;
    if ((reach.high_x - reach.low_x) + (reach.high_y - reach.low_y) >
            16 * cld__min_float(box.high_x - box.low_x, box.high_y - box.low_y) ||
        !cld__find_lone_solid(world, slot, reach, &solid))
        return false;
    if (solid != CLD__NONE) {
        const cld_shape *ground = &cld__at(world, solid)->placed;
        if (may_walk && cld__walk_in_world(motion, world, collider, solid, delta, options))
            return true;
        if (!cld__is_plain_map(ground) ||
            !cld__map_is_empty_in(
                ground, may_walk ? cld__reach_from(box, start, delta, options->snap) : reach))
            return false;
    }
    cld__start_motion(motion, cld__narrow(cld__add(cld__widen(start), cld__widen(delta))), CLD_OK);
    return true;
}

static CLD__NO_INLINE void cld__move_among_solids(cld_motion *motion, cld_world *world,
                                                  uint32_t slot, cld_vec delta,
                                                  const cld_move_options *options,
                                                  cld__route *route)
{
    const cld__collider *collider = cld__at(world, slot);
    const bool simple = !collider->disabled && !collider->fast && collider->first_part == CLD__NONE;
    if (simple && cld__move_directly(motion, world, slot, delta, options))
        return;
    const cld_shape body = cld__body_at(world, slot);
    cld__view solids = cld__solids_for(world, slot);
    solids.layers = cld__at(world, slot)->disabled ? 0 : solids.layers;
    solids.ignore = options->ignore;
    solids.ignore_count = options->ignore_count;
    const cld__move_request request = {
        &body,   cld__at(world, slot)->pose.position,   cld__widen(delta),
        options, cld__footing_of(cld__at(world, slot)), route};
    cld__move(motion, &solids.obstacles, &request);
}

static cld_status cld__move_in_world(cld_motion *motion, cld_world *world, uint32_t slot,
                                     cld_vec delta, const cld_move_options *options, bool trial,
                                     const char *function)
{
    cld__collider *collider = cld__at(world, slot);
    cld__route way;
    cld__route *route = !trial && cld__is_fast_object(world, slot) ? &way : NULL;
    const cld__error *error;
    if (options->pushes && !collider->disabled) {
        error = cld__walk_and_push(motion, world, slot, delta, options, route, trial, function);
    } else {
        cld__move_among_solids(motion, world, slot, delta, options, route);
        error = cld__check_destination(world, slot, motion->position, collider->pose.angle);
    }
    motion->carried = collider->role.ride.carried;
    if (trial || error)
        return cld__refused_by(world, function, error);
    if (route) {
        cld__note_route(world, slot, route, motion->position);
        cld__note_passage(world, slot, motion, options);
    }
    if (collider->grips)
        cld__let_go(world, slot);
    cld__reposition(world, slot, motion->position, function);
    collider->knows_carrier = collider->owes = false;
    collider->stood = motion->on_floor;
    collider->last_up = options->up;
    collider->role.ride.carried = cld_xy(0, 0);
    return CLD_OK;
}

/* Where a refusal says that a collider is. */
static cld_vec cld__position_if_known(const cld_world *world, cld_id id)
{
    return cld__check_id(world, id, true) ? cld_xy(0, 0)
                                          : cld__at(world, cld__low(id))->pose.position;
}

static inline const cld__error *cld__check_mover(const cld_world *world, cld_id id,
                                                 const cld__error *arguments)
{
    const cld__error *error = cld__either(cld__check_root(world, id), arguments);
    return error ? error : cld__check_convex(&cld__at(world, cld__low(id))->placed);
}

static void cld__move_collider(cld_motion *motion, cld_world *world, cld_id id, cld_vec delta,
                               const cld_move_options *options, bool trial, const char *function)
{
    cld_status status = cld__refused_by(
        world, function, cld__check_mover(world, id, cld__check_move(delta, options)));
    if (status == CLD_OK)
        status = cld__move_in_world(motion, world, cld__low(id), delta,
                                    options ? options : &cld__default_options, trial, function);
    if (status != CLD_OK)
        cld__start_motion(motion, cld__position_if_known(world, id), status);
}

CLD_API cld_motion cld_move(cld_world *world, cld_id id, cld_vec delta,
                            const cld_move_options *options)
{
    cld_motion motion;
    cld__move_collider(&motion, world, id, delta, options, false, __func__);
    return motion;
}

CLD_API cld_motion cld_try_move(cld_world *world, cld_id id, cld_vec delta,
                                const cld_move_options *options)
{
    cld_motion motion;
    cld__move_collider(&motion, world, id, delta, options, true, __func__);
    return motion;
}

static const cld__error *cld__resolve_in_world(cld_motion *motion, cld_world *world, uint32_t slot,
                                               float reach)
{
    const cld__collider *collider = cld__at(world, slot);
    const cld_shape body = cld__body_at(world, slot);
    const cld__view solids = cld__solids_for(world, slot);
    cld__resolve(motion, &solids.obstacles, &body, collider->pose.position, reach,
                 collider->last_up);
    motion->carried = collider->role.ride.carried;
    return cld__check_destination(world, slot, motion->position, collider->pose.angle);
}

CLD_API cld_motion cld_resolve(cld_world *world, cld_id id, float reach)
{
    const cld__error *error = cld__check_mover(world, id, cld__check_size(reach));
    cld_motion motion;
    if (!error)
        error = cld__resolve_in_world(&motion, world, cld__low(id), reach);
    if (error) {
        cld__start_motion(&motion, cld__position_if_known(world, id),
                          cld__refused_by(world, __func__, error));
        return motion;
    }
    cld__reposition(world, cld__low(id), motion.position, __func__);
    return motion;
}

/* [SECTION] crowds: pushing overlapping colliders apart ======================================== */

static const cld__error cld__bad_strength = {CLD_BAD_ARGUMENT, "strength is not 0 to 1"};

typedef struct cld__crowd {
    cld__join join;
    cld_world *world;
    cld__pressure *pressures; /* for each slot */
    uint32_t layers;
    bool only_discs; /* are on its layers, and all of those are in it */
    double scale;    /* from a depth to fixed point */
} cld__crowd;

static inline bool cld__is_in_crowd(const cld__crowd *crowd, uint32_t slot)
{
    const cld__proxy *proxy = &crowd->world->index.proxies.items[slot];
    const cld__collider *collider = cld__at(crowd->world, slot);
    return (proxy->layers & crowd->layers) && !collider->solid && collider->object == slot &&
           cld__is_convex(&collider->placed);
}

/* Two on one spot part in a direction of their own, so that a heap spreads all ways. */
static double cld__depth_of_members(const cld_world *world, uint32_t a, uint32_t b,
                                    cld__vec *normal)
{
    cld__convex first;
    cld__convex second;
    if (!cld__load(&first, &cld__at(world, a)->placed) ||
        !cld__load(&second, &cld__at(world, b)->placed) ||
        !cld__convexes_overlap(&first, &second, CLD__BIAS))
        return 0;
    if (!cld__same(cld__centre_of(cld__convex_box(&first)),
                   cld__centre_of(cld__convex_box(&second))))
        return cld__depth(&first, &second, normal);
    *normal = cld__turn((float)(cld__priority(cld__priority(a + 1) + b) >> 20));
    return cld__way_out(&first, &second, *normal);
}

/* The push is on the pair's lower slot, and its opposite on the other. */
static CLD__INLINE void cld__add_pressure(const cld__crowd *crowd, uint64_t key, cld__vec normal,
                                          double depth)
{
    const double length = cld__max(depth, 0) * crowd->scale;
    const cld__vec push = cld__times(normal, length);
    const cld__vec line = cld__turned(push, normal);
    const cld__pressure added = {(int64_t)push.x, (int64_t)push.y, (int64_t)length, (int64_t)line.x,
                                 (int64_t)line.y};
    cld__pressure *first = &crowd->pressures[cld__high(key)];
    cld__pressure *second = &crowd->pressures[cld__low(key)];
    first->x += added.x;
    first->y += added.y;
    first->total += added.total;
    first->line_x += added.line_x;
    first->line_y += added.line_y;
    second->x -= added.x;
    second->y -= added.y;
    second->total += added.total;
    second->line_x += added.line_x;
    second->line_y += added.line_y;
}

static bool cld__press_pairs(cld__join *join)
{
    const cld__crowd *crowd = (const cld__crowd *)join;
    for (uint32_t i = 0; i < join->count; i++) {
        const uint64_t key = cld__pair_key(cld__high(join->pairs[i]), cld__low(join->pairs[i]));
        if (!crowd->only_discs &&
            (!cld__is_in_crowd(crowd, cld__high(key)) || !cld__is_in_crowd(crowd, cld__low(key))))
            continue;
        const cld_shape *a = &cld__at(crowd->world, cld__high(key))->placed;
        const cld_shape *b = &cld__at(crowd->world, cld__low(key))->placed;
        const cld__vec apart = cld__subtract(cld__anchor(a), cld__anchor(b));
        const double distance = cld__length(apart);
        cld__vec normal;
        double depth;
        if (distance > 0 && (crowd->only_discs || (cld__is_disc(a) && cld__is_disc(b)))) {
            depth = (double)a->as.capsule.radius + (double)b->as.capsule.radius - distance;
            normal = cld__times(apart, 1 / distance);
        } else {
            cld__vec found = apart; /* so that normal can stay in registers */
            depth = cld__depth_of_members(crowd->world, cld__high(key), cld__low(key), &found);
            normal = found;
        }
        cld__add_pressure(crowd, key, normal, depth);
    }
    return true;
}

static void cld__start_crowd(cld__crowd *crowd, cld_world *world, uint32_t layers)
{
    float largest = CLD__NEAR;
    crowd->join.take = cld__press_pairs;
    crowd->join.stopped = crowd->join.sure = false;
    crowd->world = world;
    crowd->layers = cld__all_if_none(layers) & ~CLD__SOLID_LAYER;
    crowd->only_discs = true;
    for (uint32_t slot = 0; slot < cld__slot_count(world); slot++) {
        const cld__proxy *proxy = &world->index.proxies.items[slot];
        if (!(proxy->layers & crowd->layers))
            continue;
        const bool disc = proxy->form == CLD__CIRCLE_FORM && !(proxy->layers & CLD__SOLID_LAYER);
        crowd->only_discs &= disc;
        if (disc || cld__is_in_crowd(crowd, slot))
            largest = cld__max_float(largest, cld__bounds_size(&proxy->box));
    }
    /* 2^22 depths of twice the largest size still fit. */
    crowd->scale = 32768 / cld__ulp((double)largest);
    crowd->pressures = (cld__pressure *)(void *)world->workspace.items;
    cld__zero(crowd->pressures, cld__slot_count(world) * sizeof *crowd->pressures);
}

/* Pushes along one line that cancel out would hold a row for ever, so part of them goes sideways,
 * one way or the other. In the open a trace is enough, as it grows. A wall would wipe that out. */
static cld__vec cld__buckle(cld_world *world, uint32_t slot, cld__vec line, double squeeze,
                            const cld_move_options *options)
{
    const cld__vec along =
        cld__unit(line.x >= 0 ? cld__xy(1 + line.x, line.y) : cld__xy(line.y, 1 - line.x));
    const cld__vec aside =
        cld__times(cld__perpendicular(along), cld__priority(slot + 1) >> 31 ? squeeze : -squeeze);
    cld_motion motion;
    cld__move_among_solids(&motion, world, slot, cld__narrow(cld__times(aside, -1.0 / 8)), options,
                           NULL);
    const bool flat = cld__at(world, slot)->placed.kind != CLD_CIRCLE;
    return cld__times(aside, motion.hit_count || flat ? 1 : CLD__FACE_TILT);
}

static void cld__move_member(cld_world *world, uint32_t slot, const cld__pressure *pressure,
                             double scale, const char *function)
{
    const double total = (double)pressure->total;
    const cld__vec line = cld__xy((double)pressure->line_x, (double)pressure->line_y);
    cld__vec push = cld__xy((double)pressure->x * scale, (double)pressure->y * scale);
    cld_move_options options = cld__default_options;
    cld_motion motion;
    cld__route route;
    options.top_down = true;
    options.up = cld__at(world, slot)->last_up;
    if (cld__squared(line) > total * total * (1 - CLD__FACE_TILT) &&
        cld__length(push) < total * scale / 2)
        push = cld__add(push, cld__buckle(world, slot, cld__unit(line),
                                          total * scale - cld__length(push), &options));
    const bool noted = cld__is_fast_object(world, slot);
    cld__move_among_solids(&motion, world, slot, cld__narrow(push), &options,
                           noted ? &route : NULL);
    if (cld__check_destination(world, slot, motion.position, cld__at(world, slot)->pose.angle))
        return;
    if (noted)
        cld__note_route(world, slot, &route, motion.position);
    cld__move_to(world, slot, motion.position, function);
}

CLD_API cld_status cld_separate(cld_world *world, uint32_t layers, float strength)
{
    const cld__error *error =
        cld__either(cld__check_world(world),
                    cld__check_size(strength) || strength > 1 ? &cld__bad_strength : NULL);
    if (!error && !cld__reserve_for_crowd(world, cld__slot_count(world)))
        error = &cld__no_memory;
    if (error || strength == 0 || layers == CLD_NO_LAYER || !cld__slot_count(world))
        return cld__refused_by(world, __func__, error);
    cld__crowd crowd;
    cld__start_crowd(&crowd, world, layers);
    cld__join_by_hash(&world->index, &crowd.join, crowd.layers);
    for (uint32_t slot = 0; slot < cld__slot_count(world); slot++)
        if (crowd.pressures[slot].total)
            cld__move_member(world, slot, &crowd.pressures[slot],
                             (double)strength / 2 / crowd.scale, __func__);
    return CLD_OK;
}

/* [SECTION] events: listeners, delivery, removal =============================================== */

static const cld__error cld__null_listener = {CLD_BAD_ARGUMENT, "listener is NULL"};
static const cld__error cld__bad_phases = {CLD_BAD_ARGUMENT,
                                           "phases is not a set of cld_phase bits"};
static const cld__error cld__too_many_listeners = {CLD_BAD_ARGUMENT,
                                                   "too many listeners: the limit is 2^24"};
static const cld__error cld__null_event = {CLD_BAD_ARGUMENT, "world or event is NULL"};
static const cld__error cld__stale_event = {
    CLD_BAD_ARGUMENT, "the event is not the one that a listener is hearing, or of the last step"};

static const cld__error *cld__check_listener(cld_listener *listener, int phases)
{
    if (!listener)
        return &cld__null_listener;
    const bool known = phases > 0 && phases <= (CLD_ENTER | CLD_STAY | CLD_LEAVE);
    return known ? NULL : &cld__bad_phases;
}

static cld_status cld__subscribe(cld_world *world, uint32_t *first, cld__subscriber subscriber,
                                 const char *function)
{
    cld__world_state *state = &world->state;
    uint32_t number = state->first_free_listener;
    if (number != CLD__NONE)
        state->first_free_listener = world->listeners.items[number].next;
    else if (state->listener_count == CLD__MAX_LISTENERS)
        return cld__refused_by(world, function, &cld__too_many_listeners);
    else if (CLD__RESERVE(world->config.allocator, world->listeners, state->listener_count + 1))
        number = state->listener_count++;
    else
        return cld__refused_by(world, function, &cld__no_memory);
    cld__subscriber *listeners = world->listeners.items;
    listeners[number] = subscriber;
    listeners[number].added_in = state->event_count;
    if (*first == CLD__NONE)
        *first = number;
    else
        listeners[listeners[*first].last].next = number;
    listeners[*first].last = number;
    return CLD_OK;
}

/* A NULL listener takes them all. */
static void cld__unsubscribe(cld_world *world, uint32_t *first, cld_listener *listener,
                             const void *context)
{
    uint32_t last = CLD__NONE;
    for (uint32_t *link = first; *link != CLD__NONE;) {
        const uint32_t number = *link;
        cld__subscriber *subscriber = &world->listeners.items[number];
        if (listener && (subscriber->listener != listener || subscriber->context != context)) {
            last = number;
            link = &subscriber->next;
            continue;
        }
        if (world->delivery.next_listener == number)
            world->delivery.next_listener = subscriber->next;
        *link = subscriber->next;
        subscriber->next = world->state.first_free_listener;
        world->state.first_free_listener = number;
    }
    if (*first != CLD__NONE)
        world->listeners.items[*first].last = last;
}

CLD_API cld_status cld_on(cld_world *world, cld_id id, int phases, cld_listener *listener,
                          void *context)
{
    const cld__subscriber subscriber = {listener, context, 0, 0, 0, CLD__NONE, CLD__NONE, phases};
    const cld__error *error =
        cld__either(cld__check_id(world, id, false), cld__check_listener(listener, phases));
    if (error)
        return cld__refused_by(world, __func__, error);
    return cld__subscribe(world, &cld__identity_at(world, cld__low(id))->first_listener, subscriber,
                          __func__);
}

CLD_API cld_status cld_off(cld_world *world, cld_id id, cld_listener *listener, void *context)
{
    const cld__error *error =
        cld__either(cld__check_id(world, id, true), cld__check_listener(listener, CLD_ENTER));
    if (!error)
        cld__unsubscribe(world, &cld__identity_at(world, cld__low(id))->first_listener, listener,
                         context);
    return cld__refused_by(world, __func__, error);
}

CLD_API cld_status cld_on_layers(cld_world *world, uint32_t self_layers, uint32_t other_layers,
                                 int phases, cld_listener *listener, void *context)
{
    const cld__subscriber subscriber = {
        listener,  context,   0,     cld__all_if_none(self_layers), cld__all_if_none(other_layers),
        CLD__NONE, CLD__NONE, phases};
    const cld__error *error =
        cld__either(cld__check_world(world), cld__check_listener(listener, phases));
    if (error)
        return cld__refused_by(world, __func__, error);
    return cld__subscribe(world, &world->state.first_layer_listener, subscriber, __func__);
}

CLD_API cld_status cld_off_layers(cld_world *world, cld_listener *listener, void *context)
{
    const cld__error *error =
        cld__either(cld__check_world(world), cld__check_listener(listener, CLD_ENTER));
    if (!error)
        cld__unsubscribe(world, &world->state.first_layer_listener, listener, context);
    return cld__refused_by(world, __func__, error);
}

static CLD__INLINE void cld__fill_event(cld_event *event, const cld_world *world, cld_phase phase,
                                        const cld__identity *self, const cld__identity *other)
{
    const cld_event filled = {phase,
                              self->id,
                              other->id,
                              cld__user_of(world, self),
                              cld__user_of(world, other),
                              self->layers,
                              other->layers,
                              world->dt};
    *event = filled;
}

static inline bool cld__hears_layers(const cld__subscriber *subscriber, const cld__identity *self,
                                     const cld__identity *other)
{
    return (self->layers & subscriber->self_layers) && (other->layers & subscriber->other_layers);
}

/* The world keeps the place in the list, so that cld_off can move it on. The event is filled for
 * each call, as the listener before may have changed the colliders. */
static CLD__INLINE void cld__notify(cld_world *world, uint32_t number, cld_phase phase,
                                    uint32_t self, uint32_t other, bool by_layers)
{
    for (; number != CLD__NONE; number = world->delivery.next_listener) {
        const cld__subscriber *subscriber = &world->listeners.items[number];
        world->delivery.next_listener = subscriber->next;
        if (!(subscriber->phases & (int)phase) || subscriber->added_in == world->state.event_count)
            continue;
        const cld__identity *first = cld__identity_at(world, self);
        const cld__identity *second = cld__identity_at(world, other);
        if (by_layers && !cld__hears_layers(subscriber, first, second)) {
            first = second;
            second = cld__identity_at(world, self);
            if (!cld__hears_layers(subscriber, first, second))
                continue;
        }
        cld_event event;
        cld__fill_event(&event, world, phase, first, second);
        subscriber->listener(world, &event, subscriber->context);
    }
}

static CLD__NO_INLINE void cld__notify_list(cld_world *world, uint32_t number, cld_phase phase,
                                            uint32_t self, uint32_t other, bool by_layers)
{
    cld__notify(world, number, phase, self, other, by_layers);
}

/* trail_hit is NULL unless a trail found the pair. in_bulk only trades room for speed. */
static CLD__INLINE void cld__deliver(cld_world *world, cld_phase phase, uint64_t key,
                                     const cld__trail_hit *trail_hit, bool in_bulk)
{
    const uint32_t a = cld__high(key);
    const uint32_t b = cld__low(key);
    world->state.event_count++;
    world->delivery.key = key;
    world->delivery.contact_state = CLD__UNKNOWN;
    world->delivery.trail_hit = trail_hit;
    if ((cld__identity_at(world, a)->first_listener & cld__identity_at(world, b)->first_listener) !=
        CLD__NONE) {
        cld__notify_list(world, cld__identity_at(world, a)->first_listener, phase, a, b, false);
        cld__notify_list(world, cld__identity_at(world, b)->first_listener, phase, b, a, false);
    }
    if (!in_bulk)
        cld__notify_list(world, world->state.first_layer_listener, phase, a, b, true);
    else
        cld__notify(world, world->state.first_layer_listener, phase, a, b, true);
    if ((int)phase & world->config.polled)
        cld__fill_event(&world->events.items[world->queue.end++], world, phase,
                        cld__identity_at(world, a), cld__identity_at(world, b));
    world->delivery.key = 0;
}

static void cld__deliver_one(cld_world *world, cld_phase phase, uint64_t key,
                             const cld__trail_hit *trail_hit)
{
    cld__deliver(world, phase, key, trail_hit, false);
}

static inline void *cld__user_if_kept(const cld_world *world, cld_id id)
{
    return cld__life_of(world, id) != CLD__FREE_SLOT
               ? cld__user_of(world, cld__identity_at(world, cld__low(id)))
               : NULL;
}

CLD_API int cld_poll(cld_world *world, cld_event *events, int capacity)
{
    if (cld__refused_by(world, __func__, cld__check_list(world, events, capacity)))
        return 0;
    cld__event_queue *queue = &world->queue;
    const int waiting = (int)(queue->end - queue->first);
    if (!events || !waiting)
        return waiting;
    const int count = cld__min_int(waiting, capacity);
    cld__copy(events, world->events.items + queue->first, (size_t)count * sizeof *events);
    queue->first += (uint32_t)count;
    for (int i = 0; i < count && queue->users_changed; i++) {
        events[i].self_user = cld__user_if_kept(world, events[i].self);
        events[i].other_user = cld__user_if_kept(world, events[i].other);
    }
    return count;
}

/* The first of the waiting events that a step keeps. */
static inline uint32_t cld__first_fresh_event(const cld__event_queue *queue)
{
    return queue->first > queue->aged ? queue->first : queue->aged;
}

static void cld__drop_aged_events(cld_world *world)
{
    cld__event_queue *queue = &world->queue;
    uint32_t count = 0;
    for (uint32_t i = cld__first_fresh_event(queue); i < queue->end; i++)
        world->events.items[count++] = world->events.items[i];
    queue->first = queue->aged = 0;
    queue->end = count;
    queue->users_changed = count > 0;
}

static cld_contact cld__turned_round(cld_contact contact)
{
    contact.normal = cld__narrow(cld__negate(cld__widen(contact.normal)));
    return contact;
}

/* Cells may have been edited since, and then the start stands for the point. */
static cld_contact cld__trail_contact(const cld_world *world, const cld__trail_hit *hit)
{
    if (!hit->deferred)
        return hit->as.contact;
    const bool lower_is_fast = cld__at(world, hit->lower)->fast;
    cld_shape fast = cld__at(world, lower_is_fast ? hit->lower : hit->higher)->placed;
    cld_shape obstacle = cld__at(world, lower_is_fast ? hit->higher : hit->lower)->placed;
    cld_contact contact = {{-1, 0}, 0, hit->as.start.fast};
    cld__translate(&fast, cld_minus(contact.point, cld_xy(fast.x, fast.y)));
    cld__translate(&obstacle, cld_minus(hit->as.start.obstacle, cld_xy(obstacle.x, obstacle.y)));
    fast.x = contact.point.x;
    fast.y = contact.point.y;
    cld__any_collide(&fast, &obstacle, &contact, NULL);
    return lower_is_fast ? contact : cld__turned_round(contact);
}

/* For the lower slot. False if they are apart. */
static bool cld__pair_contact(const cld_world *world, uint64_t key, const cld__trail_hit *trail_hit,
                              cld_contact *contact)
{
    if (trail_hit)
        *contact = cld__trail_contact(world, trail_hit);
    return trail_hit || cld_collide(cld__at(world, cld__high(key))->placed,
                                    cld__at(world, cld__low(key))->placed, contact);
}

/* After a step that was polled, trail_order goes by the hits' places in the table. */
static const cld__trail_hit *cld__polled_trail_hit(const cld_world *world, uint64_t key)
{
    const uint64_t *order = world->trail_order.items;
    const uint32_t pair = cld__find_key(world->table.keys.items, world->table.count, key);
    const uint32_t place = cld__keys_below(order, world->trail_hit_count, cld__key(pair, 0));
    return place < world->trail_hit_count && cld__high(order[place]) == pair
               ? &world->trail_hits.items[cld__low(order[place])]
               : NULL;
}

static inline bool cld__is_over(const cld_world *world, const cld_event *event)
{
    return event->phase == CLD_LEAVE || cld__life_of(world, event->self) == CLD__FREE_SLOT ||
           cld__life_of(world, event->other) == CLD__FREE_SLOT;
}

static const cld__error *cld__check_event(const cld_world *world, const cld_event *event)
{
    if (!world || !event)
        return &cld__null_event;
    const uint64_t key = cld__pair_key(cld__low(event->self), cld__low(event->other));
    const bool polled = ((int)event->phase & world->config.polled) &&
                        (cld__is_over(world, event) || cld__table_has(&world->table, key));
    return key && (key == world->delivery.key || polled) ? NULL : &cld__stale_event;
}

CLD_API bool cld_event_contact(cld_world *world, const cld_event *event, cld_contact *contact)
{
    if (cld__refused_by(world, __func__, cld__check_event(world, event)) ||
        cld__is_over(world, event))
        return false;
    const uint64_t key = cld__pair_key(cld__low(event->self), cld__low(event->other));
    cld__delivery polled = {0, CLD__UNKNOWN, NULL, {{0, 0}, 0, {0, 0}}, 0};
    cld__delivery *delivery = key == world->delivery.key ? &world->delivery : &polled;
    if (delivery == &polled && event->phase == CLD_ENTER)
        polled.trail_hit = cld__polled_trail_hit(world, key);
    if (delivery->contact_state == CLD__UNKNOWN)
        delivery->contact_state =
            cld__pair_contact(world, key, delivery->trail_hit, &delivery->contact) ? CLD__IN_CONTACT
                                                                                   : CLD__APART;
    if (delivery->contact_state == CLD__APART)
        return false;
    if (contact)
        *contact = cld__low(event->self) == cld__high(key) ? delivery->contact
                                                           : cld__turned_round(delivery->contact);
    return true;
}

/* Pairs are sorted by their lower slot. This threads a list through them for each higher one. */
static void cld__link_pairs(cld_world *world)
{
    const uint64_t *keys = world->table.keys.items;
    for (uint32_t pair = 0; pair < world->table.count; pair++)
        world->first_pairs.items[cld__low(keys[pair])] = CLD__NONE;
    for (uint32_t pair = world->table.count; pair-- > 0;) {
        uint32_t *first = &world->first_pairs.items[cld__low(keys[pair])];
        world->links.items[pair] = *first;
        *first = pair;
    }
    world->linked = true;
}

/* The pair of a collider that comes after one, or its first if that is CLD__NONE. Linking does not
 * visit a collider with no pairs, so its first may be left from an earlier step. */
static uint32_t cld__next_pair(cld_world *world, uint32_t slot, uint32_t pair)
{
    const uint64_t *keys = world->table.keys.items;
    const uint32_t count = world->table.count;
    if (!world->linked)
        cld__link_pairs(world);
    if (pair != CLD__NONE && cld__high(keys[pair]) == slot) {
        pair++;
    } else {
        pair = pair == CLD__NONE ? world->first_pairs.items[slot] : world->links.items[pair];
        if (pair < count && cld__low(keys[pair]) == slot)
            return pair;
        pair = cld__keys_below(keys, count, cld__key(slot, 0));
    }
    return pair < count && cld__high(keys[pair]) == slot ? pair : CLD__NONE;
}

CLD_API int cld_overlapping(cld_world *world, cld_id id, cld_id *others, int capacity)
{
    const cld__error *error =
        cld__either(cld__check_list(world, others, capacity), cld__check_id(world, id, true));
    const uint32_t slot = cld__low(id);
    int count = 0;
    if (cld__refused_by(world, __func__, error))
        return 0;
    for (uint32_t pair = cld__next_pair(world, slot, CLD__NONE); pair != CLD__NONE;
         pair = cld__next_pair(world, slot, pair)) {
        const uint64_t key = world->table.keys.items[pair];
        if (cld__has_entered(world->table.states.items[pair]))
            cld__list_id(
                others, &count, capacity,
                cld__id_of(world, cld__high(key) == slot ? cld__low(key) : cld__high(key)));
    }
    return count;
}

CLD_API cld_status cld_world_freeze(cld_world *world)
{
    if (!world)
        return cld__refuse(__func__, cld__check_world(world));
    cld__index_refresh(&world->index);
    if (!world->linked)
        cld__link_pairs(world);
    world->frozen = true;
    return CLD_OK;
}

static void cld__queue_one(cld_world *world, uint32_t slot)
{
    cld__collider *collider = cld__at(world, slot);
    if (collider->object != slot)
        cld__detach(world, slot);
    cld__file_collider(world, slot, false);
    cld__drop_bends(world, slot);
    cld__drop_grips(world, slot);
    collider->life = CLD__DYING;
    cld__identity_at(world, slot)->plain = false;
    collider->role.next_dying = CLD__NONE;
    if (world->first_dying == CLD__NONE)
        world->first_dying = slot;
    else
        cld__at(world, world->last_dying)->role.next_dying = slot;
    world->last_dying = slot;
}

/* Its parts go first. */
static void cld__queue_removal(cld_world *world, uint32_t slot)
{
    while (cld__at(world, slot)->first_part != CLD__NONE)
        cld__queue_one(world, cld__at(world, slot)->first_part);
    cld__queue_one(world, slot);
}

static void cld__end_pairs(cld_world *world, uint32_t slot)
{
    for (uint32_t pair = cld__next_pair(world, slot, CLD__NONE); pair != CLD__NONE;
         pair = cld__next_pair(world, slot, pair)) {
        const bool entered = cld__has_entered(world->table.states.items[pair]);
        world->table.states.items[pair] = CLD__GONE;
        if (entered)
            cld__deliver_one(world, CLD_LEAVE, world->table.keys.items[pair], NULL);
    }
}

/* The callbacks here may remove more, and those join the queue. */
static void cld__finish_removals(cld_world *world)
{
    while (world->first_dying != CLD__NONE) {
        const uint32_t slot = world->first_dying;
        const cld_id id = cld__id_of(world, slot);
        cld__end_pairs(world, slot);
        cld__collider *collider = cld__at(world, slot);
        world->first_dying = collider->role.next_dying;
        cld__unsubscribe(world, &cld__identity_at(world, slot)->first_listener, NULL, NULL);
        cld__free_slot(world, slot);
        if (world->config.release)
            world->config.release(id, cld__identity_at(world, slot)->user, world->config.context);
    }
}

CLD_API cld_status cld_remove(cld_world *world, cld_id id)
{
    const cld_status status = cld__require_alive(world, id, __func__);
    if (status != CLD_OK)
        return status;
    cld__queue_removal(world, cld__low(id));
    if (!world->busy) {
        world->busy = true;
        cld__finish_removals(world);
        world->busy = false;
    }
    return CLD_OK;
}

static cld_status cld__clear(cld_world *world, const char *function)
{
    const cld_status status = cld__refused_by(world, function, cld__check_idle(world));
    if (status != CLD_OK)
        return status;
    world->busy = world->closing = true;
    world->linked = false;
    world->trail_hit_count = 0;
    cld__zero(&world->queue, sizeof world->queue);
    world->table.count = world->table.live_count = 0;
    for (uint32_t slot = 0; slot < cld__slot_count(world); slot++) {
        if (cld__at(world, slot)->life != CLD__ALIVE)
            continue;
        cld__queue_removal(world, slot);
        cld__finish_removals(world);
    }
    cld__rebuild(&world->index, 0);
    world->busy = world->closing = false;
    return CLD_OK;
}

CLD_API cld_status cld_world_clear(cld_world *world)
{
    return cld__clear(world, __func__);
}

CLD_API cld_status cld_world_destroy(cld_world *world)
{
    const cld_status status = world ? cld__clear(world, __func__) : CLD_OK;
    if (world && status == CLD_OK)
        cld__free_world(world);
    return status;
}

/* [SECTION] trails: what a fast collider met between two steps ================================= */

/* A trail runs from time 0, at the last step, to 1. It is straight, but for the bends that moves
 * and rides gave a fast collider's object, and the arc of one that swings. */

static inline bool cld__has_trail(const cld_world *world, const cld__collider *collider)
{
    return collider->changed_step == world->state.step && collider->has_trail;
}

/* How far it has come since the last step. */
static cld__vec cld__trail(const cld_world *world, uint32_t slot)
{
    const cld__collider *collider = cld__at(world, slot);
    if (!cld__has_trail(world, collider))
        return cld__xy(0, 0);
    return cld__way(collider->trail_start, cld__origin(world, slot));
}

/* Its object, if that has a trail for a fast collider to follow; else NULL. */
static inline const cld__collider *cld__leader(const cld_world *world,
                                               const cld__collider *collider)
{
    const cld__collider *object = cld__at(world, collider->object);
    return collider->fast && cld__has_trail(world, collider) && cld__has_trail(world, object)
               ? object
               : NULL;
}

/* The bends that a collider's trail follows, or NULL if it is straight. */
static const cld__bends *cld__bends_of(const cld_world *world, const cld__collider *collider)
{
    const cld__collider *object = cld__leader(world, collider);
    if (!object || object->bends == CLD__NONE)
        return NULL;
    const cld__bends *bends = &world->bends.items[object->bends];
    const bool only_its_end =
        bends->count == 1 && cld__same_bits(bends->places[0], object->pose.position);
    return bends->count == 0 || only_its_end ? NULL : bends;
}

static inline bool cld__is_bent(const cld_world *world, const cld__collider *collider)
{
    return cld__bends_of(world, collider) != NULL;
}

/* The short way round. */
static double cld__angle_turned(const cld_world *world, const cld__collider *collider)
{
    const double turns = cld__has_trail(world, collider)
                             ? ((double)collider->pose.angle - (double)collider->start_angle) /
                                   (4 * CLD__QUARTER_TURN)
                             : 0;
    return (turns - (int)(turns + (turns < 0 ? -0.5 : 0.5) * (1 - CLD__FLOAT_ROUNDING))) * 4 *
           CLD__QUARTER_TURN;
}

/* How far a collider that swings has turned: x with its parent, and y in all. */
static cld__vec cld__swing_of(const cld_world *world, uint32_t slot)
{
    const cld__collider *collider = cld__at(world, slot);
    const cld__collider *object = cld__at(world, collider->object);
    if (!collider->swings || !cld__has_trail(world, collider))
        return cld__xy(0, 0);
    const double own = cld__angle_turned(world, collider);
    const double parent = object != collider ? cld__angle_turned(world, object) : 0;
    return cld__xy(parent, parent + (object != collider && object->pose.mirrored ? -own : own));
}

/* The corners of a bent trail: its start is 0, and its end is one past the bends. */
static cld__vec cld__trail_corner(const cld__collider *object, const cld__bends *bends, int number)
{
    if (number == 0)
        return cld__widen(object->trail_start);
    return cld__widen(number <= bends->count ? bends->places[number - 1] : object->pose.position);
}

static double cld__stretch_length(const cld__collider *object, const cld__bends *bends, int number)
{
    return cld__length(cld__subtract(cld__trail_corner(object, bends, number + 1),
                                     cld__trail_corner(object, bends, number)));
}

static double cld__bent_length(const cld__collider *object, const cld__bends *bends)
{
    double length = 0;
    for (int i = 0; i <= bends->count; i++)
        length += cld__stretch_length(object, bends, i);
    return length;
}

/* Where an object was at a time, at an even pace. next is lowered to the time of its next bend. */
static cld__vec cld__place_on_bends(const cld__collider *object, const cld__bends *bends,
                                    double time, double *next)
{
    const double length = cld__bent_length(object, bends);
    double gone = 0;
    for (int i = 0; i <= bends->count && time < 1 && length > 0; i++) {
        const double start = gone / length;
        gone += cld__stretch_length(object, bends, i);
        const double end = gone / length;
        if (end <= time)
            continue;
        const cld__vec from = cld__trail_corner(object, bends, i);
        *next = cld__min(*next, end);
        return cld__along(from, cld__subtract(cld__trail_corner(object, bends, i + 1), from),
                          (time - start) / (end - start));
    }
    return cld__widen(object->pose.position);
}

/* Where a collider's position was at a time, from where it is now. next is lowered to the time of
 * its next bend. */
static cld__vec cld__offset_at(const cld_world *world, uint32_t slot, double time, double *next)
{
    const cld__collider *collider = cld__at(world, slot);
    const cld__collider *object = cld__leader(world, collider);
    const double swing = cld__swing_of(world, slot).x;
    cld__vec offset = cld__times(cld__trail(world, slot), time - 1);
    if (swing != 0) {
        const cld__vec arm = cld__way(object->trail_start, collider->trail_start);
        const cld__vec chord = cld__subtract(cld__turned(arm, cld__turn((float)swing)), arm);
        offset = cld__add(offset, cld__subtract(cld__turned(arm, cld__turn((float)(swing * time))),
                                                cld__along(arm, chord, time)));
    }
    if (!cld__is_bent(world, collider))
        return offset;
    const cld__vec straight =
        cld__along(cld__widen(object->trail_start), cld__trail(world, collider->object), time);
    const cld__vec bent = cld__place_on_bends(object, cld__bends_of(world, collider), time, next);
    return cld__add(offset, cld__subtract(bent, straight));
}

/* At the start a whole object is placed anew, to get the very floats that the last step saw. */
static cld_shape cld__shape_at(const cld_world *world, uint32_t slot, double time, cld__vec offset)
{
    const cld__collider *collider = cld__at(world, slot);
    if (cld__is_zero(offset))
        return collider->placed;
    const bool anew = collider->object == slot && time == 0;
    cld_shape shape = anew ? cld__body_at(world, slot) : collider->placed;
    cld__translate(&shape, anew ? collider->trail_start : cld__narrow(offset));
    return shape;
}

/* How deep a move may have sunk into a solid, as cld__slack_for allows. */
static double cld__graze_slack(cld__box body, const cld_shape *solid, double rounding)
{
    if (cld__is_aligned_box(solid) || cld__is_plain_grid(solid))
        return rounding;
    const double own = CLD__FLOOR_ULPS * cld__ulp(cld__magnitude(cld__shape_box(solid)));
    return cld__clamp(own, rounding,
                      cld__min(CLD__MOST_SLACKS * rounding, cld__shorter_side(body) / 4));
}

/* The first touch of a fast collider on another, in a straight stretch of their trails from a time.
 * Coming to rest against a thing is none, though rounding may leave the trail a little too long. A
 * route also runs along solids, so there it has the mover's slack. */
static bool cld__sweep_stretch(const cld_world *world, uint32_t fast, uint32_t other,
                               bool overlap_now, cld__interval *times, cld__trail_hit *trail_hit)
{
    const cld__collider *leader = cld__leader(world, cld__at(world, fast));
    const cld__vec own_start = cld__offset_at(world, fast, times->low, &times->high);
    const cld__vec other_start = cld__offset_at(world, other, times->low, &times->high);
    double unused = 1;
    const cld__vec own_way =
        cld__subtract(cld__offset_at(world, fast, times->high, &unused), own_start);
    const cld__vec other_way =
        cld__subtract(cld__offset_at(world, other, times->high, &unused), other_start);
    const cld_shape moving = cld__shape_at(world, fast, times->low, own_start);
    const cld_shape obstacle = cld__shape_at(world, other, times->low, other_start);
    const cld__box box = cld__shape_box(&moving);
    const double rounding =
        CLD__FLOOR_ULPS * cld__ulp(cld__magnitude(cld__box_swept(box, own_way)));
    const bool grazes = leader && leader->has_route && cld__at(world, other)->solid &&
                        cld__shorter_side(box) > 4 * rounding;
    cld__sweep sweep = cld__sweep_of(&moving, cld__subtract(own_way, other_way), CLD__FACE);
    sweep.slack = grazes ? cld__graze_slack(box, &obstacle, rounding) : 0;
    cld_hit hit;
    if (!cld__sweep_shape(&sweep, &obstacle, &hit))
        return false;
    const double depth = -cld__dot(sweep.delta, cld__widen(hit.normal)) * (1 - (double)hit.t);
    if (!overlap_now && !hit.inside && depth <= rounding)
        return false;
    const cld_contact contact = {
        hit.normal, 0, cld__narrow(cld__along(cld__widen(hit.point), other_way, (double)hit.t))};
    trail_hit->time = (float)(times->low + (times->high - times->low) * (double)hit.t);
    const cld__inside_start start = {{moving.x, moving.y}, {obstacle.x, obstacle.y}};
    trail_hit->deferred = hit.inside && !cld__is_convex(&obstacle);
    if (trail_hit->deferred) {
        trail_hit->as.start = start;
        return true;
    }
    trail_hit->as.contact = contact;
    if (hit.inside)
        cld__convexes_collide(&moving, &obstacle, &trail_hit->as.contact);
    return true;
}

/* How far from its position a collider's core reaches. */
static double cld__arm_length(const cld_world *world, uint32_t slot)
{
    const cld__vec origin = cld__widen(cld__origin(world, slot));
    cld__convex convex;
    double most = 0;
    cld__load(&convex, &cld__at(world, slot)->placed);
    for (int i = 0; i < convex.count; i++)
        most = cld__max(most, cld__squared(cld__subtract(convex.points[i], origin)));
    return cld__sqrt(most);
}

/* No point of it went further than this from the straight line of its trail, nor further along. */
static double cld__arc_length(const cld_world *world, uint32_t slot)
{
    const cld__collider *collider = cld__at(world, slot);
    const cld__vec swing = cld__swing_of(world, slot);
    if (cld__is_zero(swing))
        return 0;
    const cld__vec arm =
        cld__way(cld__at(world, collider->object)->trail_start, collider->trail_start);
    return (swing.x != 0 ? 2 * cld__abs(swing.x) * cld__length(arm) : 0) +
           cld__abs(swing.y) * cld__arm_length(world, slot);
}

/* No point of it went further than this. */
static double cld__path_length(const cld_world *world, uint32_t slot)
{
    const cld__collider *collider = cld__at(world, slot);
    const cld__bends *bends = cld__bends_of(world, collider);
    const double bent = bends ? 2 * cld__bent_length(cld__at(world, collider->object), bends) : 0;
    return cld__length(cld__trail(world, slot)) + bent + cld__arc_length(world, slot);
}

/* Its position went no further than this. */
static double cld__pivot_path_length(const cld_world *world, uint32_t slot)
{
    const double own_arc = cld__abs(cld__swing_of(world, slot).y) * cld__arm_length(world, slot);
    return cld__max(cld__path_length(world, slot) - own_arc, 0);
}

/* No point of a convex collider is further than this from its position. */
static double cld__swing_reach(const cld_world *world, uint32_t slot)
{
    const cld_shape *shape = &cld__at(world, slot)->placed;
    const bool round = shape->kind == CLD_CIRCLE || shape->kind == CLD_CAPSULE;
    return cld__arm_length(world, slot) + (round ? (double)shape->as.capsule.radius : 0);
}

/* All that a collider covered since the last step. */
static cld__box cld__trail_box(const cld_world *world, uint32_t slot)
{
    const cld__collider *collider = cld__at(world, slot);
    const cld__box box = cld__shape_box(&collider->placed);
    cld__box offsets = cld__box_swept(cld__box_of(cld__xy(0, 0), cld__xy(0, 0)),
                                      cld__negate(cld__trail(world, slot)));

    for (double time = 0, next = 1; cld__is_bent(world, collider) && time < 1;
         time = next, next = 1)
        offsets = cld__box_with(offsets, cld__offset_at(world, slot, time, &next));
    return cld__box_grown(
        cld__box_of(cld__add(box.low, offsets.low), cld__add(box.high, offsets.high)),
        collider->swings ? cld__arc_length(world, slot) : 0);
}

/* A swing is followed by conservative advancement: two pieces cannot meet before their gap could
 * close. A little more each time takes it through a graze, and into an overlap. */
#define CLD__MOST_ADVANCES 4096
typedef struct cld__swing_search {
    cld__walk walk;
    const cld_world *world;
    uint32_t swingers[2];
    double speed; /* the most at which a gap can close */
    double reach,
        drift; /* of the first from its position, and the most at which that can close in */
    bool found;
    cld__trail_hit *hit;
    cld__convex body;
} cld__swing_search;

static void cld__piece_at(cld__convex *then, const cld__convex *now, const cld_world *world,
                          uint32_t slot, double time)
{
    const cld__vec origin = cld__widen(cld__origin(world, slot));
    const double swing = cld__swing_of(world, slot).y;
    const cld__vec turn = swing != 0 ? cld__turn((float)(swing * (time - 1))) : cld__xy(1, 0);
    double unused = 1;
    const cld__vec place = cld__add(origin, cld__offset_at(world, slot, time, &unused));
    cld__start_convex(then, now->radius);
    for (int i = 0; i < now->count; i++)
        cld__add_point(then,
                       cld__add(place, cld__turned(cld__subtract(now->points[i], origin), turn)));
}

/* A piece that is beyond the circle of a swing cannot be met until that has drifted up to it. */
static double cld__time_out_of_reach(const cld__swing_search *search, const cld__convex *piece,
                                     double time)
{
    const uint32_t slot = search->swingers[0];
    double unused = 1;
    cld__convex pivot;
    cld__set_point(&pivot,
                   cld__add(cld__widen(cld__origin(search->world, slot)),
                            cld__offset_at(search->world, slot, time, &unused)),
                   0);
    const double gap =
        cld__sqrt(cld__find_nearest(&pivot, piece).squared) - piece->radius - search->reach;
    return gap > 0 && !cld__cores_overlap(&pivot, piece) ? gap / cld__max(search->drift, gap / 2)
                                                         : 0;
}

static bool cld__visit_swing(cld__walk *walk, const cld__piece *piece)
{
    cld__swing_search *search = (cld__swing_search *)walk;
    const double least = search->speed / CLD__MOST_ADVANCES;
    const bool thin = cld__is_thin(&search->body) && cld__is_thin(&piece->convex);
    const double rounding = CLD__FLOOR_ULPS * cld__ulp(cld__magnitude(walk->box));
    cld__convex own;
    cld__convex other;
    for (double time = 0; time <= (search->found ? (double)search->hit->time : 1);) {
        cld__piece_at(&own, &search->body, search->world, search->swingers[0], time);
        cld__piece_at(&other, &piece->convex, search->world, search->swingers[1], time);
        const double gap =
            cld__cores_overlap(&own, &other)
                ? -CLD__HUGE
                : cld__sqrt(cld__find_nearest(&own, &other).squared) - own.radius - other.radius;
        if (gap < (thin ? least : 0)) {
            const cld__meeting meeting = cld__closest_meeting(&own, &other);
            const cld_contact contact = {cld__narrow(meeting.normal),
                                         time > 0 ? 0 : (float)cld__max(meeting.depth, 0),
                                         cld__narrow(meeting.point)};
            if (thin || meeting.depth > rounding) {
                search->found = true;
                search->hit->time = (float)time;
                search->hit->deferred = false;
                search->hit->as.contact = contact;
                return time == 0;
            }
        }
        time += cld__max((cld__max(gap, 0) + least) / search->speed,
                         cld__time_out_of_reach(search, &other, time));
    }
    return false;
}

static bool cld__follow_swing(const cld_world *world, uint32_t fast, uint32_t other,
                              cld__trail_hit *hit)
{
    cld__swing_search search;
    search.walk =
        cld__walk_in(cld__box_grown(cld__trail_box(world, fast), cld__path_length(world, other)),
                     cld__visit_swing);
    search.world = world;
    search.swingers[0] = fast;
    search.swingers[1] = other;
    search.speed = cld__path_length(world, fast) + cld__path_length(world, other);
    search.reach = cld__swing_reach(world, fast);
    search.drift = cld__pivot_path_length(world, fast) + cld__path_length(world, other);
    search.found = false;
    search.hit = hit;
    if (cld__load(&search.body, &cld__at(world, fast)->placed))
        cld__walk_shape(&cld__at(world, other)->placed, &search.walk);
    return search.found;
}

static inline bool cld__has_moved(const cld_world *world, uint32_t slot)
{
    return !cld__is_zero(cld__trail(world, slot)) || cld__is_bent(world, cld__at(world, slot));
}

static bool cld__has_one_way_tiles(const cld_shape *shape)
{
    for (int id = 0; shape->kind == CLD_TILES && id < shape->as.tiles.map->tile_count; id++)
        if (shape->as.tiles.map->tiles[id].one_way)
            return true;
    return false;
}

static inline bool cld__was_ignored(const cld_world *world, uint32_t slot)
{
    return cld__at(world, slot)->changed_step == world->state.step &&
           cld__at(world, slot)->was_ignored;
}

/* Did a solid block all the way that a rider went since the last step? */
static bool cld__was_blocked_throughout(const cld_world *world, uint32_t rider_slot, uint32_t slot)
{
    const cld__collider *rider = cld__at(world, rider_slot);
    const cld__collider *solid = cld__at(world, slot);
    if (!solid->solid || !(cld__identity_at(world, slot)->layers & rider->blocked_by))
        return false;
    if (!rider->fast) /* so only the solid passes through anything */
        return !solid->one_way || (cld__has_trail(world, rider) && rider->has_route);
    if (rider->bends == CLD__NONE)
        return !solid->one_way && cld__is_zero(cld__trail(world, rider_slot));
    const cld__bends *bends = &world->bends.items[rider->bends];
    const bool ignored =
        bends->ignored && (cld__was_ignored(world, slot) || cld__was_ignored(world, solid->object));
    /* A one-way, or a map with one-way tiles, is sure to have blocked only those that it
     * held up. */
    const bool may_be_passed = solid->one_way || cld__has_one_way_tiles(&solid->placed);
    return !ignored && !bends->unblocked &&
           cld__same(cld__trail_corner(rider, bends, bends->count),
                     cld__widen(rider->pose.position)) &&
           (!may_be_passed || bends->floor == solid->object);
}

/* A platform and its rider move by turns, so their trails do not keep time, and may cross where the
 * two never met. */
static bool cld__was_kept_clear(const cld_world *world, uint32_t fast, uint32_t other)
{
    const cld__collider *rider = cld__at(world, fast);
    const cld__collider *platform = cld__at(world, cld__at(world, other)->object);
    /* A move may sink by its slack into a solid that stands still, too. A grid's cells may have
     * changed. */
    if (rider->fast && rider->object == fast && !rider->swings &&
        cld__at(world, other)->changed_step != world->state.step &&
        !cld__at(world, other)->listed_grid)
        return cld__was_blocked_throughout(world, fast, other);
    return cld__is_rider(world, fast) && !rider->swings &&
           (cld__is_bent(world, rider) || cld__angle_turned(world, platform) != 0) &&
           cld__has_trail(world, platform) && platform->has_route &&
           cld__was_blocked_throughout(world, fast, other);
}

static bool cld__find_trail_hit(const cld_world *world, uint32_t fast, uint32_t other,
                                bool overlap_now, cld__trail_hit *hit)
{
    if (!overlap_now &&
        (cld__was_kept_clear(world, fast, other) || cld__was_kept_clear(world, other, fast)))
        return false;
    if ((cld__at(world, fast)->swings || cld__at(world, other)->swings) &&
        cld__arc_length(world, fast) + cld__arc_length(world, other) > 0)
        return cld__follow_swing(world, fast, other, hit);
    cld__interval times = {0, 1};
    for (; times.low < 1 && (cld__has_moved(world, fast) || cld__has_moved(world, other));
         times.low = times.high, times.high = 1)
        if (cld__sweep_stretch(world, fast, other, overlap_now, &times, hit))
            return true;
    return false;
}

static double cld__trail_length(const cld_world *world, uint32_t slot)
{
    const cld__collider *collider = cld__at(world, slot);
    const cld__vec trail = collider->object == slot && cld__has_trail(world, collider)
                               ? cld__way(collider->trail_start, collider->pose.position)
                               : cld__trail(world, slot);
    return cld__max(cld__abs(trail.x), cld__abs(trail.y));
}

/* [SECTION] grid edits: noticing that cells have changed ======================================= */

/* A grid's cells are the caller's, and can change at any time. Each step either tests the grid
 * again against all that rests in it, or, where that would take longer, sums its cells. */
#define CLD__BYTES_A_TEST 1024 /* that can be summed in the time of one */

/* Each step of it can be undone, so no change of one word leaves a sum the same. */
static inline uint64_t cld__mix(uint64_t sum, uint64_t word)
{
    sum = (sum + word) * 0x9E3779B97F4A7C15u;
    return sum ^ sum >> 32;
}

static inline uint64_t cld__word_at(const unsigned char *bytes, size_t size)
{
    uint64_t word = 0;
    cld__copy(&word, bytes, size);
    return word;
}

static uint64_t cld__sum_bytes(uint64_t sum, const unsigned char *bytes, size_t size)
{
    uint64_t sums[6] = {1, 2, 3, 4, 5, 6}; /* from 0, a lone tile sums the same in two places */
    size_t done = 0;
    for (; done + sizeof sums <= size; done += sizeof sums) {
        sums[0] = cld__mix(sums[0], cld__word_at(bytes + done, 8));
        sums[1] = cld__mix(sums[1], cld__word_at(bytes + done + 8, 8));
        sums[2] = cld__mix(sums[2], cld__word_at(bytes + done + 16, 8));
        sums[3] = cld__mix(sums[3], cld__word_at(bytes + done + 24, 8));
        sums[4] = cld__mix(sums[4], cld__word_at(bytes + done + 32, 8));
        sums[5] = cld__mix(sums[5], cld__word_at(bytes + done + 40, 8));
    }
    for (size_t i = 0; done && i < 6; i++)
        sum = cld__mix(sum, sums[i]);
    for (; done + 8 <= size; done += 8)
        sum = cld__mix(sum, cld__word_at(bytes + done, 8));
    return cld__mix(sum, cld__word_at(bytes + done, size - done));
}

static inline bool cld__has_packed_rows(const cld_tilemap *map)
{
    return cld__cell_stride(map) == cld__cell_size(map->cell_type);
}

/* In bytes, or what takes as long. */
static size_t cld__cost_of_sum(const cld_shape *grid)
{
    if (grid->kind == CLD_PIXELS)
        return CLD_MASK_WORDS(grid->as.pixels.mask->width, grid->as.pixels.mask->height) *
               sizeof(uint64_t);
    const cld_tilemap *map = grid->as.tiles.map;
    return (size_t)map->rows * (size_t)map->columns *
           (cld__has_packed_rows(map) ? cld__cell_stride(map) : 32);
}

static uint64_t cld__sum_grid(const cld_shape *grid)
{
    if (grid->kind == CLD_PIXELS)
        return cld__sum_bytes(0, (const unsigned char *)grid->as.pixels.mask->words,
                              cld__cost_of_sum(grid));
    const cld_tilemap *map = grid->as.tiles.map;
    if (cld__has_packed_rows(map) && !map->row_stride)
        return cld__sum_bytes(0, (const unsigned char *)map->cells, cld__cost_of_sum(grid));
    uint64_t sum = 0;
    for (int row = 0; row < map->rows; row++) {
        uint32_t flips;
        if (cld__has_packed_rows(map))
            sum = cld__sum_bytes(sum, cld__cell_address(map, 0, row),
                                 (size_t)map->columns * cld__cell_stride(map));
        for (int column = 0; !cld__has_packed_rows(map) && column < map->columns; column++) {
            const int id =
                cld__read_cell(map->cell_type, cld__cell_address(map, column, row), &flips);
            sum = cld__mix(sum, cld__key(flips, (uint32_t)id));
        }
    }
    return sum;
}

/* Marks a grid as changed in this step, unless its sum shows that it is not. */
static void cld__watch_grid(cld_world *world, uint32_t slot)
{
    cld__collider *grid = cld__at(world, slot);
    cld__watch *watch = &grid->role.watch;
    const bool was_summed = watch->summed;
    const uint64_t before = cld__key(watch->sum[0], watch->sum[1]);
    watch->summed = grid->changed_step != world->state.step &&
                    cld__cost_of_sum(&grid->placed) / CLD__BYTES_A_TEST + 1 < watch->still_count;
    const uint64_t sum = watch->summed ? cld__sum_grid(&grid->placed) : 0;
    watch->sum[0] = cld__high(sum);
    watch->sum[1] = cld__low(sum);
    if (was_summed && watch->summed && sum == before)
        return;
    watch->still_count = 0;
    cld__note_change(world, slot);
    if (was_summed || watch->summed)
        cld__update_index(world, slot);
}

/* [SECTION] step: finding this frame's pairs, and delivering their events ====================== */

static const cld__error cld__bad_dt = {CLD_BAD_ARGUMENT, "dt is NaN, infinite or negative"};

/* Nothing that a caller can see changes until all is found, so a step that fails can be repeated.
 *
 * Trails are found in the one pair search. For it, each fast collider's box takes in its trail and
 * the longest of the ordinary trails. The few others that went much further, the jumpers, look
 * for fast ones by themselves. */
typedef struct cld__finder {
    cld__join join;
    cld_world *world;
    const cld__error *error;
    uint32_t fast_count, listed_count; /* in the world's trails: the fast ones come first */
    uint32_t fast_layers;
    double longest; /* of the ordinary trails */
    uint32_t trail_hit_count;
    uint32_t swinger; /* the last that was asked about, or CLD__NONE; all that it swept is in this
                         circle */
    cld__vec swing_centre;
    double swing_radius;
} cld__finder;

static bool cld__fail(cld__finder *finder, const cld__error *error)
{
    finder->error = error;
    return false;
}

static bool cld__add_found(cld__finder *finder, const uint64_t *keys, uint32_t count)
{
    cld__table *table = &finder->world->table;
    const uint32_t total = table->found_count + count;
    if (total > CLD__MAX_PAIRS ||
        !CLD__RESERVE(finder->world->config.allocator, table->found, total))
        return cld__fail(finder, total > CLD__MAX_PAIRS ? &cld__too_many_pairs : &cld__no_memory);
    if (count)
        cld__copy(table->found.items + table->found_count, keys, count * sizeof *keys);
    table->found_count = total;
    return true;
}

/* Notes a pair's trail hit, if it has one and has not entered already: a trail prolongs none. */
static bool cld__follow_trail(cld__finder *finder, uint32_t fast, uint32_t other, bool overlap_now)
{
    cld_world *world = finder->world;
    cld__trail_hit hit;
    cld__set_hit_pair(&hit, cld__pair_key(fast, other));
    if (cld__table_has(&world->table, cld__pair_key(fast, other)) ||
        !cld__find_trail_hit(world, fast, other, overlap_now, &hit))
        return false;
    if (!cld__reserve_trail_hits(world, finder->trail_hit_count + 1))
        return cld__fail(finder, &cld__no_memory);
    if (other < fast && !hit.deferred)
        hit.as.contact = cld__turned_round(hit.as.contact);
    world->trail_hits.items[finder->trail_hit_count++] = hit;
    return true;
}

static inline bool cld__is_still(const cld_world *world, uint32_t slot)
{
    return cld__at(world, slot)->changed_step != world->state.step;
}

/* Two that have been still for two steps are as they were: a trail can pair them for one. Only a
 * grid that is summed is ever still, and a wasted visit hastens its rest. */
static bool cld__test_with_grid(cld_world *world, uint32_t a, uint32_t b)
{
    cld__collider *first = cld__at(world, a);
    cld__collider *second = cld__at(world, b);
    if (first->placed.kind == CLD_TILES && second->placed.kind == CLD_TILES)
        return false;
    if (world->state.step - first->changed_step > 1 &&
        world->state.step - second->changed_step > 1) {
        world->index.forest.idleness++;
        return cld__table_has(&world->table, cld__key(a, b));
    }
    cld__collider *changed = cld__is_still(world, a) ? second : first;
    if (cld__is_still(world, a) != cld__is_still(world, b) && changed->listed_grid)
        changed->role.watch.still_count++;
    return cld__any_overlap(&first->placed, &second->placed);
}

/* A swing's box takes in much that it never comes near. This rules out the still ones of those. */
static bool cld__is_beyond_swing(cld__finder *finder, uint32_t swinger, uint32_t other)
{
    const cld_world *world = finder->world;
    const cld_shape *shape = &cld__at(world, other)->placed;
    if (!cld__is_still(world, other) || cld__at(world, other)->listed_grid)
        return false;
    if (finder->swinger != swinger) {
        const double radius =
            cld__swing_reach(world, swinger) + cld__pivot_path_length(world, swinger);
        finder->swinger = swinger;
        finder->swing_centre = cld__widen(cld__origin(world, swinger));
        finder->swing_radius =
            radius +
            cld__magnitude(cld__box_around(finder->swing_centre, radius)) * CLD__FLOAT_ROUNDING;
    }
    if (shape->kind == CLD_CIRCLE)
        return !cld__discs_overlap(finder->swing_centre, cld__anchor(shape),
                                   finder->swing_radius + (double)shape->as.capsule.radius);
    return !cld__disc_overlaps_box(finder->swing_centre, finder->swing_radius,
                                   cld__shape_box(shape));
}

/* Which of two fast colliders is swept at the other. A graze may hang on that, so slots have no
 * say in it: the longer trail does, and then the place. */
static bool cld__leads(const cld_world *world, uint32_t a, uint32_t b)
{
    const double gain = cld__squared(cld__trail(world, a)) - cld__squared(cld__trail(world, b));
    if (gain != 0)
        return gain > 0;
    const cld__vec apart = cld__subtract(cld__anchor(&cld__at(world, a)->placed),
                                         cld__anchor(&cld__at(world, b)->placed));
    return apart.y != 0 ? apart.y < 0 : apart.x <= 0;
}

/* a is the lower slot. */
static CLD__NO_INLINE bool cld__test_pair(cld__finder *finder, uint32_t a, uint32_t b)
{
    cld_world *world = finder->world;
    const cld__collider *first = cld__at(world, a);
    const cld__collider *second = cld__at(world, b);
    if (first->object == second->object)
        return false;
    if (first->swings != second->swings &&
        cld__is_beyond_swing(finder, first->swings ? a : b, first->swings ? b : a))
        return false;
    const bool overlap = first->listed_grid || second->listed_grid
                             ? cld__test_with_grid(world, a, b)
                             : cld__shapes_overlap(&first->placed, &second->placed);
    if (first->fast && second->fast) {
        const bool leads = cld__leads(world, a, b);
        return cld__follow_trail(finder, leads ? a : b, leads ? b : a, overlap) || overlap;
    }
    const uint32_t fast = first->fast ? a : b;
    const uint32_t slow = first->fast ? b : a;
    if (first->fast == second->fast || cld__trail_length(world, slow) > finder->longest)
        return overlap;
    return cld__follow_trail(finder, fast, slow, overlap) || overlap;
}

static bool cld__take_sure_pairs(cld__finder *finder)
{
    uint64_t *pairs = finder->join.pairs;
    const uint32_t count = finder->join.count;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t swapped = pairs[i] << 32 | pairs[i] >> 32;
        pairs[i] = pairs[i] < swapped ? pairs[i] : swapped;
    }
    return cld__add_found(finder, pairs, count);
}

static bool cld__take_candidates(cld__join *join)
{
    cld__finder *finder = (cld__finder *)join;
    const cld__proxy *proxies = finder->world->index.proxies.items;
    uint64_t *kept = join->pairs;
    if (join->sure)
        return cld__take_sure_pairs(finder);
    for (const uint64_t *pair = join->pairs, *end = pair + join->count; pair < end; pair++) {
        const uint64_t key = *pair;
        const uint64_t swapped = key << 32 | key >> 32;
        const cld__proxy *a = &proxies[cld__high(key)];
        const cld__proxy *b = &proxies[cld__low(key)];
        bool overlap = false;
        if (!(a->layers & b->meets) || !(b->layers & a->meets))
            continue;
        *kept = key < swapped ? key : swapped;
        kept += cld__proxies_tell(a, b, &overlap)
                    ? overlap
                    : cld__test_pair(finder, cld__high(*kept), cld__low(*kept));
    }
    return !finder->error && cld__add_found(finder, join->pairs, (uint32_t)(kept - join->pairs));
}

/* Lists the fast colliders, then the jumpers: those that went four times as far as the mean. */
static void cld__list_trails(cld__finder *finder)
{
    const cld_world *world = finder->world;
    uint32_t *listed = world->trails.items;
    const uint32_t awake = cld__list_awake(&world->index, listed);
    double sum = 0;
    double most = 0;
    uint32_t moved = 0;
    for (uint32_t i = 0; i < awake; i++) {
        const uint32_t slot = listed[i];
        if (cld__at(world, slot)->fast) {
            listed[i] = listed[finder->fast_count];
            listed[finder->fast_count++] = slot;
            finder->fast_layers |= cld__identity_at(world, slot)->layers;
            continue;
        }
        const double length = cld__trail_length(world, slot);
        sum += length;
        most = cld__max(most, length);
        moved += length > 0;
    }
    /* Where few others moved, they search more cheaply than all the fast ones could grow. */
    finder->longest = moved < finder->fast_count / 64 ? 0
                      : most * moved > 4 * sum        ? 4 * sum / moved
                                                      : most;
    finder->listed_count = finder->fast_count;
    for (uint32_t i = finder->fast_count; i < awake && most > finder->longest; i++)
        if (cld__trail_length(world, listed[i]) > finder->longest)
            listed[finder->listed_count++] = listed[i];
}

/* Gives the fast colliders the boxes for the pair search, or their own again. */
static void cld__stretch_boxes(const cld__finder *finder, bool stretched)
{
    cld_world *world = finder->world;
    for (uint32_t i = 0; i < finder->fast_count; i++) {
        const uint32_t slot = world->trails.items[i];
        cld__box box =
            stretched ? cld__trail_box(world, slot) : cld__shape_box(&cld__at(world, slot)->placed);
        if (stretched)
            box = cld__box_grown(box, finder->longest + cld__magnitude(box) * CLD__FLOAT_ROUNDING);
        world->index.proxies.items[slot].box = cld__bounds_of(box);
    }
}

typedef struct cld__jumper_search {
    cld__probe probe;
    cld__finder *finder;
    uint32_t slot;
} cld__jumper_search;

static bool cld__visit_jumped(cld__probe *probe, uint32_t slot)
{
    cld__finder *finder = ((cld__jumper_search *)probe)->finder;
    const uint32_t jumper = ((cld__jumper_search *)probe)->slot;
    const cld__collider *fast = cld__at(finder->world, slot);
    const cld__collider *other = cld__at(finder->world, jumper);
    if (!fast->fast || fast->object == other->object ||
        !(cld__identity_at(finder->world, jumper)->layers & fast->meets) ||
        !(cld__identity_at(finder->world, slot)->layers & other->meets))
        return false;
    const uint64_t key = cld__pair_key(slot, jumper);
    const bool found_already = cld__shapes_overlap(&fast->placed, &other->placed);
    if (cld__follow_trail(finder, slot, jumper, found_already) && !found_already)
        cld__add_found(finder, &key, 1);
    return finder->error != NULL;
}

static void cld__follow_jumpers(cld__finder *finder)
{
    cld_world *world = finder->world;
    cld__jumper_search search;
    search.probe.required = 0;
    search.probe.visit = cld__visit_jumped;
    search.finder = finder;
    for (uint32_t i = finder->fast_count; i < finder->listed_count && !finder->error; i++) {
        search.slot = world->trails.items[i];
        const cld__collider *jumper = cld__at(world, search.slot);
        search.probe.layers = jumper->meets & finder->fast_layers;
        if (search.probe.layers)
            cld__probe_world(world, &search.probe, cld__shape_box(&jumper->placed),
                             cld__negate(cld__trail(world, search.slot)));
    }
}

/* The trees do not compare two that rest, so their pair stays. Returns how many do. */
static uint32_t cld__keep_resting_pairs(cld_world *world, uint32_t count)
{
    const uint64_t *keys = world->table.spare_keys.items;
    uint8_t *states = world->table.spare_states.items;
    uint32_t kept = 0;
    for (uint32_t pair = 0; pair < count && world->index.forest.resting_count; pair++) {
        if (states[pair] == CLD_LEAVE && cld__is_resting(&world->index, cld__high(keys[pair])) &&
            cld__is_resting(&world->index, cld__low(keys[pair]))) {
            states[pair] = CLD_STAY;
            kept++;
        }
    }
    return kept;
}

/* Once the solids are few again, a pass over the slots finds those that had no room. */
static void cld__relist_solids(cld_world *world)
{
    cld__world_state *state = &world->state;
    state->listed_solid_count = 0;
    for (uint32_t slot = 0; slot < state->slot_count; slot++)
        if (cld__at(world, slot)->listed_solid)
            state->solids[state->listed_solid_count++] = slot;
}

static bool cld__search_pairs(cld__finder *finder)
{
    cld_world *world = finder->world;
    world->table.found_count = world->trail_hit_count = 0;
    for (uint32_t slot = world->state.first_grid; slot != CLD__NONE;
         slot = cld__at(world, slot)->role.watch.next)
        cld__watch_grid(world, slot);
    if (world->state.fast_count)
        cld__list_trails(finder);
    cld__stretch_boxes(finder, true);
    while (!cld__index_join(&world->index, &finder->join))
        world->table.found_count = finder->trail_hit_count = 0;
    if (finder->listed_count > finder->fast_count)
        cld__follow_jumpers(finder);
    cld__stretch_boxes(finder, false);
    return !finder->error;
}

static bool cld__find_pairs(cld__finder *finder)
{
    cld_world *world = finder->world;
    cld__table *table = &world->table;
    if (!cld__search_pairs(finder))
        return false;
    const uint32_t most_bent = cld__bent_limit(world->state.fast_count, cld__slot_count(world));
    if (!cld__make_room_for_pairs(world, table->found_count) ||
        !cld__reserve_bends(world, most_bent))
        return cld__fail(finder, &cld__no_memory);
    cld__sort_found(table, cld__slot_count(world));
    const uint32_t count = cld__table_merge(table);
    const uint32_t live_count = table->found_count + cld__keep_resting_pairs(world, count);
    /* Each pair has one event now, and a live one may leave by a removal, which must not fail. */
    const size_t events =
        (size_t)(world->queue.end - cld__first_fresh_event(&world->queue)) + count + live_count;
    if (live_count > CLD__MAX_PAIRS || !cld__make_room_for_pairs(world, live_count) ||
        !cld__reserve_events(world, events))
        return cld__fail(finder,
                         live_count > CLD__MAX_PAIRS ? &cld__too_many_pairs : &cld__no_memory);
    cld__table_commit(table, count, live_count);
    cld__drop_aged_events(world);
    world->index.forest.step++;
    if (world->state.listed_solid_count < world->state.solid_count &&
        world->state.solid_count <= CLD__FEW_SOLIDS / 2)
        cld__relist_solids(world);
    world->linked = world->frozen = false;
    while (world->state.bent_count)
        cld__at(world, world->bends.items[--world->state.bent_count].owner)->bends = CLD__NONE;
    world->state.most_bent = most_bent;
    world->state.step++;
    return true;
}

static void cld__order_trail_hits(cld_world *world, uint32_t count)
{
    uint64_t *order = world->trail_order.items;
    for (uint32_t i = 0; i < count; i++)
        order[i] = cld__key(cld__find_key(world->table.keys.items, world->table.count,
                                          cld__key_of_hit(&world->trail_hits.items[i])),
                            i);
    cld__sort(order, order + count, count, CLD__HIGH_HALF);
}

/* By time, then by pair. */
static void cld__deliver_trail_hits(cld_world *world, uint32_t count)
{
    cld__table *table = &world->table;
    const cld__trail_hit *hits = world->trail_hits.items;
    uint64_t *order = world->trail_order.items;
    if (!count)
        return;
    cld__order_trail_hits(world, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = cld__key(cld__float_bits(hits[cld__low(order[i])].time), cld__low(order[i]));
    cld__sort(order, order + count, count, CLD__HIGH_HALF);
    for (uint32_t i = 0; i < count; i++) {
        const cld__trail_hit *hit = &hits[cld__low(order[i])];
        uint8_t *state =
            &table->states
                 .items[cld__find_key(table->keys.items, table->count, cld__key_of_hit(hit))];
        if (*state != CLD_ENTER)
            continue;
        *state = CLD__ENTERED;
        cld__deliver_one(world, CLD_ENTER, cld__key_of_hit(hit), hit);
        cld__finish_removals(world);
    }
    world->trail_hit_count = world->config.polled & CLD_ENTER ? count : 0;
    cld__order_trail_hits(world, world->trail_hit_count);
}

/* Pairs come in no order of memory, so with more identities than the cache holds, delivery asks
 * for them a little way ahead. */
#define CLD__CACHED_IDENTITIES 8000
#define CLD__LOOK_AHEAD 12

static void cld__deliver_phase(cld_world *world, cld_phase phase)
{
    const uint32_t count = world->table.count;
    const uint32_t prefetch_end = cld__slot_count(world) > CLD__CACHED_IDENTITIES ? count : 0;
    for (uint32_t pair = 0; pair < count; pair++) {
        if (world->table.states.items[pair] != phase &&
            (pair = cld__next_in_phase(&world->table, pair, phase)) == count)
            return;
        if (pair + CLD__LOOK_AHEAD < prefetch_end) {
            const uint64_t later = world->table.keys.items[pair + CLD__LOOK_AHEAD];
            CLD__PREFETCH(cld__identity_at(world, cld__high(later)));
            CLD__PREFETCH(cld__identity_at(world, cld__low(later)));
        }
        world->table.states.items[pair] = cld__state_after(phase);
        cld__deliver(world, phase, world->table.keys.items[pair], NULL, true);
        if (world->first_dying != CLD__NONE)
            cld__finish_removals(world);
    }
}

CLD_API cld_status cld_step(cld_world *world, float dt)
{
    const cld__error *error = cld__finite(dt) && dt >= 0 ? NULL : &cld__bad_dt;
    cld__finder finder;
    finder.join.take = cld__take_candidates;
    finder.world = world;
    finder.trail_hit_count = finder.fast_count = finder.listed_count = finder.fast_layers = 0;
    finder.longest = 0;
    finder.swinger = CLD__NONE;
    finder.error = cld__either(cld__check_idle(world), error);
    if (finder.error || !cld__find_pairs(&finder))
        return cld__refused_by(world, __func__, finder.error);
    world->busy = true;
    world->dt = dt;
    cld__deliver_phase(world, CLD_LEAVE);
    cld__deliver_trail_hits(world, finder.trail_hit_count);
    cld__deliver_phase(world, CLD_ENTER);
    cld__deliver_phase(world, CLD_STAY);
    world->queue.aged = world->queue.end;
    world->dt = 0;
    world->busy = false;
    return CLD_OK;
}

/* [SECTION] saved format: the layout of a world's bytes ======================================== */

/* Version 1. All is little-endian words of 32 bits. A float is its IEEE bits, a vector is x and y,
 * a slot is the low half of an id, and a generation is the high half. No slot is 0xFFFFFFFF.
 *
 *   head      "CLDW", the version, and the size of it all in bytes, low word first
 *   counts    of the geometry, slots, objects, pairs, touches and events; how many of the events
 *             the next step drops; how many objects may have bends before that step
 *   geometry  each one's cld_kind
 *   objects   in the order of their slots: a collider, its number of parts, and those, oldest first
 *   spare     each other slot and its next generation, in the order in which they will be given
 *             out; last, with generation 0, those that are used up
 *   pairs     that have entered, ascending: the lower slot and the higher
 *   touches   what cld_event_contact knows of the last step's trails, in the order of the pairs:
 *             the two slots, then 0 and a contact for the lower (normal, depth, point), or 1 and
 *             the anchors of a fast collider and of the union in which its trail began
 *   events    that wait for cld_poll: phase, self's slot and generation, other's, self's layers,
 *             other's, dt
 *   checksum  two words, low first. From 0, for each 8 bytes before it, the last perhaps padded
 *             with zeros: sum = (sum + bytes) * 0x9E3779B97F4A7C15, then sum ^= sum >> 32
 *
 * A collider is its slot, generation, flags, layers, meets, blocked_by, position, angle, scale,
 * facing, the up of its last move, its shape, and then what its flags call for:
 *   RIDES     its carrier's slot, what rounding took from its last carry, what it is owed in this
 *             step, and how far it has been carried
 *   CHANGED   its position in the world and its angle, at the last step
 *   BENT      the slot of the floor that last held it, a count, and as many bends of its trail
 *
 * A shape is its cld_kind, with 256 added if it is mirrored and 512 if turned; its anchor; and:
 *   box       w, h, cosine, sine            polygon, region  geometry, cosine and sine times scale
 *   circle    radius                        pixels           geometry, pixel size, tan(angle / 2)
 *   capsule   radius, the far end           tiles            geometry */
#define CLD__SAVED_MAGIC 0x57444C43u
#define CLD__SAVED_VERSION 1u
#define CLD__SAVED_HEAD 16u
#define CLD__SAVED_CHECKSUM 8u

/* A collider's flags. */
enum {
    CLD__SAVED_MIRRORED = 1 << 0,
    CLD__SAVED_SOLID = 1 << 1,
    CLD__SAVED_ONE_WAY = 1 << 2,
    CLD__SAVED_RIDER = 1 << 3,
    CLD__SAVED_FAST = 1 << 4,
    CLD__SAVED_SWINGS = 1 << 5,
    CLD__SAVED_DISABLED = 1 << 6,
    CLD__SAVED_STOOD = 1 << 7, /* its last move ended on a floor */
    CLD__SAVED_RIDES = 1 << 8,
    CLD__SAVED_KNOWS_CARRIER = 1 << 9,
    CLD__SAVED_GRIPS = 1 << 10,
    CLD__SAVED_WEDGED = 1 << 11,     /* its carrier holds it by a face that is no floor */
    CLD__SAVED_LIFTED_OFF = 1 << 12, /* another platform has lifted it off its carrier */
    CLD__SAVED_BEHIND = 1 << 13,     /* it is owed a carry that was blocked */
    CLD__SAVED_CHANGED = 1 << 14,    /* since the last step */
    CLD__SAVED_TRAIL = 1 << 15,
    CLD__SAVED_ROUTE = 1 << 16, /* a move or a ride made that trail */
    CLD__SAVED_JUST_ENABLED = 1 << 17,
    CLD__SAVED_IGNORED = 1 << 18, /* by a fast object's move */
    CLD__SAVED_BENT = 1 << 19,
    CLD__SAVED_UNBLOCKED = 1 << 20, /* it also went some way that no solid could block */
    CLD__SAVED_IGNORING = 1 << 21,  /* a move of its own had an ignore list */
    CLD__SAVED_FLAGS = (1 << 22) - 1
};

static const cld__error cld__saved_cut_short = {CLD_BAD_ARGUMENT, "the bytes are cut short"};
static const cld__error cld__bad_saved_bends = {CLD_BAD_ARGUMENT,
                                                "the bytes hold a trail that cannot be"};

/* Each part of the layout has one function, which reads it, writes it or only measures it. */
typedef struct cld__codec {
    const unsigned char *in; /* or NULL */
    unsigned char *out;      /* or NULL */
    uint64_t at, end;        /* the second for reading only */
    const cld__error *error; /* the first; reading past the end gives zeros */
} cld__codec;

static inline void cld__reject(cld__codec *codec, const cld__error *error)
{
    codec->error = cld__either(codec->error, error);
}

/* Compilers make one load of this. */
static inline uint32_t cld__four_bytes(const unsigned char *bytes)
{
    return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
           (uint32_t)bytes[3] << 24;
}

static CLD__INLINE void cld__code_word(cld__codec *codec, uint32_t *word)
{
    if (codec->out) {
        const unsigned char bytes[4] = {(unsigned char)*word, (unsigned char)(*word >> 8),
                                        (unsigned char)(*word >> 16), (unsigned char)(*word >> 24)};
        cld__copy(codec->out + codec->at, bytes, sizeof bytes);
    } else if (codec->in && codec->at < codec->end) {
        *word = cld__four_bytes(codec->in + codec->at);
    } else if (codec->in) {
        *word = 0;
        cld__reject(codec, &cld__saved_cut_short);
    }
    codec->at += 4;
}

/* By its bits alone, as an x87 would change some NaNs on the way. */
static CLD__INLINE void cld__code_float(cld__codec *codec, float *value)
{
    uint32_t bits;
    cld__copy(&bits, value, sizeof bits);
    cld__code_word(codec, &bits);
    cld__copy(value, &bits, sizeof bits);
}

static CLD__INLINE void cld__code_vec(cld__codec *codec, cld_vec *v)
{
    cld__code_float(codec, &v->x);
    cld__code_float(codec, &v->y);
}

static CLD__INLINE void cld__code_long(cld__codec *codec, uint64_t *value)
{
    uint32_t low = cld__low(*value);
    uint32_t high = cld__high(*value);
    cld__code_word(codec, &low);
    cld__code_word(codec, &high);
    *value = cld__key(high, low);
}

static CLD__INLINE void cld__code_pair(cld__codec *codec, uint64_t *key)
{
    uint32_t lower = cld__high(*key);
    uint32_t higher = cld__low(*key);
    cld__code_word(codec, &lower);
    cld__code_word(codec, &higher);
    *key = cld__key(lower, higher);
}

static uint64_t cld__saved_checksum(const unsigned char *bytes, size_t size)
{
    uint64_t sum = 0;
    size_t done = 0;
    for (; done + 8 <= size; done += 8)
        sum = cld__mix(sum, cld__eight_bytes(bytes + done));
    return done < size ? cld__mix(sum, cld__four_bytes(bytes + done)) : sum;
}

typedef struct cld__saved_counts {
    uint32_t geometry, slot_count, objects, pairs, touches, events, aged_events, most_bent;
} cld__saved_counts;

static void cld__code_counts(cld__codec *codec, cld__saved_counts *counts)
{
    cld__code_word(codec, &counts->geometry);
    cld__code_word(codec, &counts->slot_count);
    cld__code_word(codec, &counts->objects);
    cld__code_word(codec, &counts->pairs);
    cld__code_word(codec, &counts->touches);
    cld__code_word(codec, &counts->events);
    cld__code_word(codec, &counts->aged_events);
    cld__code_word(codec, &counts->most_bent);
}

static inline bool cld__borrows(uint32_t kind)
{
    return kind >= CLD_POLYGON && kind <= CLD_REGION;
}

/* A shape with a number in place of its pointer. */
typedef struct cld__saved_shape {
    uint32_t form; /* its kind and flags */
    cld_vec anchor;
    uint32_t geometry;
    float values[4];
} cld__saved_shape;

static CLD__INLINE void cld__code_shape(cld__codec *codec, cld__saved_shape *shape)
{
    static const uint8_t value_counts[CLD_REGION + 1] = {0, 0, 4, 1, 3, 2, 2, 0, 2};
    cld__code_word(codec, &shape->form);
    cld__code_vec(codec, &shape->anchor);
    const uint32_t kind = shape->form & 0xFF;
    if (cld__borrows(kind))
        cld__code_word(codec, &shape->geometry);
    for (int i = 0; kind <= CLD_REGION && i < value_counts[kind]; i++)
        cld__code_float(codec, &shape->values[i]);
}

typedef struct cld__saved_collider {
    cld_id id;
    uint32_t flags, layers, meets, blocked_by;
    cld_vec position;
    float angle, scale;
    cld_vec facing, up;
    cld__saved_shape shape;
    uint32_t carrier;
    cld_vec lag, owed, carried;
    cld_vec trail_start;
    float start_angle;
    uint32_t floor, bend_count;
    cld_vec *bends; /* room for CLD__TRAIL_BENDS */
} cld__saved_collider;

static void cld__code_bends(cld__codec *codec, cld__saved_collider *saved)
{
    cld__code_word(codec, &saved->floor);
    cld__code_word(codec, &saved->bend_count);
    if (saved->bend_count > CLD__TRAIL_BENDS) {
        saved->bend_count = 0;
        cld__reject(codec, &cld__bad_saved_bends);
    }
    for (uint32_t i = 0; i < saved->bend_count; i++)
        cld__code_vec(codec, &saved->bends[i]);
}

static CLD__INLINE void cld__code_collider(cld__codec *codec, cld__saved_collider *saved)
{
    cld__code_long(codec, &saved->id);
    cld__code_word(codec, &saved->flags);
    cld__code_word(codec, &saved->layers);
    cld__code_word(codec, &saved->meets);
    cld__code_word(codec, &saved->blocked_by);
    cld__code_vec(codec, &saved->position);
    cld__code_float(codec, &saved->angle);
    cld__code_float(codec, &saved->scale);
    cld__code_vec(codec, &saved->facing);
    cld__code_vec(codec, &saved->up);
    cld__code_shape(codec, &saved->shape);
    if (saved->flags & CLD__SAVED_RIDES) {
        cld__code_word(codec, &saved->carrier);
        cld__code_vec(codec, &saved->lag);
        cld__code_vec(codec, &saved->owed);
        cld__code_vec(codec, &saved->carried);
    }
    if (saved->flags & CLD__SAVED_CHANGED) {
        cld__code_vec(codec, &saved->trail_start);
        cld__code_float(codec, &saved->start_angle);
    }
    if (saved->flags & CLD__SAVED_BENT)
        cld__code_bends(codec, saved);
}

static void cld__code_touch(cld__codec *codec, cld__trail_hit *hit)
{
    uint64_t key = cld__key_of_hit(hit);
    uint32_t deferred = hit->deferred;
    cld__code_pair(codec, &key);
    cld__set_hit_pair(hit, key);
    cld__code_word(codec, &deferred);
    hit->deferred = deferred != 0;
    if (hit->deferred) {
        cld__code_vec(codec, &hit->as.start.fast);
        cld__code_vec(codec, &hit->as.start.obstacle);
        return;
    }
    cld__code_vec(codec, &hit->as.contact.normal);
    cld__code_float(codec, &hit->as.contact.depth);
    cld__code_vec(codec, &hit->as.contact.point);
}

/* Returns its phase, which may be any number if it was read. */
static uint32_t cld__code_event(cld__codec *codec, cld_event *event)
{
    uint32_t phase = (uint32_t)event->phase;
    cld__code_word(codec, &phase);
    cld__code_long(codec, &event->self);
    cld__code_long(codec, &event->other);
    cld__code_word(codec, &event->self_layers);
    cld__code_word(codec, &event->other_layers);
    cld__code_float(codec, &event->dt);
    return phase;
}

static const cld__error cld__bad_geometry_list = {
    CLD_BAD_ARGUMENT, "geometry_count is negative, or geometry is NULL"};
static const cld__error cld__bad_geometry = {CLD_BAD_SHAPE,
                                             "geometry # is no polygon, mask, region or tile map"};

static const cld__error *cld__check_geometry(const cld_shape *geometry, int count,
                                             cld__numbered_error *room)
{
    if (count < 0 || (count > 0 && !geometry))
        return &cld__bad_geometry_list;
    for (int i = 0; i < count; i++)
        if (!cld__borrows((uint32_t)geometry[i].kind))
            return cld__fill_in(room, &cld__bad_geometry, i, 0);
    return NULL;
}

/* [SECTION] saving: a world into bytes ========================================================= */

static const cld__error cld__unlisted_geometry = {
    CLD_BAD_ARGUMENT, "collider # of cld_all's list borrows geometry that is not given"};
static const cld__error cld__too_large_to_save = {CLD_NO_MEMORY,
                                                  "the saved world's size would not fit a size_t"};

/* What a shape borrows, and the place of that in the caller's list. */
typedef struct cld__loan {
    const void *geometry; /* NULL in an empty entry */
    uint32_t kind, number;
} cld__loan;

typedef struct cld__saver {
    const cld_world *world;
    cld__loan *loans; /* a hash table in the world's workspace, so that saving needs no memory */
    size_t loan_room;
    cld__saved_counts counts;
} cld__saver;

static const void *cld__borrowed(const cld_shape *shape)
{
    switch (shape->kind) {
    case CLD_POLYGON:
        return shape->as.polygon.poly;
    case CLD_PIXELS:
        return shape->as.pixels.mask;
    case CLD_TILES:
        return shape->as.tiles.map;
    default:
        return shape->as.region.region;
    }
}

/* The entry of what a shape borrows, or the empty one where that would go. */
static cld__loan *cld__loan_of(const cld__saver *saver, const cld_shape *shape)
{
    const void *geometry = cld__borrowed(shape);
    size_t place = cld__low(cld__mix(0, (uint64_t)(uintptr_t)geometry)) % saver->loan_room;
    while (saver->loans[place].geometry && (saver->loans[place].geometry != geometry ||
                                            saver->loans[place].kind != (uint32_t)shape->kind))
        place = (place + 1) % saver->loan_room;
    return &saver->loans[place];
}

static inline bool cld__is_borrower(const cld__collider *collider)
{
    return collider->life == CLD__ALIVE && cld__borrows((uint32_t)collider->placed.kind);
}

/* Counts the objects, and makes room for twice as many loans as there are borrowers. */
static void cld__count_colliders(cld__saver *saver)
{
    const cld_world *world = saver->world;
    for (uint32_t slot = 0; slot < cld__slot_count(world); slot++) {
        const cld__collider *collider = cld__at(world, slot);
        saver->counts.objects += collider->life == CLD__ALIVE && collider->object == slot;
        saver->loan_room += cld__is_borrower(collider) ? 2u : 0u;
    }
    saver->loans = (cld__loan *)(void *)world->workspace.items;
    if (saver->loan_room)
        cld__zero(saver->loans, saver->loan_room * sizeof *saver->loans);
}

/* Geometry that is listed twice goes by its first place. */
static const cld__error *cld__number_loans(const cld__saver *saver, const cld_shape *geometry,
                                           cld__numbered_error *room)
{
    const cld_world *world = saver->world;
    int listed = 0;
    if (!saver->loan_room)
        return NULL;
    for (uint32_t slot = 0; slot < cld__slot_count(world); slot++) {
        const cld_shape *shape = &cld__at(world, slot)->placed;
        if (!cld__is_borrower(cld__at(world, slot)))
            continue;
        const cld__loan loan = {cld__borrowed(shape), (uint32_t)shape->kind, CLD__NONE};
        *cld__loan_of(saver, shape) = loan;
    }
    for (uint32_t i = saver->counts.geometry; i-- > 0;)
        cld__loan_of(saver, &geometry[i])->number = i;
    for (uint32_t slot = 0; slot < cld__slot_count(world); slot++) {
        const cld__collider *collider = cld__at(world, slot);
        if (cld__is_borrower(collider) &&
            cld__loan_of(saver, &collider->placed)->number == CLD__NONE)
            return cld__fill_in(room, &cld__unlisted_geometry, listed, 0);
        listed += collider->life == CLD__ALIVE;
    }
    return NULL;
}

/* The floats of a shape that its saved values are, in their order. The rest are NULL. */
static CLD__INLINE void cld__find_values(cld_shape *shape, float *values[4])
{
    values[0] = values[1] = values[2] = values[3] = NULL;
    if (shape->kind == CLD_BOX) {
        values[0] = &shape->as.box.w;
        values[1] = &shape->as.box.h;
        values[2] = &shape->as.box.cosine;
        values[3] = &shape->as.box.sine;
    } else if (shape->kind == CLD_CIRCLE) {
        values[0] = &shape->as.capsule.radius;
    } else if (shape->kind == CLD_CAPSULE) {
        values[0] = &shape->as.capsule.radius;
        values[1] = &shape->as.capsule.x2;
        values[2] = &shape->as.capsule.y2;
    } else if (shape->kind == CLD_POLYGON) {
        values[0] = &shape->as.polygon.cosine;
        values[1] = &shape->as.polygon.sine;
    } else if (shape->kind == CLD_REGION) {
        values[0] = &shape->as.region.cosine;
        values[1] = &shape->as.region.sine;
    } else if (shape->kind == CLD_PIXELS) {
        values[0] = &shape->as.pixels.size;
        values[1] = &shape->as.pixels.half_tangent;
    }
}

static CLD__INLINE void cld__describe_shape(const cld__saver *saver, cld_shape shape,
                                            cld__saved_shape *saved)
{
    float *values[4];
    cld__find_values(&shape, values);
    saved->form = (uint32_t)shape.kind | shape.flags << 8;
    saved->anchor = cld_xy(shape.x, shape.y);
    saved->geometry = cld__borrows((uint32_t)shape.kind) ? cld__loan_of(saver, &shape)->number : 0;
    for (int i = 0; i < 4; i++)
        saved->values[i] = values[i] ? *values[i] : 0;
}

static inline uint32_t cld__flag(bool set, int flag)
{
    return set ? (uint32_t)flag : 0;
}

static inline bool cld__has_ridden(const cld_world *world, const cld__collider *collider)
{
    const cld__ride *ride = &collider->role.ride;
    return collider->knows_carrier || collider->grips || !cld__is_zero(cld__widen(ride->lag)) ||
           !cld__is_zero(cld__widen(ride->carried)) || !cld__is_zero(cld__owed_to(world, collider));
}

/* What no longer counts is left out, so that the bytes tell the state and not the way to it. */
static CLD__INLINE uint32_t cld__describe_ride(const cld_world *world, uint32_t slot,
                                               cld__saved_collider *saved)
{
    const cld__collider *collider = cld__at(world, slot);
    const cld__ride *ride = &collider->role.ride;
    if (collider->listed_grid || !cld__has_ridden(world, collider))
        return 0;
    saved->carrier = cld__carrier_of(world, slot);
    saved->lag = ride->lag;
    saved->owed = cld__narrow(cld__owed_to(world, collider));
    saved->carried = ride->carried;
    const bool carried = saved->carrier != CLD__NONE;
    return CLD__SAVED_RIDES | cld__flag(collider->knows_carrier, CLD__SAVED_KNOWS_CARRIER) |
           cld__flag(collider->grips, CLD__SAVED_GRIPS) |
           cld__flag(carried && collider->wedged, CLD__SAVED_WEDGED) |
           cld__flag(carried && collider->lifted_off, CLD__SAVED_LIFTED_OFF) |
           cld__flag(collider->behind && !cld__is_zero(cld__widen(saved->owed)), CLD__SAVED_BEHIND);
}

static CLD__INLINE uint32_t cld__describe_trail(const cld_world *world,
                                                const cld__collider *collider,
                                                cld__saved_collider *saved)
{
    if (collider->changed_step != world->state.step)
        return 0;
    const uint32_t flags = CLD__SAVED_CHANGED | cld__flag(collider->has_trail, CLD__SAVED_TRAIL) |
                           cld__flag(collider->has_route, CLD__SAVED_ROUTE) |
                           cld__flag(collider->just_enabled, CLD__SAVED_JUST_ENABLED) |
                           cld__flag(collider->was_ignored, CLD__SAVED_IGNORED);
    saved->trail_start = collider->trail_start;
    saved->start_angle = collider->start_angle;
    if (collider->bends == CLD__NONE)
        return flags;
    const cld__bends *bends = &world->bends.items[collider->bends];
    saved->floor = bends->floor;
    saved->bend_count = bends->count;
    cld__copy(saved->bends, bends->places, sizeof bends->places);
    return flags | CLD__SAVED_BENT | cld__flag(bends->unblocked, CLD__SAVED_UNBLOCKED) |
           cld__flag(bends->ignored, CLD__SAVED_IGNORING);
}

static CLD__INLINE void cld__save_collider(const cld__saver *saver, cld__codec *codec,
                                           uint32_t slot, cld__saved_collider *saved)
{
    const cld_world *world = saver->world;
    const cld__collider *collider = cld__at(world, slot);
    saved->id = cld__id_of(world, slot);
    saved->flags = cld__flag(collider->pose.mirrored, CLD__SAVED_MIRRORED) |
                   cld__flag(collider->solid, CLD__SAVED_SOLID) |
                   cld__flag(collider->one_way, CLD__SAVED_ONE_WAY) |
                   cld__flag(collider->rider, CLD__SAVED_RIDER) |
                   cld__flag(collider->set_fast, CLD__SAVED_FAST) |
                   cld__flag(collider->swings, CLD__SAVED_SWINGS) |
                   cld__flag(collider->disabled, CLD__SAVED_DISABLED) |
                   cld__flag(collider->stood, CLD__SAVED_STOOD) |
                   cld__describe_ride(world, slot, saved) |
                   cld__describe_trail(world, collider, saved);
    saved->layers = cld__identity_at(world, slot)->layers;
    saved->meets = collider->meets;
    saved->blocked_by = collider->blocked_by;
    saved->position = collider->pose.position;
    saved->angle = collider->pose.angle;
    saved->scale = collider->pose.scale;
    saved->facing = collider->facing;
    saved->up = collider->last_up;
    cld__describe_shape(saver, cld__shape_of(collider), &saved->shape);
    cld__code_collider(codec, saved);
}

/* Returns the oldest, or CLD__NONE. */
static uint32_t cld__count_parts(const cld_world *world, uint32_t slot, uint32_t *count)
{
    uint32_t oldest = CLD__NONE;
    *count = 0;
    for (uint32_t part = cld__at(world, slot)->first_part; part != CLD__NONE;
         part = cld__at(world, part)->next_part) {
        oldest = part;
        ++*count;
    }
    return oldest;
}

static CLD__INLINE void cld__save_objects(const cld__saver *saver, cld__codec *codec)
{
    const cld_world *world = saver->world;
    cld_vec bends[CLD__TRAIL_BENDS];
    cld__saved_collider saved;
    cld__zero(&saved, sizeof saved);
    saved.bends = bends;
    for (uint32_t slot = 0; slot < cld__slot_count(world); slot++) {
        uint32_t part_count;
        if (cld__at(world, slot)->life != CLD__ALIVE || cld__at(world, slot)->object != slot)
            continue;
        const uint32_t oldest = cld__count_parts(world, slot, &part_count);
        for (uint32_t member = slot; member != CLD__NONE;
             member = member == slot ? oldest : cld__at(world, member)->previous_part) {
            cld__save_collider(saver, codec, member, &saved);
            if (member == slot)
                cld__code_word(codec, &part_count);
        }
    }
}

static void cld__save_spare_slots(const cld_world *world, cld__codec *codec)
{
    for (uint32_t slot = world->state.first_free; slot != CLD__NONE;
         slot = cld__at(world, slot)->role.next_free) {
        cld_id id = cld__id_of(world, slot);
        cld__code_long(codec, &id);
    }
    for (uint32_t slot = 0; slot < cld__slot_count(world); slot++) {
        cld_id id = cld__id_of(world, slot);
        if (cld__high(id) == 0)
            cld__code_long(codec, &id);
    }
}

/* Returns how many. */
static uint32_t cld__save_pairs(const cld__table *table, cld__codec *codec)
{
    uint32_t count = 0;
    for (uint32_t pair = 0; pair < table->count; pair++) {
        uint64_t key = table->keys.items[pair];
        if (!cld__has_entered(table->states.items[pair]))
            continue;
        cld__code_pair(codec, &key);
        count++;
    }
    return count;
}

/* Returns how many. */
static uint32_t cld__save_touches(const cld_world *world, cld__codec *codec)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->trail_hit_count; i++) {
        cld__trail_hit hit = world->trail_hits.items[cld__low(world->trail_order.items[i])];
        if (!cld__table_has(&world->table, cld__key_of_hit(&hit)))
            continue;
        cld__code_touch(codec, &hit);
        count++;
    }
    return count;
}

/* All but the checksum. Measuring it finds the counts and the size that writing it needs. */
static CLD__INLINE uint64_t cld__save_world(cld__saver *saver, const cld_shape *geometry,
                                            unsigned char *bytes, uint64_t size)
{
    const cld_world *world = saver->world;
    cld__codec codec = {NULL, NULL, 0, 0, NULL};
    uint32_t magic = CLD__SAVED_MAGIC;
    uint32_t version = CLD__SAVED_VERSION;
    codec.out = bytes;
    cld__code_word(&codec, &magic);
    cld__code_word(&codec, &version);
    cld__code_long(&codec, &size);
    cld__code_counts(&codec, &saver->counts);
    for (uint32_t i = 0; i < saver->counts.geometry; i++) {
        uint32_t kind = (uint32_t)geometry[i].kind;
        cld__code_word(&codec, &kind);
    }
    cld__codec own = codec; /* which no store can alias */
    cld__save_objects(saver, &own);
    codec.at = own.at;
    cld__save_spare_slots(world, &codec);
    saver->counts.pairs = cld__save_pairs(&world->table, &codec);
    saver->counts.touches = cld__save_touches(world, &codec);
    for (uint32_t i = world->queue.first; i < world->queue.end; i++) {
        cld_event event = world->events.items[i];
        cld__code_event(&codec, &event);
    }
    return codec.at + CLD__SAVED_CHECKSUM;
}

static void cld__start_saver(cld__saver *saver, const cld_world *world, int geometry_count)
{
    cld__zero(saver, sizeof *saver);
    saver->world = world;
    saver->counts.geometry = (uint32_t)geometry_count;
    saver->counts.slot_count = cld__slot_count(world);
    saver->counts.events = world->queue.end - world->queue.first;
    saver->counts.aged_events = cld__first_fresh_event(&world->queue) - world->queue.first;
    saver->counts.most_bent = world->state.most_bent;
    cld__count_colliders(saver);
}

CLD_API size_t cld_world_save(const cld_world *world, const cld_shape *geometry, int geometry_count,
                              void *bytes, size_t capacity)
{
    cld__numbered_error room;
    cld__saver saver;
    if (cld__refused(__func__, cld__either(cld__check_idle(world),
                                           cld__check_geometry(geometry, geometry_count, &room))))
        return 0;
    cld__start_saver(&saver, world, geometry_count);
    if (cld__refused(__func__, cld__number_loans(&saver, geometry, &room)))
        return 0;
    const uint64_t size = cld__save_world(&saver, geometry, NULL, 0);
    if (cld__refused(__func__, size != (size_t)size ? &cld__too_large_to_save : NULL))
        return 0;
    if (!bytes || size > capacity)
        return (size_t)size;
    cld__codec end = {NULL, (unsigned char *)bytes, size - CLD__SAVED_CHECKSUM, 0, NULL};
    cld__save_world(&saver, geometry, end.out, size);
    uint64_t checksum = cld__saved_checksum(end.out, (size_t)end.at);
    cld__code_long(&end, &checksum);
    return (size_t)size;
}

/* [SECTION] loading: bytes into a world ======================================================== */

/* The bytes may be anything, so they are read twice. The first reading checks all that the world
 * relies on, and changes nothing. The second cannot fail. */

static const cld__error cld__null_bytes = {CLD_BAD_ARGUMENT, "bytes is NULL"};
static const cld__error cld__not_a_saved_world = {CLD_BAD_ARGUMENT,
                                                  "the bytes are not a saved world"};
static const cld__error cld__later_version = {CLD_BAD_ARGUMENT,
                                              "the bytes are from a later version of collide.h"};
static const cld__error cld__saved_too_long = {CLD_BAD_ARGUMENT,
                                               "the bytes go on past the saved world's end"};
static const cld__error cld__bad_checksum = {CLD_BAD_ARGUMENT,
                                             "the bytes are damaged: their checksum is wrong"};
static const cld__error cld__bad_saved_counts = {CLD_BAD_ARGUMENT,
                                                 "the bytes hold counts that cannot be"};
static const cld__error cld__other_geometry_count = {
    CLD_BAD_ARGUMENT, "geometry_count is #, but the world was saved with #"};
static const cld__error cld__other_geometry_kind = {CLD_BAD_SHAPE,
                                                    "geometry # is of another kind than was saved"};
static const cld__error cld__bad_saved_slot = {CLD_BAD_ARGUMENT,
                                               "the bytes hold an id that cannot be"};
static const cld__error cld__bad_saved_shape = {CLD_BAD_SHAPE,
                                                "the bytes hold a shape that cannot be"};
static const cld__error cld__bad_saved_flags = {CLD_BAD_ARGUMENT,
                                                "the bytes hold a collider that cannot be"};
static const cld__error cld__bad_saved_ride = {CLD_BAD_ARGUMENT,
                                               "the bytes hold a ride that cannot be"};
static const cld__error cld__bad_saved_pair = {CLD_BAD_ARGUMENT,
                                               "the bytes hold a pair that cannot be"};
static const cld__error cld__bad_saved_event = {CLD_BAD_ARGUMENT,
                                                "the bytes hold an event that cannot be"};

/* What the first reading has learnt of a slot. */
typedef enum cld__slot_use { CLD__UNSEEN, CLD__SPARE, CLD__OBJECT, CLD__PART } cld__slot_use;
typedef struct cld__slot_note {
    cld__slot_use use;
    uint32_t carrier;
} cld__slot_note;

typedef struct cld__loader {
    cld_world *world;
    const cld_shape *geometry;
    cld__codec codec;
    cld__saved_counts counts;
    cld__slot_note *notes; /* in the world's workspace; NULL in the second reading */
    uint32_t collider_count, bent_count,
        event_count; /* so far; the last of those that are polled */
} cld__loader;

/* Opens a codec on all that follows the head. */
static const cld__error *cld__open_saved(cld__codec *codec, const void *bytes, size_t size)
{
    const cld__codec whole = {(const unsigned char *)bytes, NULL, 0, size & ~(size_t)3, NULL};
    uint32_t magic = 0;
    uint32_t version = 0;
    uint64_t saved_size = 0;
    if (!bytes)
        return &cld__null_bytes;
    *codec = whole;
    cld__code_word(codec, &magic);
    if (!codec->error && magic != CLD__SAVED_MAGIC)
        return &cld__not_a_saved_world;
    cld__code_word(codec, &version);
    if (!codec->error && version != CLD__SAVED_VERSION)
        return version ? &cld__later_version : &cld__not_a_saved_world;
    cld__code_long(codec, &saved_size);
    if (codec->error || saved_size > size || size < CLD__SAVED_HEAD + CLD__SAVED_CHECKSUM)
        return &cld__saved_cut_short;
    if (saved_size < size || size % 4)
        return &cld__saved_too_long;
    codec->end = size - CLD__SAVED_CHECKSUM;
    const bool intact = cld__saved_checksum(codec->in, (size_t)codec->end) ==
                        cld__eight_bytes(codec->in + codec->end);
    return intact ? NULL : &cld__bad_checksum;
}

/* Each thing takes some bytes, so no count can ask for memory out of proportion to the size. */
static const cld__error *cld__check_counts(const cld__saved_counts *counts, uint64_t size)
{
    const uint64_t least = 4 * (uint64_t)counts->geometry +
                           8 * ((uint64_t)counts->slot_count + counts->pairs) +
                           28 * (uint64_t)counts->touches + 32 * (uint64_t)counts->events;
    const bool possible = least <= size && counts->slot_count <= CLD__MAX_COLLIDERS &&
                          counts->objects <= counts->slot_count &&
                          counts->pairs <= CLD__MAX_PAIRS && counts->touches <= counts->pairs &&
                          counts->geometry <= INT32_MAX && counts->events <= 8 * CLD__MAX_PAIRS &&
                          counts->aged_events <= counts->events &&
                          counts->most_bent <= counts->slot_count;
    return possible ? NULL : &cld__bad_saved_counts;
}

static const cld__error *cld__load_contents(cld__loader *loader, int geometry_count,
                                            cld__numbered_error *room)
{
    cld__codec *codec = &loader->codec;
    cld__code_counts(codec, &loader->counts);
    cld__reject(codec, cld__check_counts(&loader->counts, codec->end));
    if (codec->error)
        return codec->error;
    if (loader->counts.geometry != (uint32_t)geometry_count)
        return cld__fill_in(room, &cld__other_geometry_count, geometry_count,
                            (int)loader->counts.geometry);
    for (int i = 0; i < geometry_count; i++) {
        uint32_t kind = 0;
        cld__code_word(codec, &kind);
        if (kind != (uint32_t)loader->geometry[i].kind)
            return cld__either(codec->error, cld__fill_in(room, &cld__other_geometry_kind, i, 0));
    }
    return NULL;
}

/* Turning a box again and again lets its cosine and sine drift from a unit length. */
static bool cld__is_sound_box(const cld_shape *box)
{
    const float cosine = box->as.box.cosine;
    const float sine = box->as.box.sine;
    if (cld__check_size(box->as.box.w) || cld__check_size(box->as.box.h) ||
        cld__check_xy(cosine, sine))
        return false;
    if (box->flags != CLD__TURNED)
        return !box->flags && cosine == 1 && sine == 0;
    const double length = cld__length(cld__wide(cosine, sine));
    return cosine != 0 && sine != 0 && length > 0.5 && length < 2;
}

/* Could the calls that make shapes have made it? */
static bool cld__is_sound_shape(const cld_shape *shape)
{
    switch (shape->kind) {
    case CLD_BOX:
        return cld__is_sound_box(shape);
    case CLD_POLYGON:
    case CLD_REGION:
        return !(shape->flags & ~CLD__MIRRORED) && !cld__check_scaled(shape, 1);
    case CLD_PIXELS:
        return !(shape->flags & ~(CLD__MIRRORED | CLD__TURNED)) && !cld__check_scaled(shape, 1) &&
               cld__finite(shape->as.pixels.half_tangent) &&
               cld__abs_float(shape->as.pixels.half_tangent) <= (float)CLD__HUGE &&
               (shape->as.pixels.half_tangent != 0) == ((shape->flags & CLD__TURNED) != 0);
    default:
        return !shape->flags && !cld__check_scaled(shape, 1);
    }
}

/* An invalid one if its kind or its geometry cannot be. */
static CLD__INLINE cld_shape cld__restore_shape(const cld__loader *loader,
                                                const cld__saved_shape *saved)
{
    const uint32_t kind = saved->form & 0xFF;
    cld_shape shape = cld__blank_shape(CLD_INVALID, 0, 0);
    float *values[4];
    if (kind > CLD_REGION)
        return shape;
    if (cld__borrows(kind)) {
        if (saved->geometry >= loader->counts.geometry ||
            (uint32_t)loader->geometry[saved->geometry].kind != kind)
            return shape;
        shape = loader->geometry[saved->geometry];
    }
    shape.kind = (cld_kind)kind;
    shape.flags = saved->form >> 8;
    shape.x = saved->anchor.x;
    shape.y = saved->anchor.y;
    cld__find_values(&shape, values);
    for (int i = 0; i < 4 && values[i]; i++)
        *values[i] = saved->values[i];
    return shape;
}

static CLD__INLINE void cld__restore_def(const cld__loader *loader,
                                         const cld__saved_collider *saved, cld_def *def)
{
    def->shape = cld__restore_shape(loader, &saved->shape);
    def->position = saved->position;
    def->angle = saved->angle;
    def->scale = saved->scale;
    def->facing = saved->facing;
    def->layers = saved->layers;
    def->meets = saved->meets;
    def->blocked_by = saved->blocked_by;
    def->mirrored = (saved->flags & CLD__SAVED_MIRRORED) != 0;
    def->solid = (saved->flags & CLD__SAVED_SOLID) != 0;
    def->one_way = (saved->flags & CLD__SAVED_ONE_WAY) != 0;
    def->rider = (saved->flags & CLD__SAVED_RIDER) != 0;
    def->fast = (saved->flags & CLD__SAVED_FAST) != 0;
    def->swings = (saved->flags & CLD__SAVED_SWINGS) != 0;
    def->disabled = (saved->flags & CLD__SAVED_DISABLED) != 0;
    def->parent = 0;
    def->user = NULL;
}

/* No further out than a part of an object at the limit, or the way between two such. */
static bool cld__is_in_reach(cld_vec v)
{
    return cld__finite(v.x) && cld__finite(v.y) && !cld__check_vec(cld_scaled(v, 1.0f / 8));
}

static inline bool cld__has_flags(uint32_t flags, int some)
{
    return (flags & (uint32_t)some) != 0;
}

/* Some flags only go with another, and nothing but a rider that is no part has a carrier. */
static bool cld__has_sound_flags(uint32_t flags, bool part)
{
    const int of_ride = CLD__SAVED_KNOWS_CARRIER | CLD__SAVED_GRIPS | CLD__SAVED_WEDGED |
                        CLD__SAVED_LIFTED_OFF | CLD__SAVED_BEHIND;
    const int of_change = CLD__SAVED_TRAIL | CLD__SAVED_ROUTE | CLD__SAVED_JUST_ENABLED |
                          CLD__SAVED_IGNORED | CLD__SAVED_BENT;
    return flags <= CLD__SAVED_FLAGS &&
           (cld__has_flags(flags, CLD__SAVED_RIDES) || !cld__has_flags(flags, of_ride)) &&
           (cld__has_flags(flags, CLD__SAVED_CHANGED) || !cld__has_flags(flags, of_change)) &&
           !(part && cld__has_flags(flags, CLD__SAVED_RIDES | CLD__SAVED_BENT));
}

static const cld__error *cld__check_saved_past(const cld__saved_collider *saved, bool active,
                                               bool grid)
{
    if (cld__has_flags(saved->flags, CLD__SAVED_RIDES) &&
        ((active && grid) || !cld__is_in_reach(saved->lag) || !cld__is_in_reach(saved->owed) ||
         !cld__finite(saved->carried.x) || !cld__finite(saved->carried.y)))
        return &cld__bad_saved_ride;
    if (!cld__has_flags(saved->flags, CLD__SAVED_CHANGED))
        return NULL;
    bool sound = cld__is_in_reach(saved->trail_start) && cld__in_range(saved->start_angle) &&
                 (active || !cld__has_flags(saved->flags, CLD__SAVED_TRAIL | CLD__SAVED_BENT));
    for (uint32_t i = 0; cld__has_flags(saved->flags, CLD__SAVED_BENT) && i < saved->bend_count;
         i++)
        sound = sound && cld__is_in_reach(saved->bends[i]);
    return sound ? NULL : &cld__bad_saved_bends;
}

static const cld__error *cld__note_slot(const cld__loader *loader, cld_id id, cld__slot_use use,
                                        uint32_t carrier)
{
    const uint32_t slot = cld__low(id);
    if (slot >= loader->counts.slot_count || loader->notes[slot].use != CLD__UNSEEN ||
        (use != CLD__SPARE && cld__high(id) == 0))
        return &cld__bad_saved_slot;
    loader->notes[slot].use = use;
    loader->notes[slot].carrier = carrier;
    return NULL;
}

/* parent is NULL for an object's own collider. */
static const cld__error *cld__check_saved_collider(const cld__loader *loader,
                                                   const cld__saved_collider *saved,
                                                   const cld_def *def, const cld_def *parent)
{
    const cld__pose parent_pose = cld__pose_of(parent ? parent : def);
    const bool active = !def->disabled && !(parent && parent->disabled);
    cld__placing placing;
    if (!cld__has_sound_flags(saved->flags, parent != NULL) || cld__check_vec(saved->up))
        return &cld__bad_saved_flags;
    if (cld__check_shape(&def->shape) || cld__check_place(&def->shape) ||
        !cld__is_sound_shape(&def->shape))
        return &cld__bad_saved_shape;
    const uint32_t carrier =
        cld__has_flags(saved->flags, CLD__SAVED_RIDES) ? saved->carrier : CLD__NONE;
    return cld__first_of(
        cld__check_def(&placing, def, parent ? &parent_pose : NULL),
        cld__check_saved_past(saved, active, cld__is_grid(&def->shape)),
        cld__note_slot(loader, saved->id, parent ? CLD__PART : CLD__OBJECT, carrier));
}

/* The carrier's generation and list of grips wait until all the colliders are there. */
static void cld__restore_ride(cld__collider *collider, const cld__saved_collider *saved)
{
    collider->role.ride.carrier = saved->carrier;
    collider->role.ride.lag = saved->lag;
    collider->role.ride.owed = saved->owed;
    collider->role.ride.carried = saved->carried;
    collider->knows_carrier = cld__has_flags(saved->flags, CLD__SAVED_KNOWS_CARRIER);
    collider->owes = true;
    collider->grips = cld__has_flags(saved->flags, CLD__SAVED_GRIPS);
    collider->wedged = cld__has_flags(saved->flags, CLD__SAVED_WEDGED);
    collider->lifted_off = cld__has_flags(saved->flags, CLD__SAVED_LIFTED_OFF);
    collider->behind = cld__has_flags(saved->flags, CLD__SAVED_BEHIND);
}

static void cld__restore_trail(cld_world *world, uint32_t slot, const cld__saved_collider *saved)
{
    cld__collider *collider = cld__at(world, slot);
    collider->changed_step = world->state.step;
    collider->trail_start = saved->trail_start;
    collider->start_angle = saved->start_angle;
    collider->has_trail = cld__has_flags(saved->flags, CLD__SAVED_TRAIL);
    collider->has_route = cld__has_flags(saved->flags, CLD__SAVED_ROUTE);
    collider->just_enabled = cld__has_flags(saved->flags, CLD__SAVED_JUST_ENABLED);
    collider->was_ignored = cld__has_flags(saved->flags, CLD__SAVED_IGNORED);
    cld__bends *bends =
        cld__has_flags(saved->flags, CLD__SAVED_BENT) ? cld__take_bends(world, slot) : NULL;
    if (!bends)
        return;
    bends->floor = saved->floor;
    bends->count = (uint16_t)saved->bend_count;
    bends->unblocked = cld__has_flags(saved->flags, CLD__SAVED_UNBLOCKED);
    bends->ignored = cld__has_flags(saved->flags, CLD__SAVED_IGNORING);
    cld__copy(bends->places, saved->bends, saved->bend_count * sizeof *saved->bends);
}

static void cld__restore_collider(cld_world *world, const cld__saved_collider *saved,
                                  const cld_def *def, uint32_t object)
{
    const uint32_t slot = cld__low(saved->id);
    cld__collider *collider = cld__at(world, slot);
    cld__placing placing;
    cld__start_slot(world, saved->id);
    if (object != slot)
        cld__attach(world, slot, object);
    cld__store_def(world, slot, def);
    if (cld__has_flags(saved->flags, CLD__SAVED_CHANGED))
        cld__restore_trail(world, slot, saved);
    cld__work_out_place(&placing, &def->shape, &collider->pose, cld__parent_pose(world, slot));
    cld__place(world, slot, &placing);
    collider->stood = cld__has_flags(saved->flags, CLD__SAVED_STOOD);
    collider->last_up = saved->up;
    if (cld__has_flags(saved->flags, CLD__SAVED_RIDES))
        cld__restore_ride(collider, saved);
}

/* Gives its definition, and returns its slot. */
static uint32_t cld__load_collider(cld__loader *loader, cld_def *def, const cld_def *parent,
                                   uint32_t object)
{
    cld_vec bends[CLD__TRAIL_BENDS] = {{0, 0}};
    cld__saved_collider saved;
    cld__codec codec = {loader->codec.in, NULL, loader->codec.at, loader->codec.end, NULL};
    cld__zero(&saved, sizeof saved);
    saved.bends = bends;
    cld__code_collider(&codec, &saved);
    loader->codec.at = codec.at;
    loader->collider_count++;
    loader->bent_count += cld__has_flags(saved.flags, CLD__SAVED_BENT);
    cld__restore_def(loader, &saved, def);
    if (loader->notes)
        cld__reject(&loader->codec, codec.error
                                        ? codec.error
                                        : cld__check_saved_collider(loader, &saved, def, parent));
    else
        cld__restore_collider(loader->world, &saved, def, parent ? object : cld__low(saved.id));
    return cld__low(saved.id);
}

static void cld__load_objects(cld__loader *loader)
{
    for (uint32_t i = 0; i < loader->counts.objects && !loader->codec.error; i++) {
        cld_def def;
        cld_def part;
        uint32_t part_count = 0;
        const uint32_t object = cld__load_collider(loader, &def, NULL, CLD__NONE);
        cld__code_word(&loader->codec, &part_count);
        for (; part_count && !loader->codec.error; part_count--)
            cld__load_collider(loader, &part, &def, object);
    }
}

static void cld__load_spare_slots(cld__loader *loader)
{
    cld_world *world = loader->world;
    uint32_t *link = &world->state.first_free;
    for (uint32_t i = loader->collider_count; i < loader->counts.slot_count && !loader->codec.error;
         i++) {
        cld_id id = 0;
        cld__code_long(&loader->codec, &id);
        if (loader->notes) {
            cld__reject(&loader->codec, cld__note_slot(loader, id, CLD__SPARE, CLD__NONE));
            continue;
        }
        cld__start_slot(world, id);
        cld__at(world, cld__low(id))->life = CLD__FREE_SLOT;
        if (cld__high(id) == 0)
            continue;
        *link = cld__low(id);
        link = &cld__at(world, cld__low(id))->role.next_free;
        *link = CLD__NONE;
    }
}

static void cld__check_carriers(cld__loader *loader)
{
    for (uint32_t slot = 0; slot < loader->counts.slot_count && !loader->codec.error; slot++) {
        const uint32_t carrier = loader->notes[slot].carrier;
        if (carrier != CLD__NONE && (carrier >= loader->counts.slot_count || carrier == slot ||
                                     loader->notes[carrier].use != CLD__OBJECT))
            cld__reject(&loader->codec, &cld__bad_saved_ride);
    }
}

static void cld__restore_carriers(cld_world *world)
{
    for (uint32_t slot = 0; slot < cld__slot_count(world); slot++) {
        cld__collider *rider = cld__at(world, slot);
        if ((rider->knows_carrier || rider->grips) && rider->role.ride.carrier != CLD__NONE)
            rider->role.ride.carrier_generation =
                cld__high(cld__id_of(world, rider->role.ride.carrier));
        if (rider->grips)
            cld__grip(world, slot);
    }
}

/* Whether it is of two live colliders, and comes after the last. */
static bool cld__is_sound_pair(const cld__loader *loader, uint64_t key, uint64_t last)
{
    return key > last && cld__high(key) < cld__low(key) &&
           cld__low(key) < loader->counts.slot_count &&
           loader->notes[cld__high(key)].use >= CLD__OBJECT &&
           loader->notes[cld__low(key)].use >= CLD__OBJECT;
}

static void cld__load_pairs(cld__loader *loader)
{
    cld__table *table = &loader->world->table;
    uint64_t key = 0;
    for (uint32_t pair = 0; pair < loader->counts.pairs && !loader->codec.error; pair++) {
        const uint64_t last = key;
        cld__code_pair(&loader->codec, &key);
        if (loader->notes) {
            cld__reject(&loader->codec,
                        cld__is_sound_pair(loader, key, last) ? NULL : &cld__bad_saved_pair);
            continue;
        }
        table->keys.items[pair] = key;
        table->states.items[pair] = CLD__ENTERED;
        table->count = table->live_count = pair + 1;
    }
}

static bool cld__is_sound_touch(const cld__trail_hit *hit)
{
    if (hit->deferred)
        return cld__is_in_reach(hit->as.start.fast) && cld__is_in_reach(hit->as.start.obstacle);
    return !cld__check_vec(hit->as.contact.normal) && cld__finite(hit->as.contact.depth) &&
           cld__is_in_reach(hit->as.contact.point);
}

/* Only a world that polls enters keeps them. */
static void cld__load_touches(cld__loader *loader)
{
    cld_world *world = loader->world;
    cld__trail_hit hit;
    cld__zero(&hit, sizeof hit);
    for (uint32_t i = 0; i < loader->counts.touches && !loader->codec.error; i++) {
        const uint64_t last = cld__key_of_hit(&hit);
        cld__code_touch(&loader->codec, &hit);
        if (loader->notes &&
            !(cld__is_sound_pair(loader, cld__key_of_hit(&hit), last) && cld__is_sound_touch(&hit)))
            cld__reject(&loader->codec, &cld__bad_saved_pair);
        if (!loader->notes && (world->config.polled & CLD_ENTER) &&
            cld__table_has(&world->table, cld__key_of_hit(&hit)))
            world->trail_hits.items[world->trail_hit_count++] = hit;
    }
    if (!loader->notes && world->trail_hit_count)
        cld__order_trail_hits(world, world->trail_hit_count);
}

/* A world keeps those of the phases that it polls. */
static void cld__load_events(cld__loader *loader)
{
    cld_world *world = loader->world;
    cld_event event;
    cld__zero(&event, sizeof event);
    for (uint32_t i = 0; i < loader->counts.events && !loader->codec.error; i++) {
        const uint32_t phase = cld__code_event(&loader->codec, &event);
        if ((phase != CLD_ENTER && phase != CLD_STAY && phase != CLD_LEAVE) ||
            !cld__finite(event.dt) || event.dt < 0)
            cld__reject(&loader->codec, &cld__bad_saved_event);
        if (loader->codec.error || !((int)phase & world->config.polled))
            continue;
        loader->event_count++;
        if (loader->notes)
            continue;
        event.phase = (cld_phase)phase;
        world->events.items[world->queue.end++] = event;
        world->queue.aged = i < loader->counts.aged_events ? world->queue.end : world->queue.aged;
    }
}

/* The first reading, which also takes all the memory that the second needs. */
static const cld__error *cld__check_saved(cld__loader loader)
{
    cld_world *world = loader.world;
    const cld__saved_counts *counts = &loader.counts;
    cld__slot_note none = {CLD__UNSEEN, CLD__NONE};
    if (!cld__reserve_colliders(world, counts->slot_count))
        return &cld__no_memory;
    loader.notes = counts->slot_count ? (cld__slot_note *)(void *)world->workspace.items : &none;
    cld__zero(loader.notes, counts->slot_count * sizeof *loader.notes);
    cld__load_objects(&loader);
    cld__load_spare_slots(&loader);
    cld__check_carriers(&loader);
    cld__load_pairs(&loader);
    cld__load_touches(&loader);
    cld__load_events(&loader);
    if (loader.codec.error)
        return loader.codec.error;
    if (loader.codec.at != loader.codec.end || loader.bent_count > counts->most_bent)
        return &cld__bad_saved_counts;
    const bool has_room =
        cld__reserve_bends(world, counts->most_bent) &&
        cld__make_room_for_pairs(world, counts->pairs) &&
        cld__reserve_trail_hits(world, world->config.polled & CLD_ENTER ? counts->touches : 0) &&
        cld__reserve_events(world, (size_t)loader.event_count + counts->pairs);
    return has_room ? NULL : &cld__no_memory;
}

/* The world has been cleared. Its index starts with no trees, which the first use builds. */
static void cld__restore_world(cld__loader loader)
{
    cld_world *world = loader.world;
    cld__zero(&world->index.forest, sizeof world->index.forest);
    world->index.forest.dropped = true;
    world->state.slot_count = loader.counts.slot_count;
    world->state.first_free = CLD__NONE;
    world->state.most_bent = loader.counts.most_bent;
    world->queue.users_changed = true;
    world->frozen = false;
    for (uint32_t slot = 0; slot < loader.counts.slot_count; slot++) {
        cld__index_new_item(&world->index);
        world->first_pairs.items[slot] = CLD__NONE;
    }
    cld__load_objects(&loader);
    cld__load_spare_slots(&loader);
    cld__restore_carriers(world);
    cld__load_pairs(&loader);
    cld__load_touches(&loader);
    cld__load_events(&loader);
    world->linked = false;
}

CLD_API cld_status cld_world_load(cld_world *world, const cld_shape *geometry, int geometry_count,
                                  const void *bytes, size_t size)
{
    cld__numbered_error room;
    cld__loader loader;
    cld__zero(&loader, sizeof loader);
    loader.world = world;
    loader.geometry = geometry;
    const cld__error *error =
        cld__either(cld__check_idle(world), cld__check_geometry(geometry, geometry_count, &room));
    if (!error)
        error = cld__open_saved(&loader.codec, bytes, size);
    if (!error)
        error = cld__load_contents(&loader, geometry_count, &room);
    if (!error)
        error = cld__check_saved(loader);
    if (error)
        return cld__refused_by(world, __func__, error);
    cld__clear(world, __func__);
    cld__restore_world(loader);
    return CLD_OK;
}

#endif /* COLLIDE_NO_WORLD */

#if defined(__clang__)
#if defined(__x86_64__) || defined(__i386__)
#pragma float_control(pop)
#else
#pragma STDC FP_CONTRACT DEFAULT
#endif
#pragma clang diagnostic pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#pragma pop_macro("__FAST_MATH__")
#pragma GCC diagnostic pop
#elif defined(_MSC_VER)
#pragma float_control(pop)
#if defined(_M_FP_CONTRACT) || defined(_M_FP_FAST) || (_MSC_VER < 1930 && !defined(_M_FP_STRICT))
#pragma fp_contract(on)
#endif
#endif

#endif /* COLLIDE_IMPLEMENTATION */

/* This software is available under either of two licences: choose whichever you prefer.

ALTERNATIVE A: the MIT License

Copyright (c) 2026 the collide.h authors

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.

ALTERNATIVE B: the Unlicense

This is free and unencumbered software released into the public domain.

Anyone is free to copy, modify, publish, use, compile, sell, or
distribute this software, either in source code form or as a compiled
binary, for any purpose, commercial or non-commercial, and by any
means.

In jurisdictions that recognize copyright laws, the author or authors
of this software dedicate any and all copyright interest in the
software to the public domain. We make this dedication for the benefit
of the public at large and to the detriment of our heirs and
successors. We intend this dedication to be an overt act of
relinquishment in perpetuity of all present and future rights to this
software under copyright law.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND,
EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF
MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT.
IN NO EVENT SHALL THE AUTHORS BE LIABLE FOR ANY CLAIM, DAMAGES OR
OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE,
ARISING FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR
OTHER DEALINGS IN THE SOFTWARE.

For more information, please refer to <https://unlicense.org/>
*/
