/* Writing the programs' rows. */
#include "bench/judge/stress/scoreboard.h"

#include "bench/base/files.h"
#include "bench/base/user_text.h"
#include "bench/judge/stress/findings.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { VERDICT_WIDTH = 13 };

void score_row_free(score_row *row) {
    free(row->detail);
    free(row->case_size);
    free(row->case_path);
    free(row->shared_tags);
    free(row->other_verdicts);
}

static const char *text_or(const char *text, const char *otherwise) {
    return text ? text : otherwise;
}

static void print_row(const score_row *row, int name_width) {
    char *name = copy_printable(row->name);
    printf("%s%*s  %-8s  ", name, name_width - (int)display_width(name), "",
           text_or(row->language, "-"));
    free(name);
    print_verdict_name(row->verdict);
    if (row->passed + row->failed > 0) {
        bool stopped = row->slowest_seconds > row->limits.seconds;
        printf("%*s  %c%6.2f s  %8.1f MB", VERDICT_WIDTH - (int)strlen(verdict_name(row->verdict)),
               "", stopped ? '>' : ' ', stopped ? row->limits.seconds : row->slowest_seconds,
               row->peak_memory_mb);
    }
    if (row->case_path) {
        printf("  %s: %s", row->case_size, base_name(row->case_path));
    }
    if (row->other_verdicts) {
        printf("; also %s", row->other_verdicts);
    }
    putchar('\n');
}

void print_scoreboard(const score_row *rows, size_t count) {
    size_t name_width = strlen("program");
    for (size_t i = 0; i < count; i++) {
        char *name = copy_printable(rows[i].name);
        name_width = display_width(name) > name_width ? display_width(name) : name_width;
        free(name);
    }
    printf("%-*s  language  verdict          slowest  peak memory  shrunk case\n", (int)name_width,
           "program");
    for (size_t i = 0; i < count; i++) {
        print_row(&rows[i], (int)name_width);
    }
}

static void write_row(FILE *stream, const score_row *row) {
    const char *const texts[] = {row->name,        row->language,       verdict_name(row->verdict),
                                 row->detail,      row->case_size,      row->case_path,
                                 row->shared_tags, row->other_verdicts, row->path};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        char *clean = copy_as_utf8(text_or(texts[i], ""));
        write_csv_text(stream, clean);
        fputc(',', stream);
        free(clean);
    }
    if (row->passed + row->failed == 0) {
        fputs("0,0,,,,\n", stream);
        return;
    }
    fprintf(stream, "%" PRIu64 ",%" PRIu64 ",%.3f,%.1f,%g,%g\n", row->passed, row->failed,
            row->slowest_seconds, row->peak_memory_mb, row->limits.seconds, row->limits.memory_mb);
}

void save_scoreboard(const char *path, const score_row *rows, size_t count) {
    atomic_file file = atomic_open(path);
    fputs(
        "program,language,verdict,detail,shrunk_size,shrunk_case,shared_tags,other_verdicts,source,"
        "cases_passed,cases_failed,slowest_seconds,peak_memory_mb,time_limit_seconds,"
        "memory_limit_mb\n",
        file.stream);
    for (size_t i = 0; i < count; i++) {
        write_row(file.stream, &rows[i]);
    }
    atomic_commit(&file);
}
