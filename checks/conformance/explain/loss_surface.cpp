#include <banditcheck/checks/conformance/explain/loss_surface.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace banditcheck {

LossSurface::LossSurface(const Descent& descent, std::vector<Dial> dials, const FitPoint& centre,
                         std::vector<double> radii, double noise)
    : dials_(std::move(dials)),
      centre_(centre),
      radii_(std::move(radii)),
      slopes_(dials_.size()),
      bends_(dials_.size(), slopes_) {
  // Values that give no policy count as a steep rise.
  constexpr double steepest = 2000;
  const auto rise = [&](std::size_t one, double by, std::size_t other, double other_by) {
    Offsets offsets(dials_.size());
    offsets[other] = other_by;
    offsets[one] = by;
    return std::min(steepest, descent.at(values_at(offsets)).loss - centre.loss);
  };
  for (std::size_t i = 0; i < dials_.size(); ++i) {
    const double above = rise(i, 1, i, 1);
    const double below = rise(i, -1, i, -1);
    slopes_[i] = (above - below) / 2;
    // Noise alone must neither send a dial far, nor tie it to another.
    bends_[i][i] = std::max(above + below, 1 + noise);
    for (std::size_t j = 0; j < i; ++j) {
      const double twist =
          (rise(i, 1, j, 1) - rise(i, 1, j, -1) - rise(i, -1, j, 1) + rise(i, -1, j, -1)) / 4;
      bends_[i][j] = bends_[j][i] = twist - std::clamp(twist, -noise / 2, noise / 2);
    }
  }
}

DialValues LossSurface::values_at(const Offsets& offsets) const {
  DialValues values = centre_.values;
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = dials_[i].moved(values[i], offsets[i] * radii_[i]);
  return values;
}

double LossSurface::loss_at(const DialValues& values) const {
  Offsets offsets;
  for (std::size_t i = 0; i < values.size(); ++i) {
    offsets.push_back(dials_[i].step_between(centre_.values[i], values[i]) / radii_[i]);
    if (!(std::abs(offsets.back()) <= 2.5)) return std::numeric_limits<double>::infinity();
  }
  double loss = centre_.loss;
  for (std::size_t i = 0; i < values.size(); ++i) {
    loss += slopes_[i] * offsets[i];
    for (std::size_t j = 0; j < values.size(); ++j)
      loss += bends_[i][j] * offsets[i] * offsets[j] / 2;
  }
  return loss;
}

// One dial at a time, which keeps within the bounds even on a saddle.
DialValues LossSurface::lowest() const {
  constexpr double furthest = 1.5;

  Offsets offsets(dials_.size());
  for (int sweep = 0; sweep < 50; ++sweep) {
    for (std::size_t i = 0; i < offsets.size(); ++i) {
      double slope = slopes_[i];
      for (std::size_t j = 0; j < offsets.size(); ++j)
        slope += j == i ? 0 : bends_[i][j] * offsets[j];
      offsets[i] = std::clamp(-slope / bends_[i][i], -furthest, furthest);
    }
  }
  return values_at(offsets);
}

std::vector<double> LossSurface::radii_for(double rise) const {
  std::vector<double> radii = radii_;
  for (std::size_t i = 0; i < radii.size(); ++i)
    radii[i] =
        std::clamp(radii[i] * std::sqrt(2 * rise / std::max(rise / 2, bends_[i][i])), 0.03, 0.7);
  return radii;
}

}  // namespace banditcheck
