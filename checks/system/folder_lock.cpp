#include <banditcheck/checks/system/console.hpp>
#include <banditcheck/checks/system/folder_lock.hpp>

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <map>
#include <mutex>

namespace banditcheck {

FolderLock lock_folder(const std::filesystem::path& folder) {
  // A second lock of our own would wait for the first for ever.
  static std::map<std::filesystem::path, FolderLock::weak_type> held;
  static std::mutex mutex;
  const std::scoped_lock guard(mutex);
  FolderLock::weak_type& earlier = held[std::filesystem::canonical(folder)];
  if (FolderLock lock = earlier.lock()) return lock;

  FolderLock lock = std::make_shared<Descriptor>(open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  if (flock(lock->number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    tell_user("note: waiting for another command, which has locked " + folder.string());
    flock(lock->number(), LOCK_EX);
  }
  earlier = lock;
  return lock;
}

}  // namespace banditcheck
