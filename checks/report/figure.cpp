#include <algorithm>
#include <banditcheck/checks/report/figure.hpp>

namespace banditcheck {

Series& series_named(Figure& figure, const std::string& name) {
  const auto found = std::ranges::find(figure.series, name, &Series::name);
  if (found != figure.series.end()) return *found;
  return figure.series.emplace_back(Series{.name = name,
                                           .style = Series::Style::measured,
                                           .look = figure.series.size(),
                                           .is_patterned = true});
}

}  // namespace banditcheck
