#include "api/TunedModels.h"

#include "api/Requests.h"
#include "core/Call.h"
#include "core/Error.h"

#include <array>
#include <filesystem>
#include <map>

namespace lowtune {

namespace fs = std::filesystem;

static bool areShapesOfOne(const Source &a, const Source &b) {
  return a.path == b.path && a.contents == b.contents && a.function == b.function &&
         a.weights == b.weights && !hasRecipe(a) && !hasRecipe(b);
}

std::vector<EmitRequest> planEmits(const TuneRequest &request, const std::vector<Source> &sources) {
  if (request.weightsApart &&
      (request.outputFolder.empty() || request.format != Format::SharedLibrary))
    throw InputError("--weights-apart is for a shared library; add --emit so");
  if (request.outputFolder.empty())
    return {};
  if (request.shard)
    throw InputError("--emit needs all the tasks of a program; leave out --shard");
  if ((request.format == Format::Ptx || request.format == Format::Cubin) &&
      !request.machine.emulate && !request.machine.namesCuda())
    throw InputError("PTX and cubins are GPU code; add --target cuda, or use --emit so or mlir");
  const fs::path folder = fs::weakly_canonical(fs::absolute(request.outputFolder));
  fs::path existing = folder;
  while (!fs::exists(existing))
    existing = existing.parent_path();
  if (!fs::is_directory(existing))
    throw InputError(
        concat(existing.string(), ": is not a folder; give --output-dir another name"));

  constexpr std::array extensions{".mlir", ".ptx", ".cubin", ".so", ".ll", ".s", ".recipe"};
  std::vector<EmitRequest> emits;
  std::map<fs::path, std::size_t> owners;
  for (const Source &source : sources) {
    checkFormat(request.format, source);
    const fs::path path =
        fs::path(request.outputFolder) /
        fs::path(source.path).stem().concat(extensions[static_cast<int>(request.format)]);
    if (const auto [owner, isNew] = owners.try_emplace(path, emits.size()); !isNew) {
      EmitRequest &first = emits[owner->second];
      if (request.format == Format::SharedLibrary && areShapesOfOne(first.source, source)) {
        first.moreShapes.push_back(source.arguments);
        if (first.source.alternatives != source.alternatives)
          first.source.alternatives.clear(); // Each shape then takes what is stored for it.
        continue;
      }
      throw InputError(concat(first.source.label(), " and ", source.label(),
                              " would both be written to ", path.string(),
                              "; rename one, or write them with `lowtune emit`"));
    }
    if (std::error_code missing; fs::equivalent(path, source.path, missing))
      throw InputError(
          concat("--emit would overwrite ", source.path, "; give --output-dir another folder"));
    emits.push_back({.source = source,
                     .format = request.format,
                     .output = path,
                     .precision = request.precision,
                     .db = request.db,
                     .machine = request.machine,
                     .jobs = request.jobs,
                     .weightsApart = request.weightsApart});
  }
  for (const Source &input : request.sources)
    if (request.format == Format::Mlir && fs::is_directory(input.path) &&
        *folder.lexically_relative(fs::canonical(input.path)).begin() != "..")
      throw InputError(concat(
          request.outputFolder, " lies within the input folder ", input.path,
          ", so the tuned files would be inputs next time; give --output-dir another folder"));
  return emits;
}

bool emitAll(const std::vector<EmitRequest> &emits, std::vector<std::string> &written) {
  bool wroteAll = true;
  for (const EmitRequest &request : emits) {
    try {
      fs::create_directories(fs::path(*request.output).parent_path());
      for (const std::string &path : emit(request, currentCall()->control).outputs)
        note("wrote " + written.emplace_back(path));
    } catch (const std::runtime_error &error) {
      note(concat(*request.output, " was not written: ", error.what()), Note::Level::Error);
      wroteAll = false;
    }
  }
  return wroteAll;
}

} // namespace lowtune
