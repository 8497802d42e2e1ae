#include "Arrays.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <unordered_map>

namespace lowtune::python {
namespace {

using namespace nb::literals;
using Code = nb::dlpack::dtype_code;

struct Dtype {
  const char *name;
  ElementType element;
  Code code;
  std::uint8_t bits;

  dlpack::Type exchanged() const { return {static_cast<std::uint8_t>(code), bits, 1}; }
  /// NumPy has these only through ml_dtypes, and passes them neither in nor out by DLPack.
  bool isForeignToNumpy() const { return code == Code::Bfloat || code > Code::Bool; }
};

constexpr std::array<Dtype, 18> dtypes{{
    {"float32", {Scalar::F32}, Code::Float, 32},
    {"int64", {Scalar::I64}, Code::Int, 64},
    {"bool", {Scalar::I1}, Code::Bool, 8},
    {"float16", {Scalar::F16}, Code::Float, 16},
    {"bfloat16", {Scalar::BF16}, Code::Bfloat, 16},
    {"float64", {Scalar::F64}, Code::Float, 64},
    {"int8", {Scalar::I8}, Code::Int, 8},
    {"int16", {Scalar::I16}, Code::Int, 16},
    {"int32", {Scalar::I32}, Code::Int, 32},
    {"uint8", {.scalar = Scalar::I8, .isUnsigned = true}, Code::UInt, 8},
    {"uint16", {.scalar = Scalar::I16, .isUnsigned = true}, Code::UInt, 16},
    {"uint32", {.scalar = Scalar::I32, .isUnsigned = true}, Code::UInt, 32},
    {"uint64", {.scalar = Scalar::I64, .isUnsigned = true}, Code::UInt, 64},
    {"complex32", {.scalar = Scalar::F16, .isComplex = true}, Code::Complex, 32},
    {"complex64", {.scalar = Scalar::F32, .isComplex = true}, Code::Complex, 64},
    {"complex128", {.scalar = Scalar::F64, .isComplex = true}, Code::Complex, 128},
    {"float8_e4m3fn", {Scalar::F8E4M3FN}, Code::Float8_E4M3FN, 8},
    {"float8_e5m2", {Scalar::F8E5M2}, Code::Float8_E5M2, 8},
}};

const Dtype &dtypeOf(ElementType type) {
  const auto *found = std::ranges::find(dtypes, type, &Dtype::element);
  if (found == dtypes.end())
    throw InputError("Python has no arrays of " +
                     std::string(type.isComplex ? "complex " : "unsigned ") +
                     std::string(nameOf(type.scalar)));
  return *found;
}

/// For the objects below, which are never freed: the interpreter may end before this library does.
nb::handle forever(nb::object object) { return object.release(); }
nb::handle interned(const char *name) { return PyUnicode_InternFromString(name); }

struct Numpy {
  nb::handle asarray, ndarray, generic;
};

/// An import within a static's initialiser could let go of the GIL, and deadlock with a second
/// thread.
const Numpy &numpy() {
  static Numpy known;
  if (!known.generic.is_valid()) {
    const nb::module_ module = nb::module_::import_("numpy");
    known = {forever(module.attr("asarray")), forever(module.attr("ndarray")),
             forever(module.attr("generic"))};
  }
  return known;
}

bool isSubtype(nb::handle type, nb::handle base) {
  return PyType_IsSubtype(reinterpret_cast<PyTypeObject *>(type.ptr()),
                          reinterpret_cast<PyTypeObject *>(base.ptr())) != 0;
}

nb::object numpyDtype(const Dtype &dtype) {
  if (!dtype.isForeignToNumpy())
    return nb::str(dtype.name);
  const nb::object module = nb::steal(PyImport_ImportModule("ml_dtypes"));
  if (!module.is_valid()) {
    PyErr_Clear();
    throw InputError(std::string("NumPy has no ") + dtype.name +
                     "; install ml_dtypes, or pass PyTorch tensors");
  }
  return module.attr(dtype.name);
}

/// How the objects of one type give their memory.
struct Producer {
  enum class Way : std::uint8_t { None, Exchange, Numpy, Capsule } way = Way::None;
  const dlpack::Exchange *exchange = nullptr;
  bool isTorch = false;
};

const dlpack::Exchange *exchangeOf(nb::handle type) {
  constexpr const char *name = "dlpack_exchange_api";
  const nb::object capsule = nb::getattr(type, "__dlpack_c_exchange_api__", nb::none());
  if (!PyCapsule_IsValid(capsule.ptr(), name))
    return nullptr;
  const auto *exchange = static_cast<dlpack::Exchange *>(PyCapsule_GetPointer(capsule.ptr(), name));
  while (exchange && exchange->version.major != dlpack::majorVersion)
    exchange = exchange->previous;
  return exchange;
}

Producer examine(nb::handle type) {
  if (isSubtype(type, numpy().ndarray))
    return {Producer::Way::Numpy};
  if (const dlpack::Exchange *exchange = exchangeOf(type)) {
    const nb::object torch = nb::module_::import_("sys").attr("modules").attr("get")("torch");
    return {Producer::Way::Exchange, exchange,
            !torch.is_none() && isSubtype(type, torch.attr("Tensor"))};
  }
  return {nb::hasattr(type, "__dlpack__") ? Producer::Way::Capsule : Producer::Way::None};
}

Producer producerOf(nb::handle type) {
  static std::unordered_map<PyObject *, Producer> known;
  if (const auto found = known.find(type.ptr()); found != known.end())
    return found->second;
  const Producer producer = examine(type);
  known[type.inc_ref().ptr()] = producer;
  return producer;
}

void check(int status) {
  if (status != 0)
    throw nb::python_error();
}

nb::object exportCapsule(nb::handle object, nb::handle stream = nb::none()) {
  static const nb::handle method = interned("__dlpack__");
  static const nb::handle version =
      forever(nb::make_tuple(dlpack::majorVersion, dlpack::minorVersion));
  try {
    return object.attr(method)("stream"_a = stream, "max_version"_a = version);
  } catch (const nb::python_error &error) {
    // The standard's way to tell a library from before DLPack 1.0.
    if (!error.matches(PyExc_TypeError))
      throw;
    return object.attr(method)("stream"_a = stream);
  }
}

NewArray allocateInNumpy(const Port &port, const Dtype &dtype) {
  constexpr std::size_t alignment = 64;
  const std::vector<std::size_t> shape(port.shape.begin(), port.shape.end());
  const std::size_t bytes =
      std::reduce(shape.begin(), shape.end(), std::size_t{dtype.bits} / 8, std::multiplies());
  void *data = std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
  if (!data)
    throw std::bad_alloc();
  const nb::capsule owner(data, [](void *memory) noexcept { std::free(memory); });
  dlpack::Type type = dtype.exchanged();
  if (dtype.isForeignToNumpy())
    type.code = static_cast<std::uint8_t>(Code::UInt);
  nb::object array =
      nb::ndarray<nb::numpy>(data, shape.size(), shape.data(), owner, nullptr, type).cast();
  return {dtype.isForeignToNumpy() ? array.attr("view")(numpyDtype(dtype)) : array, data};
}

NewArray allocateLike(const Port &port, const Dtype &dtype, const Array &like) {
  dlpack::Tensor prototype{.device = like.device(),
                           .ndim = static_cast<std::int32_t>(port.shape.size()),
                           .dtype = dtype.exchanged(),
                           .shape = const_cast<std::int64_t *>(port.shape.data())};
  dlpack::ManagedTensor *managed = nullptr;
  std::string failure;
  auto fail = [](void *text, const char *, const char *message) {
    *static_cast<std::string *>(text) = message;
  };
  if (like.exchange()->allocate(&prototype, &managed, &failure, fail) != 0)
    throw std::runtime_error("cannot allocate a result: " + failure);
  void *data = static_cast<char *>(managed->tensor.data) + managed->tensor.byte_offset;
  void *object = nullptr;
  check(like.exchange()->toObject(managed, &object));
  return {nb::steal(static_cast<PyObject *>(object)), data};
}

} // namespace

const char *dtypeName(ElementType type) { return dtypeOf(type).name; }

bool isNumpyScalar(nb::handle object) { return isSubtype(object.type(), numpy().generic); }

nb::object toNumpy(nb::handle object) { return numpy().asarray(object); }

nb::object toNumpy(nb::handle object, ElementType type) {
  return numpy().asarray(object, numpyDtype(dtypeOf(type)));
}

std::optional<Array> Array::of(nb::handle object) {
  const Producer producer = producerOf(object.type());
  Array array(object);
  array.library = producer.exchange;
  array.isFromTorch = producer.isTorch;
  try {
    switch (producer.way) {
    case Producer::Way::None:
      return std::nullopt;
    case Producer::Way::Exchange:
      array.takeByExchange();
      break;
    case Producer::Way::Numpy:
      array.takeFromNumpy();
      break;
    case Producer::Way::Capsule:
      array.takeCapsule(exportCapsule(object));
      break;
    }
  } catch (const nb::python_error &error) {
    if (!error.matches(PyExc_BufferError) && !error.matches(PyExc_RuntimeError))
      throw;
    // PyTorch adds a C++ backtrace.
    const auto said = nb::cast<std::string>(nb::str(error.value()));
    throw InputError("it cannot be read in place: " + said.substr(0, said.find('\n')));
  }
  return array;
}

void Array::handOver(void *stream) {
  if (!library && viewed.isOnDevice)
    takeCapsule(exportCapsule(object, nb::int_(reinterpret_cast<std::uintptr_t>(stream))));
}

void Array::takeByExchange() {
  dlpack::ManagedTensor *taken = nullptr;
  check(library->fromObject(object.ptr(), &taken));
  managed.reset(taken);
  describe(managed->tensor, managed->flags);
  // DLPack cannot say that the memory holds the negatives or the conjugates of the values.
  static const nb::handle isNegative = interned("is_neg"), isConjugate = interned("is_conj");
  auto holds = [&](nb::handle method) { return object.attr(method)().is(Py_True); };
  if (isFromTorch && (holds(isNegative) || (viewed.type.isComplex && holds(isConjugate))))
    throw InputError("its memory does not hold its values; pass x.resolve_conj().resolve_neg()");
}

void Array::takeFromNumpy() {
  try {
    takeCapsule(exportCapsule(object));
  } catch (const nb::python_error &) {
    const auto name = nb::cast<std::string>(nb::str(nb::handle(object.attr("dtype"))));
    const auto *dtype = std::ranges::find(dtypes, name, &Dtype::name);
    if (dtype == dtypes.end())
      throw InputError("lowtune has no element type " + name);
    if (!dtype->isForeignToNumpy())
      throw;
    takeCapsule(exportCapsule(object.attr("view")("uint" + std::to_string(dtype->bits))));
    viewed.type = dtype->element;
  }
}

/// The capsule keeps its name, and so frees the tensor itself.
void Array::takeCapsule(const nb::object &exported) {
  constexpr const char *versioned = "dltensor_versioned", *unversioned = "dltensor";
  capsule = exported;
  if (PyCapsule_IsValid(capsule.ptr(), unversioned)) {
    describe(*static_cast<dlpack::Tensor *>(PyCapsule_GetPointer(capsule.ptr(), unversioned)), 0);
    return;
  }
  const auto *held =
      static_cast<dlpack::ManagedTensor *>(PyCapsule_GetPointer(capsule.ptr(), versioned));
  if (!held)
    throw nb::python_error();
  if (held->version.major != dlpack::majorVersion)
    throw InputError("its DLPack has version " + std::to_string(held->version.major) + ", not 1");
  describe(held->tensor, held->flags);
}

void Array::describe(const dlpack::Tensor &tensor, std::uint64_t flags) {
  const auto *dtype = std::ranges::find(dtypes, tensor.dtype, &Dtype::exchanged);
  if (dtype == dtypes.end())
    throw InputError("lowtune has no element type " +
                     nb::cast<std::string>(nb::str(nb::getattr(object, "dtype", object.type()))));
  place = tensor.device;
  const int kind = place.device_type;
  const bool isOnDevice =
      kind == nb::device::cuda::value || kind == nb::device::cuda_managed::value;
  if (!isOnDevice && kind != nb::device::cpu::value && kind != nb::device::cuda_host::value)
    throw InputError("it is neither on the CPU nor on a CUDA GPU, but on DLPack's device type " +
                     std::to_string(kind));
  if (!isOnDevice)
    place = {nb::device::cpu::value, 0};
  const std::size_t rank = tensor.ndim;
  viewed = {.data = static_cast<char *>(tensor.data) + tensor.byte_offset,
            .type = dtype->element,
            .shape = {tensor.shape, rank},
            .strides = {tensor.strides, tensor.strides ? rank : 0},
            .isOnDevice = isOnDevice,
            // What is written to a copy would be lost.
            .isReadOnly = (flags & (dlpack::readOnlyFlag | dlpack::copiedFlag)) != 0};
  if (!tensor.data && std::ranges::count(viewed.shape, 0) == 0)
    throw InputError("it has a shape, but no memory");
}

NewArray allocate(const Port &port, const Array *like) {
  const Dtype &dtype = dtypeOf(port.type);
  return like ? allocateLike(port, dtype, *like) : allocateInNumpy(port, dtype);
}

} // namespace lowtune::python
