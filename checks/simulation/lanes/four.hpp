#pragma once

// Four doubles at once. Like the other headers that `kernel_set.hpp` includes, this is compiled
// twice, so nothing in it may be visible to the linker.

#include <cmath>
#include <cstdint>
#include <cstring>

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace banditcheck {
namespace {

using Four = double __attribute__((vector_size(32)));
/// What comparing two gives: all bits set in the lanes where it holds.
using Mask = decltype(Four{} < Four{});
using FourWords = std::uint64_t __attribute__((vector_size(32)));

constexpr Four zeros{0, 0, 0, 0};
constexpr Four ones{1, 1, 1, 1};
constexpr Mask lane_numbers{0, 1, 2, 3};
constexpr unsigned every_lane = 15;

#ifdef __AVX2__

constexpr bool is_wide = true;

[[gnu::always_inline]] inline unsigned lanes_of(Mask mask) {
  return static_cast<unsigned>(_mm256_movemask_pd(Four(mask)));
}
[[gnu::always_inline]] inline Four select(Mask mask, Four a, Four b) {
  return _mm256_blendv_pd(b, a, Four(mask));
}
[[gnu::always_inline]] inline Four nan_where(Mask mask, Four a) {
  return _mm256_or_pd(Four(mask), a);
}
[[gnu::always_inline]] inline Mask unordered(Four a, Four b) {
  return Mask(_mm256_cmp_pd(a, b, _CMP_UNORD_Q));
}
// With a NaN, these two give `b`.
[[gnu::always_inline]] inline Four larger(Four a, Four b) { return _mm256_max_pd(a, b); }
[[gnu::always_inline]] inline Four smaller(Four a, Four b) { return _mm256_min_pd(a, b); }
[[gnu::always_inline]] inline Four root(Four a) { return _mm256_sqrt_pd(a); }
[[gnu::always_inline]] inline Four halves_swapped(Four a) {
  return _mm256_permute2f128_pd(a, a, 1);
}
[[gnu::always_inline]] inline Four copies_of(const double* x) { return _mm256_broadcast_sd(x); }
[[gnu::always_inline]] inline Four rounded_down(Four a) { return _mm256_floor_pd(a); }
[[gnu::always_inline]] inline Four nearest_whole(Four a) {
  return _mm256_round_pd(a, _MM_FROUND_TO_NEAREST_INT);
}

#else

constexpr bool is_wide = false;

inline unsigned lanes_of(Mask mask) {
  return static_cast<unsigned>((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
}
inline Four select(Mask mask, Four a, Four b) { return Four((mask & Mask(a)) | (~mask & Mask(b))); }
inline Four nan_where(Mask mask, Four a) { return Four(mask | Mask(a)); }
inline Mask unordered(Four a, Four b) { return ~((a <= b) | (a > b)); }
inline Four larger(Four a, Four b) { return select(a > b, a, b); }
inline Four smaller(Four a, Four b) { return select(a < b, a, b); }
inline Four copies_of(const double* x) { return Four{*x, *x, *x, *x}; }
inline Four halves_swapped(Four a) { return __builtin_shufflevector(a, a, 2, 3, 0, 1); }
inline Four root(Four a) {
  for (int lane = 0; lane < 4; ++lane) a[lane] = __builtin_sqrt(a[lane]);
  return a;
}
inline Four rounded_down(Four a) {
  for (int lane = 0; lane < 4; ++lane) a[lane] = __builtin_floor(a[lane]);
  return a;
}
inline Four nearest_whole(Four a) {
  for (int lane = 0; lane < 4; ++lane) a[lane] = roundeven(a[lane]);
  return a;
}

#endif

[[gnu::always_inline]] inline Four four_of(double x) { return Four{x, x, x, x}; }
[[gnu::always_inline]] inline Four four_at(const double* first) {
  Four four;
  std::memcpy(&four, first, sizeof four);
  return four;
}
[[gnu::always_inline]] inline void put(Four four, double* first) {
  std::memcpy(first, &four, sizeof four);
}

[[gnu::always_inline]] inline Four zero_unless(Mask mask, Four a) { return Four(mask & Mask(a)); }

[[gnu::always_inline]] inline Four magnitude(Four a) { return Four(FourWords(a) & (~0ULL >> 1)); }

[[gnu::always_inline]] inline Four neighbours_swapped(Four a) {
  return __builtin_shufflevector(a, a, 1, 0, 3, 2);
}

}  // namespace
}  // namespace banditcheck
