/* floodbench show: draws an input with its answer. */
#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/input_file.h"
#include "bench/report/show/poster.h"
#include "bench/report/show/terminal.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { OPTION_OUT = 256, OPTION_WIDTH };

static const option_row rows[] = {
    {OPTION_OUT, "out", "FILE.png", "Write an image. `-` is standard output."},
    {OPTION_WIDTH, "width", "N", "Characters to a line. Default: the terminal's width."},
    {0}};

static const command_syntax syntax = {"PROBLEM [FILE] [OPTION]...",
                                      "Draws the input in FILE, or on standard input, with its "
                                      "answer, in the terminal or as a PNG image.",
                                      {{NULL, rows}, {"For label", input_option_rows}}};

static void check_image_path(const char *image, const char *input) {
    size_t length = strlen(image);
    if (strcmp(image, "-") == 0) {
        if (isatty(STDOUT_FILENO)) {
            die(EXIT_USAGE, "--out - would write a PNG image to the terminal");
        }
    } else if (length < 4 || strcasecmp(image + length - 4, ".png") != 0) {
        die(EXIT_USAGE, "--out takes a name that ends in .png, not '%s'", image);
    } else if (is_the_input(image, input)) {
        die(EXIT_USAGE, "--out %s would overwrite the input", image);
    }
}

static int show(int argc, char **argv) {
    input_options reading = {.read.flags = FB_READ_WIDE};
    const char *image = NULL;
    uint32_t width = 0;
    for (int option; (option = read_option(argc, argv, &syntax)) != -1;) {
        if (option == OPTION_OUT) {
            image = optarg;
        } else if (option == OPTION_WIDTH) {
            width = (uint32_t)parse_whole("--width", optarg, 1, FB_MAX_SIDE);
        } else {
            take_input_option(option, optarg, &reading);
        }
    }
    fb_problem problem = parse_problem(argv[optind]);
    if (argc - optind > 2) {
        die(EXIT_USAGE, "show takes one file, but '%s' is a second", argv[optind + 2]);
    }
    const char *input = argv[optind + 1];
    if (image && width > 0) {
        die(EXIT_USAGE, "--width is for the terminal, and does not go with --out");
    }
    if (image) {
        check_image_path(image, input);
    }

    fb_case instance = load_case(problem, input, &reading);
    scene view = scene_create(&instance.input);
    if (image) {
        write_poster(&view, image);
    } else {
        print_scene(&view, width > 0 ? width : terminal_width());
    }
    scene_free(&view);
    fb_case_free(&instance);
    return finish_output(EXIT_FINE);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        die(EXIT_USAGE, "this is a helper program: run 'floodbench show'");
    }
    return show(argc - 1, argv + 1);
}
