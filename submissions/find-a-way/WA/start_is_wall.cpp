// Wrong: it steps only onto `.` and `@`, so the other walker's start blocks the way.
#include <algorithm>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

const int FAR = 1000000;

vector<int> minutes(const string &town, int width, char who) {
    vector<int> time(town.size(), FAR);
    queue<int> todo;
    todo.push(town.find(who));
    for (time[todo.front()] = 0; !todo.empty(); todo.pop()) {
        for (int step : {1, -1, width, -width}) {
            int next = todo.front() + step;
            if ((town[next] == '.' || town[next] == '@') && time[next] == FAR) {
                time[next] = time[todo.front()] + 11;
                todo.push(next);
            }
        }
    }
    return time;
}

int main() {
    for (int n, m; cin >> n >> m;) {
        string fence(m + 1, '#'), town = fence, row;
        while (n-- && cin >> row) town += row + '#';
        town += fence;
        vector<int> y = minutes(town, m + 1, 'Y'), x = minutes(town, m + 1, 'M');
        int best = FAR;
        for (size_t at = 0; at < town.size(); at++)
            if (town[at] == '@') best = min(best, y[at] + x[at]);
        cout << best << "\n";
    }
}
