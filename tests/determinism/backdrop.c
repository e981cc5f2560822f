#include "backdrop.h"

int draw_int(backdrop *scenery, int low, int high)
{
    scenery->dice = scenery->dice * 6364136223846793005u + 1442695040888963407u;
    return low + (int)((uint32_t)(scenery->dice >> 32) % (uint32_t)(high - low + 1));
}

/* Short mantissas would make products exact, and so hide a fused multiply-add. */
float draw_float(backdrop *scenery, int low, int high)
{
    enum { STEPS = 1 << 20 };
    if (draw_int(scenery, 0, 3) == 0)
        return (float)draw_int(scenery, low, high);
    return (float)draw_int(scenery, low * STEPS, high * STEPS) / STEPS;
}

float draw_scale(backdrop *scenery)
{
    return draw_float(scenery, 5, 11) / 8;
}

cld_vec draw_vec(backdrop *scenery, int reach)
{
    const float x = draw_float(scenery, -reach, reach);
    return cld_xy(x, draw_float(scenery, -reach, reach));
}

cld_vec draw_place(backdrop *scenery)
{
    const float x = draw_float(scenery, 32, LEVEL_WIDTH - 48);
    return cld_xy(x, draw_float(scenery, 32, LEVEL_HEIGHT - 64));
}

cld_rect draw_rect(backdrop *scenery)
{
    const cld_vec corner = draw_place(scenery);
    const float width = draw_float(scenery, 4, 20);
    const float height = draw_float(scenery, 4, 20);
    return (cld_rect){corner.x, corner.y, width, height};
}

static cld_shape draw_turn(backdrop *scenery, cld_shape shape)
{
    if (draw_int(scenery, 0, 3) == 0)
        shape = cld_scale(shape, draw_scale(scenery));
    if (draw_int(scenery, 0, 1))
        shape = cld_mirror(shape);
    return draw_int(scenery, 0, 1) ? cld_rotate(shape, draw_float(scenery, -40, 40)) : shape;
}

cld_shape draw_shape(backdrop *scenery, cld_kind kind)
{
    const cld_vec at = draw_vec(scenery, 6);
    const cld_vec end = draw_vec(scenery, 9);
    const float size = draw_float(scenery, 2, 7);
    const bool other_form = draw_int(scenery, 0, 2) == 0;
    const cld_shape pixels = cld_pixels(&scenery->mask, at.x, at.y, other_form ? 0.3f : 1);
    switch (kind) {
    case CLD_POINT:
        return draw_turn(scenery, cld_point(at.x, at.y));
    case CLD_BOX:
        return draw_turn(scenery, cld_box(at.x, at.y, size, draw_float(scenery, 4, 14)));
    case CLD_CIRCLE:
        return draw_turn(scenery, cld_circle(at.x, at.y, size));
    case CLD_CAPSULE:
        return draw_turn(scenery, cld_capsule(at.x, at.y, end.x, end.y, other_form ? 0 : size));
    case CLD_POLYGON:
        return draw_turn(scenery, cld_polygon(other_form ? &scenery->hexagon : &scenery->star));
    case CLD_PIXELS:
        return draw_turn(scenery, pixels);
    case CLD_REGION:
        return draw_turn(scenery, cld_region_shape(scenery->region));
    default:
        return cld_tiles(other_form ? &scenery->blocks : &scenery->level);
    }
}

cld_shape draw_convex(backdrop *scenery)
{
    const cld_kind kind = (cld_kind)draw_int(scenery, CLD_POINT, CLD_POLYGON);
    if (kind == CLD_POLYGON)
        return draw_turn(scenery, cld_polygon(&scenery->hexagon));
    return draw_shape(scenery, kind);
}

cld_move_options draw_options(backdrop *scenery)
{
    static const cld_move_options choices[] = {
        {.response = CLD_SLIDE},
        {.snap = 4, .step_height = 5, .nudge = 3},
        {.snap = 2.5f, .max_slope = 0.6f, .drop_through = true},
        {.up = {0.6f, -0.8f}, .snap = 3},
        {.top_down = true, .nudge = 2},
        {.response = CLD_STOP},
        {.response = CLD_BOUNCE},
    };
    return choices[draw_int(scenery, 0, (int)(sizeof choices / sizeof choices[0]) - 1)];
}

static void build_polygons(backdrop *scenery)
{
    static const cld_vec hexagon[] = {{7.1f, 0},  {3.3f, 6.2f},   {-3.6f, 6.1f},
                                      {-7, 0.2f}, {-3.4f, -6.3f}, {3.7f, -5.9f}};
    static const cld_vec star[] = {{0, -15.1f}, {-3.9f, -4.2f}, {-14.7f, 0}, {-4.1f, 3.8f},
                                   {0, 15.3f},  {4.3f, 4.1f},   {15.2f, 0},  {3.7f, -4.4f}};
    static const cld_vec wedge[] = {{0, 16}, {5.3f, 2.1f}, {8.2f, 9.7f}, {16, 4}, {16, 16}};
    cld_poly_init(&scenery->hexagon, hexagon, 6);
    cld_poly_init(&scenery->star, star, 8);
    cld_poly_init(&scenery->wedge, wedge, 5);
}

/* A scribble that crosses itself, a hole in it, and an open line. */
static void build_region(backdrop *scenery, const cld_allocator *allocator)
{
    cld_vec points[16];
    const cld_path paths[] = {{points, 9, false}, {points + 9, 4, false}, {points + 13, 3, true}};
    for (int i = 0; i < 16; i++)
        points[i] = draw_vec(scenery, 20);
    scenery->region = cld_region_create(paths, 3, allocator);
}

/* Each sticks out of its tile, so all three are cut. */
static void build_boulders(backdrop *scenery)
{
    cld_poly_ellipse(&scenery->ellipse, (cld_rect){-0.4f, 9.3f, 11.1f, 7.2f});
    scenery->boulders[0] = cld_polygon(&scenery->ellipse);
    scenery->boulders[1] = cld_circle(12.9f, 12.2f, 4.3f);
    scenery->boulders[2] = cld_rotate(cld_box(5.1f, -2.6f, 9.7f, 4.2f), 0.3f);
}

static void build_mask(backdrop *scenery)
{
    cld_mask *mask = &scenery->mask;
    cld_mask_init(mask, scenery->words, MASK_WIDTH, MASK_HEIGHT, NULL, 0, 0, 0);
    cld_mask_fill(mask, cld_capsule(9.1f, 10.7f, 60.3f, 14.2f, 9.4f), true);
    for (int i = 0; i < 8; i++) {
        const cld_shape crater = draw_convex(scenery);
        cld_mask_fill(mask, cld_translate(crater, cld_xy((float)(i * 9), 4)), false);
        cld_mask_set(mask, i * 9, MASK_HEIGHT - 1, true);
    }
}

static uint32_t draw_cell(backdrop *scenery, int column, int row)
{
    if (column == 0 || row == 0 || column == LEVEL_COLUMNS - 1 || row == LEVEL_ROWS - 1)
        return 1;
    if (row == LEVEL_ROWS - 2)
        return (uint32_t)draw_int(scenery, 0, TILE_KINDS - 1);
    if (draw_int(scenery, 0, 11) > 0)
        return 0;
    const uint32_t flips = (uint32_t)draw_int(scenery, 0, 7) << 29;
    return flips | (uint32_t)draw_int(scenery, 1, TILE_KINDS - 1);
}

static void build_maps(backdrop *scenery)
{
    cld_tile *tiles = scenery->tiles;
    tiles[1] = (cld_tile){.form = CLD_TILE_FULL};
    tiles[2] = (cld_tile){.form = CLD_TILE_SLOPE, .left = 0, .right = 1};
    tiles[3] = (cld_tile){.form = CLD_TILE_SLOPE, .left = 0.7f, .right = 0.1f};
    tiles[4] = (cld_tile){.form = CLD_TILE_POLYGON, .poly = &scenery->wedge};
    tiles[5] = (cld_tile){.form = CLD_TILE_FULL, .one_way = true};
    tiles[6] = (cld_tile){.form = CLD_TILE_SLOPE, .left = 0.5f, .right = 1, .one_way = true};
    tiles[7] = (cld_tile){.form = CLD_TILE_SHAPES, .shapes = scenery->boulders, .shape_count = 3};
    tiles[8] = (cld_tile){.form = CLD_TILE_HANGING_SLOPE, .left = 0.9f, .right = 0.3f};
    tiles[9] = (cld_tile){.form = CLD_TILE_POLYGON, .poly = &scenery->wedge};
    tiles[9].picture = (cld_rect){-1.3f, -4.7f, 18.1f, 21.4f};
    for (int row = 0; row < LEVEL_ROWS; row++)
        for (int column = 0; column < LEVEL_COLUMNS; column++)
            scenery->cells[row][column] = draw_cell(scenery, column, row);
    scenery->level = (cld_tilemap){.cells = scenery->cells,
                                   .columns = LEVEL_COLUMNS,
                                   .rows = LEVEL_ROWS,
                                   .tile_width = 16,
                                   .tile_height = 16,
                                   .cell_type = CLD_CELL_TILED,
                                   .tiles = tiles,
                                   .tile_count = TILE_KINDS,
                                   .overhang = 0.3f};
    scenery->blocks = (cld_tilemap){.cells = scenery->cells,
                                    .columns = 15,
                                    .rows = 11,
                                    .tile_width = 23.3f,
                                    .tile_height = 19.1f,
                                    .x = -7.7f,
                                    .y = -3.1f,
                                    .cell_type = CLD_CELL_TILED,
                                    .row_stride = sizeof scenery->cells[0]};
}

void backdrop_build(backdrop *scenery, const cld_allocator *allocator)
{
    *scenery = (backdrop){.dice = 1};
    build_polygons(scenery);
    build_mask(scenery);
    build_region(scenery, allocator);
    build_boulders(scenery);
    build_maps(scenery);
}

void backdrop_release(backdrop *scenery)
{
    cld_region_destroy(scenery->region);
}
