#pragma once

#include <banditcheck/checks/conformance/explain/sieve.hpp>
#include <banditcheck/checks/conformance/search/scenario.hpp>

#include <functional>
#include <set>

namespace banditcheck {

/// The same terms for a policy that has no rule, so that runs are planned for none in particular.
Terms neutral_terms(const Terms& terms);

/// Gathers the runs of a program that are needed to tell what it does. Its methods throw
/// `AgentFailure` and `OutOfTime`.
class Inquiry {
 public:
  /// What became of an explanation's full trial.
  enum class Result : std::uint8_t { passed, refuted, undecided };
  /// It may add runs to those given.
  using Confirmation = std::function<Result(const Explanation&, Episodes&)>;

  /// The factory and the terms must outlive it.
  Inquiry(const AgentFactory& make_agent, const Terms& terms, Episodes seen = {})
      : runs(std::move(seen)), make_agent_(make_agent), terms_(terms) {}

  /// Plays unsteered runs of all lengths, most of them short, until it has played so many rounds of
  /// those.
  void survey(Count rounds);
  /// Whether the same outcomes lead it to the same numbers of plays, as they do even if it breaks
  /// ties at random.
  bool seems_deterministic();
  /// Whether it makes the same moves whichever action is paid.
  bool ignores_rewards();
  /// Steers to where the sieve's survivors differ, until the first few have been confirmed.
  Diagnosis pursue(Sieve& sieve, const Confirmation& confirm, std::size_t most);

  Episodes runs;
  /// What `pursue` has still to decide on, should it be cut short.
  Diagnosis open;

 private:
  Agent& agent();
  void play(const Scenario& scenario, const Terms& terms, Count rounds = 1);
  void probe(const Explanation& leader);

  const AgentFactory& make_agent_;
  const Terms& terms_;
  std::unique_ptr<Agent> agent_;
  std::uint64_t draws_ = 0;
  Count surveyed_ = 0;
  std::size_t surveys_ = 0;
};

}  // namespace banditcheck
