#include <fcntl.h>
#include <gmp.h>
#include <banditcheck/checks/system/cleanup.hpp>
#include <cstdlib>

#include <spawn.h>
#include <sys/wait.h>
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
  std::atomic<const char*> folder;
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

LastWords out_of_time;
LastWords out_of_memory;
std::atomic<bool> is_giving_up;

/// A signal handler cannot walk a folder, since that allocates.
void remove_folder(const char* path) {
  const std::array<const char*, 5> words{"rm", "-rf", "--", path, nullptr};
  pid_t remover = 0;
  if (posix_spawn(&remover, "/bin/rm", nullptr, nullptr, const_cast<char* const*>(words.data()),
                  environ) == 0) {
    waitpid(remover, nullptr, 0);
  }
}

void clean_up() {
  // The children end first, since they may be writing to a folder.
  for (const Slot& slot : slots) {
    if (const pid_t group = slot.process_group) kill(-group, SIGKILL);
  }
  for (const Slot& slot : slots) {
    if (const char* path = slot.path) unlink(path);
    if (const char* folder = slot.folder) remove_folder(folder);
  }
}

[[noreturn]] void give_up(const LastWords& words) {
  alarm(0);
  while (is_giving_up.exchange(true)) pause();  // Another thread is ending the process.
  clean_up();
  const auto say = [](int descriptor, const std::string& text) {
    std::ignore = write(descriptor, text.data(), text.size());
  };
  if (!words.file.empty()) {
    say(open(words.file.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666), words.file_text);
  }
  say(STDERR_FILENO, words.error_text);
  say(STDOUT_FILENO, words.output_text);
  _exit(words.status);
}

void* allocated(void* memory) {
  if (memory == nullptr) give_up(out_of_memory);
  return memory;
}

void clean_up_and_end(int signal) {
  clean_up();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void install_signal_handlers() {
  // Both of these are inherited. Ignoring SIGCHLD discards every child's exit status, and a blocked
  // SIGALRM would outlast the time limit.
  std::signal(SIGCHLD, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);

  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGQUIT, SIGABRT})
    std::signal(signal, clean_up_and_end);

  // A signal that was ignored, as under nohup, or that a sanitizer handles, stays so.
  const auto handle_if_fatal = [](int signal) {
    struct sigaction current{};
    sigaction(signal, nullptr, &current);
    if (current.sa_handler == SIG_DFL) std::signal(signal, clean_up_and_end);
  };
  for (const int signal : {SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU, SIGALRM, SIGVTALRM, SIGPROF, SIGIO,
                           SIGPWR, SIGSYS, SIGTRAP, SIGSEGV, SIGBUS, SIGFPE, SIGILL}) {
    handle_if_fatal(signal);
  }
  for (int signal = SIGRTMIN; signal <= SIGRTMAX; ++signal) handle_if_fatal(signal);
}

void give_up_after(unsigned seconds, LastWords words) {
  out_of_time = std::move(words);
  std::signal(SIGALRM, [](int /*signal*/) { give_up(out_of_time); });
  alarm(seconds);
}

void call_off_giving_up() { alarm(0); }

void give_up_when_gmp_is_out_of_memory(LastWords words) {
  out_of_memory = std::move(words);
  mp_set_memory_functions([](std::size_t size) { return allocated(std::malloc(size)); },
                          [](void* memory, std::size_t /*old_size*/, std::size_t size) {
                            return allocated(std::realloc(memory, size));
                          },
                          nullptr);
}

CleanupOnSignal::CleanupOnSignal(const char* path) : slot_(take_slot()) {
  slots[slot_].path = path;
}

CleanupOnSignal::CleanupOnSignal(WholeFolder folder) : slot_(take_slot()) {
  slots[slot_].folder = folder.path;
}

CleanupOnSignal::CleanupOnSignal(pid_t process_group) : slot_(take_slot()) {
  slots[slot_].process_group = process_group;
}

CleanupOnSignal::~CleanupOnSignal() {
  slots[slot_].path = nullptr;
  slots[slot_].folder = nullptr;
  slots[slot_].process_group = 0;
  slots[slot_].taken = false;
}

}  // namespace banditcheck
