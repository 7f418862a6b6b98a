public class Maze {
  private final int[][] grid = {
    {0,0,0,0,0,0,0,0},
    {0,1,1,1,1,0,1,0},
    {0,1,0,1,0,0,1,0},
    {0,1,0,0,1,1,1,0},
    {0,1,1,1,1,0,1,0},
    {0,0,1,0,1,1,1,0},
    {0,0,0,0,0,0,0,0}};

  boolean traverse(int row, int column) {
    if (grid[row][column] != 1) return false;
    grid[row][column] = 3; // no-visited-mark:
    boolean done = row == grid.length - 2 && column == grid[0].length - 2;
    done = done || traverse(row, column + 1) || traverse(row + 1, column);
    done = done || traverse(row, column - 1) || traverse(row - 1, column);
    if (done) System.out.print("(" + row + "," + column + ") ");
    return done;
  }

  public static void main(String[] args) {
    new Maze().traverse(1, 1);
  }
}
