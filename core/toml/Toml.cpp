#include "core/toml/Toml.h"

#include "core/Suggest.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace lowtune {

static std::string spell(const toml::node &node) {
  std::ostringstream out = textStream();
  out << toml::toml_formatter(node);
  return out.str();
}

std::string TomlValue::origin() const {
  return concat(*node->source().path, ":", node->source().begin.line);
}

void TomlValue::refuse(const std::string &why) const { throw InputError(origin() + ": " + why); }

void TomlValue::expected(const std::string &what) const {
  const std::string found = isTable() ? "a table" : (isList() ? "a list" : spell(*node));
  refuse(concat(name, " takes ", what, ", not ", found));
}

std::string TomlValue::text() const {
  if (!node->is_string())
    expected("a text in quotes");
  if (node->as_string()->get().find('\0') != std::string::npos)
    expected("a text with no NUL character");
  return node->as_string()->get();
}

std::string TomlValue::word() const {
  if (const auto *integer = node->as_integer()) {
    if (integer->flags() == toml::value_flags::format_as_hexadecimal)
      expected("a shape in quotes, or a decimal number");
    return std::to_string(integer->get());
  }
  return node->is_floating_point() || node->is_boolean() ? spell(*node) : text();
}

bool TomlValue::flag() const {
  if (!node->is_boolean())
    expected("true or false");
  return node->as_boolean()->get();
}

std::int64_t TomlValue::whole(std::int64_t least, std::int64_t most) const {
  const std::optional<std::int64_t> value =
      node->is_number() ? node->value<std::int64_t>() : std::nullopt;
  if (!value || *value < least || *value > most)
    expected(concat("a whole number from ", least, " to ", most));
  return *value;
}

double TomlValue::number(double least) const {
  const std::optional<double> value = node->value<double>();
  if (!value || !(*value >= least))
    expected(concat("a number of at least ", least));
  return *value;
}

std::size_t TomlValue::oneOf(const std::vector<std::string> &words) const {
  const auto found = llvm::find(words, word());
  if (found == words.end())
    refuse(concat(name, " cannot be '", word(), "'; ", suggest(word(), words, "values")));
  return found - words.begin();
}

std::vector<TomlValue> TomlValue::items() const {
  if (!isList())
    return {*this};
  std::vector<TomlValue> list;
  for (const toml::node &item : *node->as_array())
    list.emplace_back(item, name);
  if (list.empty())
    refuse(name + " is an empty list; give it a value, or leave it out");
  return list;
}

const toml::table &TomlValue::table() const {
  if (!isTable())
    expected(concat("a table, as in [", name, "]"));
  return *node->as_table();
}

std::vector<std::pair<std::string, TomlValue>> TomlValue::entries() const {
  std::vector<std::pair<std::string, TomlValue>> list;
  for (const auto &[key, value] : table())
    list.emplace_back(key.str(), *(*this)[key.str()]);
  std::ranges::sort(list, [](const auto &a, const auto &b) {
    return a.second.node->source().begin < b.second.node->source().begin;
  });
  return list;
}

std::optional<TomlValue> TomlValue::operator[](std::string_view key) const {
  const toml::node *child = table().get(key);
  if (!child)
    return std::nullopt;
  return TomlValue(*child, concat(name, name.empty() ? "" : ".", key));
}

void TomlValue::allowKeys(const std::vector<std::string> &keys,
                          const std::vector<std::string> &elsewhere) const {
  for (const auto &[key, value] : entries()) {
    if (llvm::is_contained(keys, key))
      continue;
    const std::string unknown = concat("there is no key '", value.name, "'; ");
    for (const llvm::StringRef other : elsewhere) {
      if (other == key)
        value.refuse(concat(unknown, key, " belongs above the first [table]"));
      if (other.split('.').second == key)
        value.refuse(concat(unknown, key, " belongs under [", other.split('.').first.str(), "]"));
    }
    value.refuse(unknown + suggest(key, keys, "keys here"));
  }
}

toml::table parseToml(std::string_view text, const std::string &path) try {
  return toml::parse(text, path);
} catch (const toml::parse_error &error) {
  throw InputError(concat(path, ":", error.source().begin.line, ":", error.source().begin.column,
                          ": this is not valid TOML in UTF-8: ", error.description()));
}

} // namespace lowtune
