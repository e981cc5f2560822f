/* Scenes of the kinds that games have. README.md defines each in words. */
#include "player.h"

#include <math.h>
#include <stdlib.h>

enum { TILE_SIZE = 16, BULLETS = 10000, RESPAWNS_A_FRAME = 500 };

void populate_swarm(struct scene *scene, int count)
{
    for (int i = 0; i < count; i++)
        add_mover(scene, square(swarm_side(count)));
}

static void populate_mixed(struct scene *scene, int count)
{
    const float side = 9000;
    for (int i = 0; i < count; i++) {
        struct body *body = add_mover(scene, square(side));
        const float width = 4 * powf(64, random_between(&scene->random, 0, 1));
        body->radius = width / 2;
        if (i % 2 == 0)
            make_box(body, width, width * random_between(&scene->random, 0.5f, 1));
    }
    for (int i = 0; i < 4; i++) {
        struct body *trigger = add_mover(scene, square(side));
        make_box(trigger, side, side / 8);
        make_fixed(trigger, (cld_vec){side / 2, ((float)i + 0.5f) * side / 4});
    }
}

/* Fills a quarter of a grid's cells, in random order. */
void populate_tiles(struct scene *scene, int count)
{
    const int columns = (int)sqrt(4.0 * count);
    int *cells = random_order(&scene->random, columns * columns);
    for (int i = 0; i < count; i++) {
        const div_t cell = div(cells[i], columns);
        struct body *tile = add_mover(scene, square((float)columns * TILE_SIZE));
        make_box(tile, TILE_SIZE, TILE_SIZE);
        make_fixed(tile, (cld_vec){((float)cell.rem + 0.5f) * TILE_SIZE,
                                   ((float)cell.quot + 0.5f) * TILE_SIZE});
    }
    free(cells);
}

static void populate_level(struct scene *scene, int count)
{
    populate_tiles(scene, count);
    for (int i = 0; i < 1000; i++)
        make_box(add_mover(scene, scene->bodies[0].pen), 12, 14);
}

static void populate_bullets(struct scene *scene, int count)
{
    const int enemies = 200;
    const int players = 1;
    for (int i = 0; i < count; i++) {
        struct body *bullet = add_mover(scene, square(2048));
        bullet->radius = 2;
        bullet->velocity = random_vector(&scene->random, 2, 6);
        bullet->layers = BULLET_LAYER;
        bullet->meets = TARGET_LAYER;
    }
    for (int i = 0; i < enemies + players; i++) {
        struct body *target = add_mover(scene, square(2048));
        if (i < enemies)
            make_box(target, 32, 32);
        target->layers = TARGET_LAYER;
        target->meets = BULLET_LAYER;
    }
}

static void script_bullets(struct scene *scene)
{
    const int wave = scene->frame % (BULLETS / RESPAWNS_A_FRAME);
    write_respawns(scene, wave * RESPAWNS_A_FRAME, RESPAWNS_A_FRAME);
}

static void populate_pile(struct scene *scene, int count)
{
    for (int i = 0; i < count; i++) {
        struct body *body = add_mover(scene, square(swarm_side(count) / sqrtf(6)));
        body->velocity = random_vector(&scene->random, 0, 0.5f);
    }
    add_mover(scene, (cld_rect){1e6f, 1e6f, 16, 16});
    add_mover(scene, (cld_rect){-1e6f, -1e6f, 16, 16});
}

static void populate_line(struct scene *scene, int count)
{
    for (int i = 0; i < count; i++)
        add_mover(scene, (cld_rect){0, 0, 0, 320000});
}

static void populate_clusters(struct scene *scene, int count)
{
    const float side = swarm_side(count / 2);
    for (int i = 0; i < count; i++) {
        const float corner = i < count / 2 ? 0 : 1e5f;
        add_mover(scene, (cld_rect){corner, corner, side, side});
    }
}

static void script_actors(struct scene *scene)
{
    for (int i = 0; i < scene->body_count; i++) {
        write_move(scene, i);
        const cld_vec at = scene->bodies[i].position;
        write_command(scene, AIM, i, (cld_vec){at.x + 9, at.y});
        write_command(scene, CAST, i, (cld_vec){at.x + 90, at.y + 40});
    }
}

const struct recipe game_scenes[] = {
    {"games", "swarm 100", 100, populate_swarm, write_moves, NULL, 0},
    {"games", "swarm 1k", 1000, populate_swarm, write_moves, &circle_grid_player, 0},
    {"games", "swarm 10k", 10000, populate_swarm, write_moves, &circle_grid_player, 0},
    {"games", "swarm 100k", 100000, populate_swarm, write_moves, &circle_grid_player, 40},
    {"games", "mixed", 10000, populate_mixed, write_moves, &box_grid_player, 0},
    {"games", "level", 100000, populate_level, write_moves, &box_grid_player, 0},
    {"games", "bullets", BULLETS, populate_bullets, script_bullets, &target_grid_player, 0},
    {"games", "pile", 5000, populate_pile, write_moves, &circle_grid_player, 0},
    {"games", "line", 10000, populate_line, write_moves, NULL, 0},
    {"games", "clusters", 10000, populate_clusters, write_moves, NULL, 0},
    {"games", "actors", 2000, populate_swarm, script_actors, NULL, 0},
    {0},
};
