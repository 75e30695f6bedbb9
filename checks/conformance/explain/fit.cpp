#include <banditcheck/checks/conformance/explain/fit.hpp>
#include <banditcheck/checks/conformance/explain/legal_moves.hpp>

#include <banditcheck/checks/conformance/explain/roundest.hpp>
#include <banditcheck/checks/text/numbers.hpp>

#include <algorithm>
#include <iterator>
#include <set>

namespace banditcheck {
namespace {

/// A value that is nearer the truth follows the moves for longer, or misses the same one by less.
struct Score {
  std::size_t runs = 0;
  Count rounds = 0;
  double less_shortfall = 0;

  static Score perfect() { return {std::numeric_limits<std::size_t>::max()}; }
  [[nodiscard]] bool fits() const { return runs == perfect().runs; }
  [[nodiscard]] bool is_far_better_than(const Score& other) const {
    return *this > Score{other.runs, other.rounds, other.less_shortfall / 2};
  }
  auto operator<=>(const Score&) const = default;
};

/// Where many values are equally good, only the edges of that stretch can lead further. The
/// shortfall is then no guide, so those that fail at the same move count too.
std::set<std::size_t> promising_places(const std::vector<Score>& scores, const Score& best) {
  if (std::ranges::count(scores, best) == 1)
    return {static_cast<std::size_t>(std::ranges::find(scores, best) - scores.begin())};
  const auto fails_alike = [&best](const Score& score) {
    return score.runs == best.runs && score.rounds == best.rounds;
  };
  std::set<std::size_t> places;
  for (std::size_t place = 1; place + 1 < scores.size(); ++place) {
    const Score& before = scores[place - 1];
    const Score& after = scores[place + 1];
    const bool ends_best = scores[place] == best && (before != best || after != best);
    if (ends_best || (fails_alike(scores[place]) && !(fails_alike(before) && fails_alike(after))))
      places.insert(place);
  }
  return places;
}

class Fitter {
 public:
  Fitter(Mutant form, NodeId node, double sign, const std::vector<Episode>& runs,
         const Terms& terms)
      : form_(std::move(form)),
        node_(node),
        sign_(sign),
        terms_(terms),
        tolerance_(tolerance_in_doubles(*form_.policy, terms)) {
    for (const Episode& run : runs) runs_.push_back(&run);
    std::ranges::sort(runs_, {},
                      [](const Episode* run) { return std::pair(run->rounds.size(), run); });
  }

  std::optional<double> fit() {
    const std::vector<double> values = first_values();
    std::optional<double> inside;
    while (!inside || !fits_all_runs(*inside)) {
      inside = zoom(values, 0, {});
      if (!inside) return {};
    }
    const auto [low, high] = ends_around(*inside, values);
    double roundest = roundest_in({low.outside, high.outside}).to_double();
    if (!fits_all_runs(roundest)) roundest = roundest_in({low.inside, high.outside}).to_double();
    if (!fits_all_runs(roundest)) roundest = roundest_in({low.inside, high.inside}).to_double();
    return sign_ * roundest;
  }

  Interval range_around(double written) {
    const std::vector<double> values = first_values();
    const auto [low, high] = ends_around(sign_ * written, values);
    const double most =
        high.inside >= values.back() ? std::numeric_limits<double>::infinity() : high.outside;
    return sign_ < 0 ? Interval{-most, -low.outside} : Interval{low.outside, most};
  }

 private:
  /// Two values close together, of which the first fits.
  struct End {
    double inside;
    double outside;
  };

  /// A quota of 0, or beyond the whole log, may fit too. So the range ends at the nearest misfits.
  std::pair<End, End> ends_around(double inside, const std::vector<double>& values) {
    const auto above = std::ranges::upper_bound(values, inside);
    return {
        end_towards(first_misfit({std::make_reverse_iterator(above), values.rend()}), inside),
        end_towards(above == values.end() ? inside : first_misfit({above, values.end()}), inside)};
  }

  /// Powers of two, and the last few counts that all actions had at once, as at the end of a quota.
  [[nodiscard]] std::vector<double> first_values() const {
    std::vector<double> values;
    if (!runs_.empty()) {
      std::vector<std::size_t> plays(runs_.back()->setup.actions);
      std::size_t rounds = 0;
      std::size_t most = 0;
      for (const Round& round : runs_.back()->rounds) {
        most = std::max(most, ++plays[round.action]);
        if (++rounds == most * plays.size()) values.push_back(static_cast<double>(most));
      }
    }
    if (values.size() > 10) values.erase(values.begin(), values.end() - 10);
    std::set<double> all(values.begin(), values.end());
    for (const double count : values) all.insert(count + 1);
    all.insert(0);
    for (int power = -20; power <= 40; power += power < -4 || power >= 4 ? 2 : 1)
      all.insert(std::ldexp(1, power));
    return {all.begin(), all.end()};
  }

  Score follow(const Episode& episode, double value) {
    terms_.require_time();
    FloatRun run = form_.start(episode.setup, {{{node_}, sign_ * value}});
    for (const Round& round : episode.rounds) {
      run.show(round.features);
      run.advance();
      work_left_ -= static_cast<Count>(episode.setup.actions);
      const Count rounds = run.memory().facts.rounds;
      const double shortfall =
          rounds < terms_.leniency.warm_start ? 0 : run.shortfall(round.action);
      if (!(shortfall <= tolerance_))
        return {0, rounds, std::isnan(shortfall) ? -1e300 : -shortfall};
      run.record(round);
    }
    return Score::perfect();
  }

  /// On the telling runs alone.
  Score score_of(double value) {
    for (std::size_t passed = 0; passed < telling_.size(); ++passed) {
      if (const Score score = follow(*telling_[passed], value); !score.fits())
        return {passed, score.rounds, score.less_shortfall};
    }
    return Score::perfect();
  }

  /// If not, the run that it fails becomes a telling one.
  bool fits_all_runs(double value) {
    const auto failed = std::ranges::find_if(
        runs_, [&](const Episode* run) { return !follow(*run, value).fits(); });
    if (failed != runs_.end() && std::ranges::count(telling_, *failed) == 0)
      telling_.push_back(*failed);
    return failed == runs_.end();
  }

  /// Looks ever closer beside the best of these values, until one fits.
  std::optional<double> zoom(const std::vector<double>& values, int idle_levels,
                             const Score& best_before) {
    std::vector<Score> scores;
    for (const double value : values) {
      if (work_left_ < 0) return {};
      if (scores.emplace_back(score_of(value)).fits() && value > 0) return value;
    }
    if (scores.front().fits()) return 0;
    const Score best = std::ranges::max(scores);
    idle_levels = best.is_far_better_than(best_before) ? 0 : idle_levels + 1;
    if (idle_levels > 8) return {};
    for (const std::size_t place : promising_places(scores, best)) {
      const double low = values[place == 0 ? 0 : place - 1];
      const double high = values[std::min(place + 1, values.size() - 1)];
      if (high - low < 1e-11 * high) continue;
      std::set<double> closer{low, values[place], high};
      for (const double end : {low, high})
        closer.insert({end + (values[place] - end) / 3, values[place] + (end - values[place]) / 3});
      if (const auto found = zoom({closer.begin(), closer.end()}, idle_levels, best)) return found;
    }
    return {};
  }

  /// Or the last, if all fit.
  double first_misfit(const std::vector<double>& values) {
    return *std::find_if(values.begin(), values.end() - 1,
                         [this](double value) { return !fits_all_runs(value); });
  }

  End end_towards(double limit, double start) {
    End end{limit, limit};
    while (!fits_all_runs(end.inside)) {
      end = {start, end.inside};
      auto& [inside, outside] = end;
      while (std::abs(outside - inside) > std::clamp(0.01 * std::abs(inside - start),
                                                     1e-9 * inside + 1e-15,
                                                     1e-4 * inside + 1e-15)) {
        const double middle = inside > 0 && outside > 4 * inside ? std::sqrt(inside * outside)
                                                                 : (inside + outside) / 2;
        (score_of(middle).fits() ? inside : outside) = middle;
      }
    }
    return end;
  }

  Mutant form_;
  NodeId node_;
  double sign_;
  /// The shortest first.
  std::vector<const Episode*> runs_;
  /// Those that have refuted some value. A few do most of that, so the rest are seldom followed.
  std::vector<const Episode*> telling_;
  const Terms& terms_;
  double tolerance_;
  /// Rounds times actions, until a value fits.
  Count work_left_ = 100'000'000;
};

/// Absent if no formula reads the number.
std::optional<Fitter> fitter_of(const Form& form, const Episodes& runs, const Terms& terms) {
  // Written as a number that nothing else is, it gets a node of its own, which can be pinned.
  constexpr double marker = 0.7390851332151607;
  const Mutant marked = form.at({marker});
  const Graph& graph = marked.policy->graph;
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (graph[id].op == Op::number && graph[id].rounded == marker)
      return Fitter(marked, id, form.dials.front().written < 0 ? -1 : 1, runs, terms);
  }
  return {};
}

}  // namespace

std::optional<double> fit_number(const Form& form, const Episodes& runs, const Terms& terms) {
  auto fitter = fitter_of(form, runs, terms);
  return fitter ? fitter->fit() : std::nullopt;
}

Interval range_of_number(const Form& form, const Episodes& runs, const Terms& terms) {
  auto fitter = fitter_of(form, runs, terms);
  return fitter ? fitter->range_around(form.dials.front().written)
                : Interval{0, std::numeric_limits<double>::infinity()};
}

}  // namespace banditcheck
