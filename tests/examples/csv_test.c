/* The demo's level reader. */
#include "tests/support/test.h"
#include "examples/support/csv.h"

#include <stdlib.h>
#include <string.h>

enum { NONE = CSV_EMPTY };

static bool read_repeated(const char *text, int times, csv_grid *grid)
{
    *grid = (csv_grid){0};
    FILE *file = tmpfile();
    if (!CHECK(file != NULL))
        return false;
    for (int i = 0; i < times; i++)
        fputs(text, file);
    rewind(file);
    const bool read = csv_read(file, grid);
    fclose(file);
    return read;
}

static bool reads_as(const char *text, const int ids[2][3])
{
    csv_grid grid;
    const bool same = read_repeated(text, 1, &grid) && grid.columns == 3 && grid.rows == 2 &&
                      memcmp(grid.ids, ids, sizeof(int[2][3])) == 0;
    free(grid.ids);
    return same;
}

static bool repeated_is_refused(const char *text, int times, const char *error)
{
    csv_grid grid;
    const bool read = read_repeated(text, times, &grid);
    free(grid.ids);
    return !read && strstr(grid.error, error) == grid.error;
}

static bool is_refused(const char *text, const char *error)
{
    return repeated_is_refused(text, 1, error);
}

static void every_way_of_saving_a_grid_reads_the_same(void)
{
    const int ids[2][3] = {{1, NONE, 2}, {NONE, 30, 1}};
    CHECK(reads_as("1,0,2\n0,30,1\n", ids));
    CHECK(reads_as("1,0,2\n0,30,1", ids));
    CHECK(reads_as("1,0,2,\n0,30,1\n", ids));
    CHECK(reads_as("1,0,2,\r\n0,30,1,\r\n", ids));
    CHECK(reads_as("1,0,2\r0,30,1\r", ids));
    CHECK(reads_as("\xEF\xBB\xBF"
                   "1,0,2\n0,30,1\n",
                   ids));
    CHECK(reads_as("\n1,0,2\n \n,,\n0,30,1\n\n", ids));
    CHECK(reads_as(" 1, 0, 2 \n 0,30, 1\t\n", ids));
    CHECK(reads_as("1;0;2\n0;30;1\n", ids));
    CHECK(reads_as("1\t0\t2\n0\t30\t1\n", ids));
    CHECK(reads_as("\"1\",\"0\",\"2\"\n\"0\",\"30\",\"1\"\n", ids));
    CHECK(reads_as("1.0,0.0,2.0\n0.0,30.0,1.0\n", ids));
    CHECK(reads_as("1E+00,0E+00,2.000000000000000000e+00\n0,3.0e+01,1\n", ids));
}

static void zero_is_a_tile_in_a_file_that_has_minus_one(void)
{
    const int ids[2][3] = {{0, 0, 2}, {0, 1, NONE}};
    CHECK(reads_as("0,0,2\n0,1,-1\n", ids));
}

static void flip_bits_are_dropped_whether_signed_or_not(void)
{
    const int ids[2][3] = {{5, 5, 5}, {0, NONE, 1}};
    CHECK(reads_as("2147483653,-2147483643,1610612741\n-2147483648,-1,1\n", ids));
}

static void a_flipped_zero_is_a_tile_even_where_a_plain_zero_is_empty(void)
{
    const int ids[2][3] = {{NONE, NONE, 1}, {0, 0, 0}};
    CHECK(reads_as("0,0,1\n-2147483648,2147483648,1073741824\n", ids));
}

static void a_refusal_names_the_line_and_the_cause(void)
{
    CHECK(is_refused("1,1\r\n\r\n1,x\r\n", "line 3: cell 2 is \"x\""));
    CHECK(is_refused("1,1\n1,1,1\n", "line 2: this row is 3 wide, but the first is 2"));
    CHECK(is_refused("1,1\n1\n", "line 2: this row is 1 wide"));
    CHECK(is_refused("1,,1\n", "line 1: cell 2 is blank"));
    CHECK(is_refused("1,1.5\n", "line 1: cell 2 is \"1.5\""));
    CHECK(is_refused("1;2.000\n", "line 1: cell 2 is \"2.000\""));
    CHECK(is_refused("1,NaN\n", "line 1: cell 2 is \"NaN\""));
    CHECK(is_refused("1,-2\n", "line 1: cell 2 is \"-2\""));
    CHECK(is_refused("4294967296\n", "line 1: cell 1 is \"4294967296\""));
    CHECK(is_refused("1 1 1\n", "line 1: cell 1 is \"1 1 1\""));
    CHECK(is_refused("1,0;2,0\n", "line 1: cell 2 is \"0;2\""));
    CHECK(is_refused("\033[2J\n", "line 1: cell 1 is \"?[2J\""));
    CHECK(is_refused("\xFF\xFE", "line 1: this is UTF-16"));
    CHECK(is_refused("\n\n", "line 1: the file has no tile ids"));
    CHECK(repeated_is_refused("0", 1000, "line 1: cell 1 is \"000"));
}

static void a_grid_past_the_limit_of_a_tile_map_is_refused(void)
{
    CHECK(!repeated_is_refused("1,", CSV_MOST_A_SIDE, ""));
    CHECK(repeated_is_refused("1,", CSV_MOST_A_SIDE + 1, "line 1: more than 32768 columns"));
    CHECK(!repeated_is_refused("1\n", CSV_MOST_A_SIDE, ""));
    CHECK(repeated_is_refused("1\n", CSV_MOST_A_SIDE + 1, "line 32769: more than 32768 rows"));
}

void csv_tests(void)
{
    RUN(every_way_of_saving_a_grid_reads_the_same);
    RUN(zero_is_a_tile_in_a_file_that_has_minus_one);
    RUN(flip_bits_are_dropped_whether_signed_or_not);
    RUN(a_flipped_zero_is_a_tile_even_where_a_plain_zero_is_empty);
    RUN(a_refusal_names_the_line_and_the_cause);
    RUN(a_grid_past_the_limit_of_a_tile_map_is_refused);
}
