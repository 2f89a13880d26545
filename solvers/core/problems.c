#include <floodbench.h>

#include <string.h>

static const fb_problem_info problems[FB_PROBLEM_COUNT] = {
    {FB_WARD, "ward", "23747", "the cells visible after a trip that wards regions", 1000, 200000,
     2000, 1024},
    {FB_WALLS, "walls", "16946", "the room that removing each wall would open, modulo 10", 1000, 0,
     2000, 512},
    {FB_SWANS, "swans", "3197", "the first day on which melting ice lets two swans meet", 1500, 0,
     1000, 256},
    {FB_LABEL, "label", NULL, "connected regions of equal value, 4- or 8-connected", 1500, 0, 2000,
     512},
};

const char *fb_version(void) {
    return FLOODBENCH_VERSION;
}

const fb_problem_info *fb_problem_describe(fb_problem problem) {
    return (unsigned)problem < FB_PROBLEM_COUNT ? &problems[problem] : NULL;
}

const fb_problem_info *fb_problem_find(const char *name) {
    for (size_t i = 0; name && i < FB_PROBLEM_COUNT; i++) {
        const char *number = problems[i].judge_number;
        if (strcmp(name, problems[i].name) == 0 || (number && strcmp(name, number) == 0)) {
            return &problems[i];
        }
    }
    return NULL;
}
