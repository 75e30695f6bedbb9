#pragma once

#include <banditcheck/checks/system/cleanup.hpp>
#include <filesystem>

namespace banditcheck {

/// A new temporary folder, which is removed with this object, or by a signal that ends the program.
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
  CleanupOnSignal cleanup_;
};

}  // namespace banditcheck
