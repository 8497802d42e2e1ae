// An array that is read is written, and comes back the same.
#include "api/Npy.h"
#include "tests/fuzz/Fuzz.h"

void lowtune::read(const std::string &input) {
  const Array array = parseNpy(input, "x.npy"), again = parseNpy(printNpy(array), "x.npy");
  require(array.data == again.data && array.describe() == again.describe());
}
