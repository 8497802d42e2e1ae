// lowtune._core. Its types are in lowtune/_core.pyi.
#include "Call.h"
#include "Fields.h"
#include "Queries.h"

namespace lowtune::python {
namespace {

using namespace nb::literals;

void bindErrors(nb::module_ &module) {
  const nb::handle type = PyErr_NewExceptionWithDoc(
      "lowtune.InputError", "Bad input. The message names the cause.", PyExc_ValueError, nullptr);
  module.attr("InputError") = type;
  nb::register_exception_translator(
      [](const std::exception_ptr &thrown, void *inputError) {
        // nanobind's own translation loses a message that is not UTF-8.
        auto raise = [](void *kind, const std::exception &error) {
          PyErr_SetObject(static_cast<PyObject *>(kind), nb::cast(std::string(error.what())).ptr());
        };
        try {
          std::rethrow_exception(thrown);
        } catch (const InputError &error) {
          raise(inputError, error);
        } catch (const std::runtime_error &error) {
          raise(PyExc_RuntimeError, error);
        }
      },
      type.ptr());
}

template <class... Values>
void callBack(nb::handle function, const Values &...values) {
  const nb::gil_scoped_acquire held;
  try {
    function(values...);
  } catch (nb::python_error &error) {
    error.discard_as_unraisable(function);
  }
}

/// The library copies a Control without the GIL, so the copies hold plain handles, and the Python
/// object keeps the functions alive.
Control makeControl(nb::handle onNote, nb::handle onProgress) {
  return {.onNote = [=](const Note &note) { callBack(onNote, int(note.level), note.text); },
          .onProgress =
              [=](const Progress &now) {
                callBack(onProgress, now.task, now.tasks, now.trials, now.trialLimit,
                         now.bestMicros, now.estimated, now.newTrials, now.secondsLeft);
              }};
}

void bindControl(nb::module_ &module) {
  nb::class_<Control>(module, "Control")
      .def(
          "__init__",
          [](Control *self, nb::handle onNote, nb::handle onProgress) {
            new (self) Control(makeControl(onNote, onProgress));
          },
          nb::keep_alive<1, 2>(), nb::keep_alive<1, 3>())
      .def("cancel", [](const Control &control) { control.token.cancel(); });
}

void bindFunction(nb::module_ &module) {
  nb::class_<Port>(module, "Port")
      .def_ro("name", &Port::name)
      .def_prop_ro("dtype", [](const Port &port) { return dtypeName(port.type); })
      .def_prop_ro("shape", [](const Port &port) { return nb::tuple(nb::cast(port.shape)); })
      .def_prop_ro("strides", [](const Port &port) { return nb::tuple(nb::cast(port.strides)); })
      .def_ro("is_scalar", &Port::isScalar)
      .def_ro("is_written", &Port::isWritten);

  using Function = const CompiledFunction &;
  nb::class_<CompiledFunction>(module, "Function")
      .def_prop_ro("arguments", &CompiledFunction::arguments, nb::rv_policy::copy)
      .def_prop_ro("results", &CompiledFunction::results, nb::rv_policy::copy)
      .def_prop_ro("target", &CompiledFunction::target)
      .def("accepts", [](Function self, const nb::args &given) { return Call(given).fits(self); })
      .def("__call__", [](Function self, const nb::args &given) { return Call(given).run(self); })
      .def("save", [](Function self) {
        const std::string saved = withoutGil([&] { return self.save(); });
        return nb::bytes(saved.data(), saved.size());
      });
}

class Dispatcher {
public:
  void add(const CompiledFunction &function) { functions.push_back(function); }

  nb::object dispatch(const nb::args &given) const {
    Call call(given);
    for (std::size_t i = functions.size(); i-- > 0;) {
      // A copy, since another thread may add a function during the call.
      const CompiledFunction function = functions[i];
      if (call.fits(function))
        return nb::make_tuple(i, call.run(function));
    }
    return nb::none();
  }

private:
  std::vector<CompiledFunction> functions;
};

CompiledFunction build(const Model &model, const Control &control, nb::handle source,
                       const nb::kwargs &given) {
  const Fields fields(given);
  BuildRequest request{.source = toSource(source), .machine = fields.machine()};
  fields.read("alternatives", request.source.alternatives);
  fields.readPrecision(request.precision);
  fields.read("db", request.db);
  fields.read("jobs", request.jobs);
  return withoutGil([&] { return model.build(request, control); });
}

void bindModel(nb::module_ &module) {
  nb::class_<Dispatcher>(module, "Dispatcher")
      .def(nb::init<>())
      .def("add", &Dispatcher::add)
      .def("__call__", &Dispatcher::dispatch);

  const nb::call_guard<nb::gil_scoped_release> released;
  nb::class_<Model>(module, "Model")
      .def(nb::init<const std::string &>(), "weights"_a = "")
      .def("build", &build)
      .def("restore",
           [](const Model &model, const nb::bytes &saved) {
             const std::string_view bytes(saved.c_str(), saved.size());
             return withoutGil([&] { return model.restore(bytes); });
           })
      .def("load_weights", &Model::loadWeights, released);
}

} // namespace
} // namespace lowtune::python

NB_MODULE(_core, module) {
  using namespace lowtune::python;
  // PyTorch's caches hold compiled functions to the very end.
  nb::set_leak_warnings(false);
  module.attr("__version__") = lowtune::version();
  module.def("format_micros", &lowtune::formatMicros);
  module.def("format_seconds", &lowtune::formatSeconds);
  bindErrors(module);
  bindControl(module);
  bindFunction(module);
  bindModel(module);
  bindQueries(module);
}
