#pragma once

#include <banditcheck/reference/rational.hpp>

#include <cstddef>

namespace banditcheck::limits {

inline constexpr Count actions = 100'000;
inline constexpr Count contexts = 10'000;
inline constexpr Count pairs = 4'000'000;
inline constexpr Count horizon = 1'000'000'000'000'000;
inline constexpr std::size_t digits = 10'000;
inline constexpr long exponent = 400;
inline constexpr std::size_t json_depth = 64;
inline constexpr std::size_t line_bytes = 1'000'000;
inline constexpr Count trace_rows = 100'000'000;
inline constexpr Count threads = 1024;
inline constexpr Count features = 1000;
inline constexpr Count window = 10'000'000;
/// Of a batch and of a delay, in rounds.
inline constexpr Count lag = 10'000'000;
/// The same in `conform`, whose runs must each last for several.
inline constexpr Count searched_lag = 20'000;
/// In size, of either end of `--rewards`.
inline constexpr double reward = 1e9;

/// Throws `std::invalid_argument` past the limit on actions, contexts or their pairs.
void require_size(std::size_t action_count, std::size_t context_count);
/// Throws `std::invalid_argument` past the limits within which doubles resolve Gaussian rewards.
void require_gaussian(const Rational& mean, const Rational& sigma);

}  // namespace banditcheck::limits
