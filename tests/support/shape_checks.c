#include "shape_checks.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SCRIBBLE = 0x5A };

/* After the library's own kinds come the editors' forms. */
enum { FIRST_FORM = CLD_TILES + 1, LAST_FORM = CLD_TILES + EDITOR_FORMS };

static void make_side(shape_sample *sample, figure *result, editor_store *store, int kind,
                      bool convex, const shape_site *site)
{
    do {
        if (kind >= FIRST_FORM) {
            random_editor_shape(sample, result, store, (editor_form)(kind - FIRST_FORM), site);
        } else {
            random_shape(sample, (cld_kind)kind, site);
            figure_of_sample(result, sample);
        }
    } while ((convex && !sample->convex) || result->count == 0);
}

/* Moves a back from where it was put, so that going on by delta takes it through that place. */
static void make_trial(trial *pair, trial_kinds kinds, int kind_a, int kind_b)
{
    shape_site start = *pair->site;
    pair->delta = cld_xy(0, 0);
    if (kinds == CONVEX_AND_ANY || kinds == POINT_AND_ANY) {
        cld_vec half = random_offset(pair->site, pair->site->size);
        if (random_chance(0.4))
            *(random_chance(0.5) ? &half.x : &half.y) = 0;
        start.x -= half.x;
        start.y -= half.y;
        pair->delta = random_chance(0.7) ? cld_xy(2 * half.x, 2 * half.y) : half;
    }
    make_side(&pair->a, &pair->figure_a, &pair->store_a, kind_a, kinds != ANY_PAIR, &start);
    make_side(&pair->b, &pair->figure_b, &pair->store_b, kind_b, kinds == CONVEX_PAIR, pair->site);
    const double ulp = fmax(figure_ulp(&pair->figure_a), figure_ulp(&pair->figure_b));
    /* Sizes and moves are coordinates too, and near the origin they can be the largest. */
    pair->tolerance = 4 * fmax(ulp, ulp_at(pair->site->size));
    pair->margin = pair->site->lattice ? EXACTLY : pair->tolerance;
}

static void print_trial(const trial *pair)
{
    print_sample("a", &pair->a);
    if (pair->a.from_editor)
        print_editor_store(&pair->store_a, &pair->a);
    print_sample("b", &pair->b);
    if (pair->b.from_editor)
        print_editor_store(&pair->store_b, &pair->b);
    printf("delta (%.9g, %.9g)\n", pair->delta.x, pair->delta.y);
}

/* Leaves out the pairs with no editor's form, if its kinds go as far as those. */
static void try_pairs(int rounds, trial_kinds kinds, int last_kind, bool (*check)(const trial *))
{
    static trial pair;
    const int convex_kinds = kinds == POINT_AND_ANY ? CLD_POINT : CLD_POLYGON;
    const int kinds_a = kinds == ANY_PAIR ? last_kind : convex_kinds;
    const int total = test_rounds(rounds) * SITE_COUNT * kinds_a * last_kind;
    int tested = 0;
    for (int round = 0; round < total && !test_failed(); round++) {
        const int kind_a = CLD_POINT + round / SITE_COUNT % kinds_a;
        const int kind_b = CLD_POINT + round / SITE_COUNT / kinds_a % last_kind;
        if (last_kind == LAST_FORM && kind_a < FIRST_FORM && kind_b < FIRST_FORM)
            continue;
        random_seed((uint64_t)round);
        pair.site = &shape_sites[round % SITE_COUNT];
        make_trial(&pair, kinds, kind_a, kind_b);
        tested += check(&pair);
        if (test_failed())
            print_trial(&pair);
    }
    editor_store_release(&pair.store_a);
    editor_store_release(&pair.store_b);
    if (!test_failed() && last_kind != LAST_FORM)
        CHECK(tested >= total / 10);
}

void run_trials(int rounds, trial_kinds kinds, bool (*check)(const trial *))
{
    try_pairs(rounds, kinds, kinds == CONVEX_PAIR ? CLD_POLYGON : CLD_TILES, check);
    if (kinds != CONVEX_PAIR)
        try_pairs((rounds + 3) / 4, kinds, LAST_FORM, check);
}

void draw_picture(picture *result, const char *rows)
{
    const int columns = (int)strcspn(rows, " ");
    const int count = ((int)strlen(rows) + 1) / (columns + 1);
    for (int row = 0; row < count; row++)
        for (int column = 0; column < columns; column++)
            result->cells[row][column] = rows[row * (columns + 1) + column] == '#';
    result->map = (cld_tilemap){.cells = result->cells,
                                .columns = columns,
                                .rows = count,
                                .tile_width = 16,
                                .tile_height = 16,
                                .cell_type = CLD_CELL_U8,
                                .row_stride = PICTURE_SIDE};
    CHECK(cld_mask_init(&result->mask, result->words, columns, count, result->map.cells, 1,
                        PICTURE_SIDE, 1) == CLD_OK);
    result->shapes[0] = cld_tiles(&result->map);
    result->shapes[1] = cld_pixels(&result->mask, 0, 0, 16);
}

cld_shape polygon_of(cld_poly *poly, const cld_vec *points, int count)
{
    CHECK(cld_poly_init(poly, points, count) == CLD_OK);
    return cld_polygon(poly);
}

bool check_vec(cld_vec actual, double x, double y, double tolerance, const char *text,
               const char *file, int line)
{
    char message[256];
    if (fabs(actual.x - x) <= tolerance && fabs(actual.y - y) <= tolerance)
        return true;
    snprintf(message, sizeof message, "%s is (%.9g, %.9g), not (%.9g, %.9g) within %g", text,
             actual.x, actual.y, x, y, tolerance);
    return test_check(false, message, file, line);
}

void check_rect(cld_rect actual, cld_rect wanted, const char *text, const char *file, int line)
{
    check_vec(cld_xy(actual.x, actual.y), wanted.x, wanted.y, 0, text, file, line);
    check_vec(cld_xy(actual.w, actual.h), wanted.w, wanted.h, 0, "its size", file, line);
}

int overlap_votes(cld_shape a, cld_shape b)
{
    cld_contact contact;
    return cld_overlap(a, b) + cld_overlap(b, a) + cld_collide(a, b, &contact) +
           cld_collide(b, a, NULL);
}

void check_push(cld_shape a, cld_shape b, double x, double y, double depth, const char *file,
                int line)
{
    cld_contact contact;
    if (!test_check(cld_collide(a, b, &contact), "they collide", file, line))
        return;
    check_vec(contact.normal, x, y, ROUNDING, "the normal", file, line);
    test_check_near(contact.depth, depth, ROUNDING, "the depth", file, line);
}

static void check_hit(bool found, const cld_hit *hit, double t, cld_vec normal, const char *file,
                      int line)
{
    if (!test_check(found && !hit->inside, "it hits from outside", file, line))
        return;
    test_check_near(hit->t, t, 1e-6, "t", file, line);
    check_vec(hit->normal, normal.x, normal.y, ROUNDING, "the normal", file, line);
}

cld_hit check_sweep(cld_shape moving, cld_vec delta, cld_shape obstacle, double t, cld_vec normal,
                    const char *file, int line)
{
    cld_hit hit = {0};
    check_hit(cld_sweep(moving, delta, obstacle, &hit), &hit, t, normal, file, line);
    return hit;
}

cld_hit check_ray(cld_vec from, cld_vec to, cld_shape obstacle, double t, cld_vec normal,
                  const char *file, int line)
{
    cld_hit hit = {0};
    check_hit(cld_ray(from, to, obstacle, &hit), &hit, t, normal, file, line);
    return hit;
}

cld_shape pushed(cld_shape shape, cld_contact contact)
{
    return cld_translate(shape, cld_scaled(contact.normal, contact.depth));
}

bool is_unit(cld_vec normal)
{
    return fabs(hypot((double)normal.x, (double)normal.y) - 1) <= 2 * ulp_at(1);
}

void scribble(void *object, size_t size)
{
    memset(object, SCRIBBLE, size);
}

bool is_scribbled(const void *object, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (((const unsigned char *)object)[i] != SCRIBBLE)
            return false;
    return true;
}

bool is_just_short_of(float t, double exact)
{
    return t < exact && t >= exact - 4 * ulp_at(exact);
}
