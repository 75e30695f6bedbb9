#pragma once

#include <banditcheck/checks/formula/graph.hpp>
#include <banditcheck/checks/policies/facts.hpp>

#include <array>
#include <cstdint>

namespace banditcheck {

// Interval arithmetic on four actions at once. Every kernel must run under `FE_UPWARD`. Then each
// result holds the truth, and one that needs no rounding stays a point.

inline constexpr std::size_t lanes_in_block = 4;

/// Four intervals. The low ends are negated, so that both ends round the same way. NaN at either
/// end means that nothing is known: there may be no value at all.
struct alignas(32) Block {
  std::array<double, lanes_in_block> down;
  std::array<double, lanes_in_block> up;
};

/// All bits are set in some lanes, and none in the others.
using LaneMask = std::array<std::int64_t, lanes_in_block>;
alignas(32) inline constexpr std::array<LaneMask, lanes_in_block> single_lanes{
    {{-1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, -1, 0}, {0, 0, 0, -1}}};

/// A number of blocks. It is kept in bytes, which spares a kernel one step for each operand.
class BlockOffset {
 public:
  explicit constexpr BlockOffset(std::size_t blocks)
      : bytes_(static_cast<std::uint32_t>(blocks * sizeof(Block))) {}

  [[gnu::always_inline]] friend Block* operator+(Block* origin, BlockOffset offset) {
    return reinterpret_cast<Block*>(reinterpret_cast<char*>(origin) + offset.bytes_);
  }
  [[nodiscard, gnu::always_inline]] std::size_t blocks() const { return bytes_ / sizeof(Block); }

 private:
  std::uint32_t bytes_;
};

/// Where a node's blocks begin. It has a row for each context, or just one. A row has a lane for
/// each action, or else is one block with the same value in every lane.
struct RowPlace {
  static constexpr std::uint32_t per_action = 1;
  static constexpr std::uint32_t per_context = 2;

  BlockOffset first{0};
  std::uint32_t shape = 0;

  /// The blocks from one four actions to the next.
  [[nodiscard, gnu::always_inline]] std::size_t stride() const { return shape & per_action; }
};

/// Some rows of one shape.
struct RowList {
  std::uint32_t shape = 0;
  const BlockOffset* firsts = nullptr;
  std::size_t rows = 0;
};

struct Frame;
struct Instruction;
using Kernel = void (*)(const Instruction&, Frame&);

/// Computes a node, at the frame's action or for all, and at the frame's context.
struct Instruction {
  Kernel kernel = nullptr;
  RowPlace out;
  std::array<RowPlace, 3> in = {};
  NodeId node = 0;
  /// What `KernelSet::repeat` runs, and over which of `RowPlace`'s dimensions.
  Kernel repeated = nullptr;
  std::uint32_t repeats = 0;
};

/// Does, a lane at a time, what the kernels cannot.
class LaneHelp {
 public:
  virtual ~LaneHelp() = default;
  /// Bit i of `lanes` stands for the action `first` + i.
  virtual void finish(const Instruction& instruction, Action first, unsigned lanes,
                      Context context) = 0;
  /// Fills the row of a draw. A normal one is left standard.
  virtual void draw(const Instruction& instruction, Context context) = 0;
};

/// All that kernels read and write.
struct Frame {
  Block* blocks = nullptr;
  std::size_t actions = 0;
  std::size_t contexts = 0;
  std::size_t blocks_in_row = 0;
  LaneHelp* help = nullptr;
  /// Of the last block of a row: the lanes that belong to an action.
  LaneMask used_in_last = {};

  /// By lane of a row: its action. Spare lanes repeat the last.
  const Action* lane_actions = nullptr;

  Action action = 0;
  const LaneMask* lane_of_action = nullptr;
  Context context = 0;
  /// By shape: what to add a place's `first` to, for the row of `context` and for the block of
  /// `action` in it.
  std::array<Block*, 4> row = {};
  std::array<Block*, 4> block = {};

  const RoundedTally* action_tallies = nullptr;
  const RoundedTally* context_tallies = nullptr;
  const double* visits = nullptr;
  const RoundedTally* recent_tallies = nullptr;
  const double* pending = nullptr;
  const Regressions* regressions = nullptr;
  RewardRange rewards = {};
  /// The share by which a total or a reward may be off.
  double total_error = 0;
  double round = 0;
  double learned = 0;
  // Of the last round.
  Action played = 0;
  Context seen = 0;
  double reward = 0;
  /// By action, filled up to whole blocks.
  const double* chances = nullptr;

  /// Set by a check that met an unknown value, or a draw that doubles cannot make.
  bool is_unsure = false;
  /// Set when a slot changes, and when it does so at an action that was not played.
  bool has_changed_state = false;
  bool has_changed_others = false;

  [[gnu::always_inline]] void focus(Action on_action, Context on_context) {
    context = on_context;
    row[0] = row[RowPlace::per_action] = block[0] = blocks;
    row[RowPlace::per_context] = block[RowPlace::per_context] = blocks + context;
    row.back() = blocks + context * blocks_in_row;
    focus(on_action);
  }
  /// In the same context.
  [[gnu::always_inline]] void focus(Action on_action) {
    action = on_action;
    lane_of_action = &single_lanes[action % lanes_in_block];
    const std::size_t within = action / lanes_in_block;
    block[RowPlace::per_action] = blocks + within;
    block.back() = row.back() + within;
  }
};

/// One job, for the frame's action alone and for all actions.
struct KernelPair {
  Kernel one = nullptr;
  Kernel all = nullptr;
};

/// A node's operation, with what is known of its first two operands.
struct Operation {
  /// Which of them is the same for all actions. A kernel for `either` finds out as it runs.
  enum class Shared : std::uint8_t { neither, first, second, either };

  Op op = Op::add;
  Op fold = Op::add;
  Shared shared = Shared::neither;
  /// Whether no interval of theirs ever reaches below 0.
  bool are_never_negative = false;
};

/// Which kinds of truth value a row has.
struct Truths {
  bool has_true;
  bool has_false;
  bool has_open;
};

/// The search of a row for its first maximiser.
struct TopOfRow {
  // NOLINTNEXTLINE(performance-enum-size): a whole word lets the pair return in two registers.
  enum class Finding : std::uint64_t { sure, contested, unknown };

  /// The first action that may be a maximiser.
  Action first;
  /// If it is contested, the caller's mask has a bit for each action that may be one.
  Finding finding;
};

/// How to turn a row into weights, each the high end of its interval.
struct Weighing {
  RowPlace source;
  /// Whether the row holds their logarithms, from which `shift` is taken first.
  bool is_exponent;
  double shift;
  /// By action, filled up to whole blocks: each weight, and the sum of the weights up to it.
  double* weights;
  double* sums;
};

struct KernelSet {
  KernelPair (*operation)(const Operation& operation);
  /// For all actions: the product of the first two operands, added to the third or taken from it.
  /// The factors must be never negative, and only the second may be shared.
  Kernel (*with_product)(Op op, bool has_shared_factor);
  /// Of an input that changes. Some have no kernel for all actions.
  KernelPair (*load)(Input input);
  /// Sets `is_unsure` if the first operand is unknown.
  KernelPair check;
  /// Copies the first operand to a slot. The second rounds it to a double, if it is narrow.
  KernelPair keep;
  KernelPair keep_rounded;
  Kernel repeat;

  Truths (*truths)(const Frame& frame, RowPlace place);
  TopOfRow (*top_of)(const Frame& frame, RowPlace place, std::uint64_t* mask);
  /// Of up to 64 actions from `start`: a bit for each whose interval reaches up to the bar, or else
  /// down to it.
  std::uint64_t (*reaching)(const Frame& frame, const Block* row, Action start, double bar,
                            bool upward);
  /// No other action's value is above this. All must be known.
  double (*best_rival)(const Frame& frame, RowPlace place, Action leader);
  /// Weighs these blocks, and returns the sum of all the weights. That is NaN if an interval is too
  /// wide for one end to stand for it.
  double (*weigh)(const Frame& frame, const Weighing& weighing, std::size_t first, std::size_t end);
  /// Sets each chance to `least` + `rest`·weight/total. Returns the action in whose share `point`
  /// lies, or more if rounding left it in none.
  Action (*share_out)(const Frame& frame, const Weighing& weighing, double least, double rest,
                      double point, double* chances);

  /// Copy both ends of each row's interval at the frame's action, to an array and back.
  void (*save)(const Frame& frame, const RowList& list, double* ends);
  void (*restore_shared)(const Frame& frame, const RowList& list, const double* ends);
  void (*restore_own)(const Frame& frame, const RowList& list, const double* ends);
};

// The same source, compiled for any processor and for AVX2. They give the very same bits.
KernelSet plain_kernels();
KernelSet wide_kernels();

}  // namespace banditcheck
