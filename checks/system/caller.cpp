#include <banditcheck/checks/system/caller.hpp>
#include <banditcheck/checks/system/cleanup.hpp>

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string>

namespace banditcheck {

void end_with_caller() {
  const char* caller = std::getenv("BANDITCHECK_CALLER");
  const char* folder = std::getenv("BANDITCHECK_CALLER_FOLDER");
  if (caller == nullptr || folder == nullptr) return;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  // No signal comes from a caller that had died already.
  if (std::to_string(getppid()) != caller) std::raise(SIGTERM);
  static const CleanupOnSignal cleanup(CleanupOnSignal::WholeFolder{folder});
  unsetenv("BANDITCHECK_CALLER");
}

}  // namespace banditcheck
