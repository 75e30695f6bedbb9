#include <banditcheck/checks/conformance/explain/descent.hpp>
#include <banditcheck/checks/conformance/explain/excerpt.hpp>
#include <banditcheck/checks/conformance/explain/fit.hpp>
#include <banditcheck/checks/conformance/explain/joint_fit.hpp>
#include <banditcheck/checks/conformance/explain/legal_moves.hpp>
#include <banditcheck/checks/conformance/explain/log_loss.hpp>

#include <algorithm>
#include <iterator>

namespace banditcheck {
namespace {

/// How far the moves are from being legal, in all. It falls steadily towards the right numbers.
double total_shortfall(const Mutant& candidate, const Episodes& runs, const Terms& terms) {
  double total = 0;
  for (const Episode& run : runs) {
    for_each_illegal_move(candidate, run, terms, [&total](Count /*before*/, double excess) {
      total += excess;
      return true;
    });
  }
  return total;
}

/// Adds the starts of the first few runs that it fails. Returns whether there are any.
bool add_failed_runs(Episodes& telling, const Mutant& candidate, const Episodes& runs,
                     const Terms& terms) {
  const std::size_t before = telling.size();
  for (auto run = runs.rbegin(); run != runs.rend() && telling.size() < before + 3; ++run) {
    if (const auto first = first_illegal_move(candidate, *run, terms))
      telling.push_back(start_of(*run, 2 * *first + 200));
  }
  return telling.size() > before;
}

FitPoint least_shortfall(const Descent& descent, FitPoint best) {
  constexpr double precision = 1e-11;
  best = descent.descend(std::move(best), -0.05, precision);
  // A simplex can stall on a flat stretch, or in a crease.
  for (double before = 3 * best.loss; best.loss > 0 && best.loss < before / 2;) {
    before = best.loss;
    best = descent.descend(descent.scan(std::move(best), false), -0.3, precision);
  }
  return best.loss > 0 ? best : descent.round_off(std::move(best), 0, precision);
}

/// The shortfall is flat in a threshold, which bisection finds all the same.
std::optional<DialValues> with_one_refitted(const Form& form, DialValues values,
                                            const Episodes& runs, const Terms& terms) {
  const auto held = form.with(values);
  for (std::size_t dial = 0; held && dial < values.size(); ++dial) {
    if (form.dials[dial].sets_quota) continue;
    if (const auto value = fit_number({*held, {form.dials[dial]}}, runs, terms)) {
      values[dial] = *value;
      return values;
    }
  }
  return {};
}

}  // namespace

std::optional<DialValues> fit_jointly(const Form& form, const DialValues& guess,
                                      const Episodes& runs, const Terms& terms) {
  constexpr int most_refits = 12;
  Episodes telling = excerpt_of(runs, 1500);
  if (form.start.base->window || std::ranges::any_of(form.dials, &Dial::sets_quota))
    std::ranges::move(excerpt_of_longest(runs, 5000), std::back_inserter(telling));
  const Descent descent(
      form, [&](const Mutant& candidate) { return total_shortfall(candidate, telling, terms); });
  // Unlike the shortfall, the likelihood does not favour numbers that allow any move.
  const Descent rough(form, [&](const Mutant& candidate) {
    return log_loss_of(candidate, telling, terms, slipping_gauge).nats;
  });
  DialValues values =
      guess == form.written()
          ? rough.descend(rough.scan(rough.comb_quotas(rough.at(guess), {0.1}), false), -0.4, 0.01)
                .values
          : guess;
  for (int refits = 0; refits < most_refits; ++refits) {
    const FitPoint start = descent.comb_quotas(descent.at(values), {0.01, 0.0005});

    const FitPoint best = least_shortfall(descent, start);
    if (best.loss > 0) {
      // An earlier fit has held on all runs but the newest, so most of it is likely to be right.
      const auto refitted =
          guess == form.written() ? std::nullopt : with_one_refitted(form, guess, runs, terms);
      return refitted ? refitted : with_one_refitted(form, start.values, runs, terms);
    }
    values = best.values;
    if (!add_failed_runs(telling, form.at(values), runs, terms)) return values;
  }
  return {};
}

}  // namespace banditcheck
