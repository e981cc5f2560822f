/* A whole game's frame: walkers on hills, pickups, fast shots and lines of sight, with listeners.
 */
#include "player.h"
#include "terrain.h"

#include <stdlib.h>

enum { WALKERS = 1000, PICKUPS = 20000, SHOTS = 2000, RAYS = 200, PACE = 2, SIGHT = 200 };
enum { MAP_LAYER = 1, WALKER_LAYER = 2, PICKUP_LAYER = 4, SHOT_LAYER = 8 };

struct actor {
    cld_id id; /* 0 for a shot that has hit something */
    cld_vec velocity;
};

struct game {
    struct level *level;
    cld_world *world;
    struct random random;
    struct actor walkers[WALKERS], shots[SHOTS];
    int frame, events[PHASES];
    int pickups_touched, shots_spent, rays_blocked, moves_in_the_air;
};

static void touch_pickup(cld_world *world, const cld_event *event, void *context)
{
    (void)world;
    (void)event;
    ((struct game *)context)->pickups_touched++;
}

/* It asks where it hit, as a game does for the sparks. */
static void spend_shot(cld_world *world, const cld_event *event, void *context)
{
    cld_contact contact;
    ((struct game *)context)->shots_spent += cld_event_contact(world, event, &contact);
    ((struct actor *)event->self_user)->id = 0;
    cld_remove(world, event->self);
}

static cld_vec clear_point(struct game *game)
{
    const cld_rect box = level_clear_box(game->level, &game->random);
    return (cld_vec){box.x + box.w / 2, box.y + box.h / 2};
}

/* Within 15 degrees of level, so that it flies some way along its storey. */
static void fire(struct game *game, struct actor *shot)
{
    const cld_def def = {.shape = cld_circle(0, 0, 2),
                         .position = clear_point(game),
                         .layers = SHOT_LAYER,
                         .meets = MAP_LAYER | WALKER_LAYER,
                         .fast = true,
                         .user = shot};
    const float speed = random_between(&game->random, 10, 30);
    shot->id = cld_add(game->world, &def);
    shot->velocity.x = random_below(&game->random, 2) ? speed : -speed;
    shot->velocity.y = speed * random_between(&game->random, -0.25f, 0.25f);
}

static void add_walker(struct game *game, struct actor *walker)
{
    const cld_def def = {.shape = cld_box(0, 0, WALKER_WIDTH, WALKER_HEIGHT),
                         .position = level_place_on_hills(game->level, &game->random),
                         .layers = WALKER_LAYER};
    walker->id = cld_add(game->world, &def);
    walker->velocity = (cld_vec){random_below(&game->random, 2) ? PACE : -PACE, 0.4f};
}

static void add_pickup(struct game *game)
{
    const cld_def def = {.shape = cld_circle(0, 0, 4),
                         .position = clear_point(game),
                         .layers = PICKUP_LAYER,
                         .meets = WALKER_LAYER};
    cld_add(game->world, &def);
}

static void *create(const struct scene *scene)
{
    struct game *game = allocate(1, sizeof *game);
    (void)scene;
    game->level = level_of_hills();
    game->world = create_world();
    game->random = (struct random){{40, 41, 42}};
    cld_add(game->world,
            &(cld_def){.shape = cld_tiles(&game->level->map), .layers = MAP_LAYER, .solid = true});
    for (int i = 0; i < WALKERS; i++)
        add_walker(game, &game->walkers[i]);
    for (int i = 0; i < PICKUPS; i++)
        add_pickup(game);
    cld_on_layers(game->world, 0, 0, ALL_PHASES, count_event, game->events);
    cld_on_layers(game->world, WALKER_LAYER, PICKUP_LAYER, CLD_ENTER, touch_pickup, game);
    cld_on_layers(game->world, SHOT_LAYER, 0, CLD_ENTER, spend_shot, game);
    return game;
}

static void move_walkers(struct game *game)
{
    const cld_move_options on_slopes = {.snap = 2 * PACE};
    for (int i = 0; i < WALKERS; i++) {
        struct actor *walker = &game->walkers[i];
        const cld_motion motion = cld_move(game->world, walker->id, walker->velocity, &on_slopes);
        game->moves_in_the_air += !motion.on_floor;
        if (motion.on_wall)
            walker->velocity.x = -walker->velocity.x;
    }
}

static void move_shots(struct game *game)
{
    for (int i = 0; i < SHOTS; i++) {
        struct actor *shot = &game->shots[i];
        if (!shot->id)
            fire(game, shot);
        cld_shift(game->world, shot->id, shot->velocity);
    }
}

/* The walkers take turns to look ahead. */
static void look_ahead(struct game *game)
{
    for (int i = 0; i < RAYS; i++) {
        const struct actor *walker = &game->walkers[(game->frame * RAYS + i) % WALKERS];
        const cld_filter filter = {.layers = MAP_LAYER | WALKER_LAYER, .skip = walker->id};
        const cld_vec eye = cld_plus(cld_position(game->world, walker->id), cld_xy(6, 3));
        const cld_vec sight = {walker->velocity.x > 0 ? SIGHT : -SIGHT, -10};
        cld_hit hit;
        game->rays_blocked += cld_world_ray(game->world, eye, cld_plus(eye, sight), &filter, &hit);
    }
}

static void play(void *state, struct commands commands, struct answers *answers)
{
    struct game *game = state;
    (void)commands;
    move_walkers(game);
    move_shots(game);
    look_ahead(game);
    cld_step(game->world, FRAME_SECONDS);
    answer_events(answers, game->events);
    game->frame++;
}

static void destroy(void *state)
{
    struct game *game = state;
    if (game->moves_in_the_air > 0)
        disagree("whole game", "%d moves left the floor", game->moves_in_the_air);
    if (game->pickups_touched == 0 || game->shots_spent == 0 || game->rays_blocked == 0)
        disagree("whole game", "pickups, shots or rays met nothing");
    destroy_world(game->world);
    free(game->level);
    free(game);
}

const struct player whole_game_player = {"collide.h", true, create, play, destroy};
