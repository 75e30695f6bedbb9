#include <banditcheck/checks/simulation/formulas/stretch_values.hpp>

#include <functional>

namespace banditcheck {

StretchValues::StretchValues(const Setting& setting, const SimulatedFacts& facts,
                             const Sheet& sheet, Ties& ties, const std::vector<NodeId>& roots,
                             bool are_updates)
    : setting_(setting),
      graph_(setting.policy->graph),
      facts_(facts),
      sheet_(sheet),
      ties_(ties),
      are_updates_(are_updates),
      machine_(graph_, roots, setting.actions(), setting.contexts(), true) {
  machine_.compute_all(std::bind_front(&StretchValues::load, this));
}

Enclosure StretchValues::load(const GraphNode& node, NodeId id, Action action,
                              Context context) const {
  if (!node.is_constant() && node.input >= Input::frozen) {
    if (is_slot(node)) return sheet_.at({id, action, context});
    if (node.input == Input::reward) return {facts_.rewards.low, facts_.rewards.high};
    if (node.input == Input::probability) return Enclosure::point(1);
    if (node.input == Input::seen) return {0, 1};
    if (action < box_.first || action > box_.last) return {};
    return {box_.first == box_.last ? 1.0 : 0.0, 1};
  }
  static const Slots unread;
  return EnclosedInputs{setting_, facts_, unread, box_}(node, id, action, context);
}

void StretchValues::compute(const EnclosedInputs::Box& box) {
  box_ = box;
  machine_.refresh(std::bind_front(&StretchValues::load, this), [this](NodeId id) {
    const GraphNode& node = graph_[id];
    if (node.op != Op::subtract && node.op != Op::divide && node.op != Op::kl &&
        !is_comparison(node.op))
      return;
    sheet_.plan.layout.for_each_cell(node.shape,
                                     [&](Action a, Context z) { amend(node, {id, a, z}); });
  });
}

/// Only where the interval holds the edge between two cases, or is a difference of counts, since
/// `gap` costs more.
void StretchValues::amend(const GraphNode& node, const Cell& cell) {
  const Enclosure plain = at(cell);
  const double edge = node.op == Op::divide ? 1 : 0;
  const bool holds_edge = plain.low <= edge && edge <= plain.high;
  if (!(plain.low < plain.high && (holds_edge || (node.op == Op::subtract && node.is_whole))))
    return;
  const Enclosure difference = gap(operand(cell, 0), operand(cell, 1));
  Enclosure better = difference;
  if (is_comparison(node.op)) better = apply(node.op, difference, {}, {});
  if (node.op == Op::kl && !difference.is_false()) return;
  if (node.op == Op::divide) {
    const Enclosure excess = apply(Op::divide, difference, at(operand(cell, 1)), {});
    better = apply(Op::add, excess, Enclosure::point(1), {});
    if (excess.low >= 0) better.low = std::max(1.0, better.low);
    if (excess.high <= 0) better.high = std::min(1.0, better.high);
  }
  machine_.set(cell, overlap(plain, better));
}

Cell StretchValues::resolved(Cell cell) const {
  while (true) {
    const GraphNode& node = graph_[cell.node];
    if (!node.shape.per_action) cell.action = 0;
    if (!node.shape.per_context) cell.context = 0;
    if (node.arity == 0 || node.is_constant() || is_reduction(node.op)) return cell;
    const Enclosure a = at(operand(cell, 0));
    const Enclosure b = at(operand(cell, 1));
    const bool is_sum = node.op == Op::add || node.op == Op::subtract;
    if (node.op == Op::spread || (is_sum && b.is_false()) ||
        (node.op == Op::max && a.low >= b.high) || (node.op == Op::min && a.high <= b.low)) {
      cell = operand(cell, 0);
    } else if ((node.op == Op::choose && a.is_true()) || (node.op == Op::add && a.is_false()) ||
               (node.op == Op::max && b.low >= a.high) || (node.op == Op::min && b.high <= a.low)) {
      cell = operand(cell, 1);
    } else if (node.op == Op::choose && a.is_false()) {
      cell = operand(cell, 2);
    } else {
      return cell;
    }
  }
}

}  // namespace banditcheck
