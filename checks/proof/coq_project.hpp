#pragma once

#include <banditcheck/checks/system/deadline.hpp>
#include <banditcheck/checks/system/scratch_folder.hpp>
#include <banditcheck/checks/text/text.hpp>
#include <map>
#include <optional>
#include <stdexcept>

namespace banditcheck {

/// The text of each Coq file, by its path without ".v".
using CoqSources = std::map<std::string, std::string>;

/// The paths of the Coq files in a folder. Throws `std::invalid_argument` if there is none.
Strings proof_files(const std::string& folder);
/// Those of theorems/proofs/, or of another copy of that folder.
CoqSources proof_sources(const std::optional<std::string>& folder);

/// Coq did not accept something, or ran out of time.
class CoqRejection : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Compiles proofs from nothing, in a folder of its own. Each step may throw `CoqRejection`.
class CoqProject {
 public:
  /// Throws `std::invalid_argument` if Coq is not installed.
  CoqProject(const CoqSources& sources, Deadline deadline);

  /// The module in which `keyword name` stands, as in "Theorem x".
  [[nodiscard]] std::string module_with(std::string_view keyword, const std::string& name) const;
  /// The full name of what that declares.
  [[nodiscard]] std::string full_name(std::string_view keyword, const std::string& name) const;
  void add(const std::string& module, const std::string& text);
  /// Compiles these modules and all that they need. Returns what each printed.
  [[nodiscard]] CoqSources compile(const Strings& modules, unsigned threads);
  /// These modules and all that they need. Call it after `compile`.
  [[nodiscard]] Strings with_requirements(Strings modules) const;
  /// Has the independent checker go over those compiled modules again. It rejects any axiom or
  /// admitted proof among them, used or not, and any proof for which a check was turned off.
  void recheck(const CoqSources& compiled) const;

 private:
  [[nodiscard]] std::string run(Strings command) const;

  CoqSources sources_;
  std::map<std::string, Strings> requirements_;
  Deadline deadline_;
  ScratchFolder folder_;
};

}  // namespace banditcheck
