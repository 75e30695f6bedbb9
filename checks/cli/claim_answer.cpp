#include <banditcheck/checks/cli/claim_answer.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace banditcheck {

std::string tally_of(const std::vector<CheckedClaim>& claims, const Effort& effort,
                     const Strings& left_out) {
  std::map<Verdict, int> verdicts;
  int controls = 0;
  int refuted_controls = 0;
  for (const CheckedClaim& claim : claims) {
    ++verdicts[claim.finding.verdict];
    controls += claim.control ? 1 : 0;
    refuted_controls += claim.control && claim.control->verdict == Verdict::refuted ? 1 : 0;
  }
  Strings counts;
  for (const auto& [verdict, count] : verdicts)
    counts.push_back(fmt::format("{} {}", count, name_of(verdict)));
  if (controls > 0)
    counts.push_back(fmt::format("{} of {} controls refuted", refuted_controls, controls));
  return fmt::format(
      "{}. Error probability at most {}.{}", join(counts, ", "), readable(effort.alpha),
      left_out.empty()
          ? ""
          : fmt::format(" Left out, as this build has no Z3: {}.", join(left_out, ", ")));
}

Answer answer_with(const std::vector<CheckedClaim>& claims, const Effort& effort,
                   const Strings& left_out) {
  Answer answer;
  Json::Array rows;
  for (const CheckedClaim& claim : claims) {
    answer.standing = std::max(answer.standing, claim.standing());
    answer.text += describe(claim) + "\n";
    answer.junit.push_back(to_junit(claim));
    rows.emplace_back(to_json(claim));
  }
  answer.text += tally_of(claims, effort, left_out) + "\n";
  answer.json = {
      {"seed", effort.seed}, {"alpha", effort.alpha}, {"left_out", left_out}, {"claims", rows}};
  return answer;
}

}  // namespace banditcheck
