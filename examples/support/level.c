#include "level.h"

#include "csv.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LADDER_ID = 2 };

static bool holds(const level *in, int column, int row, char wanted)
{
    const char *cell = level_cell(in, column, row);
    return cell && *cell == wanted;
}

static bool allocate(level *made, int columns, int rows)
{
    *made = (level){calloc((size_t)rows, (size_t)columns), columns, rows};
    if (!made->cells)
        fprintf(stderr, "no memory for a level of %d by %d\n", columns, rows);
    return made->cells != NULL;
}

static void copy_tiles(const level *into, const int *ids)
{
    const size_t columns = (size_t)into->columns;
    for (size_t i = 0; i < level_size(into); i++) {
        if (ids[i] == LADDER_ID)
            into->cells[i] = i >= columns && ids[i - columns] == LADDER_ID ? 'H' : 'T';
        else
            into->cells[i] = ids[i] == CSV_EMPTY ? ' ' : '#';
    }
}

/* The player comes first, and then the same row of things over and over. */
static char thing_number(size_t number)
{
    static const char things[] = "   o  ~~ o   E   o   o   o   o";
    if (number == 0)
        return 'P';
    return things[number % (sizeof things - 1)];
}

/* A CSV file has only tiles, so things are set out on its free floor, from left to right.
 * False if there is none, even for the player. */
static bool furnish(const level *into)
{
    size_t placed = 0;
    for (int column = 0; column < into->columns; column++)
        for (int row = into->rows - 1; row >= 0; row--)
            if (holds(into, column, row, ' ') && holds(into, column, row + 1, '#'))
                *level_cell(into, column, row) = thing_number(placed++);
    return placed > 0;
}

static bool read_grid(const char *path, csv_grid *grid)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        fprintf(stderr, "%s: %s\n", path, strerror(errno));
        return false;
    }
    const bool read = csv_read(file, grid);
    fclose(file);
    if (!read)
        fprintf(stderr, "%s: %s\n", path, grid->error);
    return read;
}

static bool build(level *made, const csv_grid *grid, const char *path)
{
    if (!allocate(made, grid->columns, grid->rows))
        return false;
    copy_tiles(made, grid->ids);
    if (furnish(made))
        return true;
    fprintf(stderr,
            "%s: no floor for the player: no empty cell has a wall right below it\n"
            "(0 is empty, or -1 if the file has one; %d is a ladder; any other id is a wall)\n",
            path, LADDER_ID);
    free(made->cells);
    made->cells = NULL;
    return false;
}

bool level_load(level *loaded, const char *path)
{
    csv_grid grid;
    if (!read_grid(path, &grid))
        return false;
    const bool built = build(loaded, &grid, path);
    free(grid.ids);
    return built;
}
