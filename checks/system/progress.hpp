#pragma once

#include <banditcheck/checks/system/deadline.hpp>

#include <string>

namespace banditcheck {

/// As "3 min" or "40 years".
std::string rough_duration(double seconds);

/// Tells stderr how one piece of work is going: a forecast if it will be long, and on a terminal
/// a live line. An empty label keeps it quiet.
class Progress {
 public:
  explicit Progress(std::string_view label);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void report(double share_done);

 private:
  std::string label_;
  Deadline clock_;
  double next_report_ = 0.5;
  bool has_forecast_ = false;
  bool line_is_shown_ = false;
};

}  // namespace banditcheck
