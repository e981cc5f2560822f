/* A program written for collide.h 1.1.0, in the C99 that is also C++11. It uses all that was added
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
#ifdef WITH_NO_WORLD
#define COLLIDE_NO_WORLD
#endif
#ifdef WITH_SQRT
#define COLLIDE_SQRT(x) sqrt(x)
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

#if COLLIDE_VERSION_MAJOR != 1 || COLLIDE_VERSION_MINOR < 1
#error "this program is for collide.h 1.1 and later 1.x"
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

/* For slanted and round answers, which hold to rounding. */
static bool is_about(float value, float wanted)
{
    return fabsf(value - wanted) < 0.001f;
}

static bool is_near(cld_vec v, float x, float y)
{
    return is_about(v.x, x) && is_about(v.y, y);
}

static bool has_bounds(cld_shape shape, float x, float y, float w, float h)
{
    const cld_rect bounds = cld_bounds(shape);
    return is_near(cld_xy(bounds.x, bounds.y), x, y) && is_near(cld_xy(bounds.w, bounds.h), w, h);
}

static bool holds(cld_shape shape, float x, float y)
{
    return cld_overlap(cld_point(x, y), shape);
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

static cld_path path_of(const cld_vec *points, int count, bool open)
{
    cld_path path;
    ZERO(path);
    path.points = points;
    path.count = count;
    path.open = open;
    return path;
}

static cld_tile tile_of(cld_tile_form form, float left, float right)
{
    cld_tile tile;
    ZERO(tile);
    tile.form = form;
    tile.left = left;
    tile.right = right;
    return tile;
}

static cld_tilemap map_of(const void *cells, int columns, int rows, const cld_tile *tiles,
                          int tile_count)
{
    cld_tilemap map;
    ZERO(map);
    map.cells = cells;
    map.columns = columns;
    map.rows = rows;
    map.tile_width = 16;
    map.tile_height = 16;
    map.tiles = tiles;
    map.tile_count = tile_count;
    return map;
}

static cld_move_options no_options(void)
{
    cld_move_options options;
    ZERO(options);
    return options;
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

/* A square from 0 to 100, with a hole from 40 to 60. */
static cld_region *new_frame(void)
{
    static const cld_vec outer[] = {{0, 0}, {100, 0}, {100, 100}, {0, 100}};
    static const cld_vec hole[] = {{40, 40}, {60, 40}, {60, 60}, {40, 60}};
    const cld_path paths[] = {path_of(outer, 4, false), path_of(hole, 4, false)};
    const cld_allocator allocator = own_allocator();
    return cld_region_create(paths, 2, &allocator);
}

/* ---- With no world ---- */

static void an_ellipse_fills_its_bounds(void)
{
    cld_poly poly;
    CHECK(cld_poly_ellipse(&poly, rect_of(10, 20, 80, 40)) == CLD_OK);
    CHECK(poly.count == CLD_MAX_POINTS && has_bounds(cld_polygon(&poly), 10, 20, 80, 40));
    CHECK(holds(cld_polygon(&poly), 15, 40) && !holds(cld_polygon(&poly), 15, 25));
}

static void a_region_may_have_holes(void)
{
    cld_region *region = new_frame();
    const cld_shape frame = cld_region_shape(region);
    cld_contact contact;
    cld_hit hit;
    ZERO(contact);
    ZERO(hit);
    CHECK(frame.kind == CLD_REGION && has_bounds(frame, 0, 0, 100, 100));
    CHECK(holds(frame, 20, 50) && !holds(frame, 50, 50) && !holds(frame, 120, 50));
    CHECK(!cld_overlap(cld_box(40, 40, 20, 20), frame));
    CHECK(cld_collide(cld_circle(20, -3, 5), frame, &contact));
    CHECK(is_near(contact.normal, 0, -1) && is_about(contact.depth, 2));
    CHECK(cld_ray(cld_xy(50, 50), cld_xy(90, 50), frame, &hit) && !hit.inside);
    CHECK(is_about(hit.t, 0.25f) && is_near(hit.point, 60, 50) && is_near(hit.normal, -1, 0));
    CHECK(cld_sweep(cld_circle(50, 50, 5), cld_xy(0, 10), frame, &hit) && is_about(hit.t, 0.5f));
    CHECK(holds(cld_mirror(frame), -20, 50) && !holds(cld_mirror(frame), 20, 50));
    CHECK(has_bounds(cld_rotate(frame, QUARTER_TURN), -100, 0, 100, 100));
    CHECK(holds(cld_translate(frame, cld_xy(30, 0)), 50, 50));
    cld_region_destroy(region);
    cld_region_destroy(NULL);
}

static void an_open_path_fills_nothing(void)
{
    cld_vec points[] = {{0, 0}, {50, 50}, {100, 0}};
    const cld_path path = path_of(points, 3, true);
    const cld_allocator allocator = own_allocator();
    cld_region *region = cld_region_create(&path, 1, &allocator);
    cld_hit hit;
    ZERO(hit);
    ZERO(points); /* the region has its own copy */
    CHECK(!holds(cld_region_shape(region), 50, 20));
    CHECK(cld_ray(cld_xy(20, -10), cld_xy(20, 90), cld_region_shape(region), &hit));
    CHECK(is_near(hit.point, 20, 20));
    cld_region_destroy(region);
}

static void masks_turn(void)
{
    uint64_t words[CLD_MASK_WORDS(8, 2)];
    cld_mask mask;
    CHECK(cld_mask_init(&mask, words, 8, 2, NULL, 0, 0, 0) == CLD_OK);
    cld_mask_set(&mask, 6, 0, true);
    const cld_shape flat = cld_pixels(&mask, 0, 0, 10);
    const cld_shape turned = cld_rotate(flat, QUARTER_TURN);
    CHECK(turned.kind == CLD_PIXELS && holds(turned, -5, 65) && !holds(turned, 65, 5));
    const cld_shape slanted = cld_rotate(flat, QUARTER_TURN / 2);
    CHECK(holds(slanted, 42.4f, 49.5f) && !holds(slanted, 21.2f, 28.3f));
}

static void a_surface_has_a_normal(void)
{
    uint64_t words[CLD_MASK_WORDS(64, 64)];
    cld_mask mask;
    CHECK(cld_mask_init(&mask, words, 64, 64, NULL, 0, 0, 0) == CLD_OK);
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < y; x++)
            cld_mask_set(&mask, x, y, true);
    const cld_vec slope = cld_surface_normal(cld_pixels(&mask, 0, 0, 1), cld_xy(32, 32), 12);
    CHECK(slope.x > 0.6f && slope.y < -0.6f && is_about(hypotf(slope.x, slope.y), 1));
    CHECK(is_near(cld_surface_normal(cld_box(0, 0, 100, 100), cld_xy(50, -1), 8), 0, -1));
    CHECK(is_near(cld_surface_normal(cld_box(0, 0, 100, 100), cld_xy(50, -20), 8), 0, 0));
}

static void a_slope_may_hang(void)
{
    static const int cells[] = {1};
    const cld_tile tiles[] = {tile_of(CLD_TILE_EMPTY, 0, 0), tile_of(CLD_TILE_HANGING_SLOPE, 1, 0)};
    const cld_tilemap map = map_of(cells, 1, 1, tiles, 2);
    CHECK(holds(cld_tiles(&map), 2, 12) && holds(cld_tiles(&map), 12, 2));
    CHECK(!holds(cld_tiles(&map), 12, 12));

    cld_move_options options = no_options();
    const cld_rect jumper = rect_of(4, 30, 4, 4);
    CHECK(cld_tile_move(&map, jumper, cld_xy(0, -22), &options).position.x > 5);
    options.flat_ceilings = true;
    const cld_motion motion = cld_tile_move(&map, jumper, cld_xy(0, -22), &options);
    CHECK(motion.on_ceiling && is_near(motion.position, 4, 12));
}

static void a_tile_may_hold_shapes_that_overhang(void)
{
    static const int cells[] = {0, 1, 0};
    const cld_shape shapes[] = {cld_circle(4, 4, 3), cld_box(8, 10, 14, 4)};
    cld_tile tiles[] = {tile_of(CLD_TILE_EMPTY, 0, 0), tile_of(CLD_TILE_SHAPES, 0, 0)};
    tiles[1].shapes = shapes;
    tiles[1].shape_count = 2;
    cld_tilemap map = map_of(cells, 3, 1, tiles, 2);
    CHECK(holds(cld_tiles(&map), 20, 4) && holds(cld_tiles(&map), 28, 12));
    CHECK(!holds(cld_tiles(&map), 28, 4) && !holds(cld_tiles(&map), 34, 12));
    map.overhang = 4;
    CHECK(holds(cld_tiles(&map), 34, 12) && !holds(cld_tiles(&map), 37, 12));
    CHECK(has_bounds(cld_tiles(&map), -4, -4, 56, 24));
}

static void a_one_way_tile_may_face_sideways(void)
{
    static const int cells[] = {1};
    cld_tile tiles[] = {tile_of(CLD_TILE_EMPTY, 0, 0), tile_of(CLD_TILE_FULL, 0, 0)};
    tiles[1].one_way = true;
    tiles[1].facing = cld_xy(-3, 0);
    const cld_tilemap map = map_of(cells, 1, 1, tiles, 2);
    const cld_motion motion = cld_tile_move(&map, rect_of(-20, 4, 8, 8), cld_xy(60, 0), NULL);
    CHECK(motion.on_wall && is_near(motion.position, -8, 4));
    CHECK(
        is_near(cld_tile_move(&map, rect_of(40, 4, 8, 8), cld_xy(-60, 0), NULL).position, -20, 4));
    CHECK(is_near(cld_tile_move(&map, rect_of(4, -20, 8, 8), cld_xy(0, 60), NULL).position, 4, 40));
}

static void a_move_may_count_as_begun_on_a_floor(void)
{
    static const int cells[] = {1, 1, 1};
    const cld_tilemap map = map_of(cells, 3, 1, NULL, 0);
    const cld_rect hovering = rect_of(4, -11, 8, 8);
    cld_move_options options = no_options();
    options.snap = 6;
    CHECK(!cld_tile_move(&map, hovering, cld_xy(5, 0), &options).on_floor);
    options.was_on_floor = true;
    const cld_motion motion = cld_tile_move(&map, hovering, cld_xy(5, 0), &options);
    CHECK(motion.on_floor && !motion.wedged && is_near(motion.position, 9, -8));
}

static void a_walker_may_keep_an_even_pace(void)
{
    static const int cells[] = {1};
    const cld_tile tiles[] = {tile_of(CLD_TILE_EMPTY, 0, 0), tile_of(CLD_TILE_SLOPE, 0, 1)};
    cld_tilemap map = map_of(cells, 1, 1, tiles, 2);
    map.tile_width = 80;
    map.tile_height = 60;
    const cld_rect walker = rect_of(12, 37, 8, 8);
    cld_move_options options = no_options();
    CHECK(is_near(cld_tile_move(&map, walker, cld_xy(10, 0), &options).position, 22, 29.5f));
    options.even_pace = true;
    CHECK(is_near(cld_tile_move(&map, walker, cld_xy(10, 0), &options).position, 20, 31));
}

static void a_steep_v_wedges_a_body(void)
{
    static const int cells[] = {1, 2};
    const cld_tile tiles[] = {tile_of(CLD_TILE_EMPTY, 0, 0), tile_of(CLD_TILE_SLOPE, 1, 0),
                              tile_of(CLD_TILE_SLOPE, 0, 1)};
    cld_tilemap map = map_of(cells, 2, 1, tiles, 3);
    map.tile_height = 64;
    const cld_motion motion = cld_tile_move(&map, rect_of(12, -20, 8, 8), cld_xy(0, 100), NULL);
    CHECK(motion.wedged && is_near(motion.position, 12, 40));
}

static void bad_geometry_is_refused(void)
{
    const cld_vec points[] = {{0, 0}, {9, 0}, {NAN, 9}};
    const cld_path path = path_of(points, 3, false);
    const cld_allocator allocator = own_allocator();
    cld_poly poly;
    CHECK(cld_region_create(&path, 1, &allocator) == NULL);
#ifdef WITH_REPORT
    CHECK(reported_status != CLD_OK && strstr(reported, "cld_region_create") != NULL);
#endif
    CHECK(cld_region_shape(NULL).kind == CLD_INVALID);
    CHECK(cld_poly_ellipse(&poly, rect_of(0, 0, -1, 1)) != CLD_OK);
    heap.exhausted = true;
    CHECK(new_frame() == NULL);
    heap.exhausted = false;
}

/* ---- In a world ---- */

#ifndef WITH_NO_WORLD

static cld_world *new_world(int polled)
{
    cld_config config;
    ZERO(config);
    config.allocator = own_allocator();
    config.polled = polled;
    return cld_world_create(&config);
}

static cld_def def_of(cld_shape shape, float x, float y)
{
    cld_def def;
    ZERO(def);
    def.shape = shape;
    def.position = cld_xy(x, y);
    return def;
}

static cld_id add_shape(cld_world *world, cld_shape shape, float x, float y)
{
    const cld_def def = def_of(shape, x, y);
    return cld_add(world, &def);
}

enum { PLAIN = 0, SOLID = 1, RIDER = 2, CRATE = SOLID | RIDER };

static cld_id add_box(cld_world *world, cld_rect rect, int kind)
{
    cld_def def = def_of(cld_box(0, 0, rect.w, rect.h), rect.x, rect.y);
    def.solid = (kind & SOLID) != 0;
    def.rider = (kind & RIDER) != 0;
    return cld_add(world, &def);
}

static bool stands_at(const cld_world *world, cld_id id, float x, float y)
{
    return is_near(cld_position(world, id), x, y);
}

static bool is_between(const cld_event *event, cld_id a, cld_id b)
{
    return (event->self == a && event->other == b) || (event->self == b && event->other == a);
}

static void a_region_is_ground(void)
{
    cld_region *region = new_frame();
    cld_world *world = new_world(0);
    cld_def def = def_of(cld_region_shape(region), 0, 0);
    def.solid = true;
    const cld_id ground = cld_add(world, &def);
    const cld_id body = add_box(world, rect_of(45, 45, 8, 8), PLAIN);
    const cld_motion motion = cld_move(world, body, cld_xy(0, 30), NULL);
    CHECK(motion.on_floor && motion.floor.id == ground && is_near(motion.position, 45, 52));
    cld_world_destroy(world);
    cld_region_destroy(region);
}

static void events_can_be_polled(void)
{
    cld_world *world = new_world(CLD_ENTER | CLD_LEAVE);
    const cld_id a = add_box(world, rect_of(0, 0, 10, 10), PLAIN);
    const cld_id b = add_box(world, rect_of(8, 0, 10, 10), PLAIN);
    cld_event events[4];
    cld_contact contact;
    ZERO(events);
    ZERO(contact);
    CHECK(cld_step(world, 0.5f) == CLD_OK && cld_poll(world, NULL, 0) == 1);
    CHECK(cld_poll(world, events, 4) == 1 && cld_poll(world, NULL, 0) == 0);
    CHECK(events[0].phase == CLD_ENTER && events[0].dt == 0.5f && is_between(events, a, b));
    CHECK(cld_event_contact(world, events, &contact) && is_about(contact.depth, 2));
    CHECK(cld_step(world, 0.5f) == CLD_OK && cld_poll(world, events, 4) == 0);
    CHECK(cld_remove(world, b) == CLD_OK && cld_poll(world, events, 4) == 1);
    CHECK(events[0].phase == CLD_LEAVE && is_between(events, a, b));
    cld_world_destroy(world);
}

static void many_positions_are_set_at_once(void)
{
    cld_world *world = new_world(0);
    const cld_id first = add_shape(world, cld_point(0, 0), 0, 0);
    const cld_id ids[] = {first, add_shape(world, cld_point(0, 0), 0, 0)};
    const float x[] = {1, 2};
    const float y[] = {3, 4};
    cld_vec places[] = {{5, 6}, {7, 8}};
    const int stride = (int)sizeof places[0];
    CHECK(cld_set_positions(world, ids, x, y, 0, 2) == CLD_OK);
    CHECK(stands_at(world, ids[0], 1, 3) && stands_at(world, ids[1], 2, 4));
    CHECK(cld_set_positions(world, ids, &places[0].x, &places[0].y, stride, 2) == CLD_OK);
    CHECK(stands_at(world, ids[0], 5, 6) && stands_at(world, ids[1], 7, 8));
    places[0].x = 0;
    places[1].y = NAN;
    CHECK(cld_set_positions(world, ids, &places[0].x, &places[0].y, stride, 2) == CLD_BAD_ARGUMENT);
    CHECK(stands_at(world, ids[0], 5, 6));
    cld_world_destroy(world);
}

static void a_blade_meets_what_it_swings_through(void)
{
    cld_world *world = new_world(CLD_ENTER);
    cld_def def = def_of(cld_box(0, -1, 50, 2), 0, 0);
    def.swings = true;
    const cld_id blade = cld_add(world, &def);
    const cld_id apple = add_shape(world, cld_circle(0, 0, 3), 30, 30);
    cld_event event;
    ZERO(event);
    add_shape(world, cld_circle(0, 0, 3), -30, -30);
    CHECK(cld_get(world, blade).swings && cld_step(world, 1) == CLD_OK);
    CHECK(cld_set_angle(world, blade, QUARTER_TURN) == CLD_OK && cld_step(world, 1) == CLD_OK);
    CHECK(cld_poll(world, NULL, 0) == 1 && cld_poll(world, &event, 1) == 1);
    CHECK(is_between(&event, blade, apple));
    cld_world_destroy(world);
}

static void a_frozen_world_finds_the_nearest_and_ignores_some(void)
{
    cld_world *world = new_world(0);
    const cld_id box = add_box(world, rect_of(50, -5, 10, 10), PLAIN);
    const cld_id ball = add_shape(world, cld_circle(0, 0, 5), 30, 0);
    const cld_vec from = cld_xy(0, 0);
    cld_filter filter;
    cld_hit hits[3];
    ZERO(filter);
    ZERO(hits);
    add_box(world, rect_of(0, 200, 10, 10), PLAIN);
    CHECK(cld_world_freeze(world) == CLD_OK);
    CHECK(cld_world_nearest(world, from, 100, NULL, hits, 3) == 2);
    CHECK(hits[0].id == ball && is_about(hits[0].t, 0.25f) && is_near(hits[0].point, 25, 0));
    CHECK(hits[1].id == box && is_about(hits[1].t, 0.5f) && is_near(hits[1].point, 50, 0));
    filter.ignore = &ball;
    filter.ignore_count = 1;
    CHECK(cld_world_nearest(world, from, 100, &filter, NULL, 0) == 1);
    CHECK(cld_world_ray(world, from, cld_xy(100, 0), &filter, hits) && hits[0].id == box);
    cld_world_destroy(world);
}

static void a_one_way_collider_turns_its_facing(void)
{
    cld_world *world = new_world(0);
    cld_def def = def_of(cld_box(-2, -20, 4, 40), 0, 0);
    def.one_way = true;
    def.facing = cld_xy(-1, 0);
    const cld_id gate = cld_add(world, &def);
    const cld_id body = add_box(world, rect_of(20, 0, 8, 8), PLAIN);
    CHECK(is_near(cld_get(world, gate).facing, -1, 0));
    CHECK(is_near(cld_move(world, body, cld_xy(-50, 0), NULL).position, -30, 0));
    CHECK(is_near(cld_try_move(world, body, cld_xy(50, 0), NULL).position, -10, 0));
    CHECK(cld_set_angle(world, gate, 2 * QUARTER_TURN) == CLD_OK);
    CHECK(is_near(cld_try_move(world, body, cld_xy(50, 0), NULL).position, 20, 0));
    cld_world_destroy(world);
}

static void a_body_touches_solids_and_may_ignore_them(void)
{
    cld_world *world = new_world(0);
    const cld_id ground = add_box(world, rect_of(-100, 10, 200, 10), SOLID);
    const cld_id wall = add_box(world, rect_of(10, -40, 10, 50), SOLID);
    const cld_id body = add_box(world, rect_of(0, 0, 10, 10), PLAIN);
    cld_move_options options = no_options();
    cld_hit hits[3];
    ZERO(hits);
    CHECK(cld_touching(world, body, NULL, 0) == 2 && cld_touching(world, body, hits, 3) == 2);
    const int below = hits[0].id == ground ? 0 : 1;
    CHECK(hits[below].id == ground && is_near(hits[below].normal, 0, -1));
    CHECK(hits[1 - below].id == wall && is_near(hits[1 - below].normal, -1, 0));
    options.ignore = &wall;
    options.ignore_count = 1;
    CHECK(is_near(cld_move(world, body, cld_xy(40, 0), &options).position, 40, 0));
    CHECK(cld_touching(world, body, NULL, 0) == 1);
    cld_world_destroy(world);
}

static void a_walker_pushes_a_row_of_crates_to_a_wall(void)
{
    cld_world *world = new_world(0);
    const cld_id walker = add_box(world, rect_of(0, 0, 10, 10), PLAIN);
    const cld_id first = add_box(world, rect_of(20, 0, 10, 10), CRATE);
    const cld_id second = add_box(world, rect_of(35, 0, 10, 10), CRATE);
    cld_move_options options = no_options();
    add_box(world, rect_of(-100, 10, 300, 10), SOLID);
    add_box(world, rect_of(80, -40, 10, 50), SOLID);
    CHECK(is_near(cld_try_move(world, walker, cld_xy(30, 0), &options).position, 10, 0));
    options.pushes = CLD_DEFAULT_LAYER;
    CHECK(is_near(cld_try_move(world, walker, cld_xy(30, 0), &options).position, 30, 0));
    CHECK(stands_at(world, first, 20, 0) && stands_at(world, second, 35, 0));
    CHECK(is_near(cld_move(world, walker, cld_xy(30, 0), &options).position, 30, 0));
    CHECK(stands_at(world, first, 40, 0) && stands_at(world, second, 50, 0));
    CHECK(is_near(cld_move(world, walker, cld_xy(40, 0), &options).position, 50, 0));
    CHECK(stands_at(world, first, 60, 0) && stands_at(world, second, 70, 0));
    cld_world_destroy(world);
}

static void a_crowd_is_pushed_apart(void)
{
    cld_world *world = new_world(0);
    const cld_id left = add_shape(world, cld_circle(0, 0, 10), 0, 0);
    const cld_id right = add_shape(world, cld_circle(0, 0, 10), 12, 0);
    CHECK(cld_separate(world, 1, 1) == CLD_OK && stands_at(world, left, 0, 0));
    CHECK(cld_separate(world, 0, 0.5f) == CLD_OK);
    CHECK(stands_at(world, left, -2, 0) && stands_at(world, right, 14, 0));
    CHECK(cld_separate(world, 0, NAN) == CLD_BAD_ARGUMENT);
    cld_world_destroy(world);
}

static void a_platform_carries_a_stack_and_a_grip(void)
{
    cld_world *world = new_world(0);
    const cld_id lift = add_box(world, rect_of(0, 0, 60, 20), SOLID);
    const cld_id crate = add_box(world, rect_of(20, -12, 10, 10), CRATE);
    const cld_id top = add_box(world, rect_of(21, -22, 8, 8), RIDER);
    const cld_id climber = add_box(world, rect_of(-8, 5, 8, 8), RIDER);
    CHECK(cld_move(world, crate, cld_xy(0, 10), NULL).on_floor);
    CHECK(cld_move(world, top, cld_xy(0, 10), NULL).on_floor);
    CHECK(cld_set_carrier(world, climber, lift) == CLD_OK);
    CHECK(cld_move_platform(world, lift, cld_xy(5, -3), NULL, NULL, 0) == 0);
    CHECK(stands_at(world, crate, 25, -13) && stands_at(world, top, 26, -21));
    CHECK(stands_at(world, climber, -3, 2));
    CHECK(cld_set_carrier(world, climber, 0) == CLD_OK);
    CHECK(cld_move_platform(world, lift, cld_xy(5, 0), NULL, NULL, 0) == 0);
    CHECK(stands_at(world, climber, -3, 2) && stands_at(world, crate, 30, -13));
    cld_world_destroy(world);
}

static void a_seesaw_lifts_its_rider_upright(void)
{
    cld_world *world = new_world(0);
    cld_def def = def_of(cld_box(-60, 0, 120, 8), 0, 0);
    def.solid = true;
    const cld_id seesaw = cld_add(world, &def);
    const cld_id rider = add_box(world, rect_of(-44, -10, 8, 8), RIDER);
    cld_id crushed[2];
    CHECK(cld_move(world, rider, cld_xy(0, 10), NULL).on_floor);
    CHECK(cld_turn_platform(world, seesaw, cld_xy(10, 0), 0.25f, NULL, crushed, 2) == 0);
    CHECK(stands_at(world, seesaw, 10, 0) && is_about(cld_get(world, seesaw).angle, 0.25f));
    const cld_def carried = cld_get(world, rider);
    CHECK(fabsf(carried.position.x + 33) < 2 && fabsf(carried.position.y + 19) < 2);
    CHECK(carried.angle == 0 && cld_move(world, rider, cld_xy(0, 1), NULL).floor.id == seesaw);
    cld_world_destroy(world);
}

static void use_a_world(void)
{
    a_region_is_ground();
    events_can_be_polled();
    many_positions_are_set_at_once();
    a_blade_meets_what_it_swings_through();
    a_frozen_world_finds_the_nearest_and_ignores_some();
    a_one_way_collider_turns_its_facing();
    a_body_touches_solids_and_may_ignore_them();
    a_walker_pushes_a_row_of_crates_to_a_wall();
    a_crowd_is_pushed_apart();
    a_platform_carries_a_stack_and_a_grip();
    a_seesaw_lifts_its_rider_upright();
}

#endif

int main(void)
{
    an_ellipse_fills_its_bounds();
    a_region_may_have_holes();
    an_open_path_fills_nothing();
    masks_turn();
    a_surface_has_a_normal();
    a_slope_may_hang();
    a_tile_may_hold_shapes_that_overhang();
    a_one_way_tile_may_face_sideways();
    a_move_may_count_as_begun_on_a_floor();
    a_walker_may_keep_an_even_pace();
    a_steep_v_wedges_a_body();
    bad_geometry_is_refused();
#ifndef WITH_NO_WORLD
    use_a_world();
#endif
    CHECK(heap.requests > 0 && heap.bytes == 0);
    printf("%d checks, %d failed\n", checks, failures);
    return failures > 0;
}
