#include <banditcheck/checks/system/console.hpp>
#include <banditcheck/checks/system/progress.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <iostream>
#include <utility>

namespace banditcheck {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

}  // namespace

std::string rough_duration(double seconds) {
  constexpr double hour = 3600;
  constexpr double day = 24 * hour;
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  if (seconds < 2 * hour) return fmt::format("{:.0f} min", seconds / 60);
  if (seconds < 2 * day) return fmt::format("{:.0f} h", seconds / hour);
  if (seconds < 730 * day) return fmt::format("{:.0f} days", seconds / day);
  return fmt::format("{:.0f} years", seconds / (365 * day));
}

Progress::Progress(std::string_view label) : label_(printable(label)) {}

Progress::~Progress() {
  if (line_is_shown_) std::cerr << erase_line;
}

void Progress::report(double share_done) {
  const double elapsed = clock_.elapsed();
  if (label_.empty() || elapsed < next_report_ || share_done <= 0) return;
  next_report_ = elapsed + 0.2;
  const double left = elapsed * (1 - share_done) / share_done;
  if (!has_forecast_ && elapsed >= 1 && left >= 10) {
    has_forecast_ = true;
    std::cerr << fmt::format("{}{}: about {} to go\n", line_is_shown_ ? erase_line : "", label_,
                             rough_duration(left));
  }
  if (isatty(STDERR_FILENO) != 0) {
    line_is_shown_ = true;
    std::cerr << fmt::format("{}{:.60}: {:.0f}%", erase_line, label_, 100 * share_done);
  }
}

}  // namespace banditcheck
