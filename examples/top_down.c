/* A top-down game: cross a cave, wade through the rats, keep out of the guard's sight, and dig to
 * the gem.
 *
 * The lessons: a whole cave is one region; a circle slides on any solid; line of sight is one ray;
 * one call keeps a crowd apart; and a mask is terrain that can be dug away. */
#include "support/game.h"

#include <math.h>
#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 176, ROCK_LEFT = 224, ROCK_WIDTH = WIDTH - ROCK_LEFT };
enum { RADIUS = 6, DIG_REACH = 14, DIG_RADIUS = 11, RAT_RADIUS = 4, RAT_COUNT = 30 };
enum { PLAYER = 1, GUARD = 2, WALL = 4, ROCK = 8, GEM = 16, RAT = 32 }; /* layers */

static const float PLAYER_SPEED = 1.5f; /* units a frame */
static const float GUARD_SPEED = 0.4f;
static const float RAT_SPEED = 0.5f;
static const cld_vec START = {24, 64};

/* With no gravity there are no floors: every surface is a wall to slide along. */
static const cld_move_options TOP_DOWN = {.top_down = true};

static cld_world *world;
static cld_id player, guard, rock, rats[RAT_COUNT];
static cld_vec facing;
static bool seen, has_gem;

/* Shapes borrow their regions and masks, so these live as long as the world. */
static cld_region *cave;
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

/* What lies inside an odd number of the outlines is filled: the frame is rock, the hollow is a hole
 * in that, and the alcove and the pillar are islands in the hole. */
static cld_region *create_cave(void)
{
    const cld_vec frame[] = {{0, 0}, {WIDTH, 0}, {WIDTH, HEIGHT}, {0, HEIGHT}};
    const cld_vec hollow[] = {
        {10, 60},   {16, 34},   {30, 18},   {52, 10},   {70, 14},   {82, 26},   {92, 12},
        {118, 8},   {150, 12},  {178, 7},   {204, 12},  {216, 30},  {228, 14},  {262, 8},
        {296, 14},  {310, 36},  {306, 70},  {312, 104}, {309, 140}, {294, 164}, {258, 168},
        {226, 162}, {208, 146}, {194, 164}, {160, 168}, {128, 163}, {112, 150}, {98, 166},
        {64, 168},  {34, 160},  {16, 142},  {9, 116},   {20, 96},   {8, 80}};
    const cld_vec alcove[] = {{128, 34}, {183, 23}, {192, 70}, {182, 72},
                              {175, 35}, {140, 42}, {147, 79}, {137, 81}};
    const cld_vec pillar[] = {{146, 128}, {162, 122}, {174, 134}, {164, 146}, {148, 142}};
    const cld_path paths[] = {{.points = frame, .count = sizeof frame / sizeof frame[0]},
                              {.points = hollow, .count = sizeof hollow / sizeof hollow[0]},
                              {.points = alcove, .count = sizeof alcove / sizeof alcove[0]},
                              {.points = pillar, .count = sizeof pillar / sizeof pillar[0]}};
    return cld_region_create(paths, sizeof paths / sizeof paths[0], NULL);
}

static void add_walls(void)
{
    cave = create_cave();
    add_wall(cld_region_shape(cave), cld_xy(0, 0), 0);

    /* A shape turns about its collider's position, so this box is centred on (0, 0). */
    add_wall(cld_box(-40, -6, 80, 12), cld_xy(72, 72), 0.8f);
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

/* They are not solid, and need no events. They start on one spot, and come apart by themselves. */
static void add_rats(void)
{
    const cld_def rat = {.shape = cld_circle(0, 0, RAT_RADIUS),
                         .position = {56, 132},
                         .layers = RAT,
                         .meets = CLD_NO_LAYER};
    for (int i = 0; i < RAT_COUNT; i++)
        rats[i] = cld_add(world, &rat);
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

static cld_world *start(const level *custom)
{
    (void)custom;
    facing = cld_xy(1, 0);
    seen = has_gem = false;
    world = cld_world_create(NULL);
    if (!world)
        return NULL;
    add_walls();
    add_rock();
    add_rats();
    add_circle(ROCK_LEFT + 64, 116, GEM, PLAYER);
    guard = add_circle(160, 56, GUARD, PLAYER);
    player = add_circle(START.x, START.y, PLAYER, GUARD | GEM);
    cld_on(world, player, CLD_ENTER, on_player_meets, NULL);
    return world;
}

static void stop(void)
{
    cld_world_destroy(world);
    cld_region_destroy(cave);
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

/* Each rat heeds only the walls. Then all are pushed apart, and off the player, who is put back. */
static void move_rats(void)
{
    const cld_vec target = cld_position(world, player);
    for (int i = 0; i < RAT_COUNT; i++) {
        const cld_vec way = cld_minus(target, cld_position(world, rats[i]));
        if (hypotf(way.x, way.y) > 4 * RADIUS)
            cld_move(world, rats[i], with_length(way, RAT_SPEED), &TOP_DOWN);
    }
    cld_separate(world, RAT | PLAYER, 0.5f);
    cld_set_position(world, player, target);
}

static void update(unsigned keys)
{
    const cld_vec direction = key_direction(keys);
    if (direction.x != 0 || direction.y != 0)
        facing = direction;
    if (keys & KEY_ACTION)
        dig();
    cld_move(world, player, with_length(direction, PLAYER_SPEED), &TOP_DOWN);
    move_guard();
    move_rats();
    cld_step(world, FRAME_SECONDS);
}

static void draw(canvas *picture)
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
    canvas_fill_layer(picture, world, RAT, 'r');
    canvas_fill_layer(picture, world, GUARD, 'X');
    canvas_fill_layer(picture, world, PLAYER, '@');
    snprintf(picture->caption, sizeof picture->caption, "%s",
             has_gem ? "the gem is yours" : "dig to the gem");
}

const game_info game = {
    .title = "Top-down",
    .action = "dig",
    .view_width = WIDTH,
    .view_height = HEIGHT,
    .start = start,
    .update = update,
    .draw = draw,
    .stop = stop,
};
