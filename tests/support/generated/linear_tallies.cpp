#include "support/generated/linear_tallies.hpp"

#include <numeric>

namespace banditcheck::generated {

LinearTallies::LinearTallies(const Circuit& circuit, Sheet& sheet, const Style& style, Fault fault,
                             const RunSetup& setup)
    : circuit_(circuit),
      sheet_(sheet),
      fault_(fault),
      actions_(setup.actions),
      rows_{circuit.guess_as_features ? setup.contexts : setup.features},
      is_stale_(setup.actions, true) {
  if (!circuit.ridge) return;
  const Ridge fresh(rows_.size, sheet.value(*circuit.ridge)[0], style.kept_inverse, fault);
  if (circuit.reads_own_models()) own_.assign(actions_, fresh);
  if (circuit.reads_shared_model()) shared_.push_back(fresh);
  *sheet.stored(kFeatureCount) = static_cast<double>(rows_.size);
  for (const std::vector<double>& marginal : setup.marginals) {
    rows_.values.insert(rows_.values.end(), marginal.begin(), marginal.end());
  }
}

void LinearTallies::add(Action action, std::span<const double> features, double reward) {
  if (circuit_.guess_as_features) features = rows_.of(action);
  if (!own_.empty()) own_[action].add(features, reward);
  if (!shared_.empty()) shared_[0].add(features, reward);
  is_stale_[action] = true;
}

void LinearTallies::read_at(const FeatureRows& rows) {
  if (!circuit_.ridge) return;
  if (!circuit_.guess_as_features) rows_ = rows;
  for (Action a = 0; a < actions_; ++a) {
    if (!own_.empty() && is_stale_[a]) publish(own_[a], kRidgeMean, kRidgeWidth, a);
    if (!shared_.empty()) publish(shared_[0], kSharedMean, kSharedWidth, a);
    is_stale_[a] = !circuit_.guess_as_features;
  }
}

void LinearTallies::publish(const Ridge& model, Wire mean, Wire width, Action action) {
  sheet_.stored(mean)[action] = model.mean(rows_.of(action));
  if (circuit_.reads(width)) sheet_.stored(width)[action] = model.width(rows_.of(action));
}

void LinearTallies::draw_noise(Dice& dice) {
  if (!circuit_.reads(kSharedNoise)) return;
  std::vector<double> eta;
  for (Action a = 0; a < actions_; ++a) {
    if (a == 0 || fault_ == Fault::kNoiseForEachAction) eta = shared_[0].draw_noise(dice);
    sheet_.stored(kSharedNoise)[a] =
        std::inner_product(eta.begin(), eta.end(), rows_.of(a).begin(), 0.0);
  }
}

}  // namespace banditcheck::generated
