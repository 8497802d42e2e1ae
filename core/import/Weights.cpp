// Takes the values of weights out of a module, and puts them back.
#include "core/import/Weights.h"

#include "core/Memory.h"
#include "core/WeightsFile.h"
#include "core/import/DrawWeights.h"
#include "core/import/Normalize.h"
#include "core/import/StoredWeights.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

namespace lowtune {
namespace {

using namespace mlir;

StringRef dialectOf(const OpOperand &use) {
  return use.getOwner()->getName().getDialectNamespace();
}

const char *valueKeyOf(Operation *op) { return isNamed(op, "tosa.const") ? "values" : "value"; }

/// Null for any other op. A resource that is still there has no data.
ElementsAttr tensorConstantOf(Operation *op) {
  if ((!isNamed(op, "arith.constant") && !isNamed(op, "tosa.const")) ||
      !isa<RankedTensorType>(op->getResult(0).getType()))
    return nullptr;
  const auto value = op->getAttrOfType<ElementsAttr>(valueKeyOf(op));
  return value && value.getElementType().isIntOrIndexOrFloat() ? value : nullptr;
}

/// Where a tensor of one value is how a number is written: the start of a sum, or `x * 2`.
bool takesLiteral(OpOperand &use) {
  auto destinationStyle = dyn_cast<DestinationStyleOpInterface>(use.getOwner());
  return (destinationStyle && destinationStyle.isDpsInit(&use)) || dialectOf(use) == "arith" ||
         dialectOf(use) == "math" ||
         llvm::is_contained({"tosa.equal", "tosa.greater", "tosa.greater_equal", "tosa.maximum",
                             "tosa.minimum", "tosa.pow", "tosa.select"},
                            use.getOwner()->getName().getStringRef());
}

bool isScaleOfRescale(OpOperand &use) {
  return isNamed(use.getOwner(), "tosa.rescale") && use.getOperandNumber() > 0;
}

bool takesData(OpOperand &use) {
  if (isa<FloatType>(cast<ShapedType>(use.get().getType()).getElementType()))
    return true;
  return dialectOf(use) == "linalg" || (dialectOf(use) == "tosa" && !isScaleOfRescale(use) &&
                                        !isNamed(use.getOwner(), "tosa.reshape"));
}

/// A scale of 1/256, which takes a sum of products of bytes back to about a byte.
DenseElementsAttr scaleFor(OpOperand &use) {
  const auto type = cast<ShapedType>(use.get().getType());
  const Type multiplier =
      cast<ShapedType>(use.getOwner()->getOperand(1).getType()).getElementType();
  const unsigned point = multiplier.getIntOrFloatBitWidth() - 2;
  const uint64_t value = use.getOperandNumber() == 1 ? uint64_t{1} << point : point + 8;
  return DenseElementsAttr::get(type, APInt(type.getElementTypeBitWidth(), value));
}

/// Null unless the op is a constant or a global whose value is one.
DenseResourceElementsAttr resourceOf(Operation *op) {
  auto global = dyn_cast<memref::GlobalOp>(op);
  return dyn_cast_or_null<DenseResourceElementsAttr>(global ? global.getInitialValueAttr()
                                                            : tensorConstantOf(op));
}

DenseElementsAttr copyOf(const Blob &blob, ShapedType type) {
  const ArrayRef data(reinterpret_cast<const char *>(blob.bytes().data()), blob.bytes().size());
  const auto tensor = RankedTensorType::get(type.getShape(), type.getElementType());
  return type.getElementType().isInteger(1)
             ? DenseElementsAttr::get(tensor,
                                      llvm::map_to_vector(data, [](char c) { return c != 0; }))
             : DenseElementsAttr::getFromRawBuffer(tensor, data);
}

} // namespace

Weights::Weights(ModuleOp module, const ImportRequest &request, Stored stored)
    : module(module), request(request), stored(stored) {
  for (Operation *op : opsIn(module)) {
    rejectStoredValues(op);
    if (const DenseResourceElementsAttr resource = resourceOf(op))
      op->setAttr(weightNameAttribute,
                  StringAttr::get(op->getContext(), resource.getRawHandle().getKey()));
  }
  makeConstantsDense(module, [&](Operation *op) { return staysInInput(op); });
}

/// Those whose values no step of the import would look at: large, of floats, and not all the same.
bool Weights::staysInInput(Operation *op) {
  constexpr std::size_t fewestBytes = 4096;
  const DenseResourceElementsAttr resource = resourceOf(op);
  auto global = dyn_cast<memref::GlobalOp>(op);
  if (stored != Stored::Stay || !resource || !resource.getRawHandle().getBlob() ||
      (global && (!global.getConstant() || !global.getType().getLayout().isIdentity())))
    return false;
  const ArrayRef<char> data = resource.getRawHandle().getBlob()->getData();
  const std::string_view file = request.file.contents();
  const std::uintptr_t offset =
      reinterpret_cast<std::uintptr_t>(data.data()) - reinterpret_cast<std::uintptr_t>(file.data());
  const std::optional<Scalar> element = storedScalar(resource.getElementType());
  if (offset >= file.size() || data.size() < fewestBytes || !element || !isFloat(*element) ||
      !resource.getType().hasStaticShape() ||
      std::ssize(data) != resource.getNumElements() * byteSize(*element) ||
      data.drop_front(byteSize(*element)) == data.drop_back(byteSize(*element)))
    return false;
  inInput[resource.getRawHandle().getKey()] = {
      .file = request.file, .offset = static_cast<int64_t>(offset), .size = std::ssize(data)};
  return true;
}

void Weights::withholdConstants(function_ref<bool(OpOperand &)> isWeight) {
  SymbolTable symbols(module);
  for (Operation *op : opsIn(module)) {
    const ElementsAttr given = tensorConstantOf(op);
    const auto dense = dyn_cast_or_null<DenseElementsAttr>(given);
    if (!given || (dense && dense.getNumElements() <= 1))
      continue;
    const auto type = cast<RankedTensorType>(op->getResult(0).getType());
    const auto stored = MemRefType::get(type.getShape(), type.getElementType());
    auto makeView = [&]() -> Value {
      OpBuilder b(op->getContext());
      auto global = memref::GlobalOp::create(b, op->getLoc(), concat("weight_", made++),
                                             b.getStringAttr("private"), stored, Attribute(),
                                             /*constant=*/true, /*alignment=*/nullptr);
      const StringAttr name = symbols.insert(global, module.getBody()->begin());
      if (dense)
        values[name] = dense;
      if (const auto resource = op->getAttrOfType<StringAttr>(weightNameAttribute))
        names[name] = resource.str();
      b.setInsertionPoint(op);
      const Value buffer = memref::GetGlobalOp::create(b, op->getLoc(), stored, name);
      return bufferization::ToTensorOp::create(b, op->getLoc(), type, buffer, /*restrict=*/true,
                                               /*writable=*/false);
    };
    // Front ends merge constants that are equal, as different weights of one value are.
    const bool splat = dense && dense.isSplat();
    Value view;
    for (OpOperand &use : llvm::make_early_inc_range(op->getUses())) {
      if (dense && (!isWeight(use) || (splat && takesLiteral(use))))
        continue;
      if (!view || splat)
        view = makeView();
      use.set(view);
    }
    if (op->use_empty())
      op->erase();
  }
}

void Weights::withholdData() {
  for (auto global : module.getOps<memref::GlobalOp>()) {
    if (const auto resource = cast_or_null<StringAttr>(global->removeAttr(weightNameAttribute)))
      names[global.getName()] = resource.str();
    const Attribute given = global.getInitialValueAttr();
    if (const auto dense = dyn_cast_or_null<DenseFPElementsAttr>(given);
        dense && dense.getNumElements() > 1)
      values[global.getName()] = dense;
    else if (!isa_and_nonnull<DenseResourceElementsAttr>(given))
      continue;
    global.removeInitialValueAttr();
  }
  for (Operation *op : opsIn(module)) {
    if (!isa_and_nonnull<DenseResourceElementsAttr>(tensorConstantOf(op)))
      continue;
    if (auto use = llvm::find_if(op->getUses(), isScaleOfRescale);
        use != op->use_end() && !request.weights) {
      op->setAttr(valueKeyOf(op), scaleFor(*use));
      inventedScale = inventedScale.value_or(op->getLoc());
    }
  }
  withholdConstants(takesData);
  // The name would keep equal constants from being merged.
  module.walk([](Operation *op) { op->removeAttr(weightNameAttribute); });
}

void Weights::withholdRest() {
  withholdConstants([](OpOperand &) { return true; });
  // From here on a constant takes its full size, however briefly the file gives it.
  const double memory = memoryLimit();
  double bytes = 0;
  for (auto global : module.getOps<memref::GlobalOp>()) {
    const MemRefType type = global.getType();
    if (!values.contains(global.getName()) && names.contains(global.getName()) &&
        (request.weights || inInput.contains(names[global.getName()])))
      continue;
    double size = type.getElementType().isIntOrFloat()
                      ? llvm::divideCeil(type.getElementTypeBitWidth(), 8)
                      : 8;
    for (const int64_t extent : type.getShape())
      size *= static_cast<double>(extent);
    bytes += size;
    if (bytes * copiesOfConstants > memory)
      reject(global.getLoc(), "the constants up to this one ",
             whyTooLarge(bytes, copiesOfConstants).value_or(""),
             "; pass the large ones as arguments");
  }
}

void Weights::takeFrom(const WeightsFile &file, Operation *op) {
  auto global = cast<memref::GlobalOp>(op);
  const MemRefType type = global.getType();
  const std::optional<Scalar> element = storedScalar(type.getElementType());
  if (!element || !type.getLayout().isIdentity())
    reject(op->getLoc(), "a file of weights cannot hold a ", spell(type),
           "; give this constant its values here");
  const std::string name = names.try_emplace(global.getName(), global.getName()).first->second;
  const Blob blob = file.find(name, *element, type.getShape());
  if (stored == Stored::Stay && global.getConstant())
    setStoredValues(op, blob, /*isApart=*/true);
  else
    values[global.getName()] = copyOf(blob, type);
}

void Weights::supplyMissing(Notes &notes) {
  const std::optional<std::uint64_t> seed = request.weightSeed;
  std::optional<WeightsFile> file;
  if (request.weights)
    file.emplace(request.weights, request.weightsPath);
  auto announce = [&](Location location) {
    if (!seed)
      reject(location, "this constant has no data in the file, and what lowtune runs or emits "
                       "never holds invented weights; export the model with its weights, or "
                       "give them with --weights, and the winners tuned on this file will apply");
    notes.add(describe(location),
              concat("this constant has no data in the file; drew it from seed ", *seed,
                     ", which will do for tuning only"));
  };
  if (inventedScale)
    announce(*inventedScale);
  const SymbolTable symbols(module);
  llvm::MapVector<Operation *, SmallVector<Value>> reads;
  module.walk([&](memref::GetGlobalOp read) {
    auto global = symbols.lookup<memref::GlobalOp>(read.getName());
    if (global.isExternal() && !values.contains(global.getName()))
      reads[global].push_back(read);
  });
  reads.remove_if([&](const auto &entry) {
    Operation *global = entry.first;
    const auto name = names.find(cast<memref::GlobalOp>(global).getName());
    if (name != names.end() && inInput.contains(name->second))
      setStoredValues(global, inInput[name->second], /*isApart=*/false);
    else if (file)
      takeFrom(*file, global);
    else
      return false;
    return true;
  });
  for (auto &[op, buffers] : reads)
    announce(op->getLoc());
  std::mt19937_64 random(seed.value_or(0));
  for (auto &[op, buffers] : reads)
    values[cast<memref::GlobalOp>(op).getName()] = drawWeights(buffers, random);
}

void Weights::restore() {
  for (auto global : module.getOps<memref::GlobalOp>()) {
    if (const auto name = names.find(global.getName());
        name != names.end() && stored == Stored::Stay && global.getConstant())
      global->setAttr(weightNameAttribute, StringAttr::get(global.getContext(), name->second));
    DenseElementsAttr dense = values.lookup(global.getName());
    if (!dense)
      continue;
    // Integers have lost their signedness in the meantime.
    if (const Type element = global.getType().getElementType(); element != dense.getElementType())
      dense = dense.bitcast(element);
    global.setInitialValueAttr(dense);
  }
}

} // namespace lowtune
