#include <banditcheck/checks/conformance/judge/deviation_text.hpp>

#include <banditcheck/checks/text/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace banditcheck {
namespace {

/// A table lists so many actions or contexts, beside those that matter most.
constexpr std::size_t most_rows = 30;

std::string in_full(double value) { return fmt::format("{:.12g}", value); }

Strings tally_row(std::string name, const RoundedTally& tally) {
  return {std::move(name), fmt::format("{:.0f}", tally.count), in_full(tally.total)};
}

/// The comparisons of fractions in the phase's `while`, that differ from action to action.
std::vector<NodeId> tests_of(const FloatRun& run) {
  const Graph& graph = run.policy().graph;
  if (!run.phase().condition) return {};
  std::vector<NodeId> tests = graph.closure({run.phase().condition.value_or(0)});
  std::erase_if(tests, [&graph](NodeId id) {
    return !is_comparison(graph[id].op) || graph.is_sharp(graph[id]) ||
           !graph[id].shape.per_action || graph[id].shape.per_context;
  });
  return tests;
}

/// The tallies that a table shows beside the pulls and the sum, if the policy reads them.
std::vector<std::pair<Input, const char*>> further_tallies(const FloatRun& run) {
  std::vector<std::pair<Input, const char*>> shown{
      {Input::pending, "pending"},           {Input::recent_count, "recent.n"},
      {Input::recent_total, "recent.total"}, {Input::recent_mean, "recent.mean"},
      {Input::ridge_mean, "ridge.mean"},     {Input::ridge_variance, "ridge.width^2"},
      {Input::shared_mean, "shared.mean"},   {Input::shared_variance, "shared.width^2"}};
  std::erase_if(shown, [&run](const auto& one) { return !run.policy().reads.any_of({one.first}); });
  return shown;
}

/// What the policy was shown and had learned, where that is not plain.
std::string circumstances(const FloatRun& run, Action played) {
  const RoundedFacts& facts = run.memory().facts;
  std::string text;
  if (run.policy().lateness().is_late())
    text += fmt::format("The tallies hold the {} outcome(s) learned, of {} move(s).\n",
                        facts.learned, facts.rounds);
  if (run.policy().takes_features()) {
    Strings features;
    for (const double feature :
         facts.regressions.features()->of(played) | std::views::take(most_rows))
      features.push_back(in_full(feature));
    text += fmt::format("The features of the action played were [{}].\n", join(features, ", "));
  }
  return text;
}

std::string action_table(const Deviation& deviation, FloatRun& run, const Labels& labels) {
  const Rule rule = run.phase().rule;
  const std::vector<NodeId> tests = tests_of(run);
  const bool has_values = rule != Rule::play && !run.has_draws();
  std::vector<Strings> rows{{"action", "pulls", "reward sum"}};
  const auto further = further_tallies(run);
  for (const auto& [input, name] : further) rows[0].emplace_back(name);
  if (has_values) rows[0].emplace_back(rule == Rule::weights ? "chance" : "index");
  for (std::size_t i = 1; i <= tests.size(); ++i) rows[0].push_back(fmt::format("margin {}", i));
  for (Action a = 0; a < run.setup().actions; ++a) {
    const bool is_allowed = std::ranges::binary_search(deviation.allowed, a);
    if (a >= most_rows && a != deviation.played && !(is_allowed && a == deviation.allowed.front()))
      continue;
    Strings& row = rows.emplace_back(tally_row(labels[a], run.memory().facts.actions[a]));
    for (const auto& [input, name] : further)
      row.push_back(in_full(run.memory().facts.read(input, a, 0)));
    if (has_values)
      row.push_back(in_full((rule == Rule::weights ? run.chances() : run.values())[a]));
    for (const NodeId id : tests) {
      const auto& sides = run.policy().graph[id].operands;
      row.push_back(readable(run.machine(Stage::rule).at(sides[1], a) -
                             run.machine(Stage::rule).at(sides[0], a)));
    }
    if (a == deviation.played) row.emplace_back("<- played");
    if (is_allowed) row.emplace_back("<- allowed");
  }
  return columns(rows, "  ");
}

std::string context_table(const FloatRun& run, const Labels& labels) {
  if (!run.policy().reads.context_tallies()) return "";
  std::vector<Strings> rows{{"context", "visits", "reward sum"}};
  for (Context z = 0; z < std::min(most_rows, run.setup().contexts); ++z)
    rows.push_back(tally_row(labels[z], run.memory().facts.contexts[z]));
  return "\n" + columns(rows, "  ");
}

std::string rule_in_force(const FloatRun& run) {
  const std::size_t number = run.memory().phase;
  const PhaseDefinition& phase = run.policy().definition.phases[number];
  return fmt::format("The rule, in phase {}: {} {}{}{}", number + 1, name_of(phase.rule),
                     to_text(phase.formula),
                     phase.explore ? ", and explore " + to_text(*phase.explore) : "",
                     phase.condition ? ", while " + to_text(*phase.condition) : "");
}

}  // namespace

void explain(Deviation& deviation, FloatRun& run, const Naming& naming, std::string cause) {
  if (cause.empty()) {
    Strings allowed;
    for (const Action action : deviation.allowed) {
      if (allowed.size() < most_rows) allowed.push_back(naming.actions[action]);
    }
    cause = fmt::format("action {} was played, but {} allows only {}",
                        naming.actions[deviation.played], run.policy().name, join(allowed, ", "));
  }
  const RunSetup& setup = run.setup();
  deviation.explanation = fmt::format(
      "In round {} (K = {}, Z = {}, T = {}) {}.\n{}\n{}\n{}{}", deviation.round, setup.actions,
      setup.contexts, setup.horizon, cause, rule_in_force(run),
      circumstances(run, deviation.played), action_table(deviation, run, naming.actions),
      context_table(run, naming.contexts));
  if (deviation.tolerance_needed) {
    deviation.explanation += fmt::format("\nThis move would have passed with --tolerance {}.\n",
                                         rounded_up(*deviation.tolerance_needed * (1 + 1e-6), 2));
  }
}

}  // namespace banditcheck
