#include <fmt/format.h>
#include <banditcheck/checks/conformance/bets/duel.hpp>
#include <banditcheck/checks/conformance/bets/stated_chances.hpp>

namespace banditcheck {
namespace {

constexpr std::array suspicions_in_words{
    "ties go to the first action more often than the stated chances say",
    "ties go to the last action more often than the stated chances say",
    "the moves are spread more evenly than the stated chances say",
    "the chances stated for tied actions are too high for how often each is played",
    "the stated chances are higher than the definition's",
    "the stated chances are lower than the definition's"};

double distance_from(Interval range, double value) {
  return std::max({0.0, range.low - value, value - range.high});
}

}  // namespace

std::optional<Misstatement> find_misstatement(const StatedChances& stated, const MoveLaw& law,
                                              Action move, double tolerance,
                                              const Labels& actions) {
  // Our own chances are doubles too.
  const double allowance = tolerance + 1e-13 + law.drift;
  std::optional<Misstatement> worst;
  const auto check = [&](Action action, double chance) {
    const Interval legal = law.draws > 0 ? Interval{0, 1} : law.range_of(action);
    const double error = std::isnan(chance) ? 1 : distance_from(legal, chance);
    if (error <= (worst ? worst->error : allowance)) return;
    worst = {fmt::format("the chance of action {} was stated as {:.12g}, but it is {}",
                         actions[action], chance,
                         legal.low == legal.high
                             ? fmt::format("{:.12g}", legal.low)
                             : fmt::format("from {:.12g} to {:.12g}", legal.low, legal.high)),
             error};
  };
  if (stated.of_move) check(move, *stated.of_move);
  const std::vector<double>& all = stated.of_each;
  if (all.empty()) return worst;
  if (all.size() != law.sure.size())
    return Misstatement{
        fmt::format("{} chances were stated for {} actions", all.size(), law.sure.size()), 1};
  for (Action action = 0; action < all.size(); ++action) check(action, all[action]);
  if (worst) return worst;

  const double total = std::reduce(all.begin(), all.end());
  if (const double error = std::abs(total - 1) / static_cast<double>(all.size()); error > allowance)
    return Misstatement{fmt::format("the stated chances sum to {:.12g}", total), error};
  if (const double error = std::abs(stated.of_move.value_or(all[move]) - all[move]);
      error > allowance)
    return Misstatement{"the chance stated for the move is not the one in the list", error};
  return {};
}

StatementBets::StatementBets(double tolerance)
    : tolerance_(tolerance + 1e-13), purse_(suspicions_in_words.size() * duel_stakes.size()) {}

void StatementBets::settle(Suspicion suspicion, double payoff) {
  settle_stakes(purse_, static_cast<std::size_t>(suspicion), payoff);
}

/// If every tied action can be played, the mean of 1/chance over their plays is their number.
void StatementBets::bet_on_ties(double stated, const MoveLaw& law, Action move) {
  if (law.draws > 0 || law.tied.empty()) return;
  double least_chance = 1;
  for (const Action action : law.tied) least_chance = std::min(least_chance, law.sure[action]);
  if (least_chance <= 0) return;
  const double inverse = std::ranges::binary_search(law.tied, move)
                             ? 1 / std::max(least_chance, stated - tolerance_ - law.drift)
                             : 0;
  settle(Suspicion::too_high_in_ties,
         1 + least_chance * (static_cast<double>(law.tied.size()) - inverse));
}

void StatementBets::bet(const StatedChances& stated, const NextMove& definition, Action move) {
  const std::optional<double> chance = stated.of(move);
  if (!chance) return;
  purse_.begin_round();
  const MoveLaw& law = definition.reference();
  const double allowance = tolerance_ + (law.draws > 0 ? coarseness_ + law.drift : 0);
  if (law.draws > 0 && *chance > 0) coarseness_ = std::min(coarseness_, *chance);
  // For any law q fixed beforehand, q(move) over the move's true chance has a mean of at most 1.
  // So has q(move) over a share of m draws plus 1/m.
  for (const TieRule rule : tie_rules) {
    definition.forecast.split(rule, chances_);
    settle(static_cast<Suspicion>(rule), chances_[move] / (std::max(0.0, *chance) + allowance));
  }
  bet_on_ties(*chance, law, move);
  if (law.draws == 0) return;
  // The share of the draws that gave the move estimates its chance without bias. The program's own
  // share is up to 1/m more if it plays one of its draws.
  const Interval share = law.chance_of_action(move);
  settle(Suspicion::too_high, std::max(0.0, 1 + *chance - allowance - share.high));
  settle(Suspicion::too_low, std::max(0.0, 1 + share.low - *chance - tolerance_ - law.drift));
}

Strings StatementBets::findings() const {
  const auto richest = std::ranges::max_element(purse_.wealths());
  if (*richest < 1) return {};
  return {suspicions_in_words.at(static_cast<std::size_t>(richest - purse_.wealths().begin()) /
                                 duel_stakes.size())};
}

}  // namespace banditcheck
