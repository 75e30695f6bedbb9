#include <fmt/core.h>
#include <banditcheck/checks/report/page.hpp>
#include <banditcheck/checks/report/report.hpp>
#include <banditcheck/checks/system/output_file.hpp>
#include <banditcheck/checks/verification/summary.hpp>
#include <banditcheck/checks/verification/verify.hpp>
#include <list>

namespace banditcheck {

Report write_report(const std::filesystem::path& folder, const Claims& claims,
                    const std::vector<Contender>& guests, Surveyor surveyor) {
  std::filesystem::create_directories(folder);
  OutputFile page(folder / "index.html", "report");

  const std::vector<Section> sections{{"The poster's figures", poster_figures(surveyor, guests)},
                                      {"Regret against each bound", bound_figures(surveyor)},
                                      {"The price of adapting", frontier_figures(surveyor)}};
  Report report{check_claims(claims, surveyor.effort), "", surveyor.omitted == 0};
  report.tally =
      fmt::format("banditcheck {}, seed {}: {}", BANDITCHECK_VERSION, surveyor.effort.seed,
                  tally_of(report.checked, surveyor.effort, left_out(claims, report.checked)));
  if (!report.is_whole) {
    report.tally += fmt::format(" A budget cut short {} points of the figures, which are left out.",
                                surveyor.omitted);
  }
  for (const std::string& warning : surveyor.warnings) report.tally += " Warning: " + warning + ".";

  // Nothing replaces an earlier report until all of this one is on the disk.
  std::list<OutputFile> files;
  for (const Section& section : sections) {
    for (const Figure& figure : section.figures) {
      files.emplace_back(folder / (figure.name + ".svg"), "report").write(to_svg(figure));
      files.emplace_back(folder / (figure.name + ".csv"), "report").write(to_csv(figure));
    }
  }
  page.write(report_page(report.tally, sections, report.checked));
  for (OutputFile& file : files) file.commit();
  page.commit();
  return report;
}

}  // namespace banditcheck
