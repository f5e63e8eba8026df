/* Reports where the open calls stand, with their variables. recording/detail.rs has the format. */
#include "internal.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>

#include "detail.h"

enum {
    /* A loop that prints has its line recorded after this many points, but not its variables. */
    POINTS_WITH_VARIABLES = 100000,
    FAILED_CALLS_WITH_VARIABLES = 1000,
    /* How deeply calls may nest in one another's arguments, and still each have its site. */
    MOST_WAITING = 6,
    FIRST_CAPACITY = 256
};

struct call_site {
    uint16_t site, name;
    uint32_t line;
};

/* Frames are not on the machine stack, where a program that overruns an array would break them. */
struct frame {
    unsigned number, callers_line;
    unsigned long long callers_passes;
    const struct recurtrace_place *place;
    const struct recurtrace_variable *variables;
    const struct recurtrace_binding *bindings;
    recurtrace_writer *writer;
    /* The calls whose arguments are being worked out, and the one that was made last. */
    struct call_site waiting[MOST_WAITING], latest;
    unsigned char waiting_count, has_ended;
};

static __thread struct frame *frames;
static __thread size_t depth, capacity;
static unsigned points;

#ifndef __ELF__
struct recurtrace_thread *recurtrace_this_thread(void) {
    static __thread struct recurtrace_thread thread;
    return &thread;
}
#endif

/* The frame of the current call. A `constexpr` function has none. */
static struct frame *current_frame(void) {
    return depth && frames[depth - 1].number == current_call ? &frames[depth - 1] : NULL;
}

static int is_visible(const struct recurtrace_variable *variable, unsigned offset) {
    return variable->from <= offset && offset < variable->to;
}

static int is_hidden(const struct frame *frame, const struct recurtrace_variable *variable) {
    for (const struct recurtrace_variable *other = frame->variables; other->name; other++) {
        if (other->from > variable->from && is_visible(other, frame->place->recurtrace_offset) &&
            strcmp(other->name + 1, variable->name + 1) == 0)
            return 1;
    }
    return 0;
}

static void put_variables(const struct frame *frame) {
    const struct recurtrace_binding *binding = frame->bindings;
    for (const struct recurtrace_variable *it = frame->variables; it->name; it++, binding++) {
        const void *address = binding->recurtrace_address, *type = binding->recurtrace_type;
        if (!address || !type || !is_visible(it, frame->place->recurtrace_offset) ||
            is_hidden(frame, it))
            continue;
        size_t start = payload_length;
        put_bytes(it->name, strlen(it->name) + 1);
        recurtrace_writer *writer = frame->writer ? frame->writer : (recurtrace_writer *)type;
        enum reading reading = put_variable(writer, address, type);
        if (reading == FAULTED || (reading == OPAQUE && it->name[0] == 'l')) payload_length = start;
    }
}

/* Sends the payload from `start` with a point after it, and leaves what came before as it was. */
static void send_point(char letter, size_t start, const struct frame *frame, struct call_site at,
                       int has_variables) {
    int users_errno = errno;
    put_bytes(&at.site, sizeof at.site);
    if (has_variables && !frame->has_ended) put_variables(frame);
    send_event(letter, at.line, payload + start, payload_length - start);
    payload_length = start;
    errno = users_errno;
}

static struct call_site standing(const struct frame *frame, unsigned site) {
    return (struct call_site){.site = (uint16_t)site, .line = frame->place->recurtrace_line};
}

static void send_position(const struct frame *frame, struct call_site at) {
    send_point('L', payload_length, frame, at, points++ < POINTS_WITH_VARIABLES);
}

static void send_exit(const struct frame *frame, struct call_site at, uint64_t passes,
                      int has_variables) {
    int took = lock();
    size_t start = payload_length;
    uint64_t work = passes + 1;
    put_bytes(&frame->number, sizeof frame->number);
    put_bytes(&work, sizeof work);
    send_point('X', start, frame, at, has_variables);
    if (took) unlock();
}

/* The program's own heap is left alone, since what it finds in new blocks would change. */
static int grow(void) {
    size_t wanted = capacity ? 2 * capacity : FIRST_CAPACITY, size = sizeof *frames;
    void *block = map_memory(wanted * size);
    if (!block) return 0;
    if (frames) {
        memcpy(block, frames, capacity * size);
        unmap_memory(frames, capacity * size);
    }
    frames = block;
    capacity = wanted;
    return 1;
}

void recurtrace_open_frame(struct recurtrace_place *place, unsigned site,
                           const struct recurtrace_variable *variables,
                           const struct recurtrace_binding *bindings, recurtrace_writer *writer) {
    if (depth == capacity && !grow()) return;
    struct frame *frame = &frames[depth];
    frame->number = current_call;
    frame->callers_line = recurtrace_helper_line;
    frame->callers_passes = recurtrace_passes;
    frame->place = place;
    frame->variables = variables;
    frame->bindings = bindings;
    frame->writer = writer;
    frame->waiting_count = frame->has_ended = 0;
    depth++;
    recurtrace_helper_line = 0;
    recurtrace_passes = 0;
    if (frame->number > DETAILED_CALLS) return;
    place->recurtrace_is_detailed = 1;
    int took = lock();
    send_point('N', payload_length, frame, standing(frame, site), 1);
    if (took) unlock();
}

void recurtrace_report_exit(void) {
    struct frame *frame = current_frame();
    if (!frame || frame->has_ended || frame->number > DETAILED_CALLS) return;
    send_exit(frame, standing(frame, frame->place->recurtrace_exit), recurtrace_passes, 1);
    frame->has_ended = 1;
}

static void pop(void) {
    depth--;
    recurtrace_helper_line = frames[depth].callers_line;
    recurtrace_passes = frames[depth].callers_passes;
}

void recurtrace_close_frame(struct recurtrace_place *place) {
    /* The stack grows downwards, so these are frames that `longjmp` has left. */
    while (depth && (uintptr_t)frames[depth - 1].place < (uintptr_t)place) pop();
    if (!depth || frames[depth - 1].place != place) return;
    const struct frame *frame = &frames[depth - 1];
    /* An exception or a macro's `return` has ended it. Its locals are gone, and at the start of the
       file none of them is visible. */
    if (!frame->has_ended && frame->number <= DETAILED_CALLS) {
        struct call_site at = standing(frame, 0);
        place->recurtrace_offset = 1;
        send_exit(frame, at, recurtrace_passes, 1);
    }
    pop();
}

void drop_frames_after(unsigned number) {
    while (depth && frames[depth - 1].number > number) pop();
}

void recurtrace_calling(unsigned site, unsigned line, unsigned name) {
    struct frame *frame = current_frame();
    if (!frame) return;
    if (frame->waiting_count == MOST_WAITING)
        memmove(frame->waiting, frame->waiting + 1, --frame->waiting_count * sizeof *frame->waiting);
    frame->waiting[frame->waiting_count++] = (struct call_site){(uint16_t)site, (uint16_t)name, line};
}

unsigned report_call(unsigned name) {
    struct frame *frame = current_frame();
    if (!frame) return 0;
    /* A site may have been noted for a namesake that is not traced, such as a vector's `size`. */
    unsigned count = recurtrace_helper_line ? 0 : frame->waiting_count;
    while (count && frame->waiting[count - 1].name != name) count--;
    frame->latest = count ? frame->waiting[count - 1] : standing(frame, 0);
    if (count) frame->waiting_count = (unsigned char)(count - 1);
    if (calls_entered < DETAILED_CALLS) send_position(frame, frame->latest);
    return frame->latest.site;
}

void report_position(void) {
    const struct frame *frame = calls_entered <= DETAILED_CALLS ? current_frame() : NULL;
    if (frame) send_position(frame, standing(frame, 0));
}

unsigned running_line(void) {
    if (recurtrace_helper_line || !depth) return recurtrace_helper_line;
    return frames[depth - 1].place->recurtrace_line;
}

void report_open_calls(void) {
    uint64_t passes = recurtrace_passes;
    for (size_t index = depth; index-- > 0; passes = frames[index].callers_passes) {
        const struct frame *frame = &frames[index];
        struct call_site at = index + 1 == depth ? standing(frame, 0) : frame->latest;
        if (!frame->has_ended)
            send_exit(frame, at, passes, depth - index <= FAILED_CALLS_WITH_VARIABLES);
    }
}
