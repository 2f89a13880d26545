/* Parsing and describing a command line by its table of options. */
#include "bench/base/command_line.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OPTIONS = 64, HELP_COLUMN = 24, LINE_WIDTH = 80, OPTION_HELP = 'h', FIRST_ID = 256 };

/* ---- Values ---- */

void parse_flag_option(const command_option *option, const char *text, void *field) {
    (void)option;
    (void)text;
    *(bool *)field = true;
}

void parse_text_option(const command_option *option, const char *text, void *field) {
    if (!*text) {
        die(EXIT_USAGE, "--%s needs a name", option->name);
    }
    *(const char **)field = text;
}

void parse_texts_option(const command_option *option, const char *text, void *field) {
    if (option->single) {
        text_list_free(field);
    }
    text_list_add_once(field, text);
}

static uint64_t whole_value(const command_option *option, const char *text, uint64_t most) {
    return parse_whole(option->name, text, (uint64_t)option->least,
                       option->most > 0 ? (uint64_t)option->most : most);
}

void parse_uint32_option(const command_option *option, const char *text, void *field) {
    *(uint32_t *)field = (uint32_t)whole_value(option, text, UINT32_MAX);
}

void parse_uint64_option(const command_option *option, const char *text, void *field) {
    *(uint64_t *)field = whole_value(option, text, UINT64_MAX);
}

void parse_real_option(const command_option *option, const char *text, void *field) {
    *(double *)field = parse_real(option->name, text, option->least, option->most);
}

/* ---- A command's rows in order, each name once ---- */

typedef struct listed_option {
    const command_option *row, *definition; /* the same, unless the option is shared */
    const char *heading;                    /* on the first row of a section that has one */
    size_t section;
} listed_option;

typedef struct option_list {
    listed_option items[MOST_OPTIONS];
    size_t count;
} option_list;

static bool lists_name(const option_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        const char *listed = list->items[i].definition->name;
        if (*listed == *name && strcmp(listed, name) == 0) {
            return true;
        }
    }
    return false;
}

static void list_options(const command_line *syntax, option_list *list) {
    list->count = 0;
    for (size_t section = 0; section < MOST_OPTION_SECTIONS; section++) {
        const char *heading = syntax->sections[section].heading;
        const command_option *row = syntax->sections[section].options;
        for (; row && (row->name || row->shared); row++) {
            const command_option *definition = row->shared ? row->shared : row;
            if (list->count == MOST_OPTIONS) {
                die(EXIT_MACHINE, "a command can have at most %d options", MOST_OPTIONS);
            }
            if (!lists_name(list, definition->name)) {
                list->items[list->count++] = (listed_option){row, definition, heading, section};
                heading = NULL;
            }
        }
    }
}

/* ---- Help ---- */

/* "" for a flag. */
static const char *value_form(const listed_option *option) {
    const command_option *definition = option->definition;
    return definition->list_value && !option->row->single ? definition->list_value
           : definition->value                            ? definition->value
                                                          : "";
}

/* Free it. */
static char *whole_help(const listed_option *option) {
    return option->row->shared && option->row->help
               ? format_text("%s %s", option->definition->help, option->row->help)
               : copy_text(option->definition->help);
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

static void print_help(const char *command, const command_line *syntax, const option_list *list) {
    printf("Usage: floodbench %s %s\n", command, syntax->operands);
    print_wrapped(syntax->about, 0, 0);
    putchar('\n');
    for (size_t i = 0; i < list->count; i++) {
        const listed_option *option = &list->items[i];
        if (option->heading) {
            putchar('\n');
            print_wrapped(option->heading, 0, 0);
            puts(":");
        } else if (i == 0) {
            putchar('\n');
        }
        int column = printf("  --%s %s", option->definition->name, value_form(option));
        if (column + 2 > HELP_COLUMN) {
            putchar('\n');
            column = 0;
        }
        char *help = whole_help(option);
        print_wrapped(help, column, HELP_COLUMN);
        free(help);
        putchar('\n');
    }
}

static void print_table_cell(const char *text) {
    for (; *text; text++) {
        printf(*text == '|' ? "\\%c" : "%c", *text);
    }
}

static void print_markdown(const char *command, const command_line *syntax,
                           const option_list *list) {
    printf("```text\nfloodbench %s %s\n```\n\n%s\n", command, syntax->operands, syntax->about);
    for (size_t i = 0; i < list->count; i++) {
        const listed_option *option = &list->items[i];
        if (option->heading) {
            printf("\n%s:\n", option->heading);
        }
        if (option->heading || i == 0) {
            puts("\n| option | meaning |\n| --- | --- |");
        }
        printf("| `--%s%s", option->definition->name, *value_form(option) ? " " : "");
        print_table_cell(value_form(option));
        fputs("` | ", stdout);
        char *help = whole_help(option);
        print_table_cell(help);
        free(help);
        puts(" |");
    }
}

/* ---- Parsing ---- */

static _Noreturn void reject_option(const char *command, const char *word,
                                    const option_list *list) {
    char *known = NULL, *meant = NULL;
    for (size_t i = 0; i < list->count; i++) {
        const char *name = list->items[i].definition->name;
        if (optopt == FIRST_ID + (int)i) {
            die(EXIT_USAGE, "%s: --%s takes no value", command, name);
        }
        if (!optopt && strncmp(name, word + 2, strcspn(word + 2, "=")) == 0) {
            add_to_comma_list(&meant, "--", name);
        }
        add_to_comma_list(&known, "--", name);
    }
    if (meant) {
        die(EXIT_USAGE, "%s: '%s' could be %s%s", command, word, meant,
            strncmp(word, "--help", strlen(word)) == 0 ? ", --help" : "");
    }
    add_to_comma_list(&known, "--", "help");
    const char letter[] = {'-', (char)optopt, '\0'};
    die(EXIT_USAGE, "%s: unknown option '%s'; the options are %s", command, optopt ? letter : word,
        known);
}

static void take_value(const char *command, const listed_option *listed, const char *text,
                       char *destination) {
    command_option option = *listed->definition;
    option.single = listed->row->single;
    if (!option.split) {
        option.parse(&option, text, destination + option.offset);
        return;
    }
    text_list items = {0};
    option.split(text, &items);
    if (option.single && items.count > 1) {
        die(EXIT_USAGE, "%s: --%s takes one value here, not the list '%s'", command, option.name,
            text);
    }
    for (size_t i = 0; i < items.count; i++) {
        option.parse(&option, items.items[i], destination + option.offset);
    }
    text_list_free(&items);
}

/* The index of the next option, with its value in optarg, or -1 at the end. */
static int next_option(int argc, char **argv, const struct option *table,
                       const command_line *syntax, const option_list *list) {
    optopt = 0;
    const int id = getopt_long(argc, argv, ":h", table, NULL);
    if (id == ':') {
        die(EXIT_USAGE, "%s: %s needs a value", argv[0], argv[optind - 1]);
    }
    if (id == '?') {
        reject_option(argv[0], argv[optind - 1], list);
    }
    if (id == OPTION_HELP) {
        if (optarg && strcmp(optarg, "markdown") != 0) {
            die(EXIT_USAGE, "%s: --help takes no value but 'markdown'", argv[0]);
        }
        (optarg ? print_markdown : print_help)(argv[0], syntax, list);
        exit(finish_output(EXIT_FINE));
    }
    return id < 0 ? -1 : id - FIRST_ID;
}

static bool has_options(int argc, char **argv) {
    while (argc > 1 && *argv[argc - 1] != '-') {
        argc--;
    }
    return argc > 1;
}

parsed_line parse_command_line(int argc, char **argv, const command_line *syntax, void *request,
                               void *shared) {
    if (!has_options(argc, argv)) { /* a plain solve need not wait for the tables */
        return (parsed_line){.operands = argv + 1, .operand_count = (size_t)argc - 1};
    }
    option_list list;
    list_options(syntax, &list);
    struct option table[MOST_OPTIONS + 2] = {{"help", optional_argument, NULL, OPTION_HELP}};
    for (size_t i = 0; i < list.count; i++) {
        const command_option *option = list.items[i].definition;
        table[i + 1] = (struct option){
            option->name, option->value ? required_argument : no_argument, NULL, FIRST_ID + (int)i};
    }
    int ours = 1;
    while (ours < argc && !(syntax->takes_command && strcmp(argv[ours], "--") == 0)) {
        ours++;
    }
    parsed_line line = {.command = ours < argc ? argv + ours + 1 : NULL};
    opterr = optind = 0;
    for (int index; (index = next_option(ours, argv, table, syntax, &list)) >= 0;) {
        const listed_option *option = &list.items[index];
        take_value(argv[0], option, optarg,
                   option->row->shared
                       ? shared
                       : (char *)request + syntax->sections[option->section].offset);
        line.given[option->section] = option->definition->name;
    }
    if (line.command && !*line.command) {
        die(EXIT_USAGE, "%s: -- needs a command after it", argv[0]);
    }
    line.operands = argv + optind;
    line.operand_count = (size_t)(ours - optind);
    return line;
}

const char *next_operand(parsed_line *line) {
    if (line->operand_count == 0) {
        return NULL;
    }
    line->operand_count--;
    return *line->operands++;
}
