#include "support/generated/generated_case.hpp"

#include <functional>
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

std::optional<Program> program_with(const Slip& slip, const Style& style, Count batch) {
  try {
    Program program = make_program(slip.definition, style, batch);
    program.fault = slip.fault;
    program.plays_on = true;
    return program;
  } catch (const InvalidDefinition&) {
    return std::nullopt;
  }
}

GeneratedCase make_case(const Definition& definition, const Deployment& deployment, Style style,
                        const std::function<std::optional<Slip>()>& next_slip, Dice& dice) {
  if (!build_circuit(definition).is_randomised()) style.statement = Statement::kNothing;
  GeneratedCase made{to_json(definition),
                     deployment,
                     describe(style, definition),
                     factory_of(make_program(definition, style, deployment.batch)),
                     "",
                     {}};
  for (int tried = 0; tried < kMostSlips && made.bug.empty(); ++tried) {
    const std::optional<Slip> slip = next_slip();
    if (!slip) continue;
    const std::optional<Program> suspect = program_with(*slip, style, deployment.batch);
    if (suspect && is_shown_wrong(*suspect, definition, deployment, dice.bits())) {
      made.bug = slip->words;
      made.buggy = factory_of(*suspect);
    }
  }
  return made;
}

}  // namespace
}  // namespace banditcheck::generated

namespace banditcheck {

GeneratedCase generated_case(std::uint64_t seed) {
  generated::Dice dice(seed);
  const generated::Definition definition = write_definition(dice);
  const auto next_slip = [&] { return draw_slip(definition, dice); };
  return generated::make_case(definition, {}, draw_style(dice), next_slip, dice);
}

GeneratedCase deployed_case(std::uint64_t seed) {
  generated::Dice dice(seed);
  generated::DeployedPolicy policy = write_deployed_policy(dice);
  // Only the simulator takes both.
  if (policy.deployment.delay) policy.deployment.batch = 1;
  generated::Style style = draw_style(dice);
  style.kept_inverse = dice.percent(50);
  style.kept_window_total = dice.percent(50);
  const auto next_slip = [&] {
    return draw_deployed_slip(policy.definition, policy.deployment, dice);
  };
  return generated::make_case(policy.definition, policy.deployment, style, next_slip, dice);
}

}  // namespace banditcheck
