#pragma once

#include <banditcheck/checks/report/figure.hpp>
#include <banditcheck/checks/verdicts/finding.hpp>

namespace banditcheck {

struct Section {
  std::string heading;
  std::vector<Figure> figures;
};

/// One HTML page that needs no other file. `summary` goes under its title.
std::string report_page(const std::string& summary, const std::vector<Section>& sections,
                        const std::vector<CheckedClaim>& claims);

}  // namespace banditcheck
