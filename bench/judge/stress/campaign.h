/* A campaign: one subject on case after case, until one fails or the time is up. */
#ifndef FLOODBENCH_STRESS_CAMPAIGN_H
#define FLOODBENCH_STRESS_CAMPAIGN_H

#include "bench/judge/stress/groups.h"
#include "bench/judge/stress/supply.h"

typedef struct record {
    double amount;
    char *origin; /* with the size; NULL before the first case */
} record;

typedef struct campaign {
    const stress_options *options;
    const subject *judged;
    failure_log log;
    uint64_t next, opening; /* the index that it has reached, and that it should reach at least */
    uint64_t declined, skipped, spared; /* by a plug-in; by --skip; after too many time limits */
    uint64_t refused;                   /* by the problem's validator */
    uint64_t full_size_offered, full_size_refused, full_size_run;
    bool answered; /* some case, which variants that support none of them have not */
    record slowest, largest;
    double seconds;
} campaign;

campaign run_campaign(const case_supply *supply, const subject *judged);
/* That of the first failure; or accepted, incomplete or interrupted. */
verdict campaign_verdict(const campaign *state);
void campaign_free(campaign *state);

/* For a campaign without a failure, or with --keep-going: what ran, and what came of it. */
void print_summary(const campaign *state);

#endif
