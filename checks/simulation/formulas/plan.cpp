#include <banditcheck/checks/formula/four_lanes.hpp>
#include <banditcheck/checks/formula/regrouping.hpp>
#include <banditcheck/checks/formula/sharing.hpp>
#include <banditcheck/checks/policies/leap_obstacles.hpp>
#include <banditcheck/checks/simulation/formulas/plan.hpp>
#include <banditcheck/checks/simulation/formulas/planned_updates.hpp>
#include <banditcheck/checks/simulation/formulas/signs.hpp>

namespace banditcheck {
namespace {

/// By state slot: whether every action always has the same value there, as with a baseline.
std::vector<bool> shared_state(const CompiledPolicy& policy) {
  // A draw for each context would become one that the actions share.
  std::vector<bool> is_shared(policy.starts.size(), !policy.has_draws());
  for (std::vector<bool> assumed; assumed != is_shared;) {
    assumed = is_shared;
    const Graph graph = with_shared_state(policy.graph, assumed);
    const auto check = [&](const std::vector<SlotAssignment>& assignments) {
      for (const auto& [slot, value] : assignments)
        is_shared[slot] = is_shared[slot] && !graph[value].shape.per_action;
    };
    check(policy.starts);
    for (const CompiledPhase& phase : policy.phases) check(phase.updates);
  }
  return is_shared;
}

std::vector<PlannedAssignment> as_written(const std::vector<SlotAssignment>& assignments) {
  std::vector<PlannedAssignment> planned;
  planned.reserve(assignments.size());
  for (const auto& [slot, value] : assignments) planned.push_back({slot, value});
  return planned;
}

std::vector<NodeId> roots_of(const AssignmentPlan& plan) {
  std::vector<NodeId> roots;
  roots.reserve(plan.assignments.size());
  for (const PlannedAssignment& assignment : plan.assignments) roots.push_back(assignment.value);
  return roots;
}

PhasePlan with_quick_formulas(Graph& graph, const CompiledPhase& phase) {
  PhasePlan plan;
  plan.rule = phase.exponent.value_or(phase.value);
  if (!graph[plan.rule].is_random) plan.rule = regroup_products(graph, plan.rule);
  if (!graph[plan.rule].shape.per_action) plan.rule = graph.operation(Op::spread, {plan.rule});
  plan.freeze.assignments = as_written(phase.freeze);
  plan.update.assignments = planned_updates(graph, phase);
  return plan;
}

/// What must be known before each round.
std::vector<NodeId> roots_of(const PhasePlan& plan, const CompiledPhase& phase) {
  std::vector<NodeId> roots = phase.roots();
  roots.front() = plan.rule;
  return roots;
}

std::vector<NodeId> all_roots_of(const PhasePlan& plan, const CompiledPhase& phase) {
  std::vector<NodeId> roots = roots_of(plan, phase);
  for (const AssignmentPlan* stage : {&plan.freeze, &plan.update})
    std::ranges::copy(roots_of(*stage), std::back_inserter(roots));
  return roots;
}

/// Call it last, since these instructions compute no node.
void add_checks_and_keeps(const Scheduler& scheduler, AssignmentPlan& plan) {
  for (PlannedAssignment& assignment : plan.assignments) {
    (assignment.guard ? assignment.compute : plan.compute).push_back(scheduler.check(assignment));
    assignment.keep = scheduler.keep(assignment);
  }
}

void add_instructions(const Scheduler& scheduler, std::vector<NodeId> roots, PhasePlan& plan) {
  plan.freeze.compute = scheduler.whole(roots_of(plan.freeze));
  plan.update.compute = scheduler.update(plan.update.assignments);
  for (std::size_t i = 0; i < changes_of_state.size(); ++i) {
    plan.after_round.at(i) = scheduler.after_round(roots, changes_of_state.at(i));
    plan.change_of_rule.at(i) = scheduler.changes(changes_of_state.at(i))[plan.rule];
  }
  plan.draws = scheduler.draws(plan.rule);
  std::ranges::copy(scheduler.lasting_parts(roots_of(plan.update)), std::back_inserter(roots));
  plan.whole = scheduler.whole(roots);
}

void recall_slow_parts(const Graph& graph, const FleetingNodes& fleeting, PhasePlan& plan) {
  const Instructions& of_rule = plan.after_round.front();
  plan.of_round = recalled_part(graph, RecallKey::round, of_rule, fleeting);
  // An update sees the same tallies as the next move, but an earlier clock.
  Instructions of_both = of_rule;
  std::ranges::copy(plan.update.compute, std::back_inserter(of_both));
  plan.of_tallies = recalled_part(graph, RecallKey::tallies, of_both, fleeting);
  for (Instructions& list : plan.after_round) {
    plan.of_round.remove_from(list);
    plan.of_tallies.remove_from(list);
  }
  plan.of_tallies.remove_from(plan.update.compute);
  for (PlannedAssignment& update : plan.update.assignments)
    plan.of_tallies.remove_from(update.compute);
}

/// Of a constant that the policy's own graph lacks. None if it has no sure value.
std::optional<Precise> further_constant(const GraphNode& node,
                                        const std::vector<std::optional<Precise>>& known) {
  if (node.op == Op::number) return node.number;
  const auto& a = known[node.operands[0]];
  const auto& b = known[node.operands[1]];
  const auto& c = known[node.operands[2]];
  if (!a || !b || !c || is_reduction(node.op)) return {};
  PreciseArithmetic arithmetic;
  try {
    const Precise value = node.op == Op::choose ? (arithmetic.sign(*a) != 0 ? *b : *c)
                                                : arithmetic.apply(node.op, *a, *b, *c);
    return arithmetic.open_ties == 0 ? std::optional(value) : std::nullopt;
  } catch (const NoValue&) {
    return {};
  }
}

void fill_blank(const Setting& setting, const std::vector<NodeId>& used, FilePlan& plan) {
  const Graph& graph = plan.graph;
  std::vector<std::optional<Precise>> constants = setting.constants;
  for (auto id = static_cast<NodeId>(constants.size()); id < graph.size(); ++id)
    constants.push_back(graph[id].is_constant() ? further_constant(graph[id], constants)
                                                : std::nullopt);
  plan.constant_residues.resize(graph.size());
  // The lanes past the last action hold 1, on which no operation is slow.
  plan.blank.assign(plan.layout.blocks(), {{-1, -1, -1, -1}, {1, 1, 1, 1}});
  for (const NodeId id : used) {
    const GraphNode& node = graph[id];
    const auto& constant = constants[id];
    if (constant) plan.constant_residues[id] = constant->residue();
    const auto value_at = [&](Action a, Context z) {
      if (node.is_constant()) return constant ? constant->enclosure() : Enclosure::unknown();
      if (node.input == Input::guess) return setting.guess_enclosures[a * setting.contexts() + z];
      return Enclosure::point(static_cast<double>(node.input == Input::action ? a : z));
    };
    if (!node.is_constant() &&
        (node.op != Op::input || node.change != Change::none || is_slot(node)))
      continue;
    plan.layout.for_each_cell(node.shape, [&](Action a, Context z) {
      plan.layout.write(plan.blank.data(), plan.layout.of_node(id), a, z, value_at(a, z));
    });
  }
}

void add_regression_residues(const Setting& setting, FilePlan& plan) {
  plan.ridge_residue = setting.ridge.residue();
  for (const Row& row : *setting.guess) {
    Rational square;
    Residue name = Residue::of_whole(0);
    for (const Rational& weight : row) {
      square += weight * weight;
      name = Residue::of_unknown(Op::input, name, Residue::of(weight), name);
    }
    plan.squared_guesses.push_back(Residue::of(square));
    plan.guess_names.push_back(name);
  }
}

std::vector<Reads> own_reads_in(const Graph& graph) {
  std::vector<Reads> all(graph.size());
  for (NodeId id = 0; id < graph.size(); ++id) {
    const GraphNode& node = graph[id];
    if (!node.shape.per_action) continue;
    if (node.op == Op::input) all[id] = node.reads;
    // The features are the guess, so it and the tallies fix a regression.
    if (node.op == Op::input && node.reads.regressions())
      all[id] =
          node.reads.own_regressions() ? Reads{Input::guess, Input::total} : Reads{Input::guess};
    if (is_draw(node.op) && node.op != Op::draw_noise) all[id] = {Input::action};
    for (std::size_t i = 0; i < node.arity; ++i) all[id] |= all[node.operands.at(i)];
  }
  return all;
}

}  // namespace

FilePlan::FilePlan(const Setting& setting, const KernelSet& chosen)
    : kernels(chosen),
      is_late(setting.policy->lateness().is_late()),
      layout(setting.actions(), setting.contexts()) {
  const CompiledPolicy& policy = *setting.policy;
  const std::vector<bool> is_shared = shared_state(policy);
  graph = with_shared_state(policy.graph, is_shared);
  std::vector<Shape> slots = policy.slots;
  for (std::size_t slot = 0; slot < is_shared.size(); ++slot)
    slots[slot].per_action = slots[slot].per_action && !is_shared[slot];

  start.assignments = as_written(policy.starts);
  std::vector<NodeId> roots = roots_of(start);
  for (const CompiledPhase& phase : policy.phases) {
    PhasePlan& plan = phases.emplace_back(with_quick_formulas(graph, phase));
    plan.may_leap = !why_no_leaps(policy, phases.size() - 1);
    std::ranges::copy(all_roots_of(plan, phase), std::back_inserter(roots));
  }
  const std::vector<NodeId> used = graph.closure(roots, true);
  layout.arrange(graph, used, slots);
  fill_blank(setting, used, *this);
  for (std::size_t lane = 0; lane < layout.blocks_in_row() * lanes_in_block; ++lane)
    lane_actions.push_back(std::min(lane, setting.actions() - 1));
  has_contexts =
      std::ranges::any_of(used, [this](NodeId id) { return graph[id].shape.per_context; });

  const Scheduler scheduler(graph, layout, kernels, signs_in(*this, used, setting.rewards));

  start.compute = scheduler.whole(roots_of(start));
  add_checks_and_keeps(scheduler, start);
  for (std::size_t phase = 0; phase < phases.size(); ++phase) {
    PhasePlan& plan = phases[phase];
    add_instructions(scheduler, roots_of(plan, policy.phases[phase]), plan);
    // Each phase begins by computing all that it reads.
    const FleetingNodes fleeting(graph, all_roots_of(plan, policy.phases[phase]));
    recall_slow_parts(graph, fleeting, plan);
    scheduler.fuse_products(plan.update.compute, fleeting);
    for (Instructions& list : plan.after_round) scheduler.fuse_products(list, fleeting);
    add_checks_and_keeps(scheduler, plan.freeze);
    add_checks_and_keeps(scheduler, plan.update);
  }

  own_reads = own_reads_in(graph);
  for (Action action = 0; action < setting.actions() && policy.reads.any_of({Input::guess});
       ++action) {
    for (const Rational& weight : (*setting.guess)[action])
      guess_residues.push_back(Residue::of(weight));
  }
  if (policy.ridge) add_regression_residues(setting, *this);
}

KernelSet best_kernels() { return has_four_lanes() ? wide_kernels() : plain_kernels(); }

}  // namespace banditcheck
