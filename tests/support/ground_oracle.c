#include "ground_oracle.h"

#include <math.h>

/* A stopped move may stay 12 ulps short, and the ground's own floats are off by a few more. */
enum { TOUCH_ULPS = 16, BUILDING_ULPS = 4 };
enum { UNFELT_ULPS = 2 }; /* a surface entered by no more gives no hit */

static double cross(exact_point a, exact_point b)
{
    return a.x * b.y - a.y * b.x;
}

static double least(double a, double b)
{
    return a < b ? a : b;
}

static double most(double a, double b)
{
    return a > b ? a : b;
}

static exact_point unit_of(exact_point vector)
{
    return point_along((exact_point){0, 0}, vector, 1 / point_length(vector));
}

static exact_point reversed(exact_point vector)
{
    return (exact_point){-vector.x, -vector.y};
}

static void add_layer(survey *site, const ground *design, int layer)
{
    exact_point corners[2 * GROUND_COLUMNS];
    const int count = ground_corners(design, layer, corners);
    const double outward = layer == GROUND_ROOF ? -1 : 1;
    for (int i = 0; i + 1 < count; i++) {
        ground_face *face = &site->faces[site->face_count++];
        const exact_point run = point_minus(corners[i + 1], corners[i]);
        face->from = corners[i];
        face->to = corners[i + 1];
        face->length = point_length(run);
        face->along = unit_of(run);
        face->normal = (exact_point){-face->along.y * outward, face->along.x * outward};
        face->last_normal = i > 0 ? face[-1].normal : face->normal;
        face->after_peak = i > 0 && point_dot(face->last_normal, face->along) < 0;
    }
}

/* The least that any point of the body, about its sole, goes in a direction. */
static double body_extent(const survey *site, exact_point direction)
{
    double extent = HUGE_VAL;
    for (int i = 0; i < site->body.count; i++)
        extent = least(extent, point_dot(site->body.points[i], direction));
    return extent - site->body.radius;
}

void survey_ground(survey *site, const ground *design, const walker *body, double ulp)
{
    site->face_count = 0;
    for (int layer = 0; layer < design->layer_count; layer++)
        add_layer(site, design, layer);
    site->body = *body;
    for (int i = 0; body->count > 1 && i < body->count; i++) {
        const exact_point side = point_minus(body->points[(i + 1) % body->count], body->points[i]);
        site->body_normals[i] = unit_of((exact_point){side.y, -side.x});
    }
    site->low = (exact_point){body_extent(site, (exact_point){1, 0}),
                              body_extent(site, (exact_point){0, 1})};
    site->high = (exact_point){-body_extent(site, (exact_point){-1, 0}),
                               -body_extent(site, (exact_point){0, -1})};
    site->touch = TOUCH_ULPS * ulp;
    site->tilt = BUILDING_ULPS * ulp / least(design->grain, site->high.x / 2);
    /* A round body that dips by d meets the next piece's corner at an angle of sqrt(2 d / r). */
    if (body->radius > 0)
        site->tilt += sqrt(2 * (BUILDING_ULPS + UNFELT_ULPS) * ulp / body->radius);
}

static exact_point away_from_segment(exact_point point, exact_point a, exact_point b)
{
    const exact_point run = point_minus(b, a);
    const exact_point offset = point_minus(point, a);
    const double squared = point_dot(run, run);
    const double share = squared > 0 ? point_dot(offset, run) / squared : 0;
    return point_along(offset, run, -most(0, least(share, 1)));
}

/* The shortest way from the body's unrounded outline to a point. */
static exact_point away_from_core(const survey *site, exact_point sole, exact_point point)
{
    const walker *body = &site->body;
    const exact_point local = point_minus(point, sole);
    exact_point shortest = {HUGE_VAL, 0};
    for (int i = 0; i < body->count; i++) {
        const exact_point away =
            away_from_segment(local, body->points[i], body->points[(i + 1) % body->count]);
        if (point_dot(away, away) < point_dot(shortest, shortest))
            shortest = away;
    }
    return shortest;
}

static double gap_on_axis(const survey *site, exact_point sole, const ground_face *face,
                          exact_point axis)
{
    return point_dot(sole, axis) + body_extent(site, axis) -
           most(point_dot(face->from, axis), point_dot(face->to, axis));
}

double survey_height_over(const survey *site, exact_point sole, const ground_face *face)
{
    return gap_on_axis(site, sole, face, face->normal);
}

/* Is the body's nearest point to the line of a face over the face itself? */
static bool is_over_face(const survey *site, exact_point sole, const ground_face *face)
{
    exact_point nearest = site->body.points[0];
    for (int i = 1; i < site->body.count; i++)
        if (point_dot(point_minus(site->body.points[i], nearest), face->normal) < 0)
            nearest = site->body.points[i];
    const double along =
        point_dot(point_minus(point_along(sole, nearest, 1), face->from), face->along);
    return along >= 0 && along <= face->length;
}

/* The distance to a face, or minus the depth in it. Beyond `enough`, it may give less. */
static double gap_to_face(const survey *site, exact_point sole, const ground_face *face,
                          double enough)
{
    const walker *body = &site->body;
    const double height = survey_height_over(site, sole, face);
    if (height > enough || (height > -site->touch && is_over_face(site, sole, face)))
        return height;
    const exact_point axes[] = {face->normal, reversed(face->normal), face->along,
                                reversed(face->along)};
    double widest = -HUGE_VAL;
    for (int i = 0; i < COUNT(axes); i++)
        widest = most(widest, gap_on_axis(site, sole, face, axes[i]));
    for (int i = 0; body->count > 1 && i < body->count; i++)
        widest = most(widest, gap_on_axis(site, sole, face, reversed(site->body_normals[i])));
    if (widest <= -body->radius || widest > enough)
        return widest;
    double nearest = least(point_length(away_from_core(site, sole, face->from)),
                           point_length(away_from_core(site, sole, face->to)));
    for (int i = 0; i < body->count; i++) {
        const exact_point point = point_along(sole, body->points[i], 1);
        nearest = least(nearest, point_length(away_from_segment(point, face->from, face->to)));
    }
    return nearest - body->radius;
}

static bool bounds_are_near(const survey *site, exact_point sole, exact_point left,
                            exact_point right, double reach)
{
    return left.x <= sole.x + site->high.x + reach && right.x >= sole.x + site->low.x - reach &&
           least(left.y, right.y) <= sole.y + site->high.y + reach &&
           most(left.y, right.y) >= sole.y + site->low.y - reach;
}

bool survey_is_near(const survey *site, exact_point sole, const ground_face *face, double reach)
{
    return bounds_are_near(site, sole, face->from, face->to, reach) &&
           gap_to_face(site, sole, face, reach) <= reach;
}

bool survey_is_near_peak(const survey *site, exact_point sole, const ground_face *face,
                         double reach)
{
    return face->after_peak && bounds_are_near(site, sole, face->from, face->from, reach) &&
           point_length(away_from_core(site, sole, face->from)) <= site->body.radius + reach;
}

double survey_depth(const survey *site, exact_point sole)
{
    const exact_point middle = point_along(sole, point_along(site->low, site->high, 1), 0.5);
    double depth = 0;
    for (int i = 0; i < site->face_count; i++) {
        const ground_face *face = &site->faces[i];
        if (face->from.x <= middle.x && middle.x < face->to.x &&
            point_dot(point_minus(middle, face->from), face->normal) < 0)
            return HUGE_VAL;
        if (bounds_are_near(site, sole, face->from, face->to, 0))
            depth = most(depth, -gap_to_face(site, sole, face, 0));
    }
    return depth;
}

static bool is_alike(const survey *site, exact_point a, exact_point b)
{
    return point_length(point_minus(a, b)) <= site->tilt;
}

/* Does a normal lie between those of the two faces of a peak? */
static bool peak_faces(const survey *site, const ground_face *face, exact_point normal)
{
    const double turn = cross(face->last_normal, face->normal);
    return is_alike(site, normal, face->normal) || is_alike(site, normal, face->last_normal) ||
           (cross(face->last_normal, normal) * turn >= 0 &&
            cross(normal, face->normal) * turn >= 0);
}

static void add_touch(touches *found, exact_point normal)
{
    if (CHECK(found->count < MOST_TOUCHES))
        found->normals[found->count++] = normal;
}

static void touch_peak(touches *found, const survey *site, exact_point sole,
                       const ground_face *face)
{
    const walker *body = &site->body;
    if (body->radius > 0) {
        const exact_point normal = reversed(unit_of(away_from_core(site, sole, face->from)));
        if (peak_faces(site, face, normal))
            add_touch(found, normal);
        return;
    }
    for (int i = 0; i < body->count; i++) {
        const exact_point offset = point_minus(point_minus(face->from, sole), body->points[i]);
        const exact_point normal = reversed(site->body_normals[i]);
        if (fabs(point_dot(offset, normal)) <= site->touch && peak_faces(site, face, normal))
            add_touch(found, normal);
    }
}

touches survey_touches(const survey *site, exact_point sole)
{
    touches found;
    found.count = 0;
    for (int i = 0; i < site->face_count; i++) {
        const ground_face *face = &site->faces[i];
        if (!survey_is_near(site, sole, face, site->touch))
            continue;
        if (survey_height_over(site, sole, face) >= -site->touch)
            add_touch(&found, face->normal);
        if (survey_is_near_peak(site, sole, face, site->touch))
            touch_peak(&found, site, sole, face);
    }
    return found;
}

bool survey_has_normal(const survey *site, exact_point point, exact_point normal)
{
    for (int i = 0; i < site->face_count; i++) {
        const ground_face *face = &site->faces[i];
        if (point.x < face->from.x - site->touch || point.x > face->to.x + site->touch)
            continue;
        if (is_alike(site, normal, face->normal) &&
            point_length(away_from_segment(point, face->from, face->to)) <= site->touch)
            return true;
        if (face->after_peak && point_length(point_minus(point, face->from)) <= site->touch &&
            peak_faces(site, face, normal))
            return true;
    }
    return false;
}
