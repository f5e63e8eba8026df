/* Wine 8 lacks bcryptprimitives.dll, from which every Rust program takes its random numbers. */
#include <windows.h>

BOOLEAN WINAPI SystemFunction036(void *buffer, ULONG size);

__declspec(dllexport) BOOL WINAPI ProcessPrng(void *buffer, SIZE_T size) {
    return SystemFunction036(buffer, (ULONG)size);
}
