/* What the code in examples/recipes.md defines. */
#ifndef RECIPES_H
#define RECIPES_H

#include "collide.h"

cld_id move_player(cld_world *world, cld_id player, cld_vec *velocity, float dt);
bool is_stomp(cld_world *world, const cld_event *event);
bool wall_beside(cld_world *world, cld_id player, float side);
bool set_height(cld_world *world, cld_id player, float height);
bool is_in(cld_tilemap map, uint32_t tags, cld_shape body);
extern const cld_tile y_up_tiles[3];
cld_motion move_y_up(cld_world *world, cld_id player, cld_vec delta);

cld_id add_crate(cld_world *world, cld_vec at);
void drop_crate(cld_world *world, cld_id crate, cld_vec *velocity, float gravity, float dt);
cld_motion walk_and_push(cld_world *world, cld_id player, cld_vec delta);
bool move_paddle(cld_world *world, cld_id paddle, float by);
cld_vec move_ball(cld_world *world, cld_id ball, cld_id paddle, cld_vec velocity, float dt);
cld_vec bounce(cld_world *world, cld_id ball, cld_vec velocity, float restitution, float rest_speed,
               float dt);
cld_id add_chaser(cld_world *world, cld_vec at);
void chase(cld_world *world, const cld_id *chasers, int count, cld_vec target, float step);
cld_id nearest_chaser(cld_world *world, cld_vec from, float reach);

cld_tilemap tiled_layer(const uint32_t *data, int width, int height, float tile_size,
                        cld_vec offset);
cld_tilemap tiled_chunk(const uint32_t *data, int x, int y, int width, int height, float tile_size,
                        cld_vec offset);
cld_shape tiled_place(cld_shape shape, cld_vec at, float rotation);
cld_shape tiled_rect(float width, float height);
cld_shape tiled_ellipse(cld_poly *poly, float width, float height);
cld_shape tiled_polygon(cld_poly *poly, const cld_vec *points, int count);
void set_tile_shapes(cld_tile *table, int firstgid, int id, const cld_shape *shapes, int count);
cld_id add_tiled_outline(cld_world *world, cld_region **region, const cld_vec *points, int count,
                         bool polyline, cld_vec at, float rotation);
cld_tilemap ldtk_layer(const int *values, int width, int height, float grid_size,
                       cld_vec level_place, cld_vec total_offset);

cld_world *create_polled_world(void);
int collect_coins(cld_world *world);
void before_unload(cld_world *world, int *score);
void after_load(cld_world *world, int *score);
cld_world *create_fixed_world(void);
bool save_frame(cld_world *saved[], int frame, const cld_world *world);
bool restore_frame(cld_world *saved[], int frame, cld_world *world);

#endif
