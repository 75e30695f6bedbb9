// The three events that the lemmas assume, with the chances of failure that the proof charges.
#include <banditcheck/theorems/concentration.hpp>

#include <array>

namespace banditcheck {

using Event = ConcentrationTrial::Event;

std::string text_of(const ConcentrationTrial& trial) {
  constexpr std::array texts{
      "P(some action's mean is ever further than b from its truth) ≤ 2K/T",
      "P(some context's mean is ever further than b from its truth) ≤ 2Z/T",
      "P(some action's frequencies in step 1 are further than s from its marginal) ≤ K(2/T²)^Z"};
  const std::string text = texts.at(static_cast<std::size_t>(trial.event));
  return trial.width == 1 ? text : text + ", with " + trial.width.to_string() + " of the width";
}

std::vector<Hypothesis> hypotheses_of(Event event) {
  const Hypothesis three_rounds{"T ≥ 3", [](const Situation& at) { return at.horizon >= 3; }};
  if (event == Event::contexts) return {three_rounds, benign()};
  return {event == Event::actions ? three_rounds : long_horizon()};
}

Rational allowed_failure(Event event, const Situation& situation) {
  const std::size_t actions = situation.environment.actions();
  const std::size_t contexts = situation.environment.contexts();
  if (event == Event::frequencies) {
    return {actions * power(2, contexts), power(situation.horizon, 2 * contexts)};
  }
  return {2 * (event == Event::actions ? actions : contexts), situation.horizon};
}

Claims estimates_concentrate() {
  const auto claim = [](const std::string& name, Event event, const Case& on) {
    return Claim{"concentration-" + name, "concentration", "[derived]",
                 ConcentrationTrial{event, on, 1}, ConcentrationTrial{event, on, Rational(1, 4)}};
  };
  // Each horizon is long enough for the event to be able to fail.
  return {claim("actions", Event::actions, {"ucb", "simpson", 30}),
          claim("contexts", Event::contexts, {"c-ucb", "misled", 30}),
          claim("frequencies", Event::frequencies, {"hac-ucb", "simpson", 1000})};
}

}  // namespace banditcheck
