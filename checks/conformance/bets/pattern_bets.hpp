#pragma once

#include <banditcheck/checks/conformance/bets/patterns.hpp>
#include <banditcheck/checks/conformance/bets/purse.hpp>
#include <banditcheck/checks/conformance/runs/episode.hpp>
#include <banditcheck/checks/formats/environment_file.hpp>

namespace banditcheck {

/// Bets that some plain set of actions is played more often than the law says, or less. These find
/// the mistakes that no mutant is like.
class PatternBets {
 public:
  PatternBets();

  /// The definition's forecast and reference must be ready.
  void bet(std::size_t run, RecentMoves& recent, const RoundedFacts& facts,
           const NextMove& definition, const Round& round);

  [[nodiscard]] double wealth() const { return purse_.total(); }
  /// What the bettors who have grown rich have seen, in words.
  [[nodiscard]] Strings findings(const Labels& actions) const;

 private:
  struct Sightings {
    Count seen = 0;
    Interval expected{0, 0};

    void add(bool was_seen, Interval chance) {
      seen += was_seen ? 1 : 0;
      expected = {expected.low + chance.low, expected.high + chance.high};
    }
  };
  struct EarlierMove {
    std::size_t run;
    Action action;
  };

  void bet_on(std::size_t pattern, const Moment& now, const MoveLaw& law, Action move);
  void remember(std::size_t run, RecentMoves& recent, const Moment& now, const Round& round);

  Purse purse_;
  /// By pattern and occasion.
  std::vector<Sightings> counts_;
  /// By action, over the rounds in which another was likelier.
  std::vector<Sightings> explored_;
  /// By round.
  std::vector<std::optional<EarlierMove>> earlier_moves_;

  ByAction chances_;
  ByAction scores_;
  std::vector<std::size_t> occasions_now_;
};

}  // namespace banditcheck
