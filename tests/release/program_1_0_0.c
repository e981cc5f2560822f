/* A program written for collide.h 1.0.0, in the C99 that is also C++11. It uses all that was public
 * in that release, and checks only what its manual promised. Every later 1.x must build and pass
 * it.
 *
 * NEVER EDIT THIS FILE: if it fails, the header has broken somebody's game. It shares nothing with
 * the other tests for the same reason. The build picks options with the WITH_ macros. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef WITH_STATIC
#define COLLIDE_STATIC
#endif
#ifdef WITH_API
#define CLD_API static inline
#endif
#ifdef WITH_NO_SIMD
#define COLLIDE_NO_SIMD
#endif
#ifdef WITH_NO_LIBC
#define COLLIDE_NO_LIBC
#endif
#ifdef WITH_SQRT
static int square_roots;
#define COLLIDE_SQRT(x) (square_roots++, sqrt(x))
#endif
#ifdef WITH_REPORT
static int reported_status;
static char reported[256];
#define COLLIDE_REPORT(status, message)                                                            \
    (reported_status = (int)(status), snprintf(reported, sizeof reported, "%s", message))
#endif
#ifndef WITH_LIBRARY_APART
#define COLLIDE_IMPLEMENTATION
#endif
#include "collide.h"

#if COLLIDE_VERSION_MAJOR != 1 || COLLIDE_VERSION_MINOR < 0 || COLLIDE_VERSION_PATCH < 0
#error "this program is for collide.h 1.x"
#endif

/* ---- Checks, and the values that they need ---- */

#define CHECK(condition) check((condition), #condition, __LINE__)
#define ZERO(variable) memset(&(variable), 0, sizeof(variable))
#define QUARTER_TURN 1.57079632679f

static int checks, failures;

static void check(bool passed, const char *text, int line)
{
    checks++;
    failures += !passed;
    if (!passed)
        printf("%s:%d: %s\n", __FILE__, line, text);
}

static bool is_at(cld_vec v, float x, float y)
{
    return v.x == x && v.y == y;
}

/* For slanted and round answers, which hold to rounding. */
static bool is_about(float value, float wanted)
{
    return fabsf(value - wanted) < 0.001f;
}

static bool is_near(cld_vec v, float x, float y)
{
    return is_about(v.x, x) && is_about(v.y, y);
}

static bool is_rect(cld_rect rect, float x, float y, float w, float h)
{
    return rect.x == x && rect.y == y && rect.w == w && rect.h == h;
}

static cld_rect rect_of(float x, float y, float w, float h)
{
    cld_rect rect;
    rect.x = x;
    rect.y = y;
    rect.w = w;
    rect.h = h;
    return rect;
}

static bool holds(cld_shape shape, float x, float y)
{
    return cld_overlap(cld_point(x, y), shape);
}

static cld_tilemap map_of(const void *cells, int columns, int rows)
{
    cld_tilemap map;
    ZERO(map);
    map.cells = cells;
    map.columns = columns;
    map.rows = rows;
    map.tile_width = 16;
    map.tile_height = 16;
    return map;
}

static cld_move_options no_options(void)
{
    cld_move_options options;
    ZERO(options);
    return options;
}

static cld_def def_of(cld_shape shape, float x, float y)
{
    cld_def def;
    ZERO(def);
    def.shape = shape;
    def.position = cld_xy(x, y);
    return def;
}

static struct heap_use {
    size_t bytes;
    int requests;
    bool exhausted;
} heap;

static void *resize_block(void *context, void *block, size_t old_size, size_t new_size)
{
    struct heap_use *use = (struct heap_use *)context;
    if (new_size && use->exhausted)
        return NULL;
    use->bytes += new_size - old_size;
    use->requests += new_size > 0;
    if (new_size)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

static cld_allocator own_allocator(void)
{
    cld_allocator allocator;
    ZERO(allocator);
    allocator.resize = resize_block;
    allocator.context = &heap;
    return allocator;
}

static cld_config own_config(void)
{
    cld_config config;
    ZERO(config);
    config.allocator = own_allocator();
    return config;
}

static cld_world *new_world(void)
{
    const cld_config config = own_config();
    return cld_world_create(&config);
}

static cld_id add_box(cld_world *world, cld_rect rect, bool solid)
{
    cld_def def = def_of(cld_box(0, 0, rect.w, rect.h), rect.x, rect.y);
    def.solid = solid;
    return cld_add(world, &def);
}

/* ---- With no world ---- */

static void vectors_spans_and_rects(void)
{
    CHECK(is_at(cld_plus(cld_xy(1, 2), cld_xy(3, 5)), 4, 7));
    CHECK(is_at(cld_minus(cld_xy(1, 2), cld_xy(3, 5)), -2, -3));
    CHECK(is_at(cld_scaled(cld_xy(1, 2), 3), 3, 6));
    cld_span a, b;
    a.min = 0;
    a.max = 10;
    b.min = 4;
    b.max = 20;
    const cld_span both = cld_span_intersect(a, b);
    CHECK(both.min == 4 && both.max == 10);
    const cld_rect square = rect_of(0, 0, 10, 10);
    CHECK(sizeof square == 4 * sizeof(float) && offsetof(cld_rect, x) == 0);
    CHECK(offsetof(cld_rect, y) == sizeof(float) && offsetof(cld_rect, w) == 2 * sizeof(float));
    CHECK(is_rect(cld_rect_intersect(square, rect_of(6, 7, 10, 10)), 6, 7, 4, 3));
    CHECK(cld_rect_overlap(square, rect_of(9, 9, 5, 5)));
    CHECK(!cld_rect_overlap(square, rect_of(10, 0, 5, 5)));
    CHECK(is_rect(cld_rect_resolve(square, rect_of(6, 7, 10, 10)), 0, -3, 10, 10));
    CHECK(is_rect(cld_rect_resolve(square, square), -10, 0, 10, 10));
}

static void shapes_are_made_and_placed(void)
{
    const cld_shape box = cld_box(1, 2, 3, 4);
    const cld_kind kind = box.kind;
    CHECK(kind == CLD_BOX && cld_rect_shape(rect_of(1, 2, 3, 4)).kind == CLD_BOX);
    CHECK(cld_point(1, 2).kind == CLD_POINT && cld_circle(0, 0, 1).kind == CLD_CIRCLE);
    CHECK(cld_capsule(0, 0, 4, 0, 1).kind == CLD_CAPSULE);
    CHECK(is_rect(cld_bounds(cld_translate(box, cld_xy(10, 20))), 11, 22, 3, 4));
    CHECK(is_rect(cld_bounds(cld_rotate(box, QUARTER_TURN)), -6, 1, 4, 3));
    CHECK(is_rect(cld_bounds(cld_mirror(box)), -4, 2, 3, 4));
    CHECK(holds(box, 1, 2) && !holds(box, 4, 2) && !holds(box, 1, 6));
    CHECK(!cld_overlap(cld_circle(0, 0, 2), cld_capsule(3, -5, 3, 5, 1)));
    CHECK(cld_overlap(cld_circle(0, 0, 2), cld_capsule(1, -5, 1, 5, 0)));
    CHECK(!cld_overlap(box, cld_box(2, 3, 0, 0)));
}

static void polygons_may_be_concave(void)
{
    const cld_vec corner[] = {{0, 0}, {0, 4}, {0, 8}, {8, 8}, {8, 4}, {4, 4}, {4, 0}};
    cld_poly poly;
    CHECK(cld_poly_init(&poly, corner, 7) == CLD_OK && poly.count == 6);
    CHECK(CLD_MAX_POINTS >= 32 && sizeof poly.points == CLD_MAX_POINTS * sizeof(cld_vec));
    float twice_the_area = 0;
    for (int i = 0; i < poly.count; i++) {
        const cld_vec next = poly.points[(i + 1) % poly.count];
        twice_the_area += poly.points[i].x * next.y - poly.points[i].y * next.x;
    }
    CHECK(twice_the_area == 96);
    const cld_shape shape = cld_polygon(&poly);
    CHECK(shape.kind == CLD_POLYGON && holds(shape, 2, 2) && !holds(shape, 6, 2));
}

static void masks_are_bits(void)
{
    const uint8_t rgba[] = {0, 0, 0, 200, 0, 0, 0, 99, 7, 7, 0, 0, 0, 0, 0, 0, 0, 100};
    uint64_t words[CLD_MASK_WORDS(2, 2)];
    cld_mask mask;
    CHECK(cld_mask_init(&mask, words, 2, 2, rgba + 3, 4, 10, 100) == CLD_OK);
    CHECK(mask.words == words && mask.width == 2 && mask.height == 2);
    CHECK((words[0] & 3) == 1 && (words[CLD_MASK_WORDS(2, 1)] & 3) == 2);
    const cld_shape shape = cld_pixels(&mask, 10, 10, 4);
    CHECK(shape.kind == CLD_PIXELS && holds(shape, 11, 11) && !holds(shape, 15, 11));
    cld_mask_set(&mask, 1, 0, true);
    CHECK(cld_mask_get(&mask, 1, 0) && holds(shape, 15, 11) && !cld_mask_get(&mask, 2, 0));
    CHECK(cld_mask_fill(&mask, cld_box(0, 0, 2, 1), false) == CLD_OK);
    CHECK(!cld_mask_get(&mask, 0, 0) && cld_mask_get(&mask, 1, 1));
}

static void contacts_and_distances(void)
{
    cld_contact contact;
    ZERO(contact);
    CHECK(cld_collide(cld_box(0, 0, 10, 10), cld_box(8, -5, 10, 20), &contact));
    CHECK(is_at(contact.normal, -1, 0) && is_about(contact.depth, 2));
    CHECK(contact.point.x > 7.999f && contact.point.x < 10.001f);
    CHECK(cld_collide(cld_circle(3, 4, 3), cld_circle(0, 0, 3), &contact));
    CHECK(is_near(contact.normal, 0.6f, 0.8f) && is_about(contact.depth, 1));
    CHECK(!cld_collide(cld_box(0, 0, 1, 1), cld_box(1, 0, 1, 1), NULL));
    cld_vec on_a = cld_xy(0, 0), on_b = cld_xy(0, 0);
    CHECK(is_about(cld_distance(cld_circle(0, 0, 5), cld_point(6, 8), &on_a, &on_b), 5));
    CHECK(is_near(on_a, 3, 4) && is_near(on_b, 6, 8));
}

static void rays_and_sweeps(void)
{
    const cld_shape wall = cld_box(10, 0, 10, 10);
    cld_hit hit;
    ZERO(hit);
    CHECK(cld_ray(cld_xy(0, 5), cld_xy(40, 5), wall, &hit) && is_about(hit.t, 0.25f));
    CHECK(is_near(hit.point, 10, 5) && is_at(hit.normal, -1, 0) && !hit.inside);
    CHECK(hit.column == -1 && hit.row == -1 && hit.tile == -1);
    CHECK(cld_ray(cld_xy(12, 5), cld_xy(40, 5), wall, &hit) && hit.inside && hit.t == 0);
    CHECK(!cld_ray(cld_xy(0, 0), cld_xy(40, 0), wall, NULL));
    CHECK(cld_sweep(cld_circle(0, 5, 2), cld_xy(16, 0), wall, &hit) && is_about(hit.t, 0.5f));
    CHECK(!cld_sweep(cld_box(0, 0, 4, 4), cld_xy(6, 0), wall, NULL));
}

static void count_line(cld_vec from, cld_vec to, void *context)
{
    float *totals = (float *)context;
    totals[0] += 1;
    totals[1] += fabsf(to.x - from.x) + fabsf(to.y - from.y);
}

static void outlines_are_lines(void)
{
    cld_line_fn *line = count_line;
    float circle[2] = {0, 0}, box[2] = {0, 0};
    cld_outline(cld_circle(0, 0, 5), rect_of(-9, -9, 18, 18), line, circle);
    cld_outline(cld_box(0, 0, 3, 4), rect_of(-9, -9, 18, 18), line, box);
    CHECK(circle[0] == 32 && box[1] == 14);
}

static bool has_one_tile(const cld_tilemap *map, int column, int row, int tile)
{
    const cld_shape all = cld_box(-99, -99, 999, 999);
    cld_cell cells[2];
    return cld_tile_query(map, all, NULL, 0) == 1 && cld_tile_query(map, all, cells, 2) == 1 &&
           cells[0].column == column && cells[0].row == row && cells[0].tile == tile;
}

static bool second_cell_is(const void *cells, cld_cell_type type, int tile)
{
    cld_tilemap map = map_of(cells, 2, 1);
    map.cell_type = type;
    return has_one_tile(&map, 1, 0, tile);
}

static void maps_view_any_array(void)
{
    const int ints[] = {-1, 70000}, spaced[] = {0, 9, 0, 9, 9, 0, 9, 5};
    const uint8_t u8[] = {0, 200};
    const int8_t i8[] = {-1, 100};
    const uint16_t u16[] = {0, 40000};
    const int16_t i16[] = {-1, 300};
    const uint32_t tiled[] = {0, 0x80000007u};
    CHECK(second_cell_is(ints, CLD_CELL_INT, 70000) && second_cell_is(tiled, CLD_CELL_TILED, 7));
    CHECK(second_cell_is(u8, CLD_CELL_U8, 200) && second_cell_is(i8, CLD_CELL_I8, 100));
    CHECK(second_cell_is(u16, CLD_CELL_U16, 40000) && second_cell_is(i16, CLD_CELL_I16, 300));
    cld_tilemap map = map_of(spaced, 2, 2);
    map.cell_stride = (int)(2 * sizeof(int));
    map.row_stride = (int)(5 * sizeof(int));
    map.x = 100;
    map.y = 200;
    CHECK(map.cell_type == CLD_CELL_INT && has_one_tile(&map, 1, 1, 5));
    CHECK(is_rect(cld_tile_rect(&map, 1, -1), 116, 184, 16, 16));
    const cld_range range = cld_tile_range(&map, rect_of(116, 190, 50, 26));
    CHECK(range.x1 == 1 && range.y1 == 0 && range.x2 == 2 && range.y2 == 1);
}

static void tiles_have_forms_and_tags(void)
{
    const cld_vec top_left[] = {{0, 0}, {8, 0}, {0, 8}};
    const cld_tile_form forms[] = {CLD_TILE_EMPTY, CLD_TILE_FULL, CLD_TILE_SLOPE, CLD_TILE_POLYGON};
    const uint32_t cells[] = {0, 1, 2, 3, 0x80000002u};
    cld_poly poly;
    cld_tile tiles[4];
    ZERO(tiles);
    CHECK(cld_poly_init(&poly, top_left, 3) == CLD_OK);
    for (int i = 0; i < 4; i++)
        tiles[i].form = forms[i];
    tiles[1].tags = 2;
    tiles[2].left = 0.25f;
    tiles[2].right = 1;
    tiles[3].poly = &poly;
    cld_tilemap map = map_of(cells, 5, 1);
    map.cell_type = CLD_CELL_TILED;
    map.tiles = tiles;
    map.tile_count = 4;
    const cld_shape shape = cld_tiles(&map);
    CHECK(shape.kind == CLD_TILES && !holds(shape, 8, 8) && holds(shape, 24, 8));
    CHECK(!holds(shape, 33, 8) && holds(shape, 47, 8) && holds(shape, 65, 8));
    CHECK(holds(shape, 50, 2) && !holds(shape, 60, 12));
    cld_hit hit;
    ZERO(hit);
    CHECK(cld_ray(cld_xy(40, -10), cld_xy(40, 22), shape, &hit) && is_near(hit.point, 40, 6));
    CHECK(hit.column == 2 && hit.row == 0 && hit.tile == 2 && is_near(hit.normal, -0.6f, -0.8f));
    map.tags = 2;
    CHECK(has_one_tile(&map, 1, 0, 1));
}

/* A floor at y = 32, a wall at x = 48, and a block in the top left corner. */
static const int ROOM[] = {1, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1, 1};

static void a_move_slides_stops_or_bounces(void)
{
    const cld_tilemap map = map_of(ROOM, 4, 3);
    const cld_rect body = rect_of(20, 20, 8, 8);
    cld_motion motion = cld_tile_move(&map, body, cld_xy(40, 16), NULL);
    CHECK(motion.status == CLD_OK && is_at(motion.position, 40, 24) && !motion.stuck);
    CHECK(motion.on_floor && motion.on_wall && !motion.on_ceiling && motion.floor.row == 2);
    CHECK(motion.hit_count == 2 && is_about(motion.hits[0].t, 0.25f));
    CHECK(is_at(motion.hits[0].normal, 0, -1) && is_at(motion.hits[1].normal, -1, 0));
    CHECK(CLD_MAX_HITS >= 8 && sizeof motion.hits == CLD_MAX_HITS * sizeof(cld_hit));
    CHECK(is_at(cld_velocity_after(&motion, cld_xy(40, 16)), 0, 0));
    cld_move_options options = no_options();
    const cld_response usual = options.response;
    CHECK(usual == CLD_SLIDE);
    options.response = CLD_STOP;
    motion = cld_tile_move(&map, body, cld_xy(8, 8), &options);
    CHECK(is_near(motion.position, 24, 24));
    CHECK(is_at(cld_velocity_after(&motion, cld_xy(8, 8)), 0, 0));
    options.response = CLD_BOUNCE;
    motion = cld_tile_move(&map, body, cld_xy(8, 8), &options);
    CHECK(is_near(motion.position, 28, 20));
    CHECK(is_near(cld_velocity_after(&motion, cld_xy(8, 8)), 8, -8));
    motion = cld_tile_resolve(&map, rect_of(20, 27, 8, 8), 4);
    CHECK(is_at(motion.position, 20, 24) && !motion.stuck);
    CHECK(cld_tile_resolve(&map, rect_of(20, 27, 8, 8), 2).stuck);
}

static void a_move_has_an_up_and_a_nudge(void)
{
    const cld_tilemap map = map_of(ROOM, 4, 3);
    const cld_rect body = rect_of(14, 20, 8, 8);
    cld_move_options options = no_options();
    CHECK(cld_tile_move(&map, body, cld_xy(0, -10), &options).on_ceiling);
    options.nudge = 3;
    const cld_motion nudged = cld_tile_move(&map, body, cld_xy(0, -10), &options);
    CHECK(is_about(nudged.position.x, 16) && nudged.position.y < 16);
    options = no_options();
    options.up = cld_xy(-2, 0);
    CHECK(cld_tile_move(&map, body, cld_xy(50, 0), &options).on_floor);
    options = no_options();
    options.top_down = true;
    const cld_motion slid = cld_tile_move(&map, body, cld_xy(0, 10), &options);
    CHECK(slid.on_wall && !slid.on_floor);
}

static void a_move_meets_slopes_steps_and_ledges(void)
{
    const int cells[] = {0, 2, 0, 3, 0, 0, 1, 1, 1, 1, 1, 4};
    cld_tile tiles[5];
    ZERO(tiles);
    tiles[1].form = tiles[4].form = CLD_TILE_FULL;
    tiles[2].form = tiles[3].form = CLD_TILE_SLOPE;
    tiles[2].left = tiles[2].right = 0.25f;
    tiles[3].right = 1;
    tiles[4].one_way = true;
    cld_tilemap map = map_of(cells, 6, 2);
    map.tiles = tiles;
    map.tile_count = 5;
    const cld_move_options plain = no_options();
    cld_move_options all = no_options();
    all.step_height = 5;
    all.snap = 5;
    all.drop_through = true;
    const cld_rect at_step = rect_of(8, 12, 4, 4), on_step = rect_of(26, 8, 4, 4);
    CHECK(is_at(cld_tile_move(&map, at_step, cld_xy(8, 0), &plain).position, 12, 12));
    CHECK(is_near(cld_tile_move(&map, at_step, cld_xy(8, 0), &all).position, 16, 8));
    CHECK(is_at(cld_tile_move(&map, on_step, cld_xy(8, 0), &plain).position, 34, 8));
    CHECK(is_near(cld_tile_move(&map, on_step, cld_xy(8, 0), &all).position, 34, 12));
    const cld_rect on_ledge = rect_of(86, 12, 4, 4), at_slope = rect_of(42, 12, 4, 4);
    CHECK(is_at(cld_tile_move(&map, on_ledge, cld_xy(0, 8), &plain).position, 86, 12));
    CHECK(is_at(cld_tile_move(&map, on_ledge, cld_xy(0, 8), &all).position, 86, 20));
    CHECK(is_near(cld_tile_move(&map, at_slope, cld_xy(8, 0), &plain).position, 50, 6));
    cld_move_options timid = no_options();
    timid.max_slope = 0.5f;
    CHECK(is_near(cld_tile_move(&map, at_slope, cld_xy(8, 0), &timid).position, 44, 12));
}

/* Adds three decimal digits a pair: the phase, a and b. */
static void note_pair(cld_phase phase, uint32_t a, uint32_t b, void *context)
{
    uint64_t *digits = (uint64_t *)context;
    *digits = ((*digits * 10 + (uint64_t)phase) * 10 + a) * 10 + b;
}

static void a_pair_table_orders_its_reports(void)
{
    const cld_allocator allocator = own_allocator();
    cld_pairs *pairs = cld_pairs_create(&allocator);
    cld_pair_fn *report = note_pair;
    uint64_t flushed = 0, removed = 0;
    CHECK(CLD_ENTER == 1 && CLD_STAY == 2 && CLD_LEAVE == 4);
    CHECK(cld_pairs_add(pairs, 6, 5) == CLD_OK && cld_pairs_add(pairs, 8, 9) == CLD_OK);
    CHECK(cld_pairs_flush(pairs, NULL, NULL) == CLD_OK && cld_pairs_has(pairs, 5, 6));
    CHECK(cld_pairs_add(pairs, 5, 6) == CLD_OK && cld_pairs_add(pairs, 7, 3) == CLD_OK);
    CHECK(cld_pairs_flush(pairs, report, &flushed) == CLD_OK && flushed == 489137256);
    CHECK(cld_pairs_remove(pairs, 7, report, &removed) == CLD_OK && removed == 437);
    CHECK(!cld_pairs_has(pairs, 3, 7));
    cld_pairs_destroy(pairs);
    cld_pairs_destroy(NULL);
}

/* ---- In a world ---- */

static void a_collider_keeps_what_it_is_given(void)
{
    cld_world *world = new_world();
    cld_def def = def_of(cld_box(1, 2, 3, 4), 10, 20);
    def.angle = QUARTER_TURN;
    def.mirrored = true;
    def.user = &heap;
    const cld_id id = cld_add(world, &def);
    CHECK(is_rect(cld_bounds(cld_placed_shape(world, id)), 4, 16, 4, 3));
    def = cld_get(world, id);
    CHECK(def.layers == CLD_DEFAULT_LAYER && def.mirrored && def.user == &heap);
    def.position = cld_xy(1, 1);
    def.disabled = true;
    CHECK(cld_set(world, id, &def) == CLD_OK && cld_get(world, id).disabled);
    CHECK(cld_shift(world, id, cld_xy(2, 3)) == CLD_OK && is_at(cld_position(world, id), 3, 4));
    CHECK(cld_set_position(world, id, cld_xy(5, 6)) == CLD_OK);
    CHECK(cld_set_angle(world, id, 0) == CLD_OK && cld_set_mirrored(world, id, false) == CLD_OK);
    CHECK(cld_set_shape(world, id, cld_box(0, 0, 2, 2)) == CLD_OK);
    CHECK(is_rect(cld_bounds(cld_placed_shape(world, id)), 5, 6, 2, 2));
    CHECK(cld_set_enabled(world, id, true) == CLD_OK && !cld_get(world, id).disabled);
    cld_def part_def = def_of(cld_box(0, 0, 1, 1), 10, 0);
    part_def.parent = id;
    const cld_id part = cld_add(world, &part_def);
    CHECK(cld_set_user(world, id, &checks) == CLD_OK && cld_user(world, part) == &checks);
    CHECK(is_rect(cld_bounds(cld_placed_shape(world, part)), 15, 6, 1, 1));
    CHECK(cld_all(world, NULL, 0) == 2 && cld_alive(world, part));
    CHECK(cld_remove(world, id) == CLD_OK && !cld_alive(world, part));
    CHECK(cld_world_destroy(world) == CLD_OK);
}

struct hearing {
    int phases; /* a decimal digit an event */
    cld_event last;
    cld_contact contact;
    bool has_contact;
};

static void hear(cld_world *world, const cld_event *event, void *context)
{
    struct hearing *heard = (struct hearing *)context;
    heard->phases = heard->phases * 10 + (int)event->phase;
    heard->last = *event;
    heard->has_contact = cld_event_contact(world, event, &heard->contact);
}

static void pairs_enter_stay_and_leave(void)
{
    cld_world *world = new_world();
    cld_listener *listener = hear;
    struct hearing own, layered;
    ZERO(own);
    ZERO(layered);
    cld_def def = def_of(cld_box(0, 0, 10, 10), 0, 0);
    def.layers = 1;
    def.meets = 2;
    def.user = &own;
    const cld_id a = cld_add(world, &def);
    def = def_of(cld_box(0, 0, 10, 10), 8, 0);
    def.layers = 2;
    def.user = &layered;
    const cld_id b = cld_add(world, &def);
    def.meets = CLD_NO_LAYER;
    CHECK(cld_add(world, &def) != 0);
    CHECK(cld_on(world, a, CLD_ENTER | CLD_STAY | CLD_LEAVE, listener, &own) == CLD_OK);
    CHECK(cld_on_layers(world, 2, 1, CLD_ENTER | CLD_STAY, listener, &layered) == CLD_OK);
    CHECK(cld_step(world, 0.5f) == CLD_OK && own.phases == 1 && own.last.dt == 0.5f);
    CHECK(own.last.self == a && own.last.other == b && layered.last.self == b);
    CHECK(own.last.self_user == &own && own.last.other_user == &layered);
    CHECK(own.last.self_layers == 1 && own.last.other_layers == 2);
    CHECK(own.has_contact && is_at(own.contact.normal, -1, 0) && is_about(own.contact.depth, 2));
    CHECK(layered.has_contact && is_at(layered.contact.normal, 1, 0));
    cld_id other = 0;
    CHECK(cld_overlapping(world, a, &other, 1) == 1 && other == b);
    CHECK(cld_off_layers(world, listener, &layered) == CLD_OK && cld_step(world, 1) == CLD_OK);
    CHECK(cld_remove(world, b) == CLD_OK && own.phases == 124 && layered.phases == 1);
    CHECK(own.last.dt == 0 && !own.has_contact);
    def.meets = 0;
    CHECK(cld_add(world, &def) != 0 && cld_off(world, a, listener, &own) == CLD_OK);
    CHECK(cld_step(world, 1) == CLD_OK && own.phases == 124);
    cld_world_destroy(world);
}

static void a_fast_collider_leaves_a_trail(void)
{
    cld_world *world = new_world();
    struct hearing heard;
    ZERO(heard);
    cld_def def = def_of(cld_circle(0, 0, 1), 0, 5);
    def.fast = true;
    const cld_id bullet = cld_add(world, &def);
    add_box(world, rect_of(50, 0, 2, 10), false);
    cld_on(world, bullet, CLD_ENTER | CLD_STAY | CLD_LEAVE, hear, &heard);
    cld_set_position(world, bullet, cld_xy(100, 5));
    CHECK(cld_step(world, 1) == CLD_OK && heard.phases == 1);
    CHECK(heard.has_contact && heard.contact.depth == 0 && is_near(heard.contact.point, 50, 5));
    CHECK(cld_step(world, 1) == CLD_OK && heard.phases == 14);
    CHECK(cld_teleport(world, bullet, cld_xy(0, 5)) == CLD_OK);
    CHECK(cld_step(world, 1) == CLD_OK && heard.phases == 14);
    cld_world_destroy(world);
}

static void queries_are_filtered(void)
{
    cld_world *world = new_world();
    const cld_id ghost = add_box(world, rect_of(10, 0, 10, 10), false);
    const cld_id wall = add_box(world, rect_of(30, 0, 10, 10), true);
    const cld_shape ball = cld_circle(0, 5, 2), both = cld_box(0, 0, 50, 5);
    cld_id all[2] = {0, 0}, found[2] = {0, 0};
    cld_hit hits[2];
    cld_filter filter;
    ZERO(hits);
    ZERO(filter);
    CHECK(cld_all(world, all, 2) == 2 && cld_world_overlap(world, both, &filter, found, 2) == 2);
    CHECK(found[0] == all[0] && found[1] == all[1]);
    CHECK(cld_world_sweep_all(world, ball, cld_xy(40, 0), NULL, hits, 2) == 2);
    CHECK(hits[0].id == ghost && hits[1].id == wall && is_about(hits[1].t, 0.7f));
    filter.solid_only = true;
    CHECK(cld_world_ray(world, cld_xy(0, 5), cld_xy(60, 5), &filter, hits) && hits[0].id == wall);
    ZERO(filter);
    filter.skip = ghost;
    CHECK(cld_world_sweep(world, ball, cld_xy(40, 0), &filter, hits) && hits[0].id == wall);
    filter.layers = 1;
    CHECK(cld_world_overlap(world, both, &filter, NULL, 0) == 0);
    cld_world_destroy(world);
}

static void solids_block_moves(void)
{
    cld_world *world = new_world();
    const cld_id ground = add_box(world, rect_of(-50, 20, 100, 10), true);
    cld_def def = def_of(cld_box(0, 0, 100, 2), -50, -20);
    def.one_way = true;
    const cld_id ledge = cld_add(world, &def);
    const cld_id body = add_box(world, rect_of(0, 0, 8, 8), false);
    const cld_motion tried = cld_try_move(world, body, cld_xy(0, 50), NULL);
    CHECK(is_at(tried.position, 0, 12) && tried.on_floor && tried.floor.id == ground);
    CHECK(is_at(cld_position(world, body), 0, 0));
    CHECK(cld_fits(world, body, cld_box(0, 0, 8, 20)));
    CHECK(!cld_fits(world, body, cld_box(0, 0, 8, 21)));
    CHECK(is_at(cld_move(world, body, cld_xy(0, -40), NULL).position, 0, -40));
    CHECK(cld_move(world, body, cld_xy(0, 40), NULL).floor.id == ledge);
    CHECK(is_at(cld_position(world, body), 0, -28));
    def = cld_get(world, body);
    def.blocked_by = CLD_NO_LAYER;
    cld_set(world, body, &def);
    CHECK(is_at(cld_move(world, body, cld_xy(0, 100), NULL).position, 0, 72));
    cld_world_destroy(world);
}

static void a_platform_carries_and_crushes(void)
{
    cld_world *world = new_world();
    const cld_id lift = add_box(world, rect_of(0, 20, 40, 8), true);
    add_box(world, rect_of(0, -10, 60, 10), true);
    cld_def def = def_of(cld_box(0, 0, 8, 8), 10, 12);
    def.rider = true;
    const cld_id rider = cld_add(world, &def);
    cld_id crushed = 0;
    CHECK(cld_move_platform(world, lift, cld_xy(3, -2), NULL, &crushed, 1) == 0);
    CHECK(is_near(cld_position(world, rider), 13, 10));
    CHECK(cld_move_platform(world, lift, cld_xy(0, -14), NULL, &crushed, 1) == 1);
    CHECK(crushed == rider && is_at(cld_position(world, lift), 3, 4));
    cld_world_destroy(world);
}

static void count_release(cld_id id, void *user, void *context)
{
    *(int *)context += id != 0 && user == &heap;
}

static void a_world_reserves_copies_and_releases(void)
{
    int released = 0;
    cld_config config = own_config();
    config.colliders = 2;
    config.pairs = 1;
    config.listeners = 1;
    config.release = count_release;
    config.context = &released;
    cld_world *world = cld_world_create(&config);
    const int requests = heap.requests;
    struct hearing heard;
    ZERO(heard);
    cld_def def = def_of(cld_circle(0, 0, 1), 0, 0);
    def.user = &heap;
    const cld_id id = cld_add(world, &def);
    CHECK(cld_add(world, &def) != 0 && cld_on(world, id, CLD_STAY, hear, &heard) == CLD_OK);
    CHECK(cld_step(world, 1) == CLD_OK && heap.requests == requests);
    cld_world *saved = new_world();
    CHECK(cld_world_copy(saved, world) == CLD_OK);
    CHECK(cld_world_clear(world) == CLD_OK && released == 2 && !cld_alive(world, id));
    CHECK(cld_world_copy(world, saved) == CLD_OK && cld_alive(world, id));
    CHECK(cld_step(world, 1) == CLD_OK && heard.phases == 2);
    CHECK(cld_world_destroy(saved) == CLD_OK && cld_world_destroy(world) == CLD_OK);
    CHECK(released == 4 && cld_world_destroy(NULL) == CLD_OK);
}

/* ---- Refusals and options ---- */

static void step_again(cld_world *world, const cld_event *event, void *context)
{
    *(cld_status *)context = cld_step(world, event->dt);
}

static void bad_input_is_refused(void)
{
    cld_world *world = new_world();
    const cld_id id = add_box(world, rect_of(0, 0, 8, 8), false);
    const cld_id gone = add_box(world, rect_of(0, 0, 8, 8), false);
    cld_status inside = CLD_OK;
    cld_shape zeroed;
    ZERO(zeroed);
    CHECK(cld_on(world, id, CLD_ENTER, step_again, &inside) == CLD_OK);
    CHECK(cld_step(world, 1) == CLD_OK && inside == CLD_BUSY);
    CHECK(zeroed.kind == CLD_INVALID && cld_circle(NAN, 0, 1).kind == CLD_INVALID);
    CHECK(cld_set_shape(world, id, zeroed) == CLD_BAD_SHAPE);
    CHECK(cld_remove(world, gone) == CLD_OK);
    CHECK(cld_remove(world, gone) == CLD_BAD_ID);
    CHECK(cld_set_position(world, id, cld_xy(NAN, 0)) == CLD_BAD_ARGUMENT);
#ifdef WITH_REPORT
    CHECK(reported_status == CLD_BAD_ARGUMENT && strstr(reported, "cld_set_position") != NULL);
#endif
    CHECK(cld_last_refusal(world) == CLD_BAD_ARGUMENT);
    CHECK(cld_last_refusal(world) == CLD_OK && is_at(cld_position(world, id), 0, 0));
    heap.exhausted = true;
    CHECK(new_world() == NULL);
    for (int i = 0; i < 100000; i++)
        if (!add_box(world, rect_of(0, 0, 1, 1), false))
            break;
    CHECK(cld_last_refusal(world) == CLD_NO_MEMORY && cld_status_text(CLD_NO_MEMORY) != NULL);
    heap.exhausted = false;
    cld_world_destroy(world);
}

static void the_options_took_effect(void)
{
    cld_world *world = cld_world_create(NULL);
    cld_pairs *pairs = cld_pairs_create(NULL);
#ifdef WITH_NO_LIBC
    CHECK(world == NULL && pairs == NULL);
#else
    CHECK(world != NULL && pairs != NULL);
#endif
#ifdef WITH_SQRT
    CHECK(square_roots > 0);
#endif
    cld_world_destroy(world);
    cld_pairs_destroy(pairs);
}

int main(void)
{
    vectors_spans_and_rects();
    shapes_are_made_and_placed();
    polygons_may_be_concave();
    masks_are_bits();
    contacts_and_distances();
    rays_and_sweeps();
    outlines_are_lines();
    maps_view_any_array();
    tiles_have_forms_and_tags();
    a_move_slides_stops_or_bounces();
    a_move_has_an_up_and_a_nudge();
    a_move_meets_slopes_steps_and_ledges();
    a_pair_table_orders_its_reports();
    a_collider_keeps_what_it_is_given();
    pairs_enter_stay_and_leave();
    a_fast_collider_leaves_a_trail();
    queries_are_filtered();
    solids_block_moves();
    a_platform_carries_and_crushes();
    a_world_reserves_copies_and_releases();
    bad_input_is_refused();
    the_options_took_effect();
    CHECK(heap.requests > 0 && heap.bytes == 0);
    printf("%d checks, %d failed\n", checks, failures);
    return failures > 0;
}
