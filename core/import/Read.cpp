// From a path to ops, with a message for each way in which a file is not MLIR.
#include "core/import/Read.h"

#include "core/InputFile.h"
#include "core/import/Foreign.h"
#include "core/import/Layers.h"
#include "core/import/NewerBytecode.h"
#include "core/import/TmTensor.h"
#include "core/import/Tokens.h"
#include "core/import/Upgrade.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/SourceMgr.h"

namespace lowtune {
namespace {

using namespace mlir;

/// MLIR's parser recurses once for each bracket.
constexpr int maxNesting = 200;
/// Likewise for each operator of an affine expression.
constexpr int maxOperators = 1000;

std::unique_ptr<llvm::MemoryBuffer> bytesOf(const ImportRequest &request) {
  if (request.file)
    return llvm::MemoryBuffer::getMemBuffer(request.file.contents(), request.path,
                                            /*RequiresNullTerminator=*/false);
  return request.contents ? llvm::MemoryBuffer::getMemBufferCopy(*request.contents, request.path)
                          : readInputFile(request.path);
}

StringRef textOf(const std::string &path, StringRef bytes) {
  rejectOnnx(path, bytes);
  const bool wide = bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) &&
                    (bytes[0] == 0) == (bytes[2] == 0) && (bytes[1] == 0) == (bytes[3] == 0);
  if (wide || llvm::hasUTF16ByteOrderMark({bytes.data(), bytes.size()}))
    throw InputError(concat(path, ": is UTF-16 text; save it as UTF-8"));
  if (bytes.contains('\0'))
    throw InputError(concat(path, ": is a binary file, neither MLIR text nor MLIR bytecode; "
                                  "export the program as MLIR"));
  bytes.consume_front("\xEF\xBB\xBF");
  return bytes;
}

/// What word processors and web pages put in the place of ASCII.
struct Lookalike {
  StringRef characters, kind, ascii;
};
constexpr Lookalike lookalikes[] = {
    {"\u2192\u27F6\u2794\u279C\u21D2", "arrow", "'->'"},
    {"\u201C\u201D\u201E\u2018\u2019\u00AB\u00BB\u2033", "quote", "'\"'"},
    {"\u2212\u2010\u2011\u2012\u2013\u2014", "dash", "'-'"},
    {"\u00D7", "times sign", "'x'"},
    {"\u2265", "sign", "'>='"},
    {"\u2264", "sign", "'<='"},
    {"\u00A0\u202F\u2002\u2003\u2007\u2009\u3000", "non-breaking or wide space", "a plain space"},
    {"\u200B\u2060\uFEFF", "zero-width space", "nothing"}};

[[noreturn]] void rejectCharacter(const Tokens &tokens, std::size_t i) {
  const StringRef character = tokens[i];
  if (!llvm::isLegalUTF8Sequence(character.bytes_begin(), character.bytes_end()))
    throw InputError(concat(tokens.place(i), ": byte 0x", llvm::toHex(character.take_front()),
                            " is neither ASCII nor UTF-8; retype it in ASCII"));
  for (const Lookalike &lookalike : lookalikes)
    if (lookalike.characters.contains(character))
      throw InputError(concat(tokens.place(i), ": typographic ", lookalike.kind.str(), " '",
                              character.str(), "' where ", lookalike.ascii.str(),
                              " belongs; replace it, or copy the program again as plain text"));
  throw InputError(concat(tokens.place(i), ": '", character.str(),
                          "' may stand only in comments and strings; retype it in ASCII"));
}

void checkTokens(const Tokens &tokens) {
  int depth = 0, operators = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const char first = tokens[i].front();
    if (first == '\x1b')
      throw InputError(concat(tokens.place(i), ": the byte ESC starts a terminal colour code; "
                                               "save the program again without colours"));
    if (!llvm::isASCII(first))
      rejectCharacter(tokens, i);
    // The `>` of `>=` in an integer set closes nothing.
    const bool compares = tokens[i + 1] == "=";
    if (StringRef("([{").contains(first) || (first == '<' && !compares))
      ++depth;
    if (StringRef(")]}").contains(first) || (first == '>' && !compares))
      --depth;
    if (depth > maxNesting)
      throw InputError(concat(tokens.place(i), ": brackets nest more than ", maxNesting,
                              " deep; flatten the program"));
    if (first == ',' || first == '=' || first == ':')
      operators = 0;
    if (llvm::is_contained({"+", "-", "*", "floordiv", "ceildiv", "mod"}, tokens[i]) &&
        ++operators > maxOperators)
      throw InputError(concat(tokens.place(i), ": an expression has more than ", maxOperators,
                              " operators; simplify it"));
  }
}

/// Aliases of aliases nest without brackets, and may double in size with each line.
void checkAliases(const Tokens &tokens) {
  constexpr std::int64_t mostDepth = 1000, mostUses = 1'000'000;
  struct Alias {
    std::int64_t depth = 0, uses = 0;
  };
  llvm::StringMap<Alias> aliases;
  auto isAlias = [&](std::size_t i) {
    return tokens[i].starts_with("!") || tokens[i].starts_with("#");
  };
  auto isDefined = [&](std::size_t i) { return isAlias(i) && tokens[i + 1] == "="; };
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (!isDefined(i))
      continue;
    Alias alias;
    // The definition ends with the line on which its brackets close.
    for (std::size_t k = i + 2, end = k; k < tokens.size() && !isDefined(k); ++k) {
      if (k > end && tokens.line(k) != tokens.line(k - 1))
        break;
      if (k >= end && StringRef("([{<").contains(tokens[k].front()))
        end = tokens.closing(k);
      if (const auto used = isAlias(k) ? aliases.find(tokens[k]) : aliases.end();
          used != aliases.end())
        alias = {std::max(alias.depth, used->second.depth + 1), alias.uses + used->second.uses + 1};
    }
    if (alias.depth > mostDepth || alias.uses > mostUses)
      throw InputError(concat(tokens.place(i), ": this alias stands for others more than ",
                              mostDepth, " deep, or for more than ", mostUses,
                              " in all; simplify it"));
    aliases[tokens[i]] = alias;
  }
}

/// MLIR's parser uses freed memory where an op's operand is defined in that op's own region.
void checkRegionsDefineNoOperand(const Tokens &tokens) {
  llvm::StringSet<> named; // Since the latest op name.
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const StringRef token = tokens[i];
    if (token.starts_with("%"))
      named.insert(token);
    if (token == "{" && !named.empty())
      for (std::size_t k = i, end = tokens.closing(i); k < end && end < tokens.size(); ++k)
        if (tokens[k].starts_with("%") && named.contains(tokens[k]) &&
            (tokens[k + 1] == "=" || (tokens[k + 1] == ":" && llvm::isDigit(tokens[k + 2][0]))))
          throw InputError(concat(tokens.place(i), ": this op names ", tokens[k].str(),
                                  ", which is defined inside it on line ", tokens.line(k),
                                  "; move that definition up, or give it another name"));
    const StringRef word = token.ltrim('"');
    if (token == "{" || token == "}" ||
        (!word.empty() && llvm::isAlpha(word.front()) && word.contains('.')))
      named.clear();
  }
}

/// The token on `line` that names a type of an unknown dialect, looking through aliases.
std::optional<std::size_t> foreignTypeOn(const Tokens &tokens, std::size_t line,
                                         MLIRContext &context) {
  llvm::StringSet<> aliases;
  // An alias is defined before it is used, so going backwards meets the uses first.
  for (std::size_t end = tokens.size(), start = end; end > 0; end = start) {
    const std::size_t current = tokens.line(end - 1);
    while (start > 0 && tokens.line(start - 1) == current)
      --start;
    if (current != line && !(aliases.contains(tokens[start]) && tokens[start + 1] == "="))
      continue;
    for (std::size_t i = start; i < end; ++i) {
      if (!tokens[i].starts_with("!"))
        continue;
      if (!tokens[i].contains('.') && tokens[i + 1] != "<")
        aliases.insert(tokens[i]);
      else if (!context.getOrLoadDialect(tokens[i].drop_front().split('.').first))
        return i;
    }
  }
  return std::nullopt;
}

/// Keeps the first error that MLIR reports while it lives.
struct FirstError {
  explicit FirstError(MLIRContext &context)
      : handler(&context, [this](Diagnostic &found) {
          if (cause.empty() && found.getSeverity() == DiagnosticSeverity::Error) {
            cause = found.str();
            place = found.getLocation()->findInstanceOf<FileLineColLoc>();
          }
        }) {}
  std::string cause;
  FileLineColLoc place;
  ScopedDiagnosticHandler handler;
};

[[noreturn]] void rejectSyntax(const std::string &path, const Tokens &tokens,
                               const FirstError &error, MLIRContext &context,
                               const std::string &remedy) {
  if (!error.place)
    throw InputError(concat(path, ": ", error.cause));
  const std::size_t line = error.place.getLine();
  if (const auto type = foreignTypeOn(tokens, line, context))
    throw InputError(concat(tokens.place(*type), ": unknown type '", tokens[*type].str(), "'",
                            tokens.line(*type) == line ? "" : concat(", used on line ", line), "; ",
                            conversionFor(tokens[*type], path).value_or(remedy)));
  const StringRef cause = error.cause;
  if (cause.contains("not found for custom op") || cause.contains("' is unknown")) {
    const std::string name = cause.split("custom op '").second.split('\'').first.str();
    reject(error.place, "unknown op '", name, "'; ", conversionFor(name, path).value_or(remedy));
  }
  reject(error.place, cause.trim().str(), "; correct the syntax, which is that of MLIR 22");
}

void locateInText(Block &parsed, const AsmParserState &state, const llvm::SourceMgr &source,
                  StringAttr path) {
  parsed.walk([&](Operation *op) {
    if (const auto *definition = state.getOpDef(op)) {
      const auto [line, column] = source.getLineAndColumn(definition->loc.Start);
      relocate(op, FileLineColLoc::get(path, line, column));
    }
  });
  parsed.walk([&](Operation *op) {
    // The parser makes up some ops, such as the body of linalg.matmul.
    if (!state.getOpDef(op) && op->getParentOp())
      op->setLoc(op->getParentOp()->getLoc());
    if (!isa<func::FuncOp>(op) || op->getNumRegions() != 1 || op->getRegion(0).empty())
      return;
    Block &body = op->getRegion(0).front();
    const auto *definition = state.getBlockDef(&body);
    if (!definition)
      return;
    for (auto [argument, named] : llvm::zip(body.getArguments(), definition->arguments)) {
      const char *start = named.loc.Start.getPointer();
      if (!start)
        continue;
      const StringRef name(start, named.loc.End.getPointer() - start);
      argument.setLoc(
          NameLoc::get(StringAttr::get(op->getContext(), name.ltrim('%')), op->getLoc()));
    }
  });
}

Tokens checkedTokens(const std::string &path, StringRef text) {
  Tokens tokens(path, text);
  checkTokens(tokens);
  checkAliases(tokens);
  checkRegionsDefineNoOperand(tokens);
  return tokens;
}

void parseTokens(MLIRContext &context, const std::string &path, const Tokens &tokens, Block &parsed,
                 const std::string &remedy) {
  const std::string text = tokens.edited();
  llvm::SourceMgr source;
  source.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text, path), {});
  AsmParserState state;
  const FirstError error(context);
  if (failed(parseAsmSourceFile(source, &parsed, {&context, /*verifyAfterParse=*/false}, &state)))
    rejectSyntax(path, tokens, error, context, remedy);
  locateInText(parsed, state, source, StringAttr::get(&context, path));
}

void parseText(MLIRContext &context, const std::string &path, StringRef text, Block &parsed,
               Notes &notes) {
  if (text.trim().empty())
    throw InputError(concat(path, ": is empty; it should hold a func.func"));
  Tokens tokens = checkedTokens(path, text);
  upgradeText(tokens, notes);
  parseTokens(context, path, tokens, parsed, lowerItFirst);
}

void parseBytecode(MLIRContext &context, const std::string &path,
                   std::unique_ptr<llvm::MemoryBuffer> bytes, Block &parsed) {
  const FirstError error(context);
  // Given an owner of the bytes, the reader leaves resources where they are.
  const auto owner = std::make_shared<llvm::SourceMgr>();
  owner->AddNewSourceBuffer(std::move(bytes), {});
  const ParserConfig config(&context, /*verifyAfterParse=*/false);
  readNewerBytecode(config);
  if (failed(readBytecodeFile(owner, &parsed, config))) {
    const StringRef dialect = StringRef(error.cause).split("dialect '").second.split('\'').first;
    throw InputError(concat(
        path, ": bytecode that MLIR 22 cannot read: ", error.cause, "; ",
        conversionFor(dialect, path).value_or("print it as text with the tool that wrote it")));
  }
  const Location file = FileLineColLoc::get(&context, path, 0, 0);
  parsed.walk([&](Operation *op) {
    relocate(op, describe(op->getLoc()).empty() ? file : op->getLoc());
    if (isa<func::FuncOp>(op) && op->getNumRegions() == 1)
      for (BlockArgument argument : op->getRegion(0).getArguments())
        argument.setLoc(file);
  });
}

/// Scripts that upgradeText has not taken out, and the modules that held nothing else.
void dropScripts(Block &block, Notes &notes) {
  for (Operation &op : llvm::make_early_inc_range(block)) {
    const bool isModule =
        isa<ModuleOp>(op) && op.getNumRegions() == 1 && op.getRegion(0).hasOneBlock();
    const bool isScript = op.getName().getDialectNamespace() == "transform" && op.use_empty();
    if (isModule)
      dropScripts(op.getRegion(0).front(), notes);
    if (isScript)
      notes.add(&op, scriptIsNotApplied);
    if (isScript || (isModule && op.getRegion(0).front().empty()))
      op.erase();
  }
}

} // namespace

OwningOpRef<ModuleOp> readModule(MLIRContext &context, const ImportRequest &request, Notes &notes) {
  const std::string &path = request.path;
  std::unique_ptr<llvm::MemoryBuffer> file = bytesOf(request);
  OwningOpRef<ModuleOp> module = ModuleOp::create(FileLineColLoc::get(&context, path, 0, 0));
  loadTmTensor(context);
  Block parsed;
  if (isBytecode(*file))
    parseBytecode(context, path, std::move(file), parsed);
  else
    parseText(context, path, textOf(path, file->getBuffer()), parsed, notes);

  dropScripts(parsed, notes);

  // The file's own modules are left behind with their attributes, which describe another target.
  Block *content = &parsed;
  while (llvm::hasSingleElement(*content) && isa<ModuleOp>(content->front()) &&
         content->front().getNumRegions() == 1 && content->front().getRegion(0).hasOneBlock() &&
         content->front().getRegion(0).getNumArguments() == 0)
    content = &content->front().getRegion(0).front();
  module->getBody()->getOperations().splice(module->getBody()->end(), content->getOperations());
  return module;
}

OwningOpRef<ModuleOp> readAsWritten(MLIRContext &context, const std::string &path, StringRef text,
                                    const std::string &remedy) {
  Block parsed;
  parseTokens(context, path, checkedTokens(path, textOf(path, text)), parsed, remedy);
  OwningOpRef<ModuleOp> module = ModuleOp::create(FileLineColLoc::get(&context, path, 0, 0));
  module->getBody()->getOperations().splice(module->getBody()->end(), parsed.getOperations());
  return module;
}

} // namespace lowtune
