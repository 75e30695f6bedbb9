#pragma once

#include <banditcheck/reference/rational.hpp>

#include <cstdint>
#include <deque>
#include <map>
#include <unordered_map>

namespace banditcheck {

/// Gives each distinct sum a small number, so that a state is a short string of integers.
class SumTable {
 public:
  using Id = char32_t;
  static constexpr Id zero = 0;

  SumTable() { id_of(0); }
  Id id_of(const Rational& value);
  Id add(Id a, Id b);
  [[nodiscard]] const Rational& operator[](Id id) const { return values_[id]; }
  [[nodiscard]] std::size_t size() const { return values_.size() + sums_.size(); }

 private:
  std::deque<Rational> values_;
  std::map<Rational, Id> ids_;
  std::unordered_map<std::uint64_t, Id> sums_;
};

}  // namespace banditcheck
