/* A crowd that chases a player among pillars: cld_separate, against a grid and a solver of the
 * game's own. The variant says which keeps it apart. */
#include "grid.h"
#include "rows.h"
#include "terrain.h"

#include <math.h>
#include <stdlib.h>

enum {
    CHASERS = 5000,
    RADIUS = 6,
    PAIRS_A_CHASER = 64,
    ARENA_TILES = 96,
    ARENA = ARENA_TILES * TILE
};
enum { GATHERING_FRAMES = 200, FRAMES = 20, WALL_LAYER = 1, CROWD_LAYER = 2, PLAYER_LAYER = 4 };
static const float pace = 0.3f;
static const float strength = 0.5f;
static const cld_move_options top_down = {.top_down = true};

struct chase {
    enum solver solver;
    uint8_t cells[ARENA_TILES][ARENA_TILES];
    cld_tilemap map;
    cld_world *world, *gathered; /* each run starts again from the second */
    cld_id player, ids[CHASERS];
    cld_vec positions[CHASERS], goals[CHASERS], pushes[CHASERS];
    struct circle_grid *grid;
    struct pair pairs[CHASERS * PAIRS_A_CHASER];
};

static inline cld_vec stride_toward(cld_vec from, cld_vec to)
{
    const cld_vec way = {to.x - from.x, to.y - from.y};
    const float scale = pace / (sqrtf(way.x * way.x + way.y * way.y) + 1e-6f);
    return (cld_vec){way.x * scale, way.y * scale};
}

static void chase_and_separate(struct chase *chase, cld_vec player)
{
    for (int i = 0; i < CHASERS; i++) {
        const cld_vec stride = stride_toward(cld_position(chase->world, chase->ids[i]), player);
        cld_move(chase->world, chase->ids[i], stride, &top_down);
    }
    cld_separate(chase->world, CROWD_LAYER, strength);
}

static void find_pushes(struct chase *chase)
{
    const int count = circle_grid_find(chase->grid, chase->goals, chase->pairs);
    memset(chase->pushes, 0, sizeof chase->pushes);
    for (int i = 0; i < count; i++) {
        const struct pair pair = chase->pairs[i];
        const float x = chase->goals[pair.first].x - chase->goals[pair.second].x;
        const float y = chase->goals[pair.first].y - chase->goals[pair.second].y;
        const float distance = sqrtf(x * x + y * y) + 1e-6f;
        const float scale = strength / 2 * (2 * RADIUS - distance) / distance;
        chase->pushes[pair.first].x += x * scale;
        chase->pushes[pair.first].y += y * scale;
        chase->pushes[pair.second].x -= x * scale;
        chase->pushes[pair.second].y -= y * scale;
    }
}

/* It pushes apart the places that they are making for, so one cld_move does for both. */
static void chase_and_solve(struct chase *chase, cld_vec player)
{
    for (int i = 0; i < CHASERS; i++) {
        const cld_vec at = chase->positions[i];
        const cld_vec stride = stride_toward(at, player);
        chase->goals[i] = (cld_vec){at.x + stride.x, at.y + stride.y};
    }
    find_pushes(chase);
    for (int i = 0; i < CHASERS; i++) {
        const cld_vec delta = {chase->goals[i].x + chase->pushes[i].x - chase->positions[i].x,
                               chase->goals[i].y + chase->pushes[i].y - chase->positions[i].y};
        chase->positions[i] = cld_move(chase->world, chase->ids[i], delta, &top_down).position;
    }
}

static void read_positions(struct chase *chase)
{
    for (int i = 0; i < CHASERS; i++)
        chase->positions[i] = cld_position(chase->world, chase->ids[i]);
}

/* The player runs round the middle. */
static void play_frames(struct chase *chase, int first, int count)
{
    read_positions(chase);
    for (int frame = first; frame < first + count; frame++) {
        const float angle = (float)frame / 100;
        const cld_vec player = {ARENA / 2.0f + 150 * cosf(angle), ARENA / 2.0f + 150 * sinf(angle)};
        cld_set_position(chase->world, chase->player, player);
        if (chase->solver == SEPARATE)
            chase_and_separate(chase, player);
        else
            chase_and_solve(chase, player);
        cld_step(chase->world, FRAME_SECONDS);
    }
}

static void build_arena(struct chase *chase)
{
    const int last = ARENA_TILES - 1;
    for (int row = 0; row <= last; row++) {
        for (int column = 0; column <= last; column++) {
            const bool border = row == 0 || column == 0 || row == last || column == last;
            chase->cells[row][column] = border || (row % 8 < 2 && column % 8 < 2);
        }
    }
    chase->map = (cld_tilemap){.cells = chase->cells,
                               .columns = ARENA_TILES,
                               .rows = ARENA_TILES,
                               .tile_width = TILE,
                               .tile_height = TILE,
                               .cell_type = CLD_CELL_U8};
    cld_add(chase->world,
            &(cld_def){.shape = cld_tiles(&chase->map), .layers = WALL_LAYER, .solid = true});
}

static cld_id add_chaser(struct chase *chase, struct random *random)
{
    cld_def def = {.shape = cld_circle(0, 0, RADIUS),
                   .layers = CROWD_LAYER,
                   .meets = PLAYER_LAYER,
                   .blocked_by = WALL_LAYER};
    do
        def.position =
            random_point(random, (cld_rect){ARENA / 2.0f - 450, ARENA / 2.0f - 450, 900, 900});
    while (cld_overlap(cld_translate(def.shape, def.position), cld_tiles(&chase->map)));
    return cld_add(chase->world, &def);
}

static void *create(int solver)
{
    struct chase *chase = allocate(1, sizeof *chase);
    struct random random = {{52, 53, 54}};
    chase->solver = (enum solver)solver;
    chase->world = create_world();
    chase->gathered = create_world();
    chase->grid = circle_grid_create(ARENA, RADIUS, CHASERS);
    build_arena(chase);
    chase->player = cld_add(chase->world, &(cld_def){.shape = cld_circle(0, 0, RADIUS),
                                                     .layers = PLAYER_LAYER,
                                                     .meets = CROWD_LAYER});
    for (int i = 0; i < CHASERS; i++)
        chase->ids[i] = add_chaser(chase, &random);
    play_frames(chase, 0, GATHERING_FRAMES);
    cld_world_copy(chase->gathered, chase->world);
    return chase;
}

static void destroy(void *state)
{
    struct chase *chase = state;
    destroy_world(chase->world);
    destroy_world(chase->gathered);
    circle_grid_destroy(chase->grid);
    free(chase);
}

static void run(void *state)
{
    struct chase *chase = state;
    cld_world_copy(chase->world, chase->gathered);
    play_frames(chase, GATHERING_FRAMES, FRAMES);
}

static void check_walls(const char *name, const struct chase *chase)
{
    for (int i = 0; i < CHASERS; i++) {
        if (cld_overlap(cld_placed_shape(chase->world, chase->ids[i]), cld_tiles(&chase->map)))
            disagree(name, "chaser %d is in a wall", i);
    }
}

static void check(const char *name, void *ours, void *rival)
{
    check_walls(name, ours);
    check_walls(name, rival);
}

static const struct fixture crowd = {create, destroy, check, FRAMES};

const struct row chase_rows[] = {
    {"chase", &crowd, {run, SEPARATE}, "grid and solver", {run, OWN}},
    {0},
};

/* The sum of all pairs' depths, for each chaser. A mean over the pairs would reward many slight
 * overlaps. */
static double overlap_now(struct chase *chase)
{
    double sum = 0;
    read_positions(chase);
    const int count = circle_grid_find(chase->grid, chase->positions, chase->pairs);
    for (int i = 0; i < count; i++) {
        const cld_vec apart = cld_minus(chase->positions[chase->pairs[i].first],
                                        chase->positions[chase->pairs[i].second]);
        sum += 2 * RADIUS - hypotf(apart.x, apart.y);
    }
    return sum / CHASERS;
}

double chase_overlap(enum solver solver)
{
    struct chase *chase = create((int)solver);
    double sum = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        play_frames(chase, GATHERING_FRAMES + frame, 1);
        sum += overlap_now(chase);
    }
    destroy(chase);
    return sum / FRAMES;
}
