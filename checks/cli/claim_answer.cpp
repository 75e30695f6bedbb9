#include <banditcheck/checks/cli/claim_answer.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace banditcheck {

Answer answer_with(const std::vector<CheckedClaim>& claims, const Effort& effort) {
  Answer answer;
  Json::Array rows;
  std::map<Verdict, int> verdicts;
  int controls = 0;
  int refuted_controls = 0;
  for (const CheckedClaim& claim : claims) {
    answer.standing = std::max(answer.standing, claim.standing());
    answer.text += describe(claim) + "\n";
    answer.junit.push_back(to_junit(claim));
    rows.emplace_back(to_json(claim));
    ++verdicts[claim.finding.verdict];
    controls += claim.control ? 1 : 0;
    refuted_controls += claim.control && claim.control->verdict == Verdict::refuted ? 1 : 0;
  }
  Strings counts;
  for (const auto& [verdict, count] : verdicts) {
    counts.push_back(fmt::format("{} {}", count, name_of(verdict)));
  }
  if (controls > 0)
    counts.push_back(fmt::format("{} of {} controls refuted", refuted_controls, controls));
  if (!counts.empty()) {
    answer.text += fmt::format("{}. Error probability at most {}.\n", join(counts, ", "),
                               readable(effort.alpha));
  }
  answer.json = {{"seed", effort.seed}, {"alpha", effort.alpha}, {"claims", rows}};
  return answer;
}

}  // namespace banditcheck
