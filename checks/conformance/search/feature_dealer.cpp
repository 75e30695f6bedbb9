#include <banditcheck/checks/conformance/search/feature_dealer.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace banditcheck {

FeatureDealer::FeatureDealer(std::size_t size, std::size_t rows, double steps, std::uint64_t seed)
    : size_(size),
      rows_(rows),
      steps_(steps),
      random_(seed),
      style_(random_.below(3) == 0 ? Style::anywhere : any_style()),
      noise_(random_.pick(std::array{0.0, 1e-6, 1e-3, 0.03})),
      strength_(random_.pick(std::array{0.0, 0.6})),
      direction_(size) {
  for (double& part : direction_) part = 2 * random_.uniform() - 1;
}

double FeatureDealer::on_feature_grid(double value) const {
  // Adding 0 turns −0 into 0.
  return std::round(std::clamp(value, -1.0, 1.0) * steps_) / steps_ + 0.0;
}

void FeatureDealer::draw_row(Style style, std::span<double> row) {
  const double multiple = random_.pick(std::array{1.0, 1.0, 2 * random_.uniform() - 1});
  const std::size_t hot = random_.below(size_);
  for (std::size_t i = 0; i < size_; ++i) {
    // Short numbers are easier to read in a saved failure.
    const double any = std::round(1024 * (2 * random_.uniform() - 1)) / 1024;
    const std::array by_style{any,
                              std::abs(any),
                              any < 0 ? -1.0 : 1.0,
                              i == hot || random_.below(4) == 0 ? any : 0,
                              i == hot ? 1.0 : 0.0,
                              i == 0 || i == std::max<std::size_t>(1, hot) ? 1.0 : 0.0,
                              multiple * direction_[i] + noise_ * any};
    row[i] = on_feature_grid(by_style.at(static_cast<std::size_t>(style)));
  }
}

void FeatureDealer::make_faint(double size, std::size_t actions) {
  faintness_ = size;
  actions_ = actions;
}

FeatureRows FeatureDealer::draw_faint() {
  FeatureRows features{size_, std::vector<double>(rows_ * size_)};
  const Count period = faint_period(faintness_, size_);
  ++faint_draws_;
  const bool is_full = faint_draws_ >= period && faint_draws_ % period < 2;
  // Each sign comes first in turn, since one such round undoes some of the learning.
  const double sign = (faint_draws_ / period + faint_draws_ % period) % 2 == 0 ? 1 : -1;
  for (std::size_t row = 0; row < rows_; ++row) {
    const std::span values = std::span(features.values).subspan(row * size_, size_);
    values[random_.below(size_)] = faintness_;
    for (double& value : values.first(is_full ? size_ : 0))
      value = on_feature_grid(sign * (1 - random_.uniform() / 4));
  }
  return features;
}

FeatureRows FeatureDealer::draw() {
  if (faintness_ > 0) return draw_faint();
  FeatureRows features{size_, std::vector<double>(rows_ * size_)};
  const Style style = random_.below(32) == 0 ? any_style() : style_;
  for (std::size_t row = 0; row < rows_; ++row) {
    // Now and then a row is all zeros.
    if (random_.below(256) > 0)
      draw_row(style, std::span(features.values).subspan(row * size_, size_));
  }
  return features;
}

SharedFeatures FeatureDealer::between(const FeatureRows& from, const FeatureRows& to,
                                      double share) const {
  FeatureRows features = from;
  for (std::size_t i = 0; i < features.values.size(); ++i)
    features.values[i] = on_feature_grid(from.values[i] + share * (to.values[i] - from.values[i]));
  return std::make_shared<const FeatureRows>(std::move(features));
}

double FeatureDealer::signal(Action action, const FeatureRows& features) const {
  if (faintness_ > 0) {
    const std::span row = features.of(action);
    const auto feature = static_cast<std::size_t>(std::ranges::max_element(row) - row.begin());
    return row[feature] > 0 && (rows_ > 1 || feature % actions_ == action) ? 1 : -1;
  }
  // Actions that share a row get weights of their own.
  const std::size_t turn = rows_ == 1 ? action : 0;
  double sum = 0;
  for (std::size_t i = 0; i < size_; ++i)
    sum += features.of(action)[i] * direction_[(i + turn) % size_];
  return (turn % 2 == 0 ? strength_ : -strength_) * sum;
}

}  // namespace banditcheck
