#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/numbers.hpp>

// Declares the function that a command's file defines, and appends its command.
#define BANDITCHECK_REGISTER(command) \
  extern Command command();           \
  commands.push_back(command())

namespace banditcheck {

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  BANDITCHECK_REGISTER(verify_command);
  BANDITCHECK_REGISTER(list_command);
  BANDITCHECK_REGISTER(simulate_command);
  BANDITCHECK_REGISTER(exact_command);
  BANDITCHECK_REGISTER(frontier_command);
  BANDITCHECK_REGISTER(claim_command);
  BANDITCHECK_REGISTER(worst_command);
  BANDITCHECK_REGISTER(adversary_command);
  BANDITCHECK_REGISTER(conform_command);
  BANDITCHECK_REGISTER(audit_command);
  BANDITCHECK_REGISTER(identify_command);
  BANDITCHECK_REGISTER(vectors_command);
  BANDITCHECK_REGISTER(inspect_command);
  BANDITCHECK_REGISTER(import_command);
  BANDITCHECK_REGISTER(fit_command);
  BANDITCHECK_REGISTER(report_command);
  BANDITCHECK_REGISTER(merge_command);
  return commands;
}

Strings Arguments::all(const std::string& name) const {
  return has(name) ? values.at(name) : Strings();
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  return has(name) ? std::optional(required(name)) : std::nullopt;
}

const std::string& Arguments::required(const std::string& name) const {
  return values.at(name).front();
}

std::optional<Count> Arguments::count(const std::string& name, Count least, Count most) const {
  if (!has(name)) return {};
  return at_place(name, [&] { return parse_count(required(name), least, most); });
}

std::optional<Rational> Arguments::rational(const std::string& name) const {
  if (!has(name)) return {};
  return at_place(name, [&] { return parse_rational(required(name)); });
}

std::optional<double> Arguments::positive(const std::string& name) const {
  const auto value = rational(name);
  if (!value) return {};
  if (value->to_double() <= 0) refuse("{}: {} is not above 0", name, quote(required(name)));
  return value->to_double();
}

void Arguments::forbid(const Strings& names, std::string_view reason) const {
  for (const std::string& name : names) {
    if (has(name)) refuse("{} {}", name, reason);
  }
}

Strings Arguments::words_for(const Strings& names) const {
  Strings words;
  for (const std::string& name : names) {
    for (const std::string& value : all(name)) words.insert(words.end(), {name, value});
  }
  return words;
}

}  // namespace banditcheck
