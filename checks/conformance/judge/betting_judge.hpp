#pragma once

#include <banditcheck/checks/conformance/bets/pattern_bets.hpp>
#include <banditcheck/checks/conformance/bets/rival_bets.hpp>
#include <banditcheck/checks/conformance/bets/stated_chances.hpp>
#include <banditcheck/checks/conformance/judge/judge.hpp>

namespace banditcheck {

/// The judge of a randomised policy. A move of chance zero or a wrong stated chance is wrong by
/// itself. For the rest it bets against the definition's law.
class BettingJudge final : public Judge {
 public:
  /// `mutants` must outlive it. With a `slip` in drawing, that counts as part of the definition.
  BettingJudge(const Terms& terms, Naming naming, Coverage coverage,
               std::span<const Mutant> mutants, Slip slip = Slip::none);

  /// Before the first round: widens the tolerance for stated chances, and for nothing else.
  void allow_rounded_chances(double rounding);

  [[nodiscard]] bool deviates() const override {
    return deviation_ || wealth() * terms_.alpha >= 1;
  }
  [[nodiscard]] double suspicion() const override { return std::max(1.0, wealth()); }
  /// Of all the bettors against the definition, who were given 1 between them.
  [[nodiscard]] double wealth() const {
    return (patterns_.wealth() + rivals_.wealth() + statements_.wealth()) / 3;
  }
  [[nodiscard]] Strings findings() const;
  [[nodiscard]] RivalBets& rivals() { return rivals_; }
  [[nodiscard]] const RivalBets& rivals() const { return rivals_; }

 private:
  struct Bettors {
    RivalBets::Followers followers;
    RecentMoves recent = {};
  };

  Finding weigh(std::size_t run, Ways& ways, const Round& round,
                const StatedChances& stated) override;
  void note_opened(std::size_t run, const RunSetup& setup) override;
  void note_recorded(std::size_t run, const Round& round) override;
  void note_closed(std::size_t run) override { bettors_.erase(run); }

  bool is_possible(Way& way, Action move);
  std::optional<Misstatement> misstatement_in(Way& way, Action move, const StatedChances& stated);
  bool check_at_once(Ways& ways, Action move, const StatedChances& stated);

  LawFinder finder_;
  NextMove next_;
  MoveLaw law_of_way_;
  PatternBets patterns_;
  RivalBets rivals_;
  double chance_tolerance_;
  StatementBets statements_;
  std::unordered_map<std::size_t, Bettors> bettors_;
};

}  // namespace banditcheck
