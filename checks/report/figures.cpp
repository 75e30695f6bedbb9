#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/report/figures.hpp>

namespace banditcheck {

std::optional<Point> Surveyor::measure(const Contender& contender, const std::string& environment,
                                       Count horizon, Count most_runs) {
  const Count wanted = std::min(runs, most_runs);
  const LabelledEnvironment built = named_environment(environment, horizon);
  Experiment experiment(contender, built.environment, horizon, effort);
  experiment.run({0, wanted});
  if (const auto doubt = experiment.conclude()) warnings.insert(contender.name + ": " + *doubt);
  const Sample& regret = experiment.summary().regret;
  if (regret.size < wanted || experiment.summary().exhausted > 0) {
    ++omitted;
    return {};
  }
  return Point{static_cast<double>(horizon), regret.mean(),
               Interval::around(regret.mean(), 2 * regret.standard_error())};
}

Series region_above(std::string name, std::vector<Point> edge) {
  constexpr double sky = 1e30;
  if (!edge.empty()) edge.insert(edge.end(), {{edge.back().x, sky}, {edge.front().x, sky}});
  return {std::move(name), Series::Style::region, 0, std::move(edge)};
}

}  // namespace banditcheck
