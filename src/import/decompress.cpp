#include "import/decompress.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include <boost/iostreams/filter/bzip2.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filter/lzma.hpp>
#include <boost/iostreams/filter/zstd.hpp>
#include <boost/iostreams/filtering_streambuf.hpp>

#include "base/limits.hpp"

namespace civrules::import {
namespace {

namespace io = boost::iostreams;

/// Adds the filter that the file's first bytes call for, and returns its name.
std::string_view add_decompressor(std::filebuf& file, io::filtering_istreambuf& chain) {
  std::array<char, 6> bytes{};
  const std::string_view start(bytes.data(), file.sgetn(bytes.data(), bytes.size()));
  file.pubseekpos(0);
  if (start.starts_with("\x1f\x8b")) {
    chain.push(io::gzip_decompressor());
    return "gzip";
  }
  if (start.starts_with("\xfd"
                        "7zXZ")) {
    chain.push(io::lzma_decompressor());
    return "xz";
  }
  if (start.starts_with("BZh")) {
    chain.push(io::bzip2_decompressor());
    return "bzip2";
  }
  if (start.starts_with("\x28\xb5\x2f\xfd")) {
    chain.push(io::zstd_decompressor());
    return "zstd";
  }
  return {};
}

}  // namespace

std::optional<std::string> read_decompressed(const std::string& path, Report& report) {
  std::filebuf file;
  if (file.open(path, std::ios::in | std::ios::binary) == nullptr) {
    report.error(code::missing_file, {}, "cannot open {}: {}", path,
                 std::generic_category().message(errno));
    return std::nullopt;
  }
  std::string text;
  std::string_view compression;
  try {
    io::filtering_istreambuf chain;
    compression = add_decompressor(file, chain);
    chain.push(file);
    std::array<char, 65'536> block{};
    while (const std::streamsize count = chain.sgetn(block.data(), block.size())) {
      if (text.size() + count > limits::save_bytes) {
        report.error(code::limit_exceeded, {},
                     "{} is larger than the limit of {} MiB for an unpacked save", path,
                     limits::save_bytes / limits::mebibyte);
        return std::nullopt;
      }
      text.append(block.data(), count);
    }
  } catch (const std::ios::failure& failure) {
    if (compression.empty()) {
      report.error(code::unreadable_file, {}, "cannot read {}: {}", path, failure.code().message());
    } else {
      report.error(code::damaged_save, {}, "{} is cut off or damaged: its {} data does not unpack",
                   path, compression);
    }
    return std::nullopt;
  }
  return text;
}

}  // namespace civrules::import
