#include <banditcheck/checks/conformance/explain/explanation_text.hpp>
#include <banditcheck/checks/conformance/judgement_json.hpp>

#include <algorithm>
#include <iterator>

namespace banditcheck {
namespace {

Json ranges_json(const std::vector<NumberRange>& ranges) {
  Json::Array json;
  for (const auto& [name, values] : ranges)
    json.emplace_back(Json::Object{{"name", name}, {"interval", values}});
  return json;
}

Json bets_json(const BetReport& bets, Count close_rounds) {
  return Json::Object{{"alpha", bets.alpha},
                      {"wealth", bets.wealth},
                      {"close_rounds", close_rounds},
                      {"findings", bets.findings},
                      {"ranges", ranges_json(bets.ranges)}};
}

Json mutants_json(const MutantTally& mutants) {
  return Json::Object{{"derived", mutants.derived},
                      {"excluded", mutants.excluded},
                      {"set_aside_by_rule", mutants.set_aside_by_rule},
                      {"set_aside_by_search", mutants.set_aside_by_search},
                      {"survivors", mutants.survivors}};
}

Json played_json(const SizesPlayed& played) {
  const auto ends = [](Range range) { return std::vector{range.low, range.high}; };
  return Json::Object{
      {"actions", ends(played.sizes.actions)},
      {"contexts", ends(played.sizes.contexts)},
      {"horizon", ends(played.sizes.horizon)},
      {"longest_run", played.longest_run},
      {"actions_used", played.actions_used},
      {"contexts_used", played.contexts_used},
      {"features", played.has_features ? Json(ends(played.sizes.features)) : Json()}};
}

Json fit_json(const Explanation& explanation, const NumberRange& fit) {
  const auto& bug = explanation.behaviour.bug;
  Json::Object json{{"policy", explanation.name()},
                    {"name", fit.name},
                    {"interval", fit.values},
                    {"known_bug", bug ? Json(bug->name) : Json()},
                    {"scale", fit.name == "scale" ? Json(fit.values) : Json()}};
  if (std::ranges::count(json, fit.name, &Json::Member::key) == 0)
    json.push_back({fit.name, fit.values});
  return json;
}

/// The formula of a known bug is left out where a policy's name says the same.
Strings matches_in(const Diagnosis& diagnosis) {
  const bool is_named =
      std::ranges::count(diagnosis, Explanation::Kind::policy, &Explanation::kind) > 0;
  Strings matches;
  for (const Explanation& one : diagnosis) {
    const auto& bug = one.behaviour.bug;
    const bool is_formula =
        one.kind == Explanation::Kind::mutant && (!bug || (!is_named && !one.change.empty()));
    if (is_formula || (one.kind == Explanation::Kind::policy && one.concessions.flags().empty()))
      matches.push_back(one.name());
  }
  return matches;
}

}  // namespace

Json::Object to_json(const Judgement& judgement, Count first_index) {
  const auto label = [first_index](Action action) {
    return static_cast<Count>(action) + first_index;
  };
  Json first_deviation;
  if (const auto& deviation = judgement.deviation) {
    Json::Array allowed;
    for (const Action action : deviation->allowed) allowed.emplace_back(label(action));
    first_deviation = Json::Object{{"round", deviation->round},
                                   {"played", label(deviation->played)},
                                   {"allowed", allowed},
                                   {"explanation", deviation->explanation},
                                   {"tolerance_needed", deviation->tolerance_needed}};
  }
  Strings bugs;
  Json::Array fits;
  Json::Array explanations;
  for (const Explanation& explanation : judgement.diagnosis) {
    if (const auto& bug = explanation.behaviour.bug) bugs.push_back(bug->name);
    for (const KnownBug& bug : explanation.synonyms) bugs.push_back(bug.name);
    for (const NumberRange& fit : explanation.fits) fits.push_back(fit_json(explanation, fit));
    Json::Object members{{"policy", explanation.base->name},
                         {"flags", explanation.concessions.flags()}};
    std::ranges::move(to_json(explanation, judgement.policy), std::back_inserter(members));
    explanations.emplace_back(std::move(members));
  }
  Json::Object json{{"verdict", judgement.verdict()},
                    {"policy", judgement.policy->name},
                    {"runs", judgement.runs},
                    {"rounds", judgement.rounds},
                    {"judged_rounds", judgement.judged_rounds},
                    {"tolerance", judgement.leniency.tolerance.to_double()},
                    {"ties", judgement.leniency.ties_first ? "first" : "any"},
                    {"warm_start", judgement.leniency.warm_start},
                    {"batch", judgement.policy->lateness().batch},
                    {"first_deviation", first_deviation},
                    {"breakdown", judgement.breakdown},
                    {"matches", matches_in(judgement.diagnosis)},
                    {"known_bugs", bugs},
                    {"fits", fits},
                    {"explanations", explanations},
                    {"branches", Json::Object{{"reached", judgement.branches.reached},
                                              {"unreached", judgement.branches.unreached},
                                              {"ruled_out", judgement.branches.ruled_out}}},
                    {"notes", judgement.notes},
                    {"definition", judgement.policy->digest},
                    {"open_ties", judgement.open_ties},
                    {"close_rounds", judgement.close_rounds},
                    {"mutants", judgement.mutants ? mutants_json(*judgement.mutants) : Json()}};
  if (judgement.played) json.push_back({"played", played_json(*judgement.played)});
  if (judgement.bets) json.push_back({"bets", bets_json(*judgement.bets, judgement.close_rounds)});
  return json;
}

Json::Object to_json(const Explanation& explanation, const PolicyFile& definition) {
  const auto unless_empty = [](const std::string& text) {
    return text.empty() ? Json() : Json(text);
  };
  return {{"cause", unless_empty(cause_of(explanation, definition))},
          {"known_bugs", known_bugs_in(explanation)},
          {"change", unless_empty(explanation.change)},
          {"ranges", ranges_json(explanation.fits)}};
}

}  // namespace banditcheck
