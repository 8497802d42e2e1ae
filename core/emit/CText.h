// Spells values and users' text in C.
#pragma once

#include "runtime/library/Checks.h"

#include <string>
#include <vector>

namespace lowtune {

/// A string literal for C or the assembler. It is also safe inside a comment.
std::string stringLiteral(const std::string &text);

/// Replaces each character that an identifier cannot hold.
std::string identifierPart(std::string text, char replacement = '_');

std::string joined(const std::vector<std::string> &items, const char *separator = ", ");

/// A pointer to these items: "(const int[]){4, 30}", or "NULL" for none.
std::string arrayLiteral(const std::string &type, const std::vector<std::string> &items);

/// An initialiser.
std::string layoutLiteral(const LowtuneLayout &layout);

} // namespace lowtune
