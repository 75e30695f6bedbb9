#pragma once

#include <banditcheck/checks/cli/command.hpp>
#include <banditcheck/checks/experiments/results.hpp>
#include <banditcheck/checks/system/output_file.hpp>

namespace banditcheck {

/// `--csv` and `--plot`.
class ResultFiles {
 public:
  static std::vector<Option> options();

  /// Opens them, so that one which cannot be written is refused before any work.
  explicit ResultFiles(const Arguments& arguments);
  void write(const Results& results);

 private:
  std::optional<OutputFile> table_;
  std::optional<OutputFile> plot_;
};

}  // namespace banditcheck
