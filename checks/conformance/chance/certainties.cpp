#include <banditcheck/checks/conformance/chance/certainties.hpp>
#include <banditcheck/checks/formula/enclosure.hpp>
#include <map>

namespace banditcheck {
namespace {

/// Encloses the values of formulas over all their draws.
class DrawRanges {
 public:
  explicit DrawRanges(FloatRun& run)
      : run_(run), machine_(run.machine(run.memory().phase, FloatRun::Part::rule)) {}

  Enclosure of(NodeId id, Action action, Context context) {
    const GraphNode& node = run_.policy().graph[id];
    if (!node.is_random) return Enclosure::point(machine_.at(id, action, context));
    if (node.op == Op::draw_normal) return {-1e100, 1e100};
    if (is_draw(node.op)) return {0, 1};
    const std::tuple key{id, node.shape.per_action ? action : 0,
                         node.shape.per_context ? context : 0};
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    const auto [a, b, c] = node.operands;
    const Enclosure range = is_reduction(node.op)
                                ? folded(node, action, context)
                                : apply(node.op, of(a, action, context), of(b, action, context),
                                        of(c, action, context));
    return known_[key] = range;
  }

 private:
  Enclosure folded(const GraphNode& node, Action action, Context context) {
    const bool over_actions = node.op == Op::over_actions;
    const auto term = [&](std::size_t i) {
      return over_actions ? of(node.operands[0], i, context) : of(node.operands[0], action, i);
    };
    Enclosure range = term(0);
    for (std::size_t i = 1; i < (over_actions ? run_.setup().actions : run_.setup().contexts); ++i)
      range = apply(node.fold, range, term(i), range);
    return range;
  }

  const FloatRun& run_;
  const Machine<double>& machine_;
  std::map<std::tuple<NodeId, Action, Context>, Enclosure> known_;
};

std::vector<NodeId> decisions_in(const Graph& graph, const std::vector<NodeId>& roots) {
  std::vector<NodeId> nodes = graph.closure(roots, true);
  std::erase_if(nodes, [&](NodeId id) {
    const GraphNode& node = graph[id];
    const bool rounds_a_fraction =
        (node.op == Op::floor || node.op == Op::ceil) && !graph[node.operands[0]].is_whole;
    return node.is_constant() || node.is_random ||
           !(rounds_a_fraction || (is_comparison(node.op) && !graph.is_sharp(node)));
  });
  return nodes;
}

}  // namespace

bool can_never_lead(FloatRun& run, Action action, double tolerance) {
  DrawRanges ranges(run);
  const double best = ranges.of(run.phase().value, action, 0).high;
  for (Action other = 0; other < run.setup().actions; ++other) {
    if (ranges.of(run.phase().value, other, 0).low > best + tolerance) return true;
  }
  return false;
}

CloseDecisions::CloseDecisions(const CompiledPolicy& policy, double tolerance)
    : tolerance_(tolerance) {
  for (const CompiledPhase& phase : policy.phases) {
    std::vector<NodeId> condition;
    std::vector<NodeId> rule;
    (phase.rule == Rule::play ? condition : rule).push_back(phase.exponent.value_or(phase.value));
    if (phase.condition) condition.push_back(*phase.condition);
    if (phase.explore) rule.push_back(*phase.explore);
    sites_.push_back(
        {decisions_in(policy.graph, condition), decisions_in(policy.graph, values_of(phase.freeze)),
         decisions_in(policy.graph, values_of(phase.updates)), decisions_in(policy.graph, rule)});
  }
}

bool CloseDecisions::any_close(FloatRun& run, std::size_t phase, FloatRun::Part part,
                               std::vector<NodeId> Sites::* which) const {
  for (const NodeId id : sites_[phase].*which) {
    const Machine<double>& machine = run.machine(phase, part);
    const GraphNode& node = run.policy().graph[id];
    const std::size_t columns = node.shape.per_context ? run.setup().contexts : 1;
    const std::size_t rows = node.shape.per_action ? run.setup().actions : 1;
    for (std::size_t cell = 0; cell < rows * columns; ++cell) {
      const double left = machine.at(node.operands[0], cell / columns, cell % columns);
      const double right = is_comparison(node.op)
                               ? machine.at(node.operands[1], cell / columns, cell % columns)
                               : std::round(left);
      // All code gets 0 and 1 exactly, and they are common: as a reward, or as the mean of few.
      const bool is_plain_tie = left == right && (left == 0 || left == 1);
      if (std::abs(left - right) <= tolerance_ && !is_plain_tie) return true;
    }
  }
  return false;
}

}  // namespace banditcheck
