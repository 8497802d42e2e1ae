#include "api/Files.h"

#include "core/Error.h"
#include "core/emit/Janitor.h"
#include "db/Connection.h"

#include <filesystem>
#include <fstream>
#include <unistd.h>

namespace lowtune {

namespace fs = std::filesystem;

static void refuseDatabase(const std::string &path) {
  std::error_code unreadable;
  const std::string file = fs::weakly_canonical(path, unreadable);
  for (const std::string_view suffix : {"", "-wal", "-shm", "-journal"})
    if (file.ends_with(suffix) && isDatabase(file.substr(0, file.size() - suffix.size())))
      throw InputError(concat(path, " is ", suffix.empty() ? "" : "part of ",
                              "a database, which lowtune does not overwrite; name another file, or "
                              "remove it first"));
}

void checkOutputPath(const std::string &path, const std::string &db,
                     const std::vector<std::string> &inputs) {
  std::error_code missing;
  if (path.empty() || fs::is_directory(path, missing))
    throw InputError(concat("-o must name a file, which '", path, "' is not"));
  if (!fs::is_directory(fs::absolute(path).parent_path(), missing))
    throw InputError(concat(path, ": its folder does not exist; create it first"));
  for (const char *suffix : {"", "-wal", "-shm", "-journal"})
    if (fs::equivalent(path, db + suffix, missing))
      throw InputError(concat("-o ", path, " would overwrite the database; name another file"));
  for (const std::string &precious : inputs)
    if (fs::equivalent(path, precious, missing))
      throw InputError(concat("-o would overwrite ", precious, "; name another file"));
  refuseDatabase(path);
}

void writeFile(const std::string &path, std::string_view contents) {
  refuseDatabase(path);
  auto writeTo = [&](const std::string &file) {
    std::ofstream stream(file, std::ios::binary);
    stream << contents;
    stream.close();
    if (!stream)
      throw std::system_error(errno, std::generic_category(), "cannot write " + path);
  };
  if (fs::is_other(path) || fs::is_symlink(path)) {
    writeTo(path); // Renaming a finished file into place would replace a pipe, a device or a link.
    return;
  }
  // Not llvm::writeToOutput, which takes each % in the path for a random digit.
  const std::string partial = concat(path, ".partial", gettid());
  const Janitor janitor({partial});
  writeTo(partial);
  fs::rename(partial, path);
}

} // namespace lowtune
