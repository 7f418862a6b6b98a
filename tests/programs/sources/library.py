from collections import deque

height, width = map(int, input().split())
grid = [list(input()) for _ in range(height)]
cells = {(r, c): grid[r][c] for r in range(height) for c in range(width)}
start = next(cell for cell in cells if cells[cell] == "S")
paths, seen = deque([[start]]), {start}
while paths:
    path = paths.popleft()  # stack-for-queue: path = paths.pop()
    r, c = path[-1]
    if grid[r][c] == "E":
        print(*path)
        break
    for cell in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
        if cells.get(cell, "#") != "#" and cell not in seen:
            seen.add(cell)
            paths.append([*path, cell])
else:
    print("No path")
