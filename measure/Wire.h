// Values as bytes, for the trip between two processes of the same executable.
#pragma once

#include "core/Error.h"
#include "core/SharedFile.h"

#include <cstring>
#include <memory>
#include <optional>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

namespace lowtune::wire {

struct AnyField {
  template <typename T>
  operator T() const;
};

template <typename T, typename... Fields>
constexpr int fieldCount() {
  if constexpr (requires { T{Fields{}..., AnyField{}}; })
    return fieldCount<T, Fields..., AnyField>();
  else
    return sizeof...(Fields);
}

/// The fields of an aggregate are found, not listed, so that a new one cannot be left behind.
template <typename T>
auto fieldsOf([[maybe_unused]] T &value) {
  constexpr int count = fieldCount<std::remove_const_t<T>>();
  static_assert(count <= 14, "add a line below");
#define LOWTUNE_FIELDS(N, ...)                                                                     \
  if constexpr (count == (N)) {                                                                    \
    auto &[__VA_ARGS__] = value;                                                                   \
    return std::tie(__VA_ARGS__);                                                                  \
  }
  if constexpr (count == 0)
    return std::tuple();
  LOWTUNE_FIELDS(1, a)
  LOWTUNE_FIELDS(2, a, b)
  LOWTUNE_FIELDS(3, a, b, c)
  LOWTUNE_FIELDS(4, a, b, c, d)
  LOWTUNE_FIELDS(5, a, b, c, d, e)
  LOWTUNE_FIELDS(6, a, b, c, d, e, f)
  LOWTUNE_FIELDS(7, a, b, c, d, e, f, g)
  LOWTUNE_FIELDS(8, a, b, c, d, e, f, g, h)
  LOWTUNE_FIELDS(9, a, b, c, d, e, f, g, h, i)
  LOWTUNE_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
  LOWTUNE_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
  LOWTUNE_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  LOWTUNE_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  LOWTUNE_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
#undef LOWTUNE_FIELDS
}

template <typename T, template <typename...> class Template>
inline constexpr bool is = false;
template <template <typename...> class Template, typename... Arguments>
inline constexpr bool is<Template<Arguments...>, Template> = true;

template <typename T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T>;
template <typename T>
concept Sequence = is<T, std::vector> || is<T, std::basic_string>;

template <typename T>
void put(std::string &out, const T &value) {
  if constexpr (Plain<T>) {
    out.append(reinterpret_cast<const char *>(&value), sizeof value);
  } else if constexpr (Sequence<T>) {
    put(out, value.size());
    if constexpr (Plain<typename T::value_type>)
      out.append(reinterpret_cast<const char *>(value.data()), value.size() * sizeof value[0]);
    else
      for (const auto &element : value)
        put(out, element);
  } else if constexpr (is<T, std::optional> || is<T, std::shared_ptr>) {
    put(out, static_cast<bool>(value));
    if (value)
      put(out, *value);
  } else if constexpr (std::is_same_v<T, SharedFile>) {
    put(out, value.name());
  } else if constexpr (is<T, std::variant>) {
    put(out, value.index());
    std::visit([&](const auto &held) { put(out, held); }, value);
  } else {
    std::apply([&](const auto &...field) { (put(out, field), ...); }, fieldsOf(value));
  }
}

inline void takeBytes(std::string_view &in, void *to, std::size_t size) {
  if (size > in.size())
    throw InternalError("a message between processes ends early");
  if (size > 0)
    std::memcpy(to, in.data(), size);
  in.remove_prefix(size);
}

template <typename T>
T take(std::string_view &in) {
  T value{};
  if constexpr (Plain<T>) {
    takeBytes(in, &value, sizeof value);
  } else if constexpr (Sequence<T>) {
    value.resize(take<std::size_t>(in));
    if constexpr (Plain<typename T::value_type>)
      takeBytes(in, value.data(), value.size() * sizeof value[0]);
    else
      for (auto &element : value)
        element = take<typename T::value_type>(in);
  } else if constexpr (is<T, std::optional>) {
    if (take<bool>(in))
      value = take<typename T::value_type>(in);
  } else if constexpr (is<T, std::shared_ptr>) {
    using Held = std::remove_const_t<typename T::element_type>;
    if (take<bool>(in))
      value = std::make_shared<Held>(take<Held>(in));
  } else if constexpr (std::is_same_v<T, SharedFile>) {
    value = SharedFile::reopen(take<std::string>(in));
  } else if constexpr (is<T, std::variant>) {
    [&]<typename... Options>(std::variant<Options...> &variant) {
      const auto index = take<std::size_t>(in);
      std::size_t next = 0;
      ((next++ == index ? void(variant = take<Options>(in)) : void()), ...);
    }(value);
  } else {
    std::apply([&]<typename... Fields>(Fields &...field) { ((field = take<Fields>(in)), ...); },
               fieldsOf(value));
  }
  return value;
}

template <typename... Values>
std::string encode(const Values &...values) {
  std::string out;
  (put(out, values), ...);
  return out;
}

} // namespace lowtune::wire
