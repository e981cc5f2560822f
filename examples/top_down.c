/* A top-down game: slide along the walls, keep out of the guard's sight, and dig to the gem.
 *
 * The lessons: a circle slides on any solid, rotated or concave; line of sight is one ray; and a
 * mask is terrain that can be dug away. */
#include "support/game.h"

#include <math.h>
#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 176, ROCK_LEFT = 224, ROCK_WIDTH = WIDTH - ROCK_LEFT };
enum { RADIUS = 6, DIG_REACH = 14, DIG_RADIUS = 11 };
enum { PLAYER = 1, GUARD = 2, WALL = 4, ROCK = 8, GEM = 16 }; /* layers */

static const float PLAYER_SPEED = 1.5f; /* units a frame */
static const float GUARD_SPEED = 0.4f;
static const cld_vec START = {24, 64};

/* With no gravity there are no floors: every surface is a wall to slide along. */
static const cld_move_options TOP_DOWN = {.top_down = true};

static cld_world *world;
static cld_id player, guard, rock;
static cld_vec facing = {1, 0};
static bool seen, has_gem;

/* Shapes borrow their polygons and masks, so these live as long as the world. */
static cld_poly alcove;
static cld_mask rock_mask;
static uint64_t rock_words[CLD_MASK_WORDS(ROCK_WIDTH, HEIGHT)];

/* ---- Building the world ---- */

/* A solid blocks moves whatever it meets, so walls need not pair with anything. */
static void add_wall(cld_shape shape, cld_vec at, float angle)
{
    const cld_def wall = {.shape = shape,
                          .position = at,
                          .angle = angle,
                          .layers = WALL,
                          .meets = CLD_NO_LAYER,
                          .solid = true};
    cld_add(world, &wall);
}

static void add_walls(void)
{
    const cld_vec origin = {0, 0};
    add_wall(cld_box(0, 0, WIDTH, 8), origin, 0);
    add_wall(cld_box(0, HEIGHT - 8, WIDTH, 8), origin, 0);
    add_wall(cld_box(0, 0, 8, HEIGHT), origin, 0);
    add_wall(cld_box(WIDTH - 8, 0, 8, HEIGHT), origin, 0);

    /* A shape turns about its collider's position, so this box is centred on (0, 0). */
    add_wall(cld_box(-40, -6, 80, 12), cld_xy(72, 72), 0.8f);

    /* A concave outline needs no cutting up. */
    const cld_vec corners[] = {{-28, -24}, {28, -24},  {28, 24},  {18, 24},
                               {18, -14},  {-18, -14}, {-18, 24}, {-28, 24}};
    cld_poly_init(&alcove, corners, sizeof corners / sizeof corners[0]);
    add_wall(cld_polygon(&alcove), cld_xy(160, 52), -0.2f);
}

/* The mask starts clear. Shapes given to cld_mask_fill are in its own pixels. */
static void add_rock(void)
{
    cld_mask_init(&rock_mask, rock_words, ROCK_WIDTH, HEIGHT, NULL, 0, 0, 0);
    cld_mask_fill(&rock_mask, cld_circle(ROCK_WIDTH + 20, 120, 112), true);
    cld_mask_fill(&rock_mask, cld_circle(64, 116, 14), false);
    const cld_def def = {.shape = cld_pixels(&rock_mask, ROCK_LEFT, 0, 1),
                         .layers = ROCK,
                         .meets = CLD_NO_LAYER,
                         .solid = true};
    rock = cld_add(world, &def);
}

static cld_id add_circle(float x, float y, uint32_t layer, uint32_t meets)
{
    const cld_def def = {
        .shape = cld_circle(0, 0, RADIUS), .position = {x, y}, .layers = layer, .meets = meets};
    return cld_add(world, &def);
}

static void on_player_meets(cld_world *in, const cld_event *event, void *context)
{
    (void)context;
    if (event->other_layers & GEM) {
        host_log("took the gem");
        has_gem = true;
        cld_remove(in, event->other);
    } else {
        host_log("caught by the guard");
        cld_teleport(in, player, START);
    }
}

cld_world *game_start(const char *level_path)
{
    (void)level_path;
    world = cld_world_create(NULL);
    add_walls();
    add_rock();
    add_circle(ROCK_LEFT + 64, 116, GEM, PLAYER);
    guard = add_circle(160, 56, GUARD, PLAYER);
    player = add_circle(START.x, START.y, PLAYER, GUARD | GEM);
    cld_on(world, player, CLD_ENTER, on_player_meets, NULL);
    return world;
}

void game_stop(void)
{
    cld_world_destroy(world);
}

/* ---- A frame ---- */

static cld_vec with_length(cld_vec direction, float length)
{
    const float old_length = hypotf(direction.x, direction.y);
    return cld_scaled(direction, old_length > 0 ? length / old_length : 0);
}

/* A hit on a mask names the pixel. An edit to the bits counts at once. */
static void dig(void)
{
    const cld_vec reach = with_length(facing, DIG_REACH);
    const cld_shape drill = cld_placed_shape(world, player);
    cld_hit hit;
    if (cld_world_sweep(world, drill, reach, &(cld_filter){.solid_only = true}, &hit) &&
        hit.id == rock) {
        host_log("dug at (%.0f, %.0f)", hit.point.x, hit.point.y);
        cld_mask_fill(&rock_mask, cld_circle((float)hit.column, (float)hit.row, DIG_RADIUS), false);
    }
}

/* The guard sees the player if no solid lies between them. */
static void move_guard(void)
{
    const cld_vec eye = cld_position(world, guard);
    const cld_vec target = cld_position(world, player);
    const bool sees = !cld_world_ray(world, eye, target, &(cld_filter){.solid_only = true}, NULL);
    if (sees != seen)
        host_log(sees ? "the guard sees you" : "the guard has lost you");
    seen = sees;
    if (sees)
        cld_move(world, guard, with_length(cld_minus(target, eye), GUARD_SPEED), &TOP_DOWN);
}

void game_update(unsigned keys)
{
    const cld_vec direction = key_direction(keys);
    if (direction.x != 0 || direction.y != 0)
        facing = direction;
    if (keys & KEY_ACTION)
        dig();
    cld_move(world, player, with_length(direction, PLAYER_SPEED), &TOP_DOWN);
    move_guard();
    cld_step(world, FRAME_SECONDS);
}

void game_draw(canvas *picture)
{
    canvas_begin(picture, (cld_rect){0, 0, WIDTH, HEIGHT});
    if (seen) {
        const cld_vec eye = cld_position(world, guard);
        const cld_vec target = cld_position(world, player);
        canvas_fill(picture, cld_capsule(eye.x, eye.y, target.x, target.y, 2), ':');
    }
    canvas_fill_layer(picture, world, ROCK, '%');
    canvas_fill_layer(picture, world, WALL, '#');
    canvas_fill_layer(picture, world, GEM, 'o');
    canvas_fill_layer(picture, world, GUARD, 'X');
    canvas_fill_layer(picture, world, PLAYER, '@');
    snprintf(picture->caption, sizeof picture->caption, "%s",
             has_gem ? "the gem is yours" : "dig to the gem");
}

static const key_hold RECORDING[] = {
    {120, KEY_RIGHT, true}, /* along the slanted wall, and into sight */
    {50, KEY_RIGHT, false},
    {45, KEY_RIGHT | KEY_ACTION, true}, /* through the rock */
    {0, 0, false},
};

const game_info game = {"Top-down", "dig", WIDTH, HEIGHT, RECORDING};
