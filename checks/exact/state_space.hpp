#pragma once

#include <banditcheck/checks/exact/sum_table.hpp>
#include <banditcheck/checks/policies/exact_run.hpp>
#include <banditcheck/reference/history.hpp>

#include <string>

namespace banditcheck {

/// The states that a deterministic policy's runs pass through, and its move in each. A state holds
/// all that the rest of a run depends on, and nothing else, so that histories which differ only in
/// what no longer matters become one.
class StateSpace {
 public:
  /// A memory's number, the regret so far, and the tallies that this or a later phase reads.
  using State = std::u32string;

  StateSpace(const PolicyFile& policy, const Environment& environment, Count horizon,
             bool tracks_regret);
  StateSpace(const StateSpace&) = delete;
  StateSpace& operator=(const StateSpace&) = delete;

  State opening();
  /// Makes it the state in hand, and gives its move.
  Action choose(const State& state, Count rounds);
  /// Of the state in hand.
  void find_successor(Action action, Context context, SumTable::Id reward, State& successor);
  /// Only the tallies that the policy reads are filled in.
  [[nodiscard]] History history_of(const State& state, Count rounds) const;

  SumTable::Id reward_id(const Rational& reward) { return sums_.id_of(reward); }
  [[nodiscard]] const Rational& regret(const State& state) const { return sums_[state[regret_at]]; }
  [[nodiscard]] bool has_switched(const State& state) const {
    return memories_[state[memory_at]].has_switched;
  }
  /// Roughly, of the tables that states refer to.
  [[nodiscard]] double bytes() const {
    return 200.0 * static_cast<double>(sums_.size() + remembered_values_);
  }
  [[nodiscard]] const ExactRun& run() const { return run_; }

 private:
  static constexpr std::size_t memory_at = 0;
  static constexpr std::size_t regret_at = 1;
  static constexpr std::size_t tallies_at = 2;

  /// Of a count, a total and a sum of squares, in that order.
  [[nodiscard]] std::size_t parts_kept(Reads reads, std::size_t tally) const;
  [[nodiscard]] ExactTally tally_in(const State& state, std::size_t tally) const;
  void forget_what_is_not_read(State& state) const;
  [[nodiscard]] Reads reads_from(const ExactRun::Memory& memory) const;
  char32_t number_of(const ExactRun::Memory& memory);
  void unpack(const State& state, Count rounds);

  Setting setting_;
  ExactFacts facts_;
  ExactRun run_;
  /// Where each tally begins in a state: the actions', the contexts', and last the visits.
  std::vector<std::size_t> starts_;
  SumTable sums_;
  std::vector<SumTable::Id> gaps_;
  std::vector<ExactRun::Memory> memories_;
  /// By memory: what is read from then on.
  std::vector<Reads> reads_from_;
  std::map<std::vector<std::uint64_t>, char32_t> numbers_;
  std::size_t remembered_values_ = 0;
  State state_;
  Count rounds_ = 0;
  /// The state whose tallies `facts_` holds.
  State unpacked_;
};

}  // namespace banditcheck
