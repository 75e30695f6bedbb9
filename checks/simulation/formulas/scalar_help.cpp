#include <banditcheck/checks/decisions/exact_chances.hpp>
#include <banditcheck/checks/decisions/exact_draws.hpp>
#include <banditcheck/checks/numeric/rounding_mode.hpp>
#include <banditcheck/checks/simulation/formulas/scalar_help.hpp>

#include <bit>

namespace banditcheck {

[[gnu::always_inline]] inline Enclosure ScalarHelp::drawn(const Instruction& instruction, Op op,
                                                          Action action, Context context) {
  if (op == Op::draw_uniform) return Enclosure::point(random_.uniform());
  if (op == Op::draw_normal) return Enclosure::point(random_.normal());
  if (op == Op::draw_noise) {
    noise_.resize(sheet_.frame.actions);
    if (action == 0) sheet_.frame.regressions->draw_noise(random_, noise_);
    return Enclosure::point(noise_[action]);
  }
  const Enclosure a = sheet_.at(instruction.in[0], action, context);
  const Enclosure b = sheet_.at(instruction.in[1], action, context);
  const auto is_plain = [](Enclosure shape) {
    return shape.low >= least_plain_beta_shape && shape.high <= most_plain_beta_shape &&
           shape.high - shape.low <= narrow_share * shape.low;
  };
  if (op == Op::draw_toss && a.low >= 0 && a.high <= 1) return Enclosure::point(random_.uniform());
  if (op == Op::draw_gamma && is_plain(a) && b.low >= 0)
    return apply(Op::multiply, b, Enclosure::point(random_.gamma(a.low)), {});
  if (op == Op::draw_beta && is_plain(a) && is_plain(b))
    return Enclosure::point(random_.beta(a.low, b.low));
  sheet_.frame.is_unsure = true;
  return Enclosure::unknown();
}

std::optional<double> ScalarHelp::at_edge(const GraphNode& node, const Cell& cell) {
  const Cell a{node.operands[0], cell.action, cell.context};
  if (is_comparison(node.op)) {
    if (!ties_.are_equal(a, {node.operands[1], cell.action, cell.context})) return {};
    return node.op == Op::less ? 0 : 1;
  }
  if (node.op == Op::sqrt && !(sheet_.at(a).high >= 0)) return {};
  const Enclosure result = sheet_.at(cell);
  const double edge = node.op == Op::sqrt ? 0 : (node.op == Op::floor ? result.high : result.low);
  return ties_.is(a, edge) ? std::optional(edge) : std::nullopt;
}

void ScalarHelp::finish(const Instruction& instruction, Action first, unsigned lanes,
                        Context context) {
  const GraphNode& node = sheet_.plan.graph[instruction.node];
  std::optional<RoundingMode> usual;
  for (; lanes != 0; lanes &= lanes - 1) {
    const Action action = first + static_cast<Action>(std::countr_zero(lanes));
    if (is_draw(node.op)) {
      sheet_.set(instruction.out, action, context, drawn(instruction, node.op, action, context));
    } else if (is_costly(node.op) ||
               (node.op == Op::sqrt && sheet_.at(instruction.in[0], action, context).low >= 0)) {
      if (!usual) usual.emplace(FE_TONEAREST);
      const auto operand = [&](std::size_t i) {
        return sheet_.at(instruction.in.at(i), action, context);
      };
      sheet_.set(instruction.out, action, context,
                 apply(node.op, operand(0), operand(1), operand(2)));
    } else if (const auto value = at_edge(node, {instruction.node, action, context})) {
      sheet_.set(instruction.out, action, context, Enclosure::point(*value));
    }
  }
}

}  // namespace banditcheck
