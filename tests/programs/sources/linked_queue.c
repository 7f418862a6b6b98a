#include <stdio.h>
#include <stdlib.h>
typedef struct Node { int r, c; struct Node *from, *next; } Node;
typedef struct { Node *front, *rear; } Queue;
char grid[60][60];
int seen[60][60], rows, cols;

void enqueue(Queue *q, int r, int c, Node *from) {
  Node *n = malloc(sizeof *n);
  n->r = r; n->c = c; n->from = from; n->next = NULL;
  if (q->front) q->rear->next = n; else q->front = n;
  q->rear = n;
}

void show(Node *n) {
  if (n->from) show(n->from);
  printf("(%d,%d)\n", n->r, n->c);
}

int main(void) {
  int step[5] = {0, 1, 0, -1, 0};
  Queue q = {NULL, NULL};
  scanf("%d %d", &rows, &cols);
  for (int r = 0; r < rows; r++) scanf("%s", grid[r]);
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < cols; c++)
      if (grid[r][c] == 'S') {
        enqueue(&q, r, c, NULL);
        seen[r][c] = 1; // start-not-marked:
      }
  while (q.front) {
    Node *n = q.front;
    q.front = n->next;
    if (grid[n->r][n->c] == 'E') { show(n); return 0; }
    for (int d = 0; d < 4; d++) {
      int r = n->r + step[d], c = n->c + step[d + 1];
      if (r < 0 || c < 0 || r >= rows || c >= cols || grid[r][c] == '#' || seen[r][c]) continue;
      seen[r][c] = 1;
      enqueue(&q, r, c, n);
    }
  }
  puts("No path");
  return 1;
}
