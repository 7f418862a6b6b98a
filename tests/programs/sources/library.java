import java.awt.Point;
import java.util.*;

public class Main {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int rows = in.nextInt(), cols = in.nextInt();
    char[][] grid = new char[rows][];
    Deque<Point> queue = new ArrayDeque<>();
    Map<Point, Point> from = new HashMap<>();
    for (int y = 0; y < rows; y++) {
      String row = in.next();
      grid[y] = row.toCharArray();
      if (row.contains("S")) queue.add(new Point(row.indexOf('S'), y));
    }
    from.put(queue.peek(), null);
    while (!queue.isEmpty()) {
      Point at = queue.pollFirst(); // stack-for-queue: Point at = queue.pollLast();
      if (grid[at.y][at.x] == 'E') {
        for (; at != null; at = from.get(at)) System.out.println(at.y + "," + at.x);
        return;
      }
      for (int[] way : new int[][] {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        Point to = new Point(at.x + way[0], at.y + way[1]);
        if (to.x < 0 || to.y < 0 || to.x >= cols || to.y >= rows) continue;
        if (grid[to.y][to.x] == '#' || from.containsKey(to)) continue;
        from.put(to, at);
        queue.add(to);
      }
    }
    System.out.println("No path");
  }
}
