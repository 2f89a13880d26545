/* A regular file is mapped, which copies nothing. Anything else is read into a mapping that doubles
 * as it fills. */
#include "bench/subjects/input_file.h"

#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"

#include <floodbench/error.h>
#include <floodbench/problem.h>
#include <floodbench/text.h>

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_CAPACITY = 4 << 20, HEADER_SPAN = 4096 };

static fb_status explain_errno(fb_error *error) {
    const int cause = errno;
    const bool machine = cause == ENOMEM || cause == EIO || cause == EMFILE || cause == ENFILE;
    const fb_status status = machine ? FB_ERROR_IO : FB_ERROR_INPUT;
    return FB_FAIL(error, status, "cannot read: %s",
                   cause == ENOMEM ? "out of memory" : strerror(cause));
}

/* Standard input may stand anywhere in its file. It is left at the end, as reading would. */
static bool map_file(input_file *file, int descriptor, off_t size) {
    off_t offset = lseek(descriptor, 0, SEEK_CUR);
    if (offset < 0 || offset >= size) {
        return false;
    }
    off_t lead = offset % sysconf(_SC_PAGESIZE);
    file->size = (size_t)(size - offset);
    file->mapping_size = file->size + (size_t)lead;
    file->mapping =
        mmap(NULL, file->mapping_size, PROT_READ, MAP_PRIVATE, descriptor, offset - lead);
    if (file->mapping == MAP_FAILED) {
        return false;
    }
    file->bytes = (const uint8_t *)file->mapping + lead;
    lseek(descriptor, size, SEEK_SET);
    return true;
}

/* What has come may condemn a stream, and then the rest, which may be endless, is not read. */
static fb_status read_stream(input_file *file, int descriptor, fb_watch *watch, uint32_t page,
                             fb_error *error) {
    file->size = 0;
    file->mapping_size = FIRST_CAPACITY;
    file->mapping =
        mmap(NULL, file->mapping_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (file->mapping != MAP_FAILED) {
        /* Both only save time: fewer page faults, and fewer turns with the writer. */
        madvise(file->mapping, file->mapping_size, MADV_HUGEPAGE);
        fcntl(descriptor, F_SETPIPE_SZ, WIDE_PIPE_SIZE);
    }
    while (file->mapping != MAP_FAILED) {
        file->bytes = file->mapping;
        ssize_t count = read(descriptor, (uint8_t *)file->mapping + file->size,
                             file->mapping_size - file->size);
        if (count < 0 && errno != EINTR && errno != EAGAIN) {
            break;
        }
        if (count < 0) {
            poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, -1);
            continue;
        }
        bool in_header = file->size < HEADER_SPAN;
        file->size += (size_t)count;
        const size_t opening = file->size < HEADER_SPAN ? file->size : HEADER_SPAN;
        fb_status status =
            count > 0 && in_header ? fb_check_opening(file->bytes, opening, page, error) : FB_OK;
        if (status == FB_OK && watch) {
            status = fb_watch_check(watch, file->bytes, file->size, error);
        }
        if (count == 0 || status != FB_OK) {
            return status;
        }
        if (file->size == file->mapping_size) {
            void *larger = mremap(file->mapping, file->size, 2 * file->size, MREMAP_MAYMOVE);
            if (larger == MAP_FAILED) {
                break;
            }
            file->mapping = larger;
            file->mapping_size *= 2;
        }
    }
    return explain_errno(error);
}

static bool is_named(const char *path) {
    return path && strcmp(path, "-") != 0;
}

const char *input_file_name(const char *path) {
    return is_named(path) ? path : "<stdin>";
}

fb_status input_file_try_open_as(const char *path, fb_problem problem, const input_options *options,
                                 input_file *file, fb_error *error) {
    *file = (input_file){.name = input_file_name(path)};
    int descriptor = is_named(path) ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    struct stat facts;
    fb_status status = FB_OK;
    if (descriptor < 0 || fstat(descriptor, &facts) != 0) {
        status = explain_errno(error);
    } else if (S_ISDIR(facts.st_mode)) {
        status = FB_FAIL(error, FB_ERROR_INPUT, "found a folder, expected a file");
    } else if (!S_ISREG(facts.st_mode) || !map_file(file, descriptor, facts.st_size)) {
        fb_watch *watch =
            options && fb_descriptor(problem) ? fb_watch_stream(problem, &options->read) : NULL;
        status = read_stream(file, descriptor, watch, options ? options->read.page : 0, error);
        free(watch);
    } else {
        file->reopens = is_named(path);
        protect_file(&facts);
    }
    if (is_named(path) && descriptor >= 0) {
        close(descriptor);
    }
    if (status != FB_OK) {
        input_file_close(file);
        file->name = input_file_name(path);
    }
    return status;
}

input_file input_file_open_as(const char *path, fb_problem problem, const input_options *options) {
    input_file file;
    fb_error error;
    if (input_file_try_open_as(path, problem, options, &file, &error) != FB_OK) {
        die_with(file.name, &error);
    }
    return file;
}

input_file input_file_open(const char *path) {
    return input_file_open_as(path, fb_image_descriptor()->info->problem, NULL);
}

void input_file_close(input_file *file) {
    if (file->mapping && file->mapping != MAP_FAILED) {
        munmap(file->mapping, file->mapping_size);
    }
    *file = (input_file){0};
}

void print_reading_warning(void *name, uint64_t line, const char *message) {
    if (line > 0) {
        warning("%s:%" PRIu64 ": %s", (const char *)name, line, message);
    } else {
        warning("%s: %s", (const char *)name, message);
    }
}

fb_status check_connectivity(uint32_t connectivity, fb_shape shape, fb_error *error) {
    if (connectivity_fits(connectivity, shape)) {
        return FB_OK;
    }
    return FB_FAIL(error, FB_ERROR_INPUT,
                   "--connectivity %u does not fit a %s of %s cells: give %s", connectivity,
                   shape.layers > 1 ? "volume" : "flat grid", fb_size_text(shape).text,
                   shape.layers > 1 ? "6, 18 or 26" : "4 or 8");
}

fb_status input_file_try_parse(const input_file *file, fb_problem problem,
                               const input_options *options, fb_case *result, fb_error *error) {
    input_options chosen = options ? *options : (input_options){0};
    if (!chosen.read.warn) {
        chosen.read.warn = print_reading_warning;
        chosen.read.user = (void *)file->name;
    }
    fb_status status = fb_read(problem, file->bytes, file->size, &chosen.read, result, error);
    if (status == FB_OK && fb_descriptor(result->input.problem)->has_connectivity) {
        result->input.connectivity = chosen.connectivity;
        status = check_connectivity(chosen.connectivity, fb_input_shape(&result->input), error);
        if (status != FB_OK) {
            fb_case_free(result);
        }
    }
    return status;
}

fb_case load_case(fb_problem problem, const char *path, const input_options *options) {
    input_options owning = options ? *options : (input_options){0};
    owning.read.flags &= ~FB_READ_BORROW;
    input_file file = input_file_open_as(path, problem, &owning);
    fb_case result;
    fb_error error;
    if (input_file_try_parse(&file, problem, &owning, &result, &error) != FB_OK) {
        die_with(file.name, &error);
    }
    input_file_close(&file);
    return result;
}

fb_status check_background(const fb_case *mask, const input_options *options, fb_error *error) {
    const fb_grid *grid = &mask->input.grid;
    if (!options->read.background && !fb_case_holds_numbers(mask) &&
        !memchr(grid->cells, 0, fb_shape_bytes(fb_grid_shape(grid))) &&
        fb_has_many_values(&mask->input)) {
        return FB_FAIL(error, FB_ERROR_INPUT,
                       "found several characters but no '0', so the walls are unknown; name them "
                       "with --background CHARS, or the open cells with --foreground CHARS");
    }
    return FB_OK;
}

static fb_case load_for_conversion(const char *path, const input_options *options, uint32_t flag) {
    input_options chosen = options ? *options : (input_options){0};
    chosen.read.flags |= flag;
    fb_case shape = load_case(fb_image_descriptor()->info->problem, path, &chosen);
    if ((chosen.read.flags & FB_READ_VALUES) ? flag == FB_READ_WIDE
                                             : fb_case_holds_numbers(&shape)) {
        return shape;
    }
    fb_error error;
    if (check_background(&shape, &chosen, &error) != FB_OK) {
        die_with(input_file_name(path), &error);
    }
    const size_t count = fb_shape_bytes(fb_grid_shape(&shape.input.grid));
    for (size_t i = 0; i < count; i++) {
        shape.cells[i] = shape.cells[i] ? '1' : 0;
    }
    if (!memchr(shape.cells, 0, count)) {
        warning("%s: no cell is background, so all of the grid is open", input_file_name(path));
    }
    return shape;
}

fb_case load_shape(const char *path, const input_options *options) {
    return load_for_conversion(path, options, FB_READ_SHAPE);
}

fb_case load_shape_or_values(const char *path, const input_options *options) {
    return load_for_conversion(path, options, FB_READ_WIDE);
}
