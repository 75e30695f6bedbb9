#include <banditcheck/checks/conformance/explain/chance_sieve.hpp>
#include <banditcheck/checks/conformance/explain/excerpt.hpp>
#include <banditcheck/checks/conformance/explain/fresh_bets.hpp>
#include <banditcheck/checks/conformance/explain/legal_moves.hpp>
#include <banditcheck/checks/conformance/explain/stated_fit.hpp>
#include <banditcheck/checks/conformance/explain/yardstick.hpp>
#include <banditcheck/checks/conformance/runs/opening.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <ranges>

namespace banditcheck {
namespace {

/// A few rounds are enough. Empty if no chances are stated.
Episodes with_stated_chances(const Episodes& runs) {
  Episodes stated = excerpt_of(runs, 2500);
  return states_chances(stated) ? stated : Episodes();
}

/// In nats. It is about four standard errors.
double reach_of_a_range(double noise) { return 8 + noise / 3; }

/// A number that has run off towards 0 or infinity makes it some other policy in disguise.
bool has_run_off(const Entrant& entrant) {
  for (std::size_t dial = 0; dial < entrant.form.dials.size(); ++dial) {
    const double written = std::abs(entrant.form.dials[dial].written);
    const double size = std::abs(entrant.point.values[dial]);
    if (size < 1e-5 * written || size > 1e5 * std::max(1.0, written)) return true;
  }
  return false;
}

bool is_news(const Explanation& found, const Diagnosis& earlier) {
  return std::ranges::none_of(earlier, [&found](const Explanation& other) {
    const auto& bug = found.behaviour.bug;
    const auto& other_bug = other.behaviour.bug;
    return bug && other_bug ? bug->name == other_bug->name : !bug && found.key() == other.key();
  });
}

}  // namespace

Diagnosis ChanceSieve::survivors(const Episodes& runs) {
  if (field_.empty()) field_ = qualifiers(runs, request_);
  const Heat heat = final_heat(runs);
  heat.measure_all(field_);
  heat.run(field_, 3, 0.12, 0.04);
  const Episodes stated = with_stated_chances(runs);
  Diagnosis found = by_stated_chances(stated, heat);
  return found.empty() ? by_moves(stated, heat) : found;
}

void ChanceSieve::strike(const Explanation& refuted) {
  struck_.insert(refuted.key());
  field_.clear();
}

Explanation ChanceSieve::with_ranges(const Explanation& found, const Episodes& runs) {
  const auto is_known = [](const NumberRange& fit) { return fit.values.low < fit.values.high; };
  if (std::ranges::any_of(found.fits, is_known) || found.kind == Explanation::Kind::symptom)
    return found;
  Form form = opened_for_ranges(found);
  if (form.dials.empty()) return form.start;
  const Heat heat = final_heat(runs);
  const Descent descent = heat.descent_of(form);
  const LogLoss loss = heat.loss_of(found.behaviour);
  const double allowed = reach_of_a_range(loss.noise);
  const bool is_slow = loss.noise > 0;
  for (std::size_t dial = 0; dial < form.dials.size(); ++dial)
    form.start.fits.push_back(
        {form.dials[dial].name(), descent.range({form.written(), loss.nats}, dial, allowed,
                                                is_slow ? 0.15 : 0.02, is_slow ? 2 : 4)});
  return form.start;
}

std::optional<Explanation> ChanceSieve::nearest(const Episodes& runs) {
  if (field_.empty()) survivors(runs);
  const auto best = field_.empty() ? std::nullopt : rounded(field_.front(), final_heat(runs));
  // Its mistake has not withstood the bets, so it is not named.
  return best ? std::optional(Explanation{{best->base}}) : std::nullopt;
}

Heat ChanceSieve::final_heat(const Episodes& runs) const {
  const bool has_draws = std::ranges::any_of(field_, &Entrant::has_draws);
  // With features no two rounds share a law, but the draws are cheap.
  const Count hits = request_.terms.features() == FeatureShape::none ? 3 : 10;
  return {excerpt_of(runs, has_draws ? (struck_.empty() ? 18'000 : 30'000) : 200'000, has_draws),
          request_.terms, hits};
}

// Where laws are estimated by draws, a fit gains from their noise too. Bets cannot.
bool ChanceSieve::is_as_good_as_fitted(const Explanation& plain, const Entrant& entrant,
                                       const Heat& heat) const {
  const double excess = heat.loss_of(plain.behaviour).nats - entrant.point.loss;
  if (excess <= reach_of_a_range(entrant.noise)) return true;
  if (!(excess <= 3 * entrant.noise)) return false;
  Terms terms = request_.terms;
  terms.alpha = 0.01;
  return withstands(plain, std::array{entrant.form.at(entrant.point.values)}, heat.runs(), terms);
}

std::optional<Explanation> ChanceSieve::rounded(Entrant entrant, const Heat& heat) const {
  const Form& form = entrant.form;
  const bool may_be_as_written = !struck_.contains(form.start.key());
  if (form.dials.empty() || (may_be_as_written && is_as_good_as_fitted(form.start, entrant, heat)))
    return form.start;
  if (has_run_off(entrant)) return {};
  // Once a judge has refuted a round number, a less round one is called for.
  const double allowed = struck_.empty() ? 3 : 1.5;
  if (entrant.has_draws()) heat.sharpened(struck_.empty() ? 4 : 8).polish(entrant);
  const auto& surface = entrant.surface;
  if (!surface || !std::isfinite(surface->loss_at(entrant.point.values)))
    return form.with(heat.descent_of(form).round_off(entrant.point, allowed, 0.03).values);
  const Descent smooth(form,
                       [&surface](const DialValues& values) { return surface->loss_at(values); });
  return form.with(smooth.round_off(smooth.at(entrant.point.values), allowed, 0.03).values);
}

bool ChanceSieve::holds_up(const Explanation& found, const Heat& heat) const {
  if (struck_.contains(found.key())) return false;
  if (!request_.has_definition && found.steps > 0 &&
      leaves_moves_to_ties(found, log_of(heat.runs()), request_.terms))
    return false;
  std::vector<Mutant> others;
  for (const Entrant& entrant :
       field_ | std::views::take(found.behaviour.policy->has_draws() ? 2 : 6)) {
    if (!entrant.has_draws() || found.behaviour.policy->has_draws())
      others.push_back(entrant.form.at(entrant.point.values));
  }
  // A wrong explanation misleads more than a missing one. A name has its own judge still to face.
  Terms terms = request_.terms;
  terms.alpha = std::max(terms.alpha, request_.has_definition ? 0.01 : 1e-4);
  return Yardstick(heat.runs(), request_.terms).is_met_by(found) &&
         withstands(found, others, heat.runs(), terms);
}

Diagnosis ChanceSieve::by_stated_chances(const Episodes& stated, const Heat& heat) const {
  Diagnosis found;
  const std::string own_key =
      request_.has_definition ? Explanation{{request_.terms.policy}}.key() : "";
  for (const Entrant& entrant : field_ | std::views::take(stated.empty() ? 0 : 8)) {
    if (!found.empty() && entrant.form.start.steps > found.front().steps) continue;
    const auto fitted = fit_stated_chances(entrant.form, entrant.point.values, stated, request_);
    // The chances are right, so the fault is in the draws.
    if (fitted && fitted->key() == own_key) return {};
    if (fitted && is_news(*fitted, found) && holds_up(*fitted, heat)) found.push_back(*fitted);
  }
  return found;
}

Diagnosis ChanceSieve::by_moves(const Episodes& stated, const Heat& heat) const {
  constexpr double least_gain = 5;
  const Terms& terms = request_.terms;
  const double ceiling = request_.has_definition ? heat.loss_of({terms.policy}).nats - least_gain
                                                 : std::numeric_limits<double>::infinity();
  Diagnosis found;
  double most_cost = field_.empty() ? 0 : field_.front().cost() + 15 + field_.front().noise;
  for (const Entrant& entrant : field_ | std::views::take(4)) {
    if (entrant.cost() > most_cost) break;
    auto one = rounded(entrant, heat);
    if (!one || !is_news(*one, found)) continue;
    const auto misstatement = one->kind == Explanation::Kind::policy
                                  ? bug_in_stated_chances(one->behaviour, stated, terms)
                                  : std::nullopt;
    if ((!misstatement && entrant.point.loss > ceiling) || !holds_up(*one, heat)) continue;
    if (misstatement) {
      one->kind = Explanation::Kind::symptom;
      one->behaviour.bug = misstatement;
      one->fits.clear();
    }
    if (found.empty()) most_cost = entrant.cost() + (one->steps == 0 ? 2 : 5 + entrant.noise / 2);
    found.push_back(std::move(*one));
  }
  return found;
}

}  // namespace banditcheck
