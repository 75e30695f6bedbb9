#include <banditcheck/checks/claims/biting_horizon.hpp>
#include <banditcheck/checks/claims/candidates.hpp>
#include <banditcheck/checks/claims/counterexample.hpp>
#include <banditcheck/checks/experiments/independence.hpp>
#include <banditcheck/checks/system/progress.hpp>
#include <banditcheck/checks/verdicts/regret_decider.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace banditcheck {
namespace {

class Hunt {
 public:
  Hunt(const RegretStatement& statement, const Contender& contender, Count horizon,
       const Effort& effort)
      : statement_(statement),
        contender_(contender),
        horizon_(horizon),
        effort_(effort.split(most_confirmations)) {
    const bool is_fast = contender.can_leap();
    // A run cut short still bounds its regret, so slow cases need not be played to the end.
    if (effort.max_steps == default_max_steps) effort_.max_steps = 2'000'000;
    effort_.max_runs = std::min<Count>(effort.max_runs, 2000);
    effort_.shows_progress = false;
    step_budget_ = std::max<Count>(is_fast ? 400'000'000 : 3'000'000,
                                   40 * std::min(horizon, effort_.max_steps));
  }

  SearchOutcome search() {
    constexpr std::size_t random_candidates = 150;
    const Strings names = named_candidates(horizon_);
    const std::size_t total = names.size() + random_candidates;
    Random random(effort_.seed, static_cast<std::uint64_t>(horizon_));
    Progress progress("the search");
    for (std::size_t i = 0; i < total && may_go_on(); ++i) {
      progress.report(static_cast<double>(i) / static_cast<double>(total));
      const auto candidate =
          i < names.size() ? build(names[i]) : random_candidate(horizon_, i % 2 == 0, random);
      if (!candidate) continue;
      if (auto found = examine(*candidate, i < names.size() ? names[i] : "a random environment"))
        return *found;
    }
    Finding finding{statement_.text, "betting"};
    finding.detail = fmt::format(
        "no counterexample in {} environments where the claim applies and is not vacuous", tried_);
    if (!closest_.empty())
      finding.detail +=
          fmt::format("; {} came closest, at {} of the way", closest_, readable(greatest_excess_));
    if (!may_go_on()) finding.detail += "; the search ran out of budget";
    if (runs_are_dependent_) finding.withdraw(std::string(dependent_runs));
    return {finding, {}, tried_};
  }

 private:
  static constexpr std::size_t most_confirmations = 12;

  [[nodiscard]] bool may_go_on() const {
    return !runs_are_dependent_ && steps_ < step_budget_ &&
           confirmations_ + 2 <= most_confirmations && !effort_.deadline.passed();
  }

  [[nodiscard]] std::optional<Environment> build(const std::string& name) const {
    try {
      return named_environment(name, horizon_).environment;
    } catch (const std::invalid_argument&) {
      return {};  // This family has no such member at this horizon.
    }
  }

  /// From a few runs: above 1 if the regret seems to be past the bound. Absent where the claim
  /// says nothing, or the policy is not defined.
  std::optional<double> excess(const Environment& environment) {
    constexpr Count runs = 2;
    const Situation situation{environment, "", horizon_};
    if (!bites(statement_, situation)) return {};
    std::optional<Experiment> experiment;
    try {
      experiment.emplace(contender_, environment, horizon_, effort_);
    } catch (const std::invalid_argument&) {
      return {};
    }
    const double largest_gap = environment.trivial_bound(1).to_double();
    Count unplayed = 0;
    experiment->run({0, runs}, [&unplayed](const Run& run) { unplayed += run.unplayed; });
    experiment->dismiss_agents();
    steps_ += experiment->steps();
    const double worst = experiment->summary().regret.mean();
    const double best = worst - largest_gap * static_cast<double>(unplayed) / runs;
    const double bound = statement_.bound(Sizes(situation));
    if (statement_.side == Side::at_least) return bound / worst;
    return bound < 0 ? 2 : best / bound;
  }

  Environment simplify(Environment environment, double least_excess) {
    const auto still_fails = [&](const Environment& form) {
      return !effort_.deadline.passed() && excess(form).value_or(0) >= least_excess;
    };
    for (int step = 0; step < 100 && steps_ < step_budget_; ++step) {
      const std::vector<Environment> forms = plainer_forms(environment);
      const auto plainer = std::ranges::find_if(forms, still_fails);
      if (plainer == forms.end()) break;
      environment = *plainer;
    }
    return environment;
  }

  std::optional<SearchOutcome> confirm(const Environment& environment, const std::string& origin) {
    Effort fresh = effort_;
    fresh.seed = Random(effort_.seed, ++confirmations_).bits() >> 33;
    const Finding finding =
        decide_regret(statement_, contender_, {environment, "", horizon_}, fresh);
    if (finding.detail == dependent_runs) runs_are_dependent_ = true;
    if (finding.verdict != Verdict::refuted) return {};
    return SearchOutcome{finding, {{environment, origin, fresh}}, tried_};
  }

  std::optional<SearchOutcome> examine(const Environment& environment, const std::string& origin) {
    const auto seen = excess(environment);
    if (!seen) return {};
    ++tried_;
    // A confirmation is spent only on a case that looks worse than all before it.
    if (!(*seen > greatest_excess_)) return {};
    greatest_excess_ = *seen;
    closest_ = origin;
    const auto found = *seen > 1 ? confirm(environment, origin) : std::nullopt;
    if (!found) return {};
    return confirm(simplify(environment, std::min(*seen, 2.0)), origin).value_or(*found);
  }

  const RegretStatement& statement_;
  const Contender& contender_;
  Count horizon_;
  Effort effort_;
  Count step_budget_;
  Count steps_ = 0;
  std::size_t confirmations_ = 0;
  int tried_ = 0;
  bool runs_are_dependent_ = false;
  double greatest_excess_ = 0;
  std::string closest_;
};

}  // namespace

SearchOutcome find_counterexample(const RegretStatement& statement, const Contender& contender,
                                  Count horizon, const Effort& effort) {
  return Hunt(statement, contender, horizon, effort).search();
}

}  // namespace banditcheck
