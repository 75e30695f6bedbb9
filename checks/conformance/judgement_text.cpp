#include <banditcheck/checks/conformance/explain/explanation_text.hpp>
#include <banditcheck/checks/conformance/judgement_text.hpp>

#include <banditcheck/checks/conformance/search/lead_search.hpp>
#include <banditcheck/checks/policies/no_value.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <fmt/format.h>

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

std::string describe_lateness(const Lateness& lateness) {
  if (lateness.batch > 1)
    return fmt::format("It is to learn after every {} rounds.\n", with_commas(lateness.batch));
  return lateness.delay ? "It is to learn each outcome when that comes.\n" : "";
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
      "exact tie, and {} for which a search over random histories found no illegal move.\n{}",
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
  const std::string text = fmt::format(
      "\nBets against its law turned 1 into {}. Correct code lets them reach {} at most once in "
      "as\nmany tries.\n",
      readable(bets.wealth), readable(1 / bets.alpha));
  return text + listing("What stands out in all the moves seen", bets.findings) +
         listing("If all else is as defined", ranges);
}

std::string describe_played(const SizesPlayed& played) {
  const auto range = [](Range sizes) {
    return with_commas(sizes.low) +
           (sizes.low == sizes.high ? "" : " to " + with_commas(sizes.high));
  };
  return fmt::format(
      "Played were K = {}, Z = {} and T = {}, in runs of up to {} rounds.\nOne run used up to {} "
      "action(s) and {} context(s).{}\n",
      range(played.sizes.actions), range(played.sizes.contexts), range(played.sizes.horizon),
      with_commas(played.longest_run), with_commas(played.actions_used),
      with_commas(played.contexts_used),
      played.has_features ? " Each action had " + range(played.sizes.features) + " feature(s)."
                          : "");
}

}  // namespace

std::string headline(const Judgement& judgement) {
  return fmt::format("{}: {} ({} rounds in {} run(s) judged)\n", judgement.policy->name,
                     judgement.breakdown ? "the program broke down" : judgement.verdict(),
                     with_commas(judgement.judged_rounds), judgement.runs);
}

std::string describe(const Judgement& judgement) {
  std::string text = headline(judgement) + describe_leniency(judgement.leniency);
  text += describe_lateness(judgement.policy->lateness());
  if (judgement.played && judgement.standing != Standing::fails)
    text += describe_played(*judgement.played);
  if (judgement.close_rounds > 0)
    text += fmt::format(
        "In {} round(s) correct programs could differ too much, so those were not judged.\n",
        with_commas(judgement.close_rounds));
  if (judgement.deviation) text += "\n" + judgement.deviation->explanation;
  if (judgement.breakdown) text += fmt::format("\nIt broke down: {}\n", *judgement.breakdown);

  if (judgement.bets && !judgement.deviation && !judgement.breakdown)
    text += describe_bets(*judgement.bets);

  Strings explanations;
  for (const Explanation& explanation : judgement.diagnosis)
    explanations.push_back(describe(explanation, judgement.policy));
  const char* heading = judgement.deviation ? "Each of these explains every move seen"
                                            : "Each of these explains every move seen too";
  text +=
      listing(judgement.bets ? "Each of these withstands the same bets" : heading, explanations);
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

}  // namespace banditcheck
