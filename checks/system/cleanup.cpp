#include <banditcheck/checks/system/cleanup.hpp>

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <stdexcept>
#include <string_view>
#include <tuple>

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

std::atomic<int> status_on_giving_up;

void clean_up() {
  for (const Slot& slot : slots) {
    if (const char* path = slot.path) unlink(path);
    if (const pid_t group = slot.process_group) kill(-group, SIGKILL);
  }
}

void clean_up_and_give_up(int /*signal*/) {
  clean_up();
  constexpr std::string_view message = "banditcheck: the time limit was reached, with no result\n";
  std::ignore = write(STDERR_FILENO, message.data(), message.size());
  _exit(status_on_giving_up);
}

void clean_up_and_end(int signal) {
  clean_up();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void install_signal_handlers() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT}) {
    // Under nohup, a hang-up stays ignored.
    if (std::signal(signal, clean_up_and_end) == SIG_IGN && signal == SIGHUP) {
      std::signal(signal, SIG_IGN);
    }
  }
}

void give_up_after(unsigned seconds, int status) {
  status_on_giving_up = status;
  std::signal(SIGALRM, clean_up_and_give_up);
  alarm(seconds);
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
