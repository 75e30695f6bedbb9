#pragma once

#include <banditcheck/checks/system/cleanup.hpp>

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

// Every failure here throws `std::system_error` with the file's name.

namespace banditcheck {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

class InputFile {
 public:
  explicit InputFile(std::string path);
  /// The next piece of the file, valid until the next call; empty at the end.
  std::string_view read();

 private:
  std::string path_;
  std::unique_ptr<std::FILE, FileCloser> file_;
  std::string buffer_;
};

/// Gives a path that can be read many times. A pipe is copied to a nameless temporary file.
class RereadableFile {
 public:
  explicit RereadableFile(std::string path);
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
  std::unique_ptr<std::FILE, FileCloser> copy_;
};

/// Refuses a file of more than 512 MiB.
std::string read_file(const std::string& path);

/// Appears under its name only on `commit`, and then whole. A device or a pipe is written directly.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);
  void commit();

 private:
  std::string path_;
  std::string target_;
  /// Empty when writing directly.
  std::string draft_;
  CleanupOnSignal cleanup_;
  std::unique_ptr<std::FILE, FileCloser> file_;
};

void write_file(const std::string& path, std::string_view text);
void write_stdout(std::string_view text);

}  // namespace banditcheck
