#include "core/partition/Passes.h"

#include "core/Error.h"
#include "core/analysis/Dependence.h"
#include "core/analysis/Liveness.h"
#include "core/analysis/Reduction.h"
#include "core/ir/Verify.h"
#include "core/ir/text/Print.h"
#include "core/partition/Constants.h"
#include "core/partition/Counters.h"
#include "core/partition/DeadCycles.h"
#include "core/partition/FlatLoops.h"
#include "core/partition/FuseAttention.h"
#include "core/partition/Fusion.h"
#include "core/partition/ImageLayouts.h"
#include "core/partition/JoinDepthwise.h"
#include "core/partition/JoinProducts.h"
#include "core/partition/LastValues.h"
#include "core/partition/Nests.h"
#include "core/partition/Partition.h"
#include "core/partition/Promotion.h"
#include "core/partition/Scalars.h"

#include "llvm/ADT/STLExtras.h"

#include <array>

namespace lowtune::ir {

static void forEachNest(Block &steps, llvm::function_ref<void(Nest &)> visit) {
  for (Stmt &step : steps) {
    if (auto *nest = step.as<Nest>())
      visit(*nest);
    else
      forEachNest(*step.blocks().front(), visit);
  }
}

/// The body of a host loop is fused to the end before the steps around it are.
static void fuse(Block &steps, Symbols &symbols, const IdSet &liveAfter) {
  IdSet live = liveAfter;
  for (Stmt &step : llvm::reverse(steps)) {
    if (!step.as<Nest>())
      fuse(*step.blocks().front(), symbols, liveInside(step, live, symbols));
    live = flowOf(step, symbols).liveBefore(live);
  }
  auto clean = [&] { removeDeadStores(steps, symbols, liveAfter); };
  clean();
  mergePadding(steps, symbols);
  clean();
  // Element-wise work is offered to its producer first, where it costs nothing.
  inlineProducers(steps, symbols, liveAfter, Inlining::Copies);
  clean();
  fuseNests(steps, symbols, liveAfter);
  clean();
  inlineProducers(steps, symbols, liveAfter, Inlining::Padding);
  clean();
}

std::span<const Pass> partitionPasses() {
  using enum Pass::Input;
  static constexpr auto passes = std::to_array<Pass>({
      {"split-scalars", Loops,
       [](Function &f, const PassOptions &) {
         f.body = splitIntoScalars(std::move(f.body), f.symbols);
       }},
      {"close-counters", Loops,
       [](Function &f, const PassOptions &) {
         f.body = closeCounters(std::move(f.body), f.symbols);
       }},
      {"forward-stores", Loops, [](Function &f, const PassOptions &) { forwardStores(f.body); }},
      {"remove-dead-stores", Loops,
       [](Function &f, const PassOptions &) {
         removeDeadStores(f.body, f.symbols, liveAtExit(f.symbols));
       }},
      {"widen-subscripts", Loops,
       [](Function &f, const PassOptions &) { widenSubscripts(f.body, f.symbols); }},
      {"privatize", Loops,
       [](Function &f, const PassOptions &) {
         privatize(f.body, f.symbols, liveAtExit(f.symbols));
         privatizeWithLastValues(f.body, f.symbols);
       }},
      {"distribute", Loops,
       [](Function &f, const PassOptions &options) {
         if (options.alternatives.asWritten)
           classifyLoops(f.body, f.symbols, options.precision);
         else
           f.body = distribute(std::move(f.body), f.symbols, options.precision);
       }},
      {"deal-rows", Loops,
       [](Function &f, const PassOptions &options) {
         if (!options.alternatives.asWritten)
           dealRows(f.body, f.symbols);
       }},
      {"form-nests", Loops,
       [](Function &f, const PassOptions &options) {
         if (options.alternatives.asWritten && !f.body.empty())
           f.body = {Nest{.body = std::move(f.body)}};
         else
           f.body = formNests(std::move(f.body), f.symbols, options.alternatives.ownLoops);
       }},
      {"promote-accumulators", Nests,
       [](Function &f, const PassOptions &) {
         forEachNest(f.body, [&](Nest &nest) {
           promoteAccumulators(nest, f.symbols);
           forwardStores(nest.body);
         });
       }},
      {"fuse", Nests,
       [](Function &f, const PassOptions &) { fuse(f.body, f.symbols, liveAtExit(f.symbols)); }},
      {"shrink-temporaries", Nests,
       [](Function &f, const PassOptions &) { shrinkTemporaries(f.body, f.symbols); }},
      {"fuse-attention", Nests,
       [](Function &f, const PassOptions &options) {
         if (options.alternatives.fuseAttention && options.precision != Precision::Strict)
           fuseAttention(f);
       }},
      {"join-products", Nests,
       [](Function &f, const PassOptions &options) {
         if (options.alternatives.joinProducts)
           joinProducts(f);
       }},
      {"lay-out-images", Nests,
       [](Function &f, const PassOptions &options) {
         layOutImages(f, options.alternatives.layout, options.precision);
       }},
      {"join-depthwise", Nests,
       [](Function &f, const PassOptions &options) {
         if (options.alternatives.joinDepthwise)
           joinDepthwise(f);
       }},
      {"hoist-constants", Nests,
       [](Function &f, const PassOptions &) { hoistConstantWork(f.body, f.symbols); }},
      {"canonicalize-loops", Nests,
       [](Function &f, const PassOptions &) {
         forEachNest(f.body, [&](Nest &nest) { canonicalizeLoops(nest, f.symbols); });
       }},
  });
  return passes;
}

static bool holdsOnlyNests(const Block &steps) {
  return llvm::all_of(steps, [](const Stmt &step) {
    return step.as<Nest>() ||
           ((step.as<For>() || step.as<While>()) && holdsOnlyNests(*step.blocks().front()));
  });
}

std::optional<std::string> whyUnfit(const Pass &pass, const Function &program) {
  if (!program.kernels.empty())
    return concat(pass.name, " runs before scheduling, and takes no kernels");
  if (pass.input == Pass::Input::Nests && !holdsOnlyNests(program.body))
    return concat(pass.name, " takes only nests and loops around them; run form-nests first");
  std::optional<std::string> reason;
  walk(program.body, [&](const Stmt &stmt) {
    const auto *nest = stmt.as<Nest>();
    if (nest && pass.input == Pass::Input::Loops)
      reason = concat(pass.name, " runs before there are nests, and takes none");
    else if (nest && !isParallel(*nest, program.symbols))
      reason = "a point may touch what another writes, in: " + printHead(stmt, program);
  });
  return reason;
}

void partition(Function &program, const PassOptions &options, IrDumper &dumper) {
  for (const Pass &pass : partitionPasses()) {
    pass.run(program, options);
    dumper.after(pass.name, [&] { return print(program); });
    verify(program, pass.name);
  }
}

void analyzeTask(Function &task, Precision precision) {
  Nest &nest = *only<Nest>(task.body);
  removeDeadCycles(nest.body, task.symbols);
  privatize(nest.body, task.symbols, liveAtExit(task.symbols));
  exposeReductions(nest, task.symbols, precision);
}

} // namespace lowtune::ir
