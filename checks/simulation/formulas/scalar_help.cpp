#include <banditcheck/checks/decisions/exact_chances.hpp>
#include <banditcheck/checks/decisions/exact_draws.hpp>
#include <banditcheck/checks/numeric/rounding_mode.hpp>
#include <banditcheck/checks/simulation/formulas/scalar_help.hpp>

#include <bit>

namespace banditcheck {

template <class Draw>
void ScalarHelp::fill_row(const Instruction& instruction, Context context, const Draw& draw) {
  const auto row_of = [&](RowPlace place) { return sheet_.row_of(place, context); };
  const auto [first, second, unused] = instruction.in;
  const Block* a = row_of(first);
  const Block* b = row_of(second);
  const RowPlace place = instruction.out;
  Block* out = row_of(place);
  const std::size_t actions = place.stride() == 0 ? 1 : sheet_.frame.actions;
  for (Action action = 0; action < actions; ++action) {
    const std::size_t block = action / lanes_in_block;
    Layout::write(out[block], place, action,
                  draw(action, Layout::read(a[block * first.stride()], action),
                       Layout::read(b[block * second.stride()], action)));
  }
}

Enclosure ScalarHelp::give_up() {
  sheet_.frame.is_unsure = true;
  return Enclosure::unknown();
}

void ScalarHelp::draw(const Instruction& instruction, Context context) {
  const auto is_plain = [](Enclosure shape) {
    return shape.low >= least_plain_beta_shape && shape.high <= most_plain_beta_shape &&
           shape.high - shape.low <= narrow_share * shape.low;
  };
  const auto fill = [&](const auto& draw) { fill_row(instruction, context, draw); };
  switch (sheet_.plan.graph[instruction.node].op) {
    case Op::draw_uniform:
      return fill([this](auto...) { return Enclosure::point(random_.uniform()); });
    case Op::draw_normal:
      return fill([this](auto...) { return Enclosure::point(random_.normal()); });
    case Op::draw_noise:
      noise_.resize(sheet_.frame.actions);
      sheet_.frame.regressions->draw_noise(random_, noise_);
      return fill([this](Action action, auto...) { return Enclosure::point(noise_[action]); });
    case Op::draw_toss:
      return fill([this](Action, Enclosure chance, Enclosure) {
        return chance.low >= 0 && chance.high <= 1 ? Enclosure::point(random_.uniform())
                                                   : give_up();
      });
    case Op::draw_gamma:
      return fill([&](Action, Enclosure shape, Enclosure scale) {
        if (!(is_plain(shape) && scale.low >= 0)) return give_up();
        return apply(Op::multiply, scale, Enclosure::point(random_.gamma(shape.low)), {});
      });
    default:
      return fill([&](Action, Enclosure a, Enclosure b) {
        return is_plain(a) && is_plain(b) ? Enclosure::point(random_.beta(a.low, b.low))
                                          : give_up();
      });
  }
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
    if (is_costly(node.op) ||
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
