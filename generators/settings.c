/* Parsing a pattern's parameters. strtod is no use here: it obeys the locale. */
#include "generators/settings.h"

#include <floodbench/error.h>

#include <string.h>

/* Above every parameter's range, and small enough to take one more digit without overflow. */
#define TOO_LARGE UINT64_C(1000000000000000000)

enum { MOST_QUOTED = 40, MOST_EXPONENT = 1000 };

void append_name(char *list, size_t size, const char *name) {
    size_t used = strlen(list);
    snprintf(list + used, size - used, "%s%s", used ? ", " : "", name);
}

bool spells(const char *text, size_t length, const char *name) {
    return strlen(name) == length && memcmp(text, name, length) == 0;
}

static int quoted_length(size_t length) {
    return length < MOST_QUOTED ? (int)length : MOST_QUOTED;
}

static uint64_t to_millionths(double value) {
    return (uint64_t)(value * (double)MILLION +
                      0.5); // NOLINT(bugprone-incorrect-roundings): not negative
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* The text after an 'e', up to `end`. */
static bool parse_exponent(const char *text, const char *end, int64_t *exponent) {
    bool negative = text < end && *text == '-';
    text += text < end && (negative || *text == '+');
    int64_t size = 0;
    const char *at = text;
    for (; at < end && is_digit(*at); at++) {
        size = size < MOST_EXPONENT ? size * 10 + (*at - '0') : size;
    }
    *exponent = negative ? -size : size;
    return at == end && at > text;
}

/* digits x 10^exponent, rounded to the nearest whole number. */
static uint64_t scale_by_ten(uint64_t digits, int64_t exponent) {
    for (; exponent > 0 && digits < TOO_LARGE; exponent--) {
        digits *= 10;
    }
    for (; exponent < 0; exponent++) {
        digits = (digits + (exponent == -1 ? 5 : 0)) / 10;
    }
    return digits;
}

/* Takes 4, 0.4, .4 and 4e-1. */
static bool parse_millionths(const char *text, const char *end, uint64_t *millionths) {
    uint64_t digits = 0;
    int64_t shift = 6, exponent = 0;
    bool after_point = false, any_digit = false;
    for (; text < end && *text != 'e' && *text != 'E'; text++) {
        if (*text == '.' && !after_point) {
            after_point = true;
        } else if (!is_digit(*text)) {
            return false;
        } else if (digits < TOO_LARGE) {
            digits = digits * 10 + (uint64_t)(*text - '0');
            shift -= after_point;
            any_digit = true;
        } else {
            shift += !after_point;
        }
    }
    if (!any_digit || (text < end && !parse_exponent(text + 1, end, &exponent))) {
        return false;
    }
    *millionths = scale_by_ten(digits, shift + exponent);
    return true;
}

static size_t find_parameter(const pattern_info *info, const char *name, size_t length) {
    size_t index = 0;
    while (index < info->parameter_count && !spells(name, length, info->parameters[index].name)) {
        index++;
    }
    return index;
}

static fb_status reject_name(const pattern_info *info, const char *name, size_t length,
                             fb_error *error) {
    char known[96] = "";
    for (size_t i = 0; i < info->parameter_count; i++) {
        append_name(known, sizeof known, info->parameters[i].name);
    }
    return FB_FAIL(error, FB_ERROR_ARGUMENT, "pattern %s has no parameter '%.*s'; it takes %s",
                   info->name, quoted_length(length), name, *known ? known : "none");
}

static fb_status parse_value(const pattern_info *info, size_t index, const char *text,
                             size_t length, uint64_t *value, fb_error *error) {
    const pattern_parameter *parameter = &info->parameters[index];
    if (parse_millionths(text, text + length, value) && *value >= to_millionths(parameter->least) &&
        *value <= to_millionths(parameter->most) && (!parameter->whole || *value % MILLION == 0)) {
        return FB_OK;
    }
    return FB_FAIL(error, FB_ERROR_ARGUMENT,
                   "pattern %s: found %s='%.*s', expected a %snumber from %.10g to %.10g",
                   info->name, parameter->name, quoted_length(length), text,
                   parameter->whole ? "whole " : "", parameter->least, parameter->most);
}

static fb_status parse_item(pattern_settings *settings, const char *item, size_t length,
                            bool given[MOST_PARAMETERS], fb_error *error) {
    const pattern_info *info = &settings->info;
    const char *equals = memchr(item, '=', length);
    if (!equals) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "pattern %s: found '%.*s', expected KEY=VALUE",
                       info->name, quoted_length(length), item);
    }
    size_t key_length = (size_t)(equals - item);
    size_t index = find_parameter(info, item, key_length);
    if (index == info->parameter_count) {
        return reject_name(info, item, key_length, error);
    }
    if (given[index]) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "pattern %s: %s is given twice", info->name,
                       info->parameters[index].name);
    }
    given[index] = true;
    return parse_value(info, index, equals + 1, length - key_length - 1,
                       &settings->millionths[index], error);
}

fb_status settings_parse(pattern_info info, const char *text, pattern_settings *settings,
                         fb_error *error) {
    *settings = (pattern_settings){.info = info};
    for (size_t i = 0; i < info.parameter_count; i++) {
        settings->millionths[i] = to_millionths(info.parameters[i].preset);
    }
    bool given[MOST_PARAMETERS] = {false};
    while (text) {
        size_t length = strcspn(text, ",");
        fb_status status = parse_item(settings, text, length, given, error);
        if (status != FB_OK) {
            return status;
        }
        text = text[length] ? text + length + 1 : NULL;
    }
    return FB_OK;
}

uint32_t setting(const pattern_settings *settings, const char *name, uint32_t absent) {
    size_t index = find_parameter(&settings->info, name, strlen(name));
    if (index == settings->info.parameter_count) {
        return absent;
    }
    uint64_t value = settings->millionths[index];
    return (uint32_t)(settings->info.parameters[index].whole ? value / MILLION : value);
}
