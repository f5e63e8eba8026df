"""Surveys a program's functions, or runs it with some of them traced."""

import gc
import sys


def main() -> None:
    task, *rest = sys.argv[1:]
    # Loading and rewriting leave no garbage, and looking for it would slow every start.
    gc.disable()
    if task == "survey":
        from recurtrace_runtime.report import report

        report()
    else:
        preloaded = set(sys.modules)
        from recurtrace_runtime import launch

        digits, switched_off, spared, number = rest
        roles = [int(digit, 16) for digit in digits]
        off = (int(switched_off), bool(spared), 0 if number else None) if switched_off else None
        launch.run(roles, off, preloaded)


if __name__ == "__main__":
    main()
