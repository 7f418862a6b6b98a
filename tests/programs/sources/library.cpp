#include <deque>
#include <iostream>
#include <map>
#include <string>
#include <vector>
using namespace std;
typedef pair<int, int> P;

int main() {
  int n, m;
  cin >> n >> m;
  vector<string> g(n);
  for (auto &row : g) cin >> row;
  map<P, P> from;
  deque<P> q;
  for (int r = 0; r < n; r++)
    if (g[r].find('S') != string::npos) q.push_back(P(r, g[r].find('S')));
  from[q[0]] = P(-1, -1);
  while (!q.empty()) {
    P at = q.front(); q.pop_front(); // stack-for-queue: P at = q.back(); q.pop_back();
    if (g[at.first][at.second] == 'E') {
      for (; at.first >= 0; at = from[at]) cout << "(" << at.first << "," << at.second << ") ";
      return 0;
    }
    for (int d = 0; d < 4; d++) {
      P to(at.first + (d == 1) - (d == 3), at.second + (d == 0) - (d == 2));
      if (to.first < 0 || to.second < 0 || to.first >= n || to.second >= m) continue;
      if (g[to.first][to.second] == '#' || from.count(to)) continue;
      from[to] = at;
      q.push_back(to);
    }
  }
  cout << "No path\n";
}
