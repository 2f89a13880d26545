/* Choosing the kernels that this CPU can run. */
#include "simd/kernels.h"

/* glibc has asked the CPU already. Asking again traps in a virtual machine, at every start-up. */
#if defined(__x86_64__) && __has_include(<sys/platform/x86.h>)
#include <sys/platform/x86.h>
#define CPU_HAS(glibc_name, compiler_name) x86_cpu_active(x86_cpu_##glibc_name)
#else
#define CPU_HAS(glibc_name, compiler_name) __builtin_cpu_supports(compiler_name)
#endif

static const fb_kernels *vector_kernels(void) {
#if defined(__x86_64__)
    bool usable = CPU_HAS(AVX2, "avx2") && CPU_HAS(BMI1, "bmi") && CPU_HAS(BMI2, "bmi2") &&
                  CPU_HAS(POPCNT, "popcnt");
    return usable ? &fb_avx2_kernels : NULL;
#elif defined(__aarch64__) && defined(__AARCH64EL__)
    return &fb_neon_kernels;
#else
    return NULL;
#endif
}

const fb_kernels *fb_kernels_for(fb_isa isa) {
    const fb_kernels *vector = vector_kernels();
    if (vector && (isa == FB_ISA_BEST || isa == vector->isa)) {
        return vector;
    }
    return isa == FB_ISA_BEST || isa == FB_ISA_PORTABLE ? &fb_portable_kernels : NULL;
}

bool fb_isa_available(fb_isa isa) {
    return fb_kernels_for(isa) != NULL;
}

const char *fb_isa_name(fb_isa isa) {
    static const char *const names[FB_ISA_COUNT] = {NULL, "portable", "avx2", "neon"};
    if ((unsigned)isa >= FB_ISA_COUNT) {
        return NULL;
    }
    return names[isa == FB_ISA_BEST ? fb_kernels_for(isa)->isa : isa];
}
