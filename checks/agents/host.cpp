#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <array>
#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/agents/host.hpp>
#include <banditcheck/checks/agents/protocol_agent.hpp>
#include <system_error>
#include <thread>

namespace banditcheck {
namespace {

class Host final : public ProtocolAgent {
 public:
  Host(int socket, std::optional<double> timeout, const Deadline& deadline)
      : socket_(socket), timeout_(timeout), deadline_(deadline) {}

 private:
  std::string ask(std::string_view message) override {
    if (deadline_.passed()) throw OutOfTime();
    const Deadline clock;
    while (!message.empty())
      message.remove_prefix(
          bytes_moved(send(socket_, message.data(), message.size(), MSG_NOSIGNAL)));
    std::string reply;
    while (!reply.ends_with('\n')) {
      await_bytes(clock);
      reply.append(buffer_.data(), bytes_moved(recv(socket_, buffer_.data(), buffer_.size(), 0)));
    }
    if (timeout_ && clock.elapsed() > *timeout_)
      fail(fmt::format("timed out: no reply within {} s", *timeout_));
    reply.pop_back();
    return reply;
  }

  void await_bytes(const Deadline& clock) const {
    // Most replies come sooner than a sleeping process can be woken.
    constexpr double spin_seconds = 2e-4;
    constexpr int poll_milliseconds = 50;
    pollfd stream{socket_, POLLIN, 0};
    while (poll(&stream, 1, clock.elapsed() < spin_seconds ? 0 : poll_milliseconds) <= 0) {
      if (deadline_.passed()) throw OutOfTime();
      std::this_thread::yield();
    }
  }

  static std::size_t bytes_moved(ssize_t size) {
    if (size <= 0)
      throw std::system_error(size == 0 ? EPIPE : errno, std::generic_category(),
                              "cannot reach the host");
    return static_cast<std::size_t>(size);
  }

  int socket_;
  std::optional<double> timeout_;
  Deadline deadline_;
  std::array<char, 4096> buffer_{};
};

}  // namespace

AgentFactory host_factory(int socket, std::optional<double> timeout, const Deadline& deadline) {
  return [=] { return std::make_unique<Host>(socket, timeout, deadline); };
}

}  // namespace banditcheck
