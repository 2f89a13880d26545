/* For scripts/calibrate-compare: the default variant as a plug-in. Each call goes on spinning for a
 * share of the time that it took. */
#include <floodbench.h>

#include <time.h>

static const fb_parameter parameters[] = {{"percent", "of slowdown", 0, .most = 100}, {0}};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static fb_status solve(const fb_input *input, fb_answer *answer, fb_context *context) {
    const fb_options options = {.threads = context->threads};
    const double start = now();
    fb_status status = fb_solve(input, answer, &options, NULL, NULL);
    const double end =
        start + (now() - start) * (1 + fb_parameter_value(context, parameters, 0) / 100.0);
    while (now() < end) {
    }
    return status;
}

static const fb_named_method methods[] = {{FB_ANY_PROBLEM, {solve, "the default variant"}}, {0}};

const fb_variant fb_plugin = {.interface_version = FB_INTERFACE_VERSION,
                              .traits = FB_USES_THREADS,
                              .name = "auto-plugin",
                              .methods = methods,
                              .parameters = parameters};
