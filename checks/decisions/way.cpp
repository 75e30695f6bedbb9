#include <banditcheck/checks/decisions/way.hpp>

#include <banditcheck/checks/decisions/needed_cells.hpp>

#include <numeric>
#include <ranges>

namespace banditcheck {

namespace {

/// About how large a mean plus a width is.
double size_of_predictions(const FloatRun& run) {
  const RoundedFacts& facts = run.memory().facts;
  const Input input =
      run.policy().reads.own_regressions() ? Input::ridge_variance : Input::shared_variance;
  double variance = 0;
  for (Action action = 0; action < run.setup().actions; ++action)
    variance = std::max(variance, facts.regressions.read(input, action));
  return std::max({1.0, facts.rewards.largest_size(), std::sqrt(variance)});
}

}  // namespace

Way::Way(const PolicyFile& policy, const RunSetup& setup, double tolerance, bool tracks_drift)
    : run_(policy, setup), drift_(run_, tracks_drift), tolerance_(tolerance) {}

std::vector<Cell> Way::close_decisions() {
  const auto number = static_cast<std::size_t>(stage_);
  const std::vector<NodeId>& decisions = run_.phase().soft_decisions.at(number);
  if (decisions.empty()) return {};
  const Graph& graph = run_.policy().graph;
  Leeway ranges = leeway(stage_);
  std::vector<Cell> close;
  for (const NodeId id : decisions) {
    if (graph[id].is_constant() && knows_constants_.at(number)) continue;
    for_each_cell(run_, id, [&](const Cell& cell) {
      if (!ranges.may_be_close(cell)) return true;
      if (const Enclosure sides = ranges.of(cell); sides.low < sides.high) close.push_back(cell);
      return true;
    });
    if (graph[id].is_constant() && !close.empty() && close.back().node == id) return {close.back()};
  }
  knows_constants_.at(number) = true;
  if (close.empty()) return {};
  const NeededCells needed(run_, stage_);
  std::erase_if(close, [&needed](const Cell& cell) { return !needed.contains(cell); });
  return close;
}

void Way::set_pins(const std::vector<Pin>& pins) {
  run_.set_pins(pins);
  for (FloatRun& shadow : drift_.shadows()) shadow.set_pins(pins);
}

void Way::take_side(const Cell& decision, double side) {
  std::vector<Pin> pins = run_.pins();
  pins.push_back({decision, side});
  set_pins(pins);
}

void Way::keep_only_lasting_sides() {
  const auto is_passing = [this](const Pin& pin) {
    return !run_.policy().graph[pin.cell.node].is_constant();
  };
  if (std::ranges::none_of(run_.pins(), is_passing)) return;
  std::vector<Pin> pins = run_.pins();
  std::erase_if(pins, is_passing);
  set_pins(pins);
}

void Way::pass_stage() {
  passed_ = stage_;
  if (stage_ != Stage::condition) {
    drift_.assign(run_, stage_, tolerance_);
    stage_ = stage_ == Stage::start ? Stage::freeze : Stage::condition;
  } else if (run_.stays()) {
    stage_ = Stage::rule;
    return;
  } else {
    for (FloatRun& shadow : drift_.shadows()) shadow.enter(run_.memory().phase);
    knows_constants_ = {};
    stage_ = Stage::freeze;
  }
  if (!run_.complaint()) keep_only_lasting_sides();
}

void Way::tally(std::span<const FloatRun::Pulls> pulls, Count rounds) {
  for (const FloatRun::Pulls& some : pulls) drift_.note_reward(some.mean * some.times);
  run_.tally(pulls, rounds);
  for (FloatRun& shadow : drift_.shadows()) shadow.tally(pulls, rounds);
  end_round(Stage::updates);
}

void Way::end_round(Stage next) {
  keep_only_lasting_sides();
  is_blurred_ = false;
  stage_ = next;
}

void Way::show(const SharedFeatures& features) {
  run_.show(features);
  for (FloatRun& shadow : drift_.shadows()) shadow.show(features);
}

void Way::defer(const Round& round) {
  drift_.note_reward(round.reward);
  run_.defer(round);
  for (FloatRun& shadow : drift_.shadows()) shadow.defer(round);
  end_round(Stage::condition);
}

void Way::tally_due() {
  run_.tally_due();
  for (FloatRun& shadow : drift_.shadows()) shadow.tally_due();
  stage_ = Stage::updates;
}

void Way::require_leaders() {
  if (run_.pins().empty()) return;
  for (const NodeId id : run_.phase().leaders.at(static_cast<std::size_t>(stage_))) {
    for_each_cell(run_, id, [this](const Cell& cell) {
      if (run_.machine(stage_).at(cell.node, 0, cell.context) ==
          static_cast<double>(run_.setup().actions))
        run_.complain("no action is a maximiser");
      return true;
    });
  }
}

/// What the ranges of the weights allow. Those of a blurred way are part of its law already.
double Way::drift_of_weights() {
  const CompiledPhase& phase = run_.phase();
  if (is_blurred_) return 0;
  Leeway ranges = leeway(Stage::rule);
  const double total = std::reduce(run_.values().begin(), run_.values().end());
  double widest = 0;
  for (Action action = 0; action < run_.setup().actions; ++action) {
    const auto [low, high] = ranges.of({phase.exponent.value_or(phase.value), action});
    const double share =
        low == high ? 0 : (high - low) / (phase.exponent ? 1 : std::max(high, 1e-6 * total));
    widest = std::isnan(share) ? 1 : std::max(widest, share);
  }
  return widest;
}

bool Way::measure_drift() {
  // Of the state, as a share of 1 plus its size; and of a chance, as a share of itself.
  constexpr double widest_state_drift = 1e-5;
  constexpr double widest_chance_drift = 1e-4;
  if (drift_.share() > widest_state_drift) return false;
  chance_drift_ = drift_.of_chances(run_);
  const RoundedFacts& facts = run_.memory().facts;
  if (run_.policy().ridge) {
    const double share = facts.regressions.widest_drift() / size_of_predictions(run_);
    if (!(share <= std::max(widest_state_drift, tolerance_))) return false;
    if (run_.has_draws()) chance_drift_ += 10 * share;
  }
  if (run_.phase().rule == Rule::weights &&
      (run_.policy().ridge || run_.policy().window || !facts.rewards.is_unit()))
    chance_drift_ += drift_of_weights();
  return chance_drift_ <= std::max(widest_chance_drift, run_.policy().ridge ? 10 * tolerance_ : 0);
}

bool Way::may_lead(Action action, Leeway& ranges, double further) {
  const NodeId index = run_.phase().value;
  const double own = ranges.of({index, action}).high;
  const auto is_ahead = [&](Action rival) {
    return ranges.of({index, rival}).low - own > tolerance_ + further;
  };
  if (!run_.has_draws() && is_ahead(run_.choice())) return false;
  return std::ranges::none_of(std::views::iota(Action{0}, run_.setup().actions), is_ahead);
}

bool Way::allows(Action action) {
  const Rule rule = run_.phase().rule;
  if (rule == Rule::maximise && !run_.has_draws() && run_.shortfall(action) <= tolerance_)
    return true;
  if (rule == Rule::play) return run_.values()[action] != 0;
  if (rule == Rule::weights && (run_.values()[action] > 0 || run_.phase().exponent)) return true;
  Leeway ranges = leeway(Stage::rule);
  if (rule == Rule::weights) return !(ranges.of({run_.phase().value, action}).high <= 0);
  return may_lead(action, ranges, 0);
}

void Way::list_legal_moves(std::vector<Action>& moves, double further) {
  const std::span<const double> values = run_.values();
  const bool is_play = run_.phase().rule == Rule::play;
  const double top = values[run_.choice()];
  const double surely = top - tolerance_ - further;
  // Rounding matters only this near the top, and never to a draw.
  const double perhaps = run_.has_draws() ? surely
                                          : surely - 1e-7 - 1e-9 * std::abs(top) -
                                                100 * drift_.errors().widest_in(run_);
  std::optional<Leeway> ranges;
  moves.clear();
  for (Action action = 0; action < values.size(); ++action) {
    bool is_legal = is_play ? values[action] != 0 : values[action] >= surely;
    if (!is_play && !is_legal && (values[action] >= perhaps || is_blurred_))
      is_legal = may_lead(action, ranges ? *ranges : ranges.emplace(leeway(Stage::rule)), further);
    if (is_legal) moves.push_back(action);
  }
}

bool Way::doubts_complaint() {
  if (drift_.has_left_range()) return true;
  const auto& complaint = run_.complaint();
  if (!complaint || !complaint->culprit) return false;
  const Cell cell = *complaint->culprit;
  const GraphNode& node = run_.policy().graph[cell.node];
  const Stage where = stage_ == Stage::rule ? stage_ : passed_;
  if (where == Stage::condition) return false;
  Leeway ranges = leeway(where);
  return std::ranges::any_of(node.operands, [&](NodeId id) {
    const Enclosure range = ranges.of({id, cell.action, cell.context});
    return range.low < range.high &&
           (Interval{range.low, range.high}.contains(0) || std::isinf(range.largest_size()));
  });
}

bool Way::has_same_future(const Way& other) const {
  const auto are_alike = [](double x, double y) {
    return x == y || std::abs(x - y) <= 0x1p-50 * std::abs(x) || (std::isnan(x) && std::isnan(y));
  };
  const auto have_like_chances = [&](const auto& one, const auto& another) {
    return std::ranges::equal(one.outcome.chances, another.outcome.chances, are_alike);
  };
  return run_.memory().phase == other.run_.memory().phase &&
         std::ranges::equal(run_.memory().pending.entries(), other.run_.memory().pending.entries(),
                            have_like_chances) &&
         run_.pins() == other.run_.pins() &&
         std::ranges::equal(run_.memory().slots, other.run_.memory().slots,
                            [&](const auto& one, const auto& another) {
                              return std::ranges::equal(one, another, are_alike);
                            });
}

void keep_first_of_ties(FloatRun& run, std::vector<Action>& moves) {
  const Action own = run.choice();
  std::erase_if(moves, [&](Action action) {
    return action != own && (run.phase().rule == Rule::play ||
                             (action > own && run.values()[action] == run.values()[own]));
  });
}

}  // namespace banditcheck
