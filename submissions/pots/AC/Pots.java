import java.util.*;

public class Pots {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int first = in.nextInt(), second = in.nextInt(), goal = in.nextInt();
        String[] names = {"FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"};
        String[][] path = new String[first + 1][second + 1];
        Deque<int[]> queue = new ArrayDeque<>();
        path[0][0] = "";
        queue.add(new int[] {0, 0, 0});
        while (!queue.isEmpty()) {
            int[] state = queue.poll();
            int a = state[0], b = state[1];
            if (a == goal || b == goal) {
                System.out.println(state[2] + path[a][b]);
                return;
            }
            int right = Math.min(a, second - b), left = Math.min(b, first - a);
            int[][] next = {{first, b}, {a, second}, {0, b}, {a, 0}, {a - right, b + right}, {a + left, b - left}};
            for (int i = 0; i < 6; i++) {
                if (path[next[i][0]][next[i][1]] != null) continue;
                path[next[i][0]][next[i][1]] = path[a][b] + "\n" + names[i];
                queue.add(new int[] {next[i][0], next[i][1], state[2] + 1});
            }
        }
        System.out.println("impossible");
    }
}
