/* What the runtime needs of Windows. */
#include "internal.h"

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

/* Paths are wide, since the user's name may not fit the system's code page. */
static int open_in_folder(const char *name, int flags) {
    wchar_t path[4096] = {0};
    _snwprintf(path, 4095, L"%ls\\%hs", _wgetenv(L"RECURTRACE_FOLDER"), name);
    return _wopen(path, flags | _O_BINARY | _O_NOINHERIT);
}

void *map_file(const char *name, size_t bytes) {
    int file = open_in_folder(name, _O_RDWR);
    if (file < 0) return NULL;
    HANDLE mapping = CreateFileMappingW((HANDLE)_get_osfhandle(file), NULL, PAGE_READWRITE, 0, 0, NULL);
    _close(file);
    return MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, bytes);
}

int open_file(const char *name) { return open_in_folder(name, _O_RDONLY); }

int open_pipe(void) {
    const wchar_t *name = _wgetenv(L"RECURTRACE_PIPE");
    return name ? _wopen(name, _O_WRONLY | _O_BINARY | _O_NOINHERIT) : -1;
}

long real_write(int descriptor, const void *bytes, size_t length) {
    return _write(descriptor, bytes, (unsigned)length);
}

void *map_memory(size_t bytes) {
    return VirtualAlloc(NULL, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void unmap_memory(void *block, size_t bytes) {
    (void)bytes;
    VirtualFree(block, 0, MEM_RELEASE);
}

void yield_thread(void) { Sleep(0); }

static void crash(DWORD code) {
    report_crash(code == EXCEPTION_STACK_OVERFLOW);
    TerminateProcess(GetCurrentProcess(), code);
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    DWORD code = exception->ExceptionRecord->ExceptionCode;
    if (code == EXCEPTION_ACCESS_VIOLATION) escape_from_writer();
    if (code == EXCEPTION_ACCESS_VIOLATION || code == EXCEPTION_STACK_OVERFLOW ||
        code == EXCEPTION_INT_DIVIDE_BY_ZERO || code == EXCEPTION_INT_OVERFLOW ||
        code == EXCEPTION_ILLEGAL_INSTRUCTION)
        crash(code);
    return EXCEPTION_CONTINUE_SEARCH;
}

/* The old C library would exit with 3, as a program may itself. This is the new one's code. */
static void on_abort(int signal_number) {
    (void)signal_number;
    fflush(stderr);
    crash(0xC0000409);
}

void prepare_process(void) {
    /* Lines end as they do on Linux, so that a snapshot is the same on every system. */
    _setmode(_fileno(stdout), _O_BINARY);
    /* This leaves room to report an overflow. Older headers do not declare it. */
    typedef BOOL WINAPI Guarantee(ULONG * bytes);
    FARPROC guarantee = GetProcAddress(GetModuleHandleA("kernel32"), "SetThreadStackGuarantee");
    ((Guarantee *)guarantee)(&(ULONG){1 << 18});
    AddVectoredExceptionHandler(1, on_exception);
    signal(SIGABRT, on_abort);
}
