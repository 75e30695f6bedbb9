#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/agents/program.hpp>
#include <banditcheck/checks/system/child_process.hpp>
#include <banditcheck/checks/text/json.hpp>
#include <banditcheck/checks/text/limits.hpp>
#include <utility>

#include <fmt/format.h>

#include <algorithm>
#include <banditcheck/checks/agents/protocol_agent.hpp>
#include <thread>

namespace banditcheck {
namespace {

class Program final : public ProtocolAgent, public Dismissible {
 public:
  Program(const Strings& command, double timeout, const Deadline& deadline)
      : child_(command), timeout_(timeout), deadline_(deadline) {}
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  ~Program() override {
    child_.close_input();
    if (is_idle_) await_ending(seconds_to_exit);
  }

  void finish() override {
    ProtocolAgent::finish();
    is_idle_ = true;
  }

  void dismiss() override {
    if (!std::exchange(is_idle_, false)) return;
    child_.close_input();
    // One that lingers is killed, which is no fault of its moves.
    const auto ending = await_ending(seconds_to_exit);
    if (ending && !child_.succeeded())
      throw AgentFailure("after its input ended, the program " + *ending + evidence());
  }

 private:
  static constexpr std::size_t tail_bytes = 2000;
  /// Time to write its own logs.
  static constexpr double seconds_to_exit = 1;
  static constexpr double poll_seconds = 0.05;
  static constexpr double spin_seconds = 2e-4;

  std::string ask(std::string_view message) override {
    is_idle_ = false;
    banner_bytes_ = 0;
    if (const auto stray = take_reply())
      fail("sent a reply that nothing asked for: " + quote(*stray));
    const Deadline patience(timeout_);
    while (true) {
      // Most replies come sooner than a sleeping process can be woken.
      const bool spins = patience.elapsed() < spin_seconds;
      const bool was_busy = child_.exchange(message, output_, errors_, spins ? 0 : poll_seconds);
      if (spins && !was_busy) {
        std::this_thread::yield();
        continue;
      }
      cut_errors();
      if (auto reply = message.empty() ? take_reply() : std::nullopt) return *reply;
      if (output_.size() + banner_bytes_ > limits::line_bytes) {
        fail("flooded its output: 1 MB without a reply");
      }
      if (child_.output_is_closed() || child_.input_is_closed() || (!was_busy && child_.ending())) {
        const char* closed = child_.output_is_closed() ? "closed its output" : "closed its input";
        fail(await_ending(0.5).value_or(closed));
      }
      if (deadline_.passed()) throw OutOfTime();
      if (patience.passed()) {
        fail(fmt::format("timed out: no reply within {} s. {}", timeout_, cause_of_silence()));
      }
    }
  }

  /// The next whole line that begins with a brace. Lines before it are kept, to be shown with
  /// stderr.
  std::optional<std::string> take_reply() {
    std::optional<std::string> reply;
    std::size_t start = 0;
    for (std::size_t end = 0; !reply && (end = output_.find('\n', start)) != std::string::npos;
         start = end + 1) {
      const std::string_view line = std::string_view(output_).substr(start, end + 1 - start);
      if (line.starts_with('{')) {
        reply = trim(line);
      } else {
        banners_ += line;
        banner_bytes_ += line.size();
      }
    }
    output_.erase(0, start);
    return reply;
  }

  /// A reply that was stuck in the program's buffer comes out when its input ends.
  std::string cause_of_silence() {
    if (output_.starts_with('{')) return "Its reply has no newline at the end.";
    child_.close_input();
    std::string_view nothing;
    for (const Deadline patience(0.5);
         !patience.passed() && !child_.output_is_closed() && output_.size() < limits::line_bytes;) {
      child_.exchange(nothing, output_, errors_, poll_seconds);
    }
    cut_errors();
    if (output_.find('{') == std::string::npos)
      return "Does it flush each line? If it is only slow, raise --timeout.";
    return "The reply came once its input had ended, so it seems not to flush each line. In "
           "Python, write print(..., flush=True).";
  }

  void cut_errors() {
    for (std::string* text : {&errors_, &banners_}) {
      if (text->size() > tail_bytes) text->erase(0, text->size() - tail_bytes);
    }
  }

  std::optional<std::string> await_ending(double seconds) {
    std::string_view nothing;
    std::string ignored;
    for (const Deadline patience(seconds); !patience.passed(); ignored.clear()) {
      auto ending = child_.ending();
      const bool was_busy = child_.exchange(nothing, ignored, errors_, ending ? 0 : 0.002);
      cut_errors();
      if (ending && !was_busy) return ending;
    }
    return child_.ending();
  }

  std::string evidence() override {
    await_ending(0.02);
    std::string message;
    if (!trim(banners_).empty()) {
      message += fmt::format("\nThe end of its other output:\n{}", valid_utf8(trim(banners_)));
    }
    if (!trim(errors_).empty()) {
      message += fmt::format("\nThe end of its stderr:\n{}", valid_utf8(trim(errors_)));
    }
    return message;
  }

  ChildProcess child_;
  double timeout_;
  Deadline deadline_;

  bool is_idle_ = false;
  std::size_t banner_bytes_ = 0;

  std::string output_;
  std::string errors_;
  std::string banners_;
};

}  // namespace

AgentFactory program_factory(const Strings& command, double timeout, const Deadline& deadline) {
  return [=] { return std::make_unique<Program>(command, timeout, deadline); };
}

}  // namespace banditcheck
