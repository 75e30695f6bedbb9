#pragma once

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

}  // namespace banditcheck
