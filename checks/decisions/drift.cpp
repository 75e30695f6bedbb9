#include <banditcheck/checks/decisions/drift.hpp>

#include <bit>

namespace banditcheck {
namespace {

/// A nudge is about four times what one rounding can do, and this allows for the luck of the draw.
constexpr double drift_safety = 256;

/// Stands for the rounding of a cell that an update left as it was.
constexpr double unchanged = -1;

/// A number with many digits is surely rounded. Only the others are worth a closer look.
bool may_be_exact(double value) { return (std::bit_cast<std::uint64_t>(value) & 0xFFFF) == 0; }

}  // namespace

Drift::Drift(const FloatRun& run, bool has_shadows) {
  const CompiledPolicy& policy = run.policy();
  for (const auto& slot : run.memory().slots) errors_.radii.emplace_back(slot.size());
  const auto is_whole = [&](const SlotAssignment& state) {
    return policy.graph[state.value].is_whole;
  };
  const bool stays_whole = std::ranges::all_of(policy.starts, is_whole) &&
                           std::ranges::all_of(policy.phases, [&](const CompiledPhase& phase) {
                             return std::ranges::all_of(phase.updates, is_whole);
                           });
  if (has_shadows && !stays_whole) shadows_.assign(2, run);
}

/// What computing each new value adds to its error, in the order of the slots and their cells.
std::vector<double> Drift::roundings_of(FloatRun& run, Stage stage, double tolerance) {
  const Machine<double>& values = run.machine(stage);
  Leeway leeway(run, stage, errors_, tolerance, stage == Stage::updates);
  std::vector<double> roundings;
  for (const auto& [slot, id] : run.assignments(stage)) {
    const bool is_whole = run.policy().graph[id].is_whole;
    const std::size_t columns = run.policy().slots[slot].per_context ? run.setup().contexts : 1;
    for (std::size_t place = 0; place < errors_.radii[slot].size(); ++place) {
      const Cell cell{id, place / columns, place % columns};
      const double value = values.at(id, cell.action, cell.context);
      const double size = std::abs(value);
      if (is_whole && size < 0x1p53) {
        roundings.push_back(0);
      } else if (value == run.memory().slots[slot][place] && errors_.radii[slot][place] > 0) {
        roundings.push_back(unchanged);
      } else if (stage == Stage::updates && !may_be_exact(value) && size > 1e-6) {
        roundings.push_back(size * 0x1p-52);
      } else {
        const Enclosure range = leeway.of(cell);
        const double rounding = range.low == range.high ? 0 : (range.high - range.low) / 2;
        roundings.push_back(std::isnan(rounding) ? size * 0x1p-52 : rounding);
        has_left_range_ = has_left_range_ || (rounding > 0 && (size < 1e-290 || size > 1e290));
      }
    }
  }
  return roundings;
}

/// Returns the cell's new radius.
double Drift::nudge(std::size_t slot, std::size_t place, double value, double rounding) {
  const bool is_exact = rounding == 0 || std::isinf(value);
  double strayed = 0;
  for (FloatRun& shadow : shadows_) {
    double& own = shadow.slot(slot)[place];
    if (is_exact) own = value;
    if (is_exact) continue;
    const double share = &shadow == shadows_.data() ? 2 : 8 * (random_.uniform() - 0.5);
    own += share * std::max(0.0, rounding);
    strayed += std::abs(own - value);
  }
  if (is_exact) return 0;
  const double radius = std::max(std::abs(value) * 0x1p-52, rounding) + drift_safety * strayed;
  return std::max(radius, std::numeric_limits<double>::min());
}

void Drift::assign(FloatRun& run, Stage stage, double tolerance) {
  const std::vector<double> roundings =
      run.assignments(stage).empty() ? std::vector<double>() : roundings_of(run, stage, tolerance);
  run.assign(stage);
  for (FloatRun& shadow : shadows_) shadow.assign(stage);
  if (roundings.empty()) return;
  auto rounding = roundings.begin();
  for (const auto& [slot, id] : run.assignments(stage)) {
    for (std::size_t place = 0; place < errors_.radii[slot].size(); ++place, ++rounding) {
      const double value = run.memory().slots[slot][place];
      errors_.radii[slot][place] =
          stage == Stage::freeze ? *rounding : nudge(slot, place, value, *rounding);
    }
  }
  errors_.widest = share_ = 0;
  for (std::size_t slot = 0; slot < errors_.radii.size(); ++slot) {
    for (std::size_t place = 0; place < errors_.radii[slot].size(); ++place) {
      const double radius = errors_.radii[slot][place];
      if (radius == 0) continue;
      const double share = radius / (1 + std::abs(run.memory().slots[slot][place]));
      errors_.widest = std::max(errors_.widest, radius);
      share_ = std::isnan(share) ? 1 : std::max(share_, share);
    }
  }
}

double Drift::of_chances(FloatRun& run) {
  if (shadows_.empty()) return 0;
  // The law of draws is not computed, so its drift is taken to be a multiple of the state's.
  if (run.phase().rule != Rule::weights) return run.policy().is_random ? 10 * share_ : 0;
  const std::span<const double> chances = run.chances();
  double strayed = 0;
  for (FloatRun& shadow : shadows_) {
    const std::span<const double> others = shadow.chances();
    double worst = 0;
    for (Action action = 0; action < chances.size(); ++action) {
      const double share = std::abs(others[action] - chances[action]) / (chances[action] + 1e-200);
      worst = std::isnan(share) ? 1 : std::max(worst, share);
    }
    strayed += worst;
  }
  return drift_safety * strayed;
}

}  // namespace banditcheck
