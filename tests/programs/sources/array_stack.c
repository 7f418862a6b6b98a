#include <stdio.h>
int mg[7][8] = {
  {1,1,1,1,1,1,1,1},
  {1,0,0,0,0,1,0,1},
  {1,0,1,0,1,1,0,1},
  {1,0,1,1,0,0,0,1},
  {1,0,0,0,0,1,0,1},
  {1,1,0,1,0,0,0,1},
  {1,1,1,1,1,1,1,1}};
typedef struct { int i, j, di; } Box;
struct { Box data[500]; int top; } st;
int di[4] = {0, 1, 0, -1}, dj[4] = {1, 0, -1, 0};

int path(int xi, int yi, int xe, int ye) {
  st.top = -1;
  st.top++;
  st.data[st.top].i = xi;
  st.data[st.top].j = yi;
  st.data[st.top].di = -1;
  mg[xi][yi] = -1;
  while (st.top > -1) {
    Box b = st.data[st.top];
    if (b.i == xe && b.j == ye) {
      for (int k = 0; k <= st.top; k++) printf("(%d,%d) ", st.data[k].i, st.data[k].j);
      return 1;
    }
    do b.di++;
    while (b.di < 4 && mg[b.i + di[b.di]][b.j + dj[b.di]] != 0);
    if (b.di < 4) {
      st.data[st.top].di = b.di;
      st.top++;
      st.data[st.top].i = b.i + di[b.di];
      st.data[st.top].j = b.j + dj[b.di];
      st.data[st.top].di = -1;
      mg[b.i + di[b.di]][b.j + dj[b.di]] = -1;
    } else {
      st.top--; // stops-at-dead-end: return 0;
    }
  }
  return 0;
}

int main(void) {
  if (!path(1, 1, 5, 6)) puts("no path");
  return 0;
}
