/* What programs written for Visual Studio expect of the C library. */
#include "internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "visual_studio.h"

enum { MOST_PLACES = 16 };

/* The places that a format fills, without the size that follows each one for characters. */
static void places_of(const char *format, va_list args, void **places) {
    for (int count = 0; (format = strchr(format, '%')) && count < MOST_PLACES;) {
        int is_stored = *++format != '*' && *format != '%';
        format += strspn(format, "*0123456789hlLzjt");
        if (is_stored) places[count++] = va_arg(args, void *);
        if (is_stored && *format && strchr("sc[", *format) && format[strcspn(format, "%")]) {
            (void)va_arg(args, unsigned);
        }
        format += *format != 0;
    }
}

#define READ_PLACES(format)     \
    void *p[MOST_PLACES] = {0}; \
    va_list args;               \
    va_start(args, format);     \
    places_of(format, args, p); \
    va_end(args)
#define PLACES                                                                                     \
    p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9], p[10], p[11], p[12], p[13], p[14], \
        p[15]

int recurtrace_scanf_s(const char *format, ...) {
    READ_PLACES(format);
    return scanf(format, PLACES);
}

int recurtrace_sscanf_s(const char *text, const char *format, ...) {
    READ_PLACES(format);
    return sscanf(text, format, PLACES);
}

int recurtrace_fscanf_s(void *stream, const char *format, ...) {
    READ_PLACES(format);
    return fscanf(stream, format, PLACES);
}

char *recurtrace_gets(char *line, size_t size) {
    if (!fgets(line, (int)size, stdin)) return NULL;
    line[strcspn(line, "\n")] = 0;
    return line;
}
