#include <banditcheck/checks/system/fork_server.hpp>

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <string>
#include <system_error>

namespace banditcheck {
namespace {

[[noreturn]] void fail_to_fork() {
  throw std::system_error(errno, std::generic_category(), "cannot copy the process");
}

std::pair<Descriptor, Descriptor> socket_pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_to_fork();
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

/// One byte, which carries a descriptor to another process. It points into itself.
struct Envelope {
  char byte = 0;
  iovec content{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr message{.msg_name = nullptr,
                 .msg_namelen = 0,
                 .msg_iov = &content,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size(),
                 .msg_flags = 0};
};

/// The socket that came with the next request; none, if there will be no more.
Descriptor next_request(int requests) {
  Envelope envelope;
  int number = -1;
  if (TEMP_FAILURE_RETRY(recvmsg(requests, &envelope.message, 0)) > 0) {
    if (cmsghdr* header = CMSG_FIRSTHDR(&envelope.message))
      std::memcpy(&number, CMSG_DATA(header), sizeof number);
  }
  return Descriptor(number);
}

void silence_open_files() {
  const int nowhere = open("/dev/null", O_RDWR);
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
    const int number = std::stoi(entry.path().filename());
    if (number <= STDERR_FILENO || (fcntl(number, F_GETFL) & O_ACCMODE) == O_WRONLY)
      dup2(nowhere, number);
  }
}

/// Returns in each copy, with its socket. The server itself never returns.
Descriptor fork_on_request(const Descriptor& requests) {
  setpgid(0, 0);
  silence_open_files();
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  std::signal(SIGTERM, SIG_IGN);
  std::signal(SIGCHLD, SIG_IGN);
  while (true) {
    Descriptor connection = next_request(requests.number());
    if (!connection.is_open()) break;
    if (fork() != 0) continue;
    std::signal(SIGTERM, SIG_DFL);
    std::signal(SIGCHLD, SIG_DFL);
    return connection;
  }
  kill(-getpid(), SIGTERM);
  wait(nullptr);  // With SIGCHLD ignored, this waits for every copy.
  _exit(0);
}

}  // namespace

ForkServer::ForkServer(const std::function<void(int)>& serve) {
  auto [ours, theirs] = socket_pair();
  id_ = fork();
  if (id_ < 0) fail_to_fork();
  if (id_ > 0) {
    requests_ = std::move(ours);
    return;
  }
  // A fork must neither return into the caller's code nor run its exit handlers.
  try {
    ours.close();
    const Descriptor connection = fork_on_request(theirs);
    theirs.close();
    serve(connection.number());
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

ForkServer::~ForkServer() {
  shutdown(requests_.number(), SHUT_RDWR);
  TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
}

Descriptor request_copy(int requests) {
  auto [ours, theirs] = socket_pair();
  Envelope envelope;
  cmsghdr header{};
  header.cmsg_len = CMSG_LEN(sizeof(int));
  header.cmsg_level = SOL_SOCKET;
  header.cmsg_type = SCM_RIGHTS;
  const int number = theirs.number();
  std::memcpy(envelope.control.data(), &header, sizeof header);
  std::memcpy(envelope.control.data() + CMSG_LEN(0), &number, sizeof number);
  if (sendmsg(requests, &envelope.message, MSG_NOSIGNAL) < 0) fail_to_fork();
  return std::move(ours);
}

}  // namespace banditcheck
