#pragma once

#include <banditcheck/checks/decisions/exact_sides.hpp>
#include <banditcheck/checks/decisions/way.hpp>

#include <functional>

namespace banditcheck {

/// Follows one run of a policy, for any judge. At a close decision it goes both ways, until the
/// moves rule one out or the two meet again. At tolerance 0 it takes the exact side.
///
/// Its methods throw `std::invalid_argument` if a formula has no value, whichever way it goes.
class Ways {
 public:
  /// Told of each stage just before the first way computes it.
  using Watcher = std::function<void(FloatRun&, Stage)>;

  /// At tolerance 0, `exact` takes the sides. Without it, doubles do.
  Ways(const PolicyFile& policy, const RunSetup& setup, double tolerance,
       std::unique_ptr<ExactSides> exact = {}, bool tracks_drift = true);

  /// Call before `advance`, with the features of the next round. Null changes nothing.
  void show(const SharedFeatures& features);
  /// Brings every way to the rule of the next round.
  void advance(const Watcher& watcher = {});
  /// `exact_reward` is null if the double is exact.
  void record(const Round& round, const Rational* exact_reward = nullptr,
              const Watcher& watcher = {});
  /// Records many rounds, with only one update of the state. There must be no `exact`.
  void jump(std::span<const FloatRun::Pulls> pulls, Count rounds, const Watcher& watcher = {});

  /// Never empty. The first took the sides that our own doubles did, if that one is left.
  std::span<Way> all() { return ways_; }
  FloatRun& front() { return ways_.front().run(); }
  [[nodiscard]] Count rounds() const { return ways_.front().run().memory().facts.rounds; }
  /// Drops the ways that `fits` refuses, unless that is all of them. Returns whether any fits.
  bool keep_if(const std::function<bool(Way&)>& fits);

  /// Why a correct program's state is no longer known, if that is so. Nothing can then be judged.
  [[nodiscard]] std::string_view why_lost() const { return why_lost_; }
  [[nodiscard]] bool is_lost() const { return !why_lost_.empty(); }
  /// Whether the exact side of each decision is the only one that this round can be on.
  [[nodiscard]] bool is_surely_exact() const {
    return tolerance_ == 0 || (!has_parted_ && ways_.size() == 1 && !ways_.front().is_blurred());
  }
  /// Null unless it was given one.
  ExactSides* exact() { return exact_.get(); }

 private:
  void take_sides(std::size_t number);
  void pass_stage(std::size_t number, const Watcher& watcher);
  void update(const Watcher& watcher);
  void record_late(const Round& round, const Watcher& watcher);
  void drop_failed_ways();
  void merge_ways();
  void lose(std::string_view why);

  double tolerance_;
  std::unique_ptr<ExactSides> exact_;
  std::vector<Way> ways_;
  bool has_advanced_ = false;
  /// Whether two ways have ever differed in what they remember.
  bool has_parted_ = false;
  bool has_new_ways_ = false;
  std::string_view why_lost_;
};

}  // namespace banditcheck
