/* The functions that the README's recipes define. */
#ifndef RECIPES_H
#define RECIPES_H

#include "collide.h"

cld_id move_player(cld_world *world, cld_id player, cld_vec *velocity, float dt);
bool is_stomp(cld_world *world, const cld_event *event);
bool wall_beside(cld_world *world, cld_id player, float side);
bool set_height(cld_world *world, cld_id player, float height);
bool is_in(cld_tilemap map, uint32_t tags, cld_shape body);
cld_tilemap tiled_layer(const uint32_t *data, int width, int height, float tile_size);
cld_tilemap ldtk_layer(const int *values, int width, int height, float grid_size, cld_vec place);
cld_motion move_y_up(cld_world *world, cld_id player, cld_vec delta);
cld_world *create_fixed_world(void);
bool save_frame(cld_world *saved[], int frame, const cld_world *world);
bool restore_frame(cld_world *saved[], int frame, cld_world *world);

#endif
