#pragma once

#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/conformance/domain.hpp>
#include <banditcheck/checks/conformance/judgement.hpp>
#include <banditcheck/checks/experiments/effort.hpp>

namespace banditcheck {

/// `--tolerance`, `--ties` and `--warm-start`.
std::vector<Option> leniency_options();
Option false_alarm_option();
Option no_explain_option();

/// With the usual domain, but for its rewards. Without `--policy`, `uniform` stands in.
Terms read_terms(const Arguments& arguments, const Effort& effort);

/// `--actions`, `--contexts`, `--horizon` and `--binary-rewards`.
std::vector<Option> domain_options();
Domain read_domain(const Arguments& arguments, const Domain& usual = {});

Option batch_option();
Option delay_option();
Option rewards_option();
Option features_option();
/// `--batch` and `--delay`.
Lateness read_lateness(const Arguments& arguments);
/// `--rewards`.
RewardRange read_rewards(const Arguments& arguments);

Option max_rounds_option();
/// The program, within `--max-rounds`.
AgentFactory read_capped_program(const Arguments& arguments, const Effort& effort);

Answer answer_with(const Judgement& judgement, Count first_index = 0);

}  // namespace banditcheck
