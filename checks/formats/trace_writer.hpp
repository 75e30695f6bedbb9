#pragma once

#include <banditcheck/checks/formats/environment_file.hpp>
#include <banditcheck/checks/system/output_file.hpp>

#include <optional>

namespace banditcheck {

/// Writes rounds as CSV, in a file that appears only on `commit`.
class TraceWriter {
 public:
  /// `maker` is as for `OutputFile`. Refuses names that could not be read back.
  explicit TraceWriter(std::string path, const Labels& actions = {}, const Labels& contexts = {},
                       std::string maker = {}, bool has_propensities = false);

  void start_run(Count run) {
    run_ = run;
    round_ = 0;
  }
  void write(Action action, Context context, const Rational& reward,
             std::optional<double> propensity = {});
  void commit() { file_.commit(); }

 private:
  Labels action_cells_;
  Labels context_cells_;
  OutputFile file_;
  bool has_propensities_;
  Count run_ = 0;
  Count round_ = 0;
};

}  // namespace banditcheck
