/* One strip of ground, built in each of the ways that a game can build it. */
#include "matrix.h"

#include <math.h>

enum { MIDDLE = MATRIX_SPANS / 2, HALF_MAP = MATRIX_MAP_SIDE / 2, FULL_TILE = MATRIX_SPANS + 1 };

/* Rises of a quarter or a half of a span keep each slope within one tile, and leave room under the
 * default max_slope for the bumps of round pieces and for the turn of a platform. */
static void draw_top(matrix_ground *ground, float span)
{
    const float rise = span / (random_chance(0.5) ? 4.0f : 2.0f);
    const int tilt = random_chance(0.5) ? 1 : -1;
    int heights[MATRIX_SPANS + 1] = {0};
    for (int i = 1; i <= MATRIX_SPANS && ground->relief != RELIEF_LEVEL; i++)
        heights[i] = heights[i - 1] + (ground->relief == RELIEF_SLOPE ? tilt : random_int(-1, 1));
    for (int i = 0; i <= MATRIX_SPANS; i++)
        ground->top[i] =
            cld_xy((float)(i - MIDDLE) * span, (float)(heights[i] - heights[MIDDLE]) * rise);
    ground->straight = ground->relief != RELIEF_HILLS;
}

/* A corner of the top as one piece has it. Two such are never a whole roughness apart in height,
 * even on a slope. */
static cld_vec corner_of(const matrix_ground *ground, int corner)
{
    cld_vec point = ground->top[corner];
    point.x += ground->roughness * random_float(-0.15f, 0.15f);
    point.y += ground->roughness * random_float(-0.38f, 0.38f);
    return point;
}

static void add_piece(matrix_ground *ground, cld_shape shape)
{
    ground->pieces[ground->piece_count++] = shape;
}

/* Maps do not turn, so for another up the cell goes to its turned place, with Tiled's flips. */
static void set_tile(matrix_scene *scene, int column, int row, uint32_t tile)
{
    static const uint32_t turn_flags[] = {0, 0xA0000000u, 0xC0000000u, 0x60000000u};
    for (int turn = 0; turn < scene->quarter_turns; turn++) {
        const int turned_column = -1 - row;
        row = column;
        column = turned_column;
    }
    scene->ground.cells[HALF_MAP + row][HALF_MAP + column] =
        tile | turn_flags[scene->quarter_turns];
}

static void build_tiles(matrix_scene *scene)
{
    matrix_ground *ground = &scene->ground;
    const cld_tile full = {.form = CLD_TILE_FULL, .one_way = scene->cell[AXIS_ONE_WAY]};
    ground->tiles[FULL_TILE] = full;
    for (int i = 0; i < MATRIX_SPANS; i++) {
        const float row = floorf(fminf(ground->top[i].y, ground->top[i + 1].y) / MATRIX_TILE);
        const float left = corner_of(ground, i).y / MATRIX_TILE;
        const float right = corner_of(ground, i + 1).y / MATRIX_TILE;
        cld_tile *tile = &ground->tiles[i + 1];
        *tile = full;
        tile->left = fminf(fmaxf(row + 1 - left, 0), 1);
        tile->right = fminf(fmaxf(row + 1 - right, 0), 1);
        if (tile->left < 1 || tile->right < 1)
            tile->form = CLD_TILE_SLOPE;
        set_tile(scene, i - MIDDLE, (int)row, (uint32_t)i + 1);
        set_tile(scene, i - MIDDLE, (int)row + 1, FULL_TILE);
    }
    ground->map = (cld_tilemap){.cells = ground->cells,
                                .columns = MATRIX_MAP_SIDE,
                                .rows = MATRIX_MAP_SIDE,
                                .tile_width = MATRIX_TILE,
                                .tile_height = MATRIX_TILE,
                                .x = -HALF_MAP * MATRIX_TILE,
                                .y = -HALF_MAP * MATRIX_TILE,
                                .cell_type = CLD_CELL_TILED,
                                .tiles = ground->tiles,
                                .tile_count = COUNT(ground->tiles)};
    add_piece(ground, cld_tiles(&ground->map));
}

static void build_boxes(matrix_scene *scene)
{
    matrix_ground *ground = &scene->ground;
    const float thickness = random_float(2, 12);
    for (int i = 0; i < MATRIX_SPANS; i++) {
        const cld_vec from = corner_of(ground, i);
        const cld_vec along = cld_minus(corner_of(ground, i + 1), from);
        const cld_shape box = cld_box(0, 0, hypotf(along.x, along.y), thickness);
        ground->piece_under[i] = i;
        add_piece(ground, cld_translate(cld_rotate(box, atan2f(along.y, along.x)), from));
    }
}

/* The outline of the ground under the top's points first to last; returns its count. */
static int outline_of(const matrix_ground *ground, int first, int last, cld_vec down,
                      cld_vec *points)
{
    int count = 0;
    for (int i = first; i <= last; i++)
        points[count++] = corner_of(ground, i);
    for (int i = last - first; i >= 0; i--)
        points[count++] = cld_plus(points[i], down);
    return count;
}

/* Convex and concave pieces, cut straight down or aslant. */
static void build_polygons(matrix_scene *scene)
{
    matrix_ground *ground = &scene->ground;
    const float thickness = random_float(4, 24);
    const float slant = random_chance(0.5) ? 0 : random_float(-0.5f, 0.5f);
    for (int first = 0; first < MATRIX_SPANS;) {
        const int wanted = first + random_int(1, 4);
        const int last = wanted < MATRIX_SPANS ? wanted : MATRIX_SPANS;
        cld_vec points[CLD_MAX_POINTS];
        const int count =
            outline_of(ground, first, last, cld_xy(slant * thickness, thickness), points);
        cld_poly *poly = &ground->polys[ground->piece_count];
        EXPECT(scene, cld_poly_init(poly, points, count) == CLD_OK);
        for (; first < last; first++)
            ground->piece_under[first] = ground->piece_count;
        add_piece(ground, cld_polygon(poly));
    }
}

/* One round hill, or a row of circles that overlap. */
static void build_circles(matrix_scene *scene)
{
    matrix_ground *ground = &scene->ground;
    const float radius = random_float(48, 56);
    ground->straight = false;
    if (ground->relief == RELIEF_LEVEL) {
        add_piece(ground, cld_circle(0, 2.5f * radius, 2.5f * radius));
        return;
    }
    for (int i = 0; i <= MATRIX_SPANS; i++) {
        const cld_vec top = corner_of(ground, i);
        add_piece(ground, cld_circle(top.x, top.y + radius, radius));
    }
}

static void build_capsules(matrix_scene *scene)
{
    matrix_ground *ground = &scene->ground;
    const float radius = random_float(1, 8);
    for (int i = 0; i < MATRIX_SPANS; i++) {
        const cld_vec from = corner_of(ground, i);
        const cld_vec to = corner_of(ground, i + 1);
        add_piece(ground, cld_capsule(from.x, from.y + radius, to.x, to.y + radius, radius));
    }
}

/* Each span has its own two ends, so a rough one has an upright step at each corner. */
static void build_region(matrix_scene *scene)
{
    matrix_ground *ground = &scene->ground;
    const cld_vec down = {0, random_float(4, 24)};
    cld_vec points[3 * MATRIX_SPANS + 1];
    int count = 0;
    for (int end = 0; end < 2 * MATRIX_SPANS; end++) {
        const int corner = (end + 1) / 2;
        points[count++] = cld_xy(ground->top[corner].x, corner_of(ground, corner).y);
    }
    for (int i = MATRIX_SPANS; i >= 0; i--)
        points[count++] = cld_plus(ground->top[i], down);
    const cld_path path = {points, count, false};
    ground->region = cld_region_create(&path, 1, NULL);
    add_piece(ground, cld_region_shape(ground->region));
}

/* Takes runs of pixels out of the top row. */
static void pit_mask(cld_mask *mask)
{
    bool filled = true;
    for (int x = 0; x < mask->width; x++) {
        filled = filled != random_chance(0.15);
        cld_mask_set(mask, x, 0, filled);
    }
}

/* A slab of pixels. It is turned to make a slope, since a slope that is drawn in pixels is stairs.
 */
static void build_mask(matrix_scene *scene)
{
    matrix_ground *ground = &scene->ground;
    if (ground->relief == RELIEF_HILLS) {
        ground->relief = RELIEF_LEVEL;
        draw_top(ground, ground->top[MIDDLE + 1].x);
    }
    const cld_vec end = ground->top[MATRIX_SPANS];
    const float half = hypotf(end.x, end.y);
    cld_mask_init(&ground->mask, ground->words, MATRIX_MASK_WIDTH, MATRIX_MASK_HEIGHT, NULL, 0, 0,
                  0);
    cld_mask_fill(&ground->mask, cld_box(0, 0, MATRIX_MASK_WIDTH, MATRIX_MASK_HEIGHT), true);
    const float pixel = 2 * half / MATRIX_MASK_WIDTH;
    /* The default lip takes in a pixel for a body of four. */
    if (ground->roughness > 0 && scene->body_height > 4.5f * pixel)
        pit_mask(&ground->mask);
    const cld_shape slab = cld_pixels(&ground->mask, -half, 0, pixel);
    add_piece(ground, cld_rotate(slab, atan2f(end.y, end.x)));
}

static const struct {
    const char *name;
    void (*build)(matrix_scene *scene);
} grounds[GROUNDS + 1] = {[GROUND_TILES] = {"tiles", build_tiles},
                          [GROUND_BOXES] = {"boxes", build_boxes},
                          [GROUND_POLYGONS] = {"polygons", build_polygons},
                          [GROUND_CIRCLES] = {"circles", build_circles},
                          [GROUND_CAPSULES] = {"capsules", build_capsules},
                          [GROUND_REGION] = {"region", build_region},
                          [GROUND_MASK] = {"mask", build_mask}};

const char *matrix_ground_name(int ground)
{
    return grounds[ground].name;
}

/* Fixed pieces are colliders of their own. Those that move are one object. */
static void add_colliders(matrix_scene *scene)
{
    matrix_ground *ground = &scene->ground;
    const bool tiles = scene->cell[AXIS_GROUND] == GROUND_TILES;
    ground->scale = tiles ? 1 : matrix_random_scale();
    for (int i = 0; i < ground->piece_count; i++) {
        cld_def def = {.shape = matrix_unscaled(ground->pieces[i], ground->scale),
                       .solid = true,
                       .one_way = scene->cell[AXIS_ONE_WAY] && !tiles};
        if (i > 0 && scene->cell[AXIS_MOTION] != MOTION_FIXED) {
            def.parent = ground->ids[0];
        } else {
            def.position = scene->origin;
            def.scale = ground->scale;
            def.angle = tiles ? 0 : scene->angle;
        }
        ground->ids[i] = cld_add(scene->world, &def);
        EXPECT(scene, ground->ids[i] != 0);
    }
}

void matrix_add_ground(matrix_scene *scene, bool rough)
{
    const int kind = scene->cell[AXIS_GROUND];
    const bool whole = kind == GROUND_TILES || random_chance(0.5);
    scene->ground.relief = (matrix_relief)random_int(RELIEF_LEVEL, RELIEF_HILLS);
    draw_top(&scene->ground, whole ? MATRIX_TILE : random_float(14, 18));
    if (rough) {
        const float share = random_chance(0.6) ? 1 : powf(10, random_float(-4, 0));
        scene->ground.roughness = share * scene->body_height / 16;
    }
    grounds[kind].build(scene);
    add_colliders(scene);
}
