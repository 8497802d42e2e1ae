// Rewrites tests/golden/code.txt, unless that would record other code under the same version.
#include "tests/golden/recorder/Samples.h"

#include <fstream>
#include <iostream>

using namespace lowtune::golden;

int main() try {
  std::ifstream in(recordPath);
  const Record record = updated(readRecord(in), allCases());
  std::ofstream out(recordPath);
  writeRecord(out, record);
  if (!out.flush())
    throw std::runtime_error(std::string("cannot write ") + recordPath);
  std::cout << recordPath << " has " << record.samples.size() << " samples\n";
  return 0;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
