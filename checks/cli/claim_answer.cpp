#include <banditcheck/checks/cli/claim_answer.hpp>
#include <banditcheck/checks/verification/summary.hpp>
#include <set>

#include <fmt/format.h>

#include <algorithm>

namespace banditcheck {

Answer answer_with(const std::vector<CheckedClaim>& claims, const Effort& effort,
                   const Strings& left_out, Detail detail) {
  Answer answer;
  Json::Array rows;
  std::set<std::string_view> next_steps;
  if (detail == Detail::summary)
    answer.text = fmt::format("{}\n{}\n", columns(summary_rows(claims)), summary_legend());
  for (const CheckedClaim& claim : claims) {
    answer.standing = std::max(answer.standing, claim.standing());
    if (detail == Detail::full || claim.standing() != Standing::holds)
      answer.text += describe(claim) + "\n";
    if (claim.standing() == Standing::undecided) next_steps.insert(next_step(claim));
    answer.junit.push_back(to_junit(claim));
    rows.emplace_back(to_json(claim));
  }
  answer.text += tally_of(claims, effort, left_out) + "\n";
  if (detail == Detail::summary)
    answer.text +=
        "For the cases and the numbers, name a theorem, as in `verify 4.7a`, or add --details.\n";
  for (const std::string_view step : next_steps) answer.text.append(step).append("\n");
  answer.json = {{"verdict", name_of(overall_verdict(claims))},
                 {"seed", effort.seed},
                 {"alpha", effort.alpha},
                 {"left_out", left_out},
                 {"claims", rows}};
  return answer;
}

}  // namespace banditcheck
