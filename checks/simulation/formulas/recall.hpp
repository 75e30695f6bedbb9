#pragma once

#include <banditcheck/checks/simulation/formulas/sheet.hpp>

#include <bit>
#include <memory>
#include <mutex>

namespace banditcheck {

/// Earlier results of one `RecalledPart`. Runs pass through the same few rounds and tallies again
/// and again, and a look-up is much quicker than a logarithm or a root. No result depends on it.
class Recall {
 public:
  /// All that the part reads. `count` is above 0. Each pull adds at most 100 to `total` and 100² to
  /// `squares`, so that a key fits 63 bits.
  struct Key {
    Count count;
    std::uint64_t total;
    std::uint64_t squares;
  };

  Recall(const RecalledPart& part, const KernelSet& kernels, Count horizon)
      : part_(part),
        rows_{part.key == RecallKey::round ? 0 : RowPlace::per_action, part.rows.data(),
              part.rows.size()},
        restore_(rows_.shape == 0 ? kernels.restore_shared : kernels.restore_own),
        last_entry_(std::min(most_entries, std::bit_ceil(static_cast<std::size_t>(horizon) *
                                                         spread_of(part.key))) -
                    1),
        entry_size_(part.instructions.empty() ? 0 : 2 + 2 * part.rows.size()),
        entries_((last_entry_ + spread_of(part.key) + 3) * entry_size_) {}

  /// Brings the part up to date, at the action of the sheet's frame. `kind` must be the part's.
  template <RecallKey kind>
  [[gnu::always_inline]] void compute(Sheet& sheet, Key key) {
    if (key.count >= first_forgotten(kind)) return sheet.run(part_.instructions);
    const auto count = static_cast<std::uint64_t>(key.count);
    constexpr std::size_t spread = spread_of(kind);
    double* entry = &entries_[((count * spread + key.total) & last_entry_) * entry_size_];
    if constexpr (kind != RecallKey::round) {
      // The next pull most likely leads to one of two entries that lie here.
      const double* next = entry + spread * entry_size_;
      __builtin_prefetch(next + entry_size_ - 1);
      if constexpr (kind == RecallKey::tallies) {
        __builtin_prefetch(next);
        __builtin_prefetch(next + 2 * entry_size_ - 1);
      }
    }
    const std::uint64_t tag = (key.squares << 35) | (key.total << 14) | count;
    if (std::bit_cast<std::uint64_t>(*entry) == tag) return restore_(sheet.frame, rows_, entry + 1);
    sheet.run(part_.instructions);
    *entry = std::bit_cast<double>(tag);
    sheet.plan.kernels.save(sheet.frame, rows_, entry + 1);
  }

 private:
  static constexpr std::size_t most_entries = 1 << 14;

  /// Tallies of many pulls seldom recur, and would crowd out those that do.
  static constexpr Count first_forgotten(RecallKey kind) {
    return kind == RecallKey::tallies ? 512 : static_cast<Count>(most_entries);
  }

  /// How far apart the entries of successive counts lie.
  static constexpr std::size_t spread_of(RecallKey kind) {
    return kind == RecallKey::tallies ? 61 : 1;
  }

  const RecalledPart& part_;
  RowList rows_;
  decltype(KernelSet::restore_own) restore_;

  std::size_t last_entry_;
  std::size_t entry_size_;
  /// Each is the bits of its key, and then both ends of each row's interval.
  std::vector<double> entries_;
};

struct PhaseRecall {
  PhaseRecall(const PhasePlan& plan, const KernelSet& kernels, Count horizon)
      : of_round(plan.of_round, kernels, horizon), of_tallies(plan.of_tallies, kernels, horizon) {}

  Recall of_round;
  Recall of_tallies;
};

/// Lends each run what earlier runs of its game remembered.
class RecallPool {
 public:
  /// By phase, once it has been entered.
  using Loan = std::shared_ptr<std::vector<std::optional<PhaseRecall>>>;

  Loan borrow(std::size_t phases) {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) idle_.push_back(std::make_unique<Loan::element_type>(phases));
    auto* lent = idle_.back().release();
    idle_.pop_back();
    return {lent, [this](Loan::element_type* returned) {
              const std::scoped_lock again(mutex_);
              idle_.emplace_back(returned);
            }};
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Loan::element_type>> idle_;
};

}  // namespace banditcheck
