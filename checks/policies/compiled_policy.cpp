#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <banditcheck/checks/numeric/random.hpp>
#include <banditcheck/checks/policies/compiled_policy.hpp>
#include <banditcheck/checks/policies/name_scope.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {
namespace {

/// Builds the phases in order, since each sees what the earlier ones froze.
class PolicyCompiler {
 public:
  PolicyCompiler(CompiledPolicy& policy, const std::vector<bool>& whole_states)
      : policy_(policy),
        graph_(policy.graph),
        scope_(policy.graph, policy.definition, whole_states) {}

  void compile() {
    const Definition& definition = policy_.definition;
    for (const StateDefinition& state : definition.states) {
      policy_.starts.push_back({policy_.slots.size(), kept(state, false)});
      const Reads reads = graph_[policy_.starts.back().value].reads;
      if (reads.any_of({Input::state}))
        refuse("state: {}: start cannot read the state", state.name);
      if (reads.regressions()) refuse("state: {}: start cannot read a regression", state.name);
      policy_.slots.push_back(shape_of(state.per));
    }
    for (const PhaseDefinition& phase : definition.phases) {
      const bool is_last = &phase == &definition.phases.back();
      at_place(fmt::format("phase {}", policy_.phases.size() + 1), [&] {
        if (is_last && phase.condition)
          refuse("the last phase must last for ever, so it cannot have `while`");
        if (!is_last && !phase.condition && phase.rule != Rule::play)
          refuse("it never ends, so no later phase is reached; give it a `while`");
        policy_.phases.push_back(compile_phase(phase));
      });
    }
    policy_.ridge = constant(definition.ridge, "ridge", policy_.reads.regressions());
    policy_.window = constant(definition.window, "window", policy_.reads.window());
    if (policy_.window && !graph_[*policy_.window].is_whole)
      policy_.window = graph_.operation(Op::floor, {*policy_.window});
    if (policy_.reads.any_of({Input::features}) && !policy_.ridge)
      refuse("features.n has no value, since no formula reads a regression");
    if (policy_.ridge && definition.takes_guess_as_features) policy_.reads |= {Input::guess};
    scope_.check_unused_lets();
  }

 private:
  NodeId node_of(const Syntax& formula, std::string_view key, bool may_draw, bool may_see_round) {
    return at_place(key, [&] {
      const NodeId id = scope_.compile(formula);
      if (graph_[id].is_random && !may_draw) refuse("draws may appear only under maximise");
      if (!may_see_round && graph_[id].reads.any_of(
                                {Input::played, Input::reward, Input::probability, Input::seen})) {
        refuse("played, seen, reward and probability may appear only in an update of the state");
      }
      policy_.reads |= graph_[id].reads;
      return id;
    });
  }

  /// A formula with one value for each action, or one for all.
  NodeId settled(const Syntax& formula, std::string_view key, bool may_draw = false,
                 bool may_see_round = false) {
    const NodeId id = node_of(formula, key, may_draw, may_see_round);
    if (graph_[id].shape.per_context)
      refuse(
          "{}: it still varies with the context; combine the contexts with sum_z, max_z or min_z",
          key);
    return id;
  }

  std::optional<NodeId> constant(const std::optional<Syntax>& formula, std::string_view key,
                                 bool is_used) {
    if (!formula) return {};
    const NodeId id = at_place(key, [&] { return scope_.compile(*formula); });
    if (!graph_[id].is_constant()) refuse("{}: it may read only K, Z, T and numbers", key);
    policy_.reads |= graph_[id].reads;
    return is_used ? std::optional(id) : std::nullopt;
  }

  /// The start or the update of a part of the state.
  NodeId kept(const StateDefinition& state, bool is_update) {
    const std::string key = "state: " + state.name + (is_update ? ": update" : ": start");
    const Syntax& formula = is_update ? state.update : state.start;
    const NodeId id = state.per == Per::context ? node_of(formula, key, false, is_update)
                                                : settled(formula, key, false, is_update);
    if (state.per != Per::action && graph_[id].shape.per_action)
      refuse("{}: it still varies with the action; combine the actions, as in sum_a(played*x)",
             key);
    return id;
  }

  void freeze(const PhaseDefinition& phase, CompiledPhase& compiled) {
    scope_.begin_freezing(phase.freeze);
    std::vector<NodeId> frozen;
    for (const auto& [name, formula] : phase.freeze) {
      const NodeId id = node_of({Syntax::Kind::name, name}, "freeze", false, false);
      compiled.freeze.push_back({policy_.slots.size(), id});
      policy_.slots.push_back(graph_[id].shape);
      frozen.push_back(graph_.slot(Input::frozen, compiled.freeze.back().slot, graph_[id].shape,
                                   graph_[id].is_whole));
    }
    scope_.end_freezing(frozen);
  }

  NodeId without_overflow(NodeId weights) {
    const Syntax* source = graph_[weights].source;
    const NodeId exponent = graph_[weights].operands[0];
    const NodeId stride = graph_.number(exponent_stride);
    const NodeId largest = graph_.operation(Op::over_actions, {exponent}, source, Op::max);
    const NodeId strides = graph_.operation(
        Op::floor, {graph_.operation(Op::divide, {largest, stride}, source)}, source);
    const NodeId shift = graph_.operation(Op::multiply, {strides, stride}, source);
    return graph_.operation(Op::exp, {graph_.operation(Op::subtract, {exponent, shift}, source)},
                            source);
  }

  CompiledPhase compile_phase(const PhaseDefinition& phase) {
    CompiledPhase compiled{phase.rule};
    freeze(phase, compiled);
    if (phase.condition) compiled.condition = settled(*phase.condition, "while");
    compiled.value = settled(phase.formula, name_of(phase.rule), phase.rule == Rule::maximise);
    if (phase.rule == Rule::weights && graph_[compiled.value].op == Op::exp) {
      compiled.exponent = graph_[compiled.value].operands[0];
      compiled.value = without_overflow(compiled.value);
    }
    if (!graph_[compiled.value].shape.per_action)
      compiled.value = graph_.operation(Op::spread, {compiled.value});
    if (phase.explore) {
      compiled.explore = settled(*phase.explore, "explore");
      if (graph_[*compiled.explore].shape.per_action)
        refuse("explore: it must be one chance, not one for each action");
    }
    policy_.is_random = policy_.is_random || phase.explore || phase.rule == Rule::weights ||
                        graph_[compiled.value].is_random;

    for (const StateDefinition& state : policy_.definition.states) {
      const NodeId update = kept(state, true);
      if (phase.rule == Rule::maximise && graph_[update].reads.any_of({Input::probability})) {
        refuse("state: {}: probability has no value under maximise; use weights", state.name);
      }
      compiled.updates.push_back({compiled.updates.size(), update});
    }
    return compiled;
  }

  CompiledPolicy& policy_;
  Graph& graph_;
  NameScope scope_;
};

/// Takes all of the state for whole numbers, and tries again without each part that is not.
void compile_with_whole_states(CompiledPolicy& policy) {
  std::vector<bool> is_whole(policy.definition.states.size(), true);
  while (true) {
    PolicyCompiler(policy, is_whole).compile();
    const std::vector<bool> assumed = is_whole;
    const auto check = [&](const std::vector<SlotAssignment>& assignments) {
      for (const auto& [slot, value] : assignments)
        is_whole[slot] = is_whole[slot] && policy.graph[value].is_whole;
    };
    check(policy.starts);
    for (const CompiledPhase& phase : policy.phases) check(phase.updates);
    if (is_whole == assumed) return;
    policy.graph = {};
    policy.phases.clear();
    policy.slots.clear();
    policy.starts.clear();
    policy.reads = {};
  }
}

std::string outline_of(const CompiledPolicy& policy) {
  std::string text = fmt::format("{}|", fmt::join(values_of(policy.starts), " "));
  for (const CompiledPhase& phase : policy.phases) {
    text += fmt::format("{} {} {} {},{},{}|", name_of(phase.rule), phase.condition.has_value(),
                        phase.explore.has_value(), fmt::join(phase.roots(), " "),
                        fmt::join(values_of(phase.freeze), " "),
                        fmt::join(values_of(phase.updates), " "));
  }
  if (policy.ridge) text += fmt::format("ridge {} {}|", *policy.ridge, policy.takes_features());
  if (policy.window) text += fmt::format("window {}|", *policy.window);
  if (const auto& [batch, delay] = policy.lateness(); policy.lateness().is_late())
    text += fmt::format("late {} {} {}|", batch, delay ? delay->low : -1, delay ? delay->high : -1);
  if (policy.definition.flaw != Flaw::none)
    text += fmt::format("flaw {}|", static_cast<int>(policy.definition.flaw));
  for (const StateDefinition& state : policy.definition.states) {
    if (state.per != Per::action)
      text += fmt::format("per {} {}|", &state - policy.definition.states.data(),
                          static_cast<int>(state.per));
  }
  return text;
}

bool holds_part(const Syntax& formula, const Syntax* part) {
  return &formula == part || std::ranges::any_of(formula.operands, [part](const Syntax& operand) {
    return holds_part(operand, part);
  });
}

}  // namespace

std::vector<NodeId> CompiledPhase::roots() const {
  std::vector<NodeId> all{value};
  if (condition) all.push_back(*condition);
  if (explore) all.push_back(*explore);
  return all;
}

std::vector<NodeId> values_of(const std::vector<SlotAssignment>& assignments) {
  std::vector<NodeId> values;
  values.reserve(assignments.size());
  for (const SlotAssignment& assignment : assignments) values.push_back(assignment.value);
  return values;
}

CompiledPolicy::CompiledPolicy(std::string typed_name, Definition written,
                               std::optional<PolicySpec> same)
    : name(std::move(typed_name)), definition(std::move(written)), twin(std::move(same)) {
  compile_with_whole_states(*this);
  for (std::size_t phase = 0; phase < phases.size(); ++phase) {
    for (const Stage stage : stages) {
      std::vector<NodeId> nodes = graph.closure(roots_of(phase, stage));
      std::ranges::copy_if(
          nodes, std::back_inserter(phases[phase].leaders.at(static_cast<std::size_t>(stage))),
          [this](NodeId id) {
            const GraphNode& node = graph[id];
            return !node.is_random && node.source != nullptr &&
                   node.source->is(Syntax::Kind::call, "argmax_a");
          });
      std::erase_if(nodes, [this](NodeId id) { return !graph.is_soft_decision(graph[id]); });
      phases[phase].soft_decisions.at(static_cast<std::size_t>(stage)) = std::move(nodes);
    }
  }
  digest = fmt::format("{:016x}", banditcheck::digest(graph.text() + outline_of(*this)));
  definition.for_each_formula(
      [this](const std::string& place, Syntax& formula) { places_.emplace_back(place, &formula); });
}

std::vector<NodeId> CompiledPolicy::roots_of(std::size_t phase, Stage stage) const {
  const CompiledPhase& formulas = phases[phase];
  if (stage == Stage::start) {
    if (phase > 0) return {};
    std::vector<NodeId> roots = values_of(starts);
    for (const auto& constant : {ridge, window}) {
      if (constant) roots.push_back(*constant);
    }
    return roots;
  }
  if (stage == Stage::freeze) return values_of(formulas.freeze);
  if (stage == Stage::updates) return values_of(formulas.updates);
  std::vector<NodeId> roots;
  const auto& further = stage == Stage::condition ? formulas.condition : formulas.explore;
  if (further) roots.push_back(*further);
  if ((formulas.rule == Rule::play) == (stage == Stage::condition))
    roots.push_back(formulas.exponent.value_or(formulas.value));
  return roots;
}

std::string CompiledPolicy::place_of(NodeId id) const {
  for (const auto& [place, formula] : places_) {
    if (holds_part(*formula, graph[id].source)) return place;
  }
  return "a formula";
}

PolicyFile with_lateness(const PolicyFile& policy, const Lateness& lateness) {
  if (!lateness.is_late() && !policy->lateness().is_late()) return policy;
  Definition late = policy->definition;
  late.lateness = lateness;
  return std::make_shared<CompiledPolicy>(policy->name, std::move(late), policy->twin);
}

}  // namespace banditcheck
