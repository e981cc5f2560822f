/* cld_distance, cld_sweep and cld_ray. */
#include "shape_checks.h"

#include <math.h>

static bool check_distance(const trial *pair)
{
    const double gap = figure_gap(&pair->figure_a, &pair->figure_b);
    cld_vec on_a = {NAN, NAN};
    cld_vec on_b = {NAN, NAN};
    const float distance = cld_distance(pair->a.shape, pair->b.shape, &on_a, &on_b);
    CHECK_NEAR(distance, fmax(gap, 0), gap < -pair->margin ? 0 : pair->tolerance);
    CHECK_NEAR(hypotf(on_a.x - on_b.x, on_a.y - on_b.y), distance, pair->tolerance);
    CHECK(figure_gap_to_point(&pair->figure_a, on_a.x, on_a.y) <= pair->tolerance);
    CHECK(figure_gap_to_point(&pair->figure_b, on_b.x, on_b.y) <= pair->tolerance);
    CHECK_EQUAL(cld_distance(pair->a.shape, pair->b.shape, NULL, NULL), distance);
    return gap > 0;
}

static void distance_is_the_gap_between_the_nearest_points_of_convex_shapes(void)
{
    run_trials(100, CONVEX_PAIR, check_distance);
}

static void distance_is_exactly_zero_between_shapes_that_touch(void)
{
    cld_vec on_a;
    cld_vec on_b;
    CHECK_EQUAL(cld_distance(cld_box(0, 0, 16, 16), cld_box(16, 4, 2, 2), NULL, NULL), 0);
    CHECK_EQUAL(cld_distance(cld_point(5, 0), cld_capsule(0, 0, 10, 0, 0), NULL, NULL), 0);
    CHECK_EQUAL(cld_distance(cld_circle(-3, -4, 5), cld_box(0, 0, 8, 8), &on_a, &on_b), 0);
    CHECK_VEC(on_a, 0, 0, ROUNDING);
    CHECK_VEC(on_b, 0, 0, ROUNDING);
}

static void an_empty_shape_is_as_far_away_as_the_point_or_segment_that_it_marks(void)
{
    CHECK_EQUAL(cld_distance(cld_circle(3, 4, 0), cld_point(0, 0), NULL, NULL), 5);
    CHECK_EQUAL(cld_distance(cld_box(3, -9, 0, 5), cld_point(0, 0), NULL, NULL), 5);
}

static double gap_while_moving(const trial *pair, double start, double end)
{
    static figure swept;
    figure_swept(&swept, &pair->figure_a, pair->delta, start, end);
    return figure_gap(&swept, &pair->figure_b);
}

/* The point is that of the exact touch. t is rounded back to leave a gap of up to an ulp, which on
 * a grazing path lies many ulps before it. */
static void check_point_is_on_the_moving_shape(const trial *pair, const cld_hit *hit)
{
    static figure last_stretch;
    const double approach =
        -((double)hit->normal.x * pair->delta.x + (double)hit->normal.y * pair->delta.y);
    const double ulp = ulp_at(fmaxf(fabsf(hit->point.x), fabsf(hit->point.y)));
    figure_swept(&last_stretch, &pair->figure_a, pair->delta, hit->t,
                 fmin(hit->t + ulp / approach, 1));
    CHECK(figure_gap_to_point(&last_stretch, hit->point.x, hit->point.y) <= pair->tolerance);
}

/* The point is on the obstacle, and the normal is that of a part there, in the cell named. */
static void check_hit_is_on_the_obstacle(const trial *pair, const cld_hit *hit)
{
    static figure moved;
    static figure single;
    const exact_point normal = {hit->normal.x, hit->normal.y};
    bool found = false;
    figure_moved(&moved, &pair->figure_a, pair->delta, hit->t);
    single.count = 1;
    for (int i = 0; i < pair->figure_b.count; i++) {
        const figure_part *part = &pair->figure_b.parts[i];
        single.parts[0] = *part;
        if (part->column != hit->column || part->row != hit->row || part->tile != hit->tile ||
            figure_gap_to_point(&single, hit->point.x, hit->point.y) > pair->tolerance)
            continue;
        found = true;
        if (pair->b.convex)
            CHECK_NEAR(part_gap_along(&moved.parts[0], part, normal), 0, 4 * pair->tolerance);
    }
    CHECK(found);
}

static void check_start_inside(const trial *pair, const cld_hit *hit)
{
    cld_contact contact;
    CHECK_EQUAL(hit->t, 0);
    if (CHECK(cld_collide(pair->a.shape, pair->b.shape, &contact)))
        CHECK_VEC(hit->normal, contact.normal.x, contact.normal.y, 0);
}

static void check_first_touch(const trial *pair, const cld_hit *hit)
{
    CHECK(hit->t >= 0 && hit->t <= 1);
    CHECK(hit->normal.x * pair->delta.x + hit->normal.y * pair->delta.y < 0);
    CHECK_NEAR(gap_while_moving(pair, 0, hit->t), 0, pair->tolerance);
    check_point_is_on_the_moving_shape(pair, hit);
    check_hit_is_on_the_obstacle(pair, hit);
}

static bool check_sweep_against_swept_area(const trial *pair)
{
    cld_hit hit;
    if (!cld_sweep(pair->a.shape, pair->delta, pair->b.shape, &hit)) {
        CHECK(gap_while_moving(pair, 0, 1) >= -pair->margin);
        return false;
    }
    CHECK(is_unit(hit.normal));
    CHECK(isfinite(hit.point.x) && isfinite(hit.point.y));
    CHECK_EQUAL(hit.id, 0);
    if (hit.inside)
        check_start_inside(pair, &hit);
    else
        check_first_touch(pair, &hit);
    return !hit.inside;
}

static void a_sweep_stops_at_the_first_touch_for_every_pair_of_kinds(void)
{
    run_trials(100, CONVEX_AND_ANY, check_sweep_against_swept_area);
}

static bool has_area(const shape_sample *sample)
{
    return sample->count > 2 || sample->radius > 0;
}

/* On the lattice, where shapes often slide along each other or just reach each other. */
static bool check_a_hit_would_enter(const trial *pair)
{
    cld_hit hit;
    if (!has_area(&pair->a))
        return false;
    const bool found = cld_sweep(pair->a.shape, pair->delta, pair->b.shape, &hit);
    if (pair->b.kind != CLD_POINT)
        CHECK((found && hit.inside) == cld_overlap(pair->a.shape, pair->b.shape));
    if (found)
        CHECK(gap_while_moving(pair, 0, fmin(hit.t + 0.01, 1)) <
              (pair->site->lattice ? -EXACTLY : pair->tolerance));
    return found;
}

static void a_sweep_hits_only_what_it_would_enter(void)
{
    run_trials(100, CONVEX_AND_ANY, check_a_hit_would_enter);
}

static bool check_sweep_against_small_steps(const trial *pair)
{
    enum { STEPS = 32 };
    cld_hit hit = {.t = 1};
    const bool found = cld_sweep(pair->a.shape, pair->delta, pair->b.shape, &hit);
    for (int step = 0; step < STEPS; step++) {
        const float t = (float)step / STEPS;
        const cld_vec moved = cld_scaled(pair->delta, t);
        /* A step can round its way in, and a point on an outline has its hair. */
        if (t < hit.t && cld_overlap(cld_translate(pair->a.shape, moved), pair->b.shape))
            CHECK_NEAR(gap_while_moving(pair, t, t), 0, pair->tolerance);
    }
    return found && hit.t > 0;
}

static void small_steps_meet_nothing_before_a_sweep_does(void)
{
    run_trials(30, CONVEX_AND_ANY, check_sweep_against_small_steps);
}

static bool check_ray_is_a_swept_point(const trial *pair)
{
    const cld_vec from = cld_xy((float)pair->a.points[0].x, (float)pair->a.points[0].y);
    const cld_vec to = cld_xy(from.x + pair->delta.x, from.y + pair->delta.y);
    const cld_vec delta = cld_xy(to.x - from.x, to.y - from.y);
    cld_hit swept = {0};
    cld_hit ray = {0};
    if ((double)from.x + delta.x != to.x || (double)from.y + delta.y != to.y)
        return false;
    const bool found = cld_ray(from, to, pair->b.shape, &ray);
    CHECK(cld_sweep(pair->a.shape, delta, pair->b.shape, &swept) == found);
    CHECK(ray.t == swept.t && ray.inside == swept.inside);
    CHECK(ray.column == swept.column && ray.row == swept.row && ray.tile == swept.tile);
    CHECK_VEC(ray.normal, swept.normal.x, swept.normal.y, 0);
    CHECK_VEC(ray.point, swept.point.x, swept.point.y, 0);
    return found;
}

static void a_ray_is_a_swept_point(void)
{
    run_trials(200, POINT_AND_ANY, check_ray_is_a_swept_point);
}

static void a_resting_box_slides_and_leaves_freely_and_hits_at_once_going_down(void)
{
    const cld_shape box = cld_box(0, 0, 16, 16);
    const cld_shape floor = cld_box(-100, 16, 200, 16);
    CHECK(!cld_sweep(box, cld_xy(10, 0), floor, NULL));
    CHECK(!cld_sweep(box, cld_xy(0, -10), floor, NULL));
    CHECK_SWEEP(box, cld_xy(0, 10), floor, 0, 0, -1);
}

static void just_reaching_an_obstacle_is_no_hit(void)
{
    const cld_shape wall = cld_box(10, -50, 5, 100);
    const cld_shape movers[] = {cld_point(2, 0), cld_box(0, 0, 2, 2), cld_circle(0, 0, 2),
                                cld_capsule(-3, 1, 1, 0, 1), cld_capsule(2, 0, 2, 5, 0)};
    for (int i = 0; i < COUNT(movers); i++) {
        CHECK(!cld_sweep(movers[i], cld_xy(8, 3), wall, NULL));
        CHECK_SWEEP(movers[i], cld_xy(16, 6), wall, 0.5, -1, 0);
    }
}

static void a_ray_along_an_outline_or_leaving_it_is_no_hit(void)
{
    const cld_shape box = cld_box(0, 0, 16, 16);
    for (int side = 0; side <= 16; side += 16) {
        const float edge = (float)side;
        const float away = side ? 30.0f : -30.0f;
        CHECK(!cld_ray(cld_xy(-5, edge), cld_xy(30, edge), box, NULL));
        CHECK(!cld_ray(cld_xy(edge, 8), cld_xy(edge, 30), box, NULL));
        CHECK(!cld_ray(cld_xy(edge, 8), cld_xy(away, 8), box, NULL));
        CHECK_RAY(cld_xy(edge, 8), cld_xy(8, 8), box, 0, side ? 1.0f : -1.0f, 0);
    }
    CHECK(!cld_ray(cld_xy(-4, 4), cld_xy(4, -4), box, NULL));
    CHECK(!cld_ray(cld_xy(-9, -5), cld_xy(9, -5), cld_circle(0, 0, 5), NULL));
    CHECK(!cld_ray(cld_xy(-3, -4), cld_xy(-6, -8), cld_circle(0, 0, 5), NULL));
}

static void a_ray_hits_a_segment_only_by_crossing_it(void)
{
    const cld_shape segment = cld_capsule(0, 0, 10, 0, 0);
    CHECK_RAY(cld_xy(5, -1), cld_xy(5, 3), segment, 0.25, 0, -1);
    CHECK_RAY(cld_xy(5, 3), cld_xy(5, -1), segment, 0.75, 0, 1);
    CHECK(!cld_ray(cld_xy(-5, 0), cld_xy(15, 0), segment, NULL));
    CHECK(!cld_ray(cld_xy(5, -1), cld_xy(5, 0), segment, NULL));
    CHECK(!cld_ray(cld_xy(10, -1), cld_xy(10, 1), segment, NULL));
}

static void a_ray_from_inside_says_so(void)
{
    cld_hit hit = {0};
    CHECK(cld_ray(cld_xy(0, 0.5f), cld_xy(0, 1.5f), cld_circle(0, 0, 1), &hit));
    CHECK(hit.inside);
    CHECK_EQUAL(hit.t, 0);
    CHECK_VEC(hit.normal, 0, 1, 0);
    CHECK_VEC(hit.point, 0, 0.5, 0);
}

static void a_sweep_of_no_length_hits_only_from_inside(void)
{
    const cld_shape box = cld_box(0, 0, 16, 16);
    cld_hit hit = {0};
    CHECK(!cld_sweep(cld_circle(-2, 8, 2), cld_xy(0, 0), box, NULL));
    CHECK(!cld_ray(cld_xy(0, 8), cld_xy(0, 8), box, NULL));
    CHECK(cld_sweep(cld_circle(-1, 8, 2), cld_xy(0, 0), box, &hit) && hit.inside);
    CHECK(cld_ray(cld_xy(1, 8), cld_xy(1, 8), box, NULL));
}

static void a_hit_names_the_cell_and_the_tile_without_its_flags(void)
{
    static const uint32_t cells[] = {0, 0, 0, 0, 0, 0xF0000007u};
    const cld_tilemap map = {cells, 3, 2, 16, 16, .cell_type = CLD_CELL_TILED};
    cld_hit hit = CHECK_RAY(cld_xy(0, 20), cld_xy(64, 20), cld_tiles(&map), 0.5, -1, 0);
    CHECK(hit.column == 2 && hit.row == 1 && hit.tile == 7);
    CHECK(cld_ray(cld_xy(40, 20), cld_xy(0, 0), cld_tiles(&map), &hit) && hit.inside);
    CHECK(hit.column == 2 && hit.row == 1 && hit.tile == 7);
    hit = CHECK_RAY(cld_xy(0, 20), cld_xy(64, 20), cld_box(32, 16, 16, 16), 0.5, -1, 0);
    CHECK(hit.column == -1 && hit.row == -1 && hit.tile == -1);
}

static void a_hit_on_a_mirrored_mask_names_the_pixel_in_the_mask(void)
{
    picture corner;
    draw_picture(&corner, "... ..#");
    const cld_hit hit =
        CHECK_RAY(cld_xy(0, 20), cld_xy(-64, 20), cld_mirror(corner.shapes[1]), 0.5, 1, 0);
    CHECK(hit.column == 2 && hit.row == 1 && hit.tile == -1);
}

static void nothing_tunnels_at_any_speed(void)
{
    const cld_shape walls[] = {cld_box(100, -50, 0.01f, 100), cld_capsule(100, -50, 100, 50, 0)};
    const cld_shape movers[] = {cld_point(0, 0), cld_box(-1, 0, 1, 1), cld_circle(-1, 0, 1)};
    for (int i = 0; i < COUNT(walls); i++)
        for (int j = 0; j < COUNT(movers); j++) {
            const cld_hit hit = CHECK_SWEEP(movers[j], cld_xy(1e7f, 0), walls[i], 1e-5, -1, 0);
            CHECK_NEAR(hit.t * 1e7, 100, ROUNDING);
            CHECK_NEAR(hit.point.x, 100, ROUNDING);
        }
}

static void a_ray_from_far_away_hits_a_small_circle_where_it_should(void)
{
    const cld_hit hit =
        CHECK_RAY(cld_xy(-1e7f, -3), cld_xy(1e7f, -3), cld_circle(0, 0, 5), 0.5, -0.8f, -0.6f);
    CHECK_NEAR(hit.point.y, -3, ROUNDING);
}

/* Every row is a view of one strip, moved on by a cell, so the map has 2^30 cells in 64 KB.
 * A walk over the path's bounding box would not end in any useful time. */
static void a_diagonal_ray_or_sweep_crosses_the_largest_map(void)
{
    enum { SIDE = 32768 };
    static uint8_t strip[2 * SIDE];
    const cld_tilemap map = {strip, SIDE, SIDE, 1, 1, .cell_type = CLD_CELL_U8, .row_stride = 1};
    cld_hit hit = {0};
    strip[2 * SIDE - 2] = 1;
    CHECK(cld_ray(cld_xy(0.5f, 0.25f), cld_xy(SIDE + 0.5f, SIDE + 0.25f), cld_tiles(&map), &hit));
    CHECK(hit.column == SIDE - 1 && hit.row == SIDE - 1);
    CHECK(cld_sweep(cld_circle(0, 0, 0.75f), cld_xy(1e7f, 1e7f), cld_tiles(&map), &hit));
    CHECK(hit.column == SIDE - 1 && hit.row == SIDE - 1);
}

static void a_hit_is_untouched_on_a_miss(void)
{
    cld_hit hit;
    picture ring;
    draw_picture(&ring, "### #.# ###");
    scribble(&hit, sizeof hit);
    CHECK(!cld_sweep(cld_box(0, 0, 1, 1), cld_xy(1, 0), cld_box(2, 0, 1, 1), &hit));
    CHECK(!cld_sweep(cld_circle(24, 24, 4), cld_xy(4, 4), ring.shapes[0], &hit));
    CHECK(!cld_ray(cld_xy(16, 16), cld_xy(32, 32), ring.shapes[1], &hit));
    CHECK(is_scribbled(&hit, sizeof hit));
}

static void a_hit_on_a_capsule_that_points_at_the_origin_lies_on_the_path(void)
{
    const cld_shape capsule =
        cld_capsule(4.44028616f, 11.4067059f, 3.14063835f, 8.03973198f, 4.79495859f);
    const cld_vec from = {18.4964333f, 8.48683357f};
    const cld_vec delta = {-45.2674828f, -2.98663926f};
    cld_hit hit = {0};
    CHECK(cld_sweep(cld_point(from.x, from.y), delta, capsule, &hit));
    CHECK_VEC(hit.point, from.x + delta.x * hit.t, from.y + delta.y * hit.t, ROUNDING);
}

void sweep_tests(void)
{
    RUN(distance_is_the_gap_between_the_nearest_points_of_convex_shapes);
    RUN(distance_is_exactly_zero_between_shapes_that_touch);
    RUN(an_empty_shape_is_as_far_away_as_the_point_or_segment_that_it_marks);
    RUN(a_sweep_stops_at_the_first_touch_for_every_pair_of_kinds);
    RUN(a_sweep_hits_only_what_it_would_enter);
    RUN(small_steps_meet_nothing_before_a_sweep_does);
    RUN(a_ray_is_a_swept_point);
    RUN(a_resting_box_slides_and_leaves_freely_and_hits_at_once_going_down);
    RUN(just_reaching_an_obstacle_is_no_hit);
    RUN(a_ray_along_an_outline_or_leaving_it_is_no_hit);
    RUN(a_ray_hits_a_segment_only_by_crossing_it);
    RUN(a_ray_from_inside_says_so);
    RUN(a_sweep_of_no_length_hits_only_from_inside);
    RUN(a_hit_names_the_cell_and_the_tile_without_its_flags);
    RUN(a_hit_on_a_mirrored_mask_names_the_pixel_in_the_mask);
    RUN(nothing_tunnels_at_any_speed);
    RUN(a_ray_from_far_away_hits_a_small_circle_where_it_should);
    RUN(a_diagonal_ray_or_sweep_crosses_the_largest_map);
    RUN(a_hit_is_untouched_on_a_miss);
    RUN(a_hit_on_a_capsule_that_points_at_the_origin_lies_on_the_path);
}
