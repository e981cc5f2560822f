/* Ground as a level designer makes it: whole numbers on a grid, so that corners meet corners. It is
 * designed with x along and y up, and a frame lays it in the world. */
#ifndef GROUND_DESIGN_H
#define GROUND_DESIGN_H

#include "random_shapes.h"

#define PICK(array) ((array)[random_int(0, COUNT(array) - 1)])

enum { GROUND_COLUMNS = 128, GROUND_ROWS = 64 };
enum { GROUND_FLOOR, GROUND_ROOF, GROUND_LAYERS };

/* How thick a layer is at the two sides of one column of tiles. */
typedef struct ground_column {
    int left, right;
} ground_column;

typedef struct ground {
    int columns, rows;
    int tile_width, tile_height;
    int grain;       /* divides every width and height */
    int layer_count; /* the floor rises from y = 0; the roof hangs from the top row */
    ground_column layers[GROUND_LAYERS][GROUND_COLUMNS];
    int step; /* the highest riser of stairs or a pixel hill; else 0 */
    bool one_way;
} ground;

typedef enum ground_kind {
    GROUND_ROLLING, /* slopes of up to one tile a column */
    GROUND_RUGGED,  /* steep slopes and cliffs too */
    GROUND_CAVE,    /* rugged, under a roof */
    GROUND_STAIRS,  /* upright or leaning risers, and treads at least as wide as those are high */
    GROUND_PIXEL_HILL,
    GROUND_KINDS
} ground_kind;

void random_ground(ground *design, ground_kind kind);
/* A floor with no roof. */
void ground_of_columns(ground *design, int tile_width, int tile_height,
                       const ground_column *columns, int count);
/* The design as an artist would type it, in units ROUGH_FINENESS times smaller: each side of each
 * column is off by itself, and no two by more than roughness. A cave is only made roomier. */
enum { ROUGH_FINENESS = 256 };
void roughen_ground(ground *rough, const ground *design, double roughness);
/* The point at x that lies this far from a layer's outer side. */
exact_point ground_point(const ground *design, int layer, double x, double thickness);
/* The corners of a layer's surface, from left to right. Returns how many. */
int ground_corners(const ground *design, int layer, exact_point corners[2 * GROUND_COLUMNS]);

/* A design's point (x, y) lies at origin + unit * (x * side + y * up). */
typedef struct ground_frame {
    exact_point origin, side, up;
    double unit;
} ground_frame;

/* The first frames are the turns and flips of a grid; the rest are oblique. */
enum { SQUARE_FRAMES = 8, ALL_FRAMES = 12 };
ground_frame frame_numbered(int number); /* about (0,0), with a unit of 1 */
bool frame_is_square(const ground_frame *frame);
cld_vec frame_vector(const ground_frame *frame, exact_point vector);
cld_vec frame_place(const ground_frame *frame, exact_point point);
exact_point design_direction(const ground_frame *frame, cld_vec direction); /* keeps its length */
exact_point design_place(const ground_frame *frame, cld_vec place);
/* The spacing of floats at the ground's furthest corner, in the design's units. */
double ground_ulp(const ground *design, const ground_frame *frame);

#endif
