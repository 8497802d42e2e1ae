"""Runs the RUN lines of this folder. CMakeLists.txt gives the parameters."""

import os
import shutil
import subprocess

import lit.formats

params: dict[str, str] = lit_config.params

config.name = "lowtune"
config.suffixes = [".mlir", ".test"]
config.test_format = lit.formats.ShTest()
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = params["build"] + "/tests/lit"
config.environment["PATH"] = os.pathsep.join(
    [params["build"] + "/bin", params["llvm_tools"], config.environment["PATH"]]
)
config.substitutions.append(("%inputs", os.path.dirname(config.test_source_root) + "/inputs"))
config.substitutions.append(("%plugin", params["build"] + "/lib/lowtune-plugin.so"))
config.substitutions.append(("%{sql}", f"python3 {config.test_source_root}/sql.py"))
if "-fsanitize" in params.get("cxx_flags", ""):
    config.available_features.add("sanitized")
if shutil.which("qemu-x86_64"):
    config.available_features.add("qemu")
if lowtune := shutil.which("lowtune", path=params["build"] + "/bin"):
    doctor = subprocess.run([lowtune, "doctor"], env=config.environment, capture_output=True)
    if b"/nvvm/libdevice/" in doctor.stdout:
        config.available_features.add("libdevice")
