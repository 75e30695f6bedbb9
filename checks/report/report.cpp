#include <fmt/format.h>
#include <banditcheck/checks/report/page.hpp>
#include <banditcheck/checks/report/page_files.hpp>
#include <banditcheck/checks/report/report.hpp>
#include <banditcheck/checks/verification/summary.hpp>
#include <banditcheck/checks/verification/verify.hpp>

namespace banditcheck {

Report write_report(const std::filesystem::path& folder, const Claims& claims,
                    const std::vector<Contender>& guests, Surveyor surveyor) {
  PageFiles files(folder);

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

  std::vector<Figure> figures;
  for (const Section& section : sections)
    figures.insert(figures.end(), section.figures.begin(), section.figures.end());
  files.write(report_page(report.tally, sections, report.checked), figures);
  return report;
}

}  // namespace banditcheck
