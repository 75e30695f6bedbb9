#include <algorithm>
#include <banditcheck/checks/formula/doubles.hpp>
#include <banditcheck/checks/policies/float_run.hpp>
#include <banditcheck/checks/policies/no_value.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <numeric>
#include <ranges>

namespace banditcheck {

FloatRun::FloatRun(PolicyFile policy, RunSetup setup, std::vector<Pin> pins)
    : policy_(std::move(policy)),
      setup_(std::make_shared<const RunSetup>(std::move(setup))),
      pins_(std::move(pins)),
      memory_{{setup_->actions, setup_->contexts, policy_->reads,
               // Clipping can take a mean out of the range.
               policy_->definition.flaw >= Flaw::rewards_clipped ? RewardRange::endless()
                                                                 : setup_->rewards}},
      computed_(stages.size() * policy_->phases.size()),
      chances_(setup_->actions) {
  for (const Shape shape : policy_->slots) {
    memory_.slots.emplace_back(
        (shape.per_action ? setup_->actions : 1) * (shape.per_context ? setup_->contexts : 1),
        undefined);
  }
  assign(Stage::start);
}

[[gnu::always_inline]] inline double FloatRun::load(const GraphNode& node, Action action,
                                                    Context context, Stage stage) const {
  if (node.op == Op::number) return node.rounded;
  switch (node.input) {
    case Input::actions:
      return static_cast<double>(setup_->actions);
    case Input::contexts:
      return static_cast<double>(setup_->contexts);
    case Input::horizon:
      return static_cast<double>(setup_->horizon);
    case Input::infinity:
      return std::numeric_limits<double>::infinity();
    case Input::round:
      return static_cast<double>(stage == Stage::updates ? round_of_last_
                                                         : memory_.facts.rounds + 1);
    case Input::learned:
      return static_cast<double>(memory_.facts.learned - (stage == Stage::updates ? 1 : 0));
    case Input::features:
      return static_cast<double>(setup_->features);
    case Input::action:
      return static_cast<double>(action);
    case Input::context:
      return static_cast<double>(context);
    case Input::guess:
      return setup_->marginals[action][context];
    case Input::frozen:
    case Input::state:
      return memory_
          .slots[node.slot][node.shape.per_context ? action * setup_->contexts + context : action];
    case Input::played:
      return action == last_.action ? 1 : 0;
    case Input::seen:
      return context == last_.context ? 1 : 0;
    case Input::reward:
      return last_.mean;
    case Input::probability:
      return was_weighted() ? chances_of_last_[action] : 1;
    default:
      return memory_.facts.read(node.input, action, context);
  }
}

Machine<double>& FloatRun::machine(std::size_t phase, Stage stage) {
  if (stage == Stage::condition) stage = Stage::rule;
  auto& [slot, version] = computed_[stages.size() * phase + static_cast<std::size_t>(stage)];
  if (!slot) {
    slot.emplace(
        policy_->graph,
        stage == Stage::rule ? policy_->phases[phase].roots() : policy_->roots_of(phase, stage),
        setup_->actions, setup_->contexts, false);
  }
  if (version == version_) return *slot;
  const auto loader = [this, stage](const GraphNode& node, NodeId /*id*/, Action a, Context z) {
    return load(node, a, z, stage);
  };
  if (version < version_of_last_freeze_) {
    slot->compute_all(loader, pins_);
  } else if (version + 1 == version_ && version >= version_of_last_jump_) {
    slot->update(last_.action, last_.context, loader);
  } else {
    slot->refresh(loader);
  }
  version = version_;
  return *slot;
}

void FloatRun::resume(const Memory& memory) {
  const bool has_same_slots = memory.phase == memory_.phase &&
                              memory.has_frozen == memory_.has_frozen &&
                              memory.slots == memory_.slots;
  memory_ = memory;
  version_of_last_jump_ = ++version_;
  if (!has_same_slots) version_of_last_freeze_ = version_;
}

void FloatRun::note_no_value(const Machine<double>& source, NodeId id, Action action,
                             Context context) {
  if (complaint_) return;
  const GraphNode& node = policy_->graph[id];
  const auto operand = [&](std::size_t i) {
    return source.at(node.operands.at(i), action, context);
  };
  if (is_reduction(node.op)) {
    const bool over_actions = node.op == Op::over_actions;
    for (std::size_t i = 0; i < (over_actions ? setup_->actions : setup_->contexts); ++i) {
      (over_actions ? action : context) = i;
      if (std::isnan(operand(0))) break;
    }
  }
  for (std::size_t i = 0; i < node.arity; ++i) {
    const bool is_not_taken = node.op == Op::choose && i == 1 && operand(0) == 0;
    if (std::isnan(operand(i)) && !is_not_taken)
      return note_no_value(source, node.operands.at(i), action, context);
  }
  complaint_ = {no_value_message(*policy_, id,
                                 {memory_.facts.rounds + 1, action, context, setup_->actions,
                                  setup_->contexts, setup_->horizon},
                                 node.arity == 0 ? std::array<double, 3>()
                                                 : std::array{operand(0), operand(1), operand(2)}),
                Cell{id, action, context}};
}

void FloatRun::set_pins(std::vector<Pin> pins) {
  pins_ = std::move(pins);
  version_of_last_freeze_ = ++version_;
}

void FloatRun::size_tallies() {
  const auto value_of = [this](const std::optional<NodeId>& id) {
    return id ? machine(Stage::start).at(*id) : 0;
  };
  const double ridge = value_of(policy_->ridge);
  const double window = value_of(policy_->window);
  if (auto fault = fault_in_tally_keys(*policy_, ridge, window)) complain(std::move(*fault));
  // A mutant plays on, whatever its numbers are.
  memory_.window = decltype(memory_.window)(
      window >= 1 ? static_cast<Count>(std::min<double>(window, limits::window)) : 1);
  if (!policy_->ridge) return;
  const bool is_given = policy_->takes_features();
  Regressions& regressions = memory_.facts.regressions;
  const SharedFeatures shown = is_given ? regressions.features() : features_of(setup_->marginals);
  regressions = {setup_->actions,
                 is_given ? std::max<std::size_t>(1, setup_->features) : setup_->contexts, ridge,
                 policy_->reads, policy_->definition.flaw};
  if (shown) regressions.show(shown);
  const auto draws_noise = [this](NodeId id) { return policy_->graph[id].op == Op::draw_noise; };
  if (std::ranges::any_of(std::views::iota(NodeId{0}, policy_->graph.size()), draws_noise))
    noise_.resize(setup_->actions);
}

void FloatRun::take_features(const SharedFeatures& features) {
  if (!policy_->takes_features() || features == memory_.facts.regressions.features()) return;
  memory_.facts.regressions.show(features);
  version_of_last_jump_ = ++version_;
}

void FloatRun::draw(Random& random) {
  if (!noise_.empty()) memory_.facts.regressions.draw_noise(random, noise_);
  machine(memory_.phase, Stage::rule).draw(random, noise_);
}

void FloatRun::assign(Stage stage) {
  if (stage == Stage::start && (policy_->ridge || policy_->window)) size_tallies();
  if (stage == Stage::freeze) memory_.has_frozen = true;
  if (assignments(stage).empty()) return;
  const Machine<double>& source = machine(stage);
  for (const auto& [slot, id] : assignments(stage)) {
    const std::size_t columns = policy_->slots[slot].per_context ? setup_->contexts : 1;
    double* out = memory_.slots[slot].data();
    for (Action a = 0, rows = policy_->slots[slot].per_action ? setup_->actions : 1; a < rows;
         ++a) {
      for (Context z = 0; z < columns; ++z) {
        *out = source.at(id, a, z);
        if (std::isnan(*out++)) note_no_value(source, id, a, z);
      }
    }
  }
  if (stage == Stage::freeze) version_of_last_freeze_ = ++version_;
}

void FloatRun::add_to_window(Action action, double reward) {
  const auto change = [this](Action whose, double value, double times) {
    RoundedTally& tally = memory_.facts.recent[whose];
    tally.count += times;
    tally.total = tally.count == 0 ? 0 : tally.total + times * value;
    tally.mean = tally.total / std::max(1.0, tally.count);
  };
  if (const auto oldest = memory_.window.add({action, reward}))
    change(oldest->first, oldest->second, -1);
  change(action, reward, 1);
}

void FloatRun::add(Pulls pulls) {
  if (const Flaw flaw = policy_->definition.flaw; flaw >= Flaw::rewards_clipped)
    pulls.mean =
        std::max(0.0, flaw == Flaw::rewards_clipped ? std::min(1.0, pulls.mean) : pulls.mean);
  last_ = pulls;
  RoundedFacts& facts = memory_.facts;
  pulls.add_to(facts.actions[pulls.action], policy_->reads.variances(), facts.rewards);
  if (policy_->reads.contexts())
    pulls.add_to(facts.contexts[pulls.context], policy_->reads.variances(), facts.rewards);
  facts.add_visits(pulls.action, pulls.context, pulls.times);
  if (policy_->ridge) facts.regressions.add(pulls.action, pulls.mean * pulls.times, pulls.times);
  if (!policy_->window) return;
  for (Count left = std::min<Count>(memory_.window.length(), std::llround(pulls.times)); left > 0;
       --left)
    add_to_window(pulls.action, pulls.mean);
}

void FloatRun::tally(std::span<const Pulls> pulls, Count rounds) {
  chances_of_last_.clear();
  if (phase().rule == Rule::weights && !phase().updates.empty()) {
    chances();
    chances_of_last_ = chances_;
  }
  for (const Pulls& some : pulls) add(some);

  round_of_last_ = memory_.facts.rounds += rounds;
  memory_.facts.learned += rounds;
  ++version_;
  if (pulls.size() > 1 || rounds > 1) version_of_last_jump_ = version_;
}

FloatRun::Unlearned FloatRun::note_move(const Round& round) {
  RoundedFacts& facts = memory_.facts;
  Unlearned unlearned{round};
  if (phase().rule == Rule::weights && policy_->reads.any_of({Input::probability})) {
    chances();
    unlearned.chances = chances_;
  }
  ++facts.rounds;
  if (!facts.pending.empty()) ++facts.pending[round.action];

  latest_move_ = round.action;
  version_of_last_jump_ = ++version_;
  return unlearned;
}

void FloatRun::defer(const Round& round) {
  const Count number = memory_.facts.rounds + 1;
  memory_.pending.add({policy_->lateness().due(number, round.delay), number, note_move(round)});
}

void FloatRun::tally_due() {
  auto [due, round_of_move, unlearned] = memory_.pending.take();
  tally_late(round_of_move, std::move(unlearned));
}

void FloatRun::tally_late(Count round_of_move, Unlearned unlearned) {
  RoundedFacts& facts = memory_.facts;
  const Round& round = unlearned.round;
  const Flaw flaw = policy_->definition.flaw;
  if (flaw == Flaw::chance_at_learning && !unlearned.chances.empty()) {
    chances();
    unlearned.chances = chances_;
  }
  show(round.features);
  add({flaw == Flaw::credited_to_latest_move ? latest_move_ : round.action, round.context,
       round.reward});
  round_of_last_ = round_of_move;
  chances_of_last_ = std::move(unlearned.chances);
  ++facts.learned;
  if (!facts.pending.empty()) --facts.pending[round.action];
  version_of_last_jump_ = ++version_;
}

void FloatRun::revise_earliest(Context context, double reward) {
  Round& round = memory_.pending.earliest().round;
  round.context = context;
  round.reward = reward;
}

void FloatRun::record(const Round& round) {
  if (!policy_->lateness().is_late()) {
    const Pulls pull{round.action, round.context, round.reward};
    return jump({&pull, 1}, 1);
  }
  defer(round);
  while (has_due()) {
    tally_due();
    assign(Stage::updates);
  }
}

void FloatRun::jump(std::span<const Pulls> pulls, Count rounds) {
  tally(pulls, rounds);
  assign(Stage::updates);
}

bool FloatRun::goes_on() {
  const CompiledPhase& now = phase();
  if (!now.condition && now.rule != Rule::play) return true;
  const Machine<double>& formulas = machine(memory_.phase, Stage::rule);
  const auto meets = [&](NodeId id, Action action) {
    const double truth = formulas.at(id, action);
    if (std::isnan(truth)) note_no_value(formulas, id, action, 0);
    return truth < 0 || truth > 0;
  };
  for (Action action = 0; now.condition && action < setup_->actions; ++action) {
    if (!meets(*now.condition, action)) return false;
  }
  for (Action action = 0; action < setup_->actions; ++action) {
    if (now.rule != Rule::play || meets(now.value, action)) return true;
  }
  return false;
}

bool FloatRun::stays() {
  if (goes_on()) return true;
  if (memory_.phase + 1 == policy_->phases.size()) {
    if (!complaint_) complain(no_move_message(*policy_, memory_.facts.rounds + 1));
    return true;
  }
  ++memory_.phase;
  memory_.has_frozen = false;
  return false;
}

void FloatRun::advance(std::size_t last_phase) {
  do {
    if (!memory_.has_frozen) assign(Stage::freeze);
  } while (memory_.phase < last_phase && !stays());
}

std::span<const double> FloatRun::chances() {
  if (version_of_chances_ == version_) return chances_;
  version_of_chances_ = version_;
  const std::span<const double> weights = values();
  const double total = std::reduce(weights.begin(), weights.end());
  const double uniform = explore();
  const double least = uniform / static_cast<double>(weights.size());
  const double scale = (1 - uniform) / total;
  bool has_negative = false;
  for (Action action = 0; action < weights.size(); ++action) {
    chances_[action] = least + scale * weights[action];
    has_negative = has_negative || weights[action] < 0;
  }
  if ((has_negative || total == 0 || std::isinf(total)) && !complaint_) {
    complain(bad_weights_message(*policy_, memory_.phase, memory_.facts.rounds + 1, total));
  }
  return chances_;
}

Action FloatRun::choice(bool takes_last) {
  const std::span<const double> scores = values();
  const bool is_play = phase().rule == Rule::play;
  Action best = 0;
  double top = -std::numeric_limits<double>::infinity();
  for (Action action = 0; action < scores.size(); ++action) {
    double score = scores[action];
    if (is_play) score = score < 0 || score > 0 ? -memory_.facts.actions[action].count : undefined;
    if (score > top || (takes_last && score == top)) {
      best = action;
      top = score;
    }
  }
  return best;
}

double FloatRun::shortfall(Action action) {
  const double own = values()[action];
  const Action best = choice();
  constexpr double hopeless = std::numeric_limits<double>::infinity();
  if (phase().rule == Rule::play) return own < 0 || own > 0 ? 0 : hopeless;
  if (best == action || own == values()[best]) return 0;
  return std::isnan(own) ? hopeless : values()[best] - own;
}

void FloatRun::check_rule(bool has_drawn) {
  const Machine<double>& formulas = machine(Stage::rule);
  const std::span<const double> scores = values();
  for (Action action = 0; action < scores.size() && (has_drawn || !has_draws()); ++action) {
    if (std::isnan(scores[action])) note_no_value(formulas, phase().value, action, 0);
  }
  if (phase().rule == Rule::weights) chances();
  const double uniform = explore();
  if (std::isnan(uniform)) note_no_value(formulas, phase().explore.value_or(0), 0, 0);
  if (uniform < 0 || uniform > 1)
    complain(bad_explore_message(*policy_, memory_.phase, memory_.facts.rounds + 1, uniform));
}

void FloatRun::require_values() {
  check_rule(true);
  if (complaint_) refuse("{}", complaint_->message);
}

}  // namespace banditcheck
