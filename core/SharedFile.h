// A file that a process and its workers all read in place, so that weights never cross a pipe.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace lowtune {

/// Open and mapped for as long as a copy lives, even if its path is given to another file.
class SharedFile {
public:
  /// No file.
  SharedFile() = default;
  /// A pipe or a device is read to its end. Throws InputError.
  static SharedFile open(const std::string &path, std::int64_t mostBytes);
  /// In memory, where nobody can change it.
  static SharedFile copyOf(std::string_view contents);

  /// Another process can `reopen` this for as long as the first one keeps the file open.
  std::string name() const;
  static SharedFile reopen(const std::string &name);

  explicit operator bool() const { return mapping != nullptr; }
  std::string_view contents() const;

private:
  struct Mapping;
  explicit SharedFile(std::shared_ptr<const Mapping> mapping) : mapping(std::move(mapping)) {}
  static SharedFile adopt(int descriptor, std::string name = "");

  std::shared_ptr<const Mapping> mapping;
};

} // namespace lowtune
