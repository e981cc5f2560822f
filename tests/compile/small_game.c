/* What `make footprint` measures as a small game: it takes the library with COLLIDE_STATIC, and
 * calls only rects, tile ranges and the pair table. */
#define COLLIDE_STATIC
#define COLLIDE_IMPLEMENTATION
#include "collide.h"

cld_pairs *start_game(void)
{
    return cld_pairs_create(NULL);
}

cld_rect push_out_of_tiles(const cld_tilemap *map, cld_rect body)
{
    const cld_range range = cld_tile_range(map, body);
    for (int row = range.y1; row < range.y2; row++)
        for (int column = range.x1; column < range.x2; column++)
            body = cld_rect_resolve(body, cld_tile_rect(map, column, row));
    return body;
}

void report_overlaps(cld_pairs *pairs, const cld_rect *bodies, uint32_t count, cld_pair_fn *report)
{
    for (uint32_t a = 0; a < count; a++)
        for (uint32_t b = a + 1; b < count; b++)
            if (cld_rect_overlap(bodies[a], bodies[b]))
                cld_pairs_add(pairs, a, b);
    cld_pairs_flush(pairs, report, NULL);
}

void end_game(cld_pairs *pairs)
{
    cld_pairs_destroy(pairs);
}
