#pragma once

#include <banditcheck/checks/pooling/inspection/inspection.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <banditcheck/checks/verdicts/junit.hpp>

#include <cstdint>
#include <map>
#include <optional>

namespace banditcheck {

struct Option {
  /// After `any` and `at_least_once` several values may follow one flag; after `repeated`, one.
  enum class Times : std::uint8_t { at_most_once, once, any, at_least_once, repeated };
  /// Whether its value names a file that the command reads or writes.
  enum class File : std::uint8_t { none, read, written };

  /// Without leading dashes, it is given by position.
  std::string name;
  /// What the help calls its value; empty for a flag.
  std::string value_name;
  std::string help;
  Times times = Times::at_most_once;
  File file = File::none;
  /// For the Python package alone, and left out of the help.
  bool is_internal = false;
};

/// What was typed. Reading a value that is out of range throws, with the option's name.
struct Arguments {
  std::map<std::string, Strings> values;
  /// The words after `--`.
  Strings program;

  [[nodiscard]] bool has(const std::string& name) const { return values.contains(name); }
  [[nodiscard]] Strings all(const std::string& name) const;
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  /// For an option that the parser has already demanded.
  [[nodiscard]] const std::string& required(const std::string& name) const;
  [[nodiscard]] std::optional<Count> count(const std::string& name, Count least, Count most) const;
  [[nodiscard]] std::optional<Rational> rational(const std::string& name) const;
  /// A number above 0.
  [[nodiscard]] std::optional<double> positive(const std::string& name) const;
  /// Refuses any of these options that was given. `reason` follows its name.
  void forbid(const Strings& names, std::string_view reason) const;
  /// Those of these options that were given, as words that give them again.
  [[nodiscard]] Strings words_for(const Strings& names) const;
};

/// What a command found, in each form that the user can ask for.
struct Answer {
  Standing standing = Standing::holds;
  std::string text = {};
  Json::Object json = {};
  std::vector<JunitCase> junit = {};
};

inline Answer answer_with(Inspection found) {
  return {Standing::holds, std::move(found.text), std::move(found.json)};
}

struct Command {
  std::string name;
  std::string summary;
  std::string example;
  /// In groups, so that commands can share some.
  std::vector<std::vector<Option>> options;
  Answer (*run)(const Arguments&);
  bool takes_program = false;
};

std::vector<Command> all_commands();

}  // namespace banditcheck
