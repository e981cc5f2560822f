/* Draws the library's shapes and results on the page, as lines. */
#ifndef PEN_H
#define PEN_H

#include "collide.h"

enum {
    BLUE = 0x6CB2FF,
    AMBER = 0xF5B85A,
    GREEN = 0x5FDBA0,
    RED = 0xFF6F82,
    GREY = 0x8E9AB8,
    FAINT = 0x262D42,
    WHITE = 0xF0F4FA
};

/* Starts a picture, on a grid of this spacing. */
void pen_begin(cld_rect view, int spacing);
/* An opacity of 0 leaves it unfilled. */
void pen_shape(cld_shape shape, uint32_t colour, float opacity);
void pen_arrow(cld_vec from, cld_vec to, uint32_t colour);
/* A point, and the normal there. */
void pen_normal(cld_vec point, cld_vec normal, uint32_t colour);
/* Outlines these colliders: red while they overlap something, else green. */
void pen_overlay(cld_world *world, const cld_id *ids, int count, cld_rect view);

#endif
