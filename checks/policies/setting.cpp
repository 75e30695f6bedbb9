#include <algorithm>
#include <banditcheck/checks/policies/no_value.hpp>
#include <banditcheck/checks/policies/precise_values.hpp>
#include <banditcheck/checks/policies/setting.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/reference/policy.hpp>

namespace banditcheck {

Setting::Setting(PolicyFile file, std::shared_ptr<const Table> guessed, Count rounds,
                 RewardRange range, std::size_t given_features)
    : policy(std::move(file)),
      guess(std::move(guessed)),
      horizon(rounds),
      rewards(range),
      features(policy->ridge && !policy->takes_features() ? contexts() : given_features),
      constants(policy->graph.size()),
      constant_enclosures(policy->graph.size(), Enclosure::unknown()) {
  if (horizon < 1) throw std::invalid_argument("the horizon must be at least 1");
  if (const auto& twin = policy->twin) require_playable(*twin, *guess, horizon);
  for (Action action = 0; action < actions() && policy->reads.any_of({Input::guess}); ++action) {
    for (const Rational& weight : (*guess)[action])
      guess_enclosures.push_back(Precise(weight).enclosure());
  }
  const ExactFacts none(0, 0, {});
  const Slots no_slots;
  for (NodeId id = 0; id < policy->graph.size(); ++id) {
    if (!policy->graph[id].is_constant()) continue;
    try {
      PreciseValues values(*this, none, no_slots);
      const Precise value = values.at(id);
      if (values.arithmetic.open_ties > 0) continue;  // Each use must count that tie.
      constants[id] = value;
      constant_enclosures[id] = value.enclosure();
    } catch (const std::invalid_argument&) {
      continue;  // It is an error only in a round that needs it.
    }
  }
  PreciseValues values(*this, none, no_slots);
  if (const auto& id = policy->ridge) ridge = values.at(*id);
  const double length = policy->window ? values.at(*policy->window).to_double() : 0;
  if (const auto fault = fault_in_tally_keys(*policy, ridge.to_double(), length))
    refuse("{}", *fault);
  window = static_cast<Count>(length);
}

Regressions Setting::fresh_regressions() const {
  if (!policy->ridge) return {};
  Regressions regressions(actions(), features, ridge.to_double(), policy->reads);
  if (policy->takes_features()) return regressions;
  std::vector<std::vector<double>> marginals(actions());
  for (Action action = 0; action < actions(); ++action) {
    for (const Rational& weight : (*guess)[action]) marginals[action].push_back(weight.to_double());
  }
  regressions.show(features_of(marginals));
  return regressions;
}

Slot::Slot(Shape slot_shape, std::size_t contexts, std::vector<Precise> precise_values)
    : action_step(slot_shape.per_action ? (slot_shape.per_context ? contexts : 1) : 0),
      context_step(slot_shape.per_context ? 1 : 0),
      values(std::move(precise_values)) {
  for (const Precise& value : values) enclosures.push_back(value.enclosure());
}

}  // namespace banditcheck
