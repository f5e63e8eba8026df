/* Reads the arguments of --call, which run/arguments.rs describes. */
#include "internal.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The start of the current call's arguments, the next token, and the end of the file. */
static char *start, *next, *end;

/* The nodes of the current call's arguments, with the latest first. */
static struct kept_node {
    const char *token;
    const void *type;
    void *node;
    struct kept_node *earlier;
} *kept_nodes;

static char *peek(void) {
    /* The driver has already put in the globals that the file has. */
    if (next < end && *next == 'g') next += strlen(next) + 1;
    return next < end ? next : end;
}

static char *take(void) {
    char *token = peek();
    next = token + strlen(token) + 1;
    return token + (*token != 0);
}

void recurtrace_unfit(void) {
    recurtrace_fail('a', *peek() == '[' || *peek() == 'o' ? "[…]" : take());
    _exit(2);
}

int recurtrace_next_is(char letter) { return *peek() == letter; }

int recurtrace_take(char letter) { return recurtrace_next_is(letter) && take(); }

static void skip(size_t values) {
    for (size_t left = values; left > 0; left--) {
        recurtrace_take('{');
        if (recurtrace_take('o'))
            left += 2;
        else if (recurtrace_next_is('['))
            left += recurtrace_read_count();
        else
            take();
    }
}

int recurtrace_next_call(void) {
    if (start) {
        next = start;
        skip(2);
    } else {
        int file = open_file("call");
        size_t length = (size_t)lseek(file, 0, SEEK_END);
        next = calloc(length + 1, 1);
        lseek(file, 0, SEEK_SET);
        end = next + read(file, next, length);
        close(file);
        take();
    }
    start = next;
    kept_nodes = NULL;
    return start < end;
}

void recurtrace_seek(unsigned argument) {
    next = start + strlen(start) + 1;
    skip(argument);
}

static int is_text_or_number(void) { return *peek() && strchr("sir", *peek()); }

/* A negative number may be given for an unsigned one, as it may in C. */
static int fits(const char *digits, size_t bytes, int is_signed) {
    unsigned long long half = 1ULL << (8 * (bytes < 8 ? bytes : 8) - 1);
    errno = 0;
    unsigned long long size = strtoull(digits + (*digits == '-'), NULL, 10);
    return errno == 0 && size <= (*digits == '-' ? half : is_signed ? half - 1 : half - 1 + half);
}

long long recurtrace_read_integer(size_t bytes, int is_signed) {
    if (recurtrace_next_is('b')) return *take() == 't';
    if (recurtrace_next_is('i') && fits(peek() + 1, bytes, is_signed && bytes > 1))
        return (long long)strtoull(take(), NULL, 10);
    if (!recurtrace_next_is('s') || strlen(peek()) != 2) recurtrace_unfit();
    return *take();
}

double recurtrace_read_real(void) {
    if (!is_text_or_number()) recurtrace_unfit();
    char *after;
    double value = strtod(peek() + 1, &after);
    if (*after || after == peek() + 1) recurtrace_unfit();
    take();
    return value;
}

/* With room to spare, since a function may write to it. */
char *recurtrace_read_text(void) {
    if (!is_text_or_number() && !recurtrace_next_is('b')) recurtrace_unfit();
    const char *text = take();
    return strcpy(calloc(strlen(text) + 4096, 1), text);
}

size_t recurtrace_read_count(void) {
    /* An empty map is `{}`, which is an empty list too. */
    if (recurtrace_next_is('{') && strcmp(peek() + strlen(peek()) + 1, "[0") == 0) take();
    if (!recurtrace_next_is('[')) recurtrace_unfit();
    return strtoul(take(), NULL, 10);
}

const char *recurtrace_read_link(unsigned *from, unsigned *to) {
    take();
    *from = (unsigned)atoi(take());
    const char *field = take();
    *to = (unsigned)atoi(take());
    return field;
}

const char *recurtrace_next_token(void) { return peek(); }

void recurtrace_keep_node(const char *token, const void *type, void *node) {
    struct kept_node *kept = malloc(sizeof *kept);
    *kept = (struct kept_node){token, type, node, kept_nodes};
    kept_nodes = kept;
}

void *recurtrace_find_node(const void *type) {
    void *first = NULL;
    for (struct kept_node *kept = kept_nodes; kept; kept = kept->earlier) {
        if (kept->type == type && strcmp(kept->token, peek()) == 0) first = kept->node;
    }
    if (!first) recurtrace_unfit();
    take();
    return first;
}
