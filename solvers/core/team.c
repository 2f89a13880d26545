#include <floodbench.h>

#ifdef _OPENMP
#include <omp.h>
#endif

uint32_t fb_default_threads(void) {
#ifdef _OPENMP
    uint32_t threads = (uint32_t)omp_get_max_threads();
    return threads < FB_MAX_THREADS ? threads : FB_MAX_THREADS;
#else
    return 1;
#endif
}
