/* Draws the README's picture as SVG on standard output: contacts, rays and sweeps of all kinds.
 *
 * The lessons: shapes are plain values that need no world; the same few calls take every kind;
 * and cld_outline turns any of them into lines.
 * Build it with: cc -I.. shape_sheet.c support/collide.c -lm */
#include "collide.h"

#include <math.h>
#include <stdio.h>

enum { PANEL_WIDTH = 200, PANEL_HEIGHT = 160, ACROSS = 4, DOWN = 4 };

/* Each panel has (0, 0) in its middle. */
static const cld_rect VIEW = {-0.5f * PANEL_WIDTH, -0.5f * PANEL_HEIGHT, PANEL_WIDTH, PANEL_HEIGHT};

static const char STYLE[] = "path{fill:none;stroke-width:1.5;stroke-linecap:round}"
                            "text{font:11px sans-serif;fill:#445;text-anchor:middle}"
                            ".obstacle{stroke:#445}.mover{stroke:#27c}.after{stroke:#2a6}"
                            ".way{stroke:#9bd;stroke-width:1}.normal{stroke:#d33}circle{fill:#d33}";

/* ---- SVG ---- */

static void print_line(cld_vec from, cld_vec to, void *context)
{
    (void)context;
    printf("M%.1f %.1fL%.1f %.1f", from.x, from.y, to.x, to.y);
}

static void draw_shape(cld_shape shape, const char *style)
{
    printf("<path class=\"%s\" d=\"", style);
    cld_outline(shape, VIEW, print_line, NULL);
    printf("\"/>\n");
}

static void draw_segment(cld_vec from, cld_vec to, const char *style)
{
    draw_shape(cld_capsule(from.x, from.y, to.x, to.y, 0), style);
}

static void draw_normal(cld_vec point, cld_vec normal)
{
    draw_segment(point, cld_plus(point, cld_scaled(normal, 14)), "normal");
    printf("<circle cx=\"%.1f\" cy=\"%.1f\" r=\"2.5\"/>\n", point.x, point.y);
}

static void begin_panel(const char *title, cld_shape obstacle)
{
    static int panel;
    printf("<g transform=\"translate(%d %d)\">\n", panel % ACROSS * PANEL_WIDTH + PANEL_WIDTH / 2,
           panel / ACROSS * PANEL_HEIGHT + PANEL_HEIGHT / 2);
    printf("<text y=\"%d\">%s</text>\n", PANEL_HEIGHT / 2 - 8, title);
    draw_shape(obstacle, "obstacle");
    panel++;
}

/* ---- The three questions ---- */

/* Moving a by normal * depth parts the two. */
static void show_contact(const char *title, cld_shape a, cld_shape b)
{
    begin_panel(title, b);
    draw_shape(a, "mover");
    cld_contact contact;
    if (cld_collide(a, b, &contact)) {
        draw_shape(cld_translate(a, cld_scaled(contact.normal, contact.depth)), "after");
        draw_normal(contact.point, contact.normal);
    }
    printf("</g>\n");
}

static void show_rays(const char *title, cld_shape obstacle)
{
    const cld_vec from = {-80, -62};
    begin_panel(title, obstacle);
    for (int i = 0; i < 7; i++) {
        const cld_vec to = {88 - 20 * (float)i, fminf(-30 + 28 * (float)i, 54)};
        cld_hit hit;
        const bool blocked = cld_ray(from, to, obstacle, &hit);
        draw_segment(from, blocked ? hit.point : to, "way");
        if (blocked)
            draw_normal(hit.point, hit.normal);
    }
    printf("</g>\n");
}

/* The shape can go t of the way before it would overlap. */
static void show_sweep(const char *title, cld_shape shape, cld_shape obstacle)
{
    const cld_vec from = {-66, -50};
    const cld_vec delta = {130, 100};
    const cld_shape moving = cld_translate(shape, from);
    begin_panel(title, obstacle);
    draw_shape(moving, "mover");
    cld_hit hit;
    if (cld_sweep(moving, delta, obstacle, &hit)) {
        const cld_vec to = cld_plus(from, cld_scaled(delta, hit.t));
        draw_segment(from, to, "way");
        draw_shape(cld_translate(shape, to), "after");
        draw_normal(hit.point, hit.normal);
    }
    printf("</g>\n");
}

/* ---- Shapes that borrow their geometry, which must outlive them ---- */

static cld_shape make_star(cld_poly *poly)
{
    const cld_vec points[] = {{10, -42}, {23, -12}, {56, -9},  {31, 13},  {38, 45},
                              {10, 28},  {-18, 45}, {-11, 13}, {-36, -9}, {-3, -12}};
    cld_poly_init(poly, points, sizeof points / sizeof points[0]);
    return cld_polygon(poly);
}

enum { MOON_SIDE = 20 };
static cld_shape make_moon(cld_mask *mask)
{
    static uint64_t words[CLD_MASK_WORDS(MOON_SIDE, MOON_SIDE)];
    cld_mask_init(mask, words, MOON_SIDE, MOON_SIDE, NULL, 0, 0, 0);
    cld_mask_fill(mask, cld_circle(10, 10, 10), true);
    cld_mask_fill(mask, cld_circle(5, 5, 8), false);
    return cld_pixels(mask, -25, -32, 4);
}

static cld_shape make_hill(void)
{
    static const cld_tile tiles[] = {{.form = CLD_TILE_EMPTY},
                                     {.form = CLD_TILE_FULL},
                                     {.form = CLD_TILE_SLOPE, .left = 0, .right = 0.5f},
                                     {.form = CLD_TILE_SLOPE, .left = 0.5f, .right = 1},
                                     {.form = CLD_TILE_SLOPE, .left = 0, .right = 1}};
    static const int cells[3][6] = {{0, 0, 0, 0, 4, 1}, {0, 2, 3, 1, 1, 1}, {1, 1, 1, 1, 1, 1}};
    static const cld_tilemap map = {.cells = cells,
                                    .columns = 6,
                                    .rows = 3,
                                    .tile_width = 26,
                                    .tile_height = 26,
                                    .x = -78,
                                    .y = -28,
                                    .tiles = tiles,
                                    .tile_count = sizeof tiles / sizeof tiles[0]};
    return cld_tiles(&map);
}

/* The second outline is a hole in the first, and the third is an open line. */
static cld_region *create_island(void)
{
    const cld_vec shore[] = {{-52, 4}, {-36, -26}, {-8, -20}, {14, -44}, {52, -34},
                             {68, 2},  {54, 40},   {12, 50},  {-34, 42}};
    const cld_vec lake[] = {{-22, 4}, {10, -8}, {26, -24}, {48, 0}, {36, 28}, {-10, 32}};
    const cld_vec pier[] = {{-52, 4}, {-72, 20}, {-68, 46}};
    const cld_path paths[] = {
        {.points = shore, .count = sizeof shore / sizeof shore[0]},
        {.points = lake, .count = sizeof lake / sizeof lake[0]},
        {.points = pier, .count = sizeof pier / sizeof pier[0], .open = true}};
    return cld_region_create(paths, sizeof paths / sizeof paths[0], NULL);
}

/* One tile of two shapes, as it is and flipped, and a hanging slope. */
static cld_shape make_posts(void)
{
    static cld_shape shapes[2];
    shapes[0] = cld_circle(18, 16, 14);
    shapes[1] = cld_box(14, 24, 30, 20);
    static const cld_tile tiles[] = {{.form = CLD_TILE_EMPTY},
                                     {.form = CLD_TILE_SHAPES, .shapes = shapes, .shape_count = 2},
                                     {.form = CLD_TILE_HANGING_SLOPE, .left = 0, .right = 1}};
    static const uint32_t cells[2][3] = {{0, 0, 2}, {1, 0x80000001u, 0}};
    static const cld_tilemap map = {.cells = cells,
                                    .cell_type = CLD_CELL_TILED,
                                    .columns = 3,
                                    .rows = 2,
                                    .tile_width = 48,
                                    .tile_height = 48,
                                    .x = -64,
                                    .y = -48,
                                    .tiles = tiles,
                                    .tile_count = sizeof tiles / sizeof tiles[0]};
    return cld_tiles(&map);
}

static void draw_editors_panels(cld_shape moon)
{
    cld_poly ellipse;
    cld_poly_ellipse(&ellipse, (cld_rect){-20, -11, 40, 22});
    cld_region *region = create_island();
    const cld_shape island = cld_region_shape(region);
    show_contact("contact: circle, region with a hole", cld_circle(32, 16, 14), island);
    show_rays("rays: region", island);
    show_rays("rays: tiles of several shapes", make_posts());
    show_sweep("sweep: ellipse, turned mask", cld_polygon(&ellipse), cld_rotate(moon, 0.5f));
    cld_region_destroy(region);
}

static void draw_panels(void)
{
    cld_poly poly;
    cld_mask mask;
    const cld_shape star = make_star(&poly);
    const cld_shape moon = make_moon(&mask);
    const cld_shape hill = make_hill();
    const cld_shape plank = cld_rotate(cld_box(-40, -10, 95, 40), -0.4f);
    const cld_shape pill = cld_capsule(-15, 30, 45, -5, 18);

    show_contact("contact: circle, rotated box", cld_circle(-12, -14, 22), plank);
    show_contact("contact: capsule, concave polygon", cld_capsule(-45, -42, -8, -16, 11), star);
    show_contact("contact: box, pixel mask", cld_box(-8, -8, 36, 28), moon);
    show_contact("contact: circle, tile map", cld_circle(-24, 2, 20), hill);

    show_rays("rays: capsule", pill);
    show_rays("rays: concave polygon", star);
    show_rays("rays: pixel mask", moon);
    show_rays("rays: tile map", hill);

    show_sweep("sweep: box, circle", cld_box(-14, -12, 28, 24), cld_circle(30, 16, 32));
    show_sweep("sweep: circle, concave polygon", cld_circle(0, 0, 13), star);
    show_sweep("sweep: capsule, pixel mask", cld_capsule(-8, 8, 8, -8, 9), moon);
    show_sweep("sweep: rotated box, tile map", cld_rotate(cld_box(-14, -10, 28, 20), 0.5f), hill);

    draw_editors_panels(moon);
}

int main(void)
{
    printf("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\">\n",
           ACROSS * PANEL_WIDTH, DOWN * PANEL_HEIGHT);
    printf("<style>%s</style>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n", STYLE);
    draw_panels();
    printf("</svg>\n");
    return 0;
}
