#pragma once

#include <banditcheck/checks/system/descriptor.hpp>

#include <filesystem>
#include <memory>

namespace banditcheck {

/// Keeps other processes from locking the same folder, until this process has let go of every copy.
using FolderLock = std::shared_ptr<const Descriptor>;

/// Waits for its turn, and says so. On a disk that cannot lock a folder, it holds nobody back.
FolderLock lock_folder(const std::filesystem::path& folder);

}  // namespace banditcheck
