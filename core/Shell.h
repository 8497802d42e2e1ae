// Text for a POSIX shell.
#pragma once

#include <string>

namespace lowtune {

/// One word that the shell takes as it is.
inline std::string shellWord(const std::string &text) {
  constexpr const char *plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./,:-";
  if (!text.empty() && text.find_first_not_of(plain) == std::string::npos)
    return text;
  std::string word = "'";
  for (const char c : text)
    word += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return word + "'";
}

} // namespace lowtune
