/* Slow and plain geometry in doubles, to judge the library's answers by. */
#ifndef SHAPE_ORACLE_H
#define SHAPE_ORACLE_H

#include "random_shapes.h"

/* On the lattice a gap is either 0, give or take a double's rounding, or far above this. */
#define EXACTLY 1e-9

enum { PART_POINTS = 2 * SAMPLE_POINTS, FIGURE_PARTS = 512, FIGURE_EDGES = 32 };

typedef struct exact_edge {
    exact_point from, to;
} exact_edge;

/* A convex outline, a segment or a point, grown by radius. */
typedef struct figure_part {
    exact_point points[PART_POINTS];
    int count;
    double radius;
    exact_point low, high; /* its bounds */
    int column, row, tile; /* as in cld_hit */
} figure_part;

/* The union of its parts. A convex shape has one. */
typedef struct figure {
    int count;
    figure_part parts[FIGURE_PARTS];
} figure;

typedef enum verdict { APART, OVERLAPPING, TOO_CLOSE_TO_CALL } verdict;

typedef struct cell_edges {
    double left, right, top, bottom;
} cell_edges;

cell_edges pixel_edges(const shape_sample *sample, int column, int row);

void figure_of_sample(figure *result, const shape_sample *sample);
void figure_of_outline(figure *result, const exact_point *points, int count);
void figure_add_part(figure *shape, const exact_point *points, int count, double radius);
/* Adds what lies inside an odd number of closed outlines, given as their edges. */
void figure_add_filled(figure *shape, const exact_edge *edges, int count);
/* Adds a tile, drawn from its own top left corner, to one cell of a map of CLD_CELL_TILED: flipped
 * as Tiled does, and cut off at the overhang. Round parts are not cut. */
void figure_add_tile(figure *shape, const figure *drawn, const cld_tilemap *map, int column,
                     int row);
/* Mirrors, turns and places it, as a collider is posed. */
void figure_pose(figure *shape, const cld_def *pose);
void figure_moved(figure *result, const figure *source, cld_vec direction, double amount);
/* All that a convex figure covers while it moves from start * delta to end * delta. */
void figure_swept(figure *result, const figure *source, cld_vec delta, double start, double end);
void figure_bounds(const figure *shape, exact_point *low, exact_point *high);
/* The spacing of floats at the figure's largest coordinate. */
double figure_ulp(const figure *shape);

/* The distance between the nearest two parts, or minus the depth of the deepest two. */
double figure_gap(const figure *a, const figure *b);
double figure_gap_to_point(const figure *shape, double x, double y);
double distance_to_edge(exact_point point, exact_point a, exact_point b);
/* How far apart two parts are along a unit direction that points from b to a. */
double part_gap_along(const figure_part *a, const figure_part *b, exact_point direction);

bool figure_holds_lattice_point(const figure *shape, exact_point point);
/* With a tolerance of EXACTLY this applies the rules for touching, points and seams. */
verdict figure_verdict(const figure *a, const figure *b, double tolerance);
/* Where, from 0 to 1, a line first has the figure on both sides of it, for at least this
 * length; -1 if it never does. A negative length takes in corners that it passes between. */
double figure_encloses_line(const figure *shape, exact_point from, exact_point to, double length);

#endif
