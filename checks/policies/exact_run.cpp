#include <banditcheck/checks/policies/exact_run.hpp>
#include <banditcheck/checks/policies/no_value.hpp>
#include <map>

namespace banditcheck {
namespace {

/// An infinity counts as one. Other state is rounded, since a recurrence would make fractions ever
/// longer, and intervals ever wider.
bool is_short_fraction(const Precise& value) {
  constexpr std::size_t most_limbs = 16;
  if (!value.is_fraction()) return value.infinite() != 0;
  return mpz_size(value.fraction().numerator().get_mpz_t()) +
             mpz_size(value.fraction().denominator().get_mpz_t()) <=
         most_limbs;
}

}  // namespace

/// Precise values for one decision, whose open ties are added to the run's.
class ExactRun::Ruling : public PreciseValues {
 public:
  explicit Ruling(ExactRun& run)
      : PreciseValues(*run.setting_, *run.facts_, run.memory_.slots), run_(run) {}
  Ruling(const Ruling&) = delete;
  Ruling& operator=(const Ruling&) = delete;
  ~Ruling() { run_.open_ties_ += arithmetic.open_ties; }

 private:
  ExactRun& run_;
};

ExactRun::ExactRun(const Setting& setting, const RunFacts& facts, Memory memory)
    : setting_(&setting),
      facts_(&facts),
      memory_(std::move(memory)),
      machines_(setting.policy->phases.size()) {}

ExactRun::ExactRun(const Setting& setting, const RunFacts& facts)
    : ExactRun(setting, facts, {.slots = Slots(setting.policy->slots.size())}) {
  Ruling ruling(*this);
  assign(setting.policy->starts, ruling, true);
}

EnclosedInputs ExactRun::inputs() const { return {*setting_, *facts_, memory_.slots}; }

Machine<Enclosure>& ExactRun::machine() {
  auto& slot = machines_[memory_.phase];
  Machine<Enclosure>& current = slot
                                    ? *slot
                                    : slot.emplace(setting_->policy->graph, phase().roots(),
                                                   setting_->actions(), setting_->contexts(), true);
  if (staleness_ == Staleness::none) return current;
  if (staleness_ == Staleness::one_round) current.update(last_action_, last_context_, inputs());
  if (staleness_ == Staleness::many_rounds) current.refresh(inputs());
  if (staleness_ == Staleness::everything) current.compute_all(inputs());
  staleness_ = Staleness::none;
  return current;
}

void ExactRun::resume(const Memory& memory) {
  const bool is_the_same_phase = memory.phase == memory_.phase && memory.slots == memory_.slots;
  memory_ = memory;
  note_rounds();
  if (is_the_same_phase) return;
  staleness_ = Staleness::everything;
  kinds_.clear();
}

void ExactRun::assign(const std::vector<SlotAssignment>& assignments, Ruling& ruling,
                      bool is_state) {
  const auto shortened = [this, is_state](const Precise& value) {
    if (!is_state || is_short_fraction(value)) return value;
    has_rounded_state_ = true;
    return value.rounded();
  };
  Slots slots = memory_.slots;
  for (const auto& [slot, id] : assignments) {
    const Shape shape = setting_->policy->slots[slot];
    std::vector<Precise> values;
    for (Action a = 0; a < (shape.per_action ? setting_->actions() : 1); ++a) {
      for (Context z = 0; z < (shape.per_context ? setting_->contexts() : 1); ++z) {
        const Precise& value = ruling.at(id, a, z);
        const Precise* old = slots[slot] ? &slots[slot]->values[values.size()] : nullptr;
        const bool is_unchanged = old != nullptr && old->is_same(value);
        values.push_back(is_unchanged ? *old : shortened(value));
      }
    }
    slots[slot] = std::make_shared<Slot>(shape, setting_->contexts(), std::move(values));
  }
  memory_.slots = std::move(slots);
}

void ExactRun::note_round(const LastRound& round) {
  staleness_ = staleness_ == Staleness::none ? Staleness::one_round
                                             : std::max(staleness_, Staleness::many_rounds);
  last_action_ = round.action;
  last_context_ = round.context;
  if (phase().updates.empty()) return;
  Ruling ruling(*this);
  ruling.last_round = round;
  assign(phase().updates, ruling, true);
}

bool ExactRun::meets(NodeId condition, Action action, Ruling& ruling) {
  const Enclosure truth = machine().at(condition, action);
  return truth.is_true() || (!truth.is_false() && ruling.holds(condition, action));
}

bool ExactRun::surely_stays() {
  if (!memory_.has_frozen) return false;
  const auto& condition = phase().condition;
  bool has_move = phase().rule != Rule::play;
  for (Action action = 0; action < setting_->actions() && (condition || !has_move); ++action) {
    if (condition && !machine().at(*condition, action).is_true()) return false;
    has_move = has_move || value_of(action).is_true();
  }
  return has_move;
}

void ExactRun::freeze() {
  Ruling ruling(*this);
  assign(phase().freeze, ruling, false);
  memory_.has_frozen = true;
  staleness_ = Staleness::everything;
  kinds_.clear();
}

bool ExactRun::goes_on() {
  Ruling ruling(*this);
  const auto& condition = phase().condition;
  for (Action action = 0; condition && action < setting_->actions(); ++action) {
    if (meets(*condition, action, ruling)) continue;
    memory_.has_switched = true;
    return false;
  }
  for (Action action = 0; action < setting_->actions(); ++action) {
    if (phase().rule != Rule::play || meets(phase().value, action, ruling)) return true;
  }
  return false;
}

void ExactRun::advance() {
  while (!surely_stays()) {
    if (!memory_.has_frozen) freeze();
    if (goes_on()) return;
    if (memory_.phase + 1 == machines_.size()) {
      throw std::invalid_argument(no_move_message(*setting_->policy, facts_->rounds + 1));
    }
    ++memory_.phase;
    memory_.has_frozen = false;
  }
}

void ExactRun::sort_into_kinds() {
  const Graph& graph = setting_->policy->graph;
  Ruling ruling(*this);
  std::vector<std::vector<std::uint64_t>> fixed_inputs(setting_->actions());
  for (const NodeId id : graph.closure({phase().value})) {
    const GraphNode& node = graph[id];
    if (node.op != Op::input || !node.shape.per_action || node.change != Change::none) continue;
    for (Action a = 0; a < fixed_inputs.size(); ++a) {
      for (Context z = 0; z < (node.shape.per_context ? setting_->contexts() : 1); ++z)
        fixed_inputs[a].push_back(ruling.at(id, a, z).origin());
    }
  }
  std::map<std::vector<std::uint64_t>, std::size_t> numbers;
  for (auto& key : fixed_inputs)
    kinds_.push_back(numbers.emplace(std::move(key), numbers.size()).first->second);
}

bool ExactRun::are_twins(Action one, Action other) {
  if (kinds_.empty()) sort_into_kinds();
  const Reads reads = setting_->policy->graph[phase().value].reads;
  if (reads.regressions() || reads.any_of({Input::pending})) return false;
  if (reads.window() && facts_->exact_recent(one) != facts_->exact_recent(other)) return false;
  if (kinds_[one] != kinds_[other] || (reads.action_tallies() && !facts_->alike(one, other)))
    return false;
  for (Context z = 0; reads.any_of({Input::frequency}) && z < setting_->contexts(); ++z) {
    if (facts_->visits_of(one, z) != facts_->visits_of(other, z)) return false;
  }
  return std::ranges::all_of(phase().updates, [&](const SlotAssignment& state) {
    const Slot& slot = *memory_.slots[state.slot];
    return slot.values[slot.index(one, 0)].is_same(slot.values[slot.index(other, 0)]);
  });
}

Action ExactRun::first_maximiser() {
  const NodeId index = phase().value;
  const Enclosure* values = &machine().at(index);
  double bar = -std::numeric_limits<double>::infinity();
  for (Action action = 0; action < setting_->actions(); ++action)
    bar = values[action].low > bar ? values[action].low : bar;

  std::optional<Ruling> ruling;
  const auto precise = [&]() -> Ruling& { return ruling ? *ruling : ruling.emplace(*this); };
  std::optional<Action> best;
  // An action cannot beat the best if its twin, which came earlier, did not.
  constexpr std::size_t most_remembered = 16;
  std::vector<Action> tried;
  for (Action action = 0; action < setting_->actions(); ++action) {
    const auto is_twin = [&](Action earlier) { return are_twins(earlier, action); };
    if (values[action].high < bar || std::ranges::any_of(tried, is_twin)) continue;
    if (tried.size() < most_remembered) tried.push_back(action);
    if (values[action].is_unknown()) precise().at(index, action);  // It may have no value.
    if (!best ||
        precise().arithmetic.compare(precise().at(index, action), precise().at(index, *best)) > 0)
      best = action;
  }
  return best.value_or(0);
}

Action ExactRun::choice() {
  if (phase().rule == Rule::maximise) return first_maximiser();
  Ruling ruling(*this);
  std::optional<Action> least_played;
  for (Action action = 0; action < setting_->actions(); ++action) {
    if (!meets(phase().value, action, ruling)) continue;
    if (!least_played || facts_->actions[action].count < facts_->actions[*least_played].count)
      least_played = action;
  }
  return least_played.value_or(0);
}

bool ExactRun::is_as_good(Action action, Action best) {
  Ruling ruling(*this);
  const NodeId value = phase().value;
  if (phase().rule == Rule::play) return meets(value, action, ruling);
  if (action == best) return true;
  if (value_of(action).high < value_of(best).low) return false;
  return are_twins(action, best) ||
         ruling.arithmetic.compare(ruling.at(value, action), ruling.at(value, best)) >= 0;
}

bool ExactRun::allows(Action action) {
  return is_as_good(action, phase().rule == Rule::play ? action : choice());
}

std::vector<Action> ExactRun::legal_moves() {
  const Action best = choice();
  std::vector<Action> moves;
  for (Action action = 0; action < setting_->actions(); ++action) {
    if (is_as_good(action, best)) moves.push_back(action);
  }
  return moves;
}

}  // namespace banditcheck
