/* Parsing and describing a command line by its table of options. */
#include "bench/base/options.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_OPTIONS = 64, HELP_COLUMN = 24, LINE_WIDTH = 80, OPTION_HELP = 'h' };

/* A command's rows in order, each name once. */
typedef struct option_list {
    const option_row *rows[MOST_OPTIONS];
    const char *headings[MOST_OPTIONS]; /* on the first row of a group that has one */
    size_t count;
} option_list;

static bool lists_name(const option_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->rows[i]->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static option_list list_options(const command_syntax *syntax) {
    option_list list = {0};
    for (size_t group = 0; group < MOST_OPTION_GROUPS; group++) {
        const char *heading = syntax->groups[group].heading;
        for (const option_row *row = syntax->groups[group].rows; row && row->name; row++) {
            if (list.count == MOST_OPTIONS) {
                die(EXIT_MACHINE, "a command can have at most %d options", MOST_OPTIONS);
            }
            if (!lists_name(&list, row->name)) {
                list.headings[list.count] = heading;
                list.rows[list.count++] = row;
                heading = NULL;
            }
        }
    }
    return list;
}

/* Prints the text without its backticks, from `column` on, in lines that start at `indent`. */
static void print_wrapped(const char *text, int column, int indent) {
    while (*text) {
        const int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > LINE_WIDTH) {
            putchar('\n');
            column = 0;
        }
        column += printf("%*s", column < indent ? indent - column : column > indent, "");
        for (; *text && *text != ' '; text++) {
            column += *text == '`' ? 0 : printf("%c", *text);
        }
        text += strspn(text, " ");
    }
}

static void print_help(const char *command, const command_syntax *syntax, const option_list *list) {
    printf("Usage: floodbench %s %s\n", command, syntax->operands);
    print_wrapped(syntax->about, 0, 0);
    putchar('\n');
    for (size_t i = 0; i < list->count; i++) {
        const option_row *row = list->rows[i];
        if (list->headings[i]) {
            putchar('\n');
            print_wrapped(list->headings[i], 0, 0);
            puts(":");
        } else if (i == 0) {
            putchar('\n');
        }
        int column = printf("  --%s %s", row->name, row->value ? row->value : "");
        if (column + 2 > HELP_COLUMN) {
            putchar('\n');
            column = 0;
        }
        print_wrapped(row->help, column, HELP_COLUMN);
        putchar('\n');
    }
}

static void print_table_cell(const char *text) {
    for (; *text; text++) {
        printf(*text == '|' ? "\\%c" : "%c", *text);
    }
}

static void print_markdown(const char *command, const command_syntax *syntax,
                           const option_list *list) {
    printf("```text\nfloodbench %s %s\n```\n\n%s\n", command, syntax->operands, syntax->about);
    for (size_t i = 0; i < list->count; i++) {
        const option_row *row = list->rows[i];
        if (list->headings[i]) {
            printf("\n%s:\n", list->headings[i]);
        }
        if (list->headings[i] || i == 0) {
            puts("\n| option | meaning |\n| --- | --- |");
        }
        printf("| `--%s%s", row->name, row->value ? " " : "");
        print_table_cell(row->value ? row->value : "");
        fputs("` | ", stdout);
        print_table_cell(row->help);
        puts(" |");
    }
}

static _Noreturn void reject_option(const char *command, const char *word,
                                    const option_list *list) {
    char *known = NULL, *meant = NULL;
    for (size_t i = 0; i < list->count; i++) {
        const char *name = list->rows[i]->name;
        if (optopt == list->rows[i]->id) {
            die(EXIT_USAGE, "%s: --%s takes no value", command, name);
        }
        if (!optopt && strncmp(name, word + 2, strcspn(word + 2, "=")) == 0) {
            add_to_comma_list(&meant, "--", name);
        }
        add_to_comma_list(&known, "--", name);
    }
    if (meant) {
        die(EXIT_USAGE, "%s: '%s' could be %s", command, word, meant);
    }
    add_to_comma_list(&known, "--", "help");
    const char letter[] = {'-', (char)optopt, '\0'};
    die(EXIT_USAGE, "%s: unknown option '%s'; the options are %s", command, optopt ? letter : word,
        known);
}

int read_option(int argc, char **argv, const command_syntax *syntax) {
    const option_list list = list_options(syntax);
    struct option table[MOST_OPTIONS + 2] = {{"help", optional_argument, NULL, OPTION_HELP}};
    for (size_t i = 0; i < list.count; i++) {
        const option_row *row = list.rows[i];
        table[i + 1] =
            (struct option){row->name, row->value ? required_argument : no_argument, NULL, row->id};
    }
    opterr = 0;
    optopt = 0;
    const int id = getopt_long(argc, argv, ":h", table, NULL);
    if (id == ':') {
        die(EXIT_USAGE, "%s: %s needs a value", argv[0], argv[optind - 1]);
    }
    if (id == '?') {
        reject_option(argv[0], argv[optind - 1], &list);
    }
    if (id == OPTION_HELP) {
        if (optarg && strcmp(optarg, "markdown") != 0) {
            die(EXIT_USAGE, "%s: --help takes no value but 'markdown'", argv[0]);
        }
        (optarg ? print_markdown : print_help)(argv[0], syntax, &list);
        exit(finish_output(EXIT_FINE));
    }
    return id;
}

const char *option_name_of(const command_syntax *syntax, int id) {
    const option_list list = list_options(syntax);
    for (size_t i = 0; i < list.count; i++) {
        if (list.rows[i]->id == id) {
            return list.rows[i]->name;
        }
    }
    return "?";
}
