#include <banditcheck/checks/conformance/search/branch_distance.hpp>
#include <banditcheck/checks/policies/float_run.hpp>

#include <cmath>

namespace banditcheck {
namespace {

/// Further than any two numbers that have values are apart.
constexpr double out_of_reach = 1000;

/// A condition, and the side that is wanted of it.
struct Guard {
  NodeId node;
  bool holds;
};

/// Those on one path from the roots down to the target.
std::vector<Guard> guards_of(const Graph& graph, const std::vector<NodeId>& roots, NodeId target) {
  std::vector<Guard> guards;
  for (const NodeId id : graph.closure(roots)) {
    const GraphNode& node = graph[id];
    if (node.arity == 0 || std::ranges::count(node.operands, target) == 0) continue;
    const auto [condition, then, otherwise] = node.operands;
    if (node.op == Op::choose && condition != target && !graph[condition].is_random)
      guards.push_back({condition, then == target});
    target = id;
  }
  return guards;
}

/// Distances within the formulas of one moment, for one action and context.
struct Ruler {
  const Graph& graph;
  const Machine<double>& values;
  Action action;
  Context context = 0;

  [[nodiscard]] double at(NodeId id) const { return values.at(id, action, context); }

  [[nodiscard]] double between_operands(NodeId id) const {
    const double gap = std::abs(at(graph[id].operands[0]) - at(graph[id].operands[1]));
    return std::isfinite(gap) ? 1e-6 + std::log1p(gap) : out_of_reach;
  }

  [[nodiscard]] double to(Guard guard, int depth = 5) const {
    const GraphNode& node = graph[guard.node];
    if ((at(guard.node) != 0) == guard.holds) return 0;
    if (is_comparison(node.op)) return between_operands(guard.node);
    if (node.op != Op::choose || depth == 0) return node.op == Op::number ? out_of_reach : 1;
    const auto by_way_of = [&](std::size_t place) {
      return to({node.operands[0], place == 1}, depth - 1) +
             to({node.operands.at(place), guard.holds}, depth - 1);
    };
    return std::min(by_way_of(1), by_way_of(2));
  }

  [[nodiscard]] double to_side_of(const Branch& branch) const {
    if (branch.kind == Branch::Kind::holds || branch.kind == Branch::Kind::fails)
      return to({branch.node, branch.kind == Branch::Kind::holds});
    if (is_on_side(branch, graph, values, {branch.node, action, context})) return 0;
    const Op op = graph[branch.node].op;
    return op == Op::min || op == Op::max ? between_operands(branch.node) : 1;
  }
};

double to_end_of_phase(FloatRun& run) {
  const CompiledPhase& phase = run.phase();
  double to_one_failure = out_of_reach;
  double to_no_move = phase.rule == Rule::play ? 0 : out_of_reach;
  for (Action action = 0; action < run.setup().actions; ++action) {
    const Ruler ruler{run.policy().graph, run.machine(Stage::condition), action};
    if (phase.condition)
      to_one_failure = std::min(to_one_failure, ruler.to({*phase.condition, false}));
    if (phase.rule == Rule::play) to_no_move += ruler.to({phase.value, false});
  }
  return std::min(to_one_failure, to_no_move);
}

double to_branch(FloatRun& run, const Branch& branch, const std::vector<Guard>& guards) {
  double least = out_of_reach;
  const Machine<double>& values = run.machine(branch.stage);
  const bool has_contexts = run.policy().graph[branch.node].shape.per_context;
  for (Action action = 0; action < run.setup().actions; ++action) {
    for (Context z = 0; z < (has_contexts ? run.setup().contexts : 1); ++z) {
      const Ruler ruler{run.policy().graph, values, action, z};
      double distance = ruler.to_side_of(branch);
      for (const Guard guard : guards) distance += ruler.to(guard);
      least = std::min(least, distance);
    }
  }
  return least;
}

}  // namespace

Approach closest_approach(const Branch& branch, const PolicyFile& policy, const Episode& episode) {
  const std::vector<Guard> guards =
      guards_of(policy->graph, policy->roots_of(branch.phase, branch.stage), branch.node);
  FloatRun run(policy, episode.setup);
  Approach closest;
  const auto note = [&](std::size_t phases_to_go, double distance) {
    distance = static_cast<double>(phases_to_go) + distance / (1 + distance);
    if (distance < closest.distance) closest = {distance, run.memory().facts.rounds + 1};
  };
  const auto look = [&](Stage stage) {
    if (branch.belongs_to(*policy, run.memory().phase, stage))
      note(0, to_branch(run, branch, guards));
  };
  look(Stage::start);
  for (const Round& round : episode.rounds) {
    run.show(round.features);
    const bool was_entered = run.memory().phase == branch.phase && run.memory().has_frozen;
    run.advance(branch.phase);
    if (!was_entered) look(Stage::freeze);
    look(Stage::condition);
    run.advance();
    if (run.memory().phase > branch.phase) {
      note(1, 0);
      break;
    }
    if (run.memory().phase < branch.phase)
      note(branch.phase - run.memory().phase, to_end_of_phase(run));
    look(Stage::rule);
    const Count learned = run.memory().facts.learned;
    run.record(round);
    if (run.memory().facts.learned > learned) look(Stage::updates);
    if (closest.distance == 0) break;
  }
  return closest;
}

}  // namespace banditcheck
