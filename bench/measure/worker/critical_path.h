#include "bench/measure/worker/worker.h"
