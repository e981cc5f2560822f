/* A level for the platformer, a character a cell. platformer.c says what each means. */
#ifndef LEVEL_H
#define LEVEL_H

#include <stdbool.h>
#include <stddef.h>

typedef struct level {
    char *cells; /* row by row */
    int columns, rows;
} level;

/* Reads a CSV file, in which id 2 is a ladder and any other tile is a wall. The player and the rest
 * are set out on its floors, and a file with no floor is refused. False after a message on stderr;
 * else the caller frees the cells. */
bool level_load(level *loaded, const char *path);

static inline size_t level_size(const level *of)
{
    return (size_t)of->columns * (size_t)of->rows;
}

/* NULL outside the level. */
static inline char *level_cell(const level *in, int column, int row)
{
    if (column < 0 || column >= in->columns || row < 0 || row >= in->rows)
        return NULL;
    return &in->cells[(size_t)row * (size_t)in->columns + (size_t)column];
}

#endif
