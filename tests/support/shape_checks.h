/* What the suites for shapes share: trials of random pairs, drawn grids, and checks of results. */
#ifndef SHAPE_CHECKS_H
#define SHAPE_CHECKS_H

#include "editor_shapes.h"

typedef struct trial {
    const shape_site *site;
    shape_sample a, b;
    figure figure_a, figure_b;
    editor_store store_a, store_b;
    cld_vec delta; /* a move for a, if it is convex; it often leads toward b */
    /* How far an answer may be off: the library's 2 ulps, and 2 for the rounding of a pose. */
    double tolerance;
    /* A gap within this of 0 is too close to call: the tolerance, or EXACTLY on the lattice. */
    double margin;
} trial;

typedef enum trial_kinds { ANY_PAIR, CONVEX_AND_ANY, CONVEX_PAIR, POINT_AND_ANY } trial_kinds;

/* Runs check on every pair of kinds at every site, rounds times, and prints the first pair that
 * fails. Pairs with a region, a turned mask or tiles of shapes get a quarter of the rounds. check
 * returns whether the pair put it to the test; at least one in ten must. */
void run_trials(int rounds, trial_kinds kinds, bool (*check)(const trial *));

/* One picture as a tile map and as a mask. Its shapes point into it, so do not copy it. */
enum { PICTURE_SIDE = 16 };
typedef struct picture {
    cld_shape shapes[2]; /* the tile map, then the mask */
    cld_tilemap map;
    uint8_t cells[PICTURE_SIDE][PICTURE_SIDE];
    cld_mask mask;
    uint64_t words[CLD_MASK_WORDS(PICTURE_SIDE, PICTURE_SIDE)];
} picture;
/* Rows end at a space. '#' is a full cell, 16 wide; the first cell is at the origin. */
void draw_picture(picture *result, const char *rows);

/* A ray's t stops short of a segment or a pinch, which a ray from there could go on through. */
bool is_just_short_of(float t, double exact);

/* A polygon that borrows poly. */
#define POLYGON_OF(poly, points) polygon_of((poly), (points), COUNT(points))
cld_shape polygon_of(cld_poly *poly, const cld_vec *points, int count);

/* Enough for the rounding of slanted and round answers, at coordinates up to a few hundred. */
#define ROUNDING 1e-4
#define CHECK_VEC(actual, wanted_x, wanted_y, tolerance)                                           \
    check_vec((actual), (wanted_x), (wanted_y), (tolerance), #actual, __FILE__, __LINE__)
#define CHECK_RECT(actual, ...)                                                                    \
    check_rect((actual), (cld_rect){__VA_ARGS__}, #actual, __FILE__, __LINE__)
/* The same answer in either order, from cld_overlap and cld_collide alike. */
#define CHECK_OVERLAP(a, b) CHECK_EQUAL(overlap_votes((a), (b)), 4)
#define CHECK_APART(a, b) CHECK_EQUAL(overlap_votes((a), (b)), 0)
#define CHECK_PUSH(a, b, normal_x, normal_y, depth)                                                \
    check_push((a), (b), (normal_x), (normal_y), (depth), __FILE__, __LINE__)
/* The sweep hits from outside, at this t and with this normal. Gives the hit. */
#define CHECK_SWEEP(moving, delta, obstacle, t, normal_x, normal_y)                                \
    check_sweep((moving), (delta), (obstacle), (t), cld_xy((normal_x), (normal_y)), __FILE__,      \
                __LINE__)
#define CHECK_RAY(from, to, obstacle, t, normal_x, normal_y)                                       \
    check_ray((from), (to), (obstacle), (t), cld_xy((normal_x), (normal_y)), __FILE__, __LINE__)

bool check_vec(cld_vec actual, double x, double y, double tolerance, const char *text,
               const char *file, int line);
void check_rect(cld_rect actual, cld_rect wanted, const char *text, const char *file, int line);
int overlap_votes(cld_shape a, cld_shape b);
void check_push(cld_shape a, cld_shape b, double x, double y, double depth, const char *file,
                int line);
cld_hit check_sweep(cld_shape moving, cld_vec delta, cld_shape obstacle, double t, cld_vec normal,
                    const char *file, int line);
cld_hit check_ray(cld_vec from, cld_vec to, cld_shape obstacle, double t, cld_vec normal,
                  const char *file, int line);
cld_shape pushed(cld_shape shape, cld_contact contact);
bool is_unit(cld_vec normal);

/* To show that a call leaves something alone: scribble on it first, and look afterwards. */
void scribble(void *object, size_t size);
bool is_scribbled(const void *object, size_t size);

#endif
