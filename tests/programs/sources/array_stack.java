public class Rat {
  static int[][] maze = {
    {1,1,1,1,1,1,1,1},
    {1,0,0,0,0,1,0,1},
    {1,0,1,0,1,1,0,1},
    {1,0,1,1,0,0,0,1},
    {1,0,0,0,0,1,0,1},
    {1,1,0,1,0,0,0,1},
    {1,1,1,1,1,1,1,1}};
  int[][] stack = new int[60][2];
  int top = 0;

  void push(int r, int c) {
    stack[top][0] = r;
    stack[top++][1] = c;
    maze[r][c] = 2;
  }

  void solve(int startRow, int startCol, int endRow, int endCol) {
    push(startRow, startCol);
    while (top > 0 && maze[endRow][endCol] == 0) {
      int r = stack[top - 1][0], c = stack[top - 1][1];
      if (maze[r][c + 1] == 0) push(r, c + 1);
      else if (maze[r + 1][c] == 0) push(r + 1, c);
      else if (maze[r][c - 1] == 0) push(r, c - 1);
      else if (maze[r - 1][c] == 0) push(r - 1, c);
      else top--; // stops-at-dead-end: else break;
    }
    for (int at = 0; at < top; at++) System.out.println("(" + stack[at][0] + "," + stack[at][1] + ")");
  }

  public static void main(String[] args) {
    new Rat().solve(1, 1, 5, 6);
  }
}
