#include <banditcheck/checks/conformance/judgement.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>

#include <fmt/core.h>

namespace banditcheck {
namespace {

std::string listing(std::string_view heading, const Strings& items) {
  return items.empty() ? "" : fmt::format("\n{}:\n  {}\n", heading, join(items, "\n  "));
}

}  // namespace

std::string Judgement::verdict() const {
  if (standing == Standing::holds) return "conforms";
  return standing == Standing::fails ? "deviates" : "incomplete";
}

std::string describe(const Judgement& judgement) {
  std::string text =
      fmt::format("{}: {} ({} rounds in {} run(s) judged)\n", name_of(judgement.policy),
                  judgement.verdict(), with_commas(judgement.rounds), judgement.runs);
  if (judgement.deviation) text += "\n" + judgement.deviation->explanation;
  if (judgement.breakdown) text += fmt::format("\nIt broke down: {}\n", *judgement.breakdown);

  Strings explanations;
  for (const std::string& policy : judgement.diagnosis.policies) {
    explanations.push_back("it behaves as " + policy);
  }
  for (const KnownBug& bug : judgement.diagnosis.bugs) {
    explanations.push_back(fmt::format("the known bug {}: {}", bug.name, bug.description));
  }
  text += listing("Each of these explains every move seen", explanations);
  if (judgement.deviation && explanations.empty()) {
    text += "\nNo other policy and no known bug explains every move seen.\n";
  }
  if (judgement.standing != Standing::fails) {
    text += listing("Branches reached", names_of(judgement.reached));
    text += listing("Branches never reached", names_of(judgement.unreached()));
    text += listing("Branches that the domain rules out", names_of(judgement.ruled_out));
  }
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
                                   {"explanation", deviation->explanation}};
  }
  Strings bugs;
  for (const KnownBug& bug : judgement.diagnosis.bugs) bugs.push_back(bug.name);
  return {{"verdict", judgement.verdict()},
          {"policy", name_of(judgement.policy)},
          {"runs", judgement.runs},
          {"rounds", judgement.rounds},
          {"first_deviation", first_deviation},
          {"breakdown", judgement.breakdown},
          {"matches", judgement.diagnosis.policies},
          {"known_bugs", bugs},
          {"branches", Json::Object{{"reached", names_of(judgement.reached)},
                                    {"unreached", names_of(judgement.unreached())},
                                    {"ruled_out", names_of(judgement.ruled_out)}}},
          {"notes", judgement.notes}};
}

}  // namespace banditcheck
