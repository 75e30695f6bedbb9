#include <banditcheck/checks/conformance/explain/legal_moves.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>

#include <algorithm>
#include <list>
#include <map>
#include <ranges>

namespace banditcheck {
namespace {

/// Follows a log's runs as one candidate would.
class Suspect {
 public:
  /// What it makes of a move.
  struct View {
    bool is_legal = true;
    bool allows_any = true;
    bool is_in_play = false;
    /// Whether it would also have allowed an earlier action, and a later one.
    bool allows_earlier = false;
    bool allows_later = false;
  };

  Suspect(const Explanation& candidate, const Terms& terms)
      : behaviour_(candidate.behaviour),
        tolerance_(tolerance_in_doubles(*behaviour_.policy, candidate.under(terms))),
        warm_start_(candidate.under(terms).leniency.warm_start) {}

  View follow(const LoggedRound& round, const Round& in_doubles) {
    auto open = open_runs_.find(round.run);
    if (open == open_runs_.end())
      open = open_runs_.emplace(round.run, behaviour_.start(round.setup())).first;
    FloatRun& run = open->second;
    run.show(round.features);
    run.advance();
    View view{.is_in_play = run.phase().rule == Rule::play};
    if (run.memory().facts.rounds >= warm_start_) {
      view.is_legal = run.shortfall(round.action) <= tolerance_;
      const std::span<const double> values = run.values();
      const double least = values[round.action] - tolerance_;
      view.allows_any = view.is_legal && std::ranges::none_of(values, [least](double value) {
                          return value < least;
                        });
      const auto is_allowed = [least](double value) { return value >= least; };
      view.allows_earlier = std::ranges::any_of(values.first(round.action), is_allowed);
      view.allows_later = std::ranges::any_of(values.subspan(round.action + 1), is_allowed);
    }
    run.record(in_doubles);
    if (round.ends_run) open_runs_.erase(open);
    return view;
  }

  void count(const View& view) {
    lax_rounds += view.allows_any ? 1 : 0;
    later_rounds += view.is_in_play ? 0 : 1;
    later_lax_rounds += view.allows_any && !view.is_in_play ? 1 : 0;
    if (view.is_in_play) return;
    tied_rounds += view.allows_earlier || view.allows_later ? 1 : 0;
    not_first += view.allows_earlier ? 1 : 0;
    not_last += view.allows_later ? 1 : 0;
  }

  [[nodiscard]] bool is_mostly_lax() const { return later_lax_rounds > later_rounds * 4 / 5; }

  /// Its place among the candidates.
  std::size_t number = 0;
  /// In which it would have allowed every action, and the definition would not.
  Count lax_rounds = 0;
  /// Of all that the definition is strict in: those past any `play` phase, and the lax ones among
  /// those.
  Count later_rounds = 0;
  Count later_lax_rounds = 0;
  /// Of the later rounds: those with a tie, and those whose move was not its first, or not its
  /// last.
  Count tied_rounds = 0;
  Count not_first = 0;
  Count not_last = 0;

 private:
  Mutant behaviour_;
  double tolerance_;
  Count warm_start_;
  std::map<std::size_t, FloatRun> open_runs_;
};

bool is_too_lax(const Suspect& suspect, Count strict_rounds, const DiagnosisRequest& request) {
  if (request.has_definition)
    return suspect.lax_rounds > std::max<Count>(5, strict_rounds * 9 / 10);
  // A log cannot be steered to a candidate's own decisions, so a name takes more of those.
  if (!request.can_steer) return suspect.lax_rounds > strict_rounds / 2;
  // A long opening can fill nearly all of a survey's runs.
  if (suspect.lax_rounds == 0) return false;
  return suspect.later_rounds < strict_rounds / 40 || suspect.is_mostly_lax();
}

/// A far number or a changed formula can make most indices tie, and then the program's own rule
/// hides in its way of breaking ties. That is fair only of a policy that ties as often when it is
/// as written, or of a bug whose ties all go one way.
bool hides_in_ties(const Suspect& suspect, const Explanation& candidate, const Log& log,
                   const DiagnosisRequest& request) {
  const Count hidden =
      candidate.behaviour.bug ? std::min(suspect.not_first, suspect.not_last) : suspect.tied_rounds;
  const Count allowed = 10 + suspect.later_rounds / 4;
  if (candidate.steps == 0 || hidden <= allowed) return false;
  const std::string name = candidate.base->name.substr(0, candidate.base->name.find(':'));
  Suspect as_written({{request.has_definition && !catalogue().contains(name)
                           ? request.terms.policy
                           : with_lateness(read_policy(name), candidate.base->lateness())}},
                     request.terms);
  log([&as_written](const LoggedRound& round) {
    as_written.count(as_written.follow(round, round.in_doubles()));
    return true;
  });
  return hidden > allowed + as_written.tied_rounds;
}

void keep_those_that_explain(std::list<Suspect>& suspects, const Log& log,
                             const DiagnosisRequest& request) {
  Suspect definition({{request.terms.policy}}, request.terms);
  Count strict_rounds = 0;
  log([&](const LoggedRound& round) {
    if (round.ends_run) request.terms.require_time();
    const Round in_doubles = round.in_doubles();
    const bool is_strict = request.has_definition ? !definition.follow(round, in_doubles).allows_any
                                                  : round.guess->size() > 1;
    strict_rounds += is_strict ? 1 : 0;
    suspects.remove_if([&](Suspect& suspect) {
      const Suspect::View view = suspect.follow(round, in_doubles);
      if (is_strict) suspect.count(view);

      return !view.is_legal;
    });
    return !suspects.empty();
  });
  suspects.remove_if(
      [&](const Suspect& suspect) { return is_too_lax(suspect, strict_rounds, request); });
}

}  // namespace

double tolerance_in_doubles(const CompiledPolicy& candidate, const Terms& terms) {
  // A variance that was found as E[x²] − mean² errs by more under a root.
  return std::max(1e-9, terms.tolerance()) + (candidate.reads.variances() ? 1e-7 : 0);
}

void for_each_illegal_move(const Mutant& candidate, const Episode& run, const Terms& terms,
                           const std::function<bool(Count, double)>& visit) {
  terms.require_time();
  const double tolerance = tolerance_in_doubles(*candidate.policy, terms);
  FloatRun own = candidate.start(run.setup);
  for (const Round& round : run.rounds) {
    own.show(round.features);
    own.advance();
    const Count before = own.memory().facts.rounds;
    const double excess =
        before < terms.leniency.warm_start ? 0 : own.shortfall(round.action) - tolerance;
    if (!(excess <= 0) && !visit(before, excess < 1 ? excess : 1)) return;
    own.record(round);
  }
}

std::optional<Count> first_illegal_move(const Mutant& candidate, const Episode& run,
                                        const Terms& terms) {
  std::optional<Count> first;
  for_each_illegal_move(candidate, run, terms, [&first](Count before, double /*excess*/) {
    first = before;
    return false;
  });
  return first;
}

bool allows_all_moves(const Explanation& candidate, std::span<const Episode> runs,
                      const Terms& terms) {
  const Terms own = candidate.under(terms);
  return std::ranges::none_of(runs, [&](const Episode& run) {
    return first_illegal_move(candidate.behaviour, run, own).has_value();
  });
}

bool leaves_moves_to_ties(const Explanation& candidate, const Log& log, const Terms& terms) {
  const CompiledPolicy& policy = *candidate.behaviour.policy;
  if (policy.has_draws() || policy.phases.back().rule != Rule::maximise) return false;
  Suspect suspect(candidate, terms);
  log([&suspect](const LoggedRound& round) {
    const Suspect::View view = suspect.follow(round, round.in_doubles());
    if (round.guess->size() > 1) suspect.count(view);
    return true;
  });
  return suspect.is_mostly_lax() &&
         std::min(suspect.not_first, suspect.not_last) > suspect.later_rounds / 4;
}

std::vector<bool> sift(const Log& log, const Diagnosis& candidates,
                       const DiagnosisRequest& request) {
  std::vector<bool> explains(candidates.size());
  if (candidates.empty()) return explains;
  // Each takes memory in proportion to the run.
  std::size_t most_at_once = 1;
  log([&most_at_once](const LoggedRound& first) {
    most_at_once += 1'000'000 / (first.guess->size() * first.guess->front().size());
    return false;
  });
  for (std::size_t next = 0; next < candidates.size();) {
    std::list<Suspect> suspects;
    for (; next < candidates.size() && suspects.size() < most_at_once; ++next)
      suspects.emplace_back(candidates[next], request.terms).number = next;
    keep_those_that_explain(suspects, log, request);
    for (const Suspect& suspect : suspects)
      explains[suspect.number] = !hides_in_ties(suspect, candidates[suspect.number], log, request);
  }
  return explains;
}

}  // namespace banditcheck
