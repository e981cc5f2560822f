#include "stdio.h"

#include "../page.h"

#include <math.h>

typedef struct writer {
    char *text;
    size_t size, length;
} writer;

static void put(writer *out, char character)
{
    if (out->length + 1 < out->size)
        out->text[out->length] = character;
    out->length++;
}

static void put_text(writer *out, const char *text)
{
    while (*text)
        put(out, *text++);
}

/* Writes at least this many digits, with zeros in front. */
static void put_digits(writer *out, uint64_t number, int least)
{
    if (number >= 10 || least > 1)
        put_digits(out, number / 10, least - 1);
    put(out, (char)('0' + number % 10));
}

/* A float times a small power of ten is exact in a double, so this rounds as a C library does. */
static void put_number(writer *out, double number, int decimals)
{
    uint64_t unit = 1;
    for (int i = 0; i < decimals; i++)
        unit *= 10;
    const uint64_t scaled = (uint64_t)rint(fabs(number) * (double)unit);
    if (signbit(number))
        put(out, '-');
    put_digits(out, scaled / unit, 1);
    if (decimals > 0) {
        put(out, '.');
        put_digits(out, scaled % unit, decimals);
    }
}

int vsnprintf(char *text, size_t size, const char *format, va_list arguments)
{
    writer out = {text, size, 0};
    for (; *format; format++) {
        if (*format != '%') {
            put(&out, *format);
        } else if (*++format == 's') {
            put_text(&out, va_arg(arguments, const char *));
        } else if (*format == 'd') {
            put_number(&out, va_arg(arguments, int), 0);
        } else if (*format == '.' && format[2] == 'f') {
            put_number(&out, va_arg(arguments, double), format[1] - '0');
            format += 2;
        } else {
            __builtin_trap();
        }
    }
    if (size > 0)
        text[out.length < size ? out.length : size - 1] = '\0';
    return (int)out.length;
}

int snprintf(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return length;
}

int vprintf(const char *format, va_list arguments)
{
    char text[256];
    const int length = vsnprintf(text, sizeof text, format, arguments);
    page_print(text);
    return length;
}

int printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vprintf(format, arguments);
    va_end(arguments);
    return length;
}
