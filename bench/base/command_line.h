/* A command's options, as rows that parse into the fields of a struct. Parsing, --help, bash
 * completion, docs/command-line.md and the man page all come from them: add a row, then run
 * scripts/update-manual. */
#ifndef FLOODBENCH_BASE_COMMAND_LINE_H
#define FLOODBENCH_BASE_COMMAND_LINE_H

#include "bench/base/memory.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct command_option command_option;

/* Stores one value, or dies with EXIT_USAGE. `text` is NULL for a flag. */
typedef void option_parser(const command_option *option, const char *text, void *field);

/* An array of these ends with {0}. */
struct command_option {
    const char *name;  /* without the dashes */
    const char *value; /* "N", "FILE", or choices that completion offers, "4|8"; NULL for a flag */
    const char *help;  /* sentences on one line, with `code` as in Markdown */
    option_parser *parse;
    size_t offset;      /* of the field */
    double least, most; /* for a number; with no `most`, what the field holds */

    /* For a list: its form in the help, and what cuts it into values for `parse`. */
    const char *list_value;
    void (*split)(const char *text, text_list *items);

    /* A row may stand for an option that commands share. Its own help then follows that one's. */
    const command_option *shared;
    bool single; /* the command has use for only one value of that list; the last given counts */
};

option_parser parse_flag_option, parse_text_option, parse_texts_option, parse_uint32_option,
    parse_uint64_option, parse_real_option;

/* A row's destination. The field's type chooses the parser; a text_list gathers repeats. */
// clang-format off
#define INTO(type, field) \
    PARSED_INTO(type, field, _Generic(((type *)0)->field, \
        bool: parse_flag_option, const char *: parse_text_option, text_list: parse_texts_option, \
        uint32_t: parse_uint32_option, uint64_t: parse_uint64_option, double: parse_real_option))
// clang-format on
#define PARSED_INTO(type, field, parser) .parse = (parser), .offset = offsetof(type, field)

typedef struct option_section {
    const char *heading; /* such as "With `--from`", or NULL to go on from the section before */
    const command_option *options;
    size_t offset; /* of the member that its rows parse into, if that is not the whole request */
} option_section;

enum { MOST_OPTION_SECTIONS = 10 };

/* If a name comes twice, the first row counts. */
typedef struct command_line {
    const char *operands; /* what follows the command's name: "PROBLEM [FILE] [OPTION]..." */
    const char *about;    /* written like a row's help */
    option_section sections[MOST_OPTION_SECTIONS];
    bool takes_command; /* the words after -- are a command, and no operands */
} command_line;

typedef struct parsed_line {
    char **operands;
    size_t operand_count;
    char **command;                          /* up to a NULL; NULL if there was no -- */
    const char *given[MOST_OPTION_SECTIONS]; /* the last option given of each section, or NULL */
} parsed_line;

/* Parses the command argv[0] into `request`, and shared options into `shared`. Both hold their
 * defaults beforehand. Answers -h, --help and --help=markdown, and dies on bad usage. */
parsed_line parse_command_line(int argc, char **argv, const command_line *syntax, void *request,
                               void *shared);
/* Takes the next operand, or NULL. */
const char *next_operand(parsed_line *line);

#endif
