#include <stdio.h>
int walk(int maze[][8], int i, int j, int to_i, int to_j) {
  if (maze[i][j] != 0) return 0;
  maze[i][j] = 2; // no-visited-mark:
  if ((i == to_i && j == to_j) || walk(maze, i, j + 1, to_i, to_j) || walk(maze, i + 1, j, to_i, to_j)
      || walk(maze, i, j - 1, to_i, to_j) || walk(maze, i - 1, j, to_i, to_j)) {
    printf("(%d,%d) ", i, j);
    return 1;
  }
  return 0;
}

int main(void) {
  int maze[7][8] = {
    {1,1,1,1,1,1,1,1},
    {1,0,0,0,0,1,0,1},
    {1,0,1,0,1,1,0,1},
    {1,0,1,1,0,0,0,1},
    {1,0,0,0,0,1,0,1},
    {1,1,0,1,0,0,0,1},
    {1,1,1,1,1,1,1,1}};
  walk(maze, 1, 1, 5, 6);
}
