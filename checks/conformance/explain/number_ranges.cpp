#include <banditcheck/checks/conformance/explain/number_ranges.hpp>

#include <banditcheck/checks/conformance/bets/duel.hpp>
#include <banditcheck/checks/conformance/bets/law_finder.hpp>
#include <banditcheck/checks/conformance/mutants/written_numbers.hpp>
#include <banditcheck/checks/system/parallel.hpp>

namespace banditcheck {
namespace {

/// Bets against one value of a number, on two that lie further on.
class RangeBets {
 public:
  RangeBets(const WrittenNumber& number, double factor, double direction, const Terms& terms)
      : terms_(terms),
        finder_(terms.leniency, terms.random(Stream::ranges)),
        policy_(with_scaled(*terms.policy, number.place, factor)) {
    for (const double step : {1.12, 2.0})
      further_.push_back(
          {with_scaled(*terms.policy, number.place, factor * std::pow(step, direction))});
  }

  [[nodiscard]] bool has_won() const { return purse_.total() * terms_.alpha >= 2; }
  [[nodiscard]] bool goes_on() const { return !has_won() && work_left_ >= 0; }

  void follow(const Episode& episode) {
    Ways ways(policy_, episode.setup, std::max(1e-15, terms_.tolerance()));
    std::array<Rival, 2> rivals{{{further_[0], episode.setup}, {further_[1], episode.setup}}};
    for (const Round& round : episode.rounds) {
      ways.show(round.features);
      ways.advance();
      if (ways.is_lost() || !goes_on()) return;
      for (Rival& rival : rivals) {
        rival.run.show(round.features);
        rival.run.advance();
      }
      if (ways.rounds() >= terms_.leniency.warm_start && !LawFinder::is_wholly_open(ways))
        bet(ways, rivals, round.action);
      ways.record(round);
      for (Rival& rival : rivals) rival.run.record(round);
    }
  }

 private:
  void bet(Ways& ways, std::array<Rival, 2>& rivals, Action played) {
    finder_.forecast(ways, 32, next_);
    finder_.draw_reference(ways, next_);
    duel_.set_definition(next_.forecast);
    purse_.begin_round();
    for (std::size_t team = 0; team < rivals.size(); ++team) {
      finder_.forecast(rivals.at(team));
      duel_.set_rival(rivals.at(team).next.forecast, TieRule::evenly);
      settle_stakes(purse_, team, duel_.payoff_against(next_.reference(), played));
    }
    work_left_ -= static_cast<double>(ways.all().size() * ways.front().setup().actions *
                                      (1 + 2 * next_.forecast.draws));
  }

  const Terms& terms_;
  LawFinder finder_;
  PolicyFile policy_;
  std::vector<Mutant> further_;
  NextMove next_;
  Duel duel_;
  Purse purse_{2 * duel_stakes.size()};
  /// Counted in values worked out, since a round with draws costs a hundred without.
  double work_left_ = 1e6;
};

/// Whether the moves show that the number lies beyond this multiple of its written value.
/// `direction` is 1 for above, and −1 for below.
bool lies_beyond(const WrittenNumber& number, double factor, double direction,
                 const std::vector<Episode>& runs, const Terms& terms) {
  RangeBets bets(number, factor, direction, terms);
  try {
    for (auto run = runs.begin(); run != runs.end() && bets.goes_on(); ++run) {
      terms.require_time();
      bets.follow(*run);
    }
  } catch (const std::invalid_argument&) {
    return (factor - 1) * direction < 0;  // The policy has no value there, as it has where written.
  }
  return bets.has_won();
}

/// The low end if `direction` is 1, and the high end if it is −1.
double find_end(const WrittenNumber& number, double direction, const std::vector<Episode>& runs,
                const Terms& terms) {
  // These are logarithms of factors, to base 2.
  double rejected = -4 * direction;
  double allowed = 4 * direction;
  const auto is_rejected = [&](double power) {
    return lies_beyond(number, std::exp2(power), direction, runs, terms);
  };
  if (!is_rejected(rejected)) return direction > 0 ? 0 : std::numeric_limits<double>::infinity();
  while (std::abs(allowed - rejected) > std::max(0.016, std::abs(rejected) / 12)) {
    const double middle = (allowed + rejected) / 2;
    (is_rejected(middle) ? rejected : allowed) = middle;
  }
  return number.value * std::exp2(rejected);
}

}  // namespace

std::vector<NumberRange> find_ranges(const std::vector<Episode>& runs, const Terms& terms) {
  constexpr std::size_t most_numbers = 8;
  std::vector<WrittenNumber> numbers = numbers_in(terms.policy->definition);
  std::erase_if(numbers, [](const WrittenNumber& number) {
    return number.value <= 0 || number.counts_plays;
  });
  std::vector<NumberRange> ranges;
  for (std::size_t i = 0; i < std::min(most_numbers, numbers.size()); ++i)
    ranges.push_back({numbers[i].name, {0, 0}});
  std::atomic<bool> stop = false;
  for_each_in_parallel(2 * std::ssize(ranges), terms.threads, stop,
                       [&](Count item, unsigned /*worker*/) {
                         const auto number = static_cast<std::size_t>(item / 2);
                         Interval& values = ranges[number].values;
                         (item % 2 == 0 ? values.low : values.high) =
                             find_end(numbers[number], item % 2 == 0 ? 1 : -1, runs, terms);
                       });
  // No value fits such moves.
  std::erase_if(ranges,
                [](const NumberRange& range) { return range.values.low >= range.values.high; });
  return ranges;
}

}  // namespace banditcheck
