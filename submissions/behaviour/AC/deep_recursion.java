public class Main {
    static int dive(int depth) { return depth == 0 ? 0 : 1 + dive(depth - 1); }
    public static void main(String[] args) throws Exception {
        if (dive(200000) == 200000) System.out.println("1\nFILL(1)");
    }
}
