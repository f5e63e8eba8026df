/* A Windows program that runs a Linux compiler, since Wine has no C++17 compiler and no linker for
   rustc. COMMAND is the compiler with its first flags, as a shell reads it. */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

#define FUNCTION(library, type, name) ((type)GetProcAddress(GetModuleHandleA(library), name))

static char *unix_path(const wchar_t *path) {
    return FUNCTION("kernel32", char *(*)(const wchar_t *), "wine_get_unix_file_name")(path);
}

static char *translated(wchar_t *arg) {
    if (arg[0] && arg[1] == ':') return unix_path(arg);
    for (wchar_t *at = arg; (at = wcschr(at, '\\'));) *at = '/';
    int bytes = WideCharToMultiByte(CP_UTF8, 0, arg, -1, NULL, 0, NULL, NULL);
    char *text = malloc(bytes);
    WideCharToMultiByte(CP_UTF8, 0, arg, -1, text, bytes, NULL, NULL);
    return text;
}

int wmain(int count, wchar_t **args) {
    wchar_t folder[MAX_PATH], output[MAX_PATH];
    GetTempPathW(MAX_PATH, folder);
    GetTempFileNameW(folder, L"out", 0, output);
    char **words = calloc(count + 8, sizeof *words), **next = words;
    *next++ = "/bin/sh";
    *next++ = "-c";
    *next++ = "cd \"$1\" && export RUSTC_BOOTSTRAP=$2 && shift 2 && " COMMAND " \"$@\" >\"$0\" 2>&1";
    *next++ = unix_path(output);
    *next++ = unix_path(L".");
    *next++ = getenv("RUSTC_BOOTSTRAP") ? "1" : "";
    for (int index = 1; index < count; index++) *next++ = translated(args[index]);
    int status = FUNCTION("ntdll", int (*)(char **, int), "__wine_unix_spawnvp")(words, TRUE);

    FILE *file = _wfopen(output, L"rbD");
    _setmode(_fileno(stdout), _O_BINARY);
    for (int byte; (byte = fgetc(file)) != EOF;) putchar(byte);
    return status;
}
