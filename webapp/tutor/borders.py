"""The wall border, which textbook programs rely on in place of a bounds check."""

from webapp.maze.grid import Cell, Grid, Maze


def is_walled_in(maze: Maze) -> bool:
    """Whether its edge is all wall, but for a start or an exit that is a gap in it."""
    if min(maze.rows, maze.cols) < 3:
        return False
    room = inside(maze)
    gaps = {(row, col) for row, col in (maze.start, maze.exit) if (row - 1, col - 1) not in room}
    return maze.open_cells - room.open_cells == len(gaps)


def inside(grid: Grid) -> Grid:
    return Grid(grid.rows - 2, grid.cols - 2, b"".join(line[1:-1] for line in grid.lines()[1:-1]))


def without_border(maze: Maze) -> Maze | None:
    """An end that is a gap moves one cell in. None if that puts it on a wall, or on the other."""
    room = inside(maze)

    def moved(cell: Cell) -> Cell:
        return min(max(cell[0] - 1, 0), room.rows - 1), min(max(cell[1] - 1, 0), room.cols - 1)

    start, end = moved(maze.start), moved(maze.exit)
    fits = start != end and room.cost(start) and room.cost(end)
    return Maze(room.rows, room.cols, room.cells, start, end) if fits else None


def with_border(maze: Maze) -> Maze:
    start, end = ((row + 1, col + 1) for row, col in (maze.start, maze.exit))
    return Maze(maze.rows + 2, maze.cols + 2, bytes(maze.walled()), start, end)
