#pragma once

#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/system/cleanup.hpp>
#include <cstdint>

namespace banditcheck {

enum class ExitCode : std::uint8_t { holds = 0, fails = 1, bad_input = 2, undecided = 3 };

/// Reports how a command ended. However it ends, the JSON and the JUnit file agree with the exit
/// code.
class Ending {
 public:
  /// Finds the reports that were asked for, even in a command line that will not parse.
  explicit Ending(Strings words);

  /// Call once the command line has parsed, and before any work. It refuses a JUnit file that
  /// cannot be written, and leaves no earlier verdict in it.
  void prepare(const Arguments& arguments);

  [[nodiscard]] ExitCode with_answer(Answer answer) const;
  [[nodiscard]] ExitCode with_error(ExitCode code, const std::string& message) const;
  [[nodiscard]] LastWords last_words(ExitCode code, const std::string& message) const;

 private:
  [[nodiscard]] std::string suite() const;
  [[nodiscard]] bool may_write_junit() const;

  /// All but the JUnit file's name.
  Strings other_words_;
  std::string junit_;
  bool prints_json_ = false;
  bool adds_text_ = false;
  bool has_parsed_ = false;
};

}  // namespace banditcheck
