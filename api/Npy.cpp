#include "api/Npy.h"

#include "core/Error.h"
#include "core/InputFile.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

namespace lowtune {
namespace {

using llvm::StringRef;

constexpr StringRef magic = "\x93NUMPY";

std::string joinShape(const std::vector<std::int64_t> &shape) {
  return llvm::join(llvm::map_to_vector(shape, [](std::int64_t n) { return concat(n); }), ", ");
}

/// Calls `visit(dense, strided)` with the byte offsets of each element.
template <typename Visit>
void forEachElement(const Layout &layout, Visit visit) {
  if (llvm::is_contained(layout.shape, 0))
    return;
  std::int64_t dense = 0;
  auto walk = [&](auto &self, std::size_t dimension, std::int64_t position) -> void {
    if (dimension == layout.shape.size())
      return visit(dense++ * layout.width, position * layout.width);
    for (std::int64_t i = 0; i < layout.shape[dimension]; ++i)
      self(self, dimension + 1, position + i * layout.strides[dimension]);
  };
  walk(walk, 0, layout.offset);
}

class Parser {
public:
  Parser(StringRef contents, const std::string &path) : rest(contents), path(path) {}

  Array parse() {
    readHeader();
    Array array;
    const bool bigEndian = readType(array);
    readShape(array);
    readData(array);
    const int width = array.kind == 'c' ? array.width / 2 : array.width;
    if (bigEndian)
      for (auto number = array.data.begin(); number != array.data.end(); number += width)
        std::reverse(number, number + width);
    const StringRef fortran = field("fortran_order");
    if (fortran.starts_with("True"))
      transpose(array);
    else if (!fortran.starts_with("False"))
      fail("its header's fortran_order is neither True nor False");
    return array;
  }

private:
  [[noreturn]] void fail(const std::string &cause) const {
    throw InputError(concat(path, ": ", cause, "; write one plain array with numpy.save"));
  }

  void readHeader() {
    if (!rest.consume_front(magic))
      fail(rest.starts_with("PK") ? "this is an .npz archive" : "this is not an .npy file");
    if (rest.size() < 6)
      fail("it ends within its header");
    const int version = static_cast<unsigned char>(rest[0]);
    if (version < 1 || version > 3)
      fail(concat("it has the unknown format version ", version));
    const std::size_t size = version == 1 ? llvm::support::endian::read16le(rest.data() + 2)
                                          : llvm::support::endian::read32le(rest.data() + 2);
    rest = rest.drop_front(version == 1 ? 4 : 6);
    if (rest.size() < size)
      fail("it ends within its header");
    header = rest.take_front(size);
    rest = rest.drop_front(size);
  }

  /// The header's text from the value of `key` on.
  StringRef field(const char *key) const {
    StringRef value = header.split(key).second.ltrim("'\" ");
    if (!value.consume_front(":"))
      fail(concat("its header has no ", key));
    return value.ltrim();
  }

  bool readType(Array &array) const {
    const StringRef whole =
        field("descr").ltrim("'\"").take_until([](char c) { return c == '\'' || c == '"'; });
    const StringRef type = whole.ltrim("<>|=");
    if (type.empty() || !StringRef("biufcV").contains(type[0]) ||
        type.drop_front().getAsInteger(10, array.width) || !isWidthOf(type[0], array.width))
      fail(concat("its dtype '", whole.take_front(40).str(),
                  "' is not a bool, an integer, a float or a complex number"));
    array.kind = type[0];
    return whole.starts_with(">");
  }

  void readShape(Array &array) const {
    constexpr std::size_t mostDimensions = 64;
    StringRef text = field("shape");
    if (!text.consume_front("("))
      fail("its header's shape is not a tuple");
    while (!(text = text.ltrim(" ,L")).starts_with(")")) {
      std::int64_t extent = 0;
      if (text.consumeInteger(10, extent) || extent < 0 || array.shape.size() == mostDimensions)
        fail("its header's shape is not a tuple of sizes");
      array.shape.push_back(extent);
    }
  }

  void readData(Array &array) const {
    std::uint64_t size = array.width;
    for (std::uint64_t extent : array.shape)
      size = llvm::SaturatingMultiply(size, extent);
    if (size != rest.size())
      fail(concat("it holds ", rest.size(), " bytes of data, but ", array.describe(), " has ",
                  size));
    const auto *start = reinterpret_cast<const std::byte *>(rest.data());
    array.data.assign(start, start + size);
  }

  static void transpose(Array &array) {
    if (array.data.empty())
      return;
    Layout layout{.shape = array.shape, .width = array.width};
    std::int64_t stride = 1;
    for (std::int64_t extent : array.shape)
      layout.strides.push_back(std::exchange(stride, stride * extent));
    array.data = layout.gather(array.data);
  }

  StringRef rest, header;
  const std::string &path;
};

} // namespace

std::string Array::describe() const {
  std::string type = concat(kind == 'f' ? "float" : (kind == 'u' ? "uint" : "int"), 8 * width);
  if (kind == 'c' || kind == 'V')
    type = concat(kind == 'c' ? "complex" : "void", 8 * width);
  if (kind == 'b')
    type = "bool";
  return concat(type, "[", joinShape(shape), "]");
}

bool isWidthOf(char kind, int width) {
  return kind == 'c' ? width == 8 || width == 16 : llvm::is_contained({1, 2, 4, 8}, width);
}

Array parseNpy(std::string_view contents, const std::string &path) {
  return Parser(contents, path).parse();
}

Array readNpy(const std::string &path) { return parseNpy(readInputFile(path)->getBuffer(), path); }

std::string printNpy(const Array &array) {
  std::string header = concat("{'descr': '", array.width == 1 ? '|' : '<', array.kind, array.width,
                              "', 'fortran_order': False, 'shape': (", joinShape(array.shape),
                              array.shape.size() == 1 ? "," : "", "), }");
  constexpr std::size_t prefix = 10;
  header.resize(llvm::alignTo(prefix + header.size() + 1, 64) - prefix, ' ');
  header.back() = '\n';
  std::string file = concat(magic.str(), '\1', '\0', static_cast<char>(header.size() & 0xff),
                            static_cast<char>(header.size() >> 8), header);
  file.append(reinterpret_cast<const char *>(array.data.data()), array.data.size());
  return file;
}

Bytes Layout::gather(const Bytes &strided) const {
  Bytes dense(llvm::product_of(shape, std::int64_t{width}));
  forEachElement(*this, [&](std::int64_t to, std::int64_t from) {
    std::memcpy(&dense[to], &strided[from], width);
  });
  return dense;
}

void Layout::scatter(const Bytes &dense, Bytes &strided) const {
  forEachElement(*this, [&](std::int64_t from, std::int64_t to) {
    std::memcpy(&strided[to], &dense[from], width);
  });
}

} // namespace lowtune
