#ifndef LIBC_STDIO_H
#define LIBC_STDIO_H

#include <stdarg.h>
#include <stddef.h>

/* These know %d, %s and %.Nf, with N of one digit. Anything else stops the program. */
int vsnprintf(char *text, size_t size, const char *format, va_list arguments);
int snprintf(char *text, size_t size, const char *format, ...);
/* Each call prints 255 characters at most. */
int vprintf(const char *format, va_list arguments);
int printf(const char *format, ...);

#endif
