#pragma once

#include <banditcheck/checks/exact/evaluation.hpp>
#include <banditcheck/checks/exact/state_codec.hpp>
#include <memory>

namespace banditcheck {

/// The states that a deterministic policy's runs pass through, and its move in each.
class StateSpace {
 public:
  using State = StateCodec::State;

  virtual ~StateSpace() = default;

  virtual State opening() = 0;
  /// Makes it the state in hand. Returns false if the run is stopped there.
  virtual bool take_up(const State& state, Count rounds) = 0;
  virtual Action choose() = 0;
  /// Of the state in hand, after `choose`.
  virtual void find_successor(Action action, Context context, SumTable::Id reward,
                              State& successor) = 0;

  virtual SumTable::Id reward_id(const Rational& reward) = 0;
  [[nodiscard]] virtual const Rational& regret(const State& state) const = 0;
  [[nodiscard]] virtual bool has_switched(const State& state) const = 0;
  /// Roughly, of the tables that states refer to.
  [[nodiscard]] virtual double bytes() const = 0;
  /// Adds what the result must own up to.
  virtual void add_caveats(ExactResult& /*result*/) const {}
};

// The arguments must outlive the space.
std::unique_ptr<StateSpace> built_in_states(const PolicySpec& policy,
                                            const Environment& environment, Count horizon,
                                            const ExactOptions& options);
std::unique_ptr<StateSpace> file_states(const PolicyFile& policy, const Environment& environment,
                                        Count horizon, bool tracks_regret);

}  // namespace banditcheck
