/* MovingAI maps: the lines "type WORD", "height R", "width C" and "map", then the rows. */
#include "formats/text/fields.h"
#include "formats/text/rows.h"
#include "formats/text/text.h"

#include <strings.h>

/* E is an end point in the maps of multi-agent path finding. */
#define PASSABLE ".GSE"
#define BLOCKED "@OTW"

/* Takes the word and the gaps after it, unless it is only the start of a longer word. */
static bool take_word(fb_line *line, const char *word) {
    size_t length = strlen(word);
    if ((size_t)(line->end - line->next) < length ||
        strncasecmp((const char *)line->next, word, length) != 0) {
        return false;
    }
    fb_line rest = {line->next + length, line->end};
    fb_skip_gaps(&rest, FB_GAP_ALL);
    if (rest.next == line->next + length && rest.next < rest.end) {
        return false;
    }
    *line = rest;
    return true;
}

static bool opens_map(fb_text text, fb_line line) {
    return take_word(&line, "type") &&
           (take_word(&line, "octile") ||
            (fb_take_line(&text, &line) &&
             (take_word(&line, "height") || take_word(&line, "width"))));
}

/* Skips any titles and takes the map's first line. False if a size line comes first. */
static bool find_map(fb_text *text, fb_line *line) {
    fb_number pair[2];
    while (fb_take_line(text, line) && !fb_is_pair(*line, pair)) {
        if (opens_map(*text, *line)) {
            return true;
        }
    }
    return false;
}

static bool probe(fb_text file) {
    file.end = fb_bytes_left(file) > FB_ROOM_FOR_TITLES ? file.next + FB_ROOM_FOR_TITLES : file.end;
    return find_map(&file, &(fb_line){0});
}

static bool is_side(fb_line line, const char *word, fb_number *side) {
    if (side->start || !take_word(&line, word) || !fb_take_number(&line, side)) {
        return false;
    }
    fb_skip_gaps(&line, FB_GAP_ALL);
    return line.next == line.end;
}

static bool is_last_header_line(fb_line line) {
    return take_word(&line, "map") && line.next == line.end;
}

static fb_status read_header(fb_text *text, fb_grid *size, fb_error *error) {
    fb_number height = {0}, width = {0};
    fb_line line = {0};
    for (int taken = 0; taken < 3; taken++) {
        const char *expected = !height.start  ? "'height' and a whole number"
                               : !width.start ? "'width' and a whole number"
                                              : "'map'";
        if (!fb_take_line(text, &line)) {
            return FB_REJECT(text, text->end, error, "found the end of the file, expected %s",
                             expected);
        }
        if (taken < 2 ? !is_side(line, "height", &height) && !is_side(line, "width", &width)
                      : !is_last_header_line(line)) {
            return FB_REJECT(text, line.next, error, "found %s, expected %s",
                             fb_quote(line.next, line.end).text, expected);
        }
    }
    fb_status status = fb_accept_size(text, height, width, size, error);
    if (status == FB_OK) {
        text->gaps = fb_choose_gaps(text, line, size, &(fb_read_options){0});
    }
    return status;
}

/* The format does not say whether another letter can be passed, so the options must. */
static void allow_only_known_letters(fb_alphabet *alphabet) {
    for (int byte = 1; byte < 0x80; byte++) {
        if (!strchr(PASSABLE BLOCKED, byte)) {
            alphabet->ascii[byte] = FB_NOT_A_CELL;
        }
    }
    alphabet->open = false;
    alphabet->expected = "one of " PASSABLE BLOCKED ", or --foreground CHARS to name the passable "
                         "letters";
}

static fb_status read_map(fb_text file, fb_reading *reading) {
    fb_text text = file;
    fb_line first = {0};
    find_map(&text, &first);
    fb_status status = read_header(&text, &reading->result->input.grid, reading->error);
    if (status != FB_OK) {
        return status;
    }
    const fb_read_options *given = &reading->options;
    /* A background of numbers is meant for the images that are read along with the map. */
    const bool foreground = given->flags & FB_READ_FOREGROUND;
    const bool named =
        given->background && (foreground || !fb_is_list_of_numbers(given->background));
    const bool passable = !named || foreground;
    const bool invert = given->flags & FB_READ_INVERT;
    const fb_read_options letters = {.flags = FB_READ_NONZERO |
                                              (passable != invert ? FB_READ_FOREGROUND : 0),
                                     .background = named ? given->background : PASSABLE};
    fb_alphabet alphabet;
    fb_alphabet_of_values(&alphabet, &letters, text.gaps);
    if (!named) {
        allow_only_known_letters(&alphabet);
    }
    status = fb_read_rows(&text, true, &alphabet, reading);
    if (status == FB_OK) {
        fb_warn_of_titles(reading, file, first.next);
    }
    return status;
}

const fb_format fb_map_format = {.name = "a MovingAI map", .probe = probe, .read = read_map};
