#include <banditcheck/checks/conformance/explain/fit.hpp>

#include <banditcheck/checks/conformance/explain/roundest.hpp>
#include <banditcheck/checks/text/numbers.hpp>

#include <algorithm>
#include <set>

namespace banditcheck {
namespace {

/// A value that is nearer the truth follows the moves for longer, or misses the same one by less.
struct Score {
  Count rounds = 0;
  double less_shortfall = 0;

  [[nodiscard]] bool fits() const { return rounds == std::numeric_limits<Count>::max(); }
  auto operator<=>(const Score&) const = default;
};

class Fitter {
 public:
  Fitter(Mutant form, NodeId node, double sign, const std::vector<Episode>& runs,
         const Terms& terms)
      : form_(std::move(form)),
        node_(node),
        sign_(sign),
        runs_(runs),
        terms_(terms),
        tolerance_(tolerance_in_doubles(*form_.policy, terms)) {}

  std::optional<FittedNumber> fit() {
    std::vector<double> values{0};
    for (int power = -20; power <= 40; power += power < -4 || power >= 4 ? 2 : 1)
      values.push_back(std::ldexp(1, power));
    const std::optional<double> inside = zoom(values, 0, {});
    if (!inside) return {};
    const Interval low = end_towards(values.front(), *inside);
    const Interval high = end_towards(values.back(), *inside);
    Rational roundest = roundest_in({low.high, high.high});
    if (!score_of(roundest.to_double()).fits())
      roundest = roundest_in({std::nextafter(low.high, *inside), high.high});
    if (!score_of(roundest.to_double()).fits()) roundest = roundest_in({low.low, high.low});
    const double most =
        high.low == values.back() ? std::numeric_limits<double>::infinity() : high.high;
    return FittedNumber{exact_text(sign_ < 0 ? -roundest : roundest),
                        sign_ < 0 ? Interval{-most, -low.high} : Interval{low.high, most}};
  }

 private:
  Score score_of(double value) {
    const auto [known, is_new] = scores_.try_emplace(value);
    if (is_new) known->second = follow(value);
    return known->second;
  }

  Score follow(double value) {
    Count rounds = 0;
    for (const Episode& episode : runs_) {
      terms_.require_time();
      FloatRun run = form_.start(episode.setup, {{{node_}, sign_ * value}});
      for (const auto& [action, context, reward] : episode.rounds) {
        run.advance();
        work_left_ -= static_cast<Count>(episode.setup.actions);
        const double shortfall =
            run.memory().facts.rounds < terms_.leniency.warm_start ? 0 : run.shortfall(action);
        if (!(shortfall <= tolerance_))
          return {rounds, std::isnan(shortfall) ? -1e300 : -shortfall};
        run.record(action, context, reward);
        ++rounds;
      }
    }
    return {std::numeric_limits<Count>::max()};
  }

  /// Looks ever closer beside the best of these values, until one fits.
  std::optional<double> zoom(const std::vector<double>& values, int idle_levels,
                             const Score& best_before) {
    std::vector<Score> scores;
    for (const double value : values) {
      if (work_left_ < 0) return {};
      if (scores.emplace_back(score_of(value)).fits()) return value;
    }
    const Score best = std::ranges::max(scores);
    idle_levels = best.rounds > best_before.rounds ? 0 : idle_levels + 1;
    const auto first = static_cast<std::size_t>(std::ranges::find(scores, best) - scores.begin());
    const auto last =
        static_cast<std::size_t>(scores.rend() - std::find(scores.rbegin(), scores.rend(), best)) -
        1;
    // Where many are equally good, only the edges of that stretch can lead further.
    if (idle_levels > (first == last ? 8 : 1)) return {};
    for (const std::size_t place : std::set{first, last}) {
      const double low = values[place == 0 ? 0 : place - 1];
      const double high = values[std::min(place + 1, values.size() - 1)];
      if (high - low < 1e-11 * high) continue;
      std::set<double> closer{values[place], high};
      for (int step = 0; step < 6; ++step) closer.insert(low + (high - low) * step / 6);
      if (const auto found = zoom({closer.begin(), closer.end()}, idle_levels, best)) return found;
    }
    return {};
  }

  /// The last value that fits on the way to `limit` as `low`, and the first that does not as
  /// `high`.
  Interval end_towards(double limit, double inside) {
    if (score_of(limit).fits()) return {limit, limit};
    double outside = limit;
    for (const auto& [value, score] : scores_) {
      if (!score.fits() && (value - inside) * (outside - value) > 0) outside = value;
    }
    const double start = inside;
    while (std::abs(outside - inside) > std::clamp(0.01 * std::abs(inside - start),
                                                   1e-9 * inside + 1e-15, 1e-4 * inside + 1e-15)) {
      const double middle =
          inside > 0 && outside > 4 * inside ? std::sqrt(inside * outside) : (inside + outside) / 2;
      (score_of(middle).fits() ? inside : outside) = middle;
    }
    return {inside, outside};
  }

  Mutant form_;
  NodeId node_;
  double sign_;
  const std::vector<Episode>& runs_;
  const Terms& terms_;
  double tolerance_;
  std::map<double, Score> scores_;
  /// Rounds times actions, until a value fits.
  Count work_left_ = 100'000'000;
};

}  // namespace

double tolerance_in_doubles(const CompiledPolicy& candidate, const Terms& terms) {
  // A variance that was found as E[x²] − mean² errs by more under a root.
  return std::max(1e-9, terms.tolerance()) + (candidate.reads.variances() ? 1e-7 : 0);
}

std::optional<FittedNumber> fit_number(const Mutant& form, const WrittenNumber& number,
                                       const std::vector<Episode>& runs, const Terms& terms) {
  // Written as a number that nothing else is, it gets a node of its own, which can be pinned.
  const std::string marker = "0.73908513321516064165531";
  Mutant marked = form;
  marked.policy = std::make_shared<CompiledPolicy>(
      "", with_formula(form.policy->definition, number.place, parse_formula(marker)));
  const Graph& graph = marked.policy->graph;
  const Rational mark = parse_rational(marker);
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (graph[id].op == Op::number && graph[id].number == mark)
      return Fitter(marked, id, number.value < 0 ? -1 : 1, runs, terms).fit();
  }
  return {};
}

}  // namespace banditcheck
