#include <banditcheck/checks/conformance/bets/law_finder.hpp>

#include <numeric>
#include <set>
#include <utility>

namespace banditcheck {
namespace {

// A bet priced by m draws keeps about m/(m + 1) of its power.
constexpr std::size_t reference_draws = 12;

/// A mutant's chance may be anything, and code would take it so.
double as_chance(double value) { return value > 0 ? std::min(1.0, value) : 0; }

void add_exploration(FloatRun& run, Slip slip, double explore, MoveLaw& law) {
  if (explore == 0) return;
  const std::size_t actions = law.sure.size();
  std::optional<Action> left_out;
  if (slip == Slip::last_action_left_out && actions > 1) left_out = actions - 1;
  if (slip == Slip::leader_left_out && actions > 1)
    left_out = static_cast<Action>(std::ranges::max_element(run.values()) - run.values().begin());
  const double share = explore / static_cast<double>(left_out ? actions - 1 : actions);
  for (Action action = 0; action < actions; ++action)
    law.sure[action] += action == left_out ? 0 : share;
}

void add_weights(std::span<const double> weights, double chance, MoveLaw& law) {
  double total = 0;
  for (const double weight : weights) total += weight > 0 ? weight : 0;
  // Code whose weights give no law falls through to its last action.
  if (total == 0 || !std::isfinite(total)) {
    law.sure.back() += chance;
    return;
  }
  for (Action action = 0; action < weights.size(); ++action)
    law.sure[action] += weights[action] > 0 ? chance * (weights[action] / total) : 0;
}

/// Of a point that is uniform on `range`, and meets the weights' cumulative sum. Past that it takes
/// the last action.
void draw_point_from(Interval range, std::span<const double> weights, ByAction& chances) {
  double cumulative = 0;
  double taken = 0;
  for (Action action = 0; action < weights.size(); ++action) {
    cumulative += weights[action];
    const double reached = cumulative >= range.high
                               ? 1
                               : as_chance((cumulative - range.low) / (range.high - range.low));
    chances[action] = std::max(0.0, reached - taken);
    taken += chances[action];
  }
  chances.back() += 1 - taken;
}

void misdraw(Slip slip, std::span<const double> weights, ByAction& chances) {
  if (slip == Slip::rounded_chances) {
    for (double& chance : chances) chance = std::round(100 * chance);
    if (std::ranges::max(chances) == 0) chances.back() = 1;
    const double total = std::reduce(chances.begin(), chances.end());
    for (double& chance : chances) chance /= total;
  } else if (slip == Slip::fresh_uniform_at_each_step) {
    double cumulative = 0;
    double gets_here = 1;
    for (double& chance : chances) {
      cumulative = std::min(1.0, cumulative + chance);
      chance = gets_here * cumulative;
      gets_here -= chance;
    }
  } else if (slip == Slip::point_below_one) {
    draw_point_from({0, 1}, weights, chances);
  } else if (slip == Slip::point_between_weights) {
    draw_point_from({std::ranges::min(weights), std::ranges::max(weights)}, weights, chances);
  }
}

void list_best_moves(FloatRun& run, std::vector<Action>& moves) {
  const std::span<const double> values = run.values();
  const Action own = run.choice();
  const bool is_play = run.phase().rule == Rule::play;
  moves.clear();
  for (Action action = 0; action < values.size(); ++action) {
    const double value = values[action];
    if (action == own || (is_play ? value < 0 || value > 0 : value >= values[own]))
      moves.push_back(action);
  }
}

/// The law of weights that are known only within ranges, before exploring.
void span_weights(Way& way, MoveLaw& law) {
  const CompiledPhase& phase = way.run().phase();
  Leeway leeway = way.leeway(Stage::rule);
  ByAction least;
  ByAction most;
  for (Action action = 0; action < way.run().setup().actions; ++action) {
    const Enclosure range = leeway.of({phase.exponent.value_or(phase.value), action});
    least.push_back(range.low);
    most.push_back(range.high);
  }
  const double top = std::ranges::max(most);
  for (ByAction* ends : {&least, &most}) {
    for (double& end : *ends) end = phase.exponent ? std::exp(end - top) : std::max(end, 0.0);
  }
  const double total = std::reduce(most.begin(), most.end());
  for (Action action = 0; action < least.size(); ++action) {
    least[action] = as_chance(least[action] / (total - most[action] + least[action]));
    most[action] = most[action] == 0 ? 0 : 1;
  }
  law.span_range(least, most);
}

}  // namespace

LawFinder::LawFinder(const Leniency& leniency, Random random, Slip slip)
    : ties_first_(leniency.ties_first), slip_(slip), fresh_(random) {}

void LawFinder::find_legal_moves(Way& way) {
  way.list_legal_moves(legal_);
  if (ties_first_) keep_first_of_ties(way.run(), legal_);
}

void LawFinder::find_closed_form(Way& way, MoveLaw& law) {
  FloatRun& run = way.run();
  Enclosure explore = Enclosure::point(run.explore());
  if (const auto& formula = run.phase().explore; formula && way.is_blurred()) {
    const Enclosure range = way.leeway(Stage::rule).of({*formula});
    if (!(range.high - range.low < 1e-9)) explore = range;  // More than its rounding.
  }
  const double by_rule = 1 - (explore.is_unknown() ? 1 : as_chance(explore.high));
  law.reset(run.setup().actions, 0, 0);
  if (run.phase().rule != Rule::weights) {
    find_legal_moves(way);
    law.add(by_rule, legal_);
  } else if (!way.is_blurred()) {
    add_weights(run.values(), by_rule, law);
  } else {
    span_weights(way, law);
    for (double& chance : law.sure) chance *= by_rule;
    for (MoveLaw::Tie& tie : law.ties) tie.chance *= by_rule;
  }
  add_exploration(run, slip_, as_chance(explore.low), law);
  if (run.phase().rule == Rule::weights) misdraw(slip_, run.values(), law.sure);
  if (explore.low != explore.high) law.span_range(ByAction(law.sure), ByAction(law.sure.size(), 2));
  law.drift = way.chance_drift();
}

void LawFinder::find_envelope(Ways& definition, MoveLaw& law) {
  find_closed_form(definition.all().front(), law);
  if (definition.all().size() == 1) return;
  ByAction least(law.sure.size(), 1);
  ByAction most(law.sure.size(), 0);
  double drift = 0;
  for (Way& way : definition.all()) {
    find_closed_form(way, law);
    drift = std::max(drift, law.drift);
    for (Action action = 0; action < least.size(); ++action) {
      least[action] = std::min(least[action], law.sure[action]);
      most[action] = std::max(most[action], law.range_of(action).high);
    }
  }
  law.span_range(least, most);
  law.drift = drift;
}

bool LawFinder::is_wholly_open(Ways& definition) {
  FloatRun& first = definition.front();
  return std::ranges::any_of(definition.all(), [&first](Way& way) {
    return way.run().has_draws() != first.has_draws() ||
           (first.has_draws() && (way.is_blurred() || way.run().explore() != first.explore()));
  });
}

void LawFinder::draw_legal_moves(Ways& definition, Random& random) {
  const std::span<Way> ways = definition.all();
  if (ways.size() == 1) {
    ways.front().run().draw(random);
    return find_legal_moves(ways.front());
  }
  // Each way draws what a lone one would, and so what the rivals do. They may use up different
  // amounts, so the stream then starts afresh.
  const Random shared = std::exchange(random, Random(Random(random).bits()));
  std::set<Action> moves;
  for (Way& way : ways) {
    Random copy = shared;
    way.run().draw(copy);
    find_legal_moves(way);
    moves.insert(legal_.begin(), legal_.end());
  }
  legal_.assign(moves.begin(), moves.end());
}

template <class Streams>
void LawFinder::find(Ways& definition, std::size_t draws, const Streams& stream, MoveLaw& law) {
  FloatRun& run = definition.front();
  if (!run.has_draws()) return find_envelope(definition, law);
  const double explore = run.explore();
  law.reset(run.setup().actions, 0, draws);
  for (std::size_t i = 0; i < draws; ++i) {
    draw_legal_moves(definition, stream(i));
    if (legal_.empty()) run.require_values();
    law.add((1 - explore) / static_cast<double>(draws), legal_);
  }
  add_exploration(run, slip_, explore, law);
  law.drift = definition.all().front().chance_drift();
}

template <class Streams>
void LawFinder::find(Rival& rival, std::size_t draws, const Streams& stream, MoveLaw& law) {
  FloatRun& run = rival.run;
  const double explore = as_chance(run.explore());
  law.reset(run.setup().actions, 0, run.has_draws() ? draws : 0);
  if (run.phase().rule == Rule::weights) {
    add_weights(run.values(), 1 - explore, law);
  } else if (!run.has_draws()) {
    list_best_moves(run, legal_);
    law.add(1 - explore, legal_);
  }
  for (std::size_t i = 0; i < law.draws; ++i) {
    run.draw(stream(i));
    list_best_moves(run, legal_);
    law.add((1 - explore) / static_cast<double>(draws), legal_);
  }
  add_exploration(run, rival.slip, explore, law);
  if (run.phase().rule == Rule::weights) misdraw(rival.slip, run.values(), law.sure);
}

void LawFinder::forecast(Ways& definition, std::size_t draws, NextMove& next) {
  draws_ = draws;
  before_.clear();
  if (definition.front().has_draws()) {
    while (after_.size() < draws) after_.emplace_back(fresh_.bits());
    before_.assign(after_.begin(), after_.begin() + static_cast<std::ptrdiff_t>(draws));
  }
  find(definition, draws, [this](std::size_t i) -> Random& { return after_[i]; }, next.forecast);
}

void LawFinder::forecast(Rival& rival) {
  std::optional<Random> copy;
  const auto stream = [&](std::size_t i) -> Random& {
    return i < before_.size() ? copy.emplace(before_[i]) : fresh_;
  };
  find(rival, draws_, stream, rival.next.forecast);
}

void LawFinder::draw_reference(Ways& definition, NextMove& next) {
  if (definition.front().has_draws())
    find(
        definition, reference_draws, [this](std::size_t /*i*/) -> Random& { return fresh_; },
        next.drawn_apart);
}

void LawFinder::draw_reference(Rival& rival) {
  if (rival.run.has_draws())
    find(
        rival, reference_draws, [this](std::size_t /*i*/) -> Random& { return fresh_; },
        rival.next.drawn_apart);
}

}  // namespace banditcheck
