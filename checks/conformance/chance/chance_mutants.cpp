#include <fmt/core.h>
#include <algorithm>
#include <banditcheck/checks/conformance/chance/chance_mutants.hpp>
#include <banditcheck/checks/conformance/mutants/rewrites.hpp>
#include <banditcheck/checks/text/numbers.hpp>

namespace banditcheck {
namespace {

constexpr std::string_view let_prefix = "let: ";

std::string short_name_of(const std::string& place) {
  return place.starts_with(let_prefix) ? place.substr(let_prefix.size()) : place;
}

bool is_parameter(const std::string& place) {
  return place.starts_with(let_prefix) || place.ends_with(": explore");
}

std::optional<double> number_written(const Syntax& formula) {
  if (formula.kind == Syntax::Kind::number) return parse_rational(formula.symbol).to_double();
  if (!formula.is(Syntax::Kind::infix, "/")) return {};
  const auto above = number_written(formula.operands[0]);
  const auto below = number_written(formula.operands[1]);
  return above && below && *below != 0 ? std::optional(*above / *below) : std::nullopt;
}

bool mentions(const Syntax& formula, const std::string& name) {
  return formula.is(Syntax::Kind::name, name) ||
         std::ranges::any_of(formula.operands,
                             [&](const Syntax& operand) { return mentions(operand, name); });
}

/// Whether a change is one that users count on being told of. Where the number is 0, or a chance
/// that is already 1, it is no change at all.
bool is_promised(const std::string& name, const Syntax& formula, double factor) {
  const std::optional<double> number = number_written(formula);
  const bool is_chance = name == "epsilon" || name == "gamma";
  return (is_chance || name == "temperature") && number != 0 &&
         !(is_chance && factor > 1 && number >= 1);
}

void add_small_changes(const CompiledPolicy& policy, std::vector<ChancePolicy>& mutants) {
  // Bets priced by draws are too blunt for so small a change of, say, a prior.
  const bool has_draws = std::ranges::any_of(policy.phases, [&](const CompiledPhase& phase) {
    return policy.graph[phase.value].is_random;
  });
  Definition definition = policy.definition;
  definition.for_each_formula([&](const std::string& place, Syntax& formula) {
    if (!is_parameter(place) || formula.kind == Syntax::Kind::name || number_written(formula) == 0)
      return;
    for (const double factor : {0.85, 1.15}) {
      const bool promised = is_promised(short_name_of(place), formula, factor);
      if (has_draws && !promised) continue;
      const PolicyFile changed = with_scaled(policy, place, factor);
      if (changed->digest == policy.digest) continue;  // Nothing uses this name.
      mutants.push_back({{changed}, DrawingSlip::none, promised});
    }
  });
}

void add_drawing_slips(const PolicyFile& policy, std::vector<ChancePolicy>& mutants) {
  const auto add = [&](DrawingSlip slip, const char* name, const char* description) {
    const auto copy = std::make_shared<CompiledPolicy>(description, policy->definition);
    mutants.push_back({{copy, KnownBug{name, description, {}}}, slip});
  };
  if (std::ranges::any_of(policy->phases,
                          [](const CompiledPhase& phase) { return phase.explore.has_value(); })) {
    add(DrawingSlip::last_action_left_out, "last-action-unexplored",
        "the random index never reaches the last action");
    add(DrawingSlip::leader_left_out, "leader-unexplored", "exploring leaves out the leader");
  }
  if (std::ranges::count(policy->phases, Rule::weights, &CompiledPhase::rule) > 0) {
    add(DrawingSlip::fresh_uniform_at_each_step, "fresh-uniform",
        "each step of the cumulative sum meets a fresh uniform");
    add(DrawingSlip::rounded_chances, "rounded-chances", "the chances are rounded to hundredths");
  }
}

}  // namespace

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

ChanceMutants derive_chance_mutants(const PolicyFile& policy, bool has_tolerance) {
  DerivedMutants derived = derive_mutants(policy, has_tolerance);
  ChanceMutants all{{}, derived.only_in_strictness};
  add_small_changes(*policy, all.mutants);
  add_drawing_slips(policy, all.mutants);
  for (DerivedMutant& mutant : derived.mutants) all.mutants.push_back({std::move(mutant)});
  return all;
}

std::vector<WrittenNumber> numbers_in(const CompiledPolicy& policy) {
  std::vector<WrittenNumber> numbers;
  Definition definition = policy.definition;
  definition.for_each_formula([&](const std::string& place, Syntax& formula) {
    const double number = number_written(formula).value_or(0);
    const bool counts_plays =
        std::ranges::any_of(definition.phases, [&](const PhaseDefinition& phase) {
          return phase.rule == Rule::play && mentions(phase.formula, short_name_of(place));
        });
    if (is_parameter(place) && number > 0 && !counts_plays)
      numbers.push_back({place, short_name_of(place), number});
  });
  return numbers;
}

}  // namespace banditcheck
