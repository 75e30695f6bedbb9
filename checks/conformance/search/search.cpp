#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/conformance/search/round_cap.hpp>
#include <banditcheck/checks/conformance/search/search.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <banditcheck/checks/conformance/search/branch_hunt.hpp>
#include <banditcheck/checks/conformance/search/control.hpp>
#include <banditcheck/checks/conformance/search/player.hpp>
#include <banditcheck/checks/conformance/search/script.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>

namespace banditcheck {
namespace {

/// Only very long openings meet this.
constexpr Count most_search_rounds = 5'000'000;

class Search {
 public:
  Search(Agent& agent, Judge& judge, std::span<const Mutant> mutants, const Terms& terms)
      : player_(agent, terms), judge_(judge), mutants_(mutants), terms_(terms) {}

  SearchResult run() {
    auto* const bettor = dynamic_cast<BettingJudge*>(&judge_);
    control_ =
        bettor != nullptr ? betting_control(*bettor, terms_) : exact_control(mutants_, terms_);
    result_.ending = guarded([this] { play_all(); });
    if (result_.ending.ran_out_of_rounds && !judge_.deviates())
      result_.ending.ran_out_of_time = guarded([this] { take_stock(); }).ran_out_of_time;
    result_.episodes = std::move(player_.episodes);
    for (const auto& [gain, scenario] : gains_) result_.most_telling.push_back(scenario);
    return std::move(result_);
  }

 private:
  /// Of a search that was cut short: what its rounds have left unchecked.
  void take_stock() {
    if (!has_reviewed_) control_->review(player_.episodes, special_);
    result_.branches = BranchHunt(judge_.coverage(), terms_).lists();
    result_.mutants = control_->tally();
  }

  void play_all() {
    for_each_scripted(terms_, [this](const Scenario& scenario, bool is_special) {
      // Where long openings use up the budget, room is kept for the corners and the boundaries.
      const bool may_be_skipped = !is_special && scenario.rounds_to_use_all == 0;
      if (judge_.progress().rounds <
              (may_be_skipped ? most_search_rounds / 3 : most_search_rounds) ||
          scenario.rounds_to_use_all > 0)
        play(scenario, is_special);
      return !judge_.deviates();
    });
    if (judge_.deviates()) return;

    terms_.habits = habits_in(player_.episodes, terms_.policy);
    BranchHunt hunt(judge_.coverage(), terms_);
    while (const auto scenario = may_hunt() ? hunt.next_scenario() : std::nullopt)
      play(*scenario, true);
    if (judge_.deviates()) return;

    control_->review(player_.episodes, special_);
    has_reviewed_ = true;
    while (const auto scenario = may_hunt() ? control_->next_scenario() : std::nullopt) {
      const std::size_t first = player_.episodes.size();
      play(*scenario);
      for (const Episode& episode : std::span(player_.episodes).subspan(first))
        control_->watch(episode);
    }
    // A lead that is still growing deserves the chance to become a verdict.
    for (int tries = 0; tries < 30 && judge_.suspicion() > 10 && !judge_.deviates(); ++tries)
      play(Scenario(gains_.begin()->second));
    if (judge_.deviates()) return;

    result_.branches = hunt.lists();
    result_.advice = hunt.advice();
    result_.mutants = control_->tally();
    result_.allows_anything = control_->allows_anything();
  }

  [[nodiscard]] bool may_hunt() const {
    return terms_.steers && !judge_.deviates() && judge_.progress().rounds < 2 * most_search_rounds;
  }

  void play(const Scenario& scenario, bool is_special = false) {
    constexpr std::size_t most_kept = 3;
    const double before = judge_.suspicion();
    const Count rounds = rounds_due(scenario, *terms_.policy);
    player_.repeat(scenario, rounds, &judge_);
    gains_.emplace(
        judge_.deviation() ? std::numeric_limits<double>::infinity() : judge_.suspicion() / before,
        scenario);
    if (gains_.size() > most_kept) gains_.erase(std::prev(gains_.end()));
    if (is_special) special_.push_back(scenario);
  }

  Player player_;
  Judge& judge_;
  std::span<const Mutant> mutants_;
  Terms terms_;
  std::unique_ptr<Control> control_;
  bool has_reviewed_ = false;
  SearchResult result_;
  std::vector<Scenario> special_;
  /// By the factor by which the judge's suspicion grew.
  std::multimap<double, Scenario, std::greater<>> gains_;
};

}  // namespace

Ending guarded(const std::function<void()>& play) {
  try {
    play();
  } catch (const AgentFailure& failure) {
    return {failure.what()};
  } catch (const OutOfRounds&) {
    return {.ran_out_of_rounds = true};
  } catch (const OutOfTime&) {
    return {.ran_out_of_time = true};
  }
  return {};
}

void require_valid(const Terms& terms) {
  const Domain& domain = terms.domain;
  for (const Range range : {domain.actions, domain.contexts, domain.horizon, domain.features}) {
    if (range.low < 1 || range.low > range.high)
      refuse("{}..{} is not a range of positive numbers", range.low, range.high);
  }
  limits::require_size(static_cast<std::size_t>(domain.actions.low),
                       static_cast<std::size_t>(domain.contexts.low));
  if (domain.features.high > limits::features)
    refuse("past the limit of {} features", with_commas(limits::features));
  require_valid(domain.rewards);
  const Lateness& lateness = terms.policy->lateness();
  if (lateness.batch > 1 && lateness.delay)
    refuse(
        "give either --batch or --delay: a program that keeps batches is told each outcome at "
        "once");
  if (lateness.lag() > limits::searched_lag)
    refuse(
        "each run would have to last several batches or delays, so those may be at most {} rounds "
        "here. Judge your code with a shorter one, or audit a log",
        with_commas(limits::searched_lag));
  if (const std::size_t least = terms.policy->least_actions();
      static_cast<Count>(least) > domain.actions.high)
    refuse("action {} needs more than {} actions; see --actions", least - 1, domain.actions.high);
}

SearchResult search(Agent& agent, Judge& judge, std::span<const Mutant> mutants,
                    const Terms& terms) {
  require_valid(terms);
  return Search(agent, judge, mutants, terms).run();
}

std::vector<Episode> gather_runs(Agent& agent, const Terms& terms) {
  Player player(agent, terms);
  Count rounds = 0;
  for_each_scripted(terms, [&](const Scenario& scenario, bool /*is_special*/) {
    rounds += std::ssize(player.play(scenario, nullptr).rounds);
    return rounds < most_search_rounds / 3;
  });
  return std::move(player.episodes);
}

}  // namespace banditcheck
