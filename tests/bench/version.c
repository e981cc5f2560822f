/* The one symbol that the baseline's module exports. */
#include "player.h"
#include "rows.h"

static const struct row_list row_lists[] = {
    {CALLS, "calls tiles", tile_ray_rows},
    {CALLS, "calls tiles", tile_move_rows},
    {CALLS, "calls slopes", walker_rows},
    {CALLS, "calls tiles", grid_contact_rows},
    {CALLS, "calls", mask_rows},
    {CALLS, "calls", turned_mask_rows},
    {CALLS, "calls shapes", shape_rows},
    {CALLS, "calls shapes", convex_ray_rows},
    {CALLS, "calls shapes", distance_rows},
    {JOBS, "jobs cliffs", tile_table_rows},
    {JOBS, "jobs cliffs", world_cliff_rows},
    {JOBS, "jobs cliffs", swing_rows},
    {JOBS, "jobs cliffs", buried_ball_rows},
    {JOBS, "jobs platforms", platform_rows},
    {JOBS, "jobs regions", region_rows},
    {JOBS, "jobs crowds", chase_rows},
    {JOBS, "jobs crowds", nearest_rows},
    {JOBS, "jobs worlds", wide_query_rows},
    {JOBS, "jobs worlds", polling_rows},
    {JOBS, "jobs worlds", large_world_rows},
    {0},
};

__attribute__((visibility("default"))) const struct version this_version = {
    COLLIDE_VERSION_MAJOR, COLLIDE_VERSION_MINOR, COLLIDE_VERSION_PATCH,
    &our_player,           &whole_game_player,    row_lists};
