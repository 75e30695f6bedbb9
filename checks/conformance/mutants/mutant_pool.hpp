#pragma once

#include <banditcheck/checks/conformance/mutants/course.hpp>
#include <banditcheck/checks/system/deadline.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <functional>

namespace banditcheck {

/// What became of a policy file's mutants.
struct MutantTally {
  Count derived = 0;
  /// The moves seen are not theirs.
  Count excluded = 0;
  Count set_aside_by_rule = 0;
  /// A search over tallies found no illegal move of theirs.
  Count set_aside_by_search = 0;
  Strings survivors = {};
};

/// The control of a search: the mutants that a program's moves have yet to exclude.
class MutantPool {
 public:
  MutantPool(const PolicyFile& policy, double tolerance, unsigned threads,
             const Deadline& deadline);

  // These throw `OutOfTime`.
  /// Excludes the mutants that a program's run exposes.
  void watch(const Course& played);
  /// Whether `watch` would get any further with this run.
  bool would_learn_from(const Course& rehearsed);
  /// From now on, a mutant has to be excluded only under the tie rules that these courses expose.
  void set_aside_unless_exposed(const std::vector<Course>& courses);

  /// For each survivor, the number of a course that exposed it. Empty if there are no survivors.
  [[nodiscard]] std::vector<std::size_t> leads() const;
  [[nodiscard]] MutantTally tally() const;

 private:
  struct Entry {
    DerivedMutant mutant;
    TieRules to_exclude = both_tie_rules;
    bool was_excluded_once = false;
    std::size_t exposing_course = 0;
  };

  /// Calls `work` on each survivor, on several threads.
  void for_each_survivor(const std::function<void(Entry&)>& work);

  std::vector<Entry> entries_;
  Count set_aside_by_rule_;
  double tolerance_;
  unsigned threads_;
  Deadline deadline_;
};

}  // namespace banditcheck
