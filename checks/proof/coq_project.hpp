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

  /// The full name of what `keyword name` declares, as in "Theorem x".
  [[nodiscard]] std::string full_name(std::string_view keyword, const std::string& name) const;
  void add(const std::string& module, const std::string& text);
  /// Compiles these modules and all that they need. Returns what each printed.
  [[nodiscard]] CoqSources compile(const Strings& modules, unsigned threads) const;
  /// Has the independent checker go over those compiled modules again. It rejects any axiom or
  /// admitted proof among them, used or not, and any proof for which a check was turned off.
  void recheck(const CoqSources& compiled) const;

 private:
  [[nodiscard]] std::string run(Strings command) const;

  CoqSources sources_;
  Deadline deadline_;
  ScratchFolder folder_;
};

}  // namespace banditcheck
