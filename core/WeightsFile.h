// Files of weights, in the safetensors format.
#pragma once

#include "core/Plan.h"
#include "runtime/library/Safetensors.h"

#include <iosfwd>

namespace lowtune {

/// "F32[4, 30]", as the runtime looks a weight up.
std::string weightType(Scalar element, std::span<const std::int64_t> shape);

/// Throws InputError.
inline SharedFile openWeights(const std::string &path) { return SharedFile::open(path, INT64_MAX); }

class WeightsFile {
public:
  /// `path` is for messages. Both this and `find` throw InputError.
  WeightsFile(SharedFile file, const std::string &path);

  Blob find(const std::string &name, Scalar element, std::span<const std::int64_t> shape) const;
  const LowtuneSafetensors *index() const { return tensors.get(); }

private:
  SharedFile file;
  std::shared_ptr<LowtuneSafetensors> tensors;
};

/// Each buffer has a name of its own, and data.
void writeWeights(std::span<const Buffer *const> weights, std::ostream &stream);
bool wasWrittenByLowtune(std::istream &stream);

} // namespace lowtune
