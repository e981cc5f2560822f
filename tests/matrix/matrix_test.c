/* The manual's promises about moves, each checked in every cell of the matrix: see matrix.h. */
#include "matrix.h"

#include <math.h>

/* The cosine of the default max_slope. */
#define WALKABLE 0.6427

/* From under the thickest ground to over the highest. */
#define BELOW 320.0f
#define UPWARD cld_xy(0, -380)

static double length_of(cld_vec v)
{
    return hypot((double)v.x, (double)v.y);
}

static double distance_between(cld_vec a, cld_vec b)
{
    return length_of(cld_minus(a, b));
}

/* How much of a way a move has made. */
static double share_along(cld_vec moved, cld_vec way)
{
    return (moved.x * way.x + moved.y * way.y) / (way.x * way.x + way.y * way.y);
}

static float random_sign(void)
{
    return random_chance(0.5) ? 1.0f : -1.0f;
}

/* Leaves room to walk either way. Whole numbers bring edges exactly to seams. */
static float random_x(void)
{
    const float x = random_float(-30, 30);
    return random_chance(0.3) ? roundf(x) : x;
}

/* The spacing of floats at the body's position. */
static float body_ulp(const matrix_scene *scene)
{
    const cld_vec position = cld_position(scene->world, scene->body);
    return (float)ulp_at(fmaxf(fabsf(position.x), fabsf(position.y)));
}

/* About its position, in level terms. */
static cld_rect body_bounds(const matrix_scene *scene)
{
    const cld_def def = cld_get(scene->world, scene->body);
    const cld_shape shape = cld_scale(def.shape, def.scale);
    return cld_bounds(def.mirrored ? cld_mirror(shape) : shape);
}

static void shift_body(matrix_scene *scene, cld_vec by)
{
    cld_shift(scene->world, scene->body, matrix_to_world(scene, by));
}

static bool lands_from(const matrix_scene *scene, cld_vec offset)
{
    const cld_filter filter = {.skip = scene->body};
    const cld_shape body = cld_placed_shape(scene->world, scene->body);
    cld_hit hit;
    return cld_world_sweep(scene->world, cld_translate(body, matrix_to_world(scene, offset)),
                           matrix_to_world(scene, cld_xy(0, 60)), &filter, &hit) &&
           !hit.inside;
}

/* Is the ground below the body, which is sunk into a top or a lip's side by rounding at most? */
static bool is_above_ground(const matrix_scene *scene)
{
    const float most = (float)scene->rounding;
    return lands_from(scene, cld_xy(0, -most)) || lands_from(scene, cld_xy(most, -most)) ||
           lands_from(scene, cld_xy(-most, -most));
}

static bool is_plane(const matrix_scene *scene)
{
    return scene->ground.straight && scene->ground.roughness == 0;
}

/* Any move */

static void moves_at_random(matrix_scene *scene)
{
    matrix_land(scene, random_x());
    for (int frame = 0; frame < 4; frame++) {
        const float reach = random_chance(0.5) ? 3 : 40;
        cld_vec delta;
        delta.x = random_float(-reach, reach);
        delta.y = random_float(-reach / 2, reach);
        matrix_move_ground(scene);
        scene->options.response = (cld_response)random_int(CLD_SLIDE, CLD_BOUNCE);
        matrix_move(scene, delta);
        const cld_move_options *options = &scene->options;
        /* On rough ground, a step up at the start and one at the end, of a lip or a pixel. */
        const double lips = scene->ground.roughness > 0 ? scene->body_height / 2 : 0;
        const double aids = options->snap + options->step_height + options->nudge + lips;
        EXPECT(scene, length_of(scene->moved) <= length_of(delta) / WALKABLE + aids);
        scene->options.response = CLD_SLIDE;
    }
}

static void a_move_that_starts_clear_ends_clear_and_within_its_reach(void)
{
    matrix_check(moves_at_random, EVERY_CELL);
}

/* The same move, of a plain rect through the same map. */
static void moves_with_no_world(matrix_scene *scene)
{
    if (scene->cell[AXIS_GROUND] != GROUND_TILES || scene->cell[AXIS_BODY] != BODY_BOX)
        return;
    const float speed = random_float(-3, 3);
    matrix_land(scene, random_x());
    for (int frame = 0; frame < 8; frame++) {
        const cld_vec delta = {speed, frame == 4 ? -1.0f : 2.0f};
        matrix_move_ground(scene);
        const cld_vec corner = cld_position(scene->world, scene->ground.ids[0]);
        const cld_rect rect = cld_bounds(cld_placed_shape(scene->world, scene->body));
        cld_tilemap map = scene->ground.map;
        map.x += corner.x;
        map.y += corner.y;
        const cld_motion alone =
            cld_tile_move(&map, rect, matrix_to_world(scene, delta), &scene->options);
        const cld_vec moved = cld_minus(alone.position, cld_xy(rect.x, rect.y));
        matrix_move(scene, delta);
        EXPECT_NEAR(scene, distance_between(matrix_to_level(scene, moved), scene->moved), 0,
                    scene->rounding);
    }
}

static void a_rect_goes_through_tiles_as_a_box_does_in_a_world(void)
{
    matrix_check(moves_with_no_world, EVERY_CELL);
}

/* Floors */

static void lands(matrix_scene *scene)
{
    const cld_vec fall = {0, random_float(120, 3000)};
    const cld_vec start = {random_x(), -60};
    cld_hit touch;
    matrix_place(scene, start);
    if (!EXPECT(scene, matrix_sweep(scene, fall, &touch)))
        return;
    const cld_motion motion = matrix_move(scene, fall);
    const cld_vec after = cld_velocity_after(&motion, matrix_to_world(scene, fall));
    EXPECT(scene, motion.on_floor);
    EXPECT(scene, !motion.on_wall && !motion.on_ceiling && !motion.wedged);
    EXPECT_NEAR(scene, distance_between(scene->moved, cld_scaled(fall, touch.t)), 0,
                scene->rounding + ulp_at(fall.y));
    EXPECT_NEAR(scene, length_of(after), 0, 4 * ulp_at(fall.y));
    EXPECT(scene, -matrix_to_level(scene, motion.floor.normal).y >= WALKABLE);
    EXPECT(scene, cld_alive(scene->world, motion.floor.id) && motion.floor.id != scene->body);
    EXPECT(scene, cld_touching(scene->world, scene->body, NULL, 0) > 0);
}

static void a_fall_ends_on_the_floor_where_it_first_touches(void)
{
    matrix_check(lands, NOT_TOP_DOWN);
}

static void rests(matrix_scene *scene)
{
    matrix_land(scene, random_x());
    matrix_move_ground(scene);
    matrix_walk(scene, 0);
    for (int frame = 0; frame < 3; frame++) {
        EXPECT(scene, matrix_walk(scene, 0).on_floor);
        EXPECT_NEAR(scene, length_of(scene->moved), 0, 0);
    }
    EXPECT(scene, matrix_move(scene, cld_xy(0, 0)).on_floor);
}

static void a_body_at_rest_is_on_the_floor_and_never_creeps(void)
{
    matrix_check(rests, NOT_TOP_DOWN);
}

static void rides(matrix_scene *scene)
{
    /* A rider stays upright, so a turn moves its position about the place that it stands on. */
    const double roll = 30 * fabsf(scene->ground_spin);
    const cld_vec still = {0, 0};
    matrix_land(scene, random_x());
    for (int frame = 0; frame < 6; frame++) {
        const cld_vec before = matrix_place_on_ground(scene);
        matrix_move_ground(scene);
        EXPECT_NEAR(scene, distance_between(matrix_place_on_ground(scene), before), 0,
                    scene->rounding + roll);
        EXPECT(scene, cld_try_move(scene->world, scene->body, still, &scene->options).on_floor);
        EXPECT(scene, matrix_walk(scene, 0).on_floor);
        cld_step(scene->world, 1);
    }
}

static void ground_that_moves_carries_whoever_stands_on_it(void)
{
    matrix_check(rides, NOT_TOP_DOWN | NOT_FIXED);
}

/* How much of the sole of an upright box lies on a span of the ground's top. */
static double contact_with_span(const matrix_scene *scene, int span)
{
    const cld_rect box = body_bounds(scene);
    const cld_vec sole = cld_plus(matrix_place_on_ground(scene), cld_xy(box.x, 0));
    const cld_vec from = scene->ground.top[span];
    const cld_vec to = scene->ground.top[span + 1];
    if (from.y != to.y || fabsf(from.y - sole.y) > scene->rounding)
        return 0;
    return fmaxf(0, fminf(sole.x + box.w, to.x) - fmaxf(sole.x, from.x));
}

static bool is_span_of(const matrix_scene *scene, int span, const cld_hit *floor)
{
    if (scene->cell[AXIS_GROUND] == GROUND_TILES)
        return floor->tile == span + 1;
    return floor->id == scene->ground.ids[scene->ground.piece_under[span]];
}

static void names_its_floor(matrix_scene *scene)
{
    const int ground = scene->cell[AXIS_GROUND];
    if (scene->cell[AXIS_BODY] != BODY_BOX ||
        (ground != GROUND_TILES && ground != GROUND_BOXES && ground != GROUND_POLYGONS))
        return;
    for (int landing = 0; landing < 4; landing++) {
        const cld_motion motion = matrix_land(scene, random_x());
        double longest = 0;
        double named = 0;
        for (int span = 0; span < MATRIX_SPANS; span++) {
            const double contact = contact_with_span(scene, span);
            longest = fmax(longest, contact);
            named += is_span_of(scene, span, &motion.floor) ? contact : 0;
        }
        EXPECT(scene, named >= longest - scene->rounding);
    }
}

static void floor_names_what_a_flat_sole_stands_on_most(void)
{
    matrix_check(names_its_floor, NOT_TOP_DOWN);
}

/* Walking */

static void expect_pace(matrix_scene *scene, float speed, bool on_floor_throughout)
{
    const double sideways = speed > 0 ? scene->moved.x : -scene->moved.x;
    const double pace = fabsf(speed);
    if (!scene->options.even_pace) {
        EXPECT_NEAR(scene, sideways, pace, scene->rounding);
        return;
    }
    EXPECT(scene, sideways >= pace * WALKABLE - scene->rounding);
    EXPECT(scene, sideways <= pace + scene->rounding);
    if (is_plane(scene) && on_floor_throughout && scene->moved.y <= 0)
        EXPECT_NEAR(scene, length_of(scene->moved), pace, scene->rounding);
}

/* Without snap, a walker takes off wherever the ground falls away faster than it does. */
static bool must_keep_its_floor(const matrix_scene *scene, float speed)
{
    const matrix_ground *ground = &scene->ground;
    const bool downhill = ground->top[MATRIX_SPANS].y * speed > 0;
    return scene->options.snap > 0 || (ground->straight && !downhill && scene->ground_spin == 0);
}

static void walk(matrix_scene *scene, float speed, int frames)
{
    bool was_on_floor = true;
    for (int frame = 0; frame < frames; frame++) {
        matrix_move_ground(scene);
        const cld_motion motion = matrix_walk(scene, speed);
        EXPECT(scene, !motion.on_wall && !motion.on_ceiling && !motion.wedged);
        expect_pace(scene, speed, was_on_floor && motion.on_floor);
        if (must_keep_its_floor(scene, speed))
            EXPECT(scene, motion.on_floor);
        was_on_floor = motion.on_floor;
    }
    /* A body that has a floor is not lifted out of the next one-way, or it could not drop under a
     * ramp's foot. It is then no deeper in that than the ground is rough. */
    const float roughness = scene->ground.roughness;
    const cld_shape first = scene->ground.pieces[0];
    const float pixel = first.kind == CLD_PIXELS ? first.as.pixels.size / (float)WALKABLE : 0;
    if (scene->cell[AXIS_ONE_WAY] && was_on_floor && roughness > 0)
        shift_body(scene, cld_xy(0, -fmaxf(roughness, pixel)));
    EXPECT(scene, is_above_ground(scene));
}

static void walks(matrix_scene *scene)
{
    const float speed = random_chance(0.3) ? 2 : random_float(1, 3.5f);
    const float way = random_sign();
    matrix_land(scene, random_x() / 2 - 12 * way);
    walk(scene, speed * way, 9);
}

static void a_walker_keeps_its_pace_and_its_floor_and_meets_no_wall(void)
{
    matrix_check(walks, NOT_TOP_DOWN);
}

/* Gravity takes it down further than any walkable ground can fall away. */
static void creeps(matrix_scene *scene)
{
    const float speed = powf(10, random_float(-2, -0.6f));
    const float way = random_sign();
    /* A slide leaves a convex curve along its tangent. */
    if (!scene->ground.straight && scene->options.snap == 0)
        return;
    matrix_land(scene, random_x());
    for (int frame = 0; frame < 8; frame++) {
        matrix_move_ground(scene);
        const cld_motion motion = matrix_walk(scene, speed * way);
        EXPECT(scene, motion.on_floor && !motion.on_wall);
    }
}

static void a_slow_walker_never_leaves_the_floor(void)
{
    matrix_check(creeps, NOT_TOP_DOWN);
}

/* Starts with a side or the middle of the body within a few ulps of where two pieces meet. */
static void walks_from_a_seam(matrix_scene *scene)
{
    const cld_rect box = body_bounds(scene);
    const float seam = scene->ground.top[MATRIX_SPANS / 2 + random_int(-2, 2)].x;
    const float x = seam - box.x - box.w * (float)random_int(0, 2) / 2;
    const float speed = random_float(0.2f, 3);
    matrix_place(scene, cld_xy(x, 0));
    matrix_land(scene, x + (float)random_int(-8, 8) * body_ulp(scene));
    walk(scene, speed * random_sign(), 2);
}

static void a_buried_side_is_never_a_wall(void)
{
    matrix_check(walks_from_a_seam, NOT_TOP_DOWN);
}

static bool has_entered(const matrix_scene *scene, cld_id other)
{
    cld_id entered[MATRIX_SPANS + 1];
    const int count = cld_overlapping(scene->world, scene->body, entered, COUNT(entered));
    for (int i = 0; i < count; i++)
        if (entered[i] == other)
            return true;
    return false;
}

/* A trail is relative to the other's motion, so it may cross moving ground that was not hit. */
static void hops(matrix_scene *scene)
{
    const float speed = random_float(-3, 3);
    const int jump_frame = random_int(1, 3);
    matrix_land(scene, random_x());
    cld_def def = cld_get(scene->world, scene->body);
    def.fast = true;
    cld_set(scene->world, scene->body, &def);
    cld_teleport(scene->world, scene->body, def.position);
    for (int frame = 0; frame < 6; frame++) {
        matrix_move_ground(scene);
        if (frame == jump_frame)
            scene->velocity.y = -random_float(0.5f, 4);
        const cld_motion motion = matrix_walk(scene, speed);
        cld_step(scene->world, 1);
        for (int i = 0; i < motion.hit_count; i++)
            EXPECT(scene, !has_entered(scene, motion.hits[i].id));
        if (scene->cell[AXIS_MOTION] == MOTION_FIXED)
            EXPECT(scene, cld_overlapping(scene->world, scene->body, NULL, 0) == 0);
    }
}

static void a_fast_body_never_enters_the_ground_that_blocks_it(void)
{
    matrix_check(hops, NOT_TOP_DOWN);
}

/* Only a slide meets the lips of a one-way, so the last of the way is one. */
static void slide_up_to_the_wall(matrix_scene *scene)
{
    matrix_place(scene, cld_xy(random_x(), -60));
    scene->options.response = CLD_STOP;
    EXPECT(scene, matrix_move(scene, cld_xy(0, 120)).on_wall);
    scene->options.response = CLD_SLIDE;
    shift_body(scene, cld_xy(0, -4));
    EXPECT(scene, matrix_move(scene, cld_xy(0, 4.25f)).on_wall);
}

static void slides_top_down(matrix_scene *scene)
{
    if (!scene->options.top_down)
        return;
    const cld_vec end = scene->ground.top[MATRIX_SPANS];
    const cld_vec along = cld_scaled(end, (float)(1 / length_of(end)));
    const cld_vec delta = {3 * random_sign(), 2};
    const cld_vec slide = cld_scaled(along, delta.x * along.x + delta.y * along.y);
    slide_up_to_the_wall(scene);
    for (int frame = 0; frame < 8; frame++) {
        const cld_motion motion = matrix_move(scene, delta);
        EXPECT(scene, !motion.on_floor && !motion.on_ceiling);
        if (is_plane(scene))
            EXPECT_NEAR(scene, distance_between(scene->moved, slide), 0, scene->rounding);
        if (scene->ground.straight)
            EXPECT(scene, share_along(scene->moved, slide) > 0.5);
    }
    /* A one-way has no sides but its lips, and the walls at a peak do not face the same way. */
    if (!scene->cell[AXIS_ONE_WAY] || scene->ground.straight || scene->ground.roughness == 0)
        EXPECT(scene, is_above_ground(scene));
}

static void top_down_every_surface_is_a_wall_to_slide_along(void)
{
    matrix_check(slides_top_down, EVERY_CELL);
}

/* Ceilings */

static void bumps_its_head(matrix_scene *scene)
{
    const cld_vec jump = UPWARD;
    cld_hit touch;
    matrix_place(scene, cld_xy(random_x(), BELOW));
    if (!EXPECT(scene, matrix_sweep(scene, jump, &touch)))
        return;
    const cld_motion motion = matrix_move(scene, jump);
    /* A nudge may slip past the corner that it touched. */
    if (touch.normal.y < WALKABLE + 0.01 || scene->options.nudge > 0)
        return;
    EXPECT(scene, motion.on_ceiling && !motion.on_floor);
    if (scene->options.flat_ceilings)
        EXPECT_NEAR(scene, distance_between(scene->moved, cld_scaled(jump, touch.t)), 0,
                    scene->rounding);
}

static void solid_ground_is_a_ceiling_from_below(void)
{
    matrix_check(bumps_its_head, NOT_TOP_DOWN | NOT_ONE_WAY);
}

/* One-ways */

static void jumps_through(matrix_scene *scene)
{
    const float x = random_x();
    cld_hit touch;
    if (!matrix_place_touching(scene, cld_xy(x, -60), cld_xy(0, 120), &touch))
        return;
    const float top = matrix_position(scene).y;
    if (!matrix_place_touching(scene, cld_xy(x, BELOW), UPWARD, &touch))
        return;
    const cld_vec rise = {0, (top - matrix_position(scene).y - random_float(1, 6)) / 6};
    for (int frame = 0; frame < 6; frame++) {
        EXPECT(scene, matrix_move(scene, rise).hit_count == 0);
        EXPECT_NEAR(scene, distance_between(scene->moved, rise), 0, scene->rounding);
    }
    const cld_motion landing = matrix_move(scene, cld_xy(0, 8));
    EXPECT(scene, scene->options.top_down ? landing.on_wall : landing.on_floor);
    EXPECT(scene, is_above_ground(scene));
}

static void a_jump_passes_through_a_one_way_and_lands_on_it(void)
{
    matrix_check(jumps_through, NOT_SOLID);
}

/* The head goes in, and comes out again, while the sole stays under the top. */
static void jumps_short(matrix_scene *scene)
{
    cld_hit touch;
    if (!matrix_place_touching(scene, cld_xy(random_x(), BELOW), UPWARD, &touch))
        return;
    scene->velocity.y = -random_float(0.4f, 1.6f);
    scene->ground_velocity.y = 0;
    scene->ground_velocity.x /= 4;
    scene->ground_spin /= 4;
    for (int frame = 0; frame < 7; frame++) {
        const cld_vec before = matrix_position(scene);
        matrix_move_ground(scene);
        EXPECT_NEAR(scene, distance_between(matrix_position(scene), before), 0, 0);
        EXPECT(scene, !matrix_walk(scene, 0).on_floor);
        EXPECT_NEAR(scene, distance_between(scene->moved, scene->velocity), 0, scene->rounding);
    }
}

static void a_jump_that_falls_short_of_a_one_way_is_left_alone(void)
{
    matrix_check(jumps_short, NOT_SOLID);
}

/* Puts the body within a few ulps of its first touch, on either side, and lets it fall. */
static void graze(matrix_scene *scene, cld_vec from, cld_vec delta)
{
    cld_hit touch;
    if (!matrix_place_touching(scene, from, delta, &touch))
        return;
    shift_body(scene, cld_scaled(touch.normal, (float)random_int(-6, 1) * body_ulp(scene)));
    const cld_vec fall = {0, random_chance(0.2) ? 0 : random_float(0.1f, 3)};
    matrix_move(scene, fall);
    EXPECT(scene, scene->moved.y >= -scene->rounding);
    if (delta.y < 0)
        EXPECT_NEAR(scene, distance_between(scene->moved, fall), 0, scene->rounding);
}

static void grazes(matrix_scene *scene)
{
    const int end = random_chance(0.5) ? 0 : MATRIX_SPANS;
    const float side = end ? 200 : -200;
    const float height = scene->ground.top[end].y + random_float(5, 8);
    graze(scene, cld_xy(random_x(), BELOW), UPWARD);
    graze(scene, cld_xy(side, height), cld_xy(-2 * side, 0));
}

static void a_graze_of_a_one_ways_underside_or_side_never_lifts(void)
{
    matrix_check(grazes, NOT_SOLID);
}

static void stands_sunk(matrix_scene *scene)
{
    matrix_land(scene, random_x());
    shift_body(scene, cld_xy(0, (float)random_int(1, 2) * body_ulp(scene)));
    EXPECT(scene, matrix_walk(scene, 0).on_floor);
    EXPECT_NEAR(scene, length_of(scene->moved), 0, scene->rounding);
}

static void a_sole_within_rounding_of_the_top_stands_on_it(void)
{
    matrix_check(stands_sunk, NOT_TOP_DOWN);
}

static void drops(matrix_scene *scene)
{
    const bool one_way = scene->cell[AXIS_ONE_WAY];
    const cld_vec fall = {0, random_float(1, 8)};
    matrix_land(scene, random_x());
    matrix_move_ground(scene);
    matrix_walk(scene, 0);
    scene->options.drop_through = true;
    EXPECT(scene, matrix_move(scene, fall).on_floor == !one_way);
    EXPECT_NEAR(scene, scene->moved.y, one_way ? fall.y : 0, scene->rounding);
}

static void drop_through_passes_one_ways_only(void)
{
    matrix_check(drops, NOT_TOP_DOWN);
}

/* Puts the sole under the top by less than any body's default lip. */
static cld_vec slight_sinking(void)
{
    return cld_xy(0, random_float(0.05f, 0.5f));
}

/* Where one-ways meet at an angle, it may stand on one and be left a little way in the next. */
static void expect_to_stand(matrix_scene *scene)
{
    for (int frame = 0; frame < 2; frame++)
        EXPECT(scene, matrix_walk(scene, 0).on_floor);
    if (scene->ground.straight || !scene->cell[AXIS_ONE_WAY])
        EXPECT(scene, is_above_ground(scene));
}

static void changes_where_it_stands(matrix_scene *scene)
{
    matrix_land(scene, random_x());
    matrix_move_ground(scene);
    matrix_walk(scene, 0);
    const cld_def def = cld_get(scene->world, scene->body);
    const cld_vec sinking = cld_scaled(slight_sinking(), 1 / def.scale);
    const int change = random_int(0, 2);
    if (change == 0)
        cld_set_mirrored(scene->world, scene->body, !def.mirrored);
    else if (change == 1)
        cld_set_shape(scene->world, scene->body, cld_translate(def.shape, sinking));
    else
        cld_set_scale(scene->world, scene->body, def.scale * random_float(1, 1.25f));
    /* A foot that is off centre may now be over a lower place. */
    matrix_move(scene, cld_xy(0, 12));
    expect_to_stand(scene);
}

static void a_body_that_turns_round_or_grows_stays_on_its_floor(void)
{
    matrix_check(changes_where_it_stands, NOT_TOP_DOWN);
}

static void has_its_floor_redrawn(matrix_scene *scene)
{
    const cld_vec sinking = slight_sinking();
    const bool tiles = scene->cell[AXIS_GROUND] == GROUND_TILES;
    const cld_vec rise = cld_scaled(tiles ? matrix_to_world(scene, sinking) : sinking, -1);
    matrix_land(scene, random_x());
    for (int i = 0; i < scene->ground.piece_count; i++)
        cld_set_shape(
            scene->world, scene->ground.ids[i],
            matrix_unscaled(cld_translate(scene->ground.pieces[i], rise), scene->ground.scale));
    expect_to_stand(scene);
}

static void a_body_stays_on_a_floor_that_is_redrawn_a_little_higher(void)
{
    matrix_check(has_its_floor_redrawn, NOT_TOP_DOWN);
}

static void is_sunk_by_hand(matrix_scene *scene)
{
    matrix_land(scene, random_x());
    shift_body(scene, slight_sinking());
    scene->options.was_on_floor = random_chance(0.5);
    if (scene->options.was_on_floor) {
        expect_to_stand(scene);
        return;
    }
    matrix_walk(scene, 0);
    EXPECT(scene, !is_above_ground(scene));
}

static void a_body_that_is_put_in_a_one_way_falls_unless_it_was_on_a_floor(void)
{
    matrix_check(is_sunk_by_hand, NOT_TOP_DOWN | NOT_SOLID);
}

static void drops_for_one_frame(matrix_scene *scene)
{
    matrix_land(scene, random_x());
    scene->options.drop_through = true;
    matrix_move(scene, slight_sinking());
    scene->options.drop_through = false;
    for (int frame = 0; frame < 3; frame++) {
        matrix_walk(scene, 0);
        EXPECT(scene, scene->moved.y >= -scene->rounding && !is_above_ground(scene));
    }
}

static void one_frame_of_drop_through_is_enough(void)
{
    matrix_check(drops_for_one_frame, NOT_TOP_DOWN | NOT_SOLID);
}

static void rises_to_the_top(matrix_scene *scene)
{
    const cld_vec depth = {0, random_float(1, 6)};
    matrix_land(scene, random_x());
    shift_body(scene, depth);
    EXPECT(scene, !matrix_move(scene, cld_scaled(depth, -1)).on_floor);
}

static void a_body_that_is_rising_through_a_one_way_is_not_on_a_floor(void)
{
    matrix_check(rises_to_the_top, NOT_TOP_DOWN | NOT_SOLID);
}

/* Crates */

/* It is as tall as any body, so it has as high a lip, and too narrow for one to get under it on a
 * slope. */
static cld_id drop_crate(matrix_scene *scene, float x, float from)
{
    const cld_def def = {.shape = cld_box(-6, -26, 12, 26),
                         .position =
                             cld_plus(scene->origin, matrix_to_world(scene, cld_xy(x, from))),
                         .angle = scene->angle,
                         .solid = true,
                         .rider = true};
    const cld_id crate = cld_add(scene->world, &def);
    const cld_vec fall = matrix_to_world(scene, cld_xy(0, 200));
    EXPECT(scene, cld_move(scene->world, crate, fall, &scene->options).on_floor);
    return crate;
}

static cld_vec way_from_body(const matrix_scene *scene, cld_id other)
{
    return matrix_to_level(scene, cld_minus(cld_position(scene->world, other),
                                            cld_position(scene->world, scene->body)));
}

static void rides_on_a_heap(matrix_scene *scene)
{
    const float x = random_x();
    drop_crate(scene, x, -60);
    const cld_id upper = drop_crate(scene, x + random_float(-4, 4), -90);
    matrix_place(scene, cld_xy(x, -120));
    EXPECT(scene, matrix_move(scene, cld_xy(0, 200)).on_floor);
    const cld_vec seat = way_from_body(scene, upper);
    for (int frame = 0; frame < 3; frame++) {
        const cld_vec before = matrix_position(scene);
        matrix_move_ground(scene);
        const cld_vec taken = cld_minus(matrix_position(scene), before);
        const cld_motion motion = matrix_walk(scene, 0);
        EXPECT(scene, motion.on_floor && motion.floor.id == upper);
        EXPECT_NEAR(scene, distance_between(matrix_to_level(scene, motion.carried), taken), 0,
                    scene->rounding);
        EXPECT_NEAR(scene, distance_between(way_from_body(scene, upper), seat), 0, scene->rounding);
    }
}

static void ground_that_moves_carries_a_heap_whole_and_says_how_far(void)
{
    matrix_check(rides_on_a_heap, NOT_TOP_DOWN | NOT_FIXED);
}

static void pushes_a_crate(matrix_scene *scene)
{
    const float way = random_sign();
    const float speed = random_float(2, 3.5f) * way;
    const float x = random_x() / 2 - 25 * way;
    const cld_vec still = {0, 0};
    matrix_land(scene, x);
    const cld_rect box = body_bounds(scene);
    const float front = way > 0 ? box.x + box.w : box.x;
    const cld_id crate = drop_crate(scene, x + front + random_float(9, 14) * way, -60);
    scene->options.snap = 6;
    for (int frame = 0; frame < 9; frame++) {
        matrix_move_ground(scene);
        scene->options.pushes = CLD_DEFAULT_LAYER;
        EXPECT(scene, matrix_walk(scene, speed).on_floor);
        scene->options.pushes = 0;
        EXPECT(scene, scene->moved.x / speed >= (scene->options.even_pace ? WALKABLE : 0.99));
        EXPECT(scene, way_from_body(scene, crate).x * way > 0);
        EXPECT(scene, cld_move(scene->world, crate, still, &scene->options).on_floor);
    }
}

static void a_walker_pushes_a_crate_at_its_own_pace_and_that_keeps_to_the_ground(void)
{
    matrix_check(pushes_a_crate, NOT_TOP_DOWN);
    matrix_check_rough(pushes_a_crate, NOT_TOP_DOWN);
}

/* Rough ground */

static void on_rough_ground_a_move_ends_clear_and_within_its_reach(void)
{
    matrix_check_rough(moves_at_random, EVERY_CELL);
}

static void on_rough_ground_a_walker_keeps_its_pace_and_its_floor(void)
{
    matrix_check_rough(walks, NOT_TOP_DOWN);
    matrix_check_rough(walks_from_a_seam, NOT_TOP_DOWN);
}

static void on_rough_ground_a_body_rests_still(void)
{
    matrix_check_rough(rests, NOT_TOP_DOWN);
}

static void on_rough_ground_a_top_down_slide_goes_on(void)
{
    matrix_check_rough(slides_top_down, EVERY_CELL);
}

static void on_rough_tiles_a_rect_goes_as_a_box_does(void)
{
    matrix_check_rough(moves_with_no_world, EVERY_CELL);
}

void matrix_tests(void)
{
    RUN(a_move_that_starts_clear_ends_clear_and_within_its_reach);
    RUN(a_rect_goes_through_tiles_as_a_box_does_in_a_world);
    RUN(a_fall_ends_on_the_floor_where_it_first_touches);
    RUN(a_body_at_rest_is_on_the_floor_and_never_creeps);
    RUN(ground_that_moves_carries_whoever_stands_on_it);
    RUN(floor_names_what_a_flat_sole_stands_on_most);
    RUN(a_walker_keeps_its_pace_and_its_floor_and_meets_no_wall);
    RUN(a_slow_walker_never_leaves_the_floor);
    RUN(a_buried_side_is_never_a_wall);
    RUN(a_fast_body_never_enters_the_ground_that_blocks_it);
    RUN(top_down_every_surface_is_a_wall_to_slide_along);
    RUN(solid_ground_is_a_ceiling_from_below);
    RUN(a_jump_passes_through_a_one_way_and_lands_on_it);
    RUN(a_jump_that_falls_short_of_a_one_way_is_left_alone);
    RUN(a_graze_of_a_one_ways_underside_or_side_never_lifts);
    RUN(a_sole_within_rounding_of_the_top_stands_on_it);
    RUN(drop_through_passes_one_ways_only);
    RUN(a_body_that_turns_round_or_grows_stays_on_its_floor);
    RUN(a_body_stays_on_a_floor_that_is_redrawn_a_little_higher);
    RUN(a_body_that_is_put_in_a_one_way_falls_unless_it_was_on_a_floor);
    RUN(one_frame_of_drop_through_is_enough);
    RUN(a_body_that_is_rising_through_a_one_way_is_not_on_a_floor);
    RUN(ground_that_moves_carries_a_heap_whole_and_says_how_far);
    RUN(a_walker_pushes_a_crate_at_its_own_pace_and_that_keeps_to_the_ground);
    RUN(on_rough_ground_a_move_ends_clear_and_within_its_reach);
    RUN(on_rough_ground_a_walker_keeps_its_pace_and_its_floor);
    RUN(on_rough_ground_a_body_rests_still);
    RUN(on_rough_ground_a_top_down_slide_goes_on);
    RUN(on_rough_tiles_a_rect_goes_as_a_box_does);
}
