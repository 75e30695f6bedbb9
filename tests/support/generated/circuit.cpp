#include "support/generated/circuit.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <utility>

namespace banditcheck::generated {
namespace {

std::optional<Op> op_named(std::string_view head) {
  // clang-format off
  static const std::map<std::string_view, Op> ops = {
      {"+", Op::kAdd}, {"-", Op::kSubtract}, {"*", Op::kMultiply}, {"/", Op::kDivide},
      {"^", Op::kPower}, {"**", Op::kPower}, {"negate", Op::kNegate},
      {"<", Op::kLess}, {"<=", Op::kAtMost}, {">", Op::kGreater}, {">=", Op::kAtLeast},
      {"==", Op::kEqual}, {"!=", Op::kUnequal},
      {"&&", Op::kAnd}, {"||", Op::kOr}, {"?:", Op::kChoose},
      {"sqrt", Op::kSqrt}, {"log", Op::kLog}, {"ln", Op::kLog}, {"log2", Op::kLog2},
      {"log10", Op::kLog10}, {"exp", Op::kExp}, {"abs", Op::kAbs},
      {"min", Op::kMin}, {"max", Op::kMax}, {"floor", Op::kFloor}, {"ceil", Op::kCeil},
      {"kl", Op::kKl}, {"kl_upper", Op::kKlUpper}, {"beta_quantile", Op::kBetaQuantile},
      {"beta", Op::kBeta}, {"normal", Op::kNormal}, {"uniform", Op::kUniform},
      {"gamma", Op::kGamma}, {"coin", Op::kCoin},
      {"mod", Op::kMod}, {"argmax_a", Op::kArgmaxActions},
      {"sum_a", Op::kSumActions}, {"max_a", Op::kMaxActions}, {"min_a", Op::kMinActions},
      {"sum_z", Op::kSumContexts}, {"max_z", Op::kMaxContexts}, {"min_z", Op::kMinContexts},
  };
  // clang-format on
  const auto found = ops.find(head);
  return found == ops.end() ? std::nullopt : std::optional(found->second);
}

/// In the order of `Input`.
std::vector<std::pair<std::string, Gate>> input_gates() {
  return {
      {"K", {.whole = true, .constant = true}},
      {"Z", {.whole = true, .constant = true}},
      {"T", {.whole = true, .constant = true}},
      {"L", {.constant = true}},
      {"t", {.whole = true}},
      {"completed", {.whole = true}},
      {"n", {.by_action = true, .whole = true}},
      {"total", {.by_action = true}},
      {"mean", {.by_action = true}},
      {"variance", {.by_action = true}},
      {"action", {.by_action = true, .whole = true, .constant = true}},
      {"context.n", {.by_context = true, .whole = true}},
      {"context.total", {.by_context = true}},
      {"context.mean", {.by_context = true}},
      {"context.variance", {.by_context = true}},
      {"context.number", {.by_context = true, .whole = true, .constant = true}},
      {"guess", {.by_action = true, .by_context = true, .constant = true}},
      {"frequency", {.by_action = true, .by_context = true}},
      {"played", {.by_action = true, .whole = true}},
      {"reward", {}},
      {"probability", {.by_action = true}},
      {"seen", {.by_context = true, .whole = true}},
      {"pending", {.by_action = true, .whole = true}},
      {"recent.n", {.by_action = true, .whole = true}},
      {"recent.total", {.by_action = true}},
      {"recent.mean", {.by_action = true}},
      {"features.n", {.whole = true, .constant = true}},
      {"ridge.mean", {.by_action = true}},
      {"ridge.width", {.by_action = true}},
      {"shared.mean", {.by_action = true}},
      {"shared.width", {.by_action = true}},
      {"shared.noise", {.by_action = true, .random = true}},
  };
}

bool is_among(Op op, std::initializer_list<Op> ops) {
  return std::ranges::find(ops, op) != ops.end();
}

bool is_draw(Op op) {
  return is_among(op, {Op::kBeta, Op::kNormal, Op::kUniform, Op::kGamma, Op::kCoin});
}

bool gives_whole(Op op, const std::vector<Wire>& args, const std::vector<Gate>& gates) {
  if (op >= Op::kLess && op <= Op::kOr) return true;
  if (is_among(op, {Op::kFloor, Op::kCeil, Op::kCoin, Op::kArgmaxActions})) return true;
  const bool keeps_whole =
      op >= Op::kSumActions ||
      is_among(op, {Op::kAdd, Op::kSubtract, Op::kMultiply, Op::kPower, Op::kNegate, Op::kChoose,
                    Op::kAbs, Op::kMin, Op::kMax, Op::kMod});
  return keeps_whole && std::ranges::all_of(args, [&](Wire arg) { return gates[arg].whole; });
}

class CircuitBuilder {
 public:
  explicit CircuitBuilder(const Definition& definition) : definition_(definition) {}

  Circuit build() {
    for (const auto& [name, gate] : input_gates()) names_[name] = add(gate);
    names_["horizon"] = kHorizon;
    names_["round"] = kRound;
    names_["inf"] = number(HUGE_VAL);
    for (const StateDefinition& value : definition_.state) {
      names_[value.name] = add({.by_action = value.per == Scope::kAction,
                                .by_context = value.per == Scope::kContext,
                                .whole = value.whole});
    }
    for (const PhaseDefinition& phase : definition_.phases) add_phase(phase);
    for (const StateDefinition& value : definition_.state) {
      circuit_.state.push_back({names_[value.name], result(value.start, value.per),
                                result(value.update, value.per), value.per});
    }
    if (definition_.ridge) circuit_.ridge = result(*definition_.ridge, Scope::kRun);
    circuit_.guess_as_features = definition_.guess_as_features;
    if (definition_.window)
      circuit_.window = operation(Op::kFloor, {result(*definition_.window, Scope::kRun)});
    return circuit_;
  }

 private:
  void add_phase(const PhaseDefinition& phase) {
    PhaseWires wires;
    for (const auto& [name, formula] : phase.freeze) {
      const Wire source = wire(formula);
      const Gate& gate = circuit_.gates[source];
      // A name that is frozen again keeps its place, so an update reads the latest value.
      if (!names_.contains(name)) {
        names_[name] =
            add({.by_action = gate.by_action, .by_context = gate.by_context, .whole = gate.whole});
      }
      wires.freeze.push_back({names_[name], source});
    }
    wires.rule = phase.rule;
    wires.score = result(phase.formula);
    wires.exponential = phase.rule == Rule::kWeights && circuit_.gates[wires.score].op == Op::kExp;
    if (wires.exponential) wires.score = circuit_.gates[wires.score].args[0];
    if (phase.lasts_while) wires.lasts_while = result(*phase.lasts_while);
    if (phase.explore) {
      const Wire explore = result(*phase.explore);
      if (circuit_.gates[explore].by_action) throw InvalidDefinition("explore varies by action");
      wires.explore = explore;
    }
    circuit_.phases.push_back(wires);
  }

  Wire result(const Formula& formula, Scope per = Scope::kAction) {
    const Wire made = wire(formula);
    const Gate& gate = circuit_.gates[made];
    if (gate.by_context && per != Scope::kContext)
      throw InvalidDefinition("a result varies by context");
    if (gate.by_action && per != Scope::kAction)
      throw InvalidDefinition("a result varies by action");
    return made;
  }

  Wire wire(const Formula& formula) {
    if (formula.is_number()) return number(std::stod(formula.head));
    const std::optional<Op> op = op_named(formula.head);
    if (!op) return named(formula.head);
    std::vector<Wire> args;
    args.reserve(formula.args.size());
    for (const Formula& arg : formula.args) args.push_back(wire(arg));
    if (!formula.continues_chain()) return operation(*op, args);
    const Wire middle = wire(formula.args[0].args[1]);
    return operation(Op::kAnd, {args[0], operation(*op, {middle, args[1]})});
  }

  Wire named(const std::string& name) {
    if (const auto known = names_.find(name); known != names_.end()) {
      circuit_.gates[known->second].is_named = true;
      return known->second;
    }
    const auto let = std::ranges::find(definition_.let, name, &NamedFormula::name);
    if (let == definition_.let.end()) throw InvalidDefinition("unknown name " + name);
    const Wire made = wire(let->formula);
    names_[name] = made;
    return made;
  }

  Wire number(double value) {
    return share({.op = Op::kNumber,
                  .number = value,
                  .whole = value == std::floor(value),
                  .constant = true});
  }

  Wire operation(Op op, const std::vector<Wire>& args) {
    Gate gate{.op = op, .args = args, .constant = !is_draw(op), .random = is_draw(op)};
    gate.whole = gives_whole(op, args, circuit_.gates);
    for (const Wire arg : args) {
      const Gate& from = circuit_.gates[arg];
      gate.by_action |= from.by_action;
      gate.by_context |= from.by_context;
      gate.constant &= from.constant;
      gate.random |= from.random;
    }
    if (op >= Op::kSumActions) (op >= Op::kSumContexts ? gate.by_context : gate.by_action) = false;
    if (!is_draw(op)) return share(gate);
    if (op != Op::kCoin) gate.by_action |= !gate.by_context;
    return add(gate);
  }

  Wire share(const Gate& gate) {
    const auto same = std::ranges::find_if(circuit_.gates, [&](const Gate& other) {
      return other.op == gate.op && other.args == gate.args && other.number == gate.number;
    });
    return same == circuit_.gates.end() ? add(gate)
                                        : static_cast<Wire>(same - circuit_.gates.begin());
  }

  Wire add(const Gate& gate) {
    circuit_.gates.push_back(gate);
    return circuit_.gates.size() - 1;
  }

  const Definition& definition_;
  std::map<std::string, Wire> names_;
  Circuit circuit_;
};

}  // namespace

bool Circuit::uses(Op op) const { return std::ranges::find(gates, op, &Gate::op) != gates.end(); }

bool Circuit::is_randomised() const {
  return std::ranges::any_of(phases, [&](const PhaseWires& phase) {
    return phase.rule == Rule::kWeights || phase.explore || gates[phase.score].random;
  });
}

Circuit build_circuit(const Definition& definition) { return CircuitBuilder(definition).build(); }

}  // namespace banditcheck::generated
