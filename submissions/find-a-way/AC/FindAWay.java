package exercises.search;

import java.util.*;

public class FindAWay {
    static int[][] walk(char[][] grid, char who) {
        int[][] steps = new int[grid.length][grid[0].length];
        Queue<int[]> queue = new LinkedList<>();
        for (int r = 0; r < grid.length; r++) {
            Arrays.fill(steps[r], -1);
            int c = new String(grid[r]).indexOf(who);
            if (c >= 0) queue.add(new int[] {r, c, 0});
        }
        while (!queue.isEmpty()) {
            int[] at = queue.remove();
            int r = at[0], c = at[1];
            if (r < 0 || c < 0 || r >= grid.length || c >= grid[0].length) continue;
            if (grid[r][c] == '#' || steps[r][c] >= 0) continue;
            steps[r][c] = at[2];
            for (int[] d : new int[][] {{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) queue.add(new int[] {r + d[0], c + d[1], at[2] + 1});
        }
        return steps;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while (in.hasNext()) {
            char[][] grid = new char[in.nextInt()][];
            int width = in.nextInt(), best = Integer.MAX_VALUE;
            for (int r = 0; r < grid.length; r++) grid[r] = in.next().toCharArray();
            int[][] y = walk(grid, 'Y'), m = walk(grid, 'M');
            for (int r = 0; r < grid.length; r++)
                for (int c = 0; c < width; c++)
                    if (grid[r][c] == '@' && y[r][c] > 0) best = Math.min(best, y[r][c] + m[r][c]);
            System.out.println(best * 11);
        }
    }
}
