#pragma once

#include <banditcheck/checks/system/files.hpp>

struct z_stream_s;

namespace banditcheck {

/// A file's bytes, unpacked a piece at a time if it is gzip. This is not `gzread`, which drops
/// whatever follows a packed stream in silence.
class UnpackedFile {
 public:
  explicit UnpackedFile(const std::string& path);
  /// The next piece, valid until the next call; empty at the end. Refuses a damaged file.
  std::string_view read();

 private:
  struct End {
    void operator()(z_stream_s* stream) const;
  };

  std::size_t unpack_some();

  InputFile file_;
  std::string_view unread_;
  /// Null for a plain file.
  std::unique_ptr<z_stream_s, End> stream_;
  std::string unpacked_;
  bool is_between_streams_ = false;
};

}  // namespace banditcheck
