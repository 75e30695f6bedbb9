#pragma once

#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/conformance/judgement.hpp>

namespace banditcheck {

/// Prints the first line of a deviation before the search for its cause, which may be long. Beside
/// `--json`, that line goes to stderr.
class EarlyVerdict {
 public:
  explicit EarlyVerdict(const Arguments& arguments) : is_json_(arguments.has("--json")) {}

  /// It must not outlive this.
  Announcer announcer();
  /// The answer, less what has been printed of it.
  [[nodiscard]] Answer rest_of(Answer answer) const;

 private:
  bool is_json_;
  bool has_printed_ = false;
};

}  // namespace banditcheck
