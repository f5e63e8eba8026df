/* What the runtime's files share. */
#ifndef RECURTRACE_INTERNAL_H
#define RECURTRACE_INTERNAL_H

#define _GNU_SOURCE
#include <stddef.h>

#include "recurtrace.h"

#define HIDDEN __attribute__((visibility("hidden")))

/* The event that is being made. It belongs to whoever holds the lock. */
enum { PAYLOAD_BYTES = 1 << 20 };
extern HIDDEN char payload[PAYLOAD_BYTES];
extern HIDDEN size_t payload_length;

/* It tells whether it took the lock, which a thread that has it already does not. */
HIDDEN int lock(void);
HIDDEN void unlock(void);

enum { DETAILED_CALLS = 10000 };
extern HIDDEN unsigned calls_entered;
extern HIDDEN __thread unsigned current_call;
HIDDEN void send_event(char letter, unsigned number, const char *bytes, size_t length);

HIDDEN void put_bytes(const void *bytes, size_t length);
HIDDEN void mark_cut(void);

/* Writes a variable's value. It is opaque if nothing could be said of it. */
enum reading { READ, OPAQUE, FAULTED };
HIDDEN enum reading put_variable(recurtrace_writer *writer, const void *value, const void *type);

/* These two need the lock. The first gives the site from which a function of this name is called. */
HIDDEN unsigned report_call(unsigned name);
HIDDEN void report_position(void);
HIDDEN void drop_frames_after(unsigned number);
HIDDEN unsigned running_line(void);
HIDDEN void report_open_calls(void);

/* Does not return if the fault came from looking at a value. */
HIDDEN void escape_from_writer(void);

#ifndef __cplusplus
/* A node that holds the next argument of --call, or NULL for `null`. */
HIDDEN char *read_node(const struct recurtrace_type *record);
HIDDEN char *read_linked_nodes(const struct recurtrace_type *record);
#endif

/* Tells recurtrace of a crash, and where the open calls stood. */
HIDDEN void report_crash(int is_stack_overflow);
HIDDEN void fall_silent(void);

/* unix.c and win32.c each define these. Files are in the folder that recurtrace names. */
HIDDEN void *map_file(const char *name, size_t bytes);
HIDDEN int open_file(const char *name);
HIDDEN int open_pipe(void);
HIDDEN long real_write(int descriptor, const void *bytes, size_t length);
HIDDEN void *map_memory(size_t bytes);
HIDDEN void unmap_memory(void *block, size_t bytes);
HIDDEN void yield_thread(void);
HIDDEN void prepare_process(void);

/* How many reasons there are not to copy what the thread writes, since it has been copied already. */
extern HIDDEN __thread int muted;

#endif
