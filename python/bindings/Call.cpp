#include "Call.h"

#include <algorithm>

namespace lowtune::python {
namespace {

/// A float is not cut down to an integer, nor an integer to a truth value.
bool canHold(ElementType type, nb::handle number) {
  if (type.scalar == Scalar::I1)
    return PyBool_Check(number.ptr());
  const bool isInteger = type.scalar <= Scalar::I64;
  return PyLong_Check(number.ptr()) || (!isInteger && PyFloat_Check(number.ptr())) ||
         (type.isComplex && PyComplex_Check(number.ptr()));
}

std::optional<Array> numberAs(ElementType type, nb::handle object) {
  const nb::object number = isNumpyScalar(object) ? object.attr("item")() : nb::borrow(object);
  if (!canHold(type, number))
    return std::nullopt;
  try {
    return Array::of(toNumpy(number, type));
  } catch (const nb::python_error &error) {
    if (!error.matches(PyExc_OverflowError))
      throw;
    return std::nullopt;
  }
}

std::string ordinal(std::size_t index) { return "argument " + std::to_string(index + 1); }

} // namespace

Call::Call(const nb::args &given) {
  arguments.reserve(given.size());
  views.reserve(given.size());
  for (const nb::handle object : given) {
    try {
      arguments.push_back({object, Array::of(object), std::nullopt});
    } catch (const InputError &error) {
      throw InputError(ordinal(arguments.size()) + ": " + error.what());
    }
  }
}

const ArrayView *Call::Argument::viewFor(const Port &port) {
  if (array)
    return &array->view();
  if (!port.isScalar)
    // NumPy gives scalars where arrays of no dimensions are meant.
    number = isNumpyScalar(object) && !port.isWritten ? Array::of(toNumpy(object)) : std::nullopt;
  else if (!number || number->view().type != port.type)
    number = numberAs(port.type, object);
  return number ? &number->view() : nullptr;
}

bool Call::viewAs(const std::vector<Port> &ports) {
  views.clear();
  if (ports.size() != arguments.size())
    return false;
  for (std::size_t i = 0; i < ports.size(); ++i) {
    const ArrayView *view = arguments[i].viewFor(ports[i]);
    if (!view)
      return false;
    views.push_back(*view);
  }
  return true;
}

bool Call::fits(const CompiledFunction &function) {
  return viewAs(function.arguments()) && function.accepts(views);
}

void Call::explainMisfit(const std::vector<Port> &ports) const {
  if (ports.size() != arguments.size())
    throw InputError("the function takes " + std::to_string(ports.size()) + " arguments, not " +
                     std::to_string(arguments.size()));
  const Port &port = ports[views.size()];
  const nb::handle object = arguments[views.size()].object;
  const bool isNumber = PyNumber_Check(object.ptr()) != 0;
  throw InputError(ordinal(views.size()) + " (" + port.name + ") takes " +
                   (port.isScalar ? "a number that fits " : "an array of ") + dtypeName(port.type) +
                   ", not " + (isNumber ? nb::repr(object) : nb::inst_name(object)).c_str());
}

/// The argument whose library and device the results take; null for NumPy.
const Array *Call::originOfResults() const {
  auto rank = [](const Array *array) {
    return array ? 4 * array->view().isOnDevice + 2 * array->isTorch() + !!array->exchange() : 0;
  };
  const Array *origin = nullptr;
  for (const Argument &argument : arguments)
    if (argument.array && rank(&*argument.array) > std::max(rank(origin), 1))
      origin = &*argument.array;
  return origin;
}

/// The current stream of the origin's library. Without a way to ask, it is CUDA's default stream.
void *Call::joinStream(const Array &origin) {
  const auto [kind, gpu] = origin.device();
  void *stream = nullptr;
  if (origin.exchange() && origin.exchange()->currentStream(kind, gpu, &stream) != 0)
    throw nb::python_error();
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    std::optional<Array> &array = arguments[i].array;
    if (!array || !array->view().isOnDevice)
      continue;
    if (array->device().device_id != gpu)
      throw InputError(ordinal(i) + " is on GPU " + std::to_string(array->device().device_id) +
                       ", and another on GPU " + std::to_string(gpu) + "; move them to one");
    if (stream) {
      array->handOver(stream);
      views[i] = array->view();
    }
  }
  return stream;
}

/// So that autograd refuses a gradient that rests on the old values.
void Call::markWritten(const std::vector<Port> &ports) const {
  nb::list written;
  for (std::size_t i = 0; i < ports.size(); ++i)
    if (ports[i].isWritten && arguments[i].array && arguments[i].array->isTorch())
      written.append(arguments[i].object);
  if (written.empty())
    return;
  static nb::handle increment;
  if (!increment.is_valid())
    increment =
        nb::getattr(nb::module_::import_("torch.autograd.graph"), "increment_version").release();
  increment(written);
}

nb::tuple Call::run(const CompiledFunction &function) {
  if (!viewAs(function.arguments()))
    explainMisfit(function.arguments());
  const Array *origin = originOfResults();
  void *stream = origin && origin->view().isOnDevice ? joinStream(*origin) : nullptr;
  if (origin && !origin->exchange() && !function.results().empty())
    throw InputError("results on a GPU are allocated by the library of an argument, and none has "
                     "__dlpack_c_exchange_api__; pass torch.from_dlpack(x)");
  nb::list results;
  std::vector<void *> memory;
  for (const Port &port : function.results()) {
    const NewArray result = allocate(port, origin);
    results.append(result.object);
    memory.push_back(result.data);
  }
  {
    const nb::gil_scoped_release released;
    function.call(views, memory, stream);
  }
  markWritten(function.arguments());
  return nb::tuple(results);
}

} // namespace lowtune::python
