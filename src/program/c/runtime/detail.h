/* What the rewriter puts into function bodies to record lines, variables and work.

   The user's expressions are left as they are. A statement only notes where it is, a variable only
   notes its address, and the runtime reads both when something happens. These macros are expanded in
   the user's text, so every name in them is one that no macro of the user's can replace. */
#ifndef RECURTRACE_DETAIL_H
#define RECURTRACE_DETAIL_H

#ifdef __cplusplus
extern "C" {
#endif

/* The name begins with the letter of its scope. It can be seen between these offsets in the file. */
struct recurtrace_variable {
    const char *name;
    unsigned from, to;
};

/* The address is null until the variable has a value. In C++ the type is a `recurtrace_writer`. */
struct recurtrace_binding {
    const void *recurtrace_address, *recurtrace_type;
};

/* Where a traced call stands, and the site by which it is leaving. */
struct recurtrace_place {
    unsigned recurtrace_line, recurtrace_offset, recurtrace_exit, recurtrace_is_detailed;
};

/* The line of the untraced function that is running, or 0 in a traced one, and the passes through
   loops in the current call. */
#ifdef __ELF__
/* The program defines them too, and so reaches them without a call. */
#define RECURTRACE_PER_THREAD __attribute__((weak, visibility("default"))) __thread
RECURTRACE_PER_THREAD unsigned recurtrace_helper_line;
RECURTRACE_PER_THREAD unsigned long long recurtrace_passes;
#else
struct recurtrace_thread {
    unsigned recurtrace_line;
    unsigned long long recurtrace_count;
};
struct recurtrace_thread *recurtrace_this_thread(void);
#define recurtrace_helper_line recurtrace_this_thread()->recurtrace_line
#define recurtrace_passes recurtrace_this_thread()->recurtrace_count
#endif

void recurtrace_open_frame(struct recurtrace_place *place, unsigned site,
                           const struct recurtrace_variable *variables,
                           const struct recurtrace_binding *bindings, recurtrace_writer *writer);
void recurtrace_close_frame(struct recurtrace_place *place);
void recurtrace_report_exit(void);
/* A function of this name is about to be called. Names are numbered as their first definitions are. */
void recurtrace_calling(unsigned site, unsigned line, unsigned name);

#ifdef __cplusplus
}
#else
#define RECURTRACE_WRITER recurtrace_write_described
#define RECURTRACE_ADDRESS(variable) (const void *)&(variable)
#define RECURTRACE_DECLARED(slot, variable) RECURTRACE_UNSET(slot)
#define RECURTRACE_BIND(slot, variable, type) \
    RECURTRACE_SET(slot, variable), recurtrace_bindings[slot].recurtrace_type = type
#endif

/* A function that lacks a `return` gives whatever is left in the result's register, and students'
   programs often rely on that. So those registers are put back after anything that we add. */
typedef unsigned long long recurtrace_register;
#if defined(__x86_64__)
#define RECURTRACE_SAVE                                    \
    __asm__ __volatile__("movq %%rax, %0; movq %%xmm0, %1" \
                         : "=m"(recurtrace_result_word), "=m"(recurtrace_result_real))
#define RECURTRACE_RESTORE                                                          \
    __asm__ __volatile__("movq %0, %%rax; movq %1, %%xmm0"                          \
                         :                                                          \
                         : "m"(recurtrace_result_word), "m"(recurtrace_result_real) \
                         : "rax", "xmm0")
#elif defined(__aarch64__)
#define RECURTRACE_SAVE                           \
    __asm__ __volatile__("str x0, %0; str d0, %1" \
                         : "=m"(recurtrace_result_word), "=m"(recurtrace_result_real))
#define RECURTRACE_RESTORE                                                          \
    __asm__ __volatile__("ldr x0, %0; ldr d0, %1"                                   \
                         :                                                          \
                         : "m"(recurtrace_result_word), "m"(recurtrace_result_real) \
                         : "x0", "v0")
#else
#define RECURTRACE_SAVE (void)0
#define RECURTRACE_RESTORE (void)0
#endif
#define RECURTRACE_QUIETLY(...) ({ RECURTRACE_SAVE; __VA_ARGS__; RECURTRACE_RESTORE; (void)0; })

/* These two go round every body, and one of the next two comes first inside them. */
#define RECURTRACE_BEGIN                                                \
    recurtrace_register recurtrace_result_word, recurtrace_result_real; \
    RECURTRACE_SAVE;                                                    \
    {
#define RECURTRACE_END \
    RECURTRACE_SAVE;   \
    }                  \
    RECURTRACE_RESTORE;

#define RECURTRACE_HELPER                                                                    \
    unsigned recurtrace_callers_line __attribute__((__cleanup__(recurtrace_leave_helper))) = \
        recurtrace_helper_line;                                                              \
    RECURTRACE_RESTORE;

#define RECURTRACE_FRAME(line, offset, count, ...)                                                 \
    static const struct recurtrace_variable recurtrace_variables[] = {__VA_ARGS__{0, 0, 0}};       \
    struct recurtrace_binding recurtrace_bindings[count];                                          \
    struct recurtrace_place recurtrace_here __attribute__((__cleanup__(recurtrace_close_frame))) = \
        {line, offset, 0, 0};
#define RECURTRACE_OPEN(site)                                                                \
    recurtrace_open_frame(&recurtrace_here, site, recurtrace_variables, recurtrace_bindings, \
                          RECURTRACE_WRITER);                                                \
    RECURTRACE_RESTORE;

/* Unlike a pair of braces, this can go before any statement, even one that a macro has begun. */
#define RECURTRACE_BEFORE(...) if (__VA_ARGS__, 0) {} else
#define RECURTRACE_PASS RECURTRACE_BEFORE(recurtrace_passes++)
#define RECURTRACE_LINE(line) (void)(recurtrace_helper_line = line)
#define RECURTRACE_AT(line, offset) \
    (void)(recurtrace_here.recurtrace_line = line, recurtrace_here.recurtrace_offset = offset)

#define RECURTRACE_SET(slot, variable) \
    recurtrace_bindings[slot].recurtrace_address = RECURTRACE_ADDRESS(variable)
#define RECURTRACE_UNBOUND(slot) RECURTRACE_UNSET(slot), recurtrace_bindings[slot].recurtrace_type = 0
#define RECURTRACE_UNSET(slot) recurtrace_bindings[slot].recurtrace_address = 0

/* The variables are read at once, or else when the value that is returned has been worked out. */
#define RECURTRACE_EXIT(site) \
    RECURTRACE_QUIETLY(recurtrace_here.recurtrace_exit = site, recurtrace_report_exit());
#define RECURTRACE_EXIT_AFTER(site)                                                             \
    recurtrace_here.recurtrace_exit = site;                                                     \
    const unsigned recurtrace_returning __attribute__((__cleanup__(recurtrace_has_returned))) = \
        recurtrace_here.recurtrace_is_detailed;

#define RECURTRACE_INLINE static __inline__ __attribute__((__always_inline__))

RECURTRACE_INLINE void recurtrace_leave_helper(const unsigned *line) {
    recurtrace_helper_line = *line;
}

#ifndef __cplusplus
RECURTRACE_INLINE void recurtrace_has_returned(const unsigned *is_detailed) {
    if (*is_detailed) recurtrace_report_exit();
}
#endif

#endif
