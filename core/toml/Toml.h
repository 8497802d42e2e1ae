// Typed access to TOML, in which every complaint names the file and the line.
#pragma once

#include "core/Error.h"

#include <optional>
#include <toml++/toml.h>
#include <vector>

namespace lowtune {

class TomlValue {
public:
  /// `name` is the dotted key. The node must outlive the value.
  TomlValue(const toml::node &node, std::string name) : node(&node), name(std::move(name)) {}

  const std::string &key() const { return name; }
  /// "study.toml:12".
  std::string origin() const;
  [[noreturn]] void refuse(const std::string &why) const;

  bool isTable() const { return node->is_table(); }
  bool isFlag() const { return node->is_boolean(); }
  bool isInteger() const { return node->is_integer(); }
  bool isList() const { return node->is_array(); }

  std::string text() const;
  /// A string, number or boolean, as it would be typed on a command line.
  std::string word() const;
  bool flag() const;
  std::int64_t whole(std::int64_t least, std::int64_t most) const;
  double number(double least) const;
  /// The position of the value among the words.
  std::size_t oneOf(const std::vector<std::string> &words) const;

  /// The items of a list that is not empty; anything else stands for a list of itself.
  std::vector<TomlValue> items() const;
  /// Of a table, in the file's order.
  std::vector<std::pair<std::string, TomlValue>> entries() const;
  std::optional<TomlValue> operator[](std::string_view key) const;
  /// `elsewhere` are dotted keys that belong in other tables.
  void allowKeys(const std::vector<std::string> &keys,
                 const std::vector<std::string> &elsewhere) const;

private:
  [[noreturn]] void expected(const std::string &what) const;
  const toml::table &table() const;

  const toml::node *node;
  std::string name;
};

/// Throws InputError.
toml::table parseToml(std::string_view text, const std::string &path);

} // namespace lowtune
