"""Runs every module of this package that has a `run(bench)`, or those named."""

import argparse
import os
import pkgutil
import platform
import sys
import traceback
from contextlib import closing
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import benchmarks
from benchmarks.harness import CORPORA, Bench, MissingInputError


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help="modules to run; default: all")
    parser.add_argument(
        "--sizes", nargs="*", type=int, default=[2500, 25_000, 250_000], help="synthetic authors"
    )
    parser.add_argument("--stores", nargs="+", choices=["embedded", "neo4j"], default=["embedded", "neo4j"])
    parser.add_argument(
        "--corpora", nargs="*", choices=list(CORPORA), default=list(CORPORA), help="real corpora"
    )
    parser.add_argument("--skip", nargs="*", default=[], help="rows for `features` to leave out")
    parser.add_argument("--keep", type=Path, help="keep the loaded corpora in this folder for the next run")
    options = parser.parse_args()
    everything = [
        module.name for module in pkgutil.iter_modules(benchmarks.__path__) if module.name[0] != "_"
    ]
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    failed = []
    with TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        with closing(Bench(folder, options.sizes, options.corpora, options.stores, options.skip)) as bench:
            for name in options.names or everything:
                module = import_module(f"benchmarks.{name}")
                if hasattr(module, "run"):
                    bench.heading(f"{name}: {(module.__doc__ or '').splitlines()[0]}")
                    try:
                        module.run(bench)
                    except MissingInputError as reason:
                        print(f"\nThe rest was not run: {reason}.")
                    except Exception:  # hours of other measurements should not be lost with this one
                        failed.append(name)
                        traceback.print_exc()
    if failed:
        sys.exit(f"These benchmarks failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
