#pragma once

#include <fmt/format.h>

#include <concepts>
#include <stdexcept>
#include <utility>

namespace banditcheck {

/// Rejects bad input by throwing `std::invalid_argument`.
template <class... Values>
[[noreturn]] void refuse(fmt::format_string<Values...> cause, Values&&... values) {
  throw std::invalid_argument(fmt::format(cause, std::forward<Values>(values)...));
}

/// Does `work`, and puts `place` in front of any refusal. A place that is costly to spell out may
/// be given as a function.
template <class Place, class Work>
decltype(auto) at_place(const Place& place, const Work& work) {
  try {
    return work();
  } catch (const std::invalid_argument& error) {
    if constexpr (std::invocable<Place>) {
      refuse("{}: {}", place(), error.what());
    } else {
      refuse("{}: {}", place, error.what());
    }
  }
}

}  // namespace banditcheck
