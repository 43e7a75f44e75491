"""Into the Sun: real-time space tactics with tabletop dice rules underneath."""

import os
import sys

INTERRUPTED = 130


def main() -> None:
    # numpy's own threads gain nothing on arrays this small, and stall when the cores are busy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        # Imported here so that Ctrl-C is quiet from the start, and workers skip the command line.
        from game.cli import run

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


if __name__ == "__main__":
    main()
