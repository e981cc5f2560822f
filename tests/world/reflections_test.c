/* Rays that are cast on from where another one ended. */
#include "colliders.h"

#include <math.h>

static cld_vec end_by_t(cld_vec from, cld_vec to, const cld_hit *hit)
{
    return cld_plus(from, cld_scaled(cld_minus(to, from), hit->t));
}

static void check_way_back_is_free(cld_vec from, cld_vec to, cld_shape obstacle)
{
    cld_hit hit;
    if (!cld_ray(from, to, obstacle, &hit) || hit.inside)
        return;
    const cld_vec ends[] = {hit.point, end_by_t(from, to, &hit)};
    for (int i = 0; i < COUNT(ends); i++)
        CHECK(!cld_ray(ends[i], from, obstacle, NULL));
}

static void a_ray_back_from_a_hit_on_a_convex_shape_meets_nothing(void)
{
    check_way_back_is_free(cld_xy(0, 0), cld_xy(100, 1), cld_circle(100, 0, 30));
    check_way_back_is_free(cld_xy(0, 0), cld_xy(100, 1), cld_capsule(60, -50, 90, 50, 0));
    for (int round = 0; round < test_rounds(3000) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        const float radius = random_chance(0.5) ? 0 : random_float(1, 20);
        const cld_shape shapes[] = {cld_capsule(60, -50, 90, 50, radius), cld_circle(80, 0, radius),
                                    cld_box(60, -30, 20, 60)};
        const float angle = random_chance(0.3) ? 0 : random_float(-0.3f, 0.3f);
        const cld_vec from = {0, random_float(-40, 40)};
        const cld_vec to = {200, random_float(-40, 40)};
        check_way_back_is_free(from, to, cld_rotate(shapes[round % COUNT(shapes)], angle));
    }
}

enum { SEGMENTS, CAPSULES, BOXES, OPEN_PATH, HOLE, TILES, PIXELS, WALL_KINDS };

/* A room from (0,0) to (200,200), and what its walls borrow. */
typedef struct room {
    cld_region *region;
    picture grid;
} room;

static void add_wall(cld_world *world, cld_shape shape, float angle)
{
    add_collider(world, (cld_def){.shape = shape, .angle = angle});
}

static void build_room(room *built, cld_world *world, int kind, float angle)
{
    static const cld_vec inner[] = {{0, 0}, {200, 0}, {200, 200}, {0, 200}, {0, 0}};
    static const cld_vec outer[] = {{-9, -9}, {209, -9}, {209, 209}, {-9, 209}};
    static const cld_rect boxes[] = {
        {0, -8, 200, 8}, {200, 0, 8, 200}, {0, 200, 200, 8}, {-8, 0, 8, 200}};
    const cld_path paths[] = {{inner, COUNT(inner), kind == OPEN_PATH},
                              {outer, COUNT(outer), false}};
    built->region = cld_region_create(paths, kind == HOLE ? 2 : 1, NULL);
    draw_picture(&built->grid, ".##. #..# #..# .##.");
    built->grid.map.tile_width = built->grid.map.tile_height = 100;
    built->grid.map.x = built->grid.map.y = -100;
    for (int i = 0; i < 4 && kind <= BOXES; i++)
        add_wall(world,
                 kind == BOXES ? cld_rect_shape(boxes[i])
                               : cld_capsule(inner[i].x, inner[i].y, inner[i + 1].x, inner[i + 1].y,
                                             kind == CAPSULES ? 3 : 0),
                 angle);
    if (kind == OPEN_PATH || kind == HOLE)
        add_wall(world, cld_region_shape(built->region), angle);
    if (kind == TILES)
        add_wall(world, cld_tiles(&built->grid.map), 0);
    if (kind == PIXELS)
        add_wall(world, cld_pixels(&built->grid.mask, -100, -100, 100), angle);
}

static cld_vec turned(cld_vec v, float angle)
{
    const cld_shape point = cld_rotate(cld_point(v.x, v.y), angle);
    return cld_xy(point.x, point.y);
}

static void reflect_a_laser(cld_world *world, cld_vec from, cld_vec heading, bool by_t)
{
    for (int bounce = 0; bounce < 1000; bounce++) {
        const cld_vec to = cld_plus(from, cld_scaled(heading, 400));
        cld_hit hit;
        if (!CHECK(cld_world_ray(world, from, to, NULL, &hit) && !hit.inside))
            return;
        from = by_t ? end_by_t(from, to, &hit) : hit.point;
        heading = cld_minus(heading, cld_scaled(hit.normal, 2 * (heading.x * hit.normal.x +
                                                                 heading.y * hit.normal.y)));
    }
}

/* Every second laser is aimed at a corner. Boxes of a turned room would meet only to rounding. */
static void a_laser_stays_in_a_closed_room_of_any_walls(cld_world *world)
{
    for (int round = 0; round < test_rounds(8) * WALL_KINDS && !test_failed(); round++) {
        room built;
        random_seed((uint64_t)round);
        const int kind = round % WALL_KINDS;
        const int variant = round / WALL_KINDS;
        const float angle = variant & 4 && kind != TILES && kind != BOXES ? random_float(0, 6) : 0;
        const float aim = random_float(0, 6);
        build_room(&built, world, kind, angle);
        reflect_a_laser(world, turned(cld_xy(100, 100), angle),
                        turned(variant & 1 ? cld_xy(cosf(aim), sinf(aim)) : cld_xy(1, 1), angle),
                        variant & 2);
        cld_world_clear(world);
        cld_region_destroy(built.region);
    }
}

void reflections_tests(void)
{
    RUN(a_ray_back_from_a_hit_on_a_convex_shape_meets_nothing);
    RUN_IN_WORLD(a_laser_stays_in_a_closed_room_of_any_walls);
}
