// What the arrays and variables of a function are called in its text.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

class Names {
public:
  explicit Names(const Function &function);

  /// The arrays that the text declares: all but the temporaries that nothing uses any more.
  const std::map<ArrayId, std::string> &arrays() const { return labels; }
  std::string ofArray(ArrayId array) const;
  /// The array's own name, where its label does not show that; otherwise empty.
  std::string remarkOn(ArrayId array) const;
  std::string ofVariable(VarId var) const;

private:
  void labelArrays(const IdSet &used);

  const Symbols &symbols;
  std::map<ArrayId, std::string> labels;
  std::map<VarId, char> letters;
};

} // namespace lowtune::ir
