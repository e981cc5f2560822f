/* The parts of the grids that a game would write for one scene. They check nothing. */
#ifndef GRID_H
#define GRID_H

#include "bench.h"

#include <string.h>

struct pair {
    int first, second;
};

/* ---- Cells, filled by a counting sort. A border of empty ones spares tests at the edges. ---- */

struct cells {
    float per_unit;
    int side;    /* in cells, with the border */
    int *starts; /* cell i holds the entries from starts[i] to starts[i + 1] */
};

/* For a square from (0, 0). */
static inline struct cells cells_create(float square_side, float cell_size)
{
    const int side = (int)(square_side / cell_size) + 3;
    return (struct cells){1 / cell_size, side, allocate(side * side + 1, sizeof(int))};
}

/* The column or row of a coordinate. What lies outside the square goes to its edge. */
static inline int cells_line(const struct cells *cells, float coordinate)
{
    const int line = (int)(coordinate * cells->per_unit) + 1;
    const int raised = line > 1 ? line : 1;
    return raised < cells->side - 2 ? raised : cells->side - 2;
}

static inline int cells_at(const struct cells *cells, cld_vec point)
{
    return cells_line(cells, point.y) * cells->side + cells_line(cells, point.x);
}

static inline void cells_clear(struct cells *cells)
{
    memset(cells->starts, 0, (size_t)(cells->side * cells->side + 1) * sizeof(int));
}

/* Turns each cell's count into its end. Placing its entries at --starts[cell] leaves its start. */
static inline void cells_sum(struct cells *cells)
{
    const int count = cells->side * cells->side;
    int *starts = cells->starts;
    int sum = 0;
    for (int i = 0; i <= count; i++) {
        sum += starts[i];
        starts[i] = sum;
    }
}

/* ---- circle_grid.c: circles of one size, by their centres, in cells of one diameter ---- */

struct circle_grid *circle_grid_create(float square_side, float radius, int count);
void circle_grid_destroy(struct circle_grid *grid);
/* Gives the count of pairs. It writes one past the last. */
int circle_grid_find(struct circle_grid *grid, const cld_vec *centres, struct pair *pairs);

/* ---- box_grid.c: boxes and circles of any size, in each cell that they span ---- */

/* A circle has the bounds of its square; a box has no radius. */
struct item {
    float left, top, right, bottom, radius;
    int body;
};

struct box_grid *box_grid_create(float square_side, float cell_size);
void box_grid_destroy(struct box_grid *grid);
/* Each item also goes in the cells within margin of it. */
void box_grid_fill(struct box_grid *grid, const struct item *items, int count, float margin);
/* Each gives the count of pairs, and writes one past the last. */
int box_grid_find(const struct box_grid *grid, struct pair *pairs);
int box_grid_find_items(const struct box_grid *grid, const struct item *items, int count,
                        struct pair *pairs);
/* Bodies 0 to count - 1 are circles whose radius is the grid's margin: each reads one cell. */
int box_grid_find_circles(const struct box_grid *grid, const cld_vec *centres, int count,
                          float radius, struct pair *pairs);

/* ---- pair_sets.c: enter, stay and leave, from two hash sets ---- */

typedef void pair_listener(cld_phase phase, struct pair pair, void *context);

struct pair_sets *pair_sets_create(int most_pairs);
void pair_sets_destroy(struct pair_sets *sets);
/* Takes a frame's pairs, each once and in either order, and makes one call for each event. */
void pair_sets_report(struct pair_sets *sets, const struct pair *pairs, int count,
                      pair_listener *listener, void *context);

#endif
