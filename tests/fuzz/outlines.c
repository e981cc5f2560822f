/* Fuzz target: any outline is either refused by cld_poly_init or becomes the shape that it draws.
 * Outlines on a lattice are judged in exact integer arithmetic. */
#include "fuzz.h"

#include <math.h>

enum { MOST_POINTS = CLD_MAX_POINTS + 2, LATTICE = 15 };

typedef struct outline {
    cld_vec points[MOST_POINTS];
    int count;
} outline;

static cld_vec corner(const outline *drawn, int index)
{
    return drawn->points[index % drawn->count];
}

/* Exact for the lattice and its probes, whose coordinates have few bits. */
static double side(cld_vec from, cld_vec to, cld_vec point)
{
    return ((double)to.x - from.x) * ((double)point.y - from.y) -
           ((double)to.y - from.y) * ((double)point.x - from.x);
}

/* Below 0 where two edges cross, 0 where they may touch, and above 0 where they are apart. */
static double edge_gap(const outline *drawn, int first, int second)
{
    const cld_vec a = corner(drawn, first);
    const cld_vec b = corner(drawn, first + 1);
    const cld_vec c = corner(drawn, second);
    const cld_vec d = corner(drawn, second + 1);
    return fmax(side(a, b, c) * side(a, b, d), side(c, d, a) * side(c, d, b));
}

static double least_edge_gap(const outline *drawn)
{
    double least = 1;
    for (int i = 0; i < drawn->count; i++)
        for (int j = i + 2; j < drawn->count - (i == 0); j++)
            least = fmin(least, edge_gap(drawn, i, j));
    return least;
}

static bool has_a_straight_corner(const outline *drawn)
{
    for (int i = 0; i < drawn->count; i++)
        if (side(corner(drawn, i), corner(drawn, i + 1), corner(drawn, i + 2)) == 0)
            return true;
    return false;
}

static bool encloses(const outline *drawn, cld_vec point)
{
    bool inside = false;
    for (int i = 0; i < drawn->count; i++) {
        const cld_vec from = corner(drawn, i);
        const cld_vec to = corner(drawn, i + 1);
        if ((from.y > point.y) != (to.y > point.y) &&
            (side(from, to, point) > 0) == (to.y > from.y))
            inside = !inside;
    }
    return inside;
}

static void judge_on_lattice(const outline *drawn, const cld_poly *poly, bool accepted)
{
    if (drawn->count < 3 || drawn->count > CLD_MAX_POINTS) {
        PROMISE(!accepted);
        return;
    }
    if (!has_a_straight_corner(drawn) && least_edge_gap(drawn) != 0)
        PROMISE(accepted == (least_edge_gap(drawn) > 0));
    if (!accepted)
        return;
    /* No line through two lattice points passes through a probe with these offsets. */
    for (int y = 0; y < LATTICE; y++)
        for (int x = 0; x < LATTICE; x++) {
            const cld_vec probe = cld_xy((float)x + 0.5f, (float)y + 33.0f / 64);
            const bool inside = cld_overlap(cld_point(probe.x, probe.y), cld_polygon(poly));
            PROMISE(inside == encloses(drawn, probe));
        }
}

static void use(const outline *drawn, const cld_poly *poly, input *in)
{
    const cld_shape shape = cld_polygon(poly);
    const cld_shape other = cld_rotate(shape, take_float(in));
    cld_contact contact;
    PROMISE(shape.kind == CLD_POLYGON && poly->count >= 3 && poly->count <= drawn->count);
    if (cld_collide(shape, other, &contact))
        PROMISE(isfinite(contact.depth) && isfinite(contact.normal.x + contact.normal.y));
    cld_ray(take_vec(in), corner(drawn, 0), shape, NULL);
}

static cld_vec take_lattice_point(input *in)
{
    const int x = take_int(in, 0, LATTICE);
    return cld_xy((float)x, (float)take_int(in, 0, LATTICE));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    input in = {data, data + size};
    const bool on_lattice = take_bool(&in);
    outline drawn = {.count = take_int(&in, 0, MOST_POINTS)};
    cld_poly poly;
    for (int i = 0; i < drawn.count; i++)
        drawn.points[i] = on_lattice ? take_lattice_point(&in) : take_vec(&in);
    const bool accepted = cld_poly_init(&poly, drawn.points, drawn.count) == CLD_OK;
    if (on_lattice)
        judge_on_lattice(&drawn, &poly, accepted);
    if (accepted)
        use(&drawn, &poly, &in);
    return 0;
}
