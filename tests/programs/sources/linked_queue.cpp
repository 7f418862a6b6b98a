#include <iostream>
#include <string>
template <class T> class Queue {
  struct Node { T item; Node *next; };
  Node *head = new Node{T(), nullptr}, *tail = head;
 public:
  bool empty() { return head == tail; }
  void push(T item) { tail = tail->next = new Node{item, nullptr}; }
  T pop() {
    Node *first = head->next;
    T item = first->item;
    head->next = first->next;
    if (tail == first) tail = head;
    delete first;
    return item;
  }
};
struct Cell { int row, col; };
std::string maze[] = {"########", "#S...#.#", "#.#.##.#", "#.##...#", "#....#.#", "##.#..E#", "########"};
int distance[7][8];

int main() {
  Queue<Cell> waiting;
  waiting.push({1, 1});
  distance[1][1] = 1; // start-not-marked:
  while (!waiting.empty()) {
    Cell at = waiting.pop();
    if (maze[at.row][at.col] == 'E') break;
    for (int way = 0; way < 4; way++) {
      Cell to = {at.row + (way == 1) - (way == 3), at.col + (way == 0) - (way == 2)};
      if (maze[to.row][to.col] == '#' || distance[to.row][to.col]) continue;
      distance[to.row][to.col] = distance[at.row][at.col] + 1;
      waiting.push(to);
    }
  }
  std::cout << "Length: " << distance[5][6] - 1 << "\n";
}
