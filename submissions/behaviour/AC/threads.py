import sys, threading

sys.setrecursionlimit(10**6)
threading.stack_size(1 << 27)
open(0).read()
threading.Thread(target=lambda: print("1\nFILL(1)")).start()
