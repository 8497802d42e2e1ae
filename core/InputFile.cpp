#include "core/InputFile.h"

#include "core/Error.h"

#include "llvm/Support/FileSystem.h"

#include <fstream>
#include <iomanip>

namespace lowtune {

std::string formatBytes(double bytes) {
  const bool isLarge = bytes >= gibibyte;
  return concat(std::setprecision(4), bytes / (isLarge ? gibibyte : mebibyte),
                isLarge ? " GiB" : " MiB");
}

static std::unique_ptr<llvm::MemoryBuffer> readStream(const std::string &path, std::int64_t most) {
  std::ifstream stream(path, std::ios::binary);
  std::string contents, piece(mebibyte, '\0');
  while (stream.read(piece.data(), mebibyte).gcount() > 0) {
    if (std::ssize(contents) + stream.gcount() > most)
      throw InputError(concat(path, ": gives more than ", formatBytes(most),
                              ", which is the limit for a pipe or a device; name a file"));
    contents.append(piece, 0, stream.gcount());
  }
  if (!stream.eof())
    throw InputError(path + ": cannot be read");
  return llvm::MemoryBuffer::getMemBufferCopy(contents, path);
}

std::unique_ptr<llvm::MemoryBuffer> readInputFile(const std::string &path, std::int64_t mostBytes) {
  namespace fs = llvm::sys::fs;
  fs::file_status status;
  if (!fs::status(path, status) && fs::is_other(status))
    return readStream(path, std::min(mostBytes, gibibyte));
  if (fs::is_directory(status))
    throw InputError(path + ": is a directory; name a file in it");
  if (const auto size = static_cast<std::int64_t>(status.getSize()); size > mostBytes)
    throw InputError(concat(path, ": is too large: it has ", formatBytes(size),
                            ", and the limit is ", formatBytes(mostBytes)));
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!file)
    throw InputError(concat(path, ": cannot be read: ", file.getError().message()));
  return std::move(*file);
}

} // namespace lowtune
