/* Reads a grid of tile ids from CSV, as Tiled and LDtk export it or a spreadsheet saves it again:
 * a BOM, any line ends, blank lines, trailing commas, quotes, semicolons or tabs for commas, and
 * 1.0 for 1. */
#ifndef CSV_H
#define CSV_H

#include <stdbool.h>
#include <stdio.h>

enum { CSV_EMPTY = -1, CSV_MOST_A_SIDE = 32768 };

/* 0 in the file is CSV_EMPTY, unless the file has a -1: then that is, and 0 is a tile.
 * Ids come without Tiled's flip bits. Only tiles are flipped, so a flipped 0 is always tile 0. */
typedef struct csv_grid {
    int *ids; /* row by row; the caller frees it */
    int columns, rows;
    char error[128];
} csv_grid;

/* On false there is nothing to free, and error names the line and the cause. */
bool csv_read(FILE *file, csv_grid *grid);

#endif
