/* A bullet game: a boss keeps 10,000 bullets in the air. Graze them for points, and shoot back.
 *
 * The lessons: layers keep bullets from ever being tested against each other; one listener serves
 * a whole layer; a fast shot cannot jump over its target; and an entity is freed in `release`. */
#include "support/game.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 704, BULLETS = 10000, MOST_COLLIDERS = BULLETS + 64 };
enum { SHIP_SPEED = 4, SHOT_SPEED = 90, RELOAD_FRAMES = 6, BOSS_HEALTH = 40 }; /* units a frame */
enum { SHIP = 1, GRAZE = 2, SHOT = 4, BOSS = 8, BULLET = 16 };                 /* layers */

enum { BOSS_WIDTH = 16, BOSS_HEIGHT = 8, BOSS_PIXEL = 10 };
static const uint8_t BOSS_SPRITE[] = "#    ######    #"
                                     "##  ########  ##"
                                     "################"
                                     "#####  ##  #####"
                                     " ############## "
                                     "  ## ###### ##  "
                                     " ##   #  #   ## "
                                     "##            ##";

/* The game's own data for a bullet or a shot, which its collider points to. */
typedef struct projectile {
    cld_vec velocity;
    int *population; /* the count that it is part of */
} projectile;

static cld_world *world;
static cld_id ship, boss;
static cld_mask boss_mask;
static uint64_t boss_words[CLD_MASK_WORDS(BOSS_WIDTH, BOSS_HEIGHT)];
static int frame, reload, bullets, shots, grazes, hits, boss_health;

/* ---- Entities ---- */

static void launch(cld_def def, cld_vec velocity, int *population)
{
    projectile *entity = malloc(sizeof *entity);
    if (!entity)
        return;
    *entity = (projectile){velocity, population};
    def.user = entity;
    if (cld_add(world, &def))
        ++*population;
    else
        free(entity);
}

/* A removed collider's pointer is still in use until its last LEAVE, so a listener must not free
 * it. This comes after that, and for all that is left when the world is destroyed. */
static void release(cld_id id, void *user, void *context)
{
    (void)id;
    (void)context;
    projectile *entity = user;
    if (entity)
        --*entity->population;
    free(entity);
}

/* ---- Events ---- */

static void on_graze(cld_world *in, const cld_event *event, void *context)
{
    (void)in;
    (void)event;
    (void)context;
    grazes++;
}

static void on_ship_hit(cld_world *in, const cld_event *event, void *context)
{
    (void)context;
    hits++;
    cld_remove(in, event->other);
}

/* A shot moves farther in a frame than the boss is tall. Its contact is where it first touched. */
static void on_shot_lands(cld_world *in, const cld_event *event, void *context)
{
    (void)context;
    cld_contact contact;
    if (--boss_health % 10 == 0 && cld_event_contact(in, event, &contact))
        host_log("boss hit at (%.0f, %.0f), %d to go", contact.point.x, contact.point.y,
                 boss_health);
    cld_remove(in, event->self);
    if (boss_health == 0) {
        host_log("the boss is down");
        cld_remove(in, event->other);
    }
}

/* ---- A frame ---- */

/* Five turning arms, each a fan of bullets. */
static void fire_bullets(void)
{
    enum { ARMS = 5, FAN = 30 };
    const float full_turn = 6.2831853f;
    const cld_def bullet = {.shape = cld_circle(0, 0, 2),
                            .position = cld_position(world, boss),
                            .layers = BULLET,
                            .meets = SHIP | GRAZE};
    for (int i = 0; i < ARMS * FAN && bullets < BULLETS; i++) {
        const int arm = i % ARMS;
        const int rank = i / ARMS;
        const float angle =
            (float)frame * 0.004f + (float)arm * full_turn / ARMS + (float)rank * 0.026f;
        launch(bullet, cld_scaled(cld_xy(cosf(angle), sinf(angle)), 1.1f), &bullets);
    }
}

static void move_projectiles(void)
{
    static cld_id ids[MOST_COLLIDERS];
    const int count = cld_all(world, ids, MOST_COLLIDERS);
    for (int i = 0; i < count; i++) {
        const projectile *entity = cld_user(world, ids[i]);
        if (!entity)
            continue;
        /* Leaving is judged before the move, so that a shot's last stretch is stepped too. */
        const cld_vec at = cld_position(world, ids[i]);
        if (at.x < 0 || at.x > WIDTH || at.y < 0 || at.y > HEIGHT)
            cld_remove(world, ids[i]);
        else
            cld_shift(world, ids[i], entity->velocity);
    }
}

static void fly_ship(unsigned keys)
{
    const cld_vec direction = key_direction(keys);
    cld_vec at = cld_position(world, ship);
    at.x = fmaxf(0, fminf(at.x + direction.x * SHIP_SPEED, WIDTH));
    at.y = fmaxf(0, fminf(at.y + direction.y * SHIP_SPEED, HEIGHT));
    cld_set_position(world, ship, at);

    if (reload > 0) {
        reload--;
    } else if (keys & KEY_ACTION) {
        const cld_def shot = {.shape = cld_capsule(0, 0, 0, -8, 2),
                              .position = at,
                              .layers = SHOT,
                              .meets = BOSS,
                              .fast = true};
        launch(shot, cld_xy(0, -SHOT_SPEED), &shots);
        reload = RELOAD_FRAMES;
    }
}

static void update(unsigned keys)
{
    frame++;
    move_projectiles();
    fly_ship(keys);
    if (cld_alive(world, boss)) {
        const float sway = 60 * sinf((float)frame * 0.01f);
        cld_set_position(world, boss, cld_xy(0.5f * WIDTH + sway, 0.35f * HEIGHT));
        if (frame % 32 < 7) /* in waves, with room between them */
            fire_bullets();
    }
    cld_step(world, FRAME_SECONDS);
}

/* ---- Starting, stopping and drawing ---- */

static void add_ship_and_boss(void)
{
    const cld_def core = {.shape = cld_circle(0, 0, 3),
                          .position = {0.5f * WIDTH, 0.9f * HEIGHT},
                          .layers = SHIP,
                          .meets = BULLET};
    ship = cld_add(world, &core);
    const cld_def graze = {
        .shape = cld_circle(0, 0, 20), .parent = ship, .layers = GRAZE, .meets = BULLET};
    cld_on(world, cld_add(world, &graze), CLD_ENTER, on_graze, NULL);
    cld_on(world, ship, CLD_ENTER, on_ship_hit, NULL);

    /* The threshold is '#', and a space is below it. */
    cld_mask_init(&boss_mask, boss_words, BOSS_WIDTH, BOSS_HEIGHT, BOSS_SPRITE, 0, 0, '#');
    const cld_shape hull = cld_pixels(&boss_mask, -0.5f * BOSS_WIDTH * BOSS_PIXEL,
                                      -0.5f * BOSS_HEIGHT * BOSS_PIXEL, BOSS_PIXEL);
    boss = cld_add(world, &(cld_def){.shape = hull, .layers = BOSS, .meets = SHOT});
}

static cld_world *start(const level *custom)
{
    (void)custom;
    frame = reload = grazes = hits = 0;
    boss_health = BOSS_HEALTH;
    world = cld_world_create(&(cld_config){.colliders = MOST_COLLIDERS, .release = release});
    if (!world)
        return NULL;
    add_ship_and_boss();
    cld_on_layers(world, SHOT, BOSS, CLD_ENTER, on_shot_lands, NULL);
    return world;
}

static void stop(void)
{
    cld_world_destroy(world);
    host_log("%d entities are left unfreed", bullets + shots);
}

static void draw(canvas *picture)
{
    canvas_begin(picture, (cld_rect){0, 0, WIDTH, HEIGHT});
    canvas_fill_layer(picture, world, GRAZE, ':');
    canvas_fill_layer(picture, world, BULLET, '.');
    canvas_fill_layer(picture, world, BOSS, 'X');
    canvas_fill_layer(picture, world, SHOT, '|');
    canvas_fill_layer(picture, world, SHIP, '@');
    snprintf(picture->caption, sizeof picture->caption,
             "bullets: %d  grazes: %d  hits: %d  boss: %d", bullets, grazes, hits, boss_health);
}

const game_info game = {
    .title = "Bullets",
    .action = "fire",
    .view_width = WIDTH,
    .view_height = HEIGHT,
    .start = start,
    .update = update,
    .draw = draw,
    .stop = stop,
};
