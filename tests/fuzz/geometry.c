#include "geometry.h"

#include <math.h>
#include <stdlib.h>

enum { SOLID_TAG = 1, ONE_WAY_TAG = 2 };

static void take_polys(geometry *borrowed, input *in)
{
    static const cld_vec convex[] = {{-8, 0}, {-4, -6}, {4, -6}, {8, 0}, {0, 8}};
    static const cld_vec concave[] = {{0, 0},  {8, 0},  {8, 16}, {16, 16},
                                      {16, 0}, {24, 0}, {12, 32}};
    cld_vec points[8];
    const int count = take_int(in, 0, 8);
    for (int i = 0; i < count; i++)
        points[i] = take_vec(in);
    cld_poly_init(&borrowed->polys[0], convex, 5);
    cld_poly_init(&borrowed->polys[1], concave, 7);
    cld_poly_init(&borrowed->polys[2], points, count);
}

static void take_mask(geometry *borrowed, input *in)
{
    const int width = take_rarely(in) ? take_int(in, 60, 70) : take_int(in, 1, 10);
    const int height = take_int(in, 1, 5);
    const uint32_t pattern = take_bits(in);
    borrowed->words = malloc(CLD_MASK_WORDS(width, height) * sizeof(uint64_t));
    cld_mask_init(&borrowed->mask, borrowed->words, width, height, NULL, 0, 0, 0);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            cld_mask_set(&borrowed->mask, x, y, (pattern >> (x + 7 * y) % 32 & 1) == 0);
}

static void take_tiles(geometry *borrowed, input *in, float width, float height)
{
    const cld_vec notch[] = {{0, 0}, {width / 2, height / 2}, {width, 0}, {width / 2, height}};
    const bool has_poly = cld_poly_init(&borrowed->tile_poly, notch, 4) == CLD_OK;
    for (int i = 1; i < TILE_KINDS; i++) {
        cld_tile *tile = &borrowed->tiles[i];
        tile->form = (cld_tile_form)take_int(in, CLD_TILE_FULL, CLD_TILE_SLOPE + has_poly);
        tile->left = take_rarely(in) ? take_size(in) : (float)take_int(in, 0, 4) / 4;
        tile->right = (float)take_int(in, 0, 10) / 10;
        tile->poly = take_rarely(in) ? &borrowed->polys[2] : &borrowed->tile_poly;
        if (take_int(in, 0, 3) == 3)
            tile->picture = take_rect(in);
        tile->one_way = take_int(in, 0, 3) == 3;
        tile->tags = tile->one_way ? ONE_WAY_TAG : SOLID_TAG;
    }
}

static void take_cells(geometry *borrowed, input *in)
{
    static const size_t cell_sizes[] = {sizeof(int), 1, 1, 2, 2, 4};
    cld_tilemap *map = &borrowed->map;
    const size_t size = cell_sizes[map->cell_type];
    const size_t count = (size_t)map->columns * (size_t)map->rows;
    borrowed->cells = calloc(count, size);
    map->cells = borrowed->cells;
    for (size_t i = 0; i < count; i++) {
        const int byte = take_int(in, 0, 255);
        if (map->cell_type == CLD_CELL_TILED || byte == 255)
            borrowed->cells[i * size + size - 1] = (uint8_t)(byte & 0xF0);
        borrowed->cells[i * size] |= (uint8_t)(byte & 8 ? 0 : byte & 7);
    }
}

static void take_map(geometry *borrowed, input *in)
{
    const cld_rect first = take_bool(in) ? take_rect(in) : (cld_rect){-24, -24, 8, 8};
    cld_tilemap *map = &borrowed->map;
    *map = (cld_tilemap){.x = first.x, .y = first.y, .tile_width = first.w, .tile_height = first.h};
    map->overhang = take_int(in, 0, 3) == 3 ? take_size(in) : 0;
    map->columns = take_int(in, 1, 8);
    map->rows = take_int(in, 1, 8);
    map->cell_type = (cld_cell_type)take_int(in, CLD_CELL_INT, CLD_CELL_TILED);
    take_cells(borrowed, in);
    if (take_int(in, 0, 2) > 0) {
        take_tiles(borrowed, in, first.w, first.h);
        map->tiles = borrowed->tiles;
        map->tile_count = TILE_KINDS;
    }
    borrowed->solid_map = *map;
    borrowed->solid_map.tags = map->tiles ? SOLID_TAG : 0;
}

void geometry_take(geometry *borrowed, input *in)
{
    *borrowed = (geometry){0};
    take_polys(borrowed, in);
    take_mask(borrowed, in);
    take_map(borrowed, in);
}

void geometry_free(geometry *borrowed)
{
    free(borrowed->words);
    free(borrowed->cells);
}

static cld_shape take_plain_shape(input *in, const geometry *borrowed)
{
    const int kind = take_int(in, CLD_POINT, CLD_TILES + 2);
    if (kind == CLD_TILES)
        return cld_tiles(&borrowed->map);
    if (kind == CLD_POLYGON)
        return cld_polygon(&borrowed->polys[take_int(in, 0, POLYS - 1)]);
    const cld_vec at = take_vec(in);
    if (kind == CLD_POINT)
        return cld_point(at.x, at.y);
    const float size = take_size(in);
    if (kind == CLD_CIRCLE)
        return cld_circle(at.x, at.y, size);
    if (kind == CLD_PIXELS)
        return cld_pixels(&borrowed->mask, at.x, at.y, size);
    if (kind != CLD_CAPSULE)
        return cld_box(at.x, at.y, size, take_size(in));
    const cld_vec end = take_vec(in);
    return cld_capsule(at.x, at.y, end.x, end.y, size);
}

float take_scale(input *in)
{
    return take_rarely(in) ? take_float(in) : take_size(in) / 8;
}

cld_shape take_shape(input *in, const geometry *borrowed)
{
    const cld_shape shape = take_plain_shape(in, borrowed);
    switch (take_int(in, 0, 7)) {
    case 4:
        return cld_scale(shape, take_scale(in));
    case 5:
        return cld_translate(shape, take_vec(in));
    case 6:
        return cld_rotate(shape, take_float(in));
    case 7:
        return cld_mirror(shape);
    default:
        return shape;
    }
}

cld_move_options take_options(input *in)
{
    cld_move_options options = {0};
    const int chosen = take_int(in, 0, 255);
    if (chosen & 1)
        options.response = (cld_response)(take_rarely(in) ? 3 : take_int(in, 0, CLD_BOUNCE));
    if (chosen & 2)
        options.up = take_vec(in);
    if (chosen & 4)
        options.max_slope = take_size(in) / 20;
    if (chosen & 8)
        options.snap = take_size(in);
    if (chosen & 16)
        options.step_height = take_size(in);
    if (chosen & 32)
        options.nudge = take_size(in);
    options.top_down = chosen >> 6 == 2;
    options.drop_through = chosen >> 6 == 3;
    return options;
}

static bool is_finite(cld_vec vec)
{
    return isfinite(vec.x) && isfinite(vec.y);
}

static bool is_unit(cld_vec vec)
{
    return fabsf(vec.x * vec.x + vec.y * vec.y - 1) < 1e-5f;
}

void check_contact(const cld_contact *contact)
{
    PROMISE(is_unit(contact->normal));
    PROMISE(is_finite(contact->point));
    PROMISE(isfinite(contact->depth) && contact->depth >= 0);
}

void check_hit(const cld_hit *hit)
{
    PROMISE(is_unit(hit->normal));
    PROMISE(is_finite(hit->point));
    PROMISE(hit->t >= 0 && hit->t <= (hit->inside ? 0 : 1));
}

void check_motion(const cld_motion *motion, cld_vec start, cld_vec delta)
{
    if (motion->status != CLD_OK)
        return;
    PROMISE(is_finite(motion->position));
    PROMISE(is_finite(cld_velocity_after(motion, delta)));
    PROMISE(!motion->stuck || (motion->position.x == start.x && motion->position.y == start.y));
    PROMISE(motion->hit_count >= 0 && motion->hit_count <= CLD_MAX_HITS);
    for (int i = 0; i < motion->hit_count; i++)
        check_hit(&motion->hits[i]);
    if (motion->on_floor)
        check_hit(&motion->floor);
}

/* Unions are refused, as they are by cld_distance. */
static void check_manifold(cld_shape a, cld_shape b, const cld_contact *contact)
{
    cld_contact contacts[2];
    const int count = cld_manifold(a, b, contacts);
    PROMISE(count <= 2 && (count > 0) == (contact && cld_distance(a, b, NULL, NULL) >= 0));
    for (int i = 0; contact && i < count; i++) {
        check_contact(&contacts[i]);
        PROMISE(contacts[i].normal.x == contact->normal.x &&
                contacts[i].normal.y == contact->normal.y);
        PROMISE(i == 0 ? contacts[i].depth == contact->depth : contacts[i].depth <= contact->depth);
    }
}

static void collide(input *in, geometry *borrowed)
{
    const cld_shape a = take_shape(in, borrowed);
    const cld_shape b = take_shape(in, borrowed);
    const bool overlap = cld_overlap(a, b);
    const float distance = cld_distance(a, b, NULL, NULL);
    cld_contact contact;
    PROMISE(cld_overlap(b, a) == overlap);
    PROMISE(cld_collide(a, b, &contact) == overlap);
    PROMISE(distance == -1 || distance == 0 || (distance > 0 && !overlap));
    if (overlap)
        check_contact(&contact);
    check_manifold(a, b, overlap ? &contact : NULL);
}

static void sweep(input *in, geometry *borrowed)
{
    const cld_shape obstacle = take_shape(in, borrowed);
    const cld_vec way = take_vec(in);
    cld_hit hit;
    if (take_bool(in) ? cld_ray(take_vec(in), way, obstacle, &hit)
                      : cld_sweep(take_shape(in, borrowed), way, obstacle, &hit))
        check_hit(&hit);
}

static void check_line(cld_vec from, cld_vec to, void *count)
{
    PROMISE(is_finite(from) && is_finite(to));
    ++*(int *)count;
}

static void list_edges(cld_shape shape, cld_rect view)
{
    cld_edge edges[4];
    int count = 0;
    cld_outline(shape, view, check_line, &count);
    PROMISE(cld_edges(shape, view, NULL, 0) == count);
    PROMISE(cld_edges(shape, view, edges, 4) == (count < 4 ? count : 4));
}

static void draw(input *in, geometry *borrowed)
{
    const cld_shape shape = take_shape(in, borrowed);
    const cld_rect bounds = cld_bounds(shape);
    PROMISE(isfinite(bounds.x + bounds.y) && bounds.w >= 0 && bounds.h >= 0);
    if (take_bool(in))
        list_edges(shape, take_rect(in));
    else
        cld_mask_fill(&borrowed->mask, shape, take_bool(in));
}

static void resolve_rects(input *in, geometry *borrowed)
{
    const cld_rect a = take_rect(in);
    const cld_rect b = take_rect(in);
    const cld_range range = cld_tile_range(&borrowed->map, a);
    PROMISE(0 <= range.x1 && range.x1 <= range.x2 && range.x2 <= borrowed->map.columns);
    PROMISE(0 <= range.y1 && range.y1 <= range.y2 && range.y2 <= borrowed->map.rows);
    if (cld_rect_overlap(a, b)) {
        const cld_rect shared = cld_rect_intersect(a, b);
        PROMISE(shared.w > 0 && shared.h > 0);
        PROMISE(!cld_rect_overlap(cld_rect_resolve(a, b), b));
    }
}

static void query_tiles(input *in, geometry *borrowed)
{
    const cld_shape shape = take_shape(in, borrowed);
    const int count = cld_tile_query(&borrowed->map, shape, NULL, 0);
    cld_cell cells[4];
    PROMISE(cld_tile_query(&borrowed->map, shape, cells, 4) == (count < 4 ? count : 4));
    /* cld_tiles also refuses a bad tile that the query does not meet. */
    const cld_shape tiles = cld_tiles(&borrowed->map);
    PROMISE(tiles.kind == CLD_INVALID || (count > 0) == cld_overlap(shape, tiles));
}

static void move_on_tiles(input *in, geometry *borrowed)
{
    const cld_shape solids = cld_tiles(&borrowed->solid_map);
    const cld_move_options options = take_options(in);
    cld_rect rect = take_rect(in);
    for (int moves = take_int(in, 1, 4); moves > 0; moves--) {
        const bool was_clear = !cld_overlap(cld_box(rect.x, rect.y, rect.w, rect.h), solids);
        const bool resolves = take_int(in, 0, 3) == 3;
        const cld_vec delta = resolves ? cld_xy(0, 0) : take_vec(in);
        const cld_motion motion = resolves ? cld_tile_resolve(&borrowed->map, rect, take_size(in))
                                           : cld_tile_move(&borrowed->map, rect, delta, &options);
        check_motion(&motion, cld_xy(rect.x, rect.y), delta);
        if (motion.status != CLD_OK || solids.kind == CLD_INVALID)
            return;
        rect.x = motion.position.x;
        rect.y = motion.position.y;
        PROMISE(!(was_clear && motion.stuck));
        PROMISE(motion.stuck || !cld_overlap(cld_box(rect.x, rect.y, rect.w, rect.h), solids));
    }
}

void call_without_a_world(input *in, geometry *borrowed)
{
    static void (*const calls[])(input *, geometry *) = {
        collide, collide, sweep, sweep, draw, resolve_rects, query_tiles, move_on_tiles,
    };
    calls[take_int(in, 0, (int)(sizeof calls / sizeof *calls) - 1)](in, borrowed);
}
