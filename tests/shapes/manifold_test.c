/* cld_manifold: when there are two contacts, where they are, and that bodies can rest on them. */
#include "shape_checks.h"

#include <math.h>

static exact_point exact(cld_vec v)
{
    return (exact_point){v.x, v.y};
}

static double dot(exact_point a, exact_point b)
{
    return a.x * b.x + a.y * b.y;
}

/* How far a convex figure goes on from a point in it, along a unit direction, by bisection. */
static double way_out(const figure *shape, exact_point from, exact_point way, double tolerance)
{
    double inside = 0;
    double outside = 1000;
    for (int step = 0; step < 40; step++) {
        const double middle = (inside + outside) / 2;
        if (figure_gap_to_point(shape, from.x + way.x * middle, from.y + way.y * middle) <=
            tolerance)
            inside = middle;
        else
            outside = middle;
    }
    return inside;
}

/* The length of what two figures share of the normal's line through a contact, if they are grown by
 * the tolerance. */
static double thickness_at(const trial *pair, cld_contact contact, double tolerance)
{
    const exact_point point = exact(contact.point);
    const exact_point out = exact(contact.normal);
    return way_out(&pair->figure_b, point, out, tolerance) +
           way_out(&pair->figure_a, point, (exact_point){-out.x, -out.y}, tolerance);
}

static bool check_agrees_with_collide(const trial *pair)
{
    cld_contact one;
    cld_contact contacts[2];
    scribble(contacts, sizeof contacts);
    const int count = cld_manifold(pair->a.shape, pair->b.shape, contacts);
    CHECK_EQUAL(count > 0, cld_collide(pair->a.shape, pair->b.shape, &one));
    CHECK_EQUAL(cld_manifold(pair->a.shape, pair->b.shape, NULL), count);
    CHECK(is_scribbled(contacts + count, (size_t)(2 - count) * sizeof *contacts));
    for (int i = 0; i < count; i++) {
        CHECK_VEC(contacts[i].normal, one.normal.x, one.normal.y, 0);
        CHECK(i == 0 ? contacts[i].depth == one.depth
                     : contacts[i].depth > 0 && contacts[i].depth <= one.depth);
    }
    return count > 0;
}

static void a_manifold_has_the_normal_and_first_depth_of_cld_collide(void)
{
    run_trials(100, CONVEX_PAIR, check_agrees_with_collide);
}

static bool check_points_lie_in_both(const trial *pair)
{
    cld_contact contacts[2];
    const int count = cld_manifold(pair->a.shape, pair->b.shape, contacts);
    for (int i = 0; i < count; i++) {
        const cld_vec point = contacts[i].point;
        CHECK(figure_gap_to_point(&pair->figure_a, point.x, point.y) <= pair->tolerance);
        CHECK(figure_gap_to_point(&pair->figure_b, point.x, point.y) <= pair->tolerance);
    }
    if (count == 2)
        CHECK(contacts[0].point.x != contacts[1].point.x ||
              contacts[0].point.y != contacts[1].point.y);
    return count > 0;
}

static void the_points_differ_and_lie_in_both_shapes(void)
{
    run_trials(200, CONVEX_PAIR, check_points_lie_in_both);
}

/* A capsule's side is taken at its radius along the normal, so on a slant it is a little thicker
 * than its depth says. */
static bool check_second_depth(const trial *pair)
{
    cld_contact contacts[2];
    const int count = cld_manifold(pair->a.shape, pair->b.shape, contacts);
    if (count < 2)
        return count > 0;
    CHECK(contacts[1].depth <= thickness_at(pair, contacts[1], pair->tolerance) + pair->tolerance);
    if (pair->a.radius == 0 && pair->b.radius == 0)
        CHECK(contacts[1].depth >= thickness_at(pair, contacts[1], EXACTLY) - pair->tolerance ||
              !pair->site->lattice);
    return true;
}

static void the_second_depth_is_the_overlap_at_its_own_point(void)
{
    run_trials(100, CONVEX_PAIR, check_second_depth);
}

/* A shape of some kind with a level face from left to right at y, and its bulk on one side. */
enum { BOX_SLAB, POLYGON_SLAB, CAPSULE_SLAB, SEGMENT_SLAB };

static cld_shape slab(int kind, cld_poly *poly, cld_span span, float y, float side)
{
    const float back = y + 8 * side;
    const cld_vec corners[] = {
        {span.min, y}, {span.max, y}, {span.max + 3, back}, {span.min - 2, back}};
    if (kind == BOX_SLAB)
        return cld_box(span.min, fminf(y, back), span.max - span.min, 8);
    if (kind == POLYGON_SLAB)
        return POLYGON_OF(poly, corners);
    const float radius = kind == CAPSULE_SLAB ? 3 : 0;
    return cld_capsule(span.min, y + radius * side, span.max, y + radius * side, radius);
}

static cld_span random_span(void)
{
    const float left = random_float(-30, -5);
    return (cld_span){left, random_float(5, 30)};
}

static void faces_that_lie_together_meet_at_both_ends_of_their_common_stretch(void)
{
    for (int round = 0; round < test_rounds(3000) && !test_failed(); round++) {
        cld_poly polys[2];
        cld_contact contacts[2];
        random_seed((uint64_t)round);
        const int upper_kind = round % 4;
        const int lower_kind = round / 4 % (upper_kind == SEGMENT_SLAB ? 3 : 4);
        const cld_span upper = random_span();
        const cld_span lower = random_chance(0.3) ? upper : random_span();
        const float depth = random_float(0.01f, 1);
        const float angle = random_chance(0.3) ? 0 : random_float(-3.2f, 3.2f);
        const cld_shape a = cld_rotate(slab(upper_kind, &polys[0], upper, depth, -1), angle);
        const cld_shape b = cld_rotate(slab(lower_kind, &polys[1], lower, 0, 1), angle);
        if (!CHECK_EQUAL(cld_manifold(a, b, contacts), 2))
            return;
        const exact_point along = {cosf(angle), sinf(angle)};
        const double ends[2] = {dot(exact(contacts[0].point), along),
                                dot(exact(contacts[1].point), along)};
        CHECK_NEAR(fmin(ends[0], ends[1]), fmaxf(upper.min, lower.min), ROUNDING);
        CHECK_NEAR(fmax(ends[0], ends[1]), fminf(upper.max, lower.max), ROUNDING);
        CHECK_NEAR(contacts[0].depth, depth, ROUNDING);
        CHECK_NEAR(contacts[1].depth, depth, ROUNDING);
    }
}

static void a_tilted_box_has_a_depth_for_each_corner_and_the_deeper_comes_first(void)
{
    const cld_shape ground = cld_box(-50, 0, 100, 10);
    for (int side = -1; side <= 1; side += 2) {
        cld_contact contacts[2];
        const float tilt = 0.02f * (float)side;
        const cld_shape box =
            cld_translate(cld_rotate(cld_box(-10, -8, 20, 8), tilt), cld_xy(0, 1));
        const double rise = 10 * sin(0.02);
        if (!CHECK_EQUAL(cld_manifold(box, ground, contacts), 2))
            return;
        CHECK_VEC(contacts[0].point, side * 10 * cos(0.02), 1 + rise, ROUNDING);
        CHECK_VEC(contacts[1].point, -side * 10 * cos(0.02), 1 - rise, ROUNDING);
        CHECK_NEAR(contacts[0].depth, 1 + rise, ROUNDING);
        CHECK_NEAR(contacts[1].depth, 1 - rise, ROUNDING);
    }
}

/* Pushing at the middle of what is sunk would turn the box further in. */
static void a_box_with_one_corner_lifted_clear_is_held_at_the_other(void)
{
    const cld_shape ground = cld_box(-50, 0, 100, 10);
    const cld_shape box = cld_rotate(cld_box(-2, -8, 20, 8), 0.05f);
    cld_contact contacts[2];
    if (CHECK_EQUAL(cld_manifold(box, ground, contacts), 1))
        CHECK_VEC(contacts[0].point, 18 * cos(0.05), 18 * sin(0.05), ROUNDING);
    if (CHECK_EQUAL(cld_manifold(ground, box, contacts), 1))
        CHECK_NEAR(contacts[0].point.x, 18 * cos(0.05), ROUNDING);
}

static void a_corner_or_a_round_end_has_one_contact(void)
{
    const cld_shape ground = cld_box(-50, 0, 100, 10);
    const cld_shape shapes[] = {cld_point(0, 1),
                                cld_circle(0, -3, 4),
                                cld_capsule(0, -20, 0, -3, 4),
                                cld_capsule(-20, -20, 0, -3, 4),
                                cld_capsule(0, -20, 0, 1, 0),
                                cld_rotate(cld_box(-9, -9, 10, 10), 0.7f),
                                cld_rotate(cld_box(-20, -8, 40, 8), 0.01f)};
    for (int i = 0; i < COUNT(shapes); i++) {
        CHECK_EQUAL(cld_manifold(shapes[i], ground, NULL), 1);
        CHECK_EQUAL(cld_manifold(ground, shapes[i], NULL), 1);
    }
}

static void shapes_that_touch_or_are_empty_have_no_contacts(void)
{
    const cld_shape ground = cld_box(-50, 0, 100, 10);
    CHECK_EQUAL(cld_manifold(cld_box(0, -8, 8, 8), ground, NULL), 0);
    CHECK_EQUAL(cld_manifold(cld_capsule(0, -2, 9, -2, 2), ground, NULL), 0);
    CHECK_EQUAL(cld_manifold(cld_box(0, 2, 8, 0), ground, NULL), 0);
    CHECK_EQUAL(cld_manifold(ground, cld_circle(0, 2, 0), NULL), 0);
}

static void check_refused_in_either_order(cld_shape bad, const char *cause)
{
    const cld_shape shapes[2] = {bad, cld_box(0, 0, 16, 16)};
    for (int first = 0; first < 2; first++) {
        cld_contact contacts[2];
        scribble(contacts, sizeof contacts);
        CHECK_EQUAL(cld_manifold(shapes[first], shapes[1 - first], contacts), 0);
        CHECK_REFUSED(CLD_BAD_SHAPE, "cld_manifold", cause);
        CHECK(is_scribbled(contacts, sizeof contacts));
    }
}

static void a_manifold_of_an_invalid_shape_or_a_union_is_refused(void)
{
    static const cld_vec notch[] = {{0, 0}, {8, 4}, {16, 0}, {8, 16}};
    const cld_path path = {notch, COUNT(notch), false};
    cld_region *region = cld_region_create(&path, 1, NULL);
    cld_poly poly;
    picture grid;
    draw_picture(&grid, "#.");
    check_refused_in_either_order((cld_shape){.kind = CLD_INVALID}, "invalid");
    check_refused_in_either_order(POLYGON_OF(&poly, notch), "not convex");
    check_refused_in_either_order(grid.shapes[0], "not convex");
    check_refused_in_either_order(grid.shapes[1], "not convex");
    check_refused_in_either_order(cld_region_shape(region), "not convex");
    cld_region_destroy(region);
}

/* ---- A plain solver: sequential impulses with friction, and Baumgarte's push-out ---- */

enum { BOXES = 4, BODIES = BOXES + 1, SIDE = 20, ITERATIONS = 30, FRAMES = 600 };
static const double frame_seconds = 1.0 / 60;
static const double gravity = 200;
static const double friction = 0.6;
static const double slop = 0.2;
static const double push_share = 0.2;

/* The first is the ground, which has no inverse mass. */
typedef struct body {
    exact_point centre, velocity;
    double angle, spin;
    double inverse_mass, inverse_inertia;
} body;

typedef struct constraint {
    body *a, *b;
    cld_contact contact;
    double push, rub; /* the impulses so far, along the normal and across it */
} constraint;

static cld_shape shape_of(const body *own)
{
    if (own->inverse_mass == 0)
        return cld_box(-200, 0, 400, 50);
    const cld_shape box = cld_box(-SIDE / 2.0f, -SIDE / 2.0f, SIDE, SIDE);
    return cld_translate(cld_rotate(box, (float)own->angle),
                         cld_xy((float)own->centre.x, (float)own->centre.y));
}

static double lever(const body *own, cld_vec point, exact_point way)
{
    return (point.x - own->centre.x) * way.y - (point.y - own->centre.y) * way.x;
}

/* The impulse that would make the bodies part at this speed. */
static double impulse_for(const constraint *joint, exact_point way, double speed)
{
    const body *a = joint->a;
    const body *b = joint->b;
    const double lever_a = lever(a, joint->contact.point, way);
    const double lever_b = lever(b, joint->contact.point, way);
    const double now =
        dot(a->velocity, way) + a->spin * lever_a - dot(b->velocity, way) - b->spin * lever_b;
    return (speed - now) / (a->inverse_mass + a->inverse_inertia * lever_a * lever_a +
                            b->inverse_mass + b->inverse_inertia * lever_b * lever_b);
}

static void strike(body *own, cld_vec point, exact_point way, double impulse)
{
    own->velocity.x += way.x * impulse * own->inverse_mass;
    own->velocity.y += way.y * impulse * own->inverse_mass;
    own->spin += lever(own, point, way) * impulse * own->inverse_inertia;
}

static void set_impulse(constraint *joint, exact_point way, double *total, double wanted)
{
    strike(joint->a, joint->contact.point, way, wanted - *total);
    strike(joint->b, joint->contact.point, way, *total - wanted);
    *total = wanted;
}

static void solve(constraint *joint)
{
    const exact_point normal = exact(joint->contact.normal);
    const exact_point tangent = {normal.y, -normal.x};
    const double speed = push_share * (joint->contact.depth - slop) / frame_seconds;
    set_impulse(joint, normal, &joint->push,
                fmax(joint->push + impulse_for(joint, normal, speed), 0));
    const double grip = friction * joint->push;
    set_impulse(joint, tangent, &joint->rub,
                fmin(fmax(joint->rub + impulse_for(joint, tangent, 0), -grip), grip));
}

static int find_constraints(body *bodies, constraint *joints)
{
    int count = 0;
    for (body *a = bodies + 1; a < bodies + BODIES; a++) {
        for (body *b = bodies; b < a; b++) {
            cld_contact contacts[2];
            const int found = cld_manifold(shape_of(a), shape_of(b), contacts);
            for (int i = 0; i < found; i++)
                joints[count++] = (constraint){a, b, contacts[i], 0, 0};
        }
    }
    return count;
}

/* Gives the number of contacts. */
static int step_bodies(body *bodies)
{
    constraint joints[BODIES * BODIES];
    const int count = find_constraints(bodies, joints);
    for (body *own = bodies + 1; own < bodies + BODIES; own++)
        own->velocity.y += gravity * frame_seconds;
    for (int i = 0; i < ITERATIONS * count; i++)
        solve(&joints[i % count]);
    for (body *own = bodies + 1; own < bodies + BODIES; own++) {
        own->centre.x += own->velocity.x * frame_seconds;
        own->centre.y += own->velocity.y * frame_seconds;
        own->angle += own->spin * frame_seconds;
    }
    return count;
}

/* Each is dropped from a little way up, off centre and tilted. */
static void drop_boxes(body *bodies)
{
    bodies[0] = (body){.inverse_mass = 0};
    for (int i = 1; i < BODIES; i++) {
        bodies[i] = (body){.inverse_mass = 1, .inverse_inertia = 6.0 / (SIDE * SIDE)};
        bodies[i].centre.x = random_float(-2, 2);
        bodies[i].centre.y = SIDE / 2.0 - (SIDE + 3) * i;
        bodies[i].angle = random_float(-0.1f, 0.1f);
    }
}

static void a_stack_of_boxes_comes_to_rest_flat_under_an_impulse_solver(void)
{
    for (int round = 0; round < test_rounds(10) && !test_failed(); round++) {
        body bodies[BODIES];
        random_seed((uint64_t)round);
        drop_boxes(bodies);
        for (int frame = 0; frame < FRAMES; frame++)
            step_bodies(bodies);
        CHECK_EQUAL(step_bodies(bodies), 2 * BOXES);
        for (int i = 1; i < BODIES; i++) {
            CHECK_NEAR(bodies[i].centre.y, SIDE / 2.0 - (SIDE - slop) * i, slop);
            CHECK_NEAR(bodies[i].angle, 0, slop / SIDE);
            CHECK_NEAR(hypot(bodies[i].velocity.x, bodies[i].velocity.y), 0, slop);
            CHECK_NEAR(bodies[i].spin, 0, slop / SIDE);
        }
    }
}

void manifold_tests(void)
{
    RUN(a_manifold_has_the_normal_and_first_depth_of_cld_collide);
    RUN(the_points_differ_and_lie_in_both_shapes);
    RUN(the_second_depth_is_the_overlap_at_its_own_point);
    RUN(faces_that_lie_together_meet_at_both_ends_of_their_common_stretch);
    RUN(a_tilted_box_has_a_depth_for_each_corner_and_the_deeper_comes_first);
    RUN(a_box_with_one_corner_lifted_clear_is_held_at_the_other);
    RUN(a_corner_or_a_round_end_has_one_contact);
    RUN(shapes_that_touch_or_are_empty_have_no_contacts);
    RUN(a_manifold_of_an_invalid_shape_or_a_union_is_refused);
    RUN(a_stack_of_boxes_comes_to_rest_flat_under_an_impulse_solver);
}
