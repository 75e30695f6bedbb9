#include <fmt/format.h>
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

std::string place_of(const std::string& path) {
  namespace fs = std::filesystem;
  constexpr int most_links = 40;
  std::error_code failed;
  fs::path place = fs::absolute(path, failed);
  for (int links = 0; fs::is_symlink(place, failed); ++links) {
    if (links == most_links) return {};
    place = place.parent_path() / fs::read_symlink(place, failed);
  }
  return fs::weakly_canonical(place, failed);
}

bool is_same_file(const std::string& one, const std::string& other) {
  namespace fs = std::filesystem;
  std::error_code failed;
  if (fs::exists(one, failed)) {
    return fs::is_regular_file(one, failed) && fs::equivalent(one, other, failed);
  }
  const std::string place = place_of(one);
  return !place.empty() && place == place_of(other);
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
  if (!path.starts_with("/dev/")) require_none_of({"/dev/stdout"}, path, "where the result goes");
  file_roles().outputs.push_back(path);
}

}  // namespace banditcheck
