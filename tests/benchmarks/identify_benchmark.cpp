// How often `identify` finds the right name, and `conform` the right cause, for code written apart.

#include "support/generated/generated_case.hpp"
#include "support/random_policies.hpp"
#include "support/tuned_policies.hpp"

#include <banditcheck/checks/conformance/conform.hpp>
#include <banditcheck/checks/conformance/explain/explanation_text.hpp>
#include <banditcheck/checks/conformance/identify/identify_program.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>

#include <benchmark/benchmark.h>

#include <functional>

namespace banditcheck {
namespace {

std::string candidates_in(const Identification& found) {
  Strings names;
  for (const Candidate& candidate : found.candidates)
    names.push_back(join({describe(candidate.explanation), join(candidate.flags, " ")}, " "));
  if (!found.nearest) return join(names, " | ") + found.breakdown.value_or("");
  const auto& judgement = found.nearest->judgement;
  return "none; nearest " + (judgement ? "(" + judgement->verdict() + ") " : "") +
         describe(found.nearest->explanation);
}

std::string identified_as(const AgentFactory& program, bool takes_features = false) {
  return candidates_in(identify(
      program, {.policy = read_policy("uniform"),
                .least_features = takes_features ? FeatureShape::one_row : FeatureShape::none}));
}

std::string cause_found(const RandomVariant& variant) {
  const Judgement judgement =
      conform(random_policy(variant), {read_policy(variant.policy)}).judgement;
  return judgement.diagnosis.empty() ? judgement.verdict() + ", unexplained"
                                     : describe(judgement.diagnosis.front());
}

void add_labelled(const std::string& name, const std::function<std::string()>& work) {
  const auto once = [work](benchmark::State& state) {
    while (state.KeepRunning()) state.SetLabel(work());
  };
  benchmark::RegisterBenchmark(name.c_str(), once)->Iterations(1)->Unit(benchmark::kSecond);
}

bool add_identify_benchmarks() {
  for (const TunedPolicy& policy : catalogue_at_random(1))
    add_labelled("identify/catalogue/" + policy.text(),
                 [policy] { return identified_as(tuned_policy(policy), policy.takes_features()); });
  for (std::uint64_t seed = 1; seed <= 12; ++seed)
    add_labelled("identify/generated/" + std::to_string(seed),
                 [seed] { return identified_as(generated_case(seed).correct); });
  for (const auto& bugs : {promised_bugs(), second_bugs()}) {
    for (const RandomVariant& bug : bugs)
      add_labelled("explain/" + bug.policy + "/" + bug.quirk, [bug] { return cause_found(bug); });
  }
  return true;
}

[[maybe_unused]] const bool added_identify_benchmarks = add_identify_benchmarks();

}  // namespace
}  // namespace banditcheck
