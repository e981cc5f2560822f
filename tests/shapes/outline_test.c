/* cld_outline: the lines that it draws, and those that it leaves out. */
#include "shape_checks.h"

#include <math.h>

enum { MOST_LINES = 1024 };

typedef struct drawing {
    cld_vec from[MOST_LINES], to[MOST_LINES];
    int count;
    double length;
} drawing;

static const cld_rect everywhere = {-1e5f, -1e5f, 2e5f, 2e5f};

static void record_line(cld_vec from, cld_vec to, void *context)
{
    drawing *lines = context;
    if (!CHECK(lines->count < MOST_LINES))
        return;
    lines->from[lines->count] = from;
    lines->to[lines->count++] = to;
    lines->length += hypot((double)to.x - from.x, (double)to.y - from.y);
}

/* Lasts until the next call. */
static const drawing *draw(cld_shape shape, cld_rect view)
{
    static drawing lines;
    lines.count = 0;
    lines.length = 0;
    cld_outline(shape, view, record_line, &lines);
    return &lines;
}

static double cells_perimeter(const figure *cells)
{
    double length = 0;
    for (int i = 0; i < cells->count; i++) {
        const figure_part *cell = &cells->parts[i];
        const double width = cell->high.x - cell->low.x;
        const double height = cell->high.y - cell->low.y;
        length += 2 * (width + height);
        for (int j = 0; j < cells->count; j++) {
            const int across = cells->parts[j].column - cell->column;
            const int down = cells->parts[j].row - cell->row;
            if (across * across + down * down == 1)
                length -= across ? height : width;
        }
    }
    return length;
}

/* A circle is 32 chords, and a segment is drawn once. */
static double perimeter(const shape_sample *sample)
{
    const int edges = sample->count == 2 && sample->radius == 0 ? 1 : sample->count;
    double length = 64 * sin(acos(-1) / 32) * sample->radius;
    for (int i = 0; i < edges; i++) {
        const exact_point next = sample->points[(i + 1) % sample->count];
        length += hypot(next.x - sample->points[i].x, next.y - sample->points[i].y);
    }
    return length;
}

static bool check_length(const trial *pair)
{
    if (pair->a.map.tiles || pair->a.from_editor)
        return false;
    const drawing *lines = draw(pair->a.shape, everywhere);
    const bool grid = pair->a.kind >= CLD_PIXELS;
    CHECK_NEAR(lines->length, grid ? cells_perimeter(&pair->figure_a) : perimeter(&pair->a),
               lines->count * pair->tolerance);
    return true;
}

static void an_outline_is_as_long_as_the_shapes_perimeter(void)
{
    run_trials(8, ANY_PAIR, check_length);
}

static bool check_ends_lie_on_the_shape(const trial *pair)
{
    const drawing *lines = draw(pair->a.shape, everywhere);
    for (int i = 0; i < 2 * lines->count; i++) {
        const cld_vec end = i % 2 ? lines->to[i / 2] : lines->from[i / 2];
        const double gap = figure_gap_to_point(&pair->figure_a, end.x, end.y);
        /* Where pieces overlap, the edge of one may end inside another. */
        CHECK_NEAR(pair->a.loose ? fmax(gap, 0) : gap, 0, pair->tolerance);
    }
    return CHECK(lines->count > 0);
}

static void the_lines_of_every_kind_end_on_its_edges(void)
{
    run_trials(3, ANY_PAIR, check_ends_lie_on_the_shape);
}

static bool holds_beside(const figure *shape, cld_vec from, cld_vec to, double side)
{
    const double x = (double)to.x - from.x;
    const double y = (double)to.y - from.y;
    return figure_gap_to_point(shape, from.x + 0.43 * x - side * y, from.y + 0.43 * y + side * x) <
           EXACTLY;
}

static bool check_lines_part_inside_from_outside(const trial *pair)
{
    if (!pair->site->lattice || pair->a.kind < CLD_POLYGON || pair->a.loose)
        return pair->a.kind >= CLD_POLYGON;
    const drawing *lines = draw(pair->a.shape, everywhere);
    for (int i = 0; i < lines->count; i++)
        CHECK(holds_beside(&pair->figure_a, lines->from[i], lines->to[i], 1e-4) !=
              holds_beside(&pair->figure_a, lines->from[i], lines->to[i], -1e-4));
    return true;
}

static void no_line_is_drawn_between_the_pieces_of_a_union(void)
{
    run_trials(8, ANY_PAIR, check_lines_part_inside_from_outside);
}

static void only_the_bare_part_of_a_face_beside_a_slope_is_drawn(void)
{
    static const int cells[] = {0, 1};
    static const cld_tile tiles[] = {{CLD_TILE_SLOPE, 0, .right = 0.75f}, {.form = CLD_TILE_FULL}};
    const cld_tilemap map = {cells, 2, 1, 16, 16, .tiles = tiles, .tile_count = COUNT(tiles)};
    CHECK_NEAR(draw(cld_tiles(&map), everywhere)->length, 20 + 4 + 16 + 16 + 32, ROUNDING);
}

static bool in_view(cld_vec point, cld_rect view)
{
    return point.x >= view.x && point.x <= view.x + view.w && point.y >= view.y &&
           point.y <= view.y + view.h;
}

/* The four quarters meet at a random place, which no edge runs through off the lattice. */
static bool check_quarters_add_up(const trial *pair)
{
    const cld_vec middle = random_place(&shape_sites[SITE_NEAR]);
    const float x = floorf(middle.x * 4096) / 4096;
    const float y = floorf(middle.y * 4096) / 4096;
    if (pair->site != &shape_sites[SITE_NEAR])
        return false;
    double missing = draw(pair->a.shape, everywhere)->length;
    for (int quarter = 0; quarter < 4; quarter++) {
        const cld_rect view = {quarter & 1 ? x : x - 64, quarter & 2 ? y : y - 64, 64, 64};
        const drawing *lines = draw(pair->a.shape, view);
        for (int i = 0; i < lines->count; i++)
            CHECK(in_view(lines->from[i], view) && in_view(lines->to[i], view));
        missing -= lines->length;
    }
    return CHECK_NEAR(missing, 0, 10 * ROUNDING);
}

static void lines_are_cut_to_the_view_and_nothing_in_it_is_lost(void)
{
    run_trials(8, ANY_PAIR, check_quarters_add_up);
}

static void a_view_wholly_inside_or_outside_a_shape_shows_nothing(void)
{
    picture block;
    draw_picture(&block, "###### ###### ######");
    const cld_shape shapes[] = {block.shapes[0], block.shapes[1], cld_box(0, 0, 96, 48),
                                cld_circle(48, 24, 24)};
    for (int i = 0; i < COUNT(shapes); i++) {
        CHECK_EQUAL(draw(shapes[i], (cld_rect){32, 12, 32, 24})->count, 0);
        CHECK_EQUAL(draw(shapes[i], (cld_rect){100, 0, 50, 50})->count, 0);
    }
}

static void a_circle_is_32_lines_and_a_point_is_one_of_no_length(void)
{
    CHECK_EQUAL(draw(cld_circle(3, 4, 5), everywhere)->count, 32);
    const drawing *lines = draw(cld_point(3, 4), everywhere);
    CHECK_EQUAL(lines->count, 1);
    CHECK_VEC(lines->from[0], 3, 4, 0);
    CHECK_VEC(lines->to[0], 3, 4, 0);
}

static void an_empty_shape_has_no_outline(void)
{
    CHECK_EQUAL(draw(cld_box(0, 0, 0, 5), everywhere)->count, 0);
    CHECK_EQUAL(draw(cld_circle(0, 0, 0), everywhere)->count, 0);
}

void outline_tests(void)
{
    RUN(an_outline_is_as_long_as_the_shapes_perimeter);
    RUN(the_lines_of_every_kind_end_on_its_edges);
    RUN(no_line_is_drawn_between_the_pieces_of_a_union);
    RUN(only_the_bare_part_of_a_face_beside_a_slope_is_drawn);
    RUN(lines_are_cut_to_the_view_and_nothing_in_it_is_lost);
    RUN(a_view_wholly_inside_or_outside_a_shape_shows_nothing);
    RUN(a_circle_is_32_lines_and_a_point_is_one_of_no_length);
    RUN(an_empty_shape_has_no_outline);
}
