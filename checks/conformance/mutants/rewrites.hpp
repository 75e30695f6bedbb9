#pragma once

#include <banditcheck/checks/policies/definition.hpp>
#include <map>

namespace banditcheck {

bool names_word(const Syntax& formula, const std::string& word);

/// A formula in which each name of `parts` is replaced.
Syntax substitute(Syntax formula, const std::map<std::string, Syntax>& parts);

/// Reads `pattern`, and replaces the names of `parts` in it.
Syntax from_pattern(std::string_view pattern, const std::map<std::string, Syntax>& parts = {});

/// A form, in which X, Y and W stand for anything, and what to write in its place.
using Replacement = std::pair<Syntax, Syntax>;

/// Replaces each outermost part that has one of the forms. Returns whether there was one.
bool replace_matches(Syntax& formula, const std::vector<Replacement>& replacements);

/// The ways to get the top of this formula wrong: another constant, name, operator or function, or
/// a dropped term. `own_names` are those that the definition gives.
std::vector<Syntax> miswritings_of(const Syntax& formula,
                                   const std::vector<std::string>& own_names);

}  // namespace banditcheck
