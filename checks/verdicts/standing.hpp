#pragma once

#include <cstdint>

namespace banditcheck {

/// How a check ended, in rising order of precedence.
enum class Standing : std::uint8_t { holds, undecided, fails };

}  // namespace banditcheck
