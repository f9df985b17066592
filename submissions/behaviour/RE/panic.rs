// expect: index out of bounds
fn main() {
    let none: Vec<u8> = Vec::new();
    println!("{}", none[3]);
}
