#include <banditcheck/checks/report/scale.hpp>

#include <algorithm>
#include <cmath>

namespace banditcheck {

Scale::Scale(std::vector<double> values, bool is_logarithmic) : is_logarithmic_(is_logarithmic) {
  for (double& value : values) value = is_logarithmic ? std::log10(value) : value;
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  if (!is_logarithmic || values.empty()) values.push_back(0);
  const auto [least, most] = std::ranges::minmax(values);
  const double span = most > least ? most - least : 1;
  double step = std::ceil(span / 8);
  if (!is_logarithmic) {
    step = std::pow(10, std::floor(std::log10(span / 7)));
    for (const double factor : {2.0, 2.5, 2.0}) step *= span / step > 7 ? factor : 1;
  }
  const double first = is_logarithmic ? std::floor(least) : step * std::floor(least / step);
  const int steps = std::max(1, static_cast<int>(std::ceil((most - first) / step)));
  low_ = first;
  high_ = is_logarithmic ? std::max(first + 1, std::ceil(most)) : first + steps * step;
  for (int i = 0; i <= steps && first + i * step <= high_; ++i) {
    ticks_.push_back(is_logarithmic ? std::pow(10, first + i * step) : first + i * step);
  }
}

double Scale::share(double value) const {
  const double place = is_logarithmic_ ? std::log10(std::max(value, 1e-300)) : value;
  return std::clamp((place - low_) / (high_ - low_), -50.0, 50.0);
}

}  // namespace banditcheck
