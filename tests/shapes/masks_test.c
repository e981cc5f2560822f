/* Masks wider than a word against each other, and cld_mask_fill. */
#include "shape_checks.h"

#include <math.h>
#include <stdlib.h>

enum { WIDEST = 200, TALLEST = 4 };

/* The words have their exact size, so that a sanitizer sees any access past them. */
static cld_mask new_mask(int width, int height)
{
    uint64_t *words = malloc(CLD_MASK_WORDS(width, height) * sizeof *words);
    cld_mask mask = {0};
    CHECK(cld_mask_init(&mask, words, width, height, NULL, 0, 0, 0) == CLD_OK);
    mask.words = words;
    return mask;
}

/* Few pixels are set, so that a single wrong bit changes the answer. */
static void make_sprite(shape_sample *result, cld_vec corner, float size)
{
    const int width = random_chance(0.3) ? 64 * random_int(1, 3) : random_int(1, WIDEST);
    result->mask = new_mask(width, random_int(1, TALLEST));
    for (int pixels = random_int(1, 24); pixels > 0; pixels--) {
        const int x = random_chance(0.1) ? width - 1 : random_int(0, width - 1);
        cld_mask_set(&result->mask, x, random_int(0, result->mask.height - 1), true);
    }
    result->mirrored = random_chance(0.4);
    result->pixel_origin =
        cld_xy(result->mirrored ? -corner.x - (float)width * size : corner.x, corner.y);
    result->pixel_size = size;
    result->shape = cld_pixels(&result->mask, result->pixel_origin.x, result->pixel_origin.y, size);
    if (result->mirrored)
        result->shape = cld_mirror(result->shape);
}

static int list_pixels(const shape_sample *source, cell_edges *pixels)
{
    int count = 0;
    for (int y = 0; y < source->mask.height; y++)
        for (int x = 0; x < source->mask.width; x++)
            if (cld_mask_get(&source->mask, x, y))
                pixels[count++] = pixel_edges(source, x, y);
    return count;
}

static bool any_pixels_overlap(const shape_sample *a, const shape_sample *b)
{
    static cell_edges first[WIDEST * TALLEST];
    static cell_edges second[WIDEST * TALLEST];
    const int first_count = list_pixels(a, first);
    const int second_count = list_pixels(b, second);
    for (int i = 0; i < first_count; i++)
        for (int j = 0; j < second_count; j++)
            if (first[i].left < second[j].right && second[j].left < first[i].right &&
                first[i].top < second[j].bottom && second[j].top < first[i].bottom)
                return true;
    return false;
}

typedef void placement(int round, cld_vec corners[2], float sizes[2]);

static void compare_with_pixel_loop(placement *place)
{
    const int rounds = test_rounds(3000);
    int overlaps = 0;
    for (int round = 0; round < rounds && !test_failed(); round++) {
        cld_vec corners[2];
        float sizes[2];
        shape_sample a;
        shape_sample b;
        cld_contact contact;
        random_seed((uint64_t)round);
        place(round, corners, sizes);
        make_sprite(&a, corners[0], sizes[0]);
        make_sprite(&b, corners[1], sizes[1]);
        const bool wanted = any_pixels_overlap(&a, &b);
        CHECK_EQUAL(overlap_votes(a.shape, b.shape), wanted ? 4 : 0);
        if (cld_collide(a.shape, b.shape, &contact))
            CHECK(!cld_overlap(pushed(a.shape, contact), b.shape));
        overlaps += wanted;
        free(a.mask.words);
        free(b.mask.words);
    }
    CHECK(overlaps > rounds / 20 && overlaps < rounds * 19 / 20);
}

static void at_whole_offsets(int round, cld_vec corners[2], float sizes[2])
{
    const shape_site *site = &shape_sites[round % 2 ? SITE_FAR : SITE_NEAR];
    for (int i = 0; i < 2; i++) {
        corners[i].x = site->x + (float)random_int(-70, 70);
        corners[i].y = site->y + (float)random_int(-1, 1);
        sizes[i] = 1;
    }
}

static void at_fractional_offsets(int round, cld_vec corners[2], float sizes[2])
{
    at_whole_offsets(round, corners, sizes);
    corners[0].x += random_float(0, 1);
    corners[1].y += random_chance(0.5) ? random_float(0, 1) : 0;
}

static void with_different_sizes(int round, cld_vec corners[2], float sizes[2])
{
    at_fractional_offsets(round, corners, sizes);
    sizes[0] = random_chance(0.5) ? 2 : random_float(0.3f, 3);
    sizes[1] = random_chance(0.5) ? 0.5f : random_float(0.3f, 3);
}

/* The two grids' lines all but coincide, and rounding puts each pair in an order of its own. */
static void with_lines_that_round(int round, cld_vec corners[2], float sizes[2])
{
    const shape_site *site = &shape_sites[round % 2 ? SITE_FAR : SITE_NEAR];
    sizes[0] = sizes[1] = random_chance(0.5) ? 0.1f : random_float(0.3f, 3);
    for (int i = 0; i < 2; i++) {
        corners[i].x = site->x + (float)random_int(-70, 70) * sizes[i];
        corners[i].y = site->y + (float)random_int(-1, 1) * sizes[i];
    }
}

static void masks_agree_with_a_pixel_loop_at_whole_offsets(void)
{
    compare_with_pixel_loop(at_whole_offsets);
}

static void masks_agree_with_a_pixel_loop_at_fractional_offsets(void)
{
    compare_with_pixel_loop(at_fractional_offsets);
}

static void masks_agree_with_a_pixel_loop_with_different_pixel_sizes(void)
{
    compare_with_pixel_loop(with_different_sizes);
}

static void masks_agree_with_a_pixel_loop_where_grid_lines_round(void)
{
    compare_with_pixel_loop(with_lines_that_round);
}

static void masks_meet_at_the_edges_of_words(void)
{
    cld_mask bar = new_mask(64, 1);
    for (int x = 0; x < 64; x++)
        cld_mask_set(&bar, x, 0, true);
    const cld_shape fixed = cld_pixels(&bar, 0, 0, 1);
    CHECK_OVERLAP(fixed, cld_pixels(&bar, 63, 0, 1));
    CHECK_APART(fixed, cld_pixels(&bar, 64, 0, 1));
    CHECK_OVERLAP(fixed, cld_pixels(&bar, -63, 0, 1));
    CHECK_OVERLAP(fixed, cld_pixels(&bar, 63.5f, 0, 1));
    CHECK_APART(fixed, cld_mirror(fixed));
    free(bar.words);
}

static bool starts_set(int x, int y)
{
    return (x + y) % 3 == 0;
}

static int check_fill(cld_mask *mask, cld_shape shape, bool on)
{
    int covered = 0;
    for (int y = 0; y < mask->height; y++)
        for (int x = 0; x < mask->width; x++)
            cld_mask_set(mask, x, y, starts_set(x, y));
    CHECK(cld_mask_fill(mask, shape, on) == CLD_OK);
    for (int y = 0; y < mask->height; y++)
        for (int x = 0; x < mask->width; x++) {
            const bool inside = cld_overlap(cld_point((float)x + 0.5f, (float)y + 0.5f), shape);
            CHECK(cld_mask_get(mask, x, y) == (inside ? on : starts_set(x, y)));
            covered += inside;
        }
    return covered;
}

static void filling_changes_just_the_pixels_whose_centres_lie_in_the_shape(void)
{
    /* Shapes hang over the mask's edges and its first word's; some outlines go through centres. */
    static const shape_site sites[] = {
        {64, 5, 6, 24, false}, {2, 5, 4, 24, false}, {64.5f, 4.5f, 3, 8, true}};
    const int rounds = test_rounds(210);
    cld_mask mask = new_mask(70, 10);
    int covered = 0;
    for (int round = 0; round < rounds && !test_failed(); round++) {
        shape_sample sample;
        random_seed((uint64_t)round);
        random_shape(&sample, (cld_kind)(CLD_POINT + round % 7), &sites[round % COUNT(sites)]);
        covered += check_fill(&mask, sample.shape, random_chance(0.5));
        if (test_failed())
            print_sample("shape", &sample);
    }
    CHECK(covered > 10 * rounds);
    free(mask.words);
}

static void filling_past_a_masks_edges_sets_nothing_outside_it(void)
{
    cld_mask mask = new_mask(70, 2);
    CHECK_EQUAL(check_fill(&mask, cld_box(-8e6f, -8e6f, 16e6f, 16e6f), true), 70 * 2);
    CHECK_APART(cld_pixels(&mask, 0, 0, 1), cld_pixels(&mask, 70, 0, 1));
    CHECK_APART(cld_pixels(&mask, 0, 0, 1), cld_box(70, 0, 100, 2));
    CHECK_EQUAL(check_fill(&mask, cld_circle(-1e7f, 0, 5), true), 0);
    free(mask.words);
}

static void a_hole_dug_in_terrain_lets_a_ray_go_deeper(void)
{
    cld_mask ground = new_mask(100, 40);
    const cld_shape shape = cld_pixels(&ground, 0, 0, 1);
    CHECK(cld_mask_fill(&ground, cld_box(0, 10, 100, 30), true) == CLD_OK);
    CHECK_RAY(cld_xy(64.5f, 0), cld_xy(64.5f, 40), shape, 0.25, 0, -1);
    CHECK(cld_mask_fill(&ground, cld_circle(64.5f, 10, 10), false) == CLD_OK);
    CHECK_RAY(cld_xy(64.5f, 0), cld_xy(64.5f, 40), shape, 0.5, 0, -1);
    free(ground.words);
}

static void large_masks_of_blobs_are_pushed_clear_of_each_other_and_of_other_shapes(void)
{
    const shape_site site = {48, 32, 30, 40, false};
    cld_mask terrain = new_mask(96, 64);
    const cld_shape ground = cld_pixels(&terrain, 0, 0, 1);
    int contacts = 0;
    for (int round = 0; round < test_rounds(40) && !test_failed(); round++) {
        shape_sample sample;
        cld_contact contact;
        random_seed((uint64_t)round);
        cld_mask_fill(&terrain, random_convex_shape(&sample, &site), round % 3 != 2);
        const cld_vec offset = random_offset(&site, 20);
        const cld_shape body =
            round % 4 ? random_shape(&sample, random_kind(), &site) : cld_translate(ground, offset);
        if (!cld_collide(body, ground, &contact))
            continue;
        contacts++;
        CHECK(is_unit(contact.normal));
        CHECK(!cld_overlap(pushed(body, contact), ground));
        CHECK_OVERLAP(cld_circle(contact.point.x, contact.point.y, 1e-4f), ground);
        CHECK_OVERLAP(cld_circle(contact.point.x, contact.point.y, 1e-4f), body);
    }
    CHECK(contacts > test_rounds(10));
    free(terrain.words);
}

void masks_tests(void)
{
    RUN(masks_agree_with_a_pixel_loop_at_whole_offsets);
    RUN(masks_agree_with_a_pixel_loop_at_fractional_offsets);
    RUN(masks_agree_with_a_pixel_loop_with_different_pixel_sizes);
    RUN(masks_agree_with_a_pixel_loop_where_grid_lines_round);
    RUN(masks_meet_at_the_edges_of_words);
    RUN(filling_changes_just_the_pixels_whose_centres_lie_in_the_shape);
    RUN(filling_past_a_masks_edges_sets_nothing_outside_it);
    RUN(a_hole_dug_in_terrain_lets_a_ray_go_deeper);
    RUN(large_masks_of_blobs_are_pushed_clear_of_each_other_and_of_other_shapes);
}
