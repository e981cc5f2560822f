#include "editor_shapes.h"

#include "shape_match.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void sketch_scribble(sketch *drawn, const shape_site *site, float reach, int count, bool open)
{
    cld_vec *points = drawn->points[drawn->count];
    for (int i = 0; i < count; i++) {
        points[i] = random_offset(site, reach);
        if (i > 0 && random_chance(0.08))
            points[i] = points[i - 1];
        else if (drawn->count > 0 && random_chance(0.15))
            points[i] = drawn->points[0][random_int(0, drawn->paths[0].count - 1)];
    }
    drawn->paths[drawn->count++] = (cld_path){points, count, open};
}

void print_sketch(const sketch *drawn)
{
    for (const cld_path *path = drawn->paths; path < drawn->paths + drawn->count; path++) {
        printf("  %s:", path->open ? "open" : "closed");
        for (int i = 0; i < path->count; i++)
            printf(" {%.9g, %.9g},", path->points[i].x, path->points[i].y);
        putchar('\n');
    }
}

static int edge_count(const cld_path *path)
{
    return path->count - path->open;
}

static exact_edge edge_of(const cld_path *path, int index)
{
    const cld_vec from = path->points[index];
    const cld_vec to = path->points[(index + 1) % path->count];
    return (exact_edge){{from.x, from.y}, {to.x, to.y}};
}

bool paths_enclose(const cld_path *paths, int count, exact_point point)
{
    bool inside = false;
    for (const cld_path *path = paths; path < paths + count; path++)
        for (int i = 0; i < path->count && !path->open; i++) {
            const exact_edge edge = edge_of(path, i);
            if ((edge.from.y > point.y) != (edge.to.y > point.y) &&
                (turn_of(edge.from, edge.to, point) > 0) == (edge.to.y > edge.from.y))
                inside = !inside;
        }
    return inside;
}

double distance_to_paths(const cld_path *paths, int count, exact_point point)
{
    double least = INFINITY;
    for (const cld_path *path = paths; path < paths + count; path++)
        for (int i = 0; i < edge_count(path); i++) {
            const exact_edge edge = edge_of(path, i);
            least = fmin(least, distance_to_edge(point, edge.from, edge.to));
        }
    return least;
}

static void figure_of_sketch(figure *result, const sketch *drawn)
{
    exact_edge closed[FIGURE_EDGES];
    int count = 0;
    result->count = 0;
    for (const cld_path *path = drawn->paths; path < drawn->paths + drawn->count; path++)
        for (int i = 0; i < edge_count(path); i++) {
            const exact_edge edge = edge_of(path, i);
            const exact_point ends[] = {edge.from, edge.to};
            if (!path->open)
                closed[count++] = edge;
            else if (edge.from.x != edge.to.x || edge.from.y != edge.to.y)
                figure_add_part(result, ends, COUNT(ends), 0);
        }
    figure_add_filled(result, closed, count);
}

/* On the lattice it turns by quarters, which are exact. */
static void pose_at_random(shape_sample *sample, figure *result, cld_def *pose,
                           const shape_site *site, bool turned)
{
    pose->mirrored = random_chance(0.5);
    pose->angle = site->lattice ? (float)random_int(1, 3) * QUARTER_TURN : random_float(-7, 7);
    pose->angle = turned ? pose->angle : 0;
    pose->position = random_place(site);
    sample->shape = posed_by(sample->shape, pose);
    figure_pose(result, pose);
}

static void make_region(shape_sample *sample, figure *result, editor_store *store,
                        const shape_site *site)
{
    sketch *drawn = &store->drawn;
    const int count = random_int(1, 3);
    memset(sample, 0, sizeof *sample);
    drawn->count = 0;
    for (int i = 0; i < count; i++) {
        const bool open = random_chance(0.15);
        sketch_scribble(drawn, site, site->size / 2, random_int(open ? 2 : 3, 7 - count), open);
        sample->loose |= open;
    }
    store->region = cld_region_create(drawn->paths, count, NULL);
    sample->kind = CLD_REGION;
    sample->shape = cld_region_shape(store->region);
    figure_of_sketch(result, drawn);
    pose_at_random(sample, result, &store->pose, site, random_chance(0.6));
}

static void make_turned_mask(shape_sample *sample, figure *result, editor_store *store,
                             const shape_site *site)
{
    const shape_site at_origin = {0, 0, 0, site->size, site->lattice};
    random_shape(sample, CLD_PIXELS, &at_origin);
    figure_of_sample(result, sample);
    pose_at_random(sample, result, &store->pose, site, true);
}

/* Whatever its flips, a part that passes this is not cut. */
static bool is_never_cut(const figure_part *part, const cld_tilemap *map)
{
    const double side = fminf(map->tile_width, map->tile_height);
    const double spare = map->overhang - fabsf(map->tile_width - map->tile_height);
    return fmin(part->low.x, part->low.y) >= -spare &&
           fmax(part->high.x, part->high.y) <= side + spare;
}

/* The oracle cuts only what has straight sides and an area. */
static bool draw_tile_shape(shape_sample *source, figure *drawn, const cld_tilemap *map,
                            bool lattice)
{
    static figure own;
    const shape_site tile = {map->tile_width / 2, map->tile_height / 2, 1, 4, lattice};
    random_shape(source, (cld_kind)random_int(CLD_BOX, CLD_POLYGON), &tile);
    figure_of_sample(&own, source);
    if (source->count < 3 && !is_never_cut(&own.parts[0], map))
        return false;
    for (int i = 0; i < own.count; i++)
        drawn->parts[drawn->count++] = own.parts[i];
    return true;
}

static void add_shaped_tile(shape_sample *sample, figure *result, editor_store *store, int index,
                            bool lattice)
{
    static figure drawn;
    const cld_tilemap *map = &sample->map;
    const uint32_t id = (uint32_t)index + 1;
    const int count = random_int(1, TILE_SHAPES);
    drawn.count = 0;
    for (int i = 0; i < count; i++) {
        while (!draw_tile_shape(&store->sources[index][i], &drawn, map, lattice))
            continue;
        store->shapes[index][i] = store->sources[index][i].shape;
    }
    sample->tiles[id] =
        (cld_tile){CLD_TILE_SHAPES, .shapes = store->shapes[index], .shape_count = count};
    for (int i = 0; i < map->columns * map->rows; i++)
        if ((sample->cells[i] & 0x0FFFFFFF) == id)
            figure_add_tile(result, &drawn, map, i % map->columns, i / map->columns);
}

static float random_side(const shape_site *site)
{
    return site->lattice ? (float)(2 << random_int(0, 1)) : random_float(3, 7);
}

static void lay_out_map(shape_sample *sample, const shape_site *site)
{
    cld_tilemap *map = &sample->map;
    const cld_vec middle = random_place(site);
    *map = (cld_tilemap){sample->cells, .cell_type = CLD_CELL_TILED, .tiles = sample->tiles,
                         .tile_count = SAMPLE_TILES};
    map->columns = random_int(1, 3);
    map->rows = random_int(1, 3);
    map->tile_width = random_side(site);
    map->tile_height = random_chance(0.6) ? map->tile_width : random_side(site);
    map->x = middle.x - floorf((float)map->columns * map->tile_width / 2);
    map->y = middle.y - floorf((float)map->rows * map->tile_height / 2);
    map->overhang = random_chance(0.4) ? 0 : (float)random_int(1, 4);
    for (int i = 0; i < map->columns * map->rows; i++) {
        const uint32_t flips = (uint32_t)random_int(0, 7) << 29;
        sample->cells[i] = random_chance(0.3) ? 0 : flips | (uint32_t)random_int(1, 5);
    }
}

static void make_shaped_tiles(shape_sample *sample, figure *result, editor_store *store,
                              const shape_site *site)
{
    cld_tile *hanging = &sample->tiles[SHAPED_TILES + 1];
    memset(sample, 0, sizeof *sample);
    sample->kind = CLD_TILES;
    sample->loose = true;
    lay_out_map(sample, site);
    for (int id = 1; id <= SHAPED_TILES; id++)
        sample->tiles[id].form = CLD_TILE_SHAPES;
    hanging->form = CLD_TILE_HANGING_SLOPE;
    hanging->left = (float)random_int(0, 2) / 2;
    hanging->right = site->lattice ? 1 : random_float(0.1f, 1);
    sample->tiles[SHAPED_TILES + 2].form = CLD_TILE_FULL;
    figure_of_sample(result, sample);
    for (int i = 0; i < SHAPED_TILES; i++)
        add_shaped_tile(sample, result, store, i, site->lattice);
    sample->shape = cld_tiles(&sample->map);
}

void editor_store_release(editor_store *store)
{
    cld_region_destroy(store->region);
    store->region = NULL;
}

void random_editor_shape(shape_sample *sample, figure *result, editor_store *store,
                         editor_form form, const shape_site *site)
{
    static void (*const makers[EDITOR_FORMS])(shape_sample *, figure *, editor_store *,
                                              const shape_site *) = {make_region, make_turned_mask,
                                                                     make_shaped_tiles};
    editor_store_release(store);
    makers[form](sample, result, store, site);
    sample->from_editor = true;
}

static void print_tile_shapes(const editor_store *store, const shape_sample *sample)
{
    const cld_tile *hanging = &sample->tiles[SHAPED_TILES + 1];
    printf("  overhang %g, hanging slope from %.9g to %.9g\n", sample->map.overhang, hanging->left,
           hanging->right);
    for (int index = 0; index < SHAPED_TILES; index++)
        for (int i = 0; i < sample->tiles[index + 1].shape_count; i++) {
            printf("  tile %d", index + 1);
            print_sample("", &store->sources[index][i]);
        }
}

void print_editor_store(const editor_store *store, const shape_sample *sample)
{
    const cld_def *pose = &store->pose;
    if (sample->kind == CLD_TILES) {
        print_tile_shapes(store, sample);
        return;
    }
    if (sample->kind == CLD_REGION)
        print_sketch(&store->drawn);
    printf("  then mirrored %d, turned by %.9g, moved by (%.9g, %.9g)\n", pose->mirrored,
           pose->angle, pose->position.x, pose->position.y);
}
