import sys
from collections import deque


def steps_from(grid, who):
    start = next((r, row.index(who)) for r, row in enumerate(grid) if who in row)
    steps = {start: 0}
    queue = deque([start])
    while queue:
        r, c = queue.popleft()
        for nr, nc in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= nr < len(grid) and 0 <= nc < len(grid[0]) and grid[nr][nc] != "#" and (nr, nc) not in steps:
                steps[nr, nc] = steps[r, c] + 1
                queue.append((nr, nc))
    return steps


for header in sys.stdin:
    grid = [sys.stdin.readline().strip() for _ in range(int(header.split()[0]))]
    y, m = steps_from(grid, "Y"), steps_from(grid, "M")
    print(11 * min(y[r, c] + m[r, c] for r, c in y if grid[r][c] == "@"))
