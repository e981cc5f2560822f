/* What cld_region_create refuses, and the memory that it takes. */
#include "checked_heap.h"
#include "shape_checks.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_POINTS = 1 << 20 };

static const cld_vec triangle[] = {{0, 0}, {8, 0}, {0, 8}};

static void check_paths_are_refused(const cld_path *paths, int count, const char *cause)
{
    checked_heap heap = {0};
    const cld_allocator allocator = checked_allocator(&heap);
    CHECK(cld_region_create(paths, count, &allocator) == NULL);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_region_create", cause);
    CHECK_EQUAL(heap.bytes, 0);
}

static void a_path_with_too_few_points_is_refused_by_its_number(void)
{
    static const cld_path bad[] = {
        {NULL, 3, false}, {triangle, 2, false}, {triangle, 1, true}, {triangle, -1, true}};
    check_paths_are_refused(NULL, 1, "NULL");
    check_paths_are_refused(bad, 0, "count");
    check_paths_are_refused(bad, -1, "count");
    for (int i = 0; i < COUNT(bad); i++) {
        const cld_path paths[] = {{triangle, 3, false}, {triangle, 2, true}, bad[i]};
        check_paths_are_refused(paths, COUNT(paths), "path 2:");
    }
}

static void a_bad_number_is_refused_by_its_path_and_point(void)
{
    static const float numbers[] = {NAN, INFINITY, -INFINITY, 0x1.000002p24f, -0x1.000002p24f};
    for (int i = 0; i < 2 * COUNT(numbers); i++) {
        cld_vec points[120] = {{0, 0}};
        const cld_path paths[] = {{triangle, 3, false}, {points, COUNT(points), i % 3 == 0}};
        *(i % 2 ? &points[107].x : &points[107].y) = numbers[i / 2];
        check_paths_are_refused(paths, COUNT(paths), "path 1, point 107:");
    }
}

static void null_is_no_shape_but_may_be_destroyed(void)
{
    cld_region_destroy(NULL);
    CHECK_EQUAL(test_forget_refusals(), 0);
    CHECK_EQUAL(cld_region_shape(NULL).kind, CLD_INVALID);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_region_shape", "NULL");
}

static void the_most_points_are_taken_and_one_more_is_refused(void)
{
    cld_vec *points = calloc(MOST_POINTS, sizeof *points);
    cld_path paths[] = {{triangle, 3, false}, {points, MOST_POINTS - 3, false}};
    cld_region *region = cld_region_create(paths, COUNT(paths), NULL);
    CHECK_OVERLAP(cld_region_shape(region), cld_point(1, 1));
    cld_region_destroy(region);
    paths[1].count++;
    check_paths_are_refused(paths, COUNT(paths), "path 1, point 1048573: too many points");
    free(points);
}

static void a_region_keeps_its_own_copy_of_the_points(void)
{
    cld_vec points[] = {{-0x1p24f, 0}, {0x1p24f, 0}, {0, 0x1p24f}};
    cld_path path = {points, COUNT(points), false};
    cld_region *region = cld_region_create(&path, 1, NULL);
    scribble(points, sizeof points);
    scribble(&path, sizeof path);
    CHECK_RAY(cld_xy(5, -1), cld_xy(5, 1), cld_region_shape(region), 0.5, 0, -1);
    cld_region_destroy(region);
}

/* Each edge of this star crosses all but its two neighbours, if count is odd. */
static cld_path star_of(cld_vec *points, int count)
{
    for (int i = 0; i < count; i++) {
        const double angle = acos(-1) * i * (count - 1) / count;
        points[i] = cld_xy((float)(1000 * cos(angle)), (float)(1000 * sin(angle)));
    }
    return (cld_path){points, count, false};
}

static void a_scribble_with_too_many_crossings_is_refused_in_bounded_memory(void)
{
    static cld_vec points[4001];
    const cld_path star = star_of(points, COUNT(points));
    checked_heap heap = {0};
    const cld_allocator allocator = checked_allocator(&heap);
    CHECK(cld_region_create(&star, 1, &allocator) == NULL);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_region_create", "cross too often");
    CHECK(heap.bytes == 0 && heap.peak < (size_t)160 << 20);
}

static void each_allocation_can_fail_and_nothing_leaks(void)
{
    cld_vec points[41];
    const cld_path paths[] = {{points, COUNT(points), true}, star_of(points, COUNT(points))};
    cld_region *region = NULL;
    checked_heap heap = {0};
    const cld_allocator allocator = checked_allocator(&heap);
    while (!region && !test_failed()) {
        heap = (checked_heap){.fail_at = heap.fail_at + 1};
        region = cld_region_create(paths, COUNT(paths), &allocator);
        if (region)
            break;
        CHECK_REFUSED(CLD_NO_MEMORY, "cld_region_create", "memory");
        CHECK_EQUAL(heap.bytes, 0);
    }
    CHECK(heap.requests > 5 && heap.requests == heap.fail_at - 1);
    cld_region_destroy(region);
    CHECK_EQUAL(heap.bytes, 0);
}

static size_t memory_for_hills(int count)
{
    cld_vec *points = calloc((size_t)count, sizeof *points);
    checked_heap heap = {0};
    const cld_allocator allocator = checked_allocator(&heap);
    for (int i = 1; i < count - 1; i++)
        points[i] = cld_xy((float)(4 * i), random_float(-100, -10));
    points[count - 1].x = (float)(4 * count);
    cld_region *region = cld_region_create(&(cld_path){points, count, false}, 1, &allocator);
    CHECK_OVERLAP(cld_region_shape(region), cld_point((float)count, -5));
    cld_region_destroy(region);
    free(points);
    return heap.peak;
}

static void ten_times_the_points_take_at_most_fifteen_times_the_memory(void)
{
    CHECK(memory_for_hills(10000) <= 15 * memory_for_hills(1000));
}

static void a_region_has_no_distance_and_cannot_be_swept(void)
{
    cld_region *region = cld_region_create(&(cld_path){triangle, 3, false}, 1, NULL);
    CHECK_EQUAL(cld_distance(cld_region_shape(region), cld_point(9, 9), NULL, NULL), -1);
    CHECK_REFUSED(CLD_BAD_SHAPE, "cld_distance", "not convex");
    CHECK(!cld_sweep(cld_region_shape(region), cld_xy(9, 0), cld_box(9, 0, 9, 9), NULL));
    CHECK_REFUSED(CLD_BAD_SHAPE, "cld_sweep", "not convex");
    cld_region_destroy(region);
}

void region_refusals_tests(void)
{
    RUN(a_path_with_too_few_points_is_refused_by_its_number);
    RUN(a_bad_number_is_refused_by_its_path_and_point);
    RUN(null_is_no_shape_but_may_be_destroyed);
    RUN(the_most_points_are_taken_and_one_more_is_refused);
    RUN(a_region_keeps_its_own_copy_of_the_points);
    RUN(a_scribble_with_too_many_crossings_is_refused_in_bounded_memory);
    RUN(each_allocation_can_fail_and_nothing_leaks);
    RUN(ten_times_the_points_take_at_most_fifteen_times_the_memory);
    RUN(a_region_has_no_distance_and_cannot_be_swept);
}
