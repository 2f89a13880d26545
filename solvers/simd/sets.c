#include "simd/sets.h"

/* glibc has asked the CPU already. Asking again traps in a virtual machine, at every start-up. */
#if defined(__x86_64__) && defined(__GLIBC__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 234
#include <sys/platform/x86.h>
#define CPU_HAS(glibc_name, compiler_name) x86_cpu_active(x86_cpu_##glibc_name)
#else
#define CPU_HAS(glibc_name, compiler_name) __builtin_cpu_supports(compiler_name)
#endif

/* Also those of other architectures, which a results folder or a command may name. */
static const char *const names[FB_ISA_COUNT] = {[FB_ISA_PORTABLE] = "portable",
                                                [FB_ISA_AVX2] = "avx2",
                                                [FB_ISA_NEON] = "neon",
                                                [FB_ISA_AVX512] = "avx512"};

/* Bit i: set i can run here. */
static uint32_t usable_sets(void) {
    static uint32_t found;
    uint32_t sets = __atomic_load_n(&found, __ATOMIC_RELAXED);
    if (!sets) {
#define ADD_IF_USABLE(unused, set, isa, usable) sets |= (uint32_t)(usable) << (isa);
        FB_EACH_BUILT_SET(ADD_IF_USABLE, )
        __atomic_store_n(&found, sets, __ATOMIC_RELAXED);
    }
    return sets;
}

/* FB_ISA_BEST if there is none. */
static fb_isa first_usable(fb_isa wanted) {
    uint32_t sets = usable_sets();
#define RETURN_IF_USABLE(unused, set, isa, usable)                                                 \
    if ((wanted == FB_ISA_BEST || wanted == (isa)) && (sets >> (isa)&1)) {                         \
        return isa;                                                                                \
    }
    FB_EACH_BUILT_SET(RETURN_IF_USABLE, )
    return FB_ISA_BEST;
}

fb_isa fb_usable_isa(fb_isa isa) {
    fb_isa found = first_usable(isa);
    return found != FB_ISA_BEST ? found : first_usable(FB_ISA_BEST);
}

bool fb_isa_available(fb_isa isa) {
    return first_usable(isa) != FB_ISA_BEST;
}

const char *fb_isa_name(fb_isa isa) {
    return (unsigned)isa < FB_ISA_COUNT ? names[isa == FB_ISA_BEST ? fb_usable_isa(isa) : isa]
                                        : NULL;
}
