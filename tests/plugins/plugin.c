/* The test plug-ins. CMakeLists.txt builds this file once for each, choosing its behaviour. */
#include <floodbench.h>

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

typedef enum behaviour { RIGHT, WRONG, CRASH, HANG, QUIT } behaviour;

static void misbehave(behaviour kind) {
    if (kind == CRASH) {
        signal(SIGSEGV, SIG_DFL); /* past a sanitizer's handler, which would exit instead */
        raise(SIGSEGV);
    }
    if (kind == QUIT) {
        _exit(0);
    }
    if (kind == HANG) {
        for (;;) {
            pause();
        }
    }
}

__attribute__((constructor)) static void on_load(void) {
    misbehave(PLUGIN_LOAD);
}

/* Changes the last cell, or the day, to another value that the problem allows. */
static void spoil(const fb_input *input, fb_answer *answer) {
    size_t last = (input->grid.rows - 1) * answer->stride + input->grid.cols - 1;
    if (input->problem == FB_WARD) {
        answer->cells[last] = answer->cells[last] == '.' ? '#' : '.';
    } else if (input->problem == FB_WALLS) {
        answer->cells[last] ^= 1;
    } else if (input->problem == FB_SWANS) {
        answer->day++;
    } else {
        answer->labels[last] = ++answer->regions;
    }
}

static fb_status solve(const fb_input *input, fb_answer *answer, fb_context *context) {
    const behaviour kind = PLUGIN_SOLVE;
    misbehave(kind);
    const fb_method *bfs = fb_variant_method(fb_variant_find("bfs"), input->problem);
    fb_status status = bfs->solve(input, answer, context);
    if (status == FB_OK && kind == WRONG) {
        spoil(input, answer);
    }
    return status;
}

static const fb_named_method methods[] = {
    {FB_ANY_PROBLEM, {PLUGIN_SOLVES ? solve : NULL, "bfs, with a planted fault or none"}}, {0}};

static const fb_parameter parameters[] = {{.name = PLUGIN_PARAMETER, .least = 1, .most = 9}, {0}};

FB_API const fb_variant PLUGIN_SYMBOL = {
    .interface_version = PLUGIN_VERSION,
    .traits = PLUGIN_TRAITS,
    .name = PLUGIN_NAME,
    .methods = methods,
    .parameters = parameters,
};
