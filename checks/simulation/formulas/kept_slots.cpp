#include <banditcheck/checks/numeric/rounding_mode.hpp>
#include <banditcheck/checks/simulation/formulas/kept_slots.hpp>

#include <algorithm>
#include <tuple>
#include <utility>

namespace banditcheck {
namespace {

constexpr Count never_exact = -1;
/// The rounds before which a run does not keep residues itself.
constexpr Count patience = 256;

Precise precise_point(double value) {
  if (std::isinf(value)) return Precise::infinity(value > 0 ? 1 : -1);
  return Rational::from_double(value);
}

}  // namespace

KeptSlots::KeptSlots(const Setting& setting, const OutcomeTable& table, const SimulatedFacts& facts,
                     Sheet& sheet, Ties& ties, SlotDetail detail, Replay replay)
    : setting_(setting),
      table_(table),
      facts_(facts),
      sheet_(sheet),
      ties_(ties),
      detail_(detail),
      replay_(std::move(replay)),
      slots_(setting.policy->slots.size()),
      exact_at_(slots_.size(), never_exact) {
  for (std::size_t slot = 0; slot < slots_.size() && detail != SlotDetail::interval; ++slot)
    residues_.emplace_back(index_of(slot, setting.actions() - 1, setting.contexts() - 1) + 1);
}

[[gnu::always_inline]] inline std::size_t KeptSlots::index_of(std::size_t slot, Action action,
                                                              Context context) const {
  const Shape shape = setting_.policy->slots[slot];
  const std::size_t row = shape.per_action ? action : 0;
  return shape.per_context ? row * setting_.contexts() + context : row;
}

Residue KeptSlots::residue(std::size_t slot, Action action, Context context) {
  if (std::exchange(last_asked_, version_) != version_) ++versions_asked_;
  if (detail_ != SlotDetail::interval) return residues_[slot][index_of(slot, action, context)];
  const KeptSlots& keeper = replay_(SlotDetail::residue);
  // While ties keep coming, it is cheaper to keep the residues here than to play everything twice.
  if (version_ >= patience && versions_asked_ * 32 > version_) {
    residues_ = keeper.residues_;
    detail_ = SlotDetail::residue;
    has_borrowed_ = true;
  }
  return keeper.residues_[slot][index_of(slot, action, context)];
}

ExactRun& KeptSlots::resumed(std::size_t phase) {
  for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
    if (slots_[slot]) continue;
    const std::size_t cells = index_of(slot, setting_.actions() - 1, setting_.contexts() - 1) + 1;
    slots_[slot] = std::make_shared<Slot>(setting_.policy->slots[slot], setting_.contexts(),
                                          std::vector<Precise>(cells));
  }
  const ExactRun::Memory memory{.phase = phase, .has_frozen = true, .slots = slots_};
  if (!exact_) return exact_.emplace(setting_, facts_, memory);
  exact_->resume(memory);
  return *exact_;
}

void KeptSlots::make_exact(std::size_t slot) {
  const bool is_frozen = slot >= setting_.policy->starts.size();
  if (is_frozen ? exact_at_[slot] != never_exact : exact_at_[slot] == version_) return;
  exact_at_[slot] = version_;
  const Shape shape = setting_.policy->slots[slot];
  const Slot* kept = detail_ == SlotDetail::exact ? slots_[slot].get() : nullptr;
  std::vector<Precise> values;
  sheet_.plan.layout.for_each_cell(shape, [&](Action a, Context z) {
    const auto [low, high] = sheet_.at(sheet_.plan.layout.of_slot(slot), a, z);
    if (low == high) return values.push_back(precise_point(low));
    if (kept == nullptr) kept = replay_(SlotDetail::exact).slots_[slot].get();
    values.push_back(kept->values[values.size()]);
  });
  slots_[slot] = std::make_shared<Slot>(shape, setting_.contexts(), std::move(values));
}

void KeptSlots::narrow_intervals(std::size_t slot) {
  const RowPlace place = sheet_.plan.layout.of_slot(slot);
  sheet_.plan.layout.for_each_cell(setting_.policy->slots[slot], [&](Action a, Context z) {
    const Enclosure narrow = slots_[slot]->enclosures[index_of(slot, a, z)];
    const Enclosure now = sheet_.at(place, a, z);
    if (narrow.low == now.low && narrow.high == now.high) return;
    sheet_.set(place, a, z, narrow);
    sheet_.is_stale = true;
  });
}

ExactRun& KeptSlots::exact_run(std::size_t phase, const std::vector<NodeId>& roots) {
  const Graph& graph = setting_.policy->graph;
  for (const NodeId id : graph.closure(roots, true)) {
    if (!is_slot(graph[id])) continue;
    make_exact(graph[id].slot);
    narrow_intervals(graph[id].slot);
  }
  return resumed(phase);
}

Slots KeptSlots::assigned_exactly(Stage stage, std::size_t phase, const Round* round) {
  const RoundingMode usual(FE_TONEAREST);
  if (stage == Stage::start) {
    const ExactRun fresh(setting_, facts_);
    open_ties_ += fresh.open_ties();
    return fresh.memory().slots;
  }
  // A replay that keeps every value must not narrow an interval that its run did not.
  for (std::size_t slot = 0; detail_ == SlotDetail::exact && slot < setting_.policy->starts.size();
       ++slot)
    make_exact(slot);
  ExactRun& run = sheet_.frame.is_unsure ? exact_run(phase, setting_.policy->roots_of(phase, stage))
                                         : resumed(phase);
  if (stage == Stage::freeze) {
    run.freeze();
  } else {
    Rational spare;
    run.note_round({round->pull.action, table_.exact_reward(round->pull, spare), round->chances,
                    round->pull.context, round->number});
  }
  return run.memory().slots;
}

void KeptSlots::take_exactly(std::size_t slot, std::shared_ptr<const Slot> values) {
  slots_[slot] = std::move(values);
  narrow_intervals(slot);
  if (detail_ != SlotDetail::interval) {
    std::ranges::transform(slots_[slot]->values, residues_[slot].begin(), &Precise::residue);
  }
  exact_at_[slot] = version_ + 1;
  sheet_.is_stale = true;
}

void KeptSlots::keep_with_residues() {
  const std::pair asked_for_ties{versions_asked_, last_asked_};
  new_residues_.clear();
  for (const PlannedAssignment* due : due_) {
    const PlannedAssignment& assignment = *due;
    if (assignment.is_whole) continue;
    Shape shape = setting_.policy->slots[assignment.slot];
    shape.per_action = shape.per_action && !assignment.is_local;
    const RowPlace values = sheet_.place_of(assignment.value);
    sheet_.plan.layout.for_each_cell(shape, [&](Action a, Context z) {
      if (assignment.is_local) a = sheet_.frame.played;
      if (const auto [low, high] = sheet_.at(values, a, z); low == high) return;
      new_residues_.emplace_back(&residues_[assignment.slot][index_of(assignment.slot, a, z)],
                                 ties_.residue({assignment.value, a, z}));
    });
  }
  for (const auto& [kept, value] : new_residues_) *kept = value;
  std::tie(versions_asked_, last_asked_) = asked_for_ties;
  keep_due();
}

void KeptSlots::assign_in_detail(const AssignmentPlan& plan, Stage stage, std::size_t phase,
                                 const Round* round) {
  const bool is_unsure = sheet_.frame.is_unsure;
  const Slots exact =
      is_unsure || detail_ == SlotDetail::exact ? assigned_exactly(stage, phase, round) : Slots();
  if (!is_unsure) keep_with_residues();
  for (const PlannedAssignment& assignment : plan.assignments) {
    if (is_unsure) {
      take_exactly(assignment.slot, exact[assignment.slot]);
    } else if (detail_ == SlotDetail::exact) {
      slots_[assignment.slot] = exact[assignment.slot];
    }
  }
  if (has_borrowed_ && version_ > 2 * last_asked_) {
    detail_ = SlotDetail::interval;
    has_borrowed_ = false;
  }
}

}  // namespace banditcheck
