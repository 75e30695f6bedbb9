#include <banditcheck/checks/conformance/search/file_search.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/conformance/search/ruled_out.hpp>
#include <banditcheck/checks/conformance/search/search.hpp>
#include <banditcheck/checks/simulation/agent_run.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>

namespace banditcheck {
namespace {

void require_valid(const Domain& domain, const AnyPolicy& policy) {
  for (const Range range : {domain.actions, domain.contexts, domain.horizon}) {
    if (range.low < 1 || range.low > range.high) {
      refuse("{}..{} is not a range of positive numbers", range.low, range.high);
    }
  }
  limits::require_size(static_cast<std::size_t>(domain.actions.low),
                       static_cast<std::size_t>(domain.contexts.low));
  if (static_cast<Count>(policy.least_actions()) > domain.actions.high) {
    refuse("action {} needs more than {} actions; see --actions", policy.least_actions() - 1,
           domain.actions.high);
  }
}

class Search {
 public:
  Search(Agent& agent, const Referee& referee, const Domain& domain, SearchResult& result)
      : agent_(agent),
        referee_(referee),
        planner_(referee.policy.built_in(), domain, referee.leniency, referee.seed),
        wanted_(branches_of(referee.policy.built_in()) &
                ~ruled_out(referee.policy.built_in(), domain, referee.leniency)),
        result_(result) {}

  void run() {
    constexpr int ordinary_runs = 60;
    constexpr int guess_passes = 8;
    constexpr int test_passes = 3;
    constexpr int retries = 12;
    // Only very long horizons meet these budgets. The first leaves room for the boundaries.
    round_budget_ = 1'500'000;
    for (int i = 0; i < ordinary_runs; ++i) play(planner_.ordinary(i / (ordinary_runs - 1.0)));
    if (referee_.policy.built_in().is_adaptive()) {
      for (const Scenario& scenario : planner_.exploration_lengths()) play(scenario);
    }
    round_budget_ = 5'000'000;
    for (int pass = 0; pass < guess_passes; ++pass) play_guess_boundaries(wanted_);
    for (int pass = 0; pass < test_passes; ++pass) play_test_boundaries(wanted_);
    if (wanted_.any()) play(planner_.streak());
    if ((missing() & branches({Branch::first_step})).any())
      play(planner_.longest_exploration(Phase::first_step));
    if ((missing() & branches({Branch::second_step})).any())
      play(planner_.longest_exploration(Phase::second_step));
    for (int retry = 0; retry < retries && missing().any() && !result_.deviates(); ++retry) {
      play_guess_boundaries(missing());
      play_test_boundaries(missing());
      play(planner_.ordinary(1));
    }
  }

 private:
  [[nodiscard]] bool is_over() const { return referee_.stops && result_.deviates(); }
  [[nodiscard]] Branches missing() const { return wanted_ & ~result_.reached; }

  void play(const std::optional<Scenario>& scenario) {
    if (!scenario || is_over() || result_.rounds() >= round_budget_) return;
    const Random random(referee_.seed, 1, result_.episodes.size());
    result_.episodes.push_back(referee_.play(agent_, *scenario, random, result_.reached));
  }

  void play_guess_boundaries(const Branches& aims) {
    for (const Branch branch : {Branch::guess_barely_kept, Branch::guess_barely_replaced}) {
      if (is_over() || (aims & branches({branch})).none()) continue;
      play(planner_.guess_boundary(branch == Branch::guess_barely_replaced));
    }
  }

  void play_test_boundaries(const Branches& aims) {
    for (std::size_t kind = 0; kind < Threshold::kinds && !is_over(); ++kind) {
      const Threshold threshold = Threshold::numbered(kind);
      if (aims[threshold.bit()]) play(planner_.test_boundary(threshold));
    }
  }

  Agent& agent_;
  const Referee& referee_;
  Planner planner_;
  Branches wanted_;
  Count round_budget_ = 0;
  SearchResult& result_;
};

}  // namespace

bool SearchResult::deviates() const {
  return std::ranges::any_of(episodes,
                             [](const Episode& episode) { return episode.deviation.has_value(); });
}

Count SearchResult::rounds(Count skipped) const {
  Count total = 0;
  for (const Episode& episode : episodes)
    total += std::max<Count>(0, std::ssize(episode.rounds) - skipped);
  return total;
}

SearchResult search(Agent& agent, const Referee& referee, const Domain& domain) {
  require_valid(domain, referee.policy);
  judges_for(referee.policy, Table(referee.policy.least_actions(), Row{1}),
             {});  // It refuses a policy that cannot be judged.
  return guarded([&](SearchResult& result) {
    if (referee.policy.file()) return search_file(agent, referee, domain, result);
    Search(agent, referee, domain, result).run();
  });
}

SearchResult guarded(const std::function<void(SearchResult&)>& play) {
  SearchResult result;
  try {
    play(result);
  } catch (const AgentFailure& failure) {
    result.breakdown = failure.what();
  } catch (const OutOfTime&) {
    result.ran_out_of_time = true;
  }
  return result;
}

}  // namespace banditcheck
