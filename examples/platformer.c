/* A platformer: slopes, a one-way ledge, a ladder, a block to bump, coins, water and an enemy; then
 * a moving platform, a seesaw, a crate and a ship. `make demo` plays it.
 *
 * The lessons: solid things block moves, and the move reports them as hits. All other things
 * overlap, and the step reports them as events. Any solid can be a platform, and carries its riders
 * with all that stands on them. */
#include "support/game.h"
#include "support/level.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { TILE = 16, VIEW_WIDTH = 320, VIEW_HEIGHT = 176, MOST_PATROLS = 64 };
enum { RUN_SPEED = 90, CLIMB_SPEED = 60, JUMP_SPEED = 330, GRAVITY = 900 }; /* units a second */

/* Layers say which colliders meet, and tags say which tiles a view of the map shows. */
enum {
    BODY = 1,
    FEET = 2,
    GROUND = 4,
    PLATFORM = 8,
    COIN = 16,
    WATER = 32,
    ENEMY = 64,
    CRATE = 128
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

/* An enemy, a platform or the ship, which goes to and fro. */
typedef struct patrol {
    cld_id id;
    float left, right, speed;
    bool is_platform;
} patrol;

typedef struct platformer {
    level level;
    /* Shapes borrow their maps, masks and polygons, so these live as long as the world. */
    cld_tilemap all_tiles, solid_tiles, ladder_tiles, water_tiles;
    cld_mask enemy_mask;
    uint64_t enemy_words[CLD_MASK_WORDS(ENEMY_WIDTH, ENEMY_HEIGHT)];
    cld_poly hull;
    cld_world *world;
    cld_id player, seesaw, crate;
    cld_id floor; /* what the player stands on, or 0 */
    cld_vec start, velocity, crate_start, crate_velocity;
    bool climbing;
    int coins, frames_in_water;
    patrol patrols[MOST_PATROLS];
    int patrol_count;
} platformer;

static platformer state;

/* ---- Events ---- */

static void restart(const char *why)
{
    host_log("%s", why);
    cld_teleport(state.world, state.player, state.start);
    state.velocity = cld_xy(0, 0);
    state.floor = 0;
    state.climbing = false;
}

/* A listener may remove a collider, even its own. The pair still gets its LEAVE. */
static void on_coin(cld_world *world, const cld_event *event, void *context)
{
    (void)context;
    state.coins++;
    cld_remove(world, event->self);
}

static void on_water(cld_world *world, const cld_event *event, void *context)
{
    (void)world;
    (void)context;
    if (event->phase == CLD_STAY) {
        state.frames_in_water++;
    } else {
        host_log("stayed in the water for %d frames", state.frames_in_water);
        state.frames_in_water = 0;
    }
}

/* The player is two colliders, and the layer tells which of them the enemy has met. */
static void on_enemy(cld_world *world, const cld_event *event, void *context)
{
    (void)context;
    const bool falling = state.velocity.y > 0;
    if (falling && (event->other_layers & FEET)) {
        host_log("stomped an enemy");
        state.velocity.y = -0.6f * JUMP_SPEED;
        cld_remove(world, event->self);
    } else if (!falling && (event->other_layers & BODY)) {
        restart("hurt by an enemy");
    }
}

/* One listener on layers hears the pairs of all the colliders that are on them. */
static void log_event(cld_world *world, const cld_event *event, void *context)
{
    (void)world;
    (void)context;
    const uint32_t other = event->other_layers;
    host_log("%s %s %s", event->phase == CLD_ENTER ? "ENTER" : "LEAVE",
             event->self_layers == FEET ? "feet" : "player",
             other == COIN ? "coin" : (other == WATER ? "water" : "enemy"));
}

/* ---- Building the world ---- */

static cld_tilemap tiles_tagged(uint32_t tags)
{
    return (cld_tilemap){.cells = state.level.cells,
                         .cell_type = CLD_CELL_U8,
                         .columns = state.level.columns,
                         .rows = state.level.rows,
                         .tile_width = TILE,
                         .tile_height = TILE,
                         .tiles = TILES,
                         .tile_count = sizeof TILES / sizeof TILES[0],
                         .tags = tags};
}

/* One array, seen three ways. A whole map is one collider, so a pool of many tiles is entered and
 * left once. Ladders need no collider: the player asks about them when it wants to know. */
static void add_tiles(void)
{
    state.all_tiles = tiles_tagged(0);
    state.solid_tiles = tiles_tagged(TAG_SOLID);
    state.ladder_tiles = tiles_tagged(TAG_LADDER);
    state.water_tiles = tiles_tagged(TAG_WATER);
    const cld_def ground = {
        .shape = cld_tiles(&state.solid_tiles), .layers = GROUND, .solid = true};
    const cld_def water = {.shape = cld_tiles(&state.water_tiles), .layers = WATER, .meets = BODY};
    cld_add(state.world, &ground);
    cld_on(state.world, cld_add(state.world, &water), CLD_STAY | CLD_LEAVE, on_water, NULL);
}

static void add_coin(cld_vec at)
{
    const cld_def coin = {
        .shape = cld_circle(0, -8, 5), .position = at, .layers = COIN, .meets = BODY};
    cld_on(state.world, cld_add(state.world, &coin), CLD_ENTER, on_coin, NULL);
}

static void add_enemy(cld_vec at)
{
    const cld_def enemy = {.shape = cld_pixels(&state.enemy_mask, -12, -18, 3),
                           .position = at,
                           .layers = ENEMY,
                           .meets = BODY | FEET};
    const cld_id id = cld_add(state.world, &enemy);
    cld_on(state.world, id, CLD_ENTER | CLD_STAY, on_enemy, NULL);
    state.patrols[state.patrol_count++] = (patrol){id, at.x - TILE, at.x + TILE, 20, false};
}

static void add_platform(cld_vec at)
{
    const cld_def platform = {.shape = cld_box(-8, -TILE, 2 * TILE, 8),
                              .position = at,
                              .layers = PLATFORM,
                              .solid = true};
    const cld_id id = cld_add(state.world, &platform);
    state.patrols[state.patrol_count++] = (patrol){id, at.x, at.x + 6 * TILE, 40, true};
}

/* The hull is concave, and the cabin is a solid part. Moving the hull moves both. */
static void add_ship(cld_vec at)
{
    const cld_vec outline[] = {{-40, -8}, {-32, 0}, {32, 0},   {40, -8},
                               {40, 4},   {26, 22}, {-26, 22}, {-40, 4}};
    cld_poly_init(&state.hull, outline, sizeof outline / sizeof outline[0]);
    const cld_def hull = {
        .shape = cld_polygon(&state.hull), .position = at, .layers = PLATFORM, .solid = true};
    const cld_id id = cld_add(state.world, &hull);
    const cld_def cabin = {
        .shape = cld_box(12, -24, 20, 24), .parent = id, .layers = PLATFORM, .solid = true};
    cld_add(state.world, &cabin);
    state.patrols[state.patrol_count++] = (patrol){id, at.x + 2, at.x + 13 * TILE - 2, 40, true};
}

/* A platform turns about its position, so the plank is centred on (0, 0). */
static void add_seesaw(cld_vec at)
{
    const cld_def plank = {.shape = cld_box(-52, 0, 104, 8),
                           .position = {at.x, at.y - 2 * TILE},
                           .layers = PLATFORM,
                           .one_way = true};
    state.seesaw = cld_add(state.world, &plank);
}

/* A solid rider can be pushed, be carried and be stood on. */
static void add_crate(cld_vec at)
{
    const cld_def crate = {.shape = cld_box(-8, -16, 16, 16),
                           .position = at,
                           .layers = CRATE,
                           .solid = true,
                           .rider = true};
    state.crate = cld_add(state.world, &crate);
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
    state.player = cld_add(state.world, &body);
    const cld_def feet = {
        .shape = cld_box(-6, -2, 12, 5), .parent = state.player, .layers = FEET, .meets = ENEMY};
    cld_add(state.world, &feet);
}

/* Each thing's position is the middle of its base. */
static void add_thing(int column, int row)
{
    const cld_rect cell = cld_tile_rect(&state.all_tiles, column, row);
    const cld_vec base = cld_xy(cell.x + cell.w / 2, cell.y + cell.h);
    const char thing = *level_cell(&state.level, column, row);
    if (thing == 'P')
        state.start = base;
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

cld_world *game_start(const char *level_path)
{
    state = (platformer){.start = {0.5f * TILE, 0}};
    if (!level_load(&state.level, level_path))
        return NULL;
    state.world = cld_world_create(NULL);
    cld_mask_init(&state.enemy_mask, state.enemy_words, ENEMY_WIDTH, ENEMY_HEIGHT, ENEMY_SPRITE, 0,
                  0, '#');
    add_tiles();
    for (int row = 0; row < state.level.rows; row++)
        for (int column = 0; column < state.level.columns; column++)
            add_thing(column, row);
    add_player();
    cld_on_layers(state.world, BODY | FEET, 0, CLD_ENTER | CLD_LEAVE, log_event, NULL);
    return state.world;
}

void game_stop(void)
{
    cld_world_destroy(state.world);
    free(state.level.cells);
}

/* ---- A frame: move the platforms, then their riders, then step ---- */

static void restart_crate(void)
{
    cld_teleport(state.world, state.crate, state.crate_start);
    state.crate_velocity = cld_xy(0, 0);
}

/* With a turn of 0 this is cld_move_platform. Either only lists who is crushed: what becomes of
 * them is up to the game. */
static void move_platform(cld_id platform, cld_vec delta, float turn)
{
    cld_id crushed[2];
    const int count = cld_turn_platform(state.world, platform, delta, turn, NULL, crushed, 2);
    for (int i = 0; i < count; i++) {
        if (crushed[i] == state.player)
            restart("crushed by a platform");
        else
            restart_crate();
    }
}

static void move_patrol(patrol *mover)
{
    if (!cld_alive(state.world, mover->id)) /* an id is safe to keep after its collider has gone */
        return;
    const cld_vec at = cld_position(state.world, mover->id);
    if (mover->speed > 0 ? at.x >= mover->right : at.x <= mover->left)
        mover->speed = -mover->speed;
    const float step = mover->speed * FRAME_SECONDS;
    if (mover->is_platform) {
        move_platform(mover->id, cld_xy(step, 0), 0);
    } else {
        cld_shift(state.world, mover->id, cld_xy(step, 0));
        cld_set_mirrored(state.world, mover->id, step < 0);
    }
}

/* There is no mass: the plank eases toward a tilt that follows where the player stands. */
static void tilt_seesaw(void)
{
    const cld_def plank = cld_get(state.world, state.seesaw);
    const float lever = cld_position(state.world, state.player).x - plank.position.x;
    const float tilt = state.floor == state.seesaw ? 0.008f * lever : 0;
    move_platform(state.seesaw, cld_xy(0, 0), 0.05f * (tilt - plank.angle));
}

static bool is_lost(cld_vec position)
{
    return position.y > (float)(state.level.rows + 4) * TILE;
}

/* There is no gravity either, so the crate makes its own fall. */
static void drop_crate(void)
{
    state.crate_velocity.y += GRAVITY * FRAME_SECONDS;
    const cld_vec delta = cld_scaled(state.crate_velocity, FRAME_SECONDS);
    const cld_motion motion = cld_move(state.world, state.crate, delta, NULL);
    state.crate_velocity = cld_velocity_after(&motion, state.crate_velocity);
    if (is_lost(motion.position))
        restart_crate();
}

static void steer(unsigned keys)
{
    const cld_vec direction = key_direction(keys);
    const cld_shape body = cld_placed_shape(state.world, state.player);
    const bool at_ladder = cld_overlap(body, cld_tiles(&state.ladder_tiles));
    state.climbing = at_ladder && (state.climbing || direction.y != 0);

    state.velocity.x = direction.x * RUN_SPEED;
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
            *level_cell(&state.level, hit->column, hit->row) = '#';
            state.coins++;
        }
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
    const cld_motion motion = cld_move(state.world, state.player, delta, &options);
    state.velocity = cld_velocity_after(&motion, state.velocity);
    state.floor = motion.on_floor ? motion.floor.id : 0;
    bump_blocks(&motion);
    if (is_lost(motion.position))
        restart("fell out of the level");
    else if (motion.stuck) /* the player is not solid, so the crate can fall on it */
        restart("buried by the crate");
}

void game_update(unsigned keys)
{
    for (int i = 0; i < state.patrol_count; i++)
        move_patrol(&state.patrols[i]);
    if (state.seesaw)
        tilt_seesaw();
    if (state.crate)
        drop_crate();
    steer(keys);
    move_player(keys);
    cld_step(state.world, FRAME_SECONDS);
}

/* ---- Drawing ---- */

/* Where a view of this size starts, to centre on target and stay inside the level. */
static float scroll(float target, float size, int tiles)
{
    return floorf(fmaxf(0, fminf(target - size / 2, (float)tiles * TILE - size)));
}

static void draw_tiles(canvas *picture)
{
    const cld_shape tiles = cld_tiles(&state.all_tiles);
    const cld_range range = cld_tile_range(&state.all_tiles, picture->view);
    for (int row = range.y1; row < range.y2; row++) {
        for (int column = range.x1; column < range.x2; column++) {
            cld_rect cell = cld_tile_rect(&state.all_tiles, column, row);
            const int id = (unsigned char)*level_cell(&state.level, column, row);
            if (TILES[id].form == CLD_TILE_EMPTY)
                continue;
            if (id == '=')
                cell.h /= 2;
            const int dot = TILES[id].form == CLD_TILE_SLOPE ? '#' : (id == 'T' ? 'H' : id);
            canvas_fill_within(picture, tiles, cell, (char)dot);
        }
    }
}

void game_draw(canvas *picture)
{
    const cld_vec at = cld_position(state.world, state.player);
    const cld_rect view = {scroll(at.x, VIEW_WIDTH, state.level.columns),
                           scroll(at.y, VIEW_HEIGHT, state.level.rows), VIEW_WIDTH, VIEW_HEIGHT};
    canvas_begin(picture, view);
    draw_tiles(picture);
    canvas_fill_layer(picture, state.world, PLATFORM, '=');
    canvas_fill_layer(picture, state.world, CRATE, '%');
    canvas_fill_layer(picture, state.world, COIN, 'o');
    canvas_fill_layer(picture, state.world, ENEMY, 'X');
    canvas_fill_layer(picture, state.world, BODY, '@');
    snprintf(picture->caption, sizeof picture->caption, "coins: %d", state.coins);
}

static const key_hold RECORDING[] = {
    {43, KEY_RIGHT, false},             /* through a coin */
    {1, KEY_ACTION, false},             /* bump the block */
    {30, 0, false},                     /* land */
    {55, KEY_RIGHT, true},              /* up the hill */
    {62, KEY_RIGHT, false},             /* and down it */
    {1, KEY_ACTION, false},             /* jump through the ledge */
    {40, 0, true},                      /* land on it */
    {30, KEY_DOWN, false},              /* drop through it */
    {10, KEY_RIGHT, false},             /* run up */
    {1, KEY_RIGHT | KEY_ACTION, false}, /* jump on the enemy */
    {140, KEY_RIGHT, true},             /* through the water */
    {90, KEY_UP, false},                /* up the ladder */
    {20, KEY_RIGHT, false},             /* to the edge */
    {20, 0, false},                     /* wait for the platform */
    {18, KEY_RIGHT, false},             /* step on */
    {140, 0, true},                     /* ride it */
    {40, KEY_RIGHT, false},             /* step off, to a coin */
    {130, KEY_RIGHT, false},            /* down to the seesaw, and along it */
    {40, 0, true},                      /* tip it */
    {1, KEY_ACTION, false},             /* jump for a coin */
    {25, KEY_RIGHT, false},             /* to the quay */
    {235, 0, false},                    /* wait for the ship */
    {60, KEY_RIGHT, false},             /* push the crate aboard */
    {1, KEY_ACTION, false},             /* jump */
    {29, KEY_RIGHT, false},             /* onto the crate */
    {170, 0, true},                     /* sail on top of it */
    {1, KEY_ACTION, false},             /* jump for a coin */
    {44, KEY_RIGHT, false},             /* onto the cabin */
    {40, 0, false},                     /* sail on */
    {1, KEY_ACTION, false},             /* jump ashore */
    {60, KEY_RIGHT, true},              /* to the last coin */
    {0, 0, false},
};

const game_info game = {"Platformer", "jump", VIEW_WIDTH, VIEW_HEIGHT, RECORDING};
