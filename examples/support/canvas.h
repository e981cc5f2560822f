/* A grid of dots onto which a game paints its collision shapes, so that what you see is what
 * collides. A dot is a character: a terminal prints it, and a window gives it a colour. */
#ifndef CANVAS_H
#define CANVAS_H

#include "collide.h"

typedef struct canvas {
    char *dots; /* row by row */
    int columns, rows;
    cld_rect view; /* the part of the world that it shows */
    char caption[80];
} canvas;

/* Starts a blank picture of this part of the world. */
void canvas_begin(canvas *picture, cld_rect view);
/* Paints the dots whose centres lie in shape. */
void canvas_fill(canvas *picture, cld_shape shape, char dot);
void canvas_fill_within(canvas *picture, cld_shape shape, cld_rect area, char dot);
/* Paints each collider in view that is on one of these layers. */
void canvas_fill_layer(canvas *picture, cld_world *world, uint32_t layers, char dot);

/* The colliders in view on these layers, 0 for all. The list is good until the next call. */
const cld_id *canvas_visible(const canvas *picture, cld_world *world, uint32_t layers, int *count);

#endif
