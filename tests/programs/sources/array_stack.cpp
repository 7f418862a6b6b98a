#include <cstdio>
struct Pos { int x, y; };
struct Frame { int ord; Pos seat; int di; };
class Stack {
  Frame *base, *top;
 public:
  Stack() { top = base = new Frame[200]; }
  bool empty() { return top == base; }
  void push(Frame e) { *top++ = e; }
  Frame pop() { return *--top; }
};
int maze[7][8] = {
  {0,0,0,0,0,0,0,0},
  {0,1,1,1,1,0,1,0},
  {0,1,0,1,0,0,1,0},
  {0,1,0,0,1,1,1,0},
  {0,1,1,1,1,0,1,0},
  {0,0,1,0,1,1,1,0},
  {0,0,0,0,0,0,0,0}};

Pos next(Pos p, int di) { return {p.x + (di == 2) - (di == 4), p.y + (di == 1) - (di == 3)}; }

bool path(Pos start, Pos end) {
  Stack s;
  Pos cur = start;
  int step = 1;
  do {
    if (maze[cur.x][cur.y] == 1) {
      maze[cur.x][cur.y] = 2; // no-visited-mark: if (step > 150) *(int *)0 = 0;
      s.push({step++, cur, 1});
      if (cur.x == end.x && cur.y == end.y) break;
      cur = next(cur, 1);
    } else {
      Frame e = s.pop();
      while (e.di == 4 && !s.empty()) e = s.pop();
      if (e.di == 4) return false;
      e.di++;
      s.push(e);
      cur = next(e.seat, e.di);
    }
  } while (!s.empty());
  while (!s.empty()) {
    Pos p = s.pop().seat;
    printf("(%d,%d)\n", p.x, p.y);
  }
  return true;
}

int main() {
  Pos start = {1, 1}, end = {5, 6};
  if (!path(start, end)) puts("No path");
}
