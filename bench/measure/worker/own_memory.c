#include "bench/measure/worker/worker.h"

#include "bench/base/files.h"

#include <link.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static char *heap_start;

void keep_freed_memory(void) {
    heap_start = sbrk(0);
#ifdef M_MMAP_MAX
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
#endif
}

static uint64_t bytes_after(const char *status, const char *key) {
    const char *line = status ? strstr(status, key) : NULL;
    return line ? strtoull(line + strlen(key), NULL, 10) * 1024 : 0;
}

memory_use read_memory_use(void) {
    char *status = read_whole_file("/proc/self/status", NULL);
    memory_use use = {bytes_after(status, "VmRSS:"), bytes_after(status, "VmHWM:"),
                      bytes_after(status, "RssFile:")};
    free(status);
    return use;
}

uint64_t memory_added_since(memory_use before) {
    memory_use after = read_memory_use();
    uint64_t base = before.resident + after.mapped_files - before.mapped_files;
    return after.peak > base ? after.peak - base : 0;
}

paging read_paging(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return (paging){usage.ru_minflt + usage.ru_majflt, (size_t)((char *)sbrk(0) - heap_start)};
}

static int touch_code(struct dl_phdr_info *object, size_t size, void *module) {
    (void)size;
    const char *name = object->dlpi_name; /* the program's is empty */
    size_t page = (size_t)getpagesize();
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if ((!*name || (module && strcmp(name, module) == 0)) && segment->p_type == PT_LOAD &&
            (segment->p_flags & PF_X)) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
            const volatile char *code = (char *)(object->dlpi_addr + segment->p_vaddr);
            for (size_t at = 0; at < segment->p_filesz; at += page) {
                (void)code[at];
            }
        }
    }
    return 0;
}

void prefault(size_t growth, const char *module) {
    void *volatile room = malloc(growth);
    free(room);
    /* Adding zero is a write that changes nothing, even beside another thread's. */
    for (char *at = heap_start, *end = sbrk(0); at < end; at += getpagesize()) {
        __atomic_fetch_add((volatile char *)at, 0, __ATOMIC_RELAXED);
    }
    dl_iterate_phdr(touch_code, (void *)module);
}
