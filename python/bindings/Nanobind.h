// nanobind, with strings that carry any bytes, as paths and the names in a file may.
#pragma once

#include <nanobind/nanobind.h>
#include <string>

namespace nb = nanobind;

/// Takes str, bytes and os.PathLike. Bytes that are not UTF-8 pass as they do in os.fsdecode.
template <>
struct nanobind::detail::type_caster<std::string> {
  NB_TYPE_CASTER(std::string, const_name("str"))

  // NOLINTNEXTLINE(readability-identifier-naming)
  bool from_python(handle source, std::uint32_t, cleanup_list *) noexcept {
    object text = steal(PyOS_FSPath(source.ptr()));
    const bool isText = text.is_valid() && isinstance<str>(text);
    if (isText)
      text = steal(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape"));
    if (!text.is_valid()) {
      PyErr_Clear();
      return false;
    }
    value.assign(PyBytes_AsString(text.ptr()), PyBytes_Size(text.ptr()));
    // A path would end at a NUL, and so name another file.
    return !isText || value.find('\0') == std::string::npos;
  }

  // NOLINTNEXTLINE(readability-identifier-naming)
  static handle from_cpp(const std::string &text, rv_policy, cleanup_list *) noexcept {
    return PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogateescape");
  }
};
