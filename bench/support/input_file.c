/* A regular file is mapped, which copies nothing. Anything else is read into a mapping that doubles
 * as it fills. */
#include "bench/support/input_file.h"

#include "bench/support/arguments.h"
#include "bench/support/diagnostics.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_CAPACITY = 4 << 20, HEADER_SPAN = 4096 };

bool take_input_option(int option, const char *value, input_options *options) {
    switch (option) {
    case OPTION_CONNECTIVITY:
        if (strcmp(value, "4") != 0 && strcmp(value, "8") != 0) {
            die(EXIT_USAGE, "--connectivity: found '%s', expected 4 or 8", value);
        }
        options->connectivity = (uint32_t)(value[0] - '0');
        return true;
    case OPTION_BACKGROUND:
        options->read.background = value;
        return true;
    case OPTION_THRESHOLD:
        options->read.threshold = (uint32_t)parse_whole("--threshold", value, 0, 255);
        options->read.flags |= FB_READ_THRESHOLD;
        return true;
    case OPTION_INVERT:
        options->read.flags |= FB_READ_INVERT;
        return true;
    default:
        return false;
    }
}

static _Noreturn void die_reading(const input_file *file) {
    int cause = errno;
    bool machine = cause == ENOMEM || cause == EIO || cause == EMFILE || cause == ENFILE;
    die(machine ? EXIT_MACHINE : EXIT_USAGE, "%s: cannot read: %s", file->name,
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

/* Whether a stream's first bytes already condemn it, so that the rest, which may be endless, need
 * not be read. They are tried as label, which takes every kind of header. */
static bool is_hopeless(const uint8_t *bytes, size_t size) {
    size = size < HEADER_SPAN ? size : HEADER_SPAN;
    const uint8_t *line_end = memrchr(bytes, '\n', size);
    bool png = bytes[0] == 0x89;
    size_t whole_lines = line_end ? (size_t)(line_end - bytes) : 0;
    fb_case opening;
    fb_status status = fb_read(FB_LABEL, bytes, png ? size : whole_lines, NULL, &opening, NULL);
    fb_case_free(&opening);
    return status == FB_ERROR_LIMIT || bytes[0] == 0;
}

static void read_stream(input_file *file, int descriptor) {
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
        if (count == 0 || (in_header && is_hopeless(file->bytes, file->size))) {
            return;
        }
        if (file->size == file->mapping_size) {
            file->mapping_size *= 2;
            file->mapping = mremap(file->mapping, file->size, file->mapping_size, MREMAP_MAYMOVE);
        }
    }
    die_reading(file);
}

input_file input_file_open(const char *path) {
    bool named = path && strcmp(path, "-") != 0;
    input_file file = {.name = named ? path : "<stdin>"};
    int descriptor = named ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        die_reading(&file);
    }
    if (S_ISDIR(status.st_mode)) {
        die(EXIT_USAGE, "%s: found a folder, expected a file", file.name);
    }
    if (!S_ISREG(status.st_mode) || !map_file(&file, descriptor, status.st_size)) {
        read_stream(&file, descriptor);
    }
    if (named) {
        close(descriptor);
    }
    return file;
}

void input_file_close(input_file *file) {
    if (file->mapping) {
        munmap(file->mapping, file->mapping_size);
    }
    *file = (input_file){0};
}

static void print_warning(void *name, uint64_t line, const char *message) {
    if (line > 0) {
        warning("%s:%" PRIu64 ": %s", (const char *)name, line, message);
    } else {
        warning("%s: %s", (const char *)name, message);
    }
}

fb_case input_file_parse(const input_file *file, fb_problem problem, const input_options *options) {
    input_options chosen = options ? *options : (input_options){0};
    if (!chosen.read.warn) {
        chosen.read.warn = print_warning;
        chosen.read.user = (void *)file->name;
    }
    fb_case result;
    fb_error error;
    if (fb_read(problem, file->bytes, file->size, &chosen.read, &result, &error) != FB_OK) {
        die_with(file->name, &error);
    }
    if (problem == FB_LABEL) {
        result.input.connectivity = chosen.connectivity;
    }
    return result;
}

fb_case load_case(fb_problem problem, const char *path, const input_options *options) {
    input_options owning = options ? *options : (input_options){0};
    owning.read.flags &= ~FB_READ_BORROW;
    input_file file = input_file_open(path);
    fb_case result = input_file_parse(&file, problem, &owning);
    input_file_close(&file);
    return result;
}
