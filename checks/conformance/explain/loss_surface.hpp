#pragma once

#include <banditcheck/checks/conformance/explain/descent.hpp>

namespace banditcheck {

/// A quadratic through a loss's values at points that lie far apart. A loss that is estimated by
/// draws is rough, and traps a simplex. Its noise matters little over such distances.
class LossSurface {
 public:
  /// `radii` are by dial: how far from the centre the points lie. `noise` is the standard error of
  /// the loss.
  LossSurface(const Descent& descent, std::vector<Dial> dials, const FitPoint& centre,
              std::vector<double> radii, double noise);

  /// Infinite far beyond the points.
  [[nodiscard]] double loss_at(const DialValues& values) const;
  /// No further out than a little beyond the points.
  [[nodiscard]] DialValues lowest() const;
  /// At which the loss would rise by about so much.
  [[nodiscard]] std::vector<double> radii_for(double rise) const;

 private:
  /// By dial, in units of its radius.
  using Offsets = std::vector<double>;

  [[nodiscard]] DialValues values_at(const Offsets& offsets) const;

  std::vector<Dial> dials_;
  FitPoint centre_;
  std::vector<double> radii_;
  /// The first and second derivatives, by offsets.
  std::vector<double> slopes_;
  std::vector<std::vector<double>> bends_;
};

}  // namespace banditcheck
