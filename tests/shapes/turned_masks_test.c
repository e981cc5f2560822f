/* Masks at an angle, judged pixel by pixel. The trials of the other suites set small ones against
 * every kind. */
#include "shape_checks.h"
#include "shape_match.h"

#include <math.h>
#include <stdio.h>

enum { WIDEST = 140, HIGHEST = 80 };

typedef struct sprite {
    cld_mask mask;
    uint64_t words[CLD_MASK_WORDS(WIDEST, HIGHEST)];
    cld_def pose;
    cld_shape shape;
} sprite;

static void clear_sprite(sprite *made, int width, int height)
{
    CHECK(cld_mask_init(&made->mask, made->words, width, height, NULL, 0, 0, 0) == CLD_OK);
}

static void pose_sprite(sprite *made, cld_vec position, float angle, bool mirrored)
{
    made->pose = (cld_def){.position = position, .angle = angle, .mirrored = mirrored};
    made->shape = posed_by(cld_pixels(&made->mask, 0, 0, 1), &made->pose);
}

static void scatter_sprite(sprite *made, int pixels, cld_vec position)
{
    const int width = random_int(40, WIDEST);
    clear_sprite(made, width, random_int(10, 40));
    for (int i = 0; i < pixels; i++) {
        const int x = random_int(0, width - 1);
        cld_mask_set(&made->mask, x, random_int(0, made->mask.height - 1), true);
    }
    const float angle = random_float(-7, 7);
    pose_sprite(made, position, angle, random_chance(0.5));
}

static void figure_of_sprite(figure *result, const sprite *made)
{
    result->count = 0;
    for (int y = 0; y < made->mask.height; y++)
        for (int x = 0; x < made->mask.width; x++) {
            const exact_point corners[] = {{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}};
            if (cld_mask_get(&made->mask, x, y))
                figure_add_part(result, corners, COUNT(corners), 0);
        }
    figure_pose(result, &made->pose);
}

/* A point of the world, in the sprite's own pixels. */
static exact_point in_sprite(const sprite *made, double x, double y)
{
    const double cosine = cos((double)made->pose.angle);
    const double sine = sin((double)made->pose.angle);
    x -= made->pose.position.x;
    y -= made->pose.position.y;
    return (exact_point){(x * cosine + y * sine) * (made->pose.mirrored ? -1 : 1),
                         y * cosine - x * sine};
}

static void wide_turned_masks_overlap_when_any_two_of_their_pixels_do(void)
{
    static sprite sprites[2];
    static figure figures[2];
    int overlaps = 0;
    for (int round = 0; round < test_rounds(300) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        for (int i = 0; i < 2; i++) {
            scatter_sprite(&sprites[i], 80, random_offset(&shape_sites[SITE_NEAR], 15));
            if (i == round % 5)
                pose_sprite(&sprites[i], sprites[i].pose.position, 0, round % 2 == 0);
            figure_of_sprite(&figures[i], &sprites[i]);
        }
        const double gap = figure_gap(&figures[0], &figures[1]);
        overlaps += gap < 0;
        if (fabs(gap) <= ROUNDING)
            continue;
        CHECK(cld_overlap(sprites[0].shape, sprites[1].shape) == (gap < 0));
        CHECK(cld_overlap(sprites[1].shape, sprites[0].shape) == (gap < 0));
    }
    CHECK(overlaps > test_rounds(30) && overlaps < test_rounds(270));
}

static void check_stamp(const sprite *stamp, const cld_mask *terrain, bool on)
{
    for (int y = 0; y < terrain->height; y++)
        for (int x = 0; x < terrain->width; x++) {
            const exact_point own = in_sprite(stamp, x + 0.5, y + 0.5);
            const bool covered = cld_mask_get(&stamp->mask, (int)floor(own.x), (int)floor(own.y));
            if (fmin(fabs(own.x - round(own.x)), fabs(own.y - round(own.y))) > ROUNDING)
                CHECK(cld_mask_get(terrain, x, y) == (covered == on));
        }
}

static void a_turned_sprite_is_stamped_into_terrain_and_cut_out_of_it(void)
{
    static sprite stamp;
    static sprite terrain;
    for (int round = 0; round < test_rounds(20) && !test_failed(); round++) {
        const bool on = round % 2 == 0;
        random_seed((uint64_t)round);
        scatter_sprite(&stamp, 2000, cld_xy(70.25f, 40));
        clear_sprite(&terrain, WIDEST, HIGHEST);
        CHECK(cld_mask_fill(&terrain.mask, cld_box(0, 0, WIDEST, HIGHEST), !on) == CLD_OK);
        CHECK(cld_mask_fill(&terrain.mask, stamp.shape, on) == CLD_OK);
        check_stamp(&stamp, &terrain.mask, on);
    }
}

/* A disc, so that no two rows are alike, turned so that whole numbers lie on the lines between
 * its pixels: by the angles of the 3-4-5 triangle, and by eighths of a turn. */
static void check_turned_discs(void (*check)(const sprite *))
{
    static const cld_vec turns[] = {{3, 4}, {-3, 4}, {3, -4}, {-3, -4}, {4, 3}, {1, 1}, {0, 1}};
    static const cld_vec places[] = {{0, 0}, {-30, 7}, {1000, -4000}};
    static sprite disc;
    clear_sprite(&disc, 40, 40);
    CHECK(cld_mask_fill(&disc.mask, cld_circle(20, 20, 20), true) == CLD_OK);
    for (int i = 0; i < 2 * COUNT(turns) * COUNT(places) && !test_failed(); i++) {
        const cld_vec turn = turns[i / 2 % COUNT(turns)];
        pose_sprite(&disc, places[i / 2 / COUNT(turns)], atan2f(turn.y, turn.x), i % 2 == 1);
        check(&disc);
    }
    if (test_failed())
        printf("  mirrored %d, turned by %.9g, at (%g, %g)\n", disc.pose.mirrored, disc.pose.angle,
               disc.pose.position.x, disc.pose.position.y);
}

/* Calls check at the whole numbers that lie well inside the disc. */
static void check_inner_points(const sprite *disc, void (*check)(const sprite *, cld_vec))
{
    for (int y = -50; y <= 50; y++)
        for (int x = -50; x <= 50 && !test_failed(); x++) {
            const cld_vec point = cld_plus(disc->pose.position, cld_xy((float)x, (float)y));
            const exact_point own = in_sprite(disc, point.x, point.y);
            if (hypot(own.x - 20, own.y - 20) < 18 && fabs(own.y - round(own.y)) < ROUNDING)
                check(disc, point);
        }
}

static void check_point_is_inside(const sprite *disc, cld_vec point)
{
    if (!CHECK(cld_overlap(cld_point(point.x, point.y), disc->shape)))
        printf("  the point (%g, %g)\n", point.x, point.y);
}

static void check_points_are_inside(const sprite *disc)
{
    check_inner_points(disc, check_point_is_inside);
}

static void no_point_falls_between_the_rows_of_a_turned_mask(void)
{
    check_turned_discs(check_points_are_inside);
}

static void check_row_is_closed(const sprite *disc, cld_vec point)
{
    const cld_vec along = {roundf(50 * cosf(disc->pose.angle)),
                           roundf(50 * sinf(disc->pose.angle))};
    const cld_vec near = cld_plus(point, cld_scaled(along, 1.0f / 64));
    cld_hit hit = {0};
    CHECK(cld_overlap(cld_capsule(point.x, point.y, near.x, near.y, 0), disc->shape));
    if (!CHECK(cld_ray(cld_minus(point, along), point, disc->shape, &hit)))
        return;
    const exact_point own = in_sprite(disc, hit.point.x, hit.point.y);
    CHECK_NEAR(hypot(own.x - 20, own.y - 20), 20, sqrt(0.5));
}

static void check_rows_are_closed(const sprite *disc)
{
    check_inner_points(disc, check_row_is_closed);
}

static void no_ray_or_segment_runs_between_the_rows_of_a_turned_mask(void)
{
    check_turned_discs(check_rows_are_closed);
}

/* On this slope, floats often lie exactly on the line of a face. */
static void a_body_that_slides_over_a_turned_mask_ends_clear_of_it(void)
{
    static sprite slope;
    clear_sprite(&slope, WIDEST, 4);
    CHECK(cld_mask_fill(&slope.mask, cld_box(0, 0, WIDEST, 4), true) == CLD_OK);
    pose_sprite(&slope, cld_xy(1000, -4000), atan2f(4, 3), false);
    cld_world *world = cld_world_create(NULL);
    const cld_move_options options = {.up = {0.8f, -0.6f}};
    const cld_id body = cld_add(world, &(cld_def){.shape = cld_circle(0, 0, 5)});
    cld_add(world, &(cld_def){.shape = slope.shape, .solid = true});
    for (int round = 0; round < test_rounds(60) && !test_failed(); round++) {
        const float pace = random_float(0.05f, 0.5f);
        cld_set_position(world, body, cld_xy(1007, -3999));
        for (int frame = 0; frame < 50; frame++) {
            const cld_vec delta = {3 * pace - 0.8f, 4 * pace + 0.6f};
            CHECK(cld_move(world, body, delta, &options).on_floor);
            CHECK(!cld_overlap(cld_placed_shape(world, body), slope.shape));
        }
    }
    cld_world_destroy(world);
}

static void four_quarter_turns_of_a_mask_are_exact(void)
{
    picture grid;
    draw_picture(&grid, "##. ..#");
    cld_shape shape = cld_rotate(grid.shapes[1], QUARTER_TURN);
    const cld_hit hit = CHECK_RAY(cld_xy(0, 40), cld_xy(-32, 40), shape, 0.5, 1, 0);
    CHECK(hit.column == 2 && hit.row == 1);
    CHECK_RECT(cld_bounds(shape), -32, 0, 32, 48);
    CHECK_APART(cld_box(-32, 0, 16, 32), shape);
    for (int turn = 1; turn < 4; turn++)
        shape = cld_rotate(shape, QUARTER_TURN);
    CHECK_RECT(cld_bounds(shape), 0, 0, 48, 32);
    CHECK_APART(cld_box(0, 16, 32, 16), shape);
}

static void edits_to_a_turned_mask_count_at_once(void)
{
    picture grid;
    draw_picture(&grid, "#.");
    const cld_shape shape = cld_rotate(grid.shapes[1], QUARTER_TURN / 2);
    CHECK_APART(cld_point(11, 22), shape);
    cld_mask_set(&grid.mask, 1, 0, true);
    CHECK_OVERLAP(cld_point(11, 22), shape);
}

void turned_masks_tests(void)
{
    RUN(wide_turned_masks_overlap_when_any_two_of_their_pixels_do);
    RUN(a_turned_sprite_is_stamped_into_terrain_and_cut_out_of_it);
    RUN(no_point_falls_between_the_rows_of_a_turned_mask);
    RUN(no_ray_or_segment_runs_between_the_rows_of_a_turned_mask);
    RUN(a_body_that_slides_over_a_turned_mask_ends_clear_of_it);
    RUN(four_quarter_turns_of_a_mask_are_exact);
    RUN(edits_to_a_turned_mask_count_at_once);
}
