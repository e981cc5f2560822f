/* Regions: what preparing one costs, and whether a call costs only the pieces near it. The
 * variant is the count of points. */
#include "rows.h"
#include "terrain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SPACING = 8, BEDROCK = 200, CASES = 256, FRAMES = 16, PACE = 3, NO_HIT = 2 };
enum { MIDDLE = 150 }; /* every case starts this near to x = 0, where all sizes are alike */
static const float tolerance = 1e-3f;

struct hills {
    cld_vec *points, *shuffled, *sorted;
    cld_path outline;
    cld_region *region;
    cld_world *world;
    cld_id walkers[CASES];
    cld_vec from[CASES], to[CASES];
    cld_shape circles[CASES];
    float answers[CASES];
    int moves_in_the_air;
};

/* Never steeper than 35 degrees. */
static float surface_at(float x)
{
    return (float)(20 * sin(x / 60.0) + 5 * sin(x / 17.0));
}

static cld_vec *draw_hills(int count)
{
    cld_vec *points = allocate(count, sizeof *points);
    const int on_top = count - 2;
    for (int i = 0; i < on_top; i++) {
        const int from_middle = i - on_top / 2;
        points[i].x = (float)(from_middle * SPACING);
        points[i].y = surface_at(points[i].x);
    }
    points[on_top] = (cld_vec){points[on_top - 1].x, BEDROCK};
    points[on_top + 1] = (cld_vec){points[0].x, BEDROCK};
    return points;
}

static void prepare(void *state)
{
    struct hills *hills = state;
    if (hills->region)
        cld_region_destroy(hills->region);
    hills->region = cld_region_create(&hills->outline, 1, NULL);
    require(hills->region != NULL, "create a region");
}

static void *create_outline(int count)
{
    struct hills *hills = allocate(1, sizeof *hills);
    struct random random = {{43, 44, 45}};
    int *order = random_order(&random, count);
    hills->points = draw_hills(count);
    hills->outline = (cld_path){.points = hills->points, .count = count};
    hills->shuffled = allocate(count, sizeof *hills->shuffled);
    hills->sorted = allocate(count, sizeof *hills->sorted);
    for (int i = 0; i < count; i++)
        hills->shuffled[i] = hills->points[order[i]];
    free(order);
    return hills;
}

static void add_case(struct hills *hills, int index, struct random *random)
{
    const float x = random_between(random, -MIDDLE, MIDDLE);
    const cld_def walker = {.shape = cld_box(0, 0, WALKER_WIDTH, WALKER_HEIGHT),
                            .position = {x, -50},
                            .meets = CLD_NO_LAYER};
    hills->walkers[index] = cld_add(hills->world, &walker);
    cld_move(hills->world, hills->walkers[index], cld_xy(0, BEDROCK), NULL);
    hills->from[index] = (cld_vec){x, surface_at(x) - random_between(random, 2, 40)};
    hills->to[index] = cld_plus(hills->from[index], random_vector(random, 200, 200));
    hills->circles[index] = cld_circle(x, surface_at(x) - random_between(random, 0, 12), 6);
}

static void *create_ground(int count)
{
    struct hills *hills = create_outline(count);
    struct random random = {{46, 47, 48}};
    prepare(hills);
    hills->world = create_world();
    cld_add(hills->world, &(cld_def){.shape = cld_region_shape(hills->region), .solid = true});
    for (int i = 0; i < CASES; i++)
        add_case(hills, i, &random);
    cld_step(hills->world, FRAME_SECONDS);
    return hills;
}

static void destroy(void *state)
{
    struct hills *hills = state;
    if (hills->world)
        destroy_world(hills->world);
    if (hills->region)
        cld_region_destroy(hills->region);
    free(hills->points);
    free(hills->shuffled);
    free(hills->sorted);
    free(hills);
}

static int compare_points(const void *first, const void *second)
{
    const cld_vec *a = first;
    const cld_vec *b = second;
    return (a->x > b->x) - (a->x < b->x);
}

static void sort_points(void *state)
{
    struct hills *hills = state;
    const size_t count = (size_t)hills->outline.count;
    memcpy(hills->sorted, hills->shuffled, count * sizeof *hills->sorted);
    qsort(hills->sorted, count, sizeof *hills->sorted, compare_points);
}

static void check_prepared(const char *name, void *ours, void *rival)
{
    const struct hills *hills = ours;
    const cld_shape ground = cld_region_shape(hills->region);
    (void)rival;
    for (int i = 1; i < hills->outline.count - 3; i++) {
        const cld_vec top = hills->points[i];
        if (cld_overlap(cld_point(top.x, top.y - 1), ground) ||
            !cld_overlap(cld_point(top.x, top.y + 1), ground)) {
            disagree(name, "the region's surface is not at point %d", i);
            return;
        }
    }
}

/* Forth and back. The answer is the height at which each turns. */
static void walk(void *state)
{
    struct hills *hills = state;
    const cld_move_options on_slopes = {.snap = 2 * PACE};
    for (int frame = 0; frame < FRAMES; frame++) {
        const cld_vec delta = {frame < FRAMES / 2 ? PACE : -PACE, 0.4f};
        for (int i = 0; i < CASES; i++) {
            const cld_motion motion = cld_move(hills->world, hills->walkers[i], delta, &on_slopes);
            hills->moves_in_the_air += !motion.on_floor;
            if (frame < FRAMES / 2)
                hills->answers[i] = motion.position.y;
        }
    }
}

static void cast(void *state)
{
    struct hills *hills = state;
    const cld_shape ground = cld_region_shape(hills->region);
    for (int i = 0; i < CASES; i++) {
        cld_hit hit;
        hills->answers[i] = cld_ray(hills->from[i], hills->to[i], ground, &hit) ? hit.t : NO_HIT;
    }
}

static void overlap(void *state)
{
    struct hills *hills = state;
    const cld_shape ground = cld_region_shape(hills->region);
    for (int i = 0; i < CASES; i++)
        hills->answers[i] = cld_overlap(hills->circles[i], ground) ? 1 : 0;
}

static void check_alike(const char *name, void *large_state, void *small_state)
{
    const struct hills *large = large_state;
    const struct hills *small = small_state;
    if (large->moves_in_the_air + small->moves_in_the_air > 0)
        disagree(name, "a walker left the floor");
    for (int i = 0; i < CASES; i++) {
        if (!(fabsf(large->answers[i] - small->answers[i]) <= tolerance))
            disagree(name, "case %d gives %.9g, and %.9g on the short hills", i, large->answers[i],
                     small->answers[i]);
    }
}

static const struct fixture outlines = {create_outline, destroy, check_prepared, 1};
static const struct fixture walks = {create_ground, destroy, check_alike, CASES *FRAMES};
static const struct fixture queries = {create_ground, destroy, check_alike, CASES};

const struct row region_rows[] = {
    {"prepare 10k points", &outlines, {prepare, 10000}, "qsort", {sort_points, 10000}},
    {"hills walk", &walks, {walk, 100000}, "100 points", {walk, 100}},
    {"hills ray", &queries, {cast, 100000}, "100 points", {cast, 100}},
    {"hills overlap", &queries, {overlap, 100000}, "100 points", {overlap, 100}},
    {0},
};

static void *resize_counting(void *context, void *block, size_t old_size, size_t new_size)
{
    *(size_t *)context += new_size - old_size;
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

double region_bytes_a_point(int count)
{
    size_t held = 0;
    const cld_allocator allocator = {resize_counting, &held};
    cld_vec *points = draw_hills(count);
    cld_region *region =
        cld_region_create(&(cld_path){.points = points, .count = count}, 1, &allocator);
    require(region != NULL, "create a region");
    const double bytes = (double)held / count;
    cld_region_destroy(region);
    free(points);
    return bytes;
}
