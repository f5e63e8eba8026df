/* What the runtime needs of Linux and macOS. */
#include "internal.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static uintptr_t stack_end;

static int open_in_folder(const char *name, int flags) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("RECURTRACE_FOLDER"), name);
    return open(path, flags | O_CLOEXEC);
}

void *map_file(const char *name, size_t bytes) {
    int file = open_in_folder(name, O_RDWR);
    void *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return block == MAP_FAILED ? NULL : block;
}

int open_file(const char *name) { return open_in_folder(name, O_RDONLY); }

int open_pipe(void) {
    const char *name = getenv("RECURTRACE_PIPE");
    return name ? open(name, O_WRONLY | O_CLOEXEC) : -1;
}

long real_write(int descriptor, const void *bytes, size_t length) {
    static __typeof__(write) *real;
    if (!real) real = (__typeof__(write) *)dlsym(RTLD_NEXT, "write");
    return real(descriptor, bytes, length);
}

void *map_memory(size_t bytes) {
    void *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    return block == MAP_FAILED ? NULL : block;
}

void unmap_memory(void *block, size_t bytes) { munmap(block, bytes); }

void yield_thread(void) { sched_yield(); }

static void on_fault(int signal_number, siginfo_t *fault, void *context) {
    (void)context;
    uintptr_t address = (uintptr_t)fault->si_addr, slack = 64 << 20;
    int is_overflow = (signal_number == SIGSEGV || signal_number == SIGBUS) &&
                      address < stack_end + slack / 16 && address + slack > stack_end;
    if (!is_overflow) escape_from_writer();
    report_crash(is_overflow);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

/* On macOS the linker chose the size, which may be more than the limit. */
static size_t stack_bytes(void) {
#ifdef __APPLE__
    return pthread_get_stacksize_np(pthread_self());
#else
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    return limit.rlim_cur;
#endif
}

void prepare_process(void) {
    static char spare_stack[1 << 18];
    pthread_atfork(NULL, NULL, fall_silent);
    stack_end = (uintptr_t)__builtin_frame_address(0) - stack_bytes();
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_fault,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    for (size_t index = 0; index < sizeof signals / sizeof *signals; index++)
        sigaction(signals[index], &action, NULL);
}
