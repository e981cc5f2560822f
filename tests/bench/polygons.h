/* Random convex polygons, and the vector arithmetic of the plain code that is timed on them. */
#ifndef POLYGONS_H
#define POLYGONS_H

#include "bench.h"

#include <math.h>

enum { FEWEST_CORNERS = 4, MOST_CORNERS = 8, OUTLINES = 64 };

/* A turned polygon, as a game would hold it. */
struct polygon {
    const cld_poly *outline;
    cld_vec centre, heading; /* the heading is its angle's cosine and sine */
};

static inline cld_vec difference(cld_vec a, cld_vec b)
{
    return (cld_vec){a.x - b.x, a.y - b.y};
}

static inline cld_vec along(cld_vec from, cld_vec way, float t)
{
    return (cld_vec){from.x + way.x * t, from.y + way.y * t};
}

static inline float dot(cld_vec a, cld_vec b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float cross(cld_vec a, cld_vec b)
{
    return a.x * b.y - a.y * b.x;
}

static inline cld_vec turned(cld_vec v, cld_vec heading)
{
    return (cld_vec){v.x * heading.x - v.y * heading.y, v.x * heading.y + v.y * heading.x};
}

static inline cld_vec turned_back(cld_vec v, cld_vec heading)
{
    return (cld_vec){dot(heading, v), cross(heading, v)};
}

/* Fills OUTLINES of them. Each has its corners on a circle of radius 6 to 14. */
static inline void draw_outlines(cld_poly *outlines, struct random *random)
{
    for (int i = 0; i < OUTLINES; i++) {
        const int count = FEWEST_CORNERS + random_below(random, MOST_CORNERS - FEWEST_CORNERS + 1);
        const float radius = random_between(random, 6, 14);
        cld_vec corners[MOST_CORNERS];
        for (int corner = 0; corner < count; corner++) {
            const float share = ((float)corner + random_between(random, 0, 0.6f)) / (float)count;
            corners[corner] =
                (cld_vec){radius * cosf(2 * PI * share), radius * sinf(2 * PI * share)};
        }
        require(cld_poly_init(&outlines[i], corners, count) == CLD_OK, "make a polygon");
    }
}

/* Gives one of the outlines at any angle, in both forms. */
static inline cld_shape place_polygon(struct polygon *polygon, const cld_poly *outlines,
                                      cld_vec centre, struct random *random)
{
    const cld_poly *outline = &outlines[random_below(random, OUTLINES)];
    const float angle = random_between(random, -PI, PI);
    *polygon = (struct polygon){outline, centre, {cosf(angle), sinf(angle)}};
    return cld_translate(cld_rotate(cld_polygon(outline), angle), centre);
}

#endif
