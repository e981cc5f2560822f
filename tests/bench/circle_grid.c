/* Finds the pairs among circles of one size. */
#include "grid.h"

#include <stdlib.h>

struct entry {
    float x, y;
    int body, cell;
};

struct circle_grid {
    struct cells cells;
    float reach_squared;
    int count;
    int *homes; /* each body's cell */
    struct entry *entries;
};

struct circle_grid *circle_grid_create(float square_side, float radius, int count)
{
    struct circle_grid *grid = allocate(1, sizeof *grid);
    grid->cells = cells_create(square_side, 2 * radius);
    grid->reach_squared = 4 * radius * radius;
    grid->count = count;
    grid->homes = allocate(count, sizeof *grid->homes);
    grid->entries = allocate(count, sizeof *grid->entries);
    return grid;
}

void circle_grid_destroy(struct circle_grid *grid)
{
    free(grid->cells.starts);
    free(grid->homes);
    free(grid->entries);
    free(grid);
}

static void sort_into_cells(struct circle_grid grid, const cld_vec *centres)
{
    cells_clear(&grid.cells);
    for (int i = 0; i < grid.count; i++) {
        grid.homes[i] = cells_at(&grid.cells, centres[i]);
        grid.cells.starts[grid.homes[i]]++;
    }
    cells_sum(&grid.cells);
    for (int i = 0; i < grid.count; i++) {
        const int cell = grid.homes[i];
        grid.entries[--grid.cells.starts[cell]] =
            (struct entry){centres[i].x, centres[i].y, i, cell};
    }
}

/* Each test is a coin toss, so every pair is written, and a miss is then written over. */
static inline struct pair *test_run(const struct circle_grid *grid, struct entry entry, int first,
                                    int end, struct pair *next)
{
    for (int i = first; i < end; i++) {
        const struct entry *other = &grid->entries[i];
        const float dx = other->x - entry.x;
        const float dy = other->y - entry.y;
        *next = (struct pair){entry.body, other->body};
        next += dx * dx + dy * dy < grid->reach_squared;
    }
    return next;
}

/* The rest of a cell and the next one are one run of entries, and the three below are another. */
int circle_grid_find(struct circle_grid *grid, const cld_vec *centres, struct pair *pairs)
{
    const struct circle_grid local = *grid; /* which no store to pairs can alias */
    const int *starts = local.cells.starts;
    struct pair *next = pairs;
    sort_into_cells(local, centres);
    for (int i = 0; i < local.count; i++) {
        const struct entry entry = local.entries[i];
        const int below = entry.cell + local.cells.side;
        next = test_run(&local, entry, i + 1, starts[entry.cell + 2], next);
        next = test_run(&local, entry, starts[below - 1], starts[below + 2], next);
    }
    return (int)(next - pairs);
}
