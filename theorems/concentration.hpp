#pragma once

#include <banditcheck/theorems/claim.hpp>

namespace banditcheck {

std::string text_of(const ConcentrationTrial& trial);
std::vector<Hypothesis> hypotheses_of(ConcentrationTrial::Event event);
/// The most that the proof allows for the chance that the event fails.
Rational allowed_failure(ConcentrationTrial::Event event, const Situation& situation);

}  // namespace banditcheck
