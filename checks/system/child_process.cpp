#include <banditcheck/checks/system/child_process.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <csignal>
#include <cstring>
#include <system_error>

namespace banditcheck {
namespace {

int spawn(pid_t& id, std::vector<std::string>& command, const std::array<int, 3>& streams) {
  std::vector<char*> words(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int stream = STDIN_FILENO;
  for (const int end : streams) posix_spawn_file_actions_adddup2(&actions, end, stream++);

  sigset_t ignored_here;
  sigemptyset(&ignored_here);
  sigaddset(&ignored_here, SIGPIPE);
  sigaddset(&ignored_here, SIGXFSZ);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &ignored_here);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  const int error = posix_spawnp(&id, words.front(), &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

siginfo_t state_of(pid_t id) {
  siginfo_t info{};
  waitid(P_PID, static_cast<id_t>(id), &info, WEXITED | WNOHANG | WNOWAIT);
  return info;
}

void read_into(std::string& text, Descriptor& stream) {
  std::array<char, 1 << 16> buffer;
  const ssize_t size = read(stream.number(), buffer.data(), buffer.size());
  if (size > 0) text.append(buffer.data(), static_cast<std::size_t>(size));
  if (size == 0) stream.close();
}

void join_by_pipe(Descriptor& reader, Descriptor& writer) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  }
  reader = Descriptor(ends[0]);
  writer = Descriptor(ends[1]);
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> command) {
  std::array<Descriptor, 3> theirs;
  join_by_pipe(theirs[0], input_);
  join_by_pipe(output_, theirs[1]);
  join_by_pipe(errors_, theirs[2]);
  fcntl(input_.number(), F_SETFL, O_NONBLOCK);
  if (const int error =
          spawn(id_, command, {theirs[0].number(), theirs[1].number(), theirs[2].number()})) {
    throw std::system_error(error, std::generic_category(), "cannot start " + command.front());
  }
  cleanup_.emplace(id_);
}

ChildProcess::~ChildProcess() {
  // The child is reaped last, so that its number cannot have passed to another process.
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);
  cleanup_.reset();
  waitpid(id_, nullptr, 0);
}

bool ChildProcess::exchange(std::string_view& unsent, std::string& output, std::string& errors,
                            double seconds) {
  if (!unsent.empty() && !input_is_closed()) {
    const ssize_t written = write(input_.number(), unsent.data(), unsent.size());
    if (written > 0) unsent.remove_prefix(static_cast<std::size_t>(written));
    if (written < 0 && errno == EPIPE) input_.close();
  }
  std::array<pollfd, 3> streams{{{output_.number(), POLLIN, 0},
                                 {errors_.number(), POLLIN, 0},
                                 {unsent.empty() ? -1 : input_.number(), POLLOUT, 0}}};
  const int ready =
      poll(streams.data(), streams.size(), static_cast<int>(std::ceil(seconds * 1000)));
  if (streams[0].revents != 0) read_into(output, output_);
  if (streams[1].revents != 0) read_into(errors, errors_);
  return ready > 0;
}

bool ChildProcess::succeeded() const {
  const siginfo_t info = state_of(id_);
  return info.si_pid != 0 && info.si_code == CLD_EXITED && info.si_status == 0;
}

std::optional<std::string> ChildProcess::ending() const {
  const siginfo_t info = state_of(id_);
  if (info.si_pid == 0) return {};
  if (info.si_code == CLD_EXITED) return fmt::format("exited with status {}", info.si_status);
  return fmt::format("was killed by signal {} ({})", info.si_status, strsignal(info.si_status));
}

}  // namespace banditcheck
