#pragma once

#include <banditcheck/checks/policies/prepared_guess.hpp>
#include <banditcheck/reference/history.hpp>
#include <banditcheck/reference/phases.hpp>

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <unordered_map>

namespace banditcheck {

/// Gives each distinct sum a small number, so that a state is a short string of integers.
class SumTable {
 public:
  using Id = char32_t;
  static constexpr Id zero = 0;

  SumTable() { id_of(0); }
  Id id_of(const Rational& value);
  Id add(Id a, Id b);
  [[nodiscard]] const Rational& operator[](Id id) const { return values_[id]; }
  [[nodiscard]] std::size_t size() const { return values_.size() + sums_.size(); }

 private:
  std::deque<Rational> values_;
  std::map<Rational, Id> ids_;
  std::unordered_map<std::uint64_t, Id> sums_;
};

/// Packs all that the rest of a run depends on, and nothing else, so that histories that differ
/// only in what no longer matters become one state.
class StateCodec {
 public:
  using State = std::u32string;

  StateCodec(PolicySpec policy, const Environment& environment, bool tracks_regret);

  [[nodiscard]] State opening(Phase phase) const;
  [[nodiscard]] static Phase phase(const State& state) {
    return static_cast<Phase>(state[phase_at]);
  }
  [[nodiscard]] const Rational& regret(const State& state) const { return sums_[state[regret_at]]; }
  [[nodiscard]] const PreparedGuess& guess(const State& state) const {
    return guesses_[state[guess_at]];
  }
  /// Overwrites the parts of `history` that the state holds.
  void unpack(const State& state, History& history) const;

  void set_guess(State& state, const Table& guess);
  /// Also forgets what the new phase has no use for.
  void set_phase(State& state, Phase phase) const;
  void record(State& state, Action action, Context context, SumTable::Id reward);

  SumTable::Id reward_id(const Rational& reward) { return sums_.id_of(reward); }
  /// Roughly, of the tables that states refer to.
  [[nodiscard]] double bytes() const;

 private:
  enum Place : std::uint8_t { phase_at, guess_at, regret_at, actions_at };

  void add_to_tally(State& state, std::size_t place, SumTable::Id reward);

  PolicySpec policy_;
  std::size_t actions_;
  std::size_t contexts_;
  /// A state ends early once it has no use for what follows.
  std::size_t contexts_at_;
  std::size_t visits_at_;
  SumTable sums_;
  std::vector<SumTable::Id> gaps_;
  std::deque<PreparedGuess> guesses_;
  std::map<Table, char32_t> guess_ids_;
};

}  // namespace banditcheck
