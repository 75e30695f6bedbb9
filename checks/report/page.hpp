#pragma once

#include <banditcheck/checks/report/figure.hpp>
#include <banditcheck/checks/verdicts/finding.hpp>

namespace banditcheck {

struct Section {
  std::string heading;
  std::vector<Figure> figures;
};

/// One HTML page that needs no other file. It opens with a row for each theorem, and then
/// `summary`.
std::string report_page(const std::string& summary, const std::vector<Section>& sections,
                        const std::vector<CheckedClaim>& claims);

/// Text that was laid out for a terminal.
struct TextSection {
  std::string heading;
  std::string text;
};

/// The same kind of page, about one environment.
std::string problem_page(const std::string& name, const std::string& bottom_line,
                         const Figure& figure, const std::vector<TextSection>& sections);

}  // namespace banditcheck
