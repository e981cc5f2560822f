/* The scripted game's scenery and its dice.
 *
 * Only the library may be able to make two builds differ. So the script draws integers and
 * divides them by a power of two, never adds to a product, and draws once a statement, since C
 * leaves open the order of arguments and of initialisers. */
#ifndef BACKDROP_H
#define BACKDROP_H

#include "collide.h"

enum {
    LEVEL_COLUMNS = 24,
    LEVEL_ROWS = 16,
    LEVEL_WIDTH = LEVEL_COLUMNS * 16,
    LEVEL_HEIGHT = LEVEL_ROWS * 16,
    TILE_KINDS = 10,
    MASK_WIDTH = 70, /* more than a word */
    MASK_HEIGHT = 24
};

typedef struct backdrop {
    uint64_t dice;
    cld_poly hexagon, star, wedge, ellipse;
    cld_shape boulders[3]; /* the shapes of one tile */
    cld_region *region;
    cld_mask mask;
    uint64_t words[CLD_MASK_WORDS(MASK_WIDTH, MASK_HEIGHT)];
    cld_tile tiles[TILE_KINDS];
    uint32_t cells[LEVEL_ROWS][LEVEL_COLUMNS];
    cld_tilemap level;  /* walls, slopes, polygons, shapes, one-ways and flips */
    cld_tilemap blocks; /* a corner of the same cells, as full tiles of an awkward size */
} backdrop;

void backdrop_build(backdrop *scenery, const cld_allocator *allocator);
void backdrop_release(backdrop *scenery);

int draw_int(backdrop *scenery, int low, int high);     /* both included */
float draw_float(backdrop *scenery, int low, int high); /* whole at times, which makes ties */
float draw_scale(backdrop *scenery);
cld_vec draw_vec(backdrop *scenery, int reach);
cld_vec draw_place(backdrop *scenery);                  /* inside the level */
cld_rect draw_rect(backdrop *scenery);                  /* inside the level */
cld_shape draw_shape(backdrop *scenery, cld_kind kind); /* about the origin */
cld_shape draw_convex(backdrop *scenery);
cld_move_options draw_options(backdrop *scenery);

#endif
