#include <banditcheck/checks/conformance/judging/deviation.hpp>
#include <banditcheck/checks/conformance/judging/judge.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace banditcheck {
namespace {

std::string precise(double value) { return fmt::format("{:.12g}", value); }

std::string rule_in_force(const Judge& judge) {
  const Judge::World& world = judge.worlds().front();
  if (world.phase == Phase::fixed) return "always play the same action";
  if (is_exploring(world.phase)) {
    return fmt::format("explore until every action has {} pull(s)",
                       judge.schedule().quota(world.phase));
  }
  const bool is_adaptive = judge.policy().is_adaptive();
  if (world.phase == Phase::per_action) {
    return fmt::format("play the highest index{}",
                       is_adaptive ? ", since the test has failed" : "");
  }
  return fmt::format("play the highest pooled index{}{}",
                     is_adaptive ? ", since the test has never failed" : "",
                     world.guess.get() == &judge.given_guess() ? "" : "; the guess was replaced");
}

Strings tally_cells(std::string name, const Tally& tally) {
  return {std::move(name), std::to_string(tally.count), precise(tally.sum.to_double())};
}

std::string action_table(const Judge& judge, const Deviation& deviation, const Labels& labels) {
  const auto& [phase, guess, scores] = judge.worlds().front();
  const bool has_indices = phase == Phase::pooled || phase == Phase::per_action;
  const bool has_test = has_indices && judge.policy().is_adaptive();
  std::vector<Strings> rows{{"action", "pulls", "reward sum"}};
  if (has_indices) rows[0].emplace_back(phase == Phase::pooled ? "pooled index" : "index");
  if (has_test) rows[0].insert(rows[0].end(), {"lower margin", "upper margin"});
  for (Action a = 0; a < judge.history().actions.size(); ++a) {
    if (a >= most_rows && a != deviation.played && a != deviation.allowed.front()) continue;
    Strings& row = rows.emplace_back(tally_cells(labels[a], judge.history().actions[a]));
    if (has_indices) row.push_back(precise(scores.index(phase, a)));
    if (has_test)
      row.insert(row.end(), {readable(scores.test(a).lower), readable(scores.test(a).upper)});
    mark_row(deviation, a, row);
  }
  return columns(rows, "  ");
}

std::string context_table(const Judge& judge, const Labels& labels) {
  const std::vector<Tally>& tallies = judge.history().contexts;
  std::vector<Strings> rows{{"context", "visits", "reward sum"}};
  for (Context z = 0; z < std::min(most_rows, tallies.size()); ++z) {
    rows.push_back(tally_cells(labels[z], tallies[z]));
  }
  return "\n" + columns(rows, "  ");
}

}  // namespace

void mark_row(const Deviation& deviation, Action action, Strings& row) {
  if (action == deviation.played) row.emplace_back("<- played");
  if (std::ranges::binary_search(deviation.allowed, action)) row.emplace_back("<- allowed");
}

std::string headline_of(const Deviation& deviation, const std::string& policy,
                        const RunSetup& sizes, const Labels& actions) {
  Strings allowed;
  for (const Action action : deviation.allowed) {
    if (allowed.size() < most_rows) allowed.push_back(actions[action]);
  }
  return fmt::format(
      "In round {} (K = {}, Z = {}, T = {}) action {} was played, but {} allows only {}.\n",
      deviation.round, sizes.actions, sizes.contexts, sizes.horizon, actions[deviation.played],
      policy, join(allowed, ", "));
}

Deviation Judge::explain(Action played, const Labels& actions, const Labels& contexts) {
  Deviation deviation{history_.rounds + 1, played, allowed(), ""};
  deviation.explanation = fmt::format(
      "{}The rule: {}.\n\n{}{}",
      headline_of(deviation, name_of(policy_),
                  {history_.actions.size(), history_.contexts.size(), horizon_}, actions),
      rule_in_force(*this), action_table(*this, deviation, actions),
      policy_.uses_contexts() ? context_table(*this, contexts) : "");
  return deviation;
}

}  // namespace banditcheck
