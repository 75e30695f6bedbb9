#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "support/generated/definition.hpp"
#include "support/generated/dice.hpp"
#include "support/generated/grammar.hpp"

namespace banditcheck::generated {

/// A definition being written. Filling the holes of a formula adds the names and state it needs.
class Draft {
 public:
  Draft(Dice& dice, int features) : dice_(dice), allowed_(features) {}

  void allow(Feature feature) { allowed_ |= feature; }
  /// The result lasts until the next phase is added.
  PhaseDefinition& add_phase(Rule rule, std::string_view symbol);
  /// A formula for the latest phase.
  Formula write(std::string_view symbol) { return parse_formula(expand(symbol)); }

  [[nodiscard]] int used() const { return used_; }
  [[nodiscard]] bool has_name(const std::string& name) const { return names_.contains(name); }
  Definition& definition() { return definition_; }

 private:
  std::string expand(std::string_view symbol);
  std::string fill(std::string_view text);
  std::string fill_hole(std::string_view hole);
  std::string number(std::string_view hole, bool always_named);
  std::string part(const std::string& symbol);
  std::string shared(const std::string& symbol);
  std::string frozen(const std::string& symbol);
  std::string state(const std::string& name);
  /// For what may be computed in any phase, even before every action has been played.
  Formula write_for_any_round(std::string_view text);

  Dice& dice_;
  int allowed_;
  int used_ = kPlain;
  std::set<std::string> names_;
  Definition definition_;
};

}  // namespace banditcheck::generated
