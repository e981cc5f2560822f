/* Fuzz target: paths of good numbers always become a region, which fills what a plain even-odd
 * count says; others are refused; and no memory is kept either way. */
#include "fuzz.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_PATHS = 4, MOST_POINTS = 24, LATTICE = 15, PROBES = 12 };

typedef struct drawing {
    cld_path paths[MOST_PATHS];
    cld_vec points[MOST_PATHS][MOST_POINTS];
    int count;
    bool good;
    double magnitude;
} drawing;

typedef struct heap {
    int requests, fail_at;
    size_t bytes;
} heap;

static void *resize(void *context, void *block, size_t old_size, size_t new_size)
{
    heap *memory = context;
    if (new_size > 0 && ++memory->requests == memory->fail_at)
        return NULL;
    memory->bytes += new_size - old_size;
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

/* On a lattice, edges meet in threes and lie on each other; a step such as 0.1 makes them nearly
 * do so. */
static cld_vec take_point(input *in, cld_rect lattice)
{
    if (lattice.w == 0)
        return take_vec(in);
    const int x = take_int(in, 0, LATTICE);
    const int y = take_int(in, 0, LATTICE);
    return cld_xy(lattice.x + (float)x * lattice.w, lattice.y + (float)y * lattice.h);
}

static void take_path(drawing *drawn, input *in, cld_rect lattice)
{
    cld_vec *points = drawn->points[drawn->count];
    const bool open = take_int(in, 0, 7) == 7;
    const int fewest = open ? 2 : 3;
    const int count = take_int(in, take_rarely(in) ? 0 : fewest, MOST_POINTS);
    drawn->good = drawn->good && count >= fewest;
    for (int i = 0; i < count; i++) {
        points[i] = take_point(in, lattice);
        drawn->good = drawn->good && fabsf(points[i].x) <= 0x1p24f && fabsf(points[i].y) <= 0x1p24f;
        drawn->magnitude = fmax(drawn->magnitude, fmaxf(fabsf(points[i].x), fabsf(points[i].y)));
    }
    drawn->paths[drawn->count++] = (cld_path){points, count, open};
}

/* False if the probe is so near the line of an edge that rounding could decide. */
static bool count_crossings(const drawing *drawn, cld_vec probe, bool *inside)
{
    for (const cld_path *path = drawn->paths; path < drawn->paths + drawn->count; path++)
        for (int i = 0; i < path->count && !path->open; i++) {
            const cld_vec from = path->points[i];
            const cld_vec to = path->points[(i + 1) % path->count];
            const double across = (double)to.x - from.x;
            const double down = (double)to.y - from.y;
            const double side =
                across * ((double)probe.y - from.y) - down * ((double)probe.x - from.x);
            if (fabs(side) < hypot(across, down) * (drawn->magnitude * 0x1p-23 + 0x1p-120))
                return false;
            *inside ^= (from.y > probe.y) != (to.y > probe.y) && (side > 0) == (down > 0);
        }
    return true;
}

static cld_vec any_point(const drawing *drawn, int number)
{
    const cld_path *path = &drawn->paths[number % drawn->count];
    return path->points[number / drawn->count % path->count];
}

/* Each probe lies between three of the points, so it is among the edges at whatever scale. */
static void judge(const drawing *drawn, cld_shape shape)
{
    for (int i = 0; i < PROBES; i++) {
        const cld_vec part = cld_plus(cld_scaled(any_point(drawn, i), 0.47f),
                                      cld_scaled(any_point(drawn, 3 * i + 1), 0.31f));
        const cld_vec probe = cld_plus(part, cld_scaled(any_point(drawn, 7 * i + 2), 0.21f));
        bool inside = false;
        if (count_crossings(drawn, probe, &inside))
            PROMISE(cld_overlap(cld_point(probe.x, probe.y), shape) == inside);
    }
}

static void check_line(cld_vec from, cld_vec to, void *context)
{
    (void)context;
    PROMISE(isfinite(from.x + from.y) && isfinite(to.x + to.y));
}

static void use(const drawing *drawn, cld_shape shape, input *in)
{
    const cld_vec first = any_point(drawn, 0);
    const cld_vec second = any_point(drawn, 5);
    const cld_shape posed = take_bool(in) ? cld_rotate(cld_mirror(shape), take_float(in)) : shape;
    const cld_shape ball = cld_circle(first.x, first.y, take_size(in));
    const cld_vec normal = cld_surface_normal(posed, second, take_size(in));
    cld_hit hit;
    PROMISE(isfinite(normal.x + normal.y));
    PROMISE(cld_overlap(ball, posed) == cld_overlap(posed, ball));
    if (cld_ray(first, second, posed, &hit))
        PROMISE(hit.t >= 0 && hit.t <= 1 && isfinite(hit.normal.x + hit.normal.y));
    cld_outline(posed, take_rect(in), check_line, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    input in = {data, data + size};
    const cld_rect lattice = take_bool(&in) ? take_rect(&in) : (cld_rect){0, 0, 1, 1};
    const int count = take_int(&in, 1, MOST_PATHS);
    heap memory = {.fail_at = take_rarely(&in) ? take_int(&in, 1, 16) : -1};
    drawing drawn = {.good = true};
    while (drawn.count < count)
        take_path(&drawn, &in, lattice);
    cld_region *region = cld_region_create(drawn.paths, count, &(cld_allocator){resize, &memory});
    const bool starved = memory.fail_at > 0 && memory.requests >= memory.fail_at;
    PROMISE((region != NULL) == (drawn.good && !starved));
    if (region) {
        judge(&drawn, cld_region_shape(region));
        use(&drawn, cld_region_shape(region), &in);
    }
    cld_region_destroy(region);
    PROMISE(memory.bytes == 0);
    return 0;
}
