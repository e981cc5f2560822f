/* Prints Markdown tables that also line up in a terminal. */
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { NARROWEST_COLUMN = 8, WIDE_COLUMN = 17, CELL_SIZE = 64 };

static const struct table *current;
static int column;

static int column_width(void)
{
    const char *title = current->columns[column];
    const int length = (int)strlen(title);
    if (column == 0)
        return current->name_width;
    if (strcmp(title, "Rival") == 0)
        return WIDE_COLUMN;
    return length > NARROWEST_COLUMN ? length : NARROWEST_COLUMN;
}

static bool column_is_shown(void)
{
    return options.baseline || strncmp(current->columns[column], "Baseline", 8) != 0;
}

void row_text(const char *text)
{
    if (column_is_shown())
        printf(column == 0 ? "| %-*s " : "| %*s ", column_width(), text);
    column++;
}

void row_end(void)
{
    printf("|\n");
    fflush(stdout);
    column = 0;
}

static void print_heading(void)
{
    printf("### %s\n\n", current->title);
    while (current->columns[column])
        row_text(current->columns[column]);
    row_end();
    for (; current->columns[column]; column++) {
        if (column_is_shown())
            printf("|%.*s%c", column_width() + 1,
                   "------------------------------------------------", column == 0 ? '-' : ':');
    }
    row_end();
}

void row_begin(const struct table *table, const char *name)
{
    if (table != current) {
        if (current)
            printf("\n");
        current = table;
        print_heading();
    }
    row_text(name);
}

void row_number(double value, const char *unit)
{
    char text[CELL_SIZE];
    if (isnan(value))
        snprintf(text, sizeof text, "-");
    else if (value >= 99.5)
        snprintf(text, sizeof text, "%.0f%s", value, unit);
    else
        snprintf(text, sizeof text, "%.3g%s", value, unit);
    row_text(text);
}

void row_figure(double value)
{
    row_number(value, "");
}

void row_ratio(double value)
{
    row_number(value, "x");
}
