#pragma once

#include <banditcheck/checks/formats/environment_file.hpp>
#include <banditcheck/checks/policies/lateness.hpp>
#include <banditcheck/checks/simulation/agent.hpp>
#include <banditcheck/checks/system/output_file.hpp>

#include <optional>

namespace banditcheck {

/// The columns that a trace may add.
struct FurtherColumns {
  bool propensity = false;
  bool learned = false;
  /// How many rows of features each round has, at most. 0 for none.
  std::size_t feature_rows = 0;
};
/// Their values in one round.
struct FurtherCells {
  std::optional<double> propensity = {};
  Count learned = never_learned;
  const FeatureRows* features = nullptr;
};

/// Writes rounds as CSV, in a file that appears only on `commit`.
class TraceWriter {
 public:
  /// `maker` is as for `OutputFile`. Refuses names that could not be read back.
  explicit TraceWriter(std::string path, const Labels& actions = {}, const Labels& contexts = {},
                       std::string maker = {}, FurtherColumns further = {});

  void start_run(Count run) {
    run_ = run;
    round_ = 0;
  }
  void write(Action action, Context context, const Rational& reward,
             const FurtherCells& cells = {});
  [[nodiscard]] Count next_round() const { return round_ + 1; }
  void commit() { file_.commit(); }

 private:
  Labels action_cells_;
  Labels context_cells_;
  OutputFile file_;
  FurtherColumns further_;
  Count run_ = 0;
  Count round_ = 0;
};

}  // namespace banditcheck
