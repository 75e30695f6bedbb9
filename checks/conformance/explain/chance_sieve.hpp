#pragma once

#include <banditcheck/checks/conformance/explain/heats.hpp>
#include <banditcheck/checks/conformance/explain/sieve.hpp>

#include <set>

namespace banditcheck {

/// The sieve of randomised policies. They are ranked and fitted by likelihood, and the best must
/// then withstand bets on the same runs.
class ChanceSieve final : public Sieve {
 public:
  explicit ChanceSieve(const DiagnosisRequest& request) : request_(request) {}

  Diagnosis survivors(const Episodes& runs) override;
  void strike(const Explanation& refuted) override;
  Explanation with_ranges(const Explanation& found, const Episodes& runs) override;
  std::optional<Explanation> nearest(const Episodes& runs) override;

 private:
  [[nodiscard]] Heat final_heat(const Episodes& runs) const;
  [[nodiscard]] bool is_as_good_as_fitted(const Explanation& plain, const Entrant& entrant,
                                          const Heat& heat) const;
  [[nodiscard]] std::optional<Explanation> rounded(Entrant entrant, const Heat& heat) const;
  [[nodiscard]] bool holds_up(const Explanation& found, const Heat& heat) const;
  [[nodiscard]] Diagnosis by_stated_chances(const Episodes& stated, const Heat& heat) const;
  [[nodiscard]] Diagnosis by_moves(const Episodes& stated, const Heat& heat) const;

  DiagnosisRequest request_;
  Entrants field_;
  std::set<std::string> struck_;
};

}  // namespace banditcheck
