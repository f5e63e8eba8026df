/* Copies what the program writes to stdout. These stand in for the C library's functions, since
   this library is linked before it, and they leave its buffering as it is. */
#undef _FORTIFY_SOURCE
#define __NO_INLINE__ 1
#include "internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#undef putc
#undef putchar
#undef putc_unlocked
#undef putchar_unlocked
#undef fwrite_unlocked

#ifdef _WIN32
/* exports.def gives each its public name, and inside the library that is still the real one's. */
#define OURS(name) stand_in_##name
#define REAL(name) __typeof__(name) *real = name
typedef unsigned write_length;
#else
#include <dlfcn.h>
#define OURS(name) name
#define REAL(name)                 \
    static __typeof__(name) *real; \
    if (!real) real = (__typeof__(name) *)dlsym(RTLD_NEXT, #name)
typedef size_t write_length;
#endif

ssize_t OURS(write)(int descriptor, const void *bytes, write_length length) {
    ssize_t count = real_write(descriptor, bytes, length);
    if (descriptor == STDOUT_FILENO && count > 0) recurtrace_print(bytes, (size_t)count);
    return count;
}

size_t OURS(fwrite)(const void *items, size_t size, size_t count, FILE *stream) {
    REAL(fwrite);
    size_t written = real(items, size, count, stream);
    if (stream == stdout) recurtrace_print(items, written * size);
    return written;
}

int OURS(vfprintf)(FILE *stream, const char *format, va_list args) {
    REAL(vfprintf);
    if (stream != stdout) return real(stream, format, args);
    char line[256], *text = line;
    va_list again;
    va_copy(again, args);
    int length = vsnprintf(line, sizeof line, format, args);
    if (length >= (int)sizeof line) {
        text = malloc((size_t)length + 1);
        length = text ? vsnprintf(text, (size_t)length + 1, format, again) : -1;
    }
    va_end(again);
    if (length > 0) OURS(fwrite)(text, 1, (size_t)length, stream);
    if (text != line) free(text);
    return length;
}

int OURS(fprintf)(FILE *stream, const char *format, ...) {
    va_list args;
    va_start(args, format);
    int length = OURS(vfprintf)(stream, format, args);
    va_end(args);
    return length;
}

int OURS(printf)(const char *format, ...) {
    va_list args;
    va_start(args, format);
    int length = OURS(vfprintf)(stdout, format, args);
    va_end(args);
    return length;
}

int OURS(fputc)(int character, FILE *stream) {
    unsigned char byte = (unsigned char)character;
    return OURS(fwrite)(&byte, 1, 1, stream) ? byte : EOF;
}

int OURS(fputs)(const char *text, FILE *stream) {
    size_t length = strlen(text);
    return OURS(fwrite)(text, 1, length, stream) == length ? 1 : EOF;
}

int OURS(puts)(const char *text) {
    int has_failed = OURS(fputs)(text, stdout) == EOF || OURS(fputc)('\n', stdout) == EOF;
    return has_failed ? EOF : (int)strlen(text) + 1;
}

int OURS(vprintf)(const char *format, va_list args) { return OURS(vfprintf)(stdout, format, args); }
int OURS(putc)(int character, FILE *stream) { return OURS(fputc)(character, stream); }
int OURS(putchar)(int character) { return OURS(fputc)(character, stdout); }
int OURS(putc_unlocked)(int character, FILE *stream) { return OURS(fputc)(character, stream); }
int OURS(putchar_unlocked)(int character) { return OURS(fputc)(character, stdout); }

size_t OURS(fwrite_unlocked)(const void *items, size_t size, size_t count, FILE *stream) {
    return OURS(fwrite)(items, size, count, stream);
}

/* These only hold a Windows console open, or clear it. */
int OURS(system)(const char *command) {
    REAL(system);
    int is_console = command && (!strncasecmp(command, "pause", 5) || !strcasecmp(command, "cls"));
    return is_console ? 0 : real(command);
}

/* What is written into a string may be printed later. */

int recurtrace_sprintf(unsigned buffer, char *text, const char *format, ...) {
    va_list args;
    va_start(args, format);
    int length = vsprintf(text, format, args);
    va_end(args);
    if (length > 0) recurtrace_collect_text(buffer, text, (size_t)length);
    return length;
}

int recurtrace_snprintf(unsigned buffer, char *text, size_t size, const char *format, ...) {
    va_list args;
    va_start(args, format);
    int length = vsnprintf(text, size, format, args);
    va_end(args);
    if (length > 0 && size > 0) recurtrace_collect_text(buffer, text, strlen(text));
    return length;
}

char *recurtrace_strcat(unsigned buffer, char *text, const char *more) {
    recurtrace_collect_text(buffer, more, strlen(more));
    return strcat(text, more);
}
