// Updates through data cannot be vectors, but their subscripts, terms and conditions can. A block
// of iterations leaves them in private arrays, and a scalar loop then applies them:
//
//   for i { if x[i] > 0 { h[bin(x[i])] += w[i] } }
//   =>  for j in a block, in vectors { slot[j] = x[j] > 0 ? bin(x[j]) : spare; term[j] = w[j] }
//       for j in that block          { h[slot[j]] += term[j] }
//
// An update that is switched off goes to the element past the end of its array, so that no branch
// is left to mispredict.
#pragma once

#include "core/analysis/Updates.h"

namespace lowtune::ir {

/// Gets a loop of normalised updates.
using UpdateLoop = llvm::function_ref<Block(For loop)>;

/// For a loop without loops inside. `apply` gives the code of the scalar loop.
Block stageUpdates(const For &loop, llvm::ArrayRef<UpdatedArray> targets, int64_t lanes,
                   Symbols &symbols, UpdateLoop apply);

/// Whether an update stands under a condition, and so needs the spare element.
bool hasConditionalUpdates(const Block &body, llvm::ArrayRef<UpdatedArray> targets);

} // namespace lowtune::ir
