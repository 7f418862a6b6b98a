package course.week3;

class Flood {
  enum Tile { WALL, FLOOR, GOAL }

  static class Square {
    Tile tile;
    boolean visited;
    int row, col, distance;
  }

  static class Link {
    Square square;
    Link next;
  }

  static Link head, tail;

  static void add(Square square) {
    Link link = new Link();
    link.square = square;
    if (head == null) head = link;
    else tail.next = link;
    tail = link;
  }

  public static void main(String[] args) {
    String[] rows = {"########", "#....#.#", "#.#.##.#", "#.##...#", "#....#.#", "##.#..E#", "########"};
    Square[][] board = new Square[7][8];
    for (int at = 0; at < 56; at++) {
      Square each = board[at / 8][at % 8] = new Square();
      each.tile = Tile.values()["#.E".indexOf(rows[each.row = at / 8].charAt(each.col = at % 8))];
    }
    add(board[1][1]);
    board[1][1].visited = true; // start-not-marked:
    while (head.square.tile != Tile.GOAL) {
      Square at = head.square;
      int r = at.row, c = at.col;
      for (Square next : new Square[] {board[r][c + 1], board[r + 1][c], board[r][c - 1], board[r - 1][c]}) {
        if (next.tile == Tile.WALL || next.visited) continue;
        next.visited = true;
        next.distance = at.distance + 1;
        add(next);
      }
      head = head.next;
    }
    System.out.println("Length: " + head.square.distance);
  }
}
