/* The platformer's level, a character a cell:
 *   #  wall              /  `  steep slopes     . : ; ,  gentle slopes, up and down
 *   =  one-way ledge     H  ladder              T  a ladder's top, which is a ledge too
 *   ?  block with a coin ~  water
 * and where things start:
 *   P  the player        o  a coin              E  an enemy       M  a moving platform
 *   C  the crate         V  the seesaw          S  the ship */
#ifndef LEVEL_H
#define LEVEL_H

#include <stdbool.h>

typedef struct level {
    char *cells; /* row by row; the caller frees it */
    int columns, rows;
} level;

/* A NULL path gives the built-in level. In a CSV file, id 2 is a ladder and any other tile is a
 * wall; the player and the rest are set out on its floors, and a file with no floor is refused.
 * False after a message on stderr. */
bool level_load(level *loaded, const char *path);

/* NULL outside the level. */
char *level_cell(const level *in, int column, int row);

#endif
