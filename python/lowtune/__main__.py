"""The `lowtune` command, which the wheel carries."""

import os
import signal
import sys
from pathlib import Path
from typing import NoReturn

from lowtune import _core


def main() -> NoReturn:
    program = Path(_core.__file__).with_name("_native") / "bin" / "lowtune"
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(program, [str(program), *sys.argv[1:]])


if __name__ == "__main__":
    main()
