#include <fmt/core.h>
#include <algorithm>
#include <banditcheck/checks/conformance/judging/file_coverage.hpp>

namespace banditcheck {
namespace {

/// As `n < warm` is, when `warm` is 0.
bool is_switched_off(const Graph& graph, const CompiledPhase& phase) {
  const GraphNode& node = graph[phase.value];
  const GraphNode& left = graph[node.operands[0]];
  const GraphNode& right = graph[node.operands[1]];
  return phase.rule == Rule::play && node.op == Op::less && left.op == Op::input &&
         left.input == Input::count && right.op == Op::number && right.number <= 0;
}

/// A chain of comparisons is one formula, but each link is a site.
std::string text_of_site(const Graph& graph, NodeId id) {
  const Syntax& chain = *graph[id].source;
  std::size_t link = 0;
  for (NodeId earlier = 0; earlier < id; ++earlier) link += graph[earlier].source == &chain ? 1 : 0;
  return to_text({Syntax::Kind::comparison,
                  "",
                  {chain.operands[link], chain.operands[link + 1]},
                  {chain.relations[link] == "!=" ? "==" : chain.relations[link]}});
}

}  // namespace

std::vector<Site> sites_in(const CompiledPolicy& policy) {
  std::vector<Site> sites;
  for (std::size_t number = 0; number < policy.phases.size(); ++number) {
    const CompiledPhase& phase = policy.phases[number];
    for (const auto part : {FloatRun::Part::freeze, FloatRun::Part::rule}) {
      for (const NodeId id : policy.graph.closure(
               part == FloatRun::Part::rule ? phase.roots() : values_of(phase.freeze))) {
        const GraphNode& node = policy.graph[id];
        if (is_comparison(node.op) && !policy.graph.is_sharp(node) && !node.is_constant() &&
            !node.is_random)
          sites.push_back({number, part, id});
      }
    }
  }
  return sites;
}

FileCoverage::FileCoverage(PolicyFile policy)
    : policy_(std::move(policy)),
      sites_(sites_in(*policy_)),
      phases_(policy_->phases.size()),
      sides_(sites_.size()) {}

void FileCoverage::advance(FloatRun& run, bool is_judged) {
  const std::size_t before = run.memory().phase;
  const bool had_frozen = run.memory().has_frozen;
  run.advance();
  if (!is_judged) return;
  phases_[run.memory().phase] = true;
  for (std::size_t i = 0; i < sites_.size(); ++i) {
    const auto& [phase, part, node] = sites_[i];
    const bool was_frozen_earlier = part == FloatRun::Part::freeze && phase == before && had_frozen;
    if (phase < before || phase > run.memory().phase || was_frozen_earlier ||
        (sides_[i][0] && sides_[i][1]))
      continue;
    const Machine<double>& values = run.machine(phase, part);
    for (Action a = 0; a < run.setup().actions; ++a) {
      for (Context z = 0; z < (policy_->graph[node].shape.per_context ? run.setup().contexts : 1);
           ++z) {
        if (!std::isnan(values.at(node, a, z)))
          sides_[i].at(values.at(node, a, z) == 0 ? 0 : 1) = true;
      }
    }
  }
}

Strings FileCoverage::names(bool reached) const {
  Strings names;
  for (std::size_t phase = 0; phase < phases_.size(); ++phase) {
    if (phases_[phase] == reached && !is_switched_off(policy_->graph, policy_->phases[phase]))
      names.push_back(fmt::format("phase {}", phase + 1));
    for (std::size_t i = 0; i < sites_.size(); ++i) {
      for (const std::size_t side : {1U, 0U}) {
        if (sites_[i].phase != phase || sides_[i].at(side) != reached) continue;
        names.push_back(fmt::format("phase {}: {} {}", phase + 1,
                                    text_of_site(policy_->graph, sites_[i].node),
                                    side == 1 ? "holds" : "fails"));
      }
    }
  }
  return names;
}

}  // namespace banditcheck
