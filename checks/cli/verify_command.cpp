#include <banditcheck/checks/cli/claim_answer.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/system/progress.hpp>
#include <banditcheck/checks/verification/verify.hpp>

namespace banditcheck {
namespace {

Answer list(const Claims& claims) {
  std::vector<Strings> rows{{"theorem", "id", "statement"}};
  Json::Array entries;
  for (const Claim& claim : claims) {
    rows.push_back({claim.theorem, claim.id, statement_of(claim.trial)});
    entries.emplace_back(Json::Object{
        {"id", claim.id}, {"theorem", claim.theorem}, {"statement", rows.back().back()}});
  }
  return {Standing::holds, columns(rows), {{"claims", entries}}};
}

Answer run(const Arguments& arguments) {
  const Claims claims = select_claims(arguments.all("claims"));
  if (arguments.has("--list")) return list(claims);
  const Effort effort = read_effort(arguments);
  const CaseOverride replaced{arguments.text("--env"), read_horizon(arguments)};
  EnvironmentLoader loader;
  std::vector<CheckedClaim> checked;
  Progress progress("verify");
  for (const Claim& claim : claims) {
    checked.push_back(check_claim(claim, effort.split(claims.size()), loader, replaced));
    progress.report(static_cast<double>(checked.size()) / static_cast<double>(claims.size()));
  }
  return answer_with(checked, effort);
}

}  // namespace

Command verify_command() {
  return {"verify",
          "Check the paper's theorems, each beside a control that must be refuted",
          "verify 4.7a --env simpson --horizon 1e15",
          {{{"claims", "THEOREM|ID", "Which to check (default: all)", Option::Times::any},
            {"--list", "", "Name the claims, and check none"},
            environment_option(Option::Times::at_most_once),
            horizon_option(Option::Times::at_most_once),
            junit_option(),
            max_runs_option()},
           effort_options()},
          run};
}

}  // namespace banditcheck
