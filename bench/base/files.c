/* Writing files whole, and reading them. */
#include "bench/base/files.h"

#include "bench/base/diagnostics.h"
#include "bench/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static _Noreturn void cannot_write(const char *path) {
    die(EXIT_MACHINE, "cannot write %s: %s", path, strerror(errno));
}

char *path_beside(const char *path, const char *name) {
    return format_text("%.*s%s", (int)(base_name(path) - path), path, name);
}

char *follow_links(const char *path) {
    char *current = copy_text(path);
    char target[PATH_MAX];
    ssize_t length = 0;
    for (int hops = 0; (length = readlink(current, target, sizeof target - 1)) > 0; hops++) {
        if (hops == 40) {
            errno = ELOOP;
            cannot_write(path);
        }
        target[length] = '\0';
        char *next = target[0] == '/' ? copy_text(target) : path_beside(current, target);
        free(current);
        current = next;
    }
    return current;
}

/* /dev/stdout and its like may stand for a regular file, which the shell has opened for us. */
static bool names_descriptor(const char *path) {
    return strncmp(path, "/dev/std", 8) == 0 || strncmp(path, "/dev/fd/", 8) == 0 ||
           strncmp(path, "/proc/self/fd/", 14) == 0;
}

bool is_written_directly(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && (!S_ISREG(status.st_mode) || names_descriptor(path));
}

FILE *standard_stream_of(const char *path) {
    FILE *const streams[] = {stdout, stderr};
    struct stat file, stream;
    for (size_t i = 0; i < COUNT_OF(streams) && stat(path, &file) == 0; i++) {
        if (fstat(fileno(streams[i]), &stream) == 0 && stream.st_dev == file.st_dev &&
            stream.st_ino == file.st_ino) {
            return streams[i];
        }
    }
    return NULL;
}

/* Opened again, a redirected stream would have two positions, and write over itself. */
static FILE *open_directly(const char *path) {
    FILE *shared = standard_stream_of(path);
    if (!shared) {
        return fopen(path, "ae");
    }
    fflush(shared);
    const int copy = fcntl(fileno(shared), F_DUPFD_CLOEXEC, 0);
    return copy < 0 ? NULL : fdopen(copy, "w");
}

static mode_t new_file_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

atomic_file atomic_open(const char *path) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    atomic_file file = {0};
    if (is_written_directly(path)) {
        file.stream = open_directly(path);
        if (!file.stream) {
            cannot_write(path);
        }
        file.path = copy_text(path);
        return file;
    }
    if (exists && access(path, W_OK) != 0) {
        cannot_write(path);
    }
    file.path = follow_links(path);
    file.temporary = path_beside(file.path, ".floodbench-partial-XXXXXX");
    remove_at_end(file.temporary);
    int descriptor = mkostemp(file.temporary, O_CLOEXEC);
    if (descriptor < 0) {
        cannot_write(path);
    }
    /* Some file systems have no modes, which is no reason to lose the output. */
    (void)fchmod(descriptor, exists ? status.st_mode & 0777 : new_file_mode());
    file.stream = fdopen(descriptor, "w");
    if (!file.stream) {
        cannot_write(path);
    }
    return file;
}

void atomic_flush(atomic_file *file) {
    if (fflush(file->stream) != 0) {
        cannot_write(file->path);
    }
    if (ferror(file->stream)) {
        die(EXIT_MACHINE, "cannot write %s: some of the output was lost", file->path);
    }
}

void atomic_commit(atomic_file *file) {
    atomic_flush(file);
    if (file->temporary && fsync(fileno(file->stream)) != 0 && errno != EINVAL) {
        cannot_write(file->path);
    }
    if (fclose(file->stream) != 0 || (file->temporary && rename(file->temporary, file->path))) {
        cannot_write(file->path);
    }
    forget_leftover(file->temporary);
    free(file->temporary);
    free(file->path);
    *file = (atomic_file){0};
}

char *read_whole_file(const char *path, size_t *size) {
    FILE *stream = fopen(path, "re");
    if (!stream) {
        return NULL;
    }
    char *contents = NULL;
    size_t length = 0, capacity = 2048;
    do {
        capacity *= 2;
        contents = reallocate(contents, capacity + 1, 1);
        length += fread(contents + length, 1, capacity - length, stream);
    } while (length == capacity);
    int cause = errno;
    bool failed = ferror(stream);
    fclose(stream);
    if (failed) {
        free(contents);
        errno = cause;
        return NULL;
    }
    contents[length] = '\0';
    if (size) {
        *size = length;
    }
    return contents;
}

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
