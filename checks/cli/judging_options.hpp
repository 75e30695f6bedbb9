#pragma once

#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/conformance/domain.hpp>
#include <banditcheck/checks/conformance/judgement.hpp>

namespace banditcheck {

/// `--tolerance`, `--ties` and `--warm-start`.
std::vector<Option> leniency_options();
Option false_alarm_option();
Leniency read_leniency(const Arguments& arguments);

/// `--actions`, `--contexts`, `--horizon` and `--binary-rewards`.
std::vector<Option> domain_options();
Domain read_domain(const Arguments& arguments, const Domain& usual = {});

Answer answer_with(const Judgement& judgement, Count first_index = 0);

}  // namespace banditcheck
