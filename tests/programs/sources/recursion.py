MAZE = """\
########
#S...#.#
#.#.##.#
#.##...#
#....#.#
##.#..E#
########""".split()
seen = [[False] * 8 for _ in MAZE]


def walk(y, x):
    if MAZE[y][x] == "#" or seen[y][x]:
        return None
    seen[y][x] = True  # no-visited-mark:
    if MAZE[y][x] == "E":
        return [(y, x)]
    rest = walk(y, x + 1) or walk(y + 1, x) or walk(y, x - 1) or walk(y - 1, x)
    return rest and [(y, x), *rest]


print(walk(1, 1) or "No path")
