#include "body_on_tiles.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char legend[TILE_KINDS + 1] = ".#ud1234h_v-s";

static int wanted_kinds;
static void (*wanted_test)(body_on_tiles *);

static cld_tile slope(float left, float right)
{
    return (cld_tile){.form = CLD_TILE_SLOPE, .left = left, .right = right, .tags = TAG_SOLID};
}

static cld_tile one_way(cld_tile tile)
{
    tile.one_way = true;
    tile.tags = TAG_LEDGE;
    return tile;
}

static void fill_table(body_on_tiles *run)
{
    cld_tile *tiles = run->tiles;
    tiles[TILE_WALL] = (cld_tile){.form = CLD_TILE_FULL, .tags = TAG_SOLID};
    tiles[TILE_RISE] = slope(0, 1);
    tiles[TILE_FALL] = slope(1, 0);
    tiles[TILE_LOW_RISE] = slope(0, 0.5f);
    tiles[TILE_HIGH_RISE] = slope(0.5f, 1);
    tiles[TILE_HIGH_FALL] = slope(1, 0.5f);
    tiles[TILE_LOW_FALL] = slope(0.5f, 0);
    tiles[TILE_HALF] = slope(0.5f, 0.5f);
    tiles[TILE_KERB] = slope(0.25f, 0.25f);
    tiles[TILE_NOTCH] =
        (cld_tile){.form = CLD_TILE_POLYGON, .poly = &run->notch, .tags = TAG_SOLID};
    tiles[TILE_LEDGE] = one_way(tiles[TILE_WALL]);
    tiles[TILE_LEDGE_RISE] = one_way(tiles[TILE_RISE]);
}

static void open_run(body_on_tiles *run, body_kind kind)
{
    memset(run, 0, sizeof *run);
    fill_table(run);
    run->kind = kind;
    run->map = (cld_tilemap){.cells = run->cells,
                             .cell_type = CLD_CELL_TILED,
                             .row_stride = sizeof run->cells[0],
                             .tiles = run->tiles,
                             .tile_count = TILE_KINDS};
    run->world = cld_world_create(NULL);
    run->ground = add_solid(run->world, cld_point(0, 0));
    run->body = add_collider(run->world, (cld_def){.shape = cld_point(0, 0), .rider = true});
    draw_tiles(run, ".");
}

static void print_run(const body_on_tiles *run)
{
    static const char *const names[] = {"rect", "box", "circle", "capsule", "polygon"};
    printf("  a %s, %.9g by %.9g, on a map at (%.9g, %.9g) with tiles %.9g by %.9g\n",
           names[run->kind], run->size.x, run->size.y, run->map.x, run->map.y, run->map.tile_width,
           run->map.tile_height);
    print_move(run->from, run->delta, &run->options, &run->motion);
}

static void run_wanted_test(void)
{
    static body_on_tiles run;
    for (int kind = 0; kind < BODY_KINDS && !test_failed(); kind++) {
        if (!(wanted_kinds >> kind & 1))
            continue;
        open_run(&run, (body_kind)kind);
        wanted_test(&run);
        cld_world_destroy(run.world);
        if (test_failed())
            print_run(&run);
    }
}

void run_with_bodies(const char *name, int kinds, void (*test)(body_on_tiles *))
{
    wanted_kinds = kinds;
    wanted_test = test;
    test_run(name, run_wanted_test);
}

void draw_tiles(body_on_tiles *run, const char *rows)
{
    const int columns = (int)strcspn(rows, " ");
    run->map.columns = columns;
    run->map.rows = ((int)strlen(rows) + 1) / (columns + 1);
    for (int row = 0; row < run->map.rows; row++)
        for (int column = 0; column < columns; column++)
            run->cells[row][column] =
                (uint32_t)(strchr(legend, rows[row * (columns + 1) + column]) - legend);
    lay_tiles(run, (cld_rect){0, 0, 16, 16});
}

void lay_tiles(body_on_tiles *run, cld_rect first_tile)
{
    const float w = first_tile.w;
    const float h = first_tile.h;
    const cld_vec notch[] = {{0, 0}, {w / 2, h / 2}, {w, 0}, {w, h}, {0, h}};
    CHECK(cld_poly_init(&run->notch, notch, COUNT(notch)) == CLD_OK);
    run->map.x = first_tile.x;
    run->map.y = first_tile.y;
    run->map.tile_width = w;
    run->map.tile_height = h;
    CHECK(cld_set_shape(run->world, run->ground, cld_tiles(&run->map)) == CLD_OK);
}

cld_rect random_first_tile(bool square)
{
    static const float reaches[] = {0, 200, 5000, 100000};
    const shape_site site = {.lattice = random_chance(0.3)};
    const cld_vec origin = random_offset(&site, reaches[random_int(0, COUNT(reaches) - 1)]);
    const cld_vec extra = random_offset(&site, 8);
    return (cld_rect){origin.x, origin.y, 16 + extra.x, 16 + (square ? extra.x : extra.y)};
}

cld_shape random_solid(shape_sample *sample, cld_kind kind, const shape_site *site)
{
    random_shape(sample, kind, site);
    for (int id = 0; id < SAMPLE_TILES; id++)
        sample->tiles[id].one_way = false;
    if (kind == CLD_TILES)
        sample->shape = cld_tiles(&sample->map);
    return sample->shape;
}

static cld_shape capsule_in(float w, float h)
{
    const float radius = h > w ? w / 2 : h * 3 / 8;
    return cld_capsule(radius, radius, w - radius, h - radius, radius);
}

static cld_shape octagon_in(float w, float h, cld_poly *outline)
{
    const float cut = fminf(w, h) / 4;
    const cld_vec points[] = {{cut, 0},     {w - cut, 0}, {w, cut},     {w, h - cut},
                              {w - cut, h}, {cut, h},     {0, h - cut}, {0, cut}};
    return POLYGON_OF(outline, points);
}

cld_shape body_shape(body_kind kind, cld_vec size, cld_poly *outline)
{
    if (kind == BODY_CIRCLE)
        return cld_circle(size.x / 2, size.y - size.x / 2, size.x / 2);
    if (kind == BODY_CAPSULE)
        return capsule_in(size.x, size.y);
    if (kind == BODY_POLYGON)
        return octagon_in(size.x, size.y, outline);
    return cld_box(0, 0, size.x, size.y);
}

void put_body(body_on_tiles *run, float x, float y, float w, float h)
{
    run->position = cld_xy(x, y);
    run->size = cld_xy(w, h);
    const cld_shape shape = body_shape(run->kind, run->size, &run->outline);
    CHECK(cld_set_shape(run->world, run->body, shape) == CLD_OK);
    CHECK(cld_set_position(run->world, run->body, run->position) == CLD_OK);
}

cld_shape placed_body(const body_on_tiles *run)
{
    if (run->kind == BODY_RECT)
        return cld_box(run->position.x, run->position.y, run->size.x, run->size.y);
    return cld_placed_shape(run->world, run->body);
}

bool body_is_clear(const body_on_tiles *run)
{
    const cld_filter solids = {.skip = run->body, .solid_only = true};
    return cld_world_overlap(run->world, placed_body(run), &solids, NULL, 0) == 0;
}

void move_body(body_on_tiles *run, float x, float y)
{
    const cld_rect rect = {run->position.x, run->position.y, run->size.x, run->size.y};
    run->from = run->position;
    run->delta = cld_xy(x, y);
    if (run->kind == BODY_RECT) {
        run->motion = cld_tile_move(&run->map, rect, run->delta, &run->options);
    } else {
        run->motion = cld_move(run->world, run->body, run->delta, &run->options);
        CHECK_VEC(cld_position(run->world, run->body), run->motion.position.x,
                  run->motion.position.y, 0);
    }
    CHECK(run->motion.status == CLD_OK);
    run->position = run->motion.position;
}

int flags_of(const cld_motion *motion)
{
    return motion->on_floor * ON_FLOOR + motion->on_wall * ON_WALL +
           motion->on_ceiling * ON_CEILING + motion->stuck * STUCK;
}

void print_move(cld_vec from, cld_vec delta, const cld_move_options *options,
                const cld_motion *motion)
{
    printf("  from (%.9g, %.9g) by (%.9g, %.9g) to (%.9g, %.9g), flags %d\n", from.x, from.y,
           delta.x, delta.y, motion->position.x, motion->position.y, flags_of(motion));
    printf("  response %d, top_down %d, up (%.9g, %.9g), max_slope %.9g, drop_through %d\n",
           (int)options->response, options->top_down, options->up.x, options->up.y,
           options->max_slope, options->drop_through);
    printf("  snap %.9g, step_height %.9g, nudge %.9g\n", options->snap, options->step_height,
           options->nudge);
    for (int i = 0; i < motion->hit_count; i++) {
        const cld_hit *hit = &motion->hits[i];
        printf("  hit at t %.9g, normal (%.9g, %.9g), tile %d in cell (%d, %d)\n", hit->t,
               hit->normal.x, hit->normal.y, hit->tile, hit->column, hit->row);
    }
}
