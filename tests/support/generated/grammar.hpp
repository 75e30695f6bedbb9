#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "support/generated/definition.hpp"

namespace banditcheck::generated {

/// What a part needs of the file that it stands in. They combine as bits.
enum Feature : std::uint16_t {
  kPlain = 0,
  kState = 1,
  kPooling = 2,
  /// `kl_upper` or `beta_quantile`.
  kSlow = 4,
  /// No phase maximises, so `probability` has a value.
  kProbability = 8,
  /// Every action has been played.
  kWarm = 16,
  /// Rewards lie in [0, 1], and no estimate is below 0.
  kUnit = 32,
  /// Outcomes come late.
  kLate = 64,
  kPending = 128,
  kWindow = 256,
  /// Comes with one or both of the next two.
  kLinear = 512,
  kOwnModels = 1024,
  kSharedModel = 2048,
  /// State for the run or for each context, and `seen`.
  kScopes = 4096,
  kModAndArgmax = 8192,
  kCoinAndGamma = 16384,
};

/// One way to write a symbol. Its text is a formula with holes:
///
///   {symbol}        any production of the symbol
///   {#name 1 2 3}   one of the numbers, in place or named in `let`
///   {!name 1 2 3}   the same, but always named, so that the text may use it again
///   {=symbol}       a name in `let` for one production of the symbol, shared by the whole file
///   {^symbol}       a name for one production of the symbol, frozen by the phase
///   {@name}         a value of the state, from `state_recipes`
struct Production {
  std::string_view symbol;
  std::size_t weight;
  std::string_view text;
  int needs = kPlain;
};

struct StateRecipe {
  std::string_view name;
  std::string_view start;
  std::string_view update;
  bool whole = false;
  Scope per = Scope::kAction;
};

/// Estimates, bonuses and the like. Each is finite, and with `kUnit` at least 0.
std::vector<Production> quantity_productions();

/// Rules, conditions and chances of exploring.
std::vector<Production> phase_productions();

std::vector<StateRecipe> state_recipes();

/// Regressions, windows, late feedback and the like. Each production of a symbol from above needs a
/// feature from `kLate` on, so that files without those stay as they are.
std::vector<Production> deployed_productions();

std::vector<StateRecipe> deployed_state_recipes();

}  // namespace banditcheck::generated
