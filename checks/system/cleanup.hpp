#pragma once

#include <sys/types.h>

#include <cstddef>

namespace banditcheck {

/// Makes the signals that end a program remove unfinished files and kill child processes first,
/// and turns a closed pipe or an oversized file into a failed write. For `main` to call.
void install_signal_handlers();

/// Cleans up likewise and exits with `status` after so many seconds, whatever the program is
/// doing. 0 seconds calls that off.
void give_up_after(unsigned seconds, int status);

/// While one of these lives, those handlers know of its file or process group.
class CleanupOnSignal {
 public:
  /// `path` must outlive this object.
  explicit CleanupOnSignal(const char* path);
  explicit CleanupOnSignal(pid_t process_group);
  CleanupOnSignal(const CleanupOnSignal&) = delete;
  CleanupOnSignal& operator=(const CleanupOnSignal&) = delete;
  ~CleanupOnSignal();

 private:
  std::size_t slot_;
};

}  // namespace banditcheck
