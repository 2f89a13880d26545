/* The former options for reading. See bench/cli/options.h and bench/subjects/inputs.h. */
#ifndef FLOODBENCH_SUPPORT_INPUT_FILE_H
#define FLOODBENCH_SUPPORT_INPUT_FILE_H

#include "bench/base/files.h"
#include "bench/base/memory.h"
#include "bench/base/options.h"
#include "bench/subjects/input_file.h"

enum {
    OPTION_CONNECTIVITY = 1000,
    OPTION_BACKGROUND,
    OPTION_THRESHOLD,
    OPTION_INVERT,
    OPTION_VALUES,
    OPTION_NONZERO,
    OPTION_FOREGROUND
};

extern const option_row input_option_rows[];
/* The same without the first, --connectivity. */
#define SHAPE_OPTION_ROWS (input_option_rows + 1)

/* False if `option` is none of those. */
bool take_input_option(int option, const char *value, input_options *options);

bool is_the_input(const char *output, const char *input);

#endif
