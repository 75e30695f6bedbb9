#include <banditcheck/checks/conformance/explain/batch_sizes.hpp>
#include <banditcheck/checks/conformance/explain/candidates.hpp>
#include <banditcheck/checks/conformance/explain/descent.hpp>
#include <banditcheck/checks/conformance/explain/excerpt.hpp>
#include <banditcheck/checks/conformance/explain/fit.hpp>
#include <banditcheck/checks/conformance/explain/legal_moves.hpp>
#include <banditcheck/checks/conformance/explain/rungs.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>

#include <algorithm>
#include <array>
#include <iterator>
#include <limits>
#include <map>
#include <ranges>
#include <set>
#include <utility>

namespace banditcheck {
namespace {

template <class Item>
std::vector<Item> chained(std::vector<Item> first, std::vector<Item> second) {
  std::ranges::move(second, std::back_inserter(first));
  return first;
}

std::vector<Form> unfitted(const Diagnosis& starts) {
  std::vector<Form> forms;
  for (const Explanation& start : starts) forms.push_back({start});
  return forms;
}

/// `warm` is left to the shapes, and so is any quota beside a mistake.
std::vector<Form> with_one_dial(const Diagnosis& starts) {
  std::vector<Form> forms;
  for (const Explanation& start : starts) {
    std::vector<Dial> dials = opened(start).dials;
    // Bisection is drawn to the lengths at which any move is legal, so those are left to the joint
    // fit.
    if (dials.size() > 1) std::erase_if(dials, [](const Dial& dial) { return dial.sets_quota; });
    if (start.kind == Explanation::Kind::policy) {
      std::ranges::copy_if(
          dials_in(start.base->definition), std::back_inserter(dials),
          [](const Dial& dial) { return dial.counts_plays && dial.let != "warm"; });
    }
    if (dials.empty()) forms.push_back({start});
    for (const Dial& dial : dials) forms.push_back({start, {dial}});
  }
  return forms;
}

std::vector<Form> with_several_dials(const Diagnosis& starts) {
  constexpr std::size_t most_dials = 4;
  std::vector<Form> forms;
  for (const Explanation& start : starts) {
    Form form = opened(start);
    if (form.dials.size() > 1 && form.dials.size() <= most_dials) forms.push_back(std::move(form));
  }
  return forms;
}

bool makes_one_move(const Episodes& runs, const Terms& terms) {
  return allows_all_moves(constant_candidate(runs, terms), runs, terms);
}

/// Whether its runs take so much memory that only the definition's own variants are affordable.
bool has_huge_runs(const Episodes& runs) {
  return !runs.empty() && runs.front().setup.actions * runs.front().setup.contexts > 10'000;
}

/// The rounds up to the last illegal move of any run.
Count unruly_rounds(const Mutant& candidate, const Episodes& runs, const Terms& terms) {
  Count rounds = 0;
  for (const Episode& run : runs) {
    for_each_illegal_move(candidate, run, terms, [&rounds](Count before, double /*excess*/) {
      rounds = std::max(rounds, before + 1);
      return true;
    });
  }
  return rounds;
}

}  // namespace

std::optional<std::vector<Form>> Rungs::rung(std::size_t number, const Episodes& runs) {
  constexpr std::array makers{
      &Rungs::standing_still, &Rungs::plainest,           &Rungs::in_batches,
      &Rungs::others_fitted,  &Rungs::fitted_jointly,     &Rungs::others_with_a_bug,
      &Rungs::rounded_finely, &Rungs::rounded_coarsely,   &Rungs::in_batches_fitted_jointly,
      &Rungs::bugs_fitted,    &Rungs::miswritings_fitted, &Rungs::warmed_up};
  if (number >= (request_.deviates ? makers.size() : 2)) return {};
  return (this->*makers.at(number))(runs);
}

std::optional<Explanation> Rungs::nearest(const Episodes& runs) {
  rank_catalogue(runs);
  // No value of its numbers fits, so they have no ranges.
  if (nearest_) nearest_->fits.clear();
  return nearest_;
}

// Countless policies never leave their first action, so only the commonest cause is offered.
Rungs::Forms Rungs::standing_still(const Episodes& runs) {
  const Terms& terms = request_.terms;
  if (request_.has_definition || request_.needs_features || !makes_one_move(runs, terms)) return {};
  const Explanation usual{{with_lateness(read_policy("ucb1"), terms.policy->lateness())}};
  return unfitted(chained({constant_candidate(runs, terms)},
                          with_each_mistake({usual}, Mistakes::known_bugs, request_)));
}

Rungs::Forms Rungs::plainest(const Episodes& runs) {
  if (!request_.has_definition) return with_one_dial(all_shapes(runs));
  Forms named = unfitted(
      chained(catalogue_candidates(request_, false), {constant_candidate(runs, request_.terms)}));
  if (!request_.deviates) return named;
  const Diagnosis bugs =
      with_each_mistake({{{request_.terms.policy}}}, Mistakes::known_bugs, request_);
  return chained(chained(std::move(named), with_one_dial(near_shapes(runs))), unfitted(bugs));
}

Rungs::Forms Rungs::others_fitted(const Episodes& runs) {
  if (!request_.has_definition) return {};
  const Diagnosis others = has_huge_runs(runs)
                               ? Diagnosis()
                               : in_each_shape(catalogue_candidates(request_, false), runs);
  return chained(
      with_one_dial(others),
      unfitted(with_each_mistake({{{request_.terms.policy}}}, Mistakes::miswritings, request_)));
}

Rungs::Forms Rungs::fitted_jointly(const Episodes& runs) {
  return with_several_dials(request_.has_definition ? near_shapes(runs) : all_shapes(runs));
}

Rungs::Forms Rungs::others_with_a_bug(const Episodes& runs) {
  if (!request_.tries_mistakes) return {};
  Diagnosis shapes = near_shapes(runs);
  std::erase_if(shapes, [](const Explanation& shape) { return shape.steps == 0; });
  if (!request_.has_definition)
    shapes = chained(catalogue_candidates(request_, false), std::move(shapes));
  return unfitted(with_each_mistake(shapes, Mistakes::known_bugs, request_));
}

Rungs::Forms Rungs::rounded_finely(const Episodes& runs) {
  return at_tolerance({1, 100'000}, runs);
}

Rungs::Forms Rungs::rounded_coarsely(const Episodes& runs) { return at_tolerance({1, 1000}, runs); }

Rungs::Forms Rungs::at_tolerance(const Rational& tolerance, const Episodes& runs) {
  if (tolerance <= request_.terms.leniency.tolerance) return {};
  Diagnosis shapes = near_shapes(runs);
  for (Explanation& shape : shapes) shape.concessions.tolerance = tolerance;
  return with_one_dial(shapes);
}

Rungs::Forms Rungs::in_batches(const Episodes& runs) {
  const Diagnosis shapes = request_.has_definition ? near_shapes(runs) : all_shapes(runs);
  // A batch hides which policy is nearest, so the first of the catalogue stands in for all.
  const Diagnosis probes(shapes.begin(), shapes.begin() + (shapes.empty() ? 0 : 1));
  for (const Count batch : likely_batches(probes, runs, request_.terms, slipping_gauge)) {
    for (const Explanation& shape : shapes) batched_.push_back(with_batch(shape, batch));
  }
  return with_one_dial(batched_);
}

Rungs::Forms Rungs::in_batches_fitted_jointly(const Episodes& /*runs*/) {
  return with_several_dials(batched_);
}

Rungs::Forms Rungs::bugs_fitted(const Episodes& runs) {
  if (!request_.tries_mistakes) return {};
  return with_one_dial(with_each_mistake(near_shapes(runs), Mistakes::known_bugs, request_));
}

Rungs::Forms Rungs::miswritings_fitted(const Episodes& runs) {
  if (!request_.tries_mistakes || has_huge_runs(runs)) return {};
  Diagnosis shapes = near_shapes(runs, 2);
  std::erase_if(shapes, [this](const Explanation& shape) {
    return shape.steps > (request_.has_definition ? 0 : 1);
  });
  return with_one_dial(with_each_mistake(shapes, Mistakes::miswritings, request_));
}

Rungs::Forms Rungs::warmed_up(const Episodes& runs) {
  std::size_t longest = 0;
  for (const Episode& run : runs) longest = std::max(longest, run.rounds.size());
  Terms lenient = request_.terms;
  lenient.leniency.warm_start = std::min<Count>(300, static_cast<Count>(longest / 8));
  Forms warmed;
  if (lenient.leniency.warm_start <= request_.terms.leniency.warm_start) return warmed;
  for (Form& form : with_one_dial(near_shapes(runs))) {
    DialValues values = form.written();
    if (!allows_all_moves(form.start, runs, lenient)) {
      const auto value = form.dials.empty() ? std::nullopt : fit_number(form, runs, lenient);
      if (!value) continue;
      values = {*value};
    }
    form.start.concessions.warm_start = unruly_rounds(form.at(values), runs, request_.terms);
    warmed.push_back(std::move(form));
  }
  return warmed;
}

Diagnosis Rungs::all_shapes(const Episodes& runs) const {
  return in_each_shape(catalogue_candidates(request_, false), runs);
}

Diagnosis Rungs::near_shapes(const Episodes& runs, std::size_t most_policies) {
  if (request_.has_definition) return in_each_shape({{{request_.terms.policy}}}, runs);
  rank_catalogue(runs);
  // A bug can take the commonest policy far down the ranking.
  Diagnosis near;
  for (const Explanation& policy : ranking_) {
    if (policy.name() == "ucb1") {
      near.insert(near.begin(), policy);
    } else if (std::cmp_less(&policy - ranking_.data(), most_policies)) {
      near.push_back(policy);
    }
  }
  return in_each_shape(near, runs);
}

void Rungs::rank_catalogue(const Episodes& runs) {
  constexpr double cost_of_a_step = 10;
  if (!ranking_.empty()) return;
  const Episodes excerpt = excerpt_of(runs, 1500);
  std::multimap<double, Explanation> by_loss;
  double least = std::numeric_limits<double>::infinity();
  for (const Explanation& policy : catalogue_candidates(request_, false)) {
    double own_least = std::numeric_limits<double>::infinity();
    for (const Explanation& shape : in_each_shape({policy}, runs)) {
      const Form form = opened(shape);
      const Descent descent(form, [&](const Mutant& trial) {
        return log_loss_of(trial, excerpt, request_.terms, slipping_gauge).nats;
      });
      const FitPoint best = descent.descend(descent.scan(descent.at(form.written())), 0.5, 0.1);
      const double loss =
          best.loss + cost_of_a_step * (shape.steps + (best.values == form.written() ? 0 : 1));
      own_least = std::min(own_least, loss);
      if (loss < least) nearest_ = form.with(descent.round_off(best, cost_of_a_step, 0.1).values);
      least = std::min(least, loss);
    }
    by_loss.emplace(own_least, policy);
  }
  std::ranges::copy(std::views::values(by_loss), std::back_inserter(ranking_));
}

}  // namespace banditcheck
