// Everything is set through the API, whose meaning is the same from version 1.7 to 1.9; the flags'
// is not. Failures never go through SkipWithError, which crashes both when repetitions are mixed.
#include "bench/timing/worker/shim.h"

#include <benchmark/benchmark.h>

#include <cstdio>
#include <sstream>
#include <string>
#include <vector>

namespace {

// Passes on the median, or the only run. The context would name the host, and the other aggregates
// may be NaN, which is not JSON.
class MedianReporter : public benchmark::JSONReporter {
  public:
    double nanoseconds = -1;

    bool ReportContext(const Context &) override {
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override {
        for (const Run &run : runs) {
            if (run.repetitions == 1 || run.aggregate_name == "median") {
                nanoseconds = run.GetAdjustedRealTime();
                JSONReporter::ReportRuns({run});
            }
        }
    }

    void Finalize() override {
    }
};

// The library takes its defaults from BENCHMARK_ variables; these undo the ones that matter.
void initialise() {
    static char name[] = "floodbench",
                out[] = "--benchmark_out=", list[] = "--benchmark_list_tests=false",
                warm[] = "--benchmark_min_warmup_time=0";
    static char *words[] = {name, out, list, warm, nullptr};
    static int count = 4;
    benchmark::Initialize(&count, words);
}

} // namespace

shim_timing shim_time(void (*call)(void *user), void *user, int iterations, int repetitions) {
    initialise();
    auto loop = [=](benchmark::State &state) {
        while (state.KeepRunning()) {
            call(user);
        }
    };
#ifndef __clang_analyzer__ // which can't see that the library takes over the registered object
    benchmark::RegisterBenchmark("kernel", loop)
        ->Iterations(iterations)
        ->Repetitions(repetitions)
        ->UseRealTime()
        ->Unit(benchmark::kNanosecond);
#else
    (void)loop, (void)iterations, (void)repetitions;
#endif
    std::ostringstream json;
    MedianReporter reporter;
    reporter.SetOutputStream(&json);
    benchmark::RunSpecifiedBenchmarks(&reporter, ".");
    benchmark::ClearRegisteredBenchmarks();

    shim_timing timing{reporter.nanoseconds, {}};
    std::snprintf(timing.record, sizeof timing.record, "%s", json.str().c_str());
    return timing;
}
