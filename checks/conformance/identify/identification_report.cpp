#include <banditcheck/checks/conformance/explain/explanation_text.hpp>
#include <banditcheck/checks/conformance/identify/identification_report.hpp>
#include <banditcheck/checks/conformance/judgement_json.hpp>
#include <banditcheck/checks/conformance/judgement_text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <ranges>

namespace banditcheck {
namespace {

std::string describe_candidate(const Candidate& candidate) {
  const Explanation& one = candidate.explanation;
  Strings words{"--policy", candidate.policy};
  words.insert(words.end(), candidate.flags.begin(), candidate.flags.end());
  Strings lines{"  " + shell_command(words), cause_of(one)};
  if (const std::string base = with_decimals(one.base->name); candidate.policy != base)
    lines.back() = fmt::format("{}, but {}", base, lines.back());
  lines.push_back(one.change.empty() ? "" : "`" + one.change + "`");
  lines.push_back(describe_fits(one));
  std::erase(lines, "");
  return join(lines, "\n    ") + "\n";
}

std::string describe_nearest(const Candidate& nearest) {
  const Explanation& one = nearest.explanation;
  std::string text = "\nNearest is:\n" + describe_candidate(nearest);
  if (!one.suits_a_file()) text += "No policy file can express that bug.\n";
  return text + (nearest.judgement
                     ? "\n" + describe(*nearest.judgement)
                     : "No move rules it out, but the moves seen say too little for it.\n");
}

std::string describe_look_alikes(const Strings& all) {
  constexpr std::size_t most_shown = 10;
  if (all.empty()) return "";
  Strings shown(all.begin(),
                all.begin() + static_cast<std::ptrdiff_t>(std::min(most_shown, all.size())));
  if (all.size() > most_shown) shown.push_back(fmt::format("and {} more", all.size() - most_shown));
  return fmt::format("\nThe log would not have shown these mistakes:\n  {}\n", join(shown, "\n  "));
}

Json candidate_json(const Candidate& candidate, Count first_index) {
  Json::Object json{{"policy", candidate.policy},
                    {"flags", candidate.flags},
                    {"base", candidate.explanation.base->name},
                    {"file", candidate.file()}};
  std::ranges::move(to_json(candidate.explanation), std::back_inserter(json));
  const Json judged =
      candidate.judgement ? to_json(*candidate.judgement, first_index) : Json::Object();
  for (const char* key : {"verdict", "judged_rounds", "first_deviation"})
    json.push_back({key, candidate.judgement ? judged.at(key) : Json()});
  json.push_back({"findings", candidate.judgement && candidate.judgement->bets
                                  ? candidate.judgement->bets->findings
                                  : Strings()});
  return json;
}

}  // namespace

std::string describe(const Identification& found, const std::string& judge) {
  std::string text;
  if (found.candidates.empty()) {
    text = found.breakdown ? fmt::format("The program broke down: {}\n", *found.breakdown)
                           : "Not identified: no policy has earned the name.\n";
  } else if (found.candidates.size() == 1) {
    text = fmt::format("Identified. It passes `{}` with:\n", judge);
  } else {
    text = fmt::format(
        "Its moves cannot tell these apart. It passes `{}` with each, and the simplest comes "
        "first:\n",
        judge);
  }
  for (const Candidate& candidate : found.candidates) text += describe_candidate(candidate);
  if (found.nearest) text += describe_nearest(*found.nearest);
  text += describe_look_alikes(found.look_alikes);
  return found.notes.empty() ? text : text + "\n" + join(found.notes, "\n") + "\n";
}

Json::Object to_json(const Identification& found, Count first_index) {
  Json::Array candidates;
  for (const Candidate& candidate : found.candidates)
    candidates.push_back(candidate_json(candidate, first_index));
  return {{"candidates", candidates},
          {"nearest", found.nearest ? candidate_json(*found.nearest, first_index) : Json()},
          {"look_alikes", found.look_alikes},
          {"breakdown", found.breakdown},
          {"notes", found.notes}};
}

}  // namespace banditcheck
