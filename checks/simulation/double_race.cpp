#include <banditcheck/checks/policies/rounding_bound.hpp>
#include <banditcheck/checks/simulation/double_race.hpp>
#include <bit>
#include <utility>

namespace banditcheck {

DoubleRace::DoubleRace(const Setting& setting, const SimulatedFacts& facts, FileRun& run)
    : inputs_{setting, facts, run.memory().slots},
      facts_(facts),
      run_(run),
      index_(run.phase().value),
      machine_(setting.policy->graph, {index_}, setting.actions(), setting.contexts(), true) {}

inline double DoubleRace::load(const GraphNode& node, NodeId id, Action action,
                               Context context) const {
  if (node.change != Change::none) return facts_.read(node.input, action, context);
  const Enclosure fixed = inputs_(node, id, action, context);
  return fixed.low == fixed.high ? fixed.low : fixed.low + (fixed.high - fixed.low) / 2;
}

bool DoubleRace::prepare(Count rounds) {
  if (facts_.rounds + rounds > error_holds_until_) {
    const Count ahead = std::max(rounds, facts_.rounds);
    error_ = rounding_bound(inputs_, index_, ahead);
    error_holds_until_ = facts_.rounds + ahead;
  }
  if (!(error_ < 1e-4)) return false;
  const auto loader = [this](const GraphNode& node, NodeId id, Action a, Context z) {
    return load(node, id, a, z);
  };
  if (std::exchange(has_computed_, true)) {
    machine_.refresh(loader);
  } else {
    machine_.compute_all(loader);
  }
  return true;
}

void DoubleRace::update(Action action, Context context) {
  machine_.update(action, context,
                  [this](const GraphNode& node, NodeId /*id*/, Action a, Context z) {
                    return facts_.read(node.input, a, z);
                  });
}

std::optional<Action> DoubleRace::leader() {
  const double* values = &machine_.at(index_);
  const std::size_t actions = facts_.actions.size();
  // Two running maxima halve the wait for each comparison. A NaN is passed over here.
  double even = -std::numeric_limits<double>::infinity();
  double odd = values[actions - 1] > even ? values[actions - 1] : even;
  for (Action action = 0; action + 1 < actions; action += 2) {
    even = values[action] > even ? values[action] : even;
    odd = values[action + 1] > odd ? values[action + 1] : odd;
  }
  const double bar = std::max(even, odd) - 3 * error_;

  std::optional<Action> first;
  for (Action block = 0; block < actions; block += 64) {
    std::uint64_t contenders = 0;
    for (Action action = std::min(actions, block + 64); action-- > block;)
      contenders = 2 * contenders + (values[action] < bar ? 0 : 1);
    for (; contenders != 0; contenders &= contenders - 1) {
      const Action action = block + static_cast<Action>(std::countr_zero(contenders));
      if (!first) {
        first = action;
      } else if (!(values[action] == values[*first]) || !run_.are_twins(*first, action)) {
        return {};
      }
    }
  }
  return first && std::isfinite(values[*first]) ? first : std::nullopt;
}

}  // namespace banditcheck
