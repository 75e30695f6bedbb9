#pragma once

#include <banditcheck/checks/system/cleanup.hpp>
#include <banditcheck/checks/system/files.hpp>
#include <banditcheck/checks/system/folder_lock.hpp>
#include <cstdint>
#include <string>
#include <string_view>

namespace banditcheck {

/// Appears under its name only on `commit`, and then whole. A device or a pipe is written directly.
/// A failure throws `std::system_error` with the file's name.
class OutputFile {
 public:
  /// `maker` is for a name that we chose and the user did not: the command that writes it. A file
  /// in the way is then moved aside, unless that command wrote it and nobody has changed it since.
  /// Without `maker` it is replaced, or refused if it is read-only.
  explicit OutputFile(std::string path, std::string maker = {});
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);
  /// With a `maker`, other commands then put no such file in this folder until this object ends.
  /// So files that belong together are not mixed with theirs, if the first outlives the commits.
  void commit();

 private:
  void make_room() const;

  std::string path_;
  std::string maker_;
  std::string target_;
  /// Empty when writing directly.
  std::string draft_;
  CleanupOnSignal cleanup_;
  std::unique_ptr<std::FILE, FileCloser> file_;
  FolderLock folder_lock_;
  std::uint64_t digest_ = ~std::uint64_t{0};
};

void write_file(const std::string& path, std::string_view text, const std::string& maker = {});

}  // namespace banditcheck
