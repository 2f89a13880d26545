/* The start and the end of a run; rounds.c has what lies between. */
#include "bench/measure/session.h"

#include "bench/base/diagnostics.h"
#include "bench/results/folder.h"

#include <signal.h>
#include <stdlib.h>

void lineup_add(lineup *list, entrant runner) {
    list->entrants = reallocate(list->entrants, list->count + 1, sizeof runner);
    list->entrants[list->count++] = runner;
}

void lineup_free(lineup *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->entrants[i].command);
    }
    free(list->entrants);
    *list = (lineup){0};
}

session session_start(run_facts facts, const char *folder) {
    /* A closed pipe or a limit on file size must be an error to report, not the end of the run. */
    signal(SIGPIPE, SIG_IGN);
    if (folder && !*folder) {
        die(EXIT_USAGE, "--out needs the name of a folder");
    }
    if (folder) {
        results_prepare(folder);
    }
    catch_interrupts();
    return (session){
        .all.run = facts, .folder = folder, .bar = progress_start(), .started = read_load()};
}

void session_note_skipped(session *run, const user_files *inputs) {
    for (size_t i = 0; i < inputs->count; i++) {
        const user_file *file = &inputs->files[i];
        if (file->fault) {
            char *name =
                format_text("%s%s%s", file->data_set, *file->data_set ? "/" : "", file->name);
            results_add_skipped(&run->all, name, file->fault);
            free(name);
        }
    }
}

void session_stop(session *run) {
    progress_clear(&run->bar);
    run->all.run.seconds = (double)(long)((seconds_now() - run->started.wall) * 10 + 1) / 10;
    run->all.run.other_load = other_load_since(run->started);
    run->all.run.interrupted = interrupted();
}

/* A run that was stopped, or that could not measure all that it was asked to, displaces nothing. */
static void save(const session *run) {
    const char *fault = run->all.run.interrupted          ? "interrupted"
                        : run->exit_status > EXIT_FINDING ? "incomplete"
                                                          : NULL;
    char *folder = fault && folder_has_results(run->folder)
                       ? format_text("%s/%s", run->folder, fault)
                       : copy_text(run->folder);
    results_save(folder, &run->all, &run->raw);
    if (fault) {
        warning("%s; what was measured is in %s", fault, folder);
    } else {
        warning("results are in %s", folder);
    }
    free(folder);
}

int session_finish(session *run) {
    fflush(stdout);
    if (run->folder && run->all.measurement_count > 0) {
        save(run);
    }
    results_free(&run->all);
    raw_records_free(&run->raw);
    exit_if_interrupted();
    return finish_output(run->exit_status);
}
