#include <banditcheck/checks/conformance/explain/form.hpp>
#include <banditcheck/checks/conformance/explain/roundest.hpp>
#include <banditcheck/checks/conformance/mutants/rewrites.hpp>
#include <banditcheck/checks/conformance/mutants/written_numbers.hpp>
#include <banditcheck/checks/text/numbers.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <ranges>

namespace banditcheck {
namespace {

/// Whether it follows from the clock, the sizes and the numbers, as a rate or a level does.
bool is_schedule(const Syntax& formula, const std::vector<WrittenNumber>& numbers) {
  static const Strings sizes{"t", "round", "completed", "horizon", "T", "L", "K", "Z"};
  if (formula.kind == Syntax::Kind::name)
    return std::ranges::count(sizes, formula.symbol) > 0 ||
           std::ranges::count(numbers, formula.symbol, &WrittenNumber::name) > 0;
  return std::ranges::all_of(formula.operands,
                             [&](const Syntax& part) { return is_schedule(part, numbers); });
}

/// A word such as `first` in `unseen=first` stands for a number that nothing may read.
bool is_read(Definition definition, const std::string& let) {
  bool is_found = false;
  definition.for_each_formula([&](const std::string& /*place*/, Syntax& formula) {
    is_found = is_found || names_word(formula, let);
  });
  return is_found;
}

/// Directly, or through one other `let`.
bool is_read_by_play(const Definition& definition, const std::string& let) {
  return std::ranges::any_of(definition.phases, [&](const PhaseDefinition& phase) {
    const auto leads_to_it = [&](const NamedFormula& other) {
      return names_word(phase.formula, other.name) && names_word(other.formula, let);
    };
    return phase.rule == Rule::play &&
           (names_word(phase.formula, let) || std::ranges::any_of(definition.lets, leads_to_it));
  });
}

bool moves_by_odds(const Dial& dial, double value) {
  return dial.written > 0.75 && dial.written < 1 && value < 1;
}

/// It is the 50 in `50*sqrt(t)`, `50/t` and `min(1, 50/t)`, or else a new 1 in front.
Dial factor_dial(const NamedFormula& let) {
  Syntax pattern = let.formula;
  const bool is_capped = pattern.symbol == "min" && pattern.operands.size() == 2 &&
                         number_written(pattern.operands[0]);
  Syntax& scaled = is_capped ? pattern.operands[1] : pattern;
  const bool is_product =
      scaled.is(Syntax::Kind::infix, "*") || scaled.is(Syntax::Kind::infix, "/");
  const auto factor = is_product ? number_written(scaled.operands[0]) : std::nullopt;
  if (factor) {
    scaled.operands[0] = parse_formula("_factor");
  } else {
    scaled = from_pattern("_factor*X", {{"X", scaled}});
  }
  return {let.name, factor.value_or(1), false, std::move(pattern)};
}

std::string text_of_let(const Definition& definition, const std::string& name) {
  const auto let = std::ranges::find(definition.lets, name, &NamedFormula::name);
  return let == definition.lets.end() ? "" : to_text(let->formula);
}

/// The round number that a double stands for.
std::string round_text(double value) {
  const Rational size = roundest_in({std::abs(value) * (1 - 1e-14), std::abs(value) * (1 + 1e-14)});
  return exact_text(value < 0 ? -size : size);
}

void set_let(Definition& definition, const Dial& dial, const std::string& number) {
  std::ranges::find(definition.lets, dial.let, &NamedFormula::name)->formula =
      parse_formula(dial.formula_with(number));
}

Form with_dials_if(Explanation start, const std::function<bool(const Dial&)>& is_wanted) {
  Form form{std::move(start)};
  const Definition& base = form.start.base->definition;
  for (Dial& dial : dials_in(base)) {
    if (is_wanted(dial) && text_of_let(base, dial.let) ==
                               text_of_let(form.start.behaviour.policy->definition, dial.let))
      form.dials.push_back(std::move(dial));
  }
  return form;
}

}  // namespace

std::string Dial::name() const { return (factor_of ? "factor of " : "") + option_name_of(let); }

std::string Dial::formula_with(const std::string& number) const {
  return factor_of ? to_text(substitute(*factor_of, {{"_factor", parse_formula(number)}})) : number;
}

double Dial::moved(double value, double step) const {
  const double scaled = value * std::exp(std::clamp(step, -30.0, 30.0));
  return moves_by_odds(*this, value) ? scaled / (1 - value + scaled) : scaled;
}

double Dial::step_between(double from, double to) const {
  if (from == to) return 0;
  return std::log(to / from * (moves_by_odds(*this, from) ? (1 - from) / (1 - to) : 1));
}

std::vector<Dial> dials_in(const Definition& definition) {
  constexpr std::size_t most_dials = 12;
  const std::vector<WrittenNumber> numbers = numbers_in(definition);
  std::vector<Dial> dials;
  for (const WrittenNumber& number : numbers) {
    if (number.is_option() && dials.size() < most_dials && is_read(definition, number.name))
      dials.push_back({number.name, number.value, number.counts_plays});
  }
  std::vector<Dial> factors;
  for (const NamedFormula& let : definition.lets) {
    if (!let.formula.operands.empty() && !number_written(let.formula) &&
        is_schedule(let.formula, numbers))
      factors.push_back(factor_dial(let));
  }
  // Where there are several, they are steps of a calculation, and no options.
  if (factors.size() == 1) dials.push_back(factors.front());
  for (Dial& dial : dials) dial.sets_quota = is_read_by_play(definition, dial.let);
  return dials;
}

DialValues Form::written() const {
  DialValues values;
  for (const Dial& dial : dials) values.push_back(dial.written);
  return values;
}

Mutant Form::at(const DialValues& values) const {
  Mutant trial = start.behaviour;
  if (values == written()) return trial;
  Definition changed = trial.policy->definition;
  for (std::size_t i = 0; i < dials.size(); ++i)
    set_let(changed, dials[i], fmt::format("{}", values[i]));
  trial.policy = std::make_shared<CompiledPolicy>("", std::move(changed));
  return trial;
}

std::optional<Explanation> Form::with(const DialValues& values) const {
  Explanation found = start;
  Definition changed = start.behaviour.policy->definition;
  for (std::size_t i = 0; i < dials.size(); ++i) {
    if (values[i] == dials[i].written) continue;
    const std::string number = round_text(values[i]);
    found.base = with_option(*found.base, dials[i].let, dials[i].formula_with(number));
    if (!found.base) return {};
    set_let(changed, dials[i], number);
    found.fits.push_back({dials[i].name(), {values[i], values[i]}});
    ++found.steps;
  }
  if (found.base == start.base) return found;
  if (found.kind == Explanation::Kind::policy) {
    found.behaviour.policy = found.base;
  } else {
    found.kind = Explanation::Kind::policy_with_bug;
    found.behaviour.policy = std::make_shared<CompiledPolicy>(found.base->name, std::move(changed));
  }
  return found;
}

Form opened(Explanation start) {
  return with_dials_if(std::move(start), [](const Dial& dial) { return !dial.counts_plays; });
}

Form opened_for_ranges(const Explanation& found) {
  const auto was_fitted = [&found](const Dial& dial) {
    return std::ranges::count(found.fits, dial.name(), &NumberRange::name) > 0;
  };
  Form form = with_dials_if(found, was_fitted);
  if (found.kind == Explanation::Kind::policy) {
    std::ranges::copy_if(opened(found).dials, std::back_inserter(form.dials),
                         [&](const Dial& dial) {
                           return !was_fitted(dial) && dial.written != 0 && !dial.factor_of;
                         });
  }
  form.start.fits.clear();
  return form;
}

}  // namespace banditcheck
