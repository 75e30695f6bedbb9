#include <algorithm>
#include <banditcheck/checks/claims/certificate/index_form.hpp>
#include <banditcheck/checks/claims/certificate/work.hpp>

namespace banditcheck::certificate {
namespace {

void require_that(bool holds, const char* otherwise) {
  if (!holds) throw NoCertificate(otherwise);
}

/// How a node stands to a sum Σ_z guess·f(z).
enum class Pooling : std::uint8_t { of_clock, of_context, weighted, summed, other };

Pooling pooling_of_input(const GraphNode& node) {
  if (node.input == Input::guess) return Pooling::weighted;
  if (node.input == Input::round) return Pooling::of_clock;
  return node.reads.context_tallies() ? Pooling::of_context : Pooling::other;
}

Pooling pooling_of(const GraphNode& node, const std::vector<Pooling>& known) {
  using enum Pooling;
  if (node.is_constant()) return of_clock;
  if (node.op == Op::input) return pooling_of_input(node);
  const Pooling a = known[node.operands[0]];
  const Pooling b = known[node.operands[1]];
  if (is_reduction(node.op))
    return node.op == Op::over_contexts && node.fold == Op::add && a == weighted ? summed : other;
  if (const Pooling most = std::max({a, b, known[node.operands[2]]}); most <= of_context)
    return most;
  if (node.op == Op::add || node.op == Op::subtract) return a == b ? a : other;
  const auto scaled = [](Pooling term, Pooling factor) {
    return factor == of_clock || (term == weighted && factor == of_context) ? term : other;
  };
  if (node.op == Op::multiply) return scaled(std::max(a, b), std::min(a, b));
  return node.op == Op::divide ? scaled(a, b) : other;
}

bool is_weighted_sum(const Graph& graph, NodeId root) {
  std::vector<Pooling> known(graph.size(), Pooling::other);
  for (const NodeId id : graph.closure({root}, true)) known[id] = pooling_of(graph[id], known);
  return known[root] == Pooling::summed;
}

bool has_reduction(const Graph& graph, NodeId root) {
  return std::ranges::any_of(graph.closure({root}, true), [&graph](NodeId id) {
    return is_reduction(graph[id].op) && !graph[id].is_constant();
  });
}

void require_phase_form(const Graph& graph, const CompiledPhase& phase, bool is_last) {
  using enum Input;
  require_that(!phase.condition, "a phase has `while`");
  require_that(phase.freeze.empty(), "a phase has `freeze`");
  require_that(phase.rule == (is_last ? Rule::maximise : Rule::play),
               "its last phase does not maximise an index");
  for (const NodeId id : graph.closure({phase.value})) {
    require_that(graph[id].op != Op::beta_quantile && graph[id].op != Op::beta_upper_quantile,
                 "it uses beta_quantile, whose error is not proved");
  }
  if (is_last) return;
  require_that(graph[phase.value].reads.only({count, actions, contexts, horizon, infinity}) &&
                   !has_reduction(graph, phase.value),
               "a `play` phase reads more than n and constants, so it is not a warm start");
}

}  // namespace

void require_index_form(const CompiledPolicy& policy) {
  require_that(!policy.is_random, "the policy is randomised");
  require_that(policy.starts.empty(), "the policy keeps `state`");
  require_that(!policy.window, "the policy has a `window`");
  require_that(!policy.ridge, "the policy reads a regression");
  for (const CompiledPhase& phase : policy.phases)
    require_phase_form(policy.graph, phase, &phase == &policy.phases.back());

  const NodeId index = policy.phases.back().value;
  const Reads reads = policy.graph[index].reads;
  require_that(!reads.any_of({Input::action}), "its index reads `action`");
  if (reads.contexts()) {
    require_that(is_weighted_sum(policy.graph, index),
                 "its index reads contexts, but is not sum_z(guess*(…)) of each context's own "
                 "tallies and the clock");
  } else {
    require_that(!has_reduction(policy.graph, index),
                 "its index takes a sum, a maximum or a minimum over actions or contexts");
  }
}

}  // namespace banditcheck::certificate
