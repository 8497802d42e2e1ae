# cmake -DROOT=checkout -DSOURCES=files -DOUTPUT=file.cpp -P EmbedRuntime.cmake
#
# Defines runtimeSources(). #embed would be shorter, but a ccache that predates it does not see a
# change in an embedded file, and would hand out the old runtime.
set(entries "")
foreach(source IN LISTS SOURCES)
  file(READ ${source} text)
  file(RELATIVE_PATH path ${ROOT} ${source})
  string(APPEND entries "      {\"${path}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"core/emit/RuntimeSources.h\"

std::span<const lowtune::SourceFile> lowtune::runtimeSources() {
  static constexpr SourceFile files[] = {
${entries}  };
  return files;
}
")
