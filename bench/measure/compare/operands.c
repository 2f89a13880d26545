#include "bench/measure/compare/operands.h"

#include "bench/base/diagnostics.h"
#include "bench/base/memory.h"
#include "bench/base/programs.h"

#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define WHAT_COMPARE_TAKES "compare takes two results folders or two floodbench executables"

static bool read_at(int file, void *record, size_t size, size_t offset) {
    return pread(file, record, size, (off_t)offset) == (ssize_t)size;
}

/* A position-independent program has a library's ELF type. It differs by naming a loader or, if it
 * is static, by a flag among its dynamic entries. */
static bool marks_a_program(int file, const ElfW(Phdr) * segment) {
    ElfW(Dyn) entry;
    for (size_t at = 0; segment->p_type == PT_DYNAMIC && at < segment->p_filesz &&
                        read_at(file, &entry, sizeof entry, segment->p_offset + at);
         at += sizeof entry) {
        if (entry.d_tag == DT_FLAGS_1 && entry.d_un.d_val & DF_1_PIE) {
            return true;
        }
    }
    return segment->p_type == PT_INTERP;
}

static bool is_shared_library(const char *path) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    ElfW(Ehdr) header;
    bool library = read_at(file, &header, sizeof header, 0) &&
                   memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_type == ET_DYN;
    for (size_t i = 0; library && i < header.e_phnum; i++) {
        ElfW(Phdr) segment;
        library = !read_at(file, &segment, sizeof segment, header.e_phoff + i * sizeof segment) ||
                  !marks_a_program(file, &segment);
    }
    close(file);
    return library;
}

char *find_build(const char *name) {
    struct stat status;
    if (stat(name, &status) == 0 && S_ISDIR(status.st_mode)) {
        return NULL;
    }
    char *here = format_text("%s%s", strchr(name, '/') ? "" : "./", name);
    char *path = find_program(here);
    free(here);
    path = path ? path : find_program(name);
    if (is_shared_library(path ? path : name)) {
        die(EXIT_USAGE,
            "compare: %s is a shared library; " WHAT_COMPARE_TAKES ". Two plug-ins meet in: "
            "floodbench bench --plugin OLD.so:name=old --plugin NEW.so:name=new --baseline old",
            name);
    }
    if (!path) {
        die(EXIT_USAGE, "compare: %s is neither a folder nor an executable; " WHAT_COMPARE_TAKES,
            name);
    }
    return path;
}
