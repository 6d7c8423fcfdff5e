"""The `ledger` command."""

import gc
import io
import sys


def main() -> None:
    # A command is short and makes few cycles. Collecting would cost a quarter of its time.
    gc.disable()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        from ledger.cli.app import run

        run(sys.argv[1:])
    except KeyboardInterrupt:
        print("Interrupted before anything was done.", file=sys.stderr)
        sys.exit(130)
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
