#include "core/ir/text/Print.h"

#include "core/Error.h"
#include "core/ir/text/ExprPrinter.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace lowtune::ir {
namespace {

std::string span(const std::string &begin, const std::string &end) {
  return begin + ((begin + end).find(' ') == std::string::npos ? ".." : " .. ") + end;
}

/// Half open, like the bounds of a loop.
std::string rangeText(IntRange range) {
  return concat(range.lo == -unbounded ? "-inf" : concat(range.lo), "..",
                range.hi >= unbounded ? "inf" : concat(range.hi + 1));
}

std::string_view storageOf(const Array &array) {
  return std::ranges::find_if(storageClasses(),
                              [&](const Storage &storage) {
                                return storage.memory == array.memory &&
                                       (array.memory != Memory::Global ||
                                        storage.role == array.role);
                              })
      ->keyword;
}

std::string typeText(const Array &array) {
  return concat(nameOf(array.element), array.size == 1 ? "" : concat("[", array.size, "]"),
                array.isFixed ? " fixed" : "", array.isPrepared ? " prepared" : "");
}

/// What a statement says for messages only.
std::string remarkOn(const Stmt &stmt) {
  std::vector<std::string> parts;
  if (const auto *loop = stmt.as<For>())
    parts = {loop->location, loop->reason};
  if (const auto *nest = stmt.as<Nest>(); nest && !nest->locations.empty())
    parts = {nest->locations.front()};
  std::erase(parts, "");
  return llvm::join(parts, ": ");
}

class Printer {
public:
  explicit Printer(const Function &function)
      : function(function), names(function), exprs(function.symbols, names) {}

  std::string printFunction();
  /// Without the `let` lines that it needs.
  std::string head(const Stmt &stmt);
  std::vector<std::string> takeLets() { return exprs.takeLets(); }

private:
  void declareArrays();
  std::string mapText(const TensorMap &map) const;
  void printKernel(const ScheduledKernel &kernel);
  void printBlock(const Block &block);
  void printStatement(const Stmt &stmt);
  std::string storeText(const Store &store);
  std::string loopText(const For &loop);
  std::string binders(llvm::ArrayRef<Expr> vars);
  void line(const std::string &text, std::string remark = "");

  const Function &function;
  Names names;
  ExprPrinter exprs;
  std::string out;
  std::size_t depth = 0;
};

void Printer::line(const std::string &text, std::string remark) {
  // A remark holds names from the user's file, and must stay within its comment.
  std::ranges::replace_if(remark, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  out += std::string(2 * depth, ' ') + text + (remark.empty() ? "" : "  // " + remark) + "\n";
}

/// A global array has a line of its own, with its origin. Other neighbours of one type share one.
void Printer::declareArrays() {
  constexpr std::size_t longestList = 72;
  auto joins = [&](ArrayId a, ArrayId b) {
    const Array &first = function.symbols[a], &second = function.symbols[b];
    return first.memory != Memory::Global && first.memory == second.memory &&
           typeText(first) == typeText(second);
  };
  for (auto next = names.arrays().begin(), end = names.arrays().end(); next != end;) {
    auto [id, list] = std::pair<ArrayId, std::string>(*next++);
    for (; next != end && joins(id, next->first) && list.size() < longestList; ++next)
      list += ", " + next->second;
    const Array &array = function.symbols[id];
    line(concat(storageOf(array), " ", list, ": ", typeText(array)),
         array.memory == Memory::Global ? names.remarkOn(id) : "");
  }
}

std::string Printer::binders(llvm::ArrayRef<Expr> vars) {
  return llvm::join(llvm::map_to_vector(vars,
                                        [&](const Expr &var) {
                                          return concat(exprs.print(var), " in ",
                                                        rangeText(var->range));
                                        }),
                    ", ");
}

std::string Printer::storeText(const Store &store) {
  const std::string place =
      exprs.access({store.array, store.index}, store.value->type.lanes, store.mask);
  return concat(store.async ? "async " : "", place, " = ", exprs.print(store.value));
}

std::string Printer::loopText(const For &loop) {
  const std::string_view kind = keywordOf(loop.kind);
  const std::string begin = exprs.print(loop.begin);
  std::string text = concat(kind, kind.empty() ? "" : " ", "for ", exprs.print(loop.var), " in ",
                            span(begin, exprs.print(loop.end)));
  if (loop.var->range != rangeOfLoop(loop.begin, loop.end))
    text += " within " + rangeText(loop.var->range);
  const auto locals =
      llvm::map_to_vector(loop.locals, [&](ArrayId id) { return names.ofArray(id); });
  return locals.empty() ? text : text + " local " + llvm::join(locals, ", ");
}

std::string Printer::head(const Stmt &stmt) {
  return stmt.match(
      [&](const Store &store) { return storeText(store); },
      [&](const For &loop) { return loopText(loop); },
      [&](const If &branch) { return "if " + exprs.print(branch.condition); },
      [&](const While &loop) { return "while " + exprs.print(loop.condition); },
      [&](const Nest &nest) { return nest.loops.empty() ? "nest" : "nest " + binders(nest.loops); },
      [&](const Call &call) { return exprs.call(call); });
}

void Printer::printStatement(const Stmt &stmt) {
  const auto blocks = stmt.blocks();
  const std::string text = head(stmt);
  for (const std::string &let : exprs.takeLets())
    line(let);
  exprs.forgetChangedBy(stmt);
  if (blocks.empty())
    return line(text);
  line(text + " {", remarkOn(stmt));
  printBlock(*blocks.front());
  if (const auto *branch = stmt.as<If>(); branch && !branch->otherwise.empty()) {
    line("} else {");
    printBlock(branch->otherwise);
  }
  line("}");
}

void Printer::printBlock(const Block &block) {
  ++depth;
  exprs.within(block,
               [&] { llvm::for_each(block, [&](const Stmt &stmt) { printStatement(stmt); }); });
  --depth;
}

std::string Printer::mapText(const TensorMap &map) const {
  auto list = [&](const char *keyword, int64_t TensorDimension::*field) {
    auto text = [&](const TensorDimension &dimension) { return std::to_string(dimension.*field); };
    return concat(" ", keyword, "(", llvm::join(llvm::map_range(map.dimensions, text), ", "), ")");
  };
  return concat("map ", names.ofArray(map.buffer), "[", map.offset, "]",
                list("sizes", &TensorDimension::size), list("strides", &TensorDimension::stride),
                list("box", &TensorDimension::box), " swizzle ", map.swizzleBytes,
                map.roundsToTf32 ? " tf32" : "", map.isStored ? " stored" : "");
}

void Printer::printKernel(const ScheduledKernel &kernel) {
  auto dimensions = [&](const char *keyword, llvm::ArrayRef<Expr> vars) {
    return vars.empty() ? "" : concat(" ", keyword, "(", binders(vars), ")");
  };
  std::string text =
      concat("kernel", kernel.once ? " once" : "", kernel.isLeftToLlvm ? " plain" : "",
             dimensions("for", kernel.hostLoops), dimensions("blocks", kernel.blocks),
             dimensions("threads", kernel.threads),
             kernel.registerLimit > 0 ? concat(" registers ", kernel.registerLimit) : "");
  for (const TensorMap &map : kernel.tensorMaps)
    text += "\n    " + mapText(map);
  line(text + " {");
  printBlock(kernel.body);
  line("}");
}

std::string Printer::printFunction() {
  declareArrays();
  for (const auto &[var, typical] : function.counters)
    line(concat("counter ", binders(var), " typical ", typical));
  if (!function.body.empty())
    line("");
  exprs.within(function.body, [&] {
    llvm::for_each(function.body, [&](const Stmt &stmt) { printStatement(stmt); });
  });
  for (const ScheduledKernel &kernel : function.kernels) {
    line("");
    printKernel(kernel);
  }
  return std::move(out);
}

} // namespace

std::string print(const Function &function) { return Printer(function).printFunction(); }

std::string printHead(const Stmt &stmt, const Function &function) {
  Printer printer(function);
  const std::string head = printer.head(stmt);
  const std::vector<std::string> lets = printer.takeLets();
  return lets.empty() ? head : concat(head, " (", llvm::join(lets, "; "), ")");
}

} // namespace lowtune::ir
