// The way most learners write it: a queue of structs that carry their own path.
#include <algorithm>
#include <cstring>
#include <iostream>
#include <queue>
#include <string>
using namespace std;

struct Node {
    int a, b;
    string path;
};

string names[6] = {"FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"};
bool visited[105][105];

int main() {
    int A, B, C;
    cin >> A >> B >> C;
    memset(visited, 0, sizeof visited);
    queue<Node> q;
    q.push(Node{0, 0, ""});
    visited[0][0] = true;
    while (!q.empty()) {
        Node now = q.front();
        q.pop();
        if (now.a == C || now.b == C) {
            cout << now.path.size() << "\n";
            for (char move : now.path) cout << names[move - '0'] << "\n";
            return 0;
        }
        int total = now.a + now.b;
        int nextA[6] = {A, now.a, 0, now.a, max(0, total - B), min(A, total)};
        int nextB[6] = {now.b, B, now.b, 0, min(B, total), max(0, total - A)};
        for (int i = 0; i < 6; i++) {
            if (visited[nextA[i]][nextB[i]]) continue;
            visited[nextA[i]][nextB[i]] = true;
            q.push(Node{nextA[i], nextB[i], now.path + char('0' + i)});
        }
    }
    cout << "impossible\n";
    return 0;
}
