#include <algorithm>
#include <banditcheck/checks/pooling/fitting/fitted_environment.hpp>
#include <banditcheck/checks/text/numbers.hpp>

namespace banditcheck {
namespace {

RewardLaw law_in(const LogCell& cell, const LogCounts& counts) {
  std::vector<RewardLaw::Atom> atoms;
  for (const auto& [place, times] : counts.is_binned() ? cell.by_bin : cell.by_value) {
    const auto mean_of_bin = [&cell](std::size_t bin, Count size) {
      constexpr long digits = 9;
      const Rational mean = Rational::from_double(
          static_cast<double>(cell.sum_by_bin.at(bin) / static_cast<long double>(size)));
      return mean == 0 ? mean : with_significant_digits(mean, digits);
    };
    atoms.push_back({counts.is_binned() ? mean_of_bin(place, times) : counts.values[place],
                     Rational(times) / cell.rows});
  }
  return RewardLaw(atoms);
}

}  // namespace

LabelledEnvironment fitted_environment(const LogCounts& counts) {
  std::vector<LogCell> whole_contexts(counts.contexts.size());
  for (const auto& [key, cell] : counts.cells) whole_contexts[key.second].merge(cell);
  std::vector<RewardLaw> pooled;
  pooled.reserve(whole_contexts.size());
  for (const LogCell& context : whole_contexts) pooled.push_back(law_in(context, counts));

  Table marginals(counts.actions.size(), Row(counts.contexts.size()));
  RewardTable rewards(counts.actions.size(), pooled);
  for (const auto& [key, cell] : counts.cells) {
    const auto [action, context] = key;
    marginals[action][context] = Rational(cell.rows) / counts.rows_by_action[action];
    rewards[action][context] = law_in(cell, counts);
  }
  return {{std::move(marginals), std::move(rewards)}, {counts.actions}, {counts.contexts}};
}

}  // namespace banditcheck
