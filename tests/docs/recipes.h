/* What the code in examples/recipes/ defines. */
#ifndef RECIPES_H
#define RECIPES_H

#include "collide.h"

#include <stdio.h>

typedef struct jumper {
    cld_id id;
    float fall;  /* its speed downward */
    float drift; /* the sideways speed that a platform gave it */
    bool on_floor;
} jumper;

typedef struct rigid_body {
    cld_shape shape; /* convex, with its centre of mass at (0, 0) */
    cld_vec position, velocity;
    float angle, spin;
    float inverse_mass, inverse_inertia; /* both 0 for the ground */
} rigid_body;

typedef struct rigid_contact {
    rigid_body *a, *b;
    cld_contact at;
    float push, drag; /* the impulses so far, along the normal and across it */
} rigid_contact;

typedef struct rollback_game {
    void *state; /* the rest of the game: plain data with no pointers, zeroed when it was made */
    size_t state_size;
    cld_world *world;
    const cld_shape *geometry;
    int geometry_count;
} rollback_game;

cld_id move_player(cld_world *world, cld_id player, cld_vec *velocity, float dt);
bool is_stomp(cld_world *world, const cld_event *event);
bool wall_beside(cld_world *world, cld_id player, float side);
bool set_height(cld_world *world, cld_id player, float height);
void run_and_jump(cld_world *world, jumper *player, float run, float jump, float gravity, float dt);
bool turn_if_it_fits(cld_world *world, cld_id id, float radians);
bool turn_and_give_way(cld_world *world, cld_id id, float radians, float give);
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
rigid_body rigid_box(cld_vec centre, float w, float h, float mass);
void step_bodies(rigid_body *bodies, int count, float gravity, float dt);

int trace_laser(cld_world *world, cld_vec from, cld_vec beam, uint32_t mirrors, cld_vec *path,
                int capacity);
int edges_near(cld_world *world, cld_vec light, float reach, cld_edge *edges, int capacity);
bool shadow_of(cld_edge edge, cld_vec light, float reach, cld_vec corners[5]);

const char *read_numbers(const char *text, uint32_t *cells, int capacity, int *columns, int *rows);
const char *tiled_layer(cld_tilemap *map, const uint32_t *data, int width, int height, cld_vec grid,
                        cld_vec offset);
const char *tiled_chunk(cld_tilemap *map, const uint32_t *data, int x, int y, int width, int height,
                        cld_vec grid, cld_vec offset);
void tiled_csv_to_global(uint32_t *cells, int count, uint32_t firstgid);
cld_shape tiled_place(cld_shape shape, cld_vec at, float rotation);
cld_shape tiled_rect(float width, float height);
cld_shape tiled_capsule(float width, float height);
cld_shape tiled_ellipse(cld_poly *poly, float width, float height);
cld_shape tiled_polygon(cld_poly *poly, const cld_vec *points, int count);
void set_tile_shapes(cld_tile *table, int firstgid, int id, const cld_shape *shapes, int count);
void set_tile_picture(cld_tilemap *map, cld_tile *tile, cld_vec size, cld_vec offset);
cld_shape tiled_tile_object(cld_shape shape, uint32_t gid, cld_vec size, cld_vec offset,
                            float scale, cld_vec anchor);
cld_id add_tiled_object(cld_world *world, cld_shape shape, cld_vec at, float rotation);
cld_id add_tiled_outline(cld_world *world, cld_region **region, const cld_vec *points, int count,
                         bool polyline, cld_vec at, float rotation);
cld_tilemap ldtk_layer(const int *values, int width, int height, float grid_size,
                       cld_vec level_place, cld_vec total_offset);

cld_world *create_polled_world(void);
int collect_coins(cld_world *world);
void before_unload(cld_world *world, int *score);
void after_load(cld_world *world, int *score);
cld_world *create_fixed_world(void);

bool write_world(FILE *file, const cld_world *world, const cld_shape *geometry, int count);
bool read_world(FILE *file, cld_world *world, const cld_shape *geometry, int count);
size_t write_welcome(unsigned char *packet, size_t capacity, uint32_t frame, const cld_world *world,
                     const cld_shape *geometry, int count);
bool read_welcome(const unsigned char *packet, size_t size, uint32_t *frame, cld_world *world,
                  const cld_shape *geometry, int count);
size_t save_state(const rollback_game *game, unsigned char *buffer, size_t capacity);
bool load_state(rollback_game *game, const unsigned char *buffer, size_t size);
uint32_t state_checksum(const unsigned char *buffer, size_t size);
bool save_frame(cld_world *saved[], int frame, const cld_world *world);
bool restore_frame(cld_world *saved[], int frame, cld_world *world);

#endif
