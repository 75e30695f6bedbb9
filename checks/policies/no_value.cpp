#include <banditcheck/checks/policies/no_value.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <banditcheck/checks/text/text.hpp>

namespace banditcheck {
namespace {

std::string_view cure_for(const CompiledPolicy& policy, const GraphNode& node,
                          const std::array<double, 3>& operands) {
  const std::size_t culprit = node.op == Op::divide ? 1 : 0;
  const Reads reads = policy.graph[node.operands.at(culprit)].reads;
  const bool is_at_zero = (node.op == Op::divide || node.op == Op::log || node.op == Op::power) &&
                          operands.at(culprit) == 0;
  if (is_at_zero && reads.any_of({Input::probability}))
    return "An unplayed action's chance may be 0, or too small for a double; guard it with played "
           "? ... : ...";
  if (is_at_zero && reads.context_tallies())
    return "A context may be unseen; write max(1, context.n)";
  if (is_at_zero && reads.any_of({Input::count}))
    return R"(If the action is unplayed, begin with the phase {"play": "n < 1"}, or write max(1, n))";
  if (node.op == Op::divide || node.op == Op::log || node.op == Op::sqrt || node.op == Op::power) {
    return "Keep the argument in range with max(...), or choose another value with ?:";
  }
  if (node.op == Op::kl || node.op == Op::kl_upper)
    return "Chances must lie in [0, 1], and a level must be at least 0";
  if (node.op == Op::draw_toss) return "A chance must lie in [0, 1]";
  if (node.op == Op::draw_gamma)
    return "A shape must lie between 1e-3 and 1e20, and a scale must be at least 0";
  if (node.op == Op::draw_normal) return "A deviation must be at least 0";
  if (node.op == Op::exp) return "The number is too large";
  return is_costly(node.op) || is_draw(node.op)
             ? "A beta's parameters must be above 0, and a chance must lie in [0, 1]. Parameters "
               "must be below 1e308, and those of a draw between 1e-3 and 1e20"
             : "Keep inf out of it with ?:";
}

}  // namespace

std::string no_value_message(const CompiledPolicy& policy, NodeId id, const Whereabouts& where,
                             const std::array<double, 3>& operands) {
  const GraphNode& node = policy.graph[id];
  Strings values;
  for (std::size_t i = 0; i < node.arity; ++i) values.push_back(readable(operands.at(i)));
  return fmt::format(
      "policy {}: {}: {} has no value in round {}{}{} (K = {}, Z = {}, T = {}), where its operands "
      "are {}. {}.",
      quote(policy.name), policy.place_of(id),
      node.source == nullptr ? "a part" : quote(to_text(*node.source)), where.round,
      node.shape.per_action ? fmt::format(", for action {}", where.action) : "",
      node.shape.per_context ? fmt::format(", in context {}", where.context) : "", where.actions,
      where.contexts, where.horizon, join(values, " and "), cure_for(policy, node, operands));
}

std::string no_move_message(const CompiledPolicy& policy, Count round) {
  return fmt::format(
      "policy {}: in round {} no action meets the condition of the last phase, which must last for "
      "ever. Add a phase after it.",
      quote(policy.name), round);
}

std::string bad_weights_message(const CompiledPolicy& policy, std::size_t phase, Count round,
                                double total) {
  return fmt::format(
      "policy {}: phase {}: in round {} the weights sum to {}. None may be negative, and their sum "
      "must be finite and above 0. Weights of the form exp(...) cannot overflow.",
      quote(policy.name), phase + 1, round, readable(total));
}

std::string bad_explore_message(const CompiledPolicy& policy, std::size_t phase, Count round,
                                double chance) {
  return fmt::format(
      "policy {}: phase {}: explore is {} in round {}, which is no chance. Write min(1, ...).",
      quote(policy.name), phase + 1, readable(chance), round);
}

std::string rough_chances_message(const CompiledPolicy& policy, std::size_t phase, Count round,
                                  std::string_view part) {
  return fmt::format(
      "policy {}: phase {}: in round {} even 256 bits leave {} too uncertain to draw a move. "
      "Take out large terms that cancel, or that all actions share.",
      quote(policy.name), phase + 1, round, part);
}

std::optional<std::string> fault_in_tally_keys(const CompiledPolicy& policy, double ridge,
                                               double window) {
  if (policy.ridge && !(ridge >= 1e-12 && ridge <= 1e12))
    return fmt::format("policy {}: ridge is {}, but it must lie between 1e-12 and 1e12",
                       quote(policy.name), readable(ridge));
  if (policy.window && !(window >= 1 && window <= static_cast<double>(limits::window)))
    return fmt::format("policy {}: window is {}, but it must be from 1 to {}", quote(policy.name),
                       readable(window), with_commas(limits::window));
  return {};
}

void require_no_given_features(const CompiledPolicy& policy) {
  if (!policy.takes_features()) return;
  refuse(
      R"({} is given features before each move, and an environment has none, so it can only be judged. To run it with each action's guessed marginals as its features, add the option features=guess, or the key "features": "guess")",
      policy.name);
}

std::string describe_open_ties(Count open_ties) {
  return fmt::format("{} comparison(s) were still open at the full precision, and count as ties",
                     with_commas(open_ties));
}

}  // namespace banditcheck
