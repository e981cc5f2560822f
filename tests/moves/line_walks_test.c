/* A box's direct walk along a line of slopes, against the general mover. */
#include "inside.h"
#include "shape_checks.h"

#include <math.h>

enum { COLUMNS = 40, ROWS = 12, LEVELS = 4, CORNERS = 60, MOVES = 60 };
enum { FULL = 1, FIRST_SLOPE, TILE_KINDS = FIRST_SLOPE + (LEVELS + 1) * (LEVELS + 1) };
static const uint32_t flip_x = 0x80000000u;

/* With whole, every length is a whole number of units, so that ties are common. */
typedef struct hills {
    bool whole;
    float unit;
    cld_vec origin;
    uint32_t cells[ROWS][COLUMNS];
    cld_tile tiles[TILE_KINDS];
    cld_tilemap map;
    cld_region *region;
    cld_shape ground;
} hills;

typedef struct walk_count {
    int moves, direct;
} walk_count;

static float random_length(const hills *land, int low, int high)
{
    return land->unit *
           (land->whole ? (float)random_int(low, high) : random_float((float)low, (float)high));
}

static uint32_t slope_cell(int left, int right)
{
    const bool flipped = random_chance(0.3);
    const int id = FIRST_SLOPE + (flipped ? right : left) * (LEVELS + 1) + (flipped ? left : right);
    return (uint32_t)id | (flipped ? flip_x : 0);
}

/* Heights count quarters of a tile. Now and then the line breaks, or has a tile over it. */
static void lay_column(hills *land, int column, int *height)
{
    const int step = *height < 2 * LEVELS ? 1 : *height > 7 * LEVELS ? -1 : random_int(-1, 1);
    const int base = (*height - (step < 0 ? 1 : 0)) / LEVELS;
    const int left = *height - base * LEVELS;
    const int right = step == 0 ? left : step > 0 ? random_int(left, LEVELS) : random_int(0, left);
    for (int row = 0; row < ROWS; row++)
        land->cells[ROWS - 1 - row][column] = row < base ? FULL : 0;
    land->cells[ROWS - 1 - base][column] = left + right > 0 ? slope_cell(left, right) : 0;
    if (random_chance(0.03))
        land->cells[ROWS - 3 - base][column] = FULL;
    *height = base * LEVELS + right + random_chance(0.03);
}

static void lay_map(hills *land)
{
    const bool one_way = random_chance(0.2);
    int height = 4 * LEVELS;
    land->tiles[FULL] = (cld_tile){.form = CLD_TILE_FULL};
    for (int i = 0; i < TILE_KINDS - FIRST_SLOPE; i++) {
        const int left = i / (LEVELS + 1);
        land->tiles[FIRST_SLOPE + i] = (cld_tile){.form = CLD_TILE_SLOPE,
                                                  .left = (float)left / LEVELS,
                                                  .right = (float)(i % (LEVELS + 1)) / LEVELS,
                                                  .one_way = one_way};
    }
    for (int column = 0; column < COLUMNS; column++)
        lay_column(land, column, &height);
    land->map = (cld_tilemap){.cells = land->cells,
                              .columns = COLUMNS,
                              .rows = ROWS,
                              .tile_width = 16 * land->unit,
                              .tile_height = 16 * land->unit,
                              .x = land->origin.x,
                              .y = land->origin.y,
                              .cell_type = CLD_CELL_TILED,
                              .tiles = land->tiles,
                              .tile_count = TILE_KINDS};
    land->ground = cld_tiles(&land->map);
}

static void lay_region(hills *land)
{
    cld_vec corners[CORNERS + 2] = {{0, 128 * land->unit}};
    for (int i = 1; i < CORNERS; i++) {
        const float rise = random_chance(0.25) ? 0 : random_length(land, -7, 7);
        corners[i] = cld_plus(corners[i - 1], cld_xy(random_length(land, 6, 16), rise));
    }
    corners[CORNERS] = cld_xy(corners[CORNERS - 1].x, 600 * land->unit);
    corners[CORNERS + 1] = cld_xy(0, 600 * land->unit);
    land->region = cld_region_create(&(cld_path){corners, COUNT(corners), false}, 1, NULL);
    land->ground = cld_translate(cld_region_shape(land->region), land->origin);
}

static void check_same_hit(const cld_hit *direct, const cld_hit *general, double tolerance)
{
    CHECK(direct->column == general->column && direct->row == general->row &&
          direct->tile == general->tile);
    CHECK_VEC(direct->normal, general->normal.x, general->normal.y, 1e-6);
    CHECK_VEC(direct->point, general->point.x, general->point.y, tolerance);
}

/* The sine of the angle at which a walk met a hit: from the air, or along the face before. */
static double slant_of(const cld_motion *motion, int hit, cld_vec delta)
{
    const cld_vec normal = motion->hits[hit].normal;
    const cld_vec before = motion->hits[hit > 0 ? hit - 1 : 0].normal;
    const cld_vec way = hit > 0 ? cld_xy(before.y, -before.x) : delta;
    return fabsf(way.x * normal.x + way.y * normal.y) / hypotf(way.x, way.y);
}

/* A hit at a slant lies along its face by as many ulps as the slant is slight. */
static void check_same_walk(const hills *land, const cld_motion motions[2], cld_vec delta)
{
    const double ulp = ulp_at(fabsf(land->origin.x) + fabsf(land->origin.y) + 700 * land->unit);
    CHECK_VEC(motions[0].position, motions[1].position.x, motions[1].position.y, 4 * ulp);
    CHECK(motions[1].on_floor && !motions[1].on_wall && !motions[1].on_ceiling);
    CHECK(motions[0].on_floor && !motions[1].wedged && !motions[1].stuck);
    check_same_hit(&motions[0].floor, &motions[1].floor, 4 * ulp);
    CHECK_EQUAL(motions[0].hit_count, motions[1].hit_count);
    for (int i = 0; i < motions[0].hit_count && !test_failed(); i++) {
        check_same_hit(&motions[0].hits[i], &motions[1].hits[i],
                       4 * ulp / slant_of(&motions[1], i, delta));
        CHECK_NEAR(motions[0].hits[i].t, motions[1].hits[i].t, 256 * ulp / land->unit);
    }
    const cld_vec after = cld_velocity_after(&motions[1], cld_xy(1, 1));
    CHECK_VEC(cld_velocity_after(&motions[0], cld_xy(1, 1)), after.x, after.y, 0);
}

static void walk_on_hills(const hills *land, walk_count *count)
{
    const float width = random_length(land, 4, 24);
    const float left = random_chance(0.5) ? 0 : -width / 2;
    const cld_shape box = cld_box(left, 0, width, random_length(land, 8, 24));
    const cld_move_options options = {.snap = random_chance(0.7) ? 8 * land->unit : 0,
                                      .max_slope =
                                          random_chance(0.2) ? random_float(0.3f, 1.3f) : 0,
                                      .step_height = random_chance(0.2) ? 4 * land->unit : 0};
    cld_vec at = cld_plus(land->origin, cld_xy(random_length(land, 200, 400), -200 * land->unit));
    cld_vec delta = {0, 700 * land->unit};
    for (int move = 0; move < MOVES && !test_failed(); move++) {
        cld_motion motions[2];
        const bool direct = inside_line_walk(land->ground, box, at, delta, &options, motions);
        if (direct) {
            check_same_walk(land, motions, delta);
            CHECK(!cld_overlap(cld_translate(box, motions[0].position), land->ground));
        }
        count->moves++;
        count->direct += direct;
        at = motions[direct && random_chance(0.5) ? 0 : 1].position;
        delta.x = random_chance(0.1) ? 0 : random_length(land, -6, 6);
        delta.y = random_chance(0.2) ? random_length(land, 0, 4) : 0.4f * land->unit;
    }
}

static void check_walks(void (*lay)(hills *))
{
    static const float units[] = {1, 1, 0.0625f, 0.01f};
    static const cld_vec origins[] = {{0, 0}, {-320, -128}, {1000, 300}};
    static hills land;
    walk_count count = {0};
    for (int round = 0; round < test_rounds(600) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        land.whole = round % 2;
        land.unit = units[random_int(0, COUNT(units) - 1)];
        land.origin = cld_scaled(origins[random_int(0, COUNT(origins) - 1)], land.unit);
        land.region = NULL;
        lay(&land);
        walk_on_hills(&land, &count);
        cld_region_destroy(land.region);
    }
    CHECK(count.direct > count.moves / 2);
}

static void a_walk_on_slope_tiles_is_the_general_movers(void)
{
    check_walks(lay_map);
}

static void a_walk_on_a_regions_hill_is_the_general_movers(void)
{
    check_walks(lay_region);
}

void line_walks_tests(void)
{
    RUN(a_walk_on_slope_tiles_is_the_general_movers);
    RUN(a_walk_on_a_regions_hill_is_the_general_movers);
}
