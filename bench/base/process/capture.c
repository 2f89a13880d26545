/* Reading a child's two streams as they come. */
#include "bench/base/process/supervisor.h"

#include "bench/base/memory.h"

#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { READ_SIZE = 65536 };

typedef struct collector {
    child_result *result;
    size_t output_limit, capacity;
    bool flooded;
} collector;

/* Keeps the two ends of the stream, with '?' for each NUL. Returns what read returned. */
static ssize_t read_errors(int descriptor, child_result *result) {
    char text[READ_SIZE];
    char *added = stpcpy(text, result->error_tail);
    ssize_t size = read(descriptor, added, sizeof text - 1 - (size_t)(added - text));
    if (size <= 0) {
        return size;
    }
    for (char *zero = added; (zero = memchr(zero, '\0', (size_t)(added + size - zero)));) {
        *zero = '?';
    }
    added[size] = '\0';
    strncat(result->error_head, added, sizeof result->error_head - 1 - strlen(result->error_head));
    size_t length = (size_t)(added + size - text);
    size_t kept = length < sizeof result->error_tail ? length : sizeof result->error_tail - 1;
    memcpy(result->error_tail, text + length - kept, kept + 1);
    result->error_size += (size_t)size;
    return size;
}

/* Returns what read returned, or 0 once the output limit is passed. */
static ssize_t read_output(int descriptor, collector *sink) {
    child_result *result = sink->result;
    if (sink->flooded) {
        return 0;
    }
    if (sink->capacity - result->output_size <= READ_SIZE) {
        sink->capacity = 2 * sink->capacity + READ_SIZE;
        result->output = reallocate(result->output, sink->capacity, 1);
    }
    ssize_t size = read(descriptor, result->output + result->output_size, READ_SIZE);
    result->output_size += size > 0 ? (size_t)size : 0;
    if (sink->output_limit && result->output_size > sink->output_limit) {
        result->output_size = sink->output_limit;
        sink->flooded = true;
    }
    result->output[result->output_size] = '\0';
    return size;
}

bool capture_streams(child_streams from, const child_request *request, child_result *result) {
    collector sink = {.result = result, .output_limit = request->output_limit, .capacity = 1};
    struct pollfd watched[] = {
        {from.output, POLLIN, 0}, {from.errors, POLLIN, 0}, {from.supervisor, POLLIN, 0}};
    struct pollfd *output = &watched[0], *errors = &watched[1], *supervisor = &watched[2];
    while (!supervisor->revents) {
        if (sink.flooded || (interrupted() && !request->finishes)) {
            shutdown(from.supervisor, SHUT_WR);
        }
        if (poll(watched, COUNT_OF(watched), -1) < 0) {
            continue;
        }
        if (output->revents && read_output(output->fd, &sink) == 0) {
            output->fd = -1;
        }
        if (errors->revents && read_errors(errors->fd, result) == 0) {
            errors->fd = -1;
        }
    }
    while (output->fd >= 0 && read_output(output->fd, &sink) > 0) {
    }
    while (errors->fd >= 0 && read_errors(errors->fd, result) > 0) {
    }
    return !sink.flooded;
}
