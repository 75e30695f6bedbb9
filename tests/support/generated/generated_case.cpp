#include "support/generated/generated_case.hpp"

#include <memory>
#include <optional>

#include "support/generated/interpreter.hpp"
#include "support/generated/slips.hpp"
#include "support/generated/trial.hpp"
#include "support/generated/writer.hpp"

namespace banditcheck::generated {
namespace {

constexpr int kMostSlips = 40;

AgentFactory factory_of(const Program& program) {
  return [program] { return std::make_unique<Interpreter>(program); };
}

std::optional<Program> program_with(const Slip& slip, const Style& style) {
  try {
    Program program = make_program(slip.definition, style);
    program.fault = slip.fault;
    program.plays_on = true;
    return program;
  } catch (const InvalidDefinition&) {
    return std::nullopt;
  }
}

GeneratedCase make_case(std::uint64_t seed) {
  Dice dice(seed);
  const Definition definition = write_definition(dice);
  Style style = draw_style(dice);
  if (!build_circuit(definition).is_randomised()) style.statement = Statement::kNothing;
  GeneratedCase made{
      to_json(definition), describe(style), factory_of(make_program(definition, style)), "", {}};
  for (int tried = 0; tried < kMostSlips && made.bug.empty(); ++tried) {
    const std::optional<Slip> slip = draw_slip(definition, dice);
    if (!slip) continue;
    const std::optional<Program> suspect = program_with(*slip, style);
    if (suspect && is_shown_wrong(*suspect, definition, dice.bits())) {
      made.bug = slip->words;
      made.buggy = factory_of(*suspect);
    }
  }
  return made;
}

}  // namespace
}  // namespace banditcheck::generated

namespace banditcheck {

GeneratedCase generated_case(std::uint64_t seed) { return generated::make_case(seed); }

}  // namespace banditcheck
