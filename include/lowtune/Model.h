// Compiles programs into this process and calls them there, with no C compiler.
#pragma once

#include "lowtune/Common.h"

#include <span>

#pragma GCC visibility push(default)
namespace lowtune {

struct ElementType {
  Scalar scalar = Scalar::F32;
  bool isUnsigned = false;
  bool isComplex = false; ///< A pair of the scalar. Shapes and strides count pairs.
  bool operator==(const ElementType &) const = default;
};

/// An argument or a result of a function.
struct Port {
  std::string name;
  ElementType type;
  std::vector<std::int64_t> shape, strides; ///< In elements. Results are row-major.
  bool isScalar = false; ///< It is passed as one element in host memory, whatever the target.
  bool isWritten = false;
};

/// The caller's memory, as DLPack describes it.
struct ArrayView {
  void *data = nullptr; ///< The first element.
  ElementType type;
  std::span<const std::int64_t> shape;
  std::span<const std::int64_t> strides = {}; ///< In elements. Empty for row-major.
  bool isOnDevice = false;                    ///< In the memory of a CUDA GPU.
  bool isReadOnly = false;
};

struct BuildRequest {
  /// Its `weights` are those of the model.
  Source source;
  Precision precision = Precision::Default;
  std::string db = defaultDatabase;
  MachineOptions machine = {};
  VariantOptions variants = {.which = {"nearest"}};
  std::optional<int> jobs = {};
};

/// One program at one set of shapes. Copies share it, and keep its model alive. Any thread may call
/// it.
class CompiledFunction {
public:
  const std::vector<Port> &arguments() const;
  const std::vector<Port> &results() const;
  const std::string &target() const; ///< "cpu", "cuda:sm_90".
  const std::vector<TaskConfig> &tasks() const;

  /// Whether it was built for these types, shapes and fixed scalars. Strides are left to `call`.
  bool accepts(std::span<const ArrayView> arguments) const;
  /// `results` has room for each result, on the device if the arguments are there. The work on
  /// device memory is queued in `stream`, a CUstream. Throws InputError, before anything has run,
  /// for an argument that does not fit, and std::runtime_error where the machine fails.
  void call(std::span<const ArrayView> arguments, std::span<void *const> results,
            void *stream = nullptr) const;

  /// Its machine code and the constants that are not the model's weights, for Model::restore.
  std::string save() const;

  struct State;
  explicit CompiledFunction(std::shared_ptr<const State> state) : state(std::move(state)) {}

private:
  std::shared_ptr<const State> state;
};

/// Functions that share one set of weights, and all that is prepared from those. Copies share it.
class Model {
public:
  /// `weights` is a safetensors file, which is mapped; empty for none. Throws InputError.
  explicit Model(const std::string &weights = "");

  /// Compiles in workers, as `emit` does. Constants that the source names and does not hold are the
  /// model's weights. Throws InputError and Cancelled.
  CompiledFunction build(const BuildRequest &request, const Control &control = {}) const;
  /// Nothing where another build of lowtune saved it, or this processor lacks what it needs. Then
  /// `build` it again. Throws InputError where it is damaged, or the weights do not fit it.
  std::optional<CompiledFunction> restore(std::string_view saved) const;

  /// Waits for calls that are under way, and compiles nothing. Throws InputError, and keeps the old
  /// weights, unless the file has each weight with the same type and shape.
  void loadWeights(const std::string &weights) const;

  struct State;

private:
  std::shared_ptr<State> state;
};

} // namespace lowtune
#pragma GCC visibility pop
