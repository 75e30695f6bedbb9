#include <banditcheck/checks/system/files.hpp>

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <random>
#include <system_error>
#include <utility>

namespace banditcheck {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view verb, std::string_view path, int code = errno) {
  throw std::system_error(code, std::generic_category(), fmt::format("cannot {} {}", verb, path));
}

/// The regular file that `path` names or will name, through any links; otherwise empty.
std::string replaceable_target(const std::string& path) {
  std::error_code ignored;
  if (!fs::exists(path, ignored)) return path;
  if (path.starts_with("/dev/std") || path.starts_with("/dev/fd/")) return {};
  return fs::is_regular_file(path, ignored) ? fs::canonical(path).string() : std::string();
}

}  // namespace

InputFile::InputFile(std::string path)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "rbe")), buffer_(1 << 16, '\0') {
  if (!file_) fail("read", path_);
}

std::string_view InputFile::read() {
  const std::size_t size = std::fread(buffer_.data(), 1, buffer_.size(), file_.get());
  if (std::ferror(file_.get()) != 0) fail("read", path_);
  return {buffer_.data(), size};
}

RereadableFile::RereadableFile(std::string path) : path_(std::move(path)) {
  std::error_code ignored;
  if (!fs::is_fifo(path_, ignored)) return;
  InputFile pipe(path_);
  copy_.reset(std::tmpfile());
  if (!copy_) fail("keep a copy of", path_);
  for (auto piece = pipe.read(); !piece.empty(); piece = pipe.read()) {
    std::fwrite(piece.data(), 1, piece.size(), copy_.get());
    if (std::fflush(copy_.get()) != 0 || std::ferror(copy_.get()) != 0)
      fail("keep a copy of", path_);
  }
  path_ = fmt::format("/proc/self/fd/{}", fileno(copy_.get()));
}

std::string read_file(const std::string& path) {
  constexpr std::size_t limit = std::size_t{512} << 20;
  const auto refuse = [&path] { fail("read more than 512 MiB of", path, EFBIG); };
  InputFile file(path);
  if (fs::is_regular_file(path) && fs::file_size(path) > limit) refuse();
  std::string text;
  for (auto piece = file.read(); !piece.empty(); piece = file.read()) {
    if (text.size() + piece.size() > limit) refuse();
    text += piece;
  }
  return text;
}

OutputFile::OutputFile(std::string path)
    : path_(std::move(path)),
      target_(replaceable_target(path_)),
      draft_(target_.empty() ? "" : fmt::format("{}.{:x}.part", target_, std::random_device()())),
      cleanup_(draft_.c_str()),
      file_(draft_.empty() ? std::fopen(path_.c_str(), "abe")
                           : std::fopen(draft_.c_str(), "wbxe")) {
  if (!file_) fail("write", path_);
  std::error_code absent;
  const fs::file_status old = fs::status(target_, absent);
  if (!absent) fs::permissions(draft_, old.permissions(), absent);
}

OutputFile::~OutputFile() { std::remove(draft_.c_str()); }

void OutputFile::write(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size()) fail("write", path_);
}

void OutputFile::commit() {
  if (std::fflush(file_.get()) != 0) fail("write", path_);
  if (draft_.empty()) return;
  if (fsync(fileno(file_.get())) != 0) fail("write", path_);
  if (std::rename(draft_.c_str(), target_.c_str()) != 0) fail("write", path_);
}

void write_file(const std::string& path, std::string_view text) {
  OutputFile file(path);
  file.write(text);
  file.commit();
}

void write_stdout(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    fail("write", "the standard output");
  }
}

}  // namespace banditcheck
