/* Getting a large answer out. A pipe holds 64 kB unless asked for more, so writing a megabyte would
 * wait on the reader sixteen times; and vmsplice lends it our pages, where write would copy them.
 */
#include "bench/base/diagnostics.h"
#include "bench/cli/solve.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

/* Keeps the block reachable, so that leak checkers see that it is kept on purpose. */
static void *volatile handed_over;

bool widen_output_pipe(size_t size) {
    return size > USUAL_PIPE_SIZE && fcntl(STDOUT_FILENO, F_SETPIPE_SZ, WIDE_PIPE_SIZE) > 0;
}

void hand_over_output(uint8_t *block, size_t size) {
    handed_over = block;
    bool lending = widen_output_pipe(size);
    for (struct iovec left = {block, size}; left.iov_len > 0;) {
        ssize_t count = lending ? vmsplice(STDOUT_FILENO, &left, 1, 0)
                                : write(STDOUT_FILENO, left.iov_base, left.iov_len);
        if (count >= 0) {
            left = (struct iovec){(uint8_t *)left.iov_base + count, left.iov_len - (size_t)count};
        } else if (lending) {
            lending = false;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            die(EXIT_MACHINE, "cannot write to standard output: %s", strerror(errno));
        }
    }
}
