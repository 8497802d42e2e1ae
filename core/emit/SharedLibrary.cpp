#include "core/emit/SharedLibrary.h"

#include "core/EmbeddedFiles.h"
#include "core/Error.h"
#include "core/WeightsFile.h"
#include "core/codegen/RuntimeLibraries.h"
#include "core/codegen/Subprocess.h"
#include "core/emit/CHeader.h"
#include "core/emit/CInterface.h"
#include "core/emit/CText.h"
#include "core/emit/Janitor.h"
#include "core/emit/PlanSource.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

#include <fstream>
#include <set>
#include <unistd.h>

namespace lowtune {
namespace {

namespace fs = std::filesystem;

constexpr unsigned compilerDeadlineSeconds = 600;

void checkName(const std::string &name) {
  // Linkers read `@` as the start of a symbol's version, and assemblers work line by line.
  if (llvm::any_of(name, [](unsigned char c) { return c == '@' || c < ' '; }))
    throw InputError(concat("the function ", stringLiteral(name), " cannot be exported, because ",
                            "its name holds an @ or a control character; rename it"));
}

fs::path headerBeside(const fs::path &library) {
  std::error_code unreadable;
  if (!library.has_filename() || fs::is_directory(library, unreadable) ||
      library.extension() == ".h")
    throw InputError(concat(library.string(), ": cannot be the name of a library; give one such ",
                            "as kernel.so"));
  fs::path header = fs::path(library).replace_extension(".h");
  if (std::string line; std::getline(std::ifstream(header), line) && !line.starts_with(headerMark))
    throw InputError(concat(header.string(), ": the library's header would replace this file, ",
                            "which lowtune did not write; move it, or name the library otherwise"));
  return header;
}

std::string writePieces(const fs::path &path, const std::vector<BlobPiece> &pieces) {
  std::ofstream file(path, std::ios::binary);
  for (const BlobPiece &piece : pieces)
    file.seekp(piece.offset)
        .write(reinterpret_cast<const char *>(piece.bytes.data()), std::ssize(piece.bytes));
  if (!file.flush())
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  return path;
}

std::string writeText(const fs::path &path, std::span<const char> text) {
  return writePieces(path, {{.bytes = std::as_bytes(text)}});
}

/// Constants go through the assembler, which copies them far faster than C can parse them.
std::string blobDefinition(const std::string &file) {
  return concat("__asm__(",
                stringLiteral(concat(".pushsection .rodata\n.balign 64\nlowtune.blob:\n.incbin ",
                                     stringLiteral(file), "\n.popsection")),
                ");\n");
}

void writeRuntime(const fs::path &folder) {
  for (const SourceFile &file : runtimeSources()) {
    const fs::path path = folder / file.path;
    fs::create_directories(path.parent_path());
    writeText(path, file.text);
  }
}

std::uint64_t runtimeDigest() {
  std::string text;
  for (const SourceFile &file : runtimeSources())
    text += file.text;
  return llvm::xxh3_64bits(text);
}

/// Programs that have a task in common have its object in common.
std::vector<std::string> writeObjects(const LibraryContents &library, const fs::path &folder) {
  std::vector<std::string> paths;
  std::set<Bytes> written;
  for (const LibraryProgram &program : library.programs)
    for (const Module &module : program.artifact.modules)
      if (!library.target().isCuda() && written.insert(module.binary).second)
        paths.push_back(
            writePieces(folder / concat("module", paths.size(), ".o"), {{.bytes = module.binary}}));
  return paths;
}

/// Returns the path of the library, in `folder`.
fs::path build(const LibraryContents &contents, const fs::path &compiler, const fs::path &folder) {
  const PlanSource plan = planSource(contents);
  const std::string source = concat("#pragma GCC visibility push(default)\n",
                                    interfaceHeader(contents), "#pragma GCC visibility pop\n",
                                    blobDefinition(writePieces(folder / "blob", plan.blob)),
                                    plan.code, interfaceCode(contents));
  writeRuntime(folder);
  fs::path library = folder / "library.so";
  const std::string exports = writeText(folder / "exports", exportList(contents));
  std::vector<std::string> command{"/usr/bin/env", "TMPDIR=" + folder.string(), compiler};
  command.insert(command.end(), {"-std=gnu11", "-O1", "-w", "-fPIC", "-pthread"});
  command.insert(command.end(),
                 {"-D_GNU_SOURCE", concat("-DLOWTUNE_RUNTIME_DIGEST=", runtimeDigest())});
  // Some compilers default to a later processor, and this code runs before the processor is
  // checked.
  command.insert(command.end(), {"-march=x86-64", "-fvisibility=hidden", "-iquote", folder});
  command.insert(command.end(), {"-shared", "-o", library, writeText(folder / "plan.c", source)});
  command.insert(command.end(), {"-Xlinker", "--version-script=" + exports});
  // The library stays loaded (nodelete): threads run its code, and other libraries use its pool.
  command.emplace_back("-Wl,-z,defs,-z,nodelete,-z,noexecstack,--as-needed");
  llvm::append_range(command, writeObjects(contents, folder));
  llvm::append_range(command,
                     linkFlagsFor(runtimeLibrariesFor(contents.programs.front().artifact)));
  command.insert(command.end(), {"-ldl", "-lm"});
  const Finished run = runProgram(command, compilerDeadlineSeconds);
  if (run.how != Finished::How::Succeeded)
    throw std::runtime_error(concat(compiler.string(), " cannot build the library:\n", run.output));
  return library;
}

std::string partialOf(const fs::path &path) { return concat(path.string(), ".partial", getpid()); }

/// Replaces the file in one step, so that a program that has the old one loaded keeps running.
void publish(const fs::path &path, llvm::function_ref<void(std::ostream &)> write) {
  std::ofstream file(partialOf(path), std::ios::binary);
  write(file);
  file.close();
  std::error_code error(file ? 0 : errno, std::generic_category());
  if (file)
    fs::rename(partialOf(path), path, error);
  if (!file || error)
    throw InputError(concat(path.string(), ": cannot write: ", error.message(),
                            "; check that the folder exists, is writable and has room"));
}

void checkWeightsPath(const fs::path &weights, const fs::path &library) {
  if (std::ifstream old(weights, std::ios::binary);
      weights == library || (old && !wasWrittenByLowtune(old)))
    throw InputError(concat(weights.string(), ": the library's weights would replace this file, ",
                            "which lowtune did not write; move it, or name the library otherwise"));
}

std::vector<const Buffer *> weightsOf(const LibraryContents &library) {
  std::vector<const Buffer *> weights;
  std::set<std::string> names;
  for (const LibraryProgram &program : library.programs)
    for (const Buffer &buffer : program.artifact.plan.buffers)
      if (buffer.named && buffer.named->isApart && names.insert(buffer.named->name).second)
        weights.push_back(&buffer);
  return weights;
}

} // namespace

void writeSharedLibrary(const LibraryContents &library, const fs::path &path, bool hasWeights,
                        const Toolkit &tools) {
  checkName(library.signature().name);
  const fs::path header = headerBeside(path);
  const fs::path weights = fs::path(path).replace_filename(library.weightsFile);
  const bool writesWeights = !library.weightsFile.empty() && !hasWeights;
  if (writesWeights)
    checkWeightsPath(weights, path);
  if (tools.cCompiler.empty())
    throw std::runtime_error("a shared library needs a C compiler on PATH; install gcc or clang");

  const fs::path folder = scratchPath();
  const Janitor janitor({folder, partialOf(path), partialOf(header), partialOf(weights)});
  if (const std::error_code error = llvm::sys::fs::create_directory(
          folder.string(), /*IgnoreExisting=*/false, llvm::sys::fs::owner_all))
    throw std::system_error(error, "cannot create a temporary folder; check TMPDIR");

  const fs::path built = build(library, tools.cCompiler, folder);
  if (writesWeights)
    publish(weights, [&](std::ostream &file) { writeWeights(weightsOf(library), file); });
  publish(path, [&](std::ostream &file) {
    if (file)
      fs::permissions(partialOf(path), fs::status(built).permissions());
    file << std::ifstream(built, std::ios::binary).rdbuf();
  });
  publish(header, [&](std::ostream &file) { file << interfaceHeader(library); });
}

} // namespace lowtune
