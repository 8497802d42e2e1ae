// Keyword arguments, read into the library's requests.
#pragma once

#include "Nanobind.h"
#include "lowtune/Common.h"
#include "lowtune/Text.h"

#include <algorithm>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

namespace lowtune::python {

/// A field that is absent or None leaves the request's default as it is.
class Fields {
public:
  explicit Fields(nb::handle fields) : fields(nb::borrow<nb::dict>(fields)) {}

  nb::object operator[](const char *name) const { return fields.get(name, nb::none()); }

  template <class T>
  bool read(const char *name, T &field) const {
    const nb::object value = (*this)[name];
    if (value.is_none())
      return false;
    if (!nb::try_cast(value, field))
      throw InputError(std::string(name) + " cannot be " + nb::repr(value).c_str());
    return true;
  }

  template <class T>
  std::optional<T> get(const char *name) const {
    T value{};
    return read(name, value) ? std::optional(std::move(value)) : std::nullopt;
  }

  /// `words` are in the order of the enumerators.
  template <class Enum, class Field>
  void choose(const char *name, const std::vector<std::string> &words, Field &field) const {
    const auto word = get<std::string>(name);
    if (!word)
      return;
    const auto found = std::ranges::find(words, *word);
    if (found == words.end())
      throw InputError(std::string(name) + " must be one of " + nb::repr(nb::cast(words)).c_str() +
                       ", not " + nb::repr((*this)[name]).c_str());
    field = static_cast<Enum>(found - words.begin());
  }

  template <class Field>
  void readPrecision(Field &precision) const {
    choose<Precision>("precision", precisionWords(), precision);
  }

  MachineOptions machine(MachineOptions machine = {}) const {
    read("target", machine.target);
    read("emulate", machine.emulate);
    read("threads", machine.threads);
    choose<GpuTimer>("timer", gpuTimerWords(), machine.timer);
    if (const auto devices = get<std::string>("devices"))
      machine.devices = parseDevices(*devices);
    return machine;
  }

private:
  nb::dict fields;
};

/// From a lowtune._engine.Source.
inline Source toSource(nb::handle object) {
  const Fields fields(object.attr("__dict__"));
  Source source;
  fields.read("path", source.path);
  fields.read("function", source.function);
  fields.read("arguments", source.arguments);
  fields.read("contents", source.contents);
  fields.read("weights", source.weights);
  fields.read("recipe", source.recipe);
  return source;
}

/// Python's other threads run meanwhile.
template <class Work>
auto withoutGil(Work work) {
  const nb::gil_scoped_release released;
  return work();
}

} // namespace lowtune::python
