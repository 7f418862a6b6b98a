#include <iostream>
#include <vector>
using namespace std;
int Graph[][8] = {
  {1,1,1,1,1,1,1,1},
  {1,0,0,0,0,1,0,1},
  {1,0,1,0,1,1,0,1},
  {1,0,1,1,0,0,0,1},
  {1,0,0,0,0,1,0,1},
  {1,1,0,1,0,0,0,1},
  {1,1,1,1,1,1,1,1}};
vector<vector<bool>> used(7, vector<bool>(8));
vector<pair<int, int>> path;

void findPath(int x1, int y1, int x2, int y2) {
  path.push_back({x1, y1});
  used[x1][y1] = true;
  if (x1 == x2 && y1 == y2) {
    for (auto &p : path) cout << "{" << p.first << "," << p.second << "}";
    cout << endl;
  } else {
    for (int d = 0; d < 4; d++) {
      int x = x1 + (d == 1) - (d == 3), y = y1 + (d == 0) - (d == 2);
      if (!Graph[x][y] && !used[x][y]) findPath(x, y, x2, y2);
    }
  }
  used[x1][y1] = false; // exit-left-marked: used[x1][y1] = x1 == x2 && y1 == y2;
  path.pop_back();
}

int main() { findPath(1, 1, 5, 6); }
