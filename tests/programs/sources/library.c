#include <stdio.h>
#include <stdlib.h>
#include <sys/queue.h>
struct entry { int x, y, steps; STAILQ_ENTRY(entry) link; };
STAILQ_HEAD(line, entry);
char map[7][9] = {"########", "#S...#.#", "#.#.##.#", "#.##...#", "#....#.#", "##.#..E#", "########"};

void add(struct line *waiting, int x, int y, int steps) {
  if (map[y][x] == '#' || map[y][x] == '*') return;
  struct entry *e = calloc(1, sizeof *e);
  e->x = x; e->y = y; e->steps = steps;
  STAILQ_INSERT_TAIL(waiting, e, link); // stack-for-queue: STAILQ_INSERT_HEAD(waiting, e, link);
  if (map[y][x] != 'E') map[y][x] = '*';
}

int main(void) {
  struct line waiting = STAILQ_HEAD_INITIALIZER(waiting);
  add(&waiting, 1, 1, 0);
  while (!STAILQ_EMPTY(&waiting)) {
    struct entry *e = STAILQ_FIRST(&waiting);
    STAILQ_REMOVE_HEAD(&waiting, link);
    if (map[e->y][e->x] == 'E') return printf("Length: %d\n", e->steps), 0;
    add(&waiting, e->x + 1, e->y, e->steps + 1);
    add(&waiting, e->x, e->y + 1, e->steps + 1);
    add(&waiting, e->x - 1, e->y, e->steps + 1);
    add(&waiting, e->x, e->y - 1, e->steps + 1);
  }
}
