/* GLib aborts when it can't allocate. Here that is a failure of the machine like any other. */
#include "bench/base/diagnostics.h"

#include <glib.h>

static void die_of_error(const char *domain, GLogLevelFlags level, const char *message,
                         void *user) {
    (void)domain;
    (void)level;
    (void)user;
    die(EXIT_MACHINE, "%s", message);
}

__attribute__((constructor)) static void catch_glib_errors(void) {
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, die_of_error, NULL);
}
