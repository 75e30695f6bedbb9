#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/generated/formula.hpp"

namespace banditcheck::generated {

enum class Rule : std::uint8_t { kPlay, kMaximise, kWeights };

/// What has one value each of a part of the state.
enum class Scope : std::uint8_t { kAction, kRun, kContext };

struct NamedFormula {
  std::string name;
  Formula formula;
};

struct StateDefinition {
  std::string name;
  Formula start;
  Formula update;
  /// Only ever a whole number, so that a comparison of it is never a close call.
  bool whole = false;
  Scope per = Scope::kAction;
};

struct PhaseDefinition {
  Rule rule = Rule::kMaximise;
  Formula formula = {};
  std::optional<Formula> lasts_while = {};
  std::optional<Formula> explore = {};
  std::vector<NamedFormula> freeze = {};
};

/// A policy file, as trees.
struct Definition {
  std::vector<NamedFormula> let;
  std::vector<StateDefinition> state;
  std::vector<PhaseDefinition> phases;
  std::optional<Formula> ridge;
  bool guess_as_features = false;
  std::optional<Formula> window;
};

/// A formula of a definition, and where it stands in words.
struct Site {
  std::string place;
  Formula* formula;
};

std::vector<Site> sites_of(Definition& definition);

std::string to_json(const Definition& definition);

}  // namespace banditcheck::generated
