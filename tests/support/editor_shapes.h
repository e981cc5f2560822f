/* Random shapes as editors and artists make them: regions, turned masks and tiles of shapes. */
#ifndef EDITOR_SHAPES_H
#define EDITOR_SHAPES_H

#include "shape_oracle.h"

enum { SKETCH_PATHS = 4, SKETCH_POINTS = 256 };

/* Paths with their points. It points into itself, so do not copy it. */
typedef struct sketch {
    cld_path paths[SKETCH_PATHS];
    cld_vec points[SKETCH_PATHS][SKETCH_POINTS];
    int count;
} sketch;

/* Adds a path of points that lie anywhere within reach of (0,0), so it crosses itself freely. Some
 * repeat the point before, and some one of the first path. */
void sketch_scribble(sketch *drawn, const shape_site *site, float reach, int count, bool open);
void print_sketch(const sketch *drawn);
/* The plain even-odd count, for a point that is on no edge. */
bool paths_enclose(const cld_path *paths, int count, exact_point point);
double distance_to_paths(const cld_path *paths, int count, exact_point point);

typedef enum editor_form {
    FORM_REGION,
    FORM_TURNED_MASK,
    FORM_SHAPED_TILES,
    EDITOR_FORMS
} editor_form;

enum { SHAPED_TILES = 3, TILE_SHAPES = 3 };

/* What a sample borrows beyond its own fields. Start it zeroed. */
typedef struct editor_store {
    cld_def pose;
    sketch drawn;
    cld_region *region;
    shape_sample sources[SHAPED_TILES][TILE_SHAPES];
    cld_shape shapes[SHAPED_TILES][TILE_SHAPES];
} editor_store;

/* Makes a sample and its figure, which may be empty. They last until the store is next used. */
void random_editor_shape(shape_sample *sample, figure *result, editor_store *store,
                         editor_form form, const shape_site *site);
void editor_store_release(editor_store *store);
void print_editor_store(const editor_store *store, const shape_sample *sample);

#endif
