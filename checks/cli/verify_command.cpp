#include <algorithm>
#include <banditcheck/checks/cli/claim_answer.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/proof/lemma_decider.hpp>
#include <banditcheck/checks/system/output_file.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/verification/verify.hpp>

#include <banditcheck/checks/proof/coq_decider.hpp>
#include <filesystem>

namespace banditcheck {
namespace {

Answer list(const Claims& claims, const std::vector<CoqClaim>& proofs) {
  std::vector<Strings> rows{{"theorem", "id", "statement"}};
  Json::Array entries;
  const auto add = [&](const std::string& theorem, const std::string& id,
                       const std::string& statement) {
    rows.push_back({theorem, id, statement});
    entries.emplace_back(Json::Object{{"id", id}, {"theorem", theorem}, {"statement", statement}});
  };
  for (const Claim& claim : claims) add(claim.theorem, claim.id, statement_of(claim.trial));
  for (const CoqClaim& claim : proofs) add(claim.theorem, claim.id(), claim.statement);
  return {Standing::holds, columns(rows), {{"claims", entries}}};
}

void write_obligations(const Claims& claims, const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  for (const Claim& claim : claims) {
    const auto* lemma = std::get_if<LemmaTrial>(&claim.trial);
    if (lemma == nullptr) continue;
    for (const Obligation& obligation : lemma->obligations) {
      write_file(folder / (claim.id + "-" + obligation.name + ".smt2"), smtlib_script(obligation),
                 "verify");
    }
  }
}

void refuse_unused_flags(const Arguments& arguments, const Claims& claims) {
  const auto forbid_unless = [&](bool (*uses)(const Trial&), const Strings& names,
                                 std::string_view lack) {
    if (std::ranges::none_of(claims, uses, &Claim::trial)) {
      arguments.forbid(names,
                       fmt::format("is used by none of the selected claims, since none {}", lack));
    }
  };
  forbid_unless(has_case, {"--env", "--horizon"}, "has a case that can be replaced");
  forbid_unless(is_played, {"--max-runs", "--max-steps"}, "plays runs");
  forbid_unless(is_lemma, {"--smtlib"}, "is a lemma");
  if (arguments.has("--list")) {
    arguments.forbid({"--env", "--horizon", "--max-runs", "--max-steps", "--junit"},
                     "does not go with --list, which checks nothing");
  }
}

Answer run_verify(const Arguments& arguments) {
  Strings names = arguments.all("claims");
  const bool wants_proofs = arguments.has("--proofs") || arguments.has("--proofs-from");
  const std::vector<CoqClaim> proofs = select_coq_claims(names, wants_proofs);
  const Claims claims = names.empty() && arguments.has("claims") ? Claims() : select_claims(names);
  if (proofs.empty())
    arguments.forbid({"--proofs", "--proofs-from"},
                     "needs a theorem that Coq proves; see --proofs --list");
  refuse_unused_flags(arguments, claims);
  const Effort effort = read_effort(arguments);
  if (const auto folder = arguments.text("--smtlib")) write_obligations(claims, *folder);
  if (arguments.has("--list")) return list(claims, proofs);
  const auto proved = check_in_coq(proofs, arguments.text("--proofs-from"), effort);
  auto checked = check_claims(claims, effort, {arguments.text("--env"), read_horizon(arguments)});
  checked.insert(checked.end(), proved.begin(), proved.end());
  const bool is_detailed = arguments.has("claims") || arguments.has("--details");
  Answer answer = answer_with(checked, effort, left_out(claims, checked),
                              is_detailed ? Detail::full : Detail::summary);
  if (!is_detailed && proofs.empty())
    answer.text += "Add --proofs to have Coq prove the theorems for all sizes and environments.\n";
  return answer;
}

}  // namespace

Command verify_command() {
  return {"verify",
          "Check the paper's theorems, each beside a false variant that must be refuted",
          "verify 4.7a --env simpson --horizon 1e15",
          {{{"claims", "THEOREM|ID", "Which to check (default: all)", Option::Times::any},
            {"--list", "", "Name the claims, and check none"},
            {"--details", "", "Show every claim in full, as naming a theorem does"},
            {"--proofs", "", "Also check the general proofs, which needs Coq"},
            {"--proofs-from", "DIR", "The same, on your own copy of theorems/proofs"},
            {"--smtlib", "DIR", "Also write each of the lemmas' obligations as a .smt2 file"},
            environment_option(Option::Times::at_most_once),
            horizon_option(Option::Times::at_most_once),
            junit_option(),
            min_runs_option(),
            max_runs_option()},
           effort_options()},
          run_verify};
}

}  // namespace banditcheck
