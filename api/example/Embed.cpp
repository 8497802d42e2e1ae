// embed FILE.mlir LIBRARY.so: tunes a program, stops early, asks for the winners and writes them.
#include <iostream>
#include <lowtune/Lowtune.h>

int main(int argc, char **argv) try {
  if (argc != 3) {
    std::cerr << "usage: embed FILE.mlir LIBRARY.so\n";
    return 2;
  }
  const lowtune::Source source{argv[1]};
  const lowtune::MachineOptions machine{.target = "cpu", .threads = 2};

  // Any thread may cancel. Here the progress callback does, after three trials of a thousand.
  lowtune::Control control;
  control.onProgress = [token = control.token](const lowtune::Progress &progress) {
    if (progress.newTrials == 3)
      token.cancel();
  };
  const lowtune::TuneResult stopped =
      lowtune::tune({.sources = {source}, .machine = machine, .search = {.trials = 1000}}, control);
  if (stopped.status == lowtune::RunStatus::Interrupted)
    std::cout << "cancelled run " << stopped.run << '\n';

  // The trials are stored, so this goes on from them.
  const lowtune::TuneResult tuned =
      lowtune::tune({.sources = {source}, .machine = machine, .search = {.trials = 8}});
  for (const std::string &error : tuned.errors)
    std::cerr << error << '\n';

  for (const lowtune::Ranking &ranking :
       lowtune::best({.source = source, .machine = machine}).rankings) {
    const lowtune::Winner &winner = ranking.winner();
    std::cout << lowtune::titleOf(winner.computation) << ": "
              << lowtune::formatMicros(winner.micros) << " after " << winner.trials
              << " trials, with " << winner.config << '\n';
  }

  const lowtune::EmitResult emitted = lowtune::emit({.source = source,
                                                     .format = lowtune::Format::SharedLibrary,
                                                     .output = argv[2],
                                                     .machine = machine});
  for (const std::string &path : emitted.outputs)
    std::cout << "wrote " << path << '\n';
  return tuned.status == lowtune::RunStatus::Done ? 0 : 1;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 2;
}
