#include <banditcheck/checks/decisions/exact_chances.hpp>
#include <banditcheck/checks/policies/no_value.hpp>

#include <algorithm>
#include <numeric>

namespace banditcheck {
namespace {

/// Sets numbers in proportion to the weights. Returns false if the enclosures are too wide.
bool weigh_by_enclosures(ExactRun& run, std::vector<double>& weights) {
  const auto exponent = run.phase().exponent;
  for (Action action = 0; action < weights.size(); ++action) {
    const Enclosure range = run.value_of({exponent.value_or(run.phase().value), action});
    const double width = range.high - range.low;
    if (!(width <= narrow_share * (exponent ? 1 : range.low))) return false;
    weights[action] = range.low + width / 2;
  }
  const double top = std::ranges::max(weights);
  for (double& weight : weights) weight = exponent ? std::exp(weight - top) : weight / top;
  return exponent || top > 0;
}

enum class Weighed : std::uint8_t { well, to_no_law, too_roughly };

/// Likewise.
Weighed weigh_precisely(const CompiledPhase& phase, PreciseValues& precise,
                        std::vector<double>& weights) {
  PreciseArithmetic& arithmetic = precise.arithmetic;
  const NodeId id = phase.exponent.value_or(phase.value);
  PreciseArithmetic scaling;  // Any of the largest will do, so a tie here is none of the formula's.
  Precise top = precise.at(id, 0);
  for (Action action = 0; action < weights.size(); ++action) {
    if (!phase.exponent && arithmetic.sign(precise.at(id, action)) < 0) return Weighed::to_no_law;
    top = scaling.apply(Op::max, top, precise.at(id, action));
  }
  if (top.infinite() != 0) return Weighed::to_no_law;
  if (PreciseArithmetic signs; !phase.exponent && signs.sign(top) == 0)
    return signs.open_ties == 0 ? Weighed::to_no_law : Weighed::too_roughly;
  for (Action action = 0; action < weights.size(); ++action) {
    const Precise scaled =
        arithmetic.apply(phase.exponent ? Op::subtract : Op::divide, precise.at(id, action), top);
    const auto weight_at = [&phase](double x) { return phase.exponent ? std::exp(x) : x; };
    const auto [low, high] = scaled.enclosure();
    if (!(weight_at(high) - weight_at(low) <= narrow_share)) return Weighed::too_roughly;
    weights[action] = std::max(0.0, weight_at(scaled.to_double()));
  }
  return Weighed::well;
}

double sum_of_weights(const CompiledPhase& phase, PreciseValues& precise, std::size_t actions) {
  double total = 0;
  for (Action action = 0; action < actions; ++action) {
    const double value = precise.at(phase.exponent.value_or(phase.value), action).to_double();
    total += phase.exponent ? std::exp(value) : value;
  }
  return total;
}

}  // namespace

double exact_explore(const Setting& setting, ExactRun& run, PreciseValues& precise, Count round) {
  const auto id = run.phase().explore;
  if (!id) return 0;
  const auto [low, high] = run.value_of(Cell{*id});
  if (high <= 1 && high - low <= narrow_share * low) return (low + high) / 2;
  const Precise& chance = precise.at(*id);
  if (const Enclosure range = chance.enclosure();
      range.high - range.low > narrow_share && range.low <= 1 && range.high >= 0)
    throw std::invalid_argument(
        rough_chances_message(*setting.policy, run.memory().phase, round, "explore"));
  if (precise.arithmetic.sign(chance) < 0 || precise.arithmetic.compare(chance, Rational(1)) > 0) {
    throw std::invalid_argument(
        bad_explore_message(*setting.policy, run.memory().phase, round, chance.to_double()));
  }
  return std::clamp(chance.to_double(), 0.0, 1.0);
}

void exact_chances(const Setting& setting, ExactRun& run, PreciseValues& precise, Count round,
                   std::vector<double>& chances) {
  chances.resize(setting.actions());
  const Weighed weighed = weigh_by_enclosures(run, chances)
                              ? Weighed::well
                              : weigh_precisely(run.phase(), precise, chances);
  if (weighed == Weighed::too_roughly)
    throw std::invalid_argument(
        rough_chances_message(*setting.policy, run.memory().phase, round, "the weights"));
  if (weighed == Weighed::to_no_law) {
    throw std::invalid_argument(
        bad_weights_message(*setting.policy, run.memory().phase, round,
                            sum_of_weights(run.phase(), precise, chances.size())));
  }
  const double explore = exact_explore(setting, run, precise, round);
  const double scale = (1 - explore) / std::reduce(chances.begin(), chances.end());
  for (double& chance : chances)
    chance = explore / static_cast<double>(chances.size()) + scale * chance;
}

}  // namespace banditcheck
