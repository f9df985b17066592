import functools
import sys


@functools.cache
def depth(n: int) -> int:
    return depth(n - 1) + 1 if n else 0


sys.setrecursionlimit(10**6)
# Python 3.12 and 3.13 have a fixed limit on calls that pass through C.
depth(300 if (3, 12) <= sys.version_info < (3, 14) else 20_000)
print("1\nFILL(1)")
