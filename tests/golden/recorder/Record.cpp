#include "tests/golden/recorder/Record.h"

#include "core/Error.h"

#include "llvm/ADT/StringRef.h"

#include <iostream>
#include <limits>

namespace lowtune::golden {

constexpr const char *heading =
    "# Written by `cmake --build build --target record-golden`. Columns: "
    "file, precision, target, threads, task, IR, code, config.";

Record readRecord(std::istream &in) {
  Record record;
  std::string label;
  in.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  if (!(in >> label >> record.llvm >> label >> record.cpuVersion >> label >> record.cudaVersion))
    throw InputError(concat(recordPath, " does not start with its versions; restore it from git"));
  for (std::string line; std::getline(in >> std::ws, line);) {
    Sample &sample = record.samples.emplace_back();
    std::string target;
    int precision = 0, threads = 0;
    if (!(std::istringstream(line) >> sample.source.path >> precision >> target >> threads >>
          sample.task >> sample.ir >> sample.code >> sample.config))
      throw InputError(concat(recordPath, " has a bad line: ", line));
    const std::string file = sample.source.path;
    const auto [path, alternatives] = llvm::StringRef(file).split(':');
    sample.source.path = path;
    sample.source.alternatives = alternatives;
    sample.source.precision = static_cast<Precision>(precision);
    sample.target = parseTarget(target, threads);
  }
  return record;
}

void writeRecord(std::ostream &out, const Record &record) {
  out << heading << "\nllvm " << record.llvm << "\ncpu " << record.cpuVersion << "\ncuda "
      << record.cudaVersion << '\n';
  for (const Sample &sample : record.samples)
    out << sample.source.path << (sample.source.alternatives.empty() ? "" : ":")
        << sample.source.alternatives << ' ' << static_cast<int>(sample.source.precision) << ' '
        << sample.target.name() << ' ' << sample.target.threads << ' ' << sample.task << ' '
        << sample.ir << ' ' << sample.code << ' ' << sample.config << '\n';
}

} // namespace lowtune::golden
