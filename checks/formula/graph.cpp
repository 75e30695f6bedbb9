#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <banditcheck/checks/formula/doubles.hpp>
#include <banditcheck/checks/formula/graph.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {
namespace {

std::string key_of(const GraphNode& node) {
  return fmt::format("{} {} {} {} {} {};", static_cast<int>(node.op), fmt::join(node.operands, " "),
                     static_cast<int>(node.fold), static_cast<int>(node.input), node.slot,
                     node.number.to_string());
}

bool keeps_whole(Op op) {
  using enum Op;
  return op == add || op == subtract || op == multiply || op == min || op == max || op == abs ||
         op == spread || is_reduction(op);
}

void describe_reduction(GraphNode& node) {
  const bool over_actions = node.op == Op::over_actions;
  (over_actions ? node.shape.per_action : node.shape.per_context) = false;
  if (node.change == (over_actions ? Change::of_action : Change::of_context))
    node.change = Change::all;
  node.reads |= {over_actions ? Input::actions : Input::contexts};
}

}  // namespace

NodeId Graph::add(GraphNode node) {
  const auto id = static_cast<NodeId>(nodes_.size());
  if (!is_draw(node.op)) {
    const auto [entry, is_new] = known_.emplace(key_of(node), id);
    if (!is_new) return entry->second;
  }
  std::size_t depth = 1;
  for (std::size_t i = 0; i < node.arity; ++i)
    depth = std::max(depth, depths_[node.operands.at(i)] + 1);
  if (has_limits_ && id >= most_nodes)
    refuse("with its names written out, the policy is past the limit of 2,000 operations");
  if (has_limits_ && depth > deepest)
    refuse("with its names written out, it is past the limit of 400 operations within each other");
  nodes_.push_back(std::move(node));
  depths_.push_back(depth);
  return id;
}

NodeId Graph::number(const Rational& value) {
  return add({.number = value, .rounded = value.to_double(), .is_whole = value.denominator() == 1});
}

NodeId Graph::input(Input input) {
  using enum Input;
  GraphNode node{.op = Op::input, .input = input, .reads = {input}};
  const Reads reads = node.reads;
  const bool is_own = reads.action_tallies() || reads.own_regressions();
  const bool moves_for_all = reads.window() || reads.shared_regression() || input == pending;
  node.shape = {is_own || moves_for_all || reads.any_of({action, guess, played, probability}),
                reads.contexts()};
  if (is_own) node.change = Change::of_action;
  if (reads.context_tallies()) node.change = Change::of_context;
  if (moves_for_all || reads.any_of({round, learned, played, reward, probability, seen}))
    node.change = Change::all;
  node.is_whole =
      reads.any_of({actions, contexts, horizon, round, action, context, count, context_count,
                    played, seen, pending, learned, recent_count, features});
  return add(std::move(node));
}

NodeId Graph::slot(Input input, std::size_t slot, Shape shape, bool is_whole) {
  return add({.op = Op::input,
              .input = input,
              .slot = slot,
              .shape = shape,
              .change = input == Input::state ? Change::all : Change::none,
              .reads = {input},
              .is_whole = is_whole});
}

NodeId Graph::operation(Op op, const std::vector<NodeId>& operands, const Syntax* source, Op fold) {
  GraphNode node{.op = op,
                 .arity = operands.size(),
                 .fold = fold,
                 .is_whole = keeps_whole(op),
                 .is_random = is_draw(op),
                 .source = source};
  for (std::size_t i = 0; i < node.operands.size() && !operands.empty(); ++i) {
    node.operands.at(i) = operands[i < operands.size() ? i : 0];
    const GraphNode& operand = nodes_[node.operands.at(i)];
    node.shape = {node.shape.per_action || operand.shape.per_action,
                  node.shape.per_context || operand.shape.per_context};
    node.change =
        static_cast<Change>(static_cast<int>(node.change) | static_cast<int>(operand.change));
    node.reads |= operand.reads;
    node.is_whole = node.is_whole && operand.is_whole;
    node.is_random = node.is_random || operand.is_random;
  }
  if (is_comparison(op) || op == Op::floor || op == Op::ceil) node.is_whole = true;
  if (op == Op::choose)
    node.is_whole = nodes_[operands[1]].is_whole && nodes_[operands[2]].is_whole;
  if (op == Op::spread || (is_draw(op) && op != Op::draw_toss && !node.shape.per_context))
    node.shape.per_action = true;
  if (is_reduction(op)) describe_reduction(node);
  return add(std::move(node));
}

std::vector<NodeId> Graph::closure(const std::vector<NodeId>& roots,
                                   bool stops_at_constants) const {
  std::vector<bool> is_used(nodes_.size());
  for (const NodeId root : roots) is_used[root] = true;
  std::vector<NodeId> used;
  for (auto id = static_cast<NodeId>(nodes_.size()); id-- > 0;) {
    if (!is_used[id]) continue;
    used.push_back(id);
    if (stops_at_constants && nodes_[id].is_constant()) continue;
    for (std::size_t i = 0; i < nodes_[id].arity; ++i) is_used[nodes_[id].operands.at(i)] = true;
  }
  std::ranges::reverse(used);
  return used;
}

std::optional<double> Graph::literal_value(NodeId id) const {
  if (nodes_[id].is_random || !nodes_[id].reads.only({})) return {};
  std::vector<double> values(id + 1);
  for (const NodeId part : closure({id})) {
    const GraphNode& node = nodes_[part];
    const auto [a, b, c] = node.operands;
    values[part] =
        node.op == Op::number ? node.rounded : apply(node.op, values[a], values[b], values[c]);
  }
  return values[id];
}

std::string Graph::text() const {
  std::string text;
  for (const GraphNode& node : nodes_) text += key_of(node);
  return text;
}

}  // namespace banditcheck
