/* A few things that meet, and one listener that prints every event. */
#include "../../support/game.h"
#include "../page.h"
#include "../pen.h"

#include <math.h>
#include <stdio.h>

enum { PLAYER_SPEED = 2, SHOT_SPEED = 70, SHOT_PERIOD = 150, COIN_PERIOD = 180 }; /* in frames */
enum { THING = 1, PLAYER = 2, COIN = 4 };                                         /* layers */
enum { MOST_COLLIDERS = 8 };

static const cld_rect VIEW = {0, 0, 400, 240};
static const cld_vec GUN = {-20, 40};

typedef struct look {
    const char *name;
    uint32_t colour;
} look;

static look player_look = {"player", BLUE};
static look pond_look = {"pond", GREEN};
static look drone_look = {"drone", GREY};
static look coin_look = {"coin", AMBER};
static look shot_look = {"fast shot", RED};

static cld_world *world;
static cld_poly pond;
static cld_id player, drone, coin, shot;
static int frame;

static void print_event(cld_world *in, const cld_event *event, void *context)
{
    (void)in;
    (void)context;
    const look *self = event->self_user;
    const look *other = event->other_user;
    const cld_phase phase = event->phase;
    printf("%s %s and %s\n", phase == CLD_ENTER ? "ENTER" : (phase == CLD_STAY ? "STAY" : "LEAVE"),
           self->name, other->name);
}

/* The pair still gets its LEAVE. */
static void collect(cld_world *in, const cld_event *event, void *context)
{
    (void)context;
    cld_remove(in, event->self);
}

static cld_id add(look *user, cld_shape shape, cld_vec at, uint32_t layer)
{
    return cld_add(world,
                   &(cld_def){.shape = shape, .position = at, .layers = layer, .user = user});
}

static void add_coin(void)
{
    coin = add(&coin_look, cld_circle(0, 0, 9), cld_xy(130, 190), COIN);
}

EXPORT void events_start(void)
{
    const cld_vec shore[] = {{-60, -20}, {-20, -50}, {40, -45}, {65, 0},
                             {40, 50},   {5, 20},    {-45, 40}};
    cld_poly_init(&pond, shore, sizeof shore / sizeof shore[0]);
    cld_world_destroy(world);
    world = cld_world_create(NULL);
    frame = 0;
    player = add(&player_look, cld_box(-12, -12, 24, 24), cld_xy(60, 190), PLAYER);
    drone = add(&drone_look, cld_capsule(-10, 0, 10, 0, 9), cld_xy(180, 120), THING);
    add(&pond_look, cld_polygon(&pond), cld_xy(300, 150), THING);
    add_coin();
    const cld_def bullet = {
        .shape = cld_circle(0, 0, 3), .position = GUN, .fast = true, .user = &shot_look};
    shot = cld_add(world, &bullet);
    cld_on_layers(world, 0, 0, CLD_ENTER | CLD_STAY | CLD_LEAVE, print_event, NULL);
    cld_on_layers(world, COIN, PLAYER, CLD_ENTER, collect, NULL);
}

EXPORT void events_put_player(float x, float y)
{
    cld_set_position(world, player, cld_xy(fmaxf(0, fminf(x, VIEW.w)), fmaxf(0, fminf(y, VIEW.h))));
}

/* The shot jumps farther in a step than the player is wide, and meets it all the same. */
static void fly_shot(void)
{
    if (frame % SHOT_PERIOD == 0)
        cld_teleport(world, shot, GUN);
    else if (cld_position(world, shot).x < VIEW.w + SHOT_SPEED)
        cld_shift(world, shot, cld_xy(SHOT_SPEED, 0));
}

EXPORT void events_update(unsigned keys)
{
    frame++;
    const cld_vec walk = cld_scaled(key_direction(keys), PLAYER_SPEED);
    const cld_vec at = cld_plus(cld_position(world, player), walk);
    events_put_player(at.x, at.y);
    cld_set_position(world, drone, cld_xy(180 + 90 * sinf(0.015f * (float)frame), 120));
    fly_shot();
    if (frame % COIN_PERIOD == 0 && !cld_alive(world, coin))
        add_coin();
    cld_step(world, FRAME_SECONDS);
}

EXPORT void events_draw(void)
{
    pen_begin(VIEW, 20);
    pen_arrow(cld_xy(0, GUN.y), cld_xy(VIEW.w, GUN.y), GREY);
    page_label(VIEW.w / 2, GUN.y - 6, "the fast shot's path", GREY);
    cld_id ids[MOST_COLLIDERS];
    const int count = cld_all(world, ids, MOST_COLLIDERS);
    for (int i = 0; i < count; i++) {
        const look *thing = cld_user(world, ids[i]);
        const cld_shape shape = cld_placed_shape(world, ids[i]);
        const cld_rect bounds = cld_bounds(shape);
        const bool overlapping = cld_overlapping(world, ids[i], NULL, 0) > 0;
        pen_shape(shape, thing->colour, overlapping ? 0.5f : 0.15f);
        if (ids[i] != shot)
            page_label(bounds.x + bounds.w / 2, bounds.y - 4, thing->name, thing->colour);
    }
}
