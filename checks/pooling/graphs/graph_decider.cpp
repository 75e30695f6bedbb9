#include <banditcheck/checks/pooling/graphs/enumeration.hpp>
#include <banditcheck/checks/pooling/graphs/graph_decider.hpp>
#include <banditcheck/checks/statistics/clopper_pearson.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <banditcheck/reference/benign.hpp>

#include <fmt/format.h>

#include <cmath>

namespace banditcheck {
namespace {

/// If A is an ancestor of neither Y nor Z, no action changes their joint law, whatever it is.
bool is_benign_under_every_law(const CausalGraph& graph) {
  Nodes seen = graph.roles.context;
  seen.insert(graph.roles.reward);
  return !graph.dag.ancestors(seen).contains(graph.roles.action);
}

class GraphDecider {
 public:
  GraphDecider(const GraphTrial& trial, const Effort& effort)
      : trial_(trial), effort_(effort), random_(effort.seed, digest(trial.statement)) {}

  Finding check_implication() {
    Count cases = 0;
    std::optional<Finding> ended;
    for_each_causal_graph(5, [&](const Dag& dag, const Roles& roles) {
      if (!ended && effort_.deadline.passed()) ended = out_of_time();
      if (ended || !trial_.premise(dag, roles)) return;
      ++cases;
      if (!trial_.conclusion(dag, roles))
        ended = found(Verdict::refuted, "it fails on " + describe(dag, roles));
    });
    return ended.value_or(
        found(cases > 0 ? Verdict::proved : Verdict::vacuous,
              fmt::format("on every DAG of up to five nodes; {} cases meet the premise",
                          with_commas(cases))));
  }

  // Every graph gets the same number of laws. The chance that all are benign is then at most what
  // it would be with the graph drawn at random each time, so the bound holds for the average graph.
  Finding check_random_laws() {
    constexpr double allowed_share = 0.01;
    const std::vector<CausalGraph> graphs = graphs_to_try();
    if (graphs.empty()) return found(Verdict::vacuous, "no graph meets the premise");
    const double needed = std::log(2 / effort_.alpha) / allowed_share;
    const auto each = static_cast<Count>(
        std::clamp(std::ceil(needed / static_cast<double>(graphs.size())), 3.0, 1e5));
    for (const CausalGraph& graph : graphs) {
      if (effort_.deadline.passed()) return out_of_time();
      if (const auto law = find_law_that_is_not_benign(graph, each)) {
        return found(Verdict::refuted, "not benign: " + describe(*law, graph.roles));
      }
    }
    Finding finding{trial_.statement, "clopper-pearson"};
    finding.runs = each * std::ssize(graphs);
    const Interval share = clopper_pearson(0, finding.runs, effort_.alpha);
    finding.interval = share;
    finding.bound = allowed_share;
    finding.trivial_bound = 1;
    finding.verdict = compare(share, Side::at_most, allowed_share);
    finding.detail = fmt::format("all laws were benign, on {}", scope(graphs));
    return finding;
  }

  Finding exhibit_laws() {
    constexpr Count attempts = 200;
    const std::vector<CausalGraph> graphs = graphs_to_try();
    std::string example;
    for (const CausalGraph& graph : graphs) {
      if (effort_.deadline.passed()) return out_of_time();
      const auto law = find_law_that_is_not_benign(graph, attempts);
      if (law && example.empty()) example = describe(*law, graph.roles);
      if (law) continue;
      const std::string drawn = describe(graph.dag, graph.roles);
      return is_benign_under_every_law(graph)
                 ? found(Verdict::refuted,
                         "every law is benign, as A reaches neither Y nor Z, on " + drawn)
                 : found(Verdict::inconclusive, "no such law was found on " + drawn);
    }
    return found(graphs.empty() ? Verdict::vacuous : Verdict::proved,
                 fmt::format("by an exact law on {}; the first: {}", scope(graphs), example));
  }

 private:
  [[nodiscard]] Finding found(Verdict verdict, std::string detail) const {
    return {.statement = trial_.statement,
            .method = "exact",
            .verdict = verdict,
            .detail = std::move(detail)};
  }
  [[nodiscard]] Finding out_of_time() const {
    return found(Verdict::inconclusive, "the time limit was reached");
  }

  [[nodiscard]] std::string scope(const std::vector<CausalGraph>& graphs) const {
    if (trial_.only) return "this graph";
    return fmt::format("each of {} cases: all of up to four nodes, and a sample with five or six",
                       with_commas(std::ssize(graphs)));
  }

  std::vector<CausalGraph> graphs_to_try() {
    constexpr int larger_graphs = 600;
    if (trial_.only) return {*trial_.only};
    std::vector<CausalGraph> graphs;
    const auto consider = [&](const Dag& dag, const Roles& roles) {
      if (trial_.premise(dag, roles)) graphs.push_back({dag, roles});
    };
    for_each_causal_graph(4, consider);
    for (int i = 0; i < larger_graphs; ++i) {
      const CausalGraph graph = random_causal_graph(5 + random_.below(2), random_);
      consider(graph.dag, graph.roles);
    }
    return graphs;
  }

  std::optional<CausalModel> find_law_that_is_not_benign(const CausalGraph& graph, Count attempts) {
    for (Count attempt = 0; attempt < attempts; ++attempt) {
      CausalModel model = random_model(graph.dag, random_);
      // Each state of Y pays differently, so that its whole law is compared.
      Row payoffs;
      for (std::size_t y = 0; y < model.states(graph.roles.reward); ++y) payoffs.emplace_back(y, 2);
      if (!is_benign(environment_of(outcome_laws(model, graph.roles, trial_.actions), payoffs)))
        return model;
    }
    return {};
  }

  const GraphTrial& trial_;
  const Effort& effort_;
  Random random_;
};

}  // namespace

Finding decide_graphs(const GraphTrial& trial, const Effort& effort) {
  GraphDecider decider(trial, effort);
  if (trial.kind == GraphTrial::Kind::implies_conclusion) return decider.check_implication();
  return trial.kind == GraphTrial::Kind::laws_are_benign ? decider.check_random_laws()
                                                         : decider.exhibit_laws();
}

}  // namespace banditcheck
