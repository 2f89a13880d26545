/* The mark is an extended attribute, which leaves the contents alone and follows the file when it
 * is moved. On a file system that has none, it is a line in a hidden list in the same folder. */
#include "bench/base/outputs.h"

#include "bench/base/diagnostics.h"
#include "bench/base/memory.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/xattr.h>
#include <unistd.h>

#define MARK_ATTRIBUTE "user.floodbench.checksum"
#define MARK_LIST ".floodbench-checksums"

enum { MARK_LENGTH = 16 };

/* ---- Marks ---- */

uint64_t file_checksum(const char *path) {
    FILE *stream = fopen(path, "re");
    if (!stream) {
        return 0;
    }
    uint64_t sum = 0, words[8192];
    for (size_t size; (size = fread(words, 1, sizeof words, stream)) > 0;) {
        memset((char *)words + size, 0, -size % sizeof *words);
        sum += size;
        for (size_t i = 0; i * sizeof *words < size; i++) {
            sum = (sum ^ le64toh(words[i])) * 0x9E3779B97F4A7C15U;
            sum ^= sum >> 29;
        }
    }
    const bool failed = ferror(stream);
    fclose(stream);
    return failed ? 0 : sum + !sum;
}

/* Opens the list beside a file whose links have been followed. */
static FILE *open_mark_list(const char *path, int flags, const char *mode) {
    char *list_path = path_beside(path, MARK_LIST);
    const int descriptor = open(list_path, flags | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0666);
    free(list_path);
    return descriptor < 0 ? NULL : fdopen(descriptor, mode);
}

static bool is_listed(const char *path, uint64_t checksum) {
    FILE *list = open_mark_list(path, O_RDONLY, "r");
    bool found = false;
    for (char line[2 * MARK_LENGTH]; list && !found && fgets(line, sizeof line, list);) {
        found = strtoull(line, NULL, 16) == checksum;
    }
    if (list) {
        fclose(list);
    }
    return found;
}

/* A mark that can't be made only has a later run refuse the file. */
static void mark_file(const char *path) {
    const uint64_t checksum = file_checksum(path);
    char mark[MARK_LENGTH + 1];
    snprintf(mark, sizeof mark, "%016" PRIx64, checksum);
    if (setxattr(path, MARK_ATTRIBUTE, mark, MARK_LENGTH, 0) == 0 || is_listed(path, checksum)) {
        return;
    }
    FILE *list = open_mark_list(path, O_WRONLY | O_CREAT | O_APPEND, "a");
    if (list) {
        fprintf(list, "%s\n", mark);
        fclose(list);
    }
}

void adopt_output(const char *path) {
    if (origin_of_file(path) == FILE_UNMARKED) {
        char *target = follow_links(path);
        mark_file(target);
        free(target);
    }
}

file_origin origin_of_file(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size == 0) {
        return FILE_ABSENT;
    }
    const uint64_t checksum = file_checksum(path);
    char mark[MARK_LENGTH + 1] = "";
    if (checksum && getxattr(path, MARK_ATTRIBUTE, mark, MARK_LENGTH) > 0) {
        return strtoull(mark, NULL, 16) == checksum ? FILE_OURS : FILE_EDITED;
    }
    char *target = follow_links(path);
    const bool listed = checksum && is_listed(target, checksum);
    free(target);
    return listed ? FILE_OURS : FILE_UNMARKED;
}

/* ---- Inputs and claims ---- */

/* A file that does not exist yet is known by its folder and its name there. */
typedef struct known_file {
    struct known_file *next;
    dev_t device;
    ino_t inode;
    char *new_name; /* NULL if the file exists */
    char *path;     /* of a claim, as it was given */
} known_file;

static known_file *inputs, *claims;

static const known_file *find_file(const known_file *list, const struct stat *facts,
                                   const char *new_name) {
    for (; list; list = list->next) {
        if (list->device == facts->st_dev && list->inode == facts->st_ino &&
            strcmp(list->new_name ? list->new_name : "", new_name ? new_name : "") == 0) {
            return list;
        }
    }
    return NULL;
}

static known_file *add_file(known_file **list, const struct stat *facts) {
    known_file *added = allocate_zeroed(1, sizeof *added);
    *added = (known_file){.next = *list, .device = facts->st_dev, .inode = facts->st_ino};
    return *list = added;
}

static _Noreturn void refuse_input(const char *path) {
    die(EXIT_USAGE, "writing %s would overwrite the input; choose another name", path);
}

void protect_file(const struct stat *facts) {
    if (S_ISREG(facts->st_mode)) {
        const known_file *claim = find_file(claims, facts, NULL);
        if (claim) {
            refuse_input(claim->path);
        }
        add_file(&inputs, facts);
    }
}

void protect_input(const char *path) {
    struct stat facts;
    if ((path && strcmp(path, "-") != 0 ? stat(path, &facts) : fstat(STDIN_FILENO, &facts)) == 0) {
        protect_file(&facts);
    }
}

static void require_not_in_use(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode)) {
        return;
    }
    if (find_file(inputs, &facts, NULL)) {
        refuse_input(path);
    }
    if (!is_written_directly(path) && standard_stream_of(path)) {
        die(EXIT_USAGE, "%s also takes what this command prints; choose another name", path);
    }
}

static void require_ours(const char *path, file_origin origin) {
    if (origin == FILE_EDITED || origin == FILE_UNMARKED) {
        die(EXIT_USAGE, "%s is in the way, and %s; move or remove it, or choose another name", path,
            origin == FILE_EDITED ? "has been changed since floodbench wrote it"
                                  : "floodbench did not write it as it stands");
    }
}

static void record_claim(const char *path) {
    char *target = follow_links(path), *folder = path_beside(target, ".");
    struct stat facts;
    const char *new_name = stat(target, &facts) == 0 ? NULL : base_name(target);
    if (!new_name || stat(folder, &facts) == 0) {
        const known_file *twin = find_file(claims, &facts, new_name);
        if (twin) {
            die(EXIT_USAGE, "two outputs both name %s", twin->path);
        }
        known_file *claim = add_file(&claims, &facts);
        claim->new_name = new_name ? copy_text(new_name) : NULL;
        claim->path = copy_text(path);
    }
    free(folder);
    free(target);
}

static bool opens_with(const char *path, const char *opening) {
    FILE *stream = fopen(path, "re");
    if (!stream) {
        return false;
    }
    while (*opening && fgetc(stream) == (unsigned char)*opening) {
        opening++;
    }
    fclose(stream);
    return !*opening;
}

void claim_repeatable_output(const char *path, const char *opening) {
    require_not_in_use(path);
    if (is_written_directly(path)) {
        return;
    }
    record_claim(path);
    const file_origin origin = origin_of_file(path);
    if (origin != FILE_UNMARKED || !opening || !opens_with(path, opening)) {
        require_ours(path, origin);
    }
}

void claim_output(const char *path) {
    claim_repeatable_output(path, NULL);
}

/* ---- Writing ---- */

atomic_file output_open(const char *path) {
    require_not_in_use(path);
    return atomic_open(path);
}

void output_check(atomic_file *file) {
    atomic_flush(file);
    if (file->temporary) {
        const file_origin origin = origin_of_file(file->path);
        if ((origin == FILE_EDITED || origin == FILE_UNMARKED) &&
            file_checksum(file->path) != file_checksum(file->temporary)) {
            require_ours(file->path, origin);
        }
    }
}

void output_commit(atomic_file *file) {
    output_check(file);
    if (file->temporary) {
        mark_file(file->temporary);
    }
    atomic_commit(file);
}

void remove_output(const char *path) {
    require_not_in_use(path);
    const file_origin origin = origin_of_file(path);
    require_ours(path, origin);
    if (!is_written_directly(path) && unlink(path) != 0 && errno != ENOENT) {
        die(EXIT_MACHINE, "cannot remove %s: %s", path, strerror(errno));
    }
}
