/* The pair table by itself. */
#include "checked_heap.h"
#include "transcript.h"

#include <string.h>

static void note_pair(cld_phase phase, uint32_t a, uint32_t b, void *unused)
{
    (void)unused;
    note_phase(phase, (char)a, (char)b);
}

/* Adds pairs of keys that are spelled as letters: "AB CD". */
static void add_pairs(cld_pairs *pairs, const char *letters)
{
    for (size_t at = 0; at < strlen(letters); at += 3)
        CHECK_OK(cld_pairs_add(pairs, (uint32_t)letters[at], (uint32_t)letters[at + 1]));
}

static void play_frame(cld_pairs *pairs, const char *letters)
{
    add_pairs(pairs, letters);
    CHECK_OK(cld_pairs_flush(pairs, note_pair, NULL));
}

static cld_pairs *open_with(const cld_allocator *allocator, const char *entered)
{
    cld_pairs *pairs = cld_pairs_create(allocator);
    play_frame(pairs, entered);
    clear_transcript();
    return pairs;
}

static void a_pair_added_in_either_order_any_number_of_times_counts_once(void)
{
    cld_pairs *pairs = open_with(NULL, "");
    play_frame(pairs, "BA AB BA");
    CHECK_HEARD("enter:AB");
    play_frame(pairs, "BA BA");
    CHECK_HEARD("stay:AB");
    play_frame(pairs, "");
    CHECK_HEARD("leave:AB");
    play_frame(pairs, "");
    CHECK_HEARD("");
    cld_pairs_destroy(pairs);
}

static void a_flush_reports_leaves_then_enters_then_stays_each_ascending(void)
{
    cld_pairs *pairs = open_with(&(cld_allocator){0}, "YZ XZ AC AB");
    play_frame(pairs, "AC NM AB ZM");
    CHECK_HEARD("leave:XZ then leave:YZ then enter:MN then enter:MZ then stay:AB then stay:AC");
    cld_pairs_destroy(pairs);
}

static void the_table_has_a_pair_from_its_enter_to_its_leave(void)
{
    cld_pairs *pairs = open_with(NULL, "AB");
    add_pairs(pairs, "CD");
    CHECK(cld_pairs_has(pairs, 'A', 'B') && cld_pairs_has(pairs, 'B', 'A'));
    CHECK(!cld_pairs_has(pairs, 'C', 'D') && !cld_pairs_has(pairs, 'A', 'A'));
    play_frame(pairs, "");
    CHECK(!cld_pairs_has(pairs, 'A', 'B') && cld_pairs_has(pairs, 'D', 'C'));
    cld_pairs_destroy(pairs);
}

static void a_removed_key_leaves_its_pairs_and_can_be_used_again_in_that_frame(void)
{
    cld_pairs *pairs = open_with(NULL, "AK KZ KM AZ");
    add_pairs(pairs, "KM KN AZ");
    CHECK_OK(cld_pairs_remove(pairs, 'K', note_pair, NULL));
    CHECK_HEARD("leave:AK then leave:KM then leave:KZ");
    CHECK_OK(cld_pairs_remove(pairs, 'Q', note_pair, NULL));
    play_frame(pairs, "KA");
    CHECK_HEARD("enter:AK then stay:AZ");
    cld_pairs_destroy(pairs);
}

static void a_null_report_still_ends_the_frame_or_removes_the_key(void)
{
    cld_pairs *pairs = open_with(NULL, "");
    add_pairs(pairs, "AB CD");
    CHECK_OK(cld_pairs_flush(pairs, NULL, NULL));
    CHECK_OK(cld_pairs_remove(pairs, 'A', NULL, NULL));
    play_frame(pairs, "CD");
    CHECK_HEARD("stay:CD");
    cld_pairs_destroy(pairs);
}

static void try_to_change(cld_phase phase, uint32_t a, uint32_t b, void *pairs)
{
    CHECK(cld_pairs_add(pairs, 'X', 'Y') == CLD_BUSY);
    CHECK_REFUSED(CLD_BUSY, "cld_pairs_add", "callback");
    CHECK(cld_pairs_flush(pairs, note_pair, NULL) == CLD_BUSY);
    CHECK_REFUSED(CLD_BUSY, "cld_pairs_flush", "callback");
    CHECK(cld_pairs_remove(pairs, 'C', note_pair, NULL) == CLD_BUSY);
    CHECK_REFUSED(CLD_BUSY, "cld_pairs_remove", "callback");
    cld_pairs_destroy(pairs);
    CHECK_REFUSED(CLD_BUSY, "cld_pairs_destroy", "callback");
    CHECK(cld_pairs_has(pairs, 'C', 'D'));
    note_pair(phase, a, b, NULL);
}

static void changes_from_inside_a_report_are_busy(void)
{
    cld_pairs *pairs = open_with(NULL, "AB CD");
    add_pairs(pairs, "AB CD");
    CHECK_OK(cld_pairs_flush(pairs, try_to_change, pairs));
    CHECK_OK(cld_pairs_remove(pairs, 'A', try_to_change, pairs));
    play_frame(pairs, "CD");
    CHECK_HEARD("stay:AB stay:CD then leave:AB then stay:CD");
    cld_pairs_destroy(pairs);
}

static void a_key_paired_with_itself_is_refused(void)
{
    cld_pairs *pairs = open_with(NULL, "");
    CHECK(cld_pairs_add(pairs, 'A', 'A') == CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_pairs_add", "same");
    play_frame(pairs, "");
    CHECK_HEARD("");
    cld_pairs_destroy(pairs);
}

static void a_null_table_is_refused_by_all_but_destroy(void)
{
    cld_pairs_destroy(NULL);
    CHECK(cld_pairs_add(NULL, 1, 2) == CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_pairs_add", "NULL");
    CHECK(cld_pairs_flush(NULL, note_pair, NULL) == CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_pairs_flush", "NULL");
    CHECK(cld_pairs_remove(NULL, 1, note_pair, NULL) == CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_pairs_remove", "NULL");
    CHECK(!cld_pairs_has(NULL, 1, 2));
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_pairs_has", "NULL");
}

/* ---- Against a matrix of flags ---- */

enum { KEYS = 40, MOST_REPORTS = KEYS * KEYS };

typedef struct report_list {
    int count;
    uint32_t reports[MOST_REPORTS][3];
} report_list;

typedef struct pair_matrix {
    cld_pairs *pairs;
    uint32_t keys[KEYS]; /* ascending */
    bool entered[KEYS][KEYS], added[KEYS][KEYS];
    report_list got, wanted;
} pair_matrix;

static void list_report(cld_phase phase, uint32_t a, uint32_t b, void *context)
{
    report_list *list = context;
    const uint32_t report[3] = {phase, a, b};
    if (CHECK(list->count < MOST_REPORTS))
        memcpy(list->reports[list->count++], report, sizeof report);
}

/* Gaps of every size, so that keys differ in low bytes alone and in high bytes too. */
static void choose_keys(uint32_t *keys)
{
    const int widest = random_int(0, 26);
    keys[0] = 0;
    for (int i = 1; i < KEYS; i++)
        keys[i] = keys[i - 1] + (uint32_t)random_int(1, 1 << widest);
    if (random_chance(0.5))
        keys[KEYS - 1] = UINT32_MAX;
}

static void add_random_pair(pair_matrix *matrix)
{
    const int a = random_int(0, KEYS - 1);
    const int b = (a + random_int(1, KEYS - 1)) % KEYS;
    const uint32_t *keys = matrix->keys;
    if (cld_pairs_add(matrix->pairs, keys[a], keys[b]) == CLD_OK)
        matrix->added[a][b] = matrix->added[b][a] = true;
    else
        CHECK_REFUSED(CLD_NO_MEMORY, "cld_pairs_add", "memory");
    CHECK(cld_pairs_has(matrix->pairs, keys[a], keys[b]) == matrix->entered[a][b]);
}

/* One loop, because gcc 12 at -O1 miscompiles the two nested ones and drops the call. */
static void want_reports(pair_matrix *matrix, cld_phase phase, bool entered, bool added)
{
    for (int cell = 0; cell < KEYS * KEYS; cell++) {
        const int a = cell / KEYS;
        const int b = cell % KEYS;
        if (a < b && matrix->entered[a][b] == entered && matrix->added[a][b] == added)
            list_report(phase, matrix->keys[a], matrix->keys[b], &matrix->wanted);
    }
}

static void compare_reports(pair_matrix *matrix)
{
    const size_t size = (size_t)matrix->wanted.count * sizeof matrix->wanted.reports[0];
    CHECK_EQUAL(matrix->got.count, matrix->wanted.count);
    CHECK(memcmp(matrix->got.reports, matrix->wanted.reports, size) == 0);
    matrix->got.count = matrix->wanted.count = 0;
}

static void remove_random_key(pair_matrix *matrix)
{
    const int gone = random_int(0, KEYS - 1);
    for (int i = 0; i < KEYS; i++) {
        if (matrix->entered[gone][i])
            list_report(CLD_LEAVE, matrix->keys[i < gone ? i : gone],
                        matrix->keys[i < gone ? gone : i], &matrix->wanted);
        matrix->entered[gone][i] = matrix->entered[i][gone] = false;
        matrix->added[gone][i] = matrix->added[i][gone] = false;
    }
    CHECK_OK(cld_pairs_remove(matrix->pairs, matrix->keys[gone], list_report, &matrix->got));
    compare_reports(matrix);
}

static void flush_matrix(pair_matrix *matrix)
{
    CHECK_OK(cld_pairs_flush(matrix->pairs, list_report, &matrix->got));
    want_reports(matrix, CLD_LEAVE, true, false);
    want_reports(matrix, CLD_ENTER, false, true);
    want_reports(matrix, CLD_STAY, true, true);
    compare_reports(matrix);
    memcpy(matrix->entered, matrix->added, sizeof matrix->added);
    memset(matrix->added, 0, sizeof matrix->added);
}

static void play_random_frames(checked_heap *heap)
{
    static pair_matrix matrix;
    const cld_allocator allocator = checked_allocator(heap);
    memset(&matrix, 0, sizeof matrix);
    matrix.pairs = cld_pairs_create(&allocator);
    if (!matrix.pairs) {
        CHECK_REFUSED(CLD_NO_MEMORY, "cld_pairs_create", "memory");
        return;
    }
    choose_keys(matrix.keys);
    for (int frame = 0; frame < 12; frame++) {
        for (int adds = random_int(0, 1 << frame); adds > 0; adds--) {
            add_random_pair(&matrix);
            if (random_chance(0.01))
                remove_random_key(&matrix);
        }
        flush_matrix(&matrix);
    }
    cld_pairs_destroy(matrix.pairs);
}

static void random_frames_agree_with_a_matrix_of_flags(void)
{
    for (int round = 0; round < test_rounds(60) && !test_failed(); round++) {
        checked_heap heap = {0};
        random_seed((uint64_t)round);
        play_random_frames(&heap);
        CHECK(heap.requests > 0 && heap.bytes == 0);
    }
}

static void any_failed_allocation_changes_nothing_and_leaks_nothing(void)
{
    checked_heap clean = {0};
    play_random_frames(&clean);
    CHECK(clean.requests > 3);
    for (int request = 1; request <= clean.requests; request++) {
        checked_heap heap = {.fail_at = request};
        random_seed(1);
        play_random_frames(&heap);
        CHECK_EQUAL(heap.bytes, 0);
    }
}

static void a_warmed_up_table_allocates_nothing_however_often_a_pair_is_repeated(void)
{
    checked_heap heap = {0};
    const cld_allocator allocator = checked_allocator(&heap);
    cld_pairs *pairs = open_with(&allocator, "AB CD EF");
    play_frame(pairs, "GH IJ KL");
    heap.exhausted = true;
    for (int frame = 0; frame < 100; frame++) {
        for (int repeat = 0; repeat < frame; repeat++)
            add_pairs(pairs, "XY YX");
        play_frame(pairs, frame % 2 ? "GH IJ KL" : "AB CD EF");
        CHECK_OK(cld_pairs_remove(pairs, 'A', note_pair, NULL));
        clear_transcript();
    }
    cld_pairs_destroy(pairs);
}

/* A full table sorts its adds early, and a removal must not leave it trusting that order. */
static void adds_after_a_removal_from_a_full_table_are_reported_in_order(void)
{
    static report_list got;
    for (uint32_t later = 2; later <= 60; later++) {
        cld_pairs *pairs = cld_pairs_create(NULL);
        for (uint32_t other = 1; other <= 60; other++)
            CHECK_OK(cld_pairs_add(pairs, 0, other));
        CHECK_OK(cld_pairs_remove(pairs, 0, NULL, NULL));
        for (uint32_t other = later; other > 0; other--)
            CHECK_OK(cld_pairs_add(pairs, 100, 100 + other));
        got.count = 0;
        CHECK_OK(cld_pairs_flush(pairs, list_report, &got));
        CHECK_EQUAL(got.count, later);
        for (int i = 0; i < got.count; i++)
            CHECK_EQUAL(got.reports[i][2], 101 + i);
        cld_pairs_destroy(pairs);
    }
}

void pairs_tests(void)
{
    RUN(adds_after_a_removal_from_a_full_table_are_reported_in_order);
    RUN(a_pair_added_in_either_order_any_number_of_times_counts_once);
    RUN(a_flush_reports_leaves_then_enters_then_stays_each_ascending);
    RUN(the_table_has_a_pair_from_its_enter_to_its_leave);
    RUN(a_removed_key_leaves_its_pairs_and_can_be_used_again_in_that_frame);
    RUN(a_null_report_still_ends_the_frame_or_removes_the_key);
    RUN(changes_from_inside_a_report_are_busy);
    RUN(a_key_paired_with_itself_is_refused);
    RUN(a_null_table_is_refused_by_all_but_destroy);
    RUN(random_frames_agree_with_a_matrix_of_flags);
    RUN(any_failed_allocation_changes_nothing_and_leaks_nothing);
    RUN(a_warmed_up_table_allocates_nothing_however_often_a_pair_is_repeated);
}
