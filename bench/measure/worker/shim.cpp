// Everything is set through the API, whose meaning is the same from version 1.7 to 1.9; the flags'
// is not. Failures never go through SkipWithError, which crashes both when repetitions are mixed.
#include "bench/measure/worker/shim.h"

#include <benchmark/benchmark.h>

#include <chrono>
#include <cstdio>
#include <sstream>
#include <string>
#include <vector>

namespace {

// Passes on one run. The context would name the host, and the other aggregates may be NaN, which is
// not JSON.
class OneRunReporter : public benchmark::JSONReporter {
  public:
    double nanoseconds = -1;
    bool wants_median = false; // or else the last repetition

    bool ReportContext(const Context &) override {
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override {
        for (const Run &run : runs) {
            bool last =
                run.run_type == Run::RT_Iteration && run.repetition_index == run.repetitions - 1;
            if (wants_median ? run.aggregate_name == "median" : last) {
                nanoseconds = run.GetAdjustedRealTime();
                JSONReporter::ReportRuns({run});
            }
        }
    }

    void Finalize() override {
    }
};

struct Schedule {
    int iterations, repetitions;
    bool wants_median, manual_time;
};

template <typename Loop> shim_timing run(Loop loop, Schedule schedule) {
#ifndef __clang_analyzer__ // which can't see that the library takes over the registered object
    auto *registered = benchmark::RegisterBenchmark("kernel", loop)
                           ->Iterations(schedule.iterations)
                           ->Repetitions(schedule.repetitions)
                           ->Unit(benchmark::kNanosecond);
    schedule.manual_time ? registered->UseManualTime() : registered->UseRealTime();
#else
    (void)loop;
#endif
    std::ostringstream json;
    OneRunReporter reporter;
    reporter.wants_median = schedule.wants_median;
    reporter.SetOutputStream(&json);
    benchmark::RunSpecifiedBenchmarks(&reporter, ".");
    benchmark::ClearRegisteredBenchmarks();

    shim_timing timing{reporter.nanoseconds, {}};
    std::snprintf(timing.record, sizeof timing.record, "%s", json.str().c_str());
    return timing;
}

} // namespace

shim_timing shim_time_batches(shim_step call, int iterations, int repetitions) {
    auto loop = [=](benchmark::State &state) {
        while (state.KeepRunning()) {
            call.run(call.user);
        }
    };
    return run(loop, {iterations, repetitions, repetitions > 1, false});
}

shim_timing shim_time_last(shim_step before, shim_step call, shim_step after, int repetitions,
                           bool brief) {
    using clock = std::chrono::steady_clock;
    auto loop = [=](benchmark::State &state) {
        before.run(before.user);
        while (state.KeepRunning()) {
            clock::time_point start = clock::now();
            call.run(call.user);
            state.SetIterationTime(std::chrono::duration<double>(clock::now() - start).count());
        }
        after.run(after.user);
    };
    return run(loop, {1, repetitions, false, brief});
}
