# lowtune._core, on the target lowtune_api. packaging/wheel builds it for the wheel, and the top
# folder for the tests.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module
             OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

lowtune_sources(sources bindings)
# A domain keeps its translation of exceptions from other modules of nanobind's, as in torch-mlir.
nanobind_add_module(lowtune_python STABLE_ABI NB_DOMAIN lowtune NB_SUPPRESS_WARNINGS ${sources})
target_link_libraries(lowtune_python PRIVATE lowtune_api)
lowtune_warnings(lowtune_python)
set_target_properties(lowtune_python PROPERTIES OUTPUT_NAME _core
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/lowtune)

# With this folder on PYTHONPATH, `import lowtune` takes the module from here, and the rest from the
# checkout as it is.
file(CONFIGURE OUTPUT lowtune/__init__.py @ONLY CONTENT [=[
__path__.append(r"""@CMAKE_CURRENT_SOURCE_DIR@/lowtune""")
__file__ = __path__[-1] + "/__init__.py"
with open(__file__, "rb") as _source:
    exec(compile(_source.read(), __file__, "exec"))
]=])
file(CONFIGURE OUTPUT lowtune-${PROJECT_VERSION}.dist-info/METADATA CONTENT
     "Metadata-Version: 2.1\nName: lowtune\nVersion: ${PROJECT_VERSION}\n")
file(CONFIGURE OUTPUT lowtune-${PROJECT_VERSION}.dist-info/entry_points.txt CONTENT
     "[torch_dynamo_backends]\nlowtune = lowtune._backend:backend\n")
