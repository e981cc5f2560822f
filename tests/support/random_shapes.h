/* Random shapes of every kind, each with the geometry that it borrows and a record of how it was
 * made, so that an oracle never has to ask the library where a shape is. */
#ifndef RANDOM_SHAPES_H
#define RANDOM_SHAPES_H

#include "test.h"

/* Where shapes are put: up to size across, with centres within spread of (x, y). */
typedef struct shape_site {
    float x, y;
    float spread;
    float size;   /* at least 4 */
    bool lattice; /* whole numbers and no rotation, so that shapes often touch exactly */
} shape_site;

enum { SITE_NEAR, SITE_FAR, SITE_LATTICE, SITE_COUNT };
extern const shape_site shape_sites[SITE_COUNT]; /* at the origin, at 50,000, and on a lattice */

typedef struct exact_point {
    double x, y;
} exact_point;

enum { SAMPLE_POINTS = 8, SAMPLE_SIDE = 5, SAMPLE_TILES = 6 };

/* shape points into its sample: do not copy or move a sample while the shape is in use. */
typedef struct shape_sample {
    cld_shape shape;
    cld_kind kind;
    bool convex;      /* cld_distance takes it, and it can be swept */
    bool from_editor; /* made by random_editor_shape, so only its figure says where it is */
    bool loose;       /* a union whose pieces may overlap, or be round, or be lines */

    /* All but grids: the outline in world coordinates, grown by radius. */
    exact_point points[SAMPLE_POINTS];
    int count;
    float radius;
    cld_poly poly;

    /* A mask is put at pixel_origin, and then mirrored about x = 0 if mirrored is set. */
    cld_mask mask;
    uint64_t words[CLD_MASK_WORDS(SAMPLE_SIDE, SAMPLE_SIDE)];
    cld_vec pixel_origin;
    float pixel_size;
    bool mirrored;

    /* Half of the maps have full tiles only. The rest have slopes, flips, a one-way tile and a
     * polygon tile, whose outline is in points. */
    cld_tilemap map;
    uint32_t cells[SAMPLE_SIDE * SAMPLE_SIDE];
    cld_tile tiles[SAMPLE_TILES];
} shape_sample;

cld_kind random_kind(void);
/* Each returns sample->shape, which is valid and not empty. */
cld_shape random_shape(shape_sample *sample, cld_kind kind, const shape_site *site);
cld_shape random_convex_shape(shape_sample *sample, const shape_site *site);

/* A vector with each part within reach of 0, and a place within the site's spread. */
cld_vec random_offset(const shape_site *site, float reach);
cld_vec random_place(const shape_site *site);

/* Twice the signed area of the triangle a, b, c. */
double turn_of(exact_point a, exact_point b, exact_point c);
/* Every corner turns, and no edge touches any but its two neighbours. */
bool outline_is_simple(const exact_point *points, int count);

/* Prints what is needed to make the shape again, for a failed test. */
void print_sample(const char *name, const shape_sample *sample);

#endif
