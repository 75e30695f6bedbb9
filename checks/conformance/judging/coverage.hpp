#pragma once

#include <banditcheck/checks/conformance/judging/judge.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <bitset>
#include <cstdint>

namespace banditcheck {

/// The paths through a definition, and the two sides of its boundaries.
enum class Branch : std::uint8_t {
  first_step,
  second_step,
  own_move,
  own_near_tie,
  pooled_move,
  pooled_near_tie,
  guess_kept,
  guess_barely_kept,
  guess_replaced,
  guess_barely_replaced,
  test_passes_after_switch,
  /// The first of the eight that `Threshold` names.
  thresholds
};

/// One side of one threshold of the test, for one kind of action.
struct Threshold {
  static constexpr std::size_t kinds = 8;
  static Threshold numbered(std::size_t n) { return {(n & 4) != 0, (n & 2) != 0, (n & 1) != 0}; }
  [[nodiscard]] std::size_t bit() const {
    return static_cast<std::size_t>(Branch::thresholds) + (is_upper ? 4 : 0) + (of_leader ? 2 : 0) +
           (is_crossed ? 1 : 0);
  }

  bool is_upper;
  bool of_leader;
  bool is_crossed;
};

using Branches = std::bitset<static_cast<std::size_t>(Branch::thresholds) + Threshold::kinds>;

Branches branches(std::initializer_list<Branch> list);
Branches threshold_branches();
/// All that the policy's definition has.
Branches branches_of(const PolicySpec& policy);
Strings names_of(const Branches& set);

/// Notes which branches one run reaches. A branch of HAC-UCB that no move shows directly counts
/// only once a later move would have differed had it gone the other way.
class CoverageMeter {
 public:
  /// Call with each legal move, before it is recorded.
  void watch(const Judge& judge, Branches& reached);

 private:
  void follow(const Judge& judge, Branches& reached);
  void note_guess(const Judge& judge);
  void note_margins(const Judge& judge, bool has_failed);
  void settle_guess(const Judge& judge, Branches& reached);
  void watch_test(const Judge& judge, Branches& reached);

  Phase last_phase_ = Phase::first_step;
  std::shared_ptr<const PreparedGuess> other_guess_;
  Branches unshown_guess_;
  Branches unshown_test_;
};

/// Branches by name.
struct BranchLists {
  Strings reached;
  Strings unreached;
  Strings ruled_out;
};

BranchLists list_branches(const PolicySpec& policy, const Branches& reached,
                          const Branches& ruled_out = {});

}  // namespace banditcheck
