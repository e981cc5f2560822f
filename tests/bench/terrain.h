/* The maps and the mask that several rows share. Free each with free(). */
#ifndef TERRAIN_H
#define TERRAIN_H

#include "bench.h"

enum { MAP_SIZE = 256, TILE = 16, STOREY_ROWS = 8, LAND_WIDTH = 2048, LAND_HEIGHT = 1024 };
enum { WALKER_WIDTH = 12, WALKER_HEIGHT = 14 };

struct level {
    uint8_t cells[MAP_SIZE][MAP_SIZE];
    cld_tilemap map;
};

/* A quarter of the tiles are solid, at random, and so is the border. */
struct level *level_scattered(void);
/* Storeys of hills, made of flats and slopes of 45 degrees, with a wall at each end. */
struct level *level_of_hills(void);
/* The same with slopes of 1 in 1 and of 1 in 2, and few flats. */
struct level *level_of_mixed_slopes(void);
/* Where a walker stands, somewhere on the hills. */
cld_vec level_place_on_hills(const struct level *level, struct random *random);
/* A walker's box, somewhere clear of every tile. */
cld_rect level_clear_box(const struct level *level, struct random *random);

static inline cld_rect walker_at(cld_vec position)
{
    return (cld_rect){position.x, position.y, WALKER_WIDTH, WALKER_HEIGHT};
}

/* Takes every tile as full. The box must lie inside the map. */
static inline bool level_blocks(const struct level *level, cld_rect box)
{
    for (int row = (int)(box.y / TILE); (float)row * TILE < box.y + box.h; row++) {
        for (int column = (int)(box.x / TILE); (float)column * TILE < box.x + box.w; column++) {
            if (level->cells[row][column])
                return true;
        }
    }
    return false;
}

/* Ground that fills about the lower half of a mask. */
struct land {
    uint8_t pixels[LAND_HEIGHT][LAND_WIDTH];
    uint64_t words[CLD_MASK_WORDS(LAND_WIDTH, LAND_HEIGHT)];
    int surface[LAND_WIDTH]; /* each column's first row of ground */
    cld_mask mask;
};

struct land *land_create(float hill_height);
cld_shape land_shape(const struct land *land);

#endif
