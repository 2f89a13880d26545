/* All variants agree on every pattern of the problem named, at the judge's largest size. */
#include "tests/solvers/trial.h"

int main(int argc, char **argv) {
    const fb_problem_info *problem = fb_problem_find(argc == 2 ? argv[1] : "");
    ENSURE(problem);
    trial run = trial_start("bfs", (const uint32_t[]){3, 0});
    trial_patterns(&run, problem->problem, problem->judge_side, problem->judge_side);
    trial_end(&run);
    return 0;
}
