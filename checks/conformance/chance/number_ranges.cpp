#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/conformance/chance/duel.hpp>
#include <banditcheck/checks/conformance/chance/number_ranges.hpp>
#include <banditcheck/checks/system/parallel.hpp>

namespace banditcheck {
namespace {

/// One round's bets against the first policy, on each of the other two.
void bet_on_further_values(std::array<ChanceRun, 3>& now, Action played, LawFinder& finder,
                           Duel& duel, Purse& purse) {
  finder.forecast(now[0], 32);
  finder.draw_reference(now[0], true);
  duel.set_definition(now[0]);
  purse.begin_round();
  for (std::size_t team = 0; team < 2; ++team) {
    finder.forecast_rival(now.at(team + 1));
    duel.set_rival(now.at(team + 1), TieRule::evenly);
    settle_stakes(purse, team, duel.payoff_against(now[0].reference(), played));
  }
}

/// Whether the moves show that the number lies beyond this multiple of its written value.
/// `direction` is 1 for above, and −1 for below.
bool lies_beyond(const WrittenNumber& number, double factor, double direction,
                 const std::vector<Episode>& runs, const Referee& referee) {
  std::vector<ChancePolicy> policies;
  for (const double step : {1.0, 1.12, 2.0})
    policies.push_back(
        {{with_scaled(*referee.policy.file(), number.place, factor * std::pow(step, direction))}});
  LawFinder finder(referee.leniency, Random(referee.seed, 11));
  Purse purse(2 * duel_stakes.size());
  Duel duel;
  // Counted in values worked out, since a round with draws costs a hundred without.
  double work_left = 1e6;
  for (const Episode& episode : runs) {
    if (referee.deadline.passed()) throw OutOfTime();
    std::array<ChanceRun, 3> now{
        {{policies[0], episode.setup}, {policies[1], episode.setup}, {policies[2], episode.setup}}};
    for (const auto& [action, context, reward] : episode.rounds) {
      for (ChanceRun& policy : now) policy.run.advance();
      if (now[0].rounds() >= referee.leniency.warm_start) {
        bet_on_further_values(now, action, finder, duel, purse);
        if (purse.total() * referee.alpha >= 2) return true;
        work_left -= static_cast<double>(episode.setup.actions * (1 + 2 * now[0].forecast.draws));
        if (work_left < 0) return false;
      }
      for (ChanceRun& policy : now) policy.run.record(action, context, reward);
    }
  }
  return false;
}

/// The low end if `direction` is 1, and the high end if it is −1.
double find_end(const WrittenNumber& number, double direction, const std::vector<Episode>& runs,
                const Referee& referee) {
  // These are logarithms of factors, to base 2.
  double rejected = -4 * direction;
  double allowed = 4 * direction;
  const auto is_rejected = [&](double power) {
    return lies_beyond(number, std::exp2(power), direction, runs, referee);
  };
  if (!is_rejected(rejected)) return direction > 0 ? 0 : std::numeric_limits<double>::infinity();
  while (std::abs(allowed - rejected) > std::max(0.016, std::abs(rejected) / 12)) {
    const double middle = (allowed + rejected) / 2;
    (is_rejected(middle) ? rejected : allowed) = middle;
  }
  return number.value * std::exp2(rejected);
}

}  // namespace

std::vector<NumberRange> find_ranges(const std::vector<Episode>& runs, const Referee& referee) {
  constexpr std::size_t most_numbers = 8;
  const std::vector<WrittenNumber> numbers = numbers_in(*referee.policy.file());
  std::vector<NumberRange> ranges;
  for (std::size_t i = 0; i < std::min(most_numbers, numbers.size()); ++i)
    ranges.push_back({numbers[i].name, {0, 0}});
  std::atomic<bool> stop = false;
  for_each_in_parallel(2 * std::ssize(ranges), referee.threads, stop,
                       [&](Count item, unsigned /*worker*/) {
                         const auto number = static_cast<std::size_t>(item / 2);
                         Interval& values = ranges[number].values;
                         (item % 2 == 0 ? values.low : values.high) =
                             find_end(numbers[number], item % 2 == 0 ? 1 : -1, runs, referee);
                       });
  // No value fits such moves.
  std::erase_if(ranges,
                [](const NumberRange& range) { return range.values.low >= range.values.high; });
  return ranges;
}

}  // namespace banditcheck
