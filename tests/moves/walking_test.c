/* Walking both ways over generated hills of flat, 1:2 and 1:1 slopes. */
#include "body_on_tiles.h"

#include <math.h>
#include <string.h>

/* Few enough for the whole outline to be one polygon. */
enum { HILL_COLUMNS = CLD_MAX_POINTS - 3, HILL_ROWS = 8, SLOPES = 5 };

typedef enum material { OF_TILES, OF_ONE_POLYGON, OF_SEPARATE_SOLIDS } material;

typedef struct hills {
    int heights[HILL_COLUMNS + 1]; /* at each grid line, in half tiles above the map's bottom */
    cld_poly polys[HILL_COLUMNS];
    cld_id solids[HILL_COLUMNS];
    int solid_count;
    float down;                 /* 1, or -1 where the hills hang from above and gravity is up */
    bool joins[SLOPES][SLOPES]; /* which slope has followed which, in all rounds */
} hills;

/* A 1:1 slope fits in one tile only from a whole height. */
static int random_rise(int height)
{
    const int most = height % 2 ? 1 : 2;
    int rise;
    do
        rise = random_int(-most, most);
    while (height + rise < 2 || height + rise > 2 * HILL_ROWS);
    return rise;
}

static void shape_hills(hills *land)
{
    int last = 0;
    land->heights[0] = HILL_ROWS;
    for (int column = 0; column < HILL_COLUMNS; column++) {
        const int rise = random_rise(land->heights[column]);
        land->heights[column + 1] = land->heights[column] + rise;
        land->joins[last + 2][rise + 2] |= column > 2 && column < HILL_COLUMNS - 2;
        last = rise;
    }
}

/* The cell with these heights at its sides: a tile of its own, or the opposite one flipped. */
static uint32_t cell_between(int left, int right)
{
    static const uint32_t ids[3][3] = {{TILE_AIR, TILE_LOW_RISE, TILE_RISE},
                                       {TILE_LOW_FALL, TILE_HALF, TILE_HIGH_RISE},
                                       {TILE_FALL, TILE_HIGH_FALL, TILE_WALL}};
    if (left < 0 || right < 0)
        return TILE_AIR;
    if (left > 2 || right > 2)
        return TILE_WALL;
    return random_chance(0.5) ? ids[left][right] : ids[right][left] | FLIP_X;
}

static void build_tiles(body_on_tiles *run, const hills *land)
{
    for (int level = 0; level < HILL_ROWS; level++) {
        uint32_t *row = run->cells[land->down > 0 ? HILL_ROWS - 1 - level : level];
        for (int column = 0; column < HILL_COLUMNS; column++) {
            const int *sides = &land->heights[column];
            row[column] = cell_between(sides[0] - 2 * level, sides[1] - 2 * level);
            row[column] |= land->down > 0 ? 0 : FLIP_Y;
        }
    }
}

static cld_vec corner_at(const body_on_tiles *run, const hills *land, int column, int height)
{
    const double rows = land->down > 0 ? HILL_ROWS - height / 2.0 : height / 2.0;
    return cld_xy((float)(run->map.x + (double)column * run->map.tile_width),
                  (float)(run->map.y + rows * run->map.tile_height));
}

static void build_polygon(body_on_tiles *run, hills *land, int first, int last)
{
    cld_vec points[CLD_MAX_POINTS];
    int count = 0;
    for (int column = first; column <= last; column++)
        points[count++] = corner_at(run, land, column, land->heights[column]);
    points[count++] = corner_at(run, land, last, 0);
    points[count++] = corner_at(run, land, first, 0);
    land->solids[land->solid_count++] =
        add_solid(run->world, polygon_of(&land->polys[first], points, count));
}

static void build_hills(body_on_tiles *run, hills *land, material made)
{
    while (land->solid_count > 0)
        cld_remove(run->world, land->solids[--land->solid_count]);
    memset(run->cells, 0, sizeof run->cells);
    run->map.columns = HILL_COLUMNS;
    run->map.rows = HILL_ROWS;
    lay_tiles(run, random_first_tile(true));
    land->down = random_chance(0.75) ? 1 : -1;
    shape_hills(land);
    if (made == OF_TILES)
        build_tiles(run, land);
    if (made == OF_ONE_POLYGON)
        build_polygon(run, land, 0, HILL_COLUMNS);
    for (int column = 0; column < HILL_COLUMNS && made == OF_SEPARATE_SOLIDS; column++)
        build_polygon(run, land, column, column + 1);
}

static double largest_ulp(const body_on_tiles *run)
{
    const cld_rect body = cld_bounds(placed_body(run));
    const double across = fabsf(body.x) + body.w + run->map.tile_width;
    const double down = fabsf(body.y) + body.h + HILL_ROWS * run->map.tile_height;
    return ulp_at(fmax(across, down));
}

/* One frame of a game's loop: steer, add gravity, move, and carry the velocity over. */
static void check_frame(body_on_tiles *run, cld_vec *velocity, float speed, float gravity)
{
    const cld_vec from = run->position;
    *velocity = cld_xy(speed, velocity->y + gravity);
    move_body(run, velocity->x, velocity->y);
    *velocity = cld_velocity_after(&run->motion, *velocity);
    CHECK_FLAGS(run->motion, ON_FLOOR);
    CHECK(body_is_clear(run));
    CHECK_VEC(*velocity, speed, 0, 0);
    if (speed == 0)
        CHECK_VEC(run->position, from.x, from.y, 0);
    else
        CHECK_NEAR(run->position.x, (double)from.x + speed, 2 * largest_ulp(run));
}

static void walk_to(body_on_tiles *run, float goal, float speed, float gravity)
{
    cld_vec velocity = {0, 0};
    while ((goal - run->position.x) * speed > 0 && !test_failed())
        check_frame(run, &velocity, random_chance(0.1) ? 0 : speed, gravity);
}

static void walk_both_ways(body_on_tiles *run, const hills *land)
{
    const float tile = run->map.tile_width;
    const float width = random_chance(0.2) ? tile : random_float(tile / 2, 1.5f * tile);
    const float height = run->kind == BODY_CIRCLE ? width : width * random_float(1, 2);
    const float speed = random_chance(0.3) ? (float)random_int(1, 4) : random_float(0.7f, 7);
    const float gravity = land->down * (random_chance(0.2) ? 0 : random_float(0.1f, 2));
    const float start = run->map.x + tile;
    const float drop = 3 * HILL_ROWS * tile * land->down;
    run->options = (cld_move_options){.up = {0, -land->down}, .snap = speed + 1};
    run->options.step_height = random_chance(0.2) ? tile / 4 : 0;
    run->options.nudge = random_chance(0.2) ? tile / 4 : 0;
    put_body(run, start, run->map.y - drop / 2, width, height);
    move_body(run, 0, drop);
    CHECK_FLAGS(run->motion, ON_FLOOR);
    walk_to(run, start + (HILL_COLUMNS - 4) * tile, speed, gravity);
    walk_to(run, start, -speed, gravity);
}

static void walk_hills(body_on_tiles *run, material made, int rounds)
{
    static hills land;
    memset(&land, 0, sizeof land);
    for (int round = 0; round < test_rounds(rounds) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        build_hills(run, &land, made);
        walk_both_ways(run, &land);
    }
    for (int join = 0; join < SLOPES * SLOPES && !test_failed(); join++)
        CHECK(land.joins[join / SLOPES][join % SLOPES]);
}

static void a_walk_over_tile_hills_keeps_the_floor_and_its_speed(body_on_tiles *run)
{
    walk_hills(run, OF_TILES, 30);
}

static void a_walk_over_a_concave_polygon_keeps_the_floor_and_its_speed(body_on_tiles *run)
{
    walk_hills(run, OF_ONE_POLYGON, 15);
}

static void a_walk_over_abutting_solids_keeps_the_floor_and_its_speed(body_on_tiles *run)
{
    walk_hills(run, OF_SEPARATE_SOLIDS, 15);
}

static void a_walk_over_one_way_hills_keeps_the_floor_and_its_speed(body_on_tiles *run)
{
    for (int id = 0; id < TILE_KINDS; id++)
        run->tiles[id].one_way = true;
    walk_hills(run, OF_TILES, 10);
}

static void a_box_that_ends_a_hair_past_a_joint_in_a_slope_is_on_the_floor(body_on_tiles *run)
{
    const float tile = 22.6233597f;
    const cld_vec upper[] = {{0, 4 * tile}, {tile, 5 * tile}, {tile, 8 * tile}, {0, 8 * tile}};
    const cld_vec lower[] = {
        {tile, 5 * tile}, {2 * tile, 6 * tile}, {2 * tile, 8 * tile}, {tile, 8 * tile}};
    cld_poly polys[2];
    add_solid(run->world, POLYGON_OF(&polys[0], upper));
    add_solid(run->world, POLYGON_OF(&polys[1], lower));
    run->options.snap = 6;
    put_body(run, 27.3670654f, 84.1443329f, 19.5264511f, 33.7161751f);
    move_body(run, -4.74373579f, 0);
    CHECK_FLAGS(run->motion, ON_FLOOR);
}

static void a_box_at_rest_a_hair_beside_a_peak_does_not_hop_onto_it(body_on_tiles *run)
{
    const cld_vec rest = {52786.3867f, -40064.4844f};
    draw_tiles(run, "...... ...... ...... ...... ...... ....ud");
    lay_tiles(run, (cld_rect){52719.0039f, -40123.0586f, 13.4749851f, 13.4749851f});
    put_body(run, rest.x, rest.y, 8.67014313f, 8.80686092f);
    CHECK(body_is_clear(run));
    move_body(run, 0, 1.77728426f);
    CHECK_AT(run, rest.x, rest.y);
}

void walking_tests(void)
{
    RUN_WITH(BOX_BODY, a_box_that_ends_a_hair_past_a_joint_in_a_slope_is_on_the_floor);
    RUN_WITH(BOX_BODIES, a_box_at_rest_a_hair_beside_a_peak_does_not_hop_onto_it);
    RUN_WITH(ALL_BODIES, a_walk_over_tile_hills_keeps_the_floor_and_its_speed);
    RUN_WITH(ALL_BODIES, a_walk_over_one_way_hills_keeps_the_floor_and_its_speed);
    RUN_WITH(WORLD_BODIES, a_walk_over_a_concave_polygon_keeps_the_floor_and_its_speed);
    RUN_WITH(WORLD_BODIES, a_walk_over_abutting_solids_keeps_the_floor_and_its_speed);
}
