#include <banditcheck/checks/conformance/mutants/written_numbers.hpp>
#include <banditcheck/checks/text/named_options.hpp>

#include <banditcheck/checks/conformance/mutants/rewrites.hpp>
#include <banditcheck/checks/policies/catalogue.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/text/numbers.hpp>
#include <banditcheck/checks/text/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace banditcheck {
namespace {

constexpr std::string_view let_prefix = "let: ";

bool mentions(const Syntax& formula, const std::string& name) {
  return formula.is(Syntax::Kind::name, name) ||
         std::ranges::any_of(formula.operands,
                             [&](const Syntax& operand) { return mentions(operand, name); });
}

std::optional<double> number_meant(const Definition& definition, const Syntax& formula) {
  const auto let = std::ranges::find(definition.lets, formula.symbol, &NamedFormula::name);
  return formula.kind == Syntax::Kind::name && let != definition.lets.end()
             ? number_meant(definition, let->formula)
             : number_written(formula);
}

}  // namespace

std::string short_name_of(const std::string& place) {
  return place.starts_with(let_prefix) ? place.substr(let_prefix.size()) : place;
}

std::optional<double> number_written(const Syntax& formula) {
  if (formula.kind == Syntax::Kind::number) return parse_rational(formula.symbol).to_double();
  if (!formula.is(Syntax::Kind::infix, "/") && formula.kind != Syntax::Kind::negation) return {};
  const auto above = number_written(formula.operands.front());
  const auto below =
      formula.kind == Syntax::Kind::negation ? -1 : number_written(formula.operands.back());
  return above && below && *below != 0 ? std::optional(*above / *below) : std::nullopt;
}

bool is_mere_word(const Definition& definition, const std::string& place) {
  return place.starts_with(let_prefix) &&
         std::ranges::any_of(definition.lets, [&](const NamedFormula& let) {
           return let.formula.is(Syntax::Kind::name, short_name_of(place)) &&
                  number_meant(definition, let.formula);
         });
}

std::vector<WrittenNumber> numbers_in(const Definition& definition) {
  std::vector<WrittenNumber> numbers;
  Definition(definition).for_each_formula([&](const std::string& place, Syntax& formula) {
    const bool is_let = place.starts_with(let_prefix);
    if ((!is_let && !place.ends_with(": explore")) || is_mere_word(definition, place)) return;
    const std::optional<double> value =
        is_let ? number_meant(definition, formula) : number_written(formula);
    const bool counts_plays =
        std::ranges::any_of(definition.phases, [&](const PhaseDefinition& phase) {
          return phase.rule == Rule::play && mentions(phase.formula, short_name_of(place));
        });
    if (value) numbers.push_back({place, short_name_of(place), *value, counts_plays});
  });
  return numbers;
}

Definition with_formula(Definition definition, const std::string& place, const Syntax& formula) {
  definition.for_each_formula([&](const std::string& other_place, Syntax& old) {
    if (other_place == place) old = formula;
  });
  return definition;
}

PolicyFile with_scaled(const CompiledPolicy& policy, const std::string& place, double factor) {
  Definition changed = policy.definition;
  std::string name;
  changed.for_each_formula([&](const std::string& other_place, Syntax& formula) {
    if (other_place != place) return;
    const std::optional<double> number = number_written(formula);
    formula = number ? parse_formula(fmt::format("{:.6g}", *number * factor))
                     : from_pattern(fmt::format("{:.6g}*X", factor), {{"X", formula}});
    name = fmt::format("{} = {}", short_name_of(place), to_text(formula));
  });
  return std::make_shared<CompiledPolicy>(name, std::move(changed));
}

PolicyFile with_option(const CompiledPolicy& policy, const std::string& let,
                       const std::string& value) {
  const std::string option = option_name_of(let);
  const std::optional<std::string> path = policy_path_in(policy.name);
  const std::string head = path.value_or(policy.name.substr(0, policy.name.find(':')));
  Strings options;
  if (head.size() < policy.name.size())
    options = split_options(policy.name.substr(head.size() + 1));
  std::erase_if(options, [&](const std::string& old) {
    return trim(old.substr(0, old.find('='))) == option;
  });
  options.push_back(option + "=" + value);
  const std::string name = head + ":" + join(options, ",");
  try {
    if (!path && names_a_twin(name)) return with_lateness(read_policy(name), policy.lateness());
  } catch (const std::invalid_argument&) {
    return {};
  }
  return std::make_shared<CompiledPolicy>(
      name, with_formula(policy.definition, std::string(let_prefix) + let, parse_formula(value)));
}

}  // namespace banditcheck
