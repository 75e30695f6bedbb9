#include <banditcheck/checks/conformance/runs/habits.hpp>

#include <map>
#include <ranges>

namespace banditcheck {
namespace {

/// Of the rounds in which two habits part: how many, and how many went by each.
struct Votes {
  Count rounds = 0;
  Count for_one = 0;
  Count for_other = 0;

  void add(Action move, Action one, Action other) {
    if (one == other) return;
    ++rounds;
    for_one += move == one ? 1 : 0;
    for_other += move == other ? 1 : 0;
  }

  [[nodiscard]] bool are_many_and_unanimous() const {
    constexpr Count many = 200;
    return rounds >= many && rounds == std::max(for_one, for_other);
  }
};

}  // namespace

Action habitual_move(FloatRun& run, bool takes_last, bool takes_turns) {
  if (takes_turns || run.phase().rule != Rule::play) return run.choice(takes_last);
  const std::span<const double> truths = run.values();
  for (Action step = 0; step < truths.size(); ++step) {
    const Action action = takes_last ? truths.size() - 1 - step : step;
    if (truths[action] < 0 || truths[action] > 0) return action;
  }
  return 0;
}

namespace {

/// For a program that takes the first of ties, and for one that takes the last.
void vote_on_order(FloatRun& run, Action move, std::array<Votes, 2>& votes) {
  for (const bool takes_last : {false, true})
    votes.at(takes_last ? 1 : 0)
        .add(move, habitual_move(run, takes_last, false), run.choice(takes_last));
}

}  // namespace

Habits habits_in(const std::vector<Episode>& episodes, const PolicyFile& policy) {
  Votes last_or_first;
  Votes among_maximisers;
  // By phase.
  std::map<std::size_t, std::array<Votes, 2>> order_or_turns;
  for (const Episode& episode : episodes) {
    FloatRun run(policy, episode.setup);
    for (const Round& round : episode.rounds | std::views::take(300 + policy->lateness().lag())) {
      const Action action = round.action;
      run.show(round.features);
      run.advance();
      if (run.phase().rule != Rule::weights && !run.has_draws()) {
        const Action last = run.choice(true);
        const Action first = run.choice();
        last_or_first.add(action, last, first);
        if (run.phase().rule == Rule::maximise) among_maximisers.add(action, last, first);
      }
      if (run.phase().rule == Rule::play)
        vote_on_order(run, action, order_or_turns[run.memory().phase]);
      run.record(round);
    }
  }
  Habits habits{last_or_first.for_one > last_or_first.for_other};
  habits.never_takes_other_end = among_maximisers.are_many_and_unanimous() &&
                                 habits.takes_last == (among_maximisers.for_one > 0);
  for (const auto& [phase, votes] : order_or_turns) {
    // Choosing at random agrees with an order half of the time at most, and is more like turns.
    const Votes& order = votes.at(habits.takes_last ? 1 : 0);
    if (4 * order.for_one > 3 * order.rounds) habits.phases_in_order.insert(phase);
  }
  return habits;
}

}  // namespace banditcheck
