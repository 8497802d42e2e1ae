// Python's arrays as the engine sees them. Nothing is copied.
#pragma once

#include "Dlpack.h"
#include "lowtune/Model.h"

namespace lowtune::python {

/// As NumPy and PyTorch spell it: "float32", "bfloat16".
const char *dtypeName(ElementType type);

bool isNumpyScalar(nb::handle object);
/// numpy.asarray.
nb::object toNumpy(nb::handle object);
nb::object toNumpy(nb::handle object, ElementType type);

/// An array, whose memory stays while this lives.
class Array {
public:
  /// Nothing for an object that is no array. Throws InputError for one that cannot be read in
  /// place.
  static std::optional<Array> of(nb::handle object);

  const ArrayView &view() const { return viewed; }
  dlpack::Device device() const { return place; }
  bool isTorch() const { return isFromTorch; }
  /// Null where its library has none.
  const dlpack::Exchange *exchange() const { return library; }

  /// Has a library that does not say which stream is its own order `stream` after its work.
  void handOver(void *stream);

private:
  explicit Array(nb::handle object) : object(nb::borrow(object)) {}
  void takeByExchange();
  void takeFromNumpy();
  void takeCapsule(const nb::object &exported);
  void describe(const dlpack::Tensor &tensor, std::uint64_t flags);

  nb::object object, capsule;
  dlpack::OwnedTensor managed;
  const dlpack::Exchange *library = nullptr;
  bool isFromTorch = false;
  dlpack::Device place;
  ArrayView viewed;
};

struct NewArray {
  nb::object object;
  void *data;
};

/// Room for a result, aligned to 64 bytes: an array of `like`'s library on its device, or of
/// NumPy's where `like` is null.
NewArray allocate(const Port &port, const Array *like);

} // namespace lowtune::python
