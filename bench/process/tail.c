/* The end of a stream. */
#include "bench/process/tail.h"

#include <string.h>
#include <unistd.h>

ssize_t read_tail(int descriptor, char *tail, size_t size) {
    char text[65536];
    size_t end = (size_t)(stpcpy(text, tail) - text);
    ssize_t added = read(descriptor, text + end, sizeof text - end);
    end += added > 0 ? (size_t)added : 0;
    size_t kept = end < size ? end : size - 1;
    memcpy(tail, text + end - kept, kept);
    for (char *zero; (zero = memchr(tail, '\0', kept));) {
        *zero = '?';
    }
    tail[kept] = '\0';
    return added;
}
