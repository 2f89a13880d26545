/* A plug-in whose counter shows its parameters. It labels `amount` times over. */
#include <floodbench.h>

enum { AMOUNT, UNIT };
static const char *const units[] = {"one", "ten", NULL};
static const fb_parameter parameters[] = {{"amount", "of solves", 1, .least = 1, .most = 100},
                                          {"unit", "that each counts for", 0, .words = units},
                                          {0}};

static fb_status solve_label(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_options options = {.variant = fb_variant_find("bfs")};
    fb_status status = FB_OK;
    for (uint32_t i = 0; i < fb_parameter_value(context, parameters, AMOUNT); i++) {
        status = fb_solve(input, answer, &options, NULL, NULL);
        fb_count(context, "total", fb_parameter_value(context, parameters, UNIT) ? 10 : 1);
    }
    fb_report_threads(context, context->threads);
    return status;
}

const fb_variant fb_plugin = {.interface_version = FB_INTERFACE_VERSION,
                              .traits = FB_USES_THREADS,
                              .name = "counting",
                              .label = {solve_label, "bfs, over and over"},
                              .parameters = parameters};
