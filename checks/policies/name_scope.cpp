#include <algorithm>
#include <banditcheck/checks/policies/name_scope.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {
namespace {

const std::map<std::string, Input>& input_names() {
  using enum Input;
  static const std::map<std::string, Input> names{{"K", actions},
                                                  {"Z", contexts},
                                                  {"T", horizon},
                                                  {"horizon", horizon},
                                                  {"inf", infinity},
                                                  {"t", round},
                                                  {"round", round},
                                                  {"action", action},
                                                  {"context.number", context},
                                                  {"guess", guess},
                                                  {"frequency", frequency},
                                                  {"n", count},
                                                  {"total", total},
                                                  {"mean", mean},
                                                  {"variance", variance},
                                                  {"context.n", context_count},
                                                  {"context.total", context_total},
                                                  {"context.mean", context_mean},
                                                  {"context.variance", context_variance},
                                                  {"played", played},
                                                  {"reward", reward},
                                                  {"probability", probability}};
  return names;
}

const std::map<std::string, Input>& window_names() {
  static const std::map<std::string, Input> names{{"recent.n", Input::recent_count},
                                                  {"recent.total", Input::recent_total},
                                                  {"recent.mean", Input::recent_mean}};
  return names;
}

constexpr std::array regression_names{"ridge.mean",   "ridge.width",  "shared.mean",
                                      "shared.width", "shared.noise", "features.n"};

const NamedFormula* find_named(const std::vector<NamedFormula>& formulas, const std::string& name) {
  const auto found = std::ranges::find(formulas, name, &NamedFormula::name);
  return found == formulas.end() ? nullptr : &*found;
}

}  // namespace

NameScope::NameScope(Graph& graph, const Definition& definition, std::vector<bool> whole_states)
    : graph_(&graph), definition_(&definition), whole_states_(std::move(whole_states)) {
  std::set<std::string> taken;
  const auto require_free = [&taken](const std::string& name) {
    if (input_names().contains(name) || name == "L" || name == "completed")
      refuse("the name {} is built in; choose another", quote(name));
    if (taken.contains(name))
      refuse("the name {} is defined in more than one of let, state and freeze", quote(name));
    return name;
  };
  for (const NamedFormula& let : definition.lets) taken.insert(require_free(let.name));
  for (const StateDefinition& state : definition.states) taken.insert(require_free(state.name));
  for (const PhaseDefinition& phase : definition.phases) {
    for (const NamedFormula& frozen : phase.freeze) require_free(frozen.name);
  }
}

void NameScope::begin_freezing(const std::vector<NamedFormula>& names) {
  freezing_ = &names;
  expanded_.clear();
}

void NameScope::end_freezing(const std::vector<NodeId>& slots) {
  for (std::size_t i = 0; i < slots.size(); ++i) frozen_[(*freezing_)[i].name] = slots[i];
  freezing_ = nullptr;
  expanded_.clear();
}

void NameScope::check_unused_lets() const {
  Graph scratch = *graph_;
  NameScope scope = *this;
  scope.graph_ = &scratch;
  for (const NamedFormula& let : definition_->lets) scope.expand("let", let);
}

std::optional<NodeId> NameScope::built_in(const std::string& name) {
  if (name == "L") return graph_->operation(Op::log, {graph_->input(Input::horizon)});

  if (name == "completed") {
    const NodeId one = graph_->number(1);
    if (definition_->lateness.is_late())
      return graph_->operation(Op::max, {one, graph_->input(Input::learned)});
    return graph_->operation(
        Op::max, {one, graph_->operation(Op::subtract, {graph_->input(Input::round), one})});
  }
  const auto found = input_names().find(name);
  return found == input_names().end() ? std::nullopt : std::optional(graph_->input(found->second));
}

NodeId NameScope::of_regression(const std::string& name) {
  if (name == "features.n")
    return graph_->input(definition_->takes_guess_as_features ? Input::contexts : Input::features);
  const bool is_shared = name.starts_with("shared");
  if (name.ends_with("mean"))
    return graph_->input(is_shared ? Input::shared_mean : Input::ridge_mean);
  const NodeId variance = graph_->input(is_shared ? Input::shared_variance : Input::ridge_variance);
  if (name.ends_with("width")) return graph_->operation(Op::sqrt, {variance});
  return noise_ ? *noise_ : noise_.emplace(graph_->operation(Op::draw_noise, {variance}));
}

std::optional<NodeId> NameScope::later_built_in(const Syntax& name) {
  const std::string& symbol = name.symbol;
  const auto require = [&](bool has_key, std::string_view key) {
    if (!has_key) refuse("position {}: {} needs a key such as {}", name.position, symbol, key);
  };
  if (symbol == "seen" || symbol == "context.seen") return graph_->input(Input::seen);
  if (symbol == "pending")
    return definition_->lateness.is_late() ? graph_->input(Input::pending) : graph_->number(0);
  if (const auto found = window_names().find(symbol); found != window_names().end()) {
    require(definition_->window.has_value(), R"("window": 1000)");
    return graph_->input(found->second);
  }
  if (std::ranges::count(regression_names, symbol) == 0) return {};
  require(definition_->ridge.has_value(), R"("ridge": 1)");
  return of_regression(symbol);
}

NodeId NameScope::expand(const std::string& key, const NamedFormula& named) {
  if (const auto known = expanded_.find(named.name); known != expanded_.end()) return known->second;
  if (!being_expanded_.insert(named.name).second)
    refuse("{} is defined in terms of itself", quote(named.name));
  // Only the first few names on the way to a mistake are worth reading.
  const auto work = [&] { return compile(named.formula); };
  const NodeId id = being_expanded_.size() > 8
                        ? work()
                        : at_place(key == "let" ? "let: " + named.name : named.name, work);
  being_expanded_.erase(named.name);
  return expanded_[named.name] = id;
}

NodeId NameScope::resolve(const Syntax& name) {
  const std::string& symbol = name.symbol;
  if (const auto id = built_in(symbol)) return *id;
  const NamedFormula* freezing = freezing_ == nullptr ? nullptr : find_named(*freezing_, symbol);
  // In its own formula, a name that is frozen again means what it held before.
  const bool means_earlier = being_expanded_.contains(symbol) && frozen_.contains(symbol);
  if (freezing != nullptr && !means_earlier) return expand("freeze", *freezing);
  if (frozen_.contains(symbol)) return frozen_.at(symbol);
  if (const NamedFormula* let = find_named(definition_->lets, symbol)) return expand("let", *let);
  const auto state = std::ranges::find(definition_->states, symbol, &StateDefinition::name);
  if (state == definition_->states.end()) {
    if (const auto id = later_built_in(name)) return *id;
    refuse_unknown(name);
  }
  const auto slot = static_cast<std::size_t>(state - definition_->states.begin());
  return graph_->slot(Input::state, slot, shape_of(state->per), whole_states_[slot]);
}

void NameScope::refuse_unknown(const Syntax& name) const {
  for (const PhaseDefinition& phase : definition_->phases) {
    if (find_named(phase.freeze, name.symbol) != nullptr)
      refuse("position {}: {} is frozen only in a later phase", name.position, quote(name.symbol));
  }
  if (std::ranges::count(functions(), name.symbol, &Function::name) > 0 || name.symbol == "mod" ||
      name.symbol == "argmax_a") {
    refuse("position {}: {} is a function; write {}(...), or define it in let", name.position,
           quote(name.symbol), name.symbol);
  }
  Strings known;
  for (const NamedFormula& let : definition_->lets) known.push_back(let.name);
  for (const StateDefinition& state : definition_->states) known.push_back(state.name);
  for (const auto& entry : frozen_) known.push_back(entry.first);
  for (const auto& entry : input_names()) known.push_back(entry.first);
  for (const auto& entry : window_names()) known.push_back(entry.first);
  known.insert(known.end(), regression_names.begin(), regression_names.end());
  known.insert(known.end(), {"L", "completed", "pending", "seen"});
  refuse("position {}: unknown name {}; {}", name.position, quote(name.symbol),
         suggest(name.symbol, known));
}

std::optional<NodeId> NameScope::written_out(const Syntax& formula,
                                             const std::vector<NodeId>& operands) {
  const bool is_mod = formula.symbol == "mod";
  if (!is_mod && formula.symbol != "argmax_a") return {};
  if (const std::size_t wanted = is_mod ? 2 : 1; operands.size() != wanted)
    refuse("position {}: {} takes {} argument(s), not {}", formula.position, formula.symbol, wanted,
           operands.size());
  const NodeId x = operands.front();
  if (is_mod) {
    const NodeId periods =
        graph_->operation(Op::floor, {graph_->operation(Op::divide, operands, &formula)}, &formula);
    return graph_->operation(Op::subtract,
                             {x, graph_->operation(Op::multiply, {operands[1], periods}, &formula)},
                             &formula);
  }
  // min_a(x < max_a(x) ? K : action). Its parts have no source, so they are no branches.
  const NodeId trails =
      graph_->operation(Op::less, {x, graph_->operation(Op::over_actions, {x}, nullptr, Op::max)});
  const NodeId none = graph_->input(Input::actions);
  return graph_->operation(Op::over_actions, {choice(trails, none, graph_->input(Input::action))},
                           &formula, Op::min);
}

NodeId NameScope::call(const Syntax& formula, std::vector<NodeId> operands) {
  if (const auto id = written_out(formula, operands)) return *id;
  const Function function = function_in(formula, {"mod", "argmax_a"});
  if (function.op == Op::draw_toss) {
    const Shape shape = (*graph_)[operands[0]].shape;
    if (shape.per_action || shape.per_context)
      refuse(
          "position {}: coin is one toss for the round, so it takes one chance; for each action, "
          "write uniform() < p",
          formula.position);
    return graph_->operation(
        Op::less, {graph_->operation(Op::draw_toss, operands, &formula), operands[0]}, &formula);
  }
  if (function.arguments == Function::any_number) {
    NodeId result = operands.front();
    for (std::size_t i = 1; i < operands.size(); ++i)
      result = graph_->operation(function.op, {result, operands[i]}, &formula);
    return result;
  }
  if (function.op == Op::beta_quantile) {
    const GraphNode chance = (*graph_)[operands[2]];
    if (chance.op == Op::subtract && chance.operands[0] == graph_->number(1)) {
      operands[2] = chance.operands[1];
      return graph_->operation(Op::beta_upper_quantile, operands, &formula);
    }
  }
  const NodeId result = graph_->operation(function.op, operands, &formula, function.fold);
  if (formula.symbol != "log2" && formula.symbol != "log10") return result;
  const NodeId base = graph_->number(formula.symbol == "log2" ? 2 : 10);
  return graph_->operation(Op::divide, {result, graph_->operation(Op::log, {base})}, &formula);
}

NodeId NameScope::comparison(const Syntax& formula, const std::vector<NodeId>& operands) {
  NodeId all = 0;
  for (std::size_t i = 0; i < formula.relations.size(); ++i) {
    const std::string& relation = formula.relations[i];
    std::vector sides{operands[i], operands[i + 1]};
    if (relation.front() == '>') std::swap(sides[0], sides[1]);
    Op op = relation.size() == 1 ? Op::less : Op::less_equal;
    if (relation == "==" || relation == "!=") op = Op::equal;
    NodeId holds = graph_->operation(op, sides, &formula);
    const NodeId zero = graph_->number(0);
    if (relation == "!=") holds = choice(holds, zero, graph_->number(1));
    all = i == 0 ? holds : choice(all, holds, zero);
  }
  return all;
}

NodeId NameScope::as_truth(NodeId id) {
  if (is_comparison((*graph_)[id].op)) return id;
  const NodeId one = graph_->number(1);
  return choice(id, one, graph_->number(0));
}

NodeId NameScope::compile(const Syntax& formula) {
  using Kind = Syntax::Kind;
  if (++depth_ > Graph::deepest)
    refuse("with its names written out, it is past the limit of 400 operations within each other");
  std::vector<NodeId> operands;
  operands.reserve(formula.operands.size());
  for (const Syntax& operand : formula.operands) operands.push_back(compile(operand));
  const std::optional<NodeId> named =
      formula.kind == Kind::name ? std::optional(resolve(formula)) : std::nullopt;
  --depth_;

  if (named) return *named;
  if (formula.kind == Kind::number) {
    return graph_->number(at_place(fmt::format("position {}", formula.position),
                                   [&] { return parse_rational(formula.symbol); }));
  }
  if (formula.kind == Kind::call) return call(formula, operands);
  if (formula.kind == Kind::comparison) return comparison(formula, operands);
  if (formula.kind == Kind::choice) return choice(operands[0], operands[1], operands[2], &formula);
  if (formula.kind == Kind::negation)
    return graph_->operation(Op::subtract, {graph_->number(0), operands[0]}, &formula);
  if (formula.symbol != "&&" && formula.symbol != "||")
    return graph_->operation(operation_of(formula.symbol), operands, &formula);
  const NodeId second = as_truth(operands[1]);
  return formula.symbol == "&&" ? choice(operands[0], second, graph_->number(0), &formula)
                                : choice(operands[0], graph_->number(1), second, &formula);
}

}  // namespace banditcheck
