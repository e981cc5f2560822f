/* The direct paths for convex shapes give the general path's answer. Most input lies on a lattice,
 * or an ulp off it, so that rays pass through corners and faces are parallel. */
#include "inside.h"
#include "test.h"

#include <math.h>
#include <stdio.h>

enum { REACH = 6, MAP_SIDE = 2 * REACH };
static const float quarter_turn = 1.57079637f;

typedef struct lattice {
    cld_vec origin;
    float step;
    bool loose; /* nothing keeps to it */
} lattice;

/* The geometry that one question's shapes borrow. */
typedef struct store {
    cld_poly polys[2];
    cld_tilemap map;
    int cells[MAP_SIDE * MAP_SIDE];
} store;

typedef enum answer { DECLINED, ANSWERED } answer;

static lattice random_lattice(void)
{
    static const float steps[] = {1, 1, 16, 0.1f, 7.3f};
    static const float origins[] = {0, 0, 0, -0.3f, 1000, -50000};
    lattice grid;
    grid.origin.x = origins[random_int(0, COUNT(origins) - 1)];
    grid.origin.y = origins[random_int(0, COUNT(origins) - 1)];
    grid.step = steps[random_int(0, COUNT(steps) - 1)];
    grid.loose = random_chance(0.3);
    return grid;
}

static float random_measure(const lattice *grid, float origin, int low, int high)
{
    if (grid->loose)
        return origin + grid->step * random_float((float)low, (float)high);
    const float exact = origin + grid->step * (float)random_int(low, high);
    if (exact == 0 || random_chance(0.9))
        return exact;
    return nextafterf(exact, random_chance(0.5) ? INFINITY : -INFINITY);
}

static cld_vec random_spot(const lattice *grid, int reach)
{
    const float x = random_measure(grid, grid->origin.x, -reach, reach);
    return cld_xy(x, random_measure(grid, grid->origin.y, -reach, reach));
}

/* Some of the corners of an octagon, or now and then an ellipse of the most points. */
static void draw_outline(cld_poly *poly, float step)
{
    static const cld_vec octagon[] = {{-1, -3}, {1, -3}, {3, -1}, {3, 1},
                                      {1, 3},   {-1, 3}, {-3, 1}, {-3, -1}};
    cld_vec corners[COUNT(octagon)];
    int count = 0;
    if (random_chance(0.1)) {
        CHECK_OK(cld_poly_ellipse(poly, (cld_rect){-3 * step, -2 * step, 6 * step, 4 * step}));
        return;
    }
    for (int i = 0; i < COUNT(octagon); i++)
        if (random_chance(0.6) || count + COUNT(octagon) - i <= 3)
            corners[count++] = cld_scaled(octagon[i], step);
    CHECK_OK(cld_poly_init(poly, corners, count));
}

static cld_shape posed(cld_shape shape, const lattice *grid)
{
    const float angle = grid->loose ? random_float(-4, 4) : quarter_turn * (float)random_int(0, 3);
    shape = random_chance(0.5) ? cld_mirror(shape) : shape;
    shape = random_chance(0.2) ? cld_scale(shape, grid->loose ? random_float(0.1f, 3) : 2) : shape;
    return cld_translate(cld_rotate(shape, angle), random_spot(grid, 3));
}

static cld_shape random_polygon(const lattice *grid, cld_poly *poly)
{
    draw_outline(poly, grid->step);
    return posed(cld_polygon(poly), grid);
}

static cld_shape random_capsule(const lattice *grid)
{
    const cld_vec first = random_spot(grid, 3);
    const cld_vec second = random_spot(grid, 3);
    return cld_capsule(first.x, first.y, second.x, second.y, random_measure(grid, 0, 0, 3));
}

static cld_shape random_circle(const lattice *grid)
{
    const cld_vec centre = random_spot(grid, 4);
    return cld_circle(centre.x, centre.y, random_measure(grid, 0, 0, 5));
}

static cld_shape random_box(const lattice *grid)
{
    const cld_vec corner = random_spot(grid, 3);
    const float width = random_measure(grid, 0, 0, 5);
    return cld_box(corner.x, corner.y, width, random_measure(grid, 0, 0, 5));
}

/* Half of the maps have slopes. */
static cld_shape random_map(const lattice *grid, store *kept)
{
    static const cld_tile tiles[] = {
        {.form = CLD_TILE_EMPTY}, {.form = CLD_TILE_FULL}, {.form = CLD_TILE_SLOPE, .right = 1}};
    const bool sloped = random_chance(0.5);
    kept->map = (cld_tilemap){.cells = kept->cells,
                              .columns = MAP_SIDE,
                              .rows = MAP_SIDE,
                              .tile_width = grid->step,
                              .tile_height = grid->step,
                              .x = grid->origin.x - REACH * grid->step,
                              .y = grid->origin.y - REACH * grid->step,
                              .tiles = sloped ? tiles : NULL,
                              .tile_count = sloped ? COUNT(tiles) : 0};
    for (int i = 0; i < COUNT(kept->cells); i++)
        kept->cells[i] = random_chance(0.2) ? random_int(1, 2) : 0;
    return cld_tiles(&kept->map);
}

static cld_shape random_obstacle(const lattice *grid, store *kept)
{
    switch (random_int(0, 5)) {
    case 0:
        return random_polygon(grid, kept->polys);
    case 1:
        return random_capsule(grid);
    case 2:
        return random_circle(grid);
    case 3:
        return random_box(grid);
    case 4:
        return posed(cld_box(0, 0, 3 * grid->step, 2 * grid->step), grid);
    default:
        return random_map(grid, kept);
    }
}

static void draw_ray(const lattice *grid, cld_vec *from, cld_vec *to)
{
    *from = random_spot(grid, REACH + 1);
    *to = random_spot(grid, REACH + 1);
    to->x = random_chance(0.1) ? from->x : to->x;
    to->y = random_chance(0.1) ? from->y : to->y;
}

static bool is_same_vec(cld_vec a, cld_vec b)
{
    return a.x == b.x && a.y == b.y;
}

static void check_same_hit(const cld_hit *direct, const cld_hit *general)
{
    CHECK_EQUAL(direct->t, general->t);
    CHECK(is_same_vec(direct->point, general->point));
    CHECK(is_same_vec(direct->normal, general->normal));
    CHECK(direct->inside == general->inside && direct->tile == general->tile);
}

/* A path that never answered, or was never given a tie, would not be put to the test. */
static void ask_many(answer (*ask)(const lattice *, store *), int rounds)
{
    int counts[2] = {0, 0};
    for (int round = 0; round < test_rounds(rounds) && !test_failed(); round++) {
        store kept;
        random_seed((uint64_t)round);
        const lattice grid = random_lattice();
        counts[ask(&grid, &kept)]++;
    }
    CHECK(test_failed() || (counts[ANSWERED] > rounds / 10 && counts[DECLINED] > rounds / 100));
}

static answer cast_at(const lattice *grid, cld_shape obstacle)
{
    cld_vec from;
    cld_vec to;
    cld_hit hits[2];
    draw_ray(grid, &from, &to);
    const two_answers answers = inside_convex_ray(from, to, obstacle, hits);
    if (!answers.answered)
        return DECLINED;
    if (CHECK_EQUAL(answers.direct, answers.general) && answers.direct)
        check_same_hit(&hits[0], &hits[1]);
    if (test_failed())
        printf("ray from %.9g %.9g to %.9g %.9g\n", from.x, from.y, to.x, to.y);
    return ANSWERED;
}

static answer cast_at_polygon(const lattice *grid, store *kept)
{
    return cast_at(grid, random_polygon(grid, kept->polys));
}

static answer cast_at_capsule(const lattice *grid, store *kept)
{
    (void)kept;
    return cast_at(grid, random_capsule(grid));
}

static void a_ray_at_a_polygon_has_the_bits_of_the_general_sweep(void)
{
    ask_many(cast_at_polygon, 30000);
}

static void a_ray_at_a_capsule_has_the_bits_of_the_general_sweep(void)
{
    ask_many(cast_at_capsule, 100000);
}

static answer round_a_hit(const lattice *grid, store *kept)
{
    cld_vec from;
    cld_vec to;
    cld_hit hits[2];
    const cld_shape obstacle = random_obstacle(grid, kept);
    draw_ray(grid, &from, &to);
    if (!inside_rounded_ray(from, to, obstacle, hits))
        return DECLINED;
    check_same_hit(&hits[0], &hits[1]);
    if (test_failed())
        printf("kind %d from %.9g %.9g to %.9g %.9g\n", obstacle.kind, from.x, from.y, to.x, to.y);
    return ANSWERED;
}

static void a_hit_that_is_rounded_by_one_line_has_the_bits_of_the_general_rounding(void)
{
    ask_many(round_a_hit, 60000);
}

static bool starts_inside(cld_vec from, cld_shape obstacle)
{
    cld_hit hit;
    return cld_ray(from, from, obstacle, &hit) && hit.inside;
}

static answer cast_on_from_a_hit(const lattice *grid, store *kept)
{
    const cld_shape obstacle = random_obstacle(grid, kept);
    int hit_count = 0;
    for (int question = 0; question < 20; question++) {
        cld_vec from;
        cld_vec to;
        cld_hit hit;
        draw_ray(grid, &from, &to);
        if (!cld_ray(from, to, obstacle, &hit) || hit.inside)
            continue;
        CHECK(!starts_inside(hit.point, obstacle));
        CHECK(!starts_inside(cld_plus(from, cld_scaled(cld_minus(to, from), hit.t)), obstacle));
        hit_count++;
    }
    return hit_count ? ANSWERED : DECLINED;
}

/* Far from the origin on one axis only, an end can sink into a seam by less than any tolerance. */
static void a_ray_that_is_cast_on_from_a_hit_starts_outside(void)
{
    ask_many(cast_on_from_a_hit, 5000);
}

static void a_ray_from_the_origin_on_a_capsules_tip_ends_where_it_starts(void)
{
    const cld_shape capsule = cld_capsule(14.6f, 0, 21.9000034f, 0, 14.6f);
    cld_hit hit;
    CHECK(cld_ray(cld_xy(0, 0), cld_xy(51.1000023f, -43.8000031f), capsule, &hit) && !hit.inside);
    CHECK_EQUAL(hit.t, 0);
    CHECK(is_same_vec(hit.point, cld_xy(0, 0)));
}

/* The general path compares squares, which cannot tell apart places that are within an ulp of each
 * other across the gap. The gap itself agrees to a double's rounding. */
static answer measure_polygons(const lattice *grid, store *kept)
{
    nearest_places places[2];
    const cld_shape a = random_polygon(grid, &kept->polys[0]);
    const cld_shape near_a =
        random_chance(0.2) ? random_box(grid) : random_polygon(grid, &kept->polys[1]);
    const cld_shape b = cld_translate(near_a, cld_xy(grid->step * (float)random_int(0, 8), 0));
    if (!inside_nearest(a, b, places))
        return DECLINED;
    const double ulp = ulp_at(fmaxf(fabsf(a.x), fabsf(a.y)) + 16 * grid->step);
    CHECK(!cld_overlap(a, b));
    CHECK_NEAR(hypot(places[0].away[0], places[0].away[1]),
               hypot(places[1].away[0], places[1].away[1]), 1e-6 * ulp);
    for (int axis = 0; axis < 2; axis++) {
        CHECK_NEAR(places[0].on_a[axis], places[1].on_a[axis], ulp);
        CHECK_NEAR(places[0].away[axis], places[1].away[axis], ulp);
    }
    return ANSWERED;
}

static void the_edge_that_parts_polygons_most_gives_their_nearest_points(void)
{
    ask_many(measure_polygons, 20000);
}

static void check_same_contact(cld_shape a, cld_shape b)
{
    cld_contact direct;
    cld_contact general;
    const bool overlap = cld_collide(a, b, &direct);
    if (!CHECK_EQUAL(overlap, inside_general_contact(a, b, &general)) || !overlap)
        return;
    CHECK(is_same_vec(direct.normal, general.normal));
    CHECK(is_same_vec(direct.point, general.point));
    CHECK_EQUAL(direct.depth, general.depth);
    CHECK(!cld_overlap(cld_translate(a, cld_scaled(direct.normal, direct.depth)), b));
}

static void a_circles_contact_with_a_box_has_the_bits_of_the_general_one(void)
{
    int overlaps = 0;
    for (int round = 0; round < test_rounds(50000) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        const lattice grid = random_lattice();
        const cld_shape circle = random_circle(&grid);
        const cld_shape box = random_box(&grid);
        check_same_contact(circle, box);
        check_same_contact(box, circle);
        overlaps += cld_overlap(circle, box);
    }
    CHECK(test_failed() || overlaps > 5000);
}

/* The box's sides differ in length, so that depths which are scaled by them round differently. */
static void a_circle_that_is_as_deep_in_a_box_both_ways_leaves_along_x(void)
{
    const cld_shape circle = cld_circle(-7.3f, 14.6f, 29.2f);
    const cld_shape box = cld_box(-14.6f, 7.3f, 21.9f, 29.2f);
    cld_contact contact;
    CHECK(cld_collide(circle, box, &contact) && is_same_vec(contact.normal, cld_xy(-1, 0)));
    check_same_contact(circle, box);
}

void convex_paths_tests(void)
{
    RUN(a_ray_at_a_polygon_has_the_bits_of_the_general_sweep);
    RUN(a_ray_at_a_capsule_has_the_bits_of_the_general_sweep);
    RUN(a_hit_that_is_rounded_by_one_line_has_the_bits_of_the_general_rounding);
    RUN(a_ray_that_is_cast_on_from_a_hit_starts_outside);
    RUN(a_ray_from_the_origin_on_a_capsules_tip_ends_where_it_starts);
    RUN(the_edge_that_parts_polygons_most_gives_their_nearest_points);
    RUN(a_circles_contact_with_a_box_has_the_bits_of_the_general_one);
    RUN(a_circle_that_is_as_deep_in_a_box_both_ways_leaves_along_x);
}
