/* cld_edges: cld_outline's lines in an array, all wound one way. */
#include "shape_checks.h"

#include <math.h>

enum { MOST_EDGES = 1024 };

typedef struct edge_list {
    cld_edge edges[MOST_EDGES];
    int count;
} edge_list;

static const cld_rect everywhere = {-1e5f, -1e5f, 2e5f, 2e5f};

/* Lasts until the next call. */
static const edge_list *edges_of(cld_shape shape, cld_rect view)
{
    static edge_list list;
    list.count = cld_edges(shape, view, list.edges, MOST_EDGES);
    CHECK(list.count < MOST_EDGES);
    return &list;
}

static void record_line(cld_vec from, cld_vec to, void *context)
{
    edge_list *list = context;
    if (CHECK(list->count < MOST_EDGES))
        list->edges[list->count++] = (cld_edge){from, to};
}

static void check_same_edges(const cld_edge *edges, const cld_edge *wanted, int count)
{
    for (int i = 0; i < count; i++) {
        CHECK_VEC(edges[i].from, wanted[i].from.x, wanted[i].from.y, 0);
        CHECK_VEC(edges[i].to, wanted[i].to.x, wanted[i].to.y, 0);
    }
}

static bool check_agreement(const trial *pair)
{
    static edge_list drawn;
    const cld_rect view = random_chance(0.5) ? everywhere : cld_bounds(pair->b.shape);
    const edge_list *listed = edges_of(pair->a.shape, view);
    drawn.count = 0;
    cld_outline(pair->a.shape, view, record_line, &drawn);
    CHECK_EQUAL(cld_edges(pair->a.shape, view, NULL, 0), drawn.count);
    if (CHECK_EQUAL(listed->count, drawn.count))
        check_same_edges(listed->edges, drawn.edges, drawn.count);
    return drawn.count > 0;
}

static void the_edges_are_the_lines_of_cld_outline_in_its_order(void)
{
    run_trials(2, ANY_PAIR, check_agreement);
}

/* With y down, the right of a way along +x is +y. */
static double gap_on_the_right(const figure *shape, cld_edge edge, double distance)
{
    const double x = (double)edge.to.x - edge.from.x;
    const double y = (double)edge.to.y - edge.from.y;
    const double aside = distance / hypot(x, y);
    return figure_gap_to_point(shape, edge.from.x + 0.43 * x - aside * y,
                               edge.from.y + 0.43 * y + aside * x);
}

static bool has_lines(const figure *shape)
{
    for (int i = 0; i < shape->count; i++)
        if (shape->parts[i].count < 3 && shape->parts[i].radius == 0)
            return true;
    return false;
}

/* On the lattice no piece and no gap is thinner than the probe. A curve's chords lie inside it. */
static bool check_sides(const trial *pair)
{
    const figure *shape = &pair->figure_a;
    const cld_rect view = random_chance(0.5) ? everywhere : cld_bounds(pair->b.shape);
    if (!pair->site->lattice || has_lines(shape))
        return false;
    const edge_list *list = edges_of(pair->a.shape, view);
    for (int i = 0; i < list->count; i++) {
        const cld_edge edge = list->edges[i];
        if (edge.from.x == edge.to.x && edge.from.y == edge.to.y)
            continue; /* it only touches the view */
        CHECK(gap_on_the_right(shape, edge, 1e-5) < EXACTLY);
        if (pair->a.radius == 0 && !pair->a.loose)
            CHECK(gap_on_the_right(shape, edge, -1e-5) > EXACTLY);
    }
    return true;
}

static void each_edge_has_the_shape_on_its_right_and_nothing_on_its_left(void)
{
    run_trials(12, ANY_PAIR, check_sides);
}

static double part_area(const figure_part *part)
{
    double twice = 0;
    for (int i = 2; i < part->count; i++)
        twice += turn_of(part->points[0], part->points[i - 1], part->points[i]);
    return fabs(twice) / 2;
}

/* By the shoelace formula, an edge that was missing, doubled or reversed would change the sum. */
static bool check_area(const trial *pair)
{
    const exact_point middle = {pair->site->x, pair->site->y};
    double missing = 0;
    double length = 0;
    if (pair->a.loose || pair->a.radius > 0 || has_lines(&pair->figure_a))
        return false;
    for (int i = 0; i < pair->figure_a.count; i++)
        missing += part_area(&pair->figure_a.parts[i]);
    const edge_list *list = edges_of(pair->a.shape, everywhere);
    for (const cld_edge *edge = list->edges; edge < list->edges + list->count; edge++) {
        const exact_point from = {edge->from.x, edge->from.y};
        const exact_point to = {edge->to.x, edge->to.y};
        missing -= turn_of(middle, from, to) / 2;
        length += hypot(to.x - from.x, to.y - from.y);
    }
    return CHECK_NEAR(missing, 0, length * pair->tolerance);
}

static void the_edges_enclose_the_shapes_area_clockwise_however_it_is_posed(void)
{
    run_trials(8, ANY_PAIR, check_area);
}

static void shapes_of_a_tile_that_overlap_bury_each_others_edges(void)
{
    static const int cells[] = {0};
    const cld_shape cross[] = {cld_box(0, 6, 16, 4), cld_box(6, 0, 4, 16)};
    const cld_tile tile = {CLD_TILE_SHAPES, .shapes = cross, .shape_count = COUNT(cross)};
    const cld_tilemap map = {cells, 1, 1, 16, 16, .tiles = &tile, .tile_count = 1};
    CHECK_EQUAL(edges_of(cld_tiles(&map), everywhere)->count, 12);
    CHECK_EQUAL(edges_of(cld_tiles(&map), (cld_rect){6.5f, 5, 3, 6})->count, 0);
}

static void a_small_array_gets_the_first_edges_and_nothing_past_them(void)
{
    const cld_shape ball = cld_circle(3, 4, 5);
    const edge_list *all = edges_of(ball, everywhere);
    cld_edge few[40];
    for (int capacity = 0; capacity < COUNT(few); capacity++) {
        const int wanted = capacity < all->count ? capacity : all->count;
        scribble(few, sizeof few);
        CHECK_EQUAL(cld_edges(ball, everywhere, few, capacity), wanted);
        check_same_edges(few, all->edges, wanted);
        CHECK(is_scribbled(few + wanted, sizeof few - (size_t)wanted * sizeof *few));
    }
}

static void bad_arguments_are_refused_and_nothing_is_written(void)
{
    const cld_shape box = cld_box(0, 0, 4, 4);
    cld_edge edges[4];
    scribble(edges, sizeof edges);
    CHECK_EQUAL(cld_edges((cld_shape){0}, everywhere, edges, 4), 0);
    CHECK_REFUSED(CLD_BAD_SHAPE, "cld_edges", "invalid");
    CHECK_EQUAL(cld_edges(box, (cld_rect){NAN, 0, 9, 9}, edges, 4), 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_edges", "NaN");
    CHECK_EQUAL(cld_edges(box, (cld_rect){0, 0, -9, 9}, edges, 4), 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_edges", "negative");
    CHECK_EQUAL(cld_edges(box, everywhere, edges, -1), 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_edges", "capacity");
    CHECK(is_scribbled(edges, sizeof edges));
}

void edges_tests(void)
{
    RUN(the_edges_are_the_lines_of_cld_outline_in_its_order);
    RUN(each_edge_has_the_shape_on_its_right_and_nothing_on_its_left);
    RUN(the_edges_enclose_the_shapes_area_clockwise_however_it_is_posed);
    RUN(shapes_of_a_tile_that_overlap_bury_each_others_edges);
    RUN(a_small_array_gets_the_first_edges_and_nothing_past_them);
    RUN(bad_arguments_are_refused_and_nothing_is_written);
}
