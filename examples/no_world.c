/* Tiles and the pair table with no world, for a game that keeps its own array of rects.
 * A hero runs through a gem and a door, and stops at a wall.
 * Build it with: cc -I.. no_world.c -lm */
#define COLLIDE_IMPLEMENTATION
#include "collide.h"

#include <stdio.h>

enum { COLUMNS = 10, ROWS = 4, TILE = 16, FRAMES = 80 };
enum { HERO, GEM, DOOR, THINGS };

typedef struct thing {
    const char *name;
    cld_rect rect;
} thing;

static const int cells[ROWS][COLUMNS] = {
    {0, 0, 0, 0, 0, 0, 0, 0, 0, 1},
    {0, 0, 0, 0, 0, 0, 0, 0, 0, 1},
    {0, 0, 0, 0, 0, 0, 0, 0, 0, 1},
    {1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
};

/* A view of the array, not a copy. With no table of tiles, an id above 0 is solid. */
static const cld_tilemap map = {
    .cells = cells, .columns = COLUMNS, .rows = ROWS, .tile_width = TILE, .tile_height = TILE};

/* The mover keeps no state: the game stores the position and the velocity that it gives back. */
static cld_motion run_right(cld_rect *rect, cld_vec *velocity)
{
    velocity->x = 2;
    velocity->y += 0.25f;
    const cld_motion motion = cld_tile_move(&map, *rect, *velocity, NULL);
    rect->x = motion.position.x;
    rect->y = motion.position.y;
    *velocity = cld_velocity_after(&motion, *velocity);
    return motion;
}

/* The game says which pairs overlap in this frame, by any keys that it likes. */
static void add_pairs(cld_pairs *pairs, const thing *things)
{
    for (uint32_t a = 0; a < THINGS; a++)
        for (uint32_t b = a + 1; b < THINGS; b++)
            if (cld_rect_overlap(things[a].rect, things[b].rect))
                cld_pairs_add(pairs, a, b);
}

/* The table compares them with the last frame's, and says what began, lasted and ended. */
static void report(cld_phase phase, uint32_t a, uint32_t b, void *context)
{
    const thing *things = context;
    if (phase != CLD_STAY)
        printf("%s %s %s\n", things[a].name, phase == CLD_ENTER ? "enters" : "leaves",
               things[b].name);
}

int main(void)
{
    thing things[THINGS] = {
        [HERO] = {"hero", {4, 44, 12, 14}},
        [GEM] = {"gem", {48, 38, 8, 8}},
        [DOOR] = {"door", {96, 24, 16, 24}},
    };
    cld_rect *hero = &things[HERO].rect;
    cld_vec velocity = {0, 0};
    cld_pairs *pairs = cld_pairs_create(NULL);

    /* The hero was put down inside the floor. Resolving finds the nearest clear place. */
    const cld_vec clear = cld_tile_resolve(&map, *hero, TILE).position;
    printf("hero is pushed out to (%g, %g)\n", clear.x, clear.y);
    hero->x = clear.x;
    hero->y = clear.y;

    for (int frame = 0; frame < FRAMES; frame++) {
        const cld_motion motion = run_right(hero, &velocity);
        add_pairs(pairs, things);
        cld_pairs_flush(pairs, report, things);
        if (motion.on_wall) {
            printf("hero stops flush with the wall at (%g, %g)\n", hero->x, hero->y);
            break;
        }
    }

    cld_pairs_destroy(pairs);
    return 0;
}
