// A function's basic blocks, in an order in which divergent lanes meet again.
//
// A warp always runs the lanes that are at the earliest block. That joins them at the end of an
// `if` or a loop, provided that every edge but a loop's back edge goes forward, and that a loop's
// blocks lie together. Compilers move rare blocks out of line, so the order is made anew:
//
//   as written:  head  latch  after  rare        (head -> rare -> latch -> head)
//   in order:   (head  rare  latch)  after
//
// This is Bourdoncle's weak topological order: sort the strongly connected components, then do the
// same inside each, without its header.
#pragma once

#include "measure/emulator/ptx/Syntax.h"

namespace lowtune::ptx {

struct BasicBlock {
  std::size_t begin = 0, end = 0; ///< Into Function::body.
  /// The targets of its last instruction, then the block that it can fall into.
  std::vector<int> successors;
  std::optional<int> loop; ///< The header of the innermost loop that it is in.
};

/// The blocks that can be reached, the entry first. A loop with several back edges gets an empty
/// last block that they all go through. Throws VariantFailure for a jump to no label.
std::vector<BasicBlock> orderedBlocks(const Function &function);

/// Whether it is the last of its basic block.
bool isJump(const Instruction &instruction);

} // namespace lowtune::ptx
