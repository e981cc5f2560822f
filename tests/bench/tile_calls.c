/* cld_tile_move against the usual move along x and then along y. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>

enum { CASES = 4096, MAP_SIZE = 256, TILE_SIZE = 16 };
static const float position_tolerance = 1e-3f;

struct tile_cases {
    uint8_t cells[MAP_SIZE][MAP_SIZE];
    cld_tilemap map;
    cld_rect boxes[CASES];
    cld_vec deltas[CASES];
    cld_vec ours[CASES], plain[CASES];
};

/* The box must lie inside the map. */
static inline bool is_blocked(const struct tile_cases *cases, cld_rect box)
{
    for (int row = (int)(box.y / TILE_SIZE); (float)row * TILE_SIZE < box.y + box.h; row++) {
        for (int column = (int)(box.x / TILE_SIZE); (float)column * TILE_SIZE < box.x + box.w;
             column++) {
            if (cases->cells[row][column])
                return true;
        }
    }
    return false;
}

/* Where a box goes back to, along one axis, from the tile that its leading edge has entered. */
static inline float back_out(float start, float size, float delta)
{
    if (delta > 0)
        return (float)(int)((start + size) / TILE_SIZE) * TILE_SIZE - size;
    return (float)((int)(start / TILE_SIZE) + 1) * TILE_SIZE;
}

static inline cld_vec move_x_then_y(const struct tile_cases *cases, cld_rect box, cld_vec delta)
{
    box.x += delta.x;
    if (is_blocked(cases, box))
        box.x = back_out(box.x, box.w, delta.x);
    box.y += delta.y;
    if (is_blocked(cases, box))
        box.y = back_out(box.y, box.h, delta.y);
    return (cld_vec){box.x, box.y};
}

static struct tile_cases *create_tile_cases(void)
{
    struct tile_cases *cases = allocate(1, sizeof *cases);
    struct random random = {{10, 11, 12}};
    for (int row = 0; row < MAP_SIZE; row++) {
        for (int column = 0; column < MAP_SIZE; column++)
            cases->cells[row][column] = random_below(&random, 4) == 0;
    }
    cases->map = (cld_tilemap){.cells = cases->cells,
                               .columns = MAP_SIZE,
                               .rows = MAP_SIZE,
                               .tile_width = TILE_SIZE,
                               .tile_height = TILE_SIZE,
                               .cell_type = CLD_CELL_U8};
    for (int i = 0; i < CASES; i++) {
        do {
            const float x = random_between(&random, TILE_SIZE, (MAP_SIZE - 2) * TILE_SIZE);
            const float y = random_between(&random, TILE_SIZE, (MAP_SIZE - 2) * TILE_SIZE);
            cases->boxes[i] = (cld_rect){x, y, 12, 14};
        } while (is_blocked(cases, cases->boxes[i]));
        cases->deltas[i].x = random_between(&random, -6, 6);
        cases->deltas[i].y = random_between(&random, -6, 6);
    }
    return cases;
}

static void move_ours(void *context)
{
    struct tile_cases *cases = context;
    for (int i = 0; i < CASES; i++) {
        const cld_motion motion =
            cld_tile_move(&cases->map, cases->boxes[i], cases->deltas[i], NULL);
        cases->ours[i] = motion.position;
    }
}

static void move_plainly(void *context)
{
    struct tile_cases *cases = context;
    for (int i = 0; i < CASES; i++)
        cases->plain[i] = move_x_then_y(cases, cases->boxes[i], cases->deltas[i]);
}

static cld_rect placed_at(cld_rect box, cld_vec position)
{
    return (cld_rect){position.x, position.y, box.w, box.h};
}

/* A slanted sweep and two straight moves pass corners differently. So the timed move must end
 * clear, and the same move made an axis at a time must end where the plain one does. */
static void check_tile_move(const char *name, const struct tile_cases *cases, int index)
{
    const cld_vec delta = cases->deltas[index];
    cld_rect box = cases->boxes[index];
    if (is_blocked(cases, placed_at(box, cases->ours[index])))
        disagree(name, "move %d ends inside a tile", index);
    box = placed_at(box, cld_tile_move(&cases->map, box, cld_xy(delta.x, 0), NULL).position);
    box = placed_at(box, cld_tile_move(&cases->map, box, cld_xy(0, delta.y), NULL).position);
    const cld_vec plain = cases->plain[index];
    if (!(hypotf(box.x - plain.x, box.y - plain.y) <= position_tolerance))
        disagree(name, "move %d ends at (%.9g, %.9g), and the plain one at (%.9g, %.9g)", index,
                 box.x, box.y, plain.x, plain.y);
}

void run_tile_calls(void)
{
    const char *name = "tile move";
    if (!wanted("calls", name))
        return;
    struct tile_cases *cases = create_tile_cases();
    struct job ours = {move_ours, cases, 0};
    struct job rival = {move_plainly, cases, 0};
    race(&ours, &rival);
    print_call(name, ours.seconds / CASES, "x then y", rival.seconds / CASES, 1 / 2.5);
    for (int i = 0; i < CASES && !options.alone; i++)
        check_tile_move(name, cases, i);
    free(cases);
}
