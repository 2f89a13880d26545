/* Setting a variant's parameters from text. */
#include <floodbench/error.h>

#include <stdlib.h>
#include <string.h>

typedef struct word_list {
    char text[160];
} word_list;

static void add_word(word_list *list, const char *word) {
    size_t length = strlen(list->text);
    snprintf(list->text + length, sizeof list->text - length, "%s%s", length ? ", " : "", word);
}

static fb_status parse_word(const fb_parameter *parameter, const char *text, uint32_t *value,
                            fb_error *error) {
    word_list known = {""};
    for (*value = 0; parameter->words[*value]; ++*value) {
        if (strcmp(parameter->words[*value], text) == 0) {
            return FB_OK;
        }
        add_word(&known, parameter->words[*value]);
    }
    return FB_FAIL(error, FB_ERROR_ARGUMENT, "%s is one of %s", parameter->name, known.text);
}

static fb_status parse_number(const fb_parameter *parameter, const char *text, uint32_t *value,
                              fb_error *error) {
    unsigned long long number = strtoull(text, NULL, 10);
    if (!*text || text[strspn(text, "0123456789")] || number < parameter->least ||
        number > parameter->most) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "%s is a whole number from %u to %u",
                       parameter->name, parameter->least, parameter->most);
    }
    *value = (uint32_t)number;
    return FB_OK;
}

fb_status fb_variant_configure(fb_variant *variant, const char *key, const char *value,
                               fb_error *error) {
    if (!variant || !key || !value) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "the variant, the key or the value is NULL");
    }
    const fb_parameter *list = variant->parameters;
    word_list known = {""};
    for (uint32_t i = 0; list && i < FB_MAX_PARAMETERS && list[i].name; i++) {
        if (strcmp(list[i].name, key) == 0) {
            uint32_t number = 0;
            fb_status status = list[i].words ? parse_word(&list[i], value, &number, error)
                                             : parse_number(&list[i], value, &number, error);
            if (status == FB_OK) {
                variant->settings.given |= 1u << i;
                variant->settings.values[i] = number;
            }
            return status;
        }
        add_word(&known, list[i].name);
    }
    return *known.text ? FB_FAIL(error, FB_ERROR_ARGUMENT, "it takes only %s", known.text)
                       : FB_FAIL(error, FB_ERROR_ARGUMENT, "it takes no parameters");
}
