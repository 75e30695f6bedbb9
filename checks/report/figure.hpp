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
  /// Whether its line has the dashes of its look, so that it can be followed without colour.
  bool is_patterned = false;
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
  /// Lines below the axis, for a figure that has no caption beside it.
  std::vector<std::string> footnotes = {};
};

/// The measured series of that name. A new one gets the next look.
Series& series_named(Figure& figure, const std::string& name);

std::string to_svg(const Figure& figure);
/// One below the other.
std::string to_svg(const std::vector<Figure>& figures);
/// The figure's numbers, with the columns series, x, y, low and high.
std::string to_csv(const Figure& figure);

}  // namespace banditcheck
