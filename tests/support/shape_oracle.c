#include "shape_oracle.h"

#include <math.h>
#include <stdlib.h>

/* Far above EXACTLY, and far below any feature of a shape on the lattice. */
#define HAIR 1e-7
#define TILE_ID 0x0FFFFFFFu

static exact_point between(exact_point a, exact_point b, double t)
{
    return (exact_point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

static double length_of(double x, double y)
{
    return sqrt(x * x + y * y);
}

static double smaller(double a, double b)
{
    return a < b ? a : b;
}

static double larger(double a, double b)
{
    return a > b ? a : b;
}

static void set_part(figure_part *part, const exact_point *points, int count, double radius)
{
    part->count = count;
    part->radius = radius;
    part->low = (exact_point){INFINITY, INFINITY};
    part->high = (exact_point){-INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        part->points[i] = points[i];
        part->low.x = smaller(part->low.x, points[i].x - radius);
        part->low.y = smaller(part->low.y, points[i].y - radius);
        part->high.x = larger(part->high.x, points[i].x + radius);
        part->high.y = larger(part->high.y, points[i].y + radius);
    }
}

void figure_add_part(figure *shape, const exact_point *points, int count, double radius)
{
    if (!CHECK(shape->count < FIGURE_PARTS))
        return;
    figure_part *part = &shape->parts[shape->count++];
    set_part(part, points, count, radius);
    part->column = part->row = part->tile = -1;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static int compare_points(const void *a, const void *b)
{
    const exact_point *first = a;
    const exact_point *second = b;
    const int by_x = compare_doubles(&first->x, &second->x);
    return by_x ? by_x : compare_doubles(&first->y, &second->y);
}

typedef struct crossing {
    double middle, top, bottom; /* an edge's x at three heights of a slab; sorted by the first */
} crossing;

/* No edges end or cross inside the slab, so those that span it bound trapezoids, two by two. */
static void add_slab(figure *shape, const exact_edge *edges, int count, double top, double bottom)
{
    crossing sides[FIGURE_EDGES];
    int found = 0;
    for (int i = 0; i < count; i++) {
        const exact_point a = edges[i].from;
        const exact_point b = edges[i].to;
        if ((a.y < (top + bottom) / 2) == (b.y < (top + bottom) / 2))
            continue;
        const double top_x = between(a, b, (top - a.y) / (b.y - a.y)).x;
        const double bottom_x = between(a, b, (bottom - a.y) / (b.y - a.y)).x;
        sides[found++] = (crossing){(top_x + bottom_x) / 2, top_x, bottom_x};
    }
    qsort(sides, (size_t)found, sizeof sides[0], compare_doubles);
    for (int i = 0; i + 1 < found; i += 2) {
        const exact_point corners[] = {{sides[i].top, top},
                                       {sides[i + 1].top, top},
                                       {sides[i + 1].bottom, bottom},
                                       {sides[i].bottom, bottom}};
        if (sides[i + 1].middle - sides[i].middle > EXACTLY)
            figure_add_part(shape, corners, COUNT(corners), 0);
    }
}

static bool edges_cross(exact_edge a, exact_edge b, double *height)
{
    const double start = turn_of(b.from, b.to, a.from);
    const double end = turn_of(b.from, b.to, a.to);
    if (start * end >= 0 || turn_of(a.from, a.to, b.from) * turn_of(a.from, a.to, b.to) >= 0)
        return false;
    *height = between(a.from, a.to, start / (start - end)).y;
    return true;
}

void figure_add_filled(figure *shape, const exact_edge *edges, int count)
{
    double heights[FIGURE_EDGES * FIGURE_EDGES];
    int found = 0;
    for (int i = 0; i < count; i++) {
        heights[found++] = edges[i].from.y;
        for (int j = 0; j < i; j++)
            found += edges_cross(edges[i], edges[j], &heights[found]);
    }
    qsort(heights, (size_t)found, sizeof heights[0], compare_doubles);
    for (int i = 0; i + 1 < found; i++)
        if (heights[i + 1] - heights[i] > EXACTLY)
            add_slab(shape, edges, count, heights[i], heights[i + 1]);
}

static void add_outline(figure *shape, const exact_point *points, int count)
{
    exact_edge edges[FIGURE_EDGES];
    for (int i = 0; i < count; i++)
        edges[i] = (exact_edge){points[i], points[(i + 1) % count]};
    figure_add_filled(shape, edges, count);
}

void figure_of_outline(figure *result, const exact_point *points, int count)
{
    result->count = 0;
    add_outline(result, points, count);
}

/* Volatile, since GCC 12's vectoriser drops a rounding to float that is widened again. */
static double grid_line(float origin, int index, float size)
{
    const volatile float line = (float)(origin + (double)index * size);
    return line;
}

static void label_parts(figure *shape, int first, int column, int row, int tile)
{
    for (int i = first; i < shape->count; i++) {
        shape->parts[i].column = column;
        shape->parts[i].row = row;
        shape->parts[i].tile = tile;
    }
}

/* A mirrored mask's grid lines are counted from the mirror image of its far edge. */
cell_edges pixel_edges(const shape_sample *sample, int column, int row)
{
    const int width = sample->mask.width;
    const float size = sample->pixel_size;
    const cld_vec origin = sample->pixel_origin;
    const float left = sample->mirrored ? (float)-grid_line(origin.x, width, size) : origin.x;
    const int place = sample->mirrored ? width - 1 - column : column;
    return (cell_edges){grid_line(left, place, size), grid_line(left, place + 1, size),
                        grid_line(origin.y, row, size), grid_line(origin.y, row + 1, size)};
}

static void add_pixel(figure *shape, const shape_sample *sample, int column, int row)
{
    const cell_edges edges = pixel_edges(sample, column, row);
    const exact_point corners[] = {{edges.left, edges.top},
                                   {edges.right, edges.top},
                                   {edges.right, edges.bottom},
                                   {edges.left, edges.bottom}};
    figure_add_part(shape, corners, COUNT(corners), 0);
    label_parts(shape, shape->count - 1, column, row, -1);
}

static exact_point flipped(exact_point point, exact_point size, uint32_t cell)
{
    const double bottom = size.y;
    if (cell >> 29 & 1) {
        point = (exact_point){point.y, point.x};
        size = (exact_point){size.y, size.x};
    }
    if (cell >> 31 & 1)
        point.x = size.x - point.x;
    if (cell >> 30 & 1)
        point.y = size.y - point.y;
    return (exact_point){point.x, point.y + bottom - size.y};
}

/* Keeps what lies no further than limit along a direction. */
static void cut_part(figure_part *part, double x, double y, double limit)
{
    const figure_part whole = *part;
    part->count = 0;
    for (int i = 0; i < whole.count; i++) {
        const exact_point from = whole.points[i];
        const exact_point to = whole.points[(i + 1) % whole.count];
        const double start = from.x * x + from.y * y - limit;
        const double end = to.x * x + to.y * y - limit;
        if (start <= 0)
            part->points[part->count++] = from;
        if (start * end < 0)
            part->points[part->count++] = between(from, to, start / (start - end));
    }
}

static double twice_the_area(const figure_part *part)
{
    double area = 0;
    for (int i = 2; i < part->count; i++)
        area += turn_of(part->points[0], part->points[i - 1], part->points[i]);
    return area;
}

/* False if it had an area, and has none left. */
static bool cut_to_room(figure_part *part, exact_point size, double overhang)
{
    if (part->count < 3)
        return true;
    cut_part(part, -1, 0, overhang);
    cut_part(part, 0, -1, overhang);
    cut_part(part, 1, 0, size.x + overhang);
    cut_part(part, 0, 1, size.y + overhang);
    return fabs(twice_the_area(part)) > EXACTLY;
}

/* The tile is drawn in a rect of this size, which is fitted to the cell. */
static void add_to_cell(figure *shape, const figure *drawn, exact_point size,
                        const cld_tilemap *map, cld_cell at)
{
    const uint32_t cell = ((const uint32_t *)map->cells)[at.row * map->columns + at.column];
    const double x1 = grid_line(map->x, at.column, map->tile_width);
    const double x2 = grid_line(map->x, at.column + 1, map->tile_width);
    const double y1 = grid_line(map->y, at.row, map->tile_height);
    const double y2 = grid_line(map->y, at.row + 1, map->tile_height);
    const int first = shape->count;
    for (int i = 0; i < drawn->count; i++) {
        figure_part part = drawn->parts[i];
        for (int j = 0; j < part.count; j++)
            part.points[j] = flipped(part.points[j], size, cell);
        if (!cut_to_room(&part, size, map->overhang))
            continue;
        for (int j = 0; j < part.count; j++)
            part.points[j] = (exact_point){x1 + part.points[j].x / size.x * (x2 - x1),
                                           y1 + part.points[j].y / size.y * (y2 - y1)};
        figure_add_part(shape, part.points, part.count, part.radius);
    }
    label_parts(shape, first, at.column, at.row, (int)(cell & TILE_ID));
}

void figure_add_tile(figure *shape, const figure *drawn, const cld_tilemap *map, int column,
                     int row)
{
    const exact_point size = {map->tile_width, map->tile_height};
    add_to_cell(shape, drawn, size, map, (cld_cell){column, row, 0});
}

/* A slope or a full tile, with its cell as the unit square. */
static void figure_of_slope(figure *result, const cld_tile *tile)
{
    const double left = tile->form == CLD_TILE_FULL ? 1 : tile->left;
    const double right = tile->form == CLD_TILE_FULL ? 1 : tile->right;
    const exact_point standing[] = {{0, 1 - left}, {1, 1 - right}, {1, 1}, {0, 1}};
    const exact_point hanging[] = {{0, 0}, {1, 0}, {1, right}, {0, left}};
    figure_of_outline(result, tile->form == CLD_TILE_HANGING_SLOPE ? hanging : standing, 4);
}

static void add_tile(figure *shape, const shape_sample *sample, int column, int row)
{
    static figure drawn;
    const cld_tilemap *map = &sample->map;
    const cld_tile full = {.form = CLD_TILE_FULL};
    const uint32_t id = sample->cells[row * map->columns + column] & TILE_ID;
    const cld_tile *tile = map->tiles ? &sample->tiles[id] : &full;
    if (tile->form == CLD_TILE_POLYGON) {
        figure_of_outline(&drawn, sample->points, sample->count);
        figure_add_tile(shape, &drawn, map, column, row);
    } else if (tile->form != CLD_TILE_SHAPES) {
        figure_of_slope(&drawn, tile);
        add_to_cell(shape, &drawn, (exact_point){1, 1}, map, (cld_cell){column, row, 0});
    }
}

void figure_of_sample(figure *result, const shape_sample *sample)
{
    result->count = 0;
    if (sample->convex)
        figure_add_part(result, sample->points, sample->count, sample->radius);
    else if (sample->kind == CLD_POLYGON)
        add_outline(result, sample->points, sample->count);
    for (int row = 0; row < sample->mask.height; row++)
        for (int column = 0; column < sample->mask.width; column++)
            if (cld_mask_get(&sample->mask, column, row))
                add_pixel(result, sample, column, row);
    for (int row = 0; row < sample->map.rows; row++)
        for (int column = 0; column < sample->map.columns; column++)
            if (sample->cells[row * sample->map.columns + column])
                add_tile(result, sample, column, row);
}

/* The floats nearest to quarter turns stand for exact ones. */
static exact_point turn_by(float angle)
{
    const exact_point turn = {cos((double)angle), sin((double)angle)};
    return fabs(turn.x * turn.y) < 1e-6 ? (exact_point){round(turn.x), round(turn.y)} : turn;
}

void figure_pose(figure *shape, const cld_def *pose)
{
    const exact_point turn = turn_by(pose->angle);
    for (figure_part *part = shape->parts; part < shape->parts + shape->count; part++) {
        for (int i = 0; i < part->count; i++) {
            const double x = pose->mirrored ? -part->points[i].x : part->points[i].x;
            const double y = part->points[i].y;
            part->points[i] = (exact_point){pose->position.x + x * turn.x - y * turn.y,
                                            pose->position.y + x * turn.y + y * turn.x};
        }
        set_part(part, part->points, part->count, part->radius);
    }
}

static void move_points(exact_point *moved, const figure_part *part, cld_vec by, double amount)
{
    for (int i = 0; i < part->count; i++)
        moved[i] =
            (exact_point){part->points[i].x + by.x * amount, part->points[i].y + by.y * amount};
}

void figure_moved(figure *result, const figure *source, cld_vec direction, double amount)
{
    exact_point points[PART_POINTS];
    result->count = 0;
    for (int i = 0; i < source->count; i++) {
        move_points(points, &source->parts[i], direction, amount);
        figure_add_part(result, points, source->parts[i].count, source->parts[i].radius);
    }
}

/* One side of the hull of sorted points, walked in steps of 1 or -1, without its last point. */
static int half_hull(exact_point *hull, const exact_point *first, int count, ptrdiff_t step)
{
    int size = 0;
    for (int i = 0; i < count; i++) {
        while (size >= 2 && turn_of(hull[size - 2], hull[size - 1], first[i * step]) <= 0)
            size--;
        hull[size++] = first[i * step];
    }
    return size - 1;
}

void figure_swept(figure *result, const figure *source, cld_vec delta, double start, double end)
{
    const figure_part *part = &source->parts[0];
    const int count = 2 * part->count;
    exact_point points[PART_POINTS];
    exact_point hull[2 * PART_POINTS];
    move_points(points, part, delta, start);
    move_points(points + part->count, part, delta, end);
    qsort(points, (size_t)count, sizeof points[0], compare_points);
    const int lower = half_hull(hull, points, count, 1);
    const int upper = half_hull(hull + lower, points + count - 1, count, -1);
    result->count = 0;
    figure_add_part(result, hull, lower + upper, part->radius);
}

void figure_bounds(const figure *shape, exact_point *low, exact_point *high)
{
    *low = shape->parts[0].low;
    *high = shape->parts[0].high;
    for (int i = 1; i < shape->count; i++) {
        low->x = smaller(low->x, shape->parts[i].low.x);
        low->y = smaller(low->y, shape->parts[i].low.y);
        high->x = larger(high->x, shape->parts[i].high.x);
        high->y = larger(high->y, shape->parts[i].high.y);
    }
}

double figure_ulp(const figure *shape)
{
    exact_point low;
    exact_point high;
    figure_bounds(shape, &low, &high);
    return ulp_at(larger(larger(-low.x, -low.y), larger(high.x, high.y)));
}

static double reach_along(const figure_part *part, double x, double y)
{
    double reach = -INFINITY;
    for (int i = 0; i < part->count; i++)
        reach = larger(reach, part->points[i].x * x + part->points[i].y * y);
    return reach + part->radius;
}

double part_gap_along(const figure_part *a, const figure_part *b, exact_point direction)
{
    return -reach_along(a, -direction.x, -direction.y) - reach_along(b, direction.x, direction.y);
}

static double gap_on_axis(const figure_part *a, const figure_part *b, exact_point axis)
{
    return larger(part_gap_along(a, b, axis), part_gap_along(b, a, axis));
}

/* The widest gap across any of a's edges, or along it, which parts segments in one line. */
static double gap_across_edges(const figure_part *a, const figure_part *b)
{
    double gap = larger(gap_on_axis(a, b, (exact_point){1, 0}), //
                        gap_on_axis(a, b, (exact_point){0, 1}));
    for (int i = 0; i < a->count; i++) {
        const double x = a->points[(i + 1) % a->count].x - a->points[i].x;
        const double y = a->points[(i + 1) % a->count].y - a->points[i].y;
        const double length = length_of(x, y);
        if (length == 0)
            continue;
        gap = larger(gap, gap_on_axis(a, b, (exact_point){y / length, -x / length}));
        gap = larger(gap, gap_on_axis(a, b, (exact_point){x / length, y / length}));
    }
    return gap;
}

double distance_to_edge(exact_point point, exact_point a, exact_point b)
{
    const double square = (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
    const double along = (point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y);
    const exact_point near = between(a, b, square > 0 ? smaller(larger(along / square, 0), 1) : 0);
    return length_of(point.x - near.x, point.y - near.y);
}

static double distance_from_corners(const figure_part *a, const figure_part *b)
{
    double least = INFINITY;
    for (int i = 0; i < a->count; i++)
        for (int j = 0; j < b->count; j++)
            least = smaller(
                least, distance_to_edge(a->points[i], b->points[j], b->points[(j + 1) % b->count]));
    return least;
}

static double part_gap(const figure_part *a, const figure_part *b)
{
    const double radii = a->radius + b->radius;
    const double gap = larger(gap_across_edges(a, b), gap_across_edges(b, a));
    if (gap + radii <= 0)
        return gap;
    return smaller(distance_from_corners(a, b), distance_from_corners(b, a)) - radii;
}

/* Never more than part_gap, and much quicker. */
static double bounds_gap(const figure_part *a, const figure_part *b)
{
    return larger(larger(a->low.x - b->high.x, b->low.x - a->high.x),
                  larger(a->low.y - b->high.y, b->low.y - a->high.y));
}

static double gap_to_part(const figure *shape, const figure_part *part, double least)
{
    for (int i = 0; i < shape->count; i++)
        if (bounds_gap(&shape->parts[i], part) < least)
            least = smaller(least, part_gap(&shape->parts[i], part));
    return least;
}

double figure_gap(const figure *a, const figure *b)
{
    double least = INFINITY;
    for (int i = 0; i < b->count; i++)
        least = gap_to_part(a, &b->parts[i], least);
    return least;
}

double figure_gap_to_point(const figure *shape, double x, double y)
{
    figure_part part;
    set_part(&part, &(exact_point){x, y}, 1, 0);
    return gap_to_part(shape, &part, INFINITY);
}

typedef struct stretch {
    double start, end;
} stretch;

/* The stretch of a line, moved aside by this much, that lies in a part with straight sides. */
static stretch stretch_in_part(const figure_part *part, exact_point from, exact_point to,
                               double aside)
{
    const double scale = aside / length_of(to.x - from.x, to.y - from.y);
    const exact_point shift = {(from.y - to.y) * scale, (to.x - from.x) * scale};
    stretch inside = {0, part->count > 2 && part->radius == 0 ? 1 : -1};
    const double area = twice_the_area(part);
    from = (exact_point){from.x + shift.x, from.y + shift.y};
    to = (exact_point){to.x + shift.x, to.y + shift.y};
    for (int i = 0; i < part->count; i++) {
        const exact_point a = part->points[i];
        const exact_point b = part->points[(i + 1) % part->count];
        const double at_start = area * turn_of(a, b, from);
        const double at_end = area * turn_of(a, b, to);
        if (length_of(b.x - a.x, b.y - a.y) < EXACTLY)
            continue;
        if (at_start < 0 && at_end < 0)
            return (stretch){0, -1};
        if (at_start < 0)
            inside.start = larger(inside.start, at_start / (at_start - at_end));
        if (at_end < 0)
            inside.end = smaller(inside.end, at_start / (at_start - at_end));
    }
    return inside;
}

double figure_encloses_line(const figure *shape, exact_point from, exact_point to, double length)
{
    const double least = length / length_of(to.x - from.x, to.y - from.y);
    double first = 2;
    for (int i = 0; i < shape->count; i++) {
        const stretch left = stretch_in_part(&shape->parts[i], from, to, HAIR);
        for (int j = 0; j < shape->count && left.start <= left.end; j++) {
            const stretch right = stretch_in_part(&shape->parts[j], from, to, -HAIR);
            const double start = larger(left.start, right.start);
            if (right.start <= right.end && smaller(left.end, right.end) - start > least)
                first = smaller(first, start);
        }
    }
    return first <= 1 ? first : -1;
}

static bool is_point(const figure *shape)
{
    return shape->count == 1 && shape->parts[0].count == 1 && shape->parts[0].radius == 0;
}

/* The hair points right and down, and on that very diagonal leans to the right. */
bool figure_holds_lattice_point(const figure *shape, exact_point point)
{
    return figure_gap_to_point(shape, point.x + 1.001e-5, point.y + 1e-5) < 0;
}

static verdict touching_point_verdict(exact_point point, const figure *other)
{
    return is_point(other) || figure_holds_lattice_point(other, point) ? OVERLAPPING : APART;
}

static bool has_a_segment_on_a_seam(const figure *shape, const figure *other)
{
    for (const figure_part *part = shape->parts; part < shape->parts + shape->count; part++)
        if (part->count == 2 && part->radius == 0 &&
            figure_encloses_line(other, part->points[0], part->points[1], 1e-4) >= 0)
            return true;
    return false;
}

verdict figure_verdict(const figure *a, const figure *b, double tolerance)
{
    const double gap = figure_gap(a, b);
    if (fabs(gap) > tolerance)
        return gap < 0 ? OVERLAPPING : APART;
    if (tolerance > EXACTLY)
        return TOO_CLOSE_TO_CALL;
    if (is_point(a))
        return touching_point_verdict(a->parts[0].points[0], b);
    if (is_point(b))
        return touching_point_verdict(b->parts[0].points[0], a);
    return has_a_segment_on_a_seam(a, b) || has_a_segment_on_a_seam(b, a) ? OVERLAPPING : APART;
}
