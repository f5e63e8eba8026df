/* Writes values as recording/values.rs reads them. A wild pointer is shown, and is not a crash. */
#include "internal.h"

#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 40, OBJECT_COST = 8, CHARACTERS_PER_ITEM = 8, VALUE_BYTES = 1 << 16 };

/* Items left to look at in this run. After that a value is looked at only as far as it is shown. */
static long fuel = 5000000;
/* Variables have their own, so that recording them cannot change how an argument is shown. */
static long variable_fuel = 1000000;
static int is_variable;
static long room;
static size_t widest = SIZE_MAX;
static int is_cut, depth;
static size_t value_start, length_of_whole;
static struct {
    const void *object;
    const char *name;
} inside[DEEPEST];
static __thread int is_writing;

/* The usual `longjmp` would unwind on Windows, and would cost a system call on macOS. */
#ifdef _WIN32
static void *on_fault[5];
#define SET_JUMP __builtin_setjmp
#define JUMP __builtin_longjmp
#else
static jmp_buf on_fault;
#define SET_JUMP _setjmp
#define JUMP _longjmp
#endif

void put_bytes(const void *bytes, size_t length) {
    if (payload_length + length > PAYLOAD_BYTES) return;
    memcpy(payload + payload_length, bytes, length);
    payload_length += length;
}

void recurtrace_put(const char *text) { put_bytes(text, strlen(text)); }

void recurtrace_integer(long long value) {
    if (payload_length + 1 + sizeof value > PAYLOAD_BYTES) return;
    payload[payload_length] = 3;
    memcpy(payload + payload_length + 1, &value, sizeof value);
    payload_length += 1 + sizeof value;
}

void escape_from_writer(void) {
    if (is_writing) JUMP(on_fault, 1);
}

/* Writes a value of up to `items` items over any earlier try, and tells whether it could be read. */
static int try_writer(recurtrace_writer *writer, const void *value, const void *type, long items) {
    room = items;
    is_cut = depth = 0;
    length_of_whole = 0;
    payload_length = value_start;
    is_writing = 1;
    if (SET_JUMP(on_fault) != 0) return is_writing = 0;
    writer(value, type);
    is_writing = 0;
    return 1;
}

static void end_value(void) {
    if (is_cut) recurtrace_put("\4");
    if (is_cut && length_of_whole) recurtrace_put_unsigned(length_of_whole);
    put_bytes("", 1);
}

void recurtrace_value(recurtrace_writer *writer, const void *value, const void *type) {
    long items = fuel > 0 ? 2000 : 48;
    value_start = payload_length;
    if (!try_writer(writer, value, type, items)) {
        payload_length = value_start;
        length_of_whole = 0;
        recurtrace_put("<bad pointer>");
        is_cut = 1;
    }
    fuel -= items - room;
    end_value();
}

/* The side of the largest square, or cube, whose cells and rows are no more than `items`. */
static size_t side_of_corner(size_t dimensions, long items) {
    for (long side = 2;; side++) {
        long cells = 0;
        for (size_t level = 0; level < dimensions && cells <= items; level++)
            cells = (cells + 1) * side;
        if (cells > items) return (size_t)side - 1;
    }
}

enum reading put_variable(recurtrace_writer *writer, const void *value, const void *type) {
    /* Without fuel a value is still whole if it is no larger than a Sudoku, and else a glimpse. */
    enum { ITEMS = 500, ITEMS_WITHOUT_FUEL = 110, GLIMPSED_ITEMS = 30 };
    int has_fuel = variable_fuel > 0;
    long items = has_fuel ? ITEMS : ITEMS_WITHOUT_FUEL;
    value_start = payload_length;
    is_variable = 1;
    int is_read = try_writer(writer, value, type, items);
    variable_fuel -= items - room;
    const char *text = payload + value_start;
    size_t dimensions = 0;
    while (value_start + dimensions < payload_length && text[dimensions] == '[') dimensions++;
    /* Of a large table, the corner says more than the start of the first row. */
    if (is_read && is_cut && room <= 0 && (dimensions > 1 || !has_fuel)) {
        items = has_fuel ? items : GLIMPSED_ITEMS;
        if (dimensions > 1) widest = side_of_corner(dimensions, items);
        is_read = try_writer(writer, value, type, items);
        widest = SIZE_MAX;
    }
    is_variable = 0;
    size_t length = payload_length - value_start;
    int is_opaque = length && (*text == '<' || (length == 3 && !memcmp(text, "…", 3)));
    end_value();
    return !is_read || payload_length == PAYLOAD_BYTES ? FAULTED : is_opaque ? OPAQUE : READ;
}

void recurtrace_put_unsigned(unsigned long long value) {
    char digits[20], *first = digits + sizeof digits;
    do *--first = (char)('0' + value % 10);
    while (value /= 10);
    put_bytes(first, (size_t)(digits + sizeof digits - first));
}

void recurtrace_put_signed(long long value) {
    if (value < 0) recurtrace_put("-");
    recurtrace_put_unsigned(value < 0 ? -(unsigned long long)value : (unsigned long long)value);
}

/* With the fewest digits that read back as the same number. */
void recurtrace_put_real(double value, int is_float) {
    char text[40];
    for (int digits = is_float ? 6 : 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (is_float ? strtof(text, NULL) == (float)value : strtod(text, NULL) == value) break;
    }
    recurtrace_put(text);
}

static void put_escaped(unsigned char byte, char quote) {
    char text[8] = {(char)byte};
    if (byte == '\n' || byte == '\t') {
        strcpy(text, byte == '\n' ? "\\n" : "\\t");
    } else if (byte == quote || byte == '\\') {
        snprintf(text, sizeof text, "\\%c", byte);
    } else if (byte < ' ' || byte == 127) {
        snprintf(text, sizeof text, "\\x%02x", byte);
    }
    recurtrace_put(text);
}

/* A char is as often a small number as a letter. */
void recurtrace_put_character(int value) {
    if ((value < ' ' || value > '~') && value != '\n') {
        recurtrace_put_signed(value);
        return;
    }
    recurtrace_put("'");
    put_escaped((unsigned char)value, '\'');
    recurtrace_put("'");
}

void recurtrace_put_string(const char *text, size_t length) {
    size_t most = (size_t)(room > 8 ? room : 8) * CHARACTERS_PER_ITEM;
    size_t shown = length < most ? length : most;
    while (shown < length && shown > 0 && (text[shown] & 0xc0) == 0x80) shown--;
    recurtrace_note_length(length);
    recurtrace_put("\"");
    for (size_t index = 0; index < shown; index++) put_escaped((unsigned char)text[index], '"');
    if (shown < length) recurtrace_put_unknown();
    recurtrace_put("\"");
    room -= (long)(shown / CHARACTERS_PER_ITEM);
}

void recurtrace_put_terminated(const char *text, size_t most) {
    recurtrace_put_string(text, strnlen(text, most));
}

void mark_cut(void) { is_cut = 1; }

void recurtrace_put_unknown(void) {
    recurtrace_put("…");
    is_cut = 1;
}

void recurtrace_note_length(size_t length) {
    if (payload_length == value_start) length_of_whole = length;
}

static int has_room(void) { return room > 0 && payload_length - value_start < VALUE_BYTES; }

/* For a value that can only be written whole, as an argument always is. */
int recurtrace_can_afford(size_t items) { return !is_variable || (long)items <= room; }

int recurtrace_next_item(size_t index) {
    if (index > 0) recurtrace_put(",");
    if (!has_room() || index >= widest) {
        recurtrace_put_unknown();
        return 0;
    }
    room--;
    return 1;
}

int recurtrace_open(const void *object, const char *name) {
    recurtrace_put("\1");
    recurtrace_put(name);
    int is_open = 0;
    for (int level = 0; level < depth; level++) {
        is_open |= inside[level].object == object && strcmp(inside[level].name, name) == 0;
    }
    if (is_open || depth == DEEPEST || !has_room()) {
        is_cut |= !is_open;
        recurtrace_put("\2");
        return 0;
    }
    inside[depth].object = object;
    inside[depth++].name = name;
    room -= OBJECT_COST;
    return 1;
}

void recurtrace_field(const char *name) {
    recurtrace_put("\5");
    recurtrace_put(name);
    recurtrace_put("\6");
}

void recurtrace_close(void) {
    depth--;
    recurtrace_put("\2");
}

/* How many items to show of an array that was made larger than its data, as `int a[1000]` is. */
size_t recurtrace_before_zeros(const void *items, size_t count, size_t size) {
    enum { LONG_RUN = 16, SEARCHED_BYTES = 1 << 12 };
    /* A variable keeps its shape from one point to the next, so that its changes can be found. */
    if (is_variable) return count;
    size_t searched = count * size < SEARCHED_BYTES ? count : SEARCHED_BYTES / size;
    size_t end = searched * size;
    while (end > 0 && ((const char *)items)[end - 1] == 0) end--;
    size_t used = (end + size - 1) / size;
    if (searched - used < LONG_RUN) return count;
    is_cut |= searched < count;
    return used + 1;
}
