#include <banditcheck/checks/report/figure.hpp>
#include <banditcheck/checks/report/scale.hpp>
#include <banditcheck/checks/text/markup.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace banditcheck {
namespace {

using Style = Series::Style;

constexpr double plot_left = 72;
constexpr double plot_top = 44;
constexpr double plot_width = 480;
constexpr double plot_height = 320;
constexpr double legend_left = plot_left + plot_width + 40;
constexpr double legend_step = 22;

// Okabe and Ito's palette for colour-blind readers, without its yellow. Shapes differ as well.
constexpr std::array colours{"#0072B2", "#D55E00", "#009E73", "#CC79A7",
                             "#E69F00", "#56B4E9", "#000000", "#555555"};
constexpr std::array dashes{"none", "9 3", "2 3", "9 3 2 3", "4 3", "14 4", "9 3 2 3 2 3", "3 6"};
constexpr std::array shapes{"m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
                            "m-3.5-3.5h7v7h-7z",
                            "m0-5l4.5 8h-9z",
                            "m0-5l5 5-5 5-5-5z",
                            "m0 5l4.5-8h-9z",
                            "m5 0l-8 4.5v-9z",
                            "m-5 0l8 4.5v-9z",
                            "m-5-2h10v4h-10z"};

const char* colour_of(const Series& series) { return colours.at(series.look % colours.size()); }

std::string label(double x, double y, std::string_view text, std::string_view attributes = "") {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes,
                     escape_markup(text));
}

std::string dashes_of(const Series& series) {
  if (series.style == Style::dashed) return " stroke-dasharray=\"6 4\"";
  if (!series.is_patterned || series.is_broad) return "";
  // The pattern shifts once the shapes have all been used, so that no two of many looks are alike.
  return fmt::format(" stroke-dasharray=\"{}\"",
                     dashes.at((series.look + series.look / shapes.size()) % dashes.size()));
}

/// Draws a series through places on the page.
std::string strokes(const Series& series, const Strings& places) {
  const std::string points = join(places, " ");
  if (series.style == Style::region)
    return fmt::format("<polygon points=\"{}\" fill=\"#999\" opacity=\"0.3\"/>\n", points);
  std::string svg;
  if (series.style == Style::measured || series.style == Style::dashed) {
    svg = fmt::format(
        "<polyline points=\"{}\" fill=\"none\" stroke=\"{}\" {}{}/>\n", points, colour_of(series),
        series.is_broad ? R"(stroke-width="9" stroke-opacity="0.45")" : R"(stroke-width="1.8")",
        dashes_of(series));
  }
  return svg;
}

std::string marker(const Series& series, const std::string& place) {
  if (series.style == Style::dashed || series.style == Style::region) return "";
  const char* usual_size = series.is_patterned ? "1" : "0.7";
  const char* size = series.style == Style::measured && !series.is_broad ? usual_size : "1.35";
  return fmt::format(
      "<path transform=\"translate({}) scale({})\" d=\"M0 0{}\" stroke=\"{}\" fill=\"{}\"/>\n",
      place, size, shapes.at(series.look % shapes.size()), colour_of(series),
      series.style == Style::hollow_marks ? "none" : colour_of(series));
}

Scale scale_of(const Figure& figure, const Axis& axis, double Point::* coordinate) {
  std::vector<double> values;
  for (const Series& series : figure.series) {
    if (series.style == Style::region) continue;
    for (const Point& point : series.points) values.push_back(point.*coordinate);
  }
  return {values, axis.is_logarithmic};
}

class Canvas {
 public:
  explicit Canvas(const Figure& figure)
      : figure_(figure),
        x_(scale_of(figure, figure.x, &Point::x)),
        y_(scale_of(figure, figure.y, &Point::y)) {}

  [[nodiscard]] std::string axes() const {
    std::string svg;
    const auto grid_line = [&svg](double x, double y, char direction, double length) {
      svg += fmt::format("<path d=\"M{:.1f} {:.1f}{}{}\" stroke=\"#e2e2e2\"/>\n", x, y, direction,
                         length);
    };
    const auto tick_text = [](double tick) {
      return tick >= 1e4 && tick < 1e6 ? with_commas(std::llround(tick)) : readable(tick);
    };
    for (const double tick : x_.ticks()) {
      grid_line(across(tick), plot_top, 'v', plot_height);
      svg += label(across(tick), plot_top + plot_height + 18, tick_text(tick),
                   "text-anchor=\"middle\"");
    }
    for (const double tick : y_.ticks()) {
      grid_line(plot_left, down(tick), 'h', plot_width);
      svg += label(plot_left - 6, down(tick) + 4, tick_text(tick), "text-anchor=\"end\"");
    }
    return svg +
           label(plot_left + plot_width / 2, plot_top + plot_height + 42, figure_.x.label,
                 "text-anchor=\"middle\"") +
           label(-plot_top - plot_height / 2, 16, figure_.y.label,
                 "text-anchor=\"middle\" transform=\"rotate(-90)\"") +
           fmt::format("<path d=\"M{} {}v{}h{}\" fill=\"none\" stroke=\"#444\"/>\n", plot_left,
                       plot_top, plot_height, plot_width);
  }

  [[nodiscard]] std::string plot() const {
    // An inner <svg> clips what reaches past the axes.
    std::string svg = fmt::format(
        "<svg x=\"{0}\" y=\"{1}\" width=\"{2}\" height=\"{3}\" viewBox=\"{0} {1} {2} {3}\">\n",
        plot_left, plot_top, plot_width, plot_height);
    std::string lines;
    std::string markers;
    for (const Series& series : figure_.series) {
      Strings places;
      for (const Point& point : series.points) {
        places.push_back(place(point.x, point.y));
        if (std::abs(y_.share(point.y) - 0.5) <= 0.501) markers += marker(series, places.back());
      }
      svg += band(series);
      lines += strokes(series, places);
    }
    return svg + lines + "</svg>\n" + markers;
  }

  /// Whether `upper` runs within a few pixels of `lower` at most of its points.
  [[nodiscard]] bool hides(const Series& upper, const Series& lower) const {
    if (upper.style != Style::measured || lower.style != Style::measured) return false;
    const auto covered = std::ranges::count_if(lower.points, [&](const Point& point) {
      const auto twin = std::ranges::find(upper.points, point.x, &Point::x);
      return twin != upper.points.end() && std::abs(down(twin->y) - down(point.y)) < 4;
    });
    return 2 * covered > std::ssize(lower.points);
  }

 private:
  [[nodiscard]] double across(double x) const { return plot_left + plot_width * x_.share(x); }
  [[nodiscard]] double down(double y) const { return plot_top + plot_height * (1 - y_.share(y)); }
  [[nodiscard]] std::string place(double x, double y) const {
    return fmt::format("{:.1f},{:.1f}", across(x), down(y));
  }

  [[nodiscard]] std::string band(const Series& series) const {
    Strings outline;
    for (const auto& [x, y, ends] : series.points) {
      if (!ends) continue;
      outline.insert(outline.begin(), place(x, ends->low));
      outline.push_back(place(x, ends->high));
    }
    if (outline.empty()) return "";
    return fmt::format(
        "<polygon points=\"{0}\" fill=\"{1}\" stroke=\"{1}\" stroke-width=\"{2}\" "
        "opacity=\"{3}\"/>\n",
        join(outline, " "), colour_of(series), outline.size() == 2 ? 10 : 0,
        figure_.series.size() > 5 ? 0.12 : 0.22);
  }

  const Figure& figure_;
  Scale x_;
  Scale y_;
};

Figure with_hidden_series_broadened(Figure figure) {
  const Canvas canvas(figure);
  for (auto lower = figure.series.begin(); lower != figure.series.end(); ++lower) {
    lower->is_broad = std::any_of(lower + 1, figure.series.end(),
                                  [&](const Series& upper) { return canvas.hides(upper, *lower); });
  }
  return figure;
}

std::string legend_entry(const Series& series, double y) {
  const auto at = [y](double right, double lower = 0) {
    return fmt::format("{},{}", legend_left + right, y + lower);
  };
  const Strings swatch =
      series.style == Style::region
          ? Strings{at(0, -7), at(26, -7), at(26, 7), at(0, 7)}
          : Strings{at(series.is_patterned ? -14 : 0), at(series.is_patterned ? 30 : 26)};
  return strokes(series, swatch) + marker(series, at(series.is_patterned ? 8 : 13)) +
         label(legend_left + 34, y + 4, series.name);
}

/// A figure's elements, and the room that they take.
struct Drawing {
  std::string svg;
  double width;
  double height;
};

Drawing draw(const Figure& given) {
  const Figure figure = with_hidden_series_broadened(given);
  constexpr double letter_width = 7.5;
  std::string legend;
  double y = plot_top + 8;
  double right = plot_left + 1.15 * letter_width * static_cast<double>(figure.title.size());
  for (const Series& series : figure.series) {
    if (!series.is_in_legend) continue;
    legend += legend_entry(series, y);
    y += legend_step;
    right =
        std::max(right, legend_left + 44 + letter_width * static_cast<double>(series.name.size()));
  }
  const Canvas canvas(figure);
  std::string svg = label(plot_left, 24, figure.title, R"(font-size="15" font-weight="bold")") +
                    canvas.axes() + canvas.plot() + legend;
  double bottom = plot_top + plot_height + 56;
  for (const std::string& footnote : figure.footnotes) {
    svg += label(plot_left, bottom + 8, footnote, R"(font-size="12" fill="#444")");
    bottom += 18;
  }
  return {svg, std::max(right, legend_left), std::max(y, bottom)};
}

}  // namespace

std::string to_svg(const Figure& figure) { return to_svg(std::vector{figure}); }

std::string to_svg(const std::vector<Figure>& figures) {
  Drawing all{"", 0, 0};
  Strings titles;
  for (const Figure& figure : figures) {
    const Drawing next = draw(figure);
    all.svg += fmt::format("<g transform=\"translate(0 {:.0f})\">\n{}</g>\n", all.height, next.svg);
    all.width = std::max(all.width, next.width);
    all.height += next.height;
    titles.push_back(figure.title);
  }
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:.0f}\" height=\"{1:.0f}\" viewBox=\"0 "
      "0 {0:.0f} {1:.0f}\" "
      "role=\"img\" font-family=\"sans-serif\" font-size=\"13\">\n<title>{2}</title>\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{3}</svg>\n",
      all.width, all.height, escape_markup(join(titles, "; ")), all.svg);
}

}  // namespace banditcheck
