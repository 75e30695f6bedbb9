#pragma once

#include <banditcheck/checks/experiments/experiment.hpp>
#include <banditcheck/checks/formats/environment_names.hpp>
#include <banditcheck/checks/policies/policy_names.hpp>
#include <banditcheck/checks/system/files.hpp>
#include <banditcheck/checks/system/output_file.hpp>

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>

namespace banditcheck {

inline std::string data_file(const std::string& name) { return BANDITCHECK_TESTS "/data/" + name; }

/// The rows below the header of a data file that has no quoted cells.
inline std::vector<Strings> data_rows(const std::string& name) {
  std::vector<Strings> rows;
  for (const std::string& line : split(trim(read_file(data_file(name))), '\n')) {
    rows.push_back(split(line, ','));
  }
  rows.erase(rows.begin());
  return rows;
}

inline Summary simulate(const std::string& policy, const std::string& environment, Count horizon,
                        Count runs, const Effort& effort = {}) {
  const LabelledEnvironment named = named_environment(environment, horizon);
  Experiment experiment(parse_contender(policy), named.environment, horizon, effort);
  experiment.run({0, runs});
  return experiment.summary();
}

/// Passes if `work` throws `Error` with `part` in its message.
template <class Error = std::invalid_argument, class Work>
testing::AssertionResult refuses(const Work& work, const std::string& part) {
  try {
    work();
  } catch (const Error& error) {
    if (std::string(error.what()).find(part) != std::string::npos)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the message was: " << error.what();
  }
  return testing::AssertionFailure() << "nothing was thrown; expected: " << part;
}

/// A file that is removed when the test ends.
class ScratchFile {
 public:
  explicit ScratchFile(std::string_view text)
      : path_(testing::TempDir() + "banditcheck-test-" + std::to_string(getpid())) {
    write_file(path_, text);
  }
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { std::remove(path_.c_str()); }
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace banditcheck
