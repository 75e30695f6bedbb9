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
                       std::string maker = {})
      : file_(std::move(path), std::move(maker)),
        actions_(std::move(actions)),
        contexts_(std::move(contexts)) {
    file_.write("run,t,action,context,reward\n");
  }

  void start_run(Count run) {
    run_ = run;
    round_ = 0;
  }
  void write(Action action, Context context, const Rational& reward) {
    file_.write(fmt::format("{},{},{},{},{}\n", run_, ++round_, csv_cell(actions_[action]),
                            csv_cell(contexts_[context]), exact_text(reward)));
  }
  void commit() { file_.commit(); }

 private:
  OutputFile file_;
  Labels actions_;
  Labels contexts_;
  Count run_ = 0;
  Count round_ = 0;
};

}  // namespace banditcheck
