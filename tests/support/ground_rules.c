#include "ground_rules.h"

#include <math.h>

static const exact_point nowhere = {0, 0};

static exact_point travel_of(const stride *move)
{
    return point_minus(move->to, move->from);
}

static bool slides(const spell *moves)
{
    return moves->options.response == CLD_SLIDE;
}

static bool walks(const spell *moves)
{
    return slides(moves) && !moves->options.top_down;
}

/* How much steeper than max_slope a surface is, in radians. */
static double excess_slope(const spell *moves, exact_point normal)
{
    const double limit = moves->options.max_slope > 0 ? moves->options.max_slope : 0.872664626;
    return atan2(fabs(normal.x), normal.y) - limit;
}

static bool is_surely_floor(const spell *moves, exact_point normal)
{
    return excess_slope(moves, normal) <= -moves->site->tilt;
}

/* The mover's own margin on max_slope is under a thousandth of a radian. */
static bool may_be_floor(const spell *moves, exact_point normal)
{
    return excess_slope(moves, normal) <= moves->site->tilt + 1e-3;
}

static bool touches_floor(const spell *moves, const touches *found)
{
    for (int i = 0; i < found->count; i++)
        if (may_be_floor(moves, found->normals[i]))
            return true;
    return false;
}

/* A peak is a ledge if a floor ends there, or if the ground falls on both sides. */
static bool is_near_ledge(const spell *moves, exact_point sole, double reach)
{
    const survey *site = moves->site;
    for (int i = 0; i < site->face_count; i++) {
        const ground_face *face = &site->faces[i];
        if (survey_is_near_peak(site, sole, face, reach + site->touch) &&
            (may_be_floor(moves, face->normal) || may_be_floor(moves, face->last_normal) ||
             face->normal.x * face->last_normal.x < 0))
            return true;
    }
    return false;
}

/* The default lip in a floor, or more. */
static double most_lip(const spell *moves)
{
    const double height = moves->site->high.y;
    const double pixel = moves->design->grain;
    return fmax(height / 16, 4 * pixel <= height && moves->design->step > 0 ? pixel : 0);
}

/* Part of the way up a step, a body stands on the ledge's corner or on a leaning riser. */
static bool may_be_on_step(const spell *moves, exact_point sole)
{
    const double height = moves->options.step_height;
    return height > 0 && is_near_ledge(moves, sole, 2 * height);
}

/* A walker stands on any floor's corner that is within the lip of its sole. */
static bool may_be_on_lip(const spell *moves, exact_point sole)
{
    return is_near_ledge(moves, sole, 2 * most_lip(moves));
}

/* The ground's two ends are corners too. */
static bool is_near_peak(const survey *site, exact_point sole, double reach)
{
    const double width = site->faces[site->face_count - 1].to.x;
    if (fmin(sole.x, width - sole.x) <= site->high.x + reach)
        return true;
    for (int i = 0; i < site->face_count; i++)
        if (survey_is_near_peak(site, sole, &site->faces[i], reach))
            return true;
    return false;
}

/* In a gap of just its size, the floats decide whether a body fits. */
static bool is_pinched(const touches *found)
{
    for (int i = 0; i < found->count; i++)
        for (int j = 0; j < i; j++)
            if (point_dot(found->normals[i], found->normals[j]) < -0.97)
                return true;
    return false;
}

/* Where it ends, and what it says that it met */

static bool ends_inside(const spell *moves, const stride *last)
{
    return last->motion.status != CLD_OK || last->motion.stuck || !last->clear ||
           survey_depth(moves->site, last->to) > moves->site->touch;
}

static bool is_real(const spell *moves, const cld_hit *hit)
{
    return survey_has_normal(moves->site, design_place(moves->frame, hit->point),
                             design_direction(moves->frame, hit->normal));
}

/* To a pinched body, the ledge that rounding leaves at a seam is a real one. */
static bool hits_false_face(const spell *moves, const stride *last)
{
    bool all_real = true;
    for (int i = 0; i < last->motion.hit_count; i++)
        all_real &= is_real(moves, &last->motion.hits[i]);
    if (all_real)
        return false;
    const touches found = survey_touches(moves->site, last->to);
    return !is_pinched(&found);
}

static bool stands_on_false_floor(const spell *moves, const stride *last)
{
    if (!last->motion.on_floor)
        return false;
    const touches found = survey_touches(moves->site, last->to);
    return !is_real(moves, &last->motion.floor) ||
           (!touches_floor(moves, &found) && !may_be_on_step(moves, last->to) &&
            !may_be_on_lip(moves, last->to));
}

/* Stopping where the way is open */

static bool is_open(const survey *site, exact_point sole, exact_point way)
{
    const double allowed = survey_depth(site, sole) + site->touch / 16;
    for (int quarter = 1; quarter <= 4; quarter++)
        if (survey_depth(site, point_along(sole, way, quarter / 4.0)) > allowed)
            return false;
    return true;
}

/* What the manual leaves of a move that goes into a surface. */
static exact_point slide_of(const spell *moves, exact_point delta, exact_point normal)
{
    const bool side_on = !moves->options.top_down;
    if (side_on && may_be_floor(moves, normal)) {
        const exact_point walk = {delta.x, -delta.x * normal.x / normal.y};
        return is_surely_floor(moves, normal) ? walk : nowhere;
    }
    if (side_on && normal.y > 0 && delta.x * normal.x < 0) {
        if (delta.y > 0)
            return (exact_point){-delta.y * normal.y / normal.x, delta.y};
        delta.x = 0;
    }
    return point_along(delta, normal, -point_dot(delta, normal));
}

/* How far a way is known to be open, up to half of the smallest feature; -1 if it is blocked. A
 * way that rounding could swallow counts as 0. */
static double open_length(const spell *moves, const stride *last, exact_point way)
{
    const survey *site = moves->site;
    const double length = point_length(way);
    const double probed = fmin(length, moves->design->grain / 2.0);
    if (probed < 4 * site->touch || length < 2 * site->tilt * point_length(last->delta))
        return 0;
    return is_open(site, last->from, point_along(nowhere, way, probed / length)) ? probed : -1;
}

/* The shortest of the open slides: at a peak the mover may take either face. */
static double length_owed(const spell *moves, const stride *last, const touches *found)
{
    double owed = open_length(moves, last, last->delta);
    for (int i = 0; i < found->count; i++) {
        const exact_point normal = found->normals[i];
        if (point_dot(last->delta, normal) >= 0)
            continue;
        const double length = open_length(moves, last, slide_of(moves, last->delta, normal));
        if (length >= 0 && (owed < 0 || length < owed))
            owed = length;
    }
    return owed;
}

static bool stops_short(const spell *moves, const stride *last, bool on_floor)
{
    const double moved = point_length(travel_of(last));
    if (!slides(moves) || moved > fmin(point_length(last->delta), moves->design->grain / 2.0) / 4)
        return false;
    /* It may have slid down a riser, and then stepped up to where it began. */
    if (!last->was_on_floor && last->motion.on_floor && may_be_on_step(moves, last->from))
        return false;
    const touches found = survey_touches(moves->site, last->from);
    const bool falls = walks(moves) && last->delta.y < 0 && !touches_floor(moves, &found);
    const touches at_end = survey_touches(moves->site, last->to);
    if (falls == on_floor || is_pinched(&found) || is_pinched(&at_end) ||
        (falls && may_be_on_step(moves, last->from)) ||
        (falls && last->motion.on_floor && may_be_on_lip(moves, last->from)))
        return false;
    return moved < length_owed(moves, last, &found) / 4;
}

static bool snags(const spell *moves, const stride *last)
{
    return stops_short(moves, last, true);
}

static bool hangs(const spell *moves, const stride *last)
{
    return stops_short(moves, last, false);
}

/* Moves whose whole answer is known */

/* How far off a peak may be, and still be within `height` of the line of a slanted face. */
static double reach_for_peaks(double height)
{
    const double gentlest_slope = 0.24;
    return height / gentlest_slope;
}

/* The one face within reach; NULL if there are more, or none. */
static const ground_face *only_face_near(const survey *site, exact_point sole, double reach)
{
    const ground_face *only = NULL;
    for (int i = 0; i < site->face_count; i++) {
        if (!survey_is_near(site, sole, &site->faces[i], reach))
            continue;
        if (only)
            return NULL;
        only = &site->faces[i];
    }
    return only;
}

/* Against one straight face, however many pieces it is made of. */
static bool strays_on_plain_face(const spell *moves, const stride *last)
{
    const survey *site = moves->site;
    const double length = point_length(last->delta);
    const double reach = length + site->touch;
    const ground_face *face = walks(moves) ? NULL : only_face_near(site, last->from, reach);
    if (!face || (moves->options.nudge > 0 &&
                  is_near_peak(site, last->from, reach + reach_for_peaks(moves->options.nudge))))
        return false;
    const double height = survey_height_over(site, last->from, face);
    const double approach = -point_dot(last->delta, face->normal);
    const double excess = fmax(approach - height, 0);
    const bool bounces = moves->options.response == CLD_BOUNCE;
    exact_point wanted = point_along(last->delta, face->normal, bounces ? 2 * excess : excess);
    double allowed = site->touch * 2 + 2 * site->tilt * length;
    if (moves->options.response == CLD_STOP && approach - height > -site->touch) {
        if (approach <= site->touch)
            return false;
        wanted = point_along(nowhere, last->delta, 1 - excess / approach);
        allowed = site->touch * length / approach;
    }
    return point_length(point_minus(travel_of(last), wanted)) > allowed;
}

static double walk_reach(const spell *moves, const stride *last)
{
    const double longest_way_per_unit = 3; /* up a floor of 70 degrees */
    return longest_way_per_unit * fabs(last->delta.x) + fabs(last->delta.y) + moves->site->touch;
}

/* The slope of the steepest floor within reach, and whether anything else is there. */
static double steepest_floor(const spell *moves, const stride *last, bool *only_floors)
{
    const survey *site = moves->site;
    const double reach = walk_reach(moves, last) + moves->options.snap;
    double steepest = 0;
    *only_floors = true;
    for (int i = 0; i < site->face_count; i++) {
        const ground_face *face = &site->faces[i];
        if (!survey_is_near(site, last->from, face, reach))
            continue;
        *only_floors &= is_surely_floor(moves, face->normal);
        if (may_be_floor(moves, face->normal))
            steepest = fmax(steepest, fabs(face->normal.x / face->normal.y));
    }
    return steepest;
}

static bool is_among_floors(const spell *moves, const stride *last)
{
    bool only_floors;
    steepest_floor(moves, last, &only_floors);
    return only_floors;
}

static bool loses_sideways_distance(const spell *moves, const stride *last)
{
    return walks(moves) && fabs(travel_of(last).x - last->delta.x) > moves->site->touch &&
           is_among_floors(moves, last);
}

static bool loses_floor(const spell *moves, const stride *last)
{
    bool only_floors;
    if (!walks(moves) || !last->was_on_floor || last->motion.on_floor || last->delta.y > 0)
        return false;
    if (last->delta.x == 0)
        return true;
    const double fall = steepest_floor(moves, last, &only_floors) * fabs(last->delta.x);
    return only_floors && (fall == 0 || fall + moves->site->touch < moves->options.snap);
}

static double highest_floor_passed(const survey *site, const stride *move)
{
    const double left = fmin(move->from.x, move->to.x) + site->low.x;
    const double right = fmax(move->from.x, move->to.x) + site->high.x;
    double highest = 0;
    for (int i = 0; i < site->face_count; i++) {
        const ground_face *face = &site->faces[i];
        if (face->normal.y <= 0 || face->to.x < left || face->from.x > right)
            continue;
        const double x = face->along.y > 0 ? fmin(right, face->to.x) : fmax(left, face->from.x);
        highest = fmax(highest, face->from.y + (x - face->from.x) * face->along.y / face->along.x);
    }
    return highest;
}

/* Into the air, by a slope that it went on climbing past its top. */
static bool is_thrown(const spell *moves, const stride *last)
{
    const double height = last->to.y - fmax(last->delta.y, 0) - 2 * moves->site->touch;
    return walks(moves) && !last->motion.on_floor && height > last->from.y &&
           height > highest_floor_passed(moves->site, last) && is_among_floors(moves, last);
}

/* With no peak about, only a jump or a floor's slope gains height. */
static bool is_lifted(const spell *moves, const stride *last)
{
    const survey *site = moves->site;
    const double gain = travel_of(last).y - fmax(last->delta.y, 0) - site->touch;
    bool only_floors;
    if (!walks(moves) || gain <= 0)
        return false;
    const double help = 2 * fmaxf(moves->options.step_height, moves->options.nudge);
    const double slope = steepest_floor(moves, last, &only_floors);
    return gain > (slope + site->tilt) * fabs(last->delta.x) * (1 + site->tilt) &&
           !is_near_peak(site, last->from, walk_reach(moves, last) + help);
}

/* Faults that take several moves to show */

static bool refuses_step(const spell *moves, const stride *last)
{
    const int patience = 16; /* frames: enough to land first */
    const int step = moves->design->step;
    if (!walks(moves) || step == 0 || moves->options.step_height < (float)step ||
        moves->count < patience || fabs(last->delta.x) < 4 * moves->site->touch)
        return false;
    const stride *first = last - (patience - 1);
    return first->was_on_floor && first->delta.y <= 0 &&
           (last->to.x - first->from.x) / last->delta.x < patience / 2.0;
}

enum { WATCHED_MOVES = 8 };

static bool goes_to_and_fro(const spell *moves, const stride *last, double least_path)
{
    exact_point heading = nowhere;
    double path = 0;
    int reversals = 0;
    if (!slides(moves) || moves->count < 2 * WATCHED_MOVES)
        return false;
    const stride *first = last - (2 * WATCHED_MOVES - 1);
    for (const stride *move = first; move <= last; move++) {
        const exact_point travel = travel_of(move);
        reversals += point_dot(travel, heading) < 0;
        path += point_length(travel);
        if (travel.x != 0 || travel.y != 0)
            heading = travel;
    }
    return reversals >= 4 && path > least_path &&
           point_length(point_minus(last->to, first->from)) < path / 4;
}

static bool jitters(const spell *moves, const stride *last)
{
    return goes_to_and_fro(moves, last, 2 * WATCHED_MOVES * moves->site->touch);
}

/* A jitter between neighbouring floats. */
static bool flickers(const spell *moves, const stride *last)
{
    return goes_to_and_fro(moves, last, 0);
}

/* Is it standing idle on a floor, or pressed into two surfaces and squarely into neither? */
static bool is_held(const spell *moves, const stride *last)
{
    const touches found = survey_touches(moves->site, last->from);
    const double length = point_length(last->delta);
    bool two_ways = false;
    if (walks(moves) && last->was_on_floor && last->delta.x == 0 && last->delta.y <= 0)
        return true;
    for (int i = 0; i < found.count; i++) {
        if (!walks(moves) && point_dot(found.normals[i], last->delta) < -0.99 * length)
            return false;
        two_ways |= point_dot(found.normals[i], found.normals[0]) < 0.9;
    }
    const double drive = walks(moves) && last->delta.x != 0 ? fabs(last->delta.x) : length;
    return two_ways && drive > 4 * moves->site->touch && !is_pinched(&found);
}

static bool creeps(const spell *moves, const stride *last)
{
    int changes = 0;
    if (!slides(moves) || moves->count < WATCHED_MOVES)
        return false;
    for (const stride *move = last - (WATCHED_MOVES - 1); move <= last; move++) {
        const double moved = point_length(travel_of(move));
        if (moved > moves->site->touch)
            return false;
        changes += moved > 0 && last - move < WATCHED_MOVES - 2;
    }
    return changes > 0 && is_held(moves, last - (WATCHED_MOVES - 1)) && is_held(moves, last);
}

/* Rough ground, which must serve as well as the smooth design that the survey holds */

typedef struct surroundings {
    int floors, others; /* faces */
    double steepest;    /* slope of those floors */
} surroundings;

static surroundings surroundings_of(const spell *moves, const stride *last)
{
    const survey *site = moves->site;
    const double reach = walk_reach(moves, last) + moves->options.snap + 3 * moves->roughness;
    surroundings found = {0};
    for (int i = 0; i < site->face_count; i++) {
        const ground_face *face = &site->faces[i];
        if (!survey_is_near(site, last->from, face, reach))
            continue;
        if (!is_surely_floor(moves, face->normal)) {
            found.others++;
            continue;
        }
        found.floors++;
        found.steepest = fmax(found.steepest, fabs(face->normal.x / face->normal.y));
    }
    return found;
}

static bool sinks_into_rough(const spell *moves, const stride *last)
{
    return last->motion.status != CLD_OK || last->motion.stuck || !last->clear ||
           survey_depth(moves->site, last->to) > moves->roughness + moves->site->touch;
}

static bool trips_on_rough(const spell *moves, const stride *last)
{
    return walks(moves) && surroundings_of(moves, last).others == 0 &&
           (last->motion.on_wall || fabs(travel_of(last).x - last->delta.x) > moves->site->touch);
}

/* Snap, or on one face gravity too, must cover the fall of the slopes. The lip covers one step. */
static bool leaves_rough_floor(const spell *moves, const stride *last)
{
    const double width = moves->design->tile_width;
    const double pace = fabs(last->delta.x);
    if (!walks(moves) || !last->was_on_floor || last->motion.on_floor || last->delta.y > 0)
        return false;
    const surroundings near_by = surroundings_of(moves, last);
    const double fall = (near_by.steepest + moves->roughness / width) * pace;
    const double reach = moves->options.snap - (near_by.floors == 1 ? last->delta.y : 0);
    return near_by.others == 0 && pace < width / 2 && fall + moves->site->touch < reach;
}

static bool is_on_plain_wall(const spell *moves, const stride *move)
{
    const double help = fmaxf(moves->options.step_height, moves->options.nudge);
    const double reach = walk_reach(moves, move) + 2 * help + 3 * moves->roughness;
    const ground_face *face = only_face_near(moves->site, move->from, reach);
    return face && !may_be_floor(moves, face->normal);
}

/* With a step_height, a tooth in a steep face is a ledge. */
static bool perches_on_rough_wall(const spell *moves, const stride *last)
{
    return walks(moves) && last->motion.on_floor && moves->options.step_height == 0 &&
           is_on_plain_wall(moves, last);
}

/* Slipping round a lip may lift it a little, but those gains must not add up. */
static bool climbs_rough_wall(const spell *moves, const stride *last)
{
    const stride *first = last + 1;
    while (walks(moves) && first > moves->strides && first[-1].delta.y <= 0 &&
           is_on_plain_wall(moves, first - 1))
        first--;
    return first <= last && last->to.y - first->from.y > 2 * moves->roughness + moves->site->touch;
}

/* Roughness tilts a face, so only a slide that is well off its normal is sure of its way. */
static bool catches_on_rough_wall(const spell *moves, const stride *last)
{
    const double length = point_length(last->delta);
    const double reach = length + moves->options.nudge + 3 * moves->roughness + moves->site->touch;
    const ground_face *face = only_face_near(moves->site, last->from, reach);
    if (!slides(moves) || !moves->options.top_down || !face)
        return false;
    const double wanted = point_dot(last->delta, face->along);
    return fabs(wanted) > length / 2 && point_dot(travel_of(last), face->along) / wanted < 0.5;
}

const ground_rule ground_rules[GROUND_RULES] = {{"inside", ends_inside, false},
                                                {"snag", snags, false},
                                                {"hang", hangs, false},
                                                {"false-face", hits_false_face, false},
                                                {"false-floor", stands_on_false_floor, false},
                                                {"stray", strays_on_plain_face, false},
                                                {"slowed", loses_sideways_distance, false},
                                                {"lost-floor", loses_floor, false},
                                                {"thrown", is_thrown, false},
                                                {"lift", is_lifted, false},
                                                {"step", refuses_step, false},
                                                {"jitter", jitters, false},
                                                {"creep", creeps, false},
                                                {"flicker", flickers, false},
                                                {"sunk", sinks_into_rough, true},
                                                {"tripped", trips_on_rough, true},
                                                {"airborne", leaves_rough_floor, true},
                                                {"perched", perches_on_rough_wall, true},
                                                {"climbed", climbs_rough_wall, true},
                                                {"caught", catches_on_rough_wall, true},
                                                {"rattled", jitters, true}};

int broken_rule(const spell *moves)
{
    for (int rule = 0; rule < GROUND_RULES; rule++)
        if (ground_rules[rule].for_rough_ground == (moves->roughness > 0) &&
            ground_rules[rule].is_broken(moves, &moves->strides[moves->count - 1]))
            return rule;
    return -1;
}
