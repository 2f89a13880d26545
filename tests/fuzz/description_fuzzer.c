/* Descriptions: the input is a description, a form feed, then the text of a case. A description is
 * refused as a usage error, or its small cases read back as they were written. */
#include "bench/base/diagnostics.h"
#include "bench/subjects/problems/description.h"
#include "generators/cases/cases.h"
#include "tests/fuzz/reading.h"

#include <sanitizer/lsan_interface.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { CASES = 4, MOST_CELLS = 2000, MOST_GRIDS = 100 };

static jmp_buf refusal;

/* The linker puts this in the place of `die`. */
// NOLINTBEGIN(bugprone-reserved-identifier)
_Noreturn void __wrap_die(int status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void __wrap_die(int status, const char *format, ...) {
    char message[256];
    va_list values;
    va_start(values, format);
    insist(vsnprintf(message, sizeof message, format, values) > 0 && status == EXIT_USAGE);
    va_end(values);
    longjmp(refusal, 1);
}
// NOLINTEND(bugprone-reserved-identifier)

/* A description is meant to last as long as the process, so its memory is no leak. */
static bool read_from_memory(const char *text, size_t size, description *form) {
    static char path[32];
    const int file = memfd_create("description", 0);
    insist(file >= 0 && write(file, text, size) == (ssize_t)size);
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    volatile bool accepted = false;
    __lsan_disable();
    if (!setjmp(refusal)) {
        read_description(path, form);
        accepted = true;
    }
    __lsan_enable();
    close(file);
    return accepted;
}

static fb_problem add_problem(const description *form) {
    static described_staging generator;
    static const fb_problem_info info = {.name = "fuzzed"};
    static const fb_problem_descriptor descriptor = {.info = &info, .least_cells = 1};
    generator = (described_staging){.row = {.descriptor = &descriptor}, .rules = form->rules};
    add_described_staging(&generator);
    return generator.row.problem;
}

static char *text_of(const description *form, const fb_case *instance, size_t *size) {
    char *text = NULL;
    FILE *stream = open_memstream(&text, size);
    insist(stream && write_described_case(stream, form, instance, NULL) == FB_OK);
    insist(fclose(stream) == 0);
    return text;
}

/* Only the exact format is taken, so a case has one text. */
static bool reads_back(const description *form, fb_problem problem, const char *text, size_t size) {
    fb_case parsed;
    fb_error error = {0};
    if (parse_described_case(form, problem, text, size, &parsed, &error) != FB_OK) {
        insist(error.message[0]);
        return false;
    }
    size_t size_again;
    char *again = text_of(form, &parsed, &size_again);
    insist(size_again == size && memcmp(again, text, size) == 0);
    free(again);
    fb_case_free(&parsed);
    return true;
}

static void check_random_cases(const description *form, fb_problem problem, uint64_t seed) {
    const case_plan plan = judge_plan(problem, seed);
    random_stream random = random_start(seed, 0);
    for (uint32_t i = 0; i < CASES; i++) {
        const fb_shape size = plan_fit(&plan, fb_flat_shape(1 + 2 * i, 7 - i));
        if ((uint64_t)size.rows * size.cols > MOST_CELLS || form->rules.least_grids > MOST_GRIDS) {
            return;
        }
        fb_case drawn;
        insist(random_case(&plan, size, &random, &drawn, NULL) == FB_OK);
        size_t text_size;
        char *text = text_of(form, &drawn, &text_size);
        insist(reads_back(form, problem, text, text_size) ==
               (check_promises(&drawn, NULL) == FB_OK));
        free(text);
        fb_case_free(&drawn);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *text = (const char *)bytes, *gap = size ? memchr(text, '\f', size) : NULL;
    description form;
    if (gap && read_from_memory(text, (size_t)(gap - text), &form)) {
        const fb_problem problem = add_problem(&form);
        reads_back(&form, problem, gap + 1, size - (size_t)(gap + 1 - text));
        check_random_cases(&form, problem, size);
    }
    return 0;
}
