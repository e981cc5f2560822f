/* The recipes for lasers and shadows do what their page says. */
#include "tests/support/test.h"
#include "recipes.h"

#include <math.h>

enum { MIRROR = 1, STONE = 2, SIDE = 12, ROOM = 200 };

static void add_wall(cld_world *world, cld_shape shape, uint32_t layers)
{
    cld_add(world, &(cld_def){.shape = shape, .layers = layers, .solid = true});
}

/* Its mirrors have no thickness, which is the easiest to leak through. */
static cld_world *create_mirrored_room(void)
{
    const cld_vec corners[] = {{0, 0}, {ROOM, 0}, {ROOM, ROOM}, {0, ROOM}, {0, 0}};
    cld_world *world = cld_world_create(NULL);
    for (int i = 0; i < 4; i++)
        add_wall(world,
                 cld_capsule(corners[i].x, corners[i].y, corners[i + 1].x, corners[i + 1].y, 0),
                 MIRROR);
    return world;
}

static cld_vec random_point(float low, float high)
{
    const float x = random_float(low, high);
    return cld_xy(x, random_float(low, high));
}

/* Where a straight line ends, once the plane is folded up into the room. */
static float folded(float coordinate)
{
    return fabsf(remainderf(coordinate, 2 * ROOM));
}

static void check_beam(cld_world *world, cld_vec from, cld_vec beam)
{
    cld_vec path[64];
    const int count = trace_laser(world, from, beam, MIRROR, path, COUNT(path));
    for (int i = 0; i < count; i++)
        CHECK(path[i].x >= 0 && path[i].x <= ROOM && path[i].y >= 0 && path[i].y <= ROOM);
    CHECK_NEAR(path[count - 1].x, folded(from.x + beam.x), 0.01);
    CHECK_NEAR(path[count - 1].y, folded(from.y + beam.y), 0.01);
}

static void a_laser_stays_in_its_room_and_goes_its_whole_range(void)
{
    cld_world *world = create_mirrored_room();
    for (int corner = 0; corner < 4; corner++)
        check_beam(world, cld_xy(100, 100),
                   cld_xy(corner & 1 ? 950 : -950, corner & 2 ? 950 : -950));
    for (int round = 0; round < 300; round++) {
        const cld_vec from = random_point(1, ROOM - 1);
        check_beam(world, from, random_point(-1500, 1500));
    }
    cld_world_destroy(world);
}

static void a_laser_ends_at_stone_inside_a_solid_or_when_its_path_is_full(void)
{
    cld_world *world = create_mirrored_room();
    add_wall(world, cld_box(10, 90, 10, 20), STONE);
    cld_vec path[8];
    CHECK_EQUAL(trace_laser(world, cld_xy(100, 100), cld_xy(5000, 0), MIRROR, path, 8), 3);
    CHECK_NEAR(path[2].x, 20, 1e-4);
    CHECK_EQUAL(trace_laser(world, cld_xy(15, 100), cld_xy(5000, 0), ~0u, path, 8), 2);
    CHECK_EQUAL(path[1].x, 15);
    CHECK_EQUAL(trace_laser(world, cld_xy(100, 50), cld_xy(5000, 0), MIRROR, path, 8), 8);
    cld_world_destroy(world);
}

static bool is_in_polygon(const cld_vec corners[5], cld_vec point)
{
    int lefts = 0;
    for (int i = 0; i < 5; i++) {
        const cld_vec side = cld_minus(corners[(i + 1) % 5], corners[i]);
        const cld_vec way = cld_minus(point, corners[i]);
        lefts += side.x * way.y < side.y * way.x;
    }
    return lefts == 0 || lefts == 5;
}

static bool is_dark(const cld_edge *edges, int count, cld_vec light, float reach, cld_vec point)
{
    cld_vec corners[5];
    for (int i = 0; i < count; i++)
        if (shadow_of(edges[i], light, reach, corners) && is_in_polygon(corners, point))
            return true;
    return false;
}

static bool is_open(cld_world *world, cld_vec point)
{
    return cld_world_overlap(world, cld_point(point.x, point.y), NULL, NULL, 0) == 0;
}

/* Returns how many of the points that it tried were dark. */
static int check_shadows(cld_world *world, cld_vec light, float reach)
{
    cld_edge edges[512];
    const int count = edges_near(world, light, reach, edges, COUNT(edges));
    int dark_points = 0;
    for (int i = 0; i < 100; i++) {
        const cld_vec point = cld_plus(light, random_point(-reach, reach));
        if (!is_open(world, point))
            continue;
        const bool dark = is_dark(edges, count, light, reach, point);
        CHECK(dark == cld_world_ray(world, light, point, NULL, NULL));
        dark_points += dark;
    }
    return dark_points;
}

static void open_ground_is_in_shadow_just_where_a_ray_from_the_light_is_blocked(void)
{
    int dark_points = 0;
    for (int round = 0; round < 60; round++) {
        int cells[SIDE * SIDE];
        for (int i = 0; i < COUNT(cells); i++)
            cells[i] = random_chance(0.15);
        const cld_tilemap map = {
            .cells = cells, .columns = SIDE, .rows = SIDE, .tile_width = 16, .tile_height = 16};
        cld_world *world = cld_world_create(NULL);
        add_wall(world, cld_tiles(&map), STONE);
        cld_add(world, &(cld_def){.shape = cld_box(0, 0, 90, 2),
                                  .position = {90, 90},
                                  .angle = (float)round,
                                  .mirrored = round % 2,
                                  .solid = true});
        const cld_vec light = random_point(0, 16 * SIDE);
        if (is_open(world, light))
            dark_points += check_shadows(world, light, 70);
        cld_world_destroy(world);
    }
    CHECK(dark_points > 500);
}

static void a_wall_beside_the_light_darkens_all_behind_it_and_is_lit_itself(void)
{
    cld_world *world = cld_world_create(NULL);
    add_wall(world, cld_box(-500, 0.5f, 1000, 1), STONE);
    const cld_vec light = {0, 0};
    cld_edge edges[8];
    const int count = edges_near(world, light, 100, edges, COUNT(edges));
    CHECK(!is_dark(edges, count, light, 100, cld_xy(3, 1)));
    for (int x = -99; x <= 99; x += 11)
        CHECK(is_dark(edges, count, light, 100, cld_xy((float)x, 99)));
    cld_world_destroy(world);
}

void light_recipes_tests(void)
{
    RUN(a_laser_stays_in_its_room_and_goes_its_whole_range);
    RUN(a_laser_ends_at_stone_inside_a_solid_or_when_its_path_is_full);
    RUN(open_ground_is_in_shadow_just_where_a_ray_from_the_light_is_blocked);
    RUN(a_wall_beside_the_light_darkens_all_behind_it_and_is_lit_itself);
}
