#pragma once

#include <filesystem>

namespace banditcheck {

/// A new temporary folder, which is removed with this object.
class ScratchFolder {
 public:
  /// Throws `std::system_error`.
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace banditcheck
