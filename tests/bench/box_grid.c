/* Finds the pairs among boxes and circles of any size. */
#include "grid.h"

#include <math.h>
#include <stdlib.h>

/* Two items may share several cells. They pair in the top left one, which is in the first column
 * of one of them and in the first row of one of them. */
enum { FIRST_COLUMN = 1, FIRST_ROW = 2, BOTH_FIRSTS = 3 };

struct entry {
    struct item item;
    int firsts, cell;
};

struct box_grid {
    struct cells cells;
    struct entry *entries;
    int count, capacity;
};

/* Of cells, with both ends included. */
struct span {
    int left, top, right, bottom;
};

struct box_grid *box_grid_create(float square_side, float cell_size)
{
    struct box_grid *grid = allocate(1, sizeof *grid);
    grid->cells = cells_create(square_side, cell_size);
    return grid;
}

void box_grid_destroy(struct box_grid *grid)
{
    free(grid->cells.starts);
    free(grid->entries);
    free(grid);
}

static inline struct span span_of(const struct cells *cells, const struct item *item, float margin)
{
    return (struct span){
        cells_line(cells, item->left - margin), cells_line(cells, item->top - margin),
        cells_line(cells, item->right + margin), cells_line(cells, item->bottom + margin)};
}

static inline int firsts_at(struct span span, int column, int row)
{
    return (column == span.left) * FIRST_COLUMN + (row == span.top) * FIRST_ROW;
}

static void count_entries(struct cells cells, const struct item *items, int count, float margin)
{
    cells_clear(&cells);
    for (int i = 0; i < count; i++) {
        const struct span span = span_of(&cells, &items[i], margin);
        for (int row = span.top; row <= span.bottom; row++) {
            for (int column = span.left; column <= span.right; column++)
                cells.starts[row * cells.side + column]++;
        }
    }
    cells_sum(&cells);
}

void box_grid_fill(struct box_grid *grid, const struct item *items, int count, float margin)
{
    const struct cells cells = grid->cells;
    const int cell_count = cells.side * cells.side;
    count_entries(cells, items, count, margin);
    grid->count = cells.starts[cell_count];
    if (grid->count > grid->capacity) {
        grid->capacity = 2 * grid->count;
        grid->entries = reallocate(grid->entries, grid->capacity, sizeof *grid->entries);
    }
    for (int i = 0; i < count; i++) {
        const struct span span = span_of(&cells, &items[i], margin);
        for (int row = span.top; row <= span.bottom; row++) {
            for (int column = span.left; column <= span.right; column++) {
                const int cell = row * cells.side + column;
                grid->entries[--cells.starts[cell]] =
                    (struct entry){items[i], firsts_at(span, column, row), cell};
            }
        }
    }
}

static inline float greater(float a, float b)
{
    return a > b ? a : b;
}

/* Twice the value if it is positive, else 0. Unlike a comparison, it never becomes a branch. */
static inline float doubled_excess(float value)
{
    return value + fabsf(value);
}

/* One test for boxes and circles alike, as each is a box with rounded corners. */
static inline int items_overlap(const struct item *a, const struct item *b)
{
    const float gap_x = greater(a->left - b->right, b->left - a->right);
    const float gap_y = greater(a->top - b->bottom, b->top - a->bottom);
    const float reach = a->radius + b->radius;
    const float x = doubled_excess(gap_x + reach);
    const float y = doubled_excess(gap_y + reach);
    return (greater(gap_x, gap_y) < 0) & (x * x + y * y <= 4 * reach * reach);
}

/* Every pair is written, and a miss is then written over. */
static inline struct pair *test_run(const struct box_grid *grid, struct item item, int firsts,
                                    int first, int end, struct pair *next)
{
    for (int i = first; i < end; i++) {
        const struct entry *other = &grid->entries[i];
        *next = (struct pair){item.body, other->item.body};
        next += items_overlap(&item, &other->item) & ((firsts | other->firsts) == BOTH_FIRSTS);
    }
    return next;
}

int box_grid_find(const struct box_grid *grid, struct pair *pairs)
{
    struct pair *next = pairs;
    for (int i = 0; i < grid->count; i++) {
        const struct entry *entry = &grid->entries[i];
        const int end = grid->cells.starts[entry->cell + 1];
        next = test_run(grid, entry->item, entry->firsts, i + 1, end, next);
    }
    return (int)(next - pairs);
}

/* A row's cells are one run of entries. */
static inline struct pair *test_row(const struct box_grid *grid, struct item item, struct span span,
                                    int row, struct pair *next)
{
    const int first_cell = row * grid->cells.side + span.left;
    const int end = grid->cells.starts[first_cell + span.right - span.left + 1];
    for (int i = grid->cells.starts[first_cell]; i < end; i++) {
        const int column = span.left + grid->entries[i].cell - first_cell;
        next = test_run(grid, item, firsts_at(span, column, row), i, i + 1, next);
    }
    return next;
}

/* A large grid is not in the cache, so all that the items will read is asked for first. */
static inline __attribute__((always_inline)) void
prefetch_cells(const struct box_grid *grid, const struct item *items, int count)
{
    const struct cells cells = grid->cells;
    for (int i = 0; i < count; i++) {
        const struct span span = span_of(&cells, &items[i], 0);
        __builtin_prefetch(&grid->entries[cells.starts[span.top * cells.side + span.left]]);
        __builtin_prefetch(&grid->entries[cells.starts[span.bottom * cells.side + span.left]]);
    }
}

int box_grid_find_items(const struct box_grid *grid, const struct item *items, int count,
                        struct pair *pairs)
{
    const struct box_grid local = *grid; /* which no store to pairs can alias */
    struct pair *next = pairs;
    if (local.count > count)
        prefetch_cells(grid, items, count);
    for (int i = 0; i < count; i++) {
        const struct span span = span_of(&local.cells, &items[i], 0);
        for (int row = span.top; row <= span.bottom; row++)
            next = test_row(&local, items[i], span, row, next);
    }
    return (int)(next - pairs);
}

int box_grid_find_circles(const struct box_grid *grid, const cld_vec *centres, int count,
                          float radius, struct pair *pairs)
{
    const struct cells cells = grid->cells;
    struct pair *next = pairs;
    for (int i = 0; i < count; i++) {
        const cld_vec at = centres[i];
        const int *start = &cells.starts[cells_at(&cells, at)];
        const struct item item = {at.x - radius, at.y - radius, at.x + radius,
                                  at.y + radius, radius,        i};
        next = test_run(grid, item, BOTH_FIRSTS, start[0], start[1], next);
    }
    return (int)(next - pairs);
}
