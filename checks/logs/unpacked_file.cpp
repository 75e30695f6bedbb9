#include <banditcheck/checks/logs/unpacked_file.hpp>

#include <banditcheck/checks/text/errors.hpp>

#define ZLIB_CONST
#include <zlib.h>

#include <new>
#include <utility>

namespace banditcheck {

void UnpackedFile::End::operator()(z_stream_s* stream) const {
  inflateEnd(stream);
  delete stream;
}

UnpackedFile::UnpackedFile(const std::string& path) : file_(path), unread_(file_.read()) {
  if (!unread_.starts_with("\x1f\x8b")) return;
  constexpr int with_gzip_header = 16;
  stream_.reset(new z_stream());
  if (inflateInit2(stream_.get(), MAX_WBITS + with_gzip_header) != Z_OK) throw std::bad_alloc();
  unpacked_.resize(1 << 16);
}

std::string_view UnpackedFile::read() {
  if (!stream_) return unread_.empty() ? file_.read() : std::exchange(unread_, {});
  for (;;) {
    if (unread_.empty()) unread_ = file_.read();
    const bool is_at_end = unread_.empty();
    if (is_at_end && is_between_streams_) return {};
    if (const std::size_t size = unpack_some(); size > 0) return {unpacked_.data(), size};
    if (is_at_end && !is_between_streams_) refuse("the gzip file is cut off; copy it again");
  }
}

std::size_t UnpackedFile::unpack_some() {
  if (is_between_streams_) inflateReset(stream_.get());
  stream_->next_in = reinterpret_cast<const Bytef*>(unread_.data());
  stream_->avail_in = static_cast<uInt>(unread_.size());
  stream_->next_out = reinterpret_cast<Bytef*>(unpacked_.data());
  stream_->avail_out = static_cast<uInt>(unpacked_.size());
  const int status = inflate(stream_.get(), Z_NO_FLUSH);
  if (status == Z_MEM_ERROR) throw std::bad_alloc();
  if (status == Z_DATA_ERROR) refuse("the gzip file is damaged: {}", stream_->msg);
  is_between_streams_ = status == Z_STREAM_END;
  unread_.remove_prefix(unread_.size() - stream_->avail_in);
  return unpacked_.size() - stream_->avail_out;
}

}  // namespace banditcheck
