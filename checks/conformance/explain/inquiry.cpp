#include <banditcheck/checks/conformance/explain/inquiry.hpp>
#include <banditcheck/checks/conformance/explain/restatements.hpp>
#include <banditcheck/checks/conformance/explain/separation.hpp>
#include <banditcheck/checks/conformance/search/planner.hpp>
#include <banditcheck/checks/conformance/search/player.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <utility>

namespace banditcheck {
namespace {

struct SurveyStep {
  Count actions;
  Count rounds;
  /// In all, over runs of one scenario.
  Count total;
};

// Short runs show a prior and a warm start. Long ones show a batch, a window and a schedule.
constexpr std::array<SurveyStep, 16> survey_plan{{{2, 8, 240},
                                                  {3, 150, 150},
                                                  {3, 12, 240},
                                                  {4, 40, 160},
                                                  {2, 400, 400},
                                                  {5, 100, 200},
                                                  {2, 5, 200},
                                                  {3, 1200, 1200},
                                                  {2, 8, 320},
                                                  {8, 200, 200},
                                                  {2, 30, 240},
                                                  {3, 8, 240},
                                                  {2, 12, 360},
                                                  {3, 60, 240},
                                                  {2, 4, 200},
                                                  {4, 300, 300}}};

std::vector<Count> plays_in(const Episode& run) {
  std::vector<Count> plays(run.setup.actions);
  for (const Round& round : run.rounds) ++plays[round.action];
  return plays;
}

}  // namespace

Terms neutral_terms(const Terms& terms) {
  Terms neutral = terms;
  neutral.least_features = terms.features();
  // A batch is the program's own business.
  neutral.policy = with_lateness(read_policy("uniform"), {1, terms.policy->lateness().delay});
  neutral.domain.actions.low =
      std::max(terms.domain.actions.low, static_cast<Count>(terms.policy->least_actions()));
  return neutral;
}

Agent& Inquiry::agent() {
  if (!agent_) agent_ = make_agent_();
  return *agent_;
}

void Inquiry::play(const Scenario& scenario, const Terms& terms, Count rounds) {
  // The first few numbers are those of a search and its witnesses.
  Player player(agent(), terms, 100 + draws_++);
  while (rounds > 0) rounds -= std::ssize(runs.emplace_back(player.play(scenario, nullptr)).rounds);
}

void Inquiry::survey(Count rounds) {
  const Terms neutral = neutral_terms(terms_);
  Planner planner(neutral, neutral.domain, neutral.random(Stream::further_runs, ++draws_));
  for (; surveyed_ < rounds; ++surveys_) {
    const SurveyStep& step = survey_plan.at(surveys_ % survey_plan.size());
    const bool is_longest = step.rounds > 1000 && surveys_ / survey_plan.size() == 1;
    Scenario scenario = planner.plain(step.actions, is_longest ? 3 * step.rounds : step.rounds);
    if (step.rounds >= 300) scenario.reversal = scenario.rounds / 2;
    const std::size_t before = runs.size();
    play(scenario, neutral, step.total);
    for (const Episode& run : std::span(runs).subspan(before)) surveyed_ += std::ssize(run.rounds);
  }
}

bool Inquiry::seems_deterministic() {
  const Terms neutral = neutral_terms(terms_);
  Planner planner(neutral, neutral.domain, neutral.random(Stream::further_runs, ++draws_));
  int repeated = 0;
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    Scenario scenario = planner.plain(4, 200);
    for (auto& row : scenario.rewards) std::ranges::fill(row, 0.5);
    scenario.noise = Scenario::Noise::fractions;
    scenario.seed = seed;
    play(scenario, neutral);
    play(scenario, neutral);
    repeated += plays_in(runs.back()) == plays_in(runs[runs.size() - 2]) ? 1 : 0;
  }
  return repeated >= 2;
}

bool Inquiry::ignores_rewards() {
  const Terms neutral = neutral_terms(terms_);
  Scenario scenario =
      Planner(neutral, neutral.domain, neutral.random(Stream::further_runs, ++draws_))
          .plain(2, 2000);
  scenario.horizon =
      std::clamp(scenario.rounds, neutral.domain.horizon.low, neutral.domain.horizon.high);
  for (const Action paid : {0U, 1U}) {
    for (Action action = 0; action < scenario.actions(); ++action)
      std::ranges::fill(scenario.rewards[action], action == paid ? 1 : 0);
    play(scenario, neutral);
  }
  return scenario.actions() > 1 &&
         std::ranges::equal(runs.back().rounds, runs[runs.size() - 2].rounds, {}, &Round::action,
                            &Round::action);
}

void Inquiry::probe(const Explanation& leader) {
  const Terms terms = leader.under(terms_);
  for (const Scenario& scenario : telling_scenarios(leader, open, terms_, ++draws_))
    play(scenario, terms, terms.policy->is_random ? 3000 : 1);
}

Diagnosis Inquiry::pursue(Sieve& sieve, const Confirmation& confirm, std::size_t most) {
  constexpr int most_steps = 60;
  std::set<std::string> probed;
  std::map<std::string, Result> results;
  // Eight trials, or three failed ones of a randomised policy.
  int trials_left = 8;
  const auto is_untried = [&results](const Explanation& one) {
    return !results.contains(one.key());
  };
  const auto has_passed = [&](const Explanation& one) {
    return !is_untried(one) && results.at(one.key()) == Result::passed;
  };
  bool has_news = true;
  for (int step = 0;; ++step) {
    if (has_news) open = without_restatements(sieve.survivors(runs), terms_);
    const auto next = std::ranges::find_if(open, is_untried);

    if (next == open.end() ||
        std::cmp_greater_equal(std::count_if(open.begin(), next, has_passed), most) ||
        trials_left <= 0 || step == most_steps)
      break;
    const bool is_random = next->behaviour.policy->is_random;
    const std::size_t before = runs.size();
    has_news = false;
    // Bets take long, so a randomised leader is probed only once, and only if it has a rival.
    if (is_random ? probed.empty() && open.size() > 1 : !probed.contains(next->key())) {
      probed.insert(next->key());
      probe(*next);
    } else {
      const Result result = results[next->key()] = confirm(*next, runs);
      if (result == Result::refuted) sieve.strike(*next);
      has_news = result == Result::refuted;
      trials_left -= is_random && result != Result::passed ? 3 : 1;
    }
    has_news = has_news || runs.size() > before;
  }
  Diagnosis passed;
  for (const Explanation& one : open) {
    if (has_passed(one)) passed.push_back(sieve.with_ranges(one, runs));
  }
  return passed;
}

}  // namespace banditcheck
