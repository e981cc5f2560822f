/* Boxes that move among tiles, alone and in a world, against the usual move along x and then y. */
#include "rows.h"
#include "terrain.h"

#include <math.h>
#include <stdlib.h>

enum { CASES = 4096, WALKERS = 1000, FRAMES = 16, LARGE_TABLE = 4096, PACE = 3 };
static const float gravity = 0.4f;
static const float tolerance = 1e-3f;

/* Where a box goes back to, along one axis, from the tile that its leading edge has entered. */
static inline float back_out(float start, float size, float delta)
{
    if (delta > 0)
        return (float)(int)((start + size) / TILE) * TILE - size;
    return (float)((int)(start / TILE) + 1) * TILE;
}

static inline cld_vec move_x_then_y(const struct level *level, cld_vec position, cld_vec delta)
{
    cld_rect box = walker_at(position);
    box.x += delta.x;
    if (level_blocks(level, box))
        box.x = back_out(box.x, box.w, delta.x);
    box.y += delta.y;
    if (level_blocks(level, box))
        box.y = back_out(box.y, box.h, delta.y);
    return (cld_vec){box.x, box.y};
}

/* Forth and back, so that each run of FRAMES frames is like the last. */
static inline cld_vec stride_at(int walker, int frame)
{
    return (cld_vec){(walker + frame) % FRAMES < FRAMES / 2 ? PACE : -PACE, gravity};
}

static bool stays_on_ground(const struct level *level, cld_vec start, int walker)
{
    cld_vec position = start;
    for (int frame = 0; frame < 3 * FRAMES && position.y == start.y; frame++)
        position = move_x_then_y(level, position, stride_at(walker, frame));
    return position.y == start.y;
}

/* Off a ledge, one slanted sweep and two straight moves part ways, so no walker goes near one. */
static cld_vec place_on_ground(const struct level *level, struct random *random, int walker)
{
    for (;;) {
        const cld_rect box = level_clear_box(level, random);
        const cld_vec start = {box.x, ceilf((box.y + box.h) / TILE) * TILE - box.h};
        if (stays_on_ground(level, start, walker))
            return start;
    }
}

static void check_position(const char *name, int index, cld_vec ours, cld_vec other)
{
    if (!is_near(ours, other, tolerance))
        disagree(name, "box %d ends at (%.9g, %.9g), and the other at (%.9g, %.9g)", index, ours.x,
                 ours.y, other.x, other.y);
}

/* ---- Single moves. The variant is the size of the map's table. ---- */

struct moves {
    struct level *level;
    cld_tile tiles[LARGE_TABLE];
    cld_vec starts[CASES], ends[CASES];
};

/* Only id 1 is in the map. The rest are what a tileset holds: full, empty and sloped. */
static void fill_table(struct moves *moves, int count)
{
    static const cld_tile kinds[] = {{.form = CLD_TILE_EMPTY},
                                     {.form = CLD_TILE_FULL},
                                     {.form = CLD_TILE_SLOPE, .left = 1},
                                     {.form = CLD_TILE_SLOPE, .right = 1}};
    for (int i = 0; i < count; i++)
        moves->tiles[i] = kinds[i % COUNT(kinds)];
    moves->level->map.tiles = count > 0 ? moves->tiles : NULL;
    moves->level->map.tile_count = count;
}

static void *create_moves(int table_size)
{
    struct moves *moves = allocate(1, sizeof *moves);
    struct random random = {{22, 23, 24}};
    moves->level = level_scattered();
    fill_table(moves, table_size);
    for (int i = 0; i < CASES; i++)
        moves->starts[i] = place_on_ground(moves->level, &random, i);
    return moves;
}

static void destroy_moves(void *state)
{
    struct moves *moves = state;
    free(moves->level);
    free(moves);
}

static void move_ours(void *state)
{
    struct moves *moves = state;
    const cld_tilemap *map = &moves->level->map;
    for (int i = 0; i < CASES; i++)
        moves->ends[i] =
            cld_tile_move(map, walker_at(moves->starts[i]), stride_at(i, 0), NULL).position;
}

static void move_plainly(void *state)
{
    struct moves *moves = state;
    for (int i = 0; i < CASES; i++)
        moves->ends[i] = move_x_then_y(moves->level, moves->starts[i], stride_at(i, 0));
}

static void check_moves(const char *name, void *our_state, void *rival_state)
{
    const struct moves *ours = our_state;
    const struct moves *rival = rival_state;
    for (int i = 0; i < CASES; i++)
        check_position(name, i, ours->ends[i], rival->ends[i]);
}

/* ---- Walkers in a world ---- */

struct walkers {
    struct level *level;
    cld_world *world;
    cld_id ids[WALKERS];
    cld_vec positions[WALKERS];
    int moves_in_the_air;
};

static void *create_walkers(int variant)
{
    struct walkers *walkers = allocate(1, sizeof *walkers);
    struct random random = {{25, 26, 27}};
    struct level *level = level_scattered();
    (void)variant;
    walkers->level = level;
    walkers->world = create_world();
    cld_add(walkers->world, &(cld_def){.shape = cld_tiles(&level->map), .solid = true});
    for (int i = 0; i < WALKERS; i++) {
        const cld_def def = {.shape = cld_box(0, 0, WALKER_WIDTH, WALKER_HEIGHT),
                             .position = place_on_ground(level, &random, i)};
        walkers->positions[i] = def.position;
        walkers->ids[i] = cld_add(walkers->world, &def);
    }
    return walkers;
}

static void destroy_walkers(void *state)
{
    struct walkers *walkers = state;
    destroy_world(walkers->world);
    free(walkers->level);
    free(walkers);
}

static void walk_ours(void *state)
{
    struct walkers *walkers = state;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < WALKERS; i++) {
            const cld_motion motion =
                cld_move(walkers->world, walkers->ids[i], stride_at(i, frame), NULL);
            walkers->positions[i] = motion.position;
            walkers->moves_in_the_air += !motion.on_floor;
        }
        cld_step(walkers->world, FRAME_SECONDS);
    }
}

static void walk_plainly(void *state)
{
    struct walkers *walkers = state;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < WALKERS; i++)
            walkers->positions[i] =
                move_x_then_y(walkers->level, walkers->positions[i], stride_at(i, frame));
    }
}

static void check_walkers(const char *name, void *our_state, void *rival_state)
{
    const struct walkers *ours = our_state;
    const struct walkers *rival = rival_state;
    if (ours->moves_in_the_air > 0)
        disagree(name, "%d moves left the floor", ours->moves_in_the_air);
    for (int i = 0; i < WALKERS; i++) {
        if (cld_tile_query(&ours->level->map, cld_placed_shape(ours->world, ours->ids[i]), NULL, 0))
            disagree(name, "walker %d ends inside a tile", i);
        check_position(name, i, ours->positions[i], rival->positions[i]);
    }
}

static const struct fixture single = {create_moves, destroy_moves, check_moves, CASES};
static const struct fixture in_world = {create_walkers, destroy_walkers, check_walkers,
                                        WALKERS *FRAMES};

const struct row tile_move_rows[] = {
    {"tile move", &single, {move_ours, 0}, "x then y", {move_plainly, 0}},
    {"flat walkers", &in_world, {walk_ours, 0}, "x then y", {walk_plainly, 0}},
    {0},
};

const struct row tile_table_rows[] = {
    {"large table", &single, {move_ours, LARGE_TABLE}, "no table", {move_ours, 0}},
    {0},
};
