/* Has OpenMP's threads sleep while they wait, for solve alone. Linux may start a thread on its
 * parent's core, and the two then spin against each other for a whole time slice, which is longer
 * than the solve. libgomp takes this setting only from the environment, as it starts up; only in a
 * static program can we run before that. */
#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
/* glibc passes main's arguments to constructors. */
__attribute__((constructor(101))) static void wait_passively(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "solve") == 0) {
        setenv("OMP_WAIT_POLICY", "passive", 0);
    }
}
#endif
