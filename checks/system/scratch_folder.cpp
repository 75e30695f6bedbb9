#include <banditcheck/checks/system/scratch_folder.hpp>
#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace banditcheck {
namespace {

std::string make_temporary_folder() {
  std::string name = std::filesystem::temp_directory_path() / "banditcheck-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot make " + name);
  return name;
}

}  // namespace

ScratchFolder::ScratchFolder()
    : path_(make_temporary_folder()), cleanup_(CleanupOnSignal::WholeFolder{path_.c_str()}) {}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace banditcheck
