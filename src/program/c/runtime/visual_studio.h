/* Microsoft's additions to C, for a file that uses one. */
#ifdef _WIN32
/* These declare some of the names, so they must come before the macros. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tchar.h>
#else
#define _countof(array) (sizeof(array) / sizeof(array)[0])
#define __int64 long long
#define _TCHAR char
#endif

#ifdef __cplusplus
extern "C" {
#endif
int recurtrace_scanf_s(const char *format, ...);
int recurtrace_sscanf_s(const char *text, const char *format, ...);
int recurtrace_fscanf_s(void *stream, const char *format, ...);
char *recurtrace_gets(char *line, __SIZE_TYPE__ size);
#ifdef __cplusplus
}
#endif

#define RECURTRACE_THIRD(first, second, third, ...) third
#define scanf_s recurtrace_scanf_s
#define sscanf_s recurtrace_sscanf_s
#define fscanf_s recurtrace_fscanf_s
#define printf_s printf
#define fprintf_s fprintf
#define sprintf_s snprintf
#define gets_s(line, ...) recurtrace_gets(line, (sizeof(line), ##__VA_ARGS__))
#define strcpy_s(to, ...) __builtin_strcpy(to, RECURTRACE_THIRD(, __VA_ARGS__, __VA_ARGS__, ))
#define strcat_s(to, ...) __builtin_strcat(to, RECURTRACE_THIRD(, __VA_ARGS__, __VA_ARGS__, ))
#define fopen_s(stream, name, mode) (!(*(stream) = fopen(name, mode)))
