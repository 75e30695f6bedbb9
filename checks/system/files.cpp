#include <banditcheck/checks/system/files.hpp>

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

namespace banditcheck {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view verb, std::string_view path, int code = errno) {
  throw std::system_error(code, std::generic_category(), fmt::format("cannot {} {}", verb, path));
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

}  // namespace banditcheck
