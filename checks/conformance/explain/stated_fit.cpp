#include <banditcheck/checks/conformance/bets/law_finder.hpp>
#include <banditcheck/checks/conformance/explain/descent.hpp>
#include <banditcheck/checks/conformance/explain/stated_fit.hpp>

#include <algorithm>

namespace banditcheck {
namespace {

/// Calls `visit(stated, legal, share_of_exploring)` for each chance that can be compared.
template <class Visit>
void for_each_stated_chance(const Mutant& candidate, const Episodes& runs, const Terms& terms,
                            const Visit& visit) {
  LawFinder finder({}, Random(0));
  for (const Episode& episode : runs) {
    terms.require_time();
    Rival rival(candidate, episode.setup);
    for (std::size_t done = 0; done < episode.propensities.size(); ++done) {
      const Round& round = episode.rounds[done];
      rival.run.show(round.features);
      rival.run.advance();
      const std::optional<double>& stated = episode.propensities[done];
      if (stated && !rival.run.has_draws() &&
          static_cast<Count>(done) >= terms.leniency.warm_start) {
        finder.forecast(rival);
        visit(*stated, rival.next.forecast.chance_of_action(round.action),
              rival.run.explore() / static_cast<double>(episode.setup.actions));
      }
      rival.run.record(round);
    }
  }
}

double gap_to(Interval legal, double chance) {
  return std::max({0.0, legal.low - chance, chance - legal.high});
}

double squared_misstatement(const Mutant& candidate, const Episodes& runs, const Terms& terms,
                            double tolerance) {
  double total = 0;
  for_each_stated_chance(candidate, runs, terms,
                         [&](double stated, Interval legal, double /*share*/) {
                           const double excess = std::max(0.0, gap_to(legal, stated) - tolerance);
                           total += excess * excess;
                         });
  return total;
}

Explanation with_stated_ranges(const Explanation& found,
                               const std::function<double(const Mutant&)>& loss) {
  Form form = opened_for_ranges(found);
  const Descent descent(form, loss);
  for (std::size_t dial = 0; dial < form.dials.size(); ++dial)
    form.start.fits.push_back(
        {form.dials[dial].name(), descent.range({form.written()}, dial, 0, 1e-8, 3)});
  return form.start;
}

}  // namespace

bool states_chances(const Episodes& runs) {
  return std::ranges::any_of(runs, [](const Episode& run) { return !run.propensities.empty(); });
}

std::optional<Explanation> fit_stated_chances(const Form& form, const DialValues& guess,
                                              const Episodes& runs,
                                              const DiagnosisRequest& request) {
  constexpr double precision = 1e-12;
  if (form.start.behaviour.policy->has_draws()) return {};
  const double given = std::max({1e-9, request.terms.tolerance(), request.chance_rounding});
  DialValues values = guess;
  for (const Rational& conceded : {Rational(0), Rational(1, 100'000), Rational(1, 1000)}) {
    const auto loss = [&, tolerance = std::max(given, conceded.to_double())](const Mutant& trial) {
      return squared_misstatement(trial, runs, request.terms, tolerance);
    };
    const Descent descent(form, loss);
    FitPoint best = descent.at(form.written());
    if (best.loss > 0)
      best = descent.descend(descent.descend(descent.at(values), 0.2, precision), -0.05, precision);
    values = best.values;
    auto found =
        best.loss > 0 ? std::nullopt : form.with(descent.round_off(best, 0, precision).values);
    if (!found) continue;
    found->concessions.tolerance = conceded;
    return with_stated_ranges(*found, loss);
  }
  return {};
}

std::optional<KnownBug> bug_in_stated_chances(const Mutant& candidate, const Episodes& runs,
                                              const Terms& terms) {
  const double tolerance = std::max(1e-3, terms.tolerance());
  Count wrong = 0;
  Count lack_exploring = 0;
  for_each_stated_chance(candidate, runs, terms, [&](double stated, Interval legal, double share) {
    if (gap_to(legal, stated) <= tolerance) return;
    ++wrong;
    lack_exploring += gap_to(legal, stated + share) <= tolerance ? 1 : 0;
  });
  if (wrong == 0) return {};
  if (2 * lack_exploring > wrong)
    return KnownBug{"propensity-without-exploring", "the stated chance lacks its ε/K"};
  return KnownBug{"wrong-propensity", "the stated chances are not those with which it draws"};
}

}  // namespace banditcheck
