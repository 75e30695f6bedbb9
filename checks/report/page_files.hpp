#pragma once

#include <banditcheck/checks/report/figure.hpp>
#include <banditcheck/checks/system/output_file.hpp>
#include <filesystem>

namespace banditcheck {

/// A folder with index.html, and each of its figures as SVG and CSV.
class PageFiles {
 public:
  /// Opens the page, so that a folder which cannot be written is refused before any work.
  explicit PageFiles(std::filesystem::path folder);

  /// Nothing replaces an earlier report until all of this one is on the disk.
  void write(const std::string& html, const std::vector<Figure>& figures);

 private:
  std::filesystem::path folder_;
  OutputFile page_;
};

/// The folder, which is made if it is not there.
std::filesystem::path created(const std::filesystem::path& folder);

}  // namespace banditcheck
