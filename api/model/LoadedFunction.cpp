#include "api/model/LoadedFunction.h"

#include "core/RuntimeFailure.h"
#include "core/emit/Shapes.h"

#include "llvm/ADT/StringExtras.h"

namespace lowtune {
namespace {

Port portOf(const Parameter &parameter, const Buffer &buffer) {
  Parameter declared = asDeclared(parameter);
  return {.name = parameter.name,
          .type = {parameter.element, parameter.isUnsigned, parameter.isComplex},
          .shape = std::move(declared.shape),
          .strides = std::move(declared.strides),
          .isScalar = parameter.kind == ParameterKind::Scalar,
          .isWritten = buffer.written};
}

std::string listed(std::span<const std::int64_t> numbers, const char *separator) {
  return llvm::join(llvm::map_range(numbers, llvm::itostr), separator);
}

/// "4x30xf32".
std::string describe(ElementType type, std::span<const std::int64_t> shape) {
  return concat(listed(shape, "x"), shape.empty() ? "" : "x", type.isComplex ? "complex " : "",
                type.isUnsigned ? "u" : "", nameOf(type.scalar));
}

bool hasStrides(const ArrayView &view, const Port &port) {
  if (llvm::is_contained(port.shape, 0))
    return true;
  std::int64_t rowMajor = 1;
  for (std::size_t d = port.shape.size(); d-- > 0; rowMajor *= port.shape[d])
    if (port.shape[d] > 1 && port.strides[d] != (view.strides.empty() ? rowMajor : view.strides[d]))
      return false;
  return true;
}

} // namespace

CompiledFunction::State::State(FunctionImage built, RuntimeLibraries &libraries)
    : image(std::move(built)),
      table(image.program,
            image.program.artifact.target.isCuda() ? libraries.gpuNumbers : libraries.cpuNumbers),
      target(image.program.artifact.target.name()) {
  const Artifact &artifact = image.program.artifact;
  for (auto [i, parameter] :
       llvm::enumerate(llvm::concat<const Parameter>(signature.arguments, signature.results)))
    (i < signature.arguments.size() ? arguments : results)
        .push_back(portOf(parameter, artifact.plan.buffers[i]));
  if (artifact.target.isCuda()) {
    onGpu = table.forGpu();
    onGpu.followsData = true; // PyTorch calls the default stream of every GPU 0.
    onGpu.library = &libraries.gpu;
    return;
  }
  onCpu = table.forCpu();
  addresses.resize(onCpu.persistents.count);
  state.addresses = addresses.data();
  onCpu.code.kernels = code.emplace(artifact).kernels();
  onCpu.library = &libraries.cpu;
  onCpu.state = &state;
}

std::optional<std::string> CompiledFunction::State::whyUnfit(const ArrayView &argument,
                                                             std::size_t position) const {
  const Port &port = arguments[position];
  // MLIR's integers have no sign, and front ends give them for unsigned ones too.
  if (argument.type.scalar != port.type.scalar || argument.type.isComplex != port.type.isComplex ||
      (port.type.isUnsigned && !argument.type.isUnsigned) ||
      !std::ranges::equal(argument.shape, port.shape))
    return concat("is ", describe(argument.type, argument.shape),
                  ", but the function was built for ", describe(port.type, port.shape));
  const Parameter &parameter = signature.arguments[position];
  if (parameter.fixedBits &&
      (argument.isOnDevice || !argument.data ||
       std::memcmp(argument.data, &*parameter.fixedBits, byteSize(parameter.element)) != 0))
    return concat("must be ", fixedValue(parameter), ": the function was built for that");
  return std::nullopt;
}

void CompiledFunction::State::refuse(std::size_t position, const std::string &why) const {
  throw InputError(concat(signature.name, ": ", labelOf(signature, position), " ", why));
}

void CompiledFunction::State::checkPointer(const void *data, std::size_t position,
                                           bool isOnDevice) const {
  constexpr int widestDeviceAccess = 16;
  const Port &port =
      position < arguments.size() ? arguments[position] : results[position - arguments.size()];
  const int alignment =
      isOnDevice && !port.isScalar ? widestDeviceAccess : byteSize(port.type.scalar);
  if (llvm::is_contained(port.shape, 0))
    return;
  if (!data)
    refuse(position, "is a null pointer");
  if (reinterpret_cast<std::uintptr_t>(data) % alignment != 0)
    refuse(position, concat("is not aligned to ", alignment, " bytes; pass a copy"));
}

void *CompiledFunction::State::pointerTo(const ArrayView &argument, std::size_t position,
                                         bool isOnDevice) const {
  const Port &port = arguments[position];
  if (const auto why = whyUnfit(argument, position))
    refuse(position, *why);
  if (!argument.strides.empty() && argument.strides.size() != port.shape.size())
    refuse(position, "does not have one stride for each dimension");
  if (!hasStrides(argument, port))
    refuse(position,
           concat("has ",
                  argument.strides.empty() ? "row-major strides"
                                           : "the strides (" + listed(argument.strides, ", ") + ")",
                  ", but the function was built for (", listed(port.strides, ", "),
                  "), counted in elements; pass a copy with those"));
  if (port.isWritten && argument.isReadOnly)
    refuse(position, "is read-only, but the function writes to it");
  if (argument.isOnDevice && code)
    refuse(position, "is on a GPU, but the function was built for the CPU");
  if (argument.isOnDevice != (isOnDevice && !port.isScalar))
    refuse(position, argument.isOnDevice ? "is a scalar, which must be on the host"
                                         : "is on the host, but others are on a GPU");
  // Kernels add the offset of a memref to the start of its buffer.
  const Parameter &parameter = signature.arguments[position];
  void *const start = static_cast<std::byte *>(argument.data) -
                      (argument.data ? parameter.offset * byteSize(parameter.element) : 0);
  checkPointer(start, position, isOnDevice);
  return start;
}

void CompiledFunction::State::call(std::span<const ArrayView> given, std::span<void *const> outputs,
                                   void *stream) const {
  if (given.size() != arguments.size() || outputs.size() != results.size())
    throw InputError(concat(signature.name, ": takes ", arguments.size(), " arguments and gives ",
                            results.size(), " results, not ", given.size(), " and ",
                            outputs.size()));
  const bool isOnDevice = llvm::any_of(given, std::mem_fn(&ArrayView::isOnDevice));
  llvm::SmallVector<void *, 16> external;
  for (const ArrayView &argument : given)
    external.push_back(pointerTo(argument, external.size(), isOnDevice));
  for (void *output : outputs) {
    checkPointer(output, external.size(), isOnDevice);
    external.push_back(output);
  }
  const LowtuneFootprints footprints = table.footprints();
  bool needsCopies = false;
  requireOfRuntime<InputError>(
      lowtuneCheckOverlap(signature.name.c_str(), &footprints, external.data(), &needsCopies));
  int status = 0;
  if (code)
    status = needsCopies ? lowtuneCallOnCopies(&onCpu, &footprints, external.data())
                         : lowtuneCallOnCpu(&onCpu, external.data());
  else
    status = isOnDevice ? lowtuneCallInStream(&onGpu, needsCopies ? &footprints : nullptr,
                                              external.data(), stream)
                        : lowtuneCallFromHost(&onGpu, external.data());
  requireOfRuntime<std::runtime_error>(status);
}

const std::vector<Port> &CompiledFunction::arguments() const { return state->arguments; }
const std::vector<Port> &CompiledFunction::results() const { return state->results; }
const std::string &CompiledFunction::target() const { return state->target; }
const std::vector<TaskConfig> &CompiledFunction::tasks() const { return state->image.tasks; }

bool CompiledFunction::accepts(std::span<const ArrayView> arguments) const {
  if (arguments.size() != state->arguments.size())
    return false;
  // A model asks each of its functions, so the usual refusal makes no message.
  for (auto [i, argument, port] : llvm::enumerate(arguments, state->arguments))
    if (!std::ranges::equal(argument.shape, port.shape) ||
        (argument.isOnDevice && !state->image.program.artifact.target.isCuda()) ||
        state->whyUnfit(argument, i))
      return false;
  return true;
}

void CompiledFunction::call(std::span<const ArrayView> arguments, std::span<void *const> results,
                            void *stream) const {
  state->call(arguments, results, stream);
}

} // namespace lowtune
