#pragma once

#include <sys/types.h>
#include <string>

#include <cstddef>

namespace banditcheck {

/// Makes the signals that end a program remove unfinished files and kill child processes first,
/// and turns a closed pipe or an oversized file into a failed write. It undoes what the caller may
/// have done to the signals that we rely on. For `main` to call.
void install_signal_handlers();

/// What to leave behind on an ending at which no more can be computed or allocated.
struct LastWords {
  int status = 0;
  std::string error_text;
  std::string output_text;
  /// Written only if it is named.
  std::string file;
  std::string file_text;
};

/// Cleans up likewise and exits with these words after so many seconds, whatever the program is
/// doing.
void give_up_after(unsigned seconds, LastWords words);
void call_off_giving_up();

/// Does the same when GMP runs out of memory. It cannot unwind, and left alone it would abort.
void give_up_when_gmp_is_out_of_memory(LastWords words);

/// While one of these lives, those handlers know of its file, folder or process group.
class CleanupOnSignal {
 public:
  struct WholeFolder {
    const char* path;
  };

  /// A path must outlive this object.
  explicit CleanupOnSignal(const char* path);
  explicit CleanupOnSignal(WholeFolder folder);
  explicit CleanupOnSignal(pid_t process_group);
  CleanupOnSignal(const CleanupOnSignal&) = delete;
  CleanupOnSignal& operator=(const CleanupOnSignal&) = delete;
  ~CleanupOnSignal();

 private:
  std::size_t slot_;
};

}  // namespace banditcheck
