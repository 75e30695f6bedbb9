#include <banditcheck/checks/conformance/explain/candidates.hpp>
#include <banditcheck/checks/conformance/explain/exact_sieve.hpp>
#include <banditcheck/checks/conformance/explain/excerpt.hpp>
#include <banditcheck/checks/conformance/explain/fit.hpp>
#include <banditcheck/checks/conformance/explain/joint_fit.hpp>
#include <banditcheck/checks/conformance/explain/legal_moves.hpp>
#include <banditcheck/checks/conformance/explain/yardstick.hpp>
#include <banditcheck/checks/conformance/runs/opening.hpp>
#include <banditcheck/checks/system/parallel.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

namespace banditcheck {
namespace {

/// Any moves fit a quota that no run gets past.
bool is_ever_met(double quota, const Episodes& runs) {
  return std::ranges::any_of(runs, [quota](const Episode& run) {
    std::vector<double> plays(run.setup.actions);
    for (const Round& round : run.rounds) ++plays[round.action];
    return plays.size() > 1 && std::ranges::min(plays) >= quota;
  });
}

/// With a far enough number, almost any policy takes turns whatever it is paid.
bool fits_any_rewards(const Explanation& found, const Episodes& runs, const Terms& terms) {
  return std::ranges::all_of(runs, [&](Episode run) {
    for (Round& round : run.rounds)
      round.reward = run.setup.rewards.low + run.setup.rewards.high - round.reward;
    return allows_all_moves(found, {&run, 1}, terms);
  });
}

std::optional<DialValues> fitting_values(const Form& form, const DialValues& guess,
                                         const Episodes& runs, const Terms& terms) {
  if (allows_all_moves(form.start, runs, terms)) return form.written();
  if (form.dials.empty()) return {};
  if (form.dials.size() > 1) return fit_jointly(form, guess, runs, form.start.under(terms));
  const auto value = fit_number(form, runs, form.start.under(terms));
  const Dial& dial = form.dials.front();
  if (!value || (dial.counts_plays && !dial.factor_of && dial.written == std::floor(dial.written) &&
                 !is_ever_met(*value, runs)))
    return {};
  return DialValues{*value};
}

}  // namespace

Diagnosis ExactSieve::survivors(const Episodes& runs) {
  update(runs);
  while (entries_.empty() && (!is_quick || next_rung_ < Rungs::quick)) {
    auto forms = rungs_.rung(next_rung_++, runs);
    if (!forms) break;
    for (Form& form : *forms) entries_.push_back({std::move(form)});
    update(runs);
  }
  Diagnosis found = shortlist();
  const std::string own_key = Explanation{{request_.terms.policy}}.key();
  const auto itself = std::ranges::find(found, own_key, &Explanation::key);
  is_blameless_ = request_.has_definition && (!request_.deviates || itself != found.end());
  if (!is_blameless_) return found;
  // Every mutant that changes nothing would fit such moves too.
  std::erase_if(found,
                [&](const Explanation& one) { return one.steps > 0 || one.key() == own_key; });
  if (request_.deviates)
    found.insert(found.begin(), {{request_.terms.policy}, Explanation::Kind::itself});
  return found;
}

Explanation ExactSieve::with_ranges(const Explanation& found, const Episodes& runs) {
  if (is_blameless_ || is_constant(found)) return found;
  const Episodes excerpt = excerpt_of(runs, whole_ ? 1'200'000 : 60'000);
  Form form = opened_for_ranges(found);
  for (const Dial& dial : form.dials)
    form.start.fits.push_back(
        {dial.name(), range_of_number({found, {dial}}, excerpt, found.under(request_.terms))});
  return form.start;
}

void ExactSieve::refit(Entry& entry, const Episodes& runs) const {
  const Terms& terms = request_.terms;
  try {
    entry.is_new = !entry.found ||
                   !allows_all_moves(*entry.found, std::span(runs).subspan(runs_tried_), terms);
    if (!entry.is_new) return;
    const auto values = fitting_values(entry.form, entry.values, runs, terms);
    entry.found = values ? entry.form.with(*values) : std::nullopt;
    entry.values = values.value_or(DialValues());
  } catch (const std::invalid_argument&) {
    entry.found.reset();  // It is past a limit at these sizes.
  }
}

bool ExactSieve::earns_its_steps(const Explanation& found, const Episodes& runs) {
  const bool stands_still = next_rung_ == 1;
  if (!request_.has_definition && !stands_still && fits_any_rewards(found, runs, request_.terms))
    return false;
  // A program is steered to where a lucky fit would fail, and a log cannot be.
  // One slip in the user's own definition is likely enough to need no such evidence.
  if (!whole_ || (found.kind == Explanation::Kind::mutant && found.concessions.flags().empty()))
    return true;
  if (!yardstick_) yardstick_.emplace(runs, request_.terms);
  return yardstick_->is_met_by(found);
}

void ExactSieve::update(const Episodes& runs) {
  std::atomic<bool> stop = false;
  for_each_in_parallel(std::ssize(entries_), request_.terms.threads, stop,
                       [&](Count item, unsigned /*worker*/) {
                         refit(entries_[static_cast<std::size_t>(item)], runs);
                       });
  runs_tried_ = runs.size();
  std::map<std::string, std::size_t> places;
  Diagnosis news;
  for (const Entry& entry : entries_) {
    if (entry.found && entry.is_new && places.emplace(entry.found->key(), news.size()).second)
      news.push_back(*entry.found);
  }
  std::vector<bool> explains = sift(whole_ ? whole_ : log_of(runs), news, request_);
  for (std::size_t place = 0; place < news.size(); ++place)
    explains[place] =
        explains[place] && (news[place].steps == 0 || earns_its_steps(news[place], runs));
  std::erase_if(entries_, [&](const Entry& entry) {
    return !entry.found || struck_.contains(entry.found->key()) ||
           (entry.is_new && !explains[places.at(entry.found->key())]);
  });
}

// Many are one policy in other words, so of each lesser kind only the first few are offered.
Diagnosis ExactSieve::shortlist() const {
  std::multimap<int, const Explanation*> by_steps;
  for (const Entry& entry : entries_) {
    if (entry.found) by_steps.emplace(entry.found->steps, &*entry.found);
  }
  const int most_of_a_kind = request_.has_definition ? 3 : 5;
  std::map<Explanation::Kind, int> counts;
  std::set<std::string> seen;
  Diagnosis found;
  for (const Explanation* one : std::views::values(by_steps)) {
    const auto& bug = one->behaviour.bug;
    const bool is_lesser = one->steps > (bug ? 1 : 0);
    if (seen.insert(bug ? bug->name : one->key()).second &&
        (!is_lesser || ++counts[one->kind] <= most_of_a_kind))
      found.push_back(*one);
  }
  return found;
}

}  // namespace banditcheck
