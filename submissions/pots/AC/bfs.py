from collections import deque

A, B, C = map(int, input().split())
paths = {(0, 0): []}
queue = deque(paths)
while queue:
    a, b = state = queue.popleft()
    if C in state:
        print(len(paths[state]), *paths[state], sep="\n")
        exit()
    right, left = min(a, B - b), min(b, A - a)
    for move, after in [
        ("FILL(1)", (A, b)),
        ("FILL(2)", (a, B)),
        ("DROP(1)", (0, b)),
        ("DROP(2)", (a, 0)),
        ("POUR(1,2)", (a - right, b + right)),
        ("POUR(2,1)", (a + left, b - left)),
    ]:
        if after not in paths:
            paths[after] = paths[state] + [move]
            queue.append(after)
print("impossible")
