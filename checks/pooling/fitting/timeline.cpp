#include <unistd.h>
#include <algorithm>
#include <banditcheck/checks/pooling/fitting/timeline.hpp>
#include <cerrno>
#include <queue>
#include <system_error>

namespace banditcheck {
namespace {

std::pair<double, std::uint64_t> moment_of(const TimedRow& row) { return {row.time, row.lot}; }

void require_of_scratch_file(bool has_worked) {
  if (!has_worked)
    throw std::system_error(errno, std::generic_category(),
                            "cannot keep the log's rows in a temporary file");
}

/// The rows of one sorted batch that are still to come.
struct BatchCursor {
  static constexpr std::size_t piece_rows = 64;

  std::vector<TimedRow> piece;
  /// Rows of the file.
  std::size_t unread = 0;
  std::size_t end = 0;
  std::size_t place = 0;

  /// Whether `piece[place]` is a row, after reading on if need be.
  bool has_row(std::FILE* file) {
    if (place < piece.size()) return true;
    if (unread == end) return false;
    piece.resize(piece_rows);
    constexpr ssize_t bytes = piece_rows * sizeof(TimedRow);
    require_of_scratch_file(pread(fileno(file), piece.data(), bytes,
                                  static_cast<off_t>(unread * sizeof(TimedRow))) == bytes);
    unread += piece_rows;
    place = 0;
    return true;
  }
};

}  // namespace

void Timeline::add(const TimedRow& row) {
  latest_.push_back(row);
  if (latest_.size() < batch_rows) return;
  close();
  if (!file_) file_.reset(std::tmpfile());
  require_of_scratch_file(file_ &&
                          std::fwrite(latest_.data(), sizeof(TimedRow), batch_rows, file_.get()) ==
                              batch_rows &&
                          std::fflush(file_.get()) == 0);
  ++batches_;
  latest_.clear();
}

void Timeline::close() {
  if (!std::ranges::is_sorted(latest_, {}, moment_of)) std::ranges::sort(latest_, {}, moment_of);
}

void Timeline::for_each(const std::function<void(const TimedRow&)>& visitor) const {
  static_assert(batch_rows % BatchCursor::piece_rows == 0);
  std::vector<BatchCursor> cursors{{latest_}};
  for (std::size_t batch = 0; batch < batches_; ++batch)
    cursors.push_back({{}, batch * batch_rows, (batch + 1) * batch_rows});
  const auto is_later = [](const BatchCursor* one, const BatchCursor* other) {
    return moment_of(one->piece[one->place]) > moment_of(other->piece[other->place]);
  };
  std::priority_queue<BatchCursor*, std::vector<BatchCursor*>, decltype(is_later)> waiting;
  for (BatchCursor& cursor : cursors) {
    if (cursor.has_row(file_.get())) waiting.push(&cursor);
  }
  while (!waiting.empty()) {
    BatchCursor* earliest = waiting.top();
    waiting.pop();
    visitor(earliest->piece[earliest->place++]);
    if (earliest->has_row(file_.get())) waiting.push(earliest);
  }
}

}  // namespace banditcheck
