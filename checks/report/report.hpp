#pragma once

#include <banditcheck/checks/report/figures.hpp>
#include <banditcheck/checks/verdicts/finding.hpp>
#include <filesystem>

namespace banditcheck {

struct Report {
  std::vector<CheckedClaim> checked;
  /// A line that counts the verdicts, and says what was left out.
  std::string tally;
  /// Whether every point of every figure was measured.
  bool is_whole;
};

/// Checks the claims, draws the figures, and writes them to `folder` as index.html, SVG and CSV.
Report write_report(const std::filesystem::path& folder, const Claims& claims,
                    const std::vector<Contender>& guests, Surveyor surveyor);

}  // namespace banditcheck
