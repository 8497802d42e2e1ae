#include "core/SharedFile.h"

#include "core/Error.h"
#include "core/InputFile.h"

#include <atomic>
#include <fcntl.h>
#include <filesystem>
#include <map>
#include <mutex>
#include <sys/mman.h>
#include <unistd.h>

namespace lowtune {

namespace fs = std::filesystem;

struct SharedFile::Mapping {
  ~Mapping() {
    if (!contents.empty())
      munmap(const_cast<char *>(contents.data()), contents.size());
    close(descriptor);
  }

  int descriptor = -1;
  /// "/proc/12/fd/5#3", with a serial number, since descriptors are used again. For a file of this
  /// process it has `self` for the number, which a fork changes.
  std::string name;
  std::string_view contents;

  /// The hundreds of weights of a file share one mapping.
  static inline std::recursive_mutex lock;
  static inline std::map<std::string, std::weak_ptr<const Mapping>> byName;
};

static constexpr std::string_view self = "/proc/self/";

static std::string ownFolder() { return "/proc/" + fs::read_symlink("/proc/self").string() + "/"; }

static std::string withPrefix(const std::string &name, std::string_view from, std::string_view to) {
  return name.starts_with(from) ? concat(to, name.substr(from.size())) : name;
}

template <typename Number>
static Number checked(Number result, const std::string &what) {
  if (result < 0)
    throw std::system_error(errno, std::generic_category(), what);
  return result;
}

SharedFile SharedFile::adopt(int descriptor, std::string name) {
  static std::atomic<std::int64_t> serial;
  const auto mapping = std::make_shared<Mapping>();
  mapping->descriptor = descriptor;
  mapping->name = name.empty() ? concat(self, "fd/", descriptor, "#", ++serial) : std::move(name);
  if (const std::size_t size = checked(lseek(descriptor, 0, SEEK_END), "cannot read a file")) {
    const void *start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    checked(start == MAP_FAILED ? -1 : 0, concat("cannot map a file of ", formatBytes(size)));
    mapping->contents = {static_cast<const char *>(start), size};
  }
  const std::lock_guard held(Mapping::lock);
  std::erase_if(Mapping::byName, [](const auto &entry) { return entry.second.expired(); });
  Mapping::byName[mapping->name] = mapping;
  return SharedFile(mapping);
}

SharedFile SharedFile::open(const std::string &path, std::int64_t mostBytes) {
  // This has the limits and the messages, and maps a regular file without reading it.
  const std::unique_ptr<llvm::MemoryBuffer> file = readInputFile(path, mostBytes);
  if (file->getBufferKind() != llvm::MemoryBuffer::MemoryBuffer_MMap)
    return copyOf(file->getBuffer());
  return adopt(checked(::open(path.c_str(), O_RDONLY | O_CLOEXEC), "cannot open " + path));
}

SharedFile SharedFile::copyOf(std::string_view contents) {
  const char *noRoom = "cannot hold a copy of the input in memory";
  const int descriptor = checked(memfd_create("lowtune input", MFD_CLOEXEC), noRoom);
  const SharedFile closer = adopt(descriptor);
  while (!contents.empty())
    contents.remove_prefix(checked(write(descriptor, contents.data(), contents.size()), noRoom));
  return adopt(checked(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), noRoom));
}

std::string SharedFile::name() const {
  return mapping ? withPrefix(mapping->name, self, ownFolder()) : "";
}

SharedFile SharedFile::reopen(const std::string &name) {
  if (name.empty())
    return {};
  const std::lock_guard held(Mapping::lock);
  if (std::shared_ptr<const Mapping> known =
          Mapping::byName[withPrefix(name, ownFolder(), self)].lock())
    return SharedFile(std::move(known));
  const std::string path = name.substr(0, name.find('#'));
  return adopt(checked(::open(path.c_str(), O_RDONLY | O_CLOEXEC), "cannot open " + path), name);
}

std::string_view SharedFile::contents() const { return mapping ? mapping->contents : ""; }

} // namespace lowtune
