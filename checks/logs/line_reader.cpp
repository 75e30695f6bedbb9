#include <banditcheck/checks/logs/line_reader.hpp>

#include <banditcheck/checks/text/errors.hpp>
#include <banditcheck/checks/text/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace banditcheck {

LineReader::LineReader(const std::string& path) : file_(path) {
  at_place([this] { return fmt::format("line {}", number_of(opening_.size())); },
           [this] { read_opening(); });
  if (opening_.empty()) refuse("the file is empty");
}

void LineReader::read_opening() {
  constexpr std::size_t most_lines = 200;
  std::size_t bytes = 0;
  while (opening_.size() < most_lines && bytes < 2 * limits::line_bytes && read_line()) {
    if (opening_.empty() && trim(line_).empty()) {
      ++blank_lines_;
    } else {
      bytes += opening_.emplace_back(line_).size();
    }
  }
}

std::optional<std::string_view> LineReader::next() {
  if (++given_ <= opening_.size()) return opening_[given_ - 1];
  if (read_line()) return line_;
  --given_;
  return {};
}

bool LineReader::read_line() {
  line_.clear();
  bool ended = false;
  while (!ended && (!unread_.empty() || !(unread_ = file_.read()).empty())) {
    if (std::exchange(after_return_, false) && unread_.starts_with('\n')) unread_.remove_prefix(1);
    const auto* end =
        std::ranges::find_if(unread_, [](char c) { return c == '\n' || c == '\r' || c == '\0'; });
    line_.append(unread_.begin(), end);
    if (line_.size() > limits::line_bytes) refuse("the line is past the limit of 1 MB");
    ended = end != unread_.end();
    if (ended && *end == '\0') refuse("a zero byte, so not UTF-8 text; save it as UTF-8 CSV");
    after_return_ = ended && *end == '\r';
    unread_ = {end + (ended ? 1 : 0), unread_.end()};
  }
  // Files that were joined have one each.
  if (line_.starts_with("\xEF\xBB\xBF")) line_.erase(0, 3);
  return ended || !line_.empty();
}

}  // namespace banditcheck
