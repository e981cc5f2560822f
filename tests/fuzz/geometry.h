/* Shapes from a fuzzer's input, valid or not, and the calls on them that need no world. */
#ifndef GEOMETRY_H
#define GEOMETRY_H

#include "fuzz.h"

enum { POLYS = 3, TILE_KINDS = 6 };

/* What shapes borrow. The arrays are on the heap at their exact sizes, so that a sanitizer
 * sees any access past them. */
typedef struct geometry {
    cld_poly polys[POLYS], tile_poly;
    cld_mask mask;
    cld_tile tiles[TILE_KINDS];
    cld_tilemap map;
    cld_tilemap solid_map; /* the same without its one-way tiles */
    uint64_t *words;
    uint8_t *cells;
} geometry;

void geometry_take(geometry *borrowed, input *in);
void geometry_free(geometry *borrowed);
float take_scale(input *in);
cld_shape take_shape(input *in, const geometry *borrowed);
cld_move_options take_options(input *in);

void check_contact(const cld_contact *contact);
void check_hit(const cld_hit *hit);
void check_motion(const cld_motion *motion, cld_vec start, cld_vec delta);
void call_without_a_world(input *in, geometry *borrowed);

#endif
