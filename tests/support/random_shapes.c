#include "random_shapes.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define FULL_TURN 6.283185307179586

const shape_site shape_sites[SITE_COUNT] = {
    {0, 0, 9, 24, false}, {50000, -50000, 9, 24, false}, {0, 0, 3, 8, true}};

static float random_number(const shape_site *site, float low, float high)
{
    if (site->lattice)
        return (float)random_int((int)ceilf(low), (int)floorf(high));
    return random_float(low, high);
}

static float random_length(const shape_site *site, float most)
{
    return random_number(site, most / 8, most);
}

cld_vec random_offset(const shape_site *site, float reach)
{
    cld_vec offset;
    offset.x = random_number(site, -reach, reach);
    offset.y = random_number(site, -reach, reach);
    return offset;
}

cld_vec random_place(const shape_site *site)
{
    const cld_vec offset = random_offset(site, site->spread);
    return cld_xy(site->x + offset.x, site->y + offset.y);
}

/* The top left corner of something of this size, centred at a random place. */
static cld_vec random_corner(const shape_site *site, float width, float height)
{
    const cld_vec centre = random_place(site);
    return cld_xy(centre.x - floorf(width / 2), centre.y - floorf(height / 2));
}

cld_kind random_kind(void)
{
    return (cld_kind)random_int(CLD_POINT, CLD_TILES);
}

double turn_of(exact_point a, exact_point b, exact_point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool ranges_meet(double a, double b, double c, double d)
{
    return fmax(a, b) >= fmin(c, d) && fmax(c, d) >= fmin(a, b);
}

static bool edges_meet(exact_point a, exact_point b, exact_point c, exact_point d)
{
    return turn_of(a, b, c) * turn_of(a, b, d) <= 0 && turn_of(c, d, a) * turn_of(c, d, b) <= 0 &&
           ranges_meet(a.x, b.x, c.x, d.x) && ranges_meet(a.y, b.y, c.y, d.y);
}

static double turn_after(const exact_point *points, int count, int index)
{
    return turn_of(points[index], points[(index + 1) % count], points[(index + 2) % count]);
}

bool outline_is_simple(const exact_point *points, int count)
{
    for (int i = 0; i < count; i++) {
        if (turn_after(points, count, i) == 0)
            return false;
        for (int j = i + 2; j < count - (i == 0); j++)
            if (edges_meet(points[i], points[i + 1], points[j], points[(j + 1) % count]))
                return false;
    }
    return true;
}

static bool outline_is_convex(const exact_point *points, int count)
{
    for (int i = 1; i < count; i++)
        if (turn_after(points, count, i) * turn_after(points, count, 0) < 0)
            return false;
    return true;
}

static void add_point(shape_sample *sample, float x, float y)
{
    sample->points[sample->count++] = (exact_point){x, y};
}

/* Mirrors, turns and places a shape that was built about the origin, as a collider is posed. */
static void pose(shape_sample *sample, const shape_site *site)
{
    const bool mirrored = random_chance(0.5);
    const float angle = site->lattice ? 0 : random_float(-7, 7);
    const cld_vec place = random_place(site);
    const double cosine = cos((double)angle);
    const double sine = sin((double)angle);
    if (mirrored)
        sample->shape = cld_mirror(sample->shape);
    sample->shape = cld_translate(cld_rotate(sample->shape, angle), place);
    for (int i = 0; i < sample->count; i++) {
        const double x = mirrored ? -sample->points[i].x : sample->points[i].x;
        const double y = sample->points[i].y;
        sample->points[i].x = place.x + x * cosine - y * sine;
        sample->points[i].y = place.y + x * sine + y * cosine;
    }
}

static void make_point(shape_sample *sample, const shape_site *site)
{
    const cld_vec place = random_place(site);
    add_point(sample, place.x, place.y);
    sample->shape = cld_point(place.x, place.y);
}

static void make_box(shape_sample *sample, const shape_site *site)
{
    const bool posed = !site->lattice && random_chance(0.4);
    const float w = random_length(site, site->size);
    const float h = random_length(site, site->size);
    const cld_vec corner = posed ? cld_xy(-w / 2, -h / 2) : random_corner(site, w, h);
    add_point(sample, corner.x, corner.y);
    add_point(sample, corner.x + w, corner.y);
    add_point(sample, corner.x + w, corner.y + h);
    add_point(sample, corner.x, corner.y + h);
    sample->shape = cld_box(corner.x, corner.y, w, h);
    if (posed)
        pose(sample, site);
}

static void make_circle(shape_sample *sample, const shape_site *site)
{
    const cld_vec centre = random_place(site);
    sample->radius = random_length(site, site->size / 2);
    add_point(sample, centre.x, centre.y);
    sample->shape = cld_circle(centre.x, centre.y, sample->radius);
}

static void make_capsule(shape_sample *sample, const shape_site *site)
{
    const cld_vec centre = random_place(site);
    cld_vec from;
    cld_vec to;
    do {
        from = random_offset(site, site->size * 3 / 8);
        to = random_offset(site, site->size * 3 / 8);
        from = cld_xy(centre.x + from.x, centre.y + from.y);
        to = cld_xy(centre.x + to.x, centre.y + to.y);
    } while (from.x == to.x && from.y == to.y);
    sample->radius = random_chance(0.4) ? 0 : random_length(site, site->size / 4);
    add_point(sample, from.x, from.y);
    add_point(sample, to.x, to.y);
    sample->shape = cld_capsule(from.x, from.y, to.x, to.y, sample->radius);
}

static void scatter_points(shape_sample *sample, const shape_site *site, cld_rect area)
{
    const int count = random_int(4, SAMPLE_POINTS);
    while (sample->count < count) {
        const float x = random_number(site, area.x, area.x + area.w);
        const float y = random_number(site, area.y, area.y + area.h);
        add_point(sample, x, y);
    }
}

static void put_points_on_ellipse(shape_sample *sample, const shape_site *site, cld_rect area)
{
    const int count = random_int(3, SAMPLE_POINTS);
    const double step = (random_chance(0.5) ? FULL_TURN : -FULL_TURN) / count;
    const double start = random_float(0, 7);
    while (sample->count < count) {
        const double angle = start + step * (sample->count + (double)random_float(0, 0.6f));
        const float x = (float)(area.x + area.w * (1 + cos(angle)) / 2);
        const float y = (float)(area.y + area.h * (1 + sin(angle)) / 2);
        add_point(sample, site->lattice ? roundf(x) : x, site->lattice ? roundf(y) : y);
    }
}

static void make_poly(shape_sample *sample, const shape_site *site, cld_rect area, bool convex)
{
    cld_vec points[SAMPLE_POINTS];
    do {
        sample->count = 0;
        (convex ? put_points_on_ellipse : scatter_points)(sample, site, area);
    } while (!outline_is_simple(sample->points, sample->count) ||
             outline_is_convex(sample->points, sample->count) != convex);
    for (int i = 0; i < sample->count; i++)
        points[i] = cld_xy((float)sample->points[i].x, (float)sample->points[i].y);
    CHECK(cld_poly_init(&sample->poly, points, sample->count) == CLD_OK);
}

static void make_polygon(shape_sample *sample, const shape_site *site)
{
    const bool posed = random_chance(0.6);
    const float w = random_number(site, site->size / 2, site->size);
    const float h = random_number(site, site->size / 2, site->size);
    const cld_vec corner =
        posed ? cld_xy(-floorf(w / 2), -floorf(h / 2)) : random_corner(site, w, h);
    make_poly(sample, site, (cld_rect){corner.x, corner.y, w, h}, sample->convex);
    sample->shape = cld_polygon(&sample->poly);
    if (posed)
        pose(sample, site);
}

static void make_pixels(shape_sample *sample, const shape_site *site)
{
    uint8_t alpha[SAMPLE_SIDE * SAMPLE_SIDE];
    const int width = random_int(1, SAMPLE_SIDE);
    const int height = random_int(1, SAMPLE_SIDE);
    const float size = random_number(site, site->size / 16, site->size / 4);
    cld_vec corner = random_corner(site, (float)width * size, (float)height * size);
    for (int i = 0; i < width * height; i++)
        alpha[i] = random_chance(0.6) ? 255 : 0;
    alpha[random_int(0, width * height - 1)] = 255;
    CHECK(cld_mask_init(&sample->mask, sample->words, width, height, alpha, 0, 0, 0) == CLD_OK);
    sample->mirrored = random_chance(0.3);
    if (sample->mirrored)
        corner.x = -(corner.x + (float)width * size);
    sample->pixel_origin = corner;
    sample->pixel_size = size;
    sample->shape = cld_pixels(&sample->mask, corner.x, corner.y, size);
    if (sample->mirrored)
        sample->shape = cld_mirror(sample->shape);
}

static cld_tile random_slope(const shape_site *site)
{
    cld_tile slope = {.form = CLD_TILE_SLOPE};
    const bool even = site->lattice || random_chance(0.5);
    while (slope.left == 0 && slope.right == 0) {
        slope.left = even ? (float)random_int(0, 2) / 2 : random_float(0.1f, 1);
        slope.right = even ? (float)random_int(0, 2) / 2 : random_float(0.1f, 1);
    }
    return slope;
}

static void make_tile_table(shape_sample *sample, const shape_site *site)
{
    const cld_rect tile = {0, 0, sample->map.tile_width, sample->map.tile_height};
    make_poly(sample, site, tile, random_chance(0.5));
    sample->tiles[1].form = CLD_TILE_FULL;
    sample->tiles[2] = (cld_tile){.form = CLD_TILE_FULL, .one_way = true};
    sample->tiles[3] = random_slope(site);
    sample->tiles[4] = random_slope(site);
    sample->tiles[5] = (cld_tile){.form = CLD_TILE_POLYGON, .poly = &sample->poly};
    sample->map.tiles = sample->tiles;
    sample->map.tile_count = SAMPLE_TILES;
}

static uint32_t random_filled_cell(const cld_tilemap *map)
{
    if (!map->tiles)
        return 1;
    const uint32_t flags = random_chance(0.5) ? (uint32_t)random_int(0, 15) << 28 : 0;
    return flags | (uint32_t)random_int(1, SAMPLE_TILES - 1);
}

/* On the lattice a side is a power of two, so that slopes and flips stay exact. */
static float random_tile_side(const shape_site *site)
{
    if (site->lattice)
        return random_chance(0.5) ? 2 : 4;
    return random_float(site->size / 10, site->size / 4);
}

static void make_tiles(shape_sample *sample, const shape_site *site)
{
    cld_tilemap *map = &sample->map;
    map->cells = sample->cells;
    map->cell_type = CLD_CELL_TILED;
    map->columns = random_int(1, SAMPLE_SIDE);
    map->rows = random_int(1, SAMPLE_SIDE);
    map->tile_width = random_tile_side(site);
    map->tile_height = random_chance(0.5) ? map->tile_width : random_tile_side(site);
    const cld_vec corner = random_corner(site, (float)map->columns * map->tile_width,
                                         (float)map->rows * map->tile_height);
    map->x = corner.x;
    map->y = corner.y;
    if (random_chance(0.5))
        make_tile_table(sample, site);
    for (int i = 0; i < map->columns * map->rows; i++)
        sample->cells[i] = random_chance(0.55) ? random_filled_cell(map) : 0;
    const int filled = random_int(0, map->columns * map->rows - 1);
    sample->cells[filled] = random_filled_cell(map);
    sample->shape = cld_tiles(map);
}

static cld_shape make_sample(shape_sample *sample, cld_kind kind, bool convex,
                             const shape_site *site)
{
    static void (*const makers[])(shape_sample *, const shape_site *) = {
        make_point, make_box, make_circle, make_capsule, make_polygon, make_pixels, make_tiles};
    memset(sample, 0, sizeof *sample);
    sample->kind = kind;
    sample->convex = convex;
    makers[kind - CLD_POINT](sample, site);
    return sample->shape;
}

cld_shape random_shape(shape_sample *sample, cld_kind kind, const shape_site *site)
{
    const bool convex = kind == CLD_POLYGON ? random_chance(0.5) : kind < CLD_POLYGON;
    return make_sample(sample, kind, convex, site);
}

cld_shape random_convex_shape(shape_sample *sample, const shape_site *site)
{
    return make_sample(sample, (cld_kind)random_int(CLD_POINT, CLD_POLYGON), true, site);
}

static void print_pixels(const shape_sample *sample)
{
    printf("  at (%.9g, %.9g), size %.9g, mirrored %d:", sample->pixel_origin.x,
           sample->pixel_origin.y, sample->pixel_size, sample->mirrored);
    for (int y = 0; y < sample->mask.height; y++) {
        printf("\n  ");
        for (int x = 0; x < sample->mask.width; x++)
            putchar(cld_mask_get(&sample->mask, x, y) ? '#' : '.');
    }
    putchar('\n');
}

static void print_tiles(const shape_sample *sample)
{
    const cld_tilemap *map = &sample->map;
    printf("  at (%.9g, %.9g), tiles %.9g by %.9g", map->x, map->y, map->tile_width,
           map->tile_height);
    for (int id = 0; id < map->tile_count; id++)
        if (map->tiles[id].form == CLD_TILE_SLOPE)
            printf(", slope %d from %.9g to %.9g", id, map->tiles[id].left, map->tiles[id].right);
    for (int i = 0; i < map->columns * map->rows; i++)
        printf("%s %8lx", i % map->columns ? "" : "\n ", (unsigned long)sample->cells[i]);
    putchar('\n');
}

void print_sample(const char *name, const shape_sample *sample)
{
    static const char *const kinds[] = {"point",   "box",    "circle", "capsule",
                                        "polygon", "pixels", "tiles",  "region"};
    printf("%s: %s, radius %.9g,", name, kinds[sample->kind - CLD_POINT], sample->radius);
    for (int i = 0; i < sample->count; i++)
        printf(" (%.12g, %.12g)", sample->points[i].x, sample->points[i].y);
    putchar('\n');
    if (sample->kind == CLD_PIXELS)
        print_pixels(sample);
    if (sample->kind == CLD_TILES)
        print_tiles(sample);
}
