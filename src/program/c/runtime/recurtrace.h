/* What rewritten C and C++ call. It comes before the user's first line, so it includes nothing. */
#ifndef RECURTRACE_H
#define RECURTRACE_H

#ifdef __cplusplus
extern "C" {
#endif

typedef __SIZE_TYPE__ recurtrace_size;
typedef void recurtrace_writer(const void *value, const void *type);

/* Each compiled file has its own name for a traced function's body, since a static function may have
   a namesake in another. */
#define RECURTRACE_BODY(name) RECURTRACE_BODY_IN(name, RECURTRACE_UNIT)
#define RECURTRACE_BODY_IN(name, unit) RECURTRACE_BODY_NAME(name, unit)
#define RECURTRACE_BODY_NAME(name, unit) recurtrace_body_##unit##_##name

struct recurtrace_call {
    unsigned number, caller;
};

/* An event is begun, given its values, and sent by one of the next four. */
void recurtrace_begin(void);
void recurtrace_value(recurtrace_writer *writer, const void *value, const void *type);
void recurtrace_integer(long long value);
/* The upper 16 bits number the function's name, as `recurtrace_calling` does. */
struct recurtrace_call recurtrace_enter(unsigned function);
void recurtrace_leave(struct recurtrace_call call);
void recurtrace_collect(unsigned buffer);
void recurtrace_result(void);

unsigned recurtrace_current(void);
void recurtrace_unwind(unsigned landing);
void recurtrace_collect_text(unsigned buffer, const char *text, recurtrace_size length);
int recurtrace_sprintf(unsigned buffer, char *text, const char *format, ...);
int recurtrace_snprintf(unsigned buffer, char *text, recurtrace_size size, const char *format, ...);
char *recurtrace_strcat(unsigned buffer, char *text, const char *more);
void recurtrace_print(const char *text, recurtrace_size length);
void recurtrace_fail(char kind, const char *text);
/* These count the open calls of a function that is switched off, in all threads. */
recurtrace_size recurtrace_step_in(void);
void recurtrace_step_out(const recurtrace_size *calls_above);
/* Between a 1 and a -1, what the thread writes has been copied already. */
void recurtrace_mute(int change);

/* For writers. A container or an object that may not be opened is written without its contents. */
void recurtrace_put(const char *text);
void recurtrace_put_signed(long long value);
void recurtrace_put_unsigned(unsigned long long value);
void recurtrace_put_real(double value, int is_float);
void recurtrace_put_character(int value);
void recurtrace_put_string(const char *text, recurtrace_size length);
void recurtrace_put_terminated(const char *text, recurtrace_size most);
void recurtrace_put_unknown(void);
void recurtrace_note_length(recurtrace_size length);
int recurtrace_can_afford(recurtrace_size items);
int recurtrace_next_item(recurtrace_size index);
int recurtrace_open(const void *object, const char *name);
void recurtrace_field(const char *name);
void recurtrace_close(void);
recurtrace_size recurtrace_before_zeros(const void *items, recurtrace_size count,
                                        recurtrace_size size);

/* A pointer does not say how long its array is, so arrays are reported where they are made. */
void recurtrace_array(const void *start, recurtrace_size bytes, const char *guard, int is_unset);
void recurtrace_forget(const void *start_or_guard);
recurtrace_size recurtrace_bytes_after(const void *pointer);
void recurtrace_put_address(const void *pointer, recurtrace_writer *writer, const void *type);
void *recurtrace_malloc(recurtrace_size bytes);
void *recurtrace_calloc(recurtrace_size count, recurtrace_size size);
void *recurtrace_realloc(void *block, recurtrace_size bytes);
void recurtrace_free(void *block);

/* The arguments of --call. A reader that meets the wrong kind ends the program. */
int recurtrace_next_is(char letter);
int recurtrace_take(char letter);
long long recurtrace_read_integer(recurtrace_size bytes, int is_signed);
double recurtrace_read_real(void);
char *recurtrace_read_text(void);
recurtrace_size recurtrace_read_count(void);
const char *recurtrace_read_link(unsigned *from, unsigned *to);
/* A node is kept with the token of its value, by which a later argument may name it. */
const char *recurtrace_next_token(void);
void recurtrace_keep_node(const char *token, const void *type, void *node);
void *recurtrace_find_node(const void *type);
int recurtrace_next_call(void);
void recurtrace_seek(unsigned argument);
void recurtrace_unfit(void) __attribute__((noreturn));

#ifdef __cplusplus
}
#else

/* C cannot ask a type about itself, so the rewriter describes each one. */
enum recurtrace_kind {
    RECURTRACE_OTHER,
    RECURTRACE_SIGNED,
    RECURTRACE_UNSIGNED,
    RECURTRACE_CHARACTER,
    RECURTRACE_BOOLEAN,
    RECURTRACE_REAL,
    RECURTRACE_POINTER,
    RECURTRACE_POINTER_TO_ONE,
    RECURTRACE_ARRAY,
    RECURTRACE_RECORD,
    RECURTRACE_FUNCTION
};

struct recurtrace_type {
    enum recurtrace_kind kind;
    recurtrace_size size;
    const struct recurtrace_type *inner;
    const char *name;
    /* The last has no name. */
    const struct recurtrace_member *members;
};

struct recurtrace_member {
    const char *name;
    recurtrace_size offset;
    const struct recurtrace_type *type;
};

/* The macro below is expanded in the user's text, where `int` may stand for `long long`. */
typedef char recurtrace_char;
typedef _Bool recurtrace_bool;
typedef signed char recurtrace_signed_char;
typedef short recurtrace_short;
typedef int recurtrace_int;
typedef long recurtrace_long;
typedef long long recurtrace_long_long;
typedef unsigned char recurtrace_unsigned_char;
typedef unsigned short recurtrace_unsigned_short;
typedef unsigned recurtrace_unsigned;
typedef unsigned long recurtrace_unsigned_long;
typedef unsigned long long recurtrace_unsigned_long_long;
typedef float recurtrace_float;
typedef double recurtrace_double;
typedef long double recurtrace_long_double;

#define RECURTRACE_KIND(value)                              \
    _Generic((value),                                       \
        recurtrace_char: RECURTRACE_CHARACTER,              \
        recurtrace_bool: RECURTRACE_BOOLEAN,                \
        recurtrace_signed_char: RECURTRACE_SIGNED,          \
        recurtrace_short: RECURTRACE_SIGNED,                \
        recurtrace_int: RECURTRACE_SIGNED,                  \
        recurtrace_long: RECURTRACE_SIGNED,                 \
        recurtrace_long_long: RECURTRACE_SIGNED,            \
        recurtrace_unsigned_char: RECURTRACE_UNSIGNED,      \
        recurtrace_unsigned_short: RECURTRACE_UNSIGNED,     \
        recurtrace_unsigned: RECURTRACE_UNSIGNED,           \
        recurtrace_unsigned_long: RECURTRACE_UNSIGNED,      \
        recurtrace_unsigned_long_long: RECURTRACE_UNSIGNED, \
        recurtrace_float: RECURTRACE_REAL,                  \
        recurtrace_double: RECURTRACE_REAL,                 \
        recurtrace_long_double: RECURTRACE_REAL,            \
        default: RECURTRACE_OTHER)
#define RECURTRACE_TYPE(kind, size, inner) \
    (&(const struct recurtrace_type){kind, size, inner, 0, 0})
#define RECURTRACE_SCALAR(value) RECURTRACE_TYPE(RECURTRACE_KIND(value), sizeof(value), 0)
/* Most arguments are plain integers, which need no description. */
#define RECURTRACE_SHOW_SCALAR(value)                                                      \
    (RECURTRACE_KIND(value) == RECURTRACE_SIGNED                                           \
         ? recurtrace_integer(_Generic((value),                                            \
               recurtrace_signed_char: value, recurtrace_short: value,                     \
               recurtrace_int: value, recurtrace_long: value, recurtrace_long_long: value, \
               default: 0))                                                                \
         : recurtrace_show(&value, RECURTRACE_SCALAR(value)))
#define RECURTRACE_SLOT(assignment, buffer)                                                \
    ({                                                                                     \
        __auto_type recurtrace_stored = assignment;                                        \
        recurtrace_slot(buffer, &recurtrace_stored, RECURTRACE_SCALAR(recurtrace_stored)); \
    })

void recurtrace_slot(unsigned buffer, const void *value, const struct recurtrace_type *type);
void recurtrace_write_described(const void *value, const void *type);
void recurtrace_show(const void *value, const struct recurtrace_type *type);
void recurtrace_show_counted(const void *items, int count, const int *row_lengths,
                             const struct recurtrace_type *type);
void recurtrace_read(const void *place, const struct recurtrace_type *type);

#endif
#endif
