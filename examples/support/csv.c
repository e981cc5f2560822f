#include "csv.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { FIELD_SIZE = 32, ID_BITS = 0x0FFFFFFF, LARGEST_ID = 0xFFFFFF };
/* Stands for a 0 with no flip bits, until the whole file has shown whether that is a tile. */
enum { PLAIN_ZERO = -2 };

typedef struct reader {
    FILE *file;
    csv_grid *grid;
    size_t count, capacity; /* of grid->ids */
    int line;
    int separator; /* the first one met; 0 until then */
    bool has_minus_one;
} reader;

static bool fail(const reader *in, const char *format, ...)
{
    char *error = in->grid->error;
    const size_t start = (size_t)snprintf(error, sizeof in->grid->error, "line %d: ", in->line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error + start, sizeof in->grid->error - start, format, arguments);
    va_end(arguments);
    return false;
}

/* Takes the next byte only if it is this one. */
static bool skip(FILE *file, int wanted)
{
    const int byte = getc(file);
    if (byte != wanted)
        ungetc(byte, file);
    return byte == wanted;
}

static bool skip_byte_order_mark(const reader *in)
{
    if (skip(in->file, 0xEF) && !(skip(in->file, 0xBB) && skip(in->file, 0xBF)))
        return fail(in, "this is not a grid of tile ids");
    if (skip(in->file, 0xFF) || skip(in->file, 0xFE))
        return fail(in, "this is UTF-16 or not text; save it as CSV in UTF-8");
    return true;
}

/* A file keeps to one separator, so that "1,0;2,0", with decimal commas, is not four cells. */
static bool separates(reader *in, int byte)
{
    if (!in->separator && (byte == ',' || byte == ';' || byte == '\t'))
        in->separator = byte;
    return in->separator && byte == in->separator;
}

/* Reads a field, made fit to print and without the blanks around it.
 * Returns what ended it: ',' for any separator, '\n' for any line end, or EOF. */
static int read_field(reader *in, char text[FIELD_SIZE])
{
    size_t length = 0;
    size_t trimmed = 0;
    int byte = getc(in->file);
    for (; byte != EOF && byte != '\n' && byte != '\r'; byte = getc(in->file)) {
        if (separates(in, byte))
            break;
        if (isblank(byte) && (length == 0 || length == FIELD_SIZE - 1))
            continue;
        if (length == FIELD_SIZE - 1) {
            memset(text + length - 3, '.', 3);
            trimmed = length;
            break;
        }
        text[length++] = (char)(isprint(byte) ? byte : isblank(byte) ? ' ' : '?');
        if (!isblank(byte))
            trimmed = length;
    }
    text[trimmed] = '\0';
    if (byte == '\r')
        skip(in->file, '\n');
    return byte == EOF ? EOF : byte == '\r' || byte == '\n' ? '\n' : ',';
}

static char *unquote(char *text)
{
    const size_t length = strlen(text);
    if (length < 2 || text[0] != '"' || text[length - 1] != '"')
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

/* "2.000" is 2 to a script, and 2000 to a spreadsheet that groups digits with points. */
static bool may_be_thousands(const char *text)
{
    const char *point = strchr(text, '.');
    return point && strlen(point + 1) == 3 && strspn(point + 1, "0123456789") == 3;
}

/* Tiled keeps flips in the top four of 32 bits, so a flipped tile is huge or negative. Scripts
 * write whole numbers as 1.0 or 1e+00. */
static bool parse_id(const char *text, int *id)
{
    char *end;
    const double number = strtod(text, &end);
    if (*end != '\0' || !(number >= INT32_MIN && number <= UINT32_MAX) || may_be_thousands(text))
        return false;
    const int64_t value = (int64_t)number;
    *id = value == -1 ? CSV_EMPTY : value == 0 ? PLAIN_ZERO : (int)((uint32_t)value & ID_BITS);
    return (double)value == number && *id <= LARGEST_ID;
}

static bool append(reader *in, int id)
{
    if (in->count == in->capacity) {
        in->capacity = 2 * in->capacity + 256;
        int *ids = realloc(in->grid->ids, in->capacity * sizeof *ids);
        if (!ids)
            return fail(in, "out of memory");
        in->grid->ids = ids;
    }
    in->grid->ids[in->count++] = id;
    in->has_minus_one |= id == CSV_EMPTY;
    return true;
}

static bool end_row(const reader *in, int cells)
{
    csv_grid *grid = in->grid;
    if (cells == 0)
        return true;
    if (grid->rows > 0 && cells != grid->columns)
        return fail(in, "this row is %d wide, but the first is %d", cells, grid->columns);
    if (grid->rows == CSV_MOST_A_SIDE)
        return fail(in, "more than %d rows", CSV_MOST_A_SIDE);
    grid->columns = cells;
    grid->rows++;
    return true;
}

static bool read_row(reader *in)
{
    int cells = 0;
    bool after_gap = false;
    for (int end = ','; end == ',';) {
        char field[FIELD_SIZE];
        end = read_field(in, field);
        const char *text = unquote(field);
        int id = 0;
        if (*text == '\0')
            after_gap = true;
        else if (after_gap)
            return fail(in, "cell %d is blank; write 0 or -1 for no tile", cells + 1);
        else if (!parse_id(text, &id))
            return fail(in, "cell %d is \"%s\", which is not a tile id", cells + 1, text);
        else if (++cells > CSV_MOST_A_SIDE)
            return fail(in, "more than %d columns", CSV_MOST_A_SIDE);
        else if (!append(in, id))
            return false;
    }
    return end_row(in, cells);
}

static bool read_rows(reader *in)
{
    for (; !feof(in->file); in->line++) {
        if (!read_row(in))
            return false;
        if (ferror(in->file))
            return fail(in, "%s", strerror(errno));
    }
    in->line = 1;
    return in->grid->rows > 0 || fail(in, "the file has no tile ids");
}

bool csv_read(FILE *file, csv_grid *grid)
{
    reader in = {.file = file, .grid = grid, .line = 1};
    *grid = (csv_grid){0};
    if (!skip_byte_order_mark(&in) || !read_rows(&in)) {
        free(grid->ids);
        grid->ids = NULL;
        return false;
    }
    for (size_t i = 0; i < in.count; i++)
        if (grid->ids[i] == PLAIN_ZERO)
            grid->ids[i] = in.has_minus_one ? 0 : CSV_EMPTY;
    return true;
}
