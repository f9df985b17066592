// Wrong: it only ever looks for C in the first pot.
#include <algorithm>
#include <iostream>
#include <map>
#include <queue>
#include <string>
using namespace std;

int main() {
    int A, B, C;
    cin >> A >> B >> C;
    map<pair<int, int>, string> path;
    queue<pair<int, int>> todo;
    path[{0, 0}] = "";
    for (todo.push({0, 0}); !todo.empty(); todo.pop()) {
        int a = todo.front().first, b = todo.front().second;
        string sofar = path[todo.front()];
        if (a == C) {
            cout << count(sofar.begin(), sofar.end(), '\n') << "\n" << sofar;
            return 0;
        }
        auto go = [&](int x, int y, const char *move) {
            if (path.insert({{x, y}, sofar + move + "\n"}).second) todo.push({x, y});
        };
        go(A, b, "FILL(1)");
        go(a, B, "FILL(2)");
        go(0, b, "DROP(1)");
        go(a, 0, "DROP(2)");
        go(max(0, a + b - B), min(B, a + b), "POUR(1,2)");
        go(min(A, a + b), max(0, a + b - A), "POUR(2,1)");
    }
    cout << "impossible\n";
}
