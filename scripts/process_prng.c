/* Rust's standard library imports ProcessPrng from bcryptprimitives.dll, which Wine 8.0 and older lack. */
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T length) {
    return RtlGenRandom(data, length);
}
