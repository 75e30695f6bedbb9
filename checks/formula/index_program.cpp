#include <algorithm>
#include <banditcheck/checks/formula/doubles.hpp>
#include <banditcheck/checks/formula/four_lanes.hpp>
#include <banditcheck/checks/formula/index_program.hpp>
#include <optional>
#include <set>
#include <span>

namespace banditcheck {

bool IndexProgram::can_compute(const Graph& graph, NodeId root, std::size_t actions) {
  const auto is_plain = [&](NodeId id) {
    const GraphNode& node = graph[id];
    return node.is_constant() || (!node.is_random && !is_reduction(node.op) &&
                                  node.reads.only({Input::actions, Input::contexts, Input::horizon,
                                                   Input::infinity, Input::round, Input::count,
                                                   Input::total, Input::mean, Input::variance}));
  };
  return has_four_lanes() && actions <= scratch && graph[root].reads.action_tallies() &&
         std::ranges::all_of(graph.closure({root}, true), is_plain);
}

IndexProgram::IndexProgram(const Graph& graph, NodeId root, std::size_t actions,
                           const std::function<double(NodeId)>& constant) {
  const auto part_of = [&](NodeId id) -> Part* {
    const bool reads_round = graph[id].reads.any_of({Input::round});
    if (reads_round == graph[id].reads.action_tallies()) return nullptr;
    return reads_round ? &clock_ : &own_;
  };
  std::vector<std::uint32_t> rows(graph.size());
  std::vector<NodeId> mixed;
  std::set<NodeId> needed{root};
  for (const NodeId id : graph.closure({root}, true)) {
    const GraphNode& node = graph[id];
    const auto [a, b, c] = node.operands;
    rows[id] = static_cast<std::uint32_t>(values_.size());
    values_.insert(values_.end(), row_length, node.is_constant() ? constant(id) : 1);
    if (node.is_constant()) continue;
    if (node.op == Op::input) {
      part_of(id)->inputs.emplace_back(node.input, rows[id]);
    } else if (node.change == Change::all && node.reads.action_tallies()) {
      mixed.push_back(id);
      needed.insert({a, b, c});
    } else {
      // A constant that is spread over the actions goes with their tallies.
      Part& part = part_of(id) != nullptr ? *part_of(id) : own_;
      part.steps.push_back({{Code::other, node.op, {rows[a], rows[b], rows[c]}}, rows[id]});
    }
  }
  for (const NodeId id : needed) {
    if (graph[id].is_constant() || std::ranges::binary_search(mixed, id)) continue;
    (part_of(id) == &clock_ ? clock_ : own_).results.push_back(rows[id]);
  }
  root_row_ = rows[root];
  translate(graph, mixed, rows);
  by_tallies_.assign(remembered * (3 + own_.results.size()), undefined);
  by_round_.assign(remembered * (1 + clock_.results.size()), undefined);
  ceilings_.fill(-std::numeric_limits<double>::infinity());
  std::fill_n(ceilings_.begin(), actions, std::numeric_limits<double>::infinity());
#ifdef __x86_64__
  near_the_top_ = [&]<std::size_t... sizes>(std::index_sequence<sizes...>) {
    return std::array{&IndexProgram::near_the_top_of<sizes + 1>...}.at((actions - 1) / 4);
  }(std::make_index_sequence<most_vectors>());
#endif
}

void IndexProgram::translate(const Graph& graph, const std::vector<NodeId>& nodes,
                             const std::vector<std::uint32_t>& rows) {
  // For each operation: its code with the first operand in the accumulator, and with the second.
  static const std::map<Op, std::pair<Code, Code>> codes{
      {Op::add, {Code::add, Code::add}},
      {Op::subtract, {Code::subtract, Code::subtract_from}},
      {Op::multiply, {Code::multiply, Code::multiply}},
      {Op::divide, {Code::divide, Code::divide_into}},
      {Op::min, {Code::min, Code::min}},
      {Op::max, {Code::max, Code::max}},
      {Op::sqrt, {Code::sqrt, Code::sqrt}}};
  std::set<std::uint32_t> read;
  const auto emit = [&](Code code, Op op, std::array<std::uint32_t, 3> at) {
    mixed_.push_back({code, op, at});
    if (code != Code::store && code != Code::sqrt) read.insert(at.begin(), at.end());
  };
  std::optional<NodeId> held;
  for (const NodeId id : nodes) {
    const Op op = graph[id].op;
    const auto [a, b, c] = graph[id].operands;
    const auto known = codes.find(op);
    if (known == codes.end()) {
      emit(Code::other, op, {rows[a], rows[b], rows[c]});
    } else if (held == b && held != a) {
      emit(known->second.second, op, {rows[a], rows[a], rows[a]});
    } else {
      if (held != a) emit(Code::load, op, {rows[a], rows[a], rows[a]});
      emit(known->second.first, op, {rows[b], rows[b], rows[b]});
    }
    emit(Code::store, op, {rows[id]});
    held = id;
  }
  std::erase_if(mixed_, [&](const Instruction& instruction) {
    return instruction.code == Code::store && !read.contains(instruction.at[0]);
  });
  // The first `load` is made before the loop over the rest.
  if (mixed_.empty() || mixed_.front().code != Code::load)
    mixed_.insert(mixed_.begin(), {Code::load, Op::number, {root_row_}});
}

void IndexProgram::compute(const Part& part, double* results) {
  double* column = &values_[scratch];
  for (const auto& [instruction, row] : part.steps) {
    const auto [a, b, c] = instruction.at;
    column[row] = apply(instruction.op, column[a], column[b], column[c]);
  }
  for (const std::uint32_t row : part.results) *results++ = column[row];
}

void IndexProgram::compute_own(double count, double total, double mean, double variance,
                               double* entry) {
  const std::array tallies{count, total, mean, variance};
  for (const auto& [input, row] : own_.inputs)
    values_[row + scratch] =
        tallies[static_cast<std::size_t>(input) - static_cast<std::size_t>(Input::count)];
  entry[0] = count;
  entry[1] = total;
  entry[2] = variance;
  compute(own_, entry + 3);
}

void IndexProgram::compute_clock(double round, double* entry) {
  for (const auto& [input, row] : clock_.inputs) values_[row + scratch] = round;
  entry[0] = round;
  compute(clock_, entry + 1);
}

#ifdef __x86_64__

namespace {

[[gnu::target("avx2"), gnu::always_inline]] inline __m256d four_at(const double* row,
                                                                   std::size_t vector) {
  return _mm256_loadu_pd(row + 4 * vector);
}

[[gnu::noinline]] void apply_to_rows(Op op, std::array<const double*, 3> rows,
                                     std::span<double> results) {
  for (std::size_t i = 0; i < results.size(); ++i)
    results[i] = apply(op, rows[0][i], rows[1][i], rows[2][i]);
}

}  // namespace

// A loop over the vectors that is unrolled, so that each of them has a register.
#define FOR_EACH_VECTOR _Pragma("GCC unroll 8") for (std::size_t i = 0; i < vectors; ++i)

// NOLINTBEGIN(readability-function-cognitive-complexity): it counts each unrolled loop.
template <std::size_t vectors>
[[gnu::target("avx2")]] std::uint32_t IndexProgram::near_the_top_of(Count round, double margin) {
  double* values = values_.data();
  if (const std::size_t size = clock_.results.size(); size > 0) {
    double* entry = &by_round_[static_cast<std::size_t>(round) % remembered * (1 + size)];
    if (entry[0] != static_cast<double>(round)) compute_clock(static_cast<double>(round), entry);
    for (const std::uint32_t row : clock_.results) {
      const __m256d shared = _mm256_set1_pd(*++entry);
      FOR_EACH_VECTOR _mm256_storeu_pd(values + row + 4 * i, shared);
    }
  }
  __m256d held[vectors];  // NOLINT(*-avoid-c-arrays): `std::array` would drop its attributes.
  FOR_EACH_VECTOR held[i] = _mm256_loadu_pd(values + mixed_.front().at[0] + 4 * i);
  for (const auto& [code, op, at] : std::span(mixed_).subspan(1)) {
    double* row = values + at[0];
    // clang-format off
    switch (code) {
      case Code::load:          FOR_EACH_VECTOR held[i] = four_at(row, i); break;
      case Code::store:         FOR_EACH_VECTOR _mm256_storeu_pd(row + 4 * i, held[i]); break;
      case Code::add:           FOR_EACH_VECTOR held[i] += four_at(row, i); break;
      case Code::subtract:      FOR_EACH_VECTOR held[i] -= four_at(row, i); break;
      case Code::subtract_from: FOR_EACH_VECTOR held[i] = four_at(row, i) - held[i]; break;
      case Code::multiply:      FOR_EACH_VECTOR held[i] *= four_at(row, i); break;
      case Code::divide:        FOR_EACH_VECTOR held[i] /= four_at(row, i); break;
      case Code::divide_into:   FOR_EACH_VECTOR held[i] = four_at(row, i) / held[i]; break;
      case Code::min:           FOR_EACH_VECTOR held[i] = _mm256_min_pd(held[i], four_at(row, i)); break;
      case Code::max:           FOR_EACH_VECTOR held[i] = _mm256_max_pd(held[i], four_at(row, i)); break;
      case Code::sqrt:          FOR_EACH_VECTOR held[i] = _mm256_sqrt_pd(held[i]); break;
      // clang-format on
      case Code::other: {
        std::array<double, 4 * vectors> results{};
        apply_to_rows(op, {row, values + at[1], values + at[2]}, results);
        FOR_EACH_VECTOR held[i] = four_at(results.data(), i);
      }
    }
  }
  FOR_EACH_VECTOR _mm256_storeu_pd(values + root_row_ + 4 * i, held[i]);
  held[vectors - 1] = _mm256_min_pd(held[vectors - 1], four_at(ceilings_.data(), vectors - 1));
  __m256d top = held[0];
  FOR_EACH_VECTOR top = _mm256_max_pd(top, held[i]);
  top = _mm256_max_pd(top, _mm256_permute2f128_pd(top, top, 1));
  const __m256d bar = _mm256_max_pd(top, _mm256_permute_pd(top, 5)) - margin;
  std::uint32_t bits = 0;
  FOR_EACH_VECTOR bits |=
      static_cast<std::uint32_t>(_mm256_movemask_pd(_mm256_cmp_pd(held[i], bar, _CMP_GE_OQ)))
      << (4 * i);
  return bits;
}
// NOLINTEND(readability-function-cognitive-complexity)

#undef FOR_EACH_VECTOR

#endif

}  // namespace banditcheck
