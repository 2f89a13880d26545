/* The reading options, which hold in every command that takes a user's file. */
#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/input_file.h"

#include <string.h>

const option_row input_option_rows[] = {
    {OPTION_CONNECTIVITY, "connectivity", "4|8",
     "With 8, cells that share only a corner touch too. Default: 4."},
    {OPTION_VALUES, "values", NULL,
     "Keep the stored values: 0 is background, and only equal cells join. The default for arrays "
     "and tables of numbers."},
    {OPTION_NONZERO, "nonzero", NULL, "Every stored value but 0 is the same foreground."},
    {OPTION_THRESHOLD, "threshold", "N",
     "The least luma, 0 to 255, of foreground. Default for images: 128, unless the image is a mask "
     "too dark for that."},
    {OPTION_INVERT, "invert", NULL,
     "Swap foreground and background, in all but text of characters."},
    {OPTION_BACKGROUND, "background", "CHARS",
     "The characters of a text that are background. Default: `0`."},
    {OPTION_FOREGROUND, "foreground", "CHARS",
     "The only characters of a text or a map that are foreground."},
    {0}};

static void choose_reading(fb_read_options *read, uint32_t flag) {
    if (read->flags & (FB_READ_THRESHOLD | FB_READ_VALUES | FB_READ_NONZERO) & ~flag) {
        die(EXIT_USAGE, "give only one of --threshold, --values and --nonzero");
    }
    read->flags |= flag;
}

static void name_characters(fb_read_options *read, const char *characters, uint32_t flag) {
    if (read->background && (read->flags & FB_READ_FOREGROUND) != flag) {
        die(EXIT_USAGE, "give only one of --background and --foreground");
    }
    read->background = characters;
    read->flags |= flag;
}

bool take_input_option(int option, const char *value, input_options *options) {
    switch (option) {
    case OPTION_CONNECTIVITY:
        if (strcmp(value, "4") != 0 && strcmp(value, "8") != 0) {
            die(EXIT_USAGE, "--connectivity: found '%s', expected 4 or 8", value);
        }
        options->connectivity = (uint32_t)(value[0] - '0');
        return true;
    case OPTION_VALUES:
        choose_reading(&options->read, FB_READ_VALUES);
        return true;
    case OPTION_NONZERO:
        choose_reading(&options->read, FB_READ_NONZERO);
        return true;
    case OPTION_THRESHOLD:
        options->read.threshold = (uint32_t)parse_whole("--threshold", value, 0, 255);
        choose_reading(&options->read, FB_READ_THRESHOLD);
        return true;
    case OPTION_INVERT:
        options->read.flags |= FB_READ_INVERT;
        return true;
    case OPTION_BACKGROUND:
        name_characters(&options->read, value, 0);
        return true;
    case OPTION_FOREGROUND:
        name_characters(&options->read, value, FB_READ_FOREGROUND);
        return true;
    default:
        return false;
    }
}
