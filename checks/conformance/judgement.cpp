#include <banditcheck/checks/conformance/judgement.hpp>
#include <banditcheck/checks/policies/no_value.hpp>
#include <cmath>

#include <fmt/core.h>
#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/conformance/chance/lead_search.hpp>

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

std::string describe_mutants(const MutantTally& mutants, bool is_random) {
  constexpr std::size_t most_shown = 10;
  Strings shown = mutants.survivors;
  if (shown.size() > most_shown) {
    shown.resize(most_shown);
    shown.push_back(fmt::format("and {} more", mutants.survivors.size() - most_shown));
  }
  if (is_random) {
    const Count set_aside = mutants.set_aside_by_rule + mutants.set_aside_by_search;
    return fmt::format(
        "\nThe moves seen exclude {} of {} mutants of the definition.\n{}{}", mutants.excluded,
        mutants.derived,
        set_aside == 0
            ? ""
            : fmt::format("Set aside are {} that differ only at an exact tie, and {} whose law a "
                          "search found always within\n{} nats a round of the definition's.\n",
                          mutants.set_aside_by_rule, mutants.set_aside_by_search,
                          readable(negligible_divergence)),
        listing("Mutants that the moves could not exclude", shown));
  }
  return fmt::format(
      "\nThe moves seen exclude {} of {} mutants of the definition. Set aside are {} that differ "
      "only at an\n"
      "exact tie, and {} for which a search over tallies found no illegal move.\n{}",
      mutants.excluded, mutants.derived, mutants.set_aside_by_rule, mutants.set_aside_by_search,
      listing("Mutants that can make an illegal move, and were not excluded", shown));
}

std::string describe_range(const NumberRange& range) {
  constexpr int digits = 3;
  const auto [low, high] = range.values;
  if (!std::isinf(high))
    return fmt::format("{} is in [{}, {}]", range.name, rounded_down(low, digits),
                       rounded_up(high, digits));
  return range.name +
         (low == 0 ? " could be anything" : " is at least " + rounded_down(low, digits));
}

std::string describe_bets(const BetReport& bets) {
  Strings ranges;
  for (const NumberRange& range : bets.ranges) ranges.push_back(describe_range(range));
  std::string text = fmt::format(
      "\nBets against its law turned 1 into {}. Correct code lets them reach {} at most once in "
      "as\nmany tries.\n",
      readable(bets.wealth), readable(1 / bets.alpha));
  if (bets.close_rounds > 0)
    text += fmt::format("{} round(s) came with or after a close decision, and were not judged.\n",
                        with_commas(bets.close_rounds));
  return text + listing("What stands out", bets.findings) +
         listing("If all else is as defined", ranges);
}

Json bets_json(const BetReport& bets) {
  Json::Array ranges;
  for (const auto& [name, values] : bets.ranges)
    ranges.emplace_back(Json::Object{{"name", name}, {"interval", values}});
  return Json::Object{{"alpha", bets.alpha},
                      {"wealth", bets.wealth},
                      {"close_rounds", bets.close_rounds},
                      {"findings", bets.findings},
                      {"ranges", ranges}};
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
  const auto& [policy, bug, scales, bug_is_added] = explanation;
  std::string known_bug =
      bug ? fmt::format("the known bug {}: {}", bug->name, bug->description) : "";
  if (bug && !scales && (!policy.file() || policy.name() == bug->description)) return known_bug;
  if (policy.file()) {
    const char* link = bug_is_added ? ", with " : ", which is ";
    return fmt::format("it behaves as `{}`{}", policy.name(), bug ? link + known_bug : "");
  }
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
  leave_undecided(
      "The warm start covers every round, so nothing was judged. Try a shorter --warm-start, or "
      "longer runs.");
}

void Judgement::leave_undecided(std::string cause) {
  standing = std::max(standing, Standing::undecided);
  notes.push_back(std::move(cause));
}

void Judgement::study(const std::function<void()>& work) {
  try {
    work();
    was_diagnosed = true;
  } catch (const AgentFailure& failure) {
    notes.push_back(fmt::format("While its moves were studied further: {}", failure.what()));
  } catch (const OutOfTime&) {
    notes.emplace_back("The time limit ended the further study of its moves.");
  }
}

std::string describe(const Judgement& judgement) {
  std::string text = fmt::format(
      "{}: {} ({} rounds in {} run(s) judged)\n{}", judgement.policy.name(),
      judgement.breakdown ? "the program broke down" : judgement.verdict(),
      with_commas(judgement.judged_rounds), judgement.runs, describe_leniency(judgement.leniency));
  if (judgement.deviation) text += "\n" + judgement.deviation->explanation;
  if (judgement.breakdown) text += fmt::format("\nIt broke down: {}\n", *judgement.breakdown);

  if (judgement.bets && !judgement.deviation && !judgement.breakdown)
    text += describe_bets(*judgement.bets);

  Strings explanations;
  for (const Explanation& explanation : judgement.diagnosis)
    explanations.push_back(describe_explanation(explanation));
  text += listing(judgement.bets ? "Each of these withstands the same bets"
                                 : "Each of these explains every move seen",
                  explanations);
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
  if (judgement.mutants) text += describe_mutants(*judgement.mutants, judgement.bets.has_value());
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
  for (const auto& [policy, bug, scales, bug_is_added] : judgement.diagnosis) {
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
  if (judgement.bets) json.push_back({"bets", bets_json(*judgement.bets)});
  return json;
}

}  // namespace banditcheck
