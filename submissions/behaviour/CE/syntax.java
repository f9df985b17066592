// expect: incompatible types
public class Main {
    public static void main(String[] args) throws Exception {
        int count = "one";
    }
}
