#include <banditcheck/checks/exact/sum_table.hpp>

namespace banditcheck {

SumTable::Id SumTable::id_of(const Rational& value) {
  const auto [entry, is_new] = ids_.emplace(value, static_cast<Id>(values_.size()));
  if (is_new) values_.push_back(value);
  return entry->second;
}

SumTable::Id SumTable::add(Id a, Id b) {
  if (b == zero) return a;
  const auto [entry, is_new] = sums_.try_emplace(std::uint64_t{a} << 32 | b);
  if (is_new) entry->second = id_of(values_[a] + values_[b]);
  return entry->second;
}

}  // namespace banditcheck
