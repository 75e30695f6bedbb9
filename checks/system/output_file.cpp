#include <fmt/format.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <array>
#include <banditcheck/checks/numeric/random.hpp>
#include <banditcheck/checks/system/console.hpp>
#include <banditcheck/checks/system/file_roles.hpp>
#include <banditcheck/checks/system/output_file.hpp>
#include <filesystem>
#include <random>
#include <system_error>

namespace banditcheck {
namespace {

namespace fs = std::filesystem;

/// The extended attribute in which a file records who wrote it, and what.
constexpr const char* mark_name = "user.banditcheck";

[[noreturn]] void fail_to_write(std::string_view path, int code = errno) {
  throw std::system_error(code, std::generic_category(), fmt::format("cannot write {}", path));
}

/// The regular file that `path` names or will name; otherwise empty.
std::string replaceable_target(const std::string& path, bool follows_links) {
  std::error_code ignored;
  if (!fs::exists(path, ignored))
    return follows_links && fs::is_symlink(path, ignored) ? place_of(path) : path;
  if (path.starts_with("/dev/std") || path.starts_with("/dev/fd/")) return {};
  if (!fs::is_regular_file(path, ignored)) return {};
  return follows_links ? fs::canonical(path).string() : path;
}

/// Renaming would replace such a file, and root could write it, so the mode itself is read.
bool is_read_only(const std::string& path) {
  std::error_code absent;
  const fs::file_status status = fs::status(path, absent);
  return !absent && ((status.permissions() & fs::perms::owner_write) == fs::perms::none ||
                     access(path.c_str(), W_OK) != 0);
}

std::FILE* open_for_writing(const std::string& path, const std::string& draft, bool may_move) {
  require_not_an_input(path);
  if (draft.empty()) return std::fopen(path.c_str(), "abe");
  if (!may_move && is_read_only(path)) fail_to_write(path + ", which is read-only", EACCES);
  return std::fopen(draft.c_str(), "wbxe");
}

// `digest` starts from the complement of its second argument, so pieces of any size add up alike.
std::uint64_t digest_of_file(const std::string& path) {
  InputFile file(path);
  std::uint64_t sum = ~std::uint64_t{0};
  for (auto piece = file.read(); !piece.empty(); piece = file.read()) sum = digest(piece, ~sum);
  return sum;
}

std::string mark_for(const std::string& maker, std::uint64_t sum) {
  return fmt::format("{} {:016x}", maker, sum);
}

std::string mark_on(const std::string& path) {
  std::array<char, 64> mark{};
  const ssize_t size = getxattr(path.c_str(), mark_name, mark.data(), mark.size());
  return {mark.data(), size < 0 ? 0 : static_cast<std::size_t>(size)};
}

void move_aside(const std::string& path) {
  std::string aside = path + ".old";
  for (int number = 2; fs::exists(fs::symlink_status(aside)); ++number) {
    aside = fmt::format("{}.old{}", path, number);
  }
  if (std::rename(path.c_str(), aside.c_str()) != 0) fail_to_write(aside);
  tell_user(fmt::format("note: {} was in the way, and is moved aside to {}", path, aside));
}

}  // namespace

OutputFile::OutputFile(std::string path, std::string maker)
    : path_(std::move(path)),
      maker_(std::move(maker)),
      target_(replaceable_target(path_, maker_.empty())),
      draft_(target_.empty() ? "" : fmt::format("{}.{:x}.part", target_, std::random_device()())),
      cleanup_(draft_.c_str()),
      file_(open_for_writing(path_, draft_, !maker_.empty())) {
  if (!file_) fail_to_write(path_);
  std::error_code absent;
  const fs::file_status old = fs::status(target_, absent);
  if (!absent && !is_read_only(target_)) fs::permissions(draft_, old.permissions(), absent);
}

OutputFile::~OutputFile() { std::remove(draft_.c_str()); }

void OutputFile::write(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size()) fail_to_write(path_);
  if (!maker_.empty()) digest_ = digest(text, ~digest_);
}

void OutputFile::make_room() const {
  // Where the disk keeps no attributes this fails, and the next run moves the file aside.
  const std::string mark = mark_for(maker_, digest_);
  fsetxattr(fileno(file_.get()), mark_name, mark.data(), mark.size(), 0);

  const fs::file_status old = fs::symlink_status(target_);
  if (!fs::exists(old)) return;
  if (fs::is_regular_file(old) && !is_read_only(target_) && access(target_.c_str(), R_OK) == 0) {
    const std::uint64_t sum = digest_of_file(target_);
    if (sum == digest_ || mark_on(target_) == mark_for(maker_, sum)) return;
  }
  move_aside(target_);
}

void OutputFile::commit() {
  if (std::fflush(file_.get()) != 0) fail_to_write(path_);
  if (draft_.empty()) return;
  if (fsync(fileno(file_.get())) != 0) fail_to_write(path_);
  if (!maker_.empty()) {
    folder_lock_ = lock_folder(fs::absolute(target_).parent_path());
    make_room();
  }
  if (std::rename(draft_.c_str(), target_.c_str()) != 0) fail_to_write(path_);
}

void write_file(const std::string& path, std::string_view text, const std::string& maker) {
  OutputFile file(path, maker);
  file.write(text);
  file.commit();
}

}  // namespace banditcheck
