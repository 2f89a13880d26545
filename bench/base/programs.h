/* Finding our own programs, in the build tree or installed, and outside tools. Free the results. */
#ifndef FLOODBENCH_SUPPORT_PROGRAMS_H
#define FLOODBENCH_SUPPORT_PROGRAMS_H

/* A file in libexec/floodbench, or NULL if it was not built. */
char *find_helper(const char *name);
/* The same, but dies with EXIT_MACHINE. `needs` names what building it takes, or is NULL. */
char *require_helper(const char *name, const char *needs);
/* The floodbench command that this process belongs to. */
char *floodbench_path(void);
/* An executable on PATH, or else dies with EXIT_MACHINE, naming the Debian package. */
char *require_tool(const char *name, const char *package);
/* Quoted, if need be, as one word for sh. */
char *shell_quote(const char *word);

#endif
