#pragma once

#include <banditcheck/checks/numeric/random.hpp>
#include <banditcheck/checks/simulation/agent.hpp>

#include <array>
#include <cstdint>

namespace banditcheck {

/// Corral (Agarwal et al. 2017) over the bases `c-ucb` and `ucb`. docs/poster.md defines both
/// variants.
class Corral final : public Agent {
 public:
  enum class Variant : std::uint8_t { mended, as_published };
  explicit Corral(Variant variant) : variant_(variant) {}

  void start(const RunSetup& setup) override;
  Action choose() override;
  void observe(Action action, Context context, double reward) override;

 private:
  struct Arm {
    double sum = 0;
    double count = 0;
    double mean = 0;
    double inverse_root = 1;
  };
  struct Base {
    /// By context for `c-ucb`, by action for `ucb`.
    std::vector<Arm> arms;
    double weight = 0.5;    // q
    double smoothed = 0.5;  // q̄
    double threshold = 4;   // ρ
    double rate = 0;        // η
  };
  static constexpr std::size_t causal = 0;
  static constexpr std::size_t plain = 1;

  void reweigh(double loss);
  void smooth();

  Variant variant_;
  RunSetup setup_;
  Random random_{0};
  std::array<Base, 2> bases_;
  std::vector<double> indices_;
  std::size_t drawn_ = causal;
  double round_ = 0;
};

}  // namespace banditcheck
