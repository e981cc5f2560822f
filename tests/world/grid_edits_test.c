/* Under many resting colliders a step sums a grid's cells and tests nothing. It must still notice
 * the edit of any one cell. */
#include "transcript.h"

#include <string.h>

enum { COLUMNS = 13, ROWS = 7, CELLS = COLUMNS * ROWS, MASK_WIDTH = 70, MASK_ROWS = 3 };

typedef struct watcher {
    cld_world *world;
    cld_id points[MASK_WIDTH * MASK_ROWS];
    int changes;
    cld_event last;
} watcher;

static void note_change(cld_world *world, const cld_event *event, void *context)
{
    watcher *watch = context;
    (void)world;
    watch->changes++;
    watch->last = *event;
}

/* A point rests in each cell of size 1, off both diagonals. */
static void open_watcher(watcher *watch, cld_shape grid, int columns, int rows)
{
    watch->world = cld_world_create(NULL);
    add_named(watch->world, 'G', (cld_def){.shape = grid});
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            const cld_shape point = cld_point((float)column + 0.5f, (float)row + 0.75f);
            watch->points[row * columns + column] =
                add_named(watch->world, 'P', (cld_def){.shape = point});
        }
    }
    step_until_at_rest(watch->world);
    CHECK_OK(cld_on_layers(watch->world, 0, 0, CLD_ENTER | CLD_LEAVE, note_change, watch));
}

/* The quiet steps that follow vary, so that an edit finds the grid in each state of falling asleep.
 */
static void check_noticed(watcher *watch, int cell, bool filled)
{
    watch->changes = 0;
    step_world(watch->world);
    CHECK_EQUAL(watch->changes, 1);
    CHECK(watch->last.other == watch->points[cell]);
    CHECK_EQUAL(watch->last.phase, filled ? CLD_ENTER : CLD_LEAVE);
    for (int quiet = random_int(0, 12); quiet > 0; quiet--)
        step_world(watch->world);
    CHECK_EQUAL(watch->changes, 1);
}

static void put_cell(unsigned char *address, int size, uint32_t id)
{
    const uint8_t byte = (uint8_t)id;
    const uint16_t half = (uint16_t)id;
    const void *const sources[] = {[1] = &byte, [2] = &half, [4] = &id};
    memcpy(address, sources[size], (size_t)size);
}

static void edit_each_cell(cld_cell_type type, int size, int cell_stride, int row_stride)
{
    static uint32_t words[4 * CELLS];
    const int across = cell_stride ? cell_stride : size;
    const int down = row_stride ? row_stride : COLUMNS * across;
    cld_tilemap map = {
        .cells = words, .columns = COLUMNS, .rows = ROWS, .tile_width = 1, .tile_height = 1};
    watcher watch;
    map.cell_type = type;
    map.cell_stride = cell_stride;
    map.row_stride = row_stride;
    memset(words, 0, sizeof words);
    open_watcher(&watch, cld_tiles(&map), COLUMNS, ROWS);
    for (int edit = 0; edit < CELLS + 10 && !test_failed(); edit++) {
        const int cell = edit % CELLS;
        const int offset = cell / COLUMNS * down + cell % COLUMNS * across;
        /* The id lies in each byte of a cell in turn. */
        put_cell((unsigned char *)words + offset, size, edit < CELLS ? 1u << cell % size * 8 : 0);
        check_noticed(&watch, cell, edit < CELLS);
    }
    close_transcribed_world(watch.world);
}

static void an_edit_of_any_one_cell_is_noticed_in_every_cell_type_and_at_any_strides(void)
{
    static const int sizes[] = {[CLD_CELL_INT] = 4, [CLD_CELL_U8] = 1,  [CLD_CELL_I8] = 1,
                                [CLD_CELL_U16] = 2, [CLD_CELL_I16] = 2, [CLD_CELL_TILED] = 4};
    for (int type = 0; type < COUNT(sizes); type++) {
        const int size = sizes[type];
        edit_each_cell((cld_cell_type)type, size, 0, 0);
        edit_each_cell((cld_cell_type)type, size, 3 * size, 0);
        edit_each_cell((cld_cell_type)type, size, 0, (COLUMNS + 2) * size);
        edit_each_cell((cld_cell_type)type, size, ROWS * size, size);
    }
}

static void a_change_of_only_a_cells_flip_is_noticed(void)
{
    static const cld_tile tiles[] = {{.form = CLD_TILE_EMPTY},
                                     {.form = CLD_TILE_SLOPE, .left = 0.5f, .right = 0.5f}};
    const uint32_t upside_down = 0x40000000;
    for (int spacing = 1; spacing <= 2; spacing++) {
        uint32_t cells[2 * CELLS];
        cld_tilemap map = {.cells = cells, .columns = COLUMNS, .rows = ROWS, .tiles = tiles};
        watcher watch;
        map.tile_width = map.tile_height = 1;
        map.tile_count = COUNT(tiles);
        map.cell_type = CLD_CELL_TILED;
        map.cell_stride = spacing * (int)sizeof *cells;
        for (int i = 0; i < COUNT(cells); i++)
            cells[i] = 1;
        open_watcher(&watch, cld_tiles(&map), COLUMNS, ROWS);
        for (int i = 0; i < spacing * CELLS && !test_failed(); i += 3 * spacing) {
            cells[i] ^= upside_down;
            check_noticed(&watch, i / spacing, false);
        }
        close_transcribed_world(watch.world);
    }
}

static void an_edit_of_any_one_mask_bit_is_noticed(void)
{
    enum { BITS = MASK_WIDTH * MASK_ROWS };
    uint64_t words[CLD_MASK_WORDS(MASK_WIDTH, MASK_ROWS)];
    cld_mask mask;
    watcher watch;
    CHECK_OK(cld_mask_init(&mask, words, MASK_WIDTH, MASK_ROWS, NULL, 0, 0, 0));
    open_watcher(&watch, cld_pixels(&mask, 0, 0, 1), MASK_WIDTH, MASK_ROWS);
    for (int edit = 0; edit < 2 * BITS && !test_failed(); edit++) {
        const int bit = edit % BITS;
        cld_mask_set(&mask, bit % MASK_WIDTH, bit / MASK_WIDTH, edit < BITS);
        check_noticed(&watch, bit, edit < BITS);
    }
    close_transcribed_world(watch.world);
}

static void a_tile_that_moves_to_another_cell_is_noticed(void)
{
    int cells[CELLS] = {1};
    const cld_tilemap map = {
        .cells = cells, .columns = COLUMNS, .rows = ROWS, .tile_width = 1, .tile_height = 1};
    watcher watch;
    open_watcher(&watch, cld_tiles(&map), COLUMNS, ROWS);
    for (int from = 0, distance = 1; distance < CELLS && !test_failed(); distance++) {
        cells[from] = 0;
        from = (from + distance) % CELLS;
        cells[from] = 1;
        watch.changes = 0;
        step_world(watch.world);
        CHECK(watch.changes == 2 && watch.last.other == watch.points[from]);
        step_until_at_rest(watch.world);
    }
    close_transcribed_world(watch.world);
}

static void a_rollback_notices_an_edit_that_was_made_after_the_save(void)
{
    int cells[CELLS] = {0};
    const cld_tilemap map = {
        .cells = cells, .columns = COLUMNS, .rows = ROWS, .tile_width = 1, .tile_height = 1};
    cld_world *saved = cld_world_create(NULL);
    watcher watch;
    open_watcher(&watch, cld_tiles(&map), COLUMNS, ROWS);
    CHECK_OK(cld_world_copy(saved, watch.world));
    cells[40] = 1;
    check_noticed(&watch, 40, true);
    CHECK_OK(cld_world_copy(watch.world, saved));
    check_noticed(&watch, 40, true);
    close_transcribed_world(saved);
    close_transcribed_world(watch.world);
}

void grid_edits_tests(void)
{
    RUN(an_edit_of_any_one_cell_is_noticed_in_every_cell_type_and_at_any_strides);
    RUN(a_change_of_only_a_cells_flip_is_noticed);
    RUN(an_edit_of_any_one_mask_bit_is_noticed);
    RUN(a_tile_that_moves_to_another_cell_is_noticed);
    RUN(a_rollback_notices_an_edit_that_was_made_after_the_save);
}
