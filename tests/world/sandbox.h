/* A seeded game that makes every call on a world, in any order, and hashes the answers. Two with
 * one seed keep one hash for as long as their worlds behave alike. Most places are whole numbers,
 * since ties are where an answer could depend on how a world was built. It needs no harness, so the
 * loader's fuzzer plays it too. */
#ifndef SANDBOX_H
#define SANDBOX_H

#include "collide.h"

#include <string.h>

enum { SANDBOX_ACTORS = 48, SANDBOX_COLUMNS = 12, SANDBOX_ROWS = 8, SANDBOX_FOUND = 8 };
enum { CONVEX_PROP, CONCAVE_PROP, REGION_PROP, MASK_PROP, MAP_PROP, PROP_COUNT };
enum { EVERY_PHASE = CLD_ENTER | CLD_STAY | CLD_LEAVE };

typedef enum role { BLOCK, PLATFORM, CRATE, WALKER, BULLET, DRIFTER, PART, ROLE_COUNT } role;

/* geometry points into it, so do not copy one. */
typedef struct sandbox {
    cld_world *world;
    uint64_t dice, hash;
    bool rough; /* some numbers are not whole */
    int actor_count;
    cld_id actors[SANDBOX_ACTORS];
    role roles[SANDBOX_ACTORS];

    cld_shape geometry[PROP_COUNT];
    cld_poly convex, concave;
    cld_region *region;
    cld_mask mask;
    uint64_t words[CLD_MASK_WORDS(12, 4)];
    cld_tilemap map;
    cld_tile tiles[4];
    uint8_t cells[SANDBOX_ROWS][SANDBOX_COLUMNS];
} sandbox;

static inline int roll(sandbox *game, int low, int high)
{
    game->dice = game->dice * 6364136223846793005u + 1442695040888963407u;
    return low + (int)((game->dice >> 33) % (uint64_t)(high - low + 1));
}

static inline bool one_in(sandbox *game, int times)
{
    return roll(game, 1, times) == 1;
}

static inline float roll_number(sandbox *game, int low, int high)
{
    const float whole = (float)roll(game, low, high);
    return game->rough && one_in(game, 2) ? whole + (float)roll(game, 0, 99) / 100 : whole;
}

static inline cld_vec roll_way(sandbox *game, int reach)
{
    const float x = roll_number(game, -reach, reach);
    return cld_xy(x, roll_number(game, -reach, reach));
}

static inline cld_vec roll_place(sandbox *game)
{
    const float x = 8 * roll_number(game, 3, 18);
    return cld_xy(x, 8 * roll_number(game, 4, 13));
}

static inline cld_id roll_actor(sandbox *game)
{
    return game->actors[roll(game, 0, game->actor_count - 1)];
}

/* Any other, if it finds none in that role. */
static inline cld_id roll_actor_in(sandbox *game, role wanted)
{
    int number = roll(game, 0, game->actor_count - 1);
    for (int tries = 0; tries < 12 && game->roles[number] != wanted; tries++)
        number = roll(game, 0, game->actor_count - 1);
    return game->actors[number];
}

static inline void note_number(sandbox *game, uint64_t number)
{
    const uint64_t mixed = (game->hash + number + 1) * 0xD6E8FEB86659FD93u;
    game->hash = mixed ^ mixed >> 29;
}

static inline void note_floats(sandbox *game, float x, float y)
{
    const float both[2] = {x, y};
    uint64_t bits;
    memcpy(&bits, both, sizeof bits);
    note_number(game, bits);
}

static inline void note_hits(sandbox *game, const cld_hit *hits, int count)
{
    note_number(game, (uint64_t)count);
    for (const cld_hit *hit = hits; hit < hits + count; hit++) {
        note_number(game, hit->id);
        note_floats(game, hit->t, hit->inside);
        note_floats(game, hit->point.x, hit->point.y);
        note_floats(game, hit->normal.x, hit->normal.y);
        note_floats(game, (float)hit->column, (float)hit->row);
    }
}

static inline void note_ids(sandbox *game, const cld_id *ids, int count)
{
    note_number(game, (uint64_t)count);
    for (int i = 0; i < count; i++)
        note_number(game, ids[i]);
}

static inline void note_motion(sandbox *game, cld_motion motion)
{
    const cld_vec after = cld_velocity_after(&motion, cld_xy(3, 5));
    note_floats(game, motion.position.x, motion.position.y);
    note_floats(game, motion.carried.x, motion.carried.y);
    note_floats(game, after.x, after.y);
    note_floats(game, motion.on_wall, motion.on_ceiling);
    note_floats(game, motion.stuck, motion.wedged);
    note_hits(game, &motion.floor, motion.on_floor);
    note_hits(game, motion.hits, motion.hit_count);
}

static inline void note_heard(sandbox *game, const cld_event *event)
{
    cld_contact contact = {{0, 0}, 0, {0, 0}};
    note_number(game, event->self);
    note_number(game, event->other);
    note_number(game, (uint64_t)event->self_layers << 32 | event->other_layers);
    note_floats(game, (float)event->phase, event->dt);
    if (event->phase != CLD_ENTER)
        return;
    const bool touching = cld_event_contact(game->world, event, &contact);
    note_floats(game, touching, contact.depth);
    note_floats(game, contact.normal.x, contact.normal.y);
    note_floats(game, contact.point.x, contact.point.y);
}

static inline void sandbox_hear(cld_world *world, const cld_event *event, void *context)
{
    sandbox *game = context;
    note_heard(game, event);
    if (event->other_layers == 1u << BULLET && one_in(game, 12))
        cld_remove(world, event->other);
}

static inline cld_shape roll_convex(sandbox *game)
{
    switch (roll(game, 0, 9)) {
    case 0:
        return cld_circle(0, -4, 4);
    case 1:
        return cld_capsule(0, -9, 0, -3, 3);
    case 2:
        return game->geometry[CONVEX_PROP];
    default:
        return cld_box(-4, -8, 8, 8);
    }
}

static inline cld_shape roll_shape(sandbox *game)
{
    const int choice = roll(game, CONCAVE_PROP, 8);
    cld_shape shape = choice <= MASK_PROP ? game->geometry[choice]
                      : choice == 8       ? cld_point(1, 2)
                                          : roll_convex(game);
    if (one_in(game, 5))
        shape = cld_mirror(shape);
    if (one_in(game, 5))
        shape = cld_scale(shape, 1.5f);
    return one_in(game, 5) ? cld_rotate(shape, roll_number(game, -3, 3)) : shape;
}

static inline void dress_for(sandbox *game, role part, cld_def *def)
{
    def->layers = 1u << part;
    def->solid = part <= CRATE || one_in(game, 8);
    def->rider = part == CRATE || part == WALKER;
    def->fast = part == BULLET || (part >= CRATE && one_in(game, 3));
    if (def->fast || def->rider)
        def->shape = roll_convex(game);
    else if (part <= PLATFORM && !one_in(game, 4))
        def->shape = part == BLOCK ? cld_box(0, 0, 8, 8) : cld_box(-32, 0, 64, 8);
    else
        def->shape = roll_shape(game);
    def->swings = def->fast && one_in(game, 6);
    def->one_way = part <= PLATFORM && one_in(game, 5);
    if (def->one_way && one_in(game, 3))
        def->facing = roll_way(game, 1);
}

static inline cld_def roll_def(sandbox *game, role part)
{
    cld_def def = {.position = roll_place(game)};
    dress_for(game, part, &def);
    def.mirrored = one_in(game, 6);
    def.disabled = one_in(game, 16);
    def.meets = one_in(game, 8) ? (uint32_t)roll(game, 1, 127) : 0;
    def.blocked_by = one_in(game, 12) ? (uint32_t)roll(game, 1, 127) : 0;
    def.angle = one_in(game, 8) ? roll_number(game, -3, 3) : 0;
    def.scale = one_in(game, 6) ? roll_number(game, 1, 4) / 2 : 0;
    if (part == PART) {
        def.parent = roll_actor(game);
        def.position = roll_way(game, 16);
    }
    return def;
}

/* Riders are dropped, most of them on a platform, so that heaps form. */
static inline void cast_actor(sandbox *game, int number)
{
    const role part = (role)roll(game, 0, ROLE_COUNT - 1);
    cld_def def = roll_def(game, part);
    if (def.rider && !one_in(game, 4)) {
        const cld_vec deck = cld_position(game->world, roll_actor_in(game, PLATFORM));
        def.position = cld_plus(deck, cld_xy(4 * roll_number(game, -8, 8), -24));
    }
    game->roles[number] = part;
    game->actors[number] = cld_add(game->world, &def);
    note_number(game, game->actors[number]);
    if (def.rider)
        note_motion(game, cld_move(game->world, game->actors[number], cld_xy(0, 64), NULL));
}

static inline void recast(sandbox *game)
{
    const int number = roll(game, 1, game->actor_count - 1);
    cld_remove(game->world, game->actors[number]);
    if (!one_in(game, 3))
        cast_actor(game, number);
}

static inline cld_move_options roll_options(sandbox *game, const cld_id *ignored)
{
    cld_move_options options = {.ignore = ignored, .ignore_count = one_in(game, 4)};
    options.snap = one_in(game, 2) ? 4 : 0;
    options.step_height = one_in(game, 3) ? 4 : 0;
    options.top_down = one_in(game, 12);
    options.drop_through = one_in(game, 12);
    if (one_in(game, 16))
        options.up = roll_way(game, 2);
    return options;
}

static inline void walk_actor(sandbox *game)
{
    const cld_id id = roll_actor_in(game, one_in(game, 3) ? CRATE : WALKER);
    const cld_id ignored = roll_actor(game);
    cld_move_options options = roll_options(game, &ignored);
    cld_vec delta = roll_way(game, 10);
    options.pushes = one_in(game, 3) ? 0 : ~0u;
    delta.y = one_in(game, 6) ? delta.y : 6;
    note_motion(game, cld_move(game->world, id, delta, &options));
}

static inline void fly_actor(sandbox *game)
{
    const cld_id id = roll_actor_in(game, BULLET);
    const cld_id ignored = roll_actor_in(game, BLOCK);
    cld_move_options options = roll_options(game, &ignored);
    options.response = (cld_response)roll(game, CLD_SLIDE, CLD_BOUNCE);
    note_motion(game, cld_move(game->world, id, roll_way(game, 90), &options));
}

static inline void drive_platform(sandbox *game)
{
    const cld_id id = roll_actor_in(game, PLATFORM);
    const cld_vec delta = roll_way(game, 5);
    const float radians = one_in(game, 6) ? roll_number(game, -3, 3) / 32 : 0;
    const cld_move_options options = {.top_down = one_in(game, 16)};
    cld_id crushed[SANDBOX_FOUND];
    note_ids(game, crushed,
             cld_turn_platform(game->world, id, delta, radians, &options, crushed, SANDBOX_FOUND));
}

static inline void grip_platform(sandbox *game)
{
    const cld_id rider = roll_actor_in(game, one_in(game, 2) ? CRATE : WALKER);
    cld_set_carrier(game->world, rider, one_in(game, 6) ? 0 : roll_actor_in(game, PLATFORM));
}

static inline void place_actor(sandbox *game)
{
    const cld_id id = roll_actor(game);
    const int choice = roll(game, 0, 5);
    if (choice == 0)
        cld_teleport(game->world, id, roll_place(game));
    else if (choice == 1)
        cld_set_position(game->world, id, roll_place(game));
    else if (choice == 2)
        note_motion(game, cld_resolve(game->world, id, 12));
    else if (choice == 3)
        cld_set_angle(game->world, id, roll_number(game, -1, 1));
    else
        cld_shift(game->world, id, roll_way(game, 8));
}

static inline void edit_actor(sandbox *game)
{
    const int number = roll(game, 0, game->actor_count - 1);
    const cld_id id = game->actors[number];
    const int choice = roll(game, 0, 7);
    cld_def def = cld_get(game->world, id);
    if (choice == 0) {
        cld_set_scale(game->world, id, roll_number(game, 1, 3) / 2);
    } else if (choice == 1) {
        cld_set_mirrored(game->world, id, !def.mirrored);
    } else if (choice == 2 && number > 0) {
        cld_set_shape(game->world, id, roll_shape(game));
    } else if (choice == 3 && number > 0) {
        dress_for(game, game->roles[number], &def);
        cld_set(game->world, id, &def);
    } else {
        cld_set_enabled(game->world, id, !one_in(game, 3));
    }
}

static inline void edit_grids(sandbox *game)
{
    const int column = roll(game, 1, SANDBOX_COLUMNS - 2);
    const int row = roll(game, SANDBOX_ROWS - 3, SANDBOX_ROWS - 2);
    game->cells[row][column] = (uint8_t)(one_in(game, 2) ? 0 : roll(game, 1, 3));
    cld_mask_set(&game->mask, column, row % 4, one_in(game, 2));
}

static inline void stir_crowd(sandbox *game)
{
    cld_separate(game->world, one_in(game, 2) ? 0 : 1u << DRIFTER, 0.5f);
}

/* At times for so long that all comes to rest in the index. */
static inline void step_sandbox(sandbox *game)
{
    for (int steps = one_in(game, 24) ? 24 : 1; steps > 0; steps--)
        cld_step(game->world, (float)roll(game, 0, 3) / 64);
}

static inline void poll_sandbox(sandbox *game)
{
    cld_event events[4 * SANDBOX_FOUND];
    const int count = cld_poll(game->world, events, roll(game, 1, 4 * SANDBOX_FOUND));
    for (int i = 0; i < count; i++)
        note_heard(game, &events[i]);
    note_number(game, (uint64_t)cld_poll(game->world, NULL, 0));
}

static inline void look_about(sandbox *game)
{
    cld_world *world = game->world;
    const cld_id id = roll_actor(game);
    const cld_vec from = roll_place(game);
    const cld_shape shape = cld_translate(roll_convex(game), from);
    const cld_vec way = roll_way(game, 40);
    cld_id ids[SANDBOX_FOUND];
    cld_hit hits[SANDBOX_FOUND];
    note_ids(game, ids, cld_overlapping(world, id, ids, SANDBOX_FOUND));
    note_ids(game, ids, cld_world_overlap(world, shape, NULL, ids, SANDBOX_FOUND));
    note_hits(game, hits, cld_touching(world, id, hits, SANDBOX_FOUND));
    note_hits(game, hits, cld_world_ray(world, from, cld_plus(from, way), NULL, hits));
    note_hits(game, hits, cld_world_sweep_all(world, shape, way, NULL, hits, SANDBOX_FOUND));
    note_hits(game, hits, cld_world_nearest(world, from, 20, NULL, hits, SANDBOX_FOUND));
    note_number(game, cld_fits(world, id, roll_convex(game)));
    note_motion(game, cld_try_move(world, id, way, NULL));
}

static inline void note_colliders(sandbox *game)
{
    for (int i = 0; i < game->actor_count; i++) {
        const bool alive = cld_alive(game->world, game->actors[i]);
        note_number(game, alive);
        if (!alive)
            continue;
        const cld_rect bounds = cld_bounds(cld_placed_shape(game->world, game->actors[i]));
        note_floats(game, bounds.x, bounds.y);
        note_floats(game, bounds.w, bounds.h);
    }
}

/* One call, or a few. Many are refused, as they pick their colliders blindly. */
static inline void sandbox_play(sandbox *game)
{
    static void (*const plays[])(sandbox *) = {
        walk_actor,     walk_actor,     walk_actor,     walk_actor,     walk_actor, drive_platform,
        drive_platform, drive_platform, drive_platform, drive_platform, fly_actor,  fly_actor,
        grip_platform,  place_actor,    edit_actor,     edit_grids,     stir_crowd, recast,
        step_sandbox,   step_sandbox,   poll_sandbox,   look_about};
    plays[roll(game, 0, (int)(sizeof plays / sizeof *plays) - 1)](game);
    note_number(game, cld_last_refusal(game->world));
    note_colliders(game);
}

static inline void build_outlines(sandbox *game, float size)
{
    cld_vec points[] = {{-4, 0},    {-6, -5}, {0, -9},   {6, -5},   {4, 0},   /* a rock */
                        {-12, -16}, {0, 4},   {12, -16}, {12, 8},   {-12, 8}, /* a steep V */
                        {-24, 0},   {24, 0},  {16, 16},  {-16, 16},           /* a hull */
                        {-6, 4},    {6, 4},   {0, 12}};                       /* a hole in it */
    const cld_path paths[] = {{points + 10, 4, false}, {points + 14, 3, false}};
    for (size_t i = 0; i < sizeof points / sizeof *points; i++)
        points[i] = cld_scaled(points[i], size);
    cld_poly_init(&game->convex, points, 5);
    cld_poly_init(&game->concave, points + 5, 5);
    game->region = cld_region_create(paths, 2, NULL);
    game->geometry[CONVEX_PROP] = cld_scale(cld_polygon(&game->convex), 1 / size);
    game->geometry[CONCAVE_PROP] = cld_scale(cld_polygon(&game->concave), 1 / size);
    game->geometry[REGION_PROP] = cld_scale(cld_region_shape(game->region), 1 / size);
}

static inline void build_grids(sandbox *game)
{
    cld_mask_init(&game->mask, game->words, 12, 4, NULL, 0, 0, 0);
    cld_mask_fill(&game->mask, cld_circle(6, 6, 6), true);
    game->tiles[1].form = game->tiles[2].form = CLD_TILE_FULL;
    game->tiles[2].one_way = true;
    game->tiles[3] = (cld_tile){.form = CLD_TILE_SLOPE, .right = 1};
    for (int row = 0; row < SANDBOX_ROWS; row++)
        game->cells[row][0] = game->cells[row][SANDBOX_COLUMNS - 1] = 1;
    memset(game->cells[0], 1, SANDBOX_COLUMNS);
    memset(game->cells[SANDBOX_ROWS - 1], 1, SANDBOX_COLUMNS);
    game->map = (cld_tilemap){.cells = game->cells,
                              .cell_type = CLD_CELL_U8,
                              .columns = SANDBOX_COLUMNS,
                              .rows = SANDBOX_ROWS,
                              .tile_width = 16,
                              .tile_height = 16,
                              .tiles = game->tiles,
                              .tile_count = 4};
    game->geometry[MASK_PROP] = cld_pixels(&game->mask, -12, 0, 2);
    game->geometry[MAP_PROP] = cld_tiles(&game->map);
}

/* A world that the game can go on in, once it has been loaded. */
static inline cld_world *sandbox_world(sandbox *game, cld_config config)
{
    cld_world *world = cld_world_create(&config);
    cld_on_layers(world, 0, 0, EVERY_PHASE, sandbox_hear, game);
    return world;
}

/* Its outlines are drawn at this size, a power of two, and their shapes are scaled back. */
static inline void sandbox_open_drawn_at(sandbox *game, uint64_t seed, int actor_count,
                                         cld_config config, float size)
{
    memset(game, 0, sizeof *game);
    game->dice = seed * 0x9E3779B97F4A7C15u;
    game->rough = one_in(game, 2);
    game->actor_count = actor_count;
    build_outlines(game, size);
    build_grids(game);
    game->world = sandbox_world(game, config);
    game->actors[0] =
        cld_add(game->world, &(cld_def){.shape = game->geometry[MAP_PROP], .solid = true});
    for (int number = 1; number < actor_count; number++)
        cast_actor(game, number);
    cld_last_refusal(game->world);
}

static inline void sandbox_open(sandbox *game, uint64_t seed, int actor_count, cld_config config)
{
    sandbox_open_drawn_at(game, seed, actor_count, config, 1);
}

static inline void sandbox_close(sandbox *game)
{
    cld_world_destroy(game->world);
    cld_region_destroy(game->region);
}

#endif
