// expect: 8.0 MiB
public class Main {
    public static void main(String[] args) throws Exception {
        while (true) System.out.println("FILL(1)".repeat(100));
    }
}
