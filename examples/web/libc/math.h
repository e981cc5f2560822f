/* This folder is as much of a C library as the page uses, since clang brings none for WebAssembly.
 * What is not an instruction comes from the page's script. */
#ifndef LIBC_MATH_H
#define LIBC_MATH_H

#define sqrt __builtin_sqrt
#define fabs __builtin_fabs
#define fabsf __builtin_fabsf
#define floorf __builtin_floorf
#define rint __builtin_rint
#define signbit __builtin_signbit
#define fminf __builtin_wasm_min_f32
#define fmaxf __builtin_wasm_max_f32

float sinf(float radians);
float cosf(float radians);
float hypotf(float x, float y);

#endif
