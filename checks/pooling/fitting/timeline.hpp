#pragma once

#include <banditcheck/checks/system/files.hpp>
#include <cstdint>
#include <functional>
#include <vector>

namespace banditcheck {

struct TimedRow {
  double time;
  /// Orders the rows that share a time.
  std::uint64_t lot;
  std::uint32_t action;
  std::uint32_t context;
  double value;
};

/// Takes rows in any order and gives them back in order of time. All but the latest few wait in a
/// nameless temporary file, as sorted batches.
class Timeline {
 public:
  void add(const TimedRow& row);
  /// Call once, after the last row.
  void close();
  void for_each(const std::function<void(const TimedRow&)>& visitor) const;

 private:
  static constexpr std::size_t batch_rows = 65'536;

  std::vector<TimedRow> latest_;
  std::unique_ptr<std::FILE, FileCloser> file_;
  std::size_t batches_ = 0;
};

}  // namespace banditcheck
