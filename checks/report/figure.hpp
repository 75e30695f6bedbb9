#pragma once

#include <banditcheck/checks/numeric/interval.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace banditcheck {

struct Point {
  double x;
  double y;
  std::optional<Interval> band = {};
};

struct Series {
  enum class Style : std::uint8_t { measured, dashed, marks, hollow_marks, region };

  std::string name;
  Style style;
  /// Series with the same number share a colour and a marker.
  std::size_t look;
  /// For a region, its corners; it may reach past the axes, and does not widen them.
  std::vector<Point> points = {};
  bool is_in_legend = true;
  /// Drawn as a broad pale band, so that it shows from under a series that runs along it.
  bool is_broad = false;
};

struct Axis {
  std::string label;
  bool is_logarithmic = false;
};

struct Figure {
  /// For file names.
  std::string name;
  std::string title;
  std::string caption;
  Axis x;
  Axis y;
  std::vector<Series> series = {};
};

std::string to_svg(const Figure& given);
/// The figure's numbers, with the columns series, x, y, low and high.
std::string to_csv(const Figure& figure);

}  // namespace banditcheck
