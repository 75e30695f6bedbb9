#pragma once

#include <banditcheck/checks/experiments/results.hpp>
#include <banditcheck/checks/formats/environment_file.hpp>
#include <banditcheck/checks/system/output_file.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <filesystem>

namespace banditcheck {

/// The page about a user's own environment, with its figure as SVG and its numbers as CSV.
class ProblemReport {
 public:
  /// Opens the files, so that a folder which cannot be written is refused before any work.
  explicit ProblemReport(const std::filesystem::path& folder);

  /// `labelled` is the environment at the longest horizon of `results`, and `table` is those in
  /// words. Returns what `inspect` says of it.
  Json write(const LabelledEnvironment& labelled, Count horizon, const Results& results,
             const std::string& table);

 private:
  OutputFile page_;
  OutputFile plot_;
  OutputFile numbers_;
};

}  // namespace banditcheck
