#include <algorithm>
#include <banditcheck/checks/pooling/fitting/cell_bounds.hpp>
#include <banditcheck/checks/pooling/fitting/fitted_environment.hpp>
#include <banditcheck/checks/pooling/inspection/advice_text.hpp>
#include <banditcheck/checks/pooling/inspection/fitted_log.hpp>
#include <banditcheck/checks/pooling/inspection/log_sentences.hpp>

namespace banditcheck {
namespace {

std::vector<CellEstimate> estimate_cells(const LogStudy& study) {
  const LogCounts& counts = study.counts;
  std::vector<CellEstimate> estimates;
  estimates.reserve(counts.cells.size());
  for (const auto& [key, cell] : counts.cells)
    estimates.push_back(
        {key.first, key.second, cell.all.rows, counts.scale.value_at(cell.all.mean()), {}});
  std::ranges::sort(estimates, {}, [](const CellEstimate& cell) {
    return std::tuple(-cell.rows, cell.context, cell.action);
  });
  estimates.resize(std::min(estimates.size(), FittedLog::most_estimates));
  std::ranges::sort(estimates, {},
                    [](const CellEstimate& cell) { return std::pair(cell.context, cell.action); });
  const double each = study.alpha_of_bounds() / static_cast<double>(counts.cells.size());
  const bool has_no_scale = counts.scale.has_one_value() && !counts.scale.units().are_rewards();
  for (CellEstimate& cell : estimates) {
    const LogCell& scores = counts.cells.at({cell.action, cell.context});
    cell.interval =
        has_no_scale ? Interval{cell.mean, cell.mean} : mean_interval(scores, counts.scale, each);
  }
  return estimates;
}

}  // namespace

FittedLog::FittedLog(LogStudy studied, Count horizon, const Effort& effort)
    : study(std::move(studied)),
      advice(advise(study, horizon, effort)),
      estimates(estimate_cells(study)),
      environment(fitted_environment(study.counts)) {
  environment.log = LogOrigin{.counts = study.counts.rows_by_cell(),
                              .units = study.counts.scale.units(),
                              .is_unsafe = study.difference.has_value(),
                              .alpha = study.alpha,
                              .least_alpha = study.least_alpha,
                              .drifts = study.drift.has_value(),
                              .reason = pooling_reason(study),
                              .advice = advice_sentence(advice, study)};
}

}  // namespace banditcheck
