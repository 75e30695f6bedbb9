#include <banditcheck/checks/system/scratch_folder.hpp>
#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace banditcheck {

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "banditcheck-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot make " + name);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace banditcheck
