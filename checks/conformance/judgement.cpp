#include <banditcheck/checks/conformance/judgement.hpp>
#include <banditcheck/checks/policies/no_value.hpp>
#include <cmath>

#include <fmt/core.h>

namespace banditcheck {
namespace {

std::string listing(std::string_view heading, const Strings& items) {
  return items.empty() ? "" : fmt::format("\n{}:\n  {}\n", heading, join(items, "\n  "));
}

std::string describe_leniency(const Leniency& leniency) {
  return fmt::format("At tolerance {}, with {} and {}.\n", readable(leniency.tolerance.to_double()),
                     leniency.ties_first ? "ties to the first" : "any tie rule",
                     leniency.warm_start == 0
                         ? "no warm start"
                         : fmt::format("a warm start of {} round(s)", leniency.warm_start));
}

std::string describe_mutants(const MutantTally& mutants) {
  constexpr std::size_t most_shown = 10;
  Strings shown = mutants.survivors;
  if (shown.size() > most_shown) {
    shown.resize(most_shown);
    shown.push_back(fmt::format("and {} more", mutants.survivors.size() - most_shown));
  }
  return fmt::format(
      "\nThe moves seen exclude {} of {} mutants of the definition. Set aside are {} that differ "
      "only at an\n"
      "exact tie, and {} for which a search over tallies found no illegal move.\n{}",
      mutants.excluded, mutants.derived, mutants.set_aside_by_rule, mutants.set_aside_by_search,
      listing("Mutants that can make an illegal move, and were not excluded", shown));
}

Json mutants_json(const MutantTally& mutants) {
  return Json::Object{{"derived", mutants.derived},
                      {"excluded", mutants.excluded},
                      {"set_aside_by_rule", mutants.set_aside_by_rule},
                      {"set_aside_by_search", mutants.set_aside_by_search},
                      {"survivors", mutants.survivors}};
}

std::string describe_scales(Interval scales) {
  constexpr int digits = 7;
  const std::string low = rounded_down(scales.low, digits);
  if (std::isinf(scales.high)) return fmt::format("any scale from {} up fits", low);
  return fmt::format("any scale in [{}, {}] fits", low, rounded_up(scales.high, digits));
}

std::string describe_explanation(const Explanation& explanation) {
  const auto& [policy, bug, scales] = explanation;
  std::string known_bug =
      bug ? fmt::format("the known bug {}: {}", bug->name, bug->description) : "";
  if (bug && !scales && (!policy.file() || policy.name() == bug->description)) return known_bug;
  if (policy.file())
    return fmt::format("it behaves as `{}`{}", policy.name(), bug ? ", which is " + known_bug : "");
  return fmt::format("it behaves as {}{}{}", policy.name(),
                     scales ? " (" + describe_scales(*scales) + ")" : "",
                     bug ? ", with " + known_bug : "");
}

}  // namespace

std::string Judgement::verdict() const {
  if (standing == Standing::holds) return "conforms";
  return standing == Standing::fails ? "deviates" : "incomplete";
}

void Judgement::require_judged_rounds() {
  if (judged_rounds > 0) return;
  standing = std::max(standing, Standing::undecided);
  notes.emplace_back(
      "The warm start covers every round, so nothing was judged. Try a shorter --warm-start, or "
      "longer runs.");
}

std::string describe(const Judgement& judgement) {
  std::string text = fmt::format(
      "{}: {} ({} rounds in {} run(s) judged)\n{}", judgement.policy.name(),
      judgement.breakdown ? "the program broke down" : judgement.verdict(),
      with_commas(judgement.judged_rounds), judgement.runs, describe_leniency(judgement.leniency));
  if (judgement.deviation) text += "\n" + judgement.deviation->explanation;
  if (judgement.breakdown) text += fmt::format("\nIt broke down: {}\n", *judgement.breakdown);

  Strings explanations;
  for (const Explanation& explanation : judgement.diagnosis)
    explanations.push_back(describe_explanation(explanation));
  text += listing("Each of these explains every move seen", explanations);
  if (judgement.deviation && judgement.was_diagnosed && explanations.empty()) {
    text += "\nNo other policy and no known bug explains every move seen.\n";
  }
  if (judgement.standing != Standing::fails) {
    text += listing("Branches reached", judgement.branches.reached);
    text += listing("Branches never reached", judgement.branches.unreached);
    text += listing(judgement.leniency.warm_start > 0
                        ? "Branches that the domain or the warm start rules out"
                        : "Branches that the domain rules out",
                    judgement.branches.ruled_out);
  }
  if (judgement.mutants) text += describe_mutants(*judgement.mutants);
  if (judgement.open_ties > 0) text += "\n" + describe_open_ties(judgement.open_ties) + ".\n";
  if (!judgement.notes.empty()) text += "\n" + join(judgement.notes, "\n") + "\n";
  return text;
}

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
  Strings matches;
  Strings bugs;
  Json::Array fits;
  for (const auto& [policy, bug, scales] : judgement.diagnosis) {
    (bug ? bugs : matches).push_back(bug ? bug->name : policy.name());
    if (bug && policy.file() && policy.name() != bug->description) matches.push_back(policy.name());
    if (!scales) continue;
    fits.emplace_back(Json::Object{{"policy", policy.name()},
                                   {"scale", *scales},
                                   {"known_bug", bug ? Json(bug->name) : Json()}});
  }
  Json::Object json{{"verdict", judgement.verdict()},
                    {"policy", judgement.policy.name()},
                    {"runs", judgement.runs},
                    {"rounds", judgement.rounds},
                    {"judged_rounds", judgement.judged_rounds},
                    {"tolerance", judgement.leniency.tolerance.to_double()},
                    {"ties", judgement.leniency.ties_first ? "first" : "any"},
                    {"warm_start", judgement.leniency.warm_start},
                    {"first_deviation", first_deviation},
                    {"breakdown", judgement.breakdown},
                    {"matches", matches},
                    {"known_bugs", bugs},
                    {"fits", fits},
                    {"branches", Json::Object{{"reached", judgement.branches.reached},
                                              {"unreached", judgement.branches.unreached},
                                              {"ruled_out", judgement.branches.ruled_out}}},
                    {"notes", judgement.notes}};
  if (judgement.policy.file()) {
    json.insert(json.end(),
                {{"definition", judgement.policy.digest()},
                 {"open_ties", judgement.open_ties},
                 {"mutants", judgement.mutants ? mutants_json(*judgement.mutants) : Json()}});
  }
  return json;
}

}  // namespace banditcheck
