/* The one symbol that the baseline's module exports. */
#include "player.h"
#include "rows.h"

static const struct row *const row_lists[] = {
    shape_rows,      mask_rows,        tile_ray_rows,    tile_move_rows, grid_contact_rows,
    tile_table_rows, world_cliff_rows, query_cliff_rows, platform_rows,  NULL};

__attribute__((visibility("default"))) const struct version this_version = {
    COLLIDE_VERSION_MAJOR, COLLIDE_VERSION_MINOR, COLLIDE_VERSION_PATCH,
    &our_player,           &whole_game_player,    row_lists};
