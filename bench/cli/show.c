/* floodbench show: draws an input with its answer. */
#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"
#include "bench/cli/commands.h"
#include "bench/cli/options.h"
#include "bench/report/drawing/scene.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

typedef struct show_request {
    const char *image;
    uint32_t width;
} show_request;

static const command_option options[] = {
    {"out", "FILE.png", "Write an image. `-` is standard output.", INTO(show_request, image)},
    {"width", "N", "Characters to a line. Default: the terminal's width.",
     INTO(show_request, width), .least = 1, .most = FB_MAX_SIDE},
    {0}};

static const command_option region_options[] = {
    {.shared = &connectivity_option, .help = "Default: 4, or 6.", .single = true}, {0}};

static const command_line syntax = {.operands = "PROBLEM [FILE] [OPTION]...",
                                    .about = "Draws the input in FILE, or on standard input, with "
                                             "its answer, in the terminal or as a PNG image.",
                                    .sections = {{.options = options},
                                                 {"For label", .options = region_options},
                                                 {.options = reading_options}}};

static void claim_image(const char *image, const char *input) {
    size_t length = strlen(image);
    if (strcmp(image, "-") == 0) {
        if (isatty(STDOUT_FILENO)) {
            die(EXIT_USAGE, "--out - would write a PNG image to the terminal");
        }
    } else if (length < 4 || strcasecmp(image + length - 4, ".png") != 0) {
        die(EXIT_USAGE, "--out takes a name that ends in .png, not '%s'", image);
    } else {
        protect_input(input);
        claim_repeatable_output(image, "\x89PNG");
    }
}

int show_command(int argc, char **argv) {
    show_request request = {0};
    selection chosen = default_selection();
    parsed_line line = parse_command_line(argc, argv, &syntax, &request, &chosen);
    fb_problem problem = parse_problem(next_operand(&line));
    const char *input = next_operand(&line), *for_label = line.given[line.given[1] ? 1 : 2];
    if (line.operand_count > 0) {
        die(EXIT_USAGE, "show takes one file, but '%s' is a second", *line.operands);
    }
    if (for_label && !fb_descriptor(problem)->has_values) {
        die(EXIT_USAGE, "show: --%s is only for label", for_label);
    }
    if (request.image && request.width > 0) {
        die(EXIT_USAGE, "--width is for the terminal, and does not go with --out");
    }
    if (request.image) {
        claim_image(request.image, input);
    }

    chosen.reading.read.flags |= FB_READ_WIDE;
    fb_case instance = load_case(problem, input, &chosen.reading);
    scene view = scene_create(&instance.input);
    if (request.image) {
        write_poster(&view, request.image);
    } else {
        print_scene(&view, request.width);
    }
    scene_free(&view);
    fb_case_free(&instance);
    selection_clear(&chosen);
    return EXIT_FINE;
}
