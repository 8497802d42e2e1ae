// Evaluates the host function with LLVM's constant folder, and records what it launches.
//
// Each buffer has a made-up address, far from the others and from any likely integer, so pointers
// may pass through any arithmetic. A load is not carried out: its value is the place it reads.
#include "core/Error.h"
#include "core/GpuLimits.h"
#include "core/recipe/gpu/Host.h"
#include "core/recipe/gpu/Movers.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/ConstantFold.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/ScopedPrinter.h"

#include <cstring>
#include <numeric>

namespace lowtune::offload {
namespace {

using namespace llvm;

constexpr std::size_t mostLaunches = 50'000;
constexpr std::int64_t mostInstructions = 10'000'000;

constexpr int windowBits = 40;
constexpr std::int64_t firstAddress = 0x2a5b'0000'0000'0000;
constexpr std::int64_t moverThreads = 256;

[[noreturn]] void needsData(const std::string &what) {
  throw VariantFailure(FailureKind::CompileError,
                       concat(what, " depends on data, but lowtune plans all launches ahead; if "
                                    "that is a scalar argument, fix it with --arg NAME=VALUE"));
}

void checkLimits(const TracedLaunch &launch, const std::string &name) {
  const auto require = [&](const char *what, std::int64_t value, std::int64_t most) {
    if (value < 1 || value > most)
      throw VariantFailure(FailureKind::Illegal, concat(name, ": ", what, " is ", value,
                                                        ", but must be from 1 to ", most));
  };
  require("grid x", launch.grid.x, GpuLimits::gridX);
  require("grid y", launch.grid.y, GpuLimits::gridYZ);
  require("grid z", launch.grid.z, GpuLimits::gridYZ);
  require("block x", launch.block.x, GpuLimits::threadsPerBlock);
  require("block y", launch.block.y, GpuLimits::threadsPerBlock);
  require("block z", launch.block.z, GpuLimits::blockZ);
  require("the number of threads", launch.block.count(), GpuLimits::threadsPerBlock);
}

class Tracer {
public:
  explicit Tracer(Host &host) : host(host), layout(host.module->getDataLayout()) {
    trace.hasHiddenUses = host.storesPointers;
    for (const Buffer &buffer : host.buffers) {
      llvm::Argument *pointer = host.function->getArg(trace.buffers.size());
      values[pointer] = pointerTo(addBuffer(buffer), pointer->getType());
    }
  }

  Trace run() && {
    for (BasicBlock *block = &host.function->getEntryBlock(); block;) {
      for (Instruction &instruction : make_range(block->getFirstNonPHIIt(), --block->end()))
        execute(instruction);
      block = leave(*block);
    }
    if (!hasLaunched)
      throw VariantFailure(FailureKind::CompileError,
                           "the recipe made no GPU kernel that the entry function launches");
    return std::move(trace);
  }

private:
  using Known = std::variant<Constant *, Stored>;

  Known valueOf(Value *value) const {
    if (auto *constant = dyn_cast<Constant>(value))
      return ConstantFoldConstant(constant, layout);
    return values.at(value);
  }

  /// Of an integer or a pointer.
  std::int64_t bitsOf(Constant *constant) const {
    if (constant->getType()->isPointerTy())
      constant = ConstantFoldCastOperand(Instruction::PtrToInt, constant,
                                         layout.getIntPtrType(constant->getType()), layout);
    if (const auto *integer = dyn_cast<ConstantInt>(constant))
      return integer->getSExtValue();
    if (isa<UndefValue>(constant))
      return 0;
    throw VariantFailure(FailureKind::CompileError,
                         "cannot evaluate the host code's " + to_string(*constant));
  }

  std::int64_t integer(Value *value, const std::string &what) const {
    const Known known = valueOf(value);
    if (std::holds_alternative<Stored>(known))
      needsData(what);
    return bitsOf(std::get<Constant *>(known));
  }

  int addBuffer(Buffer buffer, std::optional<int> origin = std::nullopt) {
    const int index = static_cast<int>(trace.buffers.size());
    trace.buffers.push_back(std::move(buffer));
    trace.origins.push_back(origin.value_or(index));
    return index;
  }

  Constant *pointerAt(std::int64_t bits, Type *type) const {
    return ConstantExpr::getIntToPtr(ConstantInt::get(layout.getIntPtrType(type), bits), type);
  }
  Constant *pointerTo(int buffer, Type *type) const {
    return pointerAt(firstAddress + (std::int64_t{buffer} << windowBits), type);
  }

  /// By the nearest start, since a view may begin before its buffer.
  std::optional<Address> addressOf(std::int64_t bits) const {
    constexpr std::int64_t half = std::int64_t{1} << (windowBits - 1);
    if (bits < firstAddress - half)
      return std::nullopt;
    const std::int64_t buffer = (bits - firstAddress + half) >> windowBits;
    if (buffer >= std::ssize(trace.buffers))
      return std::nullopt;
    return Address{static_cast<int>(buffer), bits - firstAddress - (buffer << windowBits)};
  }

  Address address(Value *pointer) const {
    const std::optional<Address> found = addressOf(integer(pointer, "an address"));
    if (!found)
      throw VariantFailure(FailureKind::WrongResult, "the host code uses a pointer to no buffer");
    return *found;
  }

  BasicBlock *leave(BasicBlock &block) {
    executed += static_cast<std::int64_t>(block.size());
    if (executed > mostInstructions)
      throw VariantFailure(FailureKind::Illegal,
                           concat("the host code takes more than ", mostInstructions,
                                  " instructions to decide on its launches"));
    if (isa<UnreachableInst>(block.getTerminator()))
      throw VariantFailure(FailureKind::WrongResult,
                           "the host code fails an assertion, or has undefined behaviour");
    auto *branch = dyn_cast<BranchInst>(block.getTerminator());
    if (!branch)
      return nullptr;
    BasicBlock *next = branch->getSuccessor(
        branch->isConditional() &&
        integer(branch->getCondition(), "a loop or branch around a launch or an allocation") == 0);
    SmallVector<std::pair<PHINode *, Known>> incoming;
    for (PHINode &phi : next->phis())
      incoming.emplace_back(&phi, valueOf(phi.getIncomingValueForBlock(&block)));
    for (const auto &[phi, value] : incoming)
      values[phi] = value;
    return next;
  }

  void execute(Instruction &instruction) {
    auto *call = dyn_cast<CallInst>(&instruction);
    if (auto *allocation = dyn_cast<AllocaInst>(&instruction))
      values[allocation] = allocate(*allocation);
    else if (auto *load = dyn_cast<LoadInst>(&instruction))
      values[load] = Stored{address(load->getPointerOperand())};
    else if (auto *memcpy = dyn_cast<MemCpyInst>(&instruction))
      copy(*memcpy);
    else if (call && host.sites.contains(call->getCalledFunction()))
      launchKernel(*call, host.sites.at(call->getCalledFunction()));
    else if (call && !isa<IntrinsicInst>(call))
      launchFunction(*call);
    else
      values[&instruction] = fold(instruction);
  }

  Constant *fold(Instruction &instruction) const {
    SmallVector<Constant *> operands;
    for (Value *operand : instruction.operands())
      operands.push_back(std::get<Constant *>(valueOf(operand)));
    if (isa<AddrSpaceCastInst>(instruction))
      return pointerAt(bitsOf(operands[0]), instruction.getType());
    if (isa<FreezeInst>(instruction))
      return isa<UndefValue>(operands[0]) ? Constant::getNullValue(instruction.getType())
                                          : operands[0];
    if (Constant *result = ConstantFoldInstOperands(&instruction, operands, layout))
      return result;
    throw VariantFailure(FailureKind::CompileError,
                         "cannot evaluate the host code's" + to_string(instruction));
  }

  Constant *allocate(AllocaInst &allocation) {
    constexpr std::int64_t mostBytes = std::int64_t{1} << (windowBits - 1);
    const std::int64_t count = integer(allocation.getArraySize(), "the size of an allocation");
    const std::int64_t width = layout.getTypeAllocSize(allocation.getAllocatedType());
    if (count < 0 || count > mostBytes / std::max<std::int64_t>(width, 1))
      throw VariantFailure(FailureKind::Illegal, concat("the host code allocates ", count, " x ",
                                                        width, " bytes, which no GPU has"));
    const int origin = origins.try_emplace(&allocation, trace.buffers.size()).first->second;
    return pointerTo(
        addBuffer({.element = Scalar::I8, .size = count * width, .written = true}, origin),
        allocation.getType());
  }

  /// A constant that is too wide for a parameter of a plan goes into a buffer.
  Argument argumentOf(Constant *constant) {
    Type *type = constant->getType();
    if (type->isPointerTy() || type->isIntegerTy(64)) {
      const std::int64_t bits = bitsOf(constant);
      const std::optional<Address> found = addressOf(bits);
      if (found && (type->isPointerTy() ||
                    (found->offset >= 0 && found->offset <= trace.buffers[found->buffer].bytes())))
        return *found;
      return bits;
    }
    const Bytes bytes = bytesOf(*constant, layout);
    if (std::int64_t bits = 0; bytes.size() <= sizeof bits) {
      std::memcpy(&bits, bytes.data(), bytes.size());
      return bits;
    }
    const auto [entry, isNew] = wideConstants.try_emplace(constant, trace.buffers.size());
    if (isNew)
      addBuffer({.element = Scalar::I8,
                 .size = std::ssize(bytes),
                 .role = BufferRole::Constant,
                 .read = true,
                 .data = Blob::of(bytes)});
    return Stored{{entry->second}};
  }

  Argument argumentOf(Value *value, ArrayRef<unsigned> path = {}) {
    const Known known = valueOf(value);
    if (Constant *const *constant = std::get_if<Constant *>(&known))
      return argumentOf(ConstantFoldExtractValueInstruction(*constant, path));
    IRBuilder<> b(value->getContext());
    SmallVector<Value *> indices{b.getInt32(0)};
    for (const unsigned index : path)
      indices.push_back(b.getInt32(index));
    Stored stored = std::get<Stored>(known);
    stored.offset += layout.getIndexedOffsetInType(value->getType(), indices);
    return stored;
  }

  void record(TracedLaunch launch) {
    if (trace.launches.size() == mostLaunches)
      throw VariantFailure(FailureKind::Illegal,
                           concat("one call launches more than ", mostLaunches,
                                  " kernels; put more of the loops inside the kernels"));
    trace.launches.push_back(std::move(launch));
  }

  void launchKernel(CallInst &call, const LaunchSite &site) {
    const std::string name =
        concat(site.place, site.place.empty() ? "" : ": ", "kernel ", site.kernel.name);
    const std::string what = name + ": the size of its launch";
    const auto size = [&](unsigned index) { return integer(call.getArgOperand(index), what); };
    TracedLaunch launch{.kernel = site.kernel,
                        .grid = {size(0), size(1), size(2)},
                        .block = {size(3), size(4), size(5)},
                        .dynamicSharedBytes = size(6)};
    checkLimits(launch, name);
    for (Value *argument : drop_begin(call.args(), launchSizes))
      launch.arguments.push_back(argumentOf(argument));
    record(std::move(launch));
    hasLaunched = true;
  }

  TracedLaunch launchOf(const Function &function, std::int64_t threads) const {
    const std::int64_t block = std::min(threads, moverThreads);
    return {.kernel = {host.ownImage(), function.getName().str()},
            .grid = {.x = std::min((threads + block - 1) / block, GpuLimits::gridX)},
            .block = {.x = block}};
  }

  void launchFunction(CallInst &call) {
    const Function &function = *call.getCalledFunction();
    const std::int64_t threads =
        isMover(&function) ? integer(call.getArgOperand(0), "the size of a copy") : 1;
    if (threads <= 0)
      return;
    TracedLaunch launch = launchOf(function, threads);
    for (Value *argument : call.args())
      forEachLeaf(argument->getType(), [&](Type *, ArrayRef<unsigned> path) {
        launch.arguments.push_back(argumentOf(argument, path));
      });
    record(std::move(launch));
  }

  void copy(MemCpyInst &memcpy) {
    const std::int64_t bytes = integer(memcpy.getLength(), "the size of a copy");
    if (bytes <= 0)
      return;
    const Address to = address(memcpy.getRawDest()), from = address(memcpy.getRawSource());
    const std::int64_t width =
        std::gcd(std::gcd(bytes, widestAccess), std::gcd(to.offset, from.offset));
    const std::int64_t count = bytes / width, stride = 1;
    TracedLaunch launch = launchOf(*copyFunction(*host.module, width, 1), count);
    launch.arguments = {count, to, from, count, stride, stride};
    if (memcpy.getMetadata(transferMark))
      launch.transfer = {to, from, bytes};
    record(std::move(launch));
  }

  Host &host;
  const DataLayout &layout;
  DenseMap<const Value *, Known> values;
  DenseMap<const AllocaInst *, int> origins;
  DenseMap<const Constant *, int> wideConstants;
  std::int64_t executed = 0;
  bool hasLaunched = false;
  Trace trace;
};

} // namespace

Trace traceHost(Host &host) { return Tracer(host).run(); }

} // namespace lowtune::offload
