/* The readers' and writers' use of memory. The linker sends their allocations here, libpng's too,
 * to be counted, measured and failed in turn. */
#include "tests/formats/png_maker.h"

#include <string.h>

/* Volatile, since compilers assume that malloc leaves the program's variables alone. */
static volatile struct {
    size_t calls, failing_call, largest;
    long live;
} heap;

void *real_realloc(void *memory, size_t size) __asm__("__real_realloc");
void real_free(void *memory) __asm__("__real_free");
void *watched_malloc(size_t size) __asm__("__wrap_malloc");
void *watched_realloc(void *memory, size_t size) __asm__("__wrap_realloc");
void *watched_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void watched_free(void *memory) __asm__("__wrap_free");

void *watched_realloc(void *memory, size_t size) {
    heap.largest = size > heap.largest ? size : heap.largest;
    if (++heap.calls == heap.failing_call) {
        return NULL;
    }
    heap.live += !memory;
    return real_realloc(memory, size);
}

void *watched_malloc(size_t size) {
    return watched_realloc(NULL, size);
}

void *watched_calloc(size_t count, size_t size) {
    void *memory = watched_realloc(NULL, count * size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void watched_free(void *memory) {
    heap.live -= memory != NULL;
    real_free(memory);
}

static void watch_heap(size_t failing_call) {
    heap.calls = heap.largest = 0;
    heap.live = 0;
    heap.failing_call = failing_call;
}

typedef fb_status (*job)(fb_problem problem, content file, fb_error *error);

static void fail_each_allocation(job run, fb_problem problem, content file) {
    watch_heap(0);
    assert_int_equal(run(problem, file, NULL), FB_OK);
    assert_int_equal(heap.live, 0);
    const size_t calls = heap.calls;
    assert_true(calls > 0);
    for (size_t call = 1; call <= calls; call++) {
        fb_error error = {0};
        watch_heap(call);
        assert_int_equal(run(problem, file, &error), FB_ERROR_MEMORY);
        assert_string_equal(error.message, "out of memory");
        assert_int_equal(heap.live, 0);
    }
    watch_heap(0);
}

/* Frees the case only on success, so that what a failure leaves in it counts as a leak. */
static fb_status read_job(fb_problem problem, content file, fb_error *error) {
    fb_case instance;
    fb_status status = fb_read(problem, file.bytes, file.size, NULL, &instance, error);
    if (status == FB_OK) {
        fb_case_free(&instance);
    }
    return status;
}

static fb_status check_job(fb_problem problem, content file, fb_error *error) {
    return fb_check(problem, file.bytes, file.size, error);
}

static fb_status build_job(fb_problem problem, content trip, fb_error *error) {
    fb_case instance;
    fb_status status = fb_case_create(problem, 2, 2, &instance, error);
    for (int round = 0; round < 2 && status == FB_OK; round++) {
        status = fb_case_set_trip(&instance, (fb_cell){0, 0}, trip.bytes, trip.size, error);
    }
    fb_case_free(&instance);
    return status;
}

static fb_status write_job(fb_problem problem, content cells, fb_error *error) {
    uint32_t label = 1;
    const fb_input input = {.problem = problem,
                            .grid = {.cells = cells.bytes, .rows = 1, .cols = 1, .stride = 1}};
    const fb_answer answer = {.labels = &label, .stride = 1, .regions = 1};
    FILE *stream = fopen("/dev/null", "w");
    require(stream);
    fb_status status = fb_write_answer(stream, &input, &answer, error);
    if (status == FB_OK) {
        status = fb_write_labels(stream, FB_LABELS_PNG, &input, &answer, error);
    }
    fclose(stream);
    return status == FB_ERROR_UNSUPPORTED ? FB_OK : status;
}

static void each_failed_allocation_is_an_error_and_no_leak(void **state) {
    (void)state;
    fail_each_allocation(read_job, FB_WARD, FILE_OF("1 2\nab\n1 1\nRW\n"));
    fail_each_allocation(read_job, FB_WARD, FILE_OF("title\n1 2\nAB\n1 1\nrw\n"));
    fail_each_allocation(read_job, FB_WALLS, FILE_OF("\xFF\xFE\x31\0 \0\x31\0\n\0\x31\0"));
    fail_each_allocation(read_job, FB_SWANS, FILE_OF("1 2\nLL\n"));
    fail_each_allocation(read_job, FB_LABEL, FILE_OF("1 2\n01\n"));
    fail_each_allocation(read_job, FB_LABEL, FILE_OF("type octile\nheight 1\nwidth 1\nmap\n."));
    fail_each_allocation(read_job, FB_LABEL, FILE_OF("P1 1 1 0"));
    fail_each_allocation(read_job, FB_LABEL, FILE_OF("P5 1 1 255 x"));
    fail_each_allocation(read_job, FB_LABEL, FILE_OF("P2 4 1 255  0 1 2 0"));
    fail_each_allocation(check_job, FB_WARD, FILE_OF("1 2\nab\n1 1\nRW\n"));
    fail_each_allocation(build_job, FB_WARD, FILE_OF("RWD"));
    fail_each_allocation(write_job, FB_LABEL, FILE_OF("1"));
}

static void expect_modest_refusal(fb_problem problem, content file, size_t most_bytes) {
    watch_heap(0);
    assert_int_equal(read_job(problem, file, NULL), FB_ERROR_INPUT);
    assert_in_range(heap.largest, 0, most_bytes);
    assert_int_equal(heap.live, 0);
}

static void a_size_alone_allocates_nothing_large(void **state) {
    (void)state;
    for (fb_problem problem = FB_WARD; problem < FB_PROBLEM_COUNT; problem++) {
        expect_modest_refusal(problem, FILE_OF("32768 32768\n"), 100);
        expect_modest_refusal(problem, FILE_OF("1000 1000000\r\n0\r\n"), 100);
    }
    expect_modest_refusal(FB_LABEL, FILE_OF("type octile\nheight 32768\nwidth 32768\nmap\n."), 100);
    expect_modest_refusal(FB_LABEL, FILE_OF("P1 32768 32768 0101"), 100);
    expect_modest_refusal(FB_LABEL, FILE_OF("P4 32768 32768 0101"), 100);
    expect_modest_refusal(FB_LABEL, FILE_OF("P6 32768 32768 65535 0101"), 100);
}

#ifdef FLOODBENCH_HAVE_PNG
static void png_memory(void **state) {
    (void)state;
    enum { GREY = 0, PALETTE = 3 };
    for (int interlaced = 0; interlaced < 2; interlaced++) {
        fail_each_allocation(read_job, FB_LABEL,
                             make_png((png_kind){9, 9, PALETTE, 1, interlaced, true}));
        content file = make_png((png_kind){600, 2048, GREY, 1, interlaced, false});
        fail_each_allocation(read_job, FB_LABEL, file);
        claim_png_size(524288, 2048);
        expect_modest_refusal(FB_LABEL, file, 2 << 20);
    }
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_failed_allocation_is_an_error_and_no_leak),
        cmocka_unit_test(a_size_alone_allocates_nothing_large),
#ifdef FLOODBENCH_HAVE_PNG
        cmocka_unit_test(png_memory),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
