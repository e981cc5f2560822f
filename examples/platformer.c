/* A platformer: rough ground, slopes, a one-way ledge, a ladder, a block to bump, coins, water and
 * an enemy; then a moving platform, a seesaw, a crate and a ship. `make demo` plays it.
 *
 * The lessons: solid things block moves, and the move reports them as hits. All other things
 * overlap, and the step reports them as events. Any solid can be a platform, and carries its riders
 * with all that stands on them. A jump keeps its speed. A saved game is the world's bytes and the
 * game's own state. */
#include "support/game.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TILE = 16, VIEW_WIDTH = 320, VIEW_HEIGHT = 176, MOST_PATROLS = 64 };
enum { RUN_SPEED = 90, CLIMB_SPEED = 60, JUMP_SPEED = 330, GRAVITY = 900 }; /* units a second */

/* The level, a character a cell:
 *   #  wall              /  `  steep slopes     . : ; ,  gentle slopes, up and down
 *   =  one-way ledge     H  ladder              T  a ladder's top, which is a ledge too
 *   ?  block with a coin ~  water
 * and where things start:
 *   P  the player        o  a coin              E  an enemy       M  a moving platform
 *   C  the crate         V  the seesaw          S  the ship       R  the rough hill */
enum { COLUMNS = 98, ROWS = 11 };
/* clang-format off */
static char LEVEL[] =
"##################################################################################################"
"#                                                                                                #"
"#                                                                                                #"
"#                                               o     o                             o            #"
"#                                        T##M       ######                                       #"
"#                          o             H##        ######        o                              #"
"#               ?    o    ===            H##        ######             C                      o  #"
"#       o           /#`                  H##        #########       ######  S               ######"
"# PR          o   .:###;,       E   ~~~  H##        #########   V   ######                  ######"
"############################################        ######################~~~~~~~~~~~~~~~~~~######"
"############################################        ######################~~~~~~~~~~~~~~~~~~######";
/* clang-format on */

/* Layers say which colliders meet, and tags say which tiles a view of the map shows. */
enum {
    BODY = 1,
    FEET = 2,
    GROUND = 4,
    PLATFORM = 8,
    COIN = 16,
    WATER = 32,
    ENEMY = 64,
    CRATE = 128,
    HILL = 256
};
enum { TAG_SOLID = 1, TAG_LADDER = 2, TAG_WATER = 4 };

/* The level's characters are its tile ids. Those that are not here are empty. */
static const cld_tile TILES[128] = {
    ['#'] = {.form = CLD_TILE_FULL, .tags = TAG_SOLID},
    ['?'] = {.form = CLD_TILE_FULL, .tags = TAG_SOLID},
    ['/'] = {.form = CLD_TILE_SLOPE, .left = 0, .right = 1, .tags = TAG_SOLID},
    ['`'] = {.form = CLD_TILE_SLOPE, .left = 1, .right = 0, .tags = TAG_SOLID},
    ['.'] = {.form = CLD_TILE_SLOPE, .left = 0, .right = 0.5f, .tags = TAG_SOLID},
    [':'] = {.form = CLD_TILE_SLOPE, .left = 0.5f, .right = 1, .tags = TAG_SOLID},
    [';'] = {.form = CLD_TILE_SLOPE, .left = 1, .right = 0.5f, .tags = TAG_SOLID},
    [','] = {.form = CLD_TILE_SLOPE, .left = 0.5f, .right = 0, .tags = TAG_SOLID},
    ['='] = {.form = CLD_TILE_FULL, .one_way = true, .tags = TAG_SOLID},
    ['T'] = {.form = CLD_TILE_FULL, .one_way = true, .tags = TAG_SOLID | TAG_LADDER},
    ['H'] = {.form = CLD_TILE_FULL, .tags = TAG_LADDER},
    ['~'] = {.form = CLD_TILE_FULL, .tags = TAG_WATER},
};

/* A game passes its sprite's alpha bytes. Here '#' is the threshold, and a space is below it. */
enum { ENEMY_WIDTH = 8, ENEMY_HEIGHT = 6 };
static const uint8_t ENEMY_SPRITE[] = "    ### "
                                      "  ######"
                                      " #### ##"
                                      "########"
                                      "####### "
                                      "## ## # ";

enum { HILL_WIDTH = 10 * TILE, HILL_HEIGHT = 24 };

/* An enemy, a platform or the ship, which goes to and fro. */
typedef struct patrol {
    cld_id id;
    float left, right, speed;
    bool is_platform;
} patrol;

/* What the game itself knows of the play so far. Colliders are in it by their ids. */
typedef struct progress {
    cld_id player, seesaw, crate;
    cld_id floor; /* what the player stands on, or 0 */
    cld_vec start, velocity, crate_start, crate_velocity;
    float drift; /* the sideways speed of the platform that the player jumped from */
    bool climbing;
    int coins, frames_in_water;
    patrol patrols[MOST_PATROLS];
    int patrol_count;
} progress;

static cld_world *world;
static level map;
static progress state;

/* Shapes borrow their maps, masks and polygons, so these live as long as the world. */
static cld_tilemap all_tiles, solid_tiles, ladder_tiles, water_tiles;
static cld_mask enemy_mask, hill_mask;
static uint64_t enemy_words[CLD_MASK_WORDS(ENEMY_WIDTH, ENEMY_HEIGHT)];
static uint64_t hill_words[CLD_MASK_WORDS(HILL_WIDTH, HILL_HEIGHT)];
static cld_poly hull;

/* ---- Events ---- */

static void restart(const char *why)
{
    host_log("%s", why);
    cld_teleport(world, state.player, state.start);
    state.velocity = cld_xy(0, 0);
    state.drift = 0;
    state.floor = 0;
    state.climbing = false;
}

/* A listener may remove a collider, even its own. The pair still gets its LEAVE. */
static void on_coin(cld_world *in, const cld_event *event, void *context)
{
    (void)context;
    state.coins++;
    cld_remove(in, event->self);
}

static void on_water(cld_world *in, const cld_event *event, void *context)
{
    (void)in;
    (void)context;
    if (event->phase == CLD_STAY) {
        state.frames_in_water++;
    } else {
        host_log("stayed in the water for %d frames", state.frames_in_water);
        state.frames_in_water = 0;
    }
}

/* The player is two colliders, and the layer tells which of them the enemy has met. */
static void on_enemy(cld_world *in, const cld_event *event, void *context)
{
    (void)context;
    const bool falling = state.velocity.y > 0;
    if (falling && (event->other_layers & FEET)) {
        host_log("stomped an enemy");
        state.velocity.y = -0.6f * JUMP_SPEED;
        cld_remove(in, event->self);
    } else if (!falling && (event->other_layers & BODY)) {
        restart("hurt by an enemy");
    }
}

static void log_event(cld_world *in, const cld_event *event, void *context)
{
    (void)in;
    (void)context;
    const uint32_t other = event->other_layers;
    host_log("%s %s %s", event->phase == CLD_ENTER ? "ENTER" : "LEAVE",
             event->self_layers == FEET ? "feet" : "player",
             other == COIN ? "coin" : (other == WATER ? "water" : "enemy"));
}

/* ---- Building the world ---- */

static cld_tilemap tiles_tagged(uint32_t tags)
{
    return (cld_tilemap){.cells = map.cells,
                         .cell_type = CLD_CELL_U8,
                         .columns = map.columns,
                         .rows = map.rows,
                         .tile_width = TILE,
                         .tile_height = TILE,
                         .tiles = TILES,
                         .tile_count = sizeof TILES / sizeof TILES[0],
                         .tags = tags};
}

/* A game would draw this in a paint program. */
static void paint_hill(void)
{
    cld_mask_init(&hill_mask, hill_words, HILL_WIDTH, HILL_HEIGHT, NULL, 0, 0, 0);
    for (int column = 0; column < HILL_WIDTH; column++) {
        const float x = (float)column;
        const float rise = sinf(3.1415927f * x / HILL_WIDTH);
        const float height = rise * (20 * rise + 1.5f * sinf(0.3f * x));
        cld_mask_fill(&hill_mask, cld_box(x, HILL_HEIGHT - height, 1, HILL_HEIGHT), true);
    }
}

static void make_geometry(void)
{
    /* One array, seen four ways. */
    all_tiles = tiles_tagged(0);
    solid_tiles = tiles_tagged(TAG_SOLID);
    ladder_tiles = tiles_tagged(TAG_LADDER);
    water_tiles = tiles_tagged(TAG_WATER);

    const cld_vec outline[] = {{-40, -8}, {-32, 0}, {32, 0},   {40, -8},
                               {40, 4},   {26, 22}, {-26, 22}, {-40, 4}};
    cld_poly_init(&hull, outline, sizeof outline / sizeof outline[0]);
    cld_mask_init(&enemy_mask, enemy_words, ENEMY_WIDTH, ENEMY_HEIGHT, ENEMY_SPRITE, 0, 0, '#');
    paint_hill();
}

/* A whole map is one collider, so a pool of many tiles is entered and left once. Ladders need no
 * collider: the player asks about them when it wants to know. */
static void add_tiles(void)
{
    const cld_def ground = {.shape = cld_tiles(&solid_tiles), .layers = GROUND, .solid = true};
    const cld_def water = {.shape = cld_tiles(&water_tiles), .layers = WATER, .meets = BODY};
    cld_add(world, &ground);
    cld_add(world, &water);
}

/* Its top is all steps of one pixel. A move's default lip takes those, so it needs no option. */
static void add_hill(cld_vec at)
{
    const cld_def hill = {.shape = cld_pixels(&hill_mask, 0, -HILL_HEIGHT, 1),
                          .position = at,
                          .layers = HILL,
                          .solid = true};
    cld_add(world, &hill);
}

static void add_coin(cld_vec at)
{
    const cld_def coin = {
        .shape = cld_circle(0, -8, 5), .position = at, .layers = COIN, .meets = BODY};
    cld_add(world, &coin);
}

static void add_enemy(cld_vec at)
{
    const cld_def enemy = {.shape = cld_pixels(&enemy_mask, -12, -18, 3),
                           .position = at,
                           .layers = ENEMY,
                           .meets = BODY | FEET};
    const cld_id id = cld_add(world, &enemy);
    state.patrols[state.patrol_count++] = (patrol){id, at.x - TILE, at.x + TILE, 20, false};
}

static void add_platform(cld_vec at)
{
    const cld_def platform = {.shape = cld_box(-8, -TILE, 2 * TILE, 8),
                              .position = at,
                              .layers = PLATFORM,
                              .solid = true};
    const cld_id id = cld_add(world, &platform);
    state.patrols[state.patrol_count++] = (patrol){id, at.x, at.x + 6 * TILE, 40, true};
}

/* The hull is concave, and the cabin is a solid part. Moving the hull moves both. */
static void add_ship(cld_vec at)
{
    const cld_def ship = {
        .shape = cld_polygon(&hull), .position = at, .layers = PLATFORM, .solid = true};
    const cld_id id = cld_add(world, &ship);
    const cld_def cabin = {
        .shape = cld_box(12, -24, 20, 24), .parent = id, .layers = PLATFORM, .solid = true};
    cld_add(world, &cabin);
    state.patrols[state.patrol_count++] = (patrol){id, at.x + 2, at.x + 13 * TILE - 2, 40, true};
}

/* A platform turns about its position, so the plank is centred on (0, 0). */
static void add_seesaw(cld_vec at)
{
    const cld_def plank = {.shape = cld_box(-52, 0, 104, 8),
                           .position = {at.x, at.y - 2 * TILE},
                           .layers = PLATFORM,
                           .one_way = true};
    state.seesaw = cld_add(world, &plank);
}

/* A solid rider can be pushed, be carried and be stood on. */
static void add_crate(cld_vec at)
{
    const cld_def crate = {.shape = cld_box(-8, -16, 16, 16),
                           .position = at,
                           .layers = CRATE,
                           .solid = true,
                           .rider = true};
    state.crate = cld_add(world, &crate);
    state.crate_start = at;
}

/* The feet are a part: they follow the body, and meet things on their own. */
static void add_player(void)
{
    const cld_def body = {.shape = cld_box(-6, -14, 12, 14),
                          .position = state.start,
                          .layers = BODY,
                          .meets = COIN | WATER | ENEMY,
                          .rider = true};
    state.player = cld_add(world, &body);
    const cld_def feet = {
        .shape = cld_box(-6, -2, 12, 5), .parent = state.player, .layers = FEET, .meets = ENEMY};
    cld_add(world, &feet);
}

/* Each thing's position is the middle of its base. */
static void add_thing(int column, int row)
{
    const cld_rect cell = cld_tile_rect(&all_tiles, column, row);
    const cld_vec base = cld_xy(cell.x + cell.w / 2, cell.y + cell.h);
    const char thing = *level_cell(&map, column, row);
    if (thing == 'P')
        state.start = base;
    else if (thing == 'R')
        add_hill(base);
    else if (thing == 'o')
        add_coin(base);
    else if (thing == 'E' && state.patrol_count < MOST_PATROLS)
        add_enemy(base);
    else if (thing == 'M' && state.patrol_count < MOST_PATROLS)
        add_platform(base);
    else if (thing == 'S' && state.patrol_count < MOST_PATROLS)
        add_ship(base);
    else if (thing == 'V')
        add_seesaw(base);
    else if (thing == 'C')
        add_crate(base);
}

static void build_world(void)
{
    add_tiles();
    for (int row = 0; row < map.rows; row++)
        for (int column = 0; column < map.columns; column++)
            add_thing(column, row);
    add_player();

    /* A listener on layers hears all the colliders that are on them, and outlasts a load. */
    cld_on_layers(world, COIN, BODY, CLD_ENTER, on_coin, NULL);
    cld_on_layers(world, WATER, BODY, CLD_STAY | CLD_LEAVE, on_water, NULL);
    cld_on_layers(world, ENEMY, BODY | FEET, CLD_ENTER | CLD_STAY, on_enemy, NULL);
    cld_on_layers(world, BODY | FEET, 0, CLD_ENTER | CLD_LEAVE, log_event, NULL);
}

/* ---- Saving and loading ---- */

/* It holds no pointer into the game, so its three parts could as well be written to a file. */
typedef struct saved_game {
    progress state;
    char *cells;
    void *world_bytes;
    size_t world_size;
} saved_game;

static saved_game saved;

/* The world's bytes name what its colliders borrow by its place in this list. */
enum { GEOMETRY_COUNT = 5 };
static void list_geometry(cld_shape geometry[GEOMETRY_COUNT])
{
    geometry[0] = cld_tiles(&solid_tiles);
    geometry[1] = cld_tiles(&water_tiles);
    geometry[2] = cld_pixels(&enemy_mask, 0, 0, 1);
    geometry[3] = cld_pixels(&hill_mask, 0, 0, 1);
    geometry[4] = cld_polygon(&hull);
}

static void discard(saved_game *unwanted)
{
    free(unwanted->cells);
    free(unwanted->world_bytes);
    *unwanted = (saved_game){0};
}

/* The cells are the game's, so it saves them itself: a block may have been bumped. */
static void save(void)
{
    cld_shape geometry[GEOMETRY_COUNT];
    list_geometry(geometry);
    const size_t size = cld_world_save(world, geometry, GEOMETRY_COUNT, NULL, 0);
    saved_game fresh = {state, malloc(level_size(&map)), malloc(size), size};
    if (!fresh.cells || !fresh.world_bytes ||
        !cld_world_save(world, geometry, GEOMETRY_COUNT, fresh.world_bytes, size)) {
        discard(&fresh);
        host_log("could not save");
        return;
    }
    memcpy(fresh.cells, map.cells, level_size(&map));
    discard(&saved);
    saved = fresh;
    host_log("saved (coins: %d)", state.coins);
}

/* The colliders come back with the ids that they had, so those in the state are good again. */
static void load(void)
{
    if (!saved.world_bytes) {
        host_log("nothing has been saved");
        return;
    }
    cld_shape geometry[GEOMETRY_COUNT];
    list_geometry(geometry);
    const cld_status status =
        cld_world_load(world, geometry, GEOMETRY_COUNT, saved.world_bytes, saved.world_size);
    if (status != CLD_OK) {
        host_log("could not load: %s", cld_status_text(status));
        return;
    }
    memcpy(map.cells, saved.cells, level_size(&map));
    state = saved.state;
    host_log("loaded (coins: %d)", state.coins);
}

/* ---- A frame: move the platforms, then their riders, then step ---- */

static void restart_crate(void)
{
    cld_teleport(world, state.crate, state.crate_start);
    state.crate_velocity = cld_xy(0, 0);
}

/* With a turn of 0 this is cld_move_platform. Either only lists who is crushed: what becomes of
 * them is up to the game. */
static void move_platform(cld_id platform, cld_vec delta, float turn)
{
    cld_id crushed[2];
    const int count = cld_turn_platform(world, platform, delta, turn, NULL, crushed, 2);
    for (int i = 0; i < count; i++) {
        if (crushed[i] == state.player)
            restart("crushed by a platform");
        else
            restart_crate();
    }
}

static void move_patrol(patrol *mover)
{
    if (!cld_alive(world, mover->id)) /* an id is safe to keep after its collider has gone */
        return;
    const cld_vec at = cld_position(world, mover->id);
    if (mover->speed > 0 ? at.x >= mover->right : at.x <= mover->left)
        mover->speed = -mover->speed;
    const float step = mover->speed * FRAME_SECONDS;
    if (mover->is_platform) {
        move_platform(mover->id, cld_xy(step, 0), 0);
    } else {
        cld_shift(world, mover->id, cld_xy(step, 0));
        cld_set_mirrored(world, mover->id, step < 0);
    }
}

/* There is no mass: the plank eases toward a tilt that follows where the player stands. */
static void tilt_seesaw(void)
{
    const cld_def plank = cld_get(world, state.seesaw);
    const float lever = cld_position(world, state.player).x - plank.position.x;
    const float tilt = state.floor == state.seesaw ? 0.008f * lever : 0;
    move_platform(state.seesaw, cld_xy(0, 0), 0.05f * (tilt - plank.angle));
}

static bool is_lost(cld_vec position)
{
    return position.y > (float)(map.rows + 4) * TILE;
}

/* There is no gravity either, so the crate makes its own fall. */
static void drop_crate(void)
{
    state.crate_velocity.y += GRAVITY * FRAME_SECONDS;
    const cld_vec delta = cld_scaled(state.crate_velocity, FRAME_SECONDS);
    const cld_motion motion = cld_move(world, state.crate, delta, NULL);
    state.crate_velocity = cld_velocity_after(&motion, state.crate_velocity);
    if (is_lost(motion.position))
        restart_crate();
}

static void steer(unsigned keys)
{
    const cld_vec direction = key_direction(keys);
    const cld_shape body = cld_placed_shape(world, state.player);
    const bool at_ladder = cld_overlap(body, cld_tiles(&ladder_tiles));
    state.climbing = at_ladder && (state.climbing || direction.y != 0);

    state.velocity.x = direction.x * RUN_SPEED + state.drift;
    if ((keys & KEY_ACTION) && (state.floor || state.climbing)) {
        state.velocity.y = -JUMP_SPEED;
        state.climbing = false;
    } else if (state.climbing) {
        state.velocity.y = direction.y * CLIMB_SPEED;
    } else {
        state.velocity.y += GRAVITY * FRAME_SECONDS;
    }
}

/* A hit names its cell. The map is a view, so an edit to the array counts at once. */
static void bump_blocks(const cld_motion *motion)
{
    for (int i = 0; i < motion->hit_count; i++) {
        const cld_hit *hit = &motion->hits[i];
        if (hit->tile == '?' && hit->normal.y > 0) {
            host_log("bumped a block");
            *level_cell(&map, hit->column, hit->row) = '#';
            state.coins++;
        }
    }
}

/* A platform carries only what stands on it, so the player takes its speed along into the air. */
static void keep_platform_speed(const cld_motion *motion)
{
    if (motion->on_floor || motion->on_wall || state.climbing) {
        state.drift = 0;
    } else if (state.floor) {
        state.drift = motion->carried.x / FRAME_SECONDS;
        state.velocity.y += motion->carried.y / FRAME_SECONDS;
    }
}

static void move_player(unsigned keys)
{
    const cld_move_options options = {
        .snap = state.climbing ? 0 : 4,         /* walk down slopes rather than hop */
        .nudge = 3,                             /* slip past a corner that the head clips */
        .drop_through = (keys & KEY_DOWN) != 0, /* step down off ledges */
        .pushes = CRATE,
    };
    const cld_vec delta = cld_scaled(state.velocity, FRAME_SECONDS);
    const cld_motion motion = cld_move(world, state.player, delta, &options);
    state.velocity = cld_velocity_after(&motion, state.velocity);
    keep_platform_speed(&motion);
    state.floor = motion.on_floor ? motion.floor.id : 0;
    bump_blocks(&motion);
    if (is_lost(motion.position))
        restart("fell out of the level");
    else if (motion.stuck) /* the player is not solid, so the crate can fall on it */
        restart("buried by the crate");
}

static void update(unsigned keys)
{
    if (keys & KEY_SAVE)
        save();
    if (keys & KEY_LOAD)
        load();
    for (int i = 0; i < state.patrol_count; i++)
        move_patrol(&state.patrols[i]);
    if (state.seesaw)
        tilt_seesaw();
    if (state.crate)
        drop_crate();
    steer(keys);
    move_player(keys);
    cld_step(world, FRAME_SECONDS);
}

/* ---- Drawing ---- */

/* Where a view of this size starts, to centre on target and stay inside the level. */
static float scroll(float target, float size, int tiles)
{
    return floorf(fmaxf(0, fminf(target - size / 2, (float)tiles * TILE - size)));
}

static void draw_tiles(canvas *picture)
{
    const cld_shape tiles = cld_tiles(&all_tiles);
    const cld_range range = cld_tile_range(&all_tiles, picture->view);
    for (int row = range.y1; row < range.y2; row++) {
        for (int column = range.x1; column < range.x2; column++) {
            cld_rect cell = cld_tile_rect(&all_tiles, column, row);
            const int id = (unsigned char)*level_cell(&map, column, row);
            if (TILES[id].form == CLD_TILE_EMPTY)
                continue;
            if (id == '=')
                cell.h /= 2;
            const int dot = TILES[id].form == CLD_TILE_SLOPE ? '#' : (id == 'T' ? 'H' : id);
            canvas_fill_within(picture, tiles, cell, (char)dot);
        }
    }
}

static void draw(canvas *picture)
{
    const cld_vec at = cld_position(world, state.player);
    const cld_rect view = {scroll(at.x, VIEW_WIDTH, map.columns),
                           scroll(at.y, VIEW_HEIGHT, map.rows), VIEW_WIDTH, VIEW_HEIGHT};
    canvas_begin(picture, view);
    draw_tiles(picture);
    canvas_fill_layer(picture, world, HILL, '"');
    canvas_fill_layer(picture, world, PLATFORM, '=');
    canvas_fill_layer(picture, world, CRATE, '%');
    canvas_fill_layer(picture, world, COIN, 'o');
    canvas_fill_layer(picture, world, ENEMY, 'X');
    canvas_fill_layer(picture, world, BODY, '@');
    snprintf(picture->caption, sizeof picture->caption, "coins: %d", state.coins);
}

/* ---- Starting and stopping ---- */

static void stop(void)
{
    cld_world_destroy(world);
    free(map.cells);
    discard(&saved);
}

/* Play changes the cells, so it is given a copy of them. */
static cld_world *start(const level *custom)
{
    const level original = custom ? *custom : (level){LEVEL, COLUMNS, ROWS};
    map = (level){malloc(level_size(&original)), original.columns, original.rows};
    world = cld_world_create(NULL);
    if (!map.cells || !world) {
        host_log("no memory for the level");
        stop();
        return NULL;
    }
    memcpy(map.cells, original.cells, level_size(&map));
    state = (progress){0};
    make_geometry();
    build_world();
    return world;
}

const game_info game = {
    .title = "Platformer",
    .action = "jump",
    .saves = true,
    .view_width = VIEW_WIDTH,
    .view_height = VIEW_HEIGHT,
    .start = start,
    .update = update,
    .draw = draw,
    .stop = stop,
};
