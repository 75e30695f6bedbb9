#pragma once

#include <banditcheck/checks/report/figure.hpp>

namespace banditcheck {

struct PublishedCurve {
  std::string environment;
  std::string policy;
  std::vector<Point> regret_by_horizon;
};

/// Read from the graphics of Bilodeau, Wang and Roy's NeurIPS 2022 poster. One point is off its
/// chart.
std::vector<PublishedCurve> published_curves();

}  // namespace banditcheck
