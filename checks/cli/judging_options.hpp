#pragma once

#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/conformance/domain.hpp>
#include <banditcheck/checks/conformance/judgement.hpp>
#include <banditcheck/checks/experiments/effort.hpp>

namespace banditcheck {

/// `--tolerance`, `--ties` and `--warm-start`.
std::vector<Option> leniency_options();
Option false_alarm_option();
/// With the usual domain.
Terms read_terms(const Arguments& arguments, const Effort& effort);

/// `--actions`, `--contexts`, `--horizon` and `--binary-rewards`.
std::vector<Option> domain_options();
Domain read_domain(const Arguments& arguments, const Domain& usual = {});

Answer answer_with(const Judgement& judgement, Count first_index = 0);

}  // namespace banditcheck
