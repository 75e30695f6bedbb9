#include <banditcheck/checks/cli/claim_answer.hpp>
#include <banditcheck/checks/cli/contender_options.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/report/report.hpp>
#include <banditcheck/checks/verification/verify.hpp>

#include <fmt/core.h>

#include <filesystem>

namespace banditcheck {
namespace {

Answer run_report(const Arguments& arguments) {
  const Effort effort = read_effort(arguments);
  const Claims claims = select_claims(arguments.all("--claim"));
  const bool has_guests = arguments.has("--policy") || !arguments.program.empty();
  const auto guests = has_guests ? read_contenders(arguments, effort) : std::vector<Contender>();
  const std::filesystem::path folder = arguments.required("--out");
  const Report report = write_report(
      folder, claims, guests, {effort, arguments.count("--runs", 2, most_runs).value_or(300)});

  Answer answer = answer_with(report.checked, effort, left_out(claims, report.checked));
  if (!report.is_whole) answer.standing = std::max(answer.standing, Standing::undecided);
  answer.text = fmt::format("{}\nWrote {}.\n", report.tally, (folder / "index.html").string());
  if (answer.standing == Standing::undecided)
    answer.text += "Try a higher --max-steps or --time-limit.\n";
  answer.json.push_back({"page", (folder / "index.html").string()});
  return answer;
}

}  // namespace

Command report_command() {
  return {"report",
          "Write the poster's figures, the bounds, the frontier and the verdicts as one page",
          "report --out report",
          {{{"--out", "DIR", "Where to put index.html, and each figure as SVG and CSV",
             Option::Times::once},
            {"--runs", "N", "Runs behind each point of the poster's figures (default 300)"},
            {"--claim", "THEOREM|ID", "Which claims to check (default: all)", Option::Times::any}},
           contender_options(),
           effort_options()},
          run_report,
          true};
}

}  // namespace banditcheck
