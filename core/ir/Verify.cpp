#include "core/ir/Verify.h"

#include "core/Error.h"
#include "core/ir/Typing.h"
#include "core/ir/text/Print.h"

#include <set>

namespace lowtune::ir {
namespace {

struct Defect : std::runtime_error {
  using runtime_error::runtime_error;
};

class Verifier {
public:
  Verifier(const Function &function, std::optional<TargetKind> target)
      : function(function), symbols(function.symbols), target(target) {}

  /// Throws Defect.
  void run();

private:
  /// What surrounds a statement.
  struct Context {
    std::map<VarId, Expr> variables;
    const ScheduledKernel *kernel = nullptr;
    bool inNest = false;
    bool isDivergent = false; ///< Some threads of a block may get here and others not.
  };

  void checkKernel(const ScheduledKernel &kernel, Context context);
  void checkBlock(const Block &block, const Context &context);
  void checkStatement(const Stmt &stmt, const Context &context);
  void checkBodies(const Stmt &stmt, Context context);
  void checkExpr(const Expr &expr, const Context &context);
  void checkCall(const Call &call, const Context &context) const;
  void checkUseOfMap(const Call &call, const ScheduledKernel &kernel) const;
  void checkArray(ArrayId array, const Context &context) const;
  void bind(const Expr &var, Context &context) const;
  void bindFromZero(llvm::ArrayRef<Expr> vars, Context &context) const;

  void require(bool holds, std::string_view what) const {
    if (!holds)
      fail(std::string(what));
  }
  [[noreturn]] void fail(const std::string &what) const {
    throw Defect(current ? concat(what, ", in: ", printHead(*current, function)) : what);
  }

  const Function &function;
  const Symbols &symbols;
  std::optional<TargetKind> target;
  const Stmt *current = nullptr;
  std::set<Expr> checked;
};

void Verifier::bind(const Expr &var, Context &context) const {
  require(var.is<Var>(), "the variable of a loop is no variable");
  require(var->range.lo <= var->range.hi, "the range of a variable is empty");
  require(var->id() >= 0 && var->id() < symbols.variableCount(),
          "a variable does not come from the function's symbols");
  require(context.variables.emplace(var->id(), var).second,
          "a loop takes the variable of a loop around it");
}

void Verifier::bindFromZero(llvm::ArrayRef<Expr> vars, Context &context) const {
  for (const Expr &var : vars) {
    bind(var, context);
    require(var->range.lo == 0 && isBounded(var->range),
            "the loops of a nest or a kernel must count from 0 to a known end");
  }
}

void Verifier::checkArray(ArrayId array, const Context &context) const {
  require(symbols[array].memory != Memory::Shared || (context.kernel && target != TargetKind::Cpu),
          "shared memory is used outside a kernel for a GPU");
}

void Verifier::checkCall(const Call &call, const Context &context) const {
  const IntrinsicInfo &info = infoOf(call.intrinsic);
  const bool forGpu = info.device == IntrinsicInfo::Device::Gpu;
  if (info.device != IntrinsicInfo::Device::Any &&
      (!context.kernel || (target && forGpu != (target == TargetKind::Cuda))))
    fail(concat(info.name, " is used outside a kernel for ", forGpu ? "a GPU" : "the CPU"));
  if (info.scope == IntrinsicInfo::Scope::Block && context.isDivergent)
    fail(concat(info.name, " stands under a condition or a bound that depends on the thread"));
  if (llvm::is_contained(info.immediates, "map"))
    checkUseOfMap(call, *context.kernel);
}

void Verifier::checkUseOfMap(const Call &call, const ScheduledKernel &kernel) const {
  require(call.immediates[0] < std::ssize(kernel.tensorMaps), "the kernel has no such tensor map");
  if (call.addresses.empty())
    return;
  const TensorMap &map = kernel.tensorMaps[call.immediates[0]];
  require(call.addresses[1].array == map.buffer, "the tensor map is of another array");
  require(call.args.size() == map.dimensions.size(),
          "a box needs one coordinate for each dimension of its tensor map");
  require(map.isStored || call.intrinsic != Intrinsic::StoreBox,
          "a box is stored through a tensor map that is not marked as stored");
}

void Verifier::checkExpr(const Expr &expr, const Context &context) {
  if (!checked.insert(expr).second)
    return;
  for (const Expr &operand : expr.operands())
    checkExpr(operand, context);
  if (const std::optional<std::string> defect = defectOf(expr, symbols))
    fail(*defect);
  require(context.kernel || expr->type.lanes == 1, "a vector is used outside a kernel");
  if (const auto *var = expr.as<Var>())
    require(expr == context.variables.at(var->id), "a variable has another range than in its loop");
  if (const auto *load = expr.as<Load>())
    checkArray(load->array, context);
  if (const auto *call = expr.as<Call>())
    checkCall(*call, context);
}

void Verifier::checkBodies(const Stmt &stmt, Context context) {
  if (const auto *loop = stmt.as<For>())
    bind(loop->var, context);
  if (const auto *nest = stmt.as<Nest>()) {
    require(!context.inNest && !context.kernel, "a nest stands inside a nest or a kernel");
    context.inNest = true;
    bindFromZero(nest->loops, context);
  }
  IdSet controlling;
  for (const Expr &control : stmt.exprs()) {
    controlling |= control->reads;
    if (context.kernel && control->vars.intersects(idsOf(context.kernel->threads)))
      context.isDivergent = true;
  }
  for (const Block *body : stmt.blocks())
    checkBlock(*body, context);

  // Passes and schedules copy conditions and bounds to other statements. Nothing copies those of a
  // finished kernel.
  current = &stmt;
  if (!context.kernel && !stmt.as<While>() && !controlling.empty())
    require(!controlling.intersects(effectsOf(stmt).writes),
            stmt.as<For>() ? "the body of a loop writes what its bounds read"
                           : "a branch writes what its condition reads");
}

void Verifier::checkStatement(const Stmt &stmt, const Context &context) {
  // A statement with a hole cannot be printed.
  current = nullptr;
  const auto *loop = stmt.as<For>();
  require(!llvm::is_contained(stmt.exprs(), Expr()) && (!loop || loop->var),
          "a statement lacks one of its expressions");
  current = &stmt;
  for (const Expr &expr : stmt.exprs()) {
    for (const VarId var : expr->vars)
      if (!context.variables.contains(var))
        fail(concat("variable ", var, " is used outside its loop"));
    checkExpr(expr, context);
  }
  if (const std::optional<std::string> defect = defectOf(stmt, symbols))
    fail(*defect);
  if (const auto *store = stmt.as<Store>())
    checkArray(store->array, context);
  if (const auto *call = stmt.as<Call>())
    checkCall(*call, context);
  if (!stmt.blocks().empty())
    checkBodies(stmt, context);
}

void Verifier::checkBlock(const Block &block, const Context &context) {
  for (const Stmt &stmt : block)
    checkStatement(stmt, context);
}

void Verifier::checkKernel(const ScheduledKernel &kernel, Context context) {
  current = nullptr;
  context.kernel = &kernel;
  require(kernel.blocks.size() <= 3 && kernel.threads.size() <= 3,
          "a kernel has more than three dimensions");
  require(target != TargetKind::Cpu || (kernel.blocks.size() <= 1 && kernel.threads.empty()),
          "a kernel for the CPU has one dimension of blocks at most, and no threads");
  require(!kernel.once || kernel.hostLoops.empty(), "a kernel that runs once is in a host loop");
  for (const Expr &var : kernel.hostLoops)
    bind(var, context);
  bindFromZero(kernel.blocks, context);
  bindFromZero(kernel.threads, context);
  checkBlock(kernel.body, context);
}

void Verifier::run() {
  Context context;
  for (const auto &[var, typical] : function.counters) {
    bind(var, context);
    require(var->range.contains({typical, typical}), "a counter never takes its typical value");
  }
  require(function.body.empty() || function.kernels.empty(),
          "a function has both statements and kernels");
  checkBlock(function.body, context);
  for (const ScheduledKernel &kernel : function.kernels)
    checkKernel(kernel, context);
}

} // namespace

std::optional<std::string> findDefect(const Function &function, std::optional<TargetKind> target) {
  try {
    Verifier(function, target).run();
  } catch (const Defect &defect) {
    return defect.what();
  }
  return std::nullopt;
}

void verify(const Function &function, std::string_view stage, std::optional<TargetKind> target) {
  if (const std::optional<std::string> defect = findDefect(function, target))
    throw InternalError(concat("the loop IR is invalid after ", stage, ": ", *defect));
}

} // namespace lowtune::ir
