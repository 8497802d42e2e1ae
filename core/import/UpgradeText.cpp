// Upgrades of older syntax, made on the text because MLIR 22 cannot parse it.
#include "core/import/Tokens.h"
#include "core/import/Upgrade.h"

namespace lowtune {
namespace {

using llvm::StringRef;

/// The token that a rule looks at.
struct Cursor {
  Tokens &tokens;
  std::size_t i = 0;
  bool inOldFunction = false; ///< The latest function was written without its dialect.
  bool inTosaOp = false;      ///< The latest op is a TOSA op.
  std::size_t next = 0;       ///< The tokens before this one have been replaced.

  StringRef operator[](int ahead) const { return tokens[i + ahead]; }
  bool is(std::initializer_list<StringRef> words) const {
    return llvm::is_contained(words, tokens[i]);
  }
};

/// A rule gives its note, or nothing where it does not apply.
using Change = std::optional<std::string>;

Change renameTo(Cursor &at, StringRef name) {
  at.tokens.replace(at.i, at[0].starts_with("\"") ? concat('"', name.str(), '"') : name.str());
  return concat("read '", at[0].trim('"').str(), "' as '", name.str(), "'");
}

Change functionWithoutDialect(Cursor &at) {
  if (!at.is({"func", "builtin.func"}) || !(at[1].starts_with("@") || at[2].starts_with("@")) ||
      at[1] == "=")
    return {};
  at.inOldFunction = true;
  return renameTo(at, "func.func");
}

/// The ops that MLIR 14 still had in its standard dialect.
Change standardOp(Cursor &at) {
  if (!at.inOldFunction || at[1] == "=")
    return {};
  if (at.is({"call", "std.call"}))
    return renameTo(at, "func.call");
  if (at.is({"select", "std.select"}))
    return renameTo(at, "arith.select");
  if (at.is({"assert", "br", "cond_br"}))
    return renameTo(at, "cf." + at[0].str());
  return {};
}

Change renamedOp(Cursor &at) {
  static constexpr std::pair<StringRef, StringRef> names[] = {
      {"arith.maxf", "arith.maximumf"},
      {"arith.minf", "arith.minimumf"},
      {"math.abs", "math.absf"},
      {"std.return", "func.return"},
      {"tensor.pack", "linalg.pack"},
      {"tensor.unpack", "linalg.unpack"},
      {"tosa.div", "tosa.intdiv"},
      {"tosa.int_div", "tosa.intdiv"},
      {"bufferization.to_memref", "bufferization.to_buffer"}};
  if (at[0].starts_with("\"") && at[1] != "(")
    return {};
  for (const auto &[old, name] : names)
    if (at[0].trim('"') == old)
      return renameTo(at, name);
  return {};
}

Change typeAliasKeyword(Cursor &at) {
  if (at[0] != "type" || at[-1] != "=" || !at[-2].starts_with("!"))
    return {};
  at.tokens.replace(at.i, "");
  return "dropped the keyword 'type' from a type alias";
}

Change oldDataLayout(Cursor &at) {
  if (at[0] != "#dlti.dl_spec")
    return {};
  const std::size_t end = at.tokens.closing(at.i + 1);
  if (!at.tokens.span(at.i, end).contains("xi32>"))
    return {};
  at.tokens.replace(at.i, end, "#dlti.dl_spec<>");
  return "dropped a data layout in the form of an older MLIR; the target's own applies";
}

/// The `{` of the body of the function whose keyword is token `i`; size() where it has none.
std::size_t bodyOf(const Tokens &tokens, std::size_t i) {
  while (i < tokens.size() && tokens[i] != "(")
    ++i;
  i = tokens.closing(i) + 1;
  if (tokens[i] == "->")
    i = (tokens[i + 1] == "(" ? tokens.closing(i + 1) : tokens.endOfType(i + 1)) + 1;
  if (tokens[i] == "attributes")
    i = tokens.closing(i + 1) + 1;
  return tokens[i] == "{" ? i : tokens.size();
}

/// Polygeist puts `main` and the printing beside the kernel. Their ops changed with each release,
/// and none of them can be tuned.
Change bodyWithPointers(Cursor &at) {
  if (!at.is({"func.func", "func", "builtin.func"}) || at[1] == "=" ||
      !(at[1].starts_with("@") || at[2].starts_with("@")))
    return {};
  const std::size_t open = bodyOf(at.tokens, at.i), close = at.tokens.closing(open);
  for (std::size_t k = open; k < close && close < at.tokens.size(); ++k) {
    if (at.tokens[k] != "!llvm.ptr")
      continue;
    at.tokens.replace(open, k - 1, "{");
    at.tokens.replace(k, close, concat('"', unreadBody, "\"() : () -> () }"));
    return "left out the body of a function that uses '!llvm.ptr'";
  }
  return {};
}

/// A script is not parsed, since its ops change with each release and with each project.
Change transformScript(Cursor &at) {
  if (!at.is({"transform.named_sequence", "transform.sequence", "transform.with_pdl_patterns",
              "transform.structured.canonicalized_sequence"}))
    return {};
  std::size_t open = at.i;
  if (at[0] == "transform.named_sequence")
    open = bodyOf(at.tokens, at.i);
  while (open < at.tokens.size() && at.tokens[open] != "{")
    open = at.tokens[open] == "attributes" ? at.tokens.closing(open + 1) + 1 : open + 1;
  const std::size_t close = at.tokens.closing(open);
  if (close >= at.tokens.size())
    return {};
  at.tokens.replace(at.i, close, "");
  at.next = close + 1;
  return scriptIsNotApplied;
}

/// The type of the lanes of the vector type that starts at token `i`; empty if none starts there.
std::string laneTypeAt(const Tokens &tokens, std::size_t i) {
  if (tokens[i] != "vector" || tokens[i + 1] != "<" || tokens[i + 3] != ">")
    return "";
  StringRef type = tokens[i + 2];
  while (!type.empty() && llvm::isDigit(type.front()))
    type = type.split('x').second;
  return type.str();
}

/// vector.splat %x : vector<8xf32>
Change vectorSplat(Cursor &at) {
  if (at[0] != "vector.splat")
    return {};
  const std::size_t colon = at.i + (at[2].starts_with("#") ? 3 : 2);
  const std::string lane = laneTypeAt(at.tokens, colon + 1);
  if (at.tokens[colon] != ":" || lane.empty())
    return {};
  Change change = renameTo(at, "vector.broadcast");
  at.tokens.replace(colon, concat(": ", lane, " to"));
  return change;
}

/// vector.reduction "add", %v
/// vector.multi_reduction <maxf>, %v
/// {kind = #vector.kind<minf>}
Change vectorKind(Cursor &at) {
  if (!at.is({"vector.reduction", "vector.multi_reduction", "vector.scan", "#vector.kind"}))
    return {};
  const bool isQuoted = at[1].starts_with("\"");
  const StringRef given = isQuoted ? at[1].trim('"') : at[2];
  const StringRef kind = given == "maxf" ? "maximumf" : given == "minf" ? "minimumf" : given;
  if (!isQuoted && (at[1] != "<" || kind == given))
    return {};
  at.tokens.replace(at.i + 1, at.i + (isQuoted ? 1 : 3), concat('<', kind.str(), '>'));
  return concat("read the kind '", given.str(), "' as <", kind.str(), '>');
}

/// vector.extract %v[1] : vector<4x8xf32>
/// vector.extractelement %v[%i : i32] : vector<8xf32>
/// vector.insertelement %x, %v[%i : i32] : vector<8xf32>
Change vectorElement(Cursor &at) {
  if (!at.is({"vector.extract", "vector.extractelement", "vector.insertelement"}))
    return {};
  std::size_t open = at.i + 1;
  while (at.tokens[open].starts_with("%") || at.tokens[open].starts_with("#") ||
         at.tokens[open] == ",")
    ++open;
  const std::size_t close = at.tokens.closing(open);
  const std::string lane = laneTypeAt(at.tokens, close + 2);
  if (at.tokens[open] != "[" || at.tokens[close + 1] != ":" || lane.empty() ||
      at.tokens[close + 6] == "from")
    return {};
  if (at[0] == "vector.extract") {
    StringRef rest = at.tokens[close + 4];
    for (std::size_t k = open; k + 1 < close; ++k)
      if (k == open || at.tokens[k] == ",")
        rest = rest.split('x').second;
    at.tokens.replace(
        close + 1, concat(": ", rest == lane ? lane : concat("vector<", rest.str(), '>'), " from"));
    return "gave 'vector.extract' its result type";
  }
  const bool inserts = at[0] == "vector.insertelement";
  const std::string name = inserts ? "vector.insert" : "vector.extract";
  std::string position = close > open + 3 ? at.tokens.span(open + 1, close - 3).str() : "";
  // The position had any integer type, and the cast has to stand before the op's result.
  if (!position.empty() && at.tokens[close - 1] != "index") {
    if (at[-1] != "=")
      return {};
    const std::string cast = concat("%position.", at.i);
    at.tokens.replace(at.i - 2, concat(cast, " = arith.index_cast ", position, " : ",
                                       at.tokens[close - 1].str(), " to index ", at[-2].str()));
    position = cast;
  }
  Change change = renameTo(at, name);
  at.tokens.replace(open, close + 1,
                    concat('[', position, "] : ", lane, inserts ? " into" : " from"));
  return change;
}

/// Only a body with pointers can refer to one. Polygeist gives them types that upstream rejects.
Change llvmGlobal(Cursor &at) {
  if (at[0] != "llvm.mlir.global")
    return {};
  std::size_t end = at.i;
  while (end + 1 < at.tokens.size() && at.tokens.line(end + 1) == at.tokens.line(at.i))
    ++end;
  at.tokens.replace(at.i, at.tokens[end] == "{" ? at.tokens.closing(end) : end, "");
  return "dropped 'llvm.mlir.global'";
}

Change typedPointer(Cursor &at) {
  if (at[0] != "!llvm.ptr" || at[1] != "<" || (at[3] == ">" && llvm::isDigit(at[2].front())))
    return {};
  at.tokens.replace(at.i, at.tokens.closing(at.i + 1), "!llvm.ptr");
  return "read a typed '!llvm.ptr' as an opaque one";
}

/// What printers before MLIR 16, and people, put in the place of a large constant.
Change elidedConstant(Cursor &at) {
  if (!at.is({"dense", "opaque"}) || at[1] != "<")
    return {};
  const std::size_t end = at.tokens.closing(at.i + 1);
  bool elided = false;
  for (std::size_t k = at.i + 2; k < end && !elided; ++k) {
    const StringRef token = at.tokens[k].trim('"');
    elided = token.ends_with("...") || token == "__elided__" ||
             (at[0] == "opaque" && token == "0xDEADBEEF");
  }
  if (!elided)
    return {};
  at.tokens.replace(at.i, end, "dense_resource<__elided__>");
  return concat("read an elided '", at[0].str(), "' as a constant without data");
}

/// upgradeOps fills in the shape, and leaves the note.
Change expandShapeWithoutOutputShape(Cursor &at) {
  if (!at.is({"tensor.expand_shape", "memref.expand_shape"}))
    return {};
  const std::size_t end = at.tokens.closing(at.i + (at[2].starts_with("#") ? 3 : 2));
  if (at.tokens[end + 1] != "output_shape")
    at.tokens.replace(end, "] output_shape []");
  return {};
}

/// linalg.init_tensor [4, %n] : T
Change initTensor(Cursor &at) {
  if (at[0] != "linalg.init_tensor")
    return {};
  const std::size_t end = at.tokens.closing(at.i + 1);
  llvm::SmallVector<StringRef> sizes;
  at.tokens.span(at.i + 2, end - 1).split(sizes, ',');
  llvm::erase_if(sizes, [](StringRef size) { return !size.contains('%'); });
  at.tokens.replace(at.i, end, concat("tensor.empty(", llvm::join(sizes, ","), ")"));
  return "read 'linalg.init_tensor' as 'tensor.empty'";
}

/// linalg.fill(%value, %out) : f32, T
Change fillWithoutIns(Cursor &at) {
  if (at[0] != "linalg.fill" || at[1] != "(" || at[5] != ")" || at[6] != ":" || at[8] != ",")
    return {};
  const std::size_t end = at.tokens.endOfType(at.i + 9);
  at.tokens.replace(at.i, end,
                    concat("linalg.fill ins(", at[2].str(), " : ", at[7].str(), ") outs(",
                           at[4].str(), " : ", at.tokens.span(at.i + 9, end).str(), ")"));
  return "gave 'linalg.fill' its ins and outs";
}

Change transposedMatmul(Cursor &at) {
  if (!at.is({"linalg.matmul_transpose_a", "linalg.matmul_transpose_b",
              "linalg.batch_matmul_transpose_a", "linalg.batch_matmul_transpose_b"}))
    return {};
  const std::string name = at[0].split("_transpose").first.str();
  const char *batch = at[0].contains("batch") ? "b, " : "";
  auto map = [&](const char *subscripts) {
    return concat("affine_map<(", batch, "m, n, k) -> (", batch, subscripts, ")>");
  };
  const bool left = at[0].ends_with("a");
  at.tokens.replace(at.i, concat(name, " indexing_maps = [", map(left ? "k, m" : "m, k"), ", ",
                                 map(left ? "k, n" : "n, k"), ", ", map("m, n"), "]"));
  return concat("read '", at[0].str(), "' as '", name, "' with indexing maps");
}

/// linalg.copy(%from, %to) : A, B
Change copyWithoutIns(Cursor &at) {
  if (at[0] != "linalg.copy" || at[1] != "(" || at[5] != ")" || at[6] != ":")
    return {};
  const std::size_t comma = at.tokens.endOfType(at.i + 7) + 1;
  if (at.tokens[comma] != ",")
    return {};
  at.tokens.replace(at.i, at.i + 5, concat("memref.copy ", at[2].str(), ", ", at[4].str()));
  at.tokens.replace(comma, " to");
  return "read 'linalg.copy' without ins and outs as 'memref.copy'";
}

/// memref<4x4xf32, offset: ?, strides: [?, 1]>
Change bareStrides(Cursor &at) {
  if (at[0] != "offset" || at[-1] != "," || at[1] != ":" || at[3] != "," || at[4] != "strides")
    return {};
  const std::size_t end = at.tokens.closing(at.i + 6);
  at.tokens.replace(
      at.i, end,
      concat("strided<", at.tokens.span(at.i + 6, end).str(), ", offset: ", at[2].str(), ">"));
  return "read a layout with 'offset' and 'strides' as 'strided'";
}

/// Before MLIR 20 these ops named only their memref: bufferization.to_tensor %m : memref<4xf32>
Change castWithOneType(Cursor &at) {
  if (!at.is({"bufferization.to_memref", "bufferization.to_tensor"}))
    return {};
  const bool toTensor = at[0].ends_with("tensor");
  const std::size_t afterOperand = at.i + (at[2].starts_with("#") ? 3 : 2);
  std::size_t colon = afterOperand;
  while (llvm::is_contained({"restrict", "writable", "read_only"}, at.tokens[colon]))
    ++colon;
  const std::size_t end = at.tokens.endOfType(colon + 1);
  if (at.tokens[colon] != ":" || at.tokens[colon + 1] != "memref" || at.tokens[end + 1] == "to")
    return {};
  const std::string tensor =
      concat("tensor<", at.tokens.span(colon + 3, end - 1).split(',').first.trim().str(), '>');
  if (toTensor)
    at.tokens.replace(end, "> to " + tensor);
  // Every to_tensor had the meaning that `restrict` now asks for.
  at.tokens.replace(colon, !toTensor               ? concat(": ", tensor, " to")
                           : colon == afterOperand ? "restrict :"
                                                   : ":");
  return concat("gave '", at[0].str(), "' its tensor type");
}

/// scf.reduce(%x) : f32 {
Change reduceWithTrailingType(Cursor &at) {
  if (at[0] != "scf.reduce" || at[1] != "(")
    return {};
  const std::size_t close = at.tokens.closing(at.i + 1);
  if (at.tokens[close + 1] != ":" || at.tokens[close + 3] != "{")
    return {};
  at.tokens.replace(close, close + 2, concat(" : ", at.tokens[close + 2].str(), ")"));
  return "moved the type of 'scf.reduce' to its operand";
}

/// The parser drops properties that an op no longer has, but keeps attributes for upgradeTosa.
Change tosaProperties(Cursor &at) {
  if (!at[0].starts_with("\"tosa.") || at[1] != "(")
    return {};
  const std::size_t open = at.tokens.closing(at.i + 1) + 1;
  const std::size_t close = at.tokens.closing(open + 1);
  if (at.tokens[open] != "<" || at.tokens[close + 1] != ">")
    return {};
  if (at.tokens[close + 2] == ":") {
    at.tokens.replace(open, "");
    at.tokens.replace(close + 1, "");
  } else if (at.tokens[close + 2] == "{") {
    at.tokens.replace(open, "");
    at.tokens.replace(close, close + 2, ",");
  }
  return {};
}

Change tosaQuotedMode(Cursor &at) {
  if (!at.inTosaOp || !at.is({"rounding_mode", "nan_mode", "mode"}) || !at[2].starts_with("\""))
    return {};
  at.tokens.replace(at.i + 2, concat("#tosa.", at[0] == "mode" ? "resize_mode" : at[0].str(), '<',
                                     at[2].trim('"').str(), '>'));
  return concat("TOSA before 1.0: read the quoted '", at[0].str(), "' as an enumeration");
}

Change tosaListAttribute(Cursor &at) {
  if (!at.inTosaOp || at[1] != "=" || at[2] != "[" ||
      !at.is({"pad", "stride", "dilation", "kernel", "out_pad", "new_shape", "start", "size",
              "multiples", "scale", "offset", "border", "multiplier", "shift"}))
    return {};
  const std::size_t end = at.tokens.closing(at.i + 2);
  std::string numbers;
  for (std::size_t k = at.i + 3; k < end; k += at.tokens[k] == ":" ? 2 : 1)
    if (at.tokens[k] != ":")
      numbers += at.tokens[k];
  at.tokens.replace(at.i + 2, end, concat("array<i64", numbers.empty() ? "" : ": ", numbers, ">"));
  return "TOSA before 1.0: read lists of integers as arrays";
}

Change tosaWideAxis(Cursor &at) {
  if (!at.inTosaOp || at[0] != "axis" || at[1] != "=" || at[3] != ":" || at[4] != "i64")
    return {};
  at.tokens.replace(at.i + 4, "i32");
  return "TOSA before 1.0: read 'axis' as an i32";
}

/// tosa.cond_if %c -> (T) {
Change tosaUntypedCondition(Cursor &at) {
  const std::size_t after = at.i + (at[2].starts_with("#") ? 3 : 2);
  if (at[0] != "tosa.cond_if" || (at.tokens[after] != "->" && at.tokens[after] != "{"))
    return {};
  at.tokens.replace(after, concat(": tensor<i1> ", at.tokens[after].str()));
  return "TOSA before 1.0: gave the condition of 'cond_if' its type";
}

/// As a dictionary, which is also its oldest form, for upgradeTosa to read.
Change tosaQuantizationInfo(Cursor &at) {
  if (at[0] != "quantization_info" || !at[2].starts_with("#tosa") || at[3] != "<")
    return {};
  const std::size_t end = at.tokens.closing(at.i + 3);
  at.tokens.replace(at.i + 2, end, concat('{', at.tokens.span(at.i + 4, end - 1).str(), '}'));
  return {};
}

constexpr Change (*rules[])(Cursor &) = {functionWithoutDialect,
                                         standardOp,
                                         renamedOp,
                                         typeAliasKeyword,
                                         oldDataLayout,
                                         bodyWithPointers,
                                         transformScript,
                                         vectorSplat,
                                         vectorKind,
                                         vectorElement,
                                         llvmGlobal,
                                         typedPointer,
                                         elidedConstant,
                                         expandShapeWithoutOutputShape,
                                         initTensor,
                                         fillWithoutIns,
                                         copyWithoutIns,
                                         bareStrides,
                                         castWithOneType,
                                         transposedMatmul,
                                         reduceWithTrailingType,
                                         tosaProperties,
                                         tosaQuotedMode,
                                         tosaListAttribute,
                                         tosaWideAxis,
                                         tosaUntypedCondition,
                                         tosaQuantizationInfo};

} // namespace

void upgradeText(Tokens &tokens, Notes &notes) {
  for (Cursor at{tokens}; at.i < tokens.size(); at.i = std::max(at.i + 1, at.next)) {
    // Most tokens of a large file are weights.
    if (llvm::isDigit(at[0].front()) || at[0].size() == 1 || at[0].size() > 64)
      continue;
    const StringRef word = at[0].trim('"');
    if (!word.empty() && llvm::isAlpha(word.front()) && word.contains('.') && at[1] != "=")
      at.inTosaOp = word.starts_with("tosa.");
    for (auto *rule : rules)
      if (const Change change = rule(at))
        notes.add(tokens.place(at.i), *change);
  }
}

} // namespace lowtune
