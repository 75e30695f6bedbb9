#include <banditcheck/checks/conformance/judge/judge.hpp>

#include <algorithm>

namespace banditcheck {

namespace {

/// Whether the indices are so small that the tolerance lets any move pass.
bool drowns_in(double tolerance, FloatRun& run) {
  if (run.phase().rule != Rule::maximise || run.has_draws() || run.setup().actions == 1)
    return false;
  const std::span<const double> indices = run.values();
  return std::ranges::all_of(indices,
                             [tolerance](double index) {
                               return std::abs(index) <= std::min(tolerance, 1e-6) / 2;
                             }) &&
         std::ranges::any_of(indices, [](double index) { return index != 0; });
}

Count open_ties_of(Ways& ways) { return ways.exact() == nullptr ? 0 : ways.exact()->open_ties(); }

}  // namespace

Judge::Judge(const Terms& terms, Naming naming, Coverage coverage)
    : terms_(terms),
      tolerance_(terms.tolerance()),
      naming_(std::move(naming)),
      coverage_(std::move(coverage)),
      make_ways_(terms.policy, terms.leniency) {}

void Judge::open(std::size_t run, const RunSetup& setup,
                 const std::shared_ptr<const Table>& guess) {
  runs_.emplace(run, OpenRun{make_ways_(setup, guess)});
  progress_.open_ties += open_ties_of(runs_.at(run).ways);
  ++progress_.runs;
  note_opened(run, setup);
}

bool Judge::judge(std::size_t run, const Round& round, const StatedChances& stated,
                  const Rational* exact_reward) {
  OpenRun& open_run = runs_.at(run);
  Ways& ways = open_run.ways;
  const Ways::Watcher watcher = [this, &open_run](FloatRun& formulas, Stage stage) {
    coverage_.watch(open_run.sightings, formulas, stage);
  };
  // Ties are counted in each round, since a run that deviates, or a log's last, is never closed.
  const Count earlier_ties = open_ties_of(ways);
  const auto count_ties = [&] { progress_.open_ties += open_ties_of(ways) - earlier_ties; };
  ++progress_.rounds;
  ways.show(round.features);
  ways.advance(watcher);
  if (ways.rounds() >= terms_.leniency.warm_start) {
    Finding finding = is_lost(ways) ? Finding::unknown : weigh(run, ways, round, stated);
    if (finding == Finding::legal && drowns_in(tolerance_, ways.front())) {
      finding = Finding::unknown;
      progress_.has_drowned = true;
    }
    ++(finding == Finding::unknown ? progress_.close_rounds : progress_.judged_rounds);
    if (is_lost(ways) && progress_.why_lost.empty()) progress_.why_lost = ways.why_lost();
    if (finding == Finding::wrong) {
      count_ties();
      return false;
    }
    if (finding == Finding::legal) {
      coverage_.note_move(open_run.sightings, ways.front());
      const bool has_learned =
          !terms_.policy->lateness().is_late() || ways.front().memory().facts.learned > 0;
      progress_.has_judged_a_choice = progress_.has_judged_a_choice ||
                                      std::ranges::none_of(ways.all(), [has_learned](Way& way) {
                                        return !has_learned || way.run().phase().rule == Rule::play;
                                      });
    }
  }
  ways.record(round, exact_reward, watcher);
  count_ties();
  note_recorded(run, round);
  return true;
}

void Judge::close(std::size_t run) {
  if (runs_.erase(run) > 0) note_closed(run);
}

}  // namespace banditcheck
