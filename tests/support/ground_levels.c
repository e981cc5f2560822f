#include "ground_levels.h"

#include <math.h>
#include <string.h>

#define TILED_FLIP_X 0x80000000u
#define TILED_FLIP_Y 0x40000000u

static void add_solid(level *built, cld_def def)
{
    def.solid = true;
    def.one_way = built->design->one_way && def.shape.kind != CLD_TILES;
    CHECK(cld_add(built->world, &def) != 0);
}

static const cld_poly *add_poly(level *built, const cld_vec *points, int count)
{
    cld_poly *poly = &built->polys[built->poly_count++];
    CHECK(cld_poly_init(poly, points, count) == CLD_OK);
    return poly;
}

static bool is_right_handed(const ground_frame *frame)
{
    return frame->side.x * frame->up.y > frame->side.y * frame->up.x;
}

static cld_rect rect_between(cld_vec a, cld_vec b)
{
    return (cld_rect){fminf(a.x, b.x), fminf(a.y, b.y), fabsf(a.x - b.x), fabsf(a.y - b.y)};
}

static cld_vec surface_place(const level *built, int layer, int line, int thickness)
{
    const ground *design = built->design;
    return frame_place(&built->frame,
                       ground_point(design, layer, line * design->tile_width, thickness));
}

/* Grids */

static bool is_transposed(const level *built)
{
    return built->frame.up.y == 0;
}

/* Where a point of a block of this size lies, from the block's top left corner in the world. */
static exact_point within_block(const level *built, exact_point point, exact_point size)
{
    const ground_frame *frame = &built->frame;
    const double along = frame->side.x + frame->side.y > 0 ? point.x : size.x - point.x;
    const double across = frame->up.x + frame->up.y > 0 ? point.y : size.y - point.y;
    return is_transposed(built) ? (exact_point){across, along} : (exact_point){along, across};
}

static cld_rect world_bounds(const level *built)
{
    const ground *design = built->design;
    const int top = design->rows * design->tile_height;
    return rect_between(surface_place(built, GROUND_FLOOR, 0, 0),
                        surface_place(built, GROUND_FLOOR, design->columns, top));
}

static cld_vec tile_point(const level *built, int layer, double along, double thickness)
{
    const exact_point point = {along, layer == GROUND_ROOF ? 1 - thickness : thickness};
    const exact_point share = within_block(built, point, (exact_point){1, 1});
    return cld_xy((float)(share.x * built->map.tile_width),
                  (float)(share.y * built->map.tile_height));
}

/* The part of a tile that lies under a line, which may leave by its top or bottom. */
static cld_tile polygon_tile(level *built, int layer, double left, double right)
{
    const double low = fmin(left, right);
    const double rise = fabs(right - left);
    const double foot = low < 0 ? -low / rise : 0;
    const double crest = low + rise > 1 ? (1 - low) / rise : 1;
    const double top = fmin(low + rise, 1);
    const exact_point outline[] = {{foot, 0}, {foot, fmax(low, 0)}, {crest, top}, {1, top}, {1, 0}};
    cld_vec points[COUNT(outline)];
    for (int i = 0; i < COUNT(outline); i++) {
        const double along = left <= right ? outline[i].x : 1 - outline[i].x;
        points[i] = tile_point(built, layer, along, outline[i].y);
    }
    return (cld_tile){.form = CLD_TILE_POLYGON, .poly = add_poly(built, points, COUNT(points))};
}

static bool is_plain_slope(const level *built, ground_column heights)
{
    const int full = built->design->tile_height;
    return !is_transposed(built) && heights.left >= 0 && heights.left <= full &&
           heights.right >= 0 && heights.right <= full;
}

static uint32_t tile_for(level *built, int layer, ground_column heights)
{
    const tile_source source = {layer, heights};
    for (int id = 2; id < built->map.tile_count; id++)
        if (memcmp(&built->tile_sources[id], &source, sizeof source) == 0)
            return (uint32_t)id;
    const double left = (double)heights.left / built->design->tile_height;
    const double right = (double)heights.right / built->design->tile_height;
    const int id = built->map.tile_count++;
    built->tile_sources[id] = source;
    built->tiles[id] =
        is_plain_slope(built, heights)
            ? (cld_tile){.form = CLD_TILE_SLOPE, .left = (float)left, .right = (float)right}
            : polygon_tile(built, layer, left, right);
    return (uint32_t)id;
}

/* heights count from the cell's own solid side. */
static uint32_t cell_for(level *built, int layer, ground_column heights)
{
    const int full = built->design->tile_height;
    if (heights.left >= full && heights.right >= full)
        return 1;
    const uint32_t id = tile_for(built, layer, heights);
    if (!is_plain_slope(built, heights))
        return id;
    const bool hangs = (built->frame.up.y > 0) != (layer == GROUND_ROOF);
    return id | (built->frame.side.x < 0 ? TILED_FLIP_X : 0) | (hangs ? TILED_FLIP_Y : 0);
}

static void fill_column(level *built, int layer, int column)
{
    const ground *design = built->design;
    const exact_point last = {design->columns - 1, design->rows - 1};
    ground_column heights = design->layers[layer][column];
    for (int depth = 0; heights.left > 0 || heights.right > 0; depth++) {
        const exact_point cell = {column, layer == GROUND_ROOF ? last.y - depth : depth};
        const exact_point at = within_block(built, cell, last);
        built->cells[(int)at.y * built->map.columns + (int)at.x] = cell_for(built, layer, heights);
        heights.left -= design->tile_height;
        heights.right -= design->tile_height;
    }
}

static void fill_map(level *built)
{
    const ground *design = built->design;
    const cld_rect bounds = world_bounds(built);
    const exact_point tile = {design->tile_width, design->tile_height};
    const cld_vec size = frame_vector(&built->frame, tile);
    built->map = (cld_tilemap){.cells = built->cells,
                               .columns = is_transposed(built) ? design->rows : design->columns,
                               .rows = is_transposed(built) ? design->columns : design->rows,
                               .tile_width = fabsf(size.x),
                               .tile_height = fabsf(size.y),
                               .x = bounds.x,
                               .y = bounds.y,
                               .cell_type = CLD_CELL_TILED,
                               .tiles = built->tiles,
                               .tile_count = 2};
    built->tiles[0] = (cld_tile){.form = CLD_TILE_EMPTY};
    built->tiles[1] = (cld_tile){.form = CLD_TILE_FULL};
    memset(built->cells, 0, sizeof *built->cells * (size_t)design->columns * (size_t)design->rows);
    for (int layer = 0; layer < design->layer_count; layer++)
        for (int column = 0; column < design->columns; column++)
            fill_column(built, layer, column);
    for (int id = 1; id < built->map.tile_count; id++)
        built->tiles[id].one_way = design->one_way;
}

static void build_one_map(level *built)
{
    fill_map(built);
    add_solid(built, (cld_def){.shape = cld_tiles(&built->map)});
}

static cld_tilemap chunk_of(const cld_tilemap *map, int column, int row, int side)
{
    cld_tilemap chunk = *map;
    const cld_rect first = cld_tile_rect(map, column, row);
    chunk.cells = (const uint32_t *)map->cells + (ptrdiff_t)row * map->columns + column;
    chunk.row_stride = map->columns * (int)sizeof(uint32_t);
    chunk.columns = map->columns - column < side ? map->columns - column : side;
    chunk.rows = map->rows - row < side ? map->rows - row : side;
    chunk.x = first.x;
    chunk.y = first.y;
    return chunk;
}

static void build_chunks(level *built)
{
    const cld_tilemap *map = &built->map;
    cld_tilemap *chunk = built->chunks;
    int side = 2;
    fill_map(built);
    while ((map->columns / side + 1) * (map->rows / side + 1) > COUNT(built->chunks))
        side++;
    for (int row = 0; row < map->rows; row += side)
        for (int column = 0; column < map->columns; column += side) {
            *chunk = chunk_of(map, column, row, side);
            add_solid(built, (cld_def){.shape = cld_tiles(chunk++)});
        }
}

static exact_point size_in_pixels(const ground *design)
{
    const double grain = design->grain;
    return (exact_point){design->columns * design->tile_width / grain,
                         design->rows * design->tile_height / grain};
}

static void build_mask(level *built)
{
    const ground *design = built->design;
    const exact_point size = size_in_pixels(design);
    const exact_point last = {size.x - 1, size.y - 1};
    const cld_rect bounds = world_bounds(built);
    const int width = (int)(is_transposed(built) ? size.y : size.x);
    const int height = (int)(is_transposed(built) ? size.x : size.y);
    CHECK(cld_mask_init(&built->mask, built->words, width, height, NULL, 0, 0, 0) == CLD_OK);
    for (int x = 0; x < (int)size.x; x++) {
        const int column = x * design->grain / design->tile_width;
        for (int y = 0; y * design->grain < design->layers[GROUND_FLOOR][column].left; y++) {
            const exact_point pixel = within_block(built, (exact_point){x, y}, last);
            cld_mask_set(&built->mask, (int)pixel.x, (int)pixel.y, true);
        }
    }
    const float pixel_size = (float)(design->grain * built->frame.unit);
    add_solid(built, (cld_def){.shape = cld_pixels(&built->mask, bounds.x, bounds.y, pixel_size)});
}

/* A collider for each column */

static void for_each_column(level *built, void (*add)(level *, int layer, int column))
{
    for (int layer = 0; layer < built->design->layer_count; layer++)
        for (int column = 0; column < built->design->columns; column++)
            add(built, layer, column);
}

static void add_quad(level *built, int layer, int column)
{
    const ground_column heights = built->design->layers[layer][column];
    const cld_vec points[] = {surface_place(built, layer, column, 0),
                              surface_place(built, layer, column, heights.left),
                              surface_place(built, layer, column + 1, heights.right),
                              surface_place(built, layer, column + 1, 0)};
    add_solid(built, (cld_def){.shape = cld_polygon(add_poly(built, points, COUNT(points)))});
}

static void build_quads(level *built)
{
    for_each_column(built, add_quad);
}

static void add_box(level *built, int layer, int column)
{
    const int height = built->design->layers[layer][column].left;
    const cld_rect rect = rect_between(surface_place(built, layer, column, 0),
                                       surface_place(built, layer, column + 1, height));
    add_solid(built, (cld_def){.shape = cld_rect_shape(rect)});
}

static void build_boxes(level *built)
{
    for_each_column(built, add_box);
}

/* A collider for each face of each column */

typedef void face_builder(level *built, int layer, exact_point from, exact_point to);

static void add_faces(level *built, int layer, face_builder *add)
{
    const ground *design = built->design;
    exact_point last = ground_point(design, layer, 0, design->layers[layer][0].left);
    for (int column = 0; column < design->columns; column++) {
        const ground_column heights = design->layers[layer][column];
        const exact_point left = ground_point(design, layer, last.x, heights.left);
        if (left.y != last.y)
            add(built, layer, last, left);
        last = ground_point(design, layer, last.x + design->tile_width, heights.right);
        add(built, layer, left, last);
    }
}

static void add_segment(level *built, int layer, exact_point from, exact_point to)
{
    const cld_vec a = frame_place(&built->frame, from);
    const cld_vec b = frame_place(&built->frame, to);
    (void)layer;
    add_solid(built, (cld_def){.shape = cld_capsule(a.x, a.y, b.x, b.y, 0)});
}

static void build_segments(level *built)
{
    for (int layer = 0; layer < built->design->layer_count; layer++)
        add_faces(built, layer, add_segment);
}

static void add_plank(level *built, int layer, exact_point from, exact_point to)
{
    const ground_frame *frame = &built->frame;
    const exact_point run = {to.x - from.x, to.y - from.y};
    const cld_vec along = frame_vector(frame, run);
    const float length = (float)(hypot(run.x, run.y) * frame->unit);
    const float depth = (float)(built->design->grain * frame->unit);
    const float top = is_right_handed(frame) != (layer == GROUND_ROOF) ? -depth : 0;
    add_solid(built, (cld_def){.shape = cld_box(0, top, length, depth),
                               .position = frame_place(frame, from),
                               .angle = (float)atan2((double)along.y, (double)along.x)});
}

static void build_planks(level *built)
{
    for (int layer = 0; layer < built->design->layer_count; layer++)
        add_faces(built, layer, add_plank);
}

/* Concave polygons, whose points are about the frame's origin. */

static void add_outline(level *built, int layer, int first, int end)
{
    const ground *design = built->design;
    const ground_frame *frame = &built->frame;
    cld_vec points[CLD_MAX_POINTS];
    int count = 0;
    points[count++] = frame_vector(frame, ground_point(design, layer, end * design->tile_width, 0));
    points[count++] =
        frame_vector(frame, ground_point(design, layer, first * design->tile_width, 0));
    for (int column = first; column < end; column++) {
        const ground_column heights = design->layers[layer][column];
        const int x = column * design->tile_width;
        points[count++] = frame_vector(frame, ground_point(design, layer, x, heights.left));
        points[count++] =
            frame_vector(frame, ground_point(design, layer, x + design->tile_width, heights.right));
    }
    add_solid(built, (cld_def){.shape = cld_polygon(add_poly(built, points, count)),
                               .position = frame_place(frame, (exact_point){0, 0})});
}

static void build_outlines(level *built)
{
    const int span = (CLD_MAX_POINTS - 2) / 2;
    const int columns = built->design->columns;
    for (int layer = 0; layer < built->design->layer_count; layer++)
        for (int first = 0; first < columns; first += span)
            add_outline(built, layer, first, first + span < columns ? first + span : columns);
}

/* Regions, and a turned mask */

/* A layer's surface, closed by the two ends of its outer side unless the path is open. Each column
 * gives both of its corners, so most points repeat and many lie in line. */
static cld_path layer_path(const ground *design, const ground_frame *frame, int layer, bool open,
                           cld_vec *points)
{
    int count = 0;
    for (int column = 0; column < design->columns; column++) {
        const ground_column heights = design->layers[layer][column];
        const int x = column * design->tile_width;
        points[count++] = frame_vector(frame, ground_point(design, layer, x, heights.left));
        points[count++] =
            frame_vector(frame, ground_point(design, layer, x + design->tile_width, heights.right));
    }
    points[count] =
        frame_vector(frame, ground_point(design, layer, design->columns * design->tile_width, 0));
    points[count + 1] = frame_vector(frame, ground_point(design, layer, 0, 0));
    return (cld_path){points, open ? count : count + 2, open};
}

static cld_shape region_in_frame(level *built, const ground_frame *frame, bool open)
{
    cld_vec points[GROUND_LAYERS][2 * GROUND_COLUMNS + 2];
    cld_path paths[GROUND_LAYERS];
    for (int layer = 0; layer < built->design->layer_count; layer++)
        paths[layer] = layer_path(built->design, frame, layer, open, points[layer]);
    built->region = cld_region_create(paths, built->design->layer_count, NULL);
    return cld_region_shape(built->region);
}

static void add_at_origin(level *built, cld_def def)
{
    def.position = frame_place(&built->frame, (exact_point){0, 0});
    add_solid(built, def);
}

static void build_region(level *built)
{
    add_at_origin(built, (cld_def){.shape = region_in_frame(built, &built->frame, false)});
}

static void build_lines(level *built)
{
    add_at_origin(built, (cld_def){.shape = region_in_frame(built, &built->frame, true)});
}

/* The shape has the design's own axes, and its collider is mirrored and turned into the frame. */
static void add_turned(level *built, cld_shape shape)
{
    const ground_frame *frame = &built->frame;
    add_at_origin(built, (cld_def){.shape = shape,
                                   .mirrored = !is_right_handed(frame),
                                   .angle = (float)atan2(-frame->up.x, frame->up.y)});
}

static void build_turned_region(level *built)
{
    const ground_frame own = {.side = {1, 0}, .up = {0, 1}, .unit = built->frame.unit};
    add_turned(built, region_in_frame(built, &own, false));
}

static void build_turned_mask(level *built)
{
    const ground *design = built->design;
    const exact_point size = size_in_pixels(design);
    cld_mask *mask = &built->mask;
    CHECK(cld_mask_init(mask, built->words, (int)size.x, (int)size.y, NULL, 0, 0, 0) == CLD_OK);
    for (int x = 0; x < mask->width; x++) {
        const int column = x * design->grain / design->tile_width;
        for (int y = 0; y * design->grain < design->layers[GROUND_FLOOR][column].left; y++)
            cld_mask_set(mask, x, y, true);
    }
    add_turned(built, cld_pixels(mask, 0, 0, (float)(design->grain * built->frame.unit)));
}

/* What each way can build */

static bool always(const ground *design, const ground_frame *frame)
{
    (void)design;
    (void)frame;
    return true;
}

static bool if_square(const ground *design, const ground_frame *frame)
{
    (void)design;
    return frame_is_square(frame);
}

static bool if_stepped(const ground *design, const ground_frame *frame)
{
    const ground_column *floor = design->layers[GROUND_FLOOR];
    const exact_point size = size_in_pixels(design);
    (void)frame;
    for (int column = 0; column < design->columns; column++)
        if (floor[column].left != floor[column].right)
            return false;
    return design->layer_count == 1 && fmax(size.x, size.y) <= LEVEL_PIXELS;
}

static bool if_blocky(const ground *design, const ground_frame *frame)
{
    return frame_is_square(frame) && if_stepped(design, frame);
}

/* A plank would stick out of the far side of a sharp peak. */
static bool if_blunt(const ground *design, const ground_frame *frame)
{
    exact_point corners[2 * GROUND_COLUMNS];
    (void)frame;
    for (int layer = 0; layer < design->layer_count; layer++) {
        const int count = ground_corners(design, layer, corners);
        for (int i = 1; i + 1 < count; i++) {
            const exact_point in = {corners[i].x - corners[i - 1].x,
                                    corners[i].y - corners[i - 1].y};
            const exact_point out = {corners[i + 1].x - corners[i].x,
                                     corners[i + 1].y - corners[i].y};
            const bool peak = (in.x * out.y < in.y * out.x) == (layer == GROUND_FLOOR);
            if (peak && in.x * out.x + in.y * out.y < 0)
                return false;
        }
    }
    return true;
}

const ground_way ground_ways[GROUND_WAYS] = {
    {"map", if_square, build_one_map},       {"chunks", if_square, build_chunks},
    {"quads", always, build_quads},          {"segments", always, build_segments},
    {"planks", if_blunt, build_planks},      {"concave", always, build_outlines},
    {"boxes", if_blocky, build_boxes},       {"mask", if_blocky, build_mask},
    {"region", always, build_region},        {"lines", always, build_lines},
    {"turned", always, build_turned_region}, {"sprite", if_stepped, build_turned_mask}};

bool way_suits(int way, const ground *design, const ground_frame *frame, walker_kind kind)
{
    return (kind != WALKER_RECT || way == WAY_ONE_MAP) && ground_ways[way].suits(design, frame);
}

void level_open(level *built, int way, const ground *design, const ground_frame *frame)
{
    built->design = design;
    built->frame = *frame;
    built->poly_count = 0;
    built->region = NULL;
    built->world = cld_world_create(NULL);
    ground_ways[way].build(built);
    built->body = cld_add(built->world, &(cld_def){.shape = cld_point(0, 0)});
}

void level_open_rough(level *built, int way, const ground *rough, const ground_frame *frame)
{
    ground_frame fine = *frame;
    fine.unit /= ROUGH_FINENESS;
    level_open(built, way, rough, &fine);
    built->frame = *frame;
}

void level_close(level *built)
{
    cld_world_destroy(built->world);
    cld_region_destroy(built->region);
}

/* The body */

const char *const walker_names[WALKER_KINDS] = {"rect",    "box",     "circle",
                                                "capsule", "hexagon", "octagon"};

static walker walker_from(walker_kind kind, const exact_point *points, int count, double radius)
{
    walker body = {.kind = kind, .count = count, .radius = radius};
    memcpy(body.points, points, (size_t)count * sizeof *points);
    return body;
}

walker walker_of(walker_kind kind, double width, double height)
{
    const double half = width / 2;
    const double cut = width / 4;
    const double shoulder = height - cut;
    const exact_point spine[] = {{0, half}, {0, height - half}};
    const exact_point box[] = {{-half, 0}, {half, 0}, {half, height}, {-half, height}};
    const exact_point hexagon[] = {{0, 0},      {half, cut},       {half, shoulder},
                                   {0, height}, {-half, shoulder}, {-half, cut}};
    const exact_point octagon[] = {{cut, 0},      {half, cut},    {half, shoulder},
                                   {cut, height}, {-cut, height}, {-half, shoulder},
                                   {-half, cut},  {-cut, 0}};
    if (kind == WALKER_CIRCLE || kind == WALKER_CAPSULE)
        return walker_from(kind, spine, kind == WALKER_CAPSULE && height > width ? 2 : 1, half);
    if (kind == WALKER_HEXAGON)
        return walker_from(kind, hexagon, COUNT(hexagon), 0);
    if (kind == WALKER_OCTAGON)
        return walker_from(kind, octagon, COUNT(octagon), 0);
    return walker_from(kind, box, COUNT(box), 0);
}

walker walker_leaning(const walker *upright, const ground_frame *frame)
{
    const double hand = is_right_handed(frame) ? 1 : -1;
    walker body = *upright;
    double middle = 0;
    double lowest = HUGE_VAL;
    for (int i = 0; i < body.count; i++) {
        const exact_point point = upright->points[i];
        body.points[i] = design_direction(frame, cld_xy((float)point.x, (float)(point.y * hand)));
        middle += body.points[i].x / body.count;
        lowest = fmin(lowest, body.points[i].y - body.radius);
    }
    for (int i = 0; i < body.count; i++)
        body.points[i] = (exact_point){body.points[i].x - middle, body.points[i].y - lowest};
    body.leans = true;
    return body;
}

static cld_shape walker_shape(level *built, const walker *body)
{
    cld_vec points[COUNT(body->points)] = {{0, 0}};
    const float radius = (float)(body->radius * built->frame.unit);
    for (int i = 0; i < body->count; i++)
        points[i] = frame_vector(&built->frame, body->points[i]);
    if (body->count == 1)
        return cld_circle(points[0].x, points[0].y, radius);
    if (body->count == 2)
        return cld_capsule(points[0].x, points[0].y, points[1].x, points[1].y, radius);
    if (body->count == 4 && (body->leans || frame_is_square(&built->frame))) {
        built->rect = rect_between(points[0], points[2]);
        return cld_rect_shape(built->rect);
    }
    CHECK(cld_poly_init(&built->body_outline, points, body->count) == CLD_OK);
    return cld_polygon(&built->body_outline);
}

void level_put(level *built, const walker *body, exact_point sole)
{
    built->body_kind = body->kind;
    CHECK(cld_set_shape(built->world, built->body, walker_shape(built, body)) == CLD_OK);
    built->position = frame_place(&built->frame, sole);
    CHECK(cld_set_position(built->world, built->body, built->position) == CLD_OK);
    if (body->kind == WALKER_RECT)
        built->position = cld_plus(built->position, cld_xy(built->rect.x, built->rect.y));
}

static cld_rect placed_rect(const level *built)
{
    return (cld_rect){built->position.x, built->position.y, built->rect.w, built->rect.h};
}

cld_motion level_move(level *built, exact_point delta, const cld_move_options *options)
{
    const cld_vec way = frame_vector(&built->frame, delta);
    const cld_move_options own = level_options(built, *options);
    const cld_motion motion = built->body_kind == WALKER_RECT
                                  ? cld_tile_move(&built->map, placed_rect(built), way, &own)
                                  : cld_move(built->world, built->body, way, &own);
    built->position = motion.position;
    return motion;
}

exact_point level_sole(const level *built)
{
    ground_frame frame = built->frame;
    if (built->body_kind == WALKER_RECT) {
        frame.origin.x += built->rect.x;
        frame.origin.y += built->rect.y;
    }
    return design_place(&frame, built->position);
}

exact_point level_velocity_after(const level *built, const cld_motion *motion, exact_point velocity)
{
    const ground_frame *frame = &built->frame;
    const cld_vec after = cld_velocity_after(motion, frame_vector(frame, velocity));
    const exact_point scaled = design_direction(frame, after);
    return (exact_point){scaled.x / frame->unit, scaled.y / frame->unit};
}

bool level_is_clear(const level *built)
{
    const cld_filter others = {.skip = built->body, .solid_only = true};
    const cld_shape shape = built->body_kind == WALKER_RECT
                                ? cld_rect_shape(placed_rect(built))
                                : cld_placed_shape(built->world, built->body);
    return cld_world_overlap(built->world, shape, &others, NULL, 0) == 0;
}

cld_move_options level_options(const level *built, cld_move_options options)
{
    const ground_frame *frame = &built->frame;
    const ground_frame turn = {.side = frame->side, .up = frame->up, .unit = 1};
    const bool own_up = options.up.x != 0 || options.up.y != 0;
    options.up = frame_vector(&turn, (exact_point){options.up.x, own_up ? options.up.y : 1});
    options.lip = (float)(options.lip * frame->unit);
    options.snap = (float)(options.snap * frame->unit);
    options.step_height = (float)(options.step_height * frame->unit);
    options.nudge = (float)(options.nudge * frame->unit);
    return options;
}
