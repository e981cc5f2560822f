/* cld_tile_resolve: the nearest clear place. */
#include "body_on_tiles.h"

#include <math.h>
#include <stdio.h>

static void resolve(body_on_tiles *run, cld_rect rect, float reach)
{
    run->motion = cld_tile_resolve(&run->map, rect, reach);
    run->position = run->motion.position;
    CHECK(run->motion.status == CLD_OK);
}

static void resolving_leaves_a_clear_rect_where_it_is(body_on_tiles *run)
{
    draw_tiles(run, "#.# ###");
    resolve(run, (cld_rect){16, 0, 16, 16}, 0);
    CHECK_AT(run, 16, 0);
    CHECK(!run->motion.stuck);
    CHECK_EQUAL(run->motion.hit_count, 0);
}

static void resolving_on_a_seam_pushes_up_and_not_sideways(body_on_tiles *run)
{
    draw_tiles(run, "###");
    resolve(run, (cld_rect){14, -12, 10, 16}, 16);
    CHECK_AT(run, 14, -16);
    CHECK_FLAGS(run->motion, ON_FLOOR);
}

static void resolving_a_nested_rect_takes_it_all_the_way_out(body_on_tiles *run)
{
    draw_tiles(run, "#");
    resolve(run, (cld_rect){4, 4, 2, 2}, 16);
    CHECK_AT(run, -2, 4);
}

static void resolving_breaks_ties_toward_x_and_then_the_negative(body_on_tiles *run)
{
    draw_tiles(run, "#");
    resolve(run, (cld_rect){7, 7, 2, 2}, 16);
    CHECK_AT(run, -2, 7);
    resolve(run, (cld_rect){10, 4, 2, 2}, 16);
    CHECK_AT(run, 16, 4);
    draw_tiles(run, "###");
    resolve(run, (cld_rect){23, 7, 2, 2}, 16);
    CHECK_AT(run, 23, -2);
}

static void resolving_in_a_corner_pushes_both_ways(body_on_tiles *run)
{
    draw_tiles(run, "#.. #.. ###");
    resolve(run, (cld_rect){13, 28, 8, 8}, 5);
    CHECK_AT(run, 16, 24);
    CHECK_FLAGS(run->motion, ON_FLOOR | ON_WALL);
}

static void resolving_under_a_ceiling_reports_it(body_on_tiles *run)
{
    draw_tiles(run, "###");
    resolve(run, (cld_rect){20, 14, 8, 8}, 8);
    CHECK_AT(run, 20, 16);
    CHECK_FLAGS(run->motion, ON_CEILING);
    CHECK_VELOCITY(run, 3, -5, 3, 0);
}

static void resolving_finds_a_hole_of_exactly_the_rects_size(body_on_tiles *run)
{
    draw_tiles(run, "##### ##### ###.# ##### #####");
    resolve(run, (cld_rect){35, 25, 16, 16}, 1e7f);
    CHECK_AT(run, 48, 32);
}

static void resolving_with_no_place_in_reach_is_stuck(body_on_tiles *run)
{
    draw_tiles(run, "#.. #.. ###");
    resolve(run, (cld_rect){13, 28, 8, 8}, 4.9f);
    CHECK_AT(run, 13, 28);
    CHECK_FLAGS(run->motion, STUCK);
}

static void resolving_leaves_a_slope_along_its_normal(body_on_tiles *run)
{
    draw_tiles(run, ".u# ###");
    resolve(run, (cld_rect){20, 6, 4, 4}, 8);
    CHECK_ABOUT(run, 19, 5);
    CHECK_FLAGS(run->motion, ON_FLOOR);
    run->cells[0][1] |= FLIP_X;
    resolve(run, (cld_rect){22, 4, 4, 4}, 8);
    CHECK_ABOUT(run, 23, 3);
}

static void resolving_ignores_one_way_tiles(body_on_tiles *run)
{
    draw_tiles(run, "-s ##");
    resolve(run, (cld_rect){12, 10, 8, 8}, 16);
    CHECK_AT(run, 12, 8);
}

/* The pushes p for which normal . p == offset: a side of the rect lies on a side of a tile. */
typedef struct touch_line {
    exact_point normal;
    double offset;
} touch_line;

typedef struct search {
    figure rect, tiles;
    double margin; /* the room that a place must leave */
    touch_line lines[FIGURE_PARTS * 8];
    int line_count;
    double nearest;
} search;

static void add_line(search *state, const figure_part *tile, double x, double y)
{
    const double length = hypot(x, y);
    if (length < EXACTLY)
        return;
    const exact_point normal = {x / length, y / length};
    const double offset = state->margin - part_gap_along(&state->rect.parts[0], tile, normal);
    if (fabs(offset) < state->nearest)
        state->lines[state->line_count++] = (touch_line){normal, offset};
}

static void add_lines(search *state, const figure_part *tile)
{
    add_line(state, tile, 0, 1);
    add_line(state, tile, 0, -1);
    add_line(state, tile, 1, 0);
    add_line(state, tile, -1, 0);
    for (int i = 0; i < tile->count; i++) {
        const exact_point from = tile->points[i];
        const exact_point to = tile->points[(i + 1) % tile->count];
        if (from.x != to.x && from.y != to.y)
            add_line(state, tile, to.y - from.y, from.x - to.x);
    }
}

static void try_push(search *state, double x, double y)
{
    static figure half_moved;
    static figure moved;
    if (x * x + y * y >= state->nearest * state->nearest)
        return;
    figure_moved(&half_moved, &state->rect, cld_xy(1, 0), x);
    figure_moved(&moved, &half_moved, cld_xy(0, 1), y);
    if (figure_gap(&state->tiles, &moved) >= state->margin - EXACTLY)
        state->nearest = hypot(x, y);
}

static void try_crossing(search *state, touch_line a, touch_line b)
{
    const double turn = a.normal.x * b.normal.y - a.normal.y * b.normal.x;
    if (fabs(turn) > EXACTLY)
        try_push(state, (a.offset * b.normal.y - b.offset * a.normal.y) / turn,
                 (b.offset * a.normal.x - a.offset * b.normal.x) / turn);
}

/* The nearest clear place is straight out from one line, or where two of them cross. */
static void search_nearest(search *state)
{
    state->line_count = 0;
    try_push(state, 0, 0);
    for (int i = 0; i < state->tiles.count; i++)
        add_lines(state, &state->tiles.parts[i]);
    for (int i = 0; i < state->line_count; i++) {
        const touch_line line = state->lines[i];
        try_push(state, line.normal.x * line.offset, line.normal.y * line.offset);
        for (int j = 0; j < i; j++)
            try_crossing(state, line, state->lines[j]);
    }
}

static cld_rect random_rect(const shape_site *site)
{
    const cld_vec corner = random_place(site);
    const cld_vec extra = random_offset(site, site->size / 8);
    return (cld_rect){corner.x, corner.y, site->size / 4 + extra.x, site->size / 4 + extra.y};
}

/* Returns whether the rect had to move. */
static bool check_resolve(const shape_sample *tiles, cld_rect rect, float reach, bool exact)
{
    static search state;
    const cld_motion motion = cld_tile_resolve(&tiles->map, rect, reach);
    const cld_vec end = motion.position;
    const double pushed = hypot((double)end.x - rect.x, (double)end.y - rect.y);
    const exact_point corners[] = {{rect.x, rect.y},
                                   {rect.x + rect.w, rect.y},
                                   {rect.x + rect.w, rect.y + rect.h},
                                   {rect.x, rect.y + rect.h}};
    figure_of_outline(&state.rect, corners, COUNT(corners));
    figure_of_sample(&state.tiles, tiles);
    state.margin = exact ? 0 : 4 * fmax(figure_ulp(&state.rect), figure_ulp(&state.tiles));
    CHECK_EQUAL(motion.stuck, cld_overlap(cld_box(end.x, end.y, rect.w, rect.h), tiles->shape));
    CHECK(pushed <= (motion.stuck ? 0 : reach + state.margin));
    const double to_beat = fmax((motion.stuck ? reach : pushed) - state.margin - EXACTLY, 0);
    state.nearest = to_beat;
    search_nearest(&state);
    CHECK_EQUAL(state.nearest, to_beat);
    return pushed > 0;
}

static bool resolve_at_random(int seed)
{
    const shape_site *site = &shape_sites[seed % SITE_COUNT];
    shape_sample tiles;
    random_seed((uint64_t)seed);
    random_solid(&tiles, CLD_TILES, site);
    const cld_rect rect = random_rect(site);
    const float reach = random_float(0, site->size);
    const bool pushed = check_resolve(&tiles, rect, reach, site->lattice && !tiles.map.tiles);
    if (test_failed()) {
        printf("rect (%.9g, %.9g, %.9g, %.9g), reach %.9g\n", rect.x, rect.y, rect.w, rect.h,
               reach);
        print_sample("tiles", &tiles);
    }
    return pushed;
}

static void no_clear_place_is_nearer_than_the_one_that_resolving_finds(void)
{
    const int rounds = test_rounds(2400);
    int pushed = 0;
    for (int round = 0; round < rounds && !test_failed(); round++)
        pushed += resolve_at_random(round);
    CHECK(pushed > rounds / 5);
}

/* With this seed the nearest place is the tip of a wedge at x = 50,000, where no floats fit. */
static void resolving_into_a_wedge_stops_near_its_tip(void)
{
    CHECK(resolve_at_random(16708));
}

void resolve_tests(void)
{
    RUN_WITH(RECT_BODY, resolving_leaves_a_clear_rect_where_it_is);
    RUN_WITH(RECT_BODY, resolving_on_a_seam_pushes_up_and_not_sideways);
    RUN_WITH(RECT_BODY, resolving_a_nested_rect_takes_it_all_the_way_out);
    RUN_WITH(RECT_BODY, resolving_breaks_ties_toward_x_and_then_the_negative);
    RUN_WITH(RECT_BODY, resolving_in_a_corner_pushes_both_ways);
    RUN_WITH(RECT_BODY, resolving_under_a_ceiling_reports_it);
    RUN_WITH(RECT_BODY, resolving_finds_a_hole_of_exactly_the_rects_size);
    RUN_WITH(RECT_BODY, resolving_with_no_place_in_reach_is_stuck);
    RUN_WITH(RECT_BODY, resolving_leaves_a_slope_along_its_normal);
    RUN_WITH(RECT_BODY, resolving_ignores_one_way_tiles);
    RUN(no_clear_place_is_nearer_than_the_one_that_resolving_finds);
    RUN(resolving_into_a_wedge_stops_near_its_tip);
}
