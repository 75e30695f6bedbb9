#pragma once

#include <banditcheck/checks/formats/environment_file.hpp>
#include <banditcheck/checks/system/output_file.hpp>
#include <banditcheck/checks/text/csv_writer.hpp>
#include <banditcheck/checks/text/numbers.hpp>

#include <fmt/core.h>

#include <utility>

namespace banditcheck {

/// Writes rounds as CSV, in a file that appears only on `commit`.
class TraceWriter {
 public:
  /// `maker` is as for `OutputFile`.
  explicit TraceWriter(std::string path, Labels actions = {}, Labels contexts = {},
                       std::string maker = {}, bool has_propensities = false)
      : file_(std::move(path), std::move(maker)),
        actions_(std::move(actions)),
        contexts_(std::move(contexts)),
        has_propensities_(has_propensities) {
    file_.write(
        fmt::format("run,t,action,context,reward{}\n", has_propensities ? ",propensity" : ""));
  }

  void start_run(Count run) {
    run_ = run;
    round_ = 0;
  }
  void write(Action action, Context context, const Rational& reward,
             std::optional<double> propensity = {}) {
    const std::string last_cell = propensity ? fmt::format("{}", *propensity) : "";
    file_.write(fmt::format("{},{},{},{},{}{}{}\n", run_, ++round_, csv_cell(actions_[action]),
                            csv_cell(contexts_[context]), exact_text(reward),
                            has_propensities_ ? "," : "", last_cell));
  }
  void commit() { file_.commit(); }

 private:
  OutputFile file_;
  Labels actions_;
  Labels contexts_;
  bool has_propensities_;
  Count run_ = 0;
  Count round_ = 0;
};

}  // namespace banditcheck
