#include <banditcheck/checks/formula/four_lanes.hpp>
#include <banditcheck/checks/policies/rounding_bound.hpp>
#include <banditcheck/checks/simulation/double_race.hpp>
#include <bit>
#include <numeric>
#include <utility>

namespace banditcheck {

namespace {

/// Whether actions with equal tallies are twins.
bool reads_only_own_tallies(Reads reads) {
  return reads.action_tallies() &&
         !reads.any_of({Input::action, Input::guess, Input::frequency, Input::frozen});
}

/// One bit for each of up to 64 values, set unless it is more than `margin` below the largest.
/// The largest passes over a NaN, whose own bit is set.
#ifdef __x86_64__
[[gnu::target("avx2")]] std::uint64_t near_the_top(const double* values, std::size_t count,
                                                   double margin) {
  const __m256d nothing = _mm256_set1_pd(-std::numeric_limits<double>::infinity());
  const std::size_t last = (count - 1) / 4 * 4;
  const __m256d is_action = _mm256_cmp_pd(
      _mm256_set_pd(3, 2, 1, 0), _mm256_set1_pd(static_cast<double>(count - last)), _CMP_LT_OQ);
  __m256d top =
      _mm256_max_pd(_mm256_blendv_pd(nothing, _mm256_loadu_pd(values + last), is_action), nothing);
  for (std::size_t first = 0; first < last; first += 4)
    top = _mm256_max_pd(_mm256_loadu_pd(values + first), top);
  top = _mm256_max_pd(top, _mm256_permute2f128_pd(top, top, 1));
  const __m256d bar = _mm256_max_pd(top, _mm256_permute_pd(top, 5)) - margin;
  std::uint64_t bits = 0;
  for (std::size_t first = 0; first <= last; first += 4) {
    bits |= static_cast<std::uint64_t>(_mm256_movemask_pd(
                _mm256_cmp_pd(_mm256_loadu_pd(values + first), bar, _CMP_NLT_UQ)))
            << first;
  }
  return bits & (~std::uint64_t{0} >> (64 - count));
}
#endif

}  // namespace

DoubleRace::DoubleRace(const Setting& setting, SimulatedFacts& facts, FileRun& run)
    : inputs_{setting, facts, run.memory().slots},
      facts_(facts),
      run_(run),
      index_(run.phase().quick_value),
      reads_only_own_tallies_(reads_only_own_tallies(setting.policy->graph[index_].reads)),
      machine_(setting.policy->graph, {index_}, setting.actions(), setting.contexts(), true) {}

inline double DoubleRace::load(const GraphNode& node, NodeId id, Action action,
                               Context context) const {
  if (node.change != Change::none) return facts_.read(node.input, action, context);
  const Enclosure fixed = inputs_(node, id, action, context);
  return fixed.low == fixed.high ? fixed.low : fixed.low + (fixed.high - fixed.low) / 2;
}

[[gnu::noinline]] bool DoubleRace::prepare(Count rounds) {
  if (facts_.rounds + rounds > error_holds_until_) {
    const Count ahead = std::max(rounds, facts_.rounds);
    error_ = rounding_bound(inputs_, index_, ahead);
    error_holds_until_ = facts_.rounds + ahead;
  }
  if (!(error_ < 1e-4)) return false;
  const auto loader = [this](const GraphNode& node, NodeId id, Action a, Context z) {
    return load(node, id, a, z);
  };
  if (std::exchange(has_computed_, true)) {
    machine_.refresh(loader);
  } else {
    machine_.compute_all(loader);
  }
  return true;
}

void DoubleRace::update(Action action, Context context) {
  machine_.update(action, context,
                  [this](const GraphNode& node, NodeId /*id*/, Action a, Context z) {
                    return facts_.read(node.input, a, z);
                  });
}

std::optional<Action> DoubleRace::leader() {
  const double* values = &machine_.at(index_);
  const std::size_t actions = facts_.actions.size();
  std::optional<Action> first;
  const auto admit = [&](Action action) {
    if (!first) return std::isfinite(values[first.emplace(action)]);
    return values[action] == values[*first] &&
           (reads_only_own_tallies_ ? facts_.alike(*first, action)
                                    : run_.are_twins(*first, action));
  };
  const double margin = 3 * error_;
#ifdef __x86_64__
  if (actions <= 64 && has_four_lanes()) {
    for (std::uint64_t bits = near_the_top(values, actions, margin); bits != 0; bits &= bits - 1) {
      if (!admit(static_cast<Action>(std::countr_zero(bits)))) return {};
    }
    return first;
  }
#endif
  const double top = std::accumulate(values, values + actions, values[0],
                                     [](double a, double b) { return b > a ? b : a; });
  for (Action action = 0; action < actions; ++action) {
    if (!(values[action] < top - margin) && !admit(action)) return {};
  }
  return first;
}

[[gnu::flatten]] bool DoubleRace::play(OutcomeSource& source, const OutcomeTable& table,
                                       Count rounds) {
  if (!prepare(rounds)) return false;
  for (; rounds > 0; --rounds) {
    const auto sure = leader();
    const Action action = sure ? *sure : run_.choice();
    const OutcomeId id = source.draw(action);
    facts_.record(action, id, 1);
    update(action, table[id].context);
    run_.note_rounds();
  }
  return true;
}

}  // namespace banditcheck
