/* What a body touches on designed ground, worked out from the design's one true outline. It has no
 * seams, and uses nothing of the library. All is in the design's coordinates. */
#ifndef GROUND_ORACLE_H
#define GROUND_ORACLE_H

#include "ground_levels.h"

#include <math.h>

typedef struct ground_face {
    exact_point from, to; /* from left to right */
    exact_point along, normal;
    double length;
    bool after_peak;         /* `from` is a corner that juts out */
    exact_point last_normal; /* of the face that ends at `from` */
} ground_face;

typedef struct survey {
    ground_face faces[GROUND_LAYERS * 2 * GROUND_COLUMNS];
    int face_count;
    walker body;
    exact_point body_normals[8]; /* of the side from each point to the next */
    exact_point low, high;       /* the body's bounds, about its sole */
    double touch;                /* a gap that rounding can explain */
    double tilt;                 /* an angle between normals that it can */
} survey;

enum { MOST_TOUCHES = 32 };
typedef struct touches {
    exact_point normals[MOST_TOUCHES];
    int count;
} touches;

static inline double point_dot(exact_point a, exact_point b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double point_length(exact_point vector)
{
    return sqrt(point_dot(vector, vector));
}

static inline exact_point point_along(exact_point start, exact_point direction, double amount)
{
    return (exact_point){start.x + direction.x * amount, start.y + direction.y * amount};
}

static inline exact_point point_minus(exact_point a, exact_point b)
{
    return point_along(a, b, -1);
}

void survey_ground(survey *site, const ground *design, const walker *body, double ulp);

/* The gap from the body to the whole line of a face. */
double survey_height_over(const survey *site, exact_point sole, const ground_face *face);
bool survey_is_near(const survey *site, exact_point sole, const ground_face *face, double reach);
bool survey_is_near_peak(const survey *site, exact_point sole, const ground_face *face,
                         double reach);
/* How deep the body is in the ground: 0 if it is clear, and huge if its middle is under. */
double survey_depth(const survey *site, exact_point sole);
/* The normal of each face that may be touching the body, and of the body where a peak may be. */
touches survey_touches(const survey *site, exact_point sole);
/* Is the point on the outline, and does that face this way there? */
bool survey_has_normal(const survey *site, exact_point point, exact_point normal);

#endif
