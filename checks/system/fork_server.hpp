#pragma once

#include <banditcheck/checks/system/descriptor.hpp>

#include <sys/types.h>

#include <functional>

namespace banditcheck {

/// Keeps this process as it is now, in a fork that does nothing but fork again when asked. What a
/// copy writes to the files that were open goes nowhere. All of them end with this object. The
/// Python package has the same, in `_copies.py`.
class ForkServer {
 public:
  /// Each copy calls `serve` with its socket, and then exits. Throws `std::system_error`.
  explicit ForkServer(const std::function<void(int)>& serve);
  ForkServer(const ForkServer&) = delete;
  ForkServer& operator=(const ForkServer&) = delete;
  ~ForkServer();

  /// The socket for `request_copy`.
  [[nodiscard]] int requests() const { return requests_.number(); }

 private:
  Descriptor requests_;
  pid_t id_;
};

/// A socket to a new copy. Throws `std::system_error`.
Descriptor request_copy(int requests);

}  // namespace banditcheck
