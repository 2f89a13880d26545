/* Preloaded, it makes every file system one without extended attributes. */
#include <errno.h>
#include <sys/xattr.h>

int setxattr(const char *path, const char *name, const void *value, size_t size, int flags) {
    (void)path, (void)name, (void)value, (void)size, (void)flags;
    errno = ENOTSUP;
    return -1;
}
