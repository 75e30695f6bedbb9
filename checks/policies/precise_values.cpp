#include <banditcheck/checks/policies/no_value.hpp>
#include <banditcheck/checks/policies/precise_values.hpp>

namespace banditcheck {

const Precise& PreciseValues::at(NodeId id, Action action, Context context) {
  if (const auto& constant = setting_.constants[id]) return *constant;
  const Shape shape = setting_.policy->graph[id].shape;
  if (!shape.per_action) action = 0;
  if (!shape.per_context) context = 0;
  const std::size_t key = (id * setting_.actions() + action) * setting_.contexts() + context;
  if (const auto known = known_.find(key); known != known_.end()) return known->second;
  Precise value = compute(id, action, context);
  return known_[key] = std::move(value);
}

Precise PreciseValues::read(const GraphNode& node, Action action, Context context) const {
  const auto tally = [&] {
    return node.shape.per_context ? facts_.exact_context(context) : facts_.exact_action(action);
  };
  switch (node.input) {
    case Input::actions:
      return Rational(setting_.actions());
    case Input::contexts:
      return Rational(setting_.contexts());
    case Input::horizon:
      return Rational(setting_.horizon);
    case Input::infinity:
      return Precise::infinity(1);
    case Input::round:
      return Rational(round());
    case Input::action:
      return Rational(action);
    case Input::context:
      return Rational(context);
    case Input::guess:
      return (*setting_.guess)[action][context];
    case Input::frequency:
      return Rational::from_double(facts_.visits_of(action, context)) /
             Rational::from_double(std::max(1.0, facts_.actions[action].count));
    case Input::learned:
      return Rational(facts_.learned - (last_round ? 1 : 0));
    case Input::recent_total:
      return facts_.exact_recent(action).total;
    case Input::recent_mean:
      return facts_.exact_recent(action).mean();
    case Input::pending:
    case Input::features:
    case Input::recent_count:
    case Input::count:
    case Input::context_count:
      return Rational::from_double(facts_.read(node.input, action, context));
    case Input::total:
    case Input::context_total:
      return tally().total;
    case Input::mean:
    case Input::context_mean:
      return tally().mean();
    case Input::variance:
    case Input::context_variance:
      return tally().variance();
    case Input::frozen:
    case Input::state:
      return slots_[node.slot]->values[slots_[node.slot]->index(action, context)];
    case Input::played:
      return Rational(last_round && last_round->action == action ? 1 : 0);
    case Input::reward:
      return last_round ? last_round->reward : 0;
    case Input::probability:
      return last_round && !last_round->chances.empty()
                 ? Rational::from_double(last_round->chances[action])
                 : 1;
    case Input::seen:
      return Rational(last_round && last_round->context == context ? 1 : 0);
    default:
      break;
  }
  throw std::logic_error("a regression was read as a plain tally");
}

Precise PreciseValues::predicted(const GraphNode& node, Action action) {
  const bool is_own = node.reads.own_regressions();
  const bool wants_mean = node.reads.any_of({Input::ridge_mean, Input::shared_mean});
  if (setting_.policy->takes_features()) {
    return facts_.exact_regression(is_own ? std::optional(action) : std::nullopt)
        .predict(setting_.ridge, exact_row(facts_.regressions.features()->of(action)), wants_mean,
                 arithmetic);
  }
  // Features that never change let the tallies say everything.
  ExactRegression sums(setting_.features);
  for (Action other = is_own ? action : 0; other < (is_own ? action + 1 : setting_.actions());
       ++other) {
    const ExactTally tally = facts_.exact_action(other);
    sums.add((*setting_.guess)[other], tally.total, tally.count);
  }
  return sums.predict(setting_.ridge, (*setting_.guess)[action], wants_mean, arithmetic);
}

Precise PreciseValues::reduce(const GraphNode& node, Action action, Context context) {
  const bool over_actions = node.op == Op::over_actions;
  const auto term = [&](std::size_t i) {
    return at(node.operands[0], over_actions ? i : action, over_actions ? context : i);
  };
  Precise result = term(0);
  for (std::size_t i = 1; i < (over_actions ? setting_.actions() : setting_.contexts()); ++i)
    result = arithmetic.apply(node.fold, result, term(i));
  return result;
}

Precise PreciseValues::compute(NodeId id, Action action, Context context) {
  const Graph& graph = setting_.policy->graph;
  const GraphNode& node = graph[id];
  if (node.op == Op::number) return node.number;
  if (node.op == Op::input)
    return node.reads.regressions() ? predicted(node, action) : read(node, action, context);
  if (node.op == Op::choose) {
    return at(node.operands.at(arithmetic.sign(at(node.operands[0], action, context)) != 0 ? 1 : 2),
              action, context);
  }
  std::array<Precise, 3> operands;
  try {
    if (is_reduction(node.op)) return reduce(node, action, context);
    for (std::size_t i = 0; i < node.arity; ++i)
      operands.at(i) = at(node.operands.at(i), action, context);
    const auto& [a, b, c] = operands;
    return is_draw(node.op) ? drawn({id, action, context}, a, b)
                            : arithmetic.apply(node.op, a, b, c);
  } catch (const NoValue&) {
    throw std::invalid_argument(no_value_message(
        *setting_.policy, id,
        {round(), action, context, setting_.actions(), setting_.contexts(), setting_.horizon},
        {operands[0].to_double(), operands[1].to_double(), operands[2].to_double()}));
  }
}

}  // namespace banditcheck
