#pragma once

#include <banditcheck/checks/system/cleanup.hpp>
#include <banditcheck/checks/system/descriptor.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace banditcheck {

/// A program in its own process group, with pipes to its three streams. The whole group is killed
/// when this object ends. The caller must have called `install_signal_handlers`.
class ChildProcess {
 public:
  /// Throws `std::system_error` if the program cannot be started.
  explicit ChildProcess(std::vector<std::string> command);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// Writes what it can of `unsent`, waits at most `seconds` for anything to happen, and appends
  /// what the child wrote. Returns whether anything did happen.
  bool exchange(std::string_view& unsent, std::string& output, std::string& errors, double seconds);
  void close_input() { input_.close(); }

  [[nodiscard]] bool input_is_closed() const { return !input_.is_open(); }
  [[nodiscard]] bool output_is_closed() const { return !output_.is_open(); }
  /// How the child ended, as "exited with status 1", if it has.
  [[nodiscard]] std::optional<std::string> ending() const;
  /// Whether it has exited with status 0.
  [[nodiscard]] bool succeeded() const;

 private:
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  pid_t id_ = 0;
  std::optional<CleanupOnSignal> cleanup_;
};

}  // namespace banditcheck
