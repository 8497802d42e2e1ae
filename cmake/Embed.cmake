# cmake -DROOT=checkout -DFUNCTION=name -DSOURCES=files -DOUTPUT=file.cpp -P Embed.cmake
#
# Defines a function of core/EmbeddedFiles.h. #embed would be shorter, but a ccache that predates it
# does not see a change in an embedded file, and would hand out the old text.
set(entries "")
foreach(source IN LISTS SOURCES)
  file(READ ${source} text)
  file(RELATIVE_PATH path ${ROOT} ${source})
  string(APPEND entries "      {\"${path}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"core/EmbeddedFiles.h\"

std::span<const lowtune::SourceFile> lowtune::${FUNCTION}() {
  static constexpr SourceFile files[] = {
${entries}  };
  return files;
}
")
