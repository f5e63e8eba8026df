/* Nobody is at a traced program's console, and only Windows has this header. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include_next <conio.h>
#else
#define Sleep(milliseconds) ((void)0)
#endif

#define getch() 10
#define _getch() 10
#define clrscr() ((void)0)
#define TRUE 1
#define FALSE 0
