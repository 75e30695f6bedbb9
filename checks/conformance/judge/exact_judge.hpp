#pragma once

#include <banditcheck/checks/conformance/judge/judge.hpp>

namespace banditcheck {

/// The judge of a deterministic policy, to which each move is legal or not.
class ExactJudge final : public Judge {
 public:
  using Judge::Judge;

 private:
  [[nodiscard]] bool is_lost(const Ways& ways) const override {
    return ways.is_lost() && terms_.leniency.tolerance > 0;
  }
  Finding weigh(std::size_t run, Ways& ways, const Round& round,
                const StatedChances& stated) override;
};

/// Every move that some way allows in the next round of a deterministic policy.
std::vector<Action> allowed_moves(Ways& ways, const Leniency& leniency);

}  // namespace banditcheck
