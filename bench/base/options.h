/* A command's options, as rows. Parsing, --help, bash completion, docs/command-line.md and the man
 * page all come from them: add a row, then run scripts/update-manual. */
#ifndef FLOODBENCH_SUPPORT_OPTIONS_H
#define FLOODBENCH_SUPPORT_OPTIONS_H

#include <getopt.h>

/* An array of these ends with {0}. */
typedef struct option_row {
    int id;            /* what read_option returns: 256 or more, and unique in the command */
    const char *name;  /* without the dashes */
    const char *value; /* "N", "FILE", or choices that completion offers, "4|8"; NULL for a flag */
    const char *help;  /* sentences on one line, with `code` as in Markdown */
} option_row;

typedef struct option_group {
    const char *heading; /* such as "With `--from`", or NULL to go on from the group before */
    const option_row *rows;
} option_group;

enum { MOST_OPTION_GROUPS = 10 };

/* Commands may share an array of rows. If a name comes twice, the first row counts, so a command
 * can give a shared option its own help. */
typedef struct command_syntax {
    const char *operands; /* what follows the command's name: "PROBLEM [FILE] [OPTION]..." */
    const char *about;    /* written like a row's help */
    option_group groups[MOST_OPTION_GROUPS];
} command_syntax;

/* The id of the next option of the command argv[0], with its value in optarg; or -1 at the end,
 * with the operands from argv[optind] on. Answers -h, --help and --help=markdown, and dies on an
 * unknown option or a missing value. */
int read_option(int argc, char **argv, const command_syntax *syntax);

/* For messages: the option's name, without the dashes. */
const char *option_name_of(const command_syntax *syntax, int id);

#endif
