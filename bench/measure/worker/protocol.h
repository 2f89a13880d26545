/* How the harness asks a worker for one sample. `compare` uses this between different builds, so
 * words and lines may be added, but any other change needs a new name.
 * Given only a protocol's name, `floodbench bench` prints it and a line about the build.
 *
 *   floodbench bench worker-2 KEY=VALUE...
 *
 *   case         the file with the case's image
 *   variant      a built-in variant, or
 *   plugin       a plug-in's spec; with neither, the copy floor
 *   setting      more parameters for either: KEY=VALUE,..
 *   threads, isa
 *   seconds      a call that takes longer ends the worker by SIGALRM
 *   method       cold: one call. first: one call after others on the file `look-alikes`. warm: many
 *   statistics   if present, the regions are measured too
 *   phases       if present, the time of each phase is reported
 *   placed       if present, threads stay on the CPUs that they are moved to
 *   counters     a source of counters, whose counts of the first call replace the time
 *   spot-checks  a file of small cases; if present, the guards follow the sample
 *   prefault     bytes by which the heap will grow; if present, all of it is paged in beforehand
 *
 * An empty value counts as none. The worker exits with 0 after a first line `STATUS DETAIL`. After
 * `ok` come any of these:
 *
 *   figure KEY VALUE        KEY is from the table of metrics
 *   threads COUNT           that the timed call reported to have used
 *   counted-threads COUNT   that the guards saw at work
 *   counter AMOUNT NAME     one of the variant's own, in the timed call
 *   phase NANOSECONDS NAME
 *   prefault BYTES          page faults spoilt this sample: ask again, with this word
 *   record JSON             Google Benchmark's, up to the end */
#ifndef FLOODBENCH_MEASURE_PROTOCOL_H
#define FLOODBENCH_MEASURE_PROTOCOL_H

#include <floodbench/problem.h>

#define WORKER_PROTOCOL "worker-2"

/* In a call that takes this share of its limit, the cost of cold memory is lost in the noise. */
#define COLD_ENOUGH 0.25

/* A case as it lies in memory, written to a file so that a worker starts without parsing or
 * solving. A file holds one image or several, and is private to one machine and one run. */
typedef struct case_image {
    fb_input input;
    bool solved;      /* otherwise there is no answer */
    fb_answer answer; /* with stride = cols */
} case_image;

typedef struct image_list {
    case_image *images;
    size_t count;
} image_list;

/* Of an answer's buffer, without gaps between the rows. */
size_t answer_bytes(const fb_input *input);

/* The caller checks the stream for errors. */
void write_case_image(FILE *stream, const case_image *image);
/* Read-only, without gaps between the rows, and never empty. Dies on a failure. */
image_list map_case_images(const char *path);

#endif
