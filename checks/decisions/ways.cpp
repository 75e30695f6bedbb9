#include <banditcheck/checks/decisions/ways.hpp>

#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {
namespace {

constexpr std::size_t most_ways = 256;
/// Past so many close decisions in one round's rule, their ranges stand in for their sides.
constexpr std::size_t most_tried_in_rule = 5;

constexpr std::string_view too_many_ways =
    "close decisions left too many ways that the run may have gone";
constexpr std::string_view too_much_drift =
    "rounding had grown until two correct programs could part";

constexpr std::string_view regression_drifted =
    "rounding had grown until two correct programs could part. In a regression, features that are "
    "large or collinear and a tiny ridge hasten that, and a larger --tolerance puts it off";

}  // namespace

Ways::Ways(const PolicyFile& policy, const RunSetup& setup, double tolerance,
           std::unique_ptr<ExactSides> exact, bool tracks_drift)
    : tolerance_(tolerance), exact_(std::move(exact)) {
  ways_.emplace_back(policy, setup, tolerance, tracks_drift);
}

void Ways::lose(std::string_view why) {
  if (!is_lost()) why_lost_ = why;
}

/// Leaves the way with no close decision at its stage. Each other side becomes a later way.
void Ways::take_sides(std::size_t number) {
  const bool is_exact = tolerance_ == 0;
  while (is_exact ? exact_ != nullptr : !is_lost()) {
    Way& way = ways_[number];
    const std::vector<Cell> close = way.close_decisions();
    if (close.empty()) return;
    const Cell cell = close.front();
    if (is_exact) {
      way.take_side(cell, exact_->value_of(cell).to_double());
      continue;
    }
    if (way.stage() == Stage::rule && close.size() > most_tried_in_rule) {
      const bool lasts = way.run().phase().rule == Rule::weights &&
                         way.run().policy().reads.any_of({Input::probability});
      return lasts ? lose(too_many_ways) : way.blur();
    }
    const Enclosure sides = way.leeway(way.stage()).sides_of(cell);
    if (sides.high - sides.low > 1 || ways_.size() == most_ways) return lose(too_many_ways);
    const double own = way.run().machine(way.stage()).at(cell.node, cell.action, cell.context);
    has_parted_ = has_parted_ || way.stage() != Stage::rule ||
                  way.run().policy().graph[cell.node].is_constant();
    has_new_ways_ = true;
    Way other = way;
    way.take_side(cell, own);
    other.take_side(cell, own == sides.low ? sides.high : sides.low);
    ways_.push_back(std::move(other));
  }
}

void Ways::pass_stage(std::size_t number, const Watcher& watcher) {
  take_sides(number);
  Way& way = ways_[number];
  way.require_leaders();
  if (watcher && number == 0 && !is_lost()) watcher(way.run(), way.stage());
  if (way.stage() == Stage::rule) return way.run().check_rule(false);
  way.pass_stage();
}

// A close comparison may guard a formula that has no value on one side of it.
void Ways::drop_failed_ways() {
  if (keep_if([](Way& way) { return !way.run().complaint(); }) || is_lost()) return;
  const auto& complaint = front().complaint();
  if (complaint && std::ranges::none_of(ways_, &Way::doubts_complaint))
    refuse("{}", complaint->message);
  lose("a formula came too near to having no value in doubles");
}

void Ways::merge_ways() {
  constexpr std::size_t few = 8;
  if (!std::exchange(has_new_ways_, false) && ways_.size() > few && rounds() % 64 != 0) return;
  for (auto way = ways_.begin() + 1; way != ways_.end();) {
    const auto is_same = [&way](const Way& earlier) { return earlier.has_same_future(*way); };
    way = std::any_of(ways_.begin(), way, is_same) ? ways_.erase(way) : way + 1;
  }
}

bool Ways::keep_if(const std::function<bool(Way&)>& fits) {
  if (ways_.size() == 1) return fits(ways_.front());
  std::vector<bool> is_kept;
  std::ranges::transform(ways_, std::back_inserter(is_kept), fits);
  if (std::ranges::count(is_kept, true) == 0) return false;
  std::erase_if(ways_, [&](const Way& way) {
    return !is_kept[static_cast<std::size_t>(&way - ways_.data())];
  });
  return true;
}

void Ways::show(const SharedFeatures& features) {
  if (!features || !front().policy().takes_features()) return;
  for (Way& way : ways_) way.show(features);
  if (exact_) exact_->show(features);
}

void Ways::advance(const Watcher& watcher) {
  if (std::exchange(has_advanced_, true)) return;
  if (exact_) exact_->run().advance();
  for (std::size_t number = 0; number < ways_.size(); ++number) {
    for (bool is_ready = false; !is_ready && (is_lost() || !ways_[number].run().complaint());) {
      is_ready = ways_[number].stage() == Stage::rule;
      pass_stage(number, watcher);
    }
  }
  drop_failed_ways();
  for (Way& way : ways_) {
    if (!is_lost() && !way.measure_drift())
      lose(front().policy().ridge ? regression_drifted : too_much_drift);
  }
  if (is_lost()) ways_.erase(ways_.begin() + 1, ways_.end());
}

void Ways::record(const Round& round, const Rational* exact_reward, const Watcher& watcher) {
  show(round.features);
  advance();
  if (exact_) {
    exact_->note_move(
        round, exact_reward != nullptr ? *exact_reward : Rational::from_double(round.reward),
        front().phase().rule == Rule::weights ? front().chances() : std::span<const double>());
  }
  if (front().policy().lateness().is_late()) return record_late(round, watcher);
  if (exact_) exact_->tally_due();
  const FloatRun::Pulls pull{round.action, round.context, round.reward};
  jump({&pull, 1}, 1, watcher);
  if (exact_) exact_->update();
}

void Ways::record_late(const Round& round, const Watcher& watcher) {
  has_advanced_ = false;
  for (Way& way : ways_) way.defer(round);
  if (ways_.size() > 1) merge_ways();
  while (front().has_due()) {
    if (exact_) exact_->tally_due();
    for (Way& way : ways_) way.tally_due();
    update(watcher);
    if (exact_) exact_->update();
  }
}

void Ways::jump(std::span<const FloatRun::Pulls> pulls, Count rounds, const Watcher& watcher) {
  advance();
  has_advanced_ = false;
  for (Way& way : ways_) way.tally(pulls, rounds);
  update(watcher);
}

void Ways::update(const Watcher& watcher) {
  for (std::size_t number = 0; number < ways_.size(); ++number) pass_stage(number, watcher);
  if (!front().policy().starts.empty()) drop_failed_ways();
  if (ways_.size() > 1) merge_ways();
}

}  // namespace banditcheck
