#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>
#include <array>
#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/agents/host.hpp>
#include <banditcheck/checks/agents/protocol.hpp>
#include <banditcheck/checks/agents/protocol_agent.hpp>
#include <banditcheck/checks/system/fork_server.hpp>
#include <cerrno>
#include <limits>
#include <system_error>
#include <thread>

namespace banditcheck {
namespace {

/// Carries lines, each of which is answered before the next is sent. It throws `std::system_error`
/// once the other end has gone.
class LineSocket {
 public:
  /// It stays awake for the first `spin_seconds` of each wait.
  explicit LineSocket(int socket, double spin_seconds = 0)
      : socket_(socket), spin_seconds_(spin_seconds) {}

  void send_line(std::string_view line) const {
    while (!line.empty()) {
      line.remove_prefix(
          bytes_moved(TEMP_FAILURE_RETRY(send(socket_, line.data(), line.size(), MSG_NOSIGNAL))));
    }
  }

  /// Without its newline. Throws `OutOfTime` at the deadline, and gives none after `seconds`.
  std::optional<std::string> receive_line(
      const Deadline& deadline = {}, double seconds = std::numeric_limits<double>::infinity()) {
    constexpr int poll_milliseconds = 50;
    pollfd stream{socket_, POLLIN, 0};
    std::string line;
    for (const Deadline patience(seconds); !line.ends_with('\n');) {
      if (poll(&stream, 1, patience.elapsed() < spin_seconds_ ? 0 : poll_milliseconds) > 0) {
        line.append(buffer_.data(), bytes_moved(recv(socket_, buffer_.data(), buffer_.size(), 0)));
        continue;
      }
      if (deadline.passed()) throw OutOfTime();
      if (patience.passed()) return {};
      std::this_thread::yield();
    }
    line.pop_back();
    return line;
  }

 private:
  static std::size_t bytes_moved(ssize_t size) {
    if (size <= 0)
      throw std::system_error(size == 0 ? EPIPE : errno, std::generic_category(),
                              "cannot reach the host");
    return static_cast<std::size_t>(size);
  }

  int socket_;
  double spin_seconds_;
  std::array<char, 4096> buffer_{};
};

class Host final : public ProtocolAgent {
 public:
  Host(int socket, std::optional<double> timeout, const Deadline& deadline)
      : socket_(socket, spin_seconds), timeout_(timeout), deadline_(deadline) {}

 private:
  /// Most replies come sooner than a sleeping process can be woken.
  static constexpr double spin_seconds = 2e-4;

  std::string ask(std::string_view message) override {
    if (deadline_.passed()) throw OutOfTime();
    const Deadline clock;
    socket_.send_line(message);
    std::string reply = socket_.receive_line(deadline_).value_or("");
    if (timeout_ && clock.elapsed() > *timeout_)
      fail(fmt::format("timed out: no reply within {} s", *timeout_));
    return reply;
  }

  LineSocket socket_;
  std::optional<double> timeout_;
  Deadline deadline_;
};

class ProcessCopy final : public ProtocolAgent {
 public:
  ProcessCopy(int requests, double timeout, const Deadline& deadline)
      : requests_(requests), timeout_(timeout), deadline_(deadline) {}

 private:
  std::string ask(std::string_view message) override {
    if (deadline_.passed()) throw OutOfTime();
    try {
      if (!connection_.is_open()) connection_ = request_copy(requests_);
      LineSocket socket(connection_.number());
      socket.send_line(message);
      if (auto reply = socket.receive_line(deadline_, timeout_)) return *reply;
    } catch (const std::system_error&) {
      throw CopyFailure("it broke down");
    }
    throw CopyFailure(fmt::format("it gave no reply within {} s", timeout_));
  }

  int requests_;
  double timeout_;
  Deadline deadline_;
  Descriptor connection_;
};

}  // namespace

AgentFactory host_factory(int socket, std::optional<double> timeout, const Deadline& deadline) {
  return [=] { return std::make_unique<Host>(socket, timeout, deadline); };
}

AgentFactory copy_factory(int requests, double timeout, const Deadline& deadline) {
  return [=] { return std::make_unique<ProcessCopy>(requests, timeout, deadline); };
}

void serve_agent(Agent& agent, int socket) {
  LineSocket lines(socket);
  Count round = 0;
  while (const auto message = lines.receive_line())
    lines.send_line(reply_of(agent, *message, round));
}

}  // namespace banditcheck
