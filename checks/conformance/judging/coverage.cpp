#include <banditcheck/checks/conformance/judging/coverage.hpp>
#include <stdexcept>

#include <fmt/core.h>

#include <array>

namespace banditcheck {
namespace {

double closeness(const Judge& judge) { return judge.leniency().closeness(); }

/// Whether the leader by one set of indices is clearly not a leader by the other.
bool differ(const Scores& scores, Phase phase, const Scores& other, Phase other_phase) {
  constexpr double clearly = 1e-8;
  const Action rival = other.leader(other_phase);
  return scores.index(phase, scores.leader(phase)) - scores.index(phase, rival) > clearly;
}

}  // namespace

Branches branches(std::initializer_list<Branch> list) {
  Branches set;
  for (const Branch branch : list) set.set(static_cast<std::size_t>(branch));
  return set;
}

Branches threshold_branches() {
  return Branches().set() << static_cast<std::size_t>(Branch::thresholds);
}

Branches branches_of(const PolicySpec& policy) {
  using enum Branch;
  const Branches own = branches({own_move, own_near_tie});
  const Branches pooled = branches({pooled_move, pooled_near_tie});
  switch (policy.family) {
    case Family::ucb:
      return policy.unseen == Unseen::first ? own | branches({first_step}) : own;
    case Family::c_ucb:
    case Family::c_ucb_2:
      return pooled;
    case Family::hac_ucb_star:
      return own | pooled | branches({first_step, test_passes_after_switch}) | threshold_branches();
    case Family::hac_ucb:
      return Branches().set();
    case Family::constant:
      return {};
  }
  throw std::logic_error("a family has no list of branches");
}

Strings names_of(const Branches& set) {
  constexpr std::array fixed{"first exploration step",
                             "second exploration step",
                             "ucb move",
                             "near-tie of own indices",
                             "pooled move",
                             "near-tie of pooled indices",
                             "guess kept",
                             "guess barely kept",
                             "guess replaced",
                             "guess barely replaced",
                             "test would pass again after the switch"};
  Strings names;
  for (std::size_t bit = 0; bit < fixed.size(); ++bit) {
    if (set[bit]) names.emplace_back(fixed.at(bit));
  }
  for (std::size_t kind = 0; kind < Threshold::kinds; ++kind) {
    const Threshold threshold = Threshold::numbered(kind);
    if (!set[threshold.bit()]) continue;
    names.push_back(fmt::format(
        "{} barely {} the {} threshold", threshold.of_leader ? "leader" : "non-leader",
        threshold.is_crossed ? "switches at" : "passes", threshold.is_upper ? "upper" : "lower"));
  }
  return names;
}

void CoverageMeter::watch(const Judge& judge, Branches& reached) {
  if (judge.worlds().size() > 1) return;
  // A move in the warm start shows nothing, but a later one may show what happened there.
  Branches unjudged;
  follow(judge, judge.history().rounds < judge.leniency().warm_start ? unjudged : reached);
}

void CoverageMeter::follow(const Judge& judge, Branches& reached) {
  const auto& [phase, guess, scores] = judge.worlds().front();
  if (phase == Phase::second_step && last_phase_ == Phase::first_step) note_guess(judge);
  if (is_exploring(phase)) {
    reached |= branches({phase == Phase::first_step ? Branch::first_step : Branch::second_step});
  } else if (phase != Phase::fixed) {
    const bool is_pooled = phase == Phase::pooled;
    const bool hides_switch = !is_pooled && judge.policy().is_adaptive() && scores.actions() == 1;
    if (!hides_switch) reached |= branches({is_pooled ? Branch::pooled_move : Branch::own_move});
    const Branches near = branches({is_pooled ? Branch::pooled_near_tie : Branch::own_near_tie});
    if ((reached & near).none()) {
      const double lead = scores.lead(phase, scores.leader(phase));
      if (lead > scores.error() && lead < closeness(judge)) reached |= near;
    }
    if (is_pooled) settle_guess(judge, reached);
    if (judge.policy().is_adaptive()) watch_test(judge, reached);
  }
  last_phase_ = phase;
}

void CoverageMeter::note_guess(const Judge& judge) {
  const Table& given = judge.given_guess().exact;
  const bool was_kept = judge.worlds().front().guess.get() == &judge.given_guess();
  other_guess_ = std::make_shared<PreparedGuess>(judge.policy(),
                                                 was_kept ? judge.history().frequencies() : given);
  unshown_guess_ = branches({was_kept ? Branch::guess_kept : Branch::guess_replaced});
  const Position position{judge.policy(), judge.horizon(), given, judge.history()};
  if (std::abs(position.keep_margin().to_double()) < closeness(judge)) {
    unshown_guess_ |=
        branches({was_kept ? Branch::guess_barely_kept : Branch::guess_barely_replaced});
  }
}

void CoverageMeter::settle_guess(const Judge& judge, Branches& reached) {
  if ((unshown_guess_ & ~reached).none()) return;
  Scores other;
  other.compute(judge.widths(), other_guess_->groups, judge.rounded());
  if (differ(judge.worlds().front().scores, Phase::pooled, other, Phase::pooled)) {
    reached |= unshown_guess_;
  }
}

void CoverageMeter::note_margins(const Judge& judge, bool has_failed) {
  const Scores& scores = judge.worlds().front().scores;
  const double least = scores.least_margin();
  if (std::abs(least) >= closeness(judge)) return;
  const double top = scores.index(Phase::pooled, scores.leader(Phase::pooled));
  Branches found;
  for (Action action = 0; action < scores.actions(); ++action) {
    const bool leads = scores.index(Phase::pooled, action) >= top;
    const auto [lower, upper] = scores.test(action);
    if (lower <= std::max(0.0, least)) found.set(Threshold{false, leads, has_failed}.bit());
    if (upper <= std::max(0.0, least)) found.set(Threshold{true, leads, has_failed}.bit());
  }
  // Where two kinds of margin fail together, either could have been missed.
  if (found.count() == 1) unshown_test_ |= found;
}

void CoverageMeter::watch_test(const Judge& judge, Branches& reached) {
  const auto& [phase, guess, scores] = judge.worlds().front();
  const bool has_switched = phase == Phase::per_action;
  if (has_switched && last_phase_ != phase) unshown_test_.reset();
  if (!has_switched || last_phase_ != phase) note_margins(judge, has_switched);
  Branches shown = unshown_test_;
  if (has_switched) {
    const double least = scores.least_margin();
    if (least <= -closeness(judge)) shown = unshown_test_.reset();
    if (least > 0) shown |= branches({Branch::test_passes_after_switch});
  }
  const Phase other = has_switched ? Phase::pooled : Phase::per_action;
  if ((shown & ~reached).none()) return;
  // With one context all pooled indices tie, and only `--ties first` makes one of them the move.
  const bool tie_rule_decides = judge.leniency().ties_first && judge.history().contexts.size() == 1;
  if (differ(scores, phase, scores, other) ||
      (tie_rule_decides && differ(scores, other, scores, phase)))
    reached |= shown;
}

BranchLists list_branches(const PolicySpec& policy, const Branches& reached,
                          const Branches& ruled_out) {
  return {names_of(reached), names_of(branches_of(policy) & ~reached & ~ruled_out),
          names_of(ruled_out & ~reached)};
}

}  // namespace banditcheck
