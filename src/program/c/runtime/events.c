/* Sends events to recurtrace. recording/events.rs and run/channel.rs describe the format. */
#include "internal.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>

#include "detail.h"

enum { TAIL_BYTES = 1 << 16, HEADER_BYTES = 9 };

static struct tail {
    volatile uint64_t sent, held;
    char bytes[TAIL_BYTES - 16];
} *tail;
static int pipe_end;

char payload[PAYLOAD_BYTES];
size_t payload_length;

static char is_locked;
static __thread char has_lock;
unsigned calls_entered;
__thread unsigned current_call;
/* The call that recurtrace takes to be current, which another thread may have changed. */
static unsigned reported_current;
__thread int muted;
/* The current call has begun a line of output, so where it stands now is of no interest. */
static char is_inside_line;

int lock(void) {
    if (has_lock) return 0;
    while (__atomic_test_and_set(&is_locked, __ATOMIC_ACQUIRE)) yield_thread();
    return has_lock = 1;
}

void unlock(void) {
    has_lock = 0;
    __atomic_clear(&is_locked, __ATOMIC_RELEASE);
}

static void send_down_pipe(const char *bytes, size_t length) {
    int users_errno = errno;
    for (size_t done = 0; done < length;) {
        long count = real_write(pipe_end, bytes + done, length - done);
        if (count < 0 && errno != EINTR) break;
        done += count < 0 ? 0 : (size_t)count;
    }
    tail->held = 0;
    tail->sent += length;
    errno = users_errno;
}

static inline void append(char letter, uint32_t number, const char *bytes, uint32_t length) {
    if (tail->held + HEADER_BYTES + length > sizeof tail->bytes)
        send_down_pipe(tail->bytes, tail->held);
    char *place = tail->bytes + tail->held;
    place[0] = letter;
    memcpy(place + 1, &length, 4);
    memcpy(place + 5, &number, 4);
    if (HEADER_BYTES + length > sizeof tail->bytes) {
        send_down_pipe(place, HEADER_BYTES);
        send_down_pipe(bytes, length);
        return;
    }
    memcpy(place + HEADER_BYTES, bytes, length);
    __atomic_signal_fence(__ATOMIC_RELEASE);
    tail->held += HEADER_BYTES + length;
}

static inline void send(char letter, uint32_t number, const char *bytes, size_t length) {
    if (!tail) return;
    if (reported_current != current_call) append('S', reported_current = current_call, "", 0);
    append(letter, number, bytes, (uint32_t)length);
}

void send_event(char letter, uint32_t number, const char *bytes, size_t length) {
    send(letter, number, bytes, length);
}

static void send_alone(char letter, uint32_t number, const char *bytes, size_t length) {
    int took = lock();
    send(letter, number, bytes, length);
    if (took) unlock();
}

void recurtrace_begin(void) {
    lock();
    payload_length = 0;
}

struct recurtrace_call recurtrace_enter(unsigned function) {
    unsigned site = report_call(function >> 16);
    send('E', site << 16 | (function & 0xffff), payload, payload_length);
    is_inside_line = 0;
    struct recurtrace_call call = {++calls_entered, current_call};
    current_call = reported_current = call.number;
    unlock();
    return call;
}

void recurtrace_leave(struct recurtrace_call call) {
    if (current_call != call.number) recurtrace_unwind(call.number);
    /* A function whose result type is deduced reports its result while its frame is still open. */
    if (call.number <= DETAILED_CALLS) recurtrace_report_exit();
    is_inside_line = 0;
    send('R', 0, payload, payload_length);
    current_call = reported_current = call.caller;
    unlock();
}

unsigned recurtrace_current(void) { return current_call; }

void recurtrace_unwind(unsigned landing) {
    if (current_call == landing) return;
    int took = lock();
    drop_frames_after(landing);
    is_inside_line = 0;
    send('T', landing, "", 0);
    current_call = reported_current = landing;
    if (took) unlock();
}

static size_t switched_off_calls;

size_t recurtrace_step_in(void) {
    return __atomic_fetch_add(&switched_off_calls, 1, __ATOMIC_RELAXED);
}

void recurtrace_step_out(const size_t *calls_above) {
    (void)calls_above;
    __atomic_fetch_sub(&switched_off_calls, 1, __ATOMIC_RELAXED);
}

void recurtrace_collect(unsigned buffer) {
    report_position();
    if (current_call) send('I', buffer, payload, payload_length);
    unlock();
}

void recurtrace_result(void) {
    send('V', 0, payload, payload_length);
    unlock();
}

void recurtrace_collect_text(unsigned buffer, const char *text, size_t length) {
    if (!current_call || !length) return;
    int took = lock();
    report_position();
    send('K', buffer, text, length);
    if (took) unlock();
}

void recurtrace_mute(int change) { muted += change; }

void recurtrace_print(const char *text, size_t length) {
    if (!length || muted) return;
    int took = lock();
    if (!is_inside_line || memchr(text, '\n', length - 1)) report_position();
    is_inside_line = text[length - 1] != '\n';
    for (size_t done = 0; done < length; done += TAIL_BYTES / 2) {
        send('P', 0, text + done,
                   length - done < TAIL_BYTES / 2 ? length - done : TAIL_BYTES / 2);
    }
    if (took) unlock();
}

void recurtrace_fail(char kind, const char *text) {
    char message[512] = {kind, '0'};
    strncpy(message + 2, text, sizeof message - 3);
    send_alone('F', 0, message, strlen(message));
}

void report_crash(int is_stack_overflow) {
    if (is_stack_overflow) recurtrace_fail('s', "");
    static char is_reported;
    if (!__atomic_test_and_set(&is_reported, __ATOMIC_RELAXED)) {
        send_alone('F', running_line(), "c0", 2);
        report_open_calls();
    }
}

/* A forked child would write over its parent's events. */
void fall_silent(void) {
    tail = NULL;
    unlock();
}

__attribute__((constructor(101))) static void start(void) {
    pipe_end = open_pipe();
    tail = pipe_end < 0 ? NULL : map_file("tail", TAIL_BYTES);
    if (tail) prepare_process();
}
