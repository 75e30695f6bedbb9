#pragma once

#include <banditcheck/reference/environment.hpp>

#include <optional>

namespace banditcheck {

/// Two actions that both reach a context and disagree about the reward there.
struct Disagreement {
  Context context;
  Action first;
  Action second;
};

/// A witness against Definition 3.1: the reward's *law* given the context depends on the action.
std::optional<Disagreement> find_law_disagreement(const Environment& environment);
/// A witness against the weaker property that only the mean rewards agree.
std::optional<Disagreement> find_mean_disagreement(const Environment& environment);

/// Conditionally benign, as in Definition 3.1.
inline bool is_benign(const Environment& environment) {
  return !find_law_disagreement(environment);
}

}  // namespace banditcheck
