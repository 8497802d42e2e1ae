#include "core/ir/text/Names.h"

#include "core/Error.h"
#include "core/ir/text/Syntax.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace lowtune::ir {

static IdSet arraysIn(const Block &block) {
  IdSet used;
  walk(block, [&](const Stmt &stmt) {
    for (const Expr &expr : stmt.exprs())
      used |= expr ? expr->reads : IdSet();
    if (const auto *store = stmt.as<Store>())
      used.insert(store->array);
    if (const auto *loop = stmt.as<For>())
      used |= loop->locals;
    if (const auto *call = stmt.as<Call>())
      for (const Address &address : call->addresses)
        used.insert(address.array);
  });
  return used;
}

/// "%x" gives "x" and "result 0" gives "result0". A longer description gives nothing.
static std::string identifierIn(llvm::StringRef name) {
  const auto [word, number] = name.ltrim("%@").split(' ');
  const auto isLetter = [](char c) { return llvm::isAlnum(c) || c == '_'; };
  if (word.empty() || llvm::isDigit(word.front()) || !llvm::all_of(word, isLetter) ||
      !llvm::all_of(number, llvm::isDigit) || arrayIdIn(word))
    return "";
  return (word + number).str();
}

Names::Names(const Function &function) : symbols(function.symbols) {
  auto mark = [&](llvm::ArrayRef<Expr> vars, char letter) {
    for (const VarId id : idsOf(vars))
      letters[id] = letter;
  };
  for (const Counter &counter : function.counters)
    mark(counter.var, 'c');
  walk(function.body, [&](const Stmt &stmt) {
    if (const auto *nest = stmt.as<Nest>())
      mark(nest->loops, 'x');
  });
  IdSet used = arraysIn(function.body);
  for (const ScheduledKernel &kernel : function.kernels) {
    mark(kernel.hostLoops, 'c');
    mark(kernel.blocks, 'b');
    mark(kernel.threads, 't');
    used |= arraysIn(kernel.body);
  }
  labelArrays(used);
}

void Names::labelArrays(const IdSet &used) {
  std::set<std::string> taken;
  for (ArrayId id = 0, next = 0; id < symbols.arrayCount(); ++id) {
    const Array &array = symbols[id];
    if (array.role == BufferRole::Temporary && !used.contains(id))
      continue;
    std::string word = identifierIn(array.name);
    if (word.empty() && array.role == BufferRole::Argument)
      word = concat("arg", id);
    if (word.empty())
      word = concat(stemOf(array.memory), id);
    else if (id != next || !taken.insert(word).second || isReserved(word) || variableIdIn(word) ||
             numberAfter("v", word))
      word = concat(word, ".", id);
    labels[id] = word;
    next = id + 1;
  }
}

std::string Names::ofArray(ArrayId array) const {
  return labels.contains(array) ? labels.at(array) : concat("tmp", array);
}

std::string Names::remarkOn(ArrayId array) const {
  const std::string &name = symbols[array].name;
  return identifierIn(name).empty() && !arrayIdIn(name) ? name : "";
}

std::string Names::ofVariable(VarId var) const {
  return concat(letters.contains(var) ? letters.at(var) : 'k', var);
}

} // namespace lowtune::ir
