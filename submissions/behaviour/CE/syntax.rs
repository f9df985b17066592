// expect: mismatched types
fn main() {
    let count: u32 = "one";
}
