#include <algorithm>
#include <banditcheck/checks/cli/claim_answer.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/proof/lemma_decider.hpp>
#include <banditcheck/checks/system/output_file.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/verification/verify.hpp>

#include <filesystem>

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
  const Claims claims = select_claims(arguments.all("claims"));
  refuse_unused_flags(arguments, claims);
  const Effort effort = read_effort(arguments);
  if (const auto folder = arguments.text("--smtlib")) write_obligations(claims, *folder);
  if (arguments.has("--list")) return list(claims);
  const auto checked =
      check_claims(claims, effort, {arguments.text("--env"), read_horizon(arguments)});
  const bool is_detailed = arguments.has("claims") || arguments.has("--details");
  return answer_with(checked, effort, left_out(claims, checked),
                     is_detailed ? Detail::full : Detail::summary);
}

}  // namespace

Command verify_command() {
  return {"verify",
          "Check the paper's theorems, each beside a false variant that must be refuted",
          "verify 4.7a --env simpson --horizon 1e15",
          {{{"claims", "THEOREM|ID", "Which to check (default: all)", Option::Times::any},
            {"--list", "", "Name the claims, and check none"},
            {"--details", "", "Show every claim in full, as naming a theorem does"},
            {"--smtlib", "DIR", "Also write each of the lemmas' obligations as a .smt2 file"},
            environment_option(Option::Times::at_most_once),
            horizon_option(Option::Times::at_most_once),
            junit_option(),
            max_runs_option()},
           effort_options()},
          run_verify};
}

}  // namespace banditcheck
