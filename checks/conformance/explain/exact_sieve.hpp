#pragma once

#include <banditcheck/checks/conformance/explain/rungs.hpp>
#include <banditcheck/checks/conformance/explain/sieve.hpp>
#include <banditcheck/checks/conformance/explain/yardstick.hpp>
#include <banditcheck/checks/conformance/runs/log.hpp>

#include <set>

namespace banditcheck {

/// The sieve of deterministic policies, which one illegal move rules out.
class ExactSieve final : public Sieve {
 public:
  /// If the runs are only the opening of a log, what fits them is checked on the `whole` of it.
  explicit ExactSieve(const DiagnosisRequest& request, Log whole = {})
      : request_(request), whole_(std::move(whole)), rungs_(request) {}

  Diagnosis survivors(const Episodes& runs) override;
  void strike(const Explanation& refuted) override { struck_.insert(refuted.key()); }
  Explanation with_ranges(const Explanation& found, const Episodes& runs) override;
  std::optional<Explanation> nearest(const Episodes& runs) override { return rungs_.nearest(runs); }

  /// Whether it stops short of the costly rungs.
  bool is_quick = false;

 private:
  struct Entry {
    Form form;
    DialValues values = form.written();
    /// With those values, once they have been tried.
    std::optional<Explanation> found = {};
    bool is_new = false;
  };

  void refit(Entry& entry, const Episodes& runs) const;
  bool earns_its_steps(const Explanation& found, const Episodes& runs);
  void update(const Episodes& runs);
  [[nodiscard]] Diagnosis shortlist() const;

  DiagnosisRequest request_;
  Log whole_;
  std::optional<Yardstick> yardstick_;
  Rungs rungs_;
  std::size_t next_rung_ = 0;
  /// What is left of the present rung, and how many runs it has been tried on.
  std::vector<Entry> entries_;
  std::size_t runs_tried_ = 0;
  std::set<std::string> struck_;
  /// Whether the definition fits after all, or the moves never left it.
  bool is_blameless_ = false;
};

}  // namespace banditcheck
