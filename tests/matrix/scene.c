/* The scene of one cell: its body and options, and the moves that promises make in it. */
#include "matrix.h"

#include <math.h>
#include <string.h>

#define QUARTER_TURN 1.57079632679489662
#define GRAVITY 0.4f

/* No part of a scene goes further than this from its origin. */
#define SCENE_REACH 400

static cld_shape make_box(matrix_scene *scene, cld_rect bounds)
{
    (void)scene;
    return cld_rect_shape(bounds);
}

static cld_shape make_circle(matrix_scene *scene, cld_rect bounds)
{
    const float radius = bounds.w / 2;
    (void)scene;
    return cld_circle(bounds.x + radius, -radius, radius);
}

static cld_shape make_capsule(matrix_scene *scene, cld_rect bounds)
{
    const float radius = bounds.w / 2;
    const float x = bounds.x + radius;
    (void)scene;
    if (random_chance(0.25))
        return cld_capsule(bounds.x, -radius, bounds.x + bounds.w, -radius, radius);
    return cld_capsule(x, bounds.y + radius, x, -radius, radius);
}

/* Upright sides, over a foot that is pointed or has a flat sole. */
static cld_shape make_polygon(matrix_scene *scene, cld_rect bounds)
{
    const float left = bounds.x;
    const float right = bounds.x + bounds.w;
    const float ankle = -random_float(1, 6);
    const float sole = random_chance(0.5) ? 0 : 2;
    const cld_vec points[] = {{0, bounds.y}, {right, bounds.y + 4}, {right, ankle},      {sole, 0},
                              {-sole, 0},    {left, ankle},         {left, bounds.y + 4}};
    EXPECT(scene, cld_poly_init(&scene->body_poly, points, COUNT(points)) == CLD_OK);
    return cld_polygon(&scene->body_poly);
}

static const struct {
    const char *name;
    cld_shape (*make)(matrix_scene *scene, cld_rect bounds);
} bodies[BODIES + 1] = {[BODY_BOX] = {"box", make_box},
                        [BODY_CIRCLE] = {"circle", make_circle},
                        [BODY_CAPSULE] = {"capsule", make_capsule},
                        [BODY_POLYGON] = {"polygon", make_polygon}};

typedef enum up_kind { UP_DEFAULT, UP_ALONG_AN_AXIS, UP_OBLIQUE } up_kind;

static const struct {
    const char *name;
    up_kind up;
    cld_move_options options;
} option_sets[] = {
    {"defaults", UP_DEFAULT, {.response = CLD_SLIDE}},
    {"snap", UP_DEFAULT, {.snap = 6}},
    {"step_height", UP_DEFAULT, {.step_height = 4}},
    {"nudge", UP_DEFAULT, {.nudge = 3}},
    {"even_pace", UP_DEFAULT, {.even_pace = true}},
    {"flat_ceilings", UP_DEFAULT, {.flat_ceilings = true}},
    {"all aids",
     UP_DEFAULT,
     {.snap = 6, .step_height = 4, .nudge = 3, .even_pace = true, .flat_ceilings = true}},
    {"up along an axis", UP_ALONG_AN_AXIS, {.response = CLD_SLIDE}},
    {"oblique up", UP_OBLIQUE, {.response = CLD_SLIDE}},
    {"top_down", UP_DEFAULT, {.top_down = true}},
};

const char *matrix_body_name(int body)
{
    return bodies[body].name;
}

const char *matrix_options_name(int options)
{
    return options < COUNT(option_sets) ? option_sets[options].name : NULL;
}

/* Whole numbers make exact ties, and the others make rounding. */
static float draw(bool whole, float low, float high)
{
    const float value = random_float(low, high);
    return whole ? roundf(value) : value;
}

float matrix_random_scale(void)
{
    if (random_chance(0.5))
        return 1;
    return powf(2, draw(random_chance(0.3), -4, 4));
}

cld_shape matrix_unscaled(cld_shape shape, float scale)
{
    return scale == 1 ? shape : cld_scale(shape, 1 / scale);
}

static void choose_frame(matrix_scene *scene, up_kind up)
{
    static const cld_vec axes[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const bool whole = random_chance(0.5);
    const float spread = random_chance(0.5) ? 20 : 1500;
    scene->origin.x = draw(whole, -spread, spread);
    scene->origin.y = draw(whole, -spread, spread);
    scene->quarter_turns = up == UP_ALONG_AN_AXIS ? random_int(1, 3) : 0;
    scene->angle = (float)(scene->quarter_turns * QUARTER_TURN);
    scene->right = axes[scene->quarter_turns];
    if (up == UP_OBLIQUE) {
        scene->quarter_turns = -1;
        scene->angle = random_float(-3, 3);
        scene->right = cld_xy(cosf(scene->angle), sinf(scene->angle));
    }
    if (up != UP_DEFAULT)
        scene->options.up = matrix_to_world(scene, cld_xy(0, -1));
    /* The manual lets a move that is stopped within 12 ulps of its start stay there. */
    scene->rounding =
        12 * ulp_at(fmaxf(fabsf(scene->origin.x), fabsf(scene->origin.y)) + SCENE_REACH);
}

/* Slow enough that no promise sees the ground turn past max_slope. */
static void choose_ground_motion(matrix_scene *scene)
{
    if (scene->cell[AXIS_MOTION] == MOTION_FIXED)
        return;
    scene->ground_velocity.x = random_chance(0.25) ? 0 : random_float(-2, 2);
    scene->ground_velocity.y = random_chance(0.25) ? 0 : random_float(-2, 2);
    if (scene->cell[AXIS_MOTION] == MOTION_TURNING)
        scene->ground_spin = random_float(-0.01f, 0.01f);
}

/* It is off centre, so that mirroring changes it. */
static void add_body(matrix_scene *scene)
{
    const bool whole = random_chance(0.5);
    cld_rect bounds;
    bounds.w = draw(whole, 9, 14);
    bounds.h = draw(whole, 15, 26);
    bounds.x = -draw(whole, 3, 6);
    bounds.y = -bounds.h;
    const cld_shape shape = bodies[scene->cell[AXIS_BODY]].make(scene, bounds);
    scene->body_scale = matrix_random_scale();
    const cld_def def = {.shape = matrix_unscaled(shape, scene->body_scale),
                         .scale = scene->body_scale,
                         .angle = scene->angle,
                         .mirrored = scene->cell[AXIS_MIRRORED],
                         .rider = true};
    scene->body_height = cld_bounds(shape).h;
    scene->body = cld_add(scene->world, &def);
}

bool matrix_open(matrix_scene *scene, const int cell[AXES], bool rough)
{
    const up_kind up = option_sets[cell[AXIS_OPTIONS]].up;
    if (cell[AXIS_GROUND] == GROUND_TILES &&
        (cell[AXIS_MOTION] == MOTION_TURNING || up == UP_OBLIQUE))
        return false;
    memset(scene, 0, sizeof *scene);
    memcpy(scene->cell, cell, sizeof scene->cell);
    scene->options = option_sets[cell[AXIS_OPTIONS]].options;
    scene->world = cld_world_create(&(cld_config){.colliders = MATRIX_SPANS + 2});
    choose_frame(scene, up);
    choose_ground_motion(scene);
    add_body(scene);
    matrix_add_ground(scene, rough);
    return true;
}

void matrix_close(matrix_scene *scene)
{
    cld_world_destroy(scene->world);
    cld_region_destroy(scene->ground.region);
}

static cld_vec turned(cld_vec v, double cosine, double sine)
{
    return cld_xy((float)(v.x * cosine - v.y * sine), (float)(v.x * sine + v.y * cosine));
}

cld_vec matrix_to_world(const matrix_scene *scene, cld_vec direction)
{
    return turned(direction, scene->right.x, scene->right.y);
}

cld_vec matrix_to_level(const matrix_scene *scene, cld_vec direction)
{
    return turned(direction, scene->right.x, -scene->right.y);
}

cld_vec matrix_position(const matrix_scene *scene)
{
    return matrix_to_level(scene,
                           cld_minus(cld_position(scene->world, scene->body), scene->origin));
}

void matrix_place(matrix_scene *scene, cld_vec position)
{
    cld_set_position(scene->world, scene->body,
                     cld_plus(scene->origin, matrix_to_world(scene, position)));
}

cld_vec matrix_place_on_ground(const matrix_scene *scene)
{
    const cld_def ground = cld_get(scene->world, scene->ground.ids[0]);
    const cld_vec offset = cld_minus(cld_position(scene->world, scene->body), ground.position);
    const double angle = scene->cell[AXIS_GROUND] == GROUND_TILES ? scene->angle : ground.angle;
    return turned(offset, cos(angle), -sin(angle));
}

bool matrix_sweep(const matrix_scene *scene, cld_vec delta, cld_hit *hit)
{
    const cld_filter filter = {.skip = scene->body};
    if (!cld_world_sweep(scene->world, cld_placed_shape(scene->world, scene->body),
                         matrix_to_world(scene, delta), &filter, hit))
        return false;
    hit->normal = matrix_to_level(scene, hit->normal);
    return true;
}

bool matrix_is_clear(const matrix_scene *scene)
{
    const cld_filter filter = {.skip = scene->body};
    const cld_shape body = cld_placed_shape(scene->world, scene->body);
    return cld_world_overlap(scene->world, body, &filter, NULL, 0) == 0;
}

bool matrix_place_touching(matrix_scene *scene, cld_vec from, cld_vec delta, cld_hit *hit)
{
    matrix_place(scene, from);
    if (!EXPECT(scene, matrix_sweep(scene, delta, hit) && !hit->inside))
        return false;
    cld_shift(scene->world, scene->body, cld_scaled(matrix_to_world(scene, delta), hit->t));
    return true;
}

cld_motion matrix_move(matrix_scene *scene, cld_vec delta)
{
    const cld_vec start = cld_position(scene->world, scene->body);
    const cld_motion motion =
        cld_move(scene->world, scene->body, matrix_to_world(scene, delta), &scene->options);
    scene->moved = matrix_to_level(scene, cld_minus(motion.position, start));
    EXPECT(scene, motion.status == CLD_OK && !motion.stuck);
    if (!scene->cell[AXIS_ONE_WAY])
        EXPECT(scene, matrix_is_clear(scene));
    return motion;
}

void matrix_move_ground(matrix_scene *scene)
{
    const cld_id ground = scene->ground.ids[0];
    const cld_vec delta = matrix_to_world(scene, scene->ground_velocity);
    int crushed = 0;
    if (scene->cell[AXIS_MOTION] == MOTION_FIXED)
        return;
    if (scene->cell[AXIS_MOTION] == MOTION_PLATFORM)
        crushed = cld_move_platform(scene->world, ground, delta, &scene->options, NULL, 0);
    else
        crushed = cld_turn_platform(scene->world, ground, delta, scene->ground_spin,
                                    &scene->options, NULL, 0);
    EXPECT(scene, cld_last_refusal(scene->world) == CLD_OK && crushed == 0);
    if (!scene->cell[AXIS_ONE_WAY])
        EXPECT(scene, matrix_is_clear(scene));
}

cld_motion matrix_walk(matrix_scene *scene, float speed)
{
    const cld_vec velocity = {speed, scene->velocity.y + GRAVITY};
    const cld_motion motion = matrix_move(scene, velocity);
    scene->velocity =
        matrix_to_level(scene, cld_velocity_after(&motion, matrix_to_world(scene, velocity)));
    return motion;
}

cld_motion matrix_land(matrix_scene *scene, float x)
{
    matrix_place(scene, cld_xy(x, -60));
    return matrix_move(scene, cld_xy(0, 120));
}
