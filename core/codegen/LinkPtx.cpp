#include "core/codegen/LinkPtx.h"

#include "core/Error.h"
#include "core/GpuLimits.h"
#include "core/PtxLexer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <map>
#include <set>

namespace lowtune {
namespace {

using ptx::Lexer;
using ptx::Token;
using Renaming = std::map<std::string_view, std::string>;

bool isOneOf(const Token &token, std::initializer_list<std::string_view> texts) {
  return llvm::is_contained(texts, token.text);
}

/// A module without the directives that a file may have only once, which come first.
std::string_view bodyOf(std::string_view module) {
  Lexer lexer(module);
  std::string_view last = module.substr(0, 0);
  while (isOneOf(lexer.peek(), {".version", ".target", ".address_size", ","})) {
    lexer.next();
    last = lexer.next().text;
  }
  return module.substr(last.end() - module.begin());
}

/// What follows a directive of the header, in an order that puts "sm_100" after "sm_90a".
std::pair<int, std::string_view> settingOf(std::string_view module, std::string_view directive) {
  Lexer lexer(module);
  lexer.skipPast(directive);
  const std::string_view setting = lexer.peek().text;
  return {std::ranges::count_if(setting, llvm::isDigit), setting};
}

/// A recipe's modules may differ in their PTX version and architecture. The newest covers all.
std::string headerFor(std::span<const Module> modules) {
  const std::string &first = modules[0].ptx;
  std::string header = first.substr(0, first.size() - bodyOf(first).size());
  for (const std::string_view directive : {".version", ".target"})
    for (const Module &module : modules)
      if (const auto own = settingOf(header, directive), other = settingOf(module.ptx, directive);
          own < other)
        header.replace(own.second.data() - header.data(), own.second.size(), other.second);
  return header;
}

struct Definition {
  std::string_view name;
  bool isKernel = false;
};

/// A declaration is some directives and then a name. Results, parameters, sizes and bodies are
/// all in brackets, so what is outside them is enough.
std::vector<Definition> definitionsIn(std::string_view module) {
  std::vector<Definition> definitions;
  std::set<std::string_view> directives;
  int depth = 0;
  bool isInitializer = false;
  for (Lexer lexer(module); !lexer.sees(Token::Kind::End);) {
    const Token token = lexer.next();
    depth += isOneOf(token, {"(", "[", "{"}) - isOneOf(token, {")", "]", "}"});
    if (depth > 0)
      continue;
    if (token.kind == Token::Kind::Directive)
      directives.insert(token.text);
    if (isOneOf(token, {";", "}"}))
      directives.clear();
    if (isOneOf(token, {"=", ",", ";"}))
      isInitializer = token.text == "=";
    if (token.kind != Token::Kind::Name || isInitializer)
      continue;
    const auto has = [&](std::string_view directive) { return directives.contains(directive); };
    // Dynamic shared memory is declared external, but has a type and alignment of its own.
    const bool isDefined = has(".func") || has(".entry") || has(".global") || has(".const");
    if (has(".shared") || (isDefined && !has(".extern")))
      definitions.push_back({.name = token.text, .isKernel = has(".entry")});
  }
  return definitions;
}

std::string renamed(std::string_view text, const Renaming &renaming) {
  std::string result;
  std::size_t copied = 0;
  for (Lexer lexer(text); !lexer.sees(Token::Kind::End);) {
    const Token token = lexer.next();
    if (const auto entry = renaming.find(token.text); entry != renaming.end()) {
      const std::size_t start = token.text.begin() - text.begin();
      result.append(text, copied, start - copied).append(entry->second);
      copied = start + token.text.size();
    }
  }
  return result.append(text, copied);
}

/// Hands out the names of the linked file.
class Names {
public:
  /// Takes a module's names, and gives new ones for those that earlier modules have.
  Renaming add(const std::vector<Definition> &definitions, std::size_t module) {
    Renaming renaming;
    for (const auto &[name, isKernel] : definitions) {
      if (owners.emplace(name, module).first->second == module)
        continue;
      if (isKernel)
        throw InternalError(concat("two PTX modules have a kernel ", name));
      renaming.emplace(name, name);
    }
    for (auto &[old, name] : renaming)
      while (!owners.emplace(name, module).second)
        name += concat("$", module);
    return renaming;
  }

private:
  std::map<std::string, std::size_t> owners;
};

} // namespace

std::string linkPtx(std::span<const Module> modules, int sm) {
  if (modules.empty()) {
    const int version = gpuLimits(sm).ptxVersion;
    return concat(".version ", version / 10, ".", version % 10, "\n.target sm_", sm,
                  "\n.address_size 64\n");
  }
  Names names;
  if (llvm::any_of(modules, [](const Module &module) { return module.ptx.empty(); }))
    throw InputError("the recipe makes cubins or fatbins, so there is no PTX to join; emit the "
                     "format so or recipe, or give the pipeline format=isa or cubin-format=isa");
  std::string linked = headerFor(modules);
  for (const auto &[position, module] : llvm::enumerate(modules))
    linked += renamed(bodyOf(module.ptx), names.add(definitionsIn(module.ptx), position));
  return linked;
}

} // namespace lowtune
