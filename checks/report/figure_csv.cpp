#include <banditcheck/checks/report/figure.hpp>
#include <banditcheck/checks/text/csv_writer.hpp>
#include <banditcheck/checks/text/json.hpp>

#include <fmt/format.h>

namespace banditcheck {

std::string to_csv(const Figure& figure) {
  std::string csv = "series,x,y,low,high\n";
  for (const Series& series : figure.series) {
    for (const auto& [x, y, band] : series.points) {
      csv += fmt::format("{},{},{},{}\n", csv_cell(valid_utf8(series.name)), x, y,
                         band ? fmt::format("{},{}", band->low, band->high) : ",");
    }
  }
  return csv;
}

}  // namespace banditcheck
