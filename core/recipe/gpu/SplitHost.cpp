// Moves all that touches data out of the host function, so that the data can stay on the GPU.
//
//   for t in 0..T:                       for t in 0..T:
//     s = 0                                slot = alloca
//     for i in 0..N: s += x[i]    ->       work(x, slot)       one thread: the sum, and its root
//     r = sqrt(s)                          r = load slot       not carried out: the kernel loads it
//     launch k(t, r, x)                    launch k(t, r, x)
//
// First each loop or branch that has work and no launch becomes a call. Then the work between two
// launches, those calls included, becomes one call.
#include "core/recipe/gpu/Host.h"
#include "core/recipe/gpu/Movers.h"

#include "core/Error.h"

#include "llvm/Analysis/DominanceFrontier.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/RegionInfo.h"
#include "llvm/Analysis/RegionIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/CodeExtractor.h"

namespace lowtune::offload {
namespace {

using namespace llvm;
using Blocks = std::vector<BasicBlock *>;

class Splitter {
public:
  explicit Splitter(Host &host) : host(host), function(*host.function) {}

  void split() {
    for (BasicBlock *block : to_vector(make_pointer_range(function)))
      if (block->getTerminator()->getNumSuccessors() > 1)
        block->splitBasicBlock(block->getTerminator());
    // The results of a call are data, and may give work to further regions.
    while (extractRegions()) {
    }
    for (BasicBlock &block : make_early_inc_range(function))
      MergeBlockIntoPredecessor(&block);
    extractRuns();
  }

private:
  /// Only the host can do it.
  bool isControl(const Instruction &instruction) const {
    const auto *call = dyn_cast<CallInst>(&instruction);
    return isa<AllocaInst, ReturnInst>(instruction) ||
           (call && host.sites.contains(call->getCalledFunction()));
  }

  /// A copy or fill for which the host can launch many threads.
  bool isParallel(const Instruction &instruction) const {
    const auto *call = dyn_cast<CallInst>(&instruction);
    if (call && isMover(call->getCalledFunction()))
      return !data.contains(call->getArgOperand(0));
    return isa<MemCpyInst>(instruction) && !usesData(instruction);
  }

  /// A kernel can as well load the value itself, whenever it runs.
  bool isDeferrable(const Instruction &instruction) const {
    const auto *load = dyn_cast<LoadInst>(&instruction);
    if (!load || usesData(*load) || load->getType()->isVectorTy() ||
        load->getType()->isAggregateType())
      return false;
    const auto *buffer = dyn_cast<llvm::Argument>(getUnderlyingObject(load->getPointerOperand()));
    return buffer && !host.buffers[buffer->getArgNo()].written;
  }

  bool usesData(const Instruction &instruction) const {
    return any_of(instruction.operands(), [&](const Use &use) { return data.contains(use); });
  }

  /// Functions of floats run on the GPU too, whatever their arguments.
  static bool makesData(const Instruction &instruction) {
    return isa<LoadInst>(instruction) ||
           (isa<CallInst>(instruction) &&
            (!isa<IntrinsicInst>(instruction) || !instruction.getType()->isIntOrIntVectorTy()));
  }

  void findData() {
    data.clear();
    for (const Instruction &instruction : instructions(function))
      if (makesData(instruction))
        data.insert(&instruction);
    for (std::size_t i = 0; i < data.size(); ++i)
      for (const User *user : data[i]->users())
        if (!isa<AllocaInst>(user))
          data.insert(user);
  }

  bool isWork(const Instruction &instruction) const {
    return data.contains(&instruction) || instruction.mayReadOrWriteMemory();
  }

  void findRegions(Region &parent, std::vector<Blocks> &found) const {
    for (const std::unique_ptr<Region> &region : parent) {
      bool hasControl = false, hasWork = false;
      for (const BasicBlock *block : region->blocks())
        for (const Instruction &instruction : *block) {
          hasControl |= isControl(instruction);
          hasWork |= isWork(instruction);
        }
      if (hasControl)
        findRegions(*region, found);
      else if (hasWork)
        found.emplace_back(region->block_begin(), region->block_end());
    }
  }

  bool extractRegions() {
    findData();
    std::vector<Blocks> found;
    {
      DominatorTree dominators(function);
      PostDominatorTree postDominators(function);
      DominanceFrontier frontier;
      frontier.analyze(dominators);
      RegionInfo regions;
      regions.recalculate(function, &dominators, &postDominators, &frontier);
      findRegions(*regions.getTopLevelRegion(), found);
    }
    const CodeExtractorAnalysisCache cache(function);
    for (const Blocks &blocks : found)
      extract(blocks, cache);
    return !found.empty();
  }

  /// Each result gets a new place in each call, so that one call never overwrites those of another.
  void extract(const Blocks &blocks, const CodeExtractorAnalysisCache &cache) {
    SetVector<Value *> inputs, outputs;
    Function *work = CodeExtractor(blocks).extractCodeRegion(cache, inputs, outputs);
    if (!work)
      throw VariantFailure(FailureKind::CompileError,
                           "a part of the host code cannot be moved to the GPU");
    work->setName(concat("lowtune_host_", extracted++));
    auto *call = cast<CallInst>(work->user_back());
    for (Value *place : drop_begin(call->args(), inputs.size())) {
      cast<AllocaInst>(place)->moveBefore(call->getIterator());
      for (User *user : make_early_inc_range(place->users()))
        if (isa<LifetimeIntrinsic>(user))
          cast<Instruction>(user)->eraseFromParent();
    }
    for (const Instruction &instruction : instructions(work))
      if (const auto *store = dyn_cast<StoreInst>(&instruction))
        forEachLeaf(store->getValueOperand()->getType(), [&](Type *leaf, ArrayRef<unsigned>) {
          host.storesPointers |= leaf->isPtrOrPtrVectorTy();
        });
  }

  /// Moves the work in `run` down to `end`, and gives it a block of its own.
  static BasicBlock *isolate(ArrayRef<Instruction *> run, Instruction &end) {
    for (Instruction *instruction : run)
      instruction->moveBefore(end.getIterator());
    BasicBlock *block = end.getParent()->splitBasicBlock(run.front());
    block->splitBasicBlock(&end);
    return block;
  }

  void extractRuns() {
    findData();
    Blocks found;
    std::vector<Instruction *> run;
    for (Instruction *instruction : to_vector(make_pointer_range(instructions(function)))) {
      const bool endsRun =
          isa<AllocaInst>(instruction)
              ? usesData(*instruction)
              : isControl(*instruction) || isParallel(*instruction) || instruction->isTerminator();
      if (endsRun && !run.empty())
        found.push_back(isolate(std::exchange(run, {}), *instruction));
      else if (!endsRun && isWork(*instruction) && !isa<PHINode>(instruction) &&
               !isDeferrable(*instruction))
        run.push_back(instruction);
    }
    const CodeExtractorAnalysisCache cache(function);
    for (BasicBlock *block : found)
      extract({block}, cache);
  }

  Host &host;
  Function &function;
  SetVector<const Value *> data; ///< The values that depend on what buffers hold.
  int extracted = 0;
};

} // namespace

void splitHost(Host &host) { Splitter(host).split(); }

} // namespace lowtune::offload
