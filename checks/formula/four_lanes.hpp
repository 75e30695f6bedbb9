#pragma once

// The cheap operations on four doubles at once, for processors with AVX2.
#ifdef __x86_64__

#include <banditcheck/checks/formula/operations.hpp>

#include <immintrin.h>

namespace banditcheck {

inline bool has_four_lanes() { return __builtin_cpu_supports("avx2"); }

/// As `apply` in doubles. A lane with all its bits set is a NaN, so or-ing a mask in gives no
/// value.
template <Op op>
[[gnu::target("avx2"), gnu::always_inline]] inline __m256d apply_to_four(__m256d a, __m256d b,
                                                                         __m256d c) {
  const __m256d zero = _mm256_setzero_pd();
  const __m256d unordered = _mm256_cmp_pd(a, b, _CMP_UNORD_Q);
  if constexpr (op == Op::add) return a + b;
  if constexpr (op == Op::subtract) return a - b;
  if constexpr (op == Op::multiply) return a * b;
  if constexpr (op == Op::divide) return _mm256_or_pd(a / b, _mm256_cmp_pd(b, zero, _CMP_EQ_OQ));
  if constexpr (op == Op::min) return _mm256_or_pd(_mm256_min_pd(b, a), unordered);
  if constexpr (op == Op::max) return _mm256_or_pd(_mm256_max_pd(b, a), unordered);
  if constexpr (op == Op::less)
    return _mm256_or_pd(_mm256_and_pd(_mm256_cmp_pd(a, b, _CMP_LT_OQ), _mm256_set1_pd(1)),
                        unordered);
  if constexpr (op == Op::choose)
    return _mm256_or_pd(_mm256_blendv_pd(b, c, _mm256_cmp_pd(a, zero, _CMP_EQ_OQ)),
                        _mm256_cmp_pd(a, a, _CMP_UNORD_Q));
  return _mm256_sqrt_pd(a);
}

}  // namespace banditcheck

#else

namespace banditcheck {

inline bool has_four_lanes() { return false; }

}  // namespace banditcheck

#endif
