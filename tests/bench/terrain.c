/* Builds the shared maps and mask. None of this is timed. */
#include "terrain.h"

#include <math.h>

enum { EMPTY, FULL, RISING, FALLING, LOW_RISING, HIGH_RISING, HIGH_FALLING, LOW_FALLING };
enum { HIGHEST_HILL = 4 };

static const cld_tile hill_tiles[] = {
    [FULL] = {.form = CLD_TILE_FULL},
    [RISING] = {.form = CLD_TILE_SLOPE, .right = 1},
    [FALLING] = {.form = CLD_TILE_SLOPE, .left = 1},
    [LOW_RISING] = {.form = CLD_TILE_SLOPE, .right = 0.5f},
    [HIGH_RISING] = {.form = CLD_TILE_SLOPE, .left = 0.5f, .right = 1},
    [HIGH_FALLING] = {.form = CLD_TILE_SLOPE, .left = 1, .right = 0.5f},
    [LOW_FALLING] = {.form = CLD_TILE_SLOPE, .left = 0.5f},
};

static struct level *create_walled_level(void)
{
    struct level *level = allocate(1, sizeof *level);
    level->map = (cld_tilemap){.cells = level->cells,
                               .columns = MAP_SIZE,
                               .rows = MAP_SIZE,
                               .tile_width = TILE,
                               .tile_height = TILE,
                               .cell_type = CLD_CELL_U8};
    for (int i = 0; i < MAP_SIZE; i++) {
        level->cells[0][i] = FULL;
        level->cells[MAP_SIZE - 1][i] = FULL;
        level->cells[i][0] = FULL;
        level->cells[i][MAP_SIZE - 1] = FULL;
    }
    return level;
}

struct level *level_scattered(void)
{
    struct level *level = create_walled_level();
    struct random random = {{10, 11, 12}};
    for (int row = 1; row < MAP_SIZE - 1; row++) {
        for (int column = 1; column < MAP_SIZE - 1; column++)
            level->cells[row][column] = random_below(&random, 4) == 0;
    }
    return level;
}

static void raise_hills(struct level *level, int floor_row, struct random *random)
{
    int height = 0;
    for (int column = 1; column < MAP_SIZE - 1; column++) {
        const int choice = random_below(random, 3);
        const bool rises = choice == 0 && height < HIGHEST_HILL;
        const bool falls = choice == 1 && height > 0;
        height -= falls;
        for (int row = floor_row - height; row <= floor_row; row++)
            level->cells[row][column] = FULL;
        if (rises || falls)
            level->cells[floor_row - height - 1][column] = rises ? RISING : FALLING;
        height += rises;
    }
}

/* A slope of 1 in 2 takes two columns, and one of 1 in 1 takes one. */
static void raise_mixed_slopes(struct level *level, int floor_row, struct random *random)
{
    static const struct {
        int rise;
        uint8_t tops[2];
    } stretches[] = {{0, {EMPTY}},
                     {1, {RISING}},
                     {-1, {FALLING}},
                     {1, {LOW_RISING, HIGH_RISING}},
                     {-1, {HIGH_FALLING, LOW_FALLING}}};
    int height = 0;
    for (int column = 1; column < MAP_SIZE - 2;) {
        const int choice = random_below(random, COUNT(stretches));
        const int next = height + stretches[choice].rise;
        if (next < 0 || next > HIGHEST_HILL)
            continue;
        const int top_row = floor_row - 1 - (next < height ? next : height);
        const int width = stretches[choice].tops[1] == EMPTY ? 1 : 2;
        for (int i = 0; i < width; i++, column++) {
            level->cells[top_row][column] = stretches[choice].tops[i];
            for (int row = top_row + 1; row <= floor_row; row++)
                level->cells[row][column] = FULL;
        }
        height = next;
    }
}

static struct level *create_storeys(void (*raise_ground)(struct level *, int, struct random *))
{
    struct level *level = create_walled_level();
    struct random random = {{13, 14, 15}};
    level->map.tiles = hill_tiles;
    level->map.tile_count = COUNT(hill_tiles);
    for (int row = STOREY_ROWS - 1; row < MAP_SIZE; row += STOREY_ROWS)
        raise_ground(level, row, &random);
    return level;
}

struct level *level_of_hills(void)
{
    return create_storeys(raise_hills);
}

struct level *level_of_mixed_slopes(void)
{
    return create_storeys(raise_mixed_slopes);
}

cld_vec level_place_on_hills(const struct level *level, struct random *random)
{
    const int storey = random_below(random, MAP_SIZE / STOREY_ROWS);
    const cld_vec above = {random_between(random, TILE, (MAP_SIZE - 2) * TILE),
                           (float)(storey * STOREY_ROWS + 1) * TILE};
    const cld_motion fall =
        cld_tile_move(&level->map, walker_at(above), cld_xy(0, STOREY_ROWS * TILE), NULL);
    require(fall.on_floor, "stand a walker on the hills");
    return fall.position;
}

cld_rect level_clear_box(const struct level *level, struct random *random)
{
    const cld_rect inside = {TILE, TILE, (MAP_SIZE - 3) * TILE, (MAP_SIZE - 3) * TILE};
    for (;;) {
        const cld_rect box = walker_at(random_point(random, inside));
        if (!level_blocks(level, box))
            return box;
    }
}

struct land *land_create(float hill_height)
{
    struct land *land = allocate(1, sizeof *land);
    for (int x = 0; x < LAND_WIDTH; x++) {
        const float wave = sinf((float)x / 90) + sinf((float)x / 23) / 4;
        land->surface[x] = LAND_HEIGHT / 2 + (int)(hill_height * wave);
    }
    for (int y = 0; y < LAND_HEIGHT; y++) {
        for (int x = 0; x < LAND_WIDTH; x++)
            land->pixels[y][x] = y >= land->surface[x];
    }
    cld_mask_init(&land->mask, land->words, LAND_WIDTH, LAND_HEIGHT, (const uint8_t *)land->pixels,
                  0, 0, 1);
    return land;
}

cld_shape land_shape(const struct land *land)
{
    return cld_pixels(&land->mask, 0, 0, 1);
}
