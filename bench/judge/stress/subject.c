/* Judging a case on either kind of subject. */
#include "bench/judge/stress/subject.h"

judgement judge_once(const subject *judged, const fb_case *instance) {
    if (!judged->program) {
        return judge_variants(judged, instance);
    }
    program limited = *judged->program;
    limited.limits = judged->limits;
    return judge_program(&limited, instance);
}

judgement judge_case(const subject *judged, const fb_case *instance) {
    judgement result = judge_once(judged, instance);
    return deserves_another_try(&result, &judged->limits) ? judge_once(judged, instance) : result;
}
