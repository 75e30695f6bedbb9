#include <banditcheck/checks/system/caller.hpp>
#include <banditcheck/checks/system/cleanup.hpp>

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <string>

namespace banditcheck {

void end_with_caller() {
  const char* caller = std::getenv("BANDITCHECK_CALLER");
  static const char* const folder = std::getenv("BANDITCHECK_CALLER_FOLDER");
  if (caller == nullptr || folder == nullptr) return;
  static const CleanupOnSignal cleanup(CleanupOnSignal::WholeFolder{folder});
  // A dying caller closes its sockets first, which can end the command before the signal comes.
  std::atexit([] {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  });
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  // No signal comes from a caller that had died already.
  if (std::to_string(getppid()) != caller) std::raise(SIGTERM);
  unsetenv("BANDITCHECK_CALLER");
}

}  // namespace banditcheck
