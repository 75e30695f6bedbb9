#include <algorithm>
#include <banditcheck/checks/pooling/advice/advice.hpp>
#include <banditcheck/checks/system/parallel.hpp>
#include <banditcheck/checks/text/numbers.hpp>

namespace banditcheck {
namespace {

/// Whether an action's rows are all in one spell, so that time could explain how it did.
bool has_action_apart(const LogCounts& counts) {
  return !counts.actions_overlap ||
         std::ranges::any_of(counts.histories, [](const ActionHistory& history) {
           return history.spells == 1 && history.rows >= LogCounts::enough_rows;
         });
}

class Adviser {
 public:
  Adviser(const LogStudy& study, Count horizon, const Effort& effort)
      : study_(study), horizon_(horizon), effort_(effort), known_(belief_from(study.counts)) {
    effort_.max_steps = std::min<Count>(effort.max_steps, 2'000'000);
    if (!study.drift) periods_.push_back(known_);
    for (std::size_t quarter = 0; study.drift && quarter < LogCell::quarters; ++quarter)
      periods_.push_back(belief_from(study.counts, quarter));
  }

  Advice advise() {
    Advice advice{horizon_};
    advice.others = contests(periods_, known_, false, 40);
    if (!study_.difference) advice.benign = contests(periods_, known_, true, 20);
    if (was_cut_short_) return {horizon_, Advice::Obstacle::too_slow};
    advice.policy = policy_that_holds_up(advice.benign, advice.others);
    // More rows of a drifting log would show other rates.
    if (!advice.policy && !study_.drift) forecast(advice);
    return advice;
  }

 private:
  /// The environments are drawn from each of the periods in turn.
  Contests contests(const std::vector<Belief>& periods, const Belief& known, bool is_benign,
                    std::size_t number) {
    std::vector<Belief> truths;
    truths.reserve(number);
    for (std::size_t i = 0; i < number; ++i)
      truths.push_back(draw_plausible(periods[i % periods.size()], is_benign, random_));
    Contests held(number);
    for_each_in_parallel(static_cast<Count>(number), effort_.threads, was_cut_short_,
                         [&](Count item, unsigned /*worker*/) {
                           const auto i = static_cast<std::size_t>(item);
                           held[i] = hold_contest(truths[i], known, study_.counts.scale, horizon_,
                                                  effort_);
                           if (held[i].was_cut_short) was_cut_short_ = true;
                         });
    for (const Contest& contest : held) work_ += contest.work;
    return held;
  }

  /// Imagines a longer log of `truth`, and holds a few contests on that.
  bool would_settle(const Belief& truth, double more_rows) {
    std::vector<double> rows;
    rows.reserve(known_.size());
    for (const auto& action : known_)
      rows.push_back(rows_of(action) + more_rows / static_cast<double>(known_.size()));
    const Belief longer = with_rows(draw_plausible(with_rows(truth, rows), false, random_), rows);
    Contests held;
    while (held.size() < 12) {
      for (const Contest& contest : contests({longer}, longer, false, 2)) held.push_back(contest);
      if (was_cut_short_ || !policy_that_holds_up({}, held)) return false;
    }
    return true;
  }

  /// Finds the least of some numbers of rows that settles it for two of three plausible truths.
  void forecast(Advice& advice) {
    work_ = 0;
    std::vector<Belief> open;
    for (const bool is_benign : {false, !study_.difference, false})
      open.push_back(draw_plausible(known_, is_benign, random_));
    for (const Count factor : {1, 4, 16, 64, 256, 1024}) {
      const Count rows = with_significant_digits(factor * study_.counts.rows, 1).floor().get_si();
      std::erase_if(open, [&](const Belief& truth) {
        return would_settle(truth, static_cast<double>(rows));
      });
      if (was_cut_short_) return;
      advice.most_rows_tried = rows;
      if (open.size() <= 1) advice.more_rows = rows;
      if (advice.more_rows || work_ > 15 * Contest::work_of_a_second) return;
    }
  }

  const LogStudy& study_;
  Count horizon_;
  Effort effort_;
  Belief known_;
  std::vector<Belief> periods_;
  Random random_{effort_.seed};
  Count work_ = 0;
  std::atomic<bool> was_cut_short_ = false;
};

}  // namespace

Advice advise(const LogStudy& study, Count horizon, const Effort& effort) {
  const LogCounts& counts = study.counts;
  if (counts.actions.size() == 1) return {horizon, Advice::Obstacle::one_action};
  if (has_action_apart(counts)) return {horizon, Advice::Obstacle::apart_in_time};
  if (counts.actions.size() * counts.contexts.size() > Advice::most_cells)
    return {horizon, Advice::Obstacle::too_large};
  return Adviser(study, horizon, effort).advise();
}

std::size_t losses_of(std::size_t policy, const Contests& contests) {
  return static_cast<std::size_t>(std::ranges::count_if(
      contests, [policy](const Contest& contest) { return contest.is_lost_by(policy); }));
}

std::optional<std::size_t> policy_that_holds_up(const Contests& benign, const Contests& others) {
  if (benign.empty() && others.empty()) return {};
  std::optional<std::size_t> best;
  double least = 0;
  for (std::size_t policy = 0; policy < advised_policies.size(); ++policy) {
    double total = 0;
    bool holds_up = true;
    for (const Contests* kind : {&benign, &others}) {
      holds_up = holds_up && 20 * losses_of(policy, *kind) <= kind->size();
      for (const Contest& contest : *kind) total += contest.regrets[policy];
    }
    if (holds_up && (!best || total < least)) std::tie(best, least) = std::pair(policy, total);
  }
  return best;
}

}  // namespace banditcheck
