/* MovingAI maps: the lines "type octile", "height R", "width C" and "map", then the rows. */
#include "io/readers.h"
#include "io/rows.h"

#include <string.h>
#include <strings.h>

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

bool fb_is_map(fb_text text, fb_line line) {
    return take_word(&line, "type") &&
           (take_word(&line, "octile") ||
            (fb_take_line(&text, &line) &&
             (take_word(&line, "height") || take_word(&line, "width"))));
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

fb_status fb_read_map(fb_text text, const fb_read_options *options, fb_case *result,
                      fb_error *error) {
    fb_number height = {0}, width = {0};
    fb_line line = {0};
    for (int taken = 0; taken < 3; taken++) {
        const char *expected = !height.start  ? "'height' and a whole number"
                               : !width.start ? "'width' and a whole number"
                                              : "'map'";
        if (!fb_take_line(&text, &line)) {
            return FB_REJECT(&text, text.end, error, "found the end of the file, expected %s",
                             expected);
        }
        if (taken < 2 ? !is_side(line, "height", &height) && !is_side(line, "width", &width)
                      : !is_last_header_line(line)) {
            return FB_REJECT(&text, line.next, error, "found %s, expected %s",
                             fb_quote(line.next, line.end).text, expected);
        }
    }
    fb_status status = fb_accept_size(&text, height, width, &result->input.grid, error);
    if (status != FB_OK) {
        return status;
    }
    text.gaps = fb_choose_gaps(&text, line, &result->input.grid, NULL);
    fb_alphabet alphabet;
    fb_alphabet_of_map(&alphabet, text.gaps, options->flags & FB_READ_INVERT);
    return fb_read_rows(&text, &alphabet, result, error);
}
