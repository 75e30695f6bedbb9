#include <banditcheck/checks/cli/claim_answer.hpp>
#include <banditcheck/checks/cli/contender_options.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/report/figures.hpp>
#include <banditcheck/checks/report/page.hpp>
#include <banditcheck/checks/system/output_file.hpp>
#include <banditcheck/checks/verification/verify.hpp>

#include <fmt/core.h>

#include <filesystem>
#include <list>

namespace banditcheck {
namespace {

Answer run_report(const Arguments& arguments) {
  const Effort effort = read_effort(arguments);
  const Claims claims = select_claims(arguments.all("--claim"));
  const bool has_guests = arguments.has("--policy") || !arguments.program.empty();
  const auto guests = has_guests ? read_contenders(arguments, effort) : std::vector<Contender>();
  Surveyor surveyor{effort, arguments.count("--runs", 2, most_runs).value_or(300)};
  const std::filesystem::path folder = arguments.required("--out");
  std::filesystem::create_directories(folder);
  OutputFile page(folder / "index.html", "report");

  const std::vector<Section> sections{{"The poster's figures", poster_figures(surveyor, guests)},
                                      {"Regret against each bound", bound_figures(surveyor)},
                                      {"The price of adapting", frontier_figures(surveyor)}};
  const std::vector<CheckedClaim> checked = check_claims(claims, effort);
  Answer answer = answer_with(checked, effort, left_out(claims, checked));
  std::string summary = fmt::format("banditcheck {}, seed {}: {}", BANDITCHECK_VERSION, effort.seed,
                                    tally_of(checked, effort, left_out(claims, checked)));
  if (surveyor.omitted > 0) {
    summary += fmt::format(" A budget cut short {} points of the figures, which are left out.",
                           surveyor.omitted);
    answer.standing = std::max(answer.standing, Standing::undecided);
  }

  for (const std::string& warning : surveyor.warnings) summary += " Warning: " + warning + ".";

  // Nothing replaces an earlier report until all of this one is on the disk.
  std::list<OutputFile> files;
  for (const Section& section : sections) {
    for (const Figure& figure : section.figures) {
      files.emplace_back(folder / (figure.name + ".svg"), "report").write(to_svg(figure));
      files.emplace_back(folder / (figure.name + ".csv"), "report").write(to_csv(figure));
    }
  }
  page.write(report_page(summary, sections, checked));
  for (OutputFile& file : files) file.commit();
  page.commit();
  answer.text = fmt::format("{}\nWrote {}.\n", summary, (folder / "index.html").string());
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
