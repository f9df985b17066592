package course.lab3;

// public class Decoy {}
class Helper {
    public static class Inner {}
}

class Jugs {
    public static void main(String[] args) {
        System.out.println("1\nFILL(1)");
    }
}
