maze = [
    [1, 1, 1, 1, 1, 1, 1, 1],
    [1, 0, 0, 0, 0, 1, 0, 1],
    [1, 0, 1, 0, 1, 1, 0, 1],
    [1, 0, 1, 1, 0, 0, 0, 1],
    [1, 0, 0, 0, 0, 1, 0, 1],
    [1, 1, 0, 1, 0, 0, 0, 1],
    [1, 1, 1, 1, 1, 1, 1, 1],
]
start, end = (1, 1), (5, 6)
xs, ys, size = [0] * 60, [0] * 60, 1
xs[0], ys[0] = start
maze[start[0]][start[1]] = 1
while size and (xs[size - 1], ys[size - 1]) != end:
    x, y = xs[size - 1], ys[size - 1]
    for a, b in (x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y):
        if maze[a][b] == 0:
            maze[a][b] = 1
            xs[size], ys[size] = a, b
            size += 1
            break
    else:
        size -= 1  # stops-at-dead-end: size = 0
print([(xs[at], ys[at]) for at in range(size)] or "no path")
