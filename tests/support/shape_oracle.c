#include "shape_oracle.h"

#include <math.h>
#include <stdlib.h>

/* Far above EXACTLY, and far below any feature of a shape on the lattice. */
#define HAIR 1e-7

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

static void add_part(figure *shape, const exact_point *points, int count, double radius)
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

/* No corner lies inside the slab, so the edges that cross it bound trapezoids, two by two. */
static void add_slab(figure *shape, const exact_point *points, int count, double top, double bottom)
{
    crossing edges[CLD_MAX_POINTS];
    int found = 0;
    for (int i = 0; i < count; i++) {
        const exact_point a = points[i];
        const exact_point b = points[(i + 1) % count];
        if (smaller(a.y, b.y) > top || larger(a.y, b.y) < bottom)
            continue;
        const double top_x = between(a, b, (top - a.y) / (b.y - a.y)).x;
        const double bottom_x = between(a, b, (bottom - a.y) / (b.y - a.y)).x;
        edges[found++] = (crossing){(top_x + bottom_x) / 2, top_x, bottom_x};
    }
    qsort(edges, (size_t)found, sizeof edges[0], compare_doubles);
    for (int i = 0; i + 1 < found; i += 2) {
        const exact_point corners[] = {{edges[i].top, top},
                                       {edges[i + 1].top, top},
                                       {edges[i + 1].bottom, bottom},
                                       {edges[i].bottom, bottom}};
        add_part(shape, corners, COUNT(corners), 0);
    }
}

static void add_outline(figure *shape, const exact_point *points, int count)
{
    double heights[CLD_MAX_POINTS];
    for (int i = 0; i < count; i++)
        heights[i] = points[i].y;
    qsort(heights, (size_t)count, sizeof heights[0], compare_doubles);
    for (int i = 0; i + 1 < count; i++)
        if (heights[i] < heights[i + 1])
            add_slab(shape, points, count, heights[i], heights[i + 1]);
}

void figure_of_outline(figure *result, const exact_point *points, int count)
{
    result->count = 0;
    add_outline(result, points, count);
}

static double grid_line(float origin, int index, float size)
{
    return (float)(origin + (double)index * size);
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
    add_part(shape, corners, COUNT(corners), 0);
    label_parts(shape, shape->count - 1, column, row, -1);
}

/* A tile's outline, with its cell as the unit square. */
static int unit_outline(const shape_sample *sample, int id, exact_point *points)
{
    const cld_tile full = {.form = CLD_TILE_FULL};
    const cld_tile *tile = sample->map.tiles ? &sample->tiles[id] : &full;
    if (tile->form == CLD_TILE_POLYGON) {
        for (int i = 0; i < sample->count; i++)
            points[i] = (exact_point){sample->points[i].x / sample->map.tile_width,
                                      sample->points[i].y / sample->map.tile_height};
        return sample->count;
    }
    const bool slope = tile->form == CLD_TILE_SLOPE;
    points[0] = (exact_point){0, slope ? 1.0 - tile->left : 0};
    points[1] = (exact_point){1, slope ? 1.0 - tile->right : 0};
    points[2] = (exact_point){1, 1};
    points[3] = (exact_point){0, 1};
    return 4;
}

static exact_point flipped(exact_point point, uint32_t cell)
{
    if (cell >> 29 & 1)
        point = (exact_point){point.y, point.x};
    if (cell >> 31 & 1)
        point.x = 1 - point.x;
    if (cell >> 30 & 1)
        point.y = 1 - point.y;
    return point;
}

static void add_tile(figure *shape, const shape_sample *sample, int column, int row)
{
    const cld_tilemap *map = &sample->map;
    const uint32_t cell = sample->cells[row * map->columns + column];
    const int id = (int)(cell & 0x0FFFFFFF);
    const double x1 = grid_line(map->x, column, map->tile_width);
    const double x2 = grid_line(map->x, column + 1, map->tile_width);
    const double y1 = grid_line(map->y, row, map->tile_height);
    const double y2 = grid_line(map->y, row + 1, map->tile_height);
    const int first = shape->count;
    exact_point points[SAMPLE_POINTS];
    const int count = unit_outline(sample, id, points);
    for (int i = 0; i < count; i++) {
        const exact_point unit = flipped(points[i], cell);
        points[i] = (exact_point){x1 + unit.x * (x2 - x1), y1 + unit.y * (y2 - y1)};
    }
    add_outline(shape, points, count);
    label_parts(shape, first, column, row, id);
}

void figure_of_sample(figure *result, const shape_sample *sample)
{
    result->count = 0;
    if (sample->convex)
        add_part(result, sample->points, sample->count, sample->radius);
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
        add_part(result, points, source->parts[i].count, source->parts[i].radius);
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
    add_part(result, hull, lower + upper, part->radius);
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
    double area = 0;
    from = (exact_point){from.x + shift.x, from.y + shift.y};
    to = (exact_point){to.x + shift.x, to.y + shift.y};
    for (int i = 2; i < part->count; i++)
        area += turn_of(part->points[0], part->points[i - 1], part->points[i]);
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

static bool is_thin(const figure *shape, int points)
{
    return shape->count == 1 && shape->parts[0].count == points && shape->parts[0].radius == 0;
}

/* The hair points right and down, and on that very diagonal leans to the right. */
bool figure_holds_lattice_point(const figure *shape, exact_point point)
{
    return figure_gap_to_point(shape, point.x + 1.001e-5, point.y + 1e-5) < 0;
}

static verdict touching_point_verdict(exact_point point, const figure *other)
{
    return is_thin(other, 1) || figure_holds_lattice_point(other, point) ? OVERLAPPING : APART;
}

static verdict touching_segment_verdict(const exact_point *ends, const figure *other)
{
    return figure_encloses_line(other, ends[0], ends[1], 1e-4) >= 0 ? OVERLAPPING : APART;
}

verdict figure_verdict(const figure *a, const figure *b, double tolerance)
{
    const double gap = figure_gap(a, b);
    if (fabs(gap) > tolerance)
        return gap < 0 ? OVERLAPPING : APART;
    if (tolerance > EXACTLY)
        return TOO_CLOSE_TO_CALL;
    if (is_thin(a, 1))
        return touching_point_verdict(a->parts[0].points[0], b);
    if (is_thin(b, 1))
        return touching_point_verdict(b->parts[0].points[0], a);
    if (is_thin(a, 2))
        return touching_segment_verdict(a->parts[0].points, b);
    if (is_thin(b, 2))
        return touching_segment_verdict(b->parts[0].points, a);
    return APART;
}
