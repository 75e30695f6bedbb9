#include <banditcheck/checks/conformance/explain/batch_sizes.hpp>
#include <banditcheck/checks/conformance/explain/candidates.hpp>
#include <banditcheck/checks/conformance/explain/excerpt.hpp>
#include <banditcheck/checks/conformance/explain/heats.hpp>
#include <banditcheck/checks/conformance/explain/yardstick.hpp>
#include <banditcheck/checks/conformance/mutants/written_numbers.hpp>
#include <banditcheck/checks/system/parallel.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <map>
#include <ranges>
#include <set>

namespace banditcheck {
namespace {

void keep_if_cheaper(Entrant& entrant, FitPoint point) {
  const double before = entrant.cost();
  std::swap(entrant.point, point);
  if (!(entrant.cost() < before)) entrant.point = std::move(point);
}

Entrants entrants_for(const Diagnosis& starts) {
  constexpr std::size_t most_dials = 4;
  Entrants field;
  for (const Explanation& start : starts) {
    Form form = opened(start);
    if (form.dials.size() > most_dials)
      form.dials.erase(form.dials.begin() + most_dials, form.dials.end());
    field.push_back({std::move(form)});
  }
  return field;
}

/// The parent with that number in its dial, if a miswriting changes no more than one of those.
std::optional<Entrant> as_retuning(const Entrant& parent, const Explanation& miswritten) {
  for (std::size_t dial = 0; dial < parent.form.dials.size() && !miswritten.behaviour.bug; ++dial) {
    const auto& lets = miswritten.behaviour.policy->definition.lets;
    const auto let = std::ranges::find(lets, parent.form.dials[dial].let, &NamedFormula::name);
    const auto number = let == lets.end() || parent.form.dials[dial].factor_of
                            ? std::nullopt
                            : number_written(let->formula);
    if (!number || *number == parent.form.dials[dial].written) continue;
    Entrant retuned{parent.form, parent.point};
    retuned.point.values[dial] = *number;
    return retuned;
  }
  return {};
}

/// They begin at the numbers that their parent has reached.
Entrants offspring_of(const Entrant& parent, const Diagnosis& starts) {
  Entrants field = entrants_for(starts);
  for (Entrant& child : field) {
    if (auto retuned = as_retuning(parent, child.form.start)) {
      child = std::move(*retuned);
      continue;
    }
    for (std::size_t dial = 0; dial < child.form.dials.size(); ++dial) {
      const auto same =
          std::ranges::find(parent.form.dials, child.form.dials[dial].let, &Dial::let);
      if (same != parent.form.dials.end())
        child.point.values[dial] =
            parent.point.values[static_cast<std::size_t>(same - parent.form.dials.begin())];
    }
  }
  return field;
}

class Qualifying {
 public:
  Qualifying(const Episodes& runs, const DiagnosisRequest& request)
      : runs_(runs), request_(request), first_(excerpt_of(runs, 1500, true), request.terms, 2) {}

  Entrants run() {
    const Diagnosis shapes = all_shapes();
    enter(entrants_for(shapes), true);
    const Entrants plain = field_;
    first_.run(field_, 4, 0.6, 0.15);
    if (field_.empty()) return {};
    const Entrant leader = field_.front();
    add_mistakes(plain, leader);
    add_batches(shapes, leader, plain);
    first_.run(field_, 6, 0.6, 0.15);
    add_slips();
    const Heat second(excerpt_of(runs_, 6000, true), request_.terms, 3);
    second.measure_all(field_);
    second.run(field_, 4, 0.3, 0.08);
    return std::move(field_);
  }

 private:
  [[nodiscard]] Diagnosis all_shapes() const {
    Diagnosis policies = catalogue_candidates(request_, true);
    if (!request_.has_definition) return in_each_shape(policies, runs_);
    for (Explanation& other : policies) ++other.steps;
    // Laws of draws among many actions take long to estimate.
    if (!runs_.empty() && runs_.back().setup.actions > 16)
      std::erase_if(policies, [](const Explanation& other) { return other.base->has_draws(); });
    policies.insert(policies.begin(), Explanation{.behaviour = {request_.terms.policy}});
    return in_each_shape(policies, runs_);
  }

  void enter(Entrants more, bool scans_draws) {
    first_.for_each(more, [&](Entrant& entrant) {
      first_.measure(entrant, true);
      if (scans_draws || (!entrant.has_draws() && entrant.form.start.behaviour.bug))
        first_.scan(entrant);
    });
    std::ranges::move(more, std::back_inserter(field_));
  }

  void add_mistakes_of(const Entrant& parent, Mistakes kind) {
    enter(offspring_of(parent, with_each_mistake({parent.form.start}, kind, request_)), false);
  }

  // A bug can take its policy far from the lead, so those that are quick to score are all tried.
  void add_mistakes(Entrants plain, const Entrant& leader) {
    if (request_.has_definition) {
      add_mistakes_of(plain.front(), Mistakes::known_bugs);
      add_mistakes_of(plain.front(), Mistakes::miswritings);
      if (leader.form.start.base != request_.terms.policy)
        add_mistakes_of(leader, Mistakes::known_bugs);
      return;
    }
    sort_by_cost(plain);
    for (const Entrant& parent : plain) {
      const bool is_near = &parent - plain.data() < 2;
      if (is_near || (!parent.has_draws() && parent.form.start.steps == 0))
        add_mistakes_of(parent, Mistakes::known_bugs);
    }
    add_mistakes_of(leader, Mistakes::miswritings);
  }

  // A batch makes a posterior look like a slow learner, so the first policy that has draws is
  // probed too.
  void add_batches(const Diagnosis& shapes, const Entrant& leader, const Entrants& plain) {
    Diagnosis probes{request_.has_definition
                         ? shapes.front()
                         : leader.form.with(leader.point.values).value_or(leader.form.start)};
    const auto drawn = std::ranges::find_if(plain, &Entrant::has_draws);
    if (!request_.has_definition && !leader.has_draws() && drawn != plain.end())
      probes.push_back(drawn->form.start);
    for (const Count batch : likely_batches(probes, runs_, request_.terms, {.hits = 2})) {
      Diagnosis batched;
      for (const Explanation& shape : shapes) batched.push_back(with_batch(shape, batch));

      enter(entrants_for(batched), true);
    }
  }

  // A wrong formula and a slip in drawing may both be there.
  void add_slips() {
    Entrants slipped;
    int parents = 0;
    for (const Entrant& parent : field_) {
      const Explanation& start = parent.form.start;
      if (start.kind != Explanation::Kind::policy && start.behaviour.slip == Slip::none &&
          ++parents <= 3)
        std::ranges::move(offspring_of(parent, with_each_slip(start)), std::back_inserter(slipped));
    }
    enter(std::move(slipped), false);
  }

  const Episodes& runs_;
  const DiagnosisRequest& request_;
  Heat first_;
  Entrants field_;
};

/// Miswritings are many, and most are nearly the same as their policy.
void drop_stragglers(Entrants& field) {
  const Entrant leader = field.front();
  // Numbers that are only roughly fitted may cost this share.
  const double ceiling =
      leader.cost() + 40 + 0.03 * std::min(leader.cost(), 2000.0) + 2 * leader.noise;
  std::size_t load = 0;
  std::erase_if(field, [&](const Entrant& entrant) {
    const Explanation& start = entrant.form.start;
    if (start.kind != Explanation::Kind::policy && !start.behaviour.bug) {
      load += entrant.has_draws() ? 6U : 1U;
      if (load > 24) return true;
    }
    return !(entrant.cost() <= ceiling + entrant.noise) || std::isinf(entrant.cost());
  });
}

}  // namespace

double Entrant::cost() const {
  // Of two formulas with one law, the shorter comes first.
  double total = point.loss + (price_of_a_step + noise) * form.start.steps +
                 1e-4 * static_cast<double>(form.start.change.size());
  for (std::size_t dial = 0; dial < form.dials.size(); ++dial)
    total += point.values[dial] == form.dials[dial].written ? 0 : 3 + noise / 5;
  return total;
}

Descent Heat::descent_of(const Form& form) const {
  return {form, [this](const Mutant& trial) { return loss_of(trial).nats; }};
}

void Heat::measure(Entrant& entrant, bool tries_written) const {
  try {
    const LogLoss loss = loss_of(entrant.form.at(entrant.point.values));
    entrant.point.loss =
        std::isnan(loss.nats) ? std::numeric_limits<double>::infinity() : loss.nats;
    entrant.noise = loss.noise;
  } catch (const std::invalid_argument&) {
    entrant.point.loss = std::numeric_limits<double>::infinity();
  }
  if (tries_written && entrant.point.values != entrant.form.written())
    keep_if_cheaper(entrant, descent_of(entrant.form).at(entrant.form.written()));
}

void Heat::measure_all(Entrants& field) const {
  for_each(field, [this](Entrant& entrant) { measure(entrant, false); });
}

void Heat::scan(Entrant& entrant) const {
  keep_if_cheaper(entrant, descent_of(entrant.form).scan(entrant.point));
}

void Heat::for_each(Entrants& field, const std::function<void(Entrant&)>& work) const {
  std::atomic<bool> stop = false;
  for_each_in_parallel(
      std::ssize(field), terms_.threads, stop,
      [&](Count item, unsigned /*worker*/) { work(field[static_cast<std::size_t>(item)]); });
}

void Heat::step_through_noise(Entrant& entrant) const {
  if (!std::isfinite(entrant.point.loss)) return;
  const Descent descent = descent_of(entrant.form);
  const std::vector<Dial>& dials = entrant.form.dials;
  const auto radii = entrant.surface ? entrant.surface->radii_for(30 + entrant.noise)
                                     : std::vector(dials.size(), 0.6);
  FitPoint next = descent.at(
      entrant.surface.emplace(descent, dials, entrant.point, radii, entrant.noise).lowest());
  if (next.loss < entrant.point.loss + entrant.noise) entrant.point = std::move(next);
}

void Heat::polish(Entrant& entrant) const {
  measure(entrant, false);
  step_through_noise(entrant);
}

void Heat::fit(Entrant& entrant, double stride, double precision) const {
  if (entrant.form.dials.empty()) return;
  const Descent descent = descent_of(entrant.form);
  if (entrant.has_draws()) {
    step_through_noise(entrant);
    step_through_noise(entrant);
  } else {
    keep_if_cheaper(entrant, descent.descend(entrant.point, stride, precision));
  }
  if (entrant.form.start.base->reads.any_of({Input::probability}))
    keep_if_cheaper(entrant, descent.try_round_neighbours(entrant.point));
  if (entrant.point.values != entrant.form.written())
    keep_if_cheaper(entrant, descent.at(entrant.form.written()));
}

void Heat::run(Entrants& field, std::size_t most_fitted, double stride, double precision) const {
  if (field.empty()) return;

  sort_by_cost(field);
  const double limit = 1.2 * field.front().cost();
  const auto is_unmistaken = [](const Entrant& entrant) {
    return entrant.form.start.kind == Explanation::Kind::policy;
  };
  const auto best_plain =
      static_cast<std::size_t>(std::ranges::find_if(field, is_unmistaken) - field.begin());
  for_each(field, [&](Entrant& entrant) {
    const auto place = static_cast<std::size_t>(&entrant - field.data());
    // A mistake can stand in for a number that is a little off, so a plain policy is always fitted.
    const bool is_plain = is_unmistaken(entrant) && entrant.cost() < limit &&
                          (!entrant.has_draws() || place == best_plain);
    if (is_plain || place < most_fitted * (entrant.has_draws() ? 1 : 3) / 2)
      fit(entrant, stride, precision);
  });
  sort_by_cost(field);
  drop_stragglers(field);
}

void sort_by_cost(Entrants& field) {
  std::multimap<double, Entrant> by_cost;
  for (Entrant& entrant : field) {
    const double cost = entrant.cost();
    by_cost.emplace(cost, std::move(entrant));
  }
  std::ranges::move(std::views::values(by_cost), field.begin());
}

Entrants qualifiers(const Episodes& runs, const DiagnosisRequest& request) {
  return Qualifying(runs, request).run();
}

}  // namespace banditcheck
