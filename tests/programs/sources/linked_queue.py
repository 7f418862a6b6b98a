import sys


class Node:
    def __init__(self, cell, before):
        self.cell, self.before, self.behind = cell, before, None


class Line:
    first = last = None

    def join(self, node):
        if self.first:
            self.last.behind = node
        else:
            self.first = node
        self.last = node

    def leave(self):
        node, self.first = self.first, self.first.behind
        return node


def solve(rows):
    [start] = [(r, row.index("S")) for r, row in enumerate(rows) if "S" in row]
    line, seen = Line(), set()
    line.join(Node(start, None))
    seen.add(start)  # start-not-marked:
    while line.first:
        node = line.leave()
        r, c = node.cell
        if rows[r][c] == "E":
            return node
        for a, b in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
            is_inside = 0 <= a < len(rows) and 0 <= b < len(rows[0])
            if is_inside and rows[a][b] != "#" and (a, b) not in seen:
                seen.add((a, b))
                line.join(Node((a, b), node))


node = solve(sys.stdin.read().split()[2:])
print("Path:" if node else "No path")
while node:
    print(node.cell)
    node = node.before
