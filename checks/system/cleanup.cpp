#include <banditcheck/checks/system/cleanup.hpp>

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <stdexcept>

namespace banditcheck {
namespace {

struct Slot {
  std::atomic<bool> taken;
  std::atomic<const char*> path;
  std::atomic<pid_t> process_group;
};

// A fixed array of atomics, since a signal handler may neither lock nor allocate.
std::array<Slot, 2048> slots;

std::size_t take_slot() {
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    if (!slots[slot].taken.exchange(true)) return slot;
  }
  throw std::runtime_error("too many open files and child processes");
}

void clean_up_and_end(int signal) {
  for (const Slot& slot : slots) {
    if (const char* path = slot.path) unlink(path);
    if (const pid_t group = slot.process_group) kill(-group, SIGKILL);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void install_signal_handlers() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    // Under nohup, a hang-up stays ignored.
    if (std::signal(signal, clean_up_and_end) == SIG_IGN && signal == SIGHUP) {
      std::signal(signal, SIG_IGN);
    }
  }
}

CleanupOnSignal::CleanupOnSignal(const char* path) : slot_(take_slot()) {
  slots[slot_].path = path;
}

CleanupOnSignal::CleanupOnSignal(pid_t process_group) : slot_(take_slot()) {
  slots[slot_].process_group = process_group;
}

CleanupOnSignal::~CleanupOnSignal() {
  slots[slot_].path = nullptr;
  slots[slot_].process_group = 0;
  slots[slot_].taken = false;
}

}  // namespace banditcheck
