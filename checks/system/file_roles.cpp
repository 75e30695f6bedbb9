#include <fmt/core.h>
#include <banditcheck/checks/system/file_roles.hpp>
#include <filesystem>
#include <stdexcept>
#include <vector>

namespace banditcheck {
namespace {

struct FileRoles {
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
};

FileRoles& file_roles() {
  static FileRoles roles;
  return roles;
}

void require_none_of(const std::vector<std::string>& others, const std::string& path,
                     std::string_view role) {
  for (const std::string& other : others) {
    if (!is_same_file(path, other)) continue;
    throw std::invalid_argument(fmt::format(
        "the output {} would replace {}, which is {}; choose another name", path, other, role));
  }
}

}  // namespace

bool is_same_file(const std::string& one, const std::string& other) {
  namespace fs = std::filesystem;
  std::error_code failed;
  if (fs::exists(one, failed)) {
    return fs::is_regular_file(one, failed) && fs::equivalent(one, other, failed);
  }
  const fs::path place = fs::weakly_canonical(fs::absolute(one, failed), failed);
  return !place.empty() && place == fs::weakly_canonical(fs::absolute(other, failed), failed);
}

void declare_input(const std::string& path) {
  std::error_code failed;
  if (std::filesystem::is_regular_file(path, failed)) file_roles().inputs.push_back(path);
}

void require_not_an_input(const std::string& path) {
  require_none_of(file_roles().inputs, path, "an input");
}

void declare_output(const std::string& path) {
  require_not_an_input(path);
  require_none_of(file_roles().outputs, path, "another output");
  file_roles().outputs.push_back(path);
}

}  // namespace banditcheck
