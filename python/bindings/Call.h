// One call from Python of a compiled function.
#pragma once

#include "Arrays.h"

namespace lowtune::python {

/// Takes hold of its arguments once, however many functions are then tried on them.
class Call {
public:
  /// Throws InputError for an array that cannot be read in place.
  explicit Call(const nb::args &given);

  bool fits(const CompiledFunction &function);
  /// Lets go of the GIL meanwhile. Throws InputError for arguments that do not fit.
  nb::tuple run(const CompiledFunction &function);

private:
  struct Argument {
    nb::handle object;
    std::optional<Array> array;
    /// Where the object is a number: as the type that a function last asked for.
    std::optional<Array> number;

    /// Null where it is neither an array nor a number that the port can hold.
    const ArrayView *viewFor(const Port &port);
  };

  /// Fills `views`, up to the first argument that has none.
  bool viewAs(const std::vector<Port> &ports);
  void explainMisfit(const std::vector<Port> &ports) const;
  const Array *originOfResults() const;
  void *joinStream(const Array &origin);
  void markWritten(const std::vector<Port> &ports) const;

  std::vector<Argument> arguments;
  std::vector<ArrayView> views;
};

} // namespace lowtune::python
