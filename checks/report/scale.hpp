#pragma once

#include <vector>

namespace banditcheck {

/// An axis with round ends and ticks that holds the given values.
class Scale {
 public:
  Scale(std::vector<double> values, bool is_logarithmic);

  /// From 0 at the axis's start to 1 at its end; kept within reach of both.
  [[nodiscard]] double share(double value) const;
  [[nodiscard]] const std::vector<double>& ticks() const { return ticks_; }

 private:
  bool is_logarithmic_;
  double low_ = 0;
  double high_ = 1;
  std::vector<double> ticks_;
};

}  // namespace banditcheck
