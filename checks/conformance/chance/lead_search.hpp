#pragma once

#include <banditcheck/checks/conformance/chance/chance_mutants.hpp>
#include <banditcheck/checks/conformance/chance/move_law.hpp>
#include <banditcheck/checks/conformance/chance/trial.hpp>

namespace banditcheck {

/// A mutant is set aside if its law is this close to the definition's, in every trial searched. It
/// is the Kullback–Leibler divergence for each round, to second order.
inline constexpr double negligible_divergence = 5e-4;

/// The trial in which a mutant, under one tie rule, strays furthest from the definition.
struct Lead {
  ChanceTrial trial;
  double divergence = 0;
};

/// For each of the mutants, by tie rule. The definition itself plays random trials, so this owes
/// nothing to the script or to the program. Throws `OutOfTime`.
std::vector<std::array<Lead, tie_rules.size()>> find_leads(std::span<const ChancePolicy> mutants,
                                                           const Referee& referee,
                                                           const Domain& domain);

}  // namespace banditcheck
