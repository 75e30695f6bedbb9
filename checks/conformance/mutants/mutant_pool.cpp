#include <algorithm>
#include <banditcheck/checks/agents/contract.hpp>
#include <banditcheck/checks/conformance/mutants/mutant_pool.hpp>
#include <banditcheck/checks/system/parallel.hpp>

namespace banditcheck {

MutantPool::MutantPool(const PolicyFile& policy, double tolerance, unsigned threads,
                       const Deadline& deadline)
    : tolerance_(tolerance), threads_(threads), deadline_(deadline) {
  DerivedMutants derived = derive_mutants(policy, tolerance > 0);
  set_aside_by_rule_ = derived.only_in_strictness;
  for (DerivedMutant& mutant : derived.mutants) entries_.push_back({std::move(mutant)});
}

void MutantPool::for_each_survivor(const std::function<void(Entry&)>& work) {
  std::atomic<bool> stop = false;
  for_each_in_parallel(std::ssize(entries_), threads_, stop, [&](Count item, unsigned /*worker*/) {
    Entry& entry = entries_[static_cast<std::size_t>(item)];
    if (entry.to_exclude == 0) return;
    if (deadline_.passed()) throw OutOfTime();
    work(entry);
  });
}

void MutantPool::watch(const Course& played) {
  for_each_survivor([&](Entry& entry) {
    const TieRules exposed = exposed_by(played, entry.mutant, tolerance_, entry.to_exclude);
    entry.was_excluded_once = entry.was_excluded_once || exposed != 0;
    entry.to_exclude &= ~exposed;
  });
}

bool MutantPool::would_learn_from(const Course& rehearsed) {
  std::atomic<bool> would_learn = false;
  for_each_survivor([&](const Entry& entry) {
    if (!would_learn &&
        (exposed_by(rehearsed, entry.mutant, tolerance_, entry.to_exclude) & entry.to_exclude) != 0)
      would_learn = true;
  });
  return would_learn;
}

void MutantPool::set_aside_unless_exposed(const std::vector<Course>& courses) {
  for_each_survivor([&](Entry& entry) {
    TieRules harmless = entry.to_exclude;
    for (std::size_t number = 0; number < courses.size() && harmless != 0; ++number) {
      const TieRules exposed =
          harmless & exposed_by(courses[number], entry.mutant, tolerance_, harmless);
      if (exposed != 0) entry.exposing_course = number;
      harmless &= ~exposed;
    }
    entry.to_exclude &= ~harmless;
  });
}

std::vector<std::size_t> MutantPool::leads() const {
  std::vector<std::size_t> courses;
  for (const Entry& entry : entries_) {
    if (entry.to_exclude != 0) courses.push_back(entry.exposing_course);
  }
  return courses;
}

MutantTally MutantPool::tally() const {
  MutantTally tally{.derived = std::ssize(entries_) + set_aside_by_rule_,
                    .set_aside_by_rule = set_aside_by_rule_};
  for (const Entry& entry : entries_) {
    if (entry.to_exclude != 0) {
      tally.survivors.push_back(entry.mutant.description());
    } else {
      ++(entry.was_excluded_once ? tally.excluded : tally.set_aside_by_search);
    }
  }
  return tally;
}

}  // namespace banditcheck
