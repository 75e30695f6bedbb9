#include <banditcheck/checks/cli/result_files.hpp>
#include <banditcheck/checks/cli/shared_options.hpp>
#include <banditcheck/checks/report/results_figure.hpp>

namespace banditcheck {

std::vector<Option> ResultFiles::options() {
  return {output_option("--csv", "Also write the table as CSV"),
          output_option("--plot", "Draw regret against the horizon, as SVG")};
}

ResultFiles::ResultFiles(const Arguments& arguments) {
  if (const auto path = arguments.text("--csv")) table_.emplace(*path);
  if (const auto path = arguments.text("--plot")) plot_.emplace(*path);
}

void ResultFiles::write(const Results& results) {
  if (table_) table_->write(to_csv(results));
  if (plot_) plot_->write(to_svg(results_figures(results)));
  if (table_) table_->commit();
  if (plot_) plot_->commit();
}

}  // namespace banditcheck
