#pragma once

#include <banditcheck/checks/formula/syntax.hpp>
#include <banditcheck/checks/policies/flaw.hpp>
#include <banditcheck/checks/policies/lateness.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <functional>
#include <optional>

namespace banditcheck {

/// How a phase picks its move.
enum class Rule : std::uint8_t { play, maximise, weights };

struct NamedFormula {
  std::string name;
  Syntax formula;
};

struct PhaseDefinition {
  Rule rule = Rule::maximise;
  Syntax formula = {};
  /// The file's `while`.
  std::optional<Syntax> condition = {};
  std::optional<Syntax> explore = {};
  std::vector<NamedFormula> freeze = {};
};

/// What a part of the state is kept for.
enum class Per : std::uint8_t { action, context, run };

struct StateDefinition {
  std::string name;
  Syntax start;
  Syntax update;
  Per per = Per::action;
};

/// A policy file as it was written. docs/policy-files.md gives its meaning.
struct Definition {
  std::vector<NamedFormula> lets;
  std::vector<PhaseDefinition> phases;
  std::vector<StateDefinition> states;
  std::optional<Syntax> ridge = {};
  std::optional<Syntax> window = {};
  /// The file's `"features": "guess"`.
  bool takes_guess_as_features = false;

  // No file has these. They come from a command's flags, and from a mutant.
  Lateness lateness = {};
  Flaw flaw = Flaw::none;

  /// Visits every formula with its place, such as "phase 2: while".
  void for_each_formula(const std::function<void(const std::string&, Syntax&)>& visit);
};

std::string_view name_of(Rule rule);

/// Throws `std::invalid_argument` with the place and the cause.
Definition read_definition(const Json& document);

/// The name by which options know a `let`: `action_` is `action`, which formulas cannot redefine.
std::string option_name_of(std::string let);

/// Replaces formulas of `let`, given as `name=formula,…`.
void replace_lets(Definition& definition, std::string_view options);

}  // namespace banditcheck
