#include <floodbench/error.h>

#include <stdarg.h>

void fb_set_error(fb_error *error, fb_status status, uint64_t line, uint64_t column,
                  const char *format, ...) {
    if (!error) {
        return;
    }
    error->status = status;
    error->line = line;
    error->column = column;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}
