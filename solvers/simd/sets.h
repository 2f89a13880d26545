/* The table of instruction sets, and choosing among copies of a function.
 *
 * The build compiles the engines, and each problem's rowsweep*, bitset*, auto* and packed* files,
 * once for each set of this architecture. All else is built for the baseline CPU, so one binary
 * runs anywhere. */
#ifndef FLOODBENCH_SIMD_SETS_H
#define FLOODBENCH_SIMD_SETS_H

#include <floodbench.h>

#if defined(__x86_64__) && !defined(FB_PORTABLE_ONLY)
#define FB_ON_X86(row) row
#else
#define FB_ON_X86(row)
#endif
#if defined(__aarch64__) && defined(__AARCH64EL__) && !defined(FB_PORTABLE_ONLY)
#define FB_ON_ARM(row) row
#else
#define FB_ON_ARM(row)
#endif

#define FB_HAS_AVX2                                                                                \
    (CPU_HAS(AVX2, "avx2") && CPU_HAS(BMI1, "bmi") && CPU_HAS(BMI2, "bmi2") &&                     \
     CPU_HAS(POPCNT, "popcnt"))
#define FB_HAS_AVX512                                                                              \
    (FB_HAS_AVX2 && CPU_HAS(AVX512F, "avx512f") && CPU_HAS(AVX512BW, "avx512bw") &&                \
     CPU_HAS(AVX512DQ, "avx512dq") && CPU_HAS(AVX512VL, "avx512vl") &&                             \
     CPU_HAS(AVX512_VBMI, "avx512vbmi") && CPU_HAS(AVX512_VBMI2, "avx512vbmi2") &&                 \
     CPU_HAS(AVX512_BITALG, "avx512bitalg") && CPU_HAS(AVX512_VPOPCNTDQ, "avx512vpopcntdq"))

/* In order of preference: the name, which is also that of its header here, the constant, and
 * whether this CPU can run it. */
#define FB_EACH_BUILT_SET(ROW, extra)                                                              \
    FB_ON_X86(ROW(extra, avx512, FB_ISA_AVX512, FB_HAS_AVX512))                                    \
    FB_ON_X86(ROW(extra, avx2, FB_ISA_AVX2, FB_HAS_AVX2))                                          \
    FB_ON_ARM(ROW(extra, neon, FB_ISA_NEON, true))                                                 \
    ROW(extra, portable, FB_ISA_PORTABLE, true)

typedef fb_status fb_solver_function(const fb_input *input, fb_answer *answer, fb_context *context);

/* `isa` if this CPU and build have it, and otherwise the best that they have. */
fb_isa fb_usable_isa(fb_isa isa);

/* For the baseline code: declares each set's copy of a function of the given type, and an array of
 * them by fb_isa. */
#define FB_DECLARE_COPY(function, set, isa, usable) function##_type function##_##set;
#define FB_LIST_COPY(function, set, isa, usable) [isa] = function##_##set,
#define FB_COPIES(type, function)                                                                  \
    typedef type function##_type;                                                                  \
    FB_EACH_BUILT_SET(FB_DECLARE_COPY, function)                                                   \
    static function##_type *const function##_copies[FB_ISA_COUNT] = {                              \
        FB_EACH_BUILT_SET(FB_LIST_COPY, function)}
#define FB_COPY_FOR(isa, function) (function##_copies[fb_usable_isa(isa)])

/* For the code that is compiled for each set: follows the declaration of every function that is not
 * static, and gives this set's copy a symbol of its own. */
#define FB_PER_SET(function) __asm__(#function "_" FB_SET_NAME)

/* Declares a problem's solvers of that kind. */
#define FB_PER_SET_SOLVERS(problem)                                                                \
    fb_solver_function fb_##problem##_rowsweep FB_PER_SET(fb_##problem##_rowsweep),                \
        fb_##problem##_bitset FB_PER_SET(fb_##problem##_bitset),                                   \
        fb_##problem##_auto FB_PER_SET(fb_##problem##_auto)

#endif
