// Content-defined chunking. A cut falls where a rolling hash of the 64 bytes before it has a rare
// value, so the cuts move with the text, and an edit changes only the pieces that it touches:
//
//   module { %w = dense<"0x3F|80A1...|...77C2|..."> ...          pieces a b c d
//   // edited module { %w = dense<"0x3F|80A1...|...77C2|..."> ...   pieces e b c d
#pragma once

#include <string_view>
#include <vector>

namespace lowtune {

inline constexpr std::size_t longestPiece = 256 << 10;

/// They have 48 KiB on average. A piece that is cut again stays whole.
std::vector<std::string_view> cutIntoPieces(std::string_view contents);

} // namespace lowtune
