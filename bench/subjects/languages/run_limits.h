/* Goes as soon as race includes program.h. */
#include "bench/subjects/languages/program.h"
