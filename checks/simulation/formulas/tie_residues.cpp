#include <banditcheck/checks/simulation/formulas/kept_slots.hpp>
#include <banditcheck/checks/simulation/formulas/ties.hpp>

#include <bit>
#include <map>

namespace banditcheck {
namespace {

/// The one value of all the terms that may be the least, or the greatest.
class CommonResidue {
 public:
  void add(Residue term) {
    if (is_first_ || !common_.is_same(term)) common_ = is_first_ ? term : Residue();
    is_first_ = false;
  }
  [[nodiscard]] Residue value() const { return common_; }

 private:
  bool is_first_ = true;
  Residue common_;
};

bool may_be_extreme(Op op, Enclosure term, Enclosure extreme) {
  return op == Op::max ? term.high >= extreme.low : term.low <= extreme.high;
}

}  // namespace

// The rows of arithmetic, and of what it may read of the clock and the tallies, may be fleeting.
Residue Ties::residue(NodeId id, Action action, Context context) {
  const GraphNode& node = graph_[id];
  if (node.op == Op::input) {
    if (node.input == Input::round) return Residue::of(sheet_.frame.round);
    if (node.input == Input::count) return Residue::of_whole(facts_.count_of(action));
    if (node.reads.any_of({Input::total, Input::mean, Input::variance}))
      return facts_.residue_of(node.input, action, context);
  }
  if (node.op == Op::input || node.is_constant()) return by_interval(id, action, context);
  if (!node.shape.per_action) action = 0;
  if (!node.shape.per_context) context = 0;
  Remembered& last = remembered_[id];
  const std::size_t place = action * sheet_.frame.contexts + context;
  if (last.edition == sheet_.edition && last.place == place) return last.residue;
  last = {sheet_.edition, place,
          is_arithmetic(node.op) ? of_arithmetic(id, action, context)
                                 : by_interval(id, action, context)};
  return last.residue;
}

Ties::Arithmetic Ties::arithmetic_of(NodeId root) const {
  const auto is_given = [this](NodeId id) {
    return !is_arithmetic(graph_[id].op) || graph_[id].is_constant();
  };
  std::map<NodeId, std::uint32_t> places{{root, 0}};
  for (auto entry = places.rbegin(); entry != places.rend(); ++entry) {
    const NodeId id = entry->first;
    if (!is_given(id)) places.insert({{graph_[id].operands[0], 0}, {graph_[id].operands[1], 0}});
  }
  Arithmetic arithmetic;
  for (auto& [id, place] : places) {
    const GraphNode& node = graph_[id];
    place = static_cast<std::uint32_t>(arithmetic.values.size());
    arithmetic.values.push_back(sheet_.plan.constant_residues[id]);
    if (!is_given(id)) {
      arithmetic.steps.push_back(
          {id, node.op, place, {places.at(node.operands[0]), places.at(node.operands[1])}});
    } else if (!node.is_constant()) {
      arithmetic.given.push_back({id, node.op, place, {}});
    }
  }
  return arithmetic;
}

// A list is far quicker to follow than the graph.
Residue Ties::of_arithmetic(NodeId id, Action action, Context context) {
  if (arithmetic_[id].steps.empty()) arithmetic_[id] = arithmetic_of(id);
  auto& [given, steps, values] = arithmetic_[id];
  for (const Arithmetic::Step& step : given)
    values[step.place] = residue(step.node, action, context);
  for (const Arithmetic::Step& step : steps) {
    const Residue a = values[step.operands[0]];
    const Residue b = values[step.operands[1]];
    if (step.op <= Op::subtract) {
      values[step.place] = a + (step.op == Op::add ? b : -b);
    } else {
      values[step.place] = step.op == Op::multiply ? a * b : a / b;
    }
  }
  return values.back();
}

Residue Ties::by_interval(NodeId id, Action action, Context context) {
  const auto [low, high] = sheet_.at({id, action, context});
  if (!(low < high)) return Residue::of(low);
  const GraphNode& node = graph_[id];
  if (node.is_constant()) return sheet_.plan.constant_residues[id];
  if (node.op == Op::input) return of_input(node, action, context);
  return is_reduction(node.op) ? of_reduction(node, {low, high}, action, context)
                               : of_operation(id, {low, high}, action, context);
}

Residue Ties::of_regression(const GraphNode& node, Action action) const {
  const FilePlan& plan = sheet_.plan;
  // The shared one's value is an unknown, named by all that fixes it within a run.
  if (node.reads.shared_regression())
    return Residue::of_unknown(Op::input, plan.guess_names[action],
                               Residue::of_whole(plan.is_late ? facts_.learned : facts_.rounds),
                               Residue::of_whole(static_cast<int>(node.input)));
  // After n plays at one x, xᵀA⁻¹x is |x|²/(λ + n|x|²), and θᵀx is the total times that.
  const Residue square = plan.squared_guesses[action];
  const Residue variance =
      square / (plan.ridge_residue + Residue::of_whole(facts_.count_of(action)) * square);
  return node.input == Input::ridge_mean ? facts_.residue_of(Input::total, action, 0) * variance
                                         : variance;
}

Residue Ties::of_input(const GraphNode& node, Action action, Context context) {
  if (is_slot(node)) return node.is_whole ? Residue() : kept_->residue(node.slot, action, context);
  if (node.input == Input::guess)
    return sheet_.plan.guess_residues[action * sheet_.frame.contexts + context];
  if (node.reads.regressions()) return of_regression(node, action);
  if (node.reads.window())
    return facts_.in_window().residue_of(
        node.input == Input::recent_total ? Input::total : Input::mean, action, 0);
  if (node.input == Input::frequency)
    return Residue::of(facts_.visits_of(action, context)) /
           Residue::of(facts_.actions[action].count);
  if (node.input != Input::reward) return facts_.residue_of(node.input, action, context);
  if (table_.has_noise()) return Residue::of(last_pull->reward);
  if (!table_.units_are_exact()) return {};
  return Residue::of_whole(table_[last_pull->outcome].units) /
         Residue::of_whole(table_.units_per_one());
}

/// Of up to 64 actions from `start`.
std::uint64_t Ties::may_give_extreme(const GraphNode& node, Enclosure range, Action start,
                                     Context context) const {
  const Frame& frame = sheet_.frame;
  const Block* row =
      frame.blocks + sheet_.plan.layout.index(sheet_.place_of(node.operands[0]), 0, context);
  const bool is_max = node.fold == Op::max;
  return sheet_.plan.kernels.reaching(frame, row, start, is_max ? range.low : range.high, is_max);
}

bool Ties::is_sole_extreme(const Cell& term, const Cell& extreme) const {
  const GraphNode& node = graph_[extreme.node];
  if (node.op != Op::over_actions || node.fold == Op::add || node.operands[0] != term.node ||
      !graph_[term.node].shape.per_action || term.context != extreme.context)
    return false;
  const Enclosure range = sheet_.at(extreme);
  for (Action start = 0; start < sheet_.frame.actions; start += 64) {
    const std::uint64_t own =
        term.action - start < 64 ? std::uint64_t{1} << (term.action - start) : 0;
    if (may_give_extreme(node, range, start, term.context) != own) return false;
  }
  return !range.is_unknown();
}

Residue Ties::of_extreme_action(const GraphNode& node, Enclosure range, Context context) {
  CommonResidue extreme;
  for (Action start = 0; start < sheet_.frame.actions; start += 64) {
    for (std::uint64_t near = may_give_extreme(node, range, start, context); near != 0;
         near &= near - 1)
      extreme.add(
          residue(node.operands[0], start + static_cast<Action>(std::countr_zero(near)), context));
  }
  return extreme.value();
}

Residue Ties::of_reduction(const GraphNode& node, Enclosure range, Action action, Context context) {
  const bool over_actions = node.op == Op::over_actions;
  if (over_actions && node.fold != Op::add && graph_[node.operands[0]].shape.per_action)
    return of_extreme_action(node, range, context);
  Residue sum = Residue::of_whole(0);
  CommonResidue extreme;
  for (std::size_t i = 0; i < (over_actions ? sheet_.frame.actions : sheet_.frame.contexts); ++i) {
    const Cell term{node.operands[0], over_actions ? i : action, over_actions ? context : i};
    if (node.fold == Op::add) {
      sum = sum + residue(term);
    } else if (may_be_extreme(node.fold, sheet_.at(term), range)) {
      extreme.add(residue(term));
    }
  }
  return node.fold == Op::add ? sum : extreme.value();
}

Residue Ties::of_operation(NodeId id, Enclosure range, Action action, Context context) {
  const GraphNode& node = graph_[id];
  const auto operand = [&](std::size_t i) { return Cell{node.operands[i], action, context}; };
  if (is_draw(node.op))
    return Residue::of_unknown(node.op, Residue::of_whole(id), Residue::of_whole(action),
                               Residue::of_whole(context));
  if (node.op == Op::min || node.op == Op::max) {
    CommonResidue extreme;
    for (const Cell term : {operand(0), operand(1)}) {
      if (may_be_extreme(node.op, sheet_.at(term), range)) extreme.add(residue(term));
    }
    return extreme.value();
  }
  if (node.op == Op::choose) return residue(operand(sheet_.at(operand(0)).is_true() ? 1 : 2));
  const Residue a = residue(operand(0));
  if (node.op == Op::spread) return a;
  if (node.op == Op::abs) {
    const Enclosure inner = sheet_.at(operand(0));
    if (inner.low >= 0 || a.is_same(-a)) return a;
    if (inner.high <= 0) return -a;
  }
  const Residue b = node.arity > 1 ? residue(operand(1)) : a;

  return Residue::of_unknown(node.op, a, b, node.arity > 2 ? residue(operand(2)) : a);
}

}  // namespace banditcheck
