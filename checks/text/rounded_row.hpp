#pragma once

#include <banditcheck/reference/environment.hpp>
#include <functional>
#include <string_view>

namespace banditcheck {

/// Makes probabilities sum to exactly 1, and says whether that changed them. They may be off by
/// 10⁻⁶, or by up to 0.01 if rounding them all to as many places, or significant digits, as the
/// longest has would explain it. Otherwise it throws `std::invalid_argument`.
bool rescale_to_one(Row& probabilities,
                    const std::function<std::string_view(std::size_t)>& text_of_entry);

}  // namespace banditcheck
