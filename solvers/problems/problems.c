/* The table of problems. */
#include <floodbench/problem.h>

#include <string.h>

extern const fb_problem_descriptor fb_ward, fb_walls, fb_swans, fb_label;

static const fb_problem_descriptor *const problems[FB_PROBLEM_COUNT] = {
    [FB_WARD] = &fb_ward, [FB_WALLS] = &fb_walls, [FB_SWANS] = &fb_swans, [FB_LABEL] = &fb_label};

/* A constant for wide cells is their number of bits. */
_Static_assert(FB_PROBLEM_COUNT <= FB_LABEL_16, "the constants for wide cells are taken");

uint32_t fb_cell_bytes_named_by(fb_problem problem) {
    bool is_wide = problem == FB_LABEL_16 || problem == FB_LABEL_32 || problem == FB_LABEL_64;
    return is_wide ? (uint32_t)problem / 8 : 1;
}

const fb_problem_descriptor *fb_descriptor(fb_problem problem) {
    if (fb_cell_bytes_named_by(problem) > 1) {
        return &fb_label;
    }
    return (unsigned)problem < FB_PROBLEM_COUNT ? problems[problem] : NULL;
}

const fb_problem_descriptor *fb_image_descriptor(void) {
    return &fb_label;
}

const fb_problem_info *fb_problem_describe(fb_problem problem) {
    const fb_problem_descriptor *descriptor = fb_descriptor(problem);
    return descriptor ? descriptor->info : NULL;
}

const fb_problem_info *fb_problem_find(const char *name) {
    for (size_t i = 0; name && i < FB_PROBLEM_COUNT; i++) {
        const fb_problem_info *info = problems[i]->info;
        if (strcmp(name, info->name) == 0 ||
            (info->judge_number && strcmp(name, info->judge_number) == 0)) {
            return info;
        }
    }
    return NULL;
}
