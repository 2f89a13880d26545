#include "bench/base/files.h"
