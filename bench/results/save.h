#include "bench/results/folder.h"
